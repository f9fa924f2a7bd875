// The table of intrinsics that are one instruction.
#pragma once

#include "amdgpu/chip.h"

namespace burin::amdgpu {

/// `arguments` has a letter for each argument of the call:
///   s  the next source         o  the register that is updated in place
///   w  a source of any width, as `o` then is too: there is an instruction for each dword
///   -  whether the next source is signed, which is written as a negation
///   c  the clamp bit           i  the immediate field
///   0 to 2  the op_sel bit of that source
///   d  the DPP control, followed by r and b: its row and bank masks, and z: whether a missing lane reads as zero
///   l  the next source, which is the number of a lane
///   8  the lanes of DPP8       _  ignored
///   C, A, B  an MFMA's cbsz, abid and blgp; x and y: the bytes that hold its scales
///   !  must be false           h  which half of the first source is read, and q: which byte
///   O  the second of a pair that is updated in place
///   p  an address or a value for M0, as it is    n  the bytes that a load to LDS moves, and k: its cache policy
///   H  which half of `o` is replaced by the low half of the result, and Q: which byte
/// Of the rows for one name, the first whose instruction the chip has is taken.
struct IntrinsicRow {
  std::string_view name; // after "llvm.amdgcn.", and before any types
  Opcode opcode;
  std::string_view arguments;
  uint8_t negated = 0; // the sources that are signed, whatever the arguments

  constexpr IntrinsicRow(std::string_view name, Opcode opcode, std::string_view arguments, uint8_t negated = 0)
      : name(name), opcode(opcode), arguments(arguments), negated(negated) {}
  /// For one that is named as its instruction is, with dots for underscores and no "v_".
  constexpr IntrinsicRow(Opcode opcode, std::string_view arguments) : opcode(opcode), arguments(arguments) {}
};

/// Null if there is none. `name` is the callee's.
const IntrinsicRow* findIntrinsicRow(std::string_view name, const Chip& chip);

} // namespace burin::amdgpu
