#include "amdgpu/lower/fat_pointers.h"

#include "amdgpu/cache_policy.h"
#include "amdgpu/intrinsic_names.h"
#include "amdgpu/lower/buffers.h"
#include "amdgpu/lower/words.h"
#include "amdgpu/memory_ops.h"
#include "amdgpu/output/encode.h"
#include "amdgpu/spaces.h"
#include "passes/gep_offset.h"

#include <llvm/ADT/Sequence.h>

namespace burin::amdgpu {
namespace {

constexpr Type kFatPointer = Type::pointer(space::kFatPointer);
/// The offset, and then the resource.
constexpr Type kFatWords = kI32.withLanes(1 + kResource.lanes()), kFatBits = Type::integer(32 * kFatWords.lanes());

void refuseOperation(const Context& context, const Function& f, Value value) {
  context.refuse(f, value, "this operation is not supported on a buffer fat pointer (address space 7)");
}

/// An aggregate is searched only once, and gives false after that. So `searched` is of no use once one has held any.
bool holdsFatPointer(const TypeTable& types, Type type, std::vector<bool>& searched) {
  if (!type.isAggregate()) return type.element() == kFatPointer;
  if (searched[type.row()]) return false;
  searched[type.row()] = true;
  return std::ranges::any_of(types[type].members, [&](Type each) { return holdsFatPointer(types, each, searched); });
}

Value fatWords(Builder& b, Value resource, Value offset) {
  Value words[kFatWords.lanes()] = {offset};
  for (unsigned i = 0; i < kResource.lanes(); ++i) words[i + 1] = b.extract(resource, i);
  return b.construct(kFatWords, words);
}

BufferAddress addressOf(Builder& b, Value pointer) {
  Value words[kResource.lanes()];
  for (unsigned i = 0; i < kResource.lanes(); ++i) words[i] = b.extract(pointer, i + 1);
  return {b.construct(kResource, words), b.constant(kI32, 0), b.extract(pointer, 0)};
}

/// Gives every fat pointer the type of its words, and then mends what took or gave one.
class Lowering {
public:
  Lowering(const Context& context, Function& function, const Subtarget& target)
      : context_(context), f_(function), target_(target), touchesFatPointer_(function.size()) {}

  void run() {
    const auto isFat = [&](Value value) { return f_.type(value) == kFatPointer; };
    for (const Block& block : f_.blocks)
      for (const Value value : block.insts)
        touchesFatPointer_[value] = isFat(value) || std::ranges::any_of(f_.operands(value), isFat);
    for (const Block& block : f_.blocks)
      for (const Value value : block.insts)
        if (touchesFatPointer_[value]) retype(value);
    rewrite(context_.module, f_, nullptr, [&](Builder& b, Value old, const Inst& inst) {
      return touchesFatPointer_[old] ? visit(b, old, inst) : kNoValue;
    });
  }

private:
  void retype(Value value) {
    if (f_.type(value) == kFatPointer) f_[value].type = kFatWords;
    for (unsigned i = 0; i < f_[value].count; ++i) {
      const Inst operand = f_[f_.operand(value, i)];
      if (operand.type != kFatPointer || !is(operand.op, trait::Leaf)) continue;
      if (operand.op != Op::Const && operand.op != Op::Undef) refuseOperation(context_, f_, value);
      const Value twin = operand.op == Op::Const ? f_.constant(kFatWords, 0) : f_.undef(kFatWords);
      f_.operands(value)[i] = twin;
    }
  }

  Value visit(Builder& b, Value old, const Inst& inst) {
    const auto bits = [&](unsigned operand) { return b.cast(Op::Bitcast, inst.in[operand], kFatBits); };
    if (is(inst.op, trait::Compare)) {
      const Value first = bits(0);
      return b.binary(inst.op, first, bits(1));
    }
    switch (inst.op) {
    case Op::Phi:
    case Op::Select:
    case Op::Freeze: return kNoValue;
    case Op::PtrToInt: return b.resize(inst.type.width() <= 32 ? b.extract(inst.in[0], 0) : bits(0), inst.type);
    case Op::IntToPtr: return b.cast(Op::Bitcast, b.resize(inst.in[0], kFatBits), kFatWords);
    case Op::Gep: return advance(b, old, inst);
    case Op::Load:
    case Op::Store:
    case Op::AtomicRmw:
    case Op::CmpXchg: return b.type(inst.in[0]) == kFatWords ? access(b, inst) : kNoValue;
    case Op::SpaceCast:
      if (f_.isConst(inst.in[0], 0)) return b.constant(inst.type, 0);
      break;
    case Op::Call:
      if (const Value lowered = intrinsic(b, old, inst)) return lowered;
      break;
    default: break;
    }
    refuseOperation(context_, f_, old);
    return inst.type.isVoid() ? Builder::kErased : b.undef(inst.type);
  }

  /// The constant is added last, where an instruction's offset field can take it.
  Value advance(Builder& b, Value gep, const Inst& inst) {
    const BufferAddress from = addressOf(b, f_.operand(gep, 0));
    const SplitAddress start = splitAddress(f_, from.vectorOffset);
    Value offset = start.base ? start.base : b.constant(kI32, 0);
    uint64_t constant = start.offset;
    const uint64_t bytes = walkIndices(b.types, f_, inst, [&](Value index, uint64_t stride) {
      const SplitAddress parts = splitAddress(f_, b.resize(index, kI32, Op::SExt));
      if (parts.base) offset = b.binary(Op::Add, offset, b.withConstant(Op::Mul, parts.base, stride));
      constant += parts.offset * stride;
    });
    return fatWords(b, from.resource, b.withConstant(Op::Add, offset, constant + bytes));
  }

  /// The instruction is relaxed, and fences give it its ordering.
  Value access(Builder& b, const Inst& inst) {
    const Access how = inst.access();
    const auto fence = [&](Ordering ordering) {
      b.make(Op::Fence, kVoid, {}, 0, Access{.ordering = ordering, .scope = how.scope, .oneSpace = how.oneSpace}.imm());
    };
    const BufferAddress at = addressOf(b, inst.in[0]);
    if (releases(how.ordering)) fence(Ordering::Release);
    const Value result = inst.op == Op::Load    ? load(b, inst.type, at, how)
                         : inst.op == Op::Store ? store(b, inst.in[1], at, how)
                                                : update(b, inst, at);
    if (acquires(how.ordering) && inst.op != Op::Store) fence(Ordering::Acquire);
    return result;
  }

  BufferAccess instruction(Opcode opcode, Access how, AccessKind kind) const {
    const uint16_t order = !how.isPlain() ? MachineInst::kOrdered : how.invariant ? MachineInst::kInvariant : 0;
    return {opcode, static_cast<uint16_t>(cacheBits(target_, how, kind) | order)};
  }

  static Type numberFor(const Builder& b, Type type) {
    return type.isPointer() ? Type::integer(b.types.bitSize(type)) : type;
  }
  static Value asNumber(Builder& b, Value value) { return b.cast(Op::PtrToInt, value, numberFor(b, b.type(value))); }

  /// Hands `visit` each run of lanes that one instruction can move: its first lane, its type and its address.
  static void forEachTransfer(Builder& b, Type type, BufferAddress at, auto visit) {
    const unsigned laneBytes = type.width() / 8;
    for (unsigned first = 0, lanes = 0; first < type.lanes(); first += lanes) {
      const unsigned left = std::min((type.lanes() - first) * laneBytes, kWidestTransfer);
      lanes = firstPieceBytes(left) / laneBytes;
      BufferAddress further = at;
      const auto [base, offset] = splitAddress(b.function, at.vectorOffset);
      further.vectorOffset = b.withConstant(Op::Add, base ? base : b.constant(kI32, 0), offset + first * laneBytes);
      visit(first, type.withLanes(lanes), further);
    }
  }

  Value load(Builder& b, Type wanted, BufferAddress at, Access how) const {
    const Type type = numberFor(b, wanted);
    llvm::SmallVector<Value, 16> lanes;
    forEachTransfer(b, type, at, [&](unsigned, Type part, BufferAddress from) {
      const BufferAccess read = instruction(loadOps(b.types.storeSize(part)).buffer, how, AccessKind::Load);
      const Value loaded = fromDwords(b, accessBuffer(b, read, from, dwordsFor(b, part)), part);
      for (unsigned lane = 0; lane < part.lanes(); ++lane) lanes.push_back(b.extract(loaded, lane));
    });
    return b.cast(Op::IntToPtr, b.construct(type, lanes), wanted);
  }

  Value store(Builder& b, Value stored, BufferAddress at, Access how) const {
    const Value data = asNumber(b, stored);
    forEachTransfer(b, b.type(data), at, [&](unsigned first, Type part, BufferAddress to) {
      llvm::SmallVector<Value, 16> lanes, words;
      for (unsigned lane = 0; lane < part.lanes(); ++lane) lanes.push_back(b.extract(data, first + lane));
      appendDwords(b, b.construct(part, lanes), words);
      accessBuffer(b, instruction(storeOps(b.types.storeSize(part)).buffer, how, AccessKind::Store), to, kVoid, words);
    });
    return Builder::kErased;
  }

  /// The legaliser has left only the updates that have an instruction.
  Value update(Builder& b, const Inst& inst, BufferAddress at) const {
    const Chip& chip = *target_.chip;
    const Type type = numberFor(b, inst.type);
    const Opcode opcode = inst.op == Op::CmpXchg ? compareExchangeOpcode(chip, type, space::kFatPointer)
                                                 : atomicOpcode(chip, type, inst.access(), space::kFatPointer, true);
    llvm::SmallVector<Value, 4> words; // the new value, then any expected one
    for (unsigned operand = inst.count; operand-- > 1;) appendDwords(b, asNumber(b, inst.in[operand]), words);
    const Value old =
        accessBuffer(b, instruction(opcode, inst.access(), AccessKind::Update), at, dwordsFor(b, type), words);
    return b.cast(Op::IntToPtr, fromDwords(b, old, type), inst.type);
  }

  Value intrinsic(Builder& b, Value call, const Inst& inst) const {
    const std::string_view name = amdIntrinsic(b.module.functions[inst.imm]);
    llvm::SmallVector<Value, 5> arguments(f_.operands(call).begin(), f_.operands(call).end());
    if (name == "load.to.lds") return loadToLds(b, arguments);
    if (name != "make.buffer.rsrc" || inst.type != kFatWords) return kNoValue;
    arguments[0] = asNumber(b, arguments[0]);
    const Value resource = makeResource(b, arguments);
    return resource ? fatWords(b, resource, b.constant(kI32, 0)) : kNoValue;
  }

  /// The offset counts for both addresses.
  Value loadToLds(Builder& b, Values arguments) const {
    const Value pointer = arguments[0], ldsAddress = arguments[1], size = arguments[2];
    const Opcode opcode = amdgpu::loadToLds(f_[size].imm).buffer;
    const uint64_t offset = f_[arguments[3]].imm, policy = f_[arguments[4]].imm;
    if (!target_.chip->has(opcode) || !kBufferOffsets.contains(offset)) return kNoValue;
    BufferAccess fill{opcode,
                      static_cast<uint16_t>(cachePolicyFlags(*target_.chip, opcode, policy) | MachineInst::kOrdered)};
    fill.fields.offset = offset;
    const BufferAddress from = addressOf(b, pointer);
    b.make(Op::AmdBufferWrite, kVoid, {from.resource, from.scalarOffset, from.vectorOffset, asNumber(b, ldsAddress)}, 0,
           fill.imm());
    return Builder::kErased;
  }

  const Context& context_;
  Function& f_;
  const Subtarget& target_;
  std::vector<bool> touchesFatPointer_; // by value
};

} // namespace

void castResourcesByBits(const Module& module, Function& f) {
  const auto isCast = [&](const Inst& inst) {
    return inst.op == Op::SpaceCast && inst.type == kFatPointer &&
           f.type(inst.in[0]) == Type::pointer(space::kBufferResource);
  };
  if (!f.anyInstruction(isCast)) return;
  rewrite(module, f, nullptr, [&](Builder& b, Value old, const Inst& inst) {
    if (!isCast(f[old])) return kNoValue;
    const Value resource = b.cast(Op::Bitcast, b.cast(Op::PtrToInt, inst.in[0], kResourceBits), kResource);
    return b.cast(Op::IntToPtr, b.cast(Op::Bitcast, fatWords(b, resource, b.constant(kI32, 0)), kFatBits), kFatPointer);
  });
}

bool checkFatPointers(const Context& context, const Function& f) {
  const TypeTable& types = context.module.types;
  std::vector<bool> searched(types.size());
  for (const Parameter& parameter : f.params)
    if (holdsFatPointer(types, parameter.type, searched))
      context.refuse(f, kNoValue, "a buffer fat pointer (address space 7) is not supported as a kernel's argument",
                     "pass a global pointer, and call llvm.amdgcn.make.buffer.rsrc");
  const auto isFat = [&](Value value) { return holdsFatPointer(types, f.type(value), searched); };
  if (llvm::none_of(llvm::seq<Value>(1, f.size()), isFat)) return false;
  // Addresses in two buffers do not tell whether the ranges overlap.
  for (const Block& block : f.blocks)
    for (const Value value : block.insts)
      if (f.op(value) == Op::MemMove && std::ranges::any_of(f.operands(value), isFat))
        refuseOperation(context, f, value);
  return true;
}

void lowerFatPointers(const Context& context, Function& function) {
  if (const std::optional<Subtarget> target = findSubtarget(context, &function))
    Lowering(context, function, *target).run();
}

} // namespace burin::amdgpu
