// What kernels and shaders spell alike: the instruction for each operation, and some lists of operands.
#pragma once

#include "spirv/binary.h"

namespace burin::spirv {

struct Instruction {
  Op op = Op::None;
  uint16_t opcode = Opcode::Nop;
  uint16_t other = 0; // the opcode for booleans; with ExtInst, the instruction of OpenCL.std
  uint16_t glsl = 0;  // with ExtInst, that of GLSL.std.450 if there is one
};

/// Its opcode is Nop if there is none.
const Instruction& instructionFor(Op op);

Word rmwOpcode(RmwOp op);
/// Declares the capabilities of an atomic instruction on the type.
void requireAtomic(Binary& binary, Word opcode, Type contents);

/// The operands of the OpSwitch that ends the block, after its selector.
WordList switchTargets(Binary& binary, const Function& function, BlockId block, Words labels);
WordList shuffleLanes(const Function& function, const Inst& shuffle);

} // namespace burin::spirv
