// The pipeline. Printing, timing, verifying, disabling and stopping after a pass all come from its row.
#include "driver/pipeline.h"

#include "amdgpu/back_end.h"
#include "amdgpu/late/passes.h"
#include "amdgpu/lower/cold_calls.h"
#include "amdgpu/lower/index_registers.h"
#include "amdgpu/lower/launch.h"
#include "amdgpu/lower/library.h"
#include "amdgpu/lower/split_addresses.h"
#include "amdgpu/lower/step_pointers.h"
#include "amdgpu/lower/traps.h"
#include "amdgpu/passes.h"
#include "amdgpu/registers/check.h"
#include "ir/builder.h"
#include "passes/loops.h"
#include "passes/optimiser/passes.h"
#include "passes/optimiser/simplify.h"
#include "passes/prepare.h"
#include "passes/rule_sets.h"
#include "passes/structurize.h"
#include "spirv/back_end.h"
#include "spirv/emit.h"
#include "spirv/shader/passes.h"

namespace burin {
namespace {

using enum Pass::Targets;
using enum Pass::Need;
using amdgpu::onCode;
using amdgpu::peephole;

/// In raw IR, an array with a run-time index waits for promoteArrays: unrolling may yet make the index constant.
void promote(Context& context, Function& function) {
  const bool isRaw = !function.attributes.isOptimised && context.module.target.has(Target::kFullyOptimised);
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
    {"promote", kAmdgpu, kOptional, promote},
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

    {"promote", kSpirv, kOptional, promote},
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

    {"arguments", kAmdgpu, kRequired, onCode<amdgpu::lowerArguments>},
    {"switches", kAmdgpu, kRequired, lowerSwitches},
    {"pack", kAmdgpu, kOptional, amdgpu::packNarrowVectors},
    {"index-registers", kAmdgpu, kOptional, amdgpu::indexRegisters},
    {"legalize", kAmdgpu, kRequired, amdgpu::legalizeTypes},
    {"addresses", kAmdgpu, kRequired, onCode<amdgpu::lowerAddresses>},
    {"memory", kAmdgpu, kRequired, amdgpu::mergeMemory},
    {"widen-phis", kAmdgpu, kOptional, amdgpu::widenPhis},
    {"atomics", kAmdgpu, kOptional, onCode<amdgpu::combineAtomics>},
    {"assertions", kAmdgpu, kOptional, amdgpu::branchToTrapsTogether},
    {"lower", kAmdgpu, kRequired, amdgpu::lowerOperations},
    {"place-late", kAmdgpu, kOptional, placeLate},
    {"structurize", kAmdgpu, kRequired, structurize},
    {"select", kAmdgpu, kRequired, onCode<amdgpu::select>},
    {"fuse", kAmdgpu, kOptional, peephole<amdgpu::fuse>},
    {"sub-dwords", kAmdgpu, kOptional, peephole<amdgpu::foldSubDwords>},
    {"pair-floats", kAmdgpu, kOptional, peephole<amdgpu::pairFloats>},
    {"schedule", kAmdgpu, kOptional, onCode<amdgpu::schedule>},
    {"literals", kAmdgpu, kRequired, onCode<amdgpu::moveLiterals>},
    {"whole-wave", kAmdgpu, kRequired, onCode<amdgpu::placeWholeWaveTemps>},
    {"allocate", kAmdgpu, kRequired, onCode<amdgpu::allocateRegisters>, onCode<amdgpu::allocateAndCheck>},
    {"broadcasts", kAmdgpu, kRequired, onCode<amdgpu::widenBroadcasts>},
    {"frame", kAmdgpu, kRequired, onCode<amdgpu::buildFrame>},
    {"branches", kAmdgpu, kRequired, onCode<amdgpu::finishBranches>},
    {"assembly", kAmdgpu, kRequired, onCode<amdgpu::expandAssembly>},
    {"conditions", kAmdgpu, kOptional, peephole<amdgpu::foldConditions>},
    {"shrink", kAmdgpu, kOptional, peephole<amdgpu::shrinkInstructions>},
    {"dual-issue", kAmdgpu, kOptional, onCode<amdgpu::formDualIssue>},
    {"indexing", kAmdgpu, kRequired, onCode<amdgpu::expandIndexing>},
    {"got", kAmdgpu, kRequired, onCode<amdgpu::loadGotEntries>},
    {"waits", kAmdgpu, kRequired, onCode<amdgpu::insertWaits>},
    {"hazards", kAmdgpu, kRequired, onCode<amdgpu::resolveHazards>},
    {"wave64-hazards", kAmdgpu, kRequired, onCode<amdgpu::resolveWave64Hazards>},
    {"scalar-hazards", kAmdgpu, kRequired, onCode<amdgpu::resolveScalarHazards>},
    {"wait-states", kAmdgpu, kRequired, onCode<amdgpu::insertWaitStates>},
    {"hints", kAmdgpu, kOptional, onCode<amdgpu::insertHints>},
    {"preload", kAmdgpu, kRequired, onCode<amdgpu::addPreloadPrologue>},
};

} // namespace

std::span<const Pass> passes() { return kPasses; }

std::unique_ptr<BackEnd> makeBackEnd(const Target& target) {
  return target.pipeline == Target::Pipeline::Amdgpu ? amdgpu::makeBackEnd() : spirv::makeBackEnd();
}

} // namespace burin
