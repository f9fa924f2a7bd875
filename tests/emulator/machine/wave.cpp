#include "machine/wave.h"

#include "machine/floats.h"

namespace burin::emulator {

using Kind = Operand::Kind;

void PendingLoads::checkRegister(unsigned number, const char* verb, const Instruction* overwriter) const {
  for (unsigned event = 0; event < EventCount; ++event) {
    unsigned queue = queueOf(event);
    if (awaited_[number][event] <= finished_[queue] || (overwriter && overwriter->landsAfter(event))) continue;
    u32 later = queue == kScalarQueue ? 0 : issued_[queue] - awaited_[number][event];
    fault(std::string(verb) + " " + registerName(number) + " before its load was waited for: needs " +
          kCounterNames[counterOf(event)] + "(" + std::to_string(later) + ")");
  }
}

void PendingLoads::check(const Instruction& instruction) const {
  if (issued_ == finished_) return;
  for (const Operand& source : instruction.sources)
    for (unsigned i = 0; i < source.count; ++i) checkRegister(source.first + i, "reads");
  for (const Operand& result : instruction.destinations)
    for (unsigned i = 0; i < result.count; ++i) checkRegister(result.first + i, "overwrites", &instruction);
}

void PendingLoads::record(const Instruction& instruction, u8 writers) {
  for (unsigned event : SetBits{instruction.events}) {
    u32 number = ++issued_[queueOf(event)];
    if (!bit(writers, event)) continue;
    for (const Operand& result : instruction.destinations)
      for (unsigned i = 0; i < result.count; ++i) awaited_[result.first + i][event] = number;
  }
  for (unsigned counter = 0; counter < CounterCount; ++counter) {
    u32 left = instruction.waits[counter];
    if (left != kNoWait && issued_[counter] - finished_[counter] > left) finished_[counter] = issued_[counter] - left;
  }
  if (instruction.waits[LgkmCounter] == 0) finished_[kScalarQueue] = issued_[kScalarQueue];
}

Wave::Wave(const Chip& chip, Memory& memory, std::span<u8> lds, unsigned vgprCount, u32 scratchBytes, Random& garbage)
    : chip(chip), memory(memory), lds(lds), scc(garbage.next() & 1), vgprCount_(vgprCount), scratchBytes_(scratchBytes),
      vectors_(size_t{vgprCount} * chip.waveSize), scratch_(size_t{scratchBytes} * chip.waveSize + kOverhangBytes) {
  garbage.fill(std::as_writable_bytes(std::span(scalars)));
  garbage.fill(std::as_writable_bytes(std::span(vectors_)));
  garbage.fill(std::as_writable_bytes(std::span(scratch_)));
}

void Wave::checkAllocated(unsigned number) const {
  if (number < kFirstVgpr + vgprCount_) return;
  if (!vgprCount_) fault("uses " + registerName(number) + " after the vector registers were released");
  fault(registerName(number) + " is beyond the descriptor's " + std::to_string(vgprCount_) + " vector registers");
}

void Wave::checkAccess(unsigned number, const char* verb) const {
  checkAllocated(number);
  pending_.checkRegister(number, verb);
}

void Wave::execute(const Instruction& instruction) {
  for (const auto* operands : {&instruction.sources, &instruction.destinations})
    for (const Operand& operand : *operands)
      if (operand.kind == Kind::Vector) checkAllocated(operand.first + operand.count - 1);
  pending_.check(instruction);
  pc = instruction.next();
  eventsReached = 0;
  instruction.opcode->execute(*this, instruction);
  pending_.record(instruction, instruction.opcode->unit == Unit::Flat ? eventsReached : instruction.events);
  if (instruction.drainsStores) pendingStores.global.clear();
  while (!pendingStores.lds.empty() && pendingStores.lds.front().ldsNumber <= pending_.finished(LgkmCounter))
    pendingStores.lds.pop_front();
  ++executed;
}

void Wave::noteAccess(const u8* bytes, unsigned size, Access kind) {
  if (!unpublished || !bytes) return;
  if (kind == Access::Load) return unpublished->checkRead(*this, bytes, size);
  bool inLds = std::less_equal{}(lds.data(), bytes) && std::less{}(bytes, lds.data() + lds.size());
  pendingStores.add({bytes, bytes + size, inLds ? pending_.issued(LgkmCounter) + 1 : 0, this});
}

u64 Wave::read(const Operand& operand, unsigned lane) {
  switch (operand.kind) {
  case Kind::None: return 0;
  case Kind::Scc: return scc;
  case Kind::Scalar: return operand.count > 1 ? readAs<u64>(&scalars[operand.first]) : scalars[operand.first];
  case Kind::Vector:
    return vector(operand.first)[lane] | (operand.count > 1 ? u64{vector(operand.first + 1)[lane]} << 32 : 0);
  case Kind::Integer: return operand.integer;
  case Kind::Literal:
    if (operand.type == Type::F64) return u64(operand.integer) << 32;
    return operand.type == Type::I64 ? signExtend(operand.integer, 32) : u32(operand.integer);
  case Kind::Real: break;
  }
  switch (operand.type) {
  case Type::F16:
  case Type::F16x2: return toHalfBits(operand.real);
  case Type::U64:
  case Type::I64:
  case Type::F64: return toBits(operand.real);
  default: return toBits(float(operand.real));
  }
}

void Wave::write(const Operand& operand, u64 value, unsigned lane) {
  if (operand.kind == Kind::Scc) scc = value;
  for (unsigned i = 0; i < operand.count; ++i, value >>= 32)
    (operand.kind == Kind::Scalar ? scalars[operand.first + i] : vector(operand.first + i)[lane]) = u32(value);
}

} // namespace burin::emulator
