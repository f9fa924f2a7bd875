// How functions call each other. The convention is burin's own: every callee is compiled in the same module.
//
// Arguments and results are dwords in v0 upwards, or past kRegisterWords in the caller's frame. What a function needs
// of its kernel (work-item ids, dispatch pointers, LDS addresses) comes as leading arguments.
//
// A callee may change every SGPR but the stack top, and in its active lanes the VGPRs below kFirstPreservedVgpr. It
// keeps the other VGPRs in all lanes.
#pragma once

#include "amdgpu/machine.h"

namespace burin::amdgpu::convention {

inline constexpr unsigned kRegisterWords = 16;
inline constexpr unsigned kFirstPreservedVgpr = 40; // as in LLVM, whose libraries mostly fit below it
inline constexpr unsigned kStackAlignment = 16;

inline constexpr Operand kReturnAddress = Operand::ofRegister(30, 2);
/// Both count bytes of a lane's scratch memory. A kernel's frame starts at 0, and it has no base register.
inline constexpr Operand kFrameBase = Operand::ofRegister(32), kStackTop = Operand::ofRegister(33);
/// The two as a pair.
inline constexpr Operand kStackRegisters = Operand::ofRegister(kFrameBase.id, 2);

} // namespace burin::amdgpu::convention
