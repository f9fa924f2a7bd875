; Threading leaves alone a loop in which lanes could tell.
; RUN: burin -mcpu=gfx1100 %s --verify-each --stop-after=thread -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: define @leaves_loop
; CHECK-NOT: phi i1
; CHECK: ret
define amdgpu_kernel void @leaves_loop(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %latch]
  %mine = icmp eq i32 %i, %id
  br i1 %mine, label %work, label %wait
work:
  store i32 %i, ptr addrspace(1) %out
  br label %test
wait:
  store i32 0, ptr addrspace(1) %out
  br label %test
test:
  %done = phi i1 [true, %work], [false, %wait]
  br i1 %done, label %end, label %latch
latch:
  %next = add i32 %i, 1
  br label %loop
end:
  ret void
}

; Outside the loop, the ballot would count the lanes of all rounds.
; CHECK-LABEL: define @votes_in_loop
; CHECK: amd.ballot
; CHECK-NEXT: store
; CHECK-NEXT: br -> [[TEST:b[0-9]+]]
; CHECK: [[TEST]]:
; CHECK-NEXT: phi i1
define amdgpu_kernel void @votes_in_loop(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %latch]
  %mine = icmp eq i32 %i, %id
  br i1 %mine, label %work, label %wait
work:
  %lanes = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  store i32 %lanes, ptr addrspace(1) %out
  br label %test
wait:
  store i32 0, ptr addrspace(1) %out
  br label %test
test:
  %done = phi i1 [true, %work], [false, %wait]
  br i1 %done, label %end, label %latch
latch:
  %next = add i32 %i, 1
  br label %loop
end:
  ret void
}
