; What surrounds the instructions that tests/programs/rare_intrinsics.py runs.
; RUN: burin -mcpu=gfx950 --verify-each %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; LDS is not read until the load has filled it, even round a loop. The wait for the read is also M0's wait state.
; CHECK-LABEL: read_after_fill:
; CHECK:      s_waitcnt vmcnt(0)
; CHECK-NEXT: ds_read_b32
; CHECK:      s_mov_b32 m0,
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: global_load_lds_dword v{{.*}}, s[{{.*}}]{{$}}
; CHECK:      s_cbranch_scc
define amdgpu_kernel void @read_after_fill(ptr addrspace(1) %in, ptr addrspace(3) %tile, i32 %n) {
entry:
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %word = load volatile i32, ptr addrspace(3) %tile
  %from = getelementptr i8, ptr addrspace(1) %in, i32 64
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %from, ptr addrspace(3) %tile, i32 4, i32 0, i32 0)
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: fill_then_publish:
; CHECK:      buffer_load_dword {{.*}} lds
; CHECK-NEXT: s_waitcnt vmcnt(0)
; CHECK-NEXT: s_barrier
define amdgpu_kernel void @fill_then_publish(ptr addrspace(8) %in, ptr addrspace(3) %tile) {
  call void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) %in, ptr addrspace(3) %tile, i32 4, i32 0, i32 0, i32 0, i32 0)
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  ret void
}

; The third byte is read, and the upper half replaced.
; CHECK-LABEL: places:
; CHECK:      s_lshr_b32 s{{[0-9]+}}, s{{[0-9]+}}, 16
; CHECK:      v_cvt_scalef32_f16_fp8 [[MADE:v[0-9]+]]
; CHECK-DAG:  0x1000504
; CHECK-DAG:  v_perm_b32 v{{[0-9]+}}, {{[sv][0-9]+}}, [[MADE]]
define amdgpu_kernel void @places(ptr addrspace(1) %out, <2 x half> %old, i32 %bytes) {
  %new = call <2 x half> @llvm.amdgcn.cvt.scalef32.f16.fp8(<2 x half> %old, i32 %bytes, float 2.0, i32 2, i1 true)
  store <2 x half> %new, ptr addrspace(1) %out
  ret void
}

; Two readings of a clock stay on either side of what they time.
; CHECK-LABEL: timed:
; CHECK: s_memtime
; CHECK: global_store_dword
; CHECK: s_memtime
; CHECK: s_waitcnt lgkmcnt(0)
; CHECK: s_sub
define amdgpu_kernel void @timed(ptr addrspace(1) %out) {
  %start = call i64 @llvm.readcyclecounter()
  store i32 1, ptr addrspace(1) %out
  %end = call i64 @llvm.readcyclecounter()
  %taken = sub i64 %end, %start
  %to = getelementptr i64, ptr addrspace(1) %out, i32 1
  store i64 %taken, ptr addrspace(1) %to
  ret void
}
