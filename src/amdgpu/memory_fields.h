// What buffer, image and export instructions keep in MachineInst::imm.
#pragma once

#include "amdgpu/machine.h"

#include <bit>

namespace burin::amdgpu {

/// Converts a struct of 32 bits from and to MachineInst::imm.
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
  bool hasVectorOffset(Operand address) const {
    const unsigned indexDwords = isIndexed;
    return !address.isNone() && address.size > indexDwords;
  }
};

/// The opcode table numbers typed buffer accesses from here on, as RDNA 4 does. Elsewhere they have an encoding of
/// their own, in which they count from 0.
inline constexpr unsigned kFirstTypedBufferCode = 128;

struct ImageFields : PackedFields<ImageFields> {
  enum Dimension : uint8_t { k1D, k2D, k3D, kCube, k1DArray, k2DArray, k2DMsaa, k2DMsaaArray };
  static constexpr uint16_t kTexelFailure = 1, kLevelFailure = 2; // tfe and lwe

  uint8_t channels = 0;  // dmask: a bit for each
  uint8_t dimension = 0; // a Dimension
  uint16_t failures = 0; // the kinds that a dword after the data reports

  bool isLayered() const {
    return dimension == kCube || dimension == k1DArray || dimension == k2DArray || dimension == k2DMsaaArray;
  }
};

struct ExportFields : PackedFields<ExportFields> {
  uint8_t target = 0;
  bool isLast = false, hasRow = false; // the row is in M0
  uint8_t channels = 0;

  static constexpr unsigned kChannels = 4;
};

/// Empty for a number that the chip has no target for.
constexpr std::string_view exportTargetName(uint64_t target) {
  constexpr std::pair<uint64_t, std::string_view> kTargets[] = {{0, "mrt0"},
                                                                {1, "mrt1"},
                                                                {2, "mrt2"},
                                                                {3, "mrt3"},
                                                                {4, "mrt4"},
                                                                {5, "mrt5"},
                                                                {6, "mrt6"},
                                                                {7, "mrt7"},
                                                                {8, "mrtz"},
                                                                {12, "pos0"},
                                                                {13, "pos1"},
                                                                {14, "pos2"},
                                                                {15, "pos3"},
                                                                {16, "pos4"},
                                                                {20, "prim"},
                                                                {21, "dual_src_blend0"},
                                                                {22, "dual_src_blend1"}};
  for (const auto& [number, name] : kTargets)
    if (number == target) return name;
  return "";
}

} // namespace burin::amdgpu
