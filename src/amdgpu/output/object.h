// What a code object holds, before it takes one of its three forms.
#pragma once

#include "amdgpu/machine.h"
#include "passes/context.h"

#include <llvm/BinaryFormat/ELF.h>

#include <bit>
#include <optional>

namespace burin::amdgpu {

static_assert(std::endian::native == std::endian::little, "words and ELF records are written as they lie in memory");

inline constexpr unsigned kEntryAlignment = 256;
inline constexpr uint32_t kNopWord = 0xbf800000; // s_nop 0

/// What follows the last function: the instruction prefetcher reads so many words past the line that holds its end.
struct CodePadding {
  unsigned lineBytes, words;
  uint32_t word;
};
inline CodePadding codePadding(const Chip& chip) {
  constexpr uint32_t kCodeEndWord = 0xbf9f0000;
  return {chip.codeLineBytes, chip.codePaddingWords, chip.has(Opcode::s_code_end) ? kCodeEndWord : kNopWord};
}

inline constexpr std::string_view kLineSection = ".debug_line";

struct Relocation {
  uint64_t offset;
  uint32_t type, symbol;
  int64_t addend;

  /// How many it fills.
  unsigned bytes() const { return type == llvm::ELF::R_AMDGPU_ABS64 || type == llvm::ELF::R_AMDGPU_REL64 ? 8 : 4; }
};

struct Section {
  std::string name;
  uint64_t flags;
  bool isZeros = false; // and so has no bytes
  uint64_t alignment = 1, size = 0;
  std::string bytes;
  std::vector<Relocation> relocations; // in order of offset

  /// These alone are not loaded, and so have no flags.
  bool isDebugInfo() const { return flags == 0; }
};

/// Every object has these, though perhaps empty. Sections that the source names follow.
enum : uint32_t { kText, kReadOnly, kRelocatedReadOnly, kData, kZeros, kStandardSections, kNoSection = ~0U };

struct ObjectSymbol {
  std::string name;
  uint8_t type, binding, visibility;
  bool isNeeded = false; // defined or referred to; the rest are not written
  uint32_t section = kNoSection;
  uint64_t offset = 0, size = 0, alignment = 1;

  std::optional<uint32_t> aliasOf; // the symbol of the variable that it is another name for

  bool isDefined() const { return section != kNoSection; }
  void define(uint32_t in, uint64_t at, uint64_t bytes) {
    isNeeded = true;
    section = in;
    offset = at;
    size = bytes;
  }
};

/// The code from `offset` in .text on comes from this place.
struct LineRow {
  uint64_t offset;
  SourceLocation location;
};

/// A function's first location covers its prologue.
inline SourceLocation entryLocation(const MachineFunction& code) {
  return code.locations.empty() ? SourceLocation{} : code.locations[0];
}

/// Follows a function's instructions, and tells where each row of the line table starts after that of its entry.
class LocationTracker {
public:
  explicit LocationTracker(const MachineFunction& code) : code_(code) {}

  /// Null if the instruction continues the row.
  const SourceLocation* moveTo(const MachineInst& inst) {
    const bool hasNoBytes = inst.opcode == Opcode::p_wait || inst.opcode == Opcode::p_barrier;
    if (!inst.location || inst.location == row_ || hasNoBytes) return nullptr;
    row_ = inst.location;
    return &code_.locations[row_ - 1];
  }

private:
  const MachineFunction& code_;
  uint32_t row_ = 1;
};

/// A name there ends at its first zero byte, and an empty one would end the list of files.
inline std::string_view lineTableName(const std::string& file) { return file.c_str()[0] ? file.c_str() : "<unknown>"; }

struct Object {
  Object(const Module& module, const Subtarget& target);

  const Subtarget& target;
  const Chip& chip;
  unsigned version; // of the code object format
  std::vector<const MachineFunction*> functions;
  std::vector<Section> sections;
  std::vector<ObjectSymbol> symbols; // the module's globals, then its functions, then kernel descriptors, then sections
  std::vector<LineRow> lines;
  std::string metadata; // MessagePack

  /// As in "amdgcn-amd-amdhsa--gfx90a:xnack-".
  std::string targetId() const;
  uint32_t elfFlags() const;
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
/// Adds the sections of debug information, if any code has a location.
void addLineTable(const Module& module, Object& object);
std::string encodeMetadata(const Module& module, const Object& object);

std::string writeAssembly(const Context& context, const Object& object);
std::string writeRelocatable(const Object& object);
/// Every symbol that is needed must be defined.
std::string writeLoadable(const Object& object);

} // namespace burin::amdgpu
