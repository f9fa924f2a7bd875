// A forward data-flow analysis over each function. A state has a fixed size and only grows worse at a join, a bounded
// number of times, so the cost is linear in the code.
#include "judges/checker.h"

#include "judges/accesses.h"
#include "judges/errata.h"
#include "judges/hazards.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>

namespace burin::emulator {
namespace {

struct State {
  Loads loads;
  Hazards hazards;
  Stores stores{};
  Exports exports{};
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
  const Instruction* highestShift = nullptr; ///< Of the 64-bit shifts, that whose amount is in the highest VGPR.
  bool calls = false, callsWithLoadsInFlight = false, setsFlatScratch = false;
  std::set<u64> addresses; ///< All that it forms from the program counter, its direct callees' among them.
};

/// gfx9 grants SGPRs in sixteens, but the descriptor counts them in eights, and must not lean on the difference.
RegisterCounts declaredRegisters(const Kernel& kernel, const Needs& ownNeeds, const Chip& chip) {
  RegisterCounts counts = kernel.registers(chip);
  if (chip.isGfx9() && !bit(kernel.descriptor.rsrc1, 6)) counts.sgprs -= 8;
  counts.sgprs -= std::min(counts.sgprs, namedSgprs(chip, ownNeeds.setsFlatScratch) - namedSgprs(chip, false));
  return counts;
}

class FunctionChecker {
public:
  /// `kernel` is null for a function that is called.
  FunctionChecker(CodeObject& object, u64 begin, u64 end, const Kernel* kernel, bool sparesLlc)
      : object_(object), begin_(begin), end_(end), kernel_(kernel), sparesLlc_(sparesLlc) {}

  Needs run(bool calleesWait, CheckReport& report) {
    findCode();
    for (const auto& [address, node] : nodes_) examineAlone(*node.instruction);
    reach(begin_, {Loads(!kernel_ && calleesWait), Hazards(object_.chip(), kernel_, sparesLlc_)});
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
        needs_.setsFlatScratch |= instruction->mentions("flat_scratch");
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

  /// What does not depend on the path.
  void examineAlone(const Instruction& instruction) {
    const Chip& chip = object_.chip();
    note(instruction, erratumIn(instruction, chip, sparesLlc_));
    if (instruction.name == "s_clause") examineClause(instruction);
    needs_.registers.cover(instruction.registers);
    if (kernel_) note(instruction, declaredRegisters(*kernel_, needs_, chip).shortfall(instruction.registers));
    const Operand* amount = fragileShiftAmount(instruction, chip);
    if (amount && (!needs_.highestShift || needs_.highestShift->sources[0].first < amount->first))
      needs_.highestShift = &instruction;
  }

  void examineClause(const Instruction& clause) {
    std::vector<const Instruction*> members;
    for (u64 address = clause.next(); members.size() <= field(clause.immediate, 0, 6);
         address = members.back()->next()) {
      auto node = nodes_.find(address);
      if (node == nodes_.end() || targets_.contains(address)) return note(clause, "the clause runs past its block");
      members.push_back(node->second.instruction);
    }
    note(clause, clauseViolation(members, object_.chip()));
  }

  void reach(u64 address, const State& state) {
    auto [known, isNew] = states_.try_emplace(address, state);
    State before = known->second;
    known->second.loads.join(state.loads);
    known->second.hazards.join(state.hazards);
    known->second.stores.join(state.stores);
    known->second.exports.join(state.exports);
    if (isNew || before != known->second) unsettled_.insert(address);
  }

  /// Runs from one branch target up to the next.
  void walk(u64 address) {
    State state = states_.at(address);
    for (auto node = nodes_.find(address); node != nodes_.end(); node = nodes_.find(address)) {
      const auto& [instruction, target, fallsThrough] = node->second;
      note(*instruction, state.exports.violation(*instruction));
      note(*instruction, state.stores.violation(*instruction, object_.chip()));
      note(*instruction, state.loads.violation(*instruction, object_.chip(), sparesLlc_));
      note(*instruction, state.hazards.violation(*instruction, object_.chip(), sparesLlc_));
      Flow flow = instruction->opcode->flow;
      bool leaves = flow == Flow::Call || (flow == Flow::Jump && !target);
      needs_.callsWithLoadsInFlight |= leaves && state.loads != Loads(false);
      state.loads.step(*instruction, object_.chip());
      state.hazards.step(*instruction, object_.chip());
      state.stores.step(*instruction);
      state.exports.step(*instruction);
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
  bool sparesLlc_;
  std::unordered_map<u64, Node> nodes_;
  std::set<u64> targets_, unsettled_;
  std::unordered_map<u64, State> states_;
  std::map<u64, std::string> violations_;
  Needs needs_;
};

/// Why a kernel has too few registers for a function that it runs. Empty if it has enough.
std::string shortfall(const Kernel& kernel, RegisterCounts granted, const Needs& needs) {
  if (needs.registers.sgprs > kernel.notedSgprs)
    return registerName(needs.registers.sgprs - 1) + " is beyond the note's count of " +
           std::to_string(kernel.notedSgprs);
  if (needs.highestShift && needs.highestShift->sources[0].first + 1 == kFirstVgpr + granted.vgprs + granted.agprs)
    return needs.highestShift->text + ": a 64-bit shift takes its amount from the wave's last VGPR";
  return "";
}

/// The kernel's counts must cover it and the functions that it reaches by direct calls.
void checkCounts(const CodeObject& object, const Kernel& kernel, u64 entry, const std::map<u64, Needs>& needs,
                 CheckReport& report) {
  RegisterCounts granted = declaredRegisters(kernel, needs.at(entry), object.chip());
  std::set<u64> seen{entry};
  for (std::vector<u64> waiting{entry}; !waiting.empty();) {
    u64 address = waiting.back();
    waiting.pop_back();
    const Needs& function = needs.at(address);
    // The kernel's own instructions have each been held against the descriptor.
    std::string cause = address == entry ? "" : granted.shortfall(function.registers);
    if (cause.empty()) cause = shortfall(kernel, granted, function);
    std::string place = address == entry ? object.describe(entry) + ": "
                                         : kernel.name + ": in its callee " + object.describe(address) + ", ";
    if (!cause.empty()) report.violations.push_back(place + cause);
    for (u64 callee : function.addresses)
      if (function.calls && needs.contains(callee) && seen.insert(callee).second) waiting.push_back(callee);
  }
}

/// Gives nothing if callees were taken not to wait and yet a caller leaves it to them.
std::optional<CheckReport> checkAll(CodeObject& object, bool calleesWait, bool sparesLlc) {
  CheckReport report;
  std::unordered_map<std::string_view, const Kernel*> unchecked;
  for (const Kernel& kernel : object.kernels()) unchecked[kernel.name] = &kernel;
  std::map<u64, Needs> needs;
  std::unordered_map<const Kernel*, u64> entries; // A relocatable file's descriptors do not give them.
  for (const Function& function : object.functions()) {
    auto kernel = unchecked.extract(function.name);
    if (kernel) entries[kernel.mapped()] = function.address;
    if (!function.size) report.violations.push_back(function.name + ": its symbol has no size");
    needs[function.address] = FunctionChecker(object, function.address, function.address + function.size,
                                              kernel ? kernel.mapped() : nullptr, sparesLlc)
                                  .run(calleesWait, report);
    if (!calleesWait && needs[function.address].callsWithLoadsInFlight) return std::nullopt;
  }
  for (const Kernel& kernel : object.kernels())
    if (unchecked.contains(kernel.name))
      report.violations.push_back(kernel.name + ": no function symbol has this name");
    else
      checkCounts(object, kernel, entries.at(&kernel), needs, report);
  return report;
}

} // namespace

/// Either all callers wait for their loads before a call, or, as in llc's code, all callees wait on entry.
CheckReport check(CodeObject& object, bool llcErrata) {
  if (llcErrata) object.requireLlcAsProducer();
  for (bool calleesWait = false;; calleesWait = true)
    if (std::optional<CheckReport> report = checkAll(object, calleesWait, llcErrata)) return *report;
}

} // namespace burin::emulator
