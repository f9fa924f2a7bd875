// Constants, and the operations that may stand in a constant expression as well as in a block.
#include "import/translate/translator.h"

namespace burin::import {

using Kind = Constant::Kind;

std::optional<float> errorBoundOf(const source::Module& input, const Instruction& instruction) {
  const Constant* bound = input.constantOf(input.operandOf(instruction.attachments.find(Tag::FpMath), 0));
  if (!bound || bound->kind != Kind::Number || !bound->type->is(source::Type::Kind::Float) ||
      !instruction.isFloatOperation())
    return std::nullopt;
  return std::bit_cast<float>(static_cast<uint32_t>(bound->bits));
}

Flags ValueTranslator::accuracyOf(const Instruction& user) const {
  const float ulps = errorBoundOf(input_, user).value_or(0);
  return (ulps >= 1 ? flag::Ulp1 : 0) | (ulps >= 2.5F ? flag::Ulp2 : 0);
}

Value ValueTranslator::refuse(Type type, std::string cause, std::string mend) {
  parent_.refuse(std::move(cause), std::move(mend));
  return graph_.undef(type);
}

Value ValueTranslator::firstUse(Ref operand) {
  if (!operand.isConstant()) // metadata or a token, which is refused
    return graph_.undef(parent_.type(parent_.loader.body.typeOf(operand)));
  const source::Nesting nesting(depth_);
  input_.budget.charge(sizeof(Inst)); // each function has its own copy
  std::vector<Value>* const block = std::exchange(destination_, &expressions_);
  const Value result = constant(operand);
  destination_ = block;
  if (parent_.constants.size() <= operand.index()) parent_.constants.resize(input_.constantCount());
  parent_.constants[operand.index()] = {graphNumber_, result};
  return result;
}

Value ValueTranslator::constant(Ref operand) {
  const Constant& constant = input_[operand];
  const Type type = parent_.type(constant.type);
  switch (constant.kind) {
  case Kind::Number:
  case Kind::Null: return graph_.constant(type, constant.bits);
  case Kind::Undef: return graph_.undef(type);
  case Kind::Wide:
  case Kind::Data: return graph_.leaf(Op::Data, type, parent_.blob(operand));
  case Kind::Splat:
  case Kind::Aggregate: return members(constant, type);
  case Kind::Address: return symbolAddress(constant.symbol->linked(), type);
  case Kind::Expression: return operation(*constant.expression);
  case Kind::Assembly: return refuse(type, "the address of inline assembly is not supported");
  default:
    return refuse(type, std::string(constant.bytes) + " is not supported",
                  constant.bytes == "blockaddress" ? "use a switch" : "");
  }
}

/// A library may define it in another space than the input declares it in.
Value ValueTranslator::symbolAddress(source::Symbol& symbol, Type type) {
  if (const Type own = parent_.type(input_[symbol.address].type); own != type)
    return emit(Op::SpaceCast, type, {value(symbol.address)});
  if (symbol.isVariable()) return graph_.leaf(Op::GlobalAddress, type, parent_.globalId(symbol));
  if (symbol.kind == source::Symbol::Kind::Alias) return value(symbol.initializer);
  if (!symbol.isFunction()) return refuse(type, "ifunc is not supported");
  if (symbol.hasReservedName()) return refuse(type, "the address of an intrinsic is not supported");
  return graph_.leaf(Op::FunctionAddress, type, parent_.functionId(symbol));
}

Value ValueTranslator::members(const Constant& constant, Type type) {
  llvm::SmallVector<Value, 16> members;
  for (const Ref member : constant.members) members.push_back(value(member));
  if (constant.kind == Kind::Splat && graph_.isConst(members[0])) return graph_.constant(type, graph_[members[0]].imm);
  if (constant.kind == Kind::Splat) {
    const Value lane = members[0];
    members.assign(type.lanes(), lane);
  }
  input_.budget.charge(members.size() * sizeof(Value));
  if (!type.isCompound() && !type.isVector()) return members[0]; // a vector of one lane is a scalar here
  if (llvm::all_of(members, [&](Value member) { return is(graph_.op(member), trait::Constant); }))
    return graph_.composite(type, members);
  return emit(Op::Construct, type, members);
}

Value ValueTranslator::operation(const Instruction& user) {
  if (const Op op = info(user.op).direct; op != Op::None) {
    Value operands[Inst::kInlineOperands];
    const unsigned count = user.operands.size();
    for (unsigned index = 0; index < count; ++index) operands[index] = operand(user, index);
    return emit(op, typeOf(user), {std::span<const Value>(operands, count)}, flagsOf(user));
  }
  switch (user.op) {
  case Opcode::ICmp:
  case Opcode::FCmp: {
    const Value a = operand(user, 0), b = operand(user, 1);
    const source::Predicate* rows = user.op == Opcode::ICmp ? source::kIntegerPredicates : source::kFloatPredicates;
    return compare(rows[user.variant], a, b, flagsOf(user));
  }
  case Opcode::Bitcast: return bitcast(user);
  case Opcode::Gep: return address(user);
  case Opcode::ExtractElement: return element(user, /*inserts=*/false);
  case Opcode::InsertElement: return element(user, /*inserts=*/true);
  case Opcode::Shuffle: return shuffle(user);
  case Opcode::ExtractValue: {
    Value result = operand(user, 0);
    for (const Ref index : user.operands.drop_front()) result = extractMember(result, index);
    return result;
  }
  case Opcode::InsertValue: return insertMember(user);
  default: return refuse(kI32, "the instruction '" + std::string(info(user.op).text) + "' is not supported");
  }
}

Value ValueTranslator::compare(const source::Predicate& predicate, Value a, Value b, Flags flags) {
  const Type type = graph_.type(a).withElement(kI1);
  if (predicate.op == Op::None) return graph_.constant(type, predicate.text == "true");
  if (predicate.swaps) std::swap(a, b);
  return emit(predicate.op, type, {a, b}, flags);
}

/// LLVM's byte types can be cast to and from pointers. They are integers here, so that takes a conversion.
Value ValueTranslator::bitcast(const Instruction& user) {
  const Value from = operand(user, 0);
  const Type given = graph_.type(from), type = typeOf(user);
  if (given == type) return from;
  if (given.isPointer() == type.isPointer()) return emit(Op::Bitcast, type, {from});
  const TypeTable& types = parent_.module.types;
  if (types.bitSize(given) != types.bitSize(type))
    return refuse(type, "a bitcast between bytes and pointers of another size is not supported");
  return reinterpret(from, type);
}

Value ValueTranslator::reinterpret(Value bits, Type type) {
  const auto integersFor = [&](Type any) {
    return any.isPointer() ? any.withElement(Type::integer(parent_.module.types.pointerWidth(any.space()))) : any;
  };
  const auto cast = [&](Op op, Value value, Type to) {
    return graph_.type(value) == to ? value : emit(op, to, {value});
  };
  if (graph_.type(bits) == type) return bits;
  const Value plain = cast(Op::PtrToInt, bits, integersFor(graph_.type(bits)));
  return cast(Op::IntToPtr, cast(Op::Bitcast, plain, integersFor(type)), type);
}

Value ValueTranslator::address(const Instruction& gep) {
  llvm::SmallVector<Value, 8> operands;
  for (const Ref each : gep.operands) operands.push_back(value(each));
  if (operands.size() == 1) return operands[0];
  const Type indexed = parent_.type(gep.stated);
  return emit(Op::Gep, typeOf(gep), operands, gep.flags, indexed.raw());
}

/// An insertelement or an extractelement. Here, as in a shuffle, a vector of one lane is a scalar.
Value ValueTranslator::element(const Instruction& user, bool inserts) {
  const Type type = typeOf(user);
  const Value vector = operand(user, 0);
  const Value member = inserts ? operand(user, 1) : kNoValue;
  const unsigned lanes = graph_.type(vector).lanes();
  if (lanes == 1) return inserts ? member : vector;
  const Ref index = user.operands.back();
  const Constant* known = input_.integerIn(index);
  if (!known)
    return inserts ? emit(Op::InsertAt, type, {vector, member, value(index)})
                   : emit(Op::ExtractAt, type, {vector, value(index)});
  const uint64_t lane = known->limited();
  if (lane >= lanes) return graph_.undef(type);
  return inserts ? emit(Op::Insert, type, {vector, member}, 0, lane) : emit(Op::Extract, type, {vector}, 0, lane);
}

Value ValueTranslator::shuffle(const Instruction& user) {
  const Type type = typeOf(user);
  const Value a = operand(user, 0), b = operand(user, 1);
  const int64_t lanes = graph_.type(a).lanes();
  input_.budget.charge(type.lanes() * sizeof(Value));
  llvm::SmallVector<int64_t, 16> mask; // -1 is any lane
  for (unsigned index = 0; index < type.lanes(); ++index) {
    const Constant& lane = input_[input_.lane(user.operands[2], index)];
    mask.push_back(lane.kind == Kind::Number ? static_cast<int64_t>(lane.bits) : -1);
  }
  llvm::SmallVector<Value, 16> parts;
  if (lanes == 1) {
    for (const int64_t lane : mask) parts.push_back(lane < 0 ? graph_.undef(type.element()) : lane ? b : a);
    return type.isVector() ? emit(Op::Construct, type, parts) : parts[0];
  }
  if (!type.isVector())
    return mask[0] < 0 ? graph_.undef(type) : emit(Op::Extract, type, {mask[0] < lanes ? a : b}, 0, mask[0] % lanes);
  for (const int64_t lane : mask) parts.push_back(lane < 0 ? graph_.undef(kI32) : graph_.constant(kI32, lane));
  return emit(Op::Shuffle, type, {a, b, graph_.composite(type.withElement(kI32), parts)});
}

Value ValueTranslator::extractMember(Value aggregate, Ref index) {
  const Type type = graph_.type(aggregate);
  const uint64_t place = input_[index].bits;
  const TypeTable& types = parent_.module.types;
  if (!type.isAggregate() || place >= types.memberCount(type)) return aggregate; // the stand-in for what was refused
  return emit(Op::Extract, types.memberType(type, place), {aggregate}, 0, place);
}

/// Op::Insert goes one level deep. So this extracts each level on the path, and puts them back from the innermost out.
Value ValueTranslator::insertMember(const Instruction& user) {
  llvm::SmallVector<Value, 4> levels{operand(user, 0)};
  Value member = operand(user, 1);
  const source::Refs path = user.operands.drop_front(2);
  for (const Ref index : path.drop_back()) levels.push_back(extractMember(levels.back(), index));
  for (const Ref index : llvm::reverse(path)) {
    const Value level = levels.pop_back_val();
    member = emit(Op::Insert, graph_.type(level), {level, member}, 0, input_[index].bits);
  }
  return member;
}

} // namespace burin::import
