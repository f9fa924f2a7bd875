#include "amdgpu/lower/float_loops.h"

#include <limits>

namespace burin::amdgpu {
namespace {

/// `while (test(state)) state = step(state)`. Gives the last state.
template <size_t N>
std::array<Value, N> repeat(Builder& b, std::array<Value, N> first, auto test, auto step) {
  const BlockId header = b.addBlock(), body = b.addBlock(), done = b.addBlock();
  b.branch(header);
  b.setBlock(header);
  std::array<Value, N> state;
  for (size_t i = 0; i < N; ++i) state[i] = b.phi(b.type(first[i]));
  b.branch(test(state), body, done);
  b.setBlock(body);
  const std::array<Value, N> next = step(state);
  b.branch(header);
  for (size_t i = 0; i < N; ++i) b.function.setOperands(state[i], {first[i], next[i]});
  b.setBlock(done);
  return state;
}

} // namespace

// Each round takes away the largest divisor * 2^n that fits. That is at least half of what is left, so it is exact.
Value remainderLoop(Builder& b, Value dividend, Value divisor) {
  const Type type = b.type(dividend);
  if (type.width() < 32)
    return b.cast(Op::FpTrunc, remainderLoop(b, b.cast(Op::FpExt, dividend, kF32), b.cast(Op::FpExt, divisor, kF32)),
                  type);
  const auto number = [&](double value) { return b.floatConstant(type, value); };
  const Value size = b.unary(Op::FAbs, dividend), unit = b.unary(Op::FAbs, divisor),
              fraction = b.unary(Op::AmdFrexpMant, unit);
  const Value isDefined = b.binary(Op::And, b.binary(Op::FOlt, size, number(std::numeric_limits<double>::infinity())),
                                   b.binary(Op::FOlt, number(0), unit));
  const auto [left] = repeat<1>(
      b, {b.select(isDefined, size, number(std::numeric_limits<double>::quiet_NaN()))},
      [&](auto state) { return b.binary(Op::FOle, unit, state[0]); },
      [&](auto state) {
        const Value exponent = b.make(Op::AmdFrexpExp, kI32, {state[0]});
        const Value isTooLarge = b.binary(Op::FOlt, b.unary(Op::AmdFrexpMant, state[0]), fraction);
        // The divisor's fraction at the exponent of what is left, or at one less: a true condition extends to -1.
        const Value multiple =
            b.make(Op::Ldexp, type, {fraction, b.binary(Op::Add, exponent, b.cast(Op::SExt, isTooLarge, kI32))});
        return std::array{b.binary(Op::FSub, state[0], multiple)};
      });
  return b.binary(Op::CopySign, left, dividend);
}

Value powerLoop(Builder& b, Value base, Value exponent) {
  const Value one = b.floatConstant(b.type(base), 1);
  enum : uint8_t { kProduct, kSquare, kBitsLeft };
  const auto [product, square, bits] = repeat<3>(
      b, {one, base, b.unary(Op::Abs, exponent)},
      [&](auto state) { return b.withConstant(Op::Ne, state[kBitsLeft], 0); },
      [&](auto state) {
        const Value isOdd = b.withConstant(Op::Ne, b.withConstant(Op::And, state[kBitsLeft], 1), 0);
        const Value multiplied = b.select(isOdd, b.binary(Op::FMul, state[kProduct], state[kSquare]), state[kProduct]);
        const Value squared = b.binary(Op::FMul, state[kSquare], state[kSquare]);
        return std::array{multiplied, squared, b.withConstant(Op::LShr, state[kBitsLeft], 1)};
      });
  const Value inverse = b.binary(Op::FDiv, one, product);
  return b.select(b.withConstant(Op::Slt, exponent, 0), inverse, product);
}

} // namespace burin::amdgpu
