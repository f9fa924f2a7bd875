// burin-check FILE...: checks the waits and hazards of code objects. Exits 1 on a violation, 2 on a bad file.
#include "judges/checker.h"

#include <cstdio>

using namespace burin::emulator;

int main(int argc, char** argv) try {
  if (argc < 2 || argv[1][0] == '-') fault("usage: burin-check FILE...   (each a .hsaco or a .o)");
  size_t violations = 0, functions = 0, instructions = 0;
  for (const char* path : std::span(argv + 1, argc - 1)) {
    CodeObject object = CodeObject::fromFile(path);
    CheckReport report = check(object);
    for (const std::string& violation : report.violations) std::printf("%s: %s\n", path, violation.c_str());
    violations += report.violations.size();
    functions += report.functions;
    instructions += report.instructions;
  }
  std::printf("%zu violations in %zu functions of %zu instructions\n", violations, functions, instructions);
  return violations > 0;
} catch (const Fault& error) {
  std::fprintf(stderr, "burin-check: %s\n", error.what());
  return 2;
}
