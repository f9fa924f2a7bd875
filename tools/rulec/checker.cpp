// Resolves the names in a rule and infers its types, by unification. A type is an element and a number of lanes, each
// with a variable of its own, since a comparison shares only its lanes with its operands.
#include "rulec/syntax.h"

#include <algorithm>

namespace burin::rulec {
namespace {

struct Term {
  int element, lanes;
};

class Unifier {
public:
  int element(Kinds kinds, Type fixed = kVoid) { return add({-1, kinds, fixed.raw()}); }
  int lanes(unsigned fixed = 0) { return add({-1, kAllKinds, fixed}); }
  Term fresh(Kinds kinds = kAllKinds) { return {element(kinds), lanes()}; }
  Term fixed(Type type) { return {element(kindOf(type), type.element()), lanes(type.lanes())}; }

  int find(int variable) const {
    while (variables_[variable].parent >= 0) variable = variables_[variable].parent;
    return variable;
  }
  Kinds kinds(Term term) const { return variables_[find(term.element)].kinds; }
  /// 0 while it is open.
  uint32_t value(int variable) const { return variables_[find(variable)].value; }

  bool unify(int first, int second) {
    Variable &a = variables_[find(first)], &b = variables_[find(second)];
    if (&a == &b) return true;
    if (!(a.kinds & b.kinds) || (a.value && b.value && a.value != b.value)) return false;
    a.kinds &= b.kinds;
    a.value |= b.value;
    b.parent = find(first);
    return true;
  }

  std::string describe(Term term) const {
    if (const uint32_t raw = value(term.element))
      return typeText(Type::fromRaw(raw).withLanes(std::max(value(term.lanes), 1U)));
    return kinds(term) == kInts ? "an integer" : kinds(term) == kFloats ? "a float" : "another type";
  }

private:
  struct Variable {
    int parent;
    Kinds kinds;
    uint32_t value;
  };
  int add(Variable variable) {
    variables_.push_back(variable);
    return static_cast<int>(variables_.size()) - 1;
  }

  std::vector<Variable> variables_;
};

std::string quoted(std::string_view text) { return "'" + std::string(text) + "'"; }

void checkCount(int line, std::string_view name, size_t wanted, size_t given) {
  if (wanted != given)
    throw Error{line, quoted(name) + " takes " + std::to_string(wanted) + (wanted == 1 ? " operand" : " operands") +
                          ", not " + std::to_string(given)};
}

void checkWidths(int line, Op op, const TypeRef& from, const TypeRef& to) {
  if (from.elementOf != kNoNode || to.elementOf != kNoNode) return;
  const unsigned before = from.element.width(), after = to.element.width();
  const bool widens = op == Op::ZExt || op == Op::SExt || op == Op::AnyExt || op == Op::FpExt;
  const bool narrows = op == Op::Trunc || op == Op::FpTrunc;
  const bool resizes = op == Op::Bitcast && from.isFixed() && to.isFixed() && before * from.lanes != after * to.lanes;
  if ((widens && after < before) || (narrows && after > before) || resizes)
    throw Error{line, quoted(info(op).text) + " cannot make " + typeText(to.fixed()) + " of " + typeText(from.fixed())};
}

class Checker {
public:
  explicit Checker(Rule& rule) : rule_(rule) {}

  void check() {
    checkPattern();
    for (Condition& condition : rule_.conditions) checkCondition(condition);
    const Unifier matched = types_;
    for (Arm& arm : rule_.arms) {
      if (&arm != rule_.arms.data() && (&arm)[-1].conditions.empty() && (&arm)[-1].checks.empty() &&
          (&arm)[-1].narrow.empty())
        throw Error{arm.line, "this arm is shadowed: the one before it has no condition"};
      checkArm(arm, matched);
      types_ = matched;
    }
  }

private:
  NodeId nodeCount() const { return static_cast<NodeId>(rule_.nodes.size()); }

  void unify(int line, Term found, Term wanted, const std::string& what) {
    const std::string foundText = types_.describe(found), wantedText = types_.describe(wanted);
    if (!types_.unify(found.element, wanted.element) || !types_.unify(found.lanes, wanted.lanes))
      throw Error{line, "ill-typed: " + what + " is " + foundText + " where " + wantedText + " is needed"};
  }

  /// The result's type, then each operand's.
  std::vector<Term> instantiate(int line, Op op, size_t operands) {
    if (!isMatchable(op)) throw Error{line, "rules cannot use " + quoted(info(op).text)};
    const std::vector<std::string_view> signature = signatureOf(op);
    checkCount(line, info(op).text, signature.size() - 1, operands);
    const Term first = types_.fresh();
    std::vector<Term> terms;
    for (const std::string_view letter : signature) {
      if (letter == "I" || letter == "F") types_.unify(first.element, types_.element(letter == "I" ? kInts : kFloats));
      if (letter == "I" || letter == "F" || letter == "T")
        terms.push_back(first);
      else if (letter == "B")
        terms.push_back({types_.element(kInts, kI1), first.lanes});
      else if (letter == "E")
        terms.push_back({first.element, types_.lanes(1)});
      else if (letter == "i")
        terms.push_back({types_.element(kInts), first.lanes});
      else if (letter == "f")
        terms.push_back({types_.element(kFloats), first.lanes});
      else if (letter == "p")
        terms.push_back({types_.element(kPointers), first.lanes});
      else if (const std::optional<Type> type = findType(letter))
        terms.push_back(types_.fixed(*type));
      else
        terms.push_back(types_.fresh());
    }
    if (is(op, trait::Compare) && signature[1] == "T") types_.unify(first.element, types_.element(kInts | kPointers));
    return terms;
  }

  Term literalTerm(const Literal& literal) {
    if (literal.isBool) return {types_.element(kInts, kI1), types_.lanes()};
    return types_.fresh(literal.isFloat ? kFloats : kAllKinds);
  }

  /// A whole number is a float where only that fits. Zero is the null of any type.
  void settleLiteral(int line, Literal& literal, Term term) {
    if (types_.kinds(term) == kFloats)
      literal.isFloat = true;
    else if (literal.bits)
      unify(line, types_.fresh(kInts), term, "the number");
    const unsigned width = Type::fromRaw(types_.value(term.element)).width();
    if (literal.isFloat || width == 0 || width >= 64) return;
    if ((literal.isNegative ? ~literal.bits << 1 : literal.bits) >> width)
      throw Error{line, "ill-typed: the number does not fit " + types_.describe(term)};
  }

  NodeId findVariable(int line, const std::string& name) const {
    const auto found = variables_.find(name);
    if (found == variables_.end()) throw Error{line, "the pattern does not bind " + quoted(name)};
    return found->second;
  }

  Term termOf(int line, const TypeName& name) {
    if (name.isElement) return {termOf(line, {name.text}).element, nodeTerms_[0].lanes};
    if (name.ofValue) {
      const auto local = locals_.find(name.text);
      return local != locals_.end() ? localTerms_[local->second] : nodeTerms_[findVariable(line, name.text)];
    }
    if (const std::optional<Type> type = findType(name.text)) return types_.fixed(*type);
    if (const auto found = typeVariables_.find(name.text); found != typeVariables_.end()) return found->second;
    const TypeClass* typeClass = findTypeClass(name.text);
    if (!typeClass) throw Error{line, quoted(name.text) + " is no type, and no `for` binds it"};
    return {types_.element(typeClass->kinds), types_.lanes(typeClass->isScalar ? 1 : 0)};
  }

  /// Nothing, if the match does not settle the type.
  std::optional<TypeRef> resolve(const Unifier& types, Term term) const {
    TypeRef ref{Type::fromRaw(types.value(term.element)), kNoNode, types.value(term.lanes), kNoNode, types.kinds(term)};
    for (NodeId id = nodeCount() - 1; id >= 0; --id) {
      if (ref.element.isVoid() && types.find(nodeTerms_[id].element) == types.find(term.element)) ref.elementOf = id;
      if (!ref.lanes && types.find(nodeTerms_[id].lanes) == types.find(term.lanes)) ref.lanesOf = id;
    }
    if ((ref.element.isVoid() && ref.elementOf == kNoNode) || (!ref.lanes && ref.lanesOf == kNoNode))
      return std::nullopt;
    return ref;
  }

  /// What has been asked of the matched types since `before`.
  std::vector<TypeCheck> checksSince(const Unifier& before) const {
    std::vector<TypeCheck> checks;
    for (NodeId id = 0; id < nodeCount(); ++id) {
      const TypeRef old = *resolve(before, nodeTerms_[id]);
      TypeCheck check{id, *resolve(types_, nodeTerms_[id])};
      check.element = old.elementOf == id && check.wanted.elementOf != id;
      check.kinds = old.elementOf == id && !check.element && old.kinds != check.wanted.kinds;
      check.lanes = old.lanesOf == id && check.wanted.lanesOf != id;
      if (check.element || check.kinds || check.lanes) checks.push_back(check);
    }
    return checks;
  }

  void applySignature(NodeId id) {
    const Node& node = rule_.nodes[id];
    std::vector<Term> terms = instantiate(node.line, node.op, node.operands.size());
    if (node.op == Op::Select) terms[1].lanes = types_.lanes(); // it may be one condition for all lanes
    const std::string name = quoted(info(node.op).text);
    unify(node.line, terms[0], nodeTerms_[id], "the result of " + name);
    for (size_t i = 0; i < node.operands.size(); ++i)
      unify(node.line, nodeTerms_[node.operands[i]], terms[i + 1], "an operand of " + name);
  }

  void checkPattern() {
    const Node& root = rule_.nodes[0];
    if (root.kind != Node::Kind::Operation) throw Error{root.line, "a pattern must start with an operation"};
    if (root.once) throw Error{root.line, "the root of a pattern cannot be `once`"};
    variables_["result"] = 0;
    for (NodeId id = 0; id < nodeCount(); ++id) nodeTerms_.push_back(types_.fresh());
    for (NodeId id = 0; id < nodeCount(); ++id) {
      Node& node = rule_.nodes[id];
      if (node.kind == Node::Kind::Operation) applySignature(id);
      for (const std::string& name : node.names) {
        const NodeId first = variables_.try_emplace(name, id).first->second;
        if (first == id) continue;
        if (first == 0) throw Error{node.line, quoted(name) + " names the root, which cannot be its own operand"};
        node.sameAs = first;
        unify(node.line, nodeTerms_[first], nodeTerms_[id], quoted(name));
      }
    }

    const Unifier promised = types_;
    for (const auto& [name, typeClass] : rule_.typeClasses) typeVariables_[name] = termOf(rule_.line, {typeClass});
    for (NodeId id = 0; id < nodeCount(); ++id) {
      const Node& node = rule_.nodes[id];
      if (node.kind == Node::Kind::Literal) unify(node.line, literalTerm(node.literal), nodeTerms_[id], "the number");
      for (const TypeName& name : node.annotations)
        unify(node.line, nodeTerms_[id], termOf(node.line, name), "what is marked " + quoted(name.text));
    }
    for (NodeId id = 0; id < nodeCount(); ++id)
      if (Node& node = rule_.nodes[id]; node.kind == Node::Kind::Literal)
        settleLiteral(node.line, node.literal, nodeTerms_[id]);
    for (NodeId id = 0; id < nodeCount(); ++id) rule_.nodes[id].type = *resolve(types_, nodeTerms_[id]);
    for (const Node& node : rule_.nodes)
      if (node.operands.size() == 1) checkWidths(node.line, node.op, rule_.nodes[node.operands[0]].type, node.type);
    rule_.checks = checksSince(promised);
  }

  bool isType(const Expr& expr) const {
    if (expr.kind == Expr::Kind::Call) return expr.text == "type";
    return expr.kind == Expr::Kind::Name && !variables_.contains(expr.text) &&
           (findType(expr.text) || typeVariables_.contains(expr.text));
  }

  void checkType(Expr& expr) {
    TypeName name{expr.text, variables_.contains(expr.text)};
    if (expr.kind == Expr::Kind::Call && expr.text == "type" && expr.args.size() == 1)
      name = {expr.args[0].text, true};
    else if (expr.kind != Expr::Kind::Name)
      throw Error{expr.line, "expected a type"};
    const std::optional<TypeRef> type = resolve(types_, termOf(expr.line, name));
    if (!type) throw Error{expr.line, "the pattern does not bind the type " + quoted(name.text)};
    expr.kind = Expr::Kind::Type;
    expr.type = *type;
    expr.args.clear();
  }

  void checkMatched(Expr& expr) const {
    if (expr.kind != Expr::Kind::Name) throw Error{expr.line, "expected a variable of the pattern"};
    expr.kind = Expr::Kind::Matched;
    expr.index = findVariable(expr.line, expr.text);
    if (expr.index == 0)
      throw Error{expr.line, quoted(expr.text) + " is what the rule replaces; only its type can be used"};
  }

  void checkIsConstant(const Expr& expr) const {
    if (!rule_.nodes[expr.index].isConstant())
      throw Error{expr.line,
                  quoted(expr.text) + " is used as a number, so the pattern must say `const " + expr.text + "`"};
  }

  void checkQuery(Expr& expr) {
    const Query* query = findQuery(expr.text);
    if (!query) throw Error{expr.line, quoted(expr.text) + " is neither a variable of the pattern nor a query"};
    checkCount(expr.line, expr.text, query->parameters.size(), expr.args.size());
    for (size_t i = 0; i < expr.args.size(); ++i) {
      if (query->parameters[i] == 'v')
        checkMatched(expr.args[i]);
      else if (query->parameters[i] == 't')
        checkType(expr.args[i]);
      else
        checkNumber(expr.args[i]);
    }
    expr.kind = Expr::Kind::Query;
    expr.isSigned = expr.text == "signed";
    if (expr.isSigned) checkIsConstant(expr.args[0]);
    if (!query->isFact) hint_ = expr.text;
  }

  void checkNumber(Expr& expr) {
    if (isType(expr)) throw Error{expr.line, "a type can only be compared with a type, by == or !="};
    if (expr.kind == Expr::Kind::Literal) {
      if (expr.literal.isFloat) throw Error{expr.line, "conditions and braces take whole numbers only"};
      expr.isSigned = expr.literal.isNegative;
    } else if (expr.kind == Expr::Kind::Name && variables_.contains(expr.text)) {
      checkMatched(expr);
      checkIsConstant(expr);
      expr.kind = Expr::Kind::Bits;
    } else if (expr.kind == Expr::Kind::Name || expr.kind == Expr::Kind::Call) {
      checkQuery(expr);
    } else if ((expr.text == "==" || expr.text == "!=") && isType(expr.args[0])) {
      for (Expr& arg : expr.args) checkType(arg);
    } else {
      for (Expr& arg : expr.args) checkNumber(arg);
      if (expr.text == "<<" || expr.text == ">>")
        expr.isSigned = expr.args[0].isSigned;
      else if (expr.text.find_first_of("+-*/%~?") == 0)
        expr.isSigned = std::ranges::any_of(expr.args, &Expr::isSigned);
    }
  }

  void checkCondition(Condition& condition) {
    hint_.clear();
    checkNumber(condition.expr);
    if (condition.keyword == Condition::Keyword::If && !hint_.empty())
      throw Error{condition.expr.line, quoted(hint_) + " is only a hint, so it needs `when` and not `if`"};
    condition.assumed = condition.keyword != Condition::Keyword::When && hint_.empty();
  }

  void checkMachineCall(Expr& expr) {
    if (expr.flags || expr.sameFlags || expr.sameLicences || expr.commonFlags)
      throw Error{expr.line, "machine code takes no flags"};
    if (const Form* form = findForm(expr.text)) {
      checkCount(expr.line, expr.text, form->operands, expr.args.size());
      expr.kind = Expr::Kind::Form;
    } else if (expr.text.starts_with("s_") || expr.text.starts_with("v_")) {
      expr.kind = Expr::Kind::Instruction;
    } else {
      throw Error{expr.line, quoted(expr.text) + " is neither a machine instruction nor a form"};
    }
    for (Expr& arg : expr.args) checkValue(arg);
  }

  Term checkOperation(Expr& expr) {
    const std::optional<Spelling> spelling = findOperation(expr.text);
    if (!spelling) throw Error{expr.line, "there is no operation " + quoted(expr.text)};
    if (spelling->op == Op::Splat) throw Error{expr.line, "only a pattern can use 'splat'"};
    expr.kind = Expr::Kind::Operation;
    expr.op = spelling->op;
    const std::vector<Term> terms = instantiate(expr.line, expr.op, expr.args.size());
    for (size_t i = 0; i < expr.args.size(); ++i)
      unify(expr.args[i].line, checkValue(expr.args[i]), terms[i + 1], "an operand of " + quoted(expr.text));
    return terms[0];
  }

  Term checkValue(Expr& expr) {
    const bool isTyped = rule_.kind != RuleKind::Select;
    Term term = expr.kind == Expr::Kind::Literal ? literalTerm(expr.literal) : types_.fresh();
    if (expr.kind == Expr::Kind::Braces) {
      checkNumber(expr.args[0]);
      types_.unify(term.element, types_.element(kInts | kFloats));
    } else if (expr.kind == Expr::Kind::Name && locals_.contains(expr.text)) {
      expr.kind = Expr::Kind::Local;
      expr.index = locals_[expr.text];
      term = localTerms_[expr.index];
    } else if (expr.kind == Expr::Kind::Name) {
      checkMatched(expr);
      term = nodeTerms_[expr.index];
    } else if (expr.kind == Expr::Kind::Call) {
      if (isTyped)
        term = checkOperation(expr);
      else
        checkMachineCall(expr);
    }
    if (!expr.annotation.text.empty()) {
      if (!isTyped) throw Error{expr.line, "machine code has no types"};
      unify(expr.line, term, termOf(expr.line, expr.annotation), "what is marked " + quoted(expr.annotation.text));
    }
    if (isTyped) values_.emplace_back(&expr, term);
    return term;
  }

  void checkLet(Let& let) {
    const Term term = checkValue(let.value);
    const bool hasSecond = let.value.kind == Expr::Kind::Instruction || let.value.kind == Expr::Kind::Form;
    if (let.names.size() > 1U + hasSecond) throw Error{let.value.line, "the `let` has more names than results"};
    for (const std::string& name : let.names) {
      if (variables_.contains(name)) throw Error{let.value.line, quoted(name) + " is already bound by the pattern"};
      locals_[name] = static_cast<int>(localTerms_.size());
      localTerms_.push_back(term);
    }
  }

  void settleValues(Arm& arm) {
    for (auto [expr, term] : values_) {
      if (expr->kind == Expr::Kind::Literal) settleLiteral(expr->line, expr->literal, term);
      // As in ldexp(x, 32), where any integer would do.
      const bool isNumber = expr->kind == Expr::Kind::Literal || expr->kind == Expr::Kind::Braces;
      if (isNumber && types_.kinds(term) == kInts && !resolve(types_, term))
        types_.unify(term.element, types_.element(kInts, kI32));
    }
    for (auto [expr, term] : values_) {
      const std::optional<TypeRef> type = resolve(types_, term);
      if (!type)
        throw Error{expr->line, "nothing settles the type of " +
                                    (expr->text.empty() ? "a constant" : quoted(expr->text)) +
                                    "; write `: TYPE` after it"};
      expr->type = *type;
      if (expr->kind == Expr::Kind::Operation && expr->args.size() == 1)
        checkWidths(expr->line, expr->op, expr->args[0].type, *type);
      const bool isNegative = expr->kind == Expr::Kind::Literal && expr->literal.isNegative && !expr->literal.isFloat;
      if (expr->kind != Expr::Kind::Braces && !isNegative) continue;
      if (type->element.width() > 64) throw Error{expr->line, "a number cannot fill " + typeText(type->element)};
      if (type->elementOf != kNoNode && !std::ranges::count(arm.narrow, type->elementOf))
        arm.narrow.push_back(type->elementOf);
    }
  }

  void checkArm(Arm& arm, const Unifier& matched) {
    locals_.clear();
    localTerms_.clear();
    values_.clear();
    for (Condition& condition : arm.conditions) checkCondition(condition);
    for (Let& let : arm.lets) checkLet(let);
    const Term result = checkValue(arm.result);
    if (rule_.kind == RuleKind::Select) return;
    unify(arm.result.line, result, nodeTerms_[0], "the replacement");
    settleValues(arm);
    arm.checks = checksSince(matched);
  }

  Rule& rule_;
  Unifier types_;
  std::vector<Term> nodeTerms_, localTerms_;
  std::map<std::string, NodeId> variables_;
  std::map<std::string, int> locals_;
  std::map<std::string, Term> typeVariables_;
  std::vector<std::pair<Expr*, Term>> values_; // of the arm, operands first
  std::string hint_;                           // the last that a condition used
};

} // namespace

void checkRule(Rule& rule) { Checker(rule).check(); }

} // namespace burin::rulec
