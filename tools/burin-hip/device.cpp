#include "device.h"

#include "burin/burin.h"
#include "fallback.h"
#include "flags.h"
#include "output.h"
#include "process.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/MemoryBuffer.h>

#include <cstring>
#include <sysexits.h>
#include <unistd.h>

namespace burin::hip {
namespace {

using Result = std::unique_ptr<burin_job, decltype(&burin_destroy)>;

Result compile(const Module& module, StringRef ir, const char* fileType) {
  const std::vector<std::string> flags = flagsForBurin(*module.last);
  std::vector<const char*> pointers{"-filetype", fileType};
  for (const std::string& flag : flags) pointers.push_back(flag.c_str());
  Result result(burin_create(pointers.size(), pointers.data()), burin_destroy);
  burin_read(result.get(), module.first->input().str().c_str(), ir.data(), ir.size());
  burin_generate(result.get());
  return result;
}

/// What burin takes for invalid, such as bad inline assembly, is for LLVM to judge and to report. So is what it warns
/// of in a function, such as a call of one with the attribute `error`.
bool isForLlvm(const burin_diagnostic& diagnostic) {
  // Nothing in the module calls such a function, and without -fgpu-rdc nothing else can.
  const bool isHarmless = StringRef(diagnostic.cause).starts_with("the function is left out");
  return diagnostic.status != BURIN_OK || (*diagnostic.function && !isHarmless);
}

std::vector<Cause> refusalsOf(const Result& result) {
  std::vector<Cause> causes;
  for (size_t i = 0; const burin_diagnostic* diagnostic = burin_diagnostic_at(result.get(), i); ++i) {
    if (!isForLlvm(*diagnostic)) continue;
    std::string place = diagnostic->file;
    if (diagnostic->line) place += ':' + std::to_string(diagnostic->line);
    if (*diagnostic->function) place += ": in " + llvm::demangle(diagnostic->function);
    causes.push_back({diagnostic->cause, place});
  }
  return causes;
}

/// Those about the module as a whole, such as of an attribute from a newer clang.
void printWarnings(const Result& result) {
  for (size_t i = 0; const burin_diagnostic* diagnostic = burin_diagnostic_at(result.get(), i); ++i)
    if (!*diagnostic->function) say(llvm::Twine("warning: ") + diagnostic->file + ": " + diagnostic->cause);
}

/// Runs a job that may have to be run again.
Captured rehearse(const Command& job) {
  Captured captured = capture(job);
  if (job.input() == "-") rewindInput();
  return captured;
}

/// Writes the IR that LLVM's optimiser would get, or else that which its code generator would.
Captured makeBitcode(const Module& module, const std::string& path, bool isRaw) {
  Command job = module.last->making("-emit-llvm-bc", path);
  if (isRaw) job.addToFrontEnd("-disable-llvm-passes");
  if (!module.bitcodeUser) return rehearse(job);
  job.removeAll("-flto"); // no optimiser follows at link time
  if (job.find("-save-temps").empty()) return rehearse(job);

  // The file to be saved is from before the optimiser.
  Captured front = rehearse(*module.last);
  if (front.status) return front;
  if (!isRaw) job.removeAll("-disable-llvm-passes");
  job.setValue("-x", "ir");
  job.words.back() = module.last->output().str();
  const Captured back = rehearse(job);
  return {back.status, front.output + back.output, front.errors + back.errors};
}

struct Product {
  std::string path;
  const char* fileType;
};

std::vector<Product> productsOf(const Module& module) {
  if (module.bitcodeUser) return {{temporaryFile(".o"), "obj"}};
  std::vector<Product> products{{module.last->output().str(), module.last->action() == "-S" ? "asm" : "obj"}};
  // An older assembler does not read all that burin writes.
  if (module.assembler) products.push_back({module.assembler->output().str(), "obj"});
  return products;
}

void write(const std::string& path, const Result& result) {
  if (!writeOutput(path, {static_cast<const char*>(burin_output(result.get())), burin_output_size(result.get())}))
    fail("cannot write '" + path + "': " + std::strerror(errno));
}

Attempt attempt(const Module& module, bool isRaw) {
  const std::string path = temporaryFile(".bc");
  const Captured frontEnd = makeBitcode(module, path, isRaw);
  if (frontEnd.status) {
    frontEnd.replay();
    return {.status = frontEnd.status};
  }
  const auto bitcode = llvm::MemoryBuffer::getFile(path);
  if (!bitcode) return {.refusals = {{"clang's front end wrote no IR", module.first->input().str()}}};

  const std::vector<Product> products = productsOf(module);
  std::vector<Result> results;
  for (const Product& product : products) {
    const Result& result = results.emplace_back(compile(module, (*bitcode)->getBuffer(), product.fileType));
    if (burin_job_status(result.get()) == BURIN_INTERNAL) {
      writeAll(STDERR_FILENO, burin_messages(result.get()));
      return {.status = EX_SOFTWARE};
    }
    if (std::vector<Cause> refusals = refusalsOf(result); !refusals.empty()) return {.refusals = std::move(refusals)};
  }
  frontEnd.replay();
  printWarnings(results.front());
  for (size_t i = 0; i < products.size(); ++i) write(products[i].path, results[i]);
  if (module.bitcodeUser) redirect(*module.bitcodeUser, module.last->output(), products.front().path);
  return {.kernels = burin_kernel_count(results.front().get())};
}

} // namespace

std::vector<Cause> causesAgainst(const Module& module) {
  std::vector<Cause> causes;
  causes.reserve(module.obstacles.size());
  for (const std::string& obstacle : module.obstacles) causes.push_back({obstacle, module.first->input().str()});
  // An empty module shows whether burin has the chip and its features.
  return causes.empty() ? refusalsOf(compile(module, "source_filename = \"\"", "null")) : causes;
}

Attempt compileWithBurin(const Module& module) {
  if (!wantsLlvmOptimiser() && !needsLlvmOptimiser(*module.last)) {
    // What burin refuses may be in code that only LLVM's optimiser finds to be dead.
    if (Attempt fromRaw = attempt(module, true); fromRaw.refusals.empty()) return fromRaw;
  }
  return attempt(module, false);
}

size_t countKernels(const Module& module) {
  if (isStream(module.first->input())) return 0;
  Command job = module.first->making("-emit-llvm", "-");
  job.addToFrontEnd("-disable-llvm-passes");
  const std::string text = rehearse(job).output;
  return llvm::count_if(llvm::split(text, '\n'), [](StringRef line) {
    return line.starts_with("define ") && line.split('@').first.contains(" amdgpu_kernel ");
  });
}

} // namespace burin::hip
