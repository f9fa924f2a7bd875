; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define amdgpu_kernel void @gelu(ptr addrspace(1) inreg readonly captures(none) %0, ptr addrspace(1) inreg writeonly captures(none) %1, i32 inreg %2, ptr addrspace(1) inreg readnone captures(none) %3, ptr addrspace(1) inreg readnone captures(none) %4) local_unnamed_addr #0 !dbg !6 {
  %6 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !9
  %7 = shl i32 %6, 10, !dbg !10
  %8 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !11
  %9 = shl nuw nsw i32 %8, 3, !dbg !11
  %10 = and i32 %9, 1016, !dbg !11
  %11 = or disjoint i32 %10, %7, !dbg !12
  %12 = icmp slt i32 %11, %2, !dbg !13
  %13 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %0, i16 0, i64 2147483646, i32 822243328), !dbg !14
  %14 = shl i32 %11, 1, !dbg !14
  %15 = select i1 %12, i32 %14, i32 -2147483648, !dbg !14
  %16 = tail call <4 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v4i32(ptr addrspace(8) %13, i32 %15, i32 0, i32 0), !dbg !14
  %bc = bitcast <4 x i32> %16 to <8 x i16>, !dbg !15
  %17 = shufflevector <8 x i16> %bc, <8 x i16> poison, <2 x i32> <i32 2, i32 3>, !dbg !15
  %18 = zext <2 x i16> %17 to <2 x i32>, !dbg !15
  %19 = shl nuw <2 x i32> %18, splat (i32 16), !dbg !15
  %20 = bitcast <2 x i32> %19 to <2 x float>, !dbg !15
  %21 = shufflevector <8 x i16> %bc, <8 x i16> poison, <2 x i32> <i32 4, i32 5>, !dbg !15
  %22 = zext <2 x i16> %21 to <2 x i32>, !dbg !15
  %23 = shl nuw <2 x i32> %22, splat (i32 16), !dbg !15
  %24 = bitcast <2 x i32> %23 to <2 x float>, !dbg !15
  %25 = shufflevector <8 x i16> %bc, <8 x i16> poison, <2 x i32> <i32 6, i32 7>, !dbg !15
  %26 = zext <2 x i16> %25 to <2 x i32>, !dbg !15
  %27 = shl nuw <2 x i32> %26, splat (i32 16), !dbg !15
  %28 = bitcast <2 x i32> %27 to <2 x float>, !dbg !15
  %29 = shufflevector <8 x i16> %bc, <8 x i16> poison, <2 x i32> <i32 0, i32 1>, !dbg !15
  %30 = zext <2 x i16> %29 to <2 x i32>, !dbg !15
  %31 = shl nuw <2 x i32> %30, splat (i32 16), !dbg !15
  %32 = bitcast <2 x i32> %31 to <2 x float>, !dbg !15
  %33 = fmul <2 x float> %32, splat (float 0x3FE6A09E60000000), !dbg !16
  %34 = fmul <2 x float> %20, splat (float 0x3FE6A09E60000000), !dbg !16
  %35 = fmul <2 x float> %24, splat (float 0x3FE6A09E60000000), !dbg !16
  %36 = fmul <2 x float> %28, splat (float 0x3FE6A09E60000000), !dbg !16
  %37 = extractelement <2 x float> %33, i64 0, !dbg !17
  %38 = tail call float @llvm.fabs.f32(float %37), !dbg !17
  %39 = fcmp olt float %38, 1.000000e+00, !dbg !17
  br i1 %39, label %40, label %48, !dbg !17

40:                                               ; preds = %5
  %41 = fmul float %37, %37, !dbg !17
  %42 = tail call noundef float @llvm.fmuladd.f32(float %41, float 0xBF4268BC20000000, float 0x3F74208280000000), !dbg !17
  %43 = tail call noundef float @llvm.fmuladd.f32(float %41, float %42, float 0xBF9B593700000000), !dbg !17
  %44 = tail call noundef float @llvm.fmuladd.f32(float %41, float %43, float 0x3FBCE077C0000000), !dbg !17
  %45 = tail call noundef float @llvm.fmuladd.f32(float %41, float %44, float 0xBFD8126600000000), !dbg !17
  %46 = tail call noundef float @llvm.fmuladd.f32(float %41, float %45, float 0x3FC06EBA00000000), !dbg !17
  %47 = tail call float @llvm.fma.f32(float %38, float %46, float %38), !dbg !17
  br label %__ocml_erf_f32.exit, !dbg !17

48:                                               ; preds = %5
  %49 = tail call noundef float @llvm.fmuladd.f32(float %38, float 0x3EF1D31560000000, float 0xBF38D12900000000), !dbg !17
  %50 = tail call noundef float @llvm.fmuladd.f32(float %38, float %49, float 0x3F6F9A6D20000000), !dbg !17
  %51 = tail call noundef float @llvm.fmuladd.f32(float %38, float %50, float 0xBF98C31640000000), !dbg !17
  %52 = tail call noundef float @llvm.fmuladd.f32(float %38, float %51, float 0x3FBB4E9C80000000), !dbg !17
  %53 = tail call noundef float @llvm.fmuladd.f32(float %38, float %52, float 0x3FE4515FA0000000), !dbg !17
  %54 = tail call noundef float @llvm.fmuladd.f32(float %38, float %53, float 0x3FC078E500000000), !dbg !17
  %55 = tail call float @llvm.fma.f32(float %38, float %54, float %38), !dbg !17
  %56 = fneg float %55, !dbg !17
  %57 = tail call noundef float @llvm.exp.f32(float %56), !dbg !17
  %58 = fsub float 1.000000e+00, %57, !dbg !17
  br label %__ocml_erf_f32.exit, !dbg !17

__ocml_erf_f32.exit:                              ; preds = %40, %48
  %59 = phi float [ %47, %40 ], [ %58, %48 ], !dbg !17
  %60 = extractelement <2 x float> %33, i64 1, !dbg !17
  %61 = tail call float @llvm.fabs.f32(float %60), !dbg !17
  %62 = fcmp olt float %61, 1.000000e+00, !dbg !17
  br i1 %62, label %63, label %71, !dbg !17

63:                                               ; preds = %__ocml_erf_f32.exit
  %64 = fmul float %60, %60, !dbg !17
  %65 = tail call noundef float @llvm.fmuladd.f32(float %64, float 0xBF4268BC20000000, float 0x3F74208280000000), !dbg !17
  %66 = tail call noundef float @llvm.fmuladd.f32(float %64, float %65, float 0xBF9B593700000000), !dbg !17
  %67 = tail call noundef float @llvm.fmuladd.f32(float %64, float %66, float 0x3FBCE077C0000000), !dbg !17
  %68 = tail call noundef float @llvm.fmuladd.f32(float %64, float %67, float 0xBFD8126600000000), !dbg !17
  %69 = tail call noundef float @llvm.fmuladd.f32(float %64, float %68, float 0x3FC06EBA00000000), !dbg !17
  %70 = tail call float @llvm.fma.f32(float %61, float %69, float %61), !dbg !17
  br label %__ocml_erf_f32.exit8, !dbg !17

71:                                               ; preds = %__ocml_erf_f32.exit
  %72 = tail call noundef float @llvm.fmuladd.f32(float %61, float 0x3EF1D31560000000, float 0xBF38D12900000000), !dbg !17
  %73 = tail call noundef float @llvm.fmuladd.f32(float %61, float %72, float 0x3F6F9A6D20000000), !dbg !17
  %74 = tail call noundef float @llvm.fmuladd.f32(float %61, float %73, float 0xBF98C31640000000), !dbg !17
  %75 = tail call noundef float @llvm.fmuladd.f32(float %61, float %74, float 0x3FBB4E9C80000000), !dbg !17
  %76 = tail call noundef float @llvm.fmuladd.f32(float %61, float %75, float 0x3FE4515FA0000000), !dbg !17
  %77 = tail call noundef float @llvm.fmuladd.f32(float %61, float %76, float 0x3FC078E500000000), !dbg !17
  %78 = tail call float @llvm.fma.f32(float %61, float %77, float %61), !dbg !17
  %79 = fneg float %78, !dbg !17
  %80 = tail call noundef float @llvm.exp.f32(float %79), !dbg !17
  %81 = fsub float 1.000000e+00, %80, !dbg !17
  br label %__ocml_erf_f32.exit8, !dbg !17

__ocml_erf_f32.exit8:                             ; preds = %63, %71
  %82 = phi float [ %70, %63 ], [ %81, %71 ], !dbg !17
  %83 = extractelement <2 x float> %34, i64 0, !dbg !17
  %84 = tail call float @llvm.fabs.f32(float %83), !dbg !17
  %85 = fcmp olt float %84, 1.000000e+00, !dbg !17
  br i1 %85, label %86, label %94, !dbg !17

86:                                               ; preds = %__ocml_erf_f32.exit8
  %87 = fmul float %83, %83, !dbg !17
  %88 = tail call noundef float @llvm.fmuladd.f32(float %87, float 0xBF4268BC20000000, float 0x3F74208280000000), !dbg !17
  %89 = tail call noundef float @llvm.fmuladd.f32(float %87, float %88, float 0xBF9B593700000000), !dbg !17
  %90 = tail call noundef float @llvm.fmuladd.f32(float %87, float %89, float 0x3FBCE077C0000000), !dbg !17
  %91 = tail call noundef float @llvm.fmuladd.f32(float %87, float %90, float 0xBFD8126600000000), !dbg !17
  %92 = tail call noundef float @llvm.fmuladd.f32(float %87, float %91, float 0x3FC06EBA00000000), !dbg !17
  %93 = tail call float @llvm.fma.f32(float %84, float %92, float %84), !dbg !17
  br label %__ocml_erf_f32.exit9, !dbg !17

94:                                               ; preds = %__ocml_erf_f32.exit8
  %95 = tail call noundef float @llvm.fmuladd.f32(float %84, float 0x3EF1D31560000000, float 0xBF38D12900000000), !dbg !17
  %96 = tail call noundef float @llvm.fmuladd.f32(float %84, float %95, float 0x3F6F9A6D20000000), !dbg !17
  %97 = tail call noundef float @llvm.fmuladd.f32(float %84, float %96, float 0xBF98C31640000000), !dbg !17
  %98 = tail call noundef float @llvm.fmuladd.f32(float %84, float %97, float 0x3FBB4E9C80000000), !dbg !17
  %99 = tail call noundef float @llvm.fmuladd.f32(float %84, float %98, float 0x3FE4515FA0000000), !dbg !17
  %100 = tail call noundef float @llvm.fmuladd.f32(float %84, float %99, float 0x3FC078E500000000), !dbg !17
  %101 = tail call float @llvm.fma.f32(float %84, float %100, float %84), !dbg !17
  %102 = fneg float %101, !dbg !17
  %103 = tail call noundef float @llvm.exp.f32(float %102), !dbg !17
  %104 = fsub float 1.000000e+00, %103, !dbg !17
  br label %__ocml_erf_f32.exit9, !dbg !17

__ocml_erf_f32.exit9:                             ; preds = %86, %94
  %105 = phi float [ %93, %86 ], [ %104, %94 ], !dbg !17
  %106 = extractelement <2 x float> %34, i64 1, !dbg !17
  %107 = tail call float @llvm.fabs.f32(float %106), !dbg !17
  %108 = fcmp olt float %107, 1.000000e+00, !dbg !17
  br i1 %108, label %109, label %117, !dbg !17

109:                                              ; preds = %__ocml_erf_f32.exit9
  %110 = fmul float %106, %106, !dbg !17
  %111 = tail call noundef float @llvm.fmuladd.f32(float %110, float 0xBF4268BC20000000, float 0x3F74208280000000), !dbg !17
  %112 = tail call noundef float @llvm.fmuladd.f32(float %110, float %111, float 0xBF9B593700000000), !dbg !17
  %113 = tail call noundef float @llvm.fmuladd.f32(float %110, float %112, float 0x3FBCE077C0000000), !dbg !17
  %114 = tail call noundef float @llvm.fmuladd.f32(float %110, float %113, float 0xBFD8126600000000), !dbg !17
  %115 = tail call noundef float @llvm.fmuladd.f32(float %110, float %114, float 0x3FC06EBA00000000), !dbg !17
  %116 = tail call float @llvm.fma.f32(float %107, float %115, float %107), !dbg !17
  br label %__ocml_erf_f32.exit10, !dbg !17

117:                                              ; preds = %__ocml_erf_f32.exit9
  %118 = tail call noundef float @llvm.fmuladd.f32(float %107, float 0x3EF1D31560000000, float 0xBF38D12900000000), !dbg !17
  %119 = tail call noundef float @llvm.fmuladd.f32(float %107, float %118, float 0x3F6F9A6D20000000), !dbg !17
  %120 = tail call noundef float @llvm.fmuladd.f32(float %107, float %119, float 0xBF98C31640000000), !dbg !17
  %121 = tail call noundef float @llvm.fmuladd.f32(float %107, float %120, float 0x3FBB4E9C80000000), !dbg !17
  %122 = tail call noundef float @llvm.fmuladd.f32(float %107, float %121, float 0x3FE4515FA0000000), !dbg !17
  %123 = tail call noundef float @llvm.fmuladd.f32(float %107, float %122, float 0x3FC078E500000000), !dbg !17
  %124 = tail call float @llvm.fma.f32(float %107, float %123, float %107), !dbg !17
  %125 = fneg float %124, !dbg !17
  %126 = tail call noundef float @llvm.exp.f32(float %125), !dbg !17
  %127 = fsub float 1.000000e+00, %126, !dbg !17
  br label %__ocml_erf_f32.exit10, !dbg !17

__ocml_erf_f32.exit10:                            ; preds = %109, %117
  %128 = phi float [ %116, %109 ], [ %127, %117 ], !dbg !17
  %129 = extractelement <2 x float> %35, i64 0, !dbg !17
  %130 = tail call float @llvm.fabs.f32(float %129), !dbg !17
  %131 = fcmp olt float %130, 1.000000e+00, !dbg !17
  br i1 %131, label %132, label %140, !dbg !17

132:                                              ; preds = %__ocml_erf_f32.exit10
  %133 = fmul float %129, %129, !dbg !17
  %134 = tail call noundef float @llvm.fmuladd.f32(float %133, float 0xBF4268BC20000000, float 0x3F74208280000000), !dbg !17
  %135 = tail call noundef float @llvm.fmuladd.f32(float %133, float %134, float 0xBF9B593700000000), !dbg !17
  %136 = tail call noundef float @llvm.fmuladd.f32(float %133, float %135, float 0x3FBCE077C0000000), !dbg !17
  %137 = tail call noundef float @llvm.fmuladd.f32(float %133, float %136, float 0xBFD8126600000000), !dbg !17
  %138 = tail call noundef float @llvm.fmuladd.f32(float %133, float %137, float 0x3FC06EBA00000000), !dbg !17
  %139 = tail call float @llvm.fma.f32(float %130, float %138, float %130), !dbg !17
  br label %__ocml_erf_f32.exit11, !dbg !17

140:                                              ; preds = %__ocml_erf_f32.exit10
  %141 = tail call noundef float @llvm.fmuladd.f32(float %130, float 0x3EF1D31560000000, float 0xBF38D12900000000), !dbg !17
  %142 = tail call noundef float @llvm.fmuladd.f32(float %130, float %141, float 0x3F6F9A6D20000000), !dbg !17
  %143 = tail call noundef float @llvm.fmuladd.f32(float %130, float %142, float 0xBF98C31640000000), !dbg !17
  %144 = tail call noundef float @llvm.fmuladd.f32(float %130, float %143, float 0x3FBB4E9C80000000), !dbg !17
  %145 = tail call noundef float @llvm.fmuladd.f32(float %130, float %144, float 0x3FE4515FA0000000), !dbg !17
  %146 = tail call noundef float @llvm.fmuladd.f32(float %130, float %145, float 0x3FC078E500000000), !dbg !17
  %147 = tail call float @llvm.fma.f32(float %130, float %146, float %130), !dbg !17
  %148 = fneg float %147, !dbg !17
  %149 = tail call noundef float @llvm.exp.f32(float %148), !dbg !17
  %150 = fsub float 1.000000e+00, %149, !dbg !17
  br label %__ocml_erf_f32.exit11, !dbg !17

__ocml_erf_f32.exit11:                            ; preds = %132, %140
  %151 = phi float [ %139, %132 ], [ %150, %140 ], !dbg !17
  %152 = extractelement <2 x float> %35, i64 1, !dbg !17
  %153 = tail call float @llvm.fabs.f32(float %152), !dbg !17
  %154 = fcmp olt float %153, 1.000000e+00, !dbg !17
  br i1 %154, label %155, label %163, !dbg !17

155:                                              ; preds = %__ocml_erf_f32.exit11
  %156 = fmul float %152, %152, !dbg !17
  %157 = tail call noundef float @llvm.fmuladd.f32(float %156, float 0xBF4268BC20000000, float 0x3F74208280000000), !dbg !17
  %158 = tail call noundef float @llvm.fmuladd.f32(float %156, float %157, float 0xBF9B593700000000), !dbg !17
  %159 = tail call noundef float @llvm.fmuladd.f32(float %156, float %158, float 0x3FBCE077C0000000), !dbg !17
  %160 = tail call noundef float @llvm.fmuladd.f32(float %156, float %159, float 0xBFD8126600000000), !dbg !17
  %161 = tail call noundef float @llvm.fmuladd.f32(float %156, float %160, float 0x3FC06EBA00000000), !dbg !17
  %162 = tail call float @llvm.fma.f32(float %153, float %161, float %153), !dbg !17
  br label %__ocml_erf_f32.exit12, !dbg !17

163:                                              ; preds = %__ocml_erf_f32.exit11
  %164 = tail call noundef float @llvm.fmuladd.f32(float %153, float 0x3EF1D31560000000, float 0xBF38D12900000000), !dbg !17
  %165 = tail call noundef float @llvm.fmuladd.f32(float %153, float %164, float 0x3F6F9A6D20000000), !dbg !17
  %166 = tail call noundef float @llvm.fmuladd.f32(float %153, float %165, float 0xBF98C31640000000), !dbg !17
  %167 = tail call noundef float @llvm.fmuladd.f32(float %153, float %166, float 0x3FBB4E9C80000000), !dbg !17
  %168 = tail call noundef float @llvm.fmuladd.f32(float %153, float %167, float 0x3FE4515FA0000000), !dbg !17
  %169 = tail call noundef float @llvm.fmuladd.f32(float %153, float %168, float 0x3FC078E500000000), !dbg !17
  %170 = tail call float @llvm.fma.f32(float %153, float %169, float %153), !dbg !17
  %171 = fneg float %170, !dbg !17
  %172 = tail call noundef float @llvm.exp.f32(float %171), !dbg !17
  %173 = fsub float 1.000000e+00, %172, !dbg !17
  br label %__ocml_erf_f32.exit12, !dbg !17

__ocml_erf_f32.exit12:                            ; preds = %155, %163
  %174 = phi float [ %162, %155 ], [ %173, %163 ], !dbg !17
  %175 = extractelement <2 x float> %36, i64 0, !dbg !17
  %176 = tail call float @llvm.fabs.f32(float %175), !dbg !17
  %177 = fcmp olt float %176, 1.000000e+00, !dbg !17
  br i1 %177, label %178, label %186, !dbg !17

178:                                              ; preds = %__ocml_erf_f32.exit12
  %179 = fmul float %175, %175, !dbg !17
  %180 = tail call noundef float @llvm.fmuladd.f32(float %179, float 0xBF4268BC20000000, float 0x3F74208280000000), !dbg !17
  %181 = tail call noundef float @llvm.fmuladd.f32(float %179, float %180, float 0xBF9B593700000000), !dbg !17
  %182 = tail call noundef float @llvm.fmuladd.f32(float %179, float %181, float 0x3FBCE077C0000000), !dbg !17
  %183 = tail call noundef float @llvm.fmuladd.f32(float %179, float %182, float 0xBFD8126600000000), !dbg !17
  %184 = tail call noundef float @llvm.fmuladd.f32(float %179, float %183, float 0x3FC06EBA00000000), !dbg !17
  %185 = tail call float @llvm.fma.f32(float %176, float %184, float %176), !dbg !17
  br label %__ocml_erf_f32.exit13, !dbg !17

186:                                              ; preds = %__ocml_erf_f32.exit12
  %187 = tail call noundef float @llvm.fmuladd.f32(float %176, float 0x3EF1D31560000000, float 0xBF38D12900000000), !dbg !17
  %188 = tail call noundef float @llvm.fmuladd.f32(float %176, float %187, float 0x3F6F9A6D20000000), !dbg !17
  %189 = tail call noundef float @llvm.fmuladd.f32(float %176, float %188, float 0xBF98C31640000000), !dbg !17
  %190 = tail call noundef float @llvm.fmuladd.f32(float %176, float %189, float 0x3FBB4E9C80000000), !dbg !17
  %191 = tail call noundef float @llvm.fmuladd.f32(float %176, float %190, float 0x3FE4515FA0000000), !dbg !17
  %192 = tail call noundef float @llvm.fmuladd.f32(float %176, float %191, float 0x3FC078E500000000), !dbg !17
  %193 = tail call float @llvm.fma.f32(float %176, float %192, float %176), !dbg !17
  %194 = fneg float %193, !dbg !17
  %195 = tail call noundef float @llvm.exp.f32(float %194), !dbg !17
  %196 = fsub float 1.000000e+00, %195, !dbg !17
  br label %__ocml_erf_f32.exit13, !dbg !17

__ocml_erf_f32.exit13:                            ; preds = %178, %186
  %197 = phi float [ %185, %178 ], [ %196, %186 ], !dbg !17
  %198 = extractelement <2 x float> %36, i64 1, !dbg !17
  %199 = tail call float @llvm.fabs.f32(float %198), !dbg !17
  %200 = fcmp olt float %199, 1.000000e+00, !dbg !17
  br i1 %200, label %201, label %209, !dbg !17

201:                                              ; preds = %__ocml_erf_f32.exit13
  %202 = fmul float %198, %198, !dbg !17
  %203 = tail call noundef float @llvm.fmuladd.f32(float %202, float 0xBF4268BC20000000, float 0x3F74208280000000), !dbg !17
  %204 = tail call noundef float @llvm.fmuladd.f32(float %202, float %203, float 0xBF9B593700000000), !dbg !17
  %205 = tail call noundef float @llvm.fmuladd.f32(float %202, float %204, float 0x3FBCE077C0000000), !dbg !17
  %206 = tail call noundef float @llvm.fmuladd.f32(float %202, float %205, float 0xBFD8126600000000), !dbg !17
  %207 = tail call noundef float @llvm.fmuladd.f32(float %202, float %206, float 0x3FC06EBA00000000), !dbg !17
  %208 = tail call float @llvm.fma.f32(float %199, float %207, float %199), !dbg !17
  br label %__ocml_erf_f32.exit14, !dbg !17

209:                                              ; preds = %__ocml_erf_f32.exit13
  %210 = tail call noundef float @llvm.fmuladd.f32(float %199, float 0x3EF1D31560000000, float 0xBF38D12900000000), !dbg !17
  %211 = tail call noundef float @llvm.fmuladd.f32(float %199, float %210, float 0x3F6F9A6D20000000), !dbg !17
  %212 = tail call noundef float @llvm.fmuladd.f32(float %199, float %211, float 0xBF98C31640000000), !dbg !17
  %213 = tail call noundef float @llvm.fmuladd.f32(float %199, float %212, float 0x3FBB4E9C80000000), !dbg !17
  %214 = tail call noundef float @llvm.fmuladd.f32(float %199, float %213, float 0x3FE4515FA0000000), !dbg !17
  %215 = tail call noundef float @llvm.fmuladd.f32(float %199, float %214, float 0x3FC078E500000000), !dbg !17
  %216 = tail call float @llvm.fma.f32(float %199, float %215, float %199), !dbg !17
  %217 = fneg float %216, !dbg !17
  %218 = tail call noundef float @llvm.exp.f32(float %217), !dbg !17
  %219 = fsub float 1.000000e+00, %218, !dbg !17
  br label %__ocml_erf_f32.exit14, !dbg !17

__ocml_erf_f32.exit14:                            ; preds = %201, %209
  %220 = phi float [ %208, %201 ], [ %219, %209 ], !dbg !17
  %221 = insertelement <2 x float> poison, float %197, i64 0, !dbg !17
  %222 = insertelement <2 x float> %221, float %220, i64 1, !dbg !17
  %223 = tail call <2 x float> @llvm.copysign.v2f32(<2 x float> %222, <2 x float> %36), !dbg !17
  %224 = insertelement <2 x float> poison, float %151, i64 0, !dbg !17
  %225 = insertelement <2 x float> %224, float %174, i64 1, !dbg !17
  %226 = tail call <2 x float> @llvm.copysign.v2f32(<2 x float> %225, <2 x float> %35), !dbg !17
  %227 = insertelement <2 x float> poison, float %105, i64 0, !dbg !17
  %228 = insertelement <2 x float> %227, float %128, i64 1, !dbg !17
  %229 = tail call <2 x float> @llvm.copysign.v2f32(<2 x float> %228, <2 x float> %34), !dbg !17
  %230 = insertelement <2 x float> poison, float %59, i64 0, !dbg !17
  %231 = insertelement <2 x float> %230, float %82, i64 1, !dbg !17
  %232 = tail call <2 x float> @llvm.copysign.v2f32(<2 x float> %231, <2 x float> %33), !dbg !17
  %233 = fmul <2 x float> %28, splat (float 5.000000e-01), !dbg !18
  %234 = fmul <2 x float> %24, splat (float 5.000000e-01), !dbg !18
  %235 = fmul <2 x float> %20, splat (float 5.000000e-01), !dbg !18
  %236 = fmul <2 x float> %32, splat (float 5.000000e-01), !dbg !18
  %237 = fadd <2 x float> %232, splat (float 1.000000e+00), !dbg !19
  %238 = fmul <2 x float> %236, %237, !dbg !20
  %239 = bitcast <2 x float> %238 to <2 x i32>, !dbg !21
  %240 = fadd <2 x float> %229, splat (float 1.000000e+00), !dbg !19
  %241 = fmul <2 x float> %235, %240, !dbg !20
  %242 = bitcast <2 x float> %241 to <2 x i32>, !dbg !21
  %243 = fadd <2 x float> %226, splat (float 1.000000e+00), !dbg !19
  %244 = fmul <2 x float> %234, %243, !dbg !20
  %245 = bitcast <2 x float> %244 to <2 x i32>, !dbg !21
  %246 = fadd <2 x float> %223, splat (float 1.000000e+00), !dbg !19
  %247 = fmul <2 x float> %233, %246, !dbg !20
  %248 = bitcast <2 x float> %247 to <2 x i32>, !dbg !21
  %249 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %1, i16 0, i64 2147483646, i32 822243328), !dbg !21
  %250 = shufflevector <2 x float> %238, <2 x float> %241, <4 x i32> <i32 0, i32 1, i32 2, i32 3>, !dbg !21
  %251 = shufflevector <2 x float> %244, <2 x float> %247, <4 x i32> <i32 0, i32 1, i32 2, i32 3>, !dbg !21
  %252 = shufflevector <4 x float> %250, <4 x float> %251, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>, !dbg !21
  %253 = fcmp uno <8 x float> %252, zeroinitializer, !dbg !21
  %254 = shufflevector <2 x i32> %239, <2 x i32> %242, <4 x i32> <i32 0, i32 1, i32 2, i32 3>, !dbg !21
  %255 = shufflevector <2 x i32> %245, <2 x i32> %248, <4 x i32> <i32 0, i32 1, i32 2, i32 3>, !dbg !21
  %256 = shufflevector <4 x i32> %254, <4 x i32> %255, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>, !dbg !21
  %257 = add <8 x i32> %256, splat (i32 32767), !dbg !21
  %258 = shufflevector <2 x i32> %239, <2 x i32> %242, <4 x i32> <i32 0, i32 1, i32 2, i32 3>, !dbg !21
  %259 = shufflevector <2 x i32> %245, <2 x i32> %248, <4 x i32> <i32 0, i32 1, i32 2, i32 3>, !dbg !21
  %260 = shufflevector <4 x i32> %258, <4 x i32> %259, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>, !dbg !21
  %261 = lshr <8 x i32> %260, splat (i32 16), !dbg !21
  %262 = and <8 x i32> %261, splat (i32 1), !dbg !21
  %263 = add <8 x i32> %257, %262, !dbg !21
  %264 = lshr <8 x i32> %263, splat (i32 16), !dbg !21
  %265 = trunc nuw <8 x i32> %264 to <8 x i16>, !dbg !21
  %266 = bitcast <8 x i16> %265 to <8 x bfloat>, !dbg !21
  %267 = select <8 x i1> %253, <8 x bfloat> splat (bfloat 0xR7FFF), <8 x bfloat> %266, !dbg !21
  %268 = bitcast <8 x bfloat> %267 to <4 x i32>, !dbg !21
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.v4i32(<4 x i32> %268, ptr addrspace(8) %249, i32 %15, i32 0, i32 0), !dbg !21
  ret void, !dbg !22
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) readnone, i16, i64, i32) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare <4 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v4i32(ptr addrspace(8) readonly captures(none), i32, i32, i32 immarg) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: write)
declare void @llvm.amdgcn.raw.ptr.buffer.store.v4i32(<4 x i32>, ptr addrspace(8) writeonly captures(none), i32, i32, i32 immarg) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fabs.f32(float) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fma.f32(float, float, float) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.exp.f32(float) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <2 x float> @llvm.copysign.v2f32(<2 x float>, <2 x float>) #4

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,128" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-waves-per-eu"="0, 0" "denormal-fp-math-f32"="ieee" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: write) }
attributes #4 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "triton", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "kernels.py", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 1, !"amdhsa_code_object_version", i32 500}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 0}
!6 = distinct !DISubprogram(name: "gelu", linkageName: "gelu", scope: !1, file: !1, line: 12, type: !7, scopeLine: 12, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!7 = !DISubroutineType(cc: DW_CC_normal, types: !8)
!8 = !{}
!9 = !DILocation(line: 13, column: 20, scope: !6)
!10 = !DILocation(line: 13, column: 25, scope: !6)
!11 = !DILocation(line: 13, column: 45, scope: !6)
!12 = !DILocation(line: 13, column: 32, scope: !6)
!13 = !DILocation(line: 14, column: 30, scope: !6)
!14 = !DILocation(line: 14, column: 14, scope: !6)
!15 = !DILocation(line: 14, column: 36, scope: !6)
!16 = !DILocation(line: 15, column: 51, scope: !6)
!17 = !DILocation(line: 15, column: 47, scope: !6)
!18 = !DILocation(line: 15, column: 22, scope: !6)
!19 = !DILocation(line: 15, column: 33, scope: !6)
!20 = !DILocation(line: 15, column: 29, scope: !6)
!21 = !DILocation(line: 15, column: 18, scope: !6)
!22 = !DILocation(line: 15, column: 2, scope: !6)
