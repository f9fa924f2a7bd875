// Two phis of 16 bits share a register where their values arrive side by side anyway: as the halves of one word, or
// from like arithmetic on the halves of the same words, which selection pairs (select/halves.cpp). Only the edges that
// enter a loop may then need an instruction to pack them.
#include "amdgpu/lower/pair_phis.h"
#include "amdgpu/lower/words.h"

#include <llvm/ADT/DenseMap.h>

#include <algorithm>

namespace burin::amdgpu {
namespace {

/// How far back arithmetic is followed from a phi, and how many values are visited for each phi of a block.
constexpr unsigned kMaxDepth = 128, kVisitsPerPhi = 256;

/// Values that may come to share a register have the same family. A wrong guess costs only speed.
struct Kinship {
  uint64_t family;
  uint32_t rank; // the lower of two takes the low half
};

/// A hash of two numbers.
uint64_t mix(uint64_t a, uint64_t b) { return (std::rotl(a, 23) ^ b) * 0x9e3779b97f4a7c15 + 1; }

bool isHalfWide(Type type) { return !type.isCompound() && !type.isVector() && type.width() == 16; }

bool hasPackedForm(const Inst& inst) {
  constexpr Op kOps[] = {Op::FAdd, Op::FSub, Op::FMul, Op::Fma, Op::FMulAdd, Op::FNeg, Op::MinNum, Op::MaxNum};
  return inst.type == kF16 && std::ranges::find(kOps, inst.op) != std::end(kOps);
}

struct Pair {
  Value low, high;
  Value word; // the phi that carries both
};

class PhiPairer {
public:
  PhiPairer(const Module& module, Function& function, BlockId block) : module_(module), f_(function), block_(block) {}

  void run() {
    struct Candidate {
      Kinship kinship;
      Value phi;
    };
    llvm::SmallVector<Candidate, 16> candidates;
    for (const Value phi : f_.phis(block_)) {
      if (!isHalfWide(f_.type(phi))) continue;
      candidates.push_back({{}, phi});
      families_[phi] = 0;
    }
    visitsLeft_ = kVisitsPerPhi * candidates.size();
    for (Candidate& candidate : candidates) candidate.kinship = kinshipOfInputs(candidate.phi);
    std::ranges::stable_sort(candidates, {},
                             [](const Candidate& one) { return std::pair(one.kinship.family, one.kinship.rank); });

    llvm::SmallVector<Pair, 8> pairs;
    for (size_t i = 0; i + 1 < candidates.size(); ++i) {
      const auto [low, high] = std::pair(candidates[i], candidates[i + 1]);
      if (low.kinship.family != high.kinship.family || low.kinship.rank == high.kinship.rank) continue;
      pairs.push_back({low.phi, high.phi, wordPhi(low.phi, high.phi)});
      ++i;
    }
    if (!pairs.empty()) replacePhis(pairs);
  }

private:
  Kinship kinshipOfInputs(Value phi) {
    const auto& preds = f_.blocks[block_].preds;
    const bool isLoop = std::ranges::max(preds) >= block_;
    Kinship all{0, 0};
    for (unsigned i = 0; i < preds.size(); ++i) {
      const Value input = f_.operand(phi, i);
      const bool entersLoop = isLoop && preds[i] < block_;
      if (entersLoop || is(f_.op(input), trait::Constant)) continue;
      const Kinship one = kinshipOf(input, kMaxDepth);
      all = {mix(mix(all.family, i), one.family), std::max(all.rank, one.rank)};
    }
    return all;
  }

  Kinship kinshipOf(Value value, unsigned depth) {
    enum Seed : uint8_t { kHalfOfWord, kOnItsOwn };
    while (f_.op(value) == Op::Bitcast) value = f_[value].in[0];
    const Inst& inst = f_[value];
    if (inst.op == Op::Trunc && f_.type(inst.in[0]) == kI32) {
      const Inst& shift = f_[inst.in[0]];
      const bool isHigh = shift.op == Op::LShr && f_.isConst(shift.in[1], 16);
      return {mix(kHalfOfWord, isHigh ? shift.in[0] : inst.in[0]), isHigh};
    }
    if (const auto known = families_.find(value); known != families_.end()) return {known->second, value};
    if (!hasPackedForm(inst) || depth == 0 || visitsLeft_ == 0) return {mix(kOnItsOwn, value), value};
    --visitsLeft_;
    uint64_t family = 0;
    for (unsigned i = 0; i < inst.count; ++i) // the first two commute, so they are hashed alike
      family += mix(i / 2, kinshipOf(inst.in[i], depth - 1).family);
    return {families_[value] = mix(family, static_cast<uint64_t>(inst.op)), value};
  }

  Value wordPhi(Value low, Value high) {
    constexpr uint32_t kLowHalves = permSelector({0, 1, 4, 5});
    llvm::SmallVector<Value, 4> words;
    for (const BlockId pred : f_.blocks[block_].preds) {
      const Value terminator = f_.blocks[pred].insts.back();
      f_.blocks[pred].insts.pop_back();
      Builder b(module_, f_, pred);
      const auto widened = [&](Value phi) {
        const Value input = f_.operand(phi, words.size());
        return f_.op(input) == Op::Undef ? b.constant(kI32, 0)
                                         : b.resize(b.cast(Op::Bitcast, input, kI16), kI32, Op::AnyExt);
      };
      words.push_back(b.make(Op::AmdPerm, kI32, {widened(high), widened(low), b.constant(kI32, kLowHalves)}));
      f_.blocks[pred].insts.push_back(terminator);
    }
    return f_.add(Op::Phi, kI32, words);
  }

  /// Each old phi becomes a cast of its half, so that its users need no change.
  void replacePhis(std::span<const Pair> pairs) {
    std::vector<Value>& insts = f_.blocks[block_].insts;
    const size_t phiCount = f_.phis(block_).size();
    std::vector<Value> phis, casts;
    for (const auto& [low, high, word] : pairs) {
      phis.push_back(word);
      const Value shifted = casts.emplace_back(f_.add(Op::LShr, kI32, {word, f_.constant(kI32, 16)}));
      for (const auto& [phi, bits] : {std::pair(low, word), std::pair(high, shifted)}) {
        const Value half = casts.emplace_back(f_.add(Op::Trunc, kI16, {bits}));
        f_[phi] = {Op::Bitcast, 0, f_.type(phi), 1, {half}};
        casts.push_back(phi);
      }
    }
    for (const Value phi : std::span(insts).first(phiCount))
      if (f_.op(phi) == Op::Phi) phis.push_back(phi);
    phis.insert(phis.end(), casts.begin(), casts.end());
    phis.insert(phis.end(), insts.begin() + phiCount, insts.end());
    insts = std::move(phis);
  }

  const Module& module_;
  Function& f_;
  const BlockId block_;
  llvm::DenseMap<Value, uint64_t> families_; // the block's own phis are all of one
  size_t visitsLeft_ = 0;
};

} // namespace

// Forwards for the phis after a loop, and then backwards for those of the loops around it.
void pairPhis(const Module& module, Function& function) {
  const auto visit = [&](BlockId block) {
    const auto isCandidate = [&](Value phi) { return isHalfWide(function.type(phi)); };
    if (std::ranges::count_if(function.phis(block), isCandidate) > 1) PhiPairer(module, function, block).run();
  };
  for (BlockId block = 0; block < function.blocks.size(); ++block) visit(block);
  for (BlockId block = function.blocks.size(); block-- > 0;) visit(block);
}

} // namespace burin::amdgpu
