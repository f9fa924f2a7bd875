define amdgpu_kernel void @r_24_7_7_8_4_4_4_5_5(float* noalias align 32 %data0, float* noalias align 32 %data1, float* noalias align 32 %data2) #0
{
  %reg_0 = alloca [4 x float]
  %v0 = tail call i32 @llvm.amdgcn.workgroup.id.x(); 
  %v1 = tail call i32 @llvm.amdgcn.workgroup.id.y(); 
  %v2 = tail call i32 @llvm.amdgcn.workgroup.id.z(); 
  %v3 = tail call i32 @llvm.amdgcn.workitem.id.x(); 
  %v4 = tail call i32 @llvm.amdgcn.workitem.id.y(); 
  %v5 = tail call i32 @llvm.amdgcn.workitem.id.z(); 
  %v6_0 = insertelement <2 x float> poison, float 0.0, i32 0
  %v6 = insertelement <2 x float> %v6_0, float 0.0, i32 1
  %v7_0 = insertelement <4 x float> poison, float 0.0, i32 0
  %v7_1 = insertelement <4 x float> %v7_0, float 0.0, i32 1
  %v7_2 = insertelement <4 x float> %v7_1, float 0.0, i32 2
  %v7 = insertelement <4 x float> %v7_2, float 0.0, i32 3
  %v8 = getelementptr inbounds float, float* %reg_0, i32 0
  %v9 = getelementptr inbounds float, float* %reg_0, i32 1
  %v10 = getelementptr inbounds float, float* %reg_0, i32 2
  %v11 = getelementptr inbounds float, float* %reg_0, i32 3
  %v12 = shl i32 %v1, 2
  %v13 = add nsw i32 %v5, %v12
  %v14 = mul i32 %v1, 112
  %v15 = mul i32 %v5, 28
  %v16 = add nsw i32 %v14, %v15
  %v17 = mul i32 %v2, 100
  %v18 = mul i32 %v4, 25
  %v19 = add nsw i32 %v17, %v18
  %v20 = mul i32 %v2, 3136
  %v21 = mul i32 %v4, 784
  %v22 = add nsw i32 %v20, %v21
  %v23 = mul i32 %v3, 75264
  %v24 = shl i32 %v0, 2
  %v25 = icmp slt i32 %v0, 6
  %v26 = icmp slt i32 0, %v0
  store float 0.0, float* %v8
  store float 0.0, float* %v9
  store float 0.0, float* %v10
  store float 0.0, float* %v11
  br label %loop_entry_0
loop_entry_0:
  br label %loop_latch_0
loop_latch_0:
  %v31 = phi i32 [ 0, %loop_entry_0 ], [ %v31phi, %loop_footer_0 ]
  %v31phi = add i32 %v31, 1
  %v31cmp = icmp ult i32 %v31, 5
  br i1 %v31cmp, label %loop_body_0, label %loop_exit_0
loop_body_0:
  %v32 = mul i32 %v31, 5
  %v33 = add nsw i32 %v19, %v32
  %v34 = add nsw i32 %v33, 1
  %v35 = getelementptr inbounds float, float* %data2, i32 %v34
  %v36 = load float, float* %v35
  %v37 = add nsw i32 %v33, 2
  %v38 = getelementptr inbounds float, float* %data2, i32 %v37
  %v39 = load float, float* %v38
  %v40 = add nsw i32 %v33, 3
  %v41 = getelementptr inbounds float, float* %data2, i32 %v40
  %v42 = load float, float* %v41
  %v43 = add nsw i32 %v33, 4
  %v44 = getelementptr inbounds float, float* %data2, i32 %v43
  %v45 = load float, float* %v44
  %v46 = getelementptr inbounds float, float* %data2, i32 %v33
  %v47 = load float, float* %v46
  %v48 = getelementptr inbounds float, float* %reg_0, i32 0
  %v49 = load float, float* %v48
  %v50 = getelementptr inbounds float, float* %reg_0, i32 1
  %v51 = load float, float* %v50
  %v52 = getelementptr inbounds float, float* %reg_0, i32 2
  %v53 = load float, float* %v52
  %v54 = getelementptr inbounds float, float* %reg_0, i32 3
  %v55 = load float, float* %v54
  %v56 = mul i32 %v31, 28
  %v57 = add nsw i32 %v16, %v56
  %v58 = add nsw i32 %v57, %v24
  %v59 = add nsw i32 %v58, %v22
  %v60 = add nsw i32 %v59, %v23
  %v61 = add nsw i32 %v60, -58
  %v62 = getelementptr inbounds float, float* %data1, i32 %v61
  %v63 = add nsw i32 %v13, %v31
  %v64 = icmp slt i32 1, %v63
  %v65 = icmp slt i32 %v63, 30
  %v66 = and i1 %v64, %v65
  %v67 = and i1 %v26, %v66
  br label %v68_entry
v68_entry:
  br i1 %v67, label %v68_load, label %v68_exit
v68_load:
  %v68_yes = load <2 x float>, <2 x float>* %v62
  br label %v68_exit
v68_exit:
  %v68 = phi <2 x float> [%v68_yes, %v68_load], [%v6, %v68_entry]
  %v69 = add nsw i32 %v60, -56
  %v70 = getelementptr inbounds float, float* %data1, i32 %v69
  br label %v71_entry
v71_entry:
  br i1 %v66, label %v71_load, label %v71_exit
v71_load:
  %v71_yes = load <4 x float>, <4 x float>* %v70
  br label %v71_exit
v71_exit:
  %v71 = phi <4 x float> [%v71_yes, %v71_load], [%v7, %v71_entry]
  %v72 = add nsw i32 %v60, -52
  %v73 = getelementptr inbounds float, float* %data1, i32 %v72
  %v74 = and i1 %v25, %v66
  br label %v75_entry
v75_entry:
  br i1 %v74, label %v75_load, label %v75_exit
v75_load:
  %v75_yes = load <2 x float>, <2 x float>* %v73
  br label %v75_exit
v75_exit:
  %v75 = phi <2 x float> [%v75_yes, %v75_load], [%v6, %v75_entry]
  %v76 = extractelement <2 x float> %v68, i32 0
  %v77 = extractelement <2 x float> %v68, i32 1
  %v78 = extractelement <4 x float> %v71, i32 0
  %v79 = extractelement <4 x float> %v71, i32 1
  %v80 = extractelement <4 x float> %v71, i32 2
  %v81 = extractelement <4 x float> %v71, i32 3
  %v82 = extractelement <2 x float> %v75, i32 0
  %v83 = extractelement <2 x float> %v75, i32 1
  %v84 = fmul nsz arcp contract afn float %v76, %v47
  %v85 = fmul nsz arcp contract afn float %v77, %v36
  %v86 = fadd nsz arcp contract afn float %v84, %v85
  %v87 = fmul nsz arcp contract afn float %v78, %v39
  %v88 = fadd nsz arcp contract afn float %v86, %v87
  %v89 = fmul nsz arcp contract afn float %v79, %v42
  %v90 = fadd nsz arcp contract afn float %v88, %v89
  %v91 = fmul nsz arcp contract afn float %v80, %v45
  %v92 = fadd nsz arcp contract afn float %v90, %v91
  %v93 = fadd nsz arcp contract afn float %v49, %v92
  %v94 = fmul nsz arcp contract afn float %v77, %v47
  %v95 = fmul nsz arcp contract afn float %v78, %v36
  %v96 = fadd nsz arcp contract afn float %v94, %v95
  %v97 = fmul nsz arcp contract afn float %v79, %v39
  %v98 = fadd nsz arcp contract afn float %v96, %v97
  %v99 = fmul nsz arcp contract afn float %v80, %v42
  %v100 = fadd nsz arcp contract afn float %v98, %v99
  %v101 = fmul nsz arcp contract afn float %v81, %v45
  %v102 = fadd nsz arcp contract afn float %v100, %v101
  %v103 = fadd nsz arcp contract afn float %v51, %v102
  %v104 = fmul nsz arcp contract afn float %v78, %v47
  %v105 = fmul nsz arcp contract afn float %v79, %v36
  %v106 = fadd nsz arcp contract afn float %v104, %v105
  %v107 = fmul nsz arcp contract afn float %v80, %v39
  %v108 = fadd nsz arcp contract afn float %v106, %v107
  %v109 = fmul nsz arcp contract afn float %v81, %v42
  %v110 = fadd nsz arcp contract afn float %v108, %v109
  %v111 = fmul nsz arcp contract afn float %v82, %v45
  %v112 = fadd nsz arcp contract afn float %v110, %v111
  %v113 = fadd nsz arcp contract afn float %v53, %v112
  %v114 = fmul nsz arcp contract afn float %v79, %v47
  %v115 = fmul nsz arcp contract afn float %v80, %v36
  %v116 = fadd nsz arcp contract afn float %v114, %v115
  %v117 = fmul nsz arcp contract afn float %v81, %v39
  %v118 = fadd nsz arcp contract afn float %v116, %v117
  %v119 = fmul nsz arcp contract afn float %v82, %v42
  %v120 = fadd nsz arcp contract afn float %v118, %v119
  %v121 = fmul nsz arcp contract afn float %v83, %v45
  %v122 = fadd nsz arcp contract afn float %v120, %v121
  %v123 = fadd nsz arcp contract afn float %v55, %v122
  store float %v93, float* %v48
  store float %v103, float* %v50
  store float %v113, float* %v52
  store float %v123, float* %v54
  br label %loop_footer_0
loop_footer_0:
  br label %loop_latch_0
loop_exit_0:
  %v129 = getelementptr inbounds float, float* %reg_0, i32 0
  %v130 = load float, float* %v129
  %v131 = getelementptr inbounds float, float* %reg_0, i32 1
  %v132 = load float, float* %v131
  %v133 = getelementptr inbounds float, float* %reg_0, i32 2
  %v134 = load float, float* %v133
  %v135 = getelementptr inbounds float, float* %reg_0, i32 3
  %v136 = load float, float* %v135
  %v137 = fmul nsz arcp contract afn float %v130, -1.4426950216293335
  %v138 = call float @llvm.exp2.float(float %v137)
  %v139 = fmul nsz arcp contract afn float %v132, -1.4426950216293335
  %v140 = call float @llvm.exp2.float(float %v139)
  %v141 = fmul nsz arcp contract afn float %v134, -1.4426950216293335
  %v142 = call float @llvm.exp2.float(float %v141)
  %v143 = fmul nsz arcp contract afn float %v136, -1.4426950216293335
  %v144 = call float @llvm.exp2.float(float %v143)
  %v145 = fadd nsz arcp contract afn float 1.0, %v138
  %v146 = fadd nsz arcp contract afn float 1.0, %v140
  %v147 = fadd nsz arcp contract afn float 1.0, %v142
  %v148 = fadd nsz arcp contract afn float 1.0, %v144
  %v149 = fdiv nsz arcp contract afn float %v130, %v145
  %v150 = fdiv nsz arcp contract afn float %v132, %v146
  %v151 = fdiv nsz arcp contract afn float %v134, %v147
  %v152 = fdiv nsz arcp contract afn float %v136, %v148
  %v153_0 = insertelement <4 x float> poison, float %v149, i32 0
  %v153_1 = insertelement <4 x float> %v153_0, float %v150, i32 1
  %v153_2 = insertelement <4 x float> %v153_1, float %v151, i32 2
  %v153 = insertelement <4 x float> %v153_2, float %v152, i32 3
  %v154 = add nsw i32 %v16, %v24
  %v155 = add nsw i32 %v154, %v22
  %v156 = add nsw i32 %v155, %v23
  %v157 = getelementptr inbounds float, float* %data0, i32 %v156
  store <4 x float> %v153, <4 x float>* %v157
  ret void
}
attributes #0 = { alwaysinline nounwind "no-builtins" "amdgpu-flat-work-group-size"="1,128" "no-trapping-math"="true" }
