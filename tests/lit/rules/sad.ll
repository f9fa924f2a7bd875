; RUN: burin -mcpu=gfx1100 %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: {{^}}bytes_in_any_order:
; CHECK-NOT: v_sad
; CHECK: v_sad_u8 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}}, 7
; CHECK-NOT: v_sad
; CHECK: s_endpgm
define amdgpu_kernel void @bytes_in_any_order(ptr addrspace(1) %base) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %base, i32 %id
  %a = load volatile i32, ptr addrspace(1) %p
  %b = load volatile i32, ptr addrspace(1) %p
  %a2.low = lshr i32 %a, 16
  %a2 = and i32 %a2.low, 255
  %b2.low = lshr i32 %b, 16
  %b2 = and i32 %b2.low, 255
  %d2 = sub i32 %a2, %b2
  %gap2 = call i32 @llvm.abs(i32 %d2, i1 false)
  %sum2 = add i32 %gap2, 7
  %a0.low = lshr i32 %a, 0
  %a0 = and i32 %a0.low, 255
  %b0.low = lshr i32 %b, 0
  %b0 = and i32 %b0.low, 255
  %d0 = sub i32 %a0, %b0
  %gap0 = call i32 @llvm.abs(i32 %d0, i1 false)
  %sum0 = add i32 %gap0, %sum2
  %a3.low = lshr i32 %a, 24
  %a3 = and i32 %a3.low, 255
  %b3.low = lshr i32 %b, 24
  %b3 = and i32 %b3.low, 255
  %d3 = sub i32 %a3, %b3
  %gap3 = call i32 @llvm.abs(i32 %d3, i1 false)
  %sum3 = add i32 %gap3, %sum0
  %a1.low = lshr i32 %a, 8
  %a1 = and i32 %a1.low, 255
  %b1.low = lshr i32 %b, 8
  %b1 = and i32 %b1.low, 255
  %d1 = sub i32 %a1, %b1
  %gap1 = call i32 @llvm.abs(i32 %d1, i1 false)
  %sum = add i32 %gap1, %sum3
  store i32 %sum, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: {{^}}halves:
; CHECK-NOT: v_sad
; CHECK: v_sad_u16 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}}, 7
; CHECK-NOT: v_sad
; CHECK: s_endpgm
define amdgpu_kernel void @halves(ptr addrspace(1) %base) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %base, i32 %id
  %a = load volatile i32, ptr addrspace(1) %p
  %b = load volatile i32, ptr addrspace(1) %p
  %a0.low = lshr i32 %a, 0
  %a0 = and i32 %a0.low, 65535
  %b0.low = lshr i32 %b, 0
  %b0 = and i32 %b0.low, 65535
  %d0 = sub i32 %a0, %b0
  %gap0 = call i32 @llvm.abs(i32 %d0, i1 false)
  %sum0 = add i32 %gap0, 7
  %a1.low = lshr i32 %a, 16
  %a1 = and i32 %a1.low, 65535
  %b1.low = lshr i32 %b, 16
  %b1 = and i32 %b1.low, 65535
  %d1 = sub i32 %a1, %b1
  %gap1 = call i32 @llvm.abs(i32 %d1, i1 false)
  %sum = add i32 %gap1, %sum0
  store i32 %sum, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: {{^}}extremes_by_select:
; CHECK: v_sad_u32 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}}, 7
; CHECK: s_endpgm
define amdgpu_kernel void @extremes_by_select(ptr addrspace(1) %base) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %base, i32 %id
  %a = load volatile i32, ptr addrspace(1) %p
  %b = load volatile i32, ptr addrspace(1) %p
  %less = icmp ult i32 %a, %b
  %low = select i1 %less, i32 %a, i32 %b
  %high = select i1 %less, i32 %b, i32 %a
  %gap = sub i32 %high, %low
  %sum = add i32 7, %gap
  store i32 %sum, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: {{^}}signed:
; CHECK-NOT: v_sad
; CHECK: s_endpgm
define amdgpu_kernel void @signed(ptr addrspace(1) %base) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %base, i32 %id
  %a = load volatile i32, ptr addrspace(1) %p
  %b = load volatile i32, ptr addrspace(1) %p
  %less = icmp slt i32 %a, %b
  %up = sub i32 %b, %a
  %down = sub i32 %a, %b
  %sum = select i1 %less, i32 %up, i32 %down
  store i32 %sum, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: {{^}}abs_that_may_wrap:
; CHECK-NOT: v_sad
; CHECK: s_endpgm
define amdgpu_kernel void @abs_that_may_wrap(ptr addrspace(1) %base) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %base, i32 %id
  %a = load volatile i32, ptr addrspace(1) %p
  %b = load volatile i32, ptr addrspace(1) %p
  %d = sub i32 %a, %b
  %sum = call i32 @llvm.abs(i32 %d, i1 false)
  store i32 %sum, ptr addrspace(1) %p
  ret void
}
