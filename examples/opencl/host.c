/* Runs the kernel `hypotenuses` of a SPIR-V module, which it reads from standard input. */
#include "device.h"

int main(void) {
  static char spirv[1 << 20];
  const size_t size = fread(spirv, 1, sizeof spirv, stdin);
  float values[] = {5, 9, 16, 35};
  runKernel(spirv, size, "hypotenuses", values, 4);
  printf("%g %g %g %g\n", values[0], values[1], values[2], values[3]);
  return 0;
}
