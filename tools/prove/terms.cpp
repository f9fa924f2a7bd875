#include "prove/terms.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <cmath>

namespace burin::prove {

const APInt* Terms::asConstant(Term term) const {
  return nodes_[term].prim == Prim::Constant ? &constants_[nodes_[term].imm] : nullptr;
}

Term Terms::constant(const APInt& bits) {
  const std::string key = std::to_string(bits.getBitWidth()) + ":" + llvm::toString(bits, 16, false);
  const auto [entry, isNew] = knownConstants_.try_emplace(key, nodes_.size());
  if (isNew) {
    nodes_.push_back({Prim::Constant, {bits.getBitWidth()}, {}, {}, constants_.size()});
    constants_.push_back(bits);
  }
  return entry->second;
}

Term Terms::variable(std::string name, Sort sort, Variable::Role role) {
  nodes_.push_back({Prim::Variable, sort, {}, {}, variables_.size()});
  variables_.push_back({std::move(name), role, static_cast<Term>(nodes_.size() - 1)});
  return variables_.back().term;
}

Term Terms::binary(Prim prim, Term a, Term b) {
  const bool compares = prim == Prim::Eq || prim == Prim::Ult || prim == Prim::Slt;
  return make({prim, {compares ? 1 : width(a)}, {}, {a, b}});
}

Term Terms::resize(Term a, unsigned to, bool isSigned) {
  if (to <= width(a)) return extract(a, 0, to);
  return isSigned ? make({Prim::SignExtend, {to}, {}, {a}}) : concat(constant(to - width(a), 0), a);
}

/// Just enough that conditions on types vanish, and that most rules which only rename an operation need no solver.
std::optional<Term> Terms::simplify(const TermNode& node) {
  const Term a = node.args[0], b = node.args.back();
  const APInt* last = asConstant(b);
  switch (node.prim) {
  case Prim::And:
  case Prim::Or: {
    const bool isAnd = node.prim == Prim::And;
    if (a == b || (last && (isAnd ? last->isAllOnes() : last->isZero()))) return a;
    if (last && (isAnd ? last->isZero() : last->isAllOnes())) return b;
    break;
  }
  case Prim::Eq:
    if (a == b) return truth(true);
    break;
  case Prim::Rough:
  case Prim::Coarse:
    if (const APInt* operand = asConstant(a); operand && std::isnan(floatValue(node.source, *operand))) return a;
    break;
  case Prim::Ite:
    if (const APInt* test = asConstant(a)) return test->isOne() ? node.args[1] : b;
    if (node.args[1] == b) return b;
    break;
  case Prim::Extract:
    if (node.sort.width == width(a)) return a;
    if (nodes_[a].prim == Prim::Concat) {
      const Term high = nodes_[a].args[0], low = nodes_[a].args[1];
      if (node.imm + node.sort.width <= width(low)) return extract(low, node.imm, node.sort.width);
      if (node.imm >= width(low)) return extract(high, node.imm - width(low), node.sort.width);
    }
    break;
  default: break;
  }
  return std::nullopt;
}

Term Terms::make(TermNode node) {
  using enum Prim;
  if (std::ranges::count(std::array{Add, Mul, And, Or, Xor, Eq, FAdd, FMul, Fma}, node.prim)) {
    const auto rank = [&](Term term) { return std::pair(asConstant(term) != nullptr, term); };
    if (rank(node.args[1]) < rank(node.args[0])) std::swap(node.args[0], node.args[1]);
  }
  if (std::ranges::all_of(node.args, [&](Term arg) { return asConstant(arg) != nullptr; })) {
    std::array<const APInt*, 3> args{};
    std::ranges::transform(node.args, args.begin(), [&](Term arg) { return asConstant(arg); });
    return constant(evaluate(node, args));
  }
  if (const std::optional<Term> simpler = simplify(node)) return *simpler;
  const auto [entry, isNew] = known_.try_emplace(node, nodes_.size());
  if (isNew) nodes_.push_back(std::move(node));
  return entry->second;
}

std::vector<Term> Terms::cone(const std::vector<Term>& roots) const {
  std::vector<bool> needed(nodes_.size());
  for (const Term root : roots) needed[root] = true;
  std::vector<Term> cone;
  for (Term term = nodes_.size(); term-- > 0;) {
    if (!needed[term]) continue;
    cone.push_back(term);
    for (const Term arg : nodes_[term].args) needed[arg] = true;
  }
  std::ranges::reverse(cone);
  return cone;
}

} // namespace burin::prove
