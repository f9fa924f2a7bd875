// Intrinsics go by their whole names, with no suffix for types. Many a name is the start of another's.
#pragma once

#include "ir/function.h"

namespace burin::amdgpu {

inline constexpr std::string_view kIntrinsicPrefix = "llvm.amdgcn.";

/// What follows "llvm.amdgcn." in the name of a declaration. Empty for any other function, and for a name that LLVM
/// does not know.
inline std::string_view amdIntrinsic(const Function& declaration) {
  const std::string_view name = declaration.attributes.intrinsic;
  return name.starts_with(kIntrinsicPrefix) ? name.substr(kIntrinsicPrefix.size()) : std::string_view();
}

} // namespace burin::amdgpu
