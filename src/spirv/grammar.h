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

enum class Category : uint8_t { Mask, Choice, Id, Literal };

struct Operand {
  Kind kind;
  bool repeats, isOptional;
};

inline constexpr Word kNoCapability = ~0U;

/// An opcode, an OpenCL.std instruction, or a value of some other kind of operand.
struct Entry {
  std::string_view name;
  const char* extensions; // any of them gives it to versions that lack it; with a space between each two, or null
  Word value;
  Word capability; // beyond Kernel and Addresses; of a capability, one that it implies
  uint16_t firstOperand;
  uint8_t operandCount;
  uint8_t minorVersion; // that first has it; larger than any if none has
  bool isCallable;      // an instruction that stands in a block and does not end it

  std::span<const Operand> operands() const;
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
  /// Whether all operands that are left are optional.
  bool isComplete() const { return pending_.empty() || pending_.back().isOptional; }
  /// Tells the value of the enumerated operand that `next` gave, so that its parameters come next.
  void choose(Kind kind, Word value);
  /// The entry's operands come next.
  void follow(const Entry& entry) { pending_.append(entry.operands().rbegin(), entry.operands().rend()); }

private:
  llvm::SmallVector<Operand, 16> pending_; // the next one last
};

void appendString(llvm::SmallVectorImpl<Word>& words, std::string_view text);

} // namespace burin::spirv
