// A kernel with preloaded arguments has two entries. Firmware that preloads them starts 256 bytes in; any other starts
// at a prologue that loads the same registers. This adds that prologue, when all else is final.
#include "amdgpu/abi.h"
#include "amdgpu/late/passes.h"
#include "amdgpu/late/support.h"
#include "amdgpu/output/encode.h"

#include <bit>

namespace burin::amdgpu {

void addPreloadPrologue(Context&, Function&, MachineFunction& code) {
  constexpr unsigned kPrologueWords = 256 / 4;
  constexpr unsigned kAddedBlocks = 2; // the loads and the padding
  constexpr Opcode kLoads[] = {Opcode::s_load_b32, Opcode::s_load_b64, Opcode::s_load_b128, Opcode::s_load_b256};
  const unsigned count = code.resources.preloadedDwords;
  if (count == 0) return;
  for (MachineBlock& block : code.blocks)
    for (size_t place = firstBranch(block.insts); place < block.insts.size(); ++place)
      block.insts[place].imm += kAddedBlocks;

  const Chip& chip = *code.target->chip;
  const Operand segment = Operand::ofRegister(inputRegister(*code.target, code.resources, Input::KernargPtr), 2);
  const unsigned first = firstPreloadedRegister(chip, code.resources);
  MachineBlock loads, padding;
  for (unsigned done = 0; done < count;) {
    const unsigned widest = (first + done) % 4 == 0 ? 8 : 2; // only a pair may start off a multiple of four
    const unsigned size = std::min(std::bit_floor(count - done), widest);
    loads.insts.push_back({kLoads[std::countr_zero(size)],
                           {Operand::ofRegister(first + done, size)},
                           {segment, Operand()},
                           static_cast<int32_t>(4 * done)});
    done += size;
  }
  WaitCounts counts = WaitCounts::none(chip);
  counts.lds = 0; // which counts scalar loads too
  loads.insts.push_back({Opcode::s_waitcnt, {}, {}, static_cast<int32_t>(counts.encode(chip))});
  loads.insts.push_back({Opcode::s_branch, {}, {}, kAddedBlocks});
  padding.insts.assign(kPrologueWords - encodedWords(loads.insts, chip), {Opcode::s_nop, {}, {}});
  code.blocks.insert(code.blocks.begin(), {std::move(loads), std::move(padding)});
}

} // namespace burin::amdgpu
