// Builds small code objects with LLVM's tools, and runs them.
#pragma once

#include "machine/dispatch.h"

namespace burin::emulator {

constexpr const char* kUsualChip = "gfx1100";

/// A kernel whose one argument is a buffer. The body finds its address in s[2:3], the work-item id in v0 and eight
/// times that in v1; afterwards each lane stores v[2:3] there. Semicolons separate instructions.
/// The scratch descriptor, if the directives ask for it, is in s[20:23].
struct Source {
  std::string body;
  std::string directives; ///< Lines such as "next_free_vgpr 8", which replace the descriptor's defaults.
  std::string chip = kUsualChip;
};
constexpr unsigned kTestLdsBytes = 512, kTestScratchBytes = 64;

/// The kernels are named k0, k1 and so on. `more` is assembly to put after them.
CodeObject assemble(const std::vector<Source>& kernels, const std::string& more = "", bool link = true);
/// All kernels of an object share the first one's chip and wave size.
constexpr const char* kWave64 = "wavefront_size32 0";
CodeObject compile(const std::string& ir, const std::string& chip = kUsualChip);

struct Outcome {
  std::vector<u64> lanes;
  std::string fault; ///< Empty if there was none.
};

/// Runs each kernel alone, as one work-group.
std::vector<Outcome> runAll(const std::vector<Source>& kernels, u32 items = 32, const std::string& more = "",
                            bool llcErrata = false);

} // namespace burin::emulator
