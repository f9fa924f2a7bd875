// LLVM's optimiser widens indices and loop counters to 64 bits, which a device need not have.
//
// Each such value gets a twin that holds its low half. For sums, products and bitwise operations that is the same
// operation on the twins. For the others it is so only where the operands' ranges fit in 32 bits. Truncations and
// comparisons then take the twins, and the wide values die, unless one is really needed. To compare a sum that may
// just pass 32 bits, such as a position and an offset, its high half is worked out too.
#include "ir/builder.h"
#include "passes/rule_sets.h"
#include "spirv/shader/passes.h"
#include "spirv/shader/ranges.h"
#include "spirv/target.h"

#include <llvm/ADT/STLExtras.h>

namespace burin::spirv::shader {
namespace {

/// The greatest count by which a word may be shifted, and the place of its sign.
constexpr unsigned kTopBit = 31;

bool hasWideIntegers(const Function& function) {
  const auto isWide = [&](Value value) { return function.type(value).element() == kI64; };
  return function.anyInstruction([&](const Inst& inst) {
    return inst.type.element() == kI64 || std::ranges::any_of(function.operands(inst), isWide);
  });
}

class Narrower {
public:
  /// `function` starts as a copy of `wide`.
  Narrower(const Function& wide, Function& function)
      : wide_(wide), ranges_(wide), function_(function), twins_(wide.size()) {}

  void run() {
    std::vector<Value> phis;
    for (Block& block : function_.blocks) {
      insts_ = &block.insts;
      for (const Value value : std::exchange(block.insts, {})) {
        const Inst& inst = wide_[value];
        if (inst.type != kI64) narrowUser(value, inst);
        block.insts.push_back(value);
        if (inst.type == kI64) twins_[value] = makeTwin(value, inst);
        if (inst.type == kI64 && inst.op == Op::Phi) phis.push_back(value);
      }
    }
    for (const Value phi : phis) function_.setOperands(twins_[phi], twinsOf(wide_[phi]));
  }

private:
  Value emit(Op op, Values operands, Type type = kI32) {
    return insts_->emplace_back(function_.add(op, type, operands));
  }

  Value twinOf(Value value) {
    if (wide_.type(value) != kI64) return value;
    if (twins_[value]) return twins_[value];
    return wide_.isConst(value) ? function_.constant(kI32, wide_[value].imm) : function_.undef(kI32);
  }

  llvm::SmallVector<Value, 4> twinsOf(const Inst& inst) {
    llvm::SmallVector<Value, 4> twins;
    for (const Value operand : wide_.operands(inst)) twins.push_back(twinOf(operand));
    return twins;
  }

  bool allWithin(const Inst& inst, int64_t least, int64_t most) const {
    return std::ranges::all_of(wide_.operands(inst),
                               [&](Value operand) { return ranges_[operand].isWithin(least, most); });
  }

  /// The operation that gives the same on the twins; None if there is none.
  Op narrowed(const Inst& inst) const {
    constexpr std::pair<Op, Op> kSignedAndUnsigned[] = {
        {Op::Eq, Op::Eq},     {Op::Ne, Op::Ne},        {Op::Slt, Op::Ult},   {Op::Sle, Op::Ule},
        {Op::SMin, Op::UMin}, {Op::SMax, Op::UMax},    {Op::AShr, Op::LShr}, {Op::SDiv, Op::UDiv},
        {Op::SRem, Op::URem}, {Op::SiToFp, Op::UiToFp}};
    for (const auto& [ofSigned, ofUnsigned] : kSignedAndUnsigned) {
      if (inst.op != ofSigned && inst.op != ofUnsigned) continue;
      if (ofSigned == Op::AShr && !ranges_[inst.in[1]].isWithin(0, kTopBit)) return Op::None;
      if (allWithin(inst, 0, UINT32_MAX)) return ofUnsigned;
      const int64_t least = is(inst.op, trait::Partial) ? INT32_MIN + 1 : INT32_MIN; // over -1, it would overflow
      // Extending the sign keeps the unsigned order too.
      const bool holdsForSigned = inst.op == ofSigned || is(inst.op, trait::Compare);
      if (holdsForSigned && allWithin(inst, least, INT32_MAX)) return inst.op;
    }
    return Op::None;
  }

  /// A shift right of what was shifted left at least as far, as for an index in bytes; kNoValue for anything else.
  Value unshifted(const Inst& inst) {
    const Inst& inner = wide_[inst.in[0]];
    if (inner.op != Op::Shl || !ranges_[inst.in[1]].isWithin(0, 32) || !wide_.isConst(inst.in[1]) ||
        !wide_.isConst(inner.in[1]))
      return kNoValue;
    const uint64_t left = wide_[inner.in[1]].imm - wide_[inst.in[1]].imm; // huge if the shift right is the further
    return left <= kTopBit ? emit(Op::Shl, {twinOf(inner.in[0]), function_.constant(kI32, left)}) : kNoValue;
  }

  Value makeTwin(Value value, const Inst& inst) {
    switch (inst.op) {
    case Op::Phi: return emit(Op::Phi, {}); // it gets its operands when all twins are made
    case Op::Add:
    case Op::Sub:
    case Op::Mul:
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::Select:
    case Op::Freeze: return emit(inst.op, twinsOf(inst));
    case Op::ZExt:
    case Op::SExt:
    case Op::AnyExt: return wide_.type(inst.in[0]) == kI32 ? inst.in[0] : emit(inst.op, {inst.in[0]});
    case Op::Shl:
      if (ranges_[inst.in[1]].isWithin(0, kTopBit)) return emit(inst.op, twinsOf(inst));
      break;
    case Op::LShr:
    case Op::AShr:
      if (const Value twin = unshifted(inst)) return twin;
      break;
    default: break;
    }
    const Op op = narrowed(inst);
    return op == Op::None ? emit(Op::Trunc, {value}) : emit(op, twinsOf(inst));
  }

  /// kNoValue unless the value fits in 32 bits, or is a short sum of such.
  Value highHalf(Value value, unsigned depth = 0) {
    constexpr unsigned kMaxDepth = 3;
    const Inst& inst = wide_[value];
    if (inst.op == Op::Const) return function_.constant(kI32, inst.imm >> 32);
    if (ranges_[value].isWithin(0, UINT32_MAX)) return function_.constant(kI32, 0);
    if (ranges_[value].isWithin(INT32_MIN, INT32_MAX))
      return emit(Op::AShr, {twinOf(value), function_.constant(kI32, kTopBit)});
    if ((inst.op != Op::Add && inst.op != Op::Sub) || depth == kMaxDepth) return kNoValue;
    const Value left = highHalf(inst.in[0], depth + 1), right = highHalf(inst.in[1], depth + 1);
    if (!left || !right) return kNoValue;
    // A sum carries if it is below an addend, and a difference borrows if its first operand is below its second.
    const Value carries = emit(Op::Ult, {twinOf(inst.op == Op::Add ? value : inst.in[0]), twinOf(inst.in[1])}, kI1);
    return emit(inst.op, {emit(inst.op, {left, right}), emit(Op::ZExt, {carries})});
  }

  void compareByHalves(Value value, const Inst& inst) {
    const Value left = highHalf(inst.in[0]), right = highHalf(inst.in[1]);
    if (!left || !right) return;
    const Op ofLows = inst.op == Op::Slt ? Op::Ult : inst.op == Op::Sle ? Op::Ule : inst.op;
    const Value areAlike = emit(Op::Eq, {left, right}, kI1), byLows = emit(ofLows, twinsOf(inst), kI1);
    const Value byHighs = emit(inst.op, {left, right}, kI1);
    function_[value] = {.op = Op::Select, .type = kI1, .count = 3, .in = {areAlike, byLows, byHighs}};
  }

  /// For an instruction whose own result is not wide.
  void narrowUser(Value value, const Inst& inst) {
    if (std::ranges::none_of(wide_.operands(inst), [&](Value operand) { return wide_.type(operand) == kI64; })) return;
    const bool takesLowHalf =
        inst.op == Op::Trunc || ((inst.op == Op::ExtractAt || inst.op == Op::InsertAt) && inst.type.element() != kI64);
    Op op = takesLowHalf ? inst.op : narrowed(inst);
    if (op == Op::None) return is(inst.op, trait::Compare) ? compareByHalves(value, inst) : void();
    llvm::SmallVector<Value, 4> operands = twinsOf(inst);
    if (op == Op::Trunc && inst.type == kI32) { // the twin is the result: an `or` with 0 will fold to it
      op = Op::Or;
      operands.push_back(function_.constant(kI32, 0));
    }
    function_[value].op = op;
    function_[value].flags = 0;
    function_.setOperands(value, operands);
  }

  const Function& wide_;
  const Ranges ranges_;
  Function& function_;
  std::vector<Value> twins_;
  std::vector<Value>* insts_ = nullptr;
};

} // namespace

void narrowIndices(Context& context, Function& function) {
  if (!hasWideIntegers(function)) return;
  Function narrow = function;
  Narrower(function, narrow).run();
  rewrite(context.module, narrow, simplifyRules);
  if (!hasWideIntegers(narrow)) function = std::move(narrow);
}

} // namespace burin::spirv::shader
