#include "judges/recipe.h"

#include <algorithm>
#include <charconv>
#include <sstream>

namespace burin::emulator {
namespace {

using enum Element::Kind;
using std::string_view;

constexpr std::pair<string_view, Element> kElements[] = {
    {"char", {Integer, 1}}, {"uchar", {Integer, 1}}, {"short", {Integer, 2}}, {"ushort", {Integer, 2}},
    {"int", {Integer, 4}},  {"uint", {Integer, 4}},  {"long", {Integer, 8}},  {"ulong", {Integer, 8}},
    {"half", {Float, 2}},   {"float", {Float, 4}},   {"double", {Float, 8}},  {"bfloat", {Bfloat, 2}},
};

/// What comes before and after the first separator.
std::pair<string_view, string_view> split(string_view text, string_view separator) {
  size_t at = std::min(text.find(separator), text.size());
  return {text.substr(0, at), text.substr(std::min(at + separator.size(), text.size()))};
}

template <class T>
T number(string_view text) {
  T value{};
  auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end()) fault("not a number: " + std::string(text));
  return value;
}

std::array<u32, 3> shape(string_view text) {
  std::array<u32, 3> sizes{1, 1, 1};
  for (u32& size : sizes) {
    if (text.empty()) break;
    auto [first, rest] = split(text, ",");
    size = number<u32>(first), text = rest;
  }
  if (!text.empty() || std::ranges::min(sizes) < 1 || std::ranges::max(sizes) > 65535)
    fault("a shape is up to three sizes from 1 to 65535");
  return sizes;
}

Field parseNumberField(string_view word) {
  auto [type, range] = split(word, "=");
  std::optional<Element> element = findElement(type);
  if (!element) fault("unknown type or setting " + std::string(type));
  if (range.empty()) return {*element};
  auto [least, most] = split(range, "..");
  std::array bounds{number<double>(least), number<double>(most.empty() ? least : most)};
  bool fits = element->kind != Integer || (bounds[0] >= -0x1p53 && bounds[1] <= 0x1p53);
  if (!(bounds[0] <= bounds[1]) || !fits) fault("the range " + std::string(range) + " is empty or too wide");
  return {*element, bounds};
}

bool parseSetting(string_view word, Recipe& recipe) {
  auto [name, value] = split(word, "=");
  if (name == "group") return recipe.group = shape(value), true;
  if (name == "groups") return recipe.groups = shape(value), true;
  if (name == "sample") return recipe.sample = number<u32>(value), true;
  if (name == "trials") return recipe.trials = number<u32>(value), true;
  if (name == "lds") return recipe.ldsBytes = number<u32>(value), true;
  return false;
}

class Parser {
public:
  void take(string_view word) {
    if (word.ends_with(':')) {
      finish();
      recipe_ = &(recipes[std::string(word.substr(0, word.size() - 1))] = {});
      return;
    }
    if (!recipe_) fault("a kernel's name and a colon must come first");
    if (parseSetting(word, *recipe_)) return;
    if (word.starts_with('[')) {
      finish();
      recipe_->fields.push_back({{Integer, 8}});
      inBuffer_ = true;
      word.remove_prefix(1);
    }
    bool closes = inBuffer_ && word.ends_with(']');
    word.remove_suffix(closes);
    (inBuffer_ ? recipe_->fields.back().pointee : recipe_->fields).push_back(parseNumberField(word));
    if (closes) inBuffer_ = false;
  }

  void finish() const {
    if (inBuffer_) fault("a ] is missing");
  }

  std::map<std::string, Recipe> recipes;

private:
  Recipe* recipe_ = nullptr;
  bool inBuffer_ = false;
};

} // namespace

std::optional<Element> findElement(string_view name) {
  for (auto [known, element] : kElements)
    if (name == known) return element;
  return std::nullopt;
}

std::map<std::string, Recipe> parseRecipes(const std::string& text) {
  Parser parser;
  unsigned lineNumber = 0;
  try {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
      ++lineNumber;
      std::istringstream words(line.substr(0, line.find('#')));
      for (std::string word; words >> word;) parser.take(word);
    }
    parser.finish();
  } catch (const Fault& error) {
    fault("line " + std::to_string(lineNumber) + ": " + error.what());
  }
  return parser.recipes;
}

} // namespace burin::emulator
