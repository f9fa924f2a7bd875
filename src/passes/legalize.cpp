// The legaliser's sweep, and its handling of phis, vectors, aggregates and signatures. See legalizer.h.
#include "passes/legalizer.h"
#include "passes/split_cost.h"

#include <algorithm>

namespace burin::legal {
namespace {

/// A larger value is refused rather than split.
constexpr uint64_t kMaxSplitBytes = 1 << 18;

/// Each with the operation that joins two of its lanes.
constexpr std::pair<Op, Op> kReductions[] = {
    {Op::ReduceAdd, Op::Add},       {Op::ReduceMul, Op::Mul},         {Op::ReduceAnd, Op::And},
    {Op::ReduceOr, Op::Or},         {Op::ReduceXor, Op::Xor},         {Op::ReduceSMin, Op::SMin},
    {Op::ReduceSMax, Op::SMax},     {Op::ReduceUMin, Op::UMin},       {Op::ReduceUMax, Op::UMax},
    {Op::ReduceFAdd, Op::FAdd},     {Op::ReduceFMul, Op::FMul},       {Op::ReduceMinNum, Op::MinNum},
    {Op::ReduceMaxNum, Op::MaxNum}, {Op::ReduceMinimum, Op::Minimum}, {Op::ReduceMaximum, Op::Maximum},
};

constexpr auto kReductionSteps = [] {
  std::array<Op, kOpCount> steps{};
  for (const auto& [reduction, step] : kReductions) steps[static_cast<unsigned>(reduction)] = step;
  return steps;
}();

Op reductionStep(Op op) { return kReductionSteps[static_cast<unsigned>(op)]; }

bool takesBool(Op op) {
  switch (op) {
  case Op::And:
  case Op::Or:
  case Op::Xor:
  case Op::Eq:
  case Op::Ne:
  case Op::Select:
  case Op::Freeze:
  case Op::ZExt:
  case Op::SExt:
  case Op::AnyExt: return true;
  default: return false;
  }
}

/// Of little-endian bytes, which are 0 past their end.
uint64_t limbOf(const std::string& bytes, size_t limb) {
  const size_t first = limb * 8, end = std::min(bytes.size(), first + 8);
  uint64_t bits = 0;
  for (size_t at = first; at < end; ++at) bits |= uint64_t{static_cast<uint8_t>(bytes[at])} << (at - first) * 8;
  return bits;
}

/// The type in which a value crosses a call: see Legalizer::pack.
Type carrierOf(TypeTable& types, Splits& splits, Type type) {
  if (!splits.isSplit(type) || types.storeSize(type) > kMaxSplitBytes) return type;
  std::vector<Type> leaves;
  splits.flatten(type, leaves);
  for (Type& leaf : leaves)
    if (leaf.isBool()) leaf = widened(leaf);
  if (leaves.size() == 1 && !leaves[0].isAggregate()) return leaves[0];
  return leaves.empty() ? kI8 : types.structOf(std::move(leaves));
}

} // namespace

bool Splits::isSplitAggregate(Type type) {
  if (!legality.hasAggregates || types.storeSize(type) == 0) return true;
  if (const auto known = aggregates_.find(type.row()); known != aggregates_.end()) return known->second;
  const bool split = std::ranges::any_of(types[type].members, [&](Type m) { return m.isBool() || isSplit(m); });
  return aggregates_[type.row()] = split;
}

bool Splits::isStorable(Type type) {
  if (type.isBool()) return false;
  return !isSplit(type) ||
         (legality.carriesVectors && type.isVector() && !type.isPointer() && !isSplit(type.element()));
}

uint64_t Splits::pieceCount(Type type) const {
  if (type.isAggregate()) return types.storeSize(type) ? types.memberCount(type) : 0;
  if (type.isVector()) return type.lanes();
  return hasLimbs(type) ? type.width() / kLimbBits : 1;
}

Type Splits::pieceType(Type type, uint64_t index) const {
  if (type.isAggregate() || type.isVector()) return types.memberType(type, index);
  return hasLimbs(type) ? kI64 : widened(type);
}

void Splits::flatten(Type type, std::vector<Type>& leaves) {
  if (!isSplit(type)) return leaves.push_back(type);
  for (uint64_t i = 0; i < pieceCount(type); ++i) flatten(pieceType(type, i), leaves);
}

bool Legalizer::isLegal(Op op, Type result, Values operands, uint64_t imm) {
  if (isSplit(result)) return false;
  for (const Value operand : operands)
    if (isSplit(type(operand))) return false;
  const auto access = std::bit_cast<Access>(imm);
  switch (op) {
  case Op::Load: return !result.isBool() && isLegalAtomic(op, result, operands[0], access);
  case Op::Store: return !type(operands[1]).isBool() && isLegalAtomic(op, type(operands[1]), operands[0], access);
  case Op::AtomicRmw:
  case Op::CmpXchg: return isLegalAtomic(op, result, operands[0], access);
  case Op::Bitcast: return !result.isBool() && !type(operands[0]).isBool();
  case Op::Select: return !result.isAggregate() || legality.selectsAggregates;
  case Op::Gep: return std::ranges::none_of(operands, [&](Value operand) { return type(operand).isBool(); });
  case Op::ExtractAt:
  case Op::InsertAt: return type(operands[0]).isVector() && !type(operands.back()).isBool();
  case Op::Shuffle: return result.isVector() && type(operands[0]).isVector();
  case Op::MemCpy: return legality.hasMemCpy;
  case Op::MemMove:
  case Op::MemSet: return false;
  case Op::Call: return !isMaskedAccess(context_.module.functions[imm]);
  case Op::Switch: return !type(operands[0]).isBool();
  case Op::Ldexp:
  case Op::Powi: return type(operands[1]).element() == kI32;
  case Op::FrexpExponent: return result.element() == kI32;
  case Op::PtrToInt:
  case Op::FpToSi:
  case Op::FpToUi:
  case Op::FpToSiSat:
  case Op::FpToUiSat: return !result.isBool();
  default:
    if (is(op, trait::Lanewise)) return !type(operands[0]).isBool() || takesBool(op) || isTargetsOwn(op);
    return reductionStep(op) == Op::None;
  }
}

void Legalizer::run() {
  bool needed = false;
  for (const Block& block : function_.blocks) {
    for (const Value value : block.insts) {
      const Inst& inst = function_[value];
      if (isLegal(inst.op, inst.type, function_.operands(inst), inst.imm)) continue;
      needed = true;
      const auto isHuge = [&](Value v) { return isSplit(type(v)) && types.storeSize(type(v)) > kMaxSplitBytes; };
      const bool fills = inst.op == Op::Store && function_.isConst(inst.in[1], 0); // becomes a memset, at any size
      const Values operands = function_.operands(inst).first(fills ? 0 : inst.count);
      const auto huge = std::ranges::find_if(operands, isHuge);
      if (isHuge(value) || huge != operands.end())
        return context_.refuse(function_, value,
                               "a value of " + std::to_string(types.storeSize(type(isHuge(value) ? value : *huge))) +
                                   " bytes is past the limit of " + std::to_string(kMaxSplitBytes),
                               "keep it in memory and copy it with llvm.memcpy");
    }
  }
  if (!needed) return;
  for (BlockId block = 0; block < function_.blocks.size(); ++block) splitPhis(block);
  rewrite(context_.module, function_, nullptr, [&](Builder& builder, Value old, const Inst& inst) {
    const Values operands = function_.operands(inst);
    if (inst.op == Op::Phi || isLegal(inst.op, inst.type, operands, inst.imm)) return kNoValue;
    builder_ = &builder;
    visited_ = old;
    Request request{inst.op, inst.type, {operands.begin(), operands.end()}, inst.flags, inst.imm};
    return expand(request);
  });
}

// The sweep meets a phi before some of its operands, so phis are split beforehand: each predecessor extracts the
// pieces, and the old phi becomes a bundle of new ones.
void Legalizer::splitPhis(BlockId block) {
  const std::span<const Value> view = function_.phis(block);
  if (std::ranges::none_of(view, [&](Value phi) { return isSplit(type(phi)); })) return;
  const std::vector<Value> old(view.begin(), view.end());
  std::vector<Value> phis, bundles;
  for (const Value phi : old) {
    if (!isSplit(type(phi))) {
      phis.push_back(phi);
      continue;
    }
    const Values operands = function_.operands(phi);
    const Pieces parts = splitPhi(block, type(phi), Pieces(operands.begin(), operands.end()), phis, bundles);
    function_[phi].op = Op::Construct;
    function_[phi].imm = kBundle;
    function_.setOperands(phi, parts);
    bundles.push_back(phi);
  }
  std::vector<Value>& insts = function_.blocks[block].insts;
  phis.insert(phis.end(), bundles.begin(), bundles.end());
  phis.insert(phis.end(), insts.begin() + old.size(), insts.end());
  insts = std::move(phis);
}

Pieces Legalizer::splitPhi(BlockId block, Type type, const Pieces& inputs, std::vector<Value>& phis,
                           std::vector<Value>& bundles) {
  Pieces parts;
  for (uint64_t i = 0; i < pieceCount(type); ++i) {
    const Type part = pieceType(type, i);
    Pieces extracted;
    for (unsigned edge = 0; edge < inputs.size(); ++edge) {
      extracted.push_back(function_.add(Op::Extract, part, {inputs[edge]}, 0, i));
      std::vector<Value>& insts = function_.blocks[function_.blocks[block].preds[edge]].insts;
      insts.insert(insts.end() - 1, extracted.back());
    }
    if (isSplit(part)) {
      parts.push_back(function_.add(Op::Construct, part, splitPhi(block, part, extracted, phis, bundles), 0, kBundle));
      bundles.push_back(parts.back());
    } else {
      parts.push_back(function_.add(Op::Phi, part, extracted));
      phis.push_back(parts.back());
    }
  }
  return parts;
}

Value Legalizer::make(Op op, Type type, Values operands, Flags flags, uint64_t imm) {
  if (isLegal(op, type, operands, imm)) return builder_->make(op, type, operands, flags, imm);
  Request request{op, type, {operands.begin(), operands.end()}, flags, imm};
  return expand(request);
}

Value Legalizer::expand(Request& request) {
  Pieces& in = request.in;
  if (isTargetsOwn(request.op)) return call(request);
  switch (request.op) {
  case Op::Construct: return gather(request.type, in);
  case Op::Extract: return piece(in[0], request.imm);
  case Op::Insert: return function_.add(Op::Insert, request.type, in, 0, request.imm); // see `piece`
  case Op::ExtractAt:
  case Op::InsertAt: return chooseLane(request);
  case Op::Shuffle: return shuffle(request);
  case Op::Select:
  case Op::Freeze: return request.type.isVector() ? byLane(request) : byPiece(request);
  case Op::Bitcast: return bitcast(request);
  case Op::Load:
    return request.access().ordering != Ordering::None ? atomic(request) : load(request.type, in[0], request.access());
  case Op::Store:
    if (request.access().ordering != Ordering::None) return atomic(request);
    store(in[0], in[1], request.access());
    return Builder::kErased;
  case Op::AtomicRmw:
  case Op::CmpXchg: return atomic(request);
  case Op::MemCpy:
  case Op::MemMove:
  case Op::MemSet: transfer(request); return Builder::kErased;
  case Op::Alloca: return make(Op::Alloca, request.type, {resize(in[0], kI64)}, 0, request.imm);
  case Op::Gep:
    if (request.type.isVector()) return byLane(request);
    for (Value& index : std::span(in).subspan(1))
      if (type(index).isBool() || isSplit(type(index))) index = resize(index, kI64, Op::SExt);
    return builder_->make(Op::Gep, request.type, in, request.flags, request.imm);
  case Op::PtrToInt:
  case Op::IntToPtr: // only the target can take apart a pointer that is wider than its integers
    if (!request.type.isVector() && types.bitSize(request.type) == types.bitSize(type(in[0]))) return call(request);
    break;
  case Op::Switch: return legalSwitch(request);
  case Op::Call:
    if (isMaskedAccess(context_.module.functions[request.imm])) return masked(request);
    return call(request);
  case Op::CallIndirect:
  case Op::InlineAsm:
  case Op::Ret: return call(request);
  default: break;
  }
  if (const Op step = reductionStep(request.op); step != Op::None) return reduce(request, step);
  return request.type.isVector() ? byLane(request) : integer(request);
}

Value Legalizer::byLane(const Request& request) {
  Pieces results, operands;
  for (unsigned i = 0; i < request.type.lanes(); ++i) {
    operands.clear();
    for (const Value operand : request.in) operands.push_back(lane(operand, i));
    results.push_back(make(request.op, request.type.element(), operands, request.flags, request.imm));
  }
  return gather(request.type, results);
}

Value Legalizer::byPiece(const Request& request) {
  Pieces results, operands;
  for (uint64_t i = 0; i < pieceCount(request.type); ++i) {
    operands.clear();
    for (const Value operand : request.in)
      operands.push_back(type(operand) == request.type ? piece(operand, i) : operand);
    results.push_back(make(request.op, pieceType(request.type, i), operands));
  }
  return gather(request.type, results);
}

Value Legalizer::chooseLane(const Request& request) {
  const Value index = resize(request.in.back(), kI32);
  Pieces members = lanes(request.in[0]);
  if (request.op == Op::InsertAt) {
    for (unsigned i = 0; i < members.size(); ++i)
      members[i] = select(withConstant(Op::Eq, index, i), request.in[1], members[i]);
    return request.type.isVector() ? gather(request.type, members) : members[0];
  }
  // A chain of selects takes a comparison for each lane. A tree takes two instructions for each bit of the index, and
  // each bit halves the lanes that are left.
  constexpr size_t kLongestChain = 7;
  const bool halves = members.size() > kLongestChain;
  for (unsigned bit = 1; halves && members.size() > 1; bit *= 2) {
    const Value isOdd = withConstant(Op::Ne, withConstant(Op::And, index, bit), 0);
    for (size_t i = 0; i < members.size(); i += 2)
      members[i / 2] = i + 1 < members.size() ? select(isOdd, members[i + 1], members[i]) : members[i];
    members.resize((members.size() + 1) / 2);
  }
  Value chosen = members[0];
  for (unsigned i = 1; i < members.size(); ++i) chosen = select(withConstant(Op::Eq, index, i), members[i], chosen);
  return chosen;
}

Value Legalizer::shuffle(const Request& request) {
  const unsigned count = type(request.in[0]).lanes();
  Pieces members;
  for (const Value from : lanes(request.in[2])) {
    const uint64_t index = function_[from].imm;
    const Value source = index < count ? request.in[0] : request.in[1];
    members.push_back(function_.isConst(from) ? lane(source, index % count) : function_.undef(request.type.element()));
  }
  return request.type.isVector() ? gather(request.type, members) : members[0];
}

Value Legalizer::reduce(const Request& request, Op step) {
  Value total = request.in.size() > 1 ? request.in[0] : kNoValue; // fadd and fmul have a value to start from
  for (const Value next : lanes(request.in.back()))
    total = total ? make(step, request.type, {total, next}, request.flags) : next;
  return total;
}

Value Legalizer::call(Request& request) {
  const Function* callee = request.op == Op::Call ? &context_.module.functions[request.imm] : nullptr;
  for (unsigned i = 0; i < request.in.size(); ++i) {
    Value& operand = request.in[i];
    const Type wanted = request.op == Op::Ret                 ? function_.result
                        : callee && i < callee->params.size() ? callee->params[i].type
                                                              : type(operand);
    operand = wanted == type(operand) ? whole(operand) : pack(operand, wanted);
  }
  if (request.op == Op::Ret) return keepWith(request.in);
  const Type result = callee ? callee->result : request.type;
  const Value made = builder_->make(request.op, result, request.in, request.flags, request.imm);
  return result.isVoid() ? Builder::kErased : result == request.type ? made : unpack(made, request.type);
}

Value Legalizer::keepWith(Values operands) {
  function_.setOperands(visited_, operands);
  return kNoValue;
}

Value Legalizer::refuse(const Request& request, std::string cause) {
  context_.refuse(function_, visited_, std::move(cause));
  return request.type.isVoid() ? Builder::kErased : function_.undef(request.type);
}

// An insertion into a split value stands in no block, and is looked through here: copying every piece for each would
// make filling an array quadratic.
Value Legalizer::piece(Value value, uint64_t index) {
  for (; function_.op(value) == Op::Insert; value = function_[value].in[0])
    if (function_[value].imm == index) return function_[value].in[1];
  const Inst inst = function_[value];
  const Type part = pieceType(inst.type, index);
  if (inst.op == Op::Undef || pieceCount(inst.type) == 0) return function_.undef(part);
  if (isBundle(value)) return function_.operand(value, index);
  if (isRetypedParameter(value)) return piece(unpack(function_.param(inst.imm), inst.type), index);
  if (inst.type.isAggregate() || inst.type.isVector()) return builder_->extract(value, index);

  if (inst.op == Op::Const) return constant(part, index ? 0 : inst.imm);
  if (inst.op == Op::Data) { // the piece is one limb, or all those of a widened odd integer
    Pieces limbs;
    for (unsigned limb = index; limb < index + part.width() / kLimbBits; ++limb)
      limbs.push_back(constant(kI64, limbOf(context_.module.blobs[inst.imm], limb)));
    return part == kI64 ? limbs[0] : gather(part, limbs);
  }
  // What is left came whole from a parameter or a call.
  if (!hasLimbs(inst.type)) return builder_->make(Op::AnyExt, part, {value});
  return builder_->extract(builder_->make(Op::Bitcast, kI64.withLanes(pieceCount(inst.type)), {value}), index);
}

Pieces Legalizer::pieces(Value value) {
  Pieces all(pieceCount(type(value)), kNoValue);
  // The latest insertion of each piece counts.
  for (; function_.op(value) == Op::Insert && !all.empty(); value = function_[value].in[0])
    if (Value& inserted = all[function_[value].imm]; !inserted) inserted = function_[value].in[1];
  for (uint64_t i = 0; i < all.size(); ++i)
    if (!all[i]) all[i] = piece(value, i);
  return all;
}

Value Legalizer::gather(Type type, Values pieces) {
  return isSplit(type) ? function_.add(Op::Construct, type, pieces, 0, kBundle) : builder_->construct(type, pieces);
}

Value Legalizer::whole(Value value) {
  const bool isInPieces =
      isBundle(value) || isRetypedParameter(value) || (function_.op(value) == Op::Insert && isSplit(type(value)));
  if (!isInPieces) return value;
  const Type result = type(value);
  Pieces parts = pieces(value);
  if (parts.empty()) return function_.undef(result);
  for (Value& part : parts) part = whole(part);
  if (result.isAggregate() || result.isVector()) return builder_->construct(result, parts);
  if (!hasLimbs(result)) return builder_->make(Op::Trunc, result, parts);
  return builder_->make(Op::Bitcast, result, {builder_->construct(kI64.withLanes(parts.size()), parts)});
}

void Legalizer::collectLeaves(Value value, Pieces& leaves) {
  if (!isSplit(type(value))) return leaves.push_back(type(value).isBool() ? widen(value, Op::ZExt) : value);
  for (const Value part : pieces(value)) collectLeaves(part, leaves);
}

Value Legalizer::pack(Value value, Type carrier) {
  Pieces leaves;
  collectLeaves(value, leaves);
  return leaves.empty() ? constant(carrier, 0) : carrier.isAggregate() ? gather(carrier, leaves) : leaves[0];
}

Value Legalizer::fromLeaves(Type type, Values& leaves) {
  if (!isSplit(type)) {
    const Value leaf = leaves.front();
    leaves = leaves.subspan(1);
    return cast(Op::Trunc, leaf, type);
  }
  Pieces parts;
  for (uint64_t i = 0; i < pieceCount(type); ++i) parts.push_back(fromLeaves(pieceType(type, i), leaves));
  return gather(type, parts);
}

Value Legalizer::unpack(Value carrier, Type wanted) {
  const Pieces leaves = type(carrier).isAggregate() ? pieces(carrier) : Pieces{carrier};
  Values rest = leaves;
  return fromLeaves(wanted, rest);
}

} // namespace burin::legal

namespace burin {

void legalize(Context& context, Function& function, const Legality& legality) {
  legal::Legalizer(context, function, legality).run();
}

void legalizeModule(Context& context, const Legality& legality) {
  checkSplitCost(context, legality);
  if (context.diagnostics.failed()) return;
  TypeTable& types = context.module.types;
  legal::Splits splits(types, legality);
  for (Function& function : context.module.functions) {
    // The driver settles what an intrinsic takes, and what its functions of long vectors do.
    if (function.isDeclaration() && (function.name.starts_with("llvm.") || legality.carriesVectors)) continue;
    function.result = legal::carrierOf(types, splits, function.result);
    for (Parameter& param : function.params) param.type = legal::carrierOf(types, splits, param.type);
  }
  for (Function& function : context.module.functions) legalize(context, function, legality);
}

} // namespace burin
