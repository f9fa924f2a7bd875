// burin-compare's verdicts, and with them the image instructions.
#include "judges/comparison.h"
#include "unit/kernels.h"

#include <gtest/gtest.h>

namespace burin::emulator {
namespace {

TEST(Comparison, GivesEachVerdict) {
  using enum Comparison::Verdict;
  struct Pair {
    const char *reference, *candidate;
    Comparison::Verdict verdict;
  };
  const Pair pairs[] = {
      {"v_mov_b32 v2, 2.0; v_mov_b32 v3, 0", "v_add_f32 v2, 1.0, 1.0; v_mov_b32 v3, 0", Identical},
      {"v_mov_b32 v2, 2.0; v_mov_b32 v3, 0", "v_mov_b32 v2, 0x40000001; v_mov_b32 v3, 0", Close},
      {"v_mov_b32 v2, 2.0; v_mov_b32 v3, 0", "v_mov_b32 v2, 2.001; v_mov_b32 v3, 0", Different},
      {"v_mov_b32 v2, 1e-9; v_mov_b32 v3, 0", "v_mov_b32 v2, 2e-9; v_mov_b32 v3, 0", Different},
      {"v_mov_b32 v2, 5; v_mov_b32 v3, 1.0", "v_mov_b32 v2, 6; v_mov_b32 v3, 1.0", Different},
      {"s_endpgm", "v_mov_b32 v2, 1.0", Different},
      {"v_mov_b32 v2, 0; v_mov_b32 v3, 0", "s_trap 1", Faulted},
      {"v_mov_b32 v2, 0; v_mov_b32 v3, 0", "1: s_branch 1b", Faulted},
      {"s_trap 1", "", Skipped},
      {"1: s_branch 1b", "", Skipped},
      {"s_endpgm", "s_endpgm", Skipped},
      {"v_mov_b32 v2, v8", "v_mov_b32 v2, v9", Skipped},
  };
  std::vector<Source> references, candidates;
  for (const Pair& pair : pairs) {
    references.push_back({pair.reference});
    candidates.push_back({pair.candidate});
  }
  Memory memory;
  Program reference(assemble(references), memory), candidate(assemble(candidates), memory);
  for (size_t i = 0; i < std::size(pairs); ++i) {
    Comparison outcome = compare(reference, candidate, reference.object.kernels().at(i), {.budget = 1000});
    EXPECT_EQ(outcome.verdict, pairs[i].verdict) << pairs[i].candidate << ": " << outcome.detail;
  }
}

TEST(Comparison, ReadsResultsAsTheLaunchSays) {
  using enum Comparison::Verdict;
  auto storing = [](const char* word) { return assemble({{std::string("v_mov_b32 v3, 0; v_mov_b32 v2, ") + word}}); };
  Memory memory;
  Program one(storing("0x3c003c00"), memory), nextUp(storing("0x3c013c00"), memory), far(storing("0x3c003c04"), memory),
      nans(storing("-1; v_mov_b32 v3, -1"), memory);
  auto verdict = [](Program& reference, Program& candidate, const std::string& launch) {
    return compare(reference, candidate, reference.object.kernels().at(0), {.recipe = parseRecipes(launch).at("k0")})
        .verdict;
  };
  EXPECT_EQ(verdict(one, nextUp, "k0: [half]"), Close);
  EXPECT_EQ(verdict(one, nextUp, "k0: group=32,1 # a comment\r\n [bfloat=-1..1]"), Close);
  EXPECT_EQ(verdict(one, nextUp, "k0: [float]"), Different);
  EXPECT_EQ(verdict(one, nextUp, "k0: [short]"), Different);
  EXPECT_EQ(verdict(one, far, "k0: [half]"), Different);
  EXPECT_EQ(verdict(one, far, "k0: [bfloat]"), Different);
  EXPECT_EQ(verdict(nans, nans, "k0: [half]"), Skipped);
  for (const char* wrong :
       {"[half]", "k0: [half", "k0: [[half]]", "k0: real", "k0: int=2..1", "k0: group=0", "k0: int", "k0: [half] int"})
    EXPECT_THROW(verdict(one, one, wrong), Fault) << wrong;
}

/// A kernel that sets %texel from the image %in, and writes it to the image %out.
CodeObject imageKernel(const std::string& fetch) {
  return compile(R"(
define amdgpu_kernel void @k(ptr addrspace(4) %from, ptr addrspace(4) %to) !kernel_arg_base_type !0 {
  %in = load <8 x i32>, ptr addrspace(4) %from
  %out = load <8 x i32>, ptr addrspace(4) %to
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %u = uitofp i32 %x to float
  )" + fetch + R"(
  call void @llvm.amdgcn.image.store.2d(<4 x float> %texel, i32 15, i32 %x, i32 1, <8 x i32> %out, i32 0, i32 0)
  ret void
}
!0 = !{!"image2d_t", !"image2d_t"})");
}

std::string loadRow(const std::string& name, int row) {
  return name + " = call <4 x float> @llvm.amdgcn.image.load.2d(i32 15, i32 %x, i32 " + std::to_string(row) +
         ", <8 x i32> %in, i32 0, i32 0)\n";
}

TEST(Comparison, ALinearSampleIsTheMeanOfTwoLoads) {
  Memory memory;
  Program mean(imageKernel(loadRow("%a", 2) + loadRow("%b", 3) +
                           "%sum = fadd <4 x float> %a, %b\n%texel = fmul <4 x float> %sum, splat (float 0.5)"),
               memory);
  Program sampled(imageKernel("%middle = fadd float %u, 0.5\n%texel = call <4 x float> "
                              "@llvm.amdgcn.image.sample.lz.2d(i32 15, float %middle, float 3.0, <8 x i32> %in, "
                              "<4 x i32> <i32 u0x81b6, i32 0, i32 u0x500000, i32 0>, i1 0, i32 0, i32 0)"),
                  memory);
  Program oneRow(imageKernel(loadRow("%texel", 2)), memory);
  EXPECT_EQ(compare(mean, sampled, mean.object.kernels().at(0), {}).verdict, Comparison::Identical);
  EXPECT_EQ(compare(mean, oneRow, mean.object.kernels().at(0), {}).verdict, Comparison::Different);
}

TEST(Comparison, ShortAddressesFindTheSameTexel) {
  Memory memory;
  Program wide(imageKernel(loadRow("%texel", 2)), memory);
  Program narrow(imageKernel("%short = trunc i32 %x to i16\n%texel = call <4 x float> "
                             "@llvm.amdgcn.image.load.2d(i32 15, i16 %short, i16 2, <8 x i32> %in, i32 0, i32 0)"),
                 memory);
  EXPECT_EQ(compare(wide, narrow, wide.object.kernels().at(0), {}).verdict, Comparison::Identical);
}

TEST(Comparison, SkipsWhatMagnifiesRounding) {
  auto remainderOf = [](const std::string& factor) {
    return imageKernel(loadRow("%a", 2) + "%big = fmul <4 x float> %a, splat (float " + factor + ")\n" +
                       "%texel = frem <4 x float> %big, splat (float 1.0)");
  };
  Memory memory;
  Program reference(remainderOf("1000000.0"), memory), candidate(remainderOf("1000000.125"), memory);
  Comparison outcome = compare(reference, candidate, reference.object.kernels().at(0), {});
  EXPECT_EQ(outcome.verdict, Comparison::Skipped);
  EXPECT_NE(outcome.detail.find("last bits"), std::string::npos) << outcome.detail;
}

} // namespace
} // namespace burin::emulator
