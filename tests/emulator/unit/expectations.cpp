#include "unit/expectations.h"

#include "judges/checker.h"

namespace burin::emulator {
namespace {

std::vector<Source> sourcesOf(const std::vector<Verdict>& verdicts, const char* chip) {
  std::vector<Source> sources;
  sources.reserve(verdicts.size());
  for (const Verdict& verdict : verdicts) sources.push_back({verdict.body, verdict.directives, chip});
  return sources;
}

void expectVerdict(const Verdict& verdict, const std::string& said) {
  if (verdict.message)
    EXPECT_NE(said.find(verdict.message), std::string::npos) << verdict.body << "\ndrew: " << said;
  else
    EXPECT_EQ(said, "") << verdict.body;
}

} // namespace

void expectOfEmulator(const std::vector<Verdict>& verdicts, u32 items, const char* chip) {
  std::vector<Outcome> outcomes = runAll(sourcesOf(verdicts, chip), items);
  ASSERT_EQ(outcomes.size(), verdicts.size());
  for (size_t i = 0; i < verdicts.size(); ++i) expectVerdict(verdicts[i], outcomes[i].fault);
}

void expectOfChecker(const std::vector<Verdict>& verdicts, const char* chip) {
  for (bool link : {true, false}) {
    CodeObject object = assemble(sourcesOf(verdicts, chip), "", link);
    CheckReport report = check(object);
    ASSERT_EQ(report.functions, verdicts.size());
    for (size_t i = 0; i < verdicts.size(); ++i) {
      std::string said;
      for (const std::string& violation : report.violations)
        if (violation.starts_with("k" + std::to_string(i) + "+")) said += violation;
      expectVerdict(verdicts[i], said);
    }
  }
}

void expectRule(Llc llc, const char* chip, const std::vector<Verdict>& verdicts) {
  CodeObject object = assemble(sourcesOf(verdicts, chip), kMarkOfLlc, false);
  for (bool llcErrata : {false, true}) {
    CheckReport report = check(object, llcErrata);
    for (size_t i = 0; i < verdicts.size(); ++i) {
      SCOPED_TRACE(std::string(chip) + (llcErrata ? ", as llc's: " : ": ") + verdicts[i].body);
      std::string said;
      for (const std::string& violation : report.violations)
        if (violation.starts_with("k" + std::to_string(i) + "+")) said += violation;
      if (verdicts[i].message && !(llcErrata && llc == Llc::Spared))
        EXPECT_NE(said.find(verdicts[i].message), std::string::npos) << said;
      else
        EXPECT_EQ(said, "");
    }
  }
}

void expectOfBoth(const std::vector<Verdict>& verdicts, const char* chip) {
  expectOfEmulator(verdicts, std::string_view(chip).starts_with("gfx9") ? 64 : 32, chip);
  expectOfChecker(verdicts, chip);
}

void expectValues(const std::vector<Case>& cases, u32 items, const std::string& more, const char* chip) {
  std::vector<Source> sources;
  sources.reserve(cases.size());
  for (const Case& c : cases)
    sources.push_back({std::string("v_mov_b32 v2, 0; v_mov_b32 v3, 0;") + c.body, c.directives, chip});
  std::vector<Outcome> outcomes = runAll(sources, items, more);
  ASSERT_EQ(outcomes.size(), cases.size());
  for (size_t i = 0; i < cases.size(); ++i) {
    EXPECT_EQ(outcomes[i].fault, "") << cases[i].body;
    EXPECT_EQ(hex(outcomes[i].lanes[cases[i].lane]), hex(cases[i].expected)) << cases[i].body;
  }
}

} // namespace burin::emulator
