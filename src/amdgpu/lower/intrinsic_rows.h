// The table of intrinsics that are one instruction.
#pragma once

#include "amdgpu/chip.h"
#include "ir/function.h"

namespace burin::amdgpu {

/// What becomes of one argument of a call.
enum class Role : uint8_t {
  Source,        // the instruction's next source, whose size it must have
  EachDword,     // the next source, of any size, as Updated then is too: there is an instruction for each dword
  Lane,          // the next source, which is the number of a lane
  SparseIndex,   // the next source, whose bits say which elements of a sparse factor are there
  Address,       // an address or a value for M0, as it is
  Updated,       // the register that is updated in place
  UpdatedSecond, // the second of a pair that is
  // The rest are constants.
  IsSigned, // whether the next source is, which is written as a negation
  Clamp,
  Immediate,
  SelectFirst, // the op_sel bit of a source
  SelectSecond,
  SelectThird,
  SourceHalf, // which part of the first source is read
  SourceByte,
  ResultHalf, // which part of Updated is replaced by the low part of the result
  ResultByte,
  DppControl,
  DppRows,
  DppBanks,
  DppBound, // whether a missing lane reads as zero
  Dpp8Lanes,
  Cbsz, // the fields of an MFMA
  Abid,
  Blgp,
  ScaleByteA, // the bytes that hold its scales
  ScaleByteB,
  BarrierMask, // the fields of a scheduling barrier
  GroupSize,
  GroupPipeline,
  LdsBytes, // that a load to LDS moves
  CachePolicy,
  MustBeFalse,
  Ignored,
};

/// Where LLVM lets a call choose a type, the one that the instruction works on: that of each element, for a vector.
/// Void stands for any.
struct Overloads {
  Type factor; // of the first two sources
  Type result;
  Type address; // the first argument
};

struct IntrinsicRow {
  std::string_view name; // after "llvm.amdgcn."
  Opcode opcode;
  std::span<const Role> arguments;
  Overloads overloads;
  uint8_t negated = 0; // the sources that are signed, whatever the arguments

  constexpr IntrinsicRow(std::string_view name, Opcode opcode, std::span<const Role> arguments,
                         Overloads overloads = {}, uint8_t negated = 0)
      : name(name), opcode(opcode), arguments(arguments), overloads(overloads), negated(negated) {}
  /// For one that is named as its instruction is, with dots for underscores and no "v_".
  constexpr IntrinsicRow(Opcode opcode, std::span<const Role> arguments, Overloads overloads = {})
      : opcode(opcode), arguments(arguments), overloads(overloads) {}
};

/// The bits of an element of an f8f6f4 factor, by the number of its format; 0 for a number that stands for none.
constexpr unsigned narrowFormatBits(uint64_t format) {
  constexpr unsigned kBits[] = {8, 8, 6, 6, 4};
  return format < std::size(kBits) ? kBits[format] : 0;
}

/// The first row that has the declaration's name and types, and whose instruction the chip has. Null if there is none.
const IntrinsicRow* findIntrinsicRow(const Function& declaration, const Chip& chip);

} // namespace burin::amdgpu
