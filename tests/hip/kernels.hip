// Two kernels that need no HIP headers, so that they compile quickly. The macros add what single tests need.
#include "launch.h"

__attribute__((device)) int table[4] = {3, 1, 4, 1};
__attribute__((constant)) int bias = 5;

__attribute__((device)) int look_up(int key) { return table[key & 3] + bias; }

extern "C" __attribute__((global)) void lookups(const int* keys, int* values) {
  const unsigned i = __builtin_amdgcn_workitem_id_x();
  values[i] = look_up(keys[i]);
}

__attribute__((device)) int unused(int key) { return key; }
__attribute__((device, noinline, error("as asked"))) static void forbidden(float* y) { *y = 0; }

extern "C" __attribute__((global)) void products(const float* x, float* y) {
  const unsigned i = __builtin_amdgcn_workitem_id_x();
  y[i] = x[i] * x[i + 1] + y[i];
#ifdef BAD_CALL
  forbidden(y);
#endif
#if defined(REFUSED) && defined(__GFX11__) // burin takes no labels in assembly
  asm volatile("s_branch 1f\n1:");
#endif
}

#ifdef WARNS
#warning "as asked"
#endif
#if defined(BAD_DEVICE) && defined(__HIP_DEVICE_COMPILE__) || defined(BAD_HOST) && !defined(__HIP_DEVICE_COMPILE__)
#error "as asked"
#endif

int main() {}
