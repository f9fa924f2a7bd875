#include "amdgpu/lower/exports.h"

#include "amdgpu/immediates.h"
#include "amdgpu/intrinsic_names.h"
#include "amdgpu/lower/words.h"
#include "amdgpu/memory_fields.h"

namespace burin::amdgpu {

Value lowerExportCall(Builder& b, Value call, const Chip& chip) {
  // Its arguments. The one after these is the row, or an unused flag.
  enum Argument : uint8_t { kTarget, kChannels, kFirstSource, kIsLast = kFirstSource + ExportFields::kChannels };
  const Function& f = b.function;
  const std::string_view name = amdIntrinsic(b.module.functions[f[call].imm]);
  if ((name != "exp" && name != "exp.row") || !chip.has(Opcode::exp)) return kNoValue;
  const llvm::SmallVector<Value, 8> arguments(f.operands(call).begin(), f.operands(call).end());
  if (exportTargetName(f[arguments[kTarget]].imm).empty() ||
      !llvm::is_contained({kI32, kF32}, f.type(arguments[kFirstSource])))
    return kNoValue;
  const ExportFields fields{.target = static_cast<uint8_t>(f[arguments[kTarget]].imm),
                            .isLast = f.isConst(arguments[kIsLast], 1),
                            .hasRow = name == "exp.row",
                            .channels =
                                static_cast<uint8_t>(f[arguments[kChannels]].imm & lowMask(ExportFields::kChannels))};
  llvm::SmallVector<Value, 5> operands;
  for (unsigned i = 0; i < ExportFields::kChannels; ++i)
    operands.push_back(fields.channels >> i & 1 ? toDwords(b, arguments[kFirstSource + i]) : b.undef(kI32));
  if (fields.hasRow) operands.push_back(arguments.back());
  return b.make(Op::AmdControl, kVoid, operands, 0, PlainInstruction{Opcode::exp}.imm() | uint64_t(fields.imm()) << 32);
}

} // namespace burin::amdgpu
