; What a chip lacks is refused by name.
; RUN: %refused burin -mcpu=gfx942 %s -o - | FileCheck %s --check-prefix=CDNA
; CDNA-DAG: llvm.amdgcn.image.load.2d{{.*}} is not supported on gfx942
; CDNA-DAG: llvm.amdgcn.permlanex16{{.*}} is not supported on gfx942
; CDNA-DAG: llvm.amdgcn.wmma.f32.16x16x16.f16{{.*}} is not supported on gfx942
; CDNA-DAG: llvm.amdgcn.mfma.f32.16x16x32.f16 is not supported on gfx942
; RUN: %refused burin -mcpu=gfx1201 %s -o - | FileCheck %s --check-prefix=RDNA4
; RDNA4-DAG: llvm.amdgcn.wmma.f32.16x16x16.f16{{.*}} is not supported on gfx1201, or not with these arguments
; RDNA4-DAG: llvm.amdgcn.mfma.f32.16x16x32.f16 is not supported on gfx1201
; RDNA4-DAG: llvm.amdgcn.update.dpp.i32 is not supported on gfx1201, or not with these arguments
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %p, <8 x i32> %image, i32 %n, <16 x half> %long, <8 x half> %short) {
  %a = call float @llvm.amdgcn.image.load.2d.f32.i32(i32 1, i32 %n, i32 %n, <8 x i32> %image, i32 0, i32 0)
  store volatile float %a, ptr addrspace(1) %p
  %b = call i32 @llvm.amdgcn.permlanex16.i32(i32 %n, i32 %n, i32 %n, i32 %n, i1 false, i1 false)
  store volatile i32 %b, ptr addrspace(1) %p
  %c = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %long, <16 x half> %long, <8 x float> zeroinitializer)
  store volatile <8 x float> %c, ptr addrspace(1) %p
  %d = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.f16(<8 x half> %short, <8 x half> %short, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  store volatile <4 x float> %d, ptr addrspace(1) %p
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %broadcast = call i32 @llvm.amdgcn.update.dpp.i32(i32 %n, i32 %id, i32 322, i32 15, i32 15, i1 false)
  store volatile i32 %broadcast, ptr addrspace(1) %p
  ret void
}
