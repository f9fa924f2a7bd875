; RUN: split-file %s %t
; RUN: %refused burin -mtriple=amdgcn-amd-amdhsa %t/plain.ll -o - | FileCheck %s --check-prefix=NO-CHIP
; NO-CHIP: no chip is named
; RUN: %refused burin -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1l51 %t/plain.ll -o - | FileCheck %s --check-prefix=CHIP
; CHIP: chip 'gfx1l51'
; CHIP: did you mean 'gfx1151'
; RUN: %refused burin -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %t/old.ll -o - | FileCheck %s --check-prefix=OLD
; OLD: code object version 4 is not supported
; RUN: %refused burin -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %t/data.ll -o - | FileCheck %s --check-prefix=DATA
; DATA: an initialiser that holds a part of an address
; DATA: an initialiser that holds arithmetic on two addresses
; DATA: initialised variables take more than the limit of 1 GiB
; DATA: the symbol 'k.kd' has the name of a kernel's descriptor

;--- plain.ll
define amdgpu_kernel void @k() { ret void }

;--- old.ll
define amdgpu_kernel void @k() { ret void }
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 400}

;--- data.ll
@low = addrspace(1) global i32 ptrtoint (ptr addrspace(1) @low to i32)
@gap = addrspace(1) global i64 sub (i64 ptrtoint (ptr addrspace(1) @low to i64), i64 ptrtoint (ptr addrspace(1) @gap to i64))
@huge = addrspace(4) constant [4000000000 x i8] zeroinitializer
@k.kd = addrspace(1) global i32 0
define amdgpu_kernel void @k() { ret void }
