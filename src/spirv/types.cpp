#include "spirv/types.h"

namespace burin::spirv {
namespace {

struct OpaqueType {
  std::string_view name;
  Word opcode;
  unsigned literals;
};
constexpr OpaqueType kOpaqueTypes[] = {
    {"spirv.Sampler", Opcode::TypeSampler, 0},
    {"spirv.Event", Opcode::TypeEvent, 0},
    {"spirv.DeviceEvent", Opcode::TypeDeviceEvent, 0},
    {"spirv.ReserveId", Opcode::TypeReserveId, 0},
    {"spirv.Queue", Opcode::TypeQueue, 0},
    {"spirv.Pipe", Opcode::TypePipe, 1},
    {"spirv.PipeStorage", Opcode::TypePipeStorage, 0},
    {"spirv.NamedBarrier", Opcode::TypeNamedBarrier, 0},
};

} // namespace

Types::Types(Binary& binary)
    : binary_(binary), table_(binary.context.module.types), legality_(legalityOf(binary.context)),
      splits_(table_, legality_) {}

void Types::useHalf() {
  usesHalf_ = true;
  binary_.requireCapability(Capability::Float16);
}

void Types::finish() {
  if (!usesHalf_ && ids_.count(kF16.raw())) binary_.requireCapability(Capability::Float16Buffer);
}

Id Types::stored(Type type) {
  if (isStorable(type)) return declared(type);
  const uint64_t size = table_.allocSize(type);
  return size <= 1 ? declared(kI8) : array(declared(kI8), size);
}

StorageClass::Value Types::storage(unsigned space) {
  const std::optional<StorageClass::Value> storage = storageOf(binary_.context, space);
  if (!storage) binary_.refuse("address space " + std::to_string(space) + " has no storage class in a kernel");
  return storage.value_or(StorageClass::CrossWorkgroup);
}

Id Types::pointerIn(StorageClass::Value storage, Id pointee) {
  Id& id = pointers_[{storage, pointee}];
  if (id) return id;
  binary_.require(Kind::StorageClass, storage);
  id = binary_.newId();
  binary_.write(Section::Declarations, Opcode::TypePointer, {id, storage, pointee});
  pointees_[id] = pointee;
  return id;
}

Id Types::array(Id element, uint64_t count) {
  return binary_.declare(Opcode::TypeArray, 0, {element, number(count > UINT32_MAX ? kI64 : kI32, count)});
}

Id Types::structure(Words members, bool isPacked) {
  constexpr size_t kMaxMembers = 16383;
  if (members.size() > kMaxMembers) binary_.refuse("a struct is past SPIR-V's limit of 16383 members");
  const Id id = binary_.newId();
  binary_.write(Section::Declarations, Opcode::TypeStruct, {id}, members);
  if (isPacked) binary_.decorate(id, Decoration::CPacked);
  return id;
}

Id Types::number(Type type, uint64_t bits) {
  if (type.isBool()) return binary_.declare(bits ? Opcode::ConstantTrue : Opcode::ConstantFalse, of(type));
  const Word words[] = {static_cast<Word>(bits), static_cast<Word>(bits >> 32)};
  return binary_.declare(Opcode::Constant, of(type), Words(words).first(type.width() > 32 ? 2 : 1));
}

Id Types::declare(Type type) {
  Id id = 0;
  if (splits_.isSplit(type)) {
    binary_.refuse("a value whose type SPIR-V lacks (an odd or wide integer, an odd vector, or an aggregate with such "
                   "or empty members) is passed to a builtin, to assembly, or through a function pointer");
    return declared(kI32);
  }
  if (type.isVector()) {
    if (type.lanes() > 4) binary_.requireCapability(Capability::Vector16);
    id = binary_.declare(Opcode::TypeVector, 0, {declared(type.element()), type.lanes()});
  } else if (type.kind() == TypeKind::Array) {
    id = array(declared(table_[type].members[0]), table_[type].count);
  } else if (type.kind() == TypeKind::Struct) {
    WordList members;
    for (const Type member : table_[type].members) members.push_back(declared(member));
    id = structure(members, table_[type].packed);
    binary_.name(id, table_[type].name);
  } else {
    id = type.isCompound() ? opaque(type) : scalar(type);
    const std::string_view name = type.isCompound() ? table_[type].name : std::string_view();
    if (name.ends_with("Image") || name == "spirv.Sampler" || name == "spirv.Pipe") lackingNull_.push_back(id);
  }
  return ids_[type.raw()] = id;
}

Id Types::scalar(Type type) {
  if (type.isVoid()) return binary_.declare(Opcode::TypeVoid, 0);
  if (type.isBool()) return binary_.declare(Opcode::TypeBool, 0);
  if (type.isPointer()) return pointer(type.space(), declared(kI8));
  if (type == kBF16) return declared(kI16);
  if (type == kI8) binary_.requireCapability(Capability::Int8);
  if (type == kI16) binary_.requireCapability(Capability::Int16);
  if (type == kI64) binary_.requireCapability(Capability::Int64);
  if (type == kF64) binary_.requireCapability(Capability::Float64);
  return type.isInt() ? binary_.declare(Opcode::TypeInt, 0, {type.width(), 0})
                      : binary_.declare(Opcode::TypeFloat, 0, {type.width()});
}

Id Types::opaque(Type type) {
  const Compound& compound = table_[type];
  const bool hasImageParameters = compound.members.size() == 1 && compound.numbers.size() == kImageParameters;
  if (hasImageParameters && (compound.name == "spirv.Image" || compound.name == "spirv.SignedImage"))
    return image(compound);
  if (hasImageParameters && compound.name == "spirv.SampledImage")
    return binary_.declare(Opcode::TypeSampledImage, 0, {image(compound)});
  for (const OpaqueType& known : kOpaqueTypes) {
    if (known.name != compound.name || known.literals != compound.numbers.size()) continue;
    for (const Word access : compound.numbers) binary_.require(Kind::AccessQualifier, access);
    return binary_.declare(known.opcode, 0, compound.numbers);
  }
  binary_.refuse("the target type \"" + compound.name + "\" is not supported with these parameters");
  return declared(kI32);
}

Id Types::image(const Compound& compound) {
  const std::vector<Word>& numbers = compound.numbers;
  const Word dim = numbers[kDim];
  if (dim != spv::Dim::Is1D && dim != spv::Dim::Is2D && dim != spv::Dim::Is3D && dim != spv::Dim::Buffer)
    binary_.refuse("a kernel's image is 1D, 2D, 3D or a buffer");
  binary_.requireCapability(Capability::ImageBasic);
  if (dim == spv::Dim::Is1D) binary_.requireCapability(Capability::Sampled1D);
  if (dim == spv::Dim::Buffer) binary_.requireCapability(Capability::SampledBuffer);
  if (numbers[kAccess] == spv::AccessQualifier::ReadWrite) binary_.requireCapability(Capability::ImageReadWrite);
  binary_.require(Kind::ImageFormat, numbers[kFormat]);
  binary_.require(Kind::AccessQualifier, numbers[kAccess]);
  WordList operands{declared(compound.members[0])};
  operands.append(numbers.begin(), numbers.end());
  return binary_.declare(Opcode::TypeImage, 0, operands);
}

} // namespace burin::spirv
