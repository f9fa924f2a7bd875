#include "amdgpu/lower/builtins.h"

#include "amdgpu/lower/buffers.h"
#include "amdgpu/lower/expansions.h"
#include "amdgpu/lower/exports.h"
#include "amdgpu/lower/float_loops.h"
#include "amdgpu/lower/fold_lanes.h"
#include "amdgpu/lower/images.h"
#include "amdgpu/lower/inline_assembly.h"
#include "amdgpu/lower/intrinsics.h"
#include "amdgpu/lower/words.h"

namespace burin::amdgpu {
namespace {

/// LLVM's verifier lets an overloaded intrinsic have almost any type. A lowering may count on getting only these.
bool isPlainType(const TypeTable& types, Type type) {
  const auto isPlain = [](Type part) { return part.isVoid() || part == kI1 || fitsDwords(part); };
  return type.kind() == TypeKind::Struct ? std::ranges::all_of(types[type].members, isPlain) : isPlain(type);
}

Value lowerIntrinsic(Builder& b, Value call, const Subtarget& target, const Demand& demand) {
  const Function& callee = b.module.functions[b.function[call].imm];
  const auto isPlain = [&](const Parameter& given) {
    return !given.type.isCompound() && isPlainType(b.types, given.type);
  };
  // Before the types are checked, since a buffer also holds integers past 64 bits.
  if (const Value access = lowerBufferCall(b, call, *target.chip, demand)) return access;
  if (!isPlainType(b.types, callee.result) || !std::ranges::all_of(callee.params, isPlain)) return kNoValue;
  if (const Value sent = lowerExportCall(b, call, *target.chip)) return sent;
  if (const Value lanes = lowerLaneCall(b, call)) return lanes;
  if (const Value plain = lowerPlainIntrinsic(b, call, target)) return plain;
  return expandIntrinsic(b, call, target);
}

Value lowerCall(Context& context, Builder& b, Value call, const Subtarget& target, const Demand& demand) {
  const Function& callee = b.module.functions[b.function[call].imm];
  const Chip& chip = *target.chip;
  if (isImageIntrinsic(callee)) return lowerImageCall(context, b, call, target, demand);
  if (const Value lowered = lowerIntrinsic(b, call, target, demand)) return lowered;
  if (callee.name.starts_with("llvm."))
    context.refuse(b.function, call,
                   "the intrinsic " + callee.name + " is not supported on " + std::string(chip.name) +
                       ", or not with these arguments");
  else
    context.refuse(b.function, call, "the function " + callee.name + " is called but not defined",
                   "bring it in with --link");
  return kNoValue;
}

} // namespace

Value lowerBuiltin(Context& context, Builder& b, Value old, const Inst& inst, const Subtarget& target,
                   const Demand& demand) {
  switch (inst.op) {
  case Op::FRem: // the rules expand an approximate one
    return inst.has(flag::Approximate) && inst.type != kBF16 ? kNoValue : remainderLoop(b, inst.in[0], inst.in[1]);
  case Op::FpTrunc: return halfTexel(b.function, inst);
  case Op::Powi: return powerLoop(b, inst.in[0], inst.in[1]);
  case Op::AmdWaveSize: return b.constant(kI32, target.waveSize);
  case Op::AmdPackHalvesRtz: return b.cast(Op::Bitcast, b.make(inst.op, kI32, {inst.in[0], inst.in[1]}), inst.type);
  case Op::Call: return lowerCall(context, b, old, target, demand);
  case Op::InlineAsm: return lowerAssembly(context, b, old);
  case Op::AmdBallot:
    if (!isLaneMask(inst.type)) context.refuse(b.function, old, "llvm.amdgcn.ballot gives only i32 or i64");
    break;
  default: break;
  }
  return foldLaneOperation(b, inst, target);
}

} // namespace burin::amdgpu
