// What Julia's two libraries share. Their functions have one shape, and differ in the prefix of their names.
#pragma once

#include "common/fallback.h"

namespace burin::hosts::julia {

/// The host sees only its address.
using Buffer = std::string;

enum class Severity : int { Error, Warning };
using Handler = void (*)(Severity severity, const char* message, void* context);

/// The arguments of a `Compile` function.
struct Request {
  const char* ir;
  size_t size;
  const void* options;
  Handler handler; // null for standard error
  void* context;
  Buffer** output;
  char** message;
};

/// A function that gives an int gives 0 and a buffer, or else 1 and a message from malloc. Neither need be asked for.
class BackEnd {
public:
  /// `variable` names the host's own library.
  BackEnd(const char* host, const char* prefix, const char* variable)
      : prefix_(prefix), variable_(variable), fallback_(host) {}

  /// `attempt` is burin's try at the request, whose options are there.
  int compile(const Request& request, Attempt (*attempt)(const Request&)) noexcept;

  // The rest are the LLVM library's to answer. Without it, the queries give nothing.
  int link(const char* object, size_t size, Buffer** output, char** message) noexcept;
  const char** list(const char* query, size_t* count);
  const char* dataLayout(auto... arguments) {
    auto* query = find<const char*(decltype(arguments)...)>("GetDataLayout");
    return query ? query(arguments...) : "";
  }
  void llvmVersion(unsigned* major, unsigned* minor, unsigned* patch);
  bool hasLlvm() { return static_cast<bool>(llvm()); }
  bool llvmLists(const char* query, std::string_view name);

private:
  const LlvmLibrary& llvm();
  template <typename Function>
  Function* find(const char* name) {
    return llvm().find<Function>(prefix_ + name);
  }
  int relay(const char* name, Buffer** output, char** message, auto... arguments);

  std::string prefix_;
  const char* variable_;
  Fallback fallback_;
};

} // namespace burin::hosts::julia
