// What the source tells a SPIR-V consumer through metadata. No other target reads it.
#pragma once

#include "ir/op.h"
#include "ir/type.h"

#include <bit>

namespace burin {

struct Annotation {
  enum class Kind : uint8_t {
    Decoration,    // words: the decoration, then its literals
    ExecutionMode, // likewise
    MaxError,      // words: the bits of a float
    BranchHint,    // words: a selection control
    BlockMember,   // of a global in a constant buffer. words: the GlobalId of the buffer's handle, the member's place
    MemberName,    // of a shader's block. words: the member's place, then a string
    AliasScopes,   // words: pairs of a domain and a scope, numbered within the module
    NoAlias,       // likewise
  };

  Kind kind;
  uint32_t value = 0; // the Value that it is about; 0 for the function or global itself
  std::vector<uint32_t> words;
  Type type;           // that an execution mode speaks of
  bool isHint = false; // a decoration or a mode that is left out where the module may not have it
};

/// The immediate of Op::SpvConvert.
struct Conversion {
  enum Rounding : uint8_t { kNearest, kZero, kUp, kDown, kDefault }; // the first four as SPIR-V numbers them

  Op plain = Op::None;
  Rounding rounding = kDefault;
  bool saturates = false;
  bool changesSign = false;        // between a signed and an unsigned integer, from the kind that `plain` extends
  std::array<uint8_t, 3> unused{}; // fills the immediate, so that no bit of it is padding

  uint64_t imm() const { return std::bit_cast<uint64_t>(*this); }
};

} // namespace burin
