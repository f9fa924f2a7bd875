#include "amdgpu/verify.h"
#include "amdgpu_fixture.h"

namespace burin::amdgpu {
namespace {

/// Three blocks: the first branches to both others, and the second falls through to the third.
class UnwrittenReads : public MachineTest {
protected:
  UnwrittenReads() { code.shapes = {{}, {.dominator = 0}, {.dominator = 0}}; }

  std::string check(std::initializer_list<Insts> blocks) {
    setBlocks(blocks);
    return findUnwrittenRead(code).value_or("");
  }
  MachineInst write(unsigned dword) const { return {Opcode::p_copy, {pair.part(dword)}, {inlineInteger(1)}}; }

  const Operand pair = code.addTemp(true, 2);
  const MachineInst read{Opcode::ds_store_b64, {}, {v(0), pair}};
};

TEST_F(UnwrittenReads, AreFoundDwordByDword) {
  EXPECT_EQ(check({{write(0), write(1)}, {}, {read}}), "");
  EXPECT_EQ(check({{write(0)}, {}, {read}}), "in block 2, ds_store_b64 reads dword 1 of %0, which nothing has written");
  EXPECT_NE(check({{write(0), read, write(1)}, {}, {}}), "");
}

TEST_F(UnwrittenReads, AreFoundOnAnyPath) { EXPECT_NE(check({{write(0)}, {write(1)}, {read}}), ""); }

TEST_F(UnwrittenReads, AreAllowedWhereTheIrLeavesTheValueOpen) {
  code.temps[pair.id].arbitrary = 2;
  EXPECT_EQ(check({{write(0)}, {}, {read}}), "");
  EXPECT_NE(check({{write(1)}, {}, {read}}), "");
}

} // namespace
} // namespace burin::amdgpu
