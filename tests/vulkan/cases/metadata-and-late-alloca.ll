; Decorations and float controls are passed on, and a loop's scratch variable needs no stack.
; FLAGS:
; HAS: OpExecutionMode %main DenormPreserve 32
; COUNT: 1 OpDecorate %\w+ RelaxedPrecision
; COUNT: 1 OpVariable %\w+ Function
target triple = "spirv-unknown-vulkan1.3-compute"
@cell = addrspace(3) global float undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
entry:
  br label %loop
loop:
  %scratch = alloca float
  %x = load volatile float, ptr addrspace(3) @cell
  %rough = fmul fast float %x, %x, !spirv.Decorations !1
  store volatile float %rough, ptr %scratch
  %more = fcmp fast olt float %x, 1.0
  br i1 %more, label %loop, label %done
done:
  ret void
}
!spirv.ExecutionMode = !{!0}
!0 = !{ptr @main, i32 4459, i32 32}
!1 = !{!2}
!2 = !{i32 0}
