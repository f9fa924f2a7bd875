// Times a whole compilation through the C API beside LLVM's reading and verifying the same bytes.
// Each side starts from nothing and frees all that it made. They take turns, and each one's best round counts.
#include "burin/burin.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SourceMgr.h>

#include <cmath>
#include <cstdio>
#include <ctime>
#include <span>

namespace {

constexpr unsigned kRounds = 40;

bool readAndVerify(const llvm::MemoryBuffer& input) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic error;
  const std::unique_ptr<llvm::Module> module =
      llvm::isBitcode(input.getBuffer().bytes_begin(), input.getBuffer().bytes_end())
          ? llvm::expectedToOptional(llvm::parseBitcodeFile(input, context)).value_or(nullptr)
          : llvm::parseAssembly(input, error, context);
  return module && !llvm::verifyModule(*module);
}

bool compile(const llvm::MemoryBuffer& input) {
  const char* const flags[] = {"-filetype=obj"};
  burin_job* job = burin_compile(input.getBufferStart(), input.getBufferSize(), std::size(flags), flags);
  const bool succeeded = burin_job_status(job) == BURIN_OK;
  burin_destroy(job);
  return succeeded;
}

/// Lowers `best`, which is in microseconds of processor time.
bool time(bool (*work)(const llvm::MemoryBuffer&), const llvm::MemoryBuffer& input, double& best) {
  const std::clock_t start = std::clock();
  const bool succeeded = work(input);
  best = std::min(best, 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  return succeeded;
}

} // namespace

int main(int argc, char** argv) {
  if (argc < 2) {
    std::fprintf(stderr, "usage: %s MODULE...\n", argv[0]);
    return 1;
  }
  double worst = 0, allReading = 0, allCompiling = 0;
  std::printf("%10s %10s %6s\n", "LLVM, us", "burin, us", "ratio");
  for (const char* path : std::span(argv + 1, argc - 1)) {
    const auto input = llvm::MemoryBuffer::getFile(path);
    double reading = INFINITY, compiling = INFINITY;
    for (unsigned round = 0; round < kRounds; ++round) {
      if (input && time(readAndVerify, **input, reading) && time(compile, **input, compiling)) continue;
      std::fprintf(stderr, "%s cannot be read or compiled\n", path);
      return 1;
    }
    std::printf("%10.0f %10.0f %6.2f  %s\n", reading, compiling, compiling / reading, path);
    worst = std::max(worst, compiling / reading);
    allReading += reading;
    allCompiling += compiling;
  }
  std::printf("%10.0f %10.0f %6.2f  in all; the worst is %.2f\n", allReading, allCompiling, allCompiling / allReading,
              worst);
}
