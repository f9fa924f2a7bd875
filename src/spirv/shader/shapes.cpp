#include "spirv/shader/shapes.h"

#include "passes/legalizer.h"
#include "spirv/types.h"

#include <numeric>

namespace burin::spirv::shader {
namespace {

/// The most that the terms can add; Term::kUnbounded if they can subtract, or if that is not known.
uint64_t reachOf(const Sum& sum) {
  uint64_t reach = 0;
  for (const Term& term : sum.terms) {
    if (term.maximum > INT32_MAX || term.stride < 0 || term.stride > INT32_MAX) return Term::kUnbounded;
    reach += term.maximum * term.stride;
  }
  return reach;
}

/// Whether `size` bytes at the offset surely lie in the first `extent`.
bool staysWithin(const Sum& offset, uint64_t size, uint64_t extent) {
  const uint64_t reach = reachOf(offset);
  return offset.constant >= 0 && reach != Term::kUnbounded && offset.constant + reach + size <= extent;
}

/// Whether it is { T, padding }, with no name.
bool isWrapper(const TypeTable& types, Type type) {
  return type.kind() == TypeKind::Struct && types[type].members.size() == 2 && types[type].name.empty() &&
         isPadding(types, types[type].members[1]);
}

/// In a constant buffer clang pads all elements of an array but the last: <{ [N x <{ T, padding }>], T }>.
bool isPaddedArray(const TypeTable& types, Type type) {
  const std::vector<Type>& members = types[type].members;
  if (members.size() != 2 || members[0].kind() != TypeKind::Array || !types[type].packed) return false;
  const Type element = types.memberType(members[0], 0);
  return isWrapper(types, element) && types.memberType(element, 0) == members[1];
}

} // namespace

Type Shape::array(TypeTable& types, Type element, uint32_t count, uint32_t stride) {
  uint32_t extent = 0, alignment = 0;
  if (stride) {
    extent = count ? (count - 1) * stride + Shape(types, element).extent() : kOpenEnded;
    alignment = Shape(types, element).alignment();
  }
  return types.add({.kind = TypeKind::Opaque,
                    .name = std::string(kArrayName),
                    .members = {element},
                    .numbers = {extent, alignment, count, stride}});
}

Type Shape::structure(TypeTable& types, std::vector<Type> members, std::span<const uint32_t> offsets) {
  const uint32_t last = Shape(types, members.back()).extent();
  const uint32_t extent = last == kOpenEnded ? kOpenEnded : offsets.back() + last;
  uint32_t alignment = 1;
  for (const Type member : members) alignment = std::max(alignment, Shape(types, member).alignment());
  std::vector<uint32_t> numbers{extent, alignment};
  numbers.insert(numbers.end(), offsets.begin(), offsets.end());
  return types.add({.kind = TypeKind::Opaque,
                    .name = std::string(kStructName),
                    .members = std::move(members),
                    .numbers = std::move(numbers)});
}

Shapes::Shapes(Context& context, bool isExplicit)
    : types_(context.module.types), isExplicit_(isExplicit),
      hasBytes_(!isExplicit || minorVersion(context) >= since::kBytesInBlocks ||
                allows(context.settings, "SPV_KHR_8bit_storage")) {}

Type Shapes::of(Type type) {
  if (const auto known = known_.find(type.raw()); known != known_.end()) return known->second;
  const Type shape = types_.allocSize(type) > kMaxVariableBytes ? kVoid : find(type);
  return known_[type.raw()] = shape;
}

Type Shapes::find(Type type) {
  if (type.kind() == TypeKind::Array) {
    const Type element = types_.memberType(type, 0);
    return types_[type].count ? ofArray(of(element), types_[type].count, types_.allocSize(element)) : kVoid;
  }
  if (type.kind() == TypeKind::Struct) {
    if (isWrapper(types_, type)) return of(types_.memberType(type, 0));
    if (!isPaddedArray(types_, type)) return ofStruct(type, /*mayBeOpenEnded=*/false);
    const Type padded = types_.memberType(type, 0);
    const Type last = types_.memberType(type, 1);
    return ofArray(of(last), types_[padded].count + 1, /*stride=*/types_.memberOffset(padded, 1));
  }
  if (type.isCompound() && types_[type].name == "spirv.Layout") return ofStruct(type, /*mayBeOpenEnded=*/false);
  if (type.isCompound() || type.isPointer()) return type.isVector() ? kVoid : kTwoWords;
  if (type == kI1) type = kI8;
  if (type.isBool() || !legal::isLegalWidth(type.width()) || (type.width() == 8 && !hasBytes_)) return kVoid;
  return type.lanes() <= kMaxLanes ? type : ofArray(type.element(), type.lanes(), type.width() / 8);
}

Type Shapes::ofArray(Type element, uint64_t count, uint64_t stride) {
  if (element.isVoid()) return kVoid;
  const Shape inner(types_, element);
  if (stride < inner.extent() || (isExplicit_ && stride % inner.alignment())) return kVoid;
  // The optimiser may run one index over several dimensions.
  if (!isExplicit_ && inner.isArray() && uint64_t{inner.count()} * inner.stride() == stride)
    return Shape::array(types_, inner.element(), count * inner.count(), inner.stride());
  return Shape::array(types_, element, count, stride);
}

Type Shapes::ofStruct(Type type, bool mayBeOpenEnded) {
  const std::vector<uint64_t> places = memberOffsets(types_, type);
  // A spirv.Layout wraps the struct whose offsets it states. What is no struct counts as the only member of one.
  if (type.kind() == TypeKind::Opaque && !types_[type].members.empty()) type = types_[type].members[0];
  std::vector<Type> sources{type};
  if (type.kind() == TypeKind::Struct) sources = types_[type].members;
  std::erase_if(sources, [&](Type member) { return isPadding(types_, member); });
  if (sources.size() != places.size()) return kVoid;

  std::vector<Type> members;
  std::vector<uint32_t> offsets;
  uint64_t end = 0;
  for (size_t index = 0; index < sources.size(); ++index) {
    const Type source = sources[index];
    const bool isOpen =
        mayBeOpenEnded && index + 1 == sources.size() && source.kind() == TypeKind::Array && types_[source].count == 0;
    if (!isOpen && types_.storeSize(source) == 0) continue;
    const Type element = isOpen ? types_.memberType(source, 0) : kVoid;
    const Type member = isOpen ? ofArray(of(element), 0, types_.allocSize(element)) : of(source);
    if (member.isVoid() || places[index] < end || places[index] > kMaxVariableBytes) return kVoid;
    if (isExplicit_ && places[index] % Shape(types_, member).alignment()) return kVoid;
    end = places[index] + Shape(types_, member).extent();
    members.push_back(member);
    offsets.push_back(places[index]);
  }
  return members.empty() || members.size() > kMaxStructMembers ? kVoid : Shape::structure(types_, members, offsets);
}

Type Shapes::ofBlock(Type contents, bool mayBeOpenEnded) {
  if (contents.kind() != TypeKind::Struct || !isPaddedArray(types_, contents))
    return ofStruct(contents, mayBeOpenEnded);
  const Type array = of(contents);
  return array.isVoid() ? kVoid : Shape::structure(types_, {array}, std::array{0U});
}

uint64_t Sum::granule() const {
  uint64_t granule = 0;
  for (const Term& term : terms) granule = std::gcd(granule, static_cast<uint64_t>(std::abs(term.stride)));
  return granule;
}

Sum Sum::over(int64_t divisor) const {
  Sum quotient{(constant - floorRemainder(constant, divisor)) / divisor, terms};
  for (Term& term : quotient.terms) term.stride /= divisor;
  return quotient;
}

std::pair<Sum, Sum> Sum::dividedBy(int64_t divisor) const {
  Sum divisible{constant}, rest{floorRemainder(constant, divisor)};
  for (const Term& term : terms) (term.stride % divisor == 0 ? divisible : rest).terms.push_back(term);
  return {divisible.over(divisor), std::move(rest)};
}

// The access surely lies within the shape at hand. Each step must show that it lies within the part that is chosen.
std::optional<Path> findPath(const TypeTable& types, Type shape, Sum offset, uint32_t member, Type wanted) {
  const uint64_t size = wanted.isVoid() ? 1 : types.storeSize(wanted);
  Path path;
  for (;; member = kAnyMember) {
    const Shape at(types, shape);
    const bool isWanted = !shape.isCompound() &&
                          (wanted.isVoid() || (shape.lanes() == wanted.lanes() && shape.width() == wanted.width()));
    if (isWanted && offset == Sum{}) {
      path.reached = shape;
      return path;
    }
    if (at.isStruct()) {
      const std::span<const uint32_t> offsets = at.offsets();
      const int64_t start = member == kAnyMember ? std::max<int64_t>(offset.constant, 0) : member;
      const int64_t index = std::ranges::upper_bound(offsets, start) - offsets.begin() - 1;
      if (index < 0) return std::nullopt;
      shape = at.members()[index];
      offset.constant -= offsets[index];
      // A run-time offset needs no bound in the member that it is known to stay in, or in one that is all the struct.
      const bool isKnownMember = member == offsets[index] && offsets.size() > 1;
      const bool isOnlyMember = offsets.size() == 1 && offsets[0] == 0 && shape.isCompound();
      const bool isSure = (isKnownMember || isOnlyMember) && !offset.terms.empty();
      if (!isSure && !staysWithin(offset, size, Shape(types, shape).extent())) return std::nullopt;
      path.indices.push_back({index});
    } else if (at.isArray() || (shape.isVector() && !wanted.isVector())) {
      auto [index, rest] = offset.dividedBy(at.stride());
      if (index.terms.empty() && !staysWithin(offset, size, at.extent())) return std::nullopt;
      shape = at.element();
      if (!staysWithin(rest, size, Shape(types, shape).extent())) return std::nullopt;
      path.indices.push_back(std::move(index));
      offset = std::move(rest);
    } else {
      return std::nullopt;
    }
  }
}

} // namespace burin::spirv::shader
