// All that the importer and the shared passes know of a target. They ask for a trait, and never for a target by name.
#pragma once

#include "ir/op.h"
#include "ir/spaces.h"

#include <span>

namespace burin {

struct Target {
  /// Says which passes run, and which back end writes the output. Only the driver asks.
  enum class Pipeline : uint8_t { OpenCl, Amdgpu, Vulkan };

  enum Trait : uint16_t {
    /// A driver compiles the output again. It takes annotations, execution modes, arithmetic fences and the types of
    /// its own handles, and has no debugger to call.
    kCompiledAgain = 1 << 0,
    /// Nothing optimises after burin, so hints about memory are kept and used, and stack variables leave memory.
    kFullyOptimised = 1 << 1,
    /// A pointer is only a number, and a global one is the same number as a generic one to that place.
    kNumericPointers = 1 << 2,
    /// Registers can be indexed at run time, so a small array need not be in memory.
    kIndexedRegisters = 1 << 3,
    /// A fence can be for one address space.
    kFencedSpaces = 1 << 4,
    /// The output is an ELF file for HSA: its entry points are exported symbols, and a variable may have two names.
    kCodeObject = 1 << 5,
    /// OpenCL's kernels, which the runtime finds whatever their linkage.
    kKernels = 1 << 6,
    /// Vulkan's shaders: entry points have a stage, nothing links to them, and arithmetic may be reordered.
    kShaders = 1 << 7,
  };

  Pipeline pipeline;
  uint16_t traits;
  MemorySpaces spaces;
  std::span<const unsigned> pointerWidths; // by address space; the last is for all further ones
  std::string_view ownOperations;          // how their names start
  std::string_view foreignIntrinsics;      // how the names start of those that are another target's

  bool has(Trait trait) const { return traits & trait; }
  bool has(Op op) const { return !isTargetsOwn(op) || info(op).text.starts_with(ownOperations); }
};

extern const Target kSpirv32Target, kSpirv64Target, kVulkanTarget, kAmdgpuTarget;

} // namespace burin
