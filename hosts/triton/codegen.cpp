// Stands for Triton's libtriton_amd_codegen. The interface is that of third_party/amd/backend/codegen in its source.
#include "common/fallback.h"
#include "triton/loaded_files.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <utility>

using namespace burin::hosts;

struct TritonOptions {
  uint32_t version;
  const char *triple, *chip, *features, *abi;
  const char *llvmOptions, *disabledPasses; // both are lists of LLVM's switches
  uint8_t fusesFloats, skipsOptimization;
  uint8_t splitsOffsets; // asks for an optimisation, which burin does where it pays
  uint8_t dumpsIr, timesPasses;
};

extern "C" {
// These give 0, or else 1 and an error. The caller passes what it gets to triton_amdgpu_free.
int triton_amdgpu_compile(const char* ir, size_t size, const TritonOptions* options, char** text, size_t* textSize,
                          char** error);
int triton_amdgpu_assemble(const char* text, size_t size, const char* triple, const char* chip, const char* features,
                           char** object, size_t* objectSize, char** error);
void triton_amdgpu_free(void* bytes);
// Part of the key of Triton's cache.
const char* triton_amdgpu_revision();
}

#define LLVMS(function) llvm().find<decltype(function)>(#function)

namespace {

constexpr uint32_t kInterfaceVersion = 1;

/// These only tune LLVM's passes. Any other switch might change what the code means, so its module goes to LLVM.
constexpr std::string_view kTuningSwitches[] = {
    "amdgpu-disable-unclustered-high-rp-reschedule",
    "amdgpu-expert-scheduling-mode",
    "amdgpu-mfma-vgpr-form",
    "amdgpu-use-amdgpu-trackers",
    "disable-lsr",
    "greedy-regclass-priority-trumps-globalness",
    "greedy-reverse-local-assignment",
    "sink-insts-to-avoid-spills",
};

Fallback fallback("Triton");

/// burin has no assembler. But Triton next asks for the object of the very text that it was given, on the same thread,
/// and burin can make that from the module.
struct LastModule {
  std::string ir, text;
  Flags target, rest;
};
thread_local std::optional<LastModule> lastModule;

const LlvmLibrary& llvm() {
  static const LlvmLibrary library(
      "BURIN_TRITON_LLVM", tritonsLlvmPath(),
      {"triton_amdgpu_compile", "triton_amdgpu_assemble", "triton_amdgpu_free", "triton_amdgpu_revision"});
  return library;
}

/// A call's three results.
class Reply {
public:
  Reply(char** bytes, size_t* size, char** error) : bytes_(bytes), size_(size), error_(error) {
    if (bytes) *bytes = nullptr;
    if (size) *size = 0;
    if (error) *error = nullptr;
  }

  int fail(std::string_view message) const {
    if (error_) *error_ = copyForHost(message);
    return 1;
  }

  int give(std::string_view bytes) const {
    *bytes_ = copyForHost(bytes);
    if (!*bytes_) throw std::bad_alloc();
    *size_ = bytes.size();
    return 0;
  }

  /// Passes on the results of a function of LLVM's library, which has its own way to free them.
  int relay(auto* function, auto... arguments) const {
    char *bytes = nullptr, *error = nullptr;
    size_t size = 0;
    const bool failed = function(arguments..., &bytes, &size, &error);
    const int status = failed ? fail(error ? error : "LLVM gives no cause") : give({bytes, size});
    LLVMS(triton_amdgpu_free)(failed ? error : bytes);
    return status;
  }

  /// No exception may reach the host.
  int guard(bool hasArguments, auto work) const noexcept {
    if (!hasArguments || !bytes_ || !size_) return fail("burin: error: an argument is null");
    try {
      return work();
    } catch (const std::bad_alloc&) {
      return fail("burin: error: out of memory");
    }
  }

private:
  char** bytes_;
  size_t* size_;
  char** error_;
};

Flags targetFlags(const std::string& triple, const std::string& chip, const std::string& features) {
  return {"-mtriple=" + triple, "-mcpu=" + chip, "-mattr=" + features};
}

Attempt compileModule(const LastModule& module, const Flags& outputFlags) {
  Flags flags = module.target;
  for (const Flags* more : {&module.rest, &outputFlags}) flags.insert(flags.end(), more->begin(), more->end());
  return compile(module.ir, flags);
}

Attempt compileToText(std::string_view ir, const TritonOptions& options) {
  lastModule.reset();
  if (*options.abi) return refuse(BURIN_UNSUPPORTED, "the ABI '" + std::string(options.abi) + "' is not supported");
  for (const char* list : {options.llvmOptions, options.disabledPasses})
    for (const std::string& item : itemsOf(list))
      if (std::ranges::count(kTuningSwitches, item.substr(0, item.find('='))) == 0)
        return refuse(BURIN_UNSUPPORTED, "LLVM's option '" + item + "' is not supported");

  LastModule module{.ir = std::string(ir), .target = targetFlags(options.triple, options.chip, options.features)};
  module.rest.emplace_back(options.fusesFloats ? "-fp-contract=fast" : "-fp-contract=on");
  module.rest.emplace_back(options.skipsOptimization ? "-O0" : "-O3");
  Flags outputFlags;
  outputFlags.emplace_back("-filetype=asm");
  if (options.dumpsIr) outputFlags.emplace_back("--print-after=all");
  if (options.timesPasses) outputFlags.emplace_back("--time-passes");
  Attempt attempt = compileModule(module, outputFlags);
  module.text = attempt.output;
  if (attempt.status == BURIN_OK) lastModule = std::move(module);
  return attempt;
}

} // namespace

int triton_amdgpu_compile(const char* ir, size_t size, const TritonOptions* options, char** text, size_t* textSize,
                          char** error) {
  const Reply reply(text, textSize, error);
  return reply.guard(ir && options, [&] {
    if (options->version != kInterfaceVersion)
      return reply.fail("burin: error: this Triton has version " + std::to_string(options->version) +
                        " of the interface, and burin has version " + std::to_string(kInterfaceVersion) +
                        "; update burin, or unset TRITON_AMD_CODEGEN_PATH");
    if (!options->triple || !options->chip || !options->features || !options->abi)
      return reply.fail("burin: error: the options name no whole target");

    Attempt attempt = compileToText({ir, size}, *options);
    const Maker maker = fallback.choose(attempt, llvm, warnOnStandardError);
    if (maker == Maker::Nobody) return reply.fail(attempt.messages);
    const int status = maker == Maker::Burin ? reply.give(attempt.output)
                                             : reply.relay(LLVMS(triton_amdgpu_compile), ir, size, options);
    if (status == 0) fallback.countKernel(maker);
    return status;
  });
}

int triton_amdgpu_assemble(const char* text, size_t size, const char* triple, const char* chip, const char* features,
                           char** object, size_t* objectSize, char** error) {
  const Reply reply(object, objectSize, error);
  return reply.guard(text && triple && chip && features, [&] {
    const std::optional<LastModule> module = std::exchange(lastModule, std::nullopt);
    if (module && module->text == std::string_view(text, size) &&
        module->target == targetFlags(triple, chip, features)) {
      const Attempt attempt = compileModule(*module, {"-filetype=obj"});
      return attempt.status == BURIN_OK ? reply.give(attempt.output) : reply.fail(attempt.messages);
    }
    if (!llvm()) return reply.fail("burin: error: this text needs an assembler, but " + llvm().problem());
    return reply.relay(LLVMS(triton_amdgpu_assemble), text, size, triple, chip, features);
  });
}

void triton_amdgpu_free(void* bytes) { std::free(bytes); }

const char* triton_amdgpu_revision() {
  // What LLVM compiles in burin's place is cached under this name too, and must not outlast either of them.
  static const std::string revision =
      "burin-" + buildIdentity() + (mayFallBack() && llvm() ? std::string("+") + LLVMS(triton_amdgpu_revision)() : "");
  return revision.c_str();
}
