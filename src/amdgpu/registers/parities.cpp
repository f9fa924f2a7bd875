#include "amdgpu/registers/parities.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <algorithm>

namespace burin::amdgpu {
namespace {

/// How many instructions back a partner is sought.
constexpr ptrdiff_t kWindow = 14;
/// A block with fewer candidates is left to chance.
constexpr ptrdiff_t kMinCandidates = 16;

/// Whether it becomes v_fmac, which has a dual form, if its result gets its addend's register.
bool isShortSum(const MachineInst& inst) {
  return inst.opcode == Opcode::v_fma_f32 && inst.source(2).kind == Operand::Kind::VectorTemp;
}

bool isCandidate(const MachineInst& inst) {
  const OpcodeInfo& row = info(inst.opcode);
  return (isShortSum(inst) || (row.dualCode >= 0 && row.sourceCount == 2)) && inst.operands[0].isTemp() &&
         !inst.flags && std::ranges::none_of(inst.sources(), &Operand::modifiers);
}

} // namespace

void Parities::survey(const MachineFunction& machine) {
  countsSources_ = machine.target->chip->has(Chip::kDualParity);
  if (!machine.target->issuesInPairs()) return;
  llvm::SmallVector<std::span<const MachineInst>> hot;
  for (BlockId block = 0; block < machine.blocks.size(); ++block) {
    const std::vector<MachineInst>& insts = machine.blocks[block].insts;
    if (!machine.shapes[block].loopDepth || std::ranges::count_if(insts, isCandidate) < kMinCandidates) continue;
    hot.push_back(insts);
    for (const MachineInst& inst : insts)
      if (isShortSum(inst) && isCandidate(inst)) ranges_.tie(inst.operands[0], inst.source(2));
  }
  for (uint32_t id = 0; !hot.empty() && id < machine.temps.size(); ++id) nodes_.push_back({id});
  for (const std::span<const MachineInst> insts : hot) pairUp(insts);
}

Parities::Relation Parities::relationOf(uint32_t bundle) const {
  bool differs = false;
  for (; nodes_[bundle].parent != bundle; bundle = nodes_[bundle].parent) differs ^= nodes_[bundle].differs;
  return {bundle, differs};
}

void Parities::pairUp(std::span<const MachineInst> insts) {
  std::vector<const MachineInst*> single; // recent candidates with no partner, whose results nothing has read
  for (const MachineInst& inst : insts) {
    std::erase_if(single, [&](const MachineInst* earlier) {
      return &inst - earlier > kWindow ||
             std::ranges::find(inst.sources(), earlier->operands[0]) != inst.sources().end();
    });
    if (!isCandidate(inst)) continue;
    const auto partner = std::ranges::find_if(single, [&](const MachineInst* earlier) {
      return tryPair(*earlier, inst, /*commutes=*/false) ||
             (info(inst.opcode).swapped != Opcode::none && tryPair(*earlier, inst, /*commutes=*/true));
    });
    if (partner == single.end())
      single.push_back(&inst);
    else
      single.erase(partner);
  }
}

/// Keeps all that the pair needs, or nothing.
bool Parities::tryPair(const MachineInst& first, const MachineInst& second, bool commutes) {
  joined_.clear();
  const Operand left = second.source(commutes ? 1 : 0), right = second.source(commutes ? 0 : 1);
  if (setApart(first.operands[0], second.operands[0]) &&
      (!countsSources_ || (setApart(first.source(0), left) && setApart(first.source(1), right))))
    return true;
  for (const uint32_t formerRoot : llvm::reverse(joined_)) {
    Node& node = nodes_[formerRoot];
    nodes_[node.parent].size -= node.size;
    node.parent = formerRoot;
  }
  return false;
}

bool Parities::setApart(Operand a, Operand b) {
  if (a.kind != Operand::Kind::VectorTemp || b.kind != Operand::Kind::VectorTemp) return true;
  const LiveRanges::Place x = ranges_.placeOf(a), y = ranges_.placeOf(b);
  Relation small = relationOf(x.bundle), large = relationOf(y.bundle);
  // Whether the two would differ if their roots were alike.
  const bool differAlready = small.differs ^ large.differs ^ ((x.offset ^ y.offset) & 1);
  if (small.root == large.root) return differAlready;
  if (nodes_[small.root].size > nodes_[large.root].size) std::swap(small, large);
  nodes_[small.root].parent = large.root;
  nodes_[small.root].differs = !differAlready;
  nodes_[large.root].size += nodes_[small.root].size;
  joined_.push_back(small.root);
  return true;
}

std::optional<bool> Parities::wishOf(uint32_t bundle) const {
  const auto [root, differs] = relationOf(bundle);
  return nodes_[root].isOdd ? std::optional(*nodes_[root].isOdd != differs) : std::nullopt;
}

void Parities::notePlaced(uint32_t bundle, unsigned first) {
  const auto [root, differs] = relationOf(bundle);
  if (!nodes_[root].isOdd) nodes_[root].isOdd = (first % 2 != 0) != differs;
}

void Parities::forgetPlaces() {
  for (Node& node : nodes_) node.isOdd.reset();
}

} // namespace burin::amdgpu
