// Constants, and the operations that may stand in a constant expression as well as in a block.
#include "import/translator.h"

#include <llvm/IR/Operator.h>

namespace burin::import {
namespace {

/// None unless the LLVM opcode is the same operation on the same operands.
constexpr Op directOp(unsigned opcode) {
  using llvm::Instruction;
  switch (opcode) {
  case Instruction::Add: return Op::Add;
  case Instruction::Sub: return Op::Sub;
  case Instruction::Mul: return Op::Mul;
  case Instruction::UDiv: return Op::UDiv;
  case Instruction::SDiv: return Op::SDiv;
  case Instruction::URem: return Op::URem;
  case Instruction::SRem: return Op::SRem;
  case Instruction::Shl: return Op::Shl;
  case Instruction::LShr: return Op::LShr;
  case Instruction::AShr: return Op::AShr;
  case Instruction::And: return Op::And;
  case Instruction::Or: return Op::Or;
  case Instruction::Xor: return Op::Xor;
  case Instruction::FNeg: return Op::FNeg;
  case Instruction::FAdd: return Op::FAdd;
  case Instruction::FSub: return Op::FSub;
  case Instruction::FMul: return Op::FMul;
  case Instruction::FDiv: return Op::FDiv;
  case Instruction::FRem: return Op::FRem;
  case Instruction::Trunc: return Op::Trunc;
  case Instruction::ZExt: return Op::ZExt;
  case Instruction::SExt: return Op::SExt;
  case Instruction::FPToUI: return Op::FpToUi;
  case Instruction::FPToSI: return Op::FpToSi;
  case Instruction::UIToFP: return Op::UiToFp;
  case Instruction::SIToFP: return Op::SiToFp;
  case Instruction::FPTrunc: return Op::FpTrunc;
  case Instruction::FPExt: return Op::FpExt;
  case Instruction::PtrToAddr:
  case Instruction::PtrToInt: return Op::PtrToInt;
  case Instruction::IntToPtr: return Op::IntToPtr;
  case Instruction::AddrSpaceCast: return Op::SpaceCast;
  case Instruction::Select: return Op::Select;
  case Instruction::Freeze: return Op::Freeze;
  default: return Op::None;
  }
}

Flags when(bool condition, Flags flags) { return condition ? flags : 0; }

Flags floatFlags(const llvm::FPMathOperator& operation) {
  const llvm::FastMathFlags given = operation.getFastMathFlags();
  const float ulps =
      llvm::cast<llvm::Instruction>(operation).hasMetadataOtherThanDebugLoc() ? operation.getFPAccuracy() : 0;
  return when(given.noNaNs(), flag::NoNaN) | when(given.noInfs(), flag::NoInf) |
         when(given.noSignedZeros(), flag::NoSignedZero) | when(given.allowReciprocal(), flag::Reciprocal) |
         when(given.allowContract(), flag::Contract) | when(given.approxFunc(), flag::Approximate) |
         when(given.allowReassoc(), flag::Reassociate) | when(ulps >= 1, flag::Ulp1) | when(ulps >= 2.5F, flag::Ulp2);
}

} // namespace

Flags ValueTranslator::flagsOf(const llvm::User& user) {
  const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&user);
  if (!instruction || (!user.getRawSubclassOptionalData() && !instruction->hasMetadataOtherThanDebugLoc())) return 0;
  if (const auto* operation = llvm::dyn_cast<llvm::FPMathOperator>(instruction)) return floatFlags(*operation);
  if (llvm::isa<llvm::OverflowingBinaryOperator, llvm::TruncInst>(instruction))
    return when(instruction->hasNoSignedWrap(), flag::NoSignedWrap) |
           when(instruction->hasNoUnsignedWrap(), flag::NoUnsignedWrap);
  if (llvm::isa<llvm::PossiblyExactOperator>(instruction)) return when(instruction->isExact(), flag::Exact);
  if (llvm::isa<llvm::PossiblyNonNegInst>(instruction)) return when(instruction->hasNonNeg(), flag::NonNegative);
  const auto* disjoint = llvm::dyn_cast<llvm::PossiblyDisjointInst>(instruction);
  return when(disjoint && disjoint->isDisjoint(), flag::Disjoint);
}

Value ValueTranslator::refuse(Type type, std::string cause, std::string mend) {
  parent_.refuse(std::move(cause), std::move(mend));
  return graph_.undef(type);
}

Value ValueTranslator::firstUse(const llvm::Value* value) {
  const auto* source = llvm::dyn_cast<llvm::Constant>(value);
  if (!source) return graph_.undef(typeOf(*value)); // metadata or a label, which typeOf refuses
  if (depth_ >= kMaxNesting)
    return refuse(typeOf(*value), "constants nest deeper than the limit of " + std::to_string(kMaxNesting));
  ++depth_;
  std::vector<Value>* const block = std::exchange(destination_, &expressions_);
  const Value result = constant(*source);
  destination_ = block;
  --depth_;
  return values_[value] = result;
}

Value ValueTranslator::constant(const llvm::Constant& constant) {
  const Type type = typeOf(constant);
  if (const auto* number = llvm::dyn_cast<llvm::ConstantInt>(&constant))
    return integer(constant, type, number->getValue());
  if (const auto* number = llvm::dyn_cast<llvm::ConstantFP>(&constant))
    return integer(constant, type, number->getValue().bitcastToAPInt());
  if (llvm::isa<llvm::UndefValue>(constant)) return graph_.undef(type);
  if (constant.isNullValue()) return graph_.constant(type, 0);
  if (const auto* data = llvm::dyn_cast<llvm::ConstantDataArray>(&constant))
    return graph_.leaf(Op::Data, type, parent_.blob(constant, data->getRawDataValues()));
  if (llvm::isa<llvm::ConstantDataVector, llvm::ConstantAggregate>(constant)) return members(constant, type);
  if (const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(&constant))
    return graph_.leaf(Op::GlobalAddress, type, parent_.globalId(*global));
  if (const auto* function = llvm::dyn_cast<llvm::Function>(&constant))
    return graph_.leaf(Op::FunctionAddress, type, parent_.functionId(*function));
  if (const auto* alias = llvm::dyn_cast<llvm::GlobalAlias>(&constant)) return value(alias->getAliasee());
  if (const auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(&constant))
    return operation(constant, expression->getOpcode());
  if (llvm::isa<llvm::DSOLocalEquivalent, llvm::NoCFIValue>(constant)) return operand(constant, 0);
  if (llvm::isa<llvm::BlockAddress>(constant)) return refuse(type, "blockaddress is not supported", "use a switch");
  return refuse(type, llvm::isa<llvm::GlobalIFunc>(constant) ? "ifunc is not supported" : "ptrauth is not supported");
}

Value ValueTranslator::integer(const llvm::Constant& constant, Type type, const llvm::APInt& bits) {
  if (bits.getActiveBits() <= 64) return graph_.constant(type, bits.getZExtValue());
  const llvm::StringRef bytes(reinterpret_cast<const char*>(bits.getRawData()), (bits.getBitWidth() + 7) / 8);
  const Value element = graph_.leaf(Op::Data, type.element(), parent_.blob(constant, bytes));
  return type.isVector() ? graph_.composite(type, std::vector<Value>(type.lanes(), element)) : element;
}

Value ValueTranslator::members(const llvm::Constant& constant, Type type) {
  llvm::SmallVector<Value, 16> members;
  for (unsigned index = 0; const llvm::Constant* member = constant.getAggregateElement(index); ++index)
    members.push_back(value(member));
  if (!type.isCompound() && !type.isVector()) return members[0];
  if (llvm::all_of(members, [&](Value member) { return is(graph_.op(member), trait::Constant); }))
    return graph_.composite(type, members);
  return emit(Op::Construct, type, members);
}

Value ValueTranslator::operation(const llvm::User& user, unsigned opcode) {
  if (const Op op = directOp(opcode); op != Op::None) {
    Value operands[Inst::kInlineOperands];
    const unsigned count = user.getNumOperands();
    for (unsigned index = 0; index < count; ++index) operands[index] = operand(user, index);
    return emit(op, typeOf(user), {std::span<const Value>(operands, count)}, flagsOf(user));
  }
  switch (opcode) {
  case llvm::Instruction::BitCast: {
    const Value from = operand(user, 0);
    const Type type = typeOf(user);
    return graph_.type(from) == type ? from : emit(Op::Bitcast, type, {from});
  }
  case llvm::Instruction::GetElementPtr: return address(user);
  case llvm::Instruction::ExtractElement: return element(user, false);
  case llvm::Instruction::InsertElement: return element(user, true);
  case llvm::Instruction::ShuffleVector: return shuffle(user);
  default:
    return refuse(kI32,
                  std::string("the instruction '") + llvm::Instruction::getOpcodeName(opcode) + "' is not supported");
  }
}

Value ValueTranslator::address(const llvm::User& user) {
  const auto& gep = llvm::cast<llvm::GEPOperator>(user);
  llvm::SmallVector<Value, 8> operands;
  for (const llvm::Value* each : gep.operands()) operands.push_back(value(each));
  if (operands.size() == 1) return operands[0];
  const Flags flags = when(gep.isInBounds(), flag::InBounds) | when(gep.hasNoUnsignedSignedWrap(), flag::NoSignedWrap) |
                      when(gep.hasNoUnsignedWrap(), flag::NoUnsignedWrap);
  return emit(Op::Gep, typeOf(gep), operands, flags, parent_.type(gep.getSourceElementType()).raw());
}

Value ValueTranslator::element(const llvm::User& user, bool inserts) {
  const Type type = typeOf(user);
  const Value vector = operand(user, 0);
  const Value member = inserts ? operand(user, 1) : kNoValue;
  const unsigned lanes = graph_.type(vector).lanes();
  if (lanes == 1) return inserts ? member : vector;
  const llvm::Value* index = user.getOperand(inserts ? 2 : 1);
  const auto* known = llvm::dyn_cast<llvm::ConstantInt>(index);
  if (!known)
    return inserts ? emit(Op::InsertAt, type, {vector, member, value(index)})
                   : emit(Op::ExtractAt, type, {vector, value(index)});
  const uint64_t lane = known->getLimitedValue();
  if (lane >= lanes) return graph_.undef(type);
  return inserts ? emit(Op::Insert, type, {vector, member}, 0, lane) : emit(Op::Extract, type, {vector}, 0, lane);
}

Value ValueTranslator::shuffle(const llvm::User& user) {
  const auto* instruction = llvm::dyn_cast<llvm::ShuffleVectorInst>(&user);
  const llvm::ArrayRef<int> mask =
      instruction ? instruction->getShuffleMask() : llvm::cast<llvm::ConstantExpr>(user).getShuffleMask();
  const Type type = typeOf(user);
  const Value a = operand(user, 0), b = operand(user, 1);
  const int lanes = graph_.type(a).lanes();
  llvm::SmallVector<Value, 16> parts;
  if (lanes == 1) {
    for (const int lane : mask) parts.push_back(lane < 0 ? graph_.undef(type.element()) : lane ? b : a);
    return type.isVector() ? emit(Op::Construct, type, parts) : parts[0];
  }
  if (!type.isVector())
    return mask[0] < 0 ? graph_.undef(type) : emit(Op::Extract, type, {mask[0] < lanes ? a : b}, 0, mask[0] % lanes);
  for (const int lane : mask) parts.push_back(lane < 0 ? graph_.undef(kI32) : graph_.constant(kI32, lane));
  return emit(Op::Shuffle, type, {a, b, graph_.composite(type.withElement(kI32), parts)});
}

} // namespace burin::import
