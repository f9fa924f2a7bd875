; Scans in whole-wave mode, where some lanes are inactive and hold values of their own.
; RUN: sed 's/CHIP/gfx1100/; s/WAVE/32/' %s > %t.ll && %same-as-llc %t.ll
; RUN: %same-as-llc %t.ll --burin-flags=-O0
; RUN: %same-as-llc %t.ll --burin-flags='--max-vgprs=20 --max-sgprs=16'
; RUN: sed 's/CHIP/gfx1100/; s/WAVE/64/' %s > %t.ll && %same-as-llc %t.ll
; RUN: sed 's/CHIP/gfx1201/; s/WAVE/32/' %s > %t.ll && %same-as-llc %t.ll
; RUN: sed 's/CHIP/gfx942/; s/WAVE/64/' %s > %t.ll && %same-as-llc %t.ll
; RUN: %same-as-llc %t.ll --burin-flags='--max-vgprs=22 --max-sgprs=20'
target triple = "amdgcn-amd-amdhsa"

; The sum of each row's active lanes up to this one, plus the whole first row's.
define internal i32 @scan(i32 %x, i32 %bias) alwaysinline #0 {
  %start = call i32 @llvm.amdgcn.set.inactive(i32 %x, i32 %bias)
  %a = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %start, i32 273, i32 15, i32 15, i1 false)
  %two = add i32 %start, %a
  %b = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %two, i32 274, i32 15, i32 15, i1 false)
  %four = add i32 %two, %b
  %c = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %four, i32 276, i32 15, i32 15, i1 true)
  %eight = add i32 %four, %c
  %d = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %eight, i32 280, i32 15, i32 15, i1 true)
  %row = add i32 %eight, %d
  %last = call i32 @llvm.amdgcn.readlane(i32 %row, i32 15)
  %own = call i32 @llvm.amdgcn.strict.wwm(i32 %row)
  %total = call i32 @llvm.amdgcn.strict.wwm(i32 %last)
  %sum = add i32 %own, %total
  ret i32 %sum
}

; What only the other arm needs lies in the inactive lanes of ordinary registers.
define amdgpu_kernel void @arms(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <12 x i32>, ptr addrspace(1) %in, i32 %id
  %v = load <12 x i32>, ptr addrspace(1) %from
  %x = extractelement <12 x i32> %v, i32 0
  %bit = and i32 %x, 8
  %takes.part = icmp ne i32 %bit, 0
  br i1 %takes.part, label %some, label %others
some:
  %scanned = call i32 @scan(i32 %x, i32 0)
  br label %end
others:
  %mixed = call i32 @llvm.vector.reduce.xor(<12 x i32> %v)
  %again = call i32 @scan(i32 %mixed, i32 3)
  br label %end
end:
  %result = phi i32 [%scanned, %some], [%again, %others]
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %to
  ret void
}

; Lanes leave the loop one by one. A uniform float is in a vector register, and must reach the inactive lanes too.
define amdgpu_kernel void @loop(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) #0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %rounds = and i32 %id, 3
  br label %round
round:
  %i = phi i32 [0, %entry], [%next, %round]
  %sum = phi i32 [%id, %entry], [%scanned, %round]
  %lane = call i32 @llvm.amdgcn.readfirstlane(i32 %i)
  %real = uitofp i32 %lane to float
  %bias = bitcast float %real to i32
  %scanned = call i32 @scan(i32 %sum, i32 %bias)
  %next = add i32 %i, 1
  %goes.on = icmp ult i32 %i, %rounds
  br i1 %goes.on, label %round, label %end
end:
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %scanned, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @wide(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i64, ptr addrspace(1) %in, i32 %id
  %x = load i64, ptr addrspace(1) %from
  %bit = and i64 %x, 16
  %takes.part = icmp ne i64 %bit, 0
  br i1 %takes.part, label %some, label %end
some:
  %start = call i64 @llvm.amdgcn.set.inactive(i64 %x, i64 77777777777)
  %a = call i64 @llvm.amdgcn.update.dpp(i64 5, i64 %start, i32 273, i32 15, i32 15, i1 false)
  %less = call i64 @llvm.umin(i64 %start, i64 %a)
  %amount = and i64 %a, 31
  %shifted = shl i64 %less, %amount
  %b = call i64 @llvm.amdgcn.update.dpp(i64 0, i64 %shifted, i32 320, i32 15, i32 15, i1 true)
  %sum = add i64 %b, %less
  %own = call i64 @llvm.amdgcn.strict.wwm(i64 %sum)
  br label %end
end:
  %result = phi i64 [%own, %some], [%x, %0]
  %to = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %result, ptr addrspace(1) %to
  ret void
}

; A callee must leave its caller's inactive lanes as they are.
define internal i32 @recursive(i32 %x, i32 %depth) noinline #0 {
  %scanned = call i32 @scan(i32 %x, i32 1)
  %ends = icmp eq i32 %depth, 0
  br i1 %ends, label %end, label %deeper
deeper:
  %less = sub i32 %depth, 1
  %inner = call i32 @recursive(i32 %scanned, i32 %less)
  %mixed = xor i32 %inner, %x
  br label %end
end:
  %result = phi i32 [%scanned, %0], [%mixed, %deeper]
  ret i32 %result
}

define amdgpu_kernel void @calls(ptr addrspace(1) %out) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %depth = urem i32 %id, 3
  %result = call i32 @recursive(i32 %id, i32 %depth)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %to
  ret void
}

attributes #0 = { convergent "target-cpu"="CHIP" "target-features"="+wavefrontsizeWAVE" "amdgpu-flat-work-group-size"="64,64" }
