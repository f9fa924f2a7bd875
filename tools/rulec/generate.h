// C++ from rules. The generated code calls the helpers of passes/rule_support.h.
#pragma once

#include "rulec/order.h"

#include <functional>
#include <set>

namespace burin::rulec {

/// A source file with the entry points for one kind of rule.
std::string generateMatchers(const RuleBook& book, RuleKind kind, Errors& errors);

/// A rule's guards and right-hand sides, as a function that the matcher calls.
struct Action {
  std::string text;          // from the parameters to the closing brace
  std::vector<NodeId> nodes; // the values that it takes, after the context and the root
  bool takesCommonFlags = false;
};
Action generateAction(const Rule& rule);

/// Whether the rule joins several operations, so that --explain should tell where it nearly fires.
bool isIdiom(const Rule& rule);

std::set<std::string> instructionsOf(const Arm& arm);

/// Gives the C++ for the type of a node.
using TypeOfNode = std::function<std::string(NodeId)>;

std::string codeOfCheck(const TypeCheck& check, const TypeOfNode& typeOf);
std::string codeOfTitle(const Rule& rule);
std::string codeOfFlags(Flags flags);
std::string codeOfLiteral(const Literal& literal);
std::string identifier(std::string name);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

} // namespace burin::rulec
