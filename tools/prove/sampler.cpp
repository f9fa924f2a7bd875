#include "prove/sampler.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace burin::prove {
namespace {

constexpr Sort kHalf{16, 5}, kFloat{32, 8};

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
    return judge();
  }

  /// The terms that depend on an input, in order.
  std::vector<Term> dependents(Term input) const {
    std::vector<bool> depends(values.size());
    depends[input] = true;
    std::vector<Term> found;
    for (const Term term : cone_) {
      if (std::ranges::none_of(claim_.terms[term].args, [&](Term arg) { return depends[arg]; })) continue;
      depends[found.emplace_back(term)] = true;
    }
    return found;
  }

  /// Like `run` after a change to one input, but works out only what has a changed operand.
  bool rerun(Term input, const std::vector<Term>& dependents) {
    changedAt_[input] = ++step_;
    for (const Term term : dependents) {
      const TermNode& node = claim_.terms[term];
      if (std::ranges::none_of(node.args, [&](Term arg) { return changedAt_[arg] == step_; })) continue;
      std::array<const APInt*, 3> args{};
      std::ranges::transform(node.args, args.begin(), [&](Term arg) { return &values[arg]; });
      APInt value = evaluate(node, args);
      if (value == values[term]) continue;
      values[term] = std::move(value);
      changedAt_[term] = step_;
    }
    return judge();
  }

  std::vector<Variable> inputs;
  Assignment values;
  Trial trial;

private:
  bool judge() {
    trial.relevant += values[claim_.matters].isOne();
    if (values[claim_.wrong].isOne()) trial.counterexample = values;
    return !trial.counterexample;
  }

  const Claim& claim_;
  std::vector<Term> cone_;
  std::vector<uint32_t> changedAt_ = std::vector<uint32_t>(values.size());
  uint32_t step_ = 0;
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
    const bool knowsAll = random() % 4 == 0; // or a guard with many facts would hardly ever hold
    for (const Variable& input : runner.inputs) {
      const Sort sort = terms[input.term].sort;
      const std::vector<Term>& alike = peers[sort.width];
      APInt& value = runner.values[input.term];
      if (input.role == Variable::Role::Poison)
        value = random() % 16 == 0;
      else if (sort == kTruth)
        value = (knowsAll && input.role == Variable::Role::Choice) || random() % 2;
      else if (specialsOnly && sort.isFloat())
        value = specialFloat(sort, random);
      else if (random() % 6 == 0)
        value = nudge(runner.values[alike[random() % alike.size()]], random);
      else
        value = sampleEdge(sort, random);
      // Some guards ask that each of several floats be a half too.
      if (i % 16 == 0 && sort == kFloat)
        value = floatBits(sort, floatValue(kHalf, floatBits(kHalf, floatValue(sort, value))));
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

// In the order of a Gray code, so that each step flips one bit; and most often a bit on which little depends.
std::optional<Trial> tryAllInputs(const Claim& claim, unsigned maxBits) {
  Runner runner(claim);
  std::map<Term, std::vector<Term>> dependents;
  std::vector<std::pair<Term, unsigned>> bits;
  for (const Variable& input : runner.inputs) {
    dependents[input.term] = runner.dependents(input.term);
    for (unsigned bit = 0; bit < claim.terms.width(input.term); ++bit) bits.emplace_back(input.term, bit);
  }
  if (bits.size() > maxBits) return std::nullopt;
  std::ranges::stable_sort(bits, {}, [&](const auto& bit) {
    return std::pair(claim.terms[bit.first].sort.isFloat(), dependents[bit.first].size());
  });
  bool goesOn = runner.run();
  for (uint64_t step = 1; goesOn && step >> bits.size() == 0; ++step) {
    const auto [input, bit] = bits[std::countr_zero(step)];
    runner.values[input].flipBit(bit);
    goesOn = runner.rerun(input, dependents[input]);
  }
  return runner.trial;
}

} // namespace burin::prove
