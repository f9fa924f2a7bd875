// What the triple and the flags allow: the version, extensions, storage classes and types.
#pragma once

#include "passes/legalize.h"
#include "spirv/grammar.h"

namespace burin::spirv {

/// The stack's space and the generic one depend on the module: see Module::target.
inline constexpr unsigned kGlobalSpace = kOpenClSpaces.global, kConstantSpace = kOpenClSpaces.constant,
                          kLocalSpace = kOpenClSpaces.group;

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

Legality legalityOf(const Context& context);

/// Whether --spirv-allow-unknown-intrinsics leaves the function for the driver.
inline bool isImportedIntrinsic(const Settings& settings, std::string_view name) {
  return name.starts_with("llvm.") && std::ranges::any_of(settings.importedIntrinsics, [&](const std::string& start) {
           return name.starts_with(start);
         });
}

/// The immediate of Op::SpvPure and Op::SpvEffect.
constexpr uint64_t instructionImm(Word opcode, Word library = 0) { return opcode | library << 16; }

/// Whether the instruction is an OpAbortKHR, where that extension is allowed.
inline bool aborts(const Inst& inst) {
  return inst.op == Op::Trap || (inst.op == Op::SpvEffect && inst.imm == Opcode::AbortKHR);
}

} // namespace burin::spirv
