/* A small JIT. It turns a formula in x, in postfix, into LLVM IR, compiles that in this process, and runs it.
 *
 *   $ ./jit x x '*' 1 +
 *   1 2 5 10
 */
#include "../opencl/device.h"

#include <burin/burin.h>

#include <string.h>

enum { kMaxDepth = 64 };

/* Word n of the formula defines %vn. Gives the last of them, or -1 if the formula is malformed. */
static int writeFormula(FILE* ir, char** words, int count) {
  static const char* const kOperations[] = {"+fadd", "-fsub", "*fmul", "/fdiv"};
  int stack[kMaxDepth];
  int depth = 0;
  for (int n = 0; n < count; ++n) {
    const char* operation = NULL;
    for (int i = 0; i < 4; ++i)
      if (words[n][0] == kOperations[i][0] && !words[n][1]) operation = kOperations[i] + 1;
    char* end = NULL;
    const double number = strtod(words[n], &end);
    if (operation ? depth < 2 : depth == kMaxDepth) return -1;
    if (operation) {
      depth -= 2;
      fprintf(ir, "  %%v%d = %s float %%v%d, %%v%d\n", n, operation, stack[depth], stack[depth + 1]);
    } else if (strcmp(words[n], "x") == 0) {
      fprintf(ir, "  %%v%d = load float, ptr addrspace(1) %%element\n", n);
    } else if (end != words[n] && !*end) {
      fprintf(ir, "  %%v%d = fptrunc double %.17e to float\n", n, number);
    } else {
      return -1;
    }
    stack[depth++] = n;
  }
  return depth == 1 ? stack[0] : -1;
}

int main(int count, char** arguments) {
  char* text = NULL;
  size_t size = 0;
  FILE* ir = open_memstream(&text, &size);
  if (!ir) return 1;
  fputs("declare spir_func i64 @_Z13get_global_idj(i32)\n"
        "define spir_kernel void @formula(ptr addrspace(1) %values) {\n"
        "  %i = call spir_func i64 @_Z13get_global_idj(i32 0)\n"
        "  %element = getelementptr float, ptr addrspace(1) %values, i64 %i\n",
        ir);
  const int result = writeFormula(ir, arguments + 1, count - 1);
  fprintf(ir, "  store float %%v%d, ptr addrspace(1) %%element\n  ret void\n}\n", result);
  fclose(ir);
  if (result < 0) {
    fputs("usage: jit WORD...   a formula in postfix, of x, numbers and + - * /\n", stderr);
    free(text);
    return 1;
  }

  const char* const flags[] = {"-mtriple=spirv64", "-filetype=obj", "--spirv-max-version=1.4"};
  burin_job* job = burin_compile(text, size, 3, flags);
  free(text);
  fputs(burin_messages(job), stderr);
  const int failed = burin_job_status(job) != BURIN_OK;
  if (!failed) {
    float values[] = {0, 1, 2, 3};
    runKernel(burin_output(job), burin_output_size(job), "formula", values, 4);
    printf("%g %g %g %g\n", values[0], values[1], values[2], values[3]);
  }
  burin_destroy(job);
  return failed;
}
