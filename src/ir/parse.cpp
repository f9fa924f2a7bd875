// The parser of the text form, by recursive descent.
// After a fault the input counts as ended, so every loop stops and no step needs to check.
#include "ir/parse.h"

#include "ir/text_fields.h"
#include "ir/triple.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/SaveAndRestore.h>

#include <charconv>

namespace burin {
namespace {

using llvm::StringRef;

/// The tokens. `accept` takes one if it is next, and `expect` fails if it is not.
class Scanner {
public:
  Scanner(StringRef text, Diagnostics& diagnostics) : text_(text), rest_(text), diagnostics_(diagnostics) {}

protected:
  void fail(const llvm::Twine& cause) {
    if (!diagnostics_.failed()) {
      const StringRef before = text_.drop_back(rest_.size());
      diagnostics_.add({.severity = Severity::Invalid,
                        .cause = "not valid burin IR: " + cause.str(),
                        .line = static_cast<uint32_t>(before.count('\n') + 1),
                        .column = static_cast<uint32_t>(before.size() - before.rfind('\n'))});
    }
    rest_ = {};
  }
  bool failed() const { return diagnostics_.failed(); }

  /// The next character of this line that is no blank and no comment; a newline at the end of the input.
  char peek() {
    rest_ = rest_.ltrim(" \t\r");
    if (rest_.starts_with(";")) rest_ = rest_.substr(rest_.find('\n'));
    return rest_.empty() ? '\n' : rest_.front();
  }
  bool accept(StringRef sign) { return peek() != '\n' && rest_.consume_front(sign); }
  void expect(StringRef sign) {
    if (!accept(sign)) fail("expected '" + sign + "'");
  }
  /// Skips empty lines; false at the end of the input.
  bool nextLine() {
    while (peek() == '\n' && !rest_.empty()) rest_ = rest_.drop_front();
    return !rest_.empty();
  }
  void endLine() {
    if (peek() != '\n') fail("expected the end of the line");
  }

  StringRef peekWord() { return peek() == '\n' ? StringRef() : rest_.take_while(text::isWordCharacter); }
  bool acceptWord(StringRef word) { return peekWord() == word && accept(word); }
  StringRef word() {
    const StringRef word = peekWord();
    if (word.empty()) fail("expected a word");
    rest_ = rest_.drop_front(word.size());
    return word;
  }
  uint64_t number() {
    uint64_t value = 0;
    if (word().getAsInteger(0, value)) fail("expected a number");
    return value;
  }
  std::string string() {
    std::string text;
    expect("\"");
    while (!rest_.consume_front("\"") && !failed()) {
      uint8_t byte = 0;
      if (rest_.consume_front("\\\\")) {
        text += '\\';
      } else if (rest_.size() > 2 && rest_[0] == '\\' && llvm::tryGetHexFromNibbles(rest_[1], rest_[2], byte)) {
        text += static_cast<char>(byte);
        rest_ = rest_.drop_front(3);
      } else if (rest_.empty() || rest_[0] == '\n') {
        fail("the string does not end");
      } else {
        text += rest_.front();
        rest_ = rest_.drop_front();
      }
    }
    return text;
  }
  std::string name(StringRef sigil) {
    expect(sigil);
    return peek() == '"' ? string() : word().str();
  }
  /// Items between commas, up to and including `close`.
  void list(StringRef close, llvm::function_ref<void()> item) {
    constexpr unsigned kMaxNesting = 300;
    const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
    if (depth_ > kMaxNesting) fail("nested too deep");
    if (accept(close)) return;
    do {
      if (!failed()) item();
    } while (accept(","));
    expect(close);
  }

  StringRef text_, rest_;
  Diagnostics& diagnostics_;

private:
  unsigned depth_ = 0;
};

/// A type that is one word: `void`, or as in `i32`, `bf16`, `p1` and `f32x4`.
std::optional<Type> simpleType(StringRef word) {
  if (word == "void") return kVoid;
  const bool isBFloat = word.consume_front("b");
  const char kind = word.empty() ? '\0' : word.front();
  word = word.substr(1);
  unsigned width = 0, lanes = 1;
  if (word.consumeInteger(10, width) || (word.consume_front("x") && word.consumeInteger(10, lanes)) || !word.empty() ||
      lanes == 0 || lanes > Type::kMaxLanes)
    return std::nullopt;
  if (isBFloat) return kind == 'f' && width == 16 ? std::optional(kBF16.withLanes(lanes)) : std::nullopt;
  if (kind == 'i' && width && width <= Type::kMaxWidth) return Type::integer(width).withLanes(lanes);
  if (kind == 'f' && (width == 16 || width == 32 || width == 64)) return Type::floating(width).withLanes(lanes);
  if (kind == 'p' && width < TypeTable::kSpaces) return Type::pointer(width).withLanes(lanes);
  return std::nullopt;
}

class Parser : Scanner {
public:
  Parser(StringRef text, Module& module, Diagnostics& diagnostics) : Scanner(text, diagnostics), module_(module) {
    for (unsigned op = 0; op < kOpCount; ++op)
      if (!is(static_cast<Op>(op), trait::Leaf)) ops_[trait::kOps[op].text] = static_cast<Op>(op);
  }

  void run() {
    declareSymbols();
    nextLine();
    if (!acceptWord("target")) fail("expected 'target'");
    header();
    size_t globals = 0, functions = 0;
    while (nextLine()) {
      if (acceptWord("type"))
        namedType();
      else if (acceptWord("global"))
        global(module_.globals[globals++]);
      else if (peekWord() == "define" || peekWord() == "declare")
        function(module_.functions[functions++]);
      else
        fail("expected 'type', 'global', 'declare' or 'define'");
      endLine();
    }
  }

private:
  /// Calls `visit` at the start of each further line until it gives false, then goes back.
  void lookAhead(llvm::function_ref<bool()> visit) {
    const StringRef start = rest_;
    while (nextLine() && visit()) rest_ = rest_.substr(rest_.find('\n'));
    if (!failed()) rest_ = start;
  }

  /// Makes the globals and functions, so that any may be used before its line.
  void declareSymbols() {
    lookAhead([&] {
      const auto declare = [&](auto& symbols, Op op) {
        const std::string symbol = name("@");
        if (!symbols_.try_emplace(symbol, op, symbols.size()).second) fail("@" + symbol + " is defined twice");
        symbols.emplace_back().name = symbol;
      };
      if (acceptWord("global"))
        declare(module_.globals, Op::GlobalAddress);
      else if (acceptWord("define") || acceptWord("declare"))
        declare(module_.functions, Op::FunctionAddress);
      return true;
    });
  }

  std::pair<Op, uint32_t> symbol() {
    const std::string wanted = name("@");
    if (!symbols_.count(wanted)) fail("there is no @" + wanted);
    return symbols_.lookup(wanted);
  }

  void read(std::string& value) { value = string(); }
  void read(Type& value) { value = type(); }
  void read(std::pair<std::string, std::string>& entry) {
    entry.first = string();
    expect("=");
    entry.second = string();
  }
  template <typename T>
  void read(std::vector<T>& items) {
    do read(items.emplace_back());
    while (accept(","));
  }
  template <size_t kCount>
  void read(std::array<uint32_t, kCount>& numbers) {
    for (size_t index = 0; index < kCount; ++index) {
      if (index) expect(",");
      numbers[index] = number();
    }
  }
  template <typename T>
  void read(T& value) {
    if constexpr (std::is_enum_v<T>) {
      const auto words = text::wordsOf(value);
      const auto found = std::ranges::find(words, std::string_view(word()));
      if (found == words.end()) return fail("unknown word");
      value = static_cast<T>(found - words.begin());
    } else {
      value = number();
    }
  }

  template <typename T>
  T field(StringRef name, T value) {
    if (!acceptWord(name)) return value;
    if constexpr (std::is_same_v<T, bool>) {
      return true;
    } else {
      expect("(");
      read(value);
      expect(")");
      return value;
    }
  }

  /// Reads the named fields of the objects, in any order.
  void fields(auto&... objects) {
    const auto read = [&]<class T>(StringRef name, T value, const auto& blank) -> T {
      value = field(name, std::move(value));
      if constexpr (std::is_same_v<T, uint64_t>) {
        // An alignment whose default is 1 is kept as its logarithm. The others are 0 where none is stated.
        if (name.ends_with("align") && blank && !std::has_single_bit(value)) {
          fail("an alignment must be a power of two");
          return 1;
        }
      }
      return value;
    };
    for (size_t left = 0; left != rest_.size();) { // until a round reads nothing
      peek();                                      // skips blanks
      left = rest_.size();
      (text::visitFields(objects, read), ...);
    }
  }

  void header() {
    const std::string triple = string();
    if (failed() || !setTriple(module_, triple, diagnostics_)) return fail(""); // already reported
    text::ModuleHeader header;
    fields(header);
    module_.openclVersion = header.openclVersion;
    module_.codeObjectVersion = header.codeObjectVersion;
    module_.printfFormats = header.printfFormats;
    module_.files = header.files;
    for (const uint32_t parent : header.aliasTypes) {
      if (parent >= module_.aliasTypes.size()) fail("the parent of an alias type must come before it");
      module_.aliasTypes.push_back(parent);
    }
    endLine();
  }

  Compound compound() {
    Compound compound;
    const auto addMember = [&] { compound.members.push_back(type()); };
    if (accept("[")) {
      compound.kind = TypeKind::Array;
      compound.count = number();
      expect("x");
      list("]", addMember);
      if (compound.members.size() != 1) fail("an array has one element type");
      return compound;
    }
    if (acceptWord("opaque")) {
      compound.kind = TypeKind::Opaque;
      compound.name = string();
    }
    compound.packed = acceptWord("packed");
    expect("{");
    list("}", addMember);
    if (compound.kind == TypeKind::Opaque && accept("[")) list("]", [&] { compound.numbers.push_back(number()); });
    return compound;
  }

  bool atType() {
    const StringRef word = peekWord();
    return StringRef("[{$").contains(peek()) || word == "opaque" || word == "packed" || simpleType(word);
  }

  Type type() {
    if (!atType()) fail("expected a type");
    if (simpleType(peekWord())) return *simpleType(word());
    if (peek() == '$') {
      const std::string wanted = name("$");
      if (!namedTypes_.count(wanted)) fail("there is no type $" + wanted);
      return namedTypes_.lookup(wanted);
    }
    Compound parsed = compound();
    return failed() ? kI32 : module_.types.add(std::move(parsed));
  }

  void namedType() {
    const std::string given = name("$");
    expect("=");
    Compound parsed = compound();
    parsed.name = given;
    if (!failed()) namedTypes_[given] = module_.types.add(std::move(parsed));
  }

  void global(Global& global) {
    name("@");
    expect(":");
    global.type = type();
    fields(global);
    function_ = nullptr;
    if (accept("=")) global.initializer = operand(module_.initializers);
  }

  template <typename Real, typename Bits>
  uint64_t decimal() {
    Real real{};
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), real);
    if (error != std::errc())
      fail("expected a number");
    else
      rest_ = rest_.drop_front(end - rest_.begin());
    return std::bit_cast<Bits>(real);
  }

  Value constant(ValueGraph& graph, Type type) {
    if (acceptWord("undef")) return graph.undef(type);
    if (peek() == '@') {
      const auto [op, id] = symbol();
      return graph.leaf(op, type, id);
    }
    if (acceptWord("data")) {
      if (!llvm::tryGetFromHex(string(), module_.blobs.emplace_back())) fail("expected hexadecimal digits");
      if (module_.blobs.back().size() != module_.types.storeSize(type)) fail("the data does not fill its type");
      return graph.leaf(Op::Data, type, module_.blobs.size() - 1);
    }
    if (accept("{")) {
      std::vector<Value> members;
      list("}", [&] { members.push_back(operand(graph)); });
      if (members.size() != module_.types.memberCount(type)) fail("the members do not fill their type");
      return failed() ? kNoValue : graph.composite(type, members);
    }
    const bool isBits = peekWord().starts_with("0x");
    if (!isBits && type.element() == kF32) return graph.constant(type, decimal<float, uint32_t>());
    if (!isBits && type.element() == kF64) return graph.constant(type, decimal<double, uint64_t>());
    return graph.constant(type, accept("-") ? -number() : number());
  }

  Value operand(ValueGraph& graph) {
    if (function_ && accept("%")) {
      const StringRef wanted = word();
      if (!values_.count(wanted)) fail("there is no %" + wanted);
      return values_.lookup(wanted);
    }
    if (function_ || !accept("(")) return constant(graph, type());
    // An initialiser may be an operation in brackets.
    const Value value = graph.add(Op::None, kVoid);
    list(")", [&] { operation(graph, value); });
    return value;
  }

  BlockId label() {
    const StringRef wanted = word();
    if (!labels_.count(wanted)) fail("there is no block " + wanted);
    return labels_.lookup(wanted);
  }

  /// Fills in `value`.
  void operation(ValueGraph& graph, Value value) {
    const StringRef text = word();
    Inst inst{.op = ops_.lookup(text)};
    if (inst.op == Op::None) fail("there is no operation '" + text + "'");
    while (llvm::is_contained(flag::kTexts, std::string_view(peekWord())))
      inst.flags |= 1U << (llvm::find(flag::kTexts, std::string_view(word())) - flag::kTexts);
    if (atType()) inst.type = type();
    if (inst.op == Op::Call) {
      const auto [op, id] = symbol();
      if (op != Op::FunctionAddress) fail("expected a function");
      inst.imm = id;
    }
    std::vector<Value> operands;
    if (accept("("))
      list(")", [&] {
        if (inst.op == Op::Phi && function_) {
          sources_[value].push_back(label());
          expect(":");
        }
        operands.push_back(operand(graph));
      });
    immediate(inst);
    graph[value] = inst;
    graph.setOperands(value, operands);
  }

  void immediate(Inst& inst) {
    if (is(inst.op, trait::Accesses)) {
      Access access;
      fields(access);
      inst.imm = access.imm();
    } else if (inst.op == Op::Alloca) {
      StackSlot slot;
      fields(slot);
      inst.imm = slot.imm();
    } else if (inst.op == Op::InlineAsm) {
      inst.imm = module_.assembly.size();
      fields(module_.assembly.emplace_back());
    } else if (inst.op == Op::Gep) {
      inst.imm = field("of", kVoid).raw();
    } else if (inst.op != Op::Call && accept("#")) {
      inst.imm = number();
    }
  }

  /// Makes the blocks and the named values, so that any may be used before its line. `%7` becomes the value 7, so that
  /// text prints back as it was.
  void declareLocals(Function& function) {
    constexpr Value kMaxId = 1 << 22; // all lower values are made too, so a larger number counts as a name
    std::vector<StringRef> others;    // get their values after all the numbered ones
    lookAhead([&] {
      if (peek() == '}') return false;
      if (!accept("%")) {
        const StringRef first = word();
        if (accept(":") && !labels_.try_emplace(first, function.addBlock()).second) fail("a second block " + first);
        return true;
      }
      const StringRef local = word();
      Value id = 0;
      if (local.getAsInteger(10, id) || id == kNoValue || id > kMaxId || local.starts_with("0")) {
        id = kNoValue;
        others.push_back(local);
      }
      while (function.size() <= id) function.add(Op::None, kVoid);
      if (!values_.try_emplace(local, id).second) fail("%" + local + " is defined twice");
      return true;
    });
    for (const StringRef local : others) values_[local] = function.add(Op::None, kVoid);
    for (unsigned index = 0; index < function.params.size(); ++index)
      if (!values_.try_emplace("arg" + std::to_string(index), function.param(index)).second)
        fail("a value has the name of a parameter");
  }

  void instruction(Function& function, BlockId block) {
    Value value = kNoValue;
    if (peek() == '%') {
      value = operand(function);
      expect("=");
    }
    if (!value) value = function.add(Op::None, kVoid);
    function.blocks[block].insts.push_back(value);
    operation(function, value);
    if (accept("->")) {
      do function.addEdge(block, label());
      while (accept(","));
    }
    if (std::string name = field("name", std::string()); !name.empty()) function.valueNames.emplace_back(value, name);
    SourceLocation location;
    fields(location);
    function.setLocation(value, location);
  }

  /// A block's predecessors take the order in which its first phi lists them.
  void orderPhis(Function& function, BlockId block) {
    auto& preds = function.blocks[block].preds;
    for (const Value phi : function.phis(block)) {
      const std::vector<BlockId>& sources = sources_[phi];
      if (!std::ranges::is_permutation(sources, preds)) return fail("a phi needs one operand for each predecessor");
      if (phi == function.blocks[block].insts[0]) preds.assign(sources.begin(), sources.end());
      std::vector<Value> operands(sources.size());
      for (size_t index = 0; index < sources.size(); ++index)
        operands[function.blocks[block].predIndex(sources[index])] = function.operand(phi, index);
      function.setOperands(phi, operands);
    }
  }

  void function(Function& function) {
    const bool isDefined = word() == "define";
    name("@");
    expect("(");
    list(")", [&] { fields(function.params.emplace_back(Parameter{.type = type()})); });
    expect("->");
    function.result = type();
    fields(static_cast<Symbol&>(function), function.attributes, function.aliasScopes);
    if (!isDefined) return;
    expect("{");
    endLine();
    function_ = &function;
    values_.clear();
    labels_.clear();
    sources_.clear();
    declareLocals(function);
    BlockId block = kNoBlock;
    while (nextLine() && peek() != '}') {
      const StringRef first = peekWord();
      const bool isLabel = !first.empty() && rest_.drop_front(first.size()).ltrim(" \t\r").starts_with(":");
      if (isLabel) {
        block = label();
        expect(":");
        if (!failed()) fields(function.blocks[block]);
      } else if (block == kNoBlock) {
        fail("expected a label");
      } else {
        instruction(function, block);
      }
      endLine();
    }
    expect("}");
    for (BlockId each = 0; each < function.blocks.size() && !failed(); ++each) orderPhis(function, each);
  }

  Module& module_;
  Function* function_ = nullptr; // null in an initialiser
  llvm::StringMap<Op> ops_;
  llvm::StringMap<std::pair<Op, uint32_t>> symbols_; // the leaf for each one's address, and its id
  llvm::StringMap<Type> namedTypes_;
  llvm::StringMap<Value> values_;
  llvm::StringMap<BlockId> labels_;
  std::map<Value, std::vector<BlockId>> sources_; // the block that each operand of a phi comes from
};

} // namespace

void parseModule(std::string_view text, Module& module, Diagnostics& diagnostics) {
  Parser(text, module, diagnostics).run();
}

} // namespace burin
