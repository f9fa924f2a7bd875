; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@global_smem = external local_unnamed_addr addrspace(3) global [0 x i8], align 16

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare !dbg !4 float @llvm.exp2.f32(float) #0

; Function Attrs: mustprogress nofree norecurse nounwind willreturn
define amdgpu_kernel void @rowsoftmax(ptr addrspace(1) inreg readonly captures(none) %0, ptr addrspace(1) inreg writeonly captures(none) %1, i32 inreg %2, ptr addrspace(1) inreg readnone captures(none) %3, ptr addrspace(1) inreg readnone captures(none) %4) local_unnamed_addr #1 !dbg !7 {
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !8
  %7 = and i32 %6, 127, !dbg !8
  %8 = and i32 %6, 31, !dbg !8
  %9 = lshr i32 %7, 5, !dbg !8
  %10 = shl nuw nsw i32 %6, 2, !dbg !8
  %11 = and i32 %10, 508, !dbg !8
  %12 = or disjoint i32 %11, 512, !dbg !8
  %13 = or disjoint i32 %11, 1024, !dbg !8
  %14 = or disjoint i32 %11, 1536, !dbg !8
  %15 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !9
  %16 = mul i32 %2, %15, !dbg !10
  %17 = icmp slt i32 %11, %2, !dbg !11
  %18 = icmp slt i32 %12, %2, !dbg !11
  %19 = icmp slt i32 %13, %2, !dbg !11
  %20 = icmp slt i32 %14, %2, !dbg !11
  %21 = add i32 %16, %11, !dbg !12
  %22 = add i32 %16, %12, !dbg !12
  %23 = add i32 %16, %13, !dbg !12
  %24 = add i32 %16, %14, !dbg !12
  %25 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %0, i16 0, i64 2147483646, i32 822243328), !dbg !13
  %26 = shl i32 %21, 2, !dbg !13
  %27 = select i1 %17, i32 %26, i32 -2147483648, !dbg !13
  %28 = tail call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %25, i32 %27, i32 0, i32 0), !dbg !13
  %29 = select i1 %17, <4 x float> %28, <4 x float> splat (float 0xC6293E5940000000), !dbg !13
  %30 = extractelement <4 x float> %29, i64 0, !dbg !13
  %31 = extractelement <4 x float> %29, i64 1, !dbg !13
  %32 = extractelement <4 x float> %29, i64 2, !dbg !13
  %33 = extractelement <4 x float> %29, i64 3, !dbg !13
  %34 = shl i32 %22, 2, !dbg !13
  %35 = select i1 %18, i32 %34, i32 -2147483648, !dbg !13
  %36 = tail call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %25, i32 %35, i32 0, i32 0), !dbg !13
  %37 = select i1 %18, <4 x float> %36, <4 x float> splat (float 0xC6293E5940000000), !dbg !13
  %38 = extractelement <4 x float> %37, i64 0, !dbg !13
  %39 = extractelement <4 x float> %37, i64 1, !dbg !13
  %40 = extractelement <4 x float> %37, i64 2, !dbg !13
  %41 = extractelement <4 x float> %37, i64 3, !dbg !13
  %42 = shl i32 %23, 2, !dbg !13
  %43 = select i1 %19, i32 %42, i32 -2147483648, !dbg !13
  %44 = tail call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %25, i32 %43, i32 0, i32 0), !dbg !13
  %45 = select i1 %19, <4 x float> %44, <4 x float> splat (float 0xC6293E5940000000), !dbg !13
  %46 = extractelement <4 x float> %45, i64 0, !dbg !13
  %47 = extractelement <4 x float> %45, i64 1, !dbg !13
  %48 = extractelement <4 x float> %45, i64 2, !dbg !13
  %49 = extractelement <4 x float> %45, i64 3, !dbg !13
  %50 = shl i32 %24, 2, !dbg !13
  %51 = select i1 %20, i32 %50, i32 -2147483648, !dbg !13
  %52 = tail call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %25, i32 %51, i32 0, i32 0), !dbg !13
  %53 = select i1 %20, <4 x float> %52, <4 x float> splat (float 0xC6293E5940000000), !dbg !13
  %54 = extractelement <4 x float> %53, i64 0, !dbg !13
  %55 = extractelement <4 x float> %53, i64 1, !dbg !13
  %56 = extractelement <4 x float> %53, i64 2, !dbg !13
  %57 = extractelement <4 x float> %53, i64 3, !dbg !13
  %58 = tail call float @llvm.maxnum.f32(float %30, float %31), !dbg !14
  %59 = tail call float @llvm.maxnum.f32(float %58, float %32), !dbg !14
  %60 = tail call float @llvm.maxnum.f32(float %59, float %33), !dbg !14
  %61 = tail call float @llvm.maxnum.f32(float %60, float %38), !dbg !14
  %62 = tail call float @llvm.maxnum.f32(float %61, float %39), !dbg !14
  %63 = tail call float @llvm.maxnum.f32(float %62, float %40), !dbg !14
  %64 = tail call float @llvm.maxnum.f32(float %63, float %41), !dbg !14
  %65 = tail call float @llvm.maxnum.f32(float %64, float %46), !dbg !14
  %66 = tail call float @llvm.maxnum.f32(float %65, float %47), !dbg !14
  %67 = tail call float @llvm.maxnum.f32(float %66, float %48), !dbg !14
  %68 = tail call float @llvm.maxnum.f32(float %67, float %49), !dbg !14
  %69 = tail call float @llvm.maxnum.f32(float %68, float %54), !dbg !14
  %70 = tail call float @llvm.maxnum.f32(float %69, float %55), !dbg !14
  %71 = tail call float @llvm.maxnum.f32(float %70, float %56), !dbg !14
  %72 = tail call float @llvm.maxnum.f32(float %71, float %57), !dbg !14
  %73 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %72, i32 280, i32 15, i32 15, i1 true), !dbg !17
  %74 = tail call float @llvm.maxnum.f32(float %72, float %73), !dbg !14
  %75 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %74, i32 276, i32 15, i32 15, i1 true), !dbg !17
  %76 = tail call float @llvm.maxnum.f32(float %74, float %75), !dbg !14
  %77 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %76, i32 274, i32 15, i32 15, i1 true), !dbg !17
  %78 = tail call float @llvm.maxnum.f32(float %76, float %77), !dbg !14
  %79 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %78, i32 273, i32 15, i32 15, i1 true), !dbg !17
  %80 = tail call float @llvm.maxnum.f32(float %78, float %79), !dbg !14
  %81 = bitcast float %80 to i32, !dbg !17
  %82 = tail call i32 @llvm.amdgcn.permlanex16.i32(i32 poison, i32 %81, i32 -1, i32 -1, i1 true, i1 false), !dbg !17
  %83 = bitcast i32 %82 to float, !dbg !17
  %84 = tail call float @llvm.maxnum.f32(float %80, float %83), !dbg !14
  %85 = tail call float @llvm.amdgcn.readlane.f32(float %84, i32 31), !dbg !17
  %86 = icmp eq i32 %8, 0, !dbg !17
  %87 = getelementptr float, ptr addrspace(3) @global_smem, i32 %9, !dbg !17
  br i1 %86, label %88, label %89, !dbg !17

88:                                               ; preds = %5
  store float %85, ptr addrspace(3) %87, align 4, !dbg !17
  br label %89, !dbg !17

89:                                               ; preds = %88, %5
  fence syncscope("workgroup") release, !dbg !17
  tail call void @llvm.amdgcn.s.barrier(), !dbg !17
  fence syncscope("workgroup") acquire, !dbg !17
  %90 = icmp samesign ult i32 %7, 4, !dbg !17
  %91 = getelementptr float, ptr addrspace(3) @global_smem, i32 %7, !dbg !17
  br i1 %90, label %92, label %94, !dbg !17

92:                                               ; preds = %89
  %93 = load float, ptr addrspace(3) %91, align 4, !dbg !17
  br label %94, !dbg !17

94:                                               ; preds = %92, %89
  %95 = phi float [ %93, %92 ], [ 0.000000e+00, %89 ], !dbg !20
  %96 = bitcast float %95 to i32, !dbg !17
  %97 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %96, i32 %96, i32 78, i32 15, i32 15, i1 false), !dbg !17
  %98 = bitcast i32 %97 to float, !dbg !17
  %99 = tail call float @llvm.maxnum.f32(float %95, float %98), !dbg !14
  %100 = bitcast float %99 to i32, !dbg !17
  %101 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %100, i32 %100, i32 177, i32 15, i32 15, i1 false), !dbg !17
  %102 = and i32 %6, 3, !dbg !17
  %103 = icmp eq i32 %102, 0, !dbg !17
  %104 = and i1 %90, %103, !dbg !17
  br i1 %104, label %105, label %108, !dbg !17

105:                                              ; preds = %94
  %106 = bitcast i32 %101 to float
  %107 = tail call float @llvm.maxnum.f32(float %99, float %106)
  store float %107, ptr addrspace(3) %91, align 4, !dbg !17
  br label %108, !dbg !17

108:                                              ; preds = %105, %94
  fence syncscope("workgroup") release, !dbg !17
  tail call void @llvm.amdgcn.s.barrier(), !dbg !17
  fence syncscope("workgroup") acquire, !dbg !17
  %109 = load float, ptr addrspace(3) @global_smem, align 16, !dbg !17
  %110 = fsub float %30, %109, !dbg !21
  %111 = fsub float %31, %109, !dbg !21
  %112 = fsub float %32, %109, !dbg !21
  %113 = fsub float %33, %109, !dbg !21
  %114 = fsub float %38, %109, !dbg !21
  %115 = fsub float %39, %109, !dbg !21
  %116 = fsub float %40, %109, !dbg !21
  %117 = fsub float %41, %109, !dbg !21
  %118 = fsub float %46, %109, !dbg !21
  %119 = fsub float %47, %109, !dbg !21
  %120 = fsub float %48, %109, !dbg !21
  %121 = fsub float %49, %109, !dbg !21
  %122 = fsub float %54, %109, !dbg !21
  %123 = fsub float %55, %109, !dbg !21
  %124 = fsub float %56, %109, !dbg !21
  %125 = fsub float %57, %109, !dbg !21
  %126 = fmul float %110, 0x3FF7154760000000, !dbg !22
  %127 = tail call float @llvm.exp2.f32(float %126), !dbg !22
  %128 = fmul float %111, 0x3FF7154760000000, !dbg !22
  %129 = tail call float @llvm.exp2.f32(float %128), !dbg !22
  %130 = fmul float %112, 0x3FF7154760000000, !dbg !22
  %131 = tail call float @llvm.exp2.f32(float %130), !dbg !22
  %132 = fmul float %113, 0x3FF7154760000000, !dbg !22
  %133 = tail call float @llvm.exp2.f32(float %132), !dbg !22
  %134 = fmul float %114, 0x3FF7154760000000, !dbg !22
  %135 = tail call float @llvm.exp2.f32(float %134), !dbg !22
  %136 = fmul float %115, 0x3FF7154760000000, !dbg !22
  %137 = tail call float @llvm.exp2.f32(float %136), !dbg !22
  %138 = fmul float %116, 0x3FF7154760000000, !dbg !22
  %139 = tail call float @llvm.exp2.f32(float %138), !dbg !22
  %140 = fmul float %117, 0x3FF7154760000000, !dbg !22
  %141 = tail call float @llvm.exp2.f32(float %140), !dbg !22
  %142 = fmul float %118, 0x3FF7154760000000, !dbg !22
  %143 = tail call float @llvm.exp2.f32(float %142), !dbg !22
  %144 = fmul float %119, 0x3FF7154760000000, !dbg !22
  %145 = tail call float @llvm.exp2.f32(float %144), !dbg !22
  %146 = fmul float %120, 0x3FF7154760000000, !dbg !22
  %147 = tail call float @llvm.exp2.f32(float %146), !dbg !22
  %148 = fmul float %121, 0x3FF7154760000000, !dbg !22
  %149 = tail call float @llvm.exp2.f32(float %148), !dbg !22
  %150 = fmul float %122, 0x3FF7154760000000, !dbg !22
  %151 = tail call float @llvm.exp2.f32(float %150), !dbg !22
  %152 = fmul float %123, 0x3FF7154760000000, !dbg !22
  %153 = tail call float @llvm.exp2.f32(float %152), !dbg !22
  %154 = fmul float %124, 0x3FF7154760000000, !dbg !22
  %155 = tail call float @llvm.exp2.f32(float %154), !dbg !22
  %156 = fmul float %125, 0x3FF7154760000000, !dbg !22
  %157 = tail call float @llvm.exp2.f32(float %156), !dbg !22
  fence syncscope("workgroup") release, !dbg !23
  tail call void @llvm.amdgcn.s.barrier(), !dbg !23
  fence syncscope("workgroup") acquire, !dbg !23
  %158 = fadd float %127, %129, !dbg !25
  %159 = fadd float %131, %158, !dbg !25
  %160 = fadd float %133, %159, !dbg !25
  %161 = fadd float %135, %160, !dbg !25
  %162 = fadd float %137, %161, !dbg !25
  %163 = fadd float %139, %162, !dbg !25
  %164 = fadd float %141, %163, !dbg !25
  %165 = fadd float %143, %164, !dbg !25
  %166 = fadd float %145, %165, !dbg !25
  %167 = fadd float %147, %166, !dbg !25
  %168 = fadd float %149, %167, !dbg !25
  %169 = fadd float %151, %168, !dbg !25
  %170 = fadd float %153, %169, !dbg !25
  %171 = fadd float %155, %170, !dbg !25
  %172 = fadd float %157, %171, !dbg !25
  %173 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %172, i32 280, i32 15, i32 15, i1 true), !dbg !23
  %174 = fadd float %173, %172, !dbg !25
  %175 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %174, i32 276, i32 15, i32 15, i1 true), !dbg !23
  %176 = fadd float %175, %174, !dbg !25
  %177 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %176, i32 274, i32 15, i32 15, i1 true), !dbg !23
  %178 = fadd float %177, %176, !dbg !25
  %179 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %178, i32 273, i32 15, i32 15, i1 true), !dbg !23
  %180 = fadd float %179, %178, !dbg !25
  %181 = bitcast float %180 to i32, !dbg !23
  %182 = tail call i32 @llvm.amdgcn.permlanex16.i32(i32 poison, i32 %181, i32 -1, i32 -1, i1 true, i1 false), !dbg !23
  %183 = bitcast i32 %182 to float, !dbg !23
  %184 = fadd float %180, %183, !dbg !25
  %185 = tail call float @llvm.amdgcn.readlane.f32(float %184, i32 31), !dbg !23
  br i1 %86, label %186, label %187, !dbg !23

186:                                              ; preds = %108
  store float %185, ptr addrspace(3) %87, align 4, !dbg !23
  br label %187, !dbg !23

187:                                              ; preds = %186, %108
  fence syncscope("workgroup") release, !dbg !23
  tail call void @llvm.amdgcn.s.barrier(), !dbg !23
  fence syncscope("workgroup") acquire, !dbg !23
  br i1 %90, label %188, label %190, !dbg !23

188:                                              ; preds = %187
  %189 = load float, ptr addrspace(3) %91, align 4, !dbg !23
  br label %190, !dbg !23

190:                                              ; preds = %188, %187
  %191 = phi float [ %189, %188 ], [ 0.000000e+00, %187 ], !dbg !26
  %192 = bitcast float %191 to i32, !dbg !23
  %193 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %192, i32 %192, i32 78, i32 15, i32 15, i1 false), !dbg !23
  %194 = bitcast i32 %193 to float, !dbg !23
  %195 = fadd float %191, %194, !dbg !25
  %196 = bitcast float %195 to i32, !dbg !23
  %197 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %196, i32 %196, i32 177, i32 15, i32 15, i1 false), !dbg !23
  br i1 %104, label %198, label %201, !dbg !23

198:                                              ; preds = %190
  %199 = bitcast i32 %197 to float
  %200 = fadd float %195, %199
  store float %200, ptr addrspace(3) %91, align 4, !dbg !23
  br label %201, !dbg !23

201:                                              ; preds = %198, %190
  fence syncscope("workgroup") release, !dbg !23
  tail call void @llvm.amdgcn.s.barrier(), !dbg !23
  fence syncscope("workgroup") acquire, !dbg !23
  %202 = load float, ptr addrspace(3) @global_smem, align 16, !dbg !23
  %203 = fdiv float %127, %202, !dbg !27
  %204 = fdiv float %129, %202, !dbg !27
  %205 = fdiv float %131, %202, !dbg !27
  %206 = fdiv float %133, %202, !dbg !27
  %207 = fdiv float %135, %202, !dbg !27
  %208 = fdiv float %137, %202, !dbg !27
  %209 = fdiv float %139, %202, !dbg !27
  %210 = fdiv float %141, %202, !dbg !27
  %211 = fdiv float %143, %202, !dbg !27
  %212 = fdiv float %145, %202, !dbg !27
  %213 = fdiv float %147, %202, !dbg !27
  %214 = fdiv float %149, %202, !dbg !27
  %215 = fdiv float %151, %202, !dbg !27
  %216 = fdiv float %153, %202, !dbg !27
  %217 = fdiv float %155, %202, !dbg !27
  %218 = fdiv float %157, %202, !dbg !27
  %219 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %1, i16 0, i64 2147483646, i32 822243328), !dbg !28
  %220 = insertelement <4 x float> poison, float %203, i64 0, !dbg !28
  %221 = insertelement <4 x float> %220, float %204, i64 1, !dbg !28
  %222 = insertelement <4 x float> %221, float %205, i64 2, !dbg !28
  %223 = insertelement <4 x float> %222, float %206, i64 3, !dbg !28
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float> %223, ptr addrspace(8) %219, i32 %27, i32 0, i32 0), !dbg !28
  %224 = insertelement <4 x float> poison, float %207, i64 0, !dbg !28
  %225 = insertelement <4 x float> %224, float %208, i64 1, !dbg !28
  %226 = insertelement <4 x float> %225, float %209, i64 2, !dbg !28
  %227 = insertelement <4 x float> %226, float %210, i64 3, !dbg !28
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float> %227, ptr addrspace(8) %219, i32 %35, i32 0, i32 0), !dbg !28
  %228 = insertelement <4 x float> poison, float %211, i64 0, !dbg !28
  %229 = insertelement <4 x float> %228, float %212, i64 1, !dbg !28
  %230 = insertelement <4 x float> %229, float %213, i64 2, !dbg !28
  %231 = insertelement <4 x float> %230, float %214, i64 3, !dbg !28
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float> %231, ptr addrspace(8) %219, i32 %43, i32 0, i32 0), !dbg !28
  %232 = insertelement <4 x float> poison, float %215, i64 0, !dbg !28
  %233 = insertelement <4 x float> %232, float %216, i64 1, !dbg !28
  %234 = insertelement <4 x float> %233, float %217, i64 2, !dbg !28
  %235 = insertelement <4 x float> %234, float %218, i64 3, !dbg !28
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float> %235, ptr addrspace(8) %219, i32 %51, i32 0, i32 0), !dbg !28
  ret void, !dbg !29
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) readnone, i16, i64, i32) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) readonly captures(none), i32, i32, i32 immarg) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.maxnum.f32(float, float) #0

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare float @llvm.amdgcn.update.dpp.f32(float, float, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #3

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.permlanex16.i32(i32, i32, i32, i32, i1 immarg, i1 immarg) #3

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #4

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: write)
declare void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float>, ptr addrspace(8) writeonly captures(none), i32, i32, i32 immarg) #5

; Function Attrs: convergent nocallback nofree nounwind willreturn memory(none)
declare float @llvm.amdgcn.readlane.f32(float, i32) #6

attributes #0 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #1 = { mustprogress nofree norecurse nounwind willreturn "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,128" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-waves-per-eu"="0, 0" "denormal-fp-math-f32"="ieee" "uniform-work-group-size"="true" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #3 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) }
attributes #4 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #5 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: write) }
attributes #6 = { convergent nocallback nofree nounwind willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "triton", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "kernels.py", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 1, !"amdhsa_code_object_version", i32 500}
!4 = !DISubprogram(name: "llvm.exp2.f32", linkageName: "llvm.exp2.f32", scope: !1, file: !1, line: 20, type: !5, scopeLine: 20, spFlags: DISPFlagOptimized)
!5 = !DISubroutineType(cc: DW_CC_normal, types: !6)
!6 = !{}
!7 = distinct !DISubprogram(name: "rowsoftmax", linkageName: "rowsoftmax", scope: !1, file: !1, line: 17, type: !5, scopeLine: 17, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DILocation(line: 18, column: 19, scope: !7)
!9 = !DILocation(line: 18, column: 45, scope: !7)
!10 = !DILocation(line: 18, column: 50, scope: !7)
!11 = !DILocation(line: 19, column: 31, scope: !7)
!12 = !DILocation(line: 19, column: 18, scope: !7)
!13 = !DILocation(line: 19, column: 14, scope: !7)
!14 = !DILocation(line: 170, column: 27, scope: !15, inlinedAt: !17)
!15 = distinct !DILexicalBlockFile(scope: !7, file: !16, discriminator: 0)
!16 = !DIFile(filename: "standard.py", directory: ".")
!17 = !DILocation(line: 191, column: 40, scope: !15, inlinedAt: !18)
!18 = !DILocation(line: 20, column: 27, scope: !19)
!19 = distinct !DILexicalBlockFile(scope: !7, file: !1, discriminator: 0)
!20 = !DILocation(line: 20, column: 27, scope: !7)
!21 = !DILocation(line: 20, column: 17, scope: !7)
!22 = !DILocation(line: 20, column: 13, scope: !7)
!23 = !DILocation(line: 293, column: 36, scope: !15, inlinedAt: !24)
!24 = !DILocation(line: 21, column: 33, scope: !19)
!25 = !DILocation(line: 263, column: 15, scope: !15, inlinedAt: !23)
!26 = !DILocation(line: 21, column: 33, scope: !7)
!27 = !DILocation(line: 21, column: 23, scope: !7)
!28 = !DILocation(line: 21, column: 19, scope: !7)
!29 = !DILocation(line: 21, column: 2, scope: !7)
