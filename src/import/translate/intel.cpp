// The attributes and metadata of a function that Intel's drivers act on, as decorations and execution modes. All are
// hints: without its extension each is left out, with a warning.
#include "import/translate/translator.h"

#include <llvm/ADT/StringExtras.h>

namespace burin::import {
namespace {

using Kind = Annotation::Kind;

// SPIR-V's decorations and execution modes. The importer may not include the target's tables.
namespace decoration {
constexpr uint32_t kSimtCall = 5599, kReferencedIndirectly = 5602, kParameterIoKind = 5625,
                   kVectorComputeFunction = 5626, kStackCall = 5627, kFunctionRounding = 5822, kFunctionDenorms = 5823,
                   kFunctionFloatMode = 6080, kSingleElementVector = 6085, kVectorComputeCallable = 6087,
                   kMediaBlockIo = 6140;
} // namespace decoration
namespace mode {
constexpr uint32_t kDenormPreserve = 4459, kDenormFlushToZero = 4460, kRoundNearest = 4462, kRoundToZero = 4463,
                   kSharedLocalMemorySize = 5618, kRoundUp = 5620, kRoundDown = 5621, kAlternativeFloats = 5622,
                   kIeeeFloats = 5623, kMaxGroupSize = 5893, kMaxWorkDimensions = 5894, kNoGlobalOffset = 5895,
                   kNamedBarrierCount = 6417, kNamedSubgroupSize = 6446, kMaximumRegisters = 6461,
                   kNamedMaximumRegisters = 6463;
} // namespace mode

/// A string attribute, and what it is in SPIR-V.
struct Attributed {
  std::string_view key;
  Kind kind;
  uint32_t number;
  bool hasLiteral = false; // which is the attribute's value
};
constexpr Attributed kAttributed[] = {
    {"referenced-indirectly", Kind::Decoration, decoration::kReferencedIndirectly},
    {"VCFunction", Kind::Decoration, decoration::kVectorComputeFunction},
    {"VCStackCall", Kind::Decoration, decoration::kStackCall},
    {"VCCallable", Kind::Decoration, decoration::kVectorComputeCallable},
    {"VCSIMTCall", Kind::Decoration, decoration::kSimtCall, true},
    {"VCArgumentIOKind", Kind::Decoration, decoration::kParameterIoKind, true},
    {"VCMediaBlockIO", Kind::Decoration, decoration::kMediaBlockIo},
    {"VCSingleElementVector", Kind::Decoration, decoration::kSingleElementVector},
    {"VCSLMSize", Kind::ExecutionMode, mode::kSharedLocalMemorySize, true},
    {"VCNamedBarrierCount", Kind::ExecutionMode, mode::kNamedBarrierCount, true},
};

/// Metadata whose operands are the literals of a mode. Those that it leaves out are 1.
struct Attached {
  Tag tag;
  uint32_t mode, literals;
};
constexpr Attached kAttached[] = {{Tag::MaxGroupSize, mode::kMaxGroupSize, 3},
                                  {Tag::MaxWorkDimensions, mode::kMaxWorkDimensions, 1},
                                  {Tag::NoGlobalOffset, mode::kNoGlobalOffset, 0}};

void addHint(Function& function, Kind kind, std::vector<uint32_t> words, Value value = kNoValue) {
  function.annotations.push_back({.kind = kind, .value = value, .words = std::move(words), .isHint = true});
}

uint32_t numberIn(llvm::StringRef text) {
  uint32_t number = 0;
  return llvm::to_integer(text, number) ? number : 0;
}

void addAttributed(const source::Attributes& attributes, Function& function, Value value) {
  for (const Attributed& each : kAttributed) {
    const std::optional<std::string_view> text = attributes.find(each.key);
    if (!text) continue;
    addHint(function, each.kind, {each.number}, value);
    if (each.hasLiteral) function.annotations.back().words.push_back(numberIn(*text));
  }
}

/// The bits of ESIMD's control register: modes for a kernel, and decorations for any other function.
void addFloatControl(Function& function, uint32_t bits) {
  struct Rounding {
    uint32_t mode;
    Conversion::Rounding literal;
  };
  constexpr Rounding kRoundings[] = {{mode::kRoundNearest, Conversion::kNearest},
                                     {mode::kRoundUp, Conversion::kUp},
                                     {mode::kRoundDown, Conversion::kDown},
                                     {mode::kRoundToZero, Conversion::kZero}};
  constexpr unsigned kAlternativeBit = 0, kRoundingShift = 4, kRoundingMask = 3;
  constexpr std::pair<uint32_t, unsigned> kKeepsDenormalsBitByWidth[] = {{16, 10}, {32, 7}, {64, 6}};
  const Rounding rounding = kRoundings[bits >> kRoundingShift & kRoundingMask];
  const bool isAlternative = bits >> kAlternativeBit & 1;
  for (const auto& [width, bit] : kKeepsDenormalsBitByWidth) {
    const bool flushes = !(bits >> bit & 1);
    if (function.attributes.isKernel) {
      for (const uint32_t each : {rounding.mode, flushes ? mode::kDenormFlushToZero : mode::kDenormPreserve,
                                  isAlternative ? mode::kAlternativeFloats : mode::kIeeeFloats})
        addHint(function, Kind::ExecutionMode, {each, width});
    } else {
      addHint(function, Kind::Decoration, {decoration::kFunctionRounding, width, rounding.literal});
      addHint(function, Kind::Decoration, {decoration::kFunctionDenorms, width, flushes});
      addHint(function, Kind::Decoration, {decoration::kFunctionFloatMode, width, isAlternative});
    }
  }
}

/// A name, a count of registers, or in older SYCL a choice of automatic, few, many or the default.
void addRegisterCount(const source::Module& input, NodeId given, Function& function) {
  constexpr std::string_view kThreadsByChoice[] = {"0", "8", "4"};
  constexpr uint64_t kDefaultChoice = 3;
  constexpr uint32_t kAutomatic = 0; // the one name that SPIR-V has for a count of registers
  const std::optional<uint64_t> count =
      input.integerOf(input.operandsOf(given).empty() ? given : input.operandOf(given, 0));
  if (!count)
    addHint(function, Kind::ExecutionMode, {mode::kNamedMaximumRegisters, kAutomatic});
  else if (*count < kDefaultChoice)
    function.annotations.push_back(userSemantic("num-thread-per-eu " + std::string(kThreadsByChoice[*count])));
  else if (*count > kDefaultChoice)
    addHint(function, Kind::ExecutionMode, {mode::kMaximumRegisters, static_cast<uint32_t>(*count)});
}

} // namespace

void ModuleTranslator::translateIntelAttributes(const source::Symbol& from, Function& to) {
  if (from.attributes.has(Attribute::OptNone)) {
    auto& others = to.attributes.others;
    const std::pair<std::string, std::string> optnone("optnone", "");
    others.insert(std::ranges::lower_bound(others, optnone), optnone);
  }
  addAttributed(from.attributes, to, kNoValue);
  for (unsigned index = 0; index < from.parameters.size(); ++index)
    if (const source::Attributes& given = from.parameters[index].attributes; !given.strings.empty())
      addAttributed(given, to, to.param(index));
  if (const std::optional<std::string_view> bits = from.attributes.find("VCFloatControl"))
    addFloatControl(to, numberIn(*bits));

  for (const Attached& each : kAttached) {
    const NodeId node = from.attachments.find(each.tag);
    if (!node) continue;
    addHint(to, Kind::ExecutionMode, {each.mode});
    for (unsigned index = 0; index < each.literals; ++index)
      to.annotations.back().words.push_back(input.integerOf(input.operandOf(node, index)).value_or(1));
  }
  if (const NodeId node = from.attachments.find(Tag::RegisterAllocation))
    addRegisterCount(input, input.operandOf(node, 0), to);
  if (input.integerOf(input.operandOf(from.attachments.find(Tag::RequiredSubgroupSize), 0)) == UINT32_MAX)
    addHint(to, Kind::ExecutionMode, {mode::kNamedSubgroupSize, 0}); // -1 asks for the device's primary size
}

} // namespace burin::import
