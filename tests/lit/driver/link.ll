; RUN: split-file %s %t && llvm-as %t/library.ll -o %t/library.bc
; RUN: burin %t/main.ll --link %t/library.bc --stop-after=import | FileCheck %s --implicit-check-not=unneeded
; CHECK-DAG: define @twice({{.*}} linkage(internal)
; CHECK-DAG: define @sum({{.*}} linkage(internal)
; RUN: %refused burin %t/main.ll -mcpu=gfx1100 -o - | FileCheck %s --check-prefix=UNDEFINED
; UNDEFINED: @twice is called but not defined
; UNDEFINED: --link
; RUN: %refused burin %t/main.ll --link %t/missing.bc -o - | FileCheck %s --check-prefix=MISSING
; MISSING: missing.bc: error: cannot read the library
; RUN: %refused burin %t/main.ll --link %root/examples/saxpy-spirv.ll -o - | FileCheck %s --check-prefix=FOREIGN
; FOREIGN: the library is for another target

;--- main.ll
target triple = "amdgcn-amd-amdhsa"
declare i32 @twice(i32)
define amdgpu_kernel void @k(ptr addrspace(1) %p, i32 %x) {
  %y = call i32 @twice(i32 %x)
  store i32 %y, ptr addrspace(1) %p
  ret void
}

;--- library.ll
target triple = "amdgcn-amd-amdhsa"
define i32 @sum(i32 %a, i32 %b) {
  %c = add i32 %a, %b
  ret i32 %c
}
define i32 @twice(i32 %x) {
  %y = call i32 @sum(i32 %x, i32 %x)
  ret i32 %y
}
define void @unneeded() {
  ret void
}
