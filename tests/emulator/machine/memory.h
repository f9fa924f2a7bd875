// The device's address space: buffers far apart, so that a stray access hits none of them.
#pragma once

#include "machine/basics.h"

#include <memory>
#include <vector>

namespace burin::emulator {

/// Flat addresses with these high halves reach LDS and scratch.
constexpr u64 kSharedAperture = u64{0x1000'0000} << 32, kPrivateAperture = u64{0x2000'0000} << 32;

enum class Access : u8 { Load, ScalarLoad, Store };

/// An aligned load that starts inside a segment may run past its end, as it cannot cross a page. Compilers rely on it.
constexpr bool mayOverhang(u64 address, unsigned size, Access kind) {
  return kind != Access::Store && address % std::bit_ceil(size) == 0;
}
/// The room that such a load needs after each segment.
constexpr size_t kOverhangBytes = 64;

class Buffer {
public:
  Buffer(std::string name, u64 address, size_t size);

  const std::string& name() const { return name_; }
  u64 address() const { return address_; }
  std::span<u8> bytes() { return {storage_.data(), size_}; }
  /// Adds bytes at the end; the address stays.
  void extend(size_t by) { storage_.resize((storesEnd_ = size_ += by) + kOverhangBytes); }
  /// Leaves only these offsets open to stores.
  void limitStores(size_t begin, size_t end) { storesBegin_ = begin, storesEnd_ = end; }

private:
  friend class Memory;
  std::string name_;
  u64 address_;
  size_t size_, storesBegin_ = 0, storesEnd_;
  std::vector<u8> storage_;
  std::vector<u8> beforeStores_; ///< What the scalar cache may still hold; empty until a dispatch first stores.
};

class Memory {
public:
  /// The buffer starts as garbage, and lives until the last pointer to it goes.
  std::shared_ptr<Buffer> allocate(std::string name, size_t size);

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
