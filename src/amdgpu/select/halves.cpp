// The emitter's care for 16-bit values that share a register. Instructions pick halves where they lie, so the shifts,
// permutes and negations that would have moved them go unread, and are removed with the other unused instructions.
#include "amdgpu/schedule/support.h"
#include "amdgpu/select/emitter.h"
#include "amdgpu/select/support.h"
#include "ir/float_format.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

using enum Opcode;

constexpr std::pair<Opcode, Opcode> kPackedForms[] = {
    {v_add_f16, v_pk_add_f16}, {v_sub_f16, v_pk_add_f16}, {v_mul_f16, v_pk_mul_f16},
    {v_fma_f16, v_pk_fma_f16}, {v_min_f16, v_pk_min_f16}, {v_max_f16, v_pk_max_f16},
};

/// How many operations on a half wait for a partner, and for how many instructions.
constexpr size_t kMaxLoneHalves = 32, kMaxPartnerDistance = 256;

constexpr uint32_t kHalfSign = kHalfFormat.sign(), kBothSigns = kHalfSign << 16 | kHalfSign;

bool isConstant(const Source& source, uint32_t bits) {
  return source.state == Source::State::Constant && static_cast<uint32_t>(source.bits) == bits;
}
bool isHigh(const Source& source) { return source.operand.modifiers & Operand::kHighHalf; }

Operand withoutHalf(Operand operand) {
  operand.modifiers &= ~Operand::kHighHalf;
  return operand;
}

bool shareWord(const Source& a, const Source& b) {
  return a.state == b.state && a.bits == b.bits && withoutHalf(a.operand) == withoutHalf(b.operand);
}

bool isPackedArithmetic(const OpcodeInfo& row) {
  return row.format == Format::Vop3p && (row.results[0] == OperandType::F16x2 || row.results[0] == OperandType::B16x2);
}

} // namespace

std::optional<Source> Emitter::emitOnHalves(Opcode opcode, std::span<const Source> sources) {
  const OpcodeInfo& row = info(opcode);
  if (opcode == v_perm_b32 && sources[2].state == Source::State::Constant)
    return emitPermute(sources[0], sources[1], sources[2].bits);
  if (isPackedArithmetic(row)) {
    llvm::SmallVector<Halves, 3> picks;
    for (const Source& source : sources) {
      const Halves pick = halvesOf(source);
      // Only a source of floats can be negated.
      const bool isTaken = !pick.isNegated || row.sources[picks.size()] == OperandType::F16x2;
      picks.push_back(isTaken ? pick : Halves{source});
    }
    return emitPacked(opcode, picks);
  }
  if (row.sources[0] != OperandType::F16 || machine.source->attributes.isStrict) return std::nullopt;
  if (opcode == v_cvt_f32_f16) return extendHighHalf(sources[0]);
  const auto* form = std::ranges::find(kPackedForms, opcode, &std::pair<Opcode, Opcode>::first);
  const auto isAbsolute = [](const Source& source) { return source.operand.modifiers & Operand::kAbs; };
  if (form == std::end(kPackedForms) || std::ranges::any_of(sources, isAbsolute)) return std::nullopt;
  return emitHalf(opcode, form->second, sources);
}

void Emitter::noteHalves(Opcode opcode, std::span<const Source> sources, Operand result) {
  if (opcode == v_lshrrev_b32 && isConstant(sources[0], 16) && sources[1].isVector() && !sources[1].operand.modifiers)
    return note(result, {.word = sources[1], .lowIsHigh = true, .highIsZero = true});
  if ((opcode != v_xor_b32 && opcode != s_xor_b32) || !isConstant(sources[1], kBothSigns)) return;
  Halves halves = halvesOf(sources[0]);
  halves.isNegated = !halves.isNegated;
  note(result, halves);
}

void Emitter::note(Operand result, Halves halves) {
  if (!halves.word.operand.isTemp() || halves.word.operand.modifiers) return;
  origin(result).halves = halves_.size();
  halves_.push_back(halves);
}

const Emitter::Halves* Emitter::noted(Source source) {
  if (!source.operand.isTemp() || source.operand.modifiers) return nullptr;
  const unsigned index = origin(source.operand).halves;
  return index == kNone || index < firstUsableHalves_ ? nullptr : &halves_[index];
}

Emitter::Halves Emitter::halvesOf(Source source) {
  const Halves* halves = noted(source);
  return halves && !halves->highIsZero ? *halves : Halves{source};
}

Source Emitter::emitPacked(Opcode opcode, std::span<const Halves> picks) {
  llvm::SmallVector<Source, 3> words;
  for (const Halves& pick : picks) words.push_back(pick.word);
  const Source result = emitAsGiven(opcode, words);
  MachineInst& inst = last();
  inst.halfSources = 0;
  for (unsigned i = 0; i < picks.size(); ++i) {
    if (picks[i].lowIsHigh) inst.source(i).modifiers |= Operand::kHighHalf;
    if (picks[i].isNegated) inst.source(i).modifiers |= Operand::kNeg;
    inst.halfSources |= picks[i].highIsHigh << i;
  }
  return result;
}

/// Bytes 0 to 3 of the selector's numbering are those of `low`, and 4 to 7 those of `high`.
Source Emitter::emitPermute(Source high, Source low, uint32_t selector) {
  Source words[] = {plain(low), plain(high)};
  std::array<uint8_t, 4> picks = std::bit_cast<std::array<uint8_t, 4>>(selector);
  const bool picksOnlyBytes = std::ranges::max(picks) < 8; // higher numbers give signs and constants
  if (!picksOnlyBytes) return emitAsGiven(v_perm_b32, std::array{high, low, Source::constant(selector)});

  // The low half of a word that was shifted down is the high half of the word before that.
  for (unsigned word = 0; word < 2; ++word) {
    const auto isInWord = [&](unsigned pick) { return pick / 4 == word; };
    const auto isInHighHalf = [&](unsigned pick) { return isInWord(pick) && pick % 4 >= 2; };
    const Halves* shift = noted(words[word]);
    if (!shift || !shift->highIsZero || std::ranges::any_of(picks, isInHighHalf)) continue;
    words[word] = shift->word;
    for (uint8_t& pick : picks)
      if (isInWord(pick)) pick += 2;
  }
  const bool isOneWord = words[0].isPlaced() && words[0].operand == words[1].operand;
  if (isOneWord)
    for (uint8_t& pick : picks) pick %= 4;
  selector = std::bit_cast<uint32_t>(picks);
  if (isOneWord && selector == (kPicksHigh << 16 | kPicksLow) && words[0].isVector()) return words[0];

  const Source result = emitAsGiven(v_perm_b32, std::array{words[1], words[0], Source::constant(selector)});
  const auto isHalf = [](uint32_t pair) { return pair == kPicksLow || pair == kPicksHigh; };
  if (const uint32_t lower = selector & 0xffff, upper = selector >> 16; isHalf(lower) && isHalf(upper))
    note(result.operand, {.word = words[0], .lowIsHigh = lower == kPicksHigh, .highIsHigh = upper == kPicksHigh});
  return result;
}

/// Where the conversion cannot pick a high half, a mixed-precision `half * 1 + -0` can.
std::optional<Source> Emitter::extendHighHalf(Source half) {
  constexpr uint32_t kOne = kFloatFormat.one(), kMinusZero = kFloatFormat.sign();
  if (!isHigh(half) || chip.selectsHalves(v_cvt_f32_f16) || machine.source->attributes.flushDenormals64)
    return std::nullopt;
  const Operand result = machine.addTemp(true);
  origin(result).half = parts_.size();
  parts_.push_back(half);
  // The result stands for the first source too: mixedOperand finds `half` by the origin that it has just been given.
  emitTo(result, v_fma_mix_f32, {result, Source::constant(kOne), Source::constant(kMinusZero)});
  return result;
}

/// An operation on halves joins an earlier one of its kind that reads the same registers, and takes the high half of
/// its result. What is computed from the two then reads one register in its turn, so whole chains pair up.
Source Emitter::emitHalf(Opcode opcode, Opcode packed, std::span<const Source> sources) {
  LoneHalf wanted{packed, {}, insts_->size()};
  std::ranges::copy(sources, wanted.sources.begin());
  // There is no packed subtraction, so the packed form adds the negative.
  if (Source& subtrahend = wanted.sources[1]; opcode == v_sub_f16 && subtrahend.isPlaced()) {
    subtrahend.operand.modifiers ^= Operand::kNeg;
  } else if (opcode == v_sub_f16) {
    subtrahend = Source::constant(subtrahend.bits ^ kHalfSign);
    return emitHalf(v_add_f16, packed, std::span(wanted.sources).first(2));
  }
  if (const std::optional<Source> joined = joinLoneHalf(wanted)) return *joined;

  Source result;
  if (chip.selectsHalves(opcode) || std::ranges::none_of(sources, isHigh)) {
    result = emitAsGiven(opcode, sources);
  } else { // the packed form picks halves where this one cannot
    llvm::SmallVector<Halves, 3> picks;
    for (Source word : std::span(wanted.sources).first(sources.size())) {
      const uint8_t modifiers = std::exchange(word.operand.modifiers, 0);
      picks.push_back({.word = word,
                       .lowIsHigh = (modifiers & Operand::kHighHalf) != 0,
                       .highIsHigh = false,
                       .isNegated = (modifiers & Operand::kNeg) != 0});
    }
    result = emitPacked(packed, picks);
  }
  wanted.position = insts_->size() - 1;
  if (loneHalves_.size() == kMaxLoneHalves) loneHalves_.erase(loneHalves_.begin());
  loneHalves_.push_back(wanted);
  return result;
}

std::optional<Source> Emitter::joinLoneHalf(LoneHalf wanted) {
  const auto fits = [&](const LoneHalf& lone) {
    if (lone.packed != wanted.packed || insts_->size() - lone.position > kMaxPartnerDistance) return false;
    if (!shareWord(lone.sources[0], wanted.sources[0])) std::swap(wanted.sources[0], wanted.sources[1]); // all commute
    return std::ranges::equal(lone.sources, wanted.sources, shareWord);
  };
  const auto partner = std::ranges::find_if(loneHalves_, fits);
  if (partner == loneHalves_.end()) return std::nullopt;
  const std::span<MachineInst> since = std::span(*insts_).subspan(partner->position);
  loneHalves_.erase(partner);
  if (std::ranges::any_of(since, isBoundary)) return std::nullopt;

  MachineInst& inst = since.front();
  if (inst.opcode == v_sub_f16) inst.source(1).modifiers ^= Operand::kNeg;
  inst.opcode = wanted.packed;
  for (unsigned i = 0; i < inst.sourceCount; ++i) inst.halfSources |= isHigh(wanted.sources[i]) << i;
  Source result = inst.operands[0];
  result.operand.modifiers = Operand::kHighHalf;
  result.floatWidth = 16;
  return result;
}

} // namespace burin::amdgpu
