// Variables in global and constant memory: their sections, and their initialisers as bytes and relocations.
#include "amdgpu/output/object.h"
#include "amdgpu/spaces.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/MathExtras.h>

#include <optional>

namespace burin::amdgpu {
namespace {

/// Limits on a section: one that the file holds, one of zeros, and the alignment of either.
constexpr uint64_t kMaxStoredBytes = uint64_t{1} << 30, kMaxZeroBytes = uint64_t{1} << 40, kMaxAlignment = 1 << 20;

/// Whether variables of this address space lie in the object's sections.
bool isInMemory(unsigned number) { return number == space::kFlat || space::isGlobal(number); }

/// Where none is stated, LLVM's optimisers count on more than the type needs for aggregates and for large variables.
uint64_t alignmentOf(const Global& global, const TypeTable& types) {
  if (global.alignment && !global.section.empty()) return global.alignment;
  constexpr uint64_t kOfLarge = 16, kOfAggregates = 8; // one is large if it has more bytes than the first
  const uint64_t preferred = types.allocSize(global.type) > kOfLarge ? kOfLarge
                             : global.type.isAggregate()             ? kOfAggregates
                                                                     : 1;
  return std::max(global.alignment ? global.alignment : preferred, types.alignment(global.type));
}

/// A number, or an address and a number of bytes from it.
struct Scalar {
  uint64_t number = 0;
  std::optional<uint32_t> symbol;
};

/// Works out the bytes and the relocations of one variable.
class Initializer {
public:
  Initializer(const Context& context, Object& object, const Global& global)
      : context_(context), object_(object), global_(global), module_(context.module), graph_(module_.initializers) {}

  std::string bytes;
  std::vector<Relocation> relocations;

  void evaluate(uint64_t size) {
    bytes.resize(size);
    write(global_.initializer, 0);
  }

  void refuse(std::string cause) const {
    context_.diagnostics.add(
        {.severity = Severity::Unsupported, .cause = std::move(cause), .instruction = "@" + global_.name});
  }

private:
  Scalar unsupported(const std::string& what) const {
    refuse("an initialiser that holds " + what + " is not supported");
    return {};
  }

  void writeBits(uint64_t place, uint64_t bits, unsigned count) {
    if (place % 8 == 0 && count % 8 == 0) return void(std::memcpy(&bytes[place / 8], &bits, count / 8));
    for (unsigned i = 0; i < count; ++i) bytes[(place + i) / 8] |= (bits >> i & 1) << ((place + i) % 8);
  }

  /// `place` counts bits, since the lanes of a vector are packed.
  void write(Value value, uint64_t place) {
    const Inst& inst = graph_[value];
    const TypeTable& types = module_.types;
    if (inst.op == Op::Undef || graph_.isConst(value, 0)) return;
    const uint64_t width = inst.type.isCompound() ? 0 : types.bitSize(inst.type.element()); // of a lane
    if (inst.op == Op::Data) {
      const std::string& blob = module_.blobs[inst.imm];
      if (inst.type.isCompound()) return void(blob.copy(&bytes[place / 8], blob.size()));
      for (uint64_t bit = 0; bit < width; bit += 8)
        writeBits(place + bit, static_cast<uint8_t>(blob[bit / 8]), std::min<uint64_t>(8, width - bit));
    } else if (inst.op == Op::Composite || inst.op == Op::Construct) {
      for (uint32_t i = 0; i < inst.count; ++i)
        write(graph_.operand(value, i),
              place + (inst.type.isCompound() ? 8 * types.memberOffset(inst.type, i) : i * width));
    } else if (inst.op == Op::Const) {
      for (unsigned lane = 0; lane < inst.type.lanes(); ++lane)
        writeBits(place + lane * width, inst.imm, std::min<uint64_t>(width, 64));
    } else if (inst.op == Op::Bitcast) {
      write(inst.in[0], place);
    } else if (const Scalar scalar = compute(value); !scalar.symbol) {
      writeBits(place, scalar.number, std::min<uint64_t>(width, 64));
    } else {
      object_.symbols[*scalar.symbol].isNeeded = true;
      relocations.push_back(
          {place / 8, llvm::ELF::R_AMDGPU_ABS64, *scalar.symbol, static_cast<int64_t>(scalar.number)});
    }
  }

  Scalar compute(Value value) {
    const Type type = graph_.type(value);
    if (type.isCompound() || type.isVector() || module_.types.bitSize(type) > 64)
      return unsupported("an expression on vectors or on more than 64 bits");
    Scalar result = computeUncut(value);
    if (result.symbol && module_.types.bitSize(type) < 64) return unsupported("a part of an address");
    result.number &= lowMask(module_.types.bitSize(type));
    return result;
  }

  Scalar computeUncut(Value value) {
    const Inst& inst = graph_[value];
    switch (inst.op) {
    case Op::Undef: return {};
    case Op::Const: return {inst.imm};
    case Op::GlobalAddress:
      if (isInMemory(module_.globals[inst.imm].space)) return {0, inst.imm};
      return unsupported("the address of '" + module_.globals[inst.imm].name + "', which only a running kernel has,");
    case Op::FunctionAddress: {
      const Function& function = module_.functions[inst.imm];
      const uint32_t symbol = functionSymbol(module_, function);
      if (function.isDeclaration() || object_.symbols[symbol].isDefined()) return {0, symbol};
      return unsupported("the address of the function '" + function.name + "'");
    }
    case Op::Bitcast:
    case Op::Trunc:
    case Op::ZExt:
    case Op::PtrToInt:
    case Op::IntToPtr: return compute(inst.in[0]);
    case Op::SpaceCast: return castSpace(inst);
    case Op::Gep: return index(inst);
    case Op::Add:
    case Op::Sub: return combine(inst);
    default: return unsupported("the operation '" + std::string(burin::info(inst.op).text) + "'");
    }
  }

  Scalar castSpace(const Inst& inst) {
    const Scalar from = compute(inst.in[0]);
    const unsigned space = inst.type.space();
    const bool fromMemory = isInMemory(graph_.type(inst.in[0]).space());
    if (fromMemory && isInMemory(space)) return from;
    constexpr uint64_t kNullInAperture = ~uint64_t{0}; // there, 0 is an address like any other
    if (fromMemory && graph_.isConst(inst.in[0], 0) && space::hasAperture(space)) return {kNullInAperture};
    return unsupported("a cast of a local or private address");
  }

  Scalar index(const Inst& inst) {
    const TypeTable& types = module_.types;
    const auto operands = graph_.operands(inst);
    Scalar address = compute(operands[0]);
    Type type = Type::fromRaw(inst.imm);
    for (size_t i = 1; i < operands.size(); ++i) {
      const Scalar step = compute(operands[i]);
      if (step.symbol) return unsupported("an address as an index");
      const int64_t count = signExtend(step.number, graph_.type(operands[i]).width());
      // The first index steps over whole objects of `type`, and each later one goes into it.
      const bool isField = i > 1 && type.kind() == TypeKind::Struct;
      if (isField) address.number += types.memberOffset(type, count);
      if (i > 1) type = types.memberType(type, isField ? count : 0);
      if (!isField) address.number += count * types.allocSize(type);
    }
    return address;
  }

  Scalar combine(const Inst& inst) {
    const Scalar a = compute(inst.in[0]), b = compute(inst.in[1]);
    if (inst.op == Op::Add && !(a.symbol && b.symbol)) return {a.number + b.number, a.symbol ? a.symbol : b.symbol};
    if (inst.op == Op::Sub && !b.symbol) return {a.number - b.number, a.symbol};
    if (inst.op == Op::Sub && a.symbol == b.symbol) return {a.number - b.number};
    return unsupported("arithmetic on two addresses");
  }

  const Context& context_;
  Object& object_;
  const Global& global_;
  const Module& module_;
  const ValueGraph& graph_;
};

} // namespace

void addGlobals(Context& context, Object& object) {
  const Module& module = context.module;
  llvm::StringMap<uint32_t> named;
  for (uint32_t index = 0; index < object.sections.size(); ++index) named[object.sections[index].name] = index;
  uint64_t stored = 0; // bytes so far that the file holds

  for (GlobalId id = 0; id < module.globals.size(); ++id) {
    const Global& global = module.globals[id];
    if (global.initializer == kNoValue || global.type.isVoid() || !isInMemory(global.space)) continue;
    const uint64_t size = module.types.allocSize(global.type);
    const uint64_t alignment = alignmentOf(global, module.types);

    uint32_t index = kText;
    if (!global.section.empty()) index = named.try_emplace(global.section, object.sections.size()).first->second;
    if (index == object.sections.size()) object.sections.push_back({global.section, llvm::ELF::SHF_ALLOC});
    // A variable that names no section, or a standard one, is placed by what it is.
    const bool isPlacedByKind = index < kStandardSections;
    const bool isZeros =
        isPlacedByKind && !global.isConstant &&
        (module.initializers.op(global.initializer) == Op::Undef || module.initializers.isConst(global.initializer, 0));

    Initializer initializer(context, object, global);
    const uint64_t before = isZeros ? object.sections[kZeros].size : stored;
    if (const uint64_t limit = isZeros ? kMaxZeroBytes : kMaxStoredBytes; before + size > limit) {
      initializer.refuse(std::string(isZeros ? "zeroed" : "initialised") + " variables take more than the limit of " +
                         std::to_string(limit >> 30) + " GiB");
      continue;
    }
    if (alignment > kMaxAlignment) {
      initializer.refuse("the alignment is past the limit of " + std::to_string(kMaxAlignment) + " bytes");
      continue;
    }
    if (!isZeros) initializer.evaluate(size);
    const bool isWritten = !global.isConstant || !initializer.relocations.empty(); // if only by the loader
    if (isPlacedByKind)
      index = isZeros ? kZeros : !global.isConstant ? kData : isWritten ? kRelocatedReadOnly : kReadOnly;

    Section& section = object.sections[index];
    if (isWritten) section.flags |= llvm::ELF::SHF_WRITE;
    section.alignment = std::max(section.alignment, alignment);
    const uint64_t offset = llvm::alignTo(section.size, alignment);
    const uint64_t end = offset + std::max<uint64_t>(size, 1); // distinct variables have distinct addresses
    if (!isZeros) {
      stored += end - section.size;
      section.bytes.resize(offset);
      section.bytes.append(initializer.bytes).resize(end);
    }
    section.size = end;
    for (Relocation relocation : initializer.relocations) {
      relocation.offset += offset;
      section.relocations.push_back(relocation);
    }
    object.symbols[id].define(index, offset, size);
    object.symbols[id].alignment = alignment;
  }

  // Aliases, which are the globals of no type.
  for (GlobalId id = 0; id < module.globals.size(); ++id) {
    if (!module.globals[id].type.isVoid()) continue;
    const GlobalId target = module.initializers[module.globals[id].initializer].imm;
    const ObjectSymbol& variable = object.symbols[target];
    object.symbols[id].define(variable.section, variable.offset, variable.size);
    object.symbols[id].aliasOf = target;
  }
}

} // namespace burin::amdgpu
