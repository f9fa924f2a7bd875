#include "amdgpu/schedule/dependences.h"

#include "amdgpu/memory_ops.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace burin::amdgpu {
namespace {

constexpr uint32_t kNone = ~0U;
/// After so many writes to one kind of memory, the next is taken to overlap everything. That bounds the comparisons.
constexpr size_t kMaxWritesApart = 32;

/// A bit for each of DependenceGraph::memories_.
constexpr unsigned kLds = 1 << 0, kGlobal = 1 << 1, kScratch = 1 << 2;

unsigned memoriesOf(const MachineInst& inst) {
  const OpcodeInfo& row = info(inst.opcode);
  switch (row.format) {
  case Format::Ds: return kLds;
  case Format::Scratch: return kScratch;
  case Format::Flat: return kLds | kGlobal | kScratch;
  default: return row.has(OpcodeInfo::ToLds) ? kGlobal | kLds : kGlobal;
  }
}

bool awaits(const MachineInst& wait, const DependenceGraph::Node& access) {
  if (wait.opcode != Opcode::p_wait) return false;
  return wait.imm & (access.cost.pipe != Pipe::Memory ? kWaitLdsAndScalar
                     : access.isLoad                  ? kWaitVectorLoads
                                                      : kWaitVectorStores);
}

} // namespace

DependenceGraph::DependenceGraph(const MachineFunction& machine, const Slots& slots)
    : machine_(machine), slots_(slots), loads_(slots.count(), {kNone}),
      clock_(slots.positionOf(machine.blocks.size() - 1, machine.blocks.back().insts.size())),
      held_(slots.count(), kNone) {
  // Goes through the code as written, to find when each load arrives and where it is first read. Only the first dword
  // of a source is looked at: a wait for one is a wait for the load, and the others are seldom read sooner.
  constexpr uint32_t kUnread = kNone - 1; // loaded, and not read yet
  const Chip& chip = *machine.target->chip;
  const Timings& timings = timingsOf(chip);
  uint32_t now = 0, ldsFreeAt = 0;
  for (BlockId block = 0; block < machine.blocks.size(); ++block) {
    uint32_t position = slots.positionOf(block, 0);
    for (const MachineInst& inst : machine.blocks[block].insts) {
      for (const Operand source : inst.sources())
        if (source.isTemp() && loads_[slots.of(source)].firstRead == kUnread && !slots.isFreeCopy(inst))
          loads_[slots.of(source)].firstRead = position;
      const OpcodeInfo& row = info(inst.opcode);
      clock_[position] = now;
      const bool isLds = row.format == Format::Ds;
      if (isLds) ldsFreeAt = std::max(ldsFreeAt, now) + costOf(inst, chip).busy;
      now += row.has(OpcodeInfo::Matrix) ? costOf(inst, chip).busy : row.format == Format::Pseudo ? 0 : timings.issue;
      if ((row.isVectorMemory() || isLds) && inst.resultCount && inst.operands[0].isTemp())
        std::fill_n(&loads_[slots.of(inst.operands[0])], inst.operands[0].size,
                    Load{kUnread, isLds ? ldsFreeAt + timings.ldsLatency : Load::kFromMemory});
      hasMaskedBarriers_ |= isMaskedBarrier(inst);
      ++position;
    }
  }
}

void DependenceGraph::build(Region region) {
  insts_ = machine_.blocks[region.block].insts;
  liveAtStart_ = slots_.pressureAt(slots_.positionOf(region.block, region.first));
  startTime_ = clock_[slots_.positionOf(region.block, region.first)];
  nodes_.clear();
  edges_.clear();
  uses_.clear();
  values_.clear();
  lastEdge_.clear();
  sinceFence_.clear();
  for (Memory& memory : memories_) memory.clear();
  lastFence_ = kNoNode;

  for (uint32_t first = region.first, end = 0; first < region.end; first = end) {
    end = endOfGroup(insts_, first);
    if (slots_.isFreeCopy(insts_[first])) continue;
    addNode(first, end);
    for (uint32_t index = first; index < end; ++index) {
      const MachineInst& inst = insts_[index];
      if (slots_.isFreeCopy(inst)) continue;
      for (const Operand& source : inst.sources()) {
        const bool isUpdated = inst.flags & MachineInst::kInPlace && &source == &inst.sources().back();
        for (unsigned i = 0; source.isTemp() && i < source.size; ++i)
          read(slots_.of(source) + i, source.isVector(), isUpdated, slots_.positionOf(region.block, index));
      }
      for (const Operand result : inst.results())
        for (unsigned i = 0; result.isTemp() && i < result.size; ++i) write(slots_.of(result) + i, result.isVector());
      if (info(inst.opcode).isMemory() || ordersMemory(inst)) orderAccess(inst);
      if (hasMaskedBarriers_) orderByMasks(inst);
    }
  }
  addNode(region.end, region.end);
  finish(region);
}

void DependenceGraph::addNode(uint32_t firstInst, uint32_t endInst) {
  Node node{.firstInst = firstInst,
            .endInst = endInst,
            .cost = {},
            .firstEdge = static_cast<uint32_t>(edges_.size()),
            .firstUse = static_cast<uint32_t>(uses_.size()),
            .firstValue = static_cast<uint32_t>(values_.size())};
  for (uint32_t index = firstInst; index < endInst; ++index) { // a group counts as its slowest member
    const Cost cost = costOf(insts_[index], *machine_.target->chip);
    if (cost.latency < node.cost.latency) continue;
    const OpcodeInfo& row = info(insts_[index].opcode);
    node.cost = cost;
    node.isLoad = row.isMemory() && (insts_[index].resultCount || row.has(OpcodeInfo::ToLds));
    node.isMatrix = row.has(OpcodeInfo::Matrix);
  }
  nodes_.push_back(node);
  lastEdge_.push_back(kNone);
}

/// To the node that is being built, whose number is size(). Two nodes have one edge, with the longest latency.
void DependenceGraph::addEdge(NodeId from, uint32_t latency) {
  if (from == kNoNode || from == size()) return;
  uint32_t& last = lastEdge_[from];
  if (last == kNone || last < nodes_.back().firstEdge) {
    last = edges_.size();
    edges_.push_back({from, 0});
  }
  edges_[last].latency = std::max(edges_[last].latency, latency);
}

uint32_t DependenceGraph::latencyBetween(const Node& writer, const Node& reader, bool isUpdated) const {
  // One product hands its sum straight to the next, and a load fills half of a register while the other is under way.
  if (writer.isMatrix && reader.isMatrix) return writer.cost.busy;
  const Format format = info(insts_[reader.firstInst].opcode).format;
  const bool completes = isUpdated && writer.isLoad && reader.isLoad && writer.cost.pipe == reader.cost.pipe;
  return completes && landsInOrder(*machine_.target->chip, format) ? 0 : writer.cost.latency;
}

/// What is left, at the start of this region, of the latency of a load in an earlier one.
uint16_t DependenceGraph::delayOf(Load load) const {
  const uint32_t most = timingsOf(*machine_.target->chip).memoryLatency / 2;
  return load.arrival == Load::kFromMemory ? most : std::min(most, std::max(load.arrival, startTime_) - startTime_);
}

void DependenceGraph::read(uint32_t slot, bool isVector, bool isUpdated, uint32_t position) {
  if (held_[slot] == kNone) {
    held_[slot] = values_.size();
    values_.push_back({.writer = kNoNode, .slot = slot, .isVector = isVector});
    if (loads_[slot].firstRead == position)
      nodes_.back().notBefore = std::max(nodes_.back().notBefore, delayOf(loads_[slot]));
  }
  Value& value = values_[held_[slot]];
  const bool isReadAlready = value.lastUse != kNone && uses_[value.lastUse].node == size();
  if (value.writer == size() || isReadAlready) return;
  if (value.writer != kNoNode) {
    addEdge(value.writer, latencyBetween(nodes_[value.writer], nodes_.back(), isUpdated));
  } else if (value.lastUse != kNone) { // it may have to wait for the load as long as the reader before
    nodes_.back().notBefore = std::max(nodes_.back().notBefore, nodes_[uses_[value.lastUse].node].notBefore);
  }
  uses_.push_back({held_[slot], size(), value.lastUse});
  value.lastUse = uses_.size() - 1;
  ++value.readers;
}

void DependenceGraph::write(uint32_t slot, bool isVector) {
  if (const uint32_t old = held_[slot]; old != kNone) {
    addEdge(values_[old].writer, 0);
    forEachReader(old, [&](NodeId reader) { addEdge(reader, 0); });
  }
  held_[slot] = values_.size();
  values_.push_back({.writer = size(), .slot = slot, .isVector = isVector});
}

void DependenceGraph::orderAccess(const MachineInst& inst) {
  const OpcodeInfo& row = info(inst.opcode);
  addEdge(lastFence_, 0);
  if (ordersMemory(inst)) {
    for (const NodeId access : sinceFence_)
      addEdge(access, awaits(inst, nodes_[access]) ? nodes_[access].cost.latency : 0);
    sinceFence_.clear();
    for (Memory& memory : memories_) memory.clear();
    lastFence_ = size();
    return;
  }
  const bool changes = row.has(OpcodeInfo::Store | OpcodeInfo::Atomic | OpcodeInfo::ToLds);
  sinceFence_.push_back(size());
  if (!changes && !row.has(OpcodeInfo::Load)) return;
  const unsigned touched = memoriesOf(inst);
  for (unsigned kind = 0; kind < memories_.size(); ++kind)
    if (touched >> kind & 1) orderWithin(memories_[kind], inst, changes);
}

/// Writes keep their order, so a read need only follow the last that it may overlap. An invariant load follows
/// none, but a later write may still change what it reads.
void DependenceGraph::orderWithin(Memory& memory, const MachineInst& inst, bool changes) {
  uint32_t footprint = inst.footprint;
  const auto overlaps = [&](Memory::Touch other) {
    return mayOverlap(machine_.footprints[footprint], machine_.footprints[other.footprint]);
  };
  if (!changes) {
    const auto last = llvm::find_if(llvm::reverse(memory.writes), overlaps);
    if (last != memory.writes.rend() && !(inst.flags & MachineInst::kInvariant)) addEdge(last->node, 0);
    memory.reads.push_back({size(), footprint});
    return;
  }
  if (!memory.writes.empty()) addEdge(memory.writes.back().node, 0);
  if (memory.writes.size() == kMaxWritesApart) {
    memory.writes.clear();
    footprint = 0; // which may overlap any
  }
  memory.writes.push_back({size(), footprint});
  std::erase_if(memory.reads, [&](Memory::Touch read) {
    if (!overlaps(read)) return false;
    addEdge(read.node, 0);
    return true;
  });
}

void DependenceGraph::orderByMasks(const MachineInst& inst) {
  if (!isMaskedBarrier(inst)) {
    Held& held = heldBack_[static_cast<unsigned>(crossingKindOf(inst))];
    addEdge(held.barrier, 0);
    held.since.push_back(size());
    return;
  }
  for (unsigned kind = 0; kind < kCrossingKindCount; ++kind) {
    if (!BarrierFields::of(inst).holdsBack(static_cast<CrossingKind>(kind))) continue;
    Held& held = heldBack_[kind];
    addEdge(held.barrier, 0);
    for (const NodeId earlier : held.since) addEdge(earlier, 0);
    held = {size(), {}};
  }
}

void DependenceGraph::finish(Region region) {
  heldBack_ = {};
  const uint32_t end = slots_.positionOf(region.block, region.end);
  for (uint32_t id = values_.size(); id-- > 0;) {
    Value& value = values_[id];
    const bool isLastInSlot = std::exchange(held_[value.slot], kNone) == id;
    value.isLiveOut = isLastInSlot && slots_.isLiveAt(value.slot, end);
    if (value.writer != kNoNode && (value.readers || value.isLiveOut)) ++nodes_[value.writer].written[value.isVector];
  }

  // A counting sort of the edges by where they come from gives the lists of successors.
  for (const Edge& edge : edges_) ++nodes_[edge.node].firstSuccessor;
  for (NodeId node = 1; node < nodes_.size(); ++node) nodes_[node].firstSuccessor += nodes_[node - 1].firstSuccessor;
  successors_.resize(edges_.size());
  for (NodeId node = size(); node-- > 0;)
    for (const Edge& edge : predecessors(node)) successors_[--nodes_[edge.node].firstSuccessor] = {node, edge.latency};
}

Pressure DependenceGraph::measure(std::span<const NodeId> order, std::array<std::vector<int16_t>, 2>* after) const {
  llvm::SmallVector<uint32_t, 256> reads(values_.size());
  Pressure live = liveAtStart_, most = live;
  for (const NodeId node : order) {
    for (const Use& use : uses(node)) {
      const Value& value = values_[use.value];
      const bool dies = ++reads[use.value] == value.readers && !value.isLiveOut;
      live[value.isVector] -= dies;
    }
    for (const unsigned file : {kScalarFile, kVectorFile}) {
      live[file] += nodes_[node].written[file];
      most[file] = std::max(most[file], live[file]);
      if (after) (*after)[file].push_back(std::min(live[file], INT16_MAX / 2)); // with room for the caller to add
    }
  }
  return most;
}

std::vector<uint32_t> DependenceGraph::instructionsOf(std::span<const NodeId> order) const {
  std::vector<uint32_t> indices;
  indices.reserve(order.size());
  for (const NodeId node : order)
    for (uint32_t index = nodes_[node].firstInst; index < nodes_[node].endInst; ++index)
      if (!slots_.isFreeCopy(insts_[index])) indices.push_back(index);
  return indices;
}

} // namespace burin::amdgpu
