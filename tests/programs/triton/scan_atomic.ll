; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@global_smem = external local_unnamed_addr addrspace(3) global [0 x i8], align 16

; Function Attrs: mustprogress nofree norecurse nounwind willreturn
define amdgpu_kernel void @scan_atomic(ptr addrspace(1) inreg readonly captures(none) %0, ptr addrspace(1) inreg captures(none) %1, i32 inreg %2, ptr addrspace(1) inreg readnone captures(none) %3, ptr addrspace(1) inreg readnone captures(none) %4) local_unnamed_addr #0 !dbg !4 {
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !7
  %7 = and i32 %6, 31, !dbg !7
  %8 = lshr i32 %6, 5, !dbg !7
  %9 = and i32 %8, 3, !dbg !7
  %urem = shl nuw nsw i32 %6, 2, !dbg !7
  %10 = and i32 %urem, 508, !dbg !7
  %11 = icmp slt i32 %10, %2, !dbg !8
  %12 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !9
  %13 = mul i32 %2, %12, !dbg !10
  %14 = add i32 %13, %10, !dbg !11
  %15 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %0, i16 0, i64 2147483646, i32 822243328), !dbg !12
  %16 = shl i32 %14, 2, !dbg !12
  %17 = tail call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %15, i32 %16, i32 0, i32 0), !dbg !12
  %18 = extractelement <4 x float> %17, i64 0, !dbg !12
  %19 = extractelement <4 x float> %17, i64 1, !dbg !12
  %20 = extractelement <4 x float> %17, i64 2, !dbg !12
  %21 = extractelement <4 x float> %17, i64 3, !dbg !12
  %22 = fadd float %18, %19, !dbg !13
  %23 = fadd float %20, %22, !dbg !13
  %24 = fadd float %21, %23, !dbg !13
  %25 = bitcast float %24 to i32, !dbg !16
  %26 = tail call i32 @llvm.usub.sat.i32(i32 %7, i32 1), !dbg !16
  %27 = shl nuw nsw i32 %26, 2, !dbg !16
  %28 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %27, i32 %25), !dbg !16
  %29 = bitcast i32 %28 to float, !dbg !16
  %.not = icmp eq i32 %7, 0, !dbg !16
  %30 = fadd float %24, %29, !dbg !13
  %31 = select i1 %.not, float %24, float %30, !dbg !16
  %32 = bitcast float %31 to i32, !dbg !16
  %33 = icmp samesign ult i32 %7, 2, !dbg !16
  %34 = shl nuw nsw i32 %7, 2, !dbg !16
  %35 = add nsw i32 %34, -8, !dbg !16
  %36 = select i1 %33, i32 %34, i32 %35, !dbg !16
  %37 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %36, i32 %32), !dbg !16
  %38 = bitcast i32 %37 to float, !dbg !16
  %39 = icmp samesign ugt i32 %7, 1, !dbg !16
  %40 = fadd float %31, %38, !dbg !13
  %41 = select i1 %39, float %40, float %31, !dbg !16
  %42 = bitcast float %41 to i32, !dbg !16
  %43 = icmp samesign ult i32 %7, 4, !dbg !16
  %44 = add nsw i32 %34, -16, !dbg !16
  %45 = select i1 %43, i32 %34, i32 %44, !dbg !16
  %46 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %45, i32 %42), !dbg !16
  %47 = bitcast i32 %46 to float, !dbg !16
  %48 = icmp samesign ugt i32 %7, 3, !dbg !16
  %49 = fadd float %41, %47, !dbg !13
  %50 = select i1 %48, float %49, float %41, !dbg !16
  %51 = bitcast float %50 to i32, !dbg !16
  %52 = icmp samesign ult i32 %7, 8, !dbg !16
  %53 = add nsw i32 %34, -32, !dbg !16
  %54 = select i1 %52, i32 %34, i32 %53, !dbg !16
  %55 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %54, i32 %51), !dbg !16
  %56 = bitcast i32 %55 to float, !dbg !16
  %57 = icmp samesign ugt i32 %7, 7, !dbg !16
  %58 = fadd float %50, %56, !dbg !13
  %59 = select i1 %57, float %58, float %50, !dbg !16
  %60 = bitcast float %59 to i32, !dbg !16
  %61 = icmp samesign ult i32 %7, 16, !dbg !16
  %62 = add nsw i32 %34, -64, !dbg !16
  %63 = select i1 %61, i32 %34, i32 %62, !dbg !16
  %64 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %63, i32 %60), !dbg !16
  %65 = bitcast i32 %64 to float, !dbg !16
  %66 = icmp samesign ugt i32 %7, 15, !dbg !16
  %67 = fadd float %59, %65, !dbg !13
  %68 = select i1 %66, float %67, float %59, !dbg !16
  %69 = icmp eq i32 %7, 31, !dbg !16
  br i1 %69, label %70, label %72, !dbg !16

70:                                               ; preds = %5
  %71 = getelementptr float, ptr addrspace(3) @global_smem, i32 %9
  store float %67, ptr addrspace(3) %71, align 4, !dbg !16
  br label %72, !dbg !16

72:                                               ; preds = %70, %5
  fence syncscope("workgroup") release, !dbg !16
  tail call void @llvm.amdgcn.s.barrier(), !dbg !16
  fence syncscope("workgroup") acquire, !dbg !16
  %.not4 = icmp eq i32 %9, 0, !dbg !16
  %73 = load float, ptr addrspace(3) @global_smem, align 16, !dbg !16
  %74 = load float, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4), align 4, !dbg !16
  %75 = icmp samesign ugt i32 %9, 1, !dbg !16
  %76 = fadd float %73, %74, !dbg !13
  %77 = select i1 %75, float %76, float %73, !dbg !16
  %78 = load float, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8), align 8, !dbg !16
  %79 = icmp eq i32 %9, 3, !dbg !16
  %80 = fadd float %76, %78, !dbg !13
  %81 = select i1 %79, float %80, float %77, !dbg !16
  %82 = fadd float %68, %81, !dbg !13
  %83 = select i1 %.not4, float %68, float %82, !dbg !16
  %84 = bitcast float %83 to i32, !dbg !16
  %85 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %27, i32 %84), !dbg !16
  br i1 %11, label %.critedge, label %.critedge2, !dbg !19

.critedge:                                        ; preds = %72
  %86 = zext nneg i32 %10 to i64, !dbg !19
  %87 = getelementptr float, ptr addrspace(1) %1, i64 %86, !dbg !19
  %88 = getelementptr i8, ptr addrspace(1) %87, i64 12, !dbg !19
  %89 = getelementptr i8, ptr addrspace(1) %87, i64 8, !dbg !19
  %90 = getelementptr i8, ptr addrspace(1) %87, i64 4, !dbg !19
  %91 = or i32 %9, %7, !dbg !16
  %.not3 = icmp eq i32 %91, 0, !dbg !16
  %92 = bitcast i32 %85 to float, !dbg !16
  %93 = select i1 %.not, float %81, float %92, !dbg !16
  %94 = fadd float %18, %93, !dbg !13
  %95 = select i1 %.not3, float %18, float %94, !dbg !16
  %96 = fadd float %22, %93, !dbg !13
  %97 = select i1 %.not3, float %22, float %96, !dbg !16
  %98 = fadd float %23, %93, !dbg !13
  %99 = select i1 %.not3, float %23, float %98, !dbg !16
  %100 = atomicrmw fadd ptr addrspace(1) %87, float %95 syncscope("agent") release, align 4, !dbg !19
  %101 = atomicrmw fadd ptr addrspace(1) %90, float %97 syncscope("agent") monotonic, align 4, !dbg !19
  %102 = atomicrmw fadd ptr addrspace(1) %89, float %99 syncscope("agent") monotonic, align 4, !dbg !19
  %103 = atomicrmw fadd ptr addrspace(1) %88, float %83 syncscope("agent") acquire, align 4, !dbg !19
  br label %.critedge2, !dbg !19

.critedge2:                                       ; preds = %72, %.critedge
  ret void, !dbg !20
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) readnone, i16, i64, i32) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) readonly captures(none), i32, i32, i32 immarg) #2

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.ds.bpermute(i32, i32) #3

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.usub.sat.i32(i32, i32) #5

attributes #0 = { mustprogress nofree norecurse nounwind willreturn "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,128" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-waves-per-eu"="0, 0" "denormal-fp-math-f32"="ieee" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #3 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) }
attributes #4 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #5 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "triton", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "kernels.py", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 1, !"amdhsa_code_object_version", i32 500}
!4 = distinct !DISubprogram(name: "scan_atomic", linkageName: "scan_atomic", scope: !1, file: !1, line: 23, type: !5, scopeLine: 23, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(cc: DW_CC_normal, types: !6)
!6 = !{}
!7 = !DILocation(line: 24, column: 19, scope: !4)
!8 = !DILocation(line: 25, column: 85, scope: !4)
!9 = !DILocation(line: 25, column: 59, scope: !4)
!10 = !DILocation(line: 25, column: 64, scope: !4)
!11 = !DILocation(line: 25, column: 68, scope: !4)
!12 = !DILocation(line: 25, column: 41, scope: !4)
!13 = !DILocation(line: 263, column: 15, scope: !14, inlinedAt: !16)
!14 = distinct !DILexicalBlockFile(scope: !4, file: !15, discriminator: 0)
!15 = !DIFile(filename: "standard.py", directory: ".")
!16 = !DILocation(line: 343, column: 60, scope: !14, inlinedAt: !17)
!17 = !DILocation(line: 25, column: 72, scope: !18)
!18 = distinct !DILexicalBlockFile(scope: !4, file: !1, discriminator: 0)
!19 = !DILocation(line: 25, column: 23, scope: !4)
!20 = !DILocation(line: 25, column: 2, scope: !4)
