#include "import/source/type.h"

#include "ir/hash.h"

#include <llvm/ADT/STLExtras.h>

namespace burin::source {
namespace {

using Kind = Type::Kind;

// LLVM's own limits.
constexpr uint64_t kMaxWidth = 1 << 23, kMaxSpace = (1 << 24) - 1;

/// A type of a few bytes can have an enormous name. This also bounds the recursion.
constexpr size_t kMaxSpelled = 400;

void appendSpelling(const Type* type, std::string& text);

void appendList(TypeList types, std::string& text, const char* separator = "") {
  for (const Type* type : types) {
    if (text.size() > kMaxSpelled) return;
    text += std::exchange(separator, ", ");
    appendSpelling(type, text);
  }
}

void appendSpelling(const Type* type, std::string& text) {
  const std::string number = std::to_string(type->number);
  const auto enclose = [&](const std::string& before, TypeList members, const char* after) {
    text += before;
    appendList(members, text);
    text += after;
  };
  switch (type->kind) {
  case Kind::Integer: text += 'i' + number; return;
  case Kind::Byte: text += 'b' + number; return;
  case Kind::Pointer: text += type->number ? "ptr addrspace(" + number + ')' : "ptr"; return;
  case Kind::Vector: return enclose('<' + number + " x ", type->members, ">");
  case Kind::ScalableVector: return enclose("<vscale x " + number + " x ", type->members, ">");
  case Kind::Array: return enclose('[' + number + " x ", type->members, "]");
  case Kind::Struct:
    if (!type->isIdentified)
      return enclose(type->isPacked ? "<{ " : "{ ", type->members, type->isPacked ? " }>" : " }");
    text.append("%").append(type->name.empty() ? "<unnamed>" : type->name.substr(0, kMaxSpelled));
    return;
  case Kind::Function:
    appendSpelling(type->result(), text);
    if (!type->isVariadic) return enclose(" (", type->parameters(), ")");
    return enclose(" (", type->parameters(), type->parameters().empty() ? "...)" : ", ...)");
  case Kind::Target:
    text.append("target(\"").append(type->name.substr(0, kMaxSpelled)).append("\"");
    appendList(type->members, text, ", ");
    for (const uint32_t each : type->numbers.take_front(kMaxSpelled)) text += ", " + std::to_string(each);
    text += ')';
    return;
  case Kind::Unknown: text += type->name; return;
  default: text += kSimpleTypes[static_cast<unsigned>(type->kind)].text;
  }
}

void appendMangling(const Type* type, std::string& text) {
  const std::string number = std::to_string(type->number), name(type->name.substr(0, kMaxSpelled));
  const auto members = [&](const std::string& before, const char* beforeEach) {
    text += before;
    for (const Type* member : type->members) {
      if (text.size() > kMaxSpelled) return;
      text += beforeEach;
      appendMangling(member, text);
    }
  };
  switch (type->kind) {
  case Kind::Integer: text += 'i' + number; return;
  case Kind::Byte: text += 'b' + number; return;
  case Kind::Pointer: text += 'p' + number; return;
  case Kind::Vector: return members('v' + number, "");
  case Kind::ScalableVector: return members("nxv" + number, "");
  case Kind::Array: return members('a' + number, "");
  case Kind::Struct:
    if (type->isIdentified)
      text += "s_" + name;
    else
      members("sl_", "");
    text += 's';
    return;
  case Kind::Function:
    members("f_", "");
    text += 'f';
    return;
  case Kind::Target:
    members('t' + name, "_");
    for (const uint32_t each : type->numbers.take_front(kMaxSpelled)) text += '_' + std::to_string(each);
    text += 't';
    return;
  case Kind::Unknown: text += "unknown"; return;
  default: text += kSimpleTypes[static_cast<unsigned>(type->kind)].mangled;
  }
}

/// Of the targets' own types, only those of GPUs count as having a size.
bool isSizedTargetType(std::string_view name) {
  return name.starts_with("spirv.") || name.starts_with("dx.") || name.starts_with("amdgcn.");
}

/// A struct that holds itself nests without end, and so meets the limit.
bool hasSize(const Type* type, unsigned& depth) {
  if (type->isKnownSized) return true;
  if (!type->isData() || type->isOpaque) return false;
  if (type->is(Kind::Target) && !isSizedTargetType(type->name)) return false;
  const Nesting nesting(depth);
  type->isKnownSized =
      !type->isAggregate() || llvm::all_of(type->members, [&](const Type* each) { return hasSize(each, depth); });
  return type->isKnownSized;
}

void checkMembers(TypeList members) {
  for (const Type* member : members)
    if (!member->isData()) reject("a struct or an array cannot hold " + spell(member));
}

} // namespace

std::string spell(const Type* type) {
  std::string text;
  appendSpelling(type, text);
  return text;
}

std::string mangle(const Type* type) {
  std::string text;
  appendMangling(type, text);
  return text;
}

bool isSized(const Type* type) {
  unsigned depth = 0;
  return hasSize(type, depth);
}

unsigned Types::ByContents::getHashValue(const Type& type) {
  uint64_t hash = mixHash(static_cast<unsigned>(type.kind), type.number);
  for (const Type* member : type.members) hash = mixHash(hash, member->id);
  for (const uint32_t number : type.numbers) hash = mixHash(hash, number);
  for (const char letter : type.name) hash = mixHash(hash, letter);
  return hash >> 32;
}

bool Types::ByContents::isEqual(const Type& probe, const Type* type) {
  const auto contents = [](const Type& each) {
    return std::tie(each.kind, each.number, each.isPacked, each.isVariadic, each.members, each.numbers, each.name);
  };
  return type != getEmptyKey() && type != getTombstoneKey() && contents(probe) == contents(*type);
}

Types::Types(llvm::BumpPtrAllocator& arena) : arena_(arena) {
  for (unsigned kind = 0; kind < simple_.size(); ++kind)
    simple_[kind] = add({.kind = static_cast<Kind>(kind), .number = kSimpleTypes[kind].bits});
}

Type* Types::add(const Type& probe) {
  Type* type = new (arena_) Type(probe);
  type->id = count_++;
  type->members = copyTo(arena_, probe.members);
  type->numbers = copyTo(arena_, probe.numbers);
  type->scalar = type->is(Kind::Vector) || type->is(Kind::ScalableVector) ? type->members[0] : type;
  return type;
}

const Type* Types::intern(const Type& probe) {
  if (const auto known = known_.find_as(probe); known != known_.end()) return *known;
  return *known_.insert(add(probe)).first;
}

const Type* Types::number(Kind kind, uint64_t width) {
  if (width == 0 || width > kMaxWidth) reject("a width must be from 1 to " + llvm::Twine(kMaxWidth) + " bits");
  const Type* type = intern({.kind = kind, .number = width});
  if (kind == Kind::Integer && width < integers_.size()) integers_[width] = type;
  return type;
}

const Type* Types::newPointer(uint64_t space) {
  require(space <= kMaxSpace, "an address space must fit in 24 bits");
  const Type* type = intern({.kind = Kind::Pointer, .number = space});
  if (space < pointers_.size()) pointers_[space] = type;
  return type;
}

const Type* Types::vector(const Type* element, uint64_t count, bool isScalable) {
  require(count != 0 && count <= UINT32_MAX, "a vector's length must be from 1 to 2^32 - 1");
  if (!element->isNumber() && !element->isPointer() && !element->is(Kind::Unknown))
    reject("a vector cannot hold " + spell(element));
  return intern({.kind = isScalable ? Kind::ScalableVector : Kind::Vector, .number = count, .members = element});
}

const Type* Types::array(const Type* element, uint64_t count) {
  checkMembers(element);
  return intern({.kind = Kind::Array, .number = count, .members = element});
}

const Type* Types::literalStruct(TypeList fields, bool isPacked) {
  checkMembers(fields);
  return intern({.kind = Kind::Struct, .isPacked = isPacked, .members = fields});
}

const Type* Types::function(TypeList signature, bool isVariadic) {
  const Type* result = signature[0];
  if (!result->isData() && !result->isVoid() && !result->is(Kind::Token))
    reject("a function cannot return " + spell(result));
  for (const Type* parameter : signature.drop_front())
    if (!parameter->isData() && !parameter->is(Kind::Token) && !parameter->is(Kind::Metadata))
      reject("a function cannot take " + spell(parameter));
  return intern({.kind = Kind::Function, .isVariadic = isVariadic, .members = signature});
}

const Type* Types::target(std::string_view name, TypeList types, llvm::ArrayRef<uint32_t> numbers) {
  return intern({.kind = Kind::Target, .members = types, .numbers = numbers, .name = name});
}

const Type* Types::unknown(std::string_view name) { return add({.kind = Kind::Unknown, .name = name}); }

Type* Types::identifiedStruct() { return add({.kind = Kind::Struct, .isIdentified = true, .isOpaque = true}); }

void Types::setBody(Type& type, TypeList fields, bool isPacked) {
  checkMembers(fields);
  type.members = copyTo(arena_, fields);
  type.isPacked = isPacked;
  type.isOpaque = false;
}

} // namespace burin::source
