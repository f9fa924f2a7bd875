#include "import/text/lexer.h"

#include <llvm/ADT/StringExtras.h>

#include <cstring>

namespace burin::source::text {
namespace {

/// The classes of characters, as bits.
enum : uint8_t {
  kSpace = 1,
  kDigit = 2,
  kLetter = 4,   // and the underscore
  kNameOnly = 8, // in names and labels, but not in words
  kHex = 16,
  kStructure = 32, // what skipBrackets() must look at: brackets, and the starts of strings and comments
  kInWord = kDigit | kLetter,
  kInName = kInWord | kNameOnly,
};

constexpr auto kClasses = [] {
  std::array<uint8_t, 256> classes{};
  const auto mark = [&](std::string_view letters, uint8_t of) {
    for (const unsigned char letter : letters) classes[letter] |= of;
  };
  mark(" \t\r\n", kSpace);
  mark("0123456789", kDigit | kHex);
  mark("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", kLetter);
  mark("abcdefABCDEF", kHex);
  mark("-$.", kNameOnly);
  mark("{}()\";/", kStructure);
  return classes;
}();

constexpr WordTable kWords;

bool isOf(char letter, uint8_t classes) { return kClasses[static_cast<unsigned char>(letter)] & classes; }

} // namespace

void Lexer::skipWhile(uint8_t classes) {
  const char* at = next_;
  while (at != end_ && isOf(*at, classes)) ++at;
  next_ = at;
}

/// `start` itself if no comment starts there.
const char* Lexer::pastComment(const char* start) const {
  const std::string_view rest(start, end_ - start);
  if (rest[0] == ';') return std::find_if(start, end_, [](char letter) { return letter == '\n' || letter == '\r'; });
  if (!rest.starts_with("/*")) return start;
  const size_t close = rest.find("*/", 2);
  if (close == rest.npos) reject("this comment has no end", start - begin_);
  return start + close + 2;
}

const char* Lexer::pastString(const char* quote) const {
  const void* close = std::memchr(quote + 1, '"', end_ - quote - 1);
  if (!close) reject("this string has no end", quote - begin_);
  return static_cast<const char*>(close) + 1;
}

/// Past the string or the comment that starts there, or else past one character.
inline const char* Lexer::pastItem(const char* start) const {
  return *start == '"' ? pastString(start) : std::max(start + 1, pastComment(start));
}

void Lexer::advance() {
  previousEnd_ = next_;
  token.word = {};
  token.isNumbered = false;
  for (;;) {
    skipWhile(kSpace);
    const char* start = next_;
    token.position = start - begin_;
    if (start == end_) return finish(Token::kEnd, start);
    if (isOf(*start, kLetter)) return word();
    switch (*start) {
    case '%': return name(Token::kLocal);
    case '@': return name(Token::kGlobal);
    case '^': return name(Token::kSummary);
    case '!': return metadataName();
    case '$':
      if (takeLabel(start)) return;
      return name(Token::kComdat);
    case '#': return name(isOf(peek(1), kDigit) ? Token::kAttributeGroup : Token::kDebugRecord);
    case '"': return string();
    case ',':
    case '=':
    case '(':
    case ')':
    case '[':
    case ']':
    case '{':
    case '}':
    case '<':
    case '>':
    case '*':
    case '|':
    case ':': return finish(*next_++, start);
    case '.':
      if (takeLabel(start)) return;
      if (peek(1) != '.' || peek(2) != '.') fault("unexpected '.'");
      next_ += 3;
      return finish(Token::kEllipsis, start);
    case ';':
    case '/':
      next_ = pastComment(start);
      if (next_ == start) fault("unexpected '/'");
      break;
    default:
      if (isOf(*start, kDigit) || *start == '-' || *start == '+') return number();
      fault(llvm::isPrint(*start) ? "unexpected '" + std::string(1, *start) + "'"
                                  : "unexpected byte 0x" + llvm::toHex(llvm::StringRef(start, 1)));
    }
  }
}

/// Makes a label of the name at `start`, if a colon follows it. The name has been read up to `next_` so far.
bool Lexer::takeLabel(const char* start) {
  const char* at = next_;
  while (at != end_ && isOf(*at, kInName)) ++at;
  if (at == end_ || *at != ':') return false;
  next_ = at;
  finish(Token::kLabel, start);
  token.hash = hashOf(token.text);
  ++next_;
  return true;
}

void Lexer::word() {
  const char *start = next_, *at = start;
  uint32_t hash = 0;
  for (; at != end_ && isOf(*at, kInWord); ++at) hash = hashStep(hash, *at);
  next_ = at;
  if (at != end_ && (*at == ':' || isOf(*at, kNameOnly)) && takeLabel(start)) return;
  if (*start == 'i' && at - start > 1 && isOf(start[1], kDigit)) {
    next_ = start + 1;
    token.number = digits();
    return finish(Token::kIntegerType, start);
  }
  finish(Token::kWord, start);
  token.word = kWords.find(token.text, hash);
}

/// For the numbers of values and widths, which have 32 bits.
uint64_t Lexer::digits() {
  uint64_t value = 0;
  for (; next_ != end_ && isOf(*next_, kDigit); ++next_) {
    value = value * 10 + (*next_ - '0');
    if (value >= UINT32_MAX) fault("this number is too large");
  }
  return value;
}

/// What starts with a digit or a sign: an integer, a float, or a label such as `12:` or `-a.b:`.
void Lexer::number() {
  const char* start = next_;
  const bool hasSign = !isOf(*start, kDigit);
  if (hasSign) ++next_;
  const char* first = next_;
  uint64_t value = 0;
  for (; next_ != end_ && isOf(*next_, kDigit); ++next_) value = value * 10 + (*next_ - '0');
  const char after = peek();
  if (after == ':' && !hasSign) {
    next_ = start;
    token.number = digits();
    token.isNumbered = true;
    finish(Token::kLabel, start);
    ++next_;
    return;
  }
  if (*start != '+' && (after == ':' || isOf(after, kInName)) && takeLabel(start)) return;
  if (next_ == first) return specialFloat(start);
  const bool isHex = after == 'x' && next_ - first == 1 && *first == '0';
  if (after != '.' && !isHex) {
    if (*start == '+') fault("an integer cannot start with '+'");
    token.number = *start == '-' ? -value : value;
    return finish(Token::kInteger, start);
  }
  restOfFloat(start, isHex);
}

/// After the first digits: the rest of 0x3FF0000000000000, 0xH3C00, 1.5e-3 or 0x1.8p+2.
void Lexer::restOfFloat(const char* start, bool isHex) {
  if (isHex) {
    constexpr llvm::StringRef kTypeLetters = "HRKLM"; // half, bfloat, x86_fp80, fp128 and ppc_fp128
    next_ += kTypeLetters.contains(peek(1)) ? 2 : 1;
    skipWhile(kHex);
  }
  if (peek() == '.') {
    ++next_;
    skipWhile(isHex ? kHex : kDigit);
    const size_t exponentStart = peek(1) == '+' || peek(1) == '-' ? 2 : 1;
    if (llvm::toLower(peek()) == (isHex ? 'p' : 'e') && isOf(peek(exponentStart), kDigit)) {
      next_ += exponentStart;
      skipWhile(kDigit);
    }
  }
  finish(Token::kFloat, start);
}

/// After a sign: inf, qnan, or nan or snan with a payload in brackets.
void Lexer::specialFloat(const char* start) {
  skipWhile(kLetter);
  if (peek() == '(') {
    ++next_;
    skipWhile(kInWord);
    if (peek() == ')') ++next_;
  }
  finish(Token::kFloat, start);
}

/// A backslash and two hex digits are a byte, and two backslashes are one. Any other backslash stands for itself.
std::string_view Lexer::unescape(std::string_view raw) {
  if (raw.find('\\') == raw.npos) return raw;
  char* plain = arena_.Allocate<char>(raw.size());
  size_t length = 0;
  for (size_t at = 0; at < raw.size(); ++at) {
    const bool isEscape = raw[at] == '\\' && at + 1 < raw.size();
    if (isEscape && at + 2 < raw.size() && isOf(raw[at + 1], kHex) && isOf(raw[at + 2], kHex)) {
      plain[length++] = static_cast<char>(llvm::hexFromNibbles(raw[at + 1], raw[at + 2]));
      at += 2;
    } else {
      plain[length++] = raw[at];
      if (isEscape && raw[at + 1] == '\\') ++at;
    }
  }
  return {plain, length};
}

/// Takes what stands between the quote at `next_` and the one that closes it.
std::string_view Lexer::quoted() {
  const char* first = next_ + 1;
  next_ = pastString(next_);
  return unescape({first, static_cast<size_t>(next_ - 1 - first)});
}

void Lexer::string() {
  token.text = quoted();
  token.kind = Token::kString;
  if (peek() != ':') return;
  ++next_;
  token.kind = Token::kLabel;
  token.hash = hashOf(token.text);
}

/// A sigil, and then a number, a string or a plain name.
void Lexer::name(char kind) {
  const char* start = ++next_;
  if (isOf(peek(), kDigit)) {
    token.number = digits();
    token.isNumbered = true;
    return finish(kind, start);
  }
  if (peek() == '"') {
    token.text = quoted();
    token.kind = kind;
    token.hash = hashOf(token.text);
    if (token.text.find('\0') != token.text.npos) fault("a name cannot hold a zero byte");
    return;
  }
  const char* at = start;
  uint32_t hash = 0;
  for (; at != end_ && isOf(*at, kInName); ++at) hash = hashStep(hash, *at);
  if (at == start) fault("expected a name after '" + llvm::Twine(start[-1]) + "'");
  next_ = at;
  token.hash = hash;
  finish(kind, start);
}

/// Such a name has escapes without quotes. With no name or number, the '!' is a token by itself.
void Lexer::metadataName() {
  if (isOf(peek(1), kDigit)) return name(Token::kMetadata);
  const char* start = ++next_;
  for (skipWhile(kInName); peek() == '\\'; skipWhile(kInName)) ++next_;
  if (next_ == start) return finish('!', start - 1);
  finish(Token::kMetadata, start);
  token.text = unescape(token.text);
}

void Lexer::skipBrackets() {
  const char open = token.kind, close = open == '(' ? ')' : '}';
  const char* at = next_;
  for (size_t depth = 1; depth;) {
    while (at != end_ && !isOf(*at, kStructure)) ++at;
    if (at == end_) fault("this '" + llvm::Twine(open) + "' is never closed");
    depth += (*at == open) - (*at == close);
    at = pastItem(at);
  }
  next_ = at;
  advance();
}

void Lexer::skipField() {
  const char* at = begin_ + token.position;
  for (size_t depth = 0; at != end_; at = pastItem(at)) {
    const bool opens = *at == '(' || *at == '{', closes = *at == ')' || *at == '}';
    if (depth == 0 && (closes || *at == ',')) break;
    depth += opens - closes;
  }
  next_ = at;
  advance();
}

} // namespace burin::source::text
