// Splits a phi of a struct into a phi for each member. Triton carries each tile round a loop as one struct; once it is
// split, the phis of the members that never change fold away.
#include "passes/optimiser/simplify.h"

#include <llvm/ADT/STLExtras.h>

namespace burin {
namespace {

constexpr uint64_t kMaxMembers = 1024, kMaxPreds = 8;

class PhiSplitter {
public:
  PhiSplitter(const TypeTable& types, Function& function) : types_(types), f_(function) {}

  void run() {
    for (BlockId block = 0; block < f_.blocks.size(); ++block)
      if (f_.blocks[block].preds.size() <= kMaxPreds &&
          llvm::any_of(f_.phis(block), [&](Value phi) { return isSplit(phi); }))
        split(block);
    for (const Split& split : splits_) connect(split);
  }

private:
  struct Split {
    BlockId block;
    Value whole; // now made of the new phis
    llvm::SmallVector<Value, 2> incoming;
  };

  bool isSplit(Value phi) const {
    const Type type = f_.type(phi);
    return type.kind() == TypeKind::Struct && types_.memberCount(type) > 0 && types_.memberCount(type) <= kMaxMembers;
  }

  void split(BlockId block) {
    const std::vector<Value> old(f_.phis(block).begin(), f_.phis(block).end());
    std::vector<Value> phis, wholes;
    for (const Value phi : old) {
      (isSplit(phi) ? wholes : phis).push_back(phi);
      if (!isSplit(phi)) continue;
      splits_.push_back({block, phi, {f_.operands(phi).begin(), f_.operands(phi).end()}});
      const size_t first = phis.size();
      for (const Type member : types_[f_.type(phi)].members) phis.push_back(f_.add(Op::Phi, member));
      f_[phi].op = Op::Construct;
      f_.setOperands(phi, Values(std::span<const Value>(phis).subspan(first)));
    }
    phis.insert(phis.end(), wholes.begin(), wholes.end());
    std::vector<Value>& insts = f_.blocks[block].insts;
    phis.insert(phis.end(), insts.begin() + std::ssize(old), insts.end());
    insts = std::move(phis);
  }

  /// Reads a run of insertions once, where an extraction of each member would walk it again.
  std::vector<Value> membersAtEnd(BlockId block, Value whole) {
    const Type type = f_.type(whole);
    std::vector<Value> members(types_.memberCount(type));
    for (size_t step = 0; step < members.size() && f_.op(whole) == Op::Insert; ++step, whole = f_.operand(whole, 0))
      if (Value& member = members[f_[whole].imm]; !member) member = f_.operand(whole, 1);
    for (size_t index = 0; index < members.size(); ++index) {
      if (members[index]) continue;
      if (f_.op(whole) == Op::Construct || f_.op(whole) == Op::Composite)
        members[index] = f_.operand(whole, index);
      else
        members[index] = f_.blocks[block].addBeforeTerminator(
            f_.add(Op::Extract, types_.memberType(type, index), {whole}, 0, index));
    }
    return members;
  }

  /// Gives the new phis their operands.
  void connect(const Split& split) {
    std::vector<std::vector<Value>> incoming;
    incoming.reserve(split.incoming.size());
    for (size_t edge = 0; edge < split.incoming.size(); ++edge)
      incoming.push_back(membersAtEnd(f_.blocks[split.block].preds[edge], split.incoming[edge]));
    llvm::SmallVector<Value, 2> operands;
    for (unsigned index = 0; index < f_[split.whole].count; ++index) {
      operands.clear();
      for (const std::vector<Value>& members : incoming) operands.push_back(members[index]);
      f_.setOperands(f_.operand(split.whole, index), operands);
    }
  }

  const TypeTable& types_;
  Function& f_;
  std::vector<Split> splits_;
};

} // namespace

void splitStructPhis(const TypeTable& types, Function& function) { PhiSplitter(types, function).run(); }

} // namespace burin
