// Values as the dwords that registers and memory hold them in.
#pragma once

#include "ir/builder.h"

#include <unordered_map>

namespace burin::amdgpu {

using Words = llvm::SmallVector<Value, 4>;

class WordPacker {
public:
  /// The value of a scalar or vector type that starts `offset` bytes into the i32s.
  Value unpack(Builder& b, Type type, Values words, unsigned offset);
  /// Puts the value `offset` bytes into `words`, which must so far end there. What lies above its end is arbitrary.
  void pack(Builder& b, Value value, Words& words, unsigned offset);

private:
  /// The words of vectors with narrow elements, so that copying one neither takes it apart nor puts it together.
  std::unordered_map<Value, Words> unpacked_;
};

} // namespace burin::amdgpu
