#include "amdgpu/schedule/for_latency.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

/// How many places a node that takes registers may move.
constexpr uint32_t kMaxDistance = 1024;
/// Arithmetic that takes registers moves further than this only for a deadline. Loads have more use for them.
constexpr uint32_t kNear = 24;
/// How many of a pipe's available nodes are looked at.
constexpr size_t kMaxCandidates = 6;
/// Vector registers that loads leave for arithmetic to be interleaved.
constexpr int kLeftByLoads = 2;

unsigned indexOf(Pipe pipe) { return static_cast<unsigned>(pipe); }

/// A key orders nodes by a time, and then by their numbers.
uint64_t makeKey(uint32_t time, NodeId node) { return uint64_t{time} << 32 | node; }
uint32_t timeOf(uint64_t key) { return key >> 32; }
NodeId nodeOf(uint64_t key) { return static_cast<NodeId>(key); }

} // namespace

Duration LatencyScheduler::run(std::span<const NodeId> base, Pressure budget, Order& order) {
  base_ = base;
  budget_ = budget;
  for (std::vector<int16_t>& file : after_) file.clear();
  ceiling_ = graph_.measure(base, &after_);
  live_ = graph_.liveAtStart();
  head_ = now_ = 0;
  pipeFreeAt_ = {};
  isInClause_ = false;
  duration_ = {};

  states_.resize(base.size());
  unread_.assign(graph_.values().size(), 0);
  lastPlaces_.resize(unread_.size());
  for (uint32_t place = 0; place < base.size(); ++place) {
    const NodeId node = base[place];
    states_[node] = {.place = place,
                     .deadline = 0,
                     .readyAt = graph_[node].notBefore,
                     .waitsFor = static_cast<uint32_t>(graph_.predecessors(node).size()),
                     .isIssued = false};
    for (const DependenceGraph::Use& use : graph_.uses(node)) {
      ++unread_[use.value];
      lastPlaces_[use.value] = place;
    }
  }
  setDeadlines();
  for (const NodeId node : base)
    if (!states_[node].waitsFor) release(node);

  order.clear();
  while (order.size() < base.size()) {
    const Choice choice = choose();
    issue(choice);
    order.push_back(choice.node);
  }
  duration_.alone = std::max(now_, std::ranges::max(pipeFreeAt_));
  return duration_;
}

void LatencyScheduler::setDeadlines() {
  idealStarts_.clear();
  int32_t time = 0;
  for (const NodeId node : base_) {
    states_[node].deadline = time;
    idealStarts_.push_back(time);
    time += graph_[node].isMatrix ? graph_[node].cost.busy : timings_.issue;
  }
  // What later regions read should be there by the end of this one.
  for (const DependenceGraph::Value& value : graph_.values()) {
    if (!value.isLiveOut || value.writer == kNoNode) continue;
    int32_t& deadline = states_[value.writer].deadline;
    deadline = std::min(deadline, time - graph_[value.writer].cost.latency);
  }
  for (NodeId node = graph_.size(); node-- > 0;) {
    for (const DependenceGraph::Edge& edge : graph_.predecessors(node)) {
      int32_t& deadline = states_[edge.node].deadline;
      deadline = std::min<int32_t>(deadline, states_[node].deadline - std::max<uint32_t>(edge.latency, timings_.issue));
    }
  }
}

uint64_t LatencyScheduler::keyOf(NodeId node) const {
  return makeKey(int64_t{states_[node].deadline} - INT32_MIN, node); // a deadline may be negative
}

/// All that it depends on has issued.
void LatencyScheduler::release(NodeId node) {
  if (states_[node].readyAt <= now_) return makeAvailable(node);
  stalled_.push_back(makeKey(states_[node].readyAt, node));
  std::ranges::push_heap(stalled_, std::greater());
}

void LatencyScheduler::makeAvailable(NodeId node) {
  std::vector<uint64_t>& list = available_[indexOf(graph_[node].cost.pipe)];
  list.insert(std::ranges::lower_bound(list, keyOf(node), std::greater()), keyOf(node));
}

/// If it were to issue now.
Pressure LatencyScheduler::growthOf(NodeId node) const {
  Pressure growth = graph_[node].written;
  for (const DependenceGraph::Use& use : graph_.uses(node)) {
    const DependenceGraph::Value& value = graph_.values()[use.value];
    const bool dies = unread_[use.value] == 1 && !value.isLiveOut;
    growth[value.isVector] -= dies;
  }
  return growth;
}

/// Whether it may leave its place in the base order for the head.
bool LatencyScheduler::mayIssue(NodeId node) {
  const State& state = states_[node];
  if (state.place == head_) return true;
  if (state.place - head_ > kMaxDistance) return false;
  const Pressure growth = growthOf(node);
  if (growth[kScalarFile] <= 0 && growth[kVectorFile] <= 0) return true;
  const bool isLoad = graph_[node].isLoad;
  if (!isLoad && state.place - head_ > kNear && state.deadline > idealStarts_[head_ + kNear]) return false;
  for (const unsigned file : {kScalarFile, kVectorFile}) {
    const bool loadsVector = isLoad && file == kVectorFile;
    const int room = budget_[file] - growth[file] - (loadsVector ? kLeftByLoads : 0);
    if (growth[file] <= 0 || ceiling_[file] <= room) continue;
    int16_t most = 0;
    for (uint32_t place = head_; place < state.place; ++place) most = std::max(most, after_[file][place]);
    if (std::max<int>(most, live_[file]) <= room) continue;
    duration_.wantedRegisters |= loadsVector;
    return false;
  }
  return true;
}

void LatencyScheduler::consider(Choice& best, NodeId node) const {
  const auto rankOf = [&](Choice choice) {
    // An idle matrix pipe is never made up for, and other work fits in its shadow.
    return std::tuple(choice.start, graph_[choice.node].cost.pipe != Pipe::Matrix, keyOf(choice.node));
  };
  const Choice choice{node, std::max(now_, pipeFreeAt_[indexOf(graph_[node].cost.pipe)])};
  if (best.node == kNoNode || rankOf(choice) < rankOf(best)) best = choice;
}

LatencyScheduler::Choice LatencyScheduler::choose() {
  for (;;) {
    while (!stalled_.empty() && timeOf(stalled_.front()) <= now_) {
      makeAvailable(nodeOf(stalled_.front()));
      std::ranges::pop_heap(stalled_, std::greater());
      stalled_.pop_back();
    }
    Choice best;
    for (const std::vector<uint64_t>& list : available_) {
      for (size_t i = 1; i <= std::min(list.size(), kMaxCandidates); ++i) {
        const NodeId node = nodeOf(list[list.size() - i]);
        const DependenceGraph::Node& candidate = graph_[node];
        if (!mayIssue(node)) {
          if (candidate.isLoad) break; // no later load may take its registers
          continue;
        }
        if (isInClause_ && candidate.isLoad && candidate.cost.pipe == Pipe::Memory) return {node, now_};
        consider(best, node);
        break;
      }
    }
    if (states_[base_[head_]].readyAt <= now_) consider(best, base_[head_]);
    if (stalled_.empty() || best.start < timeOf(stalled_.front())) return best;
    now_ = timeOf(stalled_.front()); // another node is ready by then, and may be better
  }
}

/// Brings `after_` up to date for a node that issues now.
void LatencyScheduler::bookRegisters(NodeId node) {
  const uint32_t place = states_[node].place;
  const auto add = [&](unsigned file, uint32_t from, int count) {
    for (uint32_t at = from; count && at < place; ++at) after_[file][at] += count;
  };
  const Pressure growth = growthOf(node);
  for (const unsigned file : {kScalarFile, kVectorFile}) {
    live_[file] += growth[file];
    add(file, head_, growth[file]);
    if (place != head_) ceiling_[file] += std::max(growth[file], 0);
  }
  constexpr uint32_t kMaxReaders = 64; // of a value whose end is looked for again
  for (const DependenceGraph::Use& use : graph_.uses(node)) {
    const DependenceGraph::Value& value = graph_.values()[use.value];
    if (--unread_[use.value] == 0) continue;
    // If this was to be its last reader, the value now dies earlier: at the last of the others.
    if (lastPlaces_[use.value] != place || value.isLiveOut || value.readers > kMaxReaders) continue;
    uint32_t& last = lastPlaces_[use.value];
    last = head_;
    graph_.forEachReader(use.value, [&](NodeId reader) {
      if (!states_[reader].isIssued) last = std::max(last, states_[reader].place);
    });
    add(value.isVector, last, -1);
  }
}

void LatencyScheduler::issue(Choice choice) {
  const DependenceGraph::Node& node = graph_[choice.node];
  const unsigned pipe = indexOf(node.cost.pipe);
  std::vector<uint64_t>& list = available_[pipe];
  list.erase(std::ranges::lower_bound(list, keyOf(choice.node), std::greater()));
  states_[choice.node].isIssued = true;
  bookRegisters(choice.node);
  while (head_ < base_.size() && states_[base_[head_]].isIssued) ++head_;

  now_ = choice.start + timings_.issue * (node.endInst - node.firstInst);
  pipeFreeAt_[pipe] = std::max(pipeFreeAt_[pipe], choice.start) + node.cost.busy;
  duration_.busy[pipe] += node.cost.busy;
  isInClause_ = timings_.hasClauses && node.isLoad && node.cost.pipe == Pipe::Memory;
  for (const DependenceGraph::Edge& edge : graph_.successors(choice.node)) {
    State& state = states_[edge.node];
    state.readyAt = std::max(state.readyAt, choice.start + edge.latency);
    if (!--state.waitsFor) release(edge.node);
  }
}

} // namespace burin::amdgpu
