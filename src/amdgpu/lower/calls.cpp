// Brings the calls that inlining left to the form of convention.h: every function takes and gives i32s, and every call
// is indirect.
#include "amdgpu/call_graph.h"
#include "amdgpu/convention.h"
#include "amdgpu/lower/buffers.h"
#include "amdgpu/passes.h"
#include "amdgpu/spaces.h"
#include "ir/builder.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

using convention::kRegisterWords;
using Words = llvm::SmallVector<Value, 16>;

/// Of a call's arguments, and of its result.
constexpr uint64_t kMaxWords = 4096;
constexpr Type kStackPointer = Type::pointer(space::kPrivate);
constexpr Access kWordAccess{.alignLog2 = 2};

bool isCallee(const Function& function) { return !function.isDeclaration() && !function.attributes.isKernel; }

/// Whether only a kernel knows the value: an address in LDS, or the state of the wave at its start (ops_amdgpu.def).
bool belongsToKernel(const Inst& inst) {
  if (inst.op == Op::GlobalAddress) return inst.type.space() == space::kLocal;
  return inst.op >= Op::AmdItemIdX && inst.op <= Op::AmdDispatchId;
}

/// Such a value, as a callee is given it.
struct Implicit {
  Op op;
  GlobalId global;
  Type type;

  static Implicit of(const Inst& inst) { return {inst.op, static_cast<GlobalId>(inst.imm), inst.type}; }
  auto operator<=>(const Implicit&) const = default;
};
using Implicits = std::vector<Implicit>; // sorted

void include(Implicits& into, const Implicits& more) {
  Implicits both;
  std::ranges::set_union(into, more, std::back_inserter(both));
  into = std::move(both);
}

Implicits ownImplicits(const Function& function) {
  Implicits found;
  for (const Block& block : function.blocks) {
    for (const Value value : block.insts) {
      if (belongsToKernel(function[value])) found.push_back(Implicit::of(function[value]));
      for (const Value operand : function.operands(value))
        if (belongsToKernel(function[operand])) found.push_back(Implicit::of(function[operand]));
    }
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

/// Takes values apart into i32s, and puts them together again. Each lane and each member starts a word.
class Flattener {
public:
  explicit Flattener(const TypeTable& types) : types_(types) {}

  uint64_t count(Type type) const {
    if (type.isVoid()) return 0;
    constexpr uint64_t kTooMany = kMaxWords + 1; // factors stop here, so that their product cannot wrap
    if (type.kind() == TypeKind::Array)
      return std::min(types_[type].count, kTooMany) * std::min(count(types_.memberType(type, 0)), kTooMany);
    if (type.kind() != TypeKind::Struct) return (types_.bitSize(type.element()) + 31) / 32 * type.lanes();
    uint64_t sum = 0;
    for (const Type member : types_[type].members) sum += count(member);
    return sum;
  }

  void flatten(Builder& b, Value value, Words& words) const {
    const Type type = b.type(value);
    if (type.isAggregate() || type.isVector()) {
      if (count(type) == 0) return;
      for (uint64_t i = 0; i < types_.memberCount(type); ++i) flatten(b, b.extract(value, i), words);
      return;
    }
    const Value bits =
        b.cast(type.isPointer() ? Op::PtrToInt : Op::Bitcast, value, Type::integer(types_.bitSize(type)));
    const unsigned size = count(type);
    const Value whole = b.cast(Op::Bitcast, b.resize(bits, Type::integer(32 * size)), kI32.withLanes(size));
    for (unsigned i = 0; i < size; ++i) words.push_back(b.extract(whole, i));
  }

  /// Takes its words off the front.
  Value assemble(Builder& b, Type type, Values& words) const {
    const unsigned size = count(type);
    if (size == 0) return b.undef(type);
    if (type.isAggregate() || type.isVector()) {
      Words members;
      for (uint64_t i = 0; i < types_.memberCount(type); ++i)
        members.push_back(assemble(b, types_.memberType(type, i), words));
      return b.construct(type, members);
    }
    const Value whole =
        b.cast(Op::Bitcast, b.construct(kI32.withLanes(size), words.first(size)), Type::integer(32 * size));
    words = words.subspan(size);
    return b.cast(type.isPointer() ? Op::IntToPtr : Op::Bitcast, b.resize(whole, Type::integer(types_.bitSize(type))),
                  type);
  }

private:
  const TypeTable& types_;
};

/// What does not fit in registers lies in one area, whose address takes the last argument register.
struct Shape {
  uint64_t arguments, results; // words

  bool resultsInArea() const { return results > kRegisterWords; }
  bool hasArea() const { return arguments > kRegisterWords || resultsInArea(); }
  uint64_t argumentsInRegisters() const { return std::min<uint64_t>(arguments, kRegisterWords - hasArea()); }
  Type resultType() const { return results == 0 || resultsInArea() ? kVoid : kI32.withLanes(results); }
};

void storeWords(Builder& b, Value area, Values words) {
  for (size_t i = 0; i < words.size(); ++i) b.store(b.offsetBy(area, 4 * i), words[i], kWordAccess);
}

void loadWords(Builder& b, Value area, uint64_t count, Words& words) {
  for (uint64_t i = 0; i < count; ++i) words.push_back(b.load(kI32, b.offsetBy(area, 4 * i), kWordAccess));
}

class CallLowering {
public:
  explicit CallLowering(Context& context)
      : context_(context), module_(context.module), flattener_(module_.types), graph_(module_) {}

  void run() {
    needs_ = graph_.summarize<Implicits>(include, [&](Implicits& needs, uint32_t node) {
      if (node != graph_.pointerTarget() && isCallee(module_.functions[node]))
        include(needs, ownImplicits(module_.functions[node]));
    });
    uint32_t largestGroup = 1;
    bool splitsGroups = false;
    for (const Function& function : module_.functions) {
      if (!function.attributes.isKernel) continue;
      largestGroup = std::max(largestGroup, function.attributes.maxFlatGroupSize);
      splitsGroups |= llvm::StringRef(function.attributes.features).contains("+tgsplit");
    }
    for (FunctionId id = 0; id < module_.functions.size(); ++id) {
      Function& function = module_.functions[id];
      if (isCallee(function)) { // it must suit any kernel
        function.attributes.maxFlatGroupSize = largestGroup;
        if (splitsGroups) function.attributes.features += ",+tgsplit";
      }
      ownImplicits_ = &takenBy(id);
      if (!function.isDeclaration()) lower(function);
    }
  }

private:
  /// All functions that a pointer may lead to take the same.
  const Implicits& takenBy(uint32_t node) const {
    return needs_[node != graph_.pointerTarget() && graph_.isPointedTo(node) ? graph_.pointerTarget() : node];
  }

  uint64_t wordsOf(const Implicits& implicits) const {
    uint64_t sum = 0;
    for (const Implicit& implicit : implicits) sum += flattener_.count(implicit.type);
    return sum;
  }

  /// A kernel has the value itself, and a callee has been given it.
  Value valueOf(Builder& b, const Implicit& implicit) const {
    if (isCallee(b.function))
      return received_[std::ranges::lower_bound(*ownImplicits_, implicit) - ownImplicits_->begin()];
    return implicit.op == Op::GlobalAddress ? b.function.leaf(implicit.op, implicit.type, implicit.global)
                                            : b.make(implicit.op, implicit.type);
  }

  bool fits(const Function& function, Value at, Shape shape) const {
    const uint64_t words = std::max(shape.arguments, shape.results);
    if (words > kMaxWords)
      context_.refuse(function, at,
                      "the arguments or the result of a call take more than " + std::to_string(kMaxWords * 4) +
                          " bytes",
                      "pass a pointer");
    return words <= kMaxWords;
  }

  void lower(Function& f) {
    received_.clear();
    slots_.clear();
    if (isCallee(f) && !receive(f)) return;
    rewrite(module_, f, nullptr, [&](Builder& b, Value old, const Inst& inst) {
      const bool isCall =
          inst.op == Op::CallIndirect || (inst.op == Op::Call && !module_.functions[inst.imm].isDeclaration());
      if (isCall) return call(b, old, inst);
      if (!isCallee(f)) return kNoValue;
      if (inst.op == Op::Ret && inst.count) giveResult(b, old, inst.in[0]);
      return belongsToKernel(inst) ? valueOf(b, Implicit::of(inst)) : kNoValue;
    });
    f.blocks[0].insts.insert(f.blocks[0].insts.begin(), slots_.begin(), slots_.end());
  }

  Value addSlot(Function& f, Type type, uint64_t alignment) {
    return slots_.emplace_back(f.add(Op::Alloca, kStackPointer, {}, 0,
                                     StackSlot{type, static_cast<uint32_t>(std::countr_zero(alignment))}.imm()));
  }

  Value copyOfArgument(Builder& b, const Parameter& parameter, Value original) {
    const uint64_t alignment = std::max<uint64_t>(parameter.alignment, module_.types.alignment(parameter.pointee));
    const Value slot = addSlot(b.function, parameter.pointee, alignment);
    const Access access{.alignLog2 = static_cast<uint8_t>(std::countr_zero(alignment)),
                        .sourceAlignLog2 = static_cast<uint8_t>(std::countr_zero(std::max(parameter.alignment, 1U)))};
    b.make(Op::MemCpy, kVoid, {slot, original, b.constant(kI64, module_.types.allocSize(parameter.pointee))}, 0,
           access.imm());
    return b.cast(Op::SpaceCast, slot, parameter.type);
  }

  /// Gives a callee its parameters of i32, and makes the old ones from them. False if it is refused.
  bool receive(Function& f) {
    own_ = {wordsOf(*ownImplicits_), flattener_.count(f.result)};
    for (const Parameter& parameter : f.params) own_.arguments += flattener_.count(parameter.type);
    if (f.attributes.isVariadic) context_.refuse(f, kNoValue, "variadic functions are not supported on AMDGPU");
    if (f.attributes.isVariadic || !fits(f, kNoValue, own_)) return false;

    // The old leaves become instructions, so that their users need no change. They stop being leaves at once, or the
    // new parameters would be interned as the old ones.
    Words oldLeaves;
    for (const Implicit& implicit : *ownImplicits_)
      oldLeaves.push_back(implicit.op == Op::GlobalAddress ? f.leaf(implicit.op, implicit.type, implicit.global)
                                                           : kNoValue);
    for (unsigned i = 0; i < f.params.size(); ++i) oldLeaves.push_back(f.param(i));
    for (const Value leaf : oldLeaves)
      if (leaf) f[leaf].op = Op::Bitcast;
    const std::vector<Parameter> parameters =
        std::exchange(f.params, std::vector(own_.argumentsInRegisters() + own_.hasArea(), Parameter{.type = kI32}));
    f.result = own_.resultType();

    const std::vector<Value> body = std::exchange(f.blocks[0].insts, {});
    Builder b(module_, f, 0);
    Words all;
    for (unsigned i = 0; i < own_.argumentsInRegisters(); ++i) all.push_back(f.param(i));
    if (own_.hasArea()) {
      ownArea_ = b.cast(Op::IntToPtr, f.param(f.params.size() - 1), kStackPointer);
      loadWords(b, ownArea_, own_.arguments - all.size(), all);
    }
    Values words = all;
    for (const Implicit& implicit : *ownImplicits_) {
      const Value value = flattener_.assemble(b, implicit.type, words);
      // Arguments come in VGPRs, so what all lanes share must be made uniform again.
      received_.push_back(is(implicit.op, trait::Divergent) ? value : b.unary(Op::AmdReadFirstLane, value));
    }
    for (const Parameter& parameter : parameters) {
      const Value value = flattener_.assemble(b, parameter.type, words);
      received_.push_back(parameter.passing == Parameter::Passing::ByVal ? copyOfArgument(b, parameter, value) : value);
    }
    std::vector<Value>& entry = f.blocks[0].insts;
    for (size_t i = 0; i < oldLeaves.size(); ++i) {
      const Value leaf = oldLeaves[i];
      if (!leaf) continue;
      f[leaf] = {Op::Bitcast, 0, f.type(leaf), 1, {received_[i]}};
      entry.push_back(leaf);
    }
    entry.insert(entry.end(), body.begin(), body.end());
    return true;
  }

  void giveResult(Builder& b, Value ret, Value result) {
    Words words;
    flattener_.flatten(b, result, words);
    if (own_.resultsInArea()) storeWords(b, ownArea_, words);
    if (own_.resultType().isVoid()) return b.function.setOperands(ret, {});
    const Value whole = b.construct(own_.resultType(), words);
    b.function.setOperands(ret, {whole});
  }

  Value call(Builder& b, Value old, const Inst& inst) {
    Function& f = b.function;
    const Words operands(f.operands(old).begin(), f.operands(old).end());
    const bool isDirect = inst.op == Op::Call;
    const Values arguments = Values(operands).subspan(isDirect ? 0 : 1); // after any pointer to the callee
    const uint32_t callee = isDirect ? inst.imm : graph_.pointerTarget();
    Shape shape{wordsOf(takenBy(callee)), flattener_.count(inst.type)};
    for (const Value argument : arguments) shape.arguments += flattener_.count(f.type(argument));
    if (!fits(f, old, shape)) return kNoValue;

    Words words;
    for (const Implicit& implicit : takenBy(callee)) {
      const bool isNeeded = std::ranges::binary_search(needs_[callee], implicit);
      flattener_.flatten(b, isNeeded ? valueOf(b, implicit) : b.undef(implicit.type), words);
    }
    for (const Value argument : arguments) flattener_.flatten(b, argument, words);

    Value area = kNoValue;
    if (shape.hasArea()) {
      const Values overflow = Values(words).subspan(shape.argumentsInRegisters());
      area = addSlot(f, module_.types.arrayOf(kI32, std::max<uint64_t>(overflow.size(), shape.results)), 4);
      storeWords(b, area, overflow);
      words.truncate(shape.argumentsInRegisters());
      words.push_back(b.cast(Op::PtrToInt, area, kI32));
    }
    words.insert(words.begin(),
                 isDirect ? f.leaf(Op::FunctionAddress, Type::pointer(space::kFlat), inst.imm) : operands[0]);
    const Value returned = b.make(Op::CallIndirect, shape.resultType(), words);
    if (inst.type.isVoid()) return Builder::kErased;

    words.clear();
    if (shape.resultsInArea())
      loadWords(b, area, shape.results, words);
    else
      for (unsigned i = 0; i < shape.results; ++i) words.push_back(b.extract(returned, i));
    Values results = words;
    return flattener_.assemble(b, inst.type, results);
  }

  Context& context_;
  Module& module_;
  Flattener flattener_;
  const CallGraph graph_;
  std::vector<Implicits> needs_; // of each node of the graph, its callees' included

  // Of the function at hand.
  const Implicits* ownImplicits_ = nullptr;
  Shape own_{};
  Value ownArea_ = kNoValue;
  std::vector<Value> received_; // the implicit values, then the parameters
  std::vector<Value> slots_;    // new allocas, which go to the start of the entry
};

} // namespace

void lowerCalls(Context& context) {
  spellOutBufferResources(context);
  const std::vector<Function>& functions = context.module.functions;
  const auto callsPointer = [](const Function& function) { return function.has(Op::CallIndirect); };
  if (std::ranges::any_of(functions, isCallee) || std::ranges::any_of(functions, callsPointer))
    CallLowering(context).run();
}

} // namespace burin::amdgpu
