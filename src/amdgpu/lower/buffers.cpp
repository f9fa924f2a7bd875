#include "amdgpu/lower/buffers.h"

#include "amdgpu/cache_policy.h"
#include "amdgpu/intrinsic_names.h"
#include "amdgpu/lower/fat_pointers.h"
#include "amdgpu/lower/words.h"
#include "amdgpu/memory_ops.h"
#include "amdgpu/output/encode.h"
#include "amdgpu/spaces.h"
#include "ir/rule_log.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringRef.h>

namespace burin::amdgpu {
namespace {

using enum Opcode;

constexpr Type kResourcePointer = Type::pointer(space::kBufferResource);

/// By the logarithm of their dwords.
constexpr Opcode kScalarLoads[] = {s_buffer_load_b32, s_buffer_load_b64, s_buffer_load_b128, s_buffer_load_b256,
                                   s_buffer_load_b512};

/// By whether it is typed, whether it stores, whether its channels have 16 bits, and their count.
#define CHANNELS(stem) {stem##_format_x, stem##_format_xy, stem##_format_xyz, stem##_format_xyzw}
constexpr Opcode kFormatted[2][2][2][4] = {
    {{CHANNELS(buffer_load), CHANNELS(buffer_load_d16)}, {CHANNELS(buffer_store), CHANNELS(buffer_store_d16)}},
    {{CHANNELS(tbuffer_load), CHANNELS(tbuffer_load_d16)}, {CHANNELS(tbuffer_store), CHANNELS(tbuffer_store_d16)}}};
#undef CHANNELS

struct Atomic {
  llvm::StringRef name;
  enum Data : uint8_t { kAny, kIntegers, kFloats } data;
  Opcode narrow, wide = none, ofHalves = none, ofBfloats = none;
};
constexpr Atomic kAtomics[] = {
    {"swap", Atomic::kAny, buffer_atomic_swap_b32, buffer_atomic_swap_b64},
    {"cmpswap", Atomic::kIntegers, buffer_atomic_cmpswap_b32, buffer_atomic_cmpswap_b64},
    {"add", Atomic::kIntegers, buffer_atomic_add_u32, buffer_atomic_add_u64},
    {"sub", Atomic::kIntegers, buffer_atomic_sub_u32, buffer_atomic_sub_u64},
    {"sub.clamp.u32", Atomic::kIntegers, buffer_atomic_csub_u32},
    {"cond.sub.u32", Atomic::kIntegers, buffer_atomic_cond_sub_u32},
    {"smin", Atomic::kIntegers, buffer_atomic_min_i32, buffer_atomic_min_i64},
    {"umin", Atomic::kIntegers, buffer_atomic_min_u32, buffer_atomic_min_u64},
    {"smax", Atomic::kIntegers, buffer_atomic_max_i32, buffer_atomic_max_i64},
    {"umax", Atomic::kIntegers, buffer_atomic_max_u32, buffer_atomic_max_u64},
    {"and", Atomic::kIntegers, buffer_atomic_and_b32, buffer_atomic_and_b64},
    {"or", Atomic::kIntegers, buffer_atomic_or_b32, buffer_atomic_or_b64},
    {"xor", Atomic::kIntegers, buffer_atomic_xor_b32, buffer_atomic_xor_b64},
    {"inc", Atomic::kIntegers, buffer_atomic_inc_u32, buffer_atomic_inc_u64},
    {"dec", Atomic::kIntegers, buffer_atomic_dec_u32, buffer_atomic_dec_u64},
    {"fadd", Atomic::kFloats, buffer_atomic_add_f32, buffer_atomic_add_f64, buffer_atomic_pk_add_f16,
     buffer_atomic_pk_add_bf16},
    {"fmin", Atomic::kFloats, buffer_atomic_min_f32, buffer_atomic_min_f64},
    {"fmax", Atomic::kFloats, buffer_atomic_max_f32, buffer_atomic_max_f64},
};

Opcode atomicOpcode(llvm::StringRef operation, Type type) {
  const Atomic* atomic = std::ranges::find(kAtomics, operation, &Atomic::name);
  if (atomic == std::end(kAtomics)) return none;
  const Atomic::Data given = type.isFloat() ? Atomic::kFloats : Atomic::kIntegers;
  if (atomic->data != Atomic::kAny && atomic->data != given) return none;
  if (!type.isVector()) return type.width() == 32 ? atomic->narrow : type.width() == 64 ? atomic->wide : none;
  return type == kF16.withLanes(2) ? atomic->ofHalves : type == kBF16.withLanes(2) ? atomic->ofBfloats : none;
}

/// Takes out of `offset` what the instruction's field can hold, so that neighbouring accesses share the rest. The
/// scalar unit adds the two without wrapping. Gives the field, with `extra` bytes added.
uint32_t peelOffset(Builder& b, Value& offset, uint32_t extra, bool isScalar) {
  const Inst sum = b.function[offset];
  const bool addsBits = sum.op == Op::Or && sum.has(flag::Disjoint) && b.function.isConst(sum.in[1]);
  SplitAddress parts =
      addsBits ? SplitAddress{sum.in[0], b.function.signedConst(sum.in[1])} : splitAddress(b.function, offset);
  const bool mayWrap =
      parts.base && !addsBits && !sum.has(flag::NoUnsignedWrap) && b.known(parts.base).activeBits(32) == 32;
  if (parts.offset <= 0 || (isScalar && mayWrap)) parts = {offset, 0};
  const int64_t whole = parts.offset + extra;
  const uint32_t field = whole & kBufferOffsets.max;
  if (parts.offset)
    offset = parts.base ? b.withConstant(Op::Add, parts.base, whole - field) : b.constant(kI32, whole - field);
  return field;
}

/// The arguments of a call are: any data, the resource, any index, a vector offset, a scalar offset, any format, and
/// the cache policy. A scalar load has only one offset.
class BufferCall {
public:
  BufferCall(Builder& b, Value call, const Chip& chip, const Demand& demand)
      : b_(b), f_(b.function), call_(call), root_(f_[call]), chip_(chip), demand_(demand),
        arguments_(f_.operands(call).begin(), f_.operands(call).end()) {}

  /// `name` is what follows "llvm.amdgcn.".
  Value lower(llvm::StringRef name) {
    isScalar_ = name.consume_front("s.");
    access_.fields.isIndexed = name.consume_front("struct.");
    if (!isScalar_ && !access_.fields.isIndexed && !name.consume_front("raw.")) return kNoValue;
    name.consume_front("ptr.");
    isAtomicLoad_ = name.consume_front("atomic.");
    isTyped_ = name.consume_front("t");
    if (!name.consume_front("buffer.")) return kNoValue;
    const size_t tail = isScalar_ ? 3 : 4 + access_.fields.isIndexed + isTyped_; // the arguments from the resource on
    const auto [verb, rest] = name.split('.');
    if (arguments_.size() < tail) return kNoValue;
    if (name == "load.lds") return toLds();
    if (verb != "atomic" && !rest.empty() && rest != "format") return kNoValue;
    isFormatted_ = isTyped_ || rest == "format";
    data_ = Values(arguments_).first(arguments_.size() - tail);
    address_ = Values(arguments_).last(tail);
    if (isTyped_) access_.fields.format = f_[address_[tail - 2]].imm; // before the policy

    type_ = data_.empty() ? root_.type : f_.type(data_[0]);
    if (type_.kind() == TypeKind::Struct) { // of the data and a status
      const bool mayGiveStatus = verb == "load" && !isTyped_ && !isScalar_ && chip_.has(Chip::kAccessStatus);
      if (!mayGiveStatus || !isDataAndStatus(b_.types, type_)) return kNoValue;
      access_.fields.givesStatus = true;
      type_ = b_.types.memberType(type_, 0);
    }
    if (!hasWholeBytes(type_) || f_.type(address_[0]) != kResource) return kNoValue;
    if (isFormatted_ && !hasChannels(b_.types, b_.module.functions[root_.imm])) return kNoValue;
    if (verb == "atomic") return update(rest);
    return verb == "load" ? load() : verb == "store" ? store() : kNoValue;
  }

private:
  enum class Direction : uint8_t { Load, Store };

  /// The load or store for so many lanes of the data; none if no one instruction moves them.
  Opcode transfer(Direction direction, unsigned lanes) const {
    const bool stores = direction == Direction::Store;
    const unsigned bits = lanes * type_.width();
    if (isFormatted_) return kFormatted[isTyped_][stores][type_.width() == 16][lanes - 1];
    if (isScalar_ && type_.width() * type_.lanes() >= 32) {
      const unsigned dwordsLog2 = std::bit_width((bits - 1) / 32); // rounded up
      return dwordsLog2 < std::size(kScalarLoads) ? kScalarLoads[dwordsLog2] : none;
    }
    const unsigned bytes = bits <= 16 ? bits / 8 : llvm::alignTo(bits, 32) / 8;
    if (bytes > kWidestTransfer || (stores && 8 * bytes != bits)) return none;
    return (stores ? storeOps(bytes) : loadOps(bytes)).buffer;
  }

  /// Gives kNoValue where the chip has no instruction.
  Value make(Opcode opcode, Type result, Values words, unsigned skippedBytes = 0) {
    if (opcode == none || !chip_.has(opcode)) return kNoValue;
    access_.opcode = opcode;
    access_.flags = cachePolicyFlags(chip_, opcode, f_[address_.back()].imm);
    if (isAtomicLoad_) access_.flags |= MachineInst::kOrdered;
    const bool isIndexed = access_.fields.isIndexed;
    const Values offsets = address_.subspan(isIndexed ? 2 : 1);
    const BufferAddress address{.resource = address_[0],
                                .scalarOffset = isScalar_ ? b_.constant(kI32, 0) : offsets[1],
                                .vectorOffset = offsets[0],
                                .skippedBytes = skippedBytes,
                                .index = isIndexed ? address_[1] : kNoValue};
    return accessBuffer(b_, access_, address, result, words);
  }

  /// The first lane to load, and how many.
  std::pair<unsigned, unsigned> usedLanes() const {
    const bool staysWhole = access_.fields.givesStatus || isAtomicLoad_ || f_[address_.back()].imm & kVolatileBit;
    const uint64_t used = demand_.lanes(call_, type_);
    if (staysWhole || !used || !type_.isVector() || type_.lanes() > Demand::kMaxLanes) return {0, type_.lanes()};
    const unsigned end = std::bit_width(used);
    if (isFormatted_) return {0, end}; // an offset would not skip a channel
    // The range is checked a dword at a time, so what spans several stays on their boundaries.
    unsigned first = std::countr_zero(used);
    if (end - first > 1 || isScalar_) first -= first % std::max(32 / type_.width(), 1U);
    // The scalar unit loads a power of two of dwords, which may reach as far from the front.
    if (isScalar_ && transfer(Direction::Load, end) == transfer(Direction::Load, end - first)) first = 0;
    return {first, end - first};
  }

  Value load() {
    const auto [first, count] = usedLanes();
    const Type part = type_.withLanes(count);
    const unsigned dwords = dwordsFor(b_, part).lanes();
    const Value raw = make(transfer(Direction::Load, count), kI32.withLanes(dwords + access_.fields.givesStatus), {},
                           first * type_.width() / 8);
    if (!raw) return kNoValue;
    if (count != type_.lanes()) noteFold(b_, "fold buffer_used_lanes", root_);
    llvm::SmallVector<Value, 16> words, lanes(type_.lanes(), b_.undef(type_.element()));
    for (unsigned i = 0; i < dwords; ++i) words.push_back(b_.extract(raw, i));
    const Value loaded = fromDwords(b_, b_.construct(kI32.withLanes(dwords), words), part);
    for (unsigned lane = 0; lane < count; ++lane) lanes[first + lane] = b_.extract(loaded, lane);
    const Value data = b_.construct(type_, lanes);
    return access_.fields.givesStatus ? b_.construct(root_.type, {data, b_.extract(raw, dwords)}) : data;
  }

  /// Its arguments differ: the resource, an address in LDS, a size, any index, both offsets, one that counts for LDS
  /// too, and the policy.
  Value toLds() {
    const bool isIndexed = access_.fields.isIndexed;
    if (arguments_.size() != 7U + isIndexed || f_.type(arguments_[0]) != kResource) return kNoValue;
    const Value resource = arguments_[0], ldsAddress = arguments_[1], size = arguments_[2];
    const Values tail = Values(arguments_).last(4);
    const Value vectorOffset = tail[0], scalarOffset = tail[1];
    const uint64_t sharedOffset = f_[tail[2]].imm, policy = f_[tail[3]].imm;
    access_.opcode = loadToLds(f_[size].imm).buffer;
    if (!chip_.has(access_.opcode) || !kBufferOffsets.contains(sharedOffset)) return kNoValue;
    access_.flags = cachePolicyFlags(chip_, access_.opcode, policy) | MachineInst::kOrdered;
    access_.fields.offset = sharedOffset;
    llvm::SmallVector<Value, 5> operands{resource, scalarOffset, vectorOffset};
    if (isIndexed) operands.push_back(arguments_[3]);
    operands.push_back(ldsAddress);
    b_.make(Op::AmdBufferWrite, kVoid, operands, 0, access_.imm());
    return Builder::kErased;
  }

  Value store() {
    const unsigned count = isFormatted_ ? lanesToStore(b_, root_, chip_, data_[0], type_.lanes()) : type_.lanes();
    llvm::SmallVector<Value, 16> lanes, words;
    if (count != type_.lanes())
      for (unsigned lane = 0; lane < count; ++lane) lanes.push_back(b_.extract(data_[0], lane));
    appendDwords(b_, lanes.empty() ? data_[0] : b_.construct(type_.withLanes(count), lanes), words);
    return make(transfer(Direction::Store, count), kVoid, words) ? Builder::kErased : kNoValue;
  }

  Value update(llvm::StringRef operation) {
    llvm::SmallVector<Value, 4> words;
    for (const Value value : data_) appendDwords(b_, value, words);
    const Value old = make(atomicOpcode(operation, type_), dwordsFor(b_, type_), words);
    return old ? fromDwords(b_, old, type_) : kNoValue;
  }

  Builder& b_;
  const Function& f_;
  const Value call_;
  const Inst root_;
  const Chip& chip_;
  const Demand& demand_;
  const llvm::SmallVector<Value, 8> arguments_;

  std::span<const Value> data_, address_; // the arguments before the resource, and the rest
  Type type_;                             // of the data
  bool isScalar_ = false, isTyped_ = false, isFormatted_ = false, isAtomicLoad_ = false;
  BufferAccess access_;
};

/// Whether an operation means the same on the dwords of a resource, a cast once it is a bitcast.
bool carriesResource(const Function& f, const Inst& inst) {
  constexpr Op kCarriers[] = {Op::Phi, Op::Select, Op::Freeze, Op::Call, Op::CallIndirect, Op::Ret, Op::InlineAsm};
  if (inst.op == Op::PtrToInt) return inst.type == kResourceBits;
  if (inst.op == Op::IntToPtr) return f.type(inst.in[0]) == kResourceBits;
  if (inst.op == Op::Load || inst.op == Op::Store) return f.type(inst.in[0]) != kResourcePointer;
  return std::ranges::find(kCarriers, inst.op) != std::end(kCarriers);
}

void spellOut(const Context& context, Function& f) {
  const auto isResource = [&](Value value) { return f.type(value) == kResourcePointer; };
  if (llvm::none_of(llvm::seq<Value>(0, f.size()), isResource)) return;
  castResourcesByBits(context.module, f);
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

Value makeResource(Builder& b, Values arguments) {
  constexpr unsigned kStrideShift = 16; // below it is the top of the 48-bit address
  const Value base = arguments[0], stride = arguments[1], extent = arguments[2], flags = arguments[3];
  if (b.type(base) != kI64) return kNoValue;
  if (b.function.op(base) == Op::Undef) return b.undef(kResource);
  const Value top = b.withConstant(Op::And, b.make(Op::AmdHigh, kI32, {base}), lowMask(kStrideShift));
  const Value strideField = b.withConstant(Op::Shl, b.resize(stride, kI32), kStrideShift);
  return b.construct(kResource,
                     {b.resize(base, kI32), b.binary(Op::Or, top, strideField), b.resize(extent, kI32), flags});
}

Value accessBuffer(Builder& b, BufferAccess access, BufferAddress at, Type result, Values words) {
  access.fields.offset = peelOffset(b, at.vectorOffset, at.skippedBytes, access.isScalar());
  llvm::SmallVector<Value, 5> operands{at.resource, at.scalarOffset, at.vectorOffset};
  if (at.index) operands.push_back(at.index);
  if (!words.empty()) operands.push_back(b.construct(kI32.withLanes(words.size()), words));
  // A volatile or atomic load counts as a write, so that it is neither moved nor dropped.
  const Op op = words.empty() && !(access.flags & MachineInst::kOrdered) ? Op::AmdBufferRead : Op::AmdBufferWrite;
  return b.make(op, result, operands, 0, access.imm());
}

void spellOutBufferResources(Context& context) {
  const auto retype = [&](Type& type) {
    if (type == kResourcePointer) type = kResource;
  };
  for (Function& function : context.module.functions) {
    retype(function.result);
    for (Parameter& parameter : function.params) retype(parameter.type);
  }
  for (Function& function : context.module.functions) spellOut(context, function);
}

unsigned lanesToStore(Builder& b, const Inst& call, const Chip& chip, Value data, unsigned count) {
  const Value filler = chip.has(Chip::kRepeatsChannel) ? b.extract(data, 0) : b.constant(b.type(data).element(), 0);
  count = lanesWorthStoring(b.function, count, [&](unsigned index) { return b.extract(data, index); }, filler);
  if (count < b.type(data).lanes()) noteFold(b, "fold trailing_channels", call);
  return count;
}

bool isDataAndStatus(const TypeTable& types, Type type) {
  return type.kind() == TypeKind::Struct && types.memberCount(type) == 2 && types.memberType(type, 1) == kI32;
}

bool hasChannels(const TypeTable& types, const Function& intrinsic) {
  Type data = intrinsic.result.isVoid() ? intrinsic.params[0].type : intrinsic.result;
  if (data.kind() == TypeKind::Struct && types.memberCount(data) == 2) data = types.memberType(data, 0);
  return !data.isCompound() && data.lanes() <= 4 && llvm::is_contained({kI16, kI32, kF16, kF32}, data.element());
}

Value lowerBufferCall(Builder& b, Value call, const Chip& chip, const Demand& demand) {
  const llvm::StringRef name = amdIntrinsic(b.module.functions[b.function[call].imm]);
  if (!name.contains("buffer.")) return kNoValue;
  if (name != "make.buffer.rsrc") return BufferCall(b, call, chip, demand).lower(name);
  const llvm::SmallVector<Value, 4> arguments(b.function.operands(call).begin(), b.function.operands(call).end());
  return b.type(call) == kResource ? makeResource(b, arguments) : kNoValue;
}

} // namespace burin::amdgpu
