#include "command.h"

#include <llvm/Support/Path.h>

namespace burin::hip {
namespace {

constexpr StringRef kActions[] = {"-E", "-fsyntax-only", "-emit-llvm", "-emit-llvm-bc", "-S", "-emit-obj"};

/// Takes a word from after its opening quote to after its closing one. It may be empty, or span lines.
std::string takeQuoted(StringRef& text) {
  std::string word;
  for (; !text.empty() && !text.consume_front("\""); text = text.substr(1)) {
    text.consume_front("\\");
    word += text.take_front();
  }
  return word;
}

} // namespace

StringRef Command::tool() const { return llvm::sys::path::filename(words.front()); }

StringRef Command::find(StringRef prefix) const {
  for (const StringRef word : llvm::reverse(words))
    if (word.starts_with(prefix)) return word;
  return {};
}

std::vector<StringRef> Command::values(StringRef flag) const {
  std::vector<StringRef> found;
  for (size_t i = 1; i < words.size(); ++i)
    if (words[i - 1] == flag) found.emplace_back(words[i]);
  return found;
}

StringRef Command::value(StringRef flag) const {
  const std::vector<StringRef> all = values(flag);
  return all.empty() ? StringRef() : all.back();
}

void Command::setValue(StringRef flag, StringRef value) {
  for (size_t i = 1; i < words.size(); ++i)
    if (words[i - 1] == flag) words[i] = value.str();
}

void Command::removeAll(StringRef prefix) {
  std::erase_if(words, [&](StringRef word) { return word.starts_with(prefix); });
}

Command Command::withFlag(StringRef flag) const {
  Command result = *this;
  const auto isFlag = [](StringRef word) { return word.starts_with("-") || word.starts_with("@"); };
  result.words.insert(std::find_if(result.words.begin() + 1, result.words.end(), isFlag), flag.str());
  return result;
}

StringRef Command::action() const {
  for (const StringRef word : llvm::reverse(words))
    if (llvm::is_contained(kActions, word)) return word;
  return {};
}

Command Command::making(StringRef newAction, StringRef newOutput) const {
  Command result = *this;
  std::ranges::replace(result.words, action().str(), newAction.str());
  result.setValue("-o", newOutput);
  return result;
}

std::vector<Command> parseJobs(StringRef listing) {
  std::vector<Command> jobs;
  for (; !listing.empty(); listing = listing.split('\n').second) {
    Command job;
    while (listing.consume_front(" \"")) job.words.push_back(takeQuoted(listing));
    if (!job.words.empty()) jobs.push_back(std::move(job));
  }
  return jobs;
}

} // namespace burin::hip
