// Typed and swizzled buffers, and images. The expected values are worked out by hand from the ISA guides' tables.
#include "machine/floats.h"
#include "unit/expectations.h"

namespace burin::emulator {
namespace {

u64 floats(float low, float high = 0) { return toBits(low) | toBits(high) << 32; }

// Each word of the buffer holds its own index, as an integer or as a float.
#define INDICES "v_lshlrev_b32 v4, 1, v0; v_or_b32 v5, 1, v4;"
#define STORE "global_store_dwordx2 v1, v[4:5], s[2:3];"
#define INTEGERS INDICES STORE
#define FLOATS INDICES "v_cvt_f32_u32 v4, v4; v_cvt_f32_u32 v5, v5;" STORE
#define WORD(value) "v_mov_b32 v4, " value "; v_mov_b32 v5, v4;" STORE
#define WAIT "; s_waitcnt vmcnt(0);"
#define READ_BACK(offset) "; v_mov_b32 v4, 0; global_load_dwordx2 v[2:3], v4, s[2:3] offset:" offset WAIT
#define BUFFER(high, records, last)                                                                                    \
  "s_mov_b32 s8, s2; s_or_b32 s9, s3, " high "; s_mov_b32 s10, " records "; s_mov_b32 s11, " last ";"
#define RAW BUFFER("0", "256", "3 << 28")
#define TYPED_LOAD(format) RAW "tbuffer_load_format_xy v[2:3], off, s[8:11], 0 format:[" format "]" WAIT
#define TYPED_STORE(x, y, format)                                                                                      \
  RAW "v_mov_b32 v6, " x "; v_mov_b32 v7, " y "; tbuffer_store_format_xy v[6:7], off, s[8:11], null format:[" format   \
      "]" READ_BACK("0")

TEST(Buffers, ConvertEachKindOfFormat) {
  expectValues({
      {WORD("0x33ff") TYPED_LOAD("BUF_FMT_8_8_UNORM"), floats(1, 0.2F)},
      {WORD("0x7f80") TYPED_LOAD("BUF_FMT_8_8_SNORM"), floats(-1, 1)},
      {WORD("0x03fe") TYPED_LOAD("BUF_FMT_8_8_SSCALED"), floats(-2, 3)},
      {WORD("0x0003fffe") TYPED_LOAD("BUF_FMT_16_16_SINT"), 0x3'fffffffe},
      {WORD("0xc0003c00") TYPED_LOAD("BUF_FMT_16_16_FLOAT"), floats(1, -2)},
      {WORD("5 | 7 << 10") TYPED_LOAD("BUF_FMT_2_10_10_10_UINT"), 0x7'00000005},
      {WORD("3 | 7 << 2") TYPED_LOAD("BUF_FMT_10_10_10_2_UINT"), 0x7'00000003},
      {WORD("0x3c0 | 0x420 << 11") TYPED_LOAD("BUF_FMT_10_11_11_FLOAT"), floats(1, 3)},
      {WORD("0x33ff") TYPED_LOAD("BUF_FMT_8_UNORM"), floats(1, 0)},
      {TYPED_STORE("0.2", "2.0", "BUF_FMT_8_8_UNORM"), 0xff33},
      {TYPED_STORE("-2.0", "1.0", "BUF_FMT_8_8_SNORM"), 0x7f81},
      {TYPED_STORE("-200", "5", "BUF_FMT_8_8_8_8_SINT"), 0x0580},
      {TYPED_STORE("1.0", "3.0", "BUF_FMT_10_11_11_FLOAT"), 0x3c0 | 0x420 << 11},
      {WORD("0xff") RAW "tbuffer_load_d16_format_xyzw v[2:3], off, s[8:11], 0" WAIT, 0x3c000000'00003c00},
      // The descriptor's selectors give green, then one.
      {WORD("0x0201")
           BUFFER("0", "256", "5 | 1 << 3 | 46 << 12 | 3 << 28") "buffer_load_format_xy v[2:3], off, s[8:11], 0" WAIT,
       0x1'00000002},
      // One channel out of range takes the rest with it.
      {INTEGERS BUFFER("0", "12",
                       "0xfac | 48 << 12 | 3 << 28") "buffer_load_format_xy v[2:3], off, s[8:11], 0 offset:8" WAIT,
       0},
      {INTEGERS RAW "v_mov_b32 v3, 9; buffer_load_b32 v[2:3], off, s[8:11], 0 offset:8 tfe" WAIT, 0x9'00000002},
  });
  expectValues({{WORD("0x03fe") TYPED_LOAD("BUF_DATA_FORMAT_8_8, BUF_NUM_FORMAT_SSCALED"), floats(-2, 3)},
                {WORD("0xc0003c00") BUFFER(
                     "0", "256", "0xfac | 7 << 12 | 5 << 15") "buffer_load_format_xy v[2:3], off, s[8:11], 0" WAIT,
                 floats(1, -2)}},
               64, "", "gfx942");
  expectValues({{TYPED_STORE("1", "2", "BUF_FMT_8_8_8_8_UINT"), 0x01010201}}, 32, "", "gfx1201");
}

TEST(Buffers, SwizzleTheirRecords) {
  // Records of 8 bytes, interleaved in eights: word 1 of record 10 is word 16 + 8 + 2.
#define BY_INDEX "buffer_load_dwordx2 v[2:3], v0, s[8:11], 0 idxen" WAIT
  expectValues({{INTEGERS BUFFER("8 << 16 | 1 << 30", "32", "0") BY_INDEX, 0x1a'00000012, 10},
                {INTEGERS BUFFER("8 << 16 | 1 << 30", "32", "1 << 21") BY_INDEX, 0x1a'0000000a, 10},
                {INTEGERS BUFFER("8 << 16 | 1 << 30", "10", "3 << 28") BY_INDEX, 0, 10},
                {INTEGERS BUFFER("8 << 16", "32", "1 << 23") "buffer_load_b32 v2, off, s[8:11], 0" WAIT, 20, 10}});
  expectValues({{INTEGERS BUFFER("8 << 16 | 1 << 31", "32", "0") BY_INDEX, 0x1a'00000012, 10}}, 64, "", "gfx942");
}

TEST(Buffers, SubtractOnlyAsFarAsZero) {
#define SUBTRACT(name, amount)                                                                                         \
  WORD("5") RAW "v_mov_b32 v6, " amount "; buffer_atomic_" name "_u32 v6, v1, s[8:11], null offen" READ_BACK("0")
  expectValues({{SUBTRACT("sub_clamp", "7"), 0x5'00000000},
                {SUBTRACT("cond_sub", "7"), 0x5'00000005},
                {SUBTRACT("cond_sub", "3"), 0x5'00000002}},
               32, "", "gfx1201");
}

// An image of 4 by 4 texels of one channel. Its last level is also the logarithm of its samples.
#define IMAGE(format, type, lastLevel, lastLayer)                                                                      \
  "s_lshr_b64 s[8:9], s[2:3], 8; s_or_b32 s9, s9, " format " << 20 | 3 << 30; s_mov_b32 s10, 3 << 14;"                 \
  "s_mov_b32 s11, 0xfac | " lastLevel " << 16 | " type " << 28; s_mov_b64 s[12:13], " lastLayer                        \
  "; s_mov_b64 s[14:15], 0;"
#define PLANE IMAGE("20", "9", "2", "0")
#define AT(a, b, c, d) "v_mov_b32 v4, " a "; v_mov_b32 v5, " b "; v_mov_b32 v6, " c "; v_mov_b32 v7, " d ";"
#define ON(shape, mask) ", s[8:15] dmask:" mask " dim:SQ_RSRC_IMG_" shape
#define LAST_TWO "v_mov_b32 v2, v10; v_mov_b32 v3, v11"

TEST(Images, HaveLevelsLayersAndSamples) {
  expectValues({
      {INTEGERS PLANE AT("1", "1", "1", "0") "image_load_mip v2, v[4:6]" ON("2D", "1") WAIT, 16 + 3},
      {INTEGERS PLANE AT("0", "0", "2", "0") "image_load_mip v2, v[4:6]" ON("2D", "1") WAIT, 20},
      {INTEGERS PLANE AT("2", "0", "1", "0") "image_load_mip v2, v[4:6]" ON("2D", "1") WAIT, 0},
      {INTEGERS PLANE AT("0x10001", "1", "0", "0") "image_load_mip v2, v[4:5]" ON("2D", "1") " a16" WAIT, 19},
      {INTEGERS PLANE AT("1", "0", "0", "0") "image_get_resinfo v[2:3], v4" ON("2D", "9") WAIT, 0x3'00000002},
      {INTEGERS IMAGE("20", "13", "1", "2") AT("1", "2", "2", "0") "image_load v2, v[4:6]" ON("2D_ARRAY", "1") WAIT,
       41},
      // A volume's depth halves with each level, and an array's does not.
      {INTEGERS IMAGE("20", "13", "1", "1") AT("1", "0", "1", "1") "image_load_mip v2, v[4:7]" ON("2D_ARRAY", "1") WAIT,
       37},
      {INTEGERS IMAGE("20", "10", "1", "1") AT("1", "0", "1", "1") "image_load_mip v2, v[4:7]" ON("3D", "1") WAIT, 0},
      {INTEGERS IMAGE("20", "14", "2", "0") AT("1", "1", "3", "0") "image_load v2, v[4:6]" ON("2D_MSAA", "1") WAIT, 23},
      {INTEGERS IMAGE("20", "14", "2", "0") AT("1", "1", "0", "0") "image_msaa_load v[8:11], v[4:6]" ON("2D_MSAA", "1")
           WAIT LAST_TWO,
       0x17'00000016},
      {WORD("0x8001") IMAGE("14", "9", "0", "0") AT("0", "0", "0", "0") "image_load_pck_sgn v2, v[4:5]" ON("2D", "1")
           WAIT,
       0xffff8001},
      {PLANE AT("1", "0", "1", "77") "image_store_mip v7, v[4:6]" ON("2D", "1") READ_BACK("64"), u64{77} << 32},
  });
}

TEST(Images, TakeAtomics) {
#define UPDATE(text) INTEGERS PLANE AT("1", "1", "-3", "5") text READ_BACK("20")
  expectValues(
      {{UPDATE("image_atomic_smin v6, v[4:5]" ON("2D", "1")), 0x6'fffffffd},
       {UPDATE("image_atomic_umin v6, v[4:5]" ON("2D", "1")), 0x6'00000005},
       {UPDATE("image_atomic_cmpswap v[6:7], v[4:5]" ON("2D", "3")), 0x6'fffffffd},
       {INTEGERS PLANE AT("1", "1", "0", "0") "v_mov_b32 v2, 1; image_atomic_add v2, v[4:5]" ON("2D", "1") " glc" WAIT,
        5 + 31, 31}});
  expectValues(
      {{INTEGERS PLANE AT("1", "1", "-3", "5") "image_atomic_min_int v6, [v4, v5]" ON("2D", "1") READ_BACK("20"),
        0x6'fffffffd}},
      32, "", "gfx1201");
}

// It clamps to the edges, and passes a comparison if the reference is less.
#define SAMPLER(filters)                                                                                               \
  FLOATS IMAGE("22", "9", "2", "0") "s_mov_b32 s4, 0x1092; s_mov_b32 s5, 0xfff << 12; s_mov_b32 s6, " filters          \
                                    "; s_mov_b32 s7, 0;"
#define NEAREST SAMPLER("1 << 26")
#define LINEAR SAMPLER("1 << 20 | 1 << 22 | 2 << 26")
#define SAMPLED(mask) ", s[8:15], s[4:7] dmask:" mask " dim:SQ_RSRC_IMG_2D"
// From lane to lane of a quad, two texels across.
#define STEPS "v_and_b32 v5, 1, v0; v_cvt_f32_u32 v5, v5; v_mul_f32 v5, 0.5, v5; v_mov_b32 v6, 0;"

TEST(Images, AreSampledAtTheLevelThatTheAddressesGive) {
  expectValues({
      {NEAREST AT("0.375", "0.625", "0", "0") "image_sample_lz v2, v[4:5]" SAMPLED("1") WAIT, floats(9)},
      {NEAREST AT("0.375", "0.625", "1.0", "0") "image_sample_l v2, v[4:6]" SAMPLED("1") WAIT, floats(18)},
      // Halfway between the means of level 0's middle, 7.5, and of level 1, 17.5.
      {LINEAR AT("0.5", "0.5", "0.5", "0") "image_sample_l v2, v[4:6]" SAMPLED("1") WAIT, floats(12.5)},
      {NEAREST AT("0x3f01", "0.375", "0.625", "0") "image_sample_lz_o v2, v[4:6]" SAMPLED("1") WAIT, floats(6)},
      // Of 5, 6, 9 and 10, one is greater than 9.5.
      {LINEAR AT("9.5", "0.5", "0.5", "0") "image_sample_c_lz v2, v[4:6]" SAMPLED("1") WAIT, floats(0.25)},
      {NEAREST AT("0", "0", "0", "1.0") "image_sample_d v2, [v4, v5, v6, v7, v[4:5]]" SAMPLED("1") WAIT, floats(20)},
      {NEAREST AT("0x38000000", "0", "0.75", "0") "image_sample_d_g16 v2, v[4:7]" SAMPLED("1") WAIT, floats(17)},
      {NEAREST STEPS "image_sample v2, v[5:6]" SAMPLED("1") WAIT, floats(17), 1},
      {NEAREST STEPS "v_mov_b32 v4, -1.0; image_sample_b v2, v[4:6]" SAMPLED("1") WAIT, floats(2), 1},
      {NEAREST STEPS "v_mov_b32 v7, 2.0; image_sample_cl v2, v[5:7]" SAMPLED("1") WAIT, floats(20), 1},
      {NEAREST STEPS "v_mul_f32 v5, 8.0, v5; image_get_lod v[2:3], v[5:6]" SAMPLED("3") WAIT, floats(2, 4)},
      {NEAREST AT("0x39003600", "0", "0", "0") "image_sample_lz v2, v4" SAMPLED("1") " a16 d16" WAIT, 0x4880},
      {NEAREST AT("0.5", "0.5", "0", "0") "image_gather4_lz v[8:11], v[4:5]" SAMPLED("1") WAIT LAST_TWO, floats(6, 5)},
      {NEAREST AT("0.5", "0.5", "0", "0") "image_gather4_lz v[10:13], v[4:5]" SAMPLED("1") WAIT LAST_TWO,
       floats(9, 10)},
      {NEAREST AT("0.5", "0.375", "0", "0") "image_gather4h v[8:11], v[4:5]" SAMPLED("1") WAIT LAST_TWO, floats(6, 7)},
  });
}

} // namespace
} // namespace burin::emulator
