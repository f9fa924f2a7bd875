#include "amdgpu/machine_text.h"

#include "amdgpu/constants.h"
#include "amdgpu/print.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace burin::amdgpu {
namespace {

using llvm::StringRef;

// Each `visitFields` does `field = visit(name, field, default)` for each field, so that one list serves the writer,
// which gives the value back, and the reader. `blank` has the defaults.
#define FIELD(name, member)                                                                                            \
  object.member = static_cast<decltype(object.member)>(                                                                \
      visit(name, static_cast<int64_t>(object.member), static_cast<int64_t>(blank.member)))

void visitFields(MachineFunction& object, auto visit) {
  const MachineFunction blank;
  FIELD("stack", hasStack);
  FIELD("calls", makesCalls);
  FIELD("named_vgprs", namedVgprs);
  FIELD("whole_wave", usesWholeWave);
  FIELD("whole_wave_vgprs", wholeWaveVgprs);
  FIELD("inputs", resources.inputs);
  FIELD("item_ids", resources.itemIdCount);
  FIELD("hidden_arguments", resources.usesHiddenArguments);
  FIELD("lds", resources.ldsBytes);
  FIELD("scratch", resources.scratchBytes);
  FIELD("dynamic_lds", resources.usesDynamicLds);
  FIELD("dynamic_stack", resources.usesDynamicStack);
  FIELD("sgprs", resources.sgprCount);
  FIELD("vgprs", resources.vgprCount);
  FIELD("agprs", resources.agprCount);
  FIELD("preloaded", resources.preloadedDwords);
  FIELD("vcc", resources.usesVcc);
  FIELD("scratch_base", resources.setsScratchBase);
  FIELD("sgpr_spills", resources.sgprSpills);
  FIELD("vgpr_spills", resources.vgprSpills);
}

void visitFields(BlockShape& object, auto visit) {
  const BlockShape blank;
  FIELD("dominator", dominator);
  FIELD("last_of_loop", lastOfLoop);
  FIELD("depth", loopDepth);
  FIELD("one_pred", hasOnePred);
  FIELD("masked", isMasked);
}

void visitFields(Temp& object, auto visit) {
  const Temp blank;
  FIELD("size", size);
  FIELD("arbitrary", arbitrary);
  const bool isPhi = visit("phi", object.kind == Temp::Kind::Phi, 0);
  const bool isVariable = visit("variable", object.kind == Temp::Kind::Variable, 0);
  object.kind = isPhi ? Temp::Kind::Phi : isVariable ? Temp::Kind::Variable : Temp::Kind::Single;
}

void visitFields(Footprint& object, auto visit) {
  const Footprint blank;
  FIELD("base", base);
  FIELD("anchor", anchor);
  FIELD("offset", offset);
  FIELD("bytes", bytes);
  FIELD("rest_maximum", restMaximum);
  FIELD("base_zeros", baseZeros);
  FIELD("rest_zeros", restZeros);
  FIELD("object", object);
}

void visitFields(MachineInst& object, auto visit) {
  constexpr std::pair<const char*, unsigned> kFlags[] = {{"clamp", MachineInst::kClamp},
                                                         {"glc", MachineInst::kGlc},
                                                         {"slc", MachineInst::kSlc},
                                                         {"dlc", MachineInst::kDlc},
                                                         {"unorm", MachineInst::kUnnormalized},
                                                         {"a16", MachineInst::kA16},
                                                         {"d16", MachineInst::kD16},
                                                         {"dual", MachineInst::kDual},
                                                         {"ordered", MachineInst::kOrdered},
                                                         {"invariant", MachineInst::kInvariant},
                                                         {"in_place", MachineInst::kInPlace},
                                                         {"dpp16", MachineInst::kDpp16},
                                                         {"dpp8", MachineInst::kDpp8},
                                                         {"scope", MachineInst::kScopeBits},
                                                         {"sub_dword", MachineInst::kSubDword}};
  const MachineInst blank;
  FIELD("imm", imm);
  FIELD("omod", outputModifier);
  FIELD("half_sources", halfSources);
  FIELD("lds_fills", ldsFills);
  FIELD("footprint", footprint);
  for (const auto& [name, mask] : kFlags) {
    const unsigned shift = std::countr_zero(mask);
    const int64_t value = visit(name, (object.flags & mask) >> shift, 0);
    object.flags = (object.flags & ~mask) | (value << shift & mask);
  }
}
#undef FIELD

constexpr std::pair<StringRef, Operand::Modifier> kModifiers[] = {
    {".neg", Operand::kNeg}, {".abs", Operand::kAbs}, {".high", Operand::kHighHalf}};

/// The prefix and the first number of each kind of numbered register, from the highest.
constexpr std::pair<StringRef, unsigned> kRegisterFiles[] = {
    {"a", reg::kAgpr0}, {"v", reg::kVgpr0}, {"ttmp", reg::kTrap0}, {"s", 0}};

class Writer {
public:
  explicit Writer(std::string& text) : out_(text) {}

  /// Takes a copy, since visitFields writes to what it visits.
  void write(MachineFunction code) {
    out_ << kMachineHeading << code.source->name << "\nuses";
    writeFields(code);
    for (uint32_t id = 0; id < code.temps.size(); ++id) {
      Temp& temp = code.temps[id];
      const bool hasDefaults = temp.size == 1 && temp.kind == Temp::Kind::Single && !temp.arbitrary;
      if (hasDefaults) continue;
      out_ << "temp " << (temp.isVector ? "%v" : "%s") << id;
      writeFields(temp);
    }
    for (size_t row = 1; row < code.footprints.size(); ++row) {
      out_ << "footprint " << row;
      writeFields(code.footprints[row]);
    }
    for (BlockId block = 0; block < code.blocks.size(); ++block) {
      BlockShape shape = block < code.shapes.size() ? code.shapes[block] : BlockShape();
      out_ << "block " << block;
      writeFields(shape);
      for (MachineInst& inst : code.blocks[block].insts) write(inst);
    }
    for (std::vector<MachineInst>& assembly : code.assemblies) {
      out_ << "assembly\n";
      for (MachineInst& inst : assembly) write(inst);
    }
  }

private:
  void writeFields(auto& object) {
    visitFields(object, [&](const char* name, int64_t value, int64_t usual) {
      if (value != usual) out_ << ' ' << name << '(' << value << ')';
      return value;
    });
    out_ << '\n';
  }

  void write(MachineInst& inst) {
    out_ << ' ';
    for (const Operand result : inst.results()) write(result);
    out_ << (inst.resultCount ? " = " : " ") << info(inst.opcode).name;
    for (const Operand source : inst.sources()) write(source);
    writeFields(inst);
  }

  void write(Operand operand) {
    out_ << ' ';
    const SpecialRegister* special = std::ranges::find(kSpecialRegisters, operand.id, &SpecialRegister::id);
    if (operand.isNone()) {
      out_ << "off";
    } else if (operand.isTemp()) {
      out_ << (operand.isVector() ? "%v" : "%s") << operand.id;
      if (operand.offset) out_ << '+' << unsigned{operand.offset};
    } else if (operand.isLiteral()) {
      (out_ << "0x").write_hex(operand.id);
    } else if (operand.kind == Operand::Kind::Inline && operand.id >= kInlineFirstFloat) {
      out_ << kInlineFloats[operand.id - kInlineFirstFloat].text;
    } else if (operand.kind == Operand::Kind::Inline) {
      out_ << static_cast<int32_t>(constantBits(operand, OperandType::B32));
    } else if (special != std::end(kSpecialRegisters)) {
      out_ << special->single;
    } else {
      const auto* file =
          std::ranges::find_if(kRegisterFiles, [&](const auto& row) { return operand.id >= row.second; });
      out_ << file->first << operand.id - file->second;
    }
    if (operand.size != 1) out_ << ':' << unsigned{operand.size};
    for (const auto& [name, modifier] : kModifiers) out_ << (operand.modifiers & modifier ? name : "");
  }

  llvm::raw_string_ostream out_;
};

/// Takes an operand off the front of `word`, but leaves its size and its modifiers.
std::optional<Operand> consumeOperand(StringRef& word) {
  if (word.consume_front("off")) return Operand();
  Operand operand;
  if (const bool isVector = word.consume_front("%v"); isVector || word.consume_front("%s")) {
    operand.kind = isVector ? Operand::Kind::VectorTemp : Operand::Kind::ScalarTemp;
    if (word.consumeInteger(10, operand.id) || (word.consume_front("+") && word.consumeInteger(10, operand.offset)))
      return std::nullopt;
    return operand;
  }
  for (const SpecialRegister& special : kSpecialRegisters)
    if (word.consume_front(special.single)) return Operand::ofRegister(special.id);
  for (const auto& [prefix, first] : kRegisterFiles) {
    uint8_t number = 0;
    if (!word.consume_front(prefix)) continue;
    return word.consumeInteger(10, number) ? std::nullopt : std::optional(Operand::ofRegister(first + number));
  }
  for (unsigned index = 0; index < std::size(kInlineFloats); ++index)
    if (word.consume_front(kInlineFloats[index].text)) return Operand{kInlineFirstFloat + index, Operand::Kind::Inline};
  if (word.consume_front("0x")) {
    operand.kind = Operand::Kind::Literal;
    return word.consumeInteger(16, operand.id) ? std::nullopt : std::optional(operand);
  }
  int value = 0;
  if (word.consumeInteger(10, value) || value < kInlineMin || value > kInlineMax) return std::nullopt;
  return inlineInteger(value);
}

class Reader {
public:
  explicit Reader(MachineFunction& code) : code_(code) {}

  std::optional<std::string> read(StringRef text) {
    for (const StringRef line : llvm::split(text, '\n')) {
      words_.clear();
      llvm::SplitString(line.split(';').first, words_);
      if (!words_.empty()) readLine();
      if (!words_.empty()) require(false, "'" + words_[0] + "' is out of place");
      if (fault_) return *fault_ + ", in: " + line.trim().str();
    }
    for (const MachineBlock& block : code_.blocks)
      for (const MachineInst& inst : block.insts)
        require(!inst.isBranch() || static_cast<size_t>(inst.imm) < code_.blocks.size(),
                "a branch goes to a block that is not there");
    return fault_;
  }

private:
  static constexpr uint32_t kMaxTemps = 1 << 24;

  void require(bool holds, const llvm::Twine& fault) {
    if (!holds && !fault_) fault_ = fault.str();
  }
  StringRef take() {
    if (words_.empty()) return {};
    const StringRef word = words_[0];
    words_.erase(words_.begin());
    return word;
  }
  /// Takes the next word only if it is this one.
  bool take(StringRef word) {
    if (words_.empty() || words_[0] != word) return false;
    take();
    return true;
  }

  void readLine() {
    if (take("uses")) {
      readFields(code_);
    } else if (take("temp")) {
      const Operand temp = readOperand();
      require(temp.isTemp(), "expected a temporary");
      if (!fault_) readFields(tempOf(temp));
    } else if (take("footprint")) {
      require(take(std::to_string(code_.footprints.size())), "footprints are numbered in order, from 1");
      readFields(code_.footprints.emplace_back());
    } else if (take("block")) {
      require(take(std::to_string(code_.blocks.size())), "blocks are numbered in order, from 0");
      insts_ = &code_.blocks.emplace_back().insts;
      readFields(code_.shapes.emplace_back());
      const BlockId dominator = code_.shapes.back().dominator;
      require(code_.blocks.size() == 1 || dominator < code_.blocks.size() - 1, "a block needs an earlier dominator");
    } else if (take("assembly")) {
      insts_ = &code_.assemblies.emplace_back();
    } else {
      require(insts_, "an instruction needs a block");
      if (insts_) readInstruction(insts_->emplace_back());
    }
  }

  void readFields(auto& object) {
    visitFields(object, [&](StringRef name, int64_t value, int64_t) {
      const auto* word = llvm::find_if(words_, [&](StringRef each) { return each.split('(').first == name; });
      if (word == words_.end()) return value;
      StringRef number = word->split('(').second;
      require(number.consume_back(")") && llvm::to_integer(number, value), "'" + name + "' needs a number in brackets");
      words_.erase(word);
      return value;
    });
  }

  void readInstruction(MachineInst& inst) {
    const auto add = [&](uint8_t& count) {
      const Operand operand = readOperand();
      require(inst.all().size() < MachineInst::kMaxOperands, "there are too many operands");
      if (fault_) return;
      if (operand.isTemp() && code_.assemblies.empty()) // those of assembly stand for its operands
        require(operand.offset + operand.size <= tempOf(operand).size, "an operand is larger than its temporary");
      inst.operands[inst.all().size()] = operand;
      ++count;
    };
    if (llvm::is_contained(words_, "="))
      while (!fault_ && !take("=")) add(inst.resultCount);
    const StringRef name = take();
    for (unsigned number = 1; number < kOpcodeCount; ++number)
      if (name == StringRef(info(static_cast<Opcode>(number)).name)) inst.opcode = static_cast<Opcode>(number);
    require(code_.target->chip->has(inst.opcode), "the chip has no instruction '" + name + "'");
    const auto isField = [](StringRef word) { return word.contains('('); };
    while (!fault_ && !words_.empty() && !isField(words_[0])) add(inst.sourceCount);
    readFields(inst);
    require(inst.footprint < code_.footprints.size(), "there is no such footprint");
  }

  Operand readOperand() {
    const StringRef whole = take();
    StringRef word = whole;
    const std::optional<Operand> found = consumeOperand(word);
    Operand operand = found.value_or(Operand());
    const bool hasBadSize = word.consume_front(":") && word.consumeInteger(10, operand.size);
    for (const auto& [name, modifier] : kModifiers) operand.modifiers |= word.consume_front(name) ? modifier : 0;
    require(found && !hasBadSize && word.empty() && (!operand.isTemp() || operand.id < kMaxTemps),
            "'" + whole + "' is no operand");
    return operand;
  }

  Temp& tempOf(Operand operand) {
    if (operand.id >= code_.temps.size()) {
      code_.temps.resize(operand.id + 1);
      isMet_.resize(operand.id + 1);
    }
    Temp& temp = code_.temps[operand.id];
    require(!isMet_[operand.id] || temp.isVector == operand.isVector(), "a temporary is both scalar and vector");
    isMet_[operand.id] = true;
    temp.isVector = operand.isVector();
    return temp;
  }

  MachineFunction& code_;
  std::vector<MachineInst>* insts_ = nullptr; // of the block or the assembly that is being read
  std::vector<bool> isMet_;                   // by temporary
  llvm::SmallVector<StringRef, 16> words_;    // what is left of the line
  std::optional<std::string> fault_;
};

} // namespace

std::string writeMachineText(const MachineFunction& code) {
  std::string text;
  Writer(text).write(code);
  return text;
}

std::optional<std::string> readMachineText(StringRef text, MachineFunction& code) { return Reader(code).read(text); }

} // namespace burin::amdgpu
