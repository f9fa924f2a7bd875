// Metadata. Of the nodes of debug information, only a few fields of a few kinds are read.
#include "import/text/parser.h"

namespace burin::source::text {
namespace {

struct DebugKind {
  std::string_view name;
  Node::Kind kind;
  std::string_view link; // the field that Node::link holds
};

constexpr DebugKind kDebugKinds[] = {{"DILocation", Node::Kind::Location, "scope"},
                                     {"DISubprogram", Node::Kind::Scope, "file"},
                                     {"DILexicalBlock", Node::Kind::Scope, "file"},
                                     {"DILexicalBlockFile", Node::Kind::Scope, "file"},
                                     {"DIFile", Node::Kind::File, "filename"}};

} // namespace

void Parser::metadataDefinition() {
  const Token name = token_;
  if (name.isNumbered) {
    const NodeId id = numberedNode();
    if (module_.nodes[id].kind != Node::Kind::Undefined)
      reject("!" + llvm::Twine(name.text) + " is defined twice", name.position);
    expect('=');
    const Node contents = nodeContents(); // which may add nodes, and so move this one
    module_.nodes[id] = contents;
    return;
  }
  next();
  expect('=');
  expect('!');
  expect('{');
  std::vector<NodeId>& list = module_.namedNodes[name.text];
  listUntil('}', [&] { list.push_back(nodeReference()); });
}

NodeId Parser::numberedNode() {
  NodeId& id = nodes_[token_];
  if (!id && hasDeclarations_) undefined(token_, '!');
  if (!id) id = module_.addNode({.kind = Node::Kind::Undefined, .link = token_.position});
  const NodeId found = id;
  next();
  return found;
}

NodeId Parser::nodeReference() {
  if (at(Token::kMetadata) && token_.isNumbered) return numberedNode();
  const Node contents = nodeContents();
  return contents.kind == Node::Kind::Other ? skippedNode_ : module_.addNode(contents);
}

Node Parser::nodeContents() {
  const Nesting nesting(depth_);
  accept("distinct");
  if (at(Token::kMetadata) && !token_.isNumbered) return debugNode();
  if (!accept('!') || !accept('{')) expected("a node of metadata");
  llvm::SmallVector<NodeId, 16> operands;
  listUntil('}', [&] { operands.push_back(accept("null") ? 0 : metadata()); });
  return {.kind = Node::Kind::Tuple, .operands = copyTo<NodeId>(module_.arena, operands)};
}

Node Parser::debugNode() {
  const DebugKind* row = std::ranges::find(kDebugKinds, token_.text, &DebugKind::name);
  next();
  if (!at('(')) expected("'('");
  if (row == std::end(kDebugKinds)) {
    lexer_.skipBrackets();
    return {Node::Kind::Other};
  }
  next();
  Node node{row->kind};
  listUntil(')', [&] {
    const std::string_view field = take(Token::kLabel, "the name of a field").text;
    if (field == row->link && row->kind == Node::Kind::File)
      node.link = module_.addNode({.kind = Node::Kind::String, .text = string()});
    else if (field == row->link)
      node.link = accept("null") ? 0 : metadata();
    else if (row->kind == Node::Kind::Location && (field == "line" || field == "column"))
      (field == "line" ? node.line : node.column) = unsignedNumber(UINT32_MAX);
    else
      lexer_.skipField();
  });
  return node;
}

/// A node, a string or a value. A value that is no constant serves only debug information.
NodeId Parser::metadata() {
  if (at('!') && text_.substr(token_.position + 1).starts_with('"')) {
    next();
    return module_.addNode({.kind = Node::Kind::String, .text = string()});
  }
  if (at('!') || at(Token::kMetadata) || at("distinct")) return nodeReference();
  const Type* given = valueType();
  require(!given->is(Type::Kind::Metadata), "expected a node, a string or a value, with no 'metadata' before it");
  const bool mayBeLocal = body_ && depth_ == 0; // as an operand of a call, but not within a node
  const Ref held = mayBeLocal ? value(given) : constant(given);
  return held.isConstant() ? module_.addNode({Node::Kind::Value, held.index()}) : skippedNode_;
}

void Parser::attachment(llvm::SmallVectorImpl<Attachment>& list, Location& location) {
  if (!at(Token::kMetadata) || token_.isNumbered) expected("the kind of an attachment, such as !dbg");
  const std::string_view kind = token_.text;
  next();
  const NodeId id = nodeReference();
  const Node& node = module_.nodes[id];
  if (kind != "dbg")
    attach(list, tagNamed(kind), id);
  else if (node.kind == Node::Kind::Location)
    location = {node.line, node.column, node.link};
}

/// With `needsCommas` it reads only one, and leaves the next comma to its caller.
void Parser::attachments(Symbol& symbol, bool needsCommas) {
  llvm::SmallVector<Attachment, 8> list(symbol.attachments.all);
  Location unused;
  do {
    if (at(Token::kMetadata)) attachment(list, unused);
  } while (!needsCommas && at(Token::kMetadata));
  symbol.attachments.all = copyTo<Attachment>(module_.arena, list);
}

} // namespace burin::source::text
