; Group-shared memory can start as zero only.
; FLAGS:
; REFUSED: group-shared
target triple = "spirv-unknown-vulkan1.3-compute"
@cell = addrspace(3) global i32 5
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
entry:
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  store i32 %id, ptr addrspace(3) @cell
  ret void
}
