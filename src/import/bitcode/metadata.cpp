// The blocks of metadata. A record of an unknown kind is taken to make one node, which keeps the later numbers right.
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

/// The fewest fields that each record of debug information has ever had. A damaged code seldom gets past this.
constexpr std::pair<uint64_t, size_t> kFewestFields[] = {
    {kLocation, 5},         {kGenericDebug, 4},  {kSubrange, 3},     {kEnumerator, 3},
    {kBasicType, 6},        {kFile, 3},          {kDerivedType, 12}, {kCompositeType, 16},
    {kSubroutineType, 3},   {kCompileUnit, 14},  {kSubprogram, 18},  {kLexicalBlock, 5},
    {kLexicalBlockFile, 4}, {kNamespace, 3},     {kTemplateType, 3}, {kTemplateValue, 5},
    {kGlobalVariable, 11},  {kLocalVariable, 8}, {kExpression, 1},   {kObjcProperty, 8},
    {kImportedEntity, 6},   {kModule, 5},        {kMacro, 5},        {kMacroFile, 5}};

class MetadataReader {
public:
  explicit MetadataReader(Tables& tables) : tables_(tables), module_(tables.module), numbers_(tables.nodes) {}

  void run(Cursor& cursor) {
    std::string_view name;
    bool hasName = false; // the last record was a kName, which a kNamed must follow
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
      case kNamed: {
        std::vector<NodeId>& list = module_.namedNodes[name];
        while (!record.empty()) list.push_back(use(record.take()));
        break;
      }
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
    if (used_) numbers_.checked(used_ - 1); // every node that was used has come by now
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
  /// The field is one more than the number, or 0 for `null`.
  NodeId useOrNull(uint64_t field) { return field ? use(field - 1) : 0; }

  /// The blob has the lengths of all the strings, and from `offset` on their characters.
  void addStrings(Record& record) {
    constexpr unsigned kLengthChunk = 6;
    const uint64_t count = record.take(), offset = record.take();
    require(offset <= record.blob.size(), "the strings of metadata lie outside their record");
    Bits lengths(record.blob, 0, offset * 8);
    std::string_view rest = record.blob.substr(offset);
    for (uint64_t index = 0; index < count; ++index) {
      const uint64_t length = lengths.variable(kLengthChunk);
      require(length <= rest.size(), "the strings of metadata lie outside their record");
      add({.kind = Node::Kind::String, .text = rest.substr(0, length)});
      rest.remove_prefix(length);
    }
  }

  /// Within a function the value need not be a constant. Then only debug information uses it, and it is not kept.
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
  uint64_t used_ = 0; // one more than the highest number that a node refers to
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
