; Code reaches a variable through the global offset table only where a linker could rebind it.
; RUN: %check-amdgpu-output %s
; RUN: burin -mcpu=gfx1100 %s -o - | FileCheck %s
; RUN: %refused burin -mcpu=gfx1100 %s -o %t.hsaco | FileCheck %s --check-prefix=UNDEFINED
; RUN: sed 's/external addrspace(1) global i32/addrspace(1) global i32 0/' %s > %t.ll
; RUN: burin -mcpu=gfx1100 %t.ll -o %t.hsaco && llvm-readelf -r %t.hsaco | FileCheck %s --check-prefix=LOADED
target triple = "amdgcn-amd-amdhsa"

@shared = addrspace(1) global i32 1
@ours = protected addrspace(1) global i32 2
@v1 = internal addrspace(1) global i32 3
@elsewhere = external addrspace(1) global i32
@unused = external addrspace(1) global i32

; CHECK-DAG: shared@gotpcrel32@lo+4
; CHECK-DAG: shared@gotpcrel32@hi+12
; CHECK-DAG: elsewhere@gotpcrel32@lo+4
; CHECK-DAG: ours@rel32@lo+4
; CHECK-DAG: "v1"@rel32@hi+12
; UNDEFINED: the symbol 'elsewhere' is not defined
; UNDEFINED-NOT: unused
; LOADED: There are no relocations
define amdgpu_kernel void @touch(i32 %x) {
  store volatile i32 %x, ptr addrspace(1) @shared
  store volatile i32 %x, ptr addrspace(1) @ours
  store volatile i32 %x, ptr addrspace(1) @v1
  store volatile i32 %x, ptr addrspace(1) @elsewhere
  ret void
}
