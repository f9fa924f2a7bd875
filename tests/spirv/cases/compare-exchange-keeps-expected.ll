; A compare-exchange that succeeds does not write `expected`, which another work-item may own by then.
; FLAGS:
; HAS: OpAtomicCompareExchange.*\n.*OpIEqual.*\n\s*OpBranchConditional %\w+ %\w+ (%\w+)\n\s*\1 = OpLabel\n\s*OpStore %expected
; COUNT: 1 OpStore
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %head, ptr addrspace(1) %expected) {
  %done = call spir_func i1 @_Z30atomic_compare_exchange_strongPU3AS1VU7_AtomiciPU3AS1ii(ptr addrspace(1) %head, ptr addrspace(1) %expected, i32 1)
  ret void
}

declare spir_func i1 @_Z30atomic_compare_exchange_strongPU3AS1VU7_AtomiciPU3AS1ii(ptr addrspace(1), ptr addrspace(1), i32)
