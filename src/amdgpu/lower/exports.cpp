#include "amdgpu/lower/exports.h"

#include "amdgpu/intrinsic_names.h"
#include "amdgpu/lower/intrinsics.h"
#include "amdgpu/memory_fields.h"

namespace burin::amdgpu {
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
                            .channels = static_cast<uint8_t>(f[arguments[1]].imm & lowMask(ExportFields::kChannels))};
  llvm::SmallVector<Value, 5> operands;
  for (unsigned i = 0; i < ExportFields::kChannels; ++i)
    operands.push_back(fields.channels >> i & 1 ? toDwords(b, arguments[2 + i]) : b.undef(kI32));
  if (fields.hasRow) operands.push_back(arguments.back());
  return b.make(Op::AmdControl, kVoid, operands, 0, PlainInstruction{Opcode::exp}.imm() | uint64_t(fields.imm()) << 32);
}

} // namespace burin::amdgpu
