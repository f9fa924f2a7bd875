// CDNA interlocks few dependences. For the others, so many instructions ("wait states") must stand between the two, and
// this makes up the number with s_nop. Needs final code, waits included. docs/amdgpu-output.md lists the pairs.
//
// An instruction casts a "shadow" on its registers, which lasts until enough wait states have passed.
//
// One sweep suffices: the code that a backward branch leads to is final already, so the gap that it needs is put
// before the branch.
#include "amdgpu/late/passes.h"
#include "amdgpu/late/support.h"
#include "amdgpu/output/encode.h"

#include <llvm/ADT/STLExtras.h>

namespace burin::amdgpu {
namespace {

using enum Opcode;

/// The most wait states of one s_nop, whose field holds one less.
constexpr int kMaxNop = 8;

/// The wait states in which the CDNA families agree.
constexpr int8_t kVectorThenDpp = 2, kVectorThenProduct = 2; // a VGPR is written, and DPP or an MFMA reads it
constexpr int8_t kScalarThenLaneChoice = 4;                  // the vector unit writes an SGPR that names a lane
constexpr int8_t kScalarThenMemory = 5, kExecThenDpp = 5;    // or one that memory reads, or EXEC
constexpr int8_t kDotThenAny = 3;                            // the result of a dot product is touched
constexpr int8_t kSetregThenUse = 2, kM0ThenUse = 1;
constexpr int8_t kDoubleProductThenFma = 2; // an MFMA of doubles, and then v_fma_f64
/// A store of more dwords than this reads its data late.
constexpr unsigned kPromptStoreDwords = 2;

/// The wait states in which families differ.
struct FamilyGaps {
  int8_t scalarThenAlu;            // a vector instruction writes an SGPR, and another reads it
  int8_t vectorThenLaneRead;       // a VGPR is written, and v_readlane or v_readfirstlane reads it
  int8_t transcendentalThenAlu;    // its result is read by another kind of instruction
  int8_t partThenAlu;              // a part of a VGPR is written, and the register is touched
  int8_t wideStoreThenWrite;       // the data of a store of more than 64 bits are overwritten
  int8_t aluThenMemoryPastDoubles; // a VGPR is written, and memory reads it, with an MFMA of doubles between
  uint8_t addedToProducts;         // beyond what the passes of an MFMA of narrow factors ask for
  bool singlesFinishEarly;         // an MFMA of floats is quicker than one of narrow factors
};
constexpr FamilyGaps kInterlocked{};
constexpr FamilyGaps kFamilyGaps[] = {
    kInterlocked,                 // RDNA 2
    kInterlocked,                 // RDNA 3
    kInterlocked,                 // RDNA 4
    {0, 0, 0, 0, 1, 2, 0, false}, // CDNA 2
    {2, 1, 1, 1, 2, 0, 0, true},  // CDNA 3
    {2, 1, 1, 1, 2, 0, 1, true},  // CDNA 4
};

/// What an instruction asks of later ones that touch some of its registers: the wait states for each way to do so.
struct Shadow {
  enum Toucher : uint8_t {
    kAluRead,
    kTranscendentalRead,
    kAluWrite,
    kMemoryRead,
    kMemoryWrite,
    kDpp,
    kLaneRead,   // v_readlane and v_readfirstlane, of their vector source
    kLaneChoice, // the scalar that names a lane, or the implicit VCC of v_div_fmas
    kFactor,     // of a matrix product
    kSum,        // as the accumulator of one, in part
    kSameSum,    // as just that accumulator, of a product of the same kind
    kProduct,    // as the result of a matrix product
    kMessage,    // M0 or a hardware register, by an instruction that has no operand for it
    kToucherCount
  };
  Operand registers;
  std::array<int8_t, kToucherCount> gaps{};
  uint32_t kind = 0; // of the matrix product that casts it

  int longest() const { return std::ranges::max(gaps); }
  bool operator==(const Shadow&) const = default;
};
using Gaps = decltype(Shadow::gaps);

/// Stand-ins with numbers that no register has, so that these are tracked as registers are.
constexpr Operand kHardwareRegisters = Operand::ofRegister(reg::kScc + 1),
                  kDoubleUnit = Operand::ofRegister(reg::kScc + 2);

/// Only between products of one kind does the hardware pass an accumulator straight on.
uint32_t kindOfProduct(const MachineInst& inst) {
  const MatrixFields fields = MatrixFields::of(inst);
  constexpr unsigned kFormatBits = 3, kOpcodeBits = 16;
  const unsigned formats =
      info(inst.opcode).has(OpcodeInfo::OfAnyFormat) ? fields.cbsz << kFormatBits | fields.blgp : 0;
  return formats << kOpcodeBits | static_cast<unsigned>(inst.opcode);
}

/// How many an instruction counts as.
int waitStatesOf(const MachineInst& inst) {
  if (inst.opcode == s_nop) return (inst.imm & (kMaxNop - 1)) + 1;
  const bool hasCode = info(inst.opcode).format != Format::Pseudo || inst.opcode == p_symbol;
  return hasCode ? 1 : 0;
}

/// The shadows that are open at some point.
class Shadows {
public:
  bool empty() const { return open_.empty(); }
  int longest() const {
    int most = 0;
    for (const Open& open : open_) most = std::max(most, open.left);
    return most;
  }

  void pass(int waitStates) {
    for (Open& open : open_) {
      open.age += waitStates;
      open.left -= waitStates;
    }
    llvm::erase_if(open_, [](const Open& open) { return open.left <= 0; });
  }

  /// At a join. Of two like shadows the younger counts.
  void include(const Shadows& others) {
    for (const Open& other : others.open_) {
      Open* same = std::ranges::find(open_, other.shadow, &Open::shadow);
      if (same == open_.end())
        open_.push_back(other);
      else if (other.age < same->age)
        *same = other;
    }
    if (open_.size() <= kMaxOpen) return;
    Gaps worst;
    worst.fill(static_cast<int8_t>(longest()));
    open_.clear();
    for (unsigned first = 0; first < kRegisterCount; first += kAllAtOnce)
      add(Operand::ofRegister(first, kAllAtOnce), worst);
  }

  /// The wait states that must still pass before an instruction.
  int gapBefore(const MachineInst& inst) const {
    if (inst.isCallOrReturn()) return longest();
    const OpcodeInfo& row = info(inst.opcode);
    int gap = 0;
    const auto touch = [&](const Operand& operand, Shadow::Toucher how) {
      for (const Open& open : open_) {
        if (!overlap(operand, open.shadow.registers)) continue;
        const bool isSame =
            how == Shadow::kSum && operand == open.shadow.registers && open.shadow.kind == kindOfProduct(inst);
        gap = std::max(gap, open.shadow.gaps[isSame ? Shadow::kSameSum : how] - open.age);
      }
    };
    if (row.has(OpcodeInfo::Matrix)) {
      for (unsigned i = 0; i < inst.sourceCount; ++i)
        touch(inst.source(i), i + 1 == inst.sourceCount ? Shadow::kSum : Shadow::kFactor);
      touch(inst.operands[0], Shadow::kProduct);
      touch(kWholeExec, Shadow::kLaneChoice); // which asks for the same gap
    } else if (row.isVectorAlu()) {
      touchAsAlu(inst, row, touch);
    } else if (row.isLdsOrVectorMemory()) {
      for (const Operand& source : inst.sources()) touch(source, Shadow::kMemoryRead);
      for (const Operand& result : inst.results()) touch(result, Shadow::kMemoryWrite);
      if (row.isVectorMemory()) touch(kWholeExec, Shadow::kMemoryRead);
      if (row.has(OpcodeInfo::ToLds)) touch(Operand::ofRegister(reg::kM0), Shadow::kMemoryRead);
      const bool isLdsCounter = row.sourceCount == 0; // ds_append and ds_consume
      if (row.has(OpcodeInfo::ToLds) || isLdsCounter) touch(Operand::ofRegister(reg::kM0), Shadow::kMessage);
    } else if (inst.opcode == s_sendmsg) {
      touch(Operand::ofRegister(reg::kM0), Shadow::kMessage);
    } else if (inst.opcode == s_getreg_b32 || setsHardwareRegister(inst.opcode)) {
      touch(kHardwareRegisters, Shadow::kMessage);
    }
    return gap;
  }

  /// Lets the instruction pass, and adds the shadows that it casts.
  void issue(const MachineInst& inst, const Chip& chip) {
    if (!open_.empty()) pass(waitStatesOf(inst));
    const OpcodeInfo& row = info(inst.opcode);
    const FamilyGaps& own = entryOf(chip.family, kFamilyGaps);
    Gaps gaps{};
    if (row.has(OpcodeInfo::Matrix)) {
      addMatrix(inst, chip.spelling(inst.opcode).passes, own);
    } else if (row.isVectorAlu()) {
      for (const Operand& result : inst.results())
        add(result, result.isVector() ? afterVectorWrite(inst, own) : afterScalarWrite(own));
      if (row.has(OpcodeInfo::WritesExec)) add(kWholeExec, afterScalarWrite(own));
    } else if (row.isLdsOrVectorMemory()) {
      gaps[Shadow::kDpp] = kVectorThenDpp;
      if (inst.resultCount) add(inst.operands[0], gaps);
      if (row.format == Format::Ds || row.has(OpcodeInfo::Load)) return;
      const Operand data = row.format == Format::Buffer ? bufferData(inst) : sourceOrNone(inst, 1);
      gaps = {};
      gaps[Shadow::kAluWrite] = gaps[Shadow::kProduct] = own.wideStoreThenWrite;
      if (data.size > kPromptStoreDwords) add(data, gaps);
    } else if (setsHardwareRegister(inst.opcode)) {
      gaps[Shadow::kMessage] = kSetregThenUse;
      add(kHardwareRegisters, gaps);
    } else if (inst.resultCount && inst.operands[0] == Operand::ofRegister(reg::kM0)) {
      gaps[Shadow::kMessage] = kM0ThenUse;
      add(inst.operands[0], gaps);
    }
  }

private:
  /// Where more shadows than this meet at a join, every register is taken to be in one.
  static constexpr unsigned kMaxOpen = 48;
  /// Those shadows have so many registers each, since the size of an Operand is a byte.
  static constexpr unsigned kAllAtOnce = 128;

  struct Open {
    Shadow shadow;
    int age, left; // wait states since it was cast, and until its longest gap has passed
  };

  void add(Operand registers, const Gaps& gaps, uint32_t kind = 0) {
    registers.modifiers = 0;
    const Shadow shadow{registers, gaps, kind};
    open_.push_back({shadow, 0, shadow.longest()});
  }

  template <typename Touch>
  static void touchAsAlu(const MachineInst& inst, const OpcodeInfo& row, Touch touch) {
    const bool choosesLane = inst.opcode == v_readlane_b32 || inst.opcode == v_writelane_b32;
    const bool crossesLanes = inst.isDpp() || swapsPair(inst.opcode);
    const Shadow::Toucher reads = row.has(OpcodeInfo::Transcendental) ? Shadow::kTranscendentalRead : Shadow::kAluRead;
    forEachRead(inst, [&](const Operand& source) {
      touch(source, reads);
      if (crossesLanes && source.isVector()) touch(source, Shadow::kDpp);
    });
    for (const Operand& result : inst.results()) touch(result, Shadow::kAluWrite);
    if (row.has(OpcodeInfo::ScalarResult)) touch(inst.source(0), Shadow::kLaneRead);
    if (choosesLane) touch(inst.source(1), Shadow::kLaneChoice);
    if (row.has(OpcodeInfo::ReadsVcc)) touch(kWholeVcc, Shadow::kLaneChoice);
    if (inst.opcode == v_fma_f64 || inst.opcode == v_fmac_f64) touch(kDoubleUnit, Shadow::kAluRead);
    if (crossesLanes || choosesLane || row.has(OpcodeInfo::ScalarResult)) touch(kWholeExec, Shadow::kDpp);
  }

  static Gaps afterScalarWrite(const FamilyGaps& own) {
    Gaps gaps{};
    gaps[Shadow::kAluRead] = gaps[Shadow::kTranscendentalRead] = own.scalarThenAlu;
    gaps[Shadow::kLaneChoice] = kScalarThenLaneChoice;
    gaps[Shadow::kMemoryRead] = kScalarThenMemory;
    gaps[Shadow::kDpp] = kExecThenDpp;
    return gaps;
  }

  static Gaps afterVectorWrite(const MachineInst& inst, const FamilyGaps& own) {
    const OpcodeInfo& row = info(inst.opcode);
    Gaps gaps{};
    gaps[Shadow::kDpp] = kVectorThenDpp;
    gaps[Shadow::kFactor] = gaps[Shadow::kSum] = gaps[Shadow::kSameSum] = kVectorThenProduct;
    gaps[Shadow::kLaneRead] = own.vectorThenLaneRead;
    gaps[Shadow::kAluRead] = row.has(OpcodeInfo::Transcendental) ? own.transcendentalThenAlu : 0;
    const bool writesPart =
        inst.operands[0].isHighHalf() || inst.opcode == v_fma_mixhi_f16 || row.has(OpcodeInfo::ConvertsIntoPart);
    if (writesPart)
      gaps[Shadow::kAluRead] = gaps[Shadow::kTranscendentalRead] = gaps[Shadow::kAluWrite] = gaps[Shadow::kProduct] =
          own.partThenAlu;
    if (row.has(OpcodeInfo::Dot)) gaps.fill(kDotThenAny);
    return gaps;
  }

  /// On the result of an MFMA of doubles. Those of 4 by 4 take 4 passes, and have numbers of their own.
  static Gaps afterDoubleProduct(int passes) {
    const bool isSmall = passes == 4;
    Gaps gaps;
    gaps.fill(isSmall ? 6 : passes + 3);
    gaps[Shadow::kMemoryRead] = isSmall ? 9 : 18;
    gaps[Shadow::kSum] = isSmall ? 4 : passes + 1;
    gaps[Shadow::kSameSum] = isSmall ? 4 : 0;
    return gaps;
  }

  /// On the result of any other MFMA.
  static Gaps afterProduct(int passes, bool finishesEarly, const FamilyGaps& own) {
    const bool isShortest = passes == 2;
    Gaps gaps;
    gaps.fill(finishesEarly ? passes + 2 : passes + 3 + (isShortest ? 0 : own.addedToProducts));
    gaps[Shadow::kSum] = finishesEarly ? passes : passes + 1 + own.addedToProducts;
    gaps[Shadow::kSameSum] = isShortest ? 2 : 0;
    return gaps;
  }

  void addMatrix(const MachineInst& inst, int leastPasses, const FamilyGaps& own) {
    const OpcodeInfo& row = info(inst.opcode);
    constexpr unsigned kFirstNarrowFormat = 2; // those before have 8 bits, and take twice as long
    const MatrixFields fields = MatrixFields::of(inst);
    const bool isSlow =
        row.has(OpcodeInfo::OfAnyFormat) && std::min<unsigned>(fields.cbsz, fields.blgp) < kFirstNarrowFormat;
    const int passes = isSlow ? 2 * leastPasses : leastPasses;
    const bool isDouble = row.has(OpcodeInfo::OfDoubles);
    const bool finishesEarly = row.has(OpcodeInfo::OfSingles) && own.singlesFinishEarly;
    for (Open& open : open_) {
      int8_t& gap = open.shadow.gaps[Shadow::kMemoryRead];
      const bool isOfVectorWrite = open.shadow.gaps[Shadow::kFactor] != 0;
      if (isDouble && isOfVectorWrite) gap = std::max(gap, own.aluThenMemoryPastDoubles);
    }

    Gaps gaps = isDouble ? afterDoubleProduct(passes) : afterProduct(passes, finishesEarly, own);
    gaps[Shadow::kProduct] = 0;
    add(inst.operands[0], gaps, kindOfProduct(inst));

    gaps = {};
    if (isDouble) {
      gaps[Shadow::kAluRead] = kDoubleProductThenFma;
      add(kDoubleUnit, gaps);
    } else if (const Operand sum = inst.sources().back(); !finishesEarly && sum.isRegister()) { // it is read late
      gaps[Shadow::kAluWrite] = gaps[Shadow::kMemoryWrite] = passes - 1;
      add(sum, gaps);
    }
  }

  llvm::SmallVector<Open, 6> open_;
};

/// After a page fault a run of adjacent accesses starts again, so none may have changed what one of them reads.
class Clause {
public:
  enum Kind : uint8_t { kNoAccess, kScalar, kVector };

  /// Adds the instruction. Gives whether something must stand before it, so that it starts a new run.
  bool isBrokenBy(const MachineInst& inst) {
    const OpcodeInfo& row = info(inst.opcode);
    if (waitStatesOf(inst) == 0) return false;
    const bool isCacheControl = row.format == Format::Cache; // it joins a run, and stores nothing
    const Kind kind = row.format == Format::Smem               ? kScalar
                      : row.isVectorMemory() || isCacheControl ? kVector
                                                               : kNoAccess;
    if (kind != kind_) restart(kind);
    if (kind == kNoAccess) return false;
    const bool followsLoad = written_.any(), mayStore = !row.has(OpcodeInfo::Load) && !isCacheControl;
    add(inst);
    if (!followsLoad || (!mayStore && (read_ & written_).none())) return false;
    restart(kind);
    add(inst);
    return true;
  }
  void restart(Kind kind = kNoAccess) {
    if (std::exchange(kind_, kind) == kNoAccess) return; // the sets are empty already
    read_.reset();
    written_.reset();
  }

private:
  void add(const MachineInst& inst) {
    for (const Operand& result : inst.results()) addRegisters(written_, result);
    for (const Operand& source : inst.sources()) addRegisters(read_, source);
  }

  RegisterBits read_, written_;
  Kind kind_ = kNoAccess;
};

void addNops(std::vector<Insertion>& insertions, size_t place, int waitStates) {
  for (; waitStates > 0; waitStates -= kMaxNop)
    insertions.push_back({static_cast<uint32_t>(place), {s_nop, {}, {}, std::min(waitStates, kMaxNop) - 1}});
}

/// What must pass before a jump to finished code. What is still open where that code branches is closed too.
int gapBeforeJump(const MachineFunction& code, BlockId target, BlockId from, Shadows shadows) {
  int gap = 0;
  for (BlockId block = target; block <= from; ++block) {
    for (const MachineInst& inst : code.blocks[block].insts) {
      if (shadows.empty() || inst.isBranch()) return std::max(gap, shadows.longest());
      gap = std::max(gap, shadows.gapBefore(inst));
      shadows.pass(waitStatesOf(inst));
    }
  }
  return std::max(gap, shadows.longest());
}

} // namespace

void insertWaitStates(Context&, Function&, MachineFunction& code) {
  if (code.blocks.empty() || !code.target->chip->has(Chip::kWaitStates)) return;
  std::vector<Shadows> starts(code.blocks.size());
  std::vector<Insertion> insertions;
  Clause clause;
  for (BlockId block = 0; block < code.blocks.size(); ++block) {
    std::vector<MachineInst>& insts = code.blocks[block].insts;
    Shadows shadows = std::move(starts[block]);
    insertions.clear();
    const size_t end = firstBranch(insts);
    for (size_t place = 0; place < end; ++place) {
      int gap = shadows.empty() ? 0 : shadows.gapBefore(insts[place]);
      if (gap) clause.restart();
      if (code.target->replaysLoads() && clause.isBrokenBy(insts[place])) gap = 1;
      if (gap) {
        addNops(insertions, place, gap);
        shadows.pass(gap);
      }
      shadows.issue(insts[place], *code.target->chip);
    }
    if (end < insts.size()) { // at least one branch is run
      clause.restart();
      shadows.pass(1);
    }
    insertAll(insts, insertions);
    if (shadows.empty()) continue;

    int gap = 0;
    const auto next = successors(code, block);
    for (const BlockId to : next)
      if (to <= block) gap = std::max(gap, gapBeforeJump(code, to, block, shadows));
    insertions.clear();
    addNops(insertions, firstBranch(insts), gap);
    insertAll(insts, insertions);
    shadows.pass(gap);
    for (const BlockId to : next)
      if (to > block) starts[to].include(shadows);
  }
}

} // namespace burin::amdgpu
