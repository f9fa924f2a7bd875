; Variables: their sections, bytes and relocations, in each of the three forms.
; RUN: %check-amdgpu-output %s
; RUN: burin -mcpu=gfx1100 %s -o %t.o && llc -mcpu=gfx1100 -filetype=obj %s -o %t.llc.o
; RUN: llvm-readelf -x .data -x mine %t.o > %t.ours
; RUN: llvm-readelf -x .data -x mine %t.llc.o | diff - %t.ours
; RUN: llvm-readelf -r %t.o | FileCheck %s
; RUN: burin -mcpu=gfx1100 %s -o %t.hsaco && llvm-readelf -r --dyn-syms %t.hsaco | FileCheck %s --check-prefix=LOADED
target triple = "amdgcn-amd-amdhsa"

%pair = type { i8, double }
@numbers = addrspace(1) global { i1, i24, %pair, <3 x i16>, half, [2 x %pair] }
    { i1 true, i24 -2, %pair { i8 1, double 2.5 }, <3 x i16> splat (i16 7), half 1.0,
      [2 x %pair] [%pair zeroinitializer, %pair { i8 undef, double -1.0 }] }
@wide = addrspace(1) global [2 x i128] [i128 -3, i128 5]
@bits = addrspace(1) global <8 x i1> <i1 1, i1 0, i1 1, i1 1, i1 0, i1 0, i1 0, i1 1>
@packed = addrspace(1) global <{ i8, i32 }> <{ i8 1, i32 2 }>, align 64
@nowhere = addrspace(1) global ptr addrspace(3) addrspacecast (ptr null to ptr addrspace(3))
@zeros = protected addrspace(1) global [1000000 x i32] zeroinitializer
@text = internal addrspace(4) constant [4 x i8] c"ab\22\00"
@"odd name;" = weak addrspace(1) global i32 3, section "mine"
@s0 = hidden addrspace(1) global ptr addrspace(1) @s0

; CHECK:      .rela.data.rel.ro
; CHECK:      R_AMDGPU_ABS64 {{.*}} numbers + 10
; CHECK-NEXT: R_AMDGPU_ABS64 {{.*}} text + 1
; CHECK-NEXT: R_AMDGPU_ABS64 {{.*}} odd name; + 0
; CHECK-NEXT: R_AMDGPU_ABS64 {{.*}} zeros - 4
@table = addrspace(4) constant { ptr addrspace(1), ptr addrspace(4), ptr, i64 } {
  ptr addrspace(1) getelementptr ({ i1, i24, %pair }, ptr addrspace(1) @numbers, i32 0, i32 2, i32 1),
  ptr addrspace(4) getelementptr (i8, ptr addrspace(4) @text, i64 1),
  ptr addrspacecast (ptr addrspace(1) @"odd name;" to ptr),
  i64 sub (i64 ptrtoint (ptr addrspace(1) @zeros to i64), i64 4) }

; LOADED:     {{0*}}[[#%x,TABLE:]] {{.*}} R_AMDGPU_RELATIVE64 [[#%x,FIELD:]]
; LOADED:     '.dynsym'
; LOADED-DAG: [[#%.16x,TABLE]] 32 OBJECT GLOBAL DEFAULT {{.*}} table
; LOADED-DAG: [[#%.16x,FIELD-16]] {{.*}} numbers
