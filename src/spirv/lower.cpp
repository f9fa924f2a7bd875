// Rewrites the operations that have no instruction. Most are rules (rules/spirv); here are those that depend on a
// layout, a rounding mode or the control flow.
#include "ir/float_format.h"
#include "passes/legalizer.h"
#include "passes/rule_sets.h"
#include "spirv/emit.h"
#include "spirv/target.h"

namespace burin::spirv {
namespace {

/// Steps through what SPIR-V has no type for in bytes, and through the rest as the source does.
Value lowerAddress(Builder& b, legal::Splits& splits, const Inst& inst) {
  const Values given = b.function.operands(inst);
  legal::Pieces indices(given.begin() + 1, given.end());
  Value address = given[0];
  const Type size = sizeType(b.module);
  const Flags flags = inst.flags & flag::InBounds;
  Type indexed = Type::fromRaw(inst.imm);
  while (!splits.isStorable(indexed)) {
    const Value steps = b.resize(indices[0], size, Op::SExt);
    const Value bytes = b.withConstant(Op::Mul, steps, b.types.allocSize(indexed));
    if (b.types.allocSize(indexed)) address = b.offset(address, bytes, flags);
    if (indices.size() == 1) return address;
    // The next index goes into the type. In an array it is the next step; in a struct it is taken here, in bytes.
    indices.erase(indices.begin());
    const uint64_t member = indexed.kind() == TypeKind::Struct ? b.function[indices[0]].imm : 0;
    if (indexed.kind() == TypeKind::Struct) {
      address = b.offset(address, b.constant(size, b.types.memberOffset(indexed, member)), flags);
      indices[0] = b.constant(size, 0);
    }
    indexed = b.types.memberType(indexed, member);
  }
  indices.insert(indices.begin(), address);
  return b.make(Op::Gep, inst.type, indices, flags, indexed.raw());
}

/// From the bits of a float: all ones if its sign is set, and otherwise 0.
Value signMaskOf(Builder& b, Value bits) { return b.withConstant(Op::AShr, bits, kFloatFormat.width() - 1); }

/// A float with the bits that a bfloat lacks taken off, toward zero or an infinity. A NaN stays.
Value roundToBfloatPrecision(Builder& b, Value value, Conversion::Rounding rounding) {
  constexpr unsigned kDropped = kFloatFormat.fractionBits - kBFloatFormat.fractionBits;
  const Type real = b.type(value);
  Value bits = b.cast(Op::Bitcast, value, real.withElement(kI32));
  if (rounding != Conversion::kZero) { // a magnitude that must grow does so unless the dropped bits are all 0
    // The dropped bits: all ones for a negative number, and otherwise zeros.
    const Value ifNegative = b.withConstant(Op::LShr, signMaskOf(b, bits), kFloatFormat.width() - kDropped);
    const Value bias =
        rounding == Conversion::kDown ? ifNegative : b.withConstant(Op::Xor, ifNegative, lowMask(kDropped));
    bits = b.binary(Op::Add, bits, bias);
  }
  const Value rounded = b.cast(Op::Bitcast, b.withConstant(Op::And, bits, ~lowMask(kDropped)), real);
  return b.select(b.binary(Op::FUno, value, value), value, rounded);
}

/// Converts to float by rounding to odd, after which rounding again is as good as rounding once.
Value roundToOdd(Builder& b, Op op, Value value) {
  const Type real = b.type(value).withElement(kF32), integer = real.withElement(kI32);
  const auto rounded = [&](Conversion::Rounding rounding) {
    return b.cast(Op::Bitcast, b.make(Op::SpvConvert, real, {value}, 0, Conversion{op, rounding}.imm()), integer);
  };
  const Value up = rounded(Conversion::kUp), down = rounded(Conversion::kDown);
  const Value isOdd = b.withConstant(Op::Ne, b.withConstant(Op::And, up, 1), 0);
  return b.cast(Op::Bitcast, b.select(isOdd, up, down), real);
}

/// The same for x * y + addend, whose factors have so few digits that the error of the sum can be found exactly.
Value fmaToOdd(Builder& b, Value x, Value y, Value addend) {
  const Type real = b.type(x), integer = real.withElement(kI32);
  const auto plus = [&](Value term) { return b.make(Op::Fma, real, {x, y, term}); };
  const Value sum = plus(addend), bits = b.cast(Op::Bitcast, sum, integer);
  const Value productLeads = b.binary(Op::FOlt, b.unary(Op::FAbs, addend), b.unary(Op::FAbs, b.binary(Op::FMul, x, y)));
  // The exact result less `sum`. The sum is first taken from the larger term, since that difference is exact.
  const Value error = b.select(productLeads, b.binary(Op::FAdd, plus(b.unary(Op::FNeg, sum)), addend),
                               plus(b.binary(Op::FSub, addend, sum)));
  // -1 if the sum was rounded away from zero. That step back truncates it, and the lowest bit then marks it inexact.
  const Value inward = signMaskOf(b, b.binary(Op::Xor, bits, b.cast(Op::Bitcast, error, integer)));
  const Value odd = b.withConstant(Op::Or, b.binary(Op::Add, bits, inward), 1);
  return b.select(b.binary(Op::FOne, error, b.constant(real, 0)), b.cast(Op::Bitcast, odd, real), sum);
}

/// Two roundings in one direction are as good as one.
Value convertToBfloat(Builder& b, Value value, Conversion how) {
  const bool isNearest = how.rounding == Conversion::kNearest || how.rounding == Conversion::kDefault;
  if (b.type(value).element() != kF32)
    value = isNearest ? roundToOdd(b, how.plain, value)
                      : b.make(Op::SpvConvert, b.type(value).withElement(kF32), {value}, 0, how.imm());
  return b.cast(Op::FpTrunc, isNearest ? value : roundToBfloatPrecision(b, value, how.rounding),
                b.type(value).withElement(kBF16));
}

/// A bfloat is stored as its bits and computed with as a float. The plain conversions between the two are rules.
Value computeAsFloat(Builder& b, const Inst& inst) {
  legal::Pieces operands(inst.in, inst.in + inst.count);
  for (Value& operand : operands)
    if (b.type(operand).element() == kBF16) operand = b.cast(Op::FpExt, operand, b.type(operand).withElement(kF32));
  const Conversion how = inst.op == Op::SpvConvert ? std::bit_cast<Conversion>(inst.imm) : Conversion{inst.op};
  if (how.plain == Op::FpExt) return b.cast(Op::FpExt, operands[0], inst.type);
  if (inst.type.element() != kBF16) return b.make(inst.op, inst.type, operands, inst.flags, inst.imm);
  if (how.plain == Op::FpTrunc || how.plain == Op::SiToFp || how.plain == Op::UiToFp)
    return convertToBfloat(b, operands[0], how);
  const Value result = inst.op == Op::Fma
                           ? fmaToOdd(b, operands[0], operands[1], operands[2])
                           : b.make(inst.op, inst.type.withElement(kF32), operands, inst.flags, inst.imm);
  return b.cast(Op::FpTrunc, result, inst.type);
}

/// SPIR-V's atomics take no pointers as values.
Value lowerPointerAtomic(Builder& b, const Inst& inst) {
  const Type size = sizeType(b.module);
  legal::Pieces operands(inst.in, inst.in + inst.count);
  for (Value& operand : std::span(operands).subspan(1)) operand = b.cast(Op::PtrToInt, operand, size);
  const Value result = b.make(inst.op, inst.type.isVoid() ? kVoid : size, operands, 0, inst.imm);
  return inst.type.isVoid() ? Builder::kErased : b.cast(Op::IntToPtr, result, inst.type);
}

/// OpSelect takes no images, samplers or events, but OpPhi does.
Value lowerHandleSelect(Builder& b, const Inst& inst) {
  const BlockId taken = b.addBlock(), after = b.addBlock();
  b.branch(inst.in[0], taken, after);
  b.setBlock(taken);
  b.branch(after);
  b.setBlock(after);
  return b.phi(inst.type, {inst.in[2], inst.in[1]}); // the edge that skips `taken` came first
}

/// OpAbortKHR ends its block.
void cutAfterTraps(Function& function) {
  bool cut = false;
  for (BlockId id = 0; id < function.blocks.size(); ++id) {
    Block& block = function.blocks[id];
    const auto trap = std::ranges::find_if(block.insts, [&](Value value) { return aborts(function[value]); });
    if (trap == block.insts.end()) continue;
    block.insts.erase(trap + 1, block.insts.end());
    block.insts.push_back(function.add(Op::Unreachable, kVoid));
    while (!block.succs.empty()) removeEdge(function, id, block.succs.back());
    cut = true;
  }
  if (cut) sortBlocks(function);
}

/// A phi has one operand for a switch, however many cases lead to it. Drivers turn it into LLVM's, which needs one for
/// each, and older ones then crash. So such cases meet in a block of their own.
void separateSharedCases(Function& function) {
  bool hasSplit = false;
  for (BlockId id = 0, end = function.blocks.size(); id < end; ++id) {
    const Value terminator = function.blocks[id].terminator();
    if (function.op(terminator) != Op::Switch) continue;
    auto ways = countCases(function, terminator, function.blocks[id].succs.size());
    ++ways[0]; // the default
    for (unsigned place = 0; place < ways.size(); ++place) {
      const BlockId target = function.blocks[id].succs[place];
      if (ways[place] < 2 || function.phis(target).empty()) continue;
      splitEdge(function, id, target);
      hasSplit = true;
    }
  }
  if (hasSplit) sortBlocks(function);
}

} // namespace

Value lowerBfloats(Builder& b, const Inst& inst) {
  const bool needsOnlyBits = inst.op == Op::Select || inst.op == Op::Freeze || inst.op == Op::IsFpClass;
  if (!is(inst.op, trait::Lanewise) || needsOnlyBits) return kNoValue;
  return inst.type.element() == kBF16 || b.type(inst.in[0]).element() == kBF16 ? computeAsFloat(b, inst) : kNoValue;
}

void lowerOperations(Context& context, Function& function) {
  if (allows(context.settings, "SPV_KHR_abort")) cutAfterTraps(function);
  const Legality legality = legalityOf(context);
  legal::Splits splits(context.module.types, legality);
  rewrite(context.module, function, lowerSpirvRules, [&](Builder& b, Value /*old*/, const Inst& inst) {
    switch (inst.op) {
    case Op::Gep: return splits.isStorable(Type::fromRaw(inst.imm)) ? kNoValue : lowerAddress(b, splits, inst);
    case Op::Load:
    case Op::Store:
    case Op::CmpXchg: {
      const Type contents = function.accessedType(inst);
      return contents.isPointer() && inst.access().ordering != Ordering::None ? lowerPointerAtomic(b, inst) : kNoValue;
    }
    case Op::Select: return inst.type.kind() == TypeKind::Opaque ? lowerHandleSelect(b, inst) : kNoValue;
    default: return lowerBfloats(b, inst);
    }
  });
  separateSharedCases(function);
}

} // namespace burin::spirv
