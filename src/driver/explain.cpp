#include "driver/explain.h"

#include "driver/messages.h"

#include <utility>

namespace burin {

std::vector<RuleLog> startRuleLogs(Module& module) {
  std::vector<RuleLog> logs(module.functions.size());
  for (size_t index = 0; index < logs.size(); ++index) module.functions[index].ruleLog = &logs[index];
  return logs;
}

std::string finishRuleLogs(Module& module) {
  std::string text;
  for (Function& function : module.functions) {
    const RuleLog* log = std::exchange(function.ruleLog, nullptr);
    if (!log || function.isDeclaration()) continue;
    text += safeLine("rules in @" + function.name + ":");
    for (const auto& [location, outcome] : log->lines()) {
      std::string line = "  ";
      if (location.line)
        line += module.files[location.file] + ':' + std::to_string(location.line) + ':' +
                std::to_string(location.column) + ": ";
      text += safeLine(line + outcome);
    }
  }
  return text;
}

} // namespace burin
