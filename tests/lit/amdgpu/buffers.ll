; Raw buffers, with accesses in and out of range.
; RUN: cp %s %t.ll && %same-as-llc %t.ll
; RUN: %same-as-llc %t.ll --burin-flags='--max-sgprs=24 --max-vgprs=16'
; RUN: %same-as-llc %t.ll --burin-flags=-O0
; RUN: %check-amdgpu-output %s
; RUN: burin -mcpu=gfx1100 %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

define internal ptr addrspace(8) @resource(ptr addrspace(1) %base, i64 %bytes) alwaysinline {
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %y = call i32 @llvm.amdgcn.workgroup.id.y()
  %row = shl i32 %y, 2
  %index = add i32 %group, %row
  %own = getelementptr [8192 x i8], ptr addrspace(1) %base, i32 %index
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %own, i16 0, i64 %bytes, i32 822243328)
  ret ptr addrspace(8) %r
}

; CHECK-LABEL: widths:
; CHECK-DAG: buffer_load_u8 {{.*}} offen offset:1 slc
; CHECK-DAG: buffer_load_b96 {{.*}} offen offset:4 glc
; CHECK-DAG: buffer_load_b64 v[{{.*}}], off, s[{{.*}}], 16 offset:8
; CHECK-DAG: buffer_store_b16
; CHECK-DAG: buffer_store_b128
define amdgpu_kernel void @widths(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) !reqd_work_group_size !0 {
  %from = call ptr addrspace(8) @resource(ptr addrspace(1) %in, i64 4600)
  %to = call ptr addrspace(8) @resource(ptr addrspace(1) %out, i64 3000)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = shl i32 %id, 6
  %at1 = or disjoint i32 %at, 1
  %at4 = add i32 %at, 4
  %far = add i32 %at, 4112
  %byte = call i8 @llvm.amdgcn.raw.ptr.buffer.load.i8(ptr addrspace(8) %from, i32 %at1, i32 0, i32 2)
  %half = call half @llvm.amdgcn.raw.ptr.buffer.load.f16(ptr addrspace(8) %from, i32 %at, i32 0, i32 0)
  %three = call <3 x float> @llvm.amdgcn.raw.ptr.buffer.load.v3f32(ptr addrspace(8) %from, i32 %at4, i32 0, i32 1)
  %same = call i64 @llvm.amdgcn.raw.ptr.buffer.load.i64(ptr addrspace(8) %from, i32 8, i32 16, i32 0)
  %eight = call <8 x i16> @llvm.amdgcn.raw.ptr.buffer.load.v8i16(ptr addrspace(8) %from, i32 %far, i32 0, i32 0)
  %more = add <8 x i16> %eight, <i16 1, i16 2, i16 3, i16 4, i16 5, i16 6, i16 7, i16 8>
  %at16 = add i32 %at, 16
  %at32 = add i32 %at, 32
  %at48 = add i32 %at, 48
  call void @llvm.amdgcn.raw.ptr.buffer.store.i8(i8 %byte, ptr addrspace(8) %to, i32 %at1, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.f16(half %half, ptr addrspace(8) %to, i32 %at4, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.v3f32(<3 x float> %three, ptr addrspace(8) %to, i32 %at16, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i64(i64 %same, ptr addrspace(8) %to, i32 %at32, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.v8i16(<8 x i16> %more, ptr addrspace(8) %to, i32 %at48, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: atomics:
; CHECK: buffer_atomic_add_u32 {{.*}} offen glc
; CHECK: buffer_atomic_max_u32 {{.*}} offen offset:4{{$}}
; CHECK: buffer_atomic_cmpswap_b64 {{.*}} glc
; CHECK: buffer_load_b32 {{.*}} glc dlc
; CHECK-NEXT: s_waitcnt vmcnt(0)
define amdgpu_kernel void @atomics(ptr addrspace(1) %out) !reqd_work_group_size !0 {
  %r = call ptr addrspace(8) @resource(ptr addrspace(1) %out, i64 8192)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = shl i32 %id, 5
  %at4 = add i32 %at, 4
  %at8 = add i32 %at, 8
  %at16 = add i32 %at, 16
  %old = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 %id, ptr addrspace(8) %r, i32 %at, i32 0, i32 0)
  %sum = add i32 %old, %id
  call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.umax.i32(i32 %sum, ptr addrspace(8) %r, i32 %at4, i32 0, i32 0)
  %seen = call i64 @llvm.amdgcn.raw.ptr.buffer.load.i64(ptr addrspace(8) %r, i32 %at8, i32 0, i32 0)
  %wide = zext i32 %id to i64
  %odd = and i64 %wide, 1
  %expected = xor i64 %seen, %odd
  %was = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.cmpswap.i64(i64 %wide, i64 %expected, ptr addrspace(8) %r, i32 %at8, i32 0, i32 0)
  %now = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %r, i32 %at, i32 0, i32 -2147483648)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %now, ptr addrspace(8) %r, i32 %at16, i32 8, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i64(i64 %was, ptr addrspace(8) %r, i32 %at16, i32 0, i32 0)
  ret void
}

define amdgpu_kernel void @widest(ptr addrspace(1) noalias %io) !reqd_work_group_size !0 {
  %r = call ptr addrspace(8) @resource(ptr addrspace(1) %io, i64 8192)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = shl i32 %id, 4
  %x = call i128 @llvm.amdgcn.raw.ptr.buffer.load.i128(ptr addrspace(8) %r, i32 %at, i32 0, i32 0)
  %tripled = mul i128 %x, 3
  call void @llvm.amdgcn.raw.ptr.buffer.store.i128(i128 %tripled, ptr addrspace(8) %r, i32 %at, i32 0, i32 0)
  ret void
}

; Lanes differ in resource and in scalar offset.
define amdgpu_kernel void @divergent(ptr addrspace(1) noalias %a, ptr addrspace(1) noalias %b, ptr addrspace(1) noalias %out) !reqd_work_group_size !0 {
  %first = call ptr addrspace(8) @resource(ptr addrspace(1) %a, i64 8192)
  %second = call ptr addrspace(8) @resource(ptr addrspace(1) %b, i64 300)
  %to = call ptr addrspace(8) @resource(ptr addrspace(1) %out, i64 8192)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = shl i32 %id, 3
  %odd = trunc i32 %id to i1
  %from = select i1 %odd, ptr addrspace(8) %first, ptr addrspace(8) %second
  %skip = and i32 %id, 12
  %value = call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %from, i32 %at, i32 %skip, i32 0)
  %bits = ptrtoint ptr addrspace(8) %to to i128
  %words = bitcast i128 %bits to <4 x i32>
  call void @llvm.amdgcn.raw.buffer.store.v2i32(<2 x i32> %value, <4 x i32> %words, i32 %at, i32 1024, i32 0)
  ret void
}

!0 = !{i32 64, i32 1, i32 1}
