// The finished module is read again, so that no writer can forget to say what it used.
#include "spirv/needs.h"

#include "spirv/types.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/JSON.h>

#include <bit>
#include <map>

namespace burin::spirv {
namespace {

/// What a capability is called in each API. Those that every device has, or that depend on their use, have no row.
struct Feature {
  Word capability;
  std::string_view openCl, vulkan = {};
};
constexpr Feature kFeatures[] = {
    {Capability::Int8, "", "shaderInt8"},
    {Capability::Int16, "", "shaderInt16"},
    {Capability::Int64, "__opencl_c_int64", "shaderInt64"},
    {Capability::Float16, "cl_khr_fp16", "shaderFloat16"},
    {Capability::Float64, "cl_khr_fp64", "shaderFloat64"},

    {Capability::Int64Atomics, "cl_khr_int64_base_atomics"},
    {Capability::AtomicFloat16AddEXT, "cl_ext_float_atomics"},
    {Capability::AtomicFloat32AddEXT, "cl_ext_float_atomics"},
    {Capability::AtomicFloat64AddEXT, "cl_ext_float_atomics"},
    {Capability::AtomicFloat16MinMaxEXT, "cl_ext_float_atomics"},
    {Capability::AtomicFloat32MinMaxEXT, "cl_ext_float_atomics"},
    {Capability::AtomicFloat64MinMaxEXT, "cl_ext_float_atomics"},
    {Capability::GenericPointer, "__opencl_c_generic_address_space"},
    {Capability::ImageBasic, "__opencl_c_images"},
    {Capability::ImageReadWrite, "__opencl_c_read_write_images"},
    {Capability::ImageMipmap, "cl_khr_mipmap_image"},
    {Capability::Pipes, "__opencl_c_pipes"},
    {Capability::DeviceEnqueue, "__opencl_c_device_enqueue"},
    {Capability::BitInstructions, "cl_khr_extended_bit_ops"},
    {Capability::DotProduct, "cl_khr_integer_dot_product"},
    {Capability::ShaderClockKHR, "cl_khr_kernel_clock"},
    {Capability::SubgroupShuffleINTEL, "cl_intel_subgroups"},
    {Capability::SubgroupBufferBlockIOINTEL, "cl_intel_subgroups"},
    {Capability::SubgroupImageBlockIOINTEL, "cl_intel_subgroups"},
    {Capability::SplitBarrierINTEL, "cl_intel_split_work_group_barrier"},
    {Capability::BFloat16ConversionINTEL, "cl_intel_bfloat16_conversions"},
    {Capability::Subgroup2DBlockIOINTEL, "cl_intel_subgroup_2d_block_io"},
    {Capability::SubgroupMatrixMultiplyAccumulateINTEL, "cl_intel_subgroup_matrix_multiply_accumulate"},

    {Capability::GroupNonUniform, "", "VK_SUBGROUP_FEATURE_BASIC_BIT"},
    {Capability::GroupNonUniformVote, "cl_khr_subgroup_non_uniform_vote", "VK_SUBGROUP_FEATURE_VOTE_BIT"},
    {Capability::GroupNonUniformArithmetic, "cl_khr_subgroup_non_uniform_arithmetic",
     "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT"},
    {Capability::GroupNonUniformBallot, "cl_khr_subgroup_ballot", "VK_SUBGROUP_FEATURE_BALLOT_BIT"},
    {Capability::GroupNonUniformShuffle, "cl_khr_subgroup_shuffle", "VK_SUBGROUP_FEATURE_SHUFFLE_BIT"},
    {Capability::GroupNonUniformShuffleRelative, "cl_khr_subgroup_shuffle_relative"},
    {Capability::GroupNonUniformClustered, "cl_khr_subgroup_clustered_reduce"},
    {Capability::GroupNonUniformRotateKHR, "cl_khr_subgroup_rotate"},

    {Capability::StorageBuffer8BitAccess, "", "storageBuffer8BitAccess"},
    {Capability::UniformAndStorageBuffer8BitAccess, "", "uniformAndStorageBuffer8BitAccess"},
    {Capability::StoragePushConstant8, "", "storagePushConstant8"},
    {Capability::StorageBuffer16BitAccess, "", "storageBuffer16BitAccess"},
    {Capability::UniformAndStorageBuffer16BitAccess, "", "uniformAndStorageBuffer16BitAccess"},
    {Capability::StoragePushConstant16, "", "storagePushConstant16"},
    {Capability::StorageImageExtendedFormats, "", "shaderStorageImageExtendedFormats"},
    {Capability::StorageImageReadWithoutFormat, "", "shaderStorageImageReadWithoutFormat"},
    {Capability::StorageImageWriteWithoutFormat, "", "shaderStorageImageWriteWithoutFormat"},
    {Capability::Int64ImageEXT, "", "shaderImageInt64Atomics"},
    {Capability::RuntimeDescriptorArray, "", "runtimeDescriptorArray"},
};

class NeedsFinder {
public:
  explicit NeedsFinder(Words module) : definitions_(module[kBoundWord]) {
    needs.minorVersion = minorOfVersion(module[kVersionWord]);
    forEachInstruction(module.subspan(kHeaderWords),
                       [&](Word opcode, Words words) { visit(*findEntry(Kind::Opcode, opcode), words); });
  }

  Needs needs;

private:
  struct Definition {
    Word opcode = 0;
    Id type = 0;
    Words operands; // after the result

    // What the operands mean, for the opcodes that have each.
    Word width() const { return operands[0]; }   // of an integer or a float type
    Word literal() const { return operands[0]; } // of a constant: its low word
    Id element() const { return operands[0]; }   // of a vector or an array type
    Word lanes() const { return opcode == Opcode::TypeVector ? operands[1] : 1; }
    Word storage() const { return operands[0]; } // of a pointer type
    Id pointee() const { return operands[1]; }
    Word imageParameter(ImageParameter parameter) const { return operands[1 + parameter]; } // after the texel's type
  };

  static const char* text(Words words) { return reinterpret_cast<const char*>(words.data()); }
  void add(std::string_view feature) {
    if (!feature.empty()) needs.features.emplace(feature);
  }
  const Definition& typeOf(Id value) const { return definitions_[definitions_[value].type]; }
  Definition laneOf(const Definition& type) const {
    return type.opcode == Opcode::TypeVector ? definitions_[type.element()] : type;
  }

  /// The visitors that this one calls are given the operands after the result.
  void visit(const Entry& entry, Words words) {
    if (entry.givesValue()) {
      const Id type = words[0], result = words[1];
      words = words.subspan(kTypeAndResult);
      definitions_[result] = {entry.value, type, words};
      if (isShader_ && entry.name.starts_with("GroupNonUniform")) addWaveType(definitions_[type]);
    } else if (entry.operandCount && entry.operands()[0].kind == Kind::IdResult) {
      const Id result = words[0];
      words = words.subspan(1);
      definitions_[result] = {entry.value, kNoType, words};
    }
    switch (entry.value) {
    case Opcode::Capability: return addCapability(words[0]);
    case Opcode::Extension: return void(needs.extensions.insert(text(words)));
    case Opcode::EntryPoint: return void(needs.kernels.emplace_back(text(words.subspan(2)))); // after model and id
    default: return isShader_ ? visitInShader(entry, words) : visitInKernel(entry, words);
    }
  }

  void addCapability(Word capability) {
    const std::string name(findEntry(Kind::Capability, capability)->name);
    needs.capabilities.insert(name);
    isShader_ |= capability == Capability::Shader; // which comes first
    for (const Feature& feature : kFeatures)
      if (feature.capability == capability) add(isShader_ ? feature.vulkan : feature.openCl);
    if (name.ends_with("Indexing")) add("shader" + name); // Vulkan names these after their capabilities
  }

  void visitInKernel(const Entry& entry, Words words) {
    if (entry.value == Opcode::Variable && words[0] == StorageClass::CrossWorkgroup)
      add("__opencl_c_program_scope_global_variables");
    if (entry.value == Opcode::ImageWrite && typeOf(words[0]).opcode == Opcode::TypeImage &&
        typeOf(words[0]).imageParameter(kDim) == spv::Dim::Is3D)
      add("cl_khr_3d_image_writes");
    constexpr size_t kAtomicOperand = 3; // after the pointer, the scope and the semantics
    if (isBetween(entry.value, Opcode::AtomicSMin, Opcode::AtomicXor) && typeOf(words[kAtomicOperand]).width() == 64)
      add("cl_khr_int64_extended_atomics");
    if (entry.capability == Capability::Groups && definitions_[words[0]].opcode == Opcode::Constant)
      add(definitions_[words[0]].literal() == spv::Scope::Subgroup ? "__opencl_c_subgroups"
                                                                   : "__opencl_c_work_group_collective_functions");
    if (entry.value == Opcode::Decorate && words[1] == Decoration::BuiltIn &&
        findEntry(Kind::BuiltIn, words[2])->name.find("Subgroup") != std::string_view::npos)
      add("__opencl_c_subgroups");
  }

  void visitInShader(const Entry& entry, Words words) {
    if (entry.name.starts_with("Atomic")) return addAtomic(entry.value, typeOf(words[0]));
    switch (entry.value) {
    case Opcode::ExecutionMode: // entry point, mode, literals
      if (words[1] == spv::ExecutionMode::MaximallyReconvergesKHR) add("shaderMaximalReconvergence");
      if (isFloatControl(words[1]))
        add("shader" + std::string(findEntry(Kind::ExecutionMode, words[1])->name) + "Float" +
            std::to_string(words[2]));
      return;
    case Opcode::Decorate: // target, decoration, literals
      if (words[1] == Decoration::Block) blocks_.insert(words[0]);
      if (words[1] == Decoration::ArrayStride) strides_[words[0]] = words[2];
      return;
    case Opcode::MemberDecorate: // struct, member, decoration, literals
      if (words[2] == Decoration::Offset) offsets_[{words[0], words[1]}] = words[3];
      return;
    case Opcode::Variable: // storage class, and perhaps an initialiser
      if (words[0] == StorageClass::Workgroup && words.size() > 1) add("shaderZeroInitializeWorkgroupMemory");
      return;
    case Opcode::TypePointer: return addLayout(words[0], words[1]);
    case Opcode::GroupNonUniformAllEqual: return addWaveType(typeOf(words[1])); // its result is only a truth
    default: return;
    }
  }

  void addWaveType(const Definition& type) {
    const Definition lane = laneOf(type);
    if ((lane.opcode == Opcode::TypeInt && lane.width() != 32) ||
        (lane.opcode == Opcode::TypeFloat && lane.width() == 16))
      add("shaderSubgroupExtendedTypes");
  }

  void addAtomic(Word opcode, const Definition& pointer) {
    const Definition& contents = definitions_[pointer.pointee()];
    const std::string start = pointer.storage() == StorageClass::Workgroup ? "shaderShared"
                              : pointer.storage() == StorageClass::Image   ? "shaderImage"
                                                                           : "shaderBuffer";
    const bool isFloatExtreme = opcode == Opcode::AtomicFMinEXT || opcode == Opcode::AtomicFMaxEXT;
    const char* end = opcode == Opcode::AtomicFAddEXT ? "AtomicAdd" : isFloatExtreme ? "AtomicMinMax" : "Atomics";
    if (contents.opcode == Opcode::TypeFloat)
      add(start + "Float" + std::to_string(contents.width()) + end);
    else if (contents.width() == 64)
      add(start + "Int64Atomics");
  }

  // Vulkan's standard layouts: std430, and for uniform buffers std140, both with vectors aligned only as their lanes.

  struct Extent {
    uint64_t size, alignment;
  };
  /// A vector may not straddle two rows, and in a uniform buffer arrays and structs are aligned to them.
  static constexpr uint64_t kRowBytes = 16;

  bool isArray(Id type) const {
    return definitions_[type].opcode == Opcode::TypeArray || definitions_[type].opcode == Opcode::TypeRuntimeArray;
  }
  /// 0 if it is left to run time.
  uint64_t lengthOf(const Definition& array) const {
    return array.operands.size() > 1 ? definitions_[array.operands[1]].literal() : 0;
  }

  void addLayout(Word storage, Id type) {
    if (storage != StorageClass::StorageBuffer && storage != StorageClass::Uniform &&
        storage != StorageClass::PushConstant)
      return;
    if (isArray(type) && !strides_.contains(type)) type = definitions_[type].element(); // of descriptors
    if (blocks_.contains(type)) checkLayout(type, 0, storage == StorageClass::Uniform);
  }

  /// Adds scalarBlockLayout unless the type has a standard layout. `start` is where in a row the type starts.
  Extent checkLayout(Id id, uint64_t start, bool isUniform) {
    if (const auto known = extents_.find({id, start, isUniform}); known != extents_.end()) return known->second;
    const Definition& type = definitions_[id];
    const uint64_t least = isUniform ? kRowBytes : 1;
    Extent extent{0, least};
    bool fits = true;
    if (isArray(id)) {
      const uint64_t stride = strides_[id], length = lengthOf(type);
      Extent element{};
      // After as many elements as a row has bytes, their starts repeat.
      const uint64_t distinct = length ? std::min(length, kRowBytes) : kRowBytes;
      for (uint64_t i = 0; i < distinct; ++i)
        element = checkLayout(type.element(), (start + i * stride) % kRowBytes, isUniform);
      extent = {length ? (length - 1) * stride + element.size : 0, std::max(least, element.alignment)};
      fits = stride % extent.alignment == 0;
    } else if (type.opcode == Opcode::TypeStruct) {
      uint64_t free = 0;
      for (Word index = 0; index < type.operands.size(); ++index) {
        const Id member = type.operands[index];
        const uint64_t offset = offsets_[{id, index}];
        const auto [size, alignment] = checkLayout(member, (start + offset) % kRowBytes, isUniform);
        const bool isPadded = isArray(member) || definitions_[member].opcode == Opcode::TypeStruct;
        fits &= offset >= free && (!isPadded || offset % alignment == 0);
        free = llvm::alignTo(offset + size, isPadded ? alignment : 1);
        extent = {offset + size, std::max(extent.alignment, alignment)};
      }
    } else {
      const uint64_t laneBytes = laneOf(type).width() / 8, lanes = type.lanes();
      extent = {laneBytes * lanes, laneBytes * std::bit_ceil(lanes)};
      fits = start == 0 || start + extent.size <= kRowBytes;
    }
    if (!fits) add("scalarBlockLayout");
    return extents_[{id, start, isUniform}] = extent;
  }

  std::vector<Definition> definitions_; // by id
  bool isShader_ = false;
  std::set<Id> blocks_;
  std::map<Id, Word> strides_;
  std::map<std::pair<Id, Word>, Word> offsets_;
  std::map<std::tuple<Id, uint64_t, bool>, Extent> extents_;
};

std::array<std::pair<llvm::StringRef, const std::set<std::string>*>, 3> listsOf(const Needs& needs) {
  return {{{"capabilities", &needs.capabilities}, {"extensions", &needs.extensions}, {"features", &needs.features}}};
}

} // namespace

Needs findNeeds(std::span<const uint32_t> module) { return NeedsFinder(module).needs; }

std::string needsTable(const Needs& needs) {
  constexpr unsigned kHeadingWidth = 14;
  std::string text;
  llvm::raw_string_ostream out(text);
  out << llvm::left_justify("version", kHeadingWidth) << "1." << needs.minorVersion << '\n';
  for (const auto& [heading, names] : listsOf(needs))
    out << llvm::left_justify(heading, kHeadingWidth) << (names->empty() ? "none" : llvm::join(*names, " ")) << '\n';
  return text;
}

std::string needsJson(const Needs& needs) {
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::json::OStream json(out, 2);
  json.object([&] {
    json.attributeArray("kernels", [&] {
      for (const std::string& name : needs.kernels)
        json.object([&] { json.attribute("name", llvm::json::isUTF8(name) ? name : llvm::json::fixUTF8(name)); });
    });
    json.attribute("version", "1." + std::to_string(needs.minorVersion));
    for (const auto& list : listsOf(needs)) json.attribute(list.first, llvm::json::Array(*list.second));
  });
  return text + '\n';
}

} // namespace burin::spirv
