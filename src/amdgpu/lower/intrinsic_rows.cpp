#include "amdgpu/lower/intrinsic_rows.h"

#include "amdgpu/intrinsic_names.h"
#include "amdgpu/spaces.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

using enum Opcode;
using enum Role;

// The lists of arguments that the rows share.
constexpr Role kProduct[] = {Source, Source, Updated};
constexpr Role kProductIntoHalf[] = {Source, Source, Updated, SelectThird};
constexpr Role kSignedProduct[] = {IsSigned, Source, IsSigned, Source, Updated, Clamp};
constexpr Role kProductIntoLowHalf[] = {Source, Source, Updated, MustBeFalse};
constexpr Role kMfma[] = {Source, Source, Updated, Cbsz, Abid, Blgp};
constexpr Role kScaledMfma[] = {Source, Source, Updated, Cbsz, Blgp, ScaleByteA, Source, ScaleByteB, Source};
constexpr Role kFromByte[] = {Source, SourceByte};
constexpr Role kFromHalf[] = {Source, SourceHalf};
constexpr Role kTwoIntoHalf[] = {Source, Source, Updated, ResultHalf};
constexpr Role kTwoIntoByte[] = {Source, Source, Updated, ResultByte};
constexpr Role kSparseProduct[] = {Source, Source, Updated, SparseIndex};
constexpr Role kSignedSparseProduct[] = {IsSigned, Source, IsSigned, Source, Updated, SparseIndex, Clamp};
constexpr Role kSparseMfma[] = {Source, Source, Updated, SparseIndex, Cbsz, Abid};
constexpr Role kHalfFromThree[] = {Updated, Source, Source, Source, ResultHalf};
constexpr Role kByteFromThree[] = {Updated, Source, Source, Source, ResultByte};
constexpr Role kScaledFromHalf[] = {Source, Source, SourceHalf};
constexpr Role kScaledFromByte[] = {Source, Source, SourceByte};
constexpr Role kHalfFromTwo[] = {Updated, Source, Source, ResultHalf};
constexpr Role kScaledByteIntoHalf[] = {Updated, Source, Source, SourceByte, ResultHalf};
constexpr Role kByteFromTwo[] = {Updated, Source, Source, ResultByte};
constexpr Role kThreeSources[] = {Source, Source, Source};
constexpr Role kTwoSources[] = {Source, Source};
constexpr Role kOneSource[] = {Source};
constexpr Role kDot[] = {Source, Source, Source, Clamp};
constexpr Role kSignedDot[] = {IsSigned, Source, IsSigned, Source, Source, Clamp};
constexpr Role kSwap[] = {Updated, UpdatedSecond, MustBeFalse, MustBeFalse};
constexpr Role kVaryingPermute[] = {Updated, EachDword, Source, SelectFirst, SelectSecond};
constexpr Role kPermute[] = {Updated, EachDword, Source, Source, SelectFirst, SelectSecond};
constexpr Role kMove[] = {EachDword};
constexpr Role kUpdateDpp[] = {Updated, EachDword, DppControl, DppRows, DppBanks, DppBound};
constexpr Role kMoveDpp[] = {EachDword, DppControl, DppRows, DppBanks, DppBound};
constexpr Role kMoveDpp8[] = {EachDword, Dpp8Lanes};
constexpr Role kWriteLane[] = {EachDword, Lane, Updated};
constexpr Role kOneAddress[] = {Address};
constexpr Role kLoadToLds[] = {Address, Address, LdsBytes, Immediate, CachePolicy};
constexpr Role kOneImmediate[] = {Immediate};
constexpr Role kMessage[] = {Immediate, Address};
constexpr Role kOneHint[] = {Ignored};
constexpr Role kMask[] = {BarrierMask};
constexpr Role kGroup[] = {BarrierMask, GroupSize, GroupPipeline};
constexpr Role kLdsCounter[] = {Address, Ignored};

constexpr uint8_t kBothSigned = 0b11; // a bit for each factor

constexpr IntrinsicRow kRows[] = {
    {"wmma.f32.16x16x16.f16", v_wmma_f32_16x16x16_f16, kProduct, {.factor = kF16, .result = kF32}},
    {"wmma.f32.16x16x16.bf16", v_wmma_f32_16x16x16_bf16, kProduct, {.factor = kI16, .result = kF32}},
    {"wmma.f16.16x16x16.f16", v_wmma_f16_16x16x16_f16, kProductIntoHalf, {.factor = kF16, .result = kF16}},
    {"wmma.f16.16x16x16.f16.tied", v_wmma_f16_16x16x16_f16, kProductIntoHalf, {.factor = kF16, .result = kF16}},
    {"wmma.bf16.16x16x16.bf16", v_wmma_bf16_16x16x16_bf16, kProductIntoHalf, {.factor = kI16, .result = kI16}},
    {"wmma.bf16.16x16x16.bf16.tied", v_wmma_bf16_16x16x16_bf16, kProductIntoHalf, {.factor = kI16, .result = kI16}},
    {"wmma.i32.16x16x16.iu8", v_wmma_i32_16x16x16_iu8, kSignedProduct, {.factor = kI32, .result = kI32}},
    {"wmma.i32.16x16x16.iu4", v_wmma_i32_16x16x16_iu4, kSignedProduct, {.factor = kI32, .result = kI32}},
    {"wmma.f32.16x16x16.f16", v_wmma_f32_16x16x16_f16_once, kProduct, {.factor = kF16, .result = kF32}},
    {"wmma.f32.16x16x16.bf16", v_wmma_f32_16x16x16_bf16_once, kProduct, {.factor = kI16, .result = kF32}},
    {"wmma.f16.16x16x16.f16", v_wmma_f16_16x16x16_f16_once, kProductIntoLowHalf, {.factor = kF16, .result = kF16}},
    {"wmma.bf16.16x16x16.bf16", v_wmma_bf16_16x16x16_bf16_once, kProductIntoLowHalf, {.factor = kI16, .result = kI16}},
    {"wmma.i32.16x16x16.iu8", v_wmma_i32_16x16x16_iu8_once, kSignedProduct, {.factor = kI32, .result = kI32}},
    {"wmma.i32.16x16x16.iu4", v_wmma_i32_16x16x16_iu4_once, kSignedProduct, {.factor = kI32, .result = kI32}},
    {"wmma.i32.16x16x32.iu4", v_wmma_i32_16x16x32_iu4_once, kSignedProduct, {.factor = kI32, .result = kI32}},
    {"wmma.f32.16x16x16.fp8.fp8", v_wmma_f32_16x16x16_fp8_fp8_once, kProduct, {.factor = kI32, .result = kF32}},
    {"wmma.f32.16x16x16.fp8.bf8", v_wmma_f32_16x16x16_fp8_bf8_once, kProduct, {.factor = kI32, .result = kF32}},
    {"wmma.f32.16x16x16.bf8.fp8", v_wmma_f32_16x16x16_bf8_fp8_once, kProduct, {.factor = kI32, .result = kF32}},
    {"wmma.f32.16x16x16.bf8.bf8", v_wmma_f32_16x16x16_bf8_bf8_once, kProduct, {.factor = kI32, .result = kF32}},
    {"mfma.f32.16x16x8.xf32", v_mfma_f32_16x16x8_xf32, kMfma},
    {"mfma.f32.32x32x4.xf32", v_mfma_f32_32x32x4_xf32, kMfma},
    {"mfma.f32.32x32x1f32", v_mfma_f32_32x32x1_2b_f32, kMfma},
    {"mfma.f32.16x16x1f32", v_mfma_f32_16x16x1_4b_f32, kMfma},
    {"mfma.f32.4x4x1f32", v_mfma_f32_4x4x1_16b_f32, kMfma},
    {"mfma.f32.32x32x2f32", v_mfma_f32_32x32x2_f32, kMfma},
    {"mfma.f32.16x16x4f32", v_mfma_f32_16x16x4_f32, kMfma},
    {"mfma.f32.32x32x4f16", v_mfma_f32_32x32x4_2b_f16, kMfma},
    {"mfma.f32.16x16x4f16", v_mfma_f32_16x16x4_4b_f16, kMfma},
    {"mfma.f32.4x4x4f16", v_mfma_f32_4x4x4_16b_f16, kMfma},
    {"mfma.f32.32x32x8f16", v_mfma_f32_32x32x8_f16, kMfma},
    {"mfma.f32.16x16x16f16", v_mfma_f32_16x16x16_f16, kMfma},
    {"mfma.i32.32x32x4i8", v_mfma_i32_32x32x4_2b_i8, kMfma},
    {"mfma.i32.16x16x4i8", v_mfma_i32_16x16x4_4b_i8, kMfma},
    {"mfma.i32.4x4x4i8", v_mfma_i32_4x4x4_16b_i8, kMfma},
    {"mfma.i32.32x32x16.i8", v_mfma_i32_32x32x16_i8, kMfma},
    {"mfma.i32.16x16x32.i8", v_mfma_i32_16x16x32_i8, kMfma},
    {"mfma.f32.32x32x4bf16.1k", v_mfma_f32_32x32x4_2b_bf16, kMfma},
    {"mfma.f32.16x16x4bf16.1k", v_mfma_f32_16x16x4_4b_bf16, kMfma},
    {"mfma.f32.4x4x4bf16.1k", v_mfma_f32_4x4x4_16b_bf16, kMfma},
    {"mfma.f32.32x32x8bf16.1k", v_mfma_f32_32x32x8_bf16, kMfma},
    {"mfma.f32.16x16x16bf16.1k", v_mfma_f32_16x16x16_bf16, kMfma},
    {"mfma.f32.32x32x2bf16", v_mfma_f32_32x32x2bf16, kMfma},
    {"mfma.f32.16x16x2bf16", v_mfma_f32_16x16x2bf16, kMfma},
    {"mfma.f32.4x4x2bf16", v_mfma_f32_4x4x2bf16, kMfma},
    {"mfma.f32.32x32x4bf16", v_mfma_f32_32x32x4bf16, kMfma},
    {"mfma.f32.16x16x8bf16", v_mfma_f32_16x16x8bf16, kMfma},
    {"mfma.i32.32x32x8i8", v_mfma_i32_32x32x8i8, kMfma},
    {"mfma.i32.16x16x16i8", v_mfma_i32_16x16x16i8, kMfma},
    {"mfma.f64.16x16x4f64", v_mfma_f64_16x16x4_f64, kMfma},
    {"mfma.f64.4x4x4f64", v_mfma_f64_4x4x4_4b_f64, kMfma},
    {"mfma.f32.16x16x32.bf8.bf8", v_mfma_f32_16x16x32_bf8_bf8, kMfma},
    {"mfma.f32.16x16x32.bf8.fp8", v_mfma_f32_16x16x32_bf8_fp8, kMfma},
    {"mfma.f32.16x16x32.fp8.bf8", v_mfma_f32_16x16x32_fp8_bf8, kMfma},
    {"mfma.f32.16x16x32.fp8.fp8", v_mfma_f32_16x16x32_fp8_fp8, kMfma},
    {"mfma.f32.32x32x16.bf8.bf8", v_mfma_f32_32x32x16_bf8_bf8, kMfma},
    {"mfma.f32.32x32x16.bf8.fp8", v_mfma_f32_32x32x16_bf8_fp8, kMfma},
    {"mfma.f32.32x32x16.fp8.bf8", v_mfma_f32_32x32x16_fp8_bf8, kMfma},
    {"mfma.f32.32x32x16.fp8.fp8", v_mfma_f32_32x32x16_fp8_fp8, kMfma},
    {"mfma.f32.16x16x32.bf16", v_mfma_f32_16x16x32_bf16, kMfma},
    {"mfma.i32.16x16x64.i8", v_mfma_i32_16x16x64_i8, kMfma},
    {"mfma.f32.32x32x16.bf16", v_mfma_f32_32x32x16_bf16, kMfma},
    {"mfma.i32.32x32x32.i8", v_mfma_i32_32x32x32_i8, kMfma},
    {"mfma.f32.16x16x32.f16", v_mfma_f32_16x16x32_f16, kMfma},
    {"mfma.f32.32x32x16.f16", v_mfma_f32_32x32x16_f16, kMfma},
    {"mfma.scale.f32.16x16x128.f8f6f4", v_mfma_scale_f32_16x16x128_f8f6f4, kScaledMfma, {.factor = kI32}},
    {"mfma.scale.f32.32x32x64.f8f6f4", v_mfma_scale_f32_32x32x64_f8f6f4, kScaledMfma, {.factor = kI32}},
    {"cvt.f32.fp8", v_cvt_f32_fp8, kFromByte},
    {"cvt.f32.bf8", v_cvt_f32_bf8, kFromByte},
    {"cvt.pk.f32.fp8", v_cvt_pk_f32_fp8, kFromHalf},
    {"cvt.pk.f32.bf8", v_cvt_pk_f32_bf8, kFromHalf},
    {"cvt.pk.fp8.f32", v_cvt_pk_fp8_f32, kTwoIntoHalf},
    {"cvt.pk.bf8.f32", v_cvt_pk_bf8_f32, kTwoIntoHalf},
    {"cvt.sr.fp8.f32", v_cvt_sr_fp8_f32, kTwoIntoByte},
    {"cvt.sr.bf8.f32", v_cvt_sr_bf8_f32, kTwoIntoByte},
    {v_swmmac_f32_16x16x32_f16, kSparseProduct, {.factor = kF16, .result = kF32}},
    {v_swmmac_f32_16x16x32_bf16, kSparseProduct, {.factor = kI16, .result = kF32}},
    {v_swmmac_f16_16x16x32_f16, kSparseProduct, {.factor = kF16, .result = kF16}},
    {v_swmmac_bf16_16x16x32_bf16, kSparseProduct, {.factor = kI16, .result = kI16}},
    {v_swmmac_i32_16x16x32_iu8, kSignedSparseProduct, {.factor = kI32, .result = kI32}},
    {v_swmmac_i32_16x16x32_iu4, kSignedSparseProduct, {.factor = kI32, .result = kI32}},
    {v_swmmac_i32_16x16x64_iu4, kSignedSparseProduct, {.factor = kI32, .result = kI32}},
    {v_swmmac_f32_16x16x32_fp8_fp8, kSparseProduct, {.factor = kI32, .result = kF32}},
    {v_swmmac_f32_16x16x32_fp8_bf8, kSparseProduct, {.factor = kI32, .result = kF32}},
    {v_swmmac_f32_16x16x32_bf8_fp8, kSparseProduct, {.factor = kI32, .result = kF32}},
    {v_swmmac_f32_16x16x32_bf8_bf8, kSparseProduct, {.factor = kI32, .result = kF32}},
    {v_smfmac_f32_16x16x32_f16, kSparseMfma},
    {v_smfmac_f32_32x32x16_f16, kSparseMfma},
    {v_smfmac_f32_16x16x32_bf16, kSparseMfma},
    {v_smfmac_f32_32x32x16_bf16, kSparseMfma},
    {v_smfmac_i32_16x16x64_i8, kSparseMfma},
    {v_smfmac_i32_32x32x32_i8, kSparseMfma},
    {v_smfmac_f32_16x16x64_bf8_bf8, kSparseMfma},
    {v_smfmac_f32_16x16x64_bf8_fp8, kSparseMfma},
    {v_smfmac_f32_16x16x64_fp8_bf8, kSparseMfma},
    {v_smfmac_f32_16x16x64_fp8_fp8, kSparseMfma},
    {v_smfmac_f32_32x32x32_bf8_bf8, kSparseMfma},
    {v_smfmac_f32_32x32x32_bf8_fp8, kSparseMfma},
    {v_smfmac_f32_32x32x32_fp8_bf8, kSparseMfma},
    {v_smfmac_f32_32x32x32_fp8_fp8, kSparseMfma},
    {v_smfmac_f32_16x16x64_bf16, kSparseMfma},
    {v_smfmac_i32_16x16x128_i8, kSparseMfma},
    {v_smfmac_f32_16x16x128_bf8_bf8, kSparseMfma},
    {v_smfmac_f32_16x16x128_bf8_fp8, kSparseMfma},
    {v_smfmac_f32_16x16x128_fp8_bf8, kSparseMfma},
    {v_smfmac_f32_16x16x128_fp8_fp8, kSparseMfma},
    {v_smfmac_f32_32x32x32_bf16, kSparseMfma},
    {v_smfmac_i32_32x32x64_i8, kSparseMfma},
    {v_smfmac_f32_32x32x64_bf8_bf8, kSparseMfma},
    {v_smfmac_f32_32x32x64_bf8_fp8, kSparseMfma},
    {v_smfmac_f32_32x32x64_fp8_bf8, kSparseMfma},
    {v_smfmac_f32_32x32x64_fp8_fp8, kSparseMfma},
    {v_smfmac_f32_16x16x64_f16, kSparseMfma},
    {v_smfmac_f32_32x32x32_f16, kSparseMfma},
    {v_cvt_scalef32_pk_fp8_f32, kHalfFromThree},
    {v_cvt_scalef32_pk_bf8_f32, kHalfFromThree},
    {v_cvt_scalef32_sr_fp8_f32, kByteFromThree},
    {v_cvt_scalef32_sr_bf8_f32, kByteFromThree},
    {v_cvt_scalef32_pk_f32_fp8, kScaledFromHalf},
    {v_cvt_scalef32_pk_f32_bf8, kScaledFromHalf},
    {v_cvt_scalef32_f32_fp8, kScaledFromByte},
    {v_cvt_scalef32_f32_bf8, kScaledFromByte},
    {v_cvt_scalef32_pk_fp4_f32, kByteFromThree},
    {v_cvt_scalef32_sr_pk_fp4_f32, kByteFromThree},
    {v_cvt_scalef32_pk_f32_fp4, kScaledFromByte},
    {v_cvt_scalef32_pk_fp8_f16, kHalfFromTwo},
    {v_cvt_scalef32_pk_bf8_f16, kHalfFromTwo},
    {v_cvt_scalef32_sr_fp8_f16, kByteFromThree},
    {v_cvt_scalef32_sr_bf8_f16, kByteFromThree},
    {v_cvt_scalef32_pk_fp8_bf16, kHalfFromTwo},
    {v_cvt_scalef32_pk_bf8_bf16, kHalfFromTwo},
    {v_cvt_scalef32_sr_fp8_bf16, kByteFromThree},
    {v_cvt_scalef32_sr_bf8_bf16, kByteFromThree},
    {v_cvt_scalef32_pk_f16_fp8, kScaledFromHalf},
    {v_cvt_scalef32_pk_f16_bf8, kScaledFromHalf},
    {v_cvt_scalef32_f16_fp8, kScaledByteIntoHalf},
    {v_cvt_scalef32_f16_bf8, kScaledByteIntoHalf},
    {v_cvt_scalef32_pk_fp4_f16, kByteFromTwo},
    {v_cvt_scalef32_pk_fp4_bf16, kByteFromTwo},
    {v_cvt_scalef32_sr_pk_fp4_f16, kByteFromThree},
    {v_cvt_scalef32_sr_pk_fp4_bf16, kByteFromThree},
    {v_cvt_scalef32_pk_f16_fp4, kScaledFromByte},
    {v_cvt_scalef32_pk_bf16_fp4, kScaledFromByte},
    {v_cvt_scalef32_2xpk16_fp6_f32, kThreeSources},
    {v_cvt_scalef32_2xpk16_bf6_f32, kThreeSources},
    {v_cvt_scalef32_sr_pk32_fp6_f32, kThreeSources},
    {v_cvt_scalef32_sr_pk32_bf6_f32, kThreeSources},
    {v_cvt_scalef32_pk32_f32_fp6, kTwoSources},
    {v_cvt_scalef32_pk32_f32_bf6, kTwoSources},
    {v_cvt_scalef32_pk32_fp6_f16, kTwoSources},
    {v_cvt_scalef32_pk32_fp6_bf16, kTwoSources},
    {v_cvt_scalef32_pk32_bf6_f16, kTwoSources},
    {v_cvt_scalef32_pk32_bf6_bf16, kTwoSources},
    {v_cvt_scalef32_sr_pk32_fp6_f16, kThreeSources},
    {v_cvt_scalef32_sr_pk32_fp6_bf16, kThreeSources},
    {v_cvt_scalef32_sr_pk32_bf6_f16, kThreeSources},
    {v_cvt_scalef32_sr_pk32_bf6_bf16, kThreeSources},
    {v_cvt_scalef32_pk32_f16_fp6, kTwoSources},
    {v_cvt_scalef32_pk32_bf16_fp6, kTwoSources},
    {v_cvt_scalef32_pk32_f16_bf6, kTwoSources},
    {v_cvt_scalef32_pk32_bf16_bf6, kTwoSources},
    {v_cvt_scalef32_pk_bf16_fp8, kScaledFromHalf},
    {v_cvt_scalef32_pk_bf16_bf8, kScaledFromHalf},
    {v_cvt_sr_f16_f32, kHalfFromTwo},
    {v_cvt_sr_bf16_f32, kHalfFromTwo},
    {v_ashr_pk_i8_i32, kThreeSources},
    {v_ashr_pk_u8_i32, kThreeSources},
    {v_cvt_pk_u8_f32, kThreeSources},
    {v_qsad_pk_u16_u8, kThreeSources},
    {v_mqsad_pk_u16_u8, kThreeSources},
    {v_mqsad_u32_u8, kThreeSources},
    {"mulhi.i24", v_mul_hi_i32_i24, kTwoSources},
    {"mulhi.u24", v_mul_hi_u32_u24, kTwoSources},
    {"sdot2", v_dot2_i32_i16, kDot},
    {"udot2", v_dot2_u32_u16, kDot},
    {"sdot4", v_dot4_i32_i8, kDot},
    {"sdot8", v_dot8_i32_i4, kDot},
    {"sdot4", v_dot4_i32_iu8, kDot, {}, kBothSigned},
    {"sdot8", v_dot8_i32_iu4, kDot, {}, kBothSigned},
    {"dot4.f32.fp8.fp8", v_dot4_f32_fp8_fp8, kThreeSources},
    {"dot4.f32.fp8.bf8", v_dot4_f32_fp8_bf8, kThreeSources},
    {"dot4.f32.bf8.fp8", v_dot4_f32_bf8_fp8, kThreeSources},
    {"dot4.f32.bf8.bf8", v_dot4_f32_bf8_bf8, kThreeSources},
    {"udot4", v_dot4_u32_u8, kDot},
    {"udot8", v_dot8_u32_u4, kDot},
    {"sudot4", v_dot4_i32_iu8, kSignedDot},
    {"sudot8", v_dot8_i32_iu4, kSignedDot},
    {"fdot2.f16.f16", v_dot2_f16_f16, kThreeSources},
    {"fdot2.bf16.bf16", v_dot2_bf16_bf16, kThreeSources},
    {"fdot2.f32.bf16", v_dot2_f32_bf16, kDot},
    {"fdot2", v_dot2_f32_f16, kDot},
    {"cvt.pknorm.i16", v_cvt_pk_norm_i16_f32, kTwoSources},
    {"cvt.pknorm.u16", v_cvt_pk_norm_u16_f32, kTwoSources},
    {"cvt.pk.i16", v_cvt_pk_i16_i32, kTwoSources},
    {"cvt.pk.u16", v_cvt_pk_u16_u32, kTwoSources},
    {"prng.b32", v_prng_b32, kOneSource},
    {"permlane16.swap", v_permlane16_swap_b32, kSwap},
    {"permlane32.swap", v_permlane32_swap_b32, kSwap},
    {"permlane16.var", v_permlane16_var_b32, kVaryingPermute},
    {"permlanex16.var", v_permlanex16_var_b32, kVaryingPermute},
    {"permlane16", v_permlane16_b32, kPermute},
    {"permlanex16", v_permlanex16_b32, kPermute},
    {"permlane64", v_permlane64_b32, kMove},
    {"update.dpp", v_mov_b32, kUpdateDpp},
    {"mov.dpp", v_mov_b32, kMoveDpp},
    {"mov.dpp8", v_mov_b32, kMoveDpp8},
    {"writelane", v_writelane_b32, kWriteLane},
    {"ds.read.tr4.b64", ds_load_b64_tr_b4, kOneAddress},
    {"ds.read.tr6.b96", ds_load_b96_tr_b6, kOneAddress},
    {"ds.read.tr8.b64", ds_load_b64_tr_b8, kOneAddress},
    {"ds.read.tr16.b64", ds_load_b64_tr_b16, kOneAddress},
    {"global.load.tr.b64", global_load_tr_b64, kOneAddress},
    {"global.load.tr.b128", global_load_tr_b128, kOneAddress},
    {"global.load.lds", global_load_lds_b32, kLoadToLds},
    {"load.to.lds", global_load_lds_b32, kLoadToLds, {.address = Type::pointer(space::kGlobal)}},
    {"ds.append", ds_append, kLdsCounter, {.address = Type::pointer(space::kLocal)}},
    {"ds.consume", ds_consume, kLdsCounter, {.address = Type::pointer(space::kLocal)}},
    {"s.getreg", s_getreg_b32, kOneImmediate},
    {"s.memtime", s_memtime, {}},
    {"s.memrealtime", s_memrealtime, {}},
    {"s.sendmsg.rtn", s_sendmsg_rtn_b32, kOneImmediate, {.result = kI32}},
    {"s.sendmsg.rtn", s_sendmsg_rtn_b64, kOneImmediate, {.result = kI64}},
    {"s.sendmsg", s_sendmsg, kMessage},
    {"s.sethalt", s_sethalt, kOneImmediate},
    {"endpgm", s_endpgm, {}},
    {"s.waitcnt", s_waitcnt, kOneImmediate},
    {"s.wait.loadcnt", s_wait_loadcnt, kOneImmediate},
    {"s.wait.storecnt", s_wait_storecnt, kOneImmediate},
    {"s.wait.samplecnt", s_wait_samplecnt, kOneImmediate},
    {"s.wait.dscnt", s_wait_dscnt, kOneImmediate},
    {"s.wait.kmcnt", s_wait_kmcnt, kOneImmediate},
    {"s.wait.expcnt", s_wait_expcnt, kOneImmediate},
    {"s.barrier.signal", s_barrier_signal, kOneImmediate},
    {"s.barrier.wait", s_barrier_wait, kOneImmediate},
    {"s.setprio", s_setprio, kOneImmediate},
    {"s.sleep", s_sleep, kOneImmediate},
    {"s.sleep.var", s_sleep_var, kOneSource},
    {"s.nop", s_nop, kOneImmediate},
    {"sched.barrier", p_barrier, kMask},
    {"sched.group.barrier", p_barrier, kGroup},
    {"iglp.opt", none, kOneHint},
};

bool isNamed(const IntrinsicRow& row, std::string_view name) {
  if (!row.name.empty()) return row.name == name;
  constexpr std::string_view kPrefix = "v_";
  return std::ranges::equal(name, info(row.opcode).name.substr(kPrefix.size()),
                            [](char given, char own) { return given == (own == '_' ? '.' : own); });
}

bool hasOverloads(const IntrinsicRow& row, const Function& declaration) {
  const auto holds = [](Type wanted, Type given) { return wanted.isVoid() || wanted == given.element(); };
  unsigned sources = 0;
  for (size_t i = 0; i < row.arguments.size(); ++i) {
    const Type type = declaration.params[i].type;
    if (row.arguments[i] == Source && ++sources <= 2 && !holds(row.overloads.factor, type)) return false;
    if (row.arguments[i] == Address && i == 0 && !holds(row.overloads.address, type)) return false;
  }
  return holds(row.overloads.result, declaration.result);
}

} // namespace

const IntrinsicRow* findIntrinsicRow(const Function& declaration, const Chip& chip) {
  const std::string_view name = amdIntrinsic(declaration);
  for (const IntrinsicRow& row : kRows)
    if (row.arguments.size() == declaration.params.size() && (row.opcode == none || chip.has(row.opcode)) &&
        isNamed(row, name) && hasOverloads(row, declaration))
      return &row;
  return nullptr;
}

} // namespace burin::amdgpu
