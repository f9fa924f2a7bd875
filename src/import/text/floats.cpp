#include "import/text/floats.h"

#include "ir/float_format.h"
#include "ir/function.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Error.h>

#include <charconv>
#include <optional>

namespace burin::source::text {
namespace {

using llvm::APFloat;
using llvm::StringRef;

/// More than the exact decimal of any double has.
constexpr size_t kLongestLiteral = 1200;

class Format : public FloatFormat {
public:
  explicit Format(const Type* type)
      : Format(type->is(Type::Kind::BFloat) ? kBF16 : burin::Type::floating(type->number)) {}

  const llvm::fltSemantics& semantics;

  uint64_t join(bool isNegative, uint64_t exponent, uint64_t fraction) const {
    return (isNegative ? sign() : 0) | exponent << fractionBits | fraction;
  }

  /// The bits of the number that equals the double `wide`, if this format has one. The host's floats are not used: it
  /// may flush denormals.
  std::optional<uint64_t> exactly(uint64_t wide) const {
    if (width() == kDoubleFormat.width()) return wide;
    const unsigned dropped = kDoubleFormat.fractionBits - fractionBits;
    if (wide & lowMask(dropped)) return std::nullopt;
    const bool isNegative = wide & kDoubleFormat.sign();
    const uint64_t exponent = kDoubleFormat.exponentOf(wide), fraction = kDoubleFormat.fractionOf(wide) >> dropped;
    if (exponent == kDoubleFormat.topExponent()) return join(isNegative, topExponent(), fraction);
    if (const uint64_t own = exponent - kDoubleFormat.bias() + bias(); own > 0 && own < topExponent())
      return join(isNegative, own, fraction);
    // Zero, a denormal, or out of range.
    APFloat small(APFloat::IEEEdouble(), llvm::APInt(64, wide));
    bool losesBits = false;
    small.convert(semantics, APFloat::rmNearestTiesToEven, &losesBits);
    return losesBits ? std::nullopt : std::optional(small.bitcastToAPInt().getZExtValue());
  }

private:
  explicit Format(burin::Type type) : FloatFormat(formatOf(type)), semantics(semanticsOf(type)) {}
};

std::optional<uint64_t> hexBits(StringRef digits) {
  uint64_t bits = 0;
  return llvm::to_integer(digits, bits, 16) ? std::optional(bits) : std::nullopt;
}

/// After a sign: inf, qnan, nan(0xPAYLOAD) or snan(0xPAYLOAD).
std::optional<uint64_t> special(StringRef rest, bool isNegative, const Format& format) {
  const uint64_t quiet = uint64_t{1} << (format.fractionBits - 1);
  if (rest == "inf" || rest == "qnan") return format.join(isNegative, format.topExponent(), rest == "inf" ? 0 : quiet);
  const bool signals = rest.consume_front("s");
  const std::optional<uint64_t> payload =
      rest.consume_front("nan(0x") && rest.consume_back(")") ? hexBits(rest) : std::nullopt;
  if (!payload) return std::nullopt;
  const uint64_t bits = *payload & (quiet - 1);
  if (!signals) return format.join(isNegative, format.topExponent(), bits | quiet);
  return format.join(isNegative, format.topExponent(),
                     bits ? bits : quiet >> 1); // with no bit set it would be infinity
}

std::optional<APFloat> rounded(StringRef literal, const llvm::fltSemantics& semantics) {
  APFloat number(semantics);
  if (llvm::errorToBool(number.convertFromString(literal, APFloat::rmNearestTiesToEven).takeError()))
    return std::nullopt;
  return number;
}

/// Since LLVM 23 a decimal is rounded to its type, and must not overflow or vanish. Before, it was rounded to a double,
/// which had to fit exactly.
std::optional<uint64_t> decimal(StringRef literal, const Format& format) {
  double quick = 0; // much faster than APFloat, and enough for a number that the type holds exactly
  if (const auto [end, error] = std::from_chars(literal.begin(), literal.end(), quick);
      end == literal.end() && error == std::errc())
    if (const std::optional<uint64_t> bits = format.exactly(std::bit_cast<uint64_t>(quick))) return bits;
  const std::optional<APFloat> own = rounded(literal, format.semantics), wide = rounded(literal, APFloat::IEEEdouble());
  if (!own || !wide || own->isInfinity() != wide->isInfinity() || own->isZero() != wide->isZero()) return std::nullopt;
  return own->bitcastToAPInt().getZExtValue();
}

std::optional<uint64_t> bitsOf(StringRef literal, const Type* type) {
  const Format format(type);
  // After f0x, 0xH and 0xR stand the type's own bits. After a plain 0x stand those of a double.
  if (literal.consume_front("f0x")) return literal.size() * 4 == format.width() ? hexBits(literal) : std::nullopt;
  if ((type->is(Type::Kind::Half) && literal.consume_front("0xH")) ||
      (type->is(Type::Kind::BFloat) && literal.consume_front("0xR"))) {
    const std::optional<uint64_t> bits = hexBits(literal);
    return bits <= lowMask(format.width()) ? bits : std::nullopt;
  }
  if (!literal.contains('.') && literal.consume_front("0x")) {
    const std::optional<uint64_t> wide = hexBits(literal);
    return wide ? format.exactly(*wide) : std::nullopt;
  }
  const bool startsWithDigits = llvm::isDigit(literal[0]) || (literal.size() > 1 && llvm::isDigit(literal[1]));
  if (!startsWithDigits) return special(literal.drop_front(), literal[0] == '-', format);
  return literal.contains('.') ? decimal(literal, format) : std::nullopt;
}

} // namespace

uint64_t floatBits(std::string_view literal, const Type* type) {
  if (literal.size() > kLongestLiteral)
    fail(Failure::Kind::Unsupported, "a float is past the limit of " + llvm::Twine(kLongestLiteral) + " digits");
  const std::optional<uint64_t> bits = bitsOf(literal, type);
  if (!bits) reject(llvm::Twine(literal) + " is no value of " + spell(type));
  return *bits;
}

} // namespace burin::source::text
