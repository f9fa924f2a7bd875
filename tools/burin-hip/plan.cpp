#include "plan.h"

#include "flags.h"

#include <llvm/Support/FileSystem.h>

namespace burin::hip {
namespace {

std::string asImage(StringRef file) { return ("--image=file=" + file + ",").str(); }

bool isPackager(const Command& job) { return !job.find("--image=file=").empty(); }
bool isLinker(const Command& job) { return job.has("elf64_amdgpu"); }
bool isBundler(const Command& job) { return job.tool().contains("clang-offload-bundler"); }
bool isAssembler(const Command& job) { return job.has("-cc1as"); }
bool isForAmdgpu(const Command& job) { return job.value("-triple").starts_with("amdg"); }
bool isForDevice(const Command& job) { return job.isFrontEnd() && (isForAmdgpu(job) || job.has("-fcuda-is-device")); }

bool mentions(const Command& job, StringRef file) {
  const std::string image = asImage(file), value = ("=" + file).str();
  return llvm::any_of(job.words,
                      [&](StringRef word) { return word == file || word.starts_with(image) || word.ends_with(value); });
}

Command* findReader(const Command& writer, std::span<Command> laterJobs) {
  if (writer.output() == "-") return nullptr;
  for (Command& job : laterJobs)
    if (job.output() != writer.output() && mentions(job, writer.output())) return &job;
  return nullptr;
}

const Command* findFirst(const Command& last, std::span<const Command> earlierJobs) {
  const Command* first = &last;
  for (const Command& job : llvm::reverse(earlierJobs))
    if (job.isFrontEnd() && job.output() == first->input() && job.output() != "-") first = &job;
  return first;
}

/// Whether machine code comes of the last job of the front end, at once or later.
bool leadsToCode(const Command& job, const Command* reader) {
  if (job.action() != "-emit-llvm-bc") return job.action() == "-emit-obj" || job.action() == "-S";
  return job.has("-fgpu-rdc") || (reader && !isBundler(*reader)); // else it is the IR that was asked for
}

std::vector<std::string> findObstacles(const Command& given, const Module& module, const Command* reader) {
  const Command& job = *module.last;
  if (!isForAmdgpu(job)) return {"the target " + job.value("-triple").str() + " is not supported"};
  if (!job.has("-fcuda-is-device")) return {"the source is not HIP"};
  if (isStream(module.first->input())) return {"the source is no regular file"};
  std::vector<std::string> needs = needsOfLlvm(given, job);
  for (std::string& need : needs) need += " is not supported";
  if (needs.empty() && module.bitcodeUser && !isLinker(*reader) && !isPackager(*reader))
    return {"this release of clang hands device code to " + reader->tool().str() + ", a route that is not known"};
  return needs;
}

} // namespace

std::vector<Module> findModules(const Command& given, std::span<Command> jobs) {
  std::vector<Module> modules;
  for (size_t i = 0; i < jobs.size(); ++i) {
    const Command& job = jobs[i];
    if (!isForDevice(job)) continue;
    Command* reader = findReader(job, jobs.subspan(i + 1));
    if ((reader && isForDevice(*reader)) || !leadsToCode(job, reader)) continue;
    Module module{.first = findFirst(job, jobs.first(i)), .last = &job};
    if (reader && isAssembler(*reader)) module.assembler = reader;
    if (job.action() == "-emit-llvm-bc") module.bitcodeUser = reader;
    module.obstacles = findObstacles(given, module, reader);
    modules.push_back(std::move(module));
  }
  return modules;
}

bool embedsDeviceCode(std::span<const Command> jobs) {
  return llvm::any_of(jobs, [&](const Command& host) {
    const StringRef code = host.value("-fcuda-include-gpubinary");
    return !code.empty() &&
           llvm::any_of(jobs, [&](const Command& job) { return !job.isFrontEnd() && mentions(job, code); });
  });
}

void redirect(Command& job, StringRef from, StringRef to) {
  for (std::string& word : job.words) {
    if (word == from) word = to.str();
    if (StringRef rest = word; rest.consume_front(asImage(from))) word = asImage(to) + rest.str();
  }
}

bool isStream(StringRef path) {
  llvm::sys::fs::file_status status;
  return !llvm::sys::fs::status(path, status) && llvm::sys::fs::is_other(status) && path != "/dev/null";
}

} // namespace burin::hip
