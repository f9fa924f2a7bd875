; RUN: split-file %s %t
; RUN: %same-as-llc %t/values.ll --chip=gfx942
; RUN: %refused burin -mcpu=gfx942 %t/clamp.ll -o - | grep 'has no clamp'
; RUN: %refused burin -mcpu=gfx1201 %t/signal.ll -o - | grep 'barrier.signal is not supported .* with these arguments'
;--- values.ll
target triple = "amdgcn-amd-amdhsa"

; The compare is of what the move left, so it cannot reuse the SCC of the s_and.
define amdgpu_kernel void @high_half_of_exec(ptr addrspace(1) %out) {
  %isSet = call i32 asm sideeffect "s_mov_b32 s20, exec_lo\0As_mov_b32 s21, exec_hi\0As_and_b32 exec_hi, s20, 0\0As_mov_b32 exec_hi, 1\0As_cmp_lg_u32 exec_hi, 0\0As_cselect_b32 $0, 7, 9\0As_and_b32 exec_hi, s21, s21", "=s,~{s20},~{s21},~{scc}"()
  store i32 %isSet, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @tied_to_a_wider_register(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %given = add i32 %lane, 7
  %wide = call i64 asm "v_mov_b32 v5, 3", "={v[4:5]},0"(i32 %given)
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %lane
  store i64 %wide, ptr addrspace(1) %at
  ret void
}
;--- clamp.ll
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() {
  call void asm sideeffect "v_cmp_lt_f16 vcc, v0, v1 op_sel:[1,0] clamp", "~{vcc}"()
  ret void
}
;--- signal.ll
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() {
  call void @llvm.amdgcn.s.barrier.signal(i32 125)
  ret void
}
