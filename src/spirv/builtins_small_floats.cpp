// Conversions of the numbers that LLVM IR has no type for, and keeps in integers: floats of 8 and 4 bits, and Int4.
//
// Those between 8 and 16 bits are instructions where SPV_EXT_float8 is allowed, as are all on matrices. The rest are
// worked out from the bits, by way of a float. See builtins.h.
#include "ir/float_format.h"
#include "passes/legalizer.h"
#include "spirv/builtins.h"
#include "spirv/types.h"

#include <cmath>

namespace burin::spirv {
namespace {

using spv::FPEncoding;

struct SmallFormat {
  std::string_view name;
  Type carrier; // of one lane
  Word encoding = 0;
  // These are for the floats that the IR lacks. `largest` is the code of the greatest finite magnitude. The codes past
  // it are NaNs, except that the first is the infinity if there is one.
  unsigned fractionBits = 0, bias = 0, largest = 0;
  bool hasInfinity = false;

  bool isInteger() const { return carrier.isInt() && !fractionBits; }
  bool isSmallFloat() const { return fractionBits != 0; }
  bool isFloat8() const { return isSmallFloat() && carrier == kI8; }
  unsigned signBit() const { return carrier.width() - 1; }
  unsigned magnitudeMask() const { return lowMask(signBit()); }
  /// The least denormal is 2 to this power.
  int leastExponent() const { return 1 - static_cast<int>(bias + fractionBits); }
};
constexpr SmallFormat kSmallFormats[] = {
    {"FP16", kF16},
    {"BF16", kBF16},
    {"E4M3", kI8, FPEncoding::Float8E4M3EXT, 3, 7, 0x7e},
    {"E5M2", kI8, FPEncoding::Float8E5M2EXT, 2, 15, 0x7b, true},
    {"E2M1", Type::integer(4), FPEncoding::Float4E2M1EXT, 1, 1, 7},
    {"Int4", Type::integer(4)},
    {"Int8", kI8},
};

constexpr unsigned kFloatFractionBits = kFloatFormat.fractionBits, kFloatBias = kFloatFormat.bias(),
                   kFloatSignBit = kFloatFormat.width() - 1;

/// Builtin::detail has the rows of the two formats, with that of the result above so many bits.
constexpr unsigned kFormatRowBits = 8;

Value smallToFloat(Builder& b, Value value, const SmallFormat& format) {
  const Type real = b.type(value).withElement(kF32), words = real.withElement(kI32);
  if (!format.isSmallFloat()) return b.cast(format.isInteger() ? Op::SiToFp : Op::FpExt, value, real);
  const Value bits = b.resize(value, words), magnitude = b.withConstant(Op::And, bits, format.magnitudeMask());
  // A normal number keeps its bits, moved into place and with the other bias. A denormal is a count of the least one.
  const Value normal =
      b.withConstant(Op::Add, b.withConstant(Op::Shl, magnitude, kFloatFractionBits - format.fractionBits),
                     (kFloatBias - format.bias) << kFloatFractionBits);
  const Value least = b.floatConstant(real, std::ldexp(1.0, format.leastExponent()));
  const Value denormal = b.cast(Op::Bitcast, b.binary(Op::FMul, b.cast(Op::UiToFp, magnitude, real), least), words);
  Value result = b.select(b.withConstant(Op::Ult, magnitude, 1U << format.fractionBits), denormal, normal);
  result =
      b.select(b.withConstant(Op::Ule, magnitude, format.largest), result, b.constant(words, kFloatFormat.quietNaN()));
  if (format.hasInfinity)
    result = b.select(b.withConstant(Op::Eq, magnitude, format.largest + 1), b.constant(words, kFloatFormat.infinity()),
                      result);
  const Value sign = b.withConstant(Op::Shl, b.withConstant(Op::LShr, bits, format.signBit()), kFloatSignBit);
  return b.cast(Op::Bitcast, b.binary(Op::Or, result, sign), real);
}

/// To the nearest, ties to even; to an integer, toward zero.
Value floatToSmall(Builder& b, Value value, const SmallFormat& format, bool clamps) {
  const Type real = b.type(value), words = real.withElement(kI32), result = real.withElement(format.carrier);
  if (!format.isSmallFloat()) return b.cast(format.isInteger() ? Op::FpToSiSat : Op::FpTrunc, value, result);
  const unsigned dropped = kFloatFractionBits - format.fractionBits;
  const Value bits = b.cast(Op::Bitcast, value, words),
              magnitude = b.withConstant(Op::And, bits, lowMask(kFloatSignBit));
  const Value rebiased = b.withConstant(Op::Sub, magnitude, (kFloatBias - format.bias) << kFloatFractionBits);
  // Adding just under half of the last kept bit, and one more if that bit is set, rounds ties to even.
  const Value isOdd = b.withConstant(Op::And, b.withConstant(Op::LShr, magnitude, dropped), 1);
  const Value normal = b.withConstant(
      Op::LShr, b.binary(Op::Add, rebiased, b.withConstant(Op::Add, isOdd, lowMask(dropped - 1))), dropped);
  const Value scale = b.floatConstant(real, std::ldexp(1.0, -format.leastExponent()));
  const Value denormal =
      b.cast(Op::FpToUi, b.unary(Op::RoundEven, b.binary(Op::FMul, b.unary(Op::FAbs, value), scale)), words);
  const uint64_t leastNormal = kFloatFormat.powerOfTwo(1 - static_cast<int>(format.bias));
  Value code = b.select(b.withConstant(Op::Ult, magnitude, leastNormal), denormal, normal);
  // What is too large becomes the greatest number, or else the code after that, where the format has one.
  const unsigned ifTooLarge = clamps ? format.largest : std::min(format.largest + 1, format.magnitudeMask());
  code = b.withConstant(Op::UMin, code, ifTooLarge);
  // A NaN becomes the last code.
  code = b.select(b.withConstant(Op::Ule, magnitude, kFloatFormat.infinity()), code,
                  b.constant(words, format.magnitudeMask()));
  const Value sign = b.withConstant(Op::Shl, b.withConstant(Op::LShr, bits, kFloatSignBit), format.signBit());
  return b.resize(b.binary(Op::Or, code, sign), result);
}

/// `carried`, a scalar, a vector or a matrix, with the type that says how its numbers are encoded.
Type encodedAs(const Call& call, Type carried, const SmallFormat& format) {
  TypeTable& types = call.context.module.types;
  const Type lane =
      format.isSmallFloat() ? encodedFloat(types, format.carrier.width(), format.encoding) : format.carrier;
  if (isMatrix(types, carried)) return call.opaque(types[carried].name, {lane}, types[carried].numbers);
  return lane == kF16 ? carried : encodedVector(types, asComponent(types, lane), carried.lanes());
}

Word conversionOpcode(const SmallFormat& from, const SmallFormat& to) {
  if (to.isInteger()) return from.isInteger() ? Opcode::SConvert : Opcode::ConvertFToS;
  return from.isInteger() ? Opcode::ConvertSToF : Opcode::FConvert;
}

/// A stochastic rounding has a seed as its second argument, and may have a third.
Value convertByInstruction(Call& call, const SmallFormat& from, const SmallFormat& to) {
  const auto recast = [&](Value value, Type type) {
    return call.b.type(value) == type ? value : call.pure(Opcode::Bitcast, type, {value});
  };
  const Word opcode = call.builtin.code == Opcode::FConvert ? conversionOpcode(from, to) : call.builtin.code;
  call.in[0] = recast(call.in[0], encodedAs(call, call.b.type(call.in[0]), from));
  if (call.in.size() == 3) call.in[2] = call.typed(call.in[2], call.b.type(call.in[1])); // where the next seed goes
  const Value converted = call.effect(opcode, encodedAs(call, call.result, to), call.in);
  if (call.builtin.saturates) call.decorate(converted, {Decoration::SaturatedToLargestFloat8NormalConversionEXT});
  return recast(converted, call.result);
}

} // namespace

void resolveSmallConversion(llvm::StringRef name, Builtin& builtin) {
  // Gives the row, or one past the last.
  const auto takeFormat = [&] {
    return std::ranges::find_if(kSmallFormats, [&](const SmallFormat& each) { return name.consume_front(each.name); }) -
           kSmallFormats;
  };
  builtin.saturates = name.consume_front("Clamp");
  const bool isRandom = name.consume_front("StochasticRound");
  if (!isRandom && !name.consume_front("Convert")) return;
  const size_t from = takeFormat(), to = name.consume_front("To") ? takeFormat() : std::size(kSmallFormats);
  const bool isKnown = std::max(from, to) < std::size(kSmallFormats) && (name == "EXT" || name == "INTEL");
  const bool isPlain = !isRandom && !builtin.saturates;
  const bool isSupported = isKnown && (isPlain || kSmallFormats[to].isFloat8());
  builtin.form = isSupported ? form::smallConversion : form::unknown;
  builtin.code = isRandom ? Opcode::StochasticRoundFToFINTEL : Opcode::FConvert;
  builtin.detail = from | to << kFormatRowBits;
  builtin.arguments = isRandom ? 2 : 1;
}

Value form::smallConversion(Call& call) {
  Builder& b = call.b;
  const SmallFormat& from = kSmallFormats[call.builtin.detail & lowMask(kFormatRowBits)];
  const SmallFormat& to = kSmallFormats[call.builtin.detail >> kFormatRowBits];
  const Type given = b.type(call.in[0]);
  const bool isRandom = call.builtin.code != Opcode::FConvert;
  const auto refuse = [&] { return call.refuse("the types of this conversion are not those that its name tells"); };
  if (call.in.size() > (isRandom ? 3 : 1) || (call.in.size() == 3 && !b.type(call.in[2]).isPointer())) return refuse();
  if (isMatrix(b.types, given) && isMatrix(b.types, call.result)) {
    const Compound &source = b.types[given], &result = b.types[call.result];
    const bool fits =
        source.members[0] == from.carrier && result.members[0] == to.carrier && source.numbers == result.numbers;
    return fits ? convertByInstruction(call, from, to) : refuse();
  }

  // Lanes may be packed into any integers. Gives 0 for a type that cannot hold the format.
  const auto lanesIn = [&](Type type, const SmallFormat& format) -> uint64_t {
    const bool fits = format.carrier.isInt() ? type.isInt() : type.element() == format.carrier;
    return fits && b.types.bitSize(type) % format.carrier.width() == 0 ? b.types.bitSize(type) / format.carrier.width()
                                                                       : 0;
  };
  const uint64_t lanes = lanesIn(given, from);
  if (!lanes || lanes > Type::kMaxLanes || lanes != lanesIn(call.result, to)) return refuse();
  call.in[0] = b.cast(Op::Bitcast, call.in[0], from.carrier.withLanes(lanes));
  const Type packed = std::exchange(call.result, to.carrier.withLanes(lanes));

  const Legality legality = legalityOf(call.context);
  const auto isNative = [&](const SmallFormat& narrow, const SmallFormat& wide) {
    return narrow.isFloat8() && call.allows("SPV_EXT_float8") &&
           (wide.carrier == kF16 || (wide.carrier == kBF16 && call.allows("SPV_KHR_bfloat16")));
  };
  const bool isLegal = !legal::Splits(b.types, legality).isSplit(kI8.withLanes(lanes));
  if (isRandom && !isLegal) return refuse();
  const Value converted = isRandom || (isLegal && (isNative(from, to) || isNative(to, from)))
                              ? convertByInstruction(call, from, to)
                              : floatToSmall(b, smallToFloat(b, call.in[0], from), to, call.builtin.saturates);
  call.result = packed;
  return b.cast(Op::Bitcast, converted, packed);
}

Value form::bfloatBits(Call& call) {
  Builder& b = call.b;
  const bool narrows = call.builtin.code == Opcode::ConvertFToBF16INTEL;
  const Type real = narrows ? b.type(call.in[0]) : call.result, bits = narrows ? call.result : b.type(call.in[0]);
  if (real.element() != kF32 || bits != real.withElement(kI16))
    return call.refuse("a conversion of bfloat16 is between floats and as many shorts");
  if (call.allows("SPV_INTEL_bfloat16_conversion")) return call.pure(call.builtin.code, call.result, {call.in[0]});
  const Value bfloat = b.cast(narrows ? Op::FpTrunc : Op::Bitcast, call.in[0], real.withElement(kBF16));
  return b.cast(narrows ? Op::Bitcast : Op::FpExt, bfloat, call.result);
}

} // namespace burin::spirv
