; Intel's CPU runtime crashes on some uses of u_min, and on some phis of structs whose members are chosen. It
; miscompiles some arrays on the stack that have no lifetime marker.
; FLAGS:
; HAS: OpULessThan
; HAS: OpLifetimeStart
; LACKS: u_min
; COUNT: 2 OpPhi %uint
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x, i32 %y) {
entry:
  %array = alloca [64 x i32]
  %element = getelementptr i32, ptr %array, i32 %x
  store volatile i32 %y, ptr %element
  br label %loop
loop:
  %pair = phi { i32, i32 } [ zeroinitializer, %entry ], [ %chosen, %loop ]
  %loaded = load volatile { i32, i32 }, ptr addrspace(1) %out
  %first = extractvalue { i32, i32 } %loaded, 0
  %least = call i32 @llvm.umin.i32(i32 %first, i32 %x)
  %takes = icmp eq i32 %least, %y
  %chosen = select i1 %takes, { i32, i32 } %loaded, { i32, i32 } %pair
  store volatile { i32, i32 } %chosen, ptr addrspace(1) %out
  %more = icmp ne i32 %first, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}
