define amdgpu_kernel void @r_16_256_2_8_16_3_3(float* noalias align 32 %data0, float* noalias align 32 %data1, float* noalias align 32 %data2, float* noalias align 32 %data3, float* noalias align 32 %data4) #0
{
  %v0 = tail call i32 @llvm.amdgcn.workgroup.id.x(); 
  %v1 = tail call i32 @llvm.amdgcn.workgroup.id.y(); 
  %v2 = tail call i32 @llvm.amdgcn.workgroup.id.z(); 
  %v3 = tail call i32 @llvm.amdgcn.workitem.id.x(); 
  %v4 = tail call i32 @llvm.amdgcn.workitem.id.y(); 
  %v5 = shl i32 %v0, 7
  %v6 = shl i32 %v3, 4
  %v7 = add nsw i32 %v5, %v6
  %v8 = add nsw i32 %v4, %v7
  %v9 = shl i32 %v1, 8
  %v10 = add nsw i32 %v8, %v9
  %v11 = shl i32 %v2, 16
  %v12 = add nsw i32 %v10, %v11
  %v13 = getelementptr inbounds float, float* %data1, i32 %v12
  %v14 = load float, float* %v13
  %v15 = add nsw i32 %v4, 16
  %v16 = ashr i32 %v3, 1
  %v17 = shl i32 %v16, 5
  %v18 = add nsw i32 %v5, %v17
  %v19 = srem i32 %v15, 17
  %v20 = ashr i32 %v19, 1
  %v21 = shl i32 %v20, 1
  %v22 = sdiv i32 %v15, 17
  %v23 = add nsw i32 %v21, %v22
  %v24 = add nsw i32 %v18, %v23
  %v25 = add nsw i32 %v24, %v9
  %v26 = add nsw i32 %v25, %v11
  %v27 = getelementptr inbounds float, float* %data1, i32 %v26
  %v28 = icmp slt i32 %v19, 16
  br label %v29_entry
v29_entry:
  br i1 %v28, label %v29_load, label %v29_exit
v29_load:
  %v29_yes = load float, float* %v27
  br label %v29_exit
v29_exit:
  %v29 = phi float [%v29_yes, %v29_load], [0.0, %v29_entry]
  %v30 = ashr i32 %v4, 1
  %v31 = shl i32 %v30, 1
  %v32 = add nsw i32 %v18, %v31
  %v33 = add nsw i32 %v32, %v9
  %v34 = add nsw i32 %v33, %v11
  %v35 = getelementptr inbounds float, float* %data1, i32 %v34
  %v36 = load float, float* %v35
  %v37 = shl i32 %v0, 3
  %v38 = add nsw i32 %v3, %v37
  %v39 = add nsw i32 %v38, 16
  %v40 = srem i32 %v39, 17
  %v41 = ashr i32 %v40, 1
  %v42 = shl i32 %v41, 5
  %v43 = sdiv i32 %v39, 17
  %v44 = shl i32 %v43, 4
  %v45 = add nsw i32 %v44, %v42
  %v46 = add nsw i32 %v45, %v23
  %v47 = add nsw i32 %v46, %v9
  %v48 = add nsw i32 %v47, %v11
  %v49 = getelementptr inbounds float, float* %data1, i32 %v48
  %v50 = icmp slt i32 %v40, 16
  %v51 = and i1 %v28, %v50
  br label %v52_entry
v52_entry:
  br i1 %v51, label %v52_load, label %v52_exit
v52_load:
  %v52_yes = load float, float* %v49
  br label %v52_exit
v52_exit:
  %v52 = phi float [%v52_yes, %v52_load], [0.0, %v52_entry]
  %v53 = add nsw i32 %v45, %v31
  %v54 = add nsw i32 %v53, %v9
  %v55 = add nsw i32 %v54, %v11
  %v56 = getelementptr inbounds float, float* %data1, i32 %v55
  br label %v57_entry
v57_entry:
  br i1 %v50, label %v57_load, label %v57_exit
v57_load:
  %v57_yes = load float, float* %v56
  br label %v57_exit
v57_exit:
  %v57 = phi float [%v57_yes, %v57_load], [0.0, %v57_entry]
  %v58 = shl i32 %v0, 5
  %v59 = shl i32 %v16, 3
  %v60 = add nsw i32 %v58, %v59
  %v61 = add nsw i32 %v60, %v30
  %v62 = shl i32 %v1, 6
  %v63 = add nsw i32 %v61, %v62
  %v64 = shl i32 %v2, 14
  %v65 = add nsw i32 %v63, %v64
  %v66 = getelementptr inbounds float, float* %data2, i32 %v65
  %v67 = load float, float* %v66
  %v68 = add nsw i32 %v60, %v20
  %v69 = add nsw i32 %v68, %v62
  %v70 = add nsw i32 %v69, %v64
  %v71 = getelementptr inbounds float, float* %data2, i32 %v70
  br label %v72_entry
v72_entry:
  br i1 %v28, label %v72_load, label %v72_exit
v72_load:
  %v72_yes = load float, float* %v71
  br label %v72_exit
v72_exit:
  %v72 = phi float [%v72_yes, %v72_load], [0.0, %v72_entry]
  %v73 = shl i32 %v41, 3
  %v74 = add nsw i32 %v73, %v30
  %v75 = add nsw i32 %v74, %v62
  %v76 = add nsw i32 %v75, %v64
  %v77 = getelementptr inbounds float, float* %data2, i32 %v76
  br label %v78_entry
v78_entry:
  br i1 %v50, label %v78_load, label %v78_exit
v78_load:
  %v78_yes = load float, float* %v77
  br label %v78_exit
v78_exit:
  %v78 = phi float [%v78_yes, %v78_load], [0.0, %v78_entry]
  %v79 = add nsw i32 %v73, %v20
  %v80 = add nsw i32 %v79, %v62
  %v81 = add nsw i32 %v80, %v64
  %v82 = getelementptr inbounds float, float* %data2, i32 %v81
  br label %v83_entry
v83_entry:
  br i1 %v51, label %v83_load, label %v83_exit
v83_load:
  %v83_yes = load float, float* %v82
  br label %v83_exit
v83_exit:
  %v83 = phi float [%v83_yes, %v83_load], [0.0, %v83_entry]
  %v84 = getelementptr inbounds float, float* %data3, i32 %v65
  %v85 = load float, float* %v84
  %v86 = getelementptr inbounds float, float* %data3, i32 %v70
  br label %v87_entry
v87_entry:
  br i1 %v28, label %v87_load, label %v87_exit
v87_load:
  %v87_yes = load float, float* %v86
  br label %v87_exit
v87_exit:
  %v87 = phi float [%v87_yes, %v87_load], [0.0, %v87_entry]
  %v88 = getelementptr inbounds float, float* %data3, i32 %v76
  br label %v89_entry
v89_entry:
  br i1 %v50, label %v89_load, label %v89_exit
v89_load:
  %v89_yes = load float, float* %v88
  br label %v89_exit
v89_exit:
  %v89 = phi float [%v89_yes, %v89_load], [0.0, %v89_entry]
  %v90 = getelementptr inbounds float, float* %data3, i32 %v81
  br label %v91_entry
v91_entry:
  br i1 %v51, label %v91_load, label %v91_exit
v91_load:
  %v91_yes = load float, float* %v90
  br label %v91_exit
v91_exit:
  %v91 = phi float [%v91_yes, %v91_load], [0.0, %v91_entry]
  %v92 = shl i32 %v0, 13
  %v93 = shl i32 %v16, 11
  %v94 = add nsw i32 %v92, %v93
  %v95 = shl i32 %v30, 8
  %v96 = add nsw i32 %v94, %v95
  %v97 = add nsw i32 %v96, %v64
  %v98 = add nsw i32 %v1, %v97
  %v99 = getelementptr inbounds float, float* %data4, i32 %v98
  %v100 = load float, float* %v99
  %v101 = shl i32 %v20, 8
  %v102 = add nsw i32 %v94, %v101
  %v103 = add nsw i32 %v102, %v64
  %v104 = add nsw i32 %v1, %v103
  %v105 = getelementptr inbounds float, float* %data4, i32 %v104
  br label %v106_entry
v106_entry:
  br i1 %v28, label %v106_load, label %v106_exit
v106_load:
  %v106_yes = load float, float* %v105
  br label %v106_exit
v106_exit:
  %v106 = phi float [%v106_yes, %v106_load], [0.0, %v106_entry]
  %v107 = shl i32 %v41, 11
  %v108 = add nsw i32 %v95, %v107
  %v109 = add nsw i32 %v108, %v64
  %v110 = add nsw i32 %v1, %v109
  %v111 = getelementptr inbounds float, float* %data4, i32 %v110
  br label %v112_entry
v112_entry:
  br i1 %v50, label %v112_load, label %v112_exit
v112_load:
  %v112_yes = load float, float* %v111
  br label %v112_exit
v112_exit:
  %v112 = phi float [%v112_yes, %v112_load], [0.0, %v112_entry]
  %v113 = add nsw i32 %v101, %v107
  %v114 = add nsw i32 %v113, %v64
  %v115 = add nsw i32 %v1, %v114
  %v116 = getelementptr inbounds float, float* %data4, i32 %v115
  br label %v117_entry
v117_entry:
  br i1 %v51, label %v117_load, label %v117_exit
v117_load:
  %v117_yes = load float, float* %v116
  br label %v117_exit
v117_exit:
  %v117 = phi float [%v117_yes, %v117_load], [0.0, %v117_entry]
  %v118 = getelementptr inbounds float, float* %data0, i32 %v12
  %v119 = fcmp nsz arcp contract afn olt float 0.0, %v29
  %v120 = select i1 %v119, float %v29, float 0.0
  %v121 = fcmp nsz arcp contract afn oeq float %v120, %v72
  %v122 = uitofp i1 %v121 to float
  %v123 = fcmp nsz arcp contract afn olt float 0.0, %v36
  %v124 = select i1 %v123, float %v36, float 0.0
  %v125 = fcmp nsz arcp contract afn oeq float %v124, %v67
  %v126 = uitofp i1 %v125 to float
  %v127 = fcmp nsz arcp contract afn olt float 0.0, %v52
  %v128 = select i1 %v127, float %v52, float 0.0
  %v129 = fcmp nsz arcp contract afn oeq float %v128, %v83
  %v130 = uitofp i1 %v129 to float
  %v131 = fcmp nsz arcp contract afn olt float 0.0, %v57
  %v132 = select i1 %v131, float %v57, float 0.0
  %v133 = fcmp nsz arcp contract afn oeq float %v132, %v78
  %v134 = uitofp i1 %v133 to float
  %v135 = fdiv nsz arcp contract afn float %v122, %v87
  %v136 = fmul nsz arcp contract afn float %v135, %v106
  %v137 = fdiv nsz arcp contract afn float %v126, %v85
  %v138 = fmul nsz arcp contract afn float %v137, %v100
  %v139 = and i32 %v3, 1
  %v140 = icmp slt i32 %v139, 1
  %v141 = and i32 %v4, 1
  %v142 = icmp slt i32 %v141, 1
  %v143 = and i32 %v19, 1
  %v144 = icmp slt i32 %v143, 1
  %v145 = and i1 %v140, %v144
  %v146 = and i1 %v28, %v145
  %v147 = and i1 %v140, %v142
  %v148 = select i1 %v146, float %v136, float 0.0
  %v149 = select i1 %v147, float %v138, float 0.0
  %v150 = fadd nsz arcp contract afn float %v149, %v148
  %v151 = fdiv nsz arcp contract afn float %v134, %v89
  %v152 = fmul nsz arcp contract afn float %v151, %v112
  %v153 = and i32 %v40, 1
  %v154 = icmp slt i32 %v153, 1
  %v155 = and i1 %v154, %v142
  %v156 = and i1 %v50, %v155
  %v157 = select i1 %v156, float %v152, float 0.0
  %v158 = fadd nsz arcp contract afn float %v150, %v157
  %v159 = fdiv nsz arcp contract afn float %v130, %v91
  %v160 = fmul nsz arcp contract afn float %v159, %v117
  %v161 = and i1 %v50, %v28
  %v162 = and i1 %v154, %v144
  %v163 = and i1 %v161, %v162
  %v164 = select i1 %v163, float %v160, float 0.0
  %v165 = fadd nsz arcp contract afn float %v158, %v164
  %v166 = fcmp nsz arcp contract afn olt float 0.0, %v14
  %v167 = select i1 %v166, float %v165, float 0.0
  store float %v167, float* %v118
  ret void
}
attributes #0 = { alwaysinline nounwind "no-builtins" "amdgpu-flat-work-group-size"="1,128" "no-trapping-math"="true" }
