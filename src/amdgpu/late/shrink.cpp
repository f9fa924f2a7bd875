// Replaces instructions by shorter ones that only some registers or constants allow. Needs registers, and runs before
// dual issue, which takes only the short forms.
#include "amdgpu/constants.h"
#include "amdgpu/late/passes.h"
#include "amdgpu/late/support.h"
#include "amdgpu/output/encode.h"

#include <llvm/Support/MathExtras.h>

namespace burin::amdgpu {
namespace {

using enum Opcode;

bool isSigned16(const Operand& operand) {
  return operand.isLiteral() && llvm::isInt<16>(static_cast<int32_t>(operand.id));
}

/// The three shorter forms are `d = a * b + d`, `d = a * b + literal` and `d = a * literal + c`.
void shrinkFma(const Chip& chip, MachineInst& inst, Opcode accumulate, Opcode addConstant, Opcode multiplyByConstant) {
  MachineInst shorter = inst;
  if (inst.source(2) == inst.operands[0]) {
    shorter.opcode = accumulate;
    shorter.sourceCount = 2;
  } else if (inst.source(2).isLiteral()) {
    shorter.opcode = addConstant;
  } else if (inst.source(0).isLiteral() != inst.source(1).isLiteral()) {
    shorter.opcode = multiplyByConstant;
    if (inst.source(0).isLiteral()) std::swap(shorter.source(0), shorter.source(1));
  } else {
    return;
  }
  if (chip.has(shorter.opcode) && commuteIntoShortForm(shorter, chip)) inst = shorter;
}

/// `x = x op literal`
void shrinkUpdate(MachineInst& inst, Opcode shorter) {
  if (inst.source(0).isLiteral()) commute(inst);
  if (inst.source(0) == inst.operands[0] && isSigned16(inst.source(1)))
    inst = MachineInst(shorter, {inst.operands[0]}, {}, inst.source(1).id);
}

/// The forms of a scalar compare that hold a constant of 16 bits, which they extend with its sign or with zeros.
struct ShortCompare {
  Opcode compare, ofSigned, ofUnsigned;
};
constexpr ShortCompare kShortCompares[] = {
    {s_cmp_eq_i32, s_cmpk_eq_i32, s_cmpk_eq_u32}, {s_cmp_eq_u32, s_cmpk_eq_i32, s_cmpk_eq_u32},
    {s_cmp_lg_i32, s_cmpk_lg_i32, s_cmpk_lg_u32}, {s_cmp_lg_u32, s_cmpk_lg_i32, s_cmpk_lg_u32},
    {s_cmp_gt_i32, s_cmpk_gt_i32, none},          {s_cmp_gt_u32, none, s_cmpk_gt_u32},
    {s_cmp_ge_i32, s_cmpk_ge_i32, none},          {s_cmp_ge_u32, none, s_cmpk_ge_u32},
    {s_cmp_lt_i32, s_cmpk_lt_i32, none},          {s_cmp_lt_u32, none, s_cmpk_lt_u32},
    {s_cmp_le_i32, s_cmpk_le_i32, none},          {s_cmp_le_u32, none, s_cmpk_le_u32},
};

void shrinkCompare(MachineInst& inst) {
  // Looked up each time, since to commute changes the opcode.
  const auto forms = [&] { return std::ranges::find(kShortCompares, inst.opcode, &ShortCompare::compare); };
  if (forms() == std::end(kShortCompares)) return;
  if (inst.source(0).isLiteral()) commute(inst);
  const Operand value = inst.source(0), literal = inst.source(1);
  const bool fitsRegisterField = value.isRegister() && value.id <= reg::kExec;
  if (!fitsRegisterField || !literal.isLiteral()) return;
  if (forms()->ofSigned != none && isSigned16(literal))
    inst = MachineInst(forms()->ofSigned, {}, {value}, literal.id);
  else if (forms()->ofUnsigned != none && llvm::isUInt<16>(literal.id))
    inst = MachineInst(forms()->ofUnsigned, {}, {value}, literal.id);
}

/// Makes `first` do the work of both moves, if they fill an aligned pair.
bool mergeMoves(const Chip& chip, MachineInst& first, const MachineInst& second) {
  const bool isVector = first.opcode == v_mov_b32 && chip.has(v_mov_b64) && !first.flags && !second.flags;
  if ((first.opcode != s_mov_b32 && !isVector) || second.opcode != first.opcode) return false;
  const bool ascends = first.operands[0].id < second.operands[0].id;
  const MachineInst &low = ascends ? first : second, &high = ascends ? second : first;
  auto isPair = [](const Operand& a, const Operand& b) {
    return a.isRegister() && b.isRegister() && (a.id < reg::kSgprCount || a.isVector()) && a.id % 2 == 0 &&
           b.id == a.id + 1;
  };
  if (!isPair(low.operands[0], high.operands[0])) return false;

  std::optional<Operand> source;
  if (isPair(low.source(0), high.source(0))) {
    source = Operand::ofRegister(low.source(0).id, 2);
  } else if (low.source(0).isConstant() && high.source(0).isConstant()) {
    const uint64_t lowBits = constantBits(low.source(0), OperandType::B32);
    const uint64_t highBits = constantBits(high.source(0), OperandType::B32);
    source = constantOperand(lowBits | highBits << 32, OperandType::B64);
  }
  if (source)
    first = MachineInst(isVector ? v_mov_b64 : s_mov_b64, {Operand::ofRegister(low.operands[0].id, 2)}, {*source});
  return source.has_value();
}

void shrink(const Chip& chip, MachineInst& inst) {
  switch (inst.opcode) {
  case v_fma_f32: return shrinkFma(chip, inst, v_fmac_f32, v_fmaak_f32, v_fmamk_f32);
  case v_fma_f16: return shrinkFma(chip, inst, v_fmac_f16, v_fmaak_f16, v_fmamk_f16);
  case v_fma_f64: return shrinkFma(chip, inst, v_fmac_f64, none, none);
  case s_add_i32: return shrinkUpdate(inst, s_addk_i32);
  case s_mul_i32: return shrinkUpdate(inst, s_mulk_i32);
  case s_mov_b32:
    if (isSigned16(inst.source(0))) inst = MachineInst(s_movk_i32, {inst.operands[0]}, {}, inst.source(0).id);
    return;
  default:
    if (info(inst.opcode).format == Format::Sopc && chip.has(s_cmpk_eq_i32)) shrinkCompare(inst);
  }
}

} // namespace

void shrinkInstructions(Context&, Function&, MachineFunction& code) {
  for (MachineBlock& block : code.blocks) {
    std::vector<MachineInst>& insts = block.insts;
    size_t kept = 0;
    for (size_t i = 0; i < insts.size(); ++i, ++kept) {
      if (kept != i) insts[kept] = insts[i];
      if (i + 1 < insts.size() && mergeMoves(*code.target->chip, insts[kept], insts[i + 1]))
        ++i;
      else
        shrink(*code.target->chip, insts[kept]);
    }
    insts.resize(kept);
  }
}

} // namespace burin::amdgpu
