; Undefined lanes at the end of a stored vector are not written, and what follows them keeps its place.
; RUN: burin %s -mcpu=gfx1100 --verify-each -o - | FileCheck %s --implicit-check-not=global_store
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: three_words:
; CHECK: global_store_b96
define amdgpu_kernel void @three_words(ptr addrspace(1) %out, <3 x i32> %three) {
  %four = shufflevector <3 x i32> %three, <3 x i32> undef, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x i32> %four, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: filled:
; CHECK: mov_b32{{(_e32)?}} v[[LAST:[0-9]+]], 0x4444
; CHECK: global_store_b128 v{{[0-9]+}}, v[{{[0-9]+}}:[[LAST]]]
define amdgpu_kernel void @filled(ptr addrspace(1) %out, <3 x i32> %three) {
  %four = shufflevector <3 x i32> %three, <3 x i32> undef, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x i32> %four, ptr addrspace(1) %out
  %last = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 u0x4444, ptr addrspace(1) %last
  ret void
}

; CHECK-LABEL: as_written:
; CHECK: global_store_b128
define amdgpu_kernel void @as_written(ptr addrspace(1) %out) {
  store volatile <4 x i32> <i32 1, i32 2, i32 3, i32 undef>, ptr addrspace(1) %out
  ret void
}
