// A forward data-flow analysis over each function. A state has a fixed size and only grows worse at a join, a bounded
// number of times, so the cost is linear in the code.
#include "judges/checker.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace burin::emulator {
namespace {

constexpr unsigned kReturnAddress = 30; // s[30:31]

template <class Visit>
void forRegisters(const std::vector<Operand>& operands, Visit visit) {
  for (const Operand& operand : operands)
    for (unsigned i = 0; i < operand.count; ++i) visit(operand.first + i);
}

/// The loads that some path leaves in flight.
class Loads {
public:
  /// A callee may be entered with any of its caller's loads in flight.
  explicit Loads(bool anyInFlight) {
    for (auto& registers : younger_) registers.fill(anyInFlight ? 0 : kSettled);
  }

  std::string violation(const Instruction& instruction) const {
    std::string found;
    auto examine = [&](unsigned number, bool written) {
      for (unsigned event = 0; event < EventCount && found.empty(); ++event)
        if (younger_[event][number] != kSettled && !(written && instruction.landsAfter(event)))
          found = (written ? "overwrites " : "reads ") + describe(event, number);
    };
    forRegisters(instruction.sources, [&](unsigned number) { examine(number, false); });
    forRegisters(instruction.destinations, [&](unsigned number) { examine(number, true); });
    bool returns = instruction.opcode->flow == Flow::Jump && instruction.sources[0].first == kReturnAddress;
    for (unsigned event = 0; returns && event < EventCount; ++event)
      for (unsigned number = 0; number < kRegisterCount && found.empty(); ++number)
        if (younger_[event][number] != kSettled) found = "returns " + describe(event, number);
    return found;
  }

  void step(const Instruction& instruction) {
    for (unsigned issued : SetBits{instruction.events}) {
      for (unsigned event = 0; event < ScalarEvent && issued != ScalarEvent; ++event)
        if (counterOf(event) == counterOf(issued))
          for (u8& count : younger_[event]) count += count < kNoWait - 1;
      forRegisters(instruction.destinations, [&](unsigned number) { younger_[issued][number] = 0; });
    }
    for (unsigned event = 0; event < EventCount; ++event)
      if (u8 left = instruction.waits[counterOf(event)]; left != kNoWait)
        for (u8& count : younger_[event]) count = count >= left ? kSettled : count;
    // A callee waits for everything before it returns.
    if (instruction.opcode->flow == Flow::Call) *this = Loads(false);
  }

  void join(const Loads& other) {
    for (unsigned event = 0; event < EventCount; ++event)
      for (unsigned i = 0; i < kRegisterCount; ++i)
        younger_[event][i] = std::min(younger_[event][i], other.younger_[event][i]);
  }

  bool operator==(const Loads&) const = default;

private:
  std::string describe(unsigned event, unsigned number) const {
    return registerName(number) + " while its load may be in flight: needs " + kCounterNames[counterOf(event)] + "(" +
           std::to_string(younger_[event][number]) + ")";
  }

  static constexpr u8 kSettled = 0xff;
  /// The fewest in-order events, on any path, that were counted after the register's load. Always 0 for a scalar load.
  std::array<std::array<u8, kRegisterCount>, EventCount> younger_;
};

/// The hazards that some path leaves open.
class Hazards {
public:
  std::string violation(const Instruction& instruction, const Chip& chip) const {
    const Opcode& opcode = *instruction.opcode;
    if (chip.deallocationHazard && instruction.releasesVgprs() && lastWasNoNop_)
      return "the message that releases the vector registers needs an s_nop before it";
    if (opcode.unit != Unit::Valu) return "";
    if (chip.cmpxPermlaneHazard && opcode.has(PermutesLanes) && afterCmpx_)
      return "needs another vector instruction between it and v_cmpx";
    if (chip.wideMultiplyOverlapBug && opcode.has(WideMultiply))
      for (Operand source : instruction.sources)
        // The addend's high word can spoil only the result's, and llc lets it overlap when that is not wanted.
        if (source.count = std::min(source.count, 1U); source.overlaps(instruction.destinations[0]))
          return "its destination overlaps a source";
    std::string found;
    forRegisters(instruction.sources, [&](unsigned number) {
      if (chip.transcendentalUseHazard && ages_[number])
        found = "reads " + registerName(number) + " too soon after a transcendental: needs s_waitcnt_depctr va_vdst(0)";
    });
    return found;
  }

  void step(const Instruction& instruction) {
    const Opcode& opcode = *instruction.opcode;
    lastWasNoNop_ = instruction.name != "s_nop";
    // Vector memory and LDS instructions wait for the vector ALU themselves.
    bool drains = opcode.unit > Unit::ScalarMemory ||
                  (instruction.name == "s_waitcnt_depctr" && field(instruction.immediate, 12, 4) == 0);
    if (drains) ages_.fill(0);
    if (opcode.unit != Unit::Valu) return;
    unsigned shift = opcode.has(Transcendental) ? 9 : 1;
    for (u16& ages : ages_) ages = ages << shift & kWithinWindow;
    if (opcode.has(Transcendental))
      forRegisters(instruction.destinations, [&](unsigned number) { ages_[number] |= 1; });
    if (instruction.name != "v_nop")
      afterCmpx_ = opcode.signature.flagResult && instruction.destinations.back().first == kExec;
  }

  void join(const Hazards& other) {
    for (unsigned i = 0; i < kRegisterCount; ++i) ages_[i] |= other.ages_[i];
    afterCmpx_ |= other.afterCmpx_;
    lastWasNoNop_ |= other.lastWasNoNop_;
  }

  bool operator==(const Hazards&) const = default;

private:
  /// Bit 8t + v: on some path a transcendental wrote the register v vector instructions ago, t of them transcendental.
  /// The result is safe to read once v exceeds 5 or t exceeds 1.
  std::array<u16, kRegisterCount> ages_{};
  static constexpr u16 kWithinWindow = 0x3f3f;
  bool afterCmpx_ = false, lastWasNoNop_ = true;
};

struct State {
  Loads loads;
  Hazards hazards;
  bool operator==(const State&) const = default;
};

/// Follows s_getpc_b64 and s_add_u32 to the target of a long branch.
class PcRelativeValue {
public:
  void step(const Instruction& instruction) {
    if (instruction.name == "s_getpc_b64") {
      *this = {};
      holder_ = instruction.destinations[0].first;
      base_ = instruction.next();
    } else if (instruction.name == "s_add_u32" && instruction.destinations[0].first == holder_) {
      distance_ += i32(instruction.sources[0].integer + instruction.sources[1].integer);
    }
  }

  /// A distance of zero is one that the linker has yet to fill in.
  std::optional<u64> targetOf(const Instruction& jump) const {
    return jump.sources[0].first == holder_ && distance_ ? std::optional(base_ + distance_) : std::nullopt;
  }

private:
  unsigned holder_ = kRegisterCount;
  u64 base_ = 0;
  i64 distance_ = 0;
};

class FunctionChecker {
public:
  /// `kernel` is null for a function that is called.
  FunctionChecker(CodeObject& object, u64 begin, u64 end, const Kernel* kernel)
      : object_(object), begin_(begin), end_(end), kernel_(kernel) {}

  void run(CheckReport& report) {
    findCode();
    reach(begin_, {Loads(!kernel_)});
    // Sweeping in address order lets each walk carry many changes at once.
    for (u64 last = 0; !unsettled_.empty(); walk(last)) {
      auto next = unsettled_.upper_bound(last);
      last = unsettled_.extract(next == unsettled_.end() ? unsettled_.begin() : next).value();
    }
    for (const auto& [address, cause] : violations_)
      report.violations.push_back(object_.describe(address) + ": " + cause);
    report.instructions += nodes_.size();
    ++report.functions;
  }

private:
  struct Node {
    const Instruction* instruction;
    std::optional<u64> target;
    bool fallsThrough;
  };

  bool contains(u64 address) const { return begin_ <= address && address < end_; }

  /// Decodes what can be reached, and notes the branch targets.
  void findCode() {
    for (std::vector<u64> starts{begin_}; !starts.empty();) {
      u64 address = starts.back();
      starts.pop_back();
      for (PcRelativeValue value; contains(address) && !nodes_.contains(address);) {
        const Instruction* instruction = decode(address);
        if (!instruction) break;
        value.step(*instruction);
        Node node = link(*instruction, value);
        nodes_.emplace(address, node);
        if (node.target && targets_.insert(*node.target).second) starts.push_back(*node.target);
        if (!node.fallsThrough) break;
        address = instruction->next();
      }
    }
  }

  const Instruction* decode(u64 address) try { return &object_.instructionAt(address); } catch (const Fault& error) {
    violations_[address] = error.what();
    return nullptr;
  }

  Node link(const Instruction& instruction, const PcRelativeValue& value) {
    Flow flow = instruction.opcode->flow;
    Node node{&instruction, {}, flow == Flow::Next || flow == Flow::ConditionalBranch || flow == Flow::Call};
    bool branches = flow == Flow::Branch || flow == Flow::ConditionalBranch;
    if (branches) node.target = instruction.branchTarget();
    if (flow == Flow::Jump) node.target = value.targetOf(instruction);
    if (node.target && contains(*node.target)) return node;
    // In a called function, any other jump is a return or a tail call. An unreachable block may be empty and last.
    if ((branches || (flow == Flow::Jump && kernel_)) && node.target != end_)
      note(instruction, "its target is unknown or outside the function");
    node.target.reset();
    return node;
  }

  void reach(u64 address, const State& state) {
    auto [known, isNew] = states_.try_emplace(address, state);
    State before = known->second;
    known->second.loads.join(state.loads);
    known->second.hazards.join(state.hazards);
    if (isNew || before != known->second) unsettled_.insert(address);
  }

  /// Runs from one branch target up to the next.
  void walk(u64 address) {
    State state = states_.at(address);
    for (auto node = nodes_.find(address); node != nodes_.end(); node = nodes_.find(address)) {
      const auto& [instruction, target, fallsThrough] = node->second;
      note(*instruction, state.loads.violation(*instruction));
      note(*instruction, state.hazards.violation(*instruction, object_.chip()));
      note(*instruction, registerViolation(*instruction));
      state.loads.step(*instruction);
      state.hazards.step(*instruction);
      if (target) reach(*target, state);
      if (!fallsThrough) return;
      address = instruction->next();
      if (targets_.contains(address)) return reach(address, state);
    }
  }

  std::string registerViolation(const Instruction& instruction) const {
    unsigned highest = 0;
    for (const auto* operands : {&instruction.sources, &instruction.destinations})
      forRegisters(*operands, [&](unsigned number) { highest = std::max(highest, number); });
    if (!kernel_ || highest < kFirstVgpr + kernel_->vgprCount(object_.chip())) return "";
    return registerName(highest) + " is beyond the descriptor's count";
  }

  void note(const Instruction& instruction, const std::string& cause) {
    if (!cause.empty()) violations_[instruction.address] = instruction.text + ": " + cause;
  }

  CodeObject& object_;
  u64 begin_, end_;
  const Kernel* kernel_;
  std::unordered_map<u64, Node> nodes_;
  std::set<u64> targets_, unsettled_;
  std::unordered_map<u64, State> states_;
  std::map<u64, std::string> violations_;
};

} // namespace

CheckReport check(CodeObject& object) {
  CheckReport report;
  std::unordered_map<std::string_view, const Kernel*> unchecked;
  for (const Kernel& kernel : object.kernels()) unchecked[kernel.name] = &kernel;
  for (const Function& function : object.functions()) {
    auto kernel = unchecked.extract(function.name);
    if (!function.size) report.violations.push_back(function.name + ": its symbol has no size");
    FunctionChecker(object, function.address, function.address + function.size, kernel ? kernel.mapped() : nullptr)
        .run(report);
  }
  for (const Kernel& kernel : object.kernels())
    if (unchecked.contains(kernel.name))
      report.violations.push_back(kernel.name + ": no function symbol has this name");
  return report;
}

} // namespace burin::emulator
