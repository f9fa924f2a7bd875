#include "import/translate/overloads.h"

#include "import/source/intrinsics.h"
#include "ir/verify.h"

namespace burin::import {

bool hasMeaningfulOverloads(const source::Body& body, const source::Instruction& call, const TypeTable& types) {
  using source::Intrinsic;
  const source::Type* result = call.type;
  const auto argument = [&](unsigned index) { return body.typeOf(call.operands[index]); };
  const auto widthOf = [&](const source::Type* pointer) { return types.pointerWidth(pointer->scalar->number); };
  const auto hasPlainAddresses = [&] { // of AMDGPU's wider pointers, only the fat ones can be moved by bytes
    constexpr unsigned kFatPointerWidth = 160;
    return llvm::none_of(call.stated->parameters(), [&](const source::Type* type) {
      return type->scalar->isPointer() && widthOf(type) > 64 && widthOf(type) != kFatPointerWidth;
    });
  };
  const source::IntrinsicInfo& intrinsic = *body.intrinsicOf(call);
  switch (intrinsic.id) {
  case Intrinsic::memcpy:
  case Intrinsic::memcpy_inline:
  case Intrinsic::memmove:
  case Intrinsic::memset:
  case Intrinsic::memset_inline: return argument(2)->isInteger() && hasPlainAddresses();
  case Intrinsic::powi: return argument(1)->isInteger();
  case Intrinsic::ptrmask: return argument(1)->scalar->number == widthOf(result) || widthOf(result) > 64;
  case Intrinsic::fptrunc_round:
    return result->scalar->number < argument(0)->scalar->number && result->hasShapeOf(argument(0));
  case Intrinsic::experimental_cttz_elts: return result->isInteger() && argument(0)->scalar->isInteger();
  default: return !intrinsic.name.starts_with("llvm.masked.") || hasPlainAddresses();
  }
}

bool suitsOperation(const ValueGraph& graph, Value value) {
  const Inst& inst = graph[value];
  if (!fitsSignature(graph, inst)) return false;
  if (!info(inst.op).intrinsic.starts_with("llvm.amdgcn.")) return true;
  if (inst.op == Op::AmdPackHalvesRtz) return true; // it gives a vector, and has no overloads
  // An instruction works on scalars that fit registers, unless it only moves them between lanes.
  const bool moves = info(inst.op).signature.starts_with('T'); // its result may have any type
  const auto suits = [&](Type type) {
    const bool isRegular = type.isPointer() || type.width() <= 1 ||
                           (type.width() >= 8 && type.width() <= 64 && std::has_single_bit(type.width()));
    return !type.isCompound() && isRegular && (moves || !type.isVector());
  };
  return suits(inst.type) && std::ranges::all_of(graph.operands(inst), [&](Value in) { return suits(graph.type(in)); });
}

} // namespace burin::import
