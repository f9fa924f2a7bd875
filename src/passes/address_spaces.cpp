// Finds the one address space that a generic pointer can be in, optimistically, so that it is found round loops too.
// Such a pointer is then computed in that space, between casts, and a sweep cancels the casts that meet.
#include "ir/builder.h"
#include "passes/prepare.h"

#include <algorithm>

namespace burin {
namespace {

/// Nothing is known yet, or the pointer suits every space. One that may be in several has the generic space.
constexpr uint8_t kAnySpace = 0xff;

class SpaceInference {
public:
  SpaceInference(const Module& module, Function& function)
      : module_(module), function_(function), generic_(Type::pointer(module.target.spaces.generic)) {}

  bool run() {
    if (!solve()) return false;
    for (BlockId block = 0; block < function_.blocks.size(); ++block) narrowBlock(block);
    for (const auto& [block, cast] : castsOnEdges_) function_.blocks[block].addBeforeTerminator(cast);
    return true;
  }

private:
  /// The operands that the result is derived from; none where it is an origin.
  std::span<Value> sourcesOf(Value value) {
    const std::span<Value> operands = function_.operands(value);
    switch (function_.op(value)) {
    case Op::Gep: return function_.isConst(operands[0]) ? operands.first(0) : operands.first(1);
    case Op::Select: return operands.subspan(1);
    case Op::Phi: return operands;
    default: return {};
    }
  }

  /// The host fills in a kernel's arguments and constant memory, and can only point to global memory.
  bool comesFromHost(const Inst& inst) const {
    if (inst.op == Op::Load) return function_.type(inst.in[0]) == Type::pointer(module_.target.spaces.constant);
    return inst.op == Op::Param && function_.attributes.isKernel &&
           function_.params[inst.imm].passing == Parameter::Passing::Direct;
  }

  uint8_t originSpace(const Inst& inst) const {
    if (inst.op == Op::Undef || (inst.op == Op::Const && inst.imm == 0)) return kAnySpace;
    if (inst.op == Op::SpaceCast) return function_.type(inst.in[0]).space();
    const bool isGlobal = inst.op == Op::GlobalAddress || comesFromHost(inst);
    return isGlobal && module_.target.has(Target::kNumericPointers) ? module_.target.spaces.global : generic_.space();
  }

  /// Whether any space was found.
  bool solve() {
    std::vector<Value> work;
    std::vector<std::pair<Value, Value>> flows; // from a source to what is derived from it
    for (Value value = 1; value < function_.size(); ++value) {
      if (function_.type(value) != generic_) continue;
      spaces_.resize(function_.size(), kAnySpace);
      for (const Value source : sourcesOf(value)) flows.emplace_back(source, value);
      if (sourcesOf(value).empty()) spaces_[value] = originSpace(function_[value]);
      if (spaces_[value] != kAnySpace) work.push_back(value);
    }
    if (std::ranges::none_of(work, [&](Value value) { return isKnown(value); })) return false;
    std::ranges::sort(flows);
    while (!work.empty()) {
      const Value source = work.back();
      work.pop_back();
      for (auto flow = std::ranges::lower_bound(flows, std::pair(source, kNoValue));
           flow != flows.end() && flow->first == source; ++flow) {
        uint8_t& space = spaces_[flow->second];
        const uint8_t met = space == kAnySpace || space == spaces_[source] ? spaces_[source] : generic_.space();
        if (std::exchange(space, met) != met) work.push_back(flow->second);
      }
    }
    return true;
  }

  bool isKnown(Value value) const {
    return value < spaces_.size() && spaces_[value] != kAnySpace && spaces_[value] != generic_.space();
  }

  Value narrow(Value pointer, unsigned space) { return function_.add(Op::SpaceCast, Type::pointer(space), {pointer}); }

  /// Gives a copy of the instruction that works in its space, and makes the original a cast of that.
  Value makeTwin(Value value, BlockId block, std::vector<Value>& insts) {
    const Inst inst = function_[value];
    const llvm::SmallVector<Value, 8> operands(function_.operands(inst).begin(), function_.operands(inst).end());
    const Value twin = function_.add(inst.op, Type::pointer(spaces_[value]), operands, inst.flags, inst.imm);
    function_.setLocation(twin, function_.location(value));
    for (size_t index = 0, count = sourcesOf(twin).size(); index < count; ++index) {
      const Value cast = narrow(sourcesOf(twin)[index], spaces_[value]);
      sourcesOf(twin)[index] = cast;
      if (inst.op == Op::Phi)
        castsOnEdges_.emplace_back(function_.blocks[block].preds[index], cast);
      else
        insts.push_back(cast);
    }
    function_[value] = {.op = Op::SpaceCast, .type = generic_, .count = 1, .in = {twin}};
    return twin;
  }

  void narrowBlock(BlockId block) {
    std::vector<Value> phis, insts;
    for (const Value value : function_.blocks[block].insts) {
      const Op op = function_.op(value);
      const bool hasTwin = isKnown(value) && !sourcesOf(value).empty();
      if (hasTwin) {
        const Value twin = makeTwin(value, block, insts);
        (op == Op::Phi ? phis : insts).push_back(twin);
      } else if (is(op, trait::Accesses) && op != Op::Fence) {
        const unsigned addresses = function_[value].copiesMemory() ? 2 : 1;
        for (unsigned index = 0; index < addresses; ++index) {
          const Value address = function_.operand(value, index);
          if (!isKnown(address)) continue;
          insts.push_back(narrow(address, spaces_[address]));
          function_.operands(value)[index] = insts.back();
        }
      }
      (op == Op::Phi && !hasTwin ? phis : insts).push_back(value); // a phi with a twin is now a cast
    }
    insts.insert(insts.begin(), phis.begin(), phis.end());
    function_.blocks[block].insts = std::move(insts);
  }

  const Module& module_;
  Function& function_;
  const Type generic_;
  std::vector<uint8_t> spaces_; // of each generic pointer
  std::vector<std::pair<BlockId, Value>> castsOnEdges_;
};

} // namespace

bool narrowGenericPointers(const Module& module, Function& function) { return SpaceInference(module, function).run(); }

Value cancelSpaceCasts(const Module& module, Function& function, const Inst& cast) {
  if (cast.op != Op::SpaceCast || function.type(cast.in[0]) != Type::pointer(module.target.spaces.generic))
    return kNoValue;
  const Inst& inner = function[cast.in[0]];
  if (inner.op == Op::Undef) return function.undef(cast.type);
  return inner.op == Op::SpaceCast && function.type(inner.in[0]) == cast.type ? inner.in[0] : kNoValue;
}

void inferAddressSpaces(Context& context, Function& function) {
  if (!narrowGenericPointers(context.module, function)) return;
  rewrite(context.module, function, nullptr,
          [&](Builder& b, Value, const Inst& inst) { return cancelSpaceCasts(b.module, function, inst); });
}

} // namespace burin
