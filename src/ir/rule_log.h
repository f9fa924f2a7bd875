// What the rules did to one function, for --explain and --count-rewrites.
#pragma once

#include "ir/function.h"

namespace burin {

/// Who replaced or selected an instruction.
enum class Rewriter : uint8_t { Rule, Fold, Pass, SelectionRule, Selector, Peephole };
inline constexpr std::string_view kRewriterNames[] = {"rewrites by rules",  "folds of constants and composites",
                                                      "rewrites by passes", "selections by rules",
                                                      "selections in C++",  "peepholes on machine code"};

struct RuleLog {
  std::array<uint64_t, std::size(kRewriterNames)> counts{}; // by Rewriter

  /// `rule` is the rule's keyword and name, and outlives the log.
  void noteFired(const char* rule, const Inst& root, SourceLocation location);
  // Near misses: the shape of the pattern matched, and something else did not.
  void noteLacksFlags(const char* rule, const Inst& root, SourceLocation location, const Inst& inst, Flags wanted);
  void noteShared(const char* rule, const Inst& root, SourceLocation location, Op shared);
  void noteGuardFails(const char* rule, const Inst& root, SourceLocation location, const char* guard);

  struct Line {
    SourceLocation location;
    std::string text;
  };
  /// In the order of the source. A miss is left out where the rule fired after all, and repeats are counted.
  std::vector<Line> lines() const;

private:
  struct Event {
    std::string_view rule;
    Inst root;
    SourceLocation location;
    std::string miss; // empty if it fired
  };
  std::vector<Event> events_;
};

inline void countRewrite(const Function& function, Rewriter rewriter, uint64_t count = 1) {
  if (function.ruleLog) function.ruleLog->counts[static_cast<unsigned>(rewriter)] += count;
}

/// For the folds that are C++, whose names start with "fold". `Cx` is the Builder. Gives `result`.
template <class Cx>
Value noteFold(Cx& cx, const char* name, const Inst& root, Value result = kNoValue) {
  if (RuleLog* log = cx.function.ruleLog) log->noteFired(name, root, cx.location);
  return result;
}

template <class Cx>
void noteFoldNeeds(Cx& cx, const char* name, const Inst& root, const char* condition) {
  if (RuleLog* log = cx.function.ruleLog) log->noteGuardFails(name, root, cx.location, condition);
}

} // namespace burin
