#include "amdgpu/lower/fold_lanes.h"

#include "amdgpu/intrinsic_names.h"
#include "amdgpu/spaces.h"
#include "ir/rule_log.h"

namespace burin::amdgpu {
namespace {

/// How many operations back uniformity is looked for, and how many a lane read moves up past.
constexpr unsigned kMaxDepth = 6;

struct Predicate {
  Op op;
  bool swapped = false;
};

// By LLVM's numbers. The float ones lie between "never" and "always".
constexpr unsigned kNever = 0, kFirstFloatPredicate = 1, kAlways = 15, kFirstIntegerPredicate = 32;
constexpr Predicate kFloatPredicates[] = {
    {Op::FOeq}, {Op::FOlt, true}, {Op::FOle, true}, {Op::FOlt},       {Op::FOle}, {Op::FOne}, {Op::FOrd},
    {Op::FUno}, {Op::FUeq},       {Op::FUlt, true}, {Op::FUle, true}, {Op::FUlt}, {Op::FUle}, {Op::FUne}};
constexpr Predicate kIntegerPredicates[] = {{Op::Eq},  {Op::Ne},        {Op::Ult, true}, {Op::Ule, true}, {Op::Ult},
                                            {Op::Ule}, {Op::Slt, true}, {Op::Sle, true}, {Op::Slt},       {Op::Sle}};

bool isFalse(const Function& f, Value condition) { return f.isConst(condition, 0) || f.op(condition) == Op::Undef; }

Value ballot(Builder& b, Type type, Value condition) {
  return isFalse(b.function, condition) ? b.constant(type, 0) : b.make(Op::AmdBallot, type, {condition});
}

Value lowerWaveCompare(Builder& b, const Inst& inst, bool isFloat) {
  if (inst.type == kI16) { // the first 16 lanes, as llc has it
    Inst whole = inst;
    whole.type = kI32;
    const Value mask = lowerWaveCompare(b, whole, isFloat);
    return mask ? b.resize(mask, kI16) : kNoValue;
  }
  const Type compared = b.type(inst.in[0]);
  if (compared.isVector() || !isLaneMask(inst.type)) return kNoValue;
  const uint64_t number = b.function[inst.in[2]].imm;
  if (isFloat && (number == kNever || number == kAlways))
    return ballot(b, inst.type, b.constant(kI1, number == kAlways));
  const std::span<const Predicate> predicates =
      isFloat ? std::span<const Predicate>(kFloatPredicates) : kIntegerPredicates;
  const uint64_t row = number - (isFloat ? kFirstFloatPredicate : kFirstIntegerPredicate);
  if (row >= predicates.size()) return b.undef(inst.type); // as llc has it
  const auto [op, swapped] = predicates[row];
  const auto operand = [&](unsigned index) {
    const bool isSigned = op == Op::Slt || op == Op::Sle;
    if (compared.isBool()) return b.cast(isSigned ? Op::SExt : Op::ZExt, inst.in[index], kI32);
    return inst.in[index];
  };
  const Value first = operand(swapped ? 1 : 0), second = operand(swapped ? 0 : 1);
  return ballot(b, inst.type, b.binary(op, first, second));
}

/// In a kernel, a lane that is killed has nothing left to do but return.
Value lowerKill(Builder& b, const Inst& inst) {
  if (b.function.isConst(inst.in[0], 1)) return noteFold(b, "fold kill_of_true", inst, Builder::kErased);
  if (!b.function.attributes.isKernel) return kNoValue;
  const BlockId killed = b.addBlock(), alive = b.addBlock();
  b.branch(inst.in[0], alive, killed);
  b.setBlock(killed);
  b.make(Op::Ret, kVoid);
  b.setBlock(alive);
  return Builder::kErased;
}

bool fillsRegisters(Type type) { return !type.isVector() && type.width() >= 16; }

/// Whether it is among the rows of ops.def from `first` to `last`.
bool isBetween(Op op, Op first, Op last) { return op >= first && op <= last; }

/// The one operand on which lanes may differ, if the operation is as cheap after a lane read as before it.
std::optional<unsigned> varyingOperand(const Builder& b, const Inst& inst) {
  const bool converts = isBetween(inst.op, Op::Trunc, Op::UiToFp) || inst.op == Op::Bitcast;
  if (inst.op == Op::FNeg || converts) return fillsRegisters(b.type(inst.in[0])) ? std::optional(0U) : std::nullopt;
  const bool isArithmetic = isBetween(inst.op, Op::Add, Op::AShr) || isBetween(inst.op, Op::FAdd, Op::FDiv);
  if (!isArithmetic) return std::nullopt;
  for (const unsigned side : {0U, 1U})
    if (isPlainlyUniform(b, inst.in[1 - side])) return side;
  return std::nullopt;
}

/// `read` is amd.readfirstlane or amd.readlane. Gives kNoValue if it is best as it stands.
Value foldLaneRead(Builder& b, Inst read, unsigned waveSize, unsigned depth) {
  const Value data = read.in[0], lane = read.in[1];
  if (isPlainlyUniform(b, data)) return noteFold(b, "fold read_of_uniform", read, data);
  if (read.op == Op::AmdReadLane) read.in[1] = bareLane(b, lane, waveSize);
  const auto make = [&] { return b.make(read.op, read.type, Values(read.in).first(read.count)); };

  Inst source = b.function[data];
  const bool mayMove = depth < kMaxDepth && b.isInThisBlock(data) && b.hasOneUse(data) && fillsRegisters(source.type);
  const std::optional<unsigned> varying = mayMove ? varyingOperand(b, source) : std::nullopt;
  if (!varying) return read.in[1] == lane ? kNoValue : noteFold(b, "fold lane_number", read, make());
  // read(op(x, uniform)) becomes op(read(x), uniform), which the scalar unit may do.
  noteFold(b, "fold read_lane_first", read, data);
  read.in[0] = source.in[*varying];
  read.type = b.type(read.in[0]);
  const Value folded = foldLaneRead(b, read, waveSize, depth + 1);
  source.in[*varying] = folded ? folded : make();
  return b.make(source.op, source.type, Values(source.in).first(source.count), source.flags);
}

Value foldPermute(Builder& b, const Inst& inst, const Subtarget& target) {
  const Value address = inst.in[0], data = inst.in[1]; // the address is four times the number of a lane
  if (isPlainlyUniform(b, data)) return noteFold(b, "fold permute_of_uniform", inst, data);
  if (!isPlainlyUniform(b, address) || target.permutesWithinHalves()) return kNoValue;
  const Value lane = bareLane(b, b.withConstant(Op::LShr, address, 2), target.waveSize);
  return noteFold(b, "fold permute_from_one_lane", inst, b.make(Op::AmdReadLane, kI32, {data, lane}));
}

/// Whether each wave lies within one row of its work-group, and starts at a multiple of its size there.
bool wavesFollowRows(const Function& f, unsigned waveSize) {
  const auto [x, y, z] = f.attributes.requiredGroupSize;
  // A group at the edge of the grid may have shorter rows.
  return f.attributes.isKernel && x && ((y == 1 && z == 1) || (x % waveSize == 0 && f.attributes.uniformGroupSize));
}

/// A shift, a mask or a division that leaves nothing of a work-item's place in its wave.
Value foldWaveNumber(Builder& b, const Inst& inst, unsigned waveSize) {
  const Function& f = b.function;
  const Value id = f.op(inst.in[0]) == Op::ZExt ? f.operand(inst.in[0], 0) : inst.in[0];
  if (f.op(id) != Op::AmdItemIdX || !f.isConst(inst.in[1]) || !wavesFollowRows(f, waveSize)) return kNoValue;
  const uint64_t constant = f[inst.in[1]].imm;
  const bool shifts = inst.op == Op::LShr || inst.op == Op::AShr;
  const bool dependsOnLane = shifts ? std::cmp_less(constant, std::countr_zero(waveSize)) : constant % waveSize != 0;
  if (dependsOnLane) return kNoValue;
  const Value first = b.resize(b.unary(Op::AmdReadFirstLane, id), inst.type);
  return noteFold(b, "fold wave_number", inst, b.binary(inst.op, first, inst.in[1]));
}

} // namespace

bool isPlainlyUniform(const Builder& b, Value value, unsigned depth) {
  const Inst& inst = b.function[value];
  if (is(inst.op, trait::Constant)) return true;
  if (is(inst.op, trait::Uniform)) return b.isInThisBlock(value);
  const bool followsFromOperands =
      inst.op == Op::Load ? inst.access().invariant && inst.access().isPlain() && space::isGlobal(inst.access().space)
                          : is(inst.op, trait::Pure) && !is(inst.op, trait::Divergent) && inst.op != Op::Freeze;
  return followsFromOperands && depth < kMaxDepth && inst.count <= Inst::kInlineOperands &&
         std::ranges::all_of(
             b.function.operands(inst), [&](Value operand) { return isPlainlyUniform(b, operand, depth + 1); });
}

Value bareLane(Builder& b, Value lane, unsigned waveSize) {
  const Function& f = b.function;
  if (f.isConst(lane)) return b.constant(kI32, f[lane].imm % waveSize);
  for (unsigned depth = 0; depth < kMaxDepth && f[lane].count == 2 && f.isConst(f[lane].in[1]); ++depth) {
    const Op op = f.op(lane);
    const uint64_t bits = f[f[lane].in[1]].imm % waveSize;
    const bool keepsLowBits =
        op == Op::And ? bits == waveSize - 1 : bits == 0 && (op == Op::Or || op == Op::Xor || op == Op::Add);
    if (!keepsLowBits) break;
    lane = f[lane].in[0];
  }
  return lane;
}

Value foldLaneOperation(Builder& b, const Inst& inst, const Subtarget& target) {
  switch (inst.op) {
  case Op::AmdMbcntHi: return target.waveSize == 32 ? noteFold(b, "fold no_high_lanes", inst, inst.in[1]) : kNoValue;
  case Op::AmdBallot:
    return isFalse(b.function, inst.in[0]) ? noteFold(b, "fold ballot_of_false", inst, b.constant(inst.type, 0))
                                           : kNoValue;
  case Op::AmdQuadVote:
    return is(b.function.op(inst.in[0]), trait::Constant) ? noteFold(b, "fold vote_of_constant", inst, inst.in[0])
                                                          : kNoValue;
  case Op::AmdReadFirstLane:
  case Op::AmdReadLane: return foldLaneRead(b, inst, target.waveSize, 0);
  case Op::AmdBpermute: return foldPermute(b, inst, target);
  case Op::LShr:
  case Op::AShr:
  case Op::And:
  case Op::UDiv:
  case Op::SDiv: return foldWaveNumber(b, inst, target.waveSize);
  default: return kNoValue;
  }
}

Value lowerLaneCall(Builder& b, Value call) {
  const Inst inst = b.function[call];
  const std::string_view name = amdIntrinsic(b.module.functions[inst.imm]);
  if (name == "kill") return lowerKill(b, inst);
  return name == "icmp" || name == "fcmp" ? lowerWaveCompare(b, inst, name == "fcmp") : kNoValue;
}

} // namespace burin::amdgpu
