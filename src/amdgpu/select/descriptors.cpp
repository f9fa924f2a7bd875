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

/// The operands of amd.buffer_read and amd.buffer_write. Any data comes last.
enum BufferOperand : uint8_t { kResource, kScalarOffset, kVectorOffset, kIndex };
/// The sources of a buffer instruction.
enum BufferSource : uint8_t { kResourceSource, kAddressSource, kOffsetSource, kDataSource };

/// That operand of a buffer instruction, which takes no literal.
Operand scalarOffset(Selector& s, Source offset) {
  if (offset.isPlaced() || offset.bits > kInlineMax) return s.inScalar(offset);
  if (s.chip.has(Chip::kConstantBufferOffsets)) return constant32(offset.bits);
  return offset.bits ? s.inScalar(offset) : Operand::ofRegister(reg::kNull);
}

/// Where lanes differ in their offsets, the vector unit does it, four dwords at a time.
void selectScalarLoad(Selector& s, const Inst& inst) {
  const BufferAccess access = BufferAccess::of(inst);
  const Operand resource = s.inScalar(s.use(inst.in[kResource]), kResourceDwords);
  const unsigned size = inst.type.lanes();
  const auto field = static_cast<int32_t>(access.fields.offset);
  if (s.isScalar(s.current())) {
    const Operand result = s.machine.addTemp(false, std::bit_ceil(size));
    const Operand offset =
        s.function.isConst(inst.in[kVectorOffset], 0) ? Operand() : s.inScalar(s.use(inst.in[kVectorOffset]));
    s.append({access.opcode, {result}, {resource, offset}, field}).flags = access.flags;
    return s.define(result.part(0, size));
  }
  const Operand result = s.machine.addTemp(true, size), offset = s.inVector(s.use(inst.in[kVectorOffset]));
  constexpr unsigned kWidestPiece = kWidestTransfer / 4;
  for (unsigned done = 0; done < size; done += kWidestPiece) {
    const Operand piece = result.part(done, std::min(size - done, kWidestPiece));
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
  const unsigned size = loads ? dwords(row.results[0]) + given.fields.givesStatus : dwords(row.sources[kDataSource]);
  if (returns) access.operands[access.resultCount++] = s.machine.addTemp(true, size);
  // A status is written only on failure, so such a load updates registers that hold zero.
  const bool hasData = !loads || given.fields.givesStatus;
  access.sourceCount = hasData ? kDataSource + 1 : kDataSource;
  access.source(kResourceSource) = s.inScalar(s.use(operands[kResource]), kResourceDwords);
  llvm::SmallVector<Source, 2> address;
  if (given.fields.isIndexed) address.push_back(s.use(operands[kIndex]));
  if (!s.function.isConst(operands[kVectorOffset], 0)) address.push_back(s.use(operands[kVectorOffset]));
  if (!address.empty()) access.source(kAddressSource) = s.inVector(s.tuple(address), address.size());
  access.source(kOffsetSource) = scalarOffset(s, s.use(operands[kScalarOffset]));
  if (returns && hasData) {
    access.flags |= MachineInst::kInPlace;
    const Source before = loads ? Source::constant(0) : s.use(operands.back());
    access.source(kDataSource) = s.machine.addTemp(true, size);
    s.copy(access.source(kDataSource), before);
  } else if (!loads) {
    access.source(kDataSource) = s.inVector(s.use(operands.back()), size);
  }
  if (!loads) s.awaitScalarLoads();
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
  const bool hasSampler = row.has(OpcodeInfo::Load) && access.firstAddress > 1;
  if (hasSampler)
    image.source(1) = s.inScalar(s.use(operands[1]), size(operands[1]));
  else if (!image.resultCount)
    image.source(1) = s.inVector(s.use(operands[1]), size(operands[1]));
  image.sourceCount = 2;

  // Each address field names a register of its own, and the last names a tuple of all that are left. Some chips take a
  // tuple only in the first field.
  const std::span<const Value> addresses = operands.subspan(access.firstAddress);
  size_t separate = std::min<size_t>(addresses.size(), imageAddressFields(s.chip, access.opcode)) - 1;
  if (image.resultCount + image.sourceCount + separate + 1 + isInPlace > MachineInst::kMaxOperands) separate = 0;
  if (separate + 1 < addresses.size() && !s.chip.has(Chip::kAddressTails)) separate = 0;
  for (const Value address : addresses.first(separate)) image.source(image.sourceCount++) = s.inVector(s.use(address));
  llvm::SmallVector<Source, 8> rest;
  for (const Value address : addresses.subspan(separate)) rest.push_back(s.use(address));
  if (rest.size() == 1 && s.chip.has(Chip::kEvenImageAddresses)) rest.emplace_back(); // a pair is aligned
  image.source(image.sourceCount++) = s.inVector(s.tuple(rest), rest.size());

  // A read that fails writes only its status, and one that succeeds only its data.
  if (isInPlace) {
    const Source before = updates ? s.use(operands[1]) : Source::constant(0);
    const Operand updated = s.machine.addTemp(true, resultSize);
    s.copy(updated, before);
    image.source(image.sourceCount++) = updated;
  }
  if (!row.has(OpcodeInfo::Load)) s.awaitScalarLoads();
  s.append(image);
  waitIfVolatile(s, image);
  if (image.resultCount) s.define(image.operands[0].part(0, inst.type.lanes()));
}

void selectExport(Selector& s, const Inst& inst) {
  const std::span<const Value> operands = s.function.operands(inst);
  MachineInst made(Opcode::exp, {}, {}, static_cast<int32_t>(inst.imm >> 32)); // see lower/exports.h
  const auto fields = ExportFields::of(made);
  made.flags = MachineInst::kOrdered;
  made.sourceCount = ExportFields::kChannels;
  for (unsigned i = 0; i < ExportFields::kChannels; ++i)
    if (fields.channels >> i & 1) made.source(i) = s.inVector(s.use(operands[i]));
  if (fields.hasRow) s.moveToM0(s.use(operands.back()));
  s.append(made);
  // It reads its registers late, and they must not change until then.
  if (s.chip.has(Chip::kSplitCounters)) {
    s.append({Opcode::s_wait_expcnt, {}, {}});
  } else {
    WaitCounts counts = WaitCounts::none(s.chip);
    counts.exports = 0;
    s.append({Opcode::s_waitcnt, {}, {}, static_cast<int32_t>(counts.encode(s.chip))});
  }
}

} // namespace burin::amdgpu
