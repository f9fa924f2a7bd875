// Machine code, from selection to encoding. Until register allocation operands may be temporaries; after it they are
// registers and constants only.
#pragma once

#include "amdgpu/chip.h"
#include "amdgpu/opcodes.h"
#include "ir/function.h"
#include "passes/aliases.h"

#include <llvm/Support/MathExtras.h>

#include <span>
#include <vector>

namespace burin::amdgpu {

/// Registers go by their number in a 9-bit source field of gfx11. Accumulation registers follow.
namespace reg {
inline constexpr unsigned kSgprCount = 106;
inline constexpr unsigned kVcc = 106, kTrap0 = 108, kNull = 124, kM0 = 125, kExec = 126; // kTrap0 is ttmp0
/// This number is burin's own. The encoder turns it into the hardware's, which follows the chip's last SGPR.
inline constexpr unsigned kFlatScratch = 230;
inline constexpr unsigned kSharedBase = 235, kPrivateBase = 237, kScc = 253;
inline constexpr unsigned kVgpr0 = 256, kVgprCount = 256, kAgpr0 = 512;
} // namespace reg

struct Operand {
  enum class Kind : uint8_t {
    None,       // "off", or an absent operand
    Register,   // id: its number
    Inline,     // id: the source code of an inline constant
    Literal,    // id: the 32 bits that follow the instruction
    ScalarTemp, // id: a temporary
    VectorTemp,
  };
  enum Modifier : uint8_t { kNeg = 1, kAbs = 2, kHighHalf = 4 };

  uint32_t id = 0;
  Kind kind = Kind::None;
  uint8_t size = 1;   // in dwords
  uint8_t offset = 0; // of the first dword, within a temporary
  uint8_t modifiers = 0;

  static constexpr Operand ofRegister(unsigned number, uint8_t size = 1) { return {number, Kind::Register, size}; }

  bool isNone() const { return kind == Kind::None; }
  bool isRegister() const { return kind == Kind::Register; }
  bool isTemp() const { return kind >= Kind::ScalarTemp; }
  bool isConstant() const { return kind == Kind::Inline || kind == Kind::Literal; }
  bool isLiteral() const { return kind == Kind::Literal; }
  bool isVector() const { return kind == Kind::VectorTemp || (isRegister() && id >= reg::kVgpr0); }
  bool isAccumulator() const { return isRegister() && id >= reg::kAgpr0; }
  bool isScalar() const { return kind == Kind::ScalarTemp || (isRegister() && id < reg::kVgpr0); }
  /// Whether it is all of EXEC, or its low half.
  bool isExec() const { return isRegister() && id == reg::kExec; }
  bool isHighHalf() const { return modifiers & kHighHalf; }

  /// As large and with the same modifiers, but in the registers from `number` on.
  Operand inRegisters(unsigned number) const { return {number, Kind::Register, size, 0, modifiers}; }
  Operand withModifiersOf(const Operand& other) const { return {id, kind, size, offset, other.modifiers}; }

  /// Some dwords of a register tuple or a temporary.
  Operand part(unsigned first, unsigned count = 1) const {
    Operand part = *this;
    part.size = count;
    if (isTemp())
      part.offset += first;
    else
      part.id += first;
    return part;
  }
  bool operator==(const Operand&) const = default;
};

/// Results first, then sources, as the longest encoding lists them (VOP3 for the vector ALU: a carry or a condition is
/// an operand, and the encoder picks a shorter form where the registers allow). SCC is never an operand, nor is what
/// else the opcode table gives as implicit.
///
/// Memory instructions have a result only where something is returned, and these sources. One in brackets may be None.
///   scalar           base, [offset register]
///   global, scratch  [vector address], [data], [scalar base]
///   flat             vector address, [data], None
///   LDS              address, and as many data as the opcode takes
///   buffer           resource, [index and vector offset], scalar offset, data (which is also an atomic's result)
///   image            resource, [sampler or data to store], 1 to 5 addresses, and with kInPlace what it updates
///   export           [each of the four channels]
struct MachineInst {
  static constexpr unsigned kMaxOperands = 8;
  enum Flag : uint16_t {
    kClamp = 1 << 0,
    kGlc = 1 << 1, // From CDNA 3 on these three are sc0, nt and sc1. On RDNA 4 they are the temporal hint.
    kSlc = 1 << 2,
    kDlc = 1 << 3,
    kUnnormalized = 1 << 4, // images: coordinates count texels
    kA16 = 1 << 5,          // images: addresses have 16 bits
    kD16 = 1 << 6,          // images: data have 16 bits
    kDual = 1 << 7,         // issues together with the next instruction
    kOrdered = 1 << 8,      // volatile or atomic: keeps its place among memory instructions
    kInvariant = 1 << 9,    // a load that no earlier store can affect
    kInPlace = 1 << 10,     // its result is its last source, updated
    kDpp16 = 1 << 11,       // the first source comes from other lanes, as `imm` says: see dpp.h
    kDpp8 = 1 << 12,
    // RDNA 4: the lower of two bits for the scope of an access, from 0 for a compute unit to 3 for the system.
    kScopeUnit = 1 << 13,
    kScopeBits = 3 << 13,
    kSubDword = 1 << 15, // its sources are bytes or halves, as `imm` says: see sub_dword.h
  };
  static constexpr unsigned kSystemScope = 3;
  /// RDNA 4's scope and temporal hint, as numbers.
  static constexpr unsigned scopeOf(unsigned flags) { return (flags & kScopeBits) / kScopeUnit; }
  static constexpr unsigned temporalHintOf(unsigned flags) { return (flags & (kGlc | kSlc | kDlc)) / kGlc; }

  Opcode opcode{};
  uint16_t flags = 0;
  uint8_t resultCount = 0, sourceCount = 0;
  uint8_t outputModifier : 4 = 0; // the omod field
  uint8_t halfSources : 4 = 0;    // op_sel_hi of packed and mixed-precision instructions, a bit for each source
  uint8_t ldsFills = 0;           // as in SourceLocation
  /// By the kind of instruction, one of these:
  ///  - a memory offset, which for LDS with two addresses is offset0 | offset1 << 8;
  ///  - the fields of memory_fields.h, dpp.h or sub_dword.h, or an MFMA's MatrixFields;
  ///  - a branch's target block;
  ///  - the 16-bit field of SOPP and SOPK.
  int32_t imm = 0;
  uint32_t location = 0;  // a row of MachineFunction::locations, from 1; 0 for that of the instruction before
  uint32_t footprint = 0; // a row of MachineFunction::footprints
  Operand operands[kMaxOperands];

  MachineInst() = default;
  MachineInst(Opcode opcode, std::initializer_list<Operand> results, std::initializer_list<Operand> sources,
              int32_t imm = 0)
      : opcode(opcode), resultCount(results.size()), sourceCount(sources.size()), imm(imm) {
    std::copy(sources.begin(), sources.end(), std::copy(results.begin(), results.end(), operands));
  }

  /// Of an access that is no load to LDS: whether it surely overlaps nothing that `fill` writes there.
  bool isApartFrom(const MachineInst& fill) const { return ldsFills & fill.ldsFills; }
  bool isDpp() const { return flags & (kDpp16 | kDpp8); }
  bool isInPlace() const { return flags & kInPlace; }
  bool isBranch() const { return info(opcode).has(OpcodeInfo::Branch); }
  /// What runs after these is another function's code, which no pass can see.
  bool isCallOrReturn() const { return opcode == Opcode::s_swappc_b64 || opcode == Opcode::s_setpc_b64; }

  std::span<Operand> results() { return {operands, resultCount}; }
  std::span<const Operand> results() const { return {operands, resultCount}; }
  std::span<Operand> sources() { return {operands + resultCount, sourceCount}; }
  std::span<const Operand> sources() const { return {operands + resultCount, sourceCount}; }
  std::span<Operand> all() { return {operands, size_t{resultCount} + sourceCount}; }
  std::span<const Operand> all() const { return {operands, size_t{resultCount} + sourceCount}; }
  Operand& source(unsigned index) { return operands[resultCount + index]; }
  const Operand& source(unsigned index) const { return operands[resultCount + index]; }
};

/// Once branches are final they stand only at the end of a block: a conditional one, an s_branch, or both. A block that
/// ends in neither s_branch nor s_endpgm falls through.
struct MachineBlock {
  std::vector<MachineInst> insts;
};

/// What the hardware sets up before a kernel's first instruction. The order is that of the scalar registers.
enum class Input : uint8_t { DispatchPtr, QueuePtr, KernargPtr, DispatchId, GroupIdX, GroupIdY, GroupIdZ };

struct KernelResources {
  uint8_t inputs = 0;      // a bit for each Input
  uint8_t itemIdCount = 1; // how many of x, y and z arrive
  bool usesHiddenArguments = false;
  uint32_t ldsBytes = 0;     // for each work-group
  uint32_t scratchBytes = 0; // for each lane
  bool usesDynamicLds = false, usesDynamicStack = false;
  uint32_t sgprCount = 0, vgprCount = 0; // one past the highest used; VCC is not counted
  uint32_t agprCount = 0;
  uint8_t preloadedDwords = 0; // of the arguments, in the last of the user SGPRs
  bool usesVcc = false;
  bool setsScratchBase = false; // and so needs the offset of its wave, in the SGPR after the work-group ids
  uint32_t sgprSpills = 0, vgprSpills = 0;

  /// A chip's hidden SGPRs include the two of VCC.
  uint32_t allSgprs(const Chip& chip) const {
    if (chip.hiddenSgprs) return sgprCount + chip.hiddenSgprs;
    return sgprCount + (usesVcc ? 2 : 0);
  }
  /// AGPRs start at a multiple of this, after the VGPRs.
  static constexpr uint32_t kAgprAlignment = 4;
  uint32_t firstAgpr() const { return llvm::alignTo(std::max(vgprCount, 1U), kAgprAlignment); }
  uint32_t allVgprs() const { return agprCount ? firstAgpr() + agprCount : vgprCount; }
  bool has(Input input) const { return inputs >> static_cast<unsigned>(input) & 1; }
};

/// A virtual register, or tuple of them. Each dword is live on its own.
struct Temp {
  enum class Kind : uint8_t {
    Single,   // each dword is written once, by an instruction that dominates its readers
    Phi,      // written at the end of each predecessor of a block, and read at the start of that block
    Variable, // a lane mask that is built up in steps; live from its first mention to its last
  };
  uint8_t size = 1;
  bool isVector = false;
  Kind kind = Kind::Single;
  uint32_t arbitrary = 0; // a bit for each dword that may be read unwritten, since the IR leaves its value open
};

/// What liveness needs to know of a block's place in the control flow.
struct BlockShape {
  BlockId dominator = kNoBlock;
  BlockId lastOfLoop = kNoBlock; // of a loop's header
  uint32_t loopDepth = 0;
  bool hasOnePred = false; // each lane comes straight from the dominator
  bool isMasked = false;   // the wave may run other blocks on the way, for other lanes
};

struct MachineFunction {
  const Function* source = nullptr; // for its name, parameters and attributes
  std::optional<Subtarget> target;
  std::vector<MachineBlock> blocks; // in the order of their addresses
  KernelResources resources;
  bool hasStack = false; // it keeps the registers of convention.h
  bool makesCalls = false;
  std::vector<SourceLocation> locations;

  /// Inline assembly, parsed. Temporary n stands for operand n of its p_assembly.
  std::vector<std::vector<MachineInst>> assemblies;
  uint32_t namedVgprs = 0; // one past the highest VGPR that it names

  bool usesWholeWave = false;
  uint32_t wholeWaveVgprs = 0; // kept apart for code that writes inactive lanes too

  // Until registers are allocated. Blocks are then those of the IR, and may hold a branch at their start.
  std::vector<Temp> temps;
  std::vector<BlockShape> shapes;
  std::vector<Footprint> footprints{1}; // what accesses may touch; row 0 may overlap any other

  uint32_t addFootprint(Footprint footprint) {
    footprints.push_back(footprint);
    return footprints.size() - 1;
  }

  Operand addTemp(bool isVector, unsigned size = 1, Temp::Kind kind = Temp::Kind::Single) {
    temps.push_back({static_cast<uint8_t>(size), isVector, kind});
    const auto bank = isVector ? Operand::Kind::VectorTemp : Operand::Kind::ScalarTemp;
    return {static_cast<uint32_t>(temps.size() - 1), bank, static_cast<uint8_t>(size)};
  }
};

} // namespace burin::amdgpu
