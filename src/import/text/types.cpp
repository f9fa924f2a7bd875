// Types, with typed pointers read as plain ones.
#include "import/text/parser.h"

#include <llvm/ADT/StringExtras.h>

namespace burin::source::text {
namespace {

/// The N of a byte type bN.
std::optional<uint64_t> byteWidth(const Token& token) {
  uint64_t width = 0;
  const bool isByte =
      token.kind == Token::kWord && token.text[0] == 'b' && llvm::to_integer(token.text.substr(1), width, 10);
  return isByte ? std::optional(width) : std::nullopt;
}

} // namespace

bool Parser::atType() const {
  if (at(Token::kWord))
    return at(Word::Class::SimpleType) || at(Word::Class::Pointer) || at("target") || at("x86_mmx") ||
           byteWidth(token_);
  return at(Token::kIntegerType) || at(Token::kLocal) || at('<') || at('[') || at('{');
}

const Type* Parser::type() {
  const Type* result = plainType();
  for (;;) {
    if (at('(')) {
      result = functionType(result);
    } else if (at('*') || at("addrspace")) {
      if (!result->isData() && !result->is(Type::Kind::Function)) reject("nothing can point to " + spell(result));
      result = types_.pointer(addressSpace().value_or(0));
      expect('*');
    } else {
      return result;
    }
  }
}

/// A type that a value can have.
const Type* Parser::valueType() {
  const uint32_t start = token_.position;
  const Type* result = type();
  if (result->isVoid() || result->is(Type::Kind::Function)) reject("no value has the type " + spell(result), start);
  return result;
}

/// Without any `*` or list of parameters that follows it.
const Type* Parser::plainType() {
  const Type* result = nullptr;
  if (at(Token::kIntegerType)) {
    result = types_.integer(token_.number);
  } else if (at(Word::Class::SimpleType)) {
    result = types_.simple(static_cast<Type::Kind>(token_.word.index));
  } else if (accept(Word::Class::Pointer)) {
    result = types_.pointer(addressSpace().value_or(0));
    if (at('*')) reject("nothing can point to ptr: write ptr alone");
    return result;
  } else if (at(Token::kLocal)) {
    result = namedType();
  } else if (const std::optional<uint64_t> width = byteWidth(token_)) {
    result = types_.byte(*width);
  } else if (at("x86_mmx")) {
    result = types_.vector(types_.integer(64), 1);
  }
  if (result) {
    next();
    return result;
  }

  const Nesting nesting(depth_);
  if (accept("target")) return targetType();
  if (accept('[')) return sequenceType(']');
  const uint32_t start = token_.position;
  const bool isPacked = accept('<');
  if (isPacked && !at('{')) return sequenceType('>');
  if (!at('{')) expected("a type");
  llvm::SmallVector<const Type*, 8> members;
  fields(members);
  if (isPacked) expect('>');
  return blame(start, [&] { return types_.literalStruct(members, isPacked); });
}

const Type* Parser::namedType() {
  NamedType& named = namedTypes_[token_];
  if (named.type) return named.type;
  if (hasDeclarations_) undefined(token_, '%');
  earlyTypes_.push_back(token_);
  named.awaited = types_.identifiedStruct();
  named.awaited->name = token_.isNumbered ? "" : token_.text;
  return named.type = named.awaited;
}

void Parser::fields(llvm::SmallVectorImpl<const Type*>& types) {
  expect('{');
  listUntil('}', [&] { types.push_back(type()); });
}

/// An array or a vector, after its opening bracket.
const Type* Parser::sequenceType(char close) {
  const uint32_t start = token_.position;
  const bool isScalable = close == '>' && accept("vscale");
  if (isScalable) expect("x");
  const uint64_t count = unsignedNumber();
  expect("x");
  const Type* element = type();
  expect(close);
  return blame(start,
               [&] { return close == ']' ? types_.array(element, count) : types_.vector(element, count, isScalable); });
}

const Type* Parser::functionType(const Type* result) {
  const Nesting nesting(depth_);
  const uint32_t start = token_.position;
  llvm::SmallVector<const Type*, 8> signature{result};
  bool isVariadic = false;
  expect('(');
  listUntil(')', [&] {
    if (isVariadic) expected("')'");
    isVariadic = accept(Token::kEllipsis);
    if (!isVariadic) signature.push_back(type());
  });
  return blame(start, [&] { return types_.function(signature, isVariadic); });
}

const Type* Parser::targetType() {
  expect('(');
  const std::string_view name = string();
  llvm::SmallVector<const Type*, 4> members;
  llvm::SmallVector<uint32_t, 8> numbers;
  while (accept(',')) {
    if (at(Token::kInteger) || !numbers.empty()) // no type may follow a number
      numbers.push_back(unsignedNumber(UINT32_MAX));
    else
      members.push_back(type());
  }
  expect(')');
  return types_.target(name, members, numbers);
}

std::optional<uint64_t> Parser::addressSpace() {
  if (!accept("addrspace")) return std::nullopt;
  expect('(');
  uint64_t space = 0;
  if (at(Token::kString)) {
    const std::string_view name = token_.text;
    if (name != "A" && name != "G" && name != "P") expected("the number of an address space, or \"A\", \"G\" or \"P\"");
    space = name == "A" ? file_.layout.stack : name == "G" ? file_.layout.globals : file_.layout.program;
    next();
  } else {
    space = unsignedNumber();
  }
  expect(')');
  return space;
}

} // namespace burin::source::text
