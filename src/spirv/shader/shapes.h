// The shape of a variable is the type that SPIR-V declares for it, with the place of each part in the IR's bytes.
// It is a number or a vector, or an opaque row of the type table that Shape reads.
#pragma once

#include "spirv/shader/target.h"

#include <llvm/ADT/DenseMap.h>

namespace burin::spirv::shader {

/// What is left when the quotient is rounded down: never negative. The divisor is positive.
constexpr int64_t floorRemainder(int64_t dividend, int64_t divisor) {
  const int64_t remainder = dividend % divisor;
  return remainder < 0 ? remainder + divisor : remainder;
}

class Shape {
public:
  static constexpr uint32_t kOpenEnded = ~0U; // the extent of what ends in an array of run-time length

  Shape(const TypeTable& types, Type type) : type_(type), row_(type.isCompound() ? &types[type] : nullptr) {}

  /// A count of 0 is left to run time. An array of resources has a stride of 0.
  static Type array(TypeTable& types, Type element, uint32_t count, uint32_t stride);
  static Type structure(TypeTable& types, std::vector<Type> members, std::span<const uint32_t> offsets);

  bool isArray() const { return row_ && row_->name == kArrayName; }
  bool isStruct() const { return row_ && row_->name == kStructName; }
  /// The bytes up to the end of its last number.
  uint32_t extent() const { return row_ ? row_->numbers[kExtent] : type_.lanes() * type_.width() / 8; }
  /// That of its widest number.
  uint32_t alignment() const { return row_ ? row_->numbers[kAlignment] : type_.width() / 8; }

  // A vector answers these three as an array of its lanes.
  Type element() const { return row_ ? row_->members[0] : type_.element(); }
  uint32_t count() const { return row_ ? row_->numbers[kCount] : type_.lanes(); }
  uint32_t stride() const { return row_ ? row_->numbers[kStride] : alignment(); }

  std::span<const Type> members() const { return row_->members; }
  std::span<const uint32_t> offsets() const { return std::span(row_->numbers).subspan(kFirstOffset); }

private:
  static constexpr std::string_view kArrayName = "array", kStructName = "struct";
  /// The row's numbers: after the first two, an array has its count and its stride, and a struct its members' offsets.
  enum Number : uint8_t { kExtent, kAlignment, kCount, kStride, kFirstOffset = kCount };

  Type type_;
  const Compound* row_;
};

/// Works out the shapes of the IR's types.
class Shapes {
public:
  /// With `isExplicit` the host sees the layout, so Vulkan's rules for blocks hold.
  Shapes(Context& context, bool isExplicit);

  /// Void for a type that has none: its variable is then an array of words.
  Type of(Type type);
  /// A struct, whose last member may be of run-time length.
  Type ofBlock(Type contents, bool mayBeOpenEnded);

private:
  Type find(Type type);
  Type ofArray(Type element, uint64_t count, uint64_t stride);
  Type ofStruct(Type type, bool mayBeOpenEnded);

  TypeTable& types_;
  bool isExplicit_;
  bool hasBytes_; // numbers of 8 bits may be members
  llvm::DenseMap<uint32_t, Type> known_;
};

/// `value`, shifted right and sign-extended, times `stride`.
struct Term {
  static constexpr uint64_t kUnbounded = ~uint64_t{0};

  Value value;
  int64_t stride;
  unsigned shift = 0;
  uint64_t maximum = kUnbounded; // of the shifted value, where that is surely not negative

  bool operator==(const Term&) const = default;
};

/// An offset in bytes, or an index.
struct Sum {
  int64_t constant = 0;
  llvm::SmallVector<Term, 2> terms;

  /// Divides all that the terms can add; 0 if there are none.
  uint64_t granule() const;
  /// The largest power of two that surely divides it, up to 2^32.
  uint64_t alignment() const {
    constexpr uint64_t kLargest = uint64_t{1} << 32;
    return uint64_t{1} << std::countr_zero(granule() | constant | kLargest);
  }
  Sum plus(int64_t more) const { return {constant + more, terms}; }
  /// Rounded down. The divisor must divide the granule.
  Sum over(int64_t divisor) const;
  /// A quotient, from the terms that the divisor divides, and the rest in bytes, which may reach past the divisor.
  std::pair<Sum, Sum> dividedBy(int64_t divisor) const;
  bool operator==(const Sum&) const = default;
};

/// The indices of an access chain.
struct Path {
  llvm::SmallVector<Sum, 3> indices;
  Type reached;
};

inline constexpr uint32_t kAnyMember = ~0U;

/// The path to a part of the shape with the lanes and the lane width of `wanted`, or with void to the largest number or
/// vector that starts there. It is exact: a run-time offset indexes an array only where it cannot leave that array.
/// `member` is the offset of the outermost member that the access is known to stay in.
std::optional<Path> findPath(const TypeTable& types, Type shape, Sum offset, uint32_t member, Type wanted);

} // namespace burin::spirv::shader
