#include "amdgpu/select/intrinsics.h"

#include "amdgpu/dpp.h"
#include "amdgpu/machine.h"

namespace burin::amdgpu {
namespace {

/// `arguments` has a letter for each argument of the call:
///   s  the next source         o  the register that is updated in place
///   w  a source of any width, as `o` then is too: there is an instruction for each dword
///   -  whether the next source is signed, which is written as a negation
///   c  the clamp bit           i  the immediate field
///   0 to 2  the op_sel bit of that source
///   d  the DPP control, followed by r and b: its row and bank masks, and z: whether a missing lane reads as zero
///   8  the lanes of DPP8       _  ignored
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
    {"udot4", v_dot4_u32_u8, "sssc"},
    {"udot8", v_dot8_u32_u4, "sssc"},
    {"sudot4", v_dot4_i32_iu8, "-s-ssc"},
    {"sudot8", v_dot8_i32_iu4, "-s-ssc"},
    {"fdot2.f16.f16", v_dot2_f16_f16, "sss"},
    {"fdot2.bf16.bf16", v_dot2_bf16_bf16, "sss"},
    {"fdot2.f32.bf16", v_dot2_f32_bf16, "sssc"},
    {"fdot2", v_dot2_f32_f16, "sssc"},
    {"permlane16", v_permlane16_b32, "owss01"},
    {"permlanex16", v_permlanex16_b32, "owss01"},
    {"permlane64", v_permlane64_b32, "w"},
    {"update.dpp", v_mov_b32, "owdrbz"},
    {"mov.dpp", v_mov_b32, "wdrbz"},
    {"mov.dpp8", v_mov_b32, "w8"},
    {"writelane", v_writelane_b32, "wso"},
    {"s.waitcnt", s_waitcnt, "i"},
    {"s.setprio", s_setprio, "i"},
    {"s.sleep", s_sleep, "i"},
    {"s.nop", s_nop, "i"},
    {"sched.barrier", p_barrier, "_"},
    {"sched.group.barrier", none, "___"},
    {"iglp.opt", none, "_"},
};

const Row* findRow(std::string_view name) {
  constexpr std::string_view kPrefix = "llvm.amdgcn.";
  if (!name.starts_with(kPrefix)) return nullptr;
  name.remove_prefix(kPrefix.size());
  for (const Row& row : kRows)
    if (name.starts_with(row.name) && (name.size() == row.name.size() || name[row.name.size()] == '.')) return &row;
  return nullptr;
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
  const Row* row = findRow(b.module.functions[f[call].imm].name);
  if (!row || f[call].count != row->arguments.size() || f.type(call).isBool()) return kNoValue;
  if (row->opcode == v_permlane64_b32 && waveSize == 32) return f.operand(call, 0); // there is no other half

  PlainInstruction plain{row->opcode};
  llvm::SmallVector<Value, 4> sources;
  Value updated = kNoValue;
  int wide = -1;
  for (unsigned i = 0; i < row->arguments.size(); ++i) {
    const Value argument = f.operand(call, i);
    const uint64_t number = f[argument].imm;
    switch (row->arguments[i]) {
    case 'w': wide = sources.size(); [[fallthrough]];
    case 's': sources.push_back(toDwords(b, argument)); break;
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
    case '8':
      plain.flags |= MachineInst::kDpp8;
      plain.field = number & lowMask(24);
      break;
    default: break;
    }
  }
  if (plain.flags & MachineInst::kDpp16 && (plain.field & dpp::kWritesAll) == dpp::kWritesAll) updated = kNoValue;
  const Type type = f.type(call);
  if (type.isVoid()) return row->opcode == none ? Builder::kErased : b.make(Op::AmdControl, kVoid, {}, 0, plain.imm());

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
