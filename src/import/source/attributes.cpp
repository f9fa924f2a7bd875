#include "import/source/attributes.h"

#include <llvm/Support/StringSaver.h>

#include <algorithm>

namespace burin::source {
namespace {

using Set = decltype(Attributes::present);

/// The attributes that are only for these types: place::Integers, Floats or Pointers.
Set limitedTo(uint8_t types) {
  Set set;
  for (unsigned code = 0; code < set.size(); ++code) set[code] = kAttributes[code].places & types;
  return set;
}

Set unfitFor(const Type* type) {
  static const Set forIntegers = limitedTo(place::Integers), forFloats = limitedTo(place::Floats),
                   forPointers = limitedTo(place::Pointers);
  Set unfit;
  if (type->isVoid()) unfit.set(static_cast<unsigned>(Attribute::NoUndef));
  if (!type->scalar->isInteger() && !type->scalar->is(Type::Kind::Byte)) unfit |= forIntegers;
  if (!type->scalar->isFloat() && !type->isAggregate()) unfit |= forFloats;
  if (!type->scalar->isPointer()) unfit |= forPointers;
  return unfit;
}

} // namespace

std::optional<std::string_view> Attributes::find(std::string_view key) const {
  const auto* at = std::ranges::lower_bound(strings, key, {}, &StringAttribute::key);
  return at != strings.end() && at->key == key ? std::optional(at->value) : std::nullopt;
}

uint64_t checkedAlignment(uint64_t bytes) {
  require(std::has_single_bit(bytes) && bytes <= uint64_t{1} << 32, "an alignment must be a power of two, up to 2^32");
  return bytes;
}

float Attributes::maxError() const {
  const std::optional<std::string_view> text = find("fpbuiltin-max-error");
  double ulps = 0;
  return text && !llvm::StringRef(*text).getAsDouble(ulps) ? static_cast<float>(ulps) : 0;
}

void Attributes::setMemory(bool reads, bool writes) {
  if (reads && writes) return;
  add(reads ? Attribute::ReadOnly : writes ? Attribute::WriteOnly : Attribute::ReadNone);
}

void Attributes::setStrings(llvm::MutableArrayRef<StringAttribute> given, llvm::BumpPtrAllocator& arena) {
  if (!std::ranges::is_sorted(given, {}, &StringAttribute::key))
    std::ranges::stable_sort(given, {}, &StringAttribute::key);
  const auto hasSameKey = [](const StringAttribute& a, const StringAttribute& b) { return a.key == b.key; };
  // Going backwards keeps the last of each key, and gathers what is kept at the end.
  const StringAttribute* first = std::unique(given.rbegin(), given.rend(), hasSameKey).base();
  strings = copyTo<StringAttribute>(arena, {first, given.end()});
}

void Attributes::merge(const Attributes& other, llvm::BumpPtrAllocator& arena, Budget& budget) {
  present |= other.present;
  if (other.alignment) alignment = other.alignment;
  if (other.pointee) pointee = other.pointee;
  if (strings.empty()) {
    strings = other.strings;
  } else if (!other.strings.empty()) {
    llvm::SmallVector<StringAttribute, 16> both(strings);
    both.append(other.strings.begin(), other.strings.end());
    for (const StringAttribute& each : both) budget.charge(sizeof each + each.key.size());
    setStrings(both, arena);
  }
}

void Attributes::dropUnfit(const Type* type) {
  present &= ~unfitFor(type);
  if (!type->scalar->isPointer()) alignment = 0;
}

void Attributes::checkFor(const Type* type) const {
  const Set unfit = unfitFor(type) & present;
  for (unsigned code = 0; unfit.any(); ++code) // until the first one throws
    if (unfit[code])
      reject("the attribute " + llvm::Twine(kAttributes[code].text) + " does not apply to " + spell(type));
  require(!has(Attribute::ZeroExt) || !has(Attribute::SignExt), "zeroext and signext exclude each other");
  if (!passesInMemory()) return;
  require(has(Attribute::ByVal) + has(Attribute::ByRef) + has(Attribute::StructRet) == 1,
          "byval, byref and sret exclude each other");
  checkPointee(type);
}

void Attributes::checkPointee(const Type* type) const {
  require(type->isPointer() && pointee && isSized(pointee),
          "byval, byref and sret need a pointer to a type with a size");
}

void addDenormalStrings(unsigned mode, unsigned floatMode, llvm::SmallVectorImpl<StringAttribute>& strings,
                        llvm::BumpPtrAllocator& arena) {
  const auto spelled = [&](unsigned kinds) -> std::string_view {
    constexpr unsigned kKindMask = (1 << kDenormalKindBits) - 1;
    const DenormalKind& results = kDenormalKinds[kinds & kKindMask];
    const DenormalKind& inputs = kDenormalKinds[kinds >> kDenormalKindBits & kKindMask];
    return llvm::StringSaver(arena).save(llvm::Twine(results.oldText) + "," + inputs.oldText);
  };
  if (mode) strings.push_back({kDenormalsKey, spelled(mode)});
  if (floatMode != mode) strings.push_back({kFloatDenormalsKey, spelled(floatMode)});
}

} // namespace burin::source
