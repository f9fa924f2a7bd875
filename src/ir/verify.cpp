#include "ir/verify.h"

#include "ir/cfg.h"

#include <llvm/ADT/StringRef.h>

namespace burin {
namespace {

using llvm::StringRef;

/// Matches types against the names of one signature, and remembers what its letters stand for.
class SignatureMatch {
public:
  bool accepts(StringRef name, Type type) {
    if (name == "*") return true;
    if (name == "-") return type.isVoid();
    if (name.size() > 1) { // a scalar, as in "i32"
      unsigned width = 0;
      name.drop_front().getAsInteger(10, width);
      return type == (name.front() == 'f' ? Type::floating(width) : Type::integer(width));
    }
    switch (name.front()) {
    case 'I': return type.isInt() && same(main_, type) && same(lanes_, type.lanes());
    case 'F': return type.isFloat() && same(main_, type) && same(lanes_, type.lanes());
    case 'T': return same(main_, type) && same(lanes_, type.lanes());
    case 'B': return type.isBool() && same(lanes_, type.lanes());
    case 'i': return type.isInt() && same(lanes_, type.lanes());
    case 'f': return type.isFloat() && same(lanes_, type.lanes());
    case 'p': return type.isPointer() && same(lanes_, type.lanes());
    case 'E': return same(element_, type);
    default: return false;
    }
  }
  bool elementFits() const { return !element_ || !main_ || main_->element() == element_; }

private:
  template <typename T>
  static bool same(std::optional<T>& seen, T value) {
    if (!seen) seen = value;
    return seen == value;
  }

  std::optional<Type> main_, element_;
  std::optional<unsigned> lanes_;
};

class Verifier {
public:
  Verifier(const Module& module, const Function& function)
      : module_(module), types_(module.types), function_(function) {}

  std::optional<Fault> run() {
    checkEdges();
    if (!fault_) checkPlaces();
    if (fault_) return fault_;
    const Dominators dominators(function_);
    for (block_ = 0; block_ < function_.blocks.size() && !fault_; ++block_) {
      for (const Value value : function_.blocks[block_].insts) {
        value_ = value;
        if (checkOperands(dominators) && checkSignature()) checkParticulars();
      }
    }
    return fault_;
  }

private:
  bool require(bool holds, const char* cause) {
    if (!holds && !fault_) fault_ = Fault{value_, std::string(cause) + " (in b" + std::to_string(block_) + ")"};
    return holds;
  }

  void checkEdges() {
    using Edge = std::pair<BlockId, BlockId>;
    std::vector<Edge> outgoing, incoming;
    const size_t count = function_.blocks.size();
    for (block_ = 0; block_ < count; ++block_) {
      const Block& block = function_.blocks[block_];
      for (const BlockId succ : block.succs) outgoing.emplace_back(block_, succ);
      for (const BlockId pred : block.preds) incoming.emplace_back(pred, block_);
      if (block_ == 0)
        require(block.preds.empty(), "the entry has a predecessor");
      else
        require(std::ranges::any_of(block.preds, [&](BlockId pred) { return pred < block_; }),
                "a block is unreachable, or stands before all its predecessors");
    }
    std::ranges::sort(outgoing);
    std::ranges::sort(incoming);
    if (const auto twice = std::ranges::adjacent_find(outgoing); twice != outgoing.end()) {
      block_ = twice->first;
      require(false, "a successor is listed twice");
    }
    if (const auto [out, in] = std::ranges::mismatch(outgoing, incoming);
        out != outgoing.end() || in != incoming.end()) {
      block_ = out != outgoing.end() ? out->first : in->second;
      require(false, "successors and predecessors disagree");
    }
  }

  /// Also notes where each value stands, for checkOperands.
  void checkPlaces() {
    homes_.assign(function_.size(), kNoBlock);
    positions_.resize(function_.size());
    for (block_ = 0; block_ < function_.blocks.size(); ++block_) {
      const std::vector<Value>& insts = function_.blocks[block_].insts;
      value_ = kNoValue;
      require(!insts.empty(), "a block is empty");
      for (size_t position = 0; position < insts.size(); ++position) {
        if (!require(insts[position] < function_.size(), "a block lists a value that does not exist")) return;
        value_ = insts[position];
        const Op op = function_.op(value_);
        require(!is(op, trait::Leaf), "a leaf stands in a block");
        require(homes_[value_] == kNoBlock, "an instruction is listed twice");
        require(is(op, trait::Terminator) == (position + 1 == insts.size()), "a block must end in its one terminator");
        require(op != Op::Phi || position == 0 || function_.op(insts[position - 1]) == Op::Phi,
                "a phi is not at the top");
        homes_[value_] = block_;
        positions_[value_] = position;
      }
    }
  }

  bool checkLeaf(const Inst& leaf) {
    switch (leaf.op) {
    case Op::Param:
      return require(leaf.imm < function_.params.size() && function_.params[leaf.imm].type == leaf.type,
                     "no such parameter");
    case Op::GlobalAddress:
      return require(leaf.imm < module_.globals.size() && leaf.type.isPointer(), "no such global");
    case Op::FunctionAddress:
      return require(leaf.imm < module_.functions.size() && leaf.type.isPointer(), "no such function");
    case Op::Composite:
      return require(fills(leaf) &&
                         std::ranges::all_of(function_.operands(leaf),
                                             [&](Value member) { return is(function_.op(member), trait::Constant); }),
                     "a composite constant does not match its type");
    default: return require(leaf.op != Op::None, "an operand is missing");
    }
  }

  bool comesBeforeUse(Value operand, const Dominators& dominators) const {
    if (homes_[operand] == block_) return positions_[operand] < positions_[value_];
    return dominators.dominates(homes_[operand], block_);
  }

  bool checkOperands(const Dominators& dominators) {
    const Values operands = function_.operands(value_);
    const auto& preds = function_.blocks[block_].preds;
    const bool isPhi = function_.op(value_) == Op::Phi;
    if (!require(!isPhi || operands.size() == preds.size(), "a phi needs one operand for each predecessor"))
      return false;
    for (size_t index = 0; index < operands.size() && !fault_; ++index) {
      const Value operand = operands[index];
      if (!require(operand < function_.size(), "an operand does not exist")) break;
      if (is(function_.op(operand), trait::Leaf))
        checkLeaf(function_[operand]);
      else if (require(homes_[operand] != kNoBlock, "an operand stands in no block"))
        require(isPhi ? dominators.dominates(homes_[operand], preds[index]) : comesBeforeUse(operand, dominators),
                "an operand does not dominate its use");
      require(!function_.type(operand).isVoid(), "an operand has no value");
    }
    return !fault_;
  }

  bool checkSignature() {
    return require(fitsSignature(function_, function_[value_]), "the types do not match the operation's signature");
  }

  Type in(unsigned index) const { return function_.type(function_.operand(value_, index)); }
  uint64_t members(Type type) const { return type.kind() == TypeKind::Opaque ? 0 : types_.memberCount(type); }

  /// Whether the operands are the members of the result's type.
  bool fills(const Inst& inst) const {
    if (inst.count != members(inst.type)) return false;
    unsigned index = 0;
    return std::ranges::all_of(function_.operands(inst), [&](Value member) {
      return function_.type(member) == types_.memberType(inst.type, index++);
    });
  }

  bool gepFits(const Inst& inst) const {
    if (!in(0).isPointer() || in(0).element() != inst.type.element()) return false;
    Type indexed = Type::fromRaw(inst.imm);
    for (unsigned index = 1; index < inst.count; ++index) {
      if (!in(index).isInt()) return false;
      if (index == 1) continue; // the first index counts whole elements, and steps into none
      const Inst& step = function_[function_.operand(value_, index)];
      const bool isField = indexed.kind() == TypeKind::Struct;
      if (indexed.kind() == TypeKind::Opaque || (isField && (step.op != Op::Const || step.imm >= members(indexed))))
        return false;
      indexed = types_.memberType(indexed, isField ? step.imm : 0);
    }
    return true;
  }

  bool callFits(const Inst& inst) const {
    if (inst.imm >= module_.functions.size()) return false;
    const Function& callee = module_.functions[inst.imm];
    const size_t count = callee.params.size();
    if (callee.result != inst.type || inst.count < count || (inst.count > count && !callee.attributes.isVariadic))
      return false;
    for (unsigned index = 0; index < count; ++index)
      if (in(index) != callee.params[index].type) return false;
    return true;
  }

  bool switchFits(const Inst& inst, size_t succs) const {
    const Values operands = function_.operands(inst);
    for (unsigned index = 1; index + 1 < inst.count; index += 2) {
      const Inst& place = function_[operands[index + 1]];
      if (!is(function_.op(operands[index]), trait::Constant) || in(index) != in(0) || place.op != Op::Const ||
          place.imm >= succs)
        return false;
    }
    return inst.count % 2 == 1 && succs > 0;
  }

  /// What a signature cannot say.
  bool particularsHold(const Inst& inst) const {
    const size_t succs = function_.blocks[block_].succs.size();
    switch (inst.op) {
    case Op::Trunc:
    case Op::FpTrunc: return inst.type.width() < in(0).width();
    case Op::ZExt:
    case Op::SExt:
    case Op::AnyExt:
    case Op::FpExt: return inst.type.width() > in(0).width();
    case Op::PtrToInt:
    case Op::SpaceCast: return in(0).isPointer();
    case Op::Bitcast:
      return !inst.type.isCompound() && !in(0).isCompound() && types_.bitSize(inst.type) == types_.bitSize(in(0));
    case Op::Eq:
    case Op::Ne:
    case Op::Ult:
    case Op::Ule:
    case Op::Slt:
    case Op::Sle: return in(0).isInt() || in(0).isPointer();
    case Op::Phi:
      return std::ranges::all_of(function_.operands(inst),
                                 [&](Value each) { return function_.type(each) == inst.type; });
    case Op::Construct: return fills(inst);
    case Op::Extract: return inst.imm < members(in(0)) && types_.memberType(in(0), inst.imm) == inst.type;
    case Op::Insert: return inst.imm < members(in(0)) && types_.memberType(in(0), inst.imm) == in(1);
    case Op::ExtractAt: return !in(0).isCompound() && in(0).element() == inst.type && in(1).isInt();
    case Op::InsertAt: return !in(0).isCompound() && in(0).element() == in(1) && in(2).isInt();
    case Op::Shuffle:
      return !inst.type.isCompound() && in(0).element() == inst.type.element() &&
             in(2) == inst.type.withElement(kI32) && is(function_.op(function_.operand(value_, 2)), trait::Constant);
    case Op::Gep: return gepFits(inst);
    case Op::Load:
    case Op::Store:
    case Op::AtomicRmw:
    case Op::CmpXchg: return in(0).isPointer() || in(0).isInt();
    case Op::Call: return callFits(inst);
    case Op::Br: return succs == 1;
    case Op::CondBr: return succs == 2;
    case Op::Switch: return switchFits(inst, succs);
    case Op::Ret: return succs == 0 && inst.count <= 1 && (inst.count ? in(0) : kVoid) == function_.result;
    case Op::Unreachable: return succs == 0;
    default: return true;
    }
  }

  void checkParticulars() {
    if (const Inst& inst = function_[value_]; is(inst.op, trait::Accesses))
      require(inst.access().aliasType < module_.aliasTypes.size() &&
                  inst.access().aliasScopes <= function_.aliasScopes.rows.size(),
              "no such alias type or scopes");
    require(particularsHold(function_[value_]), "the operands or successors do not suit the operation");
  }

  const Module& module_;
  const TypeTable& types_;
  const Function& function_;
  BlockId block_ = 0;
  Value value_ = kNoValue;
  std::vector<BlockId> homes_;
  std::vector<uint32_t> positions_;
  std::optional<Fault> fault_;
};

} // namespace

bool fitsSignature(const ValueGraph& graph, const Inst& inst) {
  const auto in = [&](unsigned index) { return graph.type(graph.operands(inst)[index]); };
  auto [result, names] = StringRef(info(inst.op).signature).split(':');
  SignatureMatch match;
  bool fits = match.accepts(result, inst.type);
  unsigned index = 0;
  for (; fits && !names.empty() && names != "..."; ++index) {
    StringRef name;
    std::tie(name, names) = names.split(',');
    if (index >= inst.count) return false;
    const bool isConditionForAllLanes = inst.op == Op::Select && index == 0 && in(0) == kI1;
    fits = isConditionForAllLanes || match.accepts(name, in(index));
  }
  return fits && match.elementFits() && (names == "..." || index == inst.count);
}

std::optional<Fault> findFault(const Module& module, const Function& function) {
  return Verifier(module, function).run();
}

} // namespace burin
