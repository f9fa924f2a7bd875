; Two phis take one loaded word from opposite sides, so they cannot share a widened phi.
; RUN: cp %s %t.ll && %same-as-llc %t.ll
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @opposite(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %lane
  %to = getelementptr [4 x i16], ptr addrspace(1) %out, i32 %lane
  %loaded = load i16, ptr addrspace(1) %from, align 4
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %then, label %join
then:
  store volatile i16 1, ptr addrspace(1) %to
  br label %join
join:
  %first = phi i16 [ %loaded, %then ], [ 0, %entry ]
  %second = phi i16 [ 0, %then ], [ %loaded, %entry ]
  %at1 = getelementptr i16, ptr addrspace(1) %to, i32 1
  %at3 = getelementptr i16, ptr addrspace(1) %to, i32 3
  store i16 %first, ptr addrspace(1) %at1
  store i16 %second, ptr addrspace(1) %at3
  ret void
}
