#include "amdgpu/constraints.h"

#include "amdgpu/parse_instruction.h"

namespace burin::amdgpu {
namespace {

std::optional<Constraint> parseOperand(llvm::StringRef text, size_t outputs) {
  using enum Constraint::Kind;
  constexpr llvm::StringRef kImmediateLetters = "inIJABC";
  if (text == "v") return Constraint{Vector};
  if (text == "s" || text == "r") return Constraint{Scalar};
  if (text.size() == 1 && kImmediateLetters.contains(text)) return Constraint{Immediate};
  if (unsigned output = 0; !text.getAsInteger(10, output) && output < outputs) return Constraint{Tied, {}, output};
  if (!text.consume_front("{") || !text.consume_back("}")) return std::nullopt;
  const std::optional<Operand> fixed = consumeRegister(text);
  return fixed && text.empty() ? std::optional(Constraint{Register, *fixed}) : std::nullopt;
}

/// Whether it was understood.
bool add(Constraints& constraints, llvm::StringRef text) {
  // Nothing stays in SCC across assembly, and no access moves across it.
  if (text == "~{memory}" || text == "~{scc}" || text == "~{cc}") return true;
  const bool clobbers = text.consume_front("~"), isOutput = text.consume_front("=");
  text.consume_front("&"); // every output is taken to be written early
  const std::optional<Constraint> constraint = parseOperand(text, constraints.outputs.size());
  if (!constraint) return false;
  const bool isRegister = constraint->kind == Constraint::Kind::Register;
  const bool onlyReads = constraint->kind == Constraint::Kind::Immediate || constraint->kind == Constraint::Kind::Tied;
  // Such as EXEC or SCC. They cannot be operands, though EXEC may be a clobber if the assembly puts it back.
  const bool isSpecial =
      constraint->fixed.isScalar() && constraint->fixed.id >= reg::kNull && constraint->fixed.id != reg::kM0;
  const bool isValidOperand = !isSpecial && !(isOutput && onlyReads);
  if (!(clobbers ? isRegister : isValidOperand)) return false;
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
  llvm::StringRef(text).split(items, ',', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  for (const llvm::StringRef item : items)
    if (!add(constraints, item) && constraints.unknown.empty()) constraints.unknown = item;
  return constraints;
}

} // namespace burin::amdgpu
