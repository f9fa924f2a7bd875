; RUN: burin -mcpu=gfx1100 %s --count-rewrites -filetype=null 2>&1 | FileCheck %s
; RUN: burin %s -mtriple=spirv64 --count-rewrites --passes=simplify -o /dev/null 2>&1 | FileCheck %s --check-prefix=SPIRV
; CHECK: selections by rules: {{[1-9]}}
; CHECK: selections in C++: {{[1-9]}}
; SPIRV: rewrites by rules: 1{{$}}
; SPIRV: folds of constants and composites: 1{{$}}
; SPIRV: selections by rules: 0
target triple = "amdgcn-amd-amdhsa"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %same = add i32 %x, 0
  %five = add i32 2, 3
  %result = xor i32 %same, %five
  store i32 %result, ptr addrspace(1) %out
  ret void
}
