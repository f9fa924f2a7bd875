; The host could not find the variable without it.
; FLAGS:
; REFUSED: SPV_INTEL_global_variable_host_access
target triple = "spir64-unknown-unknown"

@counter = addrspace(1) global i32 0, !spirv.Decorations !0

!0 = !{!1}
!1 = !{i32 6188, i32 1, !"counter"}
