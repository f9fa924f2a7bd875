#include "judges/wait_states.h"

#include <algorithm>
#include <optional>

namespace burin::emulator {
namespace {

using In = const Instruction&;
using Kind = Operand::Kind;

/// No hazard asks for more wait states than these.
constexpr unsigned kReach = 5, kMatrixReach = 20;
/// llc 22 looks back over so many instructions for a run of loads, and so many wait states for an MFMA.
constexpr unsigned kRunThatLlcSees = 5, kMatrixReachOfLlc = 19;

bool isValu(In in) { return in.opcode->unit == Unit::Valu; }
bool isMatrix(In in) { return in.opcode->has(MatrixProduct); }
bool isVectorMemory(In in) { return in.opcode->unit > Unit::Lds; }
bool isDot(In in) { return in.name.starts_with("v_dot"); }
bool readsLane(In in) { return in.name == "v_readlane_b32" || in.name == "v_readfirstlane_b32"; }
bool selectsLane(In in) { return in.name == "v_readlane_b32" || in.name == "v_writelane_b32"; }

bool anyOverlaps(std::span<const Operand> operands, const Operand& other) {
  return std::ranges::any_of(operands, [&](const Operand& operand) { return operand.overlaps(other); });
}

bool writes(In in, const Operand& operand) { return anyOverlaps(in.destinations, operand); }
bool writesRegister(In in, unsigned first, unsigned count) { return writes(in, {.first = first, .count = count}); }

/// Whether `second` reads a register of this kind that `first` wrote.
bool feeds(In first, In second, Kind kind) {
  return std::ranges::any_of(second.sources,
                             [&](const Operand& source) { return source.kind == kind && writes(first, source); });
}

bool movesItsResult(In in) {
  if (in.destinations.empty() || in.opcode->has(HighResult)) return false;
  if (in.named("v_cvt_scalef32_") && in.mentions("_pk_fp4_")) return true; // whichever byte it writes
  const Operand& result = in.destinations[0];
  return result.high || (result.partBits && (result.partStart || !in.opcode->has(ByteResult | HalfResult)));
}

/// The data of a store of more than 64 bits, which is read late.
const Operand* lateData(In in) {
  bool isWide =
      isVectorMemory(in) && in.sources.size() > 1 && in.sources[1].kind == Kind::Vector && in.sources[1].count > 2;
  return isWide && !in.named("image_") ? &in.sources[1] : nullptr;
}

/// The most wait states that any rule asks for between two instructions.
struct Need {
  unsigned states = 0;
  const char* cause = "";
  void when(bool holds, unsigned count, const char* why) {
    if (holds && count > states) states = count, cause = why;
  }
};

void afterVectorAlu(In first, In second, const Chip& chip, Need& need) {
  bool feedsScalar = feeds(first, second, Kind::Scalar), feedsVector = feeds(first, second, Kind::Vector);
  bool writesExec = writesRegister(first, kExec, 2);
  need.when(feedsScalar && isVectorMemory(second), 5, "reads a scalar register that the vector unit wrote");
  need.when(writesExec && isVectorMemory(second), 5, "the vector unit wrote EXEC");
  if (isDot(first) && second.opcode->unit >= Unit::Valu && second.opcode->unit != Unit::ScalarMemory &&
      !isMatrix(second)) {
    bool same = first.opcode == second.opcode;
    std::span<const Operand> sources = second.sources;
    need.when(anyOverlaps(same ? sources.first(2) : sources, first.destinations[0]), 3, "reads a dot product's result");
    need.when(!same && writes(second, first.destinations[0]), 3, "overwrites a dot product's result");
  }
  if (!isValu(second)) return;
  need.when(selectsLane(second) && writes(first, second.sources[1]), 4, "the vector unit wrote its lane select");
  need.when(second.name.starts_with("v_div_fmas") && writesRegister(first, kVcc, 2), 4, "the vector unit wrote VCC");
  need.when(writesExec && second.dpp, 5, "the vector unit wrote EXEC");
  need.when(writesExec && isMatrix(second), 4, "the vector unit wrote EXEC");
  need.when(feedsVector && (second.dpp || second.opcode->has(PermutesLanes)), 2, "permutes a fresh result");
  need.when(feedsVector && isMatrix(second) && !isMatrix(first) && !isDot(first), 2, "multiplies a fresh result");
  if (!chip.forwardingHazards) return;
  need.when(feedsScalar, 2, "reads a scalar register that the vector unit wrote");
  need.when(writesExec && (readsLane(second) || selectsLane(second) || second.opcode->has(PermutesLanes)), 4,
            "the vector unit wrote EXEC");
  need.when(feedsVector && readsLane(second), 1, "reads a lane of a fresh result");
  need.when(feedsVector && first.opcode->has(Transcendental) && !second.opcode->has(Transcendental), 1,
            "reads a transcendental's result");
  need.when(movesItsResult(first) && (feedsVector || writes(second, first.destinations[0])), 1,
            "touches a register that was written in part");
}

/// The wait states after an MFMA, by what comes next.
struct MatrixDelays {
  unsigned factor, partialAddend, wholeAddend, aluRead, memoryRead, overwrite, addendOverwrite;
};

bool usesMatrixCore(In in, const Chip& chip) {
  return !in.opcode->has(DoubleMatrix) && (chip.olderMatrixUnit || !in.opcode->has(SingleMatrix));
}

MatrixDelays delaysAfter(In first, In second, const Chip& chip, bool sparesLlc) {
  unsigned passes = first.opcode->passes;
  bool slower = chip.slowerMatrixUnit && !(sparesLlc && chip.llcAssumesFasterMatrixUnit);
  bool toCore = usesMatrixCore(second, chip);
  if (first.opcode->has(DoubleMatrix)) {
    if (passes == 2) return {6, toCore ? 0U : 4, first.opcode == second.opcode ? 4U : 0, 6, 9, 6, 0};
    unsigned read = slower ? 19 : 11;
    return {read, toCore ? 0 : read - 2, 0, read, 18, 11, 0};
  }
  if (chip.olderMatrixUnit) return {passes + 3, passes + !toCore, 0, passes + 3, passes + 3, passes + 3, passes - 1};
  // The forms for any format take twice as long over bytes.
  if (first.name.ends_with("f8f6f4") && std::min(first.modifiers.cbsz, first.modifiers.blgp) < 2) passes *= 2;
  unsigned whole = passes == 2 ? 2 : 0;
  if (first.opcode->has(SingleMatrix))
    return {passes + 2, toCore ? 0 : passes, whole, passes + 2, passes + 2, passes + 2, 0};
  unsigned done = passes + 3 + (slower && passes > 2);
  return {done, passes + 1 + (slower && (passes > 2 || toCore)), whole, done, done, done, passes - 1};
}

/// One opcode serves all the narrow formats, whose widths show in the sizes of the factors.
bool areOfOneKind(In first, In second) {
  return first.opcode == second.opcode && first.sources[0].count == second.sources[0].count &&
         first.sources[1].count == second.sources[1].count;
}

void afterMatrix(In first, In second, const Chip& chip, bool sparesLlc, Need& need) {
  if (!isValu(second) && second.opcode->unit < Unit::Lds) return;
  MatrixDelays delays = delaysAfter(first, second, chip, sparesLlc);
  const Operand& result = first.destinations[0];
  if (isMatrix(second)) {
    for (const Operand& source : second.sources) {
      bool whole = source.first == result.first && source.count == result.count;
      unsigned states = &source != &second.addend() ? delays.factor : whole ? delays.wholeAddend : delays.partialAddend;
      need.when(source.overlaps(result), states, "reads an MFMA's result");
      need.when(whole && !areOfOneKind(first, second) && !sparesLlc, delays.partialAddend,
                "adds to the result of an MFMA of another kind");
    }
    return;
  }
  need.when(anyOverlaps(second.sources, result), isValu(second) ? delays.aluRead : delays.memoryRead,
            "reads an MFMA's result");
  need.when(writes(second, result), delays.overwrite, "overwrites an MFMA's result");
  need.when(writes(second, first.addend()), delays.addendOverwrite, "overwrites an MFMA's addend");
  need.when(first.opcode->has(DoubleMatrix) && (second.name == "v_fma_f64" || second.name == "v_fmac_f64"), 2,
            "shares the f64 unit with an MFMA");
}

Need between(In first, In second, const Chip& chip, bool sparesLlc) {
  Need need;
  if (isValu(first)) afterVectorAlu(first, second, chip, need);
  if (isMatrix(first)) afterMatrix(first, second, chip, sparesLlc, need);
  if (const Operand* data = lateData(first)) {
    // A buffer store with a register as its scalar offset needs one wait state less, and llc gives it none.
    bool isSooner = first.opcode->has(DataFirst) && first.sources.back().count;
    unsigned states = !chip.forwardingHazards ? !isSooner : isSooner ? !sparesLlc : 2;
    need.when(isValu(second) && writes(second, *data), states, "overwrites the data of a wide store");
  }
  if (first.opcode->unit > Unit::ScalarMemory)
    need.when(second.dpp && feeds(first, second, Kind::Vector), 2, "permutes a fresh result");
  if (first.opcode->unit != Unit::Salu) return need;
  need.when(writesRegister(first, kM0, 1) && (second.opcode->has(ReadsM0) || second.name == "s_sendmsg"), 1,
            "M0 was just written");
  bool accessesSetting = second.name.starts_with("s_setreg") || second.name.starts_with("s_getreg");
  need.when(accessesSetting && first.name.starts_with("s_setreg") &&
                field(first.immediate ^ second.immediate, 0, 6) == 0,
            2, "the hardware register was just set");
  return need;
}

std::optional<unsigned> runOf(In in) {
  if (in.opcode->unit == Unit::ScalarMemory) return 0;
  return isVectorMemory(in) ? std::optional(1U) : std::nullopt;
}

} // namespace

unsigned waitStatesOf(In instruction) { return instruction.name == "s_nop" ? instruction.immediate % 16 + 1 : 1; }

bool WaitStates::followsDoubleProduct() const {
  return std::ranges::any_of(
      recent_, [](Recent recent) { return !recent.since && recent.instruction->opcode->has(DoubleMatrix); });
}

/// Of the MFMAs that wrote a register, llc heeds only the last.
bool WaitStates::llcOverlooks(Recent earlier) const {
  auto rewrites = [&](Recent later) {
    return later.since < earlier.since && isMatrix(*later.instruction) &&
           writes(*later.instruction, earlier.instruction->destinations[0]);
  };
  return isMatrix(*earlier.instruction) &&
         (earlier.since >= kMatrixReachOfLlc || std::ranges::any_of(recent_, rewrites));
}

std::string WaitStates::violation(In instruction, const Chip& chip, bool sparesLlc) const {
  for (auto [earlier, since] : recent_) {
    if (sparesLlc && llcOverlooks({earlier, since})) continue;
    Need need = between(*earlier, instruction, chip, sparesLlc);
    // The hardware usually stalls for this by itself.
    if (chip.olderMatrixUnit && isValu(*earlier) && instruction.opcode->unit >= Unit::Lds && followsDoubleProduct())
      need.when(feeds(*earlier, instruction, Kind::Vector), 2, "reads a fresh result across an MFMA of doubles");
    if (need.states > since)
      return need.cause + (": needs " + std::to_string(need.states)) + " wait states after " + earlier->text +
             ", and has " + std::to_string(since);
  }
  return "";
}

void WaitStates::step(In instruction) {
  for (Recent& recent : recent_) recent.since += waitStatesOf(instruction);
  std::erase_if(recent_,
                [](Recent recent) { return recent.since >= (isMatrix(*recent.instruction) ? kMatrixReach : kReach); });
  if (instruction.opcode->flow == Flow::Call) recent_.clear();
  if (instruction.opcode->unit != Unit::Control) remember({&instruction, 0});
}

void WaitStates::remember(Recent recent) {
  auto at = std::ranges::lower_bound(recent_, recent.instruction->address, {},
                                     [](Recent r) { return r.instruction->address; });
  if (at == recent_.end() || at->instruction != recent.instruction) at = recent_.insert(at, recent);
  at->since = std::min(at->since, recent.since);
}

void WaitStates::join(const WaitStates& other) {
  for (Recent recent : other.recent_) remember(recent);
}

void ReplayedRun::Run::add(In instruction) {
  forRegisters(instruction.sources, [&](unsigned number) { read.set(number); });
  forRegisters(instruction.destinations, [&](unsigned number) { written.set(number); });
  length = std::min(length + 1, kRunThatLlcSees + 1);
}

std::string ReplayedRun::violation(In instruction, bool sparesLlc) const {
  std::optional<unsigned> kind = runOf(instruction);
  if (!kind || runs_[*kind].written.none() || (sparesLlc && runs_[*kind].length > kRunThatLlcSees)) return "";
  Run run = runs_[*kind];
  run.add(instruction);
  if ((run.read & run.written).any())
    return "a run of loads that may be replayed overwrites its own operands: needs an s_nop";
  bool stores = instruction.mentions("_store") || instruction.mentions("_atomic");
  return stores ? "it stores in a run with loads that may be replayed: needs an s_nop" : "";
}

void ReplayedRun::step(In instruction) {
  for (unsigned kind = 0; kind < runs_.size(); ++kind)
    if (runOf(instruction) == kind)
      runs_[kind].add(instruction);
    else
      runs_[kind] = {};
}

void ReplayedRun::join(const ReplayedRun& other) {
  for (unsigned kind = 0; kind < runs_.size(); ++kind) {
    runs_[kind].read |= other.runs_[kind].read;
    runs_[kind].written |= other.runs_[kind].written;
    runs_[kind].length = std::max(runs_[kind].length, other.runs_[kind].length);
  }
}

} // namespace burin::emulator
