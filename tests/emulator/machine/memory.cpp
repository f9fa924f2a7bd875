#include "machine/memory.h"

#include <algorithm>

namespace burin::emulator {
namespace {
constexpr unsigned kSlotBits = 35;
constexpr size_t kAlignment = 256, kPage = 4096;
} // namespace

Buffer::Buffer(std::string name, u64 address, size_t size)
    : name_(std::move(name)), address_(address), size_(size), storesEnd_(size), storage_(size + kOverhangBytes, 0xcd) {}

std::shared_ptr<Buffer> Memory::allocate(std::string name, size_t size) {
  auto slot = std::ranges::find_if(slots_, [](const Slot& s) { return s.alive.expired(); });
  if (slot == slots_.end()) slot = slots_.emplace(slot);
  // A 4 GiB boundary runs through the middle, so that a dropped carry shows.
  u64 middle = (u64(slot - slots_.begin() + 1) << kSlotBits) + (u64{5} << 32);
  u64 alignment = size >= 2 * kPage ? kPage : kAlignment;
  auto buffer = std::make_shared<Buffer>(std::move(name), middle - size / 2 / alignment * alignment, size);
  *slot = {buffer.get(), buffer};
  return buffer;
}

u8* Memory::access(u64 address, unsigned size, Access kind) {
  auto stray = [&](const std::string& where) {
    fault("stray " + std::to_string(size) + "-byte " + (kind == Access::Store ? "store" : "load") + " at " +
          hex(address) + ", " + where);
  };
  u64 slot = (address >> kSlotBits) - 1;
  if (slot >= slots_.size() || slots_[slot].alive.expired()) stray("near no buffer");
  Buffer& buffer = *slots_[slot].buffer;
  u64 offset = address - buffer.address_;
  if (offset >= buffer.size_ || (offset + size > buffer.size_ && !mayOverhang(address, size, kind)))
    stray("offset " + std::to_string(i64(offset)) + " of " + buffer.name_ + " (" + std::to_string(buffer.size_) +
          " bytes)");
  if (kind == Access::Store) {
    if (offset < buffer.storesBegin_ || offset + size > buffer.storesEnd_) stray("read-only in " + buffer.name_);
    if (buffer.beforeStores_.empty()) buffer.beforeStores_ = buffer.storage_;
  }
  bool stale = kind == Access::ScalarLoad && !buffer.beforeStores_.empty();
  return &(stale ? buffer.beforeStores_ : buffer.storage_)[offset];
}

void Memory::invalidateScalarCache() {
  for (Slot& slot : slots_)
    if (!slot.alive.expired()) slot.buffer->beforeStores_.clear();
}

} // namespace burin::emulator
