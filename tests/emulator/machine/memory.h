// The device's address space: buffers far apart, so that a stray access hits none of them.
#pragma once

#include "machine/basics.h"

#include <memory>
#include <unordered_map>
#include <vector>

namespace burin::emulator {

/// Flat addresses with these high halves reach LDS and scratch.
constexpr u64 kSharedAperture = u64{0x1000'0000} << 32, kPrivateAperture = u64{0x2000'0000} << 32;
/// Where scratch lies for chips whose kernels point at it themselves. Its 4 GiB boundary comes before any wave's part.
constexpr u64 kScratchBacking = 0xff00'f800'0000;
/// Also true of an address that has lost a carry or an offset on its way there.
constexpr bool isNearScratchBacking(u64 address) { return address >> 40 == kScratchBacking >> 40; }

enum class Access : u8 { Load, ScalarLoad, Store };

/// An aligned load that starts inside a segment may run past its end, as it cannot cross a page. Compilers rely on it.
constexpr bool mayOverhang(u64 address, unsigned size, Access kind) {
  return kind != Access::Store && address % std::bit_ceil(size) == 0;
}
/// The room that such a load needs after each segment.
constexpr size_t kOverhangBytes = 64;

constexpr size_t kPageBytes = 4096;

/// A page gets its contents when it is first touched, so a huge buffer costs only what a kernel uses of it.
class Buffer {
public:
  Buffer(std::string name, u64 address, size_t size);

  u64 address() const { return address_; }
  std::span<u8> bytes() { return bytes(0, size_); }
  /// Up to `count` bytes, fewer at the end.
  std::span<u8> bytes(size_t offset, size_t count);
  /// Replaces the contents by repetitions of the pattern.
  void repeat(std::vector<u8> pattern);
  const std::vector<u8>& pattern() const { return pattern_; }
  /// The offsets of the pages that kernels have stored to.
  const std::vector<size_t>& storedPages() const { return storedPages_; }
  /// Adds bytes at the end; the address stays.
  void extend(size_t by);
  /// Leaves only these offsets open to stores.
  void limitStores(size_t begin, size_t end) { storesBegin_ = begin, storesEnd_ = end; }

private:
  friend class Memory;
  /// A Stale page has been stored to since the scalar cache was invalidated.
  enum class Page : u8 { Untouched, Filled, Stored, Stale };
  u8* touch(size_t offset, size_t size, Access kind);
  void fillPage(size_t page);
  u8* readStale(size_t offset, size_t size);

  std::string name_;
  u64 address_;
  size_t size_, storesBegin_ = 0, storesEnd_;
  std::vector<Page> pages_;
  std::unique_ptr<u8[]> storage_;
  std::vector<u8> pattern_, staleBytes_;
  std::vector<size_t> storedPages_;
  std::unordered_map<size_t, std::vector<u8>> beforeStores_; ///< What the scalar cache may still hold of each page.
};

class Memory {
public:
  /// The buffer starts as garbage, and lives until the last pointer to it goes.
  std::shared_ptr<Buffer> allocate(std::string name, size_t size);
  /// With a 4 GiB boundary at this offset, where a dropped carry shows. Otherwise it runs through the middle.
  std::shared_ptr<Buffer> allocate(std::string name, size_t size, size_t boundary);

  /// Faults unless the bytes lie in one buffer.
  u8* access(u64 address, unsigned size, Access kind);

  /// Lets scalar loads see all stores so far, as happens between dispatches.
  void invalidateScalarCache();

private:
  struct Slot {
    Buffer* buffer;
    std::weak_ptr<Buffer> alive;
  };
  std::vector<Slot> slots_;
};

} // namespace burin::emulator
