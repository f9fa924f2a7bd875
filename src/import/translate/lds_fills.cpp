// Tells which accesses to LDS cannot overlap which loads to LDS, so that they need not wait for them. Loads to LDS with
// the same variable and the same alias scopes form a set. See SourceLocation::ldsFills.
#include "import/translate/translator.h"

namespace burin::import {
namespace {

/// How many offsets are looked through, and how long a list of scopes may be.
constexpr unsigned kMaxSteps = 16, kMaxScopes = 32;

/// The argument of each of these intrinsics that points to LDS.
constexpr unsigned kLdsArgument = 1;

bool fillsLds(const source::Body& body, const Instruction& instruction) {
  const source::IntrinsicInfo* intrinsic = body.intrinsicOf(instruction);
  if (!intrinsic) return false;
  switch (intrinsic->id) {
  case Intrinsic::amdgcn_global_load_lds:
  case Intrinsic::amdgcn_load_to_lds:
  case Intrinsic::amdgcn_raw_buffer_load_lds:
  case Intrinsic::amdgcn_raw_ptr_buffer_load_lds:
  case Intrinsic::amdgcn_struct_buffer_load_lds:
  case Intrinsic::amdgcn_struct_ptr_buffer_load_lds: return true;
  default: return false;
  }
}

/// What is known of where an access goes: its variable, if any, and its !alias.scope and !noalias.
struct Identity {
  const source::Symbol* variable;
  NodeId scopes, apartFrom;

  bool operator==(const Identity&) const = default;
};

class FillSets {
public:
  explicit FillSets(ModuleTranslator& parent) : parent_(parent), input_(parent.input), body_(parent.loader.body) {
    for (const Instruction& instruction : body_.instructions) {
      if (fillsLds(body_, instruction)) {
        const Identity fill = identityOf(instruction, instruction.operands[kLdsArgument]);
        if (sets_.size() < SourceLocation::kFillSets && !llvm::is_contained(sets_, fill)) sets_.push_back(fill);
      } else if (instruction.block != 0) { // the entry is in no loop
        const llvm::ArrayRef<NodeId> scopes = scopesDeclaredBy(body_, instruction);
        redeclared_.insert(scopes.begin(), scopes.end());
      }
    }
  }

  uint8_t bitsOf(const Instruction& instruction) const {
    const bool fills = fillsLds(body_, instruction);
    const Ref address = fills ? instruction.operands[kLdsArgument] : addressOf(instruction);
    if (!address || body_.typeOf(address)->number != kAmdgpuSpaces.group) return 0;
    const Identity own = identityOf(instruction, address);
    unsigned bits = 0;
    for (unsigned set = 0; set < sets_.size(); ++set)
      if (fills ? own == sets_[set] : areApart(own, sets_[set])) bits |= 1U << set;
    return bits;
  }

private:
  /// Of a load, a store, an update or a transposing load.
  Ref addressOf(const Instruction& instruction) const {
    if (instruction.op == Opcode::Store) return instruction.operands[1];
    const source::IntrinsicInfo* intrinsic = body_.intrinsicOf(instruction);
    const bool transposes = intrinsic && intrinsic->name.starts_with("llvm.amdgcn.ds.read.tr");
    return transposes || instruction.op == Opcode::Load || instruction.op == Opcode::AtomicRmw ? instruction.operands[0]
                                                                                               : Ref();
  }

  /// Null for a variable that may share its bytes: one of dynamic size, or with a stated address.
  const source::Symbol* variableOf(Ref pointer) const {
    for (unsigned step = 0; step < kMaxSteps; ++step) {
      const Instruction* offset = pointer.isConstant() ? input_[pointer].expression : body_.definitionOf(pointer);
      if (!offset || offset->op != Opcode::Gep) break;
      pointer = offset->operands[0];
    }
    const source::Symbol* variable = input_.symbolAt(pointer);
    if (!variable || !variable->isVariable() || !variable->isDefined() ||
        variable->attachments.find(Tag::AbsoluteSymbol))
      return nullptr;
    return parent_.module.types.allocSize(parent_.type(variable->type)) ? variable : nullptr;
  }

  Identity identityOf(const Instruction& instruction, Ref address) const {
    return {variableOf(address), instruction.attachments.find(Tag::AliasScope),
            instruction.attachments.find(Tag::NoAlias)};
  }

  bool areApart(const Identity& a, const Identity& b) const {
    return (a.variable && b.variable && a.variable != b.variable) ||
           excludes(input_.operandsOf(a.apartFrom), input_.operandsOf(b.scopes)) ||
           excludes(input_.operandsOf(b.apartFrom), input_.operandsOf(a.scopes));
  }

  /// Whether in some domain all of `scopes` are among `apartFrom`.
  bool excludes(llvm::ArrayRef<NodeId> apartFrom, llvm::ArrayRef<NodeId> scopes) const {
    if (std::max(apartFrom.size(), scopes.size()) > kMaxScopes) return false;
    const auto isExcluded = [&](NodeId scope) {
      return !redeclared_.contains(scope) && llvm::is_contained(apartFrom, scope);
    };
    return llvm::any_of(scopes, [&](NodeId one) {
      const NodeId domain = domainOf(input_, one);
      const auto agrees = [&](NodeId other) { return domainOf(input_, other) != domain || isExcluded(other); };
      return domain && llvm::all_of(scopes, agrees);
    });
  }

  ModuleTranslator& parent_;
  const source::Module& input_;
  const source::Body& body_;
  llvm::SmallVector<Identity, SourceLocation::kFillSets> sets_;
  /// Scopes that may be declared anew on each round of a loop, and say nothing of a load from the round before.
  llvm::DenseSet<NodeId> redeclared_;
};

} // namespace

std::vector<uint8_t> findLdsFills(ModuleTranslator& parent) {
  const source::Body& body = parent.loader.body;
  if (llvm::none_of(body.instructions, [&](const Instruction& each) { return fillsLds(body, each); })) return {};
  const FillSets sets(parent);
  std::vector<uint8_t> bits;
  bits.reserve(body.instructions.size());
  for (const Instruction& instruction : body.instructions) bits.push_back(sets.bitsOf(instruction));
  return bits;
}

} // namespace burin::import
