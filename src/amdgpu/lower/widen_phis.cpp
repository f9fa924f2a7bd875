// A guarded load of narrow values would take them apart before the join, and so wait for them inside the branch. Where
// the other way gives zero, the phi can carry the whole word instead, and the load stays in flight past the join.
#include "amdgpu/lower/pair_phis.h"
#include "amdgpu/passes.h"
#include "ir/builder.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

/// The loaded word that a narrow value is some bits of.
struct Field {
  Value word = kNoValue;
  uint64_t shift = 0;
};

Field fieldOf(const Function& f, Value value) {
  if (f.op(value) == Op::Bitcast) value = f[value].in[0];
  if (f.op(value) != Op::Trunc || f.type(f[value].in[0]) != kI32) return {};
  Field field{f[value].in[0]};
  if (const Inst& shift = f[field.word]; shift.op == Op::LShr && f.isConst(shift.in[1]))
    field = {shift.in[0], f[shift.in[1]].imm};
  const Value source = f.op(field.word) == Op::Extract ? f[field.word].in[0] : field.word;
  return f.op(source) == Op::Load ? field : Field{};
}

void widenIn(const Module& module, Function& f, BlockId block) {
  std::vector<Value>& insts = f.blocks[block].insts;
  const llvm::SmallVector<Value, 8> phis(f.phis(block).begin(), f.phis(block).end());
  std::vector<Value> rest; // what follows the phis, set aside so that the builder appends before it
  llvm::SmallVector<Value, 8> widened;
  Builder b(module, f, block);
  for (const Value phi : phis) {
    const Inst inst = f[phi];
    const unsigned loaded = is(f.op(inst.in[0]), trait::Constant) ? 1 : 0; // the edge that may bring a load
    const Value other = inst.in[1 - loaded];
    const Field field = fieldOf(f, inst.in[loaded]);
    if (!field.word || inst.type.isBool() || (!f.isConst(other, 0) && f.op(other) != Op::Undef)) continue;
    if (widened.empty()) {
      rest.assign(insts.begin() + phis.size(), insts.end());
      insts.resize(phis.size());
    }
    std::erase(insts, phi);
    auto* known = std::ranges::find(widened, field.word, [&](Value whole) { return f[whole].in[loaded]; });
    if (known == widened.end()) {
      std::array<Value, 2> operands{b.constant(kI32, 0), b.constant(kI32, 0)};
      operands[loaded] = field.word;
      known = &widened.emplace_back(b.phi(kI32, operands));
    }
    const Value bits = b.resize(b.withConstant(Op::LShr, *known, field.shift), Type::integer(inst.type.width()));
    f[phi] = {Op::Bitcast, 0, inst.type, 1, {bits}}; // so that its users need no change
    insts.push_back(phi);
  }
  insts.insert(insts.end(), rest.begin(), rest.end());
}

} // namespace

void widenPhis(Context& context, Function& function) {
  constexpr size_t kMaxPhis = 64; // the work on a block grows with their square
  for (BlockId block = 0; block < function.blocks.size(); ++block) {
    const auto& preds = function.blocks[block].preds;
    const bool joinsTwoWays = preds.size() == 2 && std::ranges::max(preds) < block; // and heads no loop
    if (joinsTwoWays && function.phis(block).size() <= kMaxPhis) widenIn(context.module, function, block);
  }
  pairPhis(context.module, function);
}

} // namespace burin::amdgpu
