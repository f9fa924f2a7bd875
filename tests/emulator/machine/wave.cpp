#include "machine/wave.h"

#include "machine/floats.h"

#include <algorithm>

namespace burin::emulator {

using Kind = Operand::Kind;

Wave::Wave(const Chip& chip, Memory& memory, std::span<u8> lds, RegisterCounts registers, u32 scratchBytes,
           Random& garbage)
    : chip(chip), memory(memory), lds(lds), scc(garbage.next() & 1), registers_(registers), scratchBytes_(scratchBytes),
      vectors_(size_t{registers.vgprs + registers.agprs} * chip.waveSize),
      scratch_(size_t{scratchBytes} * chip.waveSize + kOverhangBytes), pending_(chip) {
  garbage.fill(std::as_writable_bytes(std::span(scalars)));
  garbage.fill(std::as_writable_bytes(std::span(vectors_)));
  garbage.fill(std::as_writable_bytes(std::span(scratch_)));
}

void Wave::checkAllocated(RegisterCounts used) const {
  if (registers_.covers(used)) return;
  if (!registers_.vgprs)
    fault("uses " + registerName(kFirstVgpr + used.vgprs - 1) + " after the vector registers were released");
  fault(registers_.shortfall(used));
}

void Wave::checkAccess(unsigned number, const char* verb) const {
  RegisterCounts used;
  used.cover(number);
  checkAllocated(used);
  pending_.checkRegister(number, verb);
}

Instruction Wave::displaced(Instruction instruction) const {
  auto displace = [&](std::vector<Operand>& operands, unsigned index, unsigned modeBit) {
    if (!bit(indexedOperands, modeBit) || index >= operands.size() || operands[index].kind != Kind::Vector) return;
    operands[index].first += u8(scalars[kM0]);
    if (operands[index].first + operands[index].count > kFirstAgpr) fault("M0 indexes past the registers");
    instruction.registers.cover(operands[index].first + operands[index].count - 1);
  };
  for (unsigned i = 0; i < 3; ++i) displace(instruction.sources, i, i);
  displace(instruction.destinations, 0, 3);
  return instruction;
}

void Wave::execute(const Instruction& instruction) {
  if (indexedOperands && instruction.opcode->unit == Unit::Valu) return run(displaced(instruction));
  run(instruction);
}

void Wave::run(const Instruction& instruction) {
  checkAllocated(instruction.registers);
  pending_.check(instruction);
  pc = instruction.next();
  eventsReached = 0;
  if (skipsProducts && instruction.opcode->has(MatrixProduct))
    forRegisters(instruction.destinations, [&](unsigned number) { std::fill_n(vector(number), chip.waveSize, 0); });
  else
    instruction.opcode->execute(*this, instruction);
  pending_.record(instruction, instruction.opcode->unit == Unit::Flat ? eventsReached : instruction.events);
  if (instruction.drainsStores) pendingStores.global.clear();
  if (i32 left = instruction.waits[LdsCounter]; left != kNoWait)
    while (!pendingStores.lds.empty() && (!left || pendingStores.lds.front().ldsNumber <= pending_.finished(LdsEvent)))
      pendingStores.lds.pop_front();
  while (!pendingStores.fills.empty() && pendingStores.fills.front().loadNumber <= pending_.finished(LoadEvent))
    pendingStores.fills.pop_front();
  ++executed;
}

void Wave::noteFill(const u8* bytes, unsigned size) {
  pendingStores.fills.push_back({bytes, bytes + size, 0, this, pending_.issued(LoadEvent) + 1});
}

void Wave::noteAccess(const u8* bytes, unsigned size, Access kind) {
  if (!bytes) return;
  for (const StoredBytes& fill : pendingStores.fills)
    if (std::less{}(bytes, fill.end) && std::less{}(fill.begin, bytes + size))
      fault("uses LDS before the load that fills it was waited for: needs " +
            waitText(LoadEvent, pending_.issued(LoadEvent) - fill.loadNumber, chip));
  if (!unpublished) return;
  if (kind == Access::Load) return unpublished->checkRead(*this, bytes, size);
  bool inLds = std::less_equal{}(lds.data(), bytes) && std::less{}(bytes, lds.data() + lds.size());
  if (inLds || !storesStayInOrder)
    pendingStores.add({bytes, bytes + size, inLds ? pending_.issued(LdsEvent) + 1 : 0, this});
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
  case Type::BF16:
  case Type::BF16x2: return toBits(float(operand.real)) >> 16;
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
