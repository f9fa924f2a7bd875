// What all parts of the parser share.
#include "import/text/parser.h"

#include "import/text/reader.h"

#include <llvm/ADT/StringExtras.h>

namespace burin::source::text {

std::unique_ptr<Reader> open(Module& module, File& file, std::string_view bytes) {
  return std::make_unique<Parser>(module, file, bytes);
}

Parser::Parser(Module& module, File& file, std::string_view text)
    : module_(module), types_(module.types), file_(file), text_(text), lexer_(text, module.arena), token_(lexer_.token),
      firstNode_(module.nodes.size()), skippedNode_(module.addNode({Node::Kind::Other})) {
  namedTypes_.reset(text.size() / sizeof(NamedType)); // its entries are large, so its array is kept shorter
  symbols_.reset(text.size());
  nodes_.reset(text.size());
  groups_.reset(text.size());
}

/// The text is searched, since a fault may lie before the metadata that names the producer.
const Producer& Parser::producer() {
  if (producer_) return *producer_;
  producer_.emplace();
  constexpr llvm::StringRef kVersion = " version ";
  constexpr size_t kLongestVersion = 32;
  const llvm::StringRef text = text_;
  for (size_t at = text.find(kVersion); at != text.npos; at = text.find(kVersion, at + 1)) {
    if (!text_.substr(0, at).ends_with("clang") && !text_.substr(0, at).ends_with("LLVM")) continue;
    llvm::StringRef version = text.substr(at + kVersion.size(), kLongestVersion).take_while([](char letter) {
      return llvm::isAlnum(letter) || letter == '.';
    });
    const std::string name = "LLVM " + version.str();
    if (unsigned release = 0; !version.consumeInteger(10, release) && release > producer_->release)
      *producer_ = {name, release};
  }
  return *producer_;
}

void Parser::expected(const llvm::Twine& what) const {
  constexpr size_t kLongest = 60;
  if (at(Token::kEnd)) reject("expected " + what + ", but the text ends", token_.position);
  // The token is quoted only if its text is just what the input has there.
  const bool isPlain = !token_.isNumbered && text_.substr(token_.position).starts_with(token_.text);
  reject("expected " + what + (isPlain ? ", not '" + std::string(token_.text.substr(0, kLongest)) + "'" : ""),
         token_.position);
}

void Parser::undefined(const Token& use, char sigil) const {
  fail(Failure::Kind::Broken, llvm::Twine(sigil) + use.text + " is not defined", use.position);
}

Token Parser::take(char kind, const char* what) {
  if (!at(kind)) expected(what);
  const Token taken = token_;
  next();
  return taken;
}

std::optional<unsigned> Parser::acceptOneOf(llvm::ArrayRef<std::string_view> words) {
  if (!at(Token::kWord)) return std::nullopt;
  const auto* found = std::ranges::find(words, token_.text);
  if (found == words.end()) return std::nullopt;
  next();
  return found - words.begin();
}

bool Parser::acceptField(std::string_view word) {
  if (token_.text != word) return false;
  if (accept(Token::kLabel)) return true;
  expect(word);
  expect(':');
  return true;
}

uint64_t Parser::unsignedNumber(uint64_t limit) {
  constexpr size_t kDigitsThatFit = 19; // in 64 bits; with more, the lexer's number may have wrapped
  uint64_t number = token_.number;
  if (!at(Token::kInteger) || token_.text[0] == '-') expected("a number");
  if ((token_.text.size() > kDigitsThatFit && !llvm::to_integer(token_.text, number, 10)) || number > limit)
    expected("a number up to " + llvm::Twine(limit));
  next();
  return number;
}

} // namespace burin::source::text
