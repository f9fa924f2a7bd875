; An address that the host wrote into a buffer has no root.
; FLAGS:
; REFUSED: inttoptr\) has no known root
target triple = "spirv-unknown-vulkan1.3-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
entry:
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %handle = call target("spirv.VulkanBuffer", [0 x i64], 12, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %slot = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i64], 12, 0) %handle, i32 %id)
  %address = load i64, ptr addrspace(11) %slot
  %target = inttoptr i64 %address to ptr addrspace(11)
  store i32 1, ptr addrspace(11) %target
  ret void
}
