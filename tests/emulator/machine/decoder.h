// Bytes to instructions, by way of the text that LLVM's disassembler prints.
#pragma once

#include "machine/chip.h"
#include "machine/instruction.h"

namespace burin::emulator {

class Decoder {
public:
  explicit Decoder(const Chip& chip);

  /// Faults, by name, on an instruction or modifier that is not modelled.
  Instruction decode(std::span<const u8> bytes, u64 address) const;

private:
  const Chip& chip_;
  std::unique_ptr<void, void (*)(void*)> disassembler_;
};

} // namespace burin::emulator
