// What all pure operations share: operand modifiers, DPP, float modes, NaNs, clamping and packed halves.
#include "isa/table.h"

#include <algorithm>
#include <cfenv>

namespace burin::emulator {
namespace {

using Kind = Operand::Kind;

unsigned widthOf(Type type) {
  if (type == Type::B16 || type == Type::F16 || type == Type::BF16) return 16;
  return type == Type::U64 || type == Type::I64 || type == Type::F64 ? 64 : 32;
}

bool isFloat(Type type) { return type == Type::F16 || type == Type::F32 || type == Type::F64; }

FloatFormat formatOf(Type type) {
  return type == Type::F16 ? kFormat<Half> : type == Type::F32 ? kFormat<float> : kFormat<double>;
}

/// The lane that DPP reads for this one; negative if that falls outside the row.
int dppSource(const Modifiers& dpp, int lane) {
  int row = lane & ~15, column = lane & 15;
  if (dpp.dpp8 != Modifiers::kAbsent) return (lane & ~7) + int(field(dpp.dpp8, 3 * (lane & 7), 3));
  if (dpp.quadPerm != Modifiers::kAbsent) return (lane & ~3) + int(field(dpp.quadPerm, 2 * (lane & 3), 2));
  if (dpp.rowShare != Modifiers::kAbsent) return row + dpp.rowShare;
  if (dpp.rowXmask != Modifiers::kAbsent) return lane ^ dpp.rowXmask;
  if (dpp.rowBroadcast) return dpp.rowBroadcast == 15 ? row - 1 : (lane & 32) - 1;
  if (dpp.waveRol || dpp.waveRor) return (lane + dpp.waveRol - dpp.waveRor) & 63;
  if (dpp.waveShl || dpp.waveShr) return lane + dpp.waveShl == 64 ? -1 : lane + dpp.waveShl - dpp.waveShr;
  if (dpp.rowMirror) return lane ^ 15;
  if (dpp.rowHalfMirror) return lane ^ 7;
  if (dpp.rowRor) return row + ((column - dpp.rowRor) & 15);
  column += dpp.rowShl - dpp.rowShr;
  return column < 0 || column > 15 ? -1 : row + column;
}

class Operation {
public:
  Operation(Wave& wave, const Instruction& instruction)
      : wave_(wave), instruction_(instruction), opcode_(*instruction.opcode), signature_(opcode_.signature),
        modifiers_(instruction.modifiers),
        width_(opcode_.unit == Unit::Salu || opcode_.has(OneLane) ? 1 : wave.chip.waveSize) {
    if (!opcode_.has(Packed)) {
      compute(0, modifiers_.negateLow);
      return;
    }
    compute(modifiers_.opSel, modifiers_.negateLow);
    Lanes::Row low = lanes_.results;
    compute(modifiers_.opSelHigh, modifiers_.negateHigh);
    unsigned shift = widthOf(signature_.result);
    for (unsigned lane : SetBits{lanes_.active}) lanes_.results[lane] = low[lane] | lanes_.results[lane] << shift;
  }

  void commit() const {
    const Operand& result = instruction_.destinations.front();
    if (signature_.flagResult)
      wave_.write(instruction_.destinations.back(), lanes_.flags);
    else if (opcode_.has(WritesScc))
      wave_.scc = lanes_.results[0] != 0;
    if (signature_.result == Type::None) return wave_.write(result, lanes_.flags);
    if (result.kind != Kind::Vector || result.count > 1) {
      for (unsigned lane : SetBits{lanes_.active}) wave_.write(result, lanes_.results[lane], lane);
      return;
    }
    u32* to = wave_.vector(result.first);
    if (result.partBits) return commitPart(to, result.partStart, result.partBits, modifiers_.unusedBits);
    if (widthOf(result.type) == 16 && !instruction_.clearsHighHalf)
      return commitPart(to, result.high ? 16 : 0, 16, Modifiers::Preserved);
    for (unsigned lane : SetBits{lanes_.active}) to[lane] = lanes_.results[lane];
  }

private:
  void commitPart(u32* to, unsigned start, unsigned bits, i32 unused) const {
    u32 kept = unused == Modifiers::Preserved ? ~(lowBits(bits) << start) : 0;
    for (unsigned lane : SetBits{lanes_.active}) {
      u64 value = lanes_.results[lane];
      to[lane] = (to[lane] & kept) | (unused == Modifiers::Sign ? signExtend(value, bits) : field(value, 0, bits))
                                         << start;
    }
  }

  void compute(unsigned highHalves, unsigned negated) {
    lanes_.active = width_ == 1 ? 1 : wave_.exec();
    lanes_.clamp = modifiers_.clamp;
    lanes_.flags = 0;
    for (unsigned i = 0; i < signature_.arity; ++i) {
      const Operand& source = instruction_.sources[i];
      Lanes::Row& row = lanes_.sources[i];
      fetch(source, row);
      if (instruction_.dpp && i == movedSource()) permute(row);
      if (source.isInline() && (isPair(source.type) || opcode_.has(Packed))) spreadConstant(row);
      if (source.type == Type::Flag) continue;
      if (source.partBits) selectPart(source, row);
      if (isPair(source.type))
        arrangeHalves(i, row);
      else
        applyModifiers(source, source.high || (opcode_.has(Packed) && bit(highHalves, i)),
                       source.negate || bit(negated, i), row);
      if (isFloat(source.type) && !opcode_.has(ExactBits)) prepareFloats(source.type, signature_.sources[i], row);
    }
    if (isFloat(signature_.result)) return computeFloats();
    if (modifiers_.clamp && !signature_.saturates) fault("clamp is not modelled for this instruction");
    if (scalesResult()) fault("an output modifier needs a float result");
    opcode_.evaluate(lanes_);
    if (opcode_.has(GivesTwoHalves) && !wave_.mode.keepsOutputDenormals(false)) flushHalves(lanes_.results);
    if (opcode_.has(WideMultiply) && wave_.chip.wideMultiplyOverlapBug) spoilOverlappedResult();
  }

  /// The instruction may read a source after it has begun to write, so the high word is not to be trusted.
  void spoilOverlappedResult() {
    auto overlapped = [&](const Operand& source) { return source.overlaps(instruction_.destinations[0]); };
    if (std::ranges::none_of(instruction_.sources, overlapped)) return;
    for (unsigned lane : SetBits{lanes_.active}) lanes_.results[lane] ^= u64{0xbad0bad0} << 32;
  }

  void fetch(const Operand& source, Lanes::Row& row) {
    if (source.kind != Kind::Vector) {
      u64 value = wave_.read(source);
      if (source.type == Type::Flag)
        for (unsigned lane = 0; lane < width_; ++lane) row[lane] = bit(value, lane);
      else
        std::fill_n(row.begin(), width_, value);
      return;
    }
    std::copy_n(wave_.vector(source.first), width_, row.begin());
    if (source.count == 1) return;
    const u32* high = wave_.vector(source.first + 1);
    for (unsigned lane = 0; lane < width_; ++lane) row[lane] |= u64{high[lane]} << 32;
  }

  /// gfx11 mended the shifts, but not the subtractions.
  unsigned movedSource() const {
    if (!opcode_.has(ReversedOperands) || wave_.llcErrata) return 0;
    return wave_.chip.isBeforeGfx11() || instruction_.name.starts_with("v_subrev");
  }

  void spreadConstant(Lanes::Row& row) const {
    // llc knows of this in v_pk_fmac_f16, but not in the dot products.
    if (wave_.llcErrata && !opcode_.has(Packed)) return;
    u32 repeated = u16(row[0]) * 0x10001U;
    if (opcode_.has(UnclearConstants) && repeated != u32(row[0]))
      fault("the authorities disagree on which halves this inline constant fills");
    if (opcode_.has(RepeatsConstants) && !wave_.chip.isBeforeGfx11()) std::fill_n(row.begin(), width_, repeated);
  }

  void permute(Lanes::Row& row) {
    Lanes::Row original = row;
    for (unsigned lane : wave_.activeLanes()) {
      int from = dppSource(modifiers_, int(lane));
      bool valid = from >= 0 && (modifiers_.fetchInactive || bit(wave_.exec(), from));
      bool readsZero = modifiers_.boundCtrl || modifiers_.dpp8 != Modifiers::kAbsent;
      bool enabled = bit(modifiers_.rowMask, lane / 16) && bit(modifiers_.bankMask, lane / 4 % 4);
      row[lane] = valid ? original[from] : 0;
      if (!enabled || !(valid || readsZero)) lanes_.active &= ~(u64{1} << lane);
    }
  }

  void selectPart(const Operand& source, Lanes::Row& row) const {
    for (unsigned lane = 0; lane < width_; ++lane) {
      u64 part = field(row[lane], source.partStart, source.partBits);
      row[lane] = source.signExtends ? u32(signExtend(part, source.partBits)) : part;
    }
  }

  /// A dot product takes both halves at once, each with its own modifiers.
  void arrangeHalves(unsigned index, Lanes::Row& row) const {
    const Operand& source = instruction_.sources[index];
    unsigned low = bit(modifiers_.opSel, index) ? 16 : 0, high = bit(modifiers_.opSelHigh, index) ? 16 : 0;
    u64 flipped = u64{bit(modifiers_.negateLow, index)} << 15 | u64{bit(modifiers_.negateHigh, index)} << 31;
    constexpr u64 kSigns = 0x8000'8000;
    u64 kept = source.absolute ? ~kSigns : ~u64{0};
    if (source.negate) flipped = kSigns;
    for (unsigned lane = 0; lane < width_; ++lane)
      row[lane] = ((field(row[lane], low, 16) | field(row[lane], high, 16) << 16) & kept) ^ flipped;
    if (keepsNoDenormals()) flushHalves(row);
  }

  void flushHalves(Lanes::Row& row) const {
    for (unsigned lane = 0; lane < width_; ++lane)
      row[lane] = kFormat<Half>.flushed(u16(row[lane])) | kFormat<Half>.flushed(row[lane] >> 16) << 16;
  }

  bool keepsNoDenormals() const {
    return opcode_.has(NoDenormals) || (wave_.chip.olderMatrixUnit && isPair(signature_.sources[0]));
  }

  void applyModifiers(const Operand& source, bool high, bool negate, Lanes::Row& row) const {
    unsigned bits = widthOf(source.type), shift = !high ? 0 : opcode_.has(Packed) ? bits : 16;
    bool plainRegister = source.count * 32 == bits && !high && !negate && !source.absolute;
    if (plainRegister) return;
    u64 sign = u64{1} << (bits - 1), kept = lowBits(bits) & ~(source.absolute ? sign : 0), flipped = negate ? sign : 0;
    for (unsigned lane = 0; lane < width_; ++lane) row[lane] = (row[lane] >> shift & kept) ^ flipped;
  }

  void prepareFloats(Type type, Type wanted, Lanes::Row& row) const {
    FloatFormat format = formatOf(type);
    bool keeps = wave_.mode.keepsInputDenormals(type == Type::F32) || opcode_.has(KeepsInputDenormals);
    if (!keeps || keepsNoDenormals())
      for (unsigned lane : SetBits{lanes_.active}) row[lane] = format.flushed(row[lane]);
    // Outside IEEE mode, min and max treat a signalling NaN as a quiet one.
    if (!wave_.mode.ieee())
      for (unsigned lane : SetBits{lanes_.active}) row[lane] |= format.isNan(row[lane]) ? format.quietBit() : 0;
    if (type != wanted)
      for (unsigned lane : SetBits{lanes_.active}) row[lane] = toBits(float(fromHalfBits(row[lane])));
  }

  bool scalesResult() const { return modifiers_.multiply != modifiers_.divide; }

  void computeFloats() {
    constexpr int kHostRounding[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    bool single = signature_.result == Type::F32;
    unsigned rounding = wave_.mode.rounding(single);
    if (rounding) std::fesetround(kHostRounding[rounding]);
    opcode_.evaluate(lanes_);
    if (rounding) std::fesetround(FE_TONEAREST);
    if (opcode_.has(ExactBits)) return;

    bool flushes = keepsNoDenormals() || !wave_.mode.keepsOutputDenormals(single);
    if (scalesResult() && (wave_.mode.ieee() || wave_.mode.keepsOutputDenormals(single)))
      fault("an output modifier may be ignored in IEEE mode or with denormals on");
    FloatFormat format = formatOf(signature_.result);
    for (unsigned lane : SetBits{lanes_.active}) {
      u64& value = lanes_.results[lane];
      if (format.isNan(value))
        value = chooseNan(lane, format);
      else if (scalesResult())
        value = scaled(value);
      if (flushes) value = format.flushed(value);
      if (modifiers_.clamp) value = clamped(value, format);
    }
  }

  /// The first NaN among the sources, made quiet, or else the default NaN, whose sign differs between hosts.
  u64 chooseNan(unsigned lane, FloatFormat format) const {
    for (unsigned i = 0; i < signature_.arity; ++i) {
      Type type = signature_.sources[i];
      if (!isFloat(type) || !formatOf(type).isNan(lanes_.sources[i][lane])) continue;
      return (type == signature_.result ? lanes_.sources[i][lane] : lanes_.results[lane]) | format.quietBit();
    }
    return format.infinity() | format.quietBit();
  }

  u64 scaled(u64 bits) const {
    double factor = double(modifiers_.multiply) / modifiers_.divide;
    // Adding zero turns -0 into +0, as the hardware does.
    if (signature_.result == Type::F16) return toBits(Half(fromHalfBits(bits) * factor + 0.0));
    if (signature_.result == Type::F32) return toBits(float(fromBits<float>(bits) * factor + 0.0));
    return toBits(fromBits<double>(bits) * factor + 0.0);
  }

  u64 clamped(u64 value, FloatFormat format) const {
    if (format.isNan(value)) return wave_.mode.clampsNanToZero() || wave_.chip.isGfx12() ? 0 : value;
    return value & format.sign() ? 0 : std::min(value, format.one());
  }

  Wave& wave_;
  const Instruction& instruction_;
  const Opcode& opcode_;
  const Signature& signature_;
  const Modifiers& modifiers_;
  unsigned width_;
  Lanes lanes_;
};

} // namespace

void executePure(Wave& wave, const Instruction& instruction) { Operation(wave, instruction).commit(); }

void executeDual(Wave& wave, const Instruction& instruction) {
  Operation first(wave, instruction.halves[0]), second(wave, instruction.halves[1]);
  first.commit();
  second.commit();
}

} // namespace burin::emulator
