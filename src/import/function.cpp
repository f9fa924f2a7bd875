// Blocks and instructions, copied in reverse post-order so that only phis refer ahead.
#include "import/translator.h"

#include <llvm/ADT/StringSwitch.h>

namespace burin::import {
namespace {

constexpr unsigned kAmdgpuGlobalSpace = 1, kAmdgpuLocalSpace = 3, kAmdgpuPrivateSpace = 5;

Ordering orderingOf(llvm::AtomicOrdering ordering) {
  switch (ordering) {
  case llvm::AtomicOrdering::NotAtomic: return Ordering::None;
  case llvm::AtomicOrdering::Unordered:
  case llvm::AtomicOrdering::Monotonic: return Ordering::Relaxed;
  case llvm::AtomicOrdering::Acquire: return Ordering::Acquire;
  case llvm::AtomicOrdering::Release: return Ordering::Release;
  case llvm::AtomicOrdering::AcquireRelease: return Ordering::AcquireRelease;
  default: return Ordering::Sequential;
  }
}

/// An unknown scope gets the widest, which is right for any.
Scope scopeNamed(llvm::StringRef name) {
  return llvm::StringSwitch<Scope>(name)
      .Cases({"agent", "device", "cluster"}, Scope::Device)
      .Case("workgroup", Scope::Workgroup)
      .Cases({"wavefront", "subgroup"}, Scope::Subgroup)
      .Case("singlethread", Scope::Thread)
      .Default(Scope::System);
}

/// The one address space to which !mmra limits a fence, or 0. The node is a pair of strings, or a list of pairs.
unsigned fencedSpace(const llvm::FenceInst& fence) {
  const llvm::MDNode* tags = fence.getMetadata(llvm::LLVMContext::MD_mmra);
  if (!tags) return 0;
  bool global = false, local = false, other = false;
  const auto read = [&](const llvm::Metadata* node) {
    const auto* tag = llvm::dyn_cast_or_null<llvm::MDNode>(node);
    if (!tag || tag->getNumOperands() != 2) return;
    if (!tag->getOperand(0).get() || !tag->getOperand(1).get()) return;
    if (!tag->getOperand(0).equalsStr("amdgpu-synchronize-as") && !tag->getOperand(0).equalsStr("amdgpu-as")) return;
    (tag->getOperand(1).equalsStr("global") ? global : tag->getOperand(1).equalsStr("local") ? local : other) = true;
  };
  read(tags);
  for (const llvm::Metadata* tag : tags->operands()) read(tag);
  return other || global == local ? 0 : global ? kAmdgpuGlobalSpace : kAmdgpuLocalSpace;
}

std::optional<RmwOp> rmwOf(llvm::AtomicRMWInst::BinOp operation) {
  switch (operation) {
#define RMW(name, text)                                                                                                \
  case llvm::AtomicRMWInst::name: return RmwOp::name;
    BURIN_RMW_OPS(RMW)
#undef RMW
  default: return std::nullopt;
  }
}

/// None for the "greater" predicates, and for those that are constant.
Op comparisonOf(llvm::CmpInst::Predicate predicate) {
  using llvm::CmpInst;
  switch (predicate) {
  case CmpInst::ICMP_EQ: return Op::Eq;
  case CmpInst::ICMP_NE: return Op::Ne;
  case CmpInst::ICMP_ULT: return Op::Ult;
  case CmpInst::ICMP_ULE: return Op::Ule;
  case CmpInst::ICMP_SLT: return Op::Slt;
  case CmpInst::ICMP_SLE: return Op::Sle;
  case CmpInst::FCMP_OEQ: return Op::FOeq;
  case CmpInst::FCMP_ONE: return Op::FOne;
  case CmpInst::FCMP_OLT: return Op::FOlt;
  case CmpInst::FCMP_OLE: return Op::FOle;
  case CmpInst::FCMP_ORD: return Op::FOrd;
  case CmpInst::FCMP_UEQ: return Op::FUeq;
  case CmpInst::FCMP_UNE: return Op::FUne;
  case CmpInst::FCMP_ULT: return Op::FUlt;
  case CmpInst::FCMP_ULE: return Op::FUle;
  case CmpInst::FCMP_UNO: return Op::FUno;
  default: return Op::None;
  }
}

/// Device libraries choose their code by constant integers, which are known once they are linked.
const llvm::Constant* constantLoaded(const llvm::LoadInst& load) {
  const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(load.getPointerOperand());
  if (!global || !global->isConstant() || !global->hasDefinitiveInitializer() || !load.isSimple()) return nullptr;
  return global->getValueType() == load.getType() ? llvm::dyn_cast<llvm::ConstantInt>(global->getInitializer())
                                                  : nullptr;
}

} // namespace

void FunctionTranslator::run() {
  orderBlocks();
  if (source_.getCallingConv() == llvm::CallingConv::AMDGPU_KERNEL) {
    if (!parent_.hasLdsFills) parent_.hasLdsFills = declaresLdsFills(parent_.source);
    if (*parent_.hasLdsFills) ldsFills_ = findLdsFills(source_);
  }
  const size_t expected = source_.getInstructionCount() * 5 / 4 + source_.arg_size() + 16;
  function_.reserve(expected);
  values_.reserve(expected);
  for (const llvm::Argument& argument : source_.args()) values_[&argument] = function_.param(argument.getArgNo());
  for (BlockId block = 0; block < order_.size(); ++block) translateBlock(block);
  for (BlockId block = 0; block < order_.size(); ++block) completePhis(block);
  parent_.currentInstruction = nullptr;
  std::vector<Value>& entry = function_.blocks[0].insts;
  entry.insert(entry.begin(), expressions_.begin(), expressions_.end());
}

void FunctionTranslator::orderBlocks() {
  struct Visit {
    const llvm::Instruction* terminator;
    unsigned left;
  };
  llvm::SmallVector<Visit, 32> stack;
  blockIds_.assign(source_.getMaxBlockNumber(), kNoBlock);
  const auto enter = [&](const llvm::BasicBlock& block) {
    if (std::exchange(blockIds_[block.getNumber()], 0) == kNoBlock)
      stack.push_back({&block.back(), block.back().getNumSuccessors()});
  };
  enter(source_.getEntryBlock());
  while (!stack.empty()) {
    if (Visit& top = stack.back(); top.left)
      enter(*top.terminator->getSuccessor(--top.left));
    else
      order_.push_back(stack.pop_back_val().terminator->getParent());
  }
  std::ranges::reverse(order_);
  for (BlockId block = 0; block < order_.size(); ++block) blockIds_[order_[block]->getNumber()] = block;
  function_.blocks.resize(order_.size());
  places_.resize(order_.size());
}

void FunctionTranslator::translateBlock(BlockId block) {
  destination_ = &function_.blocks[block].insts;
  destination_->reserve(order_[block]->size());
  const bool isSpirv = parent_.module.arch != Arch::Amdgpu;
  for (const llvm::Instruction& from : *order_[block]) {
    parent_.currentInstruction = &from;
    const size_t first = destination_->size();
    if (from.isTerminator()) {
      terminator(block, from);
    } else if (const Value result = instruction(from)) {
      if (!from.use_empty()) values_[&from] = result;
      if (from.hasName() && destination_->size() > first &&
          (parent_.options.keepAllNames || (isSpirv && llvm::isa<llvm::AllocaInst>(from))))
        function_.valueNames.emplace_back(result, from.getName());
    }
    if (isSpirv && from.hasMetadataOtherThanDebugLoc() && destination_->size() > first)
      parent_.annotate(from, function_, destination_->back());
    const uint8_t ldsFills = ldsFills_.lookup(&from);
    if (!from.getDebugLoc() && !ldsFills) continue;
    SourceLocation location = from.getDebugLoc() ? parent_.location(from) : SourceLocation{};
    location.ldsFills = ldsFills;
    for (const Value made : std::span(*destination_).subspan(first)) function_.setLocation(made, location);
  }
}

void FunctionTranslator::completePhis(BlockId block) {
  if (!llvm::isa<llvm::PHINode>(order_[block]->front())) return;
  const Block& to = function_.blocks[block];
  for (unsigned place = 0; place < to.preds.size(); ++place) places_[to.preds[place]] = place;
  llvm::SmallVector<Value, 8> operands(to.preds.size());
  const Value* next = to.insts.data();
  for (const llvm::PHINode& phi : order_[block]->phis()) {
    parent_.currentInstruction = &phi;
    for (unsigned index = 0; index < phi.getNumIncomingValues(); ++index)
      if (const BlockId pred = blockIds_[phi.getIncomingBlock(index)->getNumber()]; pred != kNoBlock)
        operands[places_[pred]] = value(phi.getIncomingValue(index));
    function_.setOperands(*next++, operands);
  }
}

/// Adds the edge if it is new.
unsigned FunctionTranslator::successorPlace(BlockId from, const llvm::BasicBlock* target) {
  const BlockId to = blockIds_[target->getNumber()];
  if (const auto& preds = function_.blocks[to].preds; preds.empty() || preds.back() != from) {
    places_[to] = function_.blocks[from].succs.size();
    function_.addEdge(from, to);
  }
  return places_[to];
}

void FunctionTranslator::terminator(BlockId block, const llvm::Instruction& instruction) {
  for (unsigned index = 0, count = instruction.getNumSuccessors(); index < count; ++index)
    successorPlace(block, instruction.getSuccessor(index));
  const bool chooses = function_.blocks[block].succs.size() > 1;
  llvm::SmallVector<Value, 8> operands;
  Op op = Op::Br;
  if (const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&instruction)) {
    if (chooses) {
      op = Op::CondBr;
      operands.push_back(value(branch->getCondition()));
    }
  } else if (const auto* table = llvm::dyn_cast<llvm::SwitchInst>(&instruction)) {
    if (chooses) {
      op = Op::Switch;
      operands.push_back(value(table->getCondition()));
      for (const auto& row : table->cases())
        operands.append(
            {value(row.getCaseValue()), graph_.constant(kI32, successorPlace(block, row.getCaseSuccessor()))});
    }
  } else if (llvm::isa<llvm::ReturnInst>(instruction)) {
    op = Op::Ret;
    if (instruction.getNumOperands()) operands.push_back(operand(instruction, 0));
  } else {
    op = Op::Unreachable;
    if (!llvm::isa<llvm::UnreachableInst>(instruction)) operation(instruction, instruction.getOpcode()); // refuses it
  }
  emit(op, kVoid, operands);
}

Value FunctionTranslator::instruction(const llvm::Instruction& instruction) {
  using llvm::Instruction;
  switch (instruction.getOpcode()) {
  case Instruction::PHI: return emit(Op::Phi, typeOf(instruction), {}, flagsOf(instruction));
  case Instruction::Call: {
    const auto& site = llvm::cast<llvm::CallInst>(instruction);
    return parent_.module.arch == Arch::Vulkan && site.isConvergent() ? convergentCall(site) : call(site);
  }
  case Instruction::Alloca: return stackSlot(llvm::cast<llvm::AllocaInst>(instruction));
  case Instruction::ICmp:
  case Instruction::FCmp: {
    const Value a = operand(instruction, 0), b = operand(instruction, 1);
    return compare(llvm::cast<llvm::CmpInst>(instruction).getPredicate(), a, b, flagsOf(instruction));
  }
  case Instruction::ExtractValue: {
    Value result = operand(instruction, 0);
    for (const unsigned index : llvm::cast<llvm::ExtractValueInst>(instruction).indices())
      result = extractMember(result, index);
    return result;
  }
  case Instruction::InsertValue: {
    const Value aggregate = operand(instruction, 0), member = operand(instruction, 1);
    return insertMember(aggregate, member, llvm::cast<llvm::InsertValueInst>(instruction).getIndices());
  }
  case Instruction::Load:
  case Instruction::Store:
  case Instruction::AtomicRMW:
  case Instruction::AtomicCmpXchg:
  case Instruction::Fence: return memory(instruction);
  default: return operation(instruction, instruction.getOpcode());
  }
}

Value FunctionTranslator::compare(llvm::CmpInst::Predicate predicate, Value a, Value b, Flags flags) {
  const Type type = graph_.type(a).withElement(kI1);
  if (const Op op = comparisonOf(predicate); op != Op::None) return emit(op, type, {a, b}, flags);
  if (const Op op = comparisonOf(llvm::CmpInst::getSwappedPredicate(predicate)); op != Op::None)
    return emit(op, type, {b, a}, flags);
  return graph_.constant(type, predicate == llvm::CmpInst::FCMP_TRUE);
}

Value FunctionTranslator::extractMember(Value aggregate, unsigned index) {
  const Type type = graph_.type(aggregate);
  if (!type.isAggregate()) return aggregate; // the stand-in for a refused type
  return emit(Op::Extract, parent_.module.types.memberType(type, index), {aggregate}, 0, index);
}

Value FunctionTranslator::insertMember(Value aggregate, Value member, llvm::ArrayRef<unsigned> path) {
  llvm::SmallVector<Value, 4> levels{aggregate};
  for (const unsigned index : path.drop_back()) levels.push_back(extractMember(levels.back(), index));
  for (const unsigned index : llvm::reverse(path)) {
    const Value level = levels.pop_back_val();
    member = emit(Op::Insert, graph_.type(level), {level, member}, 0, index);
  }
  return member;
}

Value FunctionTranslator::stackSlot(const llvm::AllocaInst& alloca) {
  StackSlot slot{parent_.type(alloca.getAllocatedType()), llvm::Log2(alloca.getAlign())};
  llvm::SmallVector<Value, 1> count;
  if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(alloca.getArraySize()); !known)
    count.push_back(value(alloca.getArraySize()));
  else if (!known->isOne())
    slot.type = parent_.module.types.arrayOf(slot.type, known->getLimitedValue());
  const Type type = typeOf(alloca);
  if (parent_.module.arch != Arch::Amdgpu || type.space() != 0) return emit(Op::Alloca, type, count, 0, slot.imm());
  // IR written for no particular target has its stack in the generic space.
  return emit(Op::SpaceCast, type, {emit(Op::Alloca, Type::pointer(kAmdgpuPrivateSpace), count, 0, slot.imm())});
}

Access FunctionTranslator::access(const llvm::Instruction& instruction, llvm::Align alignment, bool isVolatile,
                                  llvm::AtomicOrdering ordering, llvm::SyncScope::ID scope) {
  Access access;
  access.alignLog2 = llvm::Log2(alignment);
  access.isVolatile = isVolatile;
  access.ordering = orderingOf(ordering);
  if (access.ordering != Ordering::None) {
    llvm::StringRef name = instruction.getContext().getSyncScopeName(scope).value_or("");
    access.oneSpace = name.consume_back("-one-as") || name == "one-as";
    access.scope = scopeNamed(name);
  }
  if (!instruction.hasMetadataOtherThanDebugLoc()) return access;
  llvm::SmallVector<std::pair<unsigned, llvm::MDNode*>, 4> attached;
  instruction.getAllMetadataOtherThanDebugLoc(attached);
  const auto& kinds = parent_.metadataKinds;
  for (const auto& [kind, node] : attached) {
    access.nontemporal |= kind == llvm::LLVMContext::MD_nontemporal;
    access.invariant |= llvm::isa<llvm::LoadInst>(instruction) && access.isPlain() &&
                        (kind == llvm::LLVMContext::MD_invariant_load || kind == kinds.noClobber);
    access.noFineGrained |= kind == kinds.noFineGrained;
    access.noRemote |= kind == kinds.noRemote;
    access.ignoreDenormal |= kind == kinds.ignoreDenormal;
    if (kind != llvm::LLVMContext::MD_noalias_addrspace) continue;
    for (unsigned index = 0; index + 1 < node->getNumOperands(); index += 2) {
      const auto bound = [&](unsigned at) {
        return llvm::mdconst::extract<llvm::ConstantInt>(node->getOperand(at))->getZExtValue();
      };
      access.notPrivate |= bound(index) <= kAmdgpuPrivateSpace && kAmdgpuPrivateSpace < bound(index + 1);
    }
  }
  return access;
}

Value FunctionTranslator::memory(const llvm::Instruction& instruction) {
  const auto accessOf = [&](const auto& typed) {
    return access(typed, typed.getAlign(), typed.isVolatile(), typed.getOrdering(), typed.getSyncScopeID());
  };
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
    if (const llvm::Constant* known = constantLoaded(*load)) return value(known);
    return emit(Op::Load, typeOf(*load), {operand(*load, 0)}, 0, accessOf(*load).imm());
  }
  if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
    return emit(Op::Store, kVoid, {operand(*store, 1), operand(*store, 0)}, 0, accessOf(*store).imm());
  if (const auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction)) {
    const std::optional<RmwOp> rmw = rmwOf(update->getOperation());
    if (!rmw)
      return refuse(typeOf(*update), "atomicrmw " +
                                         llvm::AtomicRMWInst::getOperationName(update->getOperation()).str() +
                                         " is not supported");
    Access how = accessOf(*update);
    how.rmw = *rmw;
    return emit(Op::AtomicRmw, typeOf(*update), {operand(*update, 0), operand(*update, 1)}, 0, how.imm());
  }
  if (const auto* swap = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction)) {
    Access how = access(*swap, swap->getAlign(), swap->isVolatile(), swap->getMergedOrdering(), swap->getSyncScopeID());
    how.failureOrdering = orderingOf(swap->getFailureOrdering());
    const Value expected = operand(*swap, 1);
    const Value old =
        emit(Op::CmpXchg, graph_.type(expected), {operand(*swap, 0), expected, operand(*swap, 2)}, 0, how.imm());
    return emit(Op::Construct, typeOf(*swap), {old, emit(Op::Eq, kI1, {old, expected})});
  }
  const auto& fence = llvm::cast<llvm::FenceInst>(instruction);
  Access how = access(fence, {}, false, fence.getOrdering(), fence.getSyncScopeID());
  if (parent_.module.arch == Arch::Amdgpu) how.space = fencedSpace(fence);
  return emit(Op::Fence, kVoid, {}, 0, how.imm());
}

} // namespace burin::import
