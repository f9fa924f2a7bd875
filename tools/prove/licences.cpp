#include "prove/licences.h"

#include <algorithm>
#include <utility>

namespace burin::prove {
namespace {

using rulec::Node;
using rulec::NodeId;
using rulec::Rule;

bool isOperation(const Node& node) { return node.kind == Node::Kind::Operation; }

/// `afn` is about functions, and says nothing of sums and products.
bool mayApproximate(const Node& node) {
  constexpr Op kArithmetic[] = {Op::FAdd, Op::FSub, Op::FMul, Op::Fma, Op::FMulAdd};
  return node.flags & flag::Approximate && !std::ranges::count(kArithmetic, node.op);
}

std::vector<Liberty> libertiesOf(const Rule& rule, NodeId id) {
  const Node& node = rule.nodes[id];
  const auto contractsIt = [&](const Node& user) {
    return user.flags & flag::Contract && std::ranges::count(user.operands, id);
  };
  std::vector<Liberty> liberties;
  if (node.flags & flag::Contract && std::ranges::any_of(rule.nodes, contractsIt))
    liberties.push_back(Liberty::Unrounded);
  if (mayApproximate(node)) liberties.push_back(Liberty::Approximate);
  if (node.flags & flag::Reciprocal && node.op == Op::FDiv) liberties.push_back(Liberty::Reciprocal);
  return liberties;
}

/// Each way to take one liberty, or none, at each node.
std::vector<Liberties> allWays(const Rule& rule, const Claim& claim) {
  std::vector<Liberties> ways(1);
  for (NodeId id = 0; std::cmp_less(id, rule.nodes.size()); ++id) {
    const std::vector<Liberties> without = ways;
    for (const Liberty liberty : libertiesOf(rule, id))
      for (const Liberties& way : without) ways.emplace_back(way)[claim.nodes[id]] = liberty;
  }
  return ways;
}

} // namespace

unsigned toleranceOf(const Rule& rule) {
  const Node& root = rule.nodes[0];
  // LLVM's LangRef leaves the accuracy of these to the target's library.
  const bool isTranscendental = root.op >= Op::Exp && root.op <= Op::Tanh;
  if (isTranscendental || mayApproximate(root)) return kAnyError;
  return root.flags & flag::Ulp2 ? 2 : root.flags & flag::Ulp1 ? 1 : 0;
}

bool staysWithinLicences(const Rule& rule, const Claim& claim, Solver& solver) {
  const auto mayReassociate = [](const Node& node) {
    return !isOperation(node) || node.op == Op::FNeg || node.flags & flag::Reassociate;
  };
  if (std::ranges::all_of(rule.nodes, mayReassociate)) return true;
  // One function may be approximated in any way.
  if (mayApproximate(rule.nodes[0]) && std::ranges::count_if(rule.nodes, isOperation) == 1) return true;
  return std::ranges::any_of(allWays(rule, claim), [&](const Liberties& way) {
    return solver.findRoundedDifference(claim.terms, claim.matched.term, way, claim.replacement.term,
                                        claim.matched.sort) == Answer::Never;
  });
}

} // namespace burin::prove
