#include "spirv/instructions.h"

namespace burin::spirv {
namespace {

using spv::Glsl;

constexpr Instruction inLibrary(Op op, uint16_t openCl, uint16_t glsl = 0) {
  return {.op = op, .opcode = Opcode::ExtInst, .openCl = openCl, .glsl = glsl};
}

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

    inLibrary(Op::UMulHi, Library::UMulHi),
    inLibrary(Op::SMulHi, Library::SMulHi),
    inLibrary(Op::SMin, Library::SMin, Glsl::SMin),
    inLibrary(Op::SMax, Library::SMax, Glsl::SMax),
    inLibrary(Op::UMin, Library::UMin, Glsl::UMin),
    inLibrary(Op::UMax, Library::UMax, Glsl::UMax),
    inLibrary(Op::Abs, Library::SAbs, Glsl::SAbs),
    inLibrary(Op::Ctlz, Library::Clz),
    inLibrary(Op::Cttz, Library::Ctz),
    inLibrary(Op::UAddSat, Library::UAddSat),
    inLibrary(Op::SAddSat, Library::SAddSat),
    inLibrary(Op::USubSat, Library::USubSat),
    inLibrary(Op::SSubSat, Library::SSubSat),
    inLibrary(Op::FAbs, Library::Fabs, Glsl::FAbs),
    inLibrary(Op::CopySign, Library::Copysign),
    inLibrary(Op::Fma, Library::Fma, Glsl::Fma),
    inLibrary(Op::FMulAdd, Library::Fma, Glsl::Fma), // mad may be less accurate than fmuladd allows
    inLibrary(Op::Sqrt, Library::Sqrt, Glsl::Sqrt),
    {Op::SpvDot, Opcode::Dot},
    inLibrary(Op::SpvLength, Library::Length, Glsl::Length),
    inLibrary(Op::SpvDistance, Library::Distance, Glsl::Distance),
    inLibrary(Op::SpvNormalize, Library::Normalize, Glsl::Normalize),
    inLibrary(Op::MinNum, Library::Fmin, Glsl::NMin),
    inLibrary(Op::MaxNum, Library::Fmax, Glsl::NMax),
    inLibrary(Op::Floor, Library::Floor, Glsl::Floor),
    inLibrary(Op::Ceil, Library::Ceil, Glsl::Ceil),
    inLibrary(Op::RoundZero, Library::Trunc, Glsl::Trunc),
    inLibrary(Op::RoundEven, Library::Rint, Glsl::RoundEven),
    inLibrary(Op::RoundAway, Library::Round),
    inLibrary(Op::Ldexp, Library::Ldexp),
    inLibrary(Op::Exp, Library::Exp, Glsl::Exp),
    inLibrary(Op::Exp2, Library::Exp2, Glsl::Exp2),
    inLibrary(Op::Exp10, Library::Exp10),
    inLibrary(Op::Log, Library::Log, Glsl::Log),
    inLibrary(Op::Log2, Library::Log2, Glsl::Log2),
    inLibrary(Op::Log10, Library::Log10),
    inLibrary(Op::Pow, Library::Pow, Glsl::Pow),
    inLibrary(Op::Sin, Library::Sin, Glsl::Sin),
    inLibrary(Op::Cos, Library::Cos, Glsl::Cos),
    inLibrary(Op::Tan, Library::Tan, Glsl::Tan),
    inLibrary(Op::Asin, Library::Asin, Glsl::Asin),
    inLibrary(Op::Acos, Library::Acos, Glsl::Acos),
    inLibrary(Op::Atan, Library::Atan, Glsl::Atan),
    inLibrary(Op::Atan2, Library::Atan2, Glsl::Atan2),
    inLibrary(Op::Sinh, Library::Sinh, Glsl::Sinh),
    inLibrary(Op::Cosh, Library::Cosh, Glsl::Cosh),
    inLibrary(Op::Tanh, Library::Tanh, Glsl::Tanh),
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
  const unsigned byWidth = contents.width() / 32; // 0, 1 and 2 for 16, 32 and 64 bits
  if (opcode == Opcode::AtomicFAddEXT) binary.requireCapability(kAdds[byWidth]);
  if (opcode == Opcode::AtomicFMinEXT || opcode == Opcode::AtomicFMaxEXT) binary.requireCapability(kExtremes[byWidth]);
}

WordList switchTargets(Binary& binary, const Function& function, BlockId block, Words labels) {
  constexpr size_t kMaxCases = 16383;
  const auto& succs = function.blocks[block].succs;
  const Values operands = function.operands(function.blocks[block].terminator());
  if (operands.size() / 2 > kMaxCases) binary.refuse("the switch is past SPIR-V's limit of 16383 cases");
  WordList targets{labels[succs[0]]}; // the default
  for (unsigned i = 1; i < operands.size(); i += 2) {
    const uint64_t bits = function[operands[i]].imm, place = function[operands[i + 1]].imm;
    targets.push_back(bits);
    if (function.type(operands[0]) == kI64) targets.push_back(bits >> 32);
    targets.push_back(labels[succs[place]]);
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
