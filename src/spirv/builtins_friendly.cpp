// The form of `__spirv_OPCODE` calls. See builtins.h.
//
// A call becomes the IR's own operation where there is one that copes with more types than the instruction does.
// Otherwise it becomes the instruction, with its truths, pointers and bfloats given the types that SPIR-V wants.
#include "spirv/builtins.h"
#include "spirv/instructions.h"
#include "spirv/types.h"

namespace burin::spirv {
namespace {

using spv::MemoryAccess;
using spv::MemorySemantics;

/// For the opcodes from `first` to `last`. Any further operands are taken as they are.
struct OpcodeRoles {
  Word first, last;
  Roles roles;
};
constexpr OpcodeRoles between(Word first, Word last, std::initializer_list<Role> operands, Role result = kAsIs) {
  return {first, last, {operands, result}};
}
constexpr OpcodeRoles only(Word opcode, std::initializer_list<Role> operands, Role result = kAsIs) {
  return between(opcode, opcode, operands, result);
}

constexpr OpcodeRoles kOpcodeRoles[] = {
    between(Opcode::Any, Opcode::All, {kTruth}, kTruth),
    between(Opcode::IsNan, Opcode::Unordered, {}, kTruth),
    between(Opcode::LogicalEqual, Opcode::LogicalNot, {kTruth, kTruth}, kTruth),
    between(Opcode::IEqual, Opcode::FUnordGreaterThanEqual, {}, kTruth),
    only(Opcode::AtomicFlagTestAndSet, {}, kTruth),
    only(Opcode::AssumeTrueKHR, {kTruth}),

    only(Opcode::PredicatedLoadINTEL, {kAsIs, kTruth}),
    only(Opcode::PredicatedStoreINTEL, {kAsIs, kAsIs, kTruth}),
    between(Opcode::Subgroup2DBlockLoadINTEL, Opcode::Subgroup2DBlockLoadTransposeINTEL,
            {kAsIs, kAsIs, kAsIs, kAsIs, kBytePointer, kAsIs, kAsIs, kAsIs, kAsIs, kBytePointer}),
    only(Opcode::Subgroup2DBlockPrefetchINTEL, {kAsIs, kAsIs, kAsIs, kAsIs, kBytePointer}),
    only(Opcode::Subgroup2DBlockStoreINTEL, {kAsIs, kAsIs, kAsIs, kAsIs, kBytePointer, kBytePointer}),
    only(Opcode::SubgroupBlockPrefetchINTEL, {kBytePointer}),

    only(Opcode::GroupWaitEvents, {kAsIs, kAsIs, kEventPointer}),
    between(Opcode::GroupAll, Opcode::GroupAny, {kAsIs, kTruth}, kTruth),
    between(Opcode::GroupLogicalAndKHR, Opcode::GroupLogicalXorKHR, {kAsIs, kAsIs, kTruth}, kTruth),
    only(Opcode::GroupNonUniformElect, {}, kTruth),
    between(Opcode::GroupNonUniformAll, Opcode::GroupNonUniformAny, {kAsIs, kTruth}, kTruth),
    only(Opcode::GroupNonUniformAllEqual, {}, kTruth),
    only(Opcode::GroupNonUniformBallot, {kAsIs, kTruth}),
    between(Opcode::GroupNonUniformInverseBallot, Opcode::GroupNonUniformBallotBitExtract, {}, kTruth),
    between(Opcode::GroupNonUniformLogicalAnd, Opcode::GroupNonUniformLogicalXor, {kAsIs, kAsIs, kTruth}, kTruth),
    only(Opcode::SubgroupBallotKHR, {kTruth}),
    between(Opcode::SubgroupAllKHR, Opcode::SubgroupAnyKHR, {kTruth}, kTruth),
    only(Opcode::SubgroupAllEqualKHR, {}, kTruth),

    only(Opcode::ReadPipe, {kReadPipe, kBytePointer}),
    only(Opcode::WritePipe, {kWritePipe, kBytePointer}),
    only(Opcode::ReadPipeBlockingALTERA, {kReadPipe, kBytePointer}),
    only(Opcode::WritePipeBlockingALTERA, {kWritePipe, kBytePointer}),
    only(Opcode::ReservedReadPipe, {kReadPipe, kReserveId, kAsIs, kBytePointer}),
    only(Opcode::ReservedWritePipe, {kWritePipe, kReserveId, kAsIs, kBytePointer}),
    only(Opcode::ReserveReadPipePackets, {kReadPipe}, kReserveId),
    only(Opcode::ReserveWritePipePackets, {kWritePipe}, kReserveId),
    only(Opcode::CommitReadPipe, {kReadPipe, kReserveId}),
    only(Opcode::CommitWritePipe, {kWritePipe, kReserveId}),
    only(Opcode::IsValidReserveId, {kReserveId}, kTruth),
    only(Opcode::GroupReserveReadPipePackets, {kAsIs, kReadPipe}, kReserveId),
    only(Opcode::GroupReserveWritePipePackets, {kAsIs, kWritePipe}, kReserveId),
    only(Opcode::GroupCommitReadPipe, {kAsIs, kReadPipe, kReserveId}),
    only(Opcode::GroupCommitWritePipe, {kAsIs, kWritePipe, kReserveId}),

    only(Opcode::EnqueueMarker, {kQueue, kAsIs, kDeviceEventPointer, kDeviceEventPointer}),
    only(Opcode::EnqueueKernel,
         {kQueue, kAsIs, kAsIs, kAsIs, kDeviceEventPointer, kDeviceEventPointer, kAsIs, kBytePointer}),
    between(Opcode::RetainEvent, Opcode::ReleaseEvent, {kDeviceEvent}),
    only(Opcode::CreateUserEvent, {}, kDeviceEvent),
    only(Opcode::IsValidEvent, {kDeviceEvent}, kTruth),
    only(Opcode::SetUserEventStatus, {kDeviceEvent}),
    only(Opcode::CaptureEventProfilingInfo, {kDeviceEvent, kAsIs, kBytePointer}),
    only(Opcode::GetDefaultQueue, {}, kQueue),
};

Roles rolesOf(Word opcode) {
  for (const OpcodeRoles& row : kOpcodeRoles)
    if (isBetween(opcode, row.first, row.last)) return row.roles;
  return {};
}

llvm::StringRef nameOf(const Call& call) { return findEntry(Kind::Opcode, call.builtin.code)->name; }

Value refuseCall(const Call& call, std::string_view why, std::string mend = {}) {
  return call.refuse("__spirv_" + nameOf(call).str() + " " + std::string(why), std::move(mend));
}

Value refuseTypes(const Call& call) { return refuseCall(call, "is not supported with these types"); }

bool isNumber(Type type) { return type.isInt() || type.isFloat(); }
bool isAddress(Type type) { return type.isPointer() && !type.isVector(); }

/// Whether the instruction reads its operands as floats, rather than moving them.
bool computesWithFloats(const Call& call) {
  const Word opcode = call.builtin.code;
  const llvm::StringRef name = nameOf(call);
  if (name.starts_with("Group"))
    return name.contains("FAdd") || name.contains("FMul") || name.contains("FMin") || name.contains("FMax");
  return isBetween(opcode, Opcode::IsNan, Opcode::Unordered) ||
         isBetween(opcode, Opcode::FOrdEqual, Opcode::FUnordGreaterThanEqual) ||
         llvm::is_contained<Word>({Opcode::FNegate, Opcode::FAdd, Opcode::FSub, Opcode::FMul, Opcode::FDiv,
                                   Opcode::FRem, Opcode::FMod, Opcode::VectorTimesScalar, Opcode::Dot},
                                  opcode);
}

/// What the first argument points to, which only a mangled name tells.
std::optional<Type> namedPointee(const Call& call) {
  const MangledType& first = call.builtin.first;
  if (first.pointers == 1 && isNumber(first.type)) return first.type;
  refuseCall(call, "needs the type that its pointer points to, and its name tells no number or vector",
             "use the instruction of LLVM IR that does the same");
  return std::nullopt;
}

/// From the memory operands, which start at the argument `at`.
std::optional<Access> statedAccess(const Call& call, unsigned at, uint64_t alignment) {
  constexpr Word kKnown = MemoryAccess::Volatile | MemoryAccess::Aligned | MemoryAccess::Nontemporal;
  const Function& function = call.b.function;
  const Values given = Values(call.in).subspan(at);
  const uint64_t mask = given.empty() ? 0 : function[given[0]].imm;
  const bool statesAlignment = mask & MemoryAccess::Aligned;
  if (statesAlignment) alignment = given.size() == 2 ? function[given[1]].imm : 0;
  const size_t mostGiven = statesAlignment ? 2 : 1; // the mask, and the alignment
  if (mask & ~kKnown || given.size() > mostGiven || !std::has_single_bit(alignment) ||
      !std::ranges::all_of(given, [&](Value value) { return function.isConst(value); })) {
    refuseCall(call, "takes one constant mask of Volatile, Aligned and Nontemporal, and for Aligned a power of two");
    return std::nullopt;
  }
  const uint8_t alignLog2 = log2OfAlignment(alignment);
  return Access{.alignLog2 = alignLog2,
                .sourceAlignLog2 = alignLog2,
                .isVolatile = (mask & MemoryAccess::Volatile) != 0,
                .nontemporal = (mask & MemoryAccess::Nontemporal) != 0};
}

Value loadOrStore(const Call& call) {
  Builder& b = call.b;
  const bool loads = call.builtin.code == Opcode::Load;
  if (!isAddress(b.type(call.in[0]))) return refuseTypes(call);
  const std::optional<Access> access =
      statedAccess(call, loads ? 1 : 2, b.types.alignment(loads ? call.result : b.type(call.in[1])));
  if (!access) return kNoValue;
  if (loads) return b.load(call.result, call.in[0], *access);
  b.store(call.in[0], call.in[1], *access);
  return kNoValue;
}

Value copyMemory(const Call& call) {
  Builder& b = call.b;
  const bool isSized = call.builtin.code == Opcode::CopyMemorySized;
  if (!isAddress(b.type(call.in[0])) || !isAddress(b.type(call.in[1])) ||
      (isSized && (!b.type(call.in[2]).isInt() || b.type(call.in[2]).isVector())))
    return refuseTypes(call);
  const std::optional<Type> unit = isSized ? kI8 : namedPointee(call);
  const std::optional<Access> access =
      unit ? statedAccess(call, isSized ? 3 : 2, b.types.alignment(*unit)) : std::nullopt;
  if (!unit || !access) return kNoValue;
  const Value size = isSized ? call.in[2] : b.constant(sizeType(b.module), b.types.storeSize(*unit));
  b.make(Op::MemCpy, kVoid, {call.in[0], call.in[1], size}, 0, access->imm());
  return kNoValue;
}

Value accessChain(Call& call) {
  Builder& b = call.b;
  const Word opcode = call.builtin.code;
  // The first index of these two steps over whole elements. The others are given a step of 0.
  const bool steps = opcode == Opcode::PtrAccessChain || opcode == Opcode::InBoundsPtrAccessChain;
  const bool isInBounds = opcode == Opcode::InBoundsAccessChain || opcode == Opcode::InBoundsPtrAccessChain;
  const Flags flags = isInBounds ? flag::InBounds : 0;
  if (!steps && !matrixAt(call).isVoid()) return form::matrixElement(call);
  const std::optional<Type> pointee = namedPointee(call);
  if (!pointee) return kNoValue;
  if (!steps) call.in.insert(call.in.begin() + 1, call.word(0));
  const auto isIndex = [&](Value index) { return b.type(index).isInt() && !b.type(index).isVector(); };
  const size_t mostArguments = pointee->isVector() ? 3 : 2; // the base, the step, and a lane
  if (!isAddress(call.result) || b.type(call.in[0]) != call.result || call.in.size() > mostArguments ||
      !std::all_of(call.in.begin() + 1, call.in.end(), isIndex))
    return refuseTypes(call);
  const Value whole = b.make(Op::Gep, call.result, {call.in[0], call.in[1]}, flags, pointee->raw());
  if (call.in.size() == 2) return whole;
  return b.make(Op::Gep, call.result, {whole, call.in[2]}, flags, pointee->element().raw());
}

Value comparePointers(const Call& call) {
  Builder& b = call.b;
  if (!isAddress(b.type(call.in[0])) || b.type(call.in[0]) != b.type(call.in[1]) || !call.result.isInt() ||
      call.result.isVector())
    return refuseTypes(call);
  if (call.builtin.code != Opcode::PtrDiff)
    return b.binary(call.builtin.code == Opcode::PtrEqual ? Op::Eq : Op::Ne, call.in[0], call.in[1]);
  const std::optional<Type> pointee = namedPointee(call);
  if (!pointee) return kNoValue;
  const Value first = b.cast(Op::PtrToInt, call.in[0], sizeType(b.module));
  const Value bytes = b.binary(Op::Sub, first, b.cast(Op::PtrToInt, call.in[1], b.type(first)));
  return b.resize(b.withConstant(Op::SDiv, bytes, b.types.allocSize(*pointee)), call.result, Op::SExt);
}

/// Between numbers and pointers of any kind, which keep their bits.
Value reinterpret(Builder& b, Value value, Type to) {
  if (b.type(value) == to) return value;
  const Type size = sizeType(b.module);
  if (b.type(value).isPointer()) value = b.cast(Op::PtrToInt, value, size);
  return to.isPointer() ? b.cast(Op::IntToPtr, b.cast(Op::Bitcast, value, size), to) : b.cast(Op::Bitcast, value, to);
}

Value bitcast(const Call& call) {
  const Type from = call.b.type(call.in[0]), to = call.result;
  const auto hasBits = [](Type type) { return isNumber(type) || isAddress(type); };
  if (!hasBits(from) || !hasBits(to) || call.b.types.bitSize(from) != call.b.types.bitSize(to))
    return refuseTypes(call);
  return reinterpret(call.b, call.in[0], to);
}

/// The cast `op`, if the types are of the kinds that it converts between.
Value castAddress(const Call& call, Op op) {
  const Type from = call.b.type(call.in[0]), to = call.result;
  const bool fits = (op == Op::IntToPtr ? from.isInt() : from.isPointer()) &&
                    (op == Op::PtrToInt ? to.isInt() : to.isPointer()) && from.lanes() == to.lanes();
  return fits ? call.b.cast(op, call.in[0], to) : refuseTypes(call);
}

/// The member of `whole` at the path, or with `part` the whole with that member replaced. kNoValue if it has none.
Value atPath(Builder& b, Value whole, Values path, Value part) {
  const Type type = b.type(whole);
  if (path.empty() && !part) return whole;
  if (path.empty()) return b.type(part) == type ? part : kNoValue;
  const uint64_t index = b.function[path[0]].imm;
  const uint64_t members = type.isAggregate() ? b.types.memberCount(type) : type.isVector() ? type.lanes() : 0;
  if (!b.function.isConst(path[0]) || index >= members) return kNoValue;
  const Value member = atPath(b, b.extract(whole, index), path.subspan(1), part);
  return member && part ? b.make(Op::Insert, type, {whole, member}, 0, index) : member;
}

Value constructWhole(const Call& call) {
  Builder& b = call.b;
  if (call.in.size() != b.types.memberCount(call.result)) return refuseTypes(call);
  for (size_t i = 0; i < call.in.size(); ++i)
    if (b.type(call.in[i]) != b.types.memberType(call.result, i)) return refuseTypes(call);
  return b.construct(call.result, call.in);
}

Value select(const Call& call) {
  const Type condition = call.b.type(call.in[0]);
  if (!condition.isInt() || (condition.isVector() && condition.lanes() != call.result.lanes()) ||
      call.b.type(call.in[1]) != call.result || call.b.type(call.in[2]) != call.result)
    return refuseTypes(call);
  return call.b.select(call.truth(call.in[0]), call.in[1], call.in[2]);
}

enum class NumberKind : uint8_t { Float, Signed, Unsigned };

Value convertNumber(const Call& call, NumberKind fromKind, NumberKind toKind) {
  const Type from = call.b.type(call.in[0]), to = call.result;
  const auto isOfKind = [](Type type, NumberKind kind) {
    return kind == NumberKind::Float ? type.isFloat() : type.isInt();
  };
  if (!isOfKind(from, fromKind) || !isOfKind(to, toKind) || from.lanes() != to.lanes()) return refuseTypes(call);
  return convertAs(call, fromKind == NumberKind::Unsigned, toKind == NumberKind::Unsigned);
}

// The places of an atomic instruction's operands. A compare-exchange has its own three after the semantics.
constexpr unsigned kAtomicPointer = 0, kAtomicScope = 1, kAtomicSemantics = 2, kAtomicValue = 3;
constexpr unsigned kUnequalSemantics = 3, kExchangedValue = 4, kComparator = 5;

/// A scope or an ordering that is chosen at run time becomes the strongest.
Access statedAtomic(const Call& call, Type contents) {
  // By spv::Scope.
  constexpr Scope kScopes[] = {Scope::System, Scope::Device, Scope::Workgroup, Scope::Subgroup, Scope::Thread};
  const Function& function = call.b.function;
  const auto ordering = [&](Value semantics) {
    const uint64_t bits = function[semantics].imm;
    if (!function.isConst(semantics) || bits & MemorySemantics::SequentiallyConsistent) return Ordering::Sequential;
    if (bits & MemorySemantics::AcquireRelease) return Ordering::AcquireRelease;
    if (bits & MemorySemantics::Release) return Ordering::Release;
    return bits & MemorySemantics::Acquire ? Ordering::Acquire : Ordering::Relaxed;
  };
  const Inst& scope = function[call.in[kAtomicScope]];
  const bool compares = call.in.size() == kComparator + 1;
  return Access{.alignLog2 = log2OfAlignment(call.b.types.storeSize(contents)),
                .ordering = ordering(call.in[kAtomicSemantics]),
                .failureOrdering = compares ? ordering(call.in[kUnequalSemantics]) : Ordering::None,
                .scope = scope.op == Op::Const && scope.imm < std::size(kScopes) ? kScopes[scope.imm] : Scope::System};
}

/// The first operation that rmwOpcode gives the opcode for. There must be one.
RmwOp rmwOpFor(Word opcode) {
  unsigned op = 0;
  while (rmwOpcode(static_cast<RmwOp>(op)) != opcode) ++op;
  return static_cast<RmwOp>(op);
}

/// As the IR's own atomic, for which legalisation has a way at every type.
Value emulateAtomic(const Call& call, Word opcode, Type contents) {
  Builder& b = call.b;
  Access access = statedAtomic(call, contents);
  const Value address = call.in[kAtomicPointer];
  switch (opcode) {
  case Opcode::AtomicLoad: return b.load(contents, address, access);
  case Opcode::AtomicStore: b.store(address, call.in[kAtomicValue], access); return kNoValue;
  case Opcode::AtomicCompareExchange: {
    const Type bits = Type::integer(b.types.bitSize(contents));
    const Value expected = reinterpret(b, call.in[kComparator], bits),
                wanted = reinterpret(b, call.in[kExchangedValue], bits);
    return reinterpret(b, b.make(Op::CmpXchg, bits, {address, expected, wanted}, 0, access.imm()), contents);
  }
  case Opcode::AtomicIIncrement:
  case Opcode::AtomicIDecrement:
    access.rmw = opcode == Opcode::AtomicIIncrement ? RmwOp::Add : RmwOp::Sub;
    return b.make(Op::AtomicRmw, contents, {address, b.constant(contents, 1)}, 0, access.imm());
  default:
    access.rmw = rmwOpFor(opcode);
    return b.make(Op::AtomicRmw, contents, {address, call.in[kAtomicValue]}, 0, access.imm());
  }
}

Value atomicInstruction(Call& call, Word opcode) {
  Builder& b = call.b;
  const Type contents = opcode == Opcode::AtomicStore ? b.type(call.in[kAtomicValue]) : call.result;
  const bool compares = opcode == Opcode::AtomicCompareExchange;
  const bool moves = isBetween(opcode, Opcode::AtomicLoad, Opcode::AtomicCompareExchange); // also stores and exchanges
  const bool isForFloats = isFloatAtomic(opcode);
  const bool fits = moves         ? isNumber(contents) || isAddress(contents)
                    : isForFloats ? contents.isFloat()
                                  : contents.isInt();
  const Values values = Values(call.in).subspan(compares ? kExchangedValue : kAtomicValue);
  if (!fits || !isAddress(b.type(call.in[0])) ||
      std::ranges::any_of(values, [&](Value value) { return b.type(value) != contents; }))
    return refuseTypes(call);
  const bool hasInstruction = contents == kI32 || contents == kI64 || (contents == kF16 && isForFloats) ||
                              ((contents == kF32 || contents == kF64) && !compares);
  if (!hasInstruction) return emulateAtomic(call, opcode, contents);
  call.in[0] = call.typed(call.in[0], contents);
  return call.effect(opcode, call.result, call.in);
}

/// Whether the types suit an instruction of arithmetic, of bits or of groups, none of which takes a pointer.
bool hasFittingNumbers(const Call& call) {
  const Word opcode = call.builtin.code;
  const llvm::StringRef name = nameOf(call);
  const bool isArithmetic = isBetween(opcode, Opcode::SNegate, Opcode::BitCount) ||
                            isBetween(opcode, Opcode::SatConvertSToU, Opcode::SatConvertUToS) ||
                            isBetween(opcode, Opcode::SDot, Opcode::SUDotAccSat) || opcode == Opcode::ExpectKHR;
  const bool isOfGroup = name.starts_with("Group") && !name.contains("Pipe") && opcode != Opcode::GroupWaitEvents;
  if (!isArithmetic && !isOfGroup) return true;
  const bool wantsFloats = computesWithFloats(call);
  const bool takesAny =
      isOfGroup && (name.contains("Broadcast") || name.contains("Shuffle") || name.contains("Quad") ||
                    name.contains("Rotate") || name.contains("AllEqual") || name.contains("Partition"));
  const auto fits = [&](Value value) {
    const Type type = call.b.type(value);
    if (takesAny) return isNumber(type) || (isAddress(type) && type == call.result);
    return wantsFloats ? type.isFloat() : type.isInt();
  };
  // A group's scope and operation come before its value.
  return isOfGroup && wantsFloats ? fits(call.in[2]) : std::ranges::all_of(call.in, fits);
}

/// The instruction itself, with the types that its roles ask for.
Value asInstruction(Call& call, Word opcode) {
  Builder& b = call.b;
  if (!hasFittingNumbers(call)) return refuseTypes(call);
  const Roles roles = rolesOf(opcode);
  for (size_t i = 0; i < std::min(roles.operands().size(), call.in.size()); ++i) {
    const Role role = roles.operands()[i];
    if (role == kTruth && !b.type(call.in[i]).isInt()) return refuseTypes(call);
    if (isPointerRole(role) && !isAddress(b.type(call.in[i]))) return refuseTypes(call);
    call.in[i] = call.inRole(role, call.in[i]);
  }
  const bool widens = computesWithFloats(call) || nameOf(call).contains("AllEqual");
  const Type computed = widens ? call.widenBfloats() : call.result;
  if (roles.result == kTruth)
    return call.result.isInt() ? call.relational(call.effect(opcode, call.result.withElement(kI1), call.in))
                               : refuseTypes(call);
  if (roles.result != kAsIs) return call.effect(opcode, call.typeFor(roles.result), call.in);
  if (!isAddress(call.result) || !nameOf(call).contains_insensitive("group"))
    return b.cast(Op::FpTrunc, call.effect(opcode, computed, call.in), call.result);
  // Only numbers move between work-items.
  for (Value& operand : call.in)
    if (b.type(operand) == call.result) operand = reinterpret(b, operand, sizeType(b.module));
  return reinterpret(b, call.effect(opcode, sizeType(b.module), call.in), call.result);
}

/// Gives the first pointer the type that the instruction reads or writes through it.
Value throughPointer(Call& call, Type pointee) {
  if (!isAddress(call.b.type(call.in[0]))) return refuseTypes(call);
  call.in[0] = call.typed(call.in[0], pointee);
  return asInstruction(call, call.builtin.code);
}

/// Without its extension it is the plain formula.
Value sigmoid(Call& call) {
  Builder& b = call.b;
  if (!call.result.isFloat() || b.type(call.in[0]) != call.result) return refuseTypes(call);
  const Type computed = call.widenBfloats();
  const Value one = b.floatConstant(computed, 1), x = call.in[0];
  const Value result = call.allows("SPV_INTEL_sigmoid")
                           ? call.pure(call.builtin.code, computed, {x})
                           : b.binary(Op::FDiv, one, b.binary(Op::FAdd, one, b.unary(Op::Exp, b.unary(Op::FNeg, x))));
  return b.cast(Op::FpTrunc, result, call.result);
}

/// An integer as wide as a pointer stands for an image or a sampler.
Value fromHandle(const Call& call) {
  if (!call.b.type(call.in[0]).isInt() || call.b.type(call.in[0]).isVector()) return refuseTypes(call);
  return call.effect(call.builtin.code, call.result, {call.b.resize(call.in[0], sizeType(call.b.module))});
}

/// Without its extension it is an access behind a branch.
Value predicatedAccess(Call& call) {
  Builder& b = call.b;
  const bool loads = call.builtin.code == Opcode::PredicatedLoadINTEL;
  // A load's `data` is what it gives where the predicate is false.
  const Value data = call.in[loads ? 2 : 1], predicate = call.in[loads ? 1 : 2];
  if ((loads && b.type(data) != call.result) || !isAddress(b.type(call.in[0])) || !b.type(predicate).isInt() ||
      b.type(predicate).isVector())
    return refuseTypes(call);
  if (call.allows("SPV_INTEL_predicated_io")) return throughPointer(call, b.type(data));
  const std::optional<Access> access = statedAccess(call, 3, b.types.alignment(b.type(data).element()));
  if (!access) return kNoValue;
  const BlockId taken = b.addBlock(), after = b.addBlock();
  b.branch(call.truth(predicate), taken, after);
  b.setBlock(taken);
  const Value loaded = loads ? b.load(call.result, call.in[0], *access) : kNoValue;
  if (!loads) b.store(call.in[0], data, *access);
  b.branch(after);
  b.setBlock(after);
  return loads ? b.phi(call.result, {data, loaded}) : kNoValue;
}

/// Without its extension it is tried until it succeeds.
Value blockingPipe(Call& call) {
  Builder& b = call.b;
  const Word opcode = call.builtin.code;
  if (call.allows("SPV_INTEL_blocking_pipes") || call.allows("SPV_ALTERA_blocking_pipes"))
    return asInstruction(call, opcode);
  const BlockId attempt = b.addBlock(), after = b.addBlock();
  b.branch(attempt);
  b.setBlock(attempt);
  Call trial = call;
  trial.result = kI32;
  const Value status =
      asInstruction(trial, opcode == Opcode::ReadPipeBlockingALTERA ? Opcode::ReadPipe : Opcode::WritePipe);
  // The status is 0 for success. There is none if the call was refused.
  b.branch(call.truth(status ? status : call.word(0)), attempt, after);
  b.setBlock(after);
  return kNoValue;
}

/// For the instructions that take a number's format from the width of its integer.
Value withExactIntegers(Call& call) {
  TypeTable& types = call.context.module.types;
  for (Value& operand : call.in) operand = call.recode(operand, exactInteger(types, call.b.type(operand)));
  return call.recode(call.effect(call.builtin.code, exactInteger(types, call.result), call.in), call.result);
}

bool worksOnMatrices(const Call& call) {
  const auto hasMatrix = [&](Value value) { return isMatrix(call.b.types, call.b.type(value)); };
  if (llvm::is_contained<Word>({Opcode::Load, Opcode::Store, Opcode::Select, Opcode::CopyObject}, call.builtin.code))
    return false;
  return nameOf(call).starts_with("CooperativeMatrix") || isMatrix(call.b.types, call.result) ||
         std::ranges::any_of(call.in, hasMatrix);
}

/// Chooses the way for each opcode. The call has the arguments and the result that the grammar asks for.
Value translate(Call& call) {
  Builder& b = call.b;
  if (worksOnMatrices(call)) return form::matrixInstruction(call);
  if (nameOf(call).starts_with("ArbitraryFloat") || nameOf(call).starts_with("Fixed")) return withExactIntegers(call);
  const auto ofResultType = [&](Value value) {
    return value && b.type(value) == call.result ? value : refuseTypes(call);
  };
  switch (const Word opcode = call.builtin.code) {
  case Opcode::ConvertFToU: return convertNumber(call, NumberKind::Float, NumberKind::Unsigned);
  case Opcode::ConvertFToS: return convertNumber(call, NumberKind::Float, NumberKind::Signed);
  case Opcode::ConvertUToF: return convertNumber(call, NumberKind::Unsigned, NumberKind::Float);
  case Opcode::ConvertSToF: return convertNumber(call, NumberKind::Signed, NumberKind::Float);
  case Opcode::UConvert: return convertNumber(call, NumberKind::Unsigned, NumberKind::Unsigned);
  case Opcode::SConvert: return convertNumber(call, NumberKind::Signed, NumberKind::Signed);
  case Opcode::FConvert: return convertNumber(call, NumberKind::Float, NumberKind::Float);
  case Opcode::ConvertPtrToU: return castAddress(call, Op::PtrToInt);
  case Opcode::ConvertUToPtr: return castAddress(call, Op::IntToPtr);
  case Opcode::GenericCastToPtr:
  case Opcode::PtrCastToGeneric: return castAddress(call, Op::SpaceCast);
  case Opcode::GenericCastToPtrExplicit:
    if (!isAddress(b.type(call.in[0])) || !isAddress(call.result)) return refuseTypes(call);
    return call.pure(opcode, call.result, {call.typed(call.in[0], kI8), call.in[1]}); // drivers have it only for bytes
  case Opcode::Bitcast: return bitcast(call);

  case Opcode::Select: return select(call);
  case Opcode::CopyObject: return ofResultType(call.in[0]);
  case Opcode::CompositeExtract: return ofResultType(atPath(b, call.in[0], Values(call.in).subspan(1), kNoValue));
  case Opcode::CompositeInsert: return ofResultType(atPath(b, call.in[1], Values(call.in).subspan(2), call.in[0]));
  case Opcode::CompositeConstruct:
    return call.result.isAggregate() || call.in.size() == call.result.lanes() ? constructWhole(call)
                                                                              : asInstruction(call, opcode);
  case Opcode::LessOrGreater: return asInstruction(call, Opcode::FOrdNotEqual); // the same, and not deprecated

  case Opcode::Load:
  case Opcode::Store: return loadOrStore(call);
  case Opcode::CopyMemory:
  case Opcode::CopyMemorySized: return copyMemory(call);
  case Opcode::AccessChain:
  case Opcode::InBoundsAccessChain:
  case Opcode::PtrAccessChain:
  case Opcode::InBoundsPtrAccessChain: return accessChain(call);
  case Opcode::PtrEqual:
  case Opcode::PtrNotEqual:
  case Opcode::PtrDiff: return comparePointers(call);
  case Opcode::SizeOf: {
    if (!call.result.isInt()) return refuseTypes(call);
    const std::optional<Type> pointee = namedPointee(call);
    return pointee ? b.constant(call.result, b.types.allocSize(*pointee)) : kNoValue;
  }
  case Opcode::Variable: return refuseCall(call, "is not supported", "use alloca, or a global variable");
  case Opcode::QuantizeToF16:
  case Opcode::ImageTexelPointer: return refuseCall(call, "is only for shaders");
  case Opcode::GroupAsyncCopy: return form::asyncCopy(call);
  case Opcode::SubgroupBlockReadINTEL:
  case Opcode::SubgroupBlockWriteINTEL: return form::blockAccess(call);
  case Opcode::PredicatedLoadINTEL:
  case Opcode::PredicatedStoreINTEL: return predicatedAccess(call);
  case Opcode::ReadPipeBlockingALTERA:
  case Opcode::WritePipeBlockingALTERA: return blockingPipe(call);
  case Opcode::FSigmoidINTEL: return sigmoid(call);

  case Opcode::SampledImage:
  case Opcode::ImageSampleExplicitLod:
  case Opcode::ImageRead:
  case Opcode::ImageWrite:
  case Opcode::ImageQueryFormat:
  case Opcode::ImageQueryOrder:
  case Opcode::ImageQuerySize:
  case Opcode::ImageQuerySizeLod: return form::imageInstruction(call);
  case Opcode::ConvertHandleToImageINTEL:
  case Opcode::ConvertHandleToSamplerINTEL:
  case Opcode::ConvertHandleToSampledImageINTEL: return fromHandle(call);
  case Opcode::TaskSequenceCreateALTERA:
    return b.function.op(call.in[0]) == Op::FunctionAddress ? asInstruction(call, opcode)
                                                            : refuseCall(call, "needs a function");

  case Opcode::AtomicFlagTestAndSet:
  case Opcode::AtomicFlagClear: return throughPointer(call, kI32);
  case Opcode::AtomicCompareExchangeWeak: return atomicInstruction(call, Opcode::AtomicCompareExchange);
  default: return nameOf(call).starts_with("Atomic") ? atomicInstruction(call, opcode) : asInstruction(call, opcode);
  }
}

/// SYCL's half and bfloat16 are classes around one number.
Type unwrapped(const TypeTable& types, Type type) {
  Type inner = type;
  while (inner.kind() == TypeKind::Struct && types.memberCount(inner) == 1) inner = types.memberType(inner, 0);
  return isNumber(inner) ? inner : type;
}

Access plainAccess(const TypeTable& types, const Parameter& param) {
  return Access{.alignLog2 = log2OfAlignment(param.alignment ? param.alignment : types.alignment(param.pointee))};
}

Value checkedInstruction(Call& call) {
  const Entry& entry = *findEntry(Kind::Opcode, call.builtin.code);
  const bool hasResult = entry.givesValue(), wantsResult = !call.result.isVoid();
  if (hasResult != wantsResult && entry.value != Opcode::TaskSequenceGetALTERA) // a task may give nothing
    return refuseCall(call, hasResult ? "gives a result, but is declared with none" : "gives no result");
  const auto operands = entry.operands().subspan(hasResult ? kTypeAndResult : 0);
  const size_t least = std::ranges::count(operands, false, &Operand::isOptional);
  const bool takesMore = std::ranges::any_of(
      operands, [](const Operand& each) { return each.repeats || categoryOf(each.kind) == Category::Mask; });
  if (call.in.size() < least) return refuseCall(call, "has too few arguments");
  if (call.in.size() > operands.size() && !takesMore) return refuseCall(call, "has too many arguments");
  return translate(call);
}

} // namespace

// Clang passes a class through a pointer, and returns one through a pointer that comes first.
Value form::friendly(Call& call) {
  Builder& b = call.b;
  const std::vector<Parameter>& params = call.callee().params;
  const bool keepsClasses = call.result.isAggregate() || nameOf(call).starts_with("Task") ||
                            (nameOf(call).starts_with("Composite") && !isMatrix(b.types, call.result));
  const auto typeOf = [&](const Parameter& param) {
    return keepsClasses ? param.pointee : unwrapped(b.types, param.pointee);
  };
  for (size_t i = 0; i < params.size(); ++i)
    if (params[i].passing == Parameter::Passing::ByVal)
      call.in[i] = b.load(typeOf(params[i]), call.in[i], plainAccess(b.types, params[i]));
  if (!call.result.isVoid() || params.empty() || params[0].passing != Parameter::Passing::StructReturn)
    return checkedInstruction(call);

  Call byValue = call;
  byValue.result = typeOf(params[0]);
  byValue.in.erase(byValue.in.begin());
  const Value place = call.typed(call.in[0], byValue.result); // drivers want no cast between the result and its store
  if (const Value result = checkedInstruction(byValue)) b.store(place, result, plainAccess(b.types, params[0]));
  return kNoValue;
}

} // namespace burin::spirv
