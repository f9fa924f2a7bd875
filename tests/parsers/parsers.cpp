// libFuzzer's entry to each parser that burin has of its own. --parser=NAME picks one; fuzz.py runs them.
#include "amdgpu/parse_instruction.h"
#include "driver/options.h"
#include "import/import.h"
#include "ir/parse.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "rulec/generate.h"
#include "spirv/builtins.h"

#include <llvm/ADT/StringExtras.h>

#include <cstdio>

namespace burin {
namespace {

void require(bool holds, const std::string& complaint) {
  if (holds) return;
  std::fputs(complaint.c_str(), stderr);
  std::abort();
}

/// What passes the verifier must print as text that parses again.
void parseIr(llvm::StringRef text) {
  Module module, again;
  Diagnostics diagnostics;
  parseModule(text, module, diagnostics);
  if (diagnostics.failed()) return;
  for (const Function& function : module.functions)
    if (!function.isDeclaration() && findFault(module, function)) return;
  const std::string printed = print(module);
  parseModule(printed, again, diagnostics);
  require(!diagnostics.failed(), printed + (diagnostics.failed() ? diagnostics.all()[0].cause : ""));
}

/// What is read must be sound IR of burin's own.
void parseLlvmIr(llvm::StringRef bytes) {
  Module module;
  Diagnostics diagnostics;
  importModule({"fuzz", bytes}, {.hasAmdChip = true}, module, diagnostics);
  for (const Function& function : module.functions) {
    if (diagnostics.failed() || function.isDeclaration()) continue;
    const std::optional<Fault> fault = findFault(module, function);
    require(!fault, fault ? fault->cause + ": " + print(module, function, fault->value) : "");
  }
}

void parseRules(llvm::StringRef text) {
  using enum rulec::RuleKind;
  rulec::RuleBook book;
  rulec::Errors errors;
  rulec::readRules("fuzz.rules", text, book, errors);
  for (const rulec::RuleKind kind : {Simplify, Lower, Select}) rulec::generateMatchers(book, kind, errors);
}

void parseName(llvm::StringRef text) {
  constexpr size_t kMostParameters = 4;
  Function declaration;
  declaration.name = text;
  declaration.params.resize(text.size() % (kMostParameters + 1), {.type = kI32});
  spirv::resolveBuiltin(declaration, Settings());
}

/// One to a line. Chips and their features are parsed later than the rest.
void parseFlags(llvm::StringRef text) {
  std::vector<std::string> words;
  for (const llvm::StringRef word : llvm::split(text, '\n')) words.push_back(word.str());
  std::vector<const char*> arguments(words.size());
  std::ranges::transform(words, arguments.begin(), &std::string::c_str);
  Diagnostics diagnostics;
  const Options options = parseOptions(arguments, diagnostics);
  Module module;
  if (!diagnostics.failed()) amdgpu::findSubtarget({module, options.settings, diagnostics}, nullptr);
}

void parseAssembly(llvm::StringRef text) {
  using amdgpu::Operand;
  constexpr Operand kBound[] = {{0, Operand::Kind::VectorTemp}, {1, Operand::Kind::ScalarTemp, 2}};
  Module module;
  Diagnostics diagnostics;
  for (const char* chip : {"gfx1100", "gfx942", "gfx1201"}) {
    Settings settings;
    settings.cpu = chip;
    if (const auto target = amdgpu::findSubtarget({module, settings, diagnostics}, nullptr))
      amdgpu::parseInstruction(text, kBound, *target);
  }
}

constexpr std::pair<llvm::StringRef, void (*)(llvm::StringRef)> kParsers[] = {
    {"ir", parseIr},      {"text", parseLlvmIr}, {"bitcode", parseLlvmIr},   {"rules", parseRules},
    {"names", parseName}, {"flags", parseFlags}, {"assembly", parseAssembly}};

void (*chosen)(llvm::StringRef) = nullptr;

} // namespace
} // namespace burin

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer declares these.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  for (const std::string_view argument : std::span(*arguments, *count))
    for (const auto& [name, parser] : burin::kParsers)
      if (argument == "--parser=" + name.str()) burin::chosen = parser;
  burin::require(burin::chosen, "give --parser=NAME\n");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  burin::chosen({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
