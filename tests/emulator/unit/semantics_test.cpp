// What instructions compute, above all those that piglit's kernels never reach.
#include "machine/floats.h"
#include "unit/expectations.h"

#include <cmath>
#include <fstream>
#include <sstream>

namespace burin::emulator {
namespace {

#define SET(reg, value) "v_mov_b32 " #reg ", " #value ";"
#define S4_AND_SCC "; s_cselect_b32 s5, 1, 0; v_mov_b32 v2, s4; v_mov_b32 v3, s5"
#define S4_AND_S5 "; v_mov_b32 v2, s4; v_mov_b32 v3, s5"
#define WAIT "; s_waitcnt 0;"

TEST(Semantics, Scalar) {
  expectValues({
      {"s_add_u32 s4, -1, 3" S4_AND_SCC, 0x1'00000002},
      {"s_add_i32 s4, -1, 3" S4_AND_SCC, 2},
      {"s_sub_i32 s4, 0x80000000, 1" S4_AND_SCC, 0x1'7fffffff},
      {"s_sub_u32 s4, 0, 1; s_subb_u32 s4, 5, 5" S4_AND_SCC, 0x1'ffffffff},
      {"s_bfe_i32 s4, -16, 0x40002" S4_AND_SCC, 0x1'fffffffc},
      {"s_movk_i32 s4, 0x8000; s_cmpk_lt_i32 s4, 0xffff" S4_AND_SCC, 0x1'ffff8000},
      {"s_mov_b32 s4, 0xffff; s_cmpk_eq_u32 s4, 0xffff" S4_AND_SCC, 0x1'0000ffff},
      {"s_mov_b32 s4, 7; s_mulk_i32 s4, -2; s_addk_i32 s4, 15" S4_AND_SCC, 1},
      {"s_mov_b64 s[4:5], 0xffffff00" S4_AND_S5, 0xffffff00},
      {"s_mov_b64 s[4:5], 1.0" S4_AND_S5, 0x3ff00000'00000000},
      {"s_ashr_i64 s[4:5], 0x80000000, 4" S4_AND_S5, 0xffffffff'f8000000},
      {"s_cls_i32 s4, -16; s_ctz_i32_b64 s5, 0" S4_AND_S5, 0xffffffff'0000001c},
      {"s_mov_b32 exec_lo, 6; s_and_not1_saveexec_b32 s4, 3; s_mov_b32 s5, exec_lo" S4_AND_S5, 0x1'00000006},
      {"s_mov_b32 s9, 42; s_mov_b32 m0, 3; s_movrels_b32 s4, s6; v_mov_b32 v2, s4", 42},
      {"s_denorm_mode 12; s_getreg_b32 s4, hwreg(HW_REG_MODE, 4, 4); v_mov_b32 v2, s4", 12},
      {"s_call_b64 s[30:31], 1f; s_branch 2f; 1: v_mov_b32 v2, 9; s_setpc_b64 s[30:31]; 2:", 9},
  });
}

TEST(Semantics, BufferRanges) {
  // The buffer holds 8 * lane at each lane's place, and then that plus one.
#define BUFFER(stride, records, check)                                                                                 \
  "v_mov_b32 v4, v1; v_add_nc_u32 v5, 1, v1; global_store_b64 v1, v[4:5], s[2:3]; s_mov_b32 s4, s2;"                   \
  "s_or_b32 s5, s3, " #stride " << 16; s_mov_b32 s6, " #records "; s_mov_b32 s7, 0x27000 | " #check " << 28;"
  expectValues({
      {BUFFER(0, 24, 3) "buffer_load_b64 v[2:3], v1, s[4:7], 0 offen" WAIT, 0x11'00000010, 2},
      {BUFFER(0, 20, 3) "buffer_load_b64 v[2:3], v1, s[4:7], 0 offen" WAIT, 0x10, 2},
      {BUFFER(0, 20, 3) "buffer_load_b32 v2, v1, s[4:7], 0 offen offset:4" WAIT, 0, 2},
      {BUFFER(0, 20, 3) "buffer_load_b32 v2, v1, s[4:7], 4 offen" WAIT, 0x11, 2},
      {BUFFER(8, 3, 0) "buffer_load_b32 v2, v0, s[4:7], 0 idxen offset:4" WAIT, 0x11, 2},
      {BUFFER(8, 3, 0) "buffer_load_b32 v2, v0, s[4:7], 0 idxen offset:4" WAIT, 0, 3},
      {BUFFER(8, 3, 0) "buffer_load_b32 v2, v0, s[4:7], 0 idxen offset:8" WAIT, 0, 2},
      {BUFFER(8, 3, 1) "buffer_load_b32 v2, v0, s[4:7], 0 idxen offset:8" WAIT, 0x18, 2},
  });
}

#define FILL(from, to, value)                                                                                          \
  ".set r, " #from "; .rept " #to "-" #from "+1; v_mov_b32 v[r], " #value "; .set r, r+1; .endr;"

TEST(Semantics, MatrixProducts) {
  const char* registers = "next_free_vgpr 32";
  // Each element of A's row i is i, and of B's column j is j + 1, so D[i][j] is 16 i (j + 1) + C.
#define BYTES                                                                                                          \
  "v_and_b32 v4, 15, v0; v_mul_lo_u32 v4, 0x01010101, v4; v_add_nc_u32 v5, 0x01010101, v4;" FILL(8, 11, v4)            \
      FILL(12, 15, v5)
#define TAKE(a, b) "; v_mov_b32 v2, " #a "; v_mov_b32 v3, " #b
#define IU8 "v_wmma_i32_16x16x16_iu8 v[24:31], v[8:11], v[12:15], "
#define FLOATS(a, b) FILL(8, 15, a) FILL(16, 23, b) FILL(24, 31, 0x3c003f80)
  expectValues({
      {BYTES IU8 "1" TAKE(v24, v27), u64{16 * 7 * 3 + 1} << 32 | (16 * 1 * 3 + 1), 18, registers},
      {BYTES "s_mov_b32 exec_lo, 1;" IU8 "0; s_mov_b32 exec_lo, -1" TAKE(v25, 0), u64{16} * 2 * 6, 5, registers},
      {FILL(8, 15, -1) IU8 "0 neg_lo:[1,0,0]" TAKE(v24, 0), u32(-16 * 255), 0, registers},
      {FILL(8, 15, -1) FILL(24, 31, 0x7ffffff0) IU8 "v[24:31] clamp" TAKE(v24, 0), 0x7fffffff, 0, registers},
      {FILL(8, 11, -2) "v_wmma_i32_16x16x16_iu4 v[24:31], v[8:9], v[10:11], 0 neg_lo:[1,1,0]" TAKE(v24, 0), 22, 0,
       registers},
      // 8 (1 * 2 + 2 * 3) is 64.
      {FLOATS(0x40003c00, 0x42004000) "v_wmma_f32_16x16x16_f16 v[24:31], v[8:15], v[16:23], 1.0" TAKE(v31, 0),
       toBits(65.0F), 0, registers},
      {FLOATS(0x40003f80, 0x40404000) "v_wmma_f32_16x16x16_bf16 v[24:31], v[8:15], v[16:23], 0 neg_hi:[1,0,0]" TAKE(v31,
                                                                                                                    0),
       toBits(-32.0F), 0, registers},
      {FLOATS(0x40003c00,
              0x42004000) "v_wmma_f16_16x16x16_f16 v[24:31], v[8:15], v[16:23], v[24:31] op_sel:[0,0,1]" TAKE(v31, 0),
       0x54103f80, 0, registers},
      {FLOATS(0x40003f80, 0x40404000) "v_wmma_bf16_16x16x16_bf16 v[24:31], v[8:15], v[16:23], v[24:31]" TAKE(v31, 0),
       0x3c004282, 0, registers},
  });
}

void expectRightProduct(const std::string& folder, const char* chip, u32 items, bool preloads = true) {
  SCOPED_TRACE(chip);
  constexpr size_t kSide = 128;
  Memory memory;
  Program program(
      compile((std::ostringstream() << std::ifstream(PROGRAMS_DIR + folder + "/gemm.ll").rdbuf()).str(), chip), memory);
  Launch launch{.grid = {items, 1, 1}, .group = {items, 1, 1}, .dynamicLdsBytes = 65536, .preloads = preloads};
  std::array<std::shared_ptr<Buffer>, 3> matrices;
  Random random{1};
  for (auto& matrix : matrices) {
    matrix = memory.allocate("a matrix", 2 * kSide * kSide);
    for (size_t i = 0; i < kSide * kSide; ++i)
      writeAs(&matrix->bytes()[2 * i], toHalfBits(double(random.next() % 7) - 3));
    launch.arguments.push_back(ArgumentValue::of(matrix->address()));
  }
  for (const ArgumentValue& rest :
       {ArgumentValue::of(u32{kSide}), ArgumentValue::of(u64{0}), ArgumentValue::of(u64{0})})
    launch.arguments.push_back(rest);
  dispatch(program, program.object.kernels().at(0), launch);
  auto at = [&](size_t matrix, size_t row, size_t column) {
    return fromHalfBits(readAs<u16>(matrices[matrix]->bytes(2 * (row * kSide + column), 2).data()));
  };
  for (size_t row = 0; row < kSide; row += 3)
    for (size_t column = 0; column < kSide; column += 3) {
      double sum = 0;
      for (size_t k = 0; k < kSide; ++k) sum += at(0, row, k) * at(1, k, column);
      ASSERT_EQ(at(2, row, column), sum) << row << ", " << column;
    }
}

/// Triton's layouts for WMMA and MFMA are proven on hardware, so a right product confirms the emulator's.
TEST(Semantics, TritonsMatrixProductIsRight) {
  expectRightProduct("/triton", "gfx1100", 128);
  expectRightProduct("/chips/gfx1201", "gfx1201", 128);
  for (bool preloads : {true, false}) expectRightProduct("/chips/gfx942", "gfx942", 256, preloads);
}

TEST(Semantics, Wave64) {
  expectValues(
      {
          {"v_cmp_lt_u32 s[4:5], 40, v0" S4_AND_S5, 0xfffffe00'00000000, 0, kWave64},
          {"v_mbcnt_lo_u32_b32 v2, -1, 0; v_mbcnt_hi_u32_b32 v3, -1, v2", 0x32'00000020, 50, kWave64},
          {"v_permlane64_b32 v2, v0; ds_bpermute_b32 v3, v3, v0 offset:4" WAIT, 0x21'00000012, 50, kWave64},
          {"s_lshl_b64 exec, 1, 40; s_cbranch_execz 1f; v_readfirstlane_b32 s4, v0; v_mov_b32 v2, s4; 1:", 40, 40,
           kWave64},
          {BYTES "v_wmma_i32_16x16x16_iu8 v[4:7], v[8:11], v[12:15], 0" TAKE(v5, 0), u64{16} * 7 * 3, 50, kWave64},
      },
      64);
}

TEST(Semantics, VectorIntegers) {
  expectValues({
      {"v_add_co_u32 v2, s4, -1, v0; v_add_co_ci_u32 v3, null, 0, 0, s4", 0x1'00000001, 2},
      {"v_sub_nc_u32 v2, 3, v0 clamp; v_add_nc_i32 v3, 0x7fffffff, v0 clamp", 0x7fffffff'00000000, 5},
      {"v_mad_i64_i32 v[2:3], null, -2, v0, 1", u64(-9), 5},
      {"v_mul_i32_i24 v2, 0x1ffffff, v0; v_mul_hi_u32 v3, -1, v0", 0x4'fffffffb, 5},
      {SET(v4, 0x80112233) SET(v5, 0x44556677) "v_perm_b32 v2, v4, v5, 0x0b0c0400", 0xff003377},
      {"v_alignbit_b32 v2, 1, 0, 36; v_bfe_i32 v3, 12, 2, 2", 0xffffffff'10000000},
      {"v_sad_u32 v2, -1, 1, 0; v_sad_u8 v3, 0x0510, 18, 1", 0x8'fffffffe},
      {SET(v4, 0x01020304) "v_dot4_i32_iu8 v2, -1, v4, 0 neg_lo:[1,0,0]", 0xfffffff6},
      {SET(v2, 0x00050007) "v_add_nc_u16 v2.h, v2.l, v2.h", 0x000c0007},
      {SET(v2, 0x12345678) "v_mov_b16 v2.l, v2.h; v_lshlrev_b16 v3.h, 4, v2.l", 0x23400000'12341234},
      {"s_mov_b32 s4, 0x00090001; v_add_nc_u16 v2.l, s4, 1 op_sel:[1,0,0]", 10},
      {SET(v4, 0x7fff0001) "v_pk_add_i16 v2, v4, v4 clamp; v_pk_sub_u16 v3, v4, 1 op_sel_hi:[1,0]",
       0x7ffe0000'7fff0002},
      {SET(v2, 0x11112222) "v_swap_b16 v2.l, v3.h", 0x22220000'11110000},
      {SET(v2, 1) SET(v3, 2) "v_dual_mov_b32 v2, v3 :: v_dual_add_nc_u32 v3, v2, v0", 0x4'00000002, 3},
      {"v_cmpx_gt_u32 3, v0; v_cmp_ne_u32 s4, 1, v0; s_mov_b32 s5, exec_lo" S4_AND_S5, 0x7'00000005},
      {"v_mad_u64_u32 v[2:3], null, 1, 1, v[2:3]", 0xbad0bad0'00000001},
  });
}

TEST(Semantics, PackedHalvesAndLaneMovesOnArithmetic) {
  // v4 is (1, 2) and v5 is (3, 4), the low half first.
#define PAIRS SET(v4, 0x40003c00) SET(v5, 0x44004200)
  expectValues({
      {PAIRS "v_pk_add_f16 v2, v4, v5 op_sel:[1,0] op_sel_hi:[0,1] neg_hi:[0,1]", 0xc2004500},
      {PAIRS "v_pk_fma_f16 v2, v4, 2.0, v5 op_sel_hi:[1,0,1]", 0x48004500},
      {PAIRS "v_pk_mul_f16 v2, v4, 2.0", 0x4000},
      {PAIRS "v_pk_mul_f16 v2, 0x44004200, v4", 0x48004200},
      {PAIRS "v_fma_mix_f32 v2, v4, -v5, 1.0 op_sel:[1,0,0] op_sel_hi:[1,1,0]", toBits(-5.0F)},
      {PAIRS "v_fma_mixhi_f16 v2, v4, v5, v4 op_sel:[0,1,0] op_sel_hi:[1,1,1]", 0x45000000},
      {PAIRS "v_dot2_f32_f16 v2, v4, v5, 1.0 neg_hi:[1,0,0]", toBits(-4.0F)},
      {PAIRS "v_pack_b32_f16 v2, v4.h, v5.l", 0x42004000},
      {"v_add_nc_u32 v2, v0, v1 row_shr:1", 4 + 40, 5},
      {SET(v2, 7) "v_add_nc_u32 v2, v0, v1 row_shr:1", 7, 16},
      {"v_add_nc_u32 v2, v0, v1 row_shr:1 bound_ctrl:1", 128, 16},
  });
}

TEST(Semantics, Floats) {
  const char* flush = "float_denorm_mode_32 0";
  expectValues({
      {"v_add_f32 v2, -|2.0|, 0.5; v_mul_f32 v3, 4.0, 0.5 clamp", 0x3f800000'bfc00000},
      {"v_add_f32 v2, 1.0, 1.0 mul:4", 0x41000000, 0, "float_denorm_mode_32 0 ieee_mode 0"},
      {"v_add_f64 v[2:3], 0x40140000, 1.0", 0x40180000'00000000},
      {"v_mul_f32 v2, 1.0, 1; v_rcp_f32 v3, 0x400000", 0x7f800000'00000001},
      {"v_mul_f32 v2, 1.0, 1; v_mul_f32 v3, 0x80800000, 0.5", 0x80000000'00000000, 0, flush},
      {"s_denorm_mode 15; v_mul_f32 v2, 1.0, 1", 1, 0, flush},
      {"v_cmp_class_f32 s4, 1, 0x80; v_cmp_eq_f32 s5, 1, 0" S4_AND_S5, ~u64{0}, 0, flush},
      {"s_round_mode 1; v_add_f32 v2, 1.0, 1; s_round_mode 0; v_add_f32 v3, 1.0, 1", 0x3f800000'3f800001},
      {"v_mul_f32 v2, 0x7f800000, 0; v_max_f32 v3, 0x7f800001, 1.0", 0x7fc00001'7fc00000},
      {"v_max_f32 v2, 0x7fc00000, 1.0; v_min_f32 v3, 0, 0x80000000", 0x80000000'3f800000},
      {"v_cvt_i32_f32 v2, 0xdf000000; v_cvt_u32_f32 v3, -1.0", 0x80000000},
      {"v_rndne_f32 v2, 0x40200000; v_fract_f32 v3, 0x80000001", 0x3f7fffff'40000000},
      {"v_cvt_f16_f32 v2.h, 0x477ff000; v_cvt_pk_rtz_f16_f32 v3, 0x477ff000, 1.0", 0x3c007bff'7c000000},
      {SET(v4, 0x40003c00) "v_fma_mix_f32 v2, v4, -v4, 0.5 op_sel:[1,0,0] op_sel_hi:[1,1,0]", 0xbfc00000},
      {SET(v2, 7) "v_fma_mixhi_f16 v2, 2.0, 2.0, 1.0", 0x45000007},
      {SET(v4, 0x40003c00) "v_pk_mul_f16 v2, v4, 2.0 op_sel_hi:[1,0] neg_hi:[1,0]; v_pk_add_f16 v3, v4, 1.0",
       0x40004000'c4004000},
      {SET(v4, 0x40003c00) "v_dot2_f32_f16 v2, v4, v4, 1.0; v_ldexp_f16 v3.l, v4.l, -16", 0x100'40c00000},
      {"v_sin_f32 v2, 0x3e800000; v_cos_f32 v3, 0.5", 0xbf800000'3f800000},
      {"v_trig_preop_f64 v[2:3], 1.0, 0", 0x3fe45f30'6dc9c882},
  });
}

TEST(Semantics, AcrossLanes) {
  expectValues({
      {"v_mov_b32 v2, v0 row_shr:3; v_mov_b32 v3, v0 row_shl:3", 0x17'00000011, 20},
      {SET(v2, 9) SET(v3, 9) "v_mov_b32 v2, v0 row_shr:3; v_mov_b32 v3, v0 row_shr:3 bound_ctrl:1", 9, 17},
      {"v_add_nc_u32 v2, v0, v0 quad_perm:[3,2,1,0]; v_mov_b32 v3, v0 row_xmask:1 row_mask:2", 11, 5},
      {"v_mov_b32 v2, v0 dpp8:[7,6,5,4,3,2,1,0]; v_mov_b32 v3, v0 row_ror:2", 0x7'0000000e, 9},
      {"s_mov_b32 s4, 0x50; v_permlanex16_b32 v2, v0, s4, 0; v_permlane16_b32 v3, v0, s4, 0", 0x5'00000015, 1},
      {"s_mov_b32 exec_lo, 0; v_readlane_b32 s4, v1, 7; v_writelane_b32 v2, s4, 3", 56, 3},
      {"s_mov_b32 exec_lo, 48; v_readfirstlane_b32 s4, v0; v_mov_b32 v2, s4; v_mbcnt_lo_u32_b32 v3, 7, 1", 0x4'00000004,
       5},
      {"ds_bpermute_b32 v2, v1, v0; ds_swizzle_b32 v3, v0 offset:swizzle(SWAP,4)" WAIT, 0x1'0000000a, 5},
      {"v_lshlrev_b32 v4, 2, v0; ds_permute_b32 v2, v4, v0 offset:4" WAIT, 4, 5},
  });
}

TEST(Semantics, Memory) {
  expectValues({
      {SET(v4, 0x1280) SET(v2, 7) "ds_store_b16 v1, v4; ds_load_i8_d16_hi v2, v1; ds_load_u16 v3, v1" WAIT,
       0x1280'ff800007},
      {"ds_store_2addr_b32 v1, v0, v1 offset0:1; ds_load_b64 v[2:3], v1" WAIT, 0x3'00000018, 3},
      {SET(v4, 5) "ds_store_b32 v3, v3; ds_inc_rtn_u32 v2, v3, v4" WAIT, 1, 7},
      {"ds_store_b32 v1, v0; ds_cmpstore_rtn_b32 v2, v1, v1, v0; ds_load_b32 v3, v1" WAIT, 0x18'00000003, 3},
      {SET(v4, 1.0) "global_atomic_add_f32 v2, v3, v4, s[2:3] glc" WAIT, 0x40400000, 3},
      {SET(v4, 9) SET(v5, 0) "global_atomic_cmpswap_b32 v2, v3, v[4:5], s[2:3] glc" WAIT, 9, 1},
      {"s_mov_b64 s[4:5], src_private_base; v_mov_b32 v4, 8; v_mov_b32 v5, s5; flat_store_b32 v[4:5], v0" WAIT
       "scratch_load_b32 v2, off, off offset:8" WAIT,
       6, 6},
      {"s_mov_b64 s[4:5], s[2:3]; s_mov_b32 s6, 16; s_mov_b32 s7, 0x31027000;"
       "buffer_store_b32 v1, v1, s[4:7], 0 offen;"
       "buffer_load_b32 v2, off, s[4:7], 8; global_load_b32 v3, v3, s[2:3] offset:16" WAIT,
       8},
      // The scalar cache does not see vector stores.
      {"global_store_b32 v1, v1, s[2:3]; s_waitcnt_vscnt null, 0; s_load_b32 s4, s[2:3], 8;"
       "global_load_b32 v3, v3, s[2:3] offset:8" WAIT "v_mov_b32 v2, s4",
       0x8'00000000},
  });
}

TEST(Semantics, BarriersHoldWavesBack) {
  const char* body = "ds_store_b32 v1, v0" WAIT "s_barrier; v_xor_b32 v4, 256, v1; ds_load_b32 v2, v4" WAIT;
  expectValues({{body, 33, 1}, {body, 1, 33}}, 64);
}

TEST(Semantics, DynamicRelocationsAreApplied) {
  expectValues({{"s_getpc_b64 s[4:5]; s_add_u32 s4, s4, pointer@gotpcrel32@lo+4; s_addc_u32 s5, s5, "
                 "pointer@gotpcrel32@hi+12; .rept 3; s_load_b64 s[4:5], s[4:5]" WAIT ".endr" S4_AND_S5,
                 77}},
               32, ".data; .p2align 3; .globl pointer; pointer: .quad value; value: .quad 77");
}

TEST(Semantics, StateStartsAsGarbage) {
  for (const Outcome& outcome : runAll({{""},
                                        {"v_mov_b32 v2, s20; v_mov_b32 v3, s21"},
                                        {"ds_load_b64 v[2:3], v1" WAIT},
                                        {"scratch_load_b64 v[2:3], off, off" WAIT}})) {
    EXPECT_EQ(outcome.fault, "");
    EXPECT_GT(std::popcount(outcome.lanes[0]), 8);
  }
}

TEST(Semantics, HalvesConvertExactlyAndRoundToEven) {
  for (u32 bits = 0; bits <= 0xffff; ++bits) ASSERT_EQ(toHalfBits(fromHalfBits(bits)), bits);
  for (u32 bits = 0; bits < 0x7bff; ++bits)
    ASSERT_EQ(toHalfBits((fromHalfBits(bits) + fromHalfBits(bits + 1)) / 2), bits + bits % 2);
}

/// llc's long sequences for correctly rounded results agree with the host only if each step is modelled rightly.
template <class F>
void expectLikeHost(const std::string& type, const std::string& operation, F (*host)(F, F)) {
  constexpr u32 kCount = 1 << 15;
  std::string pair = "<2 x " + type + ">";
  Memory memory;
  Program program(
      compile("define amdgpu_kernel void @k(ptr addrspace(1) %data) {\n"
              "%group = call i32 @llvm.amdgcn.workgroup.id.x()\n%item = call i32 @llvm.amdgcn.workitem.id.x()\n"
              "%base = shl i32 %group, 8\n%i = or i32 %base, %item\n"
              "%p = getelementptr " +
              pair +
              ", ptr addrspace(1) %data, i32 %i\n"
              "%both = load " +
              pair + ", ptr addrspace(1) %p\n%a = extractelement " + pair +
              " %both, i32 0\n"
              "%b = extractelement " +
              pair + " %both, i32 1\n%r = " + operation + "\nstore " + type + " %r, ptr addrspace(1) %p\nret void\n}"),
      memory);
  // Exponents crowd at both ends and the middle, where the scaling happens; fractions are often short, to make ties.
  constexpr FloatFormat kF = kFormat<F>;
  Random random{7};
  std::vector<F> values(2 * kCount);
  for (F& value : values) {
    u64 near = (random.next() % 2 * kF.bias() + random.next() % 64 - 32) << kF.fraction;
    u64 exponent = (random.next() % 4 ? near : random.next()) & kF.infinity();
    u64 fraction = random.next() & lowBits(kF.fraction) & ~lowBits(random.next() % 2 * (random.next() % 64));
    value = fromBits<F>((random.next() & kF.sign()) | exponent | fraction);
  }
  auto buffer = memory.allocate("the data", values.size() * sizeof(F));
  std::memcpy(buffer->bytes().data(), values.data(), buffer->bytes().size());
  dispatch(program, program.object.kernels().at(0),
           {.arguments = {ArgumentValue::of(buffer->address())}, .grid = {kCount, 1, 1}, .group = {256, 1, 1}});
  for (size_t i = 0; i < values.size(); i += 2) {
    F expected = host(values[i], values[i + 1]), actual = readAs<F>(&buffer->bytes()[i * sizeof(F)]);
    if (std::isnan(expected) && std::isnan(actual)) continue;
    ASSERT_EQ(hex(toBits(actual)), hex(toBits(expected)))
        << operation << " of " << hex(toBits(values[i])) << ", " << hex(toBits(values[i + 1]));
  }
}

TEST(Semantics, DivisionAndSquareRootRoundCorrectly) {
  expectLikeHost<float>("float", "fdiv float %a, %b", [](float a, float b) { return a / b; });
  expectLikeHost<double>("double", "fdiv double %a, %b", [](double a, double b) { return a / b; });
  expectLikeHost<float>("float", "call float @llvm.sqrt(float %a)", [](float a, float) { return std::sqrt(a); });
  expectLikeHost<double>("double", "call double @llvm.sqrt(double %a)", [](double a, double) { return std::sqrt(a); });
}

} // namespace
} // namespace burin::emulator
