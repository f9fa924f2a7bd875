; --resources lists what a module needs of a device.
; RUN: burin %s -filetype=null --resources | FileCheck %s --match-full-lines
; CHECK:      version 1.0
; CHECK-NEXT: capabilities Addresses Float64 Int64 Int64Atomics Kernel
; CHECK-NEXT: extensions none
; CHECK-NEXT: features __opencl_c_int64 cl_khr_fp64 cl_khr_int64_base_atomics cl_khr_int64_extended_atomics

; RUN: burin %S/Inputs/features.ll -filetype=null --resources=json | FileCheck %s --check-prefix=SHADER
; SHADER:      "name": "main"
; SHADER:      "version": "1.6"
; SHADER:      "features": [
; SHADER-NEXT:   "scalarBlockLayout",
; SHADER-NEXT:   "shaderInt64",
; SHADER-NEXT:   "shaderSharedInt64Atomics",
; SHADER-NEXT:   "shaderSignedZeroInfNanPreserveFloat32"
; SHADER-NEXT: ]
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, double %x) {
  %bits = bitcast double %x to i64
  %old = atomicrmw umax ptr addrspace(1) %out, i64 %bits monotonic
  ret void
}
