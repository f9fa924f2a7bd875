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

/// Vulkan has no scope beyond the device, and no sequential consistency beyond acquire and release.
constexpr Word kShaderScopes[] = {spv::Scope::Device, spv::Scope::Device, spv::Scope::Workgroup, spv::Scope::Subgroup,
                                  spv::Scope::Workgroup};

Word semanticsOf(bool acquire, bool release) {
  if (!acquire && !release) return MemorySemantics::None;
  const Word order = !release  ? MemorySemantics::Acquire
                     : acquire ? MemorySemantics::AcquireRelease
                               : MemorySemantics::Release;
  return order | MemorySemantics::UniformMemory | MemorySemantics::WorkgroupMemory | MemorySemantics::ImageMemory;
}

bool isWithoutDoubles(Op op) { return op >= Op::Exp && op <= Op::Tanh; }

class EntryWriter {
public:
  EntryWriter(Binary& binary, Variables& variables, std::vector<Id>& files, const Function& function)
      : binary_(binary), variables_(variables), files_(files), types_(binary.context.module.types), function_(function),
        ids_(function.size()) {}

  void run() {
    binary_.function = &function_;
    for (size_t block = 0; block < function_.blocks.size(); ++block) labels_.push_back(binary_.newId());
    body_.reserve(function_.size() * 4);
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

    const Id none = variables_.typeOf(kVoid), signature = binary_.declare(Opcode::TypeFunction, 0, {none});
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
      const bool isFloatControl =
          each.words[0] >= ExecutionMode::DenormPreserve && each.words[0] <= ExecutionMode::RoundingModeRTZ;
      if (!isFloatControl || each.words.size() != 2) {
        binary_.refuse("!spirv.ExecutionMode can give a shader only the modes of SPV_KHR_float_controls");
        continue;
      }
      if (each.words[0] == ExecutionMode::SignedZeroInfNanPreserve) strictWidths_ &= ~each.words[1];
      mode(each.words[0], {each.words[1]});
    }
    const std::string* asked = function_.attributes.find("enable-maximal-reconvergence");
    if ((asked && *asked == "true") || (hasWaveOperation_ && binary_.allows(kReconvergence)))
      mode(ExecutionMode::MaximallyReconvergesKHR, {});
    if (binary_.version < 4 && !binary_.allows("SPV_KHR_float_controls")) return;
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
      if (const SourceLocation at = function_.location(value); binary_.context.settings.debugLines &&
                                                               inst.op != Op::Phi && at.line &&
                                                               (at.line != line.line || at.file != line.file))
        effect(Opcode::Line, {fileId((line = at).file), at.line, at.column});
      ids_[value] = instruction(inst);
    }
  }

  Id fileId(uint32_t file) {
    if (!files_[file])
      binary_.writeText(Section::Sources, Opcode::String, {files_[file] = binary_.newId()},
                        binary_.context.module.files[file]);
    return files_[file];
  }

  Id phi(const Inst& inst) {
    WordList operands;
    for (unsigned edge = 0; edge < inst.count; ++edge) {
      phiOperands_.emplace_back(body_.size() + 3 + operands.size(), function_.operands(inst)[edge]);
      operands.append({0, labels_[function_.blocks[block_].preds[edge]]});
    }
    return write(Opcode::Phi, variables_.typeOf(inst.type), operands);
  }

  void writeMerge(const Inst& inst) {
    const BlockId merge = function_[inst.in[0]].imm, next = function_[inst.in[1]].imm;
    const Word control = function_[inst.in[2]].imm;
    const Id label = merge == kNoBlock ? unreachedMerges_.emplace_back(binary_.newId()) : labels_[merge];
    next == kNoBlock ? effect(Opcode::SelectionMerge, {label, control})
                     : effect(Opcode::LoopMerge, {label, labels_[next], control});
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
      if (binary_.version < 4 && inst.type.isVector() && !function_.type(in[0]).isVector())
        words[0] = write(Opcode::CompositeConstruct, variables_.typeOf(inst.type.withElement(kI1)),
                         WordList(inst.type.lanes(), words[0]));
      return write(Opcode::Select, type, words);
    }
    case Op::UMulHi:
    case Op::SMulHi: {
      const Id halves = binary_.declare(Opcode::TypeStruct, 0, {type, type});
      const Id product = write(inst.op == Op::UMulHi ? Opcode::UMulExtended : Opcode::SMulExtended, halves, uses(in));
      return write(Opcode::CompositeExtract, type, {product, 1});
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

  /// Drivers cancel a conversion to a float and back, and only arithmetic can be marked as exact.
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
        isLibrary ? library(row.glsl, type, in) : write(from.isBool() ? row.other : row.opcode, type, uses(in));
    if (!from.isFloat()) return id;
    // Unless it is told otherwise, Vulkan takes every fast-math flag as given.
    if (!inst.has(kFiniteMath) && is(inst.op, trait::Lanewise)) strictWidths_ |= from.width();
    const bool rounds = (inst.op >= Op::FAdd && inst.op <= Op::FRem) || inst.op == Op::Fma;
    if (rounds && !(inst.flags & (flag::Contract | flag::Reassociate))) binary_.decorate(id, Decoration::NoContraction);
    return id;
  }

  Id direct(const Inst& inst) {
    const Word opcode = inst.imm & 0xffff;
    const Values in = function_.operands(inst);
    if (opcode == Opcode::SpecConstant)
      return variables_.specConstant(function_[in[0]].imm, inst.type, function_[in[1]].imm);
    if (opcode == Opcode::ExtInst) return library(inst.imm >> 16, variables_.typeOf(inst.type), in);
    if (function_.type(in[0]) == Type::pointer(kImageSpace)) return onImage(opcode, inst);
    if (opcode == Opcode::IsNan || opcode == Opcode::IsInf) strictWidths_ |= function_.type(in[0]).width();
    hasWaveOperation_ |= isWaveOperation(inst);

    const Entry& entry = *findEntry(Kind::Opcode, opcode);
    const std::span<const Operand> kinds = entry.operands().subspan(inst.type.isVoid() ? 0 : 2);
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

  /// A void result is a whole resource.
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
    if (how.isVolatile || how.nontemporal)
      operands.push_back(how.isVolatile * spv::MemoryAccess::Volatile |
                         how.nontemporal * spv::MemoryAccess::Nontemporal);
    if (inst.op == Op::Load) return write(Opcode::Load, variables_.typeOf(inst.type), operands);
    effect(Opcode::Store, operands);
    return 0;
  }

  void fence(Access how) {
    if (how.scope != Scope::Thread)
      effect(Opcode::MemoryBarrier, {variables_.word(kShaderScopes[static_cast<unsigned>(how.scope)]),
                                     variables_.word(semanticsOf(acquires(how.ordering), releases(how.ordering)))});
  }

  Id reinterpret(Id value, Id from, Id to) { return from == to ? value : write(Opcode::Bitcast, to, {value}); }

  Id atomic(const Inst& inst) {
    const Access how = inst.access();
    const Type contents = inst.op == Op::Store ? function_.type(inst.in[1]) : inst.type;
    const Id type = variables_.typeOf(contents);
    const Inst& pointer = function_[inst.in[0]];
    const Id held = pointer.op == Op::SpvEffect ? variables_.typeFrom(imageOf(pointer), contents) : type;
    const Word opcode = inst.op == Op::Load      ? Opcode::AtomicLoad
                        : inst.op == Op::Store   ? Opcode::AtomicStore
                        : inst.op == Op::CmpXchg ? Word{Opcode::AtomicCompareExchange}
                                                 : rmwOpcode(how.rmw);
    requireAtomic(binary_, opcode, contents);
    const bool acquire = acquires(how.ordering) && inst.op != Op::Store;
    WordList operands{use(inst.in[0]), variables_.word(kShaderScopes[static_cast<unsigned>(how.scope)]),
                      variables_.word(semanticsOf(acquire, releases(how.ordering) && inst.op != Op::Load))};
    if (inst.op == Op::CmpXchg)
      operands.push_back(variables_.word(semanticsOf(acquire && acquires(how.failureOrdering), false)));
    for (unsigned index = inst.count; index-- > 1;) operands.push_back(reinterpret(use(inst.in[index]), type, held));
    if (inst.op == Op::AtomicRmw && how.rmw == RmwOp::FSub)
      operands.back() = write(Opcode::FNegate, type, {operands.back()});
    if (inst.op != Op::Store) return reinterpret(write(opcode, held, operands), held, type);
    effect(opcode, operands);
    return 0;
  }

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
    const bool hasLevels = numbers[kSampled] == 1 && numbers[kDim] != spv::Dim::Buffer;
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
  std::vector<Id>& files_;
  const TypeTable& types_;
  const Function& function_;

  Stream slots_, body_;
  std::vector<Id> ids_, labels_, unreachedMerges_;
  std::vector<std::pair<size_t, Value>> phiOperands_; // with their positions in body_
  BlockId block_ = 0;
  Id lastNonUniform_ = 0;
  Word strictWidths_ = 0; // of the floats whose special values matter, as a mask
  bool hasWaveOperation_ = false;
};

} // namespace

std::vector<Word> writeModule(Context& context) {
  Binary binary(context);
  if (binary.version < 3) // that of Vulkan 1.1, which has storage buffers and waves
    binary.refuse("a shader needs SPIR-V 1.3 or later", "raise the version in the triple or in --spirv-max-version");
  Variables variables(binary);
  std::vector<Id> files(context.module.files.size());
  for (const Function& function : context.module.functions)
    if (!function.isDeclaration() && binary.version >= 3) EntryWriter(binary, variables, files, function).run();
  return binary.finish();
}

} // namespace burin::spirv::shader
