#include "ir/rule_log.h"

#include <map>
#include <tuple>

namespace burin {

void RuleLog::noteFired(const char* rule, const Inst& root, SourceLocation location) {
  events_.push_back({rule, root, location, {}});
}

void RuleLog::noteLacksFlags(const char* rule, const Inst& root, SourceLocation location, const Inst& inst,
                             Flags wanted) {
  std::string names;
  const Flags missing = wanted & ~inst.flags;
  for (unsigned bit = 0; bit < std::size(flag::kTexts); ++bit)
    if (missing >> bit & 1) names.append(names.empty() ? "'" : " and '").append(flag::kTexts[bit]) += '\'';
  events_.push_back({rule, root, location, "the " + std::string(info(inst.op).text) + " lacks " + names});
}

void RuleLog::noteShared(const char* rule, const Inst& root, SourceLocation location, Op shared) {
  events_.push_back({rule, root, location, "the " + std::string(info(shared).text) + " has another user"});
}

void RuleLog::noteGuardFails(const char* rule, const Inst& root, SourceLocation location, const char* guard) {
  events_.push_back({rule, root, location, "it needs " + std::string(guard)});
}

std::vector<RuleLog::Line> RuleLog::lines() const {
  // One instruction meets a rule in several sweeps, and in each order of its operands. Keep one event for them all: a
  // firing if there is one.
  std::map<std::tuple<std::string_view, Op, Type, Value, Value, Value>, const Event*> outcomes;
  for (const Event& event : events_) {
    const Inst& root = event.root;
    const Event*& outcome = outcomes[{event.rule, root.op, root.type, root.in[0], root.in[1], root.in[2]}];
    if (!outcome || event.miss.empty()) outcome = &event;
  }

  std::map<std::tuple<uint32_t, uint32_t, uint32_t, std::string>, unsigned> counts; // by file, line, column and text
  for (const auto& [key, event] : outcomes) {
    const std::string outcome = event->miss.empty() ? " fired" : " not formed: " + event->miss;
    ++counts[{event->location.file, event->location.line, event->location.column, std::string(event->rule) + outcome}];
  }
  std::vector<Line> lines;
  for (const auto& [key, count] : counts) {
    const auto& [file, line, column, text] = key;
    lines.push_back({{file, line, column}, count == 1 ? text : text + " (" + std::to_string(count) + " times)"});
  }
  return lines;
}

} // namespace burin
