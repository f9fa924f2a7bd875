// SDWA holds no literal, and on some chips no long encoding of the vector ALU does. This moves such literals to SGPRs,
// which take the same place on the constant bus. It runs once modifiers and the order of instructions are settled, so
// those who select and schedule need not know.
#include "amdgpu/constants.h"
#include "amdgpu/late/support.h"
#include "amdgpu/passes.h"
#include "amdgpu/sub_dword.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

using enum Opcode;

/// An SGPR is used again if it was last used no more than this many instructions ago.
constexpr size_t kMaxIdle = 160;
/// How many literals are remembered at a time.
constexpr size_t kMaxHeld = 20;

bool isLiteral(const Operand& operand) { return operand.kind == Operand::Kind::Literal; }

bool isPlain(const MachineInst& inst) {
  return !(inst.flags & (MachineInst::kClamp | MachineInst::kSubDword)) && !inst.outputModifier && !inst.isDpp() &&
         std::ranges::none_of(inst.all(), &Operand::modifiers);
}

/// Whether it has a short form whatever registers it gets. A lane mask might not get VCC.
bool keepsLiteral(const MachineInst& inst, const Chip& chip) {
  const OpcodeInfo& row = info(inst.opcode);
  if (row.has(OpcodeInfo::ShortOnly)) return true;
  if (chip.has(Chip::kLongLiterals)) return !sdwa::isUsed(inst, chip);
  const Format format = chip.spelling(inst.opcode).format;
  if (format > Format::Vop2 || !isPlain(inst) || row.resultCount > 1 || row.sourceCount > 2) return false;
  return format == Format::Vop1 || inst.source(1).isVector() || (inst.source(0).isVector() && chip.has(row.swapped));
}

/// Two forms of a fused multiply-add have room for a literal: v_fmaak is `a * VGPR + K`, and v_fmamk `a * K + VGPR`.
bool takeLiteralForm(MachineInst& inst, const Chip& chip) {
  if (inst.opcode != v_fma_f32 || !chip.has(v_fmaak_f32) || !isPlain(inst) ||
      std::ranges::count_if(inst.sources(), isLiteral) > 1)
    return false;
  const bool adds = isLiteral(inst.source(2));
  if (adds ? inst.source(0).isVector() : isLiteral(inst.source(0))) std::swap(inst.source(0), inst.source(1));
  if (!inst.source(adds ? 1 : 2).isVector()) return false;
  inst.opcode = adds ? v_fmaak_f32 : v_fmamk_f32;
  return true;
}

class LiteralMover {
public:
  explicit LiteralMover(MachineFunction& machine) : machine_(machine), chip_(*machine.target->chip) {}

  void run(std::vector<MachineInst>& insts) {
    insertions_.clear();
    held_.clear();
    for (place_ = 0; place_ < insts.size(); ++place_) {
      MachineInst& inst = insts[place_];
      const OpcodeInfo& row = info(inst.opcode);
      if (inst.opcode == s_swappc_b64) held_.clear(); // a callee keeps no SGPR
      if (!row.isVectorAlu()) continue;
      if (std::ranges::any_of(inst.sources(), isLiteral) && !keepsLiteral(inst, chip_) && !takeLiteralForm(inst, chip_))
        for (unsigned i = 0; i < row.sourceCount; ++i)
          if (isLiteral(inst.source(i))) move(inst.source(i), row.sources[i]);
      // The lane's number may come from M0 without a place on the constant bus.
      if (inst.opcode == v_writelane_b32 && chip_.constantBus == 1 && inst.source(0).isScalar() &&
          inst.source(1).isScalar()) {
        const Operand m0 = Operand::ofRegister(reg::kM0);
        insert({s_mov_b32, {m0}, {std::exchange(inst.source(1), m0)}});
      }
    }
    insertAll(insts, insertions_);
  }

private:
  struct Held {
    uint64_t bits;
    Operand temp;
    size_t lastUse;
  };

  void insert(const MachineInst& inst) { insertions_.push_back({static_cast<uint32_t>(place_), inst}); }

  void move(Operand& literal, OperandType type) {
    const uint64_t bits = constantBits(literal, type);
    const unsigned size = literal.size;
    Held* found = std::ranges::find_if(held_, [&](const Held& held) {
      return held.bits == bits && held.temp.size == size && place_ - held.lastUse <= kMaxIdle;
    });
    if (found == held_.end()) {
      found = held_.size() < kMaxHeld ? &held_.emplace_back() : std::ranges::min_element(held_, {}, &Held::lastUse);
      *found = {bits, machine_.addTemp(false, size)};
      for (unsigned i = 0; i < size; ++i) insert({p_copy, {found->temp.part(i)}, {constant32(bits >> 32 * i)}});
    }
    found->lastUse = place_;
    literal = found->temp.withModifiersOf(literal);
  }

  MachineFunction& machine_;
  const Chip& chip_;
  std::vector<Insertion> insertions_;
  llvm::SmallVector<Held, kMaxHeld> held_;
  size_t place_ = 0;
};

} // namespace

void moveLiterals(Context&, Function&, MachineFunction& machine) {
  if (machine.blocks.empty()) return;
  if (machine.target->chip->has(Chip::kLongLiterals) && !machine.target->chip->has(Chip::kSubDword)) return;
  LiteralMover mover(machine);
  for (MachineBlock& block : machine.blocks) mover.run(block.insts);
}

} // namespace burin::amdgpu
