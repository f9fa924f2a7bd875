#include "amdgpu/select/descriptors.h"

#include "amdgpu/constants.h"
#include "amdgpu/immediates.h"
#include "amdgpu/late/support.h"
#include "amdgpu/memory_ops.h"
#include "amdgpu/output/encode.h"
#include "amdgpu/select/selector.h"

namespace burin::amdgpu {
namespace {

using enum Opcode;

constexpr unsigned kResourceDwords = 4; // of a buffer

Operand scalarOffset(Selector& s, Source offset) {
  if (offset.isPlaced() || offset.bits > kInlineMax) return s.inScalar(offset);
  if (s.chip.has(Chip::kConstantBufferOffsets)) return constant32(offset.bits);
  return offset.bits ? s.inScalar(offset) : Operand::ofRegister(reg::kNull);
}

/// Where lanes differ in their offsets, the vector unit does it, four dwords at a time.
void selectScalarLoad(Selector& s, const Inst& inst) {
  const BufferAccess access = BufferAccess::of(inst);
  const Operand resource = s.inScalar(s.use(inst.in[0]), kResourceDwords);
  const unsigned size = inst.type.lanes();
  const auto field = static_cast<int32_t>(access.fields.offset);
  if (s.isScalar(s.current())) {
    const Operand result = s.machine.addTemp(false, std::bit_ceil(size));
    const Operand offset = s.function.isConst(inst.in[2], 0) ? Operand() : s.inScalar(s.use(inst.in[2]));
    s.append({access.opcode, {result}, {resource, offset}, field}).flags = access.flags;
    return s.define(result.part(0, size));
  }
  const Operand result = s.machine.addTemp(true, size), offset = s.inVector(s.use(inst.in[2]));
  for (unsigned done = 0; done < size; done += 4) {
    const Operand piece = result.part(done, std::min(size - done, 4U));
    const Opcode opcode = loadOps(4 * piece.size).buffer;
    const unsigned distance = field + 4 * done, near = distance & kBufferOffsets.max;
    const Operand far = scalarOffset(s, Source::constant(distance - near));
    s.append({opcode, {piece}, {resource, offset, far}, static_cast<int32_t>(near)}).flags = access.flags;
  }
  s.define(result);
}

void waitIfVolatile(Selector& s, const MachineInst& access) {
  if (access.flags & MachineInst::kOrdered && !info(access.opcode).has(OpcodeInfo::Atomic | OpcodeInfo::ToLds))
    s.append({p_wait, {}, {}, access.resultCount ? kWaitVectorLoads : kWaitVectorStores});
}

} // namespace

void selectBuffer(Selector& s, const Inst& inst) {
  const BufferAccess given = BufferAccess::of(inst);
  if (given.isScalar()) return selectScalarLoad(s, inst);
  const OpcodeInfo& row = info(given.opcode);
  const std::span<const Value> operands = s.function.operands(inst);
  // RDNA 3 has the clamped subtraction only in the form that returns.
  const bool loads = row.has(OpcodeInfo::Load), mustReturn = loads || given.opcode == buffer_atomic_csub_u32;
  const bool returns = row.resultCount && (mustReturn || s.isUsed(s.current()));

  MachineInst access(given.opcode, {}, {}, given.fields.imm());
  access.flags = given.flags;
  const unsigned size = loads ? dwords(row.results[0]) + given.fields.givesStatus : dwords(row.sources[3]);
  if (returns) access.operands[access.resultCount++] = s.machine.addTemp(true, size);
  access.sourceCount = loads && !given.fields.givesStatus ? 3 : 4;
  access.source(0) = s.inScalar(s.use(operands[0]), kResourceDwords);
  llvm::SmallVector<Source, 2> address;
  if (given.fields.isIndexed) address.push_back(s.use(operands[3]));
  if (!s.function.isConst(operands[2], 0)) address.push_back(s.use(operands[2]));
  if (!address.empty()) access.source(1) = s.inVector(s.tuple(address), address.size());
  access.source(2) = scalarOffset(s, s.use(operands[1]));
  if (returns && access.sourceCount == 4) { // a status is written only on failure
    access.flags |= MachineInst::kInPlace;
    s.copy(access.source(3) = s.machine.addTemp(true, size), loads ? Source::constant(0) : s.use(operands.back()));
  } else if (!loads) {
    access.source(3) = s.inVector(s.use(operands.back()), size);
  }
  // A scalar load that is still under way could see this write.
  if (!loads && s.loadsWritableMemory) s.append({p_wait, {}, {}, kWaitLdsAndScalar});
  if (row.has(OpcodeInfo::ToLds)) s.moveToM0(s.use(operands.back()));
  s.append(access);
  waitIfVolatile(s, access);
  if (returns) s.define(access.operands[0].part(0, inst.type.lanes()));
}

void selectImage(Selector& s, const Inst& inst) {
  const ImageAccess access = ImageAccess::of(inst);
  const OpcodeInfo& row = info(access.opcode);
  const std::span<const Value> operands = s.function.operands(inst);
  const auto size = [&](Value value) { return s.dwordsOf(s.function.type(value)); };
  const bool updates = row.has(OpcodeInfo::Atomic) && s.isUsed(s.current());
  const bool isInPlace = updates || access.failures;

  MachineInst image(
      access.opcode, {}, {},
      ImageFields{.channels = access.channels, .dimension = access.dimension, .failures = access.failures}.imm());
  image.flags = access.flags | (isInPlace ? MachineInst::kInPlace : 0);
  const unsigned resultSize = updates ? size(operands[1]) : inst.type.lanes();
  if (updates || row.has(OpcodeInfo::Load)) image.operands[image.resultCount++] = s.machine.addTemp(true, resultSize);
  image.source(0) = s.inScalar(s.use(operands[0]), size(operands[0]));
  if (row.has(OpcodeInfo::Load) && access.firstAddress > 1)
    image.source(1) = s.inScalar(s.use(operands[1]), size(operands[1]));
  else if (!image.resultCount)
    image.source(1) = s.inVector(s.use(operands[1]), size(operands[1]));
  image.sourceCount = 2;

  // Addresses may lie anywhere, except that the last field holds all that are left, on some chips only if it is the
  // first.
  const std::span<const Value> addresses = operands.subspan(access.firstAddress);
  size_t separate = std::min<size_t>(addresses.size(), imageAddressFields(*s.machine.target->chip, access.opcode)) - 1;
  if (image.resultCount + image.sourceCount + separate + 1 + isInPlace > MachineInst::kMaxOperands) separate = 0;
  if (separate + 1 < addresses.size() && !s.chip.has(Chip::kAddressTails)) separate = 0;
  for (const Value address : addresses.first(separate)) image.source(image.sourceCount++) = s.inVector(s.use(address));
  llvm::SmallVector<Source, 8> rest;
  for (const Value address : addresses.subspan(separate)) rest.push_back(s.use(address));
  if (rest.size() == 1 && s.chip.has(Chip::kEvenImageAddresses)) rest.emplace_back(); // a pair is aligned
  image.source(image.sourceCount++) = s.inVector(s.tuple(rest), rest.size());

  // A read that fails writes only its status, and one that succeeds only its data.
  if (isInPlace)
    s.copy(image.source(image.sourceCount++) = s.machine.addTemp(true, resultSize),
           updates ? s.use(operands[1]) : Source::constant(0));
  // A scalar load that is still under way could see this write.
  if (!row.has(OpcodeInfo::Load) && s.loadsWritableMemory) s.append({Opcode::p_wait, {}, {}, kWaitLdsAndScalar});
  s.append(image);
  waitIfVolatile(s, image);
  if (image.resultCount) s.define(image.operands[0].part(0, inst.type.lanes()));
}

void selectExport(Selector& s, const Inst& inst) {
  const std::span<const Value> operands = s.function.operands(inst);
  MachineInst made(Opcode::exp, {}, {}, static_cast<int32_t>(inst.imm >> 32));
  const auto fields = ExportFields::of(made);
  made.flags = MachineInst::kOrdered;
  made.sourceCount = ExportFields::kChannels;
  for (unsigned i = 0; i < ExportFields::kChannels; ++i)
    if (fields.channels >> i & 1) made.source(i) = s.inVector(s.use(operands[i]));
  if (fields.hasRow) s.moveToM0(s.use(operands.back()));
  s.append(made);
  // It reads its registers late, and they must not change until then.
  const Chip& chip = *s.machine.target->chip;
  if (chip.has(Chip::kSplitCounters))
    s.append({Opcode::s_wait_expcnt, {}, {}});
  else
    s.append(
        {Opcode::s_waitcnt, {}, {}, static_cast<int32_t>(WaitCounts{kNoWait, chip.ldsCount.max(), 0}.encode(chip))});
}

} // namespace burin::amdgpu
