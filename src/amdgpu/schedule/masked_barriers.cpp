#include "amdgpu/schedule/masked_barriers.h"

namespace burin::amdgpu {
namespace {

enum MaskBit : uint16_t {
  kAnyAlu = 1 << 0,
  kVectorAlu = 1 << 1,
  kScalarAlu = 1 << 2,
  kMatrix = 1 << 3,
  kAnyMemory = 1 << 4,
  kMemoryRead = 1 << 5,
  kMemoryWrite = 1 << 6,
  kAnyLds = 1 << 7,
  kLdsRead = 1 << 8,
  kLdsWrite = 1 << 9,
  kTranscendental = 1 << 10,
};

/// By CrossingKind: any of these bits names it.
constexpr uint16_t kBitsOfKind[kCrossingKindCount] = {
    kAnyAlu | kVectorAlu,
    kAnyAlu | kTranscendental,
    kAnyAlu | kScalarAlu,
    kAnyAlu | kMatrix,
    kAnyMemory | kMemoryRead,
    kAnyMemory | kMemoryWrite,
    kAnyLds | kLdsRead,
    kAnyLds | kLdsWrite,
    0, // Other
};

} // namespace

CrossingKind crossingKindOf(const MachineInst& inst) {
  using enum CrossingKind;
  const OpcodeInfo& row = info(inst.opcode);
  const bool writes = row.has(OpcodeInfo::Store | OpcodeInfo::Atomic);
  if (row.format == Format::Ds) return writes ? LdsWrite : LdsRead;
  if (row.isVectorMemory()) return writes ? MemoryWrite : MemoryRead;
  if (row.has(OpcodeInfo::Matrix)) return Matrix;
  if (row.has(OpcodeInfo::Transcendental)) return Transcendental;
  if (inst.opcode == Opcode::p_copy || inst.opcode == Opcode::p_indexed)
    return inst.operands[0].isVector() ? Vector : Scalar;
  return row.isVectorAlu() ? Vector : row.isScalarAlu() ? Scalar : Other;
}

bool BarrierFields::names(CrossingKind kind) const { return mask & kBitsOfKind[static_cast<unsigned>(kind)]; }

} // namespace burin::amdgpu
