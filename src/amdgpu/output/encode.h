// Instructions to bits, and what the printer and the passes must know of the encodings.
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

/// Whether an opcode that has a dual form may stand in the first of the two fields, which has only four bits.
inline bool canLeadDual(Opcode opcode) { return info(opcode).dualCode < 16; }
/// The two instructions of a dual issue, in the order of its encoding.
inline std::array<const MachineInst*, 2> dualHalves(std::span<const MachineInst> pair) {
  if (canLeadDual(pair[0].opcode)) return {&pair[0], &pair[1]};
  return {&pair[1], &pair[0]};
}

/// An operand that a memory instruction may leave out.
inline Operand sourceOrNone(const MachineInst& inst, unsigned index) {
  return index < inst.sourceCount ? inst.source(index) : Operand{};
}
inline Operand resultOrNone(const MachineInst& inst) { return inst.resultCount ? inst.operands[0] : Operand{}; }

/// A source of a vector instruction. A double's literal takes its modifiers in: the assembler has no way to write them.
inline Operand settledSource(Operand source, OperandType type) {
  if (!source.isLiteral() || type != OperandType::F64) return source;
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

/// How many registers or tuples the addresses may lie in. Where samples are encoded apart, they have one field less.
inline unsigned imageAddressFields(const Chip& chip, Opcode opcode) {
  return chip.maxImageAddresses - (chip.has(Chip::kSamplesApart) && info(opcode).has(OpcodeInfo::Samples));
}
inline std::span<const Operand> imageAddressOperands(const MachineInst& inst) {
  constexpr unsigned kFirst = 2; // after the resource, and the sampler or the data
  return inst.sources().subspan(kFirst, inst.sourceCount - kFirst - inst.isInPlace());
}
/// What an image instruction loads, stores or updates.
inline Operand imageData(const MachineInst& inst) { return inst.resultCount ? inst.operands[0] : inst.source(1); }

/// The modifier fields of a VOP3P instruction, a bit for each source.
struct PackedModifiers {
  static constexpr unsigned kAllSources = 0b111;

  unsigned select = 0, selectHigh = 0;    // op_sel and op_sel_hi
  unsigned negateLow = 0, negateHigh = 0; // neg_lo and neg_hi
};
PackedModifiers packedModifiers(const MachineInst& inst);

/// The constant offsets that a buffer instruction holds on every chip.
inline constexpr OffsetRange kBufferOffsets{0, 4095};

/// What a buffer instruction loads, stores or updates.
inline Operand bufferData(const MachineInst& inst) {
  if (!info(inst.opcode).has(OpcodeInfo::Load)) return inst.source(3);
  return inst.resultCount ? inst.operands[0] : Operand();
}

/// MachineInst::imm of an MFMA. The products of narrow floats have the formats of their factors in cbsz and blgp.
struct MatrixFields {
  uint32_t cbsz : 3 = 0, abid : 4 = 0, blgp : 3 = 0; // named as in the manuals
  uint32_t scaleByteA : 2 = 0, scaleByteB : 2 = 0;   // which byte of its register scales each factor
  uint32_t unused : 18 = 0;

  /// Scales stand between the two factors and the addend.
  static bool hasScales(const OpcodeInfo& row) { return row.sourceCount > 3; }
  /// The encoding has the low bits of the two scale bytes in op_sel, and their high bits in op_sel_hi.
  unsigned scaleSelect() const { return (scaleByteA & 1) | (scaleByteB & 1) << 1; }
  unsigned scaleSelectHigh() const { return scaleByteA >> 1 | (scaleByteB >> 1) << 1; }

  int32_t imm() const { return std::bit_cast<int32_t>(*this); }
  static MatrixFields of(const MachineInst& inst) { return std::bit_cast<MatrixFields>(inst.imm); }
};

/// The instructions that p_symbol stands for: s_getpc, and a sum with two literals that relocations fill in.
llvm::SmallVector<MachineInst, 6> symbolSteps(const Chip& chip, Operand pair);
/// Where those literals stand, in bytes from the first step.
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
  unsigned size = 0;           // in words
  const char* fault = nullptr; // why the instruction has no encoding
};

/// Encodes one instruction, or the two of a dual issue. A branch's offset and a symbol's address are left 0.
Encoding encode(std::span<const MachineInst> group, const Chip& chip);

/// Of instructions among which there is no dual issue.
inline unsigned encodedWords(std::span<const MachineInst> insts, const Chip& chip) {
  unsigned words = 0;
  for (const MachineInst& inst : insts) words += encode({&inst, 1}, chip).size;
  return words;
}

} // namespace burin::amdgpu
