; Buffer fat pointers. burin's code for them must write what llc's does for the same program on global pointers, and,
; where accesses leave the buffer, what llc's does on fat pointers.
; RUN: split-file %s %t
; RUN: cat %t/wrap.ll %t/within.ll %t/common.ll | sed 's/BYTES/8192/' > %t/fat.ll
; RUN: cat %t/plain.ll %t/within.ll %t/common.ll | sed 's/addrspace(7)/addrspace(1)/g; s/\.p7/.p1/g' > %t/global.ll
; DEFINE: %{chip} =
; DEFINE: %{compare} = llc -mcpu=%{chip} -filetype=obj %t/global.ll -o %t/llc.o && ld.lld -shared %t/llc.o -o %t/llc.hsaco \
; DEFINE:   && burin --verify-each -mcpu=%{chip} %t/fat.ll -o %t/2.hsaco && burin --verify-each -O0 -mcpu=%{chip} %t/fat.ll -o %t/0.hsaco \
; DEFINE:   && burin-check %t/2.hsaco && burin-check %t/0.hsaco \
; DEFINE:   && burin-compare %t/llc.hsaco %t/2.hsaco --tolerance 0 --llc-errata | FileCheck %s --check-prefix=SAME \
; DEFINE:   && burin-compare %t/llc.hsaco %t/0.hsaco --tolerance 0 --llc-errata | FileCheck %s --check-prefix=SAME
; REDEFINE: %{chip} = gfx1100
; RUN: %{compare}
; REDEFINE: %{chip} = gfx1201
; RUN: %{compare}
; REDEFINE: %{chip} = gfx942
; RUN: %{compare}
; SAME-COUNT-6: {{^}}identical

; RUN: cat %t/wrap.ll %t/common.ll | sed 's/BYTES/2000/' > %t/short.ll && %same-as-llc %t/short.ll
; RUN: burin -mcpu=gfx942 %t/short.ll -o - | FileCheck %s --check-prefix=CODE
; RUN: burin -mcpu=gfx950 %t/to-lds.ll --verify-each -o - | FileCheck %s --check-prefix=LDS
; RUN: %same-as-llc %t/to-lds.ll
; RUN: %refused burin -mcpu=gfx1100 %t/refused.ll -o - | FileCheck %s --check-prefix=REFUSED

;--- wrap.ll
target triple = "amdgcn-amd-amdhsa"
define internal ptr addrspace(7) @wrap(ptr addrspace(1) %buffer) alwaysinline {
  %own = call ptr addrspace(1) @own(ptr addrspace(1) %buffer)
  %p = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc.p7.p1(ptr addrspace(1) %own, i16 0, i64 BYTES, i32 822243328)
  ret ptr addrspace(7) %p
}
define internal ptr addrspace(7) @cast(ptr addrspace(1) %buffer) alwaysinline {
  %own = call ptr addrspace(1) @own(ptr addrspace(1) %buffer)
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %own, i16 0, i64 BYTES, i32 822243328)
  %p = addrspacecast ptr addrspace(8) %r to ptr addrspace(7)
  ret ptr addrspace(7) %p
}

;--- plain.ll
target triple = "amdgcn-amd-amdhsa"
@wrap = internal alias ptr addrspace(1) (ptr addrspace(1)), ptr @own
@cast = internal alias ptr addrspace(1) (ptr addrspace(1)), ptr @own

;--- within.ll
; Of these, llc lacks some for fat pointers.
define amdgpu_kernel void @updates(ptr addrspace(1) noalias %out, i32 %x) !reqd_work_group_size !0 {
  %p = call ptr addrspace(7) @row(ptr addrspace(1) %out)
  store <16 x i32> splat (i32 1069547520), ptr addrspace(7) %p
  %byte = getelementptr i8, ptr addrspace(7) %p, i32 1
  %a = atomicrmw add ptr addrspace(7) %byte, i8 77 seq_cst
  %word = getelementptr i8, ptr addrspace(7) %p, i32 4
  %b = atomicrmw nand ptr addrspace(7) %word, i32 %x syncscope("agent") acquire
  %c = atomicrmw add ptr addrspace(7) %word, i32 %b syncscope("workgroup") release
  %real = getelementptr i8, ptr addrspace(7) %p, i32 8
  %d = atomicrmw fadd ptr addrspace(7) %real, float 2.0 syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}
  %halves = getelementptr i8, ptr addrspace(7) %p, i32 12
  %e = atomicrmw fadd ptr addrspace(7) %halves, <2 x bfloat> <bfloat 1.0, bfloat 2.0> syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}
  %long = getelementptr i8, ptr addrspace(7) %p, i32 16
  %f = load atomic i64, ptr addrspace(7) %long acquire, align 8
  %g = cmpxchg ptr addrspace(7) %long, i64 %f, i64 123456789012345 acq_rel monotonic
  %h = atomicrmw umax ptr addrspace(7) %long, i64 5 syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}
  %results = getelementptr i8, ptr addrspace(7) %p, i32 24
  %r0 = insertvalue { i64, i32, float, i8 } poison, i64 %h, 0
  %r1 = insertvalue { i64, i32, float, i8 } %r0, i32 %c, 1
  %r2 = insertvalue { i64, i32, float, i8 } %r1, float %d, 2
  %r3 = insertvalue { i64, i32, float, i8 } %r2, i8 %a, 3
  store { i64, i32, float, i8 } %r3, ptr addrspace(7) %results
  %last = getelementptr i8, ptr addrspace(7) %p, i32 60
  store atomic i32 %b, ptr addrspace(7) %last seq_cst, align 4
  ret void
}

define amdgpu_kernel void @transfers(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) !reqd_work_group_size !0 {
  %from = call ptr addrspace(7) @row(ptr addrspace(1) %in)
  %to = call ptr addrspace(7) @row(ptr addrspace(1) %out)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  call void @llvm.memset.p7.i32(ptr addrspace(7) align 4 %to, i8 7, i32 30, i1 false)
  call void @llvm.memcpy.p7.p7.i32(ptr addrspace(7) align 2 %to, ptr addrspace(7) align 4 %from, i32 %id, i1 false)
  %bits = trunc i32 %id to i4
  %mask = bitcast i4 %bits to <4 x i1>
  %some = call <4 x i16> @llvm.masked.load.v4i16.p7(ptr addrspace(7) align 2 %from, <4 x i1> %mask, <4 x i16> splat (i16 9))
  %end = getelementptr i8, ptr addrspace(7) %to, i32 56
  store <4 x i16> %some, ptr addrspace(7) %end
  ret void
}

; A pointer in an aggregate, in a vector, in memory and in a real call.
define internal ptr addrspace(7) @further(ptr addrspace(7) %p, i32 %steps) {
  %ends = icmp eq i32 %steps, 0
  br i1 %ends, label %end, label %deeper
deeper:
  %next = getelementptr i32, ptr addrspace(7) %p, i32 1
  %fewer = sub i32 %steps, 1
  %inner = call ptr addrspace(7) @further(ptr addrspace(7) %next, i32 %fewer)
  ret ptr addrspace(7) %inner
end:
  ret ptr addrspace(7) %p
}
define amdgpu_kernel void @carried(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) !reqd_work_group_size !0 {
  %slot = alloca { i32, <2 x ptr addrspace(7)> }, addrspace(5)
  %from = call ptr addrspace(7) @row(ptr addrspace(1) %in)
  %to = call ptr addrspace(7) @row(ptr addrspace(1) %out)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %steps = and i32 %id, 3
  %both = getelementptr i32, ptr addrspace(7) %from, <2 x i32> <i32 2, i32 5>
  %held = insertvalue { i32, <2 x ptr addrspace(7)> } zeroinitializer, <2 x ptr addrspace(7)> %both, 1
  store volatile { i32, <2 x ptr addrspace(7)> } %held, ptr addrspace(5) %slot
  %back = load volatile { i32, <2 x ptr addrspace(7)> }, ptr addrspace(5) %slot
  %again = extractvalue { i32, <2 x ptr addrspace(7)> } %back, 1
  %side = and i32 %id, 1
  %one = extractelement <2 x ptr addrspace(7)> %again, i32 %side
  %p = call ptr addrspace(7) @further(ptr addrspace(7) %one, i32 %steps)
  %x = load i32, ptr addrspace(7) %p
  %first = ptrtoint ptr addrspace(7) %from to i160
  %second = ptrtoint ptr addrspace(7) %p to i160
  %distance = sub i160 %second, %first
  %short = trunc i160 %distance to i32
  %y = add i32 %x, %short
  %whole = ptrtoint ptr addrspace(7) %to to i160
  %rebuilt = inttoptr i160 %whole to ptr addrspace(7)
  store i32 %y, ptr addrspace(7) %rebuilt
  ret void
}

;--- common.ll
!0 = !{i32 64, i32 1, i32 1}

define internal ptr addrspace(1) @own(ptr addrspace(1) %buffer) alwaysinline {
  %x = call i32 @llvm.amdgcn.workgroup.id.x()
  %y = call i32 @llvm.amdgcn.workgroup.id.y()
  %p = getelementptr [8 x [8192 x i8]], ptr addrspace(1) %buffer, i32 %y, i32 %x
  ret ptr addrspace(1) %p
}
define internal ptr addrspace(7) @row(ptr addrspace(1) %buffer) alwaysinline {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %start = call ptr addrspace(7) @wrap(ptr addrspace(1) %buffer)
  %p = getelementptr [64 x i8], ptr addrspace(7) %start, i32 %id
  ret ptr addrspace(7) %p
}

define amdgpu_kernel void @two_buffers(ptr addrspace(1) noalias %a, ptr addrspace(1) noalias %b, ptr addrspace(1) noalias %out) !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = call ptr addrspace(7) @row(ptr addrspace(1) %a)
  %second = call ptr addrspace(7) @row(ptr addrspace(1) %b)
  %to = call ptr addrspace(7) @row(ptr addrspace(1) %out)
  %isOdd = trunc i32 %id to i1
  %from = select i1 %isOdd, ptr addrspace(7) %first, ptr addrspace(7) %second
  %x = load <2 x i32>, ptr addrspace(7) %from
  store <2 x i32> %x, ptr addrspace(7) %to
  ret void
}

; CODE-LABEL: widths:
; CODE-DAG: buffer_load_dwordx4 {{.*}} offen offset:4
; CODE-DAG: buffer_load_dwordx3 {{.*}} offen offset:20
; CODE-DAG: buffer_load_ushort {{.*}} offen offset:36 nt
; CODE-DAG: buffer_load_ubyte {{.*}} offen offset:38 nt
define amdgpu_kernel void @widths(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) !reqd_work_group_size !0 {
  %from = call ptr addrspace(7) @row(ptr addrspace(1) %in)
  %to = call ptr addrspace(7) @row(ptr addrspace(1) %out)
  %from4 = getelementptr i8, ptr addrspace(7) %from, i32 4
  %seven = load <7 x float>, ptr addrspace(7) %from4, align 4
  %from32 = getelementptr { i64, [4 x i64] }, ptr addrspace(7) %from, i64 0, i32 1, i64 3
  %bytes = load <7 x i8>, ptr addrspace(7) %from32, align 4, !nontemporal !{i32 1}
  %from40 = getelementptr i8, ptr addrspace(7) %from, i32 40
  %pointer = load ptr addrspace(1), ptr addrspace(7) %from40
  store <7 x float> %seven, ptr addrspace(7) %to, align 4
  %to28 = getelementptr i8, ptr addrspace(7) %to, i32 28
  store volatile <7 x i8> %bytes, ptr addrspace(7) %to28, align 4
  %to48 = getelementptr i8, ptr addrspace(7) %to, i32 48
  store ptr addrspace(1) %pointer, ptr addrspace(7) %to48
  ret void
}

; The resource stays in scalar registers round the loop.
; CODE-LABEL: walk:
; CODE-NOT: v_readfirstlane
; CODE: buffer_load_dword
define amdgpu_kernel void @walk(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) !reqd_work_group_size !0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %start = call ptr addrspace(7) @cast(ptr addrspace(1) %in)
  %first = getelementptr [40 x i8], ptr addrspace(7) %start, i32 %id
  %some = and i32 %id, 7
  %count = add i32 %some, 1
  %end = getelementptr i32, ptr addrspace(7) %first, i32 %count
  br label %loop
loop:
  %p = phi ptr addrspace(7) [ %first, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %x = load i32, ptr addrspace(7) %p
  %more = add i32 %sum, %x
  %next = getelementptr i32, ptr addrspace(7) %p, i32 1
  %ends = icmp eq ptr addrspace(7) %next, %end
  br i1 %ends, label %exit, label %loop
exit:
  %to = call ptr addrspace(7) @row(ptr addrspace(1) %out)
  store i32 %more, ptr addrspace(7) %to
  ret void
}

;--- to-lds.ll
; LDS: buffer_load_dword {{.*}} offen offset:8 lds
target triple = "amdgcn-amd-amdhsa"
@tile = internal addrspace(3) global [128 x i32] poison
define amdgpu_kernel void @fill(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) "target-cpu"="gfx950" !reqd_work_group_size !{i32 64, i32 1, i32 1} {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %start = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc.p7.p1(ptr addrspace(1) %in, i16 0, i64 600, i32 159744)
  %from = getelementptr [12 x i8], ptr addrspace(7) %start, i32 %id
  call void @llvm.amdgcn.load.to.lds.p7(ptr addrspace(7) %from, ptr addrspace(3) @tile, i32 4, i32 8, i32 0)
  call void @llvm.amdgcn.s.waitcnt(i32 0)
  %place = getelementptr i32, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @tile, i32 8), i32 %id
  %x = load i32, ptr addrspace(3) %place
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %x, ptr addrspace(1) %to
  ret void
}

;--- refused.ll
target triple = "amdgcn-amd-amdhsa"
; REFUSED: a buffer fat pointer (address space 7) is not supported as a kernel's argument
define amdgpu_kernel void @argument({ i32, ptr addrspace(7) } %given) {
  ret void
}
; REFUSED: this operation is not supported on a buffer fat pointer
; REFUSED: memmove
define amdgpu_kernel void @move(ptr addrspace(1) %out, ptr addrspace(8) %resource, i32 %n) {
  %p = addrspacecast ptr addrspace(8) %resource to ptr addrspace(7)
  call void @llvm.memmove.p1.p7.i32(ptr addrspace(1) %out, ptr addrspace(7) %p, i32 %n, i1 false)
  ret void
}
; REFUSED: this operation is not supported on a buffer fat pointer
; REFUSED: spacecast
define amdgpu_kernel void @cast(ptr addrspace(1) %out) {
  %p = addrspacecast ptr addrspace(1) %out to ptr addrspace(7)
  store i32 1, ptr addrspace(7) %p
  ret void
}
