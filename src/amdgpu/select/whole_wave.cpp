#include "amdgpu/select/whole_wave.h"

#include "amdgpu/immediates.h"
#include "amdgpu/machine.h"
#include "amdgpu/select/support.h"
#include "ir/builder.h"
#include "ir/lookup.h"

#include <llvm/ADT/DenseMap.h>

#include <map>

namespace burin::amdgpu {
namespace {

/// The most values behind one llvm.amdgcn.strict.wwm.
constexpr size_t kMaxRegion = 4096;

/// Whether the result in one lane may depend on the operands in another.
bool crossesLanes(const Inst& inst) {
  if (inst.op != Op::AmdInstruction) return is(inst.op, trait::Convergent) && inst.op != Op::AmdWholeWave;
  const PlainInstruction plain = PlainInstruction::of(inst);
  return plain.flags & (MachineInst::kDpp16 | MachineInst::kDpp8) || info(plain.opcode).has(OpcodeInfo::Permutes);
}

/// Whether a copy, made later and with more lanes, gives the active ones the same.
bool canRepeat(const Inst& inst) {
  if (inst.op == Op::AmdInstruction) return !info(PlainInstruction::of(inst).opcode).has(OpcodeInfo::Matrix);
  return (is(inst.op, trait::Pure) && inst.count > 0) || is(inst.op, trait::Removable | trait::Convergent);
}

/// For each block, the first that surely runs with the same lanes.
std::vector<BlockId> findSameLanes(const Function& f, const WavePlan& plan) {
  std::vector<uint32_t> divergentBefore{0}; // how many blocks before each one end in a divergent branch
  for (const Block& block : f.blocks)
    divergentBefore.push_back(divergentBefore.back() + endsInDivergentBranch(f, plan, block));
  std::vector<BlockId> firsts(f.blocks.size());
  for (BlockId block = 1; block < firsts.size(); ++block) {
    const auto& preds = f.blocks[block].preds;
    const BlockId inherited = firsts[std::ranges::min(preds)];
    const auto keepsLanes = [&](BlockId pred) {
      if (pred < block) return firsts[pred] == inherited;
      return divergentBefore[pred + 1] == divergentBefore[block]; // a loop with no divergent branch in it
    };
    const Mask mask = plan.blocks[block].mask;
    firsts[block] = mask == Mask::Restored                                         ? firsts[plan.blocks[block].parent]
                    : mask == Mask::Kept && std::ranges::all_of(preds, keepsLanes) ? inherited
                                                                                   : block;
  }
  return firsts;
}

class RegionFormer {
public:
  RegionFormer(const Context& context, Function& function, const WavePlan& plan)
      : context_(context), f_(function), plan_(plan), sameLanes_(findSameLanes(function, plan)),
        facts_(function.size()) {}

  void run() {
    survey();
    std::vector<Value> markers;
    for (BlockId block = 0; block < f_.blocks.size(); ++block) {
      std::vector<Value> insts;
      for (const Value value : f_.blocks[block].insts) {
        if (f_.op(value) == Op::AmdWholeWave) {
          facts_[value].result = gather(value) ? appendRegion(value, insts) : f_[value].in[0];
          markers.push_back(value);
        }
        insts.push_back(value);
      }
      f_.blocks[block].insts = std::move(insts);
    }
    for (const Value marker : markers) f_[marker] = {Op::Freeze, 0, f_.type(marker), 1, {facts_[marker].result}};
    removeDeadCode(context_.module, f_);
  }

private:
  struct Facts {
    uint32_t position = 0; // 0 for a constant or a parameter
    BlockId block = 0;
    bool seesInactive = false; // it depends on a set.inactive, with no `wwm` between
    bool needsRegion = false;  // its active lanes may depend on the inactive ones of some value
    Value result = kNoValue;   // of a `wwm`
  };
  /// A value that a region needs.
  struct Member {
    Value value;
    bool inAllLanes; // or only in the active ones
  };

  void survey() {
    uint32_t position = 0;
    for (BlockId block = 0; block < f_.blocks.size(); ++block) {
      for (const Value value : f_.blocks[block].insts) {
        const Inst& inst = f_[value];
        const auto anyOperand = [&](bool Facts::* fact) {
          return std::ranges::any_of(f_.operands(inst), [&](Value operand) { return facts_[operand].*fact; });
        };
        Facts& facts = facts_[value] = {++position, block};
        if (inst.op == Op::AmdWholeWave) continue;
        facts.seesInactive = inst.op == Op::AmdSetInactive || anyOperand(&Facts::seesInactive);
        facts.needsRegion =
            facts.seesInactive || (isRepeated(value) && (crossesLanes(inst) || anyOperand(&Facts::needsRegion)));
      }
    }
  }

  /// A ballot or a read of the first lane speaks of the active lanes, unless it is given the others.
  bool isRepeated(Value value) const {
    const Op op = f_.op(value);
    return canRepeat(f_[value]) && (facts_[value].seesInactive || (op != Op::AmdBallot && op != Op::AmdReadFirstLane));
  }
  /// Whether the region works it out again, and does not just read it.
  bool isCopied(Member member) const {
    const bool differsByLane = plan_.spreads[member.value] == Spread::Divergent;
    return isRepeated(member.value) && (facts_[member.value].needsRegion || (member.inAllLanes && differsByLane));
  }

  /// Finds the members of a marker's region. False if it needs none, or is refused.
  bool gather(Value marker) {
    members_.clear();
    if (!facts_[f_[marker].in[0]].needsRegion) return false;
    std::vector<Member> work{{f_[marker].in[0], false}};
    while (!work.empty()) {
      const Member next = work.back();
      work.pop_back();
      if (!facts_[next.value].position) continue;
      const auto [known, isNew] = members_.try_emplace(facts_[next.value].position, next);
      const bool needsMoreLanes = next.inAllLanes && !known->second.inAllLanes;
      if (!isNew && !needsMoreLanes) continue;
      known->second = next;
      if (const char* cause = findObstacle(marker, next)) {
        context_.refuse(f_, next.value, std::string("llvm.amdgcn.strict.wwm is not supported ") + cause,
                        "start from llvm.amdgcn.set.inactive, and use only arithmetic and moves between lanes");
        return false;
      }
      if (!isCopied(next)) continue;
      const Inst& inst = f_[next.value];
      if (inst.op == Op::AmdSetInactive)
        work.push_back({inst.in[1], true});
      else
        for (const Value operand : f_.operands(inst)) work.push_back({operand, next.inAllLanes || crossesLanes(inst)});
    }
    return true;
  }

  /// Null if there is none.
  const char* findObstacle(Value marker, Member member) const {
    const Facts& facts = facts_[member.value];
    const BlockId lanes = sameLanes_[facts_[marker].block];
    if (members_.size() > kMaxRegion) return "for more than 4096 operations";
    if (f_.op(member.value) == Op::AmdSetInactive)
      return sameLanes_[facts.block] == lanes ? nullptr : "where other lanes may be active than at its set.inactive";
    if (isCopied(member)) return nullptr;
    if (facts.seesInactive) return "for memory accesses, calls, matrix products or control flow";
    // LLVM leaves the inactive lanes of a phi undefined. No lane is switched off where a kernel starts.
    const bool hasAllLanes = plan_.spreads[member.value] != Spread::Divergent || f_.op(member.value) == Op::Phi ||
                             (f_.attributes.isKernel && lanes == 0);
    return !member.inAllLanes || hasAllLanes ? nullptr : "where it needs this value in lanes that are inactive";
  }

  /// Gives the copy of the marker's operand.
  Value appendRegion(Value marker, std::vector<Value>& insts) {
    const auto append = [&](Op op, Type type, Values operands, Flags flags = 0, uint64_t imm = 0) {
      f_.setLocation(insts.emplace_back(f_.add(op, type, operands, flags, imm)), f_.location(marker));
      return insts.back();
    };
    llvm::DenseMap<Value, Value> copies;
    const auto copyOf = [&](Value value) { return lookupOr(copies, value, value); };

    // A uniform value in a vector register is there only for the active lanes.
    for (const auto& [position, member] : members_) {
      if (isCopied(member) || !member.inAllLanes || plan_.spreads[member.value] != Spread::Uniform) continue;
      const Type type = f_.type(member.value);
      if (type == kI1) {
        const Value lanes = append(Op::AmdBallot, kI64, {member.value});
        copies[member.value] = append(Op::Ne, kI1, {lanes, f_.constant(kI64, 0)});
      } else {
        copies[member.value] = append(Op::AmdReadFirstLane, type, {member.value});
      }
    }
    const Value wereActive = append(Op::AmdEnterWholeWave, kI1, {});
    for (const auto& [position, member] : members_) {
      if (!isCopied(member)) continue;
      const Inst inst = f_[member.value];
      llvm::SmallVector<Value, 4> operands;
      for (const Value operand : f_.operands(member.value)) operands.push_back(copyOf(operand));
      Value copy = operands[0];
      if (inst.op == Op::AmdSetInactive)
        copy = append(Op::Select, kI32, {wereActive, inst.in[0], operands[1]});
      else if (inst.op != Op::AmdWholeWave)
        copy = append(inst.op, inst.type, operands, inst.flags, inst.imm);
      copies[member.value] = copy;
    }
    append(Op::AmdLeaveWholeWave, kVoid, {wereActive});
    return copyOf(f_[marker].in[0]);
  }

  const Context& context_;
  Function& f_;
  const WavePlan& plan_;
  const std::vector<BlockId> sameLanes_;
  std::vector<Facts> facts_;
  std::map<uint32_t, Member> members_; // of the region at hand, by their positions
};

} // namespace

bool formWholeWaveRegions(const Context& context, Function& function, const WavePlan& plan) {
  if (!function.has(Op::AmdWholeWave)) return false;
  RegionFormer(context, function, plan).run();
  return true;
}

} // namespace burin::amdgpu
