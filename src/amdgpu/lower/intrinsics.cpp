#include "amdgpu/lower/intrinsics.h"

#include "amdgpu/cache_policy.h"
#include "amdgpu/constants.h"
#include "amdgpu/dpp.h"
#include "amdgpu/lower/fold_lanes.h"
#include "amdgpu/lower/intrinsic_rows.h"
#include "amdgpu/lower/words.h"
#include "amdgpu/machine.h"
#include "amdgpu/memory_ops.h"
#include "amdgpu/output/encode.h"
#include "amdgpu/schedule/masked_barriers.h"
#include "amdgpu/sub_dword.h"
#include "ir/rule_log.h"

namespace burin::amdgpu {
namespace {

using enum Opcode;

bool isZero(const Function& f, Value dwords) {
  const auto isZeroWord = [&](Value value) { return f.isConst(value, 0); };
  return isZeroWord(dwords) || (f.op(dwords) == Op::Construct && std::ranges::all_of(f.operands(dwords), isZeroWord));
}

// Selectors for amd.perm(old, new), which put the low part of `new` into one part of `old`.
constexpr uint32_t kIntoHalf[] = {permSelector({0, 1, 6, 7}), permSelector({4, 5, 0, 1})};
constexpr uint32_t kIntoByte[] = {permSelector({0, 5, 6, 7}), permSelector({4, 0, 6, 7}), permSelector({4, 5, 0, 7}),
                                  permSelector({4, 5, 6, 0})};

/// A call, on its way to being the instruction of its row.
class PlainCall {
public:
  PlainCall(Builder& b, Value call, const IntrinsicRow& row, const Subtarget& target)
      : b_(b), f_(b.function), call_(call), type_(f_.type(call)), row_(row), target_(target), chip_(*target.chip),
        plain_{.opcode = row.opcode, .negated = row.negated} {}

  /// Gives kNoValue if the instruction cannot do what the arguments ask.
  Value lower() {
    if (row_.opcode == none) return Builder::kErased;
    if (row_.opcode == v_permlane64_b32 && (target_.waveSize == 32 || isPlainlyUniform(b_, f_.operand(call_, 0))))
      return noteFold(b_, "fold same_halves", f_[call_], f_.operand(call_, 0));
    for (unsigned i = 0; i < row_.arguments.size(); ++i)
      if (!take(row_.arguments[i], f_.operand(call_, i))) return kNoValue;
    if (!chip_.has(plain_.opcode)) return kNoValue;
    if (row_.opcode == p_barrier) plain_.field = barrier_.imm();
    if (type_.isVoid()) return b_.make(Op::AmdControl, kVoid, sources_, 0, plain_.imm());
    if (mergeSelector_) {
      const Value made = make(kI32);
      return fromDwords(b_, b_.make(Op::AmdPerm, kI32, {updated_, made, b_.constant(kI32, mergeSelector_)}), type_);
    }
    if (info(row_.opcode).has(OpcodeInfo::Matrix) && !settleMatrix()) return kNoValue;
    dropUnusedOldValue();
    if (updated_) {
      plain_.flags |= MachineInst::kInPlace;
      sources_.push_back(updated_);
    }
    if (swapsPair(row_.opcode)) {
      const Value pair = make(b_.type(updated_));
      return b_.construct(type_, {b_.extract(pair, 0), b_.extract(pair, 1)});
    }
    return wideSource_ ? byDword() : whole();
  }

private:
  bool take(Role role, Value argument) {
    switch (role) {
    case Role::EachDword: wideSource_ = sources_.size(); [[fallthrough]];
    case Role::Source: sources_.push_back(toDwords(b_, argument)); return true;
    case Role::SparseIndex:
      if (!llvm::is_contained({kI8, kI16, kI32}, f_.type(argument))) return false;
      sources_.push_back(toDwords(b_, argument));
      return true;
    case Role::Lane: sources_.push_back(bareLane(b_, argument, target_.waveSize)); return true;
    case Role::Address: sources_.push_back(argument); return true;
    case Role::Updated: updated_ = toDwords(b_, argument); return true;
    case Role::UpdatedSecond: updated_ = b_.construct(kI32.withLanes(2), {updated_, argument}); return true;
    default: return takeConstant(role, f_[argument].imm);
    }
  }

  bool takeConstant(Role role, uint64_t number) {
    switch (role) {
    case Role::IsSigned: plain_.negated |= number << sources_.size(); break;
    case Role::Clamp: plain_.flags |= number ? MachineInst::kClamp : 0; break;
    case Role::Immediate:
      plain_.field = static_cast<uint16_t>(number);
      if (info(row_.opcode).isMemory()) return chip_.globalOffsets.contains(number);
      // An instruction with a source takes it there, as an inline constant.
      return !info(row_.opcode).sourceCount ||
             (signExtend(number, 32) >= kInlineMin && signExtend(number, 32) <= kInlineMax);
    case Role::SelectFirst: plain_.high |= number; break;
    case Role::SelectSecond: plain_.high |= number << 1; break;
    case Role::SelectThird: plain_.high |= number << 2; break;
    case Role::SourceHalf: sources_[0] = b_.withConstant(Op::LShr, sources_[0], 16 * number); break;
    case Role::SourceByte: pickByte(number & 3); break;
    case Role::ResultHalf: mergeSelector_ = kIntoHalf[number != 0]; break;
    case Role::ResultByte: mergeSelector_ = kIntoByte[number & 3]; break;
    case Role::DppControl:
      plain_.flags |= MachineInst::kDpp16;
      plain_.field = number;
      return number < dpp::kQuadControls || dpp::findPattern(number, chip_);
    case Role::DppRows: plain_.field |= (number & 15) << dpp::kRowsShift; break;
    case Role::DppBanks: plain_.field |= (number & 15) << dpp::kBanksShift; break;
    case Role::DppBound: plain_.field |= number << dpp::kBoundShift; break;
    case Role::Dpp8Lanes:
      plain_.flags |= MachineInst::kDpp8;
      plain_.field = number & lowMask(8 * 3); // eight lane numbers of three bits
      return !chip_.has(Chip::kRowBroadcasts);
    case Role::Cbsz: matrix_.cbsz = number; break;
    case Role::Abid: matrix_.abid = number; break;
    case Role::Blgp: matrix_.blgp = number; break;
    case Role::ScaleByteA: matrix_.scaleByteA = number; break;
    case Role::ScaleByteB: matrix_.scaleByteB = number; break;
    case Role::BarrierMask: barrier_.mask = number; break;
    case Role::GroupSize:
      barrier_.isGroup = true;
      barrier_.size = std::min<uint64_t>(number, BarrierFields::kMaxSize);
      break;
    case Role::GroupPipeline: barrier_.pipeline = number; break;
    case Role::LdsBytes: plain_.opcode = loadToLds(number).global; break;
    case Role::CachePolicy: plain_.flags = cachePolicyFlags(chip_, row_.opcode, number); break;
    case Role::MustBeFalse: return number == 0;
    default: break;
    }
    return true;
  }

  void pickByte(unsigned byte) {
    if (sdwa::widensFp8(row_.opcode) && chip_.has(Chip::kSubDword)) {
      plain_.flags |= MachineInst::kSubDword;
      plain_.field = sdwa::fields(byte, sdwa::kWhole);
    } else {
      sources_[0] = b_.withConstant(Op::LShr, sources_[0], 8 * byte);
    }
  }

  /// Whether the factors have the sizes that the product reads. Narrow formats read fewer than they are given.
  bool fitFactors() {
    const OpcodeInfo& row = info(row_.opcode);
    if (!row.has(OpcodeInfo::OfAnyFormat))
      return std::ranges::equal(
          sources_, std::span(row.sources, sources_.size()), {}, [&](Value value) { return b_.type(value).lanes(); },
          [&](OperandType type) { return dwords(type, target_.waveSize); });
    for (unsigned i = 0; i < 2; ++i) {
      // A lane has 32 elements, and so a dword for each of their bits.
      const unsigned count = narrowFormatBits(i == 0 ? matrix_.cbsz : matrix_.blgp);
      if (count == 0 || count > b_.type(sources_[i]).lanes()) return false;
      llvm::SmallVector<Value, 8> words;
      for (unsigned word = 0; word < count; ++word) words.push_back(b_.extract(sources_[i], word));
      sources_[i] = b_.construct(kI32.withLanes(count), words);
    }
    return true;
  }

  /// Checks a matrix product, and drops the scales and the sum that it can do without. False if the chip cannot do it.
  bool settleMatrix() {
    plain_.field = matrix_.imm();
    if (plain_.field && info(row_.opcode).has(OpcodeInfo::OfDoubles) && !chip_.has(Chip::kNegatedFactors)) return false;
    const auto fillsDwords = [&](const Parameter& given) {
      return !given.type.isVector() || b_.types.bitSize(given.type) % 32 == 0;
    };
    if (!std::ranges::all_of(b_.module.functions[f_[call_].imm].params, fillsDwords) || !fitFactors()) return false;
    const bool hasScales = sources_.size() == 4;                                 // after the two factors
    if (hasScales && f_.isConst(sources_[2], 0) && f_.isConst(sources_[3], 0)) { // how to ask for none
      plain_.opcode =
          row_.opcode == v_mfma_scale_f32_16x16x128_f8f6f4 ? v_mfma_f32_16x16x128_f8f6f4 : v_mfma_f32_32x32x64_f8f6f4;
      sources_.resize(2);
    }
    // A sum of zero is an inline constant, unless the result's registers must be the sum's.
    const bool keepsOtherHalves = chip_.has(Chip::kHalfRegisters) && type_.width() == 16;
    if (isZero(f_, updated_) && !info(row_.opcode).has(OpcodeInfo::Sparse) && !keepsOtherHalves) {
      sources_.push_back(b_.constant(kI32, 0));
      updated_ = kNoValue;
    }
    return true;
  }

  /// A move between lanes that writes every lane needs no value from before.
  void dropUnusedOldValue() {
    const bool isDpp = plain_.flags & MachineInst::kDpp16;
    // The op_sel bits of a permute say that a lane whose source is inactive reads it all the same, or reads zero.
    const bool writesAll = isDpp ? (plain_.field & dpp::kWritesAll) == dpp::kWritesAll
                                 : info(row_.opcode).has(OpcodeInfo::Permutes) && plain_.high;
    if (updated_ && writesAll)
      updated_ = noteFold(b_, "fold old_value_unused", f_[call_], isDpp ? kNoValue : b_.undef(b_.type(updated_)));
  }

  Value make(Type type) {
    const OpcodeInfo& made = info(plain_.opcode);
    const Op op = made.isVectorAlu()           ? Op::AmdInstruction
                  : made.has(OpcodeInfo::Load) ? Op::AmdTransposed
                                               : Op::AmdState;
    return b_.make(op, type, sources_, 0, plain_.imm());
  }

  Value whole() {
    const OpcodeInfo& made = info(row_.opcode);
    // A transposing load from global memory gives a wave of 64 half as many registers, which the opcode table cannot
    // say.
    if (made.format == Format::Global && target_.waveSize == 64) return kNoValue;
    const Type result = kI32.withLanes(dwords(made.results[0], target_.waveSize));
    return dwordsFor(b_, type_) == result ? fromDwords(b_, make(result), type_) : kNoValue;
  }

  Value byDword() {
    const Value moved = sources_[*wideSource_];
    return mapDwords(b_, type_, [&](unsigned index) {
      sources_[*wideSource_] = b_.extract(moved, index);
      if (updated_) sources_.back() = b_.extract(updated_, index);
      return make(kI32);
    });
  }

  Builder& b_;
  const Function& f_;
  const Value call_;
  const Type type_;
  const IntrinsicRow& row_;
  const Subtarget& target_;
  const Chip& chip_;

  PlainInstruction plain_;
  MatrixFields matrix_;
  BarrierFields barrier_;
  llvm::SmallVector<Value, 4> sources_;
  Value updated_ = kNoValue;
  std::optional<unsigned> wideSource_; // the source that is taken a dword at a time
  uint32_t mergeSelector_ = 0;         // the selector of a v_perm that puts the result into `updated_`
};

} // namespace

Value lowerPlainIntrinsic(Builder& b, Value call, const Subtarget& target) {
  const IntrinsicRow* row = findIntrinsicRow(b.module.functions[b.function[call].imm], *target.chip);
  return row && !b.type(call).isBool() ? PlainCall(b, call, *row, target).lower() : kNoValue;
}

} // namespace burin::amdgpu
