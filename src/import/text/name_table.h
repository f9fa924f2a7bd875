// What the names or numbers after one sigil stand for.
#pragma once

#include "import/text/lexer.h"

#include <llvm/ADT/CachedHashString.h>
#include <llvm/ADT/DenseMap.h>

namespace burin::source::text {

template <typename T>
class NameTable {
public:
  /// Empty until it is set. The reference lasts until the next call.
  T& operator[](const Token& token) {
    return token.isNumbered ? numbered(token.number) : named(token.text, token.hash);
  }

  T& named(std::string_view name, uint32_t hash) { return named_[llvm::CachedHashStringRef(name, hash ^ hash >> 16)]; }

  T& numbered(uint64_t number) {
    if (number < dense_.size()) return dense_[number];
    if (number >= denseLimit_) return sparse_[number];
    dense_.resize(std::min<uint64_t>(2 * number + 64, denseLimit_));
    return dense_[number];
  }

  /// Numbers that a text of this size could use up are kept in an array.
  void reset(size_t textSize) {
    constexpr size_t kShortestDefinition = 8;
    denseLimit_ = textSize / kShortestDefinition;
    dense_.clear();
    sparse_.clear();
    named_.clear();
  }

private:
  size_t denseLimit_ = 0;
  std::vector<T> dense_;
  llvm::DenseMap<uint64_t, T> sparse_;
  llvm::DenseMap<llvm::CachedHashStringRef, T> named_;
};

} // namespace burin::source::text
