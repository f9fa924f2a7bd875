; The same rules serve shaders, whose arithmetic needs no flags.
; RUN: burin --verify-each %s -o - | FileCheck %s --implicit-check-not=Sqrt --implicit-check-not=OpFSub --implicit-check-not=OpFDiv
target triple = "spirv-unknown-vulkan1.3-compute"

@name = private constant [4 x i8] c"buf\00"

; CHECK: OpExtInst {{.*}} Distance
; CHECK: OpExtInst {{.*}} Normalize
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %buffer = call target("spirv.VulkanBuffer", [0 x <4 x float>], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %at.a = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x <4 x float>], 12, 1) %buffer, i32 0)
  %at.b = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x <4 x float>], 12, 1) %buffer, i32 1)
  %a = load <4 x float>, ptr addrspace(11) %at.a
  %b = load <4 x float>, ptr addrspace(11) %at.b
  %gap = fsub <4 x float> %a, %b
  %squares = fmul <4 x float> %gap, %gap
  %sum = call float @llvm.vector.reduce.fadd(float 0.0, <4 x float> %squares)
  %apart = call float @llvm.sqrt(float %sum)
  %dot = call float @llvm.spv.fdot(<4 x float> %b, <4 x float> %b)
  %size = call float @llvm.sqrt(float %dot)
  %first = insertelement <4 x float> poison, float %size, i32 0
  %all = shufflevector <4 x float> %first, <4 x float> poison, <4 x i32> zeroinitializer
  %unit = fdiv <4 x float> %b, %all
  %both = insertelement <4 x float> %unit, float %apart, i32 3
  store <4 x float> %both, ptr addrspace(11) %at.a
  ret void
}
