// The two ELF forms. A loadable code object is what a linker would make of the relocatable one on its own.
#include "amdgpu/output/object.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/DJB.h>
#include <llvm/Support/MathExtras.h>

#include <cstring>

namespace burin::amdgpu {
namespace {

using namespace llvm::ELF;

constexpr uint64_t kPageBytes = 4096;

template <typename Record>
std::string_view bytesOf(std::span<const Record> records) {
  return {reinterpret_cast<const char*>(records.data()), records.size_bytes()};
}
template <typename Record>
std::string_view bytesOf(const std::vector<Record>& records) {
  return bytesOf(std::span(records));
}

/// A section's number as a field of 16 bits holds it, or the sign that it stands elsewhere.
uint16_t shortIndex(uint32_t section) { return section < SHN_LORESERVE ? section : uint32_t{SHN_XINDEX}; }

struct StringTable {
  std::string bytes{'\0'};

  uint32_t add(std::string_view text) {
    const uint32_t place = bytes.size();
    bytes.append(text).push_back('\0');
    return place;
  }
};

std::string metadataNote(const Object& object) {
  constexpr char kOwner[8] = "AMDGPU"; // padded to whole words
  const Elf64_Nhdr header{static_cast<Elf64_Word>(std::strlen(kOwner) + 1),
                          static_cast<Elf64_Word>(object.metadata.size()), NT_AMDGPU_METADATA};
  std::string note(bytesOf(std::span(&header, 1)));
  note.append(kOwner, sizeof kOwner).append(object.metadata);
  note.resize(llvm::alignTo(note.size(), 4));
  return note;
}

/// Sections are declared, then given their places, and then filled.
class ElfFile {
public:
  explicit ElfFile(const Object& object) : object_(object), indices_(object.sections.size()) {}

  Elf64_Shdr& operator[](uint32_t index) { return headers_[index]; }
  uint32_t sectionCount() const { return headers_.size(); }
  /// Of one of the object's sections; 0 if it is empty.
  uint32_t indexOf(uint32_t section) const { return indices_[section]; }

  uint32_t declare(std::string_view name, uint32_t type, uint64_t flags, uint64_t size, uint64_t alignment,
                   uint64_t entrySize = 0) {
    headers_.push_back({.sh_name = names_.add(name),
                        .sh_type = type,
                        .sh_flags = flags,
                        .sh_size = size,
                        .sh_addralign = alignment,
                        .sh_entsize = entrySize});
    return headers_.size() - 1;
  }
  /// Declares the object's sections that `wanted` picks.
  void declareAll(auto wanted) {
    for (uint32_t i = 0; i < object_.sections.size(); ++i) {
      const Section& section = object_.sections[i];
      if (section.size && wanted(section))
        indices_[i] = declare(section.name, section.isZeros ? SHT_NOBITS : SHT_PROGBITS, section.flags, section.size,
                              section.alignment);
    }
  }

  /// Locals first. Gives each symbol's number in `numbers`.
  void declareSymbols(std::vector<uint32_t>& numbers) {
    numbers.resize(object_.symbols.size());
    uint32_t firstGlobal = 0;
    for (const bool local : {true, false}) {
      firstGlobal = listed_.size() + 1; // the table starts with a null symbol
      for (const ObjectSymbol& symbol : object_.symbols) {
        if (!symbol.isNeeded || (symbol.binding == STB_LOCAL) != local) continue;
        listed_.push_back({&symbol, symbolNames_.add(symbol.name)});
        numbers[&symbol - object_.symbols.data()] = listed_.size();
      }
    }
    symbolTable_ = declare(".symtab", SHT_SYMTAB, 0, (listed_.size() + 1) * sizeof(Elf64_Sym), 8, sizeof(Elf64_Sym));
    const uint32_t strings = declare(".strtab", SHT_STRTAB, 0, symbolNames_.bytes.size(), 1);
    headers_[symbolTable_].sh_link = strings;
    headers_[symbolTable_].sh_info = firstGlobal;
  }
  uint32_t symbolTable() const { return symbolTable_; }

  /// Gives the sections their places in the order of their declaration. With segments they get addresses too: each
  /// change of permissions starts a new page in memory, though not in the file.
  void place(unsigned segmentCount) {
    // A symbol's entry has 16 bits for its section. Larger numbers go in a table beside it.
    const uint32_t longIndices = sectionCount() < SHN_LORESERVE
                                     ? 0
                                     : declare(".symtab_shndx", SHT_SYMTAB_SHNDX, 0, (listed_.size() + 1) * 4, 4, 4);
    if (longIndices) headers_[longIndices].sh_link = symbolTable_;
    const uint32_t names = declare(".shstrtab", SHT_STRTAB, 0, 0, 1);
    headers_[names].sh_size = names_.bytes.size();
    uint64_t offset = sizeof(Elf64_Ehdr) + segmentCount * sizeof(Elf64_Phdr);
    uint64_t skew = 0;          // of addresses from offsets
    uint64_t flags = SHF_ALLOC; // of the loaded section before
    for (const Elf64_Shdr& header : headers_) pageBytes_ = std::max(pageBytes_, header.sh_addralign);
    for (Elf64_Shdr& header : llvm::drop_begin(headers_)) {
      header.sh_offset = llvm::alignTo(offset, header.sh_addralign);
      if (header.sh_type != SHT_NOBITS) offset = header.sh_offset + header.sh_size;
      if (!segmentCount || !(header.sh_flags & SHF_ALLOC)) continue;
      if (std::exchange(flags, header.sh_flags) != header.sh_flags) skew += pageBytes_;
      header.sh_addr = header.sh_offset + skew;
    }
    image_.resize(llvm::alignTo(offset, 8));
    for (uint32_t i = 0; i < indices_.size(); ++i) fill(indices_[i], object_.sections[i].bytes);
    fill(names, names_.bytes);
    fillSymbols(longIndices);
  }
  uint64_t pageBytes() const { return pageBytes_; }

  void fill(uint32_t index, std::string_view bytes, uint64_t offset = 0) {
    if (!bytes.empty()) bytes.copy(&image_[headers_[index].sh_offset + offset], bytes.size());
  }

  uint64_t addressOf(const ObjectSymbol& symbol) const {
    return headers_[indices_[symbol.section]].sh_addr + symbol.offset;
  }
  Elf64_Sym entryFor(const ObjectSymbol& symbol, uint32_t name) const {
    Elf64_Sym entry{.st_name = name, .st_other = symbol.visibility, .st_shndx = SHN_UNDEF, .st_size = symbol.size};
    entry.setBindingAndType(symbol.binding, symbol.isDefined() ? symbol.type : uint8_t{STT_NOTYPE});
    if (symbol.isDefined()) {
      entry.st_shndx = shortIndex(indices_[symbol.section]);
      entry.st_value = addressOf(symbol);
    }
    return entry;
  }

  std::string finish(const std::vector<Elf64_Phdr>& segments) {
    const uint8_t abi = ELFABIVERSION_AMDGPU_HSA_V5 + (object_.version - 5); // LLVM 16 names no later one
    Elf64_Ehdr header{{0x7f, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB, EV_CURRENT, ELFOSABI_AMDGPU_HSA, abi}};
    header.e_type = segments.empty() ? ET_REL : ET_DYN;
    header.e_machine = EM_AMDGPU;
    header.e_version = EV_CURRENT;
    header.e_flags = object_.elfFlags();
    header.e_ehsize = sizeof header;
    header.e_phoff = segments.empty() ? 0 : sizeof header;
    header.e_phentsize = segments.empty() ? 0 : sizeof(Elf64_Phdr);
    header.e_phnum = segments.size();
    header.e_shoff = image_.size();
    header.e_shentsize = sizeof(Elf64_Shdr);
    // What does not fit in the file's header stands in that of section 0.
    header.e_shnum = sectionCount() < SHN_LORESERVE ? sectionCount() : 0;
    header.e_shstrndx = shortIndex(sectionCount() - 1);
    if (header.e_shnum == 0) headers_[0].sh_size = sectionCount();
    if (header.e_shstrndx == SHN_XINDEX) headers_[0].sh_link = sectionCount() - 1;
    std::memcpy(image_.data(), &header, sizeof header);
    bytesOf(segments).copy(&image_[sizeof header], bytesOf(segments).size());
    image_ += bytesOf(headers_);
    return std::move(image_);
  }

private:
  /// `longIndices` is the table of large section numbers, or 0.
  void fillSymbols(uint32_t longIndices) {
    fill(headers_[symbolTable_].sh_link, symbolNames_.bytes);
    std::vector<Elf64_Sym> symbols(1);
    std::vector<uint32_t> sections(1);
    for (const auto& [symbol, name] : listed_) {
      symbols.push_back(entryFor(*symbol, name));
      sections.push_back(symbols.back().st_shndx == SHN_XINDEX ? indices_[symbol->section] : 0);
    }
    fill(symbolTable_, bytesOf(symbols));
    if (longIndices) fill(longIndices, bytesOf(sections));
  }

  const Object& object_;
  std::vector<Elf64_Shdr> headers_{1};
  std::vector<uint32_t> indices_; // into `headers_`, for each of the object's sections
  StringTable names_, symbolNames_;
  std::vector<std::pair<const ObjectSymbol*, uint32_t>> listed_; // with their names
  uint32_t symbolTable_ = 0;
  uint64_t pageBytes_ = kPageBytes;
  std::string image_;
};

/// The hash function of the ELF specification.
uint32_t sysvHash(std::string_view name) {
  uint32_t hash = 0;
  for (const unsigned char c : name) {
    hash = (hash << 4) + c;
    hash ^= hash >> 24 & 0xf0;
  }
  return hash & 0x0fffffff;
}

/// The symbols that a loader sees, with both kinds of hash table. Each table has a bucket for every symbol.
struct Exports {
  std::vector<const ObjectSymbol*> symbols;
  std::vector<uint32_t> nameOffsets, hashTable, gnuHashTable;
  StringTable names;

  explicit Exports(const Object& object) {
    for (const ObjectSymbol& symbol : object.symbols)
      if (symbol.isDefined() && symbol.binding != STB_LOCAL && symbol.visibility != STV_HIDDEN)
        symbols.push_back(&symbol);
    const uint32_t count = symbols.size(), buckets = count + 1;
    auto gnuBucket = [&](const ObjectSymbol* symbol) { return llvm::djbHash(symbol->name) % buckets; };
    std::ranges::stable_sort(symbols, {}, gnuBucket);

    // .hash has its two sizes, the first symbol of each bucket, and for each symbol the next in its chain.
    constexpr uint32_t kHeaderWords = 2;
    const uint32_t chains = kHeaderWords + buckets;
    hashTable = {buckets, count + 1};
    hashTable.resize(chains + count + 1);
    // .gnu.hash has a header with a Bloom filter, which here passes everything; the first symbol of each bucket; and
    // for each symbol its hash, whose lowest bit ends a bucket.
    constexpr uint32_t kGnuHeaderWords = 6, kFirstSymbol = 1, kBloomWords = 1, kBloomShift = 26;
    gnuHashTable = {buckets, kFirstSymbol, kBloomWords, kBloomShift, ~0U, ~0U};
    gnuHashTable.resize(kGnuHeaderWords + buckets);
    for (uint32_t number = 1; number <= count; ++number) {
      const ObjectSymbol* symbol = symbols[number - 1];
      nameOffsets.push_back(names.add(symbol->name));
      hashTable[chains + number] = std::exchange(hashTable[kHeaderWords + sysvHash(symbol->name) % buckets], number);
      if (uint32_t& first = gnuHashTable[kGnuHeaderWords + gnuBucket(symbol)]; first == 0) first = number;
      const bool endsChain = number == count || gnuBucket(symbols[number]) != gnuBucket(symbol);
      gnuHashTable.push_back((llvm::djbHash(symbol->name) & ~1U) | uint32_t{endsChain});
    }
  }
};

/// Settles distances within the object, and gives what is left for the loader: absolute addresses.
std::vector<Elf64_Rela> applyRelocations(const Object& object, ElfFile& file) {
  std::vector<Elf64_Rela> left;
  for (uint32_t section = 0; section < object.sections.size(); ++section) {
    const uint32_t index = file.indexOf(section);
    for (const Relocation& relocation : object.sections[section].relocations) {
      const uint64_t place = file[index].sh_addr + relocation.offset;
      const uint64_t target = file.addressOf(object.symbols[relocation.symbol]) + relocation.addend;
      const auto write = [&](uint64_t value) {
        file.fill(index, bytesOf(std::span<const uint64_t>(&value, 1)).substr(0, relocation.bytes()),
                  relocation.offset);
      };
      if (object.sections[section].isDebugInfo()) // which is not loaded
        write(target);
      else if (relocation.type == R_AMDGPU_ABS64)
        left.push_back({place, R_AMDGPU_RELATIVE64, static_cast<int64_t>(target)});
      else
        write(relocation.type == R_AMDGPU_REL32_HI ? (target - place) >> 32 : target - place);
    }
  }
  return left;
}

} // namespace

std::string writeRelocatable(const Object& object) {
  ElfFile file(object);
  file.declareAll([](const Section&) { return true; });
  const std::string note = metadataNote(object);
  const uint32_t noteIndex = file.declare(".note", SHT_NOTE, SHF_ALLOC, note.size(), 4);
  file.declare(".note.GNU-stack", SHT_PROGBITS, 0, 0, 1);
  std::vector<uint32_t> numbers;
  file.declareSymbols(numbers);

  std::vector<std::pair<uint32_t, std::vector<Elf64_Rela>>> tables;
  for (uint32_t i = 0; i < object.sections.size(); ++i) {
    const Section& section = object.sections[i];
    if (section.relocations.empty()) continue;
    std::vector<Elf64_Rela> table;
    for (const Relocation& relocation : section.relocations) {
      table.push_back({relocation.offset, 0, relocation.addend});
      table.back().setSymbolAndType(numbers[relocation.symbol], relocation.type);
    }
    const uint32_t index =
        file.declare(".rela" + section.name, SHT_RELA, SHF_INFO_LINK, bytesOf(table).size(), 8, sizeof(Elf64_Rela));
    file[index].sh_link = file.symbolTable();
    file[index].sh_info = file.indexOf(i);
    tables.emplace_back(index, std::move(table));
  }

  file.place(0);
  file.fill(noteIndex, note);
  for (const auto& [index, table] : tables) file.fill(index, bytesOf(table));
  return file.finish({});
}

std::string writeLoadable(const Object& object) {
  ElfFile file(object);
  const Exports exports(object);
  const std::string note = metadataNote(object);
  size_t addresses = 0; // that the loader must relocate
  for (const Section& section : object.sections)
    if (!section.isDebugInfo()) addresses += std::ranges::count(section.relocations, R_AMDGPU_ABS64, &Relocation::type);
  constexpr unsigned kDynamicEntries = 11; // the most tags below, and a null one after them
  constexpr unsigned kSegments = 6;

  // In the order of the segments: what is only read, the code, what is written, and what is not loaded.
  const uint32_t noteIndex = file.declare(".note", SHT_NOTE, SHF_ALLOC, note.size(), 4);
  const uint32_t symbols = file.declare(".dynsym", SHT_DYNSYM, SHF_ALLOC,
                                        (exports.symbols.size() + 1) * sizeof(Elf64_Sym), 8, sizeof(Elf64_Sym));
  const uint32_t gnuHash = file.declare(".gnu.hash", SHT_GNU_HASH, SHF_ALLOC, bytesOf(exports.gnuHashTable).size(), 8);
  const uint32_t hash = file.declare(".hash", SHT_HASH, SHF_ALLOC, bytesOf(exports.hashTable).size(), 4, 4);
  const uint32_t names = file.declare(".dynstr", SHT_STRTAB, SHF_ALLOC, exports.names.bytes.size(), 1);
  const uint32_t relocations =
      addresses ? file.declare(".rela.dyn", SHT_RELA, SHF_ALLOC, addresses * sizeof(Elf64_Rela), 8, sizeof(Elf64_Rela))
                : 0;
  file.declareAll([](const Section& section) { return section.flags == SHF_ALLOC; });
  const uint32_t text = file.sectionCount();
  file.declareAll([](const Section& section) { return section.flags & SHF_EXECINSTR; });
  const uint32_t dynamic = file.declare(".dynamic", SHT_DYNAMIC, SHF_ALLOC | SHF_WRITE,
                                        kDynamicEntries * sizeof(Elf64_Dyn), 8, sizeof(Elf64_Dyn));
  file.declareAll([](const Section& section) { return (section.flags & SHF_WRITE) && !section.isZeros; });
  const uint32_t lastStored = file.sectionCount() - 1;
  file.declareAll([](const Section& section) { return section.isZeros; });
  const uint32_t lastLoaded = file.sectionCount() - 1;
  file.declareAll([](const Section& section) { return section.isDebugInfo(); });
  std::vector<uint32_t> numbers;
  file.declareSymbols(numbers);

  file[symbols].sh_link = file[dynamic].sh_link = names;
  file[symbols].sh_info = 1; // the first that is not local
  file[gnuHash].sh_link = file[hash].sh_link = symbols;
  if (relocations) file[relocations].sh_link = symbols;
  file.place(kSegments);

  std::vector<Elf64_Sym> entries(1);
  for (size_t i = 0; i < exports.symbols.size(); ++i)
    entries.push_back(file.entryFor(*exports.symbols[i], exports.nameOffsets[i]));
  std::vector<Elf64_Dyn> tags = {{DT_SYMTAB, {file[symbols].sh_addr}},   {DT_SYMENT, {sizeof(Elf64_Sym)}},
                                 {DT_STRTAB, {file[names].sh_addr}},     {DT_STRSZ, {file[names].sh_size}},
                                 {DT_GNU_HASH, {file[gnuHash].sh_addr}}, {DT_HASH, {file[hash].sh_addr}}};
  if (relocations)
    tags.insert(tags.end(), {{DT_RELA, {file[relocations].sh_addr}},
                             {DT_RELASZ, {file[relocations].sh_size}},
                             {DT_RELAENT, {sizeof(Elf64_Rela)}},
                             {DT_RELACOUNT, {addresses}}});
  file.fill(noteIndex, note);
  file.fill(symbols, bytesOf(entries));
  file.fill(gnuHash, bytesOf(exports.gnuHashTable));
  file.fill(hash, bytesOf(exports.hashTable));
  file.fill(names, exports.names.bytes);
  file.fill(dynamic, bytesOf(tags));
  file.fill(relocations, bytesOf(applyRelocations(object, file)));

  // Over the sections from `first` to `last`; section 0 stands for the file's headers.
  auto segment = [&](uint32_t type, uint32_t flags, uint32_t first, uint32_t last) -> Elf64_Phdr {
    const Elf64_Shdr &start = file[first], &stored = file[std::min(last, lastStored)], &end = file[last];
    return {.p_type = type,
            .p_flags = flags,
            .p_offset = start.sh_offset,
            .p_vaddr = start.sh_addr,
            .p_paddr = start.sh_addr,
            .p_filesz = stored.sh_offset + stored.sh_size - start.sh_offset,
            .p_memsz = end.sh_addr + end.sh_size - start.sh_addr,
            .p_align = type == PT_LOAD ? file.pageBytes() : start.sh_addralign};
  };
  constexpr uint64_t kTableStart = sizeof(Elf64_Ehdr), kTableBytes = kSegments * sizeof(Elf64_Phdr);
  return file.finish({{PT_PHDR, PF_R, kTableStart, kTableStart, kTableStart, kTableBytes, kTableBytes, 8},
                      segment(PT_LOAD, PF_R, 0, text - 1),
                      segment(PT_LOAD, PF_R | PF_X, text, text),
                      segment(PT_LOAD, PF_R | PF_W, dynamic, lastLoaded),
                      segment(PT_DYNAMIC, PF_R | PF_W, dynamic, dynamic),
                      segment(PT_NOTE, PF_R, noteIndex, noteIndex)});
}

} // namespace burin::amdgpu
