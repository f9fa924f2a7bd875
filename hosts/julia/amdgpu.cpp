// Stands for the libamdgpu of Julia's AMDGPU_LLVM_Backend_jll. The interface is that package's libamdgpu.h.
#include "julia/back_end.h"

#include <cstdlib>

using namespace burin::hosts;
using namespace burin::hosts::julia;

namespace {

struct Options {
  const char *chip, *features;
  int level;
  enum FileType : int { kAssembly, kObject } fileType;
};

BackEnd backEnd("Julia (AMDGPU)", "AMDGPU", "BURIN_JULIA_AMDGPU_LLVM");

/// burin passes over a feature that it does not know, but this interface promises an error.
bool isFeature(const std::string& item) {
  return (item[0] == '+' || item[0] == '-') && (!backEnd.hasLlvm() || backEnd.llvmLists("GetFeatures", item.substr(1)));
}

Attempt attempt(const Request& request) {
  const auto& options = *static_cast<const Options*>(request.options);
  if (!options.chip || !*options.chip) return refuse(BURIN_INVALID, "the options name no chip");
  if (options.fileType != Options::kAssembly && options.fileType != Options::kObject)
    return refuse(BURIN_INVALID, "there is no file type " + std::to_string(options.fileType));
  // Julia's LLVM is patched to lay out an Int128 as Julia does.
  Flags flags = {"-mtriple=amdgcn-amd-amdhsa", "--align-i128", "-mcpu=" + std::string(options.chip),
                 "-O=" + std::to_string(options.level),
                 options.fileType == Options::kObject ? "-filetype=obj" : "-filetype=asm"};
  for (const std::string& item : itemsOf(options.features)) {
    if (!isFeature(item)) return refuse(BURIN_INVALID, "there is no feature '" + item + "'");
    flags.push_back("-mattr=" + item);
  }
  return compile({request.ir, request.size}, flags);
}

} // namespace

extern "C" {

int AMDGPUCompile(const char* ir, size_t size, const void* options, Handler handler, void* context, Buffer** output,
                  char** message) {
  return backEnd.compile({ir, size, options, handler, context, output, message}, attempt);
}
int AMDGPULink(const char* object, size_t size, Buffer** output, char** message) {
  return backEnd.link(object, size, output, message);
}

const char** AMDGPUGetProcessors(size_t* count) { return backEnd.list("GetProcessors", count); }
const char** AMDGPUGetFeatures(size_t* count) { return backEnd.list("GetFeatures", count); }
const char* AMDGPUGetDataLayout() { return backEnd.dataLayout(); }
void AMDGPUGetLLVMVersion(unsigned* major, unsigned* minor, unsigned* patch) {
  backEnd.llvmVersion(major, minor, patch);
}

const char* AMDGPUGetBufferStart(const Buffer* buffer) { return buffer->data(); }
size_t AMDGPUGetBufferSize(const Buffer* buffer) { return buffer->size(); }
void AMDGPUDisposeMemoryBuffer(Buffer* buffer) { delete buffer; }
void AMDGPUDisposeMessage(char* message) { std::free(message); }
}
