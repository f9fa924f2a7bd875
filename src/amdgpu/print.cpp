#include "amdgpu/print.h"

#include "amdgpu/constants.h"
#include "amdgpu/dpp.h"
#include "amdgpu/late/support.h"
#include "amdgpu/memory_fields.h"
#include "amdgpu/output/encode.h"
#include "amdgpu/output/encodings.h"
#include "amdgpu/sub_dword.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace burin::amdgpu {
namespace {

using llvm::raw_ostream;

void printHex(raw_ostream& out, int64_t value) { (out << (value < 0 ? "-0x" : "0x")).write_hex(std::abs(value)); }

/// The 16-bit field of SOPP and SOPK.
unsigned fieldOf(const MachineInst& inst) { return inst.imm & UINT16_MAX; }

void printRegister(raw_ostream& out, const Operand& operand) {
  if (operand.id >= reg::kSgprCount && operand.isScalar()) {
    if (const SpecialRegister* special = std::ranges::find(kSpecialRegisters, operand.id, &SpecialRegister::id);
        special != std::end(kSpecialRegisters)) {
      out << (operand.size == 1 ? special->single : special->pair);
      return;
    }
  }
  const bool isTrap = operand.isScalar() && operand.id >= reg::kTrap0;
  const unsigned number = isTrap ? operand.id - reg::kTrap0 : operand.id % reg::kVgpr0;
  out << (isTrap ? "ttmp" : operand.isAccumulator() ? "a" : operand.isVector() ? "v" : "s");
  if (operand.size == 1)
    out << number;
  else
    out << '[' << number << ':' << number + operand.size - 1 << ']';
}

void printConstant(raw_ostream& out, const Operand& operand, OperandType type) {
  if (operand.isLiteral()) {
    // The assembler would shorten a literal that has an inline form.
    const uint32_t bits = isHalf(type) ? operand.id & 0xffff : operand.id;
    const auto shortest = constantOperand(bits, type);
    const bool force = shortest && shortest->kind == Operand::Kind::Inline;
    printHex(out << (force ? "lit(" : ""), bits);
    out << (force ? ")" : "");
  } else if (operand.id < kInlineFirstFloat) {
    out << static_cast<int32_t>(constantBits(operand, OperandType::B32));
  } else {
    out << kInlineFloats[operand.id - kInlineFirstFloat].text;
    const bool isWide = dwords(type) == 2 && type != OperandType::F32x2;
    if (isWide && operand.id == kInlineInverseTwoPi) out << "309189532"; // the further digits of a double
  }
}

void printPlain(raw_ostream& out, const Operand& operand, OperandType type) {
  if (operand.isNone()) {
    out << (type == OperandType::LaneMask ? "null" : "off");
  } else if (operand.isConstant()) {
    printConstant(out, operand, type);
  } else if (operand.isRegister()) {
    printRegister(out, operand);
  } else {
    out << (operand.isVector() ? "%v" : "%s") << operand.id;
    if (operand.size > 1)
      out << '[' << unsigned{operand.offset} << ':' << operand.offset + operand.size - 1 << ']';
    else if (operand.offset)
      out << '[' << unsigned{operand.offset} << ']';
  }
}

/// Writes the operands of one instruction with commas between them.
class Operands {
public:
  explicit Operands(raw_ostream& out, bool namesHalves = false) : out_(out), namesHalves_(namesHalves) {}

  raw_ostream& next() { return out_ << (std::exchange(isFirst_, false) ? " " : ", "); }
  void add(const Operand& operand, OperandType type = OperandType::B32) { write(next(), operand, type); }
  void addIfPresent(const Operand& operand) {
    if (!operand.isNone()) add(operand);
  }
  void addModified(const Operand& operand, OperandType type) {
    const bool negates = operand.modifiers & Operand::kNeg, absolute = operand.modifiers & Operand::kAbs;
    if (!negates && !absolute) return add(operand, type);
    const bool spelled = negates && !absolute && operand.isConstant(); // -1.0 would be another constant
    next();
    if (negates) out_ << (spelled ? "neg(" : "-");
    if (absolute) out_ << '|';
    write(out_, operand, type);
    out_ << (absolute ? "|" : spelled ? ")" : "");
  }

private:
  void write(raw_ostream& out, const Operand& operand, OperandType type) const {
    printPlain(out, operand, type);
    if (namesHalves_ && isHalf(type) && operand.isVector()) out << (operand.isHighHalf() ? ".h" : ".l");
  }

  raw_ostream& out_;
  const bool namesHalves_;
  bool isFirst_ = true;
};

/// As " name:[0,1,0]", from the lowest bit.
void printBits(raw_ostream& out, std::string_view name, unsigned bits, unsigned count) {
  out << ' ' << name << ":[";
  for (unsigned i = 0; i < count; ++i) out << (bits >> i & 1) << (i + 1 < count ? ',' : ']');
}

void printPolicy(raw_ostream& out, unsigned flags, const OpcodeInfo& row) {
  const unsigned hint = MachineInst::temporalHintOf(flags), scope = MachineInst::scopeOf(flags);
  if (hint) out << " th:" << hintName(row, hint, scope == MachineInst::kSystemScope);
  if (scope) out << " scope:" << kScopeNames[scope];
}

void printFlags(raw_ostream& out, const MachineInst& inst, const Chip& chip) {
  const OpcodeInfo& row = info(inst.opcode);
  const unsigned flags = cacheFlags(inst);
  const Encodings& encodings = encodingsOf(chip);
  if (encodings.hasTemporalHints()) return printPolicy(out, flags, row);
  const auto names = encodings.cacheBitNames(row.format);
  for (unsigned bit = 0; bit < names.size(); ++bit)
    if (flags & MachineInst::kGlc << bit) out << ' ' << names[bit];
}

void printWait(raw_ostream& out, unsigned field, const Chip& chip) {
  const WaitCounts counts = WaitCounts::decode(chip, field), none = WaitCounts::none(chip);
  const bool isSaidByNames = counts.exports == none.exports && counts != none && counts.encode(chip) == field;
  if (!isSaidByNames) return printHex(out << ' ', field);
  if (counts.vector != none.vector) out << " vmcnt(" << counts.vector << ')';
  if (counts.lds != none.lds) out << " lgkmcnt(" << counts.lds << ')';
}

void printDelay(raw_ostream& out, unsigned field) {
  constexpr std::string_view kHints[16] = {
      "NO_DEP",        "VALU_DEP_1",    "VALU_DEP_2",        "VALU_DEP_3",   "VALU_DEP_4",   "TRANS32_DEP_1",
      "TRANS32_DEP_2", "TRANS32_DEP_3", "FMA_ACCUM_CYCLE_1", "SALU_CYCLE_1", "SALU_CYCLE_2", "SALU_CYCLE_3"};
  constexpr std::string_view kSkips[8] = {"SAME", "NEXT", "SKIP_1", "SKIP_2", "SKIP_3", "SKIP_4"};
  out << " instid0(" << kHints[kDelayFirst.read(field)] << ')';
  if (const unsigned skip = kDelaySkip.read(field)) out << " | instskip(" << kSkips[skip] << ')';
  if (const unsigned second = kDelaySecond.read(field)) out << " | instid1(" << kHints[second] << ')';
}

void printControl(raw_ostream& out, const MachineInst& inst, const Chip& chip, std::string_view labelPrefix) {
  const unsigned field = fieldOf(inst);
  switch (inst.opcode) {
  case Opcode::s_endpgm:
  case Opcode::s_barrier:
  case Opcode::s_code_end:
  case Opcode::s_wakeup:
  case Opcode::s_set_gpr_idx_off:
  case Opcode::s_wait_idle:
  case Opcode::s_icache_inv: return;
  case Opcode::s_waitcnt: return printWait(out, field, chip);
  case Opcode::s_delay_alu: return printDelay(out, field);
  case Opcode::s_barrier_wait: return void(out << ' ' << static_cast<int16_t>(field));
  case Opcode::s_wait_loadcnt_dscnt:
  case Opcode::s_wait_storecnt_dscnt:
  case Opcode::s_clause:
  case Opcode::s_waitcnt_depctr: return printHex(out << ' ', field);
  default:
    if (inst.isBranch())
      out << ' ' << labelPrefix << inst.imm;
    else if (inst.opcode == Opcode::s_sendmsg && inst.imm == kDeallocateVgprs && chip.has(Chip::kReleasesVgprs))
      out << " sendmsg(MSG_DEALLOC_VGPRS)";
    else
      out << ' ' << field;
  }
}

void printIndexMode(raw_ostream& out, unsigned mode) {
  constexpr std::string_view kOperands[] = {"SRC0", "SRC1", "SRC2", "DST"};
  llvm::ListSeparator comma(",");
  out << "gpr_idx(";
  for (unsigned bit = 0; bit < std::size(kOperands); ++bit)
    if (mode >> bit & 1) out << comma << kOperands[bit];
  out << ')';
}

void printScalar(raw_ostream& out, const MachineInst& inst, const OpcodeInfo& row) {
  Operands operands(out);
  const bool fieldFirst = setsHardwareRegister(inst.opcode);
  if (fieldFirst) printHex(operands.next(), fieldOf(inst));
  if (inst.opcode == Opcode::s_setreg_imm32_b32) return printHex(operands.next(), inst.source(0).id);
  if (row.resultCount) operands.add(resultOrNone(inst), OperandType::LaneMask); // so that None is "null"
  for (unsigned i = 0; i < row.sourceCount; ++i) operands.add(sourceOrNone(inst, i), row.sources[i]);
  if (inst.opcode == Opcode::s_set_gpr_idx_on) printIndexMode(operands.next(), inst.imm);
  if ((row.format == Format::Sopk && !fieldFirst) || returnsMessage(inst.opcode))
    printHex(operands.next(), fieldOf(inst));
}

/// The lane that each of a group of `count` reads. Their numbers are packed from the low end.
void printLanes(raw_ostream& out, unsigned packed, unsigned count) {
  for (unsigned i = 0; i < count; ++i, packed /= count) out << packed % count << (i + 1 < count ? ',' : ']');
}

void printDpp(raw_ostream& out, const MachineInst& inst, const Chip& chip) {
  if (inst.flags & MachineInst::kDpp8) return printLanes(out << " dpp8:[", inst.imm, 8);
  const unsigned control = inst.imm & dpp::kControlMask;
  if (const dpp::Pattern* pattern = dpp::findPattern(control, chip)) {
    out << ' ' << pattern->name;
    if (pattern->max) out << ':' << control - pattern->base;
  } else {
    printLanes(out << " quad_perm:[", control, 4);
  }
  printHex(out << " row_mask:", inst.imm >> dpp::kRowsShift & dpp::kFullMask);
  printHex(out << " bank_mask:", inst.imm >> dpp::kBanksShift & dpp::kFullMask);
  out << (inst.imm >> dpp::kBoundShift & 1 ? " bound_ctrl:1" : "")
      << (inst.imm >> dpp::kFetchInactiveShift & 1 ? " fi:1" : "");
}

void printOutputModifiers(raw_ostream& out, const MachineInst& inst) {
  constexpr std::string_view kOutputModifiers[] = {"", " mul:2", " mul:4", " div:2"};
  out << (inst.flags & MachineInst::kClamp ? " clamp" : "") << kOutputModifiers[inst.outputModifier & 3];
}

void printSubDword(raw_ostream& out, const MachineInst& inst, const OpcodeInfo& row) {
  Operands operands(out << "_sdwa");
  operands.add(inst.operands[0]);
  for (unsigned i = 0; i < row.sourceCount; ++i) {
    if (sdwa::partOf(inst, i) & sdwa::kSigned) {
      printPlain(operands.next() << "sext(", inst.source(i), row.sources[i]);
      out << ')';
    } else {
      operands.addModified(inst.source(i), row.sources[i]);
    }
  }
  printOutputModifiers(out, inst);
  if (row.format != Format::Vopc && !sdwa::widensFp8(inst.opcode))
    out << (inst.operands[0].isHighHalf() ? " dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE"
                                          : " dst_sel:DWORD dst_unused:UNUSED_PAD");
  for (unsigned i = 0; i < row.sourceCount; ++i)
    out << " src" << i << "_sel:" << sdwa::kPartNames[sdwa::partOf(inst, i) & ~sdwa::kSigned];
}

void printMatrix(raw_ostream& out, const MachineInst& inst, const OpcodeInfo& row) {
  const MatrixFields fields = MatrixFields::of(inst);
  Operands operands(out);
  const Operand addend = inst.source(row.sourceCount - 1); // in a sparse product, the indices
  for (const Operand& operand : {inst.operands[0], inst.source(0), inst.source(1), addend}) operands.add(operand);
  if (MatrixFields::hasScales(row)) {
    operands.add(inst.source(2));
    operands.add(inst.source(3));
    printBits(out, "op_sel", fields.scaleSelect(), 3);
    printBits(out, "op_sel_hi", fields.scaleSelectHigh(), 3);
  }
  if (fields.cbsz) out << " cbsz:" << fields.cbsz;
  if (fields.abid) out << " abid:" << fields.abid;
  if (fields.blgp && row.has(OpcodeInfo::OfDoubles))
    printBits(out, "neg", fields.blgp, 3);
  else if (fields.blgp)
    out << " blgp:" << fields.blgp;
}

void printPackedModifiers(raw_ostream& out, const MachineInst& inst, const OpcodeInfo& row) {
  const PackedModifiers bits = packedModifiers(inst);
  const unsigned usualSelectHigh = row.listsNegations() ? PackedModifiers::kAllSources : 0;
  if (bits.select) printBits(out, "op_sel", bits.select, row.sourceCount);
  if (bits.selectHigh != usualSelectHigh) printBits(out, "op_sel_hi", bits.selectHigh, row.sourceCount);
  if (!row.listsNegations()) return;
  if (bits.negateLow) printBits(out, "neg_lo", bits.negateLow, row.sourceCount);
  if (bits.negateHigh) printBits(out, "neg_hi", bits.negateHigh, row.sourceCount);
}

/// op_sel has a bit for each source, and then one for the result. A result that is also read counts as a source too.
void printHalves(raw_ostream& out, const MachineInst& inst, const OpcodeInfo& row, unsigned highSources) {
  const bool accumulates = row.has(OpcodeInfo::ReadsResult) && isHalf(row.results[0]);
  const unsigned resultBits = accumulates + (row.format != Format::Vopc);
  const unsigned highResult = !resultOrNone(inst).isHighHalf() ? 0 : accumulates ? 0b11 : 0b1;
  printBits(out, "op_sel", highSources | highResult << row.sourceCount, row.sourceCount + resultBits);
}

void printVector(raw_ostream& out, const MachineInst& inst, const OpcodeInfo& row, const Subtarget& target,
                 bool isDual) {
  const Chip& chip = *target.chip;
  const Spelling& spelling = chip.spelling(inst.opcode);
  if (spelling.passes) return printMatrix(out, inst, row);
  if (sdwa::isUsed(inst, chip)) return printSubDword(out, inst, row);
  const bool hasTwoForms = spelling.hasShortForm() && !row.has(OpcodeInfo::ShortOnly);
  if (hasTwoForms && !isDual && !inst.operands[0].isTemp()) // before allocation the form is still open
    out << (inst.isDpp() ? "_dpp" : fitsShortForm(inst, chip) ? "_e32" : "_e64");
  const bool namesHalves = target.has(Subtarget::kNamedHalves);

  Operands operands(out, namesHalves);
  if (swapsPair(inst.opcode)) {
    operands.add(inst.operands[0].part(0));
    return operands.add(inst.operands[0].part(1));
  }
  for (unsigned i = 0; i < row.resultCount; ++i)
    operands.add(i < inst.resultCount ? inst.operands[i] : Operand{}, row.results[i]);
  unsigned highSources = 0;
  bool listsHalves = !namesHalves && resultOrNone(inst).isHighHalf(); // where no .h can say it
  for (unsigned i = 0; i < row.sourceCount; ++i) {
    const Operand source = settledSource(sourceOrNone(inst, i), row.sources[i]);
    const bool hasNamedHalves = namesHalves && source.isVector() && isHalf(row.sources[i]);
    highSources |= unsigned{source.isHighHalf()} << i;
    listsHalves |= source.isHighHalf() && !hasNamedHalves;
    if (row.listsNegations())
      operands.add(source, row.sources[i]);
    else if (!isDual || row.sources[i] != OperandType::LaneMask) // a dual issue leaves its VCC unsaid
      operands.addModified(source, row.sources[i]);
  }

  if (row.format == Format::Vop3p)
    printPackedModifiers(out, inst, row);
  else if (listsHalves)
    printHalves(out, inst, row, highSources);
  if (inst.isDpp()) printDpp(out, inst, chip);
  printOutputModifiers(out, inst);
}

void printScalarMemory(raw_ostream& out, const MachineInst& inst, const Chip& chip) {
  Operands operands(out);
  for (const Operand& operand : inst.all()) operands.addIfPresent(operand);
  if (inst.sourceCount == 0) return;
  if (sourceOrNone(inst, 1).isNone())
    printHex(operands.next(), inst.imm);
  else if (inst.imm)
    printHex(out << " offset:", inst.imm);
  printFlags(out, inst, chip);
}

void printLds(raw_ostream& out, const MachineInst& inst, const OpcodeInfo& row) {
  Operands operands(out);
  operands.addIfPresent(resultOrNone(inst));
  for (unsigned i = 0; i < row.sourceCount; ++i) operands.add(sourceOrNone(inst, i));
  if (!row.has(OpcodeInfo::TwoAddresses)) {
    if (inst.imm) out << " offset:" << inst.imm;
    return;
  }
  if (const int32_t first = inst.imm & 0xff) out << " offset0:" << first;
  if (const int32_t second = inst.imm >> 8) out << " offset1:" << second;
}

void printFlat(raw_ostream& out, const MachineInst& inst, const OpcodeInfo& row, const Chip& chip) {
  Operands operands(out);
  operands.addIfPresent(resultOrNone(inst));
  operands.add(sourceOrNone(inst, 0));
  if (row.sources[1] != OperandType::None) operands.add(sourceOrNone(inst, 1));
  if (row.format != Format::Flat) operands.add(sourceOrNone(inst, 2));
  if (inst.imm) out << " offset:" << inst.imm;
  printFlags(out, inst, chip);
  if (row.has(OpcodeInfo::ToLds) && encodingsOf(chip).flatToLds != Encodings::kNone) out << " lds";
}

void printBuffer(raw_ostream& out, const MachineInst& inst, const Chip& chip) {
  Operands operands(out);
  const bool fillsLds = info(inst.opcode).has(OpcodeInfo::ToLds);
  if (!fillsLds) operands.add(bufferData(inst));
  const Operand resource = inst.source(0), address = inst.source(1), scalarOffset = inst.source(2);
  for (const Operand& operand : {address, resource, scalarOffset}) operands.add(operand);
  const auto fields = BufferFields::of(inst);
  if (info(inst.opcode).has(OpcodeInfo::Typed)) out << " format:" << fields.format;
  out << (fields.isIndexed ? " idxen" : "") << (fields.hasVectorOffset(address) ? " offen" : "");
  if (fields.offset) out << " offset:" << fields.offset;
  printFlags(out, inst, chip);
  out << (fields.givesStatus ? " tfe" : "") << (fillsLds ? " lds" : "");
}

void printImage(raw_ostream& out, const MachineInst& inst, const OpcodeInfo& row, const Chip& chip) {
  constexpr std::string_view kDimensions[] = {"1D",       "2D",       "3D",      "CUBE",
                                              "1D_ARRAY", "2D_ARRAY", "2D_MSAA", "2D_MSAA_ARRAY"};
  const auto fields = ImageFields::of(inst);
  Operands operands(out);
  operands.add(imageData(inst));
  auto addresses = imageAddresses(inst, chip);
  if (addresses.empty()) llvm::append_range(addresses, imageAddressOperands(inst)); // as before allocation
  operands.next() << (addresses.size() > 1 ? "[" : "");
  llvm::ListSeparator comma;
  for (const Operand& address : addresses) printPlain(out << comma, address, OperandType::B32);
  out << (addresses.size() > 1 ? "]" : "");
  const Operand resource = inst.source(0), sampler = row.has(OpcodeInfo::Load) ? inst.source(1) : Operand();
  operands.add(resource);
  operands.addIfPresent(sampler);
  printHex(out << " dmask:", fields.channels);
  const bool namesDimension = encodingsOf(chip).imageDimension != Encodings::kNone;
  if (namesDimension) out << " dim:SQ_RSRC_IMG_" << kDimensions[fields.dimension];
  out << (inst.flags & MachineInst::kUnnormalized ? " unorm" : "");
  printFlags(out, inst, chip);
  out << (inst.flags & MachineInst::kA16 ? " a16" : "") << (fields.failures & ImageFields::kTexelFailure ? " tfe" : "")
      << (fields.failures & ImageFields::kLevelFailure ? " lwe" : "")
      << (!namesDimension && fields.isLayered() ? " da" : "") << (inst.flags & MachineInst::kD16 ? " d16" : "");
}

void printExport(raw_ostream& out, const MachineInst& inst) {
  const auto fields = ExportFields::of(inst);
  Operands operands(out << ' ' << exportTargetName(fields.target));
  for (const Operand& source : inst.sources()) operands.add(source);
  out << (fields.isLast ? " done" : "") << (fields.hasRow ? " row_en" : "");
}

void printPseudo(raw_ostream& out, const MachineInst& inst) {
  Operands results(out), sources(out);
  for (const Operand& result : inst.results()) results.add(result);
  out << (inst.sourceCount ? " =" : "");
  for (const Operand& source : inst.sources())
    sources.addModified(source, source.size == 2 ? OperandType::B64 : OperandType::B32);
  if (inst.imm || inst.opcode == Opcode::p_symbol) out << " #" << inst.imm;
}

} // namespace

std::string hintName(const OpcodeInfo& row, unsigned hint, bool isSystem) {
  using Names = const char* const[kTemporalHints];
  constexpr Names kLoads = {"RT", "NT", "HT", "LU", "NT_RT", "RT_NT", "NT_HT", "RESERVED"};
  constexpr Names kStores = {"RT", "NT", "HT", "WB", "NT_RT", "RT_NT", "NT_HT", "NT_WB"};
  constexpr Names kAtomics = {"RT", "RETURN", "NT", "NT_RETURN", "CASCADE_RT", "RESERVED", "CASCADE_NT", "RESERVED"};
  constexpr unsigned kBypass = 3; // at the system's scope
  if (row.has(OpcodeInfo::Atomic)) return std::string("TH_ATOMIC_") + kAtomics[hint];
  const bool stores = row.has(OpcodeInfo::Store);
  return std::string(stores ? "TH_STORE_" : "TH_LOAD_") +
         (hint == kBypass && isSystem ? "BYPASS" : (stores ? kStores : kLoads)[hint]);
}

void printInstruction(raw_ostream& out, std::span<const MachineInst> group, const Subtarget& target,
                      std::string_view labelPrefix) {
  const Chip& chip = *target.chip;
  if (group.size() == 2) {
    llvm::ListSeparator between(" :: ");
    for (const MachineInst* inst : dualHalves(group)) {
      out << between << "v_dual" << chip.nameOf(inst->opcode).substr(1); // without its "v"
      printVector(out, *inst, info(inst->opcode), target, /*isDual=*/true);
    }
    return;
  }
  const MachineInst& inst = group[0];
  const OpcodeInfo& row = info(inst.opcode);
  out << chip.nameOf(inst.opcode);
  if (row.isScalarAlu()) return printScalar(out, inst, row);
  if (inst.opcode == Opcode::v_mov_b32 || inst.opcode == Opcode::v_movrels_b32 ||
      inst.opcode == Opcode::v_movreld_b32) {
    MachineInst move = inst; // an indexed move names only the first register of its tuple
    for (Operand& operand : move.all()) operand.size = 1;
    return printVector(out, move, row, target, /*isDual=*/false);
  }
  if (row.isVectorAlu()) return printVector(out, inst, row, target, /*isDual=*/false);
  switch (row.format) {
  case Format::Sopp: return printControl(out, inst, chip, labelPrefix);
  case Format::Smem: return printScalarMemory(out, inst, chip);
  case Format::Ds: return printLds(out, inst, row);
  case Format::Flat:
  case Format::Scratch:
  case Format::Global: return printFlat(out, inst, row, chip);
  case Format::Buffer: return printBuffer(out, inst, chip);
  case Format::Image: return printImage(out, inst, row, chip);
  case Format::Export: return printExport(out, inst);
  case Format::Cache: return printFlags(out, inst, chip);
  default: return printPseudo(out, inst);
  }
}

std::string print(const MachineFunction& code) {
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::printEscapedString(code.source->name, out);
  out << ":\n";
  for (size_t block = 0; block < code.blocks.size(); ++block) {
    out << "bb" << block << ":\n";
    const std::vector<MachineInst>& insts = code.blocks[block].insts;
    for (size_t place = 0; place < insts.size(); place += issuedTogether(insts, place).size()) {
      printInstruction(out << "  ", issuedTogether(insts, place), *code.target, "bb");
      out << '\n';
    }
  }
  return text;
}

} // namespace burin::amdgpu
