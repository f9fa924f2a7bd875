// The text form of a module that burin wrote, from the grammar's tables.
#include "spirv/binary.h"

#include "ir/fold.h"

#include <charconv>

namespace burin::spirv {
namespace {

constexpr unsigned kHeaderWords = 5;
constexpr unsigned kOpcodeColumn = 10;

class Printer {
public:
  std::string run(Words module) {
    text_ = "; SPIR-V\n; Version: 1." + std::to_string(module[1] >> 8 & 0xff) +
            "\n; Bound: " + std::to_string(module[3]) + '\n';
    text_.reserve(module.size() * 10);
    types_.resize(module[3]);
    for (size_t at = kHeaderWords; at < module.size(); at += module[at] >> 16)
      instruction(module[at] & 0xffff, module.subspan(at + 1, (module[at] >> 16) - 1));
    return std::move(text_);
  }

private:
  void number(auto value, auto... format) {
    char digits[32];
    text_.append(digits, std::to_chars(digits, std::end(digits), value, format...).ptr);
  }

  void instruction(Word opcode, Words words) {
    const Entry& entry = *findEntry(Kind::Opcode, opcode);
    if (opcode == Opcode::MemoryModel && words[1] == spv::MemoryModel::GLSL450) library_ = Kind::Glsl;
    const size_t start = text_.size();
    for (unsigned i = 0; i < std::min<unsigned>(entry.operandCount, 2); ++i) {
      if (entry.operands()[i].kind != Kind::IdResult) continue;
      types_[words[i]] = opcode == Opcode::TypeInt     ? Type::integer(words[1])
                         : opcode == Opcode::TypeFloat ? Type::floating(words[1])
                         : i                           ? types_[words[0]]
                                                       : kVoid;
      text_ += '%' + std::to_string(words[i]) + " = ";
    }
    if (text_.size() - start < kOpcodeColumn) text_.insert(start, kOpcodeColumn - (text_.size() - start), ' ');
    text_.append("Op").append(entry.name);

    OperandCursor cursor(entry);
    const bool hasNumbers = opcode == Opcode::Switch || opcode == Opcode::Constant || opcode == Opcode::SpecConstant;
    const Type numbers = hasNumbers ? types_[words[0]] : kI32;
    const bool isError = opcode == Opcode::Decorate && words[1] == Decoration::FPMaxErrorDecorationINTEL;
    while (!words.empty()) {
      const Kind kind = cursor.next().value_or(Kind::LiteralInteger);
      if (kind != Kind::IdResult) text_ += ' ';
      words = words.subspan(kind == Kind::IdResult ? 1 : operand(kind, words, isError ? kF32 : numbers, cursor));
    }
    text_ += '\n';
  }

  /// Gives the number of words that it took.
  size_t operand(Kind kind, Words words, Type numbers, OperandCursor& cursor) {
    const Word word = words[0];
    if (kind == Kind::LiteralString) return string(reinterpret_cast<const char*>(words.data()));
    if (kind == Kind::LiteralExtInstInteger || kind == Kind::LiteralSpecConstantOpInteger) {
      const bool isLibrary = kind == Kind::LiteralExtInstInteger;
      const Entry& entry = *findEntry(isLibrary ? library_ : Kind::Opcode, word);
      text_ += entry.name;
      cursor = OperandCursor(entry);
      for (unsigned skipped = 0; !isLibrary && skipped < 2; ++skipped) cursor.next(); // the type and the result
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
        text_.append(rest == word ? "" : "|").append(findEntry(kind, rest & -rest)->name);
    }
    cursor.choose(kind, word);
    return 1;
  }

  size_t string(std::string_view text) {
    text_ += '"';
    for (const char letter : text) text_.append(letter == '"' || letter == '\\', '\\') += letter;
    text_ += '"';
    return text.size() / sizeof(Word) + 1;
  }

  /// Infinities and NaNs are hexadecimal, with the exponent that their bits spell.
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
