; A call through a pointer, in a module that has no function for it to reach. Its types are not words.
; RUN: cp %s %t.ll && %same-as-llc %t.ll
target triple = "amdgcn-amd-amdhsa"

@handler = internal addrspace(1) global ptr null

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %callee = load volatile ptr, ptr addrspace(1) @handler
  %isSet = icmp ne ptr %callee, null
  br i1 %isSet, label %call, label %end
call:
  %answer = call i64 %callee(double 1.0, ptr addrspace(1) %out, i32 %id)
  br label %end
end:
  %result = phi i64 [ %answer, %call ], [ 7, %entry ]
  %place = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %result, ptr addrspace(1) %place
  ret void
}
