#include "amdgpu/lower/launch.h"

#include "amdgpu/abi.h"
#include "amdgpu/hidden_arguments.h"
#include "amdgpu/passes.h"
#include "passes/gep_offset.h"
#include "passes/optimiser/simplify.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <bitset>

namespace burin::amdgpu {
namespace {

constexpr unsigned kAxes = 3;
// Where the numbers for x lie, in bytes: in the dispatch packet, and among the hidden arguments.
constexpr unsigned kPacketGroupSize = 4;
constexpr unsigned kBlockCount = hiddenOffset("hidden_block_count_x"), kGroupSize = hiddenOffset("hidden_group_size_x"),
                   kRemainder = hiddenOffset("hidden_remainder_x");
constexpr std::array<Op, kAxes> kGroupIds{Op::AmdGroupIdX, Op::AmdGroupIdY, Op::AmdGroupIdZ};

/// The axis whose number a value is a load of, if those of all three lie at `offset` from the base.
std::optional<unsigned> axisRead(const Builder& b, Value value, Op base, unsigned offset, Type type) {
  const Inst& load = b.function[value];
  if (load.op != Op::Load || load.type != type || !load.access().isPlain()) return std::nullopt;
  const PointerOffset place = constantOffsetOf(b.types, b.function, load.in[0]);
  if (b.function.op(place.base) != base) return std::nullopt;
  for (unsigned axis = 0; axis < kAxes; ++axis)
    if (place.bytes == offset + axis * b.types.storeSize(type)) return axis;
  return std::nullopt;
}

Value foldSizes(Builder& b, Value old, const Inst& inst) {
  const FunctionAttributes& attributes = b.function.attributes;
  if (inst.op == Op::Ult && attributes.uniformGroupSize) { // the count is of whole groups, and all are whole
    const std::optional<unsigned> axis = axisRead(b, inst.in[1], Op::AmdHiddenArgsPtr, kBlockCount, kI32);
    return axis && b.function.op(inst.in[0]) == kGroupIds[*axis] ? b.constant(kI1, 1) : kNoValue;
  }
  if (attributes.uniformGroupSize && axisRead(b, old, Op::AmdHiddenArgsPtr, kRemainder, kI16))
    return b.constant(kI16, 0);
  std::optional<unsigned> axis = axisRead(b, old, Op::AmdHiddenArgsPtr, kGroupSize, kI16);
  if (!axis) axis = axisRead(b, old, Op::AmdDispatchPtr, kPacketGroupSize, kI16);
  return axis && attributes.requiredGroupSize[*axis] ? b.constant(kI16, attributes.requiredGroupSize[*axis]) : kNoValue;
}

constexpr uint64_t kLeastDenormal = 1; // its bits

/// ROCm's library finds out whether denormals are flushed by putting one through `canonicalize`.
bool probesDenormals(const Function& f, const Inst& inst) {
  return inst.op == Op::Canonicalize && inst.type == kF32 && f.isConst(inst.in[0], kLeastDenormal);
}

using HiddenBytes = std::bitset<kHiddenArgumentBytes>;

/// Where a Gep may point, if its base may point at each of `starts`. Nothing unless each of its indices is a constant
/// or a choice between two, or if it may leave the hidden arguments.
std::optional<HiddenBytes> startsAfter(const TypeTable& types, const Function& f, const Inst& gep,
                                       const HiddenBytes& starts) {
  const auto isSmallConstant = [&](Value value) { return f.isConst(value) && f[value].imm < kHiddenArgumentBytes; };
  HiddenBytes moved = starts;
  bool isKnown = true;
  const uint64_t constant = walkIndices(types, f, gep, [&](Value index, uint64_t stride) {
    const Inst& choice = f[index];
    isKnown = isKnown && choice.op == Op::Select && isSmallConstant(choice.in[1]) && isSmallConstant(choice.in[2]);
    if (isKnown) moved = moved << f[choice.in[1]].imm * stride | moved << f[choice.in[2]].imm * stride;
  });
  moved <<= constant;
  return isKnown && moved.any() && moved.count() >= starts.count() ? std::optional(moved) : std::nullopt;
}

/// All of them, if their address is used in any other way than to load from a constant offset or from one of two.
HiddenBytes hiddenBytesRead(const TypeTable& types, const Function& f) {
  HiddenBytes read;
  llvm::SmallDenseMap<Value, HiddenBytes> starts; // where each pointer to them may point
  for (const Block& block : f.blocks) {
    for (const Value value : block.insts) {
      const Inst& inst = f[value];
      if (inst.op == Op::AmdHiddenArgsPtr) starts[value] = HiddenBytes().set(0);
      for (const Value operand : f.operands(inst)) {
        if (!f.type(operand).isPointer() || !starts.count(operand)) continue;
        const HiddenBytes from = starts[operand];
        if (inst.op == Op::Load) {
          const uint64_t size = std::min<uint64_t>(types.storeSize(inst.type), kHiddenArgumentBytes);
          for (uint64_t byte = 0; byte < size; ++byte) read |= from << byte;
          continue;
        }
        const std::optional<HiddenBytes> moved = inst.op == Op::Gep ? startsAfter(types, f, inst, from) : std::nullopt;
        if (!moved) return HiddenBytes().set();
        starts[value] = *moved;
      }
    }
  }
  // A phi may name a pointer before that is made.
  for (BlockId block = 0; block < f.blocks.size(); ++block)
    for (const Value phi : f.phis(block))
      if (llvm::any_of(f.operands(phi), [&](Value operand) { return starts.count(operand); })) read.set();
  return read;
}

void denyUnreadArguments(const TypeTable& types, Function& function) {
  const HiddenBytes read = hiddenBytesRead(types, function);
  auto& others = function.attributes.others;
  for (const HiddenArgument& argument : kHiddenArguments) {
    const bool isRead = (read >> argument.offset & HiddenBytes(lowMask(argument.size))).any();
    if (argument.denial.empty() || isRead || function.attributes.find(argument.denial)) continue;
    others.emplace_back(argument.denial, "");
    std::ranges::sort(others);
  }
}

} // namespace

void simplifyForLaunch(Context& context, Function& function) {
  const std::optional<Subtarget> target =
      function.attributes.isKernel ? findSubtarget(context, &function) : std::nullopt;
  bool readsHidden = false;
  const auto fold = [&](Builder& b, Value old, const Inst& inst) {
    readsHidden |= inst.op == Op::AmdHiddenArgsPtr;
    if (probesDenormals(function, inst))
      return b.constant(kF32, function.attributes.denormals(true).flushesInputs ? 0 : kLeastDenormal);
    if (inst.op == Op::AmdWaveSize) return b.constant(kI32, target->waveSize);
    return inst.op == Op::Load || inst.op == Op::Ult ? foldSizes(b, old, inst) : kNoValue;
  };
  simplifySweep(context.module, function, Hints::kUsedUp, target ? Visitor(fold) : nullptr);
  function.compactIfSparse();
  if (readsHidden) denyUnreadArguments(context.module.types, function);
}

} // namespace burin::amdgpu
