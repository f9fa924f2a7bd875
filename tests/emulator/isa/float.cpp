// The vector unit's float operations. Flushing, clamping and the choice of NaN are left to alu.cpp.
#include "isa/table.h"

#include <cmath>
#include <numbers>

namespace burin::emulator {
namespace {

template <class F>
constexpr bool kIsHalf = std::is_same_v<F, Half>;
/// The host type that holds an F.
template <class F>
using Host = std::conditional_t<kIsHalf<F>, double, F>;

template <class F>
F fused(F a, F b, F c) {
  return std::fma(Host<F>(a), Host<F>(b), Host<F>(c));
}

/// A signalling NaN wins, a quiet one loses, and -0 is below +0.
template <class F, bool Largest>
F extreme(F a, F b) {
  if (std::isnan(a) || std::isnan(b)) {
    bool signalling = kFormat<F>.isSignalling(toBits(a)) || kFormat<F>.isSignalling(toBits(b));
    return signalling ? F(NAN) : std::isnan(a) ? b : a;
  }
  bool less = a < b || (a == b && std::signbit(a));
  return less == Largest ? b : a;
}
template <class F>
constexpr auto kMin = extreme<F, false>;
template <class F>
constexpr auto kMax = extreme<F, true>;

/// IEEE 754's minimum and maximum, where any NaN wins.
template <class F>
F minimum(F a, F b) {
  return std::isnan(a) || std::isnan(b) ? F(NAN) : kMin<F>(a, b);
}

template <class F>
F maximum(F a, F b) {
  return std::isnan(a) || std::isnan(b) ? F(NAN) : kMax<F>(a, b);
}

template <class F>
F minimum3(F a, F b, F c) {
  return minimum(minimum(a, b), c);
}

template <class F>
F maximum3(F a, F b, F c) {
  return maximum(maximum(a, b), c);
}

template <class F>
F median(F a, F b, F c) {
  if (std::isnan(a) || std::isnan(b) || std::isnan(c)) return kMin<F>(kMin<F>(a, b), c);
  // Hardware sorts -0 below +0 here too, though the guides' pseudo-code does not.
  return kMax<F>(kMin<F>(a, b), kMin<F>(kMax<F>(a, b), c));
}

template <class F>
F fraction(F a) {
  double belowOne = 1 - std::ldexp(1.0, -int(kFormat<F>.fraction) - 1);
  double exact = a - std::floor(Host<F>(a));
  return F(exact > belowOne ? belowOne : exact);
}

template <class F>
F roundToEven(F a) {
  return std::isinf(a) ? a : F(std::copysign(a - std::remainder(double{a}, 1.0), double{a}));
}

template <class F>
int exponentOf(F a) {
  return std::isfinite(a) && a != 0 ? std::ilogb(Host<F>(a)) + 1 : 0;
}

/// The last step of a division: the special cases, and the sign.
template <class F>
F fixQuotient(F quotient, F denominator, F numerator) {
  double sign = std::signbit(denominator) != std::signbit(numerator) ? -1 : 1;
  if (std::isnan(denominator) || std::isnan(numerator)) return F(NAN);
  if (!std::isfinite(denominator) || !std::isfinite(numerator) || denominator == 0 || numerator == 0)
    return F(numerator / denominator);
  constexpr FloatFormat kF = kFormat<F>;
  int scale = kF.biasedExponent(toBits(numerator)) - kF.biasedExponent(toBits(denominator));
  if (!kIsHalf<F> && scale < -kF.bias() - int(kF.fraction)) return F(sign * 0.0); // the half form has no such case
  return F(sign * (std::isfinite(quotient) ? std::fabs(double{quotient}) : INFINITY));
}

template <class F>
void addCommon(Table& t) {
  using Exponent = std::conditional_t<kIsHalf<F>, i16, i32>;
  std::string type = suffix<F>();
  auto add = [&](const std::string& name, auto lambda, bool hasPackedForm = false) {
    t.pure("v_" + name + "_" + type, lambda);
    if (!std::is_same_v<F, double> && hasPackedForm) t.pure("v_pk_" + name + "_" + type, lambda, Packed);
  };
  add("add", [](F a, F b) { return F(a + b); }, true);
  add("mul", [](F a, F b) { return F(a * b); }, true);
  add("fma", fused<F>, true);
  add("min", kMin<F>, kIsHalf<F>);
  add("max", kMax<F>, kIsHalf<F>);
  add("minimum", minimum<F>, kIsHalf<F>);
  add("maximum", maximum<F>, kIsHalf<F>);
  add("floor", [](F a) { return F(std::floor(Host<F>(a))); });
  add("ceil", [](F a) { return F(std::ceil(Host<F>(a))); });
  add("trunc", [](F a) { return F(std::trunc(Host<F>(a))); });
  add("rndne", roundToEven<F>);
  add("fract", fraction<F>);
  add("ldexp", [](F a, Exponent n) { return F(std::ldexp(Host<F>(a), n)); });
  add("frexp_mant", [](F a) { return F(std::ldexp(Host<F>(a), -exponentOf(a))); });
  add("frexp_exp_" + suffix<Exponent>(), [](F a) { return Exponent(exponentOf(a)); });
  add("div_fixup", fixQuotient<F>);
}

/// sin(2πx), exact where it is 0 or ±1.
double sineOfTurns(double turns) {
  double reduced = std::remainder(turns, 1.0);
  if (std::fabs(reduced) > 0.25) reduced = std::copysign(0.5, reduced) - reduced;
  return std::sin(2 * std::numbers::pi * reduced);
}

template <class F>
void addHalfAndSingle(Table& t) {
  std::string type = "_" + suffix<F>();
  t.pure("v_sub" + type, [](F a, F b) { return F(a - b); });
  t.pure("v_subrev" + type, [](F a, F b) { return F(b - a); });
  t.pure("v_fmac" + type, fused<F>, Accumulates);
  t.pure("v_fmaak" + type, fused<F>);
  t.pure("v_fmamk" + type, fused<F>);
  t.pure("v_min3" + type, [](F a, F b, F c) { return kMin<F>(kMin<F>(a, b), c); });
  t.pure("v_max3" + type, [](F a, F b, F c) { return kMax<F>(kMax<F>(a, b), c); });
  t.pure("v_minmax" + type, [](F a, F b, F c) { return kMax<F>(kMin<F>(a, b), c); });
  t.pure("v_maxmin" + type, [](F a, F b, F c) { return kMin<F>(kMax<F>(a, b), c); });
  t.pure("v_minimum3" + type, minimum3<F>);
  t.pure("v_maximum3" + type, maximum3<F>);
  t.pure("v_minimummaximum" + type, [](F a, F b, F c) { return maximum(minimum(a, b), c); });
  t.pure("v_maximumminimum" + type, [](F a, F b, F c) { return minimum(maximum(a, b), c); });
  t.pure("v_med3" + type, median<F>);

  u32 flags = Transcendental | (kIsHalf<F> ? 0 : u32{NoDenormals});
  t.pure("v_rcp" + type, [](F a) { return F(1 / double{a}); }, flags);
  t.pure("v_rsq" + type, [](F a) { return F(1 / std::sqrt(double{a})); }, flags);
  t.pure("v_sqrt" + type, [](F a) { return F(std::sqrt(double{a})); }, flags);
  t.pure("v_exp" + type, [](F a) { return F(std::exp2(double{a})); }, flags);
  t.pure("v_log" + type, [](F a) { return F(std::log2(double{a})); }, flags);
  t.pure("v_sin" + type, [](F a) { return F(sineOfTurns(a)); }, Transcendental);
  t.pure(
      "v_cos" + type, [](F a) { return F(sineOfTurns(0.25 - std::fabs(std::remainder(double{a}, 1.0)))); },
      Transcendental);
}

/// The f64 approximations promise about as many bits as an f32 has, so they get no more here.
double seed(double exact) {
  if (!std::isnormal(exact)) return exact;
  return fromBits<double>((toBits(exact) + (u64{1} << 27)) & ~lowBits(28));
}

template <class F>
constexpr int kDivisionScale = sizeof(F) == 4 ? 64 : 128;

/// Scales `value`, which is the numerator or the denominator, so that the Newton steps meet no denormal.
/// The flag says that only one of the two was scaled, which v_div_fmas must undo.
template <class F>
Flagged<F> scaleForDivision(F value, F denominator, F numerator) {
  constexpr FloatFormat kF = kFormat<F>;
  constexpr int kNearOverflow = sizeof(F) == 4 ? 96 : 768, kTinyExponent = sizeof(F) == 4 ? 23 : 53;
  constexpr long double kLeastNormal = std::numeric_limits<F>::min();
  if (numerator == 0 || denominator == 0) return {NAN, false};
  F up = std::ldexp(value, kDivisionScale<F>), down = std::ldexp(value, -kDivisionScale<F>);
  int numeratorExponent = kF.biasedExponent(toBits(numerator));
  bool tinyReciprocal = std::fabs(1.0L / denominator) < kLeastNormal;
  bool tinyQuotient = std::fabs(static_cast<long double>(numerator) / denominator) < kLeastNormal;
  if (numeratorExponent - kF.biasedExponent(toBits(denominator)) >= kNearOverflow)
    return {value == denominator ? up : value, true};
  if (std::fabs(denominator) < kLeastNormal) return {up, false};
  if (tinyReciprocal && tinyQuotient) return {value == denominator ? down : value, true};
  if (tinyReciprocal) return {down, false};
  if (tinyQuotient) return {value == numerator ? up : value, true};
  return {numeratorExponent <= kTinyExponent ? up : value, false};
}

/// An fma, then the scaling that v_div_scale asked for, with one rounding.
template <class F>
F fusedAndRescaled(F a, F b, F c, bool rescale) {
  F sum = std::fma(a, b, c);
  if (!rescale) return sum;
  if (std::fabs(c) >= 2) return std::ldexp(sum, kDivisionScale<F>);
  if (std::isinf(sum)) return F(std::ldexp(std::fma(static_cast<long double>(a), b, c), -kDivisionScale<F>));
  F scaled = std::ldexp(sum, -kDivisionScale<F>);
  F halfStep = std::ldexp(std::numeric_limits<F>::denorm_min(), kDivisionScale<F> - 1);
  long double lost = std::fma(static_cast<long double>(a), b, static_cast<long double>(c) - sum);
  // If the first rounding made a tie between two denormals, what it lost decides.
  if (std::fabs(sum - std::ldexp(scaled, kDivisionScale<F>)) != halfStep || lost == 0) return scaled;
  return std::ldexp(lost > 0 ? sum + halfStep : sum - halfStep, -kDivisionScale<F>);
}

/// The first 1201 bits of 2/π.
constexpr u64 kTwoOverPi[] = {0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
                              0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
                              0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
                              0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
                              0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000};

/// A 53-bit segment of 2/π, skipping the bits that would only add whole turns to a product with `angle`.
double segmentOfTwoOverPi(double angle, u32 segment) {
  int exponent = kFormat<double>.biasedExponent(toBits(angle));
  int skipped = int(segment % 32) * 53 + std::max(exponent - 1077, 0);
  auto word = [](size_t index) { return index < std::size(kTwoOverPi) ? kTwoOverPi[index] : 0; };
  u128 window = (u128{word(skipped / 64)} << 64 | word(skipped / 64 + 1)) << skipped % 64;
  return std::ldexp(double(u64(window >> (128 - 53))), -53 - skipped + (exponent >= 1968 ? 128 : 0));
}

float unfusedSingle(float a, float b, float c) { return fromBits<float>(kFormat<float>.flushed(toBits(a * b))) + c; }

float legacyFused(float a, float b, float c) { return a == 0 || b == 0 ? 0.0F + c : std::fma(a, b, c); }

/// A direction in a cube map, by the table of faces in the OpenGL specification. A tie goes to the later axis.
struct CubePoint {
  float face, s, t, major;
};
CubePoint onCube(float x, float y, float z) {
  if (std::abs(z) >= std::abs(x) && std::abs(z) >= std::abs(y))
    return z < 0 ? CubePoint{5, -x, -y, z} : CubePoint{4, x, -y, z};
  if (std::abs(y) >= std::abs(x)) return y < 0 ? CubePoint{3, x, -z, y} : CubePoint{2, x, z, y};
  return x < 0 ? CubePoint{1, z, -y, x} : CubePoint{0, -z, -y, x};
}

void addSpecial(Table& t) {
  t.pure("v_cubeid_f32", [](float x, float y, float z) { return onCube(x, y, z).face; });
  t.pure("v_cubesc_f32", [](float x, float y, float z) { return onCube(x, y, z).s; });
  t.pure("v_cubetc_f32", [](float x, float y, float z) { return onCube(x, y, z).t; });
  t.pure("v_cubema_f32", [](float x, float y, float z) { return 2 * onCube(x, y, z).major; });
  t.pure("v_rcp_iflag_f32", [](float a) { return 1 / a; }, Transcendental | NoDenormals);
  t.pure("v_rcp_f64", [](double a) { return seed(1 / a); }, Transcendental);
  t.pure("v_rsq_f64", [](double a) { return seed(1 / std::sqrt(a)); }, Transcendental);
  t.pure("v_sqrt_f64", [](double a) { return seed(std::sqrt(a)); }, Transcendental);
  t.pure("v_trig_preop_f64", segmentOfTwoOverPi);
  t.pure("v_div_scale_f32", scaleForDivision<float>);
  t.pure("v_div_scale_f64", scaleForDivision<double>);
  t.pure("v_div_fmas_f32", fusedAndRescaled<float>, ReadsVcc | KeepsInputDenormals);
  t.pure("v_div_fmas_f64", fusedAndRescaled<double>, ReadsVcc | KeepsInputDenormals);
  t.pure("v_mul_dx9_zero_f32", [](float a, float b) { return a == 0 || b == 0 ? 0.0F : a * b; });
  t.pure("v_mullit_f32", [](float a, float b, float c) {
    constexpr float kLowest = std::numeric_limits<float>::lowest();
    return !(b > kLowest && c > 0) ? kLowest : a == 0 || b == 0 ? 0.0F : a * b;
  });
  t.pure("v_fma_dx9_zero_f32", legacyFused);
  t.pure("v_fmac_dx9_zero_f32", legacyFused, Accumulates);
  t.pure("v_pk_fmac_f16", fused<Half>, Packed | Accumulates | RepeatsConstants);
  auto fusedToHalf = [](float a, float b, float c) { return Half(std::fma(a, b, c)); };
  t.pure("v_fma_mix_f32", fused<float>, MixedPrecision);
  t.pure("v_fma_mixlo_f16", fusedToHalf, MixedPrecision);
  t.pure("v_fma_mixhi_f16", fusedToHalf, MixedPrecision | HighResult);
  t.pure("v_fmac_f64", fused<double>, Accumulates);
  t.pure("v_pk_minimum3_f16", minimum3<Half>, Packed);
  t.pure("v_pk_maximum3_f16", maximum3<Half>, Packed);
  // These round the product, and keep no denormal.
  auto unfused = [](Half a, Half b, Half c) { return Half(fromHalfBits(toHalfBits(a * b)) + c); };
  for (const char* name : {"v_mad_f16", "v_madak_f16", "v_madmk_f16"}) t.pure(name, unfused, NoDenormals);
  t.pure("v_mac_f16", unfused, NoDenormals | Accumulates);
  for (const char* name : {"v_mad_f32", "v_madak_f32", "v_madmk_f32"}) t.pure(name, unfusedSingle, NoDenormals);
  t.pure("v_mac_f32", unfusedSingle, NoDenormals | Accumulates);
  auto legacyUnfused = [](float a, float b, float c) { return a == 0 || b == 0 ? 0.0F + c : unfusedSingle(a, b, c); };
  t.pure("v_mad_dx9_zero_f32", legacyUnfused, NoDenormals);
}

} // namespace

void addFloat(Table& table) {
  for (auto add : {addCommon<Half>, addCommon<float>, addCommon<double>, addHalfAndSingle<Half>,
                   addHalfAndSingle<float>, addSpecial})
    add(table);
}

} // namespace burin::emulator
