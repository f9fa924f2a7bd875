// What moves and multiplies tiles: loads to LDS, transposing loads, narrow floats and sparse products.
#include "machine/floats.h"
#include "unit/expectations.h"

namespace burin::emulator {
namespace {

constexpr const char* kManyRegisters = "next_free_vgpr 48 accum_offset 48";
u64 floats(float low, float high = 0) { return toBits(low) | toBits(high) << 32; }

// Each word of the buffer holds its own index.
#define INTEGERS "v_lshlrev_b32 v4, 1, v0; v_or_b32 v5, 1, v4; global_store_dwordx2 v1, v[4:5], s[2:3];"
#define FROM_LDS(offset)                                                                                               \
  "; s_waitcnt vmcnt(0); v_mov_b32 v4, 0; ds_read_b64 v[2:3], v4 offset:" offset "; s_waitcnt lgkmcnt(0)"
#define BUFFER(bytes) "s_mov_b64 s[8:9], s[2:3]; s_mov_b32 s10, " bytes "; s_mov_b32 s11, 0;"
#define EIGHT_LANES "s_mov_b64 exec, 0xff; s_mov_b32 m0, 32;"

TEST(Tiles, LoadStraightToLds) {
  expectValues({{INTEGERS EIGHT_LANES "global_load_lds_dword v1, s[2:3]" FROM_LDS("40"), 0x6'00000004},
                {INTEGERS EIGHT_LANES "global_load_lds_dword v1, s[2:3] offset:8" FROM_LDS("40"), 0x4'00000002},
                {INTEGERS EIGHT_LANES "global_load_lds_ubyte v1, s[2:3]" FROM_LDS("40"), 0x6'00000004},
                {INTEGERS EIGHT_LANES "global_load_lds_dwordx4 v1, s[2:3]" FROM_LDS("56"), 0x5'00000004},
                {INTEGERS EIGHT_LANES "global_load_lds_dwordx3 v1, s[2:3]" FROM_LDS("48"), 0x3'00000002},
                {INTEGERS EIGHT_LANES BUFFER("20") "buffer_load_dword v1, s[8:11], 4 offen lds" FROM_LDS("40"), 5}},
               64, "", "gfx950");
#define FILL "s_mov_b32 m0, 0; v_mov_b32 v4, 0; global_load_lds_dword v1, s[2:3];"
  expectOfEmulator({{FILL "ds_read_b32 v5, v4", "before the load that fills it was waited for: needs vmcnt(0)"},
                    {FILL "ds_read_b32 v5, v4 offset:256", nullptr},
                    {FILL "global_load_dword v6, v1, s[2:3]; s_waitcnt vmcnt(1); ds_read_b32 v5, v4", nullptr}},
                   64, "gfx942");
#define PAIR_FILL                                                                                                      \
  "v_readfirstlane_b32 s4, v0; s_lshl_b32 m0, s4, 2; v_xor_b32 v4, 64, v0; v_lshlrev_b32 v4, 2, v4; "                  \
  "global_load_lds_dword v1, s[2:3];"
  expectOfEmulator({{PAIR_FILL "s_barrier; ds_read_b32 v5, v4", "before a barrier with no wait for vmcnt(0)"},
                    {PAIR_FILL "s_waitcnt vmcnt(0); s_barrier; ds_read_b32 v5, v4", nullptr}},
                   128, "gfx942");
}

TEST(Tiles, AreTransposedAsTheyAreLoaded) {
  // Each byte of the buffer holds its own index, so lane 10 gets byte 2 of lanes 8 to 15.
#define BYTES                                                                                                          \
  "v_and_b32 v4, 0xff, v1; v_mul_lo_u32 v4, 0x01010101, v4; v_or_b32 v5, 0x07060504, v4; v_or_b32 v4, 0x03020100, "    \
  "v4; global_store_b64 v1, v[4:5], s[2:3];"
  expectValues({{BYTES "global_load_tr_b64 v[2:3], v1, s[2:3]; s_wait_loadcnt 0", 0x7a726a62'5a524a42, 10}}, 32, "",
               "gfx1201");
  expectValues({{BYTES "global_load_tr_b64 v2, v1, s[2:3]; s_wait_loadcnt 0", 0x5a524a42, 10, kWave64},
                {BYTES "global_load_tr_b64 v2, v1, s[2:3]; s_wait_loadcnt 0", 0x7a726a62, 42, kWave64}},
               64, "", "gfx1201");
  // Element 5 of each row, which straddles two words, is 0x21.
  expectValues({{"v_mov_b32 v4, 1 << 30; v_mov_b32 v5, 8; v_mov_b32 v6, 0; v_mov_b32 v7, 0; ds_write_b96 v7, v[4:6];"
                 "ds_read_b96_tr_b6 v[2:4], v7; s_waitcnt lgkmcnt(0)",
                 0x18618618'61861861, 5}},
               64, "", "gfx950");
}

TEST(Tiles, NarrowFloatsAreScaled) {
#define SET(value) "v_mov_b32 v4, " value "; v_mov_b32 v2, -1;"
  // In fp8, 0x38 is 1 and 0x44 is 3; in bf8, 0x3c is 1. fp4 counts 0, 0.5, 1, 1.5, 2, 3, 4, 6. In fp6, 8 is 1.
  expectValues(
      {{SET("0x44380000") "v_cvt_scalef32_pk_f32_fp8 v[2:3], v4, 4.0 op_sel:[1,0,0]", floats(4, 12)},
       {SET("0x00440000") "v_mov_b32 v5, 3.5; v_cvt_scalef32_f32_fp8 v2, v4, v5 op_sel:[0,1,0]", floats(6)},
       {SET("0x3c") "v_cvt_scalef32_f16_bf8 v2, v4, 2.0 op_sel:[0,0,1]", 0x4000ffff},
       {SET("0xd700") "v_cvt_scalef32_pk_bf16_fp4 v2, v4, 0.5 op_sel:[1,0,0]", 0xbfc04040},
       {SET("6.0") "v_cvt_scalef32_pk_fp8_f32 v2, v4, -2.0, 2.0 op_sel:[0,0,0,1]", 0xb844ffff},
       {SET("100.0") "v_cvt_scalef32_pk_fp4_f32 v2, v4, 1.0, 2.0 op_sel:[0,0,1,0]", 0xffff17ff},
       {SET("0x41003c00") "v_cvt_scalef32_pk_fp4_f16 v2, v4, 1.0 op_sel:[0,0,0,1]", 0xff42ffff},
       // 1.0625 is halfway from one fp8 to the next.
       {SET("1.0625") "v_mov_b32 v5, 0x7fffffff; v_cvt_scalef32_sr_fp8_f32 v2, v4, v5, 1.0", 0xffffff38},
       {SET("1.0625") "v_mov_b32 v5, 0x80000000; v_cvt_scalef32_sr_fp8_f32 v2, v4, v5, 1.0", 0xffffff39},
       {SET("0x3f808000") "v_mov_b32 v5, -1; v_cvt_sr_bf16_f32 v2, v4, v5 op_sel:[0,0,1]", 0x3f81ffff},
       {SET("8 | 20 << 6") "v_cvt_scalef32_pk32_f32_fp6 v[10:41], v[4:9], 2.0; v_mov_b64 v[2:3], v[10:11]",
        floats(2, 6), 0, kManyRegisters},
       {"v_mov_b32 v16, 2.0; v_mov_b32 v32, 6.0; v_cvt_scalef32_2xpk16_fp6_f32 v[4:9], v[16:31], v[32:47], 2.0;"
        "v_and_b32 v2, 0xfff, v4",
        8 | 20 << 6, 0, kManyRegisters},
       {SET("0x80000001") "v_prng_b32 v2, v4", 2 ^ 197}},
      64, "", "gfx950");
  expectOfEmulator({{"v_cvt_scalef32_sr_pk_fp4_f32 v4, v[4:5], v6, 1.0", "overlaps a source"},
                    {"v_cvt_scalef32_pk_fp4_f32 v4, v4, v5, 1.0", nullptr}},
                   64, "gfx950");
}

// One element of A and one of B are not zero. A is in v[4:7], B in v[8:15], the positions in v16 and the sums in
// v[20:27].
#define ZEROS ".irp n, 4,5,6,7,8,9,10,11,12,13,14,15,20,21,22,23,24,25,26,27; v_mov_b32 v\\n, 0; .endr;"
#define PUT(number, value, lane) "s_mov_b32 s4, " value "; v_writelane_b32 v" number ", s4, " lane ";"
#define POSITIONS(bits) ZEROS "v_mov_b32 v16, " bits ";"
#define SUM "; v_mov_b32 v2, v20"

TEST(Tiles, SparseProductsOfGfx950) {
  // The pairs of lanes and elements are those that a probe of the hardware found.
#define HALVES "v_smfmac_f32_16x16x64_f16 v[20:23], v[4:7], v[8:15], v16"
  expectValues(
      {{POSITIONS("0x4444") PUT("4", "0x4000", "16") PUT("8", "0x4200", "32") HALVES SUM, floats(6), 0, kManyRegisters},
       {POSITIONS("0x4444") PUT("4", "0x4000", "32") PUT("12", "0x4200", "0") HALVES SUM, floats(6), 0, kManyRegisters},
       {POSITIONS("0x4444") PUT("4", "0x4000", "16") PUT("8", "0x4200", "16") HALVES SUM, 0, 0, kManyRegisters},
       {POSITIONS("0xeeee4444") PUT("6", "0x4000", "0") PUT("9", "0x4200", "16") HALVES " abid:1" SUM, floats(6), 0,
        kManyRegisters},
       {POSITIONS("0xeeeeeeee") PUT("6", "0x40", "48")
            PUT("12", "0x440000", "48") "v_smfmac_f32_16x16x128_fp8_fp8 v[20:23], v[4:7], v[8:15], v16" SUM,
        floats(6), 0, kManyRegisters}},
      64, "", "gfx950");
}

TEST(Tiles, ASparseProductKeepsClearOfItsFactors) {
  const char* overlapping = "v_smfmac_i32_32x32x32_i8 v[4:19], v[20:21], v[16:19], v22";
  expectOfBoth({{overlapping, "overlaps a source", kManyRegisters}}, "gfx942");
  EXPECT_EQ(runAll({{overlapping, kManyRegisters, "gfx942"}}, 64, "", true)[0].fault, "");
}

TEST(Tiles, ProductsOfGfx12) {
  // The places are those of AMD's matrix instruction calculator.
  constexpr const char *kNarrow = "next_free_vgpr 32", *kWide = "wavefront_size32 0 next_free_vgpr 32";
#define SPARSE "v_swmmac_f32_16x16x32_f16 v[20:27], v[4:7], v[8:15], v16"
  expectValues(
      {{POSITIONS("0xe00") PUT("6", "0x4000", "24") PUT("13", "0x4200", "19") SPARSE SUM, floats(6), 19, kNarrow},
       {POSITIONS("0xe00") PUT("6", "0x4000", "24") PUT("13", "0x4200", "19") SPARSE " index_key:1" SUM, 0, 19,
        kNarrow},
       {POSITIONS("0xc0000000") PUT("5", "0xf0000000", "0")
            PUT("11", "0x30000000", "0") "v_swmmac_i32_16x16x64_iu4 v[20:27], v[4:5], v[8:11], v16 neg_lo:[1,0,0]" SUM,
        u32(-3), 0, kNarrow}},
      32, "", "gfx1201");
  expectValues(
      {{ZEROS PUT("4", "0x4000", "36")
            PUT("8", "0x4200", "35") "v_wmma_f32_16x16x16_f16 v[20:23], v[4:5], v[8:9], 1.0" SUM,
        floats(7), 35, kWide},
       {ZEROS PUT("4", "2", "56") PUT("8", "3", "49") "v_wmma_i32_16x16x16_iu8 v[20:23], v4, v8, 1" SUM, 7, 17, kWide},
       {POSITIONS("0x100") PUT("4", "0x20000", "0")
            PUT("8", "0x30", "32") "v_swmmac_i32_16x16x32_iu4 v[20:23], v4, v8, v16" SUM,
        6, 0, kWide},
       {POSITIONS("0x3000000") PUT("4", "2", "16")
            PUT("8", "0x3000000", "16") "v_swmmac_i32_16x16x32_iu8 v[20:23], v4, v[8:9], v16 index_key:3" SUM,
        6, 0, kWide}},
      64, "", "gfx1201");
}

} // namespace
} // namespace burin::emulator
