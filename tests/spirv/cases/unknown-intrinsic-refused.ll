; Only those with a prefix that was given.
; FLAGS: --spirv-allow-unknown-intrinsics=llvm.genx.
; REFUSED: llvm.other.id is not supported
target triple = "spir64-unknown-unknown"

define spir_func i32 @f() {
  %id = call i32 @llvm.other.id()
  ret i32 %id
}

declare i32 @llvm.other.id()
