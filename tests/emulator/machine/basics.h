// Short number types, bit helpers and the one error type of the emulator.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string>

namespace burin::emulator {

using u8 = uint8_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = uint64_t;
using i8 = int8_t;
using i16 = int16_t;
using i32 = int32_t;
using i64 = int64_t;
using u128 = __uint128_t;
using i128 = __int128_t;

/// A code object, or a kernel while it ran, did what hardware would not forgive or what is not modelled.
struct Fault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

[[noreturn]] void fault(const std::string& cause);
std::string hex(u64 value);

constexpr u64 lowBits(unsigned count) { return count >= 64 ? ~u64{0} : (u64{1} << count) - 1; }
constexpr u64 field(u64 value, unsigned first, unsigned count) { return (value >> first) & lowBits(count); }
constexpr bool bit(u64 value, unsigned index) { return (value >> index) & 1; }
constexpr u64 alignUp(u64 value, u64 to) { return (value + to - 1) / to * to; }
constexpr i64 signExtend(u64 value, unsigned bits) { return bits ? i64(value << (64 - bits)) >> (64 - bits) : 0; }

template <class T>
T readAs(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
void writeAs(void* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

/// The indices of a mask's set bits, for range-based loops.
struct SetBits {
  u64 mask;
  SetBits begin() const { return *this; }
  static SetBits end() { return {0}; }
  unsigned operator*() const { return std::countr_zero(mask); }
  void operator++() { mask &= mask - 1; }
  bool operator==(const SetBits&) const = default;
};

/// SplitMix64: the same numbers on every host.
struct Random {
  u64 state;
  u64 next();
  void fill(std::span<std::byte> bytes);
};

} // namespace burin::emulator
