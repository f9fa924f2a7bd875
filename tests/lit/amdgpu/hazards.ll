; RUN: burin -mcpu=gfx1100 %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; A result that is the next product's factor needs a gap, and one that is its accumulator does not.
; CHECK-LABEL: matrix:
; CHECK:     v_wmma_f16
; CHECK-NOT: v_nop
; CHECK:     v_wmma_f16
; CHECK:     v_nop
; CHECK:     v_wmma_f16
define amdgpu_kernel void @matrix(ptr addrspace(1) %p) {
  %a = load volatile <16 x half>, ptr addrspace(1) %p
  %c = load volatile <16 x half>, ptr addrspace(1) %p
  %d = load volatile <16 x half>, ptr addrspace(1) %p
  %x = call <16 x half> @llvm.amdgcn.wmma.f16.16x16x16.f16(<16 x half> %a, <16 x half> %a, <16 x half> %c, i1 false)
  %y = call <16 x half> @llvm.amdgcn.wmma.f16.16x16x16.f16(<16 x half> %a, <16 x half> %a, <16 x half> %x, i1 false)
  %z = call <16 x half> @llvm.amdgcn.wmma.f16.16x16x16.f16(<16 x half> %y, <16 x half> %a, <16 x half> %d, i1 false)
  store <16 x half> %z, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: permlane:
; CHECK:      v_cmpx_eq_u32
; CHECK-NEXT: v_mov_b32_e32 v2, v2
; CHECK:      v_permlane16_b32 v1, v2
define amdgpu_kernel void @permlane() {
  call void asm sideeffect "v_cmpx_eq_u32 0, v0\0Av_permlane16_b32 v1, v2, 0, 0", ""()
  ret void
}

; The caller may read the result at once.
; CHECK-LABEL: transcendental:
; CHECK:      v_rcp_f32
; CHECK:      s_waitcnt_depctr 0xfff
; CHECK-NEXT: s_setpc_b64
@address = addrspace(1) global ptr @transcendental
define float @transcendental(float %x) {
  %y = call float @llvm.amdgcn.rcp.f32(float %x)
  ret float %y
}
