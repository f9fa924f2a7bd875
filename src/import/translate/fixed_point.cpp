// Fixed-point products and quotients, worked out in integers of twice the width. They round down, as llc's do.
#include "import/translate/translator.h"

namespace burin::import {
namespace {

struct FixedPointRow {
  Intrinsic wrapping, saturating;
  bool divides, isSigned;
};
constexpr FixedPointRow kRows[] = {
    {.wrapping = Intrinsic::smul_fix, .saturating = Intrinsic::smul_fix_sat, .divides = false, .isSigned = true},
    {.wrapping = Intrinsic::umul_fix, .saturating = Intrinsic::umul_fix_sat, .divides = false, .isSigned = false},
    {.wrapping = Intrinsic::sdiv_fix, .saturating = Intrinsic::sdiv_fix_sat, .divides = true, .isSigned = true},
    {.wrapping = Intrinsic::udiv_fix, .saturating = Intrinsic::udiv_fix_sat, .divides = true, .isSigned = false},
};

} // namespace

std::optional<Value> FunctionTranslator::fixedPoint(const Instruction& call) {
  const Intrinsic intrinsic = idOf(call);
  const FixedPointRow* row = std::ranges::find_if(
      kRows, [&](const FixedPointRow& each) { return each.wrapping == intrinsic || each.saturating == intrinsic; });
  if (row == std::end(kRows)) return std::nullopt;
  const Type type = typeOf(call);
  if (2 * type.width() > Type::kMaxWidth)
    return refuse(type, nameOf(call) + " is past the limit of " + std::to_string(Type::kMaxWidth / 2) + " bits");

  const Type wide = type.withElement(Type::integer(2 * type.width()));
  const Op extend = row->isSigned ? Op::SExt : Op::ZExt;
  const Value a = emit(extend, wide, {operand(call, 0)}), b = emit(extend, wide, {operand(call, 1)});
  const Value scale = graph_.constant(wide, graph_[operand(call, 2)].imm);
  Value exact = kNoValue;
  if (!row->divides)
    exact = emit(row->isSigned ? Op::AShr : Op::LShr, wide, {emit(Op::Mul, wide, {a, b}), scale});
  else if (const Value scaled = emit(Op::Shl, wide, {a, scale}); row->isSigned)
    exact = divideDown(scaled, b);
  else
    exact = emit(Op::UDiv, wide, {scaled, b});
  return intrinsic == row->saturating ? saturate(exact, type, row->isSigned) : emit(Op::Trunc, type, {exact});
}

/// sdiv rounds toward zero, so a negative quotient that is not exact is one too great.
Value FunctionTranslator::divideDown(Value dividend, Value divisor) {
  const Type type = graph_.type(dividend), truth = type.withElement(kI1);
  const Value quotient = emit(Op::SDiv, type, {dividend, divisor});
  const Value isInexact = emit(Op::Ne, truth, {emit(Op::Mul, type, {quotient, divisor}), dividend});
  const Value isNegative = emit(Op::Slt, truth, {emit(Op::Xor, type, {dividend, divisor}), graph_.constant(type, 0)});
  return emit(Op::Sub, type, {quotient, emit(Op::ZExt, type, {emit(Op::And, truth, {isInexact, isNegative})})});
}

/// `wide` has twice the bits of `type`. The bounds are made by shifting, since they may not fit an immediate.
Value FunctionTranslator::saturate(Value wide, Type type, bool isSigned) {
  const Type from = graph_.type(wide);
  const Value ones = emit(Op::SExt, from, {graph_.constant(from.withElement(kI1), 1)});
  const unsigned leadingZeros = type.width() + (isSigned ? 1 : 0);
  const Value greatest = emit(Op::LShr, from, {ones, graph_.constant(from, leadingZeros)});
  if (!isSigned) return emit(Op::Trunc, type, {emit(Op::UMin, from, {wide, greatest})});
  const Value least = emit(Op::Xor, from, {greatest, ones});
  return emit(Op::Trunc, type, {emit(Op::SMax, from, {emit(Op::SMin, from, {wide, greatest}), least})});
}

} // namespace burin::import
