// Attributes and calling conventions. An attribute that burin does not know is noted, for a warning.
#include "import/text/parser.h"

#include <llvm/ADT/StringExtras.h>

namespace burin::source::text {
namespace {

/// The conventions of other targets and languages that do not end in "cc".
constexpr std::string_view kOtherConventionStarts[] = {"aarch64_", "avr_"};

/// The place of each word is a set of these two bits.
constexpr unsigned kReads = 1, kWrites = 2;
constexpr std::string_view kAccesses[] = {"none", "read", "write", "readwrite"};
constexpr std::string_view kCaptures[] = {"none", "address", "address_is_null", "provenance", "read_provenance"};

/// Words that may stand where an attribute could, and must not be taken for an unknown one.
constexpr std::string_view kOtherWords[] = {"addrspace",
                                            "asm",
                                            "attributes",
                                            "blockaddress",
                                            "c",
                                            "comdat",
                                            "declare",
                                            "define",
                                            "deplibs",
                                            "distinct",
                                            "dso_local_equivalent",
                                            "gc",
                                            "module",
                                            "musttail",
                                            "no_cfi",
                                            "notail",
                                            "partition",
                                            "personality",
                                            "prefalign",
                                            "prefix",
                                            "prologue",
                                            "ptrauth",
                                            "section",
                                            "source_filename",
                                            "splat",
                                            "tail",
                                            "unnamed_addr",
                                            "local_unnamed_addr",
                                            "uselistorder",
                                            "uselistorder_bb"};

} // namespace

struct Parser::AttributeList {
  Attributes known;
  llvm::SmallVector<StringAttribute, 16> strings;
  llvm::SmallVector<uint64_t, 2> groups;
};

/// 0, the default, if none is stated. The named conventions of other targets give that too.
uint16_t Parser::convention() {
  if (!at(Token::kWord) || !at(Word::Class::Other)) return 0;
  const llvm::StringRef word = token_.text;
  for (const Convention& each : kConventions)
    if (accept(each.text)) return each.code;
  if (accept("cc")) return unsignedNumber(kMaxConvention);
  uint16_t code = 0;
  const bool isNumbered = word.take_front(2) == "cc" && llvm::to_integer(word.drop_front(2), code, 10);
  const auto starts = [&](std::string_view start) { return token_.text.starts_with(start); };
  if (!isNumbered && !token_.text.ends_with("cc") && llvm::none_of(kOtherConventionStarts, starts)) return 0;
  next();
  if (word == "riscv_vls_cc" && at('(')) lexer_.skipBrackets();
  return code;
}

/// After the word: `align 4`, `align(4)`, or in a group `align=4`.
uint64_t Parser::alignment() {
  const bool hasBrackets = !accept('=') && accept('(');
  const uint32_t start = token_.position;
  const uint64_t bytes = unsignedNumber();
  if (hasBrackets) expect(')');
  return blame(start, [&] { return checkedAlignment(bytes); });
}

/// As in `memory(read, argmem: write)`. Which kind of memory each access is to does not matter here.
void Parser::memoryEffects(Attributes& attributes) {
  unsigned accesses = 0;
  expect('(');
  do {
    std::optional<unsigned> access = acceptOneOf(kAccesses);
    if (!access && (at(Token::kLabel) || at(Token::kWord)) && acceptField(token_.text)) access = acceptOneOf(kAccesses);
    if (!access) expected("none, read, write or readwrite");
    accesses |= *access;
  } while (accept(','));
  expect(')');
  attributes.setMemory(accesses & kReads, accesses & kWrites);
}

/// As in `captures(address, ret: provenance)`. All that matters is whether anything is captured.
void Parser::captures(Attributes& attributes) {
  bool capturesAny = false;
  expect('(');
  do {
    acceptField("ret");
    const std::optional<unsigned> component = acceptOneOf(kCaptures);
    if (!component) expected("what is captured");
    capturesAny |= kCaptures[*component] != "none";
  } while (accept(','));
  if (!capturesAny) attributes.add(Attribute::NoCapture);
  expect(')');
}

unsigned Parser::denormalMode() {
  const auto kind = [&] {
    for (unsigned index = 0; index < std::size(kDenormalKinds); ++index)
      if (accept(kDenormalKinds[index].word)) return index;
    expected("ieee, preservesign, positivezero or dynamic");
  };
  const unsigned results = kind();
  const unsigned inputs = accept('|') ? kind() : results;
  return packDenormalMode(results, inputs);
}

/// As in `denormal_fpenv(ieee, float: preservesign|ieee)`, where either part may be left out.
void Parser::denormals(AttributeList& list) {
  expect('(');
  const bool hasGeneral = token_.text != "float";
  const unsigned mode = hasGeneral ? denormalMode() : 0;
  const bool hasFloatMode = (!hasGeneral || accept(',')) && acceptField("float");
  addDenormalStrings(mode, hasFloatMode ? denormalMode() : mode, list.strings, module_.arena);
  expect(')');
}

void Parser::attribute(AttributeList& list, uint8_t place) {
  using enum AttributeInfo::Argument;
  const auto which = static_cast<Attribute>(token_.word.index);
  const AttributeInfo& row = kAttributes[token_.word.index];
  if (!(row.places & place))
    reject("the attribute " + llvm::Twine(row.text) + " does not apply to " +
           (place == place::Functions ? "functions"
            : place == place::Results ? "results"
                                      : "parameters"));
  next();
  list.known.add(which);
  switch (row.argument) {
  case None: return;
  case Alignment: list.known.alignment = alignment(); return;
  case Memory: return memoryEffects(list.known);
  case Denormals: return denormals(list);
  case Unread:
    if (!at('(')) expected("'('");
    [[fallthrough]];
  case Optional:
    if (at('(')) lexer_.skipBrackets();
    return;
  case Number:
    if (accept('=')) return void(unsignedNumber());
    expect('(');
    require(unsignedNumber() != 0, "this attribute needs a number above 0");
    return expect(')');
  case Type: {
    expect('(');
    const source::Type* given = type();
    if (which != Attribute::ElementType) list.known.pointee = given;
    return expect(')');
  }
  case Captures: return captures(list.known);
  }
}

void Parser::stringAttribute(AttributeList& list) {
  const std::string_view key = string();
  list.strings.push_back({key, accept('=') ? string() : ""});
}

bool Parser::acceptUnknownAttribute() {
  if (!at(Token::kWord) || !at(Word::Class::Other) || atType()) return false;
  const bool isNumber = token_.text.substr(1).starts_with("0x"); // as in u0xFF
  if (isNumber || llvm::is_contained(kOtherWords, token_.text)) return false;
  const std::string_view name = token_.text;
  next();
  if (at('(') && token_.position == lexer_.previousEnd()) lexer_.skipBrackets();
  file_.unknownAttributes.emplace(name);
  return true;
}

/// Those of a result or a parameter.
Attributes Parser::valueAttributes(uint8_t place) {
  if (!at(Token::kWord) && !at(Token::kString)) return {};
  AttributeList list;
  for (;;) {
    if (at(Word::Class::Attribute)) {
      attribute(list, place);
    } else if (at(Token::kString)) {
      stringAttribute(list);
    } else if (place == place::Results &&
               (token_.text.find('_') != token_.text.npos || llvm::is_contained(kLinkages, token_.text))) {
      break; // more likely a convention or a linkage, which must not be ignored
    } else if (!acceptUnknownAttribute()) {
      break;
    }
  }
  if (!list.strings.empty()) list.known.setStrings(list.strings, module_.arena);
  return list.known;
}

/// Outside a group, an unknown word on a new line is the start of something else.
void Parser::functionAttributes(AttributeList& list, bool isGroup) {
  for (;;) {
    if (at(Token::kAttributeGroup) && !isGroup) {
      list.groups.push_back(token_.number);
      next();
    } else if (at(Word::Class::Attribute)) {
      attribute(list, place::Functions);
    } else if (at(Token::kString)) {
      stringAttribute(list);
    } else if (!at(Token::kWord) || (!isGroup && lexer_.breaksLine(lexer_.previousEnd(), token_.position)) ||
               !acceptUnknownAttribute()) {
      break;
    } else if (isGroup && accept('=')) {
      next(); // the value of the unknown attribute
    }
  }
  if (!list.strings.empty()) list.known.setStrings(list.strings, module_.arena);
}

void Parser::attributeGroup() {
  const Token name = take(Token::kAttributeGroup, "the number of a group of attributes");
  expect('=');
  expect('{');
  AttributeList list;
  functionAttributes(list, true);
  expect('}');
  groups_[name] = new (module_.arena) Attributes(list.known);
}

void Parser::attributesOf(Symbol& function) {
  AttributeList list;
  functionAttributes(list, false);
  function.attributes = list.known;
  for (const uint64_t group : list.groups) groupUses_.push_back({&function, group});
}

void Parser::callAttributes(Instruction& call) {
  AttributeList list;
  functionAttributes(list, false);
  const auto take = [&](const Attributes& given) {
    call.isConvergent |= given.has(Attribute::Convergent);
    if (const float ulps = given.maxError(); ulps > 0) call.maxError = ulps;
  };
  take(list.known);
  for (const uint64_t number : list.groups)
    if (const Attributes* group = groups_.numbered(number)) take(*group);
}

} // namespace burin::source::text
