; A name that is no extension is refused, with the nearest that is.
; FLAGS: --spirv-ext=+SPV_KHR_abrot
; REFUSED: did you mean 'SPV_KHR_abort'
target triple = "spirv64-unknown-unknown"
