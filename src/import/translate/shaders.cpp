// What only shaders have: entry points by attribute, constant buffers by metadata, and convergence tokens that matter.
#include "import/translate/translator.h"

#include <llvm/ADT/StringExtras.h>

namespace burin::import {

void ModuleTranslator::translateShaderStage(const source::Symbol& from, FunctionAttributes& to) {
  const std::optional<std::string_view> stage = from.attributes.find(kShaderStage);
  to.isKernel = stage.has_value();
  if (stage && stage != "compute") refuse("a " + copy(*stage) + " shader is not supported: only compute shaders are");
  llvm::SmallVector<llvm::StringRef, 4> sizes;
  const llvm::StringRef threads = from.attributes.find("hlsl.numthreads").value_or("");
  threads.split(sizes, ',', /*MaxSplit=*/to.requiredGroupSize.size());
  if (sizes.size() != to.requiredGroupSize.size()) return;
  for (size_t axis = 0; axis < sizes.size(); ++axis)
    llvm::to_integer(sizes[axis].trim(), to.requiredGroupSize[axis], 10);
}

/// Each node lists the global that holds a buffer's handle, then the members in order, with null for an unused one.
void ModuleTranslator::translateConstantBuffers() {
  for (const NodeId buffer : input.named("hlsl.cbs")) {
    const auto globalAt = [&](uint32_t index) {
      const source::Symbol* symbol = input.symbolOf(input.operandOf(buffer, index));
      return symbol && symbol->isVariable() ? known(*symbol).id : kNone;
    };
    input.budget.charge(input.operandsOf(buffer).size() * sizeof(Annotation));
    for (uint32_t index = 1; index < input.operandsOf(buffer).size(); ++index)
      if (globalAt(0) != kNone && globalAt(index) != kNone)
        module.globals[globalAt(index)].annotations.push_back(
            {Annotation::Kind::BlockMember, kNoValue, {globalAt(0), index - 1}});
  }
}

/// The entry's token is left out: all of the function is within its reach.
Value FunctionTranslator::convergentCall(const Instruction& site) {
  const source::Symbol* callee = body_.calleeOf(site);
  if (!site.isConvergent && !(callee && callee->attributes.has(Attribute::Convergent))) return call(site);
  const auto isEntry = [&](const Instruction& control) {
    return idOf(control) == Intrinsic::experimental_convergence_entry;
  };
  llvm::SmallVector<Value, 1> token;
  if (site.hasToken && !isEntry(*body_.definitionOf(site.token()))) token.push_back(value(site.token()));
  if (givesConvergenceToken(body_, &site)) return isEntry(site) ? kNoValue : emit(Op::SpvToken, kI32, token);
  const Value result = call(site);
  if (!token.empty()) emit(Op::SpvConverge, kVoid, token);
  return result;
}

} // namespace burin::import
