// What the files of the legaliser share.
//
// A value of an illegal type is split into pieces, one step at a time: an aggregate into its members, a vector into its
// lanes, an odd integer into one wider integer whose upper bits are arbitrary, and a wide one into 64-bit limbs, lowest
// first. A bundle, which stands in no block, holds the pieces until its users have taken them.
#pragma once

#include "ir/builder.h"
#include "passes/legalize.h"

#include <llvm/ADT/DenseMap.h>

namespace burin::legal {

using Pieces = llvm::SmallVector<Value, 8>;

inline constexpr unsigned kLimbBits = 64;

constexpr bool isLegalWidth(unsigned width) {
  return width == 1 || (width >= 8 && width <= kLimbBits && std::has_single_bit(width));
}
constexpr bool hasLimbs(Type type) { return type.isInt() && type.width() > kLimbBits && type.width() % kLimbBits == 0; }
/// The integer that an odd one, or an i1, is computed in.
constexpr Type widened(Type type) {
  const unsigned width = type.width();
  const unsigned inWholeLimbs = (width + kLimbBits - 1) / kLimbBits * kLimbBits;
  return type.withElement(Type::integer(width > kLimbBits ? inWholeLimbs : std::max(8U, std::bit_ceil(width))));
}

/// An instruction to be made, with operands that stay valid while others are made.
struct Request {
  Op op;
  Type type;
  Pieces in;
  Flags flags;
  uint64_t imm;

  Access access() const { return std::bit_cast<Access>(imm); }
};

/// `width` bits, from bit `offset` of something larger, zero-extended in a legal integer.
struct Chunk {
  Value value;
  unsigned offset, width;
};
using Chunks = llvm::SmallVector<Chunk, 8>;

/// Which types are split, and into what.
class Splits {
public:
  Splits(const TypeTable& types, const Legality& legality) : types(types), legality(legality) {}

  bool isSplit(Type type) {
    if (type.isCompound()) return type.isAggregate() && isSplitAggregate(type);
    if (type.isInt() && !isLegalWidth(type.width())) return true;
    return type.isVector() && (type.isPointer() || !legality.computesWithLanes(type.lanes()));
  }
  /// Whether a load, a store or a bitcast may have the type.
  bool isStorable(Type type);
  uint64_t pieceCount(Type type) const;
  Type pieceType(Type type, uint64_t index) const;
  /// Appends the legal types that `type` comes down to.
  void flatten(Type type, std::vector<Type>& leaves);

  const TypeTable& types;
  const Legality& legality;

private:
  bool isSplitAggregate(Type type);

  llvm::SmallDenseMap<uint32_t, bool, 4> aggregates_; // whether each is split, by its row
};

class Legalizer : Splits {
public:
  Legalizer(Context& context, Function& function, const Legality& legality)
      : Splits(context.module.types, legality), context_(context), function_(function) {}

  void run();

private:
  // legalize.cpp
  bool isLegal(Op op, Type type, Values operands, uint64_t imm);
  void splitPhis(BlockId block);
  Pieces splitPhi(BlockId block, Type type, const Pieces& inputs, std::vector<Value>& phis,
                  std::vector<Value>& bundles);
  /// Like Builder::make, but for any types. Gives kErased where there is no result.
  Value make(Op op, Type type, Values operands, Flags flags = 0, uint64_t imm = 0);
  /// Makes an illegal instruction out of legal ones.
  Value expand(Request& request);
  Value byLane(const Request& request);
  Value byPiece(const Request& request);
  /// ExtractAt and InsertAt, as selects.
  Value chooseLane(const Request& request);
  Value shuffle(const Request& request);
  Value reduce(const Request& request, Op step);
  /// For what cannot be split: a call, a return, or a target's own operation. Its operands are made whole, or packed.
  Value call(Request& request);
  /// A terminator is not replaced: the visited one gets new operands.
  Value keepWith(Values operands);
  Value refuse(const Request& request, std::string cause);

  Value piece(Value value, uint64_t index);
  Pieces pieces(Value value);
  Value lane(Value value, unsigned index) { return type(value).isVector() ? piece(value, index) : value; }
  Pieces lanes(Value value) { return type(value).isVector() ? pieces(value) : Pieces{value}; }
  /// A bundle, or a real value if the type is legal.
  Value gather(Type type, Values pieces);
  bool isBundle(Value value) const { return function_.op(value) == Op::Construct && function_[value].imm == kBundle; }
  /// One that legalizeModule has given another type, and that its users still know by the old one.
  bool isRetypedParameter(Value value) const {
    return function_.op(value) == Op::Param && function_.params[function_[value].imm].type != function_.type(value);
  }
  /// A real value, even of an illegal type.
  Value whole(Value value);
  // A carrier is the type in which an illegal one crosses a call: its one leaf, or a struct of its leaves. The leaves
  // are the legal values that it comes down to, with each i1 widened.
  Value pack(Value value, Type carrier);
  Value unpack(Value carrier, Type type);
  void collectLeaves(Value value, Pieces& leaves);
  /// Takes those that it needs from the front of `leaves`.
  Value fromLeaves(Type type, Values& leaves);

  Type type(Value value) const { return function_.type(value); }
  Value constant(Type type, uint64_t bits) { return function_.constant(type, bits); }
  Value unary(Op op, Value a) { return make(op, type(a), {a}); }
  Value binary(Op op, Value a, Value b) {
    return make(op, is(op, trait::Compare) ? type(a).withElement(kI1) : type(a), {a, b});
  }
  Value withConstant(Op op, Value a, uint64_t bits) { return binary(op, a, constant(type(a), bits)); }
  Value select(Value condition, Value a, Value b) { return make(Op::Select, type(a), {condition, a, b}); }
  Value cast(Op op, Value value, Type to) { return type(value) == to ? value : make(op, to, {value}); }
  Value resize(Value value, Type to, Op extend = Op::ZExt) {
    return cast(to.width() < type(value).width() ? Op::Trunc : extend, value, to);
  }

  // legalize_integers.cpp
  Value integer(Request& request);
  /// kNoValue if the operation is no conversion, and has no exponent.
  Value convert(const Request& request);
  Value resizeSplit(Value value, Type to, Op extend);
  /// Spells the operation out in simpler ones of the same type; kNoValue if it is simple itself.
  Value compound(const Request& request);
  Value overflow(const Request& request);
  Value saturate(const Request& request);
  Value odd(const Request& request);
  // Between an odd integer, or an i1, and the one that it is computed in.
  Value widen(Value value, Op extend);
  Value narrow(Value value, Type to);
  Value lowOnes(Type type, unsigned count);
  Value singleBit(Type type, unsigned index);
  Value isNegative(Value value) { return withConstant(Op::Slt, value, 0); }
  /// To the range of a signed integer of that width.
  Value clampSigned(Value value, unsigned width);
  Value negateIf(Value condition, Value value);
  Value legalSwitch(Request& request);

  // legalize_wide.cpp
  Value wide(const Request& request);
  Value addLimbs(Op op, Value a, Value b);
  Value multiplyLimbs(Value a, Value b);
  Value shiftLimbs(Op op, Value value, Value amount);
  Value compareLimbs(Op op, Value a, Value b);
  Value countLimbs(Op op, Value value);
  Value divideLimbs(Op op, Value a, Value b);
  Value limbsToFloat(Value value, Type to, bool isSigned);
  Value floatToLimbs(Value value, Type to, bool isSigned, bool saturates);

  // legalize_memory.cpp
  void collectChunks(Value value, unsigned offset, Chunks& chunks);
  Value fromChunks(Type type, const Chunks& chunks, unsigned offset, unsigned width);
  Value bitcast(const Request& request);
  Value load(Type type, Value address, Access access);
  void store(Value address, Value value, Access access);
  void transfer(const Request& request);
  void transferLoop(const Request& request, Value begin, Value end, unsigned step, bool backward);
  void moveLoops(const Request& request, unsigned step);
  /// `alignedTo` is the offset where that is constant, and otherwise a number that divides it.
  Value readPiece(const Request& request, Value offset, unsigned bytes, uint64_t alignedTo);
  void writePiece(const Request& request, Value offset, Value piece, uint64_t alignedTo);
  Value masked(const Request& request);
  Value guarded(Value condition, Value otherwise, llvm::function_ref<Value()> body);
  Value toInteger(Value address);

  // legalize_atomics.cpp
  bool isLegalAtomic(Op op, Type type, Value address, Access access);
  Value atomic(const Request& request);
  /// What the atomic operation stores.
  Value combine(RmwOp op, Value old, Value operand);
  Value exchangeLoop(Value address, Type word, Access access, llvm::function_ref<Value(Value)> update);
  Value narrowAtomic(const Request& request, Type bits);
  Value toBits(Value value);
  Value fromBits(Value bits, Type to);

  static constexpr uint64_t kBundle = 1; // the immediate of a Construct that is one

  Context& context_;
  Function& function_;
  Builder* builder_ = nullptr;
  Value visited_ = kNoValue; // the instruction that the sweep is at
};

bool isMaskedAccess(const Function& callee);

} // namespace burin::legal
