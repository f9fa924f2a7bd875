// The named fields of the text form, for both the printer and the parser. Each `visitFields` calls
// `field = visit(name, field, default)`; a field that has its default is not written.
#pragma once

#include "ir/module.h"

#include <span>

namespace burin::text {

// The words for each enumeration, in its order.
#define WORDS(Enum, ...)                                                                                               \
  inline std::span<const std::string_view> wordsOf(Enum) {                                                             \
    static constexpr std::string_view kWords[] = {__VA_ARGS__};                                                        \
    return kWords;                                                                                                     \
  }
#define RMW(name, text) text,
WORDS(RmwOp, BURIN_RMW_OPS(RMW))
#undef RMW
WORDS(Ordering, "none", "relaxed", "acquire", "release", "acq_rel", "seq_cst")
WORDS(Scope, "system", "device", "workgroup", "subgroup", "thread")
WORDS(Linkage, "external", "internal", "weak", "linkonce")
WORDS(Visibility, "default", "hidden", "protected")
WORDS(Parameter::Passing, "direct", "byval", "byref", "sret")
#undef WORDS

// Needs `object`, `visit`, and a `blank` that has the defaults.
#define FIELD(name, member) object.member = visit(name, object.member, blank.member)

void visitFields(Access& object, auto&& visit) {
  const Access blank;
  FIELD("rmw", rmw);
  object.alignLog2 = std::countr_zero(visit("align", object.alignment(), blank.alignment()));
  object.sourceAlignLog2 = std::countr_zero(visit("source_align", uint64_t{1} << object.sourceAlignLog2, uint64_t{1}));
  FIELD("narrow_bytes", narrowBytes);
  FIELD("sign_extends", signExtends);
  FIELD("space", space);
  FIELD("order", ordering);
  FIELD("failure_order", failureOrdering);
  FIELD("scope", scope);
  FIELD("object", object);
  FIELD("one_space", oneSpace);
  FIELD("volatile", isVolatile);
  FIELD("nontemporal", nontemporal);
  FIELD("invariant", invariant);
  FIELD("no_fine_grained", noFineGrained);
  FIELD("no_remote", noRemote);
  FIELD("ignore_denormal", ignoreDenormal);
  FIELD("not_private", notPrivate);
  FIELD("alias_type", aliasType);
  FIELD("alias_scopes", aliasScopes);
}

void visitFields(StackSlot& object, auto&& visit) {
  object.type = visit("of", object.type, kVoid);
  object.alignLog2 = std::countr_zero(visit("align", uint64_t{1} << object.alignLog2, uint64_t{1}));
}

void visitFields(SourceLocation& object, auto&& visit) {
  const SourceLocation blank;
  FIELD("file", file);
  FIELD("line", line);
  FIELD("column", column);
  FIELD("lds_fills", ldsFills);
}

void visitFields(Block& object, auto&& visit) { object.unrollHint = visit("unroll", object.unrollHint, kNoUnrollHint); }

void visitFields(AliasScopes& object, auto&& visit) {
  using Pairs = std::vector<std::array<uint32_t, 2>>;
  Pairs pairs;
  for (const AliasScopes::Row& row : object.rows) pairs.push_back({row.within, row.apartFrom});
  object.rows.clear();
  for (const auto& [within, apartFrom] : Pairs(visit("alias_scopes", pairs, Pairs()))) {
    object.rows.push_back({within, apartFrom});
    object.used = std::max<uint32_t>(object.used, std::bit_width(within | apartFrom));
  }
}

void visitFields(InlineAssembly& object, auto&& visit) {
  const InlineAssembly blank;
  FIELD("text", text);
  FIELD("constraints", constraints);
  FIELD("side_effects", hasSideEffects);
}

void visitFields(Symbol& object, auto&& visit) {
  const Symbol blank;
  FIELD("linkage", linkage);
  FIELD("visibility", visibility);
  FIELD("used", isUsed);
}

void visitFields(Global& object, auto&& visit) {
  const Global blank;
  visitFields(static_cast<Symbol&>(object), visit);
  FIELD("space", space);
  FIELD("align", alignment);
  FIELD("constant", isConstant);
  FIELD("fixed", isFixed);
  FIELD("section", section);
  FIELD("address", address);
}

void visitFields(Parameter& object, auto&& visit) {
  const Parameter blank;
  FIELD("name", name);
  FIELD("passing", passing);
  FIELD("pointee", pointee);
  FIELD("align", alignment);
  FIELD("noalias", noAlias);
  FIELD("nocapture", noCapture);
  FIELD("readonly", readOnly);
  FIELD("writeonly", writeOnly);
  FIELD("zeroext", zeroExtend);
  FIELD("signext", signExtend);
  FIELD("inreg", inRegister);
  FIELD("source_name", sourceName);
  FIELD("type_name", typeName);
  FIELD("base_type_name", baseTypeName);
  FIELD("type_qualifiers", typeQualifiers);
  FIELD("access_qualifier", accessQualifier);
}

void visitFields(FunctionAttributes& object, auto&& visit) {
  const FunctionAttributes blank;
  FIELD("kernel", isKernel);
  FIELD("variadic", isVariadic);
  FIELD("noinline", noInline);
  FIELD("alwaysinline", alwaysInline);
  FIELD("cold", isCold);
  FIELD("may_stay_called", mayStayCalled);
  FIELD("optimised", isOptimised);
  FIELD("convergent", convergent);
  object.readsMemory = !visit("no_reads", !object.readsMemory, false);
  object.writesMemory = !visit("no_writes", !object.writesMemory, false);
  FIELD("flush_denormals_32", flushDenormals32);
  FIELD("flush_denormals_64", flushDenormals64);
  FIELD("strict", isStrict);
  FIELD("uniform_group_size", uniformGroupSize);
  FIELD("required_group_size", requiredGroupSize);
  FIELD("group_size_hint", groupSizeHint);
  FIELD("min_flat_group_size", minFlatGroupSize);
  FIELD("max_flat_group_size", maxFlatGroupSize);
  FIELD("cpu", cpu);
  FIELD("features", features);
  FIELD("intrinsic", intrinsic);
  FIELD("others", others);
}

/// What a module has besides its types, symbols and constants.
struct ModuleHeader {
  std::array<uint32_t, 2> openclVersion{};
  uint32_t codeObjectVersion = Module{}.codeObjectVersion;
  std::vector<std::string> printfFormats, files;
  std::vector<uint32_t> aliasTypes; // from row 1
};

void visitFields(ModuleHeader& object, auto&& visit) {
  const ModuleHeader blank;
  FIELD("opencl_version", openclVersion);
  FIELD("code_object_version", codeObjectVersion);
  FIELD("printf_formats", printfFormats);
  FIELD("files", files);
  FIELD("alias_types", aliasTypes);
}

#undef FIELD

/// The characters of a name that needs no quotes.
constexpr bool isWordCharacter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '.';
}

} // namespace burin::text
