// What a mangled name says of a builtin's types: signs and pointees, which the IR's types lack. Only the simple types
// that builtins take are read.
#pragma once

#include "ir/type.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <optional>

namespace burin::spirv {

struct MangledType {
  bool isUnsigned = false;
  Type type;             // with any pointer taken off; void unless it is a number or a vector
  std::string_view name; // of an opaque type
  uint8_t pointers = 0;  // that were taken off
};

/// Takes a length and that many letters.
llvm::StringRef takeName(llvm::StringRef& text);

// These are given what follows the function's own name.

/// None for a type that no builtin of OpenCL C takes.
std::optional<MangledType> firstParameter(llvm::StringRef text);
/// A template's first argument, or else what the first pointer points to. Void unless it is a number or a vector.
Type firstPointee(llvm::StringRef text);

struct MangledSignature {
  MangledType result; // only a template's is mangled
  llvm::SmallVector<MangledType, 4> parameters;
};
/// As far as it can be read.
MangledSignature readSignature(llvm::StringRef text);

} // namespace burin::spirv
