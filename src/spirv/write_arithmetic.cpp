// Arithmetic, comparisons and conversions. See function_writer.h.
#include "spirv/function_writer.h"

namespace burin::spirv {
namespace {

using spv::FPFastMathMode;

struct Row {
  Op op = Op::None;
  uint16_t opcode = Opcode::Nop;
  uint16_t other = 0; // the opcode for booleans; with ExtInst, the instruction of OpenCL.std
};

constexpr Row kRows[] = {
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
    {Op::SMin, Opcode::ExtInst, Library::SMin},
    {Op::SMax, Opcode::ExtInst, Library::SMax},
    {Op::UMin, Opcode::ExtInst, Library::UMin},
    {Op::UMax, Opcode::ExtInst, Library::UMax},
    {Op::Abs, Opcode::ExtInst, Library::SAbs},
    {Op::Ctlz, Opcode::ExtInst, Library::Clz},
    {Op::Cttz, Opcode::ExtInst, Library::Ctz},
    {Op::UAddSat, Opcode::ExtInst, Library::UAddSat},
    {Op::SAddSat, Opcode::ExtInst, Library::SAddSat},
    {Op::USubSat, Opcode::ExtInst, Library::USubSat},
    {Op::SSubSat, Opcode::ExtInst, Library::SSubSat},
    {Op::FAbs, Opcode::ExtInst, Library::Fabs},
    {Op::CopySign, Opcode::ExtInst, Library::Copysign},
    {Op::Fma, Opcode::ExtInst, Library::Fma},
    {Op::FMulAdd, Opcode::ExtInst, Library::Fma}, // mad may be less accurate than either choice that fmuladd allows
    {Op::Sqrt, Opcode::ExtInst, Library::Sqrt},
    {Op::SpvDot, Opcode::Dot},
    {Op::SpvLength, Opcode::ExtInst, Library::Length},
    {Op::SpvDistance, Opcode::ExtInst, Library::Distance},
    {Op::MinNum, Opcode::ExtInst, Library::Fmin},
    {Op::MaxNum, Opcode::ExtInst, Library::Fmax},
    {Op::Floor, Opcode::ExtInst, Library::Floor},
    {Op::Ceil, Opcode::ExtInst, Library::Ceil},
    {Op::RoundZero, Opcode::ExtInst, Library::Trunc},
    {Op::RoundEven, Opcode::ExtInst, Library::Rint},
    {Op::RoundAway, Opcode::ExtInst, Library::Round},
    {Op::Ldexp, Opcode::ExtInst, Library::Ldexp},
    {Op::Exp, Opcode::ExtInst, Library::Exp},
    {Op::Exp2, Opcode::ExtInst, Library::Exp2},
    {Op::Exp10, Opcode::ExtInst, Library::Exp10},
    {Op::Log, Opcode::ExtInst, Library::Log},
    {Op::Log2, Opcode::ExtInst, Library::Log2},
    {Op::Log10, Opcode::ExtInst, Library::Log10},
    {Op::Pow, Opcode::ExtInst, Library::Pow},
    {Op::Sin, Opcode::ExtInst, Library::Sin},
    {Op::Cos, Opcode::ExtInst, Library::Cos},
    {Op::Tan, Opcode::ExtInst, Library::Tan},
    {Op::Asin, Opcode::ExtInst, Library::Asin},
    {Op::Acos, Opcode::ExtInst, Library::Acos},
    {Op::Atan, Opcode::ExtInst, Library::Atan},
    {Op::Atan2, Opcode::ExtInst, Library::Atan2},
    {Op::Sinh, Opcode::ExtInst, Library::Sinh},
    {Op::Cosh, Opcode::ExtInst, Library::Cosh},
    {Op::Tanh, Opcode::ExtInst, Library::Tanh},
};

constexpr auto kRowsByOp = [] {
  std::array<Row, kOpCount> rows{};
  for (const Row& row : kRows) rows[static_cast<unsigned>(row.op)] = row;
  return rows;
}();

const Row& rowOf(Op op) { return kRowsByOp[static_cast<unsigned>(op)]; }

constexpr std::pair<Flags, Word> kFastMathFlags[] = {
    {flag::NoNaN, FPFastMathMode::NotNaN},           {flag::NoInf, FPFastMathMode::NotInf},
    {flag::NoSignedZero, FPFastMathMode::NSZ},       {flag::Reciprocal, FPFastMathMode::AllowRecip},
    {flag::Contract, FPFastMathMode::AllowContract}, {flag::Reassociate, FPFastMathMode::AllowReassoc},
};

} // namespace

Id FunctionWriter::arithmetic(const Inst& inst, Id type) {
  const Value first = inst.in[0];
  const Type from = function_.type(first);
  switch (inst.op) {
  case Op::Select: {
    const bool needsLanes = binary_.version < 4 && !from.isVector();
    const Id condition = needsLanes ? splat(use(first), inst.type.withElement(kI1)) : use(first);
    return write(Opcode::Select, type, {condition, use(inst.in[1], type), use(inst.in[2], type)});
  }
  case Op::SpaceCast: {
    if (function_.isConst(first, 0)) return parent_.null(type);
    const Id pointee = types_.pointee(type);
    if (!pointee) return use(first, type);
    return parent_.spaceCast(pointerTo(first, pointee), pointee, from.space(), inst.type.space(),
                             [&](Word opcode, Id result, Id operand) { return write(opcode, result, {operand}); });
  }
  case Op::Bitcast: return get(first).type == type ? use(first) : tabled(inst, type);
  case Op::FpToSiSat: return conversion(inst, type, {.plain = Op::FpToSi, .saturates = true});
  case Op::FpToUiSat: return conversion(inst, type, {.plain = Op::FpToUi, .saturates = true});
  case Op::SpvConvert: return conversion(inst, type, std::bit_cast<Conversion>(inst.imm));
  case Op::FrexpFraction:
  case Op::FrexpExponent: return frexp(inst, type);
  case Op::Powi: return library(Library::Pown, type, {use(first), splat(use(inst.in[1]), from.withElement(kI32))});
  case Op::Xor:
    if (function_.isConst(inst.in[1], lowMask(from.width())))
      return write(from.isBool() ? Opcode::LogicalNot : Opcode::Not, type, {use(first)});
    return tabled(inst, type);
  default: return from.isPointer() && is(inst.op, trait::Compare) ? comparePointers(inst, type) : tabled(inst, type);
  }
}

Id FunctionWriter::tabled(const Inst& inst, Id type) {
  const Row& row = rowOf(inst.op);
  if (row.opcode == Opcode::Nop) {
    binary_.refuse("SPIR-V has no instruction for '" + std::string(info(inst.op).text) + "'");
    return 0;
  }
  Word words[Inst::kInlineOperands];
  for (unsigned i = 0; i < inst.count; ++i) words[i] = use(inst.in[i]);
  const Words operands(words, inst.count);
  const Id id = row.opcode == Opcode::ExtInst
                    ? library(row.other, type, operands)
                    : write(function_.type(inst.in[0]).isBool() ? row.other : row.opcode, type, operands);
  if (inst.flags) decorateFlags(id, inst);
  return id;
}

void FunctionWriter::decorateFlags(Id id, const Inst& inst) {
  if (inst.op == Op::Add || inst.op == Op::Sub || inst.op == Op::Mul || inst.op == Op::Shl) {
    if (binary_.version < 4 && !binary_.allows("SPV_KHR_no_integer_wrap_decoration")) return;
    if (inst.has(flag::NoSignedWrap)) binary_.decorate(id, Decoration::NoSignedWrap);
    if (inst.has(flag::NoUnsignedWrap)) binary_.decorate(id, Decoration::NoUnsignedWrap);
    return;
  }
  // Until 1.6 the decoration is for the five basic operations alone.
  const bool isBasic = inst.op >= Op::FAdd && inst.op <= Op::FRem;
  if (!(inst.flags & flag::FastMath) || (!isBasic && binary_.version < 6 && !parent_.hasFloatControls)) return;
  if (rowOf(inst.op).opcode == Opcode::FConvert && !parent_.hasFloatControls) return;
  Word mode = 0;
  for (const auto& [given, bit] : kFastMathFlags)
    if (inst.has(given) && (bit < FPFastMathMode::Fast || parent_.hasFloatControls)) mode |= bit;
  if (inst.has(flag::FastMath))
    mode |= parent_.hasFloatControls ? FPFastMathMode::AllowTransform : FPFastMathMode::Fast;
  if (!mode) return;
  if (parent_.hasFloatControls) binary_.requireCapability(Capability::FloatControls2);
  binary_.decorate(id, Decoration::FPFastMathMode, {mode});
}

Id FunctionWriter::comparePointers(const Inst& inst, Id type) {
  const Written a = get(inst.in[0]);
  if ((inst.op == Op::Eq || inst.op == Op::Ne) && binary_.version >= 4 && types_.pointee(a.type))
    return write(inst.op == Op::Eq ? Opcode::PtrEqual : Opcode::PtrNotEqual, type, {a.id, use(inst.in[1], a.type)});
  const auto number = [&](Value pointer) {
    const Type size = sizeType(parent_.module);
    if (function_.isConst(pointer, 0)) return types_.number(size, 0);
    if (!types_.pointee(get(pointer).type)) binary_.refuse("images, samplers and events cannot be compared");
    return write(Opcode::ConvertPtrToU, types_.of(size), {use(pointer)});
  };
  return write(rowOf(inst.op).opcode, type, {number(inst.in[0]), number(inst.in[1])});
}

Id FunctionWriter::conversion(const Inst& inst, Id type, Conversion how) {
  if (how.changesSign)
    return write(how.plain == Op::SExt ? Opcode::SatConvertSToU : Opcode::SatConvertUToS, type, {use(inst.in[0])});
  const Id id = write(rowOf(how.plain).opcode, type, {use(inst.in[0])});
  if (how.rounding != Conversion::kDefault) binary_.decorate(id, Decoration::FPRoundingMode, {how.rounding});
  if (how.saturates) binary_.decorate(id, Decoration::SaturatedConversion);
  return id;
}

Id FunctionWriter::frexp(const Inst& inst, Id type) {
  const Type real = function_.type(inst.in[0]);
  const Id exponent = types_.of(real.withElement(kI32));
  const Id slot = variable(types_.pointerIn(StorageClass::Function, exponent));
  const Id fraction = library(Library::Frexp, types_.of(real), {use(inst.in[0]), slot});
  return inst.op == Op::FrexpFraction ? fraction : write(Opcode::Load, type, {slot});
}

} // namespace burin::spirv
