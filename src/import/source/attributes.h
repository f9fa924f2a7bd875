// The attributes of one function, result or parameter. Most are only noted: burin acts on few.
#pragma once

#include "import/source/type.h"

#include <bitset>
#include <optional>

namespace burin::source {

/// Numbered as in bitcode.
enum class Attribute : uint8_t {
#define ATTRIBUTE(name, text, code, argument, places) name = (code),
#include "import/source/attributes.def"
#undef ATTRIBUTE
};

/// Where an attribute may stand. The table is in this namespace so that attributes.def can use the bare names.
namespace place {
enum : uint8_t { Functions = 1, Results = 2, Parameters = 4, Integers = 8, Floats = 16, Pointers = 32 };

struct AttributeInfo {
  /// What follows the word in text. Unread is any text in brackets, and Optional is that or nothing.
  enum class Argument : uint8_t { None, Alignment, Number, Type, Memory, Captures, Denormals, Unread, Optional };

  std::string_view text;
  Argument argument;
  uint8_t places;
};

/// By code.
inline constexpr AttributeInfo kAttributes[] = {
    {},
#define ATTRIBUTE(name, text, code, argument, places) {text, AttributeInfo::Argument::argument, places},
#include "import/source/attributes.def"
#undef ATTRIBUTE
};
} // namespace place

using place::AttributeInfo;
using place::kAttributes;

struct StringAttribute {
  std::string_view key, value;
};

/// How denormals are treated, numbered as in bitcode.
struct DenormalKind {
  std::string_view word, oldText; // in denormal_fpenv; in "denormal-fp-math"
};
inline constexpr DenormalKind kDenormalKinds[] = {
    {"ieee", "ieee"}, {"preservesign", "preserve-sign"}, {"positivezero", "positive-zero"}, {"dynamic", "dynamic"}};

/// The kind for results in the low bits, and that for inputs above them, as in bitcode. 0 is IEEE for both.
inline constexpr unsigned kDenormalKindBits = 2, kDenormalModeBits = 2 * kDenormalKindBits;
constexpr unsigned packDenormalMode(unsigned results, unsigned inputs) { return results | inputs << kDenormalKindBits; }

inline constexpr std::string_view kDenormalsKey = "denormal-fp-math", kFloatDenormalsKey = "denormal-fp-math-f32";

struct Attributes {
  std::bitset<std::size(kAttributes)> present;
  uint64_t alignment = 0;
  const Type* pointee = nullptr;           // of byval, byref or sret
  llvm::ArrayRef<StringAttribute> strings; // sorted by key

  bool has(Attribute attribute) const { return present[static_cast<unsigned>(attribute)]; }
  void add(Attribute attribute) { present.set(static_cast<unsigned>(attribute)); }
  std::optional<std::string_view> find(std::string_view key) const;
  /// Of "fpbuiltin-max-error"; 0 without it.
  float maxError() const;
  bool passesInMemory() const { return has(Attribute::ByVal) || has(Attribute::ByRef) || has(Attribute::StructRet); }

  /// What `memory` says, over all kinds of memory.
  void setMemory(bool reads, bool writes);
  /// Of equal keys the last counts.
  void setStrings(llvm::MutableArrayRef<StringAttribute> given, llvm::BumpPtrAllocator& arena);
  void merge(const Attributes& other, llvm::BumpPtrAllocator& arena, Budget& budget);

  /// Rejects what does not suit a result or a parameter of the type.
  void checkFor(const Type* type) const;
  /// If it `passesInMemory`, rejects a type or a pointee that cannot be passed so.
  void checkPointee(const Type* type) const;
  /// Drops what does not suit the type. Bitcode may have such attributes, which earlier releases allowed.
  void dropUnfit(const Type* type);
};

/// Rejects what is no power of two, or past LLVM's limit.
uint64_t checkedAlignment(uint64_t bytes);

/// Spells denormal_fpenv as the strings that it replaced. The modes are those of packDenormalMode().
void addDenormalStrings(unsigned mode, unsigned floatMode, llvm::SmallVectorImpl<StringAttribute>& strings,
                        llvm::BumpPtrAllocator& arena);

} // namespace burin::source
