; A trap leaves the kernel, through any number of callers, and the check that leads to it stays. Calls that do not trap
; give their results as ever.
; EXPECT: 11 12 13 14 0 0 0 0
target triple = "spirv64-unknown-unknown"

define internal spir_func void @throw(ptr addrspace(1) %report) noreturn noinline {
  store i32 14, ptr addrspace(1) %report
  call void @llvm.ubsantrap(i8 3)
  unreachable
}

; Exported, so its signature must stay.
define spir_func i32 @checked(ptr addrspace(1) %out, i32 %index) noinline {
  %inside = icmp ult i32 %index, 3
  br i1 %inside, label %fine, label %fail
fail:
  %report = getelementptr i32, ptr addrspace(1) %out, i32 3
  call spir_func void @throw(ptr addrspace(1) %report)
  unreachable
fine:
  %value = add i32 %index, 11
  ret i32 %value
}

define internal spir_func void @fill(ptr addrspace(1) %out, i32 %count) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %value = call spir_func i32 @checked(ptr addrspace(1) %out, i32 %i)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %value, ptr addrspace(1) %at
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %place = getelementptr i8, ptr addrspace(1) %in, i32 6
  %six = load i8, ptr addrspace(1) %place
  %count = zext i8 %six to i32
  call spir_func void @fill(ptr addrspace(1) %out, i32 %count)
  %last = getelementptr i32, ptr addrspace(1) %out, i32 7
  store i32 99, ptr addrspace(1) %last
  ret void
}
