// A stand-in for clang's HLSL header, which Debian's clang-22 does not ship.
// It names the vector types and forwards the library's calls to clang's builtins.
#pragma once
// clang-format off
namespace hlsl {
typedef unsigned int uint;
typedef unsigned long uint64_t;
typedef long int64_t;
#define VECS(T) typedef vector<T, 2> T##2; typedef vector<T, 3> T##3; typedef vector<T, 4> T##4;
VECS(bool) VECS(int) VECS(uint) VECS(half) VECS(float) VECS(double) VECS(uint64_t)

#define BI(b) __attribute__((clang_builtin_alias(__builtin_##b)))
#define A1(T, f, b) BI(b) T f(T);
#define A2(T, f, b) BI(b) T f(T, T);
#define A3(T, f, b) BI(b) T f(T, T, T);
#define WIDTHS(A, T, f, b) A(T, f, b) A(T##2, f, b) A(T##3, f, b) A(T##4, f, b)
#define REAL(A, f, b) WIDTHS(A, half, f, b) WIDTHS(A, float, f, b)
#define NUMBER(A, f, b) REAL(A, f, b) WIDTHS(A, int, f, b) WIDTHS(A, uint, f, b) A(double, f, b) A(uint64_t, f, b)
#define PLAIN(f) REAL(A1, f, elementwise_##f)
PLAIN(abs) PLAIN(sqrt) PLAIN(exp) PLAIN(exp2) PLAIN(log) PLAIN(log2) PLAIN(log10) PLAIN(floor) PLAIN(ceil) PLAIN(trunc)
PLAIN(sin) PLAIN(cos) PLAIN(tan) PLAIN(asin) PLAIN(acos) PLAIN(atan) PLAIN(sinh) PLAIN(cosh) PLAIN(tanh)
#define OWN(f) REAL(A1, f, hlsl_elementwise_##f)
OWN(frac) OWN(saturate) OWN(rsqrt) OWN(rcp) OWN(degrees) OWN(radians)
REAL(A1, round, elementwise_roundeven)
REAL(A1, normalize, hlsl_normalize)
REAL(A2, pow, elementwise_pow)
REAL(A2, atan2, elementwise_atan2)
REAL(A2, fmod, elementwise_fmod)
REAL(A2, step, hlsl_step)
REAL(A3, lerp, hlsl_lerp)
NUMBER(A2, min, elementwise_min)
NUMBER(A2, max, elementwise_max)
NUMBER(A3, clamp, hlsl_elementwise_clamp)
NUMBER(A3, mad, hlsl_mad)
WIDTHS(A1, int, abs, elementwise_abs)
WIDTHS(A1, uint, countbits, elementwise_popcount)
WIDTHS(A1, uint, reversebits, elementwise_bitreverse)
#define FIND(T) BI(hlsl_elementwise_firstbithigh) uint firstbithigh(T); BI(hlsl_elementwise_firstbitlow) uint firstbitlow(T);
FIND(uint) FIND(int) FIND(uint64_t) FIND(int64_t)
BI(hlsl_elementwise_sign) int sign(float);
BI(hlsl_elementwise_sign) int sign(int);
BI(hlsl_elementwise_isinf) bool isinf(float);
BI(hlsl_elementwise_isnan) bool isnan(float);
BI(hlsl_elementwise_f16tof32) float f16tof32(uint);
BI(hlsl_asdouble) double asdouble(uint, uint);
BI(hlsl_dot4add_i8packed) int dot4add_i8packed(uint, uint, int);
BI(hlsl_dot4add_u8packed) uint dot4add_u8packed(uint, uint, uint);
BI(hlsl_dot) int dot(int3, int3);
A2(uint2, AddUint64, hlsl_adduint64)
A2(float3, cross, hlsl_crossf32)
A2(half3, cross, hlsl_crossf16)
A1(uint, NonUniformResourceIndex, hlsl_resource_nonuniformindex)

#define GEOMETRY(S, V) \
  BI(hlsl_dot) S dot(V, V); \
  inline S length(V v) { return __builtin_spirv_length(v); } \
  inline S distance(V a, V b) { return length(a - b); } \
  inline V reflect(V i, V n) { return __builtin_spirv_reflect(i, n); } \
  inline V refract(V i, V n, S eta) { return __builtin_spirv_refract(i, n, eta); } \
  inline V faceforward(V n, V i, V ng) { return __builtin_spirv_faceforward(n, i, ng); }
GEOMETRY(float, float2) GEOMETRY(float, float3) GEOMETRY(float, float4) GEOMETRY(half, half3)
inline float smoothstep(float lo, float hi, float x) { return __builtin_spirv_smoothstep(lo, hi, x); }
inline float asfloat(uint u) { return __builtin_bit_cast(float, u); }
inline uint asuint(float f) { return __builtin_bit_cast(uint, f); }
#define TESTS(B) BI(hlsl_any) bool any(B); BI(hlsl_all) bool all(B);
TESTS(bool2) TESTS(bool3) TESTS(bool4) TESTS(uint4)
BI(hlsl_select) half3 select(bool3, half3, half3);
BI(hlsl_select) float3 select(bool3, float3, float3);

#define TOGETHER(b) BI(hlsl_##b) __attribute__((convergent))
#define ACROSS(T) \
  TOGETHER(wave_active_sum) T WaveActiveSum(T); \
  TOGETHER(wave_active_max) T WaveActiveMax(T); \
  TOGETHER(wave_active_min) T WaveActiveMin(T); \
  TOGETHER(wave_read_lane_at) T WaveReadLaneAt(T, uint);
ACROSS(float) ACROSS(float3) ACROSS(int) ACROSS(uint) ACROSS(uint64_t)
TOGETHER(group_memory_barrier_with_group_sync) void GroupMemoryBarrierWithGroupSync();
TOGETHER(wave_active_any_true) bool WaveActiveAnyTrue(bool);
TOGETHER(wave_active_all_true) bool WaveActiveAllTrue(bool);
TOGETHER(wave_active_ballot) uint4 WaveActiveBallot(bool);
TOGETHER(wave_active_count_bits) uint WaveActiveCountBits(bool);
TOGETHER(wave_is_first_lane) bool WaveIsFirstLane();
TOGETHER(wave_get_lane_index) uint WaveGetLaneIndex();
TOGETHER(wave_get_lane_count) uint WaveGetLaneCount();
}
