#include "llvm_reader.h"

#include "import/source/body.h"

#include <llvm/AsmParser/LLParser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>

namespace burin::oracle {
namespace {

using namespace source;
using llvm::cast;
using llvm::dyn_cast;
using llvm::isa;
using source::Linkage;
using source::Module;
using source::Symbol;
using source::Type;

/// Debug information is not upgraded: that step aborts on invalid IR.
class Parsed {
public:
  explicit Parsed(std::string_view bytes) {
    const llvm::StringRef input = bytes;
    input.size() >= 4 && llvm::isBitcode(input.bytes_begin(), input.bytes_end()) ? readBitcode(input) : readText(input);
    if (!complaint.empty()) return;
    llvm::raw_string_ostream stream(complaint);
    bool hasBrokenDebugInfo = false;
    if (!llvm::verifyModule(*module, &stream, &hasBrokenDebugInfo)) complaint.clear();
  }

  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
  std::string complaint;

private:
  void readBitcode(llvm::StringRef bytes) {
    llvm::Error error = llvm::getLazyBitcodeModule({bytes, ""}, context).moveInto(module);
    if (!error)
      for (llvm::Function& function : *module)
        if (!error) error = function.materialize();
    complaint = llvm::toString(std::move(error));
  }

  void readText(llvm::StringRef text) {
    llvm::SourceMgr sources;
    sources.setDiagHandler([](const llvm::SMDiagnostic&, void*) {});
    text = sources.getMemoryBuffer(sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(text), {}))
               ->getBuffer();
    module = std::make_unique<llvm::Module>("", context);
    llvm::SMDiagnostic error;
    if (llvm::LLParser(text, sources, error, module.get(), nullptr, context).Run(false, withTargetsLayout))
      complaint = (error.getMessage() + "\n" + error.getLineContents()).str();
  }

  /// The target's layout settles the alignments that the text leaves out. A stack in space 4 stays there.
  static std::optional<std::string> withTargetsLayout(llvm::StringRef own, llvm::StringRef layout) {
    return llvm::Triple(!triple.empty() ? triple
                        : own.empty()   ? "amdgcn-amd-amdhsa"
                                        : own)
               .computeDataLayout() +
           (layout.contains("-A4") ? "-A4" : "");
  }
};

template <typename Row, size_t kCount>
unsigned placeOf(const Row (&rows)[kCount], std::string_view text) {
  for (unsigned index = 0; index < kCount; ++index) {
    if constexpr (std::is_same_v<Row, std::string_view>) {
      if (rows[index] == text) return index;
    } else if (rows[index].text == text) {
      return index;
    }
  }
  fail(Failure::Kind::Unsupported, "the oracle does not know " + llvm::Twine(text));
}

Flags flagsOf(const llvm::User& user) {
  const auto when = [](bool holds, Flags flags) { return holds ? flags : Flags{}; };
  if (const auto* gep = dyn_cast<llvm::GEPOperator>(&user))
    return when(gep->isInBounds(), flag::InBounds) | when(gep->hasNoUnsignedSignedWrap(), flag::NoSignedWrap) |
           when(gep->hasNoUnsignedWrap(), flag::NoUnsignedWrap);
  const auto* inst = dyn_cast<llvm::Instruction>(&user);
  if (!inst) return 0;
  if (isa<llvm::FPMathOperator>(inst))
    return when(inst->hasNoNaNs(), flag::NoNaN) | when(inst->hasNoInfs(), flag::NoInf) |
           when(inst->hasNoSignedZeros(), flag::NoSignedZero) | when(inst->hasAllowReciprocal(), flag::Reciprocal) |
           when(inst->hasAllowContract(), flag::Contract) | when(inst->hasApproxFunc(), flag::Approximate) |
           when(inst->hasAllowReassoc(), flag::Reassociate);
  if (isa<llvm::OverflowingBinaryOperator, llvm::TruncInst>(inst))
    return when(inst->hasNoSignedWrap(), flag::NoSignedWrap) | when(inst->hasNoUnsignedWrap(), flag::NoUnsignedWrap);
  if (isa<llvm::PossiblyExactOperator>(inst)) return when(inst->isExact(), flag::Exact);
  if (isa<llvm::PossiblyNonNegInst>(inst)) return when(inst->hasNonNeg(), flag::NonNegative);
  const auto* disjoint = dyn_cast<llvm::PossiblyDisjointInst>(inst);
  return when(disjoint && disjoint->isDisjoint(), flag::Disjoint);
}

AtomicOrder orderOf(llvm::AtomicOrdering ordering) {
  if (ordering == llvm::AtomicOrdering::NotAtomic) return AtomicOrder::None;
  return static_cast<AtomicOrder>(placeOf(kOrders, llvm::toIRString(ordering)));
}

class LlvmReader final : public Reader {
public:
  LlvmReader(Module& module, File& file, std::string_view bytes)
      : module_(module), types_(module.types), file_(file), parsed_(bytes) {}

  const Producer& producer() override { return producer_; }

  void readDeclarations() override {
    if (!parsed_.complaint.empty()) reject(parsed_.complaint);
    llvm::Module& from = *parsed_.module;
    file_.triple = from.getTargetTriple().str();
    file_.layout = {from.getDataLayout().getProgramAddressSpace(), from.getDataLayout().getAllocaAddrSpace()};
    file_.hasAssembly = !llvm::StringRef(from.getModuleInlineAsm()).trim().empty();
    from.getMDKindNames(kinds_);
    for (const llvm::GlobalValue& each : from.global_values()) {
      symbols_[&each] = file_.symbols.emplace_back(&module_.addSymbol(file_, type(each.getType())));
      if (const auto* function = dyn_cast<llvm::Function>(&each)) functions_[symbols_[&each]] = function;
    }
    for (const llvm::GlobalValue& each : from.global_values()) describe(each, *symbols_[&each]);
    for (const llvm::NamedMDNode& named : from.named_metadata())
      for (module_.namedNodes[named.getName()]; const llvm::MDNode* each : named.operands())
        module_.namedNodes[named.getName()].push_back(node(each));
  }

  void readBody(Symbol& function, Body& body) override {
    const llvm::Function& from = *functions_[&function];
    body_ = &body;
    locals_.clear();
    for (const llvm::Argument& argument : from.args())
      name(locals_[&argument] = Body::argument(argument.getArgNo()), argument);
    for (const llvm::BasicBlock& block : from) locals_[&block] = body.addBlock();
    for (const llvm::Instruction& each : llvm::instructions(from))
      if (!each.getType()->isVoidTy()) name(locals_[&each] = body.addLocal(type(each.getType())), each);
    for (const llvm::BasicBlock& block : from) {
      body.startBlock(locals_[&block]);
      for (const llvm::Instruction& each : block) append(each);
    }
  }

private:
  void name(Ref local, const llvm::Value& value) { body_->locals[local.index()].name = value.getName(); }

  const Type* type(const llvm::Type* from) {
    if (const Type* known = knownTypes_.lookup(from)) return known;
    llvm::SmallVector<const Type*> members;
    for (const llvm::Type* each : from->subtypes()) members.push_back(type(each));
    const Type* made = newType(from, members);
    return knownTypes_[from] = made;
  }

  const Type* newType(const llvm::Type* from, TypeList members) {
    if (from->isIntegerTy()) return types_.integer(from->getIntegerBitWidth());
    if (from->isPointerTy()) return types_.pointer(from->getPointerAddressSpace());
    if (from->isArrayTy()) return types_.array(members[0], from->getArrayNumElements());
    if (from->isFunctionTy()) return types_.function(members, from->isFunctionVarArg());
    if (const auto* vector = dyn_cast<llvm::VectorType>(from))
      return types_.vector(members[0], vector->getElementCount().getKnownMinValue(), vector->isScalableTy());
    if (const auto* target = dyn_cast<llvm::TargetExtType>(from))
      return types_.target(target->getName(), members, target->int_params());
    if (const auto* record = dyn_cast<llvm::StructType>(from)) {
      if (record->isLiteral()) return types_.literalStruct(members, record->isPacked());
      Type* made = types_.identifiedStruct();
      made->name = record->getName();
      if (!record->isOpaque()) types_.setBody(*made, members, record->isPacked());
      return made;
    }
    std::string text;
    llvm::raw_string_ostream(text) << *from;
    return types_.simple(static_cast<Type::Kind>(placeOf(kSimpleTypes, text)));
  }

  Attributes attributes(llvm::AttributeSet set) {
    Attributes made;
    llvm::SmallVector<StringAttribute> strings;
    for (const llvm::Attribute each : set) {
      if (each.isStringAttribute()) {
        strings.push_back({each.getKindAsString(), each.getValueAsString()});
        continue;
      }
      const auto which =
          static_cast<Attribute>(placeOf(kAttributes, llvm::Attribute::getNameFromAttrKind(each.getKindAsEnum())));
      made.add(which);
      if (which == Attribute::Align) made.alignment = each.getValueAsInt();
      if (which == Attribute::Memory)
        made.setMemory(!each.getMemoryEffects().onlyWritesMemory(), !each.getMemoryEffects().onlyReadsMemory());
      if (which == Attribute::Captures && llvm::capturesNothing(each.getCaptureInfo())) made.add(Attribute::NoCapture);
      if (each.isTypeAttribute() && which != Attribute::ElementType) made.pointee = type(each.getValueAsType());
    }
    made.setStrings(strings, module_.arena);
    return made;
  }

  void describe(const llvm::GlobalValue& from, Symbol& to) {
    to.name = from.getName();
    to.type = type(from.getValueType());
    to.linkage = static_cast<Linkage>(from.getLinkage()); // they are in the same order
    to.visibility = static_cast<Visibility>(from.getVisibility());
    if (const auto* object = dyn_cast<llvm::GlobalObject>(&from)) {
      to.section = object->getSection();
      to.attachments.all = copyTo<Attachment>(module_.arena, attachmentsOf(*object));
    }
    if (const auto* variable = dyn_cast<llvm::GlobalVariable>(&from)) {
      to.kind = Symbol::Kind::Variable;
      to.alignment = variable->getAlignment();
      to.isConstant = variable->isConstant();
      to.isThreadLocal = variable->isThreadLocal();
      to.isExternallyInitialized = variable->isExternallyInitialized();
      if (variable->hasInitializer()) to.initializer = value(variable->getInitializer());
    } else if (const auto* function = dyn_cast<llvm::Function>(&from)) {
      to.kind = Symbol::Kind::Function;
      to.hasBody = !function->isDeclaration();
      to.hasLocalUnnamedAddress = function->getUnnamedAddr() == llvm::GlobalValue::UnnamedAddr::Local;
      to.hasPrefixData = function->hasPrefixData() || function->hasPrologueData();
      to.convention = function->getCallingConv();
      to.attributes = attributes(function->getAttributes().getFnAttrs());
      module_.giveParameters(to);
      for (unsigned index = 0; index < to.parameters.size(); ++index)
        to.parameters[index].attributes = attributes(function->getAttributes().getParamAttrs(index));
    } else {
      to.kind = isa<llvm::GlobalAlias>(from) ? Symbol::Kind::Alias : Symbol::Kind::IFunc;
      to.initializer = value(from.getOperand(0));
    }
  }

  llvm::SmallVector<Attachment> attachmentsOf(const auto& holder) {
    llvm::SmallVector<std::pair<unsigned, llvm::MDNode*>> all;
    holder.getAllMetadata(all);
    llvm::SmallVector<Attachment> read;
    for (const auto& [kind, attached] : all)
      if (const Tag tag = tagNamed(kinds_[kind]); tag != Tag::Unread) attach(read, tag, node(attached));
    return read;
  }

  NodeId node(const llvm::Metadata* from) {
    if (!from) return 0;
    if (const NodeId known = nodes_.lookup(from)) return known;
    const NodeId id = nodes_[from] = module_.addNode({});
    Node made{Node::Kind::Other};
    if (const auto* string = dyn_cast<llvm::MDString>(from)) {
      made = {.kind = Node::Kind::String, .text = string->getString()};
    } else if (const auto* constant = dyn_cast<llvm::ConstantAsMetadata>(from)) {
      made = {Node::Kind::Value, value(constant->getValue()).index()};
    } else if (const auto* source = dyn_cast<llvm::DIFile>(from)) {
      made = {Node::Kind::File, node(source->getRawFilename())};
    } else if (const auto* scope = dyn_cast<llvm::DILocalScope>(from)) {
      made = {Node::Kind::Scope, node(scope->getRawFile())};
    } else if (const auto* tuple = dyn_cast<llvm::MDTuple>(from)) {
      llvm::SmallVector<NodeId> operands;
      for (const llvm::Metadata* each : tuple->operands()) operands.push_back(node(each));
      made = {.kind = Node::Kind::Tuple, .operands = copyTo<NodeId>(module_.arena, operands)};
    }
    module_.nodes[id] = made;
    return id;
  }

  Ref value(const llvm::Value* from) {
    if (const Ref local = locals_.lookup(from)) return local;
    if (const auto* wrapped = dyn_cast<llvm::MetadataAsValue>(from))
      return {Ref::Kind::Metadata, node(wrapped->getMetadata())};
    if (const Symbol* symbol = symbols_.lookup(from)) return symbol->address;
    const Type* own = type(from->getType());
    if (const auto* code = dyn_cast<llvm::InlineAsm>(from))
      return module_.assembly(own, code->getAsmString(), code->getConstraintString(), code->hasSideEffects());
    const auto& constant = *cast<llvm::Constant>(from);
    if (isa<llvm::UndefValue>(constant)) return module_.undef(own);
    if (constant.isNullValue()) return module_.null(own);
    if (const auto* integer = dyn_cast<llvm::ConstantInt>(from)) return module_.number(own, integer->getValue());
    if (const auto* real = dyn_cast<llvm::ConstantFP>(from))
      return module_.number(own, real->getValue().bitcastToAPInt());
    if (isa<llvm::DSOLocalEquivalent, llvm::NoCFIValue>(from)) return value(constant.getOperand(0));
    if (isa<llvm::BlockAddress, llvm::ConstantPtrAuth>(from))
      return module_.refused(own, isa<llvm::BlockAddress>(from) ? "blockaddress" : "ptrauth");
    llvm::SmallVector<Ref> operands;
    if (const auto* expression = dyn_cast<llvm::ConstantExpr>(from))
      return module_.expression(operation(constant, expression->getOpcode(), operands));
    for (unsigned index = 0; const llvm::Constant* member = constant.getAggregateElement(index); ++index)
      operands.push_back(value(member));
    return module_.aggregate(own, operands);
  }

  Instruction operation(const llvm::User& user, unsigned opcode, llvm::SmallVector<Ref>& operands) {
    Instruction made{.op = static_cast<Opcode>(placeOf(kOpcodes, llvm::Instruction::getOpcodeName(opcode)))};
    if (info(made.op).form == OpcodeInfo::Form::Refused) refuseOpcode(made.op);
    made.flags = flagsOf(user);
    made.type = type(user.getType());
    const auto addIndices = [&](llvm::ArrayRef<unsigned> indices) {
      for (const unsigned index : indices) operands.push_back(module_.number(types_.integer(32), index));
    };
    if (const auto* call = dyn_cast<llvm::CallInst>(&user)) {
      describeCall(*call, made, operands);
    } else if (const auto* branch = dyn_cast<llvm::BranchInst>(&user); branch && branch->isConditional()) {
      operands = {value(branch->getCondition()), value(branch->getSuccessor(0)), value(branch->getSuccessor(1))};
    } else if (const auto* table = dyn_cast<llvm::SwitchInst>(&user)) {
      operands = {value(table->getCondition()), value(table->getDefaultDest())};
      for (const auto& row : table->cases())
        operands.append({value(row.getCaseValue()), value(row.getCaseSuccessor())});
    } else {
      for (const llvm::Use& use : user.operands()) {
        operands.push_back(value(use));
        if (const auto* phi = dyn_cast<llvm::PHINode>(&user)) operands.push_back(value(phi->getIncomingBlock(use)));
      }
    }
    if (const auto* gep = dyn_cast<llvm::GEPOperator>(&user)) made.stated = type(gep->getSourceElementType());
    if (const auto* extract = dyn_cast<llvm::ExtractValueInst>(&user)) addIndices(extract->getIndices());
    if (const auto* insert = dyn_cast<llvm::InsertValueInst>(&user)) addIndices(insert->getIndices());
    if (const auto* shuffle = dyn_cast<llvm::ShuffleVectorInst>(&user))
      operands.push_back(value(shuffle->getShuffleMaskForBitcode()));
    else if (made.op == Opcode::Shuffle)
      operands.push_back(value(cast<llvm::ConstantExpr>(user).getShuffleMaskForBitcode()));
    if (const auto* comparison = dyn_cast<llvm::CmpInst>(&user)) {
      const llvm::StringRef text = llvm::CmpInst::getPredicateName(comparison->getPredicate());
      made.variant = made.op == Opcode::ICmp ? placeOf(kIntegerPredicates, text) : placeOf(kFloatPredicates, text);
    }
    made.operands = operands;
    return made;
  }

  void describeCall(const llvm::CallInst& call, Instruction& made, llvm::SmallVector<Ref>& operands) {
    made.stated = type(call.getFunctionType());
    made.argumentCount = call.arg_size();
    made.isConvergent = call.getAttributes().hasFnAttr(llvm::Attribute::Convergent);
    if (double ulps = 0; !call.getAttributes().getFnAttr("fpbuiltin-max-error").getValueAsString().getAsDouble(ulps))
      made.maxError = static_cast<float>(ulps);
    made.access.alignLog2 = llvm::Log2(call.getParamAlign(0).valueOrOne());
    made.access.sourceAlignLog2 = llvm::Log2(call.getParamAlign(1).valueOrOne());
    for (const llvm::Value* argument : call.args()) operands.push_back(value(argument));
    if (const auto bundle = call.getOperandBundle(llvm::LLVMContext::OB_convergencectrl)) {
      made.hasToken = true;
      operands.push_back(value(bundle->Inputs[0]));
    }
    operands.push_back(value(call.getCalledOperand()));
  }

  void describeAccess(const llvm::Instruction& from, Instruction& made) {
    const auto take = [&](const auto& access, llvm::AtomicOrdering ordering) {
      made.setAlignment(access.getAlign().value());
      made.access.isVolatile = access.isVolatile();
      made.order = orderOf(ordering);
    };
    if (const auto* load = dyn_cast<llvm::LoadInst>(&from)) take(*load, load->getOrdering());
    if (const auto* store = dyn_cast<llvm::StoreInst>(&from)) take(*store, store->getOrdering());
    if (const auto* fence = dyn_cast<llvm::FenceInst>(&from)) made.order = orderOf(fence->getOrdering());
    if (const auto* update = dyn_cast<llvm::AtomicRMWInst>(&from)) {
      take(*update, update->getOrdering());
      made.variant = placeOf(kUpdates, llvm::AtomicRMWInst::getOperationName(update->getOperation()));
    }
    if (const auto* exchange = dyn_cast<llvm::AtomicCmpXchgInst>(&from)) {
      take(*exchange, exchange->getSuccessOrdering());
      made.failureOrder = orderOf(exchange->getFailureOrdering());
    }
    if (const auto* slot = dyn_cast<llvm::AllocaInst>(&from)) {
      made.setAlignment(slot->getAlign().value());
      made.stated = type(slot->getAllocatedType());
    }
    if (const auto scope = llvm::getAtomicSyncScopeID(&from))
      setScope(made.access, parsed_.context.getSyncScopeName(*scope).value_or(""));
  }

  void append(const llvm::Instruction& from) {
    llvm::SmallVector<Ref> operands;
    Instruction made = operation(from, from.getOpcode(), operands);
    describeAccess(from, made);
    if (const auto* at = llvm::dyn_cast_or_null<llvm::DILocation>(from.getDebugLoc().getAsMDNode()))
      made.location = {at->getLine(), at->getColumn(), node(at->getRawScope())};
    const uint32_t index = body_->append(made);
    body_->attach(index, attachmentsOf(from));
    if (!from.getType()->isVoidTy()) body_->define(index, locals_[&from]);
  }

  Module& module_;
  Types& types_;
  File& file_;
  Parsed parsed_;
  Producer producer_;
  Body* body_ = nullptr;
  llvm::SmallVector<llvm::StringRef> kinds_;
  llvm::DenseMap<const llvm::Type*, const Type*> knownTypes_;
  llvm::DenseMap<const llvm::Value*, Symbol*> symbols_;
  llvm::DenseMap<const Symbol*, const llvm::Function*> functions_;
  llvm::DenseMap<const llvm::Value*, Ref> locals_;
  llvm::DenseMap<const llvm::Metadata*, NodeId> nodes_;
};

} // namespace

std::unique_ptr<source::Reader> open(source::Module& module, source::File& file, std::string_view bytes) {
  return std::make_unique<LlvmReader>(module, file, bytes);
}

std::string complaintAbout(std::string_view bytes) { return Parsed(bytes).complaint; }

} // namespace burin::oracle
