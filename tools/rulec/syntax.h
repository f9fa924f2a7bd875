// Rules as the parser gives them and the checker completes them. docs/rules.md describes the language.
#pragma once

#include "rulec/tokens.h"
#include "rulec/vocabulary.h"

namespace burin::rulec {

/// A place in Rule::nodes. The root is 0, and a node stands after its parent.
using NodeId = int;
inline constexpr NodeId kNoNode = -1;

struct Literal {
  bool isFloat = false, isBool = false, isNegative = false;
  uint64_t bits = 0; // of an integer, in two's complement
  double real = 0;
};

/// What follows a colon: a type, a class, a type variable, `type(name)` or `each TYPE`.
struct TypeName {
  std::string text; // empty if there is none
  bool ofValue = false;
  bool isElement = false; // of as many lanes as the root has
};

/// A type in terms of what was matched. The element and the lanes are each fixed, or are those of a node.
struct TypeRef {
  Type element;
  NodeId elementOf = kNoNode;
  unsigned lanes = 1;
  NodeId lanesOf = kNoNode;
  Kinds kinds = kAllKinds;

  bool isFixed() const { return elementOf == kNoNode && lanesOf == kNoNode; }
  Type fixed() const { return element.withLanes(lanes); }
  bool operator==(const TypeRef&) const = default;
};

/// What a match must verify of a node's type, beyond what the signatures of the operations promise.
struct TypeCheck {
  NodeId node;
  TypeRef wanted;
  bool element = false, kinds = false, lanes = false; // which parts
};

struct Node {
  enum class Kind : uint8_t { Any, Const, Literal, Undef, Operation };

  Kind kind = Kind::Any;
  int line = 0;
  std::vector<std::string> names;
  std::vector<TypeName> annotations;
  bool once = false;
  Literal literal;
  Op op = Op::None;
  Flags flags = 0;
  std::vector<NodeId> operands;

  // From the checker.
  NodeId sameAs = kNoNode; // the first node with one of its names, if that is another
  TypeRef type;

  bool isConstant() const { return kind == Kind::Const || kind == Kind::Literal; }
};

struct Expr {
  enum class Kind : uint8_t {
    // The checker turns these two into the kinds below.
    Name,
    Call,
    // Numbers. Unary, Binary and Choice (`?:`) have their operator as text.
    Literal, // also a value
    Unary,
    Binary,
    Choice,
    Bits, // of the constant at node `index`
    Query,
    Type,
    // Values.
    Matched, // node `index`
    Local,   // the `index`th name that the arm's lets bind
    Undef,
    Braces, // a number as a value
    Operation,
    Instruction,
    Form,
  };

  Kind kind = Kind::Name;
  int line = 0;
  std::string text;
  Literal literal;
  std::vector<Expr> args;
  Flags flags = 0;
  bool sameFlags = false, sameLicences = false, commonFlags = false;
  TypeName annotation;

  // From the checker.
  int index = 0;
  Op op = Op::None;
  bool isSigned = false; // a number that compares, divides and shifts as signed
  TypeRef type;          // of a Type, and of a value outside `select`
};

struct Condition {
  enum class Keyword : uint8_t { If, When, Arm };

  Expr expr;
  Keyword keyword;
  std::string text;     // as written, for --explain
  bool assumed = false; // by proofs; from the checker
};

struct Let {
  std::vector<std::string> names;
  Expr value;
};

struct Arm {
  int line = 0;
  std::vector<Condition> conditions;
  std::vector<Let> lets;
  Expr result;

  // From the checker.
  std::vector<TypeCheck> checks; // what the body needs of the matched types, beyond the pattern
  std::vector<NodeId> narrow;    // nodes whose elements must fit 64 bits, for the body's numbers
};

/// One instance of what was written: each `for` and each `op1|op2` has been chosen.
struct Rule {
  RuleKind kind = RuleKind::Simplify;
  Target target = Target::Any;
  std::string name, file, label;
  int line = 0, priority = 0;
  unsigned instance = 0;
  bool isUnflaggedInShaders = false; // there its pattern matches without its flags
  std::map<std::string, std::string> typeClasses;
  std::vector<Node> nodes;
  std::vector<Condition> conditions;
  std::vector<Arm> arms;
  Tokens proof; // what follows `by`

  std::vector<TypeCheck> checks; // from the checker

  /// As --explain names it.
  std::string title() const { return std::string(kRuleKeywords[static_cast<int>(kind)]) + " " + name; }
  std::string place() const { return file + ":" + std::to_string(line); }
  bool isWrittenWith(const Rule& other) const { return line == other.line && name == other.name && file == other.file; }
};

/// A `def`, left as tokens for the prover.
struct Definition {
  std::string file;
  Tokens tokens;
};

struct RuleBook {
  std::vector<Rule> rules;
  std::vector<Definition> definitions;
};

/// Parses and checks one file. Rules with errors are left out.
void readRules(const std::string& file, std::string_view text, RuleBook& book, Errors& errors);
/// The same for files on disk. Messages name them relative to `root`.
RuleBook readRuleFiles(const std::string& root, const std::vector<std::string>& files, Errors& errors);

/// Resolves names and infers types. Throws Error.
void checkRule(Rule& rule);

Expr parseNumberExpr(Cursor& cursor);

} // namespace burin::rulec
