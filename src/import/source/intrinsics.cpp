// Finds an intrinsic by its name, and matches its type against the signature of its row.
#include "import/source/intrinsics.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace burin::source {
namespace {

using llvm::StringRef;
using enum IntrinsicInfo::Trait;

constexpr IntrinsicInfo kIntrinsics[] = {
#define INTRINSIC(id, name, signature, traits) {name, signature, Intrinsic::id, traits},
#include "import/source/intrinsics.def"
#undef INTRINSIC
};

/// The release whose definitions the table has. A later one may add names that continue those of its rows.
constexpr unsigned kTabledRelease = 22;
constexpr size_t kLongestName = 128;

const IntrinsicInfo* rowNamed(std::string_view name) {
  const IntrinsicInfo* row = std::ranges::lower_bound(kIntrinsics, name, {}, &IntrinsicInfo::name);
  return row != std::end(kIntrinsics) && row->name == name ? row : nullptr;
}

/// The row with the longest name that `name` starts with, up to a dot or to its end.
const IntrinsicInfo* rowFor(std::string_view name) {
  for (size_t end = name.size(); end != name.npos; end = name.rfind('.', std::min(end - 1, kLongestName)))
    if (const IntrinsicInfo* row = rowNamed(name.substr(0, end))) return row;
  return nullptr;
}

/// Whether a suffix starts as LLVM's names for types do, and so is no part of a longer name.
bool startsWithType(StringRef suffix) {
  const StringRef rest = suffix.ltrim(".abfinpvx"); // as in a4i8, bf16, f32, i32, nxv2i32, p1 and v4f32
  return suffix.empty() || (!rest.empty() && llvm::isDigit(rest[0]));
}

/// Takes away what marks an argument that must be a number. Gives the bound on it, or 0 for any number.
std::optional<uint32_t> takeLimit(StringRef& word) {
  uint32_t limit = 0;
  if (word.consume_front("below.") && !word.consumeInteger(10, limit)) word.consume_front(".");
  return limit || word.consume_front("const.") ? std::optional(limit) : std::nullopt;
}

/// Matches the type of a function against a signature. The head of intrinsics.def explains the words of signatures.
class SignatureMatch {
public:
  SignatureMatch(const IntrinsicInfo& row, const Type* function) {
    auto [results, parameters] = StringRef(row.signature).split("<-");
    const bool isVariadic = parameters.consume_back("...");
    appendWords(results);
    const Type* result = function->result();
    const bool hasSeveralResults = words_.size() > 1;
    if (hasSeveralResults && result->is(Type::Kind::Struct))
      given_.append(result->members.begin(), result->members.end());
    else if (!result->isVoid() || results == "any ") // void is an overload like any other
      given_.push_back(result);
    fits_ = given_.size() == words_.size() && isVariadic == function->isVariadic;
    appendWords(parameters);
    given_.append(function->parameters().begin(), function->parameters().end());
    fits_ &= given_.size() == words_.size();
    // The overloads are gathered first, since a word may refer to a later one.
    for (size_t index = 0; fits_ && index < words_.size(); ++index) {
      takeLimit(words_[index]);
      if (isOverload(words_[index])) overloads_.push_back(given_[index]);
    }
    for (size_t index = 0; fits_ && index < words_.size(); ++index) fits_ = accepts(words_[index], given_[index]);
  }

  bool fits() const { return fits_; }
  std::string suffix() const {
    std::string text;
    for (const Type* overload : overloads_) text += '.' + mangle(overload);
    return text;
  }

private:
  static bool isOverload(StringRef word) { return word.take_front(3) == "any" || word.split('.').first == "pointers"; }

  void appendWords(StringRef text) { text.split(words_, ' ', /*MaxSplit=*/-1, /*KeepEmpty=*/false); }

  bool accepts(StringRef word, const Type* type) const {
    if (word == "any") return true;
    if (word == "anyint") return type->scalar->isInteger();
    if (word == "anyfloat") return type->scalar->isFloat();
    if (word == "anyvector") return type->isVector();
    if (word == "anyptr") return type->isPointer();
    const auto [relation, rest] = word.split('.');
    if (rest.empty()) return word == mangle(type);
    const Type* overload = overloads_[rest[0] - '0'];
    const StringRef last = rest.split('.').second;
    if (relation == "same") return type == overload;
    if (relation == "lanes") return type->hasShapeOf(overload) && last == mangle(type->scalar);
    if (!overload->isVector()) return false;
    if (relation == "element") return type == overload->scalar;
    if (relation == "pointers") return type->hasShapeOf(overload) && type->scalar->isPointer();
    const unsigned parts = last[0] - '0'; // the relation is "part"
    return type->kind == overload->kind && type->scalar == overload->scalar && type->number == overload->number / parts;
  }

  llvm::SmallVector<StringRef, 16> words_;
  llvm::SmallVector<const Type*, 16> given_;
  llvm::SmallVector<const Type*, 4> overloads_;
  bool fits_ = false;
};

Symbol& declare(Module& module, File& file, const IntrinsicInfo& row, const Type* type, const SignatureMatch& match) {
  Symbol*& known = module.intrinsics[{&row, type}];
  if (known) return *known;
  Symbol& symbol = module.addSymbol(file, module.types.pointer(file.layout.program));
  symbol.kind = Symbol::Kind::Function;
  symbol.name = module.save(std::string(row.name) + match.suffix());
  symbol.type = type;
  symbol.intrinsic = &row;
  symbol.attributes.setMemory(row.traits & Reads, row.traits & Writes);
  if (row.traits & Convergent) symbol.attributes.add(Attribute::Convergent);
  module.giveParameters(symbol);
  unsigned index = 0;
  for (StringRef word : llvm::split(StringRef(row.signature).split("<-").second.ltrim(), ' ')) {
    if (const std::optional<uint32_t> limit = takeLimit(word)) {
      symbol.parameters[index].attributes.add(Attribute::ImmArg);
      symbol.parameters[index].limit = *limit;
    }
    ++index;
  }
  symbol.spelledToday = &symbol;
  known = &symbol;
  return symbol;
}

[[noreturn]] void rejectType(const IntrinsicInfo& row, const Type* type) {
  reject("the intrinsic " + llvm::Twine(row.name) + " cannot have the type " + spell(type));
}

} // namespace

Symbol& declareIntrinsic(Module& module, File& file, std::string_view name, const Type* type) {
  const IntrinsicInfo* row = rowNamed(name);
  if (!row) reject("there is no intrinsic " + llvm::Twine(name));
  if (Symbol* known = module.intrinsics.lookup({row, type})) return *known;
  const SignatureMatch match(*row, type);
  if (!match.fits()) rejectType(*row, type);
  return declare(module, file, *row, type, match);
}

void identifyIntrinsic(Module& module, Symbol& declaration) {
  module.budget.charge(declaration.type->members.size());
  declaration.oldSpelling = findOldSpelling(declaration);
  Symbol* today = &declaration;
  if (const IntrinsicInfo* row = declaration.oldSpelling ? nullptr : rowFor(declaration.name)) {
    const SignatureMatch match(*row, declaration.type);
    const std::string_view suffix = declaration.name.substr(row->name.size());
    const auto release = [&] { return declaration.file->reader->producer().release; };
    if (match.fits()) {
      // An overloaded one may have any suffix: tinygrad's are its own, as in llvm.sqrt.half. But from a later release,
      // a suffix that is no type may be the name of a new intrinsic.
      const std::string proper = match.suffix();
      const bool isOverloaded = !proper.empty();
      if (suffix == proper || (isOverloaded && (startsWithType(suffix) || release() <= kTabledRelease)))
        today = &declare(module, *declaration.file, *row, declaration.type, match);
    } else if (startsWithType(suffix)) {
      // Another release may have given it this type. A file that names no release is held to the table.
      if (release() == 0 || release() == kTabledRelease) rejectType(*row, declaration.type);
      fail(Failure::Kind::Unsupported,
           "the intrinsic " + llvm::Twine(row->name) + " is not supported with the type " + spell(declaration.type));
    }
  }
  declaration.spelledToday = today;
}

} // namespace burin::source
