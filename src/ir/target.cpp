#include "ir/target.h"

namespace burin {
namespace {

using enum Target::Pipeline;
using enum Target::Trait;

constexpr unsigned kAll32[] = {32}, kAll64[] = {64};
/// Generic, global, region, LDS, constant, private, constant with 32-bit addresses, buffer fat pointers, buffer
/// resources, strided buffer pointers, and all others.
constexpr unsigned kAmdgpuWidths[] = {64, 64, 32, 32, 64, 32, 32, 160, 128, 192, 64};

constexpr Target spirv(Target::Pipeline pipeline, Target::Trait entryPoints, std::span<const unsigned> pointerWidths) {
  return {.pipeline = pipeline,
          .traits = static_cast<uint16_t>(kCompiledAgain | entryPoints),
          .spaces = kOpenClSpaces,
          .pointerWidths = pointerWidths,
          .ownOperations = "spv.",
          .foreignIntrinsics = "llvm.amdgcn."};
}

} // namespace

constexpr Target kSpirv32Target = spirv(OpenCl, kKernels, kAll32);
constexpr Target kSpirv64Target = spirv(OpenCl, kKernels, kAll64);
constexpr Target kVulkanTarget = spirv(Vulkan, kShaders, kAll64);
constexpr Target kAmdgpuTarget{.pipeline = Amdgpu,
                               .traits =
                                   kFullyOptimised | kNumericPointers | kIndexedRegisters | kFencedSpaces | kCodeObject,
                               .spaces = kAmdgpuSpaces,
                               .pointerWidths = kAmdgpuWidths,
                               .ownOperations = "amd.",
                               .foreignIntrinsics = "llvm.spv."};

} // namespace burin
