// Where cards give other values than one would expect of an instruction.
#include "unit/expectations.h"

namespace burin::emulator {
namespace {

// 2 and 3, as halves and as bfloats.
#define HALVES "v_mov_b32 v4, 0x42004000;"
#define BFLOATS "v_mov_b32 v4, 0x40404000;"
#define TENS "v_mul_u32_u24 v4, 10, v0;"
#define FROM_LEFT " row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1"

TEST(Quirks, DotProductsRepeatAnInlineConstant) {
  expectValues({
      {HALVES "v_dot2_f16_f16 v2.l, v4, 1.0, 0", 0x4500},
      {HALVES "v_dot2_f16_f16 v2.l, v4, lit(0x3c00), 0", 0x4000},
      {HALVES "v_dot2acc_f32_f16 v2, 1.0, v4", 0x40a00000},
      {HALVES "v_dual_dot2acc_f32_f16 v2, 1.0, v4 :: v_dual_mov_b32 v3, 0", 0x40a00000},
      {HALVES "v_dot2_f32_f16 v2, 1.0, v4, 0", 0x40000000},
      {HALVES "v_pk_fmac_f16 v2, 0x3c003c00, v4", 0x42004000},
      {BFLOATS "v_dot2_bf16_bf16 v2.l, v4, 2.0, 1.0", 0x4130},
      {BFLOATS "v_dot2_f32_bf16 v2, v4, 0x40000000, 1.0", 0x40e00000},
  });
  expectOfEmulator({{"v_dot2_f32_bf16 v2, v4, 2.0, 0", "the authorities disagree"},
                    {"v_dot2_f32_bf16 v2, v4, 1, 0", "the authorities disagree"},
                    {"v_dot2_f32_bf16 v2, v4, 0, 2.0", nullptr}});
}

TEST(Quirks, DppMovesTheSecondSourceOfReversedOperations) {
  expectValues({{TENS "v_subrev_nc_u32_dpp v2, v0, v4" FROM_LEFT, 40 - 5, 5},
                {TENS "v_sub_nc_u32_dpp v2, v4, v0" FROM_LEFT, 40 - 5, 5},
                {TENS "v_lshlrev_b32_dpp v2, v0, v4" FROM_LEFT, 50 << 4, 5}});
  expectValues({{TENS "v_subrev_u32_dpp v2, v0, v4" FROM_LEFT, 40 - 5, 5},
                {TENS "v_lshlrev_b32_dpp v2, v0, v4" FROM_LEFT, 40 << 5, 5}},
               64, "", "gfx942");
}

TEST(Quirks, AReferenceMayRunAsLlcAssumes) {
  std::vector<Outcome> outcomes = runAll(
      {{HALVES "v_dot2_f16_f16 v2.l, v4, 1.0, 0"}, {TENS "v_subrev_nc_u32_dpp v2, v0, v4" FROM_LEFT}}, 32, "", true);
  EXPECT_EQ(u16(outcomes[0].lanes[0]), 0x4000);
  EXPECT_EQ(u32(outcomes[1].lanes[5]), 50 - 4);
}

TEST(Quirks, TheMedianSortsZerosBySign) {
#define MINUS_ZERO "v_bfrev_b32 v4, 1;"
  expectValues({{MINUS_ZERO "v_med3_f32 v2, v4, 0, v4", 0x80000000},
                {MINUS_ZERO "v_med3_f32 v2, v4, v4, 0", 0x80000000},
                {MINUS_ZERO "v_med3_f32 v2, v4, 0, -1.0", 0x80000000},
                {MINUS_ZERO "v_med3_f32 v2, 0, v4, 0", 0}});
}

TEST(Quirks, AWideAtomicOnPrivateMemoryIsLost) {
#define PRIVATE_ADDRESS "s_mov_b64 s[4:5], src_private_base; v_mov_b32 v4, 0; v_mov_b32 v5, s5;"
  expectOfEmulator({{PRIVATE_ADDRESS "flat_atomic_add_u64 v[4:5], v[6:7]", "on private memory is lost"},
                    {PRIVATE_ADDRESS "flat_atomic_add_u32 v[4:5], v6", nullptr},
                    {PRIVATE_ADDRESS "flat_store_b64 v[4:5], v[6:7]", nullptr}});
}

TEST(Quirks, Traps) {
#define DOORBELL "s_sendmsg_rtn_b32 s4, sendmsg(MSG_RTN_GET_DOORBELL); s_waitcnt lgkmcnt(0);"
#define INTERRUPT "s_mov_b32 m0, s4; s_sendmsg sendmsg(MSG_INTERRUPT); s_sethalt 5"
  expectOfEmulator({{"s_trap 2", nullptr},
                    {"s_trap 2; s_sethalt 5", "the host waits for ever"},
                    {DOORBELL "s_and_b32 s4, s4, 0x3ff; s_bitset1_b32 s4, 10;" INTERRUPT, "the kernel trapped"},
                    {DOORBELL "s_and_b32 s4, s4, 0x3ff;" INTERRUPT, "the host waits for ever"},
                    {DOORBELL "s_bitset1_b32 s4, 10;" INTERRUPT, "the host waits for ever"}});
  for (const char* chip : {"gfx1151", "gfx1201", "gfx942"})
    expectOfEmulator({{"s_trap 2", "the kernel trapped"}, {"s_trap 3", nullptr}}, 64, chip);
}

} // namespace
} // namespace burin::emulator
