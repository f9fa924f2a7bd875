#include "import/source/link.h"

#include <llvm/ADT/CachedHashString.h>
#include <llvm/ADT/STLExtras.h>

namespace burin::source {
namespace {

using Names = llvm::DenseMap<llvm::CachedHashStringRef, Symbol*>;

bool isShared(const Symbol& symbol) { return !symbol.isLocal() && !symbol.name.empty() && !symbol.hasReservedName(); }

/// Each file has structs of its own. Where two declarations of a name differ only in those, they are made the same.
bool unify(const Type* earlier, const Type* later, Budget& budget, unsigned& depth) {
  earlier = earlier->linked();
  later = later->linked();
  if (earlier == later) return true;
  const auto shape = [](const Type* type) {
    return std::tuple(type->kind, type->number, type->isPacked, type->isVariadic, type->isIdentified,
                      type->members.size());
  };
  if (shape(earlier) != shape(later) || (!earlier->isAggregate() && !earlier->is(Type::Kind::Function))) return false;
  const Nesting nesting(depth);
  budget.charge(earlier->members.size());
  for (size_t index = 0; index < earlier->members.size(); ++index)
    if (!unify(earlier->members[index], later->members[index], budget, depth)) return false;
  if (earlier->id > later->id) std::swap(earlier, later); // links lead to lower ids, and so never form a ring
  later->linkedTo = earlier;
  return true;
}

class Linker {
public:
  explicit Linker(Module& module) : module_(module), definitions_(module.files.size()) {}

  void run() {
    for (size_t file = 0; file < definitions_.size(); ++file) {
      definitions_[file].reserve(module_.files[file].symbols.size());
      for (Symbol* symbol : module_.files[file].symbols)
        if (isShared(*symbol) && symbol->isDefined()) definitions_[file].try_emplace(keyOf(*symbol), symbol);
    }
    for (size_t file = 0; file < definitions_.size(); ++file)
      for (Symbol* symbol : module_.files[file].symbols)
        if (isShared(*symbol)) resolve(*symbol, file);
    for (File& library : llvm::drop_begin(module_.files))
      for (Symbol* symbol : library.symbols)
        if (symbol->isDefined() && symbol->linkage != Linkage::Appending) symbol->linkage = Linkage::Internal;
    makeNamesDistinct();
  }

private:
  static llvm::CachedHashStringRef keyOf(const Symbol& symbol) { return llvm::CachedHashStringRef(symbol.name); }

  /// Looks in the input, and then in each file from the symbol's own on. If none defines the name, its first
  /// declaration stands for all.
  void resolve(Symbol& symbol, size_t file) {
    const llvm::CachedHashStringRef key = keyOf(symbol);
    Symbol* found = definitions_[0].lookup(key);
    for (size_t step = 0; !found && step < definitions_.size(); ++step)
      found = definitions_[(file + step) % definitions_.size()].lookup(key);
    if (!found) found = undefined_.try_emplace(key, &symbol).first->second;
    if (found == &symbol) return;
    symbol.linkedTo = found;
    unsigned depth = 0;
    unify(found->type, symbol.type, module_.budget, depth);
  }

  /// Only internal symbols can clash. One whose name is taken gets a number after it; earlier files choose first.
  void makeNamesDistinct() {
    Names taken = std::move(undefined_);
    taken.insert(definitions_[0].begin(), definitions_[0].end());
    unsigned renamed = 0;
    for (File& file : module_.files) {
      for (Symbol* symbol : file.symbols) {
        if (!symbol->isLocal() || symbol->linkedTo || symbol->name.empty()) continue;
        const std::string_view name = symbol->name;
        while (!taken.try_emplace(keyOf(*symbol), symbol).second)
          symbol->name = module_.save(std::string(name) + '.' + std::to_string(++renamed));
      }
    }
  }

  Module& module_;
  std::vector<Names> definitions_; // by file
  Names undefined_;
};

} // namespace

void link(Module& module) { Linker(module).run(); }

} // namespace burin::source
