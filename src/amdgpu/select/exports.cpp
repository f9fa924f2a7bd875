#include "amdgpu/select/exports.h"

#include "amdgpu/intrinsic_names.h"
#include "amdgpu/late/support.h"
#include "amdgpu/memory_fields.h"
#include "amdgpu/select/intrinsics.h"
#include "amdgpu/select/selector.h"

namespace burin::amdgpu {
namespace {

constexpr unsigned kChannels = 4;

} // namespace

// The arguments are: target, channels, four sources, whether it is the last, and then the row or an unused flag.
Value lowerExportCall(Builder& b, Value call, const Chip& chip) {
  const Function& f = b.function;
  const std::string_view name = amdIntrinsic(b.module.functions[f[call].imm]);
  if ((name != "exp" && name != "exp.row") || !chip.has(Opcode::exp)) return kNoValue;
  const llvm::SmallVector<Value, 8> arguments(f.operands(call).begin(), f.operands(call).end());
  if (exportTargetName(f[arguments[0]].imm).empty() || !llvm::is_contained({kI32, kF32}, f.type(arguments[2])))
    return kNoValue;
  const ExportFields fields{.target = static_cast<uint8_t>(f[arguments[0]].imm),
                            .isLast = f.isConst(arguments[6], 1),
                            .hasRow = name == "exp.row",
                            .channels = static_cast<uint8_t>(f[arguments[1]].imm & lowMask(kChannels))};
  llvm::SmallVector<Value, 5> operands;
  for (unsigned i = 0; i < kChannels; ++i)
    operands.push_back(fields.channels >> i & 1 ? toDwords(b, arguments[2 + i]) : b.undef(kI32));
  if (fields.hasRow) operands.push_back(arguments.back());
  return b.make(Op::AmdControl, kVoid, operands, 0, PlainInstruction{Opcode::exp}.imm() | uint64_t(fields.imm()) << 32);
}

void selectExport(Selector& s, const Inst& inst) {
  const std::span<const Value> operands = s.function.operands(inst);
  MachineInst made(Opcode::exp, {}, {}, static_cast<int32_t>(inst.imm >> 32));
  const auto fields = ExportFields::of(made);
  made.flags = MachineInst::kOrdered;
  made.sourceCount = kChannels;
  for (unsigned i = 0; i < kChannels; ++i)
    if (fields.channels >> i & 1) made.source(i) = s.inVector(s.use(operands[i]));
  if (fields.hasRow) s.moveToM0(s.use(operands.back()));
  s.append(made);
  // It reads its registers late, and they must not change until then.
  const Chip& chip = *s.machine.target->chip;
  if (chip.has(Opcode::s_wait_expcnt))
    s.append({Opcode::s_wait_expcnt, {}, {}});
  else
    s.append({Opcode::s_waitcnt, {}, {}, static_cast<int32_t>(WaitCounts{kNoWait, chip.maxLdsCount, 0}.encode(chip))});
}

} // namespace burin::amdgpu
