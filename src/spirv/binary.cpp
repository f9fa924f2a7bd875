#include "spirv/binary.h"

#include <llvm/ADT/StringExtras.h>

namespace burin::spirv {
namespace {

constexpr Word kMagic = 0x07230203;
constexpr Word kUnregisteredGenerator = 0, kNoSchema = 0;
constexpr Id kMaxBound = 4194303; // the specification's universal limit
/// Drivers take the versions up to this one more readily than an extension.
constexpr unsigned kCommonVersion = 4;

/// Of the extensions that give the entry, the one to suggest.
std::string_view lastExtension(const Entry& entry) {
  const std::string_view all = entry.extensions;
  return all.substr(all.rfind(' ') + 1);
}

} // namespace

Binary::Binary(Context& context)
    : context(context), version(minorVersion(context)), newest(newestVersion(context)),
      isShader(context.module.target.has(Target::kShaders)), reached_(version), fileIds_(context.module.files.size()) {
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
  // What these need depends on their type: see requireAtomic.
  if (!isFloatAtomic(opcode)) require(Kind::Opcode, opcode);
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
  if (type == kNoType)
    write(Section::Declarations, opcode, {id}, operands);
  else
    write(Section::Declarations, opcode, {type, id}, operands);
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

void Binary::indexDecorations() {
  const Stream& written = (*this)[Section::Decorations];
  forEachInstruction(Words(written).subspan(indexedWords_), [&](Word opcode, Words operands) {
    if (opcode == Opcode::Decorate) decorations_.emplace(operands.begin(), operands.end());
  });
  indexedWords_ = written.size();
}

void Binary::decorateAsAsked(Id id, Words words) {
  indexDecorations();
  const Word decoration = words[0];
  const Words literals = words.subspan(1);
  std::vector<Word> key{id, decoration};
  const auto alike = decorations_.lower_bound(key);
  const bool isSecondOfKind = alike != decorations_.end() && (*alike)[0] == id && (*alike)[1] == decoration;
  key.insert(key.end(), literals.begin(), literals.end());
  const bool isRepeat = !decorations_.insert(key).second;
  if (isRepeat || (isSecondOfKind && decoration == Decoration::Alignment)) return;
  const bool mayBeSeveral = decoration == Decoration::UserSemantic || decoration == Decoration::FuncParamAttr;
  if (!isSecondOfKind || mayBeSeveral) return decorate(id, decoration, literals);
  // spirv-val takes a second of a kind, such as the control for another level of cache, only from a group.
  Id& group = groups_[{words.begin(), words.end()}];
  if (!group) {
    write(Section::Groups, Opcode::Decorate, {group = newId()}, words);
    write(Section::Groups, Opcode::DecorationGroup, {group});
  }
  write(Section::Decorations, Opcode::GroupDecorate, {group, id});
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

Id Binary::fileId(uint32_t file) {
  Id& id = fileIds_[file];
  if (!id) writeText(Section::Sources, Opcode::String, {id = newId()}, context.module.files[file]);
  return id;
}

void Binary::require(Kind kind, Word value) {
  if (kind == Kind::Capability && has(value)) return;
  const auto requireOne = [&](Word chosen) {
    if (const Entry* entry = findEntry(kind, chosen)) return require(kind, *entry);
    refuse("the number " + std::to_string(chosen) + " has no meaning here in the SPIR-V that burin knows");
  };
  if (categoryOf(kind) == Category::Choice) requireOne(value);
  if (categoryOf(kind) != Category::Mask) return;
  for (Word rest = value; rest; rest &= rest - 1) requireOne(lowestSetBit(rest));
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
  if (entry.minorVersion <= reached_) return;
  const std::string what = (kind == Kind::Opcode ? "Op" : "") + std::string(entry.name);
  const std::string_view extension = extensionFor(entry);
  const bool prefersVersion = entry.minorVersion <= kCommonVersion && !isNamed(extension);
  if (entry.minorVersion <= newest && (extension.empty() || prefersVersion)) return raiseVersion(entry.minorVersion);
  if (!extension.empty()) return requireExtension(extension, what);
  if (entry.minorVersion == kInNoVersion) {
    // This refuses, since no extension is allowed. An entry that has none comes with its capability.
    if (entry.extensions) requireExtension(lastExtension(entry), what);
    return;
  }
  const std::string needed = "1." + std::to_string(entry.minorVersion);
  std::string mend =
      isShader ? "name a later Vulkan in the triple"
               : "name that version in the triple, as in spirv64v" + needed + ", and allow it with --spirv-max-version";
  if (isShader && entry.extensions) mend = enabling(lastExtension(entry)) + ", or " + mend;
  refuse(what + " needs SPIR-V " + needed + ", not 1." + std::to_string(newest), std::move(mend));
}

std::string_view Binary::extensionFor(const Entry& entry) const {
  std::string_view chosen;
  if (entry.extensions)
    for (const llvm::StringRef extension : llvm::split(entry.extensions, ' '))
      if (isNamed(extension) || (allows(extension) && !isNamed(chosen))) chosen = extension;
  return chosen;
}

const Entry* Binary::obstacleTo(const Entry& entry) const {
  const bool followsCapability = entry.minorVersion == kInNoVersion && !entry.extensions;
  if (entry.minorVersion > newest && !followsCapability && extensionFor(entry).empty()) return &entry;
  if (entry.capability == kNoCapability || has(entry.capability)) return nullptr;
  return entry.capability == Capability::Shader ? &entry : obstacleTo(*findEntry(Kind::Capability, entry.capability));
}

bool Binary::offers(Kind kind, Word value) const {
  const Entry* entry = findEntry(kind, value);
  return entry && !obstacleTo(*entry);
}

void Binary::warnOfLoss(const Entry& hint) {
  const Entry* found = obstacleTo(hint);
  const Entry& obstacle = found ? *found : hint;
  std::string cause = std::string(hint.name) + " is left out, since it ", mend;
  if (obstacle.minorVersion == kInNoVersion && obstacle.extensions) {
    cause += "needs " + std::string(lastExtension(obstacle));
    mend = enabling(lastExtension(obstacle));
  } else if (obstacle.minorVersion != kInNoVersion && obstacle.minorVersion > newest) {
    cause += "needs SPIR-V 1." + std::to_string(obstacle.minorVersion);
  } else {
    cause += "is only for shaders";
  }
  warn(std::move(cause), std::move(mend));
}

void Binary::warn(std::string cause, std::string mend) {
  if (reported_.emplace(nullptr, cause).second)
    context.diagnostics.report(Severity::Warning, std::move(cause), std::move(mend));
}

void Binary::requireExtension(std::string_view extension, std::string_view what) {
  if (!allows(extension)) return refuse(std::string(what) + " needs " + std::string(extension), enabling(extension));
  if (!llvm::is_contained(extensions_, extension)) extensions_.push_back(extension);
}

void Binary::refuse(std::string cause, std::string mend) {
  if (!reported_.emplace(function, cause).second) return;
  if (function) return context.refuse(*function, instruction, std::move(cause), std::move(mend));
  context.diagnostics.report(Severity::Unsupported, std::move(cause), std::move(mend));
}

std::vector<Word> Binary::finish() {
  function = nullptr;
  if (bound_ > kMaxBound) refuse("the module needs more than SPIR-V's limit of " + std::to_string(kMaxBound) + " ids");
  const bool is64 = sizeType(context.module) == kI64;
  if (isShader)
    write(Section::Imports, Opcode::MemoryModel, {spv::AddressingModel::Logical, spv::MemoryModel::GLSL450});
  else
    write(Section::Imports, Opcode::MemoryModel,
          {is64 ? spv::AddressingModel::Physical64 : spv::AddressingModel::Physical32, spv::MemoryModel::OpenCL});

  Stream head{kMagic, versionWord(reached_), kUnregisteredGenerator, bound_, kNoSchema};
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
