// All rounds but the last are copied in front of the loop, which then runs once. What follows it needs no change.
// To unroll in part, some of those copies are closed into a new loop, which tests at its end.
#include "ir/builder.h"
#include "ir/lookup.h"
#include "passes/loops.h"
#include "passes/prepare.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

namespace burin {
namespace {

/// Instructions after unrolling: of any loop, of one that indexes a private array or settles guards, and of all in a
/// function.
constexpr size_t kSmallLoop = 160, kIndexingLoop = 4000, kFunctionGrowth = 20000;
constexpr unsigned kMaxTrips = 128;
/// The widest window of a padded convolution that is unrolled for its guards.
constexpr unsigned kMaxGuardedTrips = 7;
/// A loop that is unrolled in part has at most so many rounds and instructions in its body.
constexpr uint64_t kMaxFactor = 16, kPartialLoop = 256;
/// A larger array is better off in memory.
constexpr uint64_t kMaxArrayBytes = 768;
/// Each sweep unrolls one level of a nest.
constexpr unsigned kMaxSweeps = 5;

struct CountedLoop {
  BlockId header, entry, latch;
  BlockId tester = kNoBlock; // has the one edge that leaves
  unsigned exitPlace = 0;    // among its successors
  Value counter = kNoValue;
  uint64_t start = 0, step = 0;
  uint64_t repeats = 0; // how often the back edge is taken
  std::vector<BlockId> blocks;
  size_t size = 0; // in instructions
};

std::optional<bool> holds(Op comparison, uint64_t a, uint64_t b, unsigned width) {
  switch (comparison) {
  case Op::Eq: return a == b;
  case Op::Ne: return a != b;
  case Op::Ult: return a < b;
  case Op::Ule: return a <= b;
  case Op::Slt: return signExtend(a, width) < signExtend(b, width);
  case Op::Sle: return signExtend(a, width) <= signExtend(b, width);
  default: return std::nullopt;
  }
}

class Unroller {
public:
  Unroller(const Module& module, Function& function, size_t& budget)
      : module_(module), function_(function), dominators_(function), loops_(function, dominators_), budget_(budget) {}

  /// Whether any loop was unrolled.
  bool inFull() {
    const BlockId count = function_.blocks.size();
    std::vector<bool> holdsChosen(count), holdsLoop(count);
    std::vector<size_t> sizes(count);
    std::vector<CountedLoop> chosen;
    for (BlockId block = count; block-- > 0;) {
      if (loops_.of(block) == kNoBlock) continue;
      sizes[loops_.of(block)] += function_.blocks[block].insts.size();
      if (!loops_.isHeader(block)) continue;
      const size_t before = chosen.size();
      if (!holdsChosen[block] && sizes[block] <= kIndexingLoop / 2) {
        if (std::optional<CountedLoop> loop = analyze(block)) {
          loop->size = sizes[block];
          if (pays(*loop))
            chosen.push_back(std::move(*loop));
          else if (!holdsLoop[block])
            innermost_.push_back(std::move(*loop));
        }
      }
      if (const BlockId outer = loops_.parent(block); outer != kNoBlock) {
        sizes[outer] += sizes[block];
        holdsLoop[outer] = true;
        if (holdsChosen[block] || chosen.size() > before) holdsChosen[outer] = true;
      }
    }
    for (CountedLoop& loop : chosen) unroll(loop);
    return !chosen.empty();
  }

  /// After inFull has found nothing. A loop that tests later than at its start has met an optimiser, and is left as
  /// that chose.
  bool inPart() {
    bool changed = false;
    for (CountedLoop& loop : innermost_) {
      if (!testsAtStart(loop)) continue;
      const uint64_t factor = factorFor(loop), growth = loop.size * (factor + loop.repeats % factor);
      if (loop.repeats < 2 * factor || growth > budget_) continue;
      budget_ -= growth;
      repeatInNewLoop(loop, factor);
      unroll(loop);
      changed = true;
    }
    return changed;
  }

private:
  Value incoming(Value phi, BlockId block, BlockId pred) const {
    return function_.operand(phi, function_.blocks[block].predIndex(pred));
  }

  /// The value as another plus a constant.
  std::pair<Value, uint64_t> asSum(Value value) const {
    const Inst& inst = function_[value];
    if ((inst.op != Op::Add && inst.op != Op::Sub) || !function_.isConst(inst.in[1])) return {value, 0};
    return {inst.in[0], inst.op == Op::Add ? function_[inst.in[1]].imm : -function_[inst.in[1]].imm};
  }

  std::optional<CountedLoop> analyze(BlockId header) const {
    const auto& preds = function_.blocks[header].preds;
    if (preds.size() != 2) return std::nullopt;
    CountedLoop loop{header, std::ranges::min(preds), std::ranges::max(preds)};
    llvm::SmallDenseSet<BlockId, 16> seen{header};
    loop.blocks.push_back(header);
    for (size_t next = 0; next < loop.blocks.size(); ++next) {
      const BlockId block = loop.blocks[next];
      for (const BlockId succ : function_.blocks[block].succs) {
        if (!loops_.contains(header, succ)) {
          if (std::exchange(loop.tester, block) != kNoBlock) return std::nullopt;
          loop.exitPlace = succ != function_.blocks[block].succs[0];
        } else if (seen.insert(succ).second) {
          loop.blocks.push_back(succ);
        }
      }
    }
    if (!loops_.isReducible() || loop.tester == kNoBlock || loops_.of(loop.tester) != header ||
        !dominators_.dominates(loop.tester, loop.latch) || !countRepeats(loop))
      return std::nullopt;
    std::ranges::sort(loop.blocks);
    return loop;
  }

  bool countRepeats(CountedLoop& loop) const {
    const Block& tester = function_.blocks[loop.tester];
    if (function_.op(tester.terminator()) != Op::CondBr) return false;
    const Inst& test = function_[function_.operand(tester.terminator(), 0)];
    if (!is(test.op, trait::Compare)) return false;
    const bool boundIsFirst = function_.isConst(test.in[0]);
    const Inst& bound = function_[test.in[!boundIsFirst]];
    const auto [counter, lead] = asSum(test.in[boundIsFirst]);
    if (bound.op != Op::Const || !bound.type.isInt() || bound.type.width() > 64 ||
        !std::ranges::count(function_.phis(loop.header), counter))
      return false;
    const Inst& start = function_[incoming(counter, loop.header, loop.entry)];
    const auto [stepped, step] = asSum(incoming(counter, loop.header, loop.latch));
    if (start.op != Op::Const || stepped != counter) return false;

    loop.counter = counter;
    loop.start = start.imm;
    loop.step = step;
    const unsigned width = bound.type.width();
    const uint64_t first = (start.imm + lead) & lowMask(width);
    const auto leavesAt = [&, step = step](uint64_t round) {
      const uint64_t tested = (first + step * round) & lowMask(width);
      loop.repeats = round;
      return holds(test.op, boundIsFirst ? bound.imm : tested, boundIsFirst ? tested : bound.imm, width) ==
             (loop.exitPlace == 0);
    };
    // While a counter rises from zero or more to its bound, the test keeps its first answer.
    if (const uint64_t safe = lowMask(width - 1) / 2; step && step <= safe && first <= bound.imm && bound.imm <= safe)
      return leavesAt(0) || leavesAt((bound.imm - first) / step) || leavesAt((bound.imm - first) / step + 1);
    for (uint64_t round = 0; round <= kMaxTrips; ++round)
      if (leavesAt(round)) return true;
    return false;
  }

  bool pointsIntoSmallArray(Value pointer) const {
    constexpr unsigned kMaxSteps = 8;
    for (unsigned step = 0;
         step < kMaxSteps && (function_.op(pointer) == Op::Gep || function_.op(pointer) == Op::SpaceCast); ++step)
      pointer = function_.operand(pointer, 0);
    return function_.op(pointer) == Op::Alloca &&
           module_.types.allocSize(function_[pointer].slot().type) <= kMaxArrayBytes;
  }

  /// Whether an index into a private array follows from the counter.
  bool indexesArray(const CountedLoop& loop) const {
    llvm::SmallDenseSet<Value, 16> counted{loop.counter};
    const auto isCounted = [&](Value value) { return counted.contains(value); };
    const auto isLoaded = [&](Value value) { return function_.op(value) == Op::Load; };
    for (const BlockId block : loop.blocks) {
      for (const Value value : function_.blocks[block].insts) {
        const Op op = function_.op(value);
        const Values operands = function_.operands(value);
        if (!is(op, trait::Pure) || std::ranges::none_of(operands, isCounted)) continue;
        if (op == Op::Gep ? pointsIntoSmallArray(value)
                          : (op == Op::ExtractAt || op == Op::InsertAt) && isCounted(operands.back()))
          return true;
        if (function_.type(value).isInt() && std::ranges::none_of(operands, isLoaded)) counted.insert(value);
      }
    }
    return false;
  }

  /// Whether the counter alone gives a condition, or a part of one, that a branch in the loop tests.
  bool settlesGuards(const CountedLoop& loop) const {
    if (loop.repeats > kMaxGuardedTrips) return false;
    llvm::SmallDenseSet<Value, 16> settled{loop.counter};
    const auto isSettled = [&](Value value) { return settled.contains(value); };
    const auto isKnown = [&](Value value) { return isSettled(value) || function_.isConst(value); };
    for (const BlockId block : loop.blocks) {
      for (const Value value : function_.blocks[block].insts) {
        const Inst& inst = function_[value];
        const Values operands = function_.operands(inst);
        if (std::ranges::none_of(operands, isSettled)) continue;
        if (inst.op == Op::CondBr && block != loop.tester) return true;
        if (is(inst.op, trait::Pure) &&
            ((inst.op == Op::And && inst.type == kI1) || std::ranges::all_of(operands, isKnown)))
          settled.insert(value);
      }
    }
    return false;
  }

  bool pays(const CountedLoop& loop) {
    if (loop.repeats > kMaxTrips) return false;
    const size_t growth = loop.size * loop.repeats;
    if (growth > std::min(budget_, kIndexingLoop) ||
        (growth > kSmallLoop && !indexesArray(loop) && !settlesGuards(loop)))
      return false;
    budget_ -= growth;
    return true;
  }

  bool testsAtStart(const CountedLoop& loop) const {
    const auto accesses = [&](Value value) { return is(function_.op(value), trait::Accesses); };
    return loop.tester == loop.header && std::ranges::none_of(function_.blocks[loop.header].insts, accesses) &&
           function_.op(function_.blocks[loop.latch].terminator()) == Op::Br;
  }

  /// One that leaves no rounds over, unless that is much smaller.
  static uint64_t factorFor(const CountedLoop& loop) {
    const uint64_t most =
        std::bit_floor(std::max<uint64_t>(std::min({kPartialLoop / loop.size, kMaxFactor, loop.repeats / 2}), 1));
    for (uint64_t factor = most; 2 * factor >= most && factor > 0; --factor)
      if (loop.repeats % factor == 0) return factor;
    return most / 2;
  }

  /// Takes as many rounds off the loop as a new one in front of it can do, `factor` at a time.
  void repeatInNewLoop(CountedLoop& loop, uint64_t factor) {
    const BlockId header = loop.entry = splitEdge(function_, loop.entry, loop.header);
    const unsigned entryPlace = function_.blocks[loop.header].predIndex(header);
    const std::vector<Value> phis(function_.phis(loop.header).begin(), function_.phis(loop.header).end());
    std::vector<Value> carried;
    for (const Value phi : phis) {
      carried.push_back(function_.add(Op::Phi, function_.type(phi), {function_.operand(phi, entryPlace), kNoValue}));
      function_.operands(phi)[entryPlace] = carried.back();
    }
    function_.blocks[header].insts.insert(function_.blocks[header].insts.begin(), carried.begin(), carried.end());
    copies_.clear();
    for (uint64_t round = 0; round < factor; ++round) peel(loop);
    for (size_t i = 0; i < phis.size(); ++i) function_[carried[i]].in[1] = function_.operand(phis[i], entryPlace);

    const uint64_t rounds = loop.repeats / factor * factor;
    const Type type = function_.type(loop.counter);
    const Value counter = carried[std::ranges::find(phis, loop.counter) - phis.begin()];
    const Value next = function_.add(Op::Add, type, {counter, function_.constant(type, loop.step * factor)});
    const Value end = function_.constant(type, loop.start + loop.step * rounds);
    const Value goesOn = function_.add(Op::Ne, kI1, {next, end});
    function_[counter].in[1] = next;
    function_.operands(loop.counter)[entryPlace] = end;
    Block& latch = function_.blocks[loop.entry];
    function_[latch.terminator()] = {.op = Op::CondBr, .count = 1, .in = {goesOn}};
    latch.insts.insert(latch.insts.end() - 1, {next, goesOn});
    latch.succs = {header, loop.header};
    function_.blocks[header].preds.push_back(loop.entry);
    loop.repeats -= rounds;
  }

  /// Puts a copy of one round on the edge from the entry.
  void peel(CountedLoop& loop) {
    const BlockId base = function_.blocks.size();
    const auto blockCopy = [&](BlockId block) -> BlockId {
      return base + (std::ranges::lower_bound(loop.blocks, block) - loop.blocks.begin());
    };
    const auto copyOf = [&](Value value) { return lookupOr(copies_, value, value); };
    const unsigned entryPlace = function_.blocks[loop.header].predIndex(loop.entry);
    const std::span<const Value> view = function_.phis(loop.header);
    const std::vector<Value> phis(view.begin(), view.end());
    for (const Value phi : phis) copies_[phi] = function_.operand(phi, entryPlace);

    std::vector<Value> made;
    for (const BlockId block : loop.blocks) {
      Block copy = function_.blocks[block];
      if (block == loop.header) copy.insts.erase(copy.insts.begin(), copy.insts.begin() + phis.size());
      if (block == loop.tester) copy.succs.erase(copy.succs.begin() + loop.exitPlace);
      for (Value& value : copy.insts) {
        const Inst inst = block == loop.tester && value == copy.terminator() ? Inst{.op = Op::Br} : function_[value];
        const Value fresh = function_.add(inst.op, inst.type, {}, inst.flags, inst.imm);
        function_.setOperands(fresh, function_.operands(inst));
        function_.setLocation(fresh, function_.location(value));
        value = copies_[value] = made.emplace_back(fresh);
      }
      for (BlockId& pred : copy.preds) pred = blockCopy(pred);
      for (BlockId& succ : copy.succs) succ = succ == loop.header ? succ : blockCopy(succ);
      function_.blocks.push_back(std::move(copy));
    }
    for (const Value value : made)
      for (Value& operand : function_.operands(value)) operand = copyOf(operand);

    for (const Value phi : phis) function_.operands(phi)[entryPlace] = copyOf(function_.operand(phi, 1 - entryPlace));
    *std::ranges::find(function_.blocks[loop.entry].succs, loop.header) = base;
    function_.blocks[base].preds = {loop.entry};
    function_.blocks[loop.header].preds[entryPlace] = loop.entry = blockCopy(loop.latch);
  }

  void unroll(CountedLoop& loop) {
    copies_.clear();
    for (unsigned round = 0; round < loop.repeats; ++round) peel(loop);
    const Block& tester = function_.blocks[loop.tester];
    function_[tester.terminator()] = {.op = Op::Br};
    removeEdge(function_, loop.tester, tester.succs[1 - loop.exitPlace]);
  }

  const Module& module_;
  Function& function_;
  const Dominators dominators_;
  const Loops loops_;
  size_t& budget_;
  std::vector<CountedLoop> innermost_;  // those that are too long to unroll in full
  llvm::DenseMap<Value, Value> copies_; // in the latest round
};

} // namespace

void unrollLoops(Context& context, Function& function) {
  size_t budget = kFunctionGrowth;
  for (unsigned sweep = 0; sweep < kMaxSweeps && hasCycle(function); ++sweep) {
    Unroller unroller(context.module, function, budget);
    const bool isLast = !unroller.inFull();
    if (isLast && !unroller.inPart()) return;
    sortBlocks(function);
    if (!isLast) {
      rewrite(context.module, function, nullptr);
      promoteAllocas(context, function);
    }
    simplifyCfg(context, function);
    if (isLast) return;
  }
}

} // namespace burin
