// Turns a kernel's parameters into loads from the kernarg segment. While they are still parameters, it notes in each
// access what they tell: which `noalias` argument it goes to, and whether anything can have written what it loads.
#include "amdgpu/abi.h"
#include "amdgpu/passes.h"
#include "amdgpu/spaces.h"
#include "ir/builder.h"
#include "passes/loops.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

/// Arguments of up to so many bytes leave SGPRs enough, and are best loaded all at once.
constexpr uint64_t kFewArgumentBytes = 96;
/// An argument whose uses have no common dominator within this many steps is loaded at the start.
constexpr unsigned kMaxClimb = 32;

/// The parameter that a pointer is an offset from, if it is plain to see.
const Parameter* rootParameter(const Function& function, Value pointer) {
  constexpr unsigned kMaxSteps = 8;
  for (unsigned step = 0; step < kMaxSteps; ++step) {
    const Inst& inst = function[pointer];
    const auto advances = [&](Value next) {
      return function.op(next) == Op::Gep && function.operand(next, 0) == pointer;
    };
    const bool isPhiOfTwo = inst.op == Op::Phi && inst.count == 2;
    if (inst.op == Op::Gep || inst.op == Op::SpaceCast)
      pointer = function.operand(pointer, 0);
    else if (isPhiOfTwo && advances(inst.in[0])) // a pointer that a loop moves on: go to its start
      pointer = inst.in[1];
    else if (isPhiOfTwo && advances(inst.in[1]))
      pointer = inst.in[0];
    else
      break;
  }
  return function.op(pointer) == Op::Param ? &function.params[function[pointer].imm] : nullptr;
}

/// Whether a later load from global memory could see another value because of the instruction.
bool clobbersGlobals(const Module& module, const Function& function, const Inst& inst) {
  if (inst.op == Op::Fence && inst.access().space == space::kLocal) return false;
  if (is(inst.op, trait::Accesses) && acquires(inst.access().ordering)) return true;
  if (!is(inst.op, trait::Writes) || inst.op == Op::Fence || inst.op == Op::AmdBarrier) return false;
  if (inst.op == Op::Call) return module.functions[inst.imm].attributes.writesMemory;
  return !is(inst.op, trait::Accesses) || space::mayAlias(function.type(inst.in[0]).space(), space::kGlobal);
}

/// Whether it is a fence that reaches no further than the work-group. Scopes go from the widest to the narrowest.
bool isGroupFence(const Inst& inst) { return inst.op == Op::Fence && inst.access().scope >= Scope::Workgroup; }

/// Whether any work-item may write to global memory, or learn of such a write, before it meets others of its group.
/// If none does, a fence within the group brings nothing new.
bool publishesToGroup(const Module& module, const Function& function) {
  if (!function.has(Op::Fence)) return true; // the answer is then of no use
  const auto writes = [&](Value value) {
    return clobbersGlobals(module, function, function[value]) && !isGroupFence(function[value]);
  };
  const std::vector<bool> startsWritten = blocksAfter(function, writes);
  for (BlockId block = 0; block < function.blocks.size(); ++block) {
    bool written = startsWritten[block];
    for (const Value value : function.blocks[block].insts) {
      const Inst& inst = function[value];
      written = written || writes(value);
      const bool meetsOthers =
          is(inst.op, trait::Accesses)
              ? !inst.access().isPlain()
              : inst.op == Op::AmdBarrier || inst.op == Op::CallIndirect || inst.op == Op::InlineAsm;
      if (written && meetsOthers) return true;
    }
  }
  return false;
}

/// Marks the loads that the scalar cache may serve: it does not see vector stores. Each `noalias` argument is an
/// object.
void markAccesses(const Module& module, Function& function) {
  const bool ignoresGroupFences = !function.attributes.isOptimised && !publishesToGroup(module, function);
  const auto clobbers = [&](Value value) {
    return clobbersGlobals(module, function, function[value]) && !(ignoresGroupFences && isGroupFence(function[value]));
  };
  const std::vector<bool> startsClobbered = blocksAfter(function, clobbers);
  for (BlockId block = 0; block < function.blocks.size(); ++block) {
    bool clobbered = startsClobbered[block] || !function.attributes.isKernel;
    for (const Value value : function.blocks[block].insts) {
      clobbered = clobbered || clobbers(value);
      Inst& inst = function[value];
      if ((inst.op != Op::Load && inst.op != Op::Store) || !inst.access().isPlain()) continue;
      const unsigned from = function.type(inst.in[0]).space();
      const Parameter* root = rootParameter(function, inst.in[0]);
      Access access = inst.access();
      const bool isNoAlias = from == space::kGlobal && function.attributes.isKernel && root && root->noAlias;
      if (isNoAlias) {
        const size_t object = root - function.params.data() + 1; // 0 may be any
        if (object <= Access::kMaxObject) access.object = object;
      }
      if (inst.op == Op::Load)
        access.invariant |=
            from == space::kConstant || (from == space::kGlobal && !clobbered) || (isNoAlias && root->readOnly);
      inst.imm = access.imm();
    }
  }
}

/// For each parameter, the block in which to load it. One that is needed only after a loop holds no SGPR during it.
std::vector<BlockId> argumentHomes(const Function& f, const ArgumentLayout& layout) {
  if (f.params.empty() || layout.offsets.back() < kFewArgumentBytes || !hasCycle(f))
    return std::vector<BlockId>(f.params.size(), 0);
  const Dominators dominators(f);
  const Loops loops(f, dominators);
  std::vector<BlockId> homes(f.params.size(), kNoBlock);
  BlockId firstLoop = kNoBlock;
  for (BlockId block = 0; block < f.blocks.size(); ++block) {
    if (loops.isHeader(block)) firstLoop = std::min(firstLoop, block);
    for (const Value value : f.blocks[block].insts) {
      for (unsigned i = 0; i < f[value].count; ++i) {
        const Inst& operand = f[f.operand(value, i)];
        if (operand.op != Op::Param) continue;
        const BlockId user = f.op(value) == Op::Phi ? f.blocks[block].preds[i] : block;
        BlockId& home = homes[operand.imm];
        if (home == kNoBlock) home = user;
        // Up to a block that dominates this use too, and is in no loop. Block 0 always serves.
        for (unsigned steps = 0; home && (!dominators.dominates(home, user) || loops.of(home) != kNoBlock); ++steps)
          home = steps < kMaxClimb ? dominators.parent(home) : 0;
      }
    }
  }
  for (BlockId& home : homes)
    if (home == kNoBlock || home < firstLoop) home = 0;
  return homes;
}

void loadArguments(Context& context, Function& function) {
  const ArgumentLayout layout = layoutArguments(context.module, function);
  const std::vector<BlockId> homes = argumentHomes(function, layout);
  std::vector<Value> body;
  body.swap(function.blocks[0].insts);
  Builder b(context.module, function, 0);
  const Value segment = b.make(Op::AmdKernargPtr, Type::pointer(space::kConstant));
  for (unsigned i = 0; i < function.params.size(); ++i) {
    const Parameter& parameter = function.params[i];
    const Value value = function.param(i), address = b.offsetBy(segment, layout.offsets[i]);
    const Access access = Access{.alignLog2 = kKernargAlignLog2, .invariant = true}.at(layout.offsets[i]);
    // The leaf becomes the instruction, so that its users need no change.
    if (parameter.passing == Parameter::Passing::Direct)
      function[value] = {Op::Load, 0, parameter.type, 1, {address}, access.imm()};
    else if (parameter.passing == Parameter::Passing::ByRef && !space::hasAperture(parameter.type.space()))
      function[value] = {Op::SpaceCast, 0, parameter.type, 1, {address}};
    else
      context.refuse(function, kNoValue, "kernel parameter " + std::to_string(i) + " is passed in private memory",
                     "pass it by value, or byref in address space 4");
    std::vector<Value>& insts = function.blocks[homes[i]].insts;
    const bool isInEntry = homes[i] == 0; // whose own instructions are set aside in `body`
    insts.insert(isInEntry ? insts.end() : insts.begin() + function.phis(homes[i]).size(), value);
  }
  function.blocks[0].insts.insert(function.blocks[0].insts.end(), body.begin(), body.end());
}

} // namespace

void lowerArguments(Context& context, Function& function, MachineFunction& machine) {
  machine.target = findSubtarget(context, &function);
  markAccesses(context.module, function);
  machine.hasStack = !function.attributes.isKernel;
  if (function.attributes.isKernel) loadArguments(context, function);
}

} // namespace burin::amdgpu
