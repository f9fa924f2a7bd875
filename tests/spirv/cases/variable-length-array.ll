; With its extension, an alloca of run-time size is an instruction.
; FLAGS: --spirv-ext=+SPV_INTEL_variable_length_array
; HAS: (?s)OpSaveMemoryINTEL.*OpVariableLengthArrayINTEL.*OpRestoreMemoryINTEL
target triple = "spirv64-unknown-unknown"
define spir_kernel void @k(i64 %size) {
  %mark = call ptr @llvm.stacksave.p0()
  %area = alloca i32, i64 %size
  store volatile i32 5, ptr %area
  call void @llvm.stackrestore.p0(ptr %mark)
  ret void
}
