#include "amdgpu/own_operations.h"

#include "amdgpu/abi.h"
#include "amdgpu/convention.h"
#include "ir/fold.h"
#include "ir/module.h"

#include <llvm/ADT/APFloat.h>

#include <algorithm>

namespace burin::amdgpu {
namespace {

using llvm::APFloat;
using llvm::APInt;

constexpr uint32_t kMaxGroupSize = 1024;

KnownBits alignedTo(unsigned bytes) { return {.zeros = bytes - 1}; }
KnownBits zeroExtended(KnownBits word) { return {.zeros = word.zeros | ~lowMask(32)}; }

/// Of the sum of the absolute differences between the parts of two words. No difference is more than `a | b`.
KnownBits sumOfDifferences(KnownBits a, KnownBits b, unsigned partBits) {
  const uint64_t mayBeSet = ~(a.zeros & b.zeros);
  uint64_t greatest = 0;
  for (unsigned at = 0; at < 32; at += partBits) greatest += mayBeSet >> at & lowMask(partBits);
  return atMost(greatest);
}

/// Only a kernel's attributes count: any other function runs in the groups of the kernel that calls it.
KnownBits workItemId(const Function& function, unsigned axis) {
  if (!function.attributes.isKernel) return atMost(kMaxGroupSize - 1);
  const uint32_t required = function.attributes.requiredGroupSize[axis];
  return atMost(std::clamp(required ? required : function.attributes.maxFlatGroupSize, 1U, kMaxGroupSize) - 1);
}

KnownBits knownBits(const Function& function, const Inst& inst, llvm::function_ref<KnownBits(Value)> known) {
  const unsigned width = inst.type.width();
  const auto a = [&] { return known(inst.in[0]); };
  const auto b = [&] { return known(inst.in[1]); };
  switch (inst.op) {
  case Op::AmdKernargPtr: return alignedTo(1U << kKernargAlignLog2);
  case Op::AmdDispatchPtr: return alignedTo(4);
  case Op::AmdFrameBase:
  case Op::AmdGrowStack: return {.zeros = ~lowMask(kStackAddressBits) | alignedTo(convention::kStackAlignment).zeros};
  case Op::AmdMulWideU: return knownProduct(zeroExtended(a()), zeroExtended(b()), width);
  case Op::AmdSbfe: {
    if (!function.isConst(inst.in[2])) return {};
    const unsigned fieldBits = function[inst.in[2]].imm % width;
    return withSignBits({}, width - fieldBits + 1); // the field's top bit, and all above it
  }
  case Op::AmdSad: return knownSum(sumOfDifferences(a(), b(), 32), known(inst.in[2]));
  case Op::AmdSadU8: return knownSum(sumOfDifferences(a(), b(), 8), known(inst.in[2]));
  case Op::AmdSadU16: return knownSum(sumOfDifferences(a(), b(), 16), known(inst.in[2]));
  case Op::AmdKeep:
  case Op::AmdReadFirstLane: return a();
  case Op::AmdItemIdX: return workItemId(function, 0);
  case Op::AmdItemIdY: return workItemId(function, 1);
  case Op::AmdItemIdZ: return workItemId(function, 2);
  case Op::AmdPack: return {a().zeros | b().zeros << 32, a().ones | b().ones << 32, b().signBits};
  case Op::AmdHigh: return {a().zeros >> 32, a().ones >> 32, a().signBits};
  case Op::AmdMbcntLo:
  case Op::AmdMbcntHi: return knownSum(atMost(32), b()); // each counts lanes among 32
  default: return {};
  }
}

FloatClasses classes(const Inst& inst) {
  switch (inst.op) {
  case Op::AmdSqrt: return fcNan | fcZero | fcPositive;
  case Op::AmdExp2: return fcNan | fcPositive;
  default: return fcAllFlags;
  }
}

bool handsOnOperand(Op op) {
  return op == Op::AmdKeep || op == Op::AmdCubeSc || op == Op::AmdCubeTc || op == Op::AmdDivScale;
}

/// What v_trig_preop_f64 gives: 53 bits of 2/pi. Segment 0 starts where they begin to matter to the sine of `number`,
/// and each further segment follows on. Only the number's exponent counts, so a NaN is as good as an infinity.
APFloat digitsOfTwoOverPi(uint64_t number, uint64_t segment) {
  static constexpr uint64_t kFraction[] = {
      0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
      0x6492eea09d1921c,  0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
      0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
      0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000, 0};
  constexpr int kBits = 53, kSegments = 32;
  constexpr int kEnd = 1201; // the instruction has no more digits
  // Biased exponents: past the first, leading digits only add whole turns. From the second on, the result is scaled.
  constexpr int kLastUnshifted = 1077, kFirstScaled = 1968, kScale = 128;
  const auto exponent = static_cast<int>(kDoubleFormat.exponentOf(number));
  const int skipped = kBits * static_cast<int>(segment % kSegments) + std::max(0, exponent - kLastUnshifted);
  if (skipped >= kEnd) return APFloat(0.0);
  const APInt window = APInt(64, kFraction[skipped / 64]).concat(APInt(64, kFraction[skipped / 64 + 1]));
  const unsigned lowestBit = window.getBitWidth() - skipped % 64 - kBits;
  const APFloat digits(static_cast<double>(window.extractBitsAsZExtValue(kBits, lowestBit)));
  return scalbn(digits, (exponent >= kFirstScaled ? kScale : 0) - kBits - skipped, APFloat::rmNearestTiesToEven);
}

Value foldOwnConstants(Function& function, const Inst& inst, Values operands) {
  const auto foldAs = [&](Op shared) { return foldConstants(function, {shared, 0, inst.type}, operands); };
  if (inst.op == Op::AmdFMin) return foldAs(Op::MinNum);
  if (inst.op == Op::AmdFMax) return foldAs(Op::MaxNum);
  if (inst.op == Op::AmdSqrt && inst.type == kF16) return foldAs(Op::Sqrt); // the one root that is rounded correctly

  if (!std::ranges::all_of(operands, [&](Value operand) { return function.isConst(operand); })) return kNoValue;
  const auto bits = [&](unsigned index) { return function[operands[index]].imm; };
  switch (inst.op) {
  case Op::AmdPack: return function.constant(kI64, bits(0) | bits(1) << 32);
  case Op::AmdHigh: return function.constant(kI32, bits(0) >> 32);
  case Op::AmdTrigPreop: {
    if (inst.type != kF64 || function.attributes.isStrict) return kNoValue;
    const APFloat digits = digitsOfTwoOverPi(bits(0), bits(1));
    if (digits.isDenormal() && function.attributes.flushDenormals64) return kNoValue;
    return function.constant(kF64, digits.bitcastToAPInt().getZExtValue());
  }
  default: return kNoValue;
  }
}

uint64_t readableBytes(const Module& module, Op op) {
  constexpr uint64_t kPacketBytes = 64; // of an HSA dispatch packet
  if (op == Op::AmdDispatchPtr) return kPacketBytes;
  return op == Op::AmdHiddenArgsPtr && module.codeObjectVersion >= 5 ? kHiddenArgumentBytes : 0;
}

} // namespace

constexpr OwnOperations kOwnOperations{knownBits, classes, handsOnOperand, foldOwnConstants, readableBytes};

} // namespace burin::amdgpu
