#include "amdgpu/select/buffers.h"

#include "amdgpu/constants.h"
#include "amdgpu/output/encode.h"
#include "amdgpu/select/intrinsics.h"
#include "amdgpu/select/selector.h"
#include "amdgpu/spaces.h"

#include <llvm/ADT/StringRef.h>

namespace burin::amdgpu {
namespace {

using enum Opcode;

constexpr Type kResourcePointer = Type::pointer(space::kBufferResource), kResource = kI32.withLanes(4);
/// The bits of an intrinsic's last argument.
constexpr uint32_t kGlcBit = 1, kSlcBit = 2, kDlcBit = 4, kVolatileBit = 1U << 31;

struct Transfer {
  unsigned bits;
  Opcode load, store;
};
constexpr Transfer kTransfers[] = {
    {8, buffer_load_u8, buffer_store_b8},    {16, buffer_load_u16, buffer_store_b16},
    {32, buffer_load_b32, buffer_store_b32}, {64, buffer_load_b64, buffer_store_b64},
    {96, buffer_load_b96, buffer_store_b96}, {128, buffer_load_b128, buffer_store_b128},
};

struct Atomic {
  llvm::StringRef name;
  Opcode narrow, wide = none;
};
constexpr Atomic kAtomics[] = {
    {"swap", buffer_atomic_swap_b32, buffer_atomic_swap_b64},
    {"cmpswap", buffer_atomic_cmpswap_b32, buffer_atomic_cmpswap_b64},
    {"add", buffer_atomic_add_u32, buffer_atomic_add_u64},
    {"sub", buffer_atomic_sub_u32, buffer_atomic_sub_u64},
    {"smin", buffer_atomic_min_i32, buffer_atomic_min_i64},
    {"umin", buffer_atomic_min_u32, buffer_atomic_min_u64},
    {"smax", buffer_atomic_max_i32, buffer_atomic_max_i64},
    {"umax", buffer_atomic_max_u32, buffer_atomic_max_u64},
    {"and", buffer_atomic_and_b32, buffer_atomic_and_b64},
    {"or", buffer_atomic_or_b32, buffer_atomic_or_b64},
    {"xor", buffer_atomic_xor_b32, buffer_atomic_xor_b64},
    {"inc", buffer_atomic_inc_u32, buffer_atomic_inc_u64},
    {"dec", buffer_atomic_dec_u32, buffer_atomic_dec_u64},
    {"fadd", buffer_atomic_add_f32},
    {"fmin", buffer_atomic_min_f32},
    {"fmax", buffer_atomic_max_f32},
};

/// `name` is what follows "buffer.", and `type` that of the data.
Opcode findOpcode(llvm::StringRef name, Type type) {
  if (type.isVoid() || type.isCompound() || type.width() < 8 || !std::has_single_bit(type.width())) return none;
  const unsigned bits = type.width() * type.lanes();
  if (name.consume_front("atomic.")) {
    const Atomic* atomic = std::ranges::find(kAtomics, name.split('.').first, &Atomic::name);
    if (atomic == std::end(kAtomics) || type.isVector()) return none;
    return bits == 32 ? atomic->narrow : bits == 64 ? atomic->wide : none;
  }
  const Transfer* transfer = std::ranges::find(kTransfers, bits, &Transfer::bits);
  const auto [operation, suffix] = name.split('.');
  if (transfer == std::end(kTransfers) || suffix.starts_with("format") || suffix.starts_with("lds")) return none;
  return operation == "load" ? transfer->load : operation == "store" ? transfer->store : none;
}

Value makeResource(Builder& b, Values arguments) {
  constexpr unsigned kStrideShift = 16; // below it is the top of the 48-bit address
  const Value base = arguments[0];
  if (b.type(base) != kI64) return kNoValue;
  const Value top = b.withConstant(Op::And, b.make(Op::AmdHigh, kI32, {base}), lowMask(kStrideShift));
  const Value stride = b.withConstant(Op::Shl, b.resize(arguments[1], kI32), kStrideShift);
  return b.construct(kResource,
                     {b.resize(base, kI32), b.binary(Op::Or, top, stride), b.resize(arguments[2], kI32), arguments[3]});
}

uint16_t accessFlags(const OpcodeInfo& row, uint64_t bits) {
  uint16_t flags = bits & kSlcBit ? MachineInst::kSlc : 0;
  if (row.has(OpcodeInfo::Atomic)) return flags | MachineInst::kOrdered;
  if (bits & kGlcBit) flags |= MachineInst::kGlc;
  if (bits & kDlcBit) flags |= MachineInst::kDlc;
  if (bits & kVolatileBit)
    flags |= MachineInst::kOrdered | MachineInst::kDlc | (row.has(OpcodeInfo::Load) ? MachineInst::kGlc : 0);
  return flags;
}

/// Takes out of `offset` what the instruction's field can hold, so that neighbouring accesses share the rest.
uint32_t peelOffset(Builder& b, Value& offset) {
  const Inst sum = b.function[offset];
  const bool addsBits = sum.op == Op::Or && sum.has(flag::Disjoint) && b.function.isConst(sum.in[1]);
  const SplitAddress parts =
      addsBits ? SplitAddress{sum.in[0], b.function.signedConst(sum.in[1])} : splitAddress(b.function, offset);
  const uint32_t field = parts.offset > 0 ? parts.offset & kBufferOffsets.max : 0;
  if (field)
    offset =
        parts.base ? b.withConstant(Op::Add, parts.base, parts.offset - field) : b.constant(kI32, parts.offset - field);
  return field;
}

/// Whether an operation means the same on the dwords of a resource, a cast once it is a bitcast.
bool carriesResource(const Function& f, const Inst& inst) {
  constexpr Op kCarriers[] = {Op::Phi, Op::Select, Op::Freeze, Op::Call, Op::CallIndirect, Op::Ret, Op::InlineAsm};
  if (inst.op == Op::PtrToInt) return inst.type == Type::integer(128);
  if (inst.op == Op::IntToPtr) return f.type(inst.in[0]) == Type::integer(128);
  if (inst.op == Op::Load || inst.op == Op::Store) return f.type(inst.in[0]) != kResourcePointer;
  return std::ranges::find(kCarriers, inst.op) != std::end(kCarriers);
}

void spellOut(const Context& context, Function& f) {
  const auto isResource = [&](Value value) { return f.type(value) == kResourcePointer; };
  for (const Block& block : f.blocks) {
    for (const Value value : block.insts) {
      if (!isResource(value) && std::ranges::none_of(f.operands(value), isResource)) continue;
      if (!carriesResource(f, f[value]))
        context.refuse(f, value, "this operation is not supported on a buffer resource (address space 8)");
      else if (f.op(value) == Op::PtrToInt || f.op(value) == Op::IntToPtr)
        f[value].op = Op::Bitcast;
    }
  }
  // Equal leaves must stay one value, so each gets its new twin.
  for (const Block& block : f.blocks) {
    for (const Value value : block.insts) {
      if (isResource(value)) f[value].type = kResource;
      for (unsigned i = 0; i < f[value].count; ++i) {
        const Inst operand = f[f.operand(value, i)];
        if (operand.type != kResourcePointer || !is(operand.op, trait::Leaf)) continue;
        const Value twin = f.leaf(operand.op, kResource, operand.imm);
        f.operands(value)[i] = twin;
      }
    }
  }
}

} // namespace

void spellOutBufferResources(Context& context) {
  bool isNeeded = false; // only a call can make use of one
  const auto retype = [&](Type& type) {
    if (type != kResourcePointer) return;
    type = kResource;
    isNeeded = true;
  };
  for (Function& function : context.module.functions) {
    retype(function.result);
    for (Parameter& parameter : function.params) retype(parameter.type);
  }
  if (!isNeeded) return;
  for (Function& function : context.module.functions) spellOut(context, function);
}

Value lowerBufferCall(Builder& b, Value call) {
  const Function& f = b.function;
  llvm::StringRef name = b.module.functions[f[call].imm].name;
  const llvm::SmallVector<Value, 6> arguments(f.operands(call).begin(), f.operands(call).end());
  const Type result = f.type(call);
  if (!name.consume_front("llvm.amdgcn.") || arguments.size() < 4) return kNoValue;
  if (name.starts_with("make.buffer.rsrc")) return result == kResource ? makeResource(b, arguments) : kNoValue;
  if (!name.consume_front("raw.ptr.buffer.") && !name.consume_front("raw.buffer.")) return kNoValue;

  // Any data, and then: the resource, a vector offset, a scalar offset, cache bits.
  const Values data = Values(arguments).first(arguments.size() - 4), address = Values(arguments).last(4);
  const Opcode opcode = findOpcode(name, data.empty() ? result : f.type(data[0]));
  if (opcode == none || f.type(address[0]) != kResource) return kNoValue;
  PlainInstruction plain{opcode, accessFlags(info(opcode), f[address[3]].imm)};
  llvm::SmallVector<Value, 4> operands{address[0], address[2], address[1]}, words;
  plain.field = peelOffset(b, operands[2]);
  for (const Value value : data) appendDwords(b, value, words);
  if (!words.empty()) operands.push_back(b.construct(kI32.withLanes(words.size()), words));

  const Op op = data.empty() && !(plain.flags & MachineInst::kOrdered) ? Op::AmdBufferRead : Op::AmdBufferWrite;
  const Value made = b.make(op, result.isVoid() ? kVoid : dwordsFor(b, result), operands, 0, plain.imm());
  return result.isVoid() ? Builder::kErased : fromDwords(b, made, result);
}

void selectBuffer(Selector& s, const Inst& inst) {
  const PlainInstruction plain = PlainInstruction::of(inst);
  const OpcodeInfo& row = info(plain.opcode);
  const std::span<const Value> operands = s.function.operands(inst);
  const bool returns = row.has(OpcodeInfo::Load) || (row.resultCount && s.isUsed(s.current()));

  MachineInst access(plain.opcode, {}, {}, static_cast<int32_t>(plain.field));
  access.flags = plain.flags;
  if (returns) access.operands[access.resultCount++] = s.machine.addTemp(true, dwords(row.results[0]));
  access.sourceCount = operands.size();
  access.source(0) = s.inScalar(s.use(operands[0]), kResource.lanes());
  if (!s.function.isConst(operands[2], 0)) access.source(1) = s.inVector(s.use(operands[2]));
  const Source offset = s.use(operands[1]);
  access.source(2) = !offset.isPlaced() && offset.bits <= kInlineMax ? constant32(offset.bits) : s.inScalar(offset);
  if (!row.has(OpcodeInfo::Load)) {
    const unsigned size = dwords(row.sources[3]);
    if (returns) {
      access.flags |= MachineInst::kInPlace;
      s.copy(access.source(3) = s.machine.addTemp(true, size), s.use(operands[3]));
    } else {
      access.source(3) = s.inVector(s.use(operands[3]), size);
    }
    // A scalar load that is still under way could see this write.
    if (s.loadsWritableMemory) s.append({p_wait, {}, {}, kWaitLdsAndScalar});
  }
  s.append(access);
  if (plain.flags & MachineInst::kOrdered && !row.has(OpcodeInfo::Atomic))
    s.append({p_wait, {}, {}, returns ? kWaitVectorLoads : kWaitVectorStores});
  if (returns) s.define(access.operands[0].part(0, inst.type.lanes()));
}

} // namespace burin::amdgpu
