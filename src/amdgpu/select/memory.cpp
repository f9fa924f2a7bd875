// Loads, stores and atomics: their pieces and addressing modes.
#include "amdgpu/memory_ops.h"
#include "amdgpu/select/descriptors.h"
#include "amdgpu/select/memory_model.h"
#include "amdgpu/select/selector.h"
#include "amdgpu/select/support.h"
#include "amdgpu/spaces.h"

namespace burin::amdgpu {
namespace {

/// By the logarithm of their dwords.
constexpr Opcode kScalarLoads[] = {Opcode::s_load_b32, Opcode::s_load_b64, Opcode::s_load_b128, Opcode::s_load_b256,
                                   Opcode::s_load_b512};
constexpr unsigned kMaxVectorDwords = kWidestTransfer / 4;

struct Address {
  Operand vector, scalar; // either may be None
  int32_t offset;
};

class MemorySelector {
public:
  MemorySelector(Selector& selector, const Inst& inst, Access access)
      : s_(selector), f_(selector.function), chip_(*selector.machine.target->chip), inst_(inst), access_(access) {}
  MemorySelector(Selector& selector, const Inst& inst)
      : MemorySelector(selector, inst, withNarrowestScope(inst.access())) {}

  void load() {
    const unsigned size = s_.dwordsOf(inst_.type);
    if (s_.isScalar(s_.current())) return scalarLoad(size);
    orderBefore(s_, access_, AccessKind::Load);
    const uint16_t flags = cacheBits(*s_.machine.target, access_, AccessKind::Load);

    const Operand result = s_.machine.addTemp(true, size);
    const Address at = address(size * 4);
    noteFootprint(access_.narrowBytes ? access_.narrowBytes : size * 4);
    for (unsigned done = 0; done < size;) {
      const Operand piece = result.part(done, pieceSize(size - done));
      const unsigned bytes = access_.narrowBytes ? access_.narrowBytes : piece.size * 4;
      if (const Opcode paired = pairedLds(piece.size, at, done, Opcode::ds_load_2addr_b32, Opcode::ds_load_2addr_b64);
          paired != Opcode::none)
        finish(s_.append({paired, {piece}, {at.vector}, offsetsOfHalves(piece.size, at, done)}), 0);
      else
        finish(s_.append(instruction(loadOps(bytes, access_.signExtends).in(access_.space), piece, {}, at, done)),
               flags);
      done += piece.size;
    }
    orderAfter(s_, access_, AccessKind::Load);
    s_.define(result);
  }

  void transposed(Opcode opcode) {
    const Operand result = s_.machine.addTemp(true, s_.dwordsOf(inst_.type));
    s_.define(s_.append(instruction(opcode, result, {}, address(result.size * 4), 0)).operands[0]);
  }

  /// A load to LDS. The instruction's offset counts for both addresses, so no more is folded into it.
  void toLds(const MachineInst& made) {
    const Address at = globalAddress({inst_.in[0], 0}, 1);
    s_.moveToM0(s_.use(inst_.in[1]));
    s_.append(instruction(made.opcode, {}, {}, {at.vector, at.scalar, made.imm}, 0)).flags =
        made.flags | MachineInst::kOrdered;
  }

  void store() {
    const Type type = f_.type(inst_.in[1]);
    const unsigned size = s_.dwordsOf(type);
    const uint16_t flags = cacheBits(*s_.machine.target, access_, AccessKind::Store);
    const Operand data = s_.inVector(s_.use(inst_.in[1]), size);
    const Address at = address(size * 4);
    noteFootprint(type.width() < 32 ? type.width() / 8 : size * 4);
    beforeWrite(AccessKind::Store);
    for (unsigned done = 0; done < size;) {
      const Operand piece = data.part(done, pieceSize(size - done));
      const unsigned half = piece.size / 2, bytes = type.width() < 32 ? type.width() / 8 : piece.size * 4;
      if (const Opcode paired = pairedLds(piece.size, at, done, Opcode::ds_store_2addr_b32, Opcode::ds_store_2addr_b64);
          paired != Opcode::none)
        finish(s_.append({paired,
                          {},
                          {at.vector, piece.part(0, half), piece.part(half, half)},
                          offsetsOfHalves(piece.size, at, done)}),
               0);
      else
        finish(s_.append(instruction(storeOps(bytes).in(access_.space), {}, piece, at, done)), flags);
      done += piece.size;
    }
    orderAfter(s_, access_, AccessKind::Store);
  }

  void atomic() {
    const bool exchanges = inst_.op == Op::CmpXchg, isLds = access_.space == space::kLocal;
    const Opcode opcode = exchanges ? compareExchangeOpcode(chip_, inst_.type, access_.space)
                                    : atomicOpcode(chip_, inst_.type, access_, access_.space, s_.isUsed(s_.current()));
    if (opcode == Opcode::none)
      return s_.refuse("this atomic operation has no instruction in address space " + std::to_string(access_.space));

    const unsigned size = s_.dwordsOf(inst_.type);
    llvm::SmallVector<Source, 4> dwords; // the new value, then the expected one
    for (unsigned operand = inst_.count; operand-- > 1;)
      for (unsigned i = 0; i < size; ++i) dwords.push_back(s_.part(s_.use(inst_.in[operand]), i));
    const Operand data = s_.inVector(s_.tuple(dwords), dwords.size());
    const bool returns = isLds ? info(opcode).resultCount : s_.isUsed(s_.current());
    const Operand result = returns ? s_.machine.addTemp(true, size) : Operand();
    MachineInst inst = instruction(opcode, result, data, address(size * 4), 0);
    if (exchanges && isLds) // it takes the two values apart
      inst = {opcode, {result}, {inst.source(0), data.part(0, size), data.part(size, size)}, inst.imm};
    if (opcode == Opcode::ds_cmpst_rtn_b32 || opcode == Opcode::ds_cmpst_rtn_b64) // the expected one first
      std::swap(inst.source(1), inst.source(2));
    beforeWrite(AccessKind::Update);
    finish(s_.append(inst), cacheBits(*s_.machine.target, access_, AccessKind::Update));
    orderAfter(s_, access_, AccessKind::Update);
    if (returns) s_.define(result);
  }

  void fence() {
    s_.append({Opcode::p_barrier, {}, {}});
    // Once global memory is released, another wave's store could reach a scalar load that is still under way.
    if (access_.space == space::kGlobal && releases(access_.ordering)) s_.awaitScalarLoads();
    orderBefore(s_, access_, AccessKind::Fence);
    orderAfter(s_, access_, AccessKind::Fence);
  }

private:
  void beforeWrite(AccessKind kind) {
    if (space::mayAlias(access_.space, space::kGlobal)) s_.awaitScalarLoads();
    orderBefore(s_, access_, kind);
  }

  /// A flat address means nothing beside one of another space.
  void noteFootprint(unsigned bytes) {
    if (access_.space != space::kFlat)
      footprint_ = s_.machine.addFootprint(footprintOf(f_, inst_, bytes, s_.allKnown()));
  }

  void finish(MachineInst& inst, uint16_t cacheFlags) const {
    inst.footprint = footprint_;
    if (access_.space != space::kLocal) inst.flags |= cacheFlags;
    if (!access_.isPlain())
      inst.flags |= MachineInst::kOrdered;
    else if (access_.invariant)
      inst.flags |= MachineInst::kInvariant;
  }

  /// LDS is slow where a wide access is not aligned to its size.
  unsigned pieceSize(unsigned left) const {
    if (access_.space != space::kLocal || access_.alignment() >= kWidestTransfer)
      return std::min(left, kMaxVectorDwords);
    // Twice the alignment at most, which pairedLds cuts in two.
    return std::min(std::bit_floor(left), access_.alignment() == 8 ? 4U : 2U);
  }

  /// The opcode for a piece of `size` dwords as two halves, if each is aligned and the whole is not. Otherwise none.
  Opcode pairedLds(unsigned size, Address at, unsigned done, Opcode ofDwords, Opcode ofPairs) const {
    const unsigned halfBytes = size * 2, offset = at.offset + done * 4;
    const bool fits = access_.space == space::kLocal && size % 2 == 0 && access_.isPlain() &&
                      access_.alignment() == halfBytes && offset % halfBytes == 0 &&
                      offset / halfBytes < kMaxPairedOffset;
    return !fits ? Opcode::none : size == 2 ? ofDwords : ofPairs;
  }
  static int32_t offsetsOfHalves(unsigned size, Address at, unsigned done) {
    const unsigned halfBytes = size * 2, first = (at.offset + done * 4) / halfBytes;
    return pairedOffsets(first, first + 1);
  }

  MachineInst instruction(Opcode opcode, Operand result, Operand data, Address at, unsigned dwordsDone) const {
    MachineInst inst(opcode, {}, {}, at.offset + dwordsDone * 4);
    if (!result.isNone()) inst.operands[inst.resultCount++] = result;
    inst.source(0) = at.vector;
    inst.source(1) = data;
    inst.source(2) = at.scalar;
    inst.sourceCount = access_.space != space::kLocal ? 3 : data.isNone() ? 1 : 2;
    return inst;
  }

  /// Leaves the constant in the base unless each piece's offset fits.
  SplitAddress split(OffsetRange range, unsigned bytes) const {
    const SplitAddress parts = splitAddress(f_, inst_.in[0]);
    const bool fits = range.contains(parts.offset) && range.contains(parts.offset + bytes - 1);
    return fits ? parts : SplitAddress{inst_.in[0], 0};
  }
  Source sourceOf(Value base) const { return base ? s_.use(base) : Source::constant(0); }

  Address address(unsigned bytes) {
    if (access_.space == space::kLocal) {
      const auto [base, offset] = split(kLdsOffsets, bytes);
      return {s_.inVector(sourceOf(base)), {}, static_cast<int32_t>(offset)};
    }
    if (access_.space == space::kPrivate) return scratchAddress(bytes);
    // The aperture is chosen before the offset is added, so a flat address is given whole.
    if (access_.space == space::kFlat) return {s_.inVector(s_.use(inst_.in[0]), 2), {}, 0};

    return globalAddress(splitAddress(f_, inst_.in[0]), bytes);
  }

  /// Of a constant too large for the instruction, the round part goes into a base that its neighbours can share.
  Address globalAddress(SplitAddress parts, unsigned bytes) {
    const auto [base, whole] = parts;
    const OffsetRange range = chip_.globalOffsets;
    int64_t far = 0;
    if (!range.contains(whole) || !range.contains(whole + bytes - 1)) {
      const int64_t span = int64_t{range.max} + 1 - range.min; // a power of two
      far = (whole - range.min) & -span;
      if (!range.contains(whole - far + bytes - 1)) far = whole;
    }
    const auto offset = static_cast<int32_t>(whole - far);
    // A scalar base goes with a vector offset of 32 bits, which must be there even if it is zero.
    if (s_.isScalar(base)) return {s_.inVector(Source::constant(0)), s_.inScalar(s_.displaced(base, far), 2), offset};
    if (const Inst& sum = f_[base]; sum.op == Op::Add)
      for (unsigned i = 0; i < 2; ++i)
        if (s_.isScalar(sum.in[i]) && s_.known(sum.in[1 - i]).activeBits(64) <= 32)
          return {s_.inVector(s_.low(s_.use(sum.in[1 - i]))), s_.inScalar(s_.displaced(sum.in[i], far), 2), offset};
    return {s_.inVector(s_.displaced(base, far), 2), {}, offset};
  }

  /// The hardware checks the base on its own, so it must not be negative.
  Address scratchAddress(unsigned bytes) {
    SplitAddress parts = split({0, chip_.globalOffsets.max}, bytes);
    const bool mayBeNegative = parts.base && s_.known(parts.base).activeBits(32) == 32;
    if (mayBeNegative) parts = {inst_.in[0], 0};
    const auto offset = static_cast<int32_t>(parts.offset);
    if (!parts.base && chip_.has(Chip::kBareScratchOffsets)) return {{}, {}, offset};
    const Source base = sourceOf(parts.base);
    return base.isVector() ? Address{s_.inVector(base), {}, offset} : Address{{}, s_.inScalar(base), offset};
  }

  void scalarLoad(unsigned size) {
    const auto [base, offset] = split({0, chip_.scalarOffsets.max}, size * 4);
    // The hardware drops the low two bits of base and offset each, so an offset that has any stays in the base.
    const bool staysInBase = offset % 4 != 0;
    if (f_.op(base) == Op::AmdKernargPtr && !staysInBase && offset / 4 + size <= std::ssize(s_.preloaded))
      return s_.define(s_.tuple(std::span(s_.preloaded).subspan(offset / 4, size)));
    const Operand from = s_.inScalar(staysInBase ? s_.use(inst_.in[0]) : sourceOf(base), 2);
    // Reading on to a boundary that the address is aligned to cannot fault.
    if (std::bit_ceil(size) * 4 <= access_.alignment()) size = std::bit_ceil(size);
    const Operand result = s_.machine.addTemp(false, size);
    for (unsigned done = 0; done < size;) {
      const bool isThree = size - done == 3 && chip_.has(Opcode::s_load_b96);
      const unsigned piece = isThree ? 3 : std::bit_floor(size - done);
      const Opcode opcode = isThree ? Opcode::s_load_b96 : kScalarLoads[std::countr_zero(piece)];
      const auto at = static_cast<int32_t>((staysInBase ? 0 : offset) + done * 4);
      finish(s_.append({opcode, {result.part(done, piece)}, {from, Operand()}, at}), 0);
      done += piece;
    }
    s_.define(result.part(0, s_.dwordsOf(inst_.type)));
  }

  Selector& s_;
  const Function& f_;
  const Chip& chip_;
  const Inst& inst_;
  const Access access_;
  uint32_t footprint_ = 0;
};

} // namespace

void selectPlainLoad(Selector& selector, const Inst& inst, MachineInst made) {
  const OpcodeInfo& row = info(made.opcode);
  Access access;
  access.space = row.format == Format::Ds ? space::kLocal : space::kGlobal;
  MemorySelector memory(selector, inst, access);
  if (row.has(OpcodeInfo::ToLds))
    memory.toLds(made);
  else
    memory.transposed(made.opcode);
}

bool selectMemory(Selector& selector, const Inst& inst) {
  switch (inst.op) {
  case Op::Load: MemorySelector(selector, inst).load(); return true;
  case Op::Store: MemorySelector(selector, inst).store(); return true;
  case Op::AtomicRmw:
  case Op::CmpXchg: MemorySelector(selector, inst).atomic(); return true;
  case Op::Fence: MemorySelector(selector, inst).fence(); return true;
  case Op::AmdImageRead:
  case Op::AmdImageWrite: selectImage(selector, inst); return true;
  default: return false;
  }
}

} // namespace burin::amdgpu
