#include "ir/float_format.h"

#include <llvm/ADT/APFloat.h>

namespace burin {
namespace {

using llvm::APFloat;

APFloat converted(APFloat number, Type to, llvm::RoundingMode mode = APFloat::rmNearestTiesToEven) {
  bool isInexact = false;
  number.convert(semanticsOf(to), mode, &isInexact);
  return number;
}

} // namespace

const llvm::fltSemantics& semanticsOf(Type type) {
  if (type.kind() == TypeKind::BFloat) return APFloat::BFloat();
  return type.width() == 16 ? APFloat::IEEEhalf() : type.width() == 32 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

uint64_t floatBits(Type type, double number) {
  return converted(APFloat(number), type).bitcastToAPInt().getZExtValue();
}

uint64_t floatBitsTowardZero(Type type, double number) {
  return converted(APFloat(number), type, APFloat::rmTowardZero).bitcastToAPInt().getZExtValue();
}

double floatValue(Type type, uint64_t bits) {
  return converted({semanticsOf(type), llvm::APInt(type.width(), bits)}, kF64).convertToDouble();
}

} // namespace burin
