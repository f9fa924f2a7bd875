; Tables in the private and the generic space: read in place, passed on, chosen between, copied, and written.
; EXPECT: 9 4 20 30 1 4 7
target triple = "spir64-unknown-unknown"

@squares = private constant [4 x i32] [i32 0, i32 1, i32 4, i32 9]
@tens = private constant [4 x i32] [i32 0, i32 10, i32 20, i32 30]
@never_written = internal global [2 x i32] [i32 1, i32 4]
@shared = internal addrspace(4) global i32 6

define internal spir_func i32 @at(ptr %table, i32 %index) noinline {
  %place = getelementptr i32, ptr %table, i32 %index
  %x = load i32, ptr %place
  ret i32 %x
}

define internal spir_func i32 @at_generic(ptr addrspace(4) %table, i32 %index) noinline {
  %place = getelementptr i32, ptr addrspace(4) %table, i32 %index
  %x = load i32, ptr addrspace(4) %place
  ret i32 %x
}

define internal spir_func i32 @either(i1 %first, i32 %index) noinline {
  %table = select i1 %first, ptr @squares, ptr @tens
  %x = call spir_func i32 @at(ptr %table, i32 %index)
  ret i32 %x
}

define internal spir_func i32 @square(i32 %index) noinline {
  %place = getelementptr [4 x i32], ptr @squares, i32 0, i32 %index
  %x = load i32, ptr %place
  ret i32 %x
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %three.at = getelementptr i8, ptr addrspace(1) %in, i32 3
  %three.byte = load i8, ptr addrspace(1) %three.at
  %three = zext i8 %three.byte to i32
  %a = call spir_func i32 @square(i32 %three)
  %b = call spir_func i32 @either(i1 true, i32 2)
  %c = call spir_func i32 @either(i1 false, i32 2)
  %d = call spir_func i32 @at_generic(ptr addrspace(4) addrspacecast (ptr @tens to ptr addrspace(4)), i32 %three)
  %ab = insertelement <4 x i32> poison, i32 %a, i32 0
  %ab2 = insertelement <4 x i32> %ab, i32 %b, i32 1
  %abc = insertelement <4 x i32> %ab2, i32 %c, i32 2
  %all = insertelement <4 x i32> %abc, i32 %d, i32 3
  store <4 x i32> %all, ptr addrspace(1) %out
  %copy = getelementptr i32, ptr addrspace(1) %out, i32 4
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %copy, ptr @never_written, i64 8, i1 false)
  %old = load i32, ptr addrspace(4) @shared
  %new = add i32 %old, 1
  store i32 %new, ptr addrspace(4) @shared
  %e = call spir_func i32 @at_generic(ptr addrspace(4) @shared, i32 0)
  %last = getelementptr i32, ptr addrspace(1) %out, i32 6
  store i32 %e, ptr addrspace(1) %last
  ret void
}
