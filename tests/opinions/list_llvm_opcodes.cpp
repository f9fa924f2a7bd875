// Prints a line for each of LLVM's AMDGPU opcodes: its name, whether it is a pseudo-opcode, how many results and
// operands it has, and its implicit operands as MIR spells them. No tool of LLVM's lists these.
#include <llvm-c/Target.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/raw_ostream.h>

#include <memory>

int main() {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  const llvm::Triple triple("amdgcn-amd-amdhsa");
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, error);
  if (!target) {
    llvm::errs() << error << '\n';
    return 1;
  }
  const std::unique_ptr<llvm::MCInstrInfo> opcodes(target->createMCInstrInfo());
  const std::unique_ptr<llvm::MCRegisterInfo> registers(target->createMCRegInfo(triple));
  const auto spelling = [&](llvm::MCPhysReg number) { return llvm::StringRef(registers->getName(number)).lower(); };
  for (unsigned opcode = 0; opcode < opcodes->getNumOpcodes(); ++opcode) {
    const llvm::MCInstrDesc& row = opcodes->get(opcode);
    llvm::outs() << opcodes->getName(opcode) << ',' << row.isPseudo() << ',' << row.getNumDefs() << ','
                 << row.getNumOperands();
    for (const llvm::MCPhysReg number : row.implicit_defs()) llvm::outs() << ",implicit-def $" << spelling(number);
    for (const llvm::MCPhysReg number : row.implicit_uses()) llvm::outs() << ",implicit $" << spelling(number);
    llvm::outs() << '\n';
  }
}
