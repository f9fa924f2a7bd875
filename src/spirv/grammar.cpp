#include "spirv/grammar.h"

#include <algorithm>
#include <cstring>

namespace burin::spirv {
namespace {

struct KindInfo {
  Category category;
  uint16_t firstEntry, entryCount;
};

/// Another name of an entry, often that of the extension which brought it.
struct Alias {
  Kind kind;
  std::string_view name;
  Word value;
};

#include "spirv/grammar_tables.def"

std::span<const Entry> entriesOf(Kind kind) {
  const KindInfo& info = kKinds[static_cast<unsigned>(kind)];
  return {kEntries + info.firstEntry, info.entryCount};
}

} // namespace

std::span<const Operand> Entry::operands() const { return {kOperands + firstOperand, operandCount}; }

Category categoryOf(Kind kind) { return kKinds[static_cast<unsigned>(kind)].category; }

const Entry* findEntry(Kind kind, Word value) {
  const std::span<const Entry> entries = entriesOf(kind);
  const auto found = std::ranges::lower_bound(entries, value, {}, &Entry::value);
  return found != entries.end() && found->value == value ? &*found : nullptr;
}

const Entry* findEntry(Kind kind, std::string_view name) {
  const std::span<const Entry> entries = entriesOf(kind);
  const auto found = std::ranges::find(entries, name, &Entry::name);
  if (found != entries.end()) return &*found;
  for (const Alias& alias : kAliases)
    if (alias.kind == kind && alias.name == name) return findEntry(kind, alias.value);
  return nullptr;
}

std::optional<Kind> OperandCursor::next() {
  if (pending_.empty()) return std::nullopt;
  const Operand operand = pending_.pop_back_val();
  // To the back of the line, so that operands which repeat in pairs take turns.
  if (operand.repeats) pending_.insert(pending_.begin(), operand);
  return operand.kind;
}

void OperandCursor::choose(Kind kind, Word value) {
  const auto add = [&](Word chosen) {
    if (const Entry* entry = findEntry(kind, chosen)) follow(*entry);
  };
  if (categoryOf(kind) == Category::Choice) add(value);
  if (categoryOf(kind) != Category::Mask) return;
  // The parameters of the lowest bit come first, so they are added last.
  for (Word bit = 1U << 31; bit; bit >>= 1)
    if (value & bit) add(bit);
}

void appendString(llvm::SmallVectorImpl<Word>& words, std::string_view text) {
  text = text.substr(0, text.find('\0'));
  const size_t first = words.size();
  words.resize(first + text.size() / sizeof(Word) + 1);
  if (!text.empty()) std::memcpy(&words[first], text.data(), text.size());
}

} // namespace burin::spirv
