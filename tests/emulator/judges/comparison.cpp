#include "judges/comparison.h"

#include "judges/inputs.h"
#include "machine/floats.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace burin::emulator {
namespace {

using enum Comparison::Verdict;

/// Worse code may take this many times the reference's budget before it counts as hung.
constexpr u64 kCandidateBudgetFactor = 20;

struct Result {
  struct Contents {
    size_t argument, origin;
    Element element;
    std::vector<u8> before, after;
  };
  std::vector<Contents> outputs;
  u64 instructions = 0;
};

u64 bitsAt(const std::vector<u8>& bytes, size_t at, size_t size) {
  u64 bits = 0;
  std::memcpy(&bits, &bytes[at], size);
  return bits;
}

double valueOf(u64 bits, unsigned bytes) {
  return bytes == 2 ? fromHalfBits(bits) : bytes == 4 ? fromBits<float>(bits) : fromBits<double>(bits);
}

/// The largest magnitude that was written, up to 1: sums that cancel are wrong in proportion to their terms.
double scaleOf(const Result::Contents& output) {
  double scale = 0;
  for (size_t at = 0, bytes = output.element.bytes; at < output.after.size(); at += bytes)
    if (u64 bits = bitsAt(output.after, at, bytes); bits != bitsAt(output.before, at, bytes))
      scale = std::fmax(scale, std::fabs(valueOf(bits, bytes)));
  return std::clamp(scale, 0x1p-126, 1.0);
}

double errorBetween(u64 first, u64 second, Element element, double scale) {
  if (element.kind == Element::Kind::Integer) return INFINITY;
  double a = valueOf(first, element.bytes), b = valueOf(second, element.bytes);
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
  return hex(bits) +
         (element.kind == Element::Kind::Integer ? "" : " (" + numberText(valueOf(bits, element.bytes), 9) + ")");
}

Comparison compareResults(const Result& reference, const Result& candidate, double tolerance) {
  size_t written = 0, wrong = 0;
  double worst = -1;
  std::string where;
  for (size_t i = 0; i < reference.outputs.size(); ++i) {
    const auto& [argument, origin, element, before, expected] = reference.outputs[i];
    const std::vector<u8>& actual = candidate.outputs[i].after;
    if (expected == actual) continue;
    double scale = scaleOf(reference.outputs[i]);
    for (size_t at = 0; at < expected.size(); at += element.bytes) {
      u64 a = bitsAt(expected, at, element.bytes), b = bitsAt(actual, at, element.bytes);
      written += a != bitsAt(before, at, element.bytes);
      if (a == b) continue;
      double error = errorBetween(a, b, element, scale);
      wrong += error > tolerance;
      if (error <= worst) continue;
      worst = error;
      where = "argument " + std::to_string(argument) + "[" + std::to_string(i64(at - origin) / element.bytes) +
              "]: " + valueText(a, element) + " became " + valueText(b, element);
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

/// Changes each float by 64 ulps, about what a long chain of roundings loses.
void flipLastBits(const Output& output) {
  if (output.element.kind != Element::Kind::Float || output.element.bytes < 4) return;
  std::span<u8> bytes = output.buffer->bytes();
  for (size_t at = 0; at < bytes.size(); at += output.element.bytes) bytes[at] ^= 1 << 6;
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
    bool idle = std::ranges::all_of(expected.outputs, [](const auto& output) { return output.before == output.after; });
    if (idle && outcome.verdict == Identical) return {Skipped, "neither writes anything"};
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
    Inputs inputs = makeInputs(program.memory, kernel_, trial, options_.seed);
    inputs.launch.instructionBudget = budget;
    inputs.launch.backwards = disturbance == Disturbance::GarbageAndOrder;
    inputs.launch.garbageSeed += disturbance == Disturbance::GarbageAndOrder;
    if (disturbance == Disturbance::LastBits) std::ranges::for_each(inputs.outputs, flipLastBits);
    Result result;
    auto copy = [](const Output& output) {
      return std::vector(output.buffer->bytes().begin(), output.buffer->bytes().end());
    };
    for (const Output& output : inputs.outputs)
      result.outputs.push_back({output.argument, output.origin, output.element, copy(output)});
    result.instructions = dispatch(program, kernel, inputs.launch);
    for (size_t i = 0; i < inputs.outputs.size(); ++i) result.outputs[i].after = copy(inputs.outputs[i]);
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
  for (unsigned trial = 0; trial < kTrialCount; ++trial) {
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
