// Writes the man page and the shell completions from the option table. Each file's extension says which it is.
#include "burin/burin.h"
#include "driver/options.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace {

using burin::FlagHelp;
using llvm::raw_ostream;
using llvm::StringRef;

/// With a backslash before each of `special`.
std::string escaped(StringRef text, StringRef special) {
  std::string result;
  for (const char c : text) result.append(special.contains(c) ? "\\" : "") += c;
  return result;
}

void writeManPage(raw_ostream& out) {
  const auto roff = [](StringRef text) { return escaped(text, "-"); };
  out << ".TH BURIN 1 \"\" \"burin " << burin_version() << "\"\n.SH NAME\nburin \\- " << roff(burin::kSummary)
      << "\n.SH SYNOPSIS\n.B burin\n"
      << roff(burin::kSynopsis) << "\n.SH DESCRIPTION\n"
      << roff(burin::kDescription) << ".SH OPTIONS\n";
  for (const FlagHelp& flag : burin::describeFlags(false))
    out << ".TP\n\\fB" << roff(flag.spelling + flag.separator) << "\\fI" << roff(flag.value) << "\\fR\n"
        << roff(flag.help) << '\n';
  out << ".SH EXIT STATUS\n" << burin::kExitStatuses << '\n';
}

void writeBash(raw_ostream& out) {
  out << "_burin() {\n"
         "  local word=$2 flag=$3 words=\n"
         "  [[ $word == = ]] && word=\n"
         "  [[ $flag == = ]] && flag=${COMP_WORDS[COMP_CWORD - 2]}\n"
         "  case $flag in\n";
  std::string spellings;
  for (const FlagHelp& flag : burin::describeFlags(false)) {
    spellings += flag.spelling + ' ';
    if (!flag.choices.empty()) out << "  " << flag.spelling << ") words='" << llvm::join(flag.choices, " ") << "' ;;\n";
  }
  out << "  *) [[ $word == -* ]] && words='" << spellings
      << "' ;;\n"
         "  esac\n"
         "  COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n"
         "}\n"
         "complete -o default -F _burin burin\n";
}

void writeZsh(raw_ostream& out) {
  out << "#compdef burin\n_arguments";
  for (const FlagHelp& flag : burin::describeFlags(false)) {
    out << " \\\n  \"*" << flag.spelling
        << (flag.value.empty()      ? ""
            : flag.separator == "=" ? "="
                                    : "+")
        << '[' << escaped(flag.help, "[]:") << ']';
    if (!flag.value.empty())
      out << ':' << flag.value << ':' << (flag.value == "FILE" ? "_files" : '(' + llvm::join(flag.choices, " ") + ')');
    out << '"';
  }
  out << " \\\n  '*:input:_files'\n";
}

void writeFish(raw_ostream& out) {
  for (const FlagHelp& flag : burin::describeFlags(false)) {
    const StringRef name = StringRef(flag.spelling).ltrim('-');
    out << "complete -c burin " << (flag.spelling[1] == '-' ? "-l " : name.size() == 1 ? "-s " : "-o ") << name;
    if (!flag.value.empty()) out << (flag.value == "FILE" ? " -r" : " -x -a '" + llvm::join(flag.choices, " ") + "'");
    out << " -d '" << escaped(flag.help, "'") << "'\n";
  }
}

constexpr std::pair<StringRef, void (*)(raw_ostream&)> kWriters[] = {
    {".1", writeManPage}, {".bash", writeBash}, {".zsh", writeZsh}, {".fish", writeFish}};

} // namespace

int main(int count, char** arguments) {
  for (const StringRef path : std::span(arguments, count).subspan(1)) {
    std::error_code error;
    llvm::raw_fd_ostream out(path, error);
    if (error) {
      llvm::errs() << path << ": " << error.message() << '\n';
      return 1;
    }
    for (const auto& [extension, write] : kWriters)
      if (path.ends_with(extension)) write(out);
  }
}
