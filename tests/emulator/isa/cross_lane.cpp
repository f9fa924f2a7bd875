// Moves between lanes, and between registers chosen at run time.
#include "isa/bit_math.h"

namespace burin::emulator {
namespace {

using In = const Instruction&;
using Row = std::array<u32, kMaxLanes>;

Row readAll(Wave& wave, const Operand& operand) {
  Row row{};
  for (unsigned lane = 0; lane < wave.chip.waveSize; ++lane) row[lane] = wave.read(operand, lane);
  return row;
}

unsigned selectedLane(Wave& wave, In in) { return wave.read(in.sources[1]) % wave.chip.waveSize; }

void readFirstLane(Wave& wave, In in) {
  wave.write(in.destinations[0], wave.read(in.sources[0], wave.exec() ? std::countr_zero(wave.exec()) : 0));
}

/// Adds the number of bits that one half of a lane mask has below each lane.
template <unsigned FirstLane>
void countBelow(Wave& wave, In in) {
  for (unsigned lane : wave.activeLanes()) {
    u32 below = wave.read(in.sources[0], lane) & lowBits(lane) >> FirstLane;
    wave.write(in.destinations[0], std::popcount(below) + wave.read(in.sources[1], lane), lane);
  }
}

/// Two scalars hold the selectors of a row, or each lane has its own.
unsigned selectedColumn(Wave& wave, In in, unsigned lane) {
  if (in.sources.size() == 2) return wave.read(in.sources[1], lane) % 16;
  return field(wave.read(in.sources[1 + lane % 16 / 8]), lane % 8 * 4, 4);
}

/// The two op_sel bits stand for "fetch inactive lanes" and "bound control".
template <unsigned RowFlip>
void permuteRows(Wave& wave, In in) {
  Row values = readAll(wave, in.sources[0]);
  for (unsigned lane : wave.activeLanes()) {
    unsigned from = ((lane & ~15U) ^ RowFlip) + selectedColumn(wave, in, lane);
    bool valid = bit(in.modifiers.opSel, 0) || bit(wave.exec(), from);
    if (valid || bit(in.modifiers.opSel, 1)) wave.write(in.destinations[0], valid ? values[from] : 0, lane);
  }
}

void swapHalvesOfWave(Wave& wave, In in) {
  if (wave.chip.waveSize == 32) return;
  Row values = readAll(wave, in.sources[0]);
  for (unsigned lane : wave.activeLanes()) wave.write(in.destinations[0], values[lane ^ 32], lane);
}

/// Trades the first register's odd groups of lanes for the second's even ones.
template <unsigned Lanes>
void swapGroups(Wave& wave, In in) {
  if (wave.exec() != wave.allLanes()) fault("a swap with inactive lanes is not modelled");
  u32 *first = wave.vector(in.destinations[0].first), *second = wave.vector(in.destinations[1].first);
  for (unsigned lane = 0; lane < wave.chip.waveSize; ++lane)
    if (lane & Lanes) std::swap(first[lane], second[lane - Lanes]);
}

/// Each word of the result is the word of one source that op_sel names.
void movePair(Wave& wave, In in) {
  for (unsigned lane : wave.activeLanes()) {
    auto word = [&](unsigned i) {
      return field(wave.read(in.sources[i], lane), bit(in.modifiers.opSel, i) ? 32 : 0, 32);
    };
    wave.write(in.destinations[0], word(0) | word(1) << 32, lane);
  }
}

template <unsigned Bits>
void swapRegisters(Wave& wave, In in) {
  auto place = [&](const Operand& operand, unsigned lane) {
    return reinterpret_cast<u8*>(&wave.vector(operand.first)[lane]) + (operand.high ? 2 : 0);
  };
  for (unsigned lane : wave.activeLanes())
    for (unsigned i = 0; i < Bits / 8; ++i)
      std::swap(place(in.destinations[0], lane)[i], place(in.destinations[1], lane)[i]);
}

/// In the LDS unit's permutes, a lane that is not among the suppliers gives zero.
void gatherLanes(Wave& wave, In in, const Operand& data, unsigned (*source)(Wave&, In, unsigned lane), u64 suppliers) {
  Row values = readAll(wave, data);
  for (unsigned lane : wave.activeLanes()) {
    unsigned from = source(wave, in, lane);
    wave.write(in.destinations[0], bit(suppliers, from) ? values[from] : 0, lane);
  }
}

/// gfx10 and gfx11 keep to each half of a wave64.
unsigned addressedLane(Wave& wave, In in, unsigned lane) {
  unsigned reach = wave.chip.isGfx10() || wave.chip.isGfx11() ? 32 : wave.chip.waveSize;
  return lane / reach * reach + u32(wave.read(in.sources[0], lane) + in.modifiers.offset) / 4 % reach;
}

unsigned swizzle(unsigned pattern, unsigned lane) {
  if (pattern >= 0xe000) return reverseBits(lane % 32) >> 27 >> std::popcount(pattern % 32) | (lane & pattern % 32);
  if (pattern >= 0xc000) {
    unsigned fixed = field(pattern, 0, 5), steps = field(pattern, 5, 5);
    return (lane & fixed) | ((bit(pattern, 10) ? lane - steps : lane + steps) & ~fixed);
  }
  if (pattern >= 0x8000) return (lane & ~3U) + field(pattern, lane % 4 * 2, 2);
  return ((lane & field(pattern, 0, 5)) | field(pattern, 5, 5)) ^ field(pattern, 10, 5);
}

unsigned swizzledLane(Wave&, In in, unsigned lane) { return (lane & 32) + swizzle(in.immediate, lane) % 32; }

void scatterLanes(Wave& wave, In in) {
  Row received{};
  for (unsigned lane : wave.activeLanes()) received[addressedLane(wave, in, lane)] = wave.read(in.sources[1], lane);
  for (unsigned lane : wave.activeLanes()) wave.write(in.destinations[0], received[lane], lane);
}

Operand displaced(Wave& wave, Operand operand, u32 by, const char* verb) {
  if (!operand.count) fault("a constant cannot be indexed");
  u64 end = u64{operand.first} + operand.count + by;
  if (end > (operand.kind == Operand::Kind::Scalar ? kVcc : kFirstAgpr)) fault("M0 indexes past the registers");
  operand.first += by;
  for (unsigned i = 0; i < operand.count; ++i) wave.checkAccess(operand.first + i, verb);
  return operand;
}

template <bool IndexesSource, bool IndexesDestination>
void moveRelative(Wave& wave, In in) {
  Operand from = IndexesSource ? displaced(wave, in.sources[0], wave.scalars[kM0], "reads") : in.sources[0];
  Operand to = in.destinations[0];
  if (IndexesDestination) to = displaced(wave, to, wave.scalars[kM0], "overwrites");
  if (to.count == 2) from.type = Type::U64;
  for (unsigned lane : SetBits{in.opcode->unit == Unit::Salu ? 1 : wave.exec()})
    wave.write(to, wave.read(from, lane), lane);
}

} // namespace

void addCrossLane(Table& t) {
  t.add("v_readfirstlane_b32", Unit::Valu, 1, readFirstLane);
  t.add("v_readlane_b32", Unit::Valu, 1,
        [](Wave& w, In in) { w.write(in.destinations[0], w.read(in.sources[0], selectedLane(w, in))); });
  t.add("v_writelane_b32", Unit::Valu, 1,
        [](Wave& w, In in) { w.write(in.destinations[0], w.read(in.sources[0]), selectedLane(w, in)); });
  t.add("v_mbcnt_lo_u32_b32", Unit::Valu, 1, countBelow<0>);
  t.add("v_mbcnt_hi_u32_b32", Unit::Valu, 1, countBelow<32>);
  t.add("v_permlane16_b32", Unit::Valu, 1, permuteRows<0>, PermutesLanes);
  t.add("v_permlanex16_b32", Unit::Valu, 1, permuteRows<16>, PermutesLanes);
  t.add("v_permlane16_var_b32", Unit::Valu, 1, permuteRows<0>, PermutesLanes);
  t.add("v_permlanex16_var_b32", Unit::Valu, 1, permuteRows<16>, PermutesLanes);
  t.add("v_permlane16_swap_b32", Unit::Valu, 2, swapGroups<16>, PermutesLanes | SwapsOperands);
  t.add("v_permlane32_swap_b32", Unit::Valu, 2, swapGroups<32>, PermutesLanes | SwapsOperands);
  t.add("v_pk_mov_b32", Unit::Valu, 1, movePair);
  t.add("v_permlane64_b32", Unit::Valu, 1, swapHalvesOfWave, PermutesLanes);
  t.add("v_swap_b32", Unit::Valu, 2, swapRegisters<32>, SwapsOperands);
  t.add("v_swap_b16", Unit::Valu, 2, swapRegisters<16>, SwapsOperands);
  t.add("ds_bpermute_b32", Unit::Lds, 1,
        [](Wave& w, In in) { gatherLanes(w, in, in.sources[1], addressedLane, w.exec()); });
  t.add("ds_bpermute_fi_b32", Unit::Lds, 1,
        [](Wave& w, In in) { gatherLanes(w, in, in.sources[1], addressedLane, w.allLanes()); });
  t.add("ds_swizzle_b32", Unit::Lds, 1,
        [](Wave& w, In in) { gatherLanes(w, in, in.sources[0], swizzledLane, w.exec()); });
  t.add("ds_permute_b32", Unit::Lds, 1, scatterLanes);
  t.add("v_movrels_b32", Unit::Valu, 1, moveRelative<true, false>, ReadsM0);
  t.add("v_movreld_b32", Unit::Valu, 1, moveRelative<false, true>, ReadsM0);
  t.add("v_movrelsd_b32", Unit::Valu, 1, moveRelative<true, true>, ReadsM0);
  for (std::string bits : {"32", "64"}) {
    t.add("s_movrels_b" + bits, Unit::Salu, 1, moveRelative<true, false>, ReadsM0);
    t.add("s_movreld_b" + bits, Unit::Salu, 1, moveRelative<false, true>, ReadsM0);
  }
}

} // namespace burin::emulator
