// The names of builtins: a table, and the families whose names are spelled from parts.
#include "spirv/builtins.h"

#include <llvm/ADT/StringExtras.h>

namespace burin::spirv {
namespace {

using llvm::StringRef;
using spv::MemorySemantics;

/// A name, and the fields of its Builtin.
struct Listed {
  std::string_view name;
  Form* form;
  uint8_t arguments;
  Word code = 0, detail = 0;
  Roles roles = {};
};

constexpr Word codeOf(auto value) { return static_cast<Word>(value); }
constexpr Listed direct(std::string_view name, Word opcode, std::initializer_list<Role> operands, Role result = kAsIs) {
  return {.name = name, .form = form::direct, .arguments = 0, .code = opcode, .roles = {operands, result}};
}

/// CLK_R and CLK_SNORM_INT8. SPIR-V counts the same lists from 0.
constexpr Word kFirstChannelOrder = 0x10b0, kFirstChannelType = 0x10d0;

constexpr Listed kBuiltins[] = {
    // `detail`: the answer for a dimension past the third.
    {"get_global_id", form::workItem, 1, BuiltIn::GlobalInvocationId, 0},
    {"get_local_id", form::workItem, 1, BuiltIn::LocalInvocationId, 0},
    {"get_group_id", form::workItem, 1, BuiltIn::WorkgroupId, 0},
    {"get_global_offset", form::workItem, 1, BuiltIn::GlobalOffset, 0},
    {"get_global_size", form::workItem, 1, BuiltIn::GlobalSize, 1},
    {"get_local_size", form::workItem, 1, BuiltIn::WorkgroupSize, 1},
    {"get_enqueued_local_size", form::workItem, 1, BuiltIn::EnqueuedWorkgroupSize, 1},
    {"get_num_groups", form::workItem, 1, BuiltIn::NumWorkgroups, 1},
    {"get_work_dim", form::variable, 0, BuiltIn::WorkDim},
    {"get_global_linear_id", form::variable, 0, BuiltIn::GlobalLinearId},
    {"get_local_linear_id", form::variable, 0, BuiltIn::LocalInvocationIndex},
    {"get_sub_group_size", form::variable, 0, BuiltIn::SubgroupSize},
    {"get_max_sub_group_size", form::variable, 0, BuiltIn::SubgroupMaxSize},
    {"get_num_sub_groups", form::variable, 0, BuiltIn::NumSubgroups},
    {"get_enqueued_num_sub_groups", form::variable, 0, BuiltIn::NumEnqueuedSubgroups},
    {"get_sub_group_id", form::variable, 0, BuiltIn::SubgroupId},
    {"get_sub_group_local_id", form::variable, 0, BuiltIn::SubgroupLocalInvocationId},
    {"get_sub_group_eq_mask", form::variable, 0, BuiltIn::SubgroupEqMask},
    {"get_sub_group_ge_mask", form::variable, 0, BuiltIn::SubgroupGeMask},
    {"get_sub_group_gt_mask", form::variable, 0, BuiltIn::SubgroupGtMask},
    {"get_sub_group_le_mask", form::variable, 0, BuiltIn::SubgroupLeMask},
    {"get_sub_group_lt_mask", form::variable, 0, BuiltIn::SubgroupLtMask},

    {"isequal", form::comparison, 2, codeOf(Op::FOeq)},
    {"isnotequal", form::comparison, 2, codeOf(Op::FUne)},
    {"isless", form::comparison, 2, codeOf(Op::FOlt)},
    {"islessequal", form::comparison, 2, codeOf(Op::FOle)},
    {"isgreater", form::comparison, 2, codeOf(Op::FOlt), form::kSwapped},
    {"isgreaterequal", form::comparison, 2, codeOf(Op::FOle), form::kSwapped},
    {"islessgreater", form::comparison, 2, codeOf(Op::FOne)},
    {"isordered", form::comparison, 2, codeOf(Op::FOrd)},
    {"isunordered", form::comparison, 2, codeOf(Op::FUno)},
    {"isnan", form::test, 1, Opcode::IsNan},
    {"isinf", form::test, 1, Opcode::IsInf},
    {"isfinite", form::test, 1, Opcode::IsFinite},
    {"isnormal", form::test, 1, Opcode::IsNormal},
    {"signbit", form::test, 1, Opcode::SignBitSet},
    {"any", form::signs, 1, Opcode::Any},
    {"all", form::signs, 1, Opcode::All},

    // `code`: the scope of execution, or the ordering.
    {"barrier", form::barrier, 1, spv::Scope::Workgroup},
    {"work_group_barrier", form::barrier, 1, spv::Scope::Workgroup},
    {"sub_group_barrier", form::barrier, 1, spv::Scope::Subgroup},
    {"mem_fence", form::fence, 1, MemorySemantics::AcquireRelease},
    {"read_mem_fence", form::fence, 1, MemorySemantics::Acquire},
    {"write_mem_fence", form::fence, 1, MemorySemantics::Release},
    {"atomic_work_item_fence", form::fence, 3},
    {"async_work_group_copy", form::asyncCopy, 4},
    {"async_work_group_strided_copy", form::asyncCopy, 5},
    direct("wait_group_events", Opcode::GroupWaitEvents, {kWorkgroupScope, kAsIs, kEventPointer}),
    {"prefetch", form::prefetch, 2},
    {"printf", form::printf, 1},
    {"__to_global", form::pointerSpace, 1, StorageClass::CrossWorkgroup},
    {"__to_local", form::pointerSpace, 1, StorageClass::Workgroup},
    {"__to_private", form::pointerSpace, 1, StorageClass::Function},
    {"get_fence", form::pointerSpace, 1, StorageClass::Generic},

    // `detail`: how integer texels are extended.
    {"__translate_sampler_initializer", form::sampler, 1},
    {"read_imagef", form::readImage, 2},
    {"read_imageh", form::readImage, 2},
    {"read_imagei", form::readImage, 2, 0, spv::ImageOperands::SignExtend},
    {"read_imageui", form::readImage, 2, 0, spv::ImageOperands::ZeroExtend},
    {"write_imagef", form::writeImage, 3},
    {"write_imageh", form::writeImage, 3},
    {"write_imagei", form::writeImage, 3, 0, spv::ImageOperands::SignExtend},
    {"write_imageui", form::writeImage, 3, 0, spv::ImageOperands::ZeroExtend},
    {"get_image_width", form::imageSize, 1, form::kWidthOfImage},
    {"get_image_height", form::imageSize, 1, form::kHeightOfImage},
    {"get_image_depth", form::imageSize, 1, form::kDepthOfImage},
    {"get_image_dim", form::imageSize, 1, form::kAllDimensions},
    {"get_image_array_size", form::imageSize, 1, form::kLayers},
    // `detail`: what to add to the answer.
    {"get_image_channel_order", form::imageProperty, 1, Opcode::ImageQueryOrder, kFirstChannelOrder},
    {"get_image_channel_data_type", form::imageProperty, 1, Opcode::ImageQueryFormat, kFirstChannelType},
    {"get_image_num_samples", form::imageProperty, 1, Opcode::ImageQuerySamples},
    {"get_image_num_mip_levels", form::imageProperty, 1, Opcode::ImageQueryLevels},

    direct("work_group_all", Opcode::GroupAll, {kWorkgroupScope, kTruth}, kTruth),
    direct("work_group_any", Opcode::GroupAny, {kWorkgroupScope, kTruth}, kTruth),
    direct("work_group_broadcast", Opcode::GroupBroadcast, {kWorkgroupScope, kAsIs, kRestAsVector}),
    direct("sub_group_all", Opcode::GroupAll, {kSubgroupScope, kTruth}, kTruth),
    direct("sub_group_any", Opcode::GroupAny, {kSubgroupScope, kTruth}, kTruth),
    direct("sub_group_broadcast", Opcode::GroupBroadcast, {kSubgroupScope, kAsIs, kAsIs}),
    direct("sub_group_elect", Opcode::GroupNonUniformElect, {kSubgroupScope}, kTruth),
    direct("sub_group_non_uniform_all", Opcode::GroupNonUniformAll, {kSubgroupScope, kTruth}, kTruth),
    direct("sub_group_non_uniform_any", Opcode::GroupNonUniformAny, {kSubgroupScope, kTruth}, kTruth),
    direct("sub_group_non_uniform_all_equal", Opcode::GroupNonUniformAllEqual, {kSubgroupScope, kAsIs}, kTruth),
    direct("sub_group_non_uniform_broadcast", Opcode::GroupNonUniformBroadcast, {kSubgroupScope, kAsIs, kAsIs}),
    direct("sub_group_broadcast_first", Opcode::GroupNonUniformBroadcastFirst, {kSubgroupScope, kAsIs}),
    direct("sub_group_ballot", Opcode::GroupNonUniformBallot, {kSubgroupScope, kTruth}),
    direct("sub_group_inverse_ballot", Opcode::GroupNonUniformInverseBallot, {kSubgroupScope, kAsIs}, kTruth),
    direct("sub_group_ballot_bit_extract", Opcode::GroupNonUniformBallotBitExtract, {kSubgroupScope, kAsIs, kAsIs},
           kTruth),
    direct("sub_group_ballot_bit_count", Opcode::GroupNonUniformBallotBitCount, {kSubgroupScope, kReduce, kAsIs}),
    direct("sub_group_ballot_inclusive_scan", Opcode::GroupNonUniformBallotBitCount,
           {kSubgroupScope, kInclusiveScan, kAsIs}),
    direct("sub_group_ballot_exclusive_scan", Opcode::GroupNonUniformBallotBitCount,
           {kSubgroupScope, kExclusiveScan, kAsIs}),
    direct("sub_group_ballot_find_lsb", Opcode::GroupNonUniformBallotFindLSB, {kSubgroupScope, kAsIs}),
    direct("sub_group_ballot_find_msb", Opcode::GroupNonUniformBallotFindMSB, {kSubgroupScope, kAsIs}),
    direct("sub_group_shuffle", Opcode::GroupNonUniformShuffle, {kSubgroupScope, kAsIs, kAsIs}),
    direct("sub_group_shuffle_xor", Opcode::GroupNonUniformShuffleXor, {kSubgroupScope, kAsIs, kAsIs}),
    direct("sub_group_shuffle_up", Opcode::GroupNonUniformShuffleUp, {kSubgroupScope, kAsIs, kAsIs}),
    direct("sub_group_shuffle_down", Opcode::GroupNonUniformShuffleDown, {kSubgroupScope, kAsIs, kAsIs}),
    direct("sub_group_rotate", Opcode::GroupNonUniformRotateKHR, {kSubgroupScope, kAsIs, kAsIs}),
    direct("sub_group_clustered_rotate", Opcode::GroupNonUniformRotateKHR, {kSubgroupScope, kAsIs, kAsIs, kAsIs}),
    direct("intel_sub_group_shuffle", Opcode::SubgroupShuffleINTEL, {kAsIs, kAsIs}),
    direct("intel_sub_group_shuffle_down", Opcode::SubgroupShuffleDownINTEL, {kAsIs, kAsIs, kAsIs}),
    direct("intel_sub_group_shuffle_up", Opcode::SubgroupShuffleUpINTEL, {kAsIs, kAsIs, kAsIs}),
    direct("intel_sub_group_shuffle_xor", Opcode::SubgroupShuffleXorINTEL, {kAsIs, kAsIs}),
    direct("clock_read_device", Opcode::ReadClockKHR, {kDeviceScope}),
    direct("clock_read_work_group", Opcode::ReadClockKHR, {kWorkgroupScope}),
    direct("clock_read_sub_group", Opcode::ReadClockKHR, {kSubgroupScope}),
    direct("clock_read_hilo_device", Opcode::ReadClockKHR, {kDeviceScope}),
    direct("clock_read_hilo_work_group", Opcode::ReadClockKHR, {kWorkgroupScope}),
    direct("clock_read_hilo_sub_group", Opcode::ReadClockKHR, {kSubgroupScope}),
    direct("bit_reverse", Opcode::BitReverse, {kAsIs}),
    direct("bitfield_insert", Opcode::BitFieldInsert, {kAsIs, kAsIs, kAsIs, kAsIs}),
    direct("bitfield_extract_signed", Opcode::BitFieldSExtract, {kAsIs, kAsIs, kAsIs}),
    direct("bitfield_extract_unsigned", Opcode::BitFieldUExtract, {kAsIs, kAsIs, kAsIs}),

    direct("__read_pipe_2", Opcode::ReadPipe, {kReadPipe, kBytePointer, kAsIs, kAsIs}),
    direct("__write_pipe_2", Opcode::WritePipe, {kWritePipe, kBytePointer, kAsIs, kAsIs}),
    direct("__read_pipe_4", Opcode::ReservedReadPipe, {kReadPipe, kReserveId, kAsIs, kBytePointer, kAsIs, kAsIs}),
    direct("__write_pipe_4", Opcode::ReservedWritePipe, {kWritePipe, kReserveId, kAsIs, kBytePointer, kAsIs, kAsIs}),
    direct("__reserve_read_pipe", Opcode::ReserveReadPipePackets, {kReadPipe, kAsIs, kAsIs, kAsIs}, kReserveId),
    direct("__reserve_write_pipe", Opcode::ReserveWritePipePackets, {kWritePipe, kAsIs, kAsIs, kAsIs}, kReserveId),
    direct("__commit_read_pipe", Opcode::CommitReadPipe, {kReadPipe, kReserveId, kAsIs, kAsIs}),
    direct("__commit_write_pipe", Opcode::CommitWritePipe, {kWritePipe, kReserveId, kAsIs, kAsIs}),
    direct("__work_group_reserve_read_pipe", Opcode::GroupReserveReadPipePackets,
           {kWorkgroupScope, kReadPipe, kAsIs, kAsIs, kAsIs}, kReserveId),
    direct("__work_group_reserve_write_pipe", Opcode::GroupReserveWritePipePackets,
           {kWorkgroupScope, kWritePipe, kAsIs, kAsIs, kAsIs}, kReserveId),
    direct("__work_group_commit_read_pipe", Opcode::GroupCommitReadPipe,
           {kWorkgroupScope, kReadPipe, kReserveId, kAsIs, kAsIs}),
    direct("__work_group_commit_write_pipe", Opcode::GroupCommitWritePipe,
           {kWorkgroupScope, kWritePipe, kReserveId, kAsIs, kAsIs}),
    direct("__sub_group_reserve_read_pipe", Opcode::GroupReserveReadPipePackets,
           {kSubgroupScope, kReadPipe, kAsIs, kAsIs, kAsIs}, kReserveId),
    direct("__sub_group_reserve_write_pipe", Opcode::GroupReserveWritePipePackets,
           {kSubgroupScope, kWritePipe, kAsIs, kAsIs, kAsIs}, kReserveId),
    direct("__sub_group_commit_read_pipe", Opcode::GroupCommitReadPipe,
           {kSubgroupScope, kReadPipe, kReserveId, kAsIs, kAsIs}),
    direct("__sub_group_commit_write_pipe", Opcode::GroupCommitWritePipe,
           {kSubgroupScope, kWritePipe, kReserveId, kAsIs, kAsIs}),
    direct("__get_pipe_num_packets_ro", Opcode::GetNumPipePackets, {kReadPipe, kAsIs, kAsIs}),
    direct("__get_pipe_num_packets_wo", Opcode::GetNumPipePackets, {kWritePipe, kAsIs, kAsIs}),
    direct("__get_pipe_max_packets_ro", Opcode::GetMaxPipePackets, {kReadPipe, kAsIs, kAsIs}),
    direct("__get_pipe_max_packets_wo", Opcode::GetMaxPipePackets, {kWritePipe, kAsIs, kAsIs}),
    direct("is_valid_reserve_id", Opcode::IsValidReserveId, {kReserveId}, kTruth),

    direct("get_default_queue", Opcode::GetDefaultQueue, {}, kQueue),
    direct("enqueue_marker", Opcode::EnqueueMarker, {kQueue, kAsIs, kDeviceEventPointer, kDeviceEventPointer}),
    direct("retain_event", Opcode::RetainEvent, {kDeviceEvent}),
    direct("release_event", Opcode::ReleaseEvent, {kDeviceEvent}),
    direct("create_user_event", Opcode::CreateUserEvent, {}, kDeviceEvent),
    direct("is_valid_event", Opcode::IsValidEvent, {kDeviceEvent}, kTruth),
    direct("set_user_event_status", Opcode::SetUserEventStatus, {kDeviceEvent, kAsIs}),
    direct("capture_event_profiling_info", Opcode::CaptureEventProfilingInfo, {kDeviceEvent, kAsIs, kBytePointer}),
    // `code`: the dimensions.
    {"ndrange_1D", form::range, 2, 1},
    {"ndrange_2D", form::range, 2, 2},
    {"ndrange_3D", form::range, 2, 3},
    {"__enqueue_kernel_basic", form::enqueue, 5},
    {"__enqueue_kernel_basic_events", form::enqueue, 8, 0, form::kWithEvents},
    {"__enqueue_kernel_varargs", form::enqueue, 7, 0, form::kWithSizes},
    {"__enqueue_kernel_events_varargs", form::enqueue, 10, 0, form::kWithEvents | form::kWithSizes},
    {"__get_kernel_work_group_size_impl", form::kernelQuery, 2, Opcode::GetKernelWorkGroupSize},
    {"__get_kernel_preferred_work_group_size_multiple_impl", form::kernelQuery, 2,
     Opcode::GetKernelPreferredWorkGroupSizeMultiple},
    {"__get_kernel_max_sub_group_size_for_ndrange_impl", form::kernelQuery, 3, Opcode::GetKernelNDrangeMaxSubGroupSize},
    {"__get_kernel_sub_group_count_for_ndrange_impl", form::kernelQuery, 3, Opcode::GetKernelNDrangeSubGroupCount},

    {"__spirv_SpecConstant", form::specConstant, 2},
    {"__spirv_SpecConstantComposite", form::friendly, 0, Opcode::CompositeConstruct},
    direct("__spirv_AbortKHR", Opcode::AbortKHR, {kAsIs}),
    direct("llvm.spv.abort", Opcode::AbortKHR, {kAsIs}),
    {"llvm.spv.fdot", form::dot, 2},
    {"llvm.spv.length", form::library, 1, Library::Length},
    {"llvm.spv.distance", form::library, 2, Library::Distance},
    {"llvm.spv.normalize", form::library, 1, Library::Normalize},
    {"llvm.arithmetic.fence", form::arithmeticFence, 1},
    {"llvm.stacksave", form::stackMark, 0, Opcode::SaveMemoryINTEL},
    {"llvm.stackrestore", form::stackMark, 1, Opcode::RestoreMemoryINTEL},
};

/// After `atomic_` or `atom_`, and without `_explicit`.
constexpr Listed kAtomics[] = {
    {"add", form::oldAtomic, 2, codeOf(RmwOp::Add)},
    {"sub", form::oldAtomic, 2, codeOf(RmwOp::Sub)},
    {"and", form::oldAtomic, 2, codeOf(RmwOp::And)},
    {"or", form::oldAtomic, 2, codeOf(RmwOp::Or)},
    {"xor", form::oldAtomic, 2, codeOf(RmwOp::Xor)},
    {"min", form::oldAtomic, 2, codeOf(RmwOp::Min)},
    {"max", form::oldAtomic, 2, codeOf(RmwOp::Max)},
    {"xchg", form::oldAtomic, 2, codeOf(RmwOp::Xchg)},
    {"inc", form::oldAtomic, 1, form::kIncrement},
    {"dec", form::oldAtomic, 1, form::kDecrement},
    {"cmpxchg", form::oldAtomic, 3, form::kCompareExchange},
    {"fetch_add", form::atomic, 2, codeOf(RmwOp::Add)},
    {"fetch_sub", form::atomic, 2, codeOf(RmwOp::Sub)},
    {"fetch_and", form::atomic, 2, codeOf(RmwOp::And)},
    {"fetch_or", form::atomic, 2, codeOf(RmwOp::Or)},
    {"fetch_xor", form::atomic, 2, codeOf(RmwOp::Xor)},
    {"fetch_min", form::atomic, 2, codeOf(RmwOp::Min)},
    {"fetch_max", form::atomic, 2, codeOf(RmwOp::Max)},
    {"exchange", form::atomic, 2, codeOf(RmwOp::Xchg)},
    {"init", form::atomic, 2, form::kInit},
    {"load", form::atomic, 1, form::kLoad},
    {"store", form::atomic, 2, form::kStore},
    {"compare_exchange_strong", form::atomic, 3, form::kCompareExchange},
    {"compare_exchange_weak", form::atomic, 3, form::kCompareExchange},
    {"flag_test_and_set", form::atomic, 1, form::kTestAndSet},
    {"flag_clear", form::atomic, 1, form::kClear},
};

/// Intel's functions, by how their names start: the rest tells types. `detail` is the capability, without which a call
/// stays an import.
constexpr Listed kIntelFamilies[] = {
    {"intel_sub_group_block_read", form::blockAccess, 1, Opcode::SubgroupBlockReadINTEL,
     Capability::SubgroupBufferBlockIOINTEL},
    {"intel_sub_group_block_write", form::blockAccess, 2, Opcode::SubgroupBlockWriteINTEL,
     Capability::SubgroupBufferBlockIOINTEL},
    {"intel_work_group_barrier_arrive", form::splitBarrier, 1, Opcode::ControlBarrierArriveINTEL,
     Capability::SplitBarrierINTEL},
    {"intel_work_group_barrier_wait", form::splitBarrier, 1, Opcode::ControlBarrierWaitINTEL,
     Capability::SplitBarrierINTEL},
    {"intel_convert_bfloat16", form::bfloatBits, 1, Opcode::ConvertFToBF16INTEL, kNoCapability},
    {"intel_convert_as_bfloat16", form::bfloatBits, 1, Opcode::ConvertBF16ToFINTEL, kNoCapability},
};

/// Where OpenCL C and OpenCL.std differ for floats.
constexpr std::pair<std::string_view, std::string_view> kFloatNames[] = {
    {"clamp", "fclamp"}, {"max", "fmax"}, {"min", "fmin"}};

/// What a group combines with, and how the opcode's name ends for each kind of value.
struct GroupCombiner {
  std::string_view name, ofSigned, ofUnsigned, ofFloats = {};
};
constexpr GroupCombiner kGroupCombiners[] = {
    {"add", "IAdd", "IAdd", "FAdd"},          {"mul", "IMul", "IMul", "FMul"},
    {"min", "SMin", "UMin", "FMin"},          {"max", "SMax", "UMax", "FMax"},
    {"and", "BitwiseAnd", "BitwiseAnd"},      {"or", "BitwiseOr", "BitwiseOr"},
    {"xor", "BitwiseXor", "BitwiseXor"},      {"logical_and", "LogicalAnd", "LogicalAnd"},
    {"logical_or", "LogicalOr", "LogicalOr"}, {"logical_xor", "LogicalXor", "LogicalXor"},
};
constexpr std::pair<std::string_view, Role> kGroupOperations[] = {{"reduce_", kReduce},
                                                                  {"scan_inclusive_", kInclusiveScan},
                                                                  {"scan_exclusive_", kExclusiveScan},
                                                                  {"clustered_reduce_", kClusteredReduce}};

constexpr std::string_view kRoundings[] = {"_rte", "_rtz", "_rtp", "_rtn"}; // by Conversion::Rounding

bool takeRow(std::span<const Listed> rows, std::string_view name, Builtin& builtin) {
  const auto row = std::ranges::find(rows, name, &Listed::name);
  if (row == rows.end()) return false;
  builtin.form = row->form;
  builtin.code = row->code;
  builtin.detail = row->detail;
  builtin.roles = row->roles;
  builtin.arguments = row->arguments;
  return true;
}

void takeSuffixes(StringRef& name, Builtin& builtin) {
  for (unsigned mode = 0; mode < std::size(kRoundings); ++mode)
    if (name.consume_back(kRoundings[mode])) builtin.rounding = static_cast<Conversion::Rounding>(mode);
  builtin.saturates = name.consume_back("_sat");
}

void takeEntry(const Entry* entry, Form* form, unsigned arguments, Builtin& builtin) {
  if (!entry) return;
  builtin.form = form;
  builtin.code = entry->value;
  builtin.arguments = arguments;
}

void resolveLibrary(std::string_view name, Builtin& builtin) {
  const bool isInteger = builtin.first.type.isInt();
  const Entry* entry =
      isInteger ? findEntry(Kind::Library, (builtin.first.isUnsigned ? "u_" : "s_") + std::string(name)) : nullptr;
  for (const auto& [source, renamed] : kFloatNames)
    if (name == source) name = renamed;
  if (!entry) entry = findEntry(Kind::Library, name);
  takeEntry(entry, form::library, entry ? entry->operandCount : 0, builtin);
}

/// vload4, vstorea_half8_rtz and the like, which OpenCL.std calls vloadn and vstorea_halfn_r.
void resolveVectorAccess(StringRef name, Builtin& builtin) {
  takeSuffixes(name, builtin);
  const StringRef stem = name.rtrim("0123456789");
  std::string spelled = stem.str();
  if (stem != name)
    spelled += 'n';
  else if (const size_t aligned = spelled.find("a_half"); aligned != std::string::npos)
    spelled.erase(aligned, 1); // a single half has no aligned form of its own
  if (builtin.rounding != Conversion::kDefault) spelled += "_r";
  takeEntry(findEntry(Kind::Library, spelled), form::vectorAccess, name.starts_with("vload") ? 2 : 3, builtin);
}

Roles groupRoles(Role operation, bool isSubgroup, bool isOfTruths) {
  if (operation == kClusteredReduce && !isSubgroup) return {}; // OpenCL C has no such function
  const Role value = isOfTruths ? kTruth : kAsIs;
  Roles roles({isSubgroup ? kSubgroupScope : kWorkgroupScope, operation, value}, /*result=*/value);
  if (operation == kClusteredReduce) roles.add(kAsIs); // the size of a cluster
  return roles;
}

/// work_group_reduce_add, sub_group_non_uniform_scan_exclusive_logical_or and the like.
void resolveGroup(StringRef name, bool isSubgroup, Builtin& builtin) {
  const bool isNonUniform = name.consume_front("non_uniform_") || name.starts_with("clustered_");
  for (const auto& [prefix, operation] : kGroupOperations) {
    if (!name.consume_front(prefix)) continue;
    for (const GroupCombiner& combiner : kGroupCombiners) {
      if (std::string_view(name) != combiner.name) continue;
      const std::string_view ending = builtin.first.type.isFloat() ? combiner.ofFloats
                                      : builtin.first.isUnsigned   ? combiner.ofUnsigned
                                                                   : combiner.ofSigned;
      const std::string opcode = (isNonUniform ? "GroupNonUniform" : "Group") + std::string(ending);
      const Entry* entry = findEntry(Kind::Opcode, opcode);
      builtin.roles = groupRoles(operation, isSubgroup, /*isOfTruths=*/name.starts_with("logical"));
      takeEntry(entry ? entry : findEntry(Kind::Opcode, opcode + "KHR"), form::direct, 0, builtin);
    }
  }
}

/// How a `__spirv_` image call's integer texels are extended; 0 if its name does not say.
Word texelExtension(StringRef name, StringRef parameters, Word opcode) {
  using spv::ImageOperands;
  if (const StringRef result = name.split("_R").second; !result.empty())
    return result.starts_with("u") ? ImageOperands::ZeroExtend : ImageOperands::SignExtend;
  const MangledSignature signature = readSignature(parameters);
  constexpr size_t kWrittenTexel = 2; // after the image and the coordinate
  MangledType texel;
  if (opcode != Opcode::ImageWrite)
    texel = signature.result;
  else if (signature.parameters.size() > kWrittenTexel)
    texel = signature.parameters[kWrittenTexel];
  if (!texel.type.isInt()) return 0;
  return texel.isUnsigned ? ImageOperands::ZeroExtend : ImageOperands::SignExtend;
}

/// An instruction may have come from an extension, or gone into the core, since a front end learnt its name.
const Entry* findOpcode(StringRef name) {
  if (name == "UntypedAccessChainKHR") name = "AccessChain"; // all pointers are typed here
  if (const Entry* entry = findEntry(Kind::Opcode, name)) return entry;
  for (const StringRef vendor : {"KHR", "EXT"})
    if (name.consume_back(vendor)) return findEntry(Kind::Opcode, name);
  return nullptr;
}

/// `__spirv_` and an opcode, a BuiltIn or `ocl_` and an OpenCL.std instruction; then perhaps `_R` and a result type.
void resolveFriendly(StringRef name, StringRef parameters, const Function& declaration, Builtin& builtin) {
  builtin.form = form::unknown;
  if (name.consume_front("ocl_")) {
    const Entry* entry = findEntry(Kind::Library, name.split("_R").first.rtrim('_'));
    if (entry && entry->value == Library::Printf) return takeEntry(entry, form::printf, 1, builtin);
    if (entry && entry->value == Library::Prefetch) return takeEntry(entry, form::prefetch, 2, builtin);
    const bool isVectorAccess = name.starts_with("vload") || name.starts_with("vstore");
    if (entry) takeEntry(entry, isVectorAccess ? form::vectorAccess : form::library, entry->operandCount, builtin);
  } else if (name.consume_front("BuiltIn")) {
    takeEntry(findEntry(Kind::BuiltIn, name), declaration.params.empty() ? form::variable : form::workItem, 0, builtin);
  } else {
    takeSuffixes(name, builtin);
    const Entry* entry = findOpcode(name.split('_').first);
    if (!entry || !entry->isCallable) return;
    takeEntry(entry, form::friendly, 0, builtin);
    builtin.pointee = firstPointee(parameters);
    if (const MangledSignature signature = readSignature(parameters);
        !signature.parameters.empty() && signature.parameters[0].name.starts_with("ocl_image"))
      builtin.first = signature.parameters[0];
    if (llvm::is_contained<Word>({Opcode::ImageRead, Opcode::ImageSampleExplicitLod, Opcode::ImageWrite}, entry->value))
      builtin.detail = texelExtension(name, parameters, entry->value);
  }
}

/// SYCL's arithmetic with a stated accuracy. `code` gets the immediate of the instruction.
void resolveAccurate(StringRef name, const Function& declaration, Builtin& builtin) {
  constexpr std::pair<StringRef, Word> kBasic[] = {{"fadd", Opcode::FAdd},
                                                   {"fsub", Opcode::FSub},
                                                   {"fmul", Opcode::FMul},
                                                   {"fdiv", Opcode::FDiv},
                                                   {"frem", Opcode::FRem}};
  builtin.form = form::unknown;
  if (declaration.result.kind() != TypeKind::Float) return;
  for (const auto& [basic, opcode] : kBasic)
    if (name == basic) takeEntry(findEntry(Kind::Opcode, opcode), form::accurate, 2, builtin);
  if (const Entry* entry = findEntry(Kind::Library, name)) {
    takeEntry(entry, form::accurate, entry->operandCount, builtin);
    builtin.code = instructionImm(Opcode::ExtInst, entry->value);
  }
}

void resolveIntel(StringRef name, const Settings& settings, Builtin& builtin) {
  constexpr StringRef kDigits = "0123456789", kTypeWords[] = {"", "_uc", "_us", "_ui", "_ul", "_as_ushort", "_float"};
  for (const Listed& family : kIntelFamilies) {
    StringRef rest = name;
    if (!rest.consume_front(family.name) || !llvm::is_contained(kTypeWords, rest.trim(kDigits))) continue;
    if (family.detail == kNoCapability || allows(settings, findEntry(Kind::Capability, family.detail)->extensions))
      takeRow({&family, 1}, family.name, builtin);
  }
}

/// dot, dot_acc_sat_4x8packed_su_int and the like, after the "dot".
void resolveDot(StringRef name, StringRef parameters, Builtin& builtin) {
  builtin.arguments = name.consume_front("_acc_sat") ? 3 : 2;
  const bool isPacked = name.consume_front("_4x8packed_");
  if (isPacked ? name.size() < 2 : !name.empty()) return;
  // A packed form spells both signs. Otherwise the second type repeats the first, as S_, or has the other sign.
  const bool isFirstUnsigned = isPacked ? name[0] == 'u' : builtin.first.isUnsigned;
  const bool isSecondUnsigned = isPacked                    ? name[1] == 'u'
                                : parameters.contains("S_") ? isFirstUnsigned
                                                            : !isFirstUnsigned;
  builtin.form = form::dot;
  builtin.detail = 0;
  if (isFirstUnsigned) builtin.detail |= form::kFirstUnsigned;
  if (isSecondUnsigned) builtin.detail |= form::kSecondUnsigned;
}

void resolveOpenCl(StringRef name, StringRef parameters, Builtin& builtin) {
  if (name.consume_front("dot")) {
    resolveDot(name, parameters, builtin);
  } else if (name.consume_front("convert_")) {
    takeSuffixes(name, builtin);
    builtin.detail = name.consume_front("u"); // whether the result is unsigned
    static constexpr StringRef kScalarNames[] = {"char", "short", "int", "long", "half", "float", "double"};
    if (llvm::is_contained(kScalarNames, name.rtrim("0123456789"))) {
      builtin.form = form::convert;
      builtin.arguments = 1;
    }
  } else if (name.starts_with("vload") || name.starts_with("vstore")) {
    resolveVectorAccess(name, builtin);
  } else if (name.consume_front("atomic_") || name.consume_front("atom_")) {
    name.consume_back("_explicit");
    takeRow(kAtomics, name, builtin);
  } else if (const bool isSubgroup = name.consume_front("sub_group_");
             isSubgroup || name.consume_front("work_group_")) {
    resolveGroup(name, isSubgroup, builtin);
  } else if (!builtin.first.type.isVoid()) {
    resolveLibrary(name, builtin);
  }
}

} // namespace

Builtin resolveBuiltin(const Function& declaration, const Settings& settings) {
  Builtin builtin;
  StringRef rest = declaration.name;
  const bool isMangled = rest.consume_front("_Z");
  const StringRef name = isMangled ? takeName(rest) : rest;
  const std::optional<MangledType> first = isMangled ? firstParameter(rest) : std::nullopt;
  if (first) builtin.first = *first;
  builtin.takesSampler = rest.contains("ocl_sampler");

  if (StringRef operation = name; operation.consume_front("llvm.fpbuiltin.")) {
    resolveAccurate(operation.split('.').first, declaration, builtin);
  } else if (name.starts_with("llvm.")) {
    if (!takeRow(kBuiltins, name, builtin)) takeRow(kBuiltins, name.rsplit('.').first, builtin); // without its overload
  } else if (name.starts_with("__") || name == "printf") {
    if (StringRef own = name; own.consume_front("__builtin_spirv_"))
      resolveSmallConversion(own, builtin);
    else if (!takeRow(kBuiltins, name, builtin) && own.consume_front("__spirv_"))
      resolveFriendly(own, rest, declaration, builtin);
  } else if (first && name.starts_with("intel_")) {
    if (!takeRow(kBuiltins, name, builtin)) resolveIntel(name, settings, builtin);
  } else if (first && first->type.element() != kBF16 && !takeRow(kBuiltins, name, builtin)) { // OpenCL C has no bfloat
    resolveOpenCl(name, rest, builtin);
  }
  builtin.arguments += std::ranges::count_if(builtin.roles.operands(), takesArgument);
  // With too few parameters, a name that is reserved is refused, and any other is the program's own function.
  if (declaration.params.size() < builtin.arguments)
    builtin.form = name.starts_with("__spirv_") || name.starts_with("llvm.fpbuiltin.") ? form::unknown : nullptr;
  return builtin;
}

const Entry* builtInVariable(const Global& global) {
  StringRef name = global.name;
  return !global.initializer && name.consume_front("__spirv_BuiltIn") ? findEntry(Kind::BuiltIn, name) : nullptr;
}

} // namespace burin::spirv
