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

Type samplerType(Module& module) { return module.types.add({.kind = TypeKind::Opaque, .name = "spirv.Sampler"}); }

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

Image imageOf(const Call& call, Value given) {
  const TypeTable& types = call.b.types;
  const auto isImage = [&](Type type) {
    return type.kind() == TypeKind::Opaque && types[type].numbers.size() == kImageParameters;
  };
  const Inst source = call.b.function[given];
  if (isImage(source.type)) return {given, types[source.type].numbers};
  if (!source.type.isPointer()) call.refuse("the first argument is no image");
  if (source.op == Op::SpvHandle) return imageOf(call, source.in[0]);
  // The oldest names do not tell the access, but a kernel's metadata does.
  const Type stated = source.op == Op::Param ? call.b.function.params[source.imm].pointee : kVoid;
  const std::vector<uint32_t> numbers = isImage(stated) ? types[stated].numbers : parametersOf(call.builtin.first.name);
  return {call.handle(given, call.opaque("spirv.Image", {kVoid}, numbers)), numbers};
}

Image imageOf(const Call& call) { return imageOf(call, call.in[0]); }

Value sampledImage(const Call& call, const Image& image, Value sampler) {
  const Type type = call.opaque("spirv.SampledImage", call.b.types[call.b.type(image.value)].members, image.numbers);
  return call.effect(Opcode::SampledImage, type, {image.value, asSampler(call, sampler)});
}

/// Appends the mask, with how texels are extended, and its operands.
void addImageOperands(const Call& call, llvm::SmallVectorImpl<Value>& operands, Word mask, Values values) {
  mask |= call.builtin.detail;
  if (mask) operands.push_back(call.word(mask));
  operands.append(values.begin(), values.end());
}

/// A builtin that takes a sampler has it after the image.
constexpr unsigned kSamplerArgument = 1;

/// Makes the parameter a sampler. Its uses get an integer that stands for the sampler.
void retypeAsSampler(Module& module, Function& function, unsigned index) {
  const Value integer = function.param(index);
  function.params[index].type = samplerType(module);
  const Value sampler = function.param(index);
  function[integer] = {.op = Op::SpvHandle, .type = kI32, .count = 1, .in = {sampler}};
  function.blocks[0].insts.insert(function.blocks[0].insts.begin(), integer);
}

/// The integer parameters that the function passes on as samplers.
llvm::SmallVector<unsigned> findIntegerSamplers(const Module& module, const Function& function,
                                                std::span<const Builtin> builtins) {
  llvm::SmallVector<unsigned> found;
  for (const Block& block : function.blocks) {
    for (const Value value : block.insts) {
      const Inst& call = function[value];
      if (call.op != Op::Call) continue;
      const Builtin& builtin = builtins[call.imm];
      const std::vector<Parameter>& params = module.functions[call.imm].params;
      for (unsigned i = 0; i < std::min<size_t>(call.count, params.size()); ++i) {
        const Inst& given = function[function.operand(value, i)];
        // An ordinary function's parameter differs from its argument only if it has been retyped already.
        const bool isSampler =
            builtin.form ? builtin.takesSampler && i == kSamplerArgument : params[i].type.isCompound();
        if (isSampler && given.op == Op::Param && given.type == kI32) found.push_back(given.imm);
      }
    }
  }
  return found;
}

} // namespace

bool retypeIntegerSamplers(Module& module, std::span<const Builtin> builtins) {
  bool needsRound = false, hasRetyped = false;
  const auto retype = [&](Function& function, unsigned index) {
    if (function.params[index].type != kI32) return;
    retypeAsSampler(module, function, index);
    needsRound = hasRetyped = true;
  };
  for (FunctionId id = 0; id < builtins.size(); ++id) {
    Function& function = module.functions[id];
    needsRound |= builtins[id].takesSampler && function.params.size() > kSamplerArgument &&
                  function.params[kSamplerArgument].type == kI32;
    for (unsigned i = 0; i < function.params.size() && !function.isDeclaration(); ++i)
      if (function.params[i].baseTypeName == "sampler_t") retype(function, i);
  }
  // Each round reaches one more caller. Past the last, a sampler is refused as not being known.
  constexpr unsigned kMaxRounds = 16;
  for (unsigned round = 0; round < kMaxRounds && std::exchange(needsRound, false); ++round)
    for (Function& function : module.functions)
      for (const unsigned index : findIntegerSamplers(module, function, builtins)) retype(function, index);
  return hasRetyped;
}

Value asSampler(const Call& call, Value given) {
  const Type type = samplerType(call.context.module);
  const Inst source = call.b.function[given];
  if (!source.type.isInt()) return call.handle(given, type);
  if (source.op == Op::SpvHandle) return source.in[0];
  if (source.op == Op::Const) {
    // OpenCL C's flags: CLK_NORMALIZED_COORDS_TRUE is bit 0, CLK_ADDRESS_* bits 1 to 3, and CLK_FILTER_LINEAR bit 5.
    const Word isNormalized = source.imm & 1, addressing = source.imm >> 1 & 7, isLinear = source.imm >> 5 & 1;
    return call.pure(Opcode::ConstantSampler, type,
                     {call.word(addressing), call.word(isNormalized), call.word(isLinear)});
  }
  call.refuse("a sampler that is an integer must be a constant or a parameter");
  return call.b.undef(type);
}

Value asImage(const Call& call) { return imageOf(call).value; }

void findHandleArguments(Module& module, Function& kernel) {
  for (Parameter& param : kernel.params) {
    const llvm::StringRef name = param.baseTypeName;
    if (!param.type.isPointer() || !name.ends_with("_t")) continue;
    const char* access = param.accessQualifier == "write_only"   ? "_wo"
                         : param.accessQualifier == "read_write" ? "_rw"
                                                                 : "";
    if (name == "sampler_t") param.pointee = samplerType(module);
    if (name.starts_with("image"))
      param.pointee = module.types.add({.kind = TypeKind::Opaque,
                                        .name = "spirv.Image",
                                        .members = {kVoid},
                                        .numbers = parametersOf(name.str() + access)});
  }
}

Value form::sampler(Call& call) { return asSampler(call, call.in[0]); }

// The arguments are the image, [a sampler,] the coordinate, and perhaps a level, a sample or two gradients.
Value form::readImage(Call& call) {
  const Image image = imageOf(call);
  const Type second = call.b.type(call.in[1]), texel = call.result.withLanes(4);
  const bool isSampled = call.in.size() > 2 && (second.isPointer() || second.isCompound() || call.builtin.takesSampler);
  const unsigned coordinate = isSampled ? 2 : 1;
  llvm::SmallVector<Value, 2> rest(call.in.begin() + coordinate + 1, call.in.end());
  llvm::SmallVector<Value, 6> operands{image.value, call.in[coordinate]};
  if (!isSampled) {
    const Word mask = image.numbers[kMultisampled] ? ImageOperands::Sample : ImageOperands::Lod;
    addImageOperands(call, operands, rest.empty() ? 0 : mask, rest);
    return call.effect(Opcode::ImageRead, call.result, operands);
  }
  operands[0] = sampledImage(call, image, call.in[1]);
  if (rest.empty()) rest.push_back(call.b.constant(kF32, 0)); // the base level
  for (Value& gradient : rest) { // OpenCL C pads those of three dimensions, and SPIR-V does not
    const Type type = call.b.type(gradient);
    if (type.lanes() == 4)
      gradient = call.b.construct(
          type.withLanes(3), {call.b.extract(gradient, 0), call.b.extract(gradient, 1), call.b.extract(gradient, 2)});
  }
  addImageOperands(call, operands, rest.size() == 2 ? ImageOperands::Grad : ImageOperands::Lod, rest);
  const Value read = call.effect(Opcode::ImageSampleExplicitLod, texel, operands);
  return call.result.isVector() ? read : call.b.extract(read, 0); // a depth image gives one number
}

// The arguments are the image, the coordinate, [a level,] and the texel.
Value form::writeImage(Call& call) {
  llvm::SmallVector<Value, 6> operands{imageOf(call).value, call.in[1], call.in.back()};
  const Values level = Values(call.in).subspan(2, call.in.size() - 3);
  addImageOperands(call, operands, level.empty() ? ImageOperands::None : ImageOperands::Lod, level);
  return call.effect(Opcode::ImageWrite, kVoid, operands);
}

Value form::imageInstruction(Call& call) {
  Builder& b = call.b;
  const Word opcode = call.builtin.code;
  const Inst given = b.function[call.in[0]];
  if (given.type.isPointer() && (given.op == Op::SpvHandle || !call.builtin.first.name.empty())) {
    if (opcode == Opcode::SampledImage) return sampledImage(call, imageOf(call), call.in[1]);
    call.in[0] = asImage(call);
  }
  if (opcode == Opcode::SampledImage) call.in[1] = asSampler(call, call.in[1]);

  // The mask of image operands follows the coordinate, or a write's texel. It gets the extension that the name tells.
  constexpr Word kExtensions = ImageOperands::SignExtend | ImageOperands::ZeroExtend;
  const bool writes = opcode == Opcode::ImageWrite;
  const size_t maskAt = writes ? 3 : 2;
  if (call.builtin.detail && (writes ? b.type(call.in[2]) : call.result).isInt()) {
    if (call.in.size() == maskAt) call.in.push_back(call.word(0));
    if (const Inst stated = b.function[call.in[maskAt]]; stated.op == Op::Const && !(stated.imm & kExtensions))
      call.in[maskAt] = call.word(stated.imm | call.builtin.detail);
  }
  return call.effect(opcode, call.result, call.in);
}

Value form::imageSize(Call& call) {
  const Image image = imageOf(call);
  const Word dim = image.numbers[kDim];
  const unsigned dimensions = dim == Dim::Is3D ? 3 : dim == Dim::Is2D ? 2 : 1;
  const Type type = kI32.withLanes(dimensions + image.numbers[kArrayed]); // the layers come last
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
