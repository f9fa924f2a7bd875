// A decoded instruction, and the table row that gives it meaning.
#pragma once

#include "machine/basics.h"

#include <array>
#include <functional>
#include <memory>
#include <vector>

namespace burin::emulator {

class Wave;
struct Instruction;
struct Lanes;

/// Registers share one numbering: the scalar file with its named registers, then the vector file.
constexpr unsigned kVcc = 106, kFirstTtmp = 108, kM0 = 125, kExec = 126, kFirstVgpr = 128, kRegisterCount = 384;
std::string registerName(unsigned number);

/// How an ALU operand is read. The type decides a constant's bits.
enum class Type : u8 { None, Flag, B16, B32, U64, I64, F16, F16x2, F32, F64 };

struct Operand {
  /// None stands for `off` and `null`: it reads as zero and drops what is written.
  enum class Kind : u8 { None, Scalar, Vector, Scc, Integer, Real, Literal };
  Kind kind = Kind::None;
  Type type = Type::None;
  bool high = false, negate = false, absolute = false;
  unsigned first = 0, count = 0; ///< The registers; none for a constant.
  i64 integer = 0;
  double real = 0;

  bool overlaps(const Operand& other) const { return first < other.first + other.count && other.first < first + count; }
};

template <class Visit>
void forRegisters(const std::vector<Operand>& operands, Visit visit) {
  for (const Operand& operand : operands)
    for (unsigned i = 0; i < operand.count; ++i) visit(operand.first + i);
}

/// What a counter counts. Events of one kind finish in order, except Scalar ones.
enum Event : u8 { LoadEvent, SampleEvent, LdsEvent, ScalarEvent, EventCount };
enum Counter : u8 { VmCounter, LgkmCounter, CounterCount };
constexpr Counter counterOf(unsigned event) { return event <= SampleEvent ? VmCounter : LgkmCounter; }
inline constexpr const char* kCounterNames[] = {"vmcnt", "lgkmcnt"};
constexpr i32 kNoWait = 63;

enum class Unit : u8 { Control, Salu, Valu, ScalarMemory, Lds, VectorMemory, Sampler, Flat };

/// Where control may go next.
enum class Flow : u8 { Next, Branch, ConditionalBranch, Call, Jump, End };

enum OpcodeFlag : u32 {
  // Operands that the assembly text leaves out.
  Accumulates = 1 << 0, ///< The destination is the last source too.
  ReadsVcc = 1 << 1,
  ReadsScc = 1 << 2,
  ReadsM0 = 1 << 3,
  WritesScc = 1 << 4,
  WritesExec = 1 << 5,
  // How an ALU instruction treats its values.
  Packed = 1 << 6,
  MixedPrecision = 1 << 7,
  HighResult = 1 << 8,
  ExactBits = 1 << 9, ///< Neither flushes denormals nor quiets NaNs.
  NoDenormals = 1 << 10,
  KeepsInputDenormals = 1 << 11,
  // What hazards and limits depend on.
  Transcendental = 1 << 12,
  PermutesLanes = 1 << 13,
  WideMultiply = 1 << 14,
  WideShift = 1 << 15,
  MatrixProduct = 1 << 16,
  // How the operands are written.
  ReturnsIfGlc = 1 << 17,
  DataFirst = 1 << 18,
  SwapsOperands = 1 << 19,
  OpaqueOperands = 1 << 20, ///< The text has a syntax of its own; the meaning is in the low 16 bits.
};

struct Signature {
  Type result = Type::None;
  bool flagResult = false; ///< A lane mask or SCC is written, after the result if there is one.
  bool saturates = false;
  unsigned arity = 0;
  std::array<Type, 4> sources{};
};

struct Opcode {
  Unit unit;
  unsigned destinations; ///< How many of the written operands are results.
  std::function<void(Wave&, const Instruction&)> execute;
  u32 flags = 0;
  Flow flow = Flow::Next;
  Signature signature;                  ///< For pure ALU operations, as is:
  std::function<void(Lanes&)> evaluate; ///< the operation on each active lane.

  bool has(u32 flag) const { return flags & flag; }
};

/// The `name:value` and `name(value)` words after the operands. Lists are packed, first element lowest.
struct Modifiers {
  static constexpr i32 kAbsent = -1;
  i32 offset = 0, offset0 = 0, offset1 = 0, glc = 0, offen = 0, idxen = 0;
  i32 clamp = 0, multiply = 1, divide = 1, opSel = 0, opSelHigh = kAbsent, negateLow = 0, negateHigh = 0;
  i32 quadPerm = kAbsent, dpp8 = kAbsent, rowShare = kAbsent, rowXmask = kAbsent;
  i32 rowShl = 0, rowShr = 0, rowRor = 0, rowMirror = 0, rowHalfMirror = 0;
  i32 rowMask = 15, bankMask = 15, boundCtrl = 0, fetchInactive = 0;
  i32 dmask = 0, dimensions = 0, unorm = 0, d16 = 0, a16 = 0;
  i32 vmcnt = kNoWait, lgkmcnt = kNoWait;
  i32 ignored = 0;
};

struct Instruction {
  const Opcode* opcode = nullptr;
  std::string name; ///< Without the suffix that names the encoding.
  std::string text;
  u64 address = 0; ///< In the code object.
  unsigned size = 0;
  u16 immediate = 0; ///< The low half of the first word.
  bool dpp = false;
  /// Implicit operands included. Both halves of a dual-issue pair are listed in `halves` and here.
  std::vector<Operand> destinations, sources;
  std::vector<Instruction> halves;
  Modifiers modifiers;
  u8 events = 0; ///< A bit for each Event that it issues.
  std::array<i32, CounterCount> waits{kNoWait, kNoWait};
  bool drainsStores = false; ///< Waits for vscnt to reach 0.

  u64 next() const { return address + size; }
  u64 branchTarget() const { return next() + 4 * i64(i16(immediate)); }
  bool releasesVgprs() const { return immediate == 3 && name == "s_sendmsg"; }
  /// Whether its result lands after that of any earlier event of this kind, so that it may overwrite it unwaited.
  bool landsAfter(unsigned event) const { return event != ScalarEvent && events == 1U << event; }
};

} // namespace burin::emulator
