// Writes the entry points, whose types, operations and control flow are all ones that a shader may have.
#include "spirv/instructions.h"
#include "spirv/shader/passes.h"
#include "spirv/shader/variables.h"

namespace burin::spirv::shader {
namespace {

using spv::ExecutionMode;
using spv::MemorySemantics;

constexpr std::string_view kReconvergence = "SPV_KHR_maximal_reconvergence";
constexpr Flags kFiniteMath = flag::NoNaN | flag::NoInf | flag::NoSignedZero;

Word shaderScope(Scope scope) {
  switch (scope) {
  case Scope::System: // Vulkan has no scope beyond the device
  case Scope::Device: return spv::Scope::Device;
  case Scope::Subgroup: return spv::Scope::Subgroup;
  default: return spv::Scope::Workgroup; // which is right for a single invocation too
  }
}

/// Vulkan has no sequential consistency beyond acquire and release.
Word semanticsOf(bool acquire, bool release) {
  if (!acquire && !release) return MemorySemantics::None;
  const Word order = !release  ? MemorySemantics::Acquire
                     : acquire ? MemorySemantics::AcquireRelease
                               : MemorySemantics::Release;
  return order | MemorySemantics::UniformMemory | MemorySemantics::WorkgroupMemory | MemorySemantics::ImageMemory;
}

/// The powers, exponentials, logarithms and trigonometry, which GLSL.std.450 has only for halves and floats.
bool isWithoutDoubles(Op op) { return op == Op::Pow || (op >= Op::Exp && op <= Op::Tanh); }

class EntryWriter {
public:
  EntryWriter(Binary& binary, Variables& variables, const Function& function)
      : binary_(binary), variables_(variables), types_(binary.context.module.types), function_(function),
        ids_(function.size()) {}

  void run() {
    binary_.function = &function_;
    for (size_t block = 0; block < function_.blocks.size(); ++block) labels_.push_back(binary_.newId());
    constexpr unsigned kTypicalWordsPerValue = 4;
    body_.reserve(function_.size() * kTypicalWordsPerValue);
    for (block_ = 0; block_ < function_.blocks.size(); ++block_) writeBlock();
    for (const auto& [position, value] : phiOperands_) body_[position] = use(value);
    for (const Id merge : unreachedMerges_) {
      effect(Opcode::Label, {merge});
      effect(Opcode::Unreachable, {});
    }
    binary_.instruction = kNoValue;
    for (const auto& [value, name] : function_.valueNames)
      if (ids_[value] && !is(function_.op(value), trait::Leaf)) binary_.name(ids_[value], name);

    for (const Annotation& each : function_.annotations)
      if (each.kind == Annotation::Kind::Decoration && ids_[each.value] && !is(function_.op(each.value), trait::Leaf))
        binary_.decorate(ids_[each.value], each.words[0], Words(each.words).subspan(1));

    const Id none = variables_.typeOf(kVoid), signature = binary_.declare(Opcode::TypeFunction, kNoType, {none});
    const Id id = binary_.newId();
    Stream& code = binary_[Section::Code];
    binary_.write(code, Opcode::Function, {none, id, spv::FunctionControl::None, signature});
    binary_.write(code, Opcode::Label, {labels_[0]});
    code.append(slots_);
    code.append(body_);
    binary_.write(code, Opcode::FunctionEnd, {});
    binary_.name(id, function_.name);
    binary_.writeText(Section::Entries, Opcode::EntryPoint, {spv::ExecutionModel::GLCompute, id}, function_.name,
                      variables_.takeInterface());
    writeModes(id);
  }

private:
  Id use(Value value) {
    if (!ids_[value] && is(function_.op(value), trait::Leaf)) ids_[value] = variables_.constant(function_, value);
    return ids_[value];
  }

  WordList uses(Values values) {
    WordList ids;
    for (const Value value : values) ids.push_back(use(value));
    return ids;
  }

  Id write(Word opcode, Id type, Words operands) {
    const Id id = binary_.newId();
    binary_.write(body_, opcode, {type, id}, operands);
    return id;
  }

  void effect(Word opcode, Words operands, Words more = {}) { binary_.write(body_, opcode, operands, more); }

  Id library(Word number, Id type, Values operands) {
    WordList words{binary_.library(), number};
    words.append(uses(operands));
    return write(Opcode::ExtInst, type, words);
  }

  void writeModes(Id entry) {
    const auto mode = [&](Word chosen, Words literals) {
      binary_.require(Kind::ExecutionMode, chosen);
      binary_.write(Section::Modes, Opcode::ExecutionMode, {entry, chosen}, literals);
    };
    mode(ExecutionMode::LocalSize, function_.attributes.requiredGroupSize);
    for (const Annotation& each : function_.annotations) {
      if (each.kind != Annotation::Kind::ExecutionMode) continue;
      if (!isFloatControl(each.words[0]) || each.words.size() != 2) {
        binary_.refuse("!spirv.ExecutionMode can give a shader only the modes of SPV_KHR_float_controls");
        continue;
      }
      const Word chosen = each.words[0], width = each.words[1];
      if (chosen == ExecutionMode::SignedZeroInfNanPreserve) strictWidths_ &= ~width; // so that it is not written twice
      mode(chosen, {width});
    }
    const std::string* asked = function_.attributes.find("enable-maximal-reconvergence");
    if ((asked && *asked == "true") || (hasWaveOperation_ && binary_.allows(kReconvergence)))
      mode(ExecutionMode::MaximallyReconvergesKHR, {});
    if (binary_.version < since::kFloatControls && !binary_.allows("SPV_KHR_float_controls")) return;
    for (const Word width : {16, 32, 64})
      if (strictWidths_ & width) mode(ExecutionMode::SignedZeroInfNanPreserve, {width});
  }

  // Control flow.

  void writeBlock() {
    if (block_) effect(Opcode::Label, {labels_[block_]});
    SourceLocation line;
    for (const Value value : function_.blocks[block_].insts) {
      const Inst& inst = function_[value];
      binary_.instruction = value;
      if (is(inst.op, trait::Terminator)) return writeTerminator(inst);
      const SourceLocation at = function_.location(value);
      const bool startsLine = at.line && (at.line != line.line || at.file != line.file);
      if (binary_.context.settings.debugLines && inst.op != Op::Phi && startsLine) {
        effect(Opcode::Line, {binary_.fileId(at.file), at.line, at.column});
        line = at;
      }
      ids_[value] = instruction(inst);
    }
  }

  Id phi(const Inst& inst) {
    WordList operands;
    for (unsigned edge = 0; edge < inst.count; ++edge) {
      phiOperands_.emplace_back(body_.size() + kWordsBeforeOperands + operands.size(), function_.operands(inst)[edge]);
      operands.append({0, labels_[function_.blocks[block_].preds[edge]]}); // the value is filled in at the end
    }
    return write(Opcode::Phi, variables_.typeOf(inst.type), operands);
  }

  void writeMerge(const Inst& inst) {
    const BlockId merge = function_[inst.in[0]].imm, continueBlock = function_[inst.in[1]].imm;
    const Word control = function_[inst.in[2]].imm;
    const Id label = merge == kNoBlock ? unreachedMerges_.emplace_back(binary_.newId()) : labels_[merge];
    if (continueBlock == kNoBlock)
      effect(Opcode::SelectionMerge, {label, control});
    else
      effect(Opcode::LoopMerge, {label, labels_[continueBlock], control});
  }

  void writeTerminator(const Inst& inst) {
    const auto& succs = function_.blocks[block_].succs;
    switch (inst.op) {
    case Op::Br: return effect(Opcode::Branch, {labels_[succs[0]]});
    case Op::CondBr: return effect(Opcode::BranchConditional, {use(inst.in[0]), labels_[succs[0]], labels_[succs[1]]});
    case Op::Switch:
      return effect(Opcode::Switch, {use(function_.operands(inst)[0])},
                    switchTargets(binary_, function_, block_, labels_));
    default: return effect(inst.op == Op::Ret ? Opcode::Return : Opcode::Unreachable, {});
    }
  }

  // Values.

  Id instruction(const Inst& inst) {
    switch (inst.op) {
    case Op::Phi: return phi(inst);
    case Op::SpvMerge: writeMerge(inst); return 0;
    case Op::Alloca: return slot(inst);
    case Op::SpvChain: return chain(inst);
    case Op::Fence: fence(inst.access()); return 0;
    case Op::Load:
    case Op::Store:
    case Op::AtomicRmw:
    case Op::CmpXchg: return inst.access().ordering == Ordering::None ? access(inst) : atomic(inst);
    case Op::SpvPure:
    case Op::SpvEffect: return direct(inst);
    default: return arithmetic(inst, variables_.typeOf(inst.type));
    }
  }

  Id arithmetic(const Inst& inst, Id type) {
    const Values in = function_.operands(inst);
    const Word index = inst.imm;
    switch (inst.op) {
    case Op::SpvBuiltIn: return write(Opcode::Load, type, {variables_.builtIn(inst.imm, inst.type)});
    case Op::Construct: return write(Opcode::CompositeConstruct, type, uses(in));
    case Op::Extract: return write(Opcode::CompositeExtract, type, {use(in[0]), index});
    case Op::Insert: return write(Opcode::CompositeInsert, type, {use(in[1]), use(in[0]), index});
    case Op::ExtractAt: return write(Opcode::VectorExtractDynamic, type, uses(in));
    case Op::InsertAt: return write(Opcode::VectorInsertDynamic, type, uses(in));
    case Op::Shuffle: {
      WordList words = uses(in.first(2));
      words.append(shuffleLanes(function_, inst));
      return write(Opcode::VectorShuffle, type, words);
    }
    case Op::Select: {
      WordList words = uses(in);
      if (binary_.version < since::kSelectOfWhole && inst.type.isVector() && !function_.type(in[0]).isVector())
        words[0] = write(Opcode::CompositeConstruct, variables_.typeOf(inst.type.withElement(kI1)),
                         WordList(inst.type.lanes(), words[0]));
      return write(Opcode::Select, type, words);
    }
    case Op::UMulHi:
    case Op::SMulHi: {
      const Id halves = binary_.declare(Opcode::TypeStruct, kNoType, {type, type});
      const Id product = write(inst.op == Op::UMulHi ? Opcode::UMulExtended : Opcode::SMulExtended, halves, uses(in));
      constexpr Word kHighHalf = 1;
      return write(Opcode::CompositeExtract, type, {product, kHighHalf});
    }
    case Op::Bitcast:
      return variables_.typeOf(function_.type(in[0])) == type ? use(in[0]) : write(Opcode::Bitcast, type, uses(in));
    case Op::SpvConvert: {
      const auto how = std::bit_cast<Conversion>(inst.imm);
      if (how.saturates || (how.rounding != Conversion::kNearest && how.rounding != Conversion::kDefault))
        binary_.refuse("a shader has no conversion that saturates or that rounds in a chosen direction, nor one to "
                       "bfloat from an integer or a double");
      return write(instructionFor(how.plain).opcode, type, uses(in));
    }
    case Op::FpToSi:
    case Op::FpToUi: return write(instructionFor(inst.op).opcode, type, {afterRounding(in[0])});
    case Op::Xor:
      if (function_.isConst(in[1], lowMask(inst.type.width())))
        return write(inst.type.isBool() ? Opcode::LogicalNot : Opcode::Not, type, {use(in[0])});
      [[fallthrough]];
    default: return tabled(inst, type);
    }
  }

  /// Drivers cancel a conversion to a float and back. Only arithmetic can be marked as exact, so 0 is added between.
  Id afterRounding(Value real) {
    if (function_.op(real) != Op::SiToFp && function_.op(real) != Op::UiToFp) return use(real);
    const Id type = variables_.typeOf(function_.type(real)), zero = binary_.declare(Opcode::ConstantNull, type);
    const Id sum = write(Opcode::FAdd, type, {use(real), zero});
    binary_.decorate(sum, Decoration::NoContraction);
    return sum;
  }

  Id tabled(const Inst& inst, Id type) {
    const Instruction& row = instructionFor(inst.op);
    const Values in = function_.operands(inst);
    const Type from = in.empty() ? kVoid : function_.type(in[0]);
    const bool isLibrary = row.opcode == Opcode::ExtInst;
    if (row.opcode == Opcode::Nop || (isLibrary && !row.glsl) || (isWithoutDoubles(inst.op) && from.width() == 64)) {
      binary_.refuse("Vulkan has no instruction for '" + std::string(info(inst.op).text) + "'" +
                     (from.element() == kF64 ? " on doubles" : ""));
      return 0;
    }
    const Id id =
        isLibrary ? library(row.glsl, type, in) : write(from.isBool() ? row.onBooleans : row.opcode, type, uses(in));
    if (!from.isFloat()) return id;
    // Unless it is told otherwise, Vulkan takes every fast-math flag as given.
    if (!inst.has(kFiniteMath) && is(inst.op, trait::Lanewise)) strictWidths_ |= from.width();
    const bool rounds = isBasicFloatArithmetic(inst.op) || inst.op == Op::Fma;
    if (rounds && !(inst.flags & (flag::Contract | flag::Reassociate))) binary_.decorate(id, Decoration::NoContraction);
    return id;
  }

  Id direct(const Inst& inst) {
    const Word opcode = opcodeOf(inst);
    const Values in = function_.operands(inst);
    if (opcode == Opcode::SpecConstant)
      return variables_.specConstant(function_[in[0]].imm, inst.type, function_[in[1]].imm);
    if (opcode == Opcode::ExtInst) return library(libraryNumberOf(inst), variables_.typeOf(inst.type), in);
    if (function_.type(in[0]) == Type::pointer(kImageSpace)) return onImage(opcode, inst);
    if (opcode == Opcode::IsNan || opcode == Opcode::IsInf) strictWidths_ |= function_.type(in[0]).width();
    hasWaveOperation_ |= isWaveOperation(inst);

    const Entry& entry = *findEntry(Kind::Opcode, opcode);
    const std::span<const Operand> kinds = entry.operands().subspan(inst.type.isVoid() ? 0 : kTypeAndResult);
    WordList operands;
    for (const Value value : in)
      operands.push_back(categoryOf(kinds[operands.size()].kind) == Category::Id ? use(value) : function_[value].imm);
    if (!inst.type.isVoid()) return write(opcode, variables_.typeOf(inst.type), operands);
    effect(opcode, operands);
    return 0;
  }

  // Memory.

  Id slot(const Inst& inst) {
    const Id type = variables_.pointer(kStackSpace, variables_.typeIn(kStackSpace, inst.slot().type));
    const Id id = binary_.newId();
    binary_.write(slots_, Opcode::Variable, {type, id, StorageClass::Function});
    return id;
  }

  /// One that reaches void reaches a whole resource.
  Id chain(const Inst& inst) {
    const Values in = function_.operands(inst);
    const Inst& base = function_[in[0]];
    const bool isGlobal = base.op == Op::GlobalAddress;
    if (isGlobal) ids_[in[0]] = variables_.global(base.imm);
    if (in.size() == 1) return use(in[0]);
    const Type reached = Type::fromRaw(inst.imm);
    const Id pointee =
        reached.isVoid() ? variables_.resourceType(base.imm) : variables_.typeIn(inst.type.space(), reached);
    const Id id = write(Opcode::AccessChain, variables_.pointer(inst.type.space(), pointee), uses(in));
    if (isGlobal && !function_.isConst(in[1]) && variables_.indexResources(base.imm)) markNonUniform(id);
    return id;
  }

  void markNonUniform(Id id) {
    binary_.decorate(id, Decoration::NonUniform);
    lastNonUniform_ = id;
  }

  Id access(const Inst& inst) {
    WordList operands = uses(function_.operands(inst));
    const Access how = inst.access();
    Word mask = 0;
    if (how.isVolatile) mask |= spv::MemoryAccess::Volatile;
    if (how.nontemporal) mask |= spv::MemoryAccess::Nontemporal;
    if (mask) operands.push_back(mask);
    if (inst.op == Op::Load) return write(Opcode::Load, variables_.typeOf(inst.type), operands);
    effect(Opcode::Store, operands);
    return 0;
  }

  void fence(Access how) {
    if (how.scope != Scope::Thread)
      effect(Opcode::MemoryBarrier, {variables_.word(shaderScope(how.scope)),
                                     variables_.word(semanticsOf(acquires(how.ordering), releases(how.ordering)))});
  }

  Id reinterpret(Id value, Id from, Id to) { return from == to ? value : write(Opcode::Bitcast, to, {value}); }

  Id atomic(const Inst& inst) {
    const Access how = inst.access();
    const Type contents = function_.accessedType(inst);
    const Id type = variables_.typeOf(contents);
    const Inst& pointer = function_[inst.in[0]];
    const bool isOfTexel = pointer.op == Op::SpvEffect; // an OpImageTexelPointer, whose integers may be signed
    const Id held = isOfTexel ? variables_.typeFrom(imageOf(pointer), contents) : type;
    const Word opcode = inst.op == Op::Load      ? Opcode::AtomicLoad
                        : inst.op == Op::Store   ? Opcode::AtomicStore
                        : inst.op == Op::CmpXchg ? Word{Opcode::AtomicCompareExchange}
                                                 : rmwOpcode(how.rmw);
    requireAtomic(binary_, opcode, contents);
    const bool acquire = acquires(how.ordering) && inst.op != Op::Store;
    WordList operands{use(inst.in[0]), variables_.word(shaderScope(how.scope)),
                      variables_.word(semanticsOf(acquire, releases(how.ordering) && inst.op != Op::Load))};
    if (inst.op == Op::CmpXchg)
      operands.push_back(variables_.word(semanticsOf(acquire && acquires(how.failureOrdering), /*release=*/false)));
    // The values, last first: SPIR-V has the new one of a compare-exchange before the expected one.
    for (unsigned index = inst.count; index-- > 1;) operands.push_back(reinterpret(use(inst.in[index]), type, held));
    if (inst.op == Op::AtomicRmw && how.rmw == RmwOp::FSub)
      operands.back() = write(Opcode::FNegate, type, {operands.back()});
    if (inst.op != Op::Store) return reinterpret(write(opcode, held, operands), held, type);
    effect(opcode, operands);
    return 0;
  }

  /// The type of the image that an instruction's first operand is a chain to.
  Type imageOf(const Inst& user) const { return Type::fromRaw(function_[user.in[0]].imm); }

  /// The operands are the chain to the image, a coordinate and a texel, as far as they apply.
  Id onImage(Word opcode, const Inst& inst) {
    const Type image = imageOf(inst), texel = sampledTexel(types_, image);
    const std::vector<Word>& numbers = types_[image].numbers;
    const Id variable = use(inst.in[0]), zero = variables_.word(0);
    const bool isNonUniform = variable == lastNonUniform_;
    const bool isPointer = opcode == Opcode::ImageTexelPointer;
    const Id handle = isPointer ? write(opcode, variables_.texelPointer(variables_.typeFrom(image, texel.element())),
                                        {variable, use(inst.in[1]), zero})
                                : write(Opcode::Load, variables_.typeIn(kImageSpace, image), {variable});
    if (isNonUniform) markNonUniform(handle);
    if (isPointer) return handle;
    const bool hasLevels = numbers[kSampled] == kSampledImage && numbers[kDim] != spv::Dim::Buffer;
    if (opcode == Opcode::ImageQuerySize) {
      binary_.requireCapability(Capability::ImageQuery);
      return hasLevels ? write(Opcode::ImageQuerySizeLod, variables_.typeOf(kI32), {handle, zero})
                       : write(opcode, variables_.typeOf(kI32), {handle});
    }
    if (numbers[kFormat] == spv::ImageFormat::Unknown && opcode != Opcode::ImageFetch)
      binary_.requireCapability(opcode == Opcode::ImageRead ? Capability::StorageImageReadWithoutFormat
                                                            : Capability::StorageImageWriteWithoutFormat);
    const Id plain = variables_.typeOf(texel), held = variables_.typeFrom(image, texel);
    WordList operands{handle, use(inst.in[1])};
    if (hasLevels) operands.append({spv::ImageOperands::Lod, zero});
    if (opcode != Opcode::ImageWrite) return reinterpret(write(opcode, held, operands), held, plain);
    effect(opcode, operands, {reinterpret(use(inst.in[2]), plain, held)});
    return 0;
  }

  Binary& binary_;
  Variables& variables_;
  const TypeTable& types_;
  const Function& function_;

  Stream slots_, body_;             // apart, since all variables must open the first block
  std::vector<Id> ids_, labels_;    // by value, and by block
  std::vector<Id> unreachedMerges_; // the labels of merge blocks that must exist, though nothing leads there
  std::vector<std::pair<size_t, Value>> phiOperands_; // with their positions in body_
  BlockId block_ = 0;
  Id lastNonUniform_ = 0;
  Word strictWidths_ = 0; // of the floats whose special values matter: 16, 32 and 64 are a bit each
  bool hasWaveOperation_ = false;
};

} // namespace

std::vector<Word> writeModule(Context& context) {
  Binary binary(context);
  const bool isTooOld = binary.version < since::kWavesAndBuffers;
  if (isTooOld)
    binary.refuse("a shader needs SPIR-V 1.3 or later", "raise the version in the triple or in --spirv-max-version");
  Variables variables(binary);
  for (const Function& function : context.module.functions)
    if (!function.isDeclaration() && !isTooOld) EntryWriter(binary, variables, function).run();
  return binary.finish();
}

} // namespace burin::spirv::shader
