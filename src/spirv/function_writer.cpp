// Blocks, phis, calls and composites. See function_writer.h.
#include "spirv/function_writer.h"
#include "spirv/instructions.h"

namespace burin::spirv {

void writeFunction(ModuleWriter& parent, FunctionId function, Id id) { FunctionWriter(parent, function).run(id); }

FunctionWriter::FunctionWriter(ModuleWriter& parent, FunctionId index)
    : parent_(parent), binary_(parent.binary), types_(parent.types), table_(parent.module.types), index_(index),
      function_(parent.module.functions[index]), written_(function_.size()), incoming_(function_.blocks.size()) {}

void FunctionWriter::run(Id id) {
  binary_.function = &function_;
  binary_.instruction = kNoValue;
  if (function_.attributes.isVariadic) binary_.refuse("SPIR-V has no variadic functions");
  Stream& code = binary_[Section::Code];
  binary_.write(code, Opcode::Function,
                {parent_.pointees.resultType(index_), id, functionControl(binary_, function_),
                 parent_.pointees.functionType(index_)});
  for (unsigned i = 0; i < function_.params.size(); ++i) {
    parameters_.push_back(binary_.newId());
    binary_.write(code, Opcode::FunctionParameter, {parent_.pointees.parameterType(index_, i), parameters_.back()});
  }
  parent_.describeParameters(function_, parameters_);
  const bool hasAliasing = !function_.annotations.empty() && binary_.isNamed("SPV_INTEL_memory_access_aliasing");
  for (const Annotation& each : function_.annotations) {
    const bool listsScopes = each.kind == Annotation::Kind::AliasScopes || each.kind == Annotation::Kind::NoAlias;
    if ((listsScopes && hasAliasing) || function_.op(each.value) == Op::SpvMarked) notes_[each.value].push_back(&each);
  }

  for (size_t i = 0; i < function_.blocks.size(); ++i) labels_.push_back(binary_.newId());
  findLoopControls();
  constexpr unsigned kTypicalWordsPerValue = 6;
  body_.reserve(function_.size() * kTypicalWordsPerValue);
  reservePhis();
  for (block_ = 0; block_ < function_.blocks.size(); ++block_) writeBlock(block_);
  for (size_t i = 0; i < phiOperands_.size(); ++i) body_[phiPositions_[i]] = phiOperands_[i];
  binary_.instruction = kNoValue;
  writeAnnotations();

  binary_.write(code, Opcode::Label, {labels_[0]});
  code.append(variables_);
  code.append(body_);
  binary_.write(code, Opcode::FunctionEnd, {});
}

// A phi in a later block has yet to be written when its predecessor ends, so its id and type are settled first.
void FunctionWriter::reservePhis() {
  for (block_ = 0; block_ < function_.blocks.size(); ++block_) {
    for (const Value phi : function_.phis(block_)) {
      written_[phi] = {binary_.newId(), typeOf(phi)};
      for (unsigned edge = 0; edge < function_[phi].count; ++edge)
        incoming_[function_.blocks[block_].preds[edge]].push_back(
            {function_.operand(phi, edge), written_[phi].type, static_cast<uint32_t>(phiOperands_.size() + edge)});
      phiOperands_.resize(phiOperands_.size() + function_[phi].count);
    }
  }
}

/// The block that an OpLoopMerge can name as the loop's exit; kNoBlock if the loop does not have the shape for one.
BlockId FunctionWriter::findMergeBlock(const Loops& loops, BlockId header, BlockId latch,
                                       const std::vector<bool>& isTaken) const {
  const auto isInside = [&](BlockId block) { return loops.contains(header, block); };
  const auto latches = std::ranges::count_if(function_.blocks[header].preds, isInside);
  if (latches > 1) return kNoBlock;
  BlockId merge = kNoBlock;
  for (const BlockId from : {header, latch})
    for (const BlockId to : function_.blocks[from].succs)
      if (!isInside(to) && dominators_->dominates(header, to) && !isTaken[to]) merge = to;
  return merge;
}

// A hint stands on the latch's branch. Without the extension it needs a loop of one latch, and an exit of its own.
void FunctionWriter::findLoopControls() {
  const auto isHint = [&](const Annotation& each) {
    return each.kind == Annotation::Kind::Decoration && is(function_.op(each.value), trait::Terminator);
  };
  if (std::ranges::none_of(function_.annotations, isHint)) return;
  const Loops loops(function_, dominators_.emplace(function_));
  const std::vector<BlockId> homes = function_.locateValues();
  std::vector<bool> isMerge(function_.blocks.size());
  for (const Annotation& hint : llvm::make_filter_range(function_.annotations, isHint)) {
    const BlockId latch = homes[hint.value], header = latch == kNoBlock ? kNoBlock : loops.of(latch);
    if (header == kNoBlock || loopControls_.count(header)) continue;
    const bool goesBack = llvm::is_contained(function_.blocks[latch].succs, header);
    // A loop's control must stand just before a branch of one or two ways.
    if (!goesBack || function_.op(function_.blocks[header].terminator()) == Op::Switch) continue;
    WordList words{Opcode::LoopControlINTEL};
    if (!binary_.isNamed("SPV_INTEL_unstructured_loop_controls")) {
      const BlockId merge = findMergeBlock(loops, header, latch, isMerge);
      if (merge == kNoBlock) continue;
      isMerge[merge] = true;
      words = {Opcode::LoopMerge, labels_[merge], labels_[latch]};
    }
    const bool statesCount = hint.words.size() > 1;
    if (statesCount && binary_.version < since::kUnrollCounts)
      words.push_back(spv::LoopControl::Unroll);
    else
      llvm::append_range(words, hint.words);
    loopControls_[header] = words;
  }
}

void FunctionWriter::writeAnnotations() {
  for (const auto& [value, name] : function_.valueNames) {
    const bool isWanted = function_.op(value) == Op::Alloca || !function_.type(value).isAggregate();
    if (written_[value].id && isWanted && !is(function_.op(value), trait::Leaf)) binary_.name(written_[value].id, name);
  }
  for (const Annotation& annotation : function_.annotations) {
    const Inst& inst = function_[annotation.value];
    const Id id = inst.op == Op::Param       ? parameters_[inst.imm]
                  : is(inst.op, trait::Leaf) ? 0
                                             : written_[annotation.value].id;
    if (!id) continue;
    if (annotation.kind == Annotation::Kind::Decoration && annotation.words[0] == Decoration::FPRoundingMode &&
        inst.op != Op::Param)
      admitRounding(inst);
    parent_.annotate(id, annotation, inst.op, inst.type);
  }
}

Id FunctionWriter::typeOf(Value value) {
  const Type type = function_.type(value);
  return type.isPointer() && !type.isVector() ? parent_.pointees.typeOf(index_, value) : types_.of(type);
}

FunctionWriter::Written FunctionWriter::leaf(Value value) {
  const Inst& inst = function_[value];
  Written& written = written_[value];
  if (inst.op == Op::Param) return written = {parameters_[inst.imm], typeOf(value)};
  if (inst.op == Op::GlobalAddress) return written = {parent_.globalId(inst.imm), typeOf(value)};
  if (inst.op == Op::FunctionAddress) {
    written.id = parent_.functionPointer(inst.imm, inst.type.space(), written.type);
    return written;
  }
  const Id type = types_.of(inst.type);
  return written = {parent_.constant(function_, value, type), type};
}

Id FunctionWriter::use(Value value, Id type) {
  if (written_[value].type == type) return written_[value].id;
  const Op op = function_.op(value);
  if (function_.type(value).isPointer() && (op == Op::Const || op == Op::Undef))
    return parent_.constant(function_, value, type);
  return convert(get(value), type);
}

Id FunctionWriter::convert(Written from, Id type) {
  if (from.type == type) return from.id;
  if (!types_.pointee(from.type) || !types_.pointee(type)) {
    binary_.refuse("a pointer stands for an image, a sampler, an event or the like, and also for something else");
    return from.id;
  }
  Cast& cast = casts_[{from.id, type}];
  if (cast.id && cast.block != block_ && !dominators_) dominators_.emplace(function_);
  if (!cast.id || (cast.block != block_ && !dominators_->dominates(cast.block, block_)))
    cast = {write(Opcode::Bitcast, type, {from.id}), block_};
  return cast.id;
}

Id FunctionWriter::write(Word opcode, Id type, Words operands, Words more) {
  const Id id = binary_.newId();
  if (more.empty()) {
    binary_.write(body_, opcode, {type, id}, operands);
  } else {
    WordList head{type, id};
    head.append(operands.begin(), operands.end());
    binary_.write(body_, opcode, head, more);
  }
  return id;
}

Id FunctionWriter::library(Word number, Id type, Words operands) {
  return write(Opcode::ExtInst, type, {binary_.library(), number}, operands);
}

Id FunctionWriter::splat(Id scalar, Type vector) {
  if (!vector.isVector()) return scalar;
  return write(Opcode::CompositeConstruct, types_.of(vector), WordList(vector.lanes(), scalar));
}

void FunctionWriter::writeBlock(BlockId block) {
  if (block) effect(Opcode::Label, {labels_[block]});
  line_ = {};
  const bool hasLines = binary_.context.settings.debugLines;
  for (const Value value : function_.blocks[block].insts) {
    const Inst& inst = function_[value];
    binary_.instruction = value;
    if (inst.op == Op::Phi) {
      writePhi(value);
      continue;
    }
    if (hasLines) writeLine(value);
    if (is(inst.op, trait::Terminator)) return writeTerminator(inst);
    if (aborts(inst) && binary_.allows("SPV_KHR_abort")) {
      // A trap's message is its immediate inverted: all ones, or the kind of check that llvm.ubsantrap names.
      const Written message = inst.count ? get(inst.in[0]) : Written{word(~inst.imm), types_.of(kI32)};
      return effect(Opcode::AbortKHR, {message.type, message.id});
    }
    const Id type = inst.type.isVoid() ? 0 : typeOf(value);
    written_[value] = {instruction(value, inst, type), type};
  }
}

void FunctionWriter::writeLine(Value value) {
  const SourceLocation at = function_.location(value);
  if (at.line == line_.line && at.column == line_.column && at.file == line_.file) return;
  line_ = at;
  at.line ? effect(Opcode::Line, {binary_.fileId(at.file), at.line, at.column}) : effect(Opcode::NoLine, {});
}

void FunctionWriter::writePhi(Value value) {
  WordList operands;
  for (const BlockId pred : function_.blocks[block_].preds) {
    phiPositions_.push_back(body_.size() + kWordsBeforeOperands + operands.size());
    operands.append({0, labels_[pred]}); // the value is filled in when all blocks are written
  }
  effect(Opcode::Phi, {written_[value].type, written_[value].id}, operands);
}

void FunctionWriter::writeTerminator(const Inst& inst) {
  for (const Incoming& incoming : incoming_[block_]) phiOperands_[incoming.index] = use(incoming.value, incoming.type);
  if (const auto control = loopControls_.find(block_); control != loopControls_.end()) {
    const Words opcodeAndOperands = control->second;
    effect(opcodeAndOperands[0], opcodeAndOperands.subspan(1));
  }
  const auto& succs = function_.blocks[block_].succs;
  const Values operands = function_.operands(inst);
  switch (inst.op) {
  case Op::Br: return effect(Opcode::Branch, {labels_[succs[0]]});
  case Op::CondBr: return effect(Opcode::BranchConditional, {use(operands[0]), labels_[succs[0]], labels_[succs[1]]});
  case Op::Switch:
    return effect(Opcode::Switch, {use(operands[0])}, switchTargets(binary_, function_, block_, labels_));
  case Op::Ret:
    if (operands.empty()) return effect(Opcode::Return, {});
    return effect(Opcode::ReturnValue, {use(operands[0], parent_.pointees.resultType(index_))});
  default: return effect(Opcode::Unreachable, {});
  }
}

Id FunctionWriter::instruction(Value value, const Inst& inst, Id type) {
  if (is(inst.op, trait::Accesses | trait::Writes) && inst.op != Op::Fence) {
    const auto storage = types_.storage(function_.type(inst.in[0]).space());
    if (storage == StorageClass::UniformConstant || storage == StorageClass::Input)
      binary_.refuse("a store to constant memory");
  }
  switch (inst.op) {
  case Op::Alloca: return stackSlot(inst, type);
  case Op::Gep: return address(value, inst, type);
  case Op::Load:
  case Op::Store:
  case Op::AtomicRmw:
  case Op::CmpXchg:
  case Op::Fence: return inst.access().ordering == Ordering::None ? access(value, inst, type) : atomic(inst, type);
  case Op::MemCpy: copy(value, inst); return 0;
  case Op::Construct:
  case Op::Extract:
  case Op::Insert:
  case Op::ExtractAt:
  case Op::InsertAt:
  case Op::Shuffle: return composite(inst, type);
  case Op::Call:
  case Op::CallIndirect: return call(inst, type);
  case Op::InlineAsm: return assembly(inst, type);
  case Op::Freeze: // an OpUndef could differ between its uses
    return function_.op(inst.in[0]) == Op::Undef && !types_.lacksNull(type) ? parent_.null(type)
                                                                            : use(inst.in[0], type);
  case Op::SpvTyped:
  case Op::SpvHandle: return use(inst.in[0], type);
  case Op::SpvMarked: return marked(value, inst, type);
  case Op::SpvPure:
  case Op::SpvEffect: return direct(inst, type);
  case Op::SpvBuiltIn: {
    const auto [variable, declared] = parent_.builtIn(inst.imm, inst.type);
    const Id loaded = write(Opcode::Load, types_.of(declared), {variable});
    if (declared.lanes() != inst.type.lanes()) binary_.refuse("a builtin variable is read with two different types");
    return declared == inst.type ? loaded : write(Opcode::UConvert, type, {loaded});
  }
  default: return arithmetic(inst, type);
  }
}

/// Whether the members, which are written, are constants, and some of them specialised.
bool FunctionWriter::isSpecialized(Values members) const {
  const auto isSpecial = [&](Value value) {
    return !is(function_.op(value), trait::Leaf) && !function_.type(value).isPointer() &&
           parent_.isSpecialized(written_[value].id);
  };
  const auto isFixed = [&](Value value) {
    return isSpecial(value) || (is(function_.op(value), trait::Constant) && !function_.type(value).isPointer());
  };
  return std::ranges::any_of(members, isSpecial) && std::ranges::all_of(members, isFixed);
}

Id FunctionWriter::composite(const Inst& inst, Id type) {
  const Values in = function_.operands(inst);
  const Word index = inst.imm;
  WordList list;
  switch (inst.op) {
  case Op::Construct:
    for (const Value operand : in) list.push_back(member(operand));
    return isSpecialized(in) ? parent_.composite(type, list) : write(Opcode::CompositeConstruct, type, list);
  case Op::Extract: {
    const Id declared = types_.of(inst.type);
    return convert({write(Opcode::CompositeExtract, declared, {use(in[0]), index}), declared}, type);
  }
  case Op::Insert: return write(Opcode::CompositeInsert, type, {member(in[1]), use(in[0]), index});
  case Op::ExtractAt: return write(Opcode::VectorExtractDynamic, type, {use(in[0]), use(in[1])});
  case Op::InsertAt: return write(Opcode::VectorInsertDynamic, type, {use(in[0]), use(in[1]), use(in[2])});
  default: return write(Opcode::VectorShuffle, type, {use(in[0]), use(in[1])}, shuffleLanes(function_, inst));
  }
}

Id FunctionWriter::call(const Inst& inst, Id type) {
  const Values operands = function_.operands(inst);
  if (!type) type = types_.of(kVoid);
  WordList arguments;
  if (inst.op == Op::CallIndirect) {
    binary_.requireExtension("SPV_INTEL_function_pointers", "an indirect call");
    WordList signature{type};
    for (const Value operand : operands.subspan(1)) {
      arguments.push_back(use(operand));
      signature.push_back(written_[operand].type);
    }
    const Id callee = pointerTo(operands[0], binary_.declare(Opcode::TypeFunction, kNoType, signature));
    return write(Opcode::FunctionPointerCallINTEL, type, {callee}, arguments);
  }
  const Function& callee = parent_.module.functions[inst.imm];
  if (callee.name.starts_with("llvm.") && !isImportedIntrinsic(binary_.context.settings, callee.name))
    binary_.refuse("the intrinsic " + callee.name + " is not supported for SPIR-V",
                   "if the driver knows it, pass --spirv-allow-unknown-intrinsics");
  if (callee.attributes.isVariadic) binary_.refuse("@" + callee.name + " is variadic, which only printf may be");
  for (unsigned i = 0; i < callee.params.size(); ++i)
    arguments.push_back(use(operands[i], parent_.pointees.parameterType(inst.imm, i)));
  return write(Opcode::FunctionCall, type, {parent_.functionId(inst.imm, /*isCalled=*/true)}, arguments);
}

Id FunctionWriter::assembly(const Inst& inst, Id type) {
  binary_.requireExtension("SPV_INTEL_inline_assembly", "inline assembly");
  const InlineAssembly& source = parent_.module.assembly[inst.imm];
  if (!type) type = types_.of(kVoid);
  WordList arguments, signature{type}, text;
  for (const Value operand : function_.operands(inst)) {
    arguments.push_back(use(operand));
    signature.push_back(written_[operand].type);
  }
  appendString(text, parent_.module.triple);
  const Id target = binary_.declare(Opcode::AsmTargetINTEL, kNoType, text);
  const Id functionType = binary_.declare(Opcode::TypeFunction, kNoType, signature), id = binary_.newId();
  text.clear();
  appendString(text, source.text);
  appendString(text, source.constraints);
  binary_.write(Section::Declarations, Opcode::AsmINTEL, {type, id, functionType, target}, text);
  if (source.hasSideEffects) binary_.write(Section::Decorations, Opcode::Decorate, {id, Decoration::SideEffectsINTEL});
  return write(Opcode::AsmCallINTEL, type, {id}, arguments);
}

} // namespace burin::spirv
