; RUN: burin -mcpu=gfx1100 --verify-each %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: sample:
; CHECK:       image_sample_lz v[{{.*}}], {{.*}} dmask:0x3 dim:SQ_RSRC_IMG_2D{{$}}
; CHECK:       image_store {{.*}} dmask:0x3 dim:SQ_RSRC_IMG_2D unorm a16
define amdgpu_kernel void @sample(<8 x i32> %image, <4 x i32> %sampler, float %x, i16 %y) {
  %texel = call <2 x float> @llvm.amdgcn.image.sample.lz.2d(i32 15, float %x, float %x, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  call void @llvm.amdgcn.image.store.2d(<2 x float> %texel, i32 3, i16 %y, i16 1, <8 x i32> %image, i32 0, i32 0)
  ret void
}

; Lanes that disagree on the image take turns.
; CHECK-LABEL:   each_its_own:
; CHECK:         [[AGAIN:.*]]:
; CHECK-COUNT-8: v_readfirstlane_b32
; CHECK:         image_load
; CHECK:         s_cbranch_execnz
define amdgpu_kernel void @each_its_own(ptr addrspace(1) %io) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <8 x i32>, ptr addrspace(1) %io, i32 %lane
  %image = load <8 x i32>, ptr addrspace(1) %p
  %texel = call float @llvm.amdgcn.image.load.2d(i32 1, i32 0, i32 0, <8 x i32> %image, i32 0, i32 0)
  store float %texel, ptr addrspace(1) %p
  ret void
}
