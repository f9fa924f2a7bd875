#include "ir/type.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <bit>

namespace burin {

Type TypeTable::add(Compound compound) {
  const Type fresh = Type::compound(compound.kind, rows_.size());
  const auto [entry, isNew] = known_.try_emplace(std::move(compound), fresh);
  if (!isNew) return entry->second;

  const Compound& added = entry->first;
  Row row{.compound = &added, .size = 0, .alignment = 1};
  if (added.kind == TypeKind::Array) {
    const uint64_t stride = allocSize(added.members[0]);
    row.alignment = alignment(added.members[0]);
    row.size = std::min(llvm::SaturatingMultiply(stride, added.count), kHugeSize);
  } else if (added.kind == TypeKind::Struct) {
    for (const Type member : added.members) {
      const uint64_t needed = added.packed ? 1 : alignment(member);
      row.alignment = std::max(row.alignment, needed);
      row.offsets.push_back(llvm::alignToPowerOf2(row.size, needed));
      row.size = std::min(row.offsets.back() + allocSize(member), kHugeSize);
    }
    row.size = llvm::alignToPowerOf2(row.size, row.alignment);
  } else if (added.name == "spirv.Padding" && added.numbers.size() == 1) {
    row.size = added.numbers[0]; // its parameter is its size in bytes
  } else {
    row.size = row.alignment = pointerWidth(0) / 8; // any other opaque type is a handle, laid out as a pointer
  }
  rows_.push_back(std::move(row));
  return fresh;
}

Type TypeTable::arrayOf(Type element, uint64_t count) {
  return add({.kind = TypeKind::Array, .count = count, .members = {element}});
}

Type TypeTable::structOf(std::vector<Type> members, bool packed) {
  return add({.kind = TypeKind::Struct, .packed = packed, .members = std::move(members)});
}

uint64_t TypeTable::memberCount(Type type) const {
  if (!type.isCompound()) return type.lanes();
  return type.kind() == TypeKind::Array ? (*this)[type].count : (*this)[type].members.size();
}

Type TypeTable::memberType(Type type, uint64_t index) const {
  if (!type.isCompound()) return type.element();
  return (*this)[type].members[type.kind() == TypeKind::Array ? 0 : index];
}

uint64_t TypeTable::memberOffset(Type type, uint64_t index) const {
  if (type.kind() == TypeKind::Struct) return rows_[type.row()].offsets[index];
  return index * allocSize(memberType(type, 0));
}

uint64_t TypeTable::allocSize(Type type) const { return llvm::alignToPowerOf2(storeSize(type), alignment(type)); }

uint64_t TypeTable::alignment(Type type) const {
  if (type.isCompound()) return rows_[type.row()].alignment;
  const uint64_t natural = std::bit_ceil(storeSize(type));
  return type.isInt() && !type.isVector() ? std::min(natural, wideIntAlignment_) : natural;
}

} // namespace burin
