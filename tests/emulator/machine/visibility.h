// A barrier orders no memory. This notices a wave that relies on a store which another did not wait for before one.
#pragma once

#include "machine/instruction.h"

#include <deque>

namespace burin::emulator {

struct StoredBytes {
  const u8 *begin, *end; ///< On the host, so that LDS and global memory need no telling apart.
  u32 ldsNumber;         ///< Its place in the order of the wave's LDS instructions; 0 for global memory.
  const Wave* writer;
  u32 loadNumber = 0; ///< For a load to LDS, its place among the wave's loads.
};

/// A wave's latest stores that it has not waited for.
struct PendingStores {
  std::deque<StoredBytes> lds, global;
  std::deque<StoredBytes> fills; ///< Loads to LDS: all of them, as the wave itself must wait too.
  void add(const StoredBytes& bytes);
};

/// The stores that were pending when a work-group's last barrier opened.
class UnpublishedStores {
public:
  void openBarrier(std::span<Wave> waves);
  void checkRead(const Wave& reader, const u8* begin, unsigned size) const;
  /// An atomic may publish the wave's stores by other means.
  void forgive(const Wave& writer);

private:
  std::vector<StoredBytes> stores_; ///< By address.
};

} // namespace burin::emulator
