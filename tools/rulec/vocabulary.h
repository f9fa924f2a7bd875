// The words of the rule language, looked up in the IR's own tables.
#pragma once

#include "ir/op.h"
#include "ir/type.h"

#include <optional>

namespace burin::rulec {

enum class RuleKind : uint8_t { Simplify, Lower, Select };
/// Raw and Packed are no targets, but steps: the optimiser for IR as front ends give it, and AMDGPU's `pack` pass.
enum class Target : uint8_t { Any, Amdgpu, Spirv, Vulkan, Raw, Packed };

/// What may follow `on`.
struct TargetName {
  std::string_view text;
  Target target;
  std::optional<RuleKind> onlyFor;
};
inline constexpr TargetName kTargetNames[] = {{"amdgpu", Target::Amdgpu},
                                              {"spirv", Target::Spirv},
                                              {"vulkan", Target::Vulkan, RuleKind::Lower},
                                              {"raw", Target::Raw, RuleKind::Simplify},
                                              {"packed", Target::Packed, RuleKind::Lower}};

inline constexpr std::string_view kRuleKeywords[] = {"rule", "lower", "select"};
std::optional<RuleKind> findRuleKind(std::string_view word);

/// What an element may be: a set of these.
using Kinds = uint8_t;
inline constexpr Kinds kInts = 1, kFloats = 2, kPointers = 4, kCompounds = 8, kAllKinds = 15;
Kinds kindOf(Type type);

struct TypeClass {
  std::string_view text;
  Kinds kinds;
  bool isScalar;
};
const TypeClass* findTypeClass(std::string_view text);

/// i32, f16, bf16, v2f16 and so on.
std::optional<Type> findType(std::string_view text);
std::string typeText(Type type);

struct Spelling {
  Op op;
  bool swapped; // ugt(a, b) is ult(b, a)
};
std::optional<Spelling> findOperation(std::string_view text);
std::string_view enumeratorOf(Op op);
/// The result's letter or type, then each operand's.
std::vector<std::string_view> signatureOf(Op op);
/// Whether the operation is just its operands: few enough, and no immediate.
bool isMatchable(Op op);

/// The flags that let a result be inexact. The others make it poison for some operands, or free the sign of a zero.
inline constexpr Flags kLicences =
    flag::Reciprocal | flag::Contract | flag::Approximate | flag::Reassociate | flag::Ulp1 | flag::Ulp2;

std::optional<Flags> findFlag(std::string_view text);
std::string_view flagEnumerator(unsigned bit);

struct Query {
  std::string_view text, function, parameters;
  bool isFact;
};
const Query* findQuery(std::string_view text);

struct Form {
  std::string_view text, method;
  unsigned operands;
};
const Form* findForm(std::string_view text);

} // namespace burin::rulec
