// SDWA, the form of a short vector instruction that reads a byte or a half of each source. An instruction takes it if
// it has MachineInst::kSubDword, or an operand with Operand::kHighHalf that nothing else can select. One may also take
// it to avoid an erratum of its plain form.
#pragma once

#include "amdgpu/machine.h"

#include <algorithm>

namespace burin::amdgpu::sdwa {

/// The parts of a register, of which the bytes are 0 to 3. With kSigned the part is sign-extended.
inline constexpr unsigned kLowHalf = 4, kHighHalf = 5, kWhole = 6, kSigned = 8;
inline constexpr std::string_view kPartNames[] = {"BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD"};

/// MachineInst::imm has the parts of the two sources, in so many bits each.
inline constexpr unsigned kPartBits = 4;
constexpr int32_t fields(unsigned first, unsigned second) { return static_cast<int32_t>(first | second << kPartBits); }

/// These read the byte that SDWA picks, and have no field for a part of the result.
inline bool widensFp8(Opcode opcode) { return opcode == Opcode::v_cvt_f32_fp8 || opcode == Opcode::v_cvt_f32_bf8; }

inline unsigned partOf(const MachineInst& inst, unsigned source) {
  if (inst.source(source).isHighHalf()) return kHighHalf;
  if (inst.flags & MachineInst::kSubDword) return (inst.imm >> kPartBits * source) & lowMask(kPartBits);
  return widensFp8(inst.opcode) ? 0 : kWhole; // their plain form reads byte 0
}

inline bool isUsed(const MachineInst& inst, const Chip& chip) {
  if (!chip.has(Chip::kSubDword) || !chip.spelling(inst.opcode).hasShortForm()) return false;
  return inst.flags & MachineInst::kSubDword || (chip.has(Chip::kShortFp8Widening) && widensFp8(inst.opcode)) ||
         std::ranges::any_of(inst.all(), [](const Operand& operand) { return operand.isHighHalf(); });
}

} // namespace burin::amdgpu::sdwa
