// The blocks of metadata. Each record makes one node unless it is known not to, as with every kind that LLVM has added.
#include "import/bitcode/codes.h"
#include "import/bitcode/tables.h"

namespace burin::source::bitcode {
namespace {

using namespace metadata_code;

struct DebugKind {
  uint64_t code;
  Node::Kind kind;
  unsigned link; // the field that Node::link holds
};

constexpr DebugKind kDebugKinds[] = {{kSubprogram, Node::Kind::Scope, 4},
                                     {kLexicalBlock, Node::Kind::Scope, 2},
                                     {kLexicalBlockFile, Node::Kind::Scope, 2},
                                     {kFile, Node::Kind::File, 1}};

/// How few fields the records of debug information have had, by their codes. A damaged code seldom gets past this.
constexpr std::pair<uint64_t, size_t> kFewestFields[] = {
    {7, 5},  {12, 4}, {13, 3}, {14, 3}, {15, 6},  {16, 3}, {17, 12}, {18, 16}, {19, 3}, {20, 14}, {21, 18}, {22, 5},
    {23, 4}, {24, 3}, {25, 3}, {26, 5}, {27, 11}, {28, 8}, {29, 1},  {30, 8},  {31, 6}, {32, 5},  {33, 5},  {34, 5}};

class MetadataReader {
public:
  explicit MetadataReader(Tables& tables) : tables_(tables), module_(tables.module), numbers_(tables.nodes) {}

  void run(Cursor& cursor) {
    std::string_view name;
    bool hasName = false;
    while (cursor.nextRecord()) {
      Record& record = cursor.record;
      module_.budget.charge(record.size() * sizeof(NodeId));
      require(record.code == kKind || cursor.id() != block::kMetadataKinds,
              "a record among the kinds of metadata is not known");
      require((record.code == kNamed) == hasName, "named metadata lacks its name or its nodes");
      hasName = record.code == kName;
      switch (record.code) {
      case kIndexOffset:
      case kIndex: break;
      case kName: name = takeString(module_, record); break;
      case kNamed:
        for (std::vector<NodeId>& list = module_.namedNodes[name]; !record.empty();) list.push_back(use(record.take()));
        break;
      case kKind: {
        const uint64_t number = record.take();
        require(tables_.tags.emplace(number, tagNamed(takeString(module_, record))).second,
                "a kind of metadata is defined twice");
        break;
      }
      case kSymbolAttachment: symbolAttachments_.emplace_back(record.fields.begin(), record.fields.end()); break;
      case kStrings: addStrings(record); break;
      default: add(node(record));
      }
    }
    if (used_) numbers_.checked(used_ - 1);
    addOldValues();
    for (const auto& fields : symbolAttachments_) {
      Record record{kSymbolAttachment, fields};
      attachToSymbol(tables_, record, tables_.symbol(record.take()));
    }
  }

private:
  void add(const Node& node) {
    require(numbers_[numbers_.count++] == module_.addNode(node), "the blocks of metadata are out of order");
  }

  /// The node may be yet to come.
  NodeId use(uint64_t number) {
    used_ = std::max(used_, std::min<uint64_t>(number, UINT32_MAX) + 1);
    return numbers_[number];
  }
  NodeId useOrNull(uint64_t field) { return field ? use(field - 1) : 0; }

  void addStrings(Record& record) {
    const uint64_t count = record.take(), offset = record.take();
    require(offset <= record.blob.size(), "the strings of metadata lie outside their record");
    Bits lengths(record.blob, 0, offset * 8);
    std::string_view rest = record.blob.substr(offset);
    for (uint64_t index = 0; index < count; ++index) {
      const uint64_t length = lengths.variable(6);
      require(length <= rest.size(), "the strings of metadata lie outside their record");
      add({.kind = Node::Kind::String, .text = rest.substr(0, length)});
      rest.remove_prefix(length);
    }
  }

  /// Within a function it may be no constant, and then serves only debug information.
  Node value(uint64_t type, uint64_t number) const {
    const bool isInFunction = numbers_.ofModule <= numbers_.count;
    if (isInFunction && (number >= tables_.values.size() || !tables_.values[number].value.isConstant()))
      return {Node::Kind::Other};
    const Ref constant = tables_.constant(number);
    require(module_[constant].type == tables_.types[type], "a value in metadata does not have the type that it states");
    return {Node::Kind::Value, constant.index()};
  }

  Node node(Record& record) {
    switch (record.code) {
    case kOldString: return {.kind = Node::Kind::String, .text = takeString(module_, record)};
    case kValue: {
      const uint64_t type = record.take();
      return value(type, record.take());
    }
    case kTuple:
    case kDistinctTuple: {
      const llvm::MutableArrayRef<NodeId> operands = allocate(record.size());
      for (NodeId& operand : operands) operand = useOrNull(record.take());
      return {.kind = Node::Kind::Tuple, .operands = operands};
    }
    case kOldTuple: return oldTuple(record);
    default:
      for (const auto& [code, fewest] : kFewestFields)
        require(code != record.code || record.size() >= fewest, "a record of debug information is too short");
      const DebugKind* row = std::ranges::find(kDebugKinds, record.code, &DebugKind::code);
      if (row == std::end(kDebugKinds)) return {Node::Kind::Other};
      record.skip(row->link);
      return {row->kind, useOrNull(record.take())};
    }
  }

  llvm::MutableArrayRef<NodeId> allocate(size_t count) { return {module_.arena.Allocate<NodeId>(count), count}; }

  /// Before LLVM 3.6 a tuple held values itself. Their nodes must not take numbers, so they are added last.
  Node oldTuple(Record& record) {
    const llvm::MutableArrayRef<NodeId> operands = allocate(record.size() / 2);
    for (NodeId& operand : operands) {
      const uint64_t type = record.take(), number = record.take();
      operand = tables_.types[type]->is(Type::Kind::Metadata) ? use(number) : 0;
      if (tables_.types[type]->isData()) oldValues_.emplace_back(&operand, value(type, number));
    }
    return {.kind = Node::Kind::Tuple, .operands = operands};
  }

  void addOldValues() {
    for (const auto& [operand, node] : oldValues_) *operand = module_.addNode(node);
  }

  Tables& tables_;
  Module& module_;
  NodeNumbers& numbers_;
  uint64_t used_ = 0; // one more than the highest number
  std::vector<std::pair<NodeId*, Node>> oldValues_;
  std::vector<llvm::SmallVector<uint64_t, 3>> symbolAttachments_;
};

} // namespace

void readMetadata(Tables& tables, Cursor cursor) { MetadataReader(tables).run(cursor); }

void takeAttachments(Tables& tables, Record& record, llvm::SmallVectorImpl<Attachment>& list) {
  while (!record.empty()) {
    const auto tag = tables.tags.find(record.take());
    require(tag != tables.tags.end(), "an attachment is of a kind that is not defined");
    attach(list, tag->second, tables.nodes.checked(record.take()));
  }
}

void attachToSymbol(Tables& tables, Record& record, Symbol& symbol) {
  llvm::SmallVector<Attachment, 8> list(symbol.attachments.all);
  takeAttachments(tables, record, list);
  symbol.attachments.all = copyTo<Attachment>(tables.module.arena, list);
}

} // namespace burin::source::bitcode
