#include "import/source/typing.h"

#include "import/source/body.h"

#include <algorithm>

namespace burin::source {
namespace {

using Kind = Type::Kind;
using Form = OpcodeInfo::Form;

bool canBitcast(const Type* from, const Type* to) {
  const Type *a = from->scalar, *b = to->scalar;
  if (a->isPointer() && b->isPointer()) // a vector of one pointer is as good as the pointer
    return a == b && std::max<uint64_t>(from->lanes(), 1) == std::max<uint64_t>(to->lanes(), 1);
  if (a->isPointer() || b->isPointer()) return a->is(Kind::Byte) || b->is(Kind::Byte);
  if (!a->isNumber() || !b->isNumber())
    return from->isData() && to->isData() && !from->isAggregate() && from->kind == to->kind;
  return from->bits() == to->bits() && from->is(Kind::ScalableVector) == to->is(Kind::ScalableVector);
}

bool canCast(Opcode op, const Type* from, const Type* to) {
  if (op == Opcode::Bitcast) return canBitcast(from, to);
  if (!from->hasShapeOf(to)) return false;
  const Type *a = from->scalar, *b = to->scalar;
  switch (op) {
  case Opcode::Trunc: return a->isInteger() && b->isInteger() && a->number > b->number;
  case Opcode::ZExt:
  case Opcode::SExt: return a->isInteger() && b->isInteger() && a->number < b->number;
  case Opcode::FpTrunc: return a->isFloat() && b->isFloat() && a->number > b->number;
  case Opcode::FpExt: return a->isFloat() && b->isFloat() && a->number < b->number;
  case Opcode::FpToUi:
  case Opcode::FpToSi: return a->isFloat() && b->isInteger();
  case Opcode::UiToFp:
  case Opcode::SiToFp: return a->isInteger() && b->isFloat();
  case Opcode::PtrToInt:
  case Opcode::PtrToAddr: return a->isPointer() && b->isInteger();
  case Opcode::IntToPtr: return a->isInteger() && b->isPointer();
  default: return a->isPointer() && b->isPointer() && a != b;
  }
}

/// Checks the operands of one instruction. What checks a type also gives it back, so that checks can be nested.
class Checker {
public:
  Checker(Module& module, const Body* body, const Instruction& instruction)
      : module_(module), types_(module.types), body_(body), inst_(instruction), count_(instruction.operands.size()) {}

  /// Gives the type of the result.
  const Type* run() {
    switch (info(inst_.op).form) {
    case Form::IntegerBinary: return both(in(0)->scalar->isInteger(), "integers");
    case Form::FloatBinary: return both(in(0)->scalar->isFloat(), "floats");
    case Form::Cast:
      if (!canCast(inst_.op, in(0), inst_.type)) fault("cannot make " + spell(inst_.type) + " of " + spell(in(0)));
      return inst_.type;
    case Form::Terminator: terminator(); return types_.none();
    default: return other();
    }
  }

private:
  /// The type of an operand.
  const Type* in(size_t index) const {
    const Ref operand = inst_.operands[index];
    return body_ ? body_->typeOf(operand) : Body::typeOfOther(module_, operand);
  }

  [[noreturn]] void fault(const llvm::Twine& what) const { reject(llvm::Twine(info(inst_.op).text) + " " + what); }

  const Type* needs(bool holds, const char* wanted, const Type* given) const {
    if (!holds) fault(llvm::Twine("needs ") + wanted + ", not " + spell(given));
    return given;
  }
  const Type* needs(const Type* wanted, const Type* given) const {
    if (wanted != given) fault("needs " + spell(wanted) + ", not " + spell(given));
    return given;
  }
  /// Two operands of one type, which `suits`.
  const Type* both(bool suits, const char* wanted) const { return needs(needs(suits, wanted, in(0)), in(1)); }
  const Type* data(const Type* type) const { return needs(type->isData(), "a value", type); }
  const Type* sized(const Type* type) const {
    return needs(type->isKnownSized || isSized(type), "a type that has a size", type);
  }
  void address(size_t index) const { needs(in(index)->isPointer(), "a pointer", in(index)); }
  void integer(size_t index) const { needs(in(index)->isInteger(), "an integer", in(index)); }
  const Type* vector(size_t index) const { return needs(in(index)->isVector(), "a vector", in(index)); }
  void label(size_t index) const { needs(inst_.operands[index].isBlock(), "a label", in(index)); }

  const Type* other() {
    switch (inst_.op) {
    case Opcode::FNeg: return needs(in(0)->scalar->isFloat(), "a float", in(0));
    case Opcode::ICmp:
      return truths(both(in(0)->scalar->isInteger() || in(0)->scalar->isPointer(), "integers or pointers"));
    case Opcode::FCmp: return truths(both(in(0)->scalar->isFloat(), "floats"));
    case Opcode::Select:
      needs(in(0)->isVector() ? truths(in(1)) : types_.integer(1), in(0));
      return needs(data(in(1)), in(2));
    case Opcode::Freeze: return data(in(0));
    case Opcode::Phi:
      for (size_t index = 0; index < count_; index += 2) needs(inst_.type, in(index));
      return data(inst_.type);
    case Opcode::ExtractElement: integer(1); return vector(0)->scalar;
    case Opcode::InsertElement:
      integer(2);
      needs(vector(0)->scalar, in(1));
      return in(0);
    case Opcode::Shuffle: return shuffle();
    case Opcode::ExtractValue: return memberAt(1);
    case Opcode::InsertValue: needs(memberAt(2), in(1)); return in(0);
    case Opcode::Gep: return gep();
    case Opcode::Alloca:
      integer(0);
      sized(inst_.stated);
      return inst_.type;
    case Opcode::Call: return call();
    case Opcode::VaArg: address(0); return data(inst_.type);
    default: return access();
    }
  }

  /// i1, for each lane of `shape`.
  const Type* truths(const Type* shape) { return types_.shapedLike(shape, types_.integer(1)); }

  const Type* shuffle() {
    const Type *given = needs(vector(0), in(1)), *mask = in(2);
    needs(mask->kind == given->kind && mask->scalar->isInteger(32), "a vector of i32 as its mask", mask);
    const Ref lanes = inst_.operands[2];
    if (!lanes.isConstant() || !module_.lane(lanes, 0)) fault("needs a constant mask");
    module_.budget.charge(module_[lanes].members.size());
    for (const Ref member : module_[lanes].members) {
      const Constant& lane = module_[member];
      if (lane.kind != Constant::Kind::Undef && (!lane.isInteger() || lane.bits >= 2 * given->number))
        fault("chooses a lane that its vectors do not have");
    }
    return types_.shapedLike(mask, given->scalar);
  }

  /// The type of a member of the first operand. The operands from `first` on are the path to it.
  const Type* memberAt(size_t first) const {
    if (count_ <= first) fault("needs an index");
    const Type* type = in(0);
    for (const Ref index : inst_.operands.drop_front(first)) {
      needs(type->isAggregate(), "a struct or an array", type);
      const uint64_t place = module_[index].bits;
      if (place >= type->memberCount()) fault("finds no member " + llvm::Twine(place) + " in " + spell(type));
      type = type->member(place);
    }
    return type;
  }

  const Type* gep() {
    const Type* result = needs(in(0)->scalar->isPointer(), "a pointer", in(0));
    const Type* indexed = sized(inst_.stated);
    for (size_t at = 1; at < count_; ++at) {
      const Type* index = needs(in(at)->scalar->isInteger(), "integers as indices", in(at));
      if (index->isVector()) {
        needs(!result->isVector() || result->hasShapeOf(index), "vectors of one length", index);
        result = types_.shapedLike(index, result->scalar);
      }
      if (at == 1) continue; // the first index steps over whole objects, and does not go into the type
      uint64_t field = 0;
      if (indexed->is(Kind::Struct)) {
        const Constant* known = module_.integerIn(inst_.operands[at]);
        if (!known || !known->type->isInteger(32) || known->bits >= indexed->memberCount())
          fault("needs a constant i32 that names a field of " + spell(indexed));
        field = known->bits;
      } else if (!indexed->is(Kind::Array) && !indexed->isVector()) {
        fault("cannot index into " + spell(indexed));
      }
      indexed = indexed->member(field);
    }
    return result;
  }

  /// The width of a pointer is the target's to know, and always suits.
  void atomic(const Type* type) const {
    const bool suits = type->scalar->isPointer() || (type->bits() >= 8 && std::has_single_bit(type->bits()));
    needs(suits, "a number of 1, 2, 4 or more bytes, or a pointer, to be atomic", type);
  }

  void forbidOrders(AtomicOrder order, std::initializer_list<AtomicOrder> forbidden) const {
    if (std::ranges::count(forbidden, order))
      fault(order == AtomicOrder::None ? std::string("needs an ordering")
                                       : "cannot be " + std::string(kOrders[static_cast<unsigned>(order)]));
  }

  const Type* loadOrStore(const Type* type, AtomicOrder forbidden) const {
    sized(type);
    if (inst_.order == AtomicOrder::None) return type;
    atomic(type);
    forbidOrders(inst_.order, {forbidden, AtomicOrder::AcquireRelease});
    if (!inst_.hasAlignment) fault("needs an alignment to be atomic");
    return type;
  }

  const Type* access() {
    using enum AtomicOrder;
    switch (inst_.op) {
    case Opcode::Load: address(0); return loadOrStore(inst_.type, Release);
    case Opcode::Store:
      address(1);
      loadOrStore(in(0), Acquire);
      return types_.none();
    case Opcode::AtomicRmw:
      address(0);
      atomic(in(1));
      forbidOrders(inst_.order, {None, Unordered});
      if (updatesFloats(inst_.variant)) return needs(in(1)->scalar->isFloat(), "a float", in(1));
      return needs(in(1)->scalar->isInteger() || kUpdates[inst_.variant] == "xchg", "an integer", in(1));
    case Opcode::CmpXchg:
      address(0);
      needs(in(1)->isInteger() || in(1)->isPointer(), "an integer or a pointer", in(1));
      atomic(needs(in(1), in(2)));
      forbidOrders(inst_.order, {None, Unordered});
      forbidOrders(inst_.failureOrder, {None, Unordered, Release, AcquireRelease});
      return types_.literalStruct({in(1), types_.integer(1)});
    default: // a fence
      forbidOrders(inst_.order, {None, Unordered, Monotonic});
      return types_.none();
    }
  }

  const Type* call() {
    const Type* function = inst_.stated;
    const TypeList parameters = function->parameters();
    address(count_ - 1); // the callee
    if (inst_.argumentCount < parameters.size() || (inst_.argumentCount > parameters.size() && !function->isVariadic))
      fault("has " + llvm::Twine(inst_.argumentCount) + " arguments for " + spell(function));
    bool isForIntrinsic = function->result()->is(Kind::Token);
    for (size_t index = 0; index < inst_.argumentCount; ++index) {
      if (index < parameters.size()) needs(parameters[index], in(index));
      isForIntrinsic |= !in(index)->isData();
    }
    const Symbol* callee = body_->calleeOf(inst_);
    if (isForIntrinsic && (!callee || !callee->hasReservedName()))
      fault("passes a token or metadata, which only intrinsics take");
    if (inst_.hasToken) needs(types_.simple(Kind::Token), in(inst_.argumentCount));
    if (inst_.callee().isConstant() && module_[inst_.callee()].kind == Constant::Kind::Assembly) {
      module_.budget.charge(module_[inst_.callee()].bytes.size());
      checkAssembly(module_[inst_.callee()].constraints(), function);
    }
    return function->result();
  }

  void terminator() {
    switch (inst_.op) {
    case Opcode::Ret: needs(body_->function->type->result(), count_ ? in(0) : types_.none()); return;
    case Opcode::Br: {
      const bool hasCondition = count_ > 1;
      if (hasCondition) needs(types_.integer(1), in(0));
      for (size_t index = hasCondition ? 1 : 0; index < count_; ++index) label(index);
      return;
    }
    case Opcode::Switch: return cases();
    default: return;
    }
  }

  void cases() {
    integer(0);
    label(1);
    llvm::SmallVector<Ref, 16> listed;
    for (size_t index = 2; index < count_; index += 2) {
      needs(in(0), in(index));
      label(index + 1);
      if (!module_.integerIn(inst_.operands[index])) fault("needs a number for each case");
      listed.push_back(inst_.operands[index]);
    }
    std::ranges::sort(listed); // equal constants are one Ref
    if (std::ranges::adjacent_find(listed) != listed.end()) fault("lists a case twice");
  }

  Module& module_;
  Types& types_;
  const Body* body_;
  const Instruction& inst_;
  size_t count_;
};

} // namespace

void checkTypes(Module& module, const Body* body, Instruction& instruction) {
  instruction.type = Checker(module, body, instruction).run();
  if (!(instruction.flags & flag::FastMath) || instruction.isFloatOperation()) return;
  require(info(instruction.op).form == Form::Cast, "fast-math flags need a result that is a float");
  instruction.flags &= ~flag::FastMath; // they license nothing on a conversion from an integer
}

} // namespace burin::source
