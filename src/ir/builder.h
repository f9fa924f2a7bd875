// Building and rewriting functions. Each value is folded, matched against rules and numbered as it is made, so there
// is no separate clean-up to run to a fixed point.
#pragma once

#include "ir/cfg.h"
#include "ir/known_bits.h"
#include "ir/module.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <optional>
#include <utility>

namespace burin {

class Builder;

/// Generated from rules/. Gives what replaces `root`, which stands in no block, or kNoValue.
using RuleSet = Value (*)(Builder&, const Inst& root);

/// Gives what replaces `old`, or kNoValue to keep it. `inst` is a copy of it whose operands (unless it is a phi) are
/// already replaced. To replace an instruction that has no result, give Builder::kErased.
using Visitor = llvm::function_ref<Value(Builder&, Value old, const Inst& inst)>;

/// One sweep over the function, in block order. What `visit` keeps or makes is folded, matched and numbered; afterwards
/// unused values are gone and the blocks are sorted.
void rewrite(const Module& module, Function& function, RuleSet rules, Visitor visit = nullptr);

/// Removes what has no effect and feeds nothing that has. The blocks must be sorted.
void removeDeadCode(const Module& module, Function& function);

/// Whether the instruction must stay though its result is unused.
bool hasEffect(const Module& module, const Inst& inst);

class Builder {
public:
  static constexpr Value kErased = ~0U;

  /// For use outside a sweep: appends to `block`, and only folds.
  Builder(const Module& module, Function& function, BlockId block);

  const Module& module;
  const TypeTable& types;
  Function& function;

  /// May give an older value or a constant. Invalidates references to instructions and views of operands.
  Value make(Op op, Type type, Values operands = {}, Flags flags = 0, uint64_t imm = 0);

  Type type(Value value) const { return function.type(value); }
  Value constant(Type type, uint64_t bits) { return function.constant(type, bits); }
  Value floatConstant(Type type, double number);
  Value undef(Type type) { return function.undef(type); }

  Value unary(Op op, Value a, Flags flags = 0) { return make(op, type(a), {a}, flags); }
  /// Also for comparisons.
  Value binary(Op op, Value a, Value b, Flags flags = 0) {
    return make(op, is(op, trait::Compare) ? type(a).withElement(kI1) : type(a), {a, b}, flags);
  }
  /// The second operand is a constant of the first one's type.
  Value withConstant(Op op, Value a, uint64_t bits, Flags flags = 0) {
    return binary(op, a, constant(type(a), bits), flags);
  }
  Value select(Value condition, Value a, Value b) { return make(Op::Select, type(a), {condition, a, b}); }
  /// Gives `value` itself if it has the type.
  Value cast(Op op, Value value, Type to) { return type(value) == to ? value : make(op, to, {value}); }
  /// Truncates, or extends with `extend`.
  Value resize(Value value, Type to, Op extend = Op::ZExt) {
    return cast(to.width() < type(value).width() ? Op::Trunc : extend, value, to);
  }
  /// A scalar is its own member 0, and is constructed from one member.
  Value extract(Value composite, uint64_t index);
  Value construct(Type type, Values members);
  /// `bytes` after a pointer, or after an address that is already an integer.
  Value offset(Value address, Value bytes, Flags flags = 0);
  Value offsetBy(Value address, int64_t bytes);
  Value load(Type type, Value address, Access access) { return make(Op::Load, type, {address}, 0, access.imm()); }
  void store(Value address, Value value, Access access) { make(Op::Store, kVoid, {address, value}, 0, access.imm()); }

  // Control flow. In a sweep, a visitor may add blocks and branch among them, as long as it ends in a block with no
  // terminator: that one takes the rest of the block being visited, and its successors.
  BlockId block() const { return block_; }
  BlockId addBlock() { return function.addBlock(); }
  void setBlock(BlockId block) { block_ = block; }
  void branch(BlockId target);
  void branch(Value condition, BlockId ifTrue, BlockId ifFalse);
  /// Goes after the current block's other phis. Operands may be ones that the sweep has yet to visit; they may also be
  /// given later, by Function::setOperands.
  Value phi(Type type, Values operands = {});

  /// What stands for `value` now; itself if it was kept or is yet to be visited.
  Value resolve(Value value) const {
    while (value < facts_.size() && facts_[value].forward) value = facts_[value].forward;
    return value;
  }

  // What rules ask. Outside a sweep nothing has a single use, and only constants have known bits.
  bool hasOneUse(Value value) const { return value < facts_.size() && facts_[value].uses == 1; }
  bool isInThisBlock(Value value) const { return value < facts_.size() && facts_[value].block == block_; }
  KnownBits known(Value value) const {
    return value < facts_.size() && facts_[value].block != kNoBlock ? facts_[value].known
                                                                    : knownBitsOfLeaf(function[value]);
  }

  SourceLocation location; // given to what is made

private:
  friend void rewrite(const Module&, Function&, RuleSet, Visitor);

  struct Facts {
    Value forward = kNoValue; // what has replaced it
    uint32_t uses = 0;
    BlockId block = kNoBlock; // where it was placed in this sweep
    KnownBits known;
  };

  void sweep(Visitor visit);
  bool isCutOff(BlockId block) const;
  void visitBlock(BlockId block, std::span<const Value> insts, Visitor visit);
  Value keep(Value old);
  Value simplifyPhi(Value phi);
  /// What folding or a rule gives instead; or kNoValue.
  Value simplify(const Inst& inst, Values operands);
  /// The entry that holds an equal value, or is to hold this one. Null for an instruction that is not numbered.
  Value* findEqual(const Inst& inst, Values operands);
  /// Whether the value has been placed where the current block can use it.
  bool isAvailable(Value value) const;
  Value place(Value value);
  void orderOperands(Value& first, Value& second) const;
  void foldBranch(Value terminator);
  void terminate(Op op, Values operands);
  void release(Value value, unsigned depth);
  bool inSweep() const { return sweptBlocks_ != 0; }
  void replace(Value old, Value replacement);
  Facts& facts(Value value);
  void growFacts();

  BlockId block_;
  BlockId visited_ = kNoBlock; // the block that the sweep is at; block_ differs once a visitor has split it
  BlockId tail_ = kNoBlock;    // holds the successors of the visited block while it is split
  BlockId sweptBlocks_ = 0;    // how many the function had when the sweep began
  RuleSet rules_ = nullptr;
  unsigned ruleDepth_ = 0; // how many rules are firing within each other
  bool editedEdges_ = false;
  std::optional<Dominators> dominators_;
  std::vector<bool> cutOff_; // the blocks that no path reaches any more, once a branch has been folded
  std::vector<Facts> facts_;
  std::vector<Value> keptOperands_; // a copy, since making a value may move the function's pool of operands
  ValueGraph::Table numbers_;
};

} // namespace burin
