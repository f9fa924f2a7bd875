#include "spirv/mangling.h"

#include <algorithm>

namespace burin::spirv {
namespace {

using llvm::StringRef;

struct ScalarCode {
  StringRef code;
  Type type;
  bool isUnsigned = false;
};
/// As the Itanium C++ ABI spells them.
constexpr ScalarCode kScalarCodes[] = {{"b", kI1, true}, {"c", kI8},        {"a", kI8},         {"h", kI8, true},
                                       {"s", kI16},      {"t", kI16, true}, {"i", kI32},        {"j", kI32, true},
                                       {"l", kI64},      {"m", kI64, true}, {"x", kI64},        {"y", kI64, true},
                                       {"f", kF32},      {"d", kF64},       {"v", kVoid},       {"Dh", kF16},
                                       {"DF16_", kF16},  {"DF16b", kBF16},  {"u6__bf16", kBF16}};

constexpr unsigned kMaxMangledLanes = 16;

/// None for one that refers back to another, or is not simple.
std::optional<MangledType> takeType(StringRef& text) {
  uint8_t pointers = 0;
  // P is a pointer; K, V and r are const, volatile and restrict; U is a named qualifier, such as an address space.
  while (!text.empty() && StringRef("PKVrU").contains(text[0])) {
    const char prefix = text[0];
    text = text.drop_front();
    if (prefix == 'P' && pointers < UINT8_MAX) ++pointers;
    if (prefix == 'U') takeName(text);
  }
  unsigned lanes = 1;
  if (text.consume_front("Dv")) { // as in Dv4_f, for a float4
    const bool lacksNumber = text.consumeInteger(10, lanes);
    if (lacksNumber || !text.consume_front("_") || lanes == 0 || lanes > kMaxMangledLanes) return std::nullopt;
  }
  for (const ScalarCode& known : kScalarCodes)
    if (text.consume_front(known.code)) return MangledType{known.isUnsigned, known.type.withLanes(lanes), {}, pointers};
  const StringRef name = takeName(text);
  return name.empty() ? std::nullopt : std::optional(MangledType{.name = name});
}

} // namespace

StringRef takeName(StringRef& text) {
  size_t length = 0;
  if (text.consumeInteger(10, length) || length > text.size()) return {};
  const StringRef name = text.take_front(length);
  text = text.drop_front(length);
  return name;
}

std::optional<MangledType> firstParameter(StringRef text) {
  const std::optional<MangledType> first = takeType(text);
  const std::string_view name = first ? first->name : "";
  const bool isOfOpenCl =
      name.empty() || name.starts_with("ocl_") || name.starts_with("opencl") || name.starts_with("atomic_");
  return isOfOpenCl ? first : std::nullopt;
}

Type firstPointee(StringRef text) {
  const bool isTemplate = text.consume_front("I");
  if (!isTemplate) text = text.substr(text.find('P'));
  return takeType(text).value_or(MangledType()).type;
}

MangledSignature readSignature(StringRef text) {
  llvm::SmallVector<MangledType, 4> arguments; // of the template
  MangledType lastVector;
  const auto next = [&]() -> std::optional<MangledType> {
    // S_, S0_ and so on repeat an earlier type. T_ is the template's first argument, T0_ its second.
    if (text.starts_with("S") || text.starts_with("T")) {
      const auto [reference, rest] = text.split('_');
      text = rest;
      if (reference[0] == 'S') return lastVector; // builtins repeat no other type
      size_t before = 0;
      const bool lacksNumber = reference.drop_front().getAsInteger(10, before);
      const size_t index = lacksNumber ? 0 : before + 1;
      return index < arguments.size() ? std::optional(arguments[index]) : std::nullopt;
    }
    const std::optional<MangledType> type = takeType(text);
    if (type && type->type.isVector()) lastVector = *type;
    return type;
  };
  MangledSignature signature;
  if (text.consume_front("I")) { // a template's arguments stand between I and E, and its result follows
    while (!text.consume_front("E")) {
      const std::optional<MangledType> argument = next();
      if (!argument) return signature;
      arguments.push_back(*argument);
    }
    signature.result = next().value_or(MangledType());
  }
  while (const std::optional<MangledType> parameter = next()) signature.parameters.push_back(*parameter);
  return signature;
}

} // namespace burin::spirv
