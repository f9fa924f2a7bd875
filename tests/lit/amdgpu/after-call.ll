; A call destroys every scalar register. The instruction right after it writes one early, and still finds room.
; RUN: burin --verify-each %s -o - | FileCheck %s
; CHECK:      s_swappc_b64
; CHECK-NEXT: v_mad_u64_u32
target triple = "amdgcn-amd-amdhsa"

@callee = internal addrspace(1) global ptr @nothing

define internal void @nothing() {
  ret void
}

define amdgpu_kernel void @k(i32 %x) "target-cpu"="gfx942" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mixed = xor i32 %x, %id
  %pointer = load volatile ptr, ptr addrspace(1) @callee
  %first = call ptr @llvm.amdgcn.readfirstlane(ptr %pointer)
  call void %first()
  %product = mul i32 %mixed, 33
  %sum = add i32 %product, 1
  store volatile i32 %sum, ptr addrspace(3) null
  ret void
}
