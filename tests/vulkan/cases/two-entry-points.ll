; Each entry point lists its own inputs, and may call another.
; FLAGS:
; COUNT: 2 OpEntryPoint GLCompute
; HAS: "main" %gl_GlobalInvocationID %gl_WorkGroupID$
; HAS: "other" %gl_WorkGroupID$
; HAS: LocalSize 2 3 4
target triple = "spirv-unknown-vulkan1.1-compute"
@cell = addrspace(3) global i32 undef
define void @other() "hlsl.shader"="compute" "hlsl.numthreads"="2,3,4" {
  %group = call i32 @llvm.spv.group.id.i32(i32 1)
  store volatile i32 %group, ptr addrspace(3) @cell
  ret void
}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
entry:
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  store volatile i32 %id, ptr addrspace(3) @cell
  call void @other()
  ret void
}
