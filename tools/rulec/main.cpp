// burin-rulec: compiles rule files to C++.
#include "rulec/generate.h"

#include <cstdio>
#include <fstream>

using namespace burin::rulec;

int main(int argc, char** argv) {
  if (argc < 3) {
    std::fputs("usage: burin-rulec SOURCE_ROOT OUTPUT_FOLDER FILE.rules...\n", stderr);
    return 1;
  }
  Errors errors;
  const RuleBook book = readRuleFiles(argv[1], {argv + 3, argv + argc}, errors);
  const std::pair<const char*, std::string> outputs[] = {
      {"/simplify_rules.cpp", generateMatchers(book, RuleKind::Simplify, errors)},
      {"/lower_rules.cpp", generateMatchers(book, RuleKind::Lower, errors)},
      {"/select_rules.cpp", generateMatchers(book, RuleKind::Select, errors)}};
  for (const auto& [name, text] : outputs) {
    const std::string path = argv[2] + std::string(name);
    if (errors.empty() && !(std::ofstream(path) << text << std::flush)) errors.add(path, 1, "cannot be written");
  }
  for (const std::string& message : errors.messages()) std::fprintf(stderr, "%s\n", message.c_str());
  return errors.empty() ? 0 : 1;
}
