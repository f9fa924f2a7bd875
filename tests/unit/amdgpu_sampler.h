// Random instructions, for the tests of the encoder and of the emulator's decoder.
#pragma once

#include "amdgpu_fixture.h"

#include "amdgpu/cache_policy.h"
#include "amdgpu/output/encode.h"
#include "amdgpu/output/encodings.h"
#include "amdgpu/sub_dword.h"

#include <random>

namespace burin::amdgpu {

/// Makes legal instructions, in all the shapes that their rows allow.
class Sampler {
public:
  bool takesAccumulators = true;

  explicit Sampler(const Subtarget& target) : target_(target), chip_(*target.chip) {}

  MachineInst sample(Opcode opcode) {
    const OpcodeInfo& row = info(opcode);
    MachineInst inst(opcode, {}, {});
    inst.resultCount = row.resultCount;
    inst.sourceCount = row.sourceCount;
    if (chip_.spelling(opcode).passes)
      fillMatrix(inst, row);
    else if (row.isVectorAlu())
      fillVector(inst, row);
    else if (row.isMemory())
      fillMemory(inst, row);
    else
      fillScalar(inst, row);
    return inst;
  }

  unsigned below(unsigned limit) { return random_() % limit; }

private:
  using enum Opcode;

  bool oneIn(unsigned n) { return below(n) == 0; }
  Operand scalar(OperandType type) { return s(below(20) * 4 + (dwords(type) == 1 ? below(4) : 0), dwords(type)); }
  Operand vector(OperandType type) {
    return type == OperandType::None
               ? Operand{}
               : v(below(oneIn(4) ? 224 : 100) & -std::min<unsigned>(dwords(type), chip_.vgprTupleAlignment),
                   dwords(type));
  }
  Operand mask() {
    const uint8_t size = target_.waveSize / 32;
    return s(oneIn(2) ? reg::kVcc : below(100) & -size, size);
  }
  static Operand accumulator(Operand vector, bool isWanted = true) {
    if (isWanted && vector.isVector()) vector.id += reg::kVgprCount;
    return vector;
  }
  Operand literal(OperandType type) {
    return *constantOperand(type == OperandType::F64 ? 0x4009000000000000 : 0x12345678, type);
  }
  Operand constant(OperandType type, bool mayBeLiteral) {
    if (mayBeLiteral && oneIn(2)) return literal(type);
    Operand operand = inlineInteger(static_cast<int>(below(81)) - 16, dwords(type));
    if (isFloat(type) && oneIn(2)) operand.id = kInlineFirstFloat + below(std::size(kInlineFloats));
    return operand;
  }

  void fillScalar(MachineInst& inst, const OpcodeInfo& row) {
    if (row.resultCount) inst.operands[0] = scalar(row.results[0]);
    const bool takesConstants = row.format != Format::Sopk && row.name.find("pc_") == std::string_view::npos;
    for (unsigned i = 0; i < row.sourceCount; ++i)
      inst.source(i) = takesConstants && oneIn(2) ? constant(row.sources[i], true) : scalar(row.sources[i]);
    if (inst.opcode == s_waitcnt_vscnt) inst.source(0) = s(reg::kNull);
    if (inst.opcode == s_barrier_signal) inst.source(0) = inlineInteger(-1);
    if (inst.opcode == s_setreg_imm32_b32) inst.source(0) = literal(OperandType::B32);
    if (row.format == Format::Sopk || inst.opcode == s_waitcnt) inst.imm = below(65536);
    if (inst.opcode == s_delay_alu) inst.imm = below(12) | below(6) << 4 | below(12) << 7;
    if (inst.opcode == s_nop || inst.opcode == s_clause || inst.opcode == s_sendmsg) inst.imm = below(16);
  }

  void fillMatrix(MachineInst& inst, const OpcodeInfo& row) {
    constexpr uint8_t kDwordsOfFormat[] = {8, 8, 6, 6, 4};
    const bool hasFormats = row.name.ends_with("f8f6f4"), takesLanes = row.name.ends_with("b_f32");
    MatrixFields fields;
    if (hasFormats) fields = {.cbsz = below(5), .blgp = below(5)};
    if (takesLanes) fields = {.cbsz = 1, .abid = below(2), .blgp = below(8)};
    if (row.name.ends_with("f64") && chip_.has(Chip::kNegatedFactors)) fields.blgp = below(8);
    inst.operands[0] = accumulator(v(128, dwords(row.results[0])), oneIn(2));
    inst.source(row.sourceCount - 1) = oneIn(3) ? inlineInteger(0) : inst.operands[0];
    if (row.has(OpcodeInfo::ReadsResult)) {
      inst.source(2) = v(below(100));
      inst.source(inst.sourceCount++) = inst.operands[0];
      fields = {.cbsz = below(2), .abid = below(4)};
    }
    for (unsigned i = 0; i < 2; ++i)
      inst.source(i) = accumulator(
          v(2 * below(50), hasFormats ? kDwordsOfFormat[i ? fields.blgp : fields.cbsz] : dwords(row.sources[i])),
          oneIn(2));
    if (row.sourceCount > 3) {
      inst.source(2) = v(below(100));
      inst.source(3) = v(below(100));
      fields.scaleByteA = below(4);
      fields.scaleByteB = below(4);
    }
    inst.imm = fields.imm();
  }

  void fillVector(MachineInst& inst, const OpcodeInfo& row) {
    const bool isShortOnly = row.has(OpcodeInfo::ShortOnly), isPlain = isShortOnly || oneIn(2);
    const bool isMixed = row.format == Format::Vop3p && row.modifierSources;
    const bool takesHalves = !isPlain && inst.opcode != v_cndmask_b16; // for which the assembler knows no op_sel
    auto shape = [&](Operand operand, OperandType type) {
      if (isShortOnly && operand.isVector()) operand.id = reg::kVgpr0 + operand.id % 128;
      if (isHalf(type) && operand.isRegister() && oneIn(3) && (operand.isVector() || takesHalves) &&
          chip_.selectsHalves(inst.opcode))
        operand.modifiers = Operand::kHighHalf;
      return operand;
    };
    for (unsigned i = 0; i < row.resultCount; ++i) {
      const OperandType type = row.results[i];
      inst.operands[i] = type == OperandType::LaneMask ? mask()
                         : row.isScalarResult(i)       ? scalar(type)
                                                       : shape(vector(type), type);
    }
    if (row.has(OpcodeInfo::EarlyClobber))
      inst.operands[0].id = reg::kVgpr0 + 256 - std::max<unsigned>(inst.operands[0].size, 8);

    bool busIsFree = chip_.constantBus > 1 || (row.sources[2] != OperandType::LaneMask &&
                                               !row.has(OpcodeInfo::ReadsVcc | OpcodeInfo::ShortOnly));
    const bool takesLiteral = row.name.find("lane") == std::string_view::npos && chip_.has(Chip::kLongLiterals);
    for (unsigned i = 0; i < row.sourceCount; ++i) {
      const OperandType type = row.sources[i];
      Operand& source = inst.source(i);
      if (type == OperandType::LaneMask)
        source = mask();
      else if (row.needsScalar(i))
        source = scalar(type);
      else if (!row.needsVector(i) && oneIn(3) && std::exchange(busIsFree, false))
        source = oneIn(2) || isMixed ? shape(scalar(type), type) : constant(type, takesLiteral);
      else
        source = shape(vector(type), type);
      if (isPlain) continue;
      if (row.takesModifiers(i)) source.modifiers |= below(4);
      if (row.format == Format::Vop3p && (isMixed || type == row.results[0]) &&
          (isFloat(type) || type == OperandType::B16x2) && type != (isMixed ? OperandType::None : OperandType::F32))
        source.modifiers |= below(2) * Operand::kHighHalf | (isFloat(type) ? below(2) : 0);
    }
    if (inst.opcode == v_writelane_b32 && chip_.constantBus == 1) inst.source(1) = s(reg::kM0);
    if (inst.opcode == v_accvgpr_read_b32 || inst.opcode == v_accvgpr_mov_b32)
      inst.source(0) = accumulator(inst.source(0));
    if (inst.opcode == v_accvgpr_write_b32 || inst.opcode == v_accvgpr_mov_b32)
      inst.operands[0] = accumulator(inst.operands[0]);
    // The assembler makes its float constants literals, since the hardware would give them to both halves.
    if (inst.opcode == v_pk_fmac_f16 && inst.source(0).isConstant()) inst.source(0) = literal(row.sources[0]);
    if (row.name.starts_with("v_fmaak")) inst.source(2) = literal(row.sources[2]);
    if (row.name.starts_with("v_fmamk")) inst.source(1) = literal(row.sources[1]);
    if (row.format == Format::Vop3p) inst.halfSources = isPlain ? 7 : below(8);
    if (!isPlain && row.has(OpcodeInfo::Clamp) && oneIn(2)) inst.flags = MachineInst::kClamp;
    if (!isPlain && row.has(OpcodeInfo::Omod)) inst.outputModifier = below(4);
    if (chip_.hasSubDwordForm(inst.opcode) && row.sourceCount && isPlain && oneIn(2) && !isFloat(row.sources[0])) {
      inst.flags |= MachineInst::kSubDword;
      inst.imm = sdwa::fields(below(7) | below(2) * sdwa::kSigned, below(7));
    }
    for (Operand& source : inst.sources())
      if (sdwa::isUsed(inst, chip_) && source.kind == Operand::Kind::Literal) source = inlineInteger(1);
    if (sdwa::isUsed(inst, chip_) && (row.format == Format::Vopc || !isFloat(row.results[0]))) {
      inst.flags &= ~MachineInst::kClamp;
      inst.outputModifier = 0;
    }
  }

  void fillMemory(MachineInst& inst, const OpcodeInfo& row) {
    const Chip& chip = chip_;
    auto offset = [&](OffsetRange range) {
      return oneIn(4) ? 0 : range.min + static_cast<int>(below(range.max - range.min + 1));
    };
    if (row.resultCount)
      inst.operands[0] = row.format == Format::Smem ? scalar(row.results[0]) : vector(row.results[0]);
    for (unsigned i = 0; i < row.sourceCount; ++i) inst.source(i) = vector(row.sources[i]);
    if (row.isVectorMemory()) inst.flags = below(8) * MachineInst::kGlc;
    if (encodingsOf(chip).hasTemporalHints() && row.format != Format::Ds && row.format != Format::Smem)
      inst.flags =
          (row.format == Format::Cache ? 0 : below(4) * MachineInst::kGlc) | below(4) * MachineInst::kScopeUnit;
    if (!encodingsOf(chip).hasTemporalHints() && cachePolicyOf(chip).storeInSystem && row.format == Format::Cache)
      inst.flags = below(2) * MachineInst::kGlc | below(2) * MachineInst::kDlc;
    if (row.has(OpcodeInfo::Store)) inst.flags &= cachePolicyOf(chip).takenByStores;
    if (row.has(OpcodeInfo::Atomic) && encodingsOf(chip).dlcName != "sc1" && !encodingsOf(chip).hasTemporalHints())
      inst.flags &= ~MachineInst::kDlc; // which the assembler drops from some
    switch (row.format) {
    case Format::Smem:
      if (row.sourceCount == 0) break;
      inst.source(0) = scalar(row.sources[0]);
      inst.source(1) = oneIn(2) ? Operand{} : scalar(OperandType::B32);
      inst.imm = offset({row.name.starts_with("s_buffer") ? 0 : chip.scalarOffsets.min, chip.scalarOffsets.max});
      break;
    case Format::Buffer:
      inst.source(0) = scalar(OperandType::B128);
      if (oneIn(3)) inst.source(1) = {};
      inst.source(2) =
          oneIn(2) && chip.has(Chip::kConstantBufferOffsets) ? inlineInteger(below(65)) : scalar(OperandType::B32);
      if (row.has(OpcodeInfo::Atomic)) inst.operands[0] = inst.source(3);
      inst.imm = offset(chip.bufferOffsets);
      break;
    case Format::Ds: inst.imm = offset(kLdsOffsets); break;
    case Format::Flat: inst.imm = offset(chip.flatOffsets); break;
    case Format::Scratch:
    case Format::Global:
      inst.source(2) = oneIn(2) ? Operand{} : scalar(row.sources[2]);
      if (!inst.source(2).isNone()) inst.source(0).size = 1;
      if (row.format == Format::Scratch) {
        const bool hasBase = !inst.source(2).isNone(), takesBoth = encodingsOf(chip).flatHasAddress != Encodings::kNone;
        if ((oneIn(3) && (hasBase || chip.has(Chip::kBareScratchOffsets))) || (hasBase && !takesBoth))
          inst.source(0) = {};
      }
      inst.imm = offset(chip.globalOffsets);
      break;
    default: break;
    }
    if (row.isVectorMemory() && row.has(OpcodeInfo::Atomic) && !row.name.ends_with("csub_u32") && oneIn(2))
      inst.operands[0] = {};
    if (chip.has(Chip::kAccumulators) && row.format != Format::Smem && row.has(OpcodeInfo::Load) && row.resultCount &&
        oneIn(3) && takesAccumulators)
      inst.operands[0] = accumulator(inst.operands[0]);
  }

  const Subtarget& target_;
  const Chip& chip_;
  std::mt19937 random_{1}; // NOLINT(bugprone-random-generator-seed)
};

} // namespace burin::amdgpu
