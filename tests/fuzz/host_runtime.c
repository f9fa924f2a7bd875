/* Runs a kernel that LLVM compiled for the host. Each work-item is a coroutine, and a barrier is a yield. */
#include <math.h>
#include <stdint.h>
#include <ucontext.h>

enum { kMaxGroupSize = 128, kStackBytes = 1 << 20 };

typedef void Kernel(void* out, void* in, void* counters, uint32_t a, uint64_t b);

static struct {
  Kernel* kernel;
  void *out, *in, *counters;
  uint32_t a;
  uint64_t b;
} launch;
static ucontext_t scheduler, items[kMaxGroupSize];
static char stacks[kMaxGroupSize][kStackBytes];
static uint32_t item, group;
static int waited;

uint32_t local_id(void) { return item; }
uint32_t group_id(void) { return group; }

void barrier(void) {
  waited = 1;
  swapcontext(&items[item], &scheduler);
}

uint32_t permute(uint32_t value, uint32_t flip) {
  static uint32_t values[kMaxGroupSize];
  values[item] = value;
  barrier();
  const uint32_t other = values[item ^ flip];
  barrier();
  return other;
}

/* LLVM calls these two, which older libgcc lacks. A bfloat is returned as a half is, in the low bits of a float. */
float truncateDouble(double value) __asm__("__truncdfbf2");
float truncateFloat(float value) __asm__("__truncsfbf2");

float truncateDouble(double value) {
  enum { kDigits = 8, kLeastExponent = -125 };
  int exponent = 0;
  frexp(value, &exponent);
  const int unit = (exponent < kLeastExponent ? kLeastExponent : exponent) - kDigits;
  union {
    float number;
    uint32_t bits;
  } rounded = {(float)ldexp(nearbyint(ldexp(value, -unit)), unit)};
  rounded.bits >>= 16;
  return rounded.number;
}

float truncateFloat(float value) { return truncateDouble(value); }

static void runItem(void) { launch.kernel(launch.out, launch.in, launch.counters, launch.a, launch.b); }

void run_groups(Kernel* kernel, uint32_t groups, uint32_t groupSize, void* out, void* in, void* counters, uint32_t a,
                uint64_t b) {
  launch.kernel = kernel;
  launch.out = out;
  launch.in = in;
  launch.counters = counters;
  launch.a = a;
  launch.b = b;
  for (group = 0; group < groups; ++group) {
    for (item = 0; item < groupSize; ++item) {
      getcontext(&items[item]);
      items[item].uc_stack = (stack_t){.ss_sp = stacks[item], .ss_size = kStackBytes};
      items[item].uc_link = &scheduler;
      makecontext(&items[item], runItem, 0);
    }
    do {
      waited = 0;
      for (item = 0; item < groupSize; ++item) swapcontext(&scheduler, &items[item]);
    } while (waited);
  }
}
