; With no triple of its own, the module may keep its stack in the generic space.
; RUN: burin %s -mtriple=amdgcn-amd-amdhsa --verify-each --stop-after=import | FileCheck %s --implicit-check-not=@hidden
; CHECK:      target "amdgcn-amd-amdhsa" opencl_version(2, 0) code_object_version(5)
; CHECK:      global @__unnamed_1: i32 linkage(internal) space(1) = i32 3
; CHECK-NEXT: global @pinned: i8 linkage(internal) used
; CHECK-NEXT: global @theirs: i32 space(1){{$}}
; CHECK-NOT:  llvm.used
; CHECK:      define @exported(p4 name("s") passing(byref) pointee({i8, i64}) align(8) type_name("pair"))
; CHECK-SAME: kernel flush_denormals_32 uniform_group_size required_group_size(4, 2, 1) max_flat_group_size(8) cpu("gfx1100") others({{.*}}, "x" = "y")
; CHECK:      [[SLOT:%[0-9]+]] = alloca p5 of([3 x f32]) align(4)
; CHECK-NEXT: spacecast p0 ([[SLOT]])
; CHECK-NEXT: store ({{.*}}, i32 11)
@0 = internal addrspace(1) global i32 3
@pinned = internal addrspace(1) global i8 0
@theirs = available_externally addrspace(1) global i32 1
@option = internal addrspace(4) constant i32 11
@llvm.used = appending addrspace(1) global [1 x ptr addrspace(1)] [ptr addrspace(1) @pinned], section "llvm.metadata"
@exported = alias void (ptr addrspace(4)), ptr @hidden

define private amdgpu_kernel void @hidden(ptr addrspace(4) byref({i8, i64}) align 8 %s) #0 !kernel_arg_type !{!"pair"} !reqd_work_group_size !{i32 4, i32 2, i32 1} {
  %slot = alloca float, i32 3
  %option = load i32, ptr addrspace(4) @option
  store i32 %option, ptr %slot
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,8" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="gfx1100" "uniform-work-group-size"="true" "x"="y" }

!opencl.ocl.version = !{!0}
!llvm.module.flags = !{!1}
!0 = !{i32 2, i32 0}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
