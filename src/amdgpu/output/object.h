// What a code object holds, before it takes one of its three forms.
#pragma once

#include "amdgpu/machine.h"
#include "passes/context.h"

#include <llvm/BinaryFormat/ELF.h>

#include <bit>

namespace burin::amdgpu {

static_assert(std::endian::native == std::endian::little, "words and ELF records are written as they lie in memory");

inline constexpr unsigned kEntryAlignment = 256;
inline constexpr uint32_t kNopWord = 0xbf800000, kCodeEndWord = 0xbf9f0000;
/// The instruction prefetcher reads this far past the line that holds the last instruction.
inline constexpr unsigned kCacheLineBytes = 128, kPrefetchWords = 96;

struct Relocation {
  uint64_t offset;
  uint32_t type, symbol;
  int64_t addend;
};

struct Section {
  std::string name;
  uint64_t flags;
  bool isZeros = false; // and so has no bytes
  uint64_t alignment = 1, size = 0;
  std::string bytes;
  std::vector<Relocation> relocations; // in order of offset
};

/// Every object has these, though perhaps empty. Sections that the source names follow.
enum : uint32_t { kText, kReadOnly, kRelocatedReadOnly, kData, kZeros, kNoSection = ~0U };

struct ObjectSymbol {
  std::string name;
  uint8_t type, binding, visibility;
  bool isNeeded = false; // defined or referred to; the rest are not written
  uint32_t section = kNoSection;
  uint64_t offset = 0, size = 0, alignment = 1;

  bool isDefined() const { return section != kNoSection; }
  void define(uint32_t in, uint64_t at, uint64_t bytes) {
    isNeeded = true;
    section = in;
    offset = at;
    size = bytes;
  }
};

struct Object {
  Object(const Module& module, const Chip& chip);

  const Chip& chip;
  unsigned version;
  std::vector<const MachineFunction*> functions;
  std::vector<Section> sections;
  std::vector<ObjectSymbol> symbols; // the module's globals, then its functions, then kernel descriptors
  std::string metadata;              // MessagePack

  std::string targetId() const { return "amdgcn-amd-amdhsa--" + std::string(chip.name); }
};

inline uint32_t functionSymbol(const Module& module, const Function& function) {
  return module.globals.size() + (&function - module.functions.data());
}

inline const Symbol& symbolAt(const Module& module, uint32_t index) {
  if (index < module.globals.size()) return module.globals[index];
  return module.functions[index - module.globals.size()];
}

/// Whether a linker may bind the name to a definition elsewhere. A loadable code object is its own whole program.
inline bool isReachedThroughGot(const Symbol& symbol, const Settings& settings) {
  return settings.fileType != FileType::Loadable && symbol.linkage != Linkage::Internal &&
         symbol.visibility == Visibility::Default;
}

/// Places the variables in global and constant memory, with their initial values.
void addGlobals(Context& context, Object& object);
std::string encodeMetadata(const Module& module, const Object& object);

std::string writeAssembly(const Context& context, const Object& object);
std::string writeRelocatable(const Object& object);
/// Every symbol that is needed must be defined.
std::string writeLoadable(const Object& object);

} // namespace burin::amdgpu
