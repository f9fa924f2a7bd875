// Scratch on the chips where the kernel points at it: through FLAT_SCRATCH, or through a descriptor.
#include "unit/expectations.h"

namespace burin::emulator {
namespace {

/// The flat scratch init is then in s[4:5]. The wave's offset follows 15 user SGPRs and the group's id, in s16.
constexpr const char* kInit = "user_sgpr_dispatch_id 1 user_sgpr_flat_scratch_init 1";
constexpr const char* kDescriptor = "user_sgpr_private_segment_buffer 1";
constexpr const char* kMisplaced = "but the wave's scratch is at";

#define ADD_OFFSET "s_add_u32 s4, s4, s16; s_addc_u32 s5, s5, 0;"
#define SET_GFX9 "s_mov_b32 flat_scratch_lo, s4; s_mov_b32 flat_scratch_hi, s5;"
#define SET_GFX10 "s_setreg_b32 hwreg(HW_REG_FLAT_SCR_LO), s4; s_setreg_b32 hwreg(HW_REG_FLAT_SCR_HI), s5;"
#define STORE "s_mov_b32 s6, 8; scratch_store_dword off, v0, s6 offset:4;"
#define PRIVATE_12 "s_mov_b64 s[8:9], src_private_base; v_mov_b32 v4, 12; v_mov_b32 v5, s9;"
#define FLAT_LOAD PRIVATE_12 "flat_load_dword v2, v[4:5]; s_waitcnt 0"

TEST(Scratch, FlatScratchMustBeSetUp) {
#define CASES(SET)                                                                                                     \
  {                                                                                                                    \
    {ADD_OFFSET SET STORE FLAT_LOAD, nullptr, kInit}, {STORE, kMisplaced, kInit}, {FLAT_LOAD, kMisplaced, kInit},      \
        {SET STORE, kMisplaced, kInit}, {"s_add_u32 s4, s4, s16;" SET STORE, kMisplaced, kInit}, {                     \
      ADD_OFFSET SET "s_mov_b32 s6, 64; scratch_store_dword off, v0, s6", "stray", kInit                               \
    }                                                                                                                  \
  }
  expectOfEmulator(CASES(SET_GFX9), 128, "gfx90a");
  expectOfEmulator(CASES(SET_GFX10), 128, "gfx1030");
  expectValues({{ADD_OFFSET SET_GFX9 STORE FLAT_LOAD, 70, 70, kInit}}, 128, "", "gfx90a");
  expectValues({{ADD_OFFSET SET_GFX10 STORE FLAT_LOAD, 70, 70, kInit}}, 128, "", "gfx1030");
  expectOfBoth({{SET_GFX9, "FLAT_SCRATCH is the hardware's"}, {STORE, nullptr}}, "gfx942");
}

TEST(Scratch, TheCheckerFollowsTheSetUp) {
#define PATHS(SET, HALF)                                                                                               \
  {                                                                                                                    \
    {SET STORE, nullptr, kInit}, {HALF STORE, "may not have been set up", kInit}, {                                    \
      "s_cbranch_scc0 1f;" SET "1:;" STORE, "may not have been set up", kInit                                          \
    }                                                                                                                  \
  }
  expectRule(Llc::HeldToIt, "gfx90a", PATHS(SET_GFX9, "s_mov_b32 flat_scratch_lo, s4;"));
  expectRule(Llc::HeldToIt, "gfx1030", PATHS(SET_GFX10, "s_setreg_b32 hwreg(HW_REG_FLAT_SCR_HI), s5;"));
}

TEST(Scratch, NegativeOffsets) {
#define BELOW_SCALAR "s_mov_b32 s6, 8; scratch_store_dword off, v0, s6 offset:-4"
#define BELOW_VECTOR "v_mov_b32 v4, 8; scratch_store_dword v4, v0, off offset:-4"
  expectOfBoth({{ADD_OFFSET SET_GFX9 BELOW_SCALAR, "negative offset", kInit},
                {ADD_OFFSET SET_GFX9 BELOW_VECTOR, nullptr, kInit}},
               "gfx90a");
  expectOfEmulator(
      {{ADD_OFFSET SET_GFX10 BELOW_SCALAR, nullptr, kInit},
       {ADD_OFFSET SET_GFX10 "scratch_store_dword off, v0, off offset:4", nullptr, kInit},
       {ADD_OFFSET SET_GFX10 "v_mov_b32 v4, -4; scratch_store_dword v4, v0, off offset:8", "stray", kInit}},
      32, "gfx1030");
}

TEST(Scratch, ThroughTheDescriptor) {
#define MOVE_DESCRIPTOR "s_add_u32 s20, s20, s16; s_addc_u32 s21, s21, 0;"
#define BUFFER_STORE "buffer_store_dword v0, off, s[20:23], 0 offset:12;"
// A scalar offset counts the bytes of the whole wave.
#define LOAD_BY(scalar) "s_movk_i32 s6, " #scalar "; buffer_load_dword v2, off, s[20:23], s6 offset:4; s_waitcnt 0"
  for (const char* chip : {"gfx90a", "gfx1030"})
    expectOfEmulator({{MOVE_DESCRIPTOR BUFFER_STORE, nullptr, kDescriptor},
                      {BUFFER_STORE, kMisplaced, kDescriptor},
                      {"s_add_u32 s20, s20, s16;" BUFFER_STORE, kMisplaced, kDescriptor},
                      {MOVE_DESCRIPTOR "buffer_store_dword v0, off, s[20:23], 0 offset:64", "stray", kDescriptor}},
                     128, chip);
  expectValues({{MOVE_DESCRIPTOR BUFFER_STORE LOAD_BY(512), 70, 70, kDescriptor}}, 128, "", "gfx90a");
  expectValues({{MOVE_DESCRIPTOR BUFFER_STORE LOAD_BY(256), 70, 70, kDescriptor}}, 128, "", "gfx1030");
}

TEST(Scratch, FlatScratchTakesTwoOfTheCountedSgprs) {
  // The descriptor counts 32.
  expectOfChecker({{"s_mov_b32 s27, 0", nullptr, "next_free_sgpr 26"},
                   {SET_GFX9 "s_mov_b32 s25, 0", nullptr, "next_free_sgpr 26"},
                   {SET_GFX9 "s_mov_b32 s26, 0", "s26 is beyond", "next_free_sgpr 26"}},
                  "gfx90a");
}

} // namespace
} // namespace burin::emulator
