// The encodings of each instruction set. Operands that no encoding can hold are reported, never cut to fit.
#include "amdgpu/output/encode.h"

#include "amdgpu/constants.h"
#include "amdgpu/late/support.h"
#include "amdgpu/memory_fields.h"
#include "amdgpu/output/encodings.h"
#include "amdgpu/sub_dword.h"

namespace burin::amdgpu {
namespace {

/// Short encodings spend the top bit of a 16-bit operand's register number on the choice of half.
constexpr unsigned kShortHalfRegisters = 128;

using Place = Encodings::Place;
constexpr Place kNone = Encodings::kNone;

bool isVcc(const Operand& operand) { return operand.isRegister() && operand.id == reg::kVcc; }
bool isHigh(const Operand& operand) { return operand.modifiers & Operand::kHighHalf; }

bool fitsShortField(const Operand& operand, OperandType type, const Chip& chip) {
  if (type == OperandType::LaneMask) return isVcc(operand);
  if (!isHalf(type) || !operand.isVector() || !chip.has(Chip::kHalfBit)) return operand.modifiers == 0;
  return (operand.modifiers & ~(chip.has(Chip::kHalfRegisters) ? Operand::kHighHalf : 0)) == 0 &&
         operand.id < reg::kVgpr0 + kShortHalfRegisters;
}

/// The source in the 8-bit field of VOP2 and VOPC: the second, but the third of v_fmamk.
unsigned vectorFieldSource(const OpcodeInfo& row) { return row.needsVector(2) ? 2 : 1; }

bool fitsShortFields(const MachineInst& inst, const OpcodeInfo& row, const Chip& chip) {
  if (inst.flags & (MachineInst::kClamp | MachineInst::kSubDword) || inst.outputModifier) return false;
  for (unsigned i = 0; i < row.resultCount; ++i)
    if (i >= inst.resultCount || !fitsShortField(inst.operands[i], row.results[i], chip)) return false;
  for (unsigned i = 0; i < row.sourceCount; ++i)
    if (!fitsShortField(inst.source(i), row.sources[i], chip)) return false;
  return true;
}

bool fillsVectorField(const MachineInst& inst, const OpcodeInfo& row) {
  return row.format == Format::Vop1 || inst.source(vectorFieldSource(row)).isVector();
}

class Encoder {
public:
  Encoder(const Chip& chip, Encoding& out) : chip_(chip), layout_(encodingsOf(chip)), out_(out) {}

  void single(const MachineInst& inst) {
    const OpcodeInfo& row = info(inst.opcode);
    if (!row.isMemory() && inst.sourceCount < row.sourceCount) return fail("a source is missing");
    spell(inst);
    if (inst.isDpp()) return acrossLanes(inst, row);
    switch (format_) {
    case Format::Pseudo: return pseudo(inst);
    case Format::Sop1:
    case Format::Sop2:
    case Format::Sopk:
    case Format::Sopc:
    case Format::Sopp: return scalarAlu(inst, row);
    case Format::Smem: return scalarMemory(inst, row);
    case Format::Vop1:
    case Format::Vop2:
    case Format::Vopc:
      if (sdwa::isUsed(inst, chip_)) return subDword(inst, row);
      return fitsShortForm(inst, chip_) ? shortVector(inst, row) : longVector(inst, row);
    case Format::Vop3: return longVector(inst, row);
    case Format::Vop3p: return chip_.spelling(inst.opcode).passes ? matrix(inst, row) : packedVector(inst, row);
    case Format::Ds: return lds(inst, row);
    case Format::Flat:
    case Format::Scratch:
    case Format::Global: return flat(inst, row);
    case Format::Buffer: return buffer(inst, row);
    case Format::Image: return image(inst, row);
    case Format::Cache: return cache(inst);
    case Format::Export: return exportChannels(inst);
    }
  }

  void dual(const MachineInst& x, const MachineInst& y) {
    const OpcodeInfo &rowX = info(x.opcode), &rowY = info(y.opcode);
    const uint32_t sourcesX = shortSources(x, rowX), sourcesY = shortSources(y, rowY);
    put(0x32U << 26 | rowX.dualCode << 22 | rowY.dualCode << 17 | sourcesX,
        vgpr(x.operands[0]) << 24 | vgpr(y.operands[0]) >> 1 << 17 | sourcesY);
  }

  void finish() {
    if (literal_) put(*literal_);
  }

private:
  void fail(const char* fault) { out_.fault = fault; }
  void put(uint32_t word) { out_.words[out_.size++] = word; }
  void put(uint32_t first, uint32_t second) {
    put(first);
    put(second);
  }

  void spell(const MachineInst& inst) {
    const Spelling& spelling = chip_.spelling(inst.opcode);
    if (spelling.code < 0) fail("the chip has no such instruction");
    code_ = spelling.code;
    format_ = spelling.format;
  }

  /// The number of a VGPR; 0 for None.
  uint32_t vgpr(const Operand& operand) {
    if (operand.isAccumulator()) fail("an operand cannot be an accumulation register");
    return anyVector(operand);
  }
  /// The same, or of an AGPR.
  uint32_t anyVector(const Operand& operand) {
    if (operand.isNone()) return 0;
    if (!operand.isRegister() || operand.id < reg::kVgpr0) fail("an operand must be a vector register");
    checkAlignment(operand);
    return operand.id % reg::kVgprCount;
  }
  /// One bit says for all the data of an instruction whether they are in AGPRs.
  uint32_t accumulatorBit(std::initializer_list<Operand> data) {
    const bool any = std::ranges::any_of(data, &Operand::isAccumulator);
    for (const Operand& operand : data)
      if (any && operand.isRegister() && !operand.isAccumulator()) fail("its data are in two kinds of register");
    return any;
  }
  uint32_t scalarNumber(unsigned id) {
    const bool isScratchBase = id == reg::kFlatScratch || id == reg::kFlatScratch + 1;
    if ((id == reg::kNull && layout_.null == kNone) || (id >= chip_.sgprs && id < reg::kVcc) ||
        (isScratchBase && chip_.scratchBase != ScratchBase::kByRegister))
      fail("the chip has no such register");
    if (isScratchBase) return chip_.sgprs + id - reg::kFlatScratch;
    return id == reg::kM0 ? layout_.m0 : id == reg::kNull ? layout_.null : id;
  }
  /// The number of a scalar register; that of `null` for None.
  uint32_t sgpr(const Operand& operand) {
    if (operand.isNone()) return scalarNumber(reg::kNull);
    const uint32_t number = scalarNumber(operand.id);
    if (!operand.isRegister() || number >= kInlineZero) fail("an operand must be a scalar register");
    checkAlignment(operand);
    return number;
  }
  void checkAlignment(const Operand& operand) {
    if (operand.size == 1) return;
    if (operand.id < reg::kSgprCount && operand.id % (operand.size == 2 ? 2 : 4)) fail("a scalar tuple is misaligned");
    if (operand.id >= reg::kVgpr0 && operand.id & (chip_.vgprTupleAlignment - 1)) fail("a vector tuple is misaligned");
  }
  uint32_t offset(int32_t value, OffsetRange range, unsigned bits) {
    if (!range.contains(value)) fail("the offset is out of range");
    return value & lowMask(bits);
  }

  uint32_t source(const Operand& operand, OperandType type) {
    if (operand.isRegister()) {
      checkAlignment(operand);
      return operand.isAccumulator() ? operand.id - reg::kVgprCount : scalarNumber(operand.id);
    }
    if (operand.kind == Operand::Kind::Inline) return operand.id;
    const uint32_t bits = isHalf(type) ? operand.id & 0xffff : operand.id;
    if (operand.kind != Operand::Kind::Literal) fail("a source is neither a register nor a constant");
    if (literal_ && *literal_ != bits) fail("it has two literals");
    literal_ = bits;
    return kLiteralCode;
  }

  void pseudo(const MachineInst& inst) {
    if (inst.opcode == Opcode::p_wait || inst.opcode == Opcode::p_barrier) return;
    if (inst.opcode != Opcode::p_symbol) return fail("it is a pseudo-instruction");
    for (const MachineInst& step : symbolSteps(chip_, inst.operands[0])) {
      finish();
      literal_.reset();
      spell(step);
      scalarAlu(step, info(step.opcode));
    }
  }

  void scalarAlu(const MachineInst& inst, const OpcodeInfo& row) {
    uint32_t sources = 0;
    for (unsigned i = 0; i < row.sourceCount; ++i) {
      if (inst.source(i).isVector()) fail("a scalar instruction reads a vector register");
      sources |= source(inst.source(i), row.sources[i]) << 8 * i;
    }
    const uint32_t result = row.resultCount ? sgpr(resultOrNone(inst)) : 0;
    const uint32_t field = row.has(OpcodeInfo::Branch) ? 0 : inst.imm & 0xffff;
    switch (row.format) {
    case Format::Sop1: return put(0x17dU << 23 | result << 16 | code_ << 8 | (row.sourceCount ? sources : field));
    case Format::Sop2: return put(2U << 30 | code_ << 23 | result << 16 | sources);
    case Format::Sopk: return put(0xbU << 28 | code_ << 23 | (literal_ ? 0 : result | sources) << 16 | field);
    case Format::Sopc:
      return put(0x17eU << 23 | code_ << 16 | sources | (row.sourceCount == 1 ? (field & 15) << 8 : 0));
    default: return put(0x17fU << 23 | code_ << 16 | field);
    }
  }

  static uint32_t bit(unsigned flags, unsigned flag, unsigned place) { return flags & flag ? 1U << place : 0; }

  /// Starts an instruction whose fields are then set one by one.
  void start(unsigned words, uint32_t prefix) {
    fields_ = &out_.words[out_.size];
    put(prefix << 24);
    while (--words) put(0);
  }
  void set(Place place, uint32_t value) {
    if (place != kNone)
      fields_[place / 32] |= value << place % 32;
    else if (value)
      fail("the chip has no such modifier");
  }
  void setFlag(Place place, unsigned flags, unsigned flag) { set(place, (flags & flag) != 0); }
  void setCacheBits(unsigned flags, Place glc, Place slc, Place dlc, Place scope) {
    setFlag(glc, flags, MachineInst::kGlc);
    setFlag(slc, flags, MachineInst::kSlc);
    setFlag(dlc, flags, MachineInst::kDlc);
    set(scope, (flags & MachineInst::kScopeBits) / MachineInst::kScopeUnit);
  }

  void scalarMemory(const MachineInst& inst, const OpcodeInfo& row) {
    constexpr Place kBase = 0, kResult = 6, kConstant = 32, kRegister = 57;
    const Encodings& at = layout_;
    const Operand index = sourceOrNone(inst, 1);
    start(2, at.scalarPrefix);
    set(at.scalarOpcode, code_);
    set(kResult, sgpr(inst.operands[0]));
    if (row.sourceCount == 0) return; // a clock
    set(kBase, sgpr(inst.source(0)) >> 1);
    setCacheBits(inst.flags, at.scalarGlc, at.scalarSlc, at.scalarDlc, at.scalarScope);
    const uint32_t distance = offset(inst.imm, chip_.scalarOffsets, at.scalarOffsetBits);
    set(kConstant, distance);
    if (at.scalarHasRegister == kNone) return set(kRegister, sgpr(index));
    if (!index.isNone()) set(distance ? kRegister : kConstant, sgpr(index));
    set(at.scalarHasConstant, index.isNone() || distance);
    set(at.scalarHasRegister, !index.isNone() && distance);
  }

  uint32_t vectorResult(const MachineInst& inst, const OpcodeInfo& row) {
    if (row.resultCount == 0) return row.has(OpcodeInfo::WritesExec) ? reg::kExec : 0;
    if (row.isScalarResult(0)) return sgpr(inst.operands[0]);
    const bool accumulates = inst.opcode == Opcode::v_accvgpr_write_b32 || inst.opcode == Opcode::v_accvgpr_mov_b32;
    if (accumulates != inst.operands[0].isAccumulator()) fail("its result is in the wrong kind of register");
    return anyVector(inst.operands[0]);
  }

  /// Also checks what each source may be, and the constant bus.
  uint32_t vectorSource(const MachineInst& inst, const OpcodeInfo& row, unsigned index) {
    const Operand operand = settledSource(inst.source(index), row.sources[index]);
    if (operand.isVector() ? row.needsScalar(index) : row.needsVector(index) && operand.isRegister())
      fail("a source is in the wrong kind of register");
    if (operand.isAccumulator() !=
        (inst.opcode == Opcode::v_accvgpr_read_b32 || inst.opcode == Opcode::v_accvgpr_mov_b32))
      fail("a source is in the wrong kind of register");
    const uint32_t code = source(operand, row.sources[index]);
    const bool choosesLane = inst.opcode == Opcode::v_writelane_b32 && index == 1 && operand.id == reg::kM0;
    if (code == kLiteralCode || (operand.isScalar() && operand.id != reg::kNull && !choosesLane)) {
      if (std::find(bus_, bus_ + busCount_, code) == bus_ + busCount_) bus_[busCount_++] = code;
      if (busCount_ + row.has(OpcodeInfo::ReadsVcc) > (row.has(OpcodeInfo::SingleBus) ? 1U : chip_.constantBus))
        fail("it reads too many scalars");
    }
    return code;
  }

  uint32_t halfBit(const Operand& operand) const {
    return isHigh(operand) && chip_.has(Chip::kHalfRegisters) ? kShortHalfRegisters : 0;
  }

  /// The 9-bit and the 8-bit source field.
  uint32_t shortSources(const MachineInst& inst, const OpcodeInfo& row) {
    uint32_t fields = 0;
    for (unsigned i = 0; i < row.sourceCount; ++i) {
      const uint32_t code = vectorSource(inst, row, i) | halfBit(inst.source(i));
      if (i == 0) fields |= code;
      if (i == vectorFieldSource(row)) fields |= (code & 0xff) << 9;
    }
    return fields;
  }

  void shortVector(const MachineInst& inst, const OpcodeInfo& row) {
    if (swapsPair(inst.opcode)) return shortWord(inst, row, reg::kVgpr0 + vgpr(inst.operands[0].part(1)));
    const uint32_t sources =
        inst.opcode == Opcode::v_swap_b32 ? reg::kVgpr0 + vgpr(inst.operands[1]) : shortSources(inst, row);
    shortWord(inst, row, sources);
  }

  void shortWord(const MachineInst& inst, const OpcodeInfo& row, uint32_t sources) {
    if (row.format == Format::Vopc) return put(0x3eU << 25 | code_ << 17 | sources);
    const uint32_t result = (vectorResult(inst, row) | halfBit(resultOrNone(inst))) << 17;
    put((row.format == Format::Vop1 ? 0x3fU << 25 | code_ << 9 : code_ << 25) | result | sources);
  }

  void subDword(const MachineInst& inst, const OpcodeInfo& row) {
    constexpr uint32_t kSubDwordCode = 0xf9, kKeepsTheRest = 2 << 3, kNamesMask = 1 << 7;
    if (!chip_.hasSubDwordForm(inst.opcode) && !sdwa::widensFp8(inst.opcode))
      return fail("it cannot read a part of a register");
    uint32_t first = kSubDwordCode, second = 0;
    for (unsigned i = 0; i < row.sourceCount; ++i) {
      const Operand& operand = inst.source(i);
      const uint32_t code = vectorSource(inst, row, i) & 0xff;
      (i == 0 ? second : first) |= code << 9 * i;
      second |= (sdwa::partOf(inst, i) | bit(operand.modifiers, Operand::kNeg, 4) |
                 bit(operand.modifiers, Operand::kAbs, 5) | uint32_t{!operand.isVector()} << 7)
                << (16 + 8 * i);
    }
    const Operand result = inst.operands[0];
    if (row.format == Format::Vopc)
      second |= (isVcc(result) ? 0 : kNamesMask | sgpr(result)) << 8;
    else
      second |= inst.outputModifier << 14 | bit(inst.flags, MachineInst::kClamp, 13) |
                (isHigh(result) ? sdwa::kHighHalf | kKeepsTheRest : sdwa::kWhole) << 8;
    if (literal_) fail("it cannot hold a literal");
    shortWord(inst, row, first);
    put(second);
  }

  /// The short form, with a code in place of the first source, which moves to a second word.
  void acrossLanes(const MachineInst& inst, const OpcodeInfo& row) {
    constexpr uint32_t kDpp16Code = 0xfa, kDpp8Code = 0xe9, kSourceField = 0x1ff;
    const bool isNarrow = row.sourceCount && dwords(row.sources[0]) == 1 && dwords(row.results[0]) == 1;
    if (row.format == Format::Vopc || row.has(OpcodeInfo::ShortOnly) || !isNarrow || !fitsShortForm(inst, chip_))
      return fail("DPP is supported only on the 32-bit encoding of arithmetic, with no modifiers");
    shortVector(inst, row);
    out_.words[0] = (out_.words[0] & ~kSourceField) | (inst.flags & MachineInst::kDpp8 ? kDpp8Code : kDpp16Code);
    put(static_cast<uint32_t>(inst.imm) << 8 | vgpr(inst.source(0)) | halfBit(inst.source(0)));
  }

  uint32_t longSources(const MachineInst& inst, const OpcodeInfo& row) {
    uint32_t fields = 0;
    for (unsigned i = 0; i < row.sourceCount; ++i) fields |= vectorSource(inst, row, i) << 9 * i;
    if (literal_ && !chip_.has(Chip::kLongLiterals)) fail("it cannot hold a literal");
    return fields;
  }

  void longVector(const MachineInst& inst, const OpcodeInfo& row) {
    if (row.has(OpcodeInfo::ShortOnly)) return fail("its operands do not fit its only encoding");
    uint32_t negate = 0, absolute = 0, halves = 0;
    for (unsigned i = 0; i < row.sourceCount; ++i) {
      const unsigned modifiers = settledSource(inst.source(i), row.sources[i]).modifiers;
      negate |= bit(modifiers, Operand::kNeg, i);
      absolute |= bit(modifiers, Operand::kAbs, i);
      halves |= bit(modifiers, Operand::kHighHalf, i);
    }
    if (isHigh(resultOrNone(inst))) halves |= 1 << 3;
    if (halves && !chip_.selectsHalves(inst.opcode) && (isHalf(row.sources[0]) || isHalf(row.results[0])))
      fail("it cannot select the half of a register");
    const bool hasMask = row.resultCount == 2; // in place of the bits for abs and halves
    const bool takesNegOnly = hasMask && isFloat(row.sources[0]);
    if ((absolute | (takesNegOnly ? 0 : negate)) & ~row.modifierSources) fail("a source takes no such modifier");
    const uint32_t middle =
        hasMask ? sgpr(inst.resultCount > 1 ? inst.operands[1] : Operand{}) : halves << 3 | absolute;

    const unsigned first = format_ == Format::Vop1 ? layout_.firstLongVop1 : format_ == Format::Vop2 ? 256 : 0;
    put(uint32_t{layout_.longPrefix} << 24 | (first + code_) << 16 | bit(inst.flags, MachineInst::kClamp, 15) |
            middle << 8 | vectorResult(inst, row),
        negate << 29 | inst.outputModifier << 27 | longSources(inst, row));
  }

  uint32_t packedPrefix() const { return uint32_t{layout_.packedPrefix} << 16; }

  void packedVector(const MachineInst& inst, const OpcodeInfo& row) {
    const PackedModifiers bits = packedModifiers(inst);
    put(packedPrefix() | code_ << 16 | bit(inst.flags, MachineInst::kClamp, 15) | bits.selectHigh >> 2 << 14 |
            bits.select << 11 | bits.negateHigh << 8 | vectorResult(inst, row),
        bits.negateLow << 29 | (bits.selectHigh & 3) << 27 | longSources(inst, row));
  }

  /// Any scales come first, in an instruction of their own.
  void matrix(const MachineInst& inst, const OpcodeInfo& row) {
    constexpr uint32_t kLoadScales = 0x2c;
    const MatrixFields fields = MatrixFields::of(inst);
    const auto field = [&](unsigned index) {
      if (inst.source(index).isScalar()) fail("a source is in the wrong kind of register");
      return source(inst.source(index), OperandType::B32);
    };
    if (row.sourceCount > 3)
      put(packedPrefix() | kLoadScales << 16 | (fields.scaleByteA & 1U) << 11 | (fields.scaleByteB & 1U) << 12,
          (fields.scaleByteA >> 1U) << 27 | (fields.scaleByteB >> 1U) << 28 | field(3) << 9 | field(2));
    put(packedPrefix() | code_ << 16 | accumulatorBit({inst.operands[0], inst.sources().back()}) << 15 |
            fields.abid << 11 | (row.sourceCount > 3 ? 1U << 11 : 0) | fields.cbsz << 8 | anyVector(inst.operands[0]),
        uint32_t{fields.blgp} << 29 | accumulatorBit({inst.source(1)}) << 28 | accumulatorBit({inst.source(0)}) << 27 |
            field(row.sourceCount - 1) << 18 | field(1) << 9 | field(0));
    if (literal_) fail("it cannot hold a literal");
  }

  void lds(const MachineInst& inst, const OpcodeInfo& row) {
    constexpr Place kOffset = 0, kAddress = 32, kResult = 56;
    start(2, 0xd8);
    set(layout_.ldsOpcode, code_);
    set(layout_.ldsAccumulator, accumulatorBit({resultOrNone(inst), sourceOrNone(inst, 1), sourceOrNone(inst, 2)}));
    set(kOffset, offset(inst.imm, kLdsOffsets, 16));
    set(kAddress, vgpr(sourceOrNone(inst, 0)));
    for (unsigned i = 1; i < row.sourceCount; ++i) set(kAddress + 8 * i, anyVector(sourceOrNone(inst, i)));
    set(kResult, anyVector(resultOrNone(inst)));
  }

  void startFlat(Format format, unsigned flags) {
    const Encodings& at = layout_;
    start(at.memoryWords, at.flatPrefix);
    set(at.flatOpcode, code_);
    set(at.flatSegment, format == Format::Flat ? 0 : format == Format::Scratch ? 1 : 2);
    setCacheBits(flags, at.flatGlc, at.flatSlc, at.flatDlc, at.flatScope);
  }

  void flat(const MachineInst& inst, const OpcodeInfo& row) {
    const Encodings& at = layout_;
    const Operand address = sourceOrNone(inst, 0), data = sourceOrNone(inst, 1), base = sourceOrNone(inst, 2);
    const bool isFlat = row.format == Format::Flat, isScratch = row.format == Format::Scratch;
    if (!isScratch && (address.isNone() || address.size != (base.isNone() ? 2 : 1)))
      fail("the vector address has the wrong size");
    startFlat(row.format, cacheFlags(inst));
    set(at.flatOffset, offset(inst.imm, isFlat ? chip_.flatOffsets : chip_.globalOffsets, at.flatOffsetBits));
    set(at.flatAddress, vgpr(address));
    set(at.flatData, anyVector(data));
    set(at.flatResult, anyVector(resultOrNone(inst)));
    set(at.flatAccumulator, accumulatorBit({resultOrNone(inst), data}));
    if (at.flatToLds != kNone) set(at.flatToLds, row.has(OpcodeInfo::ToLds));
    // Without the bit that says so, a scratch access has a vector address just where it has no scalar one.
    if (isScratch && (at.flatHasAddress != kNone || !base.isNone())) set(at.flatHasAddress, !address.isNone());
    const unsigned noBase = isFlat ? at.flatSegmentBase : address.isNone() ? at.flatNoRegisters : at.flatNoBase;
    if (base.isNone() && noBase == kNone) fail("its address needs a register");
    set(at.flatBase, base.isNone() ? noBase : sgpr(base));
  }

  void cache(const MachineInst& inst) {
    const Encodings& at = layout_;
    if (at.cacheIsGlobal) {
      startFlat(Format::Global, inst.flags);
      return set(at.flatBase, at.flatNoBase);
    }
    start(at.memoryWords, at.bufferPrefix);
    set(at.bufferOpcode, code_);
    setCacheBits(inst.flags, at.bufferGlc, at.bufferSlc, at.bufferDlc, kNone);
  }

  void buffer(const MachineInst& inst, const OpcodeInfo& row) {
    const Encodings& at = layout_;
    const Operand address = inst.source(1), scalarOffset = inst.source(2), data = bufferData(inst);
    if (!resultOrNone(inst).isNone() && inst.operands[0] != data) fail("an atomic's result is not its data");
    const auto fields = BufferFields::of(inst);
    const bool isTyped = row.has(OpcodeInfo::Typed);
    if (isTyped && at.typedPrefix != kNone) {
      const uint32_t code = code_ - kFirstTypedBufferCode;
      start(at.memoryWords, at.typedPrefix);
      set(at.typedOpcode, code & 7);
      set(at.typedOpcodeTop, code >> 3);
    } else {
      start(at.memoryWords, at.bufferPrefix);
      set(at.bufferOpcode, code_);
    }
    set(at.typedFormat, isTyped ? fields.format : at.untypedFormat);
    setCacheBits(cacheFlags(inst), at.bufferGlc, isTyped ? at.typedSlc : at.bufferSlc,
                 isTyped ? at.typedDlc : at.bufferDlc, at.bufferScope);
    set(at.bufferOffset, offset(fields.offset, chip_.bufferOffsets, 24));
    set(at.bufferAddress, vgpr(address));
    set(at.bufferData, anyVector(data));
    set(at.bufferAccumulator, accumulatorBit({data}));
    set(at.bufferResource, sgpr(inst.source(0)) >> at.resourceShift);
    const bool isConstant = scalarOffset.kind == Operand::Kind::Inline && chip_.has(Chip::kConstantBufferOffsets);
    set(at.bufferScalarOffset, isConstant ? scalarOffset.id : sgpr(scalarOffset));
    set(at.bufferHasOffset, fields.hasVectorOffset(address));
    set(at.bufferHasIndex, fields.isIndexed);
    set(at.bufferStatus, fields.givesStatus);
    set(at.bufferToLds, row.has(OpcodeInfo::ToLds));
  }

  void image(const MachineInst& inst, const OpcodeInfo& row) {
    const Encodings& at = layout_;
    const auto addresses = imageAddresses(inst, chip_);
    if (addresses.empty()) return fail("its addresses fit no encoding");
    if (inst.flags & MachineInst::kInPlace && inst.operands[0] != inst.sources().back())
      fail("its result is not the register that it updates");
    const auto fields = ImageFields::of(inst);
    const unsigned flags = cacheFlags(inst);
    const bool samples = row.has(OpcodeInfo::Samples), hasList = addresses.size() > 1;
    start(hasList ? 3 : at.memoryWords, samples ? at.samplePrefix : at.imagePrefix);
    set(at.imageOpcode, code_ & 0x7f);
    set(at.imageOpcodeTop, code_ >> 7);
    set(at.imageChannels, fields.channels);
    if (at.imageDimension != kNone)
      set(at.imageDimension, fields.dimension);
    else
      set(at.imageIsLayered, fields.isLayered());
    if (at.imageHasList != kNone) set(at.imageHasList, hasList);
    set(at.imageAddress, vgpr(addresses[0]));
    for (unsigned i = 1; i < addresses.size(); ++i)
      set(i == 4 ? at.imageFifthAddress : at.imageListedAddresses + 8 * (i - 1), vgpr(addresses[i]));
    set(at.imageData, vgpr(imageData(inst)));
    set(at.imageResource, sgpr(inst.source(0)) >> at.resourceShift);
    if (row.has(OpcodeInfo::Load) && !inst.source(1).isNone())
      set(at.imageSampler, sgpr(inst.source(1)) >> at.resourceShift);
    if (samples || !chip_.has(Chip::kSamplesApart)) setFlag(at.imageUnnormalized, flags, MachineInst::kUnnormalized);
    setFlag(at.imageA16, flags, MachineInst::kA16);
    setFlag(at.imageD16, flags, MachineInst::kD16);
    setFlag(samples ? at.sampleTexelFailure : at.imageTexelFailure, fields.failures, ImageFields::kTexelFailure);
    setFlag(at.imageLevelFailure, fields.failures, ImageFields::kLevelFailure);
    setCacheBits(flags, at.imageGlc, at.imageSlc, at.imageDlc, at.imageScope);
  }

  void exportChannels(const MachineInst& inst) {
    const auto fields = ExportFields::of(inst);
    uint32_t registers = 0;
    for (unsigned i = 0; i < inst.sourceCount; ++i) registers |= vgpr(inst.source(i)) << 8 * i;
    put(0x3eU << 26 | fields.hasRow << 13 | fields.isLast << 11 | fields.target << 4 | fields.channels, registers);
  }

  const Chip& chip_;
  const Encodings& layout_;
  Encoding& out_;
  uint32_t code_ = 0; // of the instruction at hand, and its format
  Format format_{};
  uint32_t* fields_ = nullptr; // its first word
  std::optional<uint32_t> literal_;
  uint32_t bus_[6];
  unsigned busCount_ = 0;
};

} // namespace

bool fitsShortForm(const MachineInst& inst, const Chip& chip) {
  const OpcodeInfo& row = info(inst.opcode);
  return chip.spelling(inst.opcode).format <= Format::Vopc && fillsVectorField(inst, row) &&
         fitsShortFields(inst, row, chip);
}

void commute(MachineInst& inst) {
  inst.opcode = info(inst.opcode).swapped;
  std::swap(inst.source(0), inst.source(1));
}

bool commuteIntoShortForm(MachineInst& inst, const Chip& chip) {
  const OpcodeInfo& row = info(inst.opcode);
  if (chip.spelling(inst.opcode).format > Format::Vopc || !fitsShortFields(inst, row, chip)) return false;
  if (fillsVectorField(inst, row)) return true;
  if (row.swapped == Opcode::none || !inst.source(0).isVector()) return false;
  commute(inst);
  return true;
}

llvm::SmallVector<MachineInst, 6> symbolSteps(const Chip& chip, Operand pair) {
  const Operand low = pair.part(0), high = pair.part(1), address{0, Operand::Kind::Literal};
  const MachineInst getPc(Opcode::s_getpc_b64, {pair}, {}), add(Opcode::s_add_u32, {low}, {low, address}),
      carry(Opcode::s_addc_u32, {high}, {high, address});
  if (!chip.has(Chip::kShortGetPc)) return {getPc, add, carry};
  const MachineInst wait(Opcode::s_waitcnt_depctr, {}, {}, kWaitForScalarResults);
  return {getPc, wait, {Opcode::s_sext_i32_i16, {high}, {high}}, add, wait, carry};
}

unsigned cacheFlags(const MachineInst& inst) {
  if (!info(inst.opcode).has(OpcodeInfo::Atomic)) return inst.flags;
  if (resultOrNone(inst).isNone()) return inst.flags & ~MachineInst::kGlc;
  // The assembler has no way to write the hint "nontemporal" beside these two.
  const bool isSystem = (inst.flags & MachineInst::kScopeBits) == MachineInst::kScopeBits;
  return (inst.flags & ~(isSystem ? MachineInst::kSlc : 0)) | MachineInst::kGlc;
}

llvm::SmallVector<Operand, 5> imageAddresses(const MachineInst& inst, const Chip& chip) {
  llvm::SmallVector<Operand, 16> parts;
  for (const Operand& address : imageAddressOperands(inst))
    for (unsigned i = 0; i < address.size; ++i) parts.push_back(address.part(i));
  if (parts.empty()) return {};

  size_t run = parts.size() - 1; // where the last run of consecutive registers starts
  while (run > 0 && parts[run] == parts[run - 1].part(1)) --run;
  const bool isOneTuple = run == 0 && !chip.has(Chip::kSamplesApart);
  const size_t singles = isOneTuple ? 0 : std::min<size_t>(parts.size(), imageAddressFields(chip, inst.opcode)) - 1;
  if (run > singles || (singles && singles + 1 < parts.size() && !chip.has(Chip::kAddressTails))) return {};
  llvm::SmallVector<Operand, 5> addresses(parts.begin(), parts.begin() + singles);
  addresses.push_back(parts[singles].part(0, parts.size() - singles));
  return addresses;
}

PackedModifiers packedModifiers(const MachineInst& inst) {
  const OpcodeInfo& row = info(inst.opcode);
  const bool isPacked = row.results[0] == OperandType::B16x2 || row.results[0] == OperandType::F16x2 ||
                        row.results[0] == OperandType::F32x2;
  const bool isMixed = row.modifierSources != 0; // whose second negation is abs
  PackedModifiers bits;
  bits.selectHigh = isPacked || isMixed ? (inst.halfSources | ~0U << row.sourceCount) & 7 : 7;
  for (unsigned i = 0; i < row.sourceCount; ++i) {
    const unsigned modifiers = inst.source(i).modifiers;
    const bool negates = modifiers & Operand::kNeg;
    bits.select |= unsigned{isHigh(inst.source(i))} << i;
    bits.negateLow |= unsigned{negates} << i;
    bits.negateHigh |=
        unsigned{isMixed ? (modifiers & Operand::kAbs) != 0
                         : negates && (row.sources[i] == OperandType::F16x2 || row.sources[i] == OperandType::F32x2)}
        << i;
  }
  return bits;
}

Encoding encode(std::span<const MachineInst> group, const Chip& chip) {
  Encoding out;
  Encoder encoder(chip, out);
  if (group.size() == 1)
    encoder.single(group[0]);
  else if (canLeadDual(group[0].opcode))
    encoder.dual(group[0], group[1]);
  else
    encoder.dual(group[1], group[0]);
  encoder.finish();
  return out;
}

} // namespace burin::amdgpu
