// Symbols and metadata. constants.cpp has the rest of Module.
#include "import/source/module.h"

#include <llvm/ADT/StringExtras.h>

namespace burin::source {

Layout Layout::parse(std::string_view text) {
  Layout layout;
  for (llvm::StringRef part : llvm::split(text, '-')) {
    layout.alignsI128 |= part.starts_with("i128:128");
    if (part.consume_front("P"))
      llvm::to_integer(part, layout.program, 10);
    else if (part.consume_front("A"))
      llvm::to_integer(part, layout.stack, 10);
    else if (part.consume_front("G"))
      llvm::to_integer(part, layout.globals, 10);
  }
  return layout;
}

Module::Module() : types(arena), nodes(1) {} // node 0 is `null`

Symbol& Module::addSymbol(File& file, const Type* pointer) {
  budget.charge(sizeof(Symbol));
  Symbol& symbol = *new (arena) Symbol{.id = symbolCount_++, .file = &file};
  symbol.address = add({.kind = Constant::Kind::Address, .type = pointer, .symbol = &symbol});
  return symbol;
}

void Module::giveParameters(Symbol& function) {
  const size_t count = function.type->parameters().size();
  if (function.parameters.size() == count) return;
  budget.charge(count * sizeof(Parameter));
  function.parameters = {arena.Allocate<Parameter>(count), count};
  std::uninitialized_default_construct_n(function.parameters.data(), count);
}

Symbol* Module::symbolBehind(Ref pointer, bool throughAliases) const {
  for (unsigned step = 0; step < kMaxNesting && pointer.isConstant(); ++step) {
    const Constant& constant = (*this)[pointer];
    if (constant.symbol) {
      Symbol& symbol = constant.symbol->linked();
      if (!throughAliases || symbol.kind != Symbol::Kind::Alias) return &symbol;
      pointer = symbol.initializer;
    } else if (constant.expression && constant.expression->op == Opcode::SpaceCast) {
      pointer = constant.expression->operands[0];
    } else {
      break;
    }
  }
  return nullptr;
}

NodeId Module::addNode(const Node& node) {
  budget.charge(sizeof node);
  nodes.push_back(node);
  return nodes.size() - 1;
}

llvm::ArrayRef<NodeId> Module::named(llvm::StringRef name) const {
  const auto found = namedNodes.find(name);
  return found != namedNodes.end() ? llvm::ArrayRef<NodeId>(found->second) : llvm::ArrayRef<NodeId>();
}

const Constant* Module::constantOf(NodeId node) const {
  return nodes[node].kind == Node::Kind::Value ? constants_[nodes[node].link] : nullptr;
}

std::optional<uint64_t> Module::integerOf(NodeId node) const {
  const Constant* constant = constantOf(node);
  return constant && constant->isInteger() ? std::optional(constant->limited()) : std::nullopt;
}

Symbol* Module::symbolOf(NodeId node) const {
  const Constant* constant = constantOf(node);
  return constant && constant->symbol ? &constant->symbol->linked() : nullptr;
}

std::optional<uint64_t> Module::moduleFlag(std::string_view key) const {
  constexpr size_t kKey = 1, kValue = 2; // after the operand that says how flags merge
  for (const NodeId flag : named("llvm.module.flags"))
    if (stringOf(operandOf(flag, kKey)) == key) return integerOf(operandOf(flag, kValue));
  return std::nullopt;
}

} // namespace burin::source
