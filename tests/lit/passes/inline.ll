; RUN: split-file %s %t
; RUN: burin %t/good.ll --verify-each --passes=inline 2>&1 | FileCheck %s --implicit-check-not=@unused --implicit-check-not=call{{.}}i32
; RUN: burin %t/cycle.ll --verify-each --passes=inline -o - | FileCheck %s --check-prefix=CYCLE
; RUN: burin %t/unwanted.ll --passes=inline 2>&1 | FileCheck %s --check-prefix=UNWANTED
; RUN: %refused burin %t/library.ll --passes=inline | FileCheck %s --check-prefix=LIBRARY

;--- good.ll
; CHECK:      global @kept
; CHECK:      define @k
; CHECK:      [[SLOT:%[0-9]+]] = alloca p5 of(i32)
; CHECK-NEXT: [[COPY:%[0-9]+]] = alloca p5 of(i32)
; CHECK-NEXT: memcpy ([[COPY]], [[SLOT]], i64 4)
; CHECK:      [[RESULT:%[0-9]+]] = phi i32 ({{.*}}i32 9{{.*}})
; CHECK-NEXT: store (p1 @kept, [[RESULT]])
; CHECK-NOT:  define
; CHECK:      warning: the function is left out
; CHECK-NEXT: in: @spare
target triple = "amdgcn-amd-amdhsa"
@unused = internal addrspace(1) global i32 0
@kept = internal addrspace(1) global i32 0

define void @spare() {
  store i32 1, ptr addrspace(1) @unused
  ret void
}
define internal i32 @pick(ptr addrspace(5) byval(i32) %p, i1 %c) {
  br i1 %c, label %early, label %late
early:
  ret i32 9
late:
  %x = load i32, ptr addrspace(5) %p
  ret i32 %x
}
define amdgpu_kernel void @k(i1 %c) {
  %slot = alloca i32, addrspace(5)
  %x = call i32 @pick(ptr addrspace(5) byval(i32) %slot, i1 %c)
  store i32 %x, ptr addrspace(1) @kept
  ret void
}

;--- unwanted.ll
; UNWANTED: warning: @f is called, but is marked dontcall-error: use g
target triple = "amdgcn-amd-amdhsa"
define internal void @f() "dontcall-error"="use g" {
  ret void
}
define amdgpu_kernel void @k() {
  call void @f()
  ret void
}

;--- cycle.ll
; CYCLE:     define @ping
; CYCLE:     call {{.*}}@ping
; CYCLE-NOT: @pong
; CYCLE:     call_indirect
; CYCLE:     call {{.*}}@ping
target triple = "amdgcn-amd-amdhsa"
define void @ping() {
  call void @pong()
  ret void
}
define void @pong() {
  call void @ping()
  ret void
}
define amdgpu_kernel void @k(ptr %f) {
  call void %f()
  call void @ping()
  ret void
}

;--- library.ll
; LIBRARY: the module has no kernel
target triple = "amdgcn-amd-amdhsa"
define void @f() {
  ret void
}
