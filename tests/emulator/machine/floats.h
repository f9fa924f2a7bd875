// The 16-bit floats, and the layout of the three float formats.
#pragma once

#include "machine/basics.h"

namespace burin::emulator {

/// Rounds in the host's current mode, or towards zero. A NaN keeps its payload.
u16 toHalfBits(double value, bool towardZero = false);
double fromHalfBits(u16 bits);

inline float fromBfloatBits(u16 bits) { return std::bit_cast<float>(u32{bits} << 16); }
/// Rounds to nearest, ties to even.
inline u16 toBfloatBits(float value) {
  u32 bits = std::bit_cast<u32>(value);
  return value != value ? bits >> 16 | 0x40 : (bits + 0x7fff + bit(bits, 16)) >> 16;
}

/// An f16 value. Arithmetic on it happens in double, and rounds once when the result is stored.
struct Half {
  double value;
  Half(double from) : value(from) {}
  operator double() const { return value; }
};

/// Two f16 values in a register.
struct Half2 {
  u32 bits;
  double low() const { return fromHalfBits(bits); }
  double high() const { return fromHalfBits(bits >> 16); }
};

/// The bits of a bf16 value, and of two. Their types say what an inline constant stands for.
enum class Bfloat : u16 {};
enum class Bfloat2 : u32 {};

struct FloatFormat {
  unsigned bits, fraction;
  constexpr u64 sign() const { return u64{1} << (bits - 1); }
  constexpr u64 infinity() const { return sign() - (u64{1} << fraction); }
  constexpr u64 quietBit() const { return u64{1} << (fraction - 1); }
  constexpr int bias() const { return int(infinity() >> (fraction + 1)); }
  constexpr u64 one() const { return u64(bias()) << fraction; }
  constexpr int biasedExponent(u64 value) const { return int((value & infinity()) >> fraction); }
  constexpr bool isNan(u64 value) const { return (value & (sign() - 1)) > infinity(); }
  constexpr bool isSignalling(u64 value) const { return isNan(value) && !(value & quietBit()); }
  constexpr u64 flushed(u64 value) const { return value & infinity() ? value : value & sign(); }
};

template <class F>
inline constexpr FloatFormat kFormat{16, 10};
template <>
inline constexpr FloatFormat kFormat<float>{32, 23};
template <>
inline constexpr FloatFormat kFormat<double>{64, 52};

template <class T>
T fromBits(u64 bits) {
  if constexpr (std::is_same_v<T, Half>)
    return fromHalfBits(bits);
  else if constexpr (std::is_same_v<T, Half2>)
    return Half2{u32(bits)};
  else if constexpr (std::is_same_v<T, float>)
    return std::bit_cast<float>(u32(bits));
  else if constexpr (std::is_same_v<T, double>)
    return std::bit_cast<double>(bits);
  else
    return T(bits);
}

template <class T>
u64 toBits(T value) {
  if constexpr (std::is_same_v<T, Half>)
    return toHalfBits(value);
  else if constexpr (std::is_same_v<T, float>)
    return std::bit_cast<u32>(value);
  else if constexpr (std::is_same_v<T, double>)
    return std::bit_cast<u64>(value);
  else
    return std::make_unsigned_t<T>(value);
}

} // namespace burin::emulator
