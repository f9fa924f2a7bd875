// The C++ for a rule's guards and right-hand sides. Each value gets a statement of its own, which fixes the order.
#include "rulec/generate.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <set>

namespace burin::rulec {
namespace {

std::string codeOfType(Type type) {
  if (type.isVector()) return codeOfType(type.element()) + ".withLanes(" + std::to_string(type.lanes()) + ")";
  if (type == kBF16) return "kBF16";
  const std::string width = std::to_string(type.width());
  if (type.isFloat()) return "kF" + width;
  return std::ranges::count(std::array{kI1, kI8, kI16, kI32, kI64}, type) ? "kI" + width
                                                                          : "Type::integer(" + width + ")";
}

std::string codeOfLanes(const TypeRef& type, const TypeOfNode& typeOf) {
  return type.lanesOf == kNoNode ? std::to_string(type.lanes) : typeOf(type.lanesOf) + ".lanes()";
}

std::string codeOfType(const TypeRef& type, const TypeOfNode& typeOf) {
  if (type.isFixed()) return codeOfType(type.fixed());
  if (type.elementOf == type.lanesOf) return typeOf(type.elementOf);
  if (type.elementOf == kNoNode) return typeOf(type.lanesOf) + ".withElement(" + codeOfType(type.element) + ")";
  return "rule::withLanes(" + typeOf(type.elementOf) + ", " + codeOfLanes(type, typeOf) + ")";
}

void collectInstructions(const Expr& expr, std::set<std::string>& names) {
  if (expr.kind == Expr::Kind::Instruction) names.insert(expr.text);
  for (const Expr& arg : expr.args) collectInstructions(arg, names);
}

class ActionWriter {
public:
  explicit ActionWriter(const Rule& rule) : rule_(rule), selects_(rule.kind == RuleKind::Select) {}

  Action write() {
    const std::string failure = selects_ ? "return false;" : "return kNoValue;";
    for (const Condition& condition : rule_.conditions) {
      line("if (!" + number(condition.expr) + ") {");
      if (isIdiom(rule_) && condition.assumed)
        line("  rule::noteGuardFails(cx, root, " + codeOfTitle(rule_) + ", \"" + condition.text + "\");");
      line("  " + failure);
      line("}");
    }
    bool mayFail = true;
    for (const Arm& arm : rule_.arms) mayFail = writeArm(arm);
    if (mayFail) line(failure);

    std::vector<std::string> parameters{selects_ ? "Selector& cx" : "Builder& cx", "const Inst& root"};
    for (const NodeId id : used_) parameters.push_back("Value " + variable(id));
    if (takesCommonFlags_) parameters.emplace_back("Flags common");
    return {"(" + join(parameters, ", ") + ") {\n" + text_ + "}\n", {used_.begin(), used_.end()}, takesCommonFlags_};
  }

private:
  void line(const std::string& code) { text_ += indent_ + code + "\n"; }

  std::string variable(NodeId id) {
    used_.insert(id);
    const Node& node = rule_.nodes[id];
    return node.names.empty() || node.sameAs != kNoNode ? "node" + std::to_string(id) : identifier(node.names[0]) + "_";
  }

  TypeOfNode typeOf() {
    return [this](NodeId id) { return id ? "cx.function.type(" + variable(id) + ")" : "root.type"; };
  }

  std::string numbers(const std::vector<Expr>& args) {
    std::vector<std::string> parts;
    parts.reserve(args.size());
    for (const Expr& arg : args) parts.push_back(number(arg));
    return join(parts, ", ");
  }

  std::string binary(const Expr& expr) {
    static const std::map<std::string, std::string> kTotal{
        {"/", "quotient"}, {"%", "remainder"}, {"<<", "shiftLeft"}, {">>", "shiftRight"}};
    const std::string& op = expr.text;
    const std::string left = number(expr.args[0]), right = number(expr.args[1]);
    if (const auto found = kTotal.find(op); found != kTotal.end())
      return "rule::" + found->second + (expr.isSigned ? "<int64_t>(" : "<uint64_t>(") + left + ", " + right + ")";
    if (op == "and" || op == "or") return "uint64_t(bool(" + left + ") " + op + " bool(" + right + "))";
    const bool orders = op[0] == '<' || op[0] == '>';
    if (orders && std::ranges::any_of(expr.args, &Expr::isSigned))
      return "uint64_t(int64_t(" + left + ") " + op + " int64_t(" + right + "))";
    return (orders || op.ends_with('=') ? "uint64_t(" : "(") + left + " " + op + " " + right + ")";
  }

  /// Gives a uint64_t, except for the types and values that queries take.
  std::string number(const Expr& expr) {
    switch (expr.kind) {
    case Expr::Kind::Literal: return codeOfLiteral(expr.literal);
    case Expr::Kind::Bits: return "cx.function[" + variable(expr.index) + "].imm";
    case Expr::Kind::Matched: return variable(expr.index);
    case Expr::Kind::Type: return codeOfType(expr.type, typeOf());
    case Expr::Kind::Unary: return (expr.text == "not" ? "uint64_t(!" : "(" + expr.text) + number(expr.args[0]) + ")";
    case Expr::Kind::Binary: return binary(expr);
    case Expr::Kind::Choice:
      return "(bool(" + number(expr.args[0]) + ") ? " + number(expr.args[1]) + " : " + number(expr.args[2]) + ")";
    default:
      return "uint64_t(query::" + std::string(findQuery(expr.text)->function) + "(cx, root" +
             (expr.args.empty() ? "" : ", ") + numbers(expr.args) + "))";
    }
  }

  std::string bind(const std::string& code) {
    const std::string name = "t" + std::to_string(temporaries_++);
    line((selects_ ? "const Source " : "const Value ") + name + " = " + code + ";");
    return name;
  }

  std::vector<std::string> operands(const Expr& expr) {
    std::vector<std::string> names;
    names.reserve(expr.args.size());
    for (const Expr& arg : expr.args) names.push_back(value(arg));
    return names;
  }

  std::string operation(const Expr& expr) {
    std::vector<std::string> names = operands(expr), flags;
    if (findOperation(expr.text)->swapped) std::ranges::reverse(names);
    if (expr.flags) flags.push_back(codeOfFlags(expr.flags));
    if (expr.sameFlags) flags.emplace_back("root.flags");
    if (expr.sameLicences) flags.push_back("Flags(root.flags & (" + codeOfFlags(kLicences) + "))");
    if (expr.commonFlags) flags.emplace_back("common");
    takesCommonFlags_ |= expr.commonFlags;
    return bind("cx.make(Op::" + std::string(enumeratorOf(expr.op)) + ", " + codeOfType(expr.type, typeOf()) + ", {" +
                join(names, ", ") + "}" + (flags.empty() ? "" : ", ") + join(flags, " | ") + ")");
  }

  std::string constant(const Expr& expr) {
    const bool isFloat = expr.literal.isFloat;
    const std::string code = expr.kind == Expr::Kind::Braces ? number(expr.args[0]) : codeOfLiteral(expr.literal);
    if (selects_) return bind((isFloat ? "cx.floatNumber(" : "cx.number(") + code + ")");
    const std::string type = codeOfType(expr.type, typeOf());
    if (expr.kind == Expr::Kind::Undef) return bind("cx.undef(" + type + ")");
    return bind((isFloat ? "cx.floatConstant(" : "cx.constant(") + type + ", " + code + ")");
  }

  std::string value(const Expr& expr) {
    switch (expr.kind) {
    case Expr::Kind::Matched: return selects_ ? bind("cx.use(" + variable(expr.index) + ")") : variable(expr.index);
    case Expr::Kind::Local: return locals_[expr.index];
    case Expr::Kind::Operation: return operation(expr);
    case Expr::Kind::Instruction:
      return bind("cx.emit(Opcode::" + expr.text + ", {" + join(operands(expr), ", ") + "})");
    case Expr::Kind::Form:
      return bind("cx." + std::string(findForm(expr.text)->method) + "(" + join(operands(expr), ", ") + ")");
    default: return constant(expr);
    }
  }

  /// Gives whether the arm has a guard.
  bool writeArm(const Arm& arm) {
    std::vector<std::string> guards;
    guards.reserve(arm.conditions.size() + arm.checks.size() + arm.narrow.size());
    for (const TypeCheck& check : arm.checks) guards.push_back(codeOfCheck(check, typeOf()));
    for (const NodeId id : arm.narrow) guards.push_back("rule::fitsNumber(" + typeOf()(id) + ")");
    for (const Condition& condition : arm.conditions) guards.push_back("bool(" + number(condition.expr) + ")");
    // An arm is for the chips that have its instructions.
    for (const std::string& name : instructionsOf(arm)) guards.push_back("cx.chip.has(Opcode::" + name + ")");
    if (!guards.empty()) {
      line("if (" + join(guards, " && ") + ") {");
      indent_ = "    ";
    }
    line("rule::noteFired(cx, root, " + codeOfTitle(rule_) + ");");
    locals_.clear();
    for (const Let& let : arm.lets) {
      locals_.push_back(value(let.value));
      if (let.names.size() > 1) locals_.push_back(bind("cx.second()"));
    }
    const std::string result = value(arm.result);
    if (selects_) line("cx.define(" + result + ");");
    line("return " + (selects_ ? "true" : result) + ";");
    indent_ = "  ";
    if (!guards.empty()) line("}");
    return !guards.empty();
  }

  const Rule& rule_;
  const bool selects_;
  std::string text_, indent_ = "  ";
  std::set<NodeId> used_;
  std::vector<std::string> locals_;
  unsigned temporaries_ = 0;
  bool takesCommonFlags_ = false;
};

} // namespace

Action generateAction(const Rule& rule) { return ActionWriter(rule).write(); }

std::set<std::string> instructionsOf(const Arm& arm) {
  std::set<std::string> names;
  for (const Let& let : arm.lets) collectInstructions(let.value, names);
  collectInstructions(arm.result, names);
  return names;
}

std::string codeOfCheck(const TypeCheck& check, const TypeOfNode& typeOf) {
  const std::string type = typeOf(check.node);
  const TypeRef& wanted = check.wanted;
  if (check.element && (check.lanes || wanted.lanesOf == kNoNode)) return type + " == " + codeOfType(wanted, typeOf);
  std::vector<std::string> parts;
  if (check.element)
    parts.push_back(
        type + ".element() == " +
        (wanted.elementOf == kNoNode ? codeOfType(wanted.element) : typeOf(wanted.elementOf) + ".element()"));
  if (check.kinds) {
    std::vector<std::string> kinds;
    if (wanted.kinds & kInts) kinds.push_back(type + ".isInt()");
    if (wanted.kinds & kFloats) kinds.push_back(type + ".isFloat()");
    if (wanted.kinds & kPointers) kinds.push_back(type + ".isPointer()");
    parts.push_back(kinds.size() == 1 ? kinds[0] : "(" + join(kinds, " || ") + ")");
  }
  if (check.lanes) parts.push_back(type + ".lanes() == " + codeOfLanes(wanted, typeOf));
  return join(parts, " && ");
}

std::string codeOfFlags(Flags flags) {
  std::vector<std::string> names;
  for (unsigned bit = 0; flags >> bit; ++bit)
    if (flags >> bit & 1) names.push_back("flag::" + std::string(flagEnumerator(bit)));
  return join(names, " | ");
}

std::string codeOfLiteral(const Literal& literal) {
  const std::string sign = literal.isNegative ? "-" : "";
  if (!literal.isFloat)
    return "uint64_t(" + sign + std::to_string(literal.isNegative ? -literal.bits : literal.bits) + "ULL)";
  if (!std::isfinite(literal.real)) return sign + (std::isnan(literal.real) ? "rule::kNaN" : "rule::kInfinity");
  char text[32];
  std::snprintf(text, sizeof text, "%a", literal.real);
  return text;
}

std::string codeOfTitle(const Rule& rule) { return '"' + rule.title() + '"'; }

bool isIdiom(const Rule& rule) { return std::ranges::count(rule.nodes, Node::Kind::Operation, &Node::kind) > 1; }

std::string identifier(std::string name) {
  std::ranges::replace(name, '.', '_');
  return name;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
  return text;
}

} // namespace burin::rulec
