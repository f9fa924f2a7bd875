// Drops the loads whose value is at hand, and the stores that change nothing or are overwritten unread.
// A load looks back along all paths for the last load or store of its place, and a store looks ahead for the next one.
// Each search has a bound, and starts only if the function has another access to that very address.
#include "ir/builder.h"
#include "passes/optimiser/passes.h"
#include "passes/optimiser/places.h"
#include "passes/reinterpret.h"
#include "passes/rule_sets.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace burin {
namespace {

/// How many accesses and edges one search may pass, and how many blocks.
constexpr unsigned kMaxSteps = 400, kMaxBlocks = 32;
/// A longer vector serves only a load of its first lane.
constexpr unsigned kMaxLanes = 16;

/// Whether all its bits are in memory, and no others.
bool fillsBytes(Type type) { return !type.isCompound() && (type.isPointer() || type.width() % 8 == 0); }

class Forwarder {
public:
  Forwarder(const Module& module, Function& function, std::span<const Value> objects)
      : module_(module), f_(function), uses_(module, function, objects), visits_(function.blocks.size()) {}

  void run() {
    for (BlockId block = 0; block < f_.blocks.size(); ++block)
      for (Touch& touch : uses_.of(block))
        if (touch.isPlain) lookBack(block, touch);
    for (BlockId block = 0; block < f_.blocks.size() && storesTwice_; ++block)
      for (Touch& touch : uses_.of(block))
        if (touch.isPlain && touch.writes && stores_.lookup(touch.place.key()) > 1 && isOverwritten(block, touch))
          drop(touch, {Builder::kErased});
    if (replacements_.empty()) return;
    rewrite(module_, f_, simplifyRawRules, [&](Builder& b, Value old, const Inst& inst) {
      const auto found = is(inst.op, trait::Accesses) ? replacements_.find(old) : replacements_.end();
      if (found == replacements_.end()) return kNoValue;
      return inst.op == Op::Store ? Builder::kErased : partOf(b, found->second, inst.type);
    });
  }

private:
  /// A value whose bytes are in memory, and where in it a load starts.
  struct Source {
    Value value = kNoValue;
    uint32_t offset = 0;

    bool operator==(const Source&) const = default;
  };
  /// What a search has found in a block.
  struct Visit {
    uint32_t search = 0; // the last one that came here; the rest counts only for that
    Source atEnd;        // none if the block leaves the place alone
    Value phi = kNoValue;
  };
  /// A scan of one block finds the access that it wants, or is stopped by something first, or passes all through.
  enum class Scan : uint8_t { kFound, kBlocked, kClear };

  Value valueOf(const Touch& touch) const { return touch.writes ? f_[touch.value].in[1] : touch.value; }

  void drop(Touch& touch, Source replacement) {
    replacements_[touch.value] = replacement;
    touch = {};
  }

  void lookBack(BlockId block, Touch& touch) {
    const Type type = f_.type(valueOf(touch));
    if (touch.writes) storesTwice_ |= ++stores_[touch.place.key()] > 1;
    const bool isRepeated = !seen_.insert(touch.place.key()).second;
    // A vector may also serve a load of one of its later lanes.
    if (fillsBytes(type) && type.lanes() <= kMaxLanes)
      for (unsigned lane = 1; lane < type.lanes(); ++lane)
        seen_.insert(touch.place.key(lane * module_.types.storeSize(type.element())));
    if (!isRepeated || !findSources(block, touch)) return;

    const Source first = sources_.front();
    if (touch.writes) {
      if (llvm::all_equal(sources_) && first.value == valueOf(touch)) drop(touch, {Builder::kErased});
    } else if (llvm::all_equal(sources_)) {
      drop(touch, first);
    } else if (llvm::all_of(sources_, [&](Source source) { return f_.type(source.value) == type; })) {
      drop(touch, {mergeSources(block, type)});
    }
  }

  /// Whether a value of the one type can give the other, from some offset.
  bool canGive(Type whole, Type part) const {
    if (whole == part) return true;
    if (!fillsBytes(whole) || !fillsBytes(part) || whole.isPointer() || part.isPointer()) return false;
    const bool isAsLong = module_.types.bitSize(whole) == module_.types.bitSize(part);
    return isAsLong || module_.types.bitSize(whole) <= 64 ||
           (whole.width() == part.width() && part.lanes() <= kMaxLanes);
  }

  Value partOf(Builder& b, Source source, Type type) const {
    const Value whole = b.resolve(source.value);
    const Type from = b.type(whole);
    if (b.types.storeSize(from) == b.types.storeSize(type)) return reinterpret(b, whole, type);
    const uint64_t laneBytes = b.types.storeSize(from.element());
    if (from.width() != type.width() || source.offset % laneBytes != 0)
      return fromBits(b, b.withConstant(Op::LShr, toBits(b, whole), source.offset * 8), type);
    llvm::SmallVector<Value, 4> lanes;
    for (unsigned lane = 0; lane < type.lanes(); ++lane)
      lanes.push_back(b.cast(Op::Bitcast, b.extract(whole, source.offset / laneBytes + lane), type.element()));
    return b.construct(type, lanes);
  }

  Scan scanBack(std::span<const Touch> touches, const Touch& wanted, Source& source) {
    const Type type = f_.type(valueOf(wanted));
    const bool isInvariant = wanted.reads && f_[wanted.value].access().invariant;
    for (const Touch& touch : llvm::reverse(touches)) {
      if (++steps_ > kMaxSteps) return Scan::kBlocked;
      if (touch.isPlain && touch.place.covers(wanted.place) && canGive(f_.type(valueOf(touch)), type)) {
        source = {valueOf(touch), static_cast<uint32_t>(wanted.place.footprint.offset - touch.place.footprint.offset)};
        // A load that meets itself round a loop brings no new value.
        if (&touch != &wanted || wanted.writes) sources_.push_back(source);
        return Scan::kFound;
      }
      if (!isInvariant && uses_.mayChange(touch, wanted.place)) return Scan::kBlocked;
    }
    return Scan::kClear;
  }

  /// Whether every path to the access has left its place with a value that is at hand.
  bool findSources(BlockId home, const Touch& wanted) {
    ++search_;
    steps_ = 0;
    sources_.clear();
    const std::span<const Touch> own = uses_.of(home);
    Source source;
    if (const Scan scan = scanBack(own.first(&wanted - own.data()), wanted, source); scan != Scan::kClear)
      return scan == Scan::kFound;
    passed_ = {home};
    for (size_t next = 0; next < passed_.size(); ++next) {
      // Above the block that makes the address, the same values stand for the place of an earlier round.
      if (passed_[next] == wanted.place.settled || passed_[next] == 0 || next == kMaxBlocks) return false;
      for (const BlockId pred : f_.blocks[passed_[next]].preds) {
        if (++steps_ > kMaxSteps) return false;
        if (visits_[pred].search == search_) continue;
        visits_[pred] = {.search = search_};
        const Scan scan = scanBack(uses_.of(pred), wanted, visits_[pred].atEnd);
        if (scan == Scan::kBlocked) return false;
        if (scan == Scan::kClear) passed_.push_back(pred);
      }
    }
    return !sources_.empty();
  }

  /// Gives each block that the search has passed a phi. The sweep drops those that choose nothing.
  Value mergeSources(BlockId home, Type type) {
    for (const BlockId block : passed_) {
      std::vector<Value>& insts = f_.blocks[block].insts;
      visits_[block].phi = *insts.insert(insts.begin(), f_.add(Op::Phi, type));
    }
    llvm::SmallVector<Value, 4> operands;
    for (const BlockId block : passed_) {
      operands.clear();
      for (const BlockId pred : f_.blocks[block].preds)
        operands.push_back(visits_[pred].atEnd.value ? visits_[pred].atEnd.value : visits_[pred].phi);
      f_.setOperands(visits_[block].phi, operands);
    }
    return visits_[home].phi;
  }

  Scan scanAhead(std::span<const Touch> touches, const Place& place) {
    for (const Touch& touch : touches) {
      if (++steps_ > kMaxSteps || uses_.mayObserve(touch, place)) return Scan::kBlocked;
      if (touch.isPlain && touch.writes && touch.place.covers(place)) return Scan::kFound;
    }
    return Scan::kClear;
  }

  /// Whether every path from the store overwrites it, before it is seen and before any loop goes round.
  bool isOverwritten(BlockId home, const Touch& store) {
    ++search_;
    steps_ = 0;
    const std::span<const Touch> own = uses_.of(home);
    if (const Scan scan = scanAhead(own.subspan(&store - own.data() + 1), store.place); scan != Scan::kClear)
      return scan == Scan::kFound;
    passed_ = {home};
    for (size_t next = 0; next < passed_.size(); ++next) {
      const BlockId block = passed_[next];
      if (f_.blocks[block].succs.empty() || next == kMaxBlocks) return false;
      for (const BlockId succ : f_.blocks[block].succs) {
        if (succ <= block || ++steps_ > kMaxSteps) return false;
        if (std::exchange(visits_[succ].search, search_) == search_) continue;
        const Scan scan = scanAhead(uses_.of(succ), store.place);
        if (scan == Scan::kBlocked) return false;
        if (scan == Scan::kClear) passed_.push_back(succ);
      }
    }
    return true;
  }

  const Module& module_;
  Function& f_;
  MemoryUses uses_;
  llvm::DenseSet<uint64_t> seen_;             // the keys of the places so far
  llvm::DenseMap<uint64_t, uint32_t> stores_; // how many each has
  bool storesTwice_ = false;                  // to any one place
  llvm::DenseMap<Value, Source> replacements_;

  // Of the search at hand.
  uint32_t search_ = 0;
  unsigned steps_ = 0;
  std::vector<Visit> visits_;
  std::vector<BlockId> passed_; // the blocks that it has gone all through
  std::vector<Source> sources_;
};

/// No work-item writes what a kernel only reads through a `noalias` parameter.
void markInvariantLoads(Function& function, std::span<const Value> objects) {
  const std::vector<bool> isOnlyRead = inferParameterUses(function, objects);
  for (const Block& block : function.blocks) {
    for (const Value value : block.insts) {
      Inst& inst = function[value];
      if (inst.op != Op::Load || !inst.access().isPlain() || function.op(objects[inst.in[0]]) != Op::Param) continue;
      const size_t index = function[objects[inst.in[0]]].imm;
      if (!function.params[index].noAlias || !isOnlyRead[index]) continue;
      Access access = inst.access().withoutAliasHints();
      access.invariant = true;
      inst.imm = access.imm();
    }
  }
}

} // namespace

void forwardMemory(Context& context, Function& function) {
  const std::vector<Value> objects = findObjects(context.module, function);
  if (context.module.target.has(Target::kFullyOptimised) && function.attributes.isKernel)
    markInvariantLoads(function, objects);
  Forwarder(context.module, function, objects).run();
}

} // namespace burin
