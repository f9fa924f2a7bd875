/* Stands in for csmith.h, which needs a C library. It is included before a program, for the host and for a GPU. */
#define RANDOM_RUNTIME_H /* csmith.h's guard */

#include <float.h>
#include <limits.h>
#include <stdint.h>

/* What csmith's safe_math.h and its programs expect. */
#define STATIC static
#define UNDEFINED(value) (value)
#define LOG_INDEX
#define LOG_EXEC
#define FUNC_NAME(name) (safe_##name)
#define fabs __builtin_fabs
#define fabsf __builtin_fabsf
#define ldexp __builtin_ldexp
#define ldexpf __builtin_ldexpf
#include <safe_math.h>

static uint64_t checksum;

static void mixIn(uint64_t value) { checksum = (checksum ^ value ^ (checksum >> 29)) * 0x100000001B3; }

#define transparent_crc(value, name, prints) mixIn(value)
#define crc32_gentab()
#define platform_main_begin()
#define platform_main_end(sum, prints)

static int runProgram(void);

#ifdef __AMDGPU__
__attribute__((amdgpu_kernel, visibility("default"))) void kernel(uint64_t* out, void* in, void* counters, uint32_t a,
                                                                  uint64_t b) {
  runProgram();
  *out = checksum;
}
#else
int printf(const char* format, ...);
void exit(int status);

/* Each block calls this. A count, unlike a time, skips the same programs on every machine. */
__attribute__((no_sanitize("coverage"))) void __sanitizer_cov_trace_pc(void) {
  static long blocks;
  if (++blocks > MOST_BLOCKS) exit(TOO_LONG);
}

int main(void) {
  runProgram();
  printf("%lu\n", checksum);
  return 0; /* which is not implied in a freestanding program */
}
#endif

#define main runProgram
#define printf(...)
