// Conversions between number types, and packing.
#include "isa/table.h"

#include <algorithm>
#include <cmath>

namespace burin::emulator {
namespace {

/// Rounds towards zero and saturates; a NaN gives 0.
template <class T>
T saturated(double value) {
  using Limits = std::numeric_limits<T>;
  return std::isnan(value) ? 0 : T(std::clamp<double>(value, Limits::min(), Limits::max()));
}

template <class T>
T normalized(double value) {
  return saturated<T>(std::nearbyint(std::max(value, -1.0) * std::numeric_limits<T>::max()));
}

u32 pack(u16 low, u16 high) { return low | u32{high} << 16; }

template <class T>
u16 shiftAndPack(i32 a, i32 b, u32 n) {
  return u8(saturated<T>(a >> n % 32)) | u8(saturated<T>(b >> n % 32)) << 8;
}

template <class I, class F>
void addBothWays(Table& t) {
  t.pure("v_cvt_" + suffix<I>() + "_" + suffix<F>(), [](F a) { return Exact<I>{saturated<I>(a)}; });
  t.pure("v_cvt_" + suffix<F>() + "_" + suffix<I>(), [](I a) { return F(a); });
}

template <class T>
void addPacking(Table& t) {
  using Wide = std::conditional_t<std::is_signed_v<T>, i32, u32>;
  std::string type = suffix<T>();
  t.pure("v_cvt_" + suffix<Wide>() + "_" + type, [](T a) { return Wide{a}; });
  t.pure("v_cvt_norm_" + type + "_f16", [](Half a) { return normalized<T>(a); });
  t.pure("v_cvt_pk_norm_" + type + "_f16", [](Half a, Half b) { return pack(normalized<T>(a), normalized<T>(b)); });
  t.pure("v_cvt_pk_norm_" + type + "_f32", [](float a, float b) { return pack(normalized<T>(a), normalized<T>(b)); });
  t.pure("v_cvt_pk_" + type + "_f32", [](float a, float b) { return pack(saturated<T>(a), saturated<T>(b)); });
  t.pure("v_cvt_pk_" + type + "_" + suffix<Wide>(),
         [](Wide a, Wide b) { return pack(saturated<T>(a), saturated<T>(b)); });
}

} // namespace

void addConversions(Table& t) {
  for (auto add : {addBothWays<i16, Half>, addBothWays<u16, Half>, addBothWays<i32, float>, addBothWays<u32, float>,
                   addBothWays<i32, double>, addBothWays<u32, double>, addPacking<i16>, addPacking<u16>})
    add(t);
  t.pure("v_cvt_f16_f32", [](float a) { return Half(a); });
  t.pure("v_cvt_f32_f16", [](Half a) { return float(a); });
  t.pure("v_cvt_f32_f64", [](double a) { return float(a); });
  t.pure("v_cvt_f64_f32", [](float a) { return double{a}; });
  t.pure("v_cvt_floor_i32_f32", [](float a) { return saturated<i32>(std::floor(a)); });
  t.pure("v_cvt_nearest_i32_f32", [](float a) { return saturated<i32>(std::floor(a + 0.5)); });
  t.pure("v_cvt_f32_ubyte0", [](u32 a) { return float(field(a, 0, 8)); });
  t.pure("v_cvt_f32_ubyte1", [](u32 a) { return float(field(a, 8, 8)); });
  t.pure("v_cvt_f32_ubyte2", [](u32 a) { return float(field(a, 16, 8)); });
  t.pure("v_cvt_f32_ubyte3", [](u32 a) { return float(field(a, 24, 8)); });
  t.pure("v_cvt_off_f32_i4", [](u32 a) { return float(signExtend(a, 4)) / 16; });
  t.pure("v_cvt_pk_rtz_f16_f32", [](float a, float b) { return pack(toHalfBits(a, true), toHalfBits(b, true)); });
  t.pure("v_cvt_pk_f16_f32", [](float a, float b) { return pack(toHalfBits(a), toHalfBits(b)); }, GivesTwoHalves);
  t.pure("v_cvt_pk_bf16_f32", [](float a, float b) { return pack(toBfloatBits(a), toBfloatBits(b)); });
  t.pure("v_cvt_f32_bf16", [](Bfloat a) { return fromBfloatBits(u16(a)); });
  t.pure("v_ashr_pk_i8_i32", shiftAndPack<i8>);
  t.pure("v_ashr_pk_u8_i32", shiftAndPack<u8>);
  t.pure("v_pack_b32_f16", [](Half a, Half b) { return pack(toHalfBits(a), toHalfBits(b)); });
  t.pure("v_sat_pk_u8_i16", [](u32 a) { return u16(saturated<u8>(i16(a)) | saturated<u8>(i16(a >> 16)) << 8); });
  t.pure("v_cvt_pk_u8_f32", [](float a, u32 index, u32 old) {
    unsigned at = index % 4 * 8;
    return (old & ~(0xffU << at)) | u32{saturated<u8>(std::nearbyint(a))} << at;
  });
}

} // namespace burin::emulator
