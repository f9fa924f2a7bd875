#include "timing/costs.h"

#include "machine/counters.h"
#include "timing/figures.h"

#include <algorithm>

namespace burin::emulator {
namespace {

using In = const Instruction&;
using Role = Cost::Role;

constexpr unsigned kPassCycles = 4;

bool nameHas(In in, std::string_view part) { return in.name.find(part) != std::string::npos; }

unsigned vectorRegisters(std::span<const Operand> operands) {
  unsigned count = 0;
  for (const Operand& operand : operands) count += operand.kind == Operand::Kind::Vector ? operand.count : 0;
  return count;
}

unsigned mfmaCycles(In in, const Chip& chip) {
  constexpr i32 kLastEightBitFormat = 1;
  bool slowDoubles = in.opcode->has(DoubleMatrix) && (nameHas(in, "4x4x4") || chip.name == std::string_view("gfx950"));
  bool wideFactor = nameHas(in, "f8f6f4") && std::min(in.modifiers.cbsz, in.modifiers.blgp) <= kLastEightBitFormat;
  return kPassCycles * in.opcode->passes * (slowDoubles || wideFactor ? 2 : 1);
}

unsigned wmmaCycles(In in, const Chip& chip) {
  if (chip.isGfx11()) return in.name.ends_with("iu4") ? 16 : 32;
  return in.name.ends_with("f16") ? 16 : 8;
}

void priceProduct(Cost& cost, In in, const Chip& chip, const Figures& figures) {
  cost.pipe = MatrixPipe;
  cost.busy = chip.isGfx9() ? mfmaCycles(in, chip) : wmmaCycles(in, chip);
  cost.latency = cost.busy + figures.vector.latency - figures.vector.busy;
  bool overlaps = chip.isGfx9() && !in.opcode->has(SingleMatrix | DoubleMatrix);
  cost.vectorBusy = !overlaps ? cost.busy : in.named("v_smfmac") ? 2 * kPassCycles : kPassCycles;
}

Duration vectorDuration(In in, const Figures& figures) {
  const Opcode& opcode = *in.opcode;
  bool isDouble = nameHas(in, "_f64");
  if (opcode.has(Transcendental)) return isDouble ? figures.doubleTranscendental : figures.transcendental;
  if (isDouble) return figures.doubles;
  if (opcode.has(WideMultiply) || in.name == "v_mul_lo_u32" || in.name == "v_mul_hi_u32" || in.name == "v_mul_hi_i32")
    return figures.multiply;
  return opcode.has(WideShift) ? figures.wideShift : figures.vector;
}

void priceVector(Cost& cost, In in, const Chip& chip, const Figures& figures) {
  if (in.opcode->has(MatrixProduct)) return priceProduct(cost, in, chip, figures);
  auto [busy, latency] = vectorDuration(in, figures);
  unsigned turns = chip.waveSize / figures.lanes;
  cost.pipe = VectorPipe;
  cost.busy = turns * busy;
  cost.latency = latency + cost.busy - busy;
  if (in.opcode->has(Transcendental) && !chip.isGfx9() && !nameHas(in, "_f64"))
    cost.pipe = TranscendentalPipe, cost.vectorBusy = turns;
}

/// Addresses and stored data leave the SIMD at a register of 32 lanes in a cycle.
unsigned transferCycles(In in, const Chip& chip) {
  return std::max(vectorRegisters(in.sources), 1U) * chip.waveSize / 32;
}

void priceMemory(Cost& cost, In in, const Chip& chip, const Figures& figures) {
  cost.pipe = MemoryPipe;
  cost.isAtomic = nameHas(in, "atomic");
  cost.stores = nameHas(in, "store") || cost.isAtomic;
  unsigned dwords = vectorRegisters(in.destinations);
  if (cost.stores && in.sources.size() > 1) dwords = std::max(dwords, in.sources[1].count);
  if (in.loadsToLds()) dwords = in.name.ends_with("b128") || in.name.ends_with("b96") ? 4 : 1;
  cost.busy = std::max(transferCycles(in, chip), dwords * 4 * chip.waveSize / figures.firstCacheRate);
  if (in.opcode->unit != Unit::Sampler) return;
  constexpr unsigned kSamplesInCycle = 4;
  cost.busy = std::max(cost.busy, chip.waveSize / kSamplesInCycle);
  cost.latency = kFilterCycles;
}

void priceLds(Cost& cost, In in, const Chip& chip) {
  cost.pipe = LdsPipe;
  cost.busy = transferCycles(in, chip);
  cost.isAtomic = !in.named("ds_load") && !in.named("ds_store_");
}

void priceControl(Cost& cost, In in) {
  constexpr unsigned kVectorResultsField = 12;
  if (in.name == "s_delay_alu" || in.name == "s_clause") cost.issue = 0;
  if (in.name == "s_nop") cost.issue *= field(in.immediate, 0, 4) + 1;
  if (in.named("s_wait")) cost.role = Role::Wait;
  if (in.name == "s_waitcnt_depctr" && !field(in.immediate, kVectorResultsField, 4)) cost.role = Role::AluWait;
  if (in.name == "s_setprio") cost.role = Role::Priority;
  if (in.name == "s_barrier") cost.role = Role::Barrier;
  if (in.name == "s_barrier_signal") cost.role = Role::BarrierSignal;
  if (in.name == "s_barrier_wait") cost.role = Role::BarrierWait;
}

std::vector<u16> registersOf(const std::vector<Operand>& operands) {
  std::vector<u16> numbers;
  forRegisters(operands, [&](unsigned number) { numbers.push_back(number); });
  if (std::ranges::count(operands, Operand::Kind::Scc, &Operand::kind)) numbers.push_back(kScc);
  return numbers;
}

} // namespace

Cost costOf(In in, const Chip& chip) {
  Figures figures = figuresOf(chip);
  Unit unit = in.opcode->unit;
  Cost cost{.instruction = &in, .issue = figures.issue, .reads = registersOf(in.sources)};
  if (unit == Unit::Valu || unit >= Unit::Lds || in.named("s_cbranch_exec")) cost.reads.push_back(kExec);
  if (unit == Unit::Valu || unit == Unit::Salu) cost.writes = registersOf(in.destinations);
  for (unsigned event : SetBits{in.events}) cost.counters |= 1 << counterOf(event, chip);
  switch (unit) {
  case Unit::Control:
  case Unit::Export: priceControl(cost, in); break;
  case Unit::Salu:
    cost.pipe = ScalarPipe, cost.busy = figures.scalar.busy;
    cost.latency = (nameHas(in, "_f32") || nameHas(in, "_f16") ? figures.scalarFloat : figures.scalar).latency;
    break;
  case Unit::ScalarMemory:
    cost.pipe = ScalarPipe, cost.busy = figures.scalar.busy, cost.latency = figures.scalarLoadLatency;
    break;
  case Unit::Valu: priceVector(cost, in, chip, figures); break;
  case Unit::Lds: priceLds(cost, in, chip); break;
  case Unit::VectorMemory:
  case Unit::Sampler:
  case Unit::Flat: priceMemory(cost, in, chip, figures); break;
  }
  return cost;
}

} // namespace burin::emulator
