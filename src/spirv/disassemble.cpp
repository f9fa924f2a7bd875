// The text form of a module that burin wrote, from the grammar's tables.
#include "spirv/binary.h"

#include "ir/fold.h"

#include <charconv>

namespace burin::spirv {
namespace {

constexpr unsigned kOpcodeColumn = 10, kTypicalLettersPerWord = 10;

class Printer {
public:
  std::string run(Words module) {
    text_ = "; SPIR-V\n; Version: 1." + std::to_string(minorOfVersion(module[kVersionWord])) +
            "\n; Bound: " + std::to_string(module[kBoundWord]) + '\n';
    text_.reserve(module.size() * kTypicalLettersPerWord);
    types_.resize(module[kBoundWord]);
    forEachInstruction(module.subspan(kHeaderWords), [&](Word opcode, Words words) { instruction(opcode, words); });
    return std::move(text_);
  }

private:
  void number(auto value, auto... format) {
    char digits[32];
    text_.append(digits, std::to_chars(digits, std::end(digits), value, format...).ptr);
  }

  /// Prints the result, if there is one, and notes its type.
  void result(const Entry& entry, Words words) {
    const bool hasType = entry.givesValue();
    if (!hasType && (!entry.operandCount || entry.operands()[0].kind != Kind::IdResult)) return;
    const Id id = words[hasType ? 1 : 0];
    types_[id] = entry.value == Opcode::TypeInt     ? Type::integer(words[1])
                 : entry.value == Opcode::TypeFloat ? Type::floating(words[1])
                 : hasType                          ? types_[words[0]]
                                                    : kVoid;
    text_ += '%' + std::to_string(id) + " = ";
  }

  void instruction(Word opcode, Words words) {
    const Entry& entry = *findEntry(Kind::Opcode, opcode);
    if (opcode == Opcode::MemoryModel && words[1] == spv::MemoryModel::GLSL450) library_ = Kind::Glsl;
    const size_t start = text_.size();
    result(entry, words);
    if (text_.size() - start < kOpcodeColumn) text_.insert(start, kOpcodeColumn - (text_.size() - start), ' ');
    text_.append("Op").append(entry.name);

    OperandCursor cursor(entry);
    // A literal is a word, except where the first operand gives it a type: a constant's, or a switch's selector's.
    const bool hasNumbers = opcode == Opcode::Switch || opcode == Opcode::Constant || opcode == Opcode::SpecConstant;
    const bool isMaxError = opcode == Opcode::Decorate && words[1] == Decoration::FPMaxErrorDecorationINTEL;
    const Type numbers = hasNumbers ? types_[words[0]] : isMaxError ? kF32 : kI32;
    while (!words.empty()) {
      const Kind kind = cursor.next().value_or(Kind::LiteralInteger);
      if (kind != Kind::IdResult) text_ += ' ';
      words = words.subspan(kind == Kind::IdResult ? 1 : operand(kind, words, numbers, cursor));
    }
    text_ += '\n';
  }

  /// Gives the number of words that it took. A literal number has the type `numbers`.
  size_t operand(Kind kind, Words words, Type numbers, OperandCursor& cursor) {
    const Word word = words[0];
    if (kind == Kind::LiteralString) return string(reinterpret_cast<const char*>(words.data()));
    if (kind == Kind::LiteralExtInstInteger || kind == Kind::LiteralSpecConstantOpInteger) {
      const bool isLibrary = kind == Kind::LiteralExtInstInteger;
      const Entry& entry = *findEntry(isLibrary ? library_ : Kind::Opcode, word);
      text_ += entry.name;
      cursor = OperandCursor(entry);
      if (!isLibrary) cursor.skipTypeAndResult();
      return 1;
    }
    switch (categoryOf(kind)) {
    case Category::Id:
      text_ += '%';
      number(word);
      return 1;
    case Category::Literal: {
      const uint64_t bits = numbers.width() > 32 ? word | uint64_t{words[1]} << 32 : word;
      numbers.isFloat() ? real(numbers, bits) : number(bits);
      return numbers.width() > 32 ? 2 : 1;
    }
    case Category::Choice: text_ += findEntry(kind, word)->name; break;
    case Category::Mask:
      if (!word) text_ += "None";
      for (Word rest = word; rest; rest &= rest - 1)
        text_.append(rest == word ? "" : "|").append(findEntry(kind, lowestSetBit(rest))->name);
    }
    cursor.choose(kind, word);
    return 1;
  }

  size_t string(std::string_view text) {
    text_ += '"';
    for (const char letter : text) {
      if (letter == '"' || letter == '\\') text_ += '\\';
      text_ += letter;
    }
    text_ += '"';
    return text.size() / sizeof(Word) + 1;
  }

  /// Only normal numbers are decimal. Infinities and NaNs are hexadecimal, with the exponent that their bits spell.
  void real(Type type, uint64_t bits) {
    const FloatFormat format = formatOf(type);
    const uint64_t exponent = format.exponentOf(bits), sign = format.sign();
    if (exponent != 0 && exponent != format.topExponent())
      return type == kF64 ? number(floatValue(type, bits)) : number(static_cast<float>(floatValue(type, bits)));
    text_ += bits & sign ? "-0x" : "0x";
    if (exponent == 0) return number(floatValue(type, bits & ~sign), std::chars_format::hex);
    number(floatValue(type, format.one() | format.fractionOf(bits)), std::chars_format::hex);
    text_.pop_back(); // the exponent, which was 0
    number(format.bias() + 1);
  }

  std::string text_;
  Kind library_ = Kind::Library;
  std::vector<Type> types_; // by id: of scalar types and their values
};

} // namespace

std::string disassemble(Words module) { return Printer().run(module); }

} // namespace burin::spirv
