; Each form has a line table that LLVM's tools read.
; RUN: %check-amdgpu-output %s
; RUN: burin -mcpu=gfx1100 %s -o %t.o && burin -mcpu=gfx1100 %s -o %t.hsaco && burin -mcpu=gfx1100 %s -o %t.s
; RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx1100 -filetype=obj %t.s -o %t.assembled.o
; RUN: ld.lld -shared %t.o -o %t.linked.hsaco
; RUN: llvm-dwarfdump --verify --quiet %t.o %t.hsaco %t.assembled.o %t.linked.hsaco
; RUN: llvm-objdump -dl %t.o | FileCheck %s
; RUN: llvm-objdump -dl %t.hsaco | FileCheck %s
; RUN: llvm-objdump -dl %t.assembled.o | FileCheck %s
; RUN: llvm-objdump -dl %t.linked.hsaco | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: <first>:
; CHECK:      ; {{.*}}my "kernel".py:300
; CHECK-NOT:  .py
; CHECK:      v_mul_lo_u32
; CHECK-NEXT: ; {{.*}}library.py:7
; CHECK-NOT:  .py
; CHECK:      global_store_b32
define amdgpu_kernel void @first(ptr addrspace(1) %out) !dbg !4 {
  %id = call i32 @llvm.amdgcn.workitem.id.x(), !dbg !6
  %product = mul i32 %id, 1234567891, !dbg !6
  store i32 %product, ptr addrspace(1) %out, !dbg !7
  ret void, !dbg !7
}

; CHECK-LABEL: <second>:
; CHECK-NOT: .py
; CHECK: s_endpgm
define amdgpu_kernel void @second() {
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "my \22kernel\22.py", directory: "")
!2 = !DIFile(filename: "library.py", directory: "")
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "first", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DILexicalBlockFile(scope: !4, file: !2, discriminator: 0)
!6 = !DILocation(line: 300, column: 5, scope: !4)
!7 = !DILocation(line: 7, column: 1, scope: !5)
