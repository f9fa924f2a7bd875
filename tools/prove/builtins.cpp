// The functions that meanings are written in. docs/rules.md lists them.
#include "prove/meanings.h"

#include <algorithm>

namespace burin::prove {
namespace {

struct Builtin {
  Prim prim;
  unsigned operands;
  uint64_t imm = 0;
};

template <typename Enum>
constexpr uint64_t imm(Enum value) {
  return static_cast<uint64_t>(value);
}

/// The operands of each have one sort.
const std::map<std::string, Builtin> kPrimitives{
    {"signed.div", {Prim::SDiv, 2}},
    {"signed.rem", {Prim::SRem, 2}},
    {"signed.shift", {Prim::AShr, 2}},
    {"signed.less", {Prim::Slt, 2}},
    {"magic.udiv_magic", {Prim::Magic, 2, imm(MagicPart::UMultiplier)}},
    {"magic.udiv_shift", {Prim::Magic, 2, imm(MagicPart::UShift)}},
    {"magic.udiv_adds", {Prim::Magic, 2, imm(MagicPart::UAdds)}},
    {"magic.sdiv_magic", {Prim::Magic, 2, imm(MagicPart::SMultiplier)}},
    {"magic.sdiv_shift", {Prim::Magic, 2, imm(MagicPart::SShift)}},
    {"ieee.negate", {Prim::FNeg, 1}},
    {"ieee.to_zero", {Prim::ToZero, 1}},
    {"ieee.add", {Prim::FAdd, 2}},
    {"ieee.mul", {Prim::FMul, 2}},
    {"ieee.div", {Prim::FDiv, 2}},
    {"ieee.fma", {Prim::Fma, 3}},
    {"ieee.sqrt", {Prim::FSqrt, 1}},
};

/// The second operand of each gives the sort of the result.
const std::map<std::string, Builtin> kConversions{
    {"ieee.convert", {Prim::Convert, 2, imm(Rounding::Even)}},
    {"ieee.convert_toward_zero", {Prim::Convert, 2, imm(Rounding::Zero)}},
    {"ieee.from_signed", {Prim::FromSigned, 2}},
};

void need(const std::string& name, const std::vector<Bits>& args, size_t count) {
  if (args.size() != count) throw Unprovable{"'" + name + "' takes " + std::to_string(count) + " operands"};
}

Sort sortOfSized(const Bits& bits) {
  if (bits.isLiteral()) throw Unprovable{"a literal has no width"};
  return bits.sort;
}

Sort sortOfFloat(const Bits& bits) {
  if (!bits.sort.isFloat()) throw Unprovable{"a float is needed"};
  return bits.sort;
}

unsigned countOf(const Bits& bits) {
  if (!bits.isLiteral()) throw Unprovable{"a fixed count is needed"};
  return bits.literal.bits;
}

} // namespace

Term World::shared(const std::string& name, Sort sort) {
  const auto [entry, isNew] = shared_.try_emplace({name, sort});
  if (isNew) entry->second = terms.variable(name, sort);
  return entry->second;
}

/// Which NaN arithmetic gives is left open. Where all inputs are tried, its free bits are all 0 or all 1.
Bits World::arithmetic(TermNode node) {
  const Sort sort = node.sort;
  const Term payload = terms.resize(shared("the NaN", {model_.isEnumerated() ? 1 : sort.width}), sort.width, true);
  return {terms.make({Prim::Payload, sort, sort, {terms.make(std::move(node)), payload}}), sort};
}

Bits World::countBits(const std::string& name, const Bits& bits) {
  const unsigned width = sortOfSized(bits).width, countWidth = std::bit_width(width);
  const auto bit = [&](unsigned index) { return terms.extract(bits.term, index, 1); };
  Term result = name == "bits.reverse" ? bit(0) : terms.constant(countWidth, 0);
  for (unsigned i = 0; i < width; ++i) {
    if (name == "bits.count")
      result = terms.binary(Prim::Add, result, terms.resize(bit(i), countWidth));
    else if (name == "bits.length")
      result = terms.ite(bit(i), terms.constant(countWidth, i + 1), result);
    else if (i)
      result = terms.concat(result, bit(i));
  }
  return {terms.resize(result, width), {width}};
}

std::optional<Bits> World::callFloatBuiltin(const std::string& name, std::vector<Bits> args) {
  if (args.empty()) return std::nullopt;
  if (const auto found = kConversions.find(name); found != kConversions.end()) {
    need(name, args, 2);
    const Prim prim = found->second.prim;
    const Sort from = prim == Prim::FromSigned ? sortOfSized(args[0]) : sortOfFloat(args[0]);
    return arithmetic({prim, sortOfFloat(args[1]), from, {args[0].term}, found->second.imm});
  }
  if (name == "ieee.ldexp") {
    need(name, args, 2);
    return arithmetic({Prim::Ldexp, sortOfFloat(args[0]), args[0].sort, {args[0].term, as(args[1], {14}, true).term}});
  }
  if (name == "ieee.scaled_fma") {
    need(name, args, 4);
    const Sort sort = sortOfFloat(args[0]);
    return arithmetic({Prim::ScaledFma, sort, sort, {args[0].term, args[1].term, args[2].term}, countOf(args[3])});
  }
  if (name == "fraction_bits") return numberLiteral(sortOfFloat(args[0]).fractionBits());
  if (name == "flushes") return Bits{sortOfFloat(args[0]).exponentBits == 8 ? flushes32 : flushes64, kTruth};

  const bool isRough = name.starts_with("rough.");
  if (!isRough && !name.starts_with("real.")) return std::nullopt;
  const auto function = std::ranges::find(kFunctions, name.substr(name.find('.') + 1), &RealFunction::name);
  if (function == kFunctions.end()) return std::nullopt;
  const Sort sort = sortOfFloat(args[0]);
  const bool isCoarse = isRough && sort == sortOf(kF64);
  const Prim prim = isCoarse ? Prim::Coarse : isRough ? Prim::Rough : Prim::Function;
  TermNode node{prim, sort, sort, {}, static_cast<uint64_t>(function - kFunctions.begin())};
  for (const Bits& arg : args) node.args.push_back(as(arg, sort).term);
  // Enough bits to reach every float within the error.
  const unsigned noiseBits = isCoarse ? (sort.fractionBits() + 1) * 30 / 53 + 2 : 1;
  if (isRough) node.args.push_back(shared("the hardware errs", {noiseBits}));
  return arithmetic(std::move(node));
}

std::optional<Bits> World::callBuiltin(const std::string& name, std::vector<Bits> args) {
  if (const auto found = kPrimitives.find(name); found != kPrimitives.end()) {
    const auto [prim, operands, immediate] = found->second;
    need(name, args, operands);
    for (int pass = 0; pass < 2; ++pass)
      for (Bits& arg : args)
        if (!arg.isLiteral() || !args[0].isLiteral()) agree(args[0], arg);
    const bool isFloat = name.starts_with("ieee.");
    const Sort sort = isFloat ? sortOfFloat(args[0]) : prim == Prim::Slt ? kTruth : Sort{sortOfSized(args[0]).width};
    TermNode node{prim, sort, isFloat ? sort : Sort{}, {}, immediate};
    for (const Bits& arg : args) node.args.push_back(arg.term);
    return isFloat && prim >= Prim::FAdd ? arithmetic(std::move(node)) : Bits{terms.make(std::move(node)), sort};
  }
  if (name == "as" || name == "signed.as") {
    need(name, args, 2);
    return as(args[0], sortOfSized(args[1]), name != "as");
  }
  if (name == "join") {
    need(name, args, 2);
    const Sort sort{sortOfSized(args[0]).width + sortOfSized(args[1]).width};
    return Bits{terms.concat(args[0].term, args[1].term), sort};
  }
  if (name == "field") {
    need(name, args, 3);
    const unsigned lowest = countOf(args[1]), count = countOf(args[2]);
    if (count == 0 || lowest + count > args[0].sort.width) throw Unprovable{"the field lies outside the value"};
    return Bits{terms.extract(args[0].term, lowest, count), {count}};
  }
  if (name == "lane" && args.empty()) {
    const Sort word = sortOf(kI32);
    usesLane_ = true;
    return as({shared("the lane", {std::bit_width(waveSort().width - 1)}), word}, word);
  }
  if (name == "ieee_mode" && args.empty()) return Bits{terms.invert(shared("IEEE mode is off", kTruth)), kTruth};
  if (args.size() == 1) {
    if (name == "width") return numberLiteral(sortOfSized(args[0]).width);
    if (name == "int") return as(numberLiteral(0), {countOf(args[0])});
    if (name == "any") return Bits{choose(sortOfSized(args[0])), args[0].sort};
    if (name == "bits.count" || name == "bits.length" || name == "bits.reverse") return countBits(name, args[0]);
  }
  return callFloatBuiltin(name, std::move(args));
}

} // namespace burin::prove
