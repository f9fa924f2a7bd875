// From the tokens of an item to rules.
#include "rulec/syntax.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <sstream>

namespace burin::rulec {
namespace {

bool atLiteral(const Cursor& cursor) {
  return cursor.peek().kind == Token::Kind::Number || cursor.at("-") || cursor.at("true") || cursor.at("false") ||
         cursor.at("inf") || cursor.at("nan");
}

Literal parseLiteral(Cursor& cursor) {
  Literal literal;
  literal.isNegative = cursor.accept("-");
  if (!atLiteral(cursor) || cursor.at("-")) cursor.failExpecting("a number");
  const Token& token = cursor.take();
  if (token.text == "true" || token.text == "false") {
    literal.isBool = true;
    literal.bits = token.text == "true";
    return literal;
  }
  const bool isHex = token.text.starts_with("0x");
  literal.isFloat =
      token.kind == Token::Kind::Name || token.text.find_first_of(isHex ? ".p" : ".e") != std::string::npos;
  char* end = nullptr;
  errno = 0;
  if (literal.isFloat) {
    literal.real = std::strtod(token.text.c_str(), &end);
  } else {
    literal.bits = std::strtoull(token.text.c_str(), &end, isHex ? 16 : 10);
    literal.real = static_cast<double>(literal.bits);
  }
  if (*end || (errno && !literal.isFloat)) throw Error{token.line, "'" + token.text + "' is no number of 64 bits"};
  if (literal.isNegative) {
    literal.bits = -literal.bits;
    literal.real = -literal.real;
  }
  return literal;
}

template <typename Parse>
void parseArguments(Cursor& cursor, Parse parseOne) {
  cursor.expect("(");
  if (cursor.accept(")")) return;
  do parseOne();
  while (cursor.accept(","));
  cursor.expect(")");
}

/// Numbers. The precedence is C's, except that comparisons bind less tightly than `&`, `^` and `|`.
class NumberParser {
public:
  /// Where a `|` outside brackets starts the next arm.
  enum class Bar : uint8_t { Never, AtLineStart, Always };

  NumberParser(Cursor& cursor, Bar bar) : cursor_(cursor), bar_(bar) {}

  Expr parse() {
    Expr test = parseBinary(1);
    if (!cursor_.accept("?")) return test;
    Expr choice{Expr::Kind::Choice, test.line, "?"};
    choice.args.push_back(std::move(test));
    choice.args.push_back(parse());
    cursor_.expect(":");
    choice.args.push_back(parse());
    return choice;
  }

private:
  static constexpr int kNotLevel = 3, kUnaryLevel = 11;

  int level() const {
    static constexpr std::pair<std::string_view, int> kLevels[] = {
        {"or", 1}, {"and", 2}, {"==", 4}, {"!=", 4}, {"<", 4}, {"<=", 4}, {">", 4},  {">=", 4}, {"|", 5},
        {"^", 6},  {"&", 7},   {"<<", 8}, {">>", 8}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
    if (cursor_.at("|") && (bar_ == Bar::Always || (bar_ == Bar::AtLineStart && cursor_.peek().startsLine))) return 0;
    for (const auto& [text, level] : kLevels)
      if (cursor_.at(text)) return level;
    return 0;
  }

  Expr parseBinary(int lowest) {
    Expr left = parseUnary();
    for (int found = 0; (found = level()) >= lowest;) {
      Expr binary{Expr::Kind::Binary, left.line, cursor_.take().text};
      binary.args.push_back(std::move(left));
      binary.args.push_back(parseBinary(found + 1));
      left = std::move(binary);
    }
    return left;
  }

  Expr parseUnary() {
    Expr expr{Expr::Kind::Name, cursor_.peek().line};
    const bool negates = cursor_.at("-") && cursor_.peek(1).kind != Token::Kind::Number;
    if (negates || cursor_.at("not") || cursor_.at("~")) {
      expr.kind = Expr::Kind::Unary;
      expr.text = cursor_.take().text;
      expr.args.push_back(parseBinary(expr.text == "not" ? kNotLevel : kUnaryLevel));
    } else if (atLiteral(cursor_)) {
      expr.kind = Expr::Kind::Literal;
      expr.literal = parseLiteral(cursor_);
    } else if (cursor_.accept("(")) {
      expr = parseNumberExpr(cursor_);
      cursor_.expect(")");
    } else {
      expr.text = cursor_.expectName("a number or a name");
      if (cursor_.at("(")) {
        expr.kind = Expr::Kind::Call;
        parseArguments(cursor_, [&] { expr.args.push_back(parseNumberExpr(cursor_)); });
      }
    }
    return expr;
  }

  Cursor& cursor_;
  Bar bar_;
};

/// Steps through every combination of the `op1|op2` in a pattern, one for each parse.
class Alternatives {
public:
  size_t choose(size_t count) {
    if (at_ == choices_.size()) choices_.push_back({0, count});
    return choices_[at_++].taken;
  }
  bool advance() {
    at_ = 0;
    while (!choices_.empty() && ++choices_.back().taken == choices_.back().count) choices_.pop_back();
    return !choices_.empty();
  }

private:
  struct Choice {
    size_t taken, count;
  };
  std::vector<Choice> choices_;
  size_t at_ = 0;
};

class RuleParser {
public:
  RuleParser(const Tokens& tokens, Rule& rule, Alternatives& alternatives)
      : cursor_(tokens), rule_(rule), alternatives_(alternatives) {}

  void parse() {
    parsePattern();
    while (cursor_.at("if") || cursor_.at("when")) {
      const auto keyword = cursor_.take().text == "if" ? Condition::Keyword::If : Condition::Keyword::When;
      do rule_.conditions.push_back(parseCondition(keyword));
      while (cursor_.accept(","));
    }
    if (!cursor_.at("|"))
      parseBody(rule_.arms.emplace_back());
    else
      while (cursor_.accept("|")) parseArm(rule_.arms.emplace_back());
    if (cursor_.accept("by")) rule_.proof = cursor_.takeRest();
    if (!cursor_.atEnd()) cursor_.failExpecting("the end of the rule");
  }

private:
  TypeName parseTypeName() {
    if (cursor_.accept("each")) return {.text = cursor_.expectName("a type"), .isElement = true};
    if (!cursor_.at("type") || !cursor_.at("(", 1)) return {cursor_.expectName("a type")};
    cursor_.take();
    cursor_.take();
    TypeName name{cursor_.expectName("a variable"), true};
    cursor_.expect(")");
    return name;
  }

  /// `body` is null in a pattern.
  Flags parseFlags(Expr* body) {
    Flags flags = 0;
    if (!cursor_.accept("[")) return flags;
    do {
      if (body && cursor_.accept("same")) {
        body->sameFlags = true;
      } else if (body && cursor_.accept("licences")) {
        body->sameLicences = true;
      } else if (body && cursor_.accept("common")) {
        body->commonFlags = true;
      } else {
        const std::optional<Flags> flag = findFlag(cursor_.peek().text);
        if (!flag) cursor_.failExpecting("a flag");
        cursor_.take();
        flags |= *flag;
      }
    } while (cursor_.accept(","));
    cursor_.expect("]");
    return flags;
  }

  NodeId parsePattern() {
    const NodeId id = parseBarePattern();
    while (cursor_.accept(":")) rule_.nodes[id].annotations.push_back(parseTypeName());
    return id;
  }

  NodeId parseBarePattern() {
    if (cursor_.at("@", 1)) {
      const std::string name = cursor_.expectName("a name");
      cursor_.take();
      const NodeId id = parseBarePattern();
      rule_.nodes[id].names.push_back(name);
      return id;
    }
    if (const bool once = cursor_.accept("once"); once || cursor_.at("(")) {
      cursor_.expect("(");
      const NodeId id = parsePattern();
      cursor_.expect(")");
      rule_.nodes[id].once |= once;
      return id;
    }
    const auto id = static_cast<NodeId>(rule_.nodes.size());
    Node& node = rule_.nodes.emplace_back();
    node.line = cursor_.peek().line;
    if (atLiteral(cursor_)) {
      node.kind = Node::Kind::Literal;
      node.literal = parseLiteral(cursor_);
    } else if (cursor_.accept("undef")) {
      node.kind = Node::Kind::Undef;
    } else if (cursor_.at("(", 1) || cursor_.at("[", 1) || cursor_.at("|", 1)) {
      parseOperation(id);
    } else {
      if (cursor_.accept("const")) node.kind = Node::Kind::Const;
      if (!cursor_.accept("_")) node.names.push_back(cursor_.expectName("a pattern"));
    }
    return id;
  }

  void parseOperation(NodeId id) {
    const int line = cursor_.peek().line;
    std::vector<std::string> names;
    do names.push_back(cursor_.expectName("an operation"));
    while (cursor_.accept("|"));
    const std::string& name = names[alternatives_.choose(names.size())];
    const std::optional<Spelling> spelling = findOperation(name);
    if (!spelling) throw Error{line, "there is no operation '" + name + "'"};
    if (names.size() > 1) rule_.label += (rule_.label.empty() ? "" : " ") + name;

    const Flags flags = parseFlags(nullptr);
    std::vector<NodeId> operands;
    parseArguments(cursor_, [&] { operands.push_back(parsePattern()); });
    if (spelling->swapped) std::ranges::reverse(operands);
    Node& node = rule_.nodes[id];
    node.kind = Node::Kind::Operation;
    node.op = spelling->op;
    node.flags = flags;
    node.operands = std::move(operands);
  }

  Condition parseCondition(Condition::Keyword keyword) {
    const Token* first = &cursor_.peek();
    const auto bar = keyword == Condition::Keyword::Arm ? NumberParser::Bar::Always : NumberParser::Bar::AtLineStart;
    Condition condition{NumberParser(cursor_, bar).parse(), keyword};
    for (const Token* token = first; token != &cursor_.peek(); ++token) {
      const bool tight = token == first || token[-1].text == "(" || token[-1].text == "~" || token->text == ")" ||
                         token->text == "," || (token->text == "(" && findQuery(token[-1].text));
      condition.text += (tight ? "" : " ") + token->text;
    }
    return condition;
  }

  void parseArm(Arm& arm) {
    if (!cursor_.at("let") && !cursor_.at("=>")) {
      do arm.conditions.push_back(parseCondition(Condition::Keyword::Arm));
      while (cursor_.accept(","));
    }
    parseBody(arm);
  }

  void parseBody(Arm& arm) {
    arm.line = cursor_.peek().line;
    while (cursor_.accept("let")) {
      Let& let = arm.lets.emplace_back();
      do let.names.push_back(cursor_.expectName("a name"));
      while (cursor_.accept(","));
      cursor_.expect("=");
      let.value = parseValue();
    }
    cursor_.expect("=>");
    arm.result = parseValue();
  }

  Expr parseValue() {
    Expr expr{Expr::Kind::Name, cursor_.peek().line};
    if (atLiteral(cursor_)) {
      expr.kind = Expr::Kind::Literal;
      expr.literal = parseLiteral(cursor_);
    } else if (cursor_.accept("undef")) {
      expr.kind = Expr::Kind::Undef;
    } else if (cursor_.accept("{")) {
      expr.kind = Expr::Kind::Braces;
      expr.args.push_back(parseNumberExpr(cursor_));
      cursor_.expect("}");
    } else {
      expr.text = cursor_.expectName("a value");
      if (cursor_.at("(") || cursor_.at("[")) {
        expr.kind = Expr::Kind::Call;
        expr.flags = parseFlags(&expr);
        parseArguments(cursor_, [&] { expr.args.push_back(parseValue()); });
      }
    }
    if (cursor_.accept(":")) expr.annotation = parseTypeName();
    return expr;
  }

  Cursor cursor_;
  Rule& rule_;
  Alternatives& alternatives_;
};

Rule parseHeading(const std::string& file, Cursor& cursor) {
  Rule rule;
  rule.file = file;
  rule.line = cursor.peek().line;
  rule.kind = *findRuleKind(cursor.take().text);
  rule.name = cursor.take().text;
  if (cursor.accept("on")) {
    const auto* name = std::ranges::find(kTargetNames, cursor.peek().text, &TargetName::text);
    if (name == std::end(kTargetNames) || name->onlyFor.value_or(rule.kind) != rule.kind)
      cursor.failExpecting("'amdgpu' or 'spirv'");
    cursor.take();
    rule.target = name->target;
  }
  if (rule.kind == RuleKind::Select) {
    if (rule.target == Target::Spirv) throw Error{rule.line, "only AMDGPU has `select` rules"};
    rule.target = Target::Amdgpu;
  }
  if (cursor.accept("unflagged")) {
    cursor.expect("in");
    cursor.expect("shaders");
    if (rule.target != Target::Spirv) throw Error{rule.line, "only SPIR-V has shaders"};
    rule.isUnflaggedInShaders = true;
  }
  if (cursor.accept("priority")) rule.priority = static_cast<int>(parseLiteral(cursor).bits);
  return rule;
}

std::vector<Rule> parseItem(const std::string& file, const Tokens& item) {
  Cursor cursor(item);
  const Rule heading = parseHeading(file, cursor);
  std::vector<Rule> rules;
  for (const Instance& instance : expandBindings(cursor)) {
    if (instance.tokens.empty()) throw Error{heading.line, "the rule has no pattern"};
    Alternatives alternatives;
    do {
      Rule& rule = rules.emplace_back(heading);
      rule.instance = rules.size() - 1;
      rule.label = instance.label;
      rule.typeClasses = instance.typeClasses;
      RuleParser(instance.tokens, rule, alternatives).parse();
      checkRule(rule);
    } while (alternatives.advance());
  }
  return rules;
}

void checkNameIsNew(const Rule& rule, const RuleBook& book) {
  for (const Rule& other : book.rules)
    if (other.name == rule.name && other.kind == rule.kind && other.target == rule.target)
      throw Error{rule.line, "the name '" + rule.name + "' is taken by the rule at " + other.place()};
}

} // namespace

Expr parseNumberExpr(Cursor& cursor) { return NumberParser(cursor, NumberParser::Bar::Never).parse(); }

void readRules(const std::string& file, std::string_view text, RuleBook& book, Errors& errors) {
  for (Tokens& item : splitItems(file, text, errors)) {
    if (item[0].text == "def") {
      book.definitions.push_back({file, std::move(item)});
      continue;
    }
    try {
      std::vector<Rule> rules = parseItem(file, item);
      checkNameIsNew(rules[0], book);
      std::ranges::move(rules, std::back_inserter(book.rules));
    } catch (const Error& error) {
      errors.add(file, error.line, error.message);
    }
  }
}

RuleBook readRuleFiles(const std::string& root, const std::vector<std::string>& files, Errors& errors) {
  RuleBook book;
  for (const std::string& file : files) {
    const std::ifstream stream(file);
    if (!stream) errors.add(file, 1, "cannot be read");
    std::ostringstream text;
    text << stream.rdbuf();
    readRules(file.starts_with(root + "/") ? file.substr(root.size() + 1) : file, text.str(), book, errors);
  }
  return book;
}

} // namespace burin::rulec
