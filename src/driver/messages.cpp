#include "driver/messages.h"

#include <llvm/ADT/StringExtras.h>

namespace burin {
namespace {

struct Label {
  const char *text, *colour;
};

Label labelOf(Severity severity) {
  switch (severity) {
  case Severity::Note: return {"note:", "36"};
  case Severity::Warning: return {"warning:", "35"};
  case Severity::Internal: return {"internal error:", "31"};
  default: return {"error:", "31"};
  }
}

} // namespace

std::string safeLine(std::string_view text) {
  constexpr size_t kMaxLength = 2000;
  std::string safe;
  for (const unsigned char c : text.substr(0, kMaxLength)) {
    if ((c < ' ' && c != '\t') || c == 0x7f)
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
  text.back() = ' ';
  text += inColour ? std::string("\33[1;") + label.colour + 'm' + label.text + "\33[0m" : label.text;
  text += ' ' + safeLine(diagnostic.cause);
  if (!diagnostic.function.empty()) text += safeLine("  in:  @" + diagnostic.function);
  if (!diagnostic.instruction.empty()) text += safeLine("  at:  " + diagnostic.instruction);
  if (!diagnostic.mend.empty()) text += safeLine("  fix: " + diagnostic.mend);
  return text;
}

} // namespace burin
