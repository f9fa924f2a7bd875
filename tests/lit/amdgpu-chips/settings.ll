; The chips, their settings, and how a kernel starts on them.
; RUN: burin -mcpu=help | FileCheck %s --check-prefix=CHIPS
; CHIPS: gfx1201
; CHIPS: gfx950
; RUN: %refused burin -mcpu=gfx908 %s -o - | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN: unknown or unsupported chip 'gfx908'
; UNKNOWN: gfx1200 gfx1201 gfx12-generic gfx90a gfx942 gfx950
; RUN: %refused burin -mcpu=gfx942 -mattr=+wavefrontsize32 %s -o - | FileCheck %s --check-prefix=WAVE
; WAVE: gfx942 has no waves of 32

; RUN: %check-amdgpu-output %s --flags=-mcpu=gfx942
; RUN: %check-amdgpu-output %s --flags="-mcpu=gfx950 -mattr=+xnack,-sramecc"
; RUN: %check-amdgpu-output %s --flags="-mcpu=gfx942 -mattr=-xnack"
; RUN: %check-amdgpu-output %s --flags=-mcpu=gfx1200
; RUN: %check-amdgpu-output %s --flags=-mcpu=gfx90a
; RUN: %check-amdgpu-output %s --flags=-mcpu=gfx1030
; RUN: %check-amdgpu-output %s --flags=-mcpu=gfx9-4-generic
; RUN: %check-amdgpu-output %s --flags="-mcpu=gfx12-generic -mattr=+wavefrontsize64"

; RUN: burin -mcpu=gfx942 -mattr=+xnack,-sramecc %s -o - | FileCheck %s --check-prefix=CDNA
; CDNA:      .amdgcn_target "amdgcn-amd-amdhsa--gfx942:sramecc-:xnack+"
; CDNA:      s_load_dwordx2 s[2:3], s[0:1], 0x0
; CDNA-NEXT: s_load_dword s4, s[0:1], 0x8
; CDNA-NEXT: s_waitcnt lgkmcnt(0)
; CDNA-NEXT: s_branch [[START:.*]]
; CDNA-COUNT-58: s_nop 0
; CDNA-NEXT: [[START]]:
; CDNA-NOT:  s_load
; CDNA:      global_store_dword v{{.*}}, s[2:3]
; CDNA:      .amdhsa_user_sgpr_kernarg_preload_length 3

; RUN: burin -mcpu=gfx1201 %s -o - | FileCheck %s --check-prefix=RDNA4
; RDNA4-DAG: s_and_b32 s{{[0-9]+}}, ttmp7, 0xffff
; RDNA4-DAG: s_lshr_b32 s{{[0-9]+}}, ttmp7, 16
; RDNA4-DAG: ttmp9
; RDNA4-DAG: s_mul_f32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) inreg %p, float inreg %scale) {
  %x = call i32 @llvm.amdgcn.workgroup.id.x()
  %y = call i32 @llvm.amdgcn.workgroup.id.y()
  %z = call i32 @llvm.amdgcn.workgroup.id.z()
  %xy = mul i32 %x, %y
  %xyz = add i32 %xy, %z
  %number = uitofp i32 %xyz to float
  %scaled = fmul float %number, %scale
  store float %scaled, ptr addrspace(1) %p
  ret void
}
