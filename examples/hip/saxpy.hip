// Spelled with clang's builtins, so that it needs no HIP headers. With them, drop -nogpuinc and -nogpulib.
extern "C" __attribute__((global)) void saxpy(float a, const float* x, float* y, unsigned count) {
  const unsigned i = __builtin_amdgcn_workgroup_id_x() * __builtin_amdgcn_workgroup_size_x() +
                     __builtin_amdgcn_workitem_id_x();
  if (i < count) y[i] += a * x[i];
}
