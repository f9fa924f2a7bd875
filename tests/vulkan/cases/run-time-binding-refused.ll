; A binding is a decoration, so it must be known.
; FLAGS:
; REFUSED: binding and array length must be constants
target triple = "spirv-unknown-vulkan1.3-compute"
@cell = addrspace(3) global i32 undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
entry:
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %handle = call target("spirv.VulkanBuffer", [0 x i64], 12, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 %id, i32 1, i32 0, ptr null)
  %size = call i32 @llvm.spv.resource.getdimensions.x(target("spirv.VulkanBuffer", [0 x i64], 12, 0) %handle)
  store i32 %size, ptr addrspace(3) @cell
  ret void
}
