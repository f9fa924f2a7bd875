// The metadata note, from which a runtime learns each kernel's arguments and needs. The keys of a map are written in
// sorted order, which is what the assembler makes of the same document.
#include "amdgpu/hidden_arguments.h"
#include "amdgpu/output/descriptor.h"
#include "amdgpu/output/object.h"
#include "amdgpu/spaces.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/MsgPackWriter.h>
#include <llvm/Support/raw_ostream.h>

namespace burin::amdgpu {
namespace {

using llvm::StringRef;

/// The items of a map or an array. They are gathered in a stream of their own, since their number is written before
/// them. `add` makes it an array, and `set` a map.
class Items final : llvm::raw_ostream {
public:
  Items() { SetBuffer(buffer_, sizeof buffer_); }
  ~Items() override { flush(); }

  template <typename T>
  void add(const T& value) {
    ++count_;
    put(value);
  }
  template <typename T>
  void set(StringRef key, const T& value) {
    isMap_ = true;
    add(key);
    put(value);
  }
  void setUnlessEmpty(StringRef key, StringRef value) {
    if (!value.empty()) set(key, value);
  }

  void writeTo(llvm::raw_ostream& out) const {
    llvm::msgpack::Writer writer(out);
    isMap_ ? writer.writeMapSize(count_) : writer.writeArraySize(count_);
    out << flushed_ << StringRef(buffer_, GetNumBytesInBuffer());
  }

private:
  template <typename T>
  void put(const T& value) {
    if constexpr (std::is_same_v<T, Items>) {
      value.writeTo(*this);
    } else if constexpr (std::is_same_v<T, bool>) {
      writer_.write(value);
    } else if constexpr (std::is_integral_v<T>) {
      writer_.write(static_cast<uint64_t>(value));
    } else if constexpr (std::is_convertible_v<T, StringRef>) {
      writer_.write(StringRef(value));
    } else {
      writer_.writeArraySize(value.size());
      for (const auto& element : value) put(element);
    }
  }

  void write_impl(const char* bytes, size_t size) override { flushed_.append(bytes, bytes + size); }
  uint64_t current_pos() const override { return flushed_.size(); }

  char buffer_[512];
  llvm::SmallString<512> flushed_;
  llvm::msgpack::Writer writer_{*this};
  uint32_t count_ = 0;
  bool isMap_ = false;
};

/// By number.
constexpr StringRef kSpaceNames[] = {"generic", "global", "region", "local", "constant", "private"};

bool hasQualifier(const Parameter& parameter, StringRef word) {
  return !parameter.typeQualifiers.empty() && llvm::is_contained(llvm::split(parameter.typeQualifiers, ' '), word);
}

/// The kind of an argument that stands for one of OpenCL's opaque types; otherwise empty.
StringRef opaqueKind(const Parameter& parameter) {
  constexpr StringRef kImages[] = {"image1d_t",       "image1d_array_t",      "image1d_buffer_t",
                                   "image2d_t",       "image2d_array_t",      "image2d_array_depth_t",
                                   "image2d_depth_t", "image2d_array_msaa_t", "image2d_array_msaa_depth_t",
                                   "image2d_msaa_t",  "image2d_msaa_depth_t", "image3d_t"};
  const StringRef base = parameter.baseTypeName;
  if (hasQualifier(parameter, "pipe")) return "pipe";
  if (llvm::is_contained(kImages, base)) return "image";
  return base == "sampler_t" ? "sampler" : base == "queue_t" ? "queue" : "";
}

void addExplicitArgument(Items& arguments, const Module& module, const Parameter& parameter, uint64_t offset) {
  const Type type = argumentType(parameter);
  const bool isPointer = type.isPointer() && !type.isVector();
  const bool isLocal = isPointer && type.space() == space::kLocal;
  const StringRef opaque = opaqueKind(parameter), access = parameter.accessQualifier;

  Items fields;
  if (access == "read_only" || access == "write_only" || access == "read_write") fields.set(".access", access);
  if (parameter.noAlias && (parameter.readOnly || parameter.writeOnly))
    fields.set(".actual_access", parameter.readOnly ? "read_only" : "write_only");
  if (isPointer && opaque.empty() && type.space() < std::size(kSpaceNames))
    fields.set(".address_space", kSpaceNames[type.space()]);
  constexpr StringRef kQualifierKeys[] = {".is_const", ".is_pipe", ".is_restrict", ".is_volatile"};
  for (const StringRef key : kQualifierKeys)
    if (hasQualifier(parameter, key.drop_front(std::strlen(".is_")))) fields.set(key, true);
  fields.setUnlessEmpty(".name", parameter.sourceName.empty() ? parameter.name : parameter.sourceName);
  fields.set(".offset", offset);
  if (isLocal) fields.set(".pointee_align", std::max(parameter.alignment, 1U));
  fields.set(".size", module.types.allocSize(type));
  fields.setUnlessEmpty(".type_name", parameter.typeName);
  fields.set(".value_kind", !opaque.empty() ? opaque
                            : isLocal       ? "dynamic_shared_pointer"
                            : isPointer     ? "global_buffer"
                                            : "by_value");
  arguments.add(fields);
}

bool isListed(const HiddenArgument& argument, const Module& module, const MachineFunction& code) {
  switch (argument.need) {
  case HiddenArgument::kIfUsed:
    return code.resources.usesHiddenArguments && !code.source->attributes.find(argument.denial);
  case HiddenArgument::kIfPrinting: return !module.printfFormats.empty();
  case HiddenArgument::kIfDynamicLds: // which a pointer to LDS among the arguments brings too
    return code.resources.usesDynamicLds || llvm::any_of(code.source->params, [](const Parameter& parameter) {
             return parameter.type == Type::pointer(space::kLocal);
           });
  default: return true;
  }
}

void addArguments(Items& fields, const Module& module, const MachineFunction& code, const KernargSegment& segment) {
  Items arguments;
  for (size_t i = 0; i < code.source->params.size(); ++i)
    addExplicitArgument(arguments, module, code.source->params[i], segment.layout.offsets[i]);
  for (const HiddenArgument& argument : kHiddenArguments) {
    if (!segment.hasHiddenArguments || !isListed(argument, module, code)) continue;
    Items hidden;
    hidden.set(".offset", segment.layout.hiddenOffset + argument.offset);
    hidden.set(".size", argument.size);
    hidden.set(".value_kind", argument.kind);
    arguments.add(hidden);
  }
  fields.set(".args", arguments);
}

void addGroupCountLimits(Items& fields, const FunctionAttributes& attributes) {
  const std::string* limits = attributes.find("amdgpu-max-num-workgroups");
  StringRef rest = limits ? *limits : StringRef(), text;
  for (const StringRef key : {".max_num_workgroups_x", ".max_num_workgroups_y", ".max_num_workgroups_z"}) {
    std::tie(text, rest) = rest.split(',');
    uint32_t limit = 0;
    if (llvm::to_integer(text.trim(), limit) && limit != 0 && limit != UINT32_MAX) fields.set(key, limit);
  }
}

void addKernel(Items& kernels, const Module& module, const MachineFunction& code) {
  const Function& kernel = *code.source;
  const FunctionAttributes& attributes = kernel.attributes;
  const KernelResources& used = code.resources;
  const KernargSegment segment = kernargSegment(module, code);
  const Chip& chip = *code.target->chip;

  Items fields;
  if (chip.has(Chip::kAccumulators)) fields.set(".agpr_count", used.agprCount);
  addArguments(fields, module, code, segment);
  if (const std::string* handle = attributes.find("runtime-handle")) fields.set(".device_enqueue_symbol", *handle);
  fields.set(".group_segment_fixed_size", used.ldsBytes);
  fields.set(".kernarg_segment_align", segment.alignment);
  fields.set(".kernarg_segment_size", segment.size);
  fields.setUnlessEmpty(".kind", attributes.find("device-init")   ? "init"
                                 : attributes.find("device-fini") ? "fini"
                                                                  : "");
  if (module.openclVersion[0]) {
    fields.set(".language", "OpenCL C");
    fields.set(".language_version", module.openclVersion);
  }
  fields.set(".max_flat_workgroup_size", attributes.maxFlatGroupSize);
  addGroupCountLimits(fields, attributes);
  fields.set(".name", kernel.name);
  fields.set(".private_segment_fixed_size", used.scratchBytes);
  if (attributes.requiredGroupSize[0]) fields.set(".reqd_workgroup_size", attributes.requiredGroupSize);
  fields.set(".sgpr_count", used.allSgprs(chip));
  fields.set(".sgpr_spill_count", used.sgprSpills);
  fields.set(".symbol", kernel.name + std::string(kDescriptorSuffix));
  if (attributes.uniformGroupSize) fields.set(".uniform_work_group_size", 1);
  fields.set(".uses_dynamic_stack", code.resources.usesDynamicStack);
  if (const std::string* hint = attributes.find("vec_type_hint")) fields.set(".vec_type_hint", *hint);
  fields.set(".vgpr_count", used.allVgprs());
  fields.set(".vgpr_spill_count", used.vgprSpills);
  fields.set(".wavefront_size", code.target->waveSize);
  if (chip.has(Chip::kWorkGroupProcessors)) fields.set(".workgroup_processor_mode", code.target->cuMode ? 0 : 1);
  if (attributes.groupSizeHint[0]) fields.set(".workgroup_size_hint", attributes.groupSizeHint);
  kernels.add(fields);
}

} // namespace

std::string encodeMetadata(const Module& module, const Object& object) {
  Items kernels, root;
  for (const MachineFunction* code : object.functions)
    if (code->source->attributes.isKernel) addKernel(kernels, module, *code);
  root.set("amdhsa.kernels", kernels);
  if (!module.printfFormats.empty()) root.set("amdhsa.printf", module.printfFormats);
  root.set("amdhsa.target", object.targetId());
  root.set("amdhsa.version", std::array{1, 2}); // of the note's format, for code objects of versions 5 and 6

  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  root.writeTo(out);
  return bytes;
}

} // namespace burin::amdgpu
