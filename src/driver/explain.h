// --explain: what the rules did to each function.
#pragma once

#include "ir/module.h"
#include "ir/rule_log.h"

namespace burin {

/// Gives each function one of the logs, which must be kept until they are finished.
std::vector<RuleLog> startRuleLogs(Module& module);

/// Takes the logs back, and gives the report.
std::string finishRuleLogs(Module& module);

} // namespace burin
