#include "spirv/types.h"

namespace burin::spirv {
namespace {

constexpr std::string_view kEncodedFloat = "encoded.Float", kExactInteger = "encoded.Integer",
                           kEncodedVector = "encoded.Vector";

/// The instruction that declares `spirv.NAME`, if a kernel may have that type.
const Entry* declarationOf(llvm::StringRef name) {
  const Entry* entry = name.consume_front("spirv.") ? findEntry(Kind::Opcode, "Type" + name.str()) : nullptr;
  if (!entry) return nullptr;
  const Word opcode = entry->value;
  const bool isCore = opcode == Opcode::TypeSampler || isBetween(opcode, Opcode::TypeEvent, Opcode::TypePipe) ||
                      opcode == Opcode::TypePipeStorage || opcode == Opcode::TypeNamedBarrier;
  return isCore || name.ends_with("INTEL") || name.ends_with("ALTERA") ? entry : nullptr;
}

/// A number's literal has its low word first.
llvm::SmallVector<Word, 2> literalOf(Type type, uint64_t bits) {
  if (type.width() <= 32) return {static_cast<Word>(bits)};
  return {static_cast<Word>(bits), static_cast<Word>(bits >> 32)};
}

} // namespace

Type encodedFloat(TypeTable& types, unsigned width, Word encoding) {
  return types.add({.kind = TypeKind::Opaque, .name = std::string(kEncodedFloat), .numbers = {width, encoding}});
}

Type encodedVector(TypeTable& types, Type lane, unsigned lanes) {
  if (lanes == 1) return lane;
  return types.add(
      {.kind = TypeKind::Opaque, .name = std::string(kEncodedVector), .members = {lane}, .numbers = {lanes}});
}

Type exactInteger(TypeTable& types, Type type) {
  if (!type.isInt() || type.isVector() || legal::isLegalWidth(type.width())) return type;
  return types.add({.kind = TypeKind::Opaque, .name = std::string(kExactInteger), .numbers = {type.width()}});
}

Type asComponent(TypeTable& types, Type scalar) {
  return scalar == kBF16 ? encodedFloat(types, 16, spv::FPEncoding::BFloat16KHR) : exactInteger(types, scalar);
}

bool isMatrix(const TypeTable& types, Type type) {
  return type.kind() == TypeKind::Opaque && types[type].name == "spirv.CooperativeMatrixKHR" &&
         types[type].members.size() == 1 && types[type].numbers.size() == kMatrixParameters;
}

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
  return binary_.declare(Opcode::TypeArray, kNoType, {element, number(count > UINT32_MAX ? kI64 : kI32, count)});
}

Id Types::structure(Words members, bool isPacked) {
  if (members.size() > kMaxStructMembers) binary_.refuse("a struct is past SPIR-V's limit of 16383 members");
  const Id id = binary_.newId();
  binary_.write(Section::Declarations, Opcode::TypeStruct, {id}, members);
  if (isPacked) binary_.decorate(id, Decoration::CPacked);
  return id;
}

Id Types::number(Type type, uint64_t bits) {
  if (type.isBool()) return binary_.declare(bits ? Opcode::ConstantTrue : Opcode::ConstantFalse, of(type));
  return binary_.declare(Opcode::Constant, of(type), literalOf(type, bits));
}

Id Types::specConstant(Word number, Type type, Id declared, uint64_t initial) {
  const Id id = binary_.newId();
  if (type.isBool())
    binary_.write(Section::Declarations, initial ? Opcode::SpecConstantTrue : Opcode::SpecConstantFalse,
                  {declared, id});
  else
    binary_.write(Section::Declarations, Opcode::SpecConstant, {declared, id}, literalOf(type, initial));
  binary_.decorate(id, Decoration::SpecId, {number});
  return id;
}

Id Types::declare(Type type) {
  Id id = 0;
  const bool isOddVector =
      type.isVector() && !type.isPointer() && !splits_.isSplit(type.element()) && splits_.isSplit(type);
  if (splits_.isSplit(type) && !(isOddVector && legality_.carriesVectors)) {
    binary_.refuse("a value whose type SPIR-V lacks (an odd or wide integer, an odd vector, or an aggregate with such "
                   "or empty members) is passed to a builtin, to assembly, or through a function pointer",
                   isOddVector ? "for a vector that goes to a builtin, " + enabling("SPV_INTEL_vector_compute") : "");
    return declared(kI32);
  }
  if (type.isVector()) {
    id = vector(declared(type.element()), type.lanes());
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
  if (type.isVoid()) return binary_.declare(Opcode::TypeVoid, kNoType);
  if (type.isBool()) return binary_.declare(Opcode::TypeBool, kNoType);
  if (type.isPointer()) return pointer(type.space(), declared(kI8));
  if (type == kBF16) return declared(kI16);
  if (type == kI8) binary_.requireCapability(Capability::Int8);
  if (type == kI16) binary_.requireCapability(Capability::Int16);
  if (type == kI64) binary_.requireCapability(Capability::Int64);
  if (type == kF64) binary_.requireCapability(Capability::Float64);
  return type.isInt() ? binary_.declare(Opcode::TypeInt, kNoType, {type.width(), kSignless})
                      : binary_.declare(Opcode::TypeFloat, kNoType, {type.width()});
}

Id Types::vector(Id lane, unsigned lanes) {
  if (splits_.isSplit(kI8.withLanes(lanes))) {
    // spirv-val knows only the later extension, and Intel's drivers the earlier one.
    const bool isIntels = binary_.isNamed("SPV_INTEL_vector_compute") || !binary_.allows("SPV_EXT_long_vector");
    binary_.requireCapability(isIntels ? Capability::VectorAnyINTEL : Capability::LongVectorEXT);
  } else if (lanes > 4) {
    binary_.requireCapability(Capability::Vector16);
  }
  return binary_.declare(Opcode::TypeVector, kNoType, {lane, lanes});
}

Id Types::opaque(Type type) {
  const Compound& compound = table_[type];
  const std::string_view name = compound.name;
  if (compound.members.size() == 1 && compound.numbers.size() == kImageParameters) {
    if (name == "spirv.Image" || name == "spirv.SignedImage") return image(compound);
    if (name == "spirv.SampledImage") return binary_.declare(Opcode::TypeSampledImage, kNoType, {image(compound)});
    if (name == "spirv.VmeImageINTEL") return binary_.declare(Opcode::TypeVmeImageINTEL, kNoType, {image(compound)});
  }
  const Id id = isMatrix(table_, type)       ? matrix(type)
                : name.starts_with("spirv.") ? handle(compound)
                                             : encoded(compound);
  if (id) return id;
  binary_.refuse("the target type \"" + compound.name + "\" is not supported with these parameters");
  return declared(kI32);
}

Id Types::handle(const Compound& compound) {
  const Entry* entry = declarationOf(compound.name);
  // Its operands must be the result, and then the type's numbers as literals.
  if (!entry || entry->operandCount != 1 + compound.numbers.size() || entry->operands()[0].kind != Kind::IdResult)
    return 0;
  if (entry->value == Opcode::TypeBufferSurfaceINTEL && !binary_.isNamed("SPV_INTEL_vector_compute"))
    binary_.refuse("spirv.BufferSurfaceINTEL needs SPV_INTEL_vector_compute by name, since spirv-val rejects the type",
                   enabling("SPV_INTEL_vector_compute"));
  for (size_t i = 0; i < compound.numbers.size(); ++i) {
    const Kind kind = entry->operands()[1 + i].kind;
    if (categoryOf(kind) == Category::Id) return 0;
    binary_.require(kind, compound.numbers[i]);
  }
  return binary_.declare(entry->value, kNoType, compound.numbers);
}

Id Types::encoded(const Compound& compound) {
  if (compound.name == kEncodedVector && compound.members.size() == 1 && compound.numbers.size() == 1)
    return vector(of(compound.members[0]), compound.numbers[0]);
  if (compound.name == kExactInteger && compound.numbers.size() == 1) {
    const bool isInt4 = compound.numbers[0] == 4 && binary_.allows("SPV_INTEL_int4");
    binary_.requireCapability(isInt4 ? Capability::Int4TypeINTEL : Capability::ArbitraryPrecisionIntegersALTERA);
    return binary_.declare(Opcode::TypeInt, kNoType, {compound.numbers[0], kSignless});
  }
  if (compound.name != kEncodedFloat || compound.numbers.size() != 2) return 0;
  binary_.require(Kind::FPEncoding, compound.numbers[1]);
  return binary_.declare(Opcode::TypeFloat, kNoType, compound.numbers);
}

Id Types::componentOf(Type matrix) { return of(asComponent(binary_.context.module.types, table_[matrix].members[0])); }

Id Types::matrix(Type type) {
  const Type component = table_[type].members[0];
  const std::vector<Word>& numbers = table_[type].numbers;
  const bool isEncoded = component.kind() == TypeKind::Opaque && table_[component].name == kEncodedFloat;
  const bool isNumber = (component.isInt() || component.isFloat()) && !component.isBool() && !component.isVector();
  if ((!isNumber && !isEncoded) || numbers[kMatrixScope] > spv::Scope::Invocation || !numbers[kMatrixRows] ||
      !numbers[kMatrixColumns] || !findEntry(Kind::CooperativeMatrixUse, numbers[kMatrixUse]))
    return 0;
  WordList operands{componentOf(type)};
  for (const Word each : numbers) operands.push_back(number(kI32, each));
  if (component == kBF16) binary_.requireCapability(Capability::BFloat16CooperativeMatrixKHR);
  if (component == Type::integer(4)) binary_.requireCapability(Capability::Int4CooperativeMatrixINTEL);
  const bool isFloat8 = isEncoded && table_[component].numbers[0] == 8; // the first number is the width
  if (isFloat8) binary_.requireCapability(Capability::Float8CooperativeMatrixEXT);
  return binary_.declare(Opcode::TypeCooperativeMatrixKHR, kNoType, operands);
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
  // A kernel's image has no type of texel. Front ends may state one, but for 64 bits that would need a shader's
  // capability.
  WordList operands{declared(compound.members[0] == kI64 ? kVoid : compound.members[0])};
  operands.append(numbers.begin(), numbers.end());
  return binary_.declare(Opcode::TypeImage, kNoType, operands);
}

} // namespace burin::spirv
