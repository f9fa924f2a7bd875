; Annotations, cache controls for two levels, and a kernel's limits all reach the driver.
; FLAGS: --spirv-ext=all
; HAS: OpDecorate %table UserSemantic "table"
; HAS: OpDecorate %slot UserSemantic "local"
; HAS: MaxWorkgroupSizeINTEL 128 1 1
; HAS: MaximumRegistersINTEL 256
; READ: i32 6442, i32 0, i32 3}
; READ: i32 6442, i32 1, i32 4}
; READ: i32 6443, i32 0, i32 1}
; READ: i32 6443, i32 1, i32 2}
target triple = "spir64-unknown-unknown"

@note = private constant [6 x i8] c"table\00", section "llvm.metadata"
@local = private constant [6 x i8] c"local\00", section "llvm.metadata"
@hints = private constant [25 x i8] c"{6443:\220,1\22}{6443:\221,2\22}\00", section "llvm.metadata"
@table = addrspace(1) global i32 0
@llvm.global.annotations = appending global [1 x { ptr addrspace(1), ptr, ptr, i32, ptr }] [
  { ptr addrspace(1), ptr, ptr, i32, ptr } { ptr addrspace(1) @table, ptr @note, ptr null, i32 0, ptr null }], section "llvm.metadata"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) !max_work_group_size !3 !RegisterAllocMode !4 {
  %slot = alloca i32
  call void @llvm.var.annotation.p0.p0(ptr %slot, ptr @local, ptr null, i32 0, ptr null)
  %x = load i32, ptr addrspace(1) %in, !spirv.DecorationCacheControlINTEL !0
  store i32 %x, ptr %slot
  %y = load i32, ptr %slot
  %hinted = call ptr addrspace(1) @llvm.ptr.annotation.p1.p0(ptr addrspace(1) %out, ptr @hints, ptr null, i32 0, ptr null)
  store i32 %y, ptr addrspace(1) %hinted
  ret void
}

!0 = !{!1, !2}
!1 = !{i32 6442, i32 0, i32 3, i32 0}
!2 = !{i32 6442, i32 1, i32 4, i32 0}
!3 = !{i32 128}
!4 = !{i32 256}
