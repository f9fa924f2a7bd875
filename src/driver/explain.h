// --explain and --count-rewrites: what the rules did.
#pragma once

#include "ir/module.h"
#include "ir/rule_log.h"

namespace burin {

/// Gives each function a log. The result owns them, and must last until stopRuleLogs.
std::vector<RuleLog> startRuleLogs(Module& module);
void stopRuleLogs(Module& module);

/// Which rules fired in each function, and why others nearly did.
std::string explainRules(const Module& module);
/// A line for each Rewriter, with its count over all functions.
std::string tabulateRewrites(std::span<const RuleLog> logs);

} // namespace burin
