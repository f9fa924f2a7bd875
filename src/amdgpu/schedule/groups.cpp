#include "amdgpu/schedule/groups.h"

#include <algorithm>
#include <map>

namespace burin::amdgpu {
namespace {

/// The nodes that no group has taken yet.
class Unclaimed {
public:
  Unclaimed(const DependenceGraph& graph, const Order& order) : places_(graph.size()), kinds_(graph.size()) {
    for (uint32_t place = 0; place < order.size(); ++place) places_[order[place]] = place;
    for (NodeId node = 0; node < graph.size(); ++node) kinds_[node] = crossingKindOf(graph.firstInstOf(node));
  }

  /// Takes the earliest in the order, of those that were written before `barrier`. Barriers must come in turn.
  void claim(NodeId barrier, BarrierFields group, Order& members) {
    for (; offered_ < barrier; ++offered_) {
      std::vector<Entry>& heap = heaps_[static_cast<unsigned>(kinds_[offered_])];
      heap.emplace_back(places_[offered_], offered_);
      std::ranges::push_heap(heap, std::greater());
    }
    for (unsigned taken = 0; taken < group.size; ++taken) {
      std::vector<Entry>* best = nullptr;
      for (unsigned kind = 0; kind < kCrossingKindCount; ++kind) {
        std::vector<Entry>& heap = heaps_[kind];
        if (group.names(static_cast<CrossingKind>(kind)) && !heap.empty() && (!best || heap[0] < (*best)[0]))
          best = &heap;
      }
      if (!best) return;
      members.push_back(best->front().second);
      std::ranges::pop_heap(*best, std::greater());
      best->pop_back();
    }
  }

private:
  using Entry = std::pair<uint32_t, NodeId>; // a place, and the node there
  std::vector<uint32_t> places_;
  std::vector<CrossingKind> kinds_;
  std::array<std::vector<Entry>, kCrossingKindCount> heaps_; // the earliest place on top
  NodeId offered_ = 0;                                       // the first node that has been in no heap
};

/// Goes through an order, and gives each place that a member had to the next member of the pipeline.
class Interleaving {
public:
  Interleaving(const DependenceGraph& graph, const Order& members)
      : graph_(graph), members_(members), states_(graph.size()) {
    for (NodeId node = 0; node < graph.size(); ++node) states_[node].waitsFor = graph.predecessors(node).size();
    for (const NodeId member : members) states_[member].isMember = true;
  }

  Order run(const Order& order) && {
    auto next = members_.begin();
    for (const NodeId node : order) {
      if (states_[node].isMember) {
        pull(*next++);
      } else {
        states_[node].isDue = true;
        if (!states_[node].waitsFor) pull(node);
      }
    }
    return std::move(result_);
  }

private:
  struct State {
    uint32_t waitsFor = 0, visitedEdges = 0;
    bool isMember = false, isDue = false, isPlaced = false; // due: its place has gone by
  };

  /// Places a node after all that it depends on, and then those that were only waiting for these.
  void pull(NodeId root) {
    Order path{root}, released;
    for (size_t done = 0; !path.empty() || done < released.size();) {
      if (path.empty()) path.push_back(released[done++]);
      const NodeId node = path.back();
      State& state = states_[node];
      if (state.waitsFor) {
        path.push_back(graph_.predecessors(node)[state.visitedEdges++].node);
        continue;
      }
      path.pop_back();
      if (std::exchange(state.isPlaced, true)) continue;
      result_.push_back(node);
      for (const DependenceGraph::Edge& edge : graph_.successors(node))
        if (!--states_[edge.node].waitsFor && states_[edge.node].isDue) released.push_back(edge.node);
    }
  }

  const DependenceGraph& graph_;
  const Order& members_;
  std::vector<State> states_;
  Order result_;
};

} // namespace

void arrangeGroups(const DependenceGraph& graph, Order& order) {
  Unclaimed unclaimed(graph, order);
  std::map<unsigned, Order> pipelines;
  for (NodeId node = 0; node < graph.size(); ++node) {
    const MachineInst& inst = graph.firstInstOf(node);
    const BarrierFields fields = BarrierFields::of(inst);
    if (inst.opcode == Opcode::p_barrier && fields.isGroup) unclaimed.claim(node, fields, pipelines[fields.pipeline]);
  }
  for (const auto& [number, members] : pipelines) order = Interleaving(graph, members).run(order);
}

} // namespace burin::amdgpu
