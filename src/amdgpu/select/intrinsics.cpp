#include "amdgpu/select/intrinsics.h"

#include "amdgpu/dpp.h"
#include "amdgpu/lower/fold_lanes.h"
#include "amdgpu/machine.h"
#include "amdgpu/output/encode.h"
#include "amdgpu/select/buffers.h"
#include "amdgpu/select/intrinsic_rows.h"
#include "amdgpu/select/memory_ops.h"
#include "ir/rule_log.h"

namespace burin::amdgpu {
namespace {

using enum Opcode;

bool isZero(const Function& f, Value dwords) {
  const auto isZeroWord = [&](Value value) { return f.isConst(value, 0); };
  return isZeroWord(dwords) || (f.op(dwords) == Op::Construct && std::ranges::all_of(f.operands(dwords), isZeroWord));
}

/// Whether the factors of a matrix product have the sizes that it reads. Narrow formats read fewer than they are given.
bool fitFactors(Builder& b, PlainInstruction& plain, llvm::SmallVectorImpl<Value>& sources, unsigned waveSize) {
  constexpr unsigned kDwordsOfFormat[8] = {8, 8, 6, 6, 4};
  const OpcodeInfo& row = info(plain.opcode);
  if (!row.name.ends_with("f8f6f4"))
    return std::ranges::equal(
        sources, std::span(row.sources, sources.size()), {}, [&](Value value) { return b.type(value).lanes(); },
        [&](OperandType type) { return dwords(type, waveSize); });
  const auto fields = std::bit_cast<MatrixFields>(uint32_t{plain.field});
  for (unsigned i = 0; i < 2; ++i) {
    const unsigned count = kDwordsOfFormat[i == 0 ? fields.cbsz : fields.blgp];
    if (count == 0 || count > b.type(sources[i]).lanes()) return false;
    llvm::SmallVector<Value, 8> words;
    for (unsigned word = 0; word < count; ++word) words.push_back(b.extract(sources[i], word));
    sources[i] = b.construct(kI32.withLanes(count), words);
  }
  return true;
}

} // namespace

Type dwordsFor(const Builder& b, Type type) { return kI32.withLanes((b.types.bitSize(type) + 31) / 32); }

Value toDwords(Builder& b, Value value) {
  const Type type = b.type(value), dwords = dwordsFor(b, type);
  const unsigned lanes = 32 * dwords.lanes() / type.width();
  llvm::SmallVector<Value, 16> padded(lanes, b.undef(type.element()));
  if (lanes == type.lanes()) return b.cast(Op::Bitcast, value, dwords);
  for (unsigned lane = 0; lane < type.lanes(); ++lane) padded[lane] = b.extract(value, lane);
  return b.cast(Op::Bitcast, b.construct(type.withLanes(lanes), padded), dwords);
}

void appendDwords(Builder& b, Value value, llvm::SmallVectorImpl<Value>& dwords) {
  const Value whole = toDwords(b, value);
  for (unsigned i = 0; i < b.type(whole).lanes(); ++i) dwords.push_back(b.extract(whole, i));
}

Value fromDwords(Builder& b, Value dwords, Type type) {
  const Value padded = b.cast(Op::Bitcast, dwords, type.withLanes(32 * b.type(dwords).lanes() / type.width()));
  llvm::SmallVector<Value, 16> lanes;
  for (unsigned lane = 0; lane < type.lanes(); ++lane) lanes.push_back(b.extract(padded, lane));
  return b.construct(type, lanes);
}

Value lowerPlainIntrinsic(Builder& b, Value call, const Subtarget& target) {
  const unsigned waveSize = target.waveSize;
  const Function& f = b.function;
  const IntrinsicRow* row = findIntrinsicRow(b.module.functions[f[call].imm].name, *target.chip);
  if (!row || f[call].count != row->arguments.size() || f.type(call).isBool()) return kNoValue;
  if (row->opcode == v_permlane64_b32 && (waveSize == 32 || isPlainlyUniform(b, f.operand(call, 0))))
    return noteFold(b, "fold same_halves", f[call], f.operand(call, 0));

  PlainInstruction plain{.opcode = row->opcode, .negated = row->negated};
  llvm::SmallVector<Value, 4> sources;
  Value updated = kNoValue;
  int wide = -1;
  uint32_t merging = 0; // the selector of a v_perm that puts the result into `updated`
  MatrixFields matrix;
  for (unsigned i = 0; i < row->arguments.size(); ++i) {
    const Value argument = f.operand(call, i);
    const uint64_t number = f[argument].imm;
    switch (row->arguments[i]) {
    case 'w': wide = sources.size(); [[fallthrough]];
    case 's': sources.push_back(toDwords(b, argument)); break;
    case 'l': sources.push_back(bareLane(b, argument, waveSize)); break;
    case 'o': updated = toDwords(b, argument); break;
    case 'O': updated = b.construct(kI32.withLanes(2), {updated, argument}); break;
    case 'p': sources.push_back(argument); break;
    case 'n': plain.opcode = loadToLds(number).global; break;
    case 'k': plain.flags = cachePolicyFlags(*target.chip, row->opcode, number); break;
    case '-': plain.negated |= number << sources.size(); break;
    case 'c': plain.flags |= number ? MachineInst::kClamp : 0; break;
    case 'i':
      if (info(row->opcode).isMemory() && !target.chip->globalOffsets.contains(number)) return kNoValue;
      plain.field = static_cast<uint16_t>(number);
      break;
    case '0':
    case '1':
    case '2': plain.high |= number << (row->arguments[i] - '0'); break;
    case 'd':
      if (number >= dpp::kQuadControls && !dpp::findPattern(number, *target.chip)) return kNoValue;
      plain.flags |= MachineInst::kDpp16;
      plain.field = number;
      break;
    case 'r': plain.field |= (number & 15) << dpp::kRowsShift; break;
    case 'b': plain.field |= (number & 15) << dpp::kBanksShift; break;
    case 'z': plain.field |= number << dpp::kBoundShift; break;
    case 'C': matrix.cbsz = number; break;
    case 'A': matrix.abid = number; break;
    case 'B': matrix.blgp = number; break;
    case 'x': matrix.scaleByteA = number; break;
    case 'y': matrix.scaleByteB = number; break;
    case '!':
      if (number) return kNoValue;
      break;
    case 'h':
    case 'q':
      sources[0] = b.withConstant(Op::LShr, sources[0], (number & 3) * (row->arguments[i] == 'h' ? 16 : 8));
      break;
    case 'H': merging = number ? 0x01000504 : 0x07060100; break;
    case 'Q': merging = 0x07060504 & ~(0xffU << 8 * (number & 3)); break;
    case '8':
      if (target.chip->has(Chip::kRowBroadcasts)) return kNoValue;
      plain.flags |= MachineInst::kDpp8;
      plain.field = number & lowMask(24);
      break;
    default: break;
    }
  }
  const bool writesAll = plain.flags & MachineInst::kDpp16 ? (plain.field & dpp::kWritesAll) == dpp::kWritesAll
                                                           : row->name.starts_with("permlane") && plain.high;
  if (updated && writesAll)
    updated = noteFold(b, "fold old_value_unused", f[call],
                       plain.flags & MachineInst::kDpp16 ? kNoValue : b.undef(b.type(updated)));
  const Type type = f.type(call);
  if (row->opcode == none) return Builder::kErased;
  if (!target.chip->has(plain.opcode)) return kNoValue;
  if (type.isVoid()) return b.make(Op::AmdControl, kVoid, sources, 0, plain.imm());

  if (merging) {
    const Value made = b.make(Op::AmdInstruction, kI32, sources, 0, plain.imm());
    return fromDwords(b, b.make(Op::AmdPerm, kI32, {updated, made, b.constant(kI32, merging)}), type);
  }
  if (info(row->opcode).has(OpcodeInfo::Matrix)) {
    plain.field = matrix.imm();
    if (!fitFactors(b, plain, sources, waveSize)) return kNoValue;
    if (sources.size() == 4 && f.isConst(sources[2], 0) && f.isConst(sources[3], 0)) { // the way to ask for no scales
      plain.opcode =
          row->opcode == v_mfma_scale_f32_16x16x128_f8f6f4 ? v_mfma_f32_16x16x128_f8f6f4 : v_mfma_f32_32x32x64_f8f6f4;
      sources.resize(2);
    }
    const bool isSparse = info(row->opcode).has(OpcodeInfo::ReadsResult);
    if (isZero(f, updated) && !isSparse && !target.chip->has(Chip::kHalfRegisters)) {
      sources.push_back(b.constant(kI32, 0));
      updated = kNoValue;
    }
  }
  if (updated) {
    plain.flags |= MachineInst::kInPlace;
    sources.push_back(updated);
  }
  if (swapsPair(row->opcode)) {
    const Value pair = b.make(Op::AmdInstruction, b.type(updated), sources, 0, plain.imm());
    return b.construct(type, {b.extract(pair, 0), b.extract(pair, 1)});
  }
  const Type dwords = dwordsFor(b, type);
  if (wide < 0) {
    if (dwords.lanes() != amdgpu::dwords(info(row->opcode).results[0], waveSize)) return kNoValue;
    const OpcodeInfo& made = info(row->opcode);
    const Op op = made.isVectorAlu()           ? Op::AmdInstruction
                  : made.has(OpcodeInfo::Load) ? Op::AmdTransposed
                                               : Op::AmdState;
    return fromDwords(b, b.make(op, dwords, sources, 0, plain.imm()), type);
  }
  const Value whole = sources[wide];
  llvm::SmallVector<Value, 4> results;
  for (unsigned i = 0; i < dwords.lanes(); ++i) {
    sources[wide] = b.extract(whole, i);
    if (updated) sources.back() = b.extract(updated, i);
    results.push_back(b.make(Op::AmdInstruction, kI32, sources, 0, plain.imm()));
  }
  return fromDwords(b, b.construct(dwords, results), type);
}

} // namespace burin::amdgpu
