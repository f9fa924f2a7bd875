; Arithmetic without fast-math flags says so, since Vulkan assumes them all.
; FLAGS:
; COUNT: 1 NoContraction
; COUNT: 1 OpExecutionMode %main SignedZeroInfNanPreserve
; HAS: SignedZeroInfNanPreserve 32
target triple = "spirv-unknown-vulkan1.3-compute"
@single = addrspace(3) global float undef
@double = addrspace(3) global double undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
entry:
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %x = load float, ptr addrspace(3) @single
  %strict = fmul float %x, %x
  store float %strict, ptr addrspace(3) @single
  %y = load double, ptr addrspace(3) @double
  %loose = fmul fast double %y, %y
  store double %loose, ptr addrspace(3) @double
  ret void
}
