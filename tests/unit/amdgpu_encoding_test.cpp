// The encoder and the printer against LLVM's assembler: what it makes of our text must be our bytes.
#include "amdgpu_fixture.h"

#include <llvm/BinaryFormat/ELF.h>

#include "amdgpu/output/encode.h"
#include "amdgpu/parse_instruction.h"
#include "amdgpu/print.h"
#include "amdgpu/sub_dword.h"
#include <cstring>
#include <filesystem>
#include <fstream>
#include <llvm/Support/raw_ostream.h>
#include <random>
#include <unistd.h>

namespace burin::amdgpu {
namespace {

using enum Opcode;

std::string section(const std::string& file, std::string_view name) {
  llvm::ELF::Elf64_Ehdr header;
  std::memcpy(&header, file.data(), sizeof header);
  std::vector<llvm::ELF::Elf64_Shdr> sections(header.e_shnum);
  std::memcpy(sections.data(), &file[header.e_shoff], sections.size() * sizeof sections[0]);
  for (const auto& each : sections)
    if (&file[sections[header.e_shstrndx].sh_offset + each.sh_name] == name)
      return file.substr(each.sh_offset, each.sh_size);
  return {};
}

/// Empty if the assembler refuses the text.
std::string assemble(const std::string& text, const std::string& chip) {
  const std::string path = testing::TempDir() + "burin-encoding-" + std::to_string(getpid());
  std::ofstream(path + ".s") << text;
  const std::string command = LLVM_TOOLS_DIR "/llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=" + chip + " -filetype=obj '" +
                              path + ".s' -o '" + path + ".o'";
  std::ostringstream bytes;
  // NOLINTNEXTLINE(bugprone-command-processor)
  if (std::system(command.c_str()) == 0) bytes << std::ifstream(path + ".o", std::ios::binary).rdbuf();
  for (const char* extension : {".s", ".o"}) std::filesystem::remove(path + extension);
  return bytes.str();
}

/// Makes legal instructions, in all the shapes that their rows allow.
class Sampler {
public:
  bool takesAccumulators = true;

  explicit Sampler(const Subtarget& target) : target_(target), chip_(*target.chip) {}

  MachineInst sample(Opcode opcode) {
    const OpcodeInfo& row = info(opcode);
    MachineInst inst(opcode, {}, {});
    inst.resultCount = row.resultCount;
    inst.sourceCount = row.sourceCount;
    if (chip_.spelling(opcode).passes)
      fillMatrix(inst, row);
    else if (row.isVectorAlu())
      fillVector(inst, row);
    else if (row.isMemory())
      fillMemory(inst, row);
    else
      fillScalar(inst, row);
    return inst;
  }

  unsigned below(unsigned limit) { return random_() % limit; }

private:
  bool oneIn(unsigned n) { return below(n) == 0; }
  Operand scalar(OperandType type) { return s(below(20) * 4 + (dwords(type) == 1 ? below(4) : 0), dwords(type)); }
  Operand vector(OperandType type) {
    return type == OperandType::None
               ? Operand{}
               : v(below(oneIn(4) ? 224 : 100) & -std::min<unsigned>(dwords(type), chip_.vgprTupleAlignment),
                   dwords(type));
  }
  Operand mask() {
    const uint8_t size = target_.waveSize / 32;
    return s(oneIn(2) ? reg::kVcc : below(100) & -size, size);
  }
  static Operand accumulator(Operand vector, bool isWanted = true) {
    if (isWanted && vector.isVector()) vector.id += reg::kVgprCount;
    return vector;
  }
  Operand literal(OperandType type) {
    return *constantOperand(type == OperandType::F64 ? 0x4009000000000000 : 0x12345678, type);
  }
  Operand constant(OperandType type, bool mayBeLiteral) {
    if (mayBeLiteral && oneIn(2)) return literal(type);
    Operand operand = inlineInteger(static_cast<int>(below(81)) - 16, dwords(type));
    if (isFloat(type) && oneIn(2)) operand.id = kInlineFirstFloat + below(std::size(kInlineFloats));
    return operand;
  }

  void fillScalar(MachineInst& inst, const OpcodeInfo& row) {
    if (row.resultCount) inst.operands[0] = scalar(row.results[0]);
    const bool takesConstants = row.format != Format::Sopk && row.name.find("pc_") == std::string_view::npos;
    for (unsigned i = 0; i < row.sourceCount; ++i)
      inst.source(i) = takesConstants && oneIn(2) ? constant(row.sources[i], true) : scalar(row.sources[i]);
    if (inst.opcode == s_waitcnt_vscnt) inst.source(0) = s(reg::kNull);
    if (inst.opcode == s_barrier_signal) inst.source(0) = inlineInteger(-1);
    if (inst.opcode == s_setreg_imm32_b32) inst.source(0) = literal(OperandType::B32);
    if (row.format == Format::Sopk || inst.opcode == s_waitcnt) inst.imm = below(65536);
    if (inst.opcode == s_delay_alu) inst.imm = below(12) | below(6) << 4 | below(12) << 7;
    if (inst.opcode == s_nop || inst.opcode == s_clause || inst.opcode == s_sendmsg) inst.imm = below(16);
  }

  void fillMatrix(MachineInst& inst, const OpcodeInfo& row) {
    constexpr uint8_t kDwordsOfFormat[] = {8, 8, 6, 6, 4};
    const bool hasFormats = row.name.ends_with("f8f6f4"), takesLanes = row.name.ends_with("b_f32");
    MatrixFields fields;
    if (hasFormats) fields = {.cbsz = below(5), .blgp = below(5)};
    if (takesLanes) fields = {.cbsz = 1, .abid = below(2), .blgp = below(8)};
    if (row.name.ends_with("f64")) fields.blgp = below(8);
    inst.operands[0] = accumulator(v(128, dwords(row.results[0])), oneIn(2));
    inst.source(row.sourceCount - 1) = oneIn(3) ? inlineInteger(0) : inst.operands[0];
    if (row.has(OpcodeInfo::ReadsResult)) {
      inst.source(2) = v(below(100));
      inst.source(inst.sourceCount++) = inst.operands[0];
      fields = {.cbsz = below(2), .abid = below(4)};
    }
    for (unsigned i = 0; i < 2; ++i)
      inst.source(i) = accumulator(
          v(2 * below(50), hasFormats ? kDwordsOfFormat[i ? fields.blgp : fields.cbsz] : dwords(row.sources[i])),
          oneIn(2));
    if (row.sourceCount > 3) {
      inst.source(2) = v(below(100));
      inst.source(3) = v(below(100));
      fields.scaleByteA = below(4);
      fields.scaleByteB = below(4);
    }
    inst.imm = fields.imm();
  }

  void fillVector(MachineInst& inst, const OpcodeInfo& row) {
    const bool isShortOnly = row.has(OpcodeInfo::ShortOnly), isPlain = isShortOnly || oneIn(2);
    const bool isMixed = row.format == Format::Vop3p && row.modifierSources;
    const bool takesHalves = !isPlain && inst.opcode != v_cndmask_b16; // for which the assembler knows no op_sel
    auto shape = [&](Operand operand, OperandType type) {
      if (isShortOnly && operand.isVector()) operand.id = reg::kVgpr0 + operand.id % 128;
      if (isHalf(type) && operand.isRegister() && oneIn(3) && (operand.isVector() || takesHalves) &&
          chip_.selectsHalves(inst.opcode))
        operand.modifiers = Operand::kHighHalf;
      return operand;
    };
    for (unsigned i = 0; i < row.resultCount; ++i) {
      const OperandType type = row.results[i];
      inst.operands[i] = type == OperandType::LaneMask ? mask()
                         : row.isScalarResult(i)       ? scalar(type)
                                                       : shape(vector(type), type);
    }
    if (row.has(OpcodeInfo::EarlyClobber))
      inst.operands[0].id = reg::kVgpr0 + 256 - std::max<unsigned>(inst.operands[0].size, 8);

    bool busIsFree = chip_.constantBus > 1 || (row.sources[2] != OperandType::LaneMask &&
                                               !row.has(OpcodeInfo::ReadsVcc | OpcodeInfo::ShortOnly));
    const bool takesLiteral = row.name.find("lane") == std::string_view::npos && chip_.has(Chip::kLongLiterals);
    for (unsigned i = 0; i < row.sourceCount; ++i) {
      const OperandType type = row.sources[i];
      Operand& source = inst.source(i);
      if (type == OperandType::LaneMask)
        source = mask();
      else if (row.needsScalar(i))
        source = scalar(type);
      else if (!row.needsVector(i) && oneIn(3) && std::exchange(busIsFree, false))
        source = oneIn(2) || isMixed ? shape(scalar(type), type) : constant(type, takesLiteral);
      else
        source = shape(vector(type), type);
      if (isPlain) continue;
      if (row.takesModifiers(i)) source.modifiers |= below(4);
      if (row.format == Format::Vop3p && (isMixed || type == row.results[0]) &&
          (isFloat(type) || type == OperandType::B16x2) && type != (isMixed ? OperandType::None : OperandType::F32))
        source.modifiers |= below(2) * Operand::kHighHalf | (isFloat(type) ? below(2) : 0);
    }
    if (inst.opcode == v_writelane_b32 && chip_.constantBus == 1) inst.source(1) = s(reg::kM0);
    if (inst.opcode == v_accvgpr_read_b32 || inst.opcode == v_accvgpr_mov_b32)
      inst.source(0) = accumulator(inst.source(0));
    if (inst.opcode == v_accvgpr_write_b32 || inst.opcode == v_accvgpr_mov_b32)
      inst.operands[0] = accumulator(inst.operands[0]);
    // The assembler makes its float constants literals, since the hardware would give them to both halves.
    if (inst.opcode == v_pk_fmac_f16 && inst.source(0).isConstant()) inst.source(0) = literal(row.sources[0]);
    if (row.name.starts_with("v_fmaak")) inst.source(2) = literal(row.sources[2]);
    if (row.name.starts_with("v_fmamk")) inst.source(1) = literal(row.sources[1]);
    if (row.format == Format::Vop3p) inst.halfSources = isPlain ? 7 : below(8);
    if (!isPlain && row.has(OpcodeInfo::Clamp) && oneIn(2)) inst.flags = MachineInst::kClamp;
    if (!isPlain && row.has(OpcodeInfo::Omod)) inst.outputModifier = below(4);
    if (chip_.hasSubDwordForm(inst.opcode) && row.sourceCount && isPlain && oneIn(2) && !isFloat(row.sources[0])) {
      inst.flags |= MachineInst::kSubDword;
      inst.imm = sdwa::fields(below(7) | below(2) * sdwa::kSigned, below(7));
    }
    if (sdwa::isUsed(inst, chip_) && (row.format == Format::Vopc || !isFloat(row.results[0]))) {
      inst.flags &= ~MachineInst::kClamp;
      inst.outputModifier = 0;
    }
  }

  void fillMemory(MachineInst& inst, const OpcodeInfo& row) {
    const Chip& chip = chip_;
    auto offset = [&](OffsetRange range) {
      return oneIn(4) ? 0 : range.min + static_cast<int>(below(range.max - range.min + 1));
    };
    if (row.resultCount)
      inst.operands[0] = row.format == Format::Smem ? scalar(row.results[0]) : vector(row.results[0]);
    for (unsigned i = 0; i < row.sourceCount; ++i) inst.source(i) = vector(row.sources[i]);
    if (row.isVectorMemory()) inst.flags = below(8) * MachineInst::kGlc;
    if (chip.isa == Isa::Rdna4 && row.format != Format::Ds && row.format != Format::Smem)
      inst.flags =
          (row.format == Format::Cache ? 0 : below(4) * MachineInst::kGlc) | below(4) * MachineInst::kScopeUnit;
    if (chip.isCdna() && row.format == Format::Cache)
      inst.flags = below(2) * MachineInst::kGlc | below(2) * MachineInst::kDlc;
    switch (row.format) {
    case Format::Smem:
      if (row.sourceCount == 0) break;
      inst.source(0) = scalar(row.sources[0]);
      inst.source(1) = oneIn(2) ? Operand{} : scalar(OperandType::B32);
      inst.imm = offset({row.name.starts_with("s_buffer") ? 0 : chip.scalarOffsets.min, chip.scalarOffsets.max});
      break;
    case Format::Buffer:
      inst.source(0) = scalar(OperandType::B128);
      if (oneIn(3)) inst.source(1) = {};
      inst.source(2) = oneIn(2) && chip.isa != Isa::Rdna4 ? inlineInteger(below(65)) : scalar(OperandType::B32);
      if (row.has(OpcodeInfo::Atomic)) inst.operands[0] = inst.source(3);
      inst.imm = offset(chip.bufferOffsets);
      break;
    case Format::Ds: inst.imm = offset(chip.ldsOffsets); break;
    case Format::Flat: inst.imm = offset(chip.flatOffsets); break;
    case Format::Scratch:
    case Format::Global:
      inst.source(2) = oneIn(2) ? Operand{} : scalar(row.sources[2]);
      if (!inst.source(2).isNone()) inst.source(0).size = 1;
      if (row.format == Format::Scratch && oneIn(3)) inst.source(0) = {};
      inst.imm = offset(chip.globalOffsets);
      break;
    default: break;
    }
    if (row.isVectorMemory() && row.has(OpcodeInfo::Atomic) && !row.name.ends_with("csub_u32") && oneIn(2))
      inst.operands[0] = {};
    if (chip.has(Chip::kAccumulators) && row.format != Format::Smem && row.has(OpcodeInfo::Load) && row.resultCount &&
        oneIn(3) && takesAccumulators)
      inst.operands[0] = accumulator(inst.operands[0]);
  }

  const Subtarget& target_;
  const Chip& chip_;
  std::mt19937 random_{1}; // NOLINT(bugprone-random-generator-seed)
};

class Encoding : public MachineTest {
protected:
  /// Also checks that the assembler agrees with the object.
  std::string checkedText() {
    std::string text = output(FileType::Assembly);
    const std::string ours = output(FileType::Object);
    for (const Diagnostic& diagnostic : diagnostics.all()) ADD_FAILURE() << diagnostic.cause;
    const std::string theirs = diagnostics.failed() ? "" : assemble(text, settings.cpu);
    if (theirs.empty()) {
      ADD_FAILURE() << "nothing was assembled";
      return text;
    }
    const std::string a = section(ours, ".text"), b = section(theirs, ".text");
    EXPECT_TRUE(a == b) << "the code differs at byte " << std::hex << std::ranges::mismatch(a, b).in1 - a.begin();
    for (const char* name : {".rodata", ".note"}) EXPECT_EQ(section(ours, name), section(theirs, name)) << name;
    return text;
  }
};

class EachIsa : public Encoding, public testing::WithParamInterface<const char*> {
protected:
  EachIsa() { useChip(GetParam()); }
};
INSTANTIATE_TEST_SUITE_P(Encoding, EachIsa, testing::Values("gfx1100", "gfx1201", "gfx942", "gfx950"));

TEST_P(EachIsa, EveryOpcode) {
  Sampler sampler(*code.target);
  Insts insts;
  for (unsigned number = 0; number < kOpcodeCount; ++number) {
    const auto opcode = static_cast<Opcode>(number);
    const OpcodeInfo& row = info(opcode);
    if (!code.target->chip->has(opcode)) continue;
    if (row.format == Format::Pseudo || row.format == Format::Image || row.format == Format::Export ||
        row.has(OpcodeInfo::Branch))
      continue;
    for (int i = 0; i < 12; ++i) insts.push_back(sampler.sample(opcode));
  }
  setBlocks({insts});
  checkedText();
}

TEST_P(EachIsa, ParsingUndoesPrinting) {
  const Subtarget& target = *code.target;
  Sampler sampler(target);
  sampler.takesAccumulators = false;
  const auto words = [&](MachineInst inst) {
    for (unsigned i = 0; i < inst.sourceCount; ++i)
      inst.source(i) = settledSource(inst.source(i), info(inst.opcode).sources[i]);
    const auto encoding = encode({&inst, 1}, *target.chip);
    return std::vector(encoding.words, encoding.words + encoding.size);
  };
  for (unsigned number = 0; number < kOpcodeCount; ++number) {
    const OpcodeInfo& row = kOpcodes[number];
    const bool jumps = row.has(OpcodeInfo::Branch) || row.name.ends_with("pc_b64");
    const bool isReadAsAnother = row.name.starts_with("v_fmaak") || row.name.starts_with("v_fmamk");
    if (!target.chip->has(static_cast<Opcode>(number))) continue;
    if (!canBeParsed(static_cast<Opcode>(number), *target.chip)) continue;
    if (row.format == Format::Pseudo || row.format == Format::Image || row.format == Format::Export || jumps ||
        isReadAsAnother)
      continue;
    for (int i = 0; i < 8; ++i) {
      const MachineInst inst = sampler.sample(static_cast<Opcode>(number));
      if (sdwa::isUsed(inst, *target.chip)) continue;
      std::string text;
      llvm::raw_string_ostream out(text);
      printInstruction(out, {&inst, 1}, *target.chip, "");
      const ParsedInstruction parsed = parseInstruction(text, {}, target);
      EXPECT_EQ(parsed.fault, "") << text;
      if (!parsed.fault.empty() || inst.opcode == s_delay_alu) continue; // hints are dropped unread
      EXPECT_EQ(words(parsed.inst), words(inst)) << text;
    }
  }
}

TEST_F(Encoding, DualIssueOfEveryPair) {
  Sampler sampler(*code.target);
  std::vector<Opcode> duals;
  for (unsigned number = 0; number < kOpcodeCount; ++number)
    if (kOpcodes[number].dualCode >= 0) duals.push_back(static_cast<Opcode>(number));
  Insts insts;
  for (int i = 0; i < 8000; ++i) insts.push_back(sampler.sample(duals[sampler.below(duals.size())]));
  const std::string paired = run(formDualIssue, {insts});
  for (const Opcode opcode : duals)
    EXPECT_NE(paired.find("v_dual" + std::string(info(opcode).name.substr(1))), std::string::npos) << info(opcode).name;
  checkedText();
}

TEST_F(Encoding, Images) {
  const Operand resource = s(8, 8), sampler = s(4, 4);
  constexpr int k2d = 1 << 8, k3d = 2 << 8;
  MachineInst half(image_load, {v(0, 2)}, {resource, {}, v(9)}, 15 | k2d);
  half.flags =
      MachineInst::kA16 | MachineInst::kD16 | MachineInst::kUnnormalized | MachineInst::kGlc | MachineInst::kDlc;
  setBlocks({{
      {image_load, {v(0, 4)}, {resource, {}, v(4), v(5)}, 15 | k2d},
      {image_load_mip, {v(0)}, {resource, {}, v(9), v(4, 2)}, 1 | k2d},
      {image_store, {}, {resource, v(0, 4), v(7), v(5)}, 15 | k2d},
      {image_sample_lz, {v(0, 2)}, {resource, sampler, v(7), v(5)}, 5 | k2d},
      {image_sample_d, {v(0, 4)}, {resource, sampler, v(20), v(10), v(30, 2), v(40, 5)}, 15 | k3d},
      {image_get_resinfo, {v(0)}, {resource, {}, v(7)}, 2 | k2d},
      half,
  }});
  const std::string text = checkedText();
  EXPECT_NE(text.find("image_load v[0:3], v[4:5], s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D"), std::string::npos);
  EXPECT_NE(text.find("[v20, v10, v30, v31, v[40:44]]"), std::string::npos);
}

TEST_F(Encoding, CommutesIntoTheShortForm) {
  setBlocks({{{v_sub_f32, {v(0)}, {v(1), s(2)}},
              {v_cmp_lt_i32, {kVcc}, {v(1), s(2)}},
              {v_cmp_lt_i32, {s(4)}, {v(1), s(2)}},
              {v_add_f16, {v(128)}, {v(1), v(2)}}}});
  EXPECT_NE(checkedText().find("v_subrev_f32_e32 v0, s2, v1\n\tv_cmp_gt_i32_e32 vcc_lo, s2, v1\n"
                               "\tv_cmp_lt_i32_e64 s4, v1, s2\n\tv_add_f16_e64 v128.l, v1.l, v2.l\n"),
            std::string::npos);
}

TEST_F(Encoding, FarBranches) {
  const Insts filler(40000, {v_mov_b32, {v(0)}, {v(1)}});
  code.resources.sgprCount = 5;
  setBlocks({{{s_cbranch_execz, {}, {}, 2}},
             filler,
             {{s_cbranch_vccnz, {}, {}, 1}, {s_branch, {}, {}, 3}},
             {{s_endpgm, {}, {}}}});
  const std::string text = checkedText();
  // From after the first s_getpc: 4 words of the jump, then the filler. Back from after the second: the filler and 2.
  EXPECT_NE(text.find("s_cbranch_execnz .LBB0_3\n\ts_getpc_b64 s[6:7]\n\ts_add_u32 s6, s6, 0x27110\n"
                      "\ts_addc_u32 s7, s7, 0\n\ts_setpc_b64 s[6:7]\n.LBB0_3:\n"),
            std::string::npos);
  EXPECT_NE(text.find("s_add_u32 s6, s6, 0xfffd8ef8\n\ts_addc_u32 s7, s7, -1\n"), std::string::npos);
  EXPECT_NE(text.find(".sgpr_count: 8\n"), std::string::npos);
}

TEST_F(Encoding, FarBranchesExtendAShortProgramCounter) {
  useChip("gfx1201");
  const Insts filler(40000, {v_mov_b32, {v(0)}, {v(1)}});
  setBlocks({{{s_branch, {}, {}, 2}}, filler, {{s_endpgm, {}, {}}}});
  // From after s_getpc: 8 words of the jump, then the filler.
  EXPECT_NE(checkedText().find("s_sext_i32_i16 s1, s1\n\ts_add_co_u32 s0, s0, 0x27120\n"), std::string::npos);
}

TEST_F(Encoding, FarBranchesKeepALiveScc) {
  const Insts filler(40000, {v_mov_b32, {v(0)}, {v(1)}});
  setBlocks({{{s_branch, {}, {}, 2}}, filler, {{s_cselect_b32, {s(0)}, {s(1), s(2)}}, {s_endpgm, {}, {}}}});
  EXPECT_NE(checkedText().find("s_addc_u32 s0, s0, 0x27118\n\ts_addc_u32 s1, s1, 0\n\ts_bitcmp1_b32 s0, 0\n"
                               "\ts_bitset0_b32 s0, 0\n"),
            std::string::npos);
}

TEST_F(Encoding, NamesStayText) {
  setBlocks({{{s_endpgm, {}, {}}}});
  Function& kernel = module.functions[0];
  kernel.params.push_back({.type = kI32});
  for (const char* name : {"a b", "true", "12", "1.5", "x;y", "\"q\\n", "line\nbreak", "it's #1 // /*", "\xc3\xa9",
                           "\xff\x01", "v0", "~", "a@b"}) {
    SCOPED_TRACE(name);
    kernel.name = kernel.params[0].name = name;
    checkedText();
    EXPECT_NE(output(FileType::Object).find(kernel.name + ".kd"), std::string::npos);
  }
}

TEST_F(Encoding, WhatHasNoEncodingIsAFault) {
  const std::pair<MachineInst, const char*> cases[] = {
      {{v_fma_f32, {v(0)}, {s(0), s(1), s(2)}}, "too many scalars"},
      {{s_add_u32, {s(0)}, {constant32(100), constant32(200)}}, "two literals"},
      {{global_load_b32, {v(0)}, {v(0, 2)}, 4096}, "out of range"},
      {{s_load_b128, {s(2, 4)}, {s(0, 2)}}, "misaligned"},
      {{p_copy, {v(0)}, {v(1)}}, "pseudo"},
  };
  for (const auto& [inst, cause] : cases) {
    setBlocks({{inst}});
    diagnostics = {};
    EXPECT_EQ(output(FileType::Object), "");
    ASSERT_EQ(diagnostics.all().size(), 1U);
    EXPECT_NE(diagnostics.all()[0].cause.find(cause), std::string::npos) << diagnostics.all()[0].cause;
  }
}

} // namespace
} // namespace burin::amdgpu
