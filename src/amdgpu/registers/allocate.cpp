// The register allocator. A bundle is a set of temporaries that coalescing has merged: see live_ranges.h.
//
// Each bundle gets one place for its whole life: the lowest that is free, in whichever of a few orders packs best.
// Where a file runs out, the bundles that are used least densely are spilled until the rest fit, and all starts again.
// Each round takes some of the original temporaries away, so the rounds end; two are usual.
#include "amdgpu/registers/allocate.h"

#include "amdgpu/abi.h"
#include "amdgpu/passes.h"
#include "amdgpu/registers/accumulators.h"
#include "amdgpu/registers/occupancy_map.h"
#include "amdgpu/registers/parities.h"
#include "amdgpu/registers/spill.h"
#include "amdgpu/registers/victims.h"
#include "amdgpu/resources.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace burin::amdgpu {
namespace {

/// Registers that a round of spilling keeps for the loads and stores that it adds.
constexpr unsigned kSpillMargin = 4;
/// With no more registers than this to hand out, none are kept as a margin.
constexpr unsigned kRoomy = 32;
/// A function with a stack has so many VGPRs that calls preserve, whatever the limit.
constexpr unsigned kFewestPreserved = 8;
/// A lane mask that lives longer than this does not take VCC from the many short ones.
constexpr uint32_t kMaxVccLife = 24;
/// A constant that is spilled is only made again, which costs this much beside a store and a load.
constexpr float kConstantDiscount = 0.125F;
/// A load's result counts as so many more uses: to spill it is to wait for the load at once.
constexpr float kLoadPenalty = 4;
/// How often more is spilled before the bundles are placed by their cost, however they then fall.
constexpr unsigned kMaxSqueezes = 8;
/// With so many times more live than fits, a tighter packing saves too little to be worth its time.
constexpr unsigned kFarTooFull = 2;
/// A use in a loop counts 8 times as much as one outside, down to this depth.
constexpr unsigned kLoopWeightLog2 = 3, kMaxWeighedDepth = 6;
/// Another packing is tried for one more wave if that needs no more than one in so many registers less.
constexpr unsigned kNearMiss = 16;
constexpr uint16_t kUnplaced = 0xffff;

/// Registers that no temporary may have.
struct Reserved {
  unsigned first, count;
};

/// The order in which bundles are placed. None is best for all code.
enum class Packing : uint8_t {
  WidestThenEarliest, // is exact for single registers in straight code
  LargestArea,        // keeps those that live throughout together
  WidestThenLongest,
  Dearest, // those that cost most to spill come first
};
constexpr Packing kTightPackings[] = {Packing::WidestThenEarliest, Packing::LargestArea, Packing::WidestThenLongest};
constexpr std::span<const Packing> kFirstPacking = std::span(kTightPackings).first(1);
constexpr std::span<const Packing> kOtherPackings = std::span(kTightPackings).subspan(1);

/// Indices of what comes once for each register file, which `isVector` also serves as.
constexpr bool kScalars = false, kVectors = true;

/// For each file, the first temporary that may not be spilled, since spilling made it.
using FirstSpillTemps = std::array<uint32_t, 2>;

/// The more vectors are spilled, the more reloads should be under way at once. So their margin grows with the excess,
/// by up to a small share of the file.
unsigned spillMargin(bool isVector, int peak, unsigned limit) {
  constexpr unsigned kLargestShare = 32;
  const unsigned excess = isVector ? std::max(peak - static_cast<int>(limit), 0) : 0;
  return kSpillMargin + std::min(excess / 2, limit / kLargestShare);
}

/// One round: the places of all bundles as the code stands.
class Assignment {
public:
  Assignment(const MachineFunction& machine, FirstSpillTemps firstSpillTemps)
      : ranges(machine), machine_(machine), bundles_(machine.temps.size()),
        hasAccumulators_(hasFreeAccumulators(machine)), parities_(ranges) {
    ranges.coalesce();
    parities_.survey(machine);
    for (BlockId block = 0; block < machine.blocks.size(); ++block) {
      const float weight = 1U << kLoopWeightLog2 * std::min(machine.shapes[block].loopDepth, kMaxWeighedDepth);
      uint32_t position = ranges.blockStart(block);
      for (const MachineInst& inst : machine.blocks[block].insts) survey(inst, position++, weight, firstSpillTemps);
    }
    for (uint32_t id = 0; id < bundles_.size(); ++id) {
      if (bundles_[id].weight == 0) continue; // merged into another, or never mentioned
      bundles_[id].hull = ranges.hull(id);
      files_[machine.temps[id].isVector].bundles.push_back(id);
    }
  }

  /// Places the bundles of one file in `limit` registers. Gives those that must be spilled.
  std::vector<uint32_t> assign(bool isVector, unsigned limit, Reserved reserved, bool hasSpilled) {
    const auto packsBy = [&](std::span<const Packing> packings) {
      const bool fits = pack(isVector, limit, reserved, packings);
      if (fits && isVector) improve(limit, reserved);
      return fits;
    };
    if (packsBy(kFirstPacking)) return {};
    std::vector<uint32_t>& order = files_[isVector].bundles;
    std::vector<Victims::Candidate> candidates;
    candidates.reserve(order.size());
    for (const uint32_t id : order) candidates.push_back({id, machine_.temps[id].size, costOf(id)});
    const bool isRoomy = limit > reserved.first + reserved.count + kRoomy;
    Victims victims(ranges, candidates);
    const bool isFarTooFull = victims.peak() > static_cast<int>(kFarTooFull * limit);
    if (!isFarTooFull && packsBy(kOtherPackings)) return {};
    const unsigned margin = !hasSpilled && isRoomy ? spillMargin(isVector, victims.peak(), limit) : 0;
    const unsigned room = limit - margin;
    std::vector<bool> isVictim(bundles_.size());
    // Each squeeze takes out enough to bring the pressure down to `target`, which falls in growing steps.
    int target = std::min(static_cast<int>(room - reserved.count), victims.peak() - 1);
    // Across a call it is not the pressure that leaves no room.
    const unsigned squeezes = !isRoomy || machine_.makesCalls ? 0 : isFarTooFull ? 1 : kMaxSqueezes;
    for (unsigned squeeze = 0; squeeze < squeezes; ++squeeze, target -= 1 + static_cast<int>(squeeze)) {
      victims.lowerTo(target);
      for (const uint32_t id : victims.bundles()) isVictim[id] = true;
      std::erase_if(order, [&](uint32_t id) { return isVictim[id]; });
      // The dead parts of tuples are gaps that no wide reload can use, so a tight packing would cost another round.
      if (isFarTooFull && isVector && peakOfWholeVectors() > room + room / 2) break;
      if (victims.bundles().empty() || !pack(isVector, room, reserved, isFarTooFull ? kFirstPacking : kTightPackings))
        continue;
      constexpr int kNotForReloads = 2; // of the margin
      if (isVector && !hasSpilled) headroom = {victims.pressures(), target + static_cast<int>(margin) - kNotForReloads};
      return victims.bundles();
    }
    arrange(isVector, Packing::Dearest);
    std::vector<uint32_t> left = placeAll(isVector, room, reserved, /*stopsAtFirst=*/false);
    left.insert(left.end(), victims.bundles().begin(), victims.bundles().end());
    return left;
  }

  bool vectorsFitIn(unsigned vgprs) { return pack(kVectors, vgprs, {}); }
  bool isSpillable(uint32_t id) const { return bundles_[id].isSpillable; }

  /// Puts the registers into the code.
  void apply(MachineFunction& machine) {
    KernelResources& resources = machine.resources;
    for (MachineBlock& block : machine.blocks) {
      size_t kept = 0;
      for (MachineInst& inst : block.insts) {
        for (Operand& operand : inst.all()) {
          if (operand.isTemp()) {
            const auto [id, offset] = ranges.placeOf(operand);
            const unsigned number = bundles_[id].first + offset + (operand.isVector() ? reg::kVgpr0 : 0);
            operand = operand.inRegisters(number);
          }
          if (!operand.isRegister() || operand.isAccumulator()) continue;
          if (operand.isVector())
            resources.vgprCount = std::max(resources.vgprCount, operand.id - reg::kVgpr0 + operand.size);
          else if (operand.id < spareSgpr(*machine_.target->chip))
            resources.sgprCount = std::max(resources.sgprCount, operand.id + operand.size);
          else
            resources.usesVcc |= operand.id == reg::kVcc || operand.id == reg::kVcc + 1;
        }
        if (inst.opcode == Opcode::p_copy) {
          if (inst.source(0).isNone() || inst.source(0) == inst.operands[0]) continue;
          inst.opcode = moveFor(inst.operands[0], inst.source(0));
        }
        block.insts[kept++] = inst;
      }
      block.insts.resize(kept);
    }
    resources.vgprCount = std::max(resources.vgprCount, 1U);
    if (machine_.source->attributes.isKernel)
      resources.sgprCount = std::max(resources.sgprCount, initialSgprCount(*machine_.target, resources));
  }

  LiveRanges ranges;
  Headroom headroom; // once the bundles that `assign` gave are spilled

private:
  struct Bundle {
    Segment hull;
    float weight = 0;           // of all its reads and writes
    uint32_t lastHint = 0;      // an index into `hints_`, from 1
    uint16_t first = kUnplaced; // its first register
    uint8_t badStarts = 0;      // a bit for each remainder of `first`, by kVgprBlock, that it must not have
    bool isSpillable = false;
    bool isComputed = false;        // something other than a constant is written to it
    bool arrivesInRegister = false; // or goes to one: it has a hint with no other bundle
    bool likesVcc = false;
  };
  /// A bundle is best placed `distance` above another. With kNoOther, `distance` is the register itself.
  struct Hint {
    uint32_t other;
    int32_t distance;
    uint32_t previous; // the bundle's hint before this, as `lastHint`
  };
  static constexpr uint32_t kNoOther = ~0U;

  struct File {
    std::vector<uint32_t> bundles;
    std::vector<std::pair<unsigned, Segment>> fixed; // registers that the code names
  };

  /// Notes that `temp` is best placed where `like` is.
  void hint(Operand temp, Operand like) {
    if (!temp.isTemp() || (!like.isTemp() && !like.isRegister()) || temp.isVector() != like.isVector() ||
        like.isAccumulator())
      return;
    const auto [id, offset] = ranges.placeOf(temp);
    const auto [other, otherOffset] =
        like.isTemp() ? ranges.placeOf(like) : LiveRanges::Place{kNoOther, like.id % reg::kVgpr0};
    if (other == id) return;
    hints_.push_back({other, static_cast<int32_t>(otherOffset - offset), bundles_[id].lastHint});
    bundles_[id].lastHint = hints_.size();
    bundles_[id].arrivesInRegister |= like.isRegister();
  }

  void survey(const MachineInst& inst, uint32_t position, float weight, FirstSpillTemps firstSpillTemps) {
    const OpcodeInfo& opcode = info(inst.opcode);
    for (const Operand& operand : inst.all()) {
      if (!operand.isTemp()) continue;
      // A use that can take an AGPR loses nothing if the bundle moves there.
      constexpr float kNextToNothing = 1.0F / 64;
      const bool isFree = hasAccumulators_ && operand.isVector() && takesAccumulator(inst, &operand - inst.operands);
      Bundle& bundle = bundles_[ranges.placeOf(operand).bundle];
      bundle.weight += (isFree ? kNextToNothing : 1) * weight * operand.size;
      bundle.isSpillable |= operand.id < firstSpillTemps[operand.isVector()];
    }
    for (const Operand result : inst.results())
      if (result.isTemp() && !(inst.opcode == Opcode::p_copy && inst.source(0).isConstant()))
        bundles_[ranges.placeOf(result).bundle].isComputed = true;
    if (opcode.has(OpcodeInfo::Load) && inst.resultCount && inst.operands[0].isTemp() && !hasAccumulators_)
      bundles_[ranges.placeOf(inst.operands[0]).bundle].weight += kLoadPenalty * weight * inst.operands[0].size;
    // The short encodings, and with them dual issue, need a mask in VCC and a sum in its addend's register.
    for (unsigned i = 0; i < std::min(inst.resultCount, opcode.resultCount); ++i)
      if (opcode.results[i] == OperandType::LaneMask && inst.operands[i].isTemp())
        bundles_[ranges.placeOf(inst.operands[i]).bundle].likesVcc = true;
    if (inst.opcode == Opcode::v_fma_f32 && !inst.source(2).modifiers) hint(inst.operands[0], inst.source(2));

    if (machine_.target->chip->has(Chip::kShiftByLastRegister)) surveyShifts(inst);
    surveyRegisters(inst, position);
    if (inst.opcode != Opcode::p_copy) return;
    hint(inst.operands[0], inst.source(0));
    hint(inst.source(0), inst.operands[0]);
  }

  /// Keeps the amount of a 64-bit shift out of every register that could be the wave's last.
  void surveyShifts(const MachineInst& inst) {
    const auto avoidLast = [&](Operand amount) {
      if (amount.kind != Operand::Kind::VectorTemp) return;
      const auto [id, offset] = ranges.placeOf(amount);
      bundles_[id].badStarts |= 1 << (kVgprBlock - 1 - offset % kVgprBlock);
    };
    if (info(inst.opcode).isWideShift()) avoidLast(inst.source(0));
    if (inst.opcode != Opcode::p_assembly) return;
    for (const MachineInst& part : machine_.assemblies[inst.imm])
      if (info(part.opcode).isWideShift() && part.source(0).isTemp())
        avoidLast(inst.operands[part.source(0).id].part(part.source(0).offset));
  }

  /// Keeps bundles out of registers that the code names, from `start` up to `end`.
  void fix(Operand named, uint32_t start, uint32_t end) {
    for (unsigned i = 0; i < named.size && !named.isAccumulator(); ++i)
      files_[named.isVector()].fixed.push_back({named.id % reg::kVgpr0 + i, {start, end, 0}});
  }

  /// A copy to a register holds it for the next instruction that takes registers by convention, and a copy from one
  /// reads what the last such instruction left, or what was there at the entry.
  void surveyRegisters(const MachineInst& inst, uint32_t position) {
    if (inst.opcode == Opcode::p_copy) {
      if (inst.operands[0].isRegister() && !inst.operands[0].isAccumulator())
        loaded_.emplace_back(inst.operands[0], position + 1);
      if (inst.source(0).isRegister()) fix(inst.source(0), lastLeft_, position + 1);
      return;
    }
    const bool isCall = inst.opcode == Opcode::s_swappc_b64, isAssembly = inst.opcode == Opcode::p_assembly;
    if (!isCall && !isAssembly && inst.opcode != Opcode::s_setpc_b64 && !info(inst.opcode).has(OpcodeInfo::ReadsVcc))
      return;
    const uint32_t readUntil = position + (isAssembly ? 2 : 1); // assembly may read them after it has written results
    for (const auto& [named, since] : loaded_) fix(named, since, readUntil);
    loaded_.clear();
    if (isCall || isAssembly) lastLeft_ = position + 1;
    if (!isCall) return;
    constexpr Operand kSgprsAndVcc = Operand::ofRegister(0, reg::kVcc + 2);
    constexpr Operand kUnpreservedVgprs = Operand::ofRegister(reg::kVgpr0, convention::kFirstPreservedVgpr);
    for (const Operand lost : {kSgprsAndVcc, kUnpreservedVgprs}) fix(lost, position + 1, position + 2);
  }

  /// The first register for a bundle, which cannot start at any of `taken`; or kUnplaced.
  unsigned choose(uint32_t id, RegisterSet taken, unsigned limit) const {
    const Bundle& bundle = bundles_[id];
    for (unsigned first = 0; bundle.badStarts && first < RegisterSet::kSize; ++first)
      if (bundle.badStarts >> first % kVgprBlock & 1) taken.add(first);
    const Temp& temp = machine_.temps[id];
    const unsigned alignment = tupleAlignment(*machine_.target->chip, temp.isVector, temp.size);
    const auto fits = [&](unsigned first) {
      const bool isVcc = !temp.isVector && temp.size == machine_.target->laneMaskSize() && first == reg::kVcc;
      const bool isInFile = first < limit && first + temp.size <= limit; // a hint may be below 0, and so wrap
      return (isVcc || isInFile) && first % alignment == 0 && !taken.has(first);
    };
    for (uint32_t at = bundle.lastHint; at; at = hints_[at - 1].previous) {
      const Hint& hint = hints_[at - 1];
      const unsigned wanted = (hint.other == kNoOther ? 0 : bundles_[hint.other].first) + hint.distance;
      if (fits(wanted)) return wanted;
    }
    if (bundle.likesVcc && bundle.hull.end - bundle.hull.start <= kMaxVccLife && fits(reg::kVcc)) return reg::kVcc;
    if (const std::optional<bool> isOdd = followsParities_ ? parities_.wishOf(id) : std::nullopt)
      if (const unsigned wanted = taken.firstMissing(2, *isOdd); fits(wanted)) return wanted;
    const unsigned lowest = taken.firstMissing(alignment);
    return fits(lowest) ? lowest : kUnplaced;
  }

  /// Of spilling it, for each register and position that this frees.
  float costOf(uint32_t id) const {
    const Bundle& bundle = bundles_[id];
    if (!bundle.isSpillable) return std::numeric_limits<float>::infinity();
    const float cost =
        bundle.weight / static_cast<float>((bundle.hull.end - bundle.hull.start) * machine_.temps[id].size);
    return bundle.isComputed ? cost : cost * kConstantDiscount;
  }

  /// The lowest rank is placed first, so `~x` puts the largest x first. Positive floats are ordered as their bits are.
  /// Small ranks go to those that cannot wait: that cannot be spilled, or else that want a named register.
  uint64_t rankOf(uint32_t id, Packing packing) const {
    const Bundle& bundle = bundles_[id];
    const uint64_t size = machine_.temps[id].size, narrowness = RegisterSet::kSize - size;
    const uint32_t length = bundle.hull.end - bundle.hull.start;
    if (packing == Packing::Dearest) return bundle.isSpillable ? ~std::bit_cast<uint32_t>(costOf(id)) : narrowness;
    if (bundle.arrivesInRegister) return bundle.hull.start;
    if (packing == Packing::LargestArea) return ~(size * length);
    return narrowness << 32 | (packing == Packing::WidestThenEarliest ? bundle.hull.start : ~length);
  }

  void arrange(bool isVector, Packing packing) {
    std::vector<uint32_t>& order = files_[isVector].bundles;
    std::vector<std::pair<uint64_t, uint32_t>> keys;
    keys.reserve(order.size());
    for (const uint32_t id : order) keys.emplace_back(rankOf(id, packing), id);
    std::ranges::stable_sort(keys); // a merge is quicker on the long runs that these have
    std::ranges::transform(keys, order.begin(), [](const auto& entry) { return entry.second; });
  }

  /// Gives whether all found room.
  bool pack(bool isVector, unsigned limit, Reserved reserved, std::span<const Packing> packings = kTightPackings) {
    return std::ranges::any_of(packings, [&](Packing packing) {
      arrange(isVector, packing);
      return placeAll(isVector, limit, reserved, /*stopsAtFirst=*/true).empty();
    });
  }

  /// Of vectors that all have a place: looks for a packing without the gaps that cost a wave, and then for one that
  /// suits dual issue and costs none.
  void improve(unsigned limit, Reserved reserved) {
    const unsigned used = vectorsUsed(), waves = occupancy(*machine_.target, used);
    const unsigned mostWaves = occupancyBesidesRegisters(machine_);
    const unsigned fewer = vgprsForOccupancy(*machine_.target, waves + 1);
    if (!machine_.resources.agprCount && used <= fewer + used / kNearMiss && waves < mostWaves)
      repack(fewer, reserved, kOtherPackings);
    if (!parities_.hasWishes()) return;
    const unsigned keptWaves = std::min(occupancy(*machine_.target, vectorsUsed()), mostWaves);
    followsParities_ = true;
    repack(std::min(vgprsForOccupancy(*machine_.target, keptWaves), limit), reserved, kTightPackings);
    followsParities_ = false;
  }

  /// As if all parts of each bundle lived from its start to its end.
  unsigned peakOfWholeVectors() const {
    std::vector<int> pressures(ranges.positionCount() + 1);
    for (const uint32_t id : files_[kVectors].bundles) {
      if (bundles_[id].hull.start > bundles_[id].hull.end) continue; // it is never live
      pressures[bundles_[id].hull.start] += machine_.temps[id].size;
      pressures[bundles_[id].hull.end] -= machine_.temps[id].size;
    }
    std::partial_sum(pressures.begin(), pressures.end(), pressures.begin());
    return std::ranges::max(pressures);
  }

  unsigned vectorsUsed() const {
    unsigned used = 0;
    for (const uint32_t id : files_[kVectors].bundles)
      used = std::max<unsigned>(used, bundles_[id].first + machine_.temps[id].size);
    return used;
  }

  /// Leaves the vectors where they are if it fails.
  void repack(unsigned limit, Reserved reserved, std::span<const Packing> packings) {
    std::vector<std::pair<uint32_t, uint16_t>> places;
    places.reserve(files_[kVectors].bundles.size());
    for (const uint32_t id : files_[kVectors].bundles) places.emplace_back(id, bundles_[id].first);
    if (!pack(kVectors, limit, reserved, packings))
      for (const auto& [id, first] : places) bundles_[id].first = first;
  }

  /// Gives those that found no room.
  std::vector<uint32_t> placeAll(bool isVector, unsigned limit, Reserved reserved, bool stopsAtFirst) {
    const File& file = files_[isVector];
    OccupancyMap map(ranges.positionCount());
    for (const auto& [number, segment] : file.fixed) map.take(number, segment);
    RegisterSet unusable;
    for (unsigned i = 0; i < reserved.count; ++i) unusable.add(reserved.first + i);
    for (const uint32_t id : file.bundles) bundles_[id].first = kUnplaced;
    parities_.forgetPlaces();

    std::vector<uint32_t> left;
    for (const uint32_t id : file.bundles) {
      const unsigned size = machine_.temps[id].size;
      const unsigned first = bundles_[id].first = choose(id, map.conflicts(ranges, id, size, unusable), limit);
      if (first == kUnplaced) {
        left.push_back(id);
        if (stopsAtFirst) break;
        continue;
      }
      map.take(first, ranges, id, size);
      if (followsParities_) parities_.notePlaced(id, first);
    }
    return left;
  }

  const MachineFunction& machine_;
  std::vector<Bundle> bundles_; // by the temporary that each is known by
  const bool hasAccumulators_;
  Parities parities_;
  bool followsParities_ = false;
  std::vector<Hint> hints_;
  File files_[2];                                    // scalar, vector
  std::vector<std::pair<Operand, uint32_t>> loaded_; // registers that copies have filled, and since when
  uint32_t lastLeft_ = 0;                            // the position after the last call or assembly
};

/// A result that is written early would meet what the call before it destroys, which is every scalar register. An empty
/// copy keeps the two apart, and `apply` drops it.
void leaveRoomAfterCalls(MachineFunction& machine) {
  for (MachineBlock& block : machine.blocks) {
    std::vector<MachineInst> spaced;
    spaced.reserve(block.insts.size());
    for (const MachineInst& inst : block.insts) {
      if (!spaced.empty() && spaced.back().opcode == Opcode::s_swappc_b64 && writesEarly(inst, *machine.target))
        spaced.push_back({Opcode::p_copy, {Operand()}, {Operand()}});
      spaced.push_back(inst);
    }
    block.insts = std::move(spaced);
  }
}

} // namespace

bool vectorsFitIn(const MachineFunction& machine, unsigned vgprs) {
  return Assignment(machine, {}).vectorsFitIn(vgprs);
}

void allocateRegisters(Context& context, Function& function, MachineFunction& machine) {
  const auto limited = [](unsigned limit, unsigned wish) { return wish ? std::min(limit, wish) : limit; };
  const unsigned sgprs = limited(spareSgpr(*machine.target->chip), context.settings.maxSgprs);
  const unsigned vgprs = std::max(limited(vgprLimit(*machine.target, function), context.settings.maxVgprs),
                                  machine.hasStack ? convention::kFirstPreservedVgpr + kFewestPreserved : 0);
  const uint32_t selectedTemps = machine.temps.size();
  FirstSpillTemps firstSpillTemps{selectedTemps, selectedTemps};
  KernelResources& resources = machine.resources;
  for (Spiller spiller(machine, vgprs);;) {
    if (machine.makesCalls) leaveRoomAfterCalls(machine);
    Assignment assignment(machine, firstSpillTemps);
    // Scalars come first, since those that are spilled take vector registers.
    const Reserved ofStack{convention::kStackRegisters.id, machine.hasStack ? convention::kStackRegisters.size : 0U};
    std::vector<uint32_t> left = assignment.assign(kScalars, sgprs, ofStack, resources.sgprSpills);
    const bool areScalarsPlaced = left.empty();
    const Reserved keptApart{firstReservedVgpr(machine), machine.wholeWaveVgprs + spiller.laneVgprs()};
    if (areScalarsPlaced && keptApart.first + keptApart.count <= vgprs) {
      left = assignment.assign(kVectors, vgprs, keptApart, resources.vgprSpills);
      if (left.empty()) {
        assignment.apply(machine);
        break;
      }
    }
    std::erase_if(left, [&](uint32_t bundle) { return !assignment.isSpillable(bundle); });
    if (left.empty() && resources.vgprSpills && firstSpillTemps[kVectors] == selectedTemps) {
      // Reloads that start early or stay long may be what is in the way. So, once, they may be spilled too.
      firstSpillTemps[kVectors] = machine.temps.size();
      continue;
    }
    if (left.empty()) {
      context.refuse(function, kNoValue,
                     "the kernel does not fit in " + std::to_string(sgprs) + " scalar and " + std::to_string(vgprs) +
                         " vector registers, even with spilling");
      return;
    }
    if (areScalarsPlaced && hasFreeAccumulators(machine) && moveToAccumulators(machine, assignment.ranges, left))
      continue;
    spiller.spill(assignment.ranges, std::move(left), std::move(assignment.headroom));
  }
  machine.temps = {};
}

} // namespace burin::amdgpu
