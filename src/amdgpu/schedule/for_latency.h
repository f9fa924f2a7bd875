// Hides latency within a budget of registers.
//
// It starts from a base order, and follows one wave through the region cycle by cycle. Each node has a deadline: when
// it must start if the base order is to run without a stall. The node with the earliest deadline goes next, of those
// that could start now. One may leave its place in the base order only if the registers that it takes are free all the
// way back to that place. So the result never needs more than the budget or the base order does.
#pragma once

#include "amdgpu/schedule/dependences.h"

namespace burin::amdgpu {

/// In cycles.
struct Duration {
  uint32_t alone = 0; // for a wave with the SIMD to itself
  std::array<uint32_t, kPipeCount> busy{};
  bool wantedRegisters = false; // a load had to wait for the budget
};

class LatencyScheduler {
public:
  LatencyScheduler(const DependenceGraph& graph, const Timings& timings) : graph_(graph), timings_(timings) {}

  /// For the region that the graph now holds.
  Duration run(std::span<const NodeId> base, Pressure budget, Order& order);

private:
  struct State {
    uint32_t place; // in the base order
    int32_t deadline;
    uint32_t readyAt;  // when its operands arrive
    uint32_t waitsFor; // its predecessors that have yet to issue
    bool isIssued;
  };
  struct Choice {
    NodeId node = kNoNode;
    uint32_t start = ~0U;
  };

  void setDeadlines();
  void release(NodeId node);
  void makeAvailable(NodeId node);
  uint64_t keyOf(NodeId node) const;
  Pressure growthOf(NodeId node) const;
  bool mayIssue(NodeId node);
  void consider(Choice& best, NodeId node) const;
  Choice choose();
  void bookRegisters(NodeId node);
  void issue(Choice choice);

  const DependenceGraph& graph_;
  const Timings& timings_;

  std::span<const NodeId> base_;
  Pressure budget_{};
  std::vector<State> states_;
  std::vector<int32_t> idealStarts_;          // by place
  std::array<std::vector<int16_t>, 2> after_; // the registers in use after each place, given what has left its own
  Pressure live_{}, ceiling_{};               // now; and no less than any of `after_`
  std::vector<uint32_t> unread_, lastPlaces_; // of each value: its readers to come, and where the last of them stands
  uint32_t head_ = 0;                         // the first place whose node has yet to issue

  // These two hold keys, each of a time and a node.
  std::vector<uint64_t> stalled_;                           // a heap, by when their operands arrive
  std::array<std::vector<uint64_t>, kPipeCount> available_; // the earliest deadline last
  std::array<uint32_t, kPipeCount> pipeFreeAt_{};
  uint32_t now_ = 0;
  bool isInClause_ = false;
  Duration duration_;
};

} // namespace burin::amdgpu
