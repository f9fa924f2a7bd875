; One side of the choice is an address that was cut in halves, so its root is not seen.
; FLAGS:
; REFUSED: inttoptr\) has no known root
target triple = "spirv-unknown-vulkan1.3-compute"
@first = addrspace(3) global i32 undef
@second = addrspace(3) global i32 undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
entry:
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %a = ptrtoint ptr addrspace(3) @first to i64
  %b = ptrtoint ptr addrspace(3) @second to i64
  %cut = bitcast i64 %b to <2 x i32>
  %moved = insertelement <2 x i32> %cut, i32 %id, i32 0
  %joined = bitcast <2 x i32> %moved to i64
  %isFirst = icmp ne i32 %id, 0
  %address = select i1 %isFirst, i64 %a, i64 %joined
  %target = inttoptr i64 %address to ptr addrspace(3)
  store i32 1, ptr addrspace(3) %target
  ret void
}
