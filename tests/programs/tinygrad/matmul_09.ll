define amdgpu_kernel void @r_4_32_4_2_2_2_4_4_16_2(i32* noalias align 32 %data0, i8* noalias align 32 %data1, i8* noalias align 32 %data2) #0
{
  %reg_0 = alloca [128 x i32]
  %v0 = tail call i32 @llvm.amdgcn.workgroup.id.x(); 
  %v1 = tail call i32 @llvm.amdgcn.workitem.id.x(); 
  %v2 = tail call i32 @llvm.amdgcn.workitem.id.y(); 
  %v3 = getelementptr inbounds i32, i32* %reg_0, i32 0
  %v4 = getelementptr inbounds i32, i32* %reg_0, i32 1
  %v5 = getelementptr inbounds i32, i32* %reg_0, i32 2
  %v6 = getelementptr inbounds i32, i32* %reg_0, i32 3
  %v7 = getelementptr inbounds i32, i32* %reg_0, i32 4
  %v8 = getelementptr inbounds i32, i32* %reg_0, i32 5
  %v9 = getelementptr inbounds i32, i32* %reg_0, i32 6
  %v10 = getelementptr inbounds i32, i32* %reg_0, i32 7
  %v11 = getelementptr inbounds i32, i32* %reg_0, i32 8
  %v12 = getelementptr inbounds i32, i32* %reg_0, i32 9
  %v13 = getelementptr inbounds i32, i32* %reg_0, i32 10
  %v14 = getelementptr inbounds i32, i32* %reg_0, i32 11
  %v15 = getelementptr inbounds i32, i32* %reg_0, i32 12
  %v16 = getelementptr inbounds i32, i32* %reg_0, i32 13
  %v17 = getelementptr inbounds i32, i32* %reg_0, i32 14
  %v18 = getelementptr inbounds i32, i32* %reg_0, i32 15
  %v19 = getelementptr inbounds i32, i32* %reg_0, i32 16
  %v20 = getelementptr inbounds i32, i32* %reg_0, i32 17
  %v21 = getelementptr inbounds i32, i32* %reg_0, i32 18
  %v22 = getelementptr inbounds i32, i32* %reg_0, i32 19
  %v23 = getelementptr inbounds i32, i32* %reg_0, i32 20
  %v24 = getelementptr inbounds i32, i32* %reg_0, i32 21
  %v25 = getelementptr inbounds i32, i32* %reg_0, i32 22
  %v26 = getelementptr inbounds i32, i32* %reg_0, i32 23
  %v27 = getelementptr inbounds i32, i32* %reg_0, i32 24
  %v28 = getelementptr inbounds i32, i32* %reg_0, i32 25
  %v29 = getelementptr inbounds i32, i32* %reg_0, i32 26
  %v30 = getelementptr inbounds i32, i32* %reg_0, i32 27
  %v31 = getelementptr inbounds i32, i32* %reg_0, i32 28
  %v32 = getelementptr inbounds i32, i32* %reg_0, i32 29
  %v33 = getelementptr inbounds i32, i32* %reg_0, i32 30
  %v34 = getelementptr inbounds i32, i32* %reg_0, i32 31
  %v35 = getelementptr inbounds i32, i32* %reg_0, i32 32
  %v36 = getelementptr inbounds i32, i32* %reg_0, i32 33
  %v37 = getelementptr inbounds i32, i32* %reg_0, i32 34
  %v38 = getelementptr inbounds i32, i32* %reg_0, i32 35
  %v39 = getelementptr inbounds i32, i32* %reg_0, i32 36
  %v40 = getelementptr inbounds i32, i32* %reg_0, i32 37
  %v41 = getelementptr inbounds i32, i32* %reg_0, i32 38
  %v42 = getelementptr inbounds i32, i32* %reg_0, i32 39
  %v43 = getelementptr inbounds i32, i32* %reg_0, i32 40
  %v44 = getelementptr inbounds i32, i32* %reg_0, i32 41
  %v45 = getelementptr inbounds i32, i32* %reg_0, i32 42
  %v46 = getelementptr inbounds i32, i32* %reg_0, i32 43
  %v47 = getelementptr inbounds i32, i32* %reg_0, i32 44
  %v48 = getelementptr inbounds i32, i32* %reg_0, i32 45
  %v49 = getelementptr inbounds i32, i32* %reg_0, i32 46
  %v50 = getelementptr inbounds i32, i32* %reg_0, i32 47
  %v51 = getelementptr inbounds i32, i32* %reg_0, i32 48
  %v52 = getelementptr inbounds i32, i32* %reg_0, i32 49
  %v53 = getelementptr inbounds i32, i32* %reg_0, i32 50
  %v54 = getelementptr inbounds i32, i32* %reg_0, i32 51
  %v55 = getelementptr inbounds i32, i32* %reg_0, i32 52
  %v56 = getelementptr inbounds i32, i32* %reg_0, i32 53
  %v57 = getelementptr inbounds i32, i32* %reg_0, i32 54
  %v58 = getelementptr inbounds i32, i32* %reg_0, i32 55
  %v59 = getelementptr inbounds i32, i32* %reg_0, i32 56
  %v60 = getelementptr inbounds i32, i32* %reg_0, i32 57
  %v61 = getelementptr inbounds i32, i32* %reg_0, i32 58
  %v62 = getelementptr inbounds i32, i32* %reg_0, i32 59
  %v63 = getelementptr inbounds i32, i32* %reg_0, i32 60
  %v64 = getelementptr inbounds i32, i32* %reg_0, i32 61
  %v65 = getelementptr inbounds i32, i32* %reg_0, i32 62
  %v66 = getelementptr inbounds i32, i32* %reg_0, i32 63
  %v67 = getelementptr inbounds i32, i32* %reg_0, i32 64
  %v68 = getelementptr inbounds i32, i32* %reg_0, i32 65
  %v69 = getelementptr inbounds i32, i32* %reg_0, i32 66
  %v70 = getelementptr inbounds i32, i32* %reg_0, i32 67
  %v71 = getelementptr inbounds i32, i32* %reg_0, i32 68
  %v72 = getelementptr inbounds i32, i32* %reg_0, i32 69
  %v73 = getelementptr inbounds i32, i32* %reg_0, i32 70
  %v74 = getelementptr inbounds i32, i32* %reg_0, i32 71
  %v75 = getelementptr inbounds i32, i32* %reg_0, i32 72
  %v76 = getelementptr inbounds i32, i32* %reg_0, i32 73
  %v77 = getelementptr inbounds i32, i32* %reg_0, i32 74
  %v78 = getelementptr inbounds i32, i32* %reg_0, i32 75
  %v79 = getelementptr inbounds i32, i32* %reg_0, i32 76
  %v80 = getelementptr inbounds i32, i32* %reg_0, i32 77
  %v81 = getelementptr inbounds i32, i32* %reg_0, i32 78
  %v82 = getelementptr inbounds i32, i32* %reg_0, i32 79
  %v83 = getelementptr inbounds i32, i32* %reg_0, i32 80
  %v84 = getelementptr inbounds i32, i32* %reg_0, i32 81
  %v85 = getelementptr inbounds i32, i32* %reg_0, i32 82
  %v86 = getelementptr inbounds i32, i32* %reg_0, i32 83
  %v87 = getelementptr inbounds i32, i32* %reg_0, i32 84
  %v88 = getelementptr inbounds i32, i32* %reg_0, i32 85
  %v89 = getelementptr inbounds i32, i32* %reg_0, i32 86
  %v90 = getelementptr inbounds i32, i32* %reg_0, i32 87
  %v91 = getelementptr inbounds i32, i32* %reg_0, i32 88
  %v92 = getelementptr inbounds i32, i32* %reg_0, i32 89
  %v93 = getelementptr inbounds i32, i32* %reg_0, i32 90
  %v94 = getelementptr inbounds i32, i32* %reg_0, i32 91
  %v95 = getelementptr inbounds i32, i32* %reg_0, i32 92
  %v96 = getelementptr inbounds i32, i32* %reg_0, i32 93
  %v97 = getelementptr inbounds i32, i32* %reg_0, i32 94
  %v98 = getelementptr inbounds i32, i32* %reg_0, i32 95
  %v99 = getelementptr inbounds i32, i32* %reg_0, i32 96
  %v100 = getelementptr inbounds i32, i32* %reg_0, i32 97
  %v101 = getelementptr inbounds i32, i32* %reg_0, i32 98
  %v102 = getelementptr inbounds i32, i32* %reg_0, i32 99
  %v103 = getelementptr inbounds i32, i32* %reg_0, i32 100
  %v104 = getelementptr inbounds i32, i32* %reg_0, i32 101
  %v105 = getelementptr inbounds i32, i32* %reg_0, i32 102
  %v106 = getelementptr inbounds i32, i32* %reg_0, i32 103
  %v107 = getelementptr inbounds i32, i32* %reg_0, i32 104
  %v108 = getelementptr inbounds i32, i32* %reg_0, i32 105
  %v109 = getelementptr inbounds i32, i32* %reg_0, i32 106
  %v110 = getelementptr inbounds i32, i32* %reg_0, i32 107
  %v111 = getelementptr inbounds i32, i32* %reg_0, i32 108
  %v112 = getelementptr inbounds i32, i32* %reg_0, i32 109
  %v113 = getelementptr inbounds i32, i32* %reg_0, i32 110
  %v114 = getelementptr inbounds i32, i32* %reg_0, i32 111
  %v115 = getelementptr inbounds i32, i32* %reg_0, i32 112
  %v116 = getelementptr inbounds i32, i32* %reg_0, i32 113
  %v117 = getelementptr inbounds i32, i32* %reg_0, i32 114
  %v118 = getelementptr inbounds i32, i32* %reg_0, i32 115
  %v119 = getelementptr inbounds i32, i32* %reg_0, i32 116
  %v120 = getelementptr inbounds i32, i32* %reg_0, i32 117
  %v121 = getelementptr inbounds i32, i32* %reg_0, i32 118
  %v122 = getelementptr inbounds i32, i32* %reg_0, i32 119
  %v123 = getelementptr inbounds i32, i32* %reg_0, i32 120
  %v124 = getelementptr inbounds i32, i32* %reg_0, i32 121
  %v125 = getelementptr inbounds i32, i32* %reg_0, i32 122
  %v126 = getelementptr inbounds i32, i32* %reg_0, i32 123
  %v127 = getelementptr inbounds i32, i32* %reg_0, i32 124
  %v128 = getelementptr inbounds i32, i32* %reg_0, i32 125
  %v129 = getelementptr inbounds i32, i32* %reg_0, i32 126
  %v130 = getelementptr inbounds i32, i32* %reg_0, i32 127
  %v131 = shl i32 %v0, 14
  %v132 = and i32 %v1, 15
  %v133 = shl i32 %v132, 8
  %v134 = add nsw i32 %v131, %v133
  %v135 = shl i32 %v2, 6
  %v136 = add nsw i32 %v135, %v132
  store i32 0, i32* %v3
  store i32 0, i32* %v4
  store i32 0, i32* %v5
  store i32 0, i32* %v6
  store i32 0, i32* %v7
  store i32 0, i32* %v8
  store i32 0, i32* %v9
  store i32 0, i32* %v10
  store i32 0, i32* %v11
  store i32 0, i32* %v12
  store i32 0, i32* %v13
  store i32 0, i32* %v14
  store i32 0, i32* %v15
  store i32 0, i32* %v16
  store i32 0, i32* %v17
  store i32 0, i32* %v18
  store i32 0, i32* %v19
  store i32 0, i32* %v20
  store i32 0, i32* %v21
  store i32 0, i32* %v22
  store i32 0, i32* %v23
  store i32 0, i32* %v24
  store i32 0, i32* %v25
  store i32 0, i32* %v26
  store i32 0, i32* %v27
  store i32 0, i32* %v28
  store i32 0, i32* %v29
  store i32 0, i32* %v30
  store i32 0, i32* %v31
  store i32 0, i32* %v32
  store i32 0, i32* %v33
  store i32 0, i32* %v34
  store i32 0, i32* %v35
  store i32 0, i32* %v36
  store i32 0, i32* %v37
  store i32 0, i32* %v38
  store i32 0, i32* %v39
  store i32 0, i32* %v40
  store i32 0, i32* %v41
  store i32 0, i32* %v42
  store i32 0, i32* %v43
  store i32 0, i32* %v44
  store i32 0, i32* %v45
  store i32 0, i32* %v46
  store i32 0, i32* %v47
  store i32 0, i32* %v48
  store i32 0, i32* %v49
  store i32 0, i32* %v50
  store i32 0, i32* %v51
  store i32 0, i32* %v52
  store i32 0, i32* %v53
  store i32 0, i32* %v54
  store i32 0, i32* %v55
  store i32 0, i32* %v56
  store i32 0, i32* %v57
  store i32 0, i32* %v58
  store i32 0, i32* %v59
  store i32 0, i32* %v60
  store i32 0, i32* %v61
  store i32 0, i32* %v62
  store i32 0, i32* %v63
  store i32 0, i32* %v64
  store i32 0, i32* %v65
  store i32 0, i32* %v66
  store i32 0, i32* %v67
  store i32 0, i32* %v68
  store i32 0, i32* %v69
  store i32 0, i32* %v70
  store i32 0, i32* %v71
  store i32 0, i32* %v72
  store i32 0, i32* %v73
  store i32 0, i32* %v74
  store i32 0, i32* %v75
  store i32 0, i32* %v76
  store i32 0, i32* %v77
  store i32 0, i32* %v78
  store i32 0, i32* %v79
  store i32 0, i32* %v80
  store i32 0, i32* %v81
  store i32 0, i32* %v82
  store i32 0, i32* %v83
  store i32 0, i32* %v84
  store i32 0, i32* %v85
  store i32 0, i32* %v86
  store i32 0, i32* %v87
  store i32 0, i32* %v88
  store i32 0, i32* %v89
  store i32 0, i32* %v90
  store i32 0, i32* %v91
  store i32 0, i32* %v92
  store i32 0, i32* %v93
  store i32 0, i32* %v94
  store i32 0, i32* %v95
  store i32 0, i32* %v96
  store i32 0, i32* %v97
  store i32 0, i32* %v98
  store i32 0, i32* %v99
  store i32 0, i32* %v100
  store i32 0, i32* %v101
  store i32 0, i32* %v102
  store i32 0, i32* %v103
  store i32 0, i32* %v104
  store i32 0, i32* %v105
  store i32 0, i32* %v106
  store i32 0, i32* %v107
  store i32 0, i32* %v108
  store i32 0, i32* %v109
  store i32 0, i32* %v110
  store i32 0, i32* %v111
  store i32 0, i32* %v112
  store i32 0, i32* %v113
  store i32 0, i32* %v114
  store i32 0, i32* %v115
  store i32 0, i32* %v116
  store i32 0, i32* %v117
  store i32 0, i32* %v118
  store i32 0, i32* %v119
  store i32 0, i32* %v120
  store i32 0, i32* %v121
  store i32 0, i32* %v122
  store i32 0, i32* %v123
  store i32 0, i32* %v124
  store i32 0, i32* %v125
  store i32 0, i32* %v126
  store i32 0, i32* %v127
  store i32 0, i32* %v128
  store i32 0, i32* %v129
  store i32 0, i32* %v130
  br label %loop_entry_0
loop_entry_0:
  br label %loop_latch_0
loop_latch_0:
  %v265 = phi i32 [ 0, %loop_entry_0 ], [ %v265phi, %loop_footer_0 ]
  %v265phi = add i32 %v265, 1
  %v265cmp = icmp ult i32 %v265, 16
  br i1 %v265cmp, label %loop_body_0, label %loop_exit_0
loop_body_0:
  %v266 = shl i32 %v265, 4
  %v267 = add nsw i32 %v134, %v266
  %v268 = add nsw i32 %v267, 1
  %v269 = getelementptr inbounds i8, i8* %data1, i32 %v268
  %v270 = load i8, i8* %v269
  %v271 = add nsw i32 %v267, 2
  %v272 = getelementptr inbounds i8, i8* %data1, i32 %v271
  %v273 = load i8, i8* %v272
  %v274 = add nsw i32 %v267, 3
  %v275 = getelementptr inbounds i8, i8* %data1, i32 %v274
  %v276 = load i8, i8* %v275
  %v277 = add nsw i32 %v267, 4
  %v278 = getelementptr inbounds i8, i8* %data1, i32 %v277
  %v279 = load i8, i8* %v278
  %v280 = add nsw i32 %v267, 5
  %v281 = getelementptr inbounds i8, i8* %data1, i32 %v280
  %v282 = load i8, i8* %v281
  %v283 = add nsw i32 %v267, 6
  %v284 = getelementptr inbounds i8, i8* %data1, i32 %v283
  %v285 = load i8, i8* %v284
  %v286 = add nsw i32 %v267, 7
  %v287 = getelementptr inbounds i8, i8* %data1, i32 %v286
  %v288 = load i8, i8* %v287
  %v289 = add nsw i32 %v267, 8
  %v290 = getelementptr inbounds i8, i8* %data1, i32 %v289
  %v291 = load i8, i8* %v290
  %v292 = add nsw i32 %v267, 9
  %v293 = getelementptr inbounds i8, i8* %data1, i32 %v292
  %v294 = load i8, i8* %v293
  %v295 = add nsw i32 %v267, 10
  %v296 = getelementptr inbounds i8, i8* %data1, i32 %v295
  %v297 = load i8, i8* %v296
  %v298 = add nsw i32 %v267, 11
  %v299 = getelementptr inbounds i8, i8* %data1, i32 %v298
  %v300 = load i8, i8* %v299
  %v301 = add nsw i32 %v267, 12
  %v302 = getelementptr inbounds i8, i8* %data1, i32 %v301
  %v303 = load i8, i8* %v302
  %v304 = add nsw i32 %v267, 13
  %v305 = getelementptr inbounds i8, i8* %data1, i32 %v304
  %v306 = load i8, i8* %v305
  %v307 = add nsw i32 %v267, 14
  %v308 = getelementptr inbounds i8, i8* %data1, i32 %v307
  %v309 = load i8, i8* %v308
  %v310 = add nsw i32 %v267, 15
  %v311 = getelementptr inbounds i8, i8* %data1, i32 %v310
  %v312 = load i8, i8* %v311
  %v313 = add nsw i32 %v267, 4096
  %v314 = getelementptr inbounds i8, i8* %data1, i32 %v313
  %v315 = load i8, i8* %v314
  %v316 = add nsw i32 %v267, 4097
  %v317 = getelementptr inbounds i8, i8* %data1, i32 %v316
  %v318 = load i8, i8* %v317
  %v319 = add nsw i32 %v267, 4098
  %v320 = getelementptr inbounds i8, i8* %data1, i32 %v319
  %v321 = load i8, i8* %v320
  %v322 = add nsw i32 %v267, 4099
  %v323 = getelementptr inbounds i8, i8* %data1, i32 %v322
  %v324 = load i8, i8* %v323
  %v325 = add nsw i32 %v267, 4100
  %v326 = getelementptr inbounds i8, i8* %data1, i32 %v325
  %v327 = load i8, i8* %v326
  %v328 = add nsw i32 %v267, 4101
  %v329 = getelementptr inbounds i8, i8* %data1, i32 %v328
  %v330 = load i8, i8* %v329
  %v331 = add nsw i32 %v267, 4102
  %v332 = getelementptr inbounds i8, i8* %data1, i32 %v331
  %v333 = load i8, i8* %v332
  %v334 = add nsw i32 %v267, 4103
  %v335 = getelementptr inbounds i8, i8* %data1, i32 %v334
  %v336 = load i8, i8* %v335
  %v337 = add nsw i32 %v267, 4104
  %v338 = getelementptr inbounds i8, i8* %data1, i32 %v337
  %v339 = load i8, i8* %v338
  %v340 = add nsw i32 %v267, 4105
  %v341 = getelementptr inbounds i8, i8* %data1, i32 %v340
  %v342 = load i8, i8* %v341
  %v343 = add nsw i32 %v267, 4106
  %v344 = getelementptr inbounds i8, i8* %data1, i32 %v343
  %v345 = load i8, i8* %v344
  %v346 = add nsw i32 %v267, 4107
  %v347 = getelementptr inbounds i8, i8* %data1, i32 %v346
  %v348 = load i8, i8* %v347
  %v349 = add nsw i32 %v267, 4108
  %v350 = getelementptr inbounds i8, i8* %data1, i32 %v349
  %v351 = load i8, i8* %v350
  %v352 = add nsw i32 %v267, 4109
  %v353 = getelementptr inbounds i8, i8* %data1, i32 %v352
  %v354 = load i8, i8* %v353
  %v355 = add nsw i32 %v267, 4110
  %v356 = getelementptr inbounds i8, i8* %data1, i32 %v355
  %v357 = load i8, i8* %v356
  %v358 = add nsw i32 %v267, 4111
  %v359 = getelementptr inbounds i8, i8* %data1, i32 %v358
  %v360 = load i8, i8* %v359
  %v361 = add nsw i32 %v267, 8192
  %v362 = getelementptr inbounds i8, i8* %data1, i32 %v361
  %v363 = load i8, i8* %v362
  %v364 = add nsw i32 %v267, 8193
  %v365 = getelementptr inbounds i8, i8* %data1, i32 %v364
  %v366 = load i8, i8* %v365
  %v367 = add nsw i32 %v267, 8194
  %v368 = getelementptr inbounds i8, i8* %data1, i32 %v367
  %v369 = load i8, i8* %v368
  %v370 = add nsw i32 %v267, 8195
  %v371 = getelementptr inbounds i8, i8* %data1, i32 %v370
  %v372 = load i8, i8* %v371
  %v373 = add nsw i32 %v267, 8196
  %v374 = getelementptr inbounds i8, i8* %data1, i32 %v373
  %v375 = load i8, i8* %v374
  %v376 = add nsw i32 %v267, 8197
  %v377 = getelementptr inbounds i8, i8* %data1, i32 %v376
  %v378 = load i8, i8* %v377
  %v379 = add nsw i32 %v267, 8198
  %v380 = getelementptr inbounds i8, i8* %data1, i32 %v379
  %v381 = load i8, i8* %v380
  %v382 = add nsw i32 %v267, 8199
  %v383 = getelementptr inbounds i8, i8* %data1, i32 %v382
  %v384 = load i8, i8* %v383
  %v385 = add nsw i32 %v267, 8200
  %v386 = getelementptr inbounds i8, i8* %data1, i32 %v385
  %v387 = load i8, i8* %v386
  %v388 = add nsw i32 %v267, 8201
  %v389 = getelementptr inbounds i8, i8* %data1, i32 %v388
  %v390 = load i8, i8* %v389
  %v391 = add nsw i32 %v267, 8202
  %v392 = getelementptr inbounds i8, i8* %data1, i32 %v391
  %v393 = load i8, i8* %v392
  %v394 = add nsw i32 %v267, 8203
  %v395 = getelementptr inbounds i8, i8* %data1, i32 %v394
  %v396 = load i8, i8* %v395
  %v397 = add nsw i32 %v267, 8204
  %v398 = getelementptr inbounds i8, i8* %data1, i32 %v397
  %v399 = load i8, i8* %v398
  %v400 = add nsw i32 %v267, 8205
  %v401 = getelementptr inbounds i8, i8* %data1, i32 %v400
  %v402 = load i8, i8* %v401
  %v403 = add nsw i32 %v267, 8206
  %v404 = getelementptr inbounds i8, i8* %data1, i32 %v403
  %v405 = load i8, i8* %v404
  %v406 = add nsw i32 %v267, 8207
  %v407 = getelementptr inbounds i8, i8* %data1, i32 %v406
  %v408 = load i8, i8* %v407
  %v409 = add nsw i32 %v267, 12288
  %v410 = getelementptr inbounds i8, i8* %data1, i32 %v409
  %v411 = load i8, i8* %v410
  %v412 = add nsw i32 %v267, 12289
  %v413 = getelementptr inbounds i8, i8* %data1, i32 %v412
  %v414 = load i8, i8* %v413
  %v415 = add nsw i32 %v267, 12290
  %v416 = getelementptr inbounds i8, i8* %data1, i32 %v415
  %v417 = load i8, i8* %v416
  %v418 = add nsw i32 %v267, 12291
  %v419 = getelementptr inbounds i8, i8* %data1, i32 %v418
  %v420 = load i8, i8* %v419
  %v421 = add nsw i32 %v267, 12292
  %v422 = getelementptr inbounds i8, i8* %data1, i32 %v421
  %v423 = load i8, i8* %v422
  %v424 = add nsw i32 %v267, 12293
  %v425 = getelementptr inbounds i8, i8* %data1, i32 %v424
  %v426 = load i8, i8* %v425
  %v427 = add nsw i32 %v267, 12294
  %v428 = getelementptr inbounds i8, i8* %data1, i32 %v427
  %v429 = load i8, i8* %v428
  %v430 = add nsw i32 %v267, 12295
  %v431 = getelementptr inbounds i8, i8* %data1, i32 %v430
  %v432 = load i8, i8* %v431
  %v433 = add nsw i32 %v267, 12296
  %v434 = getelementptr inbounds i8, i8* %data1, i32 %v433
  %v435 = load i8, i8* %v434
  %v436 = add nsw i32 %v267, 12297
  %v437 = getelementptr inbounds i8, i8* %data1, i32 %v436
  %v438 = load i8, i8* %v437
  %v439 = add nsw i32 %v267, 12298
  %v440 = getelementptr inbounds i8, i8* %data1, i32 %v439
  %v441 = load i8, i8* %v440
  %v442 = add nsw i32 %v267, 12299
  %v443 = getelementptr inbounds i8, i8* %data1, i32 %v442
  %v444 = load i8, i8* %v443
  %v445 = add nsw i32 %v267, 12300
  %v446 = getelementptr inbounds i8, i8* %data1, i32 %v445
  %v447 = load i8, i8* %v446
  %v448 = add nsw i32 %v267, 12301
  %v449 = getelementptr inbounds i8, i8* %data1, i32 %v448
  %v450 = load i8, i8* %v449
  %v451 = add nsw i32 %v267, 12302
  %v452 = getelementptr inbounds i8, i8* %data1, i32 %v451
  %v453 = load i8, i8* %v452
  %v454 = add nsw i32 %v267, 12303
  %v455 = getelementptr inbounds i8, i8* %data1, i32 %v454
  %v456 = load i8, i8* %v455
  %v457 = getelementptr inbounds i8, i8* %data1, i32 %v267
  %v458 = load i8, i8* %v457
  %v459 = shl i32 %v265, 12
  %v460 = add nsw i32 %v136, %v459
  %v461 = add nsw i32 %v460, 16
  %v462 = getelementptr inbounds i8, i8* %data2, i32 %v461
  %v463 = load i8, i8* %v462
  %v464 = add nsw i32 %v460, 32
  %v465 = getelementptr inbounds i8, i8* %data2, i32 %v464
  %v466 = load i8, i8* %v465
  %v467 = add nsw i32 %v460, 48
  %v468 = getelementptr inbounds i8, i8* %data2, i32 %v467
  %v469 = load i8, i8* %v468
  %v470 = add nsw i32 %v460, 256
  %v471 = getelementptr inbounds i8, i8* %data2, i32 %v470
  %v472 = load i8, i8* %v471
  %v473 = add nsw i32 %v460, 272
  %v474 = getelementptr inbounds i8, i8* %data2, i32 %v473
  %v475 = load i8, i8* %v474
  %v476 = add nsw i32 %v460, 288
  %v477 = getelementptr inbounds i8, i8* %data2, i32 %v476
  %v478 = load i8, i8* %v477
  %v479 = add nsw i32 %v460, 304
  %v480 = getelementptr inbounds i8, i8* %data2, i32 %v479
  %v481 = load i8, i8* %v480
  %v482 = add nsw i32 %v460, 512
  %v483 = getelementptr inbounds i8, i8* %data2, i32 %v482
  %v484 = load i8, i8* %v483
  %v485 = add nsw i32 %v460, 528
  %v486 = getelementptr inbounds i8, i8* %data2, i32 %v485
  %v487 = load i8, i8* %v486
  %v488 = add nsw i32 %v460, 544
  %v489 = getelementptr inbounds i8, i8* %data2, i32 %v488
  %v490 = load i8, i8* %v489
  %v491 = add nsw i32 %v460, 560
  %v492 = getelementptr inbounds i8, i8* %data2, i32 %v491
  %v493 = load i8, i8* %v492
  %v494 = add nsw i32 %v460, 768
  %v495 = getelementptr inbounds i8, i8* %data2, i32 %v494
  %v496 = load i8, i8* %v495
  %v497 = add nsw i32 %v460, 784
  %v498 = getelementptr inbounds i8, i8* %data2, i32 %v497
  %v499 = load i8, i8* %v498
  %v500 = add nsw i32 %v460, 800
  %v501 = getelementptr inbounds i8, i8* %data2, i32 %v500
  %v502 = load i8, i8* %v501
  %v503 = add nsw i32 %v460, 816
  %v504 = getelementptr inbounds i8, i8* %data2, i32 %v503
  %v505 = load i8, i8* %v504
  %v506 = add nsw i32 %v460, 1024
  %v507 = getelementptr inbounds i8, i8* %data2, i32 %v506
  %v508 = load i8, i8* %v507
  %v509 = add nsw i32 %v460, 1040
  %v510 = getelementptr inbounds i8, i8* %data2, i32 %v509
  %v511 = load i8, i8* %v510
  %v512 = add nsw i32 %v460, 1056
  %v513 = getelementptr inbounds i8, i8* %data2, i32 %v512
  %v514 = load i8, i8* %v513
  %v515 = add nsw i32 %v460, 1072
  %v516 = getelementptr inbounds i8, i8* %data2, i32 %v515
  %v517 = load i8, i8* %v516
  %v518 = add nsw i32 %v460, 1280
  %v519 = getelementptr inbounds i8, i8* %data2, i32 %v518
  %v520 = load i8, i8* %v519
  %v521 = add nsw i32 %v460, 1296
  %v522 = getelementptr inbounds i8, i8* %data2, i32 %v521
  %v523 = load i8, i8* %v522
  %v524 = add nsw i32 %v460, 1312
  %v525 = getelementptr inbounds i8, i8* %data2, i32 %v524
  %v526 = load i8, i8* %v525
  %v527 = add nsw i32 %v460, 1328
  %v528 = getelementptr inbounds i8, i8* %data2, i32 %v527
  %v529 = load i8, i8* %v528
  %v530 = add nsw i32 %v460, 1536
  %v531 = getelementptr inbounds i8, i8* %data2, i32 %v530
  %v532 = load i8, i8* %v531
  %v533 = add nsw i32 %v460, 1552
  %v534 = getelementptr inbounds i8, i8* %data2, i32 %v533
  %v535 = load i8, i8* %v534
  %v536 = add nsw i32 %v460, 1568
  %v537 = getelementptr inbounds i8, i8* %data2, i32 %v536
  %v538 = load i8, i8* %v537
  %v539 = add nsw i32 %v460, 1584
  %v540 = getelementptr inbounds i8, i8* %data2, i32 %v539
  %v541 = load i8, i8* %v540
  %v542 = add nsw i32 %v460, 1792
  %v543 = getelementptr inbounds i8, i8* %data2, i32 %v542
  %v544 = load i8, i8* %v543
  %v545 = add nsw i32 %v460, 1808
  %v546 = getelementptr inbounds i8, i8* %data2, i32 %v545
  %v547 = load i8, i8* %v546
  %v548 = add nsw i32 %v460, 1824
  %v549 = getelementptr inbounds i8, i8* %data2, i32 %v548
  %v550 = load i8, i8* %v549
  %v551 = add nsw i32 %v460, 1840
  %v552 = getelementptr inbounds i8, i8* %data2, i32 %v551
  %v553 = load i8, i8* %v552
  %v554 = add nsw i32 %v460, 2048
  %v555 = getelementptr inbounds i8, i8* %data2, i32 %v554
  %v556 = load i8, i8* %v555
  %v557 = add nsw i32 %v460, 2064
  %v558 = getelementptr inbounds i8, i8* %data2, i32 %v557
  %v559 = load i8, i8* %v558
  %v560 = add nsw i32 %v460, 2080
  %v561 = getelementptr inbounds i8, i8* %data2, i32 %v560
  %v562 = load i8, i8* %v561
  %v563 = add nsw i32 %v460, 2096
  %v564 = getelementptr inbounds i8, i8* %data2, i32 %v563
  %v565 = load i8, i8* %v564
  %v566 = add nsw i32 %v460, 2304
  %v567 = getelementptr inbounds i8, i8* %data2, i32 %v566
  %v568 = load i8, i8* %v567
  %v569 = add nsw i32 %v460, 2320
  %v570 = getelementptr inbounds i8, i8* %data2, i32 %v569
  %v571 = load i8, i8* %v570
  %v572 = add nsw i32 %v460, 2336
  %v573 = getelementptr inbounds i8, i8* %data2, i32 %v572
  %v574 = load i8, i8* %v573
  %v575 = add nsw i32 %v460, 2352
  %v576 = getelementptr inbounds i8, i8* %data2, i32 %v575
  %v577 = load i8, i8* %v576
  %v578 = add nsw i32 %v460, 2560
  %v579 = getelementptr inbounds i8, i8* %data2, i32 %v578
  %v580 = load i8, i8* %v579
  %v581 = add nsw i32 %v460, 2576
  %v582 = getelementptr inbounds i8, i8* %data2, i32 %v581
  %v583 = load i8, i8* %v582
  %v584 = add nsw i32 %v460, 2592
  %v585 = getelementptr inbounds i8, i8* %data2, i32 %v584
  %v586 = load i8, i8* %v585
  %v587 = add nsw i32 %v460, 2608
  %v588 = getelementptr inbounds i8, i8* %data2, i32 %v587
  %v589 = load i8, i8* %v588
  %v590 = add nsw i32 %v460, 2816
  %v591 = getelementptr inbounds i8, i8* %data2, i32 %v590
  %v592 = load i8, i8* %v591
  %v593 = add nsw i32 %v460, 2832
  %v594 = getelementptr inbounds i8, i8* %data2, i32 %v593
  %v595 = load i8, i8* %v594
  %v596 = add nsw i32 %v460, 2848
  %v597 = getelementptr inbounds i8, i8* %data2, i32 %v596
  %v598 = load i8, i8* %v597
  %v599 = add nsw i32 %v460, 2864
  %v600 = getelementptr inbounds i8, i8* %data2, i32 %v599
  %v601 = load i8, i8* %v600
  %v602 = add nsw i32 %v460, 3072
  %v603 = getelementptr inbounds i8, i8* %data2, i32 %v602
  %v604 = load i8, i8* %v603
  %v605 = add nsw i32 %v460, 3088
  %v606 = getelementptr inbounds i8, i8* %data2, i32 %v605
  %v607 = load i8, i8* %v606
  %v608 = add nsw i32 %v460, 3104
  %v609 = getelementptr inbounds i8, i8* %data2, i32 %v608
  %v610 = load i8, i8* %v609
  %v611 = add nsw i32 %v460, 3120
  %v612 = getelementptr inbounds i8, i8* %data2, i32 %v611
  %v613 = load i8, i8* %v612
  %v614 = add nsw i32 %v460, 3328
  %v615 = getelementptr inbounds i8, i8* %data2, i32 %v614
  %v616 = load i8, i8* %v615
  %v617 = add nsw i32 %v460, 3344
  %v618 = getelementptr inbounds i8, i8* %data2, i32 %v617
  %v619 = load i8, i8* %v618
  %v620 = add nsw i32 %v460, 3360
  %v621 = getelementptr inbounds i8, i8* %data2, i32 %v620
  %v622 = load i8, i8* %v621
  %v623 = add nsw i32 %v460, 3376
  %v624 = getelementptr inbounds i8, i8* %data2, i32 %v623
  %v625 = load i8, i8* %v624
  %v626 = add nsw i32 %v460, 3584
  %v627 = getelementptr inbounds i8, i8* %data2, i32 %v626
  %v628 = load i8, i8* %v627
  %v629 = add nsw i32 %v460, 3600
  %v630 = getelementptr inbounds i8, i8* %data2, i32 %v629
  %v631 = load i8, i8* %v630
  %v632 = add nsw i32 %v460, 3616
  %v633 = getelementptr inbounds i8, i8* %data2, i32 %v632
  %v634 = load i8, i8* %v633
  %v635 = add nsw i32 %v460, 3632
  %v636 = getelementptr inbounds i8, i8* %data2, i32 %v635
  %v637 = load i8, i8* %v636
  %v638 = add nsw i32 %v460, 3840
  %v639 = getelementptr inbounds i8, i8* %data2, i32 %v638
  %v640 = load i8, i8* %v639
  %v641 = add nsw i32 %v460, 3856
  %v642 = getelementptr inbounds i8, i8* %data2, i32 %v641
  %v643 = load i8, i8* %v642
  %v644 = add nsw i32 %v460, 3872
  %v645 = getelementptr inbounds i8, i8* %data2, i32 %v644
  %v646 = load i8, i8* %v645
  %v647 = add nsw i32 %v460, 3888
  %v648 = getelementptr inbounds i8, i8* %data2, i32 %v647
  %v649 = load i8, i8* %v648
  %v650 = getelementptr inbounds i8, i8* %data2, i32 %v460
  %v651 = load i8, i8* %v650
  %v652 = getelementptr inbounds i32, i32* %reg_0, i32 0
  %v653 = load i32, i32* %v652
  %v654 = getelementptr inbounds i32, i32* %reg_0, i32 1
  %v655 = load i32, i32* %v654
  %v656 = getelementptr inbounds i32, i32* %reg_0, i32 2
  %v657 = load i32, i32* %v656
  %v658 = getelementptr inbounds i32, i32* %reg_0, i32 3
  %v659 = load i32, i32* %v658
  %v660 = getelementptr inbounds i32, i32* %reg_0, i32 4
  %v661 = load i32, i32* %v660
  %v662 = getelementptr inbounds i32, i32* %reg_0, i32 5
  %v663 = load i32, i32* %v662
  %v664 = getelementptr inbounds i32, i32* %reg_0, i32 6
  %v665 = load i32, i32* %v664
  %v666 = getelementptr inbounds i32, i32* %reg_0, i32 7
  %v667 = load i32, i32* %v666
  %v668 = getelementptr inbounds i32, i32* %reg_0, i32 8
  %v669 = load i32, i32* %v668
  %v670 = getelementptr inbounds i32, i32* %reg_0, i32 9
  %v671 = load i32, i32* %v670
  %v672 = getelementptr inbounds i32, i32* %reg_0, i32 10
  %v673 = load i32, i32* %v672
  %v674 = getelementptr inbounds i32, i32* %reg_0, i32 11
  %v675 = load i32, i32* %v674
  %v676 = getelementptr inbounds i32, i32* %reg_0, i32 12
  %v677 = load i32, i32* %v676
  %v678 = getelementptr inbounds i32, i32* %reg_0, i32 13
  %v679 = load i32, i32* %v678
  %v680 = getelementptr inbounds i32, i32* %reg_0, i32 14
  %v681 = load i32, i32* %v680
  %v682 = getelementptr inbounds i32, i32* %reg_0, i32 15
  %v683 = load i32, i32* %v682
  %v684 = getelementptr inbounds i32, i32* %reg_0, i32 16
  %v685 = load i32, i32* %v684
  %v686 = getelementptr inbounds i32, i32* %reg_0, i32 17
  %v687 = load i32, i32* %v686
  %v688 = getelementptr inbounds i32, i32* %reg_0, i32 18
  %v689 = load i32, i32* %v688
  %v690 = getelementptr inbounds i32, i32* %reg_0, i32 19
  %v691 = load i32, i32* %v690
  %v692 = getelementptr inbounds i32, i32* %reg_0, i32 20
  %v693 = load i32, i32* %v692
  %v694 = getelementptr inbounds i32, i32* %reg_0, i32 21
  %v695 = load i32, i32* %v694
  %v696 = getelementptr inbounds i32, i32* %reg_0, i32 22
  %v697 = load i32, i32* %v696
  %v698 = getelementptr inbounds i32, i32* %reg_0, i32 23
  %v699 = load i32, i32* %v698
  %v700 = getelementptr inbounds i32, i32* %reg_0, i32 24
  %v701 = load i32, i32* %v700
  %v702 = getelementptr inbounds i32, i32* %reg_0, i32 25
  %v703 = load i32, i32* %v702
  %v704 = getelementptr inbounds i32, i32* %reg_0, i32 26
  %v705 = load i32, i32* %v704
  %v706 = getelementptr inbounds i32, i32* %reg_0, i32 27
  %v707 = load i32, i32* %v706
  %v708 = getelementptr inbounds i32, i32* %reg_0, i32 28
  %v709 = load i32, i32* %v708
  %v710 = getelementptr inbounds i32, i32* %reg_0, i32 29
  %v711 = load i32, i32* %v710
  %v712 = getelementptr inbounds i32, i32* %reg_0, i32 30
  %v713 = load i32, i32* %v712
  %v714 = getelementptr inbounds i32, i32* %reg_0, i32 31
  %v715 = load i32, i32* %v714
  %v716 = getelementptr inbounds i32, i32* %reg_0, i32 32
  %v717 = load i32, i32* %v716
  %v718 = getelementptr inbounds i32, i32* %reg_0, i32 33
  %v719 = load i32, i32* %v718
  %v720 = getelementptr inbounds i32, i32* %reg_0, i32 34
  %v721 = load i32, i32* %v720
  %v722 = getelementptr inbounds i32, i32* %reg_0, i32 35
  %v723 = load i32, i32* %v722
  %v724 = getelementptr inbounds i32, i32* %reg_0, i32 36
  %v725 = load i32, i32* %v724
  %v726 = getelementptr inbounds i32, i32* %reg_0, i32 37
  %v727 = load i32, i32* %v726
  %v728 = getelementptr inbounds i32, i32* %reg_0, i32 38
  %v729 = load i32, i32* %v728
  %v730 = getelementptr inbounds i32, i32* %reg_0, i32 39
  %v731 = load i32, i32* %v730
  %v732 = getelementptr inbounds i32, i32* %reg_0, i32 40
  %v733 = load i32, i32* %v732
  %v734 = getelementptr inbounds i32, i32* %reg_0, i32 41
  %v735 = load i32, i32* %v734
  %v736 = getelementptr inbounds i32, i32* %reg_0, i32 42
  %v737 = load i32, i32* %v736
  %v738 = getelementptr inbounds i32, i32* %reg_0, i32 43
  %v739 = load i32, i32* %v738
  %v740 = getelementptr inbounds i32, i32* %reg_0, i32 44
  %v741 = load i32, i32* %v740
  %v742 = getelementptr inbounds i32, i32* %reg_0, i32 45
  %v743 = load i32, i32* %v742
  %v744 = getelementptr inbounds i32, i32* %reg_0, i32 46
  %v745 = load i32, i32* %v744
  %v746 = getelementptr inbounds i32, i32* %reg_0, i32 47
  %v747 = load i32, i32* %v746
  %v748 = getelementptr inbounds i32, i32* %reg_0, i32 48
  %v749 = load i32, i32* %v748
  %v750 = getelementptr inbounds i32, i32* %reg_0, i32 49
  %v751 = load i32, i32* %v750
  %v752 = getelementptr inbounds i32, i32* %reg_0, i32 50
  %v753 = load i32, i32* %v752
  %v754 = getelementptr inbounds i32, i32* %reg_0, i32 51
  %v755 = load i32, i32* %v754
  %v756 = getelementptr inbounds i32, i32* %reg_0, i32 52
  %v757 = load i32, i32* %v756
  %v758 = getelementptr inbounds i32, i32* %reg_0, i32 53
  %v759 = load i32, i32* %v758
  %v760 = getelementptr inbounds i32, i32* %reg_0, i32 54
  %v761 = load i32, i32* %v760
  %v762 = getelementptr inbounds i32, i32* %reg_0, i32 55
  %v763 = load i32, i32* %v762
  %v764 = getelementptr inbounds i32, i32* %reg_0, i32 56
  %v765 = load i32, i32* %v764
  %v766 = getelementptr inbounds i32, i32* %reg_0, i32 57
  %v767 = load i32, i32* %v766
  %v768 = getelementptr inbounds i32, i32* %reg_0, i32 58
  %v769 = load i32, i32* %v768
  %v770 = getelementptr inbounds i32, i32* %reg_0, i32 59
  %v771 = load i32, i32* %v770
  %v772 = getelementptr inbounds i32, i32* %reg_0, i32 60
  %v773 = load i32, i32* %v772
  %v774 = getelementptr inbounds i32, i32* %reg_0, i32 61
  %v775 = load i32, i32* %v774
  %v776 = getelementptr inbounds i32, i32* %reg_0, i32 62
  %v777 = load i32, i32* %v776
  %v778 = getelementptr inbounds i32, i32* %reg_0, i32 63
  %v779 = load i32, i32* %v778
  %v780 = getelementptr inbounds i32, i32* %reg_0, i32 64
  %v781 = load i32, i32* %v780
  %v782 = getelementptr inbounds i32, i32* %reg_0, i32 65
  %v783 = load i32, i32* %v782
  %v784 = getelementptr inbounds i32, i32* %reg_0, i32 66
  %v785 = load i32, i32* %v784
  %v786 = getelementptr inbounds i32, i32* %reg_0, i32 67
  %v787 = load i32, i32* %v786
  %v788 = getelementptr inbounds i32, i32* %reg_0, i32 68
  %v789 = load i32, i32* %v788
  %v790 = getelementptr inbounds i32, i32* %reg_0, i32 69
  %v791 = load i32, i32* %v790
  %v792 = getelementptr inbounds i32, i32* %reg_0, i32 70
  %v793 = load i32, i32* %v792
  %v794 = getelementptr inbounds i32, i32* %reg_0, i32 71
  %v795 = load i32, i32* %v794
  %v796 = getelementptr inbounds i32, i32* %reg_0, i32 72
  %v797 = load i32, i32* %v796
  %v798 = getelementptr inbounds i32, i32* %reg_0, i32 73
  %v799 = load i32, i32* %v798
  %v800 = getelementptr inbounds i32, i32* %reg_0, i32 74
  %v801 = load i32, i32* %v800
  %v802 = getelementptr inbounds i32, i32* %reg_0, i32 75
  %v803 = load i32, i32* %v802
  %v804 = getelementptr inbounds i32, i32* %reg_0, i32 76
  %v805 = load i32, i32* %v804
  %v806 = getelementptr inbounds i32, i32* %reg_0, i32 77
  %v807 = load i32, i32* %v806
  %v808 = getelementptr inbounds i32, i32* %reg_0, i32 78
  %v809 = load i32, i32* %v808
  %v810 = getelementptr inbounds i32, i32* %reg_0, i32 79
  %v811 = load i32, i32* %v810
  %v812 = getelementptr inbounds i32, i32* %reg_0, i32 80
  %v813 = load i32, i32* %v812
  %v814 = getelementptr inbounds i32, i32* %reg_0, i32 81
  %v815 = load i32, i32* %v814
  %v816 = getelementptr inbounds i32, i32* %reg_0, i32 82
  %v817 = load i32, i32* %v816
  %v818 = getelementptr inbounds i32, i32* %reg_0, i32 83
  %v819 = load i32, i32* %v818
  %v820 = getelementptr inbounds i32, i32* %reg_0, i32 84
  %v821 = load i32, i32* %v820
  %v822 = getelementptr inbounds i32, i32* %reg_0, i32 85
  %v823 = load i32, i32* %v822
  %v824 = getelementptr inbounds i32, i32* %reg_0, i32 86
  %v825 = load i32, i32* %v824
  %v826 = getelementptr inbounds i32, i32* %reg_0, i32 87
  %v827 = load i32, i32* %v826
  %v828 = getelementptr inbounds i32, i32* %reg_0, i32 88
  %v829 = load i32, i32* %v828
  %v830 = getelementptr inbounds i32, i32* %reg_0, i32 89
  %v831 = load i32, i32* %v830
  %v832 = getelementptr inbounds i32, i32* %reg_0, i32 90
  %v833 = load i32, i32* %v832
  %v834 = getelementptr inbounds i32, i32* %reg_0, i32 91
  %v835 = load i32, i32* %v834
  %v836 = getelementptr inbounds i32, i32* %reg_0, i32 92
  %v837 = load i32, i32* %v836
  %v838 = getelementptr inbounds i32, i32* %reg_0, i32 93
  %v839 = load i32, i32* %v838
  %v840 = getelementptr inbounds i32, i32* %reg_0, i32 94
  %v841 = load i32, i32* %v840
  %v842 = getelementptr inbounds i32, i32* %reg_0, i32 95
  %v843 = load i32, i32* %v842
  %v844 = getelementptr inbounds i32, i32* %reg_0, i32 96
  %v845 = load i32, i32* %v844
  %v846 = getelementptr inbounds i32, i32* %reg_0, i32 97
  %v847 = load i32, i32* %v846
  %v848 = getelementptr inbounds i32, i32* %reg_0, i32 98
  %v849 = load i32, i32* %v848
  %v850 = getelementptr inbounds i32, i32* %reg_0, i32 99
  %v851 = load i32, i32* %v850
  %v852 = getelementptr inbounds i32, i32* %reg_0, i32 100
  %v853 = load i32, i32* %v852
  %v854 = getelementptr inbounds i32, i32* %reg_0, i32 101
  %v855 = load i32, i32* %v854
  %v856 = getelementptr inbounds i32, i32* %reg_0, i32 102
  %v857 = load i32, i32* %v856
  %v858 = getelementptr inbounds i32, i32* %reg_0, i32 103
  %v859 = load i32, i32* %v858
  %v860 = getelementptr inbounds i32, i32* %reg_0, i32 104
  %v861 = load i32, i32* %v860
  %v862 = getelementptr inbounds i32, i32* %reg_0, i32 105
  %v863 = load i32, i32* %v862
  %v864 = getelementptr inbounds i32, i32* %reg_0, i32 106
  %v865 = load i32, i32* %v864
  %v866 = getelementptr inbounds i32, i32* %reg_0, i32 107
  %v867 = load i32, i32* %v866
  %v868 = getelementptr inbounds i32, i32* %reg_0, i32 108
  %v869 = load i32, i32* %v868
  %v870 = getelementptr inbounds i32, i32* %reg_0, i32 109
  %v871 = load i32, i32* %v870
  %v872 = getelementptr inbounds i32, i32* %reg_0, i32 110
  %v873 = load i32, i32* %v872
  %v874 = getelementptr inbounds i32, i32* %reg_0, i32 111
  %v875 = load i32, i32* %v874
  %v876 = getelementptr inbounds i32, i32* %reg_0, i32 112
  %v877 = load i32, i32* %v876
  %v878 = getelementptr inbounds i32, i32* %reg_0, i32 113
  %v879 = load i32, i32* %v878
  %v880 = getelementptr inbounds i32, i32* %reg_0, i32 114
  %v881 = load i32, i32* %v880
  %v882 = getelementptr inbounds i32, i32* %reg_0, i32 115
  %v883 = load i32, i32* %v882
  %v884 = getelementptr inbounds i32, i32* %reg_0, i32 116
  %v885 = load i32, i32* %v884
  %v886 = getelementptr inbounds i32, i32* %reg_0, i32 117
  %v887 = load i32, i32* %v886
  %v888 = getelementptr inbounds i32, i32* %reg_0, i32 118
  %v889 = load i32, i32* %v888
  %v890 = getelementptr inbounds i32, i32* %reg_0, i32 119
  %v891 = load i32, i32* %v890
  %v892 = getelementptr inbounds i32, i32* %reg_0, i32 120
  %v893 = load i32, i32* %v892
  %v894 = getelementptr inbounds i32, i32* %reg_0, i32 121
  %v895 = load i32, i32* %v894
  %v896 = getelementptr inbounds i32, i32* %reg_0, i32 122
  %v897 = load i32, i32* %v896
  %v898 = getelementptr inbounds i32, i32* %reg_0, i32 123
  %v899 = load i32, i32* %v898
  %v900 = getelementptr inbounds i32, i32* %reg_0, i32 124
  %v901 = load i32, i32* %v900
  %v902 = getelementptr inbounds i32, i32* %reg_0, i32 125
  %v903 = load i32, i32* %v902
  %v904 = getelementptr inbounds i32, i32* %reg_0, i32 126
  %v905 = load i32, i32* %v904
  %v906 = getelementptr inbounds i32, i32* %reg_0, i32 127
  %v907 = load i32, i32* %v906
  %v908_0 = insertelement <16 x i8> poison, i8 %v315, i32 0
  %v908_1 = insertelement <16 x i8> %v908_0, i8 %v318, i32 1
  %v908_2 = insertelement <16 x i8> %v908_1, i8 %v321, i32 2
  %v908_3 = insertelement <16 x i8> %v908_2, i8 %v324, i32 3
  %v908_4 = insertelement <16 x i8> %v908_3, i8 %v327, i32 4
  %v908_5 = insertelement <16 x i8> %v908_4, i8 %v330, i32 5
  %v908_6 = insertelement <16 x i8> %v908_5, i8 %v333, i32 6
  %v908_7 = insertelement <16 x i8> %v908_6, i8 %v336, i32 7
  %v908_8 = insertelement <16 x i8> %v908_7, i8 %v339, i32 8
  %v908_9 = insertelement <16 x i8> %v908_8, i8 %v342, i32 9
  %v908_10 = insertelement <16 x i8> %v908_9, i8 %v345, i32 10
  %v908_11 = insertelement <16 x i8> %v908_10, i8 %v348, i32 11
  %v908_12 = insertelement <16 x i8> %v908_11, i8 %v351, i32 12
  %v908_13 = insertelement <16 x i8> %v908_12, i8 %v354, i32 13
  %v908_14 = insertelement <16 x i8> %v908_13, i8 %v357, i32 14
  %v908 = insertelement <16 x i8> %v908_14, i8 %v360, i32 15
  %v909_0 = insertelement <16 x i8> poison, i8 %v363, i32 0
  %v909_1 = insertelement <16 x i8> %v909_0, i8 %v366, i32 1
  %v909_2 = insertelement <16 x i8> %v909_1, i8 %v369, i32 2
  %v909_3 = insertelement <16 x i8> %v909_2, i8 %v372, i32 3
  %v909_4 = insertelement <16 x i8> %v909_3, i8 %v375, i32 4
  %v909_5 = insertelement <16 x i8> %v909_4, i8 %v378, i32 5
  %v909_6 = insertelement <16 x i8> %v909_5, i8 %v381, i32 6
  %v909_7 = insertelement <16 x i8> %v909_6, i8 %v384, i32 7
  %v909_8 = insertelement <16 x i8> %v909_7, i8 %v387, i32 8
  %v909_9 = insertelement <16 x i8> %v909_8, i8 %v390, i32 9
  %v909_10 = insertelement <16 x i8> %v909_9, i8 %v393, i32 10
  %v909_11 = insertelement <16 x i8> %v909_10, i8 %v396, i32 11
  %v909_12 = insertelement <16 x i8> %v909_11, i8 %v399, i32 12
  %v909_13 = insertelement <16 x i8> %v909_12, i8 %v402, i32 13
  %v909_14 = insertelement <16 x i8> %v909_13, i8 %v405, i32 14
  %v909 = insertelement <16 x i8> %v909_14, i8 %v408, i32 15
  %v910_0 = insertelement <16 x i8> poison, i8 %v411, i32 0
  %v910_1 = insertelement <16 x i8> %v910_0, i8 %v414, i32 1
  %v910_2 = insertelement <16 x i8> %v910_1, i8 %v417, i32 2
  %v910_3 = insertelement <16 x i8> %v910_2, i8 %v420, i32 3
  %v910_4 = insertelement <16 x i8> %v910_3, i8 %v423, i32 4
  %v910_5 = insertelement <16 x i8> %v910_4, i8 %v426, i32 5
  %v910_6 = insertelement <16 x i8> %v910_5, i8 %v429, i32 6
  %v910_7 = insertelement <16 x i8> %v910_6, i8 %v432, i32 7
  %v910_8 = insertelement <16 x i8> %v910_7, i8 %v435, i32 8
  %v910_9 = insertelement <16 x i8> %v910_8, i8 %v438, i32 9
  %v910_10 = insertelement <16 x i8> %v910_9, i8 %v441, i32 10
  %v910_11 = insertelement <16 x i8> %v910_10, i8 %v444, i32 11
  %v910_12 = insertelement <16 x i8> %v910_11, i8 %v447, i32 12
  %v910_13 = insertelement <16 x i8> %v910_12, i8 %v450, i32 13
  %v910_14 = insertelement <16 x i8> %v910_13, i8 %v453, i32 14
  %v910 = insertelement <16 x i8> %v910_14, i8 %v456, i32 15
  %v911_0 = insertelement <16 x i8> poison, i8 %v458, i32 0
  %v911_1 = insertelement <16 x i8> %v911_0, i8 %v270, i32 1
  %v911_2 = insertelement <16 x i8> %v911_1, i8 %v273, i32 2
  %v911_3 = insertelement <16 x i8> %v911_2, i8 %v276, i32 3
  %v911_4 = insertelement <16 x i8> %v911_3, i8 %v279, i32 4
  %v911_5 = insertelement <16 x i8> %v911_4, i8 %v282, i32 5
  %v911_6 = insertelement <16 x i8> %v911_5, i8 %v285, i32 6
  %v911_7 = insertelement <16 x i8> %v911_6, i8 %v288, i32 7
  %v911_8 = insertelement <16 x i8> %v911_7, i8 %v291, i32 8
  %v911_9 = insertelement <16 x i8> %v911_8, i8 %v294, i32 9
  %v911_10 = insertelement <16 x i8> %v911_9, i8 %v297, i32 10
  %v911_11 = insertelement <16 x i8> %v911_10, i8 %v300, i32 11
  %v911_12 = insertelement <16 x i8> %v911_11, i8 %v303, i32 12
  %v911_13 = insertelement <16 x i8> %v911_12, i8 %v306, i32 13
  %v911_14 = insertelement <16 x i8> %v911_13, i8 %v309, i32 14
  %v911 = insertelement <16 x i8> %v911_14, i8 %v312, i32 15
  %v912_0 = insertelement <16 x i8> poison, i8 %v463, i32 0
  %v912_1 = insertelement <16 x i8> %v912_0, i8 %v475, i32 1
  %v912_2 = insertelement <16 x i8> %v912_1, i8 %v487, i32 2
  %v912_3 = insertelement <16 x i8> %v912_2, i8 %v499, i32 3
  %v912_4 = insertelement <16 x i8> %v912_3, i8 %v511, i32 4
  %v912_5 = insertelement <16 x i8> %v912_4, i8 %v523, i32 5
  %v912_6 = insertelement <16 x i8> %v912_5, i8 %v535, i32 6
  %v912_7 = insertelement <16 x i8> %v912_6, i8 %v547, i32 7
  %v912_8 = insertelement <16 x i8> %v912_7, i8 %v559, i32 8
  %v912_9 = insertelement <16 x i8> %v912_8, i8 %v571, i32 9
  %v912_10 = insertelement <16 x i8> %v912_9, i8 %v583, i32 10
  %v912_11 = insertelement <16 x i8> %v912_10, i8 %v595, i32 11
  %v912_12 = insertelement <16 x i8> %v912_11, i8 %v607, i32 12
  %v912_13 = insertelement <16 x i8> %v912_12, i8 %v619, i32 13
  %v912_14 = insertelement <16 x i8> %v912_13, i8 %v631, i32 14
  %v912 = insertelement <16 x i8> %v912_14, i8 %v643, i32 15
  %v913_0 = insertelement <16 x i8> poison, i8 %v466, i32 0
  %v913_1 = insertelement <16 x i8> %v913_0, i8 %v478, i32 1
  %v913_2 = insertelement <16 x i8> %v913_1, i8 %v490, i32 2
  %v913_3 = insertelement <16 x i8> %v913_2, i8 %v502, i32 3
  %v913_4 = insertelement <16 x i8> %v913_3, i8 %v514, i32 4
  %v913_5 = insertelement <16 x i8> %v913_4, i8 %v526, i32 5
  %v913_6 = insertelement <16 x i8> %v913_5, i8 %v538, i32 6
  %v913_7 = insertelement <16 x i8> %v913_6, i8 %v550, i32 7
  %v913_8 = insertelement <16 x i8> %v913_7, i8 %v562, i32 8
  %v913_9 = insertelement <16 x i8> %v913_8, i8 %v574, i32 9
  %v913_10 = insertelement <16 x i8> %v913_9, i8 %v586, i32 10
  %v913_11 = insertelement <16 x i8> %v913_10, i8 %v598, i32 11
  %v913_12 = insertelement <16 x i8> %v913_11, i8 %v610, i32 12
  %v913_13 = insertelement <16 x i8> %v913_12, i8 %v622, i32 13
  %v913_14 = insertelement <16 x i8> %v913_13, i8 %v634, i32 14
  %v913 = insertelement <16 x i8> %v913_14, i8 %v646, i32 15
  %v914_0 = insertelement <16 x i8> poison, i8 %v469, i32 0
  %v914_1 = insertelement <16 x i8> %v914_0, i8 %v481, i32 1
  %v914_2 = insertelement <16 x i8> %v914_1, i8 %v493, i32 2
  %v914_3 = insertelement <16 x i8> %v914_2, i8 %v505, i32 3
  %v914_4 = insertelement <16 x i8> %v914_3, i8 %v517, i32 4
  %v914_5 = insertelement <16 x i8> %v914_4, i8 %v529, i32 5
  %v914_6 = insertelement <16 x i8> %v914_5, i8 %v541, i32 6
  %v914_7 = insertelement <16 x i8> %v914_6, i8 %v553, i32 7
  %v914_8 = insertelement <16 x i8> %v914_7, i8 %v565, i32 8
  %v914_9 = insertelement <16 x i8> %v914_8, i8 %v577, i32 9
  %v914_10 = insertelement <16 x i8> %v914_9, i8 %v589, i32 10
  %v914_11 = insertelement <16 x i8> %v914_10, i8 %v601, i32 11
  %v914_12 = insertelement <16 x i8> %v914_11, i8 %v613, i32 12
  %v914_13 = insertelement <16 x i8> %v914_12, i8 %v625, i32 13
  %v914_14 = insertelement <16 x i8> %v914_13, i8 %v637, i32 14
  %v914 = insertelement <16 x i8> %v914_14, i8 %v649, i32 15
  %v915_0 = insertelement <16 x i8> poison, i8 %v651, i32 0
  %v915_1 = insertelement <16 x i8> %v915_0, i8 %v472, i32 1
  %v915_2 = insertelement <16 x i8> %v915_1, i8 %v484, i32 2
  %v915_3 = insertelement <16 x i8> %v915_2, i8 %v496, i32 3
  %v915_4 = insertelement <16 x i8> %v915_3, i8 %v508, i32 4
  %v915_5 = insertelement <16 x i8> %v915_4, i8 %v520, i32 5
  %v915_6 = insertelement <16 x i8> %v915_5, i8 %v532, i32 6
  %v915_7 = insertelement <16 x i8> %v915_6, i8 %v544, i32 7
  %v915_8 = insertelement <16 x i8> %v915_7, i8 %v556, i32 8
  %v915_9 = insertelement <16 x i8> %v915_8, i8 %v568, i32 9
  %v915_10 = insertelement <16 x i8> %v915_9, i8 %v580, i32 10
  %v915_11 = insertelement <16 x i8> %v915_10, i8 %v592, i32 11
  %v915_12 = insertelement <16 x i8> %v915_11, i8 %v604, i32 12
  %v915_13 = insertelement <16 x i8> %v915_12, i8 %v616, i32 13
  %v915_14 = insertelement <16 x i8> %v915_13, i8 %v628, i32 14
  %v915 = insertelement <16 x i8> %v915_14, i8 %v640, i32 15
  %v916_0 = insertelement <8 x i32> poison, i32 %v653, i32 0
  %v916_1 = insertelement <8 x i32> %v916_0, i32 %v661, i32 1
  %v916_2 = insertelement <8 x i32> %v916_1, i32 %v669, i32 2
  %v916_3 = insertelement <8 x i32> %v916_2, i32 %v677, i32 3
  %v916_4 = insertelement <8 x i32> %v916_3, i32 %v685, i32 4
  %v916_5 = insertelement <8 x i32> %v916_4, i32 %v693, i32 5
  %v916_6 = insertelement <8 x i32> %v916_5, i32 %v701, i32 6
  %v916 = insertelement <8 x i32> %v916_6, i32 %v709, i32 7
  %v917_0 = insertelement <8 x i32> poison, i32 %v655, i32 0
  %v917_1 = insertelement <8 x i32> %v917_0, i32 %v663, i32 1
  %v917_2 = insertelement <8 x i32> %v917_1, i32 %v671, i32 2
  %v917_3 = insertelement <8 x i32> %v917_2, i32 %v679, i32 3
  %v917_4 = insertelement <8 x i32> %v917_3, i32 %v687, i32 4
  %v917_5 = insertelement <8 x i32> %v917_4, i32 %v695, i32 5
  %v917_6 = insertelement <8 x i32> %v917_5, i32 %v703, i32 6
  %v917 = insertelement <8 x i32> %v917_6, i32 %v711, i32 7
  %v918_0 = insertelement <8 x i32> poison, i32 %v657, i32 0
  %v918_1 = insertelement <8 x i32> %v918_0, i32 %v665, i32 1
  %v918_2 = insertelement <8 x i32> %v918_1, i32 %v673, i32 2
  %v918_3 = insertelement <8 x i32> %v918_2, i32 %v681, i32 3
  %v918_4 = insertelement <8 x i32> %v918_3, i32 %v689, i32 4
  %v918_5 = insertelement <8 x i32> %v918_4, i32 %v697, i32 5
  %v918_6 = insertelement <8 x i32> %v918_5, i32 %v705, i32 6
  %v918 = insertelement <8 x i32> %v918_6, i32 %v713, i32 7
  %v919_0 = insertelement <8 x i32> poison, i32 %v659, i32 0
  %v919_1 = insertelement <8 x i32> %v919_0, i32 %v667, i32 1
  %v919_2 = insertelement <8 x i32> %v919_1, i32 %v675, i32 2
  %v919_3 = insertelement <8 x i32> %v919_2, i32 %v683, i32 3
  %v919_4 = insertelement <8 x i32> %v919_3, i32 %v691, i32 4
  %v919_5 = insertelement <8 x i32> %v919_4, i32 %v699, i32 5
  %v919_6 = insertelement <8 x i32> %v919_5, i32 %v707, i32 6
  %v919 = insertelement <8 x i32> %v919_6, i32 %v715, i32 7
  %v920_0 = insertelement <8 x i32> poison, i32 %v717, i32 0
  %v920_1 = insertelement <8 x i32> %v920_0, i32 %v725, i32 1
  %v920_2 = insertelement <8 x i32> %v920_1, i32 %v733, i32 2
  %v920_3 = insertelement <8 x i32> %v920_2, i32 %v741, i32 3
  %v920_4 = insertelement <8 x i32> %v920_3, i32 %v749, i32 4
  %v920_5 = insertelement <8 x i32> %v920_4, i32 %v757, i32 5
  %v920_6 = insertelement <8 x i32> %v920_5, i32 %v765, i32 6
  %v920 = insertelement <8 x i32> %v920_6, i32 %v773, i32 7
  %v921_0 = insertelement <8 x i32> poison, i32 %v719, i32 0
  %v921_1 = insertelement <8 x i32> %v921_0, i32 %v727, i32 1
  %v921_2 = insertelement <8 x i32> %v921_1, i32 %v735, i32 2
  %v921_3 = insertelement <8 x i32> %v921_2, i32 %v743, i32 3
  %v921_4 = insertelement <8 x i32> %v921_3, i32 %v751, i32 4
  %v921_5 = insertelement <8 x i32> %v921_4, i32 %v759, i32 5
  %v921_6 = insertelement <8 x i32> %v921_5, i32 %v767, i32 6
  %v921 = insertelement <8 x i32> %v921_6, i32 %v775, i32 7
  %v922_0 = insertelement <8 x i32> poison, i32 %v721, i32 0
  %v922_1 = insertelement <8 x i32> %v922_0, i32 %v729, i32 1
  %v922_2 = insertelement <8 x i32> %v922_1, i32 %v737, i32 2
  %v922_3 = insertelement <8 x i32> %v922_2, i32 %v745, i32 3
  %v922_4 = insertelement <8 x i32> %v922_3, i32 %v753, i32 4
  %v922_5 = insertelement <8 x i32> %v922_4, i32 %v761, i32 5
  %v922_6 = insertelement <8 x i32> %v922_5, i32 %v769, i32 6
  %v922 = insertelement <8 x i32> %v922_6, i32 %v777, i32 7
  %v923_0 = insertelement <8 x i32> poison, i32 %v723, i32 0
  %v923_1 = insertelement <8 x i32> %v923_0, i32 %v731, i32 1
  %v923_2 = insertelement <8 x i32> %v923_1, i32 %v739, i32 2
  %v923_3 = insertelement <8 x i32> %v923_2, i32 %v747, i32 3
  %v923_4 = insertelement <8 x i32> %v923_3, i32 %v755, i32 4
  %v923_5 = insertelement <8 x i32> %v923_4, i32 %v763, i32 5
  %v923_6 = insertelement <8 x i32> %v923_5, i32 %v771, i32 6
  %v923 = insertelement <8 x i32> %v923_6, i32 %v779, i32 7
  %v924_0 = insertelement <8 x i32> poison, i32 %v781, i32 0
  %v924_1 = insertelement <8 x i32> %v924_0, i32 %v789, i32 1
  %v924_2 = insertelement <8 x i32> %v924_1, i32 %v797, i32 2
  %v924_3 = insertelement <8 x i32> %v924_2, i32 %v805, i32 3
  %v924_4 = insertelement <8 x i32> %v924_3, i32 %v813, i32 4
  %v924_5 = insertelement <8 x i32> %v924_4, i32 %v821, i32 5
  %v924_6 = insertelement <8 x i32> %v924_5, i32 %v829, i32 6
  %v924 = insertelement <8 x i32> %v924_6, i32 %v837, i32 7
  %v925_0 = insertelement <8 x i32> poison, i32 %v783, i32 0
  %v925_1 = insertelement <8 x i32> %v925_0, i32 %v791, i32 1
  %v925_2 = insertelement <8 x i32> %v925_1, i32 %v799, i32 2
  %v925_3 = insertelement <8 x i32> %v925_2, i32 %v807, i32 3
  %v925_4 = insertelement <8 x i32> %v925_3, i32 %v815, i32 4
  %v925_5 = insertelement <8 x i32> %v925_4, i32 %v823, i32 5
  %v925_6 = insertelement <8 x i32> %v925_5, i32 %v831, i32 6
  %v925 = insertelement <8 x i32> %v925_6, i32 %v839, i32 7
  %v926_0 = insertelement <8 x i32> poison, i32 %v785, i32 0
  %v926_1 = insertelement <8 x i32> %v926_0, i32 %v793, i32 1
  %v926_2 = insertelement <8 x i32> %v926_1, i32 %v801, i32 2
  %v926_3 = insertelement <8 x i32> %v926_2, i32 %v809, i32 3
  %v926_4 = insertelement <8 x i32> %v926_3, i32 %v817, i32 4
  %v926_5 = insertelement <8 x i32> %v926_4, i32 %v825, i32 5
  %v926_6 = insertelement <8 x i32> %v926_5, i32 %v833, i32 6
  %v926 = insertelement <8 x i32> %v926_6, i32 %v841, i32 7
  %v927_0 = insertelement <8 x i32> poison, i32 %v787, i32 0
  %v927_1 = insertelement <8 x i32> %v927_0, i32 %v795, i32 1
  %v927_2 = insertelement <8 x i32> %v927_1, i32 %v803, i32 2
  %v927_3 = insertelement <8 x i32> %v927_2, i32 %v811, i32 3
  %v927_4 = insertelement <8 x i32> %v927_3, i32 %v819, i32 4
  %v927_5 = insertelement <8 x i32> %v927_4, i32 %v827, i32 5
  %v927_6 = insertelement <8 x i32> %v927_5, i32 %v835, i32 6
  %v927 = insertelement <8 x i32> %v927_6, i32 %v843, i32 7
  %v928_0 = insertelement <8 x i32> poison, i32 %v845, i32 0
  %v928_1 = insertelement <8 x i32> %v928_0, i32 %v853, i32 1
  %v928_2 = insertelement <8 x i32> %v928_1, i32 %v861, i32 2
  %v928_3 = insertelement <8 x i32> %v928_2, i32 %v869, i32 3
  %v928_4 = insertelement <8 x i32> %v928_3, i32 %v877, i32 4
  %v928_5 = insertelement <8 x i32> %v928_4, i32 %v885, i32 5
  %v928_6 = insertelement <8 x i32> %v928_5, i32 %v893, i32 6
  %v928 = insertelement <8 x i32> %v928_6, i32 %v901, i32 7
  %v929_0 = insertelement <8 x i32> poison, i32 %v847, i32 0
  %v929_1 = insertelement <8 x i32> %v929_0, i32 %v855, i32 1
  %v929_2 = insertelement <8 x i32> %v929_1, i32 %v863, i32 2
  %v929_3 = insertelement <8 x i32> %v929_2, i32 %v871, i32 3
  %v929_4 = insertelement <8 x i32> %v929_3, i32 %v879, i32 4
  %v929_5 = insertelement <8 x i32> %v929_4, i32 %v887, i32 5
  %v929_6 = insertelement <8 x i32> %v929_5, i32 %v895, i32 6
  %v929 = insertelement <8 x i32> %v929_6, i32 %v903, i32 7
  %v930_0 = insertelement <8 x i32> poison, i32 %v849, i32 0
  %v930_1 = insertelement <8 x i32> %v930_0, i32 %v857, i32 1
  %v930_2 = insertelement <8 x i32> %v930_1, i32 %v865, i32 2
  %v930_3 = insertelement <8 x i32> %v930_2, i32 %v873, i32 3
  %v930_4 = insertelement <8 x i32> %v930_3, i32 %v881, i32 4
  %v930_5 = insertelement <8 x i32> %v930_4, i32 %v889, i32 5
  %v930_6 = insertelement <8 x i32> %v930_5, i32 %v897, i32 6
  %v930 = insertelement <8 x i32> %v930_6, i32 %v905, i32 7
  %v931_0 = insertelement <8 x i32> poison, i32 %v851, i32 0
  %v931_1 = insertelement <8 x i32> %v931_0, i32 %v859, i32 1
  %v931_2 = insertelement <8 x i32> %v931_1, i32 %v867, i32 2
  %v931_3 = insertelement <8 x i32> %v931_2, i32 %v875, i32 3
  %v931_4 = insertelement <8 x i32> %v931_3, i32 %v883, i32 4
  %v931_5 = insertelement <8 x i32> %v931_4, i32 %v891, i32 5
  %v931_6 = insertelement <8 x i32> %v931_5, i32 %v899, i32 6
  %v931 = insertelement <8 x i32> %v931_6, i32 %v907, i32 7
  %v932 = bitcast <16 x i8> %v908 to <4 x i32>
  %v933 = bitcast <16 x i8> %v912 to <4 x i32>
  %v934 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <4 x i32> %v932, i1 true, <4 x i32> %v933, <8 x i32> %v921, i1 false)
  %v935 = extractelement <8 x i32> %v934, i32 0
  %v936 = extractelement <8 x i32> %v934, i32 1
  %v937 = extractelement <8 x i32> %v934, i32 2
  %v938 = extractelement <8 x i32> %v934, i32 3
  %v939 = extractelement <8 x i32> %v934, i32 4
  %v940 = extractelement <8 x i32> %v934, i32 5
  %v941 = extractelement <8 x i32> %v934, i32 6
  %v942 = extractelement <8 x i32> %v934, i32 7
  %v943 = bitcast <16 x i8> %v913 to <4 x i32>
  %v944 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <4 x i32> %v932, i1 true, <4 x i32> %v943, <8 x i32> %v922, i1 false)
  %v945 = extractelement <8 x i32> %v944, i32 0
  %v946 = extractelement <8 x i32> %v944, i32 1
  %v947 = extractelement <8 x i32> %v944, i32 2
  %v948 = extractelement <8 x i32> %v944, i32 3
  %v949 = extractelement <8 x i32> %v944, i32 4
  %v950 = extractelement <8 x i32> %v944, i32 5
  %v951 = extractelement <8 x i32> %v944, i32 6
  %v952 = extractelement <8 x i32> %v944, i32 7
  %v953 = bitcast <16 x i8> %v914 to <4 x i32>
  %v954 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <4 x i32> %v932, i1 true, <4 x i32> %v953, <8 x i32> %v923, i1 false)
  %v955 = extractelement <8 x i32> %v954, i32 0
  %v956 = extractelement <8 x i32> %v954, i32 1
  %v957 = extractelement <8 x i32> %v954, i32 2
  %v958 = extractelement <8 x i32> %v954, i32 3
  %v959 = extractelement <8 x i32> %v954, i32 4
  %v960 = extractelement <8 x i32> %v954, i32 5
  %v961 = extractelement <8 x i32> %v954, i32 6
  %v962 = extractelement <8 x i32> %v954, i32 7
  %v963 = bitcast <16 x i8> %v915 to <4 x i32>
  %v964 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <4 x i32> %v932, i1 true, <4 x i32> %v963, <8 x i32> %v920, i1 false)
  %v965 = extractelement <8 x i32> %v964, i32 0
  %v966 = extractelement <8 x i32> %v964, i32 1
  %v967 = extractelement <8 x i32> %v964, i32 2
  %v968 = extractelement <8 x i32> %v964, i32 3
  %v969 = extractelement <8 x i32> %v964, i32 4
  %v970 = extractelement <8 x i32> %v964, i32 5
  %v971 = extractelement <8 x i32> %v964, i32 6
  %v972 = extractelement <8 x i32> %v964, i32 7
  %v973 = bitcast <16 x i8> %v909 to <4 x i32>
  %v974 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <4 x i32> %v973, i1 true, <4 x i32> %v933, <8 x i32> %v925, i1 false)
  %v975 = extractelement <8 x i32> %v974, i32 0
  %v976 = extractelement <8 x i32> %v974, i32 1
  %v977 = extractelement <8 x i32> %v974, i32 2
  %v978 = extractelement <8 x i32> %v974, i32 3
  %v979 = extractelement <8 x i32> %v974, i32 4
  %v980 = extractelement <8 x i32> %v974, i32 5
  %v981 = extractelement <8 x i32> %v974, i32 6
  %v982 = extractelement <8 x i32> %v974, i32 7
  %v983 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <4 x i32> %v973, i1 true, <4 x i32> %v943, <8 x i32> %v926, i1 false)
  %v984 = extractelement <8 x i32> %v983, i32 0
  %v985 = extractelement <8 x i32> %v983, i32 1
  %v986 = extractelement <8 x i32> %v983, i32 2
  %v987 = extractelement <8 x i32> %v983, i32 3
  %v988 = extractelement <8 x i32> %v983, i32 4
  %v989 = extractelement <8 x i32> %v983, i32 5
  %v990 = extractelement <8 x i32> %v983, i32 6
  %v991 = extractelement <8 x i32> %v983, i32 7
  %v992 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <4 x i32> %v973, i1 true, <4 x i32> %v953, <8 x i32> %v927, i1 false)
  %v993 = extractelement <8 x i32> %v992, i32 0
  %v994 = extractelement <8 x i32> %v992, i32 1
  %v995 = extractelement <8 x i32> %v992, i32 2
  %v996 = extractelement <8 x i32> %v992, i32 3
  %v997 = extractelement <8 x i32> %v992, i32 4
  %v998 = extractelement <8 x i32> %v992, i32 5
  %v999 = extractelement <8 x i32> %v992, i32 6
  %v1000 = extractelement <8 x i32> %v992, i32 7
  %v1001 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <4 x i32> %v973, i1 true, <4 x i32> %v963, <8 x i32> %v924, i1 false)
  %v1002 = extractelement <8 x i32> %v1001, i32 0
  %v1003 = extractelement <8 x i32> %v1001, i32 1
  %v1004 = extractelement <8 x i32> %v1001, i32 2
  %v1005 = extractelement <8 x i32> %v1001, i32 3
  %v1006 = extractelement <8 x i32> %v1001, i32 4
  %v1007 = extractelement <8 x i32> %v1001, i32 5
  %v1008 = extractelement <8 x i32> %v1001, i32 6
  %v1009 = extractelement <8 x i32> %v1001, i32 7
  %v1010 = bitcast <16 x i8> %v910 to <4 x i32>
  %v1011 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <4 x i32> %v1010, i1 true, <4 x i32> %v933, <8 x i32> %v929, i1 false)
  %v1012 = extractelement <8 x i32> %v1011, i32 0
  %v1013 = extractelement <8 x i32> %v1011, i32 1
  %v1014 = extractelement <8 x i32> %v1011, i32 2
  %v1015 = extractelement <8 x i32> %v1011, i32 3
  %v1016 = extractelement <8 x i32> %v1011, i32 4
  %v1017 = extractelement <8 x i32> %v1011, i32 5
  %v1018 = extractelement <8 x i32> %v1011, i32 6
  %v1019 = extractelement <8 x i32> %v1011, i32 7
  %v1020 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <4 x i32> %v1010, i1 true, <4 x i32> %v943, <8 x i32> %v930, i1 false)
  %v1021 = extractelement <8 x i32> %v1020, i32 0
  %v1022 = extractelement <8 x i32> %v1020, i32 1
  %v1023 = extractelement <8 x i32> %v1020, i32 2
  %v1024 = extractelement <8 x i32> %v1020, i32 3
  %v1025 = extractelement <8 x i32> %v1020, i32 4
  %v1026 = extractelement <8 x i32> %v1020, i32 5
  %v1027 = extractelement <8 x i32> %v1020, i32 6
  %v1028 = extractelement <8 x i32> %v1020, i32 7
  %v1029 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <4 x i32> %v1010, i1 true, <4 x i32> %v953, <8 x i32> %v931, i1 false)
  %v1030 = extractelement <8 x i32> %v1029, i32 0
  %v1031 = extractelement <8 x i32> %v1029, i32 1
  %v1032 = extractelement <8 x i32> %v1029, i32 2
  %v1033 = extractelement <8 x i32> %v1029, i32 3
  %v1034 = extractelement <8 x i32> %v1029, i32 4
  %v1035 = extractelement <8 x i32> %v1029, i32 5
  %v1036 = extractelement <8 x i32> %v1029, i32 6
  %v1037 = extractelement <8 x i32> %v1029, i32 7
  %v1038 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <4 x i32> %v1010, i1 true, <4 x i32> %v963, <8 x i32> %v928, i1 false)
  %v1039 = extractelement <8 x i32> %v1038, i32 0
  %v1040 = extractelement <8 x i32> %v1038, i32 1
  %v1041 = extractelement <8 x i32> %v1038, i32 2
  %v1042 = extractelement <8 x i32> %v1038, i32 3
  %v1043 = extractelement <8 x i32> %v1038, i32 4
  %v1044 = extractelement <8 x i32> %v1038, i32 5
  %v1045 = extractelement <8 x i32> %v1038, i32 6
  %v1046 = extractelement <8 x i32> %v1038, i32 7
  %v1047 = bitcast <16 x i8> %v911 to <4 x i32>
  %v1048 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <4 x i32> %v1047, i1 true, <4 x i32> %v933, <8 x i32> %v917, i1 false)
  %v1049 = extractelement <8 x i32> %v1048, i32 0
  %v1050 = extractelement <8 x i32> %v1048, i32 1
  %v1051 = extractelement <8 x i32> %v1048, i32 2
  %v1052 = extractelement <8 x i32> %v1048, i32 3
  %v1053 = extractelement <8 x i32> %v1048, i32 4
  %v1054 = extractelement <8 x i32> %v1048, i32 5
  %v1055 = extractelement <8 x i32> %v1048, i32 6
  %v1056 = extractelement <8 x i32> %v1048, i32 7
  %v1057 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <4 x i32> %v1047, i1 true, <4 x i32> %v943, <8 x i32> %v918, i1 false)
  %v1058 = extractelement <8 x i32> %v1057, i32 0
  %v1059 = extractelement <8 x i32> %v1057, i32 1
  %v1060 = extractelement <8 x i32> %v1057, i32 2
  %v1061 = extractelement <8 x i32> %v1057, i32 3
  %v1062 = extractelement <8 x i32> %v1057, i32 4
  %v1063 = extractelement <8 x i32> %v1057, i32 5
  %v1064 = extractelement <8 x i32> %v1057, i32 6
  %v1065 = extractelement <8 x i32> %v1057, i32 7
  %v1066 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <4 x i32> %v1047, i1 true, <4 x i32> %v953, <8 x i32> %v919, i1 false)
  %v1067 = extractelement <8 x i32> %v1066, i32 0
  %v1068 = extractelement <8 x i32> %v1066, i32 1
  %v1069 = extractelement <8 x i32> %v1066, i32 2
  %v1070 = extractelement <8 x i32> %v1066, i32 3
  %v1071 = extractelement <8 x i32> %v1066, i32 4
  %v1072 = extractelement <8 x i32> %v1066, i32 5
  %v1073 = extractelement <8 x i32> %v1066, i32 6
  %v1074 = extractelement <8 x i32> %v1066, i32 7
  %v1075 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <4 x i32> %v1047, i1 true, <4 x i32> %v963, <8 x i32> %v916, i1 false)
  %v1076 = extractelement <8 x i32> %v1075, i32 0
  %v1077 = extractelement <8 x i32> %v1075, i32 1
  %v1078 = extractelement <8 x i32> %v1075, i32 2
  %v1079 = extractelement <8 x i32> %v1075, i32 3
  %v1080 = extractelement <8 x i32> %v1075, i32 4
  %v1081 = extractelement <8 x i32> %v1075, i32 5
  %v1082 = extractelement <8 x i32> %v1075, i32 6
  %v1083 = extractelement <8 x i32> %v1075, i32 7
  store i32 %v1076, i32* %v652
  store i32 %v1049, i32* %v654
  store i32 %v1058, i32* %v656
  store i32 %v1067, i32* %v658
  store i32 %v1077, i32* %v660
  store i32 %v1050, i32* %v662
  store i32 %v1059, i32* %v664
  store i32 %v1068, i32* %v666
  store i32 %v1078, i32* %v668
  store i32 %v1051, i32* %v670
  store i32 %v1060, i32* %v672
  store i32 %v1069, i32* %v674
  store i32 %v1079, i32* %v676
  store i32 %v1052, i32* %v678
  store i32 %v1061, i32* %v680
  store i32 %v1070, i32* %v682
  store i32 %v1080, i32* %v684
  store i32 %v1053, i32* %v686
  store i32 %v1062, i32* %v688
  store i32 %v1071, i32* %v690
  store i32 %v1081, i32* %v692
  store i32 %v1054, i32* %v694
  store i32 %v1063, i32* %v696
  store i32 %v1072, i32* %v698
  store i32 %v1082, i32* %v700
  store i32 %v1055, i32* %v702
  store i32 %v1064, i32* %v704
  store i32 %v1073, i32* %v706
  store i32 %v1083, i32* %v708
  store i32 %v1056, i32* %v710
  store i32 %v1065, i32* %v712
  store i32 %v1074, i32* %v714
  store i32 %v965, i32* %v716
  store i32 %v935, i32* %v718
  store i32 %v945, i32* %v720
  store i32 %v955, i32* %v722
  store i32 %v966, i32* %v724
  store i32 %v936, i32* %v726
  store i32 %v946, i32* %v728
  store i32 %v956, i32* %v730
  store i32 %v967, i32* %v732
  store i32 %v937, i32* %v734
  store i32 %v947, i32* %v736
  store i32 %v957, i32* %v738
  store i32 %v968, i32* %v740
  store i32 %v938, i32* %v742
  store i32 %v948, i32* %v744
  store i32 %v958, i32* %v746
  store i32 %v969, i32* %v748
  store i32 %v939, i32* %v750
  store i32 %v949, i32* %v752
  store i32 %v959, i32* %v754
  store i32 %v970, i32* %v756
  store i32 %v940, i32* %v758
  store i32 %v950, i32* %v760
  store i32 %v960, i32* %v762
  store i32 %v971, i32* %v764
  store i32 %v941, i32* %v766
  store i32 %v951, i32* %v768
  store i32 %v961, i32* %v770
  store i32 %v972, i32* %v772
  store i32 %v942, i32* %v774
  store i32 %v952, i32* %v776
  store i32 %v962, i32* %v778
  store i32 %v1002, i32* %v780
  store i32 %v975, i32* %v782
  store i32 %v984, i32* %v784
  store i32 %v993, i32* %v786
  store i32 %v1003, i32* %v788
  store i32 %v976, i32* %v790
  store i32 %v985, i32* %v792
  store i32 %v994, i32* %v794
  store i32 %v1004, i32* %v796
  store i32 %v977, i32* %v798
  store i32 %v986, i32* %v800
  store i32 %v995, i32* %v802
  store i32 %v1005, i32* %v804
  store i32 %v978, i32* %v806
  store i32 %v987, i32* %v808
  store i32 %v996, i32* %v810
  store i32 %v1006, i32* %v812
  store i32 %v979, i32* %v814
  store i32 %v988, i32* %v816
  store i32 %v997, i32* %v818
  store i32 %v1007, i32* %v820
  store i32 %v980, i32* %v822
  store i32 %v989, i32* %v824
  store i32 %v998, i32* %v826
  store i32 %v1008, i32* %v828
  store i32 %v981, i32* %v830
  store i32 %v990, i32* %v832
  store i32 %v999, i32* %v834
  store i32 %v1009, i32* %v836
  store i32 %v982, i32* %v838
  store i32 %v991, i32* %v840
  store i32 %v1000, i32* %v842
  store i32 %v1039, i32* %v844
  store i32 %v1012, i32* %v846
  store i32 %v1021, i32* %v848
  store i32 %v1030, i32* %v850
  store i32 %v1040, i32* %v852
  store i32 %v1013, i32* %v854
  store i32 %v1022, i32* %v856
  store i32 %v1031, i32* %v858
  store i32 %v1041, i32* %v860
  store i32 %v1014, i32* %v862
  store i32 %v1023, i32* %v864
  store i32 %v1032, i32* %v866
  store i32 %v1042, i32* %v868
  store i32 %v1015, i32* %v870
  store i32 %v1024, i32* %v872
  store i32 %v1033, i32* %v874
  store i32 %v1043, i32* %v876
  store i32 %v1016, i32* %v878
  store i32 %v1025, i32* %v880
  store i32 %v1034, i32* %v882
  store i32 %v1044, i32* %v884
  store i32 %v1017, i32* %v886
  store i32 %v1026, i32* %v888
  store i32 %v1035, i32* %v890
  store i32 %v1045, i32* %v892
  store i32 %v1018, i32* %v894
  store i32 %v1027, i32* %v896
  store i32 %v1036, i32* %v898
  store i32 %v1046, i32* %v900
  store i32 %v1019, i32* %v902
  store i32 %v1028, i32* %v904
  store i32 %v1037, i32* %v906
  br label %loop_footer_0
loop_footer_0:
  br label %loop_latch_0
loop_exit_0:
  %v1213 = getelementptr inbounds i32, i32* %reg_0, i32 0
  %v1214 = load i32, i32* %v1213
  %v1215 = getelementptr inbounds i32, i32* %reg_0, i32 1
  %v1216 = load i32, i32* %v1215
  %v1217 = getelementptr inbounds i32, i32* %reg_0, i32 2
  %v1218 = load i32, i32* %v1217
  %v1219 = getelementptr inbounds i32, i32* %reg_0, i32 3
  %v1220 = load i32, i32* %v1219
  %v1221 = getelementptr inbounds i32, i32* %reg_0, i32 4
  %v1222 = load i32, i32* %v1221
  %v1223 = getelementptr inbounds i32, i32* %reg_0, i32 5
  %v1224 = load i32, i32* %v1223
  %v1225 = getelementptr inbounds i32, i32* %reg_0, i32 6
  %v1226 = load i32, i32* %v1225
  %v1227 = getelementptr inbounds i32, i32* %reg_0, i32 7
  %v1228 = load i32, i32* %v1227
  %v1229 = getelementptr inbounds i32, i32* %reg_0, i32 8
  %v1230 = load i32, i32* %v1229
  %v1231 = getelementptr inbounds i32, i32* %reg_0, i32 9
  %v1232 = load i32, i32* %v1231
  %v1233 = getelementptr inbounds i32, i32* %reg_0, i32 10
  %v1234 = load i32, i32* %v1233
  %v1235 = getelementptr inbounds i32, i32* %reg_0, i32 11
  %v1236 = load i32, i32* %v1235
  %v1237 = getelementptr inbounds i32, i32* %reg_0, i32 12
  %v1238 = load i32, i32* %v1237
  %v1239 = getelementptr inbounds i32, i32* %reg_0, i32 13
  %v1240 = load i32, i32* %v1239
  %v1241 = getelementptr inbounds i32, i32* %reg_0, i32 14
  %v1242 = load i32, i32* %v1241
  %v1243 = getelementptr inbounds i32, i32* %reg_0, i32 15
  %v1244 = load i32, i32* %v1243
  %v1245 = getelementptr inbounds i32, i32* %reg_0, i32 16
  %v1246 = load i32, i32* %v1245
  %v1247 = getelementptr inbounds i32, i32* %reg_0, i32 17
  %v1248 = load i32, i32* %v1247
  %v1249 = getelementptr inbounds i32, i32* %reg_0, i32 18
  %v1250 = load i32, i32* %v1249
  %v1251 = getelementptr inbounds i32, i32* %reg_0, i32 19
  %v1252 = load i32, i32* %v1251
  %v1253 = getelementptr inbounds i32, i32* %reg_0, i32 20
  %v1254 = load i32, i32* %v1253
  %v1255 = getelementptr inbounds i32, i32* %reg_0, i32 21
  %v1256 = load i32, i32* %v1255
  %v1257 = getelementptr inbounds i32, i32* %reg_0, i32 22
  %v1258 = load i32, i32* %v1257
  %v1259 = getelementptr inbounds i32, i32* %reg_0, i32 23
  %v1260 = load i32, i32* %v1259
  %v1261 = getelementptr inbounds i32, i32* %reg_0, i32 24
  %v1262 = load i32, i32* %v1261
  %v1263 = getelementptr inbounds i32, i32* %reg_0, i32 25
  %v1264 = load i32, i32* %v1263
  %v1265 = getelementptr inbounds i32, i32* %reg_0, i32 26
  %v1266 = load i32, i32* %v1265
  %v1267 = getelementptr inbounds i32, i32* %reg_0, i32 27
  %v1268 = load i32, i32* %v1267
  %v1269 = getelementptr inbounds i32, i32* %reg_0, i32 28
  %v1270 = load i32, i32* %v1269
  %v1271 = getelementptr inbounds i32, i32* %reg_0, i32 29
  %v1272 = load i32, i32* %v1271
  %v1273 = getelementptr inbounds i32, i32* %reg_0, i32 30
  %v1274 = load i32, i32* %v1273
  %v1275 = getelementptr inbounds i32, i32* %reg_0, i32 31
  %v1276 = load i32, i32* %v1275
  %v1277 = getelementptr inbounds i32, i32* %reg_0, i32 32
  %v1278 = load i32, i32* %v1277
  %v1279 = getelementptr inbounds i32, i32* %reg_0, i32 33
  %v1280 = load i32, i32* %v1279
  %v1281 = getelementptr inbounds i32, i32* %reg_0, i32 34
  %v1282 = load i32, i32* %v1281
  %v1283 = getelementptr inbounds i32, i32* %reg_0, i32 35
  %v1284 = load i32, i32* %v1283
  %v1285 = getelementptr inbounds i32, i32* %reg_0, i32 36
  %v1286 = load i32, i32* %v1285
  %v1287 = getelementptr inbounds i32, i32* %reg_0, i32 37
  %v1288 = load i32, i32* %v1287
  %v1289 = getelementptr inbounds i32, i32* %reg_0, i32 38
  %v1290 = load i32, i32* %v1289
  %v1291 = getelementptr inbounds i32, i32* %reg_0, i32 39
  %v1292 = load i32, i32* %v1291
  %v1293 = getelementptr inbounds i32, i32* %reg_0, i32 40
  %v1294 = load i32, i32* %v1293
  %v1295 = getelementptr inbounds i32, i32* %reg_0, i32 41
  %v1296 = load i32, i32* %v1295
  %v1297 = getelementptr inbounds i32, i32* %reg_0, i32 42
  %v1298 = load i32, i32* %v1297
  %v1299 = getelementptr inbounds i32, i32* %reg_0, i32 43
  %v1300 = load i32, i32* %v1299
  %v1301 = getelementptr inbounds i32, i32* %reg_0, i32 44
  %v1302 = load i32, i32* %v1301
  %v1303 = getelementptr inbounds i32, i32* %reg_0, i32 45
  %v1304 = load i32, i32* %v1303
  %v1305 = getelementptr inbounds i32, i32* %reg_0, i32 46
  %v1306 = load i32, i32* %v1305
  %v1307 = getelementptr inbounds i32, i32* %reg_0, i32 47
  %v1308 = load i32, i32* %v1307
  %v1309 = getelementptr inbounds i32, i32* %reg_0, i32 48
  %v1310 = load i32, i32* %v1309
  %v1311 = getelementptr inbounds i32, i32* %reg_0, i32 49
  %v1312 = load i32, i32* %v1311
  %v1313 = getelementptr inbounds i32, i32* %reg_0, i32 50
  %v1314 = load i32, i32* %v1313
  %v1315 = getelementptr inbounds i32, i32* %reg_0, i32 51
  %v1316 = load i32, i32* %v1315
  %v1317 = getelementptr inbounds i32, i32* %reg_0, i32 52
  %v1318 = load i32, i32* %v1317
  %v1319 = getelementptr inbounds i32, i32* %reg_0, i32 53
  %v1320 = load i32, i32* %v1319
  %v1321 = getelementptr inbounds i32, i32* %reg_0, i32 54
  %v1322 = load i32, i32* %v1321
  %v1323 = getelementptr inbounds i32, i32* %reg_0, i32 55
  %v1324 = load i32, i32* %v1323
  %v1325 = getelementptr inbounds i32, i32* %reg_0, i32 56
  %v1326 = load i32, i32* %v1325
  %v1327 = getelementptr inbounds i32, i32* %reg_0, i32 57
  %v1328 = load i32, i32* %v1327
  %v1329 = getelementptr inbounds i32, i32* %reg_0, i32 58
  %v1330 = load i32, i32* %v1329
  %v1331 = getelementptr inbounds i32, i32* %reg_0, i32 59
  %v1332 = load i32, i32* %v1331
  %v1333 = getelementptr inbounds i32, i32* %reg_0, i32 60
  %v1334 = load i32, i32* %v1333
  %v1335 = getelementptr inbounds i32, i32* %reg_0, i32 61
  %v1336 = load i32, i32* %v1335
  %v1337 = getelementptr inbounds i32, i32* %reg_0, i32 62
  %v1338 = load i32, i32* %v1337
  %v1339 = getelementptr inbounds i32, i32* %reg_0, i32 63
  %v1340 = load i32, i32* %v1339
  %v1341 = getelementptr inbounds i32, i32* %reg_0, i32 64
  %v1342 = load i32, i32* %v1341
  %v1343 = getelementptr inbounds i32, i32* %reg_0, i32 65
  %v1344 = load i32, i32* %v1343
  %v1345 = getelementptr inbounds i32, i32* %reg_0, i32 66
  %v1346 = load i32, i32* %v1345
  %v1347 = getelementptr inbounds i32, i32* %reg_0, i32 67
  %v1348 = load i32, i32* %v1347
  %v1349 = getelementptr inbounds i32, i32* %reg_0, i32 68
  %v1350 = load i32, i32* %v1349
  %v1351 = getelementptr inbounds i32, i32* %reg_0, i32 69
  %v1352 = load i32, i32* %v1351
  %v1353 = getelementptr inbounds i32, i32* %reg_0, i32 70
  %v1354 = load i32, i32* %v1353
  %v1355 = getelementptr inbounds i32, i32* %reg_0, i32 71
  %v1356 = load i32, i32* %v1355
  %v1357 = getelementptr inbounds i32, i32* %reg_0, i32 72
  %v1358 = load i32, i32* %v1357
  %v1359 = getelementptr inbounds i32, i32* %reg_0, i32 73
  %v1360 = load i32, i32* %v1359
  %v1361 = getelementptr inbounds i32, i32* %reg_0, i32 74
  %v1362 = load i32, i32* %v1361
  %v1363 = getelementptr inbounds i32, i32* %reg_0, i32 75
  %v1364 = load i32, i32* %v1363
  %v1365 = getelementptr inbounds i32, i32* %reg_0, i32 76
  %v1366 = load i32, i32* %v1365
  %v1367 = getelementptr inbounds i32, i32* %reg_0, i32 77
  %v1368 = load i32, i32* %v1367
  %v1369 = getelementptr inbounds i32, i32* %reg_0, i32 78
  %v1370 = load i32, i32* %v1369
  %v1371 = getelementptr inbounds i32, i32* %reg_0, i32 79
  %v1372 = load i32, i32* %v1371
  %v1373 = getelementptr inbounds i32, i32* %reg_0, i32 80
  %v1374 = load i32, i32* %v1373
  %v1375 = getelementptr inbounds i32, i32* %reg_0, i32 81
  %v1376 = load i32, i32* %v1375
  %v1377 = getelementptr inbounds i32, i32* %reg_0, i32 82
  %v1378 = load i32, i32* %v1377
  %v1379 = getelementptr inbounds i32, i32* %reg_0, i32 83
  %v1380 = load i32, i32* %v1379
  %v1381 = getelementptr inbounds i32, i32* %reg_0, i32 84
  %v1382 = load i32, i32* %v1381
  %v1383 = getelementptr inbounds i32, i32* %reg_0, i32 85
  %v1384 = load i32, i32* %v1383
  %v1385 = getelementptr inbounds i32, i32* %reg_0, i32 86
  %v1386 = load i32, i32* %v1385
  %v1387 = getelementptr inbounds i32, i32* %reg_0, i32 87
  %v1388 = load i32, i32* %v1387
  %v1389 = getelementptr inbounds i32, i32* %reg_0, i32 88
  %v1390 = load i32, i32* %v1389
  %v1391 = getelementptr inbounds i32, i32* %reg_0, i32 89
  %v1392 = load i32, i32* %v1391
  %v1393 = getelementptr inbounds i32, i32* %reg_0, i32 90
  %v1394 = load i32, i32* %v1393
  %v1395 = getelementptr inbounds i32, i32* %reg_0, i32 91
  %v1396 = load i32, i32* %v1395
  %v1397 = getelementptr inbounds i32, i32* %reg_0, i32 92
  %v1398 = load i32, i32* %v1397
  %v1399 = getelementptr inbounds i32, i32* %reg_0, i32 93
  %v1400 = load i32, i32* %v1399
  %v1401 = getelementptr inbounds i32, i32* %reg_0, i32 94
  %v1402 = load i32, i32* %v1401
  %v1403 = getelementptr inbounds i32, i32* %reg_0, i32 95
  %v1404 = load i32, i32* %v1403
  %v1405 = getelementptr inbounds i32, i32* %reg_0, i32 96
  %v1406 = load i32, i32* %v1405
  %v1407 = getelementptr inbounds i32, i32* %reg_0, i32 97
  %v1408 = load i32, i32* %v1407
  %v1409 = getelementptr inbounds i32, i32* %reg_0, i32 98
  %v1410 = load i32, i32* %v1409
  %v1411 = getelementptr inbounds i32, i32* %reg_0, i32 99
  %v1412 = load i32, i32* %v1411
  %v1413 = getelementptr inbounds i32, i32* %reg_0, i32 100
  %v1414 = load i32, i32* %v1413
  %v1415 = getelementptr inbounds i32, i32* %reg_0, i32 101
  %v1416 = load i32, i32* %v1415
  %v1417 = getelementptr inbounds i32, i32* %reg_0, i32 102
  %v1418 = load i32, i32* %v1417
  %v1419 = getelementptr inbounds i32, i32* %reg_0, i32 103
  %v1420 = load i32, i32* %v1419
  %v1421 = getelementptr inbounds i32, i32* %reg_0, i32 104
  %v1422 = load i32, i32* %v1421
  %v1423 = getelementptr inbounds i32, i32* %reg_0, i32 105
  %v1424 = load i32, i32* %v1423
  %v1425 = getelementptr inbounds i32, i32* %reg_0, i32 106
  %v1426 = load i32, i32* %v1425
  %v1427 = getelementptr inbounds i32, i32* %reg_0, i32 107
  %v1428 = load i32, i32* %v1427
  %v1429 = getelementptr inbounds i32, i32* %reg_0, i32 108
  %v1430 = load i32, i32* %v1429
  %v1431 = getelementptr inbounds i32, i32* %reg_0, i32 109
  %v1432 = load i32, i32* %v1431
  %v1433 = getelementptr inbounds i32, i32* %reg_0, i32 110
  %v1434 = load i32, i32* %v1433
  %v1435 = getelementptr inbounds i32, i32* %reg_0, i32 111
  %v1436 = load i32, i32* %v1435
  %v1437 = getelementptr inbounds i32, i32* %reg_0, i32 112
  %v1438 = load i32, i32* %v1437
  %v1439 = getelementptr inbounds i32, i32* %reg_0, i32 113
  %v1440 = load i32, i32* %v1439
  %v1441 = getelementptr inbounds i32, i32* %reg_0, i32 114
  %v1442 = load i32, i32* %v1441
  %v1443 = getelementptr inbounds i32, i32* %reg_0, i32 115
  %v1444 = load i32, i32* %v1443
  %v1445 = getelementptr inbounds i32, i32* %reg_0, i32 116
  %v1446 = load i32, i32* %v1445
  %v1447 = getelementptr inbounds i32, i32* %reg_0, i32 117
  %v1448 = load i32, i32* %v1447
  %v1449 = getelementptr inbounds i32, i32* %reg_0, i32 118
  %v1450 = load i32, i32* %v1449
  %v1451 = getelementptr inbounds i32, i32* %reg_0, i32 119
  %v1452 = load i32, i32* %v1451
  %v1453 = getelementptr inbounds i32, i32* %reg_0, i32 120
  %v1454 = load i32, i32* %v1453
  %v1455 = getelementptr inbounds i32, i32* %reg_0, i32 121
  %v1456 = load i32, i32* %v1455
  %v1457 = getelementptr inbounds i32, i32* %reg_0, i32 122
  %v1458 = load i32, i32* %v1457
  %v1459 = getelementptr inbounds i32, i32* %reg_0, i32 123
  %v1460 = load i32, i32* %v1459
  %v1461 = getelementptr inbounds i32, i32* %reg_0, i32 124
  %v1462 = load i32, i32* %v1461
  %v1463 = getelementptr inbounds i32, i32* %reg_0, i32 125
  %v1464 = load i32, i32* %v1463
  %v1465 = getelementptr inbounds i32, i32* %reg_0, i32 126
  %v1466 = load i32, i32* %v1465
  %v1467 = getelementptr inbounds i32, i32* %reg_0, i32 127
  %v1468 = load i32, i32* %v1467
  %v1469 = ashr i32 %v1, 4
  %v1470 = shl i32 %v1469, 8
  %v1471 = add nsw i32 %v131, %v1470
  %v1472 = add nsw i32 %v1471, %v136
  %v1473 = add nsw i32 %v1472, 16
  %v1474 = getelementptr inbounds i32, i32* %data0, i32 %v1473
  %v1475 = add nsw i32 %v1472, 32
  %v1476 = getelementptr inbounds i32, i32* %data0, i32 %v1475
  %v1477 = add nsw i32 %v1472, 48
  %v1478 = getelementptr inbounds i32, i32* %data0, i32 %v1477
  %v1479 = add nsw i32 %v1472, 512
  %v1480 = getelementptr inbounds i32, i32* %data0, i32 %v1479
  %v1481 = add nsw i32 %v1472, 528
  %v1482 = getelementptr inbounds i32, i32* %data0, i32 %v1481
  %v1483 = add nsw i32 %v1472, 544
  %v1484 = getelementptr inbounds i32, i32* %data0, i32 %v1483
  %v1485 = add nsw i32 %v1472, 560
  %v1486 = getelementptr inbounds i32, i32* %data0, i32 %v1485
  %v1487 = add nsw i32 %v1472, 1024
  %v1488 = getelementptr inbounds i32, i32* %data0, i32 %v1487
  %v1489 = add nsw i32 %v1472, 1040
  %v1490 = getelementptr inbounds i32, i32* %data0, i32 %v1489
  %v1491 = add nsw i32 %v1472, 1056
  %v1492 = getelementptr inbounds i32, i32* %data0, i32 %v1491
  %v1493 = add nsw i32 %v1472, 1072
  %v1494 = getelementptr inbounds i32, i32* %data0, i32 %v1493
  %v1495 = add nsw i32 %v1472, 1536
  %v1496 = getelementptr inbounds i32, i32* %data0, i32 %v1495
  %v1497 = add nsw i32 %v1472, 1552
  %v1498 = getelementptr inbounds i32, i32* %data0, i32 %v1497
  %v1499 = add nsw i32 %v1472, 1568
  %v1500 = getelementptr inbounds i32, i32* %data0, i32 %v1499
  %v1501 = add nsw i32 %v1472, 1584
  %v1502 = getelementptr inbounds i32, i32* %data0, i32 %v1501
  %v1503 = add nsw i32 %v1472, 2048
  %v1504 = getelementptr inbounds i32, i32* %data0, i32 %v1503
  %v1505 = add nsw i32 %v1472, 2064
  %v1506 = getelementptr inbounds i32, i32* %data0, i32 %v1505
  %v1507 = add nsw i32 %v1472, 2080
  %v1508 = getelementptr inbounds i32, i32* %data0, i32 %v1507
  %v1509 = add nsw i32 %v1472, 2096
  %v1510 = getelementptr inbounds i32, i32* %data0, i32 %v1509
  %v1511 = add nsw i32 %v1472, 2560
  %v1512 = getelementptr inbounds i32, i32* %data0, i32 %v1511
  %v1513 = add nsw i32 %v1472, 2576
  %v1514 = getelementptr inbounds i32, i32* %data0, i32 %v1513
  %v1515 = add nsw i32 %v1472, 2592
  %v1516 = getelementptr inbounds i32, i32* %data0, i32 %v1515
  %v1517 = add nsw i32 %v1472, 2608
  %v1518 = getelementptr inbounds i32, i32* %data0, i32 %v1517
  %v1519 = add nsw i32 %v1472, 3072
  %v1520 = getelementptr inbounds i32, i32* %data0, i32 %v1519
  %v1521 = add nsw i32 %v1472, 3088
  %v1522 = getelementptr inbounds i32, i32* %data0, i32 %v1521
  %v1523 = add nsw i32 %v1472, 3104
  %v1524 = getelementptr inbounds i32, i32* %data0, i32 %v1523
  %v1525 = add nsw i32 %v1472, 3120
  %v1526 = getelementptr inbounds i32, i32* %data0, i32 %v1525
  %v1527 = add nsw i32 %v1472, 3584
  %v1528 = getelementptr inbounds i32, i32* %data0, i32 %v1527
  %v1529 = add nsw i32 %v1472, 3600
  %v1530 = getelementptr inbounds i32, i32* %data0, i32 %v1529
  %v1531 = add nsw i32 %v1472, 3616
  %v1532 = getelementptr inbounds i32, i32* %data0, i32 %v1531
  %v1533 = add nsw i32 %v1472, 3632
  %v1534 = getelementptr inbounds i32, i32* %data0, i32 %v1533
  %v1535 = add nsw i32 %v1472, 4096
  %v1536 = getelementptr inbounds i32, i32* %data0, i32 %v1535
  %v1537 = add nsw i32 %v1472, 4112
  %v1538 = getelementptr inbounds i32, i32* %data0, i32 %v1537
  %v1539 = add nsw i32 %v1472, 4128
  %v1540 = getelementptr inbounds i32, i32* %data0, i32 %v1539
  %v1541 = add nsw i32 %v1472, 4144
  %v1542 = getelementptr inbounds i32, i32* %data0, i32 %v1541
  %v1543 = add nsw i32 %v1472, 4608
  %v1544 = getelementptr inbounds i32, i32* %data0, i32 %v1543
  %v1545 = add nsw i32 %v1472, 4624
  %v1546 = getelementptr inbounds i32, i32* %data0, i32 %v1545
  %v1547 = add nsw i32 %v1472, 4640
  %v1548 = getelementptr inbounds i32, i32* %data0, i32 %v1547
  %v1549 = add nsw i32 %v1472, 4656
  %v1550 = getelementptr inbounds i32, i32* %data0, i32 %v1549
  %v1551 = add nsw i32 %v1472, 5120
  %v1552 = getelementptr inbounds i32, i32* %data0, i32 %v1551
  %v1553 = add nsw i32 %v1472, 5136
  %v1554 = getelementptr inbounds i32, i32* %data0, i32 %v1553
  %v1555 = add nsw i32 %v1472, 5152
  %v1556 = getelementptr inbounds i32, i32* %data0, i32 %v1555
  %v1557 = add nsw i32 %v1472, 5168
  %v1558 = getelementptr inbounds i32, i32* %data0, i32 %v1557
  %v1559 = add nsw i32 %v1472, 5632
  %v1560 = getelementptr inbounds i32, i32* %data0, i32 %v1559
  %v1561 = add nsw i32 %v1472, 5648
  %v1562 = getelementptr inbounds i32, i32* %data0, i32 %v1561
  %v1563 = add nsw i32 %v1472, 5664
  %v1564 = getelementptr inbounds i32, i32* %data0, i32 %v1563
  %v1565 = add nsw i32 %v1472, 5680
  %v1566 = getelementptr inbounds i32, i32* %data0, i32 %v1565
  %v1567 = add nsw i32 %v1472, 6144
  %v1568 = getelementptr inbounds i32, i32* %data0, i32 %v1567
  %v1569 = add nsw i32 %v1472, 6160
  %v1570 = getelementptr inbounds i32, i32* %data0, i32 %v1569
  %v1571 = add nsw i32 %v1472, 6176
  %v1572 = getelementptr inbounds i32, i32* %data0, i32 %v1571
  %v1573 = add nsw i32 %v1472, 6192
  %v1574 = getelementptr inbounds i32, i32* %data0, i32 %v1573
  %v1575 = add nsw i32 %v1472, 6656
  %v1576 = getelementptr inbounds i32, i32* %data0, i32 %v1575
  %v1577 = add nsw i32 %v1472, 6672
  %v1578 = getelementptr inbounds i32, i32* %data0, i32 %v1577
  %v1579 = add nsw i32 %v1472, 6688
  %v1580 = getelementptr inbounds i32, i32* %data0, i32 %v1579
  %v1581 = add nsw i32 %v1472, 6704
  %v1582 = getelementptr inbounds i32, i32* %data0, i32 %v1581
  %v1583 = add nsw i32 %v1472, 7168
  %v1584 = getelementptr inbounds i32, i32* %data0, i32 %v1583
  %v1585 = add nsw i32 %v1472, 7184
  %v1586 = getelementptr inbounds i32, i32* %data0, i32 %v1585
  %v1587 = add nsw i32 %v1472, 7200
  %v1588 = getelementptr inbounds i32, i32* %data0, i32 %v1587
  %v1589 = add nsw i32 %v1472, 7216
  %v1590 = getelementptr inbounds i32, i32* %data0, i32 %v1589
  %v1591 = add nsw i32 %v1472, 7680
  %v1592 = getelementptr inbounds i32, i32* %data0, i32 %v1591
  %v1593 = add nsw i32 %v1472, 7696
  %v1594 = getelementptr inbounds i32, i32* %data0, i32 %v1593
  %v1595 = add nsw i32 %v1472, 7712
  %v1596 = getelementptr inbounds i32, i32* %data0, i32 %v1595
  %v1597 = add nsw i32 %v1472, 7728
  %v1598 = getelementptr inbounds i32, i32* %data0, i32 %v1597
  %v1599 = add nsw i32 %v1472, 8192
  %v1600 = getelementptr inbounds i32, i32* %data0, i32 %v1599
  %v1601 = add nsw i32 %v1472, 8208
  %v1602 = getelementptr inbounds i32, i32* %data0, i32 %v1601
  %v1603 = add nsw i32 %v1472, 8224
  %v1604 = getelementptr inbounds i32, i32* %data0, i32 %v1603
  %v1605 = add nsw i32 %v1472, 8240
  %v1606 = getelementptr inbounds i32, i32* %data0, i32 %v1605
  %v1607 = add nsw i32 %v1472, 8704
  %v1608 = getelementptr inbounds i32, i32* %data0, i32 %v1607
  %v1609 = add nsw i32 %v1472, 8720
  %v1610 = getelementptr inbounds i32, i32* %data0, i32 %v1609
  %v1611 = add nsw i32 %v1472, 8736
  %v1612 = getelementptr inbounds i32, i32* %data0, i32 %v1611
  %v1613 = add nsw i32 %v1472, 8752
  %v1614 = getelementptr inbounds i32, i32* %data0, i32 %v1613
  %v1615 = add nsw i32 %v1472, 9216
  %v1616 = getelementptr inbounds i32, i32* %data0, i32 %v1615
  %v1617 = add nsw i32 %v1472, 9232
  %v1618 = getelementptr inbounds i32, i32* %data0, i32 %v1617
  %v1619 = add nsw i32 %v1472, 9248
  %v1620 = getelementptr inbounds i32, i32* %data0, i32 %v1619
  %v1621 = add nsw i32 %v1472, 9264
  %v1622 = getelementptr inbounds i32, i32* %data0, i32 %v1621
  %v1623 = add nsw i32 %v1472, 9728
  %v1624 = getelementptr inbounds i32, i32* %data0, i32 %v1623
  %v1625 = add nsw i32 %v1472, 9744
  %v1626 = getelementptr inbounds i32, i32* %data0, i32 %v1625
  %v1627 = add nsw i32 %v1472, 9760
  %v1628 = getelementptr inbounds i32, i32* %data0, i32 %v1627
  %v1629 = add nsw i32 %v1472, 9776
  %v1630 = getelementptr inbounds i32, i32* %data0, i32 %v1629
  %v1631 = add nsw i32 %v1472, 10240
  %v1632 = getelementptr inbounds i32, i32* %data0, i32 %v1631
  %v1633 = add nsw i32 %v1472, 10256
  %v1634 = getelementptr inbounds i32, i32* %data0, i32 %v1633
  %v1635 = add nsw i32 %v1472, 10272
  %v1636 = getelementptr inbounds i32, i32* %data0, i32 %v1635
  %v1637 = add nsw i32 %v1472, 10288
  %v1638 = getelementptr inbounds i32, i32* %data0, i32 %v1637
  %v1639 = add nsw i32 %v1472, 10752
  %v1640 = getelementptr inbounds i32, i32* %data0, i32 %v1639
  %v1641 = add nsw i32 %v1472, 10768
  %v1642 = getelementptr inbounds i32, i32* %data0, i32 %v1641
  %v1643 = add nsw i32 %v1472, 10784
  %v1644 = getelementptr inbounds i32, i32* %data0, i32 %v1643
  %v1645 = add nsw i32 %v1472, 10800
  %v1646 = getelementptr inbounds i32, i32* %data0, i32 %v1645
  %v1647 = add nsw i32 %v1472, 11264
  %v1648 = getelementptr inbounds i32, i32* %data0, i32 %v1647
  %v1649 = add nsw i32 %v1472, 11280
  %v1650 = getelementptr inbounds i32, i32* %data0, i32 %v1649
  %v1651 = add nsw i32 %v1472, 11296
  %v1652 = getelementptr inbounds i32, i32* %data0, i32 %v1651
  %v1653 = add nsw i32 %v1472, 11312
  %v1654 = getelementptr inbounds i32, i32* %data0, i32 %v1653
  %v1655 = add nsw i32 %v1472, 11776
  %v1656 = getelementptr inbounds i32, i32* %data0, i32 %v1655
  %v1657 = add nsw i32 %v1472, 11792
  %v1658 = getelementptr inbounds i32, i32* %data0, i32 %v1657
  %v1659 = add nsw i32 %v1472, 11808
  %v1660 = getelementptr inbounds i32, i32* %data0, i32 %v1659
  %v1661 = add nsw i32 %v1472, 11824
  %v1662 = getelementptr inbounds i32, i32* %data0, i32 %v1661
  %v1663 = add nsw i32 %v1472, 12288
  %v1664 = getelementptr inbounds i32, i32* %data0, i32 %v1663
  %v1665 = add nsw i32 %v1472, 12304
  %v1666 = getelementptr inbounds i32, i32* %data0, i32 %v1665
  %v1667 = add nsw i32 %v1472, 12320
  %v1668 = getelementptr inbounds i32, i32* %data0, i32 %v1667
  %v1669 = add nsw i32 %v1472, 12336
  %v1670 = getelementptr inbounds i32, i32* %data0, i32 %v1669
  %v1671 = add nsw i32 %v1472, 12800
  %v1672 = getelementptr inbounds i32, i32* %data0, i32 %v1671
  %v1673 = add nsw i32 %v1472, 12816
  %v1674 = getelementptr inbounds i32, i32* %data0, i32 %v1673
  %v1675 = add nsw i32 %v1472, 12832
  %v1676 = getelementptr inbounds i32, i32* %data0, i32 %v1675
  %v1677 = add nsw i32 %v1472, 12848
  %v1678 = getelementptr inbounds i32, i32* %data0, i32 %v1677
  %v1679 = add nsw i32 %v1472, 13312
  %v1680 = getelementptr inbounds i32, i32* %data0, i32 %v1679
  %v1681 = add nsw i32 %v1472, 13328
  %v1682 = getelementptr inbounds i32, i32* %data0, i32 %v1681
  %v1683 = add nsw i32 %v1472, 13344
  %v1684 = getelementptr inbounds i32, i32* %data0, i32 %v1683
  %v1685 = add nsw i32 %v1472, 13360
  %v1686 = getelementptr inbounds i32, i32* %data0, i32 %v1685
  %v1687 = add nsw i32 %v1472, 13824
  %v1688 = getelementptr inbounds i32, i32* %data0, i32 %v1687
  %v1689 = add nsw i32 %v1472, 13840
  %v1690 = getelementptr inbounds i32, i32* %data0, i32 %v1689
  %v1691 = add nsw i32 %v1472, 13856
  %v1692 = getelementptr inbounds i32, i32* %data0, i32 %v1691
  %v1693 = add nsw i32 %v1472, 13872
  %v1694 = getelementptr inbounds i32, i32* %data0, i32 %v1693
  %v1695 = add nsw i32 %v1472, 14336
  %v1696 = getelementptr inbounds i32, i32* %data0, i32 %v1695
  %v1697 = add nsw i32 %v1472, 14352
  %v1698 = getelementptr inbounds i32, i32* %data0, i32 %v1697
  %v1699 = add nsw i32 %v1472, 14368
  %v1700 = getelementptr inbounds i32, i32* %data0, i32 %v1699
  %v1701 = add nsw i32 %v1472, 14384
  %v1702 = getelementptr inbounds i32, i32* %data0, i32 %v1701
  %v1703 = add nsw i32 %v1472, 14848
  %v1704 = getelementptr inbounds i32, i32* %data0, i32 %v1703
  %v1705 = add nsw i32 %v1472, 14864
  %v1706 = getelementptr inbounds i32, i32* %data0, i32 %v1705
  %v1707 = add nsw i32 %v1472, 14880
  %v1708 = getelementptr inbounds i32, i32* %data0, i32 %v1707
  %v1709 = add nsw i32 %v1472, 14896
  %v1710 = getelementptr inbounds i32, i32* %data0, i32 %v1709
  %v1711 = add nsw i32 %v1472, 15360
  %v1712 = getelementptr inbounds i32, i32* %data0, i32 %v1711
  %v1713 = add nsw i32 %v1472, 15376
  %v1714 = getelementptr inbounds i32, i32* %data0, i32 %v1713
  %v1715 = add nsw i32 %v1472, 15392
  %v1716 = getelementptr inbounds i32, i32* %data0, i32 %v1715
  %v1717 = add nsw i32 %v1472, 15408
  %v1718 = getelementptr inbounds i32, i32* %data0, i32 %v1717
  %v1719 = add nsw i32 %v1472, 15872
  %v1720 = getelementptr inbounds i32, i32* %data0, i32 %v1719
  %v1721 = add nsw i32 %v1472, 15888
  %v1722 = getelementptr inbounds i32, i32* %data0, i32 %v1721
  %v1723 = add nsw i32 %v1472, 15904
  %v1724 = getelementptr inbounds i32, i32* %data0, i32 %v1723
  %v1725 = add nsw i32 %v1472, 15920
  %v1726 = getelementptr inbounds i32, i32* %data0, i32 %v1725
  %v1727 = getelementptr inbounds i32, i32* %data0, i32 %v1472
  store i32 %v1216, i32* %v1474
  store i32 %v1218, i32* %v1476
  store i32 %v1220, i32* %v1478
  store i32 %v1222, i32* %v1480
  store i32 %v1224, i32* %v1482
  store i32 %v1226, i32* %v1484
  store i32 %v1228, i32* %v1486
  store i32 %v1230, i32* %v1488
  store i32 %v1232, i32* %v1490
  store i32 %v1234, i32* %v1492
  store i32 %v1236, i32* %v1494
  store i32 %v1238, i32* %v1496
  store i32 %v1240, i32* %v1498
  store i32 %v1242, i32* %v1500
  store i32 %v1244, i32* %v1502
  store i32 %v1246, i32* %v1504
  store i32 %v1248, i32* %v1506
  store i32 %v1250, i32* %v1508
  store i32 %v1252, i32* %v1510
  store i32 %v1254, i32* %v1512
  store i32 %v1256, i32* %v1514
  store i32 %v1258, i32* %v1516
  store i32 %v1260, i32* %v1518
  store i32 %v1262, i32* %v1520
  store i32 %v1264, i32* %v1522
  store i32 %v1266, i32* %v1524
  store i32 %v1268, i32* %v1526
  store i32 %v1270, i32* %v1528
  store i32 %v1272, i32* %v1530
  store i32 %v1274, i32* %v1532
  store i32 %v1276, i32* %v1534
  store i32 %v1278, i32* %v1536
  store i32 %v1280, i32* %v1538
  store i32 %v1282, i32* %v1540
  store i32 %v1284, i32* %v1542
  store i32 %v1286, i32* %v1544
  store i32 %v1288, i32* %v1546
  store i32 %v1290, i32* %v1548
  store i32 %v1292, i32* %v1550
  store i32 %v1294, i32* %v1552
  store i32 %v1296, i32* %v1554
  store i32 %v1298, i32* %v1556
  store i32 %v1300, i32* %v1558
  store i32 %v1302, i32* %v1560
  store i32 %v1304, i32* %v1562
  store i32 %v1306, i32* %v1564
  store i32 %v1308, i32* %v1566
  store i32 %v1310, i32* %v1568
  store i32 %v1312, i32* %v1570
  store i32 %v1314, i32* %v1572
  store i32 %v1316, i32* %v1574
  store i32 %v1318, i32* %v1576
  store i32 %v1320, i32* %v1578
  store i32 %v1322, i32* %v1580
  store i32 %v1324, i32* %v1582
  store i32 %v1326, i32* %v1584
  store i32 %v1328, i32* %v1586
  store i32 %v1330, i32* %v1588
  store i32 %v1332, i32* %v1590
  store i32 %v1334, i32* %v1592
  store i32 %v1336, i32* %v1594
  store i32 %v1338, i32* %v1596
  store i32 %v1340, i32* %v1598
  store i32 %v1342, i32* %v1600
  store i32 %v1344, i32* %v1602
  store i32 %v1346, i32* %v1604
  store i32 %v1348, i32* %v1606
  store i32 %v1350, i32* %v1608
  store i32 %v1352, i32* %v1610
  store i32 %v1354, i32* %v1612
  store i32 %v1356, i32* %v1614
  store i32 %v1358, i32* %v1616
  store i32 %v1360, i32* %v1618
  store i32 %v1362, i32* %v1620
  store i32 %v1364, i32* %v1622
  store i32 %v1366, i32* %v1624
  store i32 %v1368, i32* %v1626
  store i32 %v1370, i32* %v1628
  store i32 %v1372, i32* %v1630
  store i32 %v1374, i32* %v1632
  store i32 %v1376, i32* %v1634
  store i32 %v1378, i32* %v1636
  store i32 %v1380, i32* %v1638
  store i32 %v1382, i32* %v1640
  store i32 %v1384, i32* %v1642
  store i32 %v1386, i32* %v1644
  store i32 %v1388, i32* %v1646
  store i32 %v1390, i32* %v1648
  store i32 %v1392, i32* %v1650
  store i32 %v1394, i32* %v1652
  store i32 %v1396, i32* %v1654
  store i32 %v1398, i32* %v1656
  store i32 %v1400, i32* %v1658
  store i32 %v1402, i32* %v1660
  store i32 %v1404, i32* %v1662
  store i32 %v1406, i32* %v1664
  store i32 %v1408, i32* %v1666
  store i32 %v1410, i32* %v1668
  store i32 %v1412, i32* %v1670
  store i32 %v1414, i32* %v1672
  store i32 %v1416, i32* %v1674
  store i32 %v1418, i32* %v1676
  store i32 %v1420, i32* %v1678
  store i32 %v1422, i32* %v1680
  store i32 %v1424, i32* %v1682
  store i32 %v1426, i32* %v1684
  store i32 %v1428, i32* %v1686
  store i32 %v1430, i32* %v1688
  store i32 %v1432, i32* %v1690
  store i32 %v1434, i32* %v1692
  store i32 %v1436, i32* %v1694
  store i32 %v1438, i32* %v1696
  store i32 %v1440, i32* %v1698
  store i32 %v1442, i32* %v1700
  store i32 %v1444, i32* %v1702
  store i32 %v1446, i32* %v1704
  store i32 %v1448, i32* %v1706
  store i32 %v1450, i32* %v1708
  store i32 %v1452, i32* %v1710
  store i32 %v1454, i32* %v1712
  store i32 %v1456, i32* %v1714
  store i32 %v1458, i32* %v1716
  store i32 %v1460, i32* %v1718
  store i32 %v1462, i32* %v1720
  store i32 %v1464, i32* %v1722
  store i32 %v1466, i32* %v1724
  store i32 %v1468, i32* %v1726
  store i32 %v1214, i32* %v1727
  ret void
}
attributes #0 = { alwaysinline nounwind "no-builtins" "amdgpu-flat-work-group-size"="1,128" "no-trapping-math"="true" }
