target triple = "spirv-unknown-vulkan1.3-compute"

%rows = type target("spirv.VulkanBuffer", [0 x <{ float, float, float, <2 x float> }>], 12, 1)
@count = internal addrspace(3) global i64 undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %buffer = call %rows @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %row = call ptr addrspace(11) @llvm.spv.resource.getpointer(%rows %buffer, i32 1)
  %old = atomicrmw add ptr addrspace(3) @count, i64 1 monotonic
  %x = uitofp i64 %old to float
  %y = fmul float %x, %x
  store float %y, ptr addrspace(11) %row
  ret void
}
