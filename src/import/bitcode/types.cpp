// The block of types.
#include "import/bitcode/codes.h"
#include "import/bitcode/tables.h"

namespace burin::source::bitcode {

void TypeTable::read(Cursor cursor, bool acceptsUnknown) {
  acceptsUnknown_ = acceptsUnknown;
  require(rows_.empty(), "there are two blocks of types");
  uint64_t stated = 0;
  while (cursor.nextRecord()) {
    Record& record = cursor.record;
    if (record.code == type_code::kCount) {
      stated = record.take();
      continue;
    }
    if (record.code == type_code::kName) {
      nextName_ = takeString(module_, record);
      continue;
    }
    module_.budget.charge(sizeof(Type) + record.size() * sizeof(void*));
    llvm::SmallVector<TypeCode, 8> parts;
    const Type* type = make(record, parts);
    rows_.push_back({type, copyTo<TypeCode>(module_.arena, parts)});
    count_ = rows_.size();
  }
  require(stated == count_, "the block of types has not as many as it says");
  require(awaited_.empty(), "a type is used before it is defined, and is no struct");
}

/// Notes the code among `parts`. A type that is yet to come can only be an identified struct.
const Type* TypeTable::member(uint64_t code, llvm::SmallVectorImpl<TypeCode>& parts) {
  parts.push_back(code);
  if (code < count_) return rows_[code].type;
  module_.budget.charge(sizeof(Type));
  Type*& awaited = awaited_[code];
  if (!awaited) awaited = module_.types.identifiedStruct();
  return awaited;
}

const Type* TypeTable::identified(Record& record, llvm::SmallVectorImpl<TypeCode>& parts) {
  const bool isPacked = record.take();
  llvm::SmallVector<const Type*, 8> fields;
  while (!record.empty()) fields.push_back(member(record.take(), parts));
  const auto awaited = awaited_.extract(count_);
  Type* type = awaited ? awaited.mapped() : module_.types.identifiedStruct();
  type->name = std::exchange(nextName_, {});
  if (record.code == type_code::kNamedStruct) module_.types.setBody(*type, fields, isPacked);
  return type;
}

const Type* TypeTable::make(Record& record, llvm::SmallVectorImpl<TypeCode>& parts) {
  using namespace type_code;
  Types& types = module_.types;
  llvm::SmallVector<const Type*, 8> members;
  const auto takeMembers = [&](uint64_t count) {
    for (; count; --count) members.push_back(member(record.take(), parts));
  };
  switch (record.code) {
  case kInteger: return types.integer(record.take());
  case kByte: return types.byte(record.take());
  case kPointer: return types.pointer(record.take());
  case kTypedPointer:
    hasTypedPointers_ = true;
    takeMembers(1);
    return types.pointer(record.takeOr(0));
  case kMmx: return types.vector(types.integer(64), 1);
  case kArray:
  case kVector: {
    const uint64_t count = record.take();
    takeMembers(1);
    if (record.code == kArray) return types.array(members[0], count);
    const bool isScalable = record.takeOr(0);
    return types.vector(members[0], count, isScalable);
  }
  case kOldFunction:
  case kFunction: {
    const bool isVariadic = record.take();
    if (record.code == kOldFunction) record.skip(1); // its attributes
    takeMembers(std::max<size_t>(record.size(), 1)); // a record with no result is too short
    return types.function(members, isVariadic);
  }
  case kLiteralStruct: {
    const bool isPacked = record.take();
    takeMembers(record.size());
    return types.literalStruct(members, isPacked);
  }
  case kOpaque:
  case kNamedStruct: return identified(record, parts);
  case kTarget: {
    takeMembers(record.take());
    require(llvm::all_of(record.fields, [](uint64_t each) { return each <= UINT32_MAX; }),
            "a target type has too large a number");
    const llvm::SmallVector<uint32_t, 8> numbers(record.fields.begin(), record.fields.end());
    return types.target(std::exchange(nextName_, {}), members, numbers);
  }
  default:
    if (const SimpleType* row = std::ranges::find(kSimpleTypes, record.code, &SimpleType::code);
        row != std::end(kSimpleTypes))
      return types.simple(static_cast<Type::Kind>(row - kSimpleTypes));
    if (!acceptsUnknown_) reject("the type of kind " + llvm::Twine(record.code) + " is not known");
    return types.unknown(module_.save("of kind " + std::to_string(record.code)));
  }
}

TypeCode TypeTable::part(TypeCode whole, uint64_t index) const {
  if (!hasTypedPointers_ || whole == kNoTypeCode) return kNoTypeCode;
  const Row& row = rows_[whole];
  if (row.type && (row.type->is(Type::Kind::Array) || row.type->isVector())) index = 0;
  return index < row.parts.size() ? row.parts[index] : kNoTypeCode;
}

TypeCode TypeTable::pointerTo(TypeCode pointee) {
  if (!hasTypedPointers_ || pointee == kNoTypeCode) return kNoTypeCode;
  if (rows_[pointee].pointer == kNoTypeCode) {
    rows_[pointee].pointer = rows_.size();
    rows_.push_back({nullptr, copyTo<TypeCode>(module_.arena, pointee)});
  }
  return rows_[pointee].pointer;
}

TypeCode TypeTable::pointee(TypeCode pointer) const {
  if (pointer < count_ && rows_[pointer].type->isVector()) pointer = part(pointer);
  const bool isUnlisted = pointer >= count_; // made by pointerTo(), or kNoTypeCode
  const TypeCode found = isUnlisted || rows_[pointer].type->isPointer() ? part(pointer) : kNoTypeCode;
  require(found < count_, "a record of an old form needs a pointer that has a type");
  return found;
}

} // namespace burin::source::bitcode
