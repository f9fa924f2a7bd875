@local_0 = internal unnamed_addr addrspace(3) global [16 x float] undef, align 16
define amdgpu_kernel void @r_128_16_128(float* noalias align 32 %data0, half* noalias align 32 %data1) #0
{
  %reg_0 = alloca [1 x float]
  %reg_1 = alloca [1 x float]
  %local_0 = addrspacecast [16 x float] addrspace(3)* @local_0 to [16 x float]*
  %v0 = tail call i32 @llvm.amdgcn.workgroup.id.x(); 
  %v1 = tail call i32 @llvm.amdgcn.workitem.id.x(); 
  %v2 = getelementptr inbounds float, float* %reg_0, i32 0
  %v3 = shl i32 %v0, 11
  %v4 = shl i32 %v1, 7
  store float 0.0, float* %v2
  br label %loop_entry_0
loop_entry_0:
  br label %loop_latch_0
loop_latch_0:
  %v6 = phi i32 [ 0, %loop_entry_0 ], [ %v6phi, %loop_footer_0 ]
  %v6phi = add i32 %v6, 1
  %v6cmp = icmp ult i32 %v6, 128
  br i1 %v6cmp, label %loop_body_0, label %loop_exit_0
loop_body_0:
  %v7 = add nsw i32 %v4, %v6
  %v8 = add nsw i32 %v7, %v3
  %v9 = getelementptr inbounds half, half* %data1, i32 %v8
  %v10 = load half, half* %v9
  %v11 = getelementptr inbounds float, float* %reg_0, i32 0
  %v12 = load float, float* %v11
  %v13 = fpext half %v10 to float
  %v14 = fmul nsz arcp contract afn float %v13, %v13
  %v15 = fadd nsz arcp contract afn float %v12, %v14
  store float %v15, float* %v11
  br label %loop_footer_0
loop_footer_0:
  br label %loop_latch_0
loop_exit_0:
  %v18 = getelementptr inbounds float, float* %reg_0, i32 0
  %v19 = load float, float* %v18
  %v20 = getelementptr inbounds float, float* %local_0, i32 %v1
  store float %v19, float* %v20
fence syncscope("workgroup") release
tail call void @llvm.amdgcn.s.barrier()
fence syncscope("workgroup") acquire

  %v23 = getelementptr inbounds float, float* %reg_1, i32 0
  store float 0.0, float* %v23
  br label %loop_entry_102
loop_entry_102:
  br label %loop_latch_102
loop_latch_102:
  %v25 = phi i32 [ 0, %loop_entry_102 ], [ %v25phi, %loop_footer_102 ]
  %v25phi = add i32 %v25, 1
  %v25cmp = icmp ult i32 %v25, 16
  br i1 %v25cmp, label %loop_body_102, label %loop_exit_102
loop_body_102:
  %v26 = getelementptr inbounds float, float* %local_0, i32 %v25
  %v27 = load float, float* %v26
  %v28 = getelementptr inbounds float, float* %reg_1, i32 0
  %v29 = load float, float* %v28
  %v30 = fadd nsz arcp contract afn float %v29, %v27
  store float %v30, float* %v28
  br label %loop_footer_102
loop_footer_102:
  br label %loop_latch_102
loop_exit_102:
  %v33 = getelementptr inbounds float, float* %reg_1, i32 0
  %v34 = load float, float* %v33
  %v35 = getelementptr inbounds float, float* %data0, i32 %v0
  %v36 = fmul nsz arcp contract afn float %v34, 0.00048828125
  %v37 = fadd nsz arcp contract afn float %v36, 9.999999747378752e-06
  %v38 = call float @llvm.sqrt.float(float %v37)
  %v39 = icmp eq i32 %v1, 0
  br i1 %v39, label %ifbody_v40, label %ifskip_v40
ifbody_v40:
  store float %v38, float* %v35
  br label %ifskip_v40
ifskip_v40:
  ret void
}
attributes #0 = { alwaysinline nounwind "no-builtins" "amdgpu-flat-work-group-size"="1,16" "no-trapping-math"="true" }
