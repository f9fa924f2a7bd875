// Reads opcodes.def twice: for what holds of an opcode everywhere, and for its spelling in each instruction set.
#include "amdgpu/opcodes.h"

#include <array>
#include <initializer_list>
#include <iterator>

namespace burin::amdgpu {

using enum OperandType;
using enum OpcodeInfo::Trait;

static constexpr uint8_t count(std::initializer_list<OperandType> types) { return types.size(); }

// A row has its operand types in brackets, so `LIST results` makes a braced list of them.
#define LIST(...) {__VA_ARGS__}
#define OPCODE(name, format, dual, results, sources, traits, modifiers, scalars, vectors, swapped, inverse, toExec,    \
               ...)                                                                                                    \
  {#name,                                                                                                              \
   traits,                                                                                                             \
   Format::format,                                                                                                     \
   dual,                                                                                                               \
   Opcode::swapped,                                                                                                    \
   Opcode::inverse,                                                                                                    \
   Opcode::toExec,                                                                                                     \
   count(LIST results),                                                                                                \
   count(LIST sources),                                                                                                \
   LIST results,                                                                                                       \
   LIST sources,                                                                                                       \
   modifiers,                                                                                                          \
   scalars,                                                                                                            \
   vectors},
constinit const OpcodeInfo kOpcodes[] = {
#include "amdgpu/opcodes.def"
};
constinit const unsigned kOpcodeCount = std::size(kOpcodes);
#undef OPCODE

namespace {

using Spellings = std::array<Spelling, kInstructionSetCount>;
/// Gives the row's format to the spellings that name none, as those made by AT.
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
#define OPCODE(name, format, dual, results, sources, traits, modifiers, scalars, vectors, swapped, inverse, toExec,    \
               ...)                                                                                                    \
  inFormat(Format::format, {__VA_ARGS__}),
constexpr Spellings kByOpcode[] = {
#include "amdgpu/opcodes.def"
};

/// The same table transposed: a compilation reads only one instruction set, which should lie together in memory.
constexpr auto kBySet = [] {
  std::array<std::array<Spelling, std::size(kByOpcode)>, kInstructionSetCount> columns;
  for (size_t opcode = 0; opcode < std::size(kByOpcode); ++opcode)
    for (unsigned set = 0; set < kInstructionSetCount; ++set) columns[set][opcode] = kByOpcode[opcode][set];
  return columns;
}();

} // namespace

Opcode opcodeNamed(std::string_view name) {
  // From the end, where the image instructions are, which are the ones that compiled code looks up.
  for (unsigned row = kOpcodeCount; row-- > 0;)
    if (kOpcodes[row].name == name) return static_cast<Opcode>(row);
  return Opcode::none;
}

constinit const Spelling* const kSpellings[] = {kBySet[0].data(), kBySet[1].data(), kBySet[2].data(), kBySet[3].data(),
                                                kBySet[4].data(), kBySet[5].data(), kBySet[6].data()};

} // namespace burin::amdgpu
