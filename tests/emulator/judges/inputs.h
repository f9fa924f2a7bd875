// Plausible inputs for a kernel that is known by its metadata, and perhaps by a recipe.
#pragma once

#include "judges/recipe.h"
#include "machine/dispatch.h"

namespace burin::emulator {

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
Inputs makeInputs(Program& program, const Kernel& kernel, const Recipe& recipe, unsigned trial, u64 seed);

} // namespace burin::emulator
