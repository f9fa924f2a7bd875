#include "amdgpu/select/intrinsics.h"

#include "amdgpu/dpp.h"
#include "amdgpu/lower/fold_lanes.h"
#include "amdgpu/machine.h"
#include "amdgpu/output/encode.h"
#include "ir/rule_log.h"

namespace burin::amdgpu {
namespace {

/// `arguments` has a letter for each argument of the call:
///   s  the next source         o  the register that is updated in place
///   w  a source of any width, as `o` then is too: there is an instruction for each dword
///   -  whether the next source is signed, which is written as a negation
///   c  the clamp bit           i  the immediate field
///   0 to 2  the op_sel bit of that source
///   d  the DPP control, followed by r and b: its row and bank masks, and z: whether a missing lane reads as zero
///   l  the next source, which is the number of a lane
///   8  the lanes of DPP8       _  ignored
///   C, A, B  an MFMA's cbsz, abid and blgp; x and y: the bytes that hold its scales
///   !  must be false           h  which half of the last source is read, and q: which byte
///   H  which half of `o` is replaced by the low half of the result, and Q: which byte
/// Of the rows for one name, the first whose instruction the chip has is taken.
struct Row {
  std::string_view name; // after "llvm.amdgcn.", and before any types
  Opcode opcode;
  std::string_view arguments;
};

using enum Opcode;
constexpr Row kRows[] = {
    {"wmma.f32.16x16x16.f16", v_wmma_f32_16x16x16_f16, "sso"},
    {"wmma.f32.16x16x16.bf16", v_wmma_f32_16x16x16_bf16, "sso"},
    {"wmma.f16.16x16x16.f16", v_wmma_f16_16x16x16_f16, "sso2"},
    {"wmma.bf16.16x16x16.bf16", v_wmma_bf16_16x16x16_bf16, "sso2"},
    {"wmma.i32.16x16x16.iu8", v_wmma_i32_16x16x16_iu8, "-s-soc"},
    {"wmma.i32.16x16x16.iu4", v_wmma_i32_16x16x16_iu4, "-s-soc"},
    {"wmma.f32.16x16x16.f16", v_wmma_f32_16x16x16_f16_once, "sso"},
    {"wmma.f32.16x16x16.bf16", v_wmma_f32_16x16x16_bf16_once, "sso"},
    {"wmma.f16.16x16x16.f16", v_wmma_f16_16x16x16_f16_once, "sso!"},
    {"wmma.bf16.16x16x16.bf16", v_wmma_bf16_16x16x16_bf16_once, "sso!"},
    {"wmma.i32.16x16x16.iu8", v_wmma_i32_16x16x16_iu8_once, "-s-soc"},
    {"wmma.i32.16x16x16.iu4", v_wmma_i32_16x16x16_iu4_once, "-s-soc"},
    {"wmma.i32.16x16x32.iu4", v_wmma_i32_16x16x32_iu4_once, "-s-soc"},
    {"wmma.f32.16x16x16.fp8.fp8", v_wmma_f32_16x16x16_fp8_fp8_once, "sso"},
    {"wmma.f32.16x16x16.fp8.bf8", v_wmma_f32_16x16x16_fp8_bf8_once, "sso"},
    {"wmma.f32.16x16x16.bf8.fp8", v_wmma_f32_16x16x16_bf8_fp8_once, "sso"},
    {"wmma.f32.16x16x16.bf8.bf8", v_wmma_f32_16x16x16_bf8_bf8_once, "sso"},
    {"mfma.f32.16x16x8.xf32", v_mfma_f32_16x16x8_xf32, "ssoCAB"},
    {"mfma.f32.32x32x4.xf32", v_mfma_f32_32x32x4_xf32, "ssoCAB"},
    {"mfma.f32.32x32x1f32", v_mfma_f32_32x32x1_2b_f32, "ssoCAB"},
    {"mfma.f32.16x16x1f32", v_mfma_f32_16x16x1_4b_f32, "ssoCAB"},
    {"mfma.f32.4x4x1f32", v_mfma_f32_4x4x1_16b_f32, "ssoCAB"},
    {"mfma.f32.32x32x2f32", v_mfma_f32_32x32x2_f32, "ssoCAB"},
    {"mfma.f32.16x16x4f32", v_mfma_f32_16x16x4_f32, "ssoCAB"},
    {"mfma.f32.32x32x4f16", v_mfma_f32_32x32x4_2b_f16, "ssoCAB"},
    {"mfma.f32.16x16x4f16", v_mfma_f32_16x16x4_4b_f16, "ssoCAB"},
    {"mfma.f32.4x4x4f16", v_mfma_f32_4x4x4_16b_f16, "ssoCAB"},
    {"mfma.f32.32x32x8f16", v_mfma_f32_32x32x8_f16, "ssoCAB"},
    {"mfma.f32.16x16x16f16", v_mfma_f32_16x16x16_f16, "ssoCAB"},
    {"mfma.i32.32x32x4i8", v_mfma_i32_32x32x4_2b_i8, "ssoCAB"},
    {"mfma.i32.16x16x4i8", v_mfma_i32_16x16x4_4b_i8, "ssoCAB"},
    {"mfma.i32.4x4x4i8", v_mfma_i32_4x4x4_16b_i8, "ssoCAB"},
    {"mfma.i32.32x32x16.i8", v_mfma_i32_32x32x16_i8, "ssoCAB"},
    {"mfma.i32.16x16x32.i8", v_mfma_i32_16x16x32_i8, "ssoCAB"},
    {"mfma.f32.32x32x4bf16.1k", v_mfma_f32_32x32x4_2b_bf16, "ssoCAB"},
    {"mfma.f32.16x16x4bf16.1k", v_mfma_f32_16x16x4_4b_bf16, "ssoCAB"},
    {"mfma.f32.4x4x4bf16.1k", v_mfma_f32_4x4x4_16b_bf16, "ssoCAB"},
    {"mfma.f32.32x32x8bf16.1k", v_mfma_f32_32x32x8_bf16, "ssoCAB"},
    {"mfma.f32.16x16x16bf16.1k", v_mfma_f32_16x16x16_bf16, "ssoCAB"},
    {"mfma.f64.16x16x4f64", v_mfma_f64_16x16x4_f64, "ssoCAB"},
    {"mfma.f64.4x4x4f64", v_mfma_f64_4x4x4_4b_f64, "ssoCAB"},
    {"mfma.f32.16x16x32.bf8.bf8", v_mfma_f32_16x16x32_bf8_bf8, "ssoCAB"},
    {"mfma.f32.16x16x32.bf8.fp8", v_mfma_f32_16x16x32_bf8_fp8, "ssoCAB"},
    {"mfma.f32.16x16x32.fp8.bf8", v_mfma_f32_16x16x32_fp8_bf8, "ssoCAB"},
    {"mfma.f32.16x16x32.fp8.fp8", v_mfma_f32_16x16x32_fp8_fp8, "ssoCAB"},
    {"mfma.f32.32x32x16.bf8.bf8", v_mfma_f32_32x32x16_bf8_bf8, "ssoCAB"},
    {"mfma.f32.32x32x16.bf8.fp8", v_mfma_f32_32x32x16_bf8_fp8, "ssoCAB"},
    {"mfma.f32.32x32x16.fp8.bf8", v_mfma_f32_32x32x16_fp8_bf8, "ssoCAB"},
    {"mfma.f32.32x32x16.fp8.fp8", v_mfma_f32_32x32x16_fp8_fp8, "ssoCAB"},
    {"mfma.f32.16x16x32.bf16", v_mfma_f32_16x16x32_bf16, "ssoCAB"},
    {"mfma.i32.16x16x64.i8", v_mfma_i32_16x16x64_i8, "ssoCAB"},
    {"mfma.f32.32x32x16.bf16", v_mfma_f32_32x32x16_bf16, "ssoCAB"},
    {"mfma.i32.32x32x32.i8", v_mfma_i32_32x32x32_i8, "ssoCAB"},
    {"mfma.f32.16x16x32.f16", v_mfma_f32_16x16x32_f16, "ssoCAB"},
    {"mfma.f32.32x32x16.f16", v_mfma_f32_32x32x16_f16, "ssoCAB"},
    {"mfma.scale.f32.16x16x128.f8f6f4", v_mfma_scale_f32_16x16x128_f8f6f4, "ssoCBxsys"},
    {"mfma.scale.f32.32x32x64.f8f6f4", v_mfma_scale_f32_32x32x64_f8f6f4, "ssoCBxsys"},
    {"cvt.f32.fp8", v_cvt_f32_fp8, "sq"},
    {"cvt.f32.bf8", v_cvt_f32_bf8, "sq"},
    {"cvt.pk.f32.fp8", v_cvt_pk_f32_fp8, "sh"},
    {"cvt.pk.f32.bf8", v_cvt_pk_f32_bf8, "sh"},
    {"cvt.pk.fp8.f32", v_cvt_pk_fp8_f32, "ssoH"},
    {"cvt.pk.bf8.f32", v_cvt_pk_bf8_f32, "ssoH"},
    {"cvt.sr.fp8.f32", v_cvt_sr_fp8_f32, "ssoQ"},
    {"cvt.sr.bf8.f32", v_cvt_sr_bf8_f32, "ssoQ"},
    {"sdot2", v_dot2_i32_i16, "sssc"},
    {"udot2", v_dot2_u32_u16, "sssc"},
    {"sdot4", v_dot4_i32_i8, "sssc"},
    {"sdot8", v_dot8_i32_i4, "sssc"},
    {"dot4.f32.fp8.fp8", v_dot4_f32_fp8_fp8, "sss"},
    {"dot4.f32.fp8.bf8", v_dot4_f32_fp8_bf8, "sss"},
    {"dot4.f32.bf8.fp8", v_dot4_f32_bf8_fp8, "sss"},
    {"dot4.f32.bf8.bf8", v_dot4_f32_bf8_bf8, "sss"},
    {"udot4", v_dot4_u32_u8, "sssc"},
    {"udot8", v_dot8_u32_u4, "sssc"},
    {"sudot4", v_dot4_i32_iu8, "-s-ssc"},
    {"sudot8", v_dot8_i32_iu4, "-s-ssc"},
    {"fdot2.f16.f16", v_dot2_f16_f16, "sss"},
    {"fdot2.bf16.bf16", v_dot2_bf16_bf16, "sss"},
    {"fdot2.f32.bf16", v_dot2_f32_bf16, "sssc"},
    {"fdot2", v_dot2_f32_f16, "sssc"},
    {"cvt.pknorm.i16", v_cvt_pk_norm_i16_f32, "ss"},
    {"cvt.pknorm.u16", v_cvt_pk_norm_u16_f32, "ss"},
    {"cvt.pk.i16", v_cvt_pk_i16_i32, "ss"},
    {"cvt.pk.u16", v_cvt_pk_u16_u32, "ss"},
    {"prng.b32", v_prng_b32, "s"},
    {"permlane16.var", v_permlane16_var_b32, "ows01"},
    {"permlanex16.var", v_permlanex16_var_b32, "ows01"},
    {"permlane16", v_permlane16_b32, "owss01"},
    {"permlanex16", v_permlanex16_b32, "owss01"},
    {"permlane64", v_permlane64_b32, "w"},
    {"update.dpp", v_mov_b32, "owdrbz"},
    {"mov.dpp", v_mov_b32, "wdrbz"},
    {"mov.dpp8", v_mov_b32, "w8"},
    {"writelane", v_writelane_b32, "wlo"},
    {"s.waitcnt", s_waitcnt, "i"},
    {"s.wait.loadcnt", s_wait_loadcnt, "i"},
    {"s.wait.storecnt", s_wait_storecnt, "i"},
    {"s.wait.samplecnt", s_wait_samplecnt, "i"},
    {"s.wait.dscnt", s_wait_dscnt, "i"},
    {"s.wait.kmcnt", s_wait_kmcnt, "i"},
    {"s.barrier.signal", s_barrier_signal, "i"},
    {"s.barrier.wait", s_barrier_wait, "i"},
    {"s.setprio", s_setprio, "i"},
    {"s.sleep", s_sleep, "i"},
    {"s.nop", s_nop, "i"},
    {"sched.barrier", p_barrier, "_"},
    {"sched.group.barrier", none, "___"},
    {"iglp.opt", none, "_"},
};

const Row* findRow(std::string_view name, const Chip& chip) {
  constexpr std::string_view kPrefix = "llvm.amdgcn.";
  if (!name.starts_with(kPrefix)) return nullptr;
  name.remove_prefix(kPrefix.size());
  for (const Row& row : kRows)
    if (name.starts_with(row.name) && (name.size() == row.name.size() || name[row.name.size()] == '.') &&
        (row.opcode == none || chip.has(row.opcode)))
      return &row;
  return nullptr;
}

bool isZero(const Function& f, Value dwords) {
  const auto isZeroWord = [&](Value value) { return f.isConst(value, 0); };
  return isZeroWord(dwords) || (f.op(dwords) == Op::Construct && std::ranges::all_of(f.operands(dwords), isZeroWord));
}

/// Whether the factors of a matrix product have the sizes that it reads. Narrow formats read fewer than they are given.
bool fitFactors(Builder& b, PlainInstruction& plain, llvm::SmallVectorImpl<Value>& sources) {
  constexpr unsigned kDwordsOfFormat[8] = {8, 8, 6, 6, 4};
  const OpcodeInfo& row = info(plain.opcode);
  if (!row.name.ends_with("f8f6f4"))
    return b.type(sources[0]).lanes() == dwords(row.sources[0]) && b.type(sources[1]).lanes() == dwords(row.sources[1]);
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
  const Row* row = findRow(b.module.functions[f[call].imm].name, *target.chip);
  if (!row || f[call].count != row->arguments.size() || f.type(call).isBool()) return kNoValue;
  if (row->opcode == v_permlane64_b32 && (waveSize == 32 || isPlainlyUniform(b, f.operand(call, 0))))
    return noteFold(b, "fold same_halves", f[call], f.operand(call, 0));

  PlainInstruction plain{row->opcode};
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
    case '-': plain.negated |= number << sources.size(); break;
    case 'c': plain.flags |= number ? MachineInst::kClamp : 0; break;
    case 'i': plain.field = static_cast<uint16_t>(number); break;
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
      sources.back() = b.withConstant(Op::LShr, sources.back(), (number & 3) * (row->arguments[i] == 'h' ? 16 : 8));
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
  if (type.isVoid()) return row->opcode == none ? Builder::kErased : b.make(Op::AmdControl, kVoid, {}, 0, plain.imm());

  if (merging) {
    const Value made = b.make(Op::AmdInstruction, kI32, sources, 0, plain.imm());
    return b.make(Op::AmdPerm, kI32, {updated, made, b.constant(kI32, merging)});
  }
  if (info(row->opcode).has(OpcodeInfo::Matrix)) {
    plain.field = matrix.imm();
    if (!fitFactors(b, plain, sources)) return kNoValue;
    if (sources.size() == 4 && f.isConst(sources[2], 0) && f.isConst(sources[3], 0)) { // the way to ask for no scales
      plain.opcode =
          row->opcode == v_mfma_scale_f32_16x16x128_f8f6f4 ? v_mfma_f32_16x16x128_f8f6f4 : v_mfma_f32_32x32x64_f8f6f4;
      sources.resize(2);
    }
    if (isZero(f, updated) && !target.chip->has(Chip::kHalfRegisters)) {
      sources.push_back(b.constant(kI32, 0));
      updated = kNoValue;
    }
  }
  if (updated) {
    plain.flags |= MachineInst::kInPlace;
    sources.push_back(updated);
  }
  const Type dwords = dwordsFor(b, type);
  if (wide < 0) {
    if (dwords.lanes() != amdgpu::dwords(info(row->opcode).results[0], waveSize)) return kNoValue;
    return fromDwords(b, b.make(Op::AmdInstruction, dwords, sources, 0, plain.imm()), type);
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
