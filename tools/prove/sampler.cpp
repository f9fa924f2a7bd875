#include "prove/sampler.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace burin::prove {
namespace {

constexpr unsigned kMaxExhaustedBits = 18;

APInt uniform(unsigned width, std::mt19937_64& random) {
  APInt bits(64, random());
  while (bits.getBitWidth() < width) bits = bits.concat(APInt(64, random()));
  return bits.trunc(width);
}

APInt nudge(APInt bits, std::mt19937_64& random) {
  if (random() % 2) bits += APInt(64, random() % 5 - 2).sextOrTrunc(bits.getBitWidth());
  return bits;
}

APInt specialFloat(Sort sort, std::mt19937_64& random) {
  constexpr double kSpecials[] = {
      0, 0.25, 1, 4, std::numeric_limits<double>::infinity(), std::numeric_limits<double>::quiet_NaN()};
  const double size = kSpecials[random() % std::size(kSpecials)];
  return floatBits(sort, random() % 2 ? size : -size);
}

APInt sampleFloat(Sort sort, std::mt19937_64& random) {
  const APInt sign = uniform(sort.width, random) & APInt::getSignMask(sort.width);
  const double fraction = std::ldexp(static_cast<double>(random() >> 11), -53);
  const auto pick = random() % 8;
  const int exponent = static_cast<int>(random() % (pick == 3 ? 16 : 80)) - 8;
  switch (pick) {
  case 0: return nudge(specialFloat(sort, random), random);
  case 1: return uniform(sort.width, random).lshr(sort.exponentBits + random() % sort.fractionBits()) | sign; // tiny
  case 2: return nudge(floatBits(sort, std::round(std::ldexp(fraction, exponent % 32)) / 2), random) | sign;
  case 3:
  case 4: return floatBits(sort, std::ldexp(fraction, exponent)) | sign;
  case 5:
    return nudge(uniform(sort.width, random) &
                     APInt::getHighBitsSet(sort.width, sort.exponentBits + 1 + random() % sort.fractionBits()),
                 random);
  default: return uniform(sort.width, random);
  }
}

class Runner {
public:
  explicit Runner(const Claim& claim)
      : values(claim.terms.size()), claim_(claim), cone_(claim.terms.cone({claim.wrong, claim.matters})) {
    for (const Variable& variable : claim.terms.variables()) {
      values[variable.term] = APInt(claim.terms.width(variable.term), 0);
      if (std::ranges::binary_search(cone_, variable.term)) inputs.push_back(variable);
    }
  }

  /// Gives whether to go on.
  bool run() {
    evaluate(claim_.terms, cone_, values);
    trial.relevant += values[claim_.matters].isOne();
    if (values[claim_.wrong].isOne()) trial.counterexample = values;
    return !trial.counterexample;
  }

  std::vector<Variable> inputs;
  Assignment values;
  Trial trial;

private:
  const Claim& claim_;
  std::vector<Term> cone_;
};

Trial sample(const Claim& claim, unsigned count, bool specialsOnly) {
  const Terms& terms = claim.terms;
  Runner runner(claim);
  std::map<unsigned, std::vector<Term>> peers; // constants and inputs, by width
  for (Term term = 0; term < terms.size(); ++term) {
    if (const APInt* constant = terms.asConstant(term)) runner.values[term] = *constant;
    if (terms[term].args.empty()) peers[terms.width(term)].push_back(term);
  }
  std::mt19937_64 random; // NOLINT(bugprone-random-generator-seed): the same inputs on every run
  for (unsigned i = 0; i < count; ++i) {
    for (const Variable& input : runner.inputs) {
      const Sort sort = terms[input.term].sort;
      const std::vector<Term>& alike = peers[sort.width];
      APInt& value = runner.values[input.term];
      if (input.role == Variable::Role::Poison)
        value = random() % 16 == 0;
      else if (sort == kTruth)
        value = random() % 2;
      else if (specialsOnly && sort.isFloat())
        value = specialFloat(sort, random);
      else if (random() % 6 == 0)
        value = nudge(runner.values[alike[random() % alike.size()]], random);
      else
        value = sampleEdge(sort, random);
    }
    if (!runner.run()) break;
  }
  return runner.trial;
}

} // namespace

APInt sampleEdge(Sort sort, std::mt19937_64& random) {
  if (sort.isFloat()) return sampleFloat(sort, random);
  const unsigned position = random() % sort.width;
  APInt bits = uniform(sort.width, random);
  switch (random() % 5) {
  case 0: bits = nudge(APInt::getOneBitSet(sort.width, position), random); break;
  case 1: bits = APInt(64, random() % 70).zextOrTrunc(sort.width); break;
  case 2: return bits;
  default: bits.lshrInPlace(position);
  }
  return random() % 4 ? bits : -bits;
}

Trial tryRandomInputs(const Claim& claim, unsigned count) { return sample(claim, count, false); }
Trial trySpecialInputs(const Claim& claim, unsigned count) { return sample(claim, count, true); }

std::optional<Trial> tryAllInputs(const Claim& claim) {
  Runner runner(claim);
  unsigned bits = 0;
  for (const Variable& input : runner.inputs) bits += claim.terms.width(input.term);
  if (bits > kMaxExhaustedBits) return std::nullopt;
  for (uint64_t all = 0; all >> bits == 0; ++all) {
    uint64_t rest = all;
    for (const Variable& input : runner.inputs) {
      runner.values[input.term] = rest; // keeps the low bits
      rest >>= claim.terms.width(input.term);
    }
    if (!runner.run()) break;
  }
  return runner.trial;
}

} // namespace burin::prove
