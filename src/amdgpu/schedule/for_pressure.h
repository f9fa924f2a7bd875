// Orders that need few registers, whatever they cost in waiting.
#pragma once

#include "amdgpu/schedule/dependences.h"

namespace burin::amdgpu {

/// None suits all code.
enum class Strategy : uint8_t {
  Greedy,     // between equals, keeps the order of the code
  DepthFirst, // between equals, finishes what was started last
  Lazy,       // keeps the order of the code, but for nodes that add no registers and are no matrix products
};
inline constexpr Strategy kStrategies[] = {Strategy::DepthFirst, Strategy::Greedy, Strategy::Lazy};

/// Works from the end of the region to its start, always with the node that adds the fewest live registers. `weights`
/// says what one of each file counts for. Then goes forward again, and takes each node that adds none as soon as it
/// can.
Order orderForPressure(const DependenceGraph& graph, Pressure weights, Strategy strategy);

} // namespace burin::amdgpu
