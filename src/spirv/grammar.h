// The SPIR-V grammar: names, operands and requirements of opcodes and enumerants. The tables are generated from
// spirv-headers 1.4.350, and from grammar_additions.json where drivers expect otherwise.
#pragma once

#include <llvm/ADT/SmallVector.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace burin::spv {
#include "spirv/grammar_enums.def"
} // namespace burin::spv

namespace burin::spirv {

using spv::BuiltIn;
using spv::Capability;
using spv::Decoration;
using spv::Kind;
using spv::Library;
using spv::Opcode;
using spv::StorageClass;

using Word = uint32_t;
using Id = uint32_t; // 0 is none

/// A view of words that may also be written as a braced list in a call.
struct Words : std::span<const Word> {
  using std::span<const Word>::span;
  Words(std::span<const Word> words) : span(words) {}
  Words(std::initializer_list<Word> words) : span(words.begin(), words.size()) {}
};
using WordList = llvm::SmallVector<Word, 16>;

/// The words that open a module.
enum HeaderWord : uint8_t { kMagicWord, kVersionWord, kGeneratorWord, kBoundWord, kSchemaWord, kHeaderWords };

// A version is 0x00MMmm00: the major number, which is always 1, and the minor one.
constexpr Word versionWord(unsigned minor) { return 1U << 16 | minor << 8; }
constexpr unsigned minorOfVersion(Word version) { return version >> 8 & 0xff; }

/// An instruction's first word has its length in words above its opcode.
inline constexpr unsigned kOpcodeBits = 16;

/// Calls `visit` with the opcode and the operands of each instruction.
void forEachInstruction(Words instructions, auto visit) {
  for (size_t at = 0; at < instructions.size();) {
    const Word length = instructions[at] >> kOpcodeBits, opcode = instructions[at] & ((1U << kOpcodeBits) - 1);
    visit(opcode, Words(instructions.subspan(at + 1, length - 1)));
    at += length;
  }
}

/// An instruction that gives a value starts with two operands: the value's type, and its id.
inline constexpr unsigned kTypeAndResult = 2;

constexpr Word lowestSetBit(Word mask) { return mask & -mask; }
/// For enumerants that the grammar numbers in a run. Both ends count.
constexpr bool isBetween(Word value, Word first, Word last) { return value >= first && value <= last; }

/// How an operand of some kind is read: as flags, as one enumerant, as an id, or as a number or a string.
enum class Category : uint8_t { Mask, Choice, Id, Literal };

struct Operand {
  Kind kind;
  bool repeats, isOptional;
};

inline constexpr Word kNoCapability = ~0U;
inline constexpr uint8_t kInNoVersion = UINT8_MAX;

/// An opcode, an OpenCL.std instruction, or a value of some other kind of operand.
struct Entry {
  std::string_view name;
  const char* extensions; // any of them gives it to versions that lack it; with a space between each two, or null
  Word value;
  Word capability; // beyond Kernel and Addresses; of a capability, one that it implies
  uint16_t firstOperand;
  uint8_t operandCount;
  uint8_t minorVersion; // that first has it, or kInNoVersion
  bool isCallable;      // an instruction that stands in a block and does not end it

  std::span<const Operand> operands() const;
  /// Whether it is an instruction that gives a value. Those of a library have no such operands of their own.
  bool givesValue() const { return operandCount && operands()[0].kind == Kind::IdResultType; }
};

Category categoryOf(Kind kind);
/// Null if there is none.
const Entry* findEntry(Kind kind, Word value);
const Entry* findEntry(Kind kind, std::string_view name);

/// Walks the kinds of an instruction's operands, some of which depend on the values before them.
class OperandCursor {
public:
  explicit OperandCursor(const Entry& entry) { follow(entry); }

  /// None past the last operand.
  std::optional<Kind> next();
  void skipTypeAndResult() {
    for (unsigned skipped = 0; skipped < kTypeAndResult; ++skipped) next();
  }
  /// Whether all operands that are left are optional.
  bool isComplete() const { return pending_.empty() || pending_.back().isOptional; }
  /// Tells the value of the enumerated operand that `next` gave, so that its parameters come next.
  void choose(Kind kind, Word value);
  /// The entry's operands come next.
  void follow(const Entry& entry) { pending_.append(entry.operands().rbegin(), entry.operands().rend()); }

private:
  llvm::SmallVector<Operand, 16> pending_; // the next one last
};

/// As a literal: four bytes to a word, ended and padded with zeros.
void appendString(llvm::SmallVectorImpl<Word>& words, std::string_view text);

} // namespace burin::spirv
