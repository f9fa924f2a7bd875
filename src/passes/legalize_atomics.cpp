// Atomics that the target lacks: compare-exchange loops, on the enclosing word where they are narrower. See
// legalizer.h.
#include "passes/legalizer.h"

namespace burin::legal {
namespace {

constexpr unsigned kWordBits = 32, kWordBytes = 4, kWordAlignLog2 = 2;

/// The strongest ordering that a failed exchange may have.
Ordering failureOf(Ordering ordering) {
  return ordering == Ordering::Sequential ? ordering : acquires(ordering) ? Ordering::Acquire : Ordering::Relaxed;
}

/// For the load that guesses the old value, before the first exchange.
Access peekAt(Access access) {
  access.ordering = Ordering::Relaxed;
  access.failureOrdering = Ordering::None;
  access.rmw = RmwOp::Xchg;
  return access;
}

} // namespace

bool Legalizer::isLegalAtomic(Op op, Type value, Value address, Access access) {
  if (access.ordering == Ordering::None) return true;
  if (value.isVector() || value.isCompound()) return false;
  const bool isAccess = op == Op::Load || op == Op::Store;
  if (types.bitSize(value) < kWordBits) return isAccess && legality.hasNarrowAtomicAccess;
  const unsigned space = type(address).isPointer() ? type(address).space() : access.space;
  return op != Op::AtomicRmw || legality.hasAtomic(context_, value, access, space);
}

Value Legalizer::toBits(Value value) {
  if (type(value).isPointer()) return toInteger(value);
  return cast(Op::Bitcast, value, Type::integer(types.bitSize(type(value))));
}

Value Legalizer::fromBits(Value bits, Type to) { return cast(to.isPointer() ? Op::IntToPtr : Op::Bitcast, bits, to); }

Value Legalizer::atomic(const Request& request) {
  const Value address = request.in[0];
  const Type value = request.op == Op::Store ? type(request.in[1]) : request.type;
  const uint64_t width = value.isCompound() ? 0 : types.bitSize(value);
  if (width == 1 || !isLegalWidth(width))
    return refuse(request, "an atomic operation on " + std::to_string(width) + " bits");
  const Type bits = Type::integer(width);
  if (width < kWordBits) return narrowAtomic(request, bits);
  if (request.op == Op::Load) return fromBits(builder_->load(bits, address, request.access()), value);
  if (request.op == Op::Store) {
    builder_->store(address, toBits(request.in[1]), request.access());
    return Builder::kErased;
  }
  if (request.access().rmw == RmwOp::Xchg && value != bits)
    return fromBits(make(Op::AtomicRmw, bits, {address, toBits(request.in[1])}, 0, request.imm), value);
  const auto update = [&](Value old) {
    return toBits(combine(request.access().rmw, fromBits(old, value), request.in[1]));
  };
  return fromBits(exchangeLoop(address, bits, request.access(), update), value);
}

Value Legalizer::combine(RmwOp op, Value old, Value operand) {
  switch (op) {
  case RmwOp::Xchg: return operand;
  case RmwOp::Add: return binary(Op::Add, old, operand);
  case RmwOp::Sub: return binary(Op::Sub, old, operand);
  case RmwOp::And: return binary(Op::And, old, operand);
  case RmwOp::Nand: return withConstant(Op::Xor, binary(Op::And, old, operand), ~uint64_t{0});
  case RmwOp::Or: return binary(Op::Or, old, operand);
  case RmwOp::Xor: return binary(Op::Xor, old, operand);
  case RmwOp::Max: return binary(Op::SMax, old, operand);
  case RmwOp::Min: return binary(Op::SMin, old, operand);
  case RmwOp::UMax: return binary(Op::UMax, old, operand);
  case RmwOp::UMin: return binary(Op::UMin, old, operand);
  case RmwOp::FAdd: return binary(Op::FAdd, old, operand);
  case RmwOp::FSub: return binary(Op::FSub, old, operand);
  case RmwOp::FMax: return binary(Op::MaxNum, old, operand);
  case RmwOp::FMin: return binary(Op::MinNum, old, operand);
  case RmwOp::FMaximum: return binary(Op::Maximum, old, operand);
  case RmwOp::FMinimum: return binary(Op::Minimum, old, operand);
  case RmwOp::USubSat: return binary(Op::USubSat, old, operand);
  case RmwOp::USubCond: {
    const Value fits = binary(Op::Ule, operand, old);
    return select(fits, binary(Op::Sub, old, operand), old);
  }
  case RmwOp::UIncWrap: {
    const Value below = binary(Op::Ult, old, operand);
    return select(below, withConstant(Op::Add, old, 1), constant(type(old), 0));
  }
  case RmwOp::UDecWrap: {
    const Value less = withConstant(Op::Sub, old, 1); // 0 wraps to the largest number, and so gives `operand`
    return binary(Op::UMin, less, operand);
  }
  }
  return kNoValue;
}

// Gives the word that the successful exchange replaced.
Value Legalizer::exchangeLoop(Value address, Type word, Access access, llvm::function_ref<Value(Value)> update) {
  const Value first = builder_->load(word, address, peekAt(access));
  const BlockId loop = builder_->addBlock(), done = builder_->addBlock();
  builder_->branch(loop);
  builder_->setBlock(loop);
  const Value expected = builder_->phi(word);
  access.rmw = RmwOp::Xchg;
  access.failureOrdering = failureOf(access.ordering);
  const Value found = builder_->make(Op::CmpXchg, word, {address, expected, update(expected)}, 0, access.imm());
  function_.setOperands(expected, {first, found});
  builder_->branch(binary(Op::Eq, found, expected), done, loop);
  builder_->setBlock(done);
  return found;
}

Value Legalizer::narrowAtomic(const Request& request, Type bits) {
  Access access = request.access();
  const Value place = cast(Op::PtrToInt, request.in[0], types.offsetType(type(request.in[0]).space()));
  // How many bytes into its word the value lies. `address` is the word's, and `shift` is the same in bits.
  const Value skew =
      access.alignLog2 >= kWordAlignLog2 ? constant(type(place), 0) : withConstant(Op::And, place, kWordBytes - 1);
  const Value address = builder_->offset(request.in[0], binary(Op::Sub, constant(type(skew), 0), skew));
  const Value shift = withConstant(Op::Shl, resize(skew, kI32), 3);
  access.alignLog2 = kWordAlignLog2;
  const Type value = request.op == Op::Store ? type(request.in[1]) : request.type;
  const auto field = [&](Value word) { return fromBits(resize(binary(Op::LShr, word, shift), bits), value); };
  if (request.op == Op::Load) return field(builder_->load(kI32, address, access));

  // A mask of the word's other bits.
  const Value others = withConstant(Op::Xor, binary(Op::Shl, constant(kI32, lowMask(bits.width())), shift), ~0U);
  const auto withField = [&](Value word, Value part) {
    const Value kept = binary(Op::And, word, others);
    return binary(Op::Or, kept, binary(Op::Shl, resize(toBits(part), kI32), shift));
  };
  const Value old = exchangeLoop(address, kI32, access, [&](Value word) {
    if (request.op != Op::CmpXchg) return withField(word, combine(access.rmw, field(word), request.in[1]));
    // A mismatch writes the word back as it was.
    const Value matches = binary(Op::Eq, field(word), request.in[1]);
    return select(matches, withField(word, request.in[2]), word);
  });
  return request.op == Op::Store ? Builder::kErased : field(old);
}

} // namespace burin::legal
