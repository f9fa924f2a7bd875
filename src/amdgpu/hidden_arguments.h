// What the runtime puts after a kernel's own arguments, from code object version 5 on.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace burin::amdgpu {

struct HiddenArgument {
  enum Need : uint8_t { kAlways, kIfUsed, kIfPrinting, kIfDynamicLds };

  std::string_view kind;   // its name in the metadata note
  uint8_t offset, size;    // in bytes, from the first hidden argument
  Need need = kAlways;     // when the note lists it
  std::string_view denial; // an attribute that rules its use out
};

/// Those that cost the runtime something to provide are listed only for a kernel that reads hidden arguments at all.
inline constexpr HiddenArgument kHiddenArguments[] = {
    {"hidden_block_count_x", 0, 4},
    {"hidden_block_count_y", 4, 4},
    {"hidden_block_count_z", 8, 4},
    {"hidden_group_size_x", 12, 2},
    {"hidden_group_size_y", 14, 2},
    {"hidden_group_size_z", 16, 2},
    {"hidden_remainder_x", 18, 2},
    {"hidden_remainder_y", 20, 2},
    {"hidden_remainder_z", 22, 2},
    {"hidden_global_offset_x", 40, 8},
    {"hidden_global_offset_y", 48, 8},
    {"hidden_global_offset_z", 56, 8},
    {"hidden_grid_dims", 64, 2},
    {"hidden_printf_buffer", 72, 8, HiddenArgument::kIfPrinting},
    {"hidden_hostcall_buffer", 80, 8, HiddenArgument::kIfUsed, "amdgpu-no-hostcall-ptr"},
    {"hidden_multigrid_sync_arg", 88, 8, HiddenArgument::kIfUsed, "amdgpu-no-multigrid-sync-arg"},
    {"hidden_heap_v1", 96, 8, HiddenArgument::kIfUsed, "amdgpu-no-heap-ptr"},
    {"hidden_default_queue", 104, 8, HiddenArgument::kIfUsed, "amdgpu-no-default-queue"},
    {"hidden_completion_action", 112, 8, HiddenArgument::kIfUsed, "amdgpu-no-completion-action"},
    {"hidden_dynamic_lds_size", 120, 4, HiddenArgument::kIfDynamicLds},
    {"hidden_queue_ptr", 200, 8, HiddenArgument::kIfUsed, "amdgpu-no-queue-ptr"},
};

constexpr unsigned hiddenOffset(std::string_view kind) {
  return std::ranges::find(kHiddenArguments, kind, &HiddenArgument::kind)->offset;
}

} // namespace burin::amdgpu
