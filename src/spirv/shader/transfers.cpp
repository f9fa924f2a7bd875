// Block copies and fills. HLSL's structs are packed and promise no alignment, so the width of the pieces comes from
// where the pointers are known to point; a short transfer takes the types of the members there.
#include "passes/rule_sets.h"
#include "spirv/shader/passes.h"
#include "spirv/shader/places.h"

#include <functional>

namespace burin::spirv::shader {
namespace {

constexpr uint64_t kMaxUnrolledBytes = 256, kMaxUnrolledPieces = 64;
/// No piece needs more.
constexpr uint64_t kMaxAlignment = 16;
/// A byte times this is that byte in every place.
constexpr uint64_t kOneInEachByte = 0x0101010101010101;

class Transfer {
public:
  /// `old` is the transfer as it was, with the operands that `places` knows. A fill counts its target as its source.
  Transfer(Builder& b, Roots& roots, const Places& places, const Inst& old, const Inst& inst)
      : b_(b), roots_(roots), inst_(inst), target_(places[old.in[0]]),
        source_(places[old.in[inst.op == Op::MemSet ? 0 : 1]]) {
    const Access access = inst.access();
    const auto alignLog2 = [](const Place& place, unsigned stated) {
      return log2OfAlignment(std::min(Places::alignment(place.offset, uint64_t{1} << stated), kMaxAlignment));
    };
    write_ = Access{.alignLog2 = alignLog2(target_, access.alignLog2), .isVolatile = access.isVolatile};
    read_ = write_;
    if (inst.op != Op::MemSet) read_.alignLog2 = alignLog2(source_, access.sourceAlignLog2);
  }

  void expand() {
    const Value length = b_.resize(inst_.in[2], kI32);
    // A word is read and written at any offset, and at less cost than its bytes.
    const Value tail = b_.withConstant(Op::And, length, kWordBytes - 1);
    const bool isFixed = b_.function.isConst(length);
    if (isFixed && b_.function[length].imm <= kMaxUnrolledBytes) return unroll(b_.function[length].imm);
    const Value words = b_.withConstant(Op::And, length, ~uint64_t{kWordBytes - 1}), zero = b_.constant(kI32, 0);
    if (inst_.op != Op::MemMove) {
      loop(zero, words, kI32, kNoValue);
      return loop(words, tail, kI8, kNoValue);
    }
    // A move to a higher address goes down, so that it reads each byte before overwriting it. The bytes that fill no
    // word are then the lowest ones, so that they are still moved last; the words may then be misaligned.
    const Value source = b_.cast(Op::SpaceCast, inst_.in[1], b_.type(inst_.in[0]));
    const Value down = b_.binary(Op::Ult, source, inst_.in[0]);
    if (!b_.function.isConst(tail, 0)) write_.alignLog2 = read_.alignLog2 = 0;
    loop(b_.select(down, tail, zero), words, kI32, down);
    loop(b_.select(down, zero, words), tail, kI8, down);
  }

private:
  /// A piece of the source, or of the fill. `alignedTo` is the offset, or something that divides it.
  Value read(Type type, Value offset, uint64_t alignedTo) {
    if (inst_.op != Op::MemSet) return b_.load(type, b_.offset(inst_.in[1], offset), read_.at(alignedTo));
    const Type bits = Type::integer(type.width());
    const Value filled = b_.withConstant(Op::Mul, b_.resize(inst_.in[1], bits), kOneInEachByte);
    const Value lane = b_.cast(Op::Bitcast, filled, type.element());
    return b_.construct(type, llvm::SmallVector<Value, kMaxLanes>(type.lanes(), lane));
  }

  /// The member that starts `offset` bytes after the place; void if none is known to, or if it is made of bytes.
  Type memberAt(const Place& place, uint64_t offset) {
    if (place.roots.size() != 1 || roots_[place.roots[0]].shape.isVoid()) return kVoid;
    const auto path = findPath(b_.types, roots_[place.roots[0]].shape, place.offset.plus(offset), place.member, kVoid);
    return path && path->reached.width() > 8 ? path->reached : kVoid;
  }

  /// All is read before anything is written, since the two ranges of a move may overlap.
  void unroll(uint64_t length) {
    llvm::SmallVector<std::pair<uint64_t, Value>, kMaxUnrolledPieces> pieces;
    for (uint64_t at = 0; at < length; at += b_.types.storeSize(b_.type(pieces.back().second))) {
      Type type = memberAt(target_, at);
      if (type.isVoid()) type = memberAt(source_, at);
      if (type.isVoid() || at + b_.types.storeSize(type) > length)
        type = Type::integer(8 * std::min<uint64_t>(kWordBytes, std::bit_floor(length - at)));
      pieces.emplace_back(at, read(type, b_.constant(kI32, at), at));
    }
    for (const auto& [at, piece] : pieces) b_.store(b_.offsetBy(inst_.in[0], at), piece, write_.at(at));
  }

  /// Moves `bytes` from `first` on; from the last piece down if `down` is given and true.
  void loop(Value first, Value bytes, Type piece, Value down) {
    if (b_.function.isConst(bytes, 0)) return;
    const uint64_t size = b_.types.storeSize(piece);
    const Value count = b_.withConstant(Op::LShr, bytes, std::countr_zero(size));
    const BlockId head = b_.addBlock(), body = b_.addBlock(), done = b_.addBlock();
    b_.branch(head);
    b_.setBlock(head);
    const Value round = b_.phi(kI32);
    b_.branch(b_.binary(Op::Ult, round, count), body, done);
    b_.setBlock(body);
    const Value next = b_.withConstant(Op::Add, round, 1);
    const Value index = down ? b_.select(down, b_.binary(Op::Sub, count, next), round) : round;
    const Value offset = b_.binary(Op::Add, b_.withConstant(Op::Mul, index, size), first);
    const Value contents = read(piece, offset, size);
    b_.store(b_.offset(inst_.in[0], offset), contents, write_.at(size));
    b_.branch(head);
    b_.function.setOperands(round, {b_.constant(kI32, 0), next});
    b_.setBlock(done);
  }

  Builder& b_;
  Roots& roots_;
  const Inst inst_;
  const Place &target_, &source_;
  Access write_, read_;
};

} // namespace

void expandTransfers(Context& context) {
  for (Function& function : context.module.functions) {
    if (!function.anyInstruction(std::mem_fn(&Inst::copiesOrFillsMemory))) continue;
    // Pointers in aggregates and vectors are not yet in sight, so refusals wait until addresses are lowered.
    Diagnostics ignored;
    Context quiet{context.module, context.settings, ignored};
    Roots roots(quiet);
    const Places places(quiet, roots, function);
    llvm::DenseMap<Value, Inst> originals;
    for (const Block& block : function.blocks)
      for (const Value value : block.insts)
        if (function[value].copiesOrFillsMemory()) originals[value] = function[value];
    rewrite(context.module, function, simplifyRules, [&](Builder& b, Value old, const Inst& inst) {
      if (!inst.copiesOrFillsMemory()) return kNoValue;
      Transfer(b, roots, places, originals[old], inst).expand();
      return Builder::kErased;
    });
  }
}

} // namespace burin::spirv::shader
