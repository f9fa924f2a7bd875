// Adds the instructions that affect speed alone. s_clause keeps a run of memory instructions together, for the caches.
// s_delay_alu says which recent result an instruction needs, so that another wave runs in place of a stall.
// Needs final code, waits and hazards included. Each block is taken on its own.
#include "amdgpu/late/passes.h"
#include "amdgpu/late/support.h"

#include <array>

namespace burin::amdgpu {
namespace {

constexpr unsigned kMaxClause = 32;

/// Instructions may share a clause if this is the same, and not 0.
unsigned clauseKind(const MachineInst& inst, const Chip& chip) {
  const OpcodeInfo& row = info(inst.opcode);
  if (!(row.isVectorMemory() || row.format == Format::Smem) || row.has(OpcodeInfo::Atomic)) return 0;
  if (row.has(OpcodeInfo::Store) && !chip.has(Chip::kStoreClauses)) return 0;
  constexpr unsigned kStores = 1, kSamples = 2, kFormatShift = 2;
  return static_cast<unsigned>(row.format) << kFormatShift | (row.has(OpcodeInfo::Samples) ? kSamples : 0) |
         (row.has(OpcodeInfo::Store) ? kStores : 0);
}

enum Unit : uint8_t { kVector, kTranscendental, kScalar, kUnitCount };

struct UnitTiming {
  uint8_t latency;   // in issue slots
  uint8_t reach;     // how many of the unit's instructions back a hint can point
  uint8_t firstCode; // of the hint that names the latest
};
constexpr UnitTiming kTimings[kUnitCount] = {
    {.latency = 5, .reach = 4, .firstCode = 1},  // VALU_DEP_1 to 4
    {.latency = 10, .reach = 3, .firstCode = 5}, // TRANS32_DEP_1 to 3
    {.latency = 2, .reach = 1, .firstCode = 9},  // SALU_CYCLE_1
};

/// An s_delay_alu holds two hints; the second is for an instruction up to this far on.
constexpr unsigned kMaxSkip = 5, kOutOfReach = kMaxSkip + 1;

/// Which instruction last wrote each register, and which results are known to be ready.
class Pipelines {
public:
  void drain() { ready_ = issued_; }
  void tick() { ++now_; }

  void write(const MachineInst& inst, Unit unit) {
    for (const Operand& result : inst.results())
      for (unsigned i = 0; result.isRegister() && result.id != reg::kNull && i < result.size; ++i)
        writers_[result.id + i] = {now_ + kTimings[unit].latency, issued_[unit], unit};
  }
  void issue(Unit unit) { ++issued_[unit]; }

  /// The hints that a vector instruction needs, two at most.
  llvm::SmallVector<uint8_t, 2> await(std::span<const MachineInst> group) {
    std::array<uint32_t, kUnitCount> needed{}; // the latest of each unit's instructions that it must wait for
    for (const MachineInst& inst : group) {
      forEachRead(inst, [&](const Operand& read) {
        for (unsigned i = 0; i < read.size; ++i) {
          const Writer& writer = writers_[read.id + i];
          if (writer.readyAt > now_) needed[writer.unit] = std::max(needed[writer.unit], writer.number);
        }
      });
    }
    llvm::SmallVector<uint8_t, 2> hints;
    for (Unit unit : {kTranscendental, kVector, kScalar}) {
      const uint32_t back = issued_[unit] - needed[unit];
      if (needed[unit] <= ready_[unit] || back >= kTimings[unit].reach || hints.size() == 2) continue;
      hints.push_back(kTimings[unit].firstCode + back);
      ready_[unit] = needed[unit];
    }
    return hints;
  }

private:
  struct Writer {
    uint32_t readyAt;
    uint32_t number : 30; // among the instructions of its unit
    uint32_t unit : 2;
  };
  std::array<Writer, kRegisterCount> writers_{};
  std::array<uint32_t, kUnitCount> issued_{}, ready_{}; // counts of each unit's instructions
  uint32_t now_ = 0;                                    // in issue slots
};

void hintBlock(const Chip& chip, const std::vector<MachineInst>& insts, Pipelines& pipelines,
               std::vector<Insertion>& insertions) {
  pipelines.drain();
  size_t halfEmpty = 0;        // the last s_delay_alu, while it has room
  unsigned skip = kOutOfReach; // instructions since then
  uint32_t clauseEnd = 0;
  for (uint32_t place = 0; place < insts.size();) {
    const std::span<const MachineInst> group = issuedTogether(insts, place);
    const OpcodeInfo& row = info(group[0].opcode);

    if (row.isVectorAlu() && chip.has(Opcode::s_delay_alu)) {
      const auto hints = pipelines.await(group);
      if (hints.size() == 1 && skip <= kMaxSkip) {
        insertions[halfEmpty].inst.imm |= kDelaySkip.holding(skip) | kDelaySecond.holding(hints[0]);
        skip = kOutOfReach;
      } else if (!hints.empty()) {
        halfEmpty = insertions.size();
        skip = hints.size() == 1 ? 0 : kOutOfReach;
        const int32_t field = kDelayFirst.holding(hints[0]) | (hints.size() == 2 ? kDelaySecond.holding(hints[1]) : 0);
        insertions.push_back({place, {Opcode::s_delay_alu, {}, {}, field}});
      }
      const Unit unit = row.has(OpcodeInfo::Transcendental) ? kTranscendental : kVector;
      pipelines.issue(unit);
      for (const MachineInst& inst : group) pipelines.write(inst, unit);
    } else if (row.isScalarAlu()) {
      pipelines.issue(kScalar);
      pipelines.write(group[0], kScalar);
    } else {
      const bool waitsForVectorAlu =
          group[0].opcode == Opcode::s_waitcnt_depctr && group[0].imm != kWaitForScalarResults;
      if (row.isLdsOrVectorMemory() || waitsForVectorAlu) pipelines.drain();
      if (row.format != Format::Sopp) skip = kOutOfReach; // a clause or a pseudo-instruction would upset the count
      if (const unsigned kind = clauseKind(group[0], chip); kind && place >= clauseEnd) {
        const size_t limit = std::min<size_t>(insts.size(), place + kMaxClause);
        clauseEnd = place + 1;
        while (clauseEnd < limit && clauseKind(insts[clauseEnd], chip) == kind) ++clauseEnd;
        // Its field counts the instructions after the first.
        if (const int32_t more = clauseEnd - place - 1) insertions.push_back({place, {Opcode::s_clause, {}, {}, more}});
      }
    }
    pipelines.tick();
    ++skip;
    place += group.size();
  }
}

} // namespace

void insertHints(Context&, Function&, MachineFunction& code) {
  if (code.blocks.empty() || !code.target->chip->has(Opcode::s_clause)) return;
  Pipelines pipelines;
  std::vector<Insertion> insertions;
  for (MachineBlock& block : code.blocks) {
    insertions.clear();
    hintBlock(*code.target->chip, block.insts, pipelines, insertions);
    insertAll(block.insts, insertions);
  }
}

} // namespace burin::amdgpu
