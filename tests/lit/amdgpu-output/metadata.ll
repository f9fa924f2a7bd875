; The note and the descriptors agree with llc's for every kind of argument and attribute.
; RUN: %check-amdgpu-output %s
; RUN: %check-amdgpu-output %s --flags="-mcpu=gfx1151 -mattr=+cumode"
; RUN: %check-amdgpu-output %s --flags=-mcpu=gfx11-generic
; RUN: sed 's/i32 600/i32 500/' %s > %t.ll && %check-amdgpu-output %t.ll
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @opencl(ptr addrspace(1) noalias readonly %in, ptr addrspace(3) align 16 %tile,
    ptr addrspace(4) %table, ptr %generic, ptr addrspace(4) %image, ptr addrspace(4) %sampler,
    ptr addrspace(1) noalias writeonly %true, ptr addrspace(1) %"12", ptr addrspace(1) %0) #0
    !kernel_arg_type !1 !kernel_arg_base_type !1 !kernel_arg_access_qual !2 !kernel_arg_type_qual !3
    !reqd_work_group_size !4 !work_group_size_hint !4 !vec_type_hint !5 {
  ret void
}

define protected amdgpu_kernel void @layout(i8 %a, <3 x i32> %b, ptr addrspace(4) byref([3 x i8]) align 32 %c, i1 %d,
    i24 %e, {} %f, { i8, double } %g, <2 x ptr addrspace(1)> %h, i8 %i) #1 {
  ret void
}

define weak_odr amdgpu_kernel void @bare() #1 {
  ret void
}

define hidden amdgpu_kernel void @limits(i32 %n) "amdgpu-max-num-workgroups"="4,5,6" "device-init"
    "amdgpu-flat-work-group-size"="1,96" {
  ret void
}

attributes #0 = { "uniform-work-group-size"="true" "denormal-fp-math-f32"="preserve-sign" "amdgpu-ieee"="false"
                  "amdgpu-dx10-clamp"="false" "amdgpu-flat-work-group-size"="32,32" }
attributes #1 = { "amdgpu-no-implicitarg-ptr" "denormal-fp-math"="preserve-sign" }

!opencl.ocl.version = !{!6}
!llvm.printf.fmts = !{!7}
!llvm.module.flags = !{!8}
!1 = !{!"int*", !"int*", !"char*", !"it's*", !"image2d_t", !"sampler_t", !"null", !"1.5", !"queue_t"}
!2 = !{!"none", !"none", !"none", !"none", !"read_only", !"none", !"none", !"read_write", !"none"}
!3 = !{!"const restrict", !"volatile", !"const", !"", !"", !"", !"", !"pipe", !""}
!4 = !{i32 8, i32 4, i32 1}
!5 = !{<4 x i32> poison, i32 0}
!6 = !{i32 2, i32 0}
!7 = !{!"1:1:4:%d; done\\n"}
!8 = !{i32 1, !"amdhsa_code_object_version", i32 600}
