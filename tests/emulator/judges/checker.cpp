// A forward data-flow analysis over each function. A state has a fixed size and only grows worse at a join, a bounded
// number of times, so the cost is linear in the code.
#include "judges/checker.h"

#include "judges/hazards.h"
#include "machine/counters.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>

namespace burin::emulator {
namespace {

constexpr unsigned kReturnAddress = 30; // s[30:31]

/// The loads that some path leaves in flight.
class Loads {
public:
  explicit Loads(bool anyInFlight) {
    for (auto& registers : younger_) registers.fill(anyInFlight ? 0 : kSettled);
  }

  std::string violation(const Instruction& instruction, const Chip& chip) const {
    std::string found;
    auto examine = [&](unsigned number, const char* verb, u8 harmlessEvents = 0) {
      for (unsigned event = 0; event < EventCount && found.empty(); ++event)
        if (younger_[event][number] != kSettled && !bit(harmlessEvents, event))
          found = verb + registerName(number) + " while its load may be in flight: needs " +
                  waitText(event, younger_[event][number], chip);
    };
    forRegisters(instruction.sources, [&](unsigned number) { examine(number, "reads "); });
    forRegisters(instruction.destinations,
                 [&](unsigned number) { examine(number, "overwrites ", instruction.landsAfter); });
    bool returns = instruction.opcode->flow == Flow::Jump && instruction.sources[0].first == kReturnAddress;
    for (unsigned number = 0; returns && number < kRegisterCount; ++number) examine(number, "returns ");
    return found;
  }

  void step(const Instruction& instruction, const Chip& chip) {
    for (unsigned issued : SetBits{instruction.events}) {
      for (unsigned event = 0; isOrdered(event) && isOrdered(issued); ++event)
        if (counterOf(event, chip) == counterOf(issued, chip))
          for (u8& count : younger_[event]) count += count < kNoWait - 1;
      forRegisters(instruction.destinations, [&](unsigned number) { younger_[issued][number] = 0; });
    }
    for (unsigned event = 0; event < EventCount; ++event)
      if (u8 left = instruction.waits[counterOf(event, chip)]; left != kNoWait)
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
  static constexpr u8 kSettled = 0xff;
  /// The fewest in-order events, on any path, that were counted after the register's load. Always 0 for the others.
  std::array<std::array<u8, kRegisterCount>, EventCount> younger_;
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
    return jump.sources[0].first == holder_ ? value() : std::nullopt;
  }

  /// The address, once the instruction that adds the distance has been seen.
  std::optional<u64> value() const { return distance_ ? std::optional(base_ + distance_) : std::nullopt; }

private:
  unsigned holder_ = kRegisterCount;
  u64 base_ = 0;
  i64 distance_ = 0;
};

/// What a function asks of the kernels that call it.
struct Needs {
  RegisterCounts registers;
  bool calls = false, callsWithLoadsInFlight = false;
  std::set<u64> addresses; ///< All that it forms from the program counter, its direct callees' among them.
};

class FunctionChecker {
public:
  /// `kernel` is null for a function that is called.
  FunctionChecker(CodeObject& object, u64 begin, u64 end, const Kernel* kernel)
      : object_(object), begin_(begin), end_(end), kernel_(kernel) {}

  Needs run(bool calleesWait, CheckReport& report) {
    findCode();
    reach(begin_, {Loads(!kernel_ && calleesWait), Hazards(object_.chip(), kernel_)});
    // Sweeping in address order lets each walk carry many changes at once.
    for (u64 last = 0; !unsettled_.empty(); walk(last)) {
      auto next = unsettled_.upper_bound(last);
      last = unsettled_.extract(next == unsettled_.end() ? unsettled_.begin() : next).value();
    }
    for (const auto& [address, cause] : violations_)
      report.violations.push_back(object_.describe(address) + ": " + cause);
    report.instructions += nodes_.size();
    ++report.functions;
    return needs_;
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
        if (std::optional<u64> formed = value.value()) needs_.addresses.insert(*formed);
        needs_.calls |= instruction->opcode->flow == Flow::Call;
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
      note(*instruction, state.loads.violation(*instruction, object_.chip()));
      note(*instruction, state.hazards.violation(*instruction, object_.chip()));
      if (kernel_) note(*instruction, kernel_->registers(object_.chip()).shortfall(instruction->registers));
      needs_.registers.cover(instruction->registers);
      Flow flow = instruction->opcode->flow;
      bool leaves = flow == Flow::Call || (flow == Flow::Jump && !target);
      needs_.callsWithLoadsInFlight |= leaves && state.loads != Loads(false);
      state.loads.step(*instruction, object_.chip());
      state.hazards.step(*instruction, object_.chip());
      if (target) reach(*target, state);
      if (!fallsThrough) return;
      address = instruction->next();
      if (targets_.contains(address)) return reach(address, state);
    }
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
  Needs needs_;
};

/// The descriptor's count must cover the functions that the kernel reaches by direct calls.
void checkCallees(const CodeObject& object, const Kernel& kernel, const std::map<u64, Needs>& needs,
                  CheckReport& report) {
  std::set<u64> seen{kernel.entry()};
  for (std::vector<u64> callers{kernel.entry()}; !callers.empty();) {
    auto caller = needs.find(callers.back());
    callers.pop_back();
    if (caller == needs.end() || !caller->second.calls) continue;
    for (u64 address : caller->second.addresses) {
      if (!needs.contains(address) || !seen.insert(address).second) continue;
      callers.push_back(address);
      if (std::string cause = kernel.registers(object.chip()).shortfall(needs.at(address).registers); !cause.empty())
        report.violations.push_back(kernel.name + ": in its callee " + object.describe(address) + ", " + cause);
    }
  }
}

/// Gives nothing if callees were taken not to wait and yet a caller leaves it to them.
std::optional<CheckReport> checkAll(CodeObject& object, bool calleesWait) {
  CheckReport report;
  std::unordered_map<std::string_view, const Kernel*> unchecked;
  for (const Kernel& kernel : object.kernels()) unchecked[kernel.name] = &kernel;
  std::map<u64, Needs> needs;
  for (const Function& function : object.functions()) {
    auto kernel = unchecked.extract(function.name);
    if (!function.size) report.violations.push_back(function.name + ": its symbol has no size");
    needs[function.address] =
        FunctionChecker(object, function.address, function.address + function.size, kernel ? kernel.mapped() : nullptr)
            .run(calleesWait, report);
    if (!calleesWait && needs[function.address].callsWithLoadsInFlight) return std::nullopt;
  }
  for (const Kernel& kernel : object.kernels())
    if (unchecked.contains(kernel.name))
      report.violations.push_back(kernel.name + ": no function symbol has this name");
    else
      checkCallees(object, kernel, needs, report);
  return report;
}

} // namespace

/// Either all callers wait for their loads before a call, or, as in llc's code, all callees wait on entry.
CheckReport check(CodeObject& object) {
  for (bool calleesWait = false;; calleesWait = true)
    if (std::optional<CheckReport> report = checkAll(object, calleesWait)) return *report;
}

} // namespace burin::emulator
