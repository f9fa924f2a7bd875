#include "julia/back_end.h"

#include <algorithm>

namespace burin::hosts::julia {
namespace {

int fail(std::string_view text, char** message) {
  if (message) *message = copyForHost(text);
  return 1;
}

int give(std::string bytes, Buffer** output) {
  if (output) *output = new Buffer(std::move(bytes));
  return 0;
}

/// No exception may reach the host.
int guard(Buffer** output, char** message, auto work) noexcept {
  if (output) *output = nullptr;
  if (message) *message = nullptr;
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return fail("burin: error: out of memory", message);
  }
}

} // namespace

const LlvmLibrary& BackEnd::llvm() {
  // Each of burin's libraries has its own copy of this function, and one back end.
  static const LlvmLibrary library(variable_, "",
                                   {prefix_ + "Compile", prefix_ + "GetBufferStart", prefix_ + "GetBufferSize",
                                    prefix_ + "DisposeMemoryBuffer", prefix_ + "DisposeMessage"});
  return library;
}

/// Passes on the results of a function of LLVM's library, which has its own kind of buffer.
int BackEnd::relay(const char* name, Buffer** output, char** message, auto... arguments) {
  auto* function = find<int(decltype(arguments)..., void**, char**)>(name);
  if (!function)
    return fail("burin: error: " + prefix_ + name + " needs LLVM, but " +
                    (llvm() ? "the host's library has no such function" : llvm().problem()),
                message);
  void* buffer = nullptr;
  char* error = nullptr;
  if (function(arguments..., &buffer, &error) != 0) {
    fail(error ? error : "LLVM gives no cause", message);
    find<void(char*)>("DisposeMessage")(error);
    return 1;
  }
  std::string bytes(find<const char*(void*)>("GetBufferStart")(buffer), find<size_t(void*)>("GetBufferSize")(buffer));
  find<void(void*)>("DisposeMemoryBuffer")(buffer);
  return give(std::move(bytes), output);
}

int BackEnd::compile(const Request& request, Attempt (*attempt)(const Request&)) noexcept {
  return guard(request.output, request.message, [&] {
    if (!request.ir || !request.options) return fail("burin: error: an argument is null", request.message);
    const auto tell = [&](Severity severity, const std::string& text) {
      request.handler ? request.handler(severity, text.c_str(), request.context) : warnOnStandardError(text);
    };
    Attempt made = attempt(request);
    const Maker maker = fallback_.choose(
        made, [&]() -> const LlvmLibrary& { return llvm(); },
        [&](const std::string& text) { tell(Severity::Warning, text); });
    if (maker == Maker::Nobody) {
      tell(Severity::Error, made.messages);
      return fail(made.messages, request.message);
    }
    const int status = maker == Maker::Burin ? give(std::move(made.output), request.output)
                                             : relay("Compile", request.output, request.message, request.ir,
                                                     request.size, request.options, request.handler, request.context);
    if (status == 0) fallback_.countKernel(maker);
    return status;
  });
}

int BackEnd::link(const char* object, size_t size, Buffer** output, char** message) noexcept {
  return guard(output, message, [&] { return relay("Link", output, message, object, size); });
}

const char** BackEnd::list(const char* query, size_t* count) {
  if (auto* function = find<const char**(size_t*)>(query)) return function(count);
  static const char* nothing[] = {nullptr};
  if (count) *count = 0;
  return nothing;
}

void BackEnd::llvmVersion(unsigned* major, unsigned* minor, unsigned* patch) {
  if (auto* query = find<void(unsigned*, unsigned*, unsigned*)>("GetLLVMVersion")) return query(major, minor, patch);
  for (unsigned* part : {major, minor, patch})
    if (part) *part = 0;
}

bool BackEnd::llvmLists(const char* query, std::string_view name) {
  size_t count = 0;
  const char** names = list(query, &count);
  return std::find(names, names + count, name) != names + count;
}

} // namespace burin::hosts::julia
