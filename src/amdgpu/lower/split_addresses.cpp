// A global access adds a base in SGPRs, an offset of 32 bits in a VGPR and a constant. An index is mostly a sum that
// mixes all three, as in a[group * 4096 + item * 64 + i * 4 + 1], and as one value it costs vector instructions on each
// round, and two VGPRs for each address. Here such a sum is taken apart, wherever no step of it can wrap:
//
//   ((a + group * 4096) + i * 4) + zext(item * 64) + 1
//
// Terms are added from the outermost loop inwards, so that `hoist` can take out all that a loop does not change.
// Which values vary between lanes is only a guess here. A wrong one costs time, since the wave plan decides.
#include "amdgpu/lower/split_addresses.h"

#include "amdgpu/lower/indices.h"
#include "amdgpu/lower/support.h"
#include "amdgpu/spaces.h"
#include "passes/gep_offset.h"
#include "passes/loops.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

namespace burin::amdgpu {
namespace {

/// How many operations of an index are taken apart, and how many terms an address may have.
constexpr unsigned kMaxSteps = 40, kMaxTerms = 8;

/// How a value changes.
struct Pace {
  bool varies = false; // between lanes
  uint16_t depth = 0;  // of the innermost loop in which it does

  auto operator<=>(const Pace&) const = default;
};

/// A value, extended to 64 bits, times a number of bytes.
struct Term {
  Value value;
  Op extension;
  uint64_t factor;
};

struct Address {
  Value root;
  llvm::SmallVector<Term, 4> terms;
  uint64_t constant = 0;
};

class Splitter {
public:
  explicit Splitter(Function& function)
      : f_(function), loops_(function, Dominators(function)), paces_(function.size()) {}

  void run(const Module& module) {
    for (BlockId block = 0; block < f_.blocks.size(); ++block)
      for (const Value value : f_.blocks[block].insts) paces_[value] = guessPace(value, block);
    rewrite(module, f_, nullptr, [this](Builder& b, Value, const Inst& inst) {
      const bool isGlobal = inst.op == Op::Gep && !inst.type.isVector() && space::isGlobal(inst.type.space());
      return isGlobal ? split(b, inst) : kNoValue;
    });
  }

private:
  /// What the sweep has made is taken to vary.
  Pace paceOf(Value value) const {
    return is(f_.op(value), trait::Leaf) ? Pace{} : value < paces_.size() ? paces_[value] : Pace{.varies = true};
  }

  Pace guessPace(Value value, BlockId block) const {
    const Inst& inst = f_[value];
    const auto depth = static_cast<uint16_t>(loops_.depth(block));
    if (inst.op == Op::Phi) return {.varies = !isCounter(value, block), .depth = depth};
    Pace pace{.depth = is(inst.op, trait::Pure) ? uint16_t{0} : depth};
    for (const Value operand : f_.operands(inst)) {
      pace.varies |= paceOf(operand).varies;
      pace.depth = std::max(pace.depth, paceOf(operand).depth);
    }
    const bool isScalar = inst.op == Op::Load ? space::isGlobal(f_.type(inst.in[0]).space())
                                              : is(inst.op, trait::Pure) && !is(inst.op, trait::Divergent);
    pace.varies = !is(inst.op, trait::Uniform) && (pace.varies || !isScalar || inst.type.isFloat());
    return pace;
  }

  /// Whether it goes from a uniform start in uniform steps, which are settled before the loop.
  bool isCounter(Value phi, BlockId header) const {
    const auto& preds = f_.blocks[header].preds;
    if (!loops_.isHeader(header) || preds.size() != 2) return false;
    const auto [entry, back] = edgesOf(f_.blocks[header]);
    const Inst& next = f_[f_.operand(phi, back)];
    if ((next.op != Op::Add && next.op != Op::Sub) || (next.in[0] != phi && next.in[1] != phi)) return false;
    return !paceOf(f_.operand(phi, entry)).varies && !paceOf(otherOperand(next, phi)).varies;
  }

  Value split(Builder& b, const Inst& gep) {
    const Value base = f_.operands(gep)[0];
    const auto earlier = addresses_.find(base);
    if (earlier == addresses_.end() && paceOf(base).varies) return kNoValue;
    Address address = earlier != addresses_.end() ? earlier->second : Address{base};
    steps_ = 0;
    bool isTooWide = false;
    const uint64_t constant = walkIndices(b.types, f_, gep, [&](Value index, uint64_t stride) {
      isTooWide |= b.type(index).width() > kAddressBits;
      if (!isTooWide) addTerms(b, {index, Op::SExt, stride}, address);
    });
    address.constant += constant;
    if (isTooWide || address.terms.size() > kMaxTerms || !offsetFits(b, address)) return kNoValue;
    const Value pointer = build(b, address);
    if (pointer != address.root) addresses_.try_emplace(pointer, std::move(address));
    return pointer;
  }

  void addTerms(const Builder& b, Term term, Address& address) {
    const Inst& inst = f_[term.value];
    if (inst.op == Op::Const) {
      address.constant += term.factor * (term.extension == Op::SExt ? f_.signedConst(term.value) : inst.imm);
      return;
    }
    if (++steps_ > kMaxSteps) return address.terms.push_back(term);
    // Two extensions are as the inner one, except for a `sext` that a `zext` then adds bits to.
    if (inst.op == Op::ZExt || (inst.op == Op::SExt && (term.extension == Op::SExt || inst.type == kI64)))
      return addTerms(b, {inst.in[0], inst.op, term.factor}, address);
    if (const uint64_t factor = exactFactor(b, term.value, term.extension, kAddressBits))
      return addTerms(b, {inst.in[0], term.extension, term.factor * factor}, address);
    if (!addsExactly(b, term.value, term.extension, kAddressBits)) return address.terms.push_back(term);

    const size_t first = address.terms.size();
    const uint64_t constant = address.constant;
    for (const Value operand : f_.operands(inst)) addTerms(b, {operand, term.extension, term.factor}, address);
    const auto isAlike = [&](const Term& part) { return paceOf(part.value) == paceOf(term.value); };
    if (address.constant != constant || !llvm::all_of(llvm::drop_begin(address.terms, first), isAlike)) return;
    address.terms.truncate(first); // nothing was gained
    address.terms.push_back(term);
  }

  /// Whether the terms that vary surely add up to an unsigned number of 32 bits.
  bool offsetFits(const Builder& b, const Address& address) const {
    uint64_t room = lowMask(32);
    for (const Term& term : address.terms) {
      if (!paceOf(term.value).varies) continue;
      const unsigned width = b.type(term.value).width();
      const uint64_t most = b.known(term.value).maximum(width);
      const bool mayBeNegative = term.extension == Op::SExt && most >> (width - 1);
      if (mayBeNegative || (term.factor && most > room / term.factor)) return false;
      room -= most * term.factor;
    }
    return true;
  }

  static Value scaled(Builder& b, Value value, uint64_t factor) {
    if (!std::has_single_bit(factor)) return b.withConstant(Op::Mul, value, factor);
    return factor == 1 ? value : b.withConstant(Op::Shl, value, std::countr_zero(factor));
  }

  /// Works in 32 bits where the product fits them.
  static Value bytesOf(Builder& b, const Term& term) {
    const unsigned width = b.type(term.value).width(), bits = b.known(term.value).activeBits(width);
    const bool isNonNegative = bits < width;
    if (isNonNegative && bits + std::bit_width(term.factor - 1) < 32)
      return b.resize(scaled(b, b.resize(term.value, kI32), term.factor), kI64);
    return scaled(b, b.resize(term.value, kI64, term.extension), term.factor);
  }

  Value build(Builder& b, Address& address) const {
    std::ranges::stable_sort(address.terms, {}, [&](const Term& term) { return paceOf(term.value); });
    Value pointer = address.root, offset = kNoValue;
    for (const Term& term : address.terms) {
      if (!term.factor) continue;
      if (paceOf(term.value).varies) {
        const Value bytes = scaled(b, b.resize(term.value, kI32), term.factor);
        offset = offset ? b.binary(Op::Add, offset, bytes) : bytes;
      } else {
        pointer = b.offset(pointer, bytesOf(b, term));
      }
    }
    if (offset) pointer = b.offset(pointer, b.resize(offset, kI64));
    return b.offsetBy(pointer, static_cast<int64_t>(address.constant));
  }

  Function& f_;
  const Loops loops_;
  std::vector<Pace> paces_;
  llvm::DenseMap<Value, Address> addresses_; // of the pointers that were made here
  unsigned steps_ = 0;
};

} // namespace

void splitAddresses(Context& context, Function& function) {
  if (function.attributes.isKernel && hasCycle(function)) Splitter(function).run(context.module);
}

} // namespace burin::amdgpu
