// Functions, variables and aliases, as a file declares them.
#pragma once

#include "import/source/attributes.h"
#include "import/source/instruction.h"
#include "ir/function.h"

namespace burin::source {

enum class Linkage : uint8_t {
  External,
  AvailableExternally,
  LinkOnce,
  LinkOnceOdr,
  Weak,
  WeakOdr,
  Appending,
  Internal,
  Private,
  ExternWeak,
  Common,
};

/// By Linkage.
inline constexpr std::string_view kLinkages[] = {
    "external", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr", "appending", "internal",
    "private",  "extern_weak",          "common"};

/// A calling convention.
struct Convention {
  /// Foreign ones are refused: another GPU's kernels, and the stages of a graphics pipeline, which take their arguments
  /// in fixed registers.
  enum class Role : uint8_t { Function, Kernel, Foreign };

  std::string_view text;
  uint16_t code;
  Role role = Role::Function;
};

inline constexpr uint16_t kSpirKernel = 76, kAmdgpuKernel = 91, kMaxConvention = 1023;

/// Those of GPUs. burin gives all other functions its own convention.
inline constexpr Convention kConventions[] = {
    {"spir_func", 75},
    {"spir_kernel", kSpirKernel, Convention::Role::Kernel},
    {"amdgpu_kernel", kAmdgpuKernel, Convention::Role::Kernel},
    {"amdgpu_gfx", 100},
    {"amdgpu_gfx_whole_wave", 124},
    {"ptx_device", 72},
    {"ptx_kernel", 71, Convention::Role::Foreign},
    {"amdgpu_vs", 87, Convention::Role::Foreign},
    {"amdgpu_gs", 88, Convention::Role::Foreign},
    {"amdgpu_ps", 89, Convention::Role::Foreign},
    {"amdgpu_cs", 90, Convention::Role::Foreign},
    {"amdgpu_hs", 93, Convention::Role::Foreign},
    {"amdgpu_ls", 95, Convention::Role::Foreign},
    {"amdgpu_es", 96, Convention::Role::Foreign},
    {"amdgpu_cs_chain", 104, Convention::Role::Foreign},
    {"amdgpu_cs_chain_preserve", 105, Convention::Role::Foreign},
};

constexpr Convention conventionNumbered(uint16_t code) {
  for (const Convention& each : kConventions)
    if (each.code == code) return each;
  return {"", code};
}

struct Parameter {
  Attributes attributes;
  std::string_view name; // in a text; bitcode has it with the body
  uint32_t number = 0;   // in a text, if it has no name
  uint32_t limit = 0;    // an intrinsic's argument must be a number below this, unless it is 0
};

struct File;
struct IntrinsicInfo;
struct OldSpelling;

struct Symbol {
  /// Undefined: named in a text, and not defined so far.
  enum class Kind : uint8_t { Undefined, Variable, Function, Alias, IFunc };

  Kind kind = Kind::Undefined;
  Linkage linkage = Linkage::External;
  Visibility visibility = Visibility::Default;
  uint32_t id = 0;              // counts from 0 within a module
  uint32_t position = kNowhere; // in a text
  File* file = nullptr;
  std::string_view name, section; // the name may be empty
  const Type* type = nullptr;     // of its contents
  Ref address;
  Attachments attachments;    // a function's may only come with its body
  Symbol* linkedTo = nullptr; // see linked()

  // Variables and aliases
  Ref initializer; // of an alias, what it stands for
  uint64_t alignment = 0;
  bool isConstant = false, isThreadLocal = false, isExternallyInitialized = false;

  // Functions
  bool hasBody = false, hasPrefixData = false, wasRead = false;
  bool hasLocalUnnamedAddress = false;
  uint16_t convention = 0;
  Attributes attributes;
  llvm::MutableArrayRef<Parameter> parameters; // may be empty, if no parameter has attributes
  uint64_t bodyStart = 0, bodyEnd = 0;         // offsets in a text; for bitcode, the start is the body's number

  // Intrinsics, once one has been called: see intrinsics.h
  const IntrinsicInfo* intrinsic = nullptr;
  const OldSpelling* oldSpelling = nullptr;
  Symbol* spelledToday = nullptr;

  bool isFunction() const { return kind == Kind::Function; }
  bool isVariable() const { return kind == Kind::Variable; }
  bool isDefined() const { return hasBody || initializer; }
  bool isLocal() const { return linkage == Linkage::Internal || linkage == Linkage::Private; }
  /// Whether it is a variable that surely holds its initialiser.
  bool isFixed() const {
    const bool mayBeReplaced = linkage == Linkage::Weak || linkage == Linkage::LinkOnce;
    return isConstant && initializer && !isExternallyInitialized && !mayBeReplaced;
  }
  bool isKernel() const { return conventionNumbered(convention).role == Convention::Role::Kernel; }
  bool hasReservedName() const { return name.starts_with("llvm."); }
  bool listsUsedSymbols() const { return name == "llvm.used" || name == "llvm.compiler.used"; }
  /// What stands for it once libraries are linked.
  Symbol& linked() { return linkedTo ? *linkedTo : *this; }
};

} // namespace burin::source
