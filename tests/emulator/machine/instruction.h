// A decoded instruction, and the table row that gives it meaning.
#pragma once

#include "machine/chip.h"

#include <array>
#include <functional>
#include <memory>
#include <vector>

namespace burin::emulator {

class Wave;
struct Instruction;
struct Lanes;

/// Registers share one numbering: the scalar file with its named registers, then the two vector files.
constexpr unsigned kVcc = 106, kFirstTtmp = 108, kM0 = 125, kExec = 126;
constexpr unsigned kFirstVgpr = 128, kFirstAgpr = 384, kRegisterCount = 640;
/// On gfx9, whose numbered SGPRs end before it.
constexpr unsigned kFlatScratch = 102;
/// The hardware registers that hold FLAT_SCRATCH's halves on gfx10: this one and the next.
constexpr unsigned kFlatScratchSetting = 20;
std::string registerName(unsigned number);

/// How many of each file's registers some code uses, or a descriptor grants.
struct RegisterCounts {
  unsigned sgprs = 0, vgprs = 0, agprs = 0;

  void cover(unsigned number);
  void cover(RegisterCounts other);
  bool covers(RegisterCounts other) const {
    return other.sgprs <= sgprs && other.vgprs <= vgprs && other.agprs <= agprs;
  }
  /// As "v16 is beyond the descriptor's 16"; empty if it covers them.
  std::string shortfall(RegisterCounts used) const;
};

/// How an ALU operand is read. The type decides a constant's bits.
enum class Type : u8 { None, Flag, B16, B32, U64, I64, F16, F16x2, BF16, BF16x2, F32, F64 };
constexpr bool isPair(Type type) { return type == Type::F16x2 || type == Type::BF16x2; }

struct Operand {
  /// None stands for `off` and `null`: it reads as zero and drops what is written.
  enum class Kind : u8 { None, Scalar, Vector, Scc, Integer, Real, Literal };
  Kind kind = Kind::None;
  Type type = Type::None;
  bool high = false, negate = false, absolute = false, signExtends = false;
  u8 partStart = 0, partBits = 0; ///< The byte or word that SDWA or a byte select picks; no bits for all of it.
  unsigned first = 0, count = 0;  ///< The registers; none for a constant.
  i64 integer = 0;
  double real = 0;

  bool isInline() const { return kind == Kind::Integer || kind == Kind::Real; }
  bool overlaps(const Operand& other) const { return first < other.first + other.count && other.first < first + count; }
};

template <class Visit>
void forRegisters(const std::vector<Operand>& operands, Visit visit) {
  for (const Operand& operand : operands)
    for (unsigned i = 0; i < operand.count; ++i) visit(operand.first + i);
}

/// What a counter counts. The last two kinds finish in any order; gfx9's flat instructions are of both.
enum Event : u8 { LoadEvent, SampleEvent, LdsEvent, ScalarEvent, UnorderedLoadEvent, EventCount };
/// Only gfx12 has the last two.
enum Counter : u8 { LoadCounter, LdsCounter, SampleCounter, ScalarCounter, CounterCount };
constexpr i32 kNoWait = 63;

enum class Unit : u8 { Control, Salu, Valu, Export, ScalarMemory, Lds, VectorMemory, Sampler, Flat };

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
  ByteResult = 1 << 12,
  OneLane = 1 << 13, ///< The vector unit computes a scalar, whatever EXEC holds.
  // What hazards and limits depend on.
  Transcendental = 1 << 14,
  PermutesLanes = 1 << 15,
  WideMultiply = 1 << 16,
  WideShift = 1 << 17,
  MatrixProduct = 1 << 18,
  SingleMatrix = 1 << 19, ///< An MFMA of f32 factors, as the next is of f64. The rest run on another pipeline.
  DoubleMatrix = 1 << 20,
  // How the operands are written.
  ReturnsIfGlc = 1 << 21,
  DataFirst = 1 << 22,
  SwapsOperands = 1 << 23,
  ReadsTruthTable = 1 << 24, ///< Its last source is the bitop3 modifier.
  OpaqueOperands = 1 << 25,  ///< The text has a syntax of its own; the meaning is in the low 16 bits.
  // Quirks.
  ReversedOperands = 1 << 26, ///< The hardware exchanges the sources first, so DPP moves the second.
  RepeatsConstants = 1 << 27, ///< From gfx11 on, an inline constant fills both halves of a pair.
  UnclearConstants = 1 << 28, ///< The authorities disagree on which halves an inline constant fills.
  FillsLds = 1 << 29,         ///< A load with no destination: it writes LDS, from the address in M0.
  HalfResult = 1 << 30,       ///< As ByteResult, with the top bit of op_sel naming a half.
  GivesTwoHalves = 1U << 31,  ///< Its word is two floats, flushed as the mode says.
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
  unsigned passes = 0;                  ///< How long an MFMA runs.

  bool has(u32 flag) const { return flags & flag; }
};

/// The `name:value` and `name(value)` words after the operands. Lists are packed, first element lowest.
struct Modifiers {
  static constexpr i32 kAbsent = -1;
  /// What SDWA leaves around the part that it writes.
  enum Unused : u8 { Zeros, Sign, Preserved };
  i32 offset = 0, offset0 = 0, offset1 = 0, glc = 0, offen = 0, idxen = 0;
  i32 clamp = 0, multiply = 1, divide = 1, opSel = 0, opSelHigh = kAbsent, negateLow = 0, negateHigh = 0;
  i32 quadPerm = kAbsent, dpp8 = kAbsent, rowShare = kAbsent, rowXmask = kAbsent;
  i32 rowShl = 0, rowShr = 0, rowRor = 0, rowMirror = 0, rowHalfMirror = 0;
  i32 rowBroadcast = 0, waveShl = 0, waveShr = 0, waveRol = 0, waveRor = 0;
  i32 resultPart = kAbsent, firstPart = kAbsent, secondPart = kAbsent, unusedBits = Preserved, byteSelect = 0;
  i32 cbsz = 0, abid = 0, blgp = 0, truthTable = 0;
  i32 rowMask = 15, bankMask = 15, boundCtrl = 0, fetchInactive = 0;
  i32 dmask = 0, shape = 0, unorm = 0, d16 = 0, a16 = 0, format = 0;
  i32 vmcnt = kNoWait, lgkmcnt = kNoWait, expcnt = kNoWait;
  i32 ignored = 0;
};

struct Instruction {
  const Opcode* opcode = nullptr;
  std::string name; ///< The table's, without the suffix that names the encoding.
  std::string text;
  u64 address = 0; ///< In the code object.
  unsigned size = 0;
  u16 immediate = 0; ///< The low half of the first word.
  bool dpp = false;
  bool clearsHighHalf = false; ///< Its 16-bit result does, as gfx9's older instructions do.
  /// Implicit operands included. Both halves of a dual-issue pair are listed in `halves` and here.
  std::vector<Operand> destinations, sources;
  std::vector<Instruction> halves;
  Modifiers modifiers;
  RegisterCounts registers;
  u8 events = 0; ///< A bit for each Event that it issues.
  u8 landsAfter =
      0; ///< A bit for each Event whose results land before its own, so that it may overwrite them unwaited.
  std::array<i32, CounterCount> waits{kNoWait, kNoWait, kNoWait, kNoWait};
  bool drainsStores = false; ///< Waits for all stores to vector memory.

  bool named(std::string_view start) const { return name.starts_with(start); }
  /// Whether the text, as the chip spells it, has this in it.
  bool mentions(std::string_view part) const { return text.find(part) != text.npos; }
  bool loadsToLds() const { return opcode->has(FillsLds); }
  u64 next() const { return address + size; }
  u64 branchTarget() const { return next() + 4 * i64(i16(immediate)); }
  /// The four bits of op_sel in the long encoding. How the text lists them varies.
  unsigned selectBits() const { return field(immediate, 11, 4); }
  bool releasesVgprs() const { return immediate == 3 && name == "s_sendmsg"; }
  /// Of a matrix product.
  const Operand& addend() const { return opcode->has(Accumulates) ? sources.back() : sources[2]; }
};

} // namespace burin::emulator
