// The passes after register allocation, on code that is written by hand.
#include "amdgpu_fixture.h"

namespace burin::amdgpu {
namespace {

using enum Opcode;
using testing::IsSubstring;

MachineInst load(unsigned to) { return {global_load_b32, {v(to)}, {v(10, 2)}}; }
MachineInst store(unsigned from) { return {global_store_b32, {}, {v(10, 2), v(from)}}; }
MachineInst ldsLoad(unsigned to) { return {ds_load_b32, {v(to)}, {v(10)}}; }
MachineInst scalarLoad(unsigned to) { return {s_load_b32, {s(to)}, {s(10, 2)}}; }
MachineInst move(unsigned to, Operand from) { return {v_mov_b32, {v(to)}, {from}}; }
MachineInst add(unsigned to, unsigned a, unsigned b) { return {v_add_f32, {v(to)}, {v(a), v(b)}}; }
MachineInst reciprocal(unsigned to) { return {v_rcp_f32, {v(to)}, {v(10)}}; }
MachineInst jump(Opcode branch, int block) { return {branch, {}, {}, block}; }
MachineInst end() { return {s_endpgm, {}, {}}; }

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(IsSubstring, part, text)
#define EXPECT_LACKS(text, part) EXPECT_PRED_FORMAT2(testing::IsNotSubstring, part, text)

using Waits = MachineTest;

TEST_F(Waits, CountLoadsThatFinishInOrder) {
  EXPECT_HAS(
      run(insertWaits, {{load(0), load(1), store(5), load(2), move(3, v(1)), move(3, v(0)), move(2, v(4))}}),
      "off; s_waitcnt vmcnt(1); v_mov_b32_e32 v3, v1; v_mov_b32_e32 v3, v0; s_waitcnt vmcnt(0); v_mov_b32_e32 v2");
  EXPECT_HAS(run(insertWaits, {{ldsLoad(0), ldsLoad(1), move(3, v(0))}}), "lgkmcnt(1)");
}

TEST_F(Waits, AreCompleteWhereOrderIsUnknown) {
  EXPECT_HAS(run(insertWaits, {{scalarLoad(0), scalarLoad(1), move(3, s(0))}}), "lgkmcnt(0)");
  EXPECT_HAS(run(insertWaits, {{ldsLoad(0), scalarLoad(1), move(3, v(0))}}), "lgkmcnt(0)");
  EXPECT_HAS(run(insertWaits, {{{flat_load_b32, {v(0)}, {v(10, 2)}}, load(1), move(3, v(0))}}), "vmcnt(0) lgkmcnt(0)");
}

TEST_F(Waits, CoverImplicitReadsAndBothHalvesOfADualIssue) {
  EXPECT_HAS(run(insertWaits, {{scalarLoad(reg::kVcc), jump(s_cbranch_vccz, 1)}, {end()}}),
             "lgkmcnt(0); s_cbranch_vccz");
  MachineInst first = move(2, v(5));
  first.flags = MachineInst::kDual;
  EXPECT_HAS(run(insertWaits, {{load(0), first, move(3, v(0))}}), "vmcnt(0); v_dual_mov_b32 v2, v5 ::");
}

TEST_F(Waits, FitTheCounter) {
  Insts insts;
  for (unsigned i = 20; i < 120; ++i) insts.push_back(load(i));
  insts.push_back(move(0, v(20)));
  EXPECT_HAS(run(insertWaits, {insts}), "vmcnt(62)");
}

TEST_F(Waits, TakeTheStrictestPath) {
  EXPECT_HAS(
      run(insertWaits, {{load(0), load(1), jump(s_cbranch_execz, 2)}, {load(2), load(3)}, {move(4, v(0)), end()}}),
      "| s_waitcnt vmcnt(1); v_mov");
  EXPECT_HAS(run(insertWaits, {{load(0), jump(s_cbranch_execz, 2)}, {move(4, v(0))}, {move(5, v(0)), end()}}),
             "| s_waitcnt vmcnt(0); v_mov_b32_e32 v5");
}

TEST_F(Waits, FollowBackEdges) {
  EXPECT_HAS(run(insertWaits, {{}, {move(4, v(0))}, {load(0), load(1), jump(s_cbranch_scc1, 1)}, {end()}}),
             "| s_waitcnt vmcnt(1); v_mov_b32_e32 v4, v0; ");
}

TEST_F(Waits, StaySoundPastTheLimitOnSweeps) {
  // Each block branches to the one before, so the load takes a sweep for each step towards its use.
  code.blocks = {{{move(1, v(0))}}};
  for (int block = 1; block < 40; ++block) code.blocks.push_back({{jump(s_cbranch_scc1, block - 1)}});
  code.blocks.push_back({{load(0), jump(s_branch, 39)}});
  insertWaits(context, module.functions[0], code);
  EXPECT_HAS(print(code), "s_waitcnt vmcnt(0)\n  s_cbranch_scc1");
}

TEST_F(Waits, FencesWaitOnlyForWhatIsOutstanding) {
  const MachineInst fence(p_wait, {}, {}, kWaitVectorLoads | kWaitVectorStores | kWaitLdsAndScalar);
  EXPECT_HAS(run(insertWaits, {{store(0), jump(s_cbranch_execz, 2)}, {ldsLoad(1)}, {fence, fence, end()}}),
             "| s_waitcnt lgkmcnt(0); s_waitcnt_vscnt null, 0x0; p_wait #7; p_wait #7; s_endpgm");
}

TEST_F(Waits, AlwaysOnRequest) {
  settings.waitAlways = true;
  EXPECT_HAS(run(insertWaits, {{load(0), load(1), end()}}),
             "vmcnt(0); global_load_b32 v1, v[10:11], off; s_waitcnt vmcnt(0)");
}

TEST_F(Waits, ScarceVgprsAreHandedBackUnlessScratchIsInUse) {
  EXPECT_LACKS(run(insertWaits, {{store(0), end()}}), "DEALLOC");
  code.resources.vgprCount = 100;
  EXPECT_HAS(run(insertWaits, {{store(0), end()}}), "s_nop 0; s_sendmsg sendmsg(MSG_DEALLOC_VGPRS); s_endpgm");
  EXPECT_LACKS(run(insertWaits, {{{scratch_store_b32, {}, {Operand{}, v(0)}}, store(0), end()}}), "DEALLOC");
}

using Hazards = MachineTest;

TEST_F(Hazards, TranscendentalResultsHaveAShadow) {
  const MachineInst other = move(5, v(6)), use = move(1, v(0));
  EXPECT_HAS(run(resolveHazards, {{reciprocal(0), other, other, other, other, other, use}}),
             "depctr 0xfff; v_mov_b32_e32 v1");
  EXPECT_LACKS(run(resolveHazards, {{reciprocal(0), other, other, other, other, other, other, use}}), "depctr");
  EXPECT_HAS(run(resolveHazards, {{reciprocal(0), reciprocal(2), use}}), "depctr");
  EXPECT_LACKS(run(resolveHazards, {{reciprocal(0), reciprocal(2), reciprocal(3), use}}), "depctr");
  EXPECT_HAS(run(resolveHazards, {{reciprocal(0), {v_fmac_f32, {v(0)}, {v(1), v(2)}}}}), "depctr");
}

TEST_F(Hazards, CrossBlocks) {
  EXPECT_HAS(run(resolveHazards, {{reciprocal(0), jump(s_cbranch_execz, 2)}, {load(3)}, {move(1, v(0))}}),
             "| s_waitcnt_depctr");
  EXPECT_HAS(run(resolveHazards, {{move(1, v(0)), reciprocal(0), jump(s_branch, 0)}}), "depctr 0xfff; s_branch");
}

TEST_F(Hazards, FollowTheChip) {
  settings.cpu = "gfx1151";
  code.target = findSubtarget(context, nullptr);
  EXPECT_LACKS(run(resolveHazards, {{reciprocal(0), move(1, v(0))}}), "depctr");
}

TEST_F(Hazards, PermutesAndMatricesGetASpacer) {
  EXPECT_HAS(
      run(resolveHazards, {{{v_cmpx_eq_u32, {}, {v(0), v(1)}}, {v_permlanex16_b32, {v(2)}, {v(3), s(0), s(1)}}}}),
      "v_mov_b32_e32 v3, v3; v_permlanex16");
  const MachineInst first(v_wmma_f16_16x16x16_f16, {v(0, 8)}, {v(8, 8), v(16, 8), v(24, 8)});
  const MachineInst second(v_wmma_f16_16x16x16_f16, {v(32, 8)}, {v(8, 8), v(0, 8), v(24, 8)});
  EXPECT_HAS(run(resolveHazards, {{move(40, v(41)), first, second}}), "v_nop; v_wmma_f16_16x16x16_f16 v[32:39]");
  EXPECT_LACKS(run(resolveHazards, {{move(40, v(41)), first, first}}), "v_nop");
}

using DualIssue = MachineTest;

TEST_F(DualIssue, NeedsDifferentBanksAndParities) {
  EXPECT_EQ(run(formDualIssue, {{add(0, 4, 5), add(1, 6, 7)}}),
            "v_dual_add_f32 v0, v4, v5 :: v_dual_add_f32 v1, v7, v6; ");
  EXPECT_LACKS(run(formDualIssue, {{add(0, 4, 8), add(1, 6, 10)}}), "dual");
  EXPECT_HAS(run(formDualIssue, {{add(0, 4, 5), add(1, 8, 9)}}), ":: v_dual_add_f32 v1, v9, v8");
  EXPECT_LACKS(run(formDualIssue, {{add(0, 4, 5), add(2, 6, 7)}}), "dual");
  EXPECT_HAS(run(formDualIssue, {{move(0, v(4)), move(1, v(8))}}), ":: v_dual_add_nc_u32 v1, 0, v8");
  EXPECT_LACKS(run(formDualIssue, {{move(0, constant32(100)), move(1, constant32(200))}}), "dual");
}

TEST_F(DualIssue, KeepsDependences) {
  auto shift = [](unsigned to, unsigned from) {
    return MachineInst(v_lshrrev_b32, {v(to)}, {inlineInteger(1), v(from)});
  };
  EXPECT_LACKS(run(formDualIssue, {{add(0, 4, 5), add(1, 6, 0)}}), "dual");
  EXPECT_LACKS(run(formDualIssue, {{add(0, 4, 5), shift(7, 0), add(1, 6, 7)}}), "dual");
  EXPECT_LACKS(run(formDualIssue, {{add(0, 4, 5), {s_mov_b32, {kExec}, {s(0)}}, add(1, 6, 7)}}), "dual");
  EXPECT_LACKS(run(formDualIssue, {{add(0, 4, 5), {s_denorm_mode, {}, {}, 12}, add(1, 6, 7)}}), "dual");
  EXPECT_EQ(run(formDualIssue, {{add(0, 4, 5), shift(7, 9), shift(8, 0), add(1, 7, 6)}}),
            "v_lshrrev_b32_e32 v7, 1, v9; v_dual_add_f32 v0, v4, v5 :: v_dual_add_f32 v1, v7, v6; v_lshrrev_b32_e32 "
            "v8, 1, v0; ");
}

TEST_F(DualIssue, OnRdna4NeedsNoParityButTheFirstHalfSparesTheSecondsSources) {
  useChip("gfx1201");
  EXPECT_HAS(run(formDualIssue, {{add(0, 4, 8), add(1, 6, 10)}}), "dual");
  const MachineInst shift(v_lshlrev_b32, {v(0)}, {inlineInteger(1), v(5)}); // can only be the second half
  EXPECT_HAS(run(formDualIssue, {{shift, move(7, inlineInteger(0))}}), "dual");
  EXPECT_LACKS(run(formDualIssue, {{shift, move(5, inlineInteger(0))}}), "dual");
}

using Conditions = MachineTest;

MachineInst restore(unsigned from) { return {s_mov_b32, {kExec}, {s(from)}}; }

TEST_F(Conditions, ACompareNarrowsExecItselfIfItsMaskIsDead) {
  const MachineInst compare(v_cmp_lt_f32, {kVcc}, {s(1), v(0)}), enter(s_and_saveexec_b32, {s(0)}, {kVcc});
  EXPECT_EQ(run(foldConditions, {{compare, enter, end()}}), "v_cmpx_lt_f32_e32 s1, v0; s_endpgm; ");
  EXPECT_HAS(run(foldConditions, {{compare, enter}, {restore(0), end()}}),
             "s_mov_b32 s0, exec_lo; v_cmpx_lt_f32_e32 s1, v0; |");
  EXPECT_LACKS(run(foldConditions, {{compare, enter, jump(s_cbranch_execz, 2)}, {compare}, {restore(reg::kVcc)}}),
               "cmpx");
  EXPECT_LACKS(run(foldConditions, {{restore(reg::kVcc)}, {compare, enter}, {jump(s_branch, 0)}}), "cmpx");
  EXPECT_LACKS(run(foldConditions, {{compare, enter, jump(s_cbranch_scc0, 1)}, {end()}}), "cmpx");
  EXPECT_LACKS(run(foldConditions, {{compare, {s_and_saveexec_b32, {s(1)}, {kVcc}}, restore(1)}}), "cmpx");
}

TEST_F(Conditions, EveryCompareHasItsTwinAndItsOpposite) {
  const std::map<std::string, std::string> integers{{"lt", "ge"}, {"ge", "lt"}, {"le", "gt"},
                                                    {"gt", "le"}, {"eq", "ne"}, {"ne", "eq"}};
  for (unsigned number = 0; number < kOpcodeCount; ++number) {
    const std::string name(kOpcodes[number].name);
    if (!name.starts_with("v_cmp_")) continue;
    const std::string type = name.substr(name.size() - 4), test = name.substr(6, name.size() - 10);
    const MachineInst compare(static_cast<Opcode>(number), {kVcc}, {v(0), v(2)});
    EXPECT_HAS(run(foldConditions, {{compare, {s_and_b32, {kExec}, {kExec, kVcc}}}}), "v_cmpx" + name.substr(5));
    std::string opposite = test == "o" ? "u" : test == "u" ? "o" : test[0] == 'n' ? test.substr(1) : 'n' + test;
    if (type[1] != 'f') opposite = integers.at(test);
    EXPECT_HAS(run(foldConditions, {{compare, {s_and_not1_b32, {kExec}, {kExec, kVcc}}}}),
               test == "class" ? name : "v_cmpx_" + opposite.append(type));
  }
}

TEST_F(Conditions, AZeroTestReusesScc) {
  const MachineInst mask(s_and_b32, {s(0)}, {s(1), s(2)}), test(s_cmp_eq_u32, {}, {s(0), inlineInteger(0)});
  const MachineInst select(s_cselect_b32, {s(3)}, {s(4), s(5)});
  EXPECT_EQ(run(foldConditions, {{mask, test, select, jump(s_cbranch_scc0, 1)}, {end()}}),
            "s_and_b32 s0, s1, s2; s_cselect_b32 s3, s5, s4; s_cbranch_scc1 bb1; | s_endpgm; ");
  EXPECT_HAS(run(foldConditions, {{mask, test}, {select}}), "s_cmp_eq");
  EXPECT_HAS(run(foldConditions, {{mask, test, {s_addc_u32, {s(3)}, {s(4), s(5)}}}}), "s_cmp_eq");
  EXPECT_HAS(run(foldConditions, {{mask, scalarLoad(0), test, select}}), "s_cmp_eq");
  EXPECT_HAS(run(foldConditions, {{{s_add_u32, {s(0)}, {s(1), s(2)}}, test, select}}), "s_cmp_eq");
}

using Shrink = MachineTest;

TEST_F(Shrink, FusedMultiplyAdd) {
  const Operand k = constant32(0x41200000);
  Operand negated = v(1);
  negated.modifiers = Operand::kNeg;
  EXPECT_EQ(run(shrinkInstructions, {{{v_fma_f32, {v(0)}, {v(1), s(2), v(0)}},
                                      {v_fma_f32, {v(0)}, {v(1), v(2), k}},
                                      {v_fma_f32, {v(0)}, {k, v(2), v(3)}},
                                      {v_fma_f32, {v(0)}, {k, v(2), s(3)}},
                                      {v_fma_f32, {v(0)}, {negated, v(2), v(0)}}}}),
            "v_fmac_f32_e32 v0, s2, v1; v_fmaak_f32 v0, v1, v2, 0x41200000; v_fmamk_f32 v0, v2, 0x41200000, v3; "
            "v_fma_f32 v0, 0x41200000, v2, s3; v_fma_f32 v0, -v1, v2, v0; ");
}

TEST_F(Shrink, SixteenBitConstantsKeepTheirSign) {
  EXPECT_EQ(run(shrinkInstructions, {{{s_mov_b32, {s(0)}, {constant32(-100)}},
                                      {s_mov_b32, {s(4)}, {constant32(40000)}},
                                      {s_add_i32, {s(0)}, {constant32(100), s(0)}},
                                      {s_cmp_eq_i32, {}, {s(0), constant32(40000)}},
                                      {s_cmp_lt_u32, {}, {constant32(100), s(0)}},
                                      {s_cmp_lt_u32, {}, {s(0), constant32(-100)}},
                                      {s_cmp_le_i32, {}, {s(0), constant32(40000)}}}}),
            "s_movk_i32 s0, 0xff9c; s_mov_b32 s4, 0x9c40; s_addk_i32 s0, 0x64; s_cmpk_eq_u32 s0, 0x9c40; "
            "s_cmpk_gt_u32 s0, 0x64; s_cmp_lt_u32 s0, 0xffffff9c; s_cmp_le_i32 s0, 0x9c40; ");
}

TEST_F(Shrink, PairsOfMoves) {
  auto mov = [](unsigned to, Operand from) { return MachineInst(s_mov_b32, {s(to)}, {from}); };
  EXPECT_EQ(
      run(shrinkInstructions, {{mov(1, s(5)), mov(0, s(4)), mov(2, constant32(0)), mov(3, constant32(0x3ff00000))}}),
      "s_mov_b64 s[0:1], s[4:5]; s_mov_b64 s[2:3], 1.0; ");
  EXPECT_LACKS(run(shrinkInstructions, {{mov(0, s(5)), mov(1, s(6)), mov(4, constant32(-1)), mov(5, constant32(0))}}),
               "b64");
}

using Hints = MachineTest;

TEST_F(Hints, Clauses) {
  EXPECT_HAS(run(insertHints, {{load(0), load(1), load(2), store(3)}}), "s_clause 0x2; global_load_b32 v0");
  EXPECT_LACKS(run(insertHints, {{load(0), scalarLoad(1), load(2)}}), "s_clause");
}

TEST_F(Hints, DelaysShareAnInstruction) {
  EXPECT_HAS(run(insertHints, {{move(0, v(9)), move(1, v(9)), move(2, v(0)), move(3, v(9)), move(4, v(3))}}),
             "s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_1); v_mov_b32_e32 v2, v0; ");
}

} // namespace
} // namespace burin::amdgpu
