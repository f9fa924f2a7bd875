// The pass, and the forms of work-item, maths, relational and conversion functions. See builtins.h.
#include "spirv/builtins.h"

#include "ir/float_format.h"
#include "passes/legalizer.h"
#include "spirv/emit.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace burin::spirv {
namespace {

constexpr unsigned kDimensions = 3;

/// Hands a form's result over in the type that the call has.
Value fit(const Call& call, Value result) {
  if (call.result.isVoid()) return Builder::kErased;
  if (!result) return call.b.undef(call.result);
  const Type type = call.b.type(result);
  if (type.isInt() && call.result.isInt()) return call.b.resize(result, call.result);
  return type.isCompound() && call.result.isPointer() ? call.b.make(Op::SpvHandle, call.result, {result}) : result;
}

/// A global's address, plus `offset`, plus perhaps a run-time index times `stride`.
struct AddressInGlobal {
  GlobalId global = 0;
  uint64_t offset = 0, stride = 0;
  Value index = kNoValue;
};

/// None for an address of any other form.
std::optional<AddressInGlobal> traceToGlobal(const Builder& b, Value address) {
  AddressInGlobal found;
  for (; b.function.op(address) != Op::GlobalAddress; address = b.function[address].in[0]) {
    const Inst& step = b.function[address];
    if (step.op == Op::SpaceCast) continue;
    // It may have one index, or a 0 and then an index into the type.
    const bool goesInside = step.count == 3;
    if (step.op != Op::Gep || step.count > 3 || (goesInside && !b.function.isConst(step.in[1], 0))) return std::nullopt;
    const Type indexed = Type::fromRaw(step.imm);
    const uint64_t size = b.types.allocSize(goesInside ? b.types.memberType(indexed, 0) : indexed);
    const Value index = step.in[step.count - 1];
    if (b.function.isConst(index)) {
      found.offset += b.function.signedConst(index) * size;
    } else {
      if (found.index) return std::nullopt;
      found.index = index;
      found.stride = size;
    }
  }
  found.global = b.function[address].imm;
  return found;
}

/// A load from a builtin variable, of the whole or of some lanes; kNoValue for any other load.
Value loadVariable(Builder& b, const Inst& load) {
  const std::optional<AddressInGlobal> address = traceToGlobal(b, load.in[0]);
  if (!address) return kNoValue;
  const uint64_t offset = address->offset;
  const Value chosen = address->index;
  const Global& global = b.module.globals[address->global];
  const Entry* builtIn = builtInVariable(global);
  if (!builtIn || !global.type.isInt() || !load.type.isInt()) return kNoValue;
  const uint64_t laneSize = b.types.allocSize(global.type.element());
  const bool fits =
      load.type.isVector() ? load.type.width() == global.type.width() : load.type.width() <= global.type.width();
  if (!fits || offset % laneSize) return kNoValue;
  const bool choosesOneLane = !offset && address->stride == laneSize && !load.type.isVector();
  if (chosen && !choosesOneLane) return kNoValue;

  const Value whole = b.make(Op::SpvBuiltIn, global.type, {}, 0, builtIn->value);
  if (load.type == global.type && !offset) return whole;
  if (chosen) return b.resize(b.make(Op::ExtractAt, global.type.element(), {whole, chosen}), load.type);
  llvm::SmallVector<Value, 4> lanes;
  for (uint64_t lane = offset / laneSize; lanes.size() < load.type.lanes(); ++lane)
    lanes.push_back(lane < global.type.lanes() ? b.extract(whole, lane) : b.undef(global.type.element()));
  return load.type.isVector() ? b.construct(load.type, lanes) : b.resize(lanes[0], load.type);
}

/// Names and annotations follow a call to what replaced it.
void forwardNotes(Function& function, const std::vector<Value>& replacements) {
  const auto forward = [&](Value& value) {
    if (value < replacements.size() && replacements[value]) value = replacements[value];
  };
  for (Annotation& annotation : function.annotations) forward(annotation.value);
  for (auto& name : function.valueNames) forward(name.first);
}

/// Without an instruction for the fence, what stands on either side of it loses the licence to be rearranged.
void keepApartAtFences(Function& function, std::span<const Builtin> builtins) {
  const auto isFence = [&](Value value) {
    return function.op(value) == Op::Call && builtins[function[value].imm].form == form::arithmeticFence;
  };
  const auto restrain = [&](Value value) { function[value].flags &= ~(flag::Reassociate | flag::Contract); };
  for (const Block& block : function.blocks) {
    for (const Value value : block.insts) {
      if (isFence(value)) restrain(function.operand(value, 0));
      if (std::ranges::any_of(function.operands(value), isFence)) restrain(value);
    }
  }
}

bool hasFenceInstruction(const Context& context, Type type) {
  const Legality legality = legalityOf(context);
  return (allows(context.settings, "SPV_EXT_arithmetic_fence") ||
          allows(context.settings, "SPV_INTEL_arithmetic_fence")) &&
         type.element() != kBF16 && !legal::Splits(context.module.types, legality).isSplit(type);
}

/// Whether the driver's own functions are given vectors of a length that only an extension has.
bool passesLongVectors(const Context& context, std::span<const Builtin> builtins) {
  const Settings& settings = context.settings;
  if (!allows(settings, "SPV_INTEL_vector_compute") && !allows(settings, "SPV_EXT_long_vector")) return false;
  const Legality legality = legalityOf(context);
  legal::Splits splits(context.module.types, legality);
  const auto isLong = [&](Type type) { return type.isVector() && splits.isSplit(kI8.withLanes(type.lanes())); };
  for (FunctionId id = 0; id < builtins.size(); ++id) {
    const Function& function = context.module.functions[id];
    const llvm::StringRef name = function.name;
    const bool isDrivers = builtins[id].form ? builtins[id].form == form::friendly && name.contains("INTEL")
                                             : isImportedIntrinsic(settings, name) || name.contains("intel_") ||
                                                   name.contains("__builtin_IB_");
    if (function.isDeclaration() && isDrivers &&
        (isLong(function.result) || std::ranges::any_of(function.params, isLong, &Parameter::type)))
      return true;
  }
  return false;
}

/// Whether a call does nothing but give its result. It may still not be moved, since a whole sub-group takes part.
bool onlyComputes(const Function& declaration, const Builtin& builtin) {
  if (std::ranges::any_of(declaration.params, &Type::isPointer, &Parameter::type)) return false;
  return builtin.form == form::smallConversion ||
         (builtin.form == form::friendly &&
          llvm::is_contained<Word>({Opcode::CompositeConstruct, Opcode::CooperativeMatrixMulAddKHR,
                                    Opcode::SubgroupMatrixMultiplyAccumulateINTEL,
                                    Opcode::SubgroupScaledMatrixMultiplyAccumulateINTEL},
                                   builtin.code));
}

/// An ordinary call, whose callee may now take samplers where it took integers.
Value passSamplers(Call& call, const Inst& inst) {
  const std::vector<Parameter>& params = call.b.module.functions[inst.imm].params;
  bool passesAny = false;
  for (size_t i = 0; i < std::min(params.size(), call.in.size()); ++i) {
    if (params[i].type == call.b.type(call.in[i])) continue;
    call.in[i] = asSampler(call, call.in[i]);
    passesAny = true;
  }
  if (!passesAny) return kNoValue;
  const Value result = call.b.make(Op::Call, inst.type, call.in, inst.flags, inst.imm);
  return inst.type.isVoid() ? Builder::kErased : result;
}

} // namespace

Type Call::opaque(std::string name, std::vector<Type> members, std::vector<uint32_t> numbers) const {
  return context.module.types.add({.kind = TypeKind::Opaque,
                                   .name = std::move(name),
                                   .members = std::move(members),
                                   .numbers = std::move(numbers)});
}

Value Call::refuse(std::string cause, std::string mend) const {
  context.refuse(b.function, old, std::move(cause), std::move(mend));
  return kNoValue;
}

Type Call::typeFor(Role role) const {
  switch (role) {
  case kEventPointer: return opaque("spirv.Event");
  case kDeviceEvent:
  case kDeviceEventPointer: return opaque("spirv.DeviceEvent");
  case kQueue: return opaque("spirv.Queue");
  case kReserveId: return opaque("spirv.ReserveId");
  case kReadPipe: return opaque("spirv.Pipe", {}, {spv::AccessQualifier::ReadOnly});
  case kWritePipe: return opaque("spirv.Pipe", {}, {spv::AccessQualifier::WriteOnly});
  case kTruth: return kI1;
  default: return kI8;
  }
}

Value Call::inRole(Role role, Value argument) const {
  if (role == kAsIs) return argument;
  if (role == kTruth) return truth(argument);
  return isPointerRole(role) ? typed(argument, typeFor(role)) : handle(argument, typeFor(role));
}

// An odd integer crosses over in limbs of a legal width, which are shifted into place on the other side.
Value Call::recode(Value scalar, Type to) const {
  const Type from = b.type(scalar);
  if (from == to) return scalar;
  if (from == kBF16 || to == kBF16) return pure(Opcode::Bitcast, to, {scalar});
  const Type integer = from.isInt() ? from : to,
             limb = integer.width() < legal::kLimbBits ? legal::widened(integer) : kI64;
  Value whole = kNoValue;
  for (unsigned bit = 0; bit < integer.width(); bit += legal::kLimbBits) {
    if (from.isInt()) { // to the exact form, on which only SPIR-V's own instructions work
      const Value part = pure(Opcode::UConvert, to, {b.resize(b.withConstant(Op::LShr, scalar, bit), limb)});
      whole = bit ? pure(Opcode::BitwiseOr, to, {whole, pure(Opcode::ShiftLeftLogical, to, {part, word(bit)})}) : part;
    } else {
      const Value shifted = bit ? pure(Opcode::ShiftRightLogical, from, {scalar, word(bit)}) : scalar;
      const Value part = b.resize(pure(Opcode::UConvert, limb, {shifted}), to);
      whole = bit ? b.binary(Op::Or, whole, b.withConstant(Op::Shl, part, bit)) : part;
    }
  }
  return whole;
}

Type Call::widenBfloats() {
  for (Value& argument : in)
    if (b.type(argument).element() == kBF16) argument = b.cast(Op::FpExt, argument, b.type(argument).withElement(kF32));
  return result.element() == kBF16 ? result.withElement(kF32) : result;
}

Value convertAs(const Call& call, bool fromUnsigned, bool toUnsigned) {
  Builder& b = call.b;
  Value source = call.in[0];
  // Neither a half nor a bfloat holds all values of the other.
  if (b.type(source).isFloat() && call.result.isFloat() && b.type(source) != call.result &&
      b.type(source).width() == call.result.width())
    source = b.cast(Op::FpExt, source, call.result.withElement(kF32));
  const Type from = b.type(source), to = call.result;
  Conversion how{.rounding = call.builtin.rounding};
  if (from.isInt() && to.isInt()) {
    how = {.plain = fromUnsigned ? Op::ZExt : Op::SExt, .saturates = true, .changesSign = fromUnsigned != toUnsigned};
    const bool holdsAll = how.changesSign ? fromUnsigned && from.width() < to.width() : from.width() <= to.width();
    if (holdsAll || !call.builtin.saturates) return b.resize(source, to, how.plain);
  } else if (to.isInt()) {
    how.plain = toUnsigned ? Op::FpToUi : Op::FpToSi;
    how.saturates = call.builtin.saturates;
  } else if (from.isInt()) {
    how.plain = fromUnsigned ? Op::UiToFp : Op::SiToFp;
  } else if (from.width() <= to.width()) {
    return b.cast(Op::FpExt, source, to);
  } else {
    how.plain = Op::FpTrunc;
  }
  if (how.rounding == Conversion::kDefault && !how.saturates) return b.make(how.plain, to, {source});
  return b.make(Op::SpvConvert, to, {source}, 0, how.imm());
}

Value form::workItem(Call& call) {
  Builder& b = call.b;
  const Type size = sizeType(b.module);
  const Value dimension = call.in[0], otherwise = b.constant(size, call.builtin.detail);
  if (b.function.isConst(dimension) && b.function[dimension].imm >= kDimensions) return otherwise;
  const Value all = b.make(Op::SpvBuiltIn, size.withLanes(kDimensions), {}, 0, call.builtin.code);
  if (b.function.isConst(dimension)) return b.extract(all, b.function[dimension].imm);
  const Value exists = b.withConstant(Op::Ult, dimension, kDimensions);
  const Value lane = b.select(exists, dimension, b.constant(b.type(dimension), 0));
  return b.select(exists, b.make(Op::ExtractAt, size, {all, lane}), otherwise);
}

Value form::variable(Call& call) { return call.b.make(Op::SpvBuiltIn, call.result, {}, 0, call.builtin.code); }

namespace {

/// Whether the function's pointer is to integers. That of any other is to what it returns.
bool writesIntegers(Word number) {
  return number == Library::Frexp || number == Library::LgammaR || number == Library::Remquo;
}

/// Whether the function must read bfloats as numbers. The others only move bits, and take them as integers.
bool computesWithBfloats(const Call& call) {
  const auto isBfloat = [&](Value value) { return call.b.type(value).element() == kBF16; };
  return (call.result.element() == kBF16 || std::ranges::any_of(call.in, isBfloat)) &&
         !llvm::is_contained<Word>({Library::Select, Library::Bitselect, Library::Shuffle, Library::Shuffle2},
                                   call.builtin.code);
}

/// As floats, where that gives the same.
Value libraryOnBfloats(Call& call) {
  const Word number = call.builtin.code;
  const auto hasResultType = [&](Value value) { return call.b.type(value) == call.result; };
  if (number == Library::Fma && call.in.size() == 3 && std::ranges::all_of(call.in, hasResultType))
    return call.b.make(Op::Fma, call.result, call.in, call.flags);
  const llvm::StringRef name = findEntry(Kind::Library, number)->name;
  const bool isForIntegers =
      name.starts_with("s_") || name.starts_with("u_") ||
      llvm::is_contained<Word>({Library::Clz, Library::Ctz, Library::Popcount, Library::Rotate}, number);
  // OpenCL lets `nan` ignore the payload that it is given.
  if (number == Library::Nan) return call.b.constant(call.result, kBFloatFormat.quietNaN());
  if (isForIntegers || number == Library::Nextafter ||
      (call.b.type(call.in.back()).isPointer() && !writesIntegers(number)))
    return call.refuse("OpenCL's " + name.str() + " is not supported for bfloat", "convert to float first");
  const Type narrow = std::exchange(call.result, call.widenBfloats());
  const Value result = form::library(call);
  call.result = narrow;
  return call.b.cast(Op::FpTrunc, result, narrow);
}

} // namespace

Value form::library(Call& call) {
  if (computesWithBfloats(call)) return libraryOnBfloats(call);
  // These become the IR's own operations, with so many operands, since rules match them.
  static constexpr std::tuple<Word, Op, size_t> kKnownToRules[] = {
      {Library::Sqrt, Op::Sqrt, 1}, {Library::Length, Op::SpvLength, 1}, {Library::Distance, Op::SpvDistance, 2}};
  const Word number = call.builtin.code;
  for (const auto& [code, op, count] : kKnownToRules)
    if (code == number && call.in.size() == count && call.result.isFloat())
      return call.b.make(op, call.result, call.in, call.flags);
  bool writes = false;
  for (Value& operand : call.in) {
    const Type type = call.b.type(operand);
    writes |= type.isPointer();
    if (type.isPointer())
      operand = call.typed(operand, writesIntegers(number) ? call.result.withElement(kI32) : call.result);
    else if (call.result.isVector() &&
             !type.isVector()) // OpenCL C takes a scalar for all lanes, but OpenCL.std does not
      operand =
          call.b.construct(call.result.withElement(type), llvm::SmallVector<Value, 16>(call.result.lanes(), operand));
  }
  return call.b.make(writes ? Op::SpvEffect : Op::SpvPure, call.result, call.in, call.flags,
                     instructionImm(Opcode::ExtInst, number));
}

Value form::comparison(Call& call) {
  Value left = call.in[0], right = call.in[1];
  if (call.builtin.detail == kSwapped) std::swap(left, right);
  return call.relational(call.b.binary(static_cast<Op>(call.builtin.code), left, right));
}

Value form::test(Call& call) {
  return call.relational(call.pure(call.builtin.code, call.result.withElement(kI1), {call.in[0]}));
}

// OpenCL's `any` and `all` test the top bit of each lane.
Value form::signs(Call& call) {
  const Value negative = call.b.withConstant(Op::Slt, call.in[0], 0);
  return call.b.type(negative).isVector() ? call.pure(call.builtin.code, kI1, {negative}) : negative;
}

Value form::dot(Call& call) {
  Builder& b = call.b;
  const Type type = b.type(call.in[0]);
  if (type.isFloat() && !type.isVector()) return b.binary(Op::FMul, call.in[0], call.in[1]);
  if (type.isFloat()) {
    const Type computed = call.widenBfloats();
    return b.cast(Op::FpTrunc, b.make(Op::SpvDot, computed, call.in, call.flags), call.result);
  }
  // Integers are vectors, or four bytes packed in a word.
  const auto factor = [&](Value given, DotDetail ifUnsigned) {
    const Value bytes = type.isVector() ? given : b.cast(Op::Bitcast, given, kI8.withLanes(4));
    return b.resize(bytes, b.type(bytes).withElement(call.result),
                    call.builtin.detail & ifUnsigned ? Op::ZExt : Op::SExt);
  };
  const Value first = factor(call.in[0], kFirstUnsigned), second = factor(call.in[1], kSecondUnsigned);
  const Value sum = b.make(Op::ReduceAdd, call.result, {b.binary(Op::Mul, first, second)});
  if (call.in.size() == 2) return sum;
  const Value accumulator = call.in[2];
  return b.binary(call.builtin.detail == kBothUnsigned ? Op::UAddSat : Op::SAddSat, sum, accumulator);
}

Value form::convert(Call& call) {
  return convertAs(call, call.builtin.first.isUnsigned, /*toUnsigned=*/call.builtin.detail != 0);
}

namespace {

/// For a role that takes no argument.
Word constantFor(Role role) {
  switch (role) {
  case kDeviceScope: return spv::Scope::Device;
  case kWorkgroupScope: return spv::Scope::Workgroup;
  case kSubgroupScope: return spv::Scope::Subgroup;
  case kInclusiveScan: return spv::GroupOperation::InclusiveScan;
  case kExclusiveScan: return spv::GroupOperation::ExclusiveScan;
  case kClusteredReduce: return spv::GroupOperation::ClusteredReduce;
  default: return spv::GroupOperation::Reduce;
  }
}

} // namespace

// One instruction, with an operand for each of the builtin's roles.
Value form::direct(Call& call) {
  llvm::SmallVector<Value, 8> operands;
  Values rest = call.in;
  const Roles& roles = call.builtin.roles;
  for (const Role role : roles.operands()) {
    if (!takesArgument(role)) {
      operands.push_back(call.word(constantFor(role)));
      continue;
    }
    const Value next = rest[0];
    operands.push_back(role == kRestAsVector ? call.b.construct(call.b.type(next).withLanes(rest.size()), rest)
                                             : call.inRole(role, next));
    rest = rest.subspan(1);
  }
  // Where a broadcast's lane must be a constant, a shuffle's need not.
  const bool shuffles = call.builtin.code == Opcode::GroupNonUniformBroadcast &&
                        minorVersion(call.context) < since::kRunTimeBroadcast &&
                        !call.b.function.isConst(operands.back());
  return call.effect(shuffles ? Word{Opcode::GroupNonUniformShuffle} : call.builtin.code,
                     roles.result == kAsIs ? call.result : call.typeFor(roles.result), operands);
}

Value form::specConstant(Call& call) {
  const Function& function = call.b.function;
  if (!function.isConst(call.in[0]) || !function.isConst(call.in[1]) || call.result.isVector() ||
      !(call.result.isInt() || call.result.isFloat()))
    return call.refuse("a specialisation constant needs a constant number and a constant scalar default");
  return call.pure(Opcode::SpecConstant, call.result, call.in);
}

// Without the extension no alloca has a run-time size, so the stack never moves.
Value form::stackMark(Call& call) {
  if (!call.allows("SPV_INTEL_variable_length_array")) return kNoValue;
  return call.effect(call.builtin.code, call.result, call.in);
}

Value form::arithmeticFence(Call& call) {
  if (hasFenceInstruction(call.context, call.result))
    return call.pure(Opcode::ArithmeticFenceEXT, call.result, call.in);
  return call.b.unary(Op::Freeze, call.in[0]); // which no rule looks through
}

// As an effect, so that it is not taken for the same operation with another accuracy.
Value form::accurate(Call& call) { return call.effect(call.builtin.code, call.result, call.in); }

Value form::unknown(Call& call) { return call.refuse("the builtin @" + call.callee().name + " is not supported"); }

void lowerBuiltins(Context& context) {
  Module& module = context.module;
  std::vector<Builtin> builtins(module.functions.size());
  bool lacksFence = false, hasComputations = false;
  for (FunctionId id = 0; id < builtins.size(); ++id) {
    Function& function = module.functions[id];
    if (!function.isDeclaration()) continue;
    builtins[id] = resolveBuiltin(function, context.settings);
    if (onlyComputes(function, builtins[id])) { // front ends do not say so, and unused calls would stay
      function.attributes.readsMemory = function.attributes.writesMemory = false;
      hasComputations = true;
    }
    lacksFence |= builtins[id].form == form::arithmeticFence && !hasFenceInstruction(context, function.result);
  }
  module.hasAnyVectors = passesLongVectors(context, builtins);
  const bool hasVariables = std::ranges::any_of(module.globals, builtInVariable);
  const bool hasIntegerSamplers = retypeIntegerSamplers(module, builtins);
  dropBlockAddresses(module);

  for (Function& function : module.functions) {
    if (function.isDeclaration()) continue;
    if (function.attributes.isKernel) findHandleArguments(module, function);
    if (hasComputations) removeDeadCode(module, function);
    if (lacksFence) keepApartAtFences(function, builtins);
    const bool hasNotes = !function.annotations.empty() || context.settings.spirvNames;
    std::vector<Value> replacements(hasNotes ? function.size() : 0);
    rewrite(module, function, nullptr, [&](Builder& b, Value old, const Inst& inst) {
      if (inst.op == Op::Load && hasVariables) return loadVariable(b, inst);
      if (inst.op != Op::Call || (!builtins[inst.imm].form && !hasIntegerSamplers)) return kNoValue;
      const Values operands = function.operands(inst);
      Call call{context, b, builtins[inst.imm], old, inst.type, inst.flags, {operands.begin(), operands.end()}};
      const Value result = call.builtin.form ? fit(call, call.builtin.form(call)) : passSamplers(call, inst);
      if (hasNotes && result != Builder::kErased) replacements[old] = result;
      return result;
    });
    forwardNotes(function, replacements);
  }
}

} // namespace burin::spirv
