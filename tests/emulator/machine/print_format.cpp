#include "machine/print_format.h"

#include "machine/floats.h"

#include <algorithm>
#include <cstdio>

namespace burin::emulator {
namespace {

using std::string_view;

template <class T>
std::string printed(const std::string& specifier, T value) {
  int length = std::snprintf(nullptr, 0, specifier.c_str(), value);
  if (length < 0) fault("the format " + specifier + " cannot be printed");
  std::string text(length, 0);
  std::snprintf(text.data(), text.size() + 1, specifier.c_str(), value);
  return text;
}

/// Takes the leading characters that are among these.
string_view takeAny(string_view& text, string_view characters) {
  string_view taken = text.substr(0, text.find_first_not_of(characters));
  text.remove_prefix(taken.size());
  return taken;
}

u64 bitsIn(std::span<const u8> bytes) {
  u64 bits = 0;
  std::memcpy(&bits, bytes.data(), std::min(bytes.size(), sizeof bits));
  return bits;
}

/// `start` is the specifier up to its precision.
std::string printNumber(const std::string& start, string_view length, char conversion, std::span<const u8> bytes) {
  u64 bits = bitsIn(bytes);
  if (string_view("aAeEfFgG").find(conversion) != string_view::npos)
    return printed(start + conversion, bytes.size() == 2   ? fromHalfBits(bits)
                                       : bytes.size() == 4 ? fromBits<float>(bits)
                                                           : fromBits<double>(bits));
  if (conversion == 'c') return printed(start + 'c', int(bits));
  if (conversion == 'p') return printed(start + 's', hex(bits).c_str());
  if (string_view("diouxX").find(conversion) == string_view::npos) fault("a printf format has an unknown conversion");
  unsigned width = length == "hh" ? 8 : length == "h" ? 16 : length.empty() || length == "hl" ? 32 : 64;
  bool isSigned = conversion == 'd' || conversion == 'i';
  return printed(start + "ll" + conversion,
                 static_cast<unsigned long long>(isSigned ? signExtend(bits, width) : field(bits, 0, width)));
}

/// Takes the specifier that follows a percent sign.
std::string printArgument(string_view& format, const NextArgument& next) {
  std::string start = "%";
  for (char c : takeAny(format, "-+ #.*0123456789"))
    start += c == '*' ? std::to_string(i32(bitsIn(next(false)))) : std::string(1, c);
  unsigned elements = takeAny(format, "v").empty() ? 1 : 0;
  for (char digit : takeAny(format, "0123456789")) elements = 10 * elements + digit - '0';
  string_view length = takeAny(format, "hljzt");
  if (format.empty() || !elements) fault("a printf format is malformed");
  char conversion = format[0];
  format.remove_prefix(1);
  if (conversion == '%') return "%";
  std::span<const u8> bytes = next(conversion == 's');
  if (conversion == 's') return printed(start + 's', std::string(bytes.begin(), bytes.end()).c_str());
  std::string text;
  // Three elements take the room of four.
  for (size_t i = 0, size = bytes.size() / std::bit_ceil(elements); i < elements; ++i)
    text += (i ? "," : "") + printNumber(start, length, conversion, bytes.subspan(i * size, size));
  return text;
}

} // namespace

std::string printFormat(string_view format, const NextArgument& next) {
  std::string text;
  for (size_t at; (at = format.find('%')) != format.npos;) {
    text += format.substr(0, at);
    format.remove_prefix(at + 1);
    text += printArgument(format, next);
  }
  return text += format;
}

} // namespace burin::emulator
