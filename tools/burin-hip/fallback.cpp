#include "fallback.h"

#include "process.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Process.h>

namespace burin::hip {

bool allowsFallback() { return llvm::sys::Process::GetEnv("BURIN_FALLBACK") != "0"; }

static bool isSet(StringRef name) {
  const std::string setting = llvm::sys::Process::GetEnv(name).value_or("");
  return !setting.empty() && setting != "0";
}

bool wantsReport() { return isSet("BURIN_REPORT"); }
bool wantsLlvmOptimiser() { return isSet("BURIN_LLVM_OPT"); }

void fallBack(const std::vector<Cause>& causes) {
  static llvm::StringSet<> told;
  for (const Cause& cause : causes) {
    if (!told.insert(cause.text).second) continue;
    const std::string text = cause.place.empty() ? cause.text : cause.place + ": " + cause.text;
    say(allowsFallback() ? "warning: " + text + "; LLVM compiles the device code"
                         : "error: " + text + "; BURIN_FALLBACK=0 forbids using LLVM");
  }
  if (!allowsFallback()) finish(1);
}

} // namespace burin::hip
