#include "spirv/instructions.h"

namespace burin::spirv {
namespace {

using spv::Glsl;

constexpr Instruction kInstructions[] = {
    {Op::Add, Opcode::IAdd},
    {Op::Sub, Opcode::ISub},
    {Op::Mul, Opcode::IMul},
    {Op::UDiv, Opcode::UDiv},
    {Op::SDiv, Opcode::SDiv},
    {Op::URem, Opcode::UMod},
    {Op::SRem, Opcode::SRem},
    {Op::And, Opcode::BitwiseAnd, Opcode::LogicalAnd},
    {Op::Or, Opcode::BitwiseOr, Opcode::LogicalOr},
    {Op::Xor, Opcode::BitwiseXor, Opcode::LogicalNotEqual},
    {Op::Shl, Opcode::ShiftLeftLogical},
    {Op::LShr, Opcode::ShiftRightLogical},
    {Op::AShr, Opcode::ShiftRightArithmetic},
    {Op::CtPop, Opcode::BitCount},
    {Op::Eq, Opcode::IEqual, Opcode::LogicalEqual},
    {Op::Ne, Opcode::INotEqual, Opcode::LogicalNotEqual},
    {Op::Ult, Opcode::ULessThan},
    {Op::Ule, Opcode::ULessThanEqual},
    {Op::Slt, Opcode::SLessThan},
    {Op::Sle, Opcode::SLessThanEqual},
    {Op::FOeq, Opcode::FOrdEqual},
    {Op::FOne, Opcode::FOrdNotEqual},
    {Op::FOlt, Opcode::FOrdLessThan},
    {Op::FOle, Opcode::FOrdLessThanEqual},
    {Op::FOrd, Opcode::Ordered},
    {Op::FUeq, Opcode::FUnordEqual},
    {Op::FUne, Opcode::FUnordNotEqual},
    {Op::FUlt, Opcode::FUnordLessThan},
    {Op::FUle, Opcode::FUnordLessThanEqual},
    {Op::FUno, Opcode::Unordered},
    {Op::FAdd, Opcode::FAdd},
    {Op::FSub, Opcode::FSub},
    {Op::FMul, Opcode::FMul},
    {Op::FDiv, Opcode::FDiv},
    {Op::FRem, Opcode::FRem},
    {Op::FNeg, Opcode::FNegate},
    {Op::Trunc, Opcode::UConvert},
    {Op::ZExt, Opcode::UConvert},
    {Op::AnyExt, Opcode::UConvert},
    {Op::SExt, Opcode::SConvert},
    {Op::FpTrunc, Opcode::FConvert},
    {Op::FpExt, Opcode::FConvert},
    {Op::FpToSi, Opcode::ConvertFToS},
    {Op::FpToUi, Opcode::ConvertFToU},
    {Op::SiToFp, Opcode::ConvertSToF},
    {Op::UiToFp, Opcode::ConvertUToF},
    {Op::PtrToInt, Opcode::ConvertPtrToU},
    {Op::IntToPtr, Opcode::ConvertUToPtr},
    {Op::Bitcast, Opcode::Bitcast},

    {Op::UMulHi, Opcode::ExtInst, Library::UMulHi},
    {Op::SMulHi, Opcode::ExtInst, Library::SMulHi},
    {Op::SMin, Opcode::ExtInst, Library::SMin, Glsl::SMin},
    {Op::SMax, Opcode::ExtInst, Library::SMax, Glsl::SMax},
    {Op::UMin, Opcode::ExtInst, Library::UMin, Glsl::UMin},
    {Op::UMax, Opcode::ExtInst, Library::UMax, Glsl::UMax},
    {Op::Abs, Opcode::ExtInst, Library::SAbs, Glsl::SAbs},
    {Op::Ctlz, Opcode::ExtInst, Library::Clz},
    {Op::Cttz, Opcode::ExtInst, Library::Ctz},
    {Op::UAddSat, Opcode::ExtInst, Library::UAddSat},
    {Op::SAddSat, Opcode::ExtInst, Library::SAddSat},
    {Op::USubSat, Opcode::ExtInst, Library::USubSat},
    {Op::SSubSat, Opcode::ExtInst, Library::SSubSat},
    {Op::FAbs, Opcode::ExtInst, Library::Fabs, Glsl::FAbs},
    {Op::CopySign, Opcode::ExtInst, Library::Copysign},
    {Op::Fma, Opcode::ExtInst, Library::Fma, Glsl::Fma},
    {Op::FMulAdd, Opcode::ExtInst, Library::Fma, Glsl::Fma}, // mad may be less accurate than fmuladd allows
    {Op::Sqrt, Opcode::ExtInst, Library::Sqrt, Glsl::Sqrt},
    {Op::SpvDot, Opcode::Dot},
    {Op::SpvLength, Opcode::ExtInst, Library::Length, Glsl::Length},
    {Op::SpvDistance, Opcode::ExtInst, Library::Distance, Glsl::Distance},
    {Op::SpvNormalize, Opcode::ExtInst, Library::Normalize, Glsl::Normalize},
    {Op::MinNum, Opcode::ExtInst, Library::Fmin, Glsl::NMin},
    {Op::MaxNum, Opcode::ExtInst, Library::Fmax, Glsl::NMax},
    {Op::Floor, Opcode::ExtInst, Library::Floor, Glsl::Floor},
    {Op::Ceil, Opcode::ExtInst, Library::Ceil, Glsl::Ceil},
    {Op::RoundZero, Opcode::ExtInst, Library::Trunc, Glsl::Trunc},
    {Op::RoundEven, Opcode::ExtInst, Library::Rint, Glsl::RoundEven},
    {Op::RoundAway, Opcode::ExtInst, Library::Round},
    {Op::Ldexp, Opcode::ExtInst, Library::Ldexp},
    {Op::Exp, Opcode::ExtInst, Library::Exp, Glsl::Exp},
    {Op::Exp2, Opcode::ExtInst, Library::Exp2, Glsl::Exp2},
    {Op::Exp10, Opcode::ExtInst, Library::Exp10},
    {Op::Log, Opcode::ExtInst, Library::Log, Glsl::Log},
    {Op::Log2, Opcode::ExtInst, Library::Log2, Glsl::Log2},
    {Op::Log10, Opcode::ExtInst, Library::Log10},
    {Op::Pow, Opcode::ExtInst, Library::Pow, Glsl::Pow},
    {Op::Sin, Opcode::ExtInst, Library::Sin, Glsl::Sin},
    {Op::Cos, Opcode::ExtInst, Library::Cos, Glsl::Cos},
    {Op::Tan, Opcode::ExtInst, Library::Tan, Glsl::Tan},
    {Op::Asin, Opcode::ExtInst, Library::Asin, Glsl::Asin},
    {Op::Acos, Opcode::ExtInst, Library::Acos, Glsl::Acos},
    {Op::Atan, Opcode::ExtInst, Library::Atan, Glsl::Atan},
    {Op::Atan2, Opcode::ExtInst, Library::Atan2, Glsl::Atan2},
    {Op::Sinh, Opcode::ExtInst, Library::Sinh, Glsl::Sinh},
    {Op::Cosh, Opcode::ExtInst, Library::Cosh, Glsl::Cosh},
    {Op::Tanh, Opcode::ExtInst, Library::Tanh, Glsl::Tanh},
};

constexpr auto kInstructionsByOp = [] {
  std::array<Instruction, kOpCount> rows{};
  for (const Instruction& row : kInstructions) rows[static_cast<unsigned>(row.op)] = row;
  return rows;
}();

} // namespace

const Instruction& instructionFor(Op op) { return kInstructionsByOp[static_cast<unsigned>(op)]; }

Word rmwOpcode(RmwOp op) {
  switch (op) {
  case RmwOp::Add: return Opcode::AtomicIAdd;
  case RmwOp::Sub: return Opcode::AtomicISub;
  case RmwOp::And: return Opcode::AtomicAnd;
  case RmwOp::Or: return Opcode::AtomicOr;
  case RmwOp::Xor: return Opcode::AtomicXor;
  case RmwOp::Max: return Opcode::AtomicSMax;
  case RmwOp::Min: return Opcode::AtomicSMin;
  case RmwOp::UMax: return Opcode::AtomicUMax;
  case RmwOp::UMin: return Opcode::AtomicUMin;
  case RmwOp::FAdd:
  case RmwOp::FSub: return Opcode::AtomicFAddEXT;
  case RmwOp::FMax: return Opcode::AtomicFMaxEXT;
  case RmwOp::FMin: return Opcode::AtomicFMinEXT;
  default: return Opcode::AtomicExchange;
  }
}

void requireAtomic(Binary& binary, Word opcode, Type contents) {
  constexpr Word kAdds[] = {Capability::AtomicFloat16AddEXT, Capability::AtomicFloat32AddEXT,
                            Capability::AtomicFloat64AddEXT};
  constexpr Word kExtremes[] = {Capability::AtomicFloat16MinMaxEXT, Capability::AtomicFloat32MinMaxEXT,
                                Capability::AtomicFloat64MinMaxEXT};
  if (contents == kI64) binary.requireCapability(Capability::Int64Atomics);
  if (!contents.isFloat()) return;
  if (opcode == Opcode::AtomicFAddEXT) binary.requireCapability(kAdds[contents.width() / 32]);
  if (opcode == Opcode::AtomicFMinEXT || opcode == Opcode::AtomicFMaxEXT)
    binary.requireCapability(kExtremes[contents.width() / 32]);
}

WordList switchTargets(Binary& binary, const Function& function, BlockId block, Words labels) {
  constexpr size_t kMaxCases = 16383;
  const auto& succs = function.blocks[block].succs;
  const Values operands = function.operands(function.blocks[block].terminator());
  if (operands.size() / 2 > kMaxCases) binary.refuse("the switch is past SPIR-V's limit of 16383 cases");
  WordList targets{labels[succs[0]]};
  for (unsigned i = 1; i < operands.size(); i += 2) {
    const uint64_t bits = function[operands[i]].imm;
    targets.push_back(bits);
    if (function.type(operands[0]) == kI64) targets.push_back(bits >> 32);
    targets.push_back(labels[succs[function[operands[i + 1]].imm]]);
  }
  return targets;
}

WordList shuffleLanes(const Function& function, const Inst& shuffle) {
  constexpr Word kUndefinedLane = ~0U;
  const Value mask = shuffle.in[2];
  WordList lanes;
  for (unsigned lane = 0; lane < shuffle.type.lanes(); ++lane) {
    const Value from = function.op(mask) == Op::Composite ? function.operand(mask, lane) : mask;
    lanes.push_back(function.isConst(from) ? function[from].imm : kUndefinedLane);
  }
  return lanes;
}

} // namespace burin::spirv
