; Reductions, masks and small instructions, with some lanes inactive.
; RUN: sed 's/CHIP/gfx1100/; s/MASK/i32/g' %s > %t.ll && %same-as-llc %t.ll
; RUN: sed 's/CHIP/gfx1201/; s/MASK/i32/g' %s > %t.ll && %same-as-llc %t.ll
; RUN: sed 's/CHIP/gfx942/; s/MASK/i64/g' %s > %t.ll && %same-as-llc %t.ll
target triple = "amdgcn-amd-amdhsa"

@shared = internal addrspace(3) global [5 x i32] poison

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) "target-cpu"="CHIP" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %from
  %long = sext i32 %x to i64
  %wide = mul i64 %long, 77777777777
  %takes.part = trunc i32 %x to i1
  br i1 %takes.part, label %some, label %end
some:
  %add = call i32 @llvm.amdgcn.wave.reduce.add(i32 %x, i32 0)
  %sub = call i32 @llvm.amdgcn.wave.reduce.sub(i32 %x, i32 0)
  %and = call i32 @llvm.amdgcn.wave.reduce.and(i32 %x, i32 0)
  %or = call i32 @llvm.amdgcn.wave.reduce.or(i32 %x, i32 0)
  %xor = call i32 @llvm.amdgcn.wave.reduce.xor(i32 %x, i32 0)
  %min = call i32 @llvm.amdgcn.wave.reduce.min(i32 %x, i32 0)
  %max = call i32 @llvm.amdgcn.wave.reduce.max(i32 %x, i32 0)
  %umin = call i32 @llvm.amdgcn.wave.reduce.umin(i32 %x, i32 0)
  %umax = call i64 @llvm.amdgcn.wave.reduce.umax(i64 %wide, i32 0)
  %count = call i32 @llvm.amdgcn.wave.reduce.add(i32 1, i32 0)
  %mask = trunc i64 %umax to i32
  %is.set = call i1 @llvm.amdgcn.inverse.ballot(MASK u0x9c3a65f1)
  %bit = zext i1 %is.set to i32
  %dot = call i32 @llvm.amdgcn.sdot4(i32 %x, i32 %add, i32 5, i1 false)
  %nibbles = call i32 @llvm.amdgcn.sdot8(i32 %x, i32 %add, i32 5, i1 true)
  %high = call i32 @llvm.amdgcn.mulhi.i24(i32 %x, i32 %add)
  %unsigned = call i32 @llvm.amdgcn.mulhi.u24(i32 %x, i32 %add)
  %real = uitofp i32 %id to float
  %bytes = call i32 @llvm.amdgcn.cvt.pk.u8.f32(float %real, i32 2, i32 %x)
  store volatile i32 1, ptr addrspace(3) @shared
  %size = call i32 @llvm.amdgcn.groupstaticsize()
  %r0 = insertvalue [17 x i32] poison, i32 %add, 0
  %r1 = insertvalue [17 x i32] %r0, i32 %sub, 1
  %r2 = insertvalue [17 x i32] %r1, i32 %and, 2
  %r3 = insertvalue [17 x i32] %r2, i32 %or, 3
  %r4 = insertvalue [17 x i32] %r3, i32 %xor, 4
  %r5 = insertvalue [17 x i32] %r4, i32 %min, 5
  %r6 = insertvalue [17 x i32] %r5, i32 %max, 6
  %r7 = insertvalue [17 x i32] %r6, i32 %umin, 7
  %r8 = insertvalue [17 x i32] %r7, i32 %mask, 8
  %r9 = insertvalue [17 x i32] %r8, i32 %count, 9
  %r10 = insertvalue [17 x i32] %r9, i32 %bit, 10
  %r11 = insertvalue [17 x i32] %r10, i32 %dot, 11
  %r12 = insertvalue [17 x i32] %r11, i32 %nibbles, 12
  %r13 = insertvalue [17 x i32] %r12, i32 %high, 13
  %r14 = insertvalue [17 x i32] %r13, i32 %unsigned, 14
  %r15 = insertvalue [17 x i32] %r14, i32 %bytes, 15
  %r16 = insertvalue [17 x i32] %r15, i32 %size, 16
  %to = getelementptr [17 x i32], ptr addrspace(1) %out, i32 %id
  store [17 x i32] %r16, ptr addrspace(1) %to
  br label %end
end:
  ret void
}
