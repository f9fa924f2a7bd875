// Constants, with the expressions of every release: up to LLVM 14, most instructions could be one.
#include "import/text/floats.h"
#include "import/text/parser.h"

#include <llvm/ADT/StringExtras.h>

namespace burin::source::text {
namespace {

/// More digits than the widest integer that burin takes has.
constexpr size_t kLongestInteger = 1300;

/// As in u0xFF, s0xFF and f0x3C00.
bool isHexWord(const Token& token, char first) {
  return token.kind == Token::kWord && token.text.size() > 3 && token.text[0] == first &&
         token.text.substr(1, 2) == "0x";
}

bool isNumber(const Token& token) {
  return token.kind == Token::kInteger || token.kind == Token::kFloat || isHexWord(token, 'f');
}

/// Whether the token and the type are both of floats, or both of integers.
bool suitsNumber(const Token& token, const Type* type) {
  return type->isNumber() && type->isFloat() != (token.kind == Token::kInteger);
}

/// The first bracket of a constant of the type. A packed struct has a brace after it.
char openingBracket(const Type* type) {
  if (type->is(Type::Kind::Array)) return '[';
  return type->is(Type::Kind::Struct) && !type->isPacked ? '{' : '<';
}

/// How many operands an expression has before any indices.
size_t fixedOperandCount(Opcode op) {
  using enum Opcode;
  if (op == Select || op == InsertElement || op == Shuffle) return 3;
  return op == FNeg || op == ExtractValue || op == Gep || info(op).form == OpcodeInfo::Form::Cast ? 1 : 2;
}

} // namespace

Ref Parser::constant(const Type* type) {
  if (isNumber(token_)) return number(type);
  if (at(Token::kGlobal)) return symbolAddress(type);
  if (at(Word::Class::Literal)) return literal(type);

  const Nesting nesting(depth_);
  const uint32_t start = token_.position;
  if (at(Token::kWord)) {
    const Ref result = wordConstant(type);
    if (module_[result].type != type) reject("expected " + spell(type) + ", not " + spell(module_[result].type), start);
    return result;
  }
  if (!at('[') && !at('{') && !at('<')) expected(body_ && !at(Token::kLocal) ? "a value" : "a constant");
  if (!accept(openingBracket(type)) || (type->isPacked && !accept('{'))) expected("a constant of " + spell(type));
  if (type->is(Type::Kind::Array) && type->number == 0 && accept(']')) return module_.undef(type);
  if (type->is(Type::Kind::Array)) return holdsData(type) ? arrayOfNumbers(type) : members(type, ']');
  const Ref result = members(type, type->is(Type::Kind::Struct) ? '}' : '>');
  if (type->isPacked) expect('>');
  return result;
}

Ref Parser::literal(const Type* type) {
  const auto which = static_cast<Literal>(token_.word.index);
  const bool suits = which <= Literal::True   ? type->isInteger(1)
                     : which == Literal::Null ? type->isPointer()
                     : which == Literal::None ? type->is(Type::Kind::Token)
                                              : true;
  if (!suits) expected("a value of " + spell(type));
  const Ref result = which == Literal::True                                ? module_.number(type, 1)
                     : which == Literal::Undef || which == Literal::Poison ? module_.undef(type)
                                                                           : module_.null(type);
  next();
  return result;
}

/// For a type of up to 64 bits.
uint64_t Parser::narrowNumber(const Type* type) {
  if (!suitsNumber(token_, type)) expected("a value of " + spell(type));
  const uint64_t bits = type->isFloat() ? floatBits(token_.text, type) : token_.number;
  next();
  return bits;
}

Ref Parser::number(const Type* type) {
  if (!suitsNumber(token_, type)) expected("a value of " + spell(type));
  if (type->number <= 64) return module_.number(type, narrowNumber(type));
  if (!type->isFloat()) return wideInteger(type);
  next();
  return module_.number(type, 0); // whatever uses the type is refused
}

/// What does not fit is cut off, as LLVM does.
Ref Parser::wideInteger(const Type* type) {
  llvm::StringRef digits = token_.text;
  const bool isSignedHex = digits.consume_front("s0x"), isHex = isSignedHex || digits.consume_front("u0x");
  const bool isNegative = digits.consume_front("-");
  if (digits.size() > kLongestInteger)
    fail(Failure::Kind::Unsupported,
         "an integer is past the limit of " + llvm::Twine(burin::Type::kMaxWidth) + " bits");
  llvm::APInt bits;
  if (!type->isNumber() || type->isFloat() || digits.getAsInteger(isHex ? 16 : 10, bits))
    expected("a value of " + spell(type));
  const unsigned width = std::min<uint64_t>(type->number, burin::Type::kMaxWidth); // a wider type is refused
  // The highest bit that is set in an s0x is its sign.
  bits = isSignedHex && !bits.isZero() ? bits.zextOrTrunc(bits.getActiveBits()).sextOrTrunc(width)
                                       : bits.zextOrTrunc(width);
  next();
  return module_.number(type, isNegative ? -bits : bits);
}

Ref Parser::members(const Type* type, char close) {
  const uint32_t start = token_.position;
  Operands list;
  listUntil(close, [&] { list.push_back(typedConstant()); });
  return blame(start, [&] { return module_.aggregate(type, list); });
}

/// A table goes straight to its bytes, unless something other than a plain number turns up in it.
Ref Parser::arrayOfNumbers(const Type* type) {
  const uint32_t start = token_.position;
  const Type* element = type->members[0];
  std::string bytes;
  for (bool more = !at(']'); more; more = accept(',')) {
    if (valueType() != element || !isNumber(token_)) {
      module_.budget.charge(token_.position - start); // this much is read twice
      lexer_.seek(start);
      return members(type, ']');
    }
    const uint64_t bits = narrowNumber(element);
    bytes.append(reinterpret_cast<const char*>(&bits), element->number / 8);
  }
  expect(']');
  return blame(start, [&] { return module_.data(type, module_.save(bytes)); });
}

Ref Parser::wordConstant(const Type* type) {
  if (at(Word::Class::Opcode)) return expression();
  if (isHexWord(token_, 'u') || isHexWord(token_, 's')) return wideInteger(type);
  const uint32_t start = token_.position;
  if (accept("c")) {
    if (!holdsData(type) || type->members[0]->number != 8) reject("a string is no " + spell(type), start);
    const std::string_view bytes = string();
    return blame(start, [&] { return module_.data(type, bytes); });
  }
  if (accept("splat")) {
    expect('(');
    const Ref member = typedConstant();
    expect(')');
    return blame(start, [&] { return module_.splat(type, member); });
  }
  if (accept("dso_local_equivalent") || accept("no_cfi")) return symbolAddress(type);
  if (!at("blockaddress") && !at("ptrauth")) expected(body_ ? "a value" : "a constant");
  const std::string_view what = token_.text;
  next();
  if (!at('(') || !type->isPointer()) expected("the '(' of a pointer");
  lexer_.skipBrackets();
  return module_.refused(type, what);
}

Ref Parser::expression() {
  const uint32_t start = token_.position;
  Instruction operation{.op = static_cast<Opcode>(token_.word.index)};
  const Opcode op = operation.op;
  const bool canBeConstant = op <= Opcode::Gep && op != Opcode::Phi && op != Opcode::Freeze;
  if (!canBeConstant) expected(body_ ? "a value" : "a constant");
  next();
  operation.flags = flags(op);
  if (op == Opcode::ICmp || op == Opcode::FCmp) operation.variant = predicate(op);
  if (op == Opcode::Gep && accept("inrange") && at('(')) lexer_.skipBrackets();
  expect('(');
  Operands operands;
  if (op == Opcode::Gep) {
    operation.stated = type();
    expect(',');
  }
  const bool hasIndices = op == Opcode::ExtractValue || op == Opcode::InsertValue;
  const size_t count = fixedOperandCount(op);
  for (size_t index = 0; index < count; ++index) {
    if (index) expect(',');
    operands.push_back(typedConstant());
  }
  while ((hasIndices || op == Opcode::Gep) && accept(',')) {
    if (op == Opcode::Gep) accept("inrange");
    operands.push_back(hasIndices ? memberIndex() : typedConstant());
  }
  if (info(op).form == OpcodeInfo::Form::Cast) {
    expect("to");
    operation.type = valueType();
  }
  expect(')');
  operation.operands = operands;
  return blame(start, [&] { return module_.expression(operation); });
}

Ref Parser::symbolAddress(const Type* pointer) {
  if (!at(Token::kGlobal) || !pointer->isPointer()) expected("a value of " + spell(pointer));
  Symbol*& symbol = symbols_[token_];
  if (!symbol) {
    if (hasDeclarations_) undefined(token_, '@');
    earlySymbols_.push_back(token_);
    symbol = &module_.addSymbol(file_, pointer);
  }
  const Ref address = addressAs(*symbol, token_.text, pointer);
  next();
  return address;
}

/// Rejects a use of the symbol as a pointer into another address space.
Ref Parser::addressAs(const Symbol& symbol, std::string_view name, const Type* pointer) const {
  if (const Type* own = module_[symbol.address].type; own != pointer)
    reject("@" + llvm::Twine(name) + " is " + spell(own) + ", not " + spell(pointer));
  return symbol.address;
}

Ref Parser::assembly(const Type* pointer) {
  const bool hasSideEffects = accept("sideeffect");
  for (const std::string_view word : {"alignstack", "inteldialect", "unwind"}) accept(word);
  const std::string_view text = string();
  expect(',');
  return module_.assembly(pointer, text, string(), hasSideEffects);
}

} // namespace burin::source::text
