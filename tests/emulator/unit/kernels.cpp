#include "unit/kernels.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>

namespace burin::emulator {
namespace {

CodeObject build(const std::string& tool, const std::string& chip, const std::string& text, bool link) {
  std::string stem = WORK_DIR "/kernel-" + std::to_string(getpid());
  std::string source = stem + ".txt", object = stem + ".o", linked = stem + ".hsaco";
  std::ofstream(source) << text;
  auto run = [](const std::string& command) {
    // NOLINTNEXTLINE(bugprone-command-processor): the tools and paths are the build's own.
    if (std::system(("'" LLVM_TOOLS_DIR "'/" + command).c_str()) != 0) fault(command + " failed");
  };
  run(tool + " -mcpu=" + chip + " -filetype=obj '" + source + "' -o '" + object + "'");
  if (link) run("ld.lld -shared '" + object + "' -o '" + linked + "'");
  CodeObject built = CodeObject::fromFile(link ? linked : object);
  for (const std::string& path : {source, object, linked}) unlink(path.c_str());
  return built;
}

bool hasArchitectedScratch(const std::string& chip) {
  return !chip.starts_with("gfx90a") && !chip.starts_with("gfx10");
}

std::string descriptorText(const std::string& overrides, const std::string& chip) {
  bool gfx9 = chip.starts_with("gfx9");
  const char* enablesScratch =
      hasArchitectedScratch(chip) ? "enable_private_segment" : "system_sgpr_private_segment_wavefront_offset";
  std::map<std::string, unsigned> fields{{"next_free_vgpr", 16},
                                         {"next_free_sgpr", 32},
                                         gfx9 ? std::pair{"accum_offset", 16} : std::pair{"wavefront_size32", 1},
                                         {"user_sgpr_kernarg_segment_ptr", 1},
                                         {"user_sgpr_count", 15},
                                         {"float_denorm_mode_32", 3},
                                         {enablesScratch, 1},
                                         {"group_segment_fixed_size", kTestLdsBytes},
                                         {"private_segment_fixed_size", kTestScratchBytes}};
  std::istringstream words(overrides);
  for (std::string name; words >> name;) words >> fields[name];
  std::string text;
  for (const auto& [name, value] : fields) text += ".amdhsa_" + name + " " + std::to_string(value) + "\n";
  return text;
}

} // namespace

CodeObject assemble(const std::vector<Source>& kernels, const std::string& more, bool link) {
  std::ostringstream code, metadata;
  const std::string& chip = kernels.at(0).chip;
  bool gfx9 = chip.starts_with("gfx9");
  std::string waveSize = gfx9 || kernels[0].directives.starts_with(kWave64) ? "64" : "32";
  // gfx11 and gfx12 take gfx9's names too. The s_nop keeps the last store clear of the body's hazards.
  std::string prologue = "s_load_dwordx2 s[2:3], s[0:1]; v_lshlrev_b32 v1, 3, v0;";
  prologue += chip.starts_with("gfx12") ? "s_wait_kmcnt 0;" : "s_waitcnt lgkmcnt(0);";
  std::string epilogue = gfx9 ? "; s_nop 15; s_nop 15" : "";
  epilogue += "; s_mov_b64 exec, -1; global_store_dwordx2 v1, v[2:3], s[2:3]; s_endpgm;";
  for (size_t i = 0; i < kernels.size(); ++i) {
    std::string name = "k" + std::to_string(i);
    bool hasDescriptor = kernels[i].directives.find("private_segment_buffer") != std::string::npos;
    const char* moves = "s_mov_b64 s[20:21], s[0:1]; s_mov_b64 s[22:23], s[2:3]; s_mov_b64 s[0:1], s[4:5];";
    code << ".text; .globl " << name << "; .type " << name << ",@function; .p2align 8;" << name << ":;"
         << (hasDescriptor ? moves : "") << prologue << kernels[i].body << epilogue << ".size " << name << ", .-"
         << name << "; .rodata; .p2align 6; .amdhsa_kernel " << name << ";"
         << descriptorText(kernels[i].directives, chip) << ".end_amdhsa_kernel;";
    metadata << "  - {.name: " << name << ", .symbol: " << name << ".kd, .kernarg_segment_size: 8, "
             << ".kernarg_segment_align: 8, .group_segment_fixed_size: " << kTestLdsBytes
             << ", .private_segment_fixed_size: " << kTestScratchBytes << ", .wavefront_size: " << waveSize
             << ", .sgpr_count: 32, "
             << ".vgpr_count: 16, .max_flat_workgroup_size: 256, "
             << ".args: [{.offset: 0, .size: 8, .value_kind: global_buffer}]};";
  }
  std::string text = code.str() + more + ";.amdgpu_metadata;---;amdhsa.version: [1, 2];amdhsa.kernels:;" +
                     metadata.str() + "...;.end_amdgpu_metadata;";
  std::ranges::replace(text, ';', '\n');
  std::string features = gfx9 ? "" : " -mattr=+wavefrontsize" + waveSize;
  if (!gfx9 && !chip.starts_with("gfx10")) features += ",+real-true16";
  return build("llvm-mc -triple=amdgcn-amd-amdhsa" + features, chip, text, link);
}

CodeObject compile(const std::string& ir, const std::string& chip) {
  return build("llc -O2 -mtriple=amdgcn-amd-amdhsa", chip, ir, true);
}

std::vector<Outcome> runAll(const std::vector<Source>& kernels, u32 items, const std::string& more, bool llcErrata) {
  Memory memory;
  Program program(assemble(kernels, more), memory);
  program.llcErrata = llcErrata;
  std::vector<Outcome> outcomes;
  for (const Kernel& kernel : program.object.kernels()) {
    Outcome& outcome = outcomes.emplace_back(Outcome{std::vector<u64>(items)});
    auto buffer = memory.allocate("the buffer", items * sizeof(u64));
    std::ranges::fill(buffer->bytes(), 0);
    Launch launch{.arguments = {ArgumentValue::of(buffer->address())},
                  .grid = {items, 1, 1},
                  .group = {items, 1, 1},
                  .instructionBudget = 10'000};
    try {
      dispatch(program, kernel, launch);
    } catch (const Fault& error) {
      outcome.fault = error.what();
    }
    std::memcpy(outcome.lanes.data(), buffer->bytes().data(), buffer->bytes().size());
  }
  return outcomes;
}

} // namespace burin::emulator
