#include "spirv/pointees.h"

namespace burin::spirv {
namespace {

/// How many pointers to pointers are told apart. Past it they point to bytes, which also ends every cycle.
constexpr unsigned kMaxDepth = 8;

bool takesAnyType(const Function& function, Value value) {
  return function.op(value) == Op::Const || function.op(value) == Op::Undef;
}

bool hasLongArray(const TypeTable& types, Type type) {
  if (!type.isAggregate() || types.storeSize(type) <= kMaxConstituents) return false; // too small to hold one
  return types[type].count > kMaxConstituents ||
         std::ranges::any_of(types[type].members, [&](Type member) { return hasLongArray(types, member); });
}

bool touchesPointers(const Function& function, const Inst& inst) {
  return inst.type.isPointer() ||
         std::ranges::any_of(function.operands(inst), [&](Value value) { return function.type(value).isPointer(); });
}

} // namespace

bool isFlattened(const Module& module, Types& types, const Global& global) {
  const Op op = module.initializers.op(global.initializer);
  if (op == Op::None || op == Op::Undef || (global.type.isAggregate() && op == Op::Const)) return false;
  return !types.isStorable(global.type) || hasLongArray(module.types, global.type);
}

bool listsAddresses(const ValueGraph& graph, Value initializer) {
  if (graph.op(initializer) != Op::Composite && graph.op(initializer) != Op::Construct) return false;
  Values members = graph.operands(initializer);
  if (graph.type(initializer).kind() == TypeKind::Array) members = members.first(1);
  return std::ranges::any_of(members, [&](Value member) {
    return graph.op(member) == Op::GlobalAddress || graph.op(member) == Op::FunctionAddress ||
           listsAddresses(graph, member);
  });
}

Type indexedType(const TypeTable& types, const ValueGraph& graph, const Inst& gep) {
  Type type = Type::fromRaw(gep.imm);
  for (const Value index : graph.operands(gep).subspan(2)) // past the base, and the step over whole elements
    type = types.memberType(type, type.kind() == TypeKind::Struct ? graph[index].imm : 0);
  return type;
}

bool isConstantOffset(const ValueGraph& graph, const Inst& gep) {
  return gep.imm == kI8.raw() && gep.count == 2 && graph.isConst(gep.in[1]);
}

Pointees::Pointees(Module& module, Types& types, Binary& binary) : module_(module), types_(types), binary_(binary) {
  declareSymbols();
  std::vector<std::pair<FunctionId, Value>> evidence;
  for (FunctionId id = 0; id < module.functions.size(); ++id) {
    const Function& function = module.functions[id];
    for (const Block& block : function.blocks)
      for (const Value value : block.insts)
        if (touchesPointers(function, function[value])) evidence.emplace_back(id, value);
  }
  for (const auto phase : {&Pointees::define, &Pointees::connect, &Pointees::use, &Pointees::pair})
    for (const auto& [function, value] : evidence) (this->*phase)(function, value);
}

void Pointees::declareSymbols() {
  add(); // 0 is no node
  globalNodes_ = nodes_.size();
  for (size_t i = 0; i < module_.globals.size(); ++i) add();
  for (GlobalId id = 0; id < module_.globals.size(); ++id) {
    const Global& global = module_.globals[id];
    const Inst& initializer = module_.initializers[global.initializer];
    if (initializer.op == Op::GlobalAddress)
      unify(globalNodes_ + id, add(Node::kPointer, global.type, globalNodes_ + initializer.imm));
    else if (isFlattened(module_, types_, global) || listsAddresses(module_.initializers, global.initializer))
      nodes_[globalNodes_ + id] = {globalNodes_ + id, Node::kOwn, global.type};
    else
      unify(globalNodes_ + id, holding(global.type, Inner::Open));
  }
  for (FunctionId id = 0; id < module_.functions.size(); ++id) {
    const Function& function = module_.functions[id];
    values_.emplace_back(function.isDeclaration() ? 0 : function.size());
    signatures_.push_back(add(Node::kFunction, {}, id));
    add(); // the result
    for (size_t i = 0; i < function.params.size(); ++i) add();
    for (unsigned i = 0; i < function.params.size(); ++i) {
      const Parameter& param = function.params[i];
      if (param.passing != Parameter::Passing::Direct)
        unify(parameterNode(id, i), holding(param.pointee, Inner::Open));
      else if (param.pointee.kind() == TypeKind::Opaque)
        unify(parameterNode(id, i), add(Node::kHandle, param.pointee));
    }
  }
}

Pointees::NodeId Pointees::add(Node::State state, Type type, uint32_t detail) {
  nodes_.push_back({static_cast<NodeId>(nodes_.size()), state, type, detail});
  return nodes_.size() - 1;
}

Pointees::NodeId Pointees::holding(Type type, Inner inner) {
  if (!type.isPointer() || type.isVector()) return add(Node::kData, type);
  return add(Node::kPointer, type, inner == Inner::Bytes ? add(Node::kData, kI8) : add());
}

Pointees::NodeId Pointees::find(NodeId node) {
  while (nodes_[node].parent != node) {
    NodeId& parent = nodes_[node].parent;
    parent = nodes_[parent].parent; // which halves the path
    node = parent;
  }
  return node;
}

Pointees::NodeId Pointees::nodeOf(FunctionId function, Value value) {
  const Inst& inst = module_.functions[function][value];
  switch (inst.op) {
  case Op::Const:
  case Op::Undef: return add();
  case Op::Param: return parameterNode(function, inst.imm);
  case Op::GlobalAddress: return globalNodes_ + inst.imm;
  case Op::FunctionAddress: return signatures_[inst.imm];
  case Op::Call: return resultNode(inst.imm);
  default: break;
  }
  if (!values_[function][value]) values_[function][value] = add();
  return values_[function][value];
}

bool Pointees::unify(NodeId a, NodeId b, unsigned depth) {
  a = find(a);
  b = find(b);
  if (a == b) return true;
  if (nodes_[a].state == Node::kUnknown) std::swap(a, b);
  const Node first = nodes_[a], second = nodes_[b];
  if (second.state != Node::kUnknown) {
    const bool isUnique = first.state == Node::kFunction || first.state == Node::kOwn;
    if (first.state != second.state || first.type != second.type || isUnique) return false;
    if (first.state == Node::kPointer && (depth == kMaxDepth || !unify(first.detail, second.detail, depth + 1)))
      return false;
  }
  nodes_[find(b)].parent = find(a);
  return true;
}

void Pointees::join(FunctionId function, Value a, NodeId b) {
  const Function& graph = module_.functions[function];
  if (graph.type(a).isPointer() && !takesAnyType(graph, a)) unify(nodeOf(function, a), b);
}

void Pointees::access(FunctionId function, Value address, Value contents) {
  const Type type = module_.functions[function].type(contents);
  const NodeId inner = type.isPointer() ? nodeOf(function, contents) : 0;
  join(function, address, add(inner ? Node::kPointer : Node::kData, type, inner));
}

void Pointees::define(FunctionId id, Value value) {
  const Function& function = module_.functions[id];
  const Inst& inst = function[value];
  switch (inst.op) {
  case Op::Alloca: return join(id, value, holding(inst.slot().type, Inner::Open));
  case Op::Gep: {
    if (isConstantOffset(function, inst)) return;
    const bool reachesMember = inst.count > 2; // and a pointer in an aggregate points to bytes
    return join(id, value,
                holding(indexedType(module_.types, function, inst), reachesMember ? Inner::Bytes : Inner::Open));
  }
  case Op::SpvTyped: return join(id, value, holding(Type::fromRaw(inst.imm), Inner::Bytes));
  case Op::SpvHandle:
    if (inst.type.isPointer()) return join(id, value, add(Node::kHandle, function.type(inst.in[0])));
    return join(id, inst.in[0], add(Node::kHandle, inst.type));
  case Op::Extract: return join(id, value, add(Node::kData, kI8)); // as it was in its aggregate
  default: return;
  }
}

void Pointees::connect(FunctionId id, Value value) {
  const Function& function = module_.functions[id];
  const Inst& inst = function[value];
  const Values operands = function.operands(inst);
  switch (inst.op) {
  case Op::Phi:
  case Op::Select:
  case Op::Freeze:
  case Op::SpaceCast:
  case Op::SpvPure:
    for (const Value operand : operands)
      if (inst.type.isPointer()) join(id, operand, nodeOf(id, value));
    return;
  case Op::Ret: return join(id, operands[0], resultNode(id));
  case Op::Call:
    for (unsigned i = 0; i < std::min(operands.size(), module_.functions[inst.imm].params.size()); ++i)
      join(id, operands[i], parameterNode(inst.imm, i));
    return;
  case Op::Load: return inst.type.isPointer() ? access(id, operands[0], value) : void();
  case Op::Store: return function.type(operands[1]).isPointer() ? access(id, operands[0], operands[1]) : void();
  default: return;
  }
}

void Pointees::use(FunctionId id, Value value) {
  const Function& function = module_.functions[id];
  const Inst& inst = function[value];
  const Values operands = function.operands(inst);
  switch (inst.op) {
  case Op::Load:
  case Op::AtomicRmw:
  case Op::CmpXchg: return access(id, operands[0], value);
  case Op::Store: return access(id, operands[0], operands[1]);
  case Op::SpvTyped: return join(id, operands[0], nodeOf(id, value));
  case Op::Gep: {
    if (isConstantOffset(function, inst)) return;
    const bool onlySteps = inst.count == 2; // so that the base points to the same as the result
    return join(id, operands[0], onlySteps ? nodeOf(id, value) : add(Node::kData, Type::fromRaw(inst.imm)));
  }
  default: return;
  }
}

void Pointees::pair(FunctionId id, Value value) {
  const Function& function = module_.functions[id];
  const Inst& inst = function[value];
  if (inst.op == Op::SpvMarked || (inst.op == Op::Gep && isConstantOffset(function, inst)))
    join(id, inst.in[0], nodeOf(id, value));
  if (inst.op == Op::Eq || inst.op == Op::Ne || inst.op == Op::MemCpy) join(id, inst.in[0], nodeOf(id, inst.in[1]));
}

Id Pointees::resolve(NodeId node, unsigned depth) {
  node = find(node);
  const Node known = nodes_[node];
  if (known.id) return known.id;
  Id id = 0;
  if (known.state == Node::kUnknown || known.state == Node::kHandle ||
      (known.state == Node::kFunction && depth >= kMaxDepth)) {
    id = types_.of(kI8);
  } else if (known.state == Node::kPointer) {
    id = depth >= kMaxDepth ? types_.of(known.type) : pointerTo(known.type, known.detail, depth + 1);
  } else if (known.state == Node::kFunction) {
    const Function& function = module_.functions[known.detail];
    const auto typeAt = [&](Type type, NodeId at) {
      return type.isPointer() ? pointerTo(type, at, depth + 1) : types_.of(type);
    };
    WordList operands{typeAt(function.result, resultNode(known.detail))};
    for (unsigned i = 0; i < function.params.size(); ++i)
      operands.push_back(typeAt(function.params[i].type, parameterNode(known.detail, i)));
    id = binary_.declare(Opcode::TypeFunction, kNoType, operands);
  } else {
    id = types_.stored(known.type);
  }
  // In a cycle the inner answer stands, since other types are already built on it.
  if (!nodes_[node].id) nodes_[node].id = id;
  return nodes_[node].id;
}

Id Pointees::pointerTo(Type pointer, NodeId node, unsigned depth) {
  const Node known = nodes_[find(node)];
  if (known.state == Node::kHandle) return types_.of(known.type);
  return types_.pointer(pointer.space(), resolve(node, depth));
}

Id Pointees::typeOf(FunctionId function, Value value) {
  return pointerTo(module_.functions[function].type(value), nodeOf(function, value), 0);
}

Type Pointees::pointeeOf(FunctionId function, Value value) {
  const Node& node = nodes_[find(nodeOf(function, value))];
  return node.state == Node::kData && types_.isStorable(node.type) ? node.type : kVoid;
}

Id Pointees::parameterType(FunctionId function, unsigned index) {
  const Type type = module_.functions[function].params[index].type;
  return type.isPointer() ? pointerTo(type, parameterNode(function, index), 0) : types_.of(type);
}

Id Pointees::resultType(FunctionId function) {
  const Type type = module_.functions[function].result;
  return type.isPointer() ? pointerTo(type, resultNode(function), 0) : types_.of(type);
}

Id Pointees::functionType(FunctionId function) {
  WordList operands{resultType(function)};
  for (unsigned i = 0; i < module_.functions[function].params.size(); ++i)
    operands.push_back(parameterType(function, i));
  return binary_.declare(Opcode::TypeFunction, kNoType, operands);
}

} // namespace burin::spirv
