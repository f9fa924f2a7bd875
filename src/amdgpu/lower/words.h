// Values as the dwords that registers and memory hold them in.
#pragma once

#include "ir/builder.h"

namespace burin::amdgpu {

using Words = llvm::SmallVector<Value, 4>;

/// A selector of amd.perm says where each byte of the result comes from, the lowest first. Bytes 0 to 3 are those of
/// the second operand, and 4 to 7 those of the first.
constexpr uint32_t permSelector(std::array<uint8_t, 4> bytes) { return std::bit_cast<uint32_t>(bytes); }

/// Of `bytes` that are to be loaded or stored, how many one instruction can take: the whole dwords, or else 2 or 1.
constexpr uint64_t firstPieceBytes(uint64_t bytes) { return bytes >= 4 ? bytes / 4 * 4 : std::bit_floor(bytes); }

/// Whether it is a scalar or a vector, and each element has a power of two of bytes.
inline bool hasWholeBytes(Type type) {
  return !type.isCompound() && type.width() >= 8 && std::has_single_bit(type.width());
}

/// Whether the functions below can take values of a type.
bool fitsDwords(Type type);
/// The bits of a value as one i32 or a vector of them; and back.
Type dwordsFor(const Builder& builder, Type type);
Value toDwords(Builder& builder, Value value);
void appendDwords(Builder& builder, Value value, llvm::SmallVectorImpl<Value>& dwords);
Value fromDwords(Builder& builder, Value dwords, Type type);
/// The value that has these dwords.
Value mapDwords(Builder& builder, Type type, llvm::function_ref<Value(unsigned)> dwordAt);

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
