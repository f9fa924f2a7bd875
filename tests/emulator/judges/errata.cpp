#include "judges/errata.h"

#include "machine/encodings.h"

#include <algorithm>

namespace burin::emulator {
namespace {

using In = const Instruction&;
using Kind = Operand::Kind;

bool overwritesSource(In in, size_t sourceCount) {
  return std::ranges::any_of(std::span(in.sources).first(sourceCount),
                             [&](const Operand& source) { return source.overlaps(in.destinations[0]); });
}

bool pairSharesParity(In in, const Chip& chip) {
  if (!chip.isGfx11() || in.halves.empty()) return false;
  const auto &x = in.halves[0].sources, &y = in.halves[1].sources;
  for (size_t i = 0; i < std::min(x.size(), y.size()); ++i)
    if (x[i].kind == Kind::Vector && y[i].kind == Kind::Vector && x[i].first % 2 == y[i].first % 2) return true;
  return false;
}

bool pairOverwritesItsSource(In in, const Chip& chip) {
  return chip.isGfx12() && !in.halves.empty() && std::ranges::any_of(in.halves[1].sources, [&](const Operand& source) {
           return source.overlaps(in.halves[0].destinations[0]);
         });
}

bool reversesMovedOperand(In in, const Chip& chip) {
  return in.dpp && in.opcode->has(ReversedOperands) && (chip.isBeforeGfx11() || in.named("v_subrev_"));
}

/// 0 and -1 give the same pair whichever way they are read.
bool hasUnclearPairConstant(In in, const Chip& chip) {
  if (chip.isBeforeGfx11()) return false;
  if (!in.halves.empty())
    return hasUnclearPairConstant(in.halves[0], chip) || hasUnclearPairConstant(in.halves[1], chip);
  return in.opcode->has(RepeatsConstants | UnclearConstants) &&
         std::ranges::any_of(std::span(in.sources).first(2), [](const Operand& factor) {
           return factor.isInline() && (factor.kind == Kind::Real || factor.integer > 0 || factor.integer < -1);
         });
}

bool selectsHalvesOfDot(In in, const Chip& chip) {
  constexpr i32 kFactors = 3;
  return !chip.dotsSelectHalves && in.named("v_dot") && ((in.modifiers.opSel | ~in.modifiers.opSelHigh) & kFactors);
}

bool hasInlineHalfForScalar(In in, const Chip&) {
  return in.named("v_s_") && in.name.ends_with("_f16") && in.sources[0].isInline();
}

bool widensByteInShortForm(In in, const Chip& chip) {
  return chip.shortFp8WideningBug && (in.named("v_cvt_f32_fp8") || in.named("v_cvt_f32_bf8")) && in.size == 4;
}

bool broadcastsHighFactor(In in, const Chip& chip) {
  return chip.packedFmaBug && in.name == "v_pk_fma_f32" && in.modifiers.opSel == 0b010;
}

bool longOperationOverwritesSource(In in, const Chip&) {
  if (in.named("v_qsad_") || in.named("v_mqsad_")) return overwritesSource(in, 3);
  if (!in.named("v_cvt_scalef32_")) return false;
  if (in.mentions("_sr_pk_fp4_")) return overwritesSource(in, 3);
  return in.mentions("_pk32_") && overwritesSource(in, in.sources.size());
}

bool twoPartConversionOverwritesSource(In in, const Chip&) {
  return in.named("v_cvt_scalef32_2xpk16_") && overwritesSource(in, 3);
}

bool sparseProductOverwritesSource(In in, const Chip& chip) {
  return in.named("v_smfmac_") && productOverlaps(in, chip);
}

bool replayedLoadOverwritesAddress(In in, const Chip& chip) {
  return chip.mayReplayLoads && in.opcode->unit == Unit::ScalarMemory && !in.destinations.empty() &&
         in.destinations[0].count > 1 && overwritesSource(in, in.sources.size());
}

/// Of a scalar load, apart from any register's.
i64 constantOffset(In in) { return in.sources[1].integer + in.modifiers.offset; }

bool scalarOffsetIsNegative(In in, const Chip&) {
  bool isAlone = in.named("s_buffer_load_") || (in.named("s_load_") && !in.sources[1].count);
  return isAlone && constantOffset(in) < 0;
}

bool scalarOffsetIsUnaligned(In in, const Chip&) { return in.named("s_load_b") && constantOffset(in) % 4 != 0; }

bool scratchOffsetIsNegative(In in, const Chip& chip) {
  return chip.isGfx9() && in.named("scratch_") && in.sources.back().kind == Kind::Scalar && in.modifiers.offset < 0;
}

bool storesWithDlc(In in, const Chip& chip) {
  return chip.isGfx10() && in.mentions(" dlc") && (in.mentions("_store") || in.mentions("_atomic"));
}

enum Offenders : u8 { NotLlc, LlcToo };

struct Erratum {
  bool (*shows)(In, const Chip&);
  Offenders offenders;
  const char* cause;
};

constexpr Erratum kErrata[] = {
    {pairSharesParity, LlcToo, "in one source position both halves read an even VGPR, or both an odd one"},
    {pairOverwritesItsSource, LlcToo, "its first half writes a register that its second half reads"},
    {reversesMovedOperand, LlcToo, "DPP on a reversed operation moves the other operand"},
    {hasUnclearPairConstant, LlcToo, "an inline constant may fill both halves of a factor: needs a literal"},
    {selectsHalvesOfDot, NotLlc, "op_sel does not work on the factors of a dot product"},
    {hasInlineHalfForScalar, NotLlc, "a scalar transcendental of halves takes no inline constant"},
    {widensByteInShortForm, NotLlc, "the VOP1 form of this conversion is unreliable: needs SDWA"},
    {broadcastsHighFactor, LlcToo, "with op_sel:[0,1,0] it loses sums now and then"},
    {longOperationOverwritesSource, NotLlc, "it takes several passes, and its destination overlaps a source"},
    {twoPartConversionOverwritesSource, LlcToo, "it takes several passes, and its destination overlaps a source"},
    {sparseProductOverwritesSource, LlcToo, "its destination overlaps a source, other than by being the addend"},
    // llc does this where it knows the address to be aligned, which a binary does not show.
    {replayedLoadOverwritesAddress, LlcToo, "a wide load that may be replayed overwrites its own address"},
    {scalarOffsetIsNegative, NotLlc, "a scalar load's offset may not be negative"},
    {scalarOffsetIsUnaligned, LlcToo, "a scalar load drops the low two bits of its offset"},
    {scratchOffsetIsNegative, NotLlc, "a negative offset beside a scalar one gives a page fault"},
    {storesWithDlc, LlcToo, "a store or an atomic with dlc may hang this chip"},
};

/// Instructions may share a clause if this is the same. Empty for one that can be in none.
std::string clauseKind(In in, const Chip& chip) {
  Unit unit = in.opcode->unit;
  if (unit == Unit::ScalarMemory) return "scalar loads";
  if (unit <= Unit::Lds) return "";
  if (chip.isGfx10()) return unit == Unit::Flat ? "flat accesses" : "vector accesses";
  if (unit == Unit::Sampler) return "sampling";
  std::string space = in.named("image_") ? "image " : unit == Unit::Flat ? "flat " : "vector ";
  return space + (in.mentions("_atomic_") ? "atomics" : in.mentions("_store") ? "stores" : "loads");
}

} // namespace

std::string erratumIn(In instruction, const Chip& chip, bool sparesLlc) {
  for (const Erratum& erratum : kErrata)
    if (!(sparesLlc && erratum.offenders == LlcToo) && erratum.shows(instruction, chip)) return erratum.cause;
  return "";
}

std::string clauseViolation(std::span<const Instruction* const> members, const Chip& chip) {
  size_t longest = chip.isGfx10() ? 63 : 32;
  if (members.size() > longest) return "a clause holds at most " + std::to_string(longest);
  std::string kind = clauseKind(*members[0], chip);
  for (const Instruction* member : members) {
    if (member != members[0] && member->name == "s_nop") continue;
    if (kind.empty()) return "a clause cannot start with " + member->text;
    if (clauseKind(*member, chip) != kind) return "a clause of " + kind + " cannot hold " + member->text;
  }
  return "";
}

const Operand* fragileShiftAmount(In instruction, const Chip& chip) {
  bool isFragile = chip.isGfx9() && instruction.opcode->has(WideShift) && instruction.sources[0].kind == Kind::Vector;
  return isFragile ? instruction.sources.data() : nullptr;
}

} // namespace burin::emulator
