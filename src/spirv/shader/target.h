// What the files of the Vulkan target share: address spaces, handles, decorations and builtins.
#pragma once

#include "ir/builder.h"
#include "spirv/target.h"

namespace burin::spirv::shader {

using spv::Glsl;

/// As LLVM numbers them. Once addresses are lowered, each stands for one storage class.
inline constexpr unsigned kStackSpace = kOpenClSpaces.stack, kImageSpace = 2, kSharedSpace = kOpenClSpaces.group,
                          kInputSpace = 7, kStaticSpace = 10, kStorageSpace = 11, kUniformSpace = 12, kPushSpace = 13;

/// Whether a variable there must be a block, whose layout the host sees.
constexpr bool isBlockSpace(unsigned space) {
  return space == kStorageSpace || space == kUniformSpace || space == kPushSpace;
}

inline constexpr unsigned kMaxLanes = 4;
inline constexpr unsigned kWordBytes = 4;
/// Offsets are signed words, so no variable is larger.
inline constexpr uint64_t kMaxVariableBytes = INT32_MAX;
/// A pointer or a handle as it lies in memory, and a number of 64 bits that is taken apart.
inline constexpr Type kTwoWords = kI32.withLanes(2);

/// The words of an Annotation::Kind::BlockMember: the global that holds the member, and its place among the members.
enum BlockMemberWord : uint8_t { kHolder, kPlaceInHolder };

/// The integer parameters of `spirv.VulkanBuffer`.
enum BufferParameter : uint8_t { kBufferStorage, kBufferWritable, kBufferParameters };

bool isBuffer(const TypeTable& types, Type type);
bool isImage(const TypeTable& types, Type type);
/// One that may be written. Any other image is sampled.
bool isStorageImage(const TypeTable& types, Type image);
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
/// Unless the symbol has one of that kind.
void addDecoration(Symbol& symbol, Words words);

/// kNoValue for one that compute shaders lack.
Value readBuiltIn(Builder& b, Word builtIn);

inline Value glsl(Builder& b, Word number, Type type, Values operands) {
  return b.make(Op::SpvPure, type, operands, 0, instructionImm(Opcode::ExtInst, number));
}

inline bool isWaveOperation(const Inst& inst) {
  return inst.op == Op::SpvEffect &&
         isBetween(opcodeOf(inst), Opcode::GroupNonUniformElect, Opcode::GroupNonUniformQuadSwap);
}

} // namespace burin::spirv::shader
