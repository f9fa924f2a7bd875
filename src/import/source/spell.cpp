// Spells an instruction for a message. Bitcode has no line to quote.
#include "import/source/body.h"

namespace burin::source {
namespace {

constexpr size_t kMaxOperands = 16, kMaxName = 200;

std::string nameOf(const Body& body, Ref operand) {
  if (operand.isBlock()) return "%block" + std::to_string(operand.index());
  if (operand.isLocal()) {
    const std::string_view name = body.locals[operand.index()].name.substr(0, kMaxName);
    const uint32_t number = operand.index() - Body::argument(0).index();
    return '%' + (name.empty() ? std::to_string(number) : std::string(name));
  }
  if (!operand.isConstant()) return "!{...}";
  const Constant& constant = body.module[operand];
  switch (constant.kind) {
  case Constant::Kind::Number:
    if (constant.type->isFloat()) return "f0x" + llvm::Twine::utohexstr(constant.bits).str();
    if (constant.type->number == 1) return constant.bits ? "true" : "false";
    return std::to_string(signExtend(constant.bits, constant.type->number));
  case Constant::Kind::Null: return constant.type->isPointer() ? "null" : "zeroinitializer";
  case Constant::Kind::Undef: return "poison";
  case Constant::Kind::Address: return '@' + std::string(constant.symbol->name.substr(0, kMaxName));
  case Constant::Kind::Assembly: return "asm";
  case Constant::Kind::Expression: return std::string(info(constant.expression->op).text) + " (...)";
  default: return "...";
  }
}

std::string listOf(const Body& body, Refs operands) {
  std::string text;
  for (const Ref operand : operands.take_front(kMaxOperands))
    text += (text.empty() ? "" : ", ") + spell(body.typeOf(operand)) + ' ' + nameOf(body, operand);
  return operands.size() > kMaxOperands ? text + ", ..." : text;
}

} // namespace

std::string spell(const Body& body, const Instruction& instruction) {
  std::string text = instruction.result ? nameOf(body, {Ref::Kind::Local, instruction.result}) + " = " : "";
  text.append(info(instruction.op).text).append(" ");
  const std::string operands = listOf(body, instruction.operands);
  switch (instruction.op) {
  case Opcode::Call:
    return text + spell(instruction.stated->result()) + ' ' + nameOf(body, instruction.callee()) + '(' +
           listOf(body, instruction.arguments()) + ')';
  case Opcode::ICmp: return text.append(kIntegerPredicates[instruction.variant].text) + ' ' + operands;
  case Opcode::FCmp: return text.append(kFloatPredicates[instruction.variant].text) + ' ' + operands;
  case Opcode::AtomicRmw: return text.append(kUpdates[instruction.variant]) + ' ' + operands;
  case Opcode::Load: return text + spell(instruction.type) + ", " + operands;
  case Opcode::Gep:
  case Opcode::Alloca: return text + spell(instruction.stated) + ", " + operands;
  default:
    return text + operands +
           (info(instruction.op).form == OpcodeInfo::Form::Cast ? " to " + spell(instruction.type) : "");
  }
}

} // namespace burin::source
