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

/// A field for any source has 9 bits, and numbers VGPRs from 256. A field for a VGPR alone, or a scalar alone, has 8.
constexpr unsigned kSourceBits = 9, kSourceMask = 0x1ff, kByteBits = 8, kByteMask = 0xff;

/// A format that is alike in all families: the top bits that tell it, and the place of its opcode.
struct WordFormat {
  uint32_t prefix;
  Place opcode;

  constexpr uint32_t with(uint32_t code) const { return prefix | code << opcode; }
};
constexpr WordFormat kSop1{0x17dU << 23, 8}, kSop2{2U << 30, 23}, kSopk{0xbU << 28, 23}, kSopc{0x17eU << 23, 16},
    kSopp{0x17fU << 23, 16};
constexpr WordFormat kVop1{0x3fU << 25, 9}, kVop2{0, 25}, kVopc{0x3eU << 25, 17};

/// The places in the two words of VOP3, most of which VOP3P shares. The result and the sources are the lowest fields.
namespace vop3 {
constexpr Place kAbs = 8, kSelect = 11, kClamp = 15, kOpcode = 16, kPrefix = 24; // in the first
constexpr Place kOutputModifier = 27, kNeg = 29;                                 // in the second
// VOP3P has these in place of abs and the output modifier. op_sel_hi of its third source lies apart, in the first word.
constexpr Place kNegHigh = kAbs, kSelectHigh = kOutputModifier, kThirdSelectHigh = 14;
} // namespace vop3

bool isVcc(const Operand& operand) { return operand.isRegister() && operand.id == reg::kVcc; }

bool fitsShortField(const Operand& operand, OperandType type, const Chip& chip) {
  if (type == OperandType::LaneMask) return isVcc(operand);
  if (!isHalf(type) || !operand.isVector() || !chip.has(Chip::kHalfBit)) return operand.modifiers == 0;
  const unsigned allowed = chip.has(Chip::kHalfRegisters) ? Operand::kHighHalf : 0;
  return (operand.modifiers & ~allowed) == 0 && operand.id < reg::kVgpr0 + kShortHalfRegisters;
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

/// A fault does not stop it: the last one is reported, and the words are then of no use.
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
    constexpr uint32_t kPrefix = 0x32U << 26;
    constexpr Place kOpcodeX = 22, kOpcodeY = 17, kResultX = 24, kResultY = 17;
    const OpcodeInfo &rowX = info(x.opcode), &rowY = info(y.opcode);
    const uint32_t sourcesX = shortSources(x, rowX), sourcesY = shortSources(y, rowY);
    // The lowest bit of y's result is left out: it is the opposite of x's.
    put(kPrefix | rowX.dualCode << kOpcodeX | rowY.dualCode << kOpcodeY | sourcesX,
        vgpr(x.operands[0]) << kResultX | (vgpr(y.operands[0]) >> 1) << kResultY | sourcesY);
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
  /// From burin's number for a register to this chip's.
  uint32_t scalarNumber(unsigned id) {
    const bool isScratchBase = id == reg::kFlatScratch || id == reg::kFlatScratch + 1;
    const bool isPastLastSgpr = id >= chip_.sgprs && id < reg::kVcc;
    if ((id == reg::kNull && layout_.null == kNone) || isPastLastSgpr ||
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

  /// What a source field holds. An AGPR has the number of the VGPR, and a literal is kept for `finish`.
  uint32_t source(const Operand& operand, OperandType type) {
    if (operand.isRegister()) {
      checkAlignment(operand);
      return operand.isAccumulator() ? operand.id - reg::kVgprCount : scalarNumber(operand.id);
    }
    if (operand.kind == Operand::Kind::Inline) return operand.id;
    const uint32_t bits = isHalf(type) ? operand.id & 0xffff : operand.id;
    if (!operand.isLiteral()) fail("a source is neither a register nor a constant");
    if (literal_ && *literal_ != bits) fail("it has two literals");
    literal_ = bits;
    return kLiteralCode;
  }

  void pseudo(const MachineInst& inst) {
    if (inst.opcode == Opcode::p_wait || inst.opcode == Opcode::p_barrier) return;
    if (inst.opcode != Opcode::p_symbol) return fail("it is a pseudo-instruction");
    for (const MachineInst& step : symbolSteps(chip_, inst.operands[0])) {
      finish(); // the step before
      literal_.reset();
      spell(step);
      scalarAlu(step, info(step.opcode));
    }
  }

  void scalarAlu(const MachineInst& inst, const OpcodeInfo& row) {
    constexpr Place kSecondSource = 8, kResult = 16;
    uint32_t sources = 0;
    for (unsigned i = 0; i < row.sourceCount; ++i) {
      if (inst.source(i).isVector()) fail("a scalar instruction reads a vector register");
      sources |= source(inst.source(i), row.sources[i]) << kSecondSource * i;
    }
    const uint32_t result = row.resultCount ? sgpr(resultOrNone(inst)) : 0;
    const uint32_t field = row.has(OpcodeInfo::Branch) ? 0 : inst.imm & 0xffff;
    switch (row.format) {
    case Format::Sop1: // s_sendmsg_rtn has its message in place of a source
      return put(kSop1.with(code_) | result << kResult | (row.sourceCount ? sources : field));
    case Format::Sop2: return put(kSop2.with(code_) | result << kResult | sources);
    case Format::Sopk: // one field has its result or its source, or nothing if that is a literal
      return put(kSopk.with(code_) | (literal_ ? 0 : result | sources) << kResult | field);
    case Format::Sopc: // s_set_gpr_idx_on has four bits of mode in place of a second source
      return put(kSopc.with(code_) | sources | (row.sourceCount == 1 ? (field & 0xf) << kSecondSource : 0));
    default: return put(kSopp.with(code_) | field);
    }
  }

  /// A bit at `place`, if `flags` has `flag`.
  static uint32_t bit(unsigned flags, unsigned flag, unsigned place) { return flags & flag ? 1U << place : 0; }

  /// Starts an instruction whose fields are then set one by one. `prefix` is the top byte of its first word.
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
  /// For a field in two parts, of which the first has `lowBits`.
  void setSplit(Place low, Place top, unsigned lowBits, uint32_t value) {
    set(low, value & lowMask(lowBits));
    set(top, value >> lowBits);
  }
  void setFlag(Place place, unsigned flags, unsigned flag) { set(place, (flags & flag) != 0); }
  void setCacheBits(unsigned flags, Place glc, Place slc, Place dlc, Place scope) {
    setFlag(glc, flags, MachineInst::kGlc);
    setFlag(slc, flags, MachineInst::kSlc);
    setFlag(dlc, flags, MachineInst::kDlc);
    set(scope, MachineInst::scopeOf(flags));
  }

  void scalarMemory(const MachineInst& inst, const OpcodeInfo& row) {
    constexpr Place kBase = 0, kResult = 6, kConstant = 32, kRegister = 57;
    const Encodings& at = layout_;
    const Operand index = sourceOrNone(inst, 1);
    start(2, at.scalarPrefix);
    set(at.scalarOpcode, code_);
    set(kResult, sgpr(inst.operands[0]));
    if (row.sourceCount == 0) return;      // a clock
    set(kBase, sgpr(inst.source(0)) >> 1); // it is even
    setCacheBits(inst.flags, at.scalarGlc, at.scalarSlc, at.scalarDlc, at.scalarScope);
    const uint32_t distance = offset(inst.imm, chip_.scalarOffsets, at.scalarOffsetBits);
    set(kConstant, distance);
    if (at.scalarHasRegister == kNone) return set(kRegister, sgpr(index));
    // Two bits say which offsets there are. A register that comes alone takes the constant's place.
    if (!index.isNone()) set(distance ? kRegister : kConstant, sgpr(index));
    set(at.scalarHasConstant, index.isNone() || distance);
    set(at.scalarHasRegister, !index.isNone() && distance);
  }

  uint32_t vectorResult(const MachineInst& inst, const OpcodeInfo& row) {
    if (row.resultCount == 0) return row.has(OpcodeInfo::WritesExec) ? reg::kExec : 0;
    if (row.isScalarResult(0)) return sgpr(inst.operands[0]);
    const bool writesAgpr = inst.opcode == Opcode::v_accvgpr_write_b32 || inst.opcode == Opcode::v_accvgpr_mov_b32;
    if (writesAgpr != inst.operands[0].isAccumulator()) fail("its result is in the wrong kind of register");
    return anyVector(inst.operands[0]);
  }

  /// Also checks what each source may be, and the constant bus.
  uint32_t vectorSource(const MachineInst& inst, const OpcodeInfo& row, unsigned index) {
    const Operand operand = settledSource(inst.source(index), row.sources[index]);
    const bool isInWrongBank =
        operand.isVector() ? row.needsScalar(index) : row.needsVector(index) && operand.isRegister();
    const bool readsAgpr = inst.opcode == Opcode::v_accvgpr_read_b32 || inst.opcode == Opcode::v_accvgpr_mov_b32;
    if (isInWrongBank || operand.isAccumulator() != readsAgpr) fail("a source is in the wrong kind of register");
    const uint32_t code = source(operand, row.sources[index]);
    const bool choosesLane = inst.opcode == Opcode::v_writelane_b32 && index == 1 && operand.id == reg::kM0;
    const bool usesBus = code == kLiteralCode || (operand.isScalar() && operand.id != reg::kNull && !choosesLane);
    if (usesBus) {
      if (std::find(bus_, bus_ + busCount_, code) == bus_ + busCount_) bus_[busCount_++] = code;
      const unsigned limit = row.has(OpcodeInfo::SingleBus) ? 1U : chip_.constantBus;
      if (busCount_ + row.has(OpcodeInfo::ReadsVcc) > limit) fail("it reads too many scalars");
    }
    return code;
  }

  uint32_t halfBit(const Operand& operand) const {
    return operand.isHighHalf() && chip_.has(Chip::kHalfRegisters) ? kShortHalfRegisters : 0;
  }

  /// The 9-bit and the 8-bit source field.
  uint32_t shortSources(const MachineInst& inst, const OpcodeInfo& row) {
    uint32_t fields = 0;
    for (unsigned i = 0; i < row.sourceCount; ++i) {
      const uint32_t code = vectorSource(inst, row, i) | halfBit(inst.source(i));
      if (i == 0) fields |= code;
      if (i == vectorFieldSource(row)) fields |= (code & kByteMask) << kSourceBits;
    }
    return fields;
  }

  void shortVector(const MachineInst& inst, const OpcodeInfo& row) {
    // A swap has its second register in the field of a source.
    if (swapsPair(inst.opcode)) return shortWord(inst, row, reg::kVgpr0 + vgpr(inst.operands[0].part(1)));
    const uint32_t sources =
        inst.opcode == Opcode::v_swap_b32 ? reg::kVgpr0 + vgpr(inst.operands[1]) : shortSources(inst, row);
    shortWord(inst, row, sources);
  }

  void shortWord(const MachineInst& inst, const OpcodeInfo& row, uint32_t sources) {
    constexpr Place kResult = 17;
    if (row.format == Format::Vopc) return put(kVopc.with(code_) | sources);
    const uint32_t result = (vectorResult(inst, row) | halfBit(resultOrNone(inst))) << kResult;
    put((row.format == Format::Vop1 ? kVop1 : kVop2).with(code_) | result | sources);
  }

  /// The short form, with a code in place of the first source. That moves to a second word, beside the parts.
  void subDword(const MachineInst& inst, const OpcodeInfo& row) {
    constexpr uint32_t kSubDwordCode = 0xf9;
    // In the second word, each source has a byte from kSourceParts on: its part, and these bits.
    constexpr Place kResultPart = 8, kClamp = 13, kOutputModifier = 14, kSourceParts = 16;
    constexpr Place kNeg = 4, kAbs = 5, kIsScalar = 7;
    constexpr uint32_t kKeepsTheRest = 2 << 3; // beside the result's part: dst_unused
    constexpr uint32_t kNamesMask = 1 << 7;    // in its place, for a compare: the result is an SGPR and not VCC
    if (!chip_.hasSubDwordForm(inst.opcode) && !sdwa::widensFp8(inst.opcode))
      return fail("it cannot read a part of a register");
    if (row.format == Format::Vopc && inst.flags & MachineInst::kClamp)
      return fail("a compare of a part of a register has no clamp");
    uint32_t first = kSubDwordCode, second = 0;
    for (unsigned i = 0; i < row.sourceCount; ++i) {
      const Operand& operand = inst.source(i);
      const uint32_t code = vectorSource(inst, row, i) & kByteMask;
      if (i == 0)
        second |= code;
      else
        first |= code << kSourceBits;
      const uint32_t part = sdwa::partOf(inst, i) | bit(operand.modifiers, Operand::kNeg, kNeg) |
                            bit(operand.modifiers, Operand::kAbs, kAbs) | uint32_t{!operand.isVector()} << kIsScalar;
      second |= part << (kSourceParts + kByteBits * i);
    }
    const Operand result = inst.operands[0];
    if (row.format == Format::Vopc)
      second |= (isVcc(result) ? 0 : kNamesMask | sgpr(result)) << kResultPart;
    else
      second |= inst.outputModifier << kOutputModifier | bit(inst.flags, MachineInst::kClamp, kClamp) |
                (result.isHighHalf() ? sdwa::kHighHalf | kKeepsTheRest : sdwa::kWhole) << kResultPart;
    if (literal_) fail("it cannot hold a literal");
    shortWord(inst, row, first);
    put(second);
  }

  /// The short form, with a code in place of the first source, which moves to a second word.
  void acrossLanes(const MachineInst& inst, const OpcodeInfo& row) {
    constexpr uint32_t kDpp16Code = 0xfa, kDpp8Code = 0xe9;
    const bool isNarrow = row.sourceCount && dwords(row.sources[0]) == 1 && dwords(row.results[0]) == 1;
    if (row.format == Format::Vopc || row.has(OpcodeInfo::ShortOnly) || !isNarrow || !fitsShortForm(inst, chip_))
      return fail("DPP is supported only on the 32-bit encoding of arithmetic, with no modifiers");
    shortVector(inst, row);
    out_.words[0] = (out_.words[0] & ~kSourceMask) | (inst.flags & MachineInst::kDpp8 ? kDpp8Code : kDpp16Code);
    put(static_cast<uint32_t>(inst.imm) << kByteBits | vgpr(inst.source(0)) | halfBit(inst.source(0)));
  }

  uint32_t longSources(const MachineInst& inst, const OpcodeInfo& row) {
    uint32_t fields = 0;
    for (unsigned i = 0; i < row.sourceCount; ++i) fields |= vectorSource(inst, row, i) << kSourceBits * i;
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
    constexpr unsigned kHighResult = 1 << 3; // after the bits of three sources
    if (resultOrNone(inst).isHighHalf()) halves |= kHighResult;
    if (halves && !chip_.selectsHalves(inst.opcode) && (isHalf(row.sources[0]) || isHalf(row.results[0])))
      fail("it cannot select the half of a register");
    const bool hasMask = row.resultCount == 2; // a second result, which takes the bits for abs and halves
    const bool takesNegOnly = hasMask && isFloat(row.sources[0]);
    if ((absolute | (takesNegOnly ? 0 : negate)) & ~row.modifierSources) fail("a source takes no such modifier");
    const uint32_t maskOrModifiers = hasMask ? sgpr(inst.resultCount > 1 ? inst.operands[1] : Operand{}) << vop3::kAbs
                                             : halves << vop3::kSelect | absolute << vop3::kAbs;

    // The opcodes of each short format have a range of their own, and those of VOPC start at 0.
    constexpr unsigned kFirstLongVop2 = 256;
    const unsigned first = format_ == Format::Vop1   ? layout_.firstLongVop1
                           : format_ == Format::Vop2 ? kFirstLongVop2
                                                     : 0;
    put(uint32_t{layout_.longPrefix} << vop3::kPrefix | (first + code_) << vop3::kOpcode |
            bit(inst.flags, MachineInst::kClamp, vop3::kClamp) | maskOrModifiers | vectorResult(inst, row),
        negate << vop3::kNeg | inst.outputModifier << vop3::kOutputModifier | longSources(inst, row));
  }

  uint32_t packedOpcode(uint32_t code) const { return (layout_.packedPrefix | code) << vop3::kOpcode; }

  void packedVector(const MachineInst& inst, const OpcodeInfo& row) {
    const PackedModifiers bits = packedModifiers(inst);
    const uint32_t firstTwoHigh = bits.selectHigh & 0b11, thirdHigh = bits.selectHigh >> 2;
    put(packedOpcode(code_) | bit(inst.flags, MachineInst::kClamp, vop3::kClamp) | thirdHigh << vop3::kThirdSelectHigh |
            bits.select << vop3::kSelect | bits.negateHigh << vop3::kNegHigh | vectorResult(inst, row),
        bits.negateLow << vop3::kNeg | firstTwoHigh << vop3::kSelectHigh | longSources(inst, row));
  }

  /// Any scales come first, in an instruction of their own.
  void matrix(const MachineInst& inst, const OpcodeInfo& row) {
    constexpr uint32_t kLoadScales = 0x2c;
    constexpr Place kCbsz = 8, kAbid = 11, kSumInAgprs = 15;    // in the first word
    constexpr Place kAInAgprs = 27, kBInAgprs = 28, kBlgp = 29; // in the second
    const MatrixFields fields = MatrixFields::of(inst);
    const auto field = [&](unsigned index) {
      if (inst.source(index).isScalar()) fail("a source is in the wrong kind of register");
      return source(inst.source(index), OperandType::B32);
    };
    const bool hasScales = MatrixFields::hasScales(row);
    if (hasScales)
      put(packedOpcode(kLoadScales) | fields.scaleSelect() << vop3::kSelect,
          fields.scaleSelectHigh() << vop3::kSelectHigh | field(3) << kSourceBits | field(2));
    const uint32_t abid = fields.abid | uint32_t{hasScales}; // its lowest bit says that scales came before
    put(packedOpcode(code_) | accumulatorBit({inst.operands[0], inst.sources().back()}) << kSumInAgprs | abid << kAbid |
            fields.cbsz << kCbsz | anyVector(inst.operands[0]),
        uint32_t{fields.blgp} << kBlgp | accumulatorBit({inst.source(1)}) << kBInAgprs |
            accumulatorBit({inst.source(0)}) << kAInAgprs | field(row.sourceCount - 1) << 2 * kSourceBits |
            field(1) << kSourceBits | field(0));
    if (literal_) fail("it cannot hold a literal");
  }

  void lds(const MachineInst& inst, const OpcodeInfo& row) {
    constexpr Place kOffset = 0, kAddress = 32, kResult = 56; // each of the data has a byte after the address
    constexpr unsigned kPrefix = 0xd8, kOffsetBits = 16;
    start(2, kPrefix);
    set(layout_.ldsOpcode, code_);
    set(layout_.ldsAccumulator, accumulatorBit({resultOrNone(inst), sourceOrNone(inst, 1), sourceOrNone(inst, 2)}));
    set(kOffset, offset(inst.imm, kLdsOffsets, kOffsetBits));
    set(kAddress, vgpr(sourceOrNone(inst, 0)));
    for (unsigned i = 1; i < row.sourceCount; ++i) set(kAddress + kByteBits * i, anyVector(sourceOrNone(inst, i)));
    set(kResult, anyVector(resultOrNone(inst)));
  }

  void startFlat(Format format, unsigned flags) {
    const Encodings& at = layout_;
    start(at.memoryWords, at.flatPrefix);
    set(at.flatOpcode, code_);
    constexpr uint32_t kFlat = 0, kScratch = 1, kGlobal = 2;
    set(at.flatSegment, format == Format::Flat ? kFlat : format == Format::Scratch ? kScratch : kGlobal);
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
      setSplit(at.typedOpcode, at.typedOpcodeTop, 3, code);
    } else {
      start(at.memoryWords, at.bufferPrefix);
      set(at.bufferOpcode, code_);
    }
    set(at.typedFormat, isTyped ? fields.format : at.untypedFormat);
    setCacheBits(cacheFlags(inst), at.bufferGlc, isTyped ? at.typedSlc : at.bufferSlc,
                 isTyped ? at.typedDlc : at.bufferDlc, at.bufferScope);
    constexpr unsigned kMostOffsetBits = 24;
    set(at.bufferOffset, offset(fields.offset, chip_.bufferOffsets, kMostOffsetBits));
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
    if (inst.isInPlace() && inst.operands[0] != inst.sources().back())
      fail("its result is not the register that it updates");
    const auto fields = ImageFields::of(inst);
    const unsigned flags = cacheFlags(inst);
    const bool samples = row.has(OpcodeInfo::Samples), hasList = addresses.size() > 1;
    start(hasList ? 3 : at.memoryWords, samples ? at.samplePrefix : at.imagePrefix);
    setSplit(at.imageOpcode, at.imageOpcodeTop, 7, code_);
    set(at.imageChannels, fields.channels);
    if (at.imageDimension != kNone)
      set(at.imageDimension, fields.dimension);
    else
      set(at.imageIsLayered, fields.isLayered());
    if (at.imageHasList != kNone) set(at.imageHasList, hasList);
    set(at.imageAddress, vgpr(addresses[0]));
    for (unsigned i = 1; i < addresses.size(); ++i)
      set(i == 4 ? at.imageFifthAddress : at.imageListedAddresses + kByteBits * (i - 1), vgpr(addresses[i]));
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
    constexpr uint32_t kPrefix = 0x3eU << 26;
    constexpr Place kTarget = 4, kDone = 11, kHasRow = 13;
    const auto fields = ExportFields::of(inst);
    uint32_t registers = 0;
    for (unsigned i = 0; i < inst.sourceCount; ++i) registers |= vgpr(inst.source(i)) << kByteBits * i;
    put(kPrefix | fields.hasRow << kHasRow | fields.isLast << kDone | fields.target << kTarget | fields.channels,
        registers);
  }

  const Chip& chip_;
  const Encodings& layout_;
  Encoding& out_;
  uint32_t code_ = 0; // of the instruction at hand, and its format
  Format format_{};
  uint32_t* fields_ = nullptr; // its first word
  std::optional<uint32_t> literal_;
  uint32_t bus_[6]; // the distinct scalars that are read; a dual issue has up to six sources
  unsigned busCount_ = 0;
};

} // namespace

bool fitsShortForm(const MachineInst& inst, const Chip& chip) {
  const OpcodeInfo& row = info(inst.opcode);
  return chip.spelling(inst.opcode).hasShortForm() && fillsVectorField(inst, row) && fitsShortFields(inst, row, chip);
}

void commute(MachineInst& inst) {
  inst.opcode = info(inst.opcode).swapped;
  std::swap(inst.source(0), inst.source(1));
}

bool commuteIntoShortForm(MachineInst& inst, const Chip& chip) {
  const OpcodeInfo& row = info(inst.opcode);
  if (!chip.spelling(inst.opcode).hasShortForm() || !fitsShortFields(inst, row, chip)) return false;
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
  // These chips also have kScalarReuse, and the pass that cures it does not see between the steps.
  const MachineInst wait(Opcode::s_waitcnt_depctr, {}, {}, kWaitForScalarResults);
  return {getPc, wait, {Opcode::s_sext_i32_i16, {high}, {high}}, add, wait, carry};
}

unsigned cacheFlags(const MachineInst& inst) {
  if (!info(inst.opcode).has(OpcodeInfo::Atomic)) return inst.flags;
  if (resultOrNone(inst).isNone()) return inst.flags & ~MachineInst::kGlc;
  // On RDNA 4, the assembler has no way to write "nontemporal" on an atomic that returns at the system's scope.
  const bool isSystem = MachineInst::scopeOf(inst.flags) == MachineInst::kSystemScope;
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
  // Each field but the last holds one register. The last holds the rest, which must be consecutive.
  const size_t singles = isOneTuple ? 0 : std::min<size_t>(parts.size(), imageAddressFields(chip, inst.opcode)) - 1;
  const bool listEndsInTuple = singles && singles + 1 < parts.size();
  if (run > singles || (listEndsInTuple && !chip.has(Chip::kAddressTails))) return {};
  llvm::SmallVector<Operand, 5> addresses(parts.begin(), parts.begin() + singles);
  addresses.push_back(parts[singles].part(0, parts.size() - singles));
  return addresses;
}

PackedModifiers packedModifiers(const MachineInst& inst) {
  const OpcodeInfo& row = info(inst.opcode);
  const bool isPacked = row.results[0] == OperandType::B16x2 || row.results[0] == OperandType::F16x2 ||
                        row.results[0] == OperandType::F32x2;
  const bool isMixed = row.modifierSources != 0; // v_fma_mix*, whose neg_hi means abs
  PackedModifiers bits;
  const unsigned absentSources = ~0U << row.sourceCount; // their op_sel_hi is set
  bits.selectHigh = PackedModifiers::kAllSources;
  if (isPacked || isMixed) bits.selectHigh &= inst.halfSources | absentSources;
  for (unsigned i = 0; i < row.sourceCount; ++i) {
    const unsigned modifiers = inst.source(i).modifiers;
    const bool negates = modifiers & Operand::kNeg, absolute = modifiers & Operand::kAbs;
    const bool isPairOfFloats = row.sources[i] == OperandType::F16x2 || row.sources[i] == OperandType::F32x2;
    bits.select |= unsigned{inst.source(i).isHighHalf()} << i;
    bits.negateLow |= unsigned{negates} << i;
    bits.negateHigh |= unsigned{isMixed ? absolute : negates && isPairOfFloats} << i;
  }
  return bits;
}

Encoding encode(std::span<const MachineInst> group, const Chip& chip) {
  Encoding out;
  Encoder encoder(chip, out);
  if (group.size() == 1) {
    encoder.single(group[0]);
  } else {
    const auto [x, y] = dualHalves(group);
    encoder.dual(*x, *y);
  }
  encoder.finish();
  return out;
}

} // namespace burin::amdgpu
