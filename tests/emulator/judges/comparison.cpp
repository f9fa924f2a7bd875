#include "judges/comparison.h"

#include "judges/inputs.h"
#include "machine/floats.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iterator>

namespace burin::emulator {
namespace {

using enum Comparison::Verdict;

/// Worse code may take this many times the reference's budget before it counts as hung.
constexpr u64 kCandidateBudgetFactor = 20;

/// What a run left in one buffer.
struct Contents {
  size_t argument, origin;
  Element element;
  std::vector<u8> pattern;
  std::map<size_t, std::vector<u8>> storedPages;

  u64 before(size_t offset) const {
    u64 bits = 0;
    std::memcpy(&bits, &pattern[offset % pattern.size()], element.bytes);
    return bits;
  }

  u64 after(size_t offset) const {
    auto page = storedPages.find(offset / kPageBytes * kPageBytes);
    if (page == storedPages.end()) return before(offset);
    u64 bits = 0;
    std::memcpy(&bits, &page->second[offset % kPageBytes], element.bytes);
    return bits;
  }

  /// The offsets of the elements that changed.
  std::vector<size_t> changes() const {
    std::vector<size_t> offsets;
    for (const auto& [start, bytes] : storedPages)
      for (size_t at = 0; at < bytes.size(); at += element.bytes)
        if (std::memcmp(&bytes[at], &pattern[(start + at) % pattern.size()], element.bytes) != 0)
          offsets.push_back(start + at);
    return offsets;
  }
};

struct Result {
  std::vector<Contents> outputs;
  u64 instructions = 0;
};

double valueOf(u64 bits, Element element) {
  if (element.kind == Element::Kind::Bfloat) return fromBfloatBits(bits);
  return element.bytes == 2 ? fromHalfBits(bits) : element.bytes == 4 ? fromBits<float>(bits) : fromBits<double>(bits);
}

double toleranceFor(Element element, double tolerance) {
  return std::max(tolerance, element.kind == Element::Kind::Bfloat ? 0x1p-6 : element.bytes == 2 ? 0x1p-9 : 0);
}

/// The largest magnitude that was written, up to 1: sums that cancel are wrong in proportion to their terms.
double scaleOf(const Contents& output, const std::vector<size_t>& changes) {
  double scale = 0;
  for (size_t at : changes) scale = std::fmax(scale, std::fabs(valueOf(output.after(at), output.element)));
  return std::clamp(scale, 0x1p-126, 1.0);
}

/// Two results that hold nothing but infinities and NaNs agree whatever was computed.
bool saysSomething(const Contents& output) {
  bool isFloat = output.element.kind == Element::Kind::Float || output.element.kind == Element::Kind::Bfloat;
  return std::ranges::any_of(output.changes(), [&](size_t at) {
    return !isFloat || std::isfinite(valueOf(output.after(at), output.element));
  });
}

double errorBetween(u64 first, u64 second, Element element, double scale) {
  if (element.kind == Element::Kind::Integer) return INFINITY;
  double a = valueOf(first, element), b = valueOf(second, element);
  // In a struct, what looks like a denormal or a NaN is more likely a small integer.
  auto isOrdinary = [](double value) { return value == 0 || std::isnormal(float(value)); };
  if (element.kind == Element::Kind::Unknown && !(isOrdinary(a) && isOrdinary(b))) return INFINITY;
  if (std::isnan(a) && std::isnan(b)) return 0;
  if (!std::isfinite(a) || !std::isfinite(b)) return INFINITY;
  return std::fabs(a - b) / std::max({std::fabs(a), std::fabs(b), scale});
}

std::string numberText(double value, int digits) {
  char text[32];
  std::snprintf(text, sizeof text, "%.*g", digits, value);
  return text;
}

std::string valueText(u64 bits, Element element) {
  return hex(bits) + (element.kind == Element::Kind::Integer ? "" : " (" + numberText(valueOf(bits, element), 9) + ")");
}

Comparison compareResults(const Result& reference, const Result& candidate, double tolerance) {
  size_t written = 0, wrong = 0;
  double worst = -1;
  std::string where;
  for (size_t i = 0; i < reference.outputs.size(); ++i) {
    const Contents &expected = reference.outputs[i], &actual = candidate.outputs[i];
    if (expected.storedPages == actual.storedPages) continue;
    Element element = expected.element;
    std::vector<size_t> changes = expected.changes(), either;
    std::ranges::set_union(changes, actual.changes(), std::back_inserter(either));
    written += changes.size();
    double scale = scaleOf(expected, changes);
    for (size_t at : either) {
      u64 a = expected.after(at), b = actual.after(at);
      if (a == b) continue;
      double error = errorBetween(a, b, element, scale);
      wrong += error > toleranceFor(element, tolerance);
      if (error <= worst) continue;
      worst = error;
      where = "argument " + std::to_string(expected.argument) + "[" +
              std::to_string(i64(at - expected.origin) / element.bytes) + "]: " + valueText(a, element) + " became " +
              valueText(b, element);
    }
  }
  if (wrong)
    return {Different,
            std::to_string(wrong) + " values differ, where " + std::to_string(written) + " were written; worst is " +
                where,
            worst, wrong};
  return worst < 0 ? Comparison{Identical} : Comparison{Close, "error " + numberText(worst, 2), worst};
}

/// What a run may vary, which a well-defined and well-conditioned result barely depends on.
enum class Disturbance : u8 { None, GarbageAndOrder, LastBits };

/// Changes each float by 64 ulps, about what a long chain of roundings loses. One of 16 bits changes by one ulp.
void flipLastBits(const Output& output) {
  if (output.element.kind != Element::Kind::Float && output.element.kind != Element::Kind::Bfloat) return;
  std::vector<u8> pattern = output.buffer->pattern();
  for (size_t at = 0; at < pattern.size(); at += output.element.bytes)
    pattern[at] ^= output.element.bytes == 2 ? 1 : 64;
  output.buffer->repeat(std::move(pattern));
}

/// What the kernel left alone is shown as it was before any disturbance.
void collect(Buffer& buffer, Contents& contents) {
  const std::vector<u8>& given = buffer.pattern();
  for (size_t start : buffer.storedPages()) {
    std::span<u8> stored = buffer.bytes(start, kPageBytes);
    std::vector<u8>& page = contents.storedPages[start];
    page.assign(stored.begin(), stored.end());
    if (given == contents.pattern) continue;
    for (size_t at = 0, size = contents.element.bytes; at < page.size(); at += size)
      if (size_t from = (start + at) % given.size(); std::memcmp(&page[at], &given[from], size) == 0)
        std::memcpy(&page[at], &contents.pattern[from], size);
  }
}

class KernelComparer {
public:
  KernelComparer(Program& reference, Program& candidate, const Kernel& kernel, const ComparisonOptions& options)
      : reference_(reference), candidate_(candidate), kernel_(kernel), options_(options) {}

  Comparison runTrial(unsigned trial, const Kernel& twin) const {
    Result expected, actual;
    try {
      expected = run(reference_, kernel_, trial, options_.budget);
    } catch (const Fault& error) {
      return {Skipped, std::string("the reference faults: ") + error.what()};
    }
    Comparison outcome;
    try {
      actual = run(candidate_, twin, trial, options_.budget * kCandidateBudgetFactor);
      outcome = compareResults(expected, actual, options_.tolerance);
    } catch (const Fault& error) {
      outcome = {Faulted, error.what()};
    }
    if (outcome.verdict > Close && disturb(trial, expected, Disturbance::GarbageAndOrder).verdict > Close)
      return {Skipped, "the reference depends on uninitialised data or on the order of waves"};
    if (outcome.verdict == Different) {
      Comparison noise = disturb(trial, expected, Disturbance::LastBits);
      if (2 * noise.wrongValues >= outcome.wrongValues && 2 * noise.error >= outcome.error)
        return {Skipped, "the reference changes as much when its inputs change in their last bits"};
    }
    if (outcome.verdict <= Close && std::ranges::none_of(expected.outputs, saysSomething))
      return {Skipped, "neither writes anything finite"};
    outcome.trials = 1;
    if (outcome.verdict == Faulted) return outcome;
    outcome.referenceInstructions = expected.instructions;
    outcome.candidateInstructions = actual.instructions;
    return outcome;
  }

private:
  Result run(Program& program, const Kernel& kernel, unsigned trial, u64 budget,
             Disturbance disturbance = Disturbance::None) const {
    program.reset();
    Inputs inputs = makeInputs(program, kernel_, options_.recipe, trial, options_.seed);
    inputs.launch.instructionBudget = budget;
    inputs.launch.backwards = disturbance == Disturbance::GarbageAndOrder;
    inputs.launch.garbageSeed += disturbance == Disturbance::GarbageAndOrder;
    inputs.launch.preloads = trial % 2 == 0;
    Result result;
    for (const Output& output : inputs.outputs)
      result.outputs.push_back({output.argument, output.origin, output.element, output.buffer->pattern()});
    if (disturbance == Disturbance::LastBits) std::ranges::for_each(inputs.outputs, flipLastBits);
    result.instructions = dispatch(program, kernel, inputs.launch);
    for (size_t i = 0; i < inputs.outputs.size(); ++i) collect(*inputs.outputs[i].buffer, result.outputs[i]);
    return result;
  }

  Comparison disturb(unsigned trial, const Result& expected, Disturbance disturbance) const try {
    return compareResults(expected, run(reference_, kernel_, trial, options_.budget, disturbance), options_.tolerance);
  } catch (const Fault&) {
    return {Faulted};
  }

  Program &reference_, &candidate_;
  const Kernel& kernel_;
  const ComparisonOptions& options_;
};

/// A runtime fills in arguments by the metadata, but hosts also lay them out themselves.
bool haveSameArguments(const Kernel& a, const Kernel& b) {
  auto same = [](const Argument& x, const Argument& y) {
    return x.kind == y.kind && x.offset == y.offset && x.size == y.size;
  };
  return std::ranges::equal(std::span(a.arguments).first(a.explicitArguments),
                            std::span(b.arguments).first(b.explicitArguments), same);
}

} // namespace

Comparison compare(Program& reference, Program& candidate, const Kernel& kernel, const ComparisonOptions& options) {
  const Kernel* twin = candidate.object.findKernel(kernel.name);
  if (!twin) return {Faulted, "the candidate lacks this kernel"};
  if (!haveSameArguments(kernel, *twin)) return {Faulted, "the candidate's arguments are laid out differently"};
  Comparison total;
  // A recipe that does not fit is the user's mistake, not a fault of the reference.
  if (!options.recipe.fields.empty()) makeInputs(reference, kernel, options.recipe, 0, options.seed);
  unsigned trials = options.recipe.trials ? std::min(options.recipe.trials, kTrialCount) : kTrialCount;
  for (unsigned trial = 0; trial < trials; ++trial) {
    Comparison outcome = KernelComparer(reference, candidate, kernel, options).runTrial(trial, *twin);
    if (trial == 0 || std::pair(outcome.verdict, outcome.error) > std::pair(total.verdict, total.error)) {
      total.error = outcome.error;
      total.verdict = outcome.verdict;
      total.detail = outcome.detail.empty() ? "" : "trial " + std::to_string(trial) + ": " + outcome.detail;
    }
    total.trials += outcome.trials;
    total.referenceInstructions += outcome.referenceInstructions;
    total.candidateInstructions += outcome.candidateInstructions;
  }
  return total;
}

} // namespace burin::emulator
