// What an instruction costs, in cycles of one SIMD. The figures only steer the scheduler: none makes code right or
// wrong.
#pragma once

#include "amdgpu/machine.h"

namespace burin::amdgpu {

/// Each takes one instruction at a time, from any of the SIMD's waves.
enum class Pipe : uint8_t { Scalar, Vector, Transcendental, Matrix, Lds, Memory };
inline constexpr unsigned kPipeCount = 6;

struct Cost {
  Pipe pipe = Pipe::Scalar;
  uint16_t busy = 0;    // until the pipe takes another
  uint16_t latency = 0; // until the result can be read
};

/// Of a family. LDS and memory rates are one SIMD's share of a unit that serves several.
struct Timings {
  uint8_t issue; // between two instructions of a wave
  uint8_t scalarLatency, vectorLatency;
  Cost transcendental;
  uint8_t doubleBusy, productBusy; // an operation on doubles; a full product of 32-bit integers
  Cost matrix;                     // to which each of an opcode's passes adds a turn
  uint8_t ldsPerDword, memoryPerDword;
  uint16_t ldsLatency, scalarLoadLatency, memoryLatency;
  bool hasClauses; // loads that stand together keep the cache to themselves
};

const Timings& timingsOf(const Chip& chip);
Cost costOf(const MachineInst& inst, const Chip& chip);

} // namespace burin::amdgpu
