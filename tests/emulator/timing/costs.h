// What an instruction costs wherever it runs. What depends on its addresses is in recording.h.
#pragma once

#include "machine/instruction.h"

namespace burin::emulator {

/// Each SIMD has the first five of its own. Those of a compute unit share the rest.
enum Pipe : u8 {
  NoPipe,
  ScalarPipe,
  VectorPipe,
  TranscendentalPipe,
  MatrixPipe,
  LdsPipe,
  MemoryPipe,
  MissPipe,
  PipeCount
};
inline constexpr const char* kPipeNames[PipeCount] = {"none",   "scalar", "vector", "transcendental",
                                                      "matrix", "lds",    "memory", "misses"};

/// SCC is numbered after the registers.
constexpr unsigned kScc = kRegisterCount;

struct Cost {
  enum class Role : u8 { Plain, Wait, AluWait, Priority, Barrier, BarrierSignal, BarrierWait };

  const Instruction* instruction = nullptr;
  Role role = Role::Plain;
  Pipe pipe = NoPipe;
  unsigned issue = 0;      ///< Until the wave's next instruction.
  unsigned busy = 0;       ///< Of the pipe. For LDS and memory this is the least: addresses may make it more.
  unsigned vectorBusy = 0; ///< Of the vector pipe, through which the transcendental and matrix pipes are fed.
  unsigned latency = 0;    ///< For a load, what comes on top of the cache's.
  u8 counters = 0;         ///< A bit for each Counter that counts it.
  bool stores = false, isAtomic = false;
  std::vector<u16> reads, writes; ///< Loads' results are left out, as the wait counters guard those.
};

Cost costOf(const Instruction& instruction, const Chip& chip);

} // namespace burin::emulator
