// What differs between chips. Passes ask for a limit or an erratum, never for a name.
#pragma once

#include <cstdint>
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
  enum Erratum : uint8_t {
    kSixteenInitialSgprs = 1 << 0, // a wave of 32 must start with at least 16 SGPRs set up
    kTranscendentalUse = 1 << 1,   // a transcendental's result is not interlocked against the next few instructions
  };

  std::string_view name;
  uint32_t elfFlags;
  uint16_t vgprFile;   // on each SIMD
  uint8_t vgprGranule; // a wave gets a multiple of this
  uint8_t errata;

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
  OffsetRange scalarOffsets{-(1 << 20), (1 << 20) - 1}, ldsOffsets{0, 65535};

  bool has(Erratum erratum) const { return errata & erratum; }
  /// Stands for a family, and needs code object version 6.
  bool isGeneric() const { return elfFlags >> 24; }
};

std::span<const Chip> chips();

struct Subtarget {
  const Chip* chip;
  unsigned waveSize;
  bool cuMode; // a work-group stays on one compute unit

  /// A register figure of the chip, for this wave size.
  unsigned scaled(unsigned vgprs) const { return vgprs * 32 / waveSize; }
  /// The SIMDs that share the waves of a work-group.
  unsigned simds() const { return chip->simdsPerCu * (cuMode ? 1 : 2); }
};

/// The target of a function, or with null that of the module. All code is for the chip that the object names: -mcpu, or
/// else the first target-cpu. -mattr overrides target-features. Refuses what burin cannot compile for, and gives null.
const Subtarget* findSubtarget(const Context& context, const Function* function);

/// The most VGPRs that a kernel may use: a whole work-group must fit, and as many waves as amdgpu-waves-per-eu asks.
unsigned vgprLimit(const Subtarget& target, const Function& kernel);
/// The waves that fit on a SIMD, as far as VGPRs decide.
unsigned occupancy(const Subtarget& target, unsigned vgprs);
/// The most VGPRs with which `waves` fit on a SIMD.
unsigned vgprsForOccupancy(const Subtarget& target, unsigned waves);

} // namespace burin::amdgpu
