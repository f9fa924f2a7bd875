#include "judges/hazards.h"

#include <algorithm>

namespace burin::emulator {
namespace {

using Kind = Operand::Kind;
using Trail = PartialForwarding::Trail;

/// The fields of s_waitcnt_depctr.
enum Dependency : u16 {
  ScalarWrites = 0x1,
  VectorWritesOfVcc = 0x2,
  VectorWritesOfSgprs = 0xe00,
  VectorResults = 0xf000
};

bool awaits(const Instruction& instruction, Dependency dependency) {
  return instruction.name == "s_waitcnt_depctr" && !(instruction.immediate & dependency);
}

/// Vector memory and LDS instructions, and exports, wait for the vector ALU themselves.
bool drainsVectorAlu(const Instruction& instruction) {
  Unit unit = instruction.opcode->unit;
  return unit > Unit::ScalarMemory || unit == Unit::Export || awaits(instruction, VectorResults);
}

bool isVcc(unsigned number) { return number == kVcc || number == kVcc + 1; }
bool isExec(const Operand& operand) { return operand.kind == Kind::Scalar && operand.first >= kExec; }

/// The bits of each register that the operand uses. LLVM counts the halves of a register as apart.
u32 bitsUsed(const Operand& operand) {
  bool isHalf = operand.type == Type::B16 || operand.type == Type::F16 || operand.type == Type::BF16;
  return !isHalf ? ~0U : operand.high ? 0xffff0000 : 0xffff;
}

bool shareBits(const Operand& a, const Operand& b) { return a.overlaps(b) && (bitsUsed(a) & bitsUsed(b)); }

/// The most vector instructions between the two writes, and between the second and the read.
constexpr unsigned kBetweenWrites = 2, kBeforeRead = 4;

bool forwardsPartly(const Trail& trail, const Instruction& reader) {
  unsigned passed = 0, written = 0; // `written` has a bit for each source whose last write has been passed.
  bool execChanged = false;
  for (const Instruction* earlier : trail) {
    if (!earlier) {
      execChanged = written;
      continue;
    }
    unsigned writes = 0;
    for (unsigned i = 0; i < reader.sources.size(); ++i)
      for (const Operand& result : earlier->destinations)
        writes |= unsigned(result.kind == Kind::Vector && shareBits(result, reader.sources[i])) << i;
    if (execChanged && (writes & ~written)) return true;
    if (writes && !written)
      passed = 0;
    else if (++passed > (written ? kBetweenWrites : kBeforeRead))
      return false;
    written |= writes;
  }
  return false;
}

/// Cuts off what no later instruction can depend on, so that paths soon look alike again.
void shorten(Trail& trail) {
  constexpr unsigned kReach = kBeforeRead + kBetweenWrites + 2;
  size_t kept = 0;
  for (unsigned at = 0, age = 0, wanted = kBetweenWrites + 1; at < trail.size() && age < kReach; ++at)
    if (!trail[at])
      wanted = age + kBetweenWrites + 1;
    else if (age++ < wanted)
      kept = at + 1;
  trail.resize(kept);
}

} // namespace

std::string ScalarRewrites::violation(const Instruction& instruction, const Chip& chip) const {
  if (rewrittenByScalar_.none() && rewrittenByVector_.none()) return "";
  Unit unit = instruction.opcode->unit;
  Flow flow = instruction.opcode->flow;
  // The code on the other side of a call or return knows nothing of these writes.
  bool jumps = flow == Flow::Call || flow == Flow::Jump, leaves = chip.isGfx12() && jumps;
  bool isAlu = unit == Unit::Valu || unit == Unit::Salu || jumps || (chip.isGfx12() && unit == Unit::Control);
  std::string found;
  auto examine = [&](unsigned number) {
    if (number >= kFirstVgpr || !isAlu) return;
    const char* wait = nullptr;
    if ((unit == Unit::Valu || leaves) && rewrittenByVector_[number]) wait = isVcc(number) ? "va_vcc" : "va_sdst";
    if (rewrittenByScalar_[number]) wait = "sa_sdst";
    if (!wait) return;
    found = (leaves ? "leaves " : "reads ") + registerName(number) + ", rewritten after " +
            (chip.isGfx12() ? "the vector unit read its pair: needs s_wait_alu "
                            : "serving as a lane mask: needs s_waitcnt_depctr ") +
            wait + "(0)";
  };
  forRegisters(instruction.sources, examine);
  for (unsigned number = 0; leaves && number < kFirstVgpr; ++number) examine(number);
  return found;
}

void ScalarRewrites::landVectorWrites(bool toVcc) {
  std::bitset<kFirstVgpr> vcc = std::bitset<kFirstVgpr>(3) << kVcc;
  rewrittenByVector_ &= toVcc ? ~vcc : vcc;
}

void ScalarRewrites::step(const Instruction& instruction, const Chip& chip) {
  if (awaits(instruction, ScalarWrites)) rewrittenByScalar_.reset();
  if (awaits(instruction, VectorWritesOfVcc)) landVectorWrites(true);
  if (awaits(instruction, VectorWritesOfSgprs)) landVectorWrites(false);
  if (chip.isGfx12()) return stepOnGfx12(instruction);
  Unit unit = instruction.opcode->unit;
  forRegisters(instruction.destinations, [&](unsigned number) {
    if (number >= kM0 || !exposed_[number]) return;
    if (unit == Unit::Salu || instruction.name == "s_getpc_b64") rewrittenByScalar_.set(number);
    if (unit == Unit::Valu) rewrittenByVector_.set(number);
    exposed_.reset(number);
  });
  for (const Operand& source : instruction.sources)
    if (unit == Unit::Valu && source.type == Type::Flag && source.kind == Kind::Scalar && !isExec(source))
      exposed_.set(source.first).set(source.first + 1);
}

void ScalarRewrites::stepOnGfx12(const Instruction& instruction) {
  Unit unit = instruction.opcode->unit;
  if (unit >= Unit::Export) {
    // Scalar loads, and whatever takes a descriptor, wait for all writes themselves.
    bool waits = unit == Unit::ScalarMemory || instruction.mentions("buffer_") || instruction.named("image_");
    if (waits) rewrittenByScalar_.reset(), rewrittenByVector_.reset();
    return;
  }
  forRegisters(instruction.sources, [&](unsigned number) {
    if (number >= kM0) return;
    if (unit == Unit::Valu)
      exposed_.set(number).set(number ^ 1);
    else
      landVectorWrites(isVcc(number)); // The scalar unit stalls until they have landed.
  });
  if (instruction.opcode->flow == Flow::Call) return;
  forRegisters(instruction.destinations, [&](unsigned number) {
    if (number >= kM0 || !exposed_[number]) return;
    (unit == Unit::Valu ? rewrittenByVector_ : rewrittenByScalar_).set(number);
    // VCC's two halves have one writer, the last.
    if (isVcc(number)) (unit == Unit::Valu ? rewrittenByScalar_ : rewrittenByVector_).reset(kVcc).reset(kVcc + 1);
  });
}

void ScalarRewrites::join(const ScalarRewrites& other) {
  exposed_ |= other.exposed_;
  rewrittenByScalar_ |= other.rewrittenByScalar_;
  rewrittenByVector_ |= other.rewrittenByVector_;
}

std::string PartialForwarding::violation(const Instruction& instruction) const {
  if (std::ranges::none_of(trails_, [&](const Trail& trail) { return forwardsPartly(trail, instruction); })) return "";
  return "reads registers written on both sides of a change of EXEC: needs s_waitcnt_depctr va_vdst(0)";
}

void PartialForwarding::step(const Instruction& instruction) {
  if (drainsVectorAlu(instruction)) trails_ = {Trail{}};
  bool isVector = instruction.opcode->unit == Unit::Valu;
  if (!isVector && std::ranges::none_of(instruction.destinations, isExec)) return;
  std::set<Trail> longer;
  for (Trail trail : trails_) {
    if (isVector || (!trail.empty() && trail.front())) trail.insert(trail.begin(), isVector ? &instruction : nullptr);
    shorten(trail);
    longer.insert(std::move(trail));
  }
  trails_ = std::move(longer);
}

std::string IgnoredTrap::violation(const Instruction& instruction) const {
  bool stops = instruction.opcode->flow == Flow::End || instruction.name == "s_sethalt";
  return stops && owed_ != Nothing ? "s_trap 2 may have done nothing: needs the doorbell's interrupt first" : "";
}

void IgnoredTrap::step(const Instruction& instruction) {
  constexpr u16 kAbort = 2;
  if (instruction.name == "s_trap" && instruction.immediate == kAbort) owed_ = DoorbellAndInterrupt;
  if (owed_ == DoorbellAndInterrupt && instruction.mentions("MSG_RTN_GET_DOORBELL")) owed_ = Interrupt;
  if (owed_ == Interrupt && instruction.mentions("MSG_INTERRUPT")) owed_ = Nothing;
}

std::string FreshFloatAtomic::violation(const Instruction& instruction) const {
  return statesOwed_ && instruction.name == "s_denorm_mode" ? "needs 3 wait states after a float atomic" : "";
}

void FreshFloatAtomic::step(const Instruction& instruction) {
  statesOwed_ = std::max(statesOwed_ - int(waitStatesOf(instruction)), 0);
  bool waits = instruction.named("s_wait") && instruction.name != "s_waitcnt_depctr";
  if (waits || instruction.opcode->unit == Unit::Valu) statesOwed_ = 0;
  if (instruction.mentions("_atomic_f")) statesOwed_ = 3;
}

std::string UnsetFlatScratch::violation(const Instruction& instruction) const {
  return halves_.any() && instruction.named("scratch_") ? "FLAT_SCRATCH may not have been set up" : "";
}

void UnsetFlatScratch::step(const Instruction& instruction, const Chip& chip) {
  auto write = [&](unsigned number, unsigned lowHalf) {
    if (number / 2 == lowHalf / 2) halves_.reset(number % 2);
  };
  if (chip.isGfx9())
    forRegisters(instruction.destinations, [&](unsigned number) { write(number, kFlatScratch); });
  else if (instruction.named("s_setreg"))
    write(field(instruction.immediate, 0, 6), kFlatScratchSetting);
}

Hazards::Hazards(const Chip& chip, bool isKernel, bool sparesLlc)
    : distrustsCalls_(chip.isGfx12() || !sparesLlc), flatScratch_(isKernel && !chip.architectedScratch) {
  if (distrustsCalls_ && !isKernel) rewrites_.assumeAllWereRead();
}

std::string Hazards::violation(const Instruction& instruction, const Chip& chip, bool sparesLlc) const {
  if (std::string found = flatScratch_.violation(instruction); !found.empty()) return found;
  if (chip.isGfx10()) return floatAtomic_.violation(instruction);
  if (chip.isGfx9()) {
    std::string found = waitStates_.violation(instruction, chip, sparesLlc);
    return found.empty() ? run_.violation(instruction, sparesLlc) : found;
  }
  if (instruction.releasesVgprs() && lastWasNoNop_)
    return "the message that releases the vector registers needs an s_nop before it";
  std::string found =
      instruction.opcode->unit == Unit::Valu ? vectorViolation(instruction, chip) : trap_.violation(instruction);
  return found.empty() ? rewrites_.violation(instruction, chip) : found;
}

std::string Hazards::vectorViolation(const Instruction& instruction, const Chip& chip) const {
  const Opcode& opcode = *instruction.opcode;
  if (opcode.has(PermutesLanes) && afterCmpx_) return "needs another vector instruction between it and v_cmpx";
  if (chip.wideMultiplyOverlapBug && opcode.has(WideMultiply))
    for (Operand source : instruction.sources)
      // The addend's high word can spoil only the result's, and llc lets it overlap when that is not wanted.
      if (source.count = std::min(source.count, 1U); source.overlaps(instruction.destinations[0]))
        return "its destination overlaps a source";
  std::string found = forwarding_.violation(instruction);
  for (const Operand& source : instruction.sources)
    if (opcode.has(MatrixProduct) && &source != &instruction.addend())
      forRegisters({source}, [&](unsigned number) {
        if (freshProduct_[number])
          found = "a factor or index is the result of the WMMA before it: needs a v_nop between";
      });
  for (const Operand& source : instruction.sources)
    for (unsigned number = source.first; number < source.first + source.count; ++number)
      if (chip.transcendentalUseHazard && ages_[number] & bitsUsed(source))
        found = "reads " + registerName(number) + " too soon after a transcendental: needs s_waitcnt_depctr va_vdst(0)";
  return found;
}

void Hazards::step(const Instruction& instruction, const Chip& chip) {
  constexpr u32 kJustNow = 0x00010001, kWithinWindow = 0x3f3f3f3f;
  const Opcode& opcode = *instruction.opcode;
  if (chip.mayReplayLoads) run_.step(instruction);
  if (!chip.architectedScratch) flatScratch_.step(instruction, chip);
  if (chip.isGfx10()) return floatAtomic_.step(instruction);
  if (chip.isGfx9()) return waitStates_.step(instruction);
  if (chip.mayIgnoreTrap()) trap_.step(instruction);
  lastWasNoNop_ = instruction.name != "s_nop";
  if (chip.isGfx12() || chip.waveSize == 64) rewrites_.step(instruction, chip);
  if (distrustsCalls_ && opcode.flow == Flow::Call) rewrites_.assumeAllWereRead();
  if (chip.isGfx11() && chip.waveSize == 64) forwarding_.step(instruction);
  if (drainsVectorAlu(instruction)) ages_.fill(0);
  if (opcode.unit != Unit::Valu) return;
  unsigned shift = opcode.has(Transcendental) ? 9 : 1;
  u32 survivors = (0x3f3fU >> shift) * kJustNow;
  for (u32& ages : ages_) ages = (ages & survivors) << shift & kWithinWindow;
  freshProduct_.reset();
  forRegisters(instruction.destinations, [&](unsigned number) {
    if (opcode.has(Transcendental)) ages_[number] |= kJustNow & bitsUsed(instruction.destinations[0]);
    freshProduct_[number] = opcode.has(MatrixProduct);
  });
  if (instruction.name != "v_nop")
    afterCmpx_ = opcode.signature.flagResult && instruction.destinations.back().first == kExec;
}

void Hazards::join(const Hazards& other) {
  for (unsigned i = 0; i < ages_.size(); ++i) ages_[i] |= other.ages_[i];
  freshProduct_ |= other.freshProduct_;
  afterCmpx_ |= other.afterCmpx_;
  lastWasNoNop_ |= other.lastWasNoNop_;
  rewrites_.join(other.rewrites_);
  waitStates_.join(other.waitStates_);
  run_.join(other.run_);
  forwarding_.join(other.forwarding_);
  trap_.join(other.trap_);
  floatAtomic_.join(other.floatAtomic_);
  flatScratch_.join(other.flatScratch_);
}

} // namespace burin::emulator
