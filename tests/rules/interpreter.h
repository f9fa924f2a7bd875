// Runs burin's IR by the meanings of rules/meanings, so that rewrites which are C++ can be held to them too.
#pragma once

#include "ir/module.h"

#include <map>
#include <optional>

namespace burin {

/// The bits of each element of a value. Nothing stands for poison and for undefined bits.
using Elements = std::vector<std::optional<uint64_t>>;

struct Stored {
  uint64_t address;
  Type type;
  Elements elements;
};

/// One run of a function without loops, by some lanes in step. Denormals are kept.
struct Run {
  std::vector<Elements> arguments;
  unsigned lanes = 1;
  std::map<uint64_t, std::optional<uint8_t>> memory; // one for all address spaces
  /// What the meanings leave open, such as the payload of a NaN, is all ones or all zeros.
  bool choosesOnes = false;

  Elements result; // of the last lane
  std::vector<Stored> stores;
};

/// A variable's address is this times one more than its number.
inline constexpr uint64_t kVariableSpacing = uint64_t{1} << 24;

void interpret(const Module& module, const Function& function, Run& run);

/// The same bits, or two NaNs.
bool areAlike(Type type, uint64_t a, uint64_t b);

} // namespace burin
