// Where gfx90a and gfx9-4-generic differ from gfx942.
#include "machine/floats.h"
#include "unit/expectations.h"

#include <deque>

namespace burin::emulator {
namespace {

constexpr const char* kChip = "gfx90a";
constexpr const char* kMany = "next_free_vgpr 96 accum_offset 96";

#define SET(reg, value) "v_mov_b32 " #reg ", " #value ";"
#define TAKE(from) "; v_mov_b32 v2, " #from
#define WAIT "; s_waitcnt 0;"

TEST(Gfx90a, Values) {
// Each lane's A is its number twice, in bfloats, and its B is 1 and 2.
#define BFLOATS "v_cvt_f32_u32 v4, v0; v_lshrrev_b32 v5, 16, v4; v_or_b32 v4, v4, v5;" SET(v5, 0x40003f80)
  expectValues(
      {
          // The product is 1 + 2^-11 + 2^-24, and its last bit is rounded away.
          {SET(v4, 0x3f800800) "v_mad_f32 v2, v4, v4, -1.0", toBits(0x1p-11F)},
          {SET(v2, 1) "v_mac_f32 v2, 0, v0", 0},
          {SET(v4, 0x7f800000) "v_mad_legacy_f32 v2, v4, 0, 2.0", toBits(2.0F)},
          // Block 9, row 2.
          {BFLOATS "v_mfma_f32_4x4x2bf16 v[8:11], v4, v5, 1.0" TAKE(v10), toBits(38.0F * 3 + 1), 37},
          // Row 9, whose parts are in lanes 9, 25, 41 and 57.
          {BFLOATS "v_mfma_f32_16x16x8bf16 v[8:11], v4, v5, 0" TAKE(v9), toBits(132.0F * 3), 37},
          {SET(v5, -1) "v_mfma_i32_16x16x16i8 v[8:11], v0, v5, 0" TAKE(v9), u32(-132), 37},
      },
      64, "", kChip);
}

TEST(Gfx90a, FlushesWhereGfx942DoesNot) {
#define TINY_HALF SET(v4, 1) SET(v5, 0) SET(v6, 0x3c00) SET(v7, 0)
  constexpr const char* kProduct = TINY_HALF "v_mfma_f32_4x4x4f16 v[8:11], v[4:5], v[6:7], 0" TAKE(v8);
  constexpr const char* kDot = TINY_HALF "v_dot2_f32_f16 v2, v4, v6, 0";
  constexpr const char* kSum = SET(v4, 1) "global_atomic_add_f32 v1, v4, s[2:3]; global_load_dword v2, v1, s[2:3]" WAIT;
  expectValues({{kProduct, 0}, {kDot, 0}, {kSum, 0}}, 64, "", kChip);
  expectValues({{kProduct, toBits(0x1p-24F)}, {kDot, toBits(0x1p-24F)}, {kSum, 1}}, 64, "", "gfx942");
}

TEST(Gfx90a, DoublesTakeNoPattern) {
  expectOfEmulator({{"v_mfma_f64_4x4x4f64 v[8:9], v[4:5], v[6:7], 0 blgp:1", "cannot broadcast or permute"},
                    {"v_mfma_f64_4x4x4f64 v[8:9], v[4:5], v[6:7], 0", nullptr}},
                   64, kChip);
}

TEST(Gfx90a, Images) {
// Two layers of 4 by 4 unsigned words, in which every second word holds half its index.
#define LAYERS                                                                                                         \
  "global_store_dword v1, v0, s[2:3]; s_lshr_b64 s[8:9], s[2:3], 8; s_or_b32 s9, s9, 4 << 20 | 4 << 26;"               \
  "s_mov_b32 s10, 3 | 3 << 14; s_mov_b32 s11, 0xd0000fac; s_mov_b64 s[12:13], 1; s_mov_b64 s[14:15], 0;"
#define POSITION SET(v4, 2) SET(v5, 3) SET(v6, 1)
#define LOAD "image_load v2, v[4:6], s[8:15] dmask:1 unorm"
  expectValues({{LAYERS POSITION LOAD " da" WAIT, 15}}, 64, "", kChip);
  expectOfEmulator({{LAYERS POSITION LOAD WAIT, "da does not match"},
                    {LAYERS POSITION "ds_read_b32 v6, v1;" LOAD " da" WAIT, "reads v6 before its load"}},
                   64, kChip);
}

struct Distance {
  const char *first, *second;
  unsigned states;
};

/// Each pair passes with just so many wait states, and fails with one fewer.
void expectDistances(Llc llc, const char* chip, const std::vector<Distance>& distances) {
  std::deque<std::string> bodies;
  std::vector<Verdict> verdicts;
  for (auto [first, second, states] : distances)
    for (unsigned given = states ? states - 1 : 0; given <= states; ++given) {
      bodies.push_back(first + ("; .rept " + std::to_string(given)) + "; s_nop 0; .endr;" + second);
      verdicts.push_back({bodies.back().c_str(), given < states ? "wait states after" : nullptr, kMany});
    }
  expectRule(llc, chip, verdicts);
}

constexpr const char* kHalves = "v_mfma_f32_16x16x16f16 v[8:11], v[4:5], v[6:7], v[12:15]";
constexpr const char* kReads = "v_mov_b32 v20, v8";

TEST(Gfx90a, WaitStatesAfterProducts) {
  constexpr const char* kSmall = "v_mfma_f32_4x4x1f32 v[8:11], v4, v5, v[8:11]";
  constexpr const char* kLarge = "v_mfma_f32_32x32x8f16 v[8:23], v[4:5], v[6:7], 0";
  constexpr const char* kDoubles = "v_mfma_f64_16x16x4f64 v[8:15], v[4:5], v[6:7], 0";
  constexpr const char* kAddsPart = "v_mfma_f32_4x4x1f32 v[24:27], v4, v5, v[10:13]";
  constexpr const char* kAddsDouble = "v_mfma_f64_4x4x4f64 v[24:25], v[4:5], v[6:7], v[8:9]";
  expectDistances(Llc::HeldToIt, kChip,
                  {{kSmall, kReads, 5},
                   {kSmall, kSmall, 0},
                   {kSmall, kAddsPart, 2},
                   {kHalves, kReads, 11},
                   {kHalves, kAddsPart, 8},
                   {kHalves, kAddsDouble, 9},
                   {kHalves, "v_mov_b32 v12, 0", 7},
                   {kLarge, "v_mov_b32 v8, 0", 19},
                   {"v_mfma_f32_16x16x4f32 v[8:11], v4, v5, v[12:15]", "v_mov_b32 v12, 0", 7},
                   {kDoubles, kReads, 11},
                   {kDoubles, "ds_write_b32 v1, v8", 18},
                   {kDoubles, kAddsPart, 0},
                   {kDoubles, kAddsDouble, 9},
                   {"v_mov_b32 v20, 0; v_mfma_f64_4x4x4f64 v[8:9], v[4:5], v[6:7], 0", "ds_write_b32 v1, v20", 1},
                   {"v_mov_b32 v20, 0; v_mfma_f32_4x4x1f32 v[8:11], v4, v5, 0", "ds_write_b32 v1, v20", 0}});
  expectDistances(Llc::Spared, kChip, {{kHalves, kSmall, 8}});
}

TEST(Gfx90a, OtherWaitStates) {
  constexpr const char* kWritesSgpr = "v_readfirstlane_b32 s4, v0";
  expectDistances(Llc::HeldToIt, kChip,
                  {{kWritesSgpr, "v_mov_b32 v4, s4", 0},
                   {kWritesSgpr, "v_readlane_b32 s5, v0, s4", 4},
                   {kWritesSgpr, "global_load_dword v4, v1, s[4:5]", 5},
                   {"v_rcp_f32 v8, v0", kReads, 0},
                   {"v_mov_b32 v0, 0", kWritesSgpr, 0},
                   {"v_dot2_f32_f16 v8, v4, v5, 0 op_sel:[1,0,0]", kReads, 3},
                   {"global_store_dwordx4 v1, v[8:11], s[2:3]", "v_mov_b32 v9, 0", 1},
                   {"buffer_store_dwordx4 v[8:11], off, s[4:7], s8", "v_mov_b32 v9, 0", 0}});
}

TEST(Gfx94Generic, HasTheLimitsOfBothItsChips) {
  expectDistances(Llc::HeldToIt, "gfx942", {{kHalves, kReads, 7}});
  expectDistances(Llc::Spared, "gfx9-4-generic", {{kHalves, kReads, 8}});
  expectRule(Llc::Spared, "gfx9-4-generic",
             {{"v_pk_fma_f32 v[4:5], v[6:7], v[8:9], v[4:5] op_sel:[0,1,0]", "loses sums"},
              {"v_pk_fma_f32 v[4:5], v[8:9], v[6:7], v[4:5] op_sel:[1,0,0]", nullptr}});
}

} // namespace
} // namespace burin::emulator
