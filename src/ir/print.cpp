#include "ir/print.h"

#include "ir/text_fields.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <charconv>
#include <cmath>

namespace burin {
namespace {

/// Writes what it is given even if that is broken, since it serves to report broken IR.
class Printer {
public:
  explicit Printer(const TypeTable& types, const Module* module = nullptr) : types_(types), module_(module) {}

  std::string take() { return std::move(text_); }

  void write(Type type) {
    static constexpr const char* kPrefixes[] = {"void", "i", "f", "bf", "p"}; // by TypeKind
    if (!type.isCompound()) {
      out_ << kPrefixes[static_cast<unsigned>(type.kind())];
      if (!type.isVoid()) out_ << type.width();
      if (type.isVector()) out_ << 'x' << type.lanes();
    } else if (type.kind() == TypeKind::Struct && !types_[type].name.empty()) {
      name('$', types_[type].name);
    } else {
      definition(types_[type]);
    }
  }

  void module() {
    out_ << "target ";
    write(module_->triple);
    fields(text::ModuleHeader{module_->openclVersion,
                              module_->codeObjectVersion,
                              module_->printfFormats,
                              module_->files,
                              {module_->aliasTypes.begin() + 1, module_->aliasTypes.end()}});
    out_ << '\n';
    for (uint32_t row = 0; row < types_.size(); ++row) {
      const Compound& compound = types_[types_.at(row)];
      if (compound.kind != TypeKind::Struct || compound.name.empty()) continue;
      out_ << "type ";
      name('$', compound.name);
      out_ << " = ";
      definition(compound);
      out_ << '\n';
    }
    for (const Global& each : module_->globals) global(each);
    for (const Function& each : module_->functions) {
      out_ << '\n';
      function(each);
    }
  }

  void function(const Function& function) {
    out_ << (function.isDeclaration() ? "declare " : "define ");
    name('@', function.name);
    list('(', function.params, ')', [&](const Parameter& param) {
      write(param.type);
      fields(param);
    });
    out_ << " -> ";
    write(function.result);
    fields(static_cast<const Symbol&>(function));
    fields(function.attributes);
    fields(function.aliasScopes);
    out_ << (function.isDeclaration() ? "\n" : " {\n");
    const std::map<Value, std::string> names(function.valueNames.begin(), function.valueNames.end());
    for (BlockId id = 0; id < function.blocks.size(); ++id) {
      const Block& block = function.blocks[id];
      out_ << 'b' << id << ':';
      fields(Block{.unrollHint = block.unrollHint});
      out_ << '\n';
      for (const Value value : block.insts) {
        out_ << "  ";
        instruction(function, value, &block);
        if (const auto named = names.find(value); named != names.end()) field("name", named->second, std::string());
        fields(function.location(value));
        out_ << '\n';
      }
    }
    if (!function.isDeclaration()) out_ << "}\n";
  }

  /// `block`, if given, supplies the labels.
  void instruction(const ValueGraph& graph, Value value, const Block* block) {
    if (!graph.type(value).isVoid()) out_ << '%' << value << " = ";
    operation(graph, value, block);
    if (!block || !is(graph.op(value), trait::Terminator) || block->succs.empty()) return;
    out_ << " -> ";
    llvm::interleaveComma(block->succs, out_, [&](BlockId succ) { out_ << 'b' << succ; });
  }

  void operand(const ValueGraph& graph, Value value) {
    if (value == kNoValue || value >= graph.size()) {
      out_ << "<missing>";
    } else if (graph.op(value) == Op::Param) {
      out_ << "%arg" << graph[value].imm;
    } else if (is(graph.op(value), trait::Constant)) {
      write(graph.type(value));
      out_ << ' ';
      constant(graph, graph[value]);
    } else if (&graph == &module_->initializers) {
      out_ << '(';
      operation(graph, value, nullptr);
      out_ << ')';
    } else {
      out_ << '%' << value;
    }
  }

private:
  void list(char open, const auto& items, char close, auto writeItem) {
    out_ << open;
    llvm::interleaveComma(items, out_, writeItem);
    out_ << close;
  }

  void write(const std::string& string) {
    out_ << '"';
    llvm::printEscapedString(string, out_);
    out_ << '"';
  }
  void write(const std::pair<std::string, std::string>& entry) {
    write(entry.first);
    out_ << " = ";
    write(entry.second);
  }
  template <typename T>
  void write(const T& value) {
    if constexpr (std::is_enum_v<T>)
      out_ << text::wordsOf(value)[static_cast<unsigned>(value)];
    else if constexpr (std::is_integral_v<T>)
      out_ << uint64_t{value};
    else
      llvm::interleaveComma(value, out_, [&](const auto& item) { write(item); });
  }

  void name(char sigil, const std::string& name) {
    out_ << sigil;
    if (!name.empty() && llvm::all_of(name, text::isWordCharacter))
      out_ << name;
    else
      write(name);
  }

  template <typename T>
  void field(std::string_view name, const T& value, const T& usual) {
    if (value == usual) return;
    out_ << ' ' << name;
    if constexpr (!std::is_same_v<T, bool>) {
      out_ << '(';
      write(value);
      out_ << ')';
    }
  }
  void fields(auto object) {
    text::visitFields(object, [&](std::string_view name, const auto& value, const auto& usual) {
      field(name, value, usual);
      return value;
    });
  }

  void definition(const Compound& compound) {
    const auto writeType = [&](Type member) { write(member); };
    if (compound.kind == TypeKind::Array) {
      out_ << '[' << compound.count << " x ";
      write(compound.members[0]);
      out_ << ']';
    } else if (compound.kind == TypeKind::Struct) {
      if (compound.packed) out_ << "packed";
      list('{', compound.members, '}', writeType);
    } else {
      out_ << "opaque";
      write(compound.name);
      list('{', compound.members, '}', writeType);
      list('[', compound.numbers, ']', [&](uint32_t number) { out_ << number; });
    }
  }

  void global(const Global& global) {
    out_ << "global ";
    name('@', global.name);
    out_ << ": ";
    write(global.type);
    fields(global);
    if (global.initializer) {
      out_ << " = ";
      operand(module_->initializers, global.initializer);
    }
    out_ << '\n';
  }

  /// Writes the shortest digits that read back as the number. False, with nothing written, if it is not finite.
  template <typename Real>
  bool decimal(Real number) {
    if (!std::isfinite(number)) return false;
    char digits[32];
    const std::string_view shortest(digits, std::to_chars(digits, std::end(digits), number).ptr);
    out_ << shortest << (shortest.find_first_of(".e") == std::string_view::npos ? ".0" : "");
    return true;
  }

  void number(Type type, uint64_t bits) {
    if (type == kF32 && decimal(std::bit_cast<float>(static_cast<uint32_t>(bits)))) return;
    if (type == kF64 && decimal(std::bit_cast<double>(bits))) return;
    if (type.isFloat())
      out_ << "0x" << llvm::utohexstr(bits, /*LowerCase=*/true);
    else if (type.isInt() && type.width() > 1 && type.width() <= 64)
      out_ << signExtend(bits, type.width());
    else
      out_ << bits;
  }

  void constant(const ValueGraph& graph, const Inst& inst) {
    switch (inst.op) {
    case Op::Const: number(inst.type.element(), inst.imm); break;
    case Op::Data: out_ << "data\"" << llvm::toHex(module_->blobs[inst.imm], /*LowerCase=*/true) << '"'; break;
    case Op::Composite: list('{', graph.operands(inst), '}', [&](Value member) { operand(graph, member); }); break;
    case Op::GlobalAddress: symbol(module_->globals, inst.imm); break;
    case Op::FunctionAddress: symbol(module_->functions, inst.imm); break;
    default: out_ << info(inst.op).text;
    }
  }

  void symbol(const auto& symbols, uint64_t id) { name('@', id < symbols.size() ? symbols[id].name : ""); }

  void operation(const ValueGraph& graph, Value value, const Block* block) {
    const Inst& inst = graph[value];
    out_ << info(inst.op).text;
    for (unsigned bit = 0; bit < std::size(flag::kTexts); ++bit)
      if (inst.flags >> bit & 1) out_ << ' ' << flag::kTexts[bit];
    if (!inst.type.isVoid()) {
      out_ << ' ';
      write(inst.type);
    }
    if (inst.op == Op::Call) {
      out_ << ' ';
      symbol(module_->functions, inst.imm);
    }
    if (inst.count || inst.op == Op::Call) {
      out_ << (inst.op == Op::Call ? "" : " ");
      unsigned index = 0;
      list('(', graph.operands(inst), ')', [&](Value each) {
        if (inst.op == Op::Phi && block && index < block->preds.size()) out_ << 'b' << block->preds[index++] << ": ";
        operand(graph, each);
      });
    }
    immediate(inst);
  }

  void immediate(const Inst& inst) {
    if (is(inst.op, trait::Accesses))
      fields(inst.access());
    else if (inst.op == Op::Alloca)
      fields(inst.slot());
    else if (inst.op == Op::InlineAsm)
      fields(module_->assembly[inst.imm]);
    else if (inst.op == Op::Gep)
      field("of", Type::fromRaw(inst.imm), kVoid);
    else if (inst.op == Op::Extract || inst.op == Op::Insert || (inst.imm && inst.op != Op::Call))
      out_ << " #" << inst.imm;
  }

  const TypeTable& types_;
  const Module* module_;
  std::string text_;
  llvm::raw_string_ostream out_{text_};
};

} // namespace

std::string print(const Module& module) {
  Printer printer(module.types, &module);
  printer.module();
  return printer.take();
}

std::string print(const Module& module, const Function& function) {
  Printer printer(module.types, &module);
  printer.function(function);
  return printer.take();
}

std::string print(const Module& module, const Function& function, Value value) {
  Printer printer(module.types, &module);
  if (value >= function.size() || is(function.op(value), trait::Leaf))
    printer.operand(function, value);
  else
    printer.instruction(function, value, nullptr);
  return printer.take();
}

std::string print(const TypeTable& types, Type type) {
  Printer printer(types);
  printer.write(type);
  return printer.take();
}

} // namespace burin
