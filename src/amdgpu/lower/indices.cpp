#include "amdgpu/lower/indices.h"

namespace burin::amdgpu {
namespace {

/// How many operations deep a constant is looked for.
constexpr unsigned kMaxDepth = 4;

/// Once extended, the value is `rest`, extended, plus `constant`.
struct Sum {
  Value rest;
  int64_t constant = 0;
};

bool isNonNegative(const Builder& b, Value value) {
  const unsigned width = b.type(value).width();
  return b.known(value).activeBits(width) < width;
}

Flags noWrapFlag(Op extension) { return extension == Op::SExt ? flag::NoSignedWrap : flag::NoUnsignedWrap; }

class Peeler {
public:
  Peeler(Builder& builder, Op extension, Type type)
      : b_(builder), f_(builder.function), extension_(extension), width_(type.width()) {}

  Sum peel(Value value, unsigned depth) {
    const Inst sum = f_[value];
    if (const uint64_t factor = depth < kMaxDepth ? exactFactor(b_, value, extension_, width_) : 0)
      return peelScaled(value, factor, depth);
    if (sum.op == Op::Xor && f_.isConst(sum.in[1]) && f_.signedConst(sum.in[1]) > 0) {
      // Where the other operand is clear, the constant is added.
      const uint64_t bits = f_[sum.in[1]].imm, added = bits & b_.known(sum.in[0]).zeros;
      return {added ? b_.withConstant(Op::Xor, sum.in[0], bits ^ added) : value, static_cast<int64_t>(added)};
    }
    const bool isExact = addsExactly(b_, value, extension_, width_);
    const bool mayFillClearBits = sum.op == Op::Add && !f_.isConst(sum.in[1]);
    if (!isExact && !mayFillClearBits) return {value};
    if (f_.isConst(sum.in[1])) {
      const int64_t constant = f_.signedConst(sum.in[1]);
      if (constant < 0 && extension_ == Op::ZExt) return {value};
      const Sum inner = depth < kMaxDepth ? peel(sum.in[0], depth + 1) : Sum{sum.in[0]};
      return {inner.rest, static_cast<int64_t>(static_cast<uint64_t>(inner.constant) + constant)};
    }
    for (unsigned i = 0; i < 2 && depth < kMaxDepth; ++i) {
      const Sum inner = peel(sum.in[i], depth + 1);
      const Value other = sum.in[1 - i];
      if (inner.constant == 0) continue;
      const bool staysExact = isExact && staysInRange(sum, inner, other);
      if (!staysExact && !fillsClearBits(inner, other)) continue;
      // An equal sum that lacked the flag would take it from the one that is there.
      const Flags flags = staysExact && !mayWrap(sum.type) ? noWrapFlag(extension_) : 0;
      return {b_.binary(Op::Add, i ? other : inner.rest, i ? inner.rest : other, flags), inner.constant};
    }
    return {value};
  }

private:
  /// Whether it is as wide as the address, so that to overflow does no harm.
  bool mayWrap(Type type) const { return type.width() >= width_; }

  /// The rest lies between 0 and the whole, so its product cannot overflow either. At the full width it may wrap
  /// freely.
  Sum peelScaled(Value value, uint64_t factor, unsigned depth) {
    const Inst product = f_[value];
    const Sum inner = peel(product.in[0], depth + 1);
    if (!inner.constant) return {value};
    const bool isWithinWhole = inner.constant > 0 && isNonNegative(b_, inner.rest);
    if (!mayWrap(product.type) && !isWithinWhole) return {value};
    const Flags flags = mayWrap(product.type) ? 0 : product.flags & noWrapFlag(extension_);
    return {b_.binary(product.op, inner.rest, product.in[1], flags), static_cast<int64_t>(inner.constant * factor)};
  }

  /// Whether `inner.rest + other` cannot overflow, given that it does not with the constant added.
  bool staysInRange(const Inst& sum, Sum inner, Value other) const {
    if (mayWrap(sum.type)) return true;
    return inner.constant > 0 && (extension_ == Op::ZExt || isNonNegative(b_, inner.rest) || isNonNegative(b_, other));
  }

  /// A constant that only fills low bits which both leave clear carries into nothing, even if their sum wraps.
  bool fillsClearBits(Sum inner, Value other) const {
    const unsigned clear = std::min({b_.known(inner.rest).trailingZeros(), b_.known(other).trailingZeros(),
                                     std::min(f_.type(other).width(), 64U) - 1});
    return inner.constant >> clear == 0;
  }

  Builder& b_;
  const Function& f_;
  Op extension_;
  unsigned width_;
};

} // namespace

bool addsExactly(const Builder& b, Value sum, Op extension, unsigned width) {
  const Inst& inst = b.function[sum];
  if (inst.op != Op::Add) return inst.op == Op::Or && inst.has(flag::Disjoint);
  if (inst.type.width() >= width || inst.has(noWrapFlag(extension))) return true;
  if (extension == Op::SExt && b.known(inst.in[0]).signBits > 1 && b.known(inst.in[1]).signBits > 1) return true;
  return isNonNegative(b, inst.in[0]) && isNonNegative(b, inst.in[1]) &&
         (extension == Op::ZExt || isNonNegative(b, sum));
}

uint64_t exactFactor(const Builder& b, Value product, Op extension, unsigned width) {
  const Inst& inst = b.function[product];
  if ((inst.op != Op::Shl && inst.op != Op::Mul) || !b.function.isConst(inst.in[1])) return 0;
  const unsigned ownWidth = inst.type.width();
  const int64_t constant = ownWidth <= 64 ? b.function.signedConst(inst.in[1]) : 0;
  if (constant <= 0 || (inst.op == Op::Shl && constant >= ownWidth - 1)) return 0;
  const uint64_t factor = inst.op == Op::Shl ? uint64_t{1} << constant : constant;
  if (ownWidth >= width || inst.has(noWrapFlag(extension))) return factor;
  const KnownBits known = b.known(inst.in[0]);
  const unsigned spareBits = extension == Op::SExt ? known.signBits - 1 : ownWidth - known.activeBits(ownWidth);
  return std::cmp_less_equal(std::bit_width(factor - 1), spareBits) ? factor : 0;
}

int64_t peelConstant(Builder& builder, Value& index, Type type) {
  const Inst outer = builder.function[index];
  const bool isExtended = outer.type == type && (outer.op == Op::SExt || outer.op == Op::ZExt);
  const Op extension = isExtended ? outer.op : Op::SExt;
  const Sum sum = Peeler(builder, extension, type).peel(isExtended ? outer.in[0] : index, 0);
  if (sum.constant) index = builder.resize(sum.rest, type, extension);
  return sum.constant;
}

} // namespace burin::amdgpu
