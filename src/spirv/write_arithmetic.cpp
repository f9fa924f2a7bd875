// Arithmetic, comparisons and conversions. See function_writer.h.
#include "spirv/function_writer.h"
#include "spirv/instructions.h"

namespace burin::spirv {
namespace {

using spv::FPFastMathMode;

/// The bits that only SPV_KHR_float_controls2 has.
constexpr Word kOfFloatControls = FPFastMathMode::AllowContract | FPFastMathMode::AllowReassoc;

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
    const bool needsLanes = binary_.version < since::kSelectOfWhole && !from.isVector();
    const Id condition = needsLanes ? splat(use(first), inst.type.withElement(kI1)) : use(first);
    return write(Opcode::Select, type, {condition, use(inst.in[1], type), use(inst.in[2], type)});
  }
  case Op::UMin:
  case Op::UMax:
  case Op::SMin:
  case Op::SMax: { // as llvm-spirv writes them: Intel's CPU runtime crashes on some uses of OpenCL's u_min
    if (!standsInForTranslator(binary_.context)) return tabled(inst, type);
    const bool isSigned = inst.op == Op::SMin || inst.op == Op::SMax,
               isMin = inst.op == Op::UMin || inst.op == Op::SMin;
    const Id a = use(first), b = use(inst.in[1]), truths = types_.of(from.withElement(kI1));
    const Id isLess = write(isSigned ? Opcode::SLessThan : Opcode::ULessThan, truths, {a, b});
    return write(Opcode::Select, type, {isLess, isMin ? a : b, isMin ? b : a});
  }
  case Op::SpaceCast: {
    if (function_.isConst(first, 0)) return parent_.null(type);
    const Id pointee = types_.pointee(type);
    if (!pointee) return use(first, type); // it stands for an image or the like, which is in no space
    return parent_.spaceCast(pointerTo(first, pointee), pointee, from.space(), inst.type.space(),
                             [&](Word opcode, Id result, Id operand) { return write(opcode, result, {operand}); });
  }
  case Op::Bitcast: return get(first).type == type ? use(first) : tabled(inst, type); // a bfloat is declared as an i16
  case Op::FpToSiSat: return conversion(inst, type, {.plain = Op::FpToSi, .saturates = true});
  case Op::FpToUiSat: return conversion(inst, type, {.plain = Op::FpToUi, .saturates = true});
  case Op::SpvConvert: return conversion(inst, type, std::bit_cast<Conversion>(inst.imm));
  case Op::FrexpFraction:
  case Op::FrexpExponent: return frexp(inst, type);
  case Op::Powi: return library(Library::Pown, type, {use(first), splat(use(inst.in[1]), from.withElement(kI32))});
  case Op::Xor: // older versions of Intel's GPU compiler abort on OpLogicalNot
    if (!from.isBool() && function_.isConst(inst.in[1], lowMask(from.width())))
      return write(Opcode::Not, type, {use(first)});
    return tabled(inst, type);
  default: return from.isPointer() && is(inst.op, trait::Compare) ? comparePointers(inst, type) : tabled(inst, type);
  }
}

Id FunctionWriter::tabled(const Inst& inst, Id type) {
  const Instruction& row = instructionFor(inst.op);
  if (row.opcode == Opcode::Nop) {
    binary_.refuse("SPIR-V has no instruction for '" + std::string(info(inst.op).text) + "'");
    return 0;
  }
  Word words[Inst::kInlineOperands];
  for (unsigned i = 0; i < inst.count; ++i) words[i] = use(inst.in[i]);
  const Words operands(words, inst.count);
  const Id id = row.opcode == Opcode::ExtInst
                    ? library(row.openCl, type, operands)
                    : write(function_.type(inst.in[0]).isBool() ? row.onBooleans : row.opcode, type, operands);
  if (inst.flags) decorateFlags(id, inst);
  return id;
}

void FunctionWriter::decorateFlags(Id id, const Inst& inst) {
  if (inst.op == Op::Add || inst.op == Op::Sub || inst.op == Op::Mul || inst.op == Op::Shl) {
    if (binary_.version < since::kWrapDecorations && !binary_.isNamed("SPV_KHR_no_integer_wrap_decoration")) return;
    if (inst.has(flag::NoSignedWrap)) binary_.decorate(id, Decoration::NoSignedWrap);
    if (inst.has(flag::NoUnsignedWrap)) binary_.decorate(id, Decoration::NoUnsignedWrap);
    return;
  }
  const bool takesFastMath =
      isBasicFloatArithmetic(inst.op) || binary_.version >= since::kFastMathOnMore || parent_.hasFloatControls;
  if (!(inst.flags & flag::FastMath) || !takesFastMath) return;
  if (instructionFor(inst.op).opcode == Opcode::FConvert && !parent_.hasFloatControls) return;
  Word mode = 0;
  for (const auto& [given, bit] : kFastMathFlags)
    if (inst.has(given) && (!(bit & kOfFloatControls) || parent_.hasFloatControls)) mode |= bit;
  if (inst.has(flag::FastMath)) // all of the flags
    mode |= parent_.hasFloatControls ? FPFastMathMode::AllowTransform : FPFastMathMode::Fast;
  if (!mode) return;
  if (parent_.hasFloatControls) parent_.useFloatControls();
  binary_.decorate(id, Decoration::FPFastMathMode, {mode});
}

Id FunctionWriter::comparePointers(const Inst& inst, Id type) {
  const Written a = get(inst.in[0]);
  if ((inst.op == Op::Eq || inst.op == Op::Ne) && binary_.version >= since::kPointerEquality && types_.pointee(a.type))
    return write(inst.op == Op::Eq ? Opcode::PtrEqual : Opcode::PtrNotEqual, type, {a.id, use(inst.in[1], a.type)});
  const auto number = [&](Value pointer) {
    const Type size = sizeType(parent_.module);
    if (function_.isConst(pointer, 0)) return types_.number(size, 0);
    if (!types_.pointee(get(pointer).type)) binary_.refuse("images, samplers and events cannot be compared");
    return write(Opcode::ConvertPtrToU, types_.of(size), {use(pointer)});
  };
  return write(instructionFor(inst.op).opcode, type, {number(inst.in[0]), number(inst.in[1])});
}

Id FunctionWriter::conversion(const Inst& inst, Id type, Conversion how) {
  if (how.changesSign)
    return write(how.plain == Op::SExt ? Opcode::SatConvertSToU : Opcode::SatConvertUToS, type, {use(inst.in[0])});
  const Id id = write(instructionFor(how.plain).opcode, type, {use(inst.in[0])});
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
