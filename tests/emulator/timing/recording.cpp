#include "timing/recording.h"

#include "machine/wave.h"
#include "timing/figures.h"

#include <algorithm>

namespace burin::emulator {
namespace {

using Segment = Touch::Segment;

constexpr unsigned kMostBanks = 64;
/// Each wave's scratch memory gets addresses that no buffer has.
constexpr u64 kScratchBase = u64{1} << 47, kScratchOfWave = u64{1} << 26;
/// A shortened path is made of so many pieces of the whole.
constexpr size_t kPieces = 8;

void sortAndMerge(std::vector<u64>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

class Recorder final : public Watcher {
public:
  Recorder(const Chip& chip, const Kernel& kernel)
      : chip_(chip), banks_(figuresOf(chip).ldsBanks), ownLdsBytes_(kernel.descriptor.ldsBytes),
        touchedGranules_(chip.ldsBytes / kLdsGranule) {}

  void startGroup(unsigned waveCount) override {
    if (!recording_.groups.empty()) firstWave_ += recording_.groups.back().size();
    recording_.groups.emplace_back(waveCount);
  }

  void executed(unsigned index, const Wave& wave, const Instruction& in, std::span<const Touch> touches) override {
    auto [entry, isNew] = costIndices_.try_emplace(&in, recording_.costs.size());
    if (isNew) recording_.costs.push_back(costOf(in, chip_));
    Step step{.cost = entry->second, .jumps = wave.pc != in.next()};
    if (!touches.empty()) {
      coalesce(step, touches, firstWave_ + index);
      step.ldsCycles = ldsCycles(touches, recording_.costs[step.cost].isAtomic);
    }
    recording_.groups.back()[index].push_back(step);
  }

  Recording finish() {
    recording_.touchedDynamicLdsBytes = kLdsGranule * std::ranges::count(touchedGranules_, true);
    return std::move(recording_);
  }

private:
  /// A wave's lanes share each line that they touch. In scratch memory their dwords take turns.
  void coalesce(Step& step, std::span<const Touch> touches, u64 waveNumber) {
    std::vector<u64>& sectors = places_;
    sectors.clear();
    auto add = [&](u64 address) {
      if (sectors.empty() || sectors.back() != address / kSectorBytes) sectors.push_back(address / kSectorBytes);
    };
    for (const Touch& touch : touches) {
      u64 last = touch.address + touch.size - 1;
      if (touch.segment == Segment::Global) add(touch.address), add(last);
      if (touch.segment != Segment::Scratch) continue;
      for (u64 dword = touch.address / 4; dword <= last / 4; ++dword)
        add(kScratchBase + waveNumber * kScratchOfWave + 4 * (dword * chip_.waveSize + touch.lane));
    }
    sortAndMerge(sectors);
    step.sectors = sectors.size();
    step.firstLine = recording_.lines.size();
    for (u64 sector : sectors) {
      u64 line = sector * kSectorBytes / kLineBytes;
      if (step.lineCount && recording_.lines.back() == line) continue;
      recording_.lines.push_back(line);
      ++step.lineCount;
    }
  }

  /// LDS serves as many neighbouring lanes together as could fill its banks, and the two addresses of a pair apart.
  /// Each such phase takes a cycle for each dword that its busiest bank is asked for. Only atomics cannot share one.
  unsigned ldsCycles(std::span<const Touch> touches, bool isAtomic) {
    constexpr unsigned kPhaseShift = 32;
    std::vector<u64>& dwords = places_;
    dwords.clear();
    unsigned lastLane = kMaxLanes, part = 0;
    for (const Touch& touch : touches) {
      if (touch.segment != Segment::Lds) continue;
      if (touch.address >= ownLdsBytes_) touchedGranules_[touch.address / kLdsGranule] = true;
      part = touch.lane == lastLane ? part + 1 : 0;
      lastLane = touch.lane;
      unsigned together = 4 * banks_ / std::bit_ceil(std::max<unsigned>(touch.size, 4));
      u64 phase = part * kMaxLanes + touch.lane / together;
      for (u64 dword = touch.address / 4; 4 * dword < touch.address + touch.size; ++dword)
        dwords.push_back(phase << kPhaseShift | dword);
    }
    isAtomic ? void(std::ranges::sort(dwords)) : sortAndMerge(dwords);
    unsigned cycles = 0;
    for (size_t i = 0; i < dwords.size();) {
      std::array<u16, kMostBanks> asked{};
      u16 most = 0;
      for (u64 phase = dwords[i] >> kPhaseShift; i < dwords.size() && dwords[i] >> kPhaseShift == phase; ++i)
        most = std::max(most, ++asked[dwords[i] & (banks_ - 1)]);
      cycles += most;
    }
    return cycles;
  }

  const Chip& chip_;
  unsigned banks_;
  u32 ownLdsBytes_;
  std::vector<bool> touchedGranules_;
  std::unordered_map<const Instruction*, u32> costIndices_;
  std::vector<u64> places_;
  u64 firstWave_ = 0;
  Recording recording_;
};

/// Each gap ends at the instruction where it began, so what is left is a path that the code could take.
Path shortened(const Path& path, double share) {
  size_t period = path.size() / (kPieces - 1), piece = size_t(share * double(path.size())) / kPieces;
  Path kept;
  auto from = path.begin();
  for (size_t i = 0; i + 1 < kPieces; ++i) {
    auto gap = from + i64(std::min<size_t>(piece, path.end() - from));
    auto latest = path.begin() + i64((i + 1) * (period - piece / (kPieces - 1)));
    kept.insert(kept.end(), from, gap);
    for (from = std::max(latest, gap); from != gap && from->cost != gap->cost;) --from;
  }
  kept.insert(kept.end(), from, path.end());
  return kept;
}

} // namespace

u64 Recording::steps() const {
  u64 count = 0;
  for (const auto& group : groups)
    for (const Path& path : group) count += path.size();
  return count;
}

void Recording::shorten(size_t longest) {
  size_t length = 0;
  for (const auto& group : groups)
    for (const Path& path : group) length = std::max(length, path.size());
  if (length <= longest) return;
  for (auto& group : groups)
    for (Path& path : group)
      if (path.size() > longest / kPieces) path = shortened(path, double(longest) / double(length));
}

Recording record(Program& program, const Kernel& kernel, Launch launch) {
  Recorder recorder(program.object.chip(), kernel);
  launch.watcher = &recorder;
  launch.skipsProducts = true;
  program.reset();
  dispatch(program, kernel, launch);
  return recorder.finish();
}

} // namespace burin::emulator
