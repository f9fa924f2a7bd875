; RUN: burin -mcpu=gfx942 %s -o - | FileCheck %s --check-prefixes=CHECK,CDNA
; RUN: burin -mcpu=gfx1201 %s -o - | FileCheck %s --check-prefixes=CHECK,RDNA4
target triple = "amdgcn-amd-amdhsa"

; The write-back is waited for, though nothing else is in flight.
; CHECK-LABEL: release:
; CDNA:       buffer_wbl2 sc0 sc1
; CDNA-NEXT:  s_waitcnt vmcnt(0)
; CDNA:       global_store_dword {{.*}} sc0 sc1
; RDNA4:      global_wb scope:SCOPE_SYS
; RDNA4:      s_wait_storecnt 0
; RDNA4:      global_store_b32 {{.*}} scope:SCOPE_SYS
define amdgpu_kernel void @release(ptr addrspace(1) %p) {
  store atomic i32 1, ptr addrspace(1) %p release, align 4
  ret void
}

; CHECK-LABEL: acquire:
; CDNA:       global_load_dword {{.*}}] sc1
; CDNA-NEXT:  s_waitcnt vmcnt(0)
; CDNA-NEXT:  buffer_inv sc1
; RDNA4:      global_load_b32 {{.*}} scope:SCOPE_DEV
; RDNA4-NEXT: s_wait_loadcnt 0
; RDNA4-NEXT: global_inv scope:SCOPE_DEV
define amdgpu_kernel void @acquire(ptr addrspace(1) %p) {
  %v = load atomic i32, ptr addrspace(1) %p syncscope("agent") acquire, align 4
  store i32 %v, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: work_group:
; CDNA-NOT:   buffer_
; CDNA:       s_barrier
; CDNA-NOT:   buffer_
; RDNA4:      s_wait_storecnt 0
; RDNA4-NEXT: s_barrier_signal -1
; RDNA4-NEXT: s_barrier_wait -1
; RDNA4-NEXT: global_inv scope:SCOPE_SE
; CHECK:      s_endpgm
define amdgpu_kernel void @work_group(ptr addrspace(1) %p) {
  store i32 1, ptr addrspace(1) %p
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
}

; CHECK-LABEL: float_atomics:
; CDNA:  global_atomic_add_f32
; CDNA:  global_atomic_add_f64
; CDNA:  global_atomic_cmpswap {{.*}} sc0 sc1
; CDNA:  global_atomic_pk_add_f16
; CDNA:  global_atomic_pk_add_bf16
; RDNA4: global_atomic_add_f32 {{.*}} scope:SCOPE_DEV
; RDNA4: global_atomic_cmpswap_b64
; RDNA4: global_atomic_cmpswap_b32 {{.*}} th:TH_ATOMIC_RETURN scope:SCOPE_SYS
; RDNA4: global_atomic_pk_add_f16
; RDNA4: global_atomic_pk_add_bf16
define amdgpu_kernel void @float_atomics(ptr addrspace(1) %p, ptr addrspace(1) %each) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %q = getelementptr double, ptr addrspace(1) %each, i32 %id
  %a = atomicrmw fadd ptr addrspace(1) %q, float 1.0 syncscope("agent") monotonic
  %b = atomicrmw fadd ptr addrspace(1) %q, double 1.0 syncscope("agent") monotonic
  %c = atomicrmw fadd ptr addrspace(1) %q, float 1.0 monotonic
  %d = atomicrmw fadd ptr addrspace(1) %q, <2 x half> <half 1.0, half 2.0> syncscope("agent") monotonic
  %e = atomicrmw fadd ptr addrspace(1) %q, <2 x bfloat> <bfloat 1.0, bfloat 2.0> syncscope("agent") monotonic
  ret void
}
