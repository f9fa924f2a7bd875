; Hints, traps and inline functions bring in no extension that `all` alone allows, and do not raise the version.
; FLAGS: --spirv-ext=all
; HAS: Version: 1\.0
; LACKS: OpExtension
; LACKS: LinkageAttributes
target triple = "spir64-unknown-unknown"

define linkonce_odr spir_func float @third(float %x) noinline optnone {
  %third = fdiv fast float %x, 3.0, !fpmath !0
  ret float %third
}

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load float, ptr addrspace(1) %out, !alias.scope !3
  %y = call spir_func float @third(float %x)
  store float %y, ptr addrspace(1) %out, !noalias !3
  %next = add nuw nsw i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !1
done:
  call void @llvm.trap()
  unreachable
}

!0 = !{float 2.5}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.unroll.count", i32 4}
!3 = !{!4}
!4 = distinct !{!4, !5}
!5 = distinct !{!5}
