// The simple operations on integers of several 64-bit limbs. See legalizer.h.
#include "ir/float_format.h"
#include "passes/legalizer.h"

#include <algorithm>

namespace burin::legal {

Value Legalizer::wide(const Request& request) {
  const Op op = request.op;
  const Pieces& in = request.in;
  if (is(op, trait::Compare)) return compareLimbs(op, in[0], in[1]);
  switch (op) {
  case Op::Add:
  case Op::Sub: return addLimbs(op, in[0], in[1]);
  case Op::Mul: return multiplyLimbs(in[0], in[1]);
  case Op::Shl:
  case Op::LShr:
  case Op::AShr: return shiftLimbs(op, in[0], piece(in[1], 0));
  case Op::CtPop:
  case Op::Ctlz:
  case Op::Cttz: return resize(countLimbs(op, in[0]), request.type);
  case Op::UDiv:
  case Op::URem: return divideLimbs(op, in[0], in[1]);
  case Op::SDiv:
  case Op::SRem: {
    const Value aIsNegative = isNegative(in[0]), bIsNegative = isNegative(in[1]);
    const Value a = negateIf(aIsNegative, in[0]), b = negateIf(bIsNegative, in[1]);
    if (op == Op::SRem) return negateIf(aIsNegative, divideLimbs(Op::URem, a, b));
    const Value differ = binary(Op::Xor, aIsNegative, bIsNegative);
    return negateIf(differ, divideLimbs(Op::UDiv, a, b));
  }
  case Op::BSwap:
  case Op::BitReverse: {
    Pieces limbs = pieces(byPiece(request));
    std::ranges::reverse(limbs);
    return gather(request.type, limbs);
  }
  default: return byPiece(request);
  }
}

Value Legalizer::addLimbs(Op op, Value a, Value b) {
  Pieces limbs = pieces(a);
  Value carry = constant(kI1, 0);
  const auto wrapped = [&](Value before, Value after) {
    return op == Op::Add ? binary(Op::Ult, after, before) : binary(Op::Ult, before, after);
  };
  for (unsigned i = 0; i < limbs.size(); ++i) {
    const Value before = limbs[i], partial = binary(op, before, piece(b, i));
    limbs[i] = i ? binary(op, partial, resize(carry, kI64)) : partial;
    const Value first = wrapped(before, partial);
    carry = i ? binary(Op::Or, first, wrapped(partial, limbs[i])) : first;
  }
  return gather(type(a), limbs);
}

Value Legalizer::multiplyLimbs(Value a, Value b) {
  const Pieces left = pieces(a), right = pieces(b);
  const Value zero = constant(kI64, 0);
  Pieces total(left.size(), zero);
  for (unsigned i = 0; i < left.size(); ++i) {
    if (left[i] == zero) continue;
    Value carry = zero;
    for (unsigned j = 0; i + j < total.size(); ++j) {
      const bool vanishes = right[j] == zero;
      Value low = vanishes ? zero : binary(Op::Mul, left[i], right[j]);
      Value high = vanishes ? zero : binary(Op::UMulHi, left[i], right[j]);
      for (const Value addend : {total[i + j], carry}) {
        if (addend == zero) continue;
        low = binary(Op::Add, low, addend);
        high = binary(Op::Add, high, resize(binary(Op::Ult, low, addend), kI64));
      }
      total[i + j] = low;
      carry = high;
    }
  }
  return gather(type(a), total);
}

// Whole limbs move first, by each bit of the amount in turn. A constant amount folds the selects away.
Value Legalizer::shiftLimbs(Op op, Value value, Value amount) {
  Pieces limbs = pieces(value);
  const bool left = op == Op::Shl;
  const Value fill = op == Op::AShr ? withConstant(Op::AShr, limbs.back(), kLimbBits - 1) : constant(kI64, 0);
  if (left) std::ranges::reverse(limbs); // now bits always flow towards limb 0
  const auto at = [&](unsigned i) { return i < limbs.size() ? limbs[i] : fill; };
  for (unsigned step = 1; step < limbs.size(); step *= 2) {
    const Value moves = withConstant(Op::Ne, withConstant(Op::And, amount, step * kLimbBits), 0);
    for (unsigned i = 0; i < limbs.size(); ++i) limbs[i] = select(moves, at(i + step), limbs[i]);
  }
  const Value bits = withConstant(Op::And, amount, kLimbBits - 1);
  // 63 - bits. What arrives from the next limb moves by 1 and then by this, since a shift by 64 would be poison.
  const Value rest = withConstant(Op::Xor, bits, kLimbBits - 1);
  const Op forward = left ? Op::Shl : Op::LShr, back = left ? Op::LShr : Op::Shl;
  for (unsigned i = 0; i < limbs.size() && !function_.isConst(bits, 0); ++i) {
    if (i + 1 == limbs.size()) {
      limbs[i] = binary(op, limbs[i], bits);
      continue;
    }
    const Value arriving = function_.isConst(bits) ? withConstant(back, limbs[i + 1], kLimbBits - function_[bits].imm)
                                                   : binary(back, withConstant(back, limbs[i + 1], 1), rest);
    limbs[i] = binary(Op::Or, binary(forward, limbs[i], bits), arriving);
  }
  if (left) std::ranges::reverse(limbs);
  return gather(type(value), limbs);
}

// From the lowest limb up: a higher one decides unless its two sides are equal. Only the top one has a sign.
Value Legalizer::compareLimbs(Op op, Value a, Value b) {
  const Pieces left = pieces(a), right = pieces(b);
  const bool equality = op == Op::Eq || op == Op::Ne, isSigned = op == Op::Slt || op == Op::Sle;
  Value result = binary(op == Op::Slt ? Op::Ult : op == Op::Sle ? Op::Ule : op, left[0], right[0]);
  for (unsigned i = 1; i < left.size(); ++i) {
    const Op deciding = equality ? op : isSigned && i + 1 == left.size() ? Op::Slt : Op::Ult;
    const Value here = binary(deciding, left[i], right[i]);
    result = equality ? binary(op == Op::Eq ? Op::And : Op::Or, result, here)
                      : select(binary(Op::Eq, left[i], right[i]), result, here);
  }
  return result;
}

// Ends at the limb where a count of zeros starts. What lies beyond a limb counts only if that limb is 0.
Value Legalizer::countLimbs(Op op, Value value) {
  Pieces limbs = pieces(value);
  if (op == Op::Cttz) std::ranges::reverse(limbs);
  Value count = unary(op, limbs[0]);
  for (const Value limb : std::span(limbs).subspan(1)) {
    const Value own = unary(op, limb), sum = binary(Op::Add, count, own);
    count = op == Op::CtPop ? sum : select(withConstant(Op::Eq, limb, 0), sum, own);
  }
  return count;
}

// Restoring division, a bit on each turn: the dividend leaves `quotient` at the top as the quotient enters below.
Value Legalizer::divideLimbs(Op op, Value a, Value b) {
  const Type result = type(a);
  const Pieces dividend = pieces(a);
  const Value divisor = gather(result, pieces(b));
  const BlockId loop = builder_->addBlock(), done = builder_->addBlock();
  builder_->branch(loop);
  builder_->setBlock(loop);
  Pieces quotientPhis, remainderPhis;
  for (unsigned i = 0; i < dividend.size(); ++i) {
    quotientPhis.push_back(builder_->phi(kI64));
    remainderPhis.push_back(builder_->phi(kI64));
  }
  const Value turns = builder_->phi(kI32);

  const auto shiftIn = [&](const Pieces& limbs, Value bit) {
    const Value doubled = withConstant(Op::Shl, gather(result, limbs), 1);
    return binary(Op::Or, doubled, resize(bit, result));
  };
  const Value partial = shiftIn(remainderPhis, isNegative(quotientPhis.back()));
  const Value fits = binary(Op::Ule, divisor, partial);
  const Value remainder = select(fits, binary(Op::Sub, partial, divisor), partial);
  const Value quotient = shiftIn(quotientPhis, fits);
  const Value fewer = withConstant(Op::Sub, turns, 1);
  for (unsigned i = 0; i < dividend.size(); ++i) {
    function_.setOperands(quotientPhis[i], {dividend[i], piece(quotient, i)});
    function_.setOperands(remainderPhis[i], {constant(kI64, 0), piece(remainder, i)});
  }
  function_.setOperands(turns, {constant(kI32, result.width()), fewer});
  builder_->branch(withConstant(Op::Ne, fewer, 0), loop, done);
  builder_->setBlock(done);
  return op == Op::UDiv ? quotient : remainder;
}

// The top 64 significant bits, with the rest as one sticky bit, round as the whole number does.
Value Legalizer::limbsToFloat(Value value, Type to, bool isSigned) {
  const Value negative = isSigned ? isNegative(value) : constant(kI1, 0);
  const Value magnitude = negateIf(negative, value);
  const unsigned width = type(value).width();
  const Value zeros = withConstant(Op::UMin, countLimbs(Op::Ctlz, magnitude), width - 1);
  Pieces limbs = pieces(shiftLimbs(Op::Shl, magnitude, zeros));
  Value top = limbs.pop_back_val(), rest = constant(kI64, 0);
  for (const Value limb : limbs) rest = binary(Op::Or, rest, limb);
  // 16-bit floats go through a float, which must then be exact, so that there is only one rounding.
  constexpr unsigned kFloatPrecision = kFloatFormat.fractionBits + 1;
  const unsigned dropped = to.width() < 32 ? kLimbBits - kFloatPrecision : 0;
  rest = binary(Op::Or, rest, withConstant(Op::And, top, lowMask(dropped)));
  top = binary(Op::Or, withConstant(Op::LShr, top, dropped), resize(withConstant(Op::Ne, rest, 0), kI64));

  const Type real = dropped ? kF32 : to;
  const Value exponent = binary(Op::Sub, constant(kI32, width - kLimbBits + dropped), resize(zeros, kI32));
  const Value scaled = make(Op::Ldexp, real, {make(Op::UiToFp, real, {top}), exponent});
  return cast(Op::FpTrunc, select(negative, unary(Op::FNeg, scaled), scaled), to);
}

Value Legalizer::floatToLimbs(Value value, Type to, bool isSigned, bool saturates) {
  const Value real = cast(Op::FpExt, value, type(value) == kF64 ? kF64 : kF32);
  const FloatFormat format = formatOf(type(real));
  const unsigned fractionBits = format.fractionBits;
  const Value bits = resize(toBits(real), kI64, Op::SExt), negative = isNegative(bits);
  const Value exponent = withConstant(Op::And, withConstant(Op::LShr, bits, fractionBits), format.topExponent());
  const Value fraction = withConstant(Op::And, bits, lowMask(fractionBits));
  const Value significand = withConstant(Op::Or, fraction, format.leastNormal());

  // The magnitude is the significand times 2 to the power `up`.
  const Value up = withConstant(Op::Sub, exponent, format.bias() + fractionBits);
  const Value down = withConstant(Op::UMin, binary(Op::Sub, constant(kI64, 0), up), kLimbBits - 1);
  const Value small = resize(binary(Op::LShr, significand, down), to);
  const Value magnitude = select(isNegative(up), small, shiftLimbs(Op::Shl, resize(significand, to), up));
  Value result = isSigned ? negateIf(negative, magnitude) : magnitude;
  if (!saturates) return result;

  const unsigned magnitudeBits = to.width() - (isSigned ? 1 : 0);
  const Value zero = constant(to, 0), most = lowOnes(to, magnitudeBits);
  const uint64_t firstTooLarge = std::min<uint64_t>(format.bias() + magnitudeBits, format.topExponent()); // an exponent
  const Value limit = isSigned ? select(negative, singleBit(to, to.width() - 1), most) : most;
  result = select(withConstant(Op::Ult, exponent, firstTooLarge), result, limit);
  if (!isSigned) result = select(negative, zero, result);
  return select(binary(Op::FUno, real, real), zero, result);
}

} // namespace burin::legal
