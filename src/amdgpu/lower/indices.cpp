#include "amdgpu/lower/indices.h"

namespace burin::amdgpu {
namespace {

/// How many additions deep a constant is looked for.
constexpr unsigned kMaxDepth = 3;

/// Once extended, the value is `rest`, extended, plus `constant`.
struct Sum {
  Value rest;
  int64_t constant = 0;
};

class Peeler {
public:
  Peeler(Builder& builder, Op extension, Type type)
      : b_(builder), f_(builder.function), extension_(extension), width_(type.width()) {}

  Sum peel(Value value, unsigned depth) {
    const Inst sum = f_[value];
    const bool isExact = addsExactly(value);
    if (!isExact && (sum.op != Op::Add || f_.isConst(sum.in[1]))) return {value};
    if (f_.isConst(sum.in[1])) {
      const int64_t constant = f_.signedConst(sum.in[1]);
      if (constant < 0 && extension_ == Op::ZExt) return {value};
      const Sum inner = depth < kMaxDepth ? peel(sum.in[0], depth + 1) : Sum{sum.in[0]};
      return {inner.rest, static_cast<int64_t>(static_cast<uint64_t>(inner.constant) + constant)};
    }
    for (unsigned i = 0; i < 2 && depth < kMaxDepth; ++i) {
      const Sum inner = peel(sum.in[i], depth + 1);
      const Value other = sum.in[1 - i];
      if (inner.constant == 0 || !(fillsClearBits(inner, other) || (isExact && staysInRange(sum, inner, other))))
        continue;
      return {b_.binary(Op::Add, i ? other : inner.rest, i ? inner.rest : other), inner.constant};
    }
    return {value};
  }

private:
  bool isNonNegative(Value value) const {
    const unsigned width = f_.type(value).width();
    return b_.known(value).activeBits(width) < width;
  }
  bool wraps(Type type) const { return type.width() >= width_; }

  /// Whether it is an addition that gives the same after its operands are extended.
  bool addsExactly(Value value) const {
    const Inst& sum = f_[value];
    if (sum.op != Op::Add) return sum.op == Op::Or && sum.has(flag::Disjoint);
    if (wraps(sum.type) || sum.has(extension_ == Op::SExt ? flag::NoSignedWrap : flag::NoUnsignedWrap)) return true;
    if (extension_ == Op::SExt && b_.known(sum.in[0]).signBits > 1 && b_.known(sum.in[1]).signBits > 1) return true;
    return isNonNegative(sum.in[0]) && isNonNegative(sum.in[1]) && (extension_ == Op::ZExt || isNonNegative(value));
  }

  /// Whether `inner.rest + other` cannot overflow, given that it does not with the constant added.
  bool staysInRange(const Inst& sum, Sum inner, Value other) const {
    if (wraps(sum.type)) return true;
    return inner.constant > 0 && (extension_ == Op::ZExt || isNonNegative(inner.rest) || isNonNegative(other));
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

int64_t peelConstant(Builder& builder, Value& index, Type type) {
  const Inst outer = builder.function[index];
  const bool isExtended = outer.type == type && (outer.op == Op::SExt || outer.op == Op::ZExt);
  const Op extension = isExtended ? outer.op : Op::SExt;
  const Sum sum = Peeler(builder, extension, type).peel(isExtended ? outer.in[0] : index, 0);
  if (sum.constant) index = builder.resize(sum.rest, type, extension);
  return sum.constant;
}

} // namespace burin::amdgpu
