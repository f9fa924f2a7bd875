#include "amdgpu/back_end.h"

#include "amdgpu/emit.h"
#include "amdgpu/machine_text.h"
#include "amdgpu/own_operations.h"
#include "amdgpu/print.h"
#include "amdgpu/resources.h"
#include "amdgpu/verify.h"
#include "ir/rule_log.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

class AmdgpuBackEnd : public BackEnd {
public:
  void start(Context& context) override {
    for (Function& function : context.module.functions) function.ownOperations = &kOwnOperations;
  }

  Products emit(Context& context) override {
    Products products{amdgpu::emit(context, code_)};
    if (context.diagnostics.failed()) return {};
    products.kernels = reportKernels(code_);
    if (context.settings.report == Report::Table) products.resources = resourceTable(products.kernels);
    if (context.settings.report == Report::Json) products.resources = resourceJson(products.kernels);
    return products;
  }

  void prepareMachineCode(const Module& module) override {
    code_.resize(module.functions.size() - std::ranges::count_if(module.functions, &Function::isDeclaration));
    auto next = code_.begin();
    for (const Function& function : module.functions)
      if (!function.isDeclaration()) next++->source = &function;
  }

  /// Some passes before selection already fill in a kernel's resources, so it is the blocks that tell.
  bool isSelected(const Function& function) const override {
    const size_t place = placeOf(function);
    return place < code_.size() && code_[place].source == &function && !code_[place].blocks.empty();
  }

  std::string printMachineCode(const Function& function, bool isForTests) const override {
    const MachineFunction& code = code_[placeOf(function)];
    return isForTests ? writeMachineText(code) : print(code);
  }

  std::optional<std::string> findMachineFault(const Function& function) const override {
    return findUnwrittenRead(code_[placeOf(function)]);
  }

  MachineFunction& codeOf(const Function& function) { return code_[placeOf(function)]; }

private:
  /// The module's functions lie in one array, so `code_` is sorted by their addresses.
  size_t placeOf(const Function& function) const {
    return std::ranges::lower_bound(code_, &function, {}, &MachineFunction::source) - code_.begin();
  }

  std::vector<MachineFunction> code_; // of each defined function, in the module's order
};

std::vector<int64_t> countOpcodes(const MachineFunction& machine) {
  std::vector<int64_t> counts(kOpcodeCount);
  for (const MachineBlock& block : machine.blocks)
    for (const MachineInst& inst : block.insts) ++counts[static_cast<unsigned>(inst.opcode)];
  return counts;
}

} // namespace

std::unique_ptr<BackEnd> makeBackEnd() { return std::make_unique<AmdgpuBackEnd>(); }

MachineFunction& machineCodeOf(BackEnd& backEnd, const Function& function) {
  return static_cast<AmdgpuBackEnd&>(backEnd).codeOf(function);
}

void runPeephole(Context& context, Function& function, MachineFunction& machine,
                 void (*pass)(Context&, Function&, MachineFunction&)) {
  if (!function.ruleLog) return pass(context, function, machine);
  const std::vector<int64_t> before = countOpcodes(machine);
  pass(context, function, machine);
  const std::vector<int64_t> after = countOpcodes(machine);
  for (size_t opcode = 0; opcode < before.size(); ++opcode)
    countRewrite(function, Rewriter::Peephole, std::max<int64_t>(before[opcode] - after[opcode], 0));
}

} // namespace burin::amdgpu
