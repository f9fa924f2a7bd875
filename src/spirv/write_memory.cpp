// Variables, addresses, accesses and atomics. See function_writer.h.
#include "spirv/function_writer.h"
#include "spirv/instructions.h"

#include <ranges>

namespace burin::spirv {
namespace {

using spv::MemoryAccess;
using spv::MemorySemantics;

// By Ordering, and by Scope.
constexpr Word kOrderings[] = {MemorySemantics::None,           MemorySemantics::None,
                               MemorySemantics::Acquire,        MemorySemantics::Release,
                               MemorySemantics::AcquireRelease, MemorySemantics::SequentiallyConsistent};
constexpr Word kScopes[] = {spv::Scope::CrossDevice, spv::Scope::Device, spv::Scope::Workgroup, spv::Scope::Subgroup,
                            spv::Scope::Invocation};
constexpr Word kSharedMemory = MemorySemantics::WorkgroupMemory | MemorySemantics::CrossWorkgroupMemory;

/// An alignment is one word.
constexpr unsigned kMaxAlignLog2 = 31;

/// The kinds of memory that an atomic operation on the storage class orders.
Word memoryBits(StorageClass::Value storage) {
  if (storage == StorageClass::Workgroup) return MemorySemantics::WorkgroupMemory;
  if (storage == StorageClass::Generic) return kSharedMemory;
  return storage == StorageClass::Function ? MemorySemantics::None : MemorySemantics::CrossWorkgroupMemory;
}

/// The member of an aggregate that holds the byte at `offset`, or the last one before it.
uint64_t memberAtOffset(const TypeTable& types, Type whole, uint64_t offset) {
  if (whole.kind() != TypeKind::Struct) return offset / types.allocSize(types.memberType(whole, 0));
  const auto later = std::views::iota(uint64_t{1}, types.memberCount(whole));
  const auto startsInTime = [&](uint64_t index) { return types.memberOffset(whole, index) <= offset; };
  return std::ranges::partition_point(later, startsInTime) - later.begin();
}

/// The members that lead from `whole` to a `part` at `offset`; empty if there are none.
WordList pathTo(const TypeTable& types, Type whole, uint64_t offset, Type part) {
  WordList path;
  while (whole.isAggregate() && offset < types.allocSize(whole) && (whole != part || offset)) {
    const uint64_t index = memberAtOffset(types, whole, offset);
    if (index > INT32_MAX) return {}; // it is written as a word, which counts as signed
    path.push_back(index);
    offset -= types.memberOffset(whole, index);
    whole = types.memberType(whole, index);
  }
  return whole == part && !offset ? path : WordList();
}

} // namespace

Id FunctionWriter::variable(Id type) {
  const Id id = binary_.newId();
  binary_.write(variables_, Opcode::Variable, {type, id, StorageClass::Function});
  return id;
}

Id FunctionWriter::stackSlot(const Inst& inst, Id type) {
  const StackSlot slot = inst.slot();
  if (types_.storage(inst.type.space()) != StorageClass::Function)
    binary_.refuse("an alloca must be in the private address space");
  if (inst.count) binary_.requireExtension("SPV_INTEL_variable_length_array", "an alloca of run-time size");
  const Id id = inst.count ? write(Opcode::VariableLengthArrayINTEL, type, {use(inst.in[0])}) : variable(type);
  const uint64_t alignment = uint64_t{1} << std::min<unsigned>(slot.alignLog2, kMaxAlignLog2);
  const uint64_t implied = types_.isStorable(slot.type) ? table_.alignment(slot.type) : 1; // or else it is bytes
  if (alignment > implied) binary_.decorate(id, Decoration::Alignment, {static_cast<Word>(alignment)});
  // Drivers are used to clang's marker. Without one, Intel's CPU runtime rearranges some arrays wrongly.
  if (!inst.count && slot.type.isAggregate() && standsInForTranslator(binary_.context))
    effect(Opcode::LifetimeStart, {id, 0}); // no size: that of the pointee
  return id;
}

Id FunctionWriter::address(Value value, const Inst& inst, Id type) {
  if (isConstantOffset(function_, inst)) return constantOffset(value, inst, type);
  const Values operands = function_.operands(inst);
  const unsigned space = inst.type.space();
  const Type source = Type::fromRaw(inst.imm);
  const bool onlySteps = inst.count == 2; // over whole elements, with no index into one
  // The type that the chain gives. One that steps over pointers does not care what those point to.
  const Id natural = onlySteps && source.isPointer()
                         ? type
                         : types_.pointer(space, types_.stored(indexedType(table_, function_, inst)));
  const Id base = onlySteps ? use(operands[0], natural) : pointerTo(operands[0], types_.stored(source));
  const bool staysWithin = inst.count > 2 && function_.isConst(operands[1], 0); // so the step of 0 is left out
  WordList indices;
  for (const Value index : operands.subspan(staysWithin ? 2 : 1)) indices.push_back(use(index));
  const Word opcode = inst.has(flag::InBounds)
                          ? (staysWithin ? Opcode::InBoundsAccessChain : Opcode::InBoundsPtrAccessChain)
                          : (staysWithin ? Opcode::AccessChain : Opcode::PtrAccessChain);
  return convert({write(opcode, natural, {base}, indices), natural}, type);
}

// A step of no elements gives the pointer an id of its own, so that its decorations hold for this use alone.
Id FunctionWriter::marked(Value value, const Inst& inst, Id type) {
  const Id pointer = use(inst.in[0], type);
  const auto isWritten = [&](const Annotation* note) {
    return note->kind == Annotation::Kind::Decoration && !parent_.admit(*note).empty();
  };
  if (!types_.pointee(type) || std::ranges::none_of(notes_.lookup(value), isWritten)) return pointer;
  return write(Opcode::InBoundsPtrAccessChain, type, {pointer, word(0)});
}

// The optimiser spells every constant offset in bytes. Counting in members or elements again saves two casts.
Id FunctionWriter::constantOffset(Value value, const Inst& inst, Id type) {
  const Value base = inst.in[0];
  const int64_t offset = function_.signedConst(inst.in[1]);
  const Type whole = parent_.pointees.pointeeOf(index_, base), part = parent_.pointees.pointeeOf(index_, value);
  const bool inBounds = inst.has(flag::InBounds);
  if (WordList path = pathTo(table_, whole, offset, part); !path.empty()) {
    for (Word& index : path) index = word(index);
    return write(inBounds ? Opcode::InBoundsAccessChain : Opcode::AccessChain, type,
                 {pointerTo(base, types_.stored(whole))}, path);
  }
  const auto divides = [&](Type unit) {
    return !unit.isVoid() && offset % static_cast<int64_t>(table_.allocSize(unit)) == 0;
  };
  const Type unit = divides(part) ? part : divides(whole) ? whole : kI8, size = sizeType(parent_.module);
  const Id stepped = types_.pointer(inst.type.space(), types_.stored(unit));
  const uint64_t steps = offset / static_cast<int64_t>(table_.allocSize(unit));
  const Id id = write(inBounds ? Opcode::InBoundsPtrAccessChain : Opcode::PtrAccessChain, stepped,
                      {use(base, stepped), types_.number(size, steps & lowMask(size.width()))});
  return convert({id, stepped}, type);
}

WordList FunctionWriter::memoryOperands(Value value, Access access) {
  WordList operands{MemoryAccess::Aligned, Word{1} << std::min<unsigned>(access.alignLog2, kMaxAlignLog2)};
  constexpr unsigned kMask = 0; // the parameters of its bits follow it
  if (access.isVolatile) operands[kMask] |= MemoryAccess::Volatile;
  if (access.nontemporal) operands[kMask] |= MemoryAccess::Nontemporal;
  if (notes_.empty()) return operands;
  for (const Annotation* scopes : notes_.lookup(value)) {
    const bool isOwn = scopes->kind == Annotation::Kind::AliasScopes;
    operands[kMask] |= isOwn ? MemoryAccess::AliasScopeINTELMask : MemoryAccess::NoAliasINTELMask;
    operands.push_back(parent_.aliasList(*scopes));
  }
  return operands;
}

Id FunctionWriter::access(Value value, const Inst& inst, Id type) {
  const Value pointer = inst.in[0];
  const WordList how = memoryOperands(value, inst.access());
  if (inst.op == Op::Load) return write(Opcode::Load, type, {pointerTo(pointer, type)}, how);
  const Value contents = inst.in[1];
  // A slot that holds pointers keeps its type, and the value is cast.
  const Id slot = function_.type(contents).isPointer() ? types_.pointee(get(pointer).type) : 0;
  const bool fitsSlot =
      types_.pointee(slot) && types_.pointer(function_.type(contents).space(), types_.pointee(slot)) == slot;
  const Id stored = fitsSlot ? slot : get(contents).type;
  effect(Opcode::Store, {pointerTo(pointer, stored), use(contents, stored)}, how);
  return 0;
}

void FunctionWriter::copy(Value value, const Inst& inst) {
  if (function_.isConst(inst.in[2], 0)) return;
  Access access = inst.access();
  access.alignLog2 = std::min(access.alignLog2, access.sourceAlignLog2); // one alignment is stated for both
  effect(Opcode::CopyMemorySized, {use(inst.in[0]), use(inst.in[1]), use(inst.in[2])}, memoryOperands(value, access));
}

Id FunctionWriter::atomic(const Inst& inst, Id type) {
  const Access access = inst.access();
  const Id scope = word(kScopes[static_cast<unsigned>(access.scope)]);
  const Word memory =
      inst.op == Op::Fence ? kSharedMemory : memoryBits(types_.storage(function_.type(inst.in[0]).space()));
  const auto semantics = [&](Ordering ordering) { return word(kOrderings[static_cast<unsigned>(ordering)] | memory); };
  if (inst.op == Op::Fence) {
    effect(Opcode::MemoryBarrier, {scope, semantics(access.ordering)});
    return 0;
  }
  const Type contents = function_.accessedType(inst);
  requireAtomic(binary_, inst.op == Op::AtomicRmw ? rmwOpcode(access.rmw) : Opcode::AtomicLoad, contents);
  const Word head[] = {pointerTo(inst.in[0], types_.of(contents)), scope, semantics(access.ordering)};
  switch (inst.op) {
  case Op::Load: return write(Opcode::AtomicLoad, type, head);
  case Op::Store: effect(Opcode::AtomicStore, head, {use(inst.in[1])}); return 0;
  case Op::CmpXchg: // SPIR-V has the new value before the expected one
    return write(Opcode::AtomicCompareExchange, type, head,
                 {semantics(access.failureOrdering), use(inst.in[2]), use(inst.in[1])});
  default: break;
  }
  const Id operand = access.rmw == RmwOp::FSub ? write(Opcode::FNegate, type, {use(inst.in[1])}) : use(inst.in[1]);
  return write(rmwOpcode(access.rmw), type, head, {operand});
}

} // namespace burin::spirv
