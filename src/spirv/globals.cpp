// Variables in the private or the generic space, where front ends that know no GPU put their tables.
//
// Such a variable moves to the constant space, and the loads that come straight from it follow. If its address is also
// wanted as a generic pointer it moves to the global space, which has a cast for that. No cast gives a private pointer,
// so a function that wants one copies the table to its stack. A variable that fits none of this stays, to be refused.
#include "spirv/builtins.h"
#include "spirv/emit.h"

#include <llvm/ADT/DenseMap.h>

#include <set>

namespace burin::spirv {
namespace {

/// Whether the result is the first operand's address, or one near it.
bool derivesAddress(const Inst& inst) {
  return (inst.op == Op::Gep || inst.op == Op::SpaceCast || inst.op == Op::SpvTyped) && !inst.type.isVector();
}

/// Whether the instruction only reads through that operand, and can do so in any space.
bool readsThrough(const Inst& inst, unsigned operand) {
  if (inst.op == Op::Load) return inst.access().ordering == Ordering::None;
  if (inst.copiesMemory()) return operand == 1; // the source
  if (inst.op != Op::SpvEffect || opcodeOf(inst) != Opcode::ExtInst) return false;
  const std::string_view name = findEntry(Kind::Library, libraryNumberOf(inst))->name;
  return name == "printf" || name.starts_with("vload");
}

/// By function: whether it, or what it calls, may leave the address of a stack variable somewhere.
std::vector<bool> findLeaks(const Module& module) {
  std::vector<std::vector<FunctionId>> callers(module.functions.size());
  std::vector<FunctionId> work;
  for (FunctionId id = 0; id < callers.size(); ++id) {
    const Function& function = module.functions[id];
    const auto keepsPointer = [](const Parameter& param) { return param.type.isPointer() && !param.noCapture; };
    if (function.isDeclaration() && std::ranges::any_of(function.params, keepsPointer)) work.push_back(id);
    for (const Block& block : function.blocks) {
      for (const Value value : block.insts) {
        const Inst& inst = function[value];
        const Type stored = inst.op == Op::Store ? function.type(inst.in[1]) : kVoid;
        if (inst.op == Op::Call) callers[inst.imm].push_back(id);
        if (stored.isPointer() || stored.isAggregate() || inst.op == Op::PtrToInt || inst.op == Op::CallIndirect)
          work.push_back(id);
      }
    }
  }
  std::vector<bool> leaks(callers.size());
  while (!work.empty()) {
    const FunctionId id = work.back();
    work.pop_back();
    if (!leaks[id]) llvm::append_range(work, callers[id]);
    leaks[id] = true;
  }
  return leaks;
}

class GlobalPlacer {
public:
  explicit GlobalPlacer(Module& module) : module_(module), uses_(module.globals.size()) {}

  bool isMisplaced(const Global& global) const {
    return (global.space == module_.target.spaces.stack || global.space == module_.target.spaces.generic) &&
           !builtInVariable(global);
  }

  void run() {
    for (Value value = 1; value < module_.initializers.size(); ++value)
      if (module_.initializers.op(value) == Op::GlobalAddress) uses_[module_.initializers[value].imm].mustStay = true;
    for (FunctionId id = 0; id < module_.functions.size(); ++id) findUses(id);
    for (GlobalId id = 0; id < uses_.size(); ++id)
      if (isMisplaced(module_.globals[id])) place(module_.globals[id], uses_[id]);
    for (FunctionId id = 0; id < module_.functions.size(); ++id) readdress(id);
  }

private:
  struct Uses {
    bool isRead = false;                             // by an instruction that can read any space
    bool wantsGeneric = false, wantsPrivate = false; // its address is used in some other way, as such a pointer
    bool mustStay = false; // a constant holds its address, or a copy's address might outlive the copy
  };

  void findUses(FunctionId id) {
    const Function& function = module_.functions[id];
    llvm::DenseMap<Value, GlobalId> roots; // the misplaced variable that each address points into
    for (Value value = 1; value < function.size(); ++value) {
      const Inst& leaf = function[value];
      if (leaf.op == Op::GlobalAddress && isMisplaced(module_.globals[leaf.imm])) roots[value] = leaf.imm;
      for (const Value member : leaf.op == Op::Composite ? function.operands(leaf) : Values{})
        if (roots.count(member)) uses_[roots[member]].mustStay = true;
    }
    if (roots.empty()) return;
    for (const Block& block : function.blocks)
      for (const Value value : block.insts)
        if (derivesAddress(function[value]) && roots.count(function.operand(value, 0)))
          roots.try_emplace(value, roots.lookup(function.operand(value, 0)));
    for (const Block& block : function.blocks) {
      for (const Value value : block.insts) {
        if (roots.count(value)) continue; // deriving an address is no use of it
        const Values operands = function.operands(value);
        for (unsigned i = 0; i < operands.size(); ++i)
          if (const auto root = roots.find(operands[i]); root != roots.end())
            addUse(id, root->second, function.type(operands[i]), readsThrough(function[value], i));
      }
    }
  }

  void addUse(FunctionId id, GlobalId global, Type pointer, bool reads) {
    Uses& uses = uses_[global];
    if (reads || pointer.space() != module_.target.spaces.stack) {
      (reads ? uses.isRead : uses.wantsGeneric) = true;
      return;
    }
    // The copy is gone when the function returns.
    const Function& function = module_.functions[id];
    if (leaks_.empty()) leaks_ = findLeaks(module_);
    uses.wantsPrivate = true;
    uses.mustStay |=
        !function.attributes.isKernel && (leaks_[id] || function.result.isPointer() || function.result.isAggregate());
    copies_.emplace(id, global);
  }

  void place(Global& global, const Uses& uses) {
    // Another module may write an exported variable, which matters only if this one reads it.
    const bool isNeverWritten =
        !uses.wantsGeneric && !uses.wantsPrivate && (global.linkage == Linkage::Internal || !uses.isRead);
    const bool isPrivate = global.space == module_.target.spaces.stack;
    const bool isConstant = global.isConstant || (isNeverWritten && isPrivate);
    // Nothing says whether work-items would share a private variable that is written, and a copy would lose its writes.
    if (uses.mustStay || (!isConstant && (isPrivate || uses.wantsPrivate))) return;
    global.isConstant = isConstant;
    global.space = isConstant && !uses.wantsGeneric ? kConstantSpace : kGlobalSpace;
  }

  /// Each old address becomes a cast of the new one, or a copy.
  void readdress(FunctionId id) {
    Function& function = module_.functions[id];
    std::vector<Value> prologue;
    for (Value old = 1, end = function.size(); old < end; ++old) {
      const Inst leaf = function[old];
      if (leaf.op != Op::GlobalAddress || leaf.type.space() == module_.globals[leaf.imm].space) continue;
      const Global& global = module_.globals[leaf.imm];
      const Value moved = function.leaf(leaf.op, Type::pointer(global.space), leaf.imm);
      const Value source = copies_.count({id, leaf.imm}) ? copyToStack(function, global, moved, prologue) : moved;
      function[old] = {.op = Op::SpaceCast, .type = leaf.type, .count = 1, .in = {source}};
      prologue.push_back(old);
    }
    if (prologue.empty()) return;
    function.blocks[0].insts.insert(function.blocks[0].insts.begin(), prologue.begin(), prologue.end());
    rewrite(module_, function, nullptr, sinkCast);
  }

  Value copyToStack(Function& function, const Global& global, Value address, std::vector<Value>& prologue) const {
    const auto alignLog2 = log2OfAlignment(global.alignment ? global.alignment : module_.types.alignment(global.type));
    const Value slot = function.add(Op::Alloca, Type::pointer(module_.target.spaces.stack), {}, 0,
                                    StackSlot{global.type, alignLog2}.imm());
    const Value size = function.constant(sizeType(module_), module_.types.allocSize(global.type));
    const Access access{.alignLog2 = alignLog2, .sourceAlignLog2 = alignLog2};
    prologue.insert(prologue.end(), {slot, function.add(Op::MemCpy, kVoid, {slot, address, size}, 0, access.imm())});
    return slot;
  }

  /// Moves a cast past address arithmetic, and drops it before a read.
  static Value sinkCast(Builder& b, Value old, const Inst& inst) {
    const auto uncast = [&](Value pointer) {
      const Inst& cast = b.function[pointer];
      const bool isFromNamedSpace =
          cast.op == Op::SpaceCast && b.type(cast.in[0]).space() != b.module.target.spaces.generic;
      return isFromNamedSpace ? cast.in[0] : pointer;
    };
    llvm::SmallVector<Value, 8> operands(b.function.operands(inst).begin(), b.function.operands(inst).end());
    if (!derivesAddress(inst)) {
      for (unsigned i = 0; i < operands.size(); ++i)
        if (readsThrough(inst, i)) b.function.operands(old)[i] = uncast(operands[i]);
      return kNoValue;
    }
    const Value base = uncast(operands[0]);
    if (inst.op == Op::SpaceCast && b.type(base) == inst.type) return base;
    if (base == operands[0]) return kNoValue; // there is no cast to move
    operands[0] = base;
    const Value derived =
        inst.op == Op::SpaceCast ? base : b.make(inst.op, b.type(base), operands, inst.flags, inst.imm);
    return b.cast(Op::SpaceCast, derived, inst.type);
  }

  Module& module_;
  std::vector<Uses> uses_;
  std::set<std::pair<FunctionId, GlobalId>> copies_; // the variables that each function copies to its stack
  std::vector<bool> leaks_;                          // empty until it is needed
};

} // namespace

void placeGlobals(Context& context) {
  GlobalPlacer placer(context.module);
  if (std::ranges::any_of(context.module.globals, [&](const Global& global) { return placer.isMisplaced(global); }))
    placer.run();
}

} // namespace burin::spirv
