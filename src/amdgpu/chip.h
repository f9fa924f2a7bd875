// What differs between chips. Passes ask for a limit or an erratum, never for a name.
#pragma once

#include "amdgpu/opcodes.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace burin {
struct Context;
class Function;
} // namespace burin

namespace burin::amdgpu {

struct OffsetRange {
  int32_t min, max;

  bool contains(int64_t offset) const { return offset >= min && offset <= max; }
};

/// The defaults are those of gfx11. Register figures are for wave32.
struct Chip {
  /// docs/amdgpu-output.md has the trigger, the cure and the source of each.
  enum Erratum : uint16_t {
    kSixteenInitialSgprs = 1 << 0, // a wave of 32 must start with at least 16 SGPRs set up
    kTranscendentalUse = 1 << 1,   // a transcendental's result is not interlocked against the next few instructions
    kHalfWaveForwarding = 1 << 2,  // the hazards of running a wave of 64 in two halves
    kScalarReuse = 1 << 3,         // writes to an SGPR are not interlocked once the vector unit has read it
    kWaitStates = 1 << 4,          // many dependences are not interlocked, and need so many instructions between
    kShortGetPc = 1 << 5,          // s_getpc does not sign-extend its 48 bits
    kDualParity = 1 << 6,    // a dual issue may read a stale value, if two sources in one position are both even or odd
    kDualOverwrite = 1 << 7, // the first half of a dual issue must not write what the second reads
    kIgnoredTrap = 1 << 8,   // s_trap 2 may do nothing
    kShortFp8Widening = 1 << 9,     // the plain short encoding does not widen a single fp8 or bf8 reliably
    kShiftByLastRegister = 1 << 10, // a 64-bit shift misreads an amount in the last VGPR that the wave owns
    kPackedHighFactor = 1 << 11,  // v_pk_fma_f32 may lose a sum where only its second factor starts from the high half
    kSystemStoresPass = 1 << 12,  // a store at system scope may pass earlier accesses
    kLoadsLandAnyhow = 1 << 13,   // vector loads write their registers in no order
    kSamplesLandAnyhow = 1 << 14, // samples do
  };
  enum Feature : uint16_t {
    kWave32 = 1 << 0,              // besides waves of 64
    kWorkGroupProcessors = 1 << 1, // a work-group may span two compute units
    kLongLiterals = 1 << 2,        // the long encodings of the vector ALU may hold a literal
    kNullRegister = 1 << 3,
    kHalfRegisters = 1 << 4,   // every 16-bit operand may be either half of a VGPR, written v0.l and v0.h
    kSubDword = 1 << 5,        // SDWA: the short encodings of the vector ALU may read a byte or a half of each source
    kTargetSettings = 1 << 6,  // code says whether it is for xnack and sramecc
    kPreloading = 1 << 7,      // leading arguments may arrive in SGPRs
    kTrapGroupIds = 1 << 8,    // work-group ids arrive in ttmp9 and ttmp7
    kAccumulators = 1 << 9,    // AGPRs, which share the register file with VGPRs
    kFloatModes = 1 << 10,     // the IEEE and DX10 clamp modes can be switched
    kRowBroadcasts = 1 << 11,  // DPP moves between rows, and has no row_xmask and no DPP8
    kRepeatsChannel = 1 << 12, // a store fills the channels that it leaves out with its first, not with zero
    kFineGrainedAtomics = 1 << 13, // all work on fine-grained memory, unless it is remote and the scope the system
    kSplittableGroups = 1 << 14,   // the descriptor may let a work-group spread over compute units
  };

  std::string_view name;
  uint32_t elfFlags;
  uint16_t vgprFile;   // on each SIMD
  uint8_t vgprGranule; // a wave gets a multiple of this
  uint16_t errata;

  Isa isa = Isa::Rdna3;
  uint16_t features = kWave32 | kWorkGroupProcessors | kLongLiterals | kNullRegister | kHalfRegisters | kFloatModes;
  uint8_t sgprs = 106;      // that code may name, besides VCC
  uint8_t hiddenSgprs = 0;  // that a wave takes beyond those, VCC included; 0 where every wave gets them all
  uint8_t maxLdsCount = 63; // that a wait can name
  uint8_t vgprEncodingGranule = 8;
  uint8_t vgprTupleAlignment = 1;
  uint8_t constantBus = 2; // scalar registers and literals that one vector instruction may read
  uint8_t maxWaves = 16;   // on each SIMD
  uint8_t simdsPerCu = 2;  // a work-group processor has two compute units
  uint8_t maxImageAddresses = 5;
  uint32_t ldsBytes = 65536; // for one work-group, and on each compute unit
  uint32_t ldsGranule = 512;
  uint32_t scratchBytes = 262136; // for one lane
  OffsetRange globalOffsets{-4096, 4095}, scratchOffsets{-4096, 4095}, flatOffsets{0, 4095};
  OffsetRange scalarOffsets{-(1 << 20), (1 << 20) - 1}, ldsOffsets{0, 65535}, bufferOffsets{0, 4095};

  bool has(Erratum erratum) const { return errata & erratum; }
  bool has(Feature feature) const { return features & feature; }
  bool has(Opcode opcode) const { return spelling(opcode).code >= 0; }
  const Spelling& spelling(Opcode opcode) const {
    return kSpellings[static_cast<unsigned>(isa)][static_cast<unsigned>(opcode)];
  }
  std::string_view nameOf(Opcode opcode) const {
    return *spelling(opcode).name ? spelling(opcode).name : info(opcode).name;
  }
  /// Whether a 16-bit operand of the instruction may have Operand::kHighHalf.
  bool selectsHalves(Opcode opcode) const {
    return has(kHalfRegisters) || spelling(opcode).selectsHalves || info(opcode).format == Format::Vop3p ||
           hasSubDwordForm(opcode);
  }
  bool hasSubDwordForm(Opcode opcode) const;
  bool isCdna() const { return isa >= Isa::Cdna3; }
  /// Stands for a family, and needs code object version 6.
  bool isGeneric() const { return elfFlags >> 24; }
};

std::span<const Chip> chips();

/// A choice that is made for the whole device. The numbers are those of the ELF header.
enum class Setting : uint8_t { Unsupported, Any, Off, On };

struct Subtarget {
  const Chip* chip;
  unsigned waveSize;
  bool cuMode; // a work-group stays on one compute unit
  Setting xnack = Setting::Unsupported, sramEcc = Setting::Unsupported;
  uint16_t switches = 0;

  /// What target features ask for, besides the above. Each has a row in features.cpp.
  enum Switch : uint16_t {
    kSplitGroups = 1 << 0,   // the waves of a work-group may run on any compute units
    kPreciseMemory = 1 << 1, // each access finishes before the wave goes on, so that a debugger can place a fault
    kNoTrapHandler = 1 << 2,
    kNoPackedFloats = 1 << 3,
    kNoDualIssue = 1 << 4,
    kNoShortAddresses = 1 << 5, // of images
    kNoShortGradients = 1 << 6,
    kNamedHalves = 1 << 7, // assembly writes a 16-bit operand as v0.l or v0.h
  };
  bool has(Switch wanted) const { return switches & wanted; }
  /// Whether a run of loads may start again after a page fault.
  bool replaysLoads() const { return xnack == Setting::Any || xnack == Setting::On; }
  /// Whether ds_bpermute reaches only the lanes of the reader's own half.
  bool permutesWithinHalves() const { return waveSize == 64 && chip->isa == Isa::Rdna3; }
  /// A register figure of the chip, for this wave size.
  unsigned scaled(unsigned vgprs) const { return vgprs * 32 / waveSize; }
  /// The SIMDs that share the waves of a work-group.
  unsigned simds() const { return chip->simdsPerCu * (cuMode ? 1 : 2); }
};

/// Null if it is unknown.
const Chip* moduleChip(const Context& context);
/// The target of a function, or with null that of the module. All code is for the chip that the object names: -mcpu, or
/// else the first target-cpu. -mattr overrides target-features. Refuses what burin cannot compile for, and gives none.
std::optional<Subtarget> findSubtarget(const Context& context, const Function* function);

/// The most VGPRs that a kernel may use: a whole work-group must fit, and as many waves as amdgpu-waves-per-eu asks.
unsigned vgprLimit(const Subtarget& target, const Function& kernel);
/// The same for VGPRs and AGPRs together.
unsigned vectorRegisterLimit(const Subtarget& target, const Function& kernel);
/// The waves that fit on a SIMD, as far as VGPRs decide.
unsigned occupancy(const Subtarget& target, unsigned vgprs);
/// The most VGPRs with which `waves` fit on a SIMD.
unsigned vgprsForOccupancy(const Subtarget& target, unsigned waves);

} // namespace burin::amdgpu
