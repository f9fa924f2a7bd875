; Pointers that are used as several types, kept in memory, compared, and passed to a function.
target triple = "spirv64-unknown-unknown"
define spir_func void @inner(ptr addrspace(1) %to, i32 %value) noinline {
  store i32 %value, ptr addrspace(1) %to
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %slots = alloca [2 x ptr addrspace(1)]
  %zero = load i8, ptr addrspace(1) %in
  %words = getelementptr i32, ptr addrspace(1) %in, i32 2
  %longs = getelementptr i64, ptr addrspace(1) %in, i32 3
  %both = insertelement <2 x ptr addrspace(1)> zeroinitializer, ptr addrspace(1) %longs, i32 1
  store volatile <2 x ptr addrspace(1)> %both, ptr %slots, align 8
  %second = getelementptr ptr addrspace(1), ptr %slots, i32 1
  %back = load volatile ptr addrspace(1), ptr %second
  %key = zext i8 %zero to i70
  switch i70 %key, label %join [ i70 0, label %other
                                 i70 18446744073709551616, label %join ]
other:
  br label %join
join:
  %either = phi ptr addrspace(1) [ %words, %entry ], [ %words, %entry ], [ %back, %other ]
  %generic = addrspacecast ptr addrspace(1) %either to ptr addrspace(4)
  %moved = getelementptr i8, ptr addrspace(4) %generic, i32 -2
  %short = load i16, ptr addrspace(4) %moved
  %value = zext i16 %short to i32
; EXPECT: 0x1716 1 0
  call spir_func void @inner(ptr addrspace(1) %out, i32 %value)
  %same = icmp eq ptr addrspace(1) %either, %longs
  %before = icmp ult ptr addrspace(1) %either, %words
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i1 %same, ptr addrspace(1) %out.1, align 4
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i1 %before, ptr addrspace(1) %out.2, align 4
  ret void
}
