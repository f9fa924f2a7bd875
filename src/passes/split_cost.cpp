#include "passes/split_cost.h"

#include <algorithm>

namespace burin {
namespace {

/// An instruction that becomes more operations than this is outsized; all such may become this many in a module.
constexpr uint64_t kOutsized = 64, kMaxOutsized = 1 << 20;

uint64_t limbsOf(Type type) { return type.isInt() ? (type.width() + legal::kLimbBits - 1) / legal::kLimbBits : 1; }

/// Whether each limb of the result depends on each limb of an operand.
bool mixesLimbs(Op op) {
  constexpr Op kOps[] = {Op::Mul,  Op::UDiv, Op::SDiv, Op::URem, Op::SRem,         Op::Shl,
                         Op::LShr, Op::AShr, Op::FShl, Op::FShr, Op::UMulOverflow, Op::SMulOverflow};
  return std::ranges::find(kOps, op) != std::end(kOps);
}

} // namespace

uint64_t SplitCost::piecesOf(Type type) {
  if (!splits_.isSplit(type)) return 1;
  if (!type.isAggregate()) return type.lanes() * limbsOf(type);
  if (const auto known = aggregates_.find(type.row()); known != aggregates_.end()) return known->second;
  uint64_t pieces = 0;
  for (const Type member : splits_.types[type].members)
    pieces = std::min(pieces + piecesOf(member), TypeTable::kHugeSize);
  if (type.kind() == TypeKind::Array) pieces = llvm::SaturatingMultiply(pieces, splits_.pieceCount(type));
  return aggregates_[type.row()] = std::min(pieces, TypeTable::kHugeSize);
}

uint64_t SplitCost::ofSplit(const Function& function, const Inst& inst) {
  const Values operands = function.operands(inst);
  if (inst.op == Op::Store && function.isConst(operands[1], 0)) return 1; // many zeros are stored by a loop
  if (inst.op == Op::Insert) return std::max<uint64_t>(piecesOf(function.type(operands[1])), 1);
  uint64_t pieces = std::max<uint64_t>(piecesOf(inst.type), 1);
  if (inst.op == Op::Extract) return pieces;
  if (inst.op == Op::Phi) return std::min(llvm::SaturatingMultiply<uint64_t>(pieces, inst.count), TypeTable::kHugeSize);
  for (const Value operand : operands) pieces = std::max(pieces, piecesOf(function.type(operand)));
  return pieces > 1 && mixesLimbs(inst.op) ? pieces * limbsOf(function.type(operands[0])) : pieces;
}

void checkSplitCost(Context& context, const Legality& legality) {
  SplitCost costs(context.module.types, legality);
  uint64_t total = 0, most = 0;
  std::pair<const Function*, Value> worst;
  for (const Function& function : context.module.functions) {
    for (const Block& block : function.blocks) {
      for (const Value value : block.insts) {
        const Inst& inst = function[value];
        const uint64_t cost = costs.of(function, inst);
        if (cost <= kOutsized * (inst.op == Op::Phi ? inst.count : 1)) continue;
        total = std::min(total + cost, TypeTable::kHugeSize);
        if (cost <= most) continue;
        most = cost;
        worst = {&function, value};
      }
    }
  }
  if (total > kMaxOutsized)
    context.refuse(*worst.first, worst.second,
                   "splitting the module's large values would make " + std::to_string(total) +
                       " operations, past the limit of " + std::to_string(kMaxOutsized),
                   "keep them in memory, and work on them in loops or with llvm.memcpy");
}

} // namespace burin
