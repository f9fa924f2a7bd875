; The wave ends where it is told to, and only if a lane gets there.
; RUN: cp %s %t.ll && %same-as-llc %t.ll
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) "amdgpu-flat-work-group-size"="128,128" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %to = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id
  store volatile i32 %id, ptr addrspace(1) %to
  %stops = icmp eq i32 %id, 70
  br i1 %stops, label %stop, label %go.on
stop:
  call void @llvm.amdgcn.endpgm()
  unreachable
go.on:
  %is.early = icmp ult i32 %id, 64
  br i1 %is.early, label %write, label %end
write:
  %next = getelementptr i32, ptr addrspace(1) %to, i32 1
  store volatile i32 7, ptr addrspace(1) %next
  br label %end
end:
  ret void
}
