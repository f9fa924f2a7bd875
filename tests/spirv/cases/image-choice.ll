; Images may be chosen between.
; FLAGS:
target triple = "spirv64-unknown-unknown"
%image = type target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)
define spir_kernel void @k(%image %a, %image %b, i32 %x, ptr addrspace(1) %out) {
entry:
  %low = icmp slt i32 %x, 0
  %chosen = select i1 %low, %image %a, %image %b
  %odd = trunc i32 %x to i1
  br i1 %odd, label %other, label %join
other:
  br label %join
join:
  %either = phi %image [ %chosen, %entry ], [ %b, %other ]
  %width = call spir_func i32 @_Z15get_image_width14ocl_image2d_ro(%image %either)
  store i32 %width, ptr addrspace(1) %out
  ret void
}
declare spir_func i32 @_Z15get_image_width14ocl_image2d_ro(%image)
