#include "amdgpu/constraints.h"

#include <llvm/ADT/StringRef.h>

namespace burin::amdgpu {
namespace {

/// v5, s[4:7], vcc or m0.
std::optional<Operand> parseRegister(llvm::StringRef name) {
  if (name == "vcc" || name == "vcc_lo") return Operand::ofRegister(reg::kVcc, name == "vcc" ? 2 : 1);
  if (name == "m0") return Operand::ofRegister(reg::kM0);
  const bool isVector = name.consume_front("v");
  if (!isVector && !name.consume_front("s")) return std::nullopt;
  const bool isRange = name.consume_front("[") && name.consume_back("]");
  const auto [firstText, lastText] = isRange ? name.split(':') : std::pair(name, name);
  unsigned first = 0, last = 0;
  constexpr unsigned kMaxTuple = 32;
  if (firstText.getAsInteger(10, first) || lastText.getAsInteger(10, last) || last - first >= kMaxTuple ||
      last >= (isVector ? reg::kVgprCount : reg::kSgprCount) || last < first)
    return std::nullopt;
  return Operand::ofRegister(first + (isVector ? reg::kVgpr0 : 0), last - first + 1);
}

std::optional<Constraint> parseOperand(llvm::StringRef text, size_t outputs) {
  using enum Constraint::Kind;
  if (text == "v") return Constraint{Vector};
  if (text == "s" || text == "r") return Constraint{Scalar};
  if (text.size() == 1 && llvm::StringRef("inIJABC").contains(text)) return Constraint{Immediate};
  if (unsigned output = 0; !text.getAsInteger(10, output) && output < outputs) return Constraint{Tied, {}, output};
  if (!text.consume_front("{") || !text.consume_back("}")) return std::nullopt;
  const std::optional<Operand> fixed = parseRegister(text);
  return fixed ? std::optional(Constraint{Register, *fixed}) : std::nullopt;
}

/// Whether it was understood.
bool add(Constraints& constraints, llvm::StringRef text) {
  // Nothing stays in SCC across assembly, and no access moves across it.
  if (text == "~{memory}" || text == "~{scc}" || text == "~{cc}") return true;
  const bool clobbers = text.consume_front("~"), isOutput = text.consume_front("=");
  text.consume_front("&"); // every output is taken to be written early
  const std::optional<Constraint> constraint = parseOperand(text, constraints.outputs.size());
  if (!constraint || (clobbers && constraint->kind != Constraint::Kind::Register)) return false;
  if (clobbers)
    constraints.clobbers.push_back(constraint->fixed);
  else
    (isOutput ? constraints.outputs : constraints.inputs).push_back(*constraint);
  return true;
}

} // namespace

Constraints parseConstraints(std::string_view text) {
  Constraints constraints;
  llvm::SmallVector<llvm::StringRef, 8> items;
  llvm::StringRef(text).split(items, ',', -1, false);
  for (const llvm::StringRef item : items)
    if (!add(constraints, item) && constraints.unknown.empty()) constraints.unknown = item;
  return constraints;
}

} // namespace burin::amdgpu
