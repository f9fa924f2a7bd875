// Illegal types as bits and as bytes, block transfers, and masked accesses. See legalizer.h.
#include "passes/legalizer.h"

#include <algorithm>

namespace burin::legal {
namespace {

constexpr unsigned kWidestPiece = 16; // bytes that a transfer moves at once
/// A transfer of more pieces or bytes is a loop.
constexpr unsigned kMaxUnrolled = 32, kMaxUnrolledBytes = 256;
constexpr std::string_view kMaskedPrefix = "llvm.masked.";

struct MaskedForm {
  std::string_view name;
  bool stores, isPacked; // packed: the active lanes lie side by side in memory
};
constexpr MaskedForm kMaskedForms[] = {
    {"load.", false, false}, {"gather.", false, false}, {"expandload.", false, true},
    {"store.", true, false}, {"scatter.", true, false}, {"compressstore.", true, true},
};

const MaskedForm* maskedFormOf(const Function& callee) {
  if (!callee.name.starts_with(kMaskedPrefix)) return nullptr;
  for (const MaskedForm& form : kMaskedForms)
    if (std::string_view(callee.name).substr(kMaskedPrefix.size()).starts_with(form.name)) return &form;
  return nullptr;
}

/// Whether the members lie at whole bytes, rather than being packed bit by bit.
bool hasAddressableMembers(Type type) {
  return type.isAggregate() || (type.isVector() && !type.isBool() && (!type.isInt() || isLegalWidth(type.width())));
}

/// The widest legal integer that stays within the bytes that hold these bits.
unsigned accessBits(unsigned bitsLeft) {
  const unsigned inWholeBytes = (bitsLeft + 7) / 8 * 8;
  return std::min(kLimbBits, std::bit_floor(inWholeBytes));
}

} // namespace

bool isMaskedAccess(const Function& callee) { return maskedFormOf(callee) != nullptr; }

void Legalizer::collectChunks(Value value, unsigned offset, Chunks& chunks) {
  const Type from = type(value);
  if (from.isVector() || hasLimbs(from)) {
    const unsigned stride = types.bitSize(pieceType(from, 0));
    for (unsigned i = 0; i < pieceCount(from); ++i) collectChunks(piece(value, i), offset + i * stride, chunks);
  } else if (isSplit(from)) {
    collectChunks(widen(value, Op::ZExt), offset, chunks);
    chunks.back().width = offset + from.width() - chunks.back().offset; // less the bits that widening added
  } else {
    chunks.push_back({toBits(value), offset, static_cast<unsigned>(types.bitSize(from))});
  }
}

// Only `width` bits of the result matter. Those past the last chunk are zero.
Value Legalizer::fromChunks(Type to, const Chunks& chunks, unsigned offset, unsigned width) {
  if (to.isVector() || isSplit(to)) {
    const Type part = pieceType(to, 0);
    const unsigned stride = types.bitSize(part);
    Pieces parts;
    for (unsigned low = 0; low < width; low += stride)
      parts.push_back(fromChunks(part, chunks, offset + low, std::min(stride, width - low)));
    return gather(to, parts);
  }
  const Type bits = Type::integer(types.bitSize(to));
  Value result = kNoValue;
  auto chunk = std::ranges::partition_point(chunks, [&](const Chunk& c) { return c.offset + c.width <= offset; });
  for (; chunk != chunks.end() && chunk->offset < offset + width; ++chunk) {
    Value part = chunk->value;
    if (chunk->offset < offset) part = withConstant(Op::LShr, part, offset - chunk->offset);
    part = resize(part, bits);
    if (chunk->offset > offset) part = withConstant(Op::Shl, part, chunk->offset - offset);
    result = result ? make(Op::Or, bits, {result, part}, flag::Disjoint) : part;
  }
  return fromBits(result, to);
}

Value Legalizer::bitcast(const Request& request) {
  if (isStorable(request.type) && isStorable(type(request.in[0])))
    return builder_->make(Op::Bitcast, request.type, {whole(request.in[0])});
  Chunks chunks;
  collectChunks(request.in[0], 0, chunks);
  return fromChunks(request.type, chunks, 0, types.bitSize(request.type));
}

Value Legalizer::load(Type wanted, Value address, Access access) {
  if (isStorable(wanted)) return builder_->load(wanted, address, access);
  if (hasAddressableMembers(wanted)) {
    Pieces members;
    for (uint64_t i = 0; i < pieceCount(wanted); ++i) {
      const uint64_t offset = types.memberOffset(wanted, i);
      members.push_back(load(pieceType(wanted, i), builder_->offsetBy(address, offset), access.at(offset)));
    }
    return gather(wanted, members);
  }
  const unsigned width = types.bitSize(wanted);
  Chunks chunks;
  for (unsigned low = 0; low < width; low += chunks.back().width) {
    const Type part = Type::integer(accessBits(width - low));
    chunks.push_back({load(part, builder_->offsetBy(address, low / 8), access.at(low / 8)), low, part.width()});
  }
  return fromChunks(wanted, chunks, 0, width);
}

void Legalizer::store(Value address, Value value, Access access) {
  const Type stored = type(value);
  if (isStorable(stored)) return builder_->store(address, whole(value), access);
  if (function_.isConst(value, 0) && types.storeSize(stored) > kMaxUnrolledBytes) {
    make(Op::MemSet, kVoid, {address, constant(kI8, 0), constant(kI64, types.storeSize(stored))}, 0, access.imm());
  } else if (hasAddressableMembers(stored)) {
    const Pieces members = pieces(value);
    for (uint64_t i = 0; i < members.size(); ++i) {
      const uint64_t offset = types.memberOffset(stored, i);
      store(builder_->offsetBy(address, offset), members[i], access.at(offset));
    }
  } else {
    Chunks chunks;
    collectChunks(value, 0, chunks);
    const unsigned width = types.bitSize(stored);
    for (unsigned low = 0, step = 0; low < width; low += step) {
      step = accessBits(width - low);
      const Value part = fromChunks(Type::integer(step), chunks, low, step);
      store(builder_->offsetBy(address, low / 8), part, access.at(low / 8));
    }
  }
}

Value Legalizer::toInteger(Value address) {
  return cast(Op::PtrToInt, address, Type::integer(types.bitSize(type(address))));
}

Value Legalizer::readPiece(const Request& request, Value offset, unsigned bytes, uint64_t alignedTo) {
  const Type word = Type::integer(std::min(bytes, 4U) * 8), moved = word.withLanes(std::max(bytes / 4, 1U));
  if (request.op == Op::MemSet) {
    constexpr uint64_t kOneInEachByte = 0x01010101;
    const Value filled = withConstant(Op::Mul, resize(request.in[1], word), kOneInEachByte);
    return moved.isVector() ? gather(moved, Pieces(moved.lanes(), filled)) : filled;
  }
  Access access{.alignLog2 = request.access().sourceAlignLog2, .isVolatile = request.access().isVolatile};
  const Value source = request.in[1];
  const Value distance = resize(offset, types.offsetType(type(source).space()));
  return load(moved, builder_->offset(source, distance), access.at(alignedTo));
}

void Legalizer::writePiece(const Request& request, Value offset, Value piece, uint64_t alignedTo) {
  Access access{.alignLog2 = request.access().alignLog2, .isVolatile = request.access().isVolatile};
  const Value target = request.in[0];
  const Value distance = resize(offset, types.offsetType(type(target).space()));
  store(builder_->offset(target, distance), piece, access.at(alignedTo));
}

void Legalizer::transfer(const Request& given) {
  Request request = given;
  const Access access = request.access();
  const Type target = type(request.in[0]), source = type(request.in[1]);
  const Value length = request.in[2] = resize(request.in[2], types.offsetType(target.space()));
  const MemorySpaces spaces = context_.module.target.spaces;
  const bool mayOverlap = spaces.mayOverlap(target.space(), source.space()) && source.space() != spaces.constant;
  if (request.op == Op::MemMove && !mayOverlap) request.op = Op::MemCpy;
  if (request.op == Op::MemCpy && legality.hasMemCpy) {
    make(Op::MemCpy, kVoid, request.in, 0, request.imm);
    return;
  }

  const unsigned alignLog2 =
      request.op == Op::MemSet ? access.alignLog2 : std::min(access.alignLog2, access.sourceAlignLog2);
  const unsigned step = std::min<uint64_t>(kWidestPiece, uint64_t{1} << alignLog2);
  const bool isFixed = function_.isConst(length);
  const uint64_t bytes = isFixed ? function_[length].imm : 0;
  const bool isShort = isFixed && bytes <= std::min(kMaxUnrolledBytes, kMaxUnrolled * step);
  // The widest piece, up to `step`, of which the length is surely a multiple.
  const unsigned divisor = 1U << std::min<unsigned>(builder_->known(length).trailingZeros(), std::countr_zero(step));
  if (request.op == Op::MemMove && !isShort) return moveLoops(request, divisor);

  // A loop takes the whole steps. The rest takes a second loop if the length is unknown, and otherwise none.
  const Value looped = isShort ? constant(type(length), 0) : withConstant(Op::And, length, -uint64_t{step});
  if (!isShort) transferLoop(request, constant(type(length), 0), looped, step, /*backward=*/false);
  if (!isFixed) {
    if (divisor != step) transferLoop(request, looped, length, divisor, /*backward=*/false);
    return;
  }

  // All is read before anything is written, since the two ranges of a move may overlap.
  llvm::SmallVector<std::pair<uint64_t, Value>, kMaxUnrolled> read;
  for (uint64_t at = function_[looped].imm, size = 0; at < bytes; at += size) {
    size = std::min<uint64_t>(step, std::bit_floor(bytes - at));
    read.emplace_back(at, readPiece(request, constant(type(length), at), size, at));
  }
  for (const auto& [at, piece] : read) writePiece(request, constant(type(length), at), piece, at);
}

void Legalizer::moveLoops(const Request& request, unsigned step) {
  const Value length = request.in[2], zero = constant(type(length), 0);
  const Type common = type(request.in[0]) == type(request.in[1]) ? type(request.in[0])
                                                                 : Type::pointer(context_.module.target.spaces.generic);
  const Value target = toInteger(cast(Op::SpaceCast, request.in[0], common));
  const Value source = toInteger(cast(Op::SpaceCast, request.in[1], common));
  // One of the two loops has nothing to do.
  const Value forward = binary(Op::Ule, target, source);
  transferLoop(request, zero, select(forward, length, zero), step, /*backward=*/false);
  transferLoop(request, zero, select(forward, zero, length), step, /*backward=*/true);
}

void Legalizer::transferLoop(const Request& request, Value begin, Value end, unsigned step, bool backward) {
  const Value first = backward ? end : begin, last = backward ? begin : end;
  guarded(binary(Op::Ne, begin, end), kNoValue, [&] {
    const BlockId loop = builder_->addBlock(), done = builder_->addBlock();
    builder_->branch(loop);
    builder_->setBlock(loop);
    const Value position = builder_->phi(type(begin));
    const Value next = withConstant(backward ? Op::Sub : Op::Add, position, step), at = backward ? next : position;
    writePiece(request, at, readPiece(request, at, step, step), step);
    function_.setOperands(position, {first, next});
    builder_->branch(binary(Op::Ne, next, last), loop, done);
    builder_->setBlock(done);
    return kNoValue;
  });
}

// Runs `body` only if the condition holds. Gives its value or `otherwise`, unless that is kNoValue.
Value Legalizer::guarded(Value condition, Value otherwise, llvm::function_ref<Value()> body) {
  if (function_.isConst(condition)) return function_[condition].imm ? body() : otherwise;
  Pieces skipped, taken;
  if (otherwise) collectLeaves(otherwise, skipped);
  const BlockId inside = builder_->addBlock(), after = builder_->addBlock();
  builder_->branch(condition, inside, after);
  builder_->setBlock(inside);
  if (const Value result = body()) collectLeaves(result, taken);
  builder_->branch(after);
  builder_->setBlock(after);
  if (!otherwise) return kNoValue;
  for (unsigned i = 0; i < taken.size(); ++i) taken[i] = builder_->phi(type(taken[i]), {skipped[i], taken[i]});
  Values rest = taken;
  return fromLeaves(type(otherwise), rest);
}

Value Legalizer::masked(const Request& request) {
  const Function& callee = context_.module.functions[request.imm];
  const MaskedForm& form = *maskedFormOf(callee);
  // A store takes (data, address, mask), and a load (address, mask, what the inactive lanes get).
  const unsigned addressPlace = form.stores ? 1 : 0;
  const Value base = request.in[addressPlace], mask = request.in[addressPlace + 1];
  const Value data = request.in[form.stores ? 0 : 2];
  const Type element = type(data).element();
  const uint64_t stride = types.storeSize(element);
  const bool isScattered = type(base).isVector();
  if (!isScattered && stride * 8 != types.bitSize(element))
    return refuse(request, "a masked access to a vector whose elements are no whole number of bytes");

  const uint32_t alignment = std::max(callee.params[addressPlace].alignment, 1U);
  const Access stated{.alignLog2 = static_cast<uint8_t>(std::countr_zero(alignment))};
  const Access access = isScattered ? stated : stated.at(stride);
  Pieces results = lanes(data);
  Value next = base;
  for (unsigned i = 0; i < results.size(); ++i) {
    const Value active = lane(mask, i);
    const Value address = isScattered ? piece(base, i) : form.isPacked ? next : builder_->offsetBy(base, i * stride);
    results[i] = guarded(active, form.stores ? kNoValue : results[i], [&] {
      if (!form.stores) return load(element, address, access);
      store(address, results[i], access);
      return kNoValue;
    });
    if (form.isPacked) next = select(active, builder_->offsetBy(next, stride), next);
  }
  return form.stores ? Builder::kErased : request.type.isVector() ? gather(request.type, results) : results[0];
}

} // namespace burin::legal
