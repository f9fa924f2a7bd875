#include "driver/explain.h"

#include "driver/messages.h"

namespace burin {

std::vector<RuleLog> startRuleLogs(Module& module) {
  std::vector<RuleLog> logs(module.functions.size());
  for (size_t index = 0; index < logs.size(); ++index) module.functions[index].ruleLog = &logs[index];
  return logs;
}

void stopRuleLogs(Module& module) {
  for (Function& function : module.functions) function.ruleLog = nullptr;
}

std::string explainRules(const Module& module) {
  std::string text;
  for (const Function& function : module.functions) {
    const RuleLog* log = function.ruleLog;
    if (!log || function.isDeclaration()) continue;
    text += safeLine("rules in @" + function.name + ":");
    for (const auto& [location, outcome] : log->lines()) {
      std::string line = "  ";
      if (location.line && location.file < module.files.size())
        line += module.files[location.file] + ':' + std::to_string(location.line) + ':' +
                std::to_string(location.column) + ": ";
      text += safeLine(line + outcome);
    }
  }
  return text;
}

std::string tabulateRewrites(std::span<const RuleLog> logs) {
  std::string text;
  for (size_t rewriter = 0; rewriter < std::size(kRewriterNames); ++rewriter) {
    uint64_t count = 0;
    for (const RuleLog& log : logs) count += log.counts[rewriter];
    text.append(kRewriterNames[rewriter]).append(": ").append(std::to_string(count)) += '\n';
  }
  return text;
}

} // namespace burin
