#include "machine/trace.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace burin::emulator {
namespace {

/// One value if all active lanes agree; otherwise each lane's, with a dash for an inactive one.
std::string lanesText(const u32* lanes, u64 exec) {
  if (!exec) return "-";
  std::string text;
  bool uniform = true;
  u32 first = lanes[std::countr_zero(exec)];
  for (unsigned lane = 0; lane < unsigned(std::bit_width(exec)); ++lane) {
    text += (lane ? " " : "[") + (bit(exec, lane) ? hex(lanes[lane]).substr(2) : "-");
    uniform &= !bit(exec, lane) || lanes[lane] == first;
  }
  return uniform ? hex(first) : text + "]";
}

std::string valuesText(Wave& wave, const std::vector<Operand>& operands, u64 exec) {
  std::string text;
  for (const Operand& operand : operands) {
    if (operand.kind == Operand::Kind::Scc) text += wave.scc ? " scc=1" : " scc=0";
    for (unsigned number = operand.first; number < operand.first + operand.count; ++number)
      text += " " + registerName(number) + "=" +
              (number < kFirstVgpr ? hex(wave.scalars[number]) : lanesText(wave.vector(number), exec));
  }
  return text;
}

} // namespace

bool isTraced(u64 waveNumber) {
  const char* wanted = std::getenv("BURIN_TRACE");
  return wanted && (wanted == std::string("all") || wanted == std::to_string(waveNumber));
}

void trace(u64 waveNumber, Wave& wave, const Instruction& instruction, u64 exec) {
  // A store has no results, so its address and data are shown.
  bool store = instruction.destinations.empty() && instruction.opcode->unit > Unit::ScalarMemory;
  std::string values = valuesText(wave, store ? instruction.sources : instruction.destinations, exec);
  std::fprintf(stderr, "w%s %s  %-56s%s%s\n", std::to_string(waveNumber).c_str(), hex(instruction.address).c_str(),
               instruction.text.c_str(), values.empty() ? "" : " ;", values.c_str());
}

} // namespace burin::emulator
