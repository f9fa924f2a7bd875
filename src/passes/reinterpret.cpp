#include "passes/reinterpret.h"

namespace burin {

namespace {

/// The integer, or the vector of them, that is as wide as the pointer type.
Type numbersFor(const TypeTable& types, Type pointer) {
  return pointer.withElement(Type::integer(types.pointerWidth(pointer.space())));
}

} // namespace

Value toBits(Builder& b, Value value) {
  const Type type = b.type(value);
  if (type.isPointer()) value = b.cast(Op::PtrToInt, value, numbersFor(b.types, type));
  return b.resize(b.cast(Op::Bitcast, value, Type::integer(b.types.bitSize(type))), bytesType(b.types.storeSize(type)));
}

Value fromBits(Builder& b, Value bits, Type type) {
  bits = b.resize(bits, Type::integer(b.types.bitSize(type)));
  if (!type.isPointer()) return b.cast(Op::Bitcast, bits, type);
  return b.cast(Op::IntToPtr, b.cast(Op::Bitcast, bits, numbersFor(b.types, type)), type);
}

Value reinterpret(Builder& b, Value value, Type type) {
  const Type from = b.type(value);
  if (from == type) return value;
  // clang passes a kernel's generic pointers as global ones, and converts them through memory.
  const MemorySpaces spaces = b.module.target.spaces;
  if (b.module.target.has(Target::kNumericPointers) && from == Type::pointer(spaces.global) &&
      type == Type::pointer(spaces.generic))
    return b.cast(Op::SpaceCast, value, type);
  if (!from.isPointer() && !type.isPointer() && b.types.bitSize(from) == b.types.bitSize(type))
    return b.cast(Op::Bitcast, value, type);
  return fromBits(b, toBits(b, value), type);
}

} // namespace burin
