; RUN: split-file %s %t
; RUN: %refused burin -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %t/text.ll -o %t.o | FileCheck %t/text.ll
; RUN: %refused burin -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %t/operands.ll -o %t.o | FileCheck %t/operands.ll
;--- text.ll
define amdgpu_kernel void @text() {
  ; CHECK: line 2 of the inline assembly, 'again:': labels and directives are not supported
  call void asm sideeffect "s_nop 0\0Aagain:", ""()
  ; CHECK: '.byte 0': labels and directives
  call void asm sideeffect ".byte 0", ""()
  ; CHECK: 's_branch 1': branches and the program counter are not supported
  call void asm sideeffect "s_branch 1", ""()
  ; CHECK: no instruction 'v_mfma_f32_4x4x1f32' for gfx1100
  call void asm sideeffect "v_mfma_f32_4x4x1f32 a[0:3], v0, v1, 0", ""()
  ; CHECK: an operand has 2 registers where 1 are needed
  call i64 asm sideeffect "v_mov_b32 $0, 0", "=v"()
  ; CHECK: expected a register or a number at '$1'
  call i32 asm sideeffect "v_mov_b32 $0, $1", "=v"()
  ; CHECK: it reads too many scalars
  call i32 asm sideeffect "v_add3_u32 $0, s0, s1, s2", "=v"()
  ; CHECK: the constant 0x100000000 does not fit
  call i32 asm sideeffect "s_mov_b32 $0, 0x100000000", "=s"()
  ; CHECK: the offset is out of range
  call i32 asm sideeffect "global_load_b32 $0, v[0:1], off offset:4096", "=v"()
  ; CHECK: the modifier 'gds' is not supported here
  call i32 asm sideeffect "ds_load_b32 $0, v0 gds", "=v"()
  ; CHECK: op_sel_hi is not supported here
  call i32 asm sideeffect "v_dot2_f32_f16 $0, v0, v1, 0 op_sel_hi:[0,0,1]", "=v"()
  ; CHECK: the offset is given twice
  call i32 asm sideeffect "s_load_b32 $0, s[0:1], 0x10 offset:0x10", "=s"()
  ; CHECK: names v255, and the kernel may use 192 vector registers
  call void asm sideeffect "", "~{v255}"()
  ret void
}
;--- operands.ll
define amdgpu_kernel void @operands(i32 %x) {
  ; CHECK: inline assembly with the constraint '=a' is not supported
  call i32 asm sideeffect "", "=a"()
  ; CHECK: an immediate operand that is no constant
  call void asm sideeffect "s_nop $0", "i"(i32 %x)
  ; CHECK: an operand of a type that fits no registers
  call i1 asm sideeffect "", "=s"()
  ; CHECK: an operand in s32, s33, s104 or s105
  call void asm sideeffect "", "{s32}"(i32 %x)
  ret void
}
