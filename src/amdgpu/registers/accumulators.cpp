#include "amdgpu/registers/accumulators.h"

#include "amdgpu/registers/occupancy_map.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace burin::amdgpu {
namespace {

constexpr unsigned kNowhere = ~0U;

/// The second number of amdgpu-agpr-alloc is the most. The first sets some aside, which only matters to a compiler
/// that splits the file before it allocates.
unsigned accumulatorLimit(const MachineFunction& machine) {
  const std::string* range = machine.source->attributes.find("amdgpu-agpr-alloc");
  unsigned most = 0;
  if (!range || !llvm::to_integer(llvm::StringRef(*range).split(',').second.trim(), most)) return reg::kVgprCount;
  return std::min(std::max(most, machine.source->attributes.numberOf("amdgpu-agpr-alloc")), reg::kVgprCount);
}

/// The first register of each bundle that found room. Those of an earlier round keep all that they took.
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
  return machine.target->chip->has(Chip::kAccumulators) && !machine.hasStack &&
         machine.resources.agprCount < accumulatorLimit(machine) &&
         vectorRegisterLimit(*machine.target, *machine.source) == 2 * reg::kVgprCount;
}

bool takesAccumulator(const MachineInst& inst, unsigned operand) {
  const OpcodeInfo& row = info(inst.opcode);
  if (inst.opcode == Opcode::p_copy) return inst.source(0).kind != Operand::Kind::Literal;
  if (row.has(OpcodeInfo::Matrix)) return operand < 3 || operand == inst.sourceCount; // all but scales and indices
  if (row.has(OpcodeInfo::Load)) return operand < inst.resultCount && !row.has(OpcodeInfo::ReadsResult);
  if (!row.has(OpcodeInfo::Store) || (row.format == Format::Ds && row.sourceCount > 2)) return false;
  return operand == (row.format == Format::Buffer ? 3 : 1);
}

bool moveToAccumulators(MachineFunction& machine, LiveRanges& ranges, std::vector<uint32_t> bundles) {
  const unsigned before = machine.resources.agprCount;
  const std::vector<unsigned> firsts = place(machine, ranges, std::move(bundles));
  if (machine.resources.agprCount == before) return false;

  std::vector<MachineInst> out, after;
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
        operand = {used.id, used.kind, used.size, 0, operand.modifiers};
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
