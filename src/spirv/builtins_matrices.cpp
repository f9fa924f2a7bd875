// The forms of `__spirv_` calls on cooperative matrices. See builtins.h.
#include "spirv/builtins.h"
#include "spirv/pointees.h"

namespace burin::spirv {
namespace {

using spv::CooperativeMatrixUse;

/// What is in memory for a component: those of under a byte are packed.
Type storedComponent(const TypeTable& types, Type matrix) {
  const Type component = types[matrix].members[0];
  return component.isCompound() || component.width() < 8 ? kI8 : component;
}

/// Why A times B plus C cannot give the result; null if it can.
const char* faultOfProduct(const Call& call) {
  const TypeTable& types = call.b.types;
  const Type given[] = {call.b.type(call.in[0]), call.b.type(call.in[1]), call.b.type(call.in[2]), call.result};
  if (!std::ranges::all_of(given, [&](Type type) { return isMatrix(types, type); })) return "takes and gives matrices";
  const auto &a = types[given[0]].numbers, &b = types[given[1]].numbers, &c = types[given[2]].numbers;
  if (a[kMatrixScope] != c[kMatrixScope] || b[kMatrixScope] != c[kMatrixScope]) return "needs matrices of one scope";
  if (a[kMatrixUse] != CooperativeMatrixUse::MatrixAKHR || b[kMatrixUse] != CooperativeMatrixUse::MatrixBKHR ||
      c[kMatrixUse] != CooperativeMatrixUse::MatrixAccumulatorKHR)
    return "needs matrices whose uses are A, B and the accumulator";
  const bool fits = a[kMatrixRows] == c[kMatrixRows] && a[kMatrixColumns] == b[kMatrixRows] &&
                    b[kMatrixColumns] == c[kMatrixColumns] && types[call.result].numbers == c;
  return fits ? nullptr : "needs matrices whose sizes fit a product";
}

/// The one matrix type of the module whose parameters the mangled name spells, as DPC++ does with template arguments.
Type namedMatrix(const Call& call) {
  const llvm::StringRef name = call.callee().name;
  const TypeTable& types = call.b.types;
  Type found;
  for (uint32_t row = 0; row < types.size(); ++row) {
    const Type type = types.at(row);
    if (!isMatrix(types, type)) continue;
    const auto text = [&](MatrixParameter parameter) { return std::to_string(types[type].numbers[parameter]); };
    const Type component = call.builtin.pointee.isVoid() ? types[type].members[0] : call.builtin.pointee;
    // A template's size_t argument of 8 is mangled as Lm8E, and its MatrixUse of 2 ends in MatrixUseE2E.
    const bool isSpelled = name.contains("Lm" + text(kMatrixRows) + "ELm" + text(kMatrixColumns) + "E") &&
                           name.contains("MatrixUseE" + text(kMatrixUse) + "E");
    if (!isSpelled || component != types[type].members[0]) continue;
    if (!found.isVoid()) return kVoid; // a second fits too
    found = type;
  }
  return found;
}

} // namespace

Type matrixAt(const Call& call) {
  constexpr unsigned kMaxSteps = 16;
  const Function& function = call.b.function;
  const TypeTable& types = call.b.types;
  Value pointer = call.in[0];
  for (unsigned step = 0; step < kMaxSteps; ++step) {
    const Inst& inst = function[pointer];
    Type type = inst.op == Op::Alloca ? inst.slot().type
                : inst.op == Op::Gep  ? indexedType(types, function, inst)
                                      : kVoid;
    while (type.isAggregate() && types.memberCount(type)) type = types.memberType(type, 0);
    if (isMatrix(types, type)) return type;
    if (inst.op != Op::SpaceCast && inst.op != Op::SpvMarked) break;
    pointer = inst.in[0];
  }
  return namedMatrix(call);
}

Value form::matrixElement(Call& call) {
  const Type matrix = matrixAt(call);
  if (call.in.size() != 2 || call.result != call.b.type(call.in[0]) || !call.b.type(call.in[1]).isInt())
    return call.refuse("the address of a matrix's component needs one index, and stays in its address space");
  return call.effect(Opcode::AccessChain, call.result, {call.typed(call.in[0], matrix), call.in[1]});
}

Value form::matrixInstruction(Call& call) {
  Builder& b = call.b;
  const Word opcode = call.builtin.code;
  const std::string name(findEntry(Kind::Opcode, opcode)->name);
  const auto refuse = [&](const char* why) { return call.refuse("__spirv_" + name + ' ' + why); };
  if (opcode == Opcode::CooperativeMatrixPrefetchINTEL) {
    if (!call.builtin.pointee.isVoid() && b.type(call.in[0]).isPointer())
      call.in[0] = call.typed(call.in[0], call.builtin.pointee);
    return call.effect(opcode, kVoid, call.in);
  }
  if (const char* fault = opcode == Opcode::CooperativeMatrixMulAddKHR ? faultOfProduct(call) : nullptr)
    return refuse(fault);

  Type matrix = call.result; // or else the first operand that is one
  for (const Value operand : call.in)
    if (!isMatrix(b.types, matrix)) matrix = b.type(operand);
  if (!isMatrix(b.types, matrix)) return refuse("needs the type spirv.CooperativeMatrixKHR");
  const Type scalar = b.types[matrix].members[0], component = asComponent(call.context.module.types, scalar);
  if (opcode == Opcode::CompositeConstruct && (call.in.size() != 1 || b.type(call.in[0]) != scalar))
    return refuse("fills a matrix with one value of its components' type");
  for (Value& operand : call.in) {
    // A stride counts in what the pointer points to.
    if (b.type(operand).isPointer())
      operand =
          call.typed(operand, call.builtin.pointee.isVoid() ? storedComponent(b.types, matrix) : call.builtin.pointee);
    if (b.type(operand) == scalar) operand = call.recode(operand, component);
  }
  const Value result = call.effect(opcode, call.result == scalar ? component : call.result, call.in);
  if (call.builtin.rounding != Conversion::kDefault)
    call.decorate(result, {Decoration::FPRoundingMode, call.builtin.rounding});
  if (call.builtin.saturates) call.decorate(result, {Decoration::SaturatedConversion});
  return call.result == scalar ? call.recode(result, scalar) : result;
}

} // namespace burin::spirv
