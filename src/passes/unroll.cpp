// Unrolls counted loops. docs/optimiser.md says which.
// All rounds but the last are copied in front of the loop, which then runs once. What follows it needs no change,
// unless the loop has further exits.
// To unroll in part, some of those copies are closed into a new loop, which tests at its end.
#include "ir/builder.h"
#include "ir/lookup.h"
#include "passes/counted_loops.h"
#include "passes/loops.h"
#include "passes/optimiser/duplicate.h"
#include "passes/optimiser/simplify.h"
#include "passes/prepare.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace burin {
namespace {

// The limits whose names end in Loop are in instructions, of one loop once it is unrolled.

/// Any loop is unrolled up to the first, and one that indexes a private array or settles guards up to the second.
constexpr size_t kSmallLoop = 160, kIndexingLoop = 4000;
constexpr unsigned kMaxTrips = 128;
/// How many instructions may be added to a function.
constexpr size_t kFunctionGrowth = 20000;
/// In a function that no optimiser has seen, these count only what is left after folding: see shrinksWhenUnrolled.
constexpr size_t kRawLoop = 400, kTableLoop = 1000;
/// The widest window of a padded convolution that is unrolled for its guards.
constexpr unsigned kMaxGuardedTrips = 7;
/// A larger array is better off in memory.
constexpr uint64_t kMaxArrayBytes = 768;
/// For loops that the source wants unrolled, in place of kIndexingLoop, kFunctionGrowth and kMaxTrips.
constexpr size_t kAskedLoop = 40000, kAskedGrowth = 200000;
constexpr unsigned kMaxAskedTrips = 1024;
/// A loop that is unrolled in part has at most so many rounds and instructions in its body.
constexpr uint64_t kMaxFactor = 16, kPartialLoop = 256;
/// The same, for an open loop: one whose count is known only at run time.
constexpr uint64_t kMaxOpenFactor = 8, kOpenLoop = 128;
/// Each sweep unrolls one level of a nest.
constexpr unsigned kMaxLevels = 12;

/// What is left of the instructions that unrolling may add to a function.
struct Budget {
  size_t unasked = kFunctionGrowth, asked = kAskedGrowth;
};

/// Whether it mostly takes no machine instruction.
bool isFree(Op op) {
  return llvm::is_contained({Op::Phi, Op::Br, Op::Bitcast, Op::Trunc, Op::Extract, Op::Insert, Op::Construct,
                             Op::Shuffle, Op::FNeg, Op::FAbs, Op::Renew},
                            op);
}

class Unroller {
public:
  Unroller(const Module& module, Function& function, Budget& budget)
      : module_(module), function_(function), dominators_(function), loops_(function, dominators_), budget_(budget) {}

  /// Whether any loop was unrolled.
  bool inFull() {
    const BlockId count = function_.blocks.size();
    // By header. Inner loops come first, and a loop round one that is chosen waits for the next sweep.
    std::vector<bool> holdsChosen(count), holdsLoop(count);
    std::vector<size_t> sizes(count);
    std::vector<CountedLoop> chosen;
    for (BlockId block = count; block-- > 0;) {
      if (loops_.of(block) == kNoBlock) continue;
      sizes[loops_.of(block)] += function_.blocks[block].insts.size();
      if (!loops_.isHeader(block)) continue;
      const size_t before = chosen.size();
      if (std::optional<CountedLoop> loop = holdsChosen[block] ? std::nullopt : analyze(block, sizes[block])) {
        if (pays(*loop))
          chosen.push_back(std::move(*loop));
        else if (!holdsLoop[block] && !loop->hasOtherExits)
          innermost_.push_back(std::move(*loop));
      }
      if (const BlockId outer = loops_.parent(block); outer != kNoBlock) {
        sizes[outer] += sizes[block];
        holdsLoop[outer] = true;
        if (holdsChosen[block] || chosen.size() > before) holdsChosen[outer] = true;
      }
    }
    // Through a further exit, each copy of a round can give its own values to what follows the loop.
    std::vector<BlockId> regions(count, kNoBlock);
    for (const CountedLoop& loop : chosen)
      for (const BlockId block : loop.blocks) regions[block] = loop.hasOtherExits ? loop.header : kNoBlock;
    std::optional<Demotion> demotion;
    const bool hasRegions = !llvm::all_equal(regions); // the entry is in none
    if (hasRegions) demotion.emplace(function_, dominators_, regions);
    for (CountedLoop& loop : chosen) unroll(loop);
    if (demotion) demotion->finish();
    return !chosen.empty();
  }

  /// After inFull has found nothing. A loop that tests later than at its start has met an optimiser, and is left as
  /// that chose.
  bool inPart() {
    bool changed = false;
    for (CountedLoop& loop : innermost_) {
      if (!testsAtStart(loop)) continue;
      const uint64_t factor = factorFor(loop), roundsLeftOver = loop.bound ? 0 : loop.repeats % factor;
      const uint64_t growth = loop.size * (factor + roundsLeftOver);
      size_t& budget = hintOf(loop) ? budget_.asked : budget_.unasked;
      if (growth > budget) continue;
      const bool isSuited = loop.bound ? mayRunAhead(loop, factor) : loop.start && loop.repeats >= 2 * factor;
      if (!isSuited) continue;
      budget -= growth;
      if (loop.bound) {
        repeatWhileThereIsRoom(loop, factor);
      } else {
        repeatInNewLoop(loop, factor);
        unroll(loop);
      }
      changed = true;
    }
    return changed;
  }

private:
  uint32_t hintOf(const CountedLoop& loop) const { return function_.blocks[loop.header].unrollHint; }

  std::optional<CountedLoop> analyze(BlockId header, size_t size) {
    const uint32_t hint = function_.blocks[header].unrollHint;
    const size_t limit = hint ? kAskedLoop : kIndexingLoop;
    if (hint == kNeverUnroll || size > limit / 2) return std::nullopt; // two copies must fit
    std::optional<CountedLoop> loop = countLoop(module_.types, function_, dominators_, loops_, header);
    if (!loop || (function_.attributes.isOptimised && (loop->hasOtherExits || loop->bound || !loop->start)))
      return std::nullopt;
    // Copies of an edge to another loop would give that more entries or latches.
    const auto leadsToLoop = [&](BlockId block) {
      return llvm::any_of(function_.blocks[block].succs,
                          [&](BlockId succ) { return loops_.isHeader(succ) && !loops_.contains(header, succ); });
    };
    if (loop->hasOtherExits && llvm::any_of(loop->blocks, leadsToLoop)) return std::nullopt;
    loop->size = size;
    return loop;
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
        const bool isConjunction = inst.op == Op::And && inst.type == kI1; // one side is enough
        if (is(inst.op, trait::Pure) && (isConjunction || std::ranges::all_of(operands, isKnown)))
          settled.insert(value);
      }
    }
    return false;
  }

  /// Whether a loop that no optimiser has weighed is short once unrolled. What the counter alone gives will be
  /// constant, and what no round changes will be made once. Constant indices into LDS or a table are worth more room.
  bool shrinksWhenUnrolled(const CountedLoop& loop) const {
    enum Kind : uint8_t {
      kInvariant, // the same in all rounds
      kSettled,   // a constant in each copy
      kOffset,    // an invariant plus such a constant
      kVaries,
    };
    llvm::SmallDenseMap<Value, Kind, 32> kinds;
    const auto kindOf = [&](Value value) { return lookupOr(kinds, value, kInvariant); };
    const auto isKnown = [&](Value value) {
      return kindOf(value) == kSettled || is(function_.op(value), trait::Constant);
    };
    const MemorySpaces spaces = module_.target.spaces;
    size_t cost = 0, limit = kRawLoop;
    for (const BlockId block : loop.blocks) {
      for (const Value value : function_.blocks[block].insts) {
        const Inst& inst = function_[value];
        const Values operands = function_.operands(inst);
        const bool isPure = is(inst.op, trait::Pure) || (inst.op == Op::Load && inst.access().invariant);
        if (isPure && llvm::all_of(operands, [&](Value operand) { return kindOf(operand) == kInvariant; })) continue;
        const bool isSum = inst.op == Op::Gep || inst.op == Op::Add || inst.op == Op::SExt || inst.op == Op::ZExt;
        Kind& kind = kinds[value] = kVaries;
        if (value == loop.counter || (isPure && llvm::all_of(operands, isKnown)))
          kind = kSettled;
        else if (isSum && llvm::all_of(operands, [&](Value operand) { return kindOf(operand) != kVaries; }))
          kind = kOffset;
        else if (inst.op != Op::CondBr || kindOf(operands[0]) != kSettled)
          cost += !isFree(inst.op);
        if (inst.op != Op::Load) continue;
        const bool indexesLds = kindOf(operands[0]) == kOffset && function_.type(operands[0]).space() == spaces.group;
        if (kind == kSettled || indexesLds) limit = kTableLoop;
      }
    }
    return cost * loop.repeats <= limit;
  }

  /// Whether to unroll the loop in full. If so, takes its growth from the budget.
  bool pays(const CountedLoop& loop) {
    if (loop.bound || loop.repeats > kMaxAskedTrips) return false;
    const size_t growth = loop.size * loop.repeats;
    if (const uint32_t hint = hintOf(loop)) {
      if (hint < loop.repeats || growth > std::min(budget_.asked, kAskedLoop)) return false;
      budget_.asked -= growth;
      return true;
    }
    if (loop.repeats > kMaxTrips || growth > std::min(budget_.unasked, kIndexingLoop)) return false;
    const bool isWorthIt = growth <= kSmallLoop || indexesArray(loop) || settlesGuards(loop) ||
                           (!function_.attributes.isOptimised && shrinksWhenUnrolled(loop));
    if (!isWorthIt) return false;
    budget_.unasked -= growth;
    return true;
  }

  bool testsAtStart(const CountedLoop& loop) const {
    const auto accesses = [&](Value value) { return is(function_.op(value), trait::Accesses); };
    return loop.tester == loop.header && std::ranges::none_of(function_.blocks[loop.header].insts, accesses) &&
           function_.op(function_.blocks[loop.latch].terminator()) == Op::Br;
  }

  /// Such loads have a short latency, which a few rounds at once can hide.
  bool loadsFromGroup(const CountedLoop& loop) const {
    const Type inGroup = Type::pointer(module_.target.spaces.group);
    const auto loads = [&](Value value) {
      return function_.op(value) == Op::Load && function_.type(function_[value].in[0]) == inGroup;
    };
    return loop.blocks.size() == 2 && llvm::any_of(function_.blocks[loop.latch].insts, loads);
  }

  /// How many rounds to do at a time.
  /// What the source asks for; or else one that leaves no rounds over, unless that is much smaller.
  uint64_t factorFor(const CountedLoop& loop) const {
    const uint32_t hint = hintOf(loop);
    if (hint != kNoUnrollHint && hint != kUnrollAll) return std::clamp<uint64_t>(kAskedLoop / loop.size, 1, hint);
    const auto largest = [&](uint64_t size, uint64_t factor) {
      return std::bit_floor(std::max<uint64_t>(std::min(size / loop.size, factor), 1));
    };
    if (loop.bound) return hint || loadsFromGroup(loop) ? largest(kOpenLoop, kMaxOpenFactor) : 1;
    const uint64_t most = largest(kPartialLoop, std::min(kMaxFactor, loop.repeats / 2));
    for (uint64_t factor = most; 2 * factor >= most && factor > 0; --factor)
      if (loop.repeats % factor == 0) return factor;
    return most / 2;
  }

  /// Whether an open loop may do several rounds at a time. Lanes with different counts then run the same round in
  /// different copies, so nothing in the loop may depend on which lanes run it together.
  bool mayRunAhead(const CountedLoop& loop, uint64_t factor) const {
    const auto isDelicate = [&](BlockId block) {
      return llvm::any_of(function_.blocks[block].insts,
                          [&](Value value) { return dependsOnCompany(module_, function_[value]); });
    };
    const uint64_t greatestSigned = lowMask(function_.type(loop.counter).width() - 1);
    return factor > 1 && loop.step > 0 && loop.step <= greatestSigned / factor &&
           llvm::none_of(loop.blocks, isDelicate);
  }

  struct NewLoop {
    BlockId header;
    Value counter;
  };

  /// Puts so many copies in front of the loop, and before them a block with phis that has yet to get its back edge.
  NewLoop copyRounds(CountedLoop& loop, uint64_t factor) {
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
    return {header, carried[std::ranges::find(phis, loop.counter) - phis.begin()]};
  }

  /// A new loop in front does `factor` rounds at a time, as long as the last of them is due. The old one does the rest.
  void repeatWhileThereIsRoom(CountedLoop& loop, uint64_t factor) {
    const bool isSigned = loop.comparison == Op::Slt || loop.comparison == Op::Sle;
    const bool allowsEqual = loop.comparison == Op::Sle || loop.comparison == Op::Ule;
    // The last round of a turn is due if counter < bound - room.
    const uint64_t room = loop.step * (factor - 1) - (allowsEqual ? 1 : 0);
    const Type type = function_.type(loop.counter);
    const auto append = [&](BlockId block, Op op, Type of, Values operands) {
      return function_.blocks[block].addBeforeTerminator(function_.add(op, of, operands));
    };
    // The bound is first raised to where taking `room` from it cannot wrap.
    const uint64_t lowest = isSigned ? uint64_t{1} << (type.width() - 1) : 0;
    const Value raised =
        append(loop.entry, isSigned ? Op::SMax : Op::UMax, type, {loop.bound, function_.constant(type, lowest + room)});
    const Value limit = append(loop.entry, Op::Add, type, {raised, function_.constant(type, -room)});

    const auto [header, counter] = copyRounds(loop, factor);
    const Value goesOn = append(header, isSigned ? Op::Slt : Op::Ult, kI1, {counter, limit});
    function_[function_.blocks[header].terminator()] = {.op = Op::CondBr, .count = 1, .in = {goesOn}};
    function_.blocks[header].succs.push_back(loop.header);
    function_.blocks[header].preds.push_back(loop.entry);
    function_.blocks[loop.entry].succs = {header};
    const unsigned entryPlace = function_.blocks[loop.header].predIndex(loop.entry);
    function_.blocks[loop.header].preds[entryPlace] = header;
    for (size_t index = 0; const Value phi : function_.phis(loop.header))
      function_.operands(phi)[entryPlace] = function_.blocks[header].insts[index++];
  }

  /// Takes as many rounds off the loop as a new one in front of it can do, `factor` at a time.
  void repeatInNewLoop(CountedLoop& loop, uint64_t factor) {
    const auto [header, counter] = copyRounds(loop, factor);
    const unsigned entryPlace = function_.blocks[loop.header].predIndex(loop.entry);
    const uint64_t rounds = loop.repeats / factor * factor;
    const Type type = function_.type(loop.counter);
    const Value next = function_.add(Op::Add, type, {counter, function_.constant(type, loop.step * factor)});
    const Value end = function_.constant(type, loop.start.value_or(0) + loop.step * rounds);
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
    llvm::SmallVector<std::pair<BlockId, BlockId>, 2> exits;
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
      for (BlockId& succ : copy.succs) {
        if (!std::ranges::binary_search(loop.blocks, succ))
          exits.emplace_back(block, succ);
        else if (succ != loop.header)
          succ = blockCopy(succ);
      }
      if (block == loop.header) copy.unrollHint = kNoUnrollHint;
      function_.blocks.push_back(std::move(copy));
    }
    for (const Value value : made)
      for (Value& operand : function_.operands(value)) operand = copyOf(operand);
    for (const auto& [block, exit] : exits) addPredecessorLike(function_, exit, blockCopy(block), block, copyOf);

    // The loop is now entered from the copy's latch, with the values that this round leaves.
    const unsigned latchPlace = 1 - entryPlace;
    for (const Value phi : phis) function_.operands(phi)[entryPlace] = copyOf(function_.operand(phi, latchPlace));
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
  Budget& budget_;
  std::vector<CountedLoop> innermost_;  // those that are too long to unroll in full
  llvm::DenseMap<Value, Value> copies_; // in the latest round
};

} // namespace

void unrollLoops(Context& context, Function& function) {
  const Module& module = context.module;
  const bool isRaw = !function.attributes.isOptimised;
  const auto tidy = [&] {
    if (isRaw)
      simplifySweep(module, function, Hints::kUsedUp);
    else
      rewrite(module, function, nullptr);
    simplifyCfg(context, function);
    function.compactIfSparse();
  };
  // A whole nest is unrolled before its arrays are promoted. That may in turn make the bounds of other loops constant.
  bool mayPromote = false;
  const auto promote = [&] {
    if (!std::exchange(mayPromote, false) ||
        !promoteAllocas(module, function, isRaw ? IndexedArrays::kLeft : IndexedArrays::kPromoted))
      return false;
    if (isRaw) narrowGenericPointers(module, function);
    tidy();
    return true;
  };
  // A loop that is to be unrolled in part needs its bound before it, and the source may work that out in each test.
  if (llvm::any_of(function.blocks, [](const Block& block) { return block.unrollHint > kNeverUnroll; }))
    hoistInvariants(context, function);
  Budget budget;
  for (unsigned level = 0; level < kMaxLevels && hasCycle(function); ++level) {
    Unroller unroller(module, function, budget);
    if (unroller.inFull()) {
      sortBlocks(function);
      tidy();
      mayPromote = true;
    } else if (!promote()) {
      if (!unroller.inPart()) return;
      sortBlocks(function);
      return simplifyCfg(context, function);
    }
  }
  promote();
}

} // namespace burin
