// What the names or numbers after one sigil stand for.
#pragma once

#include "import/text/lexer.h"

#include <llvm/ADT/DenseMap.h>

namespace burin::source::text {

/// A key with the hash that the lexer has worked out.
struct Name {
  const char* text;
  uint32_t size, hash;

  // For DenseMap. Its two special keys have no text, and differ in their size.
  static Name getEmptyKey() { return {nullptr, ~0U, 0}; }
  static Name getTombstoneKey() { return {nullptr, ~1U, 0}; }
  static unsigned getHashValue(const Name& name) { return name.hash ^ name.hash >> 16; }
  static bool isEqual(const Name& a, const Name& b) {
    return a.hash == b.hash && a.size == b.size && (!a.text || !b.text || isSame({a.text, a.size}, {b.text, b.size}));
  }
};

template <typename T>
class NameTable {
public:
  /// Empty until it is set. The reference lasts until the next call.
  T& operator[](const Token& token) {
    return token.isNumbered ? numbered(token.number) : named(token.text, token.hash);
  }

  T& named(std::string_view name, uint32_t hash) {
    if (named_.size() == kFewNames) named_.reserve(expectedNames_); // once, where it would otherwise grow many times
    return named_[{name.data(), static_cast<uint32_t>(name.size()), hash}];
  }

  T& numbered(uint64_t number) {
    if (number < dense_.size()) return dense_[number];
    if (number >= denseLimit_) return sparse_[number];
    dense_.resize(std::min<uint64_t>(2 * number + kFewNumbers, denseLimit_));
    return dense_[number];
  }

  /// Empties the table. Numbers are kept in an array, as far as a text of this size could define them all. Greater ones
  /// go to a map, so that one huge number takes little memory.
  void reset(size_t textSize, size_t expectedNames = 0) {
    constexpr size_t kShortestDefinition = 8;
    denseLimit_ = textSize / kShortestDefinition;
    expectedNames_ = expectedNames;
    dense_.clear();
    sparse_.clear();
    named_.clear();
  }

private:
  static constexpr size_t kFewNames = 40, kFewNumbers = 64;

  size_t denseLimit_ = 0, expectedNames_ = 0;
  std::vector<T> dense_;
  llvm::DenseMap<uint64_t, T> sparse_;
  llvm::DenseMap<Name, T, Name> named_;
};

} // namespace burin::source::text
