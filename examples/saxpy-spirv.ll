; y[i] += a * x[i] for each i below n, as an OpenCL kernel.
;   burin examples/saxpy-spirv.ll -o saxpy.spv
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32) ; get_global_id(uint)

define spir_kernel void @saxpy(ptr addrspace(1) %y, ptr addrspace(1) %x, float %a, i64 %n) {
entry:
  %i = call spir_func i64 @_Z13get_global_idj(i32 0)
  %inside = icmp ult i64 %i, %n
  br i1 %inside, label %update, label %done

update:
  %xi = getelementptr inbounds float, ptr addrspace(1) %x, i64 %i
  %yi = getelementptr inbounds float, ptr addrspace(1) %y, i64 %i
  %xv = load float, ptr addrspace(1) %xi
  %yv = load float, ptr addrspace(1) %yi
  %sum = call float @llvm.fmuladd.f32(float %a, float %xv, float %yv)
  store float %sum, ptr addrspace(1) %yi
  br label %done

done:
  ret void
}
