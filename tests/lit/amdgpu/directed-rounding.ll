; Each direction, on floats of both signs from far below the least half to far above the greatest.
; RUN: cp %s %t.ll && %same-as-llc %t.ll
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) "amdgpu-flat-work-group-size"="256,256" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %noise = mul i32 %id, u0x9e3779b1
  %low = and i32 %noise, u0x9fffffff
  %bits = add i32 %low, u0x30000000
  %x = bitcast i32 %bits to float
  %inward = call half @llvm.fptrunc.round(float %x, metadata !"round.towardzero")
  %up = call half @llvm.fptrunc.round(float %x, metadata !"round.upward")
  %down = call half @llvm.fptrunc.round(float %x, metadata !"round.downward")
  %one = insertelement <3 x half> poison, half %inward, i32 0
  %two = insertelement <3 x half> %one, half %up, i32 1
  %all = insertelement <3 x half> %two, half %down, i32 2
  %to = getelementptr <3 x half>, ptr addrspace(1) %out, i32 %id
  store <3 x half> %all, ptr addrspace(1) %to
  ret void
}
