// Values as the dwords that registers and memory hold them in.
#pragma once

#include "ir/builder.h"

namespace burin::amdgpu {

using Words = llvm::SmallVector<Value, 4>;

/// The value of a scalar or vector type that starts `offset` bytes into the i32s.
Value unpack(Builder& b, Type type, Values words, unsigned offset);

/// Puts values end to end. It follows each byte back to the word that it came from, so a copy costs nothing, and any
/// other arrangement of bytes at most three permutes for each word.
class WordPacker {
public:
  void append(Builder& b, Value value);
  void truncate(size_t bytes) { bytes_.truncate(bytes); }
  /// What lies above the last byte is arbitrary.
  Words finish(Builder& b) const;

  struct Byte {
    Value word;
    unsigned index;
  };

private:
  llvm::SmallVector<Byte, 16> bytes_;
};

} // namespace burin::amdgpu
