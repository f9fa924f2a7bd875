// What the tests expect of small kernels: values, faults and the checker's verdicts.
#pragma once

#include "unit/kernels.h"

#include <gtest/gtest.h>

namespace burin::emulator {

struct Case {
  const char* body; ///< v[2:3] start as zero.
  u64 expected;     ///< In v[2:3] of `lane`.
  unsigned lane = 0;
  const char* directives = "";
};

/// A body, and part of the message that it must draw; null if it must draw none.
struct Verdict {
  const char *body, *message;
  const char* directives = "";
};

void expectValues(const std::vector<Case>& cases, u32 items = 32, const std::string& more = "",
                  const char* chip = kUsualChip);
void expectOfEmulator(const std::vector<Verdict>& verdicts, u32 items = 32, const char* chip = kUsualChip);
void expectOfChecker(const std::vector<Verdict>& verdicts, const char* chip = kUsualChip);
void expectOfBoth(const std::vector<Verdict>& verdicts, const char* chip = kUsualChip);

constexpr const char* kMarkOfLlc = ".section .AMDGPU.gpr_maximums, \"\", @progbits;";
/// Whether the code that the rule rejects passes under llc-errata.
enum class Llc : u8 { HeldToIt, Spared };
void expectRule(Llc llc, const char* chip, const std::vector<Verdict>& verdicts);

} // namespace burin::emulator
