; The pointer members of an initialiser have the types of what they point to; special floats survive as text.
; HAS: OpTypeStruct %_ptr_CrossWorkgroup_float %uint
; HAS: OpTypeArray %_ptr_CrossWorkgroup_double
; HAS: OpCapability Float16\b
target triple = "spirv64-unknown-unknown"
@record = addrspace(1) global { ptr addrspace(1), i32 } { ptr addrspace(1) @single, i32 7 }
@list = addrspace(1) global [3 x ptr addrspace(1)] [ptr addrspace(1) @double, ptr addrspace(1) @record, ptr addrspace(1) null]
@odd = addrspace(1) global { i1, ptr addrspace(1), i64 } { i1 true, ptr addrspace(1) @list, i64 ptrtoint (ptr addrspace(1) @single to i64) }
@single = addrspace(1) global float 0x36A0000000000000
@double = addrspace(1) global double 0xFFF8000000000123
@specials = addrspace(2) constant { half, half, half, float, float, double } { half 0xH0001, half 0xHFC00, half 0xH3555, float -0.0, float 0x7FF8000000000000, double 0x0000000000000003 }
define spir_kernel void @k(ptr addrspace(1) %out) {
  %target = load ptr addrspace(1), ptr addrspace(1) @record
  %value = load float, ptr addrspace(1) %target
  store float %value, ptr addrspace(1) %out
  ret void
}
