// Constants, and global variables with their initialisers.
#include "spirv/module_writer.h"

#include "spirv/builtins.h"
#include "spirv/instructions.h"

#include <cstring>

namespace burin::spirv {
namespace {

constexpr uint64_t kMaxFlattenedBytes = 256 << 20;
constexpr uint64_t kMaxAlignment = uint64_t{1} << 31; // that a word holds
constexpr GlobalId kNoGlobal = ~0U;

/// A number in a blob. What lies past the blob's end is zero.
uint64_t elementBits(std::string_view bytes, uint64_t offset, uint64_t size) {
  uint64_t bits = 0;
  if (offset < bytes.size()) std::memcpy(&bits, &bytes[offset], std::min(size, bytes.size() - offset));
  return bits;
}

/// The operations that a constant expression may have besides addresses; Nop for others.
Word specializedOpcode(Op op) {
  switch (op) {
  case Op::Add: return Opcode::IAdd;
  case Op::Sub: return Opcode::ISub;
  case Op::Xor: return Opcode::BitwiseXor;
  case Op::Trunc: return Opcode::UConvert;
  case Op::PtrToInt: return Opcode::ConvertPtrToU;
  case Op::IntToPtr: return Opcode::ConvertUToPtr;
  case Op::Bitcast: return Opcode::Bitcast;
  default: return Opcode::Nop;
  }
}

/// The instructions for a cast between storage classes, in order; none if there is no such cast.
std::optional<llvm::SmallVector<Word, 2>> spaceCastSteps(StorageClass::Value from, StorageClass::Value to) {
  // Intel's classes for unified shared memory are parts of the global one, and are cast by way of it.
  const auto isUnified = [](Word storage) {
    return storage == StorageClass::DeviceOnlyINTEL || storage == StorageClass::HostOnlyINTEL;
  };
  const auto isInGeneric = [&](Word storage) {
    return storage == StorageClass::Generic || storage == StorageClass::Function ||
           storage == StorageClass::Workgroup || storage == StorageClass::CrossWorkgroup || isUnified(storage);
  };
  using Steps = llvm::SmallVector<Word, 2>;
  if (from == to) return Steps{};
  if (isUnified(from) && to == StorageClass::CrossWorkgroup) return Steps{Opcode::PtrCastToCrossWorkgroupINTEL};
  if (isUnified(to) && from == StorageClass::CrossWorkgroup) return Steps{Opcode::CrossWorkgroupCastToPtrINTEL};
  if (from == StorageClass::CodeSectionINTEL || to == StorageClass::CodeSectionINTEL)
    return Steps{Opcode::ConvertPtrToU, Opcode::ConvertUToPtr};
  if (!isInGeneric(from) || !isInGeneric(to)) return std::nullopt;
  Steps steps;
  if (isUnified(from)) steps.push_back(Opcode::PtrCastToCrossWorkgroupINTEL);
  if (from != StorageClass::Generic) steps.push_back(Opcode::PtrCastToGeneric);
  if (to != StorageClass::Generic) steps.push_back(Opcode::GenericCastToPtr);
  if (isUnified(to)) steps.push_back(Opcode::CrossWorkgroupCastToPtrINTEL);
  return steps;
}

} // namespace

Id ModuleWriter::spaceCast(Id value, Id pointee, unsigned fromSpace, unsigned toSpace, Instruction write) {
  const StorageClass::Value to = types.storage(toSpace);
  const auto steps = spaceCastSteps(types.storage(fromSpace), to);
  if (!steps) {
    binary.refuse("SPIR-V has no addrspacecast from address space " + std::to_string(fromSpace) + " to " +
                      std::to_string(toSpace),
                  "the generic space holds only private, local and global memory");
    return value;
  }
  for (const Word& step : *steps) {
    const bool isLast = &step == &steps->back();
    const StorageClass::Value between =
        step == Opcode::PtrCastToGeneric ? StorageClass::Generic : StorageClass::CrossWorkgroup;
    const Id type =
        step == Opcode::ConvertPtrToU ? types.of(sizeType(module)) : types.pointerIn(isLast ? to : between, pointee);
    value = write(step, type, value);
  }
  return value;
}

// An initialiser can only name what is declared before it, so this is a walk in post-order.
void ModuleWriter::writeGlobals() {
  enum State : uint8_t { kNew, kOpen, kDone };
  std::vector<State> states(module.globals.size());
  std::vector<GlobalId> lastVisitors(module.initializers.size(), kNoGlobal);
  std::vector<GlobalId> stack;
  for (GlobalId root = module.globals.size(); root-- > 0;) stack.push_back(root);
  while (!stack.empty()) {
    const GlobalId global = stack.back();
    if (states[global] != kNew) {
      if (std::exchange(states[global], kDone) == kOpen) writeGlobal(global);
      stack.pop_back();
      continue;
    }
    states[global] = kOpen;
    collectUses(global, lastVisitors);
    for (const uint32_t symbol : symbols_[symbolOf(global)].uses) {
      const GlobalId used = symbol - symbolOf(0);
      if (states[used] == kNew) stack.push_back(used);
      if (states[used] == kOpen)
        binary.refuse("the initialiser of @" + module.globals[global].name + " is part of a cycle of addresses",
                      "store the address when a kernel runs");
    }
  }
}

void ModuleWriter::collectUses(GlobalId global, std::vector<GlobalId>& lastVisitors) {
  llvm::SmallVector<Value, 16> work{module.globals[global].initializer};
  while (!work.empty()) {
    const Value value = work.pop_back_val();
    if (std::exchange(lastVisitors[value], global) == global) continue;
    const Inst& inst = module.initializers[value];
    if (inst.op == Op::GlobalAddress) symbols_[symbolOf(global)].uses.push_back(symbolOf(inst.imm));
    llvm::append_range(work, module.initializers.operands(inst));
  }
}

void ModuleWriter::writeGlobal(GlobalId id) {
  const Global& global = module.globals[id];
  if (builtInVariable(global)) return;
  user_ = symbolOf(id);
  const StorageClass::Value storage = types.storage(global.space);
  if (storage == StorageClass::Function || storage == StorageClass::Generic)
    binary.refuse("the variable @" + global.name + " is in address space " + std::to_string(global.space) +
                      ", where SPIR-V has no global variables, and burin cannot move it",
                  "use address space 1 (global) or 2 (constant)");
  Id contents = 0, initializer = 0;
  if (isFlattened(module, types, global)) {
    initializer = flattened(global, contents);
    pointees.setContents(id, contents);
  } else {
    if (listsAddresses(module.initializers, global.initializer))
      pointees.setContents(id, refinedType(global.initializer));
    contents = pointees.contentsOf(id);
    if (global.initializer && module.initializers.op(global.initializer) != Op::Undef)
      initializer = constant(module.initializers, global.initializer, contents);
  }
  const Id type = types.pointerIn(storage, contents), variable = symbols_[user_].id = binary.newId();
  binary.write(Section::Declarations, Opcode::Variable, {type, variable, storage}, optionalId(initializer));
  markSpecialized(variable); // its address is known only when the module is loaded
  const uint64_t alignment = global.alignment ? global.alignment : module.types.alignment(global.type);
  if (alignment > 1)
    binary.decorate(variable, Decoration::Alignment, {static_cast<Word>(std::min(alignment, kMaxAlignment))});
  if (global.isConstant) binary.decorate(variable, Decoration::Constant);
  for (const Annotation& annotation : global.annotations)
    annotate(variable, annotation, Op::GlobalAddress, Type::pointer(global.space));
  linkSymbol(variable, global, /*isDefined=*/global.initializer != kNoValue, /*isCopyable=*/global.isConstant);
}

Id ModuleWriter::refinedType(Value value) {
  const Inst& inst = module.initializers[value];
  if (inst.op == Op::GlobalAddress) return types.pointer(inst.type.space(), pointees.contentsOf(inst.imm));
  if (inst.op == Op::FunctionAddress) return types.pointer(inst.type.space(), pointees.functionType(inst.imm));
  if (!listsAddresses(module.initializers, value)) return types.of(inst.type);
  const Compound& compound = module.types[inst.type];
  WordList members; // of an array, only the first
  for (const Value member : module.initializers.operands(inst).first(compound.members.size()))
    members.push_back(refinedType(member));
  const Id type = compound.kind == TypeKind::Array ? types.array(members[0], compound.count)
                                                   : types.structure(members, compound.packed);
  refinedMembers_[type] = members;
  return type;
}

Id ModuleWriter::markSpecialized(Id id) {
  if (isSpecialized_.size() <= id) isSpecialized_.resize(id * 2);
  isSpecialized_[id] = true;
  return id;
}

Id ModuleWriter::composite(Id type, const WordList& members) {
  if (std::ranges::none_of(members, [&](Id id) { return isSpecialized(id); }))
    return binary.declare(Opcode::ConstantComposite, type, members);
  return markSpecialized(binary.declare(Opcode::SpecConstantComposite, type, members));
}

Id ModuleWriter::operation(Id type, Word opcode, Words operands) {
  WordList words{opcode};
  words.append(operands.begin(), operands.end());
  binary.require(Kind::Opcode, opcode);
  return markSpecialized(binary.declare(Opcode::SpecConstantOp, type, words));
}

Id ModuleWriter::functionPointer(FunctionId function, unsigned space, Id& type) {
  binary.requireExtension("SPV_INTEL_function_pointers", "a function pointer");
  type = types.pointer(space, pointees.functionType(function));
  return binary.declare(Opcode::ConstantFunctionPointerINTEL, type, {functionId(function, /*isCalled=*/true)});
}

Id ModuleWriter::constant(const ValueGraph& graph, Value value, Id type) {
  const Inst& inst = graph[value];
  const bool isRemembered = &graph == &module.initializers && !type;
  if (isRemembered && initializerIds_[value]) return initializerIds_[value];
  if (!type) type = types.of(inst.type);
  Id id = 0;
  WordList members;
  if (inst.op == Op::Undef) {
    id = binary.declare(Opcode::Undef, type);
  } else if (inst.op == Op::Const && (inst.type.isPointer() || inst.type.isCompound() || inst.type.isVector())) {
    if (inst.imm) members.assign(inst.type.lanes(), types.number(inst.type.element(), inst.imm));
    id = inst.imm ? composite(type, members) : null(type);
  } else if (inst.op == Op::Const) {
    id = types.number(inst.type, inst.imm);
  } else if (inst.op == Op::Data) {
    const Type element = module.types.memberType(inst.type, 0);
    const uint64_t size = module.types.allocSize(element);
    for (uint64_t i = 0; i < module.types.memberCount(inst.type); ++i)
      members.push_back(types.number(element, elementBits(module.blobs[inst.imm], i * size, size)));
    id = composite(type, members);
  } else if (inst.op == Op::Composite || inst.op == Op::Construct) {
    const auto refined = refinedMembers_.find(type);
    for (const Value member : graph.operands(inst)) { // an array's elements all want its one member type
      const Id wanted = refined == refinedMembers_.end() ? 0 : refined->second[members.size() % refined->second.size()];
      members.push_back(constant(graph, member, wanted));
    }
    id = composite(type, members);
  } else {
    id = expression(graph, value, type);
  }
  if (isRemembered) initializerIds_[value] = id;
  return id;
}

Id ModuleWriter::null(Id type) {
  if (types.lacksNull(type)) binary.refuse("SPIR-V has no null image, sampler or pipe");
  return binary.declare(Opcode::ConstantNull, type);
}

Id ModuleWriter::specConstant(Word number, Type type, uint64_t initial) {
  Id& id = specConstants_[{number, type}];
  if (!id) id = markSpecialized(types.specConstant(number, type, types.of(type), initial));
  return id;
}

Id ModuleWriter::expression(const ValueGraph& graph, Value value, Id wanted) {
  const Inst& inst = graph[value];
  Id type = types.of(inst.type), id = 0;
  if (inst.op == Op::GlobalAddress) {
    id = globalId(inst.imm);
    type = types.pointer(inst.type.space(), pointees.contentsOf(inst.imm));
    // A variable may initialise another, but only a constant may be a member.
    const bool isWholeInitializer =
        &graph == &module.initializers && module.globals[user_ - symbolOf(0)].initializer == value;
    if (type == wanted && isWholeInitializer) return id;
    return operation(wanted, Opcode::Bitcast, {id});
  }
  if (inst.op == Op::FunctionAddress) {
    id = functionPointer(inst.imm, inst.type.space(), type);
  } else if (inst.op == Op::SpaceCast && graph.isConst(inst.in[0], 0)) {
    return null(wanted);
  } else if (inst.op == Op::SpaceCast) {
    id = spaceCast(constant(graph, inst.in[0]), types.of(kI8), graph.type(inst.in[0]).space(), inst.type.space(),
                   [&](Word opcode, Id result, Id operand) { return operation(result, opcode, {operand}); });
  } else if (inst.op == Op::Gep) {
    id = address(graph, inst);
  } else if (const Word opcode = specializedOpcode(inst.op); opcode != Opcode::Nop && !inst.type.isBool()) {
    WordList operands;
    for (const Value operand : graph.operands(inst)) operands.push_back(constant(graph, operand));
    id = operation(type, opcode, operands);
  } else {
    binary.refuse("an initialiser cannot hold the operation '" + std::string(info(inst.op).text) + "'");
  }
  return type == wanted ? id : operation(wanted, Opcode::Bitcast, {id});
}

Id ModuleWriter::address(const ValueGraph& graph, const Inst& gep) {
  const Values operands = graph.operands(gep);
  Type indexed = Type::fromRaw(gep.imm);
  uint64_t offset = 0;
  for (unsigned i = 1; i < operands.size(); ++i) {
    if (!graph.isConst(operands[i])) binary.refuse("an address in an initialiser has an index that is no plain number");
    const int64_t index = graph.isConst(operands[i]) ? graph.signedConst(operands[i]) : 0;
    if (i == 1) { // the first index steps over whole elements, and the others go into one
      offset += index * module.types.allocSize(indexed);
    } else {
      offset += module.types.memberOffset(indexed, index);
      indexed = module.types.memberType(indexed, index);
    }
  }
  const Type size = sizeType(module);
  return operation(types.of(gep.type), Opcode::PtrAccessChain,
                   {constant(graph, operands[0]), types.number(size, offset & lowMask(size.width()))});
}

void ModuleWriter::flatten(Value value, uint64_t bit, std::string& bytes, Relocations& relocations) {
  const Inst& inst = module.initializers[value];
  if (inst.op == Op::Const) {
    for (unsigned lane = 0; inst.imm && lane < inst.type.lanes(); ++lane)
      setBits(bytes, bit + lane * inst.type.width(), inst.imm);
  } else if (inst.op == Op::Data) {
    const std::string& blob = module.blobs[inst.imm];
    for (size_t at = 0; at < blob.size(); ++at) setBits(bytes, bit + at * 8, static_cast<uint8_t>(blob[at]));
  } else if (inst.op == Op::Composite || inst.op == Op::Construct) {
    for (unsigned i = 0; i < inst.count; ++i) {
      const uint64_t offset = inst.type.isVector() ? i * module.types.bitSize(inst.type.element())
                                                   : module.types.memberOffset(inst.type, i) * 8;
      flatten(module.initializers.operand(value, i), bit + offset, bytes, relocations);
    }
  } else if (inst.op != Op::Undef) {
    relocations.emplace_back(bit / 8, value);
  }
}

Id ModuleWriter::flattened(const Global& global, Id& type) {
  const uint64_t size = std::max<uint64_t>(module.types.allocSize(global.type), 1);
  const bool isTooLarge = size > kMaxFlattenedBytes;
  if (isTooLarge) binary.refuse("the initialiser of @" + global.name + " is larger than 256 MiB");
  std::string bytes(isTooLarge ? 1 : size, '\0');
  Relocations relocations;
  if (!isTooLarge) flatten(global.initializer, 0, bytes, relocations);
  relocations.emplace_back(bytes.size(), kNoValue); // ends the last run of bytes

  WordList memberTypes, members;
  std::array<Id, 256> byteIds{};
  uint64_t at = 0;
  for (const auto& [offset, value] : relocations) {
    while (at < offset) {
      WordList run;
      for (; at < offset && run.size() < kMaxConstituents; ++at) {
        const uint8_t byte = bytes[at];
        if (!byteIds[byte]) byteIds[byte] = types.number(kI8, byte);
        run.push_back(byteIds[byte]);
      }
      memberTypes.push_back(types.array(types.of(kI8), run.size()));
      members.push_back(composite(memberTypes.back(), run));
    }
    if (!value) break;
    memberTypes.push_back(types.of(module.initializers.type(value)));
    members.push_back(constant(module.initializers, value));
    at += module.types.storeSize(module.initializers.type(value));
  }
  type = members.size() == 1 ? memberTypes[0] : types.structure(memberTypes, /*isPacked=*/true);
  return members.size() == 1 ? members[0] : composite(type, members);
}

} // namespace burin::spirv
