// The metadata that only SPIR-V carries: decorations, execution modes, error bounds and alias scopes.
#include "import/translator.h"

#include <cstring>

namespace burin::import {
namespace {

using Kind = Annotation::Kind;

// As SPIR-V numbers them.
constexpr uint32_t kSaturatedConversion = 28, kRoundingMode = 39, kVecTypeHint = 30;
constexpr uint32_t kUnroll = 1, kDontUnroll = 2, kPartialCount = 0x100, kFlatten = 1, kDontFlatten = 2;

/// Numbers and strings, as SPIR-V's words. An undefined value names a type. False for anything else.
bool appendLiterals(ModuleTranslator& parent, llvm::ArrayRef<llvm::MDOperand> operands, Annotation& annotation) {
  std::vector<uint32_t>& words = annotation.words;
  for (const llvm::MDOperand& operand : operands) {
    const auto* constant = llvm::mdconst::dyn_extract_or_null<llvm::Constant>(operand);
    if (const auto* text = llvm::dyn_cast_or_null<llvm::MDString>(operand.get())) {
      const size_t first = words.size();
      words.resize(first + text->getLength() / 4 + 1);
      std::memcpy(&words[first], text->getString().data(), text->getLength());
    } else if (const auto* number = llvm::dyn_cast_or_null<llvm::ConstantInt>(constant)) {
      words.push_back(number->getLimitedValue(UINT32_MAX));
    } else if (constant && constant->getType()->isFloatingPointTy()) {
      annotation.type = parent.type(constant->getType());
    } else {
      return false;
    }
  }
  return !words.empty();
}

void addDecorations(ModuleTranslator& parent, const llvm::MDNode* list, Value value, Symbol& symbol) {
  for (const llvm::MDOperand& each : list ? list->operands() : llvm::ArrayRef<llvm::MDOperand>()) {
    const auto* node = llvm::dyn_cast_or_null<llvm::MDNode>(each.get());
    Annotation decoration{Kind::Decoration, value};
    if (node && appendLiterals(parent, node->operands(), decoration))
      symbol.annotations.push_back(std::move(decoration));
    else
      parent.refuse("!spirv.Decorations must list nodes of a decoration's number and its literals");
  }
}

/// A branch has no result to decorate: its decoration is a loop control.
void addUnrollHint(const llvm::MDNode& loop, Value branch, Function& function) {
  for (const llvm::MDOperand& operand : loop.operands()) {
    const auto* hint = llvm::dyn_cast_or_null<llvm::MDNode>(operand.get());
    const auto* name =
        hint && hint->getNumOperands() ? llvm::dyn_cast_or_null<llvm::MDString>(hint->getOperand(0)) : nullptr;
    llvm::StringRef wish = name ? name->getString() : "";
    if (!wish.consume_front("llvm.loop.unroll.")) continue;
    std::vector<uint32_t> words;
    if (wish == "disable") words = {kDontUnroll};
    if (wish == "enable" || wish == "full") words = {kUnroll};
    if (wish == "count" && hint->getNumOperands() == 2)
      if (const auto* count = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(hint->getOperand(1)))
        words = {kPartialCount, static_cast<uint32_t>(count->getLimitedValue(UINT32_MAX))};
    if (!words.empty()) return function.annotations.push_back({Kind::Decoration, branch, std::move(words)});
  }
}

/// HLSL's [branch] is 1, and its [flatten] 2.
void addBranchHint(const llvm::Instruction& branch, Value value, Function& function) {
  const llvm::MDNode* hint = branch.getMetadata("hlsl.controlflow.hint");
  const auto* wish = hint && hint->getNumOperands() == 2
                         ? llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(hint->getOperand(1))
                         : nullptr;
  if (wish && (wish->equalsInt(1) || wish->equalsInt(2)))
    function.annotations.push_back({Kind::BranchHint, value, {wish->equalsInt(1) ? kDontFlatten : kFlatten}});
}

/// The data type in the low half, and the number of components in the high half.
uint32_t vectorHint(Type type) {
  const uint32_t size = std::countr_zero(std::max(type.width(), 8U) / 8);
  return (type.isFloat() ? 3 + size : size) | (type.isVector() ? type.lanes() << 16 : 0);
}

} // namespace

void ModuleTranslator::annotate(const llvm::GlobalVariable& from, Global& to) {
  addDecorations(*this, from.getMetadata(metadataKinds.decorations), kNoValue, to);
}

void ModuleTranslator::annotate(const llvm::Function& from, Function& to) {
  if (!from.hasMetadata()) return;
  addDecorations(*this, from.getMetadata(metadataKinds.decorations), kNoValue, to);
  if (const llvm::MDNode* lists = from.getMetadata("spirv.ParameterDecorations"); lists && !from.isDeclaration())
    for (unsigned i = 0; i < std::min<size_t>(lists->getNumOperands(), to.params.size()); ++i)
      addDecorations(*this, llvm::dyn_cast_or_null<llvm::MDNode>(lists->getOperand(i)), to.param(i), to);
  const llvm::MDNode* hint = from.getMetadata("vec_type_hint");
  if (const auto* sample = hint && hint->getNumOperands()
                               ? llvm::mdconst::dyn_extract_or_null<llvm::Constant>(hint->getOperand(0))
                               : nullptr)
    to.annotations.push_back({Kind::ExecutionMode, kNoValue, {kVecTypeHint, vectorHint(type(sample->getType()))}});
}

void ModuleTranslator::annotate(const llvm::Instruction& from, Function& function, Value value) {
  const size_t first = function.annotations.size();
  if (!function.type(value).isVoid())
    addDecorations(*this, from.getMetadata(metadataKinds.decorations), value, function);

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

  if (const llvm::MDNode* loop = from.getMetadata(llvm::LLVMContext::MD_loop)) addUnrollHint(*loop, value, function);
  if (module.arch == Arch::Vulkan && from.isTerminator()) addBranchHint(from, value, function);
  if (const llvm::MDNode* bound = from.getMetadata(llvm::LLVMContext::MD_fpmath)) {
    const float ulps = llvm::mdconst::extract<llvm::ConstantFP>(bound->getOperand(0))->getValue().convertToFloat();
    function.annotations.push_back({Kind::MaxError, value, {std::bit_cast<uint32_t>(ulps)}});
  }
  const auto number = [&](const llvm::Metadata* node) {
    return aliasNumbers_.try_emplace(node, aliasNumbers_.size()).first->second;
  };
  for (const auto& [kind, id] : {std::pair(Kind::AliasScopes, llvm::LLVMContext::MD_alias_scope),
                                 std::pair(Kind::NoAlias, llvm::LLVMContext::MD_noalias)}) {
    const llvm::MDNode* scopes = from.getMetadata(id);
    if (!scopes || !scopes->getNumOperands()) continue;
    Annotation& list = function.annotations.emplace_back(Annotation{kind, value});
    for (const llvm::MDOperand& scope : scopes->operands())
      list.words.insert(list.words.end(), {number(llvm::cast<llvm::MDNode>(scope)->getOperand(1)), number(scope)});
  }
}

void ModuleTranslator::translateExecutionModes() {
  currentSymbol = nullptr;
  module.allowsContraction = source.getNamedMetadata("opencl.enable.FP_CONTRACT") != nullptr;
  module.stackSpace = source.getDataLayout().getAllocaAddrSpace();
  const llvm::NamedMDNode* modes = source.getNamedMetadata("spirv.ExecutionMode");
  for (unsigned i = 0; modes && i < modes->getNumOperands(); ++i) {
    const llvm::ArrayRef<llvm::MDOperand> operands = modes->getOperand(i)->operands();
    if (!operands.empty() && !operands[0]) continue; // its kernel was deleted
    const auto* kernel = operands.empty() ? nullptr : llvm::mdconst::dyn_extract<llvm::Function>(operands[0]);
    Annotation mode{Kind::ExecutionMode};
    if (!kernel || !appendLiterals(*this, operands.drop_front(), mode))
      refuse("!spirv.ExecutionMode must list nodes of a kernel, a mode's number and its literals");
    else if (const auto known = symbols_.find(kernel); known != symbols_.end())
      module.functions[known->second].annotations.push_back(std::move(mode));
  }
}

} // namespace burin::import
