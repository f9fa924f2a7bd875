// Types as LLVM has them. They say more than burin's own: `<1 x i32>` is not `i32`, and functions have types.
// Equal types are one object, so they compare by address. A typed pointer is read as a plain one.
#pragma once

#include "import/source/failure.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/Allocator.h>

#include <array>
#include <bit>
#include <string_view>

namespace burin::source {

/// SIMPLE(Kind, text, spelling in an intrinsic's suffix, bits, code in bitcode), for the types that have no parameters.
/// The order matters: the floats come first, and the types that hold no data last.
#define BURIN_SIMPLE_TYPES(SIMPLE)                                                                                     \
  SIMPLE(Half, "half", "f16", 16, 10)                                                                                  \
  SIMPLE(BFloat, "bfloat", "bf16", 16, 23)                                                                             \
  SIMPLE(Float, "float", "f32", 32, 3)                                                                                 \
  SIMPLE(Double, "double", "f64", 64, 4)                                                                               \
  SIMPLE(X86Fp80, "x86_fp80", "f80", 80, 13)                                                                           \
  SIMPLE(Fp128, "fp128", "f128", 128, 14)                                                                              \
  SIMPLE(PpcFp128, "ppc_fp128", "ppcf128", 128, 15)                                                                    \
  SIMPLE(X86Amx, "x86_amx", "x86amx", 8192, 24)                                                                        \
  SIMPLE(Void, "void", "isVoid", 0, 2)                                                                                 \
  SIMPLE(Label, "label", "label", 0, 5)                                                                                \
  SIMPLE(Metadata, "metadata", "metadata", 0, 16)                                                                      \
  SIMPLE(Token, "token", "token", 0, 22)

struct SimpleType {
  std::string_view text, mangled;
  unsigned bits, code;
};

/// By Type::Kind.
inline constexpr SimpleType kSimpleTypes[] = {
#define SIMPLE(kind, ...) {__VA_ARGS__},
    BURIN_SIMPLE_TYPES(SIMPLE)
#undef SIMPLE
};

struct Type;
using TypeList = llvm::ArrayRef<const Type*>;

struct Type {
  enum class Kind : uint8_t {
#define SIMPLE(kind, ...) kind,
    BURIN_SIMPLE_TYPES(SIMPLE)
#undef SIMPLE
        Integer,
    Byte,
    Pointer,
    Vector,
    ScalableVector,
    Array,
    Struct,
    Function,
    Target,
    Unknown, // of a later release
  };

  Kind kind;
  bool isPacked = false, isVariadic = false;
  bool isIdentified = false; // a struct that is distinct from all others with its members
  bool isOpaque = false;     // an identified struct with no body, or none yet
  uint32_t id = 0;           // counts from 0 within a module
  uint64_t number = 0;       // the width in bits, the address space, or the count of elements
  /// The element; the fields; the result and then the parameters; a target type's type parameters.
  TypeList members;
  llvm::ArrayRef<uint32_t> numbers; // a target type's other parameters
  std::string_view name;
  const Type* scalar = nullptr; // a vector's element; any other type itself

  mutable bool isKnownSized = false;      // remembers that isSized() holds
  mutable const Type* linkedTo = nullptr; // the same type in an earlier file

  bool is(Kind wanted) const { return kind == wanted; }
  bool isVoid() const { return is(Kind::Void); }
  bool isInteger() const { return is(Kind::Integer); }
  bool isInteger(unsigned width) const { return isInteger() && number == width; }
  bool isFloat() const { return kind <= Kind::PpcFp128; }
  bool isPointer() const { return is(Kind::Pointer); }
  bool isVector() const { return scalar != this; }
  bool isAggregate() const { return is(Kind::Array) || is(Kind::Struct); }
  /// An integer, a byte or a float.
  bool isNumber() const { return isInteger() || isFloat() || is(Kind::Byte); }
  /// Whether registers and memory can hold it.
  bool isData() const {
    const bool isSimpleWithoutData = kind >= Kind::Void && kind <= Kind::Token;
    return !isSimpleWithoutData && !is(Kind::Function);
  }

  /// 0 for all but vectors.
  uint64_t lanes() const { return isVector() ? number : 0; }
  /// Whether both are scalars, or vectors of one kind and length.
  bool hasShapeOf(const Type* other) const {
    return isVector() ? kind == other->kind && number == other->number : !other->isVector();
  }
  /// Of a number or a vector of them; otherwise 0.
  uint64_t bits() const { return scalar->isNumber() ? scalar->number * (isVector() ? number : 1) : 0; }

  // Of a struct, an array or a vector.
  uint64_t memberCount() const { return is(Kind::Struct) ? members.size() : number; }
  const Type* member(uint64_t index) const { return members[is(Kind::Struct) ? index : 0]; }

  // Of a function.
  const Type* result() const { return members[0]; }
  TypeList parameters() const { return members.drop_front(); }

  /// What stands for it once libraries are linked.
  const Type* linked() const {
    const Type* type = this;
    while (type->linkedTo) type = type->linkedTo;
    return type;
  }
};

/// As LLVM's text has it, but cut short if it is very long.
std::string spell(const Type* type);
/// As in the name of an overloaded intrinsic.
std::string mangle(const Type* type);
/// Whether it has a size in memory.
bool isSized(const Type* type);

/// Makes types, and rejects those that LLVM does not have.
class Types {
public:
  explicit Types(llvm::BumpPtrAllocator& arena);

  uint32_t size() const { return count_; }

  const Type* simple(Type::Kind kind) const { return simple_[static_cast<unsigned>(kind)]; }
  const Type* none() const { return simple(Type::Kind::Void); }
  const Type* integer(uint64_t width) {
    return width < integers_.size() && integers_[width] ? integers_[width] : number(Type::Kind::Integer, width);
  }
  const Type* byte(uint64_t width) { return number(Type::Kind::Byte, width); }
  const Type* pointer(uint64_t space) {
    return space < pointers_.size() && pointers_[space] ? pointers_[space] : newPointer(space);
  }
  const Type* vector(const Type* element, uint64_t count, bool isScalable = false);
  /// `element`, with the lanes of `shape` if that is a vector.
  const Type* shapedLike(const Type* shape, const Type* element) {
    return shape->isVector() ? vector(element, shape->number, shape->is(Type::Kind::ScalableVector)) : element;
  }
  const Type* array(const Type* element, uint64_t count);
  const Type* literalStruct(TypeList fields, bool isPacked = false);
  /// `signature` is the result, then the parameters.
  const Type* function(TypeList signature, bool isVariadic = false);
  const Type* target(std::string_view name, TypeList types, llvm::ArrayRef<uint32_t> numbers);
  const Type* unknown(std::string_view name);

  /// It is opaque until it is given a body.
  Type* identifiedStruct();
  void setBody(Type& type, TypeList fields, bool isPacked);

private:
  struct ByContents : llvm::DenseMapInfo<const Type*> {
    using DenseMapInfo::isEqual;
    static unsigned getHashValue(const Type& type);
    static unsigned getHashValue(const Type* type) { return getHashValue(*type); }
    static bool isEqual(const Type& probe, const Type* type);
  };

  const Type* number(Type::Kind kind, uint64_t width);
  const Type* newPointer(uint64_t space);
  const Type* intern(const Type& probe);
  Type* add(const Type& probe);

  llvm::BumpPtrAllocator& arena_;
  uint32_t count_ = 0;
  std::array<const Type*, std::size(kSimpleTypes)> simple_{};
  // The common ones are found without hashing.
  std::array<const Type*, 65> integers_{}; // by width
  std::array<const Type*, 16> pointers_{}; // by address space
  llvm::DenseSet<const Type*, ByContents> known_;
};

template <typename T>
llvm::MutableArrayRef<T> copyTo(llvm::BumpPtrAllocator& arena, llvm::ArrayRef<T> items) {
  if (items.empty()) return {};
  T* copy = arena.Allocate<T>(items.size());
  std::uninitialized_copy(items.begin(), items.end(), copy);
  return {copy, items.size()};
}

} // namespace burin::source
