// A wave runs all arms of a divergent branch, so what each does alike is better done once, before them or after them.
// Arms that each load from their own address then wait for one load, and not for one after another.
#include "ir/builder.h"
#include "passes/gep_offset.h"
#include "passes/optimiser/duplicate.h"
#include "passes/optimiser/passes.h"
#include "passes/prepare.h"

#include <llvm/ADT/STLExtras.h>

namespace burin {
namespace {

constexpr size_t kMaxArms = 8;
/// How many operations are taken from the end of one chain, and how many at the start of an arm are looked at.
constexpr size_t kMaxMerged = 8, kMaxHead = 12;

using Arms = llvm::SmallVector<BlockId, 4>;

/// Turns a phi of like operations into one operation on a phi of their operands.
class TailMerger {
public:
  TailMerger(const Module& module, Function& function) : module_(module), f_(function) {}

  bool run() {
    bool changed = false;
    for (BlockId join = f_.blocks.size(); join-- > 1;) {
      const auto& preds = f_.blocks[join].preds;
      if (preds.size() > kMaxArms || f_.phis(join).empty() || std::ranges::max(preds) >= join) continue;
      arms_.clear();
      llvm::copy_if(preds, std::back_inserter(arms_), [&](BlockId pred) { return f_.blocks[pred].succs.size() == 1; });
      if (arms_.size() < 2) continue;
      if (uses_.empty()) {
        uses_ = f_.countUses();
        homes_ = f_.locateValues();
      }
      armsOnlyRead_ = llvm::all_of(arms_, [&](BlockId arm) { return onlyReads(arm); });
      if (llvm::none_of(f_.phis(join), [&](Value phi) { return chainLength(brought(phi, join)) > 0; })) continue;
      merge(arms_.size() == preds.size() ? join : gatherEdges(f_, join, arms_));
      changed = true;
    }
    return changed;
  }

private:
  using Row = llvm::SmallVector<Value, 4>; // a value from each arm

  bool onlyReads(BlockId arm) const {
    return llvm::none_of(f_.blocks[arm].insts, [&](Value value) {
      return f_.op(value) == Op::Call ? dependsOnCompany(module_, f_[value])
                                      : !is(f_.op(value), trait::Terminator) && hasEffect(module_, f_[value]);
    });
  }

  /// What the arms bring to the phi.
  Row brought(Value phi, BlockId join) const {
    Row row;
    for (const BlockId arm : arms_) row.push_back(f_.operand(phi, f_.blocks[join].predIndex(arm)));
    return row;
  }

  Row operandsAt(const Row& row, unsigned place) const {
    Row operands;
    for (const Value value : row) operands.push_back(f_.operand(value, place));
    return operands;
  }

  /// Where each arm makes its value for one use, and all make it alike but for one operand: the place of that.
  std::optional<unsigned> differingOperand(const Row& row) const {
    const Inst& model = f_[row[0]];
    const bool reads = model.op == Op::Load || model.op == Op::Call;
    const bool mayMerge =
        reads ? armsOnlyRead_ : is(model.op, trait::Pure | trait::Lanewise) || model.op == Op::Extract;
    if (!mayMerge) return std::nullopt;
    // An intrinsic that reads no memory may want an operand that is the same in all lanes.
    if (model.op == Op::Call && !module_.functions[model.imm].attributes.readsMemory) return std::nullopt;
    std::optional<unsigned> place;
    for (size_t arm = 0; arm < row.size(); ++arm) {
      const Inst& inst = f_[row[arm]];
      const bool isOnlyForThis = row[arm] < uses_.size() && uses_[row[arm]] == 1 && homes_[row[arm]] == arms_[arm];
      if (!isOnlyForThis || inst.op != model.op || inst.imm != model.imm || inst.count != model.count)
        return std::nullopt;
      for (unsigned index = 0; index < inst.count; ++index) {
        const Value own = f_.operands(inst)[index], other = f_.operands(model)[index];
        if (own == other) continue;
        const bool differsElsewhere = place && *place != index;
        // A choice of constants would hide them from the rules, and from intrinsics that need them.
        const bool hasConstant = is(f_.op(own), trait::Constant) || is(f_.op(other), trait::Constant);
        if (differsElsewhere || hasConstant || f_.type(own) != f_.type(other)) return std::nullopt;
        place = index;
      }
    }
    return place;
  }

  /// How many operations to merge: up to the last one that leaves a phi no wider than before, or that loads through
  /// pointers which may differ between lanes anyway.
  unsigned chainLength(Row row) const {
    const Type result = f_.type(row[0]);
    const auto isFixed = [&](Value pointer) {
      return is(f_.op(constantOffsetOf(module_.types, f_, pointer).base), trait::Leaf);
    };
    unsigned length = 0;
    bool followsCall = false;
    for (unsigned count = 1; count <= kMaxMerged; ++count) {
      const std::optional<unsigned> place = differingOperand(row);
      if (!place) break;
      const Op op = f_.op(row[0]);
      row = operandsAt(row, *place);
      const Type type = f_.type(row[0]);
      followsCall |= op == Op::Call;
      if (op == Op::Load) return followsCall || llvm::none_of(row, isFixed) ? count : length;
      if (!type.isCompound() && !type.isPointer() && !result.isCompound() &&
          module_.types.bitSize(type) <= module_.types.bitSize(result))
        length = count;
    }
    return length;
  }

  /// The phi becomes the operation, so its users need no change.
  void merge(BlockId join) {
    std::vector<Value> phis(f_.phis(join).begin(), f_.phis(join).end()), merged;
    for (Value& phi : phis) {
      Row row = brought(phi, join);
      for (unsigned left = chainLength(row); left > 0; --left) {
        const unsigned place = differingOperand(row).value_or(0);
        Inst common = f_[row[0]];
        SourceLocation location = f_.location(row[0]);
        for (const Value value : row) {
          common.flags &= f_[value].flags;
          location.ldsFills &= f_.location(value).ldsFills;
        }
        Row operands(f_.operands(common).begin(), f_.operands(common).end());
        f_.setLocation(phi, location);
        row = operandsAt(row, place);
        operands[place] = f_.add(Op::Phi, f_.type(row[0]), Values(row));
        f_[merged.emplace_back(phi)] = {.op = common.op, .flags = common.flags, .type = common.type, .imm = common.imm};
        f_.setOperands(phi, operands);
        phi = operands[place];
      }
    }
    std::vector<Value>& insts = f_.blocks[join].insts;
    std::ranges::copy(phis, insts.begin());
    insts.insert(insts.begin() + std::ssize(phis), merged.rbegin(), merged.rend());
  }

  const Module& module_;
  Function& f_;
  std::vector<uint32_t> uses_;
  std::vector<BlockId> homes_;
  Arms arms_; // of the join at hand, in the order of its predecessors
  bool armsOnlyRead_ = false;
};

bool isSameOperation(const Function& f, Value a, Value b) {
  return f.op(a) == f.op(b) && f.type(a) == f.type(b) && f[a].imm == f[b].imm &&
         std::ranges::equal(f.operands(a), f.operands(b));
}

/// Moves to the fork the first arm's copy of each operation that all start with. A sweep then drops the other copies.
/// Gives whether that is worth a sweep of its own.
bool mergeHeads(Function& f, Block& fork) {
  Arms arms;
  llvm::copy_if(fork.succs, std::back_inserter(arms), [&](BlockId succ) { return f.blocks[succ].preds.size() == 1; });
  if (arms.size() < 2) return false;
  // The first few instructions of an arm, up to its first write.
  const auto head = [&](BlockId arm) {
    const std::span<const Value> insts = f.blocks[arm].insts, start = insts.first(std::min(insts.size(), kMaxHead));
    const auto stops = [&](Value value) { return is(f.op(value), trait::Writes); };
    return start.first(std::ranges::find_if(start, stops) - start.begin());
  };
  bool wantsSweep = false;
  const std::span<const Value> first = head(arms[0]);
  for (const Value value : llvm::SmallVector<Value, kMaxHead>(first.begin(), first.end())) {
    const auto startsAlike = [&](BlockId arm) {
      return std::ranges::any_of(head(arm), [&](Value other) { return isSameOperation(f, value, other); });
    };
    // Operands that are equal in two arms are made before them. A path that passes no arm may only get what is free.
    const bool mayMove = arms.size() == fork.succs.size() ? is(f.op(value), trait::Pure) : f.op(value) == Op::Extract;
    if (!mayMove || !llvm::all_of(llvm::drop_begin(arms), startsAlike)) continue;
    std::erase(f.blocks[arms[0]].insts, value);
    fork.addBeforeTerminator(value);
    wantsSweep |= is(f.op(value), trait::Partial) || f.op(value) == Op::Extract;
  }
  return wantsSweep;
}

} // namespace

void mergeArms(Context& context, Function& function) {
  bool changed = false;
  for (Block& block : function.blocks) changed |= block.succs.size() <= kMaxArms && mergeHeads(function, block);
  if (changed) rewrite(context.module, function, nullptr);
  if (TailMerger(context.module, function).run()) {
    sortBlocks(function);
    removeDeadCode(context.module, function);
    changed = true;
  }
  if (changed) simplifyCfg(context, function);
}

} // namespace burin
