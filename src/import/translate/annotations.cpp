// What only SPIR-V carries: decorations, annotations, execution modes, error bounds and alias scopes.
#include "import/translate/translator.h"

#include <llvm/ADT/StringExtras.h>

#include <cstring>

namespace burin::import {
namespace {

using Kind = Annotation::Kind;
using NodeKind = source::Node::Kind;

// As SPIR-V numbers them. The importer may not include the target's tables.
constexpr uint32_t kSaturatedConversion = 28, kRoundingMode = 39, kUserSemantic = 5635, kMaxError = 6170; // decorations
constexpr uint32_t kVecTypeHint = 30;                                   // an execution mode
constexpr uint32_t kUnroll = 1, kDontUnroll = 2, kPartialCount = 0x100; // loop controls
constexpr uint32_t kFlatten = 1, kDontFlatten = 2;                      // selection controls
constexpr uint32_t kOpExtInst = 12, kOpFDiv = 136, kOpenClSqrt = 61;

/// The immediate of an Op::SpvEffect is an opcode, with the number of any function of OpenCL's library above it.
constexpr uint32_t kFDiv = kOpFDiv, kSqrt = kOpExtInst | kOpenClSqrt << 16;

/// The operands of a node that is read again for each of its users.
llvm::ArrayRef<NodeId> chargedOperands(source::Module& input, NodeId node) {
  input.budget.charge(input.operandsOf(node).size() * sizeof(Annotation));
  return input.operandsOf(node);
}

/// Numbers and strings, as SPIR-V's words. A float constant, such as an undefined one, names a type. False for anything
/// else.
bool appendLiterals(ModuleTranslator& parent, llvm::ArrayRef<NodeId> operands, Annotation& annotation) {
  source::Module& input = parent.input;
  std::vector<uint32_t>& words = annotation.words;
  for (const NodeId operand : operands) {
    const Constant* constant = input.constantOf(operand);
    if (input.nodes[operand].kind == NodeKind::String) {
      appendText(words, parent.copy(input.stringOf(operand)));
    } else if (const std::optional<uint64_t> number = input.integerOf(operand)) {
      words.push_back(asWord(*number));
    } else if (constant && constant->type->isFloat()) {
      annotation.type = parent.type(constant->type);
    } else {
      return false;
    }
  }
  return !words.empty();
}

void addDecorations(ModuleTranslator& parent, NodeId list, Value value, Symbol& symbol) {
  for (const NodeId node : chargedOperands(parent.input, list)) {
    Annotation decoration{Kind::Decoration, value};
    if (appendLiterals(parent, chargedOperands(parent.input, node), decoration))
      symbol.annotations.push_back(std::move(decoration));
    else
      parent.refuse("!spirv.Decorations must list nodes of a decoration's number and its literals");
  }
}

/// SYCL spells decorations in an annotation, as in {6442:"0,1"}{44:8}. Empty if the text is anything else.
std::vector<std::vector<uint32_t>> spelledDecorations(llvm::StringRef text) {
  std::vector<std::vector<uint32_t>> decorations;
  while (!text.empty()) {
    uint32_t number = 0;
    if (!text.consume_front("{") || text.consumeInteger(10, number) || !text.contains('}')) return {};
    auto [literals, rest] = text.split('}');
    std::vector<uint32_t>& words = decorations.emplace_back(1, number);
    if (literals.consume_front(":")) {
      for (const llvm::StringRef each : llvm::split(literals, ',')) {
        const llvm::StringRef literal = each.trim("\" ");
        if (llvm::to_integer(literal, number, 10))
          words.push_back(number);
        else
          appendText(words, literal);
      }
    }
    text = rest;
  }
  return decorations;
}

/// A rounding mode or a saturation changes the result of a conversion. So any among the annotations from `first` on
/// become part of the operation, where folding and numbering see them.
void absorbIntoConversion(Function& function, Value value, size_t first) {
  Inst& inst = function[value];
  const bool converts = inst.op >= Op::Trunc && inst.op <= Op::UiToFp;
  if (!converts) return;
  for (size_t i = function.annotations.size(); i-- > first;) {
    const std::vector<uint32_t>& words = function.annotations[i].words;
    const bool rounds = words[0] == kRoundingMode && words.size() == 2 && words[1] < Conversion::kDefault;
    const bool saturates = words[0] == kSaturatedConversion;
    if (!rounds && !saturates) continue;
    Conversion how = inst.op == Op::SpvConvert ? std::bit_cast<Conversion>(inst.imm) : Conversion{inst.op};
    if (rounds) how.rounding = static_cast<Conversion::Rounding>(words[1]);
    how.saturates |= saturates;
    inst.op = Op::SpvConvert;
    inst.imm = how.imm();
    function.annotations.erase(function.annotations.begin() + i);
  }
}

/// A branch has no result to decorate: its decoration is a loop control.
void addUnrollHint(source::Module& input, NodeId loop, Value branch, Function& function) {
  for (const NodeId hint : chargedOperands(input, loop)) {
    llvm::StringRef wish = input.stringOf(input.operandOf(hint, 0));
    if (!wish.consume_front("llvm.loop.unroll.")) continue;
    std::vector<uint32_t> words;
    if (wish == "disable") words = {kDontUnroll};
    if (wish == "enable" || wish == "full") words = {kUnroll};
    if (const std::optional<uint64_t> count = input.integerOf(input.operandOf(hint, 1)); count && wish == "count")
      words = {kPartialCount, asWord(*count)};
    if (!words.empty()) return function.annotations.push_back({Kind::Decoration, branch, std::move(words)});
  }
}

void addBranchHint(const source::Module& input, NodeId hint, Value value, Function& function) {
  constexpr uint64_t kHlslBranch = 1, kHlslFlatten = 2;
  const uint64_t wish = input.integerOf(input.operandOf(hint, 1)).value_or(0);
  if (wish == kHlslBranch || wish == kHlslFlatten)
    function.annotations.push_back({Kind::BranchHint, value, {wish == kHlslBranch ? kDontFlatten : kFlatten}});
}

/// The literal of VecTypeHint. Its low half numbers the types i8, i16, i32, i64, half, float and double from 0, and its
/// high half is the count of lanes.
uint32_t vectorHint(Type type) {
  constexpr uint32_t kHalfCode = 4;
  const uint32_t bytesLog2 = std::countr_zero(std::max(type.width(), 8U) / 8);
  const uint32_t element = type.isFloat() ? kHalfCode + bytesLog2 - 1 : bytesLog2;
  return element | (type.isVector() ? type.lanes() << 16 : 0);
}

bool isSpirvLaneCount(unsigned lanes) { return lanes <= 4 || lanes == 8 || lanes == 16; }

} // namespace

void appendText(std::vector<uint32_t>& words, std::string_view text) {
  const size_t first = words.size();
  words.resize(first + text.size() / 4 + 1);
  if (!text.empty()) std::memcpy(&words[first], text.data(), text.size());
}

Annotation userSemantic(std::string_view text, Value value) {
  Annotation annotation{.kind = Kind::Decoration, .value = value, .words = {kUserSemantic}, .isHint = true};
  appendText(annotation.words, text);
  return annotation;
}

void ModuleTranslator::addAnnotation(Ref text, Value value, Symbol& symbol) {
  const source::Symbol* holder = text.isConstant() ? input.symbolBehind(text, /*throughAliases=*/true) : nullptr;
  if (!holder || !holder->initializer || input[holder->initializer].kind != Constant::Kind::Data) return;
  const std::string spelled = copy(llvm::StringRef(input[holder->initializer].bytes).split('\0').first);
  std::vector<std::vector<uint32_t>> decorations = spelledDecorations(spelled);
  if (decorations.empty()) symbol.annotations.push_back(userSemantic(spelled, value));
  for (std::vector<uint32_t>& words : decorations)
    symbol.annotations.push_back({.kind = Kind::Decoration, .value = value, .words = std::move(words), .isHint = true});
}

/// Each entry starts with a symbol and its text.
void ModuleTranslator::translateGlobalAnnotations() {
  for (const source::Symbol* list : input.files[0].symbols) {
    if (list->name != kGlobalAnnotations || !list->initializer) continue;
    for (const Ref entry : input[list->initializer].members) {
      const source::Refs fields = input[entry].members;
      const source::Symbol* subject =
          fields.size() > 1 ? input.symbolBehind(fields[0], /*throughAliases=*/true) : nullptr;
      if (!subject || known(*subject).id == kNone) continue;
      const uint32_t id = known(*subject).id;
      addAnnotation(fields[1], kNoValue,
                    subject->isFunction() ? static_cast<Symbol&>(module.functions[id]) : module.globals[id]);
    }
  }
}

/// An annotated variable stays in memory, since the mark takes its address.
Value FunctionTranslator::annotated(const Instruction& call) {
  const Value pointer = operand(call, 0);
  const bool isOfVariable = call.type->isVoid();
  if (!parent_.isForOpenCl()) return isOfVariable ? kNoValue : pointer;
  const Value mark = emit(Op::SpvMarked, graph_.type(pointer), {pointer});
  Value subject = isOfVariable ? pointer : mark;
  while (graph_.op(subject) == Op::SpaceCast) subject = graph_[subject].in[0];
  parent_.addAnnotation(call.operands[1], subject, function_);
  return isOfVariable ? kNoValue : mark;
}

/// A call to llvm.fpbuiltin.*. Unlike !fpmath, which grants a licence, its bound may be tighter than OpenCL's.
Value FunctionTranslator::accurateCall(const Instruction& call) {
  const Value result = plainCall(call);
  if (call.maxError > 0)
    function_.annotations.push_back({Kind::Decoration, result, {kMaxError, std::bit_cast<uint32_t>(call.maxError)}});
  return result;
}

/// A constrained fdiv or sqrt with a directed rounding. As an Op::SpvEffect it is neither folded nor merged with one
/// that rounds otherwise.
Value FunctionTranslator::roundedQuotient(const Instruction& call, Conversion::Rounding rounding) {
  const Type type = typeOf(call);
  if (type.element() == kBF16 || !isSpirvLaneCount(type.lanes()))
    return refuse(type, nameOf(call) + " is not supported with this type and rounding mode");
  llvm::SmallVector<Value, 2> operands;
  constexpr unsigned kMetadataArguments = 2; // the rounding mode, and which exceptions matter
  for (unsigned index = 0; index + kMetadataArguments < call.argumentCount; ++index)
    operands.push_back(operand(call, index));
  const Value result = emit(Op::SpvEffect, type, operands, 0, operands.size() == 2 ? kFDiv : kSqrt);
  function_.annotations.push_back({Kind::Decoration, result, {kRoundingMode, rounding}});
  return result;
}

/// A pointer is decorated through a mark, an Op::SpvMarked, since it may itself be folded into another, or have other
/// uses.
bool FunctionTranslator::canBeMarked(Value value) const {
  return parent_.isForOpenCl() && graph_.type(value).isPointer() && !graph_.type(value).isVector();
}

/// Each node is a decoration, a level of cache, a control, and the place of the pointer among the operands.
void FunctionTranslator::addCacheControls(const Instruction& from) {
  const size_t after = from.op == Opcode::CmpXchg ? 2 : 0; // the comparison and the pair that follow an exchange
  const Value access = destination_->rbegin()[after];
  llvm::SmallDenseMap<uint64_t, Value, 2> marks;
  for (const NodeId node : chargedOperands(input_, from.attachments.find(Tag::CacheControls))) {
    Annotation control{Kind::Decoration};
    if (!appendLiterals(parent_, chargedOperands(input_, node), control) || control.words.size() != 4) {
      parent_.refuse("!spirv.DecorationCacheControlINTEL must list nodes of four numbers");
      continue;
    }
    const uint32_t place = from.op == Opcode::Store ? 0 : control.words.back(); // burin's store has its address first
    if (place >= graph_[access].count || !canBeMarked(graph_.operand(access, place))) continue;
    Value& mark = marks[place];
    if (!mark) {
      const Value pointer = graph_.operand(access, place);
      mark = graph_.add(Op::SpvMarked, graph_.type(pointer), {pointer});
      destination_->insert(destination_->end() - 1 - after, mark);
      graph_.operands(access)[place] = mark;
    }
    control.words.pop_back();
    control.value = mark;
    function_.annotations.push_back(std::move(control));
  }
}

/// For the instruction that was just translated.
void FunctionTranslator::annotate(const Instruction& from) {
  Value made = destination_->back();
  addCacheControls(from);
  const bool isDecoratedResult = from.attachments.find(Tag::Decorations) && from.result && locals_[from.result] == made;
  if (isDecoratedResult && canBeMarked(made) && is(graph_.op(made), trait::Pure) && from.op != Opcode::Alloca) {
    made = emit(Op::SpvMarked, graph_.type(made), {made});
    locals_[from.result] = made;
  }
  parent_.annotate(from, function_, made);
}

void ModuleTranslator::annotate(const source::Symbol& from, Global& to) {
  addDecorations(*this, from.attachments.find(Tag::Decorations), kNoValue, to);
}

void ModuleTranslator::annotate(const source::Symbol& from, Function& to) {
  addDecorations(*this, from.attachments.find(Tag::Decorations), kNoValue, to);
  const llvm::ArrayRef<NodeId> lists = input.operandsOf(from.attachments.find(Tag::ParameterDecorations));
  for (unsigned i = 0; from.hasBody && i < std::min(lists.size(), to.params.size()); ++i)
    addDecorations(*this, lists[i], to.param(i), to);
  if (const Constant* sample = input.constantOf(input.operandOf(from.attachments.find(Tag::VectorHint), 0)))
    to.annotations.push_back({Kind::ExecutionMode, kNoValue, {kVecTypeHint, vectorHint(type(sample->type))}});
}

void ModuleTranslator::annotate(const Instruction& from, Function& function, Value value) {
  const size_t first = function.annotations.size();
  if (!function.type(value).isVoid()) addDecorations(*this, from.attachments.find(Tag::Decorations), value, function);
  absorbIntoConversion(function, value, first);

  if (from.isTerminator()) addUnrollHint(input, from.attachments.find(Tag::Loop), value, function);
  if (module.target.has(Target::kShaders) && from.isTerminator())
    addBranchHint(input, from.attachments.find(Tag::BranchHint), value, function);
  if (const std::optional<float> ulps = errorBoundOf(input, from))
    function.annotations.push_back({Kind::MaxError, value, {std::bit_cast<uint32_t>(*ulps)}});
  const auto number = [&](NodeId node) { return aliasNumbers_.try_emplace(node, aliasNumbers_.size()).first->second; };
  const auto hasDomain = [&](NodeId scope) { return domainOf(input, scope) != 0; };
  for (const auto& [kind, tag] :
       {std::pair(Kind::AliasScopes, Tag::AliasScope), std::pair(Kind::NoAlias, Tag::NoAlias)}) {
    const llvm::ArrayRef<NodeId> scopes = chargedOperands(input, from.attachments.find(tag));
    if (scopes.empty() || !llvm::all_of(scopes, hasDomain)) continue;
    Annotation& list = function.annotations.emplace_back(Annotation{kind, value});
    for (const NodeId scope : scopes)
      list.words.insert(list.words.end(), {number(domainOf(input, scope)), number(scope)});
  }
}

void ModuleTranslator::translateExecutionModes() {
  currentSymbol = nullptr;
  for (const NodeId node : input.named("spirv.ExecutionMode")) {
    const llvm::ArrayRef<NodeId> operands = chargedOperands(input, node);
    if (!operands.empty() && !operands[0]) continue; // its kernel was deleted
    const source::Symbol* kernel = input.symbolOf(input.operandOf(node, 0));
    Annotation mode{Kind::ExecutionMode};
    if (!kernel || !kernel->isFunction() || !appendLiterals(*this, operands.drop_front(), mode))
      refuse("!spirv.ExecutionMode must list nodes of a kernel, a mode's number and its literals");
    else if (known(*kernel).id != kNone)
      module.functions[known(*kernel).id].annotations.push_back(std::move(mode));
  }
}

} // namespace burin::import
