; RUN: burin -mcpu=gfx1100 %s --resources -filetype=null | FileCheck %s
; RUN: burin -mcpu=gfx1100 %s --resources=json -o %t.o | python3 -m json.tool | FileCheck %s --check-prefix=JSON
; RUN: burin -mcpu=gfx1100 %s --resources -o - 2>%t.report | not grep occupancy && FileCheck %s < %t.report
; RUN: %refused burin -mcpu=gfx1100 %s --resources=xml | FileCheck %s --check-prefix=BAD
; BAD: give json, table or no value
target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [8192 x i32] poison

; Four groups of eight waves share 128 KiB and four SIMDs.
; CHECK: lds_bytes scratch_bytes occupancy limited_by kernel
; CHECK-NEXT: 32768 0 8 lds tiled
; JSON: "name": "tiled",
; JSON-NEXT: "chip": "gfx1100",
; JSON: "occupancy": 8,
; JSON-NEXT: "limited_by": "lds"
define amdgpu_kernel void @tiled(i32 %i) "amdgpu-flat-work-group-size"="256,256" {
  %p = getelementptr i32, ptr addrspace(3) @tile, i32 %i
  store volatile i32 %i, ptr addrspace(3) %p
  ret void
}

; Two groups of 24 waves leave no room for a third.
; CHECK-NEXT: 0 0 12 group_size lumpy
define amdgpu_kernel void @lumpy() "amdgpu-flat-work-group-size"="768,768" {
  ret void
}

; CHECK-NEXT: 0 0 16 none say \22hi\22
; JSON: "name": "say \"hi\"",
define amdgpu_kernel void @"say \22hi\22"() {
  ret void
}
