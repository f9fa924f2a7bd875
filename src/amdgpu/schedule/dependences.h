// The dependence graph of a region, with the values that its nodes read and write.
//
// It is built over slots, not temporaries. So a write also follows the readers of the value that it replaces, and any
// order of the graph keeps every copy free that was free before.
#pragma once

#include "amdgpu/schedule/costs.h"
#include "amdgpu/schedule/masked_barriers.h"
#include "amdgpu/schedule/regions.h"

namespace burin::amdgpu {

using NodeId = uint32_t;
inline constexpr NodeId kNoNode = ~0U;
/// Nodes, in an order that the edges allow.
using Order = std::vector<NodeId>;

class DependenceGraph {
public:
  /// An instruction, or a group that stays together. Nodes are numbered in the order of the code.
  struct Node {
    uint32_t firstInst, endInst;
    Cost cost;
    uint16_t notBefore = 0; // it reads what a load of an earlier region may still be fetching
    bool isLoad = false, isMatrix = false;
    Pressure written{};                       // the values that outlive it
    uint32_t firstEdge, firstUse, firstValue; // where its part of each list starts
    uint32_t firstSuccessor = 0;
  };
  struct Edge {
    NodeId node; // the other end
    uint32_t latency;
  };
  /// What one slot holds, from a write or from the start of the region.
  struct Value {
    NodeId writer; // kNoNode if it is there at the start
    uint32_t slot;
    uint32_t lastUse = kNoNode, readers = 0;
    bool isVector, isLiveOut = false;
  };
  struct Use {
    uint32_t value;
    NodeId node;
    uint32_t previous; // of the same value
  };

  DependenceGraph(const MachineFunction& machine, const Slots& slots);

  /// Replaces the graph with that of another region.
  void build(Region region);

  uint32_t size() const { return nodes_.size() - 1; }
  const Node& operator[](NodeId node) const { return nodes_[node]; }
  const MachineInst& firstInstOf(NodeId node) const { return insts_[nodes_[node].firstInst]; }
  bool hasMaskedBarriers() const { return hasMaskedBarriers_; } // anywhere in the function
  std::span<const Edge> predecessors(NodeId node) const { return rangeOf(edges_, &Node::firstEdge, node); }
  std::span<const Edge> successors(NodeId node) const { return rangeOf(successors_, &Node::firstSuccessor, node); }
  /// Each value once.
  std::span<const Use> uses(NodeId node) const { return rangeOf(uses_, &Node::firstUse, node); }
  std::span<const Value> values() const { return values_; }
  void forEachReader(uint32_t value, auto visit) const {
    for (uint32_t use = values_[value].lastUse; use != kNoNode; use = uses_[use].previous) visit(uses_[use].node);
  }

  /// With the registers that only pass through.
  Pressure liveAtStart() const { return liveAtStart_; }
  /// The most registers in use at once. Leaves in `after`, if given, how many there are after each node.
  Pressure measure(std::span<const NodeId> order, std::array<std::vector<int16_t>, 2>* after = nullptr) const;

  /// The instructions of the nodes, but for free copies.
  std::vector<uint32_t> instructionsOf(std::span<const NodeId> order) const;

private:
  template <class T>
  std::span<const T> rangeOf(const std::vector<T>& all, uint32_t Node::* first, NodeId node) const {
    return {all.data() + nodes_[node].*first, all.data() + nodes_[node + 1].*first};
  }

  struct Load;
  struct Memory;

  void addNode(uint32_t firstInst, uint32_t endInst);
  void addEdge(NodeId from, uint32_t latency);
  uint32_t latencyBetween(const Node& writer, const Node& reader, bool isUpdated) const;
  uint16_t delayOf(Load load) const;
  void read(uint32_t slot, bool isVector, bool isUpdated, uint32_t position);
  void write(uint32_t slot, bool isVector);
  void orderAccess(const MachineInst& inst);
  void orderWithin(Memory& memory, const MachineInst& inst, bool changes);
  void orderByMasks(const MachineInst& inst);
  void finish(Region region);

  const MachineFunction& machine_;
  const Slots& slots_;
  struct Load {
    static constexpr uint32_t kFromMemory = ~0U;
    uint32_t firstRead;   // a position
    uint32_t arrival = 0; // from LDS, by `clock_`
  };
  std::vector<Load> loads_;     // for each slot whose first value is loaded
  std::vector<uint32_t> clock_; // when each position is reached, if the code runs as written and never stalls
  uint32_t startTime_ = 0;      // of the region
  bool hasMaskedBarriers_ = false;

  std::span<const MachineInst> insts_;
  Pressure liveAtStart_{};
  std::vector<Node> nodes_; // and one more, for where the lists of the last end
  std::vector<Edge> edges_, successors_;
  std::vector<Use> uses_;
  std::vector<Value> values_;

  // While it is built.
  /// The accesses to one kind of memory that a later one may have to follow.
  struct Memory {
    struct Touch {
      NodeId node;
      uint32_t footprint;
    };
    std::vector<Touch> writes;
    std::vector<Touch> reads; // that no write follows yet

    void clear() { writes.clear(), reads.clear(); }
  };
  std::array<Memory, 3> memories_; // LDS, global memory and scratch memory
  /// The last masked barrier that holds back one kind of instruction, and those of that kind since then.
  struct Held {
    NodeId barrier = kNoNode;
    std::vector<NodeId> since;
  };
  std::array<Held, kCrossingKindCount> heldBack_;
  NodeId lastFence_ = kNoNode;
  std::vector<NodeId> sinceFence_;
  std::vector<uint32_t> held_;     // the value in each slot
  std::vector<uint32_t> lastEdge_; // from each node
};

} // namespace burin::amdgpu
