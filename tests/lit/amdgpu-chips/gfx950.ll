; Swaps, transposing loads and truth tables.
; RUN: cp %s %t.ll && %same-as-llc %t.ll
target triple = "amdgcn-amd-amdhsa"

%results = type <{<4 x i16>, <2 x i32>, <2 x i32>, i32, i32, i16}>
@tile = internal addrspace(3) global [64 x <4 x i32>] poison, align 16

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) "target-cpu"="gfx950" "amdgpu-flat-work-group-size"="64,64" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %from
  %x = extractelement <4 x i32> %words, i32 0
  %y = mul i32 %id, 12345677
  %rows = call {i32, i32} @llvm.amdgcn.permlane16.swap(i32 %x, i32 %y, i1 false, i1 false)
  %a = extractvalue {i32, i32} %rows, 0
  %b = extractvalue {i32, i32} %rows, 1
  %halves = call {i32, i32} @llvm.amdgcn.permlane32.swap(i32 %b, i32 %b, i1 false, i1 false)
  %c = extractvalue {i32, i32} %halves, 0
  %d = extractvalue {i32, i32} %halves, 1
  %bits = call i32 @llvm.amdgcn.bitop3(i32 %a, i32 %c, i32 %y, i32 u0x2d)
  %packed = call i16 @llvm.amdgcn.ashr.pk.i8.i32(i32 %d, i32 %x, i32 23)

  %own = getelementptr <4 x i32>, ptr addrspace(3) @tile, i32 %id
  store <4 x i32> %words, ptr addrspace(3) %own
  %upper = getelementptr i8, ptr addrspace(3) %own, i32 8
  %shorts = call <4 x i16> @llvm.amdgcn.ds.read.tr16.b64(ptr addrspace(3) %upper)
  %bytes = call <2 x i32> @llvm.amdgcn.ds.read.tr8.b64(ptr addrspace(3) %own)
  store i32 %y, ptr addrspace(3) %own
  %nibbles = call <2 x i32> @llvm.amdgcn.ds.read.tr4.b64(ptr addrspace(3) %own)

  %r0 = insertvalue %results poison, <4 x i16> %shorts, 0
  %r1 = insertvalue %results %r0, <2 x i32> %bytes, 1
  %r2 = insertvalue %results %r1, <2 x i32> %nibbles, 2
  %r3 = insertvalue %results %r2, i32 %bits, 3
  %r4 = insertvalue %results %r3, i32 %d, 4
  %r5 = insertvalue %results %r4, i16 %packed, 5
  %to = getelementptr [48 x i8], ptr addrspace(1) %out, i32 %id
  store %results %r5, ptr addrspace(1) %to, align 8
  ret void
}
