// What buffer, image and export instructions keep in MachineInst::imm.
#pragma once

#include "amdgpu/machine.h"

#include <bit>

namespace burin::amdgpu {

template <class Fields>
struct PackedFields { // NOLINT(bugprone-crtp-constructor-accessibility): the fields must stay aggregates
  static Fields of(const MachineInst& inst) { return std::bit_cast<Fields>(inst.imm); }
  int32_t imm() const { return std::bit_cast<int32_t>(static_cast<const Fields&>(*this)); }
};

struct BufferFields : PackedFields<BufferFields> {
  uint32_t offset : 23 = 0;
  uint32_t isIndexed : 1 = 0;   // its vector address starts with an index
  uint32_t format : 7 = 0;      // of a typed access
  uint32_t givesStatus : 1 = 0; // in a dword after the data

  /// Whether an offset follows any index in the vector address.
  bool hasVectorOffset(Operand address) const { return !address.isNone() && address.size > isIndexed; }
};

/// Typed accesses have the numbers from here on, as in RDNA 4. Elsewhere they have an encoding of their own.
inline constexpr unsigned kFirstTypedBufferCode = 128;

struct ImageFields : PackedFields<ImageFields> {
  uint8_t channels = 0, dimension = 0;
  uint16_t failures = 0; // that a dword after the data reports

  static constexpr uint16_t kTexelFailure = 1, kLevelFailure = 2;

  /// Whether it is a cube or an array.
  bool isLayered() const { return dimension == 3 || dimension == 4 || dimension == 5 || dimension == 7; }
};

struct ExportFields : PackedFields<ExportFields> {
  uint8_t target = 0;
  bool isLast = false, hasRow = false; // the row is in M0
  uint8_t channels = 0;

  static constexpr unsigned kChannels = 4;
};

/// Empty for a number that the chip has no target for.
constexpr std::string_view exportTargetName(uint64_t target) {
  constexpr std::string_view kNames[] = {"mrt0",
                                         "mrt1",
                                         "mrt2",
                                         "mrt3",
                                         "mrt4",
                                         "mrt5",
                                         "mrt6",
                                         "mrt7",
                                         "mrtz",
                                         "",
                                         "",
                                         "",
                                         "pos0",
                                         "pos1",
                                         "pos2",
                                         "pos3",
                                         "pos4",
                                         "",
                                         "",
                                         "",
                                         "prim",
                                         "dual_src_blend0",
                                         "dual_src_blend1"};
  return target < std::size(kNames) ? kNames[target] : "";
}

} // namespace burin::amdgpu
