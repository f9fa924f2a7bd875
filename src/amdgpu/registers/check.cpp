// After Rideau and Leroy, "Validating register allocation and spilling" (2010). The old code has temporaries, and the
// new one registers. Going backwards, each operand makes a demand: this place of the new code must hold that value of
// the old. A move renames one side of a demand. Any other write must meet the demand or leave both its sides alone.
//
// Demands on scalar places follow the wave's branches. Those on vector places follow the edges that one lane can take.
#include "amdgpu/registers/check.h"

#include "amdgpu/convention.h"
#include "amdgpu/passes.h"
#include "ir/lookup.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace burin::amdgpu {
namespace {

/// One dword, on either side.
struct Name {
  enum Kind : uint32_t {
    kNothing,
    kRegister,
    kTemp,
    kInline,
    kLiteral,
    kLane,       // of a VGPR, which holds a spilled scalar
    kSlot,       // a dword of the frame, in each lane
    kScalarSlot, // the same in the first lane alone, for a spilled scalar
    kOwnFrame,   // the address of the function's frame, as a value
  };
  static constexpr unsigned kDwordsPerTemp = 256, kLanesPerRegister = 64;

  Kind kind = kNothing;
  uint64_t id = 0;

  static Name ofRegister(unsigned number) { return {kRegister, number}; }
  static Name of(Operand operand, unsigned dword) {
    if (operand.isTemp()) return {kTemp, uint64_t{operand.id} * kDwordsPerTemp + operand.offset + dword};
    if (operand.isRegister()) return ofRegister(operand.id + dword);
    if (operand.isNone()) return {};
    return {operand.kind == Operand::Kind::Inline ? kInline : kLiteral, operand.id};
  }
  static Name ofLane(Operand holder, unsigned lane) { return {kLane, holder.id * kLanesPerRegister + lane}; }
  bool isConstant() const { return kind == kInline || kind == kLiteral; }
  bool isPerLane() const { return kind == kSlot || (kind == kRegister && id >= reg::kVgpr0); }
  auto operator<=>(const Name&) const = default;

  std::string spell() const {
    using std::to_string;
    switch (kind) {
    case kRegister:
      return id >= reg::kAgpr0   ? 'a' + to_string(id - reg::kAgpr0)
             : id >= reg::kVgpr0 ? 'v' + to_string(id - reg::kVgpr0)
                                 : 's' + to_string(id);
    case kTemp: return '%' + to_string(id / kDwordsPerTemp) + '[' + to_string(id % kDwordsPerTemp) + ']';
    case kLane:
      return "lane " + to_string(id % kLanesPerRegister) + " of " + ofRegister(id / kLanesPerRegister).spell();
    case kSlot:
    case kScalarSlot: return "byte " + to_string(4 * id) + " of the frame";
    case kOwnFrame: return "the frame's address";
    default: return "a constant";
    }
  }
};

struct Pair {
  Name place, value;
  auto operator<=>(const Pair&) const = default;
};
using Demands = std::vector<Pair>;

/// What an instruction does to demands, a dword at a time.
struct Step {
  enum Kind : uint8_t {
    kRead,   // an operand
    kWrite,  // a result; with no value, something that the old code does not have
    kMove,   // in the new code, of `pair.value` to `pair.place`
    kCopy,   // the same in the old code
    kCall,   // loses what the convention does not keep
    kBranch, // to the block `pair.place.id`
  } kind;
  Pair pair;
  uint32_t position; // in the old code
};

bool isMove(const MachineInst& inst) {
  const bool moves = inst.opcode == Opcode::s_mov_b32 || inst.opcode == Opcode::v_mov_b32 ||
                     info(inst.opcode).has(OpcodeInfo::MovesAccumulator);
  return moves && !inst.isDpp() && !inst.source(0).modifiers;
}
/// The allocator may drop these, repeat them or take other ways to the same end.
bool isCopy(const MachineInst& inst) {
  return inst.opcode == Opcode::p_copy || (isMove(inst) && inst.operands[0].isTemp());
}
bool isExec(Operand operand) { return operand.isRegister() && operand.id == reg::kExec; }
bool usesLanes(const MachineInst& inst) { return std::ranges::any_of(inst.all(), &Operand::isVector); }

class Checker {
public:
  Checker(const MachineFunction& before, const MachineFunction& after)
      : before_(before), after_(after), steps_(before.blocks.size()), atStart_(steps_.size()) {}

  std::optional<std::string> run() {
    if (after_.blocks.size() != steps_.size()) return "the blocks have changed";
    for (block_ = 0; block_ < steps_.size() && !fault_; ++block_) pairUp();
    for (const auto& [kind, id] : scalarHolders_)
      if (plainPlaces_.contains({kind, id}))
        fail(Name{static_cast<Name::Kind>(kind), id}.spell() + " holds both spilled scalars and a value");
    for (bool changed = true; changed && !fault_;) {
      changed = false;
      for (block_ = steps_.size(); block_-- > 0;) changed |= walkBack();
    }
    block_ = 0;
    // At the entry, a register holds only itself, and the frame's base is given.
    for (const auto& [place, value] : atStart_[0])
      if (place != value && value.kind != Name::kOwnFrame) fail(place.spell() + " is never given " + value.spell());
    return fault_;
  }

private:
  void fail(const std::string& cause) {
    if (!fault_) fault_ = "in block " + std::to_string(block_) + ", " + cause;
  }
  void add(Step::Kind kind, Name place = {}, Name value = {}) {
    steps_[block_].push_back({kind, {place, value}, position_});
    if (const Name written = kind == Step::kWrite ? value : place; written.kind == Name::kTemp) {
      firstWrites_.try_emplace(written.id, position_);
      if (isPhi(written)) phiWrites_.insert({written.id, block_});
    }
    if (place.isPerLane()) plainPlaces_.insert({place.kind, place.id});
  }

  bool isPhi(Name name) const {
    return name.kind == Name::kTemp && before_.temps[name.id / Name::kDwordsPerTemp].kind == Temp::Kind::Phi;
  }

  // From the two versions of a block to its steps.

  void pairUp() {
    const std::span<const MachineInst> olds = before_.blocks[block_].insts;
    const uint32_t first = position_ + 1;
    findOwnLanes(olds, first);
    // Goes on to the old instruction at `end`. Those on the way have no partner in the new code, so must be copies.
    const auto copyUpTo = [&](uint32_t end) {
      if (hasOneLane_) fail("exec is lost");
      savedExec_ = {};
      while (++position_ < end) {
        const MachineInst& old = olds[position_ - first];
        if (!isCopy(old)) fail(std::string(info(old.opcode).name) + " is lost");
        for (unsigned i = 0; isCopy(old) && i < old.operands[0].size; ++i) {
          add(Step::kCopy, Name::of(old.operands[0], i), Name::of(old.source(0), i));
          if (old.operands[0].isRegister() && !old.source(0).isNone()) handed_.push_back(old.operands[0].id + i);
        }
      }
    };
    for (const MachineInst& inst : after_.blocks[block_].insts) {
      checkOperands(inst);
      const uint32_t index = inst.location - first;
      const bool hasPartner = index < olds.size() && !isCopy(olds[index]) && inst.location > position_;
      if (!hasPartner) {
        addTransfer(inst);
        continue;
      }
      copyUpTo(inst.location);
      addInstruction(olds[index], inst);
    }
    copyUpTo(first + olds.size());
    ends_.push_back(--position_);
  }

  /// A block may start by setting exec, and end by narrowing it for the next. Only in between are its own lanes active.
  void findOwnLanes(std::span<const MachineInst> olds, uint32_t first) {
    const auto narrows = [](const MachineInst& inst) {
      return info(inst.opcode).has(OpcodeInfo::WritesExec) ||
             (inst.resultCount && isExec(inst.operands[0]) && std::ranges::any_of(inst.sources(), isExec));
    };
    ownFrom_ = 0;
    ownUntil_ = ~0U;
    for (size_t i = 0; i < olds.size() && !ownFrom_ && !usesLanes(olds[i]) && !narrows(olds[i]); ++i)
      if (olds[i].resultCount && isExec(olds[i].operands[0])) ownFrom_ = first + i;
    for (size_t end = olds.size(); end > 0 && !usesLanes(olds[end - 1]); --end)
      if (narrows(olds[end - 1])) ownUntil_ = first + end - 1;
  }

  void checkOperands(const MachineInst& inst) {
    for (const Operand operand : inst.all()) {
      if (operand.isTemp()) fail("a temporary is left");
      if (!operand.isRegister()) continue;
      const unsigned alignment = operand.isVector() ? after_.target->chip->vgprTupleAlignment
                                 : operand.size > 2 ? 4
                                                    : 2;
      if (operand.size > 1 && operand.id % alignment && (operand.isVector() || operand.id < reg::kSgprCount))
        fail("the tuple at " + Name::of(operand, 0).spell() + " is misaligned");
      const unsigned endOfCounted =
          operand.isAccumulator() ? reg::kAgpr0 + after_.resources.agprCount : reg::kVgpr0 + after_.resources.vgprCount;
      if (operand.isVector() && operand.id + operand.size > endOfCounted)
        fail(Name::of(operand, 0).spell() + " is past the count of registers");
    }
  }

  void addInstruction(const MachineInst& old, const MachineInst& inst) {
    const OpcodeInfo& opcode = info(old.opcode);
    if (inst.opcode != old.opcode || inst.all().size() != old.all().size() || inst.imm != old.imm)
      return fail(std::string(opcode.name) + " has changed");
    const auto addOperand = [&](Step::Kind kind, unsigned index) {
      const Operand was = old.operands[index], is = inst.operands[index];
      if (was.size != is.size || was.modifiers != is.modifiers) fail("an operand has changed");
      for (unsigned i = 0; i < was.size && !(was.isNone() && is.isNone()); ++i)
        add(kind, Name::of(is, i), Name::of(was, i));
    };
    const auto addRegister = [&](Step::Kind kind, unsigned number) {
      add(kind, Name::ofRegister(number), Name::ofRegister(number));
    };
    for (unsigned i = old.resultCount; i < old.all().size(); ++i) addOperand(Step::kRead, i);
    if (opcode.has(OpcodeInfo::ReadsScc)) addRegister(Step::kRead, reg::kScc);
    for (const unsigned number : handed_) addRegister(Step::kRead, number);
    const bool isCall = old.opcode == Opcode::s_swappc_b64, isAssembly = old.opcode == Opcode::p_assembly;
    if (isCall || isAssembly || opcode.has(OpcodeInfo::ReadsVcc)) handed_.clear();
    // M0, EXEC and the like are handed to the next instruction alone.
    std::erase_if(handed_, [](unsigned number) { return number > reg::kVcc + 1 && number < reg::kVgpr0; });

    if (isCall) add(Step::kCall);
    if (isAssembly)
      for (const MachineInst& part : before_.assemblies[old.imm])
        for (const Operand result : part.results())
          for (unsigned i = 0; result.isRegister() && i < result.size; ++i) addRegister(Step::kWrite, result.id + i);
    for (unsigned i = 0; i < old.resultCount; ++i) addOperand(Step::kWrite, i);
    if (opcode.has(OpcodeInfo::WritesScc)) addRegister(Step::kWrite, reg::kScc);
    if (opcode.has(OpcodeInfo::Branch)) add(Step::kBranch, {Name::kNothing, static_cast<uint32_t>(old.imm)});
    checkOverlaps(old, inst);
  }

  void checkOverlaps(const MachineInst& old, const MachineInst& inst) {
    const std::string name(info(inst.opcode).name);
    const OpcodeInfo& opcode = info(inst.opcode);
    const bool isInPlace = inst.flags & MachineInst::kInPlace;
    if (isInPlace && inst.operands[0].id != inst.sources().back().id)
      fail(name + " does not update its source in place");
    const bool isReplayed = opcode.format == Format::Smem && inst.operands[0].size > 1 && after_.target->replaysLoads();
    if (!opcode.has(OpcodeInfo::EarlyClobber) && !isReplayed) return;
    for (unsigned i = 0; i < inst.resultCount; ++i) {
      if (!old.operands[i].isTemp()) continue; // the allocator did not choose it
      const Operand result = inst.operands[i];
      for (const Operand source : inst.sources().first(inst.sourceCount - isInPlace))
        if (source.isRegister() && source.id < result.id + result.size && result.id < source.id + source.size)
          fail("a result of " + name + " overlaps a source");
    }
  }

  /// An instruction that the old code does not have, or has as a copy.
  void addTransfer(const MachineInst& inst) {
    const OpcodeInfo& opcode = info(inst.opcode);
    const Name result = inst.resultCount ? Name::of(inst.operands[0], 0) : Name{}, scc = Name::ofRegister(reg::kScc);
    const auto isInteger = [&](unsigned source, unsigned number) { return integerOf(inst.source(source)) == number; };
    const auto lane = [&](Operand holder) {
      scalarHolders_.insert({Name::kRegister, holder.id});
      return Name::ofLane(holder, integerOf(inst.source(1)).value_or(0));
    };
    followExec(inst);
    if (inst.resultCount && isExec(inst.operands[0]) && !inst.location) return;
    if (inst.opcode == Opcode::v_readlane_b32) return add(Step::kMove, result, lane(inst.source(0)));
    if (inst.opcode == Opcode::v_writelane_b32)
      return add(Step::kMove, lane(inst.operands[0]), Name::of(inst.source(0), 0));
    const bool hasOwnLanes = !hasOneLane_ && position_ >= ownFrom_ && position_ < ownUntil_;
    if (usesLanes(inst) && !hasOwnLanes && !(hasOneLane_ && opcode.format == Format::Scratch))
      return fail(std::string(opcode.name) + " runs with another block's lanes");
    if (opcode.format == Format::Scratch) return addFrameAccess(inst);

    const bool addsToFrame = inst.opcode == Opcode::s_add_i32 && inst.source(0) == convention::kFrameBase;
    if (addsToFrame) useFrameBase();
    if (addsToFrame || (inst.opcode == Opcode::s_mov_b32 && before_.source->attributes.isKernel))
      farOffset_ = {result, integerOf(inst.sources().back())};
    if (isMove(inst)) return add(Step::kMove, result, Name::of(inst.source(0), 0));
    // These two save SCC in a register, and bring it back.
    if (inst.opcode == Opcode::s_cselect_b32 && isInteger(0, 1) && isInteger(1, 0))
      return add(Step::kMove, result, scc);
    if (inst.opcode == Opcode::s_cmp_lg_u32 && isInteger(1, 0))
      return add(Step::kMove, scc, Name::of(inst.source(0), 0));
    for (const Operand written : inst.results())
      for (unsigned i = 0; i < written.size; ++i) add(Step::kWrite, Name::of(written, i));
    if (opcode.has(OpcodeInfo::WritesScc)) add(Step::kWrite, scc);
  }

  /// The allocator may make the first lane alone active, if it then puts back what exec held.
  void followExec(const MachineInst& inst) {
    if (!inst.resultCount) return;
    const Operand result = inst.operands[0];
    const bool moves = inst.opcode == (after_.target->waveSize == 32 ? Opcode::s_mov_b32 : Opcode::s_mov_b64);
    if (result.id < savedExec_.id + savedExec_.size && savedExec_.id < result.id + result.size) savedExec_ = {};
    if (moves && !hasOneLane_ && isExec(inst.source(0))) savedExec_ = result;
    if (!isExec(result) || inst.location) return;
    if (!moves || (hasOneLane_ ? inst.source(0) != savedExec_ : integerOf(inst.source(0)) != 1)) fail("exec is lost");
    hasOneLane_ = !hasOneLane_;
  }

  static std::optional<uint32_t> integerOf(Operand operand) {
    constexpr unsigned kZero = 128, kLargest = 64; // the code of the inline constant 0, and the last that follows it
    if (operand.kind == Operand::Kind::Inline && operand.id - kZero <= kLargest) return operand.id - kZero;
    return operand.kind == Operand::Kind::Literal ? std::optional(operand.id) : std::nullopt;
  }

  void useFrameBase() { add(Step::kRead, Name::of(convention::kFrameBase, 0), {Name::kOwnFrame}); }

  void addFrameAccess(const MachineInst& inst) {
    const Operand data = inst.resultCount ? inst.operands[0] : inst.source(1), base = inst.source(2);
    uint32_t offset = inst.imm;
    if (base == convention::kFrameBase)
      useFrameBase();
    else if (!base.isNone() && farOffset_.first == Name::of(base, 0) && farOffset_.second)
      offset += *farOffset_.second;
    else if (!base.isNone() || !before_.source->attributes.isKernel)
      fail("a spill has an unknown address");
    if (offset % 4 || offset < before_.resources.scratchBytes || offset + 4 * data.size > after_.resources.scratchBytes)
      fail("byte " + std::to_string(offset) + " of the frame is not for spills");
    for (unsigned i = 0; i < data.size; ++i) {
      const Name slot{hasOneLane_ ? Name::kScalarSlot : Name::kSlot, offset / 4 + i};
      const Name held = hasOneLane_ ? Name::ofLane(data.part(i), 0) : Name::of(data, i);
      if (hasOneLane_) scalarHolders_.insert({Name::kSlot, slot.id});
      add(Step::kMove, inst.resultCount ? held : slot, inst.resultCount ? slot : held);
    }
  }

  // The demands.

  /// Whether a demand asks for nothing: it is between constants, or for a temporary before its first write. The wave
  /// can go round that write, but no lane that reads it can.
  bool isVoid(Pair demand, uint32_t position) {
    if (demand.place.isConstant() && demand.value.isConstant()) {
      if (demand.place != demand.value) fail("a constant has changed");
      return true;
    }
    if (demand.value.kind != Name::kTemp) return demand.value.kind == Name::kNothing;
    return lookupOr(firstWrites_, demand.value.id, ~0U) > position;
  }

  /// Adds the demands at the start of a successor: those on vector places, or those on scalar ones.
  void inherit(Demands& demands, BlockId from, bool perLane, uint32_t position) {
    for (const Pair demand : atStart_[from]) {
      const bool isUndefined = isPhi(demand.value) && !phiWrites_.contains({demand.value.id, block_});
      if (demand.place.isPerLane() == perLane && !isUndefined && !isVoid(demand, position)) demands.push_back(demand);
    }
    std::ranges::sort(demands);
    demands.erase(std::ranges::unique(demands).begin(), demands.end());
  }

  static bool isLostInCall(Name name) {
    if (name.kind != Name::kRegister && name.kind != Name::kLane) return false;
    const uint64_t number = name.kind == Name::kLane ? name.id / Name::kLanesPerRegister : name.id;
    return number != convention::kStackTop.id && number < reg::kVgpr0 + convention::kFirstPreservedVgpr;
  }

  /// Whether the step settles the demand. If not, it may rename it.
  bool settles(const Step& step, Pair& demand) {
    const auto [place, value] = step.pair;
    switch (step.kind) {
    case Step::kMove:
      if (demand.place != place) return false;
      demand.place = value;
      return isVoid(demand, step.position);
    case Step::kCopy:
      if (demand.value != place) return false;
      demand.value = value;
      return isVoid(demand, step.position - 1);
    case Step::kCall:
      if (!isLostInCall(demand.place) && !isLostInCall(demand.value)) return false;
      if (demand.place != demand.value) fail("a call loses " + demand.value.spell() + " in " + demand.place.spell());
      return true;
    default: // a write
      if (demand.place != place && demand.value != value) return false;
      if (demand != step.pair && !(demand.value.kind == Name::kOwnFrame && place == value))
        fail(demand.place.spell() + " must hold " + demand.value.spell() + ", but " + place.spell() + " is given " +
             (value.kind == Name::kNothing ? "something else" : value.spell()));
      return true;
    }
  }

  /// Whether the demands at the block's start have changed.
  bool walkBack() {
    Demands demands;
    const std::vector<MachineInst>& olds = before_.blocks[block_].insts;
    const auto& succs = before_.source->blocks[block_].succs;
    for (const BlockId succ : succs) inherit(demands, succ, /*perLane=*/true, ends_[block_]);
    const bool fallsThrough = !succs.empty() && (olds.empty() || olds.back().opcode != Opcode::s_branch);
    if (fallsThrough && block_ + 1 < steps_.size()) inherit(demands, block_ + 1, /*perLane=*/false, ends_[block_]);
    for (const Step& step : llvm::reverse(steps_[block_])) {
      if (step.kind == Step::kBranch) {
        inherit(demands, step.pair.place.id, /*perLane=*/false, step.position);
      } else if (step.kind != Step::kRead) {
        size_t kept = 0;
        for (Pair demand : demands)
          if (!settles(step, demand)) demands[kept++] = demand;
        demands.resize(kept);
      } else if (!isVoid(step.pair, step.position - 1) && !llvm::is_contained(demands, step.pair)) {
        demands.push_back(step.pair);
      }
    }
    std::ranges::sort(demands);
    demands.erase(std::ranges::unique(demands).begin(), demands.end());
    return std::exchange(atStart_[block_], demands) != demands;
  }

  const MachineFunction &before_, &after_;
  std::vector<std::vector<Step>> steps_;
  std::vector<Demands> atStart_;
  std::vector<uint32_t> ends_;                             // the last position of each block
  llvm::DenseMap<uint64_t, uint32_t> firstWrites_;         // the position for each dword of a temporary
  llvm::DenseSet<std::pair<uint64_t, BlockId>> phiWrites_; // the blocks that write each dword of a phi
  /// The places that hold spilled scalars, and those that hold a value for each lane. By kind and id.
  llvm::DenseSet<std::pair<uint32_t, uint64_t>> scalarHolders_, plainPlaces_;
  std::optional<std::string> fault_;

  BlockId block_ = 0;
  uint32_t position_ = 0;               // of the last old instruction that is dealt with
  uint32_t ownFrom_ = 0, ownUntil_ = 0; // see findOwnLanes
  bool hasOneLane_ = false;             // see followExec
  Operand savedExec_;
  std::vector<unsigned> handed_;                       // registers that copies have filled, for a call or the like
  std::pair<Name, std::optional<uint32_t>> farOffset_; // the register last given an offset into the frame, and which
};

} // namespace

std::optional<std::string> findAllocationFault(const MachineFunction& before, const MachineFunction& after) {
  return Checker(before, after).run();
}

void allocateAndCheck(Context& context, Function& function, MachineFunction& machine) {
  // Until the check is done, each instruction's location is its place: see check.h.
  std::vector<uint32_t> locations{0};
  for (MachineBlock& block : machine.blocks)
    for (MachineInst& inst : block.insts) locations.push_back(std::exchange(inst.location, locations.size()));
  const MachineFunction before = machine;
  allocateRegisters(context, function, machine);
  if (context.diagnostics.failed()) return;
  if (const std::optional<std::string> fault = findAllocationFault(before, machine))
    context.diagnostics.report(Severity::Internal, context.module, function, kNoValue,
                               "the registers are allocated wrongly: " + *fault);
  for (MachineBlock& block : machine.blocks)
    for (MachineInst& inst : block.insts) inst.location = locations[inst.location];
}

} // namespace burin::amdgpu
