; An entry point must state its work-group.
; FLAGS:
; REFUSED: hlsl.numthreads
target triple = "spirv-unknown-vulkan1.3-compute"

define void @main() "hlsl.shader"="compute" {
entry:
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)

  ret void
}
