// Each fault is raised where it should be, and not by the nearest code that is right.
#include "judges/checker.h"
#include "unit/expectations.h"

namespace burin::emulator {
namespace {

#define LOAD(to) "global_load_b32 " to ", v1, s[2:3];"
#define FLAT_ADDRESS "v_mov_b32 v4, s2; v_mov_b32 v5, s3;"
#define SHARED_ADDRESS "s_mov_b64 s[4:5], src_shared_base; v_mov_b32 v4, 0; v_mov_b32 v5, s5;"

TEST(Faults, NameTheKernelThePlaceAndTheInstruction) {
  std::string said = runAll({{"s_trap 1"}})[0].fault;
  EXPECT_TRUE(said.starts_with("kernel k0: wave 0 at k0+0x10 (0x")) << said;
  EXPECT_TRUE(said.ends_with("): s_trap 1: the kernel trapped")) << said;
}

TEST(Faults, StrayAccesses) {
  expectOfEmulator({
      {"global_store_b32 v1, v0, s[2:3] offset:4", nullptr},
      {"global_store_b32 v1, v0, s[2:3] offset:5", "stray 4-byte store"},
      {"global_load_u8 v4, v1, s[2:3] offset:8", "offset 256 of the buffer"},
      {"global_load_u8 v4, v1, s[2:3] offset:-1", "offset -1 of the buffer"},
      {"s_lshr_b32 exec_lo, exec_lo, 1; global_load_u8 v4, v1, s[2:3] offset:8", nullptr},
      {"v_mov_b32 v4, 0; v_mov_b32 v5, 0; flat_load_b32 v4, v[4:5]", "near no buffer"},
      {"global_load_b32 v4, v[8:9], off", "stray"},
      {"v_mov_b32 v4, 0; global_store_b32 v4, v4, s[0:1]", "read-only in the kernel arguments"},
      {"s_load_b32 s4, s[2:3], 252", nullptr},
      {"s_load_b64 s[4:5], s[2:3], 252", "stray 8-byte load"},
      {"s_load_b32 s4, s[2:3], 2", "misaligned"},
      {"global_atomic_add_u32 v1, v0, s[2:3] offset:2", "misaligned"},
      {"ds_store_b64 v1, v[0:1] offset:256", nullptr},
      {"ds_store_b64 v1, v[0:1] offset:260", "of LDS (512 bytes)"},
      {"ds_load_2addr_stride64_b32 v[4:5], v1 offset1:2", "of LDS"},
      {"scratch_store_b32 off, v0, off offset:60", nullptr},
      {"scratch_store_b32 off, v0, off offset:64", "of scratch (64 bytes)"},
      {"scratch_store_b32 off, v0, off", "of scratch (0 bytes)", "enable_private_segment 0"},
      {"s_mov_b32 s4, 2; v_mov_b32 v4, 1; scratch_store_b8 v4, v0, s4", nullptr},
      {"s_mov_b32 s4, 2; v_mov_b32 v4, 2; scratch_store_b8 v4, v0, s4", "carry out of bit 1"},
      {SHARED_ADDRESS "flat_store_b32 v[4:5], v0 offset:512", "of LDS"},
      {"s_setpc_b64 s[2:3]", "no code is there"},
  });
}

TEST(Faults, MissingWaits) {
  expectOfBoth({
      {LOAD("v4") "v_mov_b32 v5, v4", "reads v4"},
      {LOAD("v4") "v_mov_b32 v4, 0", "overwrites v4"},
      {LOAD("v4") "s_waitcnt vmcnt(0); v_mov_b32 v5, v4", nullptr},
      {LOAD("v4") "s_waitcnt lgkmcnt(0); v_mov_b32 v5, v4", "needs vmcnt(0)"},
      {LOAD("v4") "s_waitcnt_vscnt null, 0; v_mov_b32 v5, v4", "needs vmcnt(0)"},
      {LOAD("v4") LOAD("v5") "s_waitcnt vmcnt(1); v_mov_b32 v6, v4", nullptr},
      {LOAD("v4") LOAD("v5") "s_waitcnt vmcnt(1); v_mov_b32 v6, v5", "reads v5"},
      {LOAD("v4") LOAD("v5") "s_waitcnt vmcnt(2); v_mov_b32 v6, v4", "needs vmcnt(1)"},
      {LOAD("v4") "global_store_b32 v1, v0, s[2:3]; s_waitcnt vmcnt(1); v_mov_b32 v5, v4", "reads v4"},
      {LOAD("v4") LOAD("v4"), nullptr},
      {LOAD("v4") "ds_load_b32 v4, v1", "overwrites v4"},
      {LOAD("v4") "v_fmac_f32 v4, v0, v0", "reads v4"},
      {LOAD("v4") "v_dual_mov_b32 v6, v1 :: v_dual_mov_b32 v7, v4", "reads v4"},
      {"global_load_b64 v[4:5], v1, s[2:3]; v_mov_b32 v6, v5", "reads v5"},
      {"global_atomic_add_u32 v4, v1, v0, s[2:3] glc; v_mov_b32 v6, v4", "reads v4"},
      {"ds_load_b32 v4, v1; ds_store_b32 v1, v0; s_waitcnt lgkmcnt(1); v_mov_b32 v5, v4", nullptr},
      {"ds_load_b32 v4, v1; s_load_b32 s4, s[0:1]; s_waitcnt lgkmcnt(1); v_mov_b32 v5, v4", "reads v4"},
      {"s_load_b32 s4, s[0:1]; s_load_b32 s5, s[0:1]; s_waitcnt lgkmcnt(1); s_mov_b32 s6, s4", "needs lgkmcnt(0)"},
      {"s_load_b32 s4, s[0:1]; s_load_b32 s4, s[0:1]", "overwrites s4"},
      {"s_load_b32 s4, s[0:1]; s_waitcnt_lgkmcnt null, 0; s_mov_b32 s6, s4", nullptr},
      {"s_load_b32 vcc_lo, s[0:1]; v_div_fmas_f32 v4, v0, v0, v0", "reads vcc_lo"},
      {FLAT_ADDRESS "flat_load_b32 v6, v[4:5]; s_waitcnt lgkmcnt(0); v_mov_b32 v7, v6", "needs vmcnt(0)"},
      {SHARED_ADDRESS "flat_load_b32 v6, v[4:5]; s_waitcnt vmcnt(0); v_mov_b32 v7, v6", "needs lgkmcnt(0)"},
      {SHARED_ADDRESS "flat_load_b32 v6, v[4:5]; s_waitcnt vmcnt(0) lgkmcnt(0); v_mov_b32 v7, v6", nullptr},
      {"s_mov_b32 s4, 2; 1: v_mov_b32 v5, v4;" LOAD("v4") "s_lshr_b32 s4, s4, 1; s_cbranch_scc1 1b", "reads v4"},
  });
}

TEST(Faults, StoresThatABarrierDoesNotPublish) {
#define BARRIER "s_barrier; v_xor_b32 v4, 256, v1;"
#define STORE "global_store_b32 v1, v0, s[2:3];"
  expectOfEmulator(
      {
          {"ds_store_b32 v1, v0;" BARRIER "s_waitcnt lgkmcnt(0); ds_load_b32 v5, v4", "no wait for lgkmcnt"},
          {"ds_store_b32 v1, v0; s_waitcnt lgkmcnt(0);" BARRIER "ds_load_b32 v5, v4", nullptr},
          {"ds_store_b32 v1, v0;" BARRIER "ds_load_b32 v5, v1; ds_load_b32 v6, v4 offset:4", nullptr},
          {STORE "s_waitcnt 0;" BARRIER "global_load_b32 v5, v4, s[2:3]", "no wait for vscnt"},
          {STORE "s_waitcnt_vscnt null, 0;" BARRIER "global_load_b32 v5, v4, s[2:3]", nullptr},
      },
      64);
}

TEST(Faults, RegistersAndEncodings) {
  expectOfBoth({
      {"v_mov_b32 v15, 0", nullptr},
      {"v_mov_b32 v16, 0", "v16 is beyond the descriptor's"},
      {"v_add_f64 v[4:5], v[7:8], 0", "v8 is beyond the descriptor's", "next_free_vgpr 8"},
      {"ds_load_addtid_b32 v4", "unknown instruction ds_load_addtid_b32"},
      {"ds_store_b32 v1, v0 gds", "unknown operand or modifier gds"},
      {".long 0xffffffff, 0xffffffff", "no instruction"},
      {"v_add3_u32 v4, s0, s1, s0", nullptr},
      {".long 0xd6550004, 0x00080200", "v_add3_u32 v4, s0, s1, s2: it has more scalar"},
      {".long 0xd73c0004, 0x00000400", "v_lshlrev_b64 v[4:5], s0, s[2:3]: it has more scalar"},
      {".long 0xca100101, 0x06060105", "v1 and v5 are in one bank"},
      {".long 0x7e0838f2", "inline float constant in a 16-bit integer operand"},
  });
  expectOfEmulator({
      {"s_mov_b32 m0, 11; v_movreld_b32 v4, 0", nullptr},
      {"s_mov_b32 m0, 12; v_movreld_b32 v4, 0", "v16 is beyond"},
      {LOAD("v5") "s_mov_b32 m0, 1; v_movrels_b32 v6, v4", "reads v5"},
      {"s_nop 0; s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)", "after the vector registers were released"},
      {"v_add_f32 v4, v0, v0 mul:2", "output modifier"},
      {"1: s_branch 1b", "instruction budget"},
      {"", "must number at least 16", "user_sgpr_count 14"},
      {"", "MEM_ORDERED", "memory_ordered 0"},
  });
}

TEST(Faults, MetadataMustMatchTheDescriptor) {
  EXPECT_THROW(assemble({{"", "group_segment_fixed_size 4"}}), Fault);
  const u8 text[100] = "no code object";
  EXPECT_THROW(CodeObject{text}, Fault);
}

TEST(Checker, FollowsPathsThatDoNotRun) {
#define NEVER "s_cmp_eq_u32 0, 1; s_cbranch_scc1 1f;"
#define LONG_BRANCH "s_getpc_b64 s[4:5]; 2: s_add_u32 s4, s4, 1f-2b; s_addc_u32 s5, s5, 0; s_setpc_b64 s[4:5];"
  expectOfChecker({
      {LOAD("v4") NEVER "s_waitcnt vmcnt(0); 1: v_mov_b32 v5, v4", "reads v4"},
      {LOAD("v4") NEVER "s_nop 0; 1: s_waitcnt vmcnt(0); v_mov_b32 v5, v4", nullptr},
      {LOAD("v4") NEVER LOAD("v5") "1: s_waitcnt vmcnt(1); v_mov_b32 v6, v4", "needs vmcnt(0)"},
      {LOAD("v4") "s_branch 1f; v_mov_b32 v5, v4; 1:", nullptr},
      {LOAD("v4") LONG_BRANCH "s_waitcnt vmcnt(0); 1: v_mov_b32 v5, v4", "reads v4"},
      {LOAD("v4") LONG_BRANCH "1: s_waitcnt vmcnt(0); v_mov_b32 v5, v4", nullptr},
      {"s_setpc_b64 s[2:3]", "its target is unknown"},
      {"s_branch 1000", "outside the function"},
  });
}

TEST(Checker, Hazards) {
#define RCP "v_rcp_f32 v4, v0;"
#define USE "v_add_f32 v5, v4, v4"
#define CMPX "v_cmpx_eq_u32 v0, v0;"
#define PERMLANE "v_permlane16_b32 v4, v0, s0, s0"
  expectOfChecker({
      {RCP USE, "reads v4 too soon after a transcendental"},
      {RCP "s_delay_alu instid0(TRANS32_DEP_1); s_nop 7;" USE, "too soon"},
      {RCP "s_waitcnt_depctr depctr_va_vdst(0);" USE, nullptr},
      {RCP "s_waitcnt_depctr depctr_va_vdst(1);" USE, "too soon"},
      {RCP ".rept 5; v_mov_b32 v6, 0; .endr;" USE, "too soon"},
      {RCP ".rept 6; v_mov_b32 v6, 0; .endr;" USE, nullptr},
      {RCP "v_exp_f32 v6, v0;" USE, "too soon"},
      {RCP "v_exp_f32 v6, v0; v_log_f32 v7, v0;" USE, nullptr},
      {"v_rcp_f16 v4.l, v0.l; v_add_f16 v5.l, v4.h, v4.h", nullptr},
      {"v_rcp_f16 v4.h, v0.l;" USE, "too soon"},
      {RCP "ds_store_b32 v1, v0;" USE, nullptr},
      {RCP "s_cbranch_scc1 1f; s_waitcnt_depctr depctr_va_vdst(0); 1:" USE, "too soon"},
      {"1:" USE ";" RCP "s_cbranch_scc1 1b", "too soon"},
      {CMPX PERMLANE, "between it and v_cmpx"},
      {CMPX "v_nop;" PERMLANE, "between it and v_cmpx"},
      {CMPX "v_mov_b32 v0, v0;" PERMLANE, nullptr},
      {"v_mad_u64_u32 v[4:5], null, v0, v1, v[6:7]", nullptr},
      {"v_mad_u64_u32 v[4:5], null, v5, v1, 0", "overlaps"},
      {"v_mad_u64_u32 v[4:5], null, v0, v1, v[4:5]", "overlaps"},
      {"s_sendmsg sendmsg(MSG_DEALLOC_VGPRS); s_endpgm", "needs an s_nop"},
      {"s_nop 0; s_sendmsg sendmsg(MSG_DEALLOC_VGPRS); s_endpgm", nullptr},
  });
}

TEST(Checker, MatrixHazards) {
#define WMMA(d, a, c) "v_wmma_i32_16x16x16_iu4 " d ", " a ", v[2:3], " c ";"
  const char* registers = "next_free_vgpr 32";
  expectOfChecker({
      {WMMA("v[8:15]", "v[4:5]", "0") WMMA("v[8:15]", "v[4:5]", "v[8:15]"), nullptr},
      {WMMA("v[8:15]", "v[4:5]", "0") "s_nop 7;" WMMA("v[16:23]", "v[8:9]", "0"), "needs a v_nop", registers},
      {WMMA("v[8:15]", "v[4:5]", "0") "v_nop;" WMMA("v[16:23]", "v[8:9]", "0"), nullptr, registers},
  });
  expectOfBoth({{WMMA("v[8:15]", "v[14:15]", "0"), "overlaps"}, {WMMA("v[8:15]", "v[4:5]", "v[7:14]"), "overlaps"}});
}

TEST(Checker, Wave64Hazards) {
#define AS_MASK "v_cndmask_b32 v4, 0, 1, s[4:5];"
#define OTHERS(count) ".rept " #count "; v_mov_b32 v9, 0; .endr;"
#define AROUND_EXEC(between, after)                                                                                    \
  "v_mov_b32 v4, 0; s_mov_b64 exec, 1;" between "v_mov_b32 v5, 0;" after "v_add_f32 v6, v4, v5"
  expectOfChecker({
      {AS_MASK "s_mov_b32 s5, 0; s_mov_b32 s6, s5", "sa_sdst(0)", kWave64},
      {AS_MASK "s_mov_b32 s5, 0; s_waitcnt_depctr depctr_sa_sdst(0); s_mov_b32 s6, s5", nullptr, kWave64},
      {AS_MASK "v_mov_b32 v5, s8; s_mov_b32 s5, 0; s_mov_b32 s6, s5", "sa_sdst(0)", kWave64},
      {AS_MASK "s_mov_b32 s8, 0; s_mov_b32 s6, s8", nullptr, kWave64},
      {AS_MASK "v_cmp_eq_u32 s[4:5], 0, v0;" AS_MASK, "va_sdst(0)", kWave64},
      {AS_MASK "v_cmp_eq_u32 s[4:5], 0, v0; s_waitcnt_depctr depctr_va_sdst(0);" AS_MASK, nullptr, kWave64},
      {AROUND_EXEC(OTHERS(2), OTHERS(4)), "both sides of a change of EXEC", kWave64},
      {AROUND_EXEC(OTHERS(3), ""), nullptr, kWave64},
      {AROUND_EXEC("", OTHERS(5)), nullptr, kWave64},
      {AROUND_EXEC("", "s_waitcnt_depctr depctr_va_vdst(0);"), nullptr, kWave64},
      {AROUND_EXEC("s_cbranch_scc1 1f;" OTHERS(3) "1:", ""), "both sides", kWave64},
      {"v_mov_b32 v15, 0; v_mov_b32 v16, 0", "v16 is beyond", kWave64},
  });
  expectOfChecker({{AROUND_EXEC("", ""), nullptr}});
}

TEST(Checker, TheDescriptorCoversCallees) {
  auto violations = [](const std::string& highest) {
    CodeObject object = assemble(
        {{"s_getpc_b64 s[4:5]; 2: s_add_u32 s4, s4, f-2b; s_addc_u32 s5, s5, 0; s_swappc_b64 s[30:31], s[4:5]"}},
        ".text; .type f,@function; f: s_waitcnt 0; v_mov_b32 " + highest + ", 0; s_setpc_b64 s[30:31]; .size f, .-f");
    return check(object).violations.size();
  };
  EXPECT_EQ(violations("v15"), 0U);
  EXPECT_EQ(violations("v16"), 1U);
}

TEST(Checker, CallersOrCalleesWaitAndNoLoadOutlivesAReturn) {
  auto violations = [](const std::string& beforeCall, const std::string& body) {
    CodeObject object = assemble({{beforeCall + "s_swappc_b64 s[30:31], s[4:5]"}},
                                 ".text; .type f,@function; f:" + body + "; s_setpc_b64 s[30:31]; .size f, .-f");
    return check(object).violations.size();
  };
  EXPECT_EQ(violations(LOAD("v4"), "s_waitcnt 0;" LOAD("v4") "s_waitcnt vmcnt(0)"), 0U);
  EXPECT_EQ(violations("", "s_waitcnt 0;" LOAD("v4")), 1U);
  EXPECT_EQ(violations(LOAD("v4"), "v_mov_b32 v5, v4; s_waitcnt 0"), 1U);
  EXPECT_EQ(violations(LOAD("v4") "s_waitcnt vmcnt(0);", "v_mov_b32 v5, v4"), 0U);
}

} // namespace
} // namespace burin::emulator
