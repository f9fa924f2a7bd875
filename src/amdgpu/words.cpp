#include "amdgpu/words.h"

namespace burin::amdgpu {
namespace {

/// A word whose low `bytes` are those at `offset`.
Value wordAt(Builder& b, Values words, unsigned offset, unsigned bytes) {
  const unsigned index = offset / 4, skipped = offset % 4;
  if (skipped + bytes <= 4) return b.withConstant(Op::LShr, words[index], skipped * 8);
  return b.make(Op::FShr, kI32, {words[index + 1], words[index], b.constant(kI32, skipped * 8)});
}

/// `word` holds `bytes` bytes, under arbitrary bits.
void append(Builder& b, Words& words, unsigned offset, Value word, unsigned bytes) {
  const unsigned used = offset % 4;
  if (used == 0) return words.push_back(word);
  // A selector of v_perm: 0 to 3 pick a byte of the second operand, 4 to 7 one of the first.
  const uint64_t selector = (0x03020100 & lowMask(used * 8)) | uint64_t{0x07060504} << used * 8;
  const bool areConstant = b.function.isConst(word) && b.function.isConst(words.back());
  if (areConstant || b.known(words.back()).activeBits(32) <= used * 8)
    words.back() = b.binary(Op::Or, b.withConstant(Op::Shl, word, used * 8), b.withConstant(Op::And, words.back(), lowMask(used * 8)));
  else if (b.function.op(word) != Op::Undef)
    words.back() = b.make(Op::AmdPerm, kI32, {word, words.back(), b.constant(kI32, selector)});
  if (used + bytes > 4) words.push_back(b.withConstant(Op::LShr, word, 32 - used * 8));
}

} // namespace

Value WordPacker::unpack(Builder& b, Type type, Values words, unsigned offset) {
  const unsigned bytes = type.width() / 8;
  llvm::SmallVector<Value, 16> lanes;
  for (unsigned lane = 0, at = offset; lane < type.lanes(); ++lane, at += bytes) {
    const Value low = wordAt(b, words, at, std::min(bytes, 4U));
    const Value bits = bytes == 8 ? b.make(Op::AmdPack, kI64, {low, wordAt(b, words, at + 4, 4)})
                                  : b.resize(low, Type::integer(type.width()));
    lanes.push_back(b.cast(Op::Bitcast, bits, type.element()));
  }
  const Value value = b.construct(type, lanes);
  if (type.isVector() && bytes < 4 && offset % 4 == 0 && b.function.op(value) == Op::Construct) {
    const Values held = words.subspan(offset / 4, (bytes * type.lanes() + 3) / 4);
    unpacked_[value].assign(held.begin(), held.end());
  }
  return value;
}

void WordPacker::pack(Builder& b, Value value, Words& words, unsigned offset) {
  const Type type = b.type(value);
  const unsigned bytes = type.width() / 8;
  if (const auto known = bytes < 4 ? unpacked_.find(value) : unpacked_.end(); known != unpacked_.end()) {
    for (unsigned i = 0; i < known->second.size(); ++i)
      append(b, words, offset + 4 * i, known->second[i], std::min(bytes * type.lanes() - 4 * i, 4U));
    return;
  }
  for (unsigned lane = 0; lane < type.lanes(); ++lane, offset += bytes) {
    const Value bits = b.cast(Op::Bitcast, b.extract(value, lane), Type::integer(type.width()));
    append(b, words, offset, b.resize(bits, kI32, Op::AnyExt), std::min(bytes, 4U));
    if (bytes == 8) append(b, words, offset + 4, b.make(Op::AmdHigh, kI32, {bits}), 4);
  }
}

} // namespace burin::amdgpu
