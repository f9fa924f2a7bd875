// LLVM's types as burin's.
#include "import/translate/translator.h"

namespace burin::import {

using Kind = source::Type::Kind;

Type ModuleTranslator::newType(const source::Type* type, unsigned depth) {
  if (types_.size() <= type->id) types_.resize(input.types.size());
  Type result = types_[type->id];
  if (!result.isVoid() || type->isVoid()) return result;
  bool isSupported = true;
  const auto limited = [&](uint64_t amount, unsigned limit, const char* what) -> unsigned {
    if (amount <= limit) return amount;
    refuse("the type " + spell(type) + " is past the limit of " + std::to_string(limit) + " " + what);
    isSupported = false;
    return limit;
  };
  switch (type->kind) {
  case Kind::Half:
  case Kind::Float:
  case Kind::Double: result = Type::floating(type->number); break;
  case Kind::BFloat: result = kBF16; break;
  case Kind::Byte:
  case Kind::Integer: result = Type::integer(limited(type->number, Type::kMaxWidth, "bits")); break;
  case Kind::Pointer:
    result = Type::pointer(limited(type->number, TypeTable::kSpaces - 1, "for address spaces"));
    break;
  case Kind::Vector:
    result = newType(type->scalar, depth).withLanes(limited(type->number, Type::kMaxLanes, "elements"));
    isSupported &= !types_[type->scalar->id].isVoid(); // only a supported element has been remembered
    break;
  case Kind::Struct:
  case Kind::Array:
  case Kind::Target:
    if (depth >= kMaxNesting) source::refuseNesting();
    result = type->linked() != type ? newType(type->linked(), depth + 1) : compoundType(type, depth);
    break;
  default:
    refuse("the type " + spell(type) + " is not supported", type->isFloat() ? "use half, bfloat, float or double" : "");
    return kI32;
  }
  // A refused type is not remembered, so that each function that uses it is told.
  if (isSupported) types_[type->id] = result;
  return result;
}

Type ModuleTranslator::compoundType(const source::Type* type, unsigned depth) {
  Compound compound{.packed = type->isPacked, .name = copy(type->name)};
  for (const source::Type* member : type->members) compound.members.push_back(newType(member, depth + 1));
  if (type->is(Kind::Target)) {
    if (!module.target.has(Target::kCompiledAgain)) refuse("the type " + spell(type) + " is not supported");
    compound.kind = TypeKind::Opaque;
    compound.numbers = type->numbers;
  } else if (type->is(Kind::Array)) {
    compound.kind = TypeKind::Array;
    compound.count = type->number;
  }
  return module.types.add(std::move(compound));
}

} // namespace burin::import
