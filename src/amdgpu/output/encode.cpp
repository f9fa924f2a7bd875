// The encodings of each instruction set. Operands that no encoding can hold are reported, never cut to fit.
#include "amdgpu/output/encode.h"

#include "amdgpu/constants.h"
#include "amdgpu/late/support.h"
#include "amdgpu/memory_fields.h"
#include "amdgpu/sub_dword.h"

namespace burin::amdgpu {
namespace {

/// Short encodings spend the top bit of a 16-bit operand's register number on the choice of half.
constexpr unsigned kShortHalfRegisters = 128;

constexpr uint32_t kCdnaPacked = 0x1a7U << 23;

bool isVcc(const Operand& operand) { return operand.isRegister() && operand.id == reg::kVcc; }
bool isHigh(const Operand& operand) { return operand.modifiers & Operand::kHighHalf; }

bool fitsShortField(const Operand& operand, OperandType type, const Chip& chip) {
  if (type == OperandType::LaneMask) return isVcc(operand);
  if (!isHalf(type) || !operand.isVector() || chip.isCdna()) return operand.modifiers == 0;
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
  Encoder(const Chip& chip, Encoding& out) : chip_(chip), out_(out) {}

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
    if (chip_.has(Chip::kNullRegister)) return id;
    if (id == reg::kNull || (id >= chip_.sgprs && id < reg::kVcc)) fail("the chip has no such register");
    return id == reg::kM0 ? reg::kNull : id;
  }
  /// The number of a scalar register; that of `null` for None.
  uint32_t sgpr(const Operand& operand) {
    if (operand.isNone()) return scalarNumber(reg::kNull);
    if (!operand.isRegister() || operand.id >= kInlineZero) fail("an operand must be a scalar register");
    checkAlignment(operand);
    return scalarNumber(operand.id);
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

  /// RDNA 4's scope and temporal hint, side by side.
  static uint32_t policy(unsigned flags) {
    return (flags & MachineInst::kScopeBits) / MachineInst::kScopeUnit | (flags / MachineInst::kGlc & 7) << 2;
  }

  void scalarMemory(const MachineInst& inst, const OpcodeInfo& row) {
    if (row.sourceCount == 0) return put(0x30U << 26 | code_ << 18 | sgpr(inst.operands[0]) << 6, 0); // a clock
    const uint32_t registers = sgpr(inst.operands[0]) << 6 | sgpr(inst.source(0)) >> 1;
    const Operand index = sourceOrNone(inst, 1);
    if (chip_.isa == Isa::Rdna4)
      return put(0x3dU << 26 | (policy(inst.flags) & 15) << 21 | code_ << 13 | registers,
                 sgpr(index) << 25 | offset(inst.imm, chip_.scalarOffsets, 24));
    const uint32_t distance = offset(inst.imm, chip_.scalarOffsets, 21);
    if (!chip_.isCdna())
      return put(0x3dU << 26 | code_ << 18 | bit(inst.flags, MachineInst::kGlc, 14) |
                     bit(inst.flags, MachineInst::kDlc, 13) | registers,
                 sgpr(index) << 25 | distance);
    constexpr uint32_t kHasConstant = 1 << 17, kHasBoth = kHasConstant | 1 << 14;
    const uint32_t first = 0x30U << 26 | code_ << 18 | bit(inst.flags, MachineInst::kGlc, 16) | registers;
    if (index.isNone()) return put(first | kHasConstant, distance);
    return distance ? put(first | kHasBoth, sgpr(index) << 25 | distance) : put(first, sgpr(index));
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

    const unsigned first = format_ == Format::Vop1 ? (chip_.isCdna() ? 320 : 384) : format_ == Format::Vop2 ? 256 : 0;
    put((chip_.isCdna() ? 0x34U : 0x35U) << 26 | (first + code_) << 16 | bit(inst.flags, MachineInst::kClamp, 15) |
            middle << 8 | vectorResult(inst, row),
        negate << 29 | inst.outputModifier << 27 | longSources(inst, row));
  }

  void packedVector(const MachineInst& inst, const OpcodeInfo& row) {
    const PackedModifiers bits = packedModifiers(inst);
    put((chip_.isCdna() ? kCdnaPacked : 0xccU << 24) | code_ << 16 | bit(inst.flags, MachineInst::kClamp, 15) |
            bits.selectHigh >> 2 << 14 | bits.select << 11 | bits.negateHigh << 8 | vectorResult(inst, row),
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
      put(kCdnaPacked | kLoadScales << 16 | (fields.scaleByteA & 1U) << 11 | (fields.scaleByteB & 1U) << 12,
          (fields.scaleByteA >> 1U) << 27 | (fields.scaleByteB >> 1U) << 28 | field(3) << 9 | field(2));
    put(kCdnaPacked | code_ << 16 | accumulatorBit({inst.operands[0], inst.sources().back()}) << 15 |
            fields.abid << 11 | (row.sourceCount > 3 ? 1U << 11 : 0) | fields.cbsz << 8 | anyVector(inst.operands[0]),
        uint32_t{fields.blgp} << 29 | accumulatorBit({inst.source(1)}) << 28 | accumulatorBit({inst.source(0)}) << 27 |
            field(row.sourceCount - 1) << 18 | field(1) << 9 | field(0));
    if (literal_) fail("it cannot hold a literal");
  }

  void lds(const MachineInst& inst, const OpcodeInfo& row) {
    uint32_t registers = anyVector(resultOrNone(inst)) << 24 | vgpr(sourceOrNone(inst, 0));
    for (unsigned i = 1; i < row.sourceCount; ++i) registers |= anyVector(sourceOrNone(inst, i)) << 8 * i;
    const uint32_t kind =
        chip_.isCdna()
            ? accumulatorBit({resultOrNone(inst), sourceOrNone(inst, 1), sourceOrNone(inst, 2)}) << 25 | code_ << 17
            : code_ << 18;
    put(0x36U << 26 | kind | offset(inst.imm, chip_.ldsOffsets, 16), registers);
  }

  void flat(const MachineInst& inst, const OpcodeInfo& row) {
    const Operand address = sourceOrNone(inst, 0), data = sourceOrNone(inst, 1), base = sourceOrNone(inst, 2);
    const bool isScratch = row.format == Format::Scratch;
    if (!isScratch && (address.isNone() || address.size != (base.isNone() ? 2 : 1)))
      fail("the vector address has the wrong size");
    const uint32_t segment = static_cast<unsigned>(row.format) - static_cast<unsigned>(Format::Flat);
    const OffsetRange ranges[] = {chip_.flatOffsets, chip_.scratchOffsets, chip_.globalOffsets};
    const unsigned flags = cacheFlags(inst);
    const uint32_t isIndexed = isScratch && !address.isNone(), result = anyVector(resultOrNone(inst));
    if (chip_.isa == Isa::Rdna4) {
      put((0xecU + segment) << 24 | code_ << 14 | sgpr(base),
          vgpr(data) << 23 | policy(flags) << 18 | isIndexed << 17 | result);
      return put(offset(inst.imm, ranges[segment], 24) << 8 | vgpr(address));
    }
    const uint32_t first = 0x37U << 26 | code_ << 18 | offset(inst.imm, ranges[segment], 13);
    const uint32_t second = result << 24 | anyVector(data) << 8 | vgpr(address);
    if (!chip_.isCdna())
      return put(first | segment << 16 | bit(flags, MachineInst::kSlc, 15) | bit(flags, MachineInst::kGlc, 14) |
                     bit(flags, MachineInst::kDlc, 13),
                 second | isIndexed << 23 | sgpr(base) << 16);
    constexpr uint32_t kNoBase = 0x7f;
    put(first | bit(flags, MachineInst::kDlc, 25) | bit(flags, MachineInst::kSlc, 17) |
            bit(flags, MachineInst::kGlc, 16) | segment << 14 | isIndexed << 13,
        second | accumulatorBit({resultOrNone(inst), data}) << 23 |
            (!base.isNone() ? sgpr(base)
             : segment      ? kNoBase
                            : 0)
                << 16);
  }

  static uint32_t cdnaBufferFlags(unsigned flags) {
    return bit(flags, MachineInst::kSlc, 17) | bit(flags, MachineInst::kDlc, 15) | bit(flags, MachineInst::kGlc, 14);
  }

  void cache(const MachineInst& inst) {
    if (chip_.isa != Isa::Rdna4)
      return put(0x38U << 26 | code_ << 18 | (chip_.isCdna() ? cdnaBufferFlags(inst.flags) : 0), 0);
    put(0xeeU << 24 | code_ << 14 | reg::kNull, policy(inst.flags) << 18);
    put(0);
  }

  void buffer(const MachineInst& inst, const OpcodeInfo& row) {
    const Operand address = inst.source(1), scalarOffset = inst.source(2), data = bufferData(inst);
    if (!resultOrNone(inst).isNone() && inst.operands[0] != data) fail("an atomic's result is not its data");
    const unsigned flags = cacheFlags(inst);
    const auto fields = BufferFields::of(inst);
    const uint32_t modes = uint32_t{fields.isIndexed} << 1 | fields.hasVectorOffset(address);
    const uint32_t resource = sgpr(inst.source(0)), distance = offset(fields.offset, chip_.bufferOffsets, 24);
    const uint32_t status = fields.givesStatus, format = fields.format;
    const bool isTyped = code_ >= kFirstTypedBufferCode;
    if (chip_.isa == Isa::Rdna4) {
      put(0x31U << 26 | status << 22 | code_ << 14 | sgpr(scalarOffset),
          modes << 30 | (isTyped ? format : 1) << 23 | policy(flags) << 18 | resource << 9 | vgpr(data));
      return put(distance << 8 | vgpr(address));
    }
    const uint32_t first = distance | (isTyped ? 0x3aU << 26 | format << 19 | (code_ - kFirstTypedBufferCode) << 15
                                               : 0x38U << 26 | code_ << 18);
    const uint32_t second = (scalarOffset.kind == Operand::Kind::Inline ? scalarOffset.id : sgpr(scalarOffset)) << 24 |
                            resource >> 2 << 16 | anyVector(data) << 8 | vgpr(address);
    if (!chip_.isCdna())
      return put(first | bit(flags, MachineInst::kGlc, 14) | bit(flags, MachineInst::kDlc, 13) |
                     bit(flags, MachineInst::kSlc, 12),
                 second | modes << 22 | status << 21);
    const uint32_t late = isTyped ? bit(flags, MachineInst::kSlc, 22) | bit(flags, MachineInst::kDlc, 21) : 0;
    put(first | cdnaBufferFlags(isTyped ? flags & MachineInst::kGlc : flags) | modes << 12 |
            bit(row.traits, OpcodeInfo::ToLds, 16),
        second | accumulatorBit({data}) << 23 | late);
  }

  void image(const MachineInst& inst, const OpcodeInfo& row) {
    const auto addresses = imageAddresses(inst, chip_);
    if (addresses.empty()) return fail("its addresses fit no encoding");
    if (inst.flags & MachineInst::kInPlace && inst.operands[0] != inst.sources().back())
      fail("its result is not the register that it updates");
    const auto fields = ImageFields::of(inst);
    const uint32_t sampler = !row.has(OpcodeInfo::Load) || inst.source(1).isNone() ? 0 : sgpr(inst.source(1));
    const uint32_t data = vgpr(imageData(inst)), resource = sgpr(inst.source(0)), flags = cacheFlags(inst);
    uint64_t registers = 0;
    for (unsigned i = 0; i < addresses.size(); ++i) registers |= uint64_t{vgpr(addresses[i])} << 8 * i;

    if (chip_.isa == Isa::Rdna4) {
      const uint32_t first = uint32_t{fields.channels} << 22 | code_ << 14 | bit(flags, MachineInst::kA16, 6) |
                             bit(flags, MachineInst::kD16, 5) | fields.dimension;
      const uint32_t second = policy(flags) << 18 | resource << 9 | data;
      if (row.has(OpcodeInfo::Samples))
        put(0x39U << 26 | first | bit(flags, MachineInst::kUnnormalized, 13) |
                bit(fields.failures, ImageFields::kTexelFailure, 3),
            sampler << 23 | second | bit(fields.failures, ImageFields::kLevelFailure, 8));
      else
        put(0x34U << 26 | first, registers >> 32 << 24 | second | bit(fields.failures, ImageFields::kTexelFailure, 23));
      return put(registers);
    }
    put(0x3cU << 26 | code_ << 18 | bit(flags, MachineInst::kD16, 17) | bit(flags, MachineInst::kA16, 16) |
            bit(flags, MachineInst::kGlc, 14) | bit(flags, MachineInst::kDlc, 13) | bit(flags, MachineInst::kSlc, 12) |
            fields.channels << 8 | bit(flags, MachineInst::kUnnormalized, 7) | fields.dimension << 2 |
            uint32_t{addresses.size() > 1},
        sampler >> 2 << 26 | fields.failures << 21 | resource >> 2 << 16 | data << 8 | (registers & 0xff));
    if (addresses.size() > 1) put(registers >> 8);
  }

  void exportChannels(const MachineInst& inst) {
    const auto fields = ExportFields::of(inst);
    uint32_t registers = 0;
    for (unsigned i = 0; i < inst.sourceCount; ++i) registers |= vgpr(inst.source(i)) << 8 * i;
    put(0x3eU << 26 | fields.hasRow << 13 | fields.isLast << 11 | fields.target << 4 | fields.channels, registers);
  }

  const Chip& chip_;
  Encoding& out_;
  uint32_t code_ = 0; // of the instruction at hand, and its format
  Format format_{};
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
  const bool isOneTuple = run == 0 && chip.isa != Isa::Rdna4;
  const size_t singles = isOneTuple ? 0 : std::min<size_t>(parts.size(), imageAddressFields(chip, inst.opcode)) - 1;
  if (run > singles) return {};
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
