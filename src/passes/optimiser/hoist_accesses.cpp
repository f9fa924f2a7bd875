// Takes invariant loads out of loops, and keeps in a register a place that a loop only updates.
// Inner loops first, so that what leaves one may leave the next. An access moves only if every run of the loop makes
// it, so no address is touched, and no store seen, that would not have been.
#include "ir/builder.h"
#include "passes/loops.h"
#include "passes/optimiser/passes.h"
#include "passes/optimiser/places.h"
#include "passes/prepare.h"
#include "passes/structurize.h"
#include "passes/variables.h"

#include <llvm/ADT/STLExtras.h>

namespace burin {
namespace {

/// A loop with more accesses or blocks, or with more loops nested in it, is left as it is.
constexpr size_t kMaxTouches = 512, kMaxBlocks = 256, kMaxNesting = 4;
/// How many operations of one address are looked at.
constexpr unsigned kMaxAddressSteps = 32;
/// How much may leave one loop, since it holds registers all through the loop.
constexpr uint64_t kMaxBytes = 128;

struct Loop {
  BlockId header = kNoBlock, preheader = kNoBlock;
  std::vector<BlockId> blocks;
  std::vector<Touch*> touches;
  std::vector<std::pair<BlockId, BlockId>> exits;
  size_t nesting = 1;
};

class AccessHoister {
public:
  AccessHoister(const Module& module, Function& function)
      : module_(module), f_(function), dominators_(function), loops_(function, dominators_),
        homes_(function.locateValues()), uses_(module, function, findObjects(module, function)) {}

  void run() {
    std::vector<Loop> all(f_.blocks.size());
    for (BlockId block = all.size(); block-- > 0;) {
      if (loops_.of(block) == kNoBlock) continue;
      Loop& loop = all[loops_.of(block)];
      loop.blocks.push_back(block);
      if (!loops_.isHeader(block)) continue;
      loop.header = block;
      if (loop.nesting <= kMaxNesting && loop.blocks.size() <= kMaxBlocks) improve(loop);
      if (loops_.parent(block) == kNoBlock) continue;
      Loop& outer = all[loops_.parent(block)];
      outer.nesting = std::max(outer.nesting, loop.nesting + 1);
      if (loop.nesting < kMaxNesting) outer.blocks.insert(outer.blocks.end(), loop.blocks.begin(), loop.blocks.end());
    }
    for (BlockId block = 0; block < all.size(); ++block)
      std::erase_if(f_.blocks[block].insts, [&](Value value) { return homes_[value] != block; });
    if (!kept_.empty()) keepInRegisters();
  }

private:
  /// A place that a loop keeps in a variable.
  struct Kept {
    Value store; // one of its stores
    Access access;
    std::vector<Value> accesses;
    BlockId preheader;
    std::vector<std::pair<BlockId, BlockId>> exits;
  };

  void improve(Loop& loop) {
    std::ranges::sort(loop.blocks);
    loop.preheader = std::ranges::min(f_.blocks[loop.header].preds);
    for (const BlockId block : loop.blocks) {
      for (Touch& touch : uses_.of(block)) loop.touches.push_back(&touch);
      for (const BlockId succ : f_.blocks[block].succs)
        if (!loops_.contains(loop.header, succ)) loop.exits.emplace_back(block, succ);
    }
    // What is not a plain access may be a trap or a call that does not return.
    const auto mayNotReturn = [&](const Touch* touch) {
      return touch->writes && !is(f_.op(touch->value), trait::Accesses);
    };
    if (loop.touches.size() > kMaxTouches || loop.exits.size() > kMaxBlocks) return;
    const bool runsThrough = llvm::none_of(loop.touches, mayNotReturn);
    const BlockId latch = std::ranges::max(f_.blocks[loop.header].preds);
    const auto alwaysRuns = [&](BlockId block) {
      return runsThrough && loops_.of(block) == loop.header && dominators_.dominates(block, latch) &&
             llvm::all_of(loop.exits, [&](const auto& exit) { return dominators_.dominates(block, exit.first); });
    };

    uint64_t bytes = 0;
    for (Touch* touch : loop.touches) {
      if (!touch->isPlain || isKept(touch->value) || bytes + touch->place.footprint.bytes > kMaxBytes) continue;
      steps_ = 0;
      if (!isInvariant(f_[touch->value].in[0], loop)) continue;
      if (!alwaysRuns(homes_[touch->value]) && !isHarmlessLoad(module_, f_, f_[touch->value])) continue;
      if (touch->reads ? hoistLoad(*touch, loop) : keep(*touch, loop)) bytes += touch->place.footprint.bytes;
    }
  }

  bool isKept(Value access) const { return access < isKept_.size() && isKept_[access]; }
  bool isOutside(Value value, const Loop& loop) const {
    return homes_[value] == kNoBlock || !loops_.contains(loop.header, homes_[value]);
  }

  bool isInvariant(Value value, const Loop& loop) {
    if (isOutside(value, loop)) return true;
    return ++steps_ <= kMaxAddressSteps && maySpeculate(f_, f_[value]) &&
           llvm::all_of(f_.operands(value), [&](Value operand) { return isInvariant(operand, loop); });
  }

  /// Moves the value, and what it is made from, to the preheader. It stays listed in its old block until the end.
  void hoist(Value value, const Loop& loop) {
    if (isOutside(value, loop)) return;
    for (const Value operand : f_.operands(value)) hoist(operand, loop);
    homes_[value] = loop.preheader;
    f_.blocks[loop.preheader].addBeforeTerminator(value);
  }

  bool hoistLoad(const Touch& load, const Loop& loop) {
    const auto changes = [&](const Touch* other) { return uses_.mayChange(*other, load.place); };
    if (!f_[load.value].access().invariant && llvm::any_of(loop.touches, changes)) return false;
    hoist(load.value, loop);
    return true;
  }

  /// Notes the store's place for keepInRegisters, if the loop touches it only by plain accesses of the same type.
  bool keep(const Touch& store, const Loop& loop) {
    const Type type = f_.type(f_[store.value].in[1]);
    if (loop.exits.empty() || type.isCompound()) return false;
    Kept kept{store.value, {.alignLog2 = f_[store.value].access().alignLog2}, {}, loop.preheader, loop.exits};
    for (const Touch* other : loop.touches) {
      const Inst& inst = f_[other->value];
      const bool isOfPlace = other->isPlain && other->place.key() == store.place.key();
      if (isOfPlace && !isKept(other->value) && !isOutside(other->value, loop) && f_.accessedType(inst) == type) {
        kept.accesses.push_back(other->value);
      } else if (uses_.mayChange(*other, store.place) || uses_.mayObserve(*other, store.place)) {
        return false;
      }
    }
    // Each access vouches for its own type and scopes only.
    const auto isAlike = [&](Value access) {
      const Access own = f_[access].access(), model = f_[store.value].access();
      return own.aliasType == model.aliasType && own.aliasScopes == model.aliasScopes && !own.nontemporal;
    };
    if (!llvm::all_of(kept.accesses, isAlike)) return false;
    hoist(f_[store.value].in[0], loop);
    isKept_.resize(f_.size());
    for (const Value access : kept.accesses) isKept_[access] = true;
    kept_.push_back(std::move(kept));
    return true;
  }

  /// Each kept place becomes a variable, which is loaded before its loop and stored at each exit.
  void keepInRegisters() {
    std::vector<Variable> variables;
    variables.reserve(kept_.size());
    for (const Kept& kept : kept_) variables.push_back({kNoValue, f_.undef(f_.type(f_[kept.store].in[1]))});
    addAddresses(f_, variables);
    std::map<std::pair<BlockId, BlockId>, BlockId> exitBlocks;
    const auto append = [&](BlockId block, Op op, Type type, Values operands, Access access = Access()) {
      return f_.blocks[block].addBeforeTerminator(f_.add(op, type, operands, 0, access.imm()));
    };
    for (size_t index = 0; index < kept_.size(); ++index) {
      const Kept& kept = kept_[index];
      const Value pointer = f_[kept.store].in[0], variable = variables[index].address;
      const Type type = f_.type(variables[index].initial);
      append(kept.preheader, Op::Store, kVoid,
             {variable, append(kept.preheader, Op::Load, type, {pointer}, kept.access)});
      for (const Value access : kept.accesses) f_[access].in[0] = variable;
      for (const auto& exit : kept.exits) {
        const auto [entry, isNew] = exitBlocks.try_emplace(exit);
        if (isNew) entry->second = splitEdge(f_, exit.first, exit.second);
        append(entry->second, Op::Store, kVoid, {pointer, append(entry->second, Op::Load, type, {variable})},
               kept.access);
      }
    }
    sortBlocks(f_);
    convertToSsa(f_, variables);
    rewrite(module_, f_, nullptr);
  }

  const Module& module_;
  Function& f_;
  const Dominators dominators_;
  const Loops loops_;
  std::vector<BlockId> homes_;
  MemoryUses uses_;
  unsigned steps_ = 0; // that isInvariant has taken for the address at hand
  std::vector<Kept> kept_;
  std::vector<bool> isKept_;
};

/// Whether some access in a loop has an address that the innermost loop round it does not change.
bool repeatsAnAddress(const Function& function) {
  const Loops loops(function, Dominators(function));
  if (!loops.isReducible()) return false;
  std::vector<uint16_t> depths(function.size()); // of the innermost loop in which each value changes
  for (BlockId block = 0; block < function.blocks.size(); ++block) {
    const unsigned depth = loops.depth(block);
    for (const Value value : function.blocks[block].insts) {
      const Inst& inst = function[value];
      if ((inst.op == Op::Load || inst.op == Op::Store) && depths[inst.in[0]] < depth) return true;
      depths[value] = is(inst.op, trait::Pure) ? 0 : depth;
      for (const Value operand : function.operands(inst))
        depths[value] = std::min<unsigned>(depth, std::max(depths[value], depths[operand]));
    }
  }
  return false;
}

} // namespace

void hoistAccesses(Context& context, Function& function) {
  if (!hasCycle(function) || !repeatsAnAddress(function)) return;
  giveLoopsPreheadersAndLatches(function);
  sortBlocks(function);
  AccessHoister(context.module, function).run();
  simplifyCfg(context, function);
}

} // namespace burin
