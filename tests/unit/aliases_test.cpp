// Accesses that are said to be apart, against their addresses for random values.
#include "passes/aliases.h"

#include <gtest/gtest.h>

#include <random>

namespace burin {
namespace {

constexpr unsigned kUnknowns = 4, kTrials = 64;

/// Addresses of 32 bits, each made with its value in every trial.
class Addresses {
public:
  using Samples = std::array<uint32_t, kTrials>;
  struct Number {
    Value value;
    Samples samples;
  };

  explicit Addresses(unsigned seed) : random_(seed) {
    function.addBlock();
    for (unsigned i = 0; i < kUnknowns; ++i) {
      function.params.push_back({.type = kI32});
      Number& unknown = unknowns_.emplace_back(function.param(i));
      // Small on either side of 0, or else accesses would hardly ever meet.
      for (uint32_t& sample : unknown.samples) sample = random_() % 8 - 2;
    }
  }

  Number next() {
    Number sum = random_() % 2 ? unknowns_[0] : index();
    while (random_() % 2) sum = apply(Op::Add, sum, index(), std::plus());
    return random_() % 4 ? apply(Op::Add, sum, constant(random_() % 80 - 16), std::plus()) : sum;
  }
  uint32_t size() { return 1U << random_() % 5; }

  Function function;

private:
  Number constant(uint32_t bits) {
    Number number{function.constant(kI32, bits)};
    number.samples.fill(bits);
    return number;
  }
  Number apply(Op op, const Number& a, const Number& b, auto compute) {
    Number result{function.blocks[0].insts.emplace_back(function.add(op, kI32, {a.value, b.value}))};
    std::ranges::transform(a.samples, b.samples, result.samples.begin(), compute);
    return result;
  }
  Number index() {
    Number number = unknowns_[random_() % kUnknowns];
    if (random_() % 2) number = apply(Op::And, number, constant(random_() % 8), std::bit_and());
    return apply(Op::Shl, number, constant(random_() % 6), [](uint32_t x, uint32_t count) { return x << count; });
  }

  std::mt19937 random_;
  std::vector<Number> unknowns_;
};

TEST(Aliases, AccessesThatAreApartNeverMeet) {
  unsigned apart = 0;
  for (unsigned seed = 0; seed < 5000; ++seed) {
    Addresses addresses(seed);
    const Addresses::Number a = addresses.next(), b = addresses.next();
    const uint32_t aBytes = addresses.size(), bBytes = addresses.size();
    Function& f = addresses.function;
    const Value aLoad = f.add(Op::Load, kI32, {a.value}), bLoad = f.add(Op::Load, kI32, {b.value});
    f.blocks[0].insts.insert(f.blocks[0].insts.end(), {aLoad, bLoad});
    const std::vector<KnownBits> known = computeKnownBits(f);
    if (mayOverlap(footprintOf(f, f[aLoad], aBytes, known), footprintOf(f, f[bLoad], bBytes, known))) continue;
    ++apart;
    for (unsigned trial = 0; trial < kTrials; ++trial) {
      const uint32_t distance = b.samples[trial] - a.samples[trial];
      ASSERT_TRUE(distance >= aBytes && -distance >= bBytes) << "seed " << seed;
    }
  }
  EXPECT_GT(apart, 500U);
}

} // namespace
} // namespace burin
