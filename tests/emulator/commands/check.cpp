// burin-check FILE...: checks code objects for waits, hazards and errata. Exits 1 on a violation, 2 on a bad file.
#include "judges/checker.h"

#include <cstdio>

using namespace burin::emulator;

constexpr const char* kUsage =
    "usage: burin-check [--llc-errata] FILE...   (each a .hsaco or a .o)\n"
    "--llc-errata leaves out the checks that llc 22 fails too. It is refused for code that llc did not make.";

int main(int argc, char** argv) try {
  std::span<char*> paths(argv + 1, argc - 1);
  bool llcErrata = !paths.empty() && paths[0] == std::string_view("--llc-errata");
  paths = paths.subspan(llcErrata);
  if (paths.empty() || paths[0][0] == '-') fault(kUsage);
  size_t violations = 0, functions = 0, instructions = 0;
  for (const char* path : paths) {
    CodeObject object = CodeObject::fromFile(path);
    CheckReport report = check(object, llcErrata);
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
