; Arguments of each kind, LDS, scratch memory and a variable: what a runtime must learn from a code object.
target triple = "amdgcn-amd-amdhsa"

@table = protected addrspace(1) global [5 x i32] [i32 1, i32 2, i32 3, i32 5, i32 8]
@tile = internal addrspace(3) global [64 x i32] poison

define amdgpu_kernel void @look_up(ptr addrspace(1) %out, i8 %small, <3 x float> %wide, ptr addrspace(3) %shared) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %entry = getelementptr i32, ptr addrspace(1) @table, i32 %id
  %value = load i32, ptr addrspace(1) %entry
  %slot = getelementptr i32, ptr addrspace(3) @tile, i32 %id
  store volatile i32 %value, ptr addrspace(3) %slot
  store i8 %small, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @stack(ptr addrspace(4) byref([6 x i16]) align 2 %block, i64 %count) #0 {
  %private = alloca [100 x i64], addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i64, ptr addrspace(5) %private, i32 %id
  store volatile i64 %count, ptr addrspace(5) %slot
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,128" }
