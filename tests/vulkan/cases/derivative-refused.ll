; Compute shaders have no derivatives.
; FLAGS:
; REFUSED: only for pixel shaders
target triple = "spirv-unknown-vulkan1.3-compute"
@cell = addrspace(3) global i32 undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
entry:
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %real = uitofp i32 %id to float
  %slope = call float @llvm.spv.ddx.coarse(float %real)
  store float %slope, ptr addrspace(3) @cell
  ret void
}
