; Traps in a kernel that is also called, in a recursive function, and behind a pointer: no signature that others see changes.
; WARNS: called through a pointer
; FLAGS: --spirv-ext=+SPV_INTEL_function_pointers
; HAS: OpFunctionCall %void %inner_trapping
; COUNT: 3 OpName %\w+ "trapped"
; LACKS: OpUnreachable
target triple = "spirv64-unknown-unknown"

define spir_kernel void @inner(ptr addrspace(1) %p, i1 %c) !reqd_work_group_size !0 {
  br i1 %c, label %t, label %o
t:
  call void @llvm.trap()
  unreachable
o:
  ret void
}

define linkonce_odr spir_func {ptr addrspace(1), i24} @s(ptr addrspace(1) %p, i1 %c) {
  call spir_func void @inner(ptr addrspace(1) %p, i1 %c)
  %r = insertvalue {ptr addrspace(1), i24} poison, ptr addrspace(1) %p, 0
  ret {ptr addrspace(1), i24} %r
}

define internal spir_func i32 @rec(i32 %n) {
  %c = icmp eq i32 %n, 0
  br i1 %c, label %t, label %o
t:
  call void @llvm.trap()
  ret i32 1
o:
  %m = sub i32 %n, 1
  %r = call spir_func i32 @rec(i32 %m)
  ret i32 %r
}

define internal spir_func void @ptd() {
  call void @llvm.trap()
  unreachable
}

define spir_kernel void @k(ptr addrspace(1) %p, i1 %c, i32 %n) {
e:
  br label %l
l:
  %i = phi i32 [0, %e], [%j, %l]
  %r = call spir_func {ptr addrspace(1), i24} @s(ptr addrspace(1) %p, i1 %c)
  %j = call spir_func i32 @rec(i32 %i)
  %q = extractvalue {ptr addrspace(1), i24} %r, 0
  store i32 %j, ptr addrspace(1) %q
  %d = icmp ult i32 %j, %n
  br i1 %d, label %l, label %x, !llvm.loop !1
x:
  %f = select i1 %c, ptr @ptd, ptr null
  call spir_func void %f()
  ret void
}
!0 = !{i32 1, i32 1, i32 1}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.unroll.disable"}
