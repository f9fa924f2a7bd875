// The pipeline. Printing, timing, verifying, disabling and stopping after a pass all come from its row.
#include "driver/pipeline.h"

#include "amdgpu/emit.h"
#include "amdgpu/late/passes.h"
#include "amdgpu/lower/cold_calls.h"
#include "amdgpu/lower/index_registers.h"
#include "amdgpu/lower/launch.h"
#include "amdgpu/lower/library.h"
#include "amdgpu/lower/split_addresses.h"
#include "amdgpu/lower/step_pointers.h"
#include "amdgpu/lower/traps.h"
#include "amdgpu/machine_text.h"
#include "amdgpu/passes.h"
#include "amdgpu/print.h"
#include "amdgpu/registers/check.h"
#include "ir/builder.h"
#include "passes/loops.h"
#include "passes/optimiser/passes.h"
#include "passes/optimiser/simplify.h"
#include "passes/prepare.h"
#include "passes/rule_sets.h"
#include "passes/structurize.h"
#include "spirv/emit.h"
#include "spirv/shader/passes.h"

namespace burin {
namespace {

using enum Pass::Targets;
using enum Pass::Need;

void promote(Context& context, Function& function) {
  const bool isRaw = !function.attributes.isOptimised && context.module.arch == Arch::Amdgpu;
  if (isRaw) promoteScalars(function);
  promoteAllocas(context.module, function, isRaw ? IndexedArrays::kLeft : IndexedArrays::kPromoted);
}
void promoteArrays(Context& context, Function& function) {
  if (!promoteAllocas(context.module, function, IndexedArrays::kPromoted)) return;
  narrowGenericPointers(context.module, function);
  simplifySweep(context.module, function, Hints::kUsedUp);
}
void inferSpaces(Context& context, Function& function) {
  if (function.attributes.isOptimised)
    inferAddressSpaces(context, function);
  else
    narrowGenericPointers(context.module, function); // `facts` sweeps next
}
void simplifyByFacts(Context& context, Function& function) { simplifySweep(context.module, function, Hints::kUsedUp); }
void simplify(Context& context, Function& function) { rewrite(context.module, function, simplifySpirvRules); }

constexpr Pass kPasses[] = {
    {"contraction", kAll, kRequired, applyContraction},

    {"inline", kVulkan, kRequired, spirv::shader::inlineIntoEntries},
    {"traps", kVulkan, kRequired, spirv::leaveAtTraps},
    {"statics", kVulkan, kRequired, spirv::shader::localizeStatics},
    {"promote", kVulkan, kRequired, promote}, // bindings must be constants
    {"intrinsics", kVulkan, kRequired, spirv::shader::lowerIntrinsics},
    {"simplify", kVulkan, kOptional, simplify},
    {"facts", kVulkan, kForRaw, simplifyByFacts},
    {"simplify-cfg", kVulkan, kOptional, simplifyCfg},
    {"transfers", kVulkan, kRequired, spirv::shader::expandTransfers},
    {"legalize", kVulkan, kRequired, spirv::shader::legalizeTypes},
    {"addresses", kVulkan, kRequired, spirv::shader::lowerAddresses},
    {"narrow", kVulkan, kRequired, spirv::shader::narrowIndices}, // what a device must have does not depend on -O
    {"lower", kVulkan, kRequired, spirv::shader::lowerOperations},
    {"structurize", kVulkan, kRequired, spirv::shader::structurize},

    {"operands", kAmdgpu, kOptional, amdgpu::dropUnusedOperands},
    {"library", kAmdgpu, kOptional, amdgpu::foldLibraryCalls},
    {"callees", kAmdgpu, kOptional, simplifyCallees},
    {"cold-calls", kAmdgpu, kOptional, amdgpu::allowColdCalls},
    {"inline", kAmdgpu, kRequired, inlineCalls},
    {"calls", kAmdgpu, kRequired, amdgpu::lowerCalls},
    {"promote", kBoth, kOptional, promote},
    {"address-spaces", kAmdgpu, kOptional, inferSpaces},
    {"facts", kAmdgpu, kForRaw, amdgpu::simplifyForLaunch},
    {"simplify-cfg", kAmdgpu, kOptional, simplifyCfg},
    {"thread", kAmdgpu, kForRaw, threadBranches},
    {"unroll", kAmdgpu, kOptional, unrollLoops},
    {"promote", kAmdgpu, kForRaw, promoteArrays},
    {"merge-arms", kAmdgpu, kForRaw, mergeArms},
    {"rotate", kAmdgpu, kForRaw, rotateLoops},
    {"forward", kAmdgpu, kForRaw, forwardMemory},
    {"hoist-accesses", kAmdgpu, kForRaw, hoistAccesses},
    {"drop-hints", kAmdgpu, kRequired, dropHints},
    {"split-addresses", kAmdgpu, kOptional, amdgpu::splitAddresses},
    {"join-guards", kAmdgpu, kOptional, joinGuards},
    {"hoist", kAmdgpu, kOptional, hoistInvariants},
    {"step-pointers", kAmdgpu, kOptional, amdgpu::stepPointers},

    {"facts", kSpirv, kForRaw, simplifyByFacts},
    {"simplify-cfg", kSpirv, kForRaw, simplifyCfg},
    {"thread", kSpirv, kForRaw, threadBranches},
    {"forward", kSpirv, kForRaw, forwardMemory},
    {"builtins", kSpirv, kRequired, spirv::lowerBuiltins},
    {"globals", kSpirv, kRequired, spirv::placeGlobals},
    {"fills", kSpirv, kRequired, spirv::fillByCopying},
    {"traps", kSpirv, kRequired, spirv::leaveAtTraps},
    {"simplify", kSpirv, kOptional, simplify},
    {"legalize", kSpirv, kRequired, spirv::legalizeTypes},
    {"lower", kSpirv, kRequired, spirv::lowerOperations},

    {"arguments", kAmdgpu, kRequired, amdgpu::lowerArguments},
    {"switches", kAmdgpu, kRequired, lowerSwitches},
    {"pack", kAmdgpu, kOptional, amdgpu::packNarrowVectors},
    {"index-registers", kAmdgpu, kOptional, amdgpu::indexRegisters},
    {"legalize", kAmdgpu, kRequired, amdgpu::legalizeTypes},
    {"addresses", kAmdgpu, kRequired, amdgpu::lowerAddresses},
    {"memory", kAmdgpu, kRequired, amdgpu::mergeMemory},
    {"widen-phis", kAmdgpu, kOptional, amdgpu::widenPhis},
    {"atomics", kAmdgpu, kOptional, amdgpu::combineAtomics},
    {"assertions", kAmdgpu, kOptional, amdgpu::branchToTrapsTogether},
    {"lower", kAmdgpu, kRequired, amdgpu::lowerOperations},
    {"place-late", kAmdgpu, kOptional, placeLate},
    {"structurize", kAmdgpu, kRequired, structurize},
    {"select", kAmdgpu, kRequired, amdgpu::select},
    {"fuse", kAmdgpu, kOptional, amdgpu::fuse},
    {"sub-dwords", kAmdgpu, kOptional, amdgpu::foldSubDwords},
    {"pair-floats", kAmdgpu, kOptional, amdgpu::pairFloats},
    {"schedule", kAmdgpu, kOptional, amdgpu::schedule},
    {"literals", kAmdgpu, kRequired, amdgpu::moveLiterals},
    {"whole-wave", kAmdgpu, kRequired, amdgpu::placeWholeWaveTemps},
    {"allocate", kAmdgpu, kRequired, amdgpu::allocateRegisters, amdgpu::allocateAndCheck},
    {"broadcasts", kAmdgpu, kRequired, amdgpu::widenBroadcasts},
    {"frame", kAmdgpu, kRequired, amdgpu::buildFrame},
    {"branches", kAmdgpu, kRequired, amdgpu::finishBranches},
    {"assembly", kAmdgpu, kRequired, amdgpu::expandAssembly},
    {"conditions", kAmdgpu, kOptional, amdgpu::foldConditions},
    {"shrink", kAmdgpu, kOptional, amdgpu::shrinkInstructions},
    {"dual-issue", kAmdgpu, kOptional, amdgpu::formDualIssue},
    {"indexing", kAmdgpu, kRequired, amdgpu::expandIndexing},
    {"got", kAmdgpu, kRequired, amdgpu::loadGotEntries},
    {"waits", kAmdgpu, kRequired, amdgpu::insertWaits},
    {"hazards", kAmdgpu, kRequired, amdgpu::resolveHazards},
    {"wave64-hazards", kAmdgpu, kRequired, amdgpu::resolveWave64Hazards},
    {"scalar-hazards", kAmdgpu, kRequired, amdgpu::resolveScalarHazards},
    {"wait-states", kAmdgpu, kRequired, amdgpu::insertWaitStates},
    {"hints", kAmdgpu, kOptional, amdgpu::insertHints},
    {"preload", kAmdgpu, kRequired, amdgpu::addPreloadPrologue},
};

} // namespace

std::span<const Pass> passes() { return kPasses; }

std::string emit(Context& context, std::span<amdgpu::MachineFunction> machineCode, spirv::Needs* needs) {
  if (context.module.arch != Arch::Amdgpu) return spirv::emit(context, needs);
  return amdgpu::emit(context, machineCode);
}

std::string printMachineCode(const amdgpu::MachineFunction& function, const Options& options) {
  return options.machineText ? amdgpu::writeMachineText(function) : amdgpu::print(function);
}

} // namespace burin
