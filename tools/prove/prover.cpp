#include "prove/prover.h"

#include "prove/licences.h"
#include "prove/sampler.h"
#include "prove/solver.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace burin::prove {
namespace {

using rulec::Expr;
using rulec::kLicences;
using rulec::Rule;

constexpr unsigned kQuickSamples = 100, kSamples = 3000, kThoroughSamples = 20000;
constexpr unsigned kEnoughRelevant = 50;
/// Past the first the solver is quicker than trying each input. Past the second nothing is.
constexpr unsigned kFewBits = 18, kMaxEnumeratedBits = 24;
constexpr unsigned kSpecialUlps = 2;       // the hardware's functions are not exact even on powers of 4
constexpr unsigned kCoarseUlps = 1U << 31; // and those of f64 are good to 23 bits

struct Method {
  Grade grade = Grade::Exact;
  bool byCases = false;
  unsigned narrowWidth = 8, ulps = 0;
  std::map<Type, Sort> floats; // of the scale model
  std::optional<Expr> domain;
  std::string note;
};

unsigned parseCount(rulec::Cursor& cursor) {
  if (cursor.peek().kind != rulec::Token::Kind::Number) cursor.failExpecting("a number");
  return std::stoul(cursor.take().text);
}

/// As in `f32 as e6m6`.
void parseStandIn(rulec::Cursor& cursor, Method& method) {
  const std::optional<Type> type = rulec::findType(cursor.peek().text);
  if (!type || !type->isFloat())
    cursor.failExpecting("a float type; a number must follow from the types, as `{least_normal(f32)}` does");
  cursor.take();
  cursor.expect("as");
  llvm::StringRef text = cursor.peek().text;
  unsigned exponent = 0, fraction = 0;
  if (!text.consume_front("e") || text.consumeInteger(10, exponent) || !text.consume_front("m") ||
      text.getAsInteger(10, fraction) || exponent < 3 || exponent > 8 || fraction < 2 || fraction > 15 - exponent)
    cursor.failExpecting("a format of at most 16 bits, such as e5m10");
  method.floats[*type] = {1 + exponent + fraction, exponent};
  method.note += (method.note.empty() ? "proved with " : ", ") + rulec::typeText(*type) + " as " + cursor.take().text;
}

void parseNarrowing(rulec::Cursor& cursor, Method& method) {
  const bool hasWidth = cursor.accept("to");
  if (hasWidth) method.narrowWidth = std::max(parseCount(cursor), 1U);
  if (hasWidth || !cursor.at("with"))
    method.note = "proved at " + std::to_string(method.narrowWidth) + " bits";
  else
    method.narrowWidth = Type::kMaxWidth;
  if (!cursor.accept("with")) return;
  do parseStandIn(cursor, method);
  while (cursor.accept(","));
}

void parseTolerance(rulec::Cursor& cursor, Method& method) {
  if (!cursor.accept("within")) return;
  method.ulps = parseCount(cursor);
  cursor.expect("ulp");
  if (method.ulps) method.note += ", within " + std::to_string(method.ulps) + " ulp";
}

Method parseMethod(const Rule& rule) {
  rulec::Cursor cursor(rule.proof);
  Method method;
  if (cursor.accept("cases")) {
    method.byCases = true;
  } else if (cursor.accept("narrowing")) {
    method.grade = Grade::Reduced;
    parseNarrowing(cursor, method);
    parseTolerance(cursor, method);
  } else if (cursor.accept("reals")) {
    method.grade = Grade::Licensed;
  } else if (cursor.accept("axiom")) {
    method.grade = Grade::Axiom;
    if (cursor.peek().kind != rulec::Token::Kind::String) cursor.failExpecting("a citation in quotes");
    method.note = cursor.take().text;
    parseTolerance(cursor, method);
    if (cursor.accept("where")) {
      method.domain = parseNumberExpr(cursor);
      method.note += " on some inputs";
    }
  }
  if (!cursor.atEnd()) cursor.failExpecting("cases, narrowing, reals or axiom, and then the end of the rule");
  return method;
}

template <typename Visit>
void visitBody(const rulec::Arm& arm, Visit visit) {
  const std::function<void(const Expr&)> walk = [&](const Expr& expr) {
    visit(expr);
    std::ranges::for_each(expr.args, walk);
  };
  for (const rulec::Let& let : arm.lets) walk(let.value);
  walk(arm.result);
}

struct Failure {
  std::string message;
};

class Prover {
public:
  explicit Prover(const Meanings& meanings) : meanings_(meanings) {}

  /// Gives on how many inputs the arm was seen to matter.
  unsigned check(const Rule& rule, size_t arm, const Typing& typing, const Method& method) {
    unsigned relevant = 0;
    for (const unsigned lanes : lengthsToTry(rule)) {
      ClaimOptions options{.openLanes = lanes,
                           .ulps = method.grade == Grade::Licensed ? kSpecialUlps : method.ulps,
                           .domain = method.domain ? &*method.domain : nullptr};
      const Claim claim = makeClaim(rule, arm, typing, meanings_, options);
      relevant += check(rule, arm, typing, method, options, claim);
      if (!claim.dependsOnWave) continue;
      options.model.isWave64 = true;
      try {
        check(rule, arm, typing, method, options, makeClaim(rule, arm, typing, meanings_, options));
      } catch (const Failure& failure) {
        throw Failure{"in a wave of 64 " + failure.message};
      }
    }
    return relevant;
  }

private:
  /// Of the vectors whose length a pattern leaves open. One lane stands for all, unless an operation works across them.
  static std::vector<unsigned> lengthsToTry(const Rule& rule) {
    const auto joinsLanes = [](const rulec::Node& node) { return info(node.op).signature.starts_with('E'); };
    return std::ranges::any_of(rule.nodes, joinsLanes) ? std::vector{2U, 3U, 4U} : std::vector{1U};
  }

  unsigned check(const Rule& rule, size_t arm, const Typing& typing, const Method& method, ClaimOptions options,
                 const Claim& claim) {
    if (isFalse(claim, claim.taken)) return 0;
    if (method.grade == Grade::Axiom) return passed(claim, tryRandomInputs(claim, kThoroughSamples));
    checkLicences(rule, rule.arms[arm], method);
    if (method.grade == Grade::Exact) {
      const unsigned relevant = passed(claim, tryRandomInputs(claim, kQuickSamples));
      settle(claim, method.byCases);
      Assignment witness;
      const bool matters = relevant || solver().find(claim.terms, claim.matters, witness) == Answer::Possible;
      return matters ? kEnoughRelevant : 0;
    }
    if (method.grade == Grade::Licensed) {
      const Claim plain = makeClaim(rule, arm, typing, meanings_, {.isPlain = true});
      if (!plain.matched.sort.isFloat() ||
          solver().findRealDifference(plain.terms, plain.matched.term, plain.replacement.term, plain.matched.sort) !=
              Answer::Never)
        throw Failure{"is not shown equal over the reals"};
      if (!staysWithinLicences(rule, plain, solver())) throw Failure{"rounds otherwise than its flags allow"};
      const auto isCoarse = [&](Term term) { return plain.terms[term].prim == Prim::Coarse; };
      if (std::ranges::any_of(plain.terms.cone({plain.matched.term}), isCoarse)) options.ulps = kCoarseUlps;
      const Claim special = makeClaim(rule, arm, typing, meanings_, options);
      return passed(special, trySpecialInputs(special, kSamples));
    }
    const bool enumerates = !method.floats.empty();
    const unsigned relevant = passed(claim, tryRandomInputs(claim, enumerates ? kThoroughSamples : kSamples));
    unsigned widest = std::ranges::max(typing, {}, &Type::width).width();
    visitBody(rule.arms[arm], [&](const Expr& expr) { widest = std::max(widest, expr.type.element.width()); });
    options.model.floats = method.floats;
    options.model.scale = std::max(std::min(widest, 64U) / method.narrowWidth, 1U);
    const Claim narrow = makeClaim(rule, arm, typing, meanings_, options);
    const std::optional<Trial> trial = tryAllInputs(narrow, enumerates ? kMaxEnumeratedBits : kFewBits);
    if (trial && trial->counterexample)
      throw Failure{"is wrong: in its scale model,\n" + describeCounterexample(narrow, *trial->counterexample)};
    if (!trial) settle(narrow, false);
    return enumerates && trial && !trial->relevant ? 0 : relevant;
  }

  Solver& solver() { return solver_ ? *solver_ : solver_.emplace(); }

  static bool isFalse(const Claim& claim, Term term) {
    const APInt* constant = claim.terms.asConstant(term);
    return constant && constant->isZero();
  }

  static unsigned passed(const Claim& claim, const Trial& trial) {
    if (trial.counterexample) throw Failure{"is wrong:\n" + describeCounterexample(claim, *trial.counterexample)};
    return trial.relevant;
  }

  /// Claims take every operation as exact, so a flag that lets one be inexact is checked apart.
  static void checkLicences(const Rule& rule, const rulec::Arm& arm, const Method& method) {
    Flags granted = 0;
    for (const rulec::Node& node : rule.nodes) granted |= node.flags & kLicences;
    if (method.grade == Grade::Licensed && !granted)
      throw Failure{"is proved over the reals, but its pattern asks for no flag that allows it"};
    if (method.ulps > toleranceOf(rule))
      throw Failure{"may be off by " + std::to_string(method.ulps) +
                    " ulp, but its root asks for no flag that allows it"};
    if (method.ulps && toleranceOf(rule) == kAnyError) return;
    visitBody(arm, [&](const Expr& expr) {
      if (expr.flags & kLicences & ~granted)
        throw Failure{"gives '" + expr.text + "' a licence that its pattern does not ask for"};
    });
  }

  void settle(const Claim& claim, bool byCases) {
    if (isFalse(claim, claim.wrong)) return;
    Assignment witness;
    const Answer answer = byCases ? solver().findByCases(claim.terms, claim.taken, claim.wrong, witness)
                                  : solver().find(claim.terms, claim.wrong, witness);
    if (answer == Answer::Never) return;
    if (answer == Answer::Possible) {
      evaluate(claim.terms, claim.terms.cone({claim.wrong}), witness);
      if (witness[claim.wrong].isOne()) passed(claim, {witness});
    }
    passed(claim, tryRandomInputs(claim, kThoroughSamples));
    throw Failure{std::string("is not proved: ") +
                  (answer == Answer::Unknown ? "the solver ran out of steps"
                                             : "it rests on a function that the solver does not know") +
                  ". Random inputs found no fault; see `by` in docs/rules.md"};
  }

  const Meanings& meanings_;
  std::optional<Solver> solver_; // one for each rule, so that no answer depends on what was asked before
};

std::string describeInstance(const Rule& rule, const Typing& typing) {
  std::string text = rule.label;
  for (size_t id = 0; id < typing.size(); ++id)
    if (rule.nodes[id].type.elementOf == static_cast<rulec::NodeId>(id))
      text += (text.empty() ? "at " : " at ") + rulec::typeText(typing[id]);
  return text.empty() ? text : "(" + text + ") ";
}

} // namespace

std::vector<std::span<const Rule>> writtenRules(const rulec::RuleBook& book) {
  std::vector<std::span<const Rule>> written;
  for (const Rule& rule : book.rules) {
    if (rule.instance == 0) written.emplace_back();
    written.back() = {&rule - rule.instance, rule.instance + 1};
  }
  return written;
}

Verdict prove(std::span<const Rule> instances, const Meanings& meanings) {
  const Rule& first = instances[0];
  Verdict verdict;
  int line = first.line;
  std::string instance;
  const auto fail = [&](const std::string& message) {
    return Verdict{Grade::Failed, "",
                   first.file + ":" + std::to_string(line) + ": '" + first.name + "' " + instance + message};
  };
  try {
    Prover prover(meanings);
    std::vector<unsigned> relevant(first.arms.size());
    for (const Rule& rule : instances) {
      const Method method = parseMethod(rule);
      verdict.grade = method.grade;
      verdict.note = method.note;
      for (const Typing& typing : typingsOf(rule))
        for (size_t arm = 0; arm < rule.arms.size(); ++arm) {
          line = rule.arms.size() > 1 ? rule.arms[arm].line : rule.line;
          instance = describeInstance(rule, typing);
          relevant[arm] += prover.check(rule, arm, typing, method);
          ++verdict.claims;
        }
    }
    instance.clear();
    for (size_t arm = 0; arm < relevant.size(); ++arm) {
      line = first.arms[arm].line;
      if (relevant[arm] < kEnoughRelevant) return fail("has an arm that few inputs reach, or none");
    }
    return verdict;
  } catch (const Failure& failure) {
    return fail(failure.message);
  } catch (const Unprovable& failure) {
    return fail("cannot be checked: " + failure.message);
  } catch (const rulec::Error& error) {
    line = error.line;
    return fail(error.message);
  }
}

} // namespace burin::prove
