// What the triple and the flags allow: the version, extensions, storage classes and types.
#pragma once

#include "passes/legalize.h"
#include "spirv/grammar.h"

namespace burin::spirv {

/// The stack's space and the generic one depend on the module: see Module::target.
inline constexpr unsigned kGlobalSpace = kOpenClSpaces.global, kConstantSpace = kOpenClSpaces.constant,
                          kLocalSpace = kOpenClSpaces.group;

/// The N of the first SPIR-V 1.N that has each of these.
namespace since {
inline constexpr unsigned kModesWithIds = 2;     // OpExecutionModeId, which SPV_KHR_float_controls2 needs
inline constexpr unsigned kWavesAndBuffers = 3;  // non-uniform group operations and storage buffers: Vulkan 1.1
inline constexpr unsigned kSelectOfWhole = 4;    // OpSelect chooses a vector or an aggregate by one condition
inline constexpr unsigned kPointerEquality = 4;  // OpPtrEqual and OpPtrNotEqual
inline constexpr unsigned kWrapDecorations = 4;  // NoSignedWrap and NoUnsignedWrap
inline constexpr unsigned kFullInterfaces = 4;   // an entry point lists all its variables, and not just the inputs
inline constexpr unsigned kTexelExtension = 4;   // the image operands SignExtend and ZeroExtend
inline constexpr unsigned kUnrollCounts = 4;     // the loop control PartialCount
inline constexpr unsigned kUserSemantic = 4;     // the decoration that holds a source's annotation
inline constexpr unsigned kFloatControls = 4;    // the modes of SPV_KHR_float_controls
inline constexpr unsigned kBytesInBlocks = 5;    // what SPV_KHR_8bit_storage gives
inline constexpr unsigned kRunTimeBroadcast = 5; // the lane of OpGroupNonUniformBroadcast need not be a constant
inline constexpr unsigned kFastMathOnMore = 6;   // FPFastMathMode on more than the five basic operations
} // namespace since

/// For a `spir` triple or under llvm-spirv's name, with no version in the triple. The module gets the least that will
/// do.
bool standsInForTranslator(const Context& context);
/// The N of the SPIR-V 1.N that the module is sure to have. What is only a hint, or has an older form, goes by this.
unsigned minorVersion(const Context& context);
/// What the module cannot do without may raise the version this far. It is more only where the least version is wanted.
unsigned newestVersion(const Context& context);

bool allows(const Settings& settings, std::string_view extension);
/// Allowed by its own name, and not just by `all`. Ordinary code uses an extension only then, since drivers reject
/// those that they do not know.
bool isNamed(const Settings& settings, std::string_view extension);
/// How to get an extension, for a refusal.
std::string enabling(std::string_view extension);

/// None for an address space that kernels lack.
std::optional<StorageClass::Value> storageOf(const Context& context, unsigned space);
inline Type sizeType(const Module& module) { return Type::integer(module.types.pointerWidth(0)); }

/// For Legality::vectorLanes.
constexpr uint32_t laneCounts(std::initializer_list<unsigned> counts) {
  uint32_t set = 0;
  for (const unsigned count : counts) set |= 1U << count;
  return set;
}
Legality legalityOf(const Context& context);

/// Whether --spirv-allow-unknown-intrinsics leaves the function for the driver.
inline bool isImportedIntrinsic(const Settings& settings, std::string_view name) {
  return name.starts_with("llvm.") && std::ranges::any_of(settings.importedIntrinsics, [&](const std::string& start) {
           return name.starts_with(start);
         });
}

// The immediate of Op::SpvPure and Op::SpvEffect: an opcode, and above it for OpExtInst the library's instruction.
constexpr uint64_t instructionImm(Word opcode, Word library = 0) { return opcode | library << kOpcodeBits; }
constexpr Word opcodeOf(const Inst& inst) { return inst.imm & lowMask(kOpcodeBits); }
constexpr Word libraryNumberOf(const Inst& inst) { return inst.imm >> kOpcodeBits; }

/// Whether an execution mode is one of SPV_KHR_float_controls, each of which takes a width.
constexpr bool isFloatControl(Word mode) {
  return isBetween(mode, spv::ExecutionMode::DenormPreserve, spv::ExecutionMode::RoundingModeRTZ);
}

constexpr bool isFloatAtomic(Word opcode) {
  return opcode == Opcode::AtomicFAddEXT || opcode == Opcode::AtomicFMinEXT || opcode == Opcode::AtomicFMaxEXT;
}

/// For Access::alignLog2 and the like.
constexpr uint8_t log2OfAlignment(uint64_t bytes) { return std::countr_zero(bytes); }

/// For each successor of a switch, how many cases lead there. The default is not counted.
llvm::SmallVector<unsigned, 8> countCases(const Function& function, Value terminator, size_t successors);

/// Whether the instruction is an OpAbortKHR, where that extension is allowed.
inline bool aborts(const Inst& inst) {
  return inst.op == Op::Trap || (inst.op == Op::SpvEffect && inst.imm == Opcode::AbortKHR);
}

} // namespace burin::spirv
