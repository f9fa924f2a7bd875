#include "amdgpu/registers/accumulators.h"

#include "amdgpu/registers/occupancy_map.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace burin::amdgpu {
namespace {

constexpr unsigned kNowhere = ~0U;

/// amdgpu-agpr-alloc is "least,most". The least only matters to a compiler that splits the file before it allocates,
/// except that it wins over a lower most.
unsigned accumulatorLimit(const MachineFunction& machine) {
  const std::string* range = machine.source->attributes.find("amdgpu-agpr-alloc");
  unsigned most = 0;
  if (!range || !llvm::to_integer(llvm::StringRef(*range).split(',').second.trim(), most)) return reg::kVgprCount;
  return std::min(std::max(most, machine.source->attributes.numberOf("amdgpu-agpr-alloc")), reg::kVgprCount);
}

/// The first register of each bundle that found room. The AGPRs of earlier rounds are not shared.
std::vector<unsigned> place(MachineFunction& machine, LiveRanges& ranges, std::vector<uint32_t> bundles) {
  std::ranges::stable_sort(bundles, std::greater(), [&](uint32_t id) { return machine.temps[id].size; });
  RegisterSet earlier;
  for (unsigned number = 0; number < machine.resources.agprCount; ++number) earlier.add(number);
  const unsigned limit = accumulatorLimit(machine);
  OccupancyMap map(ranges.positionCount());
  std::vector<unsigned> firsts(machine.temps.size(), kNowhere);
  for (const uint32_t id : bundles) {
    const unsigned size = machine.temps[id].size;
    const unsigned first =
        map.conflicts(ranges, id, size, earlier).firstMissing(tupleAlignment(*machine.target->chip, true, size));
    if (first + size > limit) continue;
    map.take(first, ranges, id, size);
    firsts[id] = first;
    machine.resources.agprCount = std::max(machine.resources.agprCount, first + size);
  }
  return firsts;
}

} // namespace

bool hasFreeAccumulators(const MachineFunction& machine) {
  // They are used only where a wave may have all VGPRs and as many AGPRs.
  return machine.target->chip->has(Chip::kAccumulators) && !machine.hasStack &&
         machine.resources.agprCount < accumulatorLimit(machine) &&
         vectorRegisterLimit(*machine.target, *machine.source) == 2 * reg::kVgprCount;
}

bool takesAccumulator(const MachineInst& inst, unsigned operand) {
  const OpcodeInfo& row = info(inst.opcode);
  if (inst.opcode == Opcode::p_copy) return !inst.source(0).isLiteral();
  if (row.has(OpcodeInfo::Matrix)) { // all but scales and indices
    const bool isResultOrFactor = operand < 3, isAddend = operand == inst.sourceCount;
    return isResultOrFactor || isAddend;
  }
  if (row.has(OpcodeInfo::Load)) return operand < inst.resultCount && !row.has(OpcodeInfo::ReadsResult);
  // One bit in the encoding would have to serve both data.
  const bool hasTwoData = row.format == Format::Ds && row.sourceCount > 2;
  if (!row.has(OpcodeInfo::Store) || hasTwoData) return false;
  const unsigned data = row.format == Format::Buffer ? 3 : 1;
  return operand == data;
}

bool moveToAccumulators(MachineFunction& machine, LiveRanges& ranges, std::vector<uint32_t> bundles) {
  const unsigned before = machine.resources.agprCount;
  const std::vector<unsigned> firsts = place(machine, ranges, std::move(bundles));
  if (machine.resources.agprCount == before) return false;

  std::vector<MachineInst> out, after; // the second has the copies of an instruction's results
  for (MachineBlock& block : machine.blocks) {
    out.clear();
    for (MachineInst inst : block.insts) {
      after.clear();
      for (unsigned index = 0; index < inst.all().size(); ++index) {
        Operand& operand = inst.operands[index];
        if (!operand.isTemp()) continue;
        const auto [bundle, offset] = ranges.placeOf(operand);
        if (firsts[bundle] == kNowhere) continue;
        const Operand home = Operand::ofRegister(reg::kAgpr0 + firsts[bundle] + offset, operand.size);
        const Operand used = takesAccumulator(inst, index) ? home : machine.addTemp(true, operand.size);
        operand = used.withModifiersOf(operand);
        for (unsigned i = 0; used.isTemp() && i < used.size; ++i) {
          if (index < inst.resultCount)
            after.push_back({Opcode::p_copy, {home.part(i)}, {used.part(i)}});
          else
            out.push_back({Opcode::p_copy, {used.part(i)}, {home.part(i)}});
        }
      }
      out.push_back(inst);
      out.insert(out.end(), after.begin(), after.end());
    }
    block.insts = out;
  }
  return true;
}

Opcode moveFor(Operand to, Operand from) {
  if (to.isAccumulator()) return from.isAccumulator() ? Opcode::v_accvgpr_mov_b32 : Opcode::v_accvgpr_write_b32;
  return from.isAccumulator() ? Opcode::v_accvgpr_read_b32 : to.isVector() ? Opcode::v_mov_b32 : Opcode::s_mov_b32;
}

} // namespace burin::amdgpu
