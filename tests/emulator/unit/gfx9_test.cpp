// Where gfx942 and gfx950 differ from gfx11: what instructions compute, and what faults.
#include "machine/floats.h"
#include "unit/expectations.h"

#include <deque>

namespace burin::emulator {
namespace {

#define SET(reg, value) "v_mov_b32 " #reg ", " #value ";"
#define FILL(first, last, value)                                                                                       \
  ".set i, " #first "; .rept " #last " - " #first " + 1; v_mov_b32 v[i], " #value "; .set i, i + 1; .endr;"
#define LOAD(to) "global_load_dword " to ", v1, s[2:3];"
#define WAIT "; s_waitcnt 0;"
constexpr const char* kMany = "next_free_vgpr 96 accum_offset 64";

constexpr u64 pair(float low, float high) { return std::bit_cast<u32>(low) | u64{std::bit_cast<u32>(high)} << 32; }

TEST(Gfx9, Values) {
#define SDWA(result, unused, first)                                                                                    \
  " dst_sel:" #result " dst_unused:UNUSED_" #unused " src0_sel:" #first " src1_sel:DWORD"
#define FLOATS SET(v4, 1.0) SET(v5, 2.0) SET(v6, 4.0) SET(v7, 0.5)
  expectValues(
      {
          {SET(v2, -1) "v_add_u16 v2, 1, v0", 6, 5},
          {SET(v2, -1) "v_mad_u16 v2, v0, v0, 1", 0xffff001a, 5},
          {SET(v2, -1) "v_mad_legacy_u16 v2, v0, v0, 1", 0x1a, 5},
          {SET(v4, 0x12f45678) "v_add_u32_sdwa v2, sext(v4), v0" SDWA(DWORD, PAD, BYTE_2), 0xfffffff5, 1},
          {SET(v4, 0x12f45678) SET(v2, -1) "v_add_u32_sdwa v2, v4, v0" SDWA(BYTE_1, PRESERVE, WORD_1), 0xfffff5ff, 1},
          {SET(v4, 0x12f45678) SET(v2, -1) "v_add_u32_sdwa v2, v4, v0" SDWA(BYTE_1, PAD, WORD_1), 0xf500, 1},
          {SET(v4, 0x12f45678) "v_add_u32_sdwa v2, v4, v0" SDWA(BYTE_1, SEXT, WORD_1), 0xfffff500, 1},
          {"v_mov_b32 v2, v0 row_bcast:15", 31, 40},
          {"v_mov_b32 v2, v0 row_bcast:31", 31, 60},
          {"v_mov_b32 v2, v0 wave_shr:1", 31, 32},
          {"v_mov_b32 v2, v0 wave_ror:1", 63, 0},
          {"v_mov_b32 v2, v0 row_newbcast:3", 35, 40},
          {SET(v4, 160) "ds_bpermute_b32 v2, v4, v0" WAIT, 40},
          {"v_cmpx_gt_u32 s[4:5], 3, v0; v_mov_b32 v2, s4; v_mov_b32 v3, exec_lo", 0x7'00000007},
          {FLOATS "v_pk_mul_f32 v[2:3], v[4:5], v[6:7] op_sel:[1,0] op_sel_hi:[0,1] neg_lo:[0,1]", pair(-8, 0.5)},
          {FLOATS "v_pk_fma_f32 v[2:3], v[4:5], 2.0, v[6:7] op_sel_hi:[1,0,1]", pair(6, 4.5)},
          {FLOATS "v_pk_mov_b32 v[2:3], v[4:5], v[6:7] op_sel:[1,0]", pair(2, 4)},
          {SET(v4, -1) SET(v5, 0) "v_lshl_add_u64 v[2:3], v[4:5], 2, 4", 0x4'00000000},
          {SET(v0, 9) "v_accvgpr_write_b32 a0, v1; v_accvgpr_mov_b32 a31, a0; v_accvgpr_read_b32 v2, a31;" SET(v3, v0),
           0x9'00000010, 2, kMany},
          {SET(v7, 42) "s_mov_b32 s4, 3; s_set_gpr_idx_on s4, gpr_idx(SRC0); v_mov_b32 v2, v4; s_set_gpr_idx_off;" SET(
               v3, v0),
           0x1'0000002a, 1},
          {SET(v4, 5) SET(v5, 6) "ds_write_b32 v1, v4; ds_cmpst_b32 v1, v4, v5; ds_read_b32 v2, v1" WAIT, 6},
          {SET(v2, -1) "ds_write_b32 v1, v0; ds_read_u16_d16_hi v2, v1" WAIT, 0x30000, 3},
          {SET(v4, -2) "global_atomic_smin v1, v4, s[2:3]; global_atomic_umin v2, v1, v0, s[2:3] sc0" WAIT, 0xfffffffe},
          // 240 is the largest fp8 here, and 0x80 is its NaN.
          {SET(v4, 240.0) SET(v5, 256.0) "v_cvt_pk_fp8_f32 v2, v4, v5; v_cvt_pk_bf8_f32 v2, 1.0, -0.5 op_sel:[0,0,1]",
           0xbc40807f},
          {SET(v4, 0x48400000) "v_cvt_pk_f32_fp8_sdwa v[2:3], v4 src0_sel:WORD_1", pair(1, 2)},
          {SET(v4, 1.0625) "v_cvt_sr_fp8_f32 v2, v4, -1 op_sel:[0,0,1,1]; v_cvt_sr_fp8_f32 v2, v4, 0", 0x41000040},
      },
      64, "", "gfx942");
  expectValues({{SET(v2, -1) "ds_write_b32 v1, v0; ds_read_u16_d16_hi v2, v1" WAIT, 0x3ffff, 3}}, 64, "",
               "gfx942 -mattr=-sramecc");
  expectValues(
      {
          {SET(v4, 448.0) "v_cvt_pk_fp8_f32 v2, v4, 1.0", 0x387e},
          {SET(v4, 0xf0) SET(v5, 0xcc) SET(v6, 0xaa) "v_bitop3_b32 v2, v4, v5, v6 bitop3:0x6c", 0x6c},
          {SET(v2, v0) SET(v3, v1) "v_permlane32_swap_b32 v2, v3", u64{8 * 33} << 32 | 8, 33},
          // Each 16-bit element holds its own index, and lane 21 gets column 5 of the second 4 by 16.
          {"v_mul_u32_u24 v4, 0x40004, v0; v_add_u32 v5, 0x30002, v4; v_add_u32 v4, 0x10000, v4; ds_write_b64 v1, "
           "v[4:5];"
           "ds_read_b64_tr_b16 v[2:3], v1" WAIT,
           0x0075'0065'0055'0045, 21},
          {"v_cvt_pk_bf16_f32 v2, 1.0, -2.0", 0xc0003f80},
      },
      64, "", "gfx950");
}

TEST(Gfx9, MatrixProducts) {
  // Each lane's A is its number and its B is that plus one.
#define LANES "v_cvt_f32_u32 v4, v0; v_add_f32 v5, 1.0, v4;"
#define TAKE(a) "; v_mov_b32 v2, " #a
  expectValues(
      {
          // Block 9, row 2, column 1.
          {LANES "v_mfma_f32_4x4x1_16b_f32 v[8:11], v4, v5, 1.0" TAKE(v10), toBits(38.0F * 38 + 1), 37},
          {LANES "v_mfma_f32_4x4x1_16b_f32 v[8:11], v4, v5, 0 cbsz:1 blgp:1" TAKE(v10), toBits(34.0F * 6), 37},
          // Block 1, row 13, column 5.
          {LANES "v_mfma_f32_32x32x1_2b_f32 a[0:31], v4, v5, 0; v_accvgpr_read_b32 v2, a21", toBits(45.0F * 38), 37,
           kMany},
          // Row 9, column 5.
          {LANES "v_mfma_f32_16x16x4_f32 v[8:11], v4, v5, 0" TAKE(v9), toBits(9.0F * 6 + 25 * 22 + 41 * 38 + 57 * 54),
           37},
          {FILL(4, 7, -1) "v_mfma_i32_16x16x32_i8 v[8:11], v[4:5], v[6:7], 3" TAKE(v8), 35},
          // A's two elements of each four meet B's second and fourth: 2 and 4.
          {FILL(4, 5, 0x01010101) FILL(8, 11, 0x04030201) FILL(12, 15, 1)
               SET(v6, 0xdddd) "v_smfmac_i32_16x16x64_i8 v[12:15], v[4:5], v[8:11], v6" TAKE(v12),
           16 * 6 + 1},
      },
      64, "", "gfx942");
  // fp4's 3 is 1.5, and fp8's 0x40 is 2.
#define NARROW FILL(8, 11, 0x33333333) FILL(16, 23, 0x40404040) SET(v4, 0x807f) SET(v5, 0x81)
  expectValues(
      {
          {NARROW "v_mfma_f32_16x16x128_f8f6f4 v[12:15], v[8:11], v[16:23], 0 cbsz:4" TAKE(v12), toBits(384.0F), 0,
           kMany},
          {NARROW "v_mfma_scale_f32_16x16x128_f8f6f4 v[12:15], v[8:11], v[16:23], 0, v4, v5 op_sel:[1,0,0] "
                  "op_sel_hi:[0,0,0] cbsz:4" TAKE(v12),
           toBits(384.0F * 8), 0, kMany},
      },
      64, "", "gfx950");
}

TEST(Gfx9, WaitsRegistersAndEncodings) {
#define FLAT "v_mov_b64 v[4:5], s[2:3];"
  expectOfBoth(
      {
          {LOAD("v4") "s_nop 0; global_store_dword v1, v0, s[2:3]; s_waitcnt vmcnt(1); v_mov_b32 v5, v4", nullptr},
          {LOAD("v4") "s_nop 0; global_store_dword v1, v0, s[2:3]; s_waitcnt vmcnt(2); v_mov_b32 v5, v4",
           "needs vmcnt(1)"},
          {LOAD("v6") FLAT "flat_load_dword v7, v[4:5]; s_waitcnt vmcnt(1); v_mov_b32 v8, v6", "needs vmcnt(0)"},
          {FLAT "flat_load_dword v7, v[4:5];" LOAD("v6") "s_waitcnt vmcnt(1) lgkmcnt(0); v_mov_b32 v8, v7",
           "needs vmcnt(0)"},
          {LOAD("a3") "v_accvgpr_read_b32 v4, a3", "reads a3", kMany},
          {"v_accvgpr_write_b32 a31, v63", nullptr, kMany},
          {"v_accvgpr_write_b32 a32, v0", "a32 is beyond the descriptor's 32", kMany},
          {"v_mov_b32 v64, 0", "v64 is beyond the descriptor's 64", kMany},
          {".long 0xd1ff0004, 0x04000200", "v_add3_u32 v4, s0, s1, v0: it has more scalar"},
          {".long 0x7e0a7100", "v[5:6]"},
          {"v_mfma_f32_32x32x2_f32 v[16:31], v16, v0, 0", "overlaps", kMany},
          {"v_mfma_f32_16x16x4_f32 v[4:7], v4, v0, 0", nullptr},
      },
      "gfx942");
  // The hardware grants more than the descriptor and the note count. The checker holds code to those.
  expectOfEmulator({{"s_mov_b32 s41, 0", nullptr}, {"s_mov_b32 s42, 0", "s42 is beyond the descriptor's 42"}}, 64,
                   "gfx942");
  expectOfChecker({{"s_mov_b32 s31, 0", nullptr}, {"s_mov_b32 s34, 0", "s34 is beyond the descriptor's 34"}}, "gfx942");
#define ACROSS_BARRIER                                                                                                 \
  "global_store_dword v1, v0, s[2:3]; s_barrier; v_xor_b32 v4, 512, v1; global_load_dword v5, v4, s[2:3]"
  expectOfEmulator(
      {
          {ACROSS_BARRIER, nullptr},
          {ACROSS_BARRIER, "no wait for vmcnt(0)", "tg_split 1"},
          {"s_mov_b32 s4, 8; scratch_store_dword off, v0, s4 offset:-4", "a negative offset"},
          {"v_lshl_add_u64 v[4:5], v[0:1], 5, 0", "at most 4"},
      },
      128, "gfx942");
}

/// Each pair needs just so many wait states between: the figures are those of llc's post-RA-hazard-rec pass.
struct Hazard {
  const char *first, *second;
  unsigned states;
};

void expectWaitStates(const std::vector<Hazard>& hazards, const char* chip) {
  std::deque<std::string> bodies;
  std::vector<Verdict> verdicts;
  for (auto [first, second, states] : hazards)
    for (unsigned given = states ? states - 1 : 0; given <= states; ++given) {
      bodies.push_back(first + ("; .rept " + std::to_string(given)) + "; s_nop 0; .endr;" + second);
      verdicts.push_back({bodies.back().c_str(), given < states ? "wait states" : nullptr, kMany});
    }
  expectOfChecker(verdicts, chip);
}

#define HALVES "v_mfma_f32_32x32x8_f16 v[16:31], v[4:5], v[6:7], v[32:47]"
#define SINGLES "v_mfma_f32_16x16x4_f32 v[16:19], v4, v5, v[32:35]"
#define DOUBLES "v_mfma_f64_16x16x4_f64 v[16:23], v[4:5], v[6:7], v[32:39]"

TEST(Gfx9, WaitStates) {
#define TO_SGPR "v_readfirstlane_b32 s4, v0"
#define CMPX "v_cmpx_eq_u32 vcc, v0, v0"
#define DOT "v_dot4_i32_i8 v4, v0, v0, v4"
  expectWaitStates(
      {
          {"v_readfirstlane_b32 s2, v0", LOAD("v4"), 5},
          {TO_SGPR, "v_readlane_b32 s5, v0, s4", 4},
          {TO_SGPR, "v_mov_b32 v4, s4", 2},
          {TO_SGPR, "s_mov_b32 s5, s4", 0},
          {"v_cmp_eq_u32 vcc, v0, v1", "v_cndmask_b32 v4, v0, v1, vcc", 2},
          {"v_cmp_eq_u32 vcc, v0, v1", "v_div_fmas_f32 v4, v0, v0, v0", 4},
          {SET(v4, 0), "v_mov_b32 v5, v4 row_shr:1", 2},
          {SET(v4, 0), "v_readlane_b32 s4, v4, 1", 1},
          {CMPX, "v_mov_b32 v5, v4 row_shr:1", 5},
          {CMPX, "v_readlane_b32 s4, v4, 1", 4},
          {"v_rcp_f32 v4, v0", "v_add_f32 v5, v4, v4", 1},
          {"v_rcp_f32 v4, v0", "v_exp_f32 v5, v4", 0},
          {"v_mov_b32_sdwa v4, v0 dst_sel:WORD_1", "v_mov_b32 v5, v4", 1},
          {"v_mad_u16 v4, v0, v0, v0 op_sel:[0,0,0,1]", "v_mov_b32 v5, v4", 1},
          {"global_store_dwordx3 v1, v[4:6], s[2:3]", SET(v6, 0), 2},
          {"global_store_dwordx2 v1, v[4:5], s[2:3]", SET(v5, 0), 0},
          {"s_mov_b32 m0, 0", "s_movrels_b32 s4, s5", 1},
          {"s_setreg_b32 hwreg(HW_REG_MODE, 4, 2), s4", "s_getreg_b32 s4, hwreg(HW_REG_MODE)", 2},
          {DOT, DOT, 0},
          {DOT, SET(v5, v4), 3},
          {SET(v4, 0), HALVES, 2},
          {HALVES, SET(v4, v31), 11},
          {HALVES, SET(v16, 0), 11},
          {HALVES, SET(v32, 0), 7},
          {HALVES, "ds_write_b32 v1, v16", 11},
          {HALVES, "v_mfma_f32_32x32x8_f16 v[16:31], v[4:5], v[6:7], v[16:31]", 0},
          {HALVES, "v_mfma_f32_16x16x16_f16 v[8:11], v[4:5], v[6:7], v[16:19]", 9},
          {HALVES, "v_mfma_f32_16x16x16_f16 v[8:11], v[16:17], v[6:7], 0", 11},
          {SINGLES, SET(v4, v16), 10},
          {DOUBLES, SET(v4, v16), 11},
          {DOUBLES, "ds_write_b32 v1, v16", 18},
      },
      "gfx942");
  expectWaitStates(
      {{HALVES, SET(v4, v31), 12}, {DOUBLES, SET(v4, v16), 19}, {SET(v4, 0), "v_permlane16_swap_b32 v4, v5", 2}},
      "gfx950");
  expectOfChecker(
      {
          {TO_SGPR "; s_nop 1; v_mov_b32 v4, s4", nullptr},
          {"v_readfirstlane_b32 s2, v0; s_cbranch_scc1 1f; s_nop 7; 1:" LOAD("v4"), "needs 5 wait states"},
          {"1: v_mov_b32 v4, s4;" TO_SGPR "; s_cbranch_scc1 1b", "and has 1"},
      },
      "gfx942");
}

TEST(Gfx9, ReplayedLoads) {
  const char* overwrites = LOAD("v4") "global_load_dword v5, v5, s[2:3]";
  expectOfChecker(
      {
          {overwrites, "overwrites its own operands"},
          {LOAD("v4") "s_nop 0; global_load_dword v5, v5, s[2:3]", nullptr},
          {"s_load_dword s4, s[0:1]; s_load_dword s0, s[2:3]", "overwrites its own operands"},
          {LOAD("v4") "global_store_dword v1, v0, s[2:3]", "it stores in a run"},
      },
      "gfx942");
  expectOfChecker({{overwrites, nullptr}}, "gfx942 -mattr=-xnack");
}

} // namespace
} // namespace burin::emulator
