// Simplifies callees before they are inlined, bottom up over the calls.
// A function with one caller is left for that caller to copy, since simplifying it at each
// level of a deep chain would cost the depth times the size. One with several at least doubles what it is copied into,
// so the work done on all levels together follows the size of the result.
#include "ir/builder.h"
#include "passes/copy_callees.h"
#include "passes/optimiser/passes.h"
#include "passes/optimiser/places.h"
#include "passes/optimiser/simplify.h"
#include "passes/prepare.h"
#include "passes/split_cost.h"

#include <algorithm>

namespace burin {
namespace {

/// A larger function is left as it is, with its calls. So are all others, once so much has been copied.
constexpr uint64_t kMaxExpanded = 100000, kMaxCopied = 1 << 20;
/// How many functions with one caller are simplified within each other, for the sake of their `noalias` parameters.
constexpr uint8_t kMaxScopeNesting = 4;
constexpr uint32_t kMaxOrigin = lowMask(StackSlot::kOriginBits);

bool promisesApartness(const Parameter& param) {
  return param.noAlias && param.passing == Parameter::Passing::Direct && !param.type.isVector();
}

/// Says on each access what the parameters promise, since they will be gone from a copy.
void turnParametersIntoScopes(const Module& module, Function& function) {
  AliasScopes& scopes = function.aliasScopes;
  std::vector<uint32_t> bits(function.params.size()); // of each parameter's scope
  uint32_t all = 0;
  for (size_t index = 0; index < bits.size() && scopes.used < AliasScopes::kMaxScopes; ++index) {
    if (!promisesApartness(function.params[index])) continue;
    bits[index] = uint32_t{1} << scopes.used++;
    all |= bits[index];
  }
  const std::vector<Value> objects = findObjects(module, function);
  for (const Block& block : function.blocks) {
    for (const Value value : block.insts) {
      Inst& inst = function[value];
      if (inst.op != Op::Load && inst.op != Op::Store) continue;
      const Inst& object = function[objects[inst.in[0]]];
      if (object.op != Op::Param && object.op != Op::Alloca && object.op != Op::GlobalAddress) continue;
      const uint32_t own = object.op == Op::Param ? bits[object.imm] : 0;
      Access access = inst.access();
      const AliasScopes::Row before = scopes[access.aliasScopes];
      access.aliasScopes = scopes.add({before.within | own, before.apartFrom | (all & ~own)});
      inst.imm = access.imm();
    }
  }
}

class CalleeSimplifier {
public:
  explicit CalleeSimplifier(Context& context)
      : context_(context), module_(context.module), costs_(module_.types, kScalarsOnly),
        nodes_(module_.functions.size()) {}

  void run() {
    const auto isCallable = [](const Function& each) { return !each.attributes.isKernel && !each.isDeclaration(); };
    if (std::ranges::none_of(module_.functions, isCallable)) return;
    isPointedTo_ = findPointedTo(module_);
    for (FunctionId id = 0; id < nodes_.size(); ++id) {
      const Function& function = module_.functions[id];
      if ((function.attributes.isKernel || isPointedTo_[id]) && !function.isDeclaration()) walkFrom(id);
    }
    checkSplitCost(context_, kScalarsOnly);
    if (context_.diagnostics.failed()) return;
    for (const FunctionId id : order_) module_.sizeAsGiven += ownSize(id);
    for (const FunctionId id : order_) prepare(id);
  }

private:
  struct Node {
    enum State : uint8_t { kNew, kOpen, kDone } state = kNew;
    bool mustStay = false; // it is not copied here, though `inline` may yet copy it
    uint8_t scopeNesting = 0;
    uint32_t sites = 0; // how many calls name it
    uint32_t nextCallee = 0;
    uint64_t size = 0; // with all that would be copied into it
    std::vector<FunctionId> callees;
  };

  /// Lists the function's callees, and adds its calls to their sites.
  void noteCalls(FunctionId id) {
    const Function& function = module_.functions[id];
    Node& node = nodes_[id];
    for (const Block& block : function.blocks) {
      for (const Value value : block.insts) {
        const Inst& inst = function[value];
        node.mustStay |= needsCall(function, block, inst);
        if (callsDefinition(module_, inst)) ++nodes_[node.callees.emplace_back(inst.imm)].sites;
      }
    }
  }

  /// Takes a site from each of the callees, and frees any that has lost its last.
  void forgetCalls(std::vector<FunctionId> callees) {
    while (!callees.empty()) {
      const FunctionId id = callees.back();
      callees.pop_back();
      Function& function = module_.functions[id];
      if (--nodes_[id].sites || function.attributes.isKernel || isPointedTo_[id]) continue;
      callees.insert(callees.end(), nodes_[id].callees.begin(), nodes_[id].callees.end());
      nodes_[id].callees = {};
      function.blocks = {};
      function.valueNames = {};
      static_cast<ValueGraph&>(function) = {};
    }
  }

  void walkFrom(FunctionId root) {
    std::vector<FunctionId> path;
    const auto enter = [&](FunctionId id) {
      nodes_[id].mustStay |= nodes_[id].state == Node::kOpen; // the call closes a cycle
      if (nodes_[id].state != Node::kNew) return;
      nodes_[id].state = Node::kOpen;
      noteCalls(path.emplace_back(id));
    };
    for (enter(root); !path.empty();) {
      Node& node = nodes_[path.back()];
      if (node.nextCallee < node.callees.size()) {
        enter(node.callees[node.nextCallee++]);
      } else {
        node.state = Node::kDone;
        order_.push_back(path.back());
        path.pop_back();
      }
    }
  }

  bool isCopied(FunctionId id) const { return !nodes_[id].mustStay; }

  /// So that copies of one variable can be shared however they reach a function: see kSharedSlotBytes.
  void numberLargeSlots(Function& function) {
    for (const Value value : function.blocks[0].insts) {
      if (function.op(value) != Op::Alloca) continue;
      StackSlot slot = function[value].slot();
      if (module_.types.allocSize(slot.type) < kSharedSlotBytes || origins_ == kMaxOrigin) continue;
      slot.origin = ++origins_;
      function[value].imm = slot.imm();
    }
  }

  uint64_t ownSize(FunctionId id) {
    const Function& function = module_.functions[id];
    uint64_t size = 0;
    for (const Block& block : function.blocks)
      for (const Value value : block.insts) size += costs_.of(function, function[value]);
    return size;
  }

  void measure(FunctionId id) {
    Node& node = nodes_[id];
    node.size = ownSize(id);
    for (const FunctionId callee : node.callees) {
      if (!isCopied(callee)) continue;
      node.size = std::min(node.size + nodes_[callee].size, TypeTable::kHugeSize);
      node.scopeNesting = std::max(node.scopeNesting, nodes_[callee].scopeNesting);
    }
  }

  void prepare(FunctionId id) {
    Function& function = module_.functions[id];
    const FunctionAttributes& attributes = function.attributes;
    Node& node = nodes_[id];
    if (function.isDeclaration()) return;
    if (!attributes.isOptimised) promoteScalars(function);
    numberLargeSlots(function);
    measure(id);
    if (attributes.isKernel || node.mustStay) {
      node.mustStay = true;
      return;
    }
    const bool wantsScopes = !attributes.isOptimised && std::ranges::any_of(function.params, promisesApartness) &&
                             (node.sites > 1 || node.scopeNesting < kMaxScopeNesting);
    const bool isPlain = node.callees.empty() && (attributes.isOptimised || isOneLine(function));
    const bool isWorthIt = wantsScopes || (node.sites > 1 && !isPlain);
    if (isWorthIt && node.size <= kMaxExpanded && copied_ <= kMaxCopied) {
      copied_ += node.size;
      expand(id);
      simplify(function, wantsScopes);
      if (wantsScopes && node.scopeNesting < kMaxScopeNesting) ++node.scopeNesting;
      std::vector<FunctionId> former = std::exchange(node.callees, {});
      noteCalls(id);
      forgetCalls(std::move(former));
      measure(id);
    }
    const bool isRare = (attributes.isCold || attributes.noInline) && !attributes.alwaysInline;
    node.mustStay |= isRare || node.size > kMaxExpanded || costsTooMuchToCopy(node.size, node.sites);
  }

  static bool isOneLine(const Function& function) { return function.blocks.size() == 1 && !function.has(Op::Alloca); }

  void expand(FunctionId id) {
    const auto isCopied = [&](FunctionId callee) { return this->isCopied(callee); };
    if (std::ranges::any_of(nodes_[id].callees, isCopied)) copyCallees(module_, module_.functions[id], isCopied);
  }

  void simplify(Function& function, bool wantsScopes) {
    simplifySweep(module_, function, Hints::kKept);
    if (promoteAllocas(module_, function, IndexedArrays::kLeft)) simplifySweep(module_, function, Hints::kKept);
    simplifyCfg(context_, function);
    threadBranches(context_, function);
    if (wantsScopes) turnParametersIntoScopes(module_, function);
    function.compact();
  }

  Context& context_;
  Module& module_;
  SplitCost costs_;
  std::vector<Node> nodes_;
  std::vector<FunctionId> order_; // callees first
  std::vector<bool> isPointedTo_;
  uint32_t origins_ = 0;
  uint64_t copied_ = 0;
};

} // namespace

void simplifyCallees(Context& context) { CalleeSimplifier(context).run(); }

} // namespace burin
