#include "amdgpu/opcodes.h"

#include <initializer_list>
#include <iterator>

namespace burin::amdgpu {

using enum OperandType;
using enum OpcodeInfo::Trait;

static constexpr uint8_t count(std::initializer_list<OperandType> types) { return types.size(); }

#define LIST(...) {__VA_ARGS__}
#define OPCODE(name, format, code, dual, results, sources, traits, modifiers, scalars, vectors, swapped)               \
  {                                                                                                                    \
      #name,                                                                                                           \
      Format::format,                                                                                                  \
      dual,                                                                                                            \
      code,                                                                                                            \
      traits,                                                                                                          \
      Opcode::swapped,                                                                                                 \
      count(LIST results),                                                                                             \
      count(LIST sources),                                                                                             \
      LIST results,                                                                                                    \
      LIST sources,                                                                                                    \
      modifiers,                                                                                                       \
      scalars,                                                                                                         \
      vectors},
constinit const OpcodeInfo kOpcodes[] = {
#include "amdgpu/opcodes.def"
};
constinit const unsigned kOpcodeCount = std::size(kOpcodes);

} // namespace burin::amdgpu
