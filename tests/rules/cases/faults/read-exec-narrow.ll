; In waves of 32 too, the optimiser writes a comparison that holds in all lanes as a read of "exec".
; FLAGS: -mcpu=gfx1100
; HAS: exec_lo
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %lanes = call i32 @llvm.read_register.i32(metadata !0) convergent
  store i32 %lanes, ptr addrspace(1) %out
  ret void
}
!0 = !{!"exec"}
