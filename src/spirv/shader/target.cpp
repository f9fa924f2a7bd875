#include "spirv/shader/target.h"

#include "spirv/emit.h"
#include "spirv/shader/passes.h"
#include "spirv/types.h"

namespace burin::spirv::shader {
namespace {

/// With the lanes of i32 that each has.
constexpr std::pair<Word, unsigned> kBuiltIns[] = {
    {BuiltIn::NumWorkgroups, 3},        {BuiltIn::WorkgroupId, 3},    {BuiltIn::LocalInvocationId, 3},
    {BuiltIn::GlobalInvocationId, 3},   {BuiltIn::SubgroupSize, 1},   {BuiltIn::NumSubgroups, 1},
    {BuiltIn::LocalInvocationIndex, 1}, {BuiltIn::SubgroupId, 1},     {BuiltIn::SubgroupLocalInvocationId, 1},
    {BuiltIn::SubgroupEqMask, 4},       {BuiltIn::SubgroupGeMask, 4}, {BuiltIn::SubgroupGtMask, 4},
    {BuiltIn::SubgroupLeMask, 4},       {BuiltIn::SubgroupLtMask, 4}, {BuiltIn::DeviceIndex, 1},
};

} // namespace

bool isBuffer(const TypeTable& types, Type type) {
  if (type.kind() != TypeKind::Opaque) return false;
  const Compound& handle = types[type];
  return handle.name == "spirv.VulkanBuffer" && handle.members.size() == 1 &&
         handle.numbers.size() == kBufferParameters;
}

bool isImage(const TypeTable& types, Type type) {
  if (type.kind() != TypeKind::Opaque) return false;
  const Compound& handle = types[type];
  return (handle.name == "spirv.Image" || handle.name == "spirv.SignedImage") && handle.members.size() == 1 &&
         handle.numbers.size() > kFormat;
}

bool isStorageImage(const TypeTable& types, Type image) { return types[image].numbers[kSampled] == kStorageImage; }

std::string_view formatName(const TypeTable& types, Type image) {
  const Entry* entry = findEntry(Kind::ImageFormat, types[image].numbers[kFormat]);
  return entry ? entry->name : "";
}

bool isSignedImage(const TypeTable& types, Type image) {
  const std::string_view format = formatName(types, image);
  const bool isIntegerFormat = format.ends_with('i'); // as R32i and R32ui are
  return isIntegerFormat ? !format.ends_with("ui") : types[image].name == "spirv.SignedImage";
}

std::vector<uint64_t> memberOffsets(const TypeTable& types, Type block) {
  if (block.kind() == TypeKind::Opaque && types[block].name == "spirv.Layout" && !types[block].numbers.empty())
    return {types[block].numbers.begin() + 1, types[block].numbers.end()}; // the first is the size
  if (block.kind() != TypeKind::Struct) return {0};
  std::vector<uint64_t> offsets;
  for (uint64_t index = 0; index < types.memberCount(block); ++index)
    if (!isPadding(types, types.memberType(block, index))) offsets.push_back(types.memberOffset(block, index));
  return offsets;
}

const Annotation* findDecoration(const Symbol& symbol, Word decoration) {
  const auto found = std::ranges::find_if(symbol.annotations, [&](const Annotation& each) {
    return each.kind == Annotation::Kind::Decoration && each.words[0] == decoration;
  });
  return found == symbol.annotations.end() ? nullptr : &*found;
}

const Annotation* findAnnotation(const Symbol& symbol, Annotation::Kind kind) {
  const auto found = std::ranges::find(symbol.annotations, kind, &Annotation::kind);
  return found == symbol.annotations.end() ? nullptr : &*found;
}

void addDecoration(Symbol& symbol, Words words) {
  if (!findDecoration(symbol, words[0]))
    symbol.annotations.push_back({Annotation::Kind::Decoration, kNoValue, {words.begin(), words.end()}});
}

Value readBuiltIn(Builder& b, Word builtIn) {
  if (builtIn == BuiltIn::WorkgroupSize) {
    const auto [x, y, z] = b.function.attributes.requiredGroupSize;
    return b.construct(kI32.withLanes(3), {b.constant(kI32, x), b.constant(kI32, y), b.constant(kI32, z)});
  }
  const auto* known = std::ranges::find(kBuiltIns, builtIn, &std::pair<Word, unsigned>::first);
  return known == std::end(kBuiltIns) ? kNoValue
                                      : b.make(Op::SpvBuiltIn, kI32.withLanes(known->second), {}, 0, builtIn);
}

void legalizeTypes(Context& context, Function& function) {
  const Legality legality{.vectorLanes = laneCounts({2, 3, 4}), .hasAtomic = legalityOf(context).hasAtomic};
  legalizeConversions(context, function, legality);
  legalize(context, function, legality);
}

} // namespace burin::spirv::shader
