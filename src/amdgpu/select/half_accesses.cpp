// Lets memory instructions fill and read either half of a register. Two narrow loads that are only packed into one
// word load straight into it, and a store of a high half needs no shift. Works on freshly selected code; no access
// moves.
#include "amdgpu/select/half_accesses.h"

#include "amdgpu/constants.h"
#include "amdgpu/memory_ops.h"
#include "amdgpu/schedule/support.h"
#include "amdgpu/select/support.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

using enum Opcode;

struct HalfForms {
  Opcode whole, low, high;
};

#define LOADS(space)                                                                                                   \
  {space##_load_u16, space##_load_d16_b16, space##_load_d16_hi_b16},                                                   \
      {space##_load_i16, space##_load_d16_b16, space##_load_d16_hi_b16},                                               \
      {space##_load_u8, space##_load_d16_u8, space##_load_d16_hi_u8}, {                                                \
    space##_load_i8, space##_load_d16_i8, space##_load_d16_hi_i8                                                       \
  }
/// Flat loads keep no order, so the second would have to wait for the first.
constexpr HalfForms kLoads[] = {
    LOADS(global),
    LOADS(scratch),
    LOADS(buffer),
    {ds_load_u16, ds_load_u16_d16, ds_load_u16_d16_hi},
    {ds_load_i16, ds_load_u16_d16, ds_load_u16_d16_hi},
    {ds_load_u8, ds_load_u8_d16, ds_load_u8_d16_hi},
    {ds_load_i8, ds_load_i8_d16, ds_load_i8_d16_hi},
};
#undef LOADS

#define STORE(space, bits) {space##_store_b##bits, space##_store_b##bits, space##_store_d16_hi_b##bits}
constexpr HalfForms kStores[] = {
    STORE(global, 8),
    STORE(global, 16),
    STORE(flat, 8),
    STORE(flat, 16),
    STORE(scratch, 8),
    STORE(scratch, 16),
    STORE(buffer, 8),
    STORE(buffer, 16),
    {ds_store_b8, ds_store_b8, ds_store_b8_d16_hi},
    {ds_store_b16, ds_store_b16, ds_store_b16_d16_hi},
};
#undef STORE

const HalfForms* halfFormsOf(const MachineInst& inst) {
  const OpcodeInfo& row = info(inst.opcode);
  if (!row.has(OpcodeInfo::Load | OpcodeInfo::Store) || inst.flags & MachineInst::kInPlace) return nullptr;
  const std::span<const HalfForms> table = row.has(OpcodeInfo::Load) ? std::span<const HalfForms>(kLoads) : kStores;
  const auto found = std::ranges::find(table, inst.opcode, &HalfForms::whole);
  return found == table.end() ? nullptr : &*found;
}

class HalfAccesses {
public:
  explicit HalfAccesses(MachineFunction& machine)
      : machine_(machine), temps_(machine.temps.size()), readers_(countReaders(machine)) {}

  void run() {
    for (MachineBlock& block : machine_.blocks) {
      ++stretch_;
      for (MachineInst& inst : block.insts) {
        if (packsLowHalves(inst)) joinLoads(inst);
        if (inst.opcode == none) continue;
        if (info(inst.opcode).has(OpcodeInfo::Store)) storeHighHalf(inst);
        if (isBoundary(inst)) {
          ++stretch_;
        } else if (inst.resultCount && inst.operands[0].kind == Operand::Kind::VectorTemp) {
          temps_[inst.operands[0].id].writer = &inst;
          temps_[inst.operands[0].id].stretch = stretch_;
        }
      }
    }
    for (MachineBlock& block : machine_.blocks)
      std::erase_if(block.insts, [](const MachineInst& inst) { return inst.opcode == none; });
  }

private:
  struct Facts {
    MachineInst* writer = nullptr;
    uint32_t stretch = 0;
  };

  /// Null unless it ran with the same lanes as the instruction at hand.
  MachineInst* writerOf(Operand source) const {
    return source.isTemp() && temps_[source.id].stretch == stretch_ ? temps_[source.id].writer : nullptr;
  }

  MachineInst* narrowLoadFor(Operand source) const {
    MachineInst* load = writerOf(source);
    return load && readers_[source.id] == 1 && halfFormsOf(*load) ? load : nullptr;
  }

  /// The later load updates the result of the earlier in place.
  void joinLoads(MachineInst& pack) {
    // With error correction a load of one half clears the other.
    if (machine_.target->sramEcc != Setting::Unsupported) return;
    MachineInst *high = narrowLoadFor(pack.source(0)), *low = narrowLoadFor(pack.source(1));
    if (!high || !low || info(high->opcode).format != info(low->opcode).format) return;
    // Waiting for one before the other can start costs more than the permute, except for LDS, which answers soon.
    const Format format = info(low->opcode).format;
    if (format != Format::Ds && !landsInOrder(*machine_.target->chip, format)) return;

    const auto [first, second] = std::minmax(high, low);
    high->opcode = halfFormsOf(*high)->high;
    if (second == low) low->opcode = halfFormsOf(*low)->low; // as the first, it may fill the whole register
    second->flags |= MachineInst::kInPlace;
    second->operands[0] = pack.operands[0];
    second->source(second->sourceCount++) = first->operands[0];
    pack.opcode = none;
  }

  void storeHighHalf(MachineInst& store) {
    const HalfForms* forms = halfFormsOf(store);
    if (!forms) return;
    Operand& data = store.source(info(store.opcode).format == Format::Buffer ? 3 : 1); // see MachineInst
    // Each lane keeps its own word however far back the shift stands, unless whole-wave code may have made it.
    MachineInst* shift = data.isTemp() && !machine_.usesWholeWave ? temps_[data.id].writer : writerOf(data);
    if (!shift || shift->opcode != v_lshrrev_b32 || shift->flags || shift->source(0) != inlineInteger(16) ||
        shift->source(1).kind != Operand::Kind::VectorTemp)
      return;
    if (--readers_[data.id] == 0)
      shift->opcode = none;
    else
      ++readers_[shift->source(1).id];
    store.opcode = forms->high;
    data = shift->source(1);
  }

  MachineFunction& machine_;
  std::vector<Facts> temps_;
  std::vector<uint32_t> readers_;
  uint32_t stretch_ = 0; // counts blocks and boundaries
};

} // namespace

void accessHalves(MachineFunction& machine) {
  if (anyInstruction(machine, halfFormsOf)) HalfAccesses(machine).run();
}

} // namespace burin::amdgpu
