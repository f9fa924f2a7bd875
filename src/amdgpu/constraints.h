// The constraints of inline assembly, as in "=v,s,0,~{vcc}".
#pragma once

#include "amdgpu/machine.h"

#include <optional>

namespace burin::amdgpu {

struct Constraint {
  enum class Kind : uint8_t { Vector, Scalar, Immediate, Register, Tied };
  Kind kind;
  Operand fixed;       // which, if the kind is Register
  unsigned output = 0; // that a Tied input shares
};

struct Constraints {
  /// Of one input, and of all outputs together.
  static constexpr unsigned kMaxDwords = 32;

  llvm::SmallVector<Constraint, 4> outputs, inputs;
  llvm::SmallVector<Operand, 4> clobbers;
  std::string unknown; // the first that is not supported, if any
};

Constraints parseConstraints(std::string_view text);

} // namespace burin::amdgpu
