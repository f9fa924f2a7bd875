// Address spaces, by the names that AMD's manuals use, and the parts of an address.
#pragma once

#include "ir/function.h"
#include "ir/spaces.h"

namespace burin::amdgpu::space {

inline constexpr unsigned kFlat = kAmdgpuSpaces.generic, kGlobal = kAmdgpuSpaces.global, kLocal = kAmdgpuSpaces.group,
                          kConstant = kAmdgpuSpaces.constant, kPrivate = kAmdgpuSpaces.stack;
inline constexpr unsigned kFatPointer = 7, kBufferResource = 8;

/// Its addresses are those of the whole device, as flat ones are.
constexpr bool isGlobal(unsigned space) { return space == kGlobal || space == kConstant; }
/// A range of flat addresses stands for it.
constexpr bool hasAperture(unsigned space) { return space == kLocal || space == kPrivate; }
constexpr bool isSupported(unsigned space) { return space == kFlat || isGlobal(space) || hasAperture(space); }
constexpr bool mayAlias(unsigned a, unsigned b) {
  const auto isInDeviceMemory = [](unsigned space) { return isGlobal(space) || space == kFatPointer; };
  return a == b || a == kFlat || b == kFlat || (isInDeviceMemory(a) && isInDeviceMemory(b));
}

} // namespace burin::amdgpu::space

namespace burin::amdgpu {

/// An integer address as a base, which is kNoValue for a constant address, and a constant offset.
struct SplitAddress {
  Value base;
  int64_t offset;
};

inline SplitAddress splitAddress(const Function& function, Value address) {
  const Inst& inst = function[address];
  if (inst.op == Op::Const) return {kNoValue, function.signedConst(address)};
  if (inst.op == Op::Add && function.isConst(inst.in[1])) return {inst.in[0], function.signedConst(inst.in[1])};
  return {address, 0};
}

} // namespace burin::amdgpu
