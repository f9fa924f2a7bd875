; A variable that the host finds by name gets the number that the allowed extension has for that.
; FLAGS: --spirv-ext=all
; HAS: HostAccessINTEL ReadINTEL "counter"
target triple = "spir64-unknown-unknown"

@counter = addrspace(1) global i32 0, !spirv.Decorations !0

!0 = !{!1}
!1 = !{i32 6147, i32 1, !"counter"}
