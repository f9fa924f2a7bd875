// The forms of builtins that touch memory: vector accesses, barriers, atomics and copies. See builtins.h.
#include "spirv/builtins.h"

namespace burin::spirv {
namespace {

using spv::MemorySemantics;

// By OpenCL C's memory_order, and by its memory_scope.
constexpr Ordering kSourceOrderings[] = {Ordering::Relaxed, Ordering::Acquire,        Ordering::Acquire,
                                         Ordering::Release, Ordering::AcquireRelease, Ordering::Sequential};
constexpr Scope kSourceScopes[] = {Scope::Thread, Scope::Workgroup, Scope::Device, Scope::System, Scope::Subgroup};
/// The same scopes as SPIR-V numbers them, a hexadecimal digit each: a table that a shift can index at run time.
constexpr Word kScopeDigits = spv::Scope::Invocation | spv::Scope::Workgroup << 4 | spv::Scope::Device << 8 |
                              spv::Scope::CrossDevice << 12 | spv::Scope::Subgroup << 16;

// The bits of cl_mem_fence_flags, and how much further up MemorySemantics has them.
constexpr Word kLocalFence = 1, kGlobalFence = 2, kImageFence = 4;
constexpr unsigned kBufferFenceShift = 8, kImageFenceShift = 9;
static_assert(kLocalFence << kBufferFenceShift == MemorySemantics::WorkgroupMemory &&
              kGlobalFence << kBufferFenceShift == MemorySemantics::CrossWorkgroupMemory &&
              kImageFence << kImageFenceShift == MemorySemantics::ImageMemory);

/// A choice that is made at run time gets `strongest`, which is right for any.
template <typename T, size_t N>
T choose(const Call& call, unsigned argument, const T (&choices)[N], T unstated, T strongest) {
  if (argument >= call.in.size()) return unstated;
  const Inst& given = call.b.function[call.in[argument]];
  return given.op == Op::Const && given.imm < N ? choices[given.imm] : strongest;
}

/// From a memory_scope, which need not be a constant.
Value scopeOf(const Call& call, Value scope) {
  constexpr unsigned kDigitBitsLog2 = 2, kScopeMask = 7;
  const Value digits =
      call.b.binary(Op::LShr, call.word(kScopeDigits), call.b.withConstant(Op::Shl, scope, kDigitBitsLog2));
  return call.b.withConstant(Op::And, digits, kScopeMask);
}

/// From cl_mem_fence_flags.
Value semanticsOf(const Call& call, Value flags, Value ordering) {
  Builder& b = call.b;
  const Value buffers =
      b.withConstant(Op::Shl, b.withConstant(Op::And, flags, kLocalFence | kGlobalFence), kBufferFenceShift);
  const Value images = b.withConstant(Op::Shl, b.withConstant(Op::And, flags, kImageFence), kImageFenceShift);
  return b.binary(Op::Or, b.binary(Op::Or, buffers, images), ordering);
}

Access atomicAccess(Type type, Ordering ordering, Scope scope) {
  return Access{.alignLog2 = log2OfAlignment(type.width() / 8), .ordering = ordering, .scope = scope};
}

/// `op` is the one for signed integers.
Value update(const Call& call, Value operand, RmwOp op, Access access) {
  const Type type = call.b.type(operand);
  const bool isUnsigned = call.builtin.first.isUnsigned;
  if (op == RmwOp::Min) op = type.isFloat() ? RmwOp::FMin : isUnsigned ? RmwOp::UMin : op;
  if (op == RmwOp::Max) op = type.isFloat() ? RmwOp::FMax : isUnsigned ? RmwOp::UMax : op;
  if (op == RmwOp::Add && type.isFloat()) op = RmwOp::FAdd;
  if (op == RmwOp::Sub && type.isFloat()) op = RmwOp::FSub;
  access.rmw = op;
  return call.b.make(Op::AtomicRmw, type, {call.in[0], operand}, 0, access.imm());
}

} // namespace

// The arguments are [the data to store,] an offset and a pointer.
Value form::vectorAccess(Call& call) {
  const Word number = call.builtin.code;
  const bool loads = !call.result.isVoid();
  const Type data = loads ? call.result : call.b.type(call.in[0]);
  const bool converts =
      number != Library::Vloadn && number != Library::Vstoren; // between floats and the halves in memory
  const Type computed = converts ? call.widenBfloats() : call.result;
  Value& pointer = call.in[loads ? 1 : 2];
  pointer = call.typed(pointer, converts ? kF16 : data.element());
  // OpenCL C has the last operand in the function's name: a load's lanes, or a store's rounding.
  if (call.in.size() < findEntry(Kind::Library, number)->operandCount)
    call.in.push_back(call.word(loads ? data.lanes() : static_cast<Word>(call.builtin.rounding)));
  const Value result = call.b.make(Op::SpvEffect, computed, call.in, 0, instructionImm(Opcode::ExtInst, number));
  return call.b.cast(Op::FpTrunc, result, call.result);
}

// Drivers choose their function by the pointee, which is one lane of the data.
Value form::blockAccess(Call& call) {
  const bool reads = call.builtin.code == Opcode::SubgroupBlockReadINTEL;
  const Type data = reads ? call.result : call.b.type(call.in.back());
  if (!data.isInt() && !data.isFloat()) return call.refuse("a block read or write moves only numbers");
  const bool isOfImage = call.in.size() == (reads ? 2 : 3); // which has a coordinate too
  if (isOfImage) {
    call.in[0] = asImage(call);
    return call.effect(reads ? Opcode::SubgroupImageBlockReadINTEL : Opcode::SubgroupImageBlockWriteINTEL, call.result,
                       call.in);
  }
  if (!call.b.type(call.in[0]).isPointer()) return call.refuse("a block read or write needs a pointer");
  call.in[0] = call.typed(call.in[0], data.element());
  return call.effect(call.builtin.code, call.result, call.in);
}

Value form::barrier(Call& call) {
  const Value execution = call.word(call.builtin.code);
  const Value memory = call.in.size() > 1 ? scopeOf(call, call.in[1]) : execution;
  const Value semantics = semanticsOf(call, call.in[0], call.word(MemorySemantics::SequentiallyConsistent));
  return call.effect(Opcode::ControlBarrier, kVoid, {execution, memory, semantics});
}

Value form::splitBarrier(Call& call) {
  const Value execution = call.word(spv::Scope::Workgroup);
  const Value memory = call.in.size() > 1 ? scopeOf(call, call.in[1]) : execution;
  const bool arrives = call.builtin.code == Opcode::ControlBarrierArriveINTEL;
  const Value ordering = call.word(arrives ? MemorySemantics::Release : MemorySemantics::Acquire);
  return call.effect(call.builtin.code, kVoid, {execution, memory, semanticsOf(call, call.in[0], ordering)});
}

Value form::fence(Call& call) {
  Value scope = call.word(spv::Scope::Workgroup), ordering = call.word(call.builtin.code);
  if (call.in.size() == 3) { // atomic_work_item_fence: flags, a memory_order and a memory_scope
    scope = scopeOf(call, call.in[2]);
    // The orders from acquire (2) to seq_cst (5) are bits 1 to 4 of the semantics, and relaxed (0) is none.
    ordering = call.b.withConstant(Op::LShr, call.b.binary(Op::Shl, call.word(1), call.in[1]), 1);
  }
  return call.effect(Opcode::MemoryBarrier, kVoid, {scope, semanticsOf(call, call.in[0], ordering)});
}

// Those of OpenCL C 1.x, which state no ordering and no scope.
Value form::oldAtomic(Call& call) {
  const bool isLocal = call.b.type(call.in[0]).space() == kLocalSpace;
  Access access = atomicAccess(call.result, Ordering::Relaxed, isLocal ? Scope::Workgroup : Scope::Device);
  switch (call.builtin.code) {
  case kIncrement: return update(call, call.b.constant(call.result, 1), RmwOp::Add, access);
  case kDecrement: return update(call, call.b.constant(call.result, 1), RmwOp::Sub, access);
  case kCompareExchange:
    access.failureOrdering = Ordering::Relaxed;
    return call.b.make(Op::CmpXchg, call.result, call.in, 0, access.imm());
  default: return update(call, call.in[1], static_cast<RmwOp>(call.builtin.code), access);
  }
}

Value form::atomic(Call& call) {
  Builder& b = call.b;
  const Word code = call.builtin.code;
  const unsigned given = call.builtin.arguments; // after these come the orderings and the scope
  // That of the last value given. With none, it is a load, or works on an atomic_flag.
  const Type type = given > 1 ? b.type(call.in[given - 1]) : code == kLoad ? call.result : kI32;
  const auto ordering = [&](unsigned at) {
    return choose(call, at, kSourceOrderings, Ordering::Sequential, Ordering::Sequential);
  };
  const unsigned orderings = code == kCompareExchange ? 2 : 1; // the second is for failure
  const Scope scope = choose(call, given + orderings, kSourceScopes, Scope::Device, Scope::System);
  Access access = atomicAccess(type, ordering(given), scope);
  const Access plain{.alignLog2 = access.alignLog2};
  switch (code) {
  case kLoad: return b.load(type, call.in[0], access);
  case kInit: b.store(call.in[0], call.in[1], plain); return kNoValue;
  case kStore: b.store(call.in[0], call.in[1], access); return kNoValue;
  case kClear: b.store(call.in[0], call.word(0), access); return kNoValue;
  case kTestAndSet: return call.truth(update(call, call.word(1), RmwOp::Xchg, access));
  case kCompareExchange: {
    const Type bits = Type::integer(type.width());
    access.failureOrdering = ordering(given + 1);
    const Value expected = b.load(bits, call.in[1], plain);
    const Value found =
        b.make(Op::CmpXchg, bits, {call.in[0], expected, b.cast(Op::Bitcast, call.in[2], bits)}, 0, access.imm());
    // Once the exchange has published it, `expected` may be another work-item's to write.
    const Value succeeded = b.binary(Op::Eq, found, expected);
    const BlockId failed = b.addBlock(), after = b.addBlock();
    b.branch(succeeded, after, failed);
    b.setBlock(failed);
    b.store(call.in[1], found, plain);
    b.branch(after);
    b.setBlock(after);
    return succeeded;
  }
  default: return update(call, call.in[1], static_cast<RmwOp>(code), access);
  }
}

Value form::asyncCopy(Call& call) {
  Type element = call.builtin.first.type;
  if (call.builtin.code == Opcode::GroupAsyncCopy) { // as a `__spirv_` call, whose first argument is the scope
    element = call.builtin.pointee;
  } else {
    // The arguments are a target, a source, a count, [a stride,] and an event.
    const bool lacksStride = call.in.size() == 4;
    if (lacksStride) call.in.insert(call.in.end() - 1, call.b.constant(call.b.type(call.in[2]), 1));
    call.in.insert(call.in.begin(), call.word(spv::Scope::Workgroup));
  }
  if (element.isVoid() || call.in.size() != 6) return call.refuse("the name of this copy does not tell what it copies");
  const Type event = call.opaque("spirv.Event");
  return call.effect(Opcode::GroupAsyncCopy, event,
                     {call.in[0], call.typed(call.in[1], element), call.typed(call.in[2], element), call.in[3],
                      call.in[4], call.handle(call.in[5], event)});
}

Value form::prefetch(Call& call) {
  const Type element = call.builtin.first.type;
  if (element.isVoid() || call.b.type(call.in[0]).space() != kGlobalSpace) return kNoValue; // it is only a hint
  return call.b.make(Op::SpvEffect, kVoid, {call.typed(call.in[0], element), call.in[1]}, 0,
                     instructionImm(Opcode::ExtInst, Library::Prefetch));
}

Value form::printf(Call& call) {
  call.widenBfloats();
  for (Value& operand : call.in) {
    const Inst given = call.b.function[operand];
    // SPIR-V has no cast from the constant space, where strings lie.
    if (given.op == Op::SpaceCast && call.b.type(given.in[0]).space() == kConstantSpace) operand = given.in[0];
    if (given.type.isPointer()) operand = call.typed(operand, kI8);
  }
  return call.b.make(Op::SpvEffect, kI32, call.in, 0, instructionImm(Opcode::ExtInst, Library::Printf));
}

// to_global and its kin, or with the generic class get_fence.
Value form::pointerSpace(Call& call) {
  if (call.builtin.code != StorageClass::Generic)
    return call.pure(Opcode::GenericCastToPtrExplicit, call.result,
                     {call.typed(call.in[0], kI8), call.word(call.builtin.code)});
  const Value semantics = call.pure(Opcode::GenericPtrMemSemantics, kI32, {call.typed(call.in[0], kI8)});
  return call.b.withConstant(Op::LShr, semantics, kBufferFenceShift);
}

} // namespace burin::spirv
