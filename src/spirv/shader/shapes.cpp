#include "spirv/shader/shapes.h"

#include "passes/legalizer.h"

#include <numeric>

namespace burin::spirv::shader {
namespace {

constexpr size_t kMaxMembers = 16383;
constexpr unsigned kFirstVersionWithBytes = 5;

/// The most that the terms can add; Term::kUnbounded if they can subtract, or if that is not known.
uint64_t reachOf(const Sum& sum) {
  uint64_t reach = 0;
  for (const Term& term : sum.terms) {
    if (term.maximum > INT32_MAX || term.stride < 0 || term.stride > INT32_MAX) return Term::kUnbounded;
    reach += term.maximum * term.stride;
  }
  return reach;
}

bool staysWithin(const Sum& offset, uint64_t size, uint64_t extent) {
  const uint64_t reach = reachOf(offset);
  return offset.constant >= 0 && reach != Term::kUnbounded && offset.constant + reach + size <= extent;
}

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
  return types.add(
      {TypeKind::Opaque, false, 0, std::string(kArrayName), {element}, {extent, alignment, count, stride}});
}

Type Shape::structure(TypeTable& types, std::vector<Type> members, std::span<const uint32_t> offsets) {
  const uint32_t last = Shape(types, members.back()).extent();
  std::vector<uint32_t> numbers{last == kOpenEnded ? last : offsets.back() + last, 1};
  for (const Type member : members)
    numbers[kAlignment] = std::max(numbers[kAlignment], Shape(types, member).alignment());
  numbers.insert(numbers.end(), offsets.begin(), offsets.end());
  return types.add({TypeKind::Opaque, false, 0, std::string(kStructName), std::move(members), std::move(numbers)});
}

Shapes::Shapes(Context& context, bool isExplicit)
    : types_(context.module.types), isExplicit_(isExplicit),
      hasBytes_(!isExplicit || minorVersion(context) >= kFirstVersionWithBytes ||
                allows(context.settings, "SPV_KHR_8bit_storage")) {}

Type Shapes::of(Type type) {
  if (const auto known = known_.find(type.raw()); known != known_.end()) return known->second;
  const Type shape = types_.allocSize(type) > INT32_MAX ? kVoid : find(type);
  return known_[type.raw()] = shape;
}

Type Shapes::find(Type type) {
  if (type.kind() == TypeKind::Array) {
    const Type element = types_.memberType(type, 0);
    return types_[type].count ? ofArray(of(element), types_[type].count, types_.allocSize(element)) : kVoid;
  }
  if (type.kind() == TypeKind::Struct) {
    if (isWrapper(types_, type)) return of(types_.memberType(type, 0));
    if (!isPaddedArray(types_, type)) return ofStruct(type, false);
    const Type padded = types_.memberType(type, 0);
    return ofArray(of(types_.memberType(type, 1)), types_[padded].count + 1, types_.memberOffset(padded, 1));
  }
  if (type.isCompound() && types_[type].name == "spirv.Layout") return ofStruct(type, false);
  if (type.isCompound() || type.isPointer()) return type.isVector() ? kVoid : kI32.withLanes(2); // as it is stored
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
    if (member.isVoid() || places[index] < end || places[index] > INT32_MAX) return kVoid;
    if (isExplicit_ && places[index] % Shape(types_, member).alignment()) return kVoid;
    end = places[index] + Shape(types_, member).extent();
    members.push_back(member);
    offsets.push_back(places[index]);
  }
  return members.empty() || members.size() > kMaxMembers ? kVoid : Shape::structure(types_, members, offsets);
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

// The access surely lies within the shape at hand. Each step must show that it lies within the part that is chosen.
std::optional<Path> findPath(const TypeTable& types, Type shape, Sum offset, uint32_t member, Type wanted) {
  const uint64_t size = wanted.isVoid() ? 1 : types.storeSize(wanted);
  Path path;
  for (;; member = kAnyMember) {
    const Shape at(types, shape);
    if (!shape.isCompound() && offset == Sum{} &&
        (wanted.isVoid() || (shape.lanes() == wanted.lanes() && shape.width() == wanted.width()))) {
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
      const bool isSure = (member == offsets[index] && offsets.size() > 1) ||
                          (offsets.size() == 1 && offsets[0] == 0 && shape.isCompound());
      if ((!isSure || offset.terms.empty()) && !staysWithin(offset, size, Shape(types, shape).extent()))
        return std::nullopt;
      path.indices.push_back({index});
    } else if (at.isArray() || (shape.isVector() && !wanted.isVector())) {
      const int64_t stride = at.stride();
      Sum whole{offset.constant}, rest{floorRemainder(offset.constant, stride)};
      for (const Term& term : offset.terms) (term.stride % stride ? rest : whole).terms.push_back(term);
      if (whole.terms.empty() && !staysWithin(offset, size, at.extent())) return std::nullopt;
      shape = at.element();
      if (!staysWithin(rest, size, Shape(types, shape).extent())) return std::nullopt;
      path.indices.push_back(whole.over(stride));
      offset = std::move(rest);
    } else {
      return std::nullopt;
    }
  }
}

} // namespace burin::spirv::shader
