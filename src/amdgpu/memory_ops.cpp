#include "amdgpu/memory_ops.h"

#include "amdgpu/spaces.h"

#include <span>

namespace burin::amdgpu {
namespace {

#define EVERYWHERE(name)                                                                                               \
  {Opcode::global_##name, Opcode::flat_##name, Opcode::scratch_##name, Opcode::ds_##name, Opcode::buffer_##name}
/// By size, and then by whether they extend the sign.
constexpr MemoryOps kNarrowLoads[2][2] = {{EVERYWHERE(load_u8), EVERYWHERE(load_i8)},
                                          {EVERYWHERE(load_u16), EVERYWHERE(load_i16)}};
constexpr MemoryOps kLoads[] = {EVERYWHERE(load_b32), EVERYWHERE(load_b64), EVERYWHERE(load_b96),
                                EVERYWHERE(load_b128)};
constexpr MemoryOps kNarrowStores[] = {EVERYWHERE(store_b8), EVERYWHERE(store_b16)};
constexpr MemoryOps kStores[] = {EVERYWHERE(store_b32), EVERYWHERE(store_b64), EVERYWHERE(store_b96),
                                 EVERYWHERE(store_b128)};
#undef EVERYWHERE

struct AtomicRow {
  RmwOp op;
  unsigned width;
  Opcode global, flat, lds, ldsReturning, buffer;
};

#define ATOMIC(op, name, letter, width)                                                                                \
  {RmwOp::op,                                                                                                          \
   width,                                                                                                              \
   Opcode::global_atomic_##name##_##letter##width,                                                                     \
   Opcode::flat_atomic_##name##_##letter##width,                                                                       \
   Opcode::ds_##name##_##letter##width,                                                                                \
   Opcode::ds_##name##_rtn_##letter##width,                                                                            \
   Opcode::buffer_atomic_##name##_##letter##width}
#define BOTH_WIDTHS(op, name, letter) ATOMIC(op, name, letter, 32), ATOMIC(op, name, letter, 64)
constexpr AtomicRow kAtomics[] = {
    BOTH_WIDTHS(Add, add, u),
    BOTH_WIDTHS(Sub, sub, u),
    BOTH_WIDTHS(And, and, b),
    BOTH_WIDTHS(Or, or, b),
    BOTH_WIDTHS(Xor, xor, b),
    BOTH_WIDTHS(Max, max, i),
    BOTH_WIDTHS(Min, min, i),
    BOTH_WIDTHS(UMax, max, u),
    BOTH_WIDTHS(UMin, min, u),
    BOTH_WIDTHS(UIncWrap, inc, u),
    BOTH_WIDTHS(UDecWrap, dec, u),
    BOTH_WIDTHS(FAdd, add, f),
    BOTH_WIDTHS(FMin, min, f),
    BOTH_WIDTHS(FMax, max, f),
    {RmwOp::Xchg, 32, Opcode::global_atomic_swap_b32, Opcode::flat_atomic_swap_b32, Opcode::none,
     Opcode::ds_storexchg_rtn_b32, Opcode::buffer_atomic_swap_b32},
    {RmwOp::Xchg, 64, Opcode::global_atomic_swap_b64, Opcode::flat_atomic_swap_b64, Opcode::none,
     Opcode::ds_storexchg_rtn_b64, Opcode::buffer_atomic_swap_b64},
};
constexpr AtomicRow kPairAdditions[] = {ATOMIC(FAdd, pk_add, f, 16), ATOMIC(FAdd, pk_add, bf, 16)};
#undef BOTH_WIDTHS
#undef ATOMIC

/// PCIe carries only exchange, addition and compare-exchange, so other atomics may fail on the host's fine-grained
/// memory. Chips with kFineGrainedAtomics get round that below system scope. On the others a float addition fails even
/// on the device's own fine-grained memory. The IR's metadata may rule such memory out.
bool worksBeyondLds(const Chip& chip, const Access& access) {
  if (access.rmw == RmwOp::Xchg || access.rmw == RmwOp::Add || access.noFineGrained) return true;
  if (chip.has(Chip::kFineGrainedAtomics)) return access.scope != Scope::System || access.noRemote;
  return access.rmw != RmwOp::FAdd && access.noRemote;
}

} // namespace

Opcode MemoryOps::in(unsigned space) const {
  switch (space) {
  case space::kLocal: return lds;
  case space::kPrivate: return scratch;
  case space::kFlat: return flat;
  case space::kFatPointer: return buffer;
  default: return global;
  }
}

const MemoryOps& loadOps(unsigned bytes, bool signExtends) {
  return bytes < 4 ? kNarrowLoads[bytes - 1][signExtends] : kLoads[bytes / 4 - 1];
}
const MemoryOps& storeOps(unsigned bytes) { return bytes < 4 ? kNarrowStores[bytes - 1] : kStores[bytes / 4 - 1]; }

Opcode atomicOpcode(const Chip& chip, Type type, const Access& access, unsigned space, bool returns) {
  const bool addsPairs = access.narrowBytes, ofBfloats = access.signExtends; // see addingPairs
  for (const AtomicRow& row : addsPairs ? std::span(&kPairAdditions[ofBfloats], 1) : std::span(kAtomics)) {
    if (row.op != access.rmw || type.isVector() || (row.width != type.width() && !addsPairs)) continue;
    const bool isFloatMinOrMax = row.op == RmwOp::FMin || row.op == RmwOp::FMax;
    if (isFloatMinOrMax && !chip.has(Chip::kFineGrainedAtomics)) break;
    const Opcode lds = returns || row.lds == Opcode::none ? row.ldsReturning : row.lds;
    const Opcode opcode = MemoryOps{row.global, row.flat, Opcode::none, lds, row.buffer}.in(space);
    const bool flushes = row.op == RmwOp::FAdd && row.width == 32 && chip.has(Chip::kFlushedAtomicSums);
    const bool isRight = worksBeyondLds(chip, access) && (!flushes || access.ignoreDenormal);
    if (chip.has(opcode) && (space == space::kLocal || isRight)) return opcode;
  }
  return Opcode::none;
}

Opcode compareExchangeOpcode(const Chip& chip, Type type, unsigned space) {
  constexpr MemoryOps kWord{Opcode::global_atomic_cmpswap_b32, Opcode::flat_atomic_cmpswap_b32, Opcode::none,
                            Opcode::ds_cmpstore_rtn_b32, Opcode::buffer_atomic_cmpswap_b32};
  constexpr MemoryOps kPair{Opcode::global_atomic_cmpswap_b64, Opcode::flat_atomic_cmpswap_b64, Opcode::none,
                            Opcode::ds_cmpstore_rtn_b64, Opcode::buffer_atomic_cmpswap_b64};
  if (space == space::kLocal && !chip.has(kWord.lds)) // these take the expected value first
    return type == kI32 ? Opcode::ds_cmpst_rtn_b32 : type == kI64 ? Opcode::ds_cmpst_rtn_b64 : Opcode::none;
  return type == kI32 ? kWord.in(space) : type == kI64 ? kPair.in(space) : Opcode::none;
}

LoadToLds loadToLds(uint64_t bytes) {
  using enum Opcode;
  constexpr LoadToLds kLoads[] = {
      {1, global_load_lds_u8, buffer_load_lds_u8},      {2, global_load_lds_u16, buffer_load_lds_u16},
      {4, global_load_lds_b32, buffer_load_lds_b32},    {12, global_load_lds_b96, buffer_load_lds_b96},
      {16, global_load_lds_b128, buffer_load_lds_b128},
  };
  const LoadToLds* found = std::ranges::find(kLoads, bytes, &LoadToLds::bytes);
  return found == std::end(kLoads) ? LoadToLds() : *found;
}

} // namespace burin::amdgpu
