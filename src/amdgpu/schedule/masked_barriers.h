// The mask of `llvm.amdgcn.sched.barrier` names the kinds of instruction that may cross it. That of
// `llvm.amdgcn.sched.group.barrier` names those that make up its group: see groups.h.
#pragma once

#include "amdgpu/memory_fields.h"

namespace burin::amdgpu {

/// The kinds that a mask can tell apart.
enum class CrossingKind : uint8_t {
  Vector,
  Transcendental,
  Scalar,
  Matrix,
  MemoryRead,
  MemoryWrite,
  LdsRead,
  LdsWrite,
  Other, // crosses none
};
inline constexpr unsigned kCrossingKindCount = static_cast<unsigned>(CrossingKind::Other) + 1;

/// What p_barrier keeps in MachineInst::imm.
struct BarrierFields : PackedFields<BarrierFields> {
  uint32_t mask : 11 = 0;
  uint32_t isGroup : 1 = 0;                // it is a sched.group.barrier
  uint32_t size : 8 = 0, pipeline : 6 = 0; // of its group
  uint32_t unused : 6 = 0;

  static constexpr unsigned kMaxSize = 255;

  bool names(CrossingKind kind) const;
  bool holdsBack(CrossingKind kind) const { return !isGroup && !names(kind); }
};

/// One with an empty mask ends a region instead.
inline bool isMaskedBarrier(const MachineInst& inst) { return inst.opcode == Opcode::p_barrier && inst.imm; }

CrossingKind crossingKindOf(const MachineInst& inst);

} // namespace burin::amdgpu
