// SPIR-V's declarations of the IR's types.
#pragma once

#include "passes/legalizer.h"
#include "spirv/binary.h"

namespace burin::spirv {

/// The integer parameters of `spirv.Image` and `spirv.SampledImage`.
enum ImageParameter : uint8_t { kDim, kDepth, kArrayed, kMultisampled, kSampled, kFormat, kAccess, kImageParameters };

/// The values of kSampled, which only a shader's image states.
enum ImageUse : uint8_t { kSampledImage = 1, kStorageImage = 2 };

/// The integer parameters of `spirv.CooperativeMatrixKHR`.
enum MatrixParameter : uint8_t { kMatrixScope, kMatrixRows, kMatrixColumns, kMatrixUse, kMatrixParameters };

/// One of the specification's universal limits.
inline constexpr size_t kMaxStructMembers = 16383;

/// The second operand of OpTypeInt. A kernel's integers have no sign.
enum Signedness : uint8_t { kSignless, kSigned };

bool isMatrix(const TypeTable& types, Type type);

// The IR keeps small floats as their bits, and widens odd integers. Opaque types stand for them where an instruction
// must have the real thing.
Type encodedFloat(TypeTable& types, unsigned width, Word encoding);
Type encodedVector(TypeTable& types, Type lane, unsigned lanes);
/// Any type but an odd integer is itself.
Type exactInteger(TypeTable& types, Type type);
/// The scalar as a matrix holds it: a bfloat or an odd integer is such a type, and any other is itself.
Type asComponent(TypeTable& types, Type scalar);

class Types {
public:
  explicit Types(Binary& binary);

  /// As the type of a value. A pointer here, and within an aggregate, points to bytes. A bfloat is its bits.
  Id of(Type type) {
    if (type.element() == kF16 && !usesHalf_) useHalf();
    return declared(type);
  }
  /// As the contents of memory. What SPIR-V lacks is as many bytes.
  Id stored(Type type);
  bool isStorable(Type type) { return splits_.isStorable(type); }
  Id pointer(unsigned space, Id pointee) { return pointerIn(storage(space), pointee); }
  Id pointerIn(StorageClass::Value storage, Id pointee);
  StorageClass::Value storage(unsigned space);
  Id array(Id element, uint64_t count);
  Id structure(Words members, bool isPacked);
  Id componentOf(Type matrix);
  /// A scalar constant.
  Id number(Type type, uint64_t bits);
  /// A new specialisation constant, whose type is already declared as `declared`.
  Id specConstant(Word number, Type type, Id declared, uint64_t initial);
  /// What a pointer type points to; 0 for other types.
  Id pointee(Id pointer) const { return pointees_.lookup(pointer); }
  /// Whether OpConstantNull may not have the type: an image, a sampler or a pipe.
  bool lacksNull(Id type) const { return llvm::is_contained(lackingNull_, type); }
  bool isDeclared(Type type) const { return ids_.count(type.raw()); }
  /// Declares what the types turned out to need.
  void finish();

private:
  Id declared(Type type) {
    const auto known = ids_.find(type.raw());
    return known != ids_.end() ? known->second : declare(type);
  }
  Id declare(Type type);
  Id scalar(Type type);
  Id vector(Id lane, unsigned lanes);
  Id opaque(Type type);
  // These three give 0 for parameters that do not fit.
  Id handle(const Compound& compound);
  Id encoded(const Compound& compound);
  Id matrix(Type type);
  Id image(const Compound& compound);
  void useHalf();

  Binary& binary_;
  const TypeTable& table_;
  Legality legality_;
  legal::Splits splits_;
  llvm::DenseMap<uint32_t, Id> ids_;                 // by raw type
  llvm::DenseMap<std::pair<Word, Id>, Id> pointers_; // by storage class and pointee
  llvm::DenseMap<Id, Id> pointees_;
  std::vector<Id> lackingNull_;
  bool usesHalf_ = false; // as a value; halves that only lie in memory need less
};

} // namespace burin::spirv
