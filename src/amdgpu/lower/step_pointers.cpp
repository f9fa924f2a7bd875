// An address such as &a[y * width + i] costs a multiplication of 64 bits on each round, where a pointer that is carried
// round the loop needs one addition. The index is taken apart only where flags say that no step of it wraps. Its start
// and its stride are then worked out in 64 bits, so they are right for any round whose own address is.
#include "amdgpu/lower/step_pointers.h"

#include "amdgpu/lower/indices.h"
#include "amdgpu/lower/support.h"
#include "passes/gep_offset.h"
#include "passes/loops.h"

#include <llvm/ADT/STLExtras.h>

namespace burin::amdgpu {
namespace {

/// How many operations of an index are taken apart, and how many terms its start may have.
constexpr unsigned kMaxSteps = 24, kMaxTerms = 4;
/// Each holds two registers throughout the loop. One that would need more gets none.
constexpr unsigned kMaxPointers = 6;

/// The product of a number of bytes and up to two values, which are first extended to 64 bits.
struct Term {
  Value value, multiplier;
  Op extension;
  uint64_t factor;

  bool operator==(const Term&) const = default;
};

struct Sum {
  llvm::SmallVector<Term, 4> terms;
  uint64_t constant = 0;
};

/// An address on round n is `root + start + n * stride`.
struct Walk {
  Value root;
  Sum start, stride;

  /// Whether only a constant stands between the two.
  bool keepsPaceWith(const Walk& other) const {
    return root == other.root && start.terms == other.start.terms && stride.terms == other.stride.terms &&
           stride.constant == other.stride.constant;
  }
};

class Stepper {
public:
  Stepper(const Module& module, Function& function)
      : module_(module), f_(function), b_(module, function, 0), dominators_(function), loops_(function, dominators_),
        homes_(function.locateValues()) {}

  /// Gives whether anything changed.
  bool run() {
    std::vector<llvm::SmallVector<Value, 0>> geps(f_.blocks.size()); // by loop, those that each round makes
    for (BlockId block = 0; block < f_.blocks.size(); ++block) {
      const BlockId loop = loops_.of(block);
      if (loop == kNoBlock || f_.blocks[loop].preds.size() != 2) continue;
      const BlockId latch = std::ranges::max(f_.blocks[loop].preds);
      if (!dominators_.dominates(block, latch)) continue;
      for (const Value value : f_.blocks[block].insts)
        if (isWideAddress(f_[value])) geps[loop].push_back(value);
    }
    bool changed = false;
    for (loop_ = 0; loop_ < geps.size(); ++loop_) changed |= !geps[loop_].empty() && stepLoop(geps[loop_]);
    return changed;
  }

private:
  /// An instruction adds an unsigned offset of 32 bits for nothing.
  bool isWideAddress(const Inst& inst) const {
    if (inst.op != Op::Gep || inst.type.isVector() || module_.types.pointerWidth(inst.type.space()) != kAddressBits)
      return false;
    const bool addsUnsignedBytes =
        inst.count == 2 && f_.op(inst.in[1]) == Op::ZExt && module_.types.allocSize(Type::fromRaw(inst.imm)) == 1;
    return !addsUnsignedBytes;
  }

  /// What this pass has made counts as changing.
  bool isInvariant(Value value) const {
    if (is(f_.op(value), trait::Leaf)) return true;
    return value < homes_.size() && !loops_.contains(loop_, homes_[value]);
  }

  bool stepLoop(std::span<const Value> geps) {
    edges_ = edgesOf(f_.blocks[loop_]);
    llvm::SmallVector<Walk, kMaxPointers> walks;
    struct Member {
      Value gep;
      size_t walk;
      uint64_t distance;
    };
    llvm::SmallVector<Member> members;
    for (const Value gep : geps) {
      std::optional<Walk> walk = walkOf(f_[gep]);
      if (!walk) continue;
      const size_t index = llvm::find_if(walks, [&](const Walk& w) { return w.keepsPaceWith(*walk); }) - walks.begin();
      if (index == kMaxPointers) return false;
      if (index == walks.size()) walks.push_back(*walk);
      members.push_back({gep, index, walk->start.constant - walks[index].start.constant});
    }
    llvm::SmallVector<Value, kMaxPointers> pointers;
    for (const Walk& walk : walks) pointers.push_back(carry(walk));
    for (const Member& member : members) {
      const Value distance = f_.constant(kI64, member.distance);
      f_[member.gep] = {Op::Gep, 0, f_.type(member.gep), 2, {pointers[member.walk], distance}, kI8.raw()};
    }
    return !members.empty();
  }

  std::optional<Walk> walkOf(const Inst& gep) {
    Walk walk{f_.operands(gep)[0]};
    bool isLinear = isInvariant(walk.root);
    steps_ = 0;
    const uint64_t constant = walkIndices(module_.types, f_, gep, [&](Value index, uint64_t stride) {
      isLinear =
          isLinear && f_.type(index).width() <= kAddressBits && follow({index, kNoValue, Op::SExt, stride}, walk);
    });
    walk.start.constant += constant;
    const bool moves = walk.stride.constant || !walk.stride.terms.empty();
    return isLinear && moves && walk.start.terms.size() <= kMaxTerms ? std::optional(walk) : std::nullopt;
  }

  /// Adds a term to the walk. Fails if it does not change evenly.
  bool follow(Term term, Walk& walk) {
    const Inst& inst = f_[term.value];
    const auto with = [&](Value value, uint64_t factor = 1) {
      return Term{value, term.multiplier, term.extension, term.factor * factor};
    };
    if (++steps_ > kMaxSteps) return false;
    const bool isExact = inst.type.width() == kAddressBits ||
                         inst.has(term.extension == Op::SExt ? flag::NoSignedWrap : flag::NoUnsignedWrap);
    const bool hasConstant = inst.count == 2 && f_.isConst(inst.in[1]);
    // An invariant sum stays whole, unless a constant can be taken out of it.
    if ((hasConstant || !isInvariant(term.value)) && addsExactly(b_, term.value, term.extension, kAddressBits))
      return follow(with(inst.in[0]), walk) && follow(with(inst.in[1]), walk);
    if (isInvariant(term.value)) {
      add(term, walk.start);
      return true;
    }
    if (const uint64_t factor = exactFactor(b_, term.value, term.extension, kAddressBits))
      return follow(with(inst.in[0], factor), walk);
    switch (inst.op) {
    case Op::Sub: return isExact && follow(with(inst.in[0]), walk) && follow(with(inst.in[1], -uint64_t{1}), walk);
    case Op::Mul: {
      const Value multiplier = isInvariant(inst.in[0]) ? inst.in[0] : inst.in[1];
      return isExact && !term.multiplier && isInvariant(multiplier) &&
             follow({otherOperand(inst, multiplier), multiplier, term.extension, term.factor}, walk);
    }
    case Op::SExt:
    case Op::ZExt: { // a multiplier of fewer bits would need the extension that it has now
      const Op extension = inst.has(flag::NonNegative) ? Op::SExt : inst.op;
      return inst.type == kI64 && follow({inst.in[0], term.multiplier, extension, term.factor}, walk);
    }
    case Op::Phi: return followCounter(term, walk);
    default: return false;
    }
  }

  bool followCounter(Term term, Walk& walk) {
    if (term.value >= homes_.size() || homes_[term.value] != loop_) return false;
    const Value first = f_.operand(term.value, edges_.entry), next = f_.operand(term.value, edges_.back);
    const Inst& sum = f_[next];
    if (!addsExactly(b_, next, term.extension, kAddressBits) || (sum.in[0] != term.value && sum.in[1] != term.value))
      return false;
    const Value step = otherOperand(sum, term.value);
    if (!isInvariant(step) || !isInvariant(first)) return false;
    add({step, term.multiplier, term.extension, term.factor}, walk.stride);
    return follow({first, term.multiplier, term.extension, term.factor}, walk);
  }

  /// Like terms are joined, so those that cancel are gone.
  void add(Term term, Sum& sum) const {
    for (Value* part : {&term.value, &term.multiplier}) { // constants go into the factor
      if (!*part || !f_.isConst(*part)) continue;
      term.factor *= term.extension == Op::SExt ? f_.signedConst(*part) : f_[*part].imm;
      *part = kNoValue;
    }
    if (!term.value) std::swap(term.value, term.multiplier);
    if (!term.value) {
      sum.constant += term.factor;
      return;
    }
    Term* like = llvm::find_if(sum.terms, [&](const Term& other) {
      return other.value == term.value && other.multiplier == term.multiplier && other.extension == term.extension;
    });
    if (like == sum.terms.end())
      like = &sum.terms.emplace_back(term);
    else
      like->factor += term.factor;
    if (!like->factor) sum.terms.erase(like);
  }

  /// Gives kNoValue for no terms. The constant is left out.
  Value addUp(const Sum& sum) {
    Value total = kNoValue;
    for (const Term& term : sum.terms) {
      Value product = b_.resize(term.value, kI64, term.extension);
      if (term.multiplier) product = b_.binary(Op::Mul, product, b_.resize(term.multiplier, kI64, term.extension));
      product = b_.withConstant(Op::Mul, product, term.factor);
      total = total ? b_.binary(Op::Add, total, product) : product;
    }
    return total;
  }

  Value advance(Value pointer, const Sum& sum) {
    if (const Value bytes = addUp(sum)) pointer = b_.offset(pointer, bytes);
    return b_.offsetBy(pointer, static_cast<int64_t>(sum.constant));
  }

  /// Gives what `make` does, which builds at the end of a block.
  Value atEndOf(BlockId block, auto make) {
    const Value terminator = f_.blocks[block].terminator();
    f_.blocks[block].insts.pop_back();
    b_.setBlock(block);
    const Value made = make();
    f_.blocks[block].insts.push_back(terminator);
    return made;
  }

  /// Gives the new phi that follows the walk.
  Value carry(const Walk& walk) {
    const BlockId before = f_.blocks[loop_].preds[edges_.entry], latch = f_.blocks[loop_].preds[edges_.back];
    const Value first = atEndOf(before, [&] { return advance(walk.root, walk.start); });
    const Value stride = atEndOf(before, [&] {
      const Value constant = f_.constant(kI64, walk.stride.constant), terms = addUp(walk.stride);
      return terms ? b_.binary(Op::Add, terms, constant) : constant;
    });
    const Value pointer = f_.add(Op::Phi, f_.type(walk.root), {first, first});
    f_.blocks[loop_].insts.insert(f_.blocks[loop_].insts.begin(), pointer);
    const Value next = atEndOf(latch, [&] { return b_.offset(pointer, stride); });
    f_.operands(pointer)[edges_.back] = next;
    return pointer;
  }

  const Module& module_;
  Function& f_;
  Builder b_;
  const Dominators dominators_;
  const Loops loops_;
  const std::vector<BlockId> homes_;
  BlockId loop_ = kNoBlock;
  LoopEdges edges_; // of its header
  unsigned steps_ = 0;
};

} // namespace

void stepPointers(Context& context, Function& function) {
  if (hasCycle(function) && Stepper(context.module, function).run()) removeDeadCode(context.module, function);
}

} // namespace burin::amdgpu
