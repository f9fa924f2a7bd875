// The library's functions, each on a few values. The results follow each other in the order of the calls.
StructuredBuffer<float4> reals : register(t0);
StructuredBuffer<uint2> words : register(t1);
RWStructuredBuffer<float> realResults : register(u2);
RWStructuredBuffer<uint> wordResults : register(u3);
static uint nextReal, nextWord;

void real(float x) { realResults[nextReal++] = x; }
void reals3(float3 v) { real(v.x); real(v.y); real(v.z); }
void word(uint x) { wordResults[nextWord++] = x; }

[numthreads(16, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  nextReal = nextWord = 48 * id.x;
  float4 v = reals[id.x];
  float x = v.x, y = v.y, size = abs(x) + 0.5;
  real(tan(x)); real(asin(x)); real(acos(x)); real(atan(x)); real(atan2(x, y)); real(sinh(x)); real(cosh(x)); real(tanh(x));
  real(log(size)); real(log10(size)); real(pow(size, y)); real(rsqrt(size)); real(rcp(size)); real(fmod(9 * x, size));
  real(ceil(4 * x)); real(trunc(4 * x)); real(round(4 * x)); real(degrees(x)); real(radians(x)); real(step(x, y));
  real(lerp(x, y, v.z)); real(sign(x));
  float3 n = float3(0, 0.6, 0.8);
  reals3(refract(normalize(v.xyz), n, 0.5));
  reals3(faceforward(n, v.xyz, v.wzy));
  reals3(cross(v.xyz, n));

  uint a = words[id.x].x, b = words[id.x].y;
  uint64_t wide = uint64_t(a) << 32 | b;
  real(f16tof32(a & 0xbfff | 0x400));
  real(float(asdouble(a, 0x40000000 | b >> 12) * 3));
  word(reversebits(a)); word(firstbitlow(a)); word(firstbithigh(a)); word(firstbithigh(int(a))); word(firstbitlow(wide));
  word(firstbithigh(wide)); word(firstbithigh(int64_t(wide))); word(sign(int(a))); word(int(a) % 7); word(abs(int(b >> 1) - 9));
  word(dot4add_i8packed(a, b, 5)); word(dot4add_u8packed(a, b, 5)); word(dot(int3(a & 255, 2, -3), int3(4, b & 255, a >> 24)));
  word(AddUint64(uint2(a, 1), uint2(b, 2)).y); word(clamp(a, 100u, 1u << 20)); word(all(uint4(a, b, 1, 2))); word(any(uint4(a, b, 0, 0)));
  word(isinf(asfloat(a))); word(isnan(asfloat(a)));
}
