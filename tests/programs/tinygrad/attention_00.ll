define amdgpu_kernel void @r_24_8_2_32_4_2_2_2_4_4_4_2(half* noalias align 32 %data0, half* noalias align 32 %data1, half* noalias align 32 %data2) #0
{
  %reg_0 = alloca [128 x float]
  %v0 = tail call i32 @llvm.amdgcn.workgroup.id.x(); 
  %v1 = tail call i32 @llvm.amdgcn.workgroup.id.y(); 
  %v2 = tail call i32 @llvm.amdgcn.workgroup.id.z(); 
  %v3 = tail call i32 @llvm.amdgcn.workitem.id.x(); 
  %v4 = tail call i32 @llvm.amdgcn.workitem.id.y(); 
  %v5 = getelementptr inbounds float, float* %reg_0, i32 0
  %v6 = getelementptr inbounds float, float* %reg_0, i32 1
  %v7 = getelementptr inbounds float, float* %reg_0, i32 2
  %v8 = getelementptr inbounds float, float* %reg_0, i32 3
  %v9 = getelementptr inbounds float, float* %reg_0, i32 4
  %v10 = getelementptr inbounds float, float* %reg_0, i32 5
  %v11 = getelementptr inbounds float, float* %reg_0, i32 6
  %v12 = getelementptr inbounds float, float* %reg_0, i32 7
  %v13 = getelementptr inbounds float, float* %reg_0, i32 8
  %v14 = getelementptr inbounds float, float* %reg_0, i32 9
  %v15 = getelementptr inbounds float, float* %reg_0, i32 10
  %v16 = getelementptr inbounds float, float* %reg_0, i32 11
  %v17 = getelementptr inbounds float, float* %reg_0, i32 12
  %v18 = getelementptr inbounds float, float* %reg_0, i32 13
  %v19 = getelementptr inbounds float, float* %reg_0, i32 14
  %v20 = getelementptr inbounds float, float* %reg_0, i32 15
  %v21 = getelementptr inbounds float, float* %reg_0, i32 16
  %v22 = getelementptr inbounds float, float* %reg_0, i32 17
  %v23 = getelementptr inbounds float, float* %reg_0, i32 18
  %v24 = getelementptr inbounds float, float* %reg_0, i32 19
  %v25 = getelementptr inbounds float, float* %reg_0, i32 20
  %v26 = getelementptr inbounds float, float* %reg_0, i32 21
  %v27 = getelementptr inbounds float, float* %reg_0, i32 22
  %v28 = getelementptr inbounds float, float* %reg_0, i32 23
  %v29 = getelementptr inbounds float, float* %reg_0, i32 24
  %v30 = getelementptr inbounds float, float* %reg_0, i32 25
  %v31 = getelementptr inbounds float, float* %reg_0, i32 26
  %v32 = getelementptr inbounds float, float* %reg_0, i32 27
  %v33 = getelementptr inbounds float, float* %reg_0, i32 28
  %v34 = getelementptr inbounds float, float* %reg_0, i32 29
  %v35 = getelementptr inbounds float, float* %reg_0, i32 30
  %v36 = getelementptr inbounds float, float* %reg_0, i32 31
  %v37 = getelementptr inbounds float, float* %reg_0, i32 32
  %v38 = getelementptr inbounds float, float* %reg_0, i32 33
  %v39 = getelementptr inbounds float, float* %reg_0, i32 34
  %v40 = getelementptr inbounds float, float* %reg_0, i32 35
  %v41 = getelementptr inbounds float, float* %reg_0, i32 36
  %v42 = getelementptr inbounds float, float* %reg_0, i32 37
  %v43 = getelementptr inbounds float, float* %reg_0, i32 38
  %v44 = getelementptr inbounds float, float* %reg_0, i32 39
  %v45 = getelementptr inbounds float, float* %reg_0, i32 40
  %v46 = getelementptr inbounds float, float* %reg_0, i32 41
  %v47 = getelementptr inbounds float, float* %reg_0, i32 42
  %v48 = getelementptr inbounds float, float* %reg_0, i32 43
  %v49 = getelementptr inbounds float, float* %reg_0, i32 44
  %v50 = getelementptr inbounds float, float* %reg_0, i32 45
  %v51 = getelementptr inbounds float, float* %reg_0, i32 46
  %v52 = getelementptr inbounds float, float* %reg_0, i32 47
  %v53 = getelementptr inbounds float, float* %reg_0, i32 48
  %v54 = getelementptr inbounds float, float* %reg_0, i32 49
  %v55 = getelementptr inbounds float, float* %reg_0, i32 50
  %v56 = getelementptr inbounds float, float* %reg_0, i32 51
  %v57 = getelementptr inbounds float, float* %reg_0, i32 52
  %v58 = getelementptr inbounds float, float* %reg_0, i32 53
  %v59 = getelementptr inbounds float, float* %reg_0, i32 54
  %v60 = getelementptr inbounds float, float* %reg_0, i32 55
  %v61 = getelementptr inbounds float, float* %reg_0, i32 56
  %v62 = getelementptr inbounds float, float* %reg_0, i32 57
  %v63 = getelementptr inbounds float, float* %reg_0, i32 58
  %v64 = getelementptr inbounds float, float* %reg_0, i32 59
  %v65 = getelementptr inbounds float, float* %reg_0, i32 60
  %v66 = getelementptr inbounds float, float* %reg_0, i32 61
  %v67 = getelementptr inbounds float, float* %reg_0, i32 62
  %v68 = getelementptr inbounds float, float* %reg_0, i32 63
  %v69 = getelementptr inbounds float, float* %reg_0, i32 64
  %v70 = getelementptr inbounds float, float* %reg_0, i32 65
  %v71 = getelementptr inbounds float, float* %reg_0, i32 66
  %v72 = getelementptr inbounds float, float* %reg_0, i32 67
  %v73 = getelementptr inbounds float, float* %reg_0, i32 68
  %v74 = getelementptr inbounds float, float* %reg_0, i32 69
  %v75 = getelementptr inbounds float, float* %reg_0, i32 70
  %v76 = getelementptr inbounds float, float* %reg_0, i32 71
  %v77 = getelementptr inbounds float, float* %reg_0, i32 72
  %v78 = getelementptr inbounds float, float* %reg_0, i32 73
  %v79 = getelementptr inbounds float, float* %reg_0, i32 74
  %v80 = getelementptr inbounds float, float* %reg_0, i32 75
  %v81 = getelementptr inbounds float, float* %reg_0, i32 76
  %v82 = getelementptr inbounds float, float* %reg_0, i32 77
  %v83 = getelementptr inbounds float, float* %reg_0, i32 78
  %v84 = getelementptr inbounds float, float* %reg_0, i32 79
  %v85 = getelementptr inbounds float, float* %reg_0, i32 80
  %v86 = getelementptr inbounds float, float* %reg_0, i32 81
  %v87 = getelementptr inbounds float, float* %reg_0, i32 82
  %v88 = getelementptr inbounds float, float* %reg_0, i32 83
  %v89 = getelementptr inbounds float, float* %reg_0, i32 84
  %v90 = getelementptr inbounds float, float* %reg_0, i32 85
  %v91 = getelementptr inbounds float, float* %reg_0, i32 86
  %v92 = getelementptr inbounds float, float* %reg_0, i32 87
  %v93 = getelementptr inbounds float, float* %reg_0, i32 88
  %v94 = getelementptr inbounds float, float* %reg_0, i32 89
  %v95 = getelementptr inbounds float, float* %reg_0, i32 90
  %v96 = getelementptr inbounds float, float* %reg_0, i32 91
  %v97 = getelementptr inbounds float, float* %reg_0, i32 92
  %v98 = getelementptr inbounds float, float* %reg_0, i32 93
  %v99 = getelementptr inbounds float, float* %reg_0, i32 94
  %v100 = getelementptr inbounds float, float* %reg_0, i32 95
  %v101 = getelementptr inbounds float, float* %reg_0, i32 96
  %v102 = getelementptr inbounds float, float* %reg_0, i32 97
  %v103 = getelementptr inbounds float, float* %reg_0, i32 98
  %v104 = getelementptr inbounds float, float* %reg_0, i32 99
  %v105 = getelementptr inbounds float, float* %reg_0, i32 100
  %v106 = getelementptr inbounds float, float* %reg_0, i32 101
  %v107 = getelementptr inbounds float, float* %reg_0, i32 102
  %v108 = getelementptr inbounds float, float* %reg_0, i32 103
  %v109 = getelementptr inbounds float, float* %reg_0, i32 104
  %v110 = getelementptr inbounds float, float* %reg_0, i32 105
  %v111 = getelementptr inbounds float, float* %reg_0, i32 106
  %v112 = getelementptr inbounds float, float* %reg_0, i32 107
  %v113 = getelementptr inbounds float, float* %reg_0, i32 108
  %v114 = getelementptr inbounds float, float* %reg_0, i32 109
  %v115 = getelementptr inbounds float, float* %reg_0, i32 110
  %v116 = getelementptr inbounds float, float* %reg_0, i32 111
  %v117 = getelementptr inbounds float, float* %reg_0, i32 112
  %v118 = getelementptr inbounds float, float* %reg_0, i32 113
  %v119 = getelementptr inbounds float, float* %reg_0, i32 114
  %v120 = getelementptr inbounds float, float* %reg_0, i32 115
  %v121 = getelementptr inbounds float, float* %reg_0, i32 116
  %v122 = getelementptr inbounds float, float* %reg_0, i32 117
  %v123 = getelementptr inbounds float, float* %reg_0, i32 118
  %v124 = getelementptr inbounds float, float* %reg_0, i32 119
  %v125 = getelementptr inbounds float, float* %reg_0, i32 120
  %v126 = getelementptr inbounds float, float* %reg_0, i32 121
  %v127 = getelementptr inbounds float, float* %reg_0, i32 122
  %v128 = getelementptr inbounds float, float* %reg_0, i32 123
  %v129 = getelementptr inbounds float, float* %reg_0, i32 124
  %v130 = getelementptr inbounds float, float* %reg_0, i32 125
  %v131 = getelementptr inbounds float, float* %reg_0, i32 126
  %v132 = getelementptr inbounds float, float* %reg_0, i32 127
  %v133 = shl i32 %v0, 14
  %v134 = and i32 %v3, 15
  %v135 = shl i32 %v134, 6
  %v136 = add nsw i32 %v133, %v135
  %v137 = shl i32 %v4, 12
  %v138 = add nsw i32 %v136, %v137
  %v139 = shl i32 %v2, 15
  %v140 = add nsw i32 %v138, %v139
  %v141 = shl i32 %v1, 12
  %v142 = add nsw i32 %v141, %v135
  %v143 = add nsw i32 %v142, %v139
  store float 0.0, float* %v5
  store float 0.0, float* %v6
  store float 0.0, float* %v7
  store float 0.0, float* %v8
  store float 0.0, float* %v9
  store float 0.0, float* %v10
  store float 0.0, float* %v11
  store float 0.0, float* %v12
  store float 0.0, float* %v13
  store float 0.0, float* %v14
  store float 0.0, float* %v15
  store float 0.0, float* %v16
  store float 0.0, float* %v17
  store float 0.0, float* %v18
  store float 0.0, float* %v19
  store float 0.0, float* %v20
  store float 0.0, float* %v21
  store float 0.0, float* %v22
  store float 0.0, float* %v23
  store float 0.0, float* %v24
  store float 0.0, float* %v25
  store float 0.0, float* %v26
  store float 0.0, float* %v27
  store float 0.0, float* %v28
  store float 0.0, float* %v29
  store float 0.0, float* %v30
  store float 0.0, float* %v31
  store float 0.0, float* %v32
  store float 0.0, float* %v33
  store float 0.0, float* %v34
  store float 0.0, float* %v35
  store float 0.0, float* %v36
  store float 0.0, float* %v37
  store float 0.0, float* %v38
  store float 0.0, float* %v39
  store float 0.0, float* %v40
  store float 0.0, float* %v41
  store float 0.0, float* %v42
  store float 0.0, float* %v43
  store float 0.0, float* %v44
  store float 0.0, float* %v45
  store float 0.0, float* %v46
  store float 0.0, float* %v47
  store float 0.0, float* %v48
  store float 0.0, float* %v49
  store float 0.0, float* %v50
  store float 0.0, float* %v51
  store float 0.0, float* %v52
  store float 0.0, float* %v53
  store float 0.0, float* %v54
  store float 0.0, float* %v55
  store float 0.0, float* %v56
  store float 0.0, float* %v57
  store float 0.0, float* %v58
  store float 0.0, float* %v59
  store float 0.0, float* %v60
  store float 0.0, float* %v61
  store float 0.0, float* %v62
  store float 0.0, float* %v63
  store float 0.0, float* %v64
  store float 0.0, float* %v65
  store float 0.0, float* %v66
  store float 0.0, float* %v67
  store float 0.0, float* %v68
  store float 0.0, float* %v69
  store float 0.0, float* %v70
  store float 0.0, float* %v71
  store float 0.0, float* %v72
  store float 0.0, float* %v73
  store float 0.0, float* %v74
  store float 0.0, float* %v75
  store float 0.0, float* %v76
  store float 0.0, float* %v77
  store float 0.0, float* %v78
  store float 0.0, float* %v79
  store float 0.0, float* %v80
  store float 0.0, float* %v81
  store float 0.0, float* %v82
  store float 0.0, float* %v83
  store float 0.0, float* %v84
  store float 0.0, float* %v85
  store float 0.0, float* %v86
  store float 0.0, float* %v87
  store float 0.0, float* %v88
  store float 0.0, float* %v89
  store float 0.0, float* %v90
  store float 0.0, float* %v91
  store float 0.0, float* %v92
  store float 0.0, float* %v93
  store float 0.0, float* %v94
  store float 0.0, float* %v95
  store float 0.0, float* %v96
  store float 0.0, float* %v97
  store float 0.0, float* %v98
  store float 0.0, float* %v99
  store float 0.0, float* %v100
  store float 0.0, float* %v101
  store float 0.0, float* %v102
  store float 0.0, float* %v103
  store float 0.0, float* %v104
  store float 0.0, float* %v105
  store float 0.0, float* %v106
  store float 0.0, float* %v107
  store float 0.0, float* %v108
  store float 0.0, float* %v109
  store float 0.0, float* %v110
  store float 0.0, float* %v111
  store float 0.0, float* %v112
  store float 0.0, float* %v113
  store float 0.0, float* %v114
  store float 0.0, float* %v115
  store float 0.0, float* %v116
  store float 0.0, float* %v117
  store float 0.0, float* %v118
  store float 0.0, float* %v119
  store float 0.0, float* %v120
  store float 0.0, float* %v121
  store float 0.0, float* %v122
  store float 0.0, float* %v123
  store float 0.0, float* %v124
  store float 0.0, float* %v125
  store float 0.0, float* %v126
  store float 0.0, float* %v127
  store float 0.0, float* %v128
  store float 0.0, float* %v129
  store float 0.0, float* %v130
  store float 0.0, float* %v131
  store float 0.0, float* %v132
  br label %loop_entry_0
loop_entry_0:
  br label %loop_latch_0
loop_latch_0:
  %v272 = phi i32 [ 0, %loop_entry_0 ], [ %v272phi, %loop_footer_0 ]
  %v272phi = add i32 %v272, 1
  %v272cmp = icmp ult i32 %v272, 4
  br i1 %v272cmp, label %loop_body_0, label %loop_exit_0
loop_body_0:
  %v273 = shl i32 %v272, 4
  %v274 = add nsw i32 %v143, %v273
  %v275 = add nsw i32 %v274, 4
  %v276 = getelementptr inbounds half, half* %data1, i32 %v275
  %v277 = load <4 x half>, <4 x half>* %v276
  %v278 = add nsw i32 %v274, 8
  %v279 = getelementptr inbounds half, half* %data1, i32 %v278
  %v280 = load <4 x half>, <4 x half>* %v279
  %v281 = add nsw i32 %v274, 12
  %v282 = getelementptr inbounds half, half* %data1, i32 %v281
  %v283 = load <4 x half>, <4 x half>* %v282
  %v284 = add nsw i32 %v274, 1024
  %v285 = getelementptr inbounds half, half* %data1, i32 %v284
  %v286 = load <4 x half>, <4 x half>* %v285
  %v287 = add nsw i32 %v274, 1028
  %v288 = getelementptr inbounds half, half* %data1, i32 %v287
  %v289 = load <4 x half>, <4 x half>* %v288
  %v290 = add nsw i32 %v274, 1032
  %v291 = getelementptr inbounds half, half* %data1, i32 %v290
  %v292 = load <4 x half>, <4 x half>* %v291
  %v293 = add nsw i32 %v274, 1036
  %v294 = getelementptr inbounds half, half* %data1, i32 %v293
  %v295 = load <4 x half>, <4 x half>* %v294
  %v296 = add nsw i32 %v274, 2048
  %v297 = getelementptr inbounds half, half* %data1, i32 %v296
  %v298 = load <4 x half>, <4 x half>* %v297
  %v299 = add nsw i32 %v274, 2052
  %v300 = getelementptr inbounds half, half* %data1, i32 %v299
  %v301 = load <4 x half>, <4 x half>* %v300
  %v302 = add nsw i32 %v274, 2056
  %v303 = getelementptr inbounds half, half* %data1, i32 %v302
  %v304 = load <4 x half>, <4 x half>* %v303
  %v305 = add nsw i32 %v274, 2060
  %v306 = getelementptr inbounds half, half* %data1, i32 %v305
  %v307 = load <4 x half>, <4 x half>* %v306
  %v308 = add nsw i32 %v274, 3072
  %v309 = getelementptr inbounds half, half* %data1, i32 %v308
  %v310 = load <4 x half>, <4 x half>* %v309
  %v311 = add nsw i32 %v274, 3076
  %v312 = getelementptr inbounds half, half* %data1, i32 %v311
  %v313 = load <4 x half>, <4 x half>* %v312
  %v314 = add nsw i32 %v274, 3080
  %v315 = getelementptr inbounds half, half* %data1, i32 %v314
  %v316 = load <4 x half>, <4 x half>* %v315
  %v317 = add nsw i32 %v274, 3084
  %v318 = getelementptr inbounds half, half* %data1, i32 %v317
  %v319 = load <4 x half>, <4 x half>* %v318
  %v320 = getelementptr inbounds half, half* %data1, i32 %v274
  %v321 = load <4 x half>, <4 x half>* %v320
  %v322 = add nsw i32 %v140, %v273
  %v323 = add nsw i32 %v322, 4
  %v324 = getelementptr inbounds half, half* %data2, i32 %v323
  %v325 = load <4 x half>, <4 x half>* %v324
  %v326 = add nsw i32 %v322, 8
  %v327 = getelementptr inbounds half, half* %data2, i32 %v326
  %v328 = load <4 x half>, <4 x half>* %v327
  %v329 = add nsw i32 %v322, 12
  %v330 = getelementptr inbounds half, half* %data2, i32 %v329
  %v331 = load <4 x half>, <4 x half>* %v330
  %v332 = add nsw i32 %v322, 1024
  %v333 = getelementptr inbounds half, half* %data2, i32 %v332
  %v334 = load <4 x half>, <4 x half>* %v333
  %v335 = add nsw i32 %v322, 1028
  %v336 = getelementptr inbounds half, half* %data2, i32 %v335
  %v337 = load <4 x half>, <4 x half>* %v336
  %v338 = add nsw i32 %v322, 1032
  %v339 = getelementptr inbounds half, half* %data2, i32 %v338
  %v340 = load <4 x half>, <4 x half>* %v339
  %v341 = add nsw i32 %v322, 1036
  %v342 = getelementptr inbounds half, half* %data2, i32 %v341
  %v343 = load <4 x half>, <4 x half>* %v342
  %v344 = add nsw i32 %v322, 2048
  %v345 = getelementptr inbounds half, half* %data2, i32 %v344
  %v346 = load <4 x half>, <4 x half>* %v345
  %v347 = add nsw i32 %v322, 2052
  %v348 = getelementptr inbounds half, half* %data2, i32 %v347
  %v349 = load <4 x half>, <4 x half>* %v348
  %v350 = add nsw i32 %v322, 2056
  %v351 = getelementptr inbounds half, half* %data2, i32 %v350
  %v352 = load <4 x half>, <4 x half>* %v351
  %v353 = add nsw i32 %v322, 2060
  %v354 = getelementptr inbounds half, half* %data2, i32 %v353
  %v355 = load <4 x half>, <4 x half>* %v354
  %v356 = add nsw i32 %v322, 3072
  %v357 = getelementptr inbounds half, half* %data2, i32 %v356
  %v358 = load <4 x half>, <4 x half>* %v357
  %v359 = add nsw i32 %v322, 3076
  %v360 = getelementptr inbounds half, half* %data2, i32 %v359
  %v361 = load <4 x half>, <4 x half>* %v360
  %v362 = add nsw i32 %v322, 3080
  %v363 = getelementptr inbounds half, half* %data2, i32 %v362
  %v364 = load <4 x half>, <4 x half>* %v363
  %v365 = add nsw i32 %v322, 3084
  %v366 = getelementptr inbounds half, half* %data2, i32 %v365
  %v367 = load <4 x half>, <4 x half>* %v366
  %v368 = getelementptr inbounds half, half* %data2, i32 %v322
  %v369 = load <4 x half>, <4 x half>* %v368
  %v370 = getelementptr inbounds float, float* %reg_0, i32 0
  %v371 = load float, float* %v370
  %v372 = getelementptr inbounds float, float* %reg_0, i32 1
  %v373 = load float, float* %v372
  %v374 = getelementptr inbounds float, float* %reg_0, i32 2
  %v375 = load float, float* %v374
  %v376 = getelementptr inbounds float, float* %reg_0, i32 3
  %v377 = load float, float* %v376
  %v378 = getelementptr inbounds float, float* %reg_0, i32 4
  %v379 = load float, float* %v378
  %v380 = getelementptr inbounds float, float* %reg_0, i32 5
  %v381 = load float, float* %v380
  %v382 = getelementptr inbounds float, float* %reg_0, i32 6
  %v383 = load float, float* %v382
  %v384 = getelementptr inbounds float, float* %reg_0, i32 7
  %v385 = load float, float* %v384
  %v386 = getelementptr inbounds float, float* %reg_0, i32 8
  %v387 = load float, float* %v386
  %v388 = getelementptr inbounds float, float* %reg_0, i32 9
  %v389 = load float, float* %v388
  %v390 = getelementptr inbounds float, float* %reg_0, i32 10
  %v391 = load float, float* %v390
  %v392 = getelementptr inbounds float, float* %reg_0, i32 11
  %v393 = load float, float* %v392
  %v394 = getelementptr inbounds float, float* %reg_0, i32 12
  %v395 = load float, float* %v394
  %v396 = getelementptr inbounds float, float* %reg_0, i32 13
  %v397 = load float, float* %v396
  %v398 = getelementptr inbounds float, float* %reg_0, i32 14
  %v399 = load float, float* %v398
  %v400 = getelementptr inbounds float, float* %reg_0, i32 15
  %v401 = load float, float* %v400
  %v402 = getelementptr inbounds float, float* %reg_0, i32 16
  %v403 = load float, float* %v402
  %v404 = getelementptr inbounds float, float* %reg_0, i32 17
  %v405 = load float, float* %v404
  %v406 = getelementptr inbounds float, float* %reg_0, i32 18
  %v407 = load float, float* %v406
  %v408 = getelementptr inbounds float, float* %reg_0, i32 19
  %v409 = load float, float* %v408
  %v410 = getelementptr inbounds float, float* %reg_0, i32 20
  %v411 = load float, float* %v410
  %v412 = getelementptr inbounds float, float* %reg_0, i32 21
  %v413 = load float, float* %v412
  %v414 = getelementptr inbounds float, float* %reg_0, i32 22
  %v415 = load float, float* %v414
  %v416 = getelementptr inbounds float, float* %reg_0, i32 23
  %v417 = load float, float* %v416
  %v418 = getelementptr inbounds float, float* %reg_0, i32 24
  %v419 = load float, float* %v418
  %v420 = getelementptr inbounds float, float* %reg_0, i32 25
  %v421 = load float, float* %v420
  %v422 = getelementptr inbounds float, float* %reg_0, i32 26
  %v423 = load float, float* %v422
  %v424 = getelementptr inbounds float, float* %reg_0, i32 27
  %v425 = load float, float* %v424
  %v426 = getelementptr inbounds float, float* %reg_0, i32 28
  %v427 = load float, float* %v426
  %v428 = getelementptr inbounds float, float* %reg_0, i32 29
  %v429 = load float, float* %v428
  %v430 = getelementptr inbounds float, float* %reg_0, i32 30
  %v431 = load float, float* %v430
  %v432 = getelementptr inbounds float, float* %reg_0, i32 31
  %v433 = load float, float* %v432
  %v434 = getelementptr inbounds float, float* %reg_0, i32 32
  %v435 = load float, float* %v434
  %v436 = getelementptr inbounds float, float* %reg_0, i32 33
  %v437 = load float, float* %v436
  %v438 = getelementptr inbounds float, float* %reg_0, i32 34
  %v439 = load float, float* %v438
  %v440 = getelementptr inbounds float, float* %reg_0, i32 35
  %v441 = load float, float* %v440
  %v442 = getelementptr inbounds float, float* %reg_0, i32 36
  %v443 = load float, float* %v442
  %v444 = getelementptr inbounds float, float* %reg_0, i32 37
  %v445 = load float, float* %v444
  %v446 = getelementptr inbounds float, float* %reg_0, i32 38
  %v447 = load float, float* %v446
  %v448 = getelementptr inbounds float, float* %reg_0, i32 39
  %v449 = load float, float* %v448
  %v450 = getelementptr inbounds float, float* %reg_0, i32 40
  %v451 = load float, float* %v450
  %v452 = getelementptr inbounds float, float* %reg_0, i32 41
  %v453 = load float, float* %v452
  %v454 = getelementptr inbounds float, float* %reg_0, i32 42
  %v455 = load float, float* %v454
  %v456 = getelementptr inbounds float, float* %reg_0, i32 43
  %v457 = load float, float* %v456
  %v458 = getelementptr inbounds float, float* %reg_0, i32 44
  %v459 = load float, float* %v458
  %v460 = getelementptr inbounds float, float* %reg_0, i32 45
  %v461 = load float, float* %v460
  %v462 = getelementptr inbounds float, float* %reg_0, i32 46
  %v463 = load float, float* %v462
  %v464 = getelementptr inbounds float, float* %reg_0, i32 47
  %v465 = load float, float* %v464
  %v466 = getelementptr inbounds float, float* %reg_0, i32 48
  %v467 = load float, float* %v466
  %v468 = getelementptr inbounds float, float* %reg_0, i32 49
  %v469 = load float, float* %v468
  %v470 = getelementptr inbounds float, float* %reg_0, i32 50
  %v471 = load float, float* %v470
  %v472 = getelementptr inbounds float, float* %reg_0, i32 51
  %v473 = load float, float* %v472
  %v474 = getelementptr inbounds float, float* %reg_0, i32 52
  %v475 = load float, float* %v474
  %v476 = getelementptr inbounds float, float* %reg_0, i32 53
  %v477 = load float, float* %v476
  %v478 = getelementptr inbounds float, float* %reg_0, i32 54
  %v479 = load float, float* %v478
  %v480 = getelementptr inbounds float, float* %reg_0, i32 55
  %v481 = load float, float* %v480
  %v482 = getelementptr inbounds float, float* %reg_0, i32 56
  %v483 = load float, float* %v482
  %v484 = getelementptr inbounds float, float* %reg_0, i32 57
  %v485 = load float, float* %v484
  %v486 = getelementptr inbounds float, float* %reg_0, i32 58
  %v487 = load float, float* %v486
  %v488 = getelementptr inbounds float, float* %reg_0, i32 59
  %v489 = load float, float* %v488
  %v490 = getelementptr inbounds float, float* %reg_0, i32 60
  %v491 = load float, float* %v490
  %v492 = getelementptr inbounds float, float* %reg_0, i32 61
  %v493 = load float, float* %v492
  %v494 = getelementptr inbounds float, float* %reg_0, i32 62
  %v495 = load float, float* %v494
  %v496 = getelementptr inbounds float, float* %reg_0, i32 63
  %v497 = load float, float* %v496
  %v498 = getelementptr inbounds float, float* %reg_0, i32 64
  %v499 = load float, float* %v498
  %v500 = getelementptr inbounds float, float* %reg_0, i32 65
  %v501 = load float, float* %v500
  %v502 = getelementptr inbounds float, float* %reg_0, i32 66
  %v503 = load float, float* %v502
  %v504 = getelementptr inbounds float, float* %reg_0, i32 67
  %v505 = load float, float* %v504
  %v506 = getelementptr inbounds float, float* %reg_0, i32 68
  %v507 = load float, float* %v506
  %v508 = getelementptr inbounds float, float* %reg_0, i32 69
  %v509 = load float, float* %v508
  %v510 = getelementptr inbounds float, float* %reg_0, i32 70
  %v511 = load float, float* %v510
  %v512 = getelementptr inbounds float, float* %reg_0, i32 71
  %v513 = load float, float* %v512
  %v514 = getelementptr inbounds float, float* %reg_0, i32 72
  %v515 = load float, float* %v514
  %v516 = getelementptr inbounds float, float* %reg_0, i32 73
  %v517 = load float, float* %v516
  %v518 = getelementptr inbounds float, float* %reg_0, i32 74
  %v519 = load float, float* %v518
  %v520 = getelementptr inbounds float, float* %reg_0, i32 75
  %v521 = load float, float* %v520
  %v522 = getelementptr inbounds float, float* %reg_0, i32 76
  %v523 = load float, float* %v522
  %v524 = getelementptr inbounds float, float* %reg_0, i32 77
  %v525 = load float, float* %v524
  %v526 = getelementptr inbounds float, float* %reg_0, i32 78
  %v527 = load float, float* %v526
  %v528 = getelementptr inbounds float, float* %reg_0, i32 79
  %v529 = load float, float* %v528
  %v530 = getelementptr inbounds float, float* %reg_0, i32 80
  %v531 = load float, float* %v530
  %v532 = getelementptr inbounds float, float* %reg_0, i32 81
  %v533 = load float, float* %v532
  %v534 = getelementptr inbounds float, float* %reg_0, i32 82
  %v535 = load float, float* %v534
  %v536 = getelementptr inbounds float, float* %reg_0, i32 83
  %v537 = load float, float* %v536
  %v538 = getelementptr inbounds float, float* %reg_0, i32 84
  %v539 = load float, float* %v538
  %v540 = getelementptr inbounds float, float* %reg_0, i32 85
  %v541 = load float, float* %v540
  %v542 = getelementptr inbounds float, float* %reg_0, i32 86
  %v543 = load float, float* %v542
  %v544 = getelementptr inbounds float, float* %reg_0, i32 87
  %v545 = load float, float* %v544
  %v546 = getelementptr inbounds float, float* %reg_0, i32 88
  %v547 = load float, float* %v546
  %v548 = getelementptr inbounds float, float* %reg_0, i32 89
  %v549 = load float, float* %v548
  %v550 = getelementptr inbounds float, float* %reg_0, i32 90
  %v551 = load float, float* %v550
  %v552 = getelementptr inbounds float, float* %reg_0, i32 91
  %v553 = load float, float* %v552
  %v554 = getelementptr inbounds float, float* %reg_0, i32 92
  %v555 = load float, float* %v554
  %v556 = getelementptr inbounds float, float* %reg_0, i32 93
  %v557 = load float, float* %v556
  %v558 = getelementptr inbounds float, float* %reg_0, i32 94
  %v559 = load float, float* %v558
  %v560 = getelementptr inbounds float, float* %reg_0, i32 95
  %v561 = load float, float* %v560
  %v562 = getelementptr inbounds float, float* %reg_0, i32 96
  %v563 = load float, float* %v562
  %v564 = getelementptr inbounds float, float* %reg_0, i32 97
  %v565 = load float, float* %v564
  %v566 = getelementptr inbounds float, float* %reg_0, i32 98
  %v567 = load float, float* %v566
  %v568 = getelementptr inbounds float, float* %reg_0, i32 99
  %v569 = load float, float* %v568
  %v570 = getelementptr inbounds float, float* %reg_0, i32 100
  %v571 = load float, float* %v570
  %v572 = getelementptr inbounds float, float* %reg_0, i32 101
  %v573 = load float, float* %v572
  %v574 = getelementptr inbounds float, float* %reg_0, i32 102
  %v575 = load float, float* %v574
  %v576 = getelementptr inbounds float, float* %reg_0, i32 103
  %v577 = load float, float* %v576
  %v578 = getelementptr inbounds float, float* %reg_0, i32 104
  %v579 = load float, float* %v578
  %v580 = getelementptr inbounds float, float* %reg_0, i32 105
  %v581 = load float, float* %v580
  %v582 = getelementptr inbounds float, float* %reg_0, i32 106
  %v583 = load float, float* %v582
  %v584 = getelementptr inbounds float, float* %reg_0, i32 107
  %v585 = load float, float* %v584
  %v586 = getelementptr inbounds float, float* %reg_0, i32 108
  %v587 = load float, float* %v586
  %v588 = getelementptr inbounds float, float* %reg_0, i32 109
  %v589 = load float, float* %v588
  %v590 = getelementptr inbounds float, float* %reg_0, i32 110
  %v591 = load float, float* %v590
  %v592 = getelementptr inbounds float, float* %reg_0, i32 111
  %v593 = load float, float* %v592
  %v594 = getelementptr inbounds float, float* %reg_0, i32 112
  %v595 = load float, float* %v594
  %v596 = getelementptr inbounds float, float* %reg_0, i32 113
  %v597 = load float, float* %v596
  %v598 = getelementptr inbounds float, float* %reg_0, i32 114
  %v599 = load float, float* %v598
  %v600 = getelementptr inbounds float, float* %reg_0, i32 115
  %v601 = load float, float* %v600
  %v602 = getelementptr inbounds float, float* %reg_0, i32 116
  %v603 = load float, float* %v602
  %v604 = getelementptr inbounds float, float* %reg_0, i32 117
  %v605 = load float, float* %v604
  %v606 = getelementptr inbounds float, float* %reg_0, i32 118
  %v607 = load float, float* %v606
  %v608 = getelementptr inbounds float, float* %reg_0, i32 119
  %v609 = load float, float* %v608
  %v610 = getelementptr inbounds float, float* %reg_0, i32 120
  %v611 = load float, float* %v610
  %v612 = getelementptr inbounds float, float* %reg_0, i32 121
  %v613 = load float, float* %v612
  %v614 = getelementptr inbounds float, float* %reg_0, i32 122
  %v615 = load float, float* %v614
  %v616 = getelementptr inbounds float, float* %reg_0, i32 123
  %v617 = load float, float* %v616
  %v618 = getelementptr inbounds float, float* %reg_0, i32 124
  %v619 = load float, float* %v618
  %v620 = getelementptr inbounds float, float* %reg_0, i32 125
  %v621 = load float, float* %v620
  %v622 = getelementptr inbounds float, float* %reg_0, i32 126
  %v623 = load float, float* %v622
  %v624 = getelementptr inbounds float, float* %reg_0, i32 127
  %v625 = load float, float* %v624
  %v626 = extractelement <4 x half> %v286, i32 0
  %v627 = extractelement <4 x half> %v286, i32 1
  %v628 = extractelement <4 x half> %v286, i32 2
  %v629 = extractelement <4 x half> %v286, i32 3
  %v630 = extractelement <4 x half> %v289, i32 0
  %v631 = extractelement <4 x half> %v289, i32 1
  %v632 = extractelement <4 x half> %v289, i32 2
  %v633 = extractelement <4 x half> %v289, i32 3
  %v634 = extractelement <4 x half> %v292, i32 0
  %v635 = extractelement <4 x half> %v292, i32 1
  %v636 = extractelement <4 x half> %v292, i32 2
  %v637 = extractelement <4 x half> %v292, i32 3
  %v638 = extractelement <4 x half> %v295, i32 0
  %v639 = extractelement <4 x half> %v295, i32 1
  %v640 = extractelement <4 x half> %v295, i32 2
  %v641 = extractelement <4 x half> %v295, i32 3
  %v642_0 = insertelement <16 x half> poison, half %v626, i32 0
  %v642_1 = insertelement <16 x half> %v642_0, half %v627, i32 1
  %v642_2 = insertelement <16 x half> %v642_1, half %v628, i32 2
  %v642_3 = insertelement <16 x half> %v642_2, half %v629, i32 3
  %v642_4 = insertelement <16 x half> %v642_3, half %v630, i32 4
  %v642_5 = insertelement <16 x half> %v642_4, half %v631, i32 5
  %v642_6 = insertelement <16 x half> %v642_5, half %v632, i32 6
  %v642_7 = insertelement <16 x half> %v642_6, half %v633, i32 7
  %v642_8 = insertelement <16 x half> %v642_7, half %v634, i32 8
  %v642_9 = insertelement <16 x half> %v642_8, half %v635, i32 9
  %v642_10 = insertelement <16 x half> %v642_9, half %v636, i32 10
  %v642_11 = insertelement <16 x half> %v642_10, half %v637, i32 11
  %v642_12 = insertelement <16 x half> %v642_11, half %v638, i32 12
  %v642_13 = insertelement <16 x half> %v642_12, half %v639, i32 13
  %v642_14 = insertelement <16 x half> %v642_13, half %v640, i32 14
  %v642 = insertelement <16 x half> %v642_14, half %v641, i32 15
  %v643 = extractelement <4 x half> %v298, i32 0
  %v644 = extractelement <4 x half> %v298, i32 1
  %v645 = extractelement <4 x half> %v298, i32 2
  %v646 = extractelement <4 x half> %v298, i32 3
  %v647 = extractelement <4 x half> %v301, i32 0
  %v648 = extractelement <4 x half> %v301, i32 1
  %v649 = extractelement <4 x half> %v301, i32 2
  %v650 = extractelement <4 x half> %v301, i32 3
  %v651 = extractelement <4 x half> %v304, i32 0
  %v652 = extractelement <4 x half> %v304, i32 1
  %v653 = extractelement <4 x half> %v304, i32 2
  %v654 = extractelement <4 x half> %v304, i32 3
  %v655 = extractelement <4 x half> %v307, i32 0
  %v656 = extractelement <4 x half> %v307, i32 1
  %v657 = extractelement <4 x half> %v307, i32 2
  %v658 = extractelement <4 x half> %v307, i32 3
  %v659_0 = insertelement <16 x half> poison, half %v643, i32 0
  %v659_1 = insertelement <16 x half> %v659_0, half %v644, i32 1
  %v659_2 = insertelement <16 x half> %v659_1, half %v645, i32 2
  %v659_3 = insertelement <16 x half> %v659_2, half %v646, i32 3
  %v659_4 = insertelement <16 x half> %v659_3, half %v647, i32 4
  %v659_5 = insertelement <16 x half> %v659_4, half %v648, i32 5
  %v659_6 = insertelement <16 x half> %v659_5, half %v649, i32 6
  %v659_7 = insertelement <16 x half> %v659_6, half %v650, i32 7
  %v659_8 = insertelement <16 x half> %v659_7, half %v651, i32 8
  %v659_9 = insertelement <16 x half> %v659_8, half %v652, i32 9
  %v659_10 = insertelement <16 x half> %v659_9, half %v653, i32 10
  %v659_11 = insertelement <16 x half> %v659_10, half %v654, i32 11
  %v659_12 = insertelement <16 x half> %v659_11, half %v655, i32 12
  %v659_13 = insertelement <16 x half> %v659_12, half %v656, i32 13
  %v659_14 = insertelement <16 x half> %v659_13, half %v657, i32 14
  %v659 = insertelement <16 x half> %v659_14, half %v658, i32 15
  %v660 = extractelement <4 x half> %v310, i32 0
  %v661 = extractelement <4 x half> %v310, i32 1
  %v662 = extractelement <4 x half> %v310, i32 2
  %v663 = extractelement <4 x half> %v310, i32 3
  %v664 = extractelement <4 x half> %v313, i32 0
  %v665 = extractelement <4 x half> %v313, i32 1
  %v666 = extractelement <4 x half> %v313, i32 2
  %v667 = extractelement <4 x half> %v313, i32 3
  %v668 = extractelement <4 x half> %v316, i32 0
  %v669 = extractelement <4 x half> %v316, i32 1
  %v670 = extractelement <4 x half> %v316, i32 2
  %v671 = extractelement <4 x half> %v316, i32 3
  %v672 = extractelement <4 x half> %v319, i32 0
  %v673 = extractelement <4 x half> %v319, i32 1
  %v674 = extractelement <4 x half> %v319, i32 2
  %v675 = extractelement <4 x half> %v319, i32 3
  %v676_0 = insertelement <16 x half> poison, half %v660, i32 0
  %v676_1 = insertelement <16 x half> %v676_0, half %v661, i32 1
  %v676_2 = insertelement <16 x half> %v676_1, half %v662, i32 2
  %v676_3 = insertelement <16 x half> %v676_2, half %v663, i32 3
  %v676_4 = insertelement <16 x half> %v676_3, half %v664, i32 4
  %v676_5 = insertelement <16 x half> %v676_4, half %v665, i32 5
  %v676_6 = insertelement <16 x half> %v676_5, half %v666, i32 6
  %v676_7 = insertelement <16 x half> %v676_6, half %v667, i32 7
  %v676_8 = insertelement <16 x half> %v676_7, half %v668, i32 8
  %v676_9 = insertelement <16 x half> %v676_8, half %v669, i32 9
  %v676_10 = insertelement <16 x half> %v676_9, half %v670, i32 10
  %v676_11 = insertelement <16 x half> %v676_10, half %v671, i32 11
  %v676_12 = insertelement <16 x half> %v676_11, half %v672, i32 12
  %v676_13 = insertelement <16 x half> %v676_12, half %v673, i32 13
  %v676_14 = insertelement <16 x half> %v676_13, half %v674, i32 14
  %v676 = insertelement <16 x half> %v676_14, half %v675, i32 15
  %v677 = extractelement <4 x half> %v277, i32 0
  %v678 = extractelement <4 x half> %v277, i32 1
  %v679 = extractelement <4 x half> %v277, i32 2
  %v680 = extractelement <4 x half> %v277, i32 3
  %v681 = extractelement <4 x half> %v280, i32 0
  %v682 = extractelement <4 x half> %v280, i32 1
  %v683 = extractelement <4 x half> %v280, i32 2
  %v684 = extractelement <4 x half> %v280, i32 3
  %v685 = extractelement <4 x half> %v283, i32 0
  %v686 = extractelement <4 x half> %v283, i32 1
  %v687 = extractelement <4 x half> %v283, i32 2
  %v688 = extractelement <4 x half> %v283, i32 3
  %v689 = extractelement <4 x half> %v321, i32 0
  %v690 = extractelement <4 x half> %v321, i32 1
  %v691 = extractelement <4 x half> %v321, i32 2
  %v692 = extractelement <4 x half> %v321, i32 3
  %v693_0 = insertelement <16 x half> poison, half %v689, i32 0
  %v693_1 = insertelement <16 x half> %v693_0, half %v690, i32 1
  %v693_2 = insertelement <16 x half> %v693_1, half %v691, i32 2
  %v693_3 = insertelement <16 x half> %v693_2, half %v692, i32 3
  %v693_4 = insertelement <16 x half> %v693_3, half %v677, i32 4
  %v693_5 = insertelement <16 x half> %v693_4, half %v678, i32 5
  %v693_6 = insertelement <16 x half> %v693_5, half %v679, i32 6
  %v693_7 = insertelement <16 x half> %v693_6, half %v680, i32 7
  %v693_8 = insertelement <16 x half> %v693_7, half %v681, i32 8
  %v693_9 = insertelement <16 x half> %v693_8, half %v682, i32 9
  %v693_10 = insertelement <16 x half> %v693_9, half %v683, i32 10
  %v693_11 = insertelement <16 x half> %v693_10, half %v684, i32 11
  %v693_12 = insertelement <16 x half> %v693_11, half %v685, i32 12
  %v693_13 = insertelement <16 x half> %v693_12, half %v686, i32 13
  %v693_14 = insertelement <16 x half> %v693_13, half %v687, i32 14
  %v693 = insertelement <16 x half> %v693_14, half %v688, i32 15
  %v694 = extractelement <4 x half> %v334, i32 0
  %v695 = extractelement <4 x half> %v334, i32 1
  %v696 = extractelement <4 x half> %v334, i32 2
  %v697 = extractelement <4 x half> %v334, i32 3
  %v698 = extractelement <4 x half> %v337, i32 0
  %v699 = extractelement <4 x half> %v337, i32 1
  %v700 = extractelement <4 x half> %v337, i32 2
  %v701 = extractelement <4 x half> %v337, i32 3
  %v702 = extractelement <4 x half> %v340, i32 0
  %v703 = extractelement <4 x half> %v340, i32 1
  %v704 = extractelement <4 x half> %v340, i32 2
  %v705 = extractelement <4 x half> %v340, i32 3
  %v706 = extractelement <4 x half> %v343, i32 0
  %v707 = extractelement <4 x half> %v343, i32 1
  %v708 = extractelement <4 x half> %v343, i32 2
  %v709 = extractelement <4 x half> %v343, i32 3
  %v710_0 = insertelement <16 x half> poison, half %v694, i32 0
  %v710_1 = insertelement <16 x half> %v710_0, half %v695, i32 1
  %v710_2 = insertelement <16 x half> %v710_1, half %v696, i32 2
  %v710_3 = insertelement <16 x half> %v710_2, half %v697, i32 3
  %v710_4 = insertelement <16 x half> %v710_3, half %v698, i32 4
  %v710_5 = insertelement <16 x half> %v710_4, half %v699, i32 5
  %v710_6 = insertelement <16 x half> %v710_5, half %v700, i32 6
  %v710_7 = insertelement <16 x half> %v710_6, half %v701, i32 7
  %v710_8 = insertelement <16 x half> %v710_7, half %v702, i32 8
  %v710_9 = insertelement <16 x half> %v710_8, half %v703, i32 9
  %v710_10 = insertelement <16 x half> %v710_9, half %v704, i32 10
  %v710_11 = insertelement <16 x half> %v710_10, half %v705, i32 11
  %v710_12 = insertelement <16 x half> %v710_11, half %v706, i32 12
  %v710_13 = insertelement <16 x half> %v710_12, half %v707, i32 13
  %v710_14 = insertelement <16 x half> %v710_13, half %v708, i32 14
  %v710 = insertelement <16 x half> %v710_14, half %v709, i32 15
  %v711 = extractelement <4 x half> %v346, i32 0
  %v712 = extractelement <4 x half> %v346, i32 1
  %v713 = extractelement <4 x half> %v346, i32 2
  %v714 = extractelement <4 x half> %v346, i32 3
  %v715 = extractelement <4 x half> %v349, i32 0
  %v716 = extractelement <4 x half> %v349, i32 1
  %v717 = extractelement <4 x half> %v349, i32 2
  %v718 = extractelement <4 x half> %v349, i32 3
  %v719 = extractelement <4 x half> %v352, i32 0
  %v720 = extractelement <4 x half> %v352, i32 1
  %v721 = extractelement <4 x half> %v352, i32 2
  %v722 = extractelement <4 x half> %v352, i32 3
  %v723 = extractelement <4 x half> %v355, i32 0
  %v724 = extractelement <4 x half> %v355, i32 1
  %v725 = extractelement <4 x half> %v355, i32 2
  %v726 = extractelement <4 x half> %v355, i32 3
  %v727_0 = insertelement <16 x half> poison, half %v711, i32 0
  %v727_1 = insertelement <16 x half> %v727_0, half %v712, i32 1
  %v727_2 = insertelement <16 x half> %v727_1, half %v713, i32 2
  %v727_3 = insertelement <16 x half> %v727_2, half %v714, i32 3
  %v727_4 = insertelement <16 x half> %v727_3, half %v715, i32 4
  %v727_5 = insertelement <16 x half> %v727_4, half %v716, i32 5
  %v727_6 = insertelement <16 x half> %v727_5, half %v717, i32 6
  %v727_7 = insertelement <16 x half> %v727_6, half %v718, i32 7
  %v727_8 = insertelement <16 x half> %v727_7, half %v719, i32 8
  %v727_9 = insertelement <16 x half> %v727_8, half %v720, i32 9
  %v727_10 = insertelement <16 x half> %v727_9, half %v721, i32 10
  %v727_11 = insertelement <16 x half> %v727_10, half %v722, i32 11
  %v727_12 = insertelement <16 x half> %v727_11, half %v723, i32 12
  %v727_13 = insertelement <16 x half> %v727_12, half %v724, i32 13
  %v727_14 = insertelement <16 x half> %v727_13, half %v725, i32 14
  %v727 = insertelement <16 x half> %v727_14, half %v726, i32 15
  %v728 = extractelement <4 x half> %v358, i32 0
  %v729 = extractelement <4 x half> %v358, i32 1
  %v730 = extractelement <4 x half> %v358, i32 2
  %v731 = extractelement <4 x half> %v358, i32 3
  %v732 = extractelement <4 x half> %v361, i32 0
  %v733 = extractelement <4 x half> %v361, i32 1
  %v734 = extractelement <4 x half> %v361, i32 2
  %v735 = extractelement <4 x half> %v361, i32 3
  %v736 = extractelement <4 x half> %v364, i32 0
  %v737 = extractelement <4 x half> %v364, i32 1
  %v738 = extractelement <4 x half> %v364, i32 2
  %v739 = extractelement <4 x half> %v364, i32 3
  %v740 = extractelement <4 x half> %v367, i32 0
  %v741 = extractelement <4 x half> %v367, i32 1
  %v742 = extractelement <4 x half> %v367, i32 2
  %v743 = extractelement <4 x half> %v367, i32 3
  %v744_0 = insertelement <16 x half> poison, half %v728, i32 0
  %v744_1 = insertelement <16 x half> %v744_0, half %v729, i32 1
  %v744_2 = insertelement <16 x half> %v744_1, half %v730, i32 2
  %v744_3 = insertelement <16 x half> %v744_2, half %v731, i32 3
  %v744_4 = insertelement <16 x half> %v744_3, half %v732, i32 4
  %v744_5 = insertelement <16 x half> %v744_4, half %v733, i32 5
  %v744_6 = insertelement <16 x half> %v744_5, half %v734, i32 6
  %v744_7 = insertelement <16 x half> %v744_6, half %v735, i32 7
  %v744_8 = insertelement <16 x half> %v744_7, half %v736, i32 8
  %v744_9 = insertelement <16 x half> %v744_8, half %v737, i32 9
  %v744_10 = insertelement <16 x half> %v744_9, half %v738, i32 10
  %v744_11 = insertelement <16 x half> %v744_10, half %v739, i32 11
  %v744_12 = insertelement <16 x half> %v744_11, half %v740, i32 12
  %v744_13 = insertelement <16 x half> %v744_12, half %v741, i32 13
  %v744_14 = insertelement <16 x half> %v744_13, half %v742, i32 14
  %v744 = insertelement <16 x half> %v744_14, half %v743, i32 15
  %v745 = extractelement <4 x half> %v325, i32 0
  %v746 = extractelement <4 x half> %v325, i32 1
  %v747 = extractelement <4 x half> %v325, i32 2
  %v748 = extractelement <4 x half> %v325, i32 3
  %v749 = extractelement <4 x half> %v328, i32 0
  %v750 = extractelement <4 x half> %v328, i32 1
  %v751 = extractelement <4 x half> %v328, i32 2
  %v752 = extractelement <4 x half> %v328, i32 3
  %v753 = extractelement <4 x half> %v331, i32 0
  %v754 = extractelement <4 x half> %v331, i32 1
  %v755 = extractelement <4 x half> %v331, i32 2
  %v756 = extractelement <4 x half> %v331, i32 3
  %v757 = extractelement <4 x half> %v369, i32 0
  %v758 = extractelement <4 x half> %v369, i32 1
  %v759 = extractelement <4 x half> %v369, i32 2
  %v760 = extractelement <4 x half> %v369, i32 3
  %v761_0 = insertelement <16 x half> poison, half %v757, i32 0
  %v761_1 = insertelement <16 x half> %v761_0, half %v758, i32 1
  %v761_2 = insertelement <16 x half> %v761_1, half %v759, i32 2
  %v761_3 = insertelement <16 x half> %v761_2, half %v760, i32 3
  %v761_4 = insertelement <16 x half> %v761_3, half %v745, i32 4
  %v761_5 = insertelement <16 x half> %v761_4, half %v746, i32 5
  %v761_6 = insertelement <16 x half> %v761_5, half %v747, i32 6
  %v761_7 = insertelement <16 x half> %v761_6, half %v748, i32 7
  %v761_8 = insertelement <16 x half> %v761_7, half %v749, i32 8
  %v761_9 = insertelement <16 x half> %v761_8, half %v750, i32 9
  %v761_10 = insertelement <16 x half> %v761_9, half %v751, i32 10
  %v761_11 = insertelement <16 x half> %v761_10, half %v752, i32 11
  %v761_12 = insertelement <16 x half> %v761_11, half %v753, i32 12
  %v761_13 = insertelement <16 x half> %v761_12, half %v754, i32 13
  %v761_14 = insertelement <16 x half> %v761_13, half %v755, i32 14
  %v761 = insertelement <16 x half> %v761_14, half %v756, i32 15
  %v762_0 = insertelement <8 x float> poison, float %v371, i32 0
  %v762_1 = insertelement <8 x float> %v762_0, float %v379, i32 1
  %v762_2 = insertelement <8 x float> %v762_1, float %v387, i32 2
  %v762_3 = insertelement <8 x float> %v762_2, float %v395, i32 3
  %v762_4 = insertelement <8 x float> %v762_3, float %v403, i32 4
  %v762_5 = insertelement <8 x float> %v762_4, float %v411, i32 5
  %v762_6 = insertelement <8 x float> %v762_5, float %v419, i32 6
  %v762 = insertelement <8 x float> %v762_6, float %v427, i32 7
  %v763_0 = insertelement <8 x float> poison, float %v373, i32 0
  %v763_1 = insertelement <8 x float> %v763_0, float %v381, i32 1
  %v763_2 = insertelement <8 x float> %v763_1, float %v389, i32 2
  %v763_3 = insertelement <8 x float> %v763_2, float %v397, i32 3
  %v763_4 = insertelement <8 x float> %v763_3, float %v405, i32 4
  %v763_5 = insertelement <8 x float> %v763_4, float %v413, i32 5
  %v763_6 = insertelement <8 x float> %v763_5, float %v421, i32 6
  %v763 = insertelement <8 x float> %v763_6, float %v429, i32 7
  %v764_0 = insertelement <8 x float> poison, float %v375, i32 0
  %v764_1 = insertelement <8 x float> %v764_0, float %v383, i32 1
  %v764_2 = insertelement <8 x float> %v764_1, float %v391, i32 2
  %v764_3 = insertelement <8 x float> %v764_2, float %v399, i32 3
  %v764_4 = insertelement <8 x float> %v764_3, float %v407, i32 4
  %v764_5 = insertelement <8 x float> %v764_4, float %v415, i32 5
  %v764_6 = insertelement <8 x float> %v764_5, float %v423, i32 6
  %v764 = insertelement <8 x float> %v764_6, float %v431, i32 7
  %v765_0 = insertelement <8 x float> poison, float %v377, i32 0
  %v765_1 = insertelement <8 x float> %v765_0, float %v385, i32 1
  %v765_2 = insertelement <8 x float> %v765_1, float %v393, i32 2
  %v765_3 = insertelement <8 x float> %v765_2, float %v401, i32 3
  %v765_4 = insertelement <8 x float> %v765_3, float %v409, i32 4
  %v765_5 = insertelement <8 x float> %v765_4, float %v417, i32 5
  %v765_6 = insertelement <8 x float> %v765_5, float %v425, i32 6
  %v765 = insertelement <8 x float> %v765_6, float %v433, i32 7
  %v766_0 = insertelement <8 x float> poison, float %v435, i32 0
  %v766_1 = insertelement <8 x float> %v766_0, float %v443, i32 1
  %v766_2 = insertelement <8 x float> %v766_1, float %v451, i32 2
  %v766_3 = insertelement <8 x float> %v766_2, float %v459, i32 3
  %v766_4 = insertelement <8 x float> %v766_3, float %v467, i32 4
  %v766_5 = insertelement <8 x float> %v766_4, float %v475, i32 5
  %v766_6 = insertelement <8 x float> %v766_5, float %v483, i32 6
  %v766 = insertelement <8 x float> %v766_6, float %v491, i32 7
  %v767_0 = insertelement <8 x float> poison, float %v437, i32 0
  %v767_1 = insertelement <8 x float> %v767_0, float %v445, i32 1
  %v767_2 = insertelement <8 x float> %v767_1, float %v453, i32 2
  %v767_3 = insertelement <8 x float> %v767_2, float %v461, i32 3
  %v767_4 = insertelement <8 x float> %v767_3, float %v469, i32 4
  %v767_5 = insertelement <8 x float> %v767_4, float %v477, i32 5
  %v767_6 = insertelement <8 x float> %v767_5, float %v485, i32 6
  %v767 = insertelement <8 x float> %v767_6, float %v493, i32 7
  %v768_0 = insertelement <8 x float> poison, float %v439, i32 0
  %v768_1 = insertelement <8 x float> %v768_0, float %v447, i32 1
  %v768_2 = insertelement <8 x float> %v768_1, float %v455, i32 2
  %v768_3 = insertelement <8 x float> %v768_2, float %v463, i32 3
  %v768_4 = insertelement <8 x float> %v768_3, float %v471, i32 4
  %v768_5 = insertelement <8 x float> %v768_4, float %v479, i32 5
  %v768_6 = insertelement <8 x float> %v768_5, float %v487, i32 6
  %v768 = insertelement <8 x float> %v768_6, float %v495, i32 7
  %v769_0 = insertelement <8 x float> poison, float %v441, i32 0
  %v769_1 = insertelement <8 x float> %v769_0, float %v449, i32 1
  %v769_2 = insertelement <8 x float> %v769_1, float %v457, i32 2
  %v769_3 = insertelement <8 x float> %v769_2, float %v465, i32 3
  %v769_4 = insertelement <8 x float> %v769_3, float %v473, i32 4
  %v769_5 = insertelement <8 x float> %v769_4, float %v481, i32 5
  %v769_6 = insertelement <8 x float> %v769_5, float %v489, i32 6
  %v769 = insertelement <8 x float> %v769_6, float %v497, i32 7
  %v770_0 = insertelement <8 x float> poison, float %v499, i32 0
  %v770_1 = insertelement <8 x float> %v770_0, float %v507, i32 1
  %v770_2 = insertelement <8 x float> %v770_1, float %v515, i32 2
  %v770_3 = insertelement <8 x float> %v770_2, float %v523, i32 3
  %v770_4 = insertelement <8 x float> %v770_3, float %v531, i32 4
  %v770_5 = insertelement <8 x float> %v770_4, float %v539, i32 5
  %v770_6 = insertelement <8 x float> %v770_5, float %v547, i32 6
  %v770 = insertelement <8 x float> %v770_6, float %v555, i32 7
  %v771_0 = insertelement <8 x float> poison, float %v501, i32 0
  %v771_1 = insertelement <8 x float> %v771_0, float %v509, i32 1
  %v771_2 = insertelement <8 x float> %v771_1, float %v517, i32 2
  %v771_3 = insertelement <8 x float> %v771_2, float %v525, i32 3
  %v771_4 = insertelement <8 x float> %v771_3, float %v533, i32 4
  %v771_5 = insertelement <8 x float> %v771_4, float %v541, i32 5
  %v771_6 = insertelement <8 x float> %v771_5, float %v549, i32 6
  %v771 = insertelement <8 x float> %v771_6, float %v557, i32 7
  %v772_0 = insertelement <8 x float> poison, float %v503, i32 0
  %v772_1 = insertelement <8 x float> %v772_0, float %v511, i32 1
  %v772_2 = insertelement <8 x float> %v772_1, float %v519, i32 2
  %v772_3 = insertelement <8 x float> %v772_2, float %v527, i32 3
  %v772_4 = insertelement <8 x float> %v772_3, float %v535, i32 4
  %v772_5 = insertelement <8 x float> %v772_4, float %v543, i32 5
  %v772_6 = insertelement <8 x float> %v772_5, float %v551, i32 6
  %v772 = insertelement <8 x float> %v772_6, float %v559, i32 7
  %v773_0 = insertelement <8 x float> poison, float %v505, i32 0
  %v773_1 = insertelement <8 x float> %v773_0, float %v513, i32 1
  %v773_2 = insertelement <8 x float> %v773_1, float %v521, i32 2
  %v773_3 = insertelement <8 x float> %v773_2, float %v529, i32 3
  %v773_4 = insertelement <8 x float> %v773_3, float %v537, i32 4
  %v773_5 = insertelement <8 x float> %v773_4, float %v545, i32 5
  %v773_6 = insertelement <8 x float> %v773_5, float %v553, i32 6
  %v773 = insertelement <8 x float> %v773_6, float %v561, i32 7
  %v774_0 = insertelement <8 x float> poison, float %v563, i32 0
  %v774_1 = insertelement <8 x float> %v774_0, float %v571, i32 1
  %v774_2 = insertelement <8 x float> %v774_1, float %v579, i32 2
  %v774_3 = insertelement <8 x float> %v774_2, float %v587, i32 3
  %v774_4 = insertelement <8 x float> %v774_3, float %v595, i32 4
  %v774_5 = insertelement <8 x float> %v774_4, float %v603, i32 5
  %v774_6 = insertelement <8 x float> %v774_5, float %v611, i32 6
  %v774 = insertelement <8 x float> %v774_6, float %v619, i32 7
  %v775_0 = insertelement <8 x float> poison, float %v565, i32 0
  %v775_1 = insertelement <8 x float> %v775_0, float %v573, i32 1
  %v775_2 = insertelement <8 x float> %v775_1, float %v581, i32 2
  %v775_3 = insertelement <8 x float> %v775_2, float %v589, i32 3
  %v775_4 = insertelement <8 x float> %v775_3, float %v597, i32 4
  %v775_5 = insertelement <8 x float> %v775_4, float %v605, i32 5
  %v775_6 = insertelement <8 x float> %v775_5, float %v613, i32 6
  %v775 = insertelement <8 x float> %v775_6, float %v621, i32 7
  %v776_0 = insertelement <8 x float> poison, float %v567, i32 0
  %v776_1 = insertelement <8 x float> %v776_0, float %v575, i32 1
  %v776_2 = insertelement <8 x float> %v776_1, float %v583, i32 2
  %v776_3 = insertelement <8 x float> %v776_2, float %v591, i32 3
  %v776_4 = insertelement <8 x float> %v776_3, float %v599, i32 4
  %v776_5 = insertelement <8 x float> %v776_4, float %v607, i32 5
  %v776_6 = insertelement <8 x float> %v776_5, float %v615, i32 6
  %v776 = insertelement <8 x float> %v776_6, float %v623, i32 7
  %v777_0 = insertelement <8 x float> poison, float %v569, i32 0
  %v777_1 = insertelement <8 x float> %v777_0, float %v577, i32 1
  %v777_2 = insertelement <8 x float> %v777_1, float %v585, i32 2
  %v777_3 = insertelement <8 x float> %v777_2, float %v593, i32 3
  %v777_4 = insertelement <8 x float> %v777_3, float %v601, i32 4
  %v777_5 = insertelement <8 x float> %v777_4, float %v609, i32 5
  %v777_6 = insertelement <8 x float> %v777_5, float %v617, i32 6
  %v777 = insertelement <8 x float> %v777_6, float %v625, i32 7
  %v778 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v642, <16 x half> %v710, <8 x float> %v767)
  %v779 = extractelement <8 x float> %v778, i32 0
  %v780 = extractelement <8 x float> %v778, i32 1
  %v781 = extractelement <8 x float> %v778, i32 2
  %v782 = extractelement <8 x float> %v778, i32 3
  %v783 = extractelement <8 x float> %v778, i32 4
  %v784 = extractelement <8 x float> %v778, i32 5
  %v785 = extractelement <8 x float> %v778, i32 6
  %v786 = extractelement <8 x float> %v778, i32 7
  %v787 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v642, <16 x half> %v727, <8 x float> %v768)
  %v788 = extractelement <8 x float> %v787, i32 0
  %v789 = extractelement <8 x float> %v787, i32 1
  %v790 = extractelement <8 x float> %v787, i32 2
  %v791 = extractelement <8 x float> %v787, i32 3
  %v792 = extractelement <8 x float> %v787, i32 4
  %v793 = extractelement <8 x float> %v787, i32 5
  %v794 = extractelement <8 x float> %v787, i32 6
  %v795 = extractelement <8 x float> %v787, i32 7
  %v796 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v642, <16 x half> %v744, <8 x float> %v769)
  %v797 = extractelement <8 x float> %v796, i32 0
  %v798 = extractelement <8 x float> %v796, i32 1
  %v799 = extractelement <8 x float> %v796, i32 2
  %v800 = extractelement <8 x float> %v796, i32 3
  %v801 = extractelement <8 x float> %v796, i32 4
  %v802 = extractelement <8 x float> %v796, i32 5
  %v803 = extractelement <8 x float> %v796, i32 6
  %v804 = extractelement <8 x float> %v796, i32 7
  %v805 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v642, <16 x half> %v761, <8 x float> %v766)
  %v806 = extractelement <8 x float> %v805, i32 0
  %v807 = extractelement <8 x float> %v805, i32 1
  %v808 = extractelement <8 x float> %v805, i32 2
  %v809 = extractelement <8 x float> %v805, i32 3
  %v810 = extractelement <8 x float> %v805, i32 4
  %v811 = extractelement <8 x float> %v805, i32 5
  %v812 = extractelement <8 x float> %v805, i32 6
  %v813 = extractelement <8 x float> %v805, i32 7
  %v814 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v659, <16 x half> %v710, <8 x float> %v771)
  %v815 = extractelement <8 x float> %v814, i32 0
  %v816 = extractelement <8 x float> %v814, i32 1
  %v817 = extractelement <8 x float> %v814, i32 2
  %v818 = extractelement <8 x float> %v814, i32 3
  %v819 = extractelement <8 x float> %v814, i32 4
  %v820 = extractelement <8 x float> %v814, i32 5
  %v821 = extractelement <8 x float> %v814, i32 6
  %v822 = extractelement <8 x float> %v814, i32 7
  %v823 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v659, <16 x half> %v727, <8 x float> %v772)
  %v824 = extractelement <8 x float> %v823, i32 0
  %v825 = extractelement <8 x float> %v823, i32 1
  %v826 = extractelement <8 x float> %v823, i32 2
  %v827 = extractelement <8 x float> %v823, i32 3
  %v828 = extractelement <8 x float> %v823, i32 4
  %v829 = extractelement <8 x float> %v823, i32 5
  %v830 = extractelement <8 x float> %v823, i32 6
  %v831 = extractelement <8 x float> %v823, i32 7
  %v832 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v659, <16 x half> %v744, <8 x float> %v773)
  %v833 = extractelement <8 x float> %v832, i32 0
  %v834 = extractelement <8 x float> %v832, i32 1
  %v835 = extractelement <8 x float> %v832, i32 2
  %v836 = extractelement <8 x float> %v832, i32 3
  %v837 = extractelement <8 x float> %v832, i32 4
  %v838 = extractelement <8 x float> %v832, i32 5
  %v839 = extractelement <8 x float> %v832, i32 6
  %v840 = extractelement <8 x float> %v832, i32 7
  %v841 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v659, <16 x half> %v761, <8 x float> %v770)
  %v842 = extractelement <8 x float> %v841, i32 0
  %v843 = extractelement <8 x float> %v841, i32 1
  %v844 = extractelement <8 x float> %v841, i32 2
  %v845 = extractelement <8 x float> %v841, i32 3
  %v846 = extractelement <8 x float> %v841, i32 4
  %v847 = extractelement <8 x float> %v841, i32 5
  %v848 = extractelement <8 x float> %v841, i32 6
  %v849 = extractelement <8 x float> %v841, i32 7
  %v850 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v676, <16 x half> %v710, <8 x float> %v775)
  %v851 = extractelement <8 x float> %v850, i32 0
  %v852 = extractelement <8 x float> %v850, i32 1
  %v853 = extractelement <8 x float> %v850, i32 2
  %v854 = extractelement <8 x float> %v850, i32 3
  %v855 = extractelement <8 x float> %v850, i32 4
  %v856 = extractelement <8 x float> %v850, i32 5
  %v857 = extractelement <8 x float> %v850, i32 6
  %v858 = extractelement <8 x float> %v850, i32 7
  %v859 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v676, <16 x half> %v727, <8 x float> %v776)
  %v860 = extractelement <8 x float> %v859, i32 0
  %v861 = extractelement <8 x float> %v859, i32 1
  %v862 = extractelement <8 x float> %v859, i32 2
  %v863 = extractelement <8 x float> %v859, i32 3
  %v864 = extractelement <8 x float> %v859, i32 4
  %v865 = extractelement <8 x float> %v859, i32 5
  %v866 = extractelement <8 x float> %v859, i32 6
  %v867 = extractelement <8 x float> %v859, i32 7
  %v868 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v676, <16 x half> %v744, <8 x float> %v777)
  %v869 = extractelement <8 x float> %v868, i32 0
  %v870 = extractelement <8 x float> %v868, i32 1
  %v871 = extractelement <8 x float> %v868, i32 2
  %v872 = extractelement <8 x float> %v868, i32 3
  %v873 = extractelement <8 x float> %v868, i32 4
  %v874 = extractelement <8 x float> %v868, i32 5
  %v875 = extractelement <8 x float> %v868, i32 6
  %v876 = extractelement <8 x float> %v868, i32 7
  %v877 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v676, <16 x half> %v761, <8 x float> %v774)
  %v878 = extractelement <8 x float> %v877, i32 0
  %v879 = extractelement <8 x float> %v877, i32 1
  %v880 = extractelement <8 x float> %v877, i32 2
  %v881 = extractelement <8 x float> %v877, i32 3
  %v882 = extractelement <8 x float> %v877, i32 4
  %v883 = extractelement <8 x float> %v877, i32 5
  %v884 = extractelement <8 x float> %v877, i32 6
  %v885 = extractelement <8 x float> %v877, i32 7
  %v886 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v693, <16 x half> %v710, <8 x float> %v763)
  %v887 = extractelement <8 x float> %v886, i32 0
  %v888 = extractelement <8 x float> %v886, i32 1
  %v889 = extractelement <8 x float> %v886, i32 2
  %v890 = extractelement <8 x float> %v886, i32 3
  %v891 = extractelement <8 x float> %v886, i32 4
  %v892 = extractelement <8 x float> %v886, i32 5
  %v893 = extractelement <8 x float> %v886, i32 6
  %v894 = extractelement <8 x float> %v886, i32 7
  %v895 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v693, <16 x half> %v727, <8 x float> %v764)
  %v896 = extractelement <8 x float> %v895, i32 0
  %v897 = extractelement <8 x float> %v895, i32 1
  %v898 = extractelement <8 x float> %v895, i32 2
  %v899 = extractelement <8 x float> %v895, i32 3
  %v900 = extractelement <8 x float> %v895, i32 4
  %v901 = extractelement <8 x float> %v895, i32 5
  %v902 = extractelement <8 x float> %v895, i32 6
  %v903 = extractelement <8 x float> %v895, i32 7
  %v904 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v693, <16 x half> %v744, <8 x float> %v765)
  %v905 = extractelement <8 x float> %v904, i32 0
  %v906 = extractelement <8 x float> %v904, i32 1
  %v907 = extractelement <8 x float> %v904, i32 2
  %v908 = extractelement <8 x float> %v904, i32 3
  %v909 = extractelement <8 x float> %v904, i32 4
  %v910 = extractelement <8 x float> %v904, i32 5
  %v911 = extractelement <8 x float> %v904, i32 6
  %v912 = extractelement <8 x float> %v904, i32 7
  %v913 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v693, <16 x half> %v761, <8 x float> %v762)
  %v914 = extractelement <8 x float> %v913, i32 0
  %v915 = extractelement <8 x float> %v913, i32 1
  %v916 = extractelement <8 x float> %v913, i32 2
  %v917 = extractelement <8 x float> %v913, i32 3
  %v918 = extractelement <8 x float> %v913, i32 4
  %v919 = extractelement <8 x float> %v913, i32 5
  %v920 = extractelement <8 x float> %v913, i32 6
  %v921 = extractelement <8 x float> %v913, i32 7
  store float %v914, float* %v370
  store float %v887, float* %v372
  store float %v896, float* %v374
  store float %v905, float* %v376
  store float %v915, float* %v378
  store float %v888, float* %v380
  store float %v897, float* %v382
  store float %v906, float* %v384
  store float %v916, float* %v386
  store float %v889, float* %v388
  store float %v898, float* %v390
  store float %v907, float* %v392
  store float %v917, float* %v394
  store float %v890, float* %v396
  store float %v899, float* %v398
  store float %v908, float* %v400
  store float %v918, float* %v402
  store float %v891, float* %v404
  store float %v900, float* %v406
  store float %v909, float* %v408
  store float %v919, float* %v410
  store float %v892, float* %v412
  store float %v901, float* %v414
  store float %v910, float* %v416
  store float %v920, float* %v418
  store float %v893, float* %v420
  store float %v902, float* %v422
  store float %v911, float* %v424
  store float %v921, float* %v426
  store float %v894, float* %v428
  store float %v903, float* %v430
  store float %v912, float* %v432
  store float %v806, float* %v434
  store float %v779, float* %v436
  store float %v788, float* %v438
  store float %v797, float* %v440
  store float %v807, float* %v442
  store float %v780, float* %v444
  store float %v789, float* %v446
  store float %v798, float* %v448
  store float %v808, float* %v450
  store float %v781, float* %v452
  store float %v790, float* %v454
  store float %v799, float* %v456
  store float %v809, float* %v458
  store float %v782, float* %v460
  store float %v791, float* %v462
  store float %v800, float* %v464
  store float %v810, float* %v466
  store float %v783, float* %v468
  store float %v792, float* %v470
  store float %v801, float* %v472
  store float %v811, float* %v474
  store float %v784, float* %v476
  store float %v793, float* %v478
  store float %v802, float* %v480
  store float %v812, float* %v482
  store float %v785, float* %v484
  store float %v794, float* %v486
  store float %v803, float* %v488
  store float %v813, float* %v490
  store float %v786, float* %v492
  store float %v795, float* %v494
  store float %v804, float* %v496
  store float %v842, float* %v498
  store float %v815, float* %v500
  store float %v824, float* %v502
  store float %v833, float* %v504
  store float %v843, float* %v506
  store float %v816, float* %v508
  store float %v825, float* %v510
  store float %v834, float* %v512
  store float %v844, float* %v514
  store float %v817, float* %v516
  store float %v826, float* %v518
  store float %v835, float* %v520
  store float %v845, float* %v522
  store float %v818, float* %v524
  store float %v827, float* %v526
  store float %v836, float* %v528
  store float %v846, float* %v530
  store float %v819, float* %v532
  store float %v828, float* %v534
  store float %v837, float* %v536
  store float %v847, float* %v538
  store float %v820, float* %v540
  store float %v829, float* %v542
  store float %v838, float* %v544
  store float %v848, float* %v546
  store float %v821, float* %v548
  store float %v830, float* %v550
  store float %v839, float* %v552
  store float %v849, float* %v554
  store float %v822, float* %v556
  store float %v831, float* %v558
  store float %v840, float* %v560
  store float %v878, float* %v562
  store float %v851, float* %v564
  store float %v860, float* %v566
  store float %v869, float* %v568
  store float %v879, float* %v570
  store float %v852, float* %v572
  store float %v861, float* %v574
  store float %v870, float* %v576
  store float %v880, float* %v578
  store float %v853, float* %v580
  store float %v862, float* %v582
  store float %v871, float* %v584
  store float %v881, float* %v586
  store float %v854, float* %v588
  store float %v863, float* %v590
  store float %v872, float* %v592
  store float %v882, float* %v594
  store float %v855, float* %v596
  store float %v864, float* %v598
  store float %v873, float* %v600
  store float %v883, float* %v602
  store float %v856, float* %v604
  store float %v865, float* %v606
  store float %v874, float* %v608
  store float %v884, float* %v610
  store float %v857, float* %v612
  store float %v866, float* %v614
  store float %v875, float* %v616
  store float %v885, float* %v618
  store float %v858, float* %v620
  store float %v867, float* %v622
  store float %v876, float* %v624
  br label %loop_footer_0
loop_footer_0:
  br label %loop_latch_0
loop_exit_0:
  %v1051 = getelementptr inbounds float, float* %reg_0, i32 0
  %v1052 = load float, float* %v1051
  %v1053 = getelementptr inbounds float, float* %reg_0, i32 1
  %v1054 = load float, float* %v1053
  %v1055 = getelementptr inbounds float, float* %reg_0, i32 2
  %v1056 = load float, float* %v1055
  %v1057 = getelementptr inbounds float, float* %reg_0, i32 3
  %v1058 = load float, float* %v1057
  %v1059 = getelementptr inbounds float, float* %reg_0, i32 4
  %v1060 = load float, float* %v1059
  %v1061 = getelementptr inbounds float, float* %reg_0, i32 5
  %v1062 = load float, float* %v1061
  %v1063 = getelementptr inbounds float, float* %reg_0, i32 6
  %v1064 = load float, float* %v1063
  %v1065 = getelementptr inbounds float, float* %reg_0, i32 7
  %v1066 = load float, float* %v1065
  %v1067 = getelementptr inbounds float, float* %reg_0, i32 8
  %v1068 = load float, float* %v1067
  %v1069 = getelementptr inbounds float, float* %reg_0, i32 9
  %v1070 = load float, float* %v1069
  %v1071 = getelementptr inbounds float, float* %reg_0, i32 10
  %v1072 = load float, float* %v1071
  %v1073 = getelementptr inbounds float, float* %reg_0, i32 11
  %v1074 = load float, float* %v1073
  %v1075 = getelementptr inbounds float, float* %reg_0, i32 12
  %v1076 = load float, float* %v1075
  %v1077 = getelementptr inbounds float, float* %reg_0, i32 13
  %v1078 = load float, float* %v1077
  %v1079 = getelementptr inbounds float, float* %reg_0, i32 14
  %v1080 = load float, float* %v1079
  %v1081 = getelementptr inbounds float, float* %reg_0, i32 15
  %v1082 = load float, float* %v1081
  %v1083 = getelementptr inbounds float, float* %reg_0, i32 16
  %v1084 = load float, float* %v1083
  %v1085 = getelementptr inbounds float, float* %reg_0, i32 17
  %v1086 = load float, float* %v1085
  %v1087 = getelementptr inbounds float, float* %reg_0, i32 18
  %v1088 = load float, float* %v1087
  %v1089 = getelementptr inbounds float, float* %reg_0, i32 19
  %v1090 = load float, float* %v1089
  %v1091 = getelementptr inbounds float, float* %reg_0, i32 20
  %v1092 = load float, float* %v1091
  %v1093 = getelementptr inbounds float, float* %reg_0, i32 21
  %v1094 = load float, float* %v1093
  %v1095 = getelementptr inbounds float, float* %reg_0, i32 22
  %v1096 = load float, float* %v1095
  %v1097 = getelementptr inbounds float, float* %reg_0, i32 23
  %v1098 = load float, float* %v1097
  %v1099 = getelementptr inbounds float, float* %reg_0, i32 24
  %v1100 = load float, float* %v1099
  %v1101 = getelementptr inbounds float, float* %reg_0, i32 25
  %v1102 = load float, float* %v1101
  %v1103 = getelementptr inbounds float, float* %reg_0, i32 26
  %v1104 = load float, float* %v1103
  %v1105 = getelementptr inbounds float, float* %reg_0, i32 27
  %v1106 = load float, float* %v1105
  %v1107 = getelementptr inbounds float, float* %reg_0, i32 28
  %v1108 = load float, float* %v1107
  %v1109 = getelementptr inbounds float, float* %reg_0, i32 29
  %v1110 = load float, float* %v1109
  %v1111 = getelementptr inbounds float, float* %reg_0, i32 30
  %v1112 = load float, float* %v1111
  %v1113 = getelementptr inbounds float, float* %reg_0, i32 31
  %v1114 = load float, float* %v1113
  %v1115 = getelementptr inbounds float, float* %reg_0, i32 32
  %v1116 = load float, float* %v1115
  %v1117 = getelementptr inbounds float, float* %reg_0, i32 33
  %v1118 = load float, float* %v1117
  %v1119 = getelementptr inbounds float, float* %reg_0, i32 34
  %v1120 = load float, float* %v1119
  %v1121 = getelementptr inbounds float, float* %reg_0, i32 35
  %v1122 = load float, float* %v1121
  %v1123 = getelementptr inbounds float, float* %reg_0, i32 36
  %v1124 = load float, float* %v1123
  %v1125 = getelementptr inbounds float, float* %reg_0, i32 37
  %v1126 = load float, float* %v1125
  %v1127 = getelementptr inbounds float, float* %reg_0, i32 38
  %v1128 = load float, float* %v1127
  %v1129 = getelementptr inbounds float, float* %reg_0, i32 39
  %v1130 = load float, float* %v1129
  %v1131 = getelementptr inbounds float, float* %reg_0, i32 40
  %v1132 = load float, float* %v1131
  %v1133 = getelementptr inbounds float, float* %reg_0, i32 41
  %v1134 = load float, float* %v1133
  %v1135 = getelementptr inbounds float, float* %reg_0, i32 42
  %v1136 = load float, float* %v1135
  %v1137 = getelementptr inbounds float, float* %reg_0, i32 43
  %v1138 = load float, float* %v1137
  %v1139 = getelementptr inbounds float, float* %reg_0, i32 44
  %v1140 = load float, float* %v1139
  %v1141 = getelementptr inbounds float, float* %reg_0, i32 45
  %v1142 = load float, float* %v1141
  %v1143 = getelementptr inbounds float, float* %reg_0, i32 46
  %v1144 = load float, float* %v1143
  %v1145 = getelementptr inbounds float, float* %reg_0, i32 47
  %v1146 = load float, float* %v1145
  %v1147 = getelementptr inbounds float, float* %reg_0, i32 48
  %v1148 = load float, float* %v1147
  %v1149 = getelementptr inbounds float, float* %reg_0, i32 49
  %v1150 = load float, float* %v1149
  %v1151 = getelementptr inbounds float, float* %reg_0, i32 50
  %v1152 = load float, float* %v1151
  %v1153 = getelementptr inbounds float, float* %reg_0, i32 51
  %v1154 = load float, float* %v1153
  %v1155 = getelementptr inbounds float, float* %reg_0, i32 52
  %v1156 = load float, float* %v1155
  %v1157 = getelementptr inbounds float, float* %reg_0, i32 53
  %v1158 = load float, float* %v1157
  %v1159 = getelementptr inbounds float, float* %reg_0, i32 54
  %v1160 = load float, float* %v1159
  %v1161 = getelementptr inbounds float, float* %reg_0, i32 55
  %v1162 = load float, float* %v1161
  %v1163 = getelementptr inbounds float, float* %reg_0, i32 56
  %v1164 = load float, float* %v1163
  %v1165 = getelementptr inbounds float, float* %reg_0, i32 57
  %v1166 = load float, float* %v1165
  %v1167 = getelementptr inbounds float, float* %reg_0, i32 58
  %v1168 = load float, float* %v1167
  %v1169 = getelementptr inbounds float, float* %reg_0, i32 59
  %v1170 = load float, float* %v1169
  %v1171 = getelementptr inbounds float, float* %reg_0, i32 60
  %v1172 = load float, float* %v1171
  %v1173 = getelementptr inbounds float, float* %reg_0, i32 61
  %v1174 = load float, float* %v1173
  %v1175 = getelementptr inbounds float, float* %reg_0, i32 62
  %v1176 = load float, float* %v1175
  %v1177 = getelementptr inbounds float, float* %reg_0, i32 63
  %v1178 = load float, float* %v1177
  %v1179 = getelementptr inbounds float, float* %reg_0, i32 64
  %v1180 = load float, float* %v1179
  %v1181 = getelementptr inbounds float, float* %reg_0, i32 65
  %v1182 = load float, float* %v1181
  %v1183 = getelementptr inbounds float, float* %reg_0, i32 66
  %v1184 = load float, float* %v1183
  %v1185 = getelementptr inbounds float, float* %reg_0, i32 67
  %v1186 = load float, float* %v1185
  %v1187 = getelementptr inbounds float, float* %reg_0, i32 68
  %v1188 = load float, float* %v1187
  %v1189 = getelementptr inbounds float, float* %reg_0, i32 69
  %v1190 = load float, float* %v1189
  %v1191 = getelementptr inbounds float, float* %reg_0, i32 70
  %v1192 = load float, float* %v1191
  %v1193 = getelementptr inbounds float, float* %reg_0, i32 71
  %v1194 = load float, float* %v1193
  %v1195 = getelementptr inbounds float, float* %reg_0, i32 72
  %v1196 = load float, float* %v1195
  %v1197 = getelementptr inbounds float, float* %reg_0, i32 73
  %v1198 = load float, float* %v1197
  %v1199 = getelementptr inbounds float, float* %reg_0, i32 74
  %v1200 = load float, float* %v1199
  %v1201 = getelementptr inbounds float, float* %reg_0, i32 75
  %v1202 = load float, float* %v1201
  %v1203 = getelementptr inbounds float, float* %reg_0, i32 76
  %v1204 = load float, float* %v1203
  %v1205 = getelementptr inbounds float, float* %reg_0, i32 77
  %v1206 = load float, float* %v1205
  %v1207 = getelementptr inbounds float, float* %reg_0, i32 78
  %v1208 = load float, float* %v1207
  %v1209 = getelementptr inbounds float, float* %reg_0, i32 79
  %v1210 = load float, float* %v1209
  %v1211 = getelementptr inbounds float, float* %reg_0, i32 80
  %v1212 = load float, float* %v1211
  %v1213 = getelementptr inbounds float, float* %reg_0, i32 81
  %v1214 = load float, float* %v1213
  %v1215 = getelementptr inbounds float, float* %reg_0, i32 82
  %v1216 = load float, float* %v1215
  %v1217 = getelementptr inbounds float, float* %reg_0, i32 83
  %v1218 = load float, float* %v1217
  %v1219 = getelementptr inbounds float, float* %reg_0, i32 84
  %v1220 = load float, float* %v1219
  %v1221 = getelementptr inbounds float, float* %reg_0, i32 85
  %v1222 = load float, float* %v1221
  %v1223 = getelementptr inbounds float, float* %reg_0, i32 86
  %v1224 = load float, float* %v1223
  %v1225 = getelementptr inbounds float, float* %reg_0, i32 87
  %v1226 = load float, float* %v1225
  %v1227 = getelementptr inbounds float, float* %reg_0, i32 88
  %v1228 = load float, float* %v1227
  %v1229 = getelementptr inbounds float, float* %reg_0, i32 89
  %v1230 = load float, float* %v1229
  %v1231 = getelementptr inbounds float, float* %reg_0, i32 90
  %v1232 = load float, float* %v1231
  %v1233 = getelementptr inbounds float, float* %reg_0, i32 91
  %v1234 = load float, float* %v1233
  %v1235 = getelementptr inbounds float, float* %reg_0, i32 92
  %v1236 = load float, float* %v1235
  %v1237 = getelementptr inbounds float, float* %reg_0, i32 93
  %v1238 = load float, float* %v1237
  %v1239 = getelementptr inbounds float, float* %reg_0, i32 94
  %v1240 = load float, float* %v1239
  %v1241 = getelementptr inbounds float, float* %reg_0, i32 95
  %v1242 = load float, float* %v1241
  %v1243 = getelementptr inbounds float, float* %reg_0, i32 96
  %v1244 = load float, float* %v1243
  %v1245 = getelementptr inbounds float, float* %reg_0, i32 97
  %v1246 = load float, float* %v1245
  %v1247 = getelementptr inbounds float, float* %reg_0, i32 98
  %v1248 = load float, float* %v1247
  %v1249 = getelementptr inbounds float, float* %reg_0, i32 99
  %v1250 = load float, float* %v1249
  %v1251 = getelementptr inbounds float, float* %reg_0, i32 100
  %v1252 = load float, float* %v1251
  %v1253 = getelementptr inbounds float, float* %reg_0, i32 101
  %v1254 = load float, float* %v1253
  %v1255 = getelementptr inbounds float, float* %reg_0, i32 102
  %v1256 = load float, float* %v1255
  %v1257 = getelementptr inbounds float, float* %reg_0, i32 103
  %v1258 = load float, float* %v1257
  %v1259 = getelementptr inbounds float, float* %reg_0, i32 104
  %v1260 = load float, float* %v1259
  %v1261 = getelementptr inbounds float, float* %reg_0, i32 105
  %v1262 = load float, float* %v1261
  %v1263 = getelementptr inbounds float, float* %reg_0, i32 106
  %v1264 = load float, float* %v1263
  %v1265 = getelementptr inbounds float, float* %reg_0, i32 107
  %v1266 = load float, float* %v1265
  %v1267 = getelementptr inbounds float, float* %reg_0, i32 108
  %v1268 = load float, float* %v1267
  %v1269 = getelementptr inbounds float, float* %reg_0, i32 109
  %v1270 = load float, float* %v1269
  %v1271 = getelementptr inbounds float, float* %reg_0, i32 110
  %v1272 = load float, float* %v1271
  %v1273 = getelementptr inbounds float, float* %reg_0, i32 111
  %v1274 = load float, float* %v1273
  %v1275 = getelementptr inbounds float, float* %reg_0, i32 112
  %v1276 = load float, float* %v1275
  %v1277 = getelementptr inbounds float, float* %reg_0, i32 113
  %v1278 = load float, float* %v1277
  %v1279 = getelementptr inbounds float, float* %reg_0, i32 114
  %v1280 = load float, float* %v1279
  %v1281 = getelementptr inbounds float, float* %reg_0, i32 115
  %v1282 = load float, float* %v1281
  %v1283 = getelementptr inbounds float, float* %reg_0, i32 116
  %v1284 = load float, float* %v1283
  %v1285 = getelementptr inbounds float, float* %reg_0, i32 117
  %v1286 = load float, float* %v1285
  %v1287 = getelementptr inbounds float, float* %reg_0, i32 118
  %v1288 = load float, float* %v1287
  %v1289 = getelementptr inbounds float, float* %reg_0, i32 119
  %v1290 = load float, float* %v1289
  %v1291 = getelementptr inbounds float, float* %reg_0, i32 120
  %v1292 = load float, float* %v1291
  %v1293 = getelementptr inbounds float, float* %reg_0, i32 121
  %v1294 = load float, float* %v1293
  %v1295 = getelementptr inbounds float, float* %reg_0, i32 122
  %v1296 = load float, float* %v1295
  %v1297 = getelementptr inbounds float, float* %reg_0, i32 123
  %v1298 = load float, float* %v1297
  %v1299 = getelementptr inbounds float, float* %reg_0, i32 124
  %v1300 = load float, float* %v1299
  %v1301 = getelementptr inbounds float, float* %reg_0, i32 125
  %v1302 = load float, float* %v1301
  %v1303 = getelementptr inbounds float, float* %reg_0, i32 126
  %v1304 = load float, float* %v1303
  %v1305 = getelementptr inbounds float, float* %reg_0, i32 127
  %v1306 = load float, float* %v1305
  %v1307 = shl i32 %v0, 8
  %v1308 = add nsw i32 %v1307, %v134
  %v1309 = shl i32 %v4, 6
  %v1310 = add nsw i32 %v1308, %v1309
  %v1311 = shl i32 %v1, 15
  %v1312 = ashr i32 %v3, 4
  %v1313 = shl i32 %v1312, 9
  %v1314 = add nsw i32 %v1311, %v1313
  %v1315 = shl i32 %v2, 18
  %v1316 = add nsw i32 %v1314, %v1315
  %v1317 = add nsw i32 %v1310, %v1316
  %v1318 = add nsw i32 %v1317, 16
  %v1319 = getelementptr inbounds half, half* %data0, i32 %v1318
  %v1320 = add nsw i32 %v1317, 32
  %v1321 = getelementptr inbounds half, half* %data0, i32 %v1320
  %v1322 = add nsw i32 %v1317, 48
  %v1323 = getelementptr inbounds half, half* %data0, i32 %v1322
  %v1324 = add nsw i32 %v1317, 1024
  %v1325 = getelementptr inbounds half, half* %data0, i32 %v1324
  %v1326 = add nsw i32 %v1317, 1040
  %v1327 = getelementptr inbounds half, half* %data0, i32 %v1326
  %v1328 = add nsw i32 %v1317, 1056
  %v1329 = getelementptr inbounds half, half* %data0, i32 %v1328
  %v1330 = add nsw i32 %v1317, 1072
  %v1331 = getelementptr inbounds half, half* %data0, i32 %v1330
  %v1332 = add nsw i32 %v1317, 2048
  %v1333 = getelementptr inbounds half, half* %data0, i32 %v1332
  %v1334 = add nsw i32 %v1317, 2064
  %v1335 = getelementptr inbounds half, half* %data0, i32 %v1334
  %v1336 = add nsw i32 %v1317, 2080
  %v1337 = getelementptr inbounds half, half* %data0, i32 %v1336
  %v1338 = add nsw i32 %v1317, 2096
  %v1339 = getelementptr inbounds half, half* %data0, i32 %v1338
  %v1340 = add nsw i32 %v1317, 3072
  %v1341 = getelementptr inbounds half, half* %data0, i32 %v1340
  %v1342 = add nsw i32 %v1317, 3088
  %v1343 = getelementptr inbounds half, half* %data0, i32 %v1342
  %v1344 = add nsw i32 %v1317, 3104
  %v1345 = getelementptr inbounds half, half* %data0, i32 %v1344
  %v1346 = add nsw i32 %v1317, 3120
  %v1347 = getelementptr inbounds half, half* %data0, i32 %v1346
  %v1348 = add nsw i32 %v1317, 4096
  %v1349 = getelementptr inbounds half, half* %data0, i32 %v1348
  %v1350 = add nsw i32 %v1317, 4112
  %v1351 = getelementptr inbounds half, half* %data0, i32 %v1350
  %v1352 = add nsw i32 %v1317, 4128
  %v1353 = getelementptr inbounds half, half* %data0, i32 %v1352
  %v1354 = add nsw i32 %v1317, 4144
  %v1355 = getelementptr inbounds half, half* %data0, i32 %v1354
  %v1356 = add nsw i32 %v1317, 5120
  %v1357 = getelementptr inbounds half, half* %data0, i32 %v1356
  %v1358 = add nsw i32 %v1317, 5136
  %v1359 = getelementptr inbounds half, half* %data0, i32 %v1358
  %v1360 = add nsw i32 %v1317, 5152
  %v1361 = getelementptr inbounds half, half* %data0, i32 %v1360
  %v1362 = add nsw i32 %v1317, 5168
  %v1363 = getelementptr inbounds half, half* %data0, i32 %v1362
  %v1364 = add nsw i32 %v1317, 6144
  %v1365 = getelementptr inbounds half, half* %data0, i32 %v1364
  %v1366 = add nsw i32 %v1317, 6160
  %v1367 = getelementptr inbounds half, half* %data0, i32 %v1366
  %v1368 = add nsw i32 %v1317, 6176
  %v1369 = getelementptr inbounds half, half* %data0, i32 %v1368
  %v1370 = add nsw i32 %v1317, 6192
  %v1371 = getelementptr inbounds half, half* %data0, i32 %v1370
  %v1372 = add nsw i32 %v1317, 7168
  %v1373 = getelementptr inbounds half, half* %data0, i32 %v1372
  %v1374 = add nsw i32 %v1317, 7184
  %v1375 = getelementptr inbounds half, half* %data0, i32 %v1374
  %v1376 = add nsw i32 %v1317, 7200
  %v1377 = getelementptr inbounds half, half* %data0, i32 %v1376
  %v1378 = add nsw i32 %v1317, 7216
  %v1379 = getelementptr inbounds half, half* %data0, i32 %v1378
  %v1380 = add nsw i32 %v1317, 8192
  %v1381 = getelementptr inbounds half, half* %data0, i32 %v1380
  %v1382 = add nsw i32 %v1317, 8208
  %v1383 = getelementptr inbounds half, half* %data0, i32 %v1382
  %v1384 = add nsw i32 %v1317, 8224
  %v1385 = getelementptr inbounds half, half* %data0, i32 %v1384
  %v1386 = add nsw i32 %v1317, 8240
  %v1387 = getelementptr inbounds half, half* %data0, i32 %v1386
  %v1388 = add nsw i32 %v1317, 9216
  %v1389 = getelementptr inbounds half, half* %data0, i32 %v1388
  %v1390 = add nsw i32 %v1317, 9232
  %v1391 = getelementptr inbounds half, half* %data0, i32 %v1390
  %v1392 = add nsw i32 %v1317, 9248
  %v1393 = getelementptr inbounds half, half* %data0, i32 %v1392
  %v1394 = add nsw i32 %v1317, 9264
  %v1395 = getelementptr inbounds half, half* %data0, i32 %v1394
  %v1396 = add nsw i32 %v1317, 10240
  %v1397 = getelementptr inbounds half, half* %data0, i32 %v1396
  %v1398 = add nsw i32 %v1317, 10256
  %v1399 = getelementptr inbounds half, half* %data0, i32 %v1398
  %v1400 = add nsw i32 %v1317, 10272
  %v1401 = getelementptr inbounds half, half* %data0, i32 %v1400
  %v1402 = add nsw i32 %v1317, 10288
  %v1403 = getelementptr inbounds half, half* %data0, i32 %v1402
  %v1404 = add nsw i32 %v1317, 11264
  %v1405 = getelementptr inbounds half, half* %data0, i32 %v1404
  %v1406 = add nsw i32 %v1317, 11280
  %v1407 = getelementptr inbounds half, half* %data0, i32 %v1406
  %v1408 = add nsw i32 %v1317, 11296
  %v1409 = getelementptr inbounds half, half* %data0, i32 %v1408
  %v1410 = add nsw i32 %v1317, 11312
  %v1411 = getelementptr inbounds half, half* %data0, i32 %v1410
  %v1412 = add nsw i32 %v1317, 12288
  %v1413 = getelementptr inbounds half, half* %data0, i32 %v1412
  %v1414 = add nsw i32 %v1317, 12304
  %v1415 = getelementptr inbounds half, half* %data0, i32 %v1414
  %v1416 = add nsw i32 %v1317, 12320
  %v1417 = getelementptr inbounds half, half* %data0, i32 %v1416
  %v1418 = add nsw i32 %v1317, 12336
  %v1419 = getelementptr inbounds half, half* %data0, i32 %v1418
  %v1420 = add nsw i32 %v1317, 13312
  %v1421 = getelementptr inbounds half, half* %data0, i32 %v1420
  %v1422 = add nsw i32 %v1317, 13328
  %v1423 = getelementptr inbounds half, half* %data0, i32 %v1422
  %v1424 = add nsw i32 %v1317, 13344
  %v1425 = getelementptr inbounds half, half* %data0, i32 %v1424
  %v1426 = add nsw i32 %v1317, 13360
  %v1427 = getelementptr inbounds half, half* %data0, i32 %v1426
  %v1428 = add nsw i32 %v1317, 14336
  %v1429 = getelementptr inbounds half, half* %data0, i32 %v1428
  %v1430 = add nsw i32 %v1317, 14352
  %v1431 = getelementptr inbounds half, half* %data0, i32 %v1430
  %v1432 = add nsw i32 %v1317, 14368
  %v1433 = getelementptr inbounds half, half* %data0, i32 %v1432
  %v1434 = add nsw i32 %v1317, 14384
  %v1435 = getelementptr inbounds half, half* %data0, i32 %v1434
  %v1436 = add nsw i32 %v1317, 15360
  %v1437 = getelementptr inbounds half, half* %data0, i32 %v1436
  %v1438 = add nsw i32 %v1317, 15376
  %v1439 = getelementptr inbounds half, half* %data0, i32 %v1438
  %v1440 = add nsw i32 %v1317, 15392
  %v1441 = getelementptr inbounds half, half* %data0, i32 %v1440
  %v1442 = add nsw i32 %v1317, 15408
  %v1443 = getelementptr inbounds half, half* %data0, i32 %v1442
  %v1444 = add nsw i32 %v1317, 16384
  %v1445 = getelementptr inbounds half, half* %data0, i32 %v1444
  %v1446 = add nsw i32 %v1317, 16400
  %v1447 = getelementptr inbounds half, half* %data0, i32 %v1446
  %v1448 = add nsw i32 %v1317, 16416
  %v1449 = getelementptr inbounds half, half* %data0, i32 %v1448
  %v1450 = add nsw i32 %v1317, 16432
  %v1451 = getelementptr inbounds half, half* %data0, i32 %v1450
  %v1452 = add nsw i32 %v1317, 17408
  %v1453 = getelementptr inbounds half, half* %data0, i32 %v1452
  %v1454 = add nsw i32 %v1317, 17424
  %v1455 = getelementptr inbounds half, half* %data0, i32 %v1454
  %v1456 = add nsw i32 %v1317, 17440
  %v1457 = getelementptr inbounds half, half* %data0, i32 %v1456
  %v1458 = add nsw i32 %v1317, 17456
  %v1459 = getelementptr inbounds half, half* %data0, i32 %v1458
  %v1460 = add nsw i32 %v1317, 18432
  %v1461 = getelementptr inbounds half, half* %data0, i32 %v1460
  %v1462 = add nsw i32 %v1317, 18448
  %v1463 = getelementptr inbounds half, half* %data0, i32 %v1462
  %v1464 = add nsw i32 %v1317, 18464
  %v1465 = getelementptr inbounds half, half* %data0, i32 %v1464
  %v1466 = add nsw i32 %v1317, 18480
  %v1467 = getelementptr inbounds half, half* %data0, i32 %v1466
  %v1468 = add nsw i32 %v1317, 19456
  %v1469 = getelementptr inbounds half, half* %data0, i32 %v1468
  %v1470 = add nsw i32 %v1317, 19472
  %v1471 = getelementptr inbounds half, half* %data0, i32 %v1470
  %v1472 = add nsw i32 %v1317, 19488
  %v1473 = getelementptr inbounds half, half* %data0, i32 %v1472
  %v1474 = add nsw i32 %v1317, 19504
  %v1475 = getelementptr inbounds half, half* %data0, i32 %v1474
  %v1476 = add nsw i32 %v1317, 20480
  %v1477 = getelementptr inbounds half, half* %data0, i32 %v1476
  %v1478 = add nsw i32 %v1317, 20496
  %v1479 = getelementptr inbounds half, half* %data0, i32 %v1478
  %v1480 = add nsw i32 %v1317, 20512
  %v1481 = getelementptr inbounds half, half* %data0, i32 %v1480
  %v1482 = add nsw i32 %v1317, 20528
  %v1483 = getelementptr inbounds half, half* %data0, i32 %v1482
  %v1484 = add nsw i32 %v1317, 21504
  %v1485 = getelementptr inbounds half, half* %data0, i32 %v1484
  %v1486 = add nsw i32 %v1317, 21520
  %v1487 = getelementptr inbounds half, half* %data0, i32 %v1486
  %v1488 = add nsw i32 %v1317, 21536
  %v1489 = getelementptr inbounds half, half* %data0, i32 %v1488
  %v1490 = add nsw i32 %v1317, 21552
  %v1491 = getelementptr inbounds half, half* %data0, i32 %v1490
  %v1492 = add nsw i32 %v1317, 22528
  %v1493 = getelementptr inbounds half, half* %data0, i32 %v1492
  %v1494 = add nsw i32 %v1317, 22544
  %v1495 = getelementptr inbounds half, half* %data0, i32 %v1494
  %v1496 = add nsw i32 %v1317, 22560
  %v1497 = getelementptr inbounds half, half* %data0, i32 %v1496
  %v1498 = add nsw i32 %v1317, 22576
  %v1499 = getelementptr inbounds half, half* %data0, i32 %v1498
  %v1500 = add nsw i32 %v1317, 23552
  %v1501 = getelementptr inbounds half, half* %data0, i32 %v1500
  %v1502 = add nsw i32 %v1317, 23568
  %v1503 = getelementptr inbounds half, half* %data0, i32 %v1502
  %v1504 = add nsw i32 %v1317, 23584
  %v1505 = getelementptr inbounds half, half* %data0, i32 %v1504
  %v1506 = add nsw i32 %v1317, 23600
  %v1507 = getelementptr inbounds half, half* %data0, i32 %v1506
  %v1508 = add nsw i32 %v1317, 24576
  %v1509 = getelementptr inbounds half, half* %data0, i32 %v1508
  %v1510 = add nsw i32 %v1317, 24592
  %v1511 = getelementptr inbounds half, half* %data0, i32 %v1510
  %v1512 = add nsw i32 %v1317, 24608
  %v1513 = getelementptr inbounds half, half* %data0, i32 %v1512
  %v1514 = add nsw i32 %v1317, 24624
  %v1515 = getelementptr inbounds half, half* %data0, i32 %v1514
  %v1516 = add nsw i32 %v1317, 25600
  %v1517 = getelementptr inbounds half, half* %data0, i32 %v1516
  %v1518 = add nsw i32 %v1317, 25616
  %v1519 = getelementptr inbounds half, half* %data0, i32 %v1518
  %v1520 = add nsw i32 %v1317, 25632
  %v1521 = getelementptr inbounds half, half* %data0, i32 %v1520
  %v1522 = add nsw i32 %v1317, 25648
  %v1523 = getelementptr inbounds half, half* %data0, i32 %v1522
  %v1524 = add nsw i32 %v1317, 26624
  %v1525 = getelementptr inbounds half, half* %data0, i32 %v1524
  %v1526 = add nsw i32 %v1317, 26640
  %v1527 = getelementptr inbounds half, half* %data0, i32 %v1526
  %v1528 = add nsw i32 %v1317, 26656
  %v1529 = getelementptr inbounds half, half* %data0, i32 %v1528
  %v1530 = add nsw i32 %v1317, 26672
  %v1531 = getelementptr inbounds half, half* %data0, i32 %v1530
  %v1532 = add nsw i32 %v1317, 27648
  %v1533 = getelementptr inbounds half, half* %data0, i32 %v1532
  %v1534 = add nsw i32 %v1317, 27664
  %v1535 = getelementptr inbounds half, half* %data0, i32 %v1534
  %v1536 = add nsw i32 %v1317, 27680
  %v1537 = getelementptr inbounds half, half* %data0, i32 %v1536
  %v1538 = add nsw i32 %v1317, 27696
  %v1539 = getelementptr inbounds half, half* %data0, i32 %v1538
  %v1540 = add nsw i32 %v1317, 28672
  %v1541 = getelementptr inbounds half, half* %data0, i32 %v1540
  %v1542 = add nsw i32 %v1317, 28688
  %v1543 = getelementptr inbounds half, half* %data0, i32 %v1542
  %v1544 = add nsw i32 %v1317, 28704
  %v1545 = getelementptr inbounds half, half* %data0, i32 %v1544
  %v1546 = add nsw i32 %v1317, 28720
  %v1547 = getelementptr inbounds half, half* %data0, i32 %v1546
  %v1548 = add nsw i32 %v1317, 29696
  %v1549 = getelementptr inbounds half, half* %data0, i32 %v1548
  %v1550 = add nsw i32 %v1317, 29712
  %v1551 = getelementptr inbounds half, half* %data0, i32 %v1550
  %v1552 = add nsw i32 %v1317, 29728
  %v1553 = getelementptr inbounds half, half* %data0, i32 %v1552
  %v1554 = add nsw i32 %v1317, 29744
  %v1555 = getelementptr inbounds half, half* %data0, i32 %v1554
  %v1556 = add nsw i32 %v1317, 30720
  %v1557 = getelementptr inbounds half, half* %data0, i32 %v1556
  %v1558 = add nsw i32 %v1317, 30736
  %v1559 = getelementptr inbounds half, half* %data0, i32 %v1558
  %v1560 = add nsw i32 %v1317, 30752
  %v1561 = getelementptr inbounds half, half* %data0, i32 %v1560
  %v1562 = add nsw i32 %v1317, 30768
  %v1563 = getelementptr inbounds half, half* %data0, i32 %v1562
  %v1564 = add nsw i32 %v1317, 31744
  %v1565 = getelementptr inbounds half, half* %data0, i32 %v1564
  %v1566 = add nsw i32 %v1317, 31760
  %v1567 = getelementptr inbounds half, half* %data0, i32 %v1566
  %v1568 = add nsw i32 %v1317, 31776
  %v1569 = getelementptr inbounds half, half* %data0, i32 %v1568
  %v1570 = add nsw i32 %v1317, 31792
  %v1571 = getelementptr inbounds half, half* %data0, i32 %v1570
  %v1572 = getelementptr inbounds half, half* %data0, i32 %v1317
  %v1573 = shl i32 %v1, 6
  %v1574 = add nsw i32 %v1573, %v1312
  %v1575 = add nsw i32 %v1574, 1
  %v1576 = fmul nsz arcp contract afn float %v1052, 0.125
  %v1577 = icmp slt i32 %v1310, %v1575
  %v1578 = select i1 %v1577, float 0.0, float 0xFFF0000000000000
  %v1579 = fadd nsz arcp contract afn float %v1576, %v1578
  %v1580 = fptrunc float %v1579 to half
  %v1581 = add nsw i32 %v1310, 16
  %v1582 = fmul nsz arcp contract afn float %v1054, 0.125
  %v1583 = icmp slt i32 %v1581, %v1575
  %v1584 = select i1 %v1583, float 0.0, float 0xFFF0000000000000
  %v1585 = fadd nsz arcp contract afn float %v1582, %v1584
  %v1586 = fptrunc float %v1585 to half
  %v1587 = add nsw i32 %v1310, 32
  %v1588 = fmul nsz arcp contract afn float %v1056, 0.125
  %v1589 = icmp slt i32 %v1587, %v1575
  %v1590 = select i1 %v1589, float 0.0, float 0xFFF0000000000000
  %v1591 = fadd nsz arcp contract afn float %v1588, %v1590
  %v1592 = fptrunc float %v1591 to half
  %v1593 = add nsw i32 %v1310, 48
  %v1594 = fmul nsz arcp contract afn float %v1058, 0.125
  %v1595 = icmp slt i32 %v1593, %v1575
  %v1596 = select i1 %v1595, float 0.0, float 0xFFF0000000000000
  %v1597 = fadd nsz arcp contract afn float %v1594, %v1596
  %v1598 = fptrunc float %v1597 to half
  %v1599 = add nsw i32 %v1574, 3
  %v1600 = fmul nsz arcp contract afn float %v1060, 0.125
  %v1601 = icmp slt i32 %v1310, %v1599
  %v1602 = select i1 %v1601, float 0.0, float 0xFFF0000000000000
  %v1603 = fadd nsz arcp contract afn float %v1600, %v1602
  %v1604 = fptrunc float %v1603 to half
  %v1605 = fmul nsz arcp contract afn float %v1062, 0.125
  %v1606 = icmp slt i32 %v1581, %v1599
  %v1607 = select i1 %v1606, float 0.0, float 0xFFF0000000000000
  %v1608 = fadd nsz arcp contract afn float %v1605, %v1607
  %v1609 = fptrunc float %v1608 to half
  %v1610 = fmul nsz arcp contract afn float %v1064, 0.125
  %v1611 = icmp slt i32 %v1587, %v1599
  %v1612 = select i1 %v1611, float 0.0, float 0xFFF0000000000000
  %v1613 = fadd nsz arcp contract afn float %v1610, %v1612
  %v1614 = fptrunc float %v1613 to half
  %v1615 = fmul nsz arcp contract afn float %v1066, 0.125
  %v1616 = icmp slt i32 %v1593, %v1599
  %v1617 = select i1 %v1616, float 0.0, float 0xFFF0000000000000
  %v1618 = fadd nsz arcp contract afn float %v1615, %v1617
  %v1619 = fptrunc float %v1618 to half
  %v1620 = add nsw i32 %v1574, 5
  %v1621 = fmul nsz arcp contract afn float %v1068, 0.125
  %v1622 = icmp slt i32 %v1310, %v1620
  %v1623 = select i1 %v1622, float 0.0, float 0xFFF0000000000000
  %v1624 = fadd nsz arcp contract afn float %v1621, %v1623
  %v1625 = fptrunc float %v1624 to half
  %v1626 = fmul nsz arcp contract afn float %v1070, 0.125
  %v1627 = icmp slt i32 %v1581, %v1620
  %v1628 = select i1 %v1627, float 0.0, float 0xFFF0000000000000
  %v1629 = fadd nsz arcp contract afn float %v1626, %v1628
  %v1630 = fptrunc float %v1629 to half
  %v1631 = fmul nsz arcp contract afn float %v1072, 0.125
  %v1632 = icmp slt i32 %v1587, %v1620
  %v1633 = select i1 %v1632, float 0.0, float 0xFFF0000000000000
  %v1634 = fadd nsz arcp contract afn float %v1631, %v1633
  %v1635 = fptrunc float %v1634 to half
  %v1636 = fmul nsz arcp contract afn float %v1074, 0.125
  %v1637 = icmp slt i32 %v1593, %v1620
  %v1638 = select i1 %v1637, float 0.0, float 0xFFF0000000000000
  %v1639 = fadd nsz arcp contract afn float %v1636, %v1638
  %v1640 = fptrunc float %v1639 to half
  %v1641 = add nsw i32 %v1574, 7
  %v1642 = fmul nsz arcp contract afn float %v1076, 0.125
  %v1643 = icmp slt i32 %v1310, %v1641
  %v1644 = select i1 %v1643, float 0.0, float 0xFFF0000000000000
  %v1645 = fadd nsz arcp contract afn float %v1642, %v1644
  %v1646 = fptrunc float %v1645 to half
  %v1647 = fmul nsz arcp contract afn float %v1078, 0.125
  %v1648 = icmp slt i32 %v1581, %v1641
  %v1649 = select i1 %v1648, float 0.0, float 0xFFF0000000000000
  %v1650 = fadd nsz arcp contract afn float %v1647, %v1649
  %v1651 = fptrunc float %v1650 to half
  %v1652 = fmul nsz arcp contract afn float %v1080, 0.125
  %v1653 = icmp slt i32 %v1587, %v1641
  %v1654 = select i1 %v1653, float 0.0, float 0xFFF0000000000000
  %v1655 = fadd nsz arcp contract afn float %v1652, %v1654
  %v1656 = fptrunc float %v1655 to half
  %v1657 = fmul nsz arcp contract afn float %v1082, 0.125
  %v1658 = icmp slt i32 %v1593, %v1641
  %v1659 = select i1 %v1658, float 0.0, float 0xFFF0000000000000
  %v1660 = fadd nsz arcp contract afn float %v1657, %v1659
  %v1661 = fptrunc float %v1660 to half
  %v1662 = add nsw i32 %v1574, 9
  %v1663 = fmul nsz arcp contract afn float %v1084, 0.125
  %v1664 = icmp slt i32 %v1310, %v1662
  %v1665 = select i1 %v1664, float 0.0, float 0xFFF0000000000000
  %v1666 = fadd nsz arcp contract afn float %v1663, %v1665
  %v1667 = fptrunc float %v1666 to half
  %v1668 = fmul nsz arcp contract afn float %v1086, 0.125
  %v1669 = icmp slt i32 %v1581, %v1662
  %v1670 = select i1 %v1669, float 0.0, float 0xFFF0000000000000
  %v1671 = fadd nsz arcp contract afn float %v1668, %v1670
  %v1672 = fptrunc float %v1671 to half
  %v1673 = fmul nsz arcp contract afn float %v1088, 0.125
  %v1674 = icmp slt i32 %v1587, %v1662
  %v1675 = select i1 %v1674, float 0.0, float 0xFFF0000000000000
  %v1676 = fadd nsz arcp contract afn float %v1673, %v1675
  %v1677 = fptrunc float %v1676 to half
  %v1678 = fmul nsz arcp contract afn float %v1090, 0.125
  %v1679 = icmp slt i32 %v1593, %v1662
  %v1680 = select i1 %v1679, float 0.0, float 0xFFF0000000000000
  %v1681 = fadd nsz arcp contract afn float %v1678, %v1680
  %v1682 = fptrunc float %v1681 to half
  %v1683 = add nsw i32 %v1574, 11
  %v1684 = fmul nsz arcp contract afn float %v1092, 0.125
  %v1685 = icmp slt i32 %v1310, %v1683
  %v1686 = select i1 %v1685, float 0.0, float 0xFFF0000000000000
  %v1687 = fadd nsz arcp contract afn float %v1684, %v1686
  %v1688 = fptrunc float %v1687 to half
  %v1689 = fmul nsz arcp contract afn float %v1094, 0.125
  %v1690 = icmp slt i32 %v1581, %v1683
  %v1691 = select i1 %v1690, float 0.0, float 0xFFF0000000000000
  %v1692 = fadd nsz arcp contract afn float %v1689, %v1691
  %v1693 = fptrunc float %v1692 to half
  %v1694 = fmul nsz arcp contract afn float %v1096, 0.125
  %v1695 = icmp slt i32 %v1587, %v1683
  %v1696 = select i1 %v1695, float 0.0, float 0xFFF0000000000000
  %v1697 = fadd nsz arcp contract afn float %v1694, %v1696
  %v1698 = fptrunc float %v1697 to half
  %v1699 = fmul nsz arcp contract afn float %v1098, 0.125
  %v1700 = icmp slt i32 %v1593, %v1683
  %v1701 = select i1 %v1700, float 0.0, float 0xFFF0000000000000
  %v1702 = fadd nsz arcp contract afn float %v1699, %v1701
  %v1703 = fptrunc float %v1702 to half
  %v1704 = add nsw i32 %v1574, 13
  %v1705 = fmul nsz arcp contract afn float %v1100, 0.125
  %v1706 = icmp slt i32 %v1310, %v1704
  %v1707 = select i1 %v1706, float 0.0, float 0xFFF0000000000000
  %v1708 = fadd nsz arcp contract afn float %v1705, %v1707
  %v1709 = fptrunc float %v1708 to half
  %v1710 = fmul nsz arcp contract afn float %v1102, 0.125
  %v1711 = icmp slt i32 %v1581, %v1704
  %v1712 = select i1 %v1711, float 0.0, float 0xFFF0000000000000
  %v1713 = fadd nsz arcp contract afn float %v1710, %v1712
  %v1714 = fptrunc float %v1713 to half
  %v1715 = fmul nsz arcp contract afn float %v1104, 0.125
  %v1716 = icmp slt i32 %v1587, %v1704
  %v1717 = select i1 %v1716, float 0.0, float 0xFFF0000000000000
  %v1718 = fadd nsz arcp contract afn float %v1715, %v1717
  %v1719 = fptrunc float %v1718 to half
  %v1720 = fmul nsz arcp contract afn float %v1106, 0.125
  %v1721 = icmp slt i32 %v1593, %v1704
  %v1722 = select i1 %v1721, float 0.0, float 0xFFF0000000000000
  %v1723 = fadd nsz arcp contract afn float %v1720, %v1722
  %v1724 = fptrunc float %v1723 to half
  %v1725 = add nsw i32 %v1574, 15
  %v1726 = fmul nsz arcp contract afn float %v1108, 0.125
  %v1727 = icmp slt i32 %v1310, %v1725
  %v1728 = select i1 %v1727, float 0.0, float 0xFFF0000000000000
  %v1729 = fadd nsz arcp contract afn float %v1726, %v1728
  %v1730 = fptrunc float %v1729 to half
  %v1731 = fmul nsz arcp contract afn float %v1110, 0.125
  %v1732 = icmp slt i32 %v1581, %v1725
  %v1733 = select i1 %v1732, float 0.0, float 0xFFF0000000000000
  %v1734 = fadd nsz arcp contract afn float %v1731, %v1733
  %v1735 = fptrunc float %v1734 to half
  %v1736 = fmul nsz arcp contract afn float %v1112, 0.125
  %v1737 = icmp slt i32 %v1587, %v1725
  %v1738 = select i1 %v1737, float 0.0, float 0xFFF0000000000000
  %v1739 = fadd nsz arcp contract afn float %v1736, %v1738
  %v1740 = fptrunc float %v1739 to half
  %v1741 = fmul nsz arcp contract afn float %v1114, 0.125
  %v1742 = icmp slt i32 %v1593, %v1725
  %v1743 = select i1 %v1742, float 0.0, float 0xFFF0000000000000
  %v1744 = fadd nsz arcp contract afn float %v1741, %v1743
  %v1745 = fptrunc float %v1744 to half
  %v1746 = add nsw i32 %v1574, 17
  %v1747 = fmul nsz arcp contract afn float %v1116, 0.125
  %v1748 = icmp slt i32 %v1310, %v1746
  %v1749 = select i1 %v1748, float 0.0, float 0xFFF0000000000000
  %v1750 = fadd nsz arcp contract afn float %v1747, %v1749
  %v1751 = fptrunc float %v1750 to half
  %v1752 = fmul nsz arcp contract afn float %v1118, 0.125
  %v1753 = icmp slt i32 %v1581, %v1746
  %v1754 = select i1 %v1753, float 0.0, float 0xFFF0000000000000
  %v1755 = fadd nsz arcp contract afn float %v1752, %v1754
  %v1756 = fptrunc float %v1755 to half
  %v1757 = fmul nsz arcp contract afn float %v1120, 0.125
  %v1758 = icmp slt i32 %v1587, %v1746
  %v1759 = select i1 %v1758, float 0.0, float 0xFFF0000000000000
  %v1760 = fadd nsz arcp contract afn float %v1757, %v1759
  %v1761 = fptrunc float %v1760 to half
  %v1762 = fmul nsz arcp contract afn float %v1122, 0.125
  %v1763 = icmp slt i32 %v1593, %v1746
  %v1764 = select i1 %v1763, float 0.0, float 0xFFF0000000000000
  %v1765 = fadd nsz arcp contract afn float %v1762, %v1764
  %v1766 = fptrunc float %v1765 to half
  %v1767 = add nsw i32 %v1574, 19
  %v1768 = fmul nsz arcp contract afn float %v1124, 0.125
  %v1769 = icmp slt i32 %v1310, %v1767
  %v1770 = select i1 %v1769, float 0.0, float 0xFFF0000000000000
  %v1771 = fadd nsz arcp contract afn float %v1768, %v1770
  %v1772 = fptrunc float %v1771 to half
  %v1773 = fmul nsz arcp contract afn float %v1126, 0.125
  %v1774 = icmp slt i32 %v1581, %v1767
  %v1775 = select i1 %v1774, float 0.0, float 0xFFF0000000000000
  %v1776 = fadd nsz arcp contract afn float %v1773, %v1775
  %v1777 = fptrunc float %v1776 to half
  %v1778 = fmul nsz arcp contract afn float %v1128, 0.125
  %v1779 = icmp slt i32 %v1587, %v1767
  %v1780 = select i1 %v1779, float 0.0, float 0xFFF0000000000000
  %v1781 = fadd nsz arcp contract afn float %v1778, %v1780
  %v1782 = fptrunc float %v1781 to half
  %v1783 = fmul nsz arcp contract afn float %v1130, 0.125
  %v1784 = icmp slt i32 %v1593, %v1767
  %v1785 = select i1 %v1784, float 0.0, float 0xFFF0000000000000
  %v1786 = fadd nsz arcp contract afn float %v1783, %v1785
  %v1787 = fptrunc float %v1786 to half
  %v1788 = add nsw i32 %v1574, 21
  %v1789 = fmul nsz arcp contract afn float %v1132, 0.125
  %v1790 = icmp slt i32 %v1310, %v1788
  %v1791 = select i1 %v1790, float 0.0, float 0xFFF0000000000000
  %v1792 = fadd nsz arcp contract afn float %v1789, %v1791
  %v1793 = fptrunc float %v1792 to half
  %v1794 = fmul nsz arcp contract afn float %v1134, 0.125
  %v1795 = icmp slt i32 %v1581, %v1788
  %v1796 = select i1 %v1795, float 0.0, float 0xFFF0000000000000
  %v1797 = fadd nsz arcp contract afn float %v1794, %v1796
  %v1798 = fptrunc float %v1797 to half
  %v1799 = fmul nsz arcp contract afn float %v1136, 0.125
  %v1800 = icmp slt i32 %v1587, %v1788
  %v1801 = select i1 %v1800, float 0.0, float 0xFFF0000000000000
  %v1802 = fadd nsz arcp contract afn float %v1799, %v1801
  %v1803 = fptrunc float %v1802 to half
  %v1804 = fmul nsz arcp contract afn float %v1138, 0.125
  %v1805 = icmp slt i32 %v1593, %v1788
  %v1806 = select i1 %v1805, float 0.0, float 0xFFF0000000000000
  %v1807 = fadd nsz arcp contract afn float %v1804, %v1806
  %v1808 = fptrunc float %v1807 to half
  %v1809 = add nsw i32 %v1574, 23
  %v1810 = fmul nsz arcp contract afn float %v1140, 0.125
  %v1811 = icmp slt i32 %v1310, %v1809
  %v1812 = select i1 %v1811, float 0.0, float 0xFFF0000000000000
  %v1813 = fadd nsz arcp contract afn float %v1810, %v1812
  %v1814 = fptrunc float %v1813 to half
  %v1815 = fmul nsz arcp contract afn float %v1142, 0.125
  %v1816 = icmp slt i32 %v1581, %v1809
  %v1817 = select i1 %v1816, float 0.0, float 0xFFF0000000000000
  %v1818 = fadd nsz arcp contract afn float %v1815, %v1817
  %v1819 = fptrunc float %v1818 to half
  %v1820 = fmul nsz arcp contract afn float %v1144, 0.125
  %v1821 = icmp slt i32 %v1587, %v1809
  %v1822 = select i1 %v1821, float 0.0, float 0xFFF0000000000000
  %v1823 = fadd nsz arcp contract afn float %v1820, %v1822
  %v1824 = fptrunc float %v1823 to half
  %v1825 = fmul nsz arcp contract afn float %v1146, 0.125
  %v1826 = icmp slt i32 %v1593, %v1809
  %v1827 = select i1 %v1826, float 0.0, float 0xFFF0000000000000
  %v1828 = fadd nsz arcp contract afn float %v1825, %v1827
  %v1829 = fptrunc float %v1828 to half
  %v1830 = add nsw i32 %v1574, 25
  %v1831 = fmul nsz arcp contract afn float %v1148, 0.125
  %v1832 = icmp slt i32 %v1310, %v1830
  %v1833 = select i1 %v1832, float 0.0, float 0xFFF0000000000000
  %v1834 = fadd nsz arcp contract afn float %v1831, %v1833
  %v1835 = fptrunc float %v1834 to half
  %v1836 = fmul nsz arcp contract afn float %v1150, 0.125
  %v1837 = icmp slt i32 %v1581, %v1830
  %v1838 = select i1 %v1837, float 0.0, float 0xFFF0000000000000
  %v1839 = fadd nsz arcp contract afn float %v1836, %v1838
  %v1840 = fptrunc float %v1839 to half
  %v1841 = fmul nsz arcp contract afn float %v1152, 0.125
  %v1842 = icmp slt i32 %v1587, %v1830
  %v1843 = select i1 %v1842, float 0.0, float 0xFFF0000000000000
  %v1844 = fadd nsz arcp contract afn float %v1841, %v1843
  %v1845 = fptrunc float %v1844 to half
  %v1846 = fmul nsz arcp contract afn float %v1154, 0.125
  %v1847 = icmp slt i32 %v1593, %v1830
  %v1848 = select i1 %v1847, float 0.0, float 0xFFF0000000000000
  %v1849 = fadd nsz arcp contract afn float %v1846, %v1848
  %v1850 = fptrunc float %v1849 to half
  %v1851 = add nsw i32 %v1574, 27
  %v1852 = fmul nsz arcp contract afn float %v1156, 0.125
  %v1853 = icmp slt i32 %v1310, %v1851
  %v1854 = select i1 %v1853, float 0.0, float 0xFFF0000000000000
  %v1855 = fadd nsz arcp contract afn float %v1852, %v1854
  %v1856 = fptrunc float %v1855 to half
  %v1857 = fmul nsz arcp contract afn float %v1158, 0.125
  %v1858 = icmp slt i32 %v1581, %v1851
  %v1859 = select i1 %v1858, float 0.0, float 0xFFF0000000000000
  %v1860 = fadd nsz arcp contract afn float %v1857, %v1859
  %v1861 = fptrunc float %v1860 to half
  %v1862 = fmul nsz arcp contract afn float %v1160, 0.125
  %v1863 = icmp slt i32 %v1587, %v1851
  %v1864 = select i1 %v1863, float 0.0, float 0xFFF0000000000000
  %v1865 = fadd nsz arcp contract afn float %v1862, %v1864
  %v1866 = fptrunc float %v1865 to half
  %v1867 = fmul nsz arcp contract afn float %v1162, 0.125
  %v1868 = icmp slt i32 %v1593, %v1851
  %v1869 = select i1 %v1868, float 0.0, float 0xFFF0000000000000
  %v1870 = fadd nsz arcp contract afn float %v1867, %v1869
  %v1871 = fptrunc float %v1870 to half
  %v1872 = add nsw i32 %v1574, 29
  %v1873 = fmul nsz arcp contract afn float %v1164, 0.125
  %v1874 = icmp slt i32 %v1310, %v1872
  %v1875 = select i1 %v1874, float 0.0, float 0xFFF0000000000000
  %v1876 = fadd nsz arcp contract afn float %v1873, %v1875
  %v1877 = fptrunc float %v1876 to half
  %v1878 = fmul nsz arcp contract afn float %v1166, 0.125
  %v1879 = icmp slt i32 %v1581, %v1872
  %v1880 = select i1 %v1879, float 0.0, float 0xFFF0000000000000
  %v1881 = fadd nsz arcp contract afn float %v1878, %v1880
  %v1882 = fptrunc float %v1881 to half
  %v1883 = fmul nsz arcp contract afn float %v1168, 0.125
  %v1884 = icmp slt i32 %v1587, %v1872
  %v1885 = select i1 %v1884, float 0.0, float 0xFFF0000000000000
  %v1886 = fadd nsz arcp contract afn float %v1883, %v1885
  %v1887 = fptrunc float %v1886 to half
  %v1888 = fmul nsz arcp contract afn float %v1170, 0.125
  %v1889 = icmp slt i32 %v1593, %v1872
  %v1890 = select i1 %v1889, float 0.0, float 0xFFF0000000000000
  %v1891 = fadd nsz arcp contract afn float %v1888, %v1890
  %v1892 = fptrunc float %v1891 to half
  %v1893 = add nsw i32 %v1574, 31
  %v1894 = fmul nsz arcp contract afn float %v1172, 0.125
  %v1895 = icmp slt i32 %v1310, %v1893
  %v1896 = select i1 %v1895, float 0.0, float 0xFFF0000000000000
  %v1897 = fadd nsz arcp contract afn float %v1894, %v1896
  %v1898 = fptrunc float %v1897 to half
  %v1899 = fmul nsz arcp contract afn float %v1174, 0.125
  %v1900 = icmp slt i32 %v1581, %v1893
  %v1901 = select i1 %v1900, float 0.0, float 0xFFF0000000000000
  %v1902 = fadd nsz arcp contract afn float %v1899, %v1901
  %v1903 = fptrunc float %v1902 to half
  %v1904 = fmul nsz arcp contract afn float %v1176, 0.125
  %v1905 = icmp slt i32 %v1587, %v1893
  %v1906 = select i1 %v1905, float 0.0, float 0xFFF0000000000000
  %v1907 = fadd nsz arcp contract afn float %v1904, %v1906
  %v1908 = fptrunc float %v1907 to half
  %v1909 = fmul nsz arcp contract afn float %v1178, 0.125
  %v1910 = icmp slt i32 %v1593, %v1893
  %v1911 = select i1 %v1910, float 0.0, float 0xFFF0000000000000
  %v1912 = fadd nsz arcp contract afn float %v1909, %v1911
  %v1913 = fptrunc float %v1912 to half
  %v1914 = add nsw i32 %v1574, 33
  %v1915 = fmul nsz arcp contract afn float %v1180, 0.125
  %v1916 = icmp slt i32 %v1310, %v1914
  %v1917 = select i1 %v1916, float 0.0, float 0xFFF0000000000000
  %v1918 = fadd nsz arcp contract afn float %v1915, %v1917
  %v1919 = fptrunc float %v1918 to half
  %v1920 = fmul nsz arcp contract afn float %v1182, 0.125
  %v1921 = icmp slt i32 %v1581, %v1914
  %v1922 = select i1 %v1921, float 0.0, float 0xFFF0000000000000
  %v1923 = fadd nsz arcp contract afn float %v1920, %v1922
  %v1924 = fptrunc float %v1923 to half
  %v1925 = fmul nsz arcp contract afn float %v1184, 0.125
  %v1926 = icmp slt i32 %v1587, %v1914
  %v1927 = select i1 %v1926, float 0.0, float 0xFFF0000000000000
  %v1928 = fadd nsz arcp contract afn float %v1925, %v1927
  %v1929 = fptrunc float %v1928 to half
  %v1930 = fmul nsz arcp contract afn float %v1186, 0.125
  %v1931 = icmp slt i32 %v1593, %v1914
  %v1932 = select i1 %v1931, float 0.0, float 0xFFF0000000000000
  %v1933 = fadd nsz arcp contract afn float %v1930, %v1932
  %v1934 = fptrunc float %v1933 to half
  %v1935 = add nsw i32 %v1574, 35
  %v1936 = fmul nsz arcp contract afn float %v1188, 0.125
  %v1937 = icmp slt i32 %v1310, %v1935
  %v1938 = select i1 %v1937, float 0.0, float 0xFFF0000000000000
  %v1939 = fadd nsz arcp contract afn float %v1936, %v1938
  %v1940 = fptrunc float %v1939 to half
  %v1941 = fmul nsz arcp contract afn float %v1190, 0.125
  %v1942 = icmp slt i32 %v1581, %v1935
  %v1943 = select i1 %v1942, float 0.0, float 0xFFF0000000000000
  %v1944 = fadd nsz arcp contract afn float %v1941, %v1943
  %v1945 = fptrunc float %v1944 to half
  %v1946 = fmul nsz arcp contract afn float %v1192, 0.125
  %v1947 = icmp slt i32 %v1587, %v1935
  %v1948 = select i1 %v1947, float 0.0, float 0xFFF0000000000000
  %v1949 = fadd nsz arcp contract afn float %v1946, %v1948
  %v1950 = fptrunc float %v1949 to half
  %v1951 = fmul nsz arcp contract afn float %v1194, 0.125
  %v1952 = icmp slt i32 %v1593, %v1935
  %v1953 = select i1 %v1952, float 0.0, float 0xFFF0000000000000
  %v1954 = fadd nsz arcp contract afn float %v1951, %v1953
  %v1955 = fptrunc float %v1954 to half
  %v1956 = add nsw i32 %v1574, 37
  %v1957 = fmul nsz arcp contract afn float %v1196, 0.125
  %v1958 = icmp slt i32 %v1310, %v1956
  %v1959 = select i1 %v1958, float 0.0, float 0xFFF0000000000000
  %v1960 = fadd nsz arcp contract afn float %v1957, %v1959
  %v1961 = fptrunc float %v1960 to half
  %v1962 = fmul nsz arcp contract afn float %v1198, 0.125
  %v1963 = icmp slt i32 %v1581, %v1956
  %v1964 = select i1 %v1963, float 0.0, float 0xFFF0000000000000
  %v1965 = fadd nsz arcp contract afn float %v1962, %v1964
  %v1966 = fptrunc float %v1965 to half
  %v1967 = fmul nsz arcp contract afn float %v1200, 0.125
  %v1968 = icmp slt i32 %v1587, %v1956
  %v1969 = select i1 %v1968, float 0.0, float 0xFFF0000000000000
  %v1970 = fadd nsz arcp contract afn float %v1967, %v1969
  %v1971 = fptrunc float %v1970 to half
  %v1972 = fmul nsz arcp contract afn float %v1202, 0.125
  %v1973 = icmp slt i32 %v1593, %v1956
  %v1974 = select i1 %v1973, float 0.0, float 0xFFF0000000000000
  %v1975 = fadd nsz arcp contract afn float %v1972, %v1974
  %v1976 = fptrunc float %v1975 to half
  %v1977 = add nsw i32 %v1574, 39
  %v1978 = fmul nsz arcp contract afn float %v1204, 0.125
  %v1979 = icmp slt i32 %v1310, %v1977
  %v1980 = select i1 %v1979, float 0.0, float 0xFFF0000000000000
  %v1981 = fadd nsz arcp contract afn float %v1978, %v1980
  %v1982 = fptrunc float %v1981 to half
  %v1983 = fmul nsz arcp contract afn float %v1206, 0.125
  %v1984 = icmp slt i32 %v1581, %v1977
  %v1985 = select i1 %v1984, float 0.0, float 0xFFF0000000000000
  %v1986 = fadd nsz arcp contract afn float %v1983, %v1985
  %v1987 = fptrunc float %v1986 to half
  %v1988 = fmul nsz arcp contract afn float %v1208, 0.125
  %v1989 = icmp slt i32 %v1587, %v1977
  %v1990 = select i1 %v1989, float 0.0, float 0xFFF0000000000000
  %v1991 = fadd nsz arcp contract afn float %v1988, %v1990
  %v1992 = fptrunc float %v1991 to half
  %v1993 = fmul nsz arcp contract afn float %v1210, 0.125
  %v1994 = icmp slt i32 %v1593, %v1977
  %v1995 = select i1 %v1994, float 0.0, float 0xFFF0000000000000
  %v1996 = fadd nsz arcp contract afn float %v1993, %v1995
  %v1997 = fptrunc float %v1996 to half
  %v1998 = add nsw i32 %v1574, 41
  %v1999 = fmul nsz arcp contract afn float %v1212, 0.125
  %v2000 = icmp slt i32 %v1310, %v1998
  %v2001 = select i1 %v2000, float 0.0, float 0xFFF0000000000000
  %v2002 = fadd nsz arcp contract afn float %v1999, %v2001
  %v2003 = fptrunc float %v2002 to half
  %v2004 = fmul nsz arcp contract afn float %v1214, 0.125
  %v2005 = icmp slt i32 %v1581, %v1998
  %v2006 = select i1 %v2005, float 0.0, float 0xFFF0000000000000
  %v2007 = fadd nsz arcp contract afn float %v2004, %v2006
  %v2008 = fptrunc float %v2007 to half
  %v2009 = fmul nsz arcp contract afn float %v1216, 0.125
  %v2010 = icmp slt i32 %v1587, %v1998
  %v2011 = select i1 %v2010, float 0.0, float 0xFFF0000000000000
  %v2012 = fadd nsz arcp contract afn float %v2009, %v2011
  %v2013 = fptrunc float %v2012 to half
  %v2014 = fmul nsz arcp contract afn float %v1218, 0.125
  %v2015 = icmp slt i32 %v1593, %v1998
  %v2016 = select i1 %v2015, float 0.0, float 0xFFF0000000000000
  %v2017 = fadd nsz arcp contract afn float %v2014, %v2016
  %v2018 = fptrunc float %v2017 to half
  %v2019 = add nsw i32 %v1574, 43
  %v2020 = fmul nsz arcp contract afn float %v1220, 0.125
  %v2021 = icmp slt i32 %v1310, %v2019
  %v2022 = select i1 %v2021, float 0.0, float 0xFFF0000000000000
  %v2023 = fadd nsz arcp contract afn float %v2020, %v2022
  %v2024 = fptrunc float %v2023 to half
  %v2025 = fmul nsz arcp contract afn float %v1222, 0.125
  %v2026 = icmp slt i32 %v1581, %v2019
  %v2027 = select i1 %v2026, float 0.0, float 0xFFF0000000000000
  %v2028 = fadd nsz arcp contract afn float %v2025, %v2027
  %v2029 = fptrunc float %v2028 to half
  %v2030 = fmul nsz arcp contract afn float %v1224, 0.125
  %v2031 = icmp slt i32 %v1587, %v2019
  %v2032 = select i1 %v2031, float 0.0, float 0xFFF0000000000000
  %v2033 = fadd nsz arcp contract afn float %v2030, %v2032
  %v2034 = fptrunc float %v2033 to half
  %v2035 = fmul nsz arcp contract afn float %v1226, 0.125
  %v2036 = icmp slt i32 %v1593, %v2019
  %v2037 = select i1 %v2036, float 0.0, float 0xFFF0000000000000
  %v2038 = fadd nsz arcp contract afn float %v2035, %v2037
  %v2039 = fptrunc float %v2038 to half
  %v2040 = add nsw i32 %v1574, 45
  %v2041 = fmul nsz arcp contract afn float %v1228, 0.125
  %v2042 = icmp slt i32 %v1310, %v2040
  %v2043 = select i1 %v2042, float 0.0, float 0xFFF0000000000000
  %v2044 = fadd nsz arcp contract afn float %v2041, %v2043
  %v2045 = fptrunc float %v2044 to half
  %v2046 = fmul nsz arcp contract afn float %v1230, 0.125
  %v2047 = icmp slt i32 %v1581, %v2040
  %v2048 = select i1 %v2047, float 0.0, float 0xFFF0000000000000
  %v2049 = fadd nsz arcp contract afn float %v2046, %v2048
  %v2050 = fptrunc float %v2049 to half
  %v2051 = fmul nsz arcp contract afn float %v1232, 0.125
  %v2052 = icmp slt i32 %v1587, %v2040
  %v2053 = select i1 %v2052, float 0.0, float 0xFFF0000000000000
  %v2054 = fadd nsz arcp contract afn float %v2051, %v2053
  %v2055 = fptrunc float %v2054 to half
  %v2056 = fmul nsz arcp contract afn float %v1234, 0.125
  %v2057 = icmp slt i32 %v1593, %v2040
  %v2058 = select i1 %v2057, float 0.0, float 0xFFF0000000000000
  %v2059 = fadd nsz arcp contract afn float %v2056, %v2058
  %v2060 = fptrunc float %v2059 to half
  %v2061 = add nsw i32 %v1574, 47
  %v2062 = fmul nsz arcp contract afn float %v1236, 0.125
  %v2063 = icmp slt i32 %v1310, %v2061
  %v2064 = select i1 %v2063, float 0.0, float 0xFFF0000000000000
  %v2065 = fadd nsz arcp contract afn float %v2062, %v2064
  %v2066 = fptrunc float %v2065 to half
  %v2067 = fmul nsz arcp contract afn float %v1238, 0.125
  %v2068 = icmp slt i32 %v1581, %v2061
  %v2069 = select i1 %v2068, float 0.0, float 0xFFF0000000000000
  %v2070 = fadd nsz arcp contract afn float %v2067, %v2069
  %v2071 = fptrunc float %v2070 to half
  %v2072 = fmul nsz arcp contract afn float %v1240, 0.125
  %v2073 = icmp slt i32 %v1587, %v2061
  %v2074 = select i1 %v2073, float 0.0, float 0xFFF0000000000000
  %v2075 = fadd nsz arcp contract afn float %v2072, %v2074
  %v2076 = fptrunc float %v2075 to half
  %v2077 = fmul nsz arcp contract afn float %v1242, 0.125
  %v2078 = icmp slt i32 %v1593, %v2061
  %v2079 = select i1 %v2078, float 0.0, float 0xFFF0000000000000
  %v2080 = fadd nsz arcp contract afn float %v2077, %v2079
  %v2081 = fptrunc float %v2080 to half
  %v2082 = add nsw i32 %v1574, 49
  %v2083 = fmul nsz arcp contract afn float %v1244, 0.125
  %v2084 = icmp slt i32 %v1310, %v2082
  %v2085 = select i1 %v2084, float 0.0, float 0xFFF0000000000000
  %v2086 = fadd nsz arcp contract afn float %v2083, %v2085
  %v2087 = fptrunc float %v2086 to half
  %v2088 = fmul nsz arcp contract afn float %v1246, 0.125
  %v2089 = icmp slt i32 %v1581, %v2082
  %v2090 = select i1 %v2089, float 0.0, float 0xFFF0000000000000
  %v2091 = fadd nsz arcp contract afn float %v2088, %v2090
  %v2092 = fptrunc float %v2091 to half
  %v2093 = fmul nsz arcp contract afn float %v1248, 0.125
  %v2094 = icmp slt i32 %v1587, %v2082
  %v2095 = select i1 %v2094, float 0.0, float 0xFFF0000000000000
  %v2096 = fadd nsz arcp contract afn float %v2093, %v2095
  %v2097 = fptrunc float %v2096 to half
  %v2098 = fmul nsz arcp contract afn float %v1250, 0.125
  %v2099 = icmp slt i32 %v1593, %v2082
  %v2100 = select i1 %v2099, float 0.0, float 0xFFF0000000000000
  %v2101 = fadd nsz arcp contract afn float %v2098, %v2100
  %v2102 = fptrunc float %v2101 to half
  %v2103 = add nsw i32 %v1574, 51
  %v2104 = fmul nsz arcp contract afn float %v1252, 0.125
  %v2105 = icmp slt i32 %v1310, %v2103
  %v2106 = select i1 %v2105, float 0.0, float 0xFFF0000000000000
  %v2107 = fadd nsz arcp contract afn float %v2104, %v2106
  %v2108 = fptrunc float %v2107 to half
  %v2109 = fmul nsz arcp contract afn float %v1254, 0.125
  %v2110 = icmp slt i32 %v1581, %v2103
  %v2111 = select i1 %v2110, float 0.0, float 0xFFF0000000000000
  %v2112 = fadd nsz arcp contract afn float %v2109, %v2111
  %v2113 = fptrunc float %v2112 to half
  %v2114 = fmul nsz arcp contract afn float %v1256, 0.125
  %v2115 = icmp slt i32 %v1587, %v2103
  %v2116 = select i1 %v2115, float 0.0, float 0xFFF0000000000000
  %v2117 = fadd nsz arcp contract afn float %v2114, %v2116
  %v2118 = fptrunc float %v2117 to half
  %v2119 = fmul nsz arcp contract afn float %v1258, 0.125
  %v2120 = icmp slt i32 %v1593, %v2103
  %v2121 = select i1 %v2120, float 0.0, float 0xFFF0000000000000
  %v2122 = fadd nsz arcp contract afn float %v2119, %v2121
  %v2123 = fptrunc float %v2122 to half
  %v2124 = add nsw i32 %v1574, 53
  %v2125 = fmul nsz arcp contract afn float %v1260, 0.125
  %v2126 = icmp slt i32 %v1310, %v2124
  %v2127 = select i1 %v2126, float 0.0, float 0xFFF0000000000000
  %v2128 = fadd nsz arcp contract afn float %v2125, %v2127
  %v2129 = fptrunc float %v2128 to half
  %v2130 = fmul nsz arcp contract afn float %v1262, 0.125
  %v2131 = icmp slt i32 %v1581, %v2124
  %v2132 = select i1 %v2131, float 0.0, float 0xFFF0000000000000
  %v2133 = fadd nsz arcp contract afn float %v2130, %v2132
  %v2134 = fptrunc float %v2133 to half
  %v2135 = fmul nsz arcp contract afn float %v1264, 0.125
  %v2136 = icmp slt i32 %v1587, %v2124
  %v2137 = select i1 %v2136, float 0.0, float 0xFFF0000000000000
  %v2138 = fadd nsz arcp contract afn float %v2135, %v2137
  %v2139 = fptrunc float %v2138 to half
  %v2140 = fmul nsz arcp contract afn float %v1266, 0.125
  %v2141 = icmp slt i32 %v1593, %v2124
  %v2142 = select i1 %v2141, float 0.0, float 0xFFF0000000000000
  %v2143 = fadd nsz arcp contract afn float %v2140, %v2142
  %v2144 = fptrunc float %v2143 to half
  %v2145 = add nsw i32 %v1574, 55
  %v2146 = fmul nsz arcp contract afn float %v1268, 0.125
  %v2147 = icmp slt i32 %v1310, %v2145
  %v2148 = select i1 %v2147, float 0.0, float 0xFFF0000000000000
  %v2149 = fadd nsz arcp contract afn float %v2146, %v2148
  %v2150 = fptrunc float %v2149 to half
  %v2151 = fmul nsz arcp contract afn float %v1270, 0.125
  %v2152 = icmp slt i32 %v1581, %v2145
  %v2153 = select i1 %v2152, float 0.0, float 0xFFF0000000000000
  %v2154 = fadd nsz arcp contract afn float %v2151, %v2153
  %v2155 = fptrunc float %v2154 to half
  %v2156 = fmul nsz arcp contract afn float %v1272, 0.125
  %v2157 = icmp slt i32 %v1587, %v2145
  %v2158 = select i1 %v2157, float 0.0, float 0xFFF0000000000000
  %v2159 = fadd nsz arcp contract afn float %v2156, %v2158
  %v2160 = fptrunc float %v2159 to half
  %v2161 = fmul nsz arcp contract afn float %v1274, 0.125
  %v2162 = icmp slt i32 %v1593, %v2145
  %v2163 = select i1 %v2162, float 0.0, float 0xFFF0000000000000
  %v2164 = fadd nsz arcp contract afn float %v2161, %v2163
  %v2165 = fptrunc float %v2164 to half
  %v2166 = add nsw i32 %v1574, 57
  %v2167 = fmul nsz arcp contract afn float %v1276, 0.125
  %v2168 = icmp slt i32 %v1310, %v2166
  %v2169 = select i1 %v2168, float 0.0, float 0xFFF0000000000000
  %v2170 = fadd nsz arcp contract afn float %v2167, %v2169
  %v2171 = fptrunc float %v2170 to half
  %v2172 = fmul nsz arcp contract afn float %v1278, 0.125
  %v2173 = icmp slt i32 %v1581, %v2166
  %v2174 = select i1 %v2173, float 0.0, float 0xFFF0000000000000
  %v2175 = fadd nsz arcp contract afn float %v2172, %v2174
  %v2176 = fptrunc float %v2175 to half
  %v2177 = fmul nsz arcp contract afn float %v1280, 0.125
  %v2178 = icmp slt i32 %v1587, %v2166
  %v2179 = select i1 %v2178, float 0.0, float 0xFFF0000000000000
  %v2180 = fadd nsz arcp contract afn float %v2177, %v2179
  %v2181 = fptrunc float %v2180 to half
  %v2182 = fmul nsz arcp contract afn float %v1282, 0.125
  %v2183 = icmp slt i32 %v1593, %v2166
  %v2184 = select i1 %v2183, float 0.0, float 0xFFF0000000000000
  %v2185 = fadd nsz arcp contract afn float %v2182, %v2184
  %v2186 = fptrunc float %v2185 to half
  %v2187 = add nsw i32 %v1574, 59
  %v2188 = fmul nsz arcp contract afn float %v1284, 0.125
  %v2189 = icmp slt i32 %v1310, %v2187
  %v2190 = select i1 %v2189, float 0.0, float 0xFFF0000000000000
  %v2191 = fadd nsz arcp contract afn float %v2188, %v2190
  %v2192 = fptrunc float %v2191 to half
  %v2193 = fmul nsz arcp contract afn float %v1286, 0.125
  %v2194 = icmp slt i32 %v1581, %v2187
  %v2195 = select i1 %v2194, float 0.0, float 0xFFF0000000000000
  %v2196 = fadd nsz arcp contract afn float %v2193, %v2195
  %v2197 = fptrunc float %v2196 to half
  %v2198 = fmul nsz arcp contract afn float %v1288, 0.125
  %v2199 = icmp slt i32 %v1587, %v2187
  %v2200 = select i1 %v2199, float 0.0, float 0xFFF0000000000000
  %v2201 = fadd nsz arcp contract afn float %v2198, %v2200
  %v2202 = fptrunc float %v2201 to half
  %v2203 = fmul nsz arcp contract afn float %v1290, 0.125
  %v2204 = icmp slt i32 %v1593, %v2187
  %v2205 = select i1 %v2204, float 0.0, float 0xFFF0000000000000
  %v2206 = fadd nsz arcp contract afn float %v2203, %v2205
  %v2207 = fptrunc float %v2206 to half
  %v2208 = add nsw i32 %v1574, 61
  %v2209 = fmul nsz arcp contract afn float %v1292, 0.125
  %v2210 = icmp slt i32 %v1310, %v2208
  %v2211 = select i1 %v2210, float 0.0, float 0xFFF0000000000000
  %v2212 = fadd nsz arcp contract afn float %v2209, %v2211
  %v2213 = fptrunc float %v2212 to half
  %v2214 = fmul nsz arcp contract afn float %v1294, 0.125
  %v2215 = icmp slt i32 %v1581, %v2208
  %v2216 = select i1 %v2215, float 0.0, float 0xFFF0000000000000
  %v2217 = fadd nsz arcp contract afn float %v2214, %v2216
  %v2218 = fptrunc float %v2217 to half
  %v2219 = fmul nsz arcp contract afn float %v1296, 0.125
  %v2220 = icmp slt i32 %v1587, %v2208
  %v2221 = select i1 %v2220, float 0.0, float 0xFFF0000000000000
  %v2222 = fadd nsz arcp contract afn float %v2219, %v2221
  %v2223 = fptrunc float %v2222 to half
  %v2224 = fmul nsz arcp contract afn float %v1298, 0.125
  %v2225 = icmp slt i32 %v1593, %v2208
  %v2226 = select i1 %v2225, float 0.0, float 0xFFF0000000000000
  %v2227 = fadd nsz arcp contract afn float %v2224, %v2226
  %v2228 = fptrunc float %v2227 to half
  %v2229 = add nsw i32 %v1574, 63
  %v2230 = fmul nsz arcp contract afn float %v1300, 0.125
  %v2231 = icmp slt i32 %v1310, %v2229
  %v2232 = select i1 %v2231, float 0.0, float 0xFFF0000000000000
  %v2233 = fadd nsz arcp contract afn float %v2230, %v2232
  %v2234 = fptrunc float %v2233 to half
  %v2235 = fmul nsz arcp contract afn float %v1302, 0.125
  %v2236 = icmp slt i32 %v1581, %v2229
  %v2237 = select i1 %v2236, float 0.0, float 0xFFF0000000000000
  %v2238 = fadd nsz arcp contract afn float %v2235, %v2237
  %v2239 = fptrunc float %v2238 to half
  %v2240 = fmul nsz arcp contract afn float %v1304, 0.125
  %v2241 = icmp slt i32 %v1587, %v2229
  %v2242 = select i1 %v2241, float 0.0, float 0xFFF0000000000000
  %v2243 = fadd nsz arcp contract afn float %v2240, %v2242
  %v2244 = fptrunc float %v2243 to half
  %v2245 = fmul nsz arcp contract afn float %v1306, 0.125
  %v2246 = icmp slt i32 %v1593, %v2229
  %v2247 = select i1 %v2246, float 0.0, float 0xFFF0000000000000
  %v2248 = fadd nsz arcp contract afn float %v2245, %v2247
  %v2249 = fptrunc float %v2248 to half
  store half %v1586, half* %v1319
  store half %v1592, half* %v1321
  store half %v1598, half* %v1323
  store half %v1604, half* %v1325
  store half %v1609, half* %v1327
  store half %v1614, half* %v1329
  store half %v1619, half* %v1331
  store half %v1625, half* %v1333
  store half %v1630, half* %v1335
  store half %v1635, half* %v1337
  store half %v1640, half* %v1339
  store half %v1646, half* %v1341
  store half %v1651, half* %v1343
  store half %v1656, half* %v1345
  store half %v1661, half* %v1347
  store half %v1667, half* %v1349
  store half %v1672, half* %v1351
  store half %v1677, half* %v1353
  store half %v1682, half* %v1355
  store half %v1688, half* %v1357
  store half %v1693, half* %v1359
  store half %v1698, half* %v1361
  store half %v1703, half* %v1363
  store half %v1709, half* %v1365
  store half %v1714, half* %v1367
  store half %v1719, half* %v1369
  store half %v1724, half* %v1371
  store half %v1730, half* %v1373
  store half %v1735, half* %v1375
  store half %v1740, half* %v1377
  store half %v1745, half* %v1379
  store half %v1751, half* %v1381
  store half %v1756, half* %v1383
  store half %v1761, half* %v1385
  store half %v1766, half* %v1387
  store half %v1772, half* %v1389
  store half %v1777, half* %v1391
  store half %v1782, half* %v1393
  store half %v1787, half* %v1395
  store half %v1793, half* %v1397
  store half %v1798, half* %v1399
  store half %v1803, half* %v1401
  store half %v1808, half* %v1403
  store half %v1814, half* %v1405
  store half %v1819, half* %v1407
  store half %v1824, half* %v1409
  store half %v1829, half* %v1411
  store half %v1835, half* %v1413
  store half %v1840, half* %v1415
  store half %v1845, half* %v1417
  store half %v1850, half* %v1419
  store half %v1856, half* %v1421
  store half %v1861, half* %v1423
  store half %v1866, half* %v1425
  store half %v1871, half* %v1427
  store half %v1877, half* %v1429
  store half %v1882, half* %v1431
  store half %v1887, half* %v1433
  store half %v1892, half* %v1435
  store half %v1898, half* %v1437
  store half %v1903, half* %v1439
  store half %v1908, half* %v1441
  store half %v1913, half* %v1443
  store half %v1919, half* %v1445
  store half %v1924, half* %v1447
  store half %v1929, half* %v1449
  store half %v1934, half* %v1451
  store half %v1940, half* %v1453
  store half %v1945, half* %v1455
  store half %v1950, half* %v1457
  store half %v1955, half* %v1459
  store half %v1961, half* %v1461
  store half %v1966, half* %v1463
  store half %v1971, half* %v1465
  store half %v1976, half* %v1467
  store half %v1982, half* %v1469
  store half %v1987, half* %v1471
  store half %v1992, half* %v1473
  store half %v1997, half* %v1475
  store half %v2003, half* %v1477
  store half %v2008, half* %v1479
  store half %v2013, half* %v1481
  store half %v2018, half* %v1483
  store half %v2024, half* %v1485
  store half %v2029, half* %v1487
  store half %v2034, half* %v1489
  store half %v2039, half* %v1491
  store half %v2045, half* %v1493
  store half %v2050, half* %v1495
  store half %v2055, half* %v1497
  store half %v2060, half* %v1499
  store half %v2066, half* %v1501
  store half %v2071, half* %v1503
  store half %v2076, half* %v1505
  store half %v2081, half* %v1507
  store half %v2087, half* %v1509
  store half %v2092, half* %v1511
  store half %v2097, half* %v1513
  store half %v2102, half* %v1515
  store half %v2108, half* %v1517
  store half %v2113, half* %v1519
  store half %v2118, half* %v1521
  store half %v2123, half* %v1523
  store half %v2129, half* %v1525
  store half %v2134, half* %v1527
  store half %v2139, half* %v1529
  store half %v2144, half* %v1531
  store half %v2150, half* %v1533
  store half %v2155, half* %v1535
  store half %v2160, half* %v1537
  store half %v2165, half* %v1539
  store half %v2171, half* %v1541
  store half %v2176, half* %v1543
  store half %v2181, half* %v1545
  store half %v2186, half* %v1547
  store half %v2192, half* %v1549
  store half %v2197, half* %v1551
  store half %v2202, half* %v1553
  store half %v2207, half* %v1555
  store half %v2213, half* %v1557
  store half %v2218, half* %v1559
  store half %v2223, half* %v1561
  store half %v2228, half* %v1563
  store half %v2234, half* %v1565
  store half %v2239, half* %v1567
  store half %v2244, half* %v1569
  store half %v2249, half* %v1571
  store half %v1580, half* %v1572
  ret void
}
attributes #0 = { alwaysinline nounwind "no-builtins" "amdgpu-flat-work-group-size"="1,128" "no-trapping-math"="true" }
