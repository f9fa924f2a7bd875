#include "import/loader.h"

#include "import/bitcode/reader.h"
#include "import/source/typing.h"
#include "import/text/reader.h"

#include <llvm/Support/ConvertUTF.h>

namespace burin::import {
namespace {

using source::Failure;
using source::kNowhere;

constexpr size_t kMaxQuoted = 200; // bytes of a line or a name, in a message
constexpr llvm::StringRef kUtf8ByteOrderMark = "\xEF\xBB\xBF";

/// The start of a line, for a message. Empty if it holds control characters.
std::string excerpt(llvm::StringRef line) {
  const std::string shown = line.take_front(2 * kMaxQuoted).trim().take_front(kMaxQuoted).str();
  if (llvm::any_of(shown, [](unsigned char letter) { return letter < ' ' && letter != '\t'; })) return {};
  return shown.size() == kMaxQuoted ? shown + "..." : shown;
}

/// A fault in such a file may be something that its release allows.
bool mayBeNewer(const source::File& file) { return file.reader && file.reader->producer().isNewer(); }

/// Whether the input may be valid, so that the failure is burin's limit.
bool isRefusal(const Failure& failure, const source::File& file) {
  return failure.kind == Failure::Kind::Unsupported || (failure.kind == Failure::Kind::Malformed && mayBeNewer(file));
}

} // namespace

void Loader::open(source::File& file, std::string_view bytes) {
  if (options_.open) {
    file.reader = options_.open(input, file, bytes);
    return;
  }
  if (source::bitcode::isBitcode(bytes)) {
    file.reader = source::bitcode::open(input, file, bytes);
    return;
  }
  llvm::StringRef text = bytes;
  text.consume_front(kUtf8ByteOrderMark);
  const auto reject = [&](const char* cause, const char* mend) {
    diagnostics_.add({.severity = Severity::Invalid, .cause = cause, .mend = mend, .file = std::string(file.name)});
  };
  if (llvm::hasUTF16ByteOrderMark({text.data(), text.size()}))
    reject("the text is in UTF-16", "save it as UTF-8");
  else if (text.contains('\0'))
    reject("this is neither LLVM bitcode nor LLVM IR text: it holds a zero byte", "");
  else
    file.reader = source::text::open(input, file, text);
}

bool Loader::readFile(Source source) {
  if (!checkSize(source, diagnostics_)) return false;
  source::File& file = input.files.emplace_back();
  file.name = source.name;
  input.budget.allowFor(source.bytes.size());
  const source::Symbol* suspect = nullptr;
  try {
    open(file, source.bytes);
    if (!file.reader) return false;
    file.reader->readDeclarations();
    for (const source::Symbol* symbol : file.symbols) {
      suspect = symbol;
      checkSymbol(input, *symbol);
    }
  } catch (Failure& failure) {
    if (failure.position == kNowhere && file.reader)
      failure.position = suspect ? suspect->position : file.reader->position();
    report(failure, file, suspect);
    return false;
  }
  warnOfAttributes(file);
  return true;
}

std::optional<Failure> Loader::tryToRead(source::Symbol& function) {
  function.wasRead = true;
  try {
    body.begin(function);
    function.file->reader->readBody(function, body);
    checkFlow(body, flow);
  } catch (Failure& failure) {
    if (body.suspect != kNowhere) failure.position = body.instructions[body.suspect].position;
    if (failure.position == kNowhere) failure.position = function.file->reader->position();
    return std::move(failure);
  }
  warnOfAttributes(*function.file);
  return std::nullopt;
}

bool Loader::readBody(source::Symbol& function) {
  const std::optional<Failure> failure = tryToRead(function);
  if (failure) report(*failure, *function.file, &function);
  return !failure;
}

void Loader::checkBody(source::Symbol& function) {
  const std::optional<Failure> failure = tryToRead(function);
  if (failure && !isRefusal(*failure, *function.file)) report(*failure, *function.file, &function);
}

void Loader::warnOfAttributes(source::File& file) {
  for (const std::string& name : file.unknownAttributes)
    diagnostics_.add({.severity = Severity::Warning,
                      .cause = "the attribute " + name + " is not known, and is ignored",
                      .file = std::string(file.name)});
  file.unknownAttributes.clear();
}

Loader::Line Loader::lineAt(const source::File& file, uint32_t position) {
  const std::string_view text = file.reader->text();
  std::vector<uint32_t>& starts = lineStarts_[&file];
  if (starts.empty()) {
    starts.push_back(0);
    for (uint32_t at = 0; at < text.size(); ++at)
      if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"))) starts.push_back(at + 1);
  }
  const auto next = std::ranges::upper_bound(starts, position);
  const uint32_t start = next[-1], end = next != starts.end() ? *next : text.size();
  return {.number = static_cast<uint32_t>(next - starts.begin()),
          .column = position - start + 1,
          .text = text.substr(start, end - start)};
}

std::string Loader::quote(const source::Instruction& instruction) {
  if (instruction.position == kNowhere) return spell(body, instruction);
  const Line line = lineAt(*body.function->file, instruction.position);
  return excerpt(line.text.substr(line.column - 1));
}

std::string Loader::blameRelease(const source::File& file) {
  if (!mayBeNewer(file)) return {};
  return " (this IR is from " + file.reader->producer().name + ", and burin knows releases up to " +
         std::to_string(source::kNewestRelease) + ")";
}

void Loader::report(const Failure& failure, const source::File& file, const source::Symbol* symbol) {
  Diagnostic diagnostic{.severity = Severity::Invalid, .file = std::string(file.name)};
  if (isRefusal(failure, file)) {
    diagnostic.severity = Severity::Unsupported;
    diagnostic.cause = failure.cause + blameRelease(file);
  } else if (failure.kind == Failure::Kind::Damaged) {
    diagnostic.cause = "cannot read the bitcode: " + failure.cause;
    diagnostic.mend = "the file may be truncated or damaged";
  } else {
    diagnostic.cause = "not valid LLVM IR: " + failure.cause;
  }
  if (symbol && symbol->isFunction()) diagnostic.function = symbol->name.substr(0, kMaxQuoted);
  if (failure.position != kNowhere) {
    const Line line = lineAt(file, failure.position);
    diagnostic.line = line.number;
    diagnostic.column = line.column;
    diagnostic.instruction = excerpt(line.text);
  } else if (symbol && symbol == body.function && body.suspect != kNowhere) {
    diagnostic.instruction = spell(body, body.instructions[body.suspect]);
  } else if (symbol && !symbol->isFunction()) {
    diagnostic.instruction = '@' + std::string(symbol->name.substr(0, kMaxQuoted));
  }
  diagnostics_.add(std::move(diagnostic));
}

} // namespace burin::import
