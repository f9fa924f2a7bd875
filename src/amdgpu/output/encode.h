// Instructions to bits.
#pragma once

#include "amdgpu/machine.h"

#include <llvm/ADT/SmallVector.h>

namespace burin::amdgpu {

/// Whether a vector ALU instruction, as it stands, has a 32-bit encoding.
bool fitsShortForm(const MachineInst& inst, const Chip& chip);
/// The same, but first exchanges its sources if that makes it so.
bool commuteIntoShortForm(MachineInst& inst, const Chip& chip);
/// Exchanges the first two sources of an instruction whose opcode has a swapped twin.
void commute(MachineInst& inst);

/// Whether an opcode that has a dual form may stand in the first of the two fields.
inline bool canLeadDual(Opcode opcode) { return info(opcode).dualCode < 16; }

/// An operand that a memory instruction may leave out.
inline Operand sourceOrNone(const MachineInst& inst, unsigned index) {
  return index < inst.sourceCount ? inst.source(index) : Operand{};
}
inline Operand resultOrNone(const MachineInst& inst) { return inst.resultCount ? inst.operands[0] : Operand{}; }

/// A source of a vector instruction. A double's literal takes its modifiers in: the assembler has no way to write them.
inline Operand settledSource(Operand source, OperandType type) {
  if (source.kind != Operand::Kind::Literal || type != OperandType::F64) return source;
  constexpr uint32_t kSign = 1U << 31;
  if (source.modifiers & Operand::kAbs) source.id &= ~kSign;
  if (source.modifiers & Operand::kNeg) source.id ^= kSign;
  source.modifiers = 0;
  return source;
}

/// The cache bits of MachineInst::flags, with the glc that makes an atomic return its old value.
unsigned cacheFlags(const MachineInst& inst);

/// An image instruction's addresses as its encoding holds them: one tuple, or single registers and a last tuple.
/// Empty if no encoding can hold them.
llvm::SmallVector<Operand, 5> imageAddresses(const MachineInst& inst, const Chip& chip);

inline unsigned imageAddressFields(const Chip& chip, Opcode opcode) {
  return chip.maxImageAddresses - (chip.has(Chip::kSamplesApart) && info(opcode).has(OpcodeInfo::Samples));
}
inline std::span<const Operand> imageAddressOperands(const MachineInst& inst) {
  return inst.sources().subspan(2, inst.sourceCount - 2 - (inst.flags & MachineInst::kInPlace ? 1 : 0));
}
/// What an image instruction loads, stores or updates.
inline Operand imageData(const MachineInst& inst) { return inst.resultCount ? inst.operands[0] : inst.source(1); }

/// The modifier fields of a VOP3P instruction, a bit for each source.
struct PackedModifiers {
  unsigned select = 0, selectHigh = 0, negateLow = 0, negateHigh = 0;
};
PackedModifiers packedModifiers(const MachineInst& inst);

inline constexpr OffsetRange kBufferOffsets{0, 4095};
/// What a buffer instruction loads, stores or updates.
inline Operand bufferData(const MachineInst& inst) {
  if (!info(inst.opcode).has(OpcodeInfo::Load)) return inst.source(3);
  return inst.resultCount ? inst.operands[0] : Operand();
}

/// MachineInst::imm of an MFMA. The products of narrow floats have the formats of their factors in cbsz and blgp.
struct MatrixFields {
  uint32_t cbsz : 3 = 0, abid : 4 = 0, blgp : 3 = 0;
  uint32_t scaleByteA : 2 = 0, scaleByteB : 2 = 0, unused : 18 = 0;

  int32_t imm() const { return std::bit_cast<int32_t>(*this); }
  static MatrixFields of(const MachineInst& inst) { return std::bit_cast<MatrixFields>(inst.imm); }
};

/// The instructions that p_symbol stands for, and where their two literals stand, in bytes from the start.
llvm::SmallVector<MachineInst, 6> symbolSteps(const Chip& chip, Operand pair);
struct SymbolPlaces {
  unsigned low, high;
};
inline SymbolPlaces symbolPlaces(const Chip& chip) {
  return chip.has(Chip::kShortGetPc) ? SymbolPlaces{16, 28} : SymbolPlaces{8, 16};
}
/// s_getpc gives the address this far past its start.
inline constexpr unsigned kGetPcBytes = 4;

struct Encoding {
  uint32_t words[8];
  unsigned size = 0;
  const char* fault = nullptr; // why the instruction has no encoding
};

/// Encodes one instruction, or the two of a dual issue. A branch's offset and a symbol's address are left 0.
Encoding encode(std::span<const MachineInst> group, const Chip& chip);

} // namespace burin::amdgpu
