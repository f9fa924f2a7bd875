#include "spirv/binary.h"

namespace burin::spirv {
namespace {

constexpr Word kMagic = 0x07230203;
constexpr Id kMaxBound = 4194303; // the specification's universal limit

} // namespace

Binary::Binary(Context& context)
    : context(context), version(minorVersion(context)), isShader(context.module.arch == Arch::Vulkan) {
  if (isShader)
    capabilities_ = {Capability::Shader};
  else
    capabilities_ = {Capability::Addresses, Capability::Kernel};
}

void Binary::admit(Word opcode, size_t operands) {
  if (operands >= kMaxWords)
    refuse("Op" + std::string(findEntry(Kind::Opcode, opcode)->name) + " would be longer than SPIR-V's limit of " +
           std::to_string(kMaxWords) + " words");
  usedOpcodes_[opcode] = true;
  // What these need depends on their type.
  if (opcode != Opcode::AtomicFAddEXT && opcode != Opcode::AtomicFMinEXT && opcode != Opcode::AtomicFMaxEXT)
    require(Kind::Opcode, opcode);
}

void Binary::writeText(Section section, Word opcode, Words head, std::string_view text, Words tail) {
  WordList words;
  appendString(words, text);
  words.append(tail.begin(), tail.end());
  write(section, opcode, head, words);
}

Id Binary::declare(Word opcode, Id type, Words operands) {
  WordList key{opcode, type};
  key.append(operands.begin(), operands.end());
  Id& id = declared_[llvm::StringRef(reinterpret_cast<const char*>(key.data()), key.size_in_bytes())];
  if (id) return id;
  id = newId();
  const Word head[] = {type, id};
  write(Section::Declarations, opcode, Words(head).subspan(type == 0), operands);
  return id;
}

void Binary::name(Id id, std::string_view text) {
  constexpr size_t kLongestName = 65535; // names are only for people, so a longer one is cut
  if (!text.empty()) writeText(Section::Names, Opcode::Name, {id}, text.substr(0, kLongestName));
}

void Binary::decorate(Id id, Word decoration, Words literals) {
  require(Kind::Decoration, decoration);
  write(Section::Decorations, Opcode::Decorate, {id, decoration}, literals);
}

void Binary::link(Id id, std::string_view name, Word linkage) {
  requireCapability(Capability::Linkage);
  if (linkage == spv::LinkageType::LinkOnceODR) requireExtension("SPV_KHR_linkonce_odr", "link-once linkage");
  writeText(Section::Decorations, Opcode::Decorate, {id, Decoration::LinkageAttributes}, name, {linkage});
}

Id Binary::library() {
  if (!library_)
    writeText(Section::Imports, Opcode::ExtInstImport, {library_ = newId()}, isShader ? "GLSL.std.450" : "OpenCL.std");
  return library_;
}

void Binary::require(Kind kind, Word value) {
  if (kind == Kind::Capability && has(value)) return;
  const auto one = [&](Word chosen) {
    if (const Entry* entry = findEntry(kind, chosen)) return require(kind, *entry);
    refuse("the number " + std::to_string(chosen) + " has no meaning here in the SPIR-V that burin knows");
  };
  if (categoryOf(kind) == Category::Choice) one(value);
  for (Word rest = value; rest && categoryOf(kind) == Category::Mask; rest &= rest - 1) one(rest & -rest);
}

void Binary::require(Kind kind, const Entry& entry) {
  if (kind == Kind::Capability && entry.value == Capability::Shader)
    return refuse("a feature of shaders cannot be used in a kernel");
  // The table names what a kernel needs for these. Shaders have them anyway.
  if (isShader && ((kind == Kind::Opcode && entry.value == Opcode::BitReverse) ||
                   (kind == Kind::StorageClass && entry.value == StorageClass::Private)))
    return;
  if (kind == Kind::Capability) capabilities_.push_back(entry.value);
  if (entry.capability != kNoCapability) requireCapability(entry.capability);
  if (entry.minorVersion <= version) return;
  const std::string what = (kind == Kind::Opcode ? "Op" : "") + std::string(entry.name);
  const bool isExtensionOnly = entry.minorVersion == UINT8_MAX;
  if (entry.extension && (isExtensionOnly || allows(entry.extension))) return requireExtension(entry.extension, what);
  if (!isExtensionOnly)
    refuse(what + " needs SPIR-V 1." + std::to_string(entry.minorVersion) + ", not 1." + std::to_string(version),
           isShader ? (entry.extension ? enabling(entry.extension) + ", or " : "") + "name a later Vulkan in the triple"
                    : "name that version in the triple, as in spirv64v1." + std::to_string(entry.minorVersion) +
                          ", and allow it with --spirv-max-version");
}

void Binary::requireExtension(std::string_view extension, std::string_view what) {
  if (!allows(extension)) return refuse(std::string(what) + " needs " + std::string(extension), enabling(extension));
  if (!llvm::is_contained(extensions_, extension)) extensions_.push_back(extension);
}

void Binary::refuse(std::string cause, std::string mend) {
  if (!refused_.emplace(function, cause).second) return;
  if (function) return context.refuse(*function, instruction, std::move(cause), std::move(mend));
  context.diagnostics.report(Severity::Unsupported, std::move(cause), std::move(mend));
}

std::vector<Word> Binary::finish() {
  function = nullptr;
  if (bound_ > kMaxBound) refuse("the module needs more than SPIR-V's limit of " + std::to_string(kMaxBound) + " ids");
  const bool is64 = context.module.arch == Arch::Spirv64;
  if (isShader)
    write(Section::Imports, Opcode::MemoryModel, {spv::AddressingModel::Logical, spv::MemoryModel::GLSL450});
  else
    write(Section::Imports, Opcode::MemoryModel,
          {is64 ? spv::AddressingModel::Physical64 : spv::AddressingModel::Physical32, spv::MemoryModel::OpenCL});

  Stream head{kMagic, 1U << 16 | version << 8, 0, bound_, 0};
  for (const Word capability : capabilities_) write(head, Opcode::Capability, {capability});
  for (const std::string_view extension : extensions_) {
    WordList text;
    appendString(text, extension);
    write(head, Opcode::Extension, text);
  }
  size_t total = head.size();
  for (const Stream& section : sections_) total += section.size();
  std::vector<Word> words;
  words.reserve(total);
  words.insert(words.end(), head.begin(), head.end());
  for (const Stream& section : sections_) words.insert(words.end(), section.begin(), section.end());
  return words;
}

} // namespace burin::spirv
