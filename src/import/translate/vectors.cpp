// The intrinsics that rearrange the lanes of vectors. Each is spelled out lane by lane, and the lanes then fold away.
#include "import/translate/translator.h"

namespace burin::import {
namespace {

/// Compressing takes a choice for each pair of lanes.
constexpr unsigned kMaxCompressedLanes = 256;

constexpr Intrinsic kInterleaves[] = {Intrinsic::vector_interleave2, Intrinsic::vector_interleave3,
                                      Intrinsic::vector_interleave4, Intrinsic::vector_interleave5,
                                      Intrinsic::vector_interleave6, Intrinsic::vector_interleave7,
                                      Intrinsic::vector_interleave8};
constexpr Intrinsic kDeinterleaves[] = {Intrinsic::vector_deinterleave2, Intrinsic::vector_deinterleave3,
                                        Intrinsic::vector_deinterleave4, Intrinsic::vector_deinterleave5,
                                        Intrinsic::vector_deinterleave6, Intrinsic::vector_deinterleave7,
                                        Intrinsic::vector_deinterleave8};

} // namespace

FunctionTranslator::Lanes FunctionTranslator::lanesOf(const Instruction& call, unsigned argument) {
  const Value vector = operand(call, argument);
  const Type type = graph_.type(vector);
  if (!type.isVector()) return {vector};
  Lanes lanes;
  for (unsigned lane = 0; lane < type.lanes(); ++lane)
    lanes.push_back(emit(Op::Extract, type.element(), {vector}, 0, lane));
  return lanes;
}

/// A vector of as many of the lanes as the type has. Only the stand-in for a refused type has too few.
Value FunctionTranslator::vectorOf(Type type, llvm::ArrayRef<Value> lanes) {
  if (lanes.size() < type.lanes()) return graph_.undef(type);
  return type.isVector() ? emit(Op::Construct, type, std::span(lanes.data(), type.lanes())) : lanes[0];
}

std::optional<Value> FunctionTranslator::rearrange(const Instruction& call) {
  const Intrinsic intrinsic = idOf(call);
  const auto place = [&] { // the constant offset, for those that have one
    return input_[call.arguments().back()].bits;
  };
  const auto from = [&](const Lanes& lanes, uint64_t first) {
    return vectorOf(typeOf(call), llvm::ArrayRef(lanes).drop_front(std::min<uint64_t>(first, lanes.size())));
  };
  // LLVM takes a length that the ways do not divide. Such a call is left for the target to refuse.
  if (llvm::is_contained(kDeinterleaves, intrinsic)) {
    const unsigned ways = call.type->memberCount();
    if (parent_.type(sourceType(call, 0)).lanes() % ways) return std::nullopt;
    return deinterleave(call, ways);
  }
  if (llvm::is_contained(kInterleaves, intrinsic)) {
    const unsigned ways = call.argumentCount;
    if (typeOf(call).lanes() % ways) return std::nullopt;
    Lanes mixed(ways * parent_.type(sourceType(call, 0)).lanes());
    for (unsigned way = 0; way < ways; ++way)
      for (size_t index = 0; const Value lane : lanesOf(call, way))
        if (index * ways + way < mixed.size()) mixed[index++ * ways + way] = lane;
    return from(mixed, 0);
  }
  switch (intrinsic) {
  case Intrinsic::vector_reverse: return from(Lanes(llvm::reverse(lanesOf(call, 0))), 0);
  case Intrinsic::vector_extract: return from(lanesOf(call, 0), place());
  case Intrinsic::vector_insert: {
    Lanes lanes = lanesOf(call, 0);
    for (uint64_t index = place(); const Value lane : lanesOf(call, 1))
      if (index < lanes.size()) lanes[index++] = lane;
    return from(lanes, 0);
  }
  case Intrinsic::vector_splice_left:
  case Intrinsic::vector_splice_right: {
    Lanes both = lanesOf(call, 0);
    both.append(lanesOf(call, 1));
    return from(both, intrinsic == Intrinsic::vector_splice_left ? place() : both.size() / 2 - place());
  }
  case Intrinsic::stepvector: {
    const Type type = typeOf(call);
    Lanes steps;
    for (unsigned lane = 0; lane < type.lanes(); ++lane) steps.push_back(graph_.constant(type.element(), lane));
    return from(steps, 0);
  }
  case Intrinsic::vector_partial_reduce_add:
  case Intrinsic::vector_partial_reduce_fadd: { // LLVM leaves open which lanes meet
    Lanes sums = lanesOf(call, 0);
    const Op add = intrinsic == Intrinsic::vector_partial_reduce_add ? Op::Add : Op::FAdd;
    for (size_t index = 0; const Value lane : lanesOf(call, 1)) {
      Value& sum = sums[index++ % sums.size()];
      sum = emit(add, graph_.type(sum), {sum, lane}, flagsOf(call));
    }
    return from(sums, 0);
  }
  case Intrinsic::experimental_vector_compress: return compress(call);
  case Intrinsic::experimental_vector_extract_last_active:
  case Intrinsic::experimental_cttz_elts: return chooseLane(call);
  case Intrinsic::get_active_lane_mask: return activeLaneMask(call);
  default: return std::nullopt;
  }
}

Value FunctionTranslator::deinterleave(const Instruction& call, unsigned ways) {
  const Lanes mixed = lanesOf(call, 0);
  const Type part = parent_.type(call.type->member(0));
  Lanes parts;
  for (unsigned way = 0; way < ways; ++way) {
    Lanes own;
    for (size_t index = way; index < mixed.size(); index += ways) own.push_back(mixed[index]);
    parts.push_back(vectorOf(part, own));
  }
  return emit(Op::Construct, typeOf(call), parts);
}

/// The chosen lanes come first, and the last argument has the rest.
Value FunctionTranslator::compress(const Instruction& call) {
  const Type type = typeOf(call);
  if (type.lanes() > kMaxCompressedLanes)
    return refuse(type, "llvm.experimental.vector.compress is past the limit of " +
                            std::to_string(kMaxCompressedLanes) + " elements");
  const Lanes given = lanesOf(call, 0), chosen = lanesOf(call, 1);
  Lanes result = lanesOf(call, 2);
  if (chosen.size() != given.size() || result.size() != given.size()) return graph_.undef(type); // one was refused
  Value count = graph_.constant(kI32, 0);
  for (unsigned lane = 0; lane < given.size(); ++lane) {
    for (unsigned to = 0; to <= lane; ++to) {
      const Value goesThere = emit(Op::And, kI1, {chosen[lane], emit(Op::Eq, kI1, {count, graph_.constant(kI32, to)})});
      result[to] = emit(Op::Select, type.element(), {goesThere, given[lane], result[to]});
    }
    count = emit(Op::Add, kI32, {count, emit(Op::ZExt, kI32, {chosen[lane]})});
  }
  return vectorOf(type, result);
}

/// The last lane that a mask chooses, or the number of the first lane that is not zero. Vectorised loops ask for these.
Value FunctionTranslator::chooseLane(const Instruction& call) {
  const Type type = typeOf(call);
  const Lanes lanes = lanesOf(call, 0);
  if (idOf(call) == Intrinsic::experimental_vector_extract_last_active) {
    Value last = operand(call, 2);
    for (const auto [lane, isChosen] : llvm::zip(lanes, lanesOf(call, 1)))
      last = emit(Op::Select, type, {isChosen, lane, last});
    return last;
  }
  Value first = graph_.constant(type, lanes.size());
  for (unsigned lane = lanes.size(); lane-- > 0;) {
    const Value isZero = emit(Op::Eq, kI1, {lanes[lane], graph_.constant(graph_.type(lanes[lane]), 0)});
    first = emit(Op::Select, type, {isZero, first, graph_.constant(type, lane)});
  }
  return first;
}

/// Whether base + lane < count, without wrapping.
Value FunctionTranslator::activeLaneMask(const Instruction& call) {
  const Value base = operand(call, 0), count = operand(call, 1);
  const Type type = typeOf(call), integer = graph_.type(base);
  Lanes lanes;
  for (uint64_t lane = 0; lane < type.lanes(); ++lane) {
    const Value step = graph_.constant(integer, std::min(lane, lowMask(integer.width())));
    lanes.push_back(emit(Op::Ult, kI1, {emit(Op::UAddSat, integer, {base, step}), count}));
  }
  return vectorOf(type, lanes);
}

} // namespace burin::import
