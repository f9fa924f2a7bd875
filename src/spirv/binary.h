// A SPIR-V module being written: its sections and ids, and the capabilities and extensions that its contents need.
#pragma once

#include "spirv/target.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

#include <bitset>
#include <set>

namespace burin::spirv {

/// In the order of the module, after capabilities and extensions.
enum class Section : uint8_t {
  Imports,
  Entries,
  Modes,
  Sources,
  Names,
  Aliasing,
  Groups, // of decorations. They come first, since drivers give a group all that stands before it
  Decorations,
  Declarations,
  Prototypes,
  Code,
  Count
};

using Stream = llvm::SmallVector<Word, 0>;

/// In place of the result type of a declaration that has none, since it is a type itself.
inline constexpr Id kNoType = 0;

/// An operand that is left out if it is 0, such as a variable's initialiser.
inline Words optionalId(const Id& id) { return {&id, id ? size_t{1} : 0}; }

class Binary {
public:
  explicit Binary(Context& context);

  Id newId() { return bound_++; }
  Stream& operator[](Section section) { return sections_[static_cast<unsigned>(section)]; }

  /// The operands are `head`, then `tail`.
  void write(Stream& stream, Word opcode, Words head, Words tail = {}) {
    if (!usedOpcodes_[opcode] || head.size() + tail.size() >= kMaxWords) admit(opcode, head.size() + tail.size());
    const size_t first = stream.size(), count = 1 + head.size() + tail.size();
    stream.resize_for_overwrite(first + count);
    Word* out = &stream[first];
    *out++ = count << kOpcodeBits | opcode;
    for (const Word word : head) *out++ = word;
    for (const Word word : tail) *out++ = word;
  }
  void write(Section section, Word opcode, Words head, Words tail = {}) { write((*this)[section], opcode, head, tail); }
  /// The operands are `head`, the string, then `tail`.
  void writeText(Section section, Word opcode, Words head, std::string_view text, Words tail = {});
  /// A type (`type` is kNoType) or a constant, declared once however often it is asked for.
  Id declare(Word opcode, Id type, Words operands = {});
  void name(Id id, std::string_view text);
  void decorate(Id id, Word decoration, Words literals = {});
  /// A decoration and its literals that the source asks for, perhaps more than once, and after burin's own.
  void decorateAsAsked(Id id, Words words);
  void link(Id id, std::string_view name, Word linkage);
  /// The import of OpenCL.std, or of GLSL.std.450.
  Id library();
  /// The OpString that names a row of Module::files.
  Id fileId(uint32_t file);

  /// Declares what a value of an operand needs, or refuses it.
  void require(Kind kind, Word value);
  /// Whether that would not refuse.
  bool offers(Kind kind, Word value) const;
  /// `minor` must be at most `newest`.
  void raiseVersion(unsigned minor) { reached_ = std::max(reached_, minor); }
  unsigned versionReached() const { return reached_; }
  void requireCapability(Word capability) { require(Kind::Capability, capability); }
  void requireExtension(std::string_view extension, std::string_view what);
  bool has(Word capability) const { return llvm::is_contained(capabilities_, capability); }
  bool allows(std::string_view extension) const { return spirv::allows(context.settings, extension); }
  bool isNamed(std::string_view extension) const { return spirv::isNamed(context.settings, extension); }
  /// Names `function` and `instruction`, and says each thing once for each function.
  void refuse(std::string cause, std::string mend = {});
  /// Says each thing once for the module.
  void warn(std::string cause, std::string mend = {});
  /// Says that a hint is left out, and how to get it.
  void warnOfLoss(const Entry& hint);

  std::vector<Word> finish();

  Context& context;
  const unsigned version, newest; // see minorVersion and newestVersion
  const bool isShader;
  // What is being written, for refusals.
  const Function* function = nullptr;
  Value instruction = kNoValue;

private:
  static constexpr size_t kMaxWords = 0xffff;     // in one instruction
  static constexpr size_t kOpcodeLimit = 1 << 13; // above every opcode of the grammar

  /// The rare part of `write`: an opcode's first use, or an instruction that is too long.
  void admit(Word opcode, size_t operands);
  void require(Kind kind, const Entry& entry);
  /// Brings `decorations_` up to date.
  void indexDecorations();
  /// One of the entry's that is named, or else allowed; empty if none is.
  std::string_view extensionFor(const Entry& entry) const;
  /// The entry, or the capability behind it, that may not be used; null if all may.
  const Entry* obstacleTo(const Entry& entry) const;

  unsigned reached_; // the minor version that the contents need so far
  Id bound_ = 1, library_ = 0;
  std::array<Stream, static_cast<unsigned>(Section::Count)> sections_;
  std::bitset<kOpcodeLimit> usedOpcodes_;
  llvm::SmallVector<Word, 16> capabilities_;
  llvm::SmallVector<std::string_view, 4> extensions_;
  std::vector<Id> fileIds_;
  llvm::StringMap<Id> declared_;            // by the bytes of the opcode, the type and the operands
  std::set<std::vector<Word>> decorations_; // the operands of those in the first `indexedWords_` of their section
  size_t indexedWords_ = 0;
  std::map<std::vector<Word>, Id> groups_;                     // by the decoration that each holds, with its literals
  std::set<std::pair<const Function*, std::string>> reported_; // refusals, and with no function also warnings
};

/// Text that spirv-as turns into the same instructions.
std::string disassemble(Words module);

} // namespace burin::spirv
