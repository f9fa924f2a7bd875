// LLVM installs no operand tables for AMDGPU, but its assembly syntax is documented and stable, so the text is parsed.
#include "machine/decoder.h"

#include "isa/table.h"
#include "machine/encodings.h"

#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>

#include <algorithm>
#include <charconv>
#include <optional>

namespace burin::emulator {
namespace {

using Kind = Operand::Kind;
using std::string_view;

constexpr string_view kSeam = " :: "; ///< Between the halves of a dual-issue pair.

struct NamedRegister {
  string_view name;
  unsigned first, count;
};
constexpr NamedRegister kNamedRegisters[] = {
    {"vcc_lo", kVcc, 1},       {"vcc_hi", kVcc + 1, 1}, {"vcc", kVcc, 2}, {"exec_lo", kExec, 1},
    {"exec_hi", kExec + 1, 1}, {"exec", kExec, 2},      {"m0", kM0, 1},
};

/// Apart from the others, since later chips have numbered registers there.
constexpr NamedRegister kFlatScratchRegisters[] = {
    {"flat_scratch_lo", kFlatScratch, 1}, {"flat_scratch_hi", kFlatScratch + 1, 1}, {"flat_scratch", kFlatScratch, 2}};

struct RegisterFile {
  string_view prefix;
  Kind kind;
  unsigned first;
};
constexpr RegisterFile kRegisterFiles[] = {{"a", Kind::Vector, kFirstAgpr},
                                           {"v", Kind::Vector, kFirstVgpr},
                                           {"ttmp", Kind::Scalar, kFirstTtmp},
                                           {"s", Kind::Scalar, 0}};

constexpr std::pair<string_view, u64> kApertures[] = {
    {"src_shared_base", kSharedAperture},
    {"src_shared_limit", kSharedAperture | lowBits(32)},
    {"src_private_base", kPrivateAperture},
    {"src_private_limit", kPrivateAperture | lowBits(32)},
};

struct ModifierSyntax {
  string_view name;
  i32 Modifiers::* value;
  unsigned elementBits = 1;
};
constexpr ModifierSyntax kModifiers[] = {
    {"offset", &Modifiers::offset},
    {"offset0", &Modifiers::offset0},
    {"offset1", &Modifiers::offset1},
    {"glc", &Modifiers::glc},
    {"slc", &Modifiers::ignored},
    {"dlc", &Modifiers::ignored},
    {"sc0", &Modifiers::glc},
    {"sc1", &Modifiers::ignored},
    {"scc", &Modifiers::ignored},
    {"nt", &Modifiers::ignored},
    {"th", &Modifiers::glc},
    {"scope", &Modifiers::ignored},
    {"offen", &Modifiers::offen},
    {"idxen", &Modifiers::idxen},
    {"clamp", &Modifiers::clamp},
    {"mul", &Modifiers::multiply},
    {"div", &Modifiers::divide},
    {"op_sel", &Modifiers::opSel},
    {"op_sel_hi", &Modifiers::opSelHigh},
    {"neg_lo", &Modifiers::negateLow},
    {"neg_hi", &Modifiers::negateHigh},
    {"quad_perm", &Modifiers::quadPerm, 2},
    {"dpp8", &Modifiers::dpp8, 3},
    {"row_share", &Modifiers::rowShare},
    {"row_xmask", &Modifiers::rowXmask},
    {"row_shl", &Modifiers::rowShl},
    {"row_shr", &Modifiers::rowShr},
    {"row_ror", &Modifiers::rowRor},
    {"row_mirror", &Modifiers::rowMirror},
    {"row_half_mirror", &Modifiers::rowHalfMirror},
    {"row_newbcast", &Modifiers::rowShare},
    {"row_bcast", &Modifiers::rowBroadcast},
    {"wave_shl", &Modifiers::waveShl},
    {"wave_shr", &Modifiers::waveShr},
    {"wave_rol", &Modifiers::waveRol},
    {"wave_ror", &Modifiers::waveRor},
    {"row_mask", &Modifiers::rowMask},
    {"bank_mask", &Modifiers::bankMask},
    {"bound_ctrl", &Modifiers::boundCtrl},
    {"fi", &Modifiers::fetchInactive},
    {"dst_sel", &Modifiers::resultPart},
    {"src0_sel", &Modifiers::firstPart},
    {"src1_sel", &Modifiers::secondPart},
    {"dst_unused", &Modifiers::unusedBits},
    {"byte_sel", &Modifiers::byteSelect},
    {"cbsz", &Modifiers::cbsz},
    {"abid", &Modifiers::abid},
    {"index_key", &Modifiers::abid},
    {"blgp", &Modifiers::blgp},
    {"neg", &Modifiers::negateLow},
    {"bitop3", &Modifiers::truthTable},
    {"dmask", &Modifiers::dmask},
    {"dim", &Modifiers::shape},
    {"da", &Modifiers::shape},
    {"format", &Modifiers::ignored},
    {"lds", &Modifiers::ignored},
    {"tfe", &Modifiers::ignored},
    {"lwe", &Modifiers::ignored},
    {"unorm", &Modifiers::unorm},
    {"d16", &Modifiers::d16},
    {"a16", &Modifiers::a16},
    {"vmcnt", &Modifiers::vmcnt},
    {"lgkmcnt", &Modifiers::lgkmcnt},
    {"expcnt", &Modifiers::expcnt},
};

constexpr std::pair<string_view, i32> kNamedValues[] = {
    {"BYTE_0", 0},
    {"BYTE_1", 1},
    {"BYTE_2", 2},
    {"BYTE_3", 3},
    {"WORD_0", 4},
    {"WORD_1", 5},
    {"DWORD", 6},
    {"UNUSED_PAD", Modifiers::Zeros},
    {"UNUSED_SEXT", Modifiers::Sign},
    {"UNUSED_PRESERVE", Modifiers::Preserved},
    {"SQ_RSRC_IMG_1D", 0},
    {"SQ_RSRC_IMG_2D", 1},
    {"SQ_RSRC_IMG_3D", 2},
    {"SQ_RSRC_IMG_CUBE", 3},
    {"SQ_RSRC_IMG_1D_ARRAY", 4},
    {"SQ_RSRC_IMG_2D_ARRAY", 5},
    {"SQ_RSRC_IMG_2D_MSAA", 6},
    {"SQ_RSRC_IMG_2D_MSAA_ARRAY", 7},
};

bool contains(string_view text, string_view part) { return text.find(part) != text.npos; }

bool dropPrefix(string_view& text, string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool dropSuffix(string_view& text, string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

bool unwrap(string_view& text, string_view open, string_view close) {
  return text.ends_with(close) && dropPrefix(text, open) && dropSuffix(text, close);
}

/// Splits at the spaces and commas that are outside brackets.
std::vector<string_view> words(string_view text) {
  std::vector<string_view> found;
  size_t start = 0;
  int depth = 0;
  for (size_t at = 0; at <= text.size(); ++at) {
    char c = at < text.size() ? text[at] : ' ';
    depth += (c == '(' || c == '[') - (c == ')' || c == ']');
    if (depth > 0 || (c != ' ' && c != ',')) continue;
    if (at > start) found.push_back(text.substr(start, at - start));
    start = at + 1;
  }
  return found;
}

std::optional<i64> parseInteger(string_view text) {
  bool negative = dropPrefix(text, "-");
  int base = dropPrefix(text, "0x") ? 16 : 10;
  u64 value = 0;
  auto [end, error] = std::from_chars(text.begin(), text.end(), value, base);
  if (error != std::errc{} || end != text.end()) return std::nullopt;
  return i64(negative ? -value : value);
}

bool parseRegister(string_view text, Operand& operand) {
  auto set = [&](Kind kind, i64 first, i64 count) {
    operand.kind = kind, operand.first = first, operand.count = count;
    return true;
  };
  for (std::span<const NamedRegister> table :
       {std::span<const NamedRegister>(kNamedRegisters), {kFlatScratchRegisters}})
    for (const NamedRegister& named : table)
      if (text == named.name) return set(Kind::Scalar, named.first, named.count);
  operand.high = dropSuffix(text, ".h");
  dropSuffix(text, ".l");
  for (const RegisterFile& file : kRegisterFiles) {
    if (!dropPrefix(text, file.prefix)) continue;
    bool range = unwrap(text, "[", "]");
    auto first = parseInteger(text.substr(0, text.find(':')));
    auto last = range ? parseInteger(text.substr(text.find(':') + 1)) : first;
    return first && last && set(file.kind, file.first + *first, *last - *first + 1);
  }
  return false;
}

bool parseConstant(string_view text, Operand& operand) {
  for (auto [name, value] : kApertures)
    if (text == name) return operand.kind = Kind::Integer, operand.integer = i64(value), true;
  unwrap(text, "lit(", ")");
  if (auto value = parseInteger(text)) {
    operand.kind = text.starts_with("0x") ? Kind::Literal : Kind::Integer;
    operand.integer = *value;
    return true;
  }
  operand.kind = Kind::Real;
  auto [end, error] = std::from_chars(text.begin(), text.end(), operand.real);
  return error == std::errc{} && end == text.end();
}

std::optional<Operand> parseOperand(string_view text) {
  Operand operand;
  bool negativeNumber = text.size() > 1 && text[1] >= '0' && text[1] <= '9';
  operand.negate = unwrap(text, "neg(", ")") || (!negativeNumber && dropPrefix(text, "-"));
  operand.absolute = unwrap(text, "|", "|");
  operand.signExtends = unwrap(text, "sext(", ")");
  if (text == "src_scc") operand.kind = Kind::Scc;
  bool known = text == "off" || text == "null" || text == "src_scc";
  return known || parseRegister(text, operand) || parseConstant(text, operand) ? std::optional(operand) : std::nullopt;
}

/// Returns how many elements the modifier's list had.
size_t parseModifier(string_view word, Instruction& instruction) {
  string_view name = word.substr(0, word.find_first_of(":(")), text = word.substr(name.size());
  const auto* syntax = std::ranges::find(kModifiers, name, &ModifierSyntax::name);
  if (!dropPrefix(text, ":")) unwrap(text, "(", ")");
  std::optional<i64> value = text.empty() ? 1 : parseInteger(text);
  size_t length = 0;
  for (auto [known, number] : kNamedValues)
    if (text == known) value = number;
  if (text.starts_with("TH_") || text.starts_with("SCOPE_"))
    value = text.ends_with("_RETURN");
  else if (text.starts_with("swizzle("))
    value = instruction.immediate;
  else if (name == "format")
    value = 0; // typedFormat reads it from the bits
  else if (syntax != std::end(kModifiers) && unwrap(text, "[", "]")) {
    value = 0;
    for (string_view element : words(text)) *value |= parseInteger(element).value() << (syntax->elementBits * length++);
  }
  if (syntax == std::end(kModifiers) || !value) fault("unknown operand or modifier " + std::string(word));
  instruction.modifiers.*syntax->value = i32(*value);
  return length;
}

void addImplicitOperands(Instruction& instruction, unsigned waveSize) {
  const Opcode& opcode = *instruction.opcode;
  auto &sources = instruction.sources, &destinations = instruction.destinations;
  auto mask = [&](unsigned first) { return Operand{.kind = Kind::Scalar, .first = first, .count = waveSize / 32}; };
  if (opcode.has(DataFirst)) std::swap(sources.at(0), sources.at(1));
  if (opcode.has(SwapsOperands)) sources = destinations;
  if (opcode.has(Accumulates)) sources.push_back(destinations.at(0));
  if (opcode.has(ReadsVcc)) sources.push_back(mask(kVcc));
  if (opcode.has(ReadsScc)) sources.push_back({.kind = Kind::Scc});
  if (opcode.has(ReadsM0) || instruction.text.ends_with(" row_en"))
    sources.push_back({.kind = Kind::Scalar, .first = kM0, .count = 1});
  if (opcode.has(ReadsTruthTable))
    sources.push_back({.kind = Kind::Integer, .integer = instruction.modifiers.truthTable});
  if (opcode.has(WritesExec)) destinations.push_back(mask(kExec));
  if (opcode.has(WritesScc)) destinations.push_back({.kind = Kind::Scc});
}

/// Gives each operand of a pure ALU operation its type, and its half of a register.
void applySignature(Instruction& instruction, size_t opSelLength) {
  const Opcode& opcode = *instruction.opcode;
  const Signature& signature = opcode.signature;
  Modifiers& modifiers = instruction.modifiers;
  if (modifiers.opSelHigh == Modifiers::kAbsent)
    modifiers.opSelHigh = opcode.has(MixedPrecision | MatrixProduct) ? 0 : 7;
  if (instruction.dpp && !opcode.evaluate) fault("DPP is not modelled for this instruction");
  if (!opcode.evaluate) return;
  if (instruction.sources.size() < signature.arity) fault("the emulator's table expects more operands");
  for (unsigned i = 0; i < signature.arity; ++i) {
    Operand& source = instruction.sources[i];
    bool mixed = opcode.has(MixedPrecision);
    source.type = mixed && bit(modifiers.opSelHigh, i) ? Type::F16 : signature.sources[i];
    bool picksHalf = !opcode.has(Packed) && !isPair(source.type) && (!mixed || source.type == Type::F16);
    source.high |= picksHalf && bit(modifiers.opSel, i);
  }
  if (instruction.named("v_dot4_f32_")) instruction.sources[2].absolute = bit(modifiers.negateHigh, 2);
  Operand& result = instruction.destinations.at(0);
  result.type = opcode.has(Packed) ? Type::B32 : signature.result;
  size_t written = signature.arity - opcode.has(ReadsTruthTable);
  result.high |= opcode.has(HighResult) || (opSelLength > written && bit(modifiers.opSel, opSelLength - 1));
}

/// SDWA numbers a register's parts: four bytes, two words, then all of it.
void selectPart(Operand& operand, i32 part) {
  if (part == Modifiers::kAbsent || part > 5) return;
  operand.partBits = part < 4 ? 8 : 16;
  operand.partStart = part % 4 * operand.partBits;
}

void selectParts(Instruction& instruction) {
  const Modifiers& modifiers = instruction.modifiers;
  if (!instruction.opcode->evaluate) {
    if (modifiers.firstPart != Modifiers::kAbsent) fault("SDWA is not modelled for this instruction");
    unsigned selects = instruction.selectBits();
    if (instruction.opcode->has(ByteResult)) selectPart(instruction.destinations[0], i32(selects >> 2));
    if (instruction.opcode->has(HalfResult)) selectPart(instruction.destinations[0], i32(4 + (selects >> 3)));
    return;
  }
  Operand& result = instruction.destinations[0];
  if (instruction.opcode->has(ByteResult)) {
    result.high = false;
    return selectPart(result, modifiers.byteSelect | modifiers.opSel >> 2);
  }
  selectPart(result, modifiers.resultPart);
  selectPart(instruction.sources[0], modifiers.byteSelect ? modifiers.byteSelect : modifiers.firstPart);
  if (instruction.sources.size() > 1) selectPart(instruction.sources[1], modifiers.secondPart);
}

void identify(string_view text, string_view printed, Instruction& instruction, const Chip& chip) {
  size_t length = printed.size();
  instruction.dpp = dropSuffix(printed, "_dpp") || contains(text, " dpp8:") || contains(text, " row_mask:");
  for (string_view encoding : {"_e32", "_e64", "_sdwa"}) dropSuffix(printed, encoding);
  // Only the instructions that have a short encoding name theirs.
  instruction.clearsHighHalf = chip.isGfx9() && (printed.size() < length || contains(printed, "_legacy_"));
  instruction.clearsHighHalf |= chip.isGfx10() && printed == "v_sat_pk_u8_i16";
  instruction.name = tableName(printed, chip);
  if (text.ends_with(" lds")) instruction.name.insert(instruction.name.rfind('_'), "_lds");
  instruction.opcode = findOpcode(instruction.name);
  if (string_view name = instruction.name; !instruction.opcode && dropPrefix(name, "v_dual_"))
    instruction.opcode = findOpcode("v_" + std::string(name));
  if (!instruction.opcode) fault("unknown instruction " + std::string(printed));
}

void parse(string_view text, Instruction& instruction, u32 lastWord, const Chip& chip) {
  std::vector<string_view> parts = words(text);
  identify(text, parts.at(0), instruction, chip);
  const Opcode& opcode = *instruction.opcode;

  std::vector<Operand>& operands = instruction.sources;
  size_t opSelLength = 0;
  for (string_view word : std::span(parts).subspan(1)) {
    if (unwrap(word, "[", "]")) {
      for (string_view address : words(word)) operands.push_back(parseOperand(address).value());
    } else if (auto operand = parseOperand(word); operand && !(word == "a16" && instruction.name.starts_with("image")))
      operands.push_back(*operand);
    else if (!opcode.has(OpaqueOperands)) {
      size_t length = parseModifier(word, instruction);
      if (word.starts_with("op_sel:")) opSelLength = length;
    }
  }
  for (Operand& operand : operands) {
    if (operand.kind != Kind::Literal || opcode.unit != Unit::Valu) continue;
    // For a 16-bit operand only the low half is printed, and an inline float is printed as if it were a literal.
    if (u16(operand.integer) != u16(lastWord))
      fault("an inline float constant in a 16-bit integer operand is undefined");
    operand.integer = lastWord;
  }

  size_t resultCount = opcode.has(ReturnsIfGlc) && !instruction.modifiers.glc ? 0 : opcode.destinations;
  // On gfx9, v_cmpx writes a mask besides EXEC. Before gfx11, ds_cmpst takes the expected value first.
  if (chip.isGfx9() && instruction.name.starts_with("v_cmpx")) resultCount = 1;
  if (chip.isBeforeGfx11() && instruction.named("ds_cmpstore")) std::swap(operands.back(), operands.end()[-2]);
  auto results = operands.begin() + i64(std::min(resultCount, operands.size()));
  instruction.destinations.assign(operands.begin(), results);
  if (!opcode.has(DataFirst)) operands.erase(operands.begin(), results);
  addImplicitOperands(instruction, chip.waveSize);
  applySignature(instruction, opSelLength);
  selectParts(instruction);
  findCounterEffects(instruction, chip);
}

void parsePair(string_view text, size_t seam, Instruction& instruction, u32 lastWord, const Chip& chip) {
  if (chip.waveSize != 32) fault("dual issue needs wave32");
  for (string_view part : {text.substr(0, seam), text.substr(seam + kSeam.size())}) {
    Instruction& half = instruction.halves.emplace_back();
    parse(part, half, lastWord, chip);
    std::ranges::copy(half.sources, std::back_inserter(instruction.sources));
    std::ranges::copy(half.destinations, std::back_inserter(instruction.destinations));
  }
  instruction.opcode = findOpcode(instruction.name = "v_dual");
}

/// The text leaves the usual format out, and spells the others by many names.
i32 typedFormat(std::span<const u8> bytes, const Chip& chip) {
  return i32(field(readAs<u64>(bytes.data()), chip.isGfx12() ? 55 : 19, 7));
}

void* createDisassembler(const Chip& chip) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUDisassembler();
  std::string features = "+wavefrontsize" + std::to_string(chip.waveSize);
  if (!chip.isBeforeGfx11()) features += ",+real-true16";
  return LLVMCreateDisasmCPUFeatures("amdgcn-amd-amdhsa", chip.name, features.c_str(), nullptr, 0, nullptr, nullptr);
}

} // namespace

std::string registerName(unsigned number) {
  for (const NamedRegister& named : kNamedRegisters)
    if (named.first == number) return std::string(named.name);
  const auto* file = std::ranges::find_if(kRegisterFiles, [&](const RegisterFile& f) { return number >= f.first; });
  return std::string(file->prefix) + std::to_string(number - file->first);
}

void RegisterCounts::cover(unsigned number) {
  if (number >= kFirstAgpr)
    cover(RegisterCounts{.agprs = number - kFirstAgpr + 1});
  else if (number >= kFirstVgpr)
    cover(RegisterCounts{.vgprs = number - kFirstVgpr + 1});
  else if (number < kVcc)
    cover(RegisterCounts{.sgprs = number + 1});
}

void RegisterCounts::cover(RegisterCounts other) {
  *this = {std::max(sgprs, other.sgprs), std::max(vgprs, other.vgprs), std::max(agprs, other.agprs)};
}

std::string RegisterCounts::shortfall(RegisterCounts used) const {
  for (auto [first, granted, wanted] :
       {std::array{kFirstVgpr, vgprs, used.vgprs}, {kFirstAgpr, agprs, used.agprs}, {0, sgprs, used.sgprs}})
    if (wanted > granted)
      return registerName(first + wanted - 1) + " is beyond the descriptor's " + std::to_string(granted);
  return "";
}

Decoder::Decoder(const Chip& chip) : chip_(chip), disassembler_(createDisassembler(chip), LLVMDisasmDispose) {
  if (!disassembler_) fault(std::string("LLVM has no disassembler for ") + chip.name);
}

Instruction Decoder::decode(std::span<const u8> bytes, u64 address) const {
  char printed[512];
  Instruction instruction{.address = address};
  instruction.size = LLVMDisasmInstruction(disassembler_.get(), const_cast<u8*>(bytes.data()), bytes.size(), 0, printed,
                                           sizeof printed);
  if (!instruction.size) fault("the bytes are no instruction");
  string_view text = printed;
  text.remove_prefix(text.find_first_not_of(" \t"));
  instruction.text = text;
  instruction.immediate = readAs<u16>(bytes.data());
  u32 lastWord = readAs<u32>(&bytes[instruction.size - 4]);
  try {
    // The disassembler marks an illegal register or operand with a comment.
    if (contains(text, "/*")) fault("an operand is invalid");
    if (size_t seam = text.find(kSeam); seam != text.npos)
      parsePair(text, seam, instruction, lastWord, chip_);
    else
      parse(text, instruction, lastWord, chip_);
    if (text.starts_with("tbuffer_")) instruction.modifiers.format = typedFormat(bytes, chip_);
    checkEncoding(instruction, chip_);
    for (const auto* operands : {&instruction.sources, &instruction.destinations})
      forRegisters(*operands, [&](unsigned number) {
        bool isFlatScratch = chip_.isGfx9() && number / 2 == kFlatScratch / 2;
        if (!isFlatScratch) instruction.registers.cover(number);
      });
    return instruction;
  } catch (const Fault& error) {
    fault(instruction.text + ": " + error.what());
  }
}

} // namespace burin::emulator
