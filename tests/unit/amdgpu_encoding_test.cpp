// The encoder and the printer against LLVM's assembler: what it makes of our text must be our bytes.
#include "amdgpu_sampler.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/ELF.h>

#include "amdgpu/output/encode.h"
#include "amdgpu/parse_instruction.h"
#include "amdgpu/print.h"
#include "amdgpu/sub_dword.h"
#include <cstring>
#include <filesystem>
#include <fstream>
#include <llvm/Support/raw_ostream.h>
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
std::string assemble(const std::string& text, const Settings& target) {
  const std::string path = testing::TempDir() + "burin-encoding-" + std::to_string(getpid());
  std::ofstream(path + ".s") << text;
  const std::string command = LLVM_TOOLS_DIR "/llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=" + target.cpu +
                              " -mattr=" + target.features + " -filetype=obj '" + path + ".s' -o '" + path + ".o'";
  std::ostringstream bytes;
  // NOLINTNEXTLINE(bugprone-command-processor)
  if (std::system(command.c_str()) == 0) bytes << std::ifstream(path + ".o", std::ios::binary).rdbuf();
  for (const char* extension : {".s", ".o"}) std::filesystem::remove(path + extension);
  return bytes.str();
}

class Encoding : public MachineTest {
protected:
  /// Also checks that the assembler agrees with the object.
  std::string checkedText() {
    std::string text = output(FileType::Assembly);
    const std::string ours = output(FileType::Object);
    for (const Diagnostic& diagnostic : diagnostics.all()) ADD_FAILURE() << diagnostic.cause;
    const std::string theirs = diagnostics.failed() ? "" : assemble(text, settings);
    if (theirs.empty()) {
      ADD_FAILURE() << "nothing was assembled";
      return text;
    }
    const std::string a = section(ours, ".text"), b = section(theirs, ".text");
    const size_t word = (std::ranges::mismatch(a, b).in1 - a.begin()) / 4;
    const auto around = [&](llvm::StringRef bytes) { return llvm::toHex(bytes.substr(4 * word - (word ? 4 : 0), 12)); };
    EXPECT_TRUE(a == b) << "the code differs around word " << word << ": " << around(a) << " for " << around(b);
    for (const char* name : {".rodata", ".note"}) EXPECT_EQ(section(ours, name), section(theirs, name)) << name;
    return text;
  }
};

class EachIsa : public Encoding, public testing::WithParamInterface<const char*> {
protected:
  EachIsa() { useChip(GetParam()); }
};
INSTANTIATE_TEST_SUITE_P(Encoding, EachIsa,
                         testing::Values("gfx1030", "gfx1100", "gfx1201", "gfx90a", "gfx942", "gfx950",
                                         "gfx9-4-generic"));

std::vector<MachineInst> samplesOfEveryOpcode(const Subtarget& target) {
  Sampler sampler(target);
  std::vector<MachineInst> insts;
  for (unsigned number = 0; number < kOpcodeCount; ++number) {
    const auto opcode = static_cast<Opcode>(number);
    const OpcodeInfo& row = info(opcode);
    if (!target.chip->has(opcode)) continue;
    if (row.format == Format::Pseudo || row.format == Format::Image || row.format == Format::Export ||
        row.has(OpcodeInfo::Branch))
      continue;
    for (int i = 0; i < 12; ++i) insts.push_back(sampler.sample(opcode));
  }
  return insts;
}

TEST_P(EachIsa, EveryOpcode) {
  setBlocks({samplesOfEveryOpcode(*code.target)});
  checkedText();
}

TEST_F(Encoding, EveryOpcodeWithoutNamedHalves) {
  settings.features = "-real-true16";
  setBlocks({samplesOfEveryOpcode(*code.target)});
  const std::string text = checkedText();
  for (const char* half : {".l,", ".h,", ".l\n", ".h\n"}) EXPECT_EQ(text.find(half), std::string::npos);
}

TEST_F(Encoding, EveryOpcodeWithNamedHalves) {
  useChip("gfx1201");
  settings.features = "+real-true16";
  setBlocks({samplesOfEveryOpcode(*code.target)});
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
      printInstruction(out, {&inst, 1}, target, "");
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
