; A copy on the stack would be gone when its address is used.
; FLAGS:
; REFUSED: @table is in address space 0
target triple = "spir64-unknown-unknown"

@table = private constant [2 x i32] [i32 1, i32 2]

define spir_func ptr @address() {
  ret ptr @table
}
