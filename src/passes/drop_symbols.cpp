// Removes the functions and globals that nothing needs, and renumbers the rest.
#include "passes/prepare.h"

#include <algorithm>

namespace burin {
namespace {

constexpr uint32_t kKept = 0, kDropped = ~0U;

/// The new id of each symbol. Until `compact`, each is only kKept or kDropped.
struct Numbering {
  std::vector<uint32_t> functions, globals;

  uint32_t* find(const Inst& inst) {
    if (inst.op == Op::GlobalAddress) return &globals[inst.imm];
    return inst.op == Op::FunctionAddress || inst.op == Op::Call ? &functions[inst.imm] : nullptr;
  }
};

class Marker {
public:
  Marker(const Module& module, Numbering& ids)
      : module_(module), ids_(ids), seenInitializers_(module.initializers.size()) {}

  void keep(const Inst& reference) {
    if (uint32_t* id = ids_.find(reference); id && std::exchange(*id, kKept) == kDropped) symbols_.push_back(reference);
  }

  void run() {
    while (!symbols_.empty()) {
      const Inst reference = symbols_.back();
      symbols_.pop_back();
      if (reference.op == Op::GlobalAddress) {
        markConstant(module_.initializers, module_.globals[reference.imm].initializer, seenInitializers_);
        continue;
      }
      const Function& function = module_.functions[reference.imm];
      std::vector<bool> seen(function.size());
      for (const Block& block : function.blocks) {
        for (const Value value : block.insts) {
          keep(function[value]);
          for (const Value operand : function.operands(value))
            if (is(function.op(operand), trait::Constant)) markConstant(function, operand, seen);
        }
      }
    }
  }

private:
  void markConstant(const ValueGraph& graph, Value value, std::vector<bool>& seen) {
    if (seen[value]) return;
    seen[value] = true;
    keep(graph[value]);
    for (const Value member : graph.operands(value)) markConstant(graph, member, seen);
  }

  const Module& module_;
  Numbering& ids_;
  std::vector<bool> seenInitializers_;
  std::vector<Inst> symbols_; // kept, and yet to be looked into
};

template <typename T>
void compact(std::vector<T>& symbols, std::vector<uint32_t>& ids) {
  uint32_t kept = 0;
  for (uint32_t old = 0; old < symbols.size(); ++old) {
    if (ids[old] == kDropped) continue;
    if (kept != old) symbols[kept] = std::move(symbols[old]);
    ids[old] = kept++;
  }
  symbols.resize(kept);
}

/// Leaves are interned by their contents, so one that changes is made anew. Gives the new value for each such.
std::vector<Value> renumber(ValueGraph& graph, Numbering& ids) {
  std::vector<std::pair<Value, Inst>> stale;
  const auto isStale = [&](Value value) { return graph.op(value) == Op::None; };
  const Value count = graph.size();
  for (Value value = 1; value < count; ++value) {
    Inst& inst = graph[value];
    const uint32_t* id = ids.find(inst);
    const bool changes =
        id ? *id != inst.imm : inst.op == Op::Composite && std::ranges::any_of(graph.operands(inst), isStale);
    if (!changes) continue;
    if (id) inst.imm = *id;
    if (inst.op == Op::Call && *id != kDropped) continue; // no leaf, so it can change in place
    stale.emplace_back(value, inst);
    inst = {};
  }
  std::vector<Value> fresh(count);
  if (stale.empty()) return fresh;
  const auto update = [&](Inst& inst) {
    for (Value& operand : graph.operands(inst))
      if (operand < count && fresh[operand]) operand = fresh[operand];
  };
  for (auto& [value, inst] : stale) {
    update(inst);
    fresh[value] = inst.op == Op::Composite ? graph.composite(inst.type, graph.operands(inst))
                   : inst.imm == kDropped   ? graph.undef(inst.type)
                                            : graph.leaf(inst.op, inst.type, inst.imm);
  }
  for (Value value = 1; value < count; ++value) update(graph[value]);
  return fresh;
}

} // namespace

void dropUnusedSymbols(Module& module) {
  Numbering ids{std::vector(module.functions.size(), kDropped), std::vector(module.globals.size(), kDropped)};
  Marker marker(module, ids);
  for (FunctionId id = 0; id < module.functions.size(); ++id)
    if (module.functions[id].attributes.isKernel && !module.functions[id].isDeclaration())
      marker.keep({.op = Op::Call, .imm = id});
  for (GlobalId id = 0; id < module.globals.size(); ++id)
    if (const Global& global = module.globals[id];
        global.isUsed || (global.initializer && global.linkage != Linkage::Internal))
      marker.keep({.op = Op::GlobalAddress, .imm = id});
  marker.run();
  if (!std::ranges::count(ids.functions, kDropped) && !std::ranges::count(ids.globals, kDropped)) return;

  compact(module.functions, ids.functions);
  compact(module.globals, ids.globals);
  for (Function& function : module.functions) renumber(function, ids);
  const std::vector<Value> fresh = renumber(module.initializers, ids);
  for (Global& global : module.globals)
    if (fresh[global.initializer]) global.initializer = fresh[global.initializer];
}

} // namespace burin
