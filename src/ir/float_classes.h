// What is known of a float: the classes that it may be of. Worked out on request, a few operations deep.
#pragma once

#include "ir/function.h"

namespace burin {

/// A set of classes, with the bits of `llvm.is.fpclass`.
using FloatClasses = unsigned;
constexpr FloatClasses fcSNan = 1, fcQNan = 2, fcNegInf = 4, fcNegNormal = 8, fcNegSubnormal = 16, fcNegZero = 32;
constexpr FloatClasses fcPosZero = 64, fcPosSubnormal = 128, fcPosNormal = 256, fcPosInf = 512;
constexpr FloatClasses fcNan = fcSNan | fcQNan;
constexpr FloatClasses fcInf = fcPosInf | fcNegInf;
constexpr FloatClasses fcNormal = fcPosNormal | fcNegNormal;
constexpr FloatClasses fcSubnormal = fcPosSubnormal | fcNegSubnormal;
constexpr FloatClasses fcZero = fcPosZero | fcNegZero;
constexpr FloatClasses fcPosFinite = fcPosNormal | fcPosSubnormal | fcPosZero;
constexpr FloatClasses fcNegFinite = fcNegNormal | fcNegSubnormal | fcNegZero;
constexpr FloatClasses fcFinite = fcPosFinite | fcNegFinite;
constexpr FloatClasses fcPositive = fcPosFinite | fcPosInf;
constexpr FloatClasses fcNegative = fcNegFinite | fcNegInf;
constexpr FloatClasses fcAllFlags = fcNan | fcInf | fcFinite;

FloatClasses classOf(Type type, uint64_t bits);
FloatClasses possibleClasses(const Function& function, Value value, unsigned depth = 0);

/// Whether a float is surely no signalling NaN.
bool isQuiet(const Function& function, Value value, unsigned depth = 0);

/// Whether the value surely comes back as it was from a shorter float type.
bool fitsFloat(const Function& function, Value value, Type shorter);

} // namespace burin
