// What burin's tables say of each chip, against LLVM's own features for it.
#include "amdgpu/chip.h"

#include <gtest/gtest.h>
#include <llvm-c/Target.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/TargetParser/Triple.h>

namespace burin::amdgpu {

void PrintTo(const Chip& chip, std::ostream* out) { *out << chip.name; }

namespace {

class ChipRow : public testing::TestWithParam<Chip> {
protected:
  ChipRow() {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    const llvm::Triple triple("amdgcn-amd-amdhsa");
    std::string error;
    subtarget_.reset(llvm::TargetRegistry::lookupTarget(triple, error)->createMCSubtargetInfo(triple, chip.name, ""));
  }

  bool llvmHas(llvm::StringRef feature) const {
    for (const llvm::SubtargetFeatureKV& known : subtarget_->getAllProcessorFeatures())
      if (feature == known.Key) return subtarget_->hasFeature(known.Value);
    ADD_FAILURE() << "LLVM has no feature " << feature.str();
    return false;
  }

  const Chip& chip = GetParam();

private:
  std::unique_ptr<llvm::MCSubtargetInfo> subtarget_;
};
INSTANTIATE_TEST_SUITE_P(Llvm, ChipRow, testing::ValuesIn(chips()));

TEST_P(ChipRow, HasItsFeatures) {
  constexpr std::pair<Chip::Feature, const char*> kFeatures[] = {
      {Chip::kWave32, "gfx10-insts"},
      {Chip::kAccumulators, "mai-insts"},
      {Chip::kTargetSettings, "xnack-support"},
      {Chip::kTargetSettings, "sramecc-support"},
      {Chip::kSplittableGroups, "gfx90a-insts"},
      {Chip::kPreloading, "kernarg-preload"},
      {Chip::kTrapGroupIds, "architected-sgprs"},
      {Chip::kPackedItemIds, "packed-tid"},
      {Chip::kLongLiterals, "vop3-literal"},
      {Chip::kHalfRegisters, "real-true16"},
      {Chip::kHalfBit, "true16"},
      {Chip::kSubDword, "sdwa"},
      {Chip::kDualIssue, "vopd"},
      {Chip::kNegatedFactors, "gfx940-insts"},
      {Chip::kStoreCounter, "vscnt"},
      {Chip::kSplitCounters, "gfx12-insts"},
      {Chip::kFineGrainedAtomics, "agent-scope-fine-grained-remote-memory-atomics"},
      {Chip::kRepeatsChannel, "default-component-broadcast"},
      {Chip::kAddressTails, "partial-nsa-encoding"},
  };
  for (const auto& [feature, name] : kFeatures) EXPECT_EQ(chip.has(feature), llvmHas(name)) << name;
  EXPECT_NE(chip.has(Chip::kRowBroadcasts), llvmHas("dpp8"));
  EXPECT_NE(chip.has(Chip::kConstantBufferOffsets), llvmHas("restricted-soffset"));
  EXPECT_EQ(chip.has(Chip::kBareScratchOffsets), llvmHas("gfx10-3-insts") || llvmHas("gfx940-insts"));
  EXPECT_EQ(chip.has(Opcode::image_load), llvmHas("image-insts"));
}

TEST_P(ChipRow, HasItsFigures) {
  EXPECT_EQ(chip.vgprFile, llvmHas("allocate1_5xvgprs") ? 1536 : 1024);
  EXPECT_EQ(chip.vgprTupleAlignment, llvmHas("vgpr-align2") ? 2 : 1);
  EXPECT_TRUE(llvmHas("addressablelocalmemorysize" + std::to_string(chip.ldsBytes)));
  EXPECT_EQ(chip.scratchBase == ScratchBase::kGiven, llvmHas("architected-flat-scratch"));
  EXPECT_EQ(chip.cycleCounter == CycleCounter::kByMemory, llvmHas("s-memtime-inst"));
  EXPECT_EQ(chip.cycleCounter == CycleCounter::kSplitCount, llvmHas("shader-cycles-hi-lo-registers"));
  EXPECT_EQ(chip.isGeneric(), llvmHas("requires-cov6"));
}

TEST_P(ChipRow, HasItsErrata) {
  constexpr std::pair<Chip::Erratum, const char*> kErrata[] = {
      {Chip::kSixteenInitialSgprs, "user-sgpr-init16-bug"},
      {Chip::kTranscendentalUse, "valu-trans-use-hazard"},
      {Chip::kPermuteAfterCompare, "vcmpx-permlane-hazard"},
      {Chip::kIgnoredTrap, "priv-enabled-trap2-nop-bug"},
      {Chip::kShortFp8Widening, "cvt-fp8-vop1-bug"},
      {Chip::kSystemStoresPass, "waits-before-system-scope-stores"},
  };
  // A generic target has the errata of all its chips, some of which LLVM leaves out.
  for (const auto& [erratum, name] : kErrata)
    EXPECT_TRUE(chip.has(erratum) == llvmHas(name) || (chip.has(erratum) && chip.isGeneric())) << name;
  EXPECT_NE(chip.has(Chip::kLoadsLandAnyhow), llvmHas("vmem-write-vgpr-in-order"));
  EXPECT_EQ(chip.has(Chip::kSamplesLandAnyhow),
            llvmHas("point-sample-accel") || chip.has(Chip::kLoadsLandAnyhow) || chip.name == "gfx11-generic");
  EXPECT_EQ(chip.has(Chip::kFlushedAtomicSums),
            llvmHas("atomic-fadd-rtn-insts") && !llvmHas("memory-atomic-fadd-f32-denormal-support"));
}

TEST_P(ChipRow, HasNoErratumThatBurinLacksACureFor) {
  for (const char* name :
       {"flat-segment-offset-bug", "image-store-d16-bug", "inst-fwd-prefetch-bug", "lds-branch-vmem-war-hazard",
        "lds-misaligned-bug", "mfma-inline-literal-bug", "negative-unaligned-scratch-offset-bug", "nsa-clause-bug",
        "nsa-to-vmem-bug", "offset-3f-bug", "sgpr-init-bug", "smem-to-vector-write-hazard", "vcmpx-exec-war-hazard",
        "vmem-to-scalar-write-hazard", "image-gather4-d16-bug"})
    EXPECT_FALSE(llvmHas(name)) << name;
}

} // namespace
} // namespace burin::amdgpu
