// Plausible inputs for a kernel that is known only by its metadata.
#pragma once

#include "machine/dispatch.h"

namespace burin::emulator {

/// The element type of an argument, or of what it points to.
struct Element {
  enum class Kind : u8 { Integer, Float, Unknown };
  Kind kind;
  unsigned bytes;
};

struct Output {
  size_t argument;
  Element element;
  std::shared_ptr<Buffer> buffer;
  size_t origin; ///< The offset that the kernel's pointer has in the buffer.
};

struct Inputs {
  Launch launch;
  std::vector<Output> outputs; ///< Every buffer and image.
  std::vector<std::shared_ptr<Buffer>> descriptors;
};

/// Trials differ in the shape of the grid and the range of the integers, since no one choice suits all kernels.
constexpr unsigned kTrialCount = 4;

/// The same kernel, trial and seed give the same inputs, at the same addresses if the memory is in the same state.
Inputs makeInputs(Memory& memory, const Kernel& kernel, unsigned trial, u64 seed);

} // namespace burin::emulator
