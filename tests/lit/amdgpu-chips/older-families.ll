; What RDNA 2 and CDNA 2 do in their own way, and no run on the emulator shows. The cache bits are those of AMDGPUUsage.
; RUN: burin -mcpu=gfx1030 %s -o - | FileCheck %s --check-prefixes=CHECK,RDNA2
; RUN: burin -mcpu=gfx90a %s -o - | FileCheck %s --check-prefixes=CHECK,CDNA2
; RUN: %check-amdgpu-output %s --flags=-mcpu=gfx10-3-generic
; RUN: %check-amdgpu-output %s --flags="-mcpu=gfx1036 -mattr=+wavefrontsize64"
; RUN: %check-amdgpu-output %s --flags="-mcpu=gfx90a -mattr=+tgsplit,-xnack"
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: acquire_system:
; RDNA2:      global_load_dword {{.*}} glc dlc
; RDNA2-NEXT: s_waitcnt vmcnt(0)
; RDNA2-NEXT: buffer_gl1_inv
; RDNA2-NEXT: buffer_gl0_inv
; CDNA2:      global_load_dword {{.*}} glc{{$}}
; CDNA2-NEXT: s_waitcnt vmcnt(0)
; CDNA2-NEXT: buffer_invl2
; CDNA2-NEXT: buffer_wbinvl1_vol
define amdgpu_kernel void @acquire_system(ptr addrspace(1) %p) {
  %v = load atomic i32, ptr addrspace(1) %p acquire, align 4
  ret void
}

; CHECK-LABEL: acquire_group:
; RDNA2:      global_load_dword {{.*}} glc{{$}}
; RDNA2-NEXT: s_waitcnt vmcnt(0)
; RDNA2-NEXT: buffer_gl0_inv
; CDNA2:      global_load_dword {{.*}}]{{$}}
; CDNA2-NOT:  buffer_
; CHECK:      s_endpgm
define amdgpu_kernel void @acquire_group(ptr addrspace(1) %p) {
  %v = load atomic i32, ptr addrspace(1) %p syncscope("workgroup") acquire, align 4
  ret void
}

; CHECK-LABEL: release:
; CHECK:      global_store_dword {{.*}}]{{$}}
; RDNA2:      s_waitcnt_vscnt null, 0x0
; CDNA2-NOT:  buffer_wbl2
; CDNA2:      s_waitcnt vmcnt(0)
; CHECK:      global_store_dword {{.*}}]{{$}}
; RDNA2:      s_waitcnt_vscnt null, 0x0
; CDNA2:      buffer_wbl2{{$}}
; CDNA2-NEXT: s_waitcnt vmcnt(0)
; CHECK:      global_store_dword {{.*}}]{{$}}
define amdgpu_kernel void @release(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  store i32 1, ptr addrspace(1) %q
  store atomic i32 2, ptr addrspace(1) %p syncscope("agent") release, align 4
  store atomic i32 3, ptr addrspace(1) %p release, align 4
  ret void
}

; CHECK-LABEL: hints:
; RDNA2: global_load_dword {{.*}}] slc{{$}}
; CDNA2: global_load_dword {{.*}}] glc slc{{$}}
; CHECK: global_store_dword {{.*}} glc slc{{$}}
; RDNA2: buffer_store_dword {{.*}} 0 glc slc{{$}}
; CDNA2: buffer_store_dword {{.*}} 0 glc slc scc{{$}}
define amdgpu_kernel void @hints(ptr addrspace(1) %base, <4 x i32> %buffer) {
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %base, i32 %item
  %v = load i32, ptr addrspace(1) %p, !nontemporal !0
  %next = add i32 %v, 1
  store i32 %next, ptr addrspace(1) %p, !nontemporal !0
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %v, <4 x i32> %buffer, i32 0, i32 0, i32 23)
  ret void
}

; The instruction flushes denormals on CDNA 2, and RDNA 2 has none.
; CHECK-LABEL: sums:
; CHECK: global_atomic_cmpswap
; RDNA2: global_atomic_cmpswap
; CDNA2: global_atomic_add_f32
define amdgpu_kernel void @sums(ptr addrspace(1) %p, float %x) {
  %a = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic, !amdgpu.no.fine.grained.memory !1
  %b = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic, !amdgpu.no.fine.grained.memory !1, !amdgpu.ignore.denormal.mode !1
  ret void
}

; CDNA 2 has one bit for cubes and layers, and even a lone address needs an even register there.
; CHECK-LABEL: images:
; RDNA2-DAG: image_load {{.*}} dim:SQ_RSRC_IMG_1D unorm{{$}}
; RDNA2-DAG: image_store {{.*}} dim:SQ_RSRC_IMG_2D_ARRAY unorm glc a16 d16{{$}}
; CDNA2-DAG: image_load v{{[0-9]+}}, v[{{[0-9]*[02468]}}:{{.*}} unorm{{$}}
; CDNA2-DAG: image_store {{.*}} unorm glc a16 da d16{{$}}
define amdgpu_kernel void @images(<8 x i32> %image, i32 %x, i16 %y, half %h) {
  %v = call i32 @llvm.amdgcn.image.load.1d.i32.i32(i32 1, i32 %x, <8 x i32> %image, i32 0, i32 0)
  %z = trunc i32 %v to i16
  call void @llvm.amdgcn.image.store.2darray.f16.i16(half %h, i32 1, i16 %y, i16 %y, i16 %z, <8 x i32> %image, i32 0, i32 1)
  ret void
}

!0 = !{i32 1}
!1 = !{}
