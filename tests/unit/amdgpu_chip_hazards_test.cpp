// The waits and hazards of CDNA, RDNA 2 and RDNA 4, on code that is written by hand.
#include "amdgpu_fixture.h"

namespace burin::amdgpu {
namespace {

using enum Opcode;

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)
#define EXPECT_LACKS(text, part) EXPECT_PRED_FORMAT2(testing::IsNotSubstring, part, text)

MachineInst move(unsigned to, Operand from) { return {v_mov_b32, {v(to)}, {from}}; }
MachineInst load(unsigned to, unsigned address = 10) { return {global_load_b32, {v(to)}, {v(address, 2)}}; }
MachineInst product(unsigned to, unsigned sum) {
  return {v_mfma_f32_16x16x16_f16, {v(to, 4)}, {v(20, 2), v(22, 2), v(sum, 4)}};
}

struct Cdna : MachineTest {
  Cdna() { useChip("gfx942"); }
};
struct Rdna2 : MachineTest {
  Rdna2() { useChip("gfx1030"); }
};
struct Rdna4 : MachineTest {
  Rdna4() { useChip("gfx1201"); }
};

TEST_F(Cdna, StoresCountWithLoadsAndTheLdsCountIsShort) {
  EXPECT_HAS(run(insertWaits, {{load(0), {global_store_b32, {}, {v(10, 2), v(5)}}, move(1, v(0))}}), "vmcnt(1)");
  Insts insts;
  for (unsigned i = 0; i < 20; ++i) insts.push_back({ds_load_b32, {v(i)}, {v(30)}});
  insts.push_back(move(31, v(0)));
  EXPECT_HAS(run(insertWaits, {insts}), "lgkmcnt(14)");
}

TEST_F(Cdna, AProductIsReadyAfterItsPasses) {
  EXPECT_HAS(run(insertWaitStates, {{product(0, 0), move(9, v(1))}}), "s_nop 6; v_mov");
  EXPECT_HAS(run(insertWaitStates, {{product(0, 0), move(8, v(7)), move(9, v(1))}}), "s_nop 5; v_mov");
  EXPECT_LACKS(run(insertWaitStates, {{product(0, 0), product(0, 0)}}), "s_nop");
  EXPECT_HAS(run(insertWaitStates, {{product(0, 0), product(8, 2)}}), "s_nop 4");
  useChip("gfx950");
  EXPECT_HAS(run(insertWaitStates, {{product(0, 0), move(9, v(1))}}), "s_nop 7; v_mov");
}

TEST_F(Cdna, AGenericTargetWaitsAsLongAsItsSlowestChip) {
  useChip("gfx9-4-generic");
  EXPECT_HAS(run(insertWaitStates, {{product(0, 0), move(9, v(1))}}), "s_nop 7; v_mov");
}

TEST_F(Cdna, AProductOfDoublesHidesAWriteFromMemoryOnCdna2) {
  const MachineInst doubles(v_mfma_f64_4x4x4_4b_f64, {v(0, 2)}, {v(20, 2), v(22, 2), v(0, 2)});
  const Insts insts{move(10, v(9)), doubles, load(4)};
  EXPECT_LACKS(run(insertWaitStates, {insts}), "s_nop");
  useChip("gfx90a");
  EXPECT_HAS(run(insertWaitStates, {insts}), "s_nop 0; global_load");
  EXPECT_LACKS(run(insertWaitStates, {{move(10, v(9)), product(0, 0), load(4)}}), "s_nop");
}

TEST_F(Rdna2, TheModeIsNotSwitchedRightAfterAnAtomic) {
  const MachineInst atomic(global_atomic_max_f32, {}, {v(10, 2), v(5)}), mode(s_denorm_mode, {}, {}, 15);
  EXPECT_HAS(run(resolveHazards, {{atomic, mode}}), "s_nop 2; s_denorm_mode");
  EXPECT_HAS(run(resolveHazards, {{atomic}, {mode}}), "s_nop 2; s_denorm_mode");
  EXPECT_LACKS(run(resolveHazards, {{atomic, move(0, v(1)), mode}}), "s_nop");
}

TEST_F(Rdna2, ALoadToLdsCountsAmongTheLoads) {
  const MachineInst fill(global_load_lds_b32, {}, {v(10, 2), {}, {}});
  EXPECT_HAS(run(insertWaits, {{fill, {ds_load_b32, {v(0)}, {v(9)}}}}), "s_waitcnt vmcnt(0); ds_read");
}

TEST_F(Cdna, WaitStatesCrossBranches) {
  const MachineInst again(s_cbranch_scc1, {}, {}, 0), skip(s_cbranch_scc1, {}, {}, 2);
  EXPECT_HAS(run(insertWaitStates, {{move(9, v(1)), product(0, 0), again}}), "s_nop 5; s_cbranch_scc1");
  EXPECT_HAS(run(insertWaitStates, {{product(0, 0), skip}, {{s_nop, {}, {}, 7}}, {move(9, v(1))}}), "| s_nop 5; v_mov");
}

TEST_F(Cdna, ARunOfLoadsMustBeRepeatable) {
  EXPECT_HAS(run(insertWaitStates, {{load(0), load(10, 12)}}), "s_nop 0");
  EXPECT_LACKS(run(insertWaitStates, {{load(0), load(1)}}), "s_nop");
  settings.features = "-xnack";
  useChip("gfx942");
  EXPECT_LACKS(run(insertWaitStates, {{load(0), load(10, 12)}}), "s_nop");
}

TEST_F(Rdna4, ScalarLoadsLeaveLdsInOrder) {
  const Insts insts{{s_load_b32, {s(0)}, {s(10, 2)}},  {ds_load_b32, {v(0)}, {v(9)}},
                    {ds_load_b32, {v(1)}, {v(9)}},     load(2),
                    {v_add_f32, {v(3)}, {v(0), v(2)}}, move(4, s(0))};
  EXPECT_HAS(run(insertWaits, {insts}), "s_wait_loadcnt_dscnt 0x1; v_add_f32_e32 v3, v0, v2; s_wait_kmcnt 0;");
}

TEST_F(Rdna4, AWriteMustLandOnceTheVectorUnitHasReadThePair) {
  const MachineInst write(s_mov_b32, {s(1)}, {s(9)}), again(s_cbranch_scc1, {}, {}, 0);
  EXPECT_LACKS(run(resolveScalarHazards, {{write, move(0, s(1))}}), "s_wait_alu");
  EXPECT_HAS(run(resolveScalarHazards, {{move(0, s(0)), write, move(0, s(1))}}), "s_wait_alu 0xfffe; v_mov");
  EXPECT_HAS(run(resolveScalarHazards, {{write, move(0, s(1)), again}}), "s_wait_alu 0xfffe; v_mov");
  const MachineInst compare(v_cmp_eq_u32, {kVcc}, {v(0), v(1)}), choose(v_cndmask_b32, {v(2)}, {v(0), v(1), kVcc});
  EXPECT_HAS(run(resolveScalarHazards, {{compare, choose, compare, choose}}), "s_wait_alu 0xfffd; v_cndmask");
}

} // namespace
} // namespace burin::amdgpu
