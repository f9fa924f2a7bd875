// Chips, the state at a kernel's start, and constants.
#include "amdgpu/abi.h"
#include "amdgpu_fixture.h"

namespace burin::amdgpu {
namespace {

using Tables = MachineTest;

TEST_F(Tables, AWholeWorkGroupMustFitTheRegisterFile) {
  Function& kernel = module.functions[0];
  EXPECT_EQ(vgprLimit(*code.target, kernel), 192U);
  settings.features = "+cumode";
  EXPECT_EQ(vgprLimit(*findSubtarget(context, &kernel), kernel), 96U);
  kernel.attributes.maxFlatGroupSize = 256;
  EXPECT_EQ(vgprLimit(*code.target, kernel), 256U);
  kernel.attributes.others = {{"amdgpu-waves-per-eu", "10,16"}};
  EXPECT_EQ(vgprLimit(*code.target, kernel), 144U);
  EXPECT_EQ(occupancy(*code.target, 96), 16U);
  EXPECT_EQ(occupancy(*code.target, 97), 12U);
}

TEST_F(Tables, GroupIdsFollowThePaddedUserRegisters) {
  KernelResources resources;
  for (const Input input : {Input::DispatchPtr, Input::KernargPtr, Input::GroupIdX, Input::GroupIdZ})
    resources.inputs |= 1U << static_cast<unsigned>(input);
  EXPECT_EQ(inputRegister(*code.target, resources, Input::KernargPtr), 2U);
  EXPECT_EQ(inputRegister(*code.target, resources, Input::GroupIdZ), 15U);
  settings.cpu = "gfx1101";
  const Subtarget unpadded = *findSubtarget(context, nullptr);
  EXPECT_EQ(inputRegister(unpadded, resources, Input::GroupIdZ), 5U);
  EXPECT_EQ(initialSgprCount(unpadded, resources), 6U);
}

TEST(Constants, FollowTheWidthOfTheirOperand) {
  using enum OperandType;
  struct Case {
    uint64_t bits;
    OperandType type;
    std::optional<uint32_t> id;
  };
  const Case cases[] = {
      {0x3c00, F16, 242},
      {0x3c00, B16, 0x3c00},
      {0x3c00, F32, 0x3c00},
      {0xfff0, B16, 208},
      {0xfff0, B32, 0xfff0},
      {64, F64, 192},
      {0x3ff0000000000000, B64, 242},
      {0x4009000000000000, F64, 0x40090000},
      {0x4009000000000001, F64, std::nullopt},
      {0x7fffffff, B64, 0x7fffffff},
      {0x80000000, B64, std::nullopt},
  };
  for (const auto& [bits, type, id] : cases) {
    const std::optional<Operand> operand = constantOperand(bits, type);
    ASSERT_EQ(operand.has_value(), id.has_value()) << bits;
    if (!operand) continue;
    EXPECT_EQ(operand->id, *id) << bits;
    EXPECT_EQ(constantBits(*operand, type), bits);
  }
}

} // namespace
} // namespace burin::amdgpu
