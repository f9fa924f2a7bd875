; A range means something only on a load or a call.
; RUN: burin -mcpu=gfx1100 %s --verify-each --stop-after=import -o - | FileCheck %s
; CHECK-NOT: assume
; CHECK: phi i32 {{.*}}7{{.*}}9
; CHECK-NOT: assume
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %p, i1 %c, i32 %x) {
e: br i1 %c, label %a, label %b
a: br label %b
b: %u = phi i32 [1, %e], [%x, %a], !range !0, !noundef !1
  %v = phi i32 [7, %e], [9, %a]
  %s = add i32 %u, %v
  store i32 %s, ptr addrspace(1) %p
  ret void
}
!0 = !{i32 0, i32 10}
!1 = !{}
