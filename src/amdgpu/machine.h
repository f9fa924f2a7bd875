// Machine code, from selection to encoding. Until register allocation operands may be temporaries; after it they are
// registers and constants only.
#pragma once

#include "amdgpu/chip.h"
#include "amdgpu/opcodes.h"
#include "ir/function.h"
#include "passes/aliases.h"

#include <span>
#include <vector>

namespace burin::amdgpu {

/// Registers go by their number in a 9-bit source field of gfx11. Accumulation registers follow.
namespace reg {
inline constexpr unsigned kSgprCount = 106, kVcc = 106, kTrap0 = 108, kNull = 124, kM0 = 125, kExec = 126,
                          kFlatScratch = 230, // no number of the hardware's, which puts it above the last SGPR
    kSharedBase = 235, kPrivateBase = 237, kScc = 253, kVgpr0 = 256, kVgprCount = 256, kAgpr0 = 512;
}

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
  bool isVector() const { return kind == Kind::VectorTemp || (isRegister() && id >= reg::kVgpr0); }
  bool isAccumulator() const { return isRegister() && id >= reg::kAgpr0; }
  bool isScalar() const { return kind == Kind::ScalarTemp || (isRegister() && id < reg::kVgpr0); }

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
/// else the opcode table gives as implicit. Memory instructions have these, with no result where nothing is returned:
///   scalar           result; base, offset register or None
///   global, scratch  result; vector address or None, data or None, scalar base or None
///   flat             result; vector address, data or None, None
///   LDS              result; address, and as many data as the opcode takes
///   buffer           result; resource, index and vector offset or None, scalar offset, data. An atomic's result is its
///   data. image            result; resource, sampler or data to store or None, 1 to 5 addresses, and what kInPlace
///   updates export           four channels, each a register or None
struct MachineInst {
  static constexpr unsigned kMaxOperands = 8;
  enum Flag : uint16_t {
    kClamp = 1 << 0,
    kGlc = 1 << 1, // On CDNA these three are sc0, nt and sc1. On RDNA 4 they are the bits of th, the temporal hint.
    kSlc = 1 << 2,
    kDlc = 1 << 3,
    kUnnormalized = 1 << 4, // images
    kA16 = 1 << 5,
    kD16 = 1 << 6,
    kDual = 1 << 7,      // issues together with the next instruction
    kOrdered = 1 << 8,   // volatile or atomic: keeps its place among memory instructions
    kInvariant = 1 << 9, // a load that no earlier store can affect
    kInPlace = 1 << 10,  // its result is its last source, updated
    kDpp16 = 1 << 11,    // the first source comes from other lanes, as `imm` says: see dpp.h
    kDpp8 = 1 << 12,
    kScopeUnit = 1 << 13, // RDNA 4: times the scope of an access, from 0 for a compute unit to 3 for the system
    kScopeBits = 3 << 13,
    kSubDword = 1 << 15, // its sources are bytes or halves, as `imm` says: see sub_dword.h
  };

  Opcode opcode{};
  uint16_t flags = 0;
  uint8_t resultCount = 0, sourceCount = 0;
  uint8_t outputModifier : 4 = 0; // the omod field
  uint8_t halfSources : 4 = 0;    // op_sel_hi of packed and mixed-precision instructions, a bit for each source
  uint8_t ldsFills = 0;           // as in SourceLocation
  /// A memory offset (two-address LDS: offset0 | offset1 << 8); those of memory_fields.h; a branch's target block;
  /// the 16-bit field of SOPP and SOPK; an MFMA's MatrixFields.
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
  uint32_t ldsBytes = 0, scratchBytes = 0; // the second for each lane
  bool usesDynamicLds = false, usesDynamicStack = false;
  uint32_t sgprCount = 0, vgprCount = 0; // one past the highest used; VCC is not counted
  uint32_t agprCount = 0;
  uint8_t preloadedDwords = 0; // of the arguments, in the last of the user SGPRs
  bool usesVcc = false;
  bool setsScratchBase = false; // and so needs the offset of its wave, in the SGPR after the work-group ids
  uint32_t sgprSpills = 0, vgprSpills = 0;

  uint32_t allSgprs(const Chip& chip) const {
    return sgprCount + (chip.hiddenSgprs ? chip.hiddenSgprs : usesVcc ? 2 : 0);
  }
  /// AGPRs start at a multiple of 4 after the VGPRs.
  uint32_t firstAgpr() const { return (std::max(vgprCount, 1U) + 3) & ~3U; }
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
  uint32_t namedVgprs = 0; // one past the highest that it names

  bool usesWholeWave = false;
  uint32_t wholeWaveVgprs = 0; // kept apart for code that writes inactive lanes too

  // Until registers are allocated. Blocks are then those of the IR, and may hold a branch at their start.
  std::vector<Temp> temps;
  std::vector<BlockShape> shapes;
  std::vector<Footprint> footprints{1}; // the first may overlap any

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
