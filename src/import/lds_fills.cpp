// Tells which accesses to LDS cannot overlap which loads to LDS, so that they need not wait for them. Loads to LDS with
// the same variable and the same alias scopes form a set. See SourceLocation::ldsFills.
#include "import/translator.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/Operator.h>

namespace burin::import {
namespace {

constexpr unsigned kLocalSpace = 3;
/// How many offsets are looked through, and how long a list of scopes may be.
constexpr unsigned kMaxSteps = 16, kMaxScopes = 32;

bool fillsLds(const llvm::Function& callee) {
  switch (callee.getIntrinsicID()) {
  case llvm::Intrinsic::amdgcn_global_load_lds:
  case llvm::Intrinsic::amdgcn_load_to_lds:
  case llvm::Intrinsic::amdgcn_raw_buffer_load_lds:
  case llvm::Intrinsic::amdgcn_raw_ptr_buffer_load_lds:
  case llvm::Intrinsic::amdgcn_struct_buffer_load_lds:
  case llvm::Intrinsic::amdgcn_struct_ptr_buffer_load_lds: return true;
  default: return false;
  }
}

bool fillsLds(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  return call && fillsLds(*call->getCalledFunction());
}

/// Of a load, a store, an update or a transposing load.
const llvm::Value* addressOf(const llvm::Instruction& instruction) {
  if (const auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction)) return update->getPointerOperand();
  if (const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction))
    return call->getCalledFunction()->getName().starts_with("llvm.amdgcn.ds.read.tr") ? call->getArgOperand(0)
                                                                                      : nullptr;
  return llvm::getLoadStorePointerOperand(&instruction);
}

/// Null for a variable that may share its bytes: one of dynamic size, or with a stated address.
const llvm::GlobalVariable* variableOf(const llvm::Value* pointer) {
  for (unsigned step = 0; step < kMaxSteps && llvm::isa<llvm::GEPOperator>(pointer); ++step)
    pointer = llvm::cast<llvm::GEPOperator>(pointer)->getPointerOperand();
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(pointer);
  if (!variable || variable->isDeclaration() || variable->isAbsoluteSymbolRef()) return nullptr;
  return variable->getDataLayout().getTypeAllocSize(variable->getValueType()).isZero() ? nullptr : variable;
}

struct Identity {
  const llvm::GlobalVariable* variable;
  const llvm::MDNode *scopes, *apartFrom;

  Identity(const llvm::Instruction& instruction, const llvm::Value* address)
      : variable(variableOf(address)), scopes(instruction.getMetadata(llvm::LLVMContext::MD_alias_scope)),
        apartFrom(instruction.getMetadata(llvm::LLVMContext::MD_noalias)) {}
  bool operator==(const Identity&) const = default;
};

class FillSets {
public:
  explicit FillSets(const llvm::Function& kernel) {
    for (const llvm::Instruction& instruction : llvm::instructions(kernel)) {
      if (const auto* declaration = llvm::dyn_cast<llvm::NoAliasScopeDeclInst>(&instruction)) {
        if (!instruction.getParent()->isEntryBlock())
          for (const llvm::Metadata* scope : declaration->getScopeList()->operands()) passing_.insert(scope);
      } else if (fillsLds(instruction)) {
        const Identity fill(instruction, instruction.getOperand(1));
        if (sets_.size() < SourceLocation::kFillSets && !llvm::is_contained(sets_, fill)) sets_.push_back(fill);
      }
    }
  }

  uint8_t bitsOf(const llvm::Instruction& instruction) const {
    const bool fills = fillsLds(instruction);
    const llvm::Value* address = fills ? instruction.getOperand(1) : addressOf(instruction);
    if (!address || address->getType()->getPointerAddressSpace() != kLocalSpace) return 0;
    const Identity own(instruction, address);
    unsigned bits = 0;
    for (unsigned set = 0; set < sets_.size(); ++set)
      if (fills ? own == sets_[set] : areApart(own, sets_[set])) bits |= 1U << set;
    return bits;
  }

private:
  bool areApart(const Identity& a, const Identity& b) const {
    return (a.variable && b.variable && a.variable != b.variable) || excludes(a.apartFrom, b.scopes) ||
           excludes(b.apartFrom, a.scopes);
  }

  /// Whether in some domain all of `scopes` are among `apartFrom`.
  bool excludes(const llvm::MDNode* apartFrom, const llvm::MDNode* scopes) const {
    if (!apartFrom || !scopes || std::max(apartFrom->getNumOperands(), scopes->getNumOperands()) > kMaxScopes)
      return false;
    const auto domainOf = [](const llvm::Metadata* scope) {
      const auto* node = llvm::dyn_cast_or_null<llvm::MDNode>(scope);
      return node ? llvm::AliasScopeNode(node).getDomain() : nullptr;
    };
    const auto isExcluded = [&](const llvm::Metadata* scope) {
      return !passing_.contains(scope) && llvm::is_contained(apartFrom->operands(), scope);
    };
    return llvm::any_of(scopes->operands(), [&](const llvm::Metadata* one) {
      const auto agrees = [&](const llvm::Metadata* other) {
        return domainOf(other) != domainOf(one) || isExcluded(other);
      };
      return domainOf(one) && llvm::all_of(scopes->operands(), agrees);
    });
  }

  llvm::SmallVector<Identity, SourceLocation::kFillSets> sets_;
  /// Scopes that may be declared anew on each round of a loop, and say nothing of a load from the round before.
  llvm::SmallPtrSet<const llvm::Metadata*, 4> passing_;
};

} // namespace

bool declaresLdsFills(const llvm::Module& module) {
  return llvm::any_of(module, [](const llvm::Function& function) { return fillsLds(function); });
}

llvm::DenseMap<const llvm::Instruction*, uint8_t> findLdsFills(const llvm::Function& kernel) {
  const FillSets sets(kernel);
  llvm::DenseMap<const llvm::Instruction*, uint8_t> found;
  for (const llvm::Instruction& instruction : llvm::instructions(kernel))
    if (const uint8_t bits = sets.bitsOf(instruction)) found[&instruction] = bits;
  return found;
}

} // namespace burin::import
