; A scope that is declared on each round says nothing of the load to LDS from the round before.
; RUN: burin -mcpu=gfx950 %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK:      s_waitcnt vmcnt(0)
; CHECK-NEXT: ds_read_b32
define amdgpu_kernel void @k(ptr addrspace(1) %io, ptr addrspace(3) %tile, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %next = add i32 %i, 1
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  %now = getelementptr [64 x i32], ptr addrspace(3) %tile, i32 %i
  %then = getelementptr [64 x i32], ptr addrspace(3) %tile, i32 %next
  %x = load i32, ptr addrspace(3) %now, !noalias !2
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %io, ptr addrspace(3) %then, i32 4, i32 0, i32 0), !alias.scope !2
  %more = add i32 %sum, %x
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  store i32 %more, ptr addrspace(1) %io
  ret void
}

!0 = !{!"callee"}
!1 = !{!"argument", !0}
!2 = !{!1}
