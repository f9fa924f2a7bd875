#include "machine/memory.h"

#include <algorithm>

namespace burin::emulator {
namespace {
constexpr unsigned kSlotBits = 35;
constexpr size_t kAlignment = 256;
} // namespace

Buffer::Buffer(std::string name, u64 address, size_t size)
    : name_(std::move(name)), address_(address), size_(size), storesEnd_(size),
      pages_((size + kOverhangBytes) / kPageBytes + 1),
      storage_(std::make_unique_for_overwrite<u8[]>(pages_.size() * kPageBytes)), pattern_(kAlignment, 0xcd) {}

std::span<u8> Buffer::bytes(size_t offset, size_t count) {
  count = std::min(count, size_ - offset);
  return {touch(offset, std::max<size_t>(count, 1), Access::Load), count};
}

void Buffer::repeat(std::vector<u8> pattern) {
  pattern_ = std::move(pattern);
  std::ranges::fill(pages_, Page::Untouched);
  storedPages_.clear();
  beforeStores_.clear();
}

void Buffer::extend(size_t by) {
  Buffer larger(name_, address_, size_ + by);
  std::ranges::copy(bytes(), larger.bytes().begin());
  *this = std::move(larger);
}

void Buffer::fillPage(size_t page) {
  for (size_t at = page * kPageBytes, end = at + kPageBytes; at < end;) {
    size_t from = at % pattern_.size(), count = std::min(pattern_.size() - from, end - at);
    std::memcpy(&storage_[at], &pattern_[from], count);
    at += count;
  }
  pages_[page] = Page::Filled;
}

u8* Buffer::touch(size_t offset, size_t size, Access kind) {
  for (size_t page = offset / kPageBytes; page * kPageBytes < offset + size; ++page) {
    if (pages_[page] == Page::Untouched) fillPage(page);
    if (kind != Access::Store || pages_[page] == Page::Stale) continue;
    if (pages_[page] == Page::Filled) storedPages_.push_back(page * kPageBytes);
    const u8* start = &storage_[page * kPageBytes];
    beforeStores_[page].assign(start, start + kPageBytes);
    pages_[page] = Page::Stale;
  }
  return kind == Access::ScalarLoad && !beforeStores_.empty() ? readStale(offset, size) : &storage_[offset];
}

u8* Buffer::readStale(size_t offset, size_t size) {
  staleBytes_.clear();
  for (size_t at = offset; at < offset + size; ++at) {
    size_t page = at / kPageBytes;
    staleBytes_.push_back(pages_[page] == Page::Stale ? beforeStores_[page][at % kPageBytes] : storage_[at]);
  }
  return staleBytes_.data();
}

std::shared_ptr<Buffer> Memory::allocate(std::string name, size_t size) {
  size_t alignment = size >= 2 * kPageBytes ? kPageBytes : kAlignment;
  return allocate(std::move(name), size, size / 2 / alignment * alignment);
}

std::shared_ptr<Buffer> Memory::allocate(std::string name, size_t size, size_t boundary) {
  auto slot = std::ranges::find_if(slots_, [](const Slot& s) { return s.alive.expired(); });
  if (slot == slots_.end()) slot = slots_.emplace(slot);
  u64 middle = (u64(slot - slots_.begin() + 1) << kSlotBits) + (u64{5} << 32);
  auto buffer = std::make_shared<Buffer>(std::move(name), middle - boundary, size);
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
  if (kind == Access::Store && (offset < buffer.storesBegin_ || offset + size > buffer.storesEnd_))
    stray("read-only in " + buffer.name_);
  return buffer.touch(offset, size, kind);
}

void Memory::invalidateScalarCache() {
  for (Slot& slot : slots_) {
    if (slot.alive.expired()) continue;
    for (const auto& [page, bytes] : slot.buffer->beforeStores_) slot.buffer->pages_[page] = Buffer::Page::Stored;
    slot.buffer->beforeStores_.clear();
  }
}

} // namespace burin::emulator
