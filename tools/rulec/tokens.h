// Rule files as tokens, cut into items, with each `for` written out.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace burin::rulec {

struct Token {
  enum class Kind : uint8_t { End, Name, Number, String, Symbol };

  Kind kind = Kind::End;
  std::string text;
  int line = 0;
  bool startsLine = false;
};
using Tokens = std::vector<Token>;

/// Thrown to abandon one item. The others are still read, so that all errors come at once.
struct Error {
  int line;
  std::string message;
};

class Errors {
public:
  /// Repeats are dropped: each instance of a rule tends to make the same mistake.
  void add(const std::string& file, int line, const std::string& message);
  const std::vector<std::string>& messages() const { return messages_; }
  bool empty() const { return messages_.empty(); }

private:
  std::vector<std::string> messages_;
};

class Cursor {
public:
  explicit Cursor(Tokens tokens);

  const Token& peek(size_t ahead = 0) const { return tokens_[std::min(at_ + ahead, tokens_.size() - 1)]; }
  bool at(std::string_view text, size_t ahead = 0) const {
    return peek(ahead).kind != Token::Kind::String && peek(ahead).text == text;
  }
  bool atEnd() const { return peek().kind == Token::Kind::End; }
  const Token& take();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  const std::string& expectName(std::string_view what);
  Tokens takeRest();
  [[noreturn]] void failExpecting(std::string_view what) const;

private:
  Tokens tokens_;
  size_t at_ = 0;
};

/// Each item starts with its keyword.
std::vector<Tokens> splitItems(const std::string& file, std::string_view text, Errors& errors);

/// An item under one choice of its `for` bindings.
struct Instance {
  Tokens tokens;
  std::map<std::string, std::string> typeClasses; // of the type variables
  std::string label;                              // such as "T=i32"
};

/// Reads any `for` clauses at the cursor, and applies them to all that follows.
std::vector<Instance> expandBindings(Cursor& cursor);

} // namespace burin::rulec
