// Calls. An intrinsic is an operation of the table, is expanded here, vanishes, or stays a call for a target to judge.
#include "import/overloads.h"
#include "import/translator.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>

namespace burin::import {
namespace {

/// How many of a call's `given` arguments the operation takes.
unsigned operandCount(Op op, unsigned given) {
  const std::string_view signature = info(op).signature;
  if (signature.ends_with("...")) return given;
  return signature.ends_with(':') ? 0 : std::ranges::count(signature, ',') + 1;
}

bool isReduction(Op op) { return op >= Op::ReduceAdd && op <= Op::ReduceMaximum; }

bool isSet(const llvm::CallInst& call, unsigned argument) {
  return llvm::cast<llvm::Constant>(call.getArgOperand(argument))->isOneValue();
}

Conversion::Rounding roundingOf(llvm::RoundingMode mode) {
  switch (mode) {
  case llvm::RoundingMode::NearestTiesToEven: return Conversion::kNearest;
  case llvm::RoundingMode::TowardZero: return Conversion::kZero;
  case llvm::RoundingMode::TowardPositive: return Conversion::kUp;
  case llvm::RoundingMode::TowardNegative: return Conversion::kDown;
  default: return Conversion::kDefault;
  }
}

} // namespace

Value FunctionTranslator::call(const llvm::CallInst& call) {
  const llvm::Function* callee = call.getCalledFunction();
  if (!callee || !callee->isIntrinsic()) return plainCall(call);
  const auto refuseTypes = [&] {
    return refuse(kI32, "the intrinsic " + callee->getName().str() + " is not supported with these types");
  };
  if (!hasMeaningfulOverloads(call)) return refuseTypes();
  const size_t first = destination_->size();
  if (const std::optional<Value> result = asOperations(call)) {
    const auto isWellTyped = [&](Value made) { return suitsOperation(graph_, made); };
    return std::all_of(destination_->begin() + first, destination_->end(), isWellTyped) ? *result : refuseTypes();
  }
  const auto isOpaque = [](const llvm::Type* type) { return type->isTokenTy() || type->isMetadataTy(); };
  if (llvm::any_of(callee->getFunctionType()->subtypes(), isOpaque)) {
    parent_.refuse("the intrinsic " + callee->getName().str() +
                   " is not supported: it takes or gives a token or metadata");
    return graph_.undef(kI32);
  }
  return plainCall(call);
}

std::optional<Value> FunctionTranslator::asOperations(const llvm::CallInst& call) {
  if (const Op op = parent_.operationFor(*call.getCalledFunction()); op != Op::None) return tabled(op, call);
  if (const std::optional<Value> result = expand(call)) return result;
  if (const std::optional<Value> result = rearrange(call)) return result;
  if (const std::optional<Value> result = fixedPoint(call)) return result;
  if (llvm::isa<llvm::ConstrainedFPIntrinsic>(call)) return constrained(call);
  return std::nullopt;
}

Value FunctionTranslator::plainCall(const llvm::CallInst& call) {
  const Type type = typeOf(call);
  const llvm::Value* callee = call.getCalledOperand()->stripPointerCastsAndAliases();
  const auto* function = llvm::dyn_cast<llvm::Function>(callee);
  const auto* assembly = llvm::dyn_cast<llvm::InlineAsm>(callee);
  llvm::SmallVector<Value, 8> operands;
  if (!function && !assembly) operands.push_back(value(call.getCalledOperand()));
  for (const llvm::Value* argument : call.args()) operands.push_back(value(argument));
  if (assembly) {
    parent_.module.assembly.push_back(
        {assembly->getAsmString().str(), assembly->getConstraintString().str(), assembly->hasSideEffects()});
    return emit(Op::InlineAsm, type, operands, 0, parent_.module.assembly.size() - 1);
  }
  if (!function) return emit(Op::CallIndirect, type, operands);
  if (function->getFunctionType() != call.getFunctionType())
    return refuse(type, "the call does not match the type of @" + function->getName().str(),
                  "declare the function as it is defined");
  return emit(Op::Call, type, operands, flagsOf(call), parent_.functionId(*function));
}

Value FunctionTranslator::tabled(Op op, const llvm::CallInst& call) {
  llvm::SmallVector<Value, 4> operands;
  for (unsigned index = 0, count = operandCount(op, call.arg_size()); index < count; ++index)
    operands.push_back(operand(call, index));
  Flags flags = flagsOf(call);
  if ((op == Op::Ctlz || op == Op::Cttz) && isSet(call, 1)) flags |= flag::NonZero;
  if (isReduction(op) && !graph_.type(operands.back()).isVector()) {
    if (operands.size() == 1) return operands[0];
    op = op == Op::ReduceFAdd ? Op::FAdd : Op::FMul;
  }
  return emit(op, typeOf(call), operands, flags);
}

std::optional<Value> FunctionTranslator::expand(const llvm::CallInst& call) {
  namespace id = llvm::Intrinsic;
  const auto unary = [&](Op op) {
    const Value x = operand(call, 0);
    return emit(op, graph_.type(x), {x}, flagsOf(call));
  };
  switch (call.getIntrinsicID()) {
  case id::assume:
  case id::codeview_annotation:
  case id::dbg_assign:
  case id::dbg_declare:
  case id::dbg_label:
  case id::dbg_value:
  case id::donothing:
  case id::experimental_convergence_anchor:
  case id::experimental_convergence_entry:
  case id::experimental_convergence_loop:
  case id::experimental_noalias_scope_decl:
  case id::fake_use:
  case id::invariant_end:
  case id::lifetime_end:
  case id::lifetime_start:
  case id::prefetch:
  case id::pseudoprobe:
  case id::sideeffect:
  case id::var_annotation: return kNoValue;
  case id::invariant_start: return graph_.undef(typeOf(call));
  case id::annotation:
  case id::expect:
  case id::expect_with_probability:
  case id::launder_invariant_group:
  case id::ptr_annotation:
  case id::ssa_copy:
  case id::strip_invariant_group: return operand(call, 0);
  case id::is_constant: return graph_.constant(kI1, llvm::isa<llvm::ConstantData>(call.getArgOperand(0)));
  case id::allow_runtime_check:
  case id::allow_ubsan_check: return graph_.constant(kI1, 1);
  case id::objectsize: return graph_.constant(typeOf(call), isSet(call, 1) ? 0 : ~uint64_t{0}); // "unknown"
  case id::debugtrap: // with no debugger it does nothing, and SPIR-V has no way to call one
    return parent_.module.arch == Arch::Amdgpu ? std::nullopt : std::optional(kNoValue);
  case id::arithmetic_fence: // no rule looks through a freeze, but a SPIR-V driver would
    return parent_.module.arch == Arch::Amdgpu ? std::optional(unary(Op::Freeze)) : std::nullopt;
  case id::amdgcn_addrspacecast_nonnull:
    if (parent_.module.arch != Arch::Amdgpu) return std::nullopt;
    return emit(Op::SpaceCast, typeOf(call), {operand(call, 0)});
  case id::read_register:
  case id::read_volatile_register: return readRegister(call);
  case id::ubsantrap: // SPIR-V's abort carries the kind of check, which the immediate holds inverted
    return emit(Op::Trap, kVoid, {}, 0,
                parent_.module.arch == Arch::Amdgpu ? 0 : ~graph_[operand(call, 0)].imm & UINT32_MAX);

  case id::memcpy:
  case id::memcpy_inline: return transfer(call, Op::MemCpy);
  case id::memmove: return transfer(call, Op::MemMove);
  case id::memset:
  case id::memset_inline: return transfer(call, Op::MemSet);

  case id::uadd_with_overflow: return withOverflow(call, Op::Add, Op::UAddOverflow);
  case id::sadd_with_overflow: return withOverflow(call, Op::Add, Op::SAddOverflow);
  case id::usub_with_overflow: return withOverflow(call, Op::Sub, Op::Ult);
  case id::ssub_with_overflow: return withOverflow(call, Op::Sub, Op::SSubOverflow);
  case id::umul_with_overflow: return withOverflow(call, Op::Mul, Op::UMulOverflow);
  case id::smul_with_overflow: return withOverflow(call, Op::Mul, Op::SMulOverflow);
  case id::scmp:
  case id::ucmp: {
    const Op less = call.getIntrinsicID() == id::scmp ? Op::Slt : Op::Ult;
    const Type type = typeOf(call), test = type.withElement(kI1);
    const Value a = operand(call, 0), b = operand(call, 1);
    const Value above = emit(Op::ZExt, type, {emit(less, test, {b, a})});
    return emit(Op::Sub, type, {above, emit(Op::ZExt, type, {emit(less, test, {a, b})})});
  }
  case id::ptrmask: { // as an offset, so that the pointer's origin stays known
    const Value pointer = operand(call, 0), mask = operand(call, 1);
    const Type type = graph_.type(mask);
    const Value bits = emit(Op::PtrToInt, type, {pointer});
    const Value offset = emit(Op::Sub, type, {emit(Op::And, type, {bits, mask}), bits});
    return emit(Op::Gep, typeOf(call), {pointer, offset}, 0, kI8.raw());
  }

  case id::fptrunc_round: {
    const auto* mode = llvm::cast<llvm::MetadataAsValue>(call.getArgOperand(1))->getMetadata();
    const Conversion::Rounding rounding =
        roundingOf(*llvm::convertStrToRoundingMode(llvm::cast<llvm::MDString>(mode)->getString()));
    if (rounding == Conversion::kNearest) return emit(Op::FpTrunc, typeOf(call), {operand(call, 0)});
    if (rounding == Conversion::kDefault)
      return refuse(typeOf(call), "llvm.fptrunc.round is not supported with this rounding mode", "use round.tonearest");
    if (parent_.module.arch == Arch::Amdgpu) return narrowDirected(operand(call, 0), typeOf(call), rounding);
    return emit(Op::SpvConvert, typeOf(call), {operand(call, 0)}, 0, Conversion{Op::FpTrunc, rounding}.imm());
  }

  case id::rint:
  case id::nearbyint: return unary(Op::RoundEven);
  case id::lrint:
  case id::llrint: return emit(Op::FpToSi, typeOf(call), {unary(Op::RoundEven)});
  case id::lround:
  case id::llround: return emit(Op::FpToSi, typeOf(call), {unary(Op::RoundAway)});
  case id::sincos: return emit(Op::Construct, typeOf(call), {unary(Op::Sin), unary(Op::Cos)});
  case id::frexp: {
    const Type exponent = parent_.type(call.getType()->getStructElementType(1));
    return emit(Op::Construct, typeOf(call),
                {unary(Op::FrexpFraction), emit(Op::FrexpExponent, exponent, {operand(call, 0)})});
  }
  case id::modf: { // comparing the whole part, rather than subtracting it, is right for infinities too
    const Value x = operand(call, 0), whole = unary(Op::RoundZero);
    const Type type = graph_.type(x);
    const Value isWhole = emit(Op::FOeq, type.withElement(kI1), {x, whole});
    const Value rest = emit(Op::Select, type, {isWhole, graph_.constant(type, 0), emit(Op::FSub, type, {x, whole})});
    return emit(Op::Construct, typeOf(call), {emit(Op::CopySign, type, {rest, x}), whole});
  }
  default: return std::nullopt;
  }
}

/// The nearest, or its neighbour if that lies on the wrong side.
Value FunctionTranslator::narrowDirected(Value wide, Type type, Conversion::Rounding rounding) {
  const Type from = graph_.type(wide), truth = type.withElement(kI1),
             bits = type.withElement(Type::integer(type.width()));
  const Value nearest = emit(Op::FpTrunc, type, {wide}), back = emit(Op::FpExt, from, {nearest});
  const Value isLarger = emit(Op::FOlt, truth, {emit(Op::FAbs, from, {wide}), emit(Op::FAbs, from, {back})});
  const Value isWrong = rounding == Conversion::kZero ? isLarger
                        : rounding == Conversion::kUp ? emit(Op::FOlt, truth, {back, wide})
                                                      : emit(Op::FOlt, truth, {wide, back});
  const Value step = emit(Op::Select, bits, {isLarger, graph_.constant(bits, ~uint64_t{0}), graph_.constant(bits, 1)});
  const Value neighbour = emit(Op::Bitcast, type, {emit(Op::Add, bits, {emit(Op::Bitcast, bits, {nearest}), step})});
  return emit(Op::Select, type, {isWrong, neighbour, nearest});
}

/// Kernels run in the default rounding mode and cannot see exceptions, so that mode's forms are the plain operations.
Value FunctionTranslator::constrained(const llvm::CallInst& call) {
  const auto& intrinsic = llvm::cast<llvm::ConstrainedFPIntrinsic>(call);
  const llvm::StringRef name = llvm::Intrinsic::getBaseName(call.getIntrinsicID());
  const llvm::RoundingMode mode = intrinsic.getRoundingMode().value_or(llvm::RoundingMode::Dynamic);
  const llvm::StringRef plain = name.rsplit('.').second;
  const bool converts = plain == "fptrunc" || plain == "sitofp" || plain == "uitofp";
  if (converts && roundingOf(mode) != Conversion::kDefault && parent_.module.arch != Arch::Amdgpu)
    return emit(Op::SpvConvert, typeOf(call), {operand(call, 0)}, 0,
                Conversion{findOp(&OpInfo::text, plain), roundingOf(mode)}.imm());
  if (mode != llvm::RoundingMode::Dynamic && mode != llvm::RoundingMode::NearestTiesToEven)
    return refuse(typeOf(call), name.str() + " is not supported with the rounding mode " + llvm::spell(mode).str(),
                  "use round.tonearest");
  if (const auto* comparison = llvm::dyn_cast<llvm::ConstrainedFPCmpIntrinsic>(&call)) {
    const Value a = operand(call, 0), b = operand(call, 1);
    return compare(comparison->getPredicate(), a, b, 0);
  }
  Op op = plain == "rint" || plain == "nearbyint" ? Op::RoundEven : findOp(&OpInfo::intrinsic, "llvm." + plain.str());
  if (op == Op::None) op = findOp(&OpInfo::text, plain);
  return op == Op::None ? refuse(typeOf(call), "the intrinsic " + name.str() + " is not supported") : tabled(op, call);
}

/// LLVM's optimiser writes a ballot of all lanes as a read of exec. It names all of exec even for 32 bits.
Value FunctionTranslator::readRegister(const llvm::CallInst& call) {
  const auto* node =
      llvm::dyn_cast<llvm::MDNode>(llvm::cast<llvm::MetadataAsValue>(call.getArgOperand(0))->getMetadata());
  const auto* text =
      node && node->getNumOperands() ? llvm::dyn_cast_or_null<llvm::MDString>(node->getOperand(0)) : nullptr;
  const llvm::StringRef name = text ? text->getString() : "";
  const Type type = typeOf(call);
  const bool isExec =
      type == kI32 ? name == "exec" || name == "exec_lo" || name == "exec_hi" : type == kI64 && name == "exec";
  if (parent_.module.arch != Arch::Amdgpu || !isExec)
    return refuse(type, call.getCalledFunction()->getName().str() + " is not supported for the register '" +
                            name.str() + "'");
  if (name != "exec_hi") return emit(Op::AmdBallot, type, {graph_.constant(kI1, 1)});
  const Value lanes = emit(Op::AmdBallot, kI64, {graph_.constant(kI1, 1)});
  return emit(Op::Trunc, kI32, {emit(Op::LShr, kI64, {lanes, graph_.constant(kI64, 32)})});
}

Value FunctionTranslator::withOverflow(const llvm::CallInst& call, Op result, Op overflow) {
  const Value a = operand(call, 0), b = operand(call, 1);
  const Type type = graph_.type(a);
  return emit(Op::Construct, typeOf(call), {emit(result, type, {a, b}), emit(overflow, type.withElement(kI1), {a, b})});
}

Value FunctionTranslator::transfer(const llvm::CallInst& call, Op op) {
  Access how = access(call, call.getParamAlign(0).valueOrOne(), isSet(call, 3));
  if (op != Op::MemSet) how.sourceAlignLog2 = llvm::Log2(call.getParamAlign(1).valueOrOne());
  return emit(op, kVoid, {operand(call, 0), operand(call, 1), operand(call, 2)}, 0, how.imm());
}

} // namespace burin::import
