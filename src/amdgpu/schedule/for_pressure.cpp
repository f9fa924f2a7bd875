#include "amdgpu/schedule/for_pressure.h"

#include <algorithm>
#include <queue>

namespace burin::amdgpu {
namespace {

int weigh(Pressure registers, Pressure weights) {
  return registers[kScalarFile] * weights[kScalarFile] + registers[kVectorFile] * weights[kVectorFile];
}

/// Places nodes from the last to the first, each once all its successors are placed.
class PressureScheduler {
public:
  PressureScheduler(const DependenceGraph& graph, Pressure weights, Strategy strategy)
      : graph_(graph), weights_(weights), strategy_(strategy), states_(graph.size()), isLive_(graph.values().size()) {
    for (size_t id = 0; id < isLive_.size(); ++id) isLive_[id] = graph.values()[id].isLiveOut;
    for (NodeId node = 0; node < graph.size(); ++node) {
      State& state = states_[node];
      state.waitsFor = graph.successors(node).size();
      state.gain = weigh(graph[node].written, weights);
      for (const DependenceGraph::Use& use : graph.uses(node))
        if (!isLive_[use.value]) state.gain -= weightOf(use.value);
      offer(node);
    }
  }

  Order run() {
    Order order;
    order.reserve(graph_.size());
    while (!ready_.empty()) {
      const NodeId node = ready_.top().node;
      ready_.pop();
      if (std::exchange(states_[node].isPlaced, true)) continue; // an offer that a better one has overtaken
      order.push_back(node);
      ++step_;
      for (const DependenceGraph::Use& use : graph_.uses(node))
        if (!isLive_[use.value]) makeLive(use.value);
      for (const NodeId reader : cheaper_)
        if (std::exchange(states_[reader].offeredAt, step_) != step_) offer(reader);
      cheaper_.clear();
      for (const DependenceGraph::Edge& edge : graph_.predecessors(node)) {
        --states_[edge.node].waitsFor;
        offer(edge.node);
      }
    }
    std::ranges::reverse(order);
    return order;
  }

private:
  struct State {
    int gain = 0; // the registers that are live after it, less those before
    uint32_t waitsFor = 0, offeredAt = 0;
    bool isPlaced = false;
  };
  /// The greatest is taken. Between equal gains and recencies, that is the last in the code.
  struct Offer {
    int gain;
    uint32_t recency;
    NodeId node;

    auto operator<=>(const Offer&) const = default;
  };

  int weightOf(uint32_t value) const { return weights_[graph_.values()[value].isVector]; }

  void offer(NodeId node) {
    const State& state = states_[node];
    if (state.waitsFor || state.isPlaced) return;
    int gain = state.gain;
    if (strategy_ == Strategy::Lazy) gain = state.gain >= 0 && !graph_[node].isMatrix ? 1 : 0; // only two ranks
    ready_.push({gain, strategy_ == Strategy::DepthFirst ? step_ : 0, node});
  }

  /// Its other readers then cost nothing more for it.
  void makeLive(uint32_t value) {
    isLive_[value] = true;
    if (!weightOf(value)) return;
    graph_.forEachReader(value, [&](NodeId reader) {
      states_[reader].gain += weightOf(value);
      cheaper_.push_back(reader);
    });
  }

  const DependenceGraph& graph_;
  const Pressure weights_;
  const Strategy strategy_;
  std::vector<State> states_;
  std::vector<bool> isLive_;
  std::vector<NodeId> cheaper_; // those whose gain has risen in this step
  std::priority_queue<Offer> ready_;
  uint32_t step_ = 0;
};

/// Going backwards cannot see that a node which takes many registers lets its readers give them back at once.
Order freeEarly(const DependenceGraph& graph, Pressure weights, const Order& given) {
  std::vector<uint32_t> waitsFor(graph.size()), reads(graph.values().size());
  for (NodeId node = 0; node < graph.size(); ++node) waitsFor[node] = graph.predecessors(node).size();
  std::vector<bool> isPlaced(graph.size());
  Order order;
  order.reserve(given.size());
  const auto isLastRead = [&](uint32_t id) {
    return reads[id] + 1 == graph.values()[id].readers && !graph.values()[id].isLiveOut;
  };
  const auto place = [&](NodeId node) {
    isPlaced[node] = true;
    order.push_back(node);
  };
  const auto placeIfFree = [&](NodeId node) {
    if (isPlaced[node] || waitsFor[node]) return;
    int growth = weigh(graph[node].written, weights);
    if (!growth && graph[node].written != Pressure{}) return; // it would take registers of the other file for nothing
    for (const DependenceGraph::Use& use : graph.uses(node))
      if (isLastRead(use.value)) growth -= weights[graph.values()[use.value].isVector];
    if (growth <= 0) place(node);
  };
  size_t done = 0;
  for (const NodeId next : given) {
    if (!isPlaced[next]) place(next);
    for (; done < order.size(); ++done) {
      const NodeId node = order[done];
      for (const DependenceGraph::Use& use : graph.uses(node)) {
        ++reads[use.value];
        if (isLastRead(use.value)) graph.forEachReader(use.value, placeIfFree);
      }
      for (const DependenceGraph::Edge& edge : graph.successors(node)) {
        --waitsFor[edge.node];
        placeIfFree(edge.node);
      }
    }
  }
  return order;
}

} // namespace

Order orderForPressure(const DependenceGraph& graph, Pressure weights, Strategy strategy) {
  return freeEarly(graph, weights, PressureScheduler(graph, weights, strategy).run());
}

} // namespace burin::amdgpu
