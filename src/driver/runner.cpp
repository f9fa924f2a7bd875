// Runs the table of passes. Neighbouring function passes run back to back on one function, while it is in the cache.
#include "driver/explain.h"
#include "driver/pipeline.h"
#include "ir/print.h"
#include "ir/verify.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/raw_ostream.h>

#include <atomic>
#include <numeric>
#include <system_error>
#include <thread>

namespace burin {
namespace {

/// A thread is not worth starting for fewer values than this.
constexpr size_t kValuesPerThread = 2000;

struct Step {
  const Pass* pass;
  bool prints;

  bool isForModule() const { return std::holds_alternative<ModulePass>(pass->run); }
  bool isForMachineCode() const { return std::holds_alternative<MachinePass>(pass->run); }
};

bool lists(const std::vector<std::string>& names, std::string_view name) { return llvm::is_contained(names, name); }

/// The optimiser would lose what is noted on a value for a SPIR-V driver, such as a cache control or a loop's hint.
bool wantsOptimiser(const Function& function) {
  return !function.attributes.isOptimised &&
         llvm::none_of(function.annotations, [](const Annotation& each) { return each.value != kNoValue; });
}

/// Runs `drain` here and on further threads, as many of `count` as the system will give. Throws what any of them threw.
void runOnThreads(size_t count, llvm::function_ref<void()> drain) {
  if (count <= 1) return drain();
  std::vector<std::exception_ptr> thrown(count);
  const auto attempt = [&](size_t index) {
    try {
      drain();
    } catch (...) {
      thrown[index] = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> helpers;
    try {
      while (helpers.size() + 1 < count) helpers.emplace_back(attempt, helpers.size() + 1);
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): the threads that there are do the work
    }
    attempt(0);
  }
  for (const std::exception_ptr& exception : thrown)
    if (exception) std::rethrow_exception(exception);
}

class Runner {
public:
  Runner(Context& context, const Options& options, const Log& log)
      : context_(context), module_(context.module), options_(options), log_(log),
        backEnd_(makeBackEnd(module_.target)) {}

  Products run(Clock::duration importTime) {
    backEnd_->start(context_);
    plan();
    if (failed()) return {};
    times_ = std::vector<std::atomic<Clock::rep>>(steps_.size());
    finishModuleStep(kImportStep, prints(kImportStep));
    for (size_t first = 0, end = 0; first < steps_.size() && !failed(); first = end) {
      end = first + 1;
      if (steps_[first].isForModule()) {
        timed(first, [&] { std::get<ModulePass>(steps_[first].pass->run)(context_); });
        finishModuleStep(steps_[first].pass->name, steps_[first].prints);
      } else {
        while (end < steps_.size() && !steps_[end].isForModule()) ++end;
        runOnFunctions(first, end);
      }
    }
    if (failed()) return {};
    const Clock::time_point start = Clock::now();
    Products products = options_.givesIr() ? Products{printAll()} : backEnd_->emit(context_);
    if (options_.timePasses) reportTimes(importTime, Clock::now() - start);
    return products;
  }

private:
  bool failed() const { return context_.diagnostics.failed(); }
  bool prints(std::string_view name) const {
    return lists(options_.printAfter, name) || lists(options_.printAfter, "all");
  }

  void plan() {
    if (context_.settings.report != Report::None && options_.givesIr())
      context_.diagnostics.report(Severity::Invalid, "--resources needs the whole pipeline");
    const auto applies = [&](const Pass& pass) { return pass.serves(module_.target); };
    const auto find = [&](std::string_view name) -> const Pass* {
      for (const Pass& pass : passes())
        if (pass.name == name && applies(pass)) return &pass;
      if (name != kImportStep)
        context_.diagnostics.report(Severity::Invalid, "the target has no pass '" + std::string(name) + "'");
      return nullptr;
    };
    for (const std::string& name : options_.onlyPasses)
      if (const Pass* pass = find(name)) steps_.push_back({pass, prints(name)});
    if (!options_.onlyPasses.empty()) return;
    const Pass* last = options_.stopAfter.empty() ? &passes().back() : find(options_.stopAfter);
    // `last` is null where the pipeline stops after the import.
    for (const Pass* pass = passes().data(); last && pass <= last; ++pass) {
      const bool isOff =
          pass->need != Pass::kRequired && (!context_.settings.optimization || lists(options_.disabled, pass->name));
      if (applies(*pass) && !isOff) steps_.push_back({pass, prints(pass->name)});
    }
  }

  void timed(size_t step, auto work) {
    if (!options_.timePasses) return work();
    const Clock::time_point start = Clock::now();
    work();
    times_[step] += (Clock::now() - start).count();
  }

  void verify(const Function& function, std::string_view after, Diagnostics& diagnostics) const {
    if (!options_.verifyEach || diagnostics.failed()) return;
    if (backEnd_->isSelected(function)) {
      if (const std::optional<std::string> fault = backEnd_->findMachineFault(function))
        diagnostics.report(Severity::Internal, module_, function, kNoValue,
                           "the machine code is broken after '" + std::string(after) + "': " + *fault);
    } else if (const std::optional<Fault> fault = findFault(module_, function)) {
      diagnostics.report(Severity::Internal, module_, function, fault->value,
                         "the IR is broken after '" + std::string(after) + "': " + fault->cause);
    }
  }

  static std::string heading(std::string_view pass) { return "; after " + std::string(pass) + '\n'; }

  std::string printOne(const Function& function) const {
    return backEnd_->isSelected(function) ? backEnd_->printMachineCode(function, options_.machineText)
                                          : print(module_, function);
  }

  std::string printAll() const {
    std::string code;
    for (const Function& function : module_.functions)
      if (backEnd_->isSelected(function)) code += printOne(function);
    // Machine code that is to be parsed again needs the functions' attributes.
    return code.empty() || options_.machineText ? print(module_) + code : code;
  }

  void finishModuleStep(std::string_view name, bool prints) {
    if (prints) log_(heading(name) + printAll());
    for (const Function& function : module_.functions)
      if (!function.isDeclaration()) verify(function, name, context_.diagnostics);
  }

  /// What one function's steps have to say, kept apart so that the order does not depend on the threads.
  struct Work {
    Function* function;
    Diagnostics diagnostics;
    std::string log;
  };

  void runOnFunction(Work& work, size_t first, size_t end, const Log& log) {
    Context context{module_, context_.settings, work.diagnostics};
    Function& function = *work.function;
    for (size_t index = first; index < end && !work.diagnostics.failed(); ++index) {
      const Step& step = steps_[index];
      if (step.pass->need == Pass::kForRaw && !wantsOptimiser(function)) continue;
      if (step.isForMachineCode()) {
        const MachinePass checked = options_.verifyEach ? step.pass->runAndCheck : nullptr;
        const MachinePass run = checked ? checked : std::get<MachinePass>(step.pass->run);
        timed(index, [&] { run(context, function, *backEnd_); });
      } else {
        timed(index, [&] { std::get<FunctionPass>(step.pass->run)(context, function); });
      }
      if (step.prints) log(heading(step.pass->name) + printOne(function));
      verify(function, step.pass->name, work.diagnostics);
    }
  }

  /// Runs the steps from `first` up to `end` on each defined function.
  void runOnFunctions(size_t first, size_t end) {
    std::vector<Work> works;
    size_t values = 0;
    for (Function& function : module_.functions) {
      if (function.isDeclaration()) continue;
      works.push_back({&function});
      values += function.size();
    }
    if (std::any_of(steps_.data() + first, steps_.data() + end, std::mem_fn(&Step::isForMachineCode)))
      backEnd_->prepareMachineCode(module_);
    const size_t threads = std::min({size_t{options_.threads}, works.size(), values / kValuesPerThread});
    std::vector<size_t> order(works.size()); // on several threads the largest go first, so that all end together
    std::iota(order.begin(), order.end(), 0);
    if (threads > 1)
      std::ranges::sort(order, std::greater(), [&](size_t index) { return works[index].function->size(); });
    std::atomic<size_t> next = 0;
    const auto drain = [&] {
      for (size_t turn = next++; turn < works.size(); turn = next++) {
        Work& work = works[order[turn]];
        const Log buffer = [&](std::string_view text) { work.log += text; };
        runOnFunction(work, first, end, threads > 1 ? buffer : log_);
      }
    };
    runOnThreads(threads, drain);
    for (const Work& work : works) {
      if (!work.log.empty()) log_(work.log);
      for (const Diagnostic& diagnostic : work.diagnostics.all()) context_.diagnostics.add(diagnostic);
    }
  }

  void reportTimes(Clock::duration importTime, Clock::duration emitTime) const {
    std::vector<std::pair<std::string_view, Clock::duration>> rows{{kImportStep, importTime}};
    for (size_t step = 0; step < steps_.size(); ++step) rows.emplace_back(steps_[step].pass->name, times_[step].load());
    rows.emplace_back("emit", emitTime);
    Clock::duration total{};
    for (const auto& row : rows) total += row.second;
    rows.emplace_back("total", total);
    std::string text;
    llvm::raw_string_ostream out(text);
    for (const auto& [name, time] : rows) {
      const std::chrono::duration<double, std::milli> milliseconds = time;
      out << llvm::format("%10.3f ms %5.1f%%  ", milliseconds.count(), 100 * milliseconds / total) << name << '\n';
    }
    log_(text);
  }

  Context& context_;
  Module& module_;
  const Options& options_;
  const Log& log_;
  const std::unique_ptr<BackEnd> backEnd_;
  std::vector<Step> steps_;
  std::vector<std::atomic<Clock::rep>> times_; // of each step, summed over threads
};

} // namespace

std::vector<std::string_view> passNames(PassUse use) {
  std::vector<std::string_view> names;
  if (use == PassUse::Print) names.emplace_back("all");
  if (use == PassUse::Print || use == PassUse::Stop) names.push_back(kImportStep);
  for (const Pass& pass : passes())
    if ((use != PassUse::Disable || pass.need != Pass::kRequired) && !llvm::is_contained(names, pass.name))
      names.push_back(pass.name);
  return names;
}

Products runPipeline(Context& context, const Options& options, const Log& log, Clock::duration importTime) {
  std::vector<RuleLog> ruleLogs;
  if (options.explain || options.countRewrites) ruleLogs = startRuleLogs(context.module);
  Products products = Runner(context, options, log).run(importTime);
  if (options.explain) log(explainRules(context.module));
  if (options.countRewrites) log(tabulateRewrites(ruleLogs));
  if (!ruleLogs.empty()) stopRuleLogs(context.module);
  return products;
}

} // namespace burin
