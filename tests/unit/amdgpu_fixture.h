// A kernel whose machine code a test writes by hand.
#pragma once

#include "amdgpu/constants.h"
#include "amdgpu/emit.h"
#include "amdgpu/late/passes.h"
#include "amdgpu/print.h"

#include <gtest/gtest.h>

namespace burin::amdgpu {

inline Operand v(unsigned number, uint8_t size = 1) { return Operand::ofRegister(reg::kVgpr0 + number, size); }
inline Operand s(unsigned number, uint8_t size = 1) { return Operand::ofRegister(number, size); }
inline constexpr Operand kVcc = Operand::ofRegister(reg::kVcc), kExec = Operand::ofRegister(reg::kExec);

class MachineTest : public testing::Test {
protected:
  using Insts = std::vector<MachineInst>;

  MachineTest() {
    module.target = kAmdgpuTarget;
    settings.cpu = "gfx1100";
    Function& kernel = module.functions.emplace_back();
    kernel.name = "k";
    kernel.attributes.isKernel = true;
    code.source = &kernel;
    code.target = findSubtarget(context, &kernel);
  }

  void useChip(std::string_view name) {
    settings.cpu = name;
    code.target = findSubtarget(context, code.source);
  }

  void setBlocks(std::initializer_list<Insts> blocks) {
    code.blocks.clear();
    for (const Insts& insts : blocks) code.blocks.push_back({insts});
  }

  /// The code after a pass, with "; " between instructions and "| " between blocks.
  std::string run(void (*pass)(Context&, Function&, MachineFunction&), std::initializer_list<Insts> blocks) {
    setBlocks(blocks);
    pass(context, module.functions[0], code);
    std::istringstream lines(print(code));
    std::string text;
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("  ")) text += line.substr(2) + "; ";
      if (line.starts_with("bb") && line != "bb0:") text += "| ";
    }
    return text;
  }

  std::string output(FileType type) {
    settings.fileType = type;
    MachineFunction copy = code;
    return emit(context, {&copy, 1});
  }

  Module module;
  Settings settings;
  Diagnostics diagnostics;
  Context context{module, settings, diagnostics};
  MachineFunction code;
};

} // namespace burin::amdgpu
