// No live sets are built. From each use the dominator tree is climbed to the definition, and since every region is a
// run of blocks, the way from a dominator to a join is one segment however much lies between.
//
// A vector register is live only where its own lane may be: while the wave runs `then` for other lanes, what only
// `else` needs is not in the way. A scalar register is live wherever the wave may go.
#include "amdgpu/registers/live_ranges.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

/// Steps up the dominator tree, for each position of the function. Once they are spent, ranges have no holes.
constexpr uint64_t kClimbBudget = 16;
/// A copy stays if merging its sides would make a list longer than this, since each insertion shifts the list.
constexpr size_t kMaxSegments = 2048;

auto firstEndingAfter(auto& segments, uint32_t position) {
  return std::partition_point(segments.begin(), segments.end(), [&](const Segment& s) { return s.end <= position; });
}

/// Whether they overlap anywhere with different values.
bool interfere(const Segments& few, const Segments& many) {
  if (few.size() > many.size()) return interfere(many, few);
  for (const Segment& one : few)
    for (const auto* other = firstEndingAfter(many, one.start); other != many.end() && other->start < one.end; ++other)
      if (other->value != one.value) return true;
  return false;
}

/// What it overlaps must hold the same value.
void insert(Segments& segments, Segment added) {
  auto* first = firstEndingAfter(segments, added.start);
  auto* last = first;
  for (; last != segments.end() && last->start < added.end; ++last)
    added = {std::min(added.start, last->start), std::max(added.end, last->end), added.value};
  segments.insert(segments.erase(first, last), added);
}

} // namespace

/// One walk makes the segments within each block that writes a dword, and notes the "far" uses in other blocks. Those
/// are then joined to their writes, a dword at a time.
class LiveRanges::Builder {
public:
  explicit Builder(LiveRanges& ranges)
      : ranges_(ranges), machine_(ranges.machine_), states_(ranges.dwords_.size()),
        visited_(machine_.blocks.size(), ~0U), loadedIn_(machine_.temps.size(), kNoBlock) {}

  void run() {
    for (BlockId block = 0; block < machine_.blocks.size(); ++block) {
      uint32_t position = start(block);
      while (!openLoops_.empty() && machine_.shapes[openLoops_.back()].lastOfLoop < block) openLoops_.pop_back();
      if (machine_.shapes[block].lastOfLoop != kNoBlock) openLoops_.push_back(block);
      for (const MachineInst& inst : machine_.blocks[block].insts) {
        for (const Operand source : inst.sources()) {
          if (source.isTemp() && std::exchange(loadedIn_[source.id], kNoBlock) == block)
            holdWholeLoad(source, position);
          for (unsigned i = 0; source.isTemp() && i < source.size; ++i) read(source.part(i), block, position);
        }
        // The other sources stay live past the write. The one that is updated may be a copy of one of them, and must
        // not come to share its registers.
        if (inst.isInPlace() && writesEarly(inst, *machine_.target))
          for (const Operand source : inst.sources().first(inst.sourceCount - 1))
            for (unsigned i = 0; source.isTemp() && i < source.size; ++i) read(source.part(i), block, position + 1);
        if (info(inst.opcode).has(OpcodeInfo::Load) && inst.resultCount && inst.operands[0].isTemp())
          loadedIn_[inst.operands[0].id] = block;
        noteMove(inst, block);
        ++position;
        for (const Operand result : inst.results())
          for (unsigned i = 0; result.isTemp() && i < result.size; ++i) write(inst, result.part(i), block, position);
      }
    }
    std::ranges::stable_sort(farUses_, {}, &FarUse::dword);
    for (size_t first = 0, last = 0; first < farUses_.size(); first = last) {
      const uint32_t dword = farUses_[first].dword;
      found_.assign(ranges_.dwords_[dword].begin(), ranges_.dwords_[dword].end());
      for (; last < farUses_.size() && farUses_[last].dword == dword; ++last) climb(farUses_[last]);
      collect(dword);
    }
  }

private:
  /// Of a dword.
  struct State {
    BlockId block = kNoBlock; // of the latest write
    uint32_t lastFarUse = 0;  // an index into `farUses_`, from 1
  };
  struct FarUse {
    uint32_t dword;
    BlockId block;
    uint32_t end;      // the position after the last read in the block
    uint32_t loopsEnd; // of the loops around the use that are not around the write
    bool isVector;
  };

  uint32_t start(BlockId block) const { return ranges_.blockStarts_[block]; }
  uint32_t end(BlockId block) const { return ranges_.blockStarts_[block + 1]; }
  uint32_t dwordOf(Operand temp) const { return ranges_.firstDword_[temp.id] + temp.offset; }
  Temp::Kind kindOf(Operand temp) const { return machine_.temps[temp.id].kind; }

  void read(Operand temp, BlockId block, uint32_t position) {
    const uint32_t dword = dwordOf(temp);
    Segments& segments = ranges_.dwords_[dword];
    State& state = states_[dword];
    if (kindOf(temp) == Temp::Kind::Phi) {
      segments.push_back({start(block), position + 1, ++lastValue_});
    } else if (state.block == kNoBlock) { // never written: any register will do
      segments.push_back({position, position + 1, ++lastValue_});
    } else if (state.block == block || kindOf(temp) == Temp::Kind::Variable) {
      segments.back().end = position + 1;
    } else if (state.lastFarUse && farUses_[state.lastFarUse - 1].block == block) {
      farUses_[state.lastFarUse - 1].end = position + 1;
    } else {
      const auto loop = std::ranges::upper_bound(openLoops_, state.block); // the outermost that starts after the write
      const uint32_t loopsEnd = loop == openLoops_.end() ? 0 : end(machine_.shapes[*loop].lastOfLoop);
      farUses_.push_back({dword, block, position + 1, loopsEnd, temp.isVector()});
      state.lastFarUse = farUses_.size();
    }
  }

  void noteMove(const MachineInst& inst, BlockId block) {
    const Operand to = inst.operands[0];
    if (!to.isTemp()) return;
    if (inst.isInPlace()) ranges_.updates_.push_back({to, inst.sources().back(), 0});
    if (inst.opcode == Opcode::p_copy && inst.source(0).kind == to.kind)
      ranges_.copies_.push_back({to, inst.source(0), machine_.shapes[block].loopDepth});
  }

  /// The unused dwords of a load stay taken until it is first read: to write one sooner would be to wait sooner.
  void holdWholeLoad(Operand temp, uint32_t position) {
    for (unsigned i = 0; i < machine_.temps[temp.id].size; ++i) {
      Segments& segments = ranges_.dwords_[ranges_.firstDword_[temp.id] + i];
      if (!segments.empty()) segments.back().end = position + 1;
    }
  }

  /// A copy passes on the number of its source's value, unless either side is a variable, which changes.
  uint32_t valueWritten(const MachineInst& inst, Operand result) {
    if (inst.opcode != Opcode::p_copy || kindOf(result) == Temp::Kind::Variable) return ++lastValue_;
    const Operand from = inst.source(0);
    const bool isSame = from.kind == result.kind && kindOf(from) != Temp::Kind::Variable;
    return isSame ? ranges_.dwords_[dwordOf(from)].back().value : ++lastValue_;
  }

  void write(const MachineInst& inst, Operand temp, BlockId block, uint32_t position) {
    Segments& segments = ranges_.dwords_[dwordOf(temp)];
    states_[dwordOf(temp)].block = block;
    if (kindOf(temp) == Temp::Kind::Variable && !segments.empty()) {
      segments.back().end = position + 1;
      return;
    }
    const bool overlapsSources = writesEarly(inst, *machine_.target) && !inst.isInPlace();
    const uint32_t from = overlapsSources ? position - 1 : position;
    segments.push_back({from, kindOf(temp) == Temp::Kind::Phi ? end(block) : position + 1, valueWritten(inst, temp)});
  }

  /// Adds to `found_`. A climb goes backwards, so this often just extends the last.
  void cover(uint32_t from, uint32_t to) {
    if (found_.back().start == to)
      found_.back().start = from;
    else
      found_.push_back({from, to, 0});
  }

  void climb(const FarUse& use) {
    const BlockId home = states_[use.dword].block;
    const uint32_t written = ranges_.dwords_[use.dword][0].start;
    if (steps_ > kClimbBudget * ranges_.positionCount()) return cover(written, std::max(use.end, use.loopsEnd));
    cover(start(use.block), use.end);
    for (BlockId block = use.block; block != home && std::exchange(visited_[block], use.dword) != use.dword;) {
      const BlockShape& shape = machine_.shapes[block];
      ++steps_;
      // What is live into a loop is live all round it.
      if (shape.lastOfLoop != kNoBlock) found_.push_back({start(block), end(shape.lastOfLoop), 0});
      const bool comesStraight = shape.hasOnePred && (use.isVector || !shape.isMasked);
      const uint32_t until = comesStraight ? end(shape.dominator) : start(block);
      block = shape.dominator;
      cover(block == home ? written : start(block), until);
    }
  }

  /// Makes `found_` the dword's segments, sorted and joined.
  void collect(uint32_t dword) {
    Segments& segments = ranges_.dwords_[dword];
    const uint32_t value = segments[0].value;
    segments.clear();
    std::ranges::sort(found_, {}, &Segment::start);
    for (const Segment& next : found_) {
      if (segments.empty() || segments.back().end < next.start)
        segments.push_back({next.start, next.end, value});
      else
        segments.back().end = std::max(segments.back().end, next.end);
    }
  }

  LiveRanges& ranges_;
  const MachineFunction& machine_;
  std::vector<State> states_;
  std::vector<FarUse> farUses_;
  std::vector<uint32_t> visited_; // the last dword found live at each block's start
  std::vector<BlockId> loadedIn_; // of each temporary that a load wrote and nothing has read yet
  std::vector<Segment> found_;
  std::vector<BlockId> openLoops_; // their headers, outermost first
  uint64_t steps_ = 0;
  uint32_t lastValue_ = 0;
};

LiveRanges::LiveRanges(const MachineFunction& machine)
    : machine_(machine), blockStarts_{0}, firstDword_(machine.temps.size()), parents_(machine.temps.size()) {
  for (const MachineBlock& block : machine.blocks) blockStarts_.push_back(blockStarts_.back() + block.insts.size() + 1);
  uint32_t count = 0;
  for (uint32_t temp = 0; temp < machine.temps.size(); ++temp) {
    parents_[temp] = {temp, 0};
    firstDword_[temp] = count;
    count += machine.temps[temp].size;
  }
  dwords_.resize(count);
  Builder(*this).run();
}

LiveRanges::Place LiveRanges::placeOf(Operand temp) {
  Place place{temp.id, temp.offset};
  while (parents_[place.bundle].bundle != place.bundle) {
    Place& parent = parents_[place.bundle];
    const Place grandparent = parents_[parent.bundle];
    parent = {grandparent.bundle, parent.offset + grandparent.offset}; // halves the path for the next time
    place = {parent.bundle, place.offset + parent.offset};
  }
  return place;
}

Segment LiveRanges::hull(uint32_t bundle) const {
  Segment whole{~0U, 0, 0};
  for (unsigned dword = 0; dword < machine_.temps[bundle].size; ++dword) {
    const Segments& own = segments(bundle, dword);
    if (!own.empty()) whole = {std::min(whole.start, own.front().start), std::max(whole.end, own.back().end), 0};
  }
  return whole;
}

void LiveRanges::merge(Operand a, Operand b, size_t maxSegments) {
  Place outer = placeOf(a), inner = placeOf(b);
  if (outer.bundle == inner.bundle) return;
  if (machine_.temps[outer.bundle].size < machine_.temps[inner.bundle].size) std::swap(outer, inner);
  const unsigned size = machine_.temps[inner.bundle].size, shift = outer.offset - inner.offset;
  if (outer.offset < inner.offset || shift + size > machine_.temps[outer.bundle].size) return;
  if (shift % tupleAlignment(*machine_.target->chip, a.isVector(), size)) return;

  Segments* into = &dwords_[firstDword_[outer.bundle] + shift];
  Segments* from = &dwords_[firstDword_[inner.bundle]];
  for (unsigned i = 0; i < size; ++i)
    if (into[i].size() + from[i].size() > maxSegments || interfere(into[i], from[i])) return;
  for (unsigned i = 0; i < size; ++i) {
    Segments fewer = std::move(from[i]); // the shorter list is inserted into the longer
    if (into[i].size() < fewer.size()) fewer = std::exchange(into[i], std::move(fewer));
    for (const Segment& segment : fewer) insert(into[i], segment);
  }
  parents_[inner.bundle] = {outer.bundle, shift};
}

void LiveRanges::tie(Operand a, Operand b) { merge(a, b, kMaxSegments); }

void LiveRanges::coalesce() {
  // An instruction that updates a register in place lists it last, as a copy made for it alone. So this cannot fail.
  for (const Move& update : updates_) merge(update.to, update.from, SIZE_MAX);

  if (!std::ranges::is_sorted(copies_, std::greater(), &Move::loopDepth))
    std::ranges::stable_sort(copies_, std::greater(), &Move::loopDepth);
  for (const Move& copy : copies_) tie(copy.to, copy.from);
}

} // namespace burin::amdgpu
