// An object as text, from which LLVM's assembler makes the same sections.
#include "amdgpu/late/support.h"
#include "amdgpu/output/descriptor.h"
#include "amdgpu/output/encode.h"
#include "amdgpu/output/object.h"
#include "amdgpu/print.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/BinaryFormat/MsgPackReader.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/raw_ostream.h>

namespace burin::amdgpu {
namespace {

using llvm::raw_ostream;
using llvm::StringRef;
using namespace llvm::ELF;

bool isIdentifier(StringRef name) {
  return !name.empty() && (llvm::isAlpha(name[0]) || name[0] == '_') &&
         llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; });
}

/// Whether the assembler might take a name for a register or a modifier.
bool looksReserved(StringRef name) {
  constexpr StringRef kWords[] = {"v",   "s",   "a",   "acc", "m",    "ttmp", "null",
                                  "off", "neg", "abs", "lit", "sext", "scc",  "pc"};
  constexpr StringRef kPrefixes[] = {"vcc", "exec",       "src_",    "flat_scratch", "xnack_mask", "tba",
                                     "tma", "lds_direct", "shared_", "private_",     "pops_"};
  return llvm::is_contained(kWords, name.take_while(llvm::isAlpha)) ||
         llvm::any_of(kPrefixes, [&](StringRef prefix) { return name.starts_with(prefix); });
}

std::string quote(StringRef name) {
  std::string text = "\"";
  for (const char c : name) {
    if (c == '"' || c == '\\') text += '\\';
    text += c;
  }
  return text + '"';
}
std::string spell(StringRef name) { return isIdentifier(name) ? name.str() : quote(name); }
std::string spellOperand(StringRef name) { return looksReserved(name) ? quote(name) : spell(name); }

/// The assembler has symbols of its own that no quoting avoids.
bool isBeyondAssembler(const ObjectSymbol& symbol, const llvm::StringSet<>& sections) {
  constexpr StringRef kPrefixes[] = {".LBB", ".Lfunc_end", ".amdgcn.", ".note", ".debug_"};
  const StringRef name = symbol.name;
  return name == "." || (name.starts_with(".L") && symbol.binding != STB_LOCAL) ||
         llvm::any_of(kPrefixes, [&](StringRef prefix) { return name.starts_with(prefix); }) || sections.contains(name);
}

/// Without real-true16, the assembler can pick a high half only in some of the instructions that can take one.
/// It has no v_mov_b16 at all.
bool needsNamedHalves(const MachineInst& inst, const Chip& chip) {
  const OpcodeInfo& row = info(inst.opcode);
  if (!chip.has(Chip::kHalfRegisters) || !row.isVectorAlu() || row.format == Format::Vop3p) return false;
  if (inst.opcode == Opcode::v_mov_b16) return true;
  if (row.has(OpcodeInfo::Permutes)) return false; // their op_sel picks no halves
  return std::ranges::any_of(inst.all(), &Operand::isHighHalf);
}

/// Writes MessagePack as YAML. The assembler reads that text with its own lexer first, so whatever could start a
/// comment or end a line is escaped.
class YamlWriter {
public:
  YamlWriter(raw_ostream& out, StringRef document) : out_(out), reader_(document) {}

  /// `isOpen`: the line already has its indentation.
  void write(const llvm::msgpack::Object& node, unsigned indent, bool isOpen) {
    using llvm::msgpack::Type;
    if (node.Kind == Type::String) return writeString(node.Raw);
    if (node.Kind == Type::Boolean) return void(out_ << (node.Bool ? "true\n" : "false\n"));
    if (node.Kind != Type::Map && node.Kind != Type::Array) return void(out_ << node.UInt << '\n');
    if (node.Length == 0) out_ << "[]\n";
    for (size_t i = 0; i < node.Length; ++i) {
      out_.indent(i == 0 && isOpen ? 0 : indent);
      if (node.Kind == Type::Array) {
        out_ << "- ";
        write(next(), indent + 2, true);
        continue;
      }
      out_ << next().Raw << ':';
      const llvm::msgpack::Object value = next();
      out_ << (value.Kind == Type::Array && value.Length ? '\n' : ' ');
      write(value, indent + 2, false);
    }
  }

  llvm::msgpack::Object next() {
    llvm::msgpack::Object node;
    llvm::cantFail(reader_.read(node));
    return node;
  }

private:
  void writeString(StringRef text) {
    // YAML would not read these as strings.
    constexpr StringRef kOtherTypes[] = {"true", "false", "null", "y",   "n",        "yes",
                                         "no",   "on",    "off",  "inf", "infinity", "nan"};
    if (isIdentifier(text) && llvm::none_of(kOtherTypes, [&](StringRef word) { return text.equals_insensitive(word); }))
      return void(out_ << text << '\n');
    const bool isPlainTargetId =
        text.starts_with("amdgcn-") && llvm::all_of(text, [](char c) { return llvm::isAlnum(c) || c == '-'; });
    if (isPlainTargetId) return void(out_ << text << '\n');
    out_ << "!str \"";
    for (const char c : text) {
      if (!llvm::isASCII(c) || (llvm::isPrint(c) && !StringRef("\"\\;#/").contains(c)))
        out_ << c;
      else
        out_ << "\\x" << llvm::format_hex_no_prefix(c, 2);
    }
    out_ << "\"\n";
  }

  raw_ostream& out_;
  llvm::msgpack::Reader reader_;
};

class AssemblyWriter {
public:
  AssemblyWriter(const Context& context, const Object& object, raw_ostream& out)
      : context_(context), module_(context.module), object_(object), out_(out) {}

  void write() {
    out_ << "\t.amdgcn_target \"" << object_.targetId() << "\"\n\t.amdhsa_code_object_version " << object_.version
         << '\n';
    for (size_t file = 0; !object_.lines.empty() && file < module_.files.size(); ++file)
      (out_ << "\t.file " << file + 1 << " \"").write_escaped(lineTableName(module_.files[file])) << "\"\n";
    for (size_t number = 0; number < object_.functions.size(); ++number)
      writeFunction(*object_.functions[number], number);
    const CodePadding padding = codePadding(object_.chip);
    out_ << "\n\t.text\n\t.p2alignl " << llvm::Log2_32(padding.lineBytes) << ", " << padding.word << "\n\t.fill "
         << padding.words << ", 4, " << padding.word << '\n';
    for (GlobalId id = 0; id < module_.globals.size(); ++id)
      if (object_.symbols[id].isDefined()) writeVariable(object_.symbols[id]);
    for (const Section& section : object_.sections)
      if (section.isDebugInfo()) writeDebugSection(section);
    for (const ObjectSymbol& symbol : object_.symbols)
      if (symbol.isNeeded && !symbol.isDefined()) writeLinkage(symbol, symbol.visibility);
    out_ << "\n\t.section \".note.GNU-stack\",\"\",@progbits\n\t.amdgpu_metadata\n---\n";
    YamlWriter yaml(out_, object_.metadata);
    yaml.write(yaml.next(), 0, false);
    out_ << "...\n\t.end_amdgpu_metadata\n";
  }

private:
  void writeLinkage(const ObjectSymbol& symbol, uint8_t visibility) {
    const std::string name = spell(symbol.name);
    if (visibility != STV_DEFAULT) out_ << (visibility == STV_HIDDEN ? "\t.hidden " : "\t.protected ") << name << '\n';
    if (symbol.binding != STB_LOCAL) out_ << (symbol.binding == STB_WEAK ? "\t.weak " : "\t.globl ") << name << '\n';
  }

  void writeLabel(const ObjectSymbol& symbol, uint8_t visibility, uint64_t alignment) {
    writeLinkage(symbol, visibility);
    const std::string name = spell(symbol.name);
    out_ << "\t.p2align " << llvm::Log2_64(alignment) << "\n\t.type " << name
         << (symbol.type == STT_FUNC ? ",@function\n" : ",@object\n") << name << ":\n";
  }

  void writeFunction(const MachineFunction& code, size_t number) {
    const ObjectSymbol& symbol = object_.symbols[functionSymbol(module_, *code.source)];
    out_ << "\n\t.text\n";
    // .amdhsa_kernel gives a descriptor its kernel's visibility, and then makes the kernel protected, as `emit` has
    // done already. So the label gets the visibility from before that. But the directive cannot read a name with
    // escapes, and such a kernel's descriptor is written out as data.
    const uint8_t visibility =
        code.source->visibility == Visibility::Default ? uint8_t{STV_DEFAULT} : symbol.visibility;
    const bool hasEscapes = symbol.name.find_first_of("\"\\") != std::string::npos;
    writeLabel(symbol, hasEscapes ? symbol.visibility : visibility, kEntryAlignment);
    writeBody(code, ".LBB" + std::to_string(number) + '_');
    const std::string name = spell(symbol.name);
    out_ << ".Lfunc_end" << number << ":\n\t.size " << name << ", .Lfunc_end" << number << '-' << name << '\n';
    if (!code.source->attributes.isKernel) return;
    out_ << "\t.section .rodata,\"a\",@progbits\n";
    if (hasEscapes) return writeDescriptorAsData(code, symbol, visibility);
    out_ << "\t.p2align " << llvm::Log2_32(kDescriptorBytes) << "\n\t.amdhsa_kernel " << name << '\n';
    for (const DescriptorField& field : describeKernel(module_, code, symbol.size))
      out_ << "\t\t.amdhsa_" << field.directive << ' ' << field.value << '\n';
    out_ << "\t.end_amdhsa_kernel\n";
  }

  void writeDescriptorAsData(const MachineFunction& code, const ObjectSymbol& entry, uint8_t visibility) {
    ObjectSymbol descriptor = entry;
    descriptor.name += kDescriptorSuffix;
    descriptor.type = STT_OBJECT;
    const std::string bytes = encodeDescriptor(describeKernel(module_, code, entry.size));
    writeLabel(descriptor, visibility, kDescriptorBytes);
    writeBytes(StringRef(bytes).take_front(kEntryOffsetPlace));
    out_ << "\t.quad " << spell(entry.name) << "@rel64-" << spell(descriptor.name) << '\n';
    writeBytes(StringRef(bytes).drop_front(kEntryOffsetPlace + sizeof(uint64_t)));
    out_ << "\t.size " << spell(descriptor.name) << ", " << kDescriptorBytes << '\n';
  }

  void writeBody(const MachineFunction& code, const std::string& labelPrefix) {
    if (!object_.lines.empty()) writeLocation(entryLocation(code));
    LocationTracker tracker(code);
    std::vector<bool> isTarget(code.blocks.size());
    for (const MachineBlock& block : code.blocks)
      for (size_t place = firstBranch(block.insts); place < block.insts.size(); ++place)
        isTarget[block.insts[place].imm] = true;
    for (size_t block = 0; block < code.blocks.size(); ++block) {
      if (isTarget[block]) out_ << labelPrefix << block << ":\n";
      const std::vector<MachineInst>& insts = code.blocks[block].insts;
      for (size_t place = 0; place < insts.size(); place += issuedTogether(insts, place).size()) {
        if (const SourceLocation* next = tracker.moveTo(insts[place])) writeLocation(*next);
        if (insts[place].opcode == Opcode::p_symbol) writeAddress(insts[place]);
        if (info(insts[place].opcode).format == Format::Pseudo) continue;
        writeInstruction(issuedTogether(insts, place), labelPrefix);
      }
    }
  }

  /// What the assembler has no syntax for stands as its words, with the text in a comment.
  void writeInstruction(std::span<const MachineInst> group, std::string_view labelPrefix) {
    out_ << '\t';
    if (needsNamedHalves(group[0], object_.chip) && !object_.target.has(Subtarget::kNamedHalves)) {
      const Encoding encoding = encode(group, object_.chip);
      llvm::ListSeparator comma;
      out_ << ".long ";
      for (const uint32_t word : std::span(encoding.words, encoding.size)) out_ << comma << llvm::format_hex(word, 10);
      out_ << " ; ";
    }
    printInstruction(out_, group, object_.target, labelPrefix);
    out_ << '\n';
  }

  /// The steps of a p_symbol, with the symbol in place of their literals.
  void writeAddress(const MachineInst& inst) {
    const Symbol& global = symbolAt(module_, inst.imm);
    const std::string target =
        spellOperand(global.name) + (isReachedThroughGot(global, context_.settings) ? "@gotpcrel32" : "@rel32");
    const SymbolPlaces places = symbolPlaces(object_.chip);
    for (const MachineInst& step : symbolSteps(object_.chip, inst.operands[0])) {
      if (step.opcode == Opcode::s_add_u32 || step.opcode == Opcode::s_addc_u32) {
        const bool isLow = step.opcode == Opcode::s_add_u32;
        const unsigned half = step.operands[0].id;
        out_ << '\t' << object_.chip.nameOf(step.opcode) << " s" << half << ", s" << half << ", " << target
             << (isLow ? "@lo+" : "@hi+") << (isLow ? places.low : places.high) - kGetPcBytes;
      } else {
        printInstruction(out_ << '\t', {&step, 1}, object_.target, {});
      }
      out_ << '\n';
    }
  }

  void writeLocation(SourceLocation at) {
    out_ << "\t.loc " << at.file + 1 << ' ' << at.line << ' ' << at.column << '\n';
  }

  /// The assembler makes the line program itself.
  void writeDebugSection(const Section& section) {
    out_ << "\n\t.section " << section.name << ",\"\",@progbits\n";
    if (section.name == kLineSection) return;
    uint64_t place = 0;
    for (const Relocation& relocation : section.relocations) {
      const bool isAddress = relocation.type == R_AMDGPU_ABS64;
      writeBytes(StringRef(section.bytes).slice(place, relocation.offset));
      out_ << (isAddress ? "\t.quad " : "\t.long ") << object_.symbols[relocation.symbol].name << '\n';
      place = relocation.offset + relocation.bytes();
    }
    writeBytes(StringRef(section.bytes).substr(place));
  }

  void writeVariable(const ObjectSymbol& symbol) {
    if (symbol.aliasOf) {
      writeLinkage(symbol, symbol.visibility);
      out_ << "\t.set " << spell(symbol.name) << ", " << spell(object_.symbols[*symbol.aliasOf].name) << '\n';
      return;
    }
    const Section& section = object_.sections[symbol.section];
    out_ << "\n\t.section " << (symbol.section < kStandardSections ? section.name : quote(section.name))
         << (section.flags & SHF_WRITE ? ",\"aw\"" : ",\"a\"") << (section.isZeros ? ",@nobits\n" : ",@progbits\n");
    writeLabel(symbol, symbol.visibility, symbol.alignment);
    const uint64_t end = symbol.offset + std::max<uint64_t>(symbol.size, 1);
    if (section.isZeros) {
      out_ << "\t.zero " << end - symbol.offset << '\n';
    } else {
      uint64_t place = symbol.offset;
      auto next = std::ranges::lower_bound(section.relocations, place, {}, &Relocation::offset);
      for (; next != section.relocations.end() && next->offset < end; ++next) {
        writeBytes(StringRef(section.bytes).slice(place, next->offset));
        out_ << "\t.quad " << spell(object_.symbols[next->symbol].name) << (next->addend < 0 ? "" : "+") << next->addend
             << '\n';
        place = next->offset + next->bytes();
      }
      writeBytes(StringRef(section.bytes).slice(place, end));
    }
    out_ << "\t.size " << spell(symbol.name) << ", " << symbol.size << '\n';
  }

  void writeBytes(StringRef bytes) {
    constexpr size_t kPerLine = 16;
    while (!bytes.empty()) {
      const size_t zeros = std::min(bytes.find_first_not_of('\0'), bytes.size());
      if (zeros >= kPerLine) {
        out_ << "\t.zero " << zeros;
      } else {
        llvm::ListSeparator comma;
        out_ << "\t.byte ";
        for (const uint8_t byte : bytes.take_front(kPerLine).bytes()) out_ << comma << unsigned{byte};
      }
      out_ << '\n';
      bytes = bytes.substr(std::max(zeros, kPerLine));
    }
  }

  const Context& context_;
  const Module& module_;
  const Object& object_;
  raw_ostream& out_;
};

} // namespace

std::string writeAssembly(const Context& context, const Object& object) {
  llvm::StringSet<> sections;
  for (const Section& section : object.sections) sections.insert(section.name);
  for (const ObjectSymbol& symbol : object.symbols)
    if ((symbol.isDefined() || symbol.isNeeded) && symbol.type != STT_SECTION && isBeyondAssembler(symbol, sections))
      context.diagnostics.report(Severity::Unsupported,
                                 "the symbol '" + symbol.name + "' cannot be written in assembly",
                                 "rename it, or use -filetype=obj or -filetype=hsaco");
  std::string text;
  llvm::raw_string_ostream out(text);
  out.SetBuffered();
  AssemblyWriter(context, object, out).write();
  out.flush();
  return text;
}

} // namespace burin::amdgpu
