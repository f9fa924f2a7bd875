#include "common/attempt.h"

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <ranges>

namespace burin::hosts {
namespace {

using Job = std::unique_ptr<burin_job, decltype(&burin_destroy)>;

Job createJob(const Flags& flags) {
  std::vector<const char*> words;
  for (const std::string& flag : flags) words.push_back(flag.c_str());
  return {burin_create(words.size(), words.data()), burin_destroy};
}

void logToStandardError(void*, const char* text, size_t size) { std::fwrite(text, 1, size, stderr); }

} // namespace

Attempt compile(std::string_view ir, const Flags& flags) {
  const Job job = createJob(flags);
  burin_set_log(job.get(), logToStandardError, nullptr);
  burin_read(job.get(), nullptr, ir.data(), ir.size());
  Attempt attempt{.status = burin_generate(job.get())};
  attempt.output.assign(static_cast<const char*>(burin_output(job.get())), burin_output_size(job.get()));
  attempt.messages = burin_messages(job.get());
  if (attempt.messages.ends_with('\n')) attempt.messages.pop_back();
  for (size_t index = 0; const burin_diagnostic* diagnostic = burin_diagnostic_at(job.get(), index); ++index)
    if (attempt.status == BURIN_OK || diagnostic->status != BURIN_OK) attempt.causes.emplace_back(diagnostic->cause);
  return attempt;
}

Attempt refuse(burin_status status, const std::string& cause) {
  return {.status = status, .messages = "burin: error: " + cause, .causes = {cause}};
}

bool burinTakes(const std::string& flag) { return burin_job_status(createJob({flag}).get()) == BURIN_OK; }

std::vector<std::string> itemsOf(const char* list) {
  std::string text = list ? list : "";
  std::erase(text, ' ');
  std::vector<std::string> items;
  for (const auto item : std::views::split(text, ','))
    if (!item.empty()) items.emplace_back(item.begin(), item.end());
  return items;
}

char* copyForHost(std::string_view bytes) noexcept {
  auto* copy = static_cast<char*>(std::malloc(bytes.size() + 1));
  if (copy) copy[bytes.copy(copy, bytes.size())] = '\0';
  return copy;
}

} // namespace burin::hosts
