// The instructions, and what passes need to know of each. The rows are in opcodes.def. An instruction goes by its name
// in RDNA 3, if it has one there; its Spelling says what it is in each instruction set.
//
// Pseudo-instructions:
//   p_copy     a parallel copy; gone after register allocation
//   p_symbol   its result, an SGPR pair, gets the address of symbol `imm`: the module's globals, then its functions
//   p_assembly row `imm` of MachineFunction::assemblies, with its outputs and inputs; expanded once branches are final
//   p_wait     waits for whatever is outstanding of the kinds of memory access in `imm` (WaitFor)
//   p_barrier  emits nothing; no instruction moves across it, but for the kinds in imm (masked_barriers.h)
//   p_indexed  of an index and a tuple, that dword; with kInPlace, of an index, a dword and a tuple, the tuple updated
#pragma once

#include <cstdint>
#include <string_view>

namespace burin::amdgpu {

enum class Opcode : uint16_t {
#define OPCODE(name, ...) name,
#include "amdgpu/opcodes.def"
#undef OPCODE
};

/// In the order of the last columns of opcodes.def. Gfx94 is what gfx942 and gfx950 share.
enum class InstructionSet : uint8_t { Gfx11, Gfx12, Gfx942, Gfx950, Gfx103, Gfx90a, Gfx94 };
inline constexpr unsigned kInstructionSetCount = 7;

/// The bits of a p_wait's imm.
enum WaitFor : uint8_t { kWaitVectorLoads = 1, kWaitVectorStores = 2, kWaitLdsAndScalar = 4 };

/// An instruction's shortest encoding. Those from Vop1 to Vopc have a Vop3 form too, unless they are ShortOnly.
/// The order matters: OpcodeInfo tests for ranges of them.
enum class Format : uint8_t {
  Pseudo,
  Sop1,
  Sop2,
  Sopk,
  Sopc,
  Sopp,
  Smem,
  Vop1,
  Vop2,
  Vopc,
  Vop3,
  Vop3p,
  Ds,
  Flat,
  Scratch,
  Global,
  Buffer,
  Image,
  Cache, // invalidates one, or writes it back
  Export,
};

/// A 16-bit operand is the low half of its register unless it has Operand::kHighHalf.
enum class OperandType : uint8_t {
  None,
  B16,
  F16,
  B32,
  F32,
  B16x2,
  F16x2,
  LaneMask,
  B64,
  F64,
  F32x2,
  B96,
  B128,
  B192,
  B256,
  B512,
  B1024,
  Tile64, // a matrix of so many dwords, spread over the lanes of the wave
  Tile128,
  Tile256,
};

constexpr unsigned dwords(OperandType type, unsigned waveSize = 32) {
  switch (type) {
  case OperandType::None: return 0;
  case OperandType::LaneMask: return waveSize / 32;
  case OperandType::B64:
  case OperandType::F32x2:
  case OperandType::F64: return 2;
  case OperandType::B96: return 3;
  case OperandType::B128: return 4;
  case OperandType::B192: return 6;
  case OperandType::B256: return 8;
  case OperandType::B512: return 16;
  case OperandType::B1024: return 32;
  case OperandType::Tile64: return 64 / waveSize;
  case OperandType::Tile128: return 128 / waveSize;
  case OperandType::Tile256: return 256 / waveSize;
  default: return 1;
  }
}
constexpr bool isFloat(OperandType type) {
  return type == OperandType::F16 || type == OperandType::F32 || type == OperandType::F64 ||
         type == OperandType::F16x2 || type == OperandType::F32x2;
}
constexpr bool isHalf(OperandType type) { return type == OperandType::B16 || type == OperandType::F16; }

/// Memory instructions list their operands as MachineInst describes. A global address is B32 beside a scalar base, an
/// atomic's result may be left out, and an image instruction's sizes follow from its mask and dimension.
struct OpcodeInfo {
  enum Trait : uint32_t {
    WritesScc = 1 << 0,
    ReadsScc = 1 << 1,
    ReadsVcc = 1 << 2, // and has no operand for it
    WritesExec = 1 << 3,
    Clamp = 1 << 4,
    Omod = 1 << 5,
    Transcendental = 1 << 6,
    Load = 1 << 7,
    Store = 1 << 8,
    Atomic = 1 << 9,
    Branch = 1 << 10,       // imm is a block
    EarlyClobber = 1 << 11, // its result may overlap no source
    SingleBus = 1 << 12,    // at most one scalar register or literal, whatever the chip allows
    /// The old value of its result is an input. It may be listed again as a last source, which is not encoded.
    ReadsResult = 1 << 13,
    ScalarResult = 1 << 14, // v_readlane and v_readfirstlane
    ShortOnly = 1 << 15,    // no Vop3 form
    Matrix = 1 << 16,       // the last source is the accumulator
    Sparse = 1 << 17,       // a matrix product that has its accumulator as ReadsResult does, after the indices
    ToLds = 1 << 18,        // a load with no result: it fills LDS, from the address in M0
    Samples = 1 << 19,      // an image instruction that goes through the sampler, as a multisample load does too
    Reversed = 1 << 20,     // a subtraction or a shift whose first source is its right operand
    Dot = 1 << 21,
    DotOfPairs = 1 << 22, // of two 16-bit elements, and chips differ in which of them an inline constant fills
    Permutes = 1 << 23,   // v_permlane and its kin
    OfDoubles = 1 << 24,  // a matrix product, by its factors
    OfSingles = 1 << 25,
    OfAnyFormat = 1 << 26,      // narrow floats, whose formats are in its MatrixFields
    ConvertsIntoPart = 1 << 27, // of its result
    TwoAddresses = 1 << 28,     // an LDS access with two offsets of 8 bits
    Typed = 1 << 29,            // a buffer access that names its format
    MovesAccumulator = 1 << 30,
    UsesProgramCounter = 1U << 31,
  };

  std::string_view name;
  uint32_t traits;
  Format format;   // between Vop1 and Vop3 a chip may differ: see Spelling
  int8_t dualCode; // its number in a dual issue; -1 if it has none
  Opcode swapped;  // the same with its first two sources exchanged; Opcode::none if there is no such
  Opcode inverse;  // of a vector compare: the one that holds where it does not
  Opcode toExec;   // of a vector compare: its v_cmpx form, which writes EXEC
  uint8_t resultCount, sourceCount;
  OperandType results[2], sources[5];
  // A bit for each source of a vector ALU instruction.
  uint8_t modifierSources; // take neg and abs. v_div_scale and F16x2 sources take neg alone, and are not listed.
  uint8_t scalarSources;   // cannot be vector registers
  uint8_t vectorSources;   // must be vector registers

  /// Whether it has any of `wanted`.
  bool has(unsigned wanted) const { return traits & wanted; }
  bool takesModifiers(unsigned source) const { return modifierSources >> source & 1; }
  bool needsScalar(unsigned source) const { return scalarSources >> source & 1; }
  bool needsVector(unsigned source) const { return vectorSources >> source & 1; }

  bool isScalarAlu() const { return format >= Format::Sop1 && format <= Format::Sopc; }
  bool isVectorAlu() const { return format >= Format::Vop1 && format <= Format::Vop3p; }
  bool isVectorMemory() const { return format >= Format::Flat && format <= Format::Image; }
  bool isLdsOrVectorMemory() const { return format == Format::Ds || isVectorMemory(); }
  /// Cache instructions and exports count too.
  bool isMemory() const { return format == Format::Smem || format >= Format::Ds; }
  /// Whether it is a VOP3P instruction other than v_fma_mix*. Assembly negates the sources of these by the lists neg_lo
  /// and neg_hi, and their op_sel_hi is all ones unless it says otherwise.
  bool listsNegations() const { return format == Format::Vop3p && !modifierSources; }
  /// Whether it is a shift of 64 bits. Its first source is the amount.
  bool isWideShift() const { return has(Reversed) && results[0] == OperandType::B64; }
  /// Whether a result goes to scalar registers.
  bool isScalarResult(unsigned index) const {
    return format <= Format::Smem || has(ScalarResult) || results[index] == OperandType::LaneMask;
  }
};

/// An opcode in one instruction set.
struct Spelling {
  const char* name = ""; // empty for that of its row
  int16_t code = -1;     // its number in `format`; -1 where the instruction does not exist
  Format format = Format::Pseudo;
  bool selectsHalves = false; // it has op_sel, though registers have no halves by name
  uint8_t passes = 0;         // that an MFMA takes through its pipeline; 0 for all else

  /// Of a vector ALU instruction: whether it has an encoding of 32 bits.
  bool hasShortForm() const { return format <= Format::Vopc; }
};

extern const OpcodeInfo kOpcodes[];
extern const unsigned kOpcodeCount;
/// For each InstructionSet, by opcode.
extern const Spelling* const kSpellings[kInstructionSetCount];

inline const OpcodeInfo& info(Opcode opcode) { return kOpcodes[static_cast<unsigned>(opcode)]; }
/// By the name of its row; Opcode::none if there is no such.
Opcode opcodeNamed(std::string_view name);

/// These send the message in `imm`, and give its answer.
inline bool returnsMessage(Opcode opcode) {
  return opcode == Opcode::s_sendmsg_rtn_b32 || opcode == Opcode::s_sendmsg_rtn_b64;
}

/// The field of s_getreg and s_setreg, which assembly writes as hwreg(number, firstBit, bits).
constexpr int32_t hwregField(unsigned number, unsigned firstBit = 0, unsigned bits = 32) {
  return number | firstBit << 6 | (bits - 1) << 11;
}

inline bool setsHardwareRegister(Opcode opcode) {
  return opcode == Opcode::s_setreg_b32 || opcode == Opcode::s_setreg_imm32_b32;
}

/// These exchange lanes between two registers, which burin keeps as a pair and updates in place.
inline bool swapsPair(Opcode opcode) {
  return opcode == Opcode::v_permlane16_swap_b32 || opcode == Opcode::v_permlane32_swap_b32;
}

} // namespace burin::amdgpu
