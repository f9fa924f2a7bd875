; RUN: burin -mcpu=gfx1100 --explain %s -o %t.explained 2>&1 | FileCheck %s
; RUN: burin -mcpu=gfx1100 %s -o %t.plain 2>&1 | count 0
; RUN: cmp %t.plain %t.explained
target triple = "amdgcn-amd-amdhsa"

; CHECK: rules in @k:
; CHECK: k.cl:3:7: rule rsq not formed: the amd.sqrt lacks 'contract'
; CHECK: k.cl:4:7: rule rsq not formed: the amd.sqrt has another user
; CHECK: k.cl:5:7: rule rsq fired
; CHECK: k.cl:6:7: rule sad_addend not formed: the amd.sad has another user
; CHECK: k.cl:7:7: fold image_level_zero fired
define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x, float %y, float %z, i32 %i, i32 %j, <8 x i32> %image, <4 x i32> %sampler) !dbg !3 {
  %strict = call float @llvm.amdgcn.sqrt(float %x)
  %a = call contract float @llvm.amdgcn.rcp(float %strict), !dbg !DILocation(line: 3, column: 7, scope: !3)
  %shared = call contract float @llvm.amdgcn.sqrt(float %y)
  %b = call contract float @llvm.amdgcn.rcp(float %shared), !dbg !DILocation(line: 4, column: 7, scope: !3)
  %root = call contract float @llvm.amdgcn.sqrt(float %z)
  %c = call contract float @llvm.amdgcn.rcp(float %root), !dbg !DILocation(line: 5, column: 7, scope: !3)
  %high = call i32 @llvm.umax(i32 %i, i32 %j)
  %low = call i32 @llvm.umin(i32 %i, i32 %j)
  %gap = sub i32 %high, %low
  %sum = add i32 %gap, 7, !dbg !DILocation(line: 6, column: 7, scope: !3)
  %texel = call float @llvm.amdgcn.image.sample.l.1d(i32 1, float %x, float 0.0, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0), !dbg !DILocation(line: 7, column: 7, scope: !3)
  store volatile i32 %gap, ptr addrspace(1) %out
  store volatile i32 %sum, ptr addrspace(1) %out
  store volatile float %texel, ptr addrspace(1) %out
  store volatile float %a, ptr addrspace(1) %out
  store volatile float %b, ptr addrspace(1) %out
  store volatile float %c, ptr addrspace(1) %out
  store volatile float %shared, ptr addrspace(1) %out
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "k.cl", directory: "")
!3 = distinct !DISubprogram(name: "k", file: !2, unit: !1, spFlags: DISPFlagDefinition)
