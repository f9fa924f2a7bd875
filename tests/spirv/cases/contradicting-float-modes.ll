; Preserving special values contradicts a default that assumes there are no NaNs.
; FLAGS: --spirv-ext=khr
; REFUSED: SignedZeroInfNanPreserve contradicts
target triple = "spirv64-unknown-unknown"
define spir_kernel void @k() {
  ret void
}
!spirv.ExecutionMode = !{!0, !1}
!0 = !{ptr @k, i32 6028, float poison, i32 1}
!1 = !{ptr @k, i32 4461, i32 32}
