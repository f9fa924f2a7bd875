#include "prove/claim.h"

#include "prove/machine.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <cstdio>

namespace burin::prove {
namespace {

using rulec::Expr;
using rulec::kNoNode;
using rulec::Node;
using rulec::NodeId;
using rulec::Rule;
using rulec::TypeRef;

Type typeAt(const TypeRef& type, const Typing& typing, unsigned openLanes = 1) {
  const Type element = type.elementOf == kNoNode ? type.element : typing[type.elementOf];
  return element.withLanes(type.lanesOf == kNoNode ? type.lanes : openLanes);
}

bool isWellFormed(Op op, Type from, Type to) {
  if (op == Op::Trunc || op == Op::FpTrunc) return to.width() < from.width();
  if (op == Op::ZExt || op == Op::SExt || op == Op::AnyExt || op == Op::FpExt) return to.width() > from.width();
  if (op == Op::BSwap) return to.width() % 16 == 0;
  return op != Op::Bitcast || from.width() * from.lanes() == to.width() * to.lanes();
}

bool canMatch(const Rule& rule, const Typing& typing) {
  return std::ranges::all_of(rule.nodes, [&](const Node& node) {
    const Type type = typeAt(node.type, typing);
    if (node.operands.size() == 1)
      return isWellFormed(node.op, typeAt(rule.nodes[node.operands[0]].type, typing), type);
    if (node.kind == Node::Kind::Const) return type.width() <= 64;
    if (node.kind != Node::Kind::Literal || node.literal.isFloat) return true;
    const APInt bits(64, node.literal.bits);
    return node.literal.isNegative ? type.width() <= 64 && bits.isSignedIntN(type.width()) : bits.isIntN(type.width());
  });
}

/// Those that keep the payload of a NaN, and never flush.
bool movesBits(Op op) {
  return op == Op::None || op == Op::Select || op == Op::Freeze || op == Op::FNeg || op == Op::FAbs ||
         op == Op::CopySign || op == Op::Bitcast || op == Op::AmdKeep || is(op, trait::Convergent);
}

bool inheritsFlags(const Expr& expr) {
  return expr.sameFlags || expr.commonFlags || std::ranges::any_of(expr.args, inheritsFlags);
}

struct Value {
  Bits bits;
  Type type;
  Term poison;
};

struct IllFormed {
  std::string message;
};

class ClaimMaker {
public:
  ClaimMaker(const Rule& rule, const rulec::Arm& arm, const Typing& typing, const Meanings& meanings,
             const ClaimOptions& options, Claim& claim)
      : rule_(rule), arm_(arm), typing_(typing), options_(options), claim_(claim), terms_(claim.terms),
        world_(terms_, meanings, options.model), no_(terms_.truth(false)), undefined_(no_),
        matched_(rule.nodes.size()) {
    if (options.isPlain) world_.flushes32 = world_.flushes64 = no_;
  }

  void make() {
    const Value root = match(0, false);
    claim_.matched = claim_.replacement = root.bits;
    for (const Value& node : matched_) claim_.nodes.push_back(node.bits.term);
    claim_.replacementIsPoison = claim_.replacementIsUndefined = no_;
    const Term rootIsUndefined = std::exchange(undefined_, no_);
    claim_.wrong = claim_.taken = isTaken();
    claim_.matters = terms_.both(claim_.taken, terms_.invert(terms_.either(rootIsUndefined, root.poison)));
    if (claim_.taken == no_) return;
    try {
      rule_.kind == rulec::RuleKind::Select ? select(root.type) : replace();
    } catch (const IllFormed& failure) {
      claim_.illFormed = failure.message;
      return;
    }
    claim_.wrong = terms_.both(claim_.taken, terms_.invert(isAllowed()));
    claim_.dependsOnWave = world_.usesLane();
  }

private:
  Type typeOf(const TypeRef& type) const { return typeAt(type, typing_, options_.openLanes); }

  /// A flag that the pattern does not ask for can only add poison, so it counts only where the body inherits it.
  Term hasFlag(NodeId id, Flags flag) {
    if (rule_.nodes[id].flags & flag) return terms_.truth(true);
    const bool isInherited = inheritsFlags(arm_.result) || std::ranges::any_of(arm_.lets, [](const rulec::Let& let) {
                               return inheritsFlags(let.value);
                             });
    if (!isInherited || options_.isPlain) return no_;
    const auto [entry, isNew] = flags_.try_emplace({id, flag});
    if (isNew) {
      const std::string name =
          std::string(info(rule_.nodes[id].op).text) + "[" + std::string(flag::kTexts[std::countr_zero(flag)]) + "]";
      entry->second = terms_.variable(name, kTruth, Variable::Role::Poison);
    }
    return entry->second;
  }

  Value splat(const Bits& element, Type type) {
    Bits bits = world_.as(element, world_.sortOf(type.element()));
    const Term lane = bits.term;
    for (unsigned i = 1; i < type.lanes(); ++i) bits = {terms_.concat(bits.term, lane), world_.sortOf(type)};
    return {bits, type, no_};
  }

  /// Each lane is a variable of its own, so that samples are near the edges of its type.
  Term input(const std::string& name, Type type) {
    const Sort element = world_.sortOf(type.element());
    Term whole = 0;
    for (unsigned lane = 0; lane < type.lanes(); ++lane) {
      const std::string suffix = type.isVector() ? "[" + std::to_string(lane) + "]" : "";
      const Term part = terms_.variable(name + suffix, element, Variable::Role::Value);
      whole = lane ? terms_.concat(part, whole) : part;
    }
    return whole;
  }

  Bits wholeOf(const Value& value) {
    Bits bits = value.bits;
    if (value.type.isVector()) bits.element = world_.sortOf(value.type.element());
    return bits;
  }

  Bits laneOf(const Value& value, unsigned index) {
    const Sort sort = world_.sortOf(value.type.element());
    return {terms_.extract(value.bits.term, value.type.isVector() ? index * sort.width : 0, sort.width), sort};
  }

  Term breaksFloatFlags(const Bits& bits, const World::FlagTest& has) {
    if (!bits.sort.isFloat()) return no_;
    return terms_.either(terms_.both(has(flag::NoNaN), world_.test("is_nan", {bits})),
                         terms_.both(has(flag::NoInf), world_.test("is_infinite", {bits})));
  }

  Value applyScalar(Op op, const std::vector<Bits>& args, Type type, const World::FlagTest& has) {
    const Sort sort = world_.sortOf(type);
    const Outcome outcome = world_.apply(std::string(info(op).text), args, sort, has);
    if (!outcome.value.isLiteral() && outcome.value.sort.width != sort.width)
      throw Unprovable{"the meaning of '" + std::string(info(op).text) + "' has the wrong width"};
    Value result{world_.as(outcome.value, sort), type, outcome.poison};
    undefined_ = terms_.either(undefined_, outcome.undefined);
    result.poison = terms_.either(result.poison, breaksFloatFlags(result.bits, has));
    if (op != Op::Select)
      for (const Bits& arg : args) result.poison = terms_.either(result.poison, breaksFloatFlags(arg, has));
    return result;
  }

  Value apply(Op op, const std::vector<Value>& operands, Type type, const World::FlagTest& has) {
    if (op == Op::Freeze) {
      const Bits& bits = operands[0].bits;
      return {{terms_.ite(operands[0].poison, world_.choose(bits.sort), bits.term), bits.sort}, type, no_};
    }
    if (op == Op::Splat) return {splat(operands[0].bits, type).bits, type, operands[0].poison};
    const bool splits = type.isVector() && is(op, trait::Lanewise);
    Value result{{}, type, no_};
    for (unsigned lane = 0; lane < (splits ? type.lanes() : 1); ++lane) {
      std::vector<Bits> args;
      args.reserve(operands.size());
      for (const Value& operand : operands) args.push_back(splits ? laneOf(operand, lane) : wholeOf(operand));
      const Value part = applyScalar(op, args, splits ? type.element() : type, has);
      result.bits = {lane ? terms_.concat(part.bits.term, result.bits.term) : part.bits.term, world_.sortOf(type)};
      result.poison = terms_.either(result.poison, part.poison);
    }
    if (is(op, trait::Partial)) undefined_ = terms_.either(undefined_, operands[1].poison);
    if (op == Op::Select && !operands[0].type.isVector()) {
      const Term chosen = terms_.ite(operands[0].bits.term, operands[1].poison, operands[2].poison);
      result.poison = terms_.either(result.poison, terms_.either(operands[0].poison, chosen));
    } else {
      for (const Value& operand : operands) result.poison = terms_.either(result.poison, operand.poison);
    }
    return result;
  }

  /// Matching `again` works out the pattern under other choices. What has a name keeps its value.
  Value match(NodeId id, bool again) {
    const Node& node = rule_.nodes[id];
    if (node.sameAs != kNoNode) return matched_[node.sameAs];
    const bool isOpen = node.kind == Node::Kind::Operation || node.kind == Node::Kind::Undef;
    if (again && id && (!isOpen || !node.names.empty())) return matched_[id];
    const Type type = typeOf(node.type);
    const Sort sort = world_.sortOf(type), element = world_.sortOf(type.element());
    const std::string name = node.names.empty() ? "_" : node.names[0];
    Value value{{0, sort}, type, no_};
    switch (node.kind) {
    case Node::Kind::Any:
      value.bits.term = input(name, type);
      value.poison = terms_.variable(name + " is poison", kTruth, Variable::Role::Poison);
      break;
    case Node::Kind::Const:
      value = splat({terms_.variable(name, element, Variable::Role::Constant), element}, type);
      break;
    case Node::Kind::Literal: value = splat({0, {}, world_.scaled(node.literal)}, type); break;
    case Node::Kind::Undef: value.bits.term = world_.choose(sort); break;
    case Node::Kind::Operation: {
      std::vector<Value> operands;
      operands.reserve(node.operands.size());
      for (const NodeId operand : node.operands) operands.push_back(match(operand, again));
      value = apply(node.op, operands, type, [&](Flags flag) { return hasFlag(id, flag); });
    }
    }
    if (!again) matched_[id] = value;
    return value;
  }

  Term asNumber(Term truth) { return terms_.resize(truth, 64); }

  Term query(const Expr& expr) {
    if (!rulec::findQuery(expr.text)->isFact) return asNumber(terms_.variable(expr.text, kTruth));
    if (expr.text == "lanes") return terms_.constant(64, typeOf(expr.args[0].type).lanes());
    std::vector<Bits> args;
    for (const Expr& arg : expr.args) {
      if (arg.kind == Expr::Kind::Matched)
        args.push_back(laneOf(matched_[arg.index], 0));
      else if (arg.kind == Expr::Kind::Type)
        args.push_back(laneOf(splat(numberLiteral(0), typeOf(arg.type)), 0));
      else
        args.push_back({number(arg), kNumber});
    }
    return world_.query(expr.text, args);
  }

  /// As passes/rule_support.h works it out.
  Term binary(const Expr& expr) {
    if (expr.args[0].kind == Expr::Kind::Type)
      return terms_.constant(64, (typeOf(expr.args[0].type) == typeOf(expr.args[1].type)) == (expr.text == "=="));
    Bits a{number(expr.args[0]), kNumber}, b{number(expr.args[1]), kNumber};
    const bool orders = expr.text == "<" || expr.text == ">" || expr.text == "<=" || expr.text == ">=";
    if (orders && std::ranges::any_of(expr.args, &Expr::isSigned))
      for (Bits* side : {&a, &b})
        side->term = terms_.binary(Prim::Xor, side->term, terms_.constant(APInt::getSignMask(64)));
    if (expr.text == ">>" && expr.isSigned) return terms_.binary(Prim::AShr, a.term, b.term);
    if (expr.text == "%") return terms_.binary(expr.isSigned ? Prim::SRem : Prim::URem, a.term, b.term);
    if (expr.text == "/")
      return terms_.ite(terms_.nonZero(b.term), terms_.binary(expr.isSigned ? Prim::SDiv : Prim::UDiv, a.term, b.term),
                        b.term);
    return asNumber(world_.evaluateBinary(expr.text, a, b).term);
  }

  Term number(const Expr& expr) {
    switch (expr.kind) {
    case Expr::Kind::Literal: return terms_.constant(64, world_.scaled(expr.literal).bits);
    case Expr::Kind::Bits: return terms_.resize(laneOf(matched_[expr.index], 0).term, 64);
    case Expr::Kind::Binary: return binary(expr);
    case Expr::Kind::Choice:
      return terms_.ite(terms_.nonZero(number(expr.args[0])), number(expr.args[1]), number(expr.args[2]));
    case Expr::Kind::Unary: {
      const Term operand = number(expr.args[0]);
      if (expr.text == "not") return asNumber(terms_.invert(terms_.nonZero(operand)));
      return expr.text == "~" ? terms_.invert(operand) : terms_.binary(Prim::Sub, terms_.constant(64, 0), operand);
    }
    default: return query(expr);
    }
  }

  Term allHold(const std::vector<rulec::Condition>& conditions) {
    Term all = terms_.truth(true);
    for (const rulec::Condition& condition : conditions)
      all = terms_.both(all, condition.assumed ? terms_.nonZero(number(condition.expr))
                                               : terms_.variable(condition.text, kTruth));
    return all;
  }

  Term guardOf(const rulec::Arm& arm) {
    const auto passes = [&](const rulec::TypeCheck& check) {
      const Type type = typeOf(rule_.nodes[check.node].type);
      return type == typeOf(check.wanted) && (rulec::kindOf(type) & check.wanted.kinds);
    };
    const bool fits = std::ranges::all_of(arm.narrow, [&](NodeId id) { return typing_[id].width() <= 64; });
    return fits && std::ranges::all_of(arm.checks, passes) ? allHold(arm.conditions) : no_;
  }

  Term isTaken() {
    Term taken = terms_.both(allHold(rule_.conditions), guardOf(arm_));
    // An earlier arm's check of lanes may fail at a count that is not tried here.
    for (const rulec::Arm* earlier = rule_.arms.data(); earlier != &arm_; ++earlier)
      if (std::ranges::none_of(earlier->checks, &rulec::TypeCheck::lanes))
        taken = terms_.both(taken, terms_.invert(guardOf(*earlier)));
    if (!options_.domain) return taken;
    World::Scope scope;
    for (size_t id = 0; id < rule_.nodes.size(); ++id)
      for (const std::string& name : rule_.nodes[id].names) scope[name] = matched_[id].bits;
    return terms_.both(taken, terms_.nonZero(world_.evaluate(*options_.domain, scope).term));
  }

  Value buildOperation(const Expr& expr, Type type) {
    std::vector<Value> operands;
    operands.reserve(expr.args.size());
    for (const Expr& arg : expr.args) operands.push_back(build(arg));
    if (rulec::findOperation(expr.text)->swapped) std::ranges::reverse(operands);
    if (operands.size() == 1 && !isWellFormed(expr.op, operands[0].type, type))
      throw IllFormed{"'" + expr.text + "' cannot make " + rulec::typeText(type) + " of " +
                      rulec::typeText(operands[0].type)};
    const World::FlagTest has = [&](Flags flag) {
      Term common = terms_.truth(expr.commonFlags);
      for (size_t id = 0; id < rule_.nodes.size() && expr.commonFlags; ++id)
        if (rule_.nodes[id].kind == Node::Kind::Operation)
          common = terms_.both(common, hasFlag(static_cast<NodeId>(id), flag));
      return terms_.either(common, expr.sameFlags ? terms_.either(hasFlag(0, flag), terms_.truth(expr.flags & flag))
                                                  : terms_.truth(expr.flags & flag));
    };
    Value value = apply(expr.op, operands, type, has);
    if (value.bits.sort.isFloat() && !options_.isPlain && has(flag::NoSignedZero) != no_)
      value.bits.term = terms_.ite(has(flag::NoSignedZero), world_.test("either_zero", {value.bits}), value.bits.term);
    return value;
  }

  Value build(const Expr& expr) {
    const Type type = typeOf(expr.type);
    switch (expr.kind) {
    case Expr::Kind::Matched: return matched_[expr.index];
    case Expr::Kind::Local: return locals_[expr.index];
    case Expr::Kind::Literal: return splat({0, {}, world_.scaled(expr.literal)}, type);
    case Expr::Kind::Braces: return splat({number(expr.args[0]), kNumber}, type);
    case Expr::Kind::Undef: return {{world_.choose(world_.sortOf(type)), world_.sortOf(type)}, type, no_};
    default: return buildOperation(expr, type);
    }
  }

  void replace() {
    for (const rulec::Let& let : arm_.lets) locals_.push_back(build(let.value));
    const Value result = build(arm_.result);
    claim_.replacement = result.bits;
    claim_.replacementIsPoison = result.poison;
    claim_.replacementIsUndefined = undefined_;
  }

  void select(Type type) {
    Type floatType = type;
    for (const NodeId operand : rule_.nodes[0].operands)
      if (!floatType.isFloat()) floatType = matched_[operand].type;
    const MachineInputs inputs{[&](NodeId id) { return matched_[id].bits; },
                               [&](const Expr& expr) { return number(expr); }, world_.sortOf(floatType.element())};
    claim_.replacement = runMachineCode(world_, arm_, inputs, world_.sortOf(type));
  }

  Term isAlike(const Value& wanted, const Value& given) {
    const Term same = terms_.equal(wanted.bits.term, given.bits.term);
    if (!wanted.type.isFloat() || std::ranges::all_of(rule_.nodes, movesBits, &Node::op)) return same;
    Term alike = terms_.truth(true);
    for (unsigned lane = 0; lane < wanted.type.lanes(); ++lane) {
      const std::vector<Bits> args{laneOf(wanted, lane),
                                   laneOf(given, lane),
                                   numberLiteral(options_.ulps),
                                   {hasFlag(0, flag::NoSignedZero), kTruth}};
      alike = terms_.both(alike, world_.test(isCanonical() ? "alike.canonical" : "alike", args));
    }
    return terms_.either(same, alike);
  }

  bool isCanonical() const { return rule_.nodes[0].op == Op::Canonicalize; }

  Term isAllowedByChoices() {
    undefined_ = no_;
    const Value wanted = match(0, true);
    const Term alike = isAlike(wanted, {claim_.replacement, wanted.type, no_});
    const Term refines = terms_.either(wanted.poison, terms_.both(terms_.invert(claim_.replacementIsPoison), alike));
    return terms_.either(undefined_, terms_.both(terms_.invert(claim_.replacementIsUndefined), refines));
  }

  /// Where the pattern leaves something open, one choice that gives the replacement's value is enough. Rather than
  /// quantify over all, this tries a few: open bits are the replacement's, all 0, all 1, or 1 in truths alone;
  /// denormals are kept or not.
  Term isAllowed() {
    const std::function<Term(Sort)> choices[] = {
        [&](Sort sort) { return terms_.resize(claim_.replacement.term, sort.width); },
        [&](Sort sort) { return terms_.constant(sort.width, 0); },
        [&](Sort sort) { return terms_.constant(APInt::getAllOnes(sort.width)); },
        [&](Sort sort) { return terms_.constant(sort.width, sort == kTruth); }};
    std::vector<Term> ways;
    for (const auto& choose : choices) {
      world_.choose = choose;
      ways.push_back(isAllowedByChoices());
    }
    if (!isCanonical()) {
      world_.flushes32 = world_.flushes64 = no_;
      world_.choose = choices[0];
      ways.push_back(isAllowedByChoices());
    }
    Term allowed = no_;
    for (auto way = ways.begin(); way != ways.end(); ++way)
      if (std::find(ways.begin(), way, *way) == way) allowed = terms_.either(allowed, *way);
    return allowed;
  }

  const Rule& rule_;
  const rulec::Arm& arm_;
  const Typing& typing_;
  const ClaimOptions& options_;
  Claim& claim_;
  Terms& terms_;
  World world_;
  const Term no_;
  Term undefined_; // some operation so far has undefined behaviour
  std::vector<Value> matched_, locals_;
  std::map<std::pair<NodeId, Flags>, Term> flags_;
};

std::string describe(const APInt& bits, Sort sort) {
  if (sort.width == 1) return bits.isOne() ? "true" : "false";
  const std::string hex = "0x" + llvm::toString(bits, 16, false, false, false);
  if (!sort.isFloat()) return bits.ult(10) ? hex.substr(2) : llvm::toString(bits, 10, true) + " (" + hex + ")";
  char text[32];
  std::snprintf(text, sizeof text, "%.9g", floatValue(sort, bits));
  return text + (" (" + hex + ")");
}

} // namespace

std::vector<Typing> typingsOf(const Rule& rule) {
  // One odd integer and one too wide for a constant, besides the usual.
  static constexpr Type kTypes[] = {kI1, Type::integer(5), kI8, kI16, kI32, kI64, Type::integer(128), kF16, kBF16, kF32,
                                    kF64};
  std::vector<Typing> typings{Typing(rule.nodes.size())};
  for (size_t id = 0; id < rule.nodes.size(); ++id) {
    const TypeRef& type = rule.nodes[id].type;
    if (type.elementOf != static_cast<NodeId>(id)) continue;
    std::vector<Typing> product;
    for (const Typing& typing : typings)
      for (const Type element : kTypes)
        if (type.kinds & rulec::kindOf(element) || (type.kinds == rulec::kPointers && element == kI64))
          product.emplace_back(typing)[id] = element;
    typings = std::move(product);
  }
  std::erase_if(typings, [&](const Typing& typing) { return !canMatch(rule, typing); });
  for (Typing& typing : typings)
    for (size_t id = 0; id < typing.size(); ++id) typing[id] = typeAt(rule.nodes[id].type, typing).element();
  return typings;
}

Claim makeClaim(const Rule& rule, size_t arm, const Typing& typing, const Meanings& meanings,
                const ClaimOptions& options) {
  Claim claim;
  ClaimMaker(rule, rule.arms[arm], typing, meanings, options, claim).make();
  return claim;
}

std::string describeCounterexample(const Claim& claim, Assignment values) {
  const Terms& terms = claim.terms;
  const std::vector<Term> cone = terms.cone({claim.wrong, claim.matched.term, claim.replacement.term,
                                             claim.replacementIsPoison, claim.replacementIsUndefined});
  evaluate(terms, cone, values);
  std::string text;
  for (const Variable& variable : terms.variables()) {
    const Sort sort = terms[variable.term].sort;
    if (variable.role == Variable::Role::Value || variable.role == Variable::Role::Constant)
      text += "    " + variable.name + " = " + describe(values[variable.term], sort) + "\n";
    else if (sort == kTruth && !variable.name.empty() && values[variable.term].isOne() &&
             std::ranges::binary_search(cone, variable.term))
      text += "    " + variable.name + "\n";
  }
  if (!claim.illFormed.empty()) return text + "    " + claim.illFormed;
  text +=
      "    the pattern gives " + describe(values[claim.matched.term], claim.matched.sort) + "\n    the replacement ";
  if (values[claim.replacementIsUndefined].isOne()) return text + "is undefined";
  if (values[claim.replacementIsPoison].isOne()) return text + "is poison";
  return text + "gives " + describe(values[claim.replacement.term], claim.matched.sort);
}

} // namespace burin::prove
