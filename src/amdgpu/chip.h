// What differs between chips. Passes ask for a limit or an erratum, never for a name.
#pragma once

#include "amdgpu/family.h"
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
inline constexpr OffsetRange kLdsOffsets{0, 65535};

/// Some bits of a word.
struct BitField {
  uint8_t first = 0, width = 0;

  unsigned max() const { return (1U << width) - 1; }
  unsigned read(unsigned word) const { return word >> first & max(); }
  unsigned holding(unsigned value) const { return (value & max()) << first; }
};

/// How the hardware comes to know where a wave's scratch memory starts.
enum class ScratchBase : uint8_t {
  kGiven,
  kByRegister, // the kernel works it out, into the register flat_scratch
  kBySetreg,   // or into two hardware registers
};

enum class CycleCounter : uint8_t {
  kByMemory,   // s_memtime
  kShortCount, // a hardware register of 20 bits
  kSplitCount, // two of 32
};

/// A chip is its family's column of families.def, and what its own row in chip.cpp adds.
struct Chip {
  enum Feature : uint8_t {
#define FEATURE(name, ...) name,
#define ERRATUM(...)
#define FIGURE(...)
#include "amdgpu/families.def"
  };
  enum Erratum : uint8_t {
#define FEATURE(...)
#define ERRATUM(name, ...) name,
#define FIGURE(...)
#include "amdgpu/families.def"
  };

  std::string_view name;
  uint32_t elfFlags; // its number; the top byte has the version of a generic target
  Family family;
  InstructionSet instructions;
  uint16_t vgprFile;         // on each SIMD, for waves of 32
  uint64_t features, errata; // a bit for each
#define FEATURE(...)
#define ERRATUM(...)
#define FIGURE(type, name, ...) type name;
#include "amdgpu/families.def"

  /// The register file and LDS are each handed out in so many equal parts, whatever their size.
  static constexpr unsigned kVgprGranules = 64, kLdsGranules = 128;
  /// A wave of 32 gets a multiple of so many VGPRs, and a work-group of so many bytes of LDS.
  unsigned vgprGranule() const { return vgprFile / kVgprGranules; }
  unsigned ldsGranule() const { return ldsBytes / kLdsGranules; }

  bool has(Erratum erratum) const { return errata >> erratum & 1; }
  bool has(Feature feature) const { return features >> feature & 1; }
  bool has(Opcode opcode) const { return spelling(opcode).code >= 0; }
  const Spelling& spelling(Opcode opcode) const {
    return kSpellings[static_cast<unsigned>(instructions)][static_cast<unsigned>(opcode)];
  }
  std::string_view nameOf(Opcode opcode) const {
    const char* own = spelling(opcode).name;
    return *own ? own : info(opcode).name;
  }
  /// Whether a 16-bit operand of the instruction may have Operand::kHighHalf.
  bool selectsHalves(Opcode opcode) const {
    return has(kHalfRegisters) || spelling(opcode).selectsHalves || info(opcode).format == Format::Vop3p ||
           hasSubDwordForm(opcode);
  }
  /// See sub_dword.h.
  bool hasSubDwordForm(Opcode opcode) const;
  /// Stands for a family, and needs code object version 6.
  bool isGeneric() const { return elfFlags >> 24; }
};

std::span<const Chip> chips();

/// A choice that is made for the whole device. The numbers are those of the ELF header.
enum class Setting : uint8_t { Unsupported, Any, Off, On };
constexpr bool isOnOrOff(Setting setting) { return setting == Setting::On || setting == Setting::Off; }

/// A chip, and the modes that a function runs in.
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
  bool permutesWithinHalves() const { return waveSize == 64 && !chip->has(Chip::kWholeWavePermutes); }
  bool issuesInPairs() const { return waveSize == 32 && chip->has(Chip::kDualIssue) && !has(kNoDualIssue); }
  /// The SGPRs that a lane mask takes.
  uint8_t laneMaskSize() const { return waveSize / 32; }
  /// Chip counts VGPRs for waves of 32. This gives the count for this wave size.
  unsigned scaled(unsigned vgprs) const { return vgprs * 32 / waveSize; }
  /// The SIMDs that share the waves of a work-group.
  unsigned simds() const { return chip->simdsPerCu * (cuMode ? 1 : 2); }
};

/// The chip that the whole module is compiled for. Null if it is unknown.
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
