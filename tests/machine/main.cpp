// burin-machine FILE -mcpu=CHIP [--passes=A,B] [--machine-text] [FLAGS]
// Runs passes on machine code that is given as text, verifies it before and after each, and prints the result.
#include "amdgpu/back_end.h"
#include "amdgpu/machine_text.h"
#include "driver/messages.h"
#include "driver/pipeline.h"
#include "ir/parse.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

namespace burin {
namespace {

void runPasses(Context& context, const Options& options, Function& function, BackEnd& backEnd) {
  const auto verify = [&] {
    if (const auto fault = backEnd.findMachineFault(function)) context.diagnostics.report(Severity::Invalid, *fault);
  };
  verify();
  for (const std::string& name : options.onlyPasses) {
    if (context.diagnostics.failed()) return;
    const auto pass = std::ranges::find(passes(), name, &Pass::name);
    const MachinePass* run = std::get_if<MachinePass>(&pass->run);
    if (!run) return context.diagnostics.report(Severity::Invalid, "'" + name + "' is no pass on machine code");
    (pass->runAndCheck ? pass->runAndCheck : *run)(context, function, backEnd);
    verify();
  }
}

void runFile(const Options& options, Diagnostics& diagnostics) {
  const auto file = llvm::MemoryBuffer::getFileOrSTDIN(options.files.at(0).input);
  if (!file) return diagnostics.report(Severity::Invalid, file.getError().message());
  llvm::SmallVector<llvm::StringRef> parts; // the IR, then each function's machine code
  (*file)->getBuffer().split(parts, ("\n" + amdgpu::kMachineHeading).str());
  Module module;
  parseModule(parts[0], module, diagnostics);
  Context context{module, options.settings, diagnostics};
  const std::unique_ptr<BackEnd> backEnd = amdgpu::makeBackEnd();
  backEnd->prepareMachineCode(module);
  for (const llvm::StringRef part : llvm::drop_begin(parts)) {
    if (diagnostics.failed()) return;
    const auto [name, body] = part.split('\n');
    const auto function = std::ranges::find(module.functions, name.str(), &Function::name);
    if (function == module.functions.end() || function->isDeclaration())
      return diagnostics.report(Severity::Invalid, "the IR has no function '" + name.str() + "'");
    amdgpu::MachineFunction& code = amdgpu::machineCodeOf(*backEnd, *function);
    code.target = amdgpu::findSubtarget(context, &*function);
    if (!code.target) return;
    if (const auto fault = amdgpu::readMachineText(body, code)) return diagnostics.report(Severity::Invalid, *fault);
    runPasses(context, options, *function, *backEnd);
    if (!diagnostics.failed()) llvm::outs() << backEnd->printMachineCode(*function, options.machineText);
  }
}

} // namespace
} // namespace burin

int main(int count, char** arguments) {
  burin::Diagnostics diagnostics;
  const burin::Options options = burin::parseOptions({arguments + 1, arguments + count}, diagnostics);
  if (!diagnostics.failed()) burin::runFile(options, diagnostics);
  for (const burin::Diagnostic& diagnostic : diagnostics.all()) llvm::errs() << formatDiagnostic(diagnostic, false);
  return diagnostics.failed();
}
