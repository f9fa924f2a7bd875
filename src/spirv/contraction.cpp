#include "spirv/contraction.h"

#include "spirv/target.h"

#include <llvm/ADT/StringRef.h>

#include <utility>

namespace burin::spirv {
namespace {

// Where a value may come from: a product without the flag, one with it, an argument, or memory as the caller left it.
constexpr uint8_t kStrictProduct = 1, kLooseProduct = 2, kArgument = 4, kCallersMemory = 8;

constexpr unsigned kOriginBits = 4, kAllOrigins = (1 << kOriginBits) - 1;

/// What memory may hold: a set of origins for each of private, local and global memory, side by side.
using MemoryOrigins = uint16_t;
/// Some of those kinds of memory, as the lowest bit of the set of each.
using MemoryKinds = uint16_t;
constexpr MemoryKinds kPrivateMemory = 1, kLocalMemory = 1 << kOriginBits, kGlobalMemory = 1 << 2 * kOriginBits,
                      kEachMemory = kPrivateMemory | kLocalMemory | kGlobalMemory;

/// The same origins in each of the kinds.
constexpr MemoryOrigins storedIn(MemoryKinds kinds, uint8_t origins) { return origins * kinds; }

/// The origins that any of the kinds has.
uint8_t originsIn(MemoryOrigins memory, MemoryKinds kinds) {
  memory &= storedIn(kinds, kAllOrigins);
  return (memory | memory >> kOriginBits | memory >> 2 * kOriginBits) & kAllOrigins;
}

/// A driver can see through these.
bool passesProductsOn(Op op) {
  const bool onlyMoves = op >= Op::Bitcast && op <= Op::Shuffle; // with choices, phis and composites between them
  return onlyMoves || op == Op::FNeg || op == Op::FpExt || op == Op::FpTrunc;
}

} // namespace

/// Summarises one function, whose callees are done.
class ContractionFinder::Sweep {
public:
  Sweep(const ContractionFinder& finder, const Function& function)
      : finder_(finder), module_(finder.context_.module), function_(function), origins_(function.size()),
        memoryAfter_(function.blocks.size()) {}

  Summary run() {
    constexpr unsigned kMaxSweeps = 8;
    for (unsigned sweep = 0; sweep < kMaxSweeps; ++sweep) {
      changed_ = false;
      for (BlockId block = 0; block < function_.blocks.size() && !forbids(); ++block) visitBlock(block);
      if (!changed_ || !hasLoop_ || forbids()) break;
      summary_.forbids |= sweep == kMaxSweeps - 1; // the safe answer, for what has not settled
    }
    summary_.forbids = forbids();
    return summary_;
  }

private:
  bool forbids() const {
    return summary_.forbids || summary_.looseAddends & kStrictProduct ||
           summary_.strictAddends & (kStrictProduct | kLooseProduct);
  }

  Origins originsOf(Values values) const {
    Origins all = 0;
    for (const Value value : values)
      if (!function_.type(value).isPointer()) all |= function_.op(value) == Op::Param ? kArgument : origins_[value];
    return all;
  }

  /// The memory that a value may point into and that a product may have been stored to.
  MemoryKinds kindsAt(Value pointer) const {
    const unsigned space = function_.type(pointer).space();
    if (!function_.type(pointer).isPointer() || space == kConstantSpace) return 0;
    if (space == module_.target.spaces.generic) return kEachMemory;
    return space == module_.target.spaces.stack ? kPrivateMemory : space == kLocalSpace ? kLocalMemory : kGlobalMemory;
  }

  void visitBlock(BlockId block) {
    memory_ = block == 0 ? storedIn(kEachMemory, kCallersMemory) : 0;
    for (const BlockId pred : function_.blocks[block].preds) {
      memory_ |= memoryAfter_[pred];
      hasLoop_ |= pred >= block;
    }
    for (const Value value : function_.blocks[block].insts) {
      const Origins origins = visit(function_[value]);
      changed_ |= std::exchange(origins_[value], origins) != origins;
    }
    changed_ |= std::exchange(memoryAfter_[block], memory_) != memory_;
    summary_.stored |= originsIn(memory_, kEachMemory);
  }

  Origins visit(const Inst& inst) {
    const Values in = function_.operands(inst);
    switch (inst.op) {
    case Op::FMul: return inst.has(flag::Contract) ? kLooseProduct : kStrictProduct;
    case Op::FAdd:
    case Op::FSub:
      (inst.has(flag::Contract) ? summary_.looseAddends : summary_.strictAddends) |= originsOf(in);
      return 0;
    case Op::Load: return originsIn(memory_, kindsAt(in[0]));
    case Op::Store: memory_ |= storedIn(kindsAt(in[0]), originsOf(in)); return 0;
    case Op::MemCpy: memory_ |= storedIn(kindsAt(in[0]), originsIn(memory_, kindsAt(in[1]))); return 0;
    case Op::Ret: summary_.returned |= originsOf(in); return 0;
    case Op::Call: return visitCall(inst);
    case Op::CallIndirect: summary_.forbids = true; return 0;
    case Op::SpvEffect: return visitBuiltin(inst);
    default: return passesProductsOn(inst.op) ? originsOf(in) : 0;
    }
  }

  Origins visitBuiltin(const Inst& inst) {
    const Values in = function_.operands(inst);
    if (inst.imm == Opcode::FMul || inst.imm == Opcode::VectorTimesScalar) return kStrictProduct;
    if (inst.imm == Opcode::FAdd || inst.imm == Opcode::FSub) summary_.strictAddends |= originsOf(in);
    // It may read and write through any of its pointers.
    MemoryKinds kinds = 0;
    for (const Value operand : in) kinds |= kindsAt(operand);
    const Origins read = originsIn(memory_, kinds);
    memory_ |= storedIn(kinds, read | originsOf(in));
    return inst.imm == Opcode::FNegate ? originsOf(in) : read;
  }

  Origins visitCall(const Inst& call) {
    const Summary& callee = finder_.summaries_[call.imm];
    const Origins arguments = originsOf(function_.operands(call)), memory = originsIn(memory_, kEachMemory);
    // The callee's origins, in the caller's terms.
    const auto here = [&](Origins there) -> Origins {
      return (there & (kStrictProduct | kLooseProduct)) | (there & kArgument ? arguments : 0) |
             (there & kCallersMemory ? memory : 0);
    };
    const bool isRecursive = callee.state != Summary::kDone;
    summary_.forbids |= callee.forbids || isRecursive;
    summary_.looseAddends |= here(callee.looseAddends);
    summary_.strictAddends |= here(callee.strictAddends);
    memory_ |= storedIn(kEachMemory, here(callee.stored));
    return here(callee.returned);
  }

  const ContractionFinder& finder_;
  const Module& module_;
  const Function& function_;
  std::vector<Origins> origins_;
  std::vector<MemoryOrigins> memoryAfter_;
  MemoryOrigins memory_ = 0;
  Summary summary_{Summary::kDone};
  bool changed_ = false, hasLoop_ = false;
};

bool ContractionFinder::isForbiddenIn(FunctionId kernel) {
  if (context_.module.allowsContraction) return false;
  if (context_.settings.contraction == Contraction::Off) return true;
  for (llvm::SmallVector<FunctionId, 16> stack{kernel}; !stack.empty();) {
    const Function& function = context_.module.functions[stack.back()];
    Summary& summary = summaries_[stack.back()];
    if (summary.state == Summary::kNew && function.isDeclaration()) {
      // What another module defines may need the mode. The driver's own functions do not.
      const llvm::StringRef name = function.name;
      const bool isDrivers = name.starts_with("llvm.") || name.contains("intel_") || name.contains("__builtin_");
      summary = {.state = Summary::kDone, .forbids = !isDrivers};
    } else if (summary.state == Summary::kNew) {
      summary.state = Summary::kOpen;
      for (const Block& block : function.blocks)
        for (const Value value : block.insts)
          if (function.op(value) == Op::Call && summaries_[function[value].imm].state == Summary::kNew)
            stack.push_back(function[value].imm);
      continue;
    } else if (summary.state == Summary::kOpen) {
      summary = Sweep(*this, function).run();
    }
    stack.pop_back();
  }
  return summaries_[kernel].forbids;
}

} // namespace burin::spirv
