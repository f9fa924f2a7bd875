#include "amdgpu/opcodes.h"

#include <array>
#include <initializer_list>
#include <iterator>

namespace burin::amdgpu {

using enum OperandType;
using enum OpcodeInfo::Trait;

static constexpr uint8_t count(std::initializer_list<OperandType> types) { return types.size(); }

#define LIST(...) {__VA_ARGS__}
#define OPCODE(name, format, dual, results, sources, traits, modifiers, scalars, vectors, swapped, ...)                \
  {#name,        traits,       Format::format, dual,    Opcode::swapped, count(LIST results), count(LIST sources),     \
   LIST results, LIST sources, modifiers,      scalars, vectors},
constinit const OpcodeInfo kOpcodes[] = {
#include "amdgpu/opcodes.def"
};
constinit const unsigned kOpcodeCount = std::size(kOpcodes);
#undef OPCODE

namespace {

using Spellings = std::array<Spelling, kIsaCount>;
/// AT leaves the format to the row.
constexpr Spellings inFormat(Format format, Spellings spellings) {
  for (Spelling& spelling : spellings)
    if (spelling.format == Format::Pseudo) spelling.format = format;
  return spellings;
}

#define NO                                                                                                             \
  Spelling {}
#define AT(code)                                                                                                       \
  Spelling { "", code }
#define AS(code, format, name, halves, passes)                                                                         \
  Spelling { name, code, Format::format, halves, passes }
#define OPCODE(name, format, dual, results, sources, traits, modifiers, scalars, vectors, swapped, ...)                \
  inFormat(Format::format, {__VA_ARGS__}),
constexpr Spellings kByOpcode[] = {
#include "amdgpu/opcodes.def"
};

/// A compilation reads one column, so each lies together.
constexpr auto kByIsa = [] {
  std::array<std::array<Spelling, std::size(kByOpcode)>, kIsaCount> columns;
  for (size_t opcode = 0; opcode < std::size(kByOpcode); ++opcode)
    for (unsigned isa = 0; isa < kIsaCount; ++isa) columns[isa][opcode] = kByOpcode[opcode][isa];
  return columns;
}();

} // namespace

constinit const Spelling* const kSpellings[] = {kByIsa[0].data(), kByIsa[1].data(), kByIsa[2].data(), kByIsa[3].data()};

} // namespace burin::amdgpu
