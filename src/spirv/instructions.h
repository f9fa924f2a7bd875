// What kernels and shaders spell alike: the instruction for each operation, and some lists of operands.
#pragma once

#include "spirv/binary.h"

namespace burin::spirv {

/// Where the operands of an instruction that gives a value start: after its first word, its type and its result.
inline constexpr unsigned kWordsBeforeOperands = 1 + kTypeAndResult;

struct Instruction {
  Op op = Op::None;
  uint16_t opcode = Opcode::Nop;
  uint16_t onBooleans = Opcode::Nop; // the opcode for those, where they have one
  uint16_t openCl = 0, glsl = 0;     // with ExtInst: the instruction of OpenCL.std, and that of GLSL.std.450 or 0
};

/// Its opcode is Nop if there is none.
const Instruction& instructionFor(Op op);

/// The sum, the difference, the product, the quotient or the remainder of floats.
constexpr bool isBasicFloatArithmetic(Op op) { return op >= Op::FAdd && op <= Op::FRem; }

/// For FSub it is the addition, whose operand the caller negates.
Word rmwOpcode(RmwOp op);
/// Declares the capabilities of an atomic instruction on the type.
void requireAtomic(Binary& binary, Word opcode, Type contents);

/// The operands of the OpSwitch that ends the block, after its selector.
WordList switchTargets(Binary& binary, const Function& function, BlockId block, Words labels);
/// The literals of an OpVectorShuffle.
WordList shuffleLanes(const Function& function, const Inst& shuffle);

/// For initialisers that are laid out as bytes: sets the ones of `bits`, with the lowest at bit `first` of `bytes`.
inline void setBits(std::string& bytes, uint64_t first, uint64_t bits) {
  for (; bits; bits &= bits - 1) {
    const uint64_t at = first + std::countr_zero(bits);
    bytes[at / 8] = static_cast<char>(bytes[at / 8] | 1 << at % 8);
  }
}

} // namespace burin::spirv
