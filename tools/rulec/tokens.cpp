#include "rulec/tokens.h"

#include "rulec/vocabulary.h"

#include <algorithm>
#include <cctype>

namespace burin::rulec {
namespace {

bool isDigit(char c) { return std::isdigit(static_cast<unsigned char>(c)); }
bool isNameChar(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '.' || c == '$'; }

size_t nameEnd(std::string_view text, size_t at) {
  while (at < text.size() && isNameChar(text[at])) {
    if (text.substr(at, 2) == "${") at = std::min(text.find_first_of("}\n", at), text.size() - 1);
    ++at;
  }
  return at;
}

size_t numberEnd(std::string_view text, size_t start) {
  const char exponent = text.substr(start, 2) == "0x" ? 'p' : 'e';
  size_t at = nameEnd(text, start);
  if (text[at - 1] == exponent && at < text.size() && (text[at] == '-' || text[at] == '+')) at = nameEnd(text, at + 1);
  return at;
}

Tokens tokenize(std::string_view text) {
  static constexpr std::string_view kPairs[] = {"=>", "==", "!=", "<=", ">=", "<<", ">>"};
  Tokens tokens;
  int line = 1;
  for (size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (c == '#') {
      at = text.find('\n', at);
      continue;
    }
    if (std::isspace(static_cast<unsigned char>(c))) {
      line += c == '\n';
      ++at;
      continue;
    }
    Token token{Token::Kind::Symbol, {}, line, tokens.empty() || tokens.back().line != line};
    size_t end = at + 1;
    if (isDigit(c)) {
      token.kind = Token::Kind::Number;
      end = numberEnd(text, at);
    } else if (isNameChar(c)) {
      token.kind = Token::Kind::Name;
      end = nameEnd(text, at);
    } else if (const size_t close = c == '"' ? text.find_first_of("\"\n", at + 1) : at;
               close != at && close < text.size() && text[close] == '"') {
      token.kind = Token::Kind::String;
      end = close + 1;
    } else if (std::ranges::count(kPairs, text.substr(at, 2))) {
      end = at + 2;
    }
    token.text = token.kind == Token::Kind::String ? text.substr(at + 1, end - at - 2) : text.substr(at, end - at);
    tokens.push_back(std::move(token));
    at = end;
  }
  return tokens;
}

/// `select` is also an operation, but then no name follows it.
bool startsItem(const Tokens& tokens, size_t at) {
  const std::string& word = tokens[at].text;
  return tokens[at].kind == Token::Kind::Name && (word == "def" || findRuleKind(word)) && at + 1 < tokens.size() &&
         tokens[at + 1].kind == Token::Kind::Name && !tokens[at + 1].startsLine;
}

using Substitution = std::map<std::string, Tokens>;

Tokens takeItem(Cursor& cursor) {
  Tokens item;
  if (cursor.at("-")) item.push_back(cursor.take());
  if (cursor.peek().kind != Token::Kind::Name && cursor.peek().kind != Token::Kind::Number)
    cursor.failExpecting("a name or a number");
  item.push_back(cursor.take());
  return item;
}

std::vector<Substitution> readBinding(Cursor& cursor) {
  const bool isTuple = cursor.accept("(");
  std::vector<std::string> names;
  do names.push_back(cursor.expectName("a name to bind"));
  while (isTuple && cursor.accept(","));
  if (isTuple) cursor.expect(")");
  cursor.expect("in");

  std::vector<Substitution> rows;
  do {
    Substitution& row = rows.emplace_back();
    if (isTuple) cursor.expect("(");
    for (const std::string& name : names) {
      if (&name != names.data()) cursor.expect(",");
      row[name] = takeItem(cursor);
    }
    if (isTuple) cursor.expect(")");
  } while (cursor.accept(","));
  return rows;
}

std::string spell(const Tokens& tokens) {
  std::string text;
  for (const Token& token : tokens) text += token.text;
  return text;
}

/// Replaces each `$X` and `${X}` in a name.
std::string splice(const Token& token, const Substitution& substitution) {
  std::string text = token.text;
  for (size_t at = 0; (at = text.find('$')) != std::string::npos;) {
    const bool braced = text[at + 1] == '{';
    const size_t first = at + 1 + braced;
    const size_t end = std::min(text.find_first_of(braced ? "}" : "_.$", first), text.size());
    const auto found = substitution.find(text.substr(first, end - first));
    if (found == substitution.end())
      throw Error{token.line, "no `for` binds '" + text.substr(first, end - first) + "' in '" + token.text + "'"};
    text.replace(at, end + braced - at, spell(found->second));
  }
  return text;
}

Tokens substitute(const Tokens& tokens, const Substitution& substitution) {
  Tokens result;
  for (const Token& token : tokens) {
    const auto found = token.kind == Token::Kind::Name ? substitution.find(token.text) : substitution.end();
    if (found != substitution.end()) {
      for (const Token& part : found->second) result.push_back({part.kind, part.text, token.line, token.startsLine});
      continue;
    }
    result.push_back(token);
    if (token.kind == Token::Kind::Name) result.back().text = splice(token, substitution);
  }
  return result;
}

} // namespace

void Errors::add(const std::string& file, int line, const std::string& message) {
  std::string text = file + ":" + std::to_string(line) + ": " + message;
  if (!std::ranges::count(messages_, text)) messages_.push_back(std::move(text));
}

Cursor::Cursor(Tokens tokens) : tokens_(std::move(tokens)) {
  tokens_.push_back({Token::Kind::End, "", tokens_.empty() ? 0 : tokens_.back().line});
}

const Token& Cursor::take() { return atEnd() ? peek() : tokens_[at_++]; }

bool Cursor::accept(std::string_view text) {
  if (!at(text)) return false;
  ++at_;
  return true;
}

void Cursor::expect(std::string_view text) {
  if (!accept(text)) failExpecting("'" + std::string(text) + "'");
}

const std::string& Cursor::expectName(std::string_view what) {
  if (peek().kind != Token::Kind::Name) failExpecting(what);
  return take().text;
}

Tokens Cursor::takeRest() {
  Tokens rest;
  while (!atEnd()) rest.push_back(take());
  return rest;
}

void Cursor::failExpecting(std::string_view what) const {
  throw Error{peek().line,
              "expected " + std::string(what) + ", found " + (atEnd() ? "the end" : "'" + peek().text + "'")};
}

std::vector<Tokens> splitItems(const std::string& file, std::string_view text, Errors& errors) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  const Tokens tokens = tokenize(text);
  if (!tokens.empty() && !startsItem(tokens, 0))
    errors.add(file, tokens[0].line, "expected `rule`, `lower`, `select` or `def`, and a name");
  std::vector<Tokens> items;
  for (size_t at = 0; at < tokens.size(); ++at) {
    if (startsItem(tokens, at)) items.push_back({tokens[at++]});
    if (!items.empty()) items.back().push_back(tokens[at]);
  }
  return items;
}

std::vector<Instance> expandBindings(Cursor& cursor) {
  std::vector<Substitution> choices(1);
  while (cursor.accept("for")) {
    const std::vector<Substitution> rows = readBinding(cursor);
    std::vector<Substitution> product;
    for (const Substitution& choice : choices)
      for (const Substitution& row : rows) {
        Substitution& both = product.emplace_back(choice);
        for (const auto& [name, item] : row) both[name] = substitute(item, choice);
      }
    choices = std::move(product);
  }

  const Tokens rest = cursor.takeRest();
  std::vector<Instance> instances;
  for (Substitution& choice : choices) {
    Instance& instance = instances.emplace_back();
    for (const auto& [name, item] : choice) {
      instance.label += (instance.label.empty() ? "" : " ") + name + "=" + spell(item);
      if (findTypeClass(spell(item))) instance.typeClasses[name] = spell(item);
    }
    for (const auto& [name, typeClass] : instance.typeClasses) choice.erase(name);
    instance.tokens = substitute(rest, choice);
  }
  return instances;
}

} // namespace burin::rulec
