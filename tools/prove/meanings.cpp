#include "prove/meanings.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace burin::prove {
namespace {

using rulec::Expr;

void readMeaning(const std::string& file, const rulec::Tokens& tokens, Meanings& meanings) {
  rulec::Cursor cursor(tokens);
  const int line = cursor.peek().line;
  const std::string name = cursor.expectName("a name");
  Meaning meaning{file};
  cursor.expect("(");
  while (!cursor.accept(")")) {
    if (!meaning.parameters.empty()) cursor.expect(",");
    meaning.parameters.push_back({cursor.expectName("a parameter")});
    if (cursor.accept(":")) meaning.parameters.back().type = cursor.expectName("a type");
  }
  while (cursor.accept("let")) {
    std::string local = cursor.expectName("a name");
    cursor.expect("=");
    meaning.lets.emplace_back(std::move(local), parseNumberExpr(cursor));
  }
  cursor.expect("=>");
  meaning.value = parseNumberExpr(cursor);
  if (cursor.accept("poison")) meaning.poison = parseNumberExpr(cursor);
  if (cursor.accept("undefined")) meaning.undefined = parseNumberExpr(cursor);
  if (cursor.accept("second")) meaning.second = parseNumberExpr(cursor);
  if (!cursor.atEnd()) cursor.failExpecting("the end of the definition");
  if (!meanings.emplace(name, std::move(meaning)).second) throw rulec::Error{line, "'" + name + "' is defined twice"};
}

} // namespace

Meanings readMeanings(const rulec::RuleBook& book, rulec::Errors& errors) {
  Meanings meanings;
  for (const rulec::Definition& definition : book.definitions) {
    // Here the bindings come last.
    rulec::Tokens tokens(definition.tokens.begin() + 1, definition.tokens.end());
    std::ranges::rotate(tokens, std::ranges::find(tokens, "for", &rulec::Token::text));
    try {
      rulec::Cursor cursor(std::move(tokens));
      for (const rulec::Instance& instance : expandBindings(cursor))
        readMeaning(definition.file, instance.tokens, meanings);
    } catch (const rulec::Error& error) {
      errors.add(definition.file, error.line, error.message);
    }
  }
  return meanings;
}

Bits numberLiteral(int64_t number) {
  return {
      0, {}, {.isNegative = number < 0, .bits = static_cast<uint64_t>(number), .real = static_cast<double>(number)}};
}

World::World(Terms& terms, const Meanings& meanings, Model model)
    : terms(terms), flushes32(terms.variable("flushes(f32)", kTruth)),
      flushes64(terms.variable("flushes(f64)", kTruth)),
      choose([&terms](Sort sort) { return terms.variable("", sort); }), meanings_(meanings), model_(std::move(model)) {}

Sort World::sortOf(Type type) const {
  if (type.isVector()) return {sortOf(type.element()).width * type.lanes()};
  if (const auto found = model_.floats.find(type); found != model_.floats.end()) return found->second;
  const unsigned width = std::max(type.width() / model_.scale, 1U);
  if (!type.isFloat()) return {width};
  if (width <= 8) return {8, 4};
  return {width, width == 64 ? 11U : width == 32 || type == kBF16 ? 8U : 5U};
}

/// A number is taken for a count of bits where it is a whole number of bytes from 2 to 8, or one bit short of that.
/// So is the exponent of a float that is a power of two.
rulec::Literal World::scaled(rulec::Literal literal) const {
  const auto scale = [this](int64_t count) {
    const int64_t size = std::abs(count), odd = size % 2;
    if (size < 15 || size > 64 || (size + 1) % 8 > 1) return count;
    return ((size + odd) / model_.scale - odd) * (count / size);
  };
  int exponent = 0;
  if (literal.isFloat && std::abs(std::frexp(literal.real, &exponent)) == 0.5)
    literal.real = std::copysign(std::ldexp(1, static_cast<int>(scale(exponent - 1))), literal.real);
  if (literal.isFloat || std::abs(literal.real) > 64) return literal;
  return numberLiteral(scale(static_cast<int64_t>(literal.bits))).literal;
}

std::optional<Sort> World::sortNamed(const std::string& name) const {
  if (const std::optional<Type> type = rulec::findType(name)) return sortOf(*type);
  return name == "wave" ? std::optional(waveSort()) : std::nullopt;
}

Bits World::as(const Bits& bits, Sort sort, bool isSigned) {
  if (!bits.isLiteral()) return {terms.resize(bits.term, sort.width, isSigned), sort};
  const rulec::Literal& literal = bits.literal;
  if (literal.isFloat && !sort.isFloat()) throw Unprovable{"a float literal meets an integer"};
  if (literal.isFloat) return {terms.constant(floatBits(sort, literal.real)), sort};
  const APInt number(64, literal.bits);
  return {terms.constant(literal.isNegative ? number.sextOrTrunc(sort.width) : number.zextOrTrunc(sort.width)), sort};
}

void World::agree(Bits& a, Bits& b) {
  if (a.isLiteral()) a = as(a, b.isLiteral() ? kNumber : b.sort);
  if (b.isLiteral()) b = as(b, a.sort);
  if (a.sort.width != b.sort.width)
    throw Unprovable{std::to_string(a.sort.width) + " bits meet " + std::to_string(b.sort.width)};
}

Term World::truthOf(const Bits& bits) {
  return bits.isLiteral() ? terms.truth(bits.literal.bits) : terms.nonZero(bits.term);
}

const Meaning& World::meaningOf(const std::string& name) const {
  const auto found = meanings_.find(name);
  if (found == meanings_.end()) throw Unprovable{"rules/meanings has no `def " + name + "`"};
  return found->second;
}

World::Scope World::bind(const std::string& name, const std::vector<Bits>& args, Scope scope) {
  const Meaning& meaning = meaningOf(name);
  if (args.size() != meaning.parameters.size())
    throw Unprovable{"'" + name + "' takes " + std::to_string(meaning.parameters.size()) + " operands"};
  const auto sized = std::ranges::find_if_not(args, &Bits::isLiteral);
  for (size_t i = 0; i < args.size(); ++i) {
    const std::optional<Sort> sort = sortNamed(meaning.parameters[i].type);
    const bool adopts = args[i].isLiteral() && args[i].literal.isFloat && sized != args.end();
    scope[meaning.parameters[i].name] = sort ? as(args[i], *sort) : adopts ? as(args[i], sized->sort) : args[i];
  }
  for (const auto& [local, expr] : meaning.lets) scope[local] = evaluate(expr, scope);
  return scope;
}

Bits World::call(const std::string& name, const std::vector<Bits>& args) {
  if (const std::optional<Bits> result = callBuiltin(name, args)) return *result;
  return evaluate(meaningOf(name).value, bind(name, args, {}));
}

Term World::query(const std::string& name, const std::vector<Bits>& args) {
  const unsigned scale = std::exchange(model_.scale, 1);
  const Term result = as(call("query." + name, args), kNumber).term;
  model_.scale = scale;
  return result;
}

Outcome World::apply(const std::string& name, const std::vector<Bits>& args, Sort result, const FlagTest& hasFlag) {
  const Meaning& meaning = meaningOf(name);
  Scope scope;
  if (result.width) scope["result"] = as(numberLiteral(0), result);
  scope = bind(name, args, std::move(scope));
  Outcome outcome{evaluate(meaning.value, scope), std::nullopt, terms.truth(false), terms.truth(false)};
  if (meaning.second) outcome.second = evaluate(*meaning.second, scope);
  if (meaning.undefined) outcome.undefined = truthOf(evaluate(*meaning.undefined, scope));
  if (meaning.poison && hasFlag) {
    for (unsigned bit = 0; bit < std::size(flag::kTexts); ++bit)
      scope[std::string(flag::kTexts[bit])] = {hasFlag(1U << bit), kTruth};
    outcome.poison = truthOf(evaluate(*meaning.poison, scope));
  }
  return outcome;
}

/// A type stands for its zero, which serves wherever only a sort is wanted.
Bits World::evaluateName(const Expr& expr, const Scope& scope) {
  if (const auto found = scope.find(expr.text); found != scope.end()) return found->second;
  if (const std::optional<Sort> sort = sortNamed(expr.text)) return as(numberLiteral(0), *sort);
  throw Unprovable{"'" + expr.text + "' is not bound"};
}

Bits World::evaluateBinary(const std::string& op, Bits a, Bits b) {
  static const std::map<std::string, Prim> kPrims{
      {"+", Prim::Add}, {"-", Prim::Sub}, {"*", Prim::Mul},  {"/", Prim::UDiv},  {"%", Prim::URem}, {"&", Prim::And},
      {"|", Prim::Or},  {"^", Prim::Xor}, {"<<", Prim::Shl}, {">>", Prim::LShr}, {"<", Prim::Ult},  {"==", Prim::Eq}};
  if (op == "and" || op == "or")
    return {terms.binary(op == "or" ? Prim::Or : Prim::And, truthOf(a), truthOf(b)), kTruth};
  if (op == ">") return evaluateBinary("<", b, a);
  if (op == "<=") return {terms.invert(evaluateBinary("<", b, a).term), kTruth};
  if (op == ">=" || op == "!=") return {terms.invert(evaluateBinary(op == "!=" ? "==" : "<", a, b).term), kTruth};
  const bool isLiteral = a.isLiteral() && b.isLiteral();
  agree(a, b);
  const Term result = terms.binary(kPrims.at(op), a.term, b.term);
  if (op == "<" || op == "==") return {result, kTruth};
  return isLiteral ? numberLiteral(terms.asConstant(result)->getSExtValue()) : Bits{result, a.sort};
}

Bits World::evaluateChoice(const Expr& expr, const Scope& scope) {
  const Term test = truthOf(evaluate(expr.args[0], scope));
  const APInt* decided = terms.asConstant(test);
  // A test of widths may guard a branch that makes no sense at these.
  if (decided && expr.args[0].kind == Expr::Kind::Binary && expr.args[0].args[0].text == "width")
    return evaluate(expr.args[decided->isOne() ? 1 : 2], scope);
  Bits a = evaluate(expr.args[1], scope), b = evaluate(expr.args[2], scope);
  agree(a, b);
  return {terms.ite(test, a.term, b.term), a.sort};
}

/// `each_lane(x)` and `lane_sum(start, x)` work `x` out once for each lane, with that lane in place of each vector.
Bits World::evaluateOverLanes(const Expr& expr, const Scope& scope) {
  unsigned lanes = 1;
  for (const auto& [name, bits] : scope)
    if (bits.element.width) lanes = bits.sort.width / bits.element.width;
  const bool sums = expr.text == "lane_sum";
  Bits result = sums ? evaluate(expr.args.at(0), scope) : Bits{};
  for (unsigned lane = 0; lane < lanes; ++lane) {
    Scope inLane = scope;
    for (auto& [name, bits] : inLane)
      if (const Sort element = bits.element; element.width)
        bits = {terms.extract(bits.term, lane * element.width, element.width), element};
    const Bits part = evaluate(expr.args.at(sums), inLane);
    if (sums)
      result = call("fadd", {result, part});
    else
      result = lane ? Bits{terms.concat(part.term, result.term), {(lane + 1) * part.sort.width}, {}, part.sort} : part;
  }
  return result;
}

Bits World::evaluate(const Expr& expr, const Scope& scope) {
  if (expr.kind == Expr::Kind::Literal) return {0, {}, scaled(expr.literal)};
  if (expr.kind == Expr::Kind::Name) return evaluateName(expr, scope);
  if (expr.kind == Expr::Kind::Choice) return evaluateChoice(expr, scope);
  if (expr.text == "each_lane" || expr.text == "lane_sum") return evaluateOverLanes(expr, scope);
  std::vector<Bits> args;
  args.reserve(expr.args.size());
  for (const Expr& arg : expr.args) args.push_back(evaluate(arg, scope));
  try {
    if (expr.kind == Expr::Kind::Call) return call(expr.text, args);
    if (expr.kind == Expr::Kind::Binary) return evaluateBinary(expr.text, args[0], args[1]);
  } catch (Unprovable& failure) {
    failure.message += "\n    in '" + expr.text + "' at line " + std::to_string(expr.line);
    throw;
  }
  if (expr.text == "not") return {terms.invert(truthOf(args[0])), kTruth};
  return expr.text == "-" ? evaluateBinary("-", numberLiteral(0), args[0])
                          : evaluateBinary("^", args[0], numberLiteral(-1));
}

} // namespace burin::prove
