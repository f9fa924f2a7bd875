// Instructions and modes that few programs use.
#include "machine/floats.h"
#include "unit/expectations.h"

namespace burin::emulator {
namespace {

TEST(Rare, QuadSumsSlideOverTheBytes) {
  // The windows are 1 2 3 4, 2 3 4 5, 3 4 5 6 and 4 5 6 7, and the reference 0 2 2 2. A mask leaves its 0 out.
#define WINDOWS "v_mov_b32 v4, 0x04030201; v_mov_b32 v5, 0x08070605; v_mov_b32 v6, 0x02020200;"
  expectValues({{WINDOWS "v_qsad_pk_u16_u8 v[2:3], v[4:5], v6, 1", 0x0010'000c'0008'0005},
                {WINDOWS "v_mqsad_pk_u16_u8 v[2:3], v[4:5], v6, 0", 0x000c'0009'0006'0003},
                {WINDOWS "v_mqsad_pk_u16_u8 v[2:3], v[4:5], v6, -1 clamp", ~u64{0}},
                {WINDOWS "v_mov_b32 v10, 100; v_mov_b32 v11, 0; v_mqsad_u32_u8 v[12:15], v[4:5], v6, v[8:11];"
                         "v_mov_b32 v2, v14; v_mov_b32 v3, v15",
                 u64{12} << 32 | 109}});
}

TEST(Rare, CountersAndExchangesInLds) {
#define HOLDS(value) "v_mov_b32 v4, 0; v_mov_b32 v6, " value "; v_mov_b32 v7, v6; ds_store_b64 v4, v[6:7] offset:24;"
#define THEN_READ "; ds_load_b32 v3, v4 offset:24; s_waitcnt lgkmcnt(0)"
#define THREE_LANES "s_mov_b32 exec_lo, 0x15; s_mov_b32 m0, 16;"
#define ONE_LANE "s_mov_b32 exec_lo, 1;"
  expectValues(
      {{HOLDS("10") THREE_LANES "ds_append v2 offset:8" THEN_READ, 0xd'0000000a, 4},
       {HOLDS("10") THREE_LANES "ds_consume v2 offset:8" THEN_READ, 0x7'0000000a, 2},
       {HOLDS("10") ONE_LANE "v_mov_b32 v6, 3; ds_wrap_rtn_b32 v2, v4, v6, v7 offset:24" THEN_READ, 0x7'0000000a},
       {HOLDS("10") ONE_LANE "v_mov_b32 v6, 11; ds_wrap_rtn_b32 v2, v4, v6, v7 offset:24" THEN_READ, 0x14'0000000a},
       {HOLDS("10") ONE_LANE
        "v_mov_b32 v6, 0x80000003; v_mov_b32 v7, 4; ds_condxchg32_rtn_b64 v[8:9], v4, v[6:7] offset:24;"
        "ds_load_b64 v[2:3], v4 offset:24; s_waitcnt lgkmcnt(0)",
        0xa'00000003}});
}

TEST(Rare, TheProductForLighting) {
  expectValues({{"v_mullit_f32 v2, 2.0, 4.0, 1.0", toBits(8.0F)}, {"v_mullit_f32 v2, 2.0, 4.0, 0", 0xff7fffff}});
}

TEST(Rare, TheSwizzleForFourierTransformsReversesLaneNumbers) {
  expectValues({{"ds_swizzle_b32 v2, v0 offset:0xe000; s_waitcnt lgkmcnt(0)", 0b11000, 0b00011},
                {"ds_swizzle_b32 v2, v0 offset:0xe010; s_waitcnt lgkmcnt(0)", 0b11100, 0b10011}});
}

TEST(Rare, ModifiersOfAShortDotProductApplyToBothHalves) {
  // -(2, -3) times |(2, -3)| is -4 + 9.
  expectValues({{"v_mov_b32 v4, 0xc2004000; v_dot2_f16_f16 v2.l, -v4, |v4|, 0", 0x4500}});
}

TEST(Rare, TheAddendOfADotProductOfFp8TakesAbsAndNeg) {
  expectValues({{"v_dot4_f32_fp8_fp8 v2, v3, v3, -2.0 neg_hi:[0,0,1]", toBits(2.0F)},
                {"v_dot4_f32_fp8_fp8 v2, v3, v3, -2.0 neg_lo:[0,0,1] neg_hi:[0,0,1]", toBits(-2.0F)}},
               32, "", "gfx1201");
}

TEST(Rare, WholeWaveModeReachesInactiveLanes) {
  // Lanes 1 and 2 hold 10 and 20, the others are set to 1, and a scan of a quad leaves its sum in lane 3.
  expectValues(
      {{"s_mov_b32 exec_lo, 6; v_mul_u32_u24 v4, 10, v0; s_or_saveexec_b32 s4, -1; v_cndmask_b32 v5, 1, v4, s4;"
        "v_add_nc_u32_dpp v5, v5, v5 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1;"
        "v_add_nc_u32_dpp v5, v5, v5 row_shr:2 row_mask:0xf bank_mask:0xf bound_ctrl:1;"
        "v_readlane_b32 s5, v5, 3; s_mov_b32 exec_lo, s4; v_mov_b32 v2, s5",
        32, 1}});
}

TEST(Rare, AnExportIsCheckedButCannotRun) {
  expectOfEmulator({{"exp mrt0 v0, v0, off, off done", "needs a graphics pipeline"}});
  expectOfChecker({{"exp mrt0 v0, v0, off, off done; s_waitcnt expcnt(0)", nullptr},
                   {"global_load_b32 v4, v1, s[2:3]; exp mrt0 v0, v4, off, off done", "vmcnt(0)"}});
}

} // namespace
} // namespace burin::emulator
