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
/// A row of a weight matrix can lie hundreds of MiB in. A 4 GiB boundary comes soon after the pointer.
constexpr size_t kBufferBytes = 512 << 20, kBufferOrigin = 64 << 10, kBoundary = kBufferOrigin + 256;
/// Contents repeat after so many elements or records, so that filling is quick. No usual stride sees the pattern.
constexpr size_t kPeriod = 4099, kRecordPeriod = 4 * 61;
constexpr u32 kDynamicLdsBytes = 48 << 10;
/// A smaller limit on the work-group's size is taken for the size itself.
constexpr u32 kLargestStatedGroup = 256;

Element elementOf(const Argument& argument) {
  if (argument.kind == "image") return {Float, 4};
  std::string_view name = std::string_view(argument.typeName).substr(0, argument.typeName.find_first_of("*0123456789"));
  if (std::optional<Element> element = findElement(name)) return *element;
  // With no name to go by, a lone scalar is most likely an integer.
  if (argument.kind == "by_value" && argument.size <= 8 && std::has_single_bit(argument.size))
    return {Integer, argument.size};
  return {Unknown, 4};
}

void append(std::vector<u8>& bytes, u64 value, unsigned size) {
  size_t at = alignUp(bytes.size(), size);
  bytes.resize(at + size);
  std::memcpy(&bytes[at], &value, size);
}

class Maker {
public:
  Maker(Program& program, const Kernel& kernel, const Recipe& recipe, unsigned trial, u64 seed)
      : memory_(program.memory), family_(program.object.chip().family), kernel_(kernel), recipe_(recipe),
        trial_(kTrials[trial]), random_{seed * kTrialCount + trial},
        untyped_(std::ranges::all_of(kernel.arguments, &std::string::empty, &Argument::typeName)) {}

  Inputs make() {
    chooseGrid();
    auto isLdsSize = [](const Argument& argument) { return argument.kind == "hidden_dynamic_lds_size"; };
    bool mayUseDynamicLds =
        untyped_ && (!kernel_.descriptor.ldsBytes || std::ranges::any_of(kernel_.arguments, isLdsSize));
    inputs_.launch.dynamicLdsBytes = recipe_.ldsBytes.value_or(mayUseDynamicLds ? kDynamicLdsBytes : 0);
    for (size_t index = 0; index < kernel_.explicitArguments; ++index)
      inputs_.launch.arguments.push_back(recipe_.fields.empty() ? valueFor(index) : valueFromRecipe(index));
    if (nextField_ < recipe_.fields.size()) fault("the launch has more fields than the kernel has arguments");
    return std::move(inputs_);
  }

private:
  std::array<u32, 3> chooseGroup() const {
    if (recipe_.group[0]) return recipe_.group;
    if (kernel_.requiredGroupSize[0]) return kernel_.requiredGroupSize;
    bool readsOnlyX = !field(kernel_.descriptor.rsrc2, 11, 2);
    if (untyped_ && readsOnlyX) return {kernel_.maxGroupSize <= kLargestStatedGroup ? kernel_.maxGroupSize : 64, 1, 1};
    std::array<u32, 3> group = trial_.group;
    while (group[0] * group[1] > std::max(kernel_.maxGroupSize, 1U)) group[group[1] > 1] /= 2;
    return group;
  }

  void chooseGrid() {
    Launch& launch = inputs_.launch;
    launch.dimensions = kernel_.requiredGroupSize[0] || untyped_ || recipe_.group[0] ? 3 : trial_.dimensions;
    launch.group = chooseGroup();
    std::array<u32, 3> groups = recipe_.groups[0] ? recipe_.groups : trial_.groups;
    for (unsigned axis = 0; axis < 3; ++axis) launch.grid[axis] = launch.group[axis] * groups[axis];
    u64 count = u64{groups[0]} * groups[1] * groups[2];
    while (recipe_.sample < count && launch.onlyGroups.size() < recipe_.sample)
      if (u64 group = random_.next() % count; !std::ranges::count(launch.onlyGroups, group))
        launch.onlyGroups.push_back(group);
  }

  u64 between(i64 least, i64 most) { return least + random_.next() % (most - least + 1); }

  u64 drawFloat(Element element, double least, double most) {
    double value = least + (most - least) * double(random_.next() >> 11) * 0x1p-53;
    if (element.kind == Bfloat) return toBfloatBits(float(value));
    return element.bytes == 2 ? toBits(Half(value)) : element.bytes == 4 ? toBits(float(value)) : toBits(value);
  }

  u64 draw(const Field& from, bool isSize = false) {
    Element element = from.element;
    if (from.range) {
      auto [least, most] = *from.range;
      return element.kind == Integer ? between(i64(least), i64(most)) : drawFloat(element, least, most);
    }
    if (element.kind == Integer || (element.kind == Unknown && random_.next() % 4 < trial_.integersInStructs))
      // Producers that name no types tend to assume that sizes are multiples of 16.
      return !isSize                          ? between(trial_.leastSmall, trial_.mostSmall)
             : untyped_ && element.bytes >= 4 ? 16 * between(2, 9)
                                              : between(kLeastSize, kMostSize);
    u64 bits = drawFloat(element, trial_.leastFloat, trial_.mostFloat);
    if (element.kind != Unknown || !untyped_) return bits;
    // Such a word is plausible as a float, as two halves and as two bfloats.
    return (bits & 0xffff0000) | drawFloat({Bfloat, 2}, trial_.leastFloat, trial_.mostFloat);
  }

  /// A period of contents, turned so that a record starts at the origin.
  std::vector<u8> drawPattern(const std::vector<Field>& record, size_t origin) {
    std::vector<u8> pattern;
    unsigned alignment = 1;
    for (const Field& part : record) alignment = std::max(alignment, part.element.bytes);
    for (size_t i = 0; i < (record.size() > 1 ? kRecordPeriod : kPeriod); ++i) {
      // Pixels and keys of a byte or two index nothing large, so they may vary more.
      for (const Field& part : record) append(pattern, draw(part, part.element.bytes < 4), part.element.bytes);
      pattern.resize(alignUp(pattern.size(), alignment));
    }
    std::ranges::rotate(pattern, pattern.end() - i64(origin % pattern.size()));
    return pattern;
  }

  u64 addOutput(size_t index, const std::vector<Field>& record, size_t size, size_t origin) {
    auto isLikeFirst = [&](const Field& part) { return part.element == record[0].element; };
    Element element = std::ranges::all_of(record, isLikeFirst) ? record[0].element : Element{Unknown, 4};
    std::string name = "argument " + std::to_string(index);
    auto buffer = origin ? memory_.allocate(name, size, kBoundary) : memory_.allocate(name, size);
    buffer->repeat(drawPattern(record, origin));
    inputs_.outputs.push_back({index, element, buffer, origin});
    return buffer->address() + origin;
  }

  template <size_t Count>
  ArgumentValue describe(const std::array<u32, Count>& words) {
    auto& buffer = inputs_.descriptors.emplace_back(memory_.allocate("a descriptor", sizeof words));
    writeAs(buffer->bytes().data(), words);
    return ArgumentValue::of(buffer->address());
  }

  /// Takes fields until the argument is full. What is too small for the next field is padding.
  ArgumentValue valueFromRecipe(size_t index) {
    const Argument& argument = kernel_.arguments[index];
    if (argument.kind != "by_value" && argument.kind != "global_buffer") return valueFor(index);
    ArgumentValue value;
    for (; nextField_ < recipe_.fields.size(); ++nextField_) {
      const Field& part = recipe_.fields[nextField_];
      unsigned size = part.element.bytes;
      if (alignUp(value.bytes.size(), size) + size > argument.size) break;
      append(value.bytes,
             part.pointee.empty() ? draw(part) : addOutput(index, part.pointee, kBufferBytes, kBufferOrigin), size);
    }
    if (value.bytes.empty() || (argument.size <= 8 && value.bytes.size() * 2 <= argument.size))
      fault("the launch's fields do not fill argument " + std::to_string(index));
    value.bytes.resize(argument.size);
    return value;
  }

  ArgumentValue valueFor(size_t index) {
    const Argument& argument = kernel_.arguments[index];
    Field part{elementOf(argument)};
    if (argument.kind == "global_buffer")
      return ArgumentValue::of(addOutput(index, {part}, kBufferBytes, kBufferOrigin));
    if (argument.kind == "dynamic_shared_pointer") {
      auto sharers = std::ranges::count(kernel_.arguments, argument.kind, &Argument::kind);
      inputs_.launch.dynamicLdsBytes = recipe_.ldsBytes.value_or(0);
      return {.ldsBytes = u32(kDynamicLdsBytes / sharers)};
    }
    if (argument.kind == "image") {
      bool volume = argument.typeName.starts_with("image3d");
      Image image{0,
                  findTexelFormat(TexelFormat::Kind::Float, 4, 4),
                  volume ? Shape::Volume : Shape::Plane,
                  {41, 31, volume ? 5U : 1U}};
      image.address = addOutput(index, {part}, image.bytes(), 0);
      return describe(image.encode(family_));
    }
    using enum Sampler::Edge;
    if (argument.kind == "sampler") return describe(Sampler{{Clamp, Clamp, Clamp}, false, true}.encode());
    if (argument.kind != "by_value") fault("no input can be made for an argument of kind " + argument.kind);
    ArgumentValue value;
    bool isSize = part.element.kind == Integer && integersSeen_++ < trial_.leadingSizes;
    while (value.bytes.size() < argument.size) append(value.bytes, draw(part, isSize), part.element.bytes);
    value.bytes.resize(argument.size);
    return value;
  }

  Memory& memory_;
  Family family_;
  const Kernel& kernel_;
  const Recipe& recipe_;
  const Trial& trial_;
  Random random_;
  bool untyped_; ///< The metadata names no types: the kernel is not OpenCL's.
  unsigned integersSeen_ = 0;
  size_t nextField_ = 0;
  Inputs inputs_;
};

} // namespace

Inputs makeInputs(Program& program, const Kernel& kernel, const Recipe& recipe, unsigned trial, u64 seed) {
  return Maker(program, kernel, recipe, trial, seed).make();
}

} // namespace burin::emulator
