// Damage to a file, as chance would have it.
#pragma once

#include <random>
#include <string>
#include <vector>

namespace burin::oracle {

class Mutator {
public:
  explicit Mutator(unsigned seed) : random_(seed) {}

  /// Makes one change.
  std::string operator()(std::string bytes) {
    const bool isText = bytes.find('\0') == bytes.npos;
    if (!bytes.empty()) isText&& below(8) ? edit(bytes) : corrupt(bytes);
    return bytes;
  }

private:
  struct Range {
    size_t first, size;
  };

  size_t below(size_t limit) { return random_() % limit; }

  void corrupt(std::string& bytes) {
    const size_t at = below(bytes.size());
    switch (below(12)) {
    case 0: return bytes.resize(at / 4 * 4);
    case 1: bytes.replace(at, 4, bytes.substr(below(bytes.size()), 4)); return;
    case 2: bytes[at] = static_cast<char>(random_()); return;
    default: bytes[at] = static_cast<char>(bytes[at] ^ 1 << below(8));
    }
  }

  /// The text between two separators, around some place.
  Range piece(const std::string& text, const char* separators) {
    const size_t at = below(text.size()), first = text.find_last_of(separators, at) + 1;
    return {first, std::min(text.find_first_of(separators, first), text.size()) - first};
  }

  /// Most edits leave the syntax whole, so that the checks of types and flow are reached.
  void edit(std::string& text) {
    const bool takesLines = below(4) == 0;
    const char* separators = takesLines ? "\n" : " \n,()[]<>";
    const Range place = piece(text, separators);
    Range other = piece(text, separators);
    const auto isAlike = [&] { return other.size && place.size && text[other.first] == text[place.first]; };
    for (size_t tries = below(2) * 20; tries && !isAlike(); --tries) other = piece(text, separators);
    const std::string taken = text.substr(other.first, other.size);
    switch (below(5)) {
    case 0: text.erase(place.first, place.size); return;
    case 1: text.insert(place.first, taken + (takesLines ? '\n' : ' ')); return;
    default: text.replace(place.first, place.size, taken);
    }
  }

  std::mt19937 random_;
};

} // namespace burin::oracle
