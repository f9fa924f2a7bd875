#include "ir/builder.h"

#include "ir/fold.h"
#include "ir/rule_log.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace burin {
namespace {

/// How deep rules may fire within the bodies of rules. Past it a value is made as it is. Expansions nest a few deep.
constexpr unsigned kMaxRuleDepth = 24;
/// How far the death of a value is followed to keep use counts exact. They only decide whether a rule pays.
constexpr unsigned kMaxReleaseDepth = 4;

Value counted(const Function& function, Rewriter rewriter, Value replacement) {
  countRewrite(function, rewriter);
  return replacement;
}

} // namespace

Builder::Builder(const Module& module, Function& function, BlockId block)
    : module(module), types(module.types), function(function), block_(block) {}

[[gnu::noinline]] void Builder::growFacts() { facts_.resize(function.size() + function.size() / 4); }

inline Builder::Facts& Builder::facts(Value value) {
  if (value >= facts_.size()) growFacts();
  return facts_[value];
}

Value Builder::make(Op op, Type type, Values operands, Flags flags, uint64_t imm) {
  llvm::SmallVector<Value, 16> copy(operands.begin(), operands.end());
  Inst inst{op, flags, type, static_cast<uint32_t>(copy.size()), {}, imm};
  if (is(op, trait::Commutative)) orderOperands(copy[0], copy[1]);
  if (copy.size() <= Inst::kInlineOperands) std::ranges::copy(copy, inst.in);
  if (inSweep())
    for (const Value operand : copy) ++facts(operand).uses;

  Value result = simplify(inst, copy);
  Value* equal = result ? nullptr : findEqual(inst, copy);
  if (equal && isAvailable(*equal)) {
    result = *equal;
    function[result].flags &= flags; // it now stands for both, so it keeps only the licences that both had
  }
  if (result) {
    if (inSweep())
      for (const Value operand : copy) --facts(operand).uses;
    return result;
  }
  result = function.add(op, type, copy, flags, imm);
  function.setLocation(result, location);
  if (equal) *equal = result;
  return place(result);
}

/// A constant goes second. Other operands stay as written: the order tells a reader which is the base of an address.
void Builder::orderOperands(Value& first, Value& second) const {
  if (is(function.op(first), trait::Constant) && !is(function.op(second), trait::Constant)) std::swap(first, second);
}

[[gnu::always_inline]] inline Value Builder::simplify(const Inst& inst, Values operands) {
  if (!is(inst.op, trait::Removable)) return kNoValue;
  if (!operands.empty() && is(function.op(operands[0]), trait::Constant))
    if (const Value folded = foldConstants(function, inst, operands)) return counted(function, Rewriter::Fold, folded);
  if (!is(inst.op, trait::Lanewise) && inst.op != Op::Gep)
    if (const Value folded = foldComposite(*this, inst, operands)) return counted(function, Rewriter::Fold, folded);
  if (!rules_ || ruleDepth_ == kMaxRuleDepth || inst.count > Inst::kInlineOperands) return kNoValue;
  ++ruleDepth_;
  const Value result = rules_(*this, inst);
  --ruleDepth_;
  return result;
}

[[gnu::always_inline]] inline Value* Builder::findEqual(const Inst& inst, Values operands) {
  const bool isConstantLoad = inst.op == Op::Load && inst.access().invariant && inst.access().isPlain();
  if (!inSweep() || (!is(inst.op, trait::Numbered) && !isConstantLoad)) return nullptr;
  return &numbers_.find(function, inst, operands);
}

inline bool Builder::isAvailable(Value value) const {
  if (!value) return false;
  const BlockId home = facts_[value].block;
  // A block that a visitor has added is not in the dominator tree.
  return home == block_ || (home < sweptBlocks_ && dominators_->dominates(home, visited_));
}

/// Gives the value, or the constant that its known bits spell.
Value Builder::place(Value value) {
  function.blocks[block_].insts.push_back(value);
  if (!inSweep()) return value;
  const Inst& inst = function[value];
  Facts& placed = facts(value);
  const uint64_t counterZeros = placed.known.zeros; // `sweep` has noted these for a phi
  if (inst.type.isInt())
    placed.known = computeKnownBits(function, inst, [this](Value operand) { return known(operand); }, counterZeros);
  const KnownBits bits = placed.known;
  const uint64_t knownMask = bits.zeros | bits.ones;
  const bool isDecided = knownMask != 0 && knownMask == lowMask(inst.type.width());
  if (isDecided) return counted(function, Rewriter::Fold, constant(inst.type, bits.ones));
  placed.block = block_;
  return value;
}

Value Builder::floatConstant(Type type, double number) { return constant(type, floatBits(type, number)); }

Value Builder::extract(Value composite, uint64_t index) {
  const Type whole = type(composite);
  if (!whole.isVector() && !whole.isAggregate()) return composite;
  return make(Op::Extract, types.memberType(whole, index), {composite}, 0, index);
}

Value Builder::construct(Type type, Values members) {
  return type.isVector() || type.isAggregate() ? make(Op::Construct, type, members) : members[0];
}

Value Builder::offset(Value address, Value bytes, Flags flags) {
  if (function.isConst(bytes, 0)) return address;
  if (type(address).isInt()) return binary(Op::Add, address, resize(bytes, type(address), Op::SExt), flags);
  return make(Op::Gep, type(address), {address, bytes}, flags, kI8.raw());
}

Value Builder::offsetBy(Value address, int64_t bytes) {
  return offset(address, constant(Type::integer(types.bitSize(type(address).element())), bytes));
}

void Builder::terminate(Op op, Values operands) {
  if (inSweep() && tail_ == kNoBlock) { // the old successors wait there until `keep` meets the old terminator
    tail_ = addBlock();
    moveSuccessors(function, block_, tail_);
  }
  editedEdges_ = true;
  make(op, kVoid, operands);
}

void Builder::branch(BlockId target) {
  terminate(Op::Br, {});
  function.addEdge(block_, target);
}

void Builder::branch(Value condition, BlockId ifTrue, BlockId ifFalse) {
  terminate(Op::CondBr, {condition});
  function.addEdge(block_, ifTrue);
  function.addEdge(block_, ifFalse);
}

Value Builder::phi(Type type, Values operands) {
  const Value value = function.add(Op::Phi, type, operands);
  std::vector<Value>& insts = function.blocks[block_].insts;
  const auto lastPhi =
      std::find_if(insts.rbegin(), insts.rend(), [&](Value other) { return function.op(other) == Op::Phi; });
  insts.insert(lastPhi.base(), value);
  if (inSweep()) {
    facts(value).block = block_;
    for (const Value operand : function.operands(value)) ++facts(operand).uses;
  }
  return value;
}

/// The value is dead: each of its operands loses a use, and so may die too.
void Builder::release(Value value, unsigned depth) {
  for (const Value operand : function.operands(value)) {
    uint32_t& uses = facts(operand).uses;
    if (uses == 0) continue;
    --uses;
    if (uses == 0 && depth < kMaxReleaseDepth && is(function.op(operand), trait::Pure)) release(operand, depth + 1);
  }
}

void Builder::replace(Value old, Value replacement) {
  if (replacement != kErased) {
    const uint32_t uses = facts_[old].uses;
    facts(replacement).uses += uses;
    facts_[old].forward = replacement;
  }
  // A phi's operands may be yet to come, and must not look unused when they do.
  if (function.op(old) != Op::Phi) release(old, 0);
}

/// The one value that the phi chooses besides itself, if that is a leaf or has been placed; otherwise kNoValue.
Value Builder::simplifyPhi(Value phi) {
  Value only = kNoValue;
  for (const Value operand : function.operands(phi)) {
    if (operand == phi || operand == only) continue;
    if (only) return kNoValue;
    only = operand;
  }
  if (!only) return undef(type(phi));
  return is(function.op(only), trait::Leaf) || facts(only).block != kNoBlock ? only : kNoValue;
}

/// Turns a branch on a constant into a jump.
void Builder::foldBranch(Value terminator) {
  const Value selector = function.operand(terminator, 0);
  if (!function.isConst(selector) && function.op(selector) != Op::Undef) return;
  const unsigned taken = takenPlace(function, terminator, selector);
  auto& succs = function.blocks[block_].succs;
  succs = {succs[taken]}; // the others learn of it when the sweep reaches them, or ends
  function[terminator] = {.op = Op::Br};
  editedEdges_ = true;
}

/// Folds, matches and numbers an instruction that the visitor has left alone, as `make` does a new one.
[[gnu::always_inline]] inline Value Builder::keep(Value old) {
  if (Inst& inst = function[old]; is(inst.op, trait::Commutative)) orderOperands(inst.in[0], inst.in[1]);
  const Inst inst = function[old];
  if (inst.op == Op::Phi) {
    const Value same = simplifyPhi(old);
    return same ? same : place(old);
  }
  if (is(inst.op, trait::Terminator)) {
    if (tail_ != kNoBlock) moveSuccessors(function, std::exchange(tail_, kNoBlock), block_);
    if (inst.op == Op::CondBr || inst.op == Op::Switch) foldBranch(old);
    return place(old);
  }

  Values operands{inst.in, std::min(inst.count, Inst::kInlineOperands)};
  if (inst.count > Inst::kInlineOperands) {
    keptOperands_.assign(function.operands(old).begin(), function.operands(old).end());
    operands = keptOperands_;
  }
  if (const Value simpler = simplify(inst, operands)) return simpler;
  if (Value* equal = findEqual(inst, operands)) {
    if (isAvailable(*equal)) {
      function[*equal].flags &= inst.flags;
      return *equal;
    }
    *equal = old;
  }
  return place(old);
}

void Builder::visitBlock(BlockId block, std::span<const Value> insts, Visitor visit) {
  block_ = visited_ = block;
  // What a visitor makes for one phi must not stand before the next phi.
  bool amongPhis = true;
  for (const Value old : insts) {
    if (amongPhis && function.op(old) != Op::Phi) {
      amongPhis = false;
      std::vector<Value>& placed = function.blocks[block].insts;
      const auto isPhi = [&](Value value) { return function.op(value) == Op::Phi; };
      if (!std::ranges::is_partitioned(placed, isPhi)) std::ranges::stable_partition(placed, isPhi);
    }
    for (Value& operand : function.operands(old)) operand = resolve(operand);
    // Unused values are dropped at once, except in the entry: a visitor may yet give one of those a use.
    if (facts_[old].uses == 0 && block != 0 && is(function.op(old), trait::Pure)) {
      release(old, 0);
      continue;
    }
    location = function.location(old);
    Value result = visit ? visit(*this, old, Inst(function[old])) : kNoValue;
    result = result ? counted(function, Rewriter::Pass, result) : keep(old);
    if (result != old) replace(old, result);
  }
}

/// Whether folded branches have taken all ways to the block.
bool Builder::isCutOff(BlockId block) const {
  if (block == 0) return false;
  const auto closesLoop = [&](BlockId pred) { return pred < sweptBlocks_ && dominators_->dominates(block, pred); };
  return cutOff_[dominators_->parent(block)] || std::ranges::all_of(function.blocks[block].preds, closesLoop);
}

void Builder::sweep(Visitor visit) {
  dominators_.emplace(function);
  sweptBlocks_ = function.blocks.size();
  growFacts();
  for (const Block& block : function.blocks)
    for (const Value value : block.insts)
      for (const Value operand : function.operands(value)) ++facts_[operand].uses;
  for (BlockId block = 0; block < sweptBlocks_; ++block)
    for (const Value phi : function.phis(block)) facts_[phi].known.zeros = zerosOfCounter(function, phi, block);

  std::vector<Value> insts;
  for (BlockId block = 0; block < sweptBlocks_; ++block) {
    if (editedEdges_) {
      dropFormerPreds(function, block);
      cutOff_.resize(sweptBlocks_);
      if (isCutOff(block)) {
        cutOff_[block] = true;
        function.blocks[block].succs = {block}; // so its successors drop it, and their phis may fold in this sweep
        continue;
      }
    }
    insts = function.blocks[block].insts;
    function.blocks[block].insts.clear();
    visitBlock(block, insts, visit);
  }
  // Only now are the operands that come round a loop final.
  for (BlockId block = 0; block < function.blocks.size(); ++block)
    for (const Value phi : function.phis(block))
      for (Value& operand : function.operands(phi)) operand = resolve(operand);
  if (!editedEdges_) return;
  for (BlockId block = 0; block < sweptBlocks_; ++block) dropFormerPreds(function, block);
  sortBlocks(function);
}

void rewrite(const Module& module, Function& function, RuleSet rules, Visitor visit) {
  Builder builder(module, function, 0);
  builder.rules_ = rules;
  builder.sweep(visit);
  removeDeadCode(module, function);
}

bool hasEffect(const Module& module, const Inst& inst) {
  if (is(inst.op, trait::Removable)) return false;
  if (inst.op == Op::Load) return !inst.access().isPlain();
  if (inst.op == Op::Call) return module.functions[inst.imm].attributes.writesMemory || inst.type.isVoid();
  return is(inst.op, trait::Writes) || is(inst.op, trait::Terminator);
}

void removeDeadCode(const Module& module, Function& function) {
  std::vector<uint8_t> live(function.size());
  std::vector<Value> work;
  // Backwards, so that one pass settles all but what comes round a loop.
  for (BlockId index = function.blocks.size(); index-- > 0;) {
    const Block& block = function.blocks[index];
    for (const Value value : llvm::reverse(block.insts)) {
      const Inst& inst = function[value];
      if (!live[value] && (is(inst.op, trait::Removable) || !hasEffect(module, inst))) continue;
      live[value] = true;
      const Values operands = function.operands(inst);
      if (inst.op == Op::Phi) {
        for (size_t edge = 0; edge < operands.size(); ++edge) {
          const bool wasLive = std::exchange(live[operands[edge]], true), isBackEdge = block.preds[edge] >= index;
          if (!wasLive && isBackEdge) work.push_back(operands[edge]);
        }
      } else {
        for (const Value operand : operands) live[operand] = true;
      }
    }
  }
  while (!work.empty()) {
    const Value value = work.back();
    work.pop_back();
    for (const Value operand : function.operands(value))
      if (!std::exchange(live[operand], true)) work.push_back(operand);
  }
  for (Block& block : function.blocks) std::erase_if(block.insts, [&](Value value) { return !live[value]; });
}

} // namespace burin
