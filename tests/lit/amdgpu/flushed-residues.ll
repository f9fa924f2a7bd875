; A correctly rounded root or quotient is corrected by a residue. Where denormals are flushed, that must not be one.
; With operands and results that are all normal, a kernel that flushes must give the bits of one that does not.
; RUN: sed 's/MODE/ieee/g' %s | burin -mcpu=gfx1100 - -o %t.kept.hsaco
; RUN: sed 's/MODE/preserve-sign/g' %s | burin -mcpu=gfx1100 - -o %t.flushed.hsaco
; RUN: burin-compare %t.kept.hsaco %t.flushed.hsaco --tolerance=0 | FileCheck %s
; RUN: sed 's/MODE/ieee/g' %s | burin -mcpu=gfx942 - -o %t.kept.hsaco
; RUN: sed 's/MODE/preserve-sign/g' %s | burin -mcpu=gfx942 - -o %t.flushed.hsaco
; RUN: burin-compare %t.kept.hsaco %t.flushed.hsaco --tolerance=0 | FileCheck %s
; CHECK-COUNT-2: {{^}}identical
target triple = "amdgcn-amd-amdhsa"

; Numbers near 2 to the -96. The root of the ninth is so nearly halfway between two floats that a residue is denormal.
define amdgpu_kernel void @root(ptr addrspace(1) %out) #0 {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bits = add i32 %lane, u0x0f801690
  %x = bitcast i32 %bits to float
  %root = call float @llvm.sqrt.f32(float %x)
  %at = getelementptr float, ptr addrspace(1) %out, i32 %lane
  store float %root, ptr addrspace(1) %at
  ret void
}

; The divisor's inverse is barely normal.
define amdgpu_kernel void @quotient(ptr addrspace(1) %out) #0 {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %wide = zext i32 %lane to i64
  %step = mul i64 %wide, 1234567
  %bits = sub i64 u0x7fcffffffffffffe, %step
  %divisor = bitcast i64 %bits to double
  %quotient = fdiv double 1.0e134, %divisor
  %at = getelementptr double, ptr addrspace(1) %out, i32 %lane
  store double %quotient, ptr addrspace(1) %at
  ret void
}

attributes #0 = { "denormal-fp-math"="MODE,MODE" "amdgpu-flat-work-group-size"="256,256" }
