#include "spirv/shader/bindings.h"

#include "ir/print.h"
#include "spirv/types.h"

#include <set>

namespace burin::spirv::shader {

std::string Bindings::faultOf(Type handle) const {
  const TypeTable& types = module_.types;
  if (isBuffer(types, handle)) {
    const Word storage = types[handle].numbers[kBufferStorage];
    const bool isKnown = storage == StorageClass::StorageBuffer || storage == StorageClass::Uniform;
    return isKnown ? "" : "a buffer's storage class is StorageBuffer (12) or Uniform (2)";
  }
  if (!isImage(types, handle)) return "the resource type " + print(types, handle) + " is not supported";
  const std::vector<Word>& numbers = types[handle].numbers;
  if ((numbers[kDim] != spv::Dim::Buffer && numbers[kDim] != spv::Dim::Is1D) || numbers[kArrayed] ||
      numbers[kMultisampled])
    return "only typed buffers and plain 1D images are supported: LLVM's intrinsics give a texel one coordinate";
  if (numbers[kSampled] != kSampledImage && numbers[kSampled] != kStorageImage)
    return "an image must say whether it is sampled (1) or not (2)";
  const Type lane = types[handle].members[0];
  const bool isKnown = lane == kF16 || lane == kF32 || lane == kI16 || lane == kI32 || lane == kI64;
  const std::string_view format = formatName(types, handle);
  const bool isIntegerFormat = format.ends_with('i'), isWideFormat = format.starts_with("R64");
  const bool suitsFormat = numbers[kFormat] == spv::ImageFormat::Unknown ||
                           (isIntegerFormat == lane.isInt() && isWideFormat == (lane == kI64));
  return isKnown && suitsFormat
             ? ""
             : "Vulkan has no image of " + print(types, lane) + " in the format " + std::string(format);
}

GlobalId Bindings::resource(Binding binding, Type type, std::string name) {
  const auto [entry, isNew] = resources_.try_emplace({binding, type}, module_.globals.size());
  if (!isNew) return entry->second;
  const Type handle = type.isAggregate() ? module_.types.memberType(type, 0) : type;
  Global& global = module_.globals.emplace_back();
  global.name = std::move(name);
  global.type = type;
  global.space = isImage(module_.types, handle)                                           ? kImageSpace
                 : module_.types[handle].numbers[kBufferStorage] == StorageClass::Uniform ? kUniformSpace
                                                                                          : kStorageSpace;
  return entry->second;
}

void Bindings::finish() {
  std::set<std::pair<Word, Word>> taken; // sets and numbers
  std::map<Word, Word> lowestFree;       // by set
  std::map<Binding, Word> numbers;
  for (const auto& [key, id] : resources_) {
    const Binding binding = key.first;
    const auto [entry, isNew] = numbers.try_emplace(binding, binding.number);
    if (isNew && binding.isImplicit) {
      Word& free = lowestFree[binding.set];
      while (taken.contains({binding.set, free})) ++free;
      entry->second = free;
    }
    taken.emplace(binding.set, entry->second);
    Global& global = module_.globals[id];
    addDecoration(global, {Decoration::DescriptorSet, binding.set});
    addDecoration(global, {Decoration::Binding, entry->second});
    if (hasNonUniformIndices) addDecoration(global, {Decoration::NonUniform});
  }
  for (Global& global : module_.globals)
    for (Annotation& member : global.annotations)
      if (member.kind == Annotation::Kind::BlockMember && blocks_.contains(member.words[kHolder]))
        member.words[kHolder] = blocks_[member.words[kHolder]];
}

} // namespace burin::spirv::shader
