// The decision tree: a function for each root operation. Rules that ask the same question share its test, as far as
// their order allows. A failed branch falls through to the next, so no rule is written out twice.
#include "rulec/generate.h"

#include <algorithm>

namespace burin::rulec {
namespace {

/// Either the operation at a path, which a switch can share among rules, or any other condition.
struct Test {
  std::string code; // for an operation, the path
  Op op = Op::None;

  bool asksSame(const Test& other) const { return code == other.code && (op == Op::None) == (other.op == Op::None); }
};

struct Row {
  const Variant* variant;
  std::vector<Test> tests; // yet to be made; a node's operation comes before all else about it and its operands
  std::string call;
};

std::string instName(const Path& path) { return path.empty() ? "root" : "in" + path; }
std::string valueAt(const Path& path) { return instName(path.substr(0, path.size() - 1)) + ".in[" + path.back() + "]"; }

std::vector<Test> testsOf(const Variant& variant) {
  const std::vector<Node>& nodes = variant.rule->nodes;
  const std::vector<Path>& paths = variant.paths;
  std::vector<Test> tests;
  for (size_t id = 1; id < nodes.size(); ++id) {
    if (nodes[id].kind == Node::Kind::Operation) tests.push_back({paths[id], nodes[id].op});
    if (nodes[id].kind == Node::Kind::Undef) tests.push_back({paths[id], Op::Undef});
    if (nodes[id].isConstant()) tests.push_back({paths[id], Op::Const});
  }
  std::ranges::sort(tests, {}, [](const Test& test) { return std::pair(test.code.size(), test.code); });

  const TypeOfNode typeOf = [&](NodeId id) { return id ? "f.type(" + valueAt(paths[id]) + ")" : "root.type"; };
  for (const TypeCheck& check : variant.rule->checks) tests.push_back({codeOfCheck(check, typeOf)});
  for (size_t id = 0; id < nodes.size(); ++id) {
    const Node& node = nodes[id];
    const std::string inst = instName(paths[id]);
    if (node.kind == Node::Kind::Const && (node.type.elementOf != kNoNode || node.type.element.width() > 64))
      tests.push_back({"rule::fitsNumber(" + inst + ".type)"});
    if (node.kind == Node::Kind::Literal) {
      const std::string number = codeOfLiteral(node.literal);
      if (node.literal.isFloat)
        tests.push_back({join({"rule::isFloat(", inst, ", ", number, ")"}, "")});
      else if (node.literal.isNegative)
        tests.push_back({join({"rule::isNegative(", inst, ", ", number, ")"}, "")});
      else
        tests.push_back({join({inst, number}, ".imm == ")});
    }
    if (node.sameAs != kNoNode) tests.push_back({valueAt(paths[id]) + " == " + valueAt(paths[node.sameAs])});
  }

  // These come last, since to fail them is a near miss.
  const std::string context = "(cx, root, " + codeOfTitle(*variant.rule) + ", ";
  for (size_t id = 0; id < nodes.size(); ++id) {
    if (!nodes[id].flags) continue;
    const std::string inst = instName(paths[id]), flags = codeOfFlags(nodes[id].flags);
    tests.push_back({isIdiom(*variant.rule) ? join({"rule::hasFlags", context, inst, ", ", flags, ")"}, "")
                                            : join({inst, ".has(", flags, ")"}, "")});
    if (variant.rule->isUnflaggedInShaders) tests.back().code.insert(0, "rule::isRelaxedShader(cx) || ");
  }
  for (size_t id = 1; id < nodes.size(); ++id)
    if (nodes[id].once) tests.push_back({"rule::hasOneUse" + context + valueAt(paths[id]) + ")"});
  return tests;
}

/// For each arm, the test that the rule matches and that the arm is all scalar instructions which the chip has.
std::vector<std::string> scalarTestsOf(const Variant& variant) {
  const Rule& rule = *variant.rule;
  const auto isPlainOperand = [](const Node& node) {
    return node.kind == Node::Kind::Any || node.kind == Node::Kind::Const;
  };
  if (!std::all_of(rule.nodes.begin() + 1, rule.nodes.end(), isPlainOperand)) return {};
  std::vector<std::string> matches{"true"};
  for (const Test& test : testsOf(variant))
    matches.push_back(test.op == Op::None ? test.code : "f.isConst(" + valueAt(test.code) + ")");
  std::vector<std::string> tests;
  for (const Arm& arm : rule.arms) {
    std::vector<std::string> parts = matches;
    for (const std::string& name : instructionsOf(arm))
      parts.push_back(join({"info(Opcode::", name, ").isScalarAlu() && chip.has(Opcode::", name, ")"}, ""));
    tests.push_back(join(parts, " && "));
  }
  return tests;
}

class MatcherWriter {
public:
  explicit MatcherWriter(RuleKind kind)
      : selects_(kind == RuleKind::Select), result_(selects_ ? "bool" : "Value"),
        parameters_(selects_ ? "(Selector& cx, const Inst& root)" : "(Builder& cx, const Inst& root)"),
        failure_(selects_ ? "return false;" : "return kNoValue;") {}

  void addEntryPoint(const std::string& name, const MatchOrder& order) {
    entryPoints_ += "\n" + result_ + " " + name + parameters_ + " {\n  switch (root.op) {\n";
    for (const auto& [op, variants] : order) {
      std::vector<Row> rows;
      for (const Variant& variant : variants) rows.push_back({&variant, testsOf(variant), callOf(variant)});
      const std::string text = parameters_ + " {\n  const Function& f = cx.function;\n" + tree(std::move(rows), "  ") +
                               "  " + failure_ + "\n}\n";
      const std::string enumerator(enumeratorOf(op));
      entryPoints_ +=
          "  case Op::" + enumerator + ": return " + define("match" + enumerator, "", text) + "(cx, root);\n";
    }
    entryPoints_ += "  default: " + failure_ + "\n  }\n}\n";
  }

  /// See amdgpu/wave_plan.h. Only the rules for one operation alone count: the others may not match.
  void addScalarTest(const MatchOrder& order) {
    entryPoints_ += "\nbool needsVectorUnit(const Chip& chip, const Function& f, const Inst& root) {\n"
                    "  switch (root.op) {\n";
    for (const auto& [op, variants] : order) {
      entryPoints_ += "  case Op::" + std::string(enumeratorOf(op)) + ":\n";
      for (const Variant& variant : variants)
        for (const std::string& test : scalarTestsOf(variant))
          entryPoints_ += "    if (" + test + ") return false; // " + variant.rule->place() + "\n";
      entryPoints_ += "    return true;\n";
    }
    entryPoints_ += "  default: return is(root.op, trait::VectorUnit);\n  }\n}\n";
  }

  std::string finish() const {
    const std::string space = selects_ ? "burin::amdgpu" : "burin";
    return std::string("// Generated by burin-rulec from rules/.\n") +
           (selects_ ? "#include \"amdgpu/select/selector.h\"\n"
                     : "#include \"passes/rule_queries.h\"\n#include \"passes/rule_sets.h\"\n") +
           "#include \"passes/rule_support.h\"\n\nnamespace " + space + " {\nnamespace {\n" + functions_ +
           "\n} // namespace\n" + entryPoints_ + "\n} // namespace " + space + "\n";
  }

private:
  /// Gives the name of a function with this text, which may be an older one.
  const std::string& define(const std::string& stem, const std::string& comment, const std::string& text) {
    const auto [entry, isNew] = defined_.try_emplace(text, stem);
    if (isNew) {
      if (const unsigned earlier = stems_[stem]++) entry->second += "_v" + std::to_string(earlier + 1);
      // One stack frame for each action keeps the matchers small, and quick to compile.
      functions_ += "\n" + comment + "[[gnu::noinline]] " + result_ + " " + entry->second + text;
    }
    return entry->second;
  }

  std::string callOf(const Variant& variant) {
    const Rule& rule = *variant.rule;
    const Action action = generateAction(rule);
    std::vector<std::string> arguments{"cx", "root"}, flags;
    for (const NodeId id : action.nodes) arguments.push_back(valueAt(variant.paths[id]));
    for (size_t id = 0; id < rule.nodes.size(); ++id)
      if (rule.nodes[id].kind == Node::Kind::Operation) flags.push_back(instName(variant.paths[id]) + ".flags");
    if (action.takesCommonFlags) arguments.push_back(join(flags, " & "));
    const std::string comment = "// " + rule.place() + (rule.label.empty() ? "" : " ") + rule.label;
    return "if (const " + result_ +
           " fired = " + define("apply_" + identifier(rule.name), comment + "\n", action.text) + "(" +
           join(arguments, ", ") + ")) return fired; " + comment;
  }

  /// Takes the rows that make `test`, unless that would move one ahead of a row that may match the same input.
  static std::map<Op, std::vector<Row>> takeBranches(std::vector<Row>& rows, const Test& test) {
    std::map<Op, std::vector<Row>> branches;
    std::vector<Row> rest;
    for (Row& row : rows) {
      const auto found = std::ranges::find_if(row.tests, [&](const Test& own) { return own.asksSame(test); });
      const auto overlaps = [&](const Row& earlier) { return mayOverlap(*earlier.variant, *row.variant); };
      if (found == row.tests.end() || std::ranges::any_of(rest, overlaps)) {
        rest.push_back(std::move(row));
        continue;
      }
      const Op op = found->op;
      row.tests.erase(found);
      branches[op].push_back(std::move(row));
    }
    rows = std::move(rest);
    return branches;
  }

  static std::string tree(std::vector<Row> rows, const std::string& indent) {
    std::string text;
    const auto line = [&](const std::string& code) { text.append(indent).append(code).append("\n"); };
    while (!rows.empty()) {
      if (rows[0].tests.empty()) {
        line(rows[0].call);
        rows.erase(rows.begin());
        continue;
      }
      const Test test = rows[0].tests[0];
      const bool switches = test.op != Op::None;
      std::map<Op, std::vector<Row>> branches = takeBranches(rows, test);
      const std::string inst = instName(test.code);
      if (!switches)
        line("if (" + test.code + ") {");
      else if (branches.contains(Op::Splat))
        line(join({"switch (const Inst ", inst, " = rule::seeingSplats(f, ", valueAt(test.code), "); ", inst, ".op) {"},
                  ""));
      else
        line(join({"switch (const Inst& ", inst, " = f[", valueAt(test.code), "]; ", inst, ".op) {"}, ""));
      for (auto& [op, branch] : branches) {
        if (switches) line("case Op::" + std::string(enumeratorOf(op)) + ":");
        text += tree(std::move(branch), indent + "  ");
        if (switches) line("  break;");
      }
      if (switches) line("default: break;");
      line("}");
    }
    return text;
  }

  const bool selects_;
  const std::string result_, parameters_, failure_;
  std::string functions_, entryPoints_;
  std::map<std::string, std::string> defined_; // a function's name by its text
  std::map<std::string, unsigned> stems_;
};

struct EntryPoint {
  const char* name;
  RuleKind kind;
  Target target;
};

constexpr EntryPoint kEntryPoints[] = {
    {"simplifyRules", RuleKind::Simplify, Target::Any},
    {"simplifyAmdgpuRules", RuleKind::Simplify, Target::Amdgpu},
    {"simplifySpirvRules", RuleKind::Simplify, Target::Spirv},
    {"simplifyRawRules", RuleKind::Simplify, Target::Raw},
    {"lowerAmdgpuRules", RuleKind::Lower, Target::Amdgpu},
    {"lowerPackedRules", RuleKind::Lower, Target::Packed},
    {"lowerSpirvRules", RuleKind::Lower, Target::Spirv},
    {"lowerVulkanRules", RuleKind::Lower, Target::Vulkan},
    {"selectRules", RuleKind::Select, Target::Amdgpu},
};

} // namespace

std::string generateMatchers(const RuleBook& book, RuleKind kind, Errors& errors) {
  MatcherWriter writer(kind);
  for (const EntryPoint& entry : kEntryPoints) {
    if (entry.kind != kind) continue;
    const MatchOrder order = orderRules(book, kind, entry.target, errors);
    writer.addEntryPoint(entry.name, order);
    if (kind == RuleKind::Select) writer.addScalarTest(order);
  }
  return writer.finish();
}

} // namespace burin::rulec
