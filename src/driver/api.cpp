// The C API: a job holds the options, the module and the results from one step to the next.
#include "burin/burin.h"
#include "driver/job.h"
#include "driver/messages.h"
#include "driver/pipeline.h"
#include "import/import.h"
#include "ir/parse.h"
#include "ir/verify.h"
#include "spirv/target.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/MemoryBuffer.h>

#include <deque>
#include <mutex>
#include <set>

using namespace burin;

struct burin_job {
  enum class Stage : uint8_t { Created, Read, Generated };

  Stage stage = Stage::Created;
  Options options;

  std::string inputName;
  std::vector<std::pair<std::string, std::string_view>> libraries;
  Log log = [](std::string_view) {};
  Module module;
  Clock::duration importTime{};
  std::string output, resources;
  std::vector<KernelReport> reports;
  std::vector<burin_kernel> kernels; // views of `reports`

  Diagnostics pending;                                                     // of the step at hand
  std::deque<Diagnostic> kept;                                             // a deque, so that views of them stay valid
  std::set<std::tuple<std::string_view, std::string_view, uint32_t>> seen; // cause, placeOf and line of each of `kept`
  std::vector<burin_diagnostic> published;                                 // views of `kept`
  std::string messages;
  burin_status status = BURIN_OK;
  bool ranOutOfMemory = false; // then nothing else here counts
};

namespace {

constexpr std::string_view kOwnIrExtension = ".bir";

burin_status statusOf(Severity severity) {
  switch (severity) {
  case Severity::Invalid: return BURIN_INVALID;
  case Severity::Unsupported: return BURIN_UNSUPPORTED;
  case Severity::Internal: return BURIN_INTERNAL;
  default: return BURIN_OK;
  }
}

/// A fault of burin's own outranks bad input, and bad input outranks a refusal.
bool outranks(burin_status fresh, burin_status old) {
  return old == BURIN_OK || fresh == BURIN_INTERNAL || (old == BURIN_UNSUPPORTED && fresh == BURIN_INVALID);
}

const std::string& placeOf(const Diagnostic& diagnostic) {
  return diagnostic.function.empty() ? diagnostic.instruction : diagnostic.function;
}

/// Ends a step. One cause is told once for each function, or for each line where the source is known.
burin_status publish(burin_job& job) {
  for (const Diagnostic& diagnostic : job.pending.all()) {
    const burin_status status = statusOf(diagnostic.severity);
    if (outranks(status, job.status)) job.status = status;
    if (job.seen.contains({diagnostic.cause, placeOf(diagnostic), diagnostic.line})) continue;
    Diagnostic& kept = job.kept.emplace_back(diagnostic);
    job.seen.emplace(kept.cause, placeOf(kept), kept.line);
    if (kept.file.empty()) kept.file = job.inputName;
    job.published.push_back({status, kept.cause.c_str(), kept.mend.c_str(), kept.function.c_str(),
                             kept.instruction.c_str(), kept.file.c_str(), kept.line, kept.column});
    job.messages += formatDiagnostic(kept, job.options.colour);
  }
  job.pending = {};
  return job.status;
}

/// Whether the step from the one stage to the other may run.
bool advance(burin_job& job, burin_job::Stage from, burin_job::Stage to) {
  if (job.status != BURIN_OK) return false;
  if (std::exchange(job.stage, to) == from) return true;
  job.pending.report(Severity::Invalid, "a job takes burin_read once, then burin_generate once");
  return false;
}

void readOwnIr(burin_job& job, std::string_view text) {
  if (!checkSize({job.inputName, text}, job.pending)) return;
  parseModule(text, job.module, job.pending);
  for (const Function& function : job.module.functions) {
    if (job.pending.failed() || function.isDeclaration()) continue;
    if (const std::optional<Fault> fault = findFault(job.module, function))
      job.pending.report(Severity::Invalid, job.module, function, fault->value, fault->cause);
  }
}

void readLlvmIr(burin_job& job, std::string_view bytes) {
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files;
  std::vector<Source> libraries;
  for (const std::string& path : job.options.libraries) {
    auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
    if (!file)
      return job.pending.add({.severity = Severity::Invalid,
                              .cause = "cannot read the library: " + file.getError().message(),
                              .file = path});
    libraries.push_back({path, files.emplace_back(std::move(*file))->getBuffer()});
  }
  for (const auto& [name, contents] : job.libraries) libraries.push_back({name, contents});
  const Settings& settings = job.options.settings;
  const ImportOptions options{.triple = job.options.triple,
                              .libraries = libraries,
                              .keepAllNames = settings.spirvNames,
                              .hasAmdChip = !settings.cpu.empty(),
                              .alignsI128 = job.options.alignsI128,
                              .hasFunctionPointers = spirv::allows(settings, "SPV_INTEL_function_pointers"),
                              .importedIntrinsics = settings.importedIntrinsics};
  importModule({job.inputName, bytes}, options, job.module, job.pending);
}

void keep(burin_job& job, Products products) {
  if (job.options.settings.fileType != FileType::Null) job.output = std::move(products.output);
  job.reports = std::move(products.kernels);
  for (const KernelReport& report : job.reports) {
    // burin_kernel has the figures as fields, in the order of KernelReport::kFigures.
    const auto view = [&](auto... figures) {
      return burin_kernel{report.name.c_str(), report.chip.c_str(), report.limit.c_str(), figures...};
    };
    job.kernels.push_back(std::apply(view, report.figures));
  }
  job.resources = std::move(products.resources);
}

void read(burin_job& job, const char* name, std::string_view input) {
  const Clock::time_point start = Clock::now();
  job.inputName = name ? name : "<input>";
  if (input.empty())
    job.pending.report(Severity::Invalid, "the input is empty");
  else if (job.inputName.ends_with(kOwnIrExtension))
    readOwnIr(job, input);
  else
    readLlvmIr(job, input);
  job.importTime = Clock::now() - start;
}

void generate(burin_job& job) {
  Context context{job.module, job.options.settings, job.pending};
  Products products = runPipeline(context, job.options, job.log, job.importTime);
  if (!job.pending.failed()) keep(job, std::move(products));
}

// Saying that memory has run out must take none.
constexpr burin_diagnostic kNoMemory{BURIN_UNSUPPORTED, "out of memory", "", "", "", "", 0, 0};
constexpr const char* kNoMemoryMessage = "burin: error: out of memory\n";

/// Stands for a job that could not be made. It is only compared.
burin_job* noJob() {
  alignas(burin_job) static char place;
  return reinterpret_cast<burin_job*>(&place);
}

bool lacksMemory(const burin_job* job) { return job == noJob() || job->ranOutOfMemory; }

/// No exception leaves the library.
burin_status guard(burin_job* job, auto work) noexcept {
  if (lacksMemory(job)) return kNoMemory.status;
  try {
    work();
    return job->status;
  } catch (const std::bad_alloc&) {
    job->ranOutOfMemory = true;
    return kNoMemory.status;
  }
}

/// LLVM's containers would abort when memory runs out. The library has its own copy of them, so the handler touches
/// no other LLVM in the process.
void makeLlvmThrow() {
  static std::once_flag once;
  std::call_once(
      once, [] { llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { throw std::bad_alloc(); }); });
}

burin_job* newJob(auto setOptions) {
  makeLlvmThrow();
  burin_job* job = nullptr;
  try {
    job = new burin_job;
  } catch (const std::bad_alloc&) {
    return noJob();
  }
  guard(job, [&] {
    setOptions(*job);
    publish(*job);
  });
  return job;
}

} // namespace

const char* burin_version() { return BURIN_VERSION; }

burin_job* burin_compile(const void* bytes, size_t size, size_t flag_count, const char* const* flags) {
  burin_job* job = burin_create(flag_count, flags);
  if (lacksMemory(job)) return job;
  burin_read(job, job->options.files.empty() ? nullptr : job->options.files[0].input.c_str(), bytes, size);
  burin_generate(job);
  return job;
}

burin_job* burin::createJob(const Options& options, const Diagnostics& aboutOptions) {
  return newJob([&](burin_job& job) {
    job.options = options;
    job.pending = aboutOptions;
  });
}

burin_job* burin_create(size_t flag_count, const char* const* flags) {
  return newJob([&](burin_job& job) { job.options = parseOptions({flags, flag_count}, job.pending); });
}

void burin_add_library(burin_job* job, const char* name, const void* bytes, size_t size) {
  guard(job, [&] {
    job->libraries.emplace_back(name ? name : "<library>", std::string_view(static_cast<const char*>(bytes), size));
  });
}

void burin_set_log(burin_job* job, void (*write)(void* user, const char* text, size_t size), void* user) {
  guard(job, [&] {
    job->log = [write, user](std::string_view text) {
      if (write) write(user, text.data(), text.size());
    };
  });
}

burin_status burin_read(burin_job* job, const char* name, const void* bytes, size_t size) {
  return guard(job, [&] {
    if (advance(*job, burin_job::Stage::Created, burin_job::Stage::Read))
      read(*job, name, {static_cast<const char*>(bytes), size});
    publish(*job);
  });
}

burin_status burin_generate(burin_job* job) {
  return guard(job, [&] {
    if (advance(*job, burin_job::Stage::Read, burin_job::Stage::Generated)) generate(*job);
    publish(*job);
  });
}

void burin_destroy(burin_job* job) {
  if (job != noJob()) delete job;
}

burin_status burin_job_status(const burin_job* job) { return lacksMemory(job) ? kNoMemory.status : job->status; }
const void* burin_output(const burin_job* job) { return lacksMemory(job) ? "" : job->output.c_str(); }
size_t burin_output_size(const burin_job* job) { return lacksMemory(job) ? 0 : job->output.size(); }
const char* burin_resources(const burin_job* job) { return lacksMemory(job) ? "" : job->resources.c_str(); }
size_t burin_kernel_count(const burin_job* job) { return lacksMemory(job) ? 0 : job->kernels.size(); }
const burin_kernel* burin_kernel_at(const burin_job* job, size_t index) {
  return index < burin_kernel_count(job) ? &job->kernels[index] : nullptr;
}
size_t burin_diagnostic_count(const burin_job* job) { return lacksMemory(job) ? 1 : job->published.size(); }
const burin_diagnostic* burin_diagnostic_at(const burin_job* job, size_t index) {
  if (index >= burin_diagnostic_count(job)) return nullptr;
  return lacksMemory(job) ? &kNoMemory : &job->published[index];
}
const char* burin_messages(const burin_job* job) { return lacksMemory(job) ? kNoMemoryMessage : job->messages.c_str(); }
