; RUN: %refused burin -mcpu=gfx1100 %s -o %t.o | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK: strict.wwm is not supported where it needs this value in lanes that are inactive
define amdgpu_kernel void @loaded(ptr addrspace(1) %io) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %io, i32 %id
  %is.odd = trunc i32 %id to i1
  br i1 %is.odd, label %some, label %end
some:
  %x = load i32, ptr addrspace(1) %p
  %moved = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %own = call i32 @llvm.amdgcn.strict.wwm(i32 %moved)
  store i32 %own, ptr addrspace(1) %p
  br label %end
end:
  ret void
}

; CHECK: strict.wwm is not supported for memory accesses
define amdgpu_kernel void @loading(ptr addrspace(1) %io) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %index = call i32 @llvm.amdgcn.set.inactive(i32 %id, i32 0)
  %p = getelementptr i32, ptr addrspace(1) %io, i32 %index
  %x = load i32, ptr addrspace(1) %p
  %own = call i32 @llvm.amdgcn.strict.wwm(i32 %x)
  store i32 %own, ptr addrspace(1) %io
  ret void
}

; CHECK: strict.wwm is not supported where other lanes may be active than at its set.inactive
define amdgpu_kernel void @apart(ptr addrspace(1) %io) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %start = call i32 @llvm.amdgcn.set.inactive(i32 %id, i32 0)
  %is.odd = trunc i32 %id to i1
  br i1 %is.odd, label %some, label %end
some:
  %moved = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %start, i32 273, i32 15, i32 15, i1 true)
  %own = call i32 @llvm.amdgcn.strict.wwm(i32 %moved)
  store i32 %own, ptr addrspace(1) %io
  br label %end
end:
  ret void
}
