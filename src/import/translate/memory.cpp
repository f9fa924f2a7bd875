// Loads, stores, atomic updates and fences.
#include "import/translate/translator.h"

namespace burin::import {
namespace {

using source::AtomicOrder;

/// How much of a list in metadata is looked at. The rest could only grant more.
constexpr size_t kMaxListed = 64;

/// By AtomicOrder.
constexpr Ordering kOrderings[] = {Ordering::None,    Ordering::Relaxed,        Ordering::Relaxed,   Ordering::Acquire,
                                   Ordering::Release, Ordering::AcquireRelease, Ordering::Sequential};

Ordering orderingOf(AtomicOrder order) { return kOrderings[static_cast<unsigned>(order)]; }

/// Strong enough for both outcomes of an exchange.
Ordering merged(Ordering success, Ordering failure) {
  if (failure == Ordering::Acquire && success == Ordering::Release) return Ordering::AcquireRelease;
  return std::max(success, failure);
}

/// The one address space to which !mmra limits a fence, or 0. The node is a pair of strings, or a list of pairs.
unsigned fencedSpace(const source::Module& input, NodeId tags) {
  if (input.operandsOf(tags).size() > kMaxListed) return 0;
  bool global = false, local = false, other = false;
  const auto read = [&](NodeId tag) {
    const std::string_view key = input.stringOf(input.operandOf(tag, 0)),
                           space = input.stringOf(input.operandOf(tag, 1));
    if (input.operandsOf(tag).size() == 2 && (key == "amdgpu-synchronize-as" || key == "amdgpu-as"))
      (space == "global" ? global : space == "local" ? local : other) = true;
  };
  read(tags);
  for (const NodeId tag : input.operandsOf(tags)) read(tag);
  if (other || global == local) return 0;
  return global ? kAmdgpuSpaces.global : kAmdgpuSpaces.group;
}

/// !noalias.addrspace lists the spaces that an access is not to, as pairs of a first and one past the last.
bool excludesPrivateSpace(const source::Module& input, NodeId ranges) {
  for (size_t index = 0; index + 1 < std::min(input.operandsOf(ranges).size(), kMaxListed); index += 2) {
    const std::optional<uint64_t> first = input.integerOf(input.operandOf(ranges, index));
    const std::optional<uint64_t> end = input.integerOf(input.operandOf(ranges, index + 1));
    if (first && end && *first <= kAmdgpuSpaces.stack && kAmdgpuSpaces.stack < *end) return true;
  }
  return false;
}

std::optional<RmwOp> rmwNamed(std::string_view name) {
#define RMW(op, text)                                                                                                  \
  if (name == (text)) return RmwOp::op;
  BURIN_RMW_OPS(RMW)
#undef RMW
  return std::nullopt;
}

} // namespace

/// Device libraries choose their code by constant integers, which are known once they are linked.
Ref FunctionTranslator::constantLoaded(const Instruction& load) const {
  const source::Symbol* variable = input_.symbolAt(load.operands[0]);
  if (!variable || load.access.isVolatile || load.order != AtomicOrder::None) return {};
  const bool isKnown = variable->isFixed() && variable->type == load.type && input_[variable->initializer].isInteger();
  return isKnown ? variable->initializer : Ref();
}

/// With no stated alignment, an atomic update is aligned to its size, and a load or a store as its type is.
Access FunctionTranslator::access(const Instruction& instruction, Type accessed) {
  Access access = instruction.access;
  access.ordering = orderingOf(instruction.order);
  if (!instruction.hasAlignment && !accessed.isVoid()) {
    const TypeTable& types = parent_.module.types;
    const bool isUpdate = instruction.op == Opcode::AtomicRmw || instruction.op == Opcode::CmpXchg;
    access.alignLog2 = std::countr_zero(isUpdate ? types.storeSize(accessed) : types.alignment(accessed));
  }
  for (const auto& [tag, node] : instruction.attachments.all) {
    access.nontemporal |= tag == Tag::Nontemporal;
    access.invariant |=
        instruction.op == Opcode::Load && access.isPlain() && (tag == Tag::InvariantLoad || tag == Tag::NoClobber);
    access.noFineGrained |= tag == Tag::NoFineGrained;
    access.noRemote |= tag == Tag::NoRemote;
    access.ignoreDenormal |= tag == Tag::IgnoreDenormal;
    access.notPrivate |= tag == Tag::NoAliasSpaces && excludesPrivateSpace(input_, node);
  }
  if (keepsHints_ && !instruction.attachments.empty()) noteAliasing(instruction, access);
  return access;
}

Value FunctionTranslator::update(const Instruction& instruction) {
  const Type type = typeOf(instruction);
  const std::string name(source::kUpdates[instruction.variant]);
  const std::optional<RmwOp> rmw = rmwNamed(name);
  const bool isOnFloats = source::updatesFloats(instruction.variant);
  if (!rmw || (instruction.type->isVector() && !isOnFloats))
    return refuse(type, "atomicrmw " + name + " is not supported" + (rmw ? " on vectors" : ""));
  Access how = access(instruction, type);
  how.rmw = *rmw;
  // Before LLVM 20 this attribute stood for the metadata.
  how.ignoreDenormal |= isOnFloats && body_.function->attributes.find("amdgpu-unsafe-fp-atomics") == "true";
  return emit(Op::AtomicRmw, type, {operand(instruction, 0), operand(instruction, 1)}, 0, how.imm());
}

Value FunctionTranslator::memory(const Instruction& instruction) {
  switch (instruction.op) {
  case Opcode::Load: {
    if (const Ref known = constantLoaded(instruction)) return value(known);
    const Value address = operand(instruction, 0);
    const Type type = typeOf(instruction);
    return emit(Op::Load, type, {address}, 0, access(instruction, type).imm());
  }
  case Opcode::Store: {
    const Value address = operand(instruction, 1), stored = operand(instruction, 0);
    return emit(Op::Store, kVoid, {address, stored}, 0, access(instruction, graph_.type(stored)).imm());
  }
  case Opcode::AtomicRmw: return update(instruction);
  case Opcode::CmpXchg: {
    const Value expected = operand(instruction, 1);
    const Type type = graph_.type(expected);
    Access how = access(instruction, type);
    how.failureOrdering = orderingOf(instruction.failureOrder);
    how.ordering = merged(how.ordering, how.failureOrdering);
    const Value old =
        emit(Op::CmpXchg, type, {operand(instruction, 0), expected, operand(instruction, 2)}, 0, how.imm());
    return emit(Op::Construct, typeOf(instruction), {old, emit(Op::Eq, kI1, {old, expected})});
  }
  default: // a fence
    Access how = access(instruction, kVoid);
    if (target().has(Target::kFencedSpaces)) how.space = fencedSpace(input_, instruction.attachments.find(Tag::Mmra));
    return emit(Op::Fence, kVoid, {}, 0, how.imm());
  }
}

} // namespace burin::import
