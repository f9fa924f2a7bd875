// Scalar operations on integers of illegal widths: odd ones are computed in a wider integer, and the compound
// operations are spelled out in simple ones. See legalizer.h.
#include "passes/legalizer.h"

namespace burin::legal {
namespace {

/// How the operands of an operation must be extended for the wider result to hold the narrow one.
Op extensionFor(Op op) {
  switch (op) {
  case Op::Add:
  case Op::Sub:
  case Op::Mul:
  case Op::And:
  case Op::Or:
  case Op::Xor:
  case Op::Shl:
  case Op::Cttz:
  case Op::BSwap:
  case Op::BitReverse: return Op::AnyExt;
  case Op::SDiv:
  case Op::SRem:
  case Op::AShr:
  case Op::Slt:
  case Op::Sle: return Op::SExt;
  default: return Op::ZExt;
  }
}

} // namespace

Value Legalizer::integer(Request& request) {
  if (const Value converted = convert(request)) return converted;
  if (const Value spelled = compound(request)) return spelled;
  return hasLimbs(type(request.in[0])) ? wide(request) : odd(request);
}

Value Legalizer::convert(const Request& request) {
  const Op op = request.op;
  const Value source = request.in[0];
  const Type from = type(source), to = request.type;
  switch (op) {
  case Op::Trunc: return resizeSplit(source, to, Op::AnyExt);
  case Op::ZExt:
  case Op::SExt:
  case Op::AnyExt: return resizeSplit(source, to, op);
  case Op::PtrToInt: return resize(toInteger(source), to);
  case Op::IntToPtr: return make(op, to, {resize(source, Type::integer(types.bitSize(to)))});
  case Op::SiToFp:
  case Op::UiToFp:
    if (hasLimbs(from)) return limbsToFloat(source, to, op == Op::SiToFp);
    return make(op, to, {widen(source, op == Op::SiToFp ? Op::SExt : Op::ZExt)});
  case Op::FpToSi:
  case Op::FpToUi:
    if (hasLimbs(to)) return floatToLimbs(source, to, op == Op::FpToSi, /*saturates=*/false);
    return narrow(make(op, widened(to), {source}), to);
  case Op::FpToSiSat:
  case Op::FpToUiSat: {
    if (hasLimbs(to)) return floatToLimbs(source, to, op == Op::FpToSiSat, /*saturates=*/true);
    const Type wider = widened(to);
    const Value result = make(op, wider, {source});
    if (op == Op::FpToUiSat) return narrow(binary(Op::UMin, result, lowOnes(wider, to.width())), to);
    return narrow(clampSigned(result, to.width()), to);
  }
  case Op::FrexpExponent: return resize(make(op, kI32, {source}), to, Op::SExt);
  case Op::Ldexp:
  case Op::Powi: {
    Value exponent = request.in[1];
    if (type(exponent).width() > 32) {
      if (op == Op::Powi) return refuse(request, "powi with an exponent of more than 32 bits");
      exponent = clampSigned(exponent, 32);
    }
    return make(op, to, {source, resize(exponent, kI32, Op::SExt)}, request.flags);
  }
  default: return kNoValue;
  }
}

Value Legalizer::resizeSplit(Value value, Type to, Op extend) {
  const Type from = type(value);
  if (isSplit(from) && !hasLimbs(from)) return resize(widen(value, extend), to, extend);
  if (isSplit(to) && !hasLimbs(to)) return narrow(resize(value, widened(to), extend), to);
  if (!hasLimbs(to)) return resize(piece(value, 0), to);
  Pieces limbs = hasLimbs(from) ? pieces(value) : Pieces{resize(value, kI64, extend)};
  const Value fill = extend == Op::SExt ? withConstant(Op::AShr, limbs.back(), kLimbBits - 1) : constant(kI64, 0);
  limbs.resize(pieceCount(to), fill);
  return gather(to, limbs);
}

Value Legalizer::compound(const Request& request) {
  const Op op = request.op;
  const Value a = request.in[0], b = request.in.size() > 1 ? request.in[1] : kNoValue;
  const Type operand = type(a);
  const unsigned width = operand.width();
  switch (op) {
  case Op::SMin: return select(binary(Op::Slt, a, b), a, b);
  case Op::SMax: return select(binary(Op::Slt, a, b), b, a);
  case Op::UMin: return select(binary(Op::Ult, a, b), a, b);
  case Op::UMax: return select(binary(Op::Ult, a, b), b, a);
  case Op::Abs: return negateIf(isNegative(a), a);
  case Op::UMulHi:
  case Op::SMulHi: {
    const Type twice = Type::integer(2 * width);
    const Op extend = op == Op::SMulHi ? Op::SExt : Op::ZExt;
    const Value product = binary(Op::Mul, resize(a, twice, extend), resize(b, twice, extend));
    return resize(withConstant(Op::LShr, product, width), operand);
  }
  case Op::FShl:
  case Op::FShr: {
    if (width == 1) return op == Op::FShl ? a : b;
    const Value amount = std::has_single_bit(width) ? withConstant(Op::And, request.in[2], width - 1)
                                                    : withConstant(Op::URem, request.in[2], width);
    // The other half moves in two steps, so that neither is by the whole width.
    const Value rest = binary(Op::Sub, constant(operand, width - 1), amount);
    if (op == Op::FShl)
      return binary(Op::Or, binary(Op::Shl, a, amount), binary(Op::LShr, withConstant(Op::LShr, b, 1), rest));
    return binary(Op::Or, binary(Op::Shl, withConstant(Op::Shl, a, 1), rest), binary(Op::LShr, b, amount));
  }
  case Op::UAddOverflow:
  case Op::SAddOverflow:
  case Op::SSubOverflow:
  case Op::UMulOverflow:
  case Op::SMulOverflow: return overflow(request);
  case Op::UAddSat:
  case Op::SAddSat:
  case Op::USubSat:
  case Op::SSubSat:
  case Op::UShlSat:
  case Op::SShlSat: return saturate(request);
  default: return kNoValue;
  }
}

Value Legalizer::overflow(const Request& request) {
  const Value a = request.in[0], b = request.in[1];
  switch (request.op) {
  case Op::UAddOverflow: return binary(Op::Ult, binary(Op::Add, a, b), a);
  // Without overflow, a + b < a just where b is negative, and a - b is negative just where a < b.
  case Op::SAddOverflow: return binary(Op::Xor, binary(Op::Slt, binary(Op::Add, a, b), a), isNegative(b));
  case Op::SSubOverflow: return binary(Op::Xor, isNegative(binary(Op::Sub, a, b)), binary(Op::Slt, a, b));
  case Op::UMulOverflow: return withConstant(Op::Ne, binary(Op::UMulHi, a, b), 0);
  default: // SMulOverflow: the high half must only repeat the sign of the low one
    return binary(Op::Ne, binary(Op::SMulHi, a, b), withConstant(Op::AShr, binary(Op::Mul, a, b), type(a).width() - 1));
  }
}

Value Legalizer::saturate(const Request& request) {
  const Value a = request.in[0], b = request.in[1];
  const Type result = request.type;
  const unsigned width = result.width();
  // A signed result overflows in the direction of its first operand's sign.
  const auto limit = [&] { return binary(Op::Xor, withConstant(Op::AShr, a, width - 1), lowOnes(result, width - 1)); };
  switch (request.op) {
  case Op::UAddSat: return select(make(Op::UAddOverflow, kI1, {a, b}), lowOnes(result, width), binary(Op::Add, a, b));
  case Op::USubSat: return select(binary(Op::Ult, a, b), constant(result, 0), binary(Op::Sub, a, b));
  case Op::SAddSat: return select(make(Op::SAddOverflow, kI1, {a, b}), limit(), binary(Op::Add, a, b));
  case Op::SSubSat: return select(make(Op::SSubOverflow, kI1, {a, b}), limit(), binary(Op::Sub, a, b));
  default: { // the two shifts
    const bool isSigned = request.op == Op::SShlSat;
    const Value shifted = binary(Op::Shl, a, b);
    const Value fits = binary(Op::Eq, binary(isSigned ? Op::AShr : Op::LShr, shifted, b), a);
    return select(fits, shifted, isSigned ? limit() : lowOnes(result, width));
  }
  }
}

Value Legalizer::odd(const Request& request) {
  const Op op = request.op;
  const Type narrower = type(request.in[0]), wider = widened(narrower);
  const unsigned spare = wider.width() - narrower.width();
  const Value a = widen(request.in[0], extensionFor(op));
  switch (op) {
  case Op::CtPop: return narrow(unary(op, a), narrower);
  case Op::Ctlz: return narrow(withConstant(Op::Sub, unary(op, a), spare), narrower);
  case Op::Cttz: // a bit just above the value stops the count for 0
    return narrow(unary(op, binary(Op::Or, a, singleBit(wider, narrower.width()))), narrower);
  case Op::BSwap:
  case Op::BitReverse: return narrow(withConstant(Op::LShr, unary(op, a), spare), narrower);
  case Op::Shl:
  case Op::LShr:
  case Op::AShr: return narrow(binary(op, a, widen(request.in[1], Op::ZExt)), narrower);
  default: break;
  }
  const Value result = binary(op, a, widen(request.in[1], extensionFor(op)));
  return is(op, trait::Compare) ? result : narrow(result, narrower);
}

Value Legalizer::widen(Value value, Op extend) {
  const Type from = type(value), wider = widened(from);
  if (from.isBool()) return make(extend, wider, {value});
  const Value held = piece(value, 0);
  if (extend == Op::AnyExt) return held;
  if (extend == Op::ZExt) return binary(Op::And, held, lowOnes(wider, from.width()));
  const unsigned spare = wider.width() - from.width();
  const auto fillSign = [&](Value top) { return withConstant(Op::AShr, withConstant(Op::Shl, top, spare), spare); };
  if (!hasLimbs(wider)) return fillSign(held);
  Pieces limbs = pieces(held);
  limbs.back() = fillSign(limbs.back());
  return gather(wider, limbs);
}

Value Legalizer::narrow(Value value, Type to) { return to.isBool() ? resize(value, to) : gather(to, {value}); }

Value Legalizer::lowOnes(Type type, unsigned count) {
  if (count <= kLimbBits) return constant(type, lowMask(count));
  if (!hasLimbs(type)) return narrow(lowOnes(widened(type), count), type);
  Pieces limbs;
  for (unsigned low = 0; low < type.width(); low += kLimbBits)
    limbs.push_back(constant(kI64, low < count ? lowMask(count - low) : 0));
  return gather(type, limbs);
}

Value Legalizer::singleBit(Type type, unsigned index) {
  return binary(Op::Xor, lowOnes(type, index + 1), lowOnes(type, index));
}

Value Legalizer::clampSigned(Value value, unsigned width) {
  const Type own = type(value);
  const Value most = lowOnes(own, width - 1), least = binary(Op::Xor, most, lowOnes(own, own.width()));
  return binary(Op::SMax, binary(Op::SMin, value, most), least);
}

Value Legalizer::negateIf(Value condition, Value value) {
  return select(condition, binary(Op::Sub, constant(type(value), 0), value), value);
}

Value Legalizer::legalSwitch(Request& request) {
  Pieces& in = request.in;
  if (type(in[0]).width() > kLimbBits) {
    // The cases are numbered, and the switch is on the number.
    Value number = constant(kI32, 0);
    for (unsigned i = 1; i < in.size(); i += 2) {
      const Value matches = binary(Op::Eq, in[0], in[i]);
      in[i] = constant(kI32, i);
      number = select(matches, in[i], number);
    }
    in[0] = number;
  } else {
    in[0] = widen(in[0], Op::ZExt);
    for (unsigned i = 1; i < in.size(); i += 2) in[i] = constant(type(in[0]), function_[in[i]].imm);
  }
  return keepWith(in);
}

} // namespace burin::legal
