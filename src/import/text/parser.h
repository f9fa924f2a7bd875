// Recursive descent over LLVM's text. The first sweep reads the declarations and steps over each body, since a body
// needs attributes and metadata that follow it. Private to this folder.
#pragma once

#include "import/source/body.h"
#include "import/text/name_table.h"

#include <llvm/ADT/CachedHashString.h>

namespace burin::source::text {

class Parser final : public Reader {
public:
  Parser(Module& module, File& file, std::string_view text);

  void readDeclarations() override;
  void readBody(Symbol& function, Body& body) override;
  const Producer& producer() override;
  std::string_view text() const override { return text_; }
  uint32_t position() const override { return token_.position; }

private:
  using Operands = llvm::SmallVector<Ref, 16>;

  // Tokens
  void next() { lexer_.advance(); }
  bool at(char kind) const { return token_.kind == kind; }
  bool at(std::string_view word) const { return at(Token::kWord) && token_.text == word; }
  bool at(Word::Class of) const { return token_.word.of == of; }
  [[gnu::always_inline]] bool accept(auto wanted) {
    if (!at(wanted)) return false;
    next();
    return true;
  }
  void expect(char kind) {
    if (!accept(kind)) expected("'" + llvm::Twine(kind) + "'");
  }
  void expect(std::string_view word) {
    if (!accept(word)) expected("'" + llvm::Twine(word) + "'");
  }
  Token take(char kind, const char* what);
  /// The place of the word in a list, if it is there.
  std::optional<unsigned> acceptOneOf(llvm::ArrayRef<std::string_view> words);
  /// `word:`, which may be one token or two.
  bool acceptField(std::string_view word);
  uint64_t unsignedNumber(uint64_t limit = UINT64_MAX);
  /// An index of extractvalue or insertvalue, as a constant.
  Ref memberIndex() { return module_.number(types_.integer(32), unsignedNumber(UINT32_MAX)); }
  std::string_view string() { return take(Token::kString, "a string").text; }
  /// Calls `item` for each of a list with commas, up to the bracket that closes it.
  void listUntil(char close, auto item) {
    if (accept(close)) return;
    do item();
    while (accept(','));
    expect(close);
  }
  /// Gives what `check` gives. If that fails, the message points at `position`, and not at the token at hand.
  static auto blame(uint32_t position, auto check) {
    try {
      return check();
    } catch (Failure& failure) {
      failure.position = position;
      throw;
    }
  }
  [[noreturn]] void expected(const llvm::Twine& what) const;
  [[noreturn]] void undefined(const Token& use, char sigil) const;

  // declarations.cpp
  struct Prefix;
  void topLevel();
  void targetLine();
  void moduleAssembly();
  void typeDefinition();
  void variableOrAlias();
  void variable(Symbol& symbol);
  void variableProperties(Symbol& symbol, const Token& name);
  void function(bool isDefinition);
  void parameters(Symbol& function, const Type* result);
  void functionProperties(Symbol& function, const Token& name);
  Prefix prefix();
  Symbol& defineSymbol(Token name, const Type* pointer);
  bool acceptSymbolProperty(Symbol& symbol, const Token& name);
  void skipUseListOrder();
  void finishDeclarations();

  // types.cpp
  bool atType() const;
  const Type* type();
  const Type* valueType();
  const Type* plainType();
  const Type* namedType();
  const Type* sequenceType(char close);
  const Type* functionType(const Type* result);
  const Type* targetType();
  void fields(llvm::SmallVectorImpl<const Type*>& types);
  std::optional<uint64_t> addressSpace();

  // constants.cpp
  Ref constant(const Type* type);
  Ref typedConstant() { return constant(valueType()); }
  Ref wordConstant(const Type* type);
  Ref literal(const Type* type);
  Ref number(const Type* type);
  uint64_t narrowNumber(const Type* type);
  Ref wideInteger(const Type* type);
  Ref members(const Type* type, char close);
  Ref arrayOfNumbers(const Type* type);
  Ref expression();
  Ref symbolAddress(const Type* pointer);
  Ref addressAs(const Symbol& symbol, std::string_view name, const Type* pointer) const;
  Ref assembly(const Type* pointer);

  // attributes.cpp
  struct AttributeList;
  uint16_t convention();
  Attributes valueAttributes(uint8_t place);
  void functionAttributes(AttributeList& list, bool isGroup);
  void attribute(AttributeList& list, uint8_t place);
  void stringAttribute(AttributeList& list);
  bool acceptUnknownAttribute();
  void attributeGroup();
  void attributesOf(Symbol& function);
  void callAttributes(Instruction& call);
  void memoryEffects(Attributes& attributes);
  void captures(Attributes& attributes);
  void denormals(AttributeList& list);
  unsigned denormalMode();
  uint64_t alignment();

  // metadata.cpp
  void metadataDefinition();
  NodeId metadata();
  NodeId nodeReference();
  NodeId numberedNode();
  Node nodeContents();
  Node debugNode();
  void attachment(llvm::SmallVectorImpl<Attachment>& list, Location& location);
  void attachments(Symbol& symbol, bool needsCommas);

  // instructions.cpp
  void block();
  Ref defineBlock();
  uint32_t instruction(uint32_t position);
  void defineResult(uint32_t index, const Token* name);
  Ref& defineName(const Token* name);
  void readOperands(Instruction& inst, Operands& operands);
  Flags flags(Opcode op);
  uint8_t predicate(Opcode op);
  Ref value(const Type* type);
  Ref typedValue() { return value(valueType()); }
  Ref local(const Token& name, const Type* type);
  Ref label() { return local(take(Token::kLocal, "a label"), types_.simple(Type::Kind::Label)); }
  bool acceptOperandComma();
  void typedValues(Operands& operands, unsigned count);
  void phi(Instruction& inst, Operands& operands);
  void switchCases(Operands& operands);
  void stackSlot(Instruction& inst, Operands& operands);
  void access(Instruction& inst, Operands& operands);
  void ordering(Instruction& inst);
  void call(Instruction& inst, Operands& operands);
  Ref callee(const Token& name, const Type* pointer, const Type* function);
  void bundles(Instruction& inst, Operands& operands);

  Module& module_;
  Types& types_;
  File& file_;
  std::string_view text_;
  Lexer lexer_;
  const Token& token_;
  std::optional<Producer> producer_;
  unsigned depth_ = 0;

  // Of the module
  struct NamedType {
    const Type* type = nullptr;
    Type* awaited = nullptr; // a struct that is used, and not defined so far
  };
  struct GroupUse {
    Symbol* function;
    uint64_t group;
  };
  NameTable<NamedType> namedTypes_;
  NameTable<Symbol*> symbols_;
  NameTable<NodeId> nodes_;
  NameTable<const Attributes*> groups_;
  NameTable<uint8_t> comdats_; // whether each is defined
  /// The first use of each that came before its definition.
  std::vector<Token> earlyTypes_, earlySymbols_, earlyComdats_;
  std::vector<GroupUse> groupUses_;
  llvm::DenseMap<std::pair<llvm::CachedHashStringRef, const Type*>, Symbol*> undeclaredIntrinsics_;
  uint64_t nextSymbolNumber_ = 0;
  NodeId firstNode_;   // of this file
  NodeId skippedNode_; // stands for all unnumbered metadata that is not kept
  bool hasLayout_ = false;
  bool hasDeclarations_ = false; // the first sweep is over, so a name that is not known now never will be

  // Of the body at hand
  Body* body_ = nullptr;
  NameTable<Ref> locals_;
  std::vector<std::pair<Ref, uint32_t>> earlyLocals_; // used before their definitions, with the place of the first use
  uint64_t nextLocalNumber_ = 0;
  bool ateComma_ = false; // the one before an instruction's first attachment
};

} // namespace burin::source::text
