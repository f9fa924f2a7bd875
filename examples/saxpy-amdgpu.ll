; y[i] += a * x[i] for each i below n, as an AMD kernel for work-groups of 256.
;   burin -mcpu=gfx1100 examples/saxpy-amdgpu.ll -o saxpy.hsaco
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @saxpy(ptr addrspace(1) %y, ptr addrspace(1) %x, float %a, i32 %n) !reqd_work_group_size !0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %first = mul i32 %group, 256
  %i = add i32 %first, %item
  %inside = icmp ult i32 %i, %n
  br i1 %inside, label %update, label %done

update:
  %index = zext i32 %i to i64
  %xi = getelementptr inbounds float, ptr addrspace(1) %x, i64 %index
  %yi = getelementptr inbounds float, ptr addrspace(1) %y, i64 %index
  %xv = load float, ptr addrspace(1) %xi
  %yv = load float, ptr addrspace(1) %yi
  %sum = call float @llvm.fmuladd.f32(float %a, float %xv, float %yv)
  store float %sum, ptr addrspace(1) %yi
  br label %done

done:
  ret void
}

!0 = !{i32 256, i32 1, i32 1}
