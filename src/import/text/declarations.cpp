// What stands at the top level of a text.
#include "import/text/parser.h"
#include "ir/triple.h"

namespace burin::source::text {
namespace {

/// By Visibility.
constexpr std::string_view kVisibilities[] = {"default", "hidden", "protected"};
constexpr std::string_view kComdatKinds[] = {"any", "exactmatch", "largest", "nodeduplicate", "samesize"};
constexpr std::string_view kThreadModels[] = {"localdynamic", "initialexec", "localexec"};
// None of these changes code for a GPU.
constexpr std::string_view kPreemptions[] = {"dso_local", "dso_preemptable"};
constexpr std::string_view kDllStorage[] = {"dllimport", "dllexport"};
constexpr std::string_view kUnnamedAddresses[] = {"unnamed_addr", "local_unnamed_addr"};
constexpr std::string_view kSanitizerWords[] = {"no_sanitize_address", "no_sanitize_hwaddress", "sanitize_memtag",
                                                "sanitize_address_dyninit"};

/// For a text that names its target and no data layout.
constexpr Layout kAmdgpuLayout{.stack = kAmdgpuSpaces.stack, .globals = kAmdgpuSpaces.global};

} // namespace

/// The words that the definition of any symbol may start with.
struct Parser::Prefix {
  std::optional<Linkage> linkage;
  Visibility visibility = Visibility::Default;

  void applyTo(Symbol& symbol) const {
    symbol.linkage = linkage.value_or(Linkage::External);
    symbol.visibility = visibility;
  }
};

void Parser::readDeclarations() {
  for (next(); !at(Token::kEnd);) topLevel();
  finishDeclarations();
}

void Parser::topLevel() {
  if (at(Token::kMetadata)) return metadataDefinition();
  if (at(Token::kGlobal)) return variableOrAlias();
  if (at(Token::kLocal)) return typeDefinition();
  if (accept("define")) return function(true);
  if (accept("declare")) return function(false);
  if (accept("attributes")) return attributeGroup();
  if (accept("target")) return targetLine();
  if (accept("module")) return moduleAssembly();
  if (at("uselistorder") || at("uselistorder_bb")) return skipUseListOrder();
  if (accept("source_filename")) {
    expect('=');
    string();
  } else if (at(Token::kComdat)) {
    require(!std::exchange(comdats_[token_], true), "this comdat is defined twice");
    next();
    expect('=');
    expect("comdat");
    if (!acceptOneOf(kComdatKinds)) expected("the kind of a comdat");
  } else if (accept(Token::kSummary)) { // for link-time optimisation
    expect('=');
    take(Token::kLabel, "the kind of a summary");
    at('(') ? lexer_.skipBrackets() : void(unsignedNumber());
  } else {
    expected("top-level entity");
  }
}

void Parser::targetLine() {
  const bool isTriple = accept("triple");
  if (!isTriple && !accept("datalayout")) expected("'triple' or 'datalayout'");
  expect('=');
  if (!isTriple) {
    file_.layout = Layout::parse(string());
    hasLayout_ = true;
    return;
  }
  file_.triple = string();
  if (!hasLayout_ && targetOfTriple(file_.triple) == &kAmdgpuTarget) file_.layout = kAmdgpuLayout;
}

void Parser::moduleAssembly() {
  expect("asm");
  if (at('(')) lexer_.skipBrackets();
  do file_.hasAssembly |= !llvm::StringRef(string()).trim().empty();
  while (at(Token::kString));
}

/// An order of uses only keeps LLVM's own output the same from run to run.
void Parser::skipUseListOrder() {
  next();
  do lexer_.skipField();
  while (accept(',') && !at('{'));
  if (!at('{')) expected("'{'");
  lexer_.skipBrackets();
}

void Parser::typeDefinition() {
  const Token name = token_;
  if (const NamedType& known = namedTypes_[name]; known.type && !known.awaited)
    reject("%" + llvm::Twine(name.text) + " is defined twice");
  next();
  expect('=');
  expect("type");
  const uint32_t start = token_.position;
  const bool isPacked = accept('<');
  const bool definesStruct = at('{') || (!isPacked && at("opaque"));
  if (!definesStruct) { // a second name for a type
    lexer_.seek(start);
    const Type* given = type();
    if (namedTypes_[name].type) reject("only a struct can be used before it is defined", name.position);
    namedTypes_[name].type = given;
    return;
  }
  NamedType& named = namedTypes_[name];
  Type* record = named.awaited ? named.awaited : types_.identifiedStruct();
  record->name = name.isNumbered ? "" : name.text;
  named = {record};
  if (accept("opaque")) return;
  llvm::SmallVector<const Type*, 8> members;
  fields(members);
  if (isPacked) expect('>');
  blame(start, [&] { types_.setBody(*record, members, isPacked); });
}

Parser::Prefix Parser::prefix() {
  Prefix given;
  if (const std::optional<unsigned> linkage = acceptOneOf(kLinkages)) given.linkage = static_cast<Linkage>(*linkage);
  acceptOneOf(kPreemptions);
  given.visibility = static_cast<Visibility>(acceptOneOf(kVisibilities).value_or(0));
  acceptOneOf(kDllStorage);
  return given;
}

Symbol& Parser::defineSymbol(Token name, const Type* pointer) {
  if (!name.isNumbered && name.text.empty()) // @"" takes the next number
    name = {.isNumbered = true, .position = name.position, .number = nextSymbolNumber_};
  if (name.isNumbered) {
    if (name.number < nextSymbolNumber_) reject("the numbers of symbols must rise", name.position);
    nextSymbolNumber_ = name.number + 1;
  }
  Symbol* symbol = symbols_[name];
  if (!symbol) symbol = symbols_[name] = &module_.addSymbol(file_, pointer);
  if (symbol->kind != Symbol::Kind::Undefined)
    reject("@" + llvm::Twine(name.text) + " is defined twice", name.position);
  if (const Type* used = module_[symbol->address].type; used != pointer)
    reject("@" + llvm::Twine(name.text) + " is " + spell(pointer) + ", but an earlier use takes it for " + spell(used),
           name.position);
  symbol->name = name.isNumbered ? "" : name.text;
  symbol->position = name.position;
  file_.symbols.push_back(symbol);
  return *symbol;
}

void Parser::variableOrAlias() {
  const Token name = token_;
  next();
  expect('=');
  const Prefix given = prefix();
  const bool isThreadLocal = accept("thread_local");
  if (isThreadLocal && accept('(')) {
    if (!acceptOneOf(kThreadModels)) expected("a model of thread-local storage");
    expect(')');
  }
  acceptOneOf(kUnnamedAddresses);
  if (!at("alias") && !at("ifunc")) {
    Symbol& symbol = defineSymbol(name, types_.pointer(addressSpace().value_or(0)));
    given.applyTo(symbol);
    symbol.isThreadLocal = isThreadLocal;
    variable(symbol);
    // An external definition states no linkage: the word `external` makes a declaration.
    const bool isDeclaration = given.linkage == Linkage::External || given.linkage == Linkage::ExternWeak;
    if (!isDeclaration) symbol.initializer = constant(symbol.type);
    return variableProperties(symbol, name);
  }
  const Symbol::Kind kind = at("alias") ? Symbol::Kind::Alias : Symbol::Kind::IFunc;
  next();
  const Type* contents = type();
  expect(',');
  const Ref target = at(Word::Class::Opcode) ? expression() : typedConstant();
  if (!module_[target].type->isPointer()) reject("an alias needs a pointer", name.position);
  Symbol& symbol = defineSymbol(name, module_[target].type);
  given.applyTo(symbol);
  symbol.kind = kind;
  symbol.type = contents;
  symbol.initializer = target;
  variableProperties(symbol, name);
}

void Parser::variable(Symbol& symbol) {
  symbol.kind = Symbol::Kind::Variable;
  symbol.isExternallyInitialized = accept("externally_initialized");
  symbol.isConstant = accept("constant");
  if (!symbol.isConstant && !accept("global")) expected("'global' or 'constant'");
  symbol.type = valueType();
}

/// One of the properties that variables and functions share.
bool Parser::acceptSymbolProperty(Symbol& symbol, const Token& name) {
  if (accept("section")) {
    symbol.section = string();
  } else if (accept("partition")) {
    string();
  } else if (accept("align")) {
    symbol.alignment = alignment();
  } else if (accept("comdat")) {
    const bool isNamed = accept('(');
    earlyComdats_.push_back(isNamed ? take(Token::kComdat, "the name of a comdat") : name);
    if (isNamed) expect(')');
  } else {
    return false;
  }
  return true;
}

void Parser::variableProperties(Symbol& symbol, const Token& name) {
  while (accept(',')) {
    if (at(Token::kMetadata))
      attachments(symbol, /*needsCommas=*/true);
    else if (accept("code_model"))
      string();
    else if (!acceptSymbolProperty(symbol, name) && !acceptOneOf(kSanitizerWords))
      expected("a property of a variable, such as its alignment");
  }
  if (at(Token::kAttributeGroup) || at(Token::kString)) attributesOf(symbol);
}

void Parser::function(bool isDefinition) {
  Symbol header; // the real symbol can only be made once its address space is known, which follows the parameters
  if (!isDefinition) attachments(header, /*needsCommas=*/false);
  prefix().applyTo(header);
  header.convention = convention();
  const uint32_t start = token_.position;
  const Attributes ofResult = valueAttributes(place::Results);
  const Type* result = type();
  blame(start, [&] { ofResult.checkFor(result); });
  const Token name = take(Token::kGlobal, "the name of a function");
  parameters(header, result);
  header.hasLocalUnnamedAddress = at("local_unnamed_addr");
  acceptOneOf(kUnnamedAddresses);

  Symbol& symbol = defineSymbol(name, types_.pointer(addressSpace().value_or(file_.layout.program)));
  symbol.kind = Symbol::Kind::Function;
  symbol.linkage = header.linkage;
  symbol.visibility = header.visibility;
  symbol.convention = header.convention;
  symbol.hasLocalUnnamedAddress = header.hasLocalUnnamedAddress;
  symbol.type = header.type;
  symbol.parameters = header.parameters;
  symbol.attachments = header.attachments;
  attributesOf(symbol);
  functionProperties(symbol, name);
  if (!isDefinition) return;
  attachments(symbol, /*needsCommas=*/false);
  if (!at('{')) expected("'{'");
  symbol.hasBody = true;
  symbol.bodyStart = token_.position;
  lexer_.skipBrackets();
  symbol.bodyEnd = lexer_.previousEnd();
}

void Parser::parameters(Symbol& function, const Type* result) {
  const uint32_t start = token_.position;
  llvm::SmallVector<const Type*, 16> signature{result};
  llvm::SmallVector<Parameter, 16> list;
  bool isVariadic = false;
  uint64_t nextNumber = 0;
  expect('(');
  listUntil(')', [&] {
    if (isVariadic) expected("')'");
    isVariadic = accept(Token::kEllipsis);
    if (isVariadic) return;
    const uint32_t own = token_.position;
    signature.push_back(valueType());
    Parameter& parameter = list.emplace_back(Parameter{valueAttributes(place::Parameters)});
    if (parameter.attributes.present.any()) blame(own, [&] { parameter.attributes.checkFor(signature.back()); });
    if (at(Token::kLocal) && token_.isNumbered) {
      if (token_.number < nextNumber) expected("a number from " + llvm::Twine(nextNumber) + " on");
      nextNumber = token_.number;
    } else if (at(Token::kLocal)) {
      parameter.name = token_.text;
    }
    if (parameter.name.empty()) parameter.number = nextNumber++;
    accept(Token::kLocal);
  });
  function.type = blame(start, [&] { return types_.function(signature, isVariadic); });
  function.parameters = copyTo<Parameter>(module_.arena, list);
}

void Parser::functionProperties(Symbol& function, const Token& name) {
  while (acceptSymbolProperty(function, name)) {
  }
  if (accept("prefalign")) alignment();
  if (accept("gc")) string();
  for (const std::string_view word : {"prefix", "prologue", "personality"}) {
    if (!accept(word)) continue;
    typedConstant();
    function.hasPrefixData |= word != "personality";
  }
}

void Parser::finishDeclarations() {
  hasDeclarations_ = true;
  for (const Token& use : earlyTypes_)
    if (namedTypes_[use].awaited) undefined(use, '%');
  for (const Token& use : earlySymbols_)
    if (symbols_[use]->kind == Symbol::Kind::Undefined) undefined(use, '@');
  for (const Token& use : earlyComdats_)
    if (!comdats_[use]) undefined(use, '$');
  for (const Node& node : llvm::drop_begin(module_.nodes, firstNode_)) {
    if (node.kind != Node::Kind::Undefined) continue;
    lexer_.seek(node.link); // to its first use
    undefined(token_, '!');
  }
  for (const auto& [function, number] : groupUses_)
    if (const Attributes* group = groups_.numbered(number))
      function->attributes.merge(*group, module_.arena, module_.budget);
}

} // namespace burin::source::text
