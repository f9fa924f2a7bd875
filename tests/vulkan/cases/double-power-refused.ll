; GLSL.std.450 has its transcendental functions for halves and floats alone.
; FLAGS:
; REFUSED: no instruction for 'pow' on doubles
target triple = "spirv-unknown-vulkan1.3-compute"
@cell = addrspace(3) global double undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
entry:
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %real = uitofp i32 %id to double
  %power = call double @llvm.pow(double %real, double %real)
  store double %power, ptr addrspace(3) @cell
  ret void
}
