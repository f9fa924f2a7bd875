// The stack frame, whose size is known once registers are allocated. See convention.h.
#include "amdgpu/abi.h"
#include "amdgpu/constants.h"
#include "amdgpu/convention.h"
#include "amdgpu/passes.h"
#include "amdgpu/registers/spill.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

using namespace convention;

/// Stores or loads the preserved VGPRs that the function uses. It does so in all lanes, since the caller's inactive
/// ones hold values too.
void transferPreserved(MachineFunction& machine, uint32_t offset, bool loads, std::vector<MachineInst>& out) {
  if (machine.resources.vgprCount <= kFirstPreservedVgpr) return;
  // s0 is free: at either end only the return address and the stack's registers are live, and they lie higher.
  const Operand savedExec = Operand::ofRegister(0, machine.target->laneMaskSize());
  const Operand preserved =
      Operand::ofRegister(reg::kVgpr0 + kFirstPreservedVgpr, machine.resources.vgprCount - kFirstPreservedVgpr);
  transferFrameInLanes(machine, -1, savedExec, preserved, offset, loads, out);
}

bool mayAccessScratch(const MachineFunction& machine) {
  const auto hasAccess = [](const MachineBlock& block) {
    return std::ranges::any_of(block.insts,
                               [](const MachineInst& inst) { return info(inst.opcode).format == Format::Scratch; });
  };
  return machine.hasStack || machine.resources.scratchBytes || std::ranges::any_of(machine.blocks, hasAccess);
}

/// Tells the hardware where the wave's scratch memory starts, before the registers that say so can be overwritten.
void setScratchBase(MachineFunction& machine) {
  constexpr int32_t kBaseLow = hwregField(20), kBaseHigh = hwregField(21); // FLAT_SCR_LO and FLAT_SCR_HI
  KernelResources& resources = machine.resources;
  resources.setsScratchBase = true;
  resources.sgprCount = std::max(resources.sgprCount, initialSgprCount(*machine.target, resources));
  const bool isRegister = machine.target->chip->scratchBase == ScratchBase::kByRegister;
  const Operand ofDispatch = Operand::ofRegister(dispatchScratchRegister(resources), 2),
                ofWave = Operand::ofRegister(waveScratchRegister(*machine.target, resources)),
                sum = isRegister ? Operand::ofRegister(reg::kFlatScratch, 2) : ofDispatch;
  std::vector<MachineInst> steps = {{Opcode::s_add_u32, {sum.part(0)}, {ofDispatch.part(0), ofWave}},
                                    {Opcode::s_addc_u32, {sum.part(1)}, {ofDispatch.part(1), inlineInteger(0)}}};
  if (!isRegister) {
    steps.push_back({Opcode::s_setreg_b32, {}, {sum.part(0)}, kBaseLow});
    steps.push_back({Opcode::s_setreg_b32, {}, {sum.part(1)}, kBaseHigh});
  }
  std::vector<MachineInst>& first = machine.blocks.front().insts;
  first.insert(first.begin(), steps.begin(), steps.end());
}

void addStack(const Function& function, MachineFunction& machine) {
  KernelResources& resources = machine.resources;
  const bool isKernel = function.attributes.isKernel;
  const uint32_t preservedAt = resources.scratchBytes;
  if (!isKernel)
    resources.scratchBytes += 4 * (std::max(resources.vgprCount, kFirstPreservedVgpr) - kFirstPreservedVgpr);
  resources.scratchBytes = llvm::alignTo(resources.scratchBytes, kStackAlignment);
  resources.sgprCount = std::max(resources.sgprCount, kStackTop.id + 1);

  std::vector<MachineInst> prologue, epilogue;
  if (isKernel) {
    prologue.push_back({Opcode::s_mov_b32, {kStackTop}, {constant32(resources.scratchBytes)}});
  } else {
    // Tools that check waits expect one at each entry.
    if (machine.target->chip->has(Chip::kSplitCounters))
      for (const Opcode wait : {Opcode::s_wait_loadcnt_dscnt, Opcode::s_wait_samplecnt, Opcode::s_wait_kmcnt})
        prologue.push_back({wait, {}, {}, 0});
    else
      prologue.push_back({Opcode::s_waitcnt, {}, {}, 0});
    prologue.push_back({Opcode::s_mov_b32, {kFrameBase}, {kStackTop}});
    if (resources.scratchBytes)
      prologue.push_back({Opcode::s_add_i32, {kStackTop}, {kStackTop, constant32(resources.scratchBytes)}});
    transferPreserved(machine, preservedAt, /*loads=*/false, prologue);
    transferPreserved(machine, preservedAt, /*loads=*/true, epilogue);
    epilogue.push_back({Opcode::s_mov_b32, {kStackTop}, {kFrameBase}});
  }
  std::vector<MachineInst>& first = machine.blocks.front().insts;
  std::vector<MachineInst>& last = machine.blocks.back().insts; // no other block returns
  first.insert(first.begin(), prologue.begin(), prologue.end());
  if (!last.empty() && last.back().opcode == Opcode::s_setpc_b64)
    last.insert(last.end() - 1, epilogue.begin(), epilogue.end());
}

} // namespace

void buildFrame(Context&, Function& function, MachineFunction& machine) {
  if (machine.hasStack) addStack(function, machine);
  if (machine.blocks.empty() || machine.target->chip->scratchBase == ScratchBase::kGiven) return;
  if (function.attributes.isKernel && mayAccessScratch(machine)) setScratchBase(machine);
}

} // namespace burin::amdgpu
