#include "spirv/shader/variables.h"

#include "ir/print.h"

#include <cstring>

namespace burin::spirv::shader {
namespace {

constexpr std::pair<unsigned, StorageClass::Value> kStorageClasses[] = {
    {kStackSpace, StorageClass::Function},   {kImageSpace, StorageClass::UniformConstant},
    {kSharedSpace, StorageClass::Workgroup}, {kInputSpace, StorageClass::Input},
    {kStaticSpace, StorageClass::Private},   {kStorageSpace, StorageClass::StorageBuffer},
    {kUniformSpace, StorageClass::Uniform},  {kPushSpace, StorageClass::PushConstant},
};

StorageClass::Value storageClassOf(unsigned space) {
  return std::ranges::find(kStorageClasses, space, &std::pair<unsigned, StorageClass::Value>::first)->second;
}

bool isResourceArray(const TypeTable& types, Type type) {
  const Shape shape(types, type);
  return shape.isArray() && shape.stride() == 0;
}

/// The capabilities to index an array of such resources at run time: alike in all invocations, and not.
std::pair<Word, Word> indexingCapabilities(const TypeTable& types, unsigned space, Type resource) {
  using enum Capability::Value;
  if (space == kStorageSpace) return {StorageBufferArrayDynamicIndexing, StorageBufferArrayNonUniformIndexing};
  if (space == kUniformSpace) return {UniformBufferArrayDynamicIndexing, UniformBufferArrayNonUniformIndexing};
  const bool isStorage = isStorageImage(types, resource);
  if (types[resource].numbers[kDim] != spv::Dim::Buffer) {
    if (isStorage) return {StorageImageArrayDynamicIndexing, StorageImageArrayNonUniformIndexing};
    return {SampledImageArrayDynamicIndexing, SampledImageArrayNonUniformIndexing};
  }
  if (isStorage) return {StorageTexelBufferArrayDynamicIndexing, StorageTexelBufferArrayNonUniformIndexing};
  return {UniformTexelBufferArrayDynamicIndexing, UniformTexelBufferArrayNonUniformIndexing};
}

} // namespace

Id Variables::typeOf(Type type) {
  const bool isOdd = type.isInt() && !legal::isLegalWidth(type.width());
  if (!type.isCompound() && !type.isPointer() && !isOdd && type.lanes() <= kMaxLanes) return types_.of(type);
  binary_.refuse("this operation cannot take the type " + print(module_.types, type) + " in a shader");
  return types_.of(kI32);
}

Id Variables::pointer(unsigned space, Id pointee) { return types_.pointerIn(storageClassOf(space), pointee); }

void Variables::requireStorage(unsigned space, unsigned width) {
  using enum Capability::Value;
  if (width == 16)
    binary_.requireCapability(space == kStorageSpace   ? StorageBuffer16BitAccess
                              : space == kUniformSpace ? UniformAndStorageBuffer16BitAccess
                                                       : StoragePushConstant16);
  if (width == 8)
    binary_.requireCapability(space == kStorageSpace   ? StorageBuffer8BitAccess
                              : space == kUniformSpace ? UniformAndStorageBuffer8BitAccess
                                                       : StoragePushConstant8);
}

Id Variables::typeIn(unsigned space, Type shape) {
  if (!shape.isCompound()) {
    if (isBlockSpace(space)) requireStorage(space, shape.width());
    return typeOf(shape);
  }
  if (space == kImageSpace) return image(shape);
  if (!isBlockSpace(space)) space = kStackSpace; // these have no layout, and share their types
  if (const Id known = shapes_.lookup({space, shape.raw()})) return known;
  const Shape view(module_.types, shape);
  if (view.isStruct()) {
    const Id id = structure(space, view);
    return shapes_[{space, shape.raw()}] = id;
  }
  const Id element = typeIn(space, view.element()), length = view.count() ? word(view.count()) : 0;
  const Id id = binary_.newId();
  binary_.write(Section::Declarations, length ? Opcode::TypeArray : Opcode::TypeRuntimeArray, {id, element},
                optionalId(length));
  if (isBlockSpace(space)) binary_.decorate(id, Decoration::ArrayStride, {view.stride()});
  return shapes_[{space, shape.raw()}] = id;
}

Id Variables::structure(unsigned space, const Shape& shape) {
  WordList members;
  for (const Type member : shape.members()) members.push_back(typeIn(space, member));
  const Id id = binary_.newId();
  binary_.write(Section::Declarations, Opcode::TypeStruct, {id}, members);
  if (!isBlockSpace(space)) return id;
  for (Word index = 0; index < members.size(); ++index)
    binary_.write(Section::Decorations, Opcode::MemberDecorate,
                  {id, index, Decoration::Offset, shape.offsets()[index]});
  return id;
}

Id Variables::typeFrom(Type image, Type type) {
  if (!type.isInt() || !isSignedImage(module_.types, image)) return typeOf(type);
  typeOf(type); // for its capability
  const Id lane = binary_.declare(Opcode::TypeInt, kNoType, {type.width(), kSigned});
  return type.isVector() ? binary_.declare(Opcode::TypeVector, kNoType, {lane, type.lanes()}) : lane;
}

Id Variables::image(Type type) {
  const std::vector<Word>& numbers = module_.types[type].numbers;
  const bool isStorage = isStorageImage(module_.types, type);
  if (numbers[kDim] == spv::Dim::Buffer)
    binary_.requireCapability(isStorage ? Capability::ImageBuffer : Capability::SampledBuffer);
  else
    binary_.requireCapability(isStorage ? Capability::Image1D : Capability::Sampled1D);
  binary_.require(Kind::ImageFormat, numbers[kFormat]);
  const Type lane = sampledTexel(module_.types, type).element();
  if (lane == kI64) binary_.requireCapability(Capability::Int64ImageEXT);
  WordList operands{typeFrom(type, lane)};
  operands.append(numbers.begin(), numbers.begin() + kAccess); // only a kernel's image states its access
  return binary_.declare(Opcode::TypeImage, kNoType, operands);
}

Id Variables::constant(const Function& function, Value value) {
  const Inst& leaf = function[value];
  const Id type = typeOf(leaf.type);
  if (leaf.op == Op::Undef) return binary_.declare(Opcode::Undef, type);
  if (leaf.op == Op::Const && !leaf.type.isVector()) return types_.number(leaf.type, leaf.imm);
  WordList lanes;
  if (leaf.op == Op::Const) lanes.assign(leaf.type.lanes(), types_.number(leaf.type.element(), leaf.imm));
  for (const Value lane : function.operands(leaf))
    lanes.push_back(types_.number(leaf.type.element(), function.isConst(lane) ? function[lane].imm : 0));
  return binary_.declare(Opcode::ConstantComposite, type, lanes);
}

Id Variables::specConstant(Word number, Type type, uint64_t initial) {
  const auto [entry, isNew] = specConstants_.try_emplace(number, SpecConstant{0, type, initial});
  SpecConstant& known = entry->second;
  if (known.type != type || known.initial != initial)
    binary_.refuse("the specialisation constant " + std::to_string(number) + " has two types or two defaults");
  if (isNew) known.id = types_.specConstant(number, type, typeOf(type), initial);
  return known.id;
}

Id Variables::initializer(Type shape, std::string_view bytes) {
  const Shape view(module_.types, shape);
  if (!shape.isCompound() && !shape.isVector()) {
    uint64_t bits = 0;
    std::memcpy(&bits, bytes.data(), view.extent());
    return types_.number(shape, bits);
  }
  const Id type = typeIn(kStaticSpace, shape);
  if (bytes.substr(0, view.extent()).find_first_not_of('\0') == std::string_view::npos)
    return binary_.declare(Opcode::ConstantNull, type);
  WordList members;
  for (size_t index = 0; index < (view.isStruct() ? view.members().size() : view.count()); ++index)
    members.push_back(view.isStruct() ? initializer(view.members()[index], bytes.substr(view.offsets()[index]))
                                      : initializer(view.element(), bytes.substr(index * view.stride())));
  return binary_.declare(Opcode::ConstantComposite, type, members);
}

Id Variables::block(const Global& global, Type shape) {
  const Shape view(module_.types, shape);
  const Id id = structure(global.space, view);
  binary_.decorate(id, Decoration::Block);
  if (!global.name.empty()) binary_.name(id, "type." + global.name);
  const bool isReadOnlyBuffer = global.space == kStorageSpace && global.isConstant;
  for (Word index = 0; isReadOnlyBuffer && index < view.members().size(); ++index)
    binary_.write(Section::Decorations, Opcode::MemberDecorate, {id, index, Decoration::NonWritable});
  for (const Annotation& name : global.annotations)
    if (name.kind == Annotation::Kind::MemberName) binary_.write(Section::Names, Opcode::MemberName, {id}, name.words);
  return id;
}

Id Variables::declare(const Global& global, Id& resource) {
  const Shape whole(module_.types, global.type);
  const bool isArray = isResourceArray(module_.types, global.type);
  const Type one = isArray ? whole.element() : global.type;
  Id contents = resource = isBlockSpace(global.space) ? block(global, one) : typeIn(global.space, one);
  if (isArray && whole.count()) contents = types_.array(resource, whole.count());
  if (isArray && !whole.count()) {
    binary_.requireCapability(Capability::RuntimeDescriptorArray);
    contents = binary_.declare(Opcode::TypeRuntimeArray, kNoType, {resource});
  }
  Id initial = 0;
  if (const Inst& given = module_.initializers[global.initializer]; global.initializer)
    initial = given.op == Op::Data ? initializer(one, module_.blobs[given.imm])
                                   : binary_.declare(Opcode::ConstantNull, contents);
  const Id type = pointer(global.space, contents), id = binary_.newId();
  binary_.write(Section::Declarations, Opcode::Variable, {type, id, storageClassOf(global.space)}, optionalId(initial));
  binary_.name(id, global.name);
  // NonUniform goes on the access chains instead: see indexResources.
  for (const Annotation& each : global.annotations)
    if (each.kind == Annotation::Kind::Decoration && each.words[0] != Decoration::NonUniform)
      binary_.decorate(id, each.words[0], Words(each.words).subspan(1));
  return id;
}

Id Variables::global(GlobalId global) {
  Declared& declared = globals_[global];
  if (!declared.id) declared.id = declare(module_.globals[global], declared.resource);
  if (std::exchange(declared.isListed, true)) return declared.id;
  if (binary_.version >= since::kFullInterfaces) interface_.push_back(declared.id);
  if (module_.globals[global].space == kPushSpace && ++pushConstants_ > 1)
    binary_.refuse("an entry point may use only one block of push constants");
  return declared.id;
}

Id Variables::builtIn(Word builtIn, Type type) {
  Declared& declared = builtIns_[builtIn];
  if (!declared.id) {
    const bool isOfWave = isBetween(builtIn, BuiltIn::SubgroupSize, BuiltIn::SubgroupLocalInvocationId);
    if (isOfWave) binary_.requireCapability(Capability::GroupNonUniform);
    if (builtIn == BuiltIn::DeviceIndex) binary_.requireCapability(Capability::DeviceGroup);
    if (type.lanes() == 4) binary_.requireCapability(Capability::GroupNonUniformBallot); // a mask
    const Id pointed = pointer(kInputSpace, typeOf(type));
    declared.id = binary_.newId();
    binary_.write(Section::Declarations, Opcode::Variable, {pointed, declared.id, StorageClass::Input});
    binary_.decorate(declared.id, Decoration::BuiltIn, {builtIn});
  }
  if (!std::exchange(declared.isListed, true)) interface_.push_back(declared.id);
  return declared.id;
}

bool Variables::indexResources(GlobalId id) {
  const Global& global = module_.globals[id];
  if (!isResourceArray(module_.types, global.type)) return false;
  const auto [alike, differing] =
      indexingCapabilities(module_.types, global.space, Shape(module_.types, global.type).element());
  const bool isNonUniform = findDecoration(global, Decoration::NonUniform) != nullptr;
  binary_.requireCapability(alike);
  if (isNonUniform) binary_.requireCapability(differing);
  return isNonUniform;
}

WordList Variables::takeInterface() {
  for (auto& [global, declared] : globals_) declared.isListed = false;
  for (auto& [builtIn, declared] : builtIns_) declared.isListed = false;
  pushConstants_ = 0;
  return std::exchange(interface_, {});
}

} // namespace burin::spirv::shader
