// Some operations of the IR are one machine instruction, which lowering has chosen already. Their immediates tell
// selection which, and with what fields.
#pragma once

#include "amdgpu/memory_fields.h"

namespace burin::amdgpu {

/// The immediate of amd.instruction, amd.state, amd.transposed and amd.control: the fields of a MachineInst.
struct PlainInstruction {
  Opcode opcode;
  uint16_t flags = 0;
  uint32_t field : 26 = 0;  // MachineInst::imm
  uint32_t negated : 3 = 0; // a bit for each source
  uint32_t high : 3 = 0;    // a bit for each source of which the high half is read

  uint64_t imm() const { return std::bit_cast<uint64_t>(*this); }
  static PlainInstruction of(const Inst& inst) { return std::bit_cast<PlainInstruction>(inst.imm); }
};

/// The immediate of amd.buffer_read and amd.buffer_write.
struct BufferAccess {
  Opcode opcode{};
  uint16_t flags = 0; // of a MachineInst
  BufferFields fields;

  /// Whether the scalar unit does it, given a uniform offset.
  bool isScalar() const { return info(opcode).format == Format::Smem; }
  uint64_t imm() const { return std::bit_cast<uint64_t>(*this); }
  static BufferAccess of(const Inst& inst) { return std::bit_cast<BufferAccess>(inst.imm); }
};

/// The immediate of amd.image_read and amd.image_write.
struct ImageAccess {
  Opcode opcode{};
  uint16_t flags = 0;                                // of a MachineInst
  uint8_t channels = 0, dimension = 0, failures = 0; // as in ImageFields
  uint8_t firstAddress = 0;                          // its index among the operands

  uint64_t imm() const { return std::bit_cast<uint64_t>(*this); }
  static ImageAccess of(const Inst& inst) { return std::bit_cast<ImageAccess>(inst.imm); }
};

} // namespace burin::amdgpu
