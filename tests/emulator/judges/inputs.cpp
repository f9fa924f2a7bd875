#include "judges/inputs.h"

#include "machine/floats.h"
#include "machine/image.h"

#include <algorithm>

namespace burin::emulator {
namespace {

using enum Element::Kind;

struct Trial {
  unsigned dimensions;
  std::array<u32, 3> group, groups;
  unsigned leadingSizes; ///< So many integer arguments are taken for sizes; the rest for modes, radii and counts.
  unsigned leastSmall, mostSmall;
  double leastFloat, mostFloat;
  unsigned integersInStructs; ///< Of every four words of an unknown type.
};
constexpr Trial kTrials[kTrialCount] = {
    {2, {16, 4, 1}, {2, 2, 1}, ~0U, 1, 7, 0.05, 1, 0},
    {2, {8, 8, 1}, {2, 2, 1}, 2, 1, 4, 0.05, 2, 4},
    {1, {64, 1, 1}, {2, 1, 1}, 2, 0, 9, -0.5, 1.5, 2},
    {2, {8, 4, 1}, {1, 1, 1}, 2, 0, 2, -1, 4, 4},
};
constexpr unsigned kLeastSize = 13, kMostSize = 29;
constexpr size_t kBufferBytes = 512 << 10, kBufferOrigin = 64 << 10;
/// Contents repeat after this many elements, a prime, so that filling is quick and no usual stride sees a pattern.
constexpr size_t kPeriod = 4099;
constexpr u32 kDynamicLdsBytes = 48 << 10;

constexpr std::pair<std::string_view, Element> kElements[] = {
    {"char", {Integer, 1}}, {"uchar", {Integer, 1}}, {"short", {Integer, 2}}, {"ushort", {Integer, 2}},
    {"int", {Integer, 4}},  {"uint", {Integer, 4}},  {"long", {Integer, 8}},  {"ulong", {Integer, 8}},
    {"half", {Float, 2}},   {"float", {Float, 4}},   {"double", {Float, 8}},
};

Element elementOf(const Argument& argument) {
  if (argument.kind == "image") return {Float, 4};
  std::string_view name = std::string_view(argument.typeName).substr(0, argument.typeName.find_first_of("*0123456789"));
  for (auto [known, element] : kElements)
    if (name == known) return element;
  // With no name to go by, a lone scalar is most likely an integer.
  if (argument.kind == "by_value" && argument.size <= 8 && std::has_single_bit(argument.size))
    return {Integer, argument.size};
  return {Unknown, 4};
}

class Maker {
public:
  Maker(Memory& memory, const Kernel& kernel, unsigned trial, u64 seed)
      : memory_(memory), kernel_(kernel), trial_(kTrials[trial]), random_{seed * kTrialCount + trial} {}

  Inputs make() {
    Launch& launch = inputs_.launch;
    launch.dimensions = kernel_.requiredGroupSize[0] ? 3 : trial_.dimensions;
    launch.group = kernel_.requiredGroupSize[0] ? kernel_.requiredGroupSize : trial_.group;
    while (!kernel_.requiredGroupSize[0] && launch.group[0] * launch.group[1] > std::max(kernel_.maxGroupSize, 1U))
      launch.group[launch.group[1] > 1] /= 2;
    for (unsigned axis = 0; axis < 3; ++axis) launch.grid[axis] = launch.group[axis] * trial_.groups[axis];
    for (size_t index = 0; index < kernel_.explicitArguments; ++index) launch.arguments.push_back(valueFor(index));
    return std::move(inputs_);
  }

private:
  u64 between(u64 least, u64 most) { return least + random_.next() % (most - least + 1); }

  u64 draw(Element element, bool isSize) {
    if (element.kind == Integer || (element.kind == Unknown && random_.next() % 4 < trial_.integersInStructs))
      return isSize ? between(kLeastSize, kMostSize) : between(trial_.leastSmall, trial_.mostSmall);
    double value = trial_.leastFloat + (trial_.mostFloat - trial_.leastFloat) * double(random_.next() >> 11) * 0x1p-53;
    return element.bytes == 2 ? toBits(Half(value)) : element.bytes == 4 ? toBits(float(value)) : toBits(value);
  }

  void fill(std::span<u8> bytes, Element element, bool isSize) {
    size_t period = kPeriod * element.bytes;
    for (size_t at = 0; at < std::min(period, bytes.size()); at += element.bytes) {
      u64 value = draw(element, isSize);
      std::memcpy(&bytes[at], &value, std::min<size_t>(element.bytes, bytes.size() - at));
    }
    for (size_t at = period; at < bytes.size(); at += period)
      std::memcpy(&bytes[at], bytes.data(), std::min(period, bytes.size() - at));
  }

  u64 addOutput(size_t index, size_t size, size_t origin) {
    Element element = elementOf(kernel_.arguments[index]);
    auto buffer = memory_.allocate("argument " + std::to_string(index), size);
    // Pixels and keys of a byte or two index nothing large, so they may vary more.
    fill(buffer->bytes(), element, element.bytes < 4);
    inputs_.outputs.push_back({index, element, buffer, origin});
    return buffer->address() + origin;
  }

  template <class Described>
  ArgumentValue describe(const Described& described) {
    auto words = described.encode();
    auto& buffer = inputs_.descriptors.emplace_back(memory_.allocate("a descriptor", sizeof words));
    writeAs(buffer->bytes().data(), words);
    return ArgumentValue::of(buffer->address());
  }

  ArgumentValue valueFor(size_t index) {
    const Argument& argument = kernel_.arguments[index];
    if (argument.kind == "global_buffer") return ArgumentValue::of(addOutput(index, kBufferBytes, kBufferOrigin));
    if (argument.kind == "dynamic_shared_pointer") {
      auto sharers = std::ranges::count(kernel_.arguments, argument.kind, &Argument::kind);
      return {.ldsBytes = u32(kDynamicLdsBytes / sharers)};
    }
    if (argument.kind == "image") {
      bool volume = argument.typeName.starts_with("image3d");
      Image image{0, findTexelFormat(TexelFormat::Kind::Float, 4, 4), volume ? 3U : 2U, {41, 31, volume ? 5U : 1U}};
      image.address = addOutput(index, image.size[0] * image.size[1] * image.size[2] * image.format->bytes(), 0);
      return describe(image);
    }
    using enum Sampler::Edge;
    if (argument.kind == "sampler") return describe(Sampler{{Clamp, Clamp, Clamp}, false, true});
    if (argument.kind != "by_value") fault("no input can be made for an argument of kind " + argument.kind);
    ArgumentValue value{std::vector<u8>(argument.size)};
    Element element = elementOf(argument);
    fill(value.bytes, element, element.kind == Integer && integersSeen_++ < trial_.leadingSizes);
    return value;
  }

  Memory& memory_;
  const Kernel& kernel_;
  const Trial& trial_;
  Random random_;
  unsigned integersSeen_ = 0;
  Inputs inputs_;
};

} // namespace

Inputs makeInputs(Memory& memory, const Kernel& kernel, unsigned trial, u64 seed) {
  return Maker(memory, kernel, trial, seed).make();
}

} // namespace burin::emulator
