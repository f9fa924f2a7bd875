// What only the optimiser uses: alias types and scopes, assumptions, ranges, lifetimes and wishes for unrolling.
// Leaving any of it out is always right. It is kept for AMDGPU, in functions that no optimiser has seen.
#include "import/translate/translator.h"
#include "ir/cfg.h"

namespace burin::import {
namespace {

/// How long a list in metadata may be, and how deep a tree of alias types.
constexpr size_t kMaxListed = 32;
constexpr unsigned kMaxTypeDepth = 12;

} // namespace

llvm::ArrayRef<NodeId> scopesDeclaredBy(const source::Body& body, const Instruction& instruction) {
  const source::IntrinsicInfo* intrinsic = body.intrinsicOf(instruction);
  if (!intrinsic || intrinsic->id != Intrinsic::experimental_noalias_scope_decl) return {};
  const llvm::ArrayRef<NodeId> scopes = body.module.operandsOf(instruction.operands[0].index());
  body.module.budget.charge(scopes.size());
  return scopes;
}

void FunctionTranslator::startHints() {
  keepsHints_ = target().has(Target::kFullyOptimised) && !function_.attributes.isOptimised;
  if (!keepsHints_) return;
  repeats_ = blocksThatRepeat(function_);
  // A scope that is declared anew on each round of a loop says nothing of two accesses in different rounds.
  for (BlockId block = 0; block < repeats_.size(); ++block) {
    if (!repeats_[block]) continue;
    for (const Instruction& each : body_.instructionsOf(flow_.order[block]))
      for (const NodeId scope : scopesDeclaredBy(body_, each)) scopeBits_[scope] = 0;
  }
}

std::optional<Value> FunctionTranslator::hint(const Instruction& call) {
  if (!keepsHints_) return std::nullopt;
  const Intrinsic id = idOf(call);
  if (id == Intrinsic::assume && call.operands[0].isLocal())
    emit(Op::Assume, kVoid, {operand(call, 0)});
  else if (id == Intrinsic::lifetime_start && repeats_[flow_.ids[call.block]]) // elsewhere it is fresh anyway
    emit(Op::Renew, kVoid, {operand(call, 0)});
  else if (id == Intrinsic::is_constant && call.operands[0].isLocal() && sourceType(call, 0)->isNumber())
    return emit(Op::IsConstant, kI1, {operand(call, 0)});
  else
    return std::nullopt;
  return kNoValue;
}

/// A type is its name and its parent, since each linked file has nodes of its own for the same types.
uint8_t ModuleTranslator::aliasTypeOf(NodeId type, unsigned depth) {
  const std::string_view name = input.stringOf(input.operandOf(type, 0));
  constexpr size_t kMaxScalarFields = 3; // a name, a parent and an offset; a root has only the name
  const size_t fields = input.operandsOf(type).size();
  if (name.empty() || fields > kMaxScalarFields || depth == kMaxTypeDepth) return 0;
  const bool isRoot = fields == 1;
  const uint8_t parent = isRoot ? 0 : aliasTypeOf(input.operandOf(type, 1), depth + 1);
  if (!isRoot && !parent) return 0;
  input.budget.charge(name.size());
  uint8_t& row = aliasTypes_[{name, parent}];
  if (!row && module.aliasTypes.size() <= UINT8_MAX) {
    row = module.aliasTypes.size();
    module.aliasTypes.push_back(parent);
  }
  return row;
}

/// A tag is a struct, the scalar in it that is accessed, and an offset; an old one is only the scalar's type. Only the
/// scalar counts here.
uint8_t ModuleTranslator::aliasType(NodeId tag) {
  const auto [entry, isNew] = aliasTags_.try_emplace(tag);
  if (isNew) {
    const bool isScalarItself = input.nodes[input.operandOf(tag, 0)].kind == source::Node::Kind::String;
    entry->second = aliasTypeOf(isScalarItself ? tag : input.operandOf(tag, 1), 0);
  }
  return entry->second;
}

/// An access that is in two scopes of one domain is apart only from what excludes both. It is taken to be in neither.
uint32_t FunctionTranslator::scopeBits(NodeId list, bool isMembership) {
  const llvm::ArrayRef<NodeId> scopes = input_.operandsOf(list);
  if (scopes.size() > kMaxListed) return 0;
  uint32_t bits = 0;
  for (const NodeId scope : scopes) {
    const NodeId domain = domainOf(input_, scope);
    const auto sharesDomain = [&](NodeId other) { return other != scope && domainOf(input_, other) == domain; };
    if (!domain || (isMembership && llvm::any_of(scopes, sharesDomain))) continue;
    const auto [entry, isNew] = scopeBits_.try_emplace(scope);
    if (isNew && function_.aliasScopes.used < AliasScopes::kMaxScopes)
      entry->second = uint32_t{1} << function_.aliasScopes.used++;
    bits |= entry->second;
  }
  return bits;
}

void FunctionTranslator::noteAliasing(const Instruction& instruction, Access& access) {
  if (instruction.op != Opcode::Load && instruction.op != Opcode::Store) return;
  if (const NodeId tag = instruction.attachments.find(Tag::TypeAlias)) access.aliasType = parent_.aliasType(tag);
  const NodeId within = instruction.attachments.find(Tag::AliasScope),
               apart = instruction.attachments.find(Tag::NoAlias);
  if (within || apart)
    access.aliasScopes =
        function_.aliasScopes.add({scopeBits(within, /*isMembership=*/true), scopeBits(apart, /*isMembership=*/false)});
}

/// Without !noundef, a value outside its range is only poison, and nothing may be assumed of what was stored.
void FunctionTranslator::noteRange(const Instruction& instruction, Value result) {
  if (instruction.op != Opcode::Load && instruction.op != Opcode::Call) return; // it means nothing on the others
  const NodeId range = instruction.attachments.find(Tag::Range);
  const Type type = graph_.type(result);
  if (input_.operandsOf(range).size() != 2 || !instruction.attachments.find(Tag::NoUndef)) return;
  if (!type.isInt() || type.isVector() || type.width() > 64) return;
  const std::optional<uint64_t> first = input_.integerOf(input_.operandOf(range, 0)),
                                end = input_.integerOf(input_.operandOf(range, 1));
  if (!first || !end) return;
  const uint64_t length = *end - *first; // a range may wrap round
  if ((length & lowMask(type.width())) == 0) return;
  if (*first == 0 && *end == 2) return; // every bool of C++ has this, and is cut to one bit at once
  const Value above = *first ? emit(Op::Add, type, {result, graph_.constant(type, -*first)}) : result;
  emit(Op::Assume, kVoid, {emit(Op::Ult, kI1, {above, graph_.constant(type, length)})});
}

/// LLVM has the wish on the branch that closes a loop, and burin on the header.
void FunctionTranslator::noteLoopHint(BlockId block, const Instruction& branch) {
  const llvm::ArrayRef<NodeId> wishes = input_.operandsOf(branch.attachments.find(Tag::Loop));
  if (wishes.empty() || wishes.size() > kMaxListed || function_.blocks[block].succs.size() > 2) return;
  uint32_t hint = kNoUnrollHint;
  for (const NodeId wish : wishes) {
    const std::string_view name = input_.stringOf(input_.operandOf(wish, 0));
    if (name == "llvm.loop.unroll.disable") hint = kNeverUnroll;
    if (name == "llvm.loop.unroll.enable" || name == "llvm.loop.unroll.full") hint = kUnrollAll;
    if (name == "llvm.loop.unroll.count")
      hint = std::min<uint64_t>(input_.integerOf(input_.operandOf(wish, 1)).value_or(0), kUnrollAll);
  }
  // In reverse post-order only an edge that closes a loop goes back. Of two such, the later header is the inner one.
  BlockId header = kNoBlock;
  for (const BlockId succ : function_.blocks[block].succs)
    if (succ <= block && (header == kNoBlock || succ > header)) header = succ;
  if (header != kNoBlock) function_.blocks[header].unrollHint = hint;
}

} // namespace burin::import
