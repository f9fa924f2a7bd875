; A shader has no stack.
; FLAGS:
; REFUSED: alloca of run-time size
target triple = "spirv-unknown-vulkan1.3-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
entry:
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %some = alloca i32, i32 %id
  store volatile i32 1, ptr %some
  ret void
}
