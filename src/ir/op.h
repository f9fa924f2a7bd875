// Operations, their traits, and the flags that an instruction may carry.
#pragma once

#include <cstdint>
#include <string_view>

namespace burin {

enum class Op : uint16_t {
#define OP(name, ...) name,
#include "ir/ops.def"
#undef OP
};

namespace trait {
enum : uint32_t {
  Leaf = 1 << 0, // stands in no block
  Constant = 1 << 1,
  Numbered = 1 << 2,  // equal operands give equal results
  Removable = 1 << 3, // may go when unused
  Pure = Numbered | Removable,
  Partial = 1 << 4,  // undefined for some operands, so never executed speculatively
  Lanewise = 1 << 5, // on vectors, each lane on its own
  Commutative = 1 << 6,
  Compare = 1 << 7,
  Reads = 1 << 8,
  Writes = 1 << 9,
  Accesses = 1 << 10, // imm is an Access
  Terminator = 1 << 11,
  Convergent = 1 << 12, // depends on which lanes are active
  Divergent = 1 << 13,  // differs between lanes whatever the operands
  Uniform = 1 << 14,    // the same in all lanes whatever the operands
  Barrier = 1 << 15,    // no access to memory may move across it
  VectorUnit = 1 << 16, // no rule selects it, and the scalar unit cannot do it
};
} // namespace trait

struct OpInfo {
  std::string_view text, signature, intrinsic;
  uint32_t traits;
};

namespace trait {
inline constexpr OpInfo kOps[] = {
#define OP(name, text, signature, traits, intrinsic) {text, signature, intrinsic, traits},
#include "ir/ops.def"
#undef OP
};
} // namespace trait

inline constexpr unsigned kOpCount = std::size(trait::kOps);
constexpr const OpInfo& info(Op op) { return trait::kOps[static_cast<unsigned>(op)]; }
/// Whether the operation has all of `traits`.
constexpr bool is(Op op, unsigned traits) { return (info(op).traits & traits) == traits; }

/// The targets' own operations come last, and have a prefix such as `amd.` in their names.
constexpr bool isTargetsOwn(Op op) {
  constexpr unsigned kFirst = [] {
    unsigned row = 0;
    while (trait::kOps[row].text.find('.') == std::string_view::npos) ++row;
    return row;
  }();
  return static_cast<unsigned>(op) >= kFirst;
}

/// Each flag grants a licence, so dropping one is always right. FLAG(Name, text)
#define BURIN_FLAGS(FLAG)                                                                                              \
  FLAG(NoNaN, "nnan")                                                                                                  \
  FLAG(NoInf, "ninf")                                                                                                  \
  FLAG(NoSignedZero, "nsz")                                                                                            \
  FLAG(Reciprocal, "arcp")                                                                                             \
  FLAG(Contract, "contract")                                                                                           \
  FLAG(Approximate, "afn")                                                                                             \
  FLAG(Reassociate, "reassoc")                                                                                         \
  FLAG(Ulp1, "ulp1") /* !fpmath allows an error of 1 ulp or more */                                                    \
  FLAG(Ulp2, "ulp2") /* of 2.5 ulp or more */                                                                          \
  FLAG(NoSignedWrap, "nsw")                                                                                            \
  FLAG(NoUnsignedWrap, "nuw")                                                                                          \
  FLAG(Exact, "exact")                                                                                                 \
  FLAG(Disjoint, "disjoint")                                                                                           \
  FLAG(NonNegative, "nneg")                                                                                            \
  FLAG(NonZero, "nonzero")                                                                                             \
  FLAG(InBounds, "inbounds")

using Flags = uint16_t;

namespace flag {
enum class Bit : uint8_t {
#define FLAG(name, text) name,
  BURIN_FLAGS(FLAG)
#undef FLAG
};
#define FLAG(name, text) inline constexpr Flags name = 1U << static_cast<unsigned>(Bit::name);
BURIN_FLAGS(FLAG)
#undef FLAG
inline constexpr Flags FastMath = NoNaN | NoInf | NoSignedZero | Reciprocal | Contract | Approximate | Reassociate;

/// By bit position.
inline constexpr std::string_view kTexts[] = {
#define FLAG(name, text) text,
    BURIN_FLAGS(FLAG)
#undef FLAG
};
} // namespace flag

} // namespace burin
