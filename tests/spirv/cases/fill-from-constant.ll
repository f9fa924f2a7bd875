; Equal fills of the stack copy from one constant. One that is too large for a constant becomes stores.
; FLAGS:
; COUNT: 2 OpCopyMemorySized
; COUNT: 1 OpVariable %\S+ UniformConstant
; HAS: OpStore
target triple = "spirv64-unknown-unknown"

declare spir_func void @use(ptr)

define spir_kernel void @k() {
  %a = alloca [40 x i32]
  %b = alloca [40 x i32]
  %large = alloca [4000 x i32]
  call void @llvm.memset.p0.i64(ptr align 4 %a, i8 0, i64 160, i1 false)
  call void @llvm.memset.p0.i64(ptr align 4 %b, i8 0, i64 160, i1 false)
  call void @llvm.memset.p0.i64(ptr align 4 %large, i8 0, i64 16000, i1 false)
  call spir_func void @use(ptr %a)
  call spir_func void @use(ptr %b)
  call spir_func void @use(ptr %large)
  ret void
}
