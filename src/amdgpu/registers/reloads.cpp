#include "amdgpu/registers/reloads.h"

namespace burin::amdgpu {
namespace {

/// How many instructions ahead of its reader a reload may start, and for how many a value is kept for the next.
constexpr uint32_t kMaxLead = 192, kMaxKeep = 96;
/// How many values are remembered as being in registers.
constexpr size_t kMaxHeld = 32;

} // namespace

void Reloads::cut(uint32_t position) {
  floor_ = position;
  held_.clear();
}

void Reloads::take(uint32_t first, uint32_t last, unsigned size) {
  for (uint32_t at = first; at <= last && at < headroom_.pressures.size(); ++at)
    headroom_.pressures[at] += static_cast<int>(size);
}

void Reloads::hold(Held held) {
  if (held_.size() == kMaxHeld) held_.erase(held_.begin());
  held_.push_back(held);
}

Operand Reloads::reuse(uint32_t slot, unsigned size, uint32_t position) {
  for (Held& held : llvm::reverse(held_)) {
    const bool hasAll = slot >= held.slot && slot + size <= held.slot + held.temp.size;
    if (!hasAll || position - held.until > kMaxKeep) continue;
    if (size != held.temp.size && (size > 1 || !held.temp.isVector())) continue; // a part may lack a tuple's alignment
    for (uint32_t at = held.until + 1; at < position; ++at)
      if (!isFree(at, held.temp.size)) return {};
    if (held.until != position && headroom_.pressures.empty()) return {}; // then only one instruction shares it
    take(held.until + 1, position, held.temp.size);
    held.until = position;
    return held.temp.part(slot - held.slot, size);
  }
  return {};
}

uint32_t Reloads::add(Operand temp, uint32_t slot, uint32_t position) {
  uint32_t earliest = std::max(floor_, position - std::min(position, kMaxLead)), start = position;
  for (unsigned dword = 0; dword < temp.size; ++dword) earliest = std::max(earliest, storedSince_.lookup(slot + dword));
  while (start > earliest && isFree(start - 1, temp.size)) --start;
  take(start, position, temp.size);
  hold({temp, slot, position});
  return start;
}

void Reloads::stored(Operand temp, uint32_t slot, uint32_t position) {
  if (headroom_.pressures.empty()) return held_.clear();
  for (unsigned dword = 0; dword < temp.size; ++dword) storedSince_[slot + dword] = position + 1;
  const auto isOverwritten = [&](const Held& held) {
    return held.slot < slot + temp.size && slot < held.slot + held.temp.size;
  };
  std::erase_if(held_, isOverwritten);
  take(position + 1, position + 1, temp.size);
  hold({temp, slot, position + 1});
}

} // namespace burin::amdgpu
