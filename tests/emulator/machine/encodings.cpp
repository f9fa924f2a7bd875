#include "machine/encodings.h"

#include <algorithm>
#include <bitset>

namespace burin::emulator {
namespace {

using Kind = Operand::Kind;

/// The vector unit has few paths for scalar inputs.
void checkConstantBus(const Instruction& instruction, const Chip& chip) {
  std::bitset<kFirstVgpr + 1> inputs;
  for (const Operand& source : instruction.sources)
    if (source.kind == Kind::Scalar || source.kind == Kind::Literal)
      inputs.set(source.count ? source.first : kFirstVgpr);
  // M0 has a path of its own to the lane select.
  if (instruction.name == "v_writelane_b32" && instruction.sources[1].first == kM0) inputs.reset(kM0);
  size_t limit = instruction.opcode->has(WideShift) || chip.isGfx9() ? 1 : 2;
  if (inputs.count() > limit)
    fault("it has more scalar and literal inputs than the constant bus's " + std::to_string(limit));
  if (chip.isGfx9() && inputs[kFirstVgpr] && instruction.size > 8) fault("its encoding takes no literal on this chip");
}

/// The halves of a dual-issue pair share a port for each operand: four banks for the first two, two for the third.
void checkBanks(const Instruction& x, const Instruction& y, const Chip& chip) {
  // The second of two moves borrows the third port.
  if (chip.isGfx12() && x.name == "v_dual_mov_b32" && y.name == x.name) return;
  auto port = [](const Instruction& half, size_t index) -> const Operand* {
    return index < half.sources.size() && half.sources[index].kind == Kind::Vector ? &half.sources[index] : nullptr;
  };
  for (size_t index = 0; index < 3; ++index) {
    const Operand *first = port(x, index), *second = port(y, index);
    if (first && second && (first->first ^ second->first) % (index < 2 ? 4 : 2) == 0)
      fault(registerName(first->first) + " and " + registerName(second->first) + " are in one bank");
  }
}

void checkTupleAlignment(const Instruction& instruction) {
  for (const auto* operands : {&instruction.sources, &instruction.destinations})
    for (const Operand& operand : *operands)
      if (operand.kind == Kind::Vector && operand.count > 1 && operand.first % 2)
        fault("a tuple starts at the odd register " + registerName(operand.first));
}

/// The field has the width of a global access's, but its sign bit is ignored.
void checkFlatOffset(const Instruction& instruction, const Chip& chip) {
  i32 limit = chip.isGfx10() ? 2048 : 4096, offset = instruction.modifiers.offset;
  if (offset < 0 || offset >= limit) fault("a flat offset must be from 0 to " + std::to_string(limit - 1));
}

} // namespace

bool productOverlaps(const Instruction& instruction, const Chip& chip) {
  const Operand &result = instruction.destinations[0], &addend = instruction.addend();
  if (chip.isGfx9() && result.count <= 4) return false;
  return std::ranges::any_of(instruction.sources, [&](const Operand& source) {
    return result.overlaps(source) && (&source != &addend || result.first != addend.first);
  });
}

void checkEncoding(const Instruction& instruction, const Chip& chip) {
  if (instruction.opcode->unit == Unit::Valu) checkConstantBus(instruction, chip);
  if (instruction.opcode->unit == Unit::Flat && !chip.isGfx12()) checkFlatOffset(instruction, chip);
  if (chip.architectedScratch && instruction.mentions("flat_scratch"))
    fault("FLAT_SCRATCH is the hardware's on this chip");
  // llc lets a sparse MFMA do so, which is therefore judged where its code can be spared.
  if (instruction.opcode->has(MatrixProduct) && !instruction.named("v_smfmac_") && productOverlaps(instruction, chip))
    fault("its destination overlaps a source, other than by being the addend");
  if (!instruction.halves.empty()) checkBanks(instruction.halves[0], instruction.halves[1], chip);
  if (chip.isGfx9() && instruction.name != "ds_load_b96_tr_b6") checkTupleAlignment(instruction);
}

} // namespace burin::emulator
