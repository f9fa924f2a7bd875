; Blocks keep the IR's offsets and their members' names, and an implicit binding takes the lowest free number.
; FLAGS:
; HAS: OpMemberDecorate %type_Frame 1 Offset 16\b
; HAS: OpMemberName %type_Frame 1 "weights"
; HAS: OpDecorate %_arr_float_uint_3 ArrayStride 16\b
; HAS: OpDecorate %_runtimearr\w+ ArrayStride 24\b
; HAS: OpDecorate %Frame Binding 1\b
; HAS: OpDecorate %items Binding 0\b
; COUNT: 2 DescriptorSet 2\b
; LACKS: VariablePointers|Int64|Aliased
target triple = "spirv-unknown-vulkan1.3-compute"
%Padded = type <{ [2 x <{ float, target("spirv.Padding", 12) }>], float }>
%Layout = type <{ i32, target("spirv.Padding", 12), %Padded }>
@Frame.cb = global target("spirv.VulkanBuffer", %Layout, 2, 0) poison
@weights = external addrspace(12) global %Padded
@Frame.str = private constant [6 x i8] c"Frame\00"
@items.str = private constant [6 x i8] c"items\00"
!hlsl.cbs = !{!0}
!0 = !{ptr @Frame.cb, null, ptr addrspace(12) @weights}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
entry:
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %frame = call target("spirv.VulkanBuffer", %Layout, 2, 0) @llvm.spv.resource.handlefromimplicitbinding(i32 0, i32 2, i32 1, i32 0, ptr @Frame.str)
  store target("spirv.VulkanBuffer", %Layout, 2, 0) %frame, ptr @Frame.cb
  %items = call target("spirv.VulkanBuffer", [0 x <{ <3 x float>, float, i32 }>], 12, 1) @llvm.spv.resource.handlefrombinding(i32 2, i32 0, i32 1, i32 0, ptr @items.str)
  %item = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x <{ <3 x float>, float, i32 }>], 12, 1) %items, i32 %id)
  %wide = zext i32 %id to i64
  %from = getelementptr <{ float, target("spirv.Padding", 12) }>, ptr addrspace(12) @weights, i64 %wide
  %weight = load float, ptr addrspace(12) %from
  %to = getelementptr i8, ptr addrspace(11) %item, i64 16
  store float %weight, ptr addrspace(11) %to, align 1
  ret void
}
