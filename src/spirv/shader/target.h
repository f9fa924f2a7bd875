// What the files of the Vulkan target share: address spaces, handles, builtins and the atomics that exist.
#pragma once

#include "ir/builder.h"
#include "spirv/target.h"

namespace burin::spirv::shader {

using spv::Glsl;

/// As LLVM numbers them. Once addresses are lowered, each stands for one storage class.
inline constexpr unsigned kStackSpace = kOpenClSpaces.stack, kImageSpace = 2, kSharedSpace = kOpenClSpaces.group,
                          kInputSpace = 7, kStaticSpace = 10, kStorageSpace = 11, kUniformSpace = 12, kPushSpace = 13;

inline constexpr unsigned kMaxLanes = 4;

/// The integer parameters of `spirv.VulkanBuffer`.
enum BufferParameter : uint8_t { kBufferStorage, kBufferWritable, kBufferParameters };

bool isBuffer(const TypeTable& types, Type type);
bool isImage(const TypeTable& types, Type type);
inline bool isPadding(const TypeTable& types, Type type) {
  return type.kind() == TypeKind::Opaque && types[type].name == "spirv.Padding";
}
/// By its format if it has one, since Vulkan wants the two to agree.
bool isSignedImage(const TypeTable& types, Type image);
/// As the grammar spells it, such as "Rg32ui"; empty for a number that is none.
std::string_view formatName(const TypeTable& types, Type image);
/// Four lanes, whatever the format holds.
inline Type texelOf(const TypeTable& types, Type image) { return types[image].members[0].withLanes(kMaxLanes); }
/// The type that a shader reads an image's texels as, whose lanes have at least 32 bits.
inline Type sampledTexel(const TypeTable& types, Type image) {
  const Type texel = texelOf(types, image);
  return texel.width() >= 32 ? texel : texel.withElement(texel.isInt() ? kI32 : kF32);
}

/// The offsets of a block's members, padding aside.
std::vector<uint64_t> memberOffsets(const TypeTable& types, Type block);

/// Null if the symbol has no such decoration.
const Annotation* findDecoration(const Symbol& symbol, Word decoration);
const Annotation* findAnnotation(const Symbol& symbol, Annotation::Kind kind);
void addDecoration(Symbol& symbol, Words words);

/// kNoValue for one that compute shaders lack.
Value readBuiltIn(Builder& b, Word builtIn);

inline Value glsl(Builder& b, Word number, Type type, Values operands) {
  return b.make(Op::SpvPure, type, operands, 0, instructionImm(Opcode::ExtInst, number));
}

inline bool isWaveOperation(const Inst& inst) {
  return inst.op == Op::SpvEffect && inst.imm >= Opcode::GroupNonUniformElect &&
         inst.imm <= Opcode::GroupNonUniformQuadSwap;
}

inline bool holdsAny(const Function& function, auto matches) {
  return std::ranges::any_of(function.blocks, [&](const Block& block) {
    return std::ranges::any_of(block.insts, [&](Value value) { return matches(function[value]); });
  });
}

} // namespace burin::spirv::shader
