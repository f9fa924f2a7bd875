#include "amdgpu/output/descriptor.h"

#include "amdgpu/features.h"
#include "amdgpu/output/object.h"

#include <llvm/Support/MathExtras.h>

namespace burin::amdgpu {
namespace {

// The places of the descriptor's words, in bits. The fields within them are as in LLVM's AMDGPUUsage, "Kernel
// Descriptor", where the three Rsrc words are COMPUTE_PGM_RSRC1 to 3.
constexpr uint16_t kLdsBytes = 0, kScratchBytes = 4 * 8, kKernargBytes = 8 * 8;
constexpr uint16_t kRsrc3 = 44 * 8, kRsrc1 = 48 * 8, kRsrc2 = 52 * 8, kProperties = 56 * 8;
constexpr uint32_t kSgprGranule = 8;

/// The descriptor counts registers in granules, less one.
uint32_t encodeCount(uint32_t registers, uint32_t granule) { return (registers - 1) / granule; }

bool isNotFalse(const Function& function, std::string_view attribute) {
  const std::string* value = function.attributes.find(attribute);
  return !value || *value != "false";
}

} // namespace

KernargSegment kernargSegment(const Module& module, const MachineFunction& code) {
  ArgumentLayout layout = layoutArguments(module, *code.source);
  // llc leaves room for hidden arguments unless told otherwise, and runtimes may have come to rely on its size.
  const bool hidden = code.resources.usesHiddenArguments || !code.source->attributes.find("amdgpu-no-implicitarg-ptr");
  const uint64_t hiddenBytes =
      std::max<uint64_t>(kHiddenArgumentBytes, code.source->attributes.numberOf("amdgpu-implicitarg-num-bytes"));
  const uint64_t size = hidden ? layout.hiddenOffset + hiddenBytes : llvm::alignTo(layout.explicitSize, 4);
  const uint64_t alignment = std::max<uint64_t>(layout.alignment, hidden ? kHiddenArgumentAlignment : 4);
  return {std::move(layout), hidden, size, alignment};
}

Descriptor describeKernel(const Module& module, const MachineFunction& code, uint64_t codeBytes) {
  const KernelResources& used = code.resources;
  const Subtarget& target = *code.target;
  const Chip& chip = *target.chip;
  Descriptor fields;
  auto add = [&](std::string_view directive, uint16_t place, uint32_t value) {
    fields.push_back({directive, value, place, value});
  };
  add("group_segment_fixed_size", kLdsBytes, used.ldsBytes);
  add("private_segment_fixed_size", kScratchBytes, used.scratchBytes);
  add("kernarg_size", kKernargBytes, kernargSegment(module, code).size);
  add("user_sgpr_count", kRsrc2 + 1, userSgprCount(target, used));
  add("user_sgpr_dispatch_ptr", kProperties + 1, used.has(Input::DispatchPtr));
  add("user_sgpr_queue_ptr", kProperties + 2, used.has(Input::QueuePtr));
  add("user_sgpr_kernarg_segment_ptr", kProperties + 3, used.has(Input::KernargPtr));
  add("user_sgpr_dispatch_id", kProperties + 4, used.has(Input::DispatchId));
  const bool isBaseGiven = chip.scratchBase == ScratchBase::kGiven;
  if (!isBaseGiven) add("user_sgpr_flat_scratch_init", kProperties + 5, true);
  if (chip.has(Chip::kPreloading)) add("user_sgpr_kernarg_preload_length", kProperties + 16, used.preloadedDwords);
  if (chip.has(Chip::kWave32)) add("wavefront_size32", kProperties + 10, target.waveSize == 32);
  add("uses_dynamic_stack", kProperties + 11, used.usesDynamicStack);
  add(isBaseGiven ? "enable_private_segment" : "system_sgpr_private_segment_wavefront_offset", kRsrc2,
      used.setsScratchBase || used.scratchBytes > 0 || used.usesDynamicStack);
  add("system_sgpr_workgroup_id_x", kRsrc2 + 7, used.has(Input::GroupIdX));
  add("system_sgpr_workgroup_id_y", kRsrc2 + 8, used.has(Input::GroupIdY));
  add("system_sgpr_workgroup_id_z", kRsrc2 + 9, used.has(Input::GroupIdZ));
  add("system_vgpr_workitem_id", kRsrc2 + 11, used.itemIdCount - 1);

  const uint32_t vgprs = std::max(used.allVgprs(), 1U), sgprs = std::max(used.sgprCount, 1U);
  fields.push_back({"next_free_vgpr", vgprs, kRsrc1, encodeCount(vgprs, target.scaled(chip.vgprEncodingGranule))});
  // With no hidden SGPRs a wave gets all there are, and the count stays 0.
  const uint32_t sgprGranules = chip.hiddenSgprs ? encodeCount(sgprs + chip.hiddenSgprs, kSgprGranule) : 0;
  fields.push_back({"next_free_sgpr", sgprs, kRsrc1 + 6, sgprGranules});
  if (chip.has(Chip::kAccumulators))
    fields.push_back(
        {"accum_offset", used.firstAgpr(), kRsrc3, encodeCount(used.firstAgpr(), KernelResources::kAgprAlignment)});
  if (chip.has(Chip::kSplittableGroups)) add("tg_split", kRsrc3 + 16, target.has(Subtarget::kSplitGroups));
  fields.push_back({"reserve_vcc", used.usesVcc, 0, 0}); // for the assembler alone

  add("float_denorm_mode_32", kRsrc1 + 16, denormalMode(*code.source, /*ofFloats=*/true));
  add("float_denorm_mode_16_64", kRsrc1 + 18, denormalMode(*code.source, /*ofFloats=*/false));
  if (chip.has(Chip::kFloatModes)) {
    add("dx10_clamp", kRsrc1 + 21, isNotFalse(*code.source, "amdgpu-dx10-clamp"));
    add("ieee_mode", kRsrc1 + 23, isNotFalse(*code.source, "amdgpu-ieee"));
  }
  if (!chip.has(Chip::kWorkGroupProcessors)) return fields;
  add("workgroup_processor_mode", kRsrc1 + 29, !target.cuMode);
  add("memory_ordered", kRsrc1 + 30, true); // waits count on it
  add("forward_progress", kRsrc1 + 31, true);
  if (chip.maxPrefetchedLines)
    add("inst_pref_size", kRsrc3 + 4,
        std::min<uint64_t>(llvm::divideCeil(codeBytes, chip.codeLineBytes), chip.maxPrefetchedLines));
  return fields;
}

std::string encodeDescriptor(const Descriptor& descriptor) {
  uint32_t words[kDescriptorBytes / 4] = {};
  for (const DescriptorField& field : descriptor) words[field.place / 32] |= field.bits << field.place % 32;
  return {reinterpret_cast<const char*>(words), kDescriptorBytes};
}

} // namespace burin::amdgpu
