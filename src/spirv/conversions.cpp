// Conversions that state a rounding or a saturation, at types that SPIR-V lacks. The shared legaliser knows only the
// plain ones.
#include "passes/legalizer.h"
#include "spirv/emit.h"
#include "spirv/target.h"

#include <llvm/ADT/STLExtras.h>

namespace burin::spirv {
namespace {

constexpr unsigned kWidestInteger = 64;

bool isLacking(legal::Splits& splits, Type type) { return type.isBool() || splits.isSplit(type); }

/// kNoValue if it has no other way, which leaves it to be refused.
Value convertLegally(Builder& b, legal::Splits& splits, Value source, Type to, Conversion how) {
  const Type from = b.type(source);
  const auto convert = [&](Value value, Type type) { return b.make(Op::SpvConvert, type, {value}, 0, how.imm()); };
  if (!isLacking(splits, from) && !isLacking(splits, to)) return convert(source, to);
  if (from.isFloat() && to.isInt()) {
    // By Conversion::Rounding. A whole number then converts exactly.
    constexpr Op kRoundings[] = {Op::RoundEven, Op::RoundZero, Op::Ceil, Op::Floor, Op::RoundZero};
    const Op saturating = how.plain == Op::FpToSi ? Op::FpToSiSat : Op::FpToUiSat;
    return b.make(how.saturates ? saturating : how.plain, to, {b.unary(kRoundings[how.rounding], source)});
  }
  if (to.isFloat() && (how.rounding == Conversion::kNearest || how.rounding == Conversion::kDefault))
    return b.make(how.plain, to, {source});
  if (to.isVector()) {
    llvm::SmallVector<Value, 16> lanes;
    for (unsigned lane = 0; lane < to.lanes(); ++lane)
      lanes.push_back(convertLegally(b, splits, b.extract(source, lane), to.element(), how));
    return llvm::is_contained(lanes, kNoValue) ? kNoValue : b.construct(to, lanes);
  }
  if (!to.isFloat() || from.width() > kWidestInteger) return kNoValue;
  // An odd integer is extended to a legal one, which has the same value.
  return convert(b.resize(source, from.width() > 32 ? kI64 : kI32, how.plain == Op::SiToFp ? Op::SExt : Op::ZExt), to);
}

} // namespace

void legalizeConversions(Context& context, Function& function, const Legality& legality) {
  legal::Splits splits(context.module.types, legality);
  const auto isIllegal = [&](const Inst& inst) {
    return inst.op == Op::SpvConvert && (isLacking(splits, inst.type) || isLacking(splits, function.type(inst.in[0])));
  };
  if (!function.anyInstruction(isIllegal)) return;
  rewrite(context.module, function, nullptr, [&](Builder& b, Value old, const Inst& inst) {
    if (!isIllegal(inst)) return kNoValue;
    const Value result = convertLegally(b, splits, inst.in[0], inst.type, std::bit_cast<Conversion>(inst.imm));
    if (!result)
      context.refuse(function, old,
                     "a conversion that saturates or rounds in a chosen direction is not supported for "
                     "this width of integer",
                     "use 8, 16, 32 or 64 bits");
    return result;
  });
}

} // namespace burin::spirv
