// Pairs of kernels that do the same work, where it is well known which is the faster on a card.
#define ITEM __builtin_amdgcn_workitem_id_x()
#define GROUP __builtin_amdgcn_workgroup_id_x()
#define KERNEL kernel __attribute__((reqd_work_group_size(256, 1, 1))) void
#define INLINE static __attribute__((always_inline))
// No kernel has LDS of its own, so what the launch adds starts at the first address.
#define DYNAMIC_LDS ((local void*)(size_t)__builtin_amdgcn_groupstaticsize())
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

INLINE void synchronise(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup", "local");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup", "local");
}

// Without padding, a column of the tile lies in one bank.
INLINE void transpose(global const float* in, global float* out, local float* tile, uint pitch) {
  uint x = ITEM % 64, y = ITEM / 64;
  float loaded[16];
  for (uint i = 0; i < 16; ++i) loaded[i] = in[(4 * i + y) * 1024 + GROUP * 64 + x];
  __builtin_amdgcn_sched_barrier(0);
  for (uint i = 0; i < 16; ++i) tile[(4 * i + y) * pitch + x] = loaded[i];
  synchronise();
  for (uint row = 0; row < 64; row += 4) out[(GROUP * 64 + row + y) * 1024 + x] = tile[x * pitch + row + y];
}

KERNEL padded(global const float* restrict in, global float* restrict out) {
  transpose(in, out, DYNAMIC_LDS, 65);
}

KERNEL unpadded(global const float* restrict in, global float* restrict out) {
  transpose(in, out, DYNAMIC_LDS, 64);
}

// Both read all of a 256 by 256 matrix: one sums its columns, the other its rows.
INLINE void sum(global const float* in, global float* out, uint itemStride, uint roundStride) {
  float total = 0;
#pragma clang loop unroll(disable)
  for (uint i = 0; i < 256; ++i) total += in[GROUP * 65536 + ITEM * itemStride + i * roundStride];
  out[GROUP * 256 + ITEM] = total;
}

KERNEL coalesced(global const float* in, global float* out) { sum(in, out, 1, 256); }
KERNEL strided(global const float* in, global float* out) { sum(in, out, 256, 1); }

// As written, each load is used at once.
KERNEL serial_loads(global const float* restrict in, global float* restrict out) {
  float total = 0;
#pragma unroll
  for (uint i = 0; i < 32; ++i) total = total * total + in[(GROUP * 32 + i) * 256 + ITEM];
  out[GROUP * 256 + ITEM] = total;
}

// A GEMM as Triton lays it out: a tile of 128 by 128 by 32 goes through LDS. Both factors have their depth innermost.
#if defined(__GFX11__)
typedef half16 Fragment;
typedef float8 Sums;
#define MULTIPLY(a, b, c) __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, b, c)
#elif defined(__GFX12__)
typedef half8 Fragment;
typedef float8 Sums;
#define MULTIPLY(a, b, c) __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(a, b, c)
#elif defined(__GFX10__)
// It has no matrix unit, so a few dot products stand in for one.
typedef half8 Fragment;
typedef float8 Sums;
#define DOT(a, b, c) __builtin_amdgcn_fdot2(a, b, c, false)
#define MULTIPLY(a, b, c)                                                                                              \
  (Sums)(DOT(a.s01, b.s01, c.s0), DOT(a.s23, b.s23, c.s1), DOT(a.s45, b.s45, c.s2), DOT(a.s67, b.s67, c.s3),           \
         DOT(a.s01, b.s23, c.s4), DOT(a.s23, b.s45, c.s5), DOT(a.s45, b.s67, c.s6), DOT(a.s67, b.s01, c.s7))
#else
typedef half4 Fragment;
typedef float4 Sums;
#define MULTIPLY(a, b, c) __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0)
#endif
enum { kLanes = 256 / vec_step(Sums), kHeld = vec_step(Fragment), kPitch = 40, kDepth = 1024 };
// The waves stand in two columns. Each has so many tiles of 16 by 16.
enum { kTileRows = kLanes / 16, kTileColumns = 4 };

typedef struct {
  half8 a[2], b[2];
} Share;

INLINE Share fetch(global const half* a, global const half* b, uint k) {
  Share share;
  for (uint i = 0; i < 2; ++i) {
    uint at = (i * 64 + ITEM / 4) * kDepth + k + ITEM % 4 * 8;
    share.a[i] = *(global const half8*)(a + at);
    share.b[i] = *(global const half8*)(b + at);
  }
  return share;
}

INLINE void stage(Share share, local half* a, local half* b) {
  synchronise();
  for (uint i = 0; i < 2; ++i) {
    uint at = (i * 64 + ITEM / 4) * kPitch + ITEM % 4 * 8;
    *(local half8*)(a + at) = share.a[i];
    *(local half8*)(b + at) = share.b[i];
  }
  synchronise();
}

INLINE Fragment fragment(local const half* tile, uint row, uint k) {
  Fragment held;
  __builtin_memcpy(&held, tile + (row + ITEM % 16) * kPitch + k + ITEM % kLanes / 16 * kHeld % 16, sizeof held);
  return held;
}

INLINE void gemm(global const half* a, global const half* b, global Sums* c, local half* tiles, bool prefetches) {
  local half *aTile = tiles, *bTile = tiles + 128 * kPitch;
  uint wave = ITEM / kLanes;
  Sums sums[kTileRows * kTileColumns] = {};
  Share share;
  if (prefetches) share = fetch(a, b, 0);
#pragma clang loop unroll(disable)
  for (uint k = 0; k < kDepth; k += 32) {
    if (!prefetches) share = fetch(a, b, k);
    stage(share, aTile, bTile);
    if (prefetches) share = fetch(a, b, k + 32);
    __builtin_amdgcn_sched_barrier(0);
#pragma unroll
    for (uint i = 0; i < 2 * kTileRows * kTileColumns; ++i) {
      uint tile = i % (kTileRows * kTileColumns), depth = i / (kTileRows * kTileColumns) * 16;
      uint row = wave / 2 * kTileRows + tile / kTileColumns, column = wave % 2 * kTileColumns + tile % kTileColumns;
      sums[tile] = MULTIPLY(fragment(aTile, 16 * row, depth), fragment(bTile, 16 * column, depth), sums[tile]);
    }
  }
#pragma unroll
  for (uint tile = 0; tile < kTileRows * kTileColumns; ++tile) c[tile * 256 + ITEM] = sums[tile];
}

KERNEL one_stage(global const half* a, global const half* b, global Sums* c) {
  gemm(a, b, c, DYNAMIC_LDS, false);
}

KERNEL two_stages(global const half* a, global const half* b, global Sums* c) {
  gemm(a, b, c, DYNAMIC_LDS, true);
}
