// What the code that is generated from rules/ calls, besides the queries.
#pragma once

#include "ir/fold.h"
#include "ir/module.h"
#include "ir/rule_log.h"

#include <bit>
#include <limits>

// The generator declares names without asking whether they are used.
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-variable"

namespace burin::rule {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

inline Type withLanes(Type type, unsigned lanes) { return type.isCompound() ? type : type.withLanes(lanes); }
/// Whether the immediate of a Const can hold any value of the type's lanes.
inline bool fitsNumber(Type type) { return type.isPointer() || (!type.isCompound() && type.width() <= 64); }

/// Whether the constant is a pattern's negative number, which `bits` gives in 64 bits.
inline bool isNegative(const Inst& constant, uint64_t bits) {
  const unsigned width = constant.type.width();
  return width <= 64 && static_cast<uint64_t>(signExtend(constant.imm, width)) == bits;
}

/// Whether the constant has the bits of `number`, rounded to its type.
inline bool isFloat(const Inst& constant, double number) {
  const Type type = constant.type.element();
  if (type == kF32) return constant.imm == std::bit_cast<uint32_t>(static_cast<float>(number));
  return constant.imm == (type == kF64 ? std::bit_cast<uint64_t>(number) : floatBits(type, number));
}

/// Vulkan may reorder and fuse any arithmetic that is not marked otherwise.
template <class Cx>
bool isRelaxedShader(const Cx& cx) {
  return cx.module.target.has(Target::kShaders) && !cx.function.attributes.isStrict;
}

/// The value as a pattern with `splat` sees it.
inline Inst seeingSplats(const Function& function, Value value) {
  const Value scalar = function.type(value).isVector() ? splatSource(function, value) : kNoValue;
  return scalar ? Inst{Op::Splat, 0, function.type(value), 1, {scalar}} : function[value];
}

// Arithmetic that is defined for all operands, as the prover takes it to be. N is int64_t or uint64_t.
template <class N>
uint64_t quotient(uint64_t a, uint64_t b) {
  if (std::is_signed_v<N> && b == ~uint64_t{0}) return -a; // dividing the least number by -1 would overflow
  return b ? static_cast<N>(a) / static_cast<N>(b) : 0;
}
template <class N>
uint64_t remainder(uint64_t a, uint64_t b) {
  return a - quotient<N>(a, b) * b;
}
template <class N>
uint64_t shiftLeft(uint64_t a, uint64_t count) {
  return count < 64 ? a << count : 0;
}
template <class N>
uint64_t shiftRight(uint64_t a, uint64_t count) {
  return count < 64 ? static_cast<N>(a) >> count : static_cast<N>(a) >> 63 >> 1; // C++ cannot shift by 64 at once
}

// For --explain. Without it each costs one test of a pointer, and only where a rule fires or nearly does.

template <class Cx>
void noteFired(Cx& cx, const Inst& root, const char* rule) {
  if (!cx.function.ruleLog) return;
  cx.function.ruleLog->noteFired(rule, root, cx.location);
  countRewrite(cx.function, std::is_same_v<Cx, Builder> ? Rewriter::Rule : Rewriter::SelectionRule);
}

template <class Cx>
void noteGuardFails(Cx& cx, const Inst& root, const char* rule, const char* guard) {
  if (RuleLog* log = cx.function.ruleLog) log->noteGuardFails(rule, root, cx.location, guard);
}

template <class Cx>
bool hasFlags(Cx& cx, const Inst& root, const char* rule, const Inst& inst, Flags wanted) {
  if (inst.has(wanted)) return true;
  if (RuleLog* log = cx.function.ruleLog) log->noteLacksFlags(rule, root, cx.location, inst, wanted);
  return false;
}

template <class Cx>
bool hasOneUse(Cx& cx, const Inst& root, const char* rule, Value value) {
  if (cx.hasOneUse(value)) return true;
  if (RuleLog* log = cx.function.ruleLog) log->noteShared(rule, root, cx.location, cx.function.op(value));
  return false;
}

} // namespace burin::rule
