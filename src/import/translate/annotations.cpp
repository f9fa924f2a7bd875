// The metadata that only SPIR-V carries: decorations, execution modes, error bounds and alias scopes.
#include "import/translate/translator.h"

#include <cstring>

namespace burin::import {
namespace {

using Kind = Annotation::Kind;
using NodeKind = source::Node::Kind;

// As SPIR-V numbers them.
constexpr uint32_t kSaturatedConversion = 28, kRoundingMode = 39, kVecTypeHint = 30;
constexpr uint32_t kUnroll = 1, kDontUnroll = 2, kPartialCount = 0x100, kFlatten = 1, kDontFlatten = 2;

uint32_t asWord(uint64_t number) { return std::min<uint64_t>(number, UINT32_MAX); }

/// The operands of a node that is read again for each of its users.
llvm::ArrayRef<NodeId> chargedOperands(source::Module& input, NodeId node) {
  input.budget.charge(input.operandsOf(node).size() * sizeof(Annotation));
  return input.operandsOf(node);
}

/// Numbers and strings, as SPIR-V's words. An undefined value names a type. False for anything else.
bool appendLiterals(ModuleTranslator& parent, llvm::ArrayRef<NodeId> operands, Annotation& annotation) {
  source::Module& input = parent.input;
  std::vector<uint32_t>& words = annotation.words;
  for (const NodeId operand : operands) {
    const Constant* constant = input.constantOf(operand);
    if (input.nodes[operand].kind == NodeKind::String) {
      const std::string text = parent.copy(input.stringOf(operand));
      const size_t first = words.size();
      words.resize(first + text.size() / 4 + 1);
      std::memcpy(&words[first], text.c_str(), text.size() + 1);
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

/// HLSL's [branch] is 1, and its [flatten] 2.
void addBranchHint(const source::Module& input, NodeId hint, Value value, Function& function) {
  const uint64_t wish = input.integerOf(input.operandOf(hint, 1)).value_or(0);
  if (wish == 1 || wish == 2)
    function.annotations.push_back({Kind::BranchHint, value, {wish == 1 ? kDontFlatten : kFlatten}});
}

/// The data type in the low half, and the number of components in the high half.
uint32_t vectorHint(Type type) {
  const uint32_t size = std::countr_zero(std::max(type.width(), 8U) / 8);
  return (type.isFloat() ? 3 + size : size) | (type.isVector() ? type.lanes() << 16 : 0);
}

} // namespace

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

  // These two change the result, so they become part of the operation, where folding and numbering see them.
  Inst& inst = function[value];
  const bool converts = inst.op >= Op::Trunc && inst.op <= Op::UiToFp;
  for (size_t i = function.annotations.size(); converts && i-- > first;) {
    const std::vector<uint32_t>& words = function.annotations[i].words;
    const bool rounds = words[0] == kRoundingMode && words.size() == 2 && words[1] < Conversion::kDefault;
    if (!rounds && words[0] != kSaturatedConversion) continue;
    Conversion how = inst.op == Op::SpvConvert ? std::bit_cast<Conversion>(inst.imm) : Conversion{inst.op};
    if (rounds) how.rounding = static_cast<Conversion::Rounding>(words[1]);
    how.saturates |= !rounds;
    inst.op = Op::SpvConvert;
    inst.imm = how.imm();
    function.annotations.erase(function.annotations.begin() + i);
  }

  if (from.isTerminator()) addUnrollHint(input, from.attachments.find(Tag::Loop), value, function);
  if (module.arch == Arch::Vulkan && from.isTerminator())
    addBranchHint(input, from.attachments.find(Tag::BranchHint), value, function);
  if (const std::optional<float> ulps = errorBoundOf(input, from))
    function.annotations.push_back({Kind::MaxError, value, {std::bit_cast<uint32_t>(*ulps)}});
  const auto number = [&](NodeId node) { return aliasNumbers_.try_emplace(node, aliasNumbers_.size()).first->second; };
  const auto hasDomain = [&](NodeId scope) { return input.operandOf(scope, 1) != 0; };
  for (const auto& [kind, tag] :
       {std::pair(Kind::AliasScopes, Tag::AliasScope), std::pair(Kind::NoAlias, Tag::NoAlias)}) {
    const llvm::ArrayRef<NodeId> scopes = chargedOperands(input, from.attachments.find(tag));
    if (scopes.empty() || !llvm::all_of(scopes, hasDomain)) continue;
    Annotation& list = function.annotations.emplace_back(Annotation{kind, value});
    for (const NodeId scope : scopes)
      list.words.insert(list.words.end(), {number(input.operandOf(scope, 1)), number(scope)});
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
