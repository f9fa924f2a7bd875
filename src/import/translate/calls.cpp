// Calls. An intrinsic is an operation of the table, is expanded here, vanishes, or stays a call for a target to judge.
#include "import/translate/overloads.h"
#include "import/translate/translator.h"

namespace burin::import {
namespace {

/// How many of a call's `given` arguments the operation takes. Its signature is "result:operand,operand".
unsigned operandCount(Op op, unsigned given) {
  const std::string_view signature = info(op).signature;
  if (signature.ends_with("...")) return given;
  return signature.ends_with(':') ? 0 : std::ranges::count(signature, ',') + 1;
}

bool isReduction(Op op) { return op >= Op::ReduceAdd && op <= Op::ReduceMaximum; }

// The places of the flags among the arguments of ctlz and cttz, of objectsize, and of memcpy and its like.
constexpr unsigned kZeroIsPoison = 1, kWantsLowerBound = 1, kIsVolatile = 3;

constexpr std::string_view kConstrained = "llvm.experimental.constrained.";

/// By Conversion::Rounding.
constexpr std::string_view kRoundingModes[] = {"round.tonearest", "round.towardzero", "round.upward", "round.downward"};

/// kDefault for any other mode, such as round.dynamic.
Conversion::Rounding roundingOf(std::string_view mode) {
  return static_cast<Conversion::Rounding>(std::ranges::find(kRoundingModes, mode) - kRoundingModes);
}

/// A constant that is seen at a glance to hold no address.
bool isPlainData(const source::Module& input, Ref operand) {
  if (!operand.isConstant()) return false;
  const Constant& constant = input[operand];
  const auto isNumber = [&](Ref lane) { return input[lane].kind == Constant::Kind::Number; };
  const bool holdsOnlyBits = constant.kind <= Constant::Kind::Data;
  return holdsOnlyBits ||
         (constant.type->isVector() && !constant.members.empty() && llvm::all_of(constant.members, isNumber));
}

} // namespace

std::string_view FunctionTranslator::stringIn(const Instruction& call, unsigned argument) const {
  const Ref given = call.operands[argument];
  return given.kind() == Ref::Kind::Metadata ? input_.stringOf(given.index()) : "";
}

Value FunctionTranslator::call(const Instruction& call) {
  const source::Symbol* callee = body_.calleeOf(call);
  if (!callee || !callee->hasReservedName()) return plainCall(call);
  const auto refuseIt = [&](const char* why) {
    return refuse(kI32, "the intrinsic " + parent_.copy(callee->name) + " is not supported" + why);
  };
  const auto startsName = [&](const std::string& start) { return callee->name.starts_with(start); };
  if (callee->name.starts_with("llvm.fpbuiltin.") && parent_.isForOpenCl()) return accurateCall(call);
  if (callee->intrinsic) {
    if (!hasMeaningfulOverloads(body_, call, parent_.module.types)) return refuseIt(" with these types");
    const size_t first = destination_->size();
    if (const std::optional<Value> result = asOperations(call)) {
      input_.budget.charge((destination_->size() - first) * sizeof(Inst));
      const auto isWellTyped = [&](Value made) { return suitsOperation(graph_, made); };
      return std::all_of(destination_->begin() + first, destination_->end(), isWellTyped)
                 ? *result
                 : refuseIt(" with these types");
    }
  } else if (parent_.isForOpenCl() && llvm::any_of(parent_.options.importedIntrinsics, startsName)) {
    const auto hasOneLane = [](const source::Type* type) { return type->isVector() && type->number == 1; };
    if (llvm::any_of(callee->type->members, hasOneLane)) return refuseIt(": SPIR-V has no vector of one element");
  } else if (callee->file->reader->producer().isNewer() && !callee->name.starts_with("llvm.spv.abort")) {
    // Refused here, so that the message names the release. llvm.spv.abort is not in the table, but SPIR-V takes it.
    return refuseIt("");
  }
  const auto isOpaque = [](const source::Type* type) { return !type->isData() && !type->isVoid(); };
  return llvm::any_of(callee->type->members, isOpaque) ? refuseIt(": it takes or gives a token or metadata")
                                                       : plainCall(call);
}

std::optional<Value> FunctionTranslator::asOperations(const Instruction& call) {
  if (const Op op = parent_.operationFor(*body_.calleeOf(call)); op != Op::None) return tabled(op, call);
  if (const std::optional<Value> result = hint(call)) return result;
  if (const std::optional<Value> result = expand(call)) return result;
  if (const std::optional<Value> result = rearrange(call)) return result;
  if (const std::optional<Value> result = fixedPoint(call)) return result;
  if (body_.intrinsicOf(call)->name.starts_with(kConstrained)) return constrained(call);
  return std::nullopt;
}

Value FunctionTranslator::plainCall(const Instruction& call) {
  const Type type = typeOf(call);
  source::Symbol* function = input_.symbolBehind(call.callee(), /*throughAliases=*/true);
  if (function && !function->isFunction()) function = nullptr;
  // A call to an intrinsic through a cast or an alias has not been checked. It counts as a use of its address.
  if (function && function->hasReservedName() && function != body_.calleeOf(call)) function = nullptr;
  const Constant* target = call.callee().isConstant() ? &input_[call.callee()] : nullptr;
  const bool isAssembly = target && target->kind == Constant::Kind::Assembly;
  llvm::SmallVector<Value, 8> operands;
  if (!function && !isAssembly) operands.push_back(value(call.callee()));
  for (const Ref argument : call.arguments()) operands.push_back(value(argument));
  if (isAssembly) {
    parent_.module.assembly.push_back(
        {std::string(target->assemblyText()), std::string(target->constraints()), target->hasSideEffects()});
    return emit(Op::InlineAsm, type, operands, 0, parent_.module.assembly.size() - 1);
  }
  if (!function) return emit(Op::CallIndirect, type, operands);
  if (function->type->linked() != call.stated->linked()) return mismatchedCall(call, *function, operands);
  return emit(Op::Call, type, operands, flagsOf(call), parent_.functionId(*function));
}

/// A header may declare a function otherwise than a library defines it. That is harmless where each value has the same
/// size on both sides, or the side that would receive it does not look.
Value FunctionTranslator::mismatchedCall(const Instruction& call, source::Symbol& callee, Values arguments) {
  const TypeTable& types = parent_.module.types;
  const auto fits = [&](Type from, Type to) {
    if (from == to) return true;
    if (from.isVoid() || to.isVoid() || from.isCompound() || to.isCompound()) return false;
    const bool changesStorageClass = from.isPointer() && to.isPointer() && !target().has(Target::kNumericPointers);
    return types.bitSize(from) == types.bitSize(to) && !changesStorageClass;
  };
  const auto parameters = callee.type->parameters();
  const Type wanted = typeOf(call), result = parent_.type(callee.type->result());
  bool isHarmless = !callee.type->isVariadic && !callee.hasReservedName() && arguments.size() >= parameters.size() &&
                    (wanted.isVoid() || fits(result, wanted));
  for (unsigned index = 0; isHarmless && index < parameters.size(); ++index) {
    const Type given = graph_.type(arguments[index]), taken = parent_.type(parameters[index]);
    const bool isInMemory = !callee.parameters.empty() && callee.parameters[index].attributes.passesInMemory();
    isHarmless = isInMemory ? given == taken : fits(given, taken);
  }
  if (!isHarmless && parent_.hasFunctionPointers() && !callee.hasReservedName()) {
    llvm::SmallVector<Value, 8> operands{value(call.callee())};
    llvm::append_range(operands, arguments);
    return emit(Op::CallIndirect, wanted, operands);
  }
  if (!isHarmless)
    return refuse(wanted, "the call does not match the type of @" + parent_.copy(callee.name),
                  "declare the function as it is defined");
  llvm::SmallVector<Value, 8> passed;
  for (unsigned index = 0; index < parameters.size(); ++index)
    passed.push_back(reinterpret(arguments[index], parent_.type(parameters[index])));
  const Value returned = emit(Op::Call, result, passed, 0, parent_.functionId(callee));
  return wanted.isVoid() ? kNoValue : reinterpret(returned, wanted);
}

Value FunctionTranslator::tabled(Op op, const Instruction& call) {
  llvm::SmallVector<Value, 4> operands;
  for (unsigned index = 0, count = operandCount(op, call.argumentCount); index < count; ++index)
    operands.push_back(operand(call, index));
  Flags flags = flagsOf(call);
  if ((op == Op::Ctlz || op == Op::Cttz) && isSet(call, kZeroIsPoison)) flags |= flag::NonZero;
  // A vector of one lane is a scalar here. Only a sum or a product of floats has a start value to combine it with.
  if (isReduction(op) && !graph_.type(operands.back()).isVector()) {
    if (operands.size() == 1) return operands[0];
    op = op == Op::ReduceFAdd ? Op::FAdd : Op::FMul;
  }
  return emit(op, typeOf(call), operands, flags);
}

std::optional<Value> FunctionTranslator::expand(const Instruction& call) {
  const auto unary = [&](Op op) {
    const Value x = operand(call, 0);
    return emit(op, graph_.type(x), {x}, flagsOf(call));
  };
  switch (idOf(call)) {
  case Intrinsic::assume:
  case Intrinsic::codeview_annotation:
  case Intrinsic::dbg_assign:
  case Intrinsic::dbg_declare:
  case Intrinsic::dbg_label:
  case Intrinsic::dbg_value:
  case Intrinsic::donothing:
  case Intrinsic::experimental_convergence_anchor:
  case Intrinsic::experimental_convergence_entry:
  case Intrinsic::experimental_convergence_loop:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::fake_use:
  case Intrinsic::invariant_end:
  case Intrinsic::lifetime_end:
  case Intrinsic::lifetime_start:
  case Intrinsic::prefetch:
  case Intrinsic::pseudoprobe:
  case Intrinsic::sideeffect: return kNoValue;
  case Intrinsic::ptr_annotation:
  case Intrinsic::var_annotation: return annotated(call);
  case Intrinsic::invariant_start: return graph_.undef(typeOf(call));
  case Intrinsic::annotation:
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
  case Intrinsic::launder_invariant_group:
  case Intrinsic::ssa_copy:
  case Intrinsic::strip_invariant_group: return operand(call, 0);
  case Intrinsic::is_constant: return graph_.constant(kI1, isPlainData(input_, call.operands[0]));
  case Intrinsic::allow_runtime_check:
  case Intrinsic::allow_ubsan_check: return graph_.constant(kI1, 1);
  case Intrinsic::objectsize: // the answer that means "unknown"
    return graph_.constant(typeOf(call), isSet(call, kWantsLowerBound) ? 0 : ~uint64_t{0});
  case Intrinsic::debugtrap: // with no debugger it does nothing, and SPIR-V has no way to call one
    return target().has(Target::kCompiledAgain) ? std::optional(kNoValue) : std::nullopt;
  case Intrinsic::arithmetic_fence: // no rule looks through a freeze, but a SPIR-V driver would
    return target().has(Target::kCompiledAgain) ? std::nullopt : std::optional(unary(Op::Freeze));
  case Intrinsic::amdgcn_addrspacecast_nonnull:
    if (!target().has(Target::kNumericPointers)) return std::nullopt;
    return emit(Op::SpaceCast, typeOf(call), {operand(call, 0)});
  case Intrinsic::read_register:
  case Intrinsic::read_volatile_register: return readRegister(call);
  case Intrinsic::ubsantrap: // SPIR-V's abort carries the kind of check, which the immediate holds inverted
    return emit(Op::Trap, kVoid, {}, 0,
                target().has(Target::kCompiledAgain) ? ~graph_[operand(call, 0)].imm & UINT32_MAX : 0);

  case Intrinsic::memcpy:
  case Intrinsic::memcpy_inline: return transfer(call, Op::MemCpy);
  case Intrinsic::memmove: return transfer(call, Op::MemMove);
  case Intrinsic::memset:
  case Intrinsic::memset_inline: return transfer(call, Op::MemSet);

  case Intrinsic::uadd_with_overflow: return withOverflow(call, Op::Add, Op::UAddOverflow);
  case Intrinsic::sadd_with_overflow: return withOverflow(call, Op::Add, Op::SAddOverflow);
  case Intrinsic::usub_with_overflow: return withOverflow(call, Op::Sub, Op::Ult);
  case Intrinsic::ssub_with_overflow: return withOverflow(call, Op::Sub, Op::SSubOverflow);
  case Intrinsic::umul_with_overflow: return withOverflow(call, Op::Mul, Op::UMulOverflow);
  case Intrinsic::smul_with_overflow: return withOverflow(call, Op::Mul, Op::SMulOverflow);
  case Intrinsic::scmp:
  case Intrinsic::ucmp: {
    const Op less = idOf(call) == Intrinsic::scmp ? Op::Slt : Op::Ult;
    const Type type = typeOf(call), test = type.withElement(kI1);
    const Value a = operand(call, 0), b = operand(call, 1);
    const Value above = emit(Op::ZExt, type, {emit(less, test, {b, a})});
    return emit(Op::Sub, type, {above, emit(Op::ZExt, type, {emit(less, test, {a, b})})});
  }
  case Intrinsic::ptrmask: { // as an offset, so that the pointer's origin stays known
    const Value pointer = operand(call, 0), mask = operand(call, 1);
    const Type type = graph_.type(mask);
    const Value bits = emit(Op::PtrToInt, type, {pointer});
    const Value offset = emit(Op::Sub, type, {emit(Op::And, type, {bits, mask}), bits});
    return emit(Op::Gep, typeOf(call), {pointer, offset}, 0, kI8.raw());
  }

  case Intrinsic::fptrunc_round: return roundedTruncation(call);
  case Intrinsic::rint:
  case Intrinsic::nearbyint: return unary(Op::RoundEven);
  case Intrinsic::lrint:
  case Intrinsic::llrint: return emit(Op::FpToSi, typeOf(call), {unary(Op::RoundEven)});
  case Intrinsic::lround:
  case Intrinsic::llround: return emit(Op::FpToSi, typeOf(call), {unary(Op::RoundAway)});
  case Intrinsic::sincos: return emit(Op::Construct, typeOf(call), {unary(Op::Sin), unary(Op::Cos)});
  case Intrinsic::frexp: {
    const Type exponent = parent_.type(call.type->member(1));
    return emit(Op::Construct, typeOf(call),
                {unary(Op::FrexpFraction), emit(Op::FrexpExponent, exponent, {operand(call, 0)})});
  }
  case Intrinsic::modf: { // comparing the whole part, rather than subtracting it, is right for infinities too
    const Value x = operand(call, 0), whole = unary(Op::RoundZero);
    const Type type = graph_.type(x);
    const Value isWhole = emit(Op::FOeq, type.withElement(kI1), {x, whole});
    const Value rest = emit(Op::Select, type, {isWhole, graph_.constant(type, 0), emit(Op::FSub, type, {x, whole})});
    return emit(Op::Construct, typeOf(call), {emit(Op::CopySign, type, {rest, x}), whole});
  }
  default: return std::nullopt;
  }
}

Value FunctionTranslator::roundedTruncation(const Instruction& call) {
  const Conversion::Rounding rounding = roundingOf(stringIn(call, 1));
  if (rounding == Conversion::kNearest) return emit(Op::FpTrunc, typeOf(call), {operand(call, 0)});
  if (rounding == Conversion::kDefault)
    return refuse(typeOf(call), "llvm.fptrunc.round is not supported with this rounding mode", "use round.tonearest");
  if (!target().has(Op::SpvConvert)) return narrowDirected(operand(call, 0), typeOf(call), rounding);
  return emit(Op::SpvConvert, typeOf(call), {operand(call, 0)}, 0, Conversion{Op::FpTrunc, rounding}.imm());
}

/// Rounds to the nearest, and takes its neighbour instead if the nearest lies on the wrong side. One less in the bits
/// is the neighbour toward zero, and one more is that away from zero.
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
Value FunctionTranslator::constrained(const Instruction& call) {
  const std::string name(body_.intrinsicOf(call)->name);
  const std::string plain = name.substr(kConstrained.size());
  // The last argument says which exceptions matter. Before it stands any predicate or rounding mode.
  const unsigned modePlace = call.argumentCount - 2;
  const std::string_view stated = stringIn(call, modePlace);
  if (plain == "fcmp" || plain == "fcmps") {
    const source::Predicate* predicate = std::ranges::find(source::kFloatPredicates, stated, &source::Predicate::text);
    if (predicate == std::end(source::kFloatPredicates))
      return refuse(typeOf(call), name + " is not supported with this predicate");
    const Value a = operand(call, 0), b = operand(call, 1);
    return compare(*predicate, a, b, 0);
  }
  const bool hasMode = call.operands[modePlace].kind() == Ref::Kind::Metadata;
  const std::string_view mode = hasMode ? stated : "round.dynamic";
  const bool converts = plain == "fptrunc" || plain == "sitofp" || plain == "uitofp";
  if (converts && roundingOf(mode) != Conversion::kDefault && target().has(Op::SpvConvert)) {
    if (!call.type->hasShapeOf(sourceType(call, 0)))
      return refuse(typeOf(call), name + " is not supported with these types");
    return emit(Op::SpvConvert, typeOf(call), {operand(call, 0)}, 0,
                Conversion{findOp(&OpInfo::text, plain), roundingOf(mode)}.imm());
  }
  const bool isDirected = roundingOf(mode) != Conversion::kDefault && roundingOf(mode) != Conversion::kNearest;
  if (isDirected && (plain == "fdiv" || plain == "sqrt") && parent_.isForOpenCl())
    return roundedQuotient(call, roundingOf(mode));
  if (mode != "round.dynamic" && mode != "round.tonearest")
    return refuse(typeOf(call),
                  name + " is not supported with the rounding mode " + parent_.copy(mode.substr(mode.find('.') + 1)),
                  "use round.tonearest");
  Op op = plain == "rint" || plain == "nearbyint" ? Op::RoundEven : findOp(&OpInfo::intrinsic, "llvm." + plain);
  if (op == Op::None) op = findOp(&OpInfo::text, plain);
  if (op == Op::None) return refuse(typeOf(call), "the intrinsic " + name + " is not supported");
  const uint64_t from = sourceType(call, 0)->scalar->number, to = call.type->scalar->number;
  if ((op == Op::FpTrunc && to >= from) || (op == Op::FpExt && to <= from))
    return refuse(typeOf(call), name + " is not supported with these types");
  return tabled(op, call);
}

/// LLVM's optimiser writes a ballot of all lanes as a read of exec. It names all of exec even for 32 bits.
Value FunctionTranslator::readRegister(const Instruction& call) {
  const std::string name = parent_.copy(input_.stringOf(input_.operandOf(call.operands[0].index(), 0)));
  const Type type = typeOf(call);
  const bool isExec =
      type == kI32 ? name == "exec" || name == "exec_lo" || name == "exec_hi" : type == kI64 && name == "exec";
  if (!target().has(Op::AmdBallot) || !isExec)
    return refuse(type, nameOf(call) + " is not supported for the register '" + name + "'");
  if (name != "exec_hi") return emit(Op::AmdBallot, type, {graph_.constant(kI1, 1)});
  const Value lanes = emit(Op::AmdBallot, kI64, {graph_.constant(kI1, 1)});
  return emit(Op::Trunc, kI32, {emit(Op::LShr, kI64, {lanes, graph_.constant(kI64, 32)})});
}

Value FunctionTranslator::withOverflow(const Instruction& call, Op result, Op overflow) {
  const Value a = operand(call, 0), b = operand(call, 1);
  const Type type = graph_.type(a);
  return emit(Op::Construct, typeOf(call), {emit(result, type, {a, b}), emit(overflow, type.withElement(kI1), {a, b})});
}

/// A memcpy, a memmove or a memset.
Value FunctionTranslator::transfer(const Instruction& call, Op op) {
  Access how = access(call, kVoid);
  how.isVolatile = isSet(call, kIsVolatile);
  if (op == Op::MemSet) how.sourceAlignLog2 = 0;
  return emit(op, kVoid, {operand(call, 0), operand(call, 1), operand(call, 2)}, 0, how.imm());
}

} // namespace burin::import
