// The tokens of LLVM's text. The input is read in place, and needs no zero at its end.
#pragma once

#include "import/text/words.h"

namespace burin::source::text {

struct Token {
  /// Punctuation is its own character.
  enum Kind : char {
    kEnd,
    kWord,
    kIntegerType, // number: its width
    kInteger,     // number: its low 64 bits
    kFloat,
    kString,
    kEllipsis,
    kDebugRecord,
    // These have a name or a number.
    kLabel,
    kLocal,
    kGlobal,
    kComdat,
    kMetadata,
    kAttributeGroup,
    kSummary,
  };

  char kind = kEnd;
  bool isNumbered = false;
  Word word;
  uint32_t position = 0;
  uint32_t hash = 0; // of a name
  uint64_t number = 0;
  std::string_view text; // a name or a string without its sigil, quotes and escapes; any other token as written
};

class Lexer {
public:
  Lexer(std::string_view text, llvm::BumpPtrAllocator& arena)
      : begin_(text.data()), end_(begin_ + text.size()), next_(begin_), arena_(arena) {}

  Token token;

  void advance();
  void seek(uint32_t position) {
    next_ = begin_ + position;
    advance();
  }

  /// The token is '(' or '{'. Goes past the one that closes it, with no look at what lies between.
  void skipBrackets();
  /// Goes to the next comma or closing bracket that is not within further brackets.
  void skipField();
  /// Whether a line ends between the two places.
  bool breaksLine(uint32_t from, uint32_t to) const {
    return std::string_view(begin_ + from, to - from).find_first_of("\r\n") != std::string_view::npos;
  }
  /// Where the token before this one ends.
  uint32_t previousEnd() const { return previousEnd_ - begin_; }

private:
  char peek(size_t ahead = 0) const { return ahead < static_cast<size_t>(end_ - next_) ? next_[ahead] : '\0'; }
  void finish(char kind, const char* start) {
    token.kind = kind;
    token.text = {start, static_cast<size_t>(next_ - start)};
  }
  [[noreturn]] void fault(const llvm::Twine& cause) const { reject(cause, token.position); }

  void skipWhile(uint8_t classes);
  const char* pastComment(const char* start) const;
  const char* pastString(const char* quote) const;
  inline const char* pastItem(const char* start) const;
  bool takeLabel(const char* start);
  void word();
  void number();
  void restOfFloat(const char* start, bool isHex);
  void specialFloat(const char* start);
  void name(char kind);
  void metadataName();
  void string();
  std::string_view quoted();
  uint64_t digits();
  std::string_view unescape(std::string_view raw);

  const char *begin_, *end_, *next_, *previousEnd_ = nullptr;
  llvm::BumpPtrAllocator& arena_;
};

} // namespace burin::source::text
