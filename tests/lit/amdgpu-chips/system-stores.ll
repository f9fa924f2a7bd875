; On RDNA 4 a store of system scope waits for every earlier access, also for those that the scheduler put before it.
; RUN: burin -mcpu=gfx1201 %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: after_store:
; CHECK:      global_store_b32
; CHECK:      s_wait_storecnt 0
; CHECK-NOT:  {{_load_|_store_}}
; CHECK:      buffer_store_b32 {{.*}} scope:SCOPE_SYS
define amdgpu_kernel void @after_store(ptr addrspace(1) %p, <4 x i32> %buffer) {
  store i32 1, ptr addrspace(1) %p
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 2, <4 x i32> %buffer, i32 0, i32 0, i32 24)
  ret void
}
