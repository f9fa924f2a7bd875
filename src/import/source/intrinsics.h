// Intrinsics. A declaration is identified when it is first called, whatever suffix its name has, and each call is then
// made to name the one declaration that has today's spelling.
#pragma once

#include "import/source/body.h"

namespace burin::source {

enum class Intrinsic : uint16_t {
#define INTRINSIC(id, ...) id,
#include "import/source/intrinsics.def"
#undef INTRINSIC
};

struct IntrinsicInfo {
  enum Trait : uint8_t { Reads = 1, Writes = 2, Convergent = 4 };

  std::string_view name, signature;
  Intrinsic id;
  uint8_t traits;
};

/// Sets the declaration's `spelledToday`, which is itself if burin does not know it, and any `oldSpelling`.
void identifyIntrinsic(Module& module, Symbol& declaration);

/// The declaration of a known intrinsic, by its name with no suffix. Rejects a type that it cannot have.
Symbol& declareIntrinsic(Module& module, File& file, std::string_view name, const Type* type);

/// Rejects a call that breaks a rule which its signature cannot state.
void checkIntrinsicCall(const Body& body, const Instruction& call);

bool givesConvergenceToken(const Body& body, const Instruction* call);

// old_intrinsics.cpp
/// Null if the declaration is as today's releases have it.
const OldSpelling* findOldSpelling(const Symbol& declaration);
/// Appends what the call means today, and gives the index of what stands for it.
uint32_t appendUpgraded(Body& body, const Instruction& call, const OldSpelling& spelling);

} // namespace burin::source
