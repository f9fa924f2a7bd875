; RUN: burin -mcpu=gfx1100 -mattr=+wavefrontsize64 %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: mask:
; CHECK:      v_cndmask_b32_e64 v1, 0, 1, s[2:3]
; CHECK:      s_mov_b64 s[2:3], 0
; CHECK-NEXT: s_waitcnt_depctr 0xfffe
; CHECK:      v_cndmask_b32_e64
; CHECK:      v_cmp_eq_u32_e64 s[2:3], 0, v1
; CHECK-NEXT: s_waitcnt_depctr 0xf1fd
; CHECK:      s_mov_b64 s[2:3], 1
; CHECK-NOT:  s_waitcnt_depctr 0xfffe
; CHECK:      s_endpgm
define amdgpu_kernel void @mask() {
  call void asm sideeffect "v_cndmask_b32 v1, 0, 1, s[2:3]\0As_mov_b64 s[2:3], 0", ""()
  call void asm sideeffect "v_cndmask_b32 v1, 0, 1, s[2:3]\0Av_cmp_eq_u32 s[2:3], 0, v1\0As_mov_b64 s[2:3], 1", ""()
  ret void
}

; CHECK-LABEL: forwarding:
; CHECK:      v_mov_b32_e32 v2, 2
; CHECK-NEXT: s_waitcnt_depctr 0xfff{{$}}
; CHECK-NEXT: v_add_nc_u32_e32 v3, v1, v2
define amdgpu_kernel void @forwarding() {
  call void asm sideeffect "v_mov_b32 v1, 1\0As_mov_b64 exec, -1\0Av_mov_b32 v2, 2\0Av_add_nc_u32 v3, v1, v2", ""()
  ret void
}
