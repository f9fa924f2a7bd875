; ContractionOff goes to each kernel in which a product may reach a sum without leave, however far it travels.
; FLAGS:
; COUNT: 6 ContractionOff
; LACKS: OpExecutionMode %(apart|stored_last|fused) ContractionOff
target triple = "spir64-unknown-unknown"

define spir_kernel void @direct(ptr addrspace(1) %out, float %a, float %b) {
  %product = fmul float %a, %b
  %negated = fneg float %product
  %sum = fadd contract float %negated, %a
  store float %sum, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @carried(ptr addrspace(1) %out, float %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %last = phi float [ %a, %entry ], [ %product, %loop ]
  %sum = fadd float %last, %a
  %product = fmul contract float %sum, %a
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  store float %sum, ptr addrspace(1) %out
  ret void
}

define internal spir_func float @plus_one(float %x) {
  %sum = fadd float %x, 1.0
  ret float %sum
}

define internal spir_func float @square(float %x) {
  %product = fmul float %x, %x
  ret float %product
}

define spir_kernel void @passed(ptr addrspace(1) %out, float %a) {
  %product = call spir_func float @square(float %a)
  %sum = call spir_func float @plus_one(float %product)
  store float %sum, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @through_memory(ptr addrspace(1) %out, ptr addrspace(1) %in, float %a) {
  %product = fmul float %a, %a
  store float %product, ptr addrspace(1) %out
  %again = load float, ptr addrspace(1) %in
  %sum = fsub float %a, %again
  store float %sum, ptr addrspace(1) %out
  ret void
}

declare spir_func float @elsewhere(float)

define spir_kernel void @imports(ptr addrspace(1) %out, float %a) {
  %x = call spir_func float @elsewhere(float %a)
  store float %x, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @fenced(ptr addrspace(1) %out, float %a) {
  %product = fmul fast float %a, %a
  %kept = call float @llvm.arithmetic.fence.f32(float %product)
  %sum = fadd fast float %kept, %a
  store float %sum, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @apart(ptr addrspace(1) %out, float %a) {
  %sum = call spir_func float @plus_one(float %a)
  %product = call spir_func float @square(float %sum)
  store float %product, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @stored_last(ptr addrspace(1) %out, float %a) {
  %x = load float, ptr addrspace(1) %out
  %sum = fadd float %x, %a
  %product = fmul float %sum, %a
  store float %product, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @fused(ptr addrspace(1) %out, float %a) {
  %product = fmul float %a, %a
  %sum = call float @llvm.fmuladd.f32(float %a, float %a, float %product)
  store float %sum, ptr addrspace(1) %out
  ret void
}
