#include "amdgpu/schedule/costs.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

constexpr Timings rdna(uint16_t matrixCycles) {
  return {.issue = 1,
          .scalarLatency = 2,
          .vectorLatency = 5,
          .transcendental = {Pipe::Transcendental, 4, 10},
          .doubleBusy = 16,
          .productBusy = 4,
          .matrix = {Pipe::Vector, matrixCycles, matrixCycles},
          .ldsPerDword = 2,
          .memoryPerDword = 2,
          .ldsLatency = 72,
          .scalarLoadLatency = 96,
          .memoryLatency = 640,
          .hasClauses = true};
}

constexpr Timings cdna(uint8_t ldsPerDword) {
  return {.issue = 4,
          .scalarLatency = 4,
          .vectorLatency = 8,
          .transcendental = {Pipe::Vector, 16, 20},
          .doubleBusy = 4,
          .productBusy = 4,
          .matrix = {Pipe::Matrix, 0, 16},
          .ldsPerDword = ldsPerDword,
          .memoryPerDword = 16,
          .ldsLatency = 72,
          .scalarLoadLatency = 96,
          .memoryLatency = 800,
          .hasClauses = false};
}

/// By family: RDNA 2 to 4, then CDNA 2 to 4. A load from memory is taken to miss the nearer caches.
constexpr Timings kTimings[] = {rdna(0), rdna(32), rdna(16), cdna(8), cdna(8), cdna(4)};

/// Those of the widest vector operand.
unsigned dwordsMoved(const MachineInst& inst) {
  if (inst.resultCount) return inst.operands[0].size;
  unsigned most = 1;
  for (const Operand source : inst.sources())
    if (source.isVector()) most = std::max<unsigned>(most, source.size);
  return most;
}

bool isFullProduct(Opcode opcode) {
  using enum Opcode;
  return llvm::is_contained({v_mul_lo_u32, v_mul_hi_u32, v_mul_hi_i32, v_mad_u64_u32, v_mad_i64_i32}, opcode);
}

Cost make(Pipe pipe, unsigned busy, unsigned latency) {
  return {pipe, static_cast<uint16_t>(busy), static_cast<uint16_t>(latency)};
}

} // namespace

const Timings& timingsOf(const Chip& chip) { return entryOf(chip.family, kTimings); }

Cost costOf(const MachineInst& inst, const Chip& chip) {
  const Timings& timings = timingsOf(chip);
  const OpcodeInfo& row = info(inst.opcode);
  if (row.format == Format::Smem) return {Pipe::Scalar, timings.issue, timings.scalarLoadLatency};
  if (row.format == Format::Ds) {
    const unsigned busy = dwordsMoved(inst) * timings.ldsPerDword;
    return make(Pipe::Lds, busy, busy + timings.ldsLatency);
  }
  if (row.isVectorMemory()) {
    const unsigned busy = std::max(dwordsMoved(inst), 2U) * timings.memoryPerDword;
    return make(Pipe::Memory, busy, busy + timings.memoryLatency);
  }
  const bool isVectorMove = row.format == Format::Pseudo && inst.operands[0].isVector();
  if (!row.isVectorAlu() && !isVectorMove) return {Pipe::Scalar, timings.issue, timings.scalarLatency};
  if (row.has(OpcodeInfo::Matrix)) {
    const unsigned ofPasses = chip.spelling(inst.opcode).passes * timings.issue;
    return make(timings.matrix.pipe, timings.matrix.busy + ofPasses, timings.matrix.latency + ofPasses);
  }
  if (row.has(OpcodeInfo::Transcendental)) return timings.transcendental;
  const bool isOfDoubles = row.results[0] == OperandType::F64 || row.sources[0] == OperandType::F64;
  const unsigned busy = isOfDoubles                  ? timings.doubleBusy
                        : isFullProduct(inst.opcode) ? timings.productBusy
                                                     : timings.issue;
  return make(Pipe::Vector, busy, timings.vectorLatency + busy - timings.issue);
}

} // namespace burin::amdgpu
