// The timing model, on code whose time can be worked out by hand from the figures.
#include "timing/model.h"
#include "unit/kernels.h"

#include <gtest/gtest.h>

namespace burin::emulator {
namespace {

constexpr u32 kAllLds = 64 * 1024 - kTestLdsBytes;

struct Setting {
  std::string chip = kUsualChip;
  u32 items = 32, dynamicLdsBytes = 0;
  std::string directives;
};

Timing timeOf(const std::string& body, const Setting& setting) {
  Memory memory;
  std::string mode = setting.chip.starts_with("gfx9") ? "" : " workgroup_processor_mode 0";
  Program program(assemble({{body, setting.directives + mode, setting.chip}}), memory);
  const Kernel& kernel = program.object.kernels()[0];
  auto buffer = memory.allocate("the buffer", 1 << 20);
  Launch launch{.arguments = {ArgumentValue::of(buffer->address())},
                .grid = {setting.items, 1, 1},
                .group = {setting.items, 1, 1},
                .dynamicLdsBytes = setting.dynamicLdsBytes};
  return modelTime(record(program, kernel, launch), program.object.chip(), kernel, setting.dynamicLdsBytes);
}

/// The cycles that one more round adds to a group.
double roundOf(const std::string& round, const Setting& setting, const std::string& before = "") {
  auto cycles = [&](int count) {
    return timeOf(before + "; .rept " + std::to_string(count) + ";" + round + "; .endr", setting).cycles;
  };
  return (cycles(200) - cycles(100)) / 100;
}

Setting alone(const std::string& chip) { return {chip, chip.starts_with("gfx9") ? 64U : 32U, kAllLds}; }

TEST(Timing, AWaveWaitsForItsOperands) {
  EXPECT_NEAR(roundOf("v_add_f32 v4, v4, v4", alone("gfx1100")), 5, 0.01);
  EXPECT_NEAR(roundOf("v_add_f32 v4, v5, v5", alone("gfx1100")), 1, 0.01);
  EXPECT_NEAR(roundOf("v_add_f32 v4, v4, v4; s_nop 2", alone("gfx942")), 16, 0.01);
}

TEST(Timing, OtherWavesFillTheGaps) { EXPECT_NEAR(roundOf("v_add_f32 v4, v4, v4", {}), 0.5, 0.03); }

TEST(Timing, VectorWorkOverlapsMatrixProductsOnCdnaAlone) {
  std::string additions = "; v_add_f32 v4, v5, v5; v_add_f32 v6, v5, v5";
  EXPECT_NEAR(roundOf("v_mfma_f32_16x16x16_f16 v[8:11], v[12:13], v[14:15], 0" + additions, alone("gfx942")), 16, 0.01);
  EXPECT_NEAR(roundOf("v_mfma_f32_16x16x4_f32 v[8:11], v12, v14, 0" + additions, alone("gfx942")), 40, 0.01);
  Setting rdna = alone("gfx1201");
  rdna.directives = "next_free_vgpr 24";
  EXPECT_NEAR(roundOf("v_wmma_f32_16x16x16_f16 v[16:23], v[8:11], v[12:15], 0" + additions, rdna), 18, 0.01);
}

TEST(Timing, LanesConflictInABankUnlessTheyShareTheDword) {
  auto withStride = [](int bytes) {
    return roundOf("ds_load_b32 v5, v4; s_waitcnt lgkmcnt(0)", alone("gfx1100"),
                   "v_mul_u32_u24 v4, " + std::to_string(bytes) + ", v0");
  };
  double plain = withStride(4);
  EXPECT_NEAR(plain, 50, 0.01);
  EXPECT_NEAR(withStride(0), plain, 0.01);
  EXPECT_NEAR(withStride(132), plain, 0.01);
  EXPECT_NEAR(withStride(8), plain + 1, 0.01);
  EXPECT_NEAR(withStride(128), plain + 31, 0.01);
}

TEST(Timing, AWaitLeavesLaterLoadsInFlight) {
  auto leaving = [](const std::string& count) {
    return roundOf("global_load_b32 v5, v1, s[2:3]; s_waitcnt vmcnt(" + count + ")", alone("gfx1100"));
  };
  EXPECT_NEAR(leaving("0"), 103, 2);
  EXPECT_NEAR(leaving("3"), 103.0 / 4, 2);
}

TEST(Timing, ABarrierWaitsForTheSlowestWave) {
  // Each of two waves is slow in turn.
  auto phase = [](const std::string& wave, const std::string& barrier) {
    return "s_cmp_eq_u32 s4, " + wave + "; s_cbranch_scc0 1f; .rept 10; s_nop 9; .endr; 1:;" + barrier + ";";
  };
  auto round = [&](const std::string& chip, const std::string& barrier) {
    return roundOf(phase("0", barrier) + phase("32", barrier), {chip, 64, kAllLds}, "v_readfirstlane_b32 s4, v0");
  };
  EXPECT_LT(round("gfx1100", ""), 130);
  EXPECT_GT(round("gfx1100", "s_barrier"), 200);
  EXPECT_GT(round("gfx1201", "s_barrier_signal -1; s_barrier_wait -1"), 200);
}

TEST(Timing, RegistersAndLdsLimitTheWaves) {
  EXPECT_EQ(timeOf("", {"gfx1100", 128, 0, "next_free_vgpr 96"}).waves, 16);
  EXPECT_EQ(timeOf("", {"gfx1100", 128, 0, "next_free_vgpr 97"}).waves, 12);
  EXPECT_EQ(timeOf("", {"gfx1102", 128, 0, "next_free_vgpr 96"}).waves, 10);
  EXPECT_EQ(timeOf("", {"gfx942", 256, 0, "next_free_vgpr 129"}).waves, 3);
  EXPECT_EQ(timeOf("", {"gfx942", 256, 32 << 10}).waves, 1);
  EXPECT_EQ(timeOf("", {"gfx950", 256, 32 << 10}).waves, 4);
}

TEST(Timing, AShortenedLoopKeepsItsTime) {
  auto loopOf = [](int rounds) {
    std::string loop = "; 1: v_rcp_f32 v4, v5; v_rcp_f32 v6, v5; s_sub_u32 s4, s4, 1; s_cbranch_scc0 1b";
    return timeOf("s_mov_b32 s4, " + std::to_string(rounds - 1) + loop, {}).cycles;
  };
  // Two SIMDs take 8 cycles each for a round.
  EXPECT_NEAR(loopOf(100'000), 400'000, 4000);
}

} // namespace
} // namespace burin::emulator
