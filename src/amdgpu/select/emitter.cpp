#include "amdgpu/select/emitter.h"

#include "amdgpu/constants.h"
#include "amdgpu/registers/live_ranges.h"
#include "ir/fold.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

/// A copy older than this many instructions is made again, rather than held in a register all the while.
constexpr size_t kMaxCopyAge = 64;

Operand bare(Operand operand) {
  operand.modifiers = 0;
  return operand;
}

Source scc() {
  Source source;
  source.state = Source::State::Scc;
  return source;
}

Opcode opcodeOf(const OpcodeInfo& row) { return static_cast<Opcode>(&row - kOpcodes); }

unsigned floatWidthOf(OperandType type) { return isHalf(type) ? 16 : 32 * dwords(type); }

/// Whether each source may be a float or a half.
bool isMixed(const OpcodeInfo& opcode) {
  return opcode.format == Format::Vop3p && opcode.sources[0] == OperandType::F32;
}

/// Whether it does more than give its results.
bool hasEffect(const MachineInst& inst) {
  const OpcodeInfo& opcode = info(inst.opcode);
  if (opcode.has(OpcodeInfo::Store | OpcodeInfo::Atomic | OpcodeInfo::WritesExec) || inst.flags & MachineInst::kOrdered)
    return true;
  if (inst.resultCount == 0) return opcode.format != Format::Sopc; // a scalar compare has SCC for its result
  return !inst.operands[0].isTemp();
}

} // namespace

Opcode Emitter::onMasks(Opcode opcode) const {
  switch (exec.size == 2 ? opcode : Opcode::none) {
#define MASK_FORM(name)                                                                                                \
  case Opcode::name##_b32: return Opcode::name##_b64;
#include "amdgpu/select/mask_forms.def"
#undef MASK_FORM
  default: return opcode;
  }
}

void Emitter::startBlock(BlockId block) {
  insts_ = &machine.blocks[block].insts;
  forgetRegisters();
}

void Emitter::forgetRegisters() {
  copies_ = {};
  firstUsableHalves_ = halves_.size();
  loneHalves_.clear();
  sccHolds_ = {};
}

MachineInst& Emitter::append(const MachineInst& inst) {
  if (info(inst.opcode).has(OpcodeInfo::WritesScc)) sccHolds_ = {};
  insts_->emplace_back(inst).location = locationRow;
  last().ldsFills = ldsFills;
  return last();
}

Emitter::Origin& Emitter::origin(Operand temp) {
  if (temp.id >= origins_.size()) origins_.resize(2 * machine.temps.size());
  return origins_[temp.id];
}

Source Emitter::emit(Opcode opcode, std::initializer_list<Source> sources) {
  return emitExactly(givesMask ? onMasks(opcode) : opcode, sources);
}

Source Emitter::emitExactly(Opcode opcode, std::initializer_list<Source> sources) {
  if (opcode == Opcode::v_cvt_f32_f16 && sources.begin()->state == Source::State::Constant)
    return Source::constant(floatBits(kF32, floatValue(kF16, sources.begin()->bits)));
  if (const std::optional<Source> result = emitOnHalves(opcode, sources)) return *result;
  const Source result = emitAsGiven(opcode, sources);
  noteHalves(opcode, sources, result.operand);
  return result;
}

Source Emitter::emitAsGiven(Opcode opcode, std::span<const Source> sources) {
  const OpcodeInfo& row = info(opcode);
  MachineInst inst;
  inst.opcode = opcode;
  inst.resultCount = row.resultCount;
  for (unsigned i = 0; i < row.resultCount; ++i)
    inst.operands[i] = machine.addTemp(!row.isScalarResult(i), dwords(row.results[i], machine.target->waveSize));
  if (row.format == Format::Vop3p && !isMixed(row)) inst.halfSources = kHighFromHighHalves;
  setSources(inst, sources);
  append(inst);
  if (opcode == Opcode::v_cvt_f32_f16 && inst.source(0).isTemp()) {
    origin(inst.operands[0]).half = parts_.size();
    parts_.emplace_back(inst.source(0));
  }
  return row.resultCount ? Source(inst.operands[0]) : scc();
}

Source Emitter::second() { return last().resultCount > 1 ? Source(last().operands[1]) : scc(); }

void Emitter::emitTo(Operand result, Opcode opcode, std::initializer_list<Source> sources) {
  MachineInst inst(opcode, {result}, {});
  setSources(inst, sources);
  append(inst);
}

Operand Emitter::emitVector(MachineInst inst, std::span<const Source> sources) {
  const OpcodeInfo& row = info(inst.opcode);
  const unsigned size = dwords(row.results[0], machine.target->waveSize);
  inst.operands[inst.resultCount++] = machine.addTemp(true, size);
  if (!(inst.flags & MachineInst::kInPlace)) {
    setSources(inst, sources);
    return append(inst).operands[0];
  }
  llvm::SmallVector<Source, 4> withCopy(sources.begin(), sources.end());
  const Operand updated = machine.addTemp(true, size);
  withCopy.back() = updated;
  setSources(inst, withCopy);
  const bool isBeyondRow = sources.size() > row.sourceCount; // and so left out by setSources
  if (isBeyondRow) inst.source(inst.sourceCount++) = updated;
  copy(updated, sources.back());
  return append(inst).operands[0];
}

/// Sources beyond those of the opcode's row are implicit: SCC or VCC.
void Emitter::setSources(MachineInst& inst, std::span<const Source> sources) {
  const OpcodeInfo& row = info(inst.opcode);
  inst.sourceCount = row.sourceCount;
  for (unsigned i = 0; i < row.sourceCount; ++i)
    inst.source(i) = isMixed(row) ? mixedOperand(sources[i], inst, i) : operandFor(sources[i], row, i);
  if (row.isVectorAlu()) {
    limitConstantBus(inst);
  } else if (row.sourceCount == 2 && inst.source(0).kind == Operand::Kind::Literal &&
             inst.source(1).kind == Operand::Kind::Literal && inst.source(0).id != inst.source(1).id) {
    inst.source(1) = inScalar(sources[1], inst.source(1).size); // an instruction has room for one literal
  }
  // Last, since making another operand legal may change SCC.
  if (sources.size() > row.sourceCount && sources.back().state == Source::State::Condition)
    test(sources.back().operand);
}

Operand Emitter::operandFor(Source source, const OpcodeInfo& opcode, unsigned index) {
  const OperandType type = opcode.sources[index];
  const unsigned size = dwords(type, machine.target->waveSize);
  if (!source.isPlaced()) {
    const bool isSum =
        opcode.has(OpcodeInfo::Matrix) && !opcode.has(OpcodeInfo::Sparse) && index + 1 == opcode.sourceCount;
    if (isSum && source.bits == 0) return inlineInteger(0, size);
    if (opcode.needsVector(index)) return inVector(source, size);
    // Chips differ in how an inline constant fills the pair, and an assembler would make one of a literal if it could.
    if (opcode.has(OpcodeInfo::DotOfPairs) && type != OperandType::F32 && source.bits != 0) return inScalar(source);
    const std::optional<Operand> constant = constantOperand(source.bits, type);
    // A lane mask cannot be a constant operand.
    return constant && !(type == OperandType::LaneMask && opcode.isVectorAlu()) ? *constant : inScalar(source, size);
  }
  const bool takesModifiers = source.floatWidth == floatWidthOf(type) && opcode.takesModifiers(index) &&
                              (source.floatWidth != 16 || type == OperandType::F16);
  if (source.operand.modifiers & Operand::kHighHalf && takesModifiers && !chip.selectsHalves(opcodeOf(opcode)))
    source = lowered(source);
  if (source.operand.modifiers && !takesModifiers) source = plain(source);
  if (opcode.needsVector(index)) return inVector(source, size);
  const bool mustBeScalar = !opcode.isVectorAlu() || opcode.needsScalar(index);
  return source.isVector() && mustBeScalar ? inScalar(source, size) : source.operand;
}

/// A float that was extended from a half is read as that half.
Operand Emitter::mixedOperand(Source source, MachineInst& inst, unsigned index) {
  constexpr uint32_t kSign = kFloatFormat.sign(), kOne = kFloatFormat.one(), kHalfOne = kHalfFormat.one();
  if (!source.isPlaced()) { // these instructions read an inline constant as a half; only 0 and 1 are given so
    const auto bits = static_cast<uint32_t>(source.bits);
    Operand operand = inlineInteger(0);
    if ((bits & ~kSign) == kOne) {
      operand = *constantOperand(kHalfOne, OperandType::F16);
      inst.halfSources |= 1 << index;
    } else if (bits & ~kSign) {
      return inScalar(source);
    }
    operand.modifiers = bits & kSign ? Operand::kNeg : 0;
    return operand;
  }
  if (source.floatWidth != 32) source = plain(source);
  const Operand whole = source.operand;
  if (!whole.isTemp() || origin(whole).half == kNone || machine.source->attributes.flushDenormals64) return whole;
  Operand half = parts_[origin(whole).half].operand;
  if (whole.modifiers & Operand::kAbs) half.modifiers = (half.modifiers & ~Operand::kNeg) | Operand::kAbs;
  half.modifiers ^= whole.modifiers & Operand::kNeg;
  inst.halfSources |= 1 << index;
  return half;
}

void Emitter::limitConstantBus(MachineInst& inst) {
  const OpcodeInfo& row = info(inst.opcode);
  const unsigned limit =
      (row.has(OpcodeInfo::SingleBus) ? 1 : machine.target->chip->constantBus) - row.has(OpcodeInfo::ReadsVcc);
  if (inst.opcode == Opcode::v_writelane_b32 && limit == 1) return; // `literals` puts the lane's number in M0
  Operand onBus[3];
  unsigned count = 0;
  bool hasLiteral = false;
  // Backwards, since a source that must be scalar is a last one.
  for (unsigned i = inst.sourceCount; i-- > 0;) {
    Operand& source = inst.source(i);
    const bool isLiteral = source.kind == Operand::Kind::Literal;
    if (!isLiteral && !source.isScalar()) continue;
    if (std::find(onBus, onBus + count, bare(source)) != onBus + count) continue; // a second reading is free
    const uint8_t modifiers = source.modifiers;
    const Source value = isLiteral ? Source::constant(constantBits(source, row.sources[i])) : Source(bare(source));
    if (count == limit) {
      source = inVector(value, source.size);
    } else {
      if (isLiteral && hasLiteral) source = inScalar(value, source.size);
      onBus[count++] = bare(source);
    }
    hasLiteral |= source.kind == Operand::Kind::Literal;
    source.modifiers = modifiers;
  }
}

Source Emitter::part(Source source, unsigned first, unsigned count) {
  if (source.state == Source::State::Constant) {
    if (count != 1) return source;
    return Source::constant(first < 2 ? source.bits >> 32 * first & lowMask(32) : 0); // it is zero above 64 bits
  }
  if (!source.isPlaced() || count == source.operand.size) return source;
  source = plain(source);
  if (count == 1 && source.operand.isTemp())
    if (const unsigned parts = origin(source.operand).parts; parts != kNone)
      return parts_[parts + source.operand.offset + first];
  return source.operand.part(first, count);
}

Source Emitter::tuple(std::span<const Source> dwords) {
  if (dwords.size() == 1) return dwords[0];
  if (dwords.size() == 2 && !dwords[0].isPlaced() && !dwords[1].isPlaced())
    return Source::constant((dwords[0].bits & lowMask(32)) | dwords[1].bits << 32);

  const Operand first = dwords[0].operand;
  const unsigned alignment = tupleAlignment(chip, first.isVector(), dwords.size());
  bool areAdjacent = first.isTemp() && !first.modifiers && first.offset % alignment == 0;
  for (unsigned i = 0; areAdjacent && i < dwords.size(); ++i)
    areAdjacent = dwords[i].isPlaced() && dwords[i].operand == first.part(i);
  if (areAdjacent) return first.part(0, dwords.size());

  const Operand whole = machine.addTemp(std::ranges::any_of(dwords, &Source::isVector), dwords.size());
  llvm::SmallVector<Source, 8> parts;
  for (unsigned i = 0; i < dwords.size(); ++i) copy(whole.part(i), parts.emplace_back(plain(dwords[i])));
  origin(whole).parts = parts_.size();
  parts_.insert(parts_.end(), parts.begin(), parts.end());
  return whole;
}

/// A high half, moved to the low one.
Source Emitter::lowered(Source source) {
  const uint8_t modifiers = std::exchange(source.operand.modifiers, Operand::kHighHalf);
  Copy* recent = std::ranges::find(copies_.begin(), copies_.end(), source.operand, &Copy::from);
  if (recent == copies_.end() || insts_->size() - recent->position > kMaxCopyAge) {
    const Operand low = emit(Opcode::v_lshrrev_b32, {Source::constant(16), bare(source.operand)}).operand;
    if (recent == copies_.end()) recent = std::ranges::min_element(copies_, {}, &Copy::position);
    *recent = {source.operand, low, 0, insts_->size()};
  }
  source.operand = recent->to;
  source.operand.modifiers = modifiers & ~Operand::kHighHalf;
  return source;
}

Source Emitter::plain(Source source) {
  const uint8_t modifiers = source.operand.modifiers;
  if (!modifiers) return source;
  if (modifiers & Operand::kHighHalf) return plain(lowered(source));
  const Source whole = bare(source.operand), top = part(whole, whole.operand.size - 1);
  const bool isVector = whole.isVector();
  const uint32_t sign = (source.floatWidth == 16 ? kHalfFormat : kFloatFormat).sign(); // in the top dword
  const Source changed =
      modifiers == Operand::kNeg
          ? emitExactly(isVector ? Opcode::v_xor_b32 : Opcode::s_xor_b32, {Source::constant(sign), top})
      : modifiers == Operand::kAbs
          ? emitExactly(isVector ? Opcode::v_and_b32 : Opcode::s_and_b32, {Source::constant(sign - 1), top})
          : emitExactly(isVector ? Opcode::v_or_b32 : Opcode::s_or_b32, {Source::constant(sign), top});
  return whole.operand.size == 1 ? changed : tuple(std::array{part(whole, 0), changed});
}

void Emitter::copy(Operand to, Source from) {
  from = plain(from);
  for (unsigned i = 0; i < to.size; ++i) {
    // A whole tuple is copied as such: coalescing then merges it in one piece.
    const Source dword =
        from.isPlaced() && from.isVector() == to.isVector() ? Source(from.operand.part(i)) : part(from, i);
    if (dword.state == Source::State::Undefined) {
      if (to.isTemp()) machine.temps[to.id].arbitrary |= 1U << (to.offset + i);
    } else if (dword.isVector() && !to.isVector()) {
      append({Opcode::v_readfirstlane_b32, {to.part(i)}, {dword.operand}});
    } else {
      append({Opcode::p_copy, {to.part(i)}, {dword.isPlaced() ? dword.operand : constant32(dword.bits)}});
    }
  }
}

/// A copy in one bank: a recent one, if there is any.
Operand Emitter::copied(Source from, unsigned size, bool toVector) {
  // A pair takes two moves to make again.
  const size_t maxAge = from.isPlaced() || size == 1 ? kMaxCopyAge : 2 * kMaxCopyAge;
  for (Copy& recent : copies_) {
    if (recent.from != from.operand || recent.bits != from.bits || !recent.to.isTemp() || recent.to.size != size ||
        recent.to.isVector() != toVector || insts_->size() - recent.position > maxAge)
      continue;
    // Where a choice has no room for a literal beside its mask, the same few constants are needed again and again.
    if (!toVector || (!from.isPlaced() && chip.constantBus == 1)) recent.position = insts_->size();
    return recent.to;
  }
  const Operand to = machine.addTemp(toVector, size);
  copy(to, from);
  Copy& oldest = *std::ranges::min_element(copies_, {}, &Copy::position);
  oldest = {from.operand, to, from.bits, insts_->size()};
  return to;
}

Operand Emitter::inBank(Source source, unsigned size, bool isVector) {
  source = plain(source);
  if (source.isPlaced())
    return source.isVector() == isVector ? source.operand : copied(source.operand, source.operand.size, isVector);
  if (size <= 2) return copied(Source::constant(source.bits & lowMask(32 * size)), size, isVector);
  const Operand to = machine.addTemp(isVector, size);
  copy(to, Source::constant(source.bits));
  return to;
}

Operand Emitter::inVector(Source source, unsigned size) { return inBank(source, size, true); }
Operand Emitter::inScalar(Source source, unsigned size) { return inBank(source, size, false); }

void Emitter::moveToM0(Source source) { emitTo(Operand::ofRegister(reg::kM0), Opcode::s_mov_b32, {source}); }

void Emitter::test(Source mask) {
  const Operand operand = inScalar(mask, exec.size);
  if (sccHolds_ == operand) return;
  if (const unsigned compare = origin(operand).compare; compare != kNone)
    append(compares_[compare]);
  else
    emit(onMasks(Opcode::s_and_b32), {operand, exec});
  sccHolds_ = operand;
}

void Emitter::noteScalarCondition(Source mask) {
  if (!mask.isPlaced() || insts_->empty() || last().resultCount == 0 || last().operands[0] != mask.operand) return;
  if (info(last().opcode).has(OpcodeInfo::WritesScc)) {
    sccHolds_ = mask.operand; // logic sets SCC if its result is not zero
  } else if (last().opcode == onMasks(Opcode::s_cselect_b32)) {
    const MachineInst& compare = insts_->end()[-2];
    if (info(compare.opcode).format != Format::Sopc) return;
    origin(mask.operand).compare = compares_.size();
    compares_.push_back(compare);
    sccHolds_ = mask.operand;
  }
}

// One pass backwards is enough: only a phi's temporary is read before it is written.
void Emitter::removeUnused() {
  std::vector<uint32_t> read(machine.temps.size()); // a bit for each dword
  const auto dwordsOf = [](Operand temp) { return static_cast<uint32_t>(lowMask(temp.size) << temp.offset); };
  const auto isRead = [&](Operand result) {
    if (!result.isTemp()) return false;
    return (read[result.id] & dwordsOf(result)) != 0 || machine.temps[result.id].kind != Temp::Kind::Single;
  };
  for (auto block = machine.blocks.rbegin(); block != machine.blocks.rend(); ++block) {
    bool sccIsRead = false;
    auto kept = block->insts.rbegin();
    for (auto inst = kept; inst != block->insts.rend(); ++inst) {
      const OpcodeInfo& opcode = info(inst->opcode);
      const bool givesScc = opcode.has(OpcodeInfo::WritesScc) && std::exchange(sccIsRead, false);
      if (!givesScc && !hasEffect(*inst) && std::ranges::none_of(inst->results(), isRead)) continue;
      // A carry that nothing reads needs no register.
      if (opcode.resultCount == 2 && !isRead(inst->operands[1]) && chip.has(Chip::kNullRegister))
        inst->operands[1] = Operand::ofRegister(reg::kNull, exec.size);
      sccIsRead |= opcode.has(OpcodeInfo::ReadsScc);
      for (const Operand source : inst->sources())
        if (source.isTemp()) read[source.id] |= dwordsOf(source);
      *kept++ = *inst;
    }
    block->insts.erase(block->insts.begin(), kept.base());
  }
}

} // namespace burin::amdgpu
