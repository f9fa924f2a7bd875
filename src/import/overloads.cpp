#include "import/overloads.h"

#include "ir/verify.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/IntrinsicInst.h>

namespace burin::import {
namespace {

unsigned lanesOf(const llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector ? vector->getNumElements() : 0;
}

/// AMDGPU's wider pointers stand for buffers.
bool hasPlainAddresses(const llvm::CallInst& call) {
  return llvm::none_of(call.args(), [&](const llvm::Value* argument) {
    llvm::Type* type = argument->getType();
    return type->isPtrOrPtrVectorTy() && call.getDataLayout().getPointerTypeSizeInBits(type) > 64;
  });
}

} // namespace

bool hasMeaningfulOverloads(const llvm::CallInst& call) {
  namespace id = llvm::Intrinsic;
  const llvm::Type* result = call.getType();
  const auto argument = [&](unsigned index) { return call.getArgOperand(index)->getType(); };
  const llvm::StringRef name = call.getCalledFunction()->getName();
  if (llvm::isa<llvm::MemIntrinsic>(call)) return argument(2)->isIntegerTy() && hasPlainAddresses(call);
  if (name.starts_with("llvm.masked.")) return hasPlainAddresses(call);
  switch (call.getIntrinsicID()) {
  case id::powi: return argument(1)->isIntegerTy();
  case id::fptrunc_round:
    return result->getScalarSizeInBits() < argument(0)->getScalarSizeInBits() &&
           lanesOf(result) == lanesOf(argument(0));
  case id::experimental_cttz_elts: return result->isIntegerTy() && argument(0)->isIntOrIntVectorTy();
  case id::vector_partial_reduce_fadd: return lanesOf(result) && lanesOf(argument(1));
  default: return true;
  }
}

bool suitsOperation(const ValueGraph& graph, Value value) {
  const Inst& inst = graph[value];
  if (!fitsSignature(graph, inst)) return false;
  if (!info(inst.op).intrinsic.starts_with("llvm.amdgcn.") || inst.op == Op::AmdPackHalvesRtz) return true;
  // An instruction works on scalars that fit registers, unless it only moves them between lanes.
  const bool moves = info(inst.op).signature.starts_with('T');
  const auto suits = [&](Type type) {
    const bool isRegular = type.isPointer() || llvm::is_contained({0U, 1U, 8U, 16U, 32U, 64U}, type.width());
    return !type.isCompound() && isRegular && (moves || !type.isVector());
  };
  return suits(inst.type) && std::ranges::all_of(graph.operands(inst), [&](Value in) { return suits(graph.type(in)); });
}

} // namespace burin::import
