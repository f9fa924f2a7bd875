// burin-prove: checks rules against the meanings of their operations, and prints a row for each and the totals.
#include "prove/prover.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <ctime>
#include <thread>

using namespace burin;
using namespace burin::prove;

namespace {

struct Row {
  std::span<const rulec::Rule> instances;
  Verdict verdict;
  double seconds = 0;
};

double threadSeconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

void proveAll(std::vector<Row>& rows, const Meanings& meanings) {
  std::atomic<size_t> next = 0;
  std::vector<std::jthread> threads(std::max(std::thread::hardware_concurrency(), 1U));
  for (std::jthread& thread : threads)
    thread = std::jthread([&] {
      for (size_t at = 0; (at = next++) < rows.size();) {
        const double start = threadSeconds();
        rows[at].verdict = prove::prove(rows[at].instances, meanings);
        rows[at].seconds = threadSeconds() - start;
      }
    });
}

/// Gives whether all passed.
bool report(const std::vector<Row>& rows, bool isWhole) {
  unsigned totals[std::size(kGradeNames)] = {}, claims = 0;
  for (const Row& row : rows) {
    const rulec::Rule& rule = row.instances[0];
    const auto grade = static_cast<unsigned>(row.verdict.grade);
    std::printf("%-8s %5.1fs  %-42s %s%s%s\n", kGradeNames[grade], row.seconds, rule.place().c_str(), rule.name.c_str(),
                row.verdict.note.empty() ? "" : ": ", row.verdict.note.c_str());
    ++totals[grade];
    claims += row.verdict.claims;
  }
  for (const Row& row : rows)
    if (row.verdict.grade == Grade::Failed) std::printf("%s\n", row.verdict.failure.c_str());
  std::printf("%zu rules, %u claims:", rows.size(), claims);
  for (unsigned grade = 0; grade < std::size(totals); ++grade)
    if (totals[grade]) std::printf(" %u %s,", totals[grade], kGradeNames[grade]);
  const unsigned proved = totals[static_cast<unsigned>(Grade::Exact)] + totals[static_cast<unsigned>(Grade::Reduced)];
  std::printf(" %.1f%% exact or reduced\n", 100.0 * proved / static_cast<double>(rows.size()));
  const bool provesEnough = !isWhole || proved * 10 >= rows.size() * 9;
  if (!provesEnough) std::puts("At least nine rules in ten must be exact or reduced.");
  return provesEnough && totals[static_cast<unsigned>(Grade::Failed)] == 0;
}

} // namespace

int main(int argc, char** argv) {
  std::vector<std::string> files, wanted;
  for (int i = 2; i < argc; ++i) (std::string_view(argv[i]).ends_with(".rules") ? files : wanted).emplace_back(argv[i]);
  if (files.empty()) {
    std::fputs("usage: burin-prove SOURCE_ROOT FILE.rules... [NAME...]\n"
               "With NAMEs, proves only the rules that are so named, or whose file is.\n",
               stderr);
    return 1;
  }
  rulec::Errors errors;
  const rulec::RuleBook book = rulec::readRuleFiles(argv[1], files, errors);
  const Meanings meanings = readMeanings(book, errors);
  for (const std::string& message : errors.messages()) std::fprintf(stderr, "%s\n", message.c_str());
  if (!errors.empty()) return 1;

  std::vector<Row> rows;
  for (const std::span<const rulec::Rule> instances : writtenRules(book)) {
    const auto isNamed = [&](const std::string& name) {
      return instances[0].name == name || instances[0].file.ends_with("/" + name + ".rules");
    };
    if (wanted.empty() || std::ranges::any_of(wanted, isNamed)) rows.push_back({instances});
  }
  if (rows.empty()) {
    std::fputs("burin-prove: no rule has that name\n", stderr);
    return 1;
  }
  proveAll(rows, meanings);
  return report(rows, wanted.empty()) ? 0 : 1;
}
