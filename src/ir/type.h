// Types. Scalars, vectors and pointers are spelled out in 32 bits, so passes make and compare them with no table
// and no lock. Only structs, arrays and opaque target types have a row in the module's TypeTable.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace burin {

enum class TypeKind : uint8_t { Void, Int, Float, BFloat, Pointer, Struct, Array, Opaque };

class Type {
public:
  static constexpr unsigned kMaxWidth = 4096; // of an integer, in bits; also bounds address spaces
  static constexpr unsigned kMaxLanes = 4096;

  constexpr Type() = default;
  static constexpr Type integer(unsigned width) { return {TypeKind::Int, width}; }
  static constexpr Type floating(unsigned width) { return {TypeKind::Float, width}; }
  static constexpr Type bfloat() { return {TypeKind::BFloat, 16}; }
  static constexpr Type pointer(unsigned space) { return {TypeKind::Pointer, space}; }
  static constexpr Type compound(TypeKind kind, uint32_t row) { return {kind, row}; }
  static constexpr Type fromRaw(uint32_t raw) { return {static_cast<TypeKind>(raw & kKindMask), raw >> kKindBits}; }

  constexpr uint32_t raw() const { return raw_; }
  constexpr TypeKind kind() const { return static_cast<TypeKind>(raw_ & kKindMask); }

  // These four hold for vectors of the kind too.
  constexpr bool isInt() const { return kind() == TypeKind::Int; }
  constexpr bool isBool() const { return isInt() && width() == 1; }
  constexpr bool isFloat() const { return kind() == TypeKind::Float || kind() == TypeKind::BFloat; }
  constexpr bool isPointer() const { return kind() == TypeKind::Pointer; }

  constexpr bool isVoid() const { return raw_ == 0; }
  constexpr bool isCompound() const { return kind() >= TypeKind::Struct; }
  constexpr bool isAggregate() const { return kind() == TypeKind::Struct || kind() == TypeKind::Array; }
  constexpr bool isVector() const { return lanes() > 1; }
  /// Integers or floats of at most 64 bits, so that an immediate can hold a lane.
  constexpr bool hasSmallNumbers() const { return (isInt() || isFloat()) && width() <= 64; }
  /// One integer of at most 64 bits.
  constexpr bool isSmallScalarInt() const { return isInt() && !isVector() && width() <= 64; }

  /// Bits in one element of an integer or float type.
  constexpr unsigned width() const { return (raw_ >> kKindBits) & kWidthMask; }
  /// Of a pointer, which keeps it where a number keeps its width.
  constexpr unsigned space() const { return width(); }
  /// 1 for all but vectors: a vector of one element is its element.
  constexpr unsigned lanes() const { return isCompound() ? 1 : (raw_ >> kLanesShift) + 1; }
  /// Of a compound type, in the TypeTable.
  constexpr uint32_t row() const { return raw_ >> kKindBits; }

  constexpr Type element() const { return isCompound() ? *this : withLanes(1); }
  constexpr Type withLanes(unsigned lanes) const {
    return fromRaw((raw_ & ((1U << kLanesShift) - 1)) | (lanes - 1) << kLanesShift);
  }
  /// As many lanes of another scalar type.
  constexpr Type withElement(Type element) const { return element.withLanes(lanes()); }

  constexpr auto operator<=>(const Type&) const = default;

private:
  // From the lowest bit: the kind, the width or address space, and the lanes less one. A row takes the last two fields.
  static constexpr unsigned kKindBits = 4, kWidthBits = 14, kLanesShift = kKindBits + kWidthBits;
  static constexpr unsigned kKindMask = (1U << kKindBits) - 1, kWidthMask = (1U << kWidthBits) - 1;
  constexpr Type(TypeKind kind, uint32_t fields) : raw_(static_cast<uint32_t>(kind) | fields << kKindBits) {}

  uint32_t raw_ = 0;
};

inline constexpr Type kVoid, kI1 = Type::integer(1), kI8 = Type::integer(8), kI16 = Type::integer(16),
                             kI32 = Type::integer(32), kI64 = Type::integer(64), kF16 = Type::floating(16),
                             kF32 = Type::floating(32), kF64 = Type::floating(64), kBF16 = Type::bfloat();

/// A struct, an array, or an opaque target type such as `spirv.Image`.
struct Compound {
  TypeKind kind = TypeKind::Struct;
  bool packed = false;
  uint64_t count = 0;            // of an array's elements
  std::string name;              // empty for arrays and literal structs
  std::vector<Type> members;     // a struct's fields, an array's one element type, an opaque type's type parameters
  std::vector<uint32_t> numbers; // an opaque type's integer parameters

  auto operator<=>(const Compound&) const = default;
};

/// Compound types, and the layout of every type. Only the importer and module passes add rows, so function passes may
/// read it from several threads.
class TypeTable {
public:
  Type add(Compound compound);
  Type arrayOf(Type element, uint64_t count);
  Type structOf(std::vector<Type> members, bool packed = false);

  const Compound& operator[](Type type) const { return *rows_[type.row()].compound; }
  uint32_t size() const { return rows_.size(); }
  Type at(uint32_t row) const { return Type::compound(rows_[row].compound->kind, row); }

  // The members of a struct, an array or a vector.
  uint64_t memberCount(Type type) const;
  Type memberType(Type type, uint64_t index) const;
  uint64_t memberOffset(Type type, uint64_t index) const;

  /// Must be called before any type that holds such a pointer is added. The default is 64.
  void setPointerWidth(unsigned space, unsigned width) { pointerWidths_[space] = width; }
  unsigned pointerWidth(unsigned space) const {
    return space < kSpaces && pointerWidths_[space] ? pointerWidths_[space] : 64;
  }
  /// Of the integers past 64 bits. As above, it must come before any type that holds one. The default is 8.
  void setWideIntAlignment(uint64_t bytes) { wideIntAlignment_ = bytes; }
  /// The integer that counts bytes from a pointer. A pointer of over 64 bits is a descriptor and an i32 offset.
  Type offsetType(unsigned space) const { return pointerWidth(space) > 64 ? kI32 : Type::integer(pointerWidth(space)); }

  /// Bits in a scalar, a pointer or a whole vector.
  uint64_t bitSize(Type type) const {
    return uint64_t{type.isPointer() ? pointerWidth(type.space()) : type.width()} * type.lanes();
  }
  /// Bytes that a store writes.
  uint64_t storeSize(Type type) const { return type.isCompound() ? rows_[type.row()].size : (bitSize(type) + 7) / 8; }
  /// Bytes between elements of an array. Sizes saturate at kHugeSize.
  uint64_t allocSize(Type type) const;
  uint64_t alignment(Type type) const;

  static constexpr unsigned kSpaces = 16;
  static constexpr uint64_t kHugeSize = uint64_t{1} << 60; // low enough that a sum of two sizes cannot wrap

private:
  struct Row {
    const Compound* compound;
    uint64_t size, alignment;
    std::vector<uint64_t> offsets; // of a struct's fields
  };
  std::vector<Row> rows_;
  std::map<Compound, Type> known_;
  std::array<uint16_t, kSpaces> pointerWidths_{};
  uint64_t wideIntAlignment_ = 8;
};

} // namespace burin
