// Appends machine instructions, and makes their operands legal from the opcode table: constants, source modifiers,
// register banks and the constant bus. So those who select instructions need to know none of that.
#pragma once

#include "amdgpu/machine.h"

#include <llvm/ADT/SmallVector.h>

#include <array>
#include <optional>

namespace burin::amdgpu {

/// A value as selection sees it. It becomes an Operand when an instruction takes it.
struct Source {
  enum class State : uint8_t {
    Undefined,
    Constant,
    Placed,
    Scc,       // the condition code, as it is now
    Condition, // the condition code, once the uniform lane mask in `operand` has been tested
  };

  Source() = default;
  Source(Operand operand) : operand(operand), state(State::Placed) {}
  static Source constant(uint64_t bits) {
    Source source;
    source.bits = bits;
    source.state = State::Constant;
    return source;
  }

  bool isPlaced() const { return state == State::Placed; }
  bool isVector() const { return isPlaced() && operand.isVector(); }

  Operand operand; // its modifiers are applied only if the instruction that takes it cannot
  uint64_t bits = 0;
  State state = State::Undefined;
  uint8_t floatWidth = 0; // that the modifiers speak of
};

/// MachineInst::halfSources of a packed instruction whose high result takes the high half of each source.
inline constexpr uint8_t kHighFromHighHalves = 0b111;

class Emitter {
public:
  explicit Emitter(MachineFunction& machine)
      : machine(machine), chip(*machine.target->chip),
        exec(Operand::ofRegister(reg::kExec, machine.target->waveSize / 32)) {}

  MachineFunction& machine;
  const Chip& chip;
  const Operand exec; // its size is that of every lane mask

  /// Rules are written for wave32. While this is set, their scalar logic takes the width of the wave.
  bool givesMask = false;
  uint32_t locationRow = 0; // given to what is appended
  uint8_t ldsFills = 0;     // likewise

  /// The form for this wave's lane masks of a 32-bit scalar instruction that may work on them; any other, unchanged.
  Opcode onMasks(Opcode opcode) const;

  void startBlock(BlockId block);
  /// No earlier copy and no earlier condition code is used again.
  void forgetRegisters();
  /// Exactly as given.
  MachineInst& append(const MachineInst& inst);
  MachineInst& last() { return insts_->back(); }

  /// An ALU instruction with new temporaries for results. Gives the first of them, or SCC.
  Source emit(Opcode opcode, std::initializer_list<Source> sources);
  /// The latest emit's second result, or SCC.
  Source second();
  /// Completes a vector instruction whose other fields are set. With kInPlace, its last source is copied first.
  Operand emitVector(MachineInst inst, std::span<const Source> sources);
  /// A scalar instruction that writes `result`.
  void emitTo(Operand result, Opcode opcode, std::initializer_list<Source> sources);

  /// Some dwords of a source.
  Source part(Source source, unsigned first, unsigned count = 1);
  /// Dwords side by side.
  Source tuple(std::span<const Source> dwords);
  /// With no modifier left to apply.
  Source plain(Source source);
  Operand inVector(Source source, unsigned size = 1);
  /// For uniform values only.
  Operand inScalar(Source source, unsigned size = 1);
  void copy(Operand to, Source from);
  /// For the next instruction, which reads M0 without naming it.
  void moveToM0(Source source);

  /// Makes SCC tell whether a uniform lane mask is true.
  void test(Source mask);
  /// Says that the mask, which the last instructions made, is all ones or zero.
  void noteScalarCondition(Source mask);

  /// Removes the instructions that have no effect and whose results nothing reads.
  void removeUnused();

private:
  static constexpr unsigned kNone = ~0U;

  /// How a temporary came about, where that spares instructions later.
  struct Origin {
    unsigned parts = kNone;   // a tuple's dwords, in parts_
    unsigned half = kNone;    // what it is the extension of, in parts_
    unsigned compare = kNone; // the instruction that sets SCC as this mask is, in compares_
    unsigned halves = kNone;  // the word whose halves it rearranges, in halves_
  };
  /// Which half of a word goes to the low place, and which to the high one.
  struct Halves {
    Source word;
    bool lowIsHigh = false, highIsHigh = true;
    bool isNegated = false;  // both, as floats
    bool highIsZero = false; // after a shift
  };
  /// An operation on a half, whose instruction has room for a second.
  struct LoneHalf {
    Opcode packed;
    std::array<Source, 3> sources; // of the packed form
    size_t position;               // in the block
  };
  /// A recent copy of a constant, a scalar register or a high half.
  struct Copy {
    Operand from, to; // `from` is None for a constant
    uint64_t bits;
    size_t position; // of its making, or for a scalar of its latest use
  };

  /// As `emit`, whatever `givesMask` says.
  Source emitExactly(Opcode opcode, std::initializer_list<Source> sources);
  /// That very instruction, with no folding and no care for halves.
  Source emitAsGiven(Opcode opcode, std::span<const Source> sources);
  void setSources(MachineInst& inst, std::span<const Source> sources);
  Operand operandFor(Source source, const OpcodeInfo& opcode, unsigned index);
  Operand mixedOperand(Source source, MachineInst& inst, unsigned index);
  void limitConstantBus(MachineInst& inst);
  Source lowered(Source source);
  Operand copied(Source from, unsigned size, bool toVector);
  Operand inBank(Source source, unsigned size, bool isVector);
  Origin& origin(Operand temp);

  // In halves.cpp.
  /// Nothing if the instruction is best emitted as given.
  std::optional<Source> emitOnHalves(Opcode opcode, std::span<const Source> sources);
  void noteHalves(Opcode opcode, std::span<const Source> sources, Operand result);
  void note(Operand result, Halves halves);
  const Halves* noted(Source source);
  Halves halvesOf(Source source);
  Source emitPacked(Opcode opcode, std::span<const Halves> picks);
  Source emitPermute(Source high, Source low, uint32_t selector);
  std::optional<Source> extendHighHalf(Source half);
  Source emitHalf(Opcode opcode, Opcode packed, std::span<const Source> sources);
  std::optional<Source> joinLoneHalf(LoneHalf wanted);

  std::vector<MachineInst>* insts_ = nullptr;
  std::vector<Origin> origins_;
  std::vector<Source> parts_;
  std::vector<MachineInst> compares_;
  std::array<Copy, 24> copies_{};
  std::vector<Halves> halves_;
  size_t firstUsableHalves_ = 0; // earlier ones were made for other lanes
  llvm::SmallVector<LoneHalf, 0> loneHalves_;

  Operand sccHolds_; // the lane mask that SCC stands for now
};

} // namespace burin::amdgpu
