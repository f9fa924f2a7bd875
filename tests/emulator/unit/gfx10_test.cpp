// Where gfx10.3 differs from gfx11: what instructions compute, what faults, and what the checker asks.
#include "machine/floats.h"
#include "unit/expectations.h"

#include <algorithm>

namespace burin::emulator {
namespace {

constexpr const char* kChip = "gfx1030";

#define SET(reg, value) "v_mov_b32 " #reg ", " #value ";"
#define WAIT "; s_waitcnt 0;"
/// s[4:7] describes the kernel's buffer, as raw bytes.
#define DESCRIBE "s_mov_b64 s[4:5], s[2:3]; s_movk_i32 s6, 256; s_mov_b32 s7, 0x31000fac;"

TEST(Gfx10, Values) {
  expectValues(
      {
          {SET(v2, -1) "v_add_nc_u16 v2, 1, v0", 0xffff0006, 5},
          {SET(v2, -1) "v_cvt_f16_f32 v2, 1.0", 0xffff3c00},
          {SET(v2, -1) SET(v4, 0x01230045) "v_sat_pk_u8_i16 v2, v4", 0xff45},
          {SET(v4, 0x12f45678) "v_add_nc_u32_sdwa v2, sext(v4), v0 src0_sel:BYTE_2 src1_sel:DWORD", 0xfffffff5, 1},
          {"v_mov_b32 v2, v0 dpp8:[7,6,5,4,3,2,1,0]", 14, 9},
          {SET(v4, 0x0203ff01) SET(v2, 100) "v_dot4c_i32_i8 v2, v4, v4", 115},
          // The constant is 1 in the low half alone.
          {SET(v4, 0x44004000) "v_dot2c_f32_f16 v2, 1.0, v4", toBits(2.0F)},
          {SET(v4, 0x7f800000) "v_fma_legacy_f32 v2, v4, 0, 2.0", toBits(2.0F)},
          {SET(v4, 5) SET(v5, 6) "ds_write_b32 v1, v4; ds_cmpst_b32 v1, v4, v5; ds_read_b32 v2, v1" WAIT, 6},
          {SET(v4, -2.0) "global_atomic_fmin v1, v4, s[2:3]; global_load_dword v2, v1, s[2:3]" WAIT, toBits(-2.0F)},
          {SET(v4, 5) "global_store_dword v1, v0, s[2:3]; global_atomic_csub v5, v1, v4, s[2:3] glc;"
                      "global_load_dword v2, v1, s[2:3]" WAIT,
           2, 7},
          // The assembler knows the format's number.
          {DESCRIBE SET(
               v4, 0x0403ff01) "global_store_dword v1, v4, s[2:3];"
                               "tbuffer_load_format_xy v[2:3], v1, s[4:7], 0 format:[BUF_FMT_8_8_8_8_SINT] offen" WAIT,
           0xffffffff'00000001},
          {DESCRIBE SET(v4, 0x3c00c000) "global_store_dword v1, v4, s[2:3]; s_or_b32 s7, s7, 71 << 12;"
                                        "buffer_load_format_x v2, v1, s[4:7], 0 offen" WAIT,
           toBits(-2.0F)},
      },
      32, "", kChip);
  expectValues({{SET(v4, 160) "ds_bpermute_b32 v2, v4, v0" WAIT, 8, 0, kWave64}}, 64, "", kChip);
}

TEST(Gfx10, WorkItemIdsHaveARegisterEach) {
  Memory memory;
  Program program(compile(R"(define amdgpu_kernel void @k(ptr addrspace(1) %out) {
      %x = call i32 @llvm.amdgcn.workitem.id.x()
      %y = call i32 @llvm.amdgcn.workitem.id.y()
      %z = call i32 @llvm.amdgcn.workitem.id.z()
      %at = getelementptr [3 x [2 x i8]], ptr addrspace(1) %out, i32 %z, i32 %y, i32 %x
      store i8 1, ptr addrspace(1) %at
      ret void
    })",
                          kChip),
                  memory);
  auto buffer = memory.allocate("the buffer", 24);
  std::ranges::fill(buffer->bytes(), 0);
  dispatch(program, program.object.kernels()[0],
           {.arguments = {ArgumentValue::of(buffer->address())}, .grid = {2, 3, 4}, .group = {2, 3, 4}});
  EXPECT_EQ(std::ranges::count(buffer->bytes(), 1), 24);
}

TEST(Gfx10, Faults) {
#define LOAD(to) "global_load_dword " #to ", v1, s[2:3];"
#define FILL "s_mov_b32 m0, 0; global_load_dword v1, s[2:3] lds;"
  expectOfBoth({{LOAD(v4) LOAD(v5) "s_waitcnt vmcnt(1); v_mov_b32 v6, v4", nullptr},
                {LOAD(v4) "global_store_dword v1, v0, s[2:3]; s_waitcnt vmcnt(1); v_mov_b32 v6, v4", "vmcnt(0)"},
                {LOAD(v4) FILL "s_waitcnt vmcnt(1); v_mov_b32 v6, v4", nullptr},
                // flat_load_dword v2, v[4:5] offset:2048, which the assembler refuses.
                {".long 0xdc300800, 0x027d0004", "a flat offset must be from 0 to 2047"}},
               kChip);
  expectOfEmulator({{FILL "ds_read_b32 v2, v1" WAIT, "before the load that fills it"},
                    {FILL "s_waitcnt vmcnt(0); ds_read_b32 v2, v1" WAIT, nullptr},
                    {"s_sendmsg 3", "message is not modelled"},
                    {"image_msaa_load v4, v[4:6], s[8:15] dmask:1 dim:SQ_RSRC_IMG_2D_MSAA", "is not modelled"},
                    {"s_trap 2", "trapped"}},
                   32, kChip);
  expectOfEmulator({{"s_nop 0", nullptr, kWave64}, {"s_nop 0", "RSRC3", "wavefront_size32 0 shared_vgpr_count 1"}}, 64,
                   kChip);
}

TEST(Gfx10, DenormalModeAfterAFloatAtomic) {
#define THEN_MODE(between) "global_atomic_fmax v1, v0, s[2:3];" between "; s_denorm_mode 15"
  expectRule(Llc::HeldToIt, kChip,
             {{THEN_MODE("s_nop 1"), "3 wait states"},
              {THEN_MODE("s_cbranch_scc0 1f; s_nop 2; 1:"), "3 wait states"},
              {THEN_MODE("s_nop 2"), nullptr},
              {THEN_MODE("v_nop"), nullptr},
              {THEN_MODE("s_waitcnt lgkmcnt(0)"), nullptr},
              {"global_atomic_smax v1, v0, s[2:3]; s_denorm_mode 15", nullptr}});
}

TEST(Gfx10, Errata) {
  expectRule(Llc::Spared, kChip,
             {{"global_store_dword v1, v0, s[2:3] dlc", "with dlc"},
              {"global_atomic_add v1, v0, s[2:3] dlc", "with dlc"},
              {"global_load_dword v4, v1, s[2:3] glc dlc", nullptr},
              {"v_lshlrev_b32 v4, v6, v7 row_shr:1", "DPP on a reversed"},
              {"v_dot2c_f32_f16 v4, 1.0, v5", nullptr}});
#define CLAUSE(count) "s_clause " #count " - 1; .rept " #count ";" LOAD(v4) ".endr"
  expectRule(Llc::HeldToIt, kChip,
             {{CLAUSE(63), nullptr},
              {CLAUSE(64), "at most 63"},
              {"s_clause 1;" LOAD(v4) "flat_load_dword v5, v[6:7]", "cannot hold"},
              // These are hazards or errata on gfx11.
              {"v_rcp_f32 v4, v0; v_add_f32 v5, v4, v4", nullptr},
              {"v_cmpx_eq_u32 0, v0; v_permlane16_b32 v4, v5, 0, 0", nullptr},
              {"v_dot2_f32_f16 v4, v5, v6, v7 op_sel:[1,0,0]", nullptr}});
}

} // namespace
} // namespace burin::emulator
