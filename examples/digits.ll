; Replaces each number by how many octal digits it has. Lanes leave the loop after different numbers of rounds.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @digits(ptr addrspace(1) %numbers) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr i32, ptr addrspace(1) %numbers, i32 %id
  %number = load i32, ptr addrspace(1) %place
  br label %loop
loop:
  %rest = phi i32 [ %number, %entry ], [ %smaller, %loop ]
  %count = phi i32 [ 0, %entry ], [ %counted, %loop ]
  %smaller = udiv i32 %rest, 8
  %counted = add i32 %count, 1
  %more = icmp ne i32 %smaller, 0
  br i1 %more, label %loop, label %done
done:
  store i32 %counted, ptr addrspace(1) %place
  ret void
}
