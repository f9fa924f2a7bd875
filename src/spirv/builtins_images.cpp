// The forms of image and sampler builtins. See builtins.h.
#include "spirv/builtins.h"
#include "spirv/types.h"

namespace burin::spirv {
namespace {

using spv::Dim;
using spv::ImageOperands;

struct Image {
  Value value;
  std::vector<uint32_t> numbers; // by ImageParameter
};

/// From a name such as ocl_image2d_array_depth_ro.
std::vector<uint32_t> parametersOf(llvm::StringRef name) {
  std::vector<uint32_t> numbers(kImageParameters);
  numbers[kDim] = name.contains("buffer") ? Dim::Buffer
                  : name.contains("3d")   ? Dim::Is3D
                  : name.contains("2d")   ? Dim::Is2D
                                          : Dim::Is1D;
  numbers[kDepth] = name.contains("depth");
  numbers[kArrayed] = name.contains("array");
  numbers[kMultisampled] = name.contains("msaa");
  numbers[kAccess] = name.ends_with("_wo")   ? spv::AccessQualifier::WriteOnly
                     : name.ends_with("_rw") ? spv::AccessQualifier::ReadWrite
                                             : spv::AccessQualifier::ReadOnly;
  return numbers;
}

Image imageOf(const Call& call) {
  const Type given = call.b.type(call.in[0]);
  if (given.kind() == TypeKind::Opaque && call.b.types[given].numbers.size() == kImageParameters)
    return {call.in[0], call.b.types[given].numbers};
  if (!given.isPointer()) call.refuse("the first argument is no image");
  const std::vector<uint32_t> numbers = parametersOf(call.builtin.first.name);
  return {call.handle(call.in[0], call.opaque("spirv.Image", {kVoid}, numbers)), numbers};
}

/// Appends the mask and its operands. Extension is stated from 1.4 on; before, the driver infers it.
void addImageOperands(const Call& call, llvm::SmallVectorImpl<Value>& operands, Word mask, Values values) {
  if (minorVersion(call.context) >= 4) mask |= call.builtin.detail;
  if (mask) operands.push_back(call.word(mask));
  operands.append(values.begin(), values.end());
}

} // namespace

void findHandleArguments(Module& module, Function& kernel) {
  for (Parameter& param : kernel.params) {
    const llvm::StringRef name = param.baseTypeName;
    if (!param.type.isPointer() || !name.ends_with("_t")) continue;
    const char* access = param.accessQualifier == "write_only"   ? "_wo"
                         : param.accessQualifier == "read_write" ? "_rw"
                                                                 : "";
    if (name == "sampler_t") param.pointee = module.types.add({.kind = TypeKind::Opaque, .name = "spirv.Sampler"});
    if (name.starts_with("image"))
      param.pointee = module.types.add({.kind = TypeKind::Opaque,
                                        .name = "spirv.Image",
                                        .members = {kVoid},
                                        .numbers = parametersOf(name.str() + access)});
  }
}

Value form::sampler(Call& call) {
  if (!call.b.function.isConst(call.in[0])) return call.refuse("a sampler's initialiser must be a constant");
  const uint64_t bits = call.b.function[call.in[0]].imm;
  return call.pure(Opcode::ConstantSampler, call.opaque("spirv.Sampler"),
                   {call.word(bits >> 1 & 7), call.word(bits & 1), call.word(bits >> 5 & 1)});
}

Value form::readImage(Call& call) {
  const Image image = imageOf(call);
  const Type second = call.b.type(call.in[1]), texel = call.result.withLanes(4);
  const bool isSampled = call.in.size() > 2 && (second.isPointer() || second.isCompound());
  const Values rest = Values(call.in).subspan(isSampled ? 3 : 2);
  llvm::SmallVector<Value, 6> operands{image.value, call.in[1 + isSampled]};
  if (!isSampled) {
    const Word mask = image.numbers[kMultisampled] ? ImageOperands::Sample : ImageOperands::Lod;
    addImageOperands(call, operands, rest.empty() ? 0 : mask, rest);
    return call.effect(Opcode::ImageRead, call.result, operands);
  }
  const Value sampler = call.handle(call.in[1], call.opaque("spirv.Sampler"));
  const Type sampled = call.opaque("spirv.SampledImage", call.b.types[call.b.type(image.value)].members, image.numbers);
  operands[0] = call.effect(Opcode::SampledImage, sampled, {image.value, sampler});
  const Value base = call.b.constant(kF32, 0);
  addImageOperands(call, operands, rest.size() == 2 ? ImageOperands::Grad : ImageOperands::Lod,
                   rest.empty() ? Values(&base, 1) : rest);
  const Value read = call.effect(Opcode::ImageSampleExplicitLod, texel, operands);
  return call.result.isVector() ? read : call.b.extract(read, 0);
}

Value form::writeImage(Call& call) {
  llvm::SmallVector<Value, 6> operands{imageOf(call).value, call.in[1], call.in.back()};
  const Values level = Values(call.in).subspan(2, call.in.size() - 3);
  addImageOperands(call, operands, level.empty() ? ImageOperands::None : ImageOperands::Lod, level);
  return call.effect(Opcode::ImageWrite, kVoid, operands);
}

Value form::imageSize(Call& call) {
  const Image image = imageOf(call);
  const Word dim = image.numbers[kDim];
  const unsigned dimensions = dim == Dim::Is3D ? 3 : dim == Dim::Is2D ? 2 : 1;
  const Type type = kI32.withLanes(dimensions + image.numbers[kArrayed]);
  const Value sizes = dim == Dim::Buffer || image.numbers[kMultisampled]
                          ? call.pure(Opcode::ImageQuerySize, type, {image.value})
                          : call.pure(Opcode::ImageQuerySizeLod, type, {image.value, call.word(0)});
  const Word wanted = call.builtin.code;
  if (wanted == kLayers) return call.b.extract(sizes, type.lanes() - 1);
  if (wanted != kAllDimensions) return wanted < dimensions ? call.b.extract(sizes, wanted) : call.word(0);
  llvm::SmallVector<Value, 4> lanes;
  for (unsigned i = 0; i < call.result.lanes(); ++i)
    lanes.push_back(i < dimensions ? call.b.extract(sizes, i) : call.word(0));
  return call.b.construct(call.result, lanes);
}

Value form::imageProperty(Call& call) {
  const Value answer = call.pure(call.builtin.code, kI32, {imageOf(call).value});
  return call.builtin.detail ? call.b.withConstant(Op::Add, answer, call.builtin.detail) : answer;
}

} // namespace burin::spirv
