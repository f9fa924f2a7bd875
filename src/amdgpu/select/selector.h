// Instruction selection: the state of one function's, and what the `select` rules see of it. Pure operations are
// selected by rules; memory, lanes and control flow in select/memory.cpp, selector.cpp and select/control.cpp.
#pragma once

#include "amdgpu/select/emitter.h"
#include "amdgpu/wave_plan.h"
#include "passes/context.h"
#include "passes/rule_queries.h"

namespace burin::amdgpu {

class Selector : public Emitter {
public:
  Selector(Context& context, Function& function, MachineFunction& machine);
  void run();

  Function& function;
  const WavePlan plan;
  SourceLocation location; // of the instruction being selected

  bool hasOneUse(Value value) const { return uses_[value] == 1; }
  bool isUsed(Value value) const { return uses_[value] != 0; }
  KnownBits known(Value value) const { return known_[value]; }
  std::span<const KnownBits> allKnown() const { return known_; }
  bool isScalar(Value value) const { return plan.spreads[value] == Spread::Scalar; }
  Value current() const { return current_; }

  Source use(Value value);
  static Source number(uint64_t bits) { return Source::constant(bits); }
  Source floatNumber(double number);
  /// Gives the instruction being selected its result.
  void define(Source source) { define(current_, source); }
  void define(Value value, Source source);

  // The forms of rule_vocabulary.def.
  Source low(Source source) { return part(source, 0); }
  Source high(Source source) { return part(source, 1); }
  Source pair(Source low, Source high) { return tuple(std::array{low, high}); }
  Source widen(Source low);
  Source negate(Source source);
  Source absolute(Source source);
  Source clamp(Source result);
  Source inVcc(Source mask);
  Source condition(Source mask);
  Source keepingDenormals(Source source);
  Source usualDenormals(Source source);

  /// Must come before a write that global memory may see. Scalar loads keep no order with vector stores, so one that is
  /// still under way could read what is written after it.
  void awaitScalarLoads() {
    if (loadsWritableMemory_) append({Opcode::p_wait, {}, {}, kWaitLdsAndScalar});
  }

  /// A 64-bit address plus a constant. Recent ones in the block are used again.
  Source displaced(Value base, int64_t distance);
  void selectReturn(const Inst& inst);

  unsigned dwordsOf(Type type) const { return type == kI1 ? exec.size : (type.width() * type.lanes() + 31) / 32; }
  void refuse(std::string cause, std::string mend = {}) {
    context_.refuse(function, current_, std::move(cause), std::move(mend));
  }

  /// The dwords of the arguments that arrived in registers.
  llvm::SmallVector<Source, 0> preloaded;

private:
  /// Copies to a temporary what arrives in a register.
  Operand receive(Operand from);
  void setLocation(SourceLocation next);
  void receiveInputs();
  void receiveArguments();
  void selectCall(const Inst& inst);
  void selectPlain(const Inst& inst);
  void selectControl(const Inst& inst, MachineInst made);
  void selectIndexed(const Inst& inst);
  bool selectDivisionStep(const Inst& inst);
  void trap();
  void growStack(Value bytes);
  void selectInstruction(const Inst& inst);
  bool selectSpecial(const Inst& inst);
  Source wideSum(Source a, Source b);
  void barrier();
  Source groupId(Input input);
  Source asHalf(Value bits);
  Source itemId(unsigned axis);
  Source permute(Opcode opcode, const Inst& inst);
  Source tupleOf(Values values);
  void setDenormalMode(bool keeps);

  bool loadsWritableMemory_ = false; // whether a scalar load reads memory that the kernel may write later
  Context& context_;
  std::vector<KnownBits> known_;
  std::vector<uint32_t> uses_;
  std::vector<Source> sources_;
  std::vector<bool> isDefined_;
  std::array<Source, static_cast<unsigned>(Input::GroupIdZ) + 1> inputs_; // by Input
  struct Displaced {
    Value base;
    int64_t distance;
    Source sum;
  };
  llvm::SmallVector<Displaced, 8> displaced_;
  std::array<Source, 3> itemIds_; // the first alone, where it holds all three
  Operand returnAddress_;
  Value current_ = kNoValue;
};

/// Generated from the `select` rules.
bool selectRules(Selector& selector, const Inst& root);

/// Loads, stores, atomics, fences and images. False for anything else.
bool selectMemory(Selector& selector, const Inst& inst);

/// A load that crosses lanes, or that goes to LDS. `made` lacks only its operands.
void selectPlainLoad(Selector& selector, const Inst& inst, MachineInst made);

/// Exec masks, phis and branches.
class ControlFlow {
public:
  explicit ControlFlow(Selector& selector);
  void enter(BlockId block);
  void leave(BlockId block);

private:
  /// The lanes that take an edge: those of `mask`, or with `isInverted` the others. Undefined: all of them.
  struct Edge {
    Source mask;
    bool isInverted = false;
  };
  struct State {
    bool savesExec = false;
    bool isFed = false; // a predecessor has given its phis their values
    Operand savedExec;  // at its end
    Operand gathered;   // the lanes parked here
    llvm::SmallVector<BlockId, 2> maskedChildren;
  };

  /// Which of a block's successors `to` is. It has no more than two.
  unsigned succIndex(BlockId from, BlockId to) const { return f_.blocks[from].succs[0] == to ? 0 : 1; }
  Edge edge(BlockId from, BlockId to);
  bool needsMask(BlockId block) const;
  bool diverges(BlockId block) const;
  bool narrowsOnTheWay(BlockId block) const;
  void setMask(Operand result, Opcode opcode, std::initializer_list<Source> sources) {
    s_.emitTo(result, s_.onMasks(opcode), sources);
  }
  Operand addMask(Temp::Kind kind = Temp::Kind::Single) { return s_.machine.addTemp(false, s_.exec.size, kind); }
  void andEdge(Operand result, Source lanes, Edge edge);
  void feedPhis(BlockId from, BlockId to);
  Operand phiTemp(Value phi, BlockId block);
  void prepareChildren(BlockId block);
  void gather(BlockId from, BlockId to);
  void branch(BlockId block);
  void jump(Opcode opcode, BlockId target);

  Selector& s_;
  const Function& f_;
  std::vector<State> states_;
  std::vector<Operand> phiTemps_;
  std::vector<std::array<uint32_t, 2>> predIndices_; // each block's place among the predecessors of its successors
};

} // namespace burin::amdgpu

namespace burin::query {

inline uint64_t scalar(amdgpu::Selector& selector, const Inst&) { return selector.isScalar(selector.current()); }
inline uint64_t vector(amdgpu::Selector& selector, const Inst&) { return !selector.isScalar(selector.current()); }
inline uint64_t inSgpr(amdgpu::Selector& selector, const Inst&, Value value) { return selector.isScalar(value); }

} // namespace burin::query
