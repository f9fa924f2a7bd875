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

/// Vector memory and LDS instructions wait for the vector ALU themselves.
bool drainsVectorAlu(const Instruction& instruction) {
  return instruction.opcode->unit > Unit::ScalarMemory || awaits(instruction, VectorResults);
}

bool isVcc(unsigned number) { return number == kVcc || number == kVcc + 1; }
bool isExec(const Operand& operand) { return operand.kind == Kind::Scalar && operand.first >= kExec; }

/// The bits of each register that the operand uses. LLVM counts the halves of a register as apart.
u32 bitsUsed(const Operand& operand) {
  return operand.type != Type::B16 && operand.type != Type::F16 ? ~0U : operand.high ? 0xffff0000 : 0xffff;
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

std::string MaskRewrites::violation(const Instruction& instruction) const {
  Unit unit = instruction.opcode->unit;
  std::string found;
  forRegisters(instruction.sources, [&](unsigned number) {
    const char* wait = nullptr;
    if (unit == Unit::Valu && rewrittenByVector_[number]) wait = isVcc(number) ? "va_vcc" : "va_sdst";
    if ((unit == Unit::Valu || unit == Unit::Salu) && rewrittenByScalar_[number]) wait = "sa_sdst";
    if (wait)
      found = "reads " + registerName(number) + ", rewritten after serving as a lane mask: needs s_waitcnt_depctr " +
              wait + "(0)";
  });
  return found;
}

void MaskRewrites::step(const Instruction& instruction) {
  if (awaits(instruction, ScalarWrites)) rewrittenByScalar_.reset();
  for (unsigned number = 0; instruction.name == "s_waitcnt_depctr" && number < kFirstVgpr; ++number)
    if (awaits(instruction, isVcc(number) ? VectorWritesOfVcc : VectorWritesOfSgprs)) rewrittenByVector_.reset(number);
  Unit unit = instruction.opcode->unit;
  forRegisters(instruction.destinations, [&](unsigned number) {
    if (masks_[number] && unit == Unit::Salu) rewrittenByScalar_.set(number);
    if (masks_[number] && unit == Unit::Valu) rewrittenByVector_.set(number);
    masks_.reset(number);
  });
  for (const Operand& source : instruction.sources)
    if (unit == Unit::Valu && source.type == Type::Flag && source.kind == Kind::Scalar && !isExec(source))
      masks_.set(source.first).set(source.first + 1);
}

void MaskRewrites::join(const MaskRewrites& other) {
  masks_ |= other.masks_;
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

std::string Hazards::violation(const Instruction& instruction, const Chip& chip) const {
  if (chip.deallocationHazard && instruction.releasesVgprs() && lastWasNoNop_)
    return "the message that releases the vector registers needs an s_nop before it";
  std::string found = instruction.opcode->unit == Unit::Valu ? vectorViolation(instruction, chip) : "";
  return found.empty() ? maskRewrites_.violation(instruction) : found;
}

std::string Hazards::vectorViolation(const Instruction& instruction, const Chip& chip) const {
  const Opcode& opcode = *instruction.opcode;
  if (chip.cmpxPermlaneHazard && opcode.has(PermutesLanes) && afterCmpx_)
    return "needs another vector instruction between it and v_cmpx";
  if (chip.wideMultiplyOverlapBug && opcode.has(WideMultiply))
    for (Operand source : instruction.sources)
      // The addend's high word can spoil only the result's, and llc lets it overlap when that is not wanted.
      if (source.count = std::min(source.count, 1U); source.overlaps(instruction.destinations[0]))
        return "its destination overlaps a source";
  std::string found = forwarding_.violation(instruction);
  if (opcode.has(MatrixProduct))
    forRegisters({instruction.sources[0], instruction.sources[1]}, [&](unsigned number) {
      if (freshProduct_[number]) found = "a factor is the result of the WMMA before it: needs a v_nop between";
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
  lastWasNoNop_ = instruction.name != "s_nop";
  if (chip.waveSize == 64) {
    maskRewrites_.step(instruction);
    forwarding_.step(instruction);
  }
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
  for (unsigned i = 0; i < kRegisterCount; ++i) ages_[i] |= other.ages_[i];
  freshProduct_ |= other.freshProduct_;
  afterCmpx_ |= other.afterCmpx_;
  lastWasNoNop_ |= other.lastWasNoNop_;
  maskRewrites_.join(other.maskRewrites_);
  forwarding_.join(other.forwarding_);
}

} // namespace burin::emulator
