#include "machine/code_object.h"

#include <llvm/BinaryFormat/ELF.h>
#include <llvm/BinaryFormat/MsgPackDocument.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>

namespace burin::emulator {

using namespace llvm::ELF;
namespace msgpack = llvm::msgpack;

namespace {

constexpr u64 kLargestImage = u64{1} << 30;

/// A metadata map whose missing or mistyped entries fault by name.
class Entries {
public:
  explicit Entries(msgpack::DocNode node) : node_(node) {
    if (node.isEmpty() || !node.isMap()) fault("the metadata has no map where one belongs");
  }

  bool has(const char* key) { return node_.getMap().find(key) != node_.getMap().end(); }
  std::string text(const char* key) { return get(key, msgpack::Type::String).getString().str(); }
  u32 number(const char* key) { return toNumber(has(key) ? node_.getMap()[key] : msgpack::DocNode(), key); }

  std::vector<msgpack::DocNode> list(const char* key) {
    if (!has(key)) return {};
    msgpack::ArrayDocNode array = get(key, msgpack::Type::Array).getArray();
    return {array.begin(), array.end()};
  }

  static u32 toNumber(msgpack::DocNode node, const char* key) {
    if (!node.isEmpty() && node.getKind() == msgpack::Type::Int) return node.getInt();
    return expect(node, key, msgpack::Type::UInt).getUInt();
  }

private:
  static msgpack::DocNode expect(msgpack::DocNode node, const char* key, msgpack::Type type) {
    if (node.isEmpty() || node.getKind() != type) fault(std::string("the metadata lacks a well-formed ") + key);
    return node;
  }
  msgpack::DocNode get(const char* key, msgpack::Type type) { return expect(node_.getMap()[key], key, type); }

  msgpack::DocNode node_;
};

Argument readArgument(Entries entries) {
  return {.kind = entries.text(".value_kind"),
          .typeName = entries.has(".type_name") ? entries.text(".type_name") : "",
          .offset = entries.number(".offset"),
          .size = entries.number(".size"),
          .pointeeAlignment = entries.has(".pointee_align") ? std::max(entries.number(".pointee_align"), 1U) : 1};
}

} // namespace

class ElfReader {
public:
  ElfReader(std::span<const u8> file, CodeObject& object) : file_(file), object_(object) {}

  void read() {
    if (file_.size() < sizeof(Elf64_Ehdr) || !at<Elf64_Ehdr>(0).checkMagic()) fault("not an ELF file");
    header_ = at<Elf64_Ehdr>(0);
    if (header_.e_machine != EM_AMDGPU) fault("not an AMDGPU code object");
    u8 machine = header_.e_flags & EF_AMDGPU_MACH;
    const Chip* chip = std::ranges::find(kChips, machine, &Chip::elfMachine);
    if (chip == std::end(kChips)) fault("the chip with ELF machine " + hex(machine) + " is not modelled");
    object_.chip_ = std::make_unique<Chip>(*chip);
    auto mayBeOn = [&](u32 mask, u32 off) { return header_.e_flags & mask && (header_.e_flags & mask) != off; };
    object_.chip_->mayReplayLoads = mayBeOn(EF_AMDGPU_FEATURE_XNACK_V4, EF_AMDGPU_FEATURE_XNACK_OFF_V4);
    object_.chip_->mayCorrectErrors = mayBeOn(EF_AMDGPU_FEATURE_SRAMECC_V4, EF_AMDGPU_FEATURE_SRAMECC_OFF_V4);
    sections_ = table<Elf64_Shdr>(header_.e_shoff, header_.e_shnum * sizeof(Elf64_Shdr));
    object_.loadable_ = header_.e_type == ET_DYN;
    object_.loadable_ ? mapSegments() : placeSections();
    for (const Elf64_Shdr& section : sections_)
      if (section.sh_type == SHT_SYMTAB || section.sh_type == SHT_DYNSYM) readSymbols(section);
    for (const Elf64_Shdr& section : sections_) {
      if (section.sh_type == SHT_RELA && section.sh_flags & SHF_ALLOC) readRelocations(section);
      if (section.sh_type == SHT_NOTE) readNotes(section);
      object_.madeByLlc_ |= isMarkOfLlc(section);
    }
    for (const auto& [address, function] : functions_) object_.functions_.push_back(function);
  }

private:
  std::span<const u8> bytes(u64 offset, u64 size) const {
    if (offset > file_.size() || size > file_.size() - offset) fault("the ELF file is truncated");
    return file_.subspan(offset, size);
  }

  template <class T>
  T at(u64 offset) const {
    return readAs<T>(bytes(offset, sizeof(T)).data());
  }

  template <class T>
  std::vector<T> table(u64 offset, u64 size) const {
    std::vector<T> entries;
    for (u64 done = 0; done + sizeof(T) <= size; done += sizeof(T)) entries.push_back(at<T>(offset + done));
    return entries;
  }

  const Elf64_Shdr& section(size_t index) const {
    if (index >= sections_.size()) fault("the ELF file refers to a section that it lacks");
    return sections_[index];
  }

  std::string nameOf(const Elf64_Sym& symbol, const Elf64_Shdr& symbols) const {
    const Elf64_Shdr& strings = section(symbols.sh_link);
    auto rest = bytes(strings.sh_offset + symbol.st_name, strings.sh_size - symbol.st_name);
    return {rest.begin(), std::ranges::find(rest, 0)};
  }

  /// llc leaves this section in all that it writes, and the linker keeps it. A variable's section would be loaded.
  bool isMarkOfLlc(const Elf64_Shdr& candidate) const {
    if (candidate.sh_type != SHT_PROGBITS || candidate.sh_flags & SHF_ALLOC) return false;
    const Elf64_Shdr& names = section(header_.e_shstrndx);
    llvm::StringRef name = text(names.sh_offset + candidate.sh_name, names.sh_size - candidate.sh_name);
    return name.split('\0').first == ".AMDGPU.gpr_maximums";
  }

  void place(u64 address, std::span<const u8> contents, u64 size, bool executable) {
    if (address > kLargestImage || size > kLargestImage || contents.size() > size) fault("a segment's size is absurd");
    object_.image_.resize(std::max<size_t>(object_.image_.size(), address + size));
    std::ranges::copy(contents, object_.image_.data() + address);
    if (executable) object_.executable_.push_back({address, address + size});
  }

  void mapSegments() {
    for (const Elf64_Phdr& segment : table<Elf64_Phdr>(header_.e_phoff, header_.e_phnum * sizeof(Elf64_Phdr))) {
      if (segment.p_type != PT_LOAD) continue;
      place(segment.p_vaddr, bytes(segment.p_offset, segment.p_filesz), segment.p_memsz, segment.p_flags & PF_X);
      CodeObject::Range& writable = object_.writable_;
      if (segment.p_flags & PF_W)
        writable = {writable.end ? writable.begin : segment.p_vaddr, segment.p_vaddr + segment.p_memsz};
    }
  }

  /// Code goes first, so that addresses in .text are those that a disassembler shows.
  void placeSections() {
    for (bool code : {true, false})
      for (Elf64_Shdr& section : sections_) {
        if (section.sh_type != SHT_PROGBITS || bool(section.sh_flags & SHF_EXECINSTR) != code) continue;
        section.sh_addr = alignUp(object_.image_.size(), 256);
        place(section.sh_addr, bytes(section.sh_offset, section.sh_size), section.sh_size, code);
      }
  }

  void readSymbols(const Elf64_Shdr& symbols) {
    for (const Elf64_Sym& symbol : table<Elf64_Sym>(symbols.sh_offset, symbols.sh_size)) {
      if (symbol.st_shndx == SHN_UNDEF || symbol.st_shndx >= SHN_LORESERVE) continue;
      u64 address = symbol.st_value + (object_.loadable_ ? 0 : section(symbol.st_shndx).sh_addr);
      std::string name = nameOf(symbol, symbols);
      if (symbol.getType() == STT_FUNC) functions_[address] = {name, address, symbol.st_size};
      // A loader finds descriptors among the dynamic symbols only.
      if (name.ends_with(".kd") && (symbols.sh_type == SHT_DYNSYM || !object_.loadable_)) descriptors_[name] = address;
    }
  }

  void readRelocations(const Elf64_Shdr& relocations) {
    for (const Elf64_Rela& relocation : table<Elf64_Rela>(relocations.sh_offset, relocations.sh_size)) {
      u64 target = relocation.r_addend;
      if (u32 index = relocation.getSymbol()) {
        const Elf64_Shdr& symbols = section(relocations.sh_link);
        auto symbol = at<Elf64_Sym>(symbols.sh_offset + index * sizeof(Elf64_Sym));
        if (symbol.st_shndx == SHN_UNDEF) fault("undefined symbol " + nameOf(symbol, symbols));
        target += symbol.st_value;
      }
      object_.relocations_.push_back({relocation.r_offset, target, relocation.getType()});
    }
  }

  void readNotes(const Elf64_Shdr& notes) {
    for (u64 offset = notes.sh_offset; offset < notes.sh_offset + notes.sh_size;) {
      auto note = at<Elf64_Nhdr>(offset);
      u64 owner = offset + sizeof note, contents = owner + alignUp(note.n_namesz, 4);
      offset = contents + alignUp(note.n_descsz, 4);
      if (note.n_type != NT_AMDGPU_METADATA || text(owner, note.n_namesz) != llvm::StringRef("AMDGPU", 7)) continue;
      msgpack::Document metadata;
      if (!metadata.readFromBlob(text(contents, note.n_descsz), false)) fault("the metadata is no MessagePack");
      for (msgpack::DocNode kernel : Entries(metadata.getRoot()).list("amdhsa.kernels")) readKernel(Entries(kernel));
      for (msgpack::DocNode format : Entries(metadata.getRoot()).list("amdhsa.printf"))
        object_.printfFormats_.push_back(format.toString());
    }
  }

  llvm::StringRef text(u64 offset, u64 size) const {
    return {reinterpret_cast<const char*>(bytes(offset, size).data()), size};
  }

  void readKernel(Entries entries) {
    Kernel kernel{.name = entries.text(".name"),
                  .kernargBytes = entries.number(".kernarg_segment_size"),
                  .maxGroupSize = entries.number(".max_flat_workgroup_size"),
                  .notedSgprs = entries.number(".sgpr_count")};
    auto require = [&](bool holds, const std::string& otherwise) {
      if (!holds) fault("kernel " + kernel.name + ": " + otherwise);
    };
    for (msgpack::DocNode node : entries.list(".args")) {
      const Argument& argument = kernel.arguments.emplace_back(readArgument(Entries(node)));
      require(u64{argument.offset} + argument.size <= kernel.kernargBytes, "an argument lies past the kernarg size");
      if (!argument.hidden()) kernel.explicitArguments = kernel.arguments.size();
    }
    std::vector<msgpack::DocNode> required = entries.list(".reqd_workgroup_size");
    for (size_t i = 0; i < required.size() && i < 3; ++i)
      kernel.requiredGroupSize[i] = Entries::toNumber(required[i], ".reqd_workgroup_size");

    auto symbol = descriptors_.find(entries.text(".symbol"));
    require(symbol != descriptors_.end(), "its descriptor is no dynamic symbol");
    kernel.descriptorAddress = symbol->second;
    require(symbol->second % 64 == 0 && symbol->second < object_.image_.size() / 64 * 64,
            "its descriptor is misplaced");
    const auto& descriptor = kernel.descriptor = readAs<KernelDescriptor>(&object_.image_[symbol->second]);
    u32 waveSize = bit(descriptor.properties, 10) ? 32 : 64;
    for (auto [key, value] :
         {std::pair{".group_segment_fixed_size", descriptor.ldsBytes},
          std::pair{".private_segment_fixed_size", descriptor.scratchBytes}, std::pair{".wavefront_size", waveSize}})
      require(entries.number(key) == value, std::string("the metadata and the descriptor disagree on ") + key);
    require(waveSize == 64 || !object_.chip_->isGfx9(), "this chip has no wave32");
    require(object_.kernels_.empty() || waveSize == object_.chip_->waveSize, "mixed wave sizes are not modelled");
    object_.chip_->waveSize = waveSize;
    object_.kernels_.push_back(std::move(kernel));
  }

  std::span<const u8> file_;
  CodeObject& object_;
  Elf64_Ehdr header_{};
  std::vector<Elf64_Shdr> sections_;
  std::map<u64, Function> functions_;
  std::map<std::string, u64> descriptors_;
};

unsigned namedSgprs(const Chip& chip, bool setsFlatScratch) {
  return chip.architectedScratch || setsFlatScratch ? 6 : chip.mayReplayLoads ? 4 : 2;
}

RegisterCounts Kernel::registers(const Chip& chip) const {
  unsigned vectors = (field(descriptor.rsrc1, 0, 6) + 1) * chip.vgprGranule();
  if (!chip.isGfx9()) return {kVcc, std::min(vectors, kFirstAgpr - kFirstVgpr), 0};
  // The accumulation registers follow the others in one file.
  unsigned vgprs = std::min<unsigned>((field(descriptor.rsrc3, 0, 6) + 1) * 4, vectors);
  unsigned sgprs = (field(descriptor.rsrc1, 7, 3) + 1) * 16 - namedSgprs(chip, false);
  return {sgprs, vgprs, std::min(vectors - vgprs, kRegisterCount - kFirstAgpr)};
}

CodeObject::CodeObject(std::span<const u8> file) {
  ElfReader(file, *this).read();
  if (!executable_.empty()) {
    codeBegin_ = std::ranges::min(executable_, {}, &Range::begin).begin / 4 * 4;
    decoded_.resize((std::ranges::max(executable_, {}, &Range::end).end - codeBegin_) / 4 + 1);
  }
  decoder_ = std::make_unique<Decoder>(*chip_);
}

CodeObject CodeObject::fromFile(const std::string& path) {
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file) fault(path + ": " + file.getError().message());
  try {
    return CodeObject({reinterpret_cast<const u8*>((*file)->getBufferStart()), (*file)->getBufferSize()});
  } catch (const Fault& error) {
    fault(path + ": " + error.what());
  }
}

void CodeObject::requireLlcAsProducer() const {
  if (!madeByLlc_) fault("llc-errata is only for code that llc made, which has a section .AMDGPU.gpr_maximums");
}

const Kernel* CodeObject::findKernel(std::string_view name) const {
  auto found = std::ranges::find(kernels_, name, &Kernel::name);
  return found == kernels_.end() ? nullptr : &*found;
}

std::shared_ptr<Buffer> CodeObject::load(Memory& memory) const {
  if (!loadable_) fault("a relocatable object cannot be loaded: link it with ld.lld -shared");
  auto buffer = memory.allocate("the code object", image_.size());
  buffer->limitStores(writable_.begin, writable_.end);
  initialise(*buffer);
  return buffer;
}

void CodeObject::initialise(Buffer& image) const {
  std::ranges::copy(image_, image.bytes().begin());
  for (auto [address, target, type] : relocations_) {
    u64 value = (image.address() + target) >> (type == R_AMDGPU_ABS32_HI ? 32 : 0);
    bool wide = type == R_AMDGPU_ABS64 || type == R_AMDGPU_RELATIVE64;
    if (!wide && type != R_AMDGPU_ABS32_LO && type != R_AMDGPU_ABS32_HI)
      fault("dynamic relocation type " + std::to_string(type) + " is not modelled");
    size_t size = wide ? 8 : 4;
    if (address > image_.size() || size > image_.size() - address) fault("a relocation lies outside the image");
    std::memcpy(&image.bytes()[address], &value, size);
  }
}

const Instruction& CodeObject::decode(u64 address) {
  auto range = std::ranges::find_if(executable_, [&](Range r) { return r.begin <= address && address < r.end; });
  if (range == executable_.end() || address % 4) fault("no code is there");
  Instruction instruction = decoder_->decode(std::span(image_).subspan(address, range->end - address), address);
  return *(decoded_[(address - codeBegin_) / 4] = std::make_unique<Instruction>(std::move(instruction)));
}

std::string CodeObject::describe(u64 address) const {
  auto after = std::ranges::upper_bound(functions_, address, {}, &Function::address);
  if (after == functions_.begin() || address >= image_.size()) return hex(address);
  return after[-1].name + "+" + hex(address - after[-1].address) + " (" + hex(address) + ")";
}

} // namespace burin::emulator
