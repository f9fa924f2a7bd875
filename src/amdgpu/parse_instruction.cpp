#include "amdgpu/parse_instruction.h"

#include "amdgpu/cache_policy.h"
#include "amdgpu/constants.h"
#include "amdgpu/dpp.h"
#include "amdgpu/late/support.h"
#include "amdgpu/memory_fields.h"
#include "amdgpu/output/encode.h"
#include "amdgpu/output/encodings.h"
#include "amdgpu/print.h"
#include "ir/fold.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MathExtras.h>

namespace burin::amdgpu {
namespace {

using llvm::StringRef;
using enum Opcode;

bool isWordCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

/// Parts of names, and what stands for each in the opcode table. Most are those of earlier chips; the last two are
/// forms that `shrink` chooses again. Where one starts another, the longer stands first.
constexpr std::pair<StringRef, StringRef> kOlderNames[] = {
    {"_dwordx16", "_b512"},
    {"_dwordx8", "_b256"},
    {"_dwordx4", "_b128"},
    {"_dwordx3", "_b96"},
    {"_dwordx2", "_b64"},
    {"_dword", "_b32"},
    {"_ubyte", "_u8"},
    {"_sbyte", "_i8"},
    {"_ushort", "_u16"},
    {"_sshort", "_i16"},
    {"_byte", "_b8"},
    {"_short", "_b16"},
    {"ds_read_", "ds_load_"},
    {"ds_write_", "ds_store_"},
    {"_andn2_", "_and_not1_"},
    {"_orn2_", "_or_not1_"},
    {"v_add_u32", "v_add_nc_u32"},
    {"v_sub_u32", "v_sub_nc_u32"},
    {"_fmaak_", "_fma_"},
    {"_fmamk_", "_fma_"},
};

constexpr std::pair<StringRef, unsigned> kHardwareRegisters[] = {
    {"HW_REG_MODE", 1},      {"HW_REG_STATUS", 2},    {"HW_REG_TRAPSTS", 3},
    {"HW_REG_GPR_ALLOC", 5}, {"HW_REG_LDS_ALLOC", 6}, {"HW_REG_IB_STS", 7},
    {"HW_REG_HW_ID1", 23},   {"HW_REG_HW_ID2", 24},   {"HW_REG_SHADER_CYCLES", 29},
};

/// By the chip's own name for it, or by RDNA 3's.
Opcode findExactly(std::string_view name, const Chip& chip) {
  for (unsigned number = 0; number < kOpcodeCount; ++number) {
    const auto opcode = static_cast<Opcode>(number);
    if (chip.has(opcode) && info(opcode).format != Format::Pseudo &&
        (info(opcode).name == name || chip.spelling(opcode).name == name))
      return opcode;
  }
  return none;
}

Opcode findOpcode(StringRef written, const Chip& chip) {
  for (const StringRef form : {"_dpp", "_e32", "_e64"}) written.consume_back(form);
  std::string name = written.lower();
  for (const auto& [older, newer] : kOlderNames)
    if (const size_t place = name.find(older); place != std::string::npos) name.replace(place, older.size(), newer);
  const Opcode renamed = findExactly(name, chip);
  return renamed != none ? renamed : findExactly(written.lower(), chip);
}

/// Only the first fault is kept. The parser reads on after it, so that no step needs to check the one before.
class Parser {
public:
  Parser(StringRef text, std::span<const Operand> bound, const Subtarget& target)
      : rest_(text), bound_(bound), target_(target) {}

  ParsedInstruction run() {
    const StringRef name = word();
    inst_.opcode = findOpcode(name, *target_.chip);
    if (rest_.starts_with(".") || rest_.split(' ').first.contains(':'))
      return {{}, "labels and directives are not supported"};
    if (inst_.opcode == none)
      return {{}, "burin has no instruction '" + name.str() + "' for " + std::string(target_.chip->name)};
    if (row().has(OpcodeInfo::Branch | OpcodeInfo::UsesProgramCounter))
      return {{}, "branches and the program counter are not supported"};
    if (!canBeParsed(inst_.opcode, *target_.chip))
      return {{}, "the instruction '" + name.str() + "' is not supported in inline assembly"};
    if (row().format == Format::Image) return {{}, "image instructions are not supported"};
    if (row().format == Format::Export) return {{}, "exports are not supported"};

    if (inst_.opcode == s_delay_alu) return {inst_, {}}; // a hint, whose operands nothing needs

    if (row().isMemory())
      memoryOperands();
    else
      aluOperands();
    if (row().listsNegations()) inst_.halfSources = PackedModifiers::kAllSources;
    while (!atEnd() && fault_.empty()) modifier(word());
    finish();
    return {inst_, fault_};
  }

private:
  const OpcodeInfo& row() const { return info(inst_.opcode); }
  void require(bool holds, const llvm::Twine& fault) {
    if (!holds && fault_.empty()) fault_ = fault.str();
  }
  void expected(bool holds, const char* what) {
    require(holds, llvm::Twine("expected ") + what + (rest_.empty() ? " at the end" : " at '" + rest_.str() + "'"));
  }

  bool atEnd() { return (rest_ = rest_.ltrim()).empty(); }
  bool take(StringRef text) { return !atEnd() && rest_.consume_front(text); }
  void expect(const char* text) { expected(take(text), text); }
  StringRef word() {
    const StringRef found = (rest_ = rest_.ltrim()).take_while(isWordCharacter);
    rest_ = rest_.drop_front(found.size());
    return found;
  }
  int64_t integer(int64_t min, int64_t max) {
    int64_t value = 0;
    expected(!atEnd() && !rest_.consumeInteger(0, value), "an integer");
    require(value >= min && value <= max, llvm::Twine(value) + " is out of range");
    return value;
  }
  /// A list such as [1,0,3], of `fewest` to `most` numbers. Packs them in `bits` each, from the low end.
  unsigned list(unsigned bits, unsigned fewest, unsigned most) {
    unsigned packed = 0, count = 0;
    expect("[");
    do packed |= integer(0, lowMask(bits)) << bits * count++;
    while (count < most && take(","));
    expected(count >= fewest && take("]"), "a list of the right length");
    return packed;
  }

  std::optional<Operand> registerOperand() {
    if (!take("%")) return consumeRegister(rest_);
    const size_t number = integer(0, static_cast<int64_t>(bound_.size()) - 1);
    return number < bound_.size() ? std::optional(bound_[number]) : std::nullopt;
  }

  Operand constant(OperandType type) {
    const unsigned width = isHalf(type) ? 16 : 32 * dwords(type, target_.waveSize);
    const StringRef text =
        rest_.take_while([](char c) { return isWordCharacter(c) || c == '.' || c == '-' || c == '+'; });
    int64_t bits = 0;
    uint64_t unsignedBits = 0;
    const bool isUnsigned = !text.getAsInteger(0, unsignedBits);
    if (isUnsigned) bits = static_cast<int64_t>(unsignedBits);
    double number = 0;
    bool fits = width <= 64;
    const bool isInteger = isUnsigned || !text.getAsInteger(0, bits); // which is true on failure
    if (isInteger) {
      fits = fits && (llvm::isIntN(width, bits) || llvm::isUIntN(width, bits));
      if (type == OperandType::F64 && bits > kInlineMax && llvm::isUInt<32>(bits))
        bits <<= 32; // a literal is the high half
    } else {
      expected(text.contains('.') && !text.getAsDouble(number), "a register or a number");
      fits = fits && type != OperandType::B16 && type != OperandType::B16x2;
      if (type == OperandType::F32x2) type = OperandType::F32; // a pair has the constant in its low half
      const unsigned floatWidth = type == OperandType::F16x2 || isHalf(type) ? 16 : 32 * dwords(type, target_.waveSize);
      if (fits) bits = floatBits(Type::floating(floatWidth), number);
    }
    rest_ = rest_.drop_front(text.size());
    if (type == OperandType::LaneMask && width == 64) type = OperandType::B64;
    std::optional<Operand> operand = fits ? constantOperand(bits, type) : std::nullopt;
    require(operand.has_value(), "the constant " + text + " does not fit its operand");
    if (operand && width == 64) operand->size = 2;
    return operand.value_or(Operand());
  }

  /// With `anySize`, the encoder is left to judge its size.
  Operand plainOperand(OperandType type, bool anySize = false) {
    std::optional<Operand> operand = registerOperand();
    if (!operand) return constant(type);
    const unsigned size = dwords(type, target_.waveSize);
    // `null`, and the special registers that are numbered among the constants, are as large as is asked for.
    if (operand->isRegister() && operand->isScalar() && (operand->id == reg::kNull || operand->id >= kInlineZero))
      operand->size = size;
    require(anySize || operand->size == size, "an operand has " + llvm::Twine(unsigned{operand->size}) +
                                                  " registers where " + llvm::Twine(size) + " are needed");
    if (isHalf(type) && operand->isVector() && !rest_.consume_front(".l") && rest_.consume_front(".h"))
      operand->modifiers = Operand::kHighHalf;
    return *operand;
  }

  Operand source(OperandType type) {
    const bool isSpelled = take("neg(");
    // A minus before a digit belongs to the number.
    const bool negates = isSpelled || (rest_.size() > 1 && !llvm::isDigit(rest_[1]) && take("-"));
    const char* closer = take("abs(") ? ")" : take("|") ? "|" : nullptr;
    Operand operand = plainOperand(type);
    if (closer) expect(closer);
    if (isSpelled) expect(")");
    operand.modifiers |= (negates ? Operand::kNeg : 0) | (closer ? Operand::kAbs : 0);
    take(",");
    return operand;
  }
  static constexpr bool kVector = true, kScalar = false; // for `isVector`
  Operand registers(OperandType type, bool isVector, bool anySize = false) {
    const Operand operand = plainOperand(type, anySize);
    require(isVector ? operand.isVector() : operand.isScalar(),
            llvm::Twine("an operand must be a ") + (isVector ? "vector" : "scalar") + " register");
    take(",");
    return operand;
  }
  Operand registersOrOff(OperandType type, bool isVector, bool anySize = false) {
    if (!take("off")) return registers(type, isVector, anySize);
    take(",");
    return {};
  }
  void addResult(Operand operand) { inst_.operands[inst_.resultCount++] = operand; }
  void addSource(Operand operand) { inst_.source(inst_.sourceCount++) = operand; }

  void aluOperands() {
    if (inst_.opcode == s_setreg_b32) {
      inst_.imm = field();
      take(",");
    }
    for (unsigned i = 0; i < row().resultCount; ++i) addResult(registers(row().results[i], !row().isScalarResult(i)));
    for (unsigned i = 0; i < row().sourceCount; ++i) {
      const OperandType type = row().sources[i];
      addSource(row().format == Format::Sopk ? registers(type, kScalar) : source(type));
      require(!row().needsVector(i) || inst_.source(i).isVector(), "a source must be a vector register");
      unsigned allowed = Operand::kHighHalf;
      if (row().takesModifiers(i)) allowed |= Operand::kNeg | Operand::kAbs;
      if (row().resultCount == 2) allowed |= Operand::kNeg; // for v_div_scale; the encoder refuses it on the others
      require(!(inst_.source(i).modifiers & ~allowed), "a source takes no such modifier");
    }
    if (returnsMessage(inst_.opcode) || (row().format == Format::Sopk && inst_.opcode != s_setreg_b32) ||
        (row().format == Format::Sopp && !atEnd()))
      inst_.imm = field();
  }

  /// The 16 bits of SOPP and SOPK.
  int32_t field() {
    if (take("hwreg(")) return hardwareRegister();
    if (inst_.opcode == s_sendmsg && target_.chip->has(Chip::kReleasesVgprs) && take("sendmsg(MSG_DEALLOC_VGPRS)"))
      return kDeallocateVgprs;
    if (inst_.opcode != s_waitcnt || atEnd() || llvm::isDigit(rest_[0]))
      return integer(INT16_MIN, UINT16_MAX) & UINT16_MAX;
    const WaitCounts none = WaitCounts::none(*target_.chip);
    WaitCounts counts = none;
    while (!atEnd() && fault_.empty()) {
      const auto counter = take("vmcnt(")     ? &WaitCounts::vector
                           : take("lgkmcnt(") ? &WaitCounts::lds
                           : take("expcnt(")  ? &WaitCounts::exports
                                              : nullptr;
      expected(counter != nullptr, "a counter");
      if (counter) counts.*counter = integer(0, none.*counter);
      expect(")");
      if (!take("&")) take(",");
    }
    return counts.encode(*target_.chip);
  }

  int32_t hardwareRegister() {
    const auto* named = std::ranges::find_if(kHardwareRegisters, [&](const auto& entry) { return take(entry.first); });
    const int64_t number = named != std::end(kHardwareRegisters) ? named->second : integer(0, 63);
    int64_t first = 0, count = 32;
    if (take(",")) {
      first = integer(0, 31);
      expect(",");
      count = integer(1, 32);
    }
    expect(")");
    return hwregField(number, first, count);
  }

  void memoryOperands() {
    const OpcodeInfo& op = row();
    // Outside LDS, only a modifier further on tells whether an atomic has a result.
    const bool returns =
        op.resultCount && (!op.has(OpcodeInfo::Atomic) || op.format == Format::Ds || rest_.contains("glc") ||
                           rest_.contains("sc0") || rest_.contains("_RETURN"));
    if (op.format == Format::Buffer) return bufferOperands(returns);
    if (returns) addResult(registers(op.results[0], op.format != Format::Smem));
    if (op.format == Format::Smem) {
      if (op.sourceCount == 0) return;
      addSource(registers(op.sources[0], kScalar));
      if (!atEnd() && (llvm::isDigit(rest_[0]) || rest_[0] == '-'))
        inst_.imm = integer(INT32_MIN, INT32_MAX);
      else if (!atEnd())
        addSource(registers(OperandType::B32, kScalar));
    } else if (op.isVectorMemory()) {
      addSource(registersOrOff(op.sources[0], kVector, /*anySize=*/op.format == Format::Global));
      addSource(op.sources[1] == OperandType::None ? Operand() : registers(op.sources[1], kVector));
      addSource(op.format == Format::Flat ? Operand() : registersOrOff(op.sources[2], kScalar));
    } else {
      for (unsigned i = 0; i < op.sourceCount; ++i) addSource(registers(op.sources[i], kVector));
    }
  }

  void bufferOperands(bool returns) {
    const bool loads = row().has(OpcodeInfo::Load);
    const Operand data = registers(loads ? row().results[0] : row().sources[3], kVector);
    const bool hasIndexAndOffset = rest_.contains("idxen") && rest_.contains("offen");
    const Operand offset = registersOrOff(hasIndexAndOffset ? OperandType::B64 : OperandType::B32, kVector);
    if (returns) addResult(data);
    addSource(registers(row().sources[0], kScalar));
    addSource(offset);
    addSource(plainOperand(OperandType::B32));
    if (!loads) addSource(data);
    BufferFields fields;
    constexpr unsigned kDefaultFormat = 1, kLastFormat = 127;
    if (row().has(OpcodeInfo::Typed)) fields.format = take("format:") ? integer(0, kLastFormat) : kDefaultFormat;
    fields.isIndexed = take("idxen");
    inst_.imm = fields.imm();
    const bool hasOffset = take("offen");
    expected((hasOffset || fields.isIndexed) != offset.isNone(), offset.isNone() ? "no offen" : "offen");
  }

  void modifier(StringRef name) {
    const bool isKnown =
        row().isMemory() ? memoryModifier(name) : row().isVectorAlu() && (vectorModifier(name) || laneModifier(name));
    if (name.empty()) expected(false, "a modifier");
    require(isKnown, "the modifier '" + name + "' is not supported here");
  }

  // Each of the functions for modifiers gives whether the instruction takes this one.

  bool memoryModifier(StringRef name) {
    const bool isPaired = row().has(OpcodeInfo::TwoAddresses);
    if (isPaired ? name == "offset0" || name == "offset1" : name == "offset") {
      expect(":");
      require(row().format != Format::Smem || inst_.imm == 0, "the offset is given twice");
      const OffsetRange range =
          row().format == Format::Buffer ? target_.chip->bufferOffsets : OffsetRange{INT32_MIN, INT32_MAX};
      inst_.imm |= isPaired ? integer(0, UINT8_MAX) << (name == "offset1" ? 8 : 0) : integer(range.min, range.max);
      return row().format != Format::Cache;
    }
    const Chip& chip = *target_.chip;
    if (row().format == Format::Ds) return false;
    if (encodingsOf(chip).hasTemporalHints()) return policy(name);
    const auto names = encodingsOf(chip).cacheBitNames(row().format);
    const size_t bit = std::ranges::find(names, std::string_view(name)) - names.begin();
    if (bit == names.size()) return false;
    inst_.flags |= MachineInst::kGlc << bit;
    const bool cacheInstructionsHaveScope = cachePolicyOf(chip).storeInSystem != 0;
    return row().format != Format::Cache || cacheInstructionsHaveScope;
  }

  /// RDNA 4's temporal hint or scope.
  bool policy(StringRef name) {
    if (!take(":")) return false;
    const StringRef value = word();
    for (unsigned scope = 0; name == "scope" && scope < std::size(kScopeNames); ++scope) {
      if (value != StringRef(kScopeNames[scope])) continue;
      inst_.flags |= scope * MachineInst::kScopeUnit;
      return true;
    }
    for (unsigned hint = 0; name == "th" && hint < kTemporalHints; ++hint) {
      if (value != hintName(row(), hint, false) && value != hintName(row(), hint, true)) continue;
      inst_.flags |= hint * MachineInst::kGlc;
      return true;
    }
    return false;
  }

  void markSources(unsigned bits, Operand::Modifier modifier) {
    for (unsigned i = 0; i < inst_.sourceCount; ++i)
      if (bits >> i & 1) inst_.source(i).modifiers |= modifier;
  }

  bool vectorModifier(StringRef name) {
    const bool isPacked = row().format == Format::Vop3p;
    if (name == "clamp") {
      inst_.flags |= MachineInst::kClamp;
      return row().has(OpcodeInfo::Clamp);
    }
    if (name == "mul" || name == "div") {
      constexpr uint8_t kTimesTwo = 1, kTimesFour = 2, kHalved = 3;
      if (take(":2"))
        inst_.outputModifier = name == "mul" ? kTimesTwo : kHalved;
      else
        inst_.outputModifier = name == "mul" && take(":4") ? kTimesFour : 0;
      return inst_.outputModifier && row().has(OpcodeInfo::Omod);
    }
    if (name != "op_sel" && !(isPacked && (name == "op_sel_hi" || name == "neg_lo" || name == "neg_hi"))) return false;
    expect(":");
    const bool accumulates = row().has(OpcodeInfo::ReadsResult); // and so lists its result twice
    const unsigned resultBits = isPacked ? 0 : 1 + accumulates;
    const unsigned bits = list(1, 1, row().sourceCount + resultBits);
    if (name == "op_sel_hi") inst_.halfSources = bits;
    if (name == "neg_lo") markSources(bits, Operand::kNeg);
    if (name == "neg_hi") negatedHigh_ = bits;
    if (name != "op_sel") return true;
    markSources(bits, Operand::kHighHalf);
    const bool highResult = bits >> row().sourceCount;
    if (highResult) inst_.operands[0].modifiers |= Operand::kHighHalf;
    if (isPacked || row().has(OpcodeInfo::Permutes)) return !highResult;
    for (unsigned i = 0; i < row().sourceCount; ++i)
      if (bits >> i & 1 && !isHalf(row().sources[i])) return false;
    return !highResult || isHalf(row().results[0]);
  }

  bool laneModifier(StringRef name) {
    const auto number = [&](unsigned min, unsigned max) {
      expect(":");
      return integer(min, max);
    };
    const dpp::Pattern* pattern = std::ranges::find_if(dpp::kPatterns, [&](const dpp::Pattern& each) {
      // row_bcast has two rows, which its number tells apart.
      const bool isOther = name == "row_bcast" && !rest_.starts_with(":" + std::to_string(each.min));
      return name == StringRef(each.name) && each.isOn(*target_.chip) && !isOther;
    });
    if (name == "dpp8" || name == "quad_perm" || pattern != std::end(dpp::kPatterns)) {
      if (inst_.isDpp()) return false;
      inst_.flags |= name == "dpp8" ? MachineInst::kDpp8 : MachineInst::kDpp16;
      if (pattern != std::end(dpp::kPatterns)) {
        inst_.imm = pattern->base + (pattern->max ? number(pattern->min, pattern->max) : 0);
      } else {
        expect(":");
        inst_.imm = name == "dpp8" ? list(3, 8, 8) : list(2, 4, 4); // a lane for each of 8, or of 4
      }
      if (name != "dpp8") inst_.imm |= dpp::kAllBanksAndRows;
      return true;
    }
    if (!(inst_.flags & MachineInst::kDpp16)) return false;
    if (name == "row_mask" || name == "bank_mask") {
      const unsigned leftOut = dpp::kFullMask & ~number(0, dpp::kFullMask);
      inst_.imm &= ~(leftOut << (name == "row_mask" ? dpp::kRowsShift : dpp::kBanksShift));
    } else if (name == "bound_ctrl") { // 0 is the older way to write 1
      number(0, 1);
      inst_.imm |= 1 << dpp::kBoundShift;
    } else if (name == "fi") {
      inst_.imm |= number(0, 1) << dpp::kFetchInactiveShift;
    } else {
      return false;
    }
    return true;
  }

  /// Leaves the remaining checks to the encoder, which gets a copy with registers of its own for each temporary.
  void finish() {
    if (!fault_.empty()) return;
    if (row().listsNegations()) {
      const PackedModifiers encoded = packedModifiers(inst_);
      require(encoded.negateHigh == negatedHigh_,
              "neg_lo and neg_hi must agree on packed floats, and neg_hi is not supported elsewhere");
      require(!((encoded.selectHigh ^ inst_.halfSources) & lowMask(row().sourceCount)),
              "op_sel_hi is not supported here");
    } else {
      require(!negatedHigh_, "neg_hi is not supported here");
    }
    MachineInst trial = inst_;
    for (Operand& operand : trial.all()) {
      if (!operand.isTemp()) continue;
      const auto isSame = [&](Operand other) { return other.isTemp() && other.id == operand.id; };
      constexpr unsigned kFirstTrial = 64, kWidestAlignment = 4;
      const unsigned firstMention = std::ranges::find_if(inst_.all(), isSame) - inst_.all().begin();
      const unsigned number = kFirstTrial + kWidestAlignment * firstMention;
      operand = operand.inRegisters(number + (operand.isVector() ? reg::kVgpr0 : 0));
    }
    if (const char* fault = encode({&trial, 1}, *target_.chip).fault) fault_ = fault;
  }

  StringRef rest_; // of the text
  std::span<const Operand> bound_;
  const Subtarget& target_;
  MachineInst inst_;
  unsigned negatedHigh_ = 0; // neg_hi, for which MachineInst has no field
  std::string fault_;
};

} // namespace

std::optional<Operand> consumeRegister(StringRef& text) {
  const std::string_view word = text.take_while(isWordCharacter);
  for (const SpecialRegister& special : kSpecialRegisters) {
    if (word.empty() || (word != special.single && word != special.pair)) continue;
    text = text.drop_front(word.size());
    return Operand::ofRegister(special.id, word == special.single ? 1 : 2);
  }
  StringRef rest = text;
  const bool isVector = rest.consume_front("v");
  if (!isVector && !rest.consume_front("s")) return std::nullopt;
  const bool isRange = rest.consume_front("[");
  unsigned first = 0;
  if (rest.consumeInteger(10, first)) return std::nullopt;
  unsigned last = first;
  if (isRange && ((rest.consume_front(":") && rest.consumeInteger(10, last)) || !rest.consume_front("]")))
    return std::nullopt;
  constexpr unsigned kMaxTuple = 32;
  if (last < first || last - first >= kMaxTuple || last >= (isVector ? reg::kVgprCount : reg::kSgprCount))
    return std::nullopt;
  text = rest;
  return Operand::ofRegister(first + (isVector ? reg::kVgpr0 : 0), last - first + 1);
}

bool canBeParsed(Opcode opcode, const Chip& chip) {
  const bool indexes = llvm::is_contained({v_movrels_b32, v_movreld_b32, s_set_gpr_idx_on, s_set_gpr_idx_off}, opcode);
  const bool isMfma = chip.spelling(opcode).passes != 0;
  return !indexes && !isMfma && !info(opcode).has(OpcodeInfo::MovesAccumulator) &&
         !info(opcode).has(OpcodeInfo::ToLds) && !swapsPair(opcode) && opcode != s_setreg_imm32_b32;
}

ParsedInstruction parseInstruction(StringRef text, std::span<const Operand> bound, const Subtarget& target) {
  return Parser(text, bound, target).run();
}

} // namespace burin::amdgpu
