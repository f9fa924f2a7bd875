// Where gfx12 differs from gfx11: what instructions compute, and what faults.
#include "machine/floats.h"
#include "unit/expectations.h"

namespace burin::emulator {
namespace {

#define SET(reg, value) "v_mov_b32 " #reg ", " #value ";"
#define LOAD(to) "global_load_b32 " to ", v1, s[2:3];"
#define S4_AND_S5 "; v_mov_b32 v2, s4; v_mov_b32 v3, s5"
constexpr const char* kChip = "gfx1201";

TEST(Gfx12, Values) {
#define SIGNALLING SET(v4, 0x7f800001)
  // Each element of A's row i is i, and of B's column j is j + 1, so D[i][j] is 16 i (j + 1).
#define BYTES                                                                                                          \
  "v_and_b32 v4, 15, v0; v_mul_lo_u32 v4, 0x01010101, v4; v_add_nc_u32 v6, 0x01010101, v4;" SET(v5, v4) SET(v7, v6)
  expectValues(
      {
          {"s_mov_b64 s[4:5], 0xffffffff; s_add_nc_u64 s[4:5], s[4:5], 2; s_mul_u64 s[4:5], s[4:5], 3" S4_AND_S5,
           0x3'00000003},
          {"s_mov_b32 s5, 4.0; s_mov_b32 exec_lo, 0; v_s_sqrt_f32 s4, s5; s_mov_b32 exec_lo, -1;" SET(v2, s4),
           toBits(2.0F)},
          {SIGNALLING "v_max_num_f32 v2, v4, 1.0; v_maximum_f32 v3, v4, 1.0", u64{0x7fc00001} << 32 | toBits(1.0F)},
          {SIGNALLING "v_add_f32 v2, v4, v4 clamp", 0},
          {SET(v4, 448.0) "v_cvt_pk_fp8_f32 v2.h, v4, 1.0; v_cvt_f32_fp8 v3, v2 byte_sel:3",
           toBits(1.0F) << 32 | 0x387e0000},
          {SET(v4, 0x47800000) "v_cvt_pk_bf8_f32 v2.l, v4, -1.0", 0xbc7c},
          {"v_xor_b32 v4, 3, v0; v_permlanex16_var_b32 v2, v0, v4", 22, 5},
          {SET(v4,
               -4) "scratch_store_b32 v4, v0, off offset:8; scratch_load_b32 v2, off, off offset:4; s_wait_loadcnt 0",
           5, 5},
          {"global_atomic_add_u32 v1, v0, s[2:3]; global_atomic_add_u32 v2, v1, v0, s[2:3] th:TH_ATOMIC_RETURN "
           "scope:SCOPE_DEV; s_wait_loadcnt 0",
           5, 5},
          {"s_load_b32 s5, s[0:1], 4; s_load_u8 s4, s[0:1], 4; s_wait_kmcnt 0; s_and_b32 s5, s5, 255; s_sub_co_i32 s4, "
           "s4, s5;" SET(v2, s4),
           0},
          {SET(v2, ttmp9) SET(v3, ttmp7), 0, 0, "system_sgpr_workgroup_id_y 1"},
          {BYTES "v_wmma_i32_16x16x16_iu8 v[8:15], v[4:5], v[6:7], 0;" SET(v2, v11), u64{16} * 11 * 3, 18},
      },
      32, "", kChip);
  expectValues({{SET(v4, 160) "ds_bpermute_b32 v2, v4, v0; s_wait_dscnt 0", 40, 0, kWave64}}, 64, "", kChip);
}

TEST(Gfx12, SplitCounters) {
  expectOfBoth(
      {
          {LOAD("v4") "s_wait_loadcnt 0;" SET(v5, v4), nullptr},
          {LOAD("v4") "s_wait_samplecnt 0; s_wait_storecnt_dscnt 0;" SET(v5, v4), "needs loadcnt(0)"},
          {LOAD("v4") LOAD("v5") "ds_load_b32 v6, v1; s_wait_loadcnt_dscnt 0x100; v_add_nc_u32 v7, v4, v6", nullptr},
          {LOAD("v4") LOAD("v5") "s_wait_loadcnt_dscnt 0x100;" SET(v6, v5), "reads v5"},
          {LOAD("v4") LOAD("v4"), "overwrites v4"},
          {"s_load_b32 s4, s[0:1]; s_wait_dscnt 0; s_mov_b32 s5, s4", "needs kmcnt(0)"},
          {"ds_load_b32 v4, v1; s_wait_kmcnt 0;" SET(v5, v4), "needs dscnt(0)"},
          {"global_load_b32 v4, v1, s[2:3]; s_waitcnt 0xffff; v_mov_b32 v5, v4", nullptr},
          {"v_dual_mov_b32 v6, v1 :: v_dual_mov_b32 v7, v5", nullptr},
      },
      kChip);
#define SAMPLE "image_sample_lz v4, [v0, v1], s[8:15], s[16:19] dmask:1 dim:SQ_RSRC_IMG_2D;"
  expectOfChecker({{SAMPLE "s_wait_loadcnt 0;" SET(v5, v4), "needs samplecnt(0)"},
                   {LOAD("v5") SAMPLE "s_wait_loadcnt 1;" SET(v6, v5), "needs loadcnt(0)"},
                   {SAMPLE "s_wait_samplecnt 0;" SET(v5, v4), nullptr}},
                  kChip);
}

TEST(Gfx12, SplitBarriers) {
#define SIGNAL "s_barrier_signal -1;"
#define AWAIT "s_barrier_wait -1; v_xor_b32 v4, 256, v1;"
#define STORE "global_store_b32 v1, v0, s[2:3];"
  expectOfEmulator(
      {
          {"ds_store_b32 v1, v0; s_wait_dscnt 0;" SIGNAL AWAIT "ds_load_b32 v5, v4", nullptr},
          {"ds_store_b32 v1, v0;" SIGNAL "s_wait_dscnt 0;" AWAIT "ds_load_b32 v5, v4", "no wait for dscnt"},
          {STORE "s_wait_storecnt 0;" SIGNAL AWAIT "global_load_b32 v5, v4, s[2:3]", nullptr},
          {STORE "s_wait_loadcnt_dscnt 0;" SIGNAL AWAIT "global_load_b32 v5, v4, s[2:3]", "no wait for storecnt"},
          {AWAIT, "has not signalled"},
          {SIGNAL SIGNAL, "signals the barrier again"},
      },
      64, kChip);
}

TEST(Gfx12, Hazards) {
#define READ SET(v4, s4)
#define COMPARE(mask) "v_cmp_eq_u32 " mask ", v0, v1;"
#define SELECT(mask) "v_cndmask_b32 v4, v0, v1, " mask ";"
  expectOfChecker(
      {
          {"s_mov_b32 s5, 0; s_mov_b32 s6, s5", nullptr},
          {READ "s_mov_b32 s5, 0; s_mov_b32 s6, s5", "needs s_wait_alu sa_sdst(0)"},
          {READ "s_mov_b32 s5, 0; s_wait_alu depctr_sa_sdst(0); s_mov_b32 s6, s5", nullptr},
          {READ "s_mov_b32 s5, 0; s_wait_alu depctr_sa_sdst(0); s_mov_b32 s5, 1;" READ SET(v5, s5), "sa_sdst(0)"},
          {READ "s_mov_b32 s5, 0; s_load_b32 s8, s[0:1]; s_mov_b32 s6, s5", nullptr},
          {READ "s_mov_b32 s6, 0; s_mov_b32 s8, s6", nullptr},
          {READ COMPARE("s4") SELECT("s4"), "va_sdst(0)"},
          {READ COMPARE("s4") "s_wait_alu depctr_va_sdst(0);" SELECT("s4"), nullptr},
          {READ COMPARE("s4") "s_mov_b32 s6, s4;" SELECT("s4"), nullptr},
          {COMPARE("vcc_lo") SELECT("vcc_lo"), nullptr},
          {"1:" COMPARE("vcc_lo") SELECT("vcc_lo") "s_cbranch_scc1 1b", "va_vcc(0)"},
          {READ "s_mov_b32 s4, 0; s_swappc_b64 s[30:31], s[8:9]", "leaves s4"},
          {"s_swappc_b64 s[30:31], s[8:9]; s_mov_b32 s4, 0; s_mov_b32 s5, s4", "sa_sdst(0)"},
          {"v_rcp_f32 v4, v0; v_add_f32 v5, v4, v4", nullptr},
          {"v_cmpx_eq_u32 v0, v0; v_permlane16_var_b32 v4, v0, v1", "between it and v_cmpx"},
          {"v_wmma_i32_16x16x16_iu4 v[8:15], v0, v1, 0; v_wmma_i32_16x16x16_iu4 v[16:23], v8, v1, 0", "needs a v_nop",
           "next_free_vgpr 32"},
      },
      kChip);
}

} // namespace
} // namespace burin::emulator
