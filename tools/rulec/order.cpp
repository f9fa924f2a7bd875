#include "rulec/order.h"

#include <algorithm>
#include <bit>
#include <tuple>

namespace burin::rulec {
namespace {

/// Something that holds of every input that a pattern matches. One pattern is more specific than another if its facts
/// include the other's, so what a fact implies is listed too.
struct Fact {
  enum class Kind : uint8_t {
    // Structure.
    Operation,
    Literal,
    SameValue,
    // Qualifiers.
    Flag,
    Once,
    NotKind,
    Element,
    Lanes,
    SameElement,
    SameLanes,
    OnTarget,
  };

  Kind kind;
  uint32_t path;
  uint64_t value;

  auto operator<=>(const Fact&) const = default;
};

struct Candidate {
  Variant variant;
  unsigned commutation; // 0 as written
  std::vector<Fact> facts;
  int size, priority;

  const Rule& rule() const { return *variant.rule; }
};

uint32_t encode(const Path& path) {
  uint32_t code = 1;
  for (const char digit : path) code = code * 4 + (digit - '0');
  return code;
}

uint64_t literalKey(const Node& node) {
  if (node.literal.isFloat) return std::bit_cast<uint64_t>(node.literal.real);
  const unsigned width = node.type.element.width();
  return width && width < 64 ? node.literal.bits & ((uint64_t{1} << width) - 1) : node.literal.bits;
}

Op operationOf(const Node& node) {
  return node.isConstant() ? Op::Const : node.kind == Node::Kind::Undef ? Op::Undef : node.op;
}

std::vector<Fact> factsOf(const Variant& variant) {
  using enum Fact::Kind;
  const std::vector<Node>& nodes = variant.rule->nodes;
  std::vector<Fact> facts;
  if (variant.rule->target != Target::Any) facts.push_back({OnTarget, 0, 0});
  const auto valueOf = [&](size_t id) { return nodes[id].sameAs == kNoNode ? id : nodes[id].sameAs; };
  for (size_t id = 0; id < nodes.size(); ++id) {
    const Node& node = nodes[id];
    const TypeRef& type = node.type;
    const uint32_t path = encode(variant.paths[id]);
    if (node.kind != Node::Kind::Any) facts.push_back({Operation, path, static_cast<uint64_t>(operationOf(node))});
    if (node.kind == Node::Kind::Literal) facts.push_back({Literal, path, literalKey(node)});
    if (node.once) facts.push_back({Once, path, 0});
    if (type.elementOf == kNoNode) facts.push_back({Element, path, type.element.raw()});
    if (type.lanesOf == kNoNode) facts.push_back({Lanes, path, type.lanes});
    for (unsigned bit = 1; bit <= node.flags; bit *= 2)
      if (node.flags & bit) facts.push_back({Flag, path, bit});
    for (unsigned bit = 1; bit <= kAllKinds; bit *= 2)
      if (!(type.kinds & bit)) facts.push_back({NotKind, path, bit});
    for (size_t otherId = 0; otherId < nodes.size(); ++otherId) {
      const TypeRef& otherType = nodes[otherId].type;
      const uint32_t other = encode(variant.paths[otherId]);
      if (other >= path) continue;
      if (valueOf(id) == valueOf(otherId)) facts.push_back({SameValue, path, other});
      if (type.element == otherType.element && type.elementOf == otherType.elementOf)
        facts.push_back({SameElement, path, other});
      if (type.lanes == otherType.lanes && type.lanesOf == otherType.lanesOf) facts.push_back({SameLanes, path, other});
    }
  }
  std::ranges::sort(facts);
  return facts;
}

/// The builder puts a constant second, so orders with one first are left out.
std::vector<Variant> commute(const Rule& rule) {
  std::vector<Variant> variants{{&rule, std::vector<Path>(rule.nodes.size())}};
  for (size_t id = 0; id < rule.nodes.size(); ++id) {
    const Node& node = rule.nodes[id];
    std::vector<bool> swaps{false};
    if (is(node.op, trait::Commutative)) {
      const bool first = rule.nodes[node.operands[0]].isConstant(), second = rule.nodes[node.operands[1]].isConstant();
      swaps = first == second ? std::vector{false, true} : std::vector{first};
    }
    std::vector<Variant> next;
    for (const Variant& variant : variants)
      for (const bool swap : swaps) {
        Variant& added = next.emplace_back(variant);
        for (size_t i = 0; i < node.operands.size(); ++i)
          added.paths[node.operands[i]] = variant.paths[id] + static_cast<char>('0' + (swap && i < 2 ? 1 - i : i));
      }
    variants = std::move(next);
  }
  return variants;
}

bool alwaysFires(const Rule& rule) {
  const Arm& last = rule.arms.back();
  return rule.conditions.empty() && last.conditions.empty() && last.checks.empty() && last.narrow.empty();
}

bool readsAlike(const Expr& expr, const Variant& a, const Variant& b) {
  const auto alike = [&](NodeId id) { return id == kNoNode || a.paths[id] == b.paths[id]; };
  if ((expr.kind == Expr::Kind::Matched || expr.kind == Expr::Kind::Bits) && !alike(expr.index)) return false;
  return alike(expr.type.elementOf) && alike(expr.type.lanesOf) &&
         std::ranges::all_of(expr.args, [&](const Expr& arg) { return readsAlike(arg, a, b); });
}

/// Whether trying another order of a symmetric pattern could not help.
bool isRedundant(const Candidate& later, const Candidate& earlier) {
  if (later.facts != earlier.facts) return false;
  const Rule& rule = later.rule();
  const auto alike = [&](const Condition& condition) {
    return readsAlike(condition.expr, later.variant, earlier.variant);
  };
  return alwaysFires(rule) ||
         (std::ranges::all_of(rule.conditions, alike) && std::ranges::all_of(rule.arms, [&](const Arm& arm) {
            return arm.checks.empty() && std::ranges::all_of(arm.conditions, alike);
          }));
}

void addCandidates(const Rule& rule, std::vector<Candidate>& candidates) {
  const size_t first = candidates.size();
  for (Variant& variant : commute(rule)) {
    std::vector<Fact> facts = factsOf(variant);
    const int size = std::ranges::count_if(facts, [](const Fact& fact) { return fact.kind < Fact::Kind::Flag; });
    Candidate candidate{std::move(variant), static_cast<unsigned>(candidates.size() - first), std::move(facts), size,
                        rule.priority};
    if (std::none_of(candidates.begin() + first, candidates.end(),
                     [&](const Candidate& earlier) { return isRedundant(candidate, earlier); }))
      candidates.push_back(std::move(candidate));
  }
}

bool refines(const Candidate& a, const Candidate& b) { return std::ranges::includes(a.facts, b.facts); }

/// The nodes of which `a` asks a flag, a type or a single use that `b` does not.
std::vector<uint32_t> qualifiedBeyond(const Candidate& a, const Candidate& b) {
  std::vector<Fact> extra;
  std::ranges::set_difference(a.facts, b.facts, std::back_inserter(extra));
  std::vector<uint32_t> paths;
  for (const Fact& fact : extra) {
    const bool isType = fact.kind >= Fact::Kind::NotKind && fact.kind <= Fact::Kind::Lanes;
    const auto isChecked = [&](const TypeCheck& check) { return encode(a.variant.paths[check.node]) == fact.path; };
    if (fact.kind == Fact::Kind::Flag || fact.kind == Fact::Kind::Once ||
        (isType && std::ranges::any_of(a.rule().checks, isChecked)))
      paths.push_back(fact.path);
  }
  return paths;
}

bool qualifySameNode(const Candidate& a, const Candidate& b) {
  const std::vector<uint32_t> first = qualifiedBeyond(a, b), second = qualifiedBeyond(b, a);
  return std::ranges::find_first_of(first, second) != first.end();
}

void checkPair(const Candidate& earlier, const Candidate& later, Errors& errors) {
  const Rule &first = earlier.rule(), &second = later.rule();
  if (&first == &second || (earlier.commutation && later.commutation)) return;
  const bool identical = earlier.facts == later.facts;
  const auto report = [&](const char* verb, const char* reason) {
    errors.add(second.file, second.line,
               "'" + second.name + "' is " + verb + " '" + first.name + "' at " + first.place() + ": " + reason);
  };
  if (identical && alwaysFires(first)) return report("shadowed by", "it has the same pattern and no guard");
  if (first.priority != second.priority || first.isWrittenWith(second)) return;
  if (identical)
    return report("ambiguous with", "the patterns are the same; make them arms of one rule, or give a priority");
  if (!earlier.commutation && !later.commutation && !refines(earlier, later) &&
      mayOverlap(earlier.variant, later.variant) && qualifySameNode(earlier, later))
    report("ambiguous with", "both can match and neither is more specific; give one a priority");
}

void sortCandidates(std::vector<Candidate>& candidates) {
  // A priority does not lift a rule above one that is more specific.
  for (const Candidate& general : candidates)
    for (Candidate& specific : candidates)
      if (specific.priority < general.rule().priority && specific.facts != general.facts && refines(specific, general))
        specific.priority = general.rule().priority;
  const auto key = [](const Candidate& candidate) {
    const Rule& rule = candidate.rule();
    return std::tuple(-candidate.priority, -candidate.size, -std::ssize(candidate.facts), -rule.priority,
                      std::string_view(rule.name), rule.target, rule.instance, candidate.commutation);
  };
  std::ranges::sort(candidates, {}, key);
}

bool excludes(const Node& a, const Node& b) {
  if (a.kind != Node::Kind::Any && b.kind != Node::Kind::Any && operationOf(a) != operationOf(b)) return true;
  // At some width, a negative number is a positive one.
  if (a.kind == Node::Kind::Literal && b.kind == Node::Kind::Literal && literalKey(a) != literalKey(b) &&
      (a.literal.isFloat || a.literal.isNegative == b.literal.isNegative || !a.literal.bits || !b.literal.bits))
    return true;
  return !(a.type.kinds & b.type.kinds) ||
         (a.type.elementOf == kNoNode && b.type.elementOf == kNoNode && a.type.element != b.type.element) ||
         (a.type.lanesOf == kNoNode && b.type.lanesOf == kNoNode && a.type.lanes != b.type.lanes);
}

} // namespace

bool mayOverlap(const Variant& a, const Variant& b) {
  for (size_t i = 0; i < a.paths.size(); ++i)
    for (size_t j = 0; j < b.paths.size(); ++j)
      if (a.paths[i] == b.paths[j] && excludes(a.rule->nodes[i], b.rule->nodes[j])) return false;
  return true;
}

MatchOrder orderRules(const RuleBook& book, RuleKind kind, Target target, Errors& errors) {
  std::map<Op, std::vector<Candidate>> byRoot;
  for (const Rule& rule : book.rules)
    if (rule.kind == kind && (rule.target == Target::Any || rule.target == target))
      addCandidates(rule, byRoot[rule.nodes[0].op]);

  MatchOrder order;
  for (auto& [op, candidates] : byRoot) {
    sortCandidates(candidates);
    for (size_t later = 0; later < candidates.size(); ++later) {
      for (size_t earlier = 0; earlier < later; ++earlier) checkPair(candidates[earlier], candidates[later], errors);
      order[op].push_back(candidates[later].variant);
    }
  }
  return order;
}

} // namespace burin::rulec
