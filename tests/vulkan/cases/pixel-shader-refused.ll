; Other stages are refused by name.
; FLAGS:
; REFUSED: a pixel shader is not supported
target triple = "spirv-unknown-vulkan1.3-compute"

define void @main() "hlsl.shader"="pixel" {
entry:
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)

  ret void
}
