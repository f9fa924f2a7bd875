#include "heap.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace burin {

void keepFreedMemory() {
#ifdef __GLIBC__
  constexpr int kKept = 32 << 20, kGrowth = 4 << 20;
  mallopt(M_MMAP_THRESHOLD, kKept);
  mallopt(M_TRIM_THRESHOLD, kKept);
  mallopt(M_TOP_PAD, kGrowth);
#endif
}

void prepareHeapFor([[maybe_unused]] size_t inputBytes) {
#if defined(__GLIBC__) && defined(MADV_POPULATE_WRITE)
  constexpr size_t kLeast = 64 << 10, kPerInputByte = 16, kMost = 2 << 20;
  const size_t bytes = std::min(kLeast + kPerInputByte * inputBytes, kMost);
  char* block = static_cast<char*>(std::malloc(bytes));
  if (!block) return;
  const size_t intoPage = reinterpret_cast<uintptr_t>(block) % getpagesize();
  madvise(block - intoPage, bytes, MADV_POPULATE_WRITE); // only a hint: Linux before 5.14 refuses it
  std::free(block);
#endif
}

} // namespace burin
