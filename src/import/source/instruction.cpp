#include "import/source/instruction.h"

#include <llvm/ADT/STLExtras.h>

namespace burin::source {
namespace {

constexpr std::pair<std::string_view, Scope> kScopes[] = {
    {"agent", Scope::Device},        {"device", Scope::Device},      {"cluster", Scope::Device},
    {"workgroup", Scope::Workgroup}, {"wavefront", Scope::Subgroup}, {"subgroup", Scope::Subgroup},
    {"singlethread", Scope::Thread}};

} // namespace

void setScope(Access& access, std::string_view name) {
  llvm::StringRef rest = name;
  access.oneSpace = rest.consume_back("-one-as") || rest == "one-as";
  access.scope = Scope::System; // the widest, which is right for any that is not known
  for (const auto& [text, scope] : kScopes)
    if (std::string_view(rest) == text) access.scope = scope;
}

bool Instruction::isFloatOperation() const {
  const bool takesAnyType = op == Opcode::Phi || op == Opcode::Select || op == Opcode::Call;
  if (!takesAnyType) return info(op).flags == flag::FastMath && op != Opcode::SiToFp;
  // As in LLVM, these count if they give floats: alone, in arrays, or in a literal struct whose fields are all alike.
  const Type* held = type;
  if (held->is(Type::Kind::Struct)) {
    if (held->isIdentified || held->members.empty() || !llvm::all_equal(held->members)) return false;
    held = held->members[0];
  }
  for (unsigned depth = 0; held->is(Type::Kind::Array) && depth < kMaxNesting; ++depth) held = held->members[0];
  return held->scalar->isFloat();
}

} // namespace burin::source
