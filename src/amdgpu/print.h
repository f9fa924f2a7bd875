// Machine code as text, in the syntax of LLVM's assembler.
#pragma once

#include "amdgpu/machine.h"

#include <string>

namespace llvm {
class raw_ostream;
}

namespace burin::amdgpu {

struct SpecialRegister {
  unsigned id;
  std::string_view single, pair; // its names alone, and together with the next
};
inline constexpr SpecialRegister kSpecialRegisters[] = {
    {reg::kVcc, "vcc_lo", "vcc"},
    {reg::kVcc + 1, "vcc_hi"},
    {reg::kNull, "null", "null"},
    {reg::kM0, "m0"},
    {reg::kExec, "exec_lo", "exec"},
    {reg::kExec + 1, "exec_hi"},
    {reg::kFlatScratch, "flat_scratch_lo", "flat_scratch"},
    {reg::kFlatScratch + 1, "flat_scratch_hi"},
    {reg::kSharedBase, "src_shared_base", "src_shared_base"},
    {reg::kPrivateBase, "src_private_base", "src_private_base"},
    {reg::kScc, "src_scc", "src_scc"},
};

/// RDNA 4's scopes and temporal hints, by number. One hint has another name at the system's scope.
inline constexpr std::string_view kScopeNames[] = {"SCOPE_CU", "SCOPE_SE", "SCOPE_DEV", "SCOPE_SYS"};
inline constexpr unsigned kTemporalHints = 8;
std::string hintName(const OpcodeInfo& row, unsigned hint, bool isSystem);

/// A function at any stage. Temporaries are %s5 and %v7[1:2], and blocks bb0, bb1 and so on.
std::string print(const MachineFunction& code);

/// One instruction, or the two of a dual issue. A branch's target is `labelPrefix` and the number of the block.
void printInstruction(llvm::raw_ostream& out, std::span<const MachineInst> group, const Subtarget& target,
                      std::string_view labelPrefix);

} // namespace burin::amdgpu
