#include "driver/messages.h"

#include <llvm/ADT/StringExtras.h>

namespace burin {
namespace {

// ANSI escape sequences. All the colours are bold.
constexpr const char *kRed = "\33[1;31m", *kMagenta = "\33[1;35m", *kCyan = "\33[1;36m", *kPlain = "\33[0m";
constexpr unsigned char kDelete = 0x7f;

struct Label {
  const char *text, *colour;
};

Label labelOf(Severity severity) {
  switch (severity) {
  case Severity::Note: return {"note:", kCyan};
  case Severity::Warning: return {"warning:", kMagenta};
  case Severity::Internal: return {"internal error:", kRed};
  default: return {"error:", kRed};
  }
}

} // namespace

std::string safeLine(std::string_view text) {
  constexpr size_t kMaxLength = 2000;
  std::string safe;
  for (const unsigned char c : text.substr(0, kMaxLength)) {
    if ((c < ' ' && c != '\t') || c == kDelete)
      safe += {'\\', llvm::hexdigit(c >> 4), llvm::hexdigit(c & 15)};
    else
      safe += static_cast<char>(c);
  }
  return safe + (text.size() > kMaxLength ? "...\n" : "\n");
}

std::string formatDiagnostic(const Diagnostic& diagnostic, bool inColour) {
  std::string head = diagnostic.file.empty() ? "burin" : diagnostic.file;
  if (diagnostic.line) head += ':' + std::to_string(diagnostic.line);
  if (diagnostic.line && diagnostic.column) head += ':' + std::to_string(diagnostic.column);
  const Label label = labelOf(diagnostic.severity);
  std::string text = safeLine(head + ':');
  text.back() = ' '; // in place of the newline
  text += inColour ? std::string(label.colour) + label.text + kPlain : label.text;
  text += ' ' + safeLine(diagnostic.cause);
  if (!diagnostic.function.empty()) text += safeLine("  in:  @" + diagnostic.function);
  if (!diagnostic.instruction.empty()) text += safeLine("  at:  " + diagnostic.instruction);
  if (!diagnostic.mend.empty()) text += safeLine("  fix: " + diagnostic.mend);
  return text;
}

} // namespace burin
