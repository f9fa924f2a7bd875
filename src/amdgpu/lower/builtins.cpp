#include "amdgpu/lower/builtins.h"

#include "amdgpu/lower/expansions.h"
#include "amdgpu/lower/float_loops.h"
#include "amdgpu/lower/fold_lanes.h"
#include "amdgpu/select/buffers.h"
#include "amdgpu/select/exports.h"
#include "amdgpu/select/images.h"
#include "amdgpu/select/inline_assembly.h"
#include "amdgpu/select/intrinsics.h"

namespace burin::amdgpu {
namespace {

Value lowerCall(Context& context, Builder& b, Value call, const Subtarget& target, const Demand& demand) {
  const Function& callee = b.module.functions[b.function[call].imm];
  const Chip& chip = *target.chip;
  if (callee.name.starts_with(kImagePrefix)) return lowerImageCall(context, b, call, chip, demand);
  if (const Value access = lowerBufferCall(b, call, chip, demand)) return access;
  if (const Value sent = lowerExportCall(b, call, chip)) return sent;
  if (const Value lanes = lowerLaneCall(b, call)) return lanes;
  if (const Value plain = lowerPlainIntrinsic(b, call, target)) return plain;
  if (const Value expanded = expandIntrinsic(b, call, target)) return expanded;
  if (callee.name.starts_with("llvm.stacksave.")) return b.make(Op::AmdGrowStack, kI32, {b.constant(kI32, 0)});
  if (callee.name.starts_with("llvm.stackrestore."))
    return b.make(Op::AmdCutStack, kVoid, {b.function.operand(call, 0)});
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
  case Op::FRem:
    return inst.has(flag::Approximate) && inst.type != kBF16 ? kNoValue : remainderLoop(b, inst.in[0], inst.in[1]);
  case Op::FpTrunc: return halfTexel(b.function, inst);
  case Op::Powi: return powerLoop(b, inst.in[0], inst.in[1]);
  case Op::AmdWaveSize: return b.constant(kI32, target.waveSize);
  case Op::AmdPackHalvesRtz: return b.cast(Op::Bitcast, b.make(inst.op, kI32, {inst.in[0], inst.in[1]}), inst.type);
  case Op::Call: return lowerCall(context, b, old, target, demand);
  case Op::InlineAsm: return lowerAssembly(context, b, old);
  default: return foldLaneOperation(b, inst, target);
  }
}

} // namespace burin::amdgpu
