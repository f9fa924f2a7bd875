#include "prove/solver.h"

#include <llvm/ADT/StringExtras.h>
#include <z3++.h>

#include <algorithm>
#include <cmath>

namespace burin::prove {
namespace {

using z3::expr;

constexpr unsigned kBudget = 10'000'000;
constexpr unsigned kAbstractBudget = 1'000'000;
constexpr unsigned kMaxCases = 300;

/// How much is taken as an unknown function.
enum class Abstraction : uint8_t { Nothing, Arithmetic, Conversions };

bool isUnknown(const Terms& terms, const TermNode& node, Abstraction abstraction) {
  if (node.prim >= Prim::Function) return true;
  if (node.prim >= Prim::Ldexp) return abstraction == Abstraction::Conversions;
  const bool multiplies = node.prim >= Prim::Mul && node.prim <= Prim::SRem && !terms.asConstant(node.args[1]);
  return abstraction != Abstraction::Nothing && (multiplies || node.prim >= Prim::FAdd);
}

class BitTranslator {
public:
  BitTranslator(z3::context& z3, const Terms& terms, Abstraction abstraction)
      : z3_(z3), terms_(terms), abstraction_(abstraction), congruence_(z3) {}

  expr holds(Term goal) {
    for (const Term term : terms_.cone({goal}))
      if (!exprs_.contains(term)) exprs_.emplace(term, translate(term));
    return z3::mk_and(congruence_) && exprs_.at(goal) == 1;
  }

  expr variable(Term term) const { return z3_.bv_const(("t" + std::to_string(term)).c_str(), terms_.width(term)); }

private:
  expr wrap(Z3_ast ast) const { return z3::to_expr(z3_, ast); }
  expr number(const APInt& bits) const {
    return z3_.bv_val(llvm::toString(bits, 10, false).c_str(), bits.getBitWidth());
  }
  expr bit(const expr& test) const { return z3::ite(test, z3_.bv_val(1, 1), z3_.bv_val(0, 1)); }
  z3::sort floatSort(Sort sort) const { return z3_.fpa_sort(sort.exponentBits, sort.fractionBits() + 1); }
  expr toFloat(const expr& bits, Sort sort) const { return wrap(Z3_mk_fpa_to_fp_bv(z3_, bits, floatSort(sort))); }

  expr mode(Rounding rounding) const {
    return wrap(rounding == Rounding::Even ? Z3_mk_fpa_rne(z3_) : Z3_mk_fpa_rtz(z3_));
  }

  /// A fresh variable, equal to that of any like operation on equal operands (Ackermann's reduction).
  expr unknown(Term term) {
    const TermNode& node = terms_[term];
    const bool commutes =
        node.prim == Prim::Mul || node.prim == Prim::FAdd || node.prim == Prim::FMul || node.prim == Prim::Fma;
    for (const Term otherTerm : unknowns_) {
      const TermNode& other = terms_[otherTerm];
      if (other.prim != node.prim || other.sort != node.sort || other.source != node.source || other.imm != node.imm ||
          terms_.width(other.args.back()) != terms_.width(node.args.back()))
        continue;
      for (unsigned swap = 0; swap <= commutes; ++swap) {
        z3::expr_vector alike(z3_);
        for (unsigned i = 0; i < node.args.size(); ++i)
          alike.push_back(exprs_.at(node.args[i]) == exprs_.at(other.args[i < 2 ? i ^ swap : i]));
        congruence_.push_back(z3::implies(z3::mk_and(alike), variable(term) == variable(otherTerm)));
      }
    }
    unknowns_.push_back(term);
    return variable(term);
  }

  /// With a wider exponent, scaling is an addition, and the one rounding comes on the way back.
  expr ldexp(const expr& x, const expr& power, Sort sort) const {
    constexpr unsigned kExponentBits = 17; // the power has 14
    const Sort wide{sort.fractionBits() + kExponentBits + 1, kExponentBits};
    const expr widened = wrap(Z3_mk_fpa_to_fp_float(z3_, mode(Rounding::Even), x, floatSort(wide)));
    const expr bits = wrap(Z3_mk_fpa_to_ieee_bv(z3_, widened));
    const expr step =
        z3::concat(z3::sext(power, kExponentBits + 1 - power.get_sort().bv_size()), z3_.bv_val(0, sort.fractionBits()));
    const expr scaled =
        wrap(Z3_mk_fpa_to_fp_float(z3_, mode(Rounding::Even), toFloat(bits + step, wide), floatSort(sort)));
    return z3::ite(wrap(Z3_mk_fpa_is_normal(z3_, widened)), scaled, x);
  }

  expr translateFloat(const TermNode& node) const {
    const auto operand = [&](unsigned index) { return toFloat(exprs_.at(node.args[index]), node.source); };
    const expr even = mode(Rounding::Even);
    switch (node.prim) {
    case Prim::FAdd: return wrap(Z3_mk_fpa_add(z3_, even, operand(0), operand(1)));
    case Prim::FMul: return wrap(Z3_mk_fpa_mul(z3_, even, operand(0), operand(1)));
    case Prim::FDiv: return wrap(Z3_mk_fpa_div(z3_, even, operand(0), operand(1)));
    case Prim::Fma: return wrap(Z3_mk_fpa_fma(z3_, even, operand(0), operand(1), operand(2)));
    case Prim::FSqrt: return wrap(Z3_mk_fpa_sqrt(z3_, even, operand(0)));
    case Prim::Ldexp: return ldexp(operand(0), exprs_.at(node.args[1]), node.sort);
    case Prim::Convert:
      return wrap(Z3_mk_fpa_to_fp_float(z3_, mode(static_cast<Rounding>(node.imm)), operand(0), floatSort(node.sort)));
    default: return wrap(Z3_mk_fpa_to_fp_signed(z3_, even, exprs_.at(node.args[0]), floatSort(node.sort)));
    }
  }

  expr translate(Term term) {
    const TermNode& node = terms_[term];
    if (node.prim == Prim::Constant) return number(*terms_.asConstant(term));
    if (node.prim == Prim::Variable) return variable(term);
    if (isUnknown(terms_, node, abstraction_)) return unknown(term);
    const expr &a = exprs_.at(node.args[0]), &b = exprs_.at(node.args[node.args.size() > 1]);
    const unsigned width = node.sort.width;
    const expr sign = number(APInt::getSignMask(width));
    switch (node.prim) {
    case Prim::Add: return a + b;
    case Prim::Sub: return a - b;
    case Prim::Mul: return a * b;
    case Prim::UDiv: return z3::udiv(a, b);
    case Prim::URem: return z3::urem(a, b);
    case Prim::SDiv: return a / b;
    case Prim::SRem: return z3::srem(a, b);
    case Prim::And: return a & b;
    case Prim::Or: return a | b;
    case Prim::Xor: return a ^ b;
    case Prim::Shl: return z3::shl(a, b);
    case Prim::LShr: return z3::lshr(a, b);
    case Prim::AShr: return z3::ashr(a, b);
    case Prim::Eq: return bit(a == b);
    case Prim::Ult: return bit(z3::ult(a, b));
    case Prim::Slt: return bit(a < b);
    case Prim::Ite: return z3::ite(a == 1, b, exprs_.at(node.args[2]));
    case Prim::Extract: return a.extract(node.imm + width - 1, node.imm);
    case Prim::Concat: return z3::concat(a, b);
    case Prim::SignExtend: return z3::sext(a, width - terms_.width(node.args[0]));
    case Prim::FNeg: return a ^ sign;
    case Prim::ToZero: return z3::ite((a & number(infinityBits(node.sort))) == 0, a & sign, a);
    case Prim::Payload:
      return z3::ite(z3::ugt(a & ~sign, number(infinityBits(node.sort))), b | number(quietNaNBits(node.sort)), a);
    default: {
      const expr result = translateFloat(node);
      return z3::ite(wrap(Z3_mk_fpa_is_nan(z3_, result)), number(quietNaNBits(node.sort)),
                     wrap(Z3_mk_fpa_to_ieee_bv(z3_, result)));
    }
    }
  }

  z3::context& z3_;
  const Terms& terms_;
  Abstraction abstraction_;
  std::map<Term, expr> exprs_;
  std::vector<Term> unknowns_;
  z3::expr_vector congruence_;
};

class RealTranslator {
public:
  RealTranslator(z3::context& z3, const Terms& terms, bool rounds)
      : z3_(z3), terms_(terms), rounds_(rounds), domain_(z3) {}

  expr domain() const { return z3::mk_and(domain_); }

  /// What has no meaning over the reals is a variable. `liberty` is that of a term that only wraps this one.
  expr translate(Term term, Sort sort, const Liberties& liberties, Liberty liberty = Liberty::None) {
    const TermNode& node = terms_[term];
    if (const auto found = liberties.find(term); found != liberties.end()) liberty = found->second;
    const auto operand = [&](unsigned index) { return translate(node.args[index], node.source, liberties); };
    const auto result = [&](const expr& exact) {
      const bool isRough = liberty == Liberty::Approximate || node.prim == Prim::Rough || node.prim == Prim::Coarse;
      return liberty == Liberty::Unrounded ? exact : rounded(exact, node.sort, isRough);
    };
    const std::string_view function =
        node.prim >= Prim::Function && node.prim <= Prim::Coarse ? kFunctions[node.imm].name : "";
    if (node.prim == Prim::FSqrt || function == "sqrt") return result(root(operand(0)));
    if (function == "rsq") return result(inverse(root(operand(0))));
    if (function == "rcp") return result(inverse(operand(0)));
    switch (node.prim) {
    case Prim::Constant:
      if (const double number = floatValue(sort, *terms_.asConstant(term)); std::isfinite(number))
        return z3::to_expr(z3_, Z3_mk_fpa_to_real(z3_, z3_.fpa_val(number))).simplify();
      break;
    case Prim::FNeg: return -operand(0);
    case Prim::ToZero:
    case Prim::Payload: return translate(node.args[0], node.source, liberties, liberty);
    case Prim::Convert: return node.sort.width > node.source.width ? operand(0) : result(operand(0));
    case Prim::FAdd: return result(operand(0) + operand(1));
    case Prim::FMul: return result(operand(0) * operand(1));
    case Prim::Fma: return result(operand(0) * operand(1) + operand(2));
    case Prim::FDiv: {
      const expr exact = inverse(operand(1));
      return result(operand(0) * (liberty == Liberty::Reciprocal ? rounded(exact, node.sort, false) : exact));
    }
    default: break;
    }
    return z3_.real_const(("r" + std::to_string(term)).c_str());
  }

private:
  struct Rounding {
    expr exact, result;
    Sort sort;
    bool isRough;
  };

  expr fresh() { return z3_.real_const(("f" + std::to_string(freshCount_++)).c_str()); }

  expr root(const expr& square) {
    expr result = fresh();
    domain_.push_back(result >= 0 && result * result == square);
    return result;
  }

  expr inverse(const expr& divisor) {
    expr result = fresh();
    domain_.push_back(result * divisor == 1);
    return result;
  }

  expr rounded(const expr& exact, Sort sort, bool isRough) {
    if (!rounds_) return exact;
    expr result = fresh();
    for (const Rounding& earlier : roundings_)
      if (earlier.sort == sort && earlier.isRough == isRough)
        domain_.push_back(z3::implies(earlier.exact == exact, earlier.result == result));
    roundings_.push_back({exact, result, sort, isRough});
    return result;
  }

  z3::context& z3_;
  const Terms& terms_;
  const bool rounds_;
  z3::expr_vector domain_;
  std::vector<Rounding> roundings_;
  unsigned freshCount_ = 0;
};

Answer check(z3::solver& solver, const expr& formula, unsigned budget) {
  solver.set("rlimit", budget);
  solver.add(formula);
  const z3::check_result result = solver.check();
  return result == z3::unsat ? Answer::Never : result == z3::sat ? Answer::Possible : Answer::Unknown;
}

} // namespace

struct Solver::State {
  z3::context z3;
  // On these formulas Z3's own strategy for bit vectors is many times slower than going straight to SAT.
  z3::tactic blast =
      z3::tactic(z3, "fpa2bv") & z3::tactic(z3, "simplify") & z3::tactic(z3, "bit-blast") & z3::tactic(z3, "sat");

  Answer solve(const Terms& terms, const BitTranslator& translator, const expr& formula, unsigned budget,
               Assignment& witness) {
    const expr simple = formula.simplify();
    if (simple.is_false()) return Answer::Never;
    z3::solver solver = blast.mk_solver();
    const Answer answer = check(solver, simple, budget);
    if (answer != Answer::Possible) return answer;
    witness.resize(terms.size());
    const z3::model model = solver.get_model();
    for (const Variable& variable : terms.variables()) {
      const expr value = model.eval(translator.variable(variable.term), true);
      witness[variable.term] = APInt(terms.width(variable.term), Z3_get_numeral_string(z3, value), 10);
    }
    return answer;
  }

  Answer findDifference(RealTranslator translator, Term a, const Liberties& liberties, Term b, Sort sort) {
    const expr first = translator.translate(a, sort, liberties);
    const expr differs = first != translator.translate(b, sort, {});
    z3::solver solver = z3::tactic(z3, "qfnra-nlsat").mk_solver();
    return check(solver, translator.domain() && differs, kBudget);
  }
};

Solver::Solver() {
  // Results that IEEE 754 leaves open get fixed values, rather than functions that bit-blasting cannot take.
  [[maybe_unused]] static const bool configured = (z3::set_param("rewriter.hi_fp_unspecified", true), true);
  state_ = std::make_unique<State>();
}
Solver::~Solver() = default;

Answer Solver::find(const Terms& terms, Term goal, Assignment& witness) {
  const std::vector<Term> cone = terms.cone({goal});
  const auto unknowns = [&](Abstraction abstraction) {
    return std::ranges::count_if(cone, [&](Term term) { return isUnknown(terms, terms[term], abstraction); });
  };
  const auto attempt = [&](Abstraction abstraction, unsigned budget) {
    BitTranslator translator(state_->z3, terms, abstraction);
    return state_->solve(terms, translator, translator.holds(goal), budget, witness);
  };
  for (const auto& [abstraction, next] : {std::pair(Abstraction::Conversions, Abstraction::Arithmetic),
                                          std::pair(Abstraction::Arithmetic, Abstraction::Nothing)})
    if (unknowns(abstraction) > unknowns(next) && attempt(abstraction, kAbstractBudget) == Answer::Never)
      return Answer::Never;
  return attempt(Abstraction::Nothing, kBudget);
}

Answer Solver::findByCases(const Terms& terms, Term premise, Term goal, Assignment& witness) {
  z3::context& z3 = state_->z3;
  BitTranslator translator(z3, terms, Abstraction::Nothing);
  expr formula = translator.holds(goal);
  z3::solver cases(z3, "QF_BV");
  cases.add(translator.holds(premise));
  for (unsigned count = 0; count < kMaxCases; ++count) {
    const z3::check_result more = cases.check();
    if (more != z3::sat) return more == z3::unsat ? Answer::Never : Answer::Unknown;
    z3::expr_vector constants(z3), values(z3), equalities(z3);
    for (const Variable& variable : terms.variables()) {
      if (variable.role != Variable::Role::Constant) continue;
      constants.push_back(translator.variable(variable.term));
      values.push_back(cases.get_model().eval(constants.back(), true));
      equalities.push_back(constants.back() == values.back());
    }
    const expr thisCase = z3::mk_and(equalities);
    const Answer answer =
        state_->solve(terms, translator, thisCase && formula.substitute(constants, values), kBudget, witness);
    if (answer != Answer::Never) return answer;
    cases.add(!thisCase);
  }
  return Answer::Unknown;
}

Answer Solver::findRealDifference(const Terms& terms, Term a, Term b, Sort sort) {
  return state_->findDifference(RealTranslator(state_->z3, terms, false), a, {}, b, sort);
}

Answer Solver::findRoundedDifference(const Terms& terms, Term a, const Liberties& liberties, Term b, Sort sort) {
  return state_->findDifference(RealTranslator(state_->z3, terms, true), a, liberties, b, sort);
}

} // namespace burin::prove
