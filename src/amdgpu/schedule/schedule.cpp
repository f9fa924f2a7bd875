// Decides how many registers a function should take, and orders each of its regions within that.
//
// A crowded region first gets the order that needs the fewest registers. That settles the most waves that can share a
// SIMD. Latency is then hidden with the registers that so many waves leave. If loads had to wait for registers, fewer
// waves are tried too, and the model picks.
#include "amdgpu/passes.h"
#include "amdgpu/registers/allocate.h"
#include "amdgpu/registers/spill.h"
#include "amdgpu/resources.h"
#include "amdgpu/schedule/for_latency.h"
#include "amdgpu/schedule/for_pressure.h"
#include "amdgpu/schedule/groups.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace burin::amdgpu {
namespace {

/// How many lower occupancies are tried.
constexpr unsigned kMaxTrials = 3;
/// Fewer waves must be modelled as this much quicker: the model knows nothing of caches, and more waves forgive more.
constexpr double kWorthFewerWaves = 0.98;
/// Where gaps between tuples would cause spills, or cost one of so few waves, the budget is cut by steps.
constexpr unsigned kFewWaves = 3, kMaxCuts = 3;
constexpr int kCut = 12; // VGPRs
/// The SGPRs that the budget leaves to allocation, as vectorSlack does with VGPRs.
constexpr int kScalarSlack = 16;
/// A kernel that allows this many work-items says nothing of how it is launched.
constexpr unsigned kAnyGroupSize = 1024;

/// What allocation needs beyond the values that are live, since tuples leave gaps.
int vectorSlack(unsigned registers) { return 2 + static_cast<int>(registers / 20); }

class FunctionScheduler {
public:
  FunctionScheduler(const Context& context, MachineFunction& machine, std::vector<Region> regions)
      : machine_(machine), target_(*machine.target), slots_(machine), graph_(machine, slots_),
        latency_(graph_, timingsOf(*target_.chip)), regions_(std::move(regions)), bases_(regions_.size()) {
    const auto limited = [](unsigned limit, unsigned wish) { return wish ? std::min(limit, wish) : limit; };
    scalarBudget_ = static_cast<int>(limited(spareSgpr(*target_.chip), context.settings.maxSgprs)) - kScalarSlack;
    vectorLimit_ =
        limited(machine.hasStack ? vgprLimit(target_, *machine.source) : vectorRegisterLimit(target_, *machine.source),
                context.settings.maxVgprs);
    mostWaves_ = occupancyBesidesRegisters(machine);
    if (const unsigned size = machine.source->attributes.maxFlatGroupSize; size < kAnyGroupSize)
      groupWaves_ = std::max(size / target_.waveSize / target_.simds(), 1U);
  }

  void run() {
    const int needed = reducePressure();
    unsigned waves = mostWaves_;
    while (waves > 1 && budgetFor(waves)[kVectorFile] < needed && registersFor(waves) < vectorLimit_)
      waves = fewerThan(waves);

    Plan best = plan(waves, 0, nullptr);
    for (unsigned trial = 0; trial < kMaxTrials && best.wantsRegisters(); ++trial) {
      const unsigned had = registersFor(waves);
      if (had == vectorLimit_) break;
      const unsigned wanted = std::min(had + had / 5, vectorLimit_); // each trial has a fifth more
      while (waves > 1 && registersFor(waves) < wanted) waves = fewerThan(waves);
      Plan other = plan(waves, 0, &best);
      if (other.cycles >= best.cycles * kWorthFewerWaves) break;
      best = std::move(other);
    }
    applyWithoutOverflow(std::move(best), needed);
  }

private:
  struct Scheduled {
    std::vector<uint32_t> instructions;
    Duration duration;
  };
  struct Plan {
    std::vector<Scheduled> regions;
    unsigned waves;
    double cycles = 0; // of the SIMD, for each wave

    bool wantsRegisters() const {
      return std::ranges::any_of(regions, [](const Scheduled& region) { return region.duration.wantedRegisters; });
    }
  };
  /// The order of a crowded region that needs the fewest registers; empty if that is the one it has.
  struct Base {
    Order frugal;
    Pressure asWritten{};
  };

  /// Only whole work-groups are resident, so some numbers of waves never occur.
  unsigned fewerThan(unsigned waves) const { return std::max((waves - 1) / groupWaves_ * groupWaves_, 1U); }
  unsigned registersFor(unsigned waves) const { return std::min(registersForOccupancy(target_, waves), vectorLimit_); }
  Pressure budgetFor(unsigned waves) const {
    return {scalarBudget_, static_cast<int>(registersFor(waves)) - vectorSlack(registersFor(waves))};
  }

  /// Gives the vector registers that the function cannot do without.
  int reducePressure() {
    const Pressure comfortable = budgetFor(mostWaves_);
    const auto excess = [&](Pressure peak) {
      constexpr int kVectorWeight = 4; // a scalar is spilled to a lane, and a vector to memory
      return std::max(peak[kScalarFile] - comfortable[kScalarFile], 0) +
             kVectorWeight * std::max(peak[kVectorFile] - comfortable[kVectorFile], 0);
    };
    int needed = 0;
    for (size_t index = 0; index < regions_.size(); ++index) {
      const Region region = regions_[index];
      Pressure& written = bases_[index].asWritten;
      for (uint32_t at = region.first; at <= region.end; ++at)
        for (const unsigned file : {kScalarFile, kVectorFile})
          written[file] = std::max(written[file], slots_.pressureAt(slots_.positionOf(region.block, at))[file]);
      Pressure least = written;
      if (excess(least)) graph_.build(region);
      Pressure weights{}; // only a file that is crowded counts
      for (const unsigned file : {kScalarFile, kVectorFile}) weights[file] = written[file] > comfortable[file] ? 1 : 0;
      for (const Strategy strategy : kStrategies) {
        if (!excess(least)) break;
        Order order = orderForPressure(graph_, weights, strategy);
        const Pressure peak = graph_.measure(order);
        if (excess(peak) >= excess(least)) continue;
        least = peak;
        bases_[index].frugal = std::move(order);
      }
      needed = std::max(needed, least[kVectorFile]);
    }
    return needed;
  }

  void apply(const Plan& plan) {
    for (size_t index = 0; index < regions_.size(); ++index)
      applyOrder(machine_, slots_, regions_[index], plan.regions[index].instructions);
  }

  /// Only allocation can tell how well the values pack.
  void applyWithoutOverflow(Plan chosen, int needed) {
    const unsigned registers = registersFor(chosen.waves);
    const bool isCostly = registers == vectorLimit_ || chosen.waves <= kFewWaves;
    if (!isCostly || registers > reg::kVgprCount || machine_.makesCalls || !chosen.wantsRegisters())
      return apply(chosen);
    const std::vector<MachineBlock> asSelected = machine_.blocks;
    for (int cuts = 0;; ++cuts) {
      apply(chosen);
      const bool canCut =
          cuts < static_cast<int>(kMaxCuts) && budgetFor(chosen.waves)[kVectorFile] - cuts * kCut > needed;
      if (!canCut || vectorsFitIn(machine_, registers)) return;
      machine_.blocks = asSelected;
      chosen = plan(chosen.waves, (cuts + 1) * kCut, nullptr);
    }
  }

  /// Regions that had all they wanted in `tighter` keep that order.
  Plan plan(unsigned waves, int cut, const Plan* tighter) {
    Plan plan{std::vector<Scheduled>(regions_.size()), waves};
    Pressure budget = budgetFor(waves);
    budget[kVectorFile] -= cut;
    for (size_t index = 0; index < regions_.size(); ++index) {
      const bool isSettled = tighter && !tighter->regions[index].duration.wantedRegisters;
      plan.regions[index] = isSettled ? tighter->regions[index] : schedule(index, budget);
    }
    plan.cycles = model(plan, std::min(occupancy(target_, registersFor(waves)), mostWaves_));
    return plan;
  }

  Scheduled schedule(size_t index, Pressure budget) {
    graph_.build(regions_[index]);
    const Base& base = bases_[index];
    Duration duration;
    if (!base.frugal.empty()) duration = latency_.run(base.frugal, budget, order_);
    // A front end's order may be deliberate, so it is tried too if it fits.
    const bool fitsAsWritten =
        base.asWritten[kScalarFile] <= budget[kScalarFile] && base.asWritten[kVectorFile] <= budget[kVectorFile];
    if (base.frugal.empty() || fitsAsWritten) {
      asWritten_.resize(graph_.size());
      std::iota(asWritten_.begin(), asWritten_.end(), 0);
      const Duration other = latency_.run(asWritten_, budget, otherOrder_);
      if (base.frugal.empty() || other.alone <= duration.alone) {
        duration = other;
        std::swap(order_, otherOrder_);
      }
    }
    if (graph_.hasMaskedBarriers()) arrangeGroups(graph_, order_);
    return {graph_.instructionsOf(order_), duration};
  }

  /// The busiest pipe bounds the time, and so does one wave's own over the number of waves. Where the two are close,
  /// waves get in each other's way.
  double model(const Plan& plan, unsigned waves) const {
    constexpr unsigned kRoundsLog2 = 4, kMaxDepth = 6; // each loop is taken to go round 16 times
    double alone = 0;
    std::array<double, kPipeCount> busy{};
    for (size_t index = 0; index < regions_.size(); ++index) {
      const double rounds = 1U << kRoundsLog2 * std::min(machine_.shapes[regions_[index].block].loopDepth, kMaxDepth);
      const Duration& duration = plan.regions[index].duration;
      alone += rounds * duration.alone;
      for (unsigned pipe = 0; pipe < kPipeCount; ++pipe) busy[pipe] += rounds * duration.busy[pipe];
    }
    const double throughput = std::ranges::max(busy), latency = alone / waves;
    return std::sqrt(throughput * throughput + latency * latency);
  }

  MachineFunction& machine_;
  const Subtarget& target_;
  const Slots slots_;
  DependenceGraph graph_;
  LatencyScheduler latency_;
  const std::vector<Region> regions_;
  std::vector<Base> bases_;
  int scalarBudget_;
  unsigned vectorLimit_, mostWaves_;
  unsigned groupWaves_ = 1; // that a work-group puts on each SIMD
  Order asWritten_, order_, otherOrder_;
};

} // namespace

void schedule(Context& context, Function&, MachineFunction& machine) {
  std::vector<Region> regions = findRegions(machine);
  if (!regions.empty()) FunctionScheduler(context, machine, std::move(regions)).run();
}

} // namespace burin::amdgpu
