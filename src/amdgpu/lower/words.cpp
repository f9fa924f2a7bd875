#include "amdgpu/lower/words.h"

#include <algorithm>
#include <optional>

namespace burin::amdgpu {
namespace {

/// A word whose low `bytes` are those at `offset`.
Value wordAt(Builder& b, Values words, unsigned offset, unsigned bytes) {
  const unsigned index = offset / 4, skipped = offset % 4;
  if (skipped + bytes <= 4) return b.withConstant(Op::LShr, words[index], skipped * 8);
  return b.make(Op::FShr, kI32, {words[index + 1], words[index], b.constant(kI32, skipped * 8)});
}

using Byte = WordPacker::Byte;

/// Each byte in its place in one word. kNoValue stands for any byte.
Value assemble(Builder& b, std::span<const Byte> bytes) {
  llvm::SmallVector<Value, 4> sources;
  std::optional<int> shift; // in bytes, to the right
  bool areShifted = true;   // all by as much
  uint64_t selector = 0;    // see permSelector
  for (unsigned i = 0; i < bytes.size(); ++i) {
    if (!bytes[i].word) continue;
    const size_t source = std::ranges::find(sources, bytes[i].word) - sources.begin();
    if (source == sources.size()) sources.push_back(bytes[i].word);
    selector |= (source * 4 + bytes[i].index) << 8 * i;
    const int distance = static_cast<int>(bytes[i].index - i);
    areShifted &= distance >= 0 && distance == shift.value_or(distance);
    shift = distance;
  }
  if (sources.empty()) return b.undef(kI32);
  if (sources.size() == 1 && areShifted) return b.withConstant(Op::LShr, sources[0], 8 * shift.value_or(0));
  if (sources.size() <= 2) return b.make(Op::AmdPerm, kI32, {sources.back(), sources[0], b.constant(kI32, selector)});

  // A permute has only two operands, so each half is put together first.
  std::array<Byte, 4> low{}, high{}, both{};
  for (unsigned i = 0; i < bytes.size(); ++i) (i < 2 ? low : high)[i] = bytes[i];
  const Value halves[] = {assemble(b, low), assemble(b, high)};
  for (unsigned i = 0; i < 4; ++i) both[i] = {halves[i / 2], i};
  return assemble(b, both);
}

/// Gathers the constant bytes of a word into one constant.
void joinConstants(Builder& b, std::span<Byte> bytes) {
  uint64_t bits = 0;
  for (unsigned i = 0; i < bytes.size(); ++i) {
    if (!b.function.isConst(bytes[i].word)) continue;
    const auto byte = static_cast<uint8_t>(b.function[bytes[i].word].imm >> 8 * bytes[i].index);
    bits |= uint64_t{byte} << 8 * i;
  }
  for (unsigned i = 0; i < bytes.size(); ++i)
    if (b.function.isConst(bytes[i].word)) bytes[i] = {b.constant(kI32, bits), i};
}

} // namespace

bool fitsDwords(Type type) { return type.isPointer() || (hasWholeBytes(type) && type.width() <= 64); }

Type dwordsFor(const Builder& b, Type type) { return kI32.withLanes((b.types.bitSize(type) + 31) / 32); }

Value toDwords(Builder& b, Value value) {
  const Type type = b.type(value), dwords = dwordsFor(b, type);
  const unsigned lanes = 32 * dwords.lanes() / type.width();
  llvm::SmallVector<Value, 16> padded(lanes, b.undef(type.element()));
  if (lanes == type.lanes()) return b.cast(Op::Bitcast, value, dwords);
  for (unsigned lane = 0; lane < type.lanes(); ++lane) padded[lane] = b.extract(value, lane);
  return b.cast(Op::Bitcast, b.construct(type.withLanes(lanes), padded), dwords);
}

void appendDwords(Builder& b, Value value, llvm::SmallVectorImpl<Value>& dwords) {
  const Value whole = toDwords(b, value);
  for (unsigned i = 0; i < b.type(whole).lanes(); ++i) dwords.push_back(b.extract(whole, i));
}

Value fromDwords(Builder& b, Value dwords, Type type) {
  const Value padded = b.cast(Op::Bitcast, dwords, type.withLanes(32 * b.type(dwords).lanes() / type.width()));
  llvm::SmallVector<Value, 16> lanes;
  for (unsigned lane = 0; lane < type.lanes(); ++lane) lanes.push_back(b.extract(padded, lane));
  return b.construct(type, lanes);
}

Value mapDwords(Builder& b, Type type, llvm::function_ref<Value(unsigned)> dwordAt) {
  const Type dwords = dwordsFor(b, type);
  llvm::SmallVector<Value, 4> results;
  for (unsigned i = 0; i < dwords.lanes(); ++i) results.push_back(dwordAt(i));
  return fromDwords(b, b.construct(dwords, results), type);
}

Value unpack(Builder& b, Type type, Values words, unsigned offset) {
  const unsigned bytes = type.width() / 8;
  llvm::SmallVector<Value, 16> lanes;
  for (unsigned lane = 0, at = offset; lane < type.lanes(); ++lane, at += bytes) {
    const Value low = wordAt(b, words, at, std::min(bytes, 4U));
    const Value bits = bytes == 8 ? b.make(Op::AmdPack, kI64, {low, wordAt(b, words, at + 4, 4)})
                                  : b.resize(low, Type::integer(type.width()));
    lanes.push_back(b.cast(Op::Bitcast, bits, type.element()));
  }
  return b.construct(type, lanes);
}

void WordPacker::append(Builder& b, Value value) {
  const Function& f = b.function;
  const auto add = [&](Value word, unsigned count) {
    const Inst& inst = f[word];
    const uint64_t shift = inst.op == Op::LShr && f.isConst(inst.in[1]) ? f[inst.in[1]].imm : 0;
    const bool isShifted = shift && shift % 8 == 0 && shift / 8 + count <= 4;
    for (unsigned i = 0; i < count; ++i)
      bytes_.push_back(isShifted ? Byte{inst.in[0], static_cast<unsigned>(shift / 8 + i)}
                                 : Byte{inst.op == Op::Undef ? kNoValue : word, i});
  };
  const Type type = b.type(value);
  for (unsigned lane = 0; lane < type.lanes(); ++lane) {
    const Value bits = b.cast(Op::Bitcast, b.extract(value, lane), Type::integer(type.width()));
    add(b.resize(bits, kI32, Op::AnyExt), std::min(type.width() / 8, 4U));
    if (type.width() == 64) add(b.make(Op::AmdHigh, kI32, {bits}), 4);
  }
}

Words WordPacker::finish(Builder& b) const {
  Words words;
  for (size_t first = 0; first < bytes_.size(); first += 4) {
    llvm::SmallVector<Byte, 4> bytes(bytes_.begin() + first, bytes_.begin() + std::min(first + 4, bytes_.size()));
    joinConstants(b, bytes);
    words.push_back(assemble(b, bytes));
  }
  return words;
}

} // namespace burin::amdgpu
