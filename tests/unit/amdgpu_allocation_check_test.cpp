// The checker of register allocation, on code that is allocated by hand.
#include "amdgpu/registers/check.h"
#include "amdgpu_fixture.h"

namespace burin::amdgpu {
namespace {

using enum Opcode;

class AllocationCheck : public MachineTest {
protected:
  AllocationCheck() : a(code.addTemp(true)), b(code.addTemp(true)), x(code.addTemp(false)), y(code.addTemp(false)) {}

  void setEdges(std::initializer_list<std::pair<BlockId, BlockId>> edges) {
    Function& kernel = module.functions[0];
    kernel.blocks.resize(code.blocks.size());
    uint32_t place = 0;
    for (const auto& [from, to] : edges) kernel.addEdge(from, to);
    for (MachineBlock& block : code.blocks)
      for (MachineInst& inst : block.insts) inst.location = ++place;
  }

  /// The code with a, b, x and y in these registers.
  MachineFunction allocated(std::array<Operand, 4> registers) const {
    MachineFunction after = code;
    after.resources.vgprCount = 8;
    for (MachineBlock& block : after.blocks)
      for (MachineInst& inst : block.insts)
        for (Operand& operand : inst.all())
          if (operand.isTemp()) operand = registers[operand.id];
    return after;
  }
  std::string fault(const MachineFunction& after) const { return findAllocationFault(code, after).value_or("none"); }

  static MachineInst make(Operand temp) {
    return {temp.isVector() ? v_not_b32 : s_not_b32, {temp}, {inlineInteger(1)}};
  }
  static MachineInst use(Operand temp) { return {v_cmp_eq_u32, {kVcc}, {temp, inlineInteger(0)}}; }

  const Operand a, b, x, y;
};

TEST_F(AllocationCheck, AValueLivesRoundALoop) {
  setBlocks({{make(a)}, {use(a), make(b), use(b), {s_cbranch_execnz, {}, {}, 1}}, {{s_endpgm, {}, {}}}});
  setEdges({{0, 1}, {1, 1}, {1, 2}});
  EXPECT_EQ(fault(allocated({v(1), v(2)})), "none");
  EXPECT_EQ(fault(allocated({v(1), v(1)})), "in block 1, v1 must hold %0[0], but v1 is given %1[0]");
}

TEST_F(AllocationCheck, TheArmsOfADivergentBranchShareOnlyVectorRegisters) {
  setBlocks({{make(a), make(x)}, {make(b), make(y), use(b), use(y)}, {use(a), use(x)}, {{s_endpgm, {}, {}}}});
  setEdges({{0, 1}, {0, 2}, {1, 3}, {2, 3}});
  EXPECT_EQ(fault(allocated({v(1), v(1), s(4), s(5)})), "none");
  EXPECT_EQ(fault(allocated({v(1), v(1), s(4), s(4)})), "in block 1, s4 must hold %2[0], but s4 is given %3[0]");
}

TEST_F(AllocationCheck, FollowsSpills) {
  setBlocks({{make(x), make(y), use(y), use(x), {s_endpgm, {}, {}}}});
  setEdges({});
  const auto spilled = [&](int reloadedLane) {
    MachineFunction after = allocated({v(1), v(1), s(4), s(4)});
    Insts& insts = after.blocks[0].insts;
    insts.insert(insts.begin() + 3, {v_readlane_b32, {s(4)}, {v(7), inlineInteger(reloadedLane)}});
    insts.insert(insts.begin() + 1, {v_writelane_b32, {v(7)}, {s(4), inlineInteger(3)}});
    return after;
  };
  EXPECT_EQ(fault(spilled(3)), "none");
  EXPECT_EQ(fault(spilled(2)), "in block 0, lane 2 of v7 must hold %2[0], but s4 is given %2[0]");
}

TEST_F(AllocationCheck, FollowsAScalarThroughScratchMemory) {
  setBlocks({{make(x), make(y), use(y), use(x), {s_endpgm, {}, {}}}});
  setEdges({});
  const Operand exec = s(reg::kExec), none;
  const auto withOneLane = [&](const MachineInst& access, Operand restored) {
    return Insts{
        {s_mov_b32, {s(9)}, {exec}}, {s_mov_b32, {exec}, {inlineInteger(1)}}, access, {s_mov_b32, {exec}, {restored}}};
  };
  const auto spilled = [&](int reloadedAt, Operand restored) {
    MachineFunction after = allocated({v(1), v(1), s(4), s(4)});
    after.resources.scratchBytes = 8;
    Insts store = withOneLane({scratch_store_b32, {}, {none, v(7), none}, 4}, s(9));
    Insts load = withOneLane({scratch_load_b32, {v(7)}, {none, none, none}, reloadedAt}, restored);
    store.insert(store.begin(), {v_writelane_b32, {v(7)}, {s(4), inlineInteger(0)}});
    load.push_back({v_readlane_b32, {s(4)}, {v(7), inlineInteger(0)}});
    Insts& insts = after.blocks[0].insts;
    insts.insert(insts.begin() + 3, load.begin(), load.end());
    insts.insert(insts.begin() + 1, store.begin(), store.end());
    return after;
  };
  EXPECT_EQ(fault(spilled(4, s(9))), "none");
  EXPECT_EQ(fault(spilled(0, s(9))), "in block 0, byte 0 of the frame must hold %2[0], but s4 is given %2[0]");
  EXPECT_EQ(fault(spilled(4, s(8))), "in block 0, exec is lost");
}

TEST_F(AllocationCheck, ACallKeepsOnlyTheHighVectorRegisters) {
  setBlocks({{make(a), {s_swappc_b64, {s(30, 2)}, {s(0, 2)}}, use(a), {s_endpgm, {}, {}}}});
  setEdges({});
  MachineFunction preserved = allocated({v(40)});
  preserved.resources.vgprCount = 41;
  EXPECT_EQ(fault(preserved), "none");
  EXPECT_EQ(fault(allocated({v(1)})), "in block 0, a call loses %0[0] in v1");
}

} // namespace
} // namespace burin::amdgpu
