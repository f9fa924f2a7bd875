; So many wide values are spilled that the reloads which start early leave no room, and must be spilled in turn.
; RUN: burin --verify-each -mcpu=gfx942 --max-vgprs=64 %s -o %t.hsaco && burin-check %t.hsaco
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(1) %counters, i32 %a, i64 %b) {
  %id.i = call i32 @llvm.amdgcn.workitem.id.x()
  %id.i1 = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %id.i1, 64
  %item = add i32 %first, %id.i
  %row = getelementptr inbounds [2144 x i8], ptr addrspace(1) %out, i32 %item
  %own = getelementptr inbounds [5 x i32], ptr addrspace(1) %in, i32 %item
  %t163 = getelementptr i32, ptr addrspace(1) %own, i32 120
  %t164 = load i32, ptr addrspace(1) %t163, align 4
  %t165 = getelementptr i32, ptr addrspace(1) %in, i32 106
  %t166 = load i64, ptr addrspace(1) %t165, align 4
  %t167 = getelementptr i32, ptr addrspace(1) %in, i32 138
  %t168 = load <3 x i64>, ptr addrspace(1) %t167, align 4
  %t173 = getelementptr i32, ptr addrspace(1) %in, i32 155
  %t174 = load <8 x i64>, ptr addrspace(1) %t173, align 4
  %t178 = getelementptr i32, ptr addrspace(1) %own, i32 5
  %t179 = load i16, ptr addrspace(1) %t178, align 4
  %t180 = getelementptr i32, ptr addrspace(1) %own, i32 39
  %t181 = load i32, ptr addrspace(1) %t180, align 4
  %t182 = getelementptr i32, ptr addrspace(1) %own, i32 151
  %t183 = load <2 x i64>, ptr addrspace(1) %t182, align 4
  %t184 = getelementptr i32, ptr addrspace(1) %own, i32 149
  %t185 = load i32, ptr addrspace(1) %t184, align 4
  %t187 = load <8 x i64>, ptr addrspace(1) null, align 4
  %t188 = getelementptr i32, ptr addrspace(1) %own, i32 40
  %t189 = load i64, ptr addrspace(1) %t188, align 4
  %t192 = getelementptr i32, ptr addrspace(1) %in, i32 172
  %t193 = load i32, ptr addrspace(1) %t192, align 4
  %t194 = getelementptr i32, ptr addrspace(1) %in, i32 11
  %t195 = load i16, ptr addrspace(1) %t194, align 4
  %t200 = getelementptr i32, ptr addrspace(1) %own, i32 167
  %t201 = load i16, ptr addrspace(1) %t200, align 4
  %t204 = getelementptr i32, ptr addrspace(1) %in, i32 89
  %t205 = load <8 x i64>, ptr addrspace(1) %t204, align 4
  %t206 = getelementptr i32, ptr addrspace(1) %in, i32 133
  %t207 = load <2 x i64>, ptr addrspace(1) %t206, align 4
  %t208 = getelementptr i32, ptr addrspace(1) %own, i32 187
  %t209 = load <2 x i64>, ptr addrspace(1) %t208, align 4
  %t210 = getelementptr i32, ptr addrspace(1) %in, i32 186
  %t211 = load i32, ptr addrspace(1) %t210, align 4
  %t212 = getelementptr i32, ptr addrspace(1) %in, i32 111
  %t213 = load i32, ptr addrspace(1) %t212, align 4
  %t214 = getelementptr i32, ptr addrspace(1) %in, i32 30
  %t215 = load i64, ptr addrspace(1) %t214, align 4
  %t216 = getelementptr i32, ptr addrspace(1) %in, i32 126
  %t217 = load <2 x i64>, ptr addrspace(1) %t216, align 4
  %t218 = getelementptr i32, ptr addrspace(1) %own, i32 91
  %t219 = load i64, ptr addrspace(1) %t218, align 4
  %t220 = getelementptr i32, ptr addrspace(1) %own, i32 157
  %t221 = load <3 x i64>, ptr addrspace(1) %t220, align 4
  %t229 = getelementptr i32, ptr addrspace(1) %own, i32 101
  %t230 = load i32, ptr addrspace(1) %t229, align 4
  %t231 = getelementptr i32, ptr addrspace(1) %in, i32 92
  %t232 = load i64, ptr addrspace(1) %t231, align 4
  %t233 = getelementptr i32, ptr addrspace(1) %in, i32 95
  %t234 = load i64, ptr addrspace(1) %t233, align 4
  %t235 = getelementptr i32, ptr addrspace(1) %own, i32 60
  %t236 = load i8, ptr addrspace(1) %t235, align 4
  %t237 = trunc i8 %t236 to i1
  %t238 = getelementptr i32, ptr addrspace(1) %own, i32 125
  %t239 = load i64, ptr addrspace(1) %t238, align 4
  %t260 = getelementptr i32, ptr addrspace(1) %own, i32 28
  %t261 = load <3 x i64>, ptr addrspace(1) %t260, align 4
  %t262 = getelementptr i32, ptr addrspace(1) %own, i32 52
  %t263 = load <8 x i64>, ptr addrspace(1) %t262, align 4
  %t264 = getelementptr i32, ptr addrspace(1) %in, i32 33
  %t265 = load <2 x i64>, ptr addrspace(1) %t264, align 4
  %t266 = getelementptr i32, ptr addrspace(1) %own, i32 28
  %t267 = load i64, ptr addrspace(1) %t266, align 4
  %t295 = getelementptr i32, ptr addrspace(1) %own, i32 41
  %t296 = load <3 x i64>, ptr addrspace(1) %t295, align 4
  %t297 = getelementptr i32, ptr addrspace(1) %in, i32 64
  %t298 = load i16, ptr addrspace(1) %t297, align 4
  %t299 = getelementptr i32, ptr addrspace(1) %own, i32 167
  %t300 = load <3 x i64>, ptr addrspace(1) %t299, align 4
  %t356 = getelementptr i32, ptr addrspace(1) %own, i32 142
  %t357 = load <8 x i64>, ptr addrspace(1) %t356, align 4
  %t364 = getelementptr i32, ptr addrspace(1) %own, i32 29
  %t365 = load <3 x i64>, ptr addrspace(1) %t364, align 4
  %t366 = getelementptr i32, ptr addrspace(1) %own, i32 28
  %t367 = load <3 x i64>, ptr addrspace(1) %t366, align 4
  %t368 = getelementptr i32, ptr addrspace(1) %in, i32 60
  %t369 = load i8, ptr addrspace(1) %t368, align 4
  %t370 = getelementptr i32, ptr addrspace(1) %own, i32 1
  %t371 = load i64, ptr addrspace(1) %t370, align 4
  %t372 = getelementptr i32, ptr addrspace(1) %own, i32 35
  %t373 = load i32, ptr addrspace(1) %t372, align 4
  %t374 = getelementptr i32, ptr addrspace(1) %in, i32 182
  %t375 = load i64, ptr addrspace(1) %t374, align 4
  %t382 = getelementptr i32, ptr addrspace(1) %own, i32 109
  %t383 = load <8 x i64>, ptr addrspace(1) %t382, align 4
  %t384 = getelementptr i32, ptr addrspace(1) %own, i32 34
  %t385 = load i8, ptr addrspace(1) %t384, align 4
  %t386 = trunc i8 %t385 to i1
  %t387 = getelementptr i32, ptr addrspace(1) %in, i32 79
  %t388 = load i64, ptr addrspace(1) %t387, align 4
  %t390 = load i64, ptr addrspace(1) null, align 4
  %t391 = getelementptr i32, ptr addrspace(1) %own, i32 87
  %t392 = load <8 x i64>, ptr addrspace(1) %t391, align 4
  %t393 = getelementptr i32, ptr addrspace(1) %own, i32 32
  %t394 = load i8, ptr addrspace(1) %t393, align 4
  %t395 = getelementptr i32, ptr addrspace(1) %in, i32 155
  %t396 = load <3 x i64>, ptr addrspace(1) %t395, align 4
  %t397 = getelementptr i32, ptr addrspace(1) %own, i32 4
  %t398 = load i32, ptr addrspace(1) %t397, align 4
  %t411 = load <3 x i64>, ptr addrspace(1) null, align 4
  %t412 = getelementptr i32, ptr addrspace(1) %in, i32 67
  %t413 = load i32, ptr addrspace(1) %t412, align 4
  %t416 = getelementptr i32, ptr addrspace(1) %own, i32 118
  %t417 = load i64, ptr addrspace(1) %t416, align 4
  %t418 = getelementptr i32, ptr addrspace(1) %own, i32 114
  %t419 = load i64, ptr addrspace(1) %t418, align 4
  %t482 = xor i32 %t164, 0
  br label %finish
finish:                                           ; preds = %0
  store i32 %t482, ptr addrspace(1) null, align 4
  %t488 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 72
  store i64 %t166, ptr addrspace(1) %t488, align 8
  store <3 x i64> %t168, ptr addrspace(1) null, align 16
  store <8 x i64> %t174, ptr addrspace(1) null, align 16
  store i16 %t179, ptr addrspace(1) null, align 2
  %t503 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 196
  store i32 %t181, ptr addrspace(1) %t503, align 4
  %t505 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 208
  store <2 x i64> %t183, ptr addrspace(1) %t505, align 16
  store i32 %t185, ptr addrspace(1) null, align 4
  %t509 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 240
  store <3 x i64> splat (i64 -2147483648), ptr addrspace(1) %t509, align 16
  %t511 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 272
  store <8 x i64> %t187, ptr addrspace(1) %t511, align 16
  %t513 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 336
  store i64 %t189, ptr addrspace(1) %t513, align 8
  store i32 %t193, ptr addrspace(1) null, align 4
  store i16 %t195, ptr addrspace(1) null, align 2
  store i16 %t201, ptr addrspace(1) null, align 2
  %t538 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 464
  store <8 x i64> %t205, ptr addrspace(1) %t538, align 16
  store <2 x i64> %t207, ptr addrspace(1) null, align 16
  store <2 x i64> %t209, ptr addrspace(1) null, align 16
  %t544 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 560
  store i32 %t211, ptr addrspace(1) %t544, align 4
  store i32 %t213, ptr addrspace(1) null, align 4
  %t548 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 568
  store i64 %t215, ptr addrspace(1) %t548, align 8
  store <2 x i64> %t217, ptr addrspace(1) null, align 16
  store <3 x i64> <i64 21, i64 -68719476736, i64 -9223372036854775808>, ptr addrspace(1) null, align 16
  %t554 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 616
  store i64 %t219, ptr addrspace(1) %t554, align 8
  store <3 x i64> %t221, ptr addrspace(1) null, align 16
  store i32 %t230, ptr addrspace(1) null, align 4
  store i64 %t232, ptr addrspace(1) null, align 8
  %t569 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 680
  store i64 %t234, ptr addrspace(1) %t569, align 8
  %t571 = zext i1 %t237 to i8
  store i8 %t571, ptr addrspace(1) null, align 1
  store i64 %t239, ptr addrspace(1) null, align 8
  store <3 x i64> %t261, ptr addrspace(1) null, align 16
  store <8 x i64> %t263, ptr addrspace(1) null, align 16
  %t609 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 880
  store <2 x i64> %t265, ptr addrspace(1) %t609, align 16
  store i64 %t267, ptr addrspace(1) null, align 8
  store <3 x i64> %t296, ptr addrspace(1) null, align 16
  %t644 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 1112
  store i16 %t298, ptr addrspace(1) %t644, align 2
  %t646 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 1120
  store <3 x i64> %t300, ptr addrspace(1) %t646, align 16
  store i32 0, ptr addrspace(1) null, align 4
  %t705 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 1344
  store <8 x i64> %t357, ptr addrspace(1) %t705, align 16
  %t707 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 1408
  store i32 0, ptr addrspace(1) %t707, align 4
  %t709 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 1412
  store i32 0, ptr addrspace(1) %t709, align 4
  %t711 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 1416
  store i32 0, ptr addrspace(1) %t711, align 4
  store <3 x i64> %t365, ptr addrspace(1) null, align 16
  %t715 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 1456
  store <3 x i64> %t367, ptr addrspace(1) %t715, align 16
  store i8 %t369, ptr addrspace(1) null, align 1
  %t719 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 1488
  store i64 %t371, ptr addrspace(1) %t719, align 8
  store i32 %t373, ptr addrspace(1) null, align 4
  store i64 %t375, ptr addrspace(1) null, align 8
  store <8 x i64> %t383, ptr addrspace(1) null, align 16
  store <8 x i64> splat (i64 44), ptr addrspace(1) null, align 16
  %t737 = zext i1 %t386 to i8
  store i8 %t737, ptr addrspace(1) null, align 1
  store i64 %t388, ptr addrspace(1) null, align 8
  store i64 %t390, ptr addrspace(1) null, align 8
  store <8 x i64> %t392, ptr addrspace(1) null, align 16
  store i8 %t394, ptr addrspace(1) null, align 1
  store <3 x i64> %t396, ptr addrspace(1) null, align 16
  store i32 %t398, ptr addrspace(1) null, align 4
  store <3 x i64> %t411, ptr addrspace(1) null, align 16
  store i32 %t413, ptr addrspace(1) null, align 4
  %t769 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 1888
  store i64 %t417, ptr addrspace(1) %t769, align 8
  %t771 = getelementptr inbounds i8, ptr addrspace(1) %row, i32 1896
  store i64 %t419, ptr addrspace(1) %t771, align 8
  ret void
abandon:                                          ; No predecessors!
  ret void
never:                                            ; No predecessors!
  unreachable
}
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #0
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #0
attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
