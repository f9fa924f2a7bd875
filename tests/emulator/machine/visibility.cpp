#include "machine/visibility.h"

#include "machine/wave.h"

#include <algorithm>

namespace burin::emulator {
namespace {
/// Enough to catch a missing wait, and a bound on what each barrier costs.
constexpr size_t kRememberedStores = 256;
constexpr ptrdiff_t kWidestStore = 16;

std::string storeWaitText(const Chip& chip) {
  return chip.isGfx9() ? "vmcnt(0)" : chip.isGfx12() ? "storecnt(0)" : "vscnt(0)";
}
} // namespace

void PendingStores::add(const StoredBytes& bytes) {
  std::deque<StoredBytes>& stores = bytes.ldsNumber ? lds : global;
  if (stores.size() == kRememberedStores) stores.pop_front();
  stores.push_back(bytes);
}

void UnpublishedStores::openBarrier(std::span<Wave> waves) {
  stores_.clear();
  for (Wave& wave : waves) {
    const PendingStores& stores = wave.storesAtSignal ? *wave.storesAtSignal : wave.pendingStores;
    for (const auto* pending : {&stores.lds, &stores.global, &stores.fills})
      if (wave.state == Wave::State::AtBarrier) stores_.insert(stores_.end(), pending->begin(), pending->end());
    wave.storesAtSignal.reset();
  }
  std::ranges::sort(stores_, {}, &StoredBytes::begin);
}

void UnpublishedStores::checkRead(const Wave& reader, const u8* begin, unsigned size) const {
  auto address = [](const u8* pointer) { return reinterpret_cast<intptr_t>(pointer); };
  auto store = std::ranges::partition_point(
      stores_, [&](const StoredBytes& s) { return address(s.begin) + kWidestStore <= address(begin); });
  for (; store != stores_.end() && address(store->begin) < address(begin + size); ++store)
    if (address(store->end) > address(begin) && store->writer != &reader)
      fault(std::string("reads what another wave stored before a barrier with no wait for ") +
            (store->ldsNumber ? waitText(LdsEvent, 0, reader.chip) : storeWaitText(reader.chip)));
}

void UnpublishedStores::forgive(const Wave& writer) {
  std::erase_if(stores_, [&](const StoredBytes& store) { return store.writer == &writer; });
}

} // namespace burin::emulator
