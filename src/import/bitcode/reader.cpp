// The outermost blocks, and the records that declare symbols.
#include "import/bitcode/reader.h"

#include "import/bitcode/codes.h"
#include "import/bitcode/tables.h"

#include <llvm/ADT/CachedHashString.h>

namespace burin::source::bitcode {
namespace {

constexpr std::string_view kMagic = "BC\xC0\xDE", kWrapperMagic = "\xDE\xC0\x17\x0B";
/// Tools may pad a file with less than a block's header.
constexpr uint64_t kPaddingBits = 64;
constexpr uint64_t kNewestModuleVersion = 2;

/// A wrapper has four words: its magic number, a version, and then the offset and size of the bitcode.
std::string_view unwrap(std::string_view bytes) {
  if (!bytes.starts_with(kWrapperMagic)) return bytes;
  Bits header(bytes, 0, bytes.size() * 8);
  header.skip(2 * kWordBits);
  const uint64_t offset = header.fixed(kWordBits), size = header.fixed(kWordBits);
  if (offset + size > bytes.size()) damaged("it is shorter than its wrapper says");
  return bytes.substr(offset, size);
}

class BitcodeReader final : public Reader {
public:
  BitcodeReader(Module& module, File& file, std::string_view bytes)
      : module_(module), file_(file), tables_(module, file, bytes) {}

  const Producer& producer() override { return producer_; }

  void readDeclarations() override {
    Stream& stream = tables_.stream;
    stream.bytes = unwrap(stream.bytes);
    if (!stream.bytes.starts_with(kMagic) || stream.bytes.size() % 4)
      damaged("it is not whole words that start with 'BC'");
    // The module is read last, since the strings that name its symbols follow it.
    std::optional<BlockHeader> contents;
    Cursor outermost(stream, {.id = kOutermost, .begin = kMagic.size() * 8, .end = stream.bytes.size() * 8});
    while (outermost.bitsLeft() > kPaddingBits) {
      if (outermost.next() != Cursor::Item::Block) damaged("something other than a block stands at its top level");
      const BlockHeader& header = outermost.inner;
      if (header.id == block::kIdentification) identify(Cursor(stream, header));
      if (header.id == block::kModule && std::exchange(contents, header))
        fail(Failure::Kind::Unsupported, "bitcode with several modules is not supported");
      if (header.id != block::kStrings) continue;
      for (Cursor cursor(stream, header); cursor.nextRecord();) strings_ = cursor.record.blob;
    }
    if (!contents) damaged("it holds no module");
    readModule(Cursor(stream, *contents));
  }

  void readBody(Symbol& function, Body& body) override {
    const Definition& definition = definitions_[function.bodyStart];
    module_.budget.charge((definition.header.end - definition.header.begin) / 8); // it is read again for each alias
    // The values and nodes of the last function give up their numbers.
    tables_.values.resize(valueCount_);
    tables_.nodes.count = tables_.nodes.ofModule;
    tables_.nodes.firstOfFunction = module_.nodes.size();
    readFunction(tables_, Cursor(tables_.stream, definition.header), definition.type, body);
  }

private:
  /// Bodies come in the order in which their functions were declared.
  struct Definition {
    TypeCode type;
    BlockHeader header;
  };

  void identify(Cursor cursor) {
    while (cursor.nextRecord()) {
      if (cursor.record.code == identification::kProducer) {
        llvm::StringRef name = takeString(module_, cursor.record);
        const bool isLlvm = name.consume_front("LLVM");
        producer_ = {(isLlvm ? "LLVM " : "") + name.str()};
        if (isLlvm) name.consumeInteger(10, producer_.release);
        tables_.isNewer = producer_.isNewer();
      } else if (cursor.record.code == identification::kEpoch && cursor.record.take() != 0) {
        fail(Failure::Kind::Unsupported, "a new epoch of bitcode is not supported");
      }
    }
  }

  void readModule(Cursor cursor) {
    tables_.nodes.first = module_.nodes.size();
    for (Cursor::Item item; (item = cursor.next()) != Cursor::Item::End;)
      item == Cursor::Item::Block ? readBlock(cursor.inner) : readRecord(cursor.record);
    if (bodyCount_ != definitions_.size()) damaged("a function's body is missing");
    for (const auto& [symbol, number] : initializers_) symbol->initializer = tables_.constant(number);
    llvm::DenseSet<llvm::CachedHashStringRef> names(file_.symbols.size());
    for (const Symbol* symbol : file_.symbols)
      if (!symbol->name.empty() && !names.insert(llvm::CachedHashStringRef(symbol->name)).second)
        reject("@" + llvm::Twine(symbol->name) + " is defined twice");
    valueCount_ = tables_.values.size();
    tables_.nodes.ofModule = tables_.nodes.count;
  }

  void readBlock(const BlockHeader& header) {
    if (header.id == block::kFunction) {
      require(bodyCount_ < definitions_.size(), "there are more bodies than functions");
      definitions_[bodyCount_++].header = header;
      return;
    }
    Cursor cursor(tables_.stream, header);
    switch (header.id) {
    case kBlockInfo: // the cursor itself notes what it says
      while (cursor.nextRecord()) {
      }
      return;
    case block::kTypes: return tables_.types.read(std::move(cursor), tables_.isNewer);
    case block::kAttributeGroups: return readAttributeGroups(tables_, std::move(cursor));
    case block::kAttributeLists: return readAttributeLists(tables_, std::move(cursor));
    case block::kConstants: return readConstants(tables_, std::move(cursor));
    case block::kMetadata:
    case block::kMetadataKinds: return readMetadata(tables_, std::move(cursor));
    case block::kNames:
      if (!tables_.hasStringTable()) readNames(cursor);
      return;
    case block::kBundleTags:
      for (; cursor.nextRecord(); ++tables_.bundleCount)
        if (takeListed(cursor.record) == "convergencectrl") tables_.convergenceBundle = tables_.bundleCount;
      return;
    case block::kScopeNames:
      while (cursor.nextRecord()) setScope(tables_.scopes.emplace_back(), takeListed(cursor.record));
      return;
    default: return; // summaries, orders of uses and the like
    }
  }

  /// From a block that only lists names.
  std::string_view takeListed(Record& record) {
    constexpr uint64_t kListedName = 1;
    require(record.code == kListedName, "a record in a list of names is not known");
    return takeString(module_, record);
  }

  void readNames(Cursor& cursor) {
    while (cursor.nextRecord()) {
      Record& record = cursor.record;
      if (record.code != name_code::kValue && record.code != name_code::kFunction) continue;
      Symbol& symbol = tables_.symbol(record.take());
      if (record.code == name_code::kFunction) record.skip(1); // where its body is
      symbol.name = takeString(module_, record);
    }
  }

  void readRecord(Record& record) {
    using namespace module_code;
    switch (record.code) {
    case kVersion:
      tables_.version = record.take();
      if (tables_.version > kNewestModuleVersion)
        reject("version " + llvm::Twine(tables_.version) + " of the module's block is not known");
      return;
    case kTriple: file_.triple = takeString(module_, record); return;
    case kLayout: file_.layout = Layout::parse(takeString(module_, record)); return;
    case kAssembly: file_.hasAssembly |= !llvm::StringRef(takeString(module_, record)).trim().empty(); return;
    case kSection: return sections_.push_back(takeString(module_, record));
    case kVariable: return variable(record);
    case kFunction: return function(record);
    case kOldAlias:
    case kAlias:
    case kIFunc: return alias(record);
    default: // the other known ones do not change the code
      if (record.code < kVersion || record.code > kGuids)
        reject("the module's record of kind " + llvm::Twine(record.code) + " is not known");
    }
  }

  std::string_view takeName(Record& record) {
    if (!tables_.hasStringTable()) return {};
    const uint64_t offset = record.take(), size = record.take();
    if (offset > strings_.size() || size > strings_.size() - offset)
      damaged("a name lies outside its table of strings");
    module_.budget.charge(size);
    return strings_.substr(offset, size);
  }

  std::string_view takeSection(Record& record) {
    const uint64_t number = record.take();
    require(number <= sections_.size(), "a symbol is in a section that is not defined");
    return number ? sections_[number - 1] : "";
  }

  Symbol& add(Symbol::Kind kind, std::string_view name, TypeCode type, uint64_t space) {
    Symbol& symbol = module_.addSymbol(file_, module_.types.pointer(space));
    symbol.kind = kind;
    symbol.name = name;
    symbol.type = tables_.types[type];
    file_.symbols.push_back(&symbol);
    tables_.values.push_back({symbol.address, tables_.types.pointerTo(type)});
    return symbol;
  }

  static void setLinkage(Symbol& symbol, uint64_t linkage, uint64_t visibility) {
    symbol.linkage = decode(kLinkageCodes, linkage, "the linkage");
    if (!symbol.isLocal() && visibility <= static_cast<unsigned>(Visibility::Protected))
      symbol.visibility = static_cast<Visibility>(visibility);
  }

  void variable(Record& record) {
    // The bits of the field after the type. An old record has the type of its pointer, and not that of its contents.
    constexpr uint64_t kIsConstant = 1, kStatesContents = 2, kSpaceShift = 2;
    const std::string_view name = takeName(record);
    const TypeCode type = tables_.types.checked(record.take());
    const uint64_t bits = record.take();
    Symbol& symbol = bits & kStatesContents
                         ? add(Symbol::Kind::Variable, name, type, bits >> kSpaceShift)
                         : add(Symbol::Kind::Variable, name, tables_.types.pointee(type), tables_.types[type]->number);
    symbol.isConstant = bits & kIsConstant;
    if (const uint64_t initializer = record.take()) initializers_.emplace_back(&symbol, initializer - 1);
    const uint64_t linkage = record.take();
    symbol.alignment = decodeAlignment(record.take());
    symbol.section = takeSection(record);
    setLinkage(symbol, linkage, record.takeOr(0));
    symbol.isThreadLocal = record.takeOr(0);
    record.takeOr(0); // unnamed_addr
    symbol.isExternallyInitialized = record.takeOr(0);
  }

  void function(Record& record) {
    // The places, after the name, of fields that an old record lacks.
    constexpr size_t kUnnamedAddress = 9, kPrologue = 10, kPrefix = 13, kSpace = 16;
    constexpr uint64_t kLocallyUnnamed = 2;
    const std::string_view name = takeName(record);
    const llvm::ArrayRef<uint64_t> all = record.fields;
    const auto field = [&](size_t index, uint64_t otherwise) { return index < all.size() ? all[index] : otherwise; };
    TypeCode type = tables_.types.checked(record.take());
    if (tables_.types[type]->isPointer()) type = tables_.types.pointee(type);
    require(tables_.types[type]->is(Type::Kind::Function), "a function has a type that is no function's");
    Symbol& symbol = add(Symbol::Kind::Function, name, type, field(kSpace, file_.layout.program));
    symbol.hasLocalUnnamedAddress = field(kUnnamedAddress, 0) == kLocallyUnnamed;
    const uint64_t convention = record.take();
    require(convention <= kMaxConvention, "a function has an impossible calling convention");
    symbol.convention = convention;
    const bool isDeclaration = record.take();
    symbol.hasBody = !isDeclaration;
    const uint64_t linkage = record.take();
    applyAttributes(tables_, tables_.attributes(record.take()), symbol, type);
    symbol.alignment = decodeAlignment(record.take());
    symbol.section = takeSection(record);
    setLinkage(symbol, linkage, record.take());
    symbol.hasPrefixData = field(kPrologue, 0) || field(kPrefix, 0);
    if (!symbol.hasBody) return;
    symbol.bodyStart = definitions_.size();
    definitions_.push_back({type});
  }

  void alias(Record& record) {
    const std::string_view name = takeName(record);
    const TypeCode type = tables_.types.checked(record.take());
    const Symbol::Kind kind = record.code == module_code::kIFunc ? Symbol::Kind::IFunc : Symbol::Kind::Alias;
    Symbol& symbol = record.code == module_code::kOldAlias
                         ? add(kind, name, tables_.types.pointee(type), tables_.types[type]->number)
                         : add(kind, name, type, record.take());
    initializers_.emplace_back(&symbol, record.take());
    const uint64_t linkage = record.take();
    setLinkage(symbol, linkage, record.takeOr(0));
  }

  Module& module_;
  File& file_;
  Tables tables_;
  Producer producer_;
  std::string_view strings_;
  std::vector<std::string_view> sections_;
  std::vector<std::pair<Symbol*, uint64_t>> initializers_; // by the number of a constant, which comes later
  std::vector<Definition> definitions_;
  size_t bodyCount_ = 0;
  size_t valueCount_ = 0; // outside of functions
};

} // namespace

std::string_view takeString(Module& module, Record& record, uint64_t count) {
  if (count == kRestOfRecord) count = record.size();
  require(count <= record.size(), "a string is longer than its record");
  module.budget.charge(count);
  char* text = module.arena.Allocate<char>(count);
  std::copy_n(record.fields.begin(), count, text);
  record.fields = record.fields.drop_front(count);
  return {text, count};
}

bool isBitcode(std::string_view bytes) { return bytes.starts_with(kMagic) || bytes.starts_with(kWrapperMagic); }

std::unique_ptr<Reader> open(Module& module, File& file, std::string_view bytes) {
  return std::make_unique<BitcodeReader>(module, file, bytes);
}

} // namespace burin::source::bitcode
