// The metadata that burin reads. Of debug information it keeps only what leads from an instruction to its line.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <string_view>

namespace burin::source {

/// A row of Module::nodes. 0 is `null`, and any that is not read.
using NodeId = uint32_t;

struct Location {
  uint32_t line = 0, column = 0;
  NodeId scope = 0;
};

struct Node {
  enum class Kind : uint8_t {
    // Each comment names the fields that the kind uses.
    Null,
    Undefined, // named in a text, and not defined so far; `link` is where
    String,    // text
    Value,     // link: a constant
    Tuple,     // operands
    Location,  // line and column; link: the scope
    Scope,     // link: the file
    File,      // link: the string of its name
    Other,
  };

  Kind kind = Kind::Null;
  uint32_t link = 0, line = 0, column = 0;
  std::string_view text;
  llvm::ArrayRef<NodeId> operands;
};

/// TAG(Name, text), for the kinds of attachment that burin reads. It drops all others.
#define BURIN_METADATA_TAGS(TAG)                                                                                       \
  TAG(AbsoluteSymbol, "absolute_symbol")                                                                               \
  TAG(AliasScope, "alias.scope")                                                                                       \
  TAG(Associated, "associated")                                                                                        \
  TAG(BranchHint, "hlsl.controlflow.hint")                                                                             \
  TAG(CacheControls, "spirv.DecorationCacheControlINTEL")                                                              \
  TAG(Decorations, "spirv.Decorations")                                                                                \
  TAG(FpMath, "fpmath")                                                                                                \
  TAG(GroupSizeHint, "work_group_size_hint")                                                                           \
  TAG(IgnoreDenormal, "amdgpu.ignore.denormal.mode")                                                                   \
  TAG(InvariantLoad, "invariant.load")                                                                                 \
  TAG(KernelArgAccess, "kernel_arg_access_qual")                                                                       \
  TAG(KernelArgBaseType, "kernel_arg_base_type")                                                                       \
  TAG(KernelArgName, "kernel_arg_name")                                                                                \
  TAG(KernelArgQualifiers, "kernel_arg_type_qual")                                                                     \
  TAG(KernelArgType, "kernel_arg_type")                                                                                \
  TAG(Loop, "llvm.loop")                                                                                               \
  TAG(MaxGroupSize, "max_work_group_size")                                                                             \
  TAG(MaxWorkDimensions, "max_global_work_dim")                                                                        \
  TAG(Mmra, "mmra")                                                                                                    \
  TAG(NoAlias, "noalias")                                                                                              \
  TAG(NoAliasSpaces, "noalias.addrspace")                                                                              \
  TAG(NoClobber, "amdgpu.noclobber")                                                                                   \
  TAG(NoFineGrained, "amdgpu.no.fine.grained.memory")                                                                  \
  TAG(NoGlobalOffset, "no_global_work_offset")                                                                         \
  TAG(NoRemote, "amdgpu.no.remote.memory")                                                                             \
  TAG(NoUndef, "noundef")                                                                                              \
  TAG(Nontemporal, "nontemporal")                                                                                      \
  TAG(ParameterDecorations, "spirv.ParameterDecorations")                                                              \
  TAG(Range, "range")                                                                                                  \
  TAG(RegisterAllocation, "RegisterAllocMode")                                                                         \
  TAG(RequiredGroupSize, "reqd_work_group_size")                                                                       \
  TAG(RequiredSubgroupSize, "intel_reqd_sub_group_size")                                                               \
  TAG(TypeAlias, "tbaa")                                                                                               \
  TAG(VectorHint, "vec_type_hint")

enum class Tag : uint8_t {
  Unread,
#define TAG(name, text) name,
  BURIN_METADATA_TAGS(TAG)
#undef TAG
};

constexpr Tag tagNamed(std::string_view name) {
#define TAG(tag, text)                                                                                                 \
  if (name == (text)) return Tag::tag;
  BURIN_METADATA_TAGS(TAG)
#undef TAG
  return Tag::Unread;
}

struct Attachment {
  Tag tag;
  NodeId node;
};

struct Attachments {
  llvm::ArrayRef<Attachment> all{};

  bool empty() const { return all.empty(); }
  NodeId find(Tag tag) const {
    for (const Attachment& each : all)
      if (each.tag == tag) return each.node;
    return 0;
  }
};

/// Replaces any of its kind, so that a list stays short.
inline void attach(llvm::SmallVectorImpl<Attachment>& list, Tag tag, NodeId node) {
  if (tag == Tag::Unread) return;
  for (Attachment& each : list) {
    if (each.tag == tag) {
      each.node = node;
      return;
    }
  }
  list.push_back({tag, node});
}

} // namespace burin::source
