// The bodies of functions.
#include "import/text/parser.h"

namespace burin::source::text {
namespace {

using Form = OpcodeInfo::Form;

constexpr std::string_view kTailMarkers[] = {"tail", "musttail", "notail"};

} // namespace

void Parser::readBody(Symbol& function, Body& body) {
  body_ = &body;
  ateComma_ = false;
  const size_t size = function.bodyEnd - function.bodyStart;
  module_.budget.charge(size); // it is read again for each alias
  constexpr size_t kUsualInstructionBytes = 48;
  body.instructions.reserve(size / kUsualInstructionBytes);
  locals_.reset(size, /*expectedNames=*/size / kUsualInstructionBytes / 2);
  earlyLocals_.clear();
  nextLocalNumber_ = 0;
  for (unsigned index = 0; index < function.parameters.size(); ++index) {
    const Parameter& parameter = function.parameters[index];
    if (parameter.name.empty()) nextLocalNumber_ = parameter.number + 1;
    Ref& slot = parameter.name.empty() ? locals_.numbered(parameter.number)
                                       : locals_.named(parameter.name, hashOf(parameter.name));
    if (slot) reject("two parameters are named %" + llvm::Twine(parameter.name), function.position);
    slot = Body::argument(index);
    body.locals[slot.index()].name = parameter.name;
  }

  lexer_.seek(function.bodyStart);
  next();
  do block();
  while (!at('}') && !at("uselistorder"));
  while (!at('}')) at("uselistorder") ? skipUseListOrder() : expected("'}'");
  for (const auto& [early, position] : earlyLocals_) {
    const bool isDefined =
        early.isBlock() ? body.blocks[early.index()].first != kNowhere : body.definitionOf(early) != nullptr;
    if (isDefined) continue;
    lexer_.seek(position);
    undefined(token_, '%');
  }
}

/// The entry for a name that is being defined, which is set if it was used earlier. What has no name takes the next
/// number.
Ref& Parser::defineName(const Token* name) {
  if (name && !name->isNumbered) return locals_[*name];
  if (name && name->number < nextLocalNumber_)
    reject("expected a number from " + llvm::Twine(nextLocalNumber_) + " on", name->position);
  if (name) nextLocalNumber_ = name->number;
  return locals_.numbered(nextLocalNumber_++);
}

Ref Parser::defineBlock() {
  Ref& slot = defineName(at(Token::kLabel) ? &token_ : nullptr);
  if (!slot) slot = body_->addBlock();
  require(slot.isBlock() && body_->blocks[slot.index()].first == kNowhere,
          "this block has the name of another block or a value");
  const Ref defined = slot;
  accept(Token::kLabel);
  return defined;
}

void Parser::block() {
  body_->startBlock(defineBlock());
  for (;;) {
    while (at(Token::kDebugRecord) && token_.text.starts_with("dbg_")) {
      next();
      at('(') ? lexer_.skipBrackets() : expected("'('");
    }
    const Token name = token_;
    if (accept(Token::kLocal)) expect('=');
    const uint32_t index = instruction(name.position);
    defineResult(index, name.kind == Token::kLocal ? &name : nullptr);
    if (body_->instructions[index].isTerminator()) return;
  }
}

void Parser::defineResult(uint32_t index, const Token* name) {
  if (body_->instructions[index].type->isVoid()) {
    if (name) reject("this instruction has no result to name", name->position);
    return;
  }
  Ref& slot = defineName(name);
  if (slot && (!slot.isLocal() || body_->locals[slot.index()].definition != Local::kUndefined))
    reject("this result has the name of another value or a block", body_->instructions[index].position);
  slot = body_->define(index, slot);
  if (name && !name->isNumbered) body_->locals[slot.index()].name = name->text;
}

uint32_t Parser::instruction(uint32_t position) {
  if (!at(Word::Class::Opcode) && !(acceptOneOf(kTailMarkers) && at("call"))) expected("an instruction");
  Instruction inst{.op = static_cast<Opcode>(token_.word.index), .position = position};
  if (info(inst.op).form == Form::Refused) refuseOpcode(inst.op);
  next();
  inst.flags = flags(inst.op);
  Operands operands;
  readOperands(inst, operands);
  inst.operands = operands;
  llvm::SmallVector<Attachment, 4> attached;
  while (std::exchange(ateComma_, false) || accept(',')) attachment(attached, inst.location);
  const uint32_t index = body_->append(inst);
  if (!attached.empty()) body_->attach(index, attached);
  return index;
}

Flags Parser::flags(Opcode op) {
  Flags given = 0;
  for (; at(Word::Class::Flag); next()) {
    const FlagWord& word = kFlagWords[token_.word.index];
    const bool isMisspelled = op == Opcode::Gep && word.text == "nsw"; // there the same flag is "nusw"
    const bool suits = word.only ? word.only == op : (info(op).flags & word.flags) && !isMisspelled;
    if (!suits) reject(llvm::Twine(info(op).text) + " cannot be " + word.text);
    given |= word.flags;
  }
  return given;
}

uint8_t Parser::predicate(Opcode op) {
  const auto rows = op == Opcode::ICmp ? llvm::ArrayRef<Predicate>(kIntegerPredicates) : kFloatPredicates;
  for (unsigned index = 0; index < rows.size(); ++index)
    if (accept(rows[index].text)) return index;
  expected("a predicate of " + llvm::Twine(info(op).text));
}

Ref Parser::local(const Token& name, const Type* type) {
  Ref& slot = locals_[name];
  if (!slot) {
    slot = type->is(Type::Kind::Label) ? body_->addBlock() : body_->addLocal(type);
    earlyLocals_.emplace_back(slot, name.position);
  } else if (body_->typeOf(slot) != type) {
    reject("%" + llvm::Twine(name.text) + " is " + spell(body_->typeOf(slot)) + ", not " + spell(type), name.position);
  }
  return slot;
}

Ref Parser::value(const Type* type) {
  if (!at(Token::kLocal)) return constant(type);
  const Ref found = local(token_, type);
  next();
  return found;
}

/// Takes a comma. False if there is none, or if metadata follows it: `ateComma_` then tells instruction() so.
bool Parser::acceptOperandComma() {
  if (ateComma_ || !accept(',')) return false;
  ateComma_ = at(Token::kMetadata);
  return !ateComma_;
}

void Parser::typedValues(Operands& operands, unsigned count) {
  for (unsigned index = 0; index < count; ++index) {
    if (index) expect(',');
    operands.push_back(typedValue());
  }
}

void Parser::readOperands(Instruction& inst, Operands& operands) {
  using enum Opcode;
  const bool compares = inst.op == ICmp || inst.op == FCmp;
  if (compares) inst.variant = predicate(inst.op);
  const Form form = info(inst.op).form;
  if (compares || form == Form::IntegerBinary || form == Form::FloatBinary) {
    const Type* both = valueType();
    operands.push_back(value(both));
    expect(',');
    return operands.push_back(value(both));
  }
  if (form == Form::Cast || inst.op == VaArg) {
    typedValues(operands, 1);
    inst.op == VaArg ? expect(',') : expect("to");
    inst.type = valueType();
    return;
  }
  switch (inst.op) {
  case FNeg:
  case Freeze: return typedValues(operands, 1);
  case ExtractElement: return typedValues(operands, 2);
  case Select:
  case InsertElement:
  case Shuffle: return typedValues(operands, 3);
  case ExtractValue:
  case InsertValue:
    typedValues(operands, inst.op == InsertValue ? 2 : 1);
    while (acceptOperandComma()) operands.push_back(memberIndex());
    return;
  case Gep:
    inst.stated = type();
    expect(',');
    do operands.push_back(typedValue());
    while (acceptOperandComma());
    return;
  case Phi: return phi(inst, operands);
  case Alloca: return stackSlot(inst, operands);
  case Call: return call(inst, operands);
  case Ret:
    if (const Type* result = type(); !result->isVoid()) operands.push_back(value(result));
    return;
  case Br:
    typedValues(operands, 1);
    if (operands[0].isBlock()) return;
    expect(',');
    return typedValues(operands, 2);
  case Switch: return switchCases(operands);
  case Unreachable: return;
  default: return access(inst, operands);
  }
}

void Parser::phi(Instruction& inst, Operands& operands) {
  inst.type = valueType();
  if (!at('[')) return;
  do {
    expect('[');
    operands.push_back(value(inst.type));
    expect(',');
    operands.push_back(label());
    expect(']');
  } while (acceptOperandComma());
}

void Parser::switchCases(Operands& operands) {
  typedValues(operands, 2);
  expect('[');
  while (!accept(']')) typedValues(operands, 2);
}

void Parser::stackSlot(Instruction& inst, Operands& operands) {
  accept("inalloca");
  accept("swifterror");
  inst.stated = type();
  bool hasMore = acceptOperandComma();
  const bool hasCount = hasMore && atType();
  operands.push_back(hasCount ? typedValue() : module_.number(types_.integer(32), 1));
  if (hasCount) hasMore = acceptOperandComma();
  if (hasMore && accept("align")) {
    inst.setAlignment(alignment());
    hasMore = acceptOperandComma();
  }
  if (hasMore && !at("addrspace")) expected("'align' or 'addrspace'");
  inst.type = types_.pointer(hasMore ? *addressSpace() : 0);
}

void Parser::ordering(Instruction& inst) {
  if (accept("syncscope")) {
    expect('(');
    setScope(inst.access, string());
    expect(')');
  }
  const auto order = [&] {
    const std::optional<unsigned> found = acceptOneOf(kOrders);
    if (!found) expected("an ordering, such as monotonic");
    return static_cast<AtomicOrder>(*found);
  };
  inst.order = order();
  if (inst.op == Opcode::CmpXchg) inst.failureOrder = order();
}

void Parser::access(Instruction& inst, Operands& operands) {
  if (inst.op == Opcode::Fence) return ordering(inst);
  const bool isAtomic = (inst.op != Opcode::Load && inst.op != Opcode::Store) || accept("atomic");
  if (inst.op == Opcode::CmpXchg) accept("weak"); // a strong one will do
  inst.access.isVolatile = accept("volatile");
  if (inst.op == Opcode::AtomicRmw) {
    accept("elementwise"); // the whole vector at once will do
    const std::optional<unsigned> update = acceptOneOf(kUpdates);
    if (!update) expected("an operation of atomicrmw");
    inst.variant = *update;
  }
  if (inst.op == Opcode::Load) {
    inst.type = valueType();
    expect(',');
  }
  typedValues(operands, inst.op == Opcode::Load ? 1 : inst.op == Opcode::CmpXchg ? 3 : 2);
  if (isAtomic) ordering(inst);
  if (!acceptOperandComma()) return;
  expect("align");
  inst.setAlignment(alignment());
}

/// The type before the callee is that of the whole function, or only that of its result. In the second case the
/// arguments give the rest.
void Parser::call(Instruction& inst, Operands& operands) {
  convention();
  const Attributes ofResult = valueAttributes(place::Results);
  const Type* pointer = types_.pointer(addressSpace().value_or(file_.layout.program));
  const Type* stated = type();
  const Token name = token_;
  Ref target; // a symbol is looked up at the end, since an undeclared intrinsic needs the function's type
  if (accept("asm"))
    target = assembly(pointer);
  else if (!accept(Token::kGlobal))
    target = value(pointer);

  llvm::SmallVector<const Type*, 16> signature{stated};
  expect('(');
  listUntil(')', [&] {
    if (body_->function->type->isVariadic && accept(Token::kEllipsis)) return; // a musttail call passes its own on
    const uint32_t start = token_.position;
    const Type* given = signature.emplace_back(valueType());
    if (given->is(Type::Kind::Metadata)) return operands.push_back({Ref::Kind::Metadata, metadata()});
    if (const Attributes own = valueAttributes(place::Parameters); own.present.any()) {
      blame(start, [&] { own.checkFor(given); });
      if (own.alignment && operands.empty()) inst.access.alignLog2 = std::countr_zero(own.alignment);
      if (own.alignment && operands.size() == 1) inst.access.sourceAlignLog2 = std::countr_zero(own.alignment);
    }
    operands.push_back(value(given));
  });
  inst.argumentCount = operands.size();
  callAttributes(inst);
  if (accept('[')) bundles(inst, operands);
  blame(name.position, [&] {
    inst.stated = stated->is(Type::Kind::Function) ? stated : types_.function(signature);
    if (ofResult.present.any()) ofResult.checkFor(inst.stated->result());
    operands.push_back(target ? target : callee(name, pointer, inst.stated));
  });
}

/// An intrinsic needs no declaration, and then each call may give it another type.
Ref Parser::callee(const Token& name, const Type* pointer, const Type* function) {
  Symbol* symbol = symbols_[name];
  if (!symbol && !name.text.starts_with("llvm.")) undefined(name, '@');
  if (!symbol) {
    Symbol*& known = undeclaredIntrinsics_[{llvm::CachedHashStringRef(name.text, name.hash), function}];
    if (!known) {
      known = &module_.addSymbol(file_, pointer);
      known->kind = Symbol::Kind::Function;
      known->name = name.text;
      known->type = function;
    }
    symbol = known;
  }
  return addressAs(*symbol, name.text, pointer);
}

void Parser::bundles(Instruction& inst, Operands& operands) {
  do {
    const bool isToken = string() == "convergencectrl";
    const size_t first = operands.size();
    expect('(');
    listUntil(')', [&] {
      const Type* given = valueType();
      operands.push_back(given->is(Type::Kind::Metadata) ? Ref(Ref::Kind::Metadata, metadata()) : value(given));
    });
    if (!isToken) continue;
    require(!inst.hasToken && operands.size() == first + 1, "a call can have one convergence token");
    inst.hasToken = true;
    std::swap(operands[inst.argumentCount], operands.back()); // the token goes before the other bundles
  } while (accept(','));
  expect(']');
}

} // namespace burin::source::text
