// The checker on each erratum: raised, not raised by the nearest right code, and whether llc's code is spared it.
#include "judges/checker.h"
#include "unit/expectations.h"

namespace burin::emulator {
namespace {

constexpr const char* kMany = "next_free_vgpr 96 accum_offset 96";

TEST(Errata, OnlyLlcsCodeIsSpared) {
  CodeObject unmarked = assemble({{"s_nop 0"}});
  EXPECT_THROW(check(unmarked, true), Fault);
  CodeObject variable = assemble({{"s_nop 0"}}, ".section .AMDGPU.gpr_maximums, \"a\", @progbits; .long 1;");
  EXPECT_THROW(check(variable, true), Fault);
  CodeObject compiled = compile("define amdgpu_kernel void @k() { ret void }");
  EXPECT_TRUE(check(compiled, true).violations.empty());
}

TEST(Errata, DualIssue) {
  constexpr const char* kEven = "v_dual_mul_f32 v4, v0, v8 :: v_dual_add_f32 v5, v2, v9";
  constexpr const char* kOverwrites = "v_dual_mov_b32 v4, 0 :: v_dual_add_f32 v5, v4, v9";
  for (const char* chip : {"gfx1100", "gfx1151"})
    expectRule(Llc::Spared, chip,
               {{kEven, "both halves read an even VGPR"},
                {"v_dual_mul_f32 v4, v0, v7 :: v_dual_add_f32 v5, v1, v9", "or both an odd one"},
                {"v_dual_mul_f32 v4, v0, v8 :: v_dual_add_f32 v5, v1, v9", nullptr},
                {"v_dual_mul_f32 v4, s0, v8 :: v_dual_add_f32 v5, v2, v9", nullptr},
                {kOverwrites, nullptr}});
  expectRule(Llc::Spared, "gfx1201",
             {{kOverwrites, "its first half writes"},
              {"v_dual_add_f32 v5, v4, v9 :: v_dual_mov_b32 v4, 0", nullptr},
              {kEven, nullptr}});
}

TEST(Errata, DppOnReversedOperations) {
  constexpr const char* kShift = "v_lshlrev_b32 v4, v6, v7 row_shr:1";
  expectRule(Llc::Spared, "gfx1100",
             {{"v_subrev_nc_u32 v4, v6, v7 row_shr:1", "moves the other operand"},
              {"v_sub_nc_u32 v4, v6, v7 row_shr:1", nullptr},
              {"v_subrev_f32 v4, v6, v7 row_shr:1", nullptr},
              {kShift, nullptr}});
  expectRule(Llc::Spared, "gfx942", {{kShift, "moves the other operand"}, {"v_lshlrev_b32 v4, v6, v7", nullptr}});
}

TEST(Errata, OperandsOfDotProducts) {
  expectRule(Llc::Spared, "gfx1100",
             {{"v_dot2_f16_f16 v4.l, v5, 1.0, v6.l", "needs a literal"},
              {"v_dot2_bf16_bf16 v4.l, 2.0, v5, v6.l", "needs a literal"},
              {"v_dot2_f32_bf16 v4, v5, 1, v6", "needs a literal"},
              {"v_dual_dot2acc_f32_f16 v4, 1.0, v6 :: v_dual_mov_b32 v5, 0", "needs a literal"},
              {"v_dot2_f16_f16 v4.l, v5, 0x3c003c00, 1.0", nullptr},
              {"v_dot2_f16_f16 v4.l, v5, 0, v6.l", nullptr},
              {"v_dot2_f32_f16 v4, v5, 1.0, v6", nullptr}});
  expectRule(Llc::HeldToIt, "gfx1100",
             {{"v_dot2_f32_f16 v4, v5, v6, v7 op_sel:[1,0,0]", "op_sel does not work"},
              {"v_dot2_f32_f16 v4, v5, v6, v7 op_sel_hi:[1,0,1]", "op_sel does not work"},
              {"v_dot2_f32_f16 v4, v5, v6, v7", nullptr}});
}

TEST(Errata, ScalarTranscendentalsOfHalves) {
  expectRule(Llc::HeldToIt, "gfx1201",
             {{"v_s_rcp_f16 s4, 2.0", "takes no inline constant"},
              {"v_s_rcp_f16 s4, 0x4200", nullptr},
              {"v_s_rcp_f32 s4, 2.0", nullptr}});
}

TEST(Errata, ShortWideningOfFp8) {
  expectRule(Llc::HeldToIt, "gfx942",
             {{"v_cvt_f32_fp8_e32 v4, v5", "needs SDWA"},
              {"v_cvt_f32_bf8_e32 v4, v5", "needs SDWA"},
              {"v_cvt_f32_fp8_sdwa v4, v5 src0_sel:BYTE_0", nullptr},
              {"v_cvt_pk_f32_fp8_e32 v[4:5], v6", nullptr}});
  expectRule(Llc::HeldToIt, "gfx950", {{"v_cvt_f32_fp8_e32 v4, v5", nullptr}});
}

TEST(Errata, PackedFma) {
  constexpr const char* kBroadcast = "v_pk_fma_f32 v[4:5], v[6:7], v[8:9], v[4:5] op_sel:[0,1,0]";
  expectRule(Llc::Spared, "gfx950",
             {{kBroadcast, "loses sums"}, {"v_pk_fma_f32 v[4:5], v[8:9], v[6:7], v[4:5] op_sel:[1,0,0]", nullptr}});
  expectRule(Llc::Spared, "gfx942", {{kBroadcast, nullptr}});
}

TEST(Errata, ScalarAndScratchAddresses) {
  constexpr const char* kOverwrites = "s_load_dwordx4 s[4:7], s[4:5], 0x14; s_waitcnt 0";
  expectRule(Llc::Spared, "gfx942",
             {{kOverwrites, "overwrites its own address"},
              {"s_load_dwordx4 s[4:7], s[8:9], 0x14; s_waitcnt 0", nullptr},
              {"s_load_dword s4, s[4:5], 0x14; s_waitcnt 0", nullptr},
              {"s_load_dword s4, s[8:9], 0x2; s_waitcnt 0", "drops the low two bits"}});
  expectRule(Llc::Spared, "gfx942 -mattr=-xnack", {{kOverwrites, nullptr}});
  expectRule(Llc::HeldToIt, "gfx942",
             {{"s_load_dword s4, s[8:9], -4; s_waitcnt 0", "may not be negative"},
              {"s_load_dword s4, s[8:9], s10 offset:-4; s_waitcnt 0", nullptr},
              {"scratch_store_dword off, v4, s4 offset:-4", "gives a page fault"},
              {"scratch_store_dword off, v4, s4 offset:4", nullptr}});
}

TEST(Errata, IgnoredTrap) {
#define DOORBELL "s_sendmsg_rtn_b32 s4, sendmsg(MSG_RTN_GET_DOORBELL); s_waitcnt 0; s_or_b32 m0, s4, 0x400;"
#define INTERRUPT "s_sendmsg sendmsg(MSG_INTERRUPT);"
  expectRule(Llc::HeldToIt, "gfx1100",
             {{"s_trap 2; s_sethalt 5", "may have done nothing"},
              {"s_trap 2", "may have done nothing"},
              {"s_trap 2;" INTERRUPT "s_sethalt 5", "may have done nothing"},
              {"s_trap 2; s_cbranch_scc0 1f;" DOORBELL INTERRUPT "1: s_sethalt 5", "may have done nothing"},
              {"s_trap 2;" DOORBELL INTERRUPT "s_sethalt 5", nullptr},
              {"s_trap 3", nullptr}});
  expectRule(Llc::HeldToIt, "gfx1150", {{"s_trap 2; s_sethalt 5", nullptr}});
}

TEST(Errata, StoresOfSystemScope) {
#define PUBLISH "buffer_store_b32 v0, off, s[4:7], null scope:SCOPE_SYS;"
#define COUNT "global_atomic_add_u32 v1, v0, s[2:3];"
  expectRule(Llc::HeldToIt, "gfx1201",
             {{COUNT PUBLISH, "needs storecnt(0)"},
              {COUNT "image_store v0, v0, s[8:15] dmask:1 dim:SQ_RSRC_IMG_1D scope:SCOPE_SYS", "needs storecnt(0)"},
              {"global_load_b32 v4, v1, s[2:3];" PUBLISH, "needs loadcnt(0)"},
              {"s_load_b32 s8, s[2:3];" PUBLISH, "needs kmcnt(0)"},
              {COUNT "s_wait_storecnt 0;" PUBLISH, nullptr},
              {"ds_load_b32 v4, v1;" PUBLISH, nullptr},
              {COUNT "buffer_store_b32 v0, off, s[4:7], null scope:SCOPE_DEV", nullptr}});
}

TEST(Errata, Clauses) {
#define IMAGE_LOAD "image_load v4, v0, s[8:15] dmask:1 dim:SQ_RSRC_IMG_1D;"
#define MULTISAMPLE_LOAD "image_msaa_load v[8:11], [v0, v0, v0], s[8:15] dmask:1 dim:SQ_RSRC_IMG_2D_MSAA;"
#define STORES(count) ".rept " #count "; global_store_b32 v1, v0, s[2:3]; .endr;"
  expectRule(Llc::HeldToIt, "gfx1100",
             {{"s_clause 1;" IMAGE_LOAD "image_sample_lz v5, v0, s[8:15], s[16:19] dmask:1 dim:SQ_RSRC_IMG_1D",
               "a clause of image loads cannot hold"},
              {"s_clause 1;" IMAGE_LOAD MULTISAMPLE_LOAD, "cannot hold image_msaa_load"},
              {"s_clause 1;" MULTISAMPLE_LOAD MULTISAMPLE_LOAD, nullptr},
              {"s_clause 1;" IMAGE_LOAD IMAGE_LOAD, nullptr},
              {"s_clause 1; global_load_b32 v4, v1, s[2:3];" STORES(1), "a clause of vector loads cannot hold"},
              {"s_clause 2;" STORES(1) "s_waitcnt 0;" STORES(1), "cannot hold s_waitcnt"},
              {"s_clause 2;" STORES(1) "s_nop 0;" STORES(1), nullptr},
              {"s_cbranch_scc0 1f; s_clause 1;" STORES(1) "1:" STORES(1), "runs past its block"},
              {"s_clause 32;" STORES(33), "at most 32"},
              {"s_clause 31;" STORES(32), nullptr}});
}

TEST(Errata, PointSamplesLandOutOfOrder) {
#define SAMPLE "image_sample_lz v4, v0, s[8:15], s[16:19] dmask:1 dim:SQ_RSRC_IMG_1D;"
  expectRule(Llc::HeldToIt, "gfx1150", {{SAMPLE SAMPLE, "overwrites v4"}, {SAMPLE "s_waitcnt 0;" SAMPLE, nullptr}});
  expectRule(Llc::HeldToIt, "gfx1100", {{SAMPLE SAMPLE, nullptr}});
}

TEST(Errata, ShiftByTheLastRegister) {
  expectRule(Llc::HeldToIt, "gfx942",
             {{"v_lshlrev_b64 v[4:5], v15, v[4:5]", "the wave's last VGPR"},
              {"v_ashrrev_i64 v[4:5], v7, v[4:5]", "the wave's last VGPR", "next_free_vgpr 8 accum_offset 8"},
              {"v_ashrrev_i64 v[4:5], v7, v[4:5]", nullptr},
              {"v_lshlrev_b64 v[4:5], v15, v[4:5]", nullptr, "next_free_vgpr 17"},
              {"v_lshlrev_b64 v[4:5], v4, v[14:15]", nullptr},
              {"v_lshlrev_b32 v4, v15, v4", nullptr}});
  expectRule(Llc::HeldToIt, "gfx1100", {{"v_lshlrev_b64 v[4:5], v15, v[4:5]", nullptr}});
}

/// What the checker says of a kernel that calls a function with this body.
std::string saidOfCallee(const std::string& body) {
  std::string call =
      "s_getpc_b64 s[4:5]; 2: s_add_u32 s4, s4, f-2b; s_addc_u32 s5, s5, 0; s_swappc_b64 s[30:31], s[4:5]";
  CodeObject object =
      assemble({{call, "", "gfx942"}}, ".text; .type f,@function; f:" + body + "; s_setpc_b64 s[30:31]; .size f, .-f");
  CheckReport report = check(object);
  return report.violations.empty() ? "" : report.violations.front();
}

TEST(Errata, TheKernelsCountsCoverItsCallees) {
  auto longBranch = [](unsigned first) {
    return saidOfCallee(".set n, " + std::to_string(first) +
                        "; s_getpc_b64 s[n:n+1]; 3: s_add_u32 s[n], s[n], 4f-3b; s_addc_u32 s[n+1], s[n+1], 0;"
                        "s_setpc_b64 s[n:n+1]; 4:");
  };
  EXPECT_EQ(longBranch(28), "");
  EXPECT_NE(longBranch(32).find("s33 is beyond the note's count of 32"), std::string::npos);
  EXPECT_NE(longBranch(34).find("s35 is beyond the descriptor's 34"), std::string::npos);
  EXPECT_NE(saidOfCallee("v_lshrrev_b64 v[4:5], v15, v[4:5]").find("the wave's last VGPR"), std::string::npos);
  EXPECT_EQ(saidOfCallee("v_lshrrev_b64 v[4:5], v14, v[4:5]"), "");
}

TEST(Errata, LaneMasksAcrossCalls) {
#define CALL "s_swappc_b64 s[30:31], s[4:5];"
  expectRule(Llc::Spared, "gfx1100",
             {{CALL "s_getpc_b64 s[8:9]; s_add_u32 s8, s8, s10", "serving as a lane mask", kWave64},
              {CALL "s_getpc_b64 s[8:9]; s_waitcnt_depctr 0xfffe; s_add_u32 s8, s8, s10", nullptr, kWave64},
              {"s_getpc_b64 s[8:9]; s_add_u32 s8, s8, s10", nullptr, kWave64}});
}

#define SHORT_PRODUCT(sum) "v_mfma_f32_16x16x16_f16 v[4:7], v[8:9], v[10:11], " sum ";"

TEST(Errata, MatrixProductsOfTwoKinds) {
#define ANY_FORMAT(factor, format) "v_mfma_f32_16x16x128_f8f6f4 v[4:7], " factor ", v[24:31], v[4:7] cbsz:" #format ";"
#define LONG_PRODUCT "v_mfma_f32_16x16x32_f16 v[4:7], v[8:11], v[12:15], 0;"
  expectRule(
      Llc::Spared, "gfx950",
      {{LONG_PRODUCT "s_nop 4;" SHORT_PRODUCT("v[4:7]"), "of another kind: needs 6"},
       {SHORT_PRODUCT("0") "v_mfma_f32_4x4x4_16b_f16 v[4:7], v[8:9], v[10:11], v[4:7]; s_nop 4; v_mov_b32 v8, v4",
        "needs 8"},
       {ANY_FORMAT("v[16:23]", 0) ANY_FORMAT("v[16:19]", 4), "of another kind", kMany},
       {ANY_FORMAT("v[16:23]", 0) ANY_FORMAT("v[16:23]", 1), nullptr, kMany},
       {LONG_PRODUCT "s_nop 5;" SHORT_PRODUCT("v[4:7]"), nullptr},
       {SHORT_PRODUCT("0") SHORT_PRODUCT("v[4:7]"), nullptr}});
}

TEST(Errata, TheTwentiethWaitState) {
#define SLOWEST "v_mfma_f32_32x32x4_2b_f16 v[32:63], v[8:9], v[10:11], 0; s_nop 15;"
  expectRule(Llc::Spared, "gfx950",
             {{SLOWEST "s_nop 2; v_mov_b32 v4, v32", "needs 20", kMany},
              {SLOWEST "s_nop 3; v_mov_b32 v4, v32", nullptr, kMany}});
}

TEST(Errata, WideStoresReadTheirDataLate) {
#define BUFFER_STORE "buffer_store_dwordx4 v[4:7], off, s[4:7], s8;"
#define GLOBAL_STORE "global_store_dwordx4 v1, v[4:7], s[2:3];"
  expectRule(Llc::Spared, "gfx950",
             {{BUFFER_STORE "v_mov_b32 v4, 0", "needs 1"}, {BUFFER_STORE "s_nop 0; v_mov_b32 v4, 0", nullptr}});
  expectRule(Llc::HeldToIt, "gfx942",
             {{GLOBAL_STORE "s_nop 0;" SHORT_PRODUCT("0"), "overwrites the data"},
              {GLOBAL_STORE "s_nop 1;" SHORT_PRODUCT("0"), nullptr}});
}

TEST(Errata, VectorWritesOfExec) {
#define NARROW "v_cmp_eq_u32_e64 exec, v0, v0;"
  expectRule(Llc::HeldToIt, "gfx942",
             {{NARROW "s_nop 3;" GLOBAL_STORE, "wrote EXEC"}, {NARROW "s_nop 4;" GLOBAL_STORE, nullptr}});
}

TEST(Errata, LongRunsOfLoads) {
#define LOADS(count) ".set i, 4; .rept " #count "; global_load_dword v[i], v[14:15], off; .set i, i + 1; .endr;"
#define LAST_LOAD "global_load_dword v14, v1, s[2:3]"
  expectRule(Llc::Spared, "gfx942",
             {{LOADS(6) LAST_LOAD, "may be replayed"}, {LOADS(6) "s_nop 0;" LAST_LOAD, nullptr}});
  expectRule(Llc::HeldToIt, "gfx942", {{LOADS(5) LAST_LOAD, "may be replayed"}});
}

TEST(Errata, LoadsToLds) {
#define FILL_LDS "global_load_lds_dword v1, s[2:3];"
#define READ_LDS "ds_read_b32 v4, v1;"
  EXPECT_NE(saidOfCallee("s_waitcnt 0;" FILL_LDS).find("while a load is filling it"), std::string::npos);
  EXPECT_EQ(saidOfCallee(FILL_LDS "s_waitcnt vmcnt(0)"), "");
  expectRule(Llc::Spared, "gfx950",
             {{READ_LDS FILL_LDS, "while a read of it may be in flight: needs lgkmcnt(0)"},
              {READ_LDS "buffer_load_dword v1, s[4:7], 0 offen lds", "while a read of it may be in flight"},
              {"s_cbranch_scc0 1f;" READ_LDS "1:" FILL_LDS, "while a read of it may be in flight"},
              {READ_LDS "s_waitcnt lgkmcnt(0);" FILL_LDS, nullptr},
              {"ds_bpermute_b32 v4, v1, v0;" FILL_LDS, nullptr},
              {FILL_LDS READ_LDS, nullptr}}); // perhaps of other bytes
  expectRule(
      Llc::HeldToIt, "gfx942",
      {{"s_mov_b32 m0, 0;" FILL_LDS, "M0 was just written"},
       {"s_mov_b32 m0, 0; s_nop 0;" FILL_LDS, nullptr},
       {"global_load_dword v5, v1, s[2:3]; s_nop 0;" FILL_LDS "s_waitcnt vmcnt(2); v_mov_b32 v6, v5", "needs vmcnt(1)"},
       {"global_load_dword v5, v1, s[2:3]; s_nop 0;" FILL_LDS "s_waitcnt vmcnt(1); v_mov_b32 v6, v5", nullptr}});
}

TEST(Errata, ScaledConversions) {
#define USE "; v_mov_b32 v8, v4"
  expectRule(Llc::HeldToIt, "gfx950",
             {{"v_cvt_scalef32_pk_fp4_f32 v4, v5, v6, v7" USE, "written in part"},
              {"v_cvt_scalef32_pk_fp4_f32 v4, v5, v6, v7; s_nop 0" USE, nullptr},
              {"v_cvt_scalef32_pk_fp8_f32 v4, v5, v6, v7 op_sel:[0,0,0,1]" USE, "written in part"},
              {"v_cvt_scalef32_pk_fp8_f32 v4, v5, v6, v7" USE, nullptr},
              {"v_cvt_scalef32_sr_fp8_f32 v4, v5, v6, v7 op_sel:[0,0,1,0]" USE, "written in part"},
              {"v_cvt_scalef32_sr_fp8_f32 v4, v5, v6, v7" USE, nullptr},
              {"v_cvt_scalef32_pk_f32_fp4 v[4:5], v6, v7" USE, nullptr},
              {"v_cvt_scalef32_sr_pk_fp4_f16 v4, v4, v6, v7", "overlaps a source"},
              {"v_cvt_scalef32_pk32_f16_fp6 v[16:31], v[30:35], v7", "overlaps a source", kMany},
              {"v_cvt_scalef32_pk32_f16_fp6 v[16:31], v[32:37], v7", nullptr, kMany},
              {"v_qsad_pk_u16_u8 v[4:5], v[6:7], v8, v[4:5]", "overlaps a source"},
              {"v_qsad_pk_u16_u8 v[4:5], v[6:7], v8, v[10:11]", nullptr}});
  expectRule(Llc::Spared, "gfx950",
             {{"v_cvt_scalef32_2xpk16_fp6_f32 v[16:21], v[16:31], v[32:47], v7", "overlaps a source", kMany},
              {"v_cvt_scalef32_2xpk16_fp6_f32 v[8:13], v[16:31], v[32:47], v7", nullptr, kMany}});
}

TEST(Errata, SparseAndScaledProducts) {
#define SPARSE(result, index) "v_smfmac_f32_16x16x64_f16 " result ", v[16:19], v[20:27], " index ";"
#define SCALED(scale)                                                                                                  \
  "v_mfma_scale_f32_16x16x128_f8f6f4 v[4:7], v[16:23], v[24:31], v[4:7], " scale ", v9 op_sel_hi:[0,0,0];"
  expectRule(Llc::HeldToIt, "gfx950",
             {{SPARSE("v[4:7]", "v8") SPARSE("v[4:7]", "v8"), nullptr, kMany},
              {SPARSE("v[4:7]", "v8") "s_nop 6;" SPARSE("v[12:15]", "v4"), "needs 8", kMany},
              {SPARSE("v[4:7]", "v8") "s_nop 7;" SPARSE("v[12:15]", "v4"), nullptr, kMany},
              {"v_mov_b32 v4, 0; s_nop 0;" SPARSE("v[4:7]", "v8"), "multiplies a fresh result", kMany},
              {"v_mov_b32 v8, 0; s_nop 0;" SCALED("v8"), "multiplies a fresh result", kMany},
              {SCALED("v8") "s_nop 10; v_mov_b32 v8, v4", "needs 12", kMany},
              {SCALED("v8") "s_nop 11; v_mov_b32 v8, v4", nullptr, kMany}});
#define SPARSE_WMMA(result, index) "v_swmmac_f16_16x16x32_f16 " result ", v[16:19], v[20:27], " index ";"
  constexpr const char* kMore = "next_free_vgpr 32";
  expectRule(Llc::HeldToIt, "gfx1201",
             {{SPARSE_WMMA("v[4:7]", "v8") SPARSE_WMMA("v[12:15]", "v4"), "needs a v_nop", kMore},
              {SPARSE_WMMA("v[4:7]", "v8") "v_nop;" SPARSE_WMMA("v[12:15]", "v4"), nullptr, kMore},
              {SPARSE_WMMA("v[4:7]", "v8") SPARSE_WMMA("v[4:7]", "v8"), nullptr, kMore},
              {SPARSE_WMMA("v[4:7]", "v4"), "overlaps a source", kMore}});
}

TEST(Errata, TypedBuffers) {
#define TYPED_LOAD "tbuffer_load_format_xy v[4:5], off, s[4:7], 0;"
#define TYPED_STORE "tbuffer_store_format_xyzw v[4:7], off, s[4:7], 0;"
  expectRule(Llc::HeldToIt, "gfx942",
             {{TYPED_LOAD "v_mov_b32 v8, v5", "needs vmcnt(0)"},
              {TYPED_LOAD "s_waitcnt vmcnt(0); v_mov_b32 v8, v5", nullptr},
              {TYPED_STORE "s_nop 0; v_mov_b32 v7, 0", "overwrites the data"},
              {TYPED_STORE "s_nop 1; v_mov_b32 v7, 0", nullptr},
              {"v_readfirstlane_b32 s4, v8; s_nop 3;" TYPED_STORE, "needs 5"}});
  expectRule(
      Llc::HeldToIt, "gfx1201",
      {{COUNT "tbuffer_store_format_x v0, off, s[4:7], null format:22 scope:SCOPE_SYS", "needs storecnt(0)"},
       {"v_mov_b32 v4, s8; s_mov_b32 s8, 0; v_mov_b32 v4, s8", "needs s_wait_alu"},
       {"v_mov_b32 v4, s8; s_mov_b32 s8, 0; tbuffer_store_format_x v0, off, s[4:7], null format:22; v_mov_b32 v4, s8",
        nullptr}});
}

TEST(Errata, ExportsReadLate) {
#define EXPORT(data) "exp mrt0 " data ", off, off, off;"
  expectRule(Llc::HeldToIt, "gfx1100",
             {{EXPORT("v4") "v_mov_b32 v4, 0; s_waitcnt expcnt(0)", "needs expcnt(0)"},
              {EXPORT("v4") "s_mov_b32 exec_lo, 1; s_waitcnt expcnt(0)", "overwrites exec_lo"},
              {EXPORT("v4") "v_mov_b32 v5, v4; s_waitcnt expcnt(0); v_mov_b32 v4, 0", nullptr},
              {EXPORT("v4") EXPORT("v5") "s_waitcnt expcnt(1); v_mov_b32 v4, 0; s_waitcnt 0", nullptr}});
  expectRule(Llc::HeldToIt, "gfx1201",
             {{EXPORT("v4") "s_wait_expcnt 1", "needs expcnt(0)"}, {EXPORT("v4") "s_wait_expcnt 0", nullptr}});
}

} // namespace
} // namespace burin::emulator
