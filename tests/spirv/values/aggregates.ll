; Aggregates with illegal and empty members, through calls, selects, the stack and initialisers; in SPIR-V 1.2.
; FLAGS: --spirv-max-version=1.2
target triple = "spirv64-unknown-unknown"
%mixed = type { i1, i24, {}, [2 x i128], [0 x i16] }
%plain = type { i32, [2 x i16] }
@numbers = internal addrspace(2) constant [3 x i32] [i32 11, i32 22, i32 33]
@table = internal addrspace(2) constant [2 x %mixed] [
  %mixed { i1 true, i24 -2, {} zeroinitializer, [2 x i128] [i128 5, i128 129127208515966861312], [0 x i16] zeroinitializer },
  %mixed zeroinitializer]

define internal spir_func %mixed @bump(%mixed %old, i3 %by, {} %nothing) noinline {
  %field = extractvalue %mixed %old, 1
  %step = sext i3 %by to i24
  %sum = add i24 %field, %step
  %new = insertvalue %mixed %old, i24 %sum, 1
  ret %mixed %new
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %slots = alloca [2 x %mixed]
  %zero = load i8, ptr addrspace(1) %in
  %row = getelementptr [2 x %mixed], ptr addrspace(2) @table, i32 0, i8 %zero
  %first = load %mixed, ptr addrspace(2) %row
  %bumped = call spir_func %mixed @bump(%mixed %first, i3 -3, {} zeroinitializer)
  %flag = extractvalue %mixed %bumped, 0
  %kept = select i1 %flag, %mixed %bumped, %mixed zeroinitializer
  %slot = getelementptr %mixed, ptr %slots, i1 false
  store %mixed %kept, ptr %slot
  %field = getelementptr [2 x %mixed], ptr %slots, i32 0, i8 %zero, i32 1
  %small = load i24, ptr %field
  %extended = sext i24 %small to i32
; EXPECT: -5
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %extended, ptr addrspace(1) %out.0, align 4
  %large = extractvalue %mixed %kept, 3, 1
; EXPECT: 0 0 7 0
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i128 %large, ptr addrspace(1) %out.1, align 4
  %pair = load %plain, ptr addrspace(1) %in
  %either = select i1 %flag, %plain %pair, %plain { i32 1, [2 x i16] [i16 2, i16 3] }
; EXPECT: 0x03020100 0x07060504
  %out.5 = getelementptr i32, ptr addrspace(1) %out, i32 5
  store %plain %either, ptr addrspace(1) %out.5, align 4
  %last = load i32, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @numbers, i64 8)
; EXPECT: 33
  %out.7 = getelementptr i32, ptr addrspace(1) %out, i32 7
  store i32 %last, ptr addrspace(1) %out.7, align 4
  ret void
}
