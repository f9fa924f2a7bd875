// What only shaders have: entry points by attribute, constant buffers by metadata, and convergence tokens that matter.
#include "import/translator.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/IntrinsicInst.h>

namespace burin::import {

void ModuleTranslator::translateShaderStage(const llvm::Function& from, FunctionAttributes& to) {
  to.isKernel = from.hasFnAttribute(kShaderStage);
  const llvm::StringRef stage = from.getFnAttribute(kShaderStage).getValueAsString();
  if (to.isKernel && stage != "compute")
    refuse("a " + stage.str() + " shader is not supported: only compute shaders are");
  llvm::SmallVector<llvm::StringRef, 3> sizes;
  from.getFnAttribute("hlsl.numthreads").getValueAsString().split(sizes, ',');
  to.requiredGroupSize = {};
  for (size_t axis = 0; sizes.size() == to.requiredGroupSize.size() && axis < sizes.size(); ++axis)
    llvm::to_integer(sizes[axis].trim(), to.requiredGroupSize[axis], 10);
}

/// Each node lists the global that holds a buffer's handle, then the members in order, with null for an unused one.
void ModuleTranslator::translateConstantBuffers() {
  const llvm::NamedMDNode* buffers = source.getNamedMetadata("hlsl.cbs");
  if (!buffers) return;
  for (const llvm::MDNode* buffer : buffers->operands()) {
    const auto globalAt = [&](unsigned index) {
      return symbols_.find(llvm::mdconst::dyn_extract_or_null<llvm::GlobalVariable>(buffer->getOperand(index)));
    };
    for (unsigned index = 1; index < buffer->getNumOperands(); ++index)
      if (globalAt(0) != symbols_.end() && globalAt(index) != symbols_.end())
        module.globals[globalAt(index)->second].annotations.push_back(
            {Annotation::Kind::BlockMember, kNoValue, {globalAt(0)->second, index - 1}});
  }
}

/// The entry's token is left out: all of the function is within its reach.
Value FunctionTranslator::convergentCall(const llvm::CallInst& site) {
  llvm::SmallVector<Value, 1> token;
  if (const auto* control = site.getConvergenceControlToken();
      control && !llvm::cast<llvm::ConvergenceControlInst>(control)->isEntry())
    token.push_back(value(control));
  if (const auto* control = llvm::dyn_cast<llvm::ConvergenceControlInst>(&site))
    return control->isEntry() ? kNoValue : emit(Op::SpvToken, kI32, token);
  const Value result = call(site);
  if (!token.empty()) emit(Op::SpvConverge, kVoid, token);
  return result;
}

} // namespace burin::import
