// Page faults are a large part of a short run. These tune glibc's heap for fewer, and do nothing with another C
// library.
#pragma once

#include <cstddef>

namespace burin {

/// Each pass frees arrays that the next one would have to fault in again.
void keepFreedMemory();

/// Has the system map, in one call, about as much as a compile of so much IR is sure to use.
void prepareHeapFor(size_t inputBytes);

} // namespace burin
