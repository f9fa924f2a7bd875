#include "passes/aliases.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace burin {
namespace {

/// How many additions of an address are taken apart.
constexpr unsigned kMaxTerms = 4;
constexpr unsigned kNearBits = Footprint::kNearBits;

/// Whether they miss each other if their addresses differ by their offsets and a multiple of 2 to the power `zeros`.
bool interleave(const Footprint& a, const Footprint& b, unsigned zeros) {
  const uint64_t distance = int64_t{b.offset} - a.offset, mask = lowMask(std::min(zeros, kNearBits + 2));
  return (distance & mask) >= a.bytes && (-distance & mask) >= b.bytes;
}

bool endsBefore(const Footprint& a, const Footprint& b) {
  return b.restMaximum != Footprint::kUnbounded && int64_t{a.offset} + a.restMaximum + a.bytes <= b.offset;
}

} // namespace

Footprint footprintOf(const Function& function, const Inst& access, uint32_t bytes, std::span<const KnownBits> known) {
  Footprint footprint{.base = access.in[0], .bytes = bytes, .object = access.access().object};
  const auto isNear = [&](Value value) {
    return function.isConst(value) && llvm::isInt<kNearBits>(function.signedConst(value));
  };
  const auto zerosOf = [&](Value value) { return value ? known[value].trailingZeros() : Footprint::kAllZeros; };
  if (const Inst& sum = function[footprint.base]; sum.op == Op::Add && isNear(sum.in[1])) {
    footprint.offset = static_cast<int32_t>(function.signedConst(sum.in[1]));
    footprint.base = sum.in[0];
  } else if (isNear(footprint.base)) {
    footprint.offset = static_cast<int32_t>(function.signedConst(std::exchange(footprint.base, kNoValue)));
  }
  footprint.baseZeros = zerosOf(footprint.base);

  llvm::SmallVector<Value, kMaxTerms> terms;
  if (footprint.base) terms.push_back(footprint.base);
  for (unsigned index = 0; index < terms.size() && terms.size() < kMaxTerms;) {
    const Inst& sum = function[terms[index]];
    if (sum.op == Op::Add) {
      terms[index] = sum.in[0];
      terms.push_back(sum.in[1]);
    } else {
      ++index;
    }
  }
  const auto maximumOf = [&](Value term) { return known[term].maximum(function.type(term).width()); };
  const auto isSmall = [&](Value term) { return maximumOf(term) < (1U << kNearBits) / kMaxTerms; };
  // The large terms come first. The one with the fewest clear low bits is the anchor, so that the rest keeps the most.
  std::ranges::sort(terms, {}, [&](Value term) { return std::tuple(isSmall(term), zerosOf(term), term); });
  const bool isAnchored = !terms.empty() && !isSmall(terms[0]);
  if (isAnchored) footprint.anchor = terms[0];
  footprint.restZeros = Footprint::kAllZeros;
  footprint.restMaximum = 0;
  for (const Value term : std::span(terms).subspan(isAnchored ? 1 : 0)) {
    footprint.restZeros = std::min<unsigned>(footprint.restZeros, zerosOf(term));
    const bool isBounded = isSmall(term) && footprint.restMaximum != Footprint::kUnbounded;
    footprint.restMaximum = isBounded ? footprint.restMaximum + maximumOf(term) : Footprint::kUnbounded;
  }
  return footprint;
}

Footprint unite(const Footprint& a, const Footprint& b) {
  if (a.base != b.base || a.object != b.object || std::max(a.bytes, b.bytes) == Footprint::kUnbounded) return {};
  Footprint both = a;
  both.offset = std::min(a.offset, b.offset);
  both.bytes = std::max(int64_t{a.offset} + a.bytes, int64_t{b.offset} + b.bytes) - both.offset;
  return both;
}

bool mayOverlap(const Footprint& a, const Footprint& b) {
  if (a.object && b.object && a.object != b.object) return false;
  if (interleave(a, b, a.base == b.base ? Footprint::kAllZeros : std::min(a.baseZeros, b.baseZeros))) return false;
  if (a.anchor != b.anchor) return true;
  return !interleave(a, b, std::min(a.restZeros, b.restZeros)) && !endsBefore(a, b) && !endsBefore(b, a);
}

} // namespace burin
