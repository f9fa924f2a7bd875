// The replay goes from one issue to the next, not cycle by cycle. Each wave knows when its next instruction could
// start, and each pipe when it is free; the earliest wave issues, and of several the oldest. A load's time of arrival
// is settled as it issues, so nothing else needs an event.
#include "timing/replay.h"

#include "timing/cache.h"

#include <numeric>
#include <utility>

namespace burin::emulator {
namespace {

using Role = Cost::Role;
constexpr u64 kNever = u64{1} << 62;

/// A wait counter: when each of the latest instructions that it counts is done, and all before it.
class Queue {
public:
  void push(u64 time) {
    time = std::max(time, whenAtMost(0));
    times_[count_++ % times_.size()] = time;
  }
  u64 whenAtMost(u64 left) const { return left < count_ ? times_[(count_ - 1 - left) % times_.size()] : 0; }

private:
  std::array<u64, kNoWait + 1> times_{};
  u64 count_ = 0;
};

struct ComputeUnit {
  Cache firstCache;
  std::array<u64, PipeCount> free{};
};

struct Group;
struct Simd;

struct TimedWave {
  u64 ready = kNever; ///< When its next instruction could start, if the pipe is free.
  u64 rank = 0;       ///< The lowest goes first.
  Pipe pipe = NoPipe; ///< Of the next instruction.
  const Step *next = nullptr, *end = nullptr;
  Group* group = nullptr;
  Simd* simd = nullptr;
  u64 lastIssue = 0, storesDone = 0, vectorsDone = 0;
  u64 signals = 0;
  bool isAtBarrier = false;
  std::array<Queue, CounterCount> queues;
  std::array<u64, kScc + 1> written{};
};

struct Group {
  std::vector<TimedWave> waves;
  u64 number = 0;
  unsigned running = 0, arrived = 0;
  u64 openings = 0, openedAt = 0; ///< Of its barrier.
};

struct Simd {
  std::vector<TimedWave*> waves;
  ComputeUnit* unit = nullptr;
  std::array<u64, PipeCount> free{};
  /// Which wave goes next, and when. Other SIMDs may have made that later, unless `isSure`.
  TimedWave* choice = nullptr;
  u64 start = 0;
  bool isSure = false;

  void choose() {
    std::array<u64, PipeCount> open = free;
    open[TranscendentalPipe] = std::max(free[TranscendentalPipe], free[VectorPipe]);
    open[MatrixPipe] = std::max(free[MatrixPipe], free[VectorPipe]);
    open[LdsPipe] = std::max(free[LdsPipe], lessBy(unit->free[LdsPipe], kLdsQueueCycles));
    open[MemoryPipe] = std::max(free[MemoryPipe], lessBy(unit->free[MemoryPipe], kMemoryQueueCycles));
    start = kNever, choice = nullptr, isSure = true;
    for (TimedWave* wave : waves) {
      u64 time = std::max(wave->ready, open[wave->pipe]);
      if (time < start || (time == start && choice && wave->rank < choice->rank)) start = time, choice = wave;
    }
  }

  static u64 lessBy(u64 time, u64 cycles) { return time - std::min(time, cycles); }
};

class Replayer {
public:
  Replayer(const Recording& recording, const Chip& chip, Placement placement, u64 seed)
      : recording_(recording), figures_(figuresOf(chip)), units_(placement.units, {Cache(figures_.firstCacheBytes)}),
        simds_(size_t{placement.units} * figures_.simdsInUnit), groups_(placement.groups),
        secondCache_(placement.units * kSecondCacheBytes), random_{seed}, delays_(recording.costs.size()) {
    for (size_t i = 0; i < simds_.size(); ++i) simds_[i].unit = &units_[i / figures_.simdsInUnit];
    size_t waveCount = 0, placed = 0;
    for (const auto& paths : recording.groups) waveCount = std::max(waveCount, paths.size());
    for (Group& group : groups_) {
      group.waves.resize(waveCount);
      for (TimedWave& wave : group.waves) {
        wave.simd = &simds_[placed++ % simds_.size()];
        wave.simd->waves.push_back(&wave);
      }
      launch(group, started_ * kLaunchCycles);
    }
  }

  Replay run(u64 measuredGroups) {
    u64 begin = runUntil(1);
    steps_ = 0, busy_ = {};
    std::ranges::fill(delays_, 0);
    double cycles = double(std::max<u64>(runUntil(1 + measuredGroups) - begin, 1));
    Replay result{cycles * double(units_.size()) / double(steps_)};
    for (unsigned pipe = 0; pipe < PipeCount; ++pipe)
      result.loads[pipe] = double(busy_[pipe]) / cycles / double(pipe < LdsPipe ? simds_.size() : units_.size());
    double delayed = double(std::reduce(delays_.begin(), delays_.end()));
    for (u64 delay : delays_) result.delays.push_back(double(delay) / delayed);
    return result;
  }

private:
  u64 runUntil(u64 endedGroups) {
    u64 now = 0;
    while (ended_ < endedGroups) {
      Simd& simd = *std::ranges::min_element(simds_, {}, &Simd::start);
      if (simd.isSure) {
        if (!simd.choice) fault("the waves of the timing model wait for each other");
        issue(*simd.choice, now = simd.start);
      }
      simd.choose();
    }
    return now;
  }

  void launch(Group& group, u64 now) {
    group.number = started_++;
    const std::vector<Path>& paths = recording_.groups[group.number % recording_.groups.size()];
    group.running = paths.size(), group.arrived = 0, group.openings = 0;
    for (size_t i = 0; i < paths.size(); ++i) {
      TimedWave& wave = group.waves[i];
      wave.next = paths[i].data(), wave.end = wave.next + paths[i].size();
      wave.group = &group, wave.signals = 0, wave.lastIssue = now;
      setPriority(wave, 0);
      prepare(wave, now + kLaunchCycles);
    }
    chooseAgain(now);
  }

  static void setPriority(TimedWave& wave, unsigned priority) {
    constexpr u64 kHighest = 3;
    wave.rank = (kHighest - priority % 4) << 32 | wave.group->number;
  }

  /// After waves have been woken.
  void chooseAgain(u64 now) {
    for (Simd& simd : simds_) simd.start = std::min(simd.start, now), simd.isSure = false;
  }

  /// Finds when the operands and the waits of the wave's next instruction let it start.
  void prepare(TimedWave& wave, u64 time) const {
    const Cost& cost = recording_.costs[wave.next->cost];
    for (u16 number : cost.reads) time = std::max(time, wave.written[number]);
    if (cost.role == Role::AluWait) time = std::max(time, wave.vectorsDone);
    if (cost.role == Role::Wait) {
      for (unsigned counter = 0; counter < CounterCount; ++counter)
        time = std::max(time, wave.queues[counter].whenAtMost(cost.instruction->waits[counter]));
      if (cost.instruction->drainsStores) time = std::max(time, wave.storesDone);
    }
    // A full counter holds the next instruction back.
    for (unsigned counter : SetBits{cost.counters}) time = std::max(time, wave.queues[counter].whenAtMost(kNoWait - 1));
    wave.ready = time;
    wave.pipe = cost.pipe;
  }

  void issue(TimedWave& wave, u64 now) {
    const Step& step = *wave.next++;
    const Cost& cost = recording_.costs[step.cost];
    ++steps_;
    delays_[step.cost] += now - wave.lastIssue;
    wave.lastIssue = now;
    u64 done = cost.pipe >= LdsPipe ? access(wave, step, cost, now) : compute(wave, cost, now);
    for (unsigned counter : SetBits{cost.counters}) wave.queues[counter].push(done);
    if (wave.next == wave.end) return retire(wave, now);

    Group& group = *wave.group;
    u64 resume = now + cost.issue + (step.jumps ? kTakenBranchCycles : 0);
    if (cost.role == Role::Priority) setPriority(wave, cost.instruction->immediate);
    if (cost.role == Role::Barrier || cost.role == Role::BarrierSignal) {
      ++wave.signals, ++group.arrived;
      openBarrierIfFull(group, now);
    }
    if (cost.role == Role::Barrier || cost.role == Role::BarrierWait) {
      wave.isAtBarrier = wave.signals > group.openings;
      resume = wave.isAtBarrier ? kNever : std::max(resume, group.openedAt);
    }
    prepare(wave, resume);
  }

  void openBarrierIfFull(Group& group, u64 now) {
    if (group.arrived < group.running) return;
    group.arrived = 0, ++group.openings, group.openedAt = now + kBarrierCycles;
    for (TimedWave& wave : group.waves)
      if (std::exchange(wave.isAtBarrier, false)) prepare(wave, group.openedAt);
    chooseAgain(now);
  }

  void retire(TimedWave& wave, u64 now) {
    Group& group = *wave.group;
    wave.ready = kNever;
    if (--group.running) return openBarrierIfFull(group, now);
    ++ended_;
    launch(group, now);
  }

  u64 compute(TimedWave& wave, const Cost& cost, u64 now) {
    u64 done = now + cost.latency;
    wave.simd->free[cost.pipe] = now + cost.busy;
    if (cost.vectorBusy) wave.simd->free[VectorPipe] = now + cost.vectorBusy;
    busy_[cost.pipe] += cost.busy, busy_[VectorPipe] += cost.vectorBusy;
    for (u16 number : cost.writes) wave.written[number] = done;
    if (cost.pipe >= VectorPipe) wave.vectorsDone = std::max(wave.vectorsDone, done);
    return done;
  }

  /// Queues work for one of the compute unit's pipes. Returns when the pipe is through with it.
  u64 enqueue(ComputeUnit& unit, Pipe pipe, u64 now, u64 cycles) {
    busy_[pipe] += cycles;
    return unit.free[pipe] = std::max(unit.free[pipe], now) + cycles;
  }

  u64 access(TimedWave& wave, const Step& step, const Cost& cost, u64 now) {
    ComputeUnit& unit = *wave.simd->unit;
    wave.simd->free[cost.pipe] = now + figures_.issue;
    for (Simd& simd : simds_) simd.isSure &= simd.unit != &unit || !simd.choice || simd.choice->pipe != cost.pipe;
    if (cost.pipe == LdsPipe)
      return enqueue(unit, LdsPipe, now, std::max<u64>(cost.busy, step.ldsCycles)) + figures_.ldsLatency;
    // A flat instruction or a load to LDS uses both.
    if (step.ldsCycles) enqueue(unit, LdsPipe, now, step.ldsCycles);
    u64 lookedUp = enqueue(unit, MemoryPipe, now, std::max<u64>(cost.busy, step.lineCount));
    u64 done = (cost.stores ? store(wave, step, lookedUp) : load(wave, step, lookedUp)) + cost.latency;
    unit.free[MemoryPipe] = std::max(lookedUp, Simd::lessBy(unit.free[MissPipe], kMissQueueCycles));
    if (cost.stores) wave.storesDone = std::max(wave.storesDone, done);
    return done;
  }

  /// The recorded groups are played again and again, but stand for others: each time their data is new.
  u64 lineOf(const TimedWave& wave, const Step& step, unsigned index) const {
    constexpr unsigned kLineAddressBits = 41;
    return recording_.lines[step.firstLine + index] +
           (wave.group->number / recording_.groups.size() << kLineAddressBits);
  }

  u64 load(const TimedWave& wave, const Step& step, u64 now) {
    ComputeUnit& unit = *wave.simd->unit;
    u64 done = now + figures_.firstCacheLatency;
    // Up to an eighth more or less, so that no schedule gains by a coincidence that a card would not repeat.
    u64 far = figures_.farLatency - figures_.farLatency / 8 + random_.next() % (figures_.farLatency / 4);
    for (unsigned i = 0; i < step.lineCount; ++i) {
      auto [first, isInFirst] = unit.firstCache.fetch(lineOf(wave, step, i));
      if (!isInFirst) {
        u64 asked = enqueue(unit, MissPipe, now, kLineBytes / figures_.secondCacheRate);
        auto [second, isInSecond] = secondCache_.fetch(first.line);
        if (!isInSecond) second.arrival = asked + far;
        first.arrival = std::max(second.arrival, asked + figures_.secondCacheLatency);
      }
      done = std::max(done, first.arrival);
    }
    return done;
  }

  /// Stores and atomics go through to the second cache, and both caches keep the line.
  u64 store(const TimedWave& wave, const Step& step, u64 now) {
    ComputeUnit& unit = *wave.simd->unit;
    if (!step.lineCount) return now + figures_.firstCacheLatency;
    for (unsigned i = 0; i < step.lineCount; ++i) {
      unit.firstCache.fetch(lineOf(wave, step, i));
      secondCache_.fetch(lineOf(wave, step, i));
    }
    return enqueue(unit, MissPipe, now, step.sectors * kSectorBytes / figures_.secondCacheRate) +
           figures_.secondCacheLatency;
  }

  const Recording& recording_;
  Figures figures_;
  std::vector<ComputeUnit> units_;
  std::vector<Simd> simds_;
  std::vector<Group> groups_;
  Cache secondCache_;
  Random random_;
  u64 started_ = 0, ended_ = 0, steps_ = 0;
  std::array<u64, PipeCount> busy_{};
  std::vector<u64> delays_;
};

} // namespace

Replay replay(const Recording& recording, const Chip& chip, Placement placement, u64 measuredGroups, u64 seed) {
  return Replayer(recording, chip, placement, seed).run(measuredGroups);
}

} // namespace burin::emulator
