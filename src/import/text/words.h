// The words of LLVM's text that start or fill most lines. The lexer looks each word up once; rarer ones are compared
// where they may stand.
#pragma once

#include "import/source/attributes.h"
#include "import/source/instruction.h"

namespace burin::source::text {

/// What the table knows of a word.
struct Word {
  enum class Class : uint8_t {
    Other,
    Opcode,     // index: an Opcode
    SimpleType, // index: a Type::Kind
    Pointer,
    Attribute, // index: its code
    Flag,      // index: a row of kFlagWords
    Literal,   // index: a Literal
  };

  Class of = Class::Other;
  uint8_t index = 0;
};

enum class Literal : uint8_t { False, True, Null, Zero, Undef, Poison, None };
inline constexpr std::string_view kLiterals[] = {"false", "true", "null", "zeroinitializer", "undef", "poison", "none"};

struct FlagWord {
  std::string_view text;
  Flags flags;
  std::optional<Opcode> only; // the one opcode that takes the word; without it, any that may carry the flags
};

inline constexpr FlagWord kFlagWords[] = {
    {"nnan", flag::NoNaN},
    {"ninf", flag::NoInf},
    {"nsz", flag::NoSignedZero},
    {"arcp", flag::Reciprocal},
    {"contract", flag::Contract},
    {"afn", flag::Approximate},
    {"reassoc", flag::Reassociate},
    {"fast", flag::FastMath},
    {"nsw", flag::NoSignedWrap},
    {"nuw", flag::NoUnsignedWrap},
    {"exact", flag::Exact},
    {"disjoint", flag::Disjoint},
    {"nneg", flag::NonNegative},
    {"inbounds", flag::InBounds | flag::NoSignedWrap, Opcode::Gep},
    {"nusw", flag::NoSignedWrap, Opcode::Gep},
    {"samesign", 0, Opcode::ICmp},
};

/// One step of FNV-1a, so that the lexer can hash a word as it reads it.
constexpr uint32_t hashStep(uint32_t hash, char letter) {
  constexpr uint32_t kFnvPrime = 16777619;
  return (hash ^ static_cast<unsigned char>(letter)) * kFnvPrime;
}
constexpr uint32_t hashOf(std::string_view text) {
  uint32_t hash = 0;
  for (const char letter : text) hash = hashStep(hash, letter);
  return hash;
}

/// Words and names are so short that a call to memcmp would take longer.
inline bool isSame(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (size_t at = 0; at < a.size(); ++at)
    if (a[at] != b[at]) return false;
  return true;
}

constexpr std::string_view textOf(std::string_view text) { return text; }
constexpr std::string_view textOf(const auto& row) { return row.text; }

/// A hash table with linear probing, which is filled at compile time.
class WordTable {
public:
  constexpr WordTable() {
    using enum Word::Class;
    const auto addAll = [&](Word::Class of, const auto& rows) {
      for (size_t index = 0; index < std::size(rows); ++index) add(textOf(rows[index]), of, index);
    };
    add("ptr", Pointer, 0);
    addAll(Opcode, kOpcodes);
    addAll(SimpleType, kSimpleTypes);
    addAll(Flag, kFlagWords);
    addAll(Literal, kLiterals);
    addAll(Attribute, kAttributes);
  }

  Word find(std::string_view text, uint32_t hash) const {
    for (size_t at = hash;; ++at) {
      const Slot& slot = slots_[at % kSlots];
      if (!slot.length) return {};
      if (slot.hash == hash && isSame({slot.text, slot.length}, text)) return slot.word;
    }
  }

private:
  struct Slot {
    const char* text = nullptr;
    uint32_t hash = 0;
    uint8_t length = 0; // 0 if the slot is free
    Word word;
  };
  static constexpr size_t kSlots = 1024;

  constexpr void add(std::string_view text, Word::Class of, size_t index) {
    const uint32_t hash = hashOf(text);
    size_t at = hash;
    while (slots_[at % kSlots].length) ++at;
    slots_[at % kSlots] = {text.data(), hash, static_cast<uint8_t>(text.size()), {of, static_cast<uint8_t>(index)}};
  }

  std::array<Slot, kSlots> slots_{};
};

} // namespace burin::source::text
