// The forms of device-side enqueue, in the shapes that Clang gives its calls. See builtins.h.
#include "spirv/builtins.h"

namespace burin::spirv {
namespace {

using Operands = llvm::SmallVector<Value, 16>;

/// OpenCL's ndrange_t: the number of dimensions, then three arrays with a size for each of up to three.
Type rangeType(const Call& call) {
  TypeTable& types = call.context.module.types;
  const Type sizes = types.arrayOf(sizeType(call.context.module), 3);
  return types.structOf({kI32, sizes, sizes, sizes});
}

Access sizeAccess(const Call& call) {
  return Access{.alignLog2 = log2OfAlignment(sizeType(call.b.module).width() / 8)};
}

Value loadRange(const Call& call, Value range) {
  return call.b.type(range).isPointer() ? call.b.load(rangeType(call), range, sizeAccess(call)) : range;
}

Inst originOf(const Function& function, Value pointer) {
  while (function.op(pointer) == Op::SpaceCast) pointer = function[pointer].in[0];
  return function[pointer];
}

/// Appends a block's kernel, its literal, and the literal's size and alignment, which are also its first two fields.
bool addBlock(const Call& call, Operands& operands, Value kernel, Value literal) {
  Builder& b = call.b;
  const Inst invoked = originOf(b.function, kernel), holder = originOf(b.function, literal);
  if (invoked.op != Op::FunctionAddress) {
    call.refuse("the block to enqueue must be known when compiling");
    return false;
  }
  operands.append({b.function.leaf(invoked.op, invoked.type, invoked.imm), call.typed(literal, kI8)});
  if (holder.op == Op::Alloca || holder.op == Op::GlobalAddress) {
    const Type type = holder.op == Op::Alloca ? holder.slot().type : b.module.globals[holder.imm].type;
    operands.append({call.word(b.types.allocSize(type)), call.word(b.types.alignment(type))});
  } else {
    constexpr unsigned kFieldBytes = 4;
    constexpr Access kField{.alignLog2 = log2OfAlignment(kFieldBytes)};
    operands.append({b.load(kI32, literal, kField), b.load(kI32, b.offsetBy(literal, kFieldBytes), kField)});
  }
  return true;
}

} // namespace

// The arguments are the place for the result, then [offset,] global size [, local size].
Value form::range(Call& call) {
  const Type size = sizeType(call.context.module);
  const unsigned dimensions = call.builtin.code;
  const Type part = dimensions == 1 ? size : call.context.module.types.arrayOf(size, dimensions);
  Operands given;
  for (const Value each : Values(call.in).subspan(1))
    given.push_back(call.b.type(each).isPointer() ? call.b.load(part, each, sizeAccess(call)) : each);
  // The instruction takes the global size, the local size and the offset, with 0 for what is not given.
  if (given.size() == 3) std::rotate(given.begin(), given.begin() + 1, given.end());
  given.resize(3, call.b.constant(part, 0));
  const Value place = call.typed(call.in[0], rangeType(call)); // drivers want no cast between the result and its store
  call.b.store(place, call.effect(Opcode::BuildNDRange, rangeType(call), given), sizeAccess(call));
  return kNoValue;
}

// The arguments are a queue, flags and a range; with events, how many to wait for, their list and the place for a new
// one; the block's kernel and its literal; and with sizes, the number of local buffers and the list of their sizes.
Value form::enqueue(Call& call) {
  constexpr unsigned kAfterRange = 3, kEventCount = 3, kWaitList = 4, kNewEvent = 5, kAfterEvents = 6;
  Builder& b = call.b;
  Operands operands{call.inRole(kQueue, call.in[0]), call.in[1], loadRange(call, call.in[2])};
  const Type event = call.typeFor(kDeviceEvent);
  const bool hasEvents = call.builtin.detail & kWithEvents;
  const Value none = b.constant(Type::pointer(b.module.target.spaces.generic), 0);
  operands.push_back(hasEvents ? call.in[kEventCount] : call.word(0));
  for (const unsigned at : {kWaitList, kNewEvent})
    operands.push_back(call.typed(hasEvents ? call.in[at] : none, event));
  const Values rest = Values(call.in).subspan(hasEvents ? kAfterEvents : kAfterRange);
  if (!addBlock(call, operands, rest[0], rest[1])) return kNoValue;
  if (call.builtin.detail & kWithSizes) {
    constexpr uint64_t kMaxSizes = 255;
    const Value count = rest[2], sizes = rest[3];
    if (!b.function.isConst(count) || b.function[count].imm > kMaxSizes)
      return call.refuse("the number of local sizes must be a constant of at most 255");
    const Type size = sizeType(b.module);
    for (uint64_t i = 0; i < b.function[count].imm; ++i)
      operands.push_back(b.resize(b.load(size, b.offsetBy(sizes, i * size.width() / 8), sizeAccess(call)), kI32));
  }
  return call.effect(Opcode::EnqueueKernel, kI32, operands);
}

// The arguments are [a range,] the block's kernel and its literal.
Value form::kernelQuery(Call& call) {
  Operands operands;
  if (call.in.size() == 3) operands.push_back(loadRange(call, call.in[0]));
  if (!addBlock(call, operands, call.in[call.in.size() - 2], call.in.back())) return kNoValue;
  return call.effect(call.builtin.code, kI32, operands);
}

void dropBlockAddresses(Module& module) {
  const auto isBlock = [](const Function& function) {
    return !function.attributes.isKernel && function.name.starts_with("__") &&
           function.name.find("_block_invoke") != std::string::npos;
  };
  const auto callsIndirectly = [](const Function& function) {
    for (Value value = 0; value < function.size(); ++value)
      if (function.op(value) == Op::CallIndirect) return true;
    return false;
  };
  if (std::ranges::none_of(module.functions, isBlock) || std::ranges::any_of(module.functions, callsIndirectly)) return;
  const auto drop = [&](ValueGraph& graph) {
    for (Value value = 0; value < graph.size(); ++value) {
      if (graph.op(value) != Op::SpaceCast) continue;
      const Inst source = graph[graph[value].in[0]];
      if (source.op != Op::FunctionAddress || !isBlock(module.functions[source.imm])) continue;
      const Value null = graph.constant(source.type, 0);
      graph[value].in[0] = null;
    }
  };
  drop(module.initializers);
  for (Function& function : module.functions) drop(function);
}

} // namespace burin::spirv
