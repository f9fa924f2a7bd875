// Brings each entry point to one function that owns its variables.
#include "passes/loops.h"
#include "passes/prepare.h"
#include "spirv/shader/passes.h"
#include "spirv/shader/target.h"

#include <llvm/ADT/DenseMap.h>

namespace burin::spirv::shader {
namespace {

/// A larger `static` keeps its initialiser, rather than being filled by stores.
constexpr uint64_t kMaxLocalizedBytes = 64;

/// Functions that clang calls as if they were intrinsics, by the start of their names.
constexpr std::pair<std::string_view, std::string_view> kPseudoIntrinsics[] = {
    {"__hlsl_wave_get_lane_index", "llvm.spv.subgroup.local.invocation.id"},
    {"_Z20__spirv_SpecConstant", "llvm.spv.spec.constant"},
};

/// Makes an intrinsic of such a function.
void adoptDeclaration(Function& declaration) {
  const Type result = declaration.result;
  for (const auto& [prefix, intrinsic] : kPseudoIntrinsics) {
    if (!declaration.name.starts_with(prefix) || result.isVector() || (!result.isInt() && !result.isFloat())) continue;
    declaration.name = std::string(intrinsic) + '.' + declaration.name;
    declaration.attributes.intrinsic = intrinsic;
  }
}

/// `loops` are worked out at the first call. In an irreducible graph, any block may be on one.
bool isOnCycle(const Function& function, BlockId block, std::optional<Loops>& loops) {
  if (!loops) loops.emplace(function, Dominators(function));
  return !loops->isReducible() || loops->of(block) != kNoBlock;
}

/// For each value, whether it is a stack variable whose address may outlast the round of a loop that made it.
std::vector<bool> findKeptAddresses(const Function& function) {
  std::vector<Value> slots(function.size()); // the variable that each address points into
  for (const Block& block : function.blocks)
    for (const Value value : block.insts)
      if (const Op op = function.op(value); op == Op::Alloca || op == Op::Gep || op == Op::SpaceCast)
        slots[value] = op == Op::Alloca ? value : slots[function.operand(value, 0)];
  std::vector<bool> isKept(function.size());
  for (const Block& block : function.blocks) {
    for (const Value value : block.insts) {
      const Op op = function.op(value);
      // Its first operands that are only accessed or stepped from, and so are not kept.
      const bool takesOneAddress = is(op, trait::Accesses) || slots[value];
      const unsigned addresses = function[value].copiesMemory() ? 2 : takesOneAddress ? 1 : 0;
      for (unsigned index = addresses; index < function[value].count; ++index)
        isKept[slots[function.operand(value, index)]] = true;
    }
  }
  return isKept;
}

/// SPIR-V's variables stand in the first block.
void hoistSlots(Context& context, Function& function) {
  std::vector<Value> hoisted;
  std::optional<Loops> loops;
  const auto hasSlot = [&](const Block& block) {
    return std::ranges::any_of(block.insts, [&](Value value) { return function.op(value) == Op::Alloca; });
  };
  const bool hasLateSlots = std::any_of(function.blocks.begin() + 1, function.blocks.end(), hasSlot);
  const std::vector<bool> isKept = hasLateSlots ? findKeptAddresses(function) : std::vector<bool>();
  for (BlockId block = 0; block < function.blocks.size(); ++block) {
    std::erase_if(function.blocks[block].insts, [&](Value value) {
      const Inst& inst = function[value];
      if (inst.op != Op::Alloca || (block == 0 && inst.count == 0)) return false;
      if (inst.count || (isKept[value] && isOnCycle(function, block, loops)))
        context.refuse(
            function, value,
            "a shader has no stack for an alloca of run-time size, or for one in a loop whose address is passed on",
            "give it a constant size, and put it in the entry block");
      hoisted.push_back(value);
      return true;
    });
  }
  function.blocks[0].insts.insert(function.blocks[0].insts.begin(), hoisted.begin(), hoisted.end());
}

void refuseRemainingCalls(Context& context, const Function& entry) {
  for (const Block& block : entry.blocks) {
    for (const Value value : block.insts) {
      const Inst& inst = entry[value];
      if (inst.op == Op::CallIndirect) context.refuse(entry, value, "a shader has no indirect calls");
      if (inst.op == Op::InlineAsm) context.refuse(entry, value, "a shader has no inline assembly");
      if (inst.op == Op::Call && !context.module.functions[inst.imm].isDeclaration())
        context.refuse(entry, value,
                       "@" + context.module.functions[inst.imm].name + " is recursive, and a shader has no call stack",
                       "write the recursion as a loop");
    }
  }
}

bool holdsAddresses(const TypeTable& types, Type type) {
  if (!type.isAggregate()) return type.isPointer() || (type.isCompound() && !isPadding(types, type));
  return std::ranges::any_of(types[type].members, [&](Type member) { return holdsAddresses(types, member); });
}

/// Gives the function a stack variable for each global that belongs there, and fills it on entry.
class Localizer {
public:
  Localizer(Context& context, Function& function)
      : context_(context), module_(context.module), function_(function), b_(module_, function, 0),
        isBlockHandle_(module_.globals.size()) {
    for (const Global& global : module_.globals)
      if (const Annotation* member = findAnnotation(global, Annotation::Kind::BlockMember))
        isBlockHandle_[member->words[kHolder]] = true;
  }

  void run() {
    std::vector<Value> entry = std::exchange(function_.blocks[0].insts, {});
    for (const Value value : entry) redirect(value);
    for (BlockId block = 1; block < function_.blocks.size(); ++block)
      for (const Value value : function_.blocks[block].insts) redirect(value);
    // An initialiser may name further globals, so the list grows.
    for (size_t next = 0; next < unfilled_.size(); ++next) fill(unfilled_[next]);
    llvm::append_range(function_.blocks[0].insts, entry);
  }

private:
  void redirect(Value user) {
    for (unsigned index = 0; index < function_[user].count; ++index) {
      const Value operand = function_.operand(user, index);
      if (function_.op(operand) != Op::GlobalAddress && function_.op(operand) != Op::Composite) continue;
      const Value local = copy(function_, operand);
      function_.operands(user)[index] = local;
    }
  }

  bool belongsOnStack(GlobalId id) const {
    const Global& global = module_.globals[id];
    if (global.space == kInputSpace) return true;
    const bool isOwn = global.space == kStackSpace || global.space == kStaticSpace || global.isConstant;
    if (!isOwn || !global.initializer || isBlockHandle_[id]) return false;
    const bool isComputed = !is(module_.initializers.op(global.initializer), trait::Constant);
    return isComputed || holdsAddresses(module_.types, global.type) ||
           (!global.isConstant && module_.types.allocSize(global.type) <= kMaxLocalizedBytes);
  }

  Value addressOf(GlobalId id, Type pointer) {
    Value& address = addresses_[id];
    if (address) return address;
    if (!belongsOnStack(id)) return address = function_.leaf(Op::GlobalAddress, pointer, id);
    const Global& global = module_.globals[id];
    const uint64_t alignment = std::max(global.alignment, module_.types.alignment(global.type));
    const StackSlot slot{global.type, log2OfAlignment(alignment)};
    unfilled_.push_back(id);
    return address =
               b_.cast(Op::SpaceCast, b_.make(Op::Alloca, Type::pointer(kStackSpace), {}, 0, slot.imm()), pointer);
  }

  /// A constant of the function's or of an initialiser, with the new addresses.
  Value copy(const ValueGraph& graph, Value value) {
    const Inst inst = graph[value];
    if (inst.op == Op::GlobalAddress) return addressOf(inst.imm, inst.type);
    if (inst.count == 0) return function_.leaf(inst.op, inst.type, inst.imm);
    if (&graph == &function_ && !holdsAddresses(module_.types, inst.type)) return value;
    llvm::SmallVector<Value, 8> operands;
    for (unsigned index = 0; index < inst.count; ++index) operands.push_back(copy(graph, graph.operand(value, index)));
    return b_.make(inst.op == Op::Composite ? Op::Construct : inst.op, inst.type, operands, inst.flags, inst.imm);
  }

  void fill(GlobalId id) {
    const Global& global = module_.globals[id];
    const Value contents = global.space == kInputSpace ? input(global) : copy(module_.initializers, global.initializer);
    if (contents && function_.op(contents) != Op::Undef) b_.store(addresses_[id], contents, Access{});
  }

  Value input(const Global& global) {
    const Annotation* builtIn = findDecoration(global, Decoration::BuiltIn);
    const Value contents = builtIn && builtIn->words.size() == 2 ? readBuiltIn(b_, builtIn->words[1]) : kNoValue;
    if (contents && b_.type(contents) == global.type) return contents;
    context_.refuse(function_, kNoValue,
                    "the input @" + global.name + " is no builtin of compute shaders, or does not have its type");
    return kNoValue;
  }

  Context& context_;
  const Module& module_;
  Function& function_;
  Builder b_;
  std::vector<bool> isBlockHandle_; // by GlobalId
  llvm::DenseMap<GlobalId, Value> addresses_;
  std::vector<GlobalId> unfilled_;
};

} // namespace

void inlineIntoEntries(Context& context) {
  Module& module = context.module;
  if (std::ranges::none_of(module.functions, [](const Function& each) { return each.attributes.isKernel; }))
    return context.diagnostics.report(Severity::Unsupported, "the module has no entry point, and Vulkan cannot link",
                                      R"(give a function "hlsl.shader"="compute" and "hlsl.numthreads")");
  for (Function& function : module.functions) {
    if (function.isDeclaration())
      adoptDeclaration(function);
    else
      hoistSlots(context, function);
    if (!function.attributes.isKernel) continue;
    if (!function.params.empty() || !function.result.isVoid())
      context.refuse(function, kNoValue, "a shader's entry point has no parameters and no result");
    if (std::ranges::count(function.attributes.requiredGroupSize, 0))
      context.refuse(function, kNoValue, "the entry point states no size for its work-group",
                     R"(give it three positive numbers, as in "hlsl.numthreads"="64,1,1")");
  }
  for (Global& global : module.globals) global.isUsed = true; // annotations refer to them by number
  if (!context.diagnostics.failed()) inlineCalls(context);
  if (context.diagnostics.failed()) return;
  for (const Function& function : module.functions)
    if (function.attributes.isKernel) refuseRemainingCalls(context, function);
  for (Function& function : module.functions)
    if (!function.attributes.isKernel) function.blocks.clear();
}

void localizeStatics(Context& context, Function& function) { Localizer(context, function).run(); }

} // namespace burin::spirv::shader
