// The order in which rules are tried. It follows from their patterns, priorities and names, never from their places.
#pragma once

#include "rulec/syntax.h"

namespace burin::rulec {

/// The operand positions that lead from the root to a node, as digits.
using Path = std::string;

/// A rule with one order chosen for the operands of each commutative operation.
struct Variant {
  const Rule* rule;
  std::vector<Path> paths; // of each node
};

/// Each root operation's variants, in the order to try them.
using MatchOrder = std::map<Op, std::vector<Variant>>;

/// Orders the rules of one kind that hold on `target`, and reports those that are shadowed or ambiguous.
MatchOrder orderRules(const RuleBook& book, RuleKind kind, Target target, Errors& errors);

/// False only if no input matches both.
bool mayOverlap(const Variant& a, const Variant& b);

} // namespace burin::rulec
