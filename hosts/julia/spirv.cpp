// Stands for the libspirv of Julia's SPIRV_LLVM_Backend_jll. The interface is that package's libspirv.h.
#include "julia/back_end.h"

#include <cstdlib>

using namespace burin::hosts;
using namespace burin::hosts::julia;

namespace {

struct Options {
  int is64Bit;
  unsigned major, minor; // both 0 for the default
  const char* extensions;
  int level;
};

BackEnd backEnd("Julia (SPIR-V)", "SPIRV", "BURIN_JULIA_SPIRV_LLVM");

std::string tripleOf(const Options& options) {
  std::string arch = options.is64Bit ? "spirv64" : "spirv32";
  if (options.major || options.minor) arch += "v" + std::to_string(options.major) + "." + std::to_string(options.minor);
  return arch + "-unknown-unknown";
}

Attempt attempt(const Request& request) {
  const auto& options = *static_cast<const Options*>(request.options);
  Flags flags = {"-mtriple=" + tripleOf(options), "-O=" + std::to_string(options.level), "-filetype=obj"};
  // LLVM refuses an i128 here, so there is no layout of its to match. Julia's own changed from 8 to 16 bytes in 1.12.
  if (!environmentHas("BURIN_JULIA_INT128_ALIGNMENT", "8")) flags.emplace_back("--align-i128");
  for (const std::string& item : itemsOf(options.extensions)) {
    const std::string name = item.substr(item.starts_with('+'));
    const std::string flag = "--spirv-ext=+" + name;
    // An extension is only a permission, so one that is newer than burin can be left unused.
    if (burinTakes(flag))
      flags.push_back(flag);
    else if (!backEnd.llvmLists("GetExtensions", name))
      return refuse(BURIN_INVALID, "there is no extension '" + name + "'");
  }
  return compile({request.ir, request.size}, flags);
}

} // namespace

extern "C" {

int SPIRVCompile(const char* ir, size_t size, const void* options, Handler handler, void* context, Buffer** output,
                 char** message) {
  return backEnd.compile({ir, size, options, handler, context, output, message}, attempt);
}

const char** SPIRVGetExtensions(size_t* count) { return backEnd.list("GetExtensions", count); }
const char* SPIRVGetDataLayout(int is64Bit) { return backEnd.dataLayout(is64Bit); }
void SPIRVGetLLVMVersion(unsigned* major, unsigned* minor, unsigned* patch) {
  backEnd.llvmVersion(major, minor, patch);
}

const char* SPIRVGetBufferStart(const Buffer* buffer) { return buffer->data(); }
size_t SPIRVGetBufferSize(const Buffer* buffer) { return buffer->size(); }
void SPIRVDisposeMemoryBuffer(Buffer* buffer) { delete buffer; }
void SPIRVDisposeMessage(char* message) { std::free(message); }
}
