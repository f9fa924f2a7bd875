; An intrinsic that LLVM 22 lacks is not taken for one whose name it extends.
; FLAGS:
; REFUSED: llvm.spv.wave.all.equal.i1 is not supported
target triple = "spirv-unknown-vulkan1.3-compute"
@cell = addrspace(3) global i1 undef
declare i1 @llvm.spv.wave.all.equal.i1(i1)
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %mine = load i1, ptr addrspace(3) @cell
  %same = call i1 @llvm.spv.wave.all.equal.i1(i1 %mine)
  store i1 %same, ptr addrspace(3) @cell
  ret void
}
