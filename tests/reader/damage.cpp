// Damaged files through the C library, all in one process: burin-damage COUNT SEED FILE...
// Each must compile, or fail with a message and no internal error.
#include "burin/burin.h"
#include "mutate.h"

#include <fstream>
#include <span>
#include <sstream>

int main(int count, char** arguments) {
  std::vector<std::string> files;
  for (const char* path : std::span(arguments, count).subspan(std::min(count, 3)))
    files.push_back((std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str());
  if (files.empty()) return 2;
  burin::oracle::Mutator mutate(std::strtoul(arguments[2], nullptr, 10));
  unsigned long statuses[BURIN_INTERNAL + 1] = {}, faults = 0;
  for (unsigned long round = 0, rounds = std::strtoul(arguments[1], nullptr, 10); round < rounds; ++round) {
    std::string damaged = mutate(files[round % files.size()]);
    for (unsigned long more = round / files.size() % 3; more; --more) damaged = mutate(damaged);
    const std::vector<char> bytes(damaged.begin(), damaged.end()); // with nothing after them, for a sanitizer to see
    const char* const flags[] = {"-mcpu=gfx1100", "-filetype=obj", "--verify-each"};
    burin_job* job = burin_compile(bytes.data(), bytes.size(), std::size(flags), flags);
    const burin_status status = burin_job_status(job);
    ++statuses[status];
    if (status == BURIN_INTERNAL || (status == BURIN_OK ? !burin_output_size(job) : !burin_diagnostic_count(job))) {
      const std::string saved = "damaged-" + std::to_string(faults++);
      std::ofstream(saved, std::ios::binary) << damaged;
      std::printf("%s: %s\n", saved.c_str(), burin_messages(job));
    }
    burin_destroy(job);
  }
  std::printf("%lu compiled, %lu invalid, %lu unsupported; %lu faults\n", statuses[BURIN_OK], statuses[BURIN_INVALID],
              statuses[BURIN_UNSUPPORTED], faults);
  return faults || !statuses[BURIN_OK] || !statuses[BURIN_INVALID];
}
