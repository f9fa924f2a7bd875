// A command line: the user's, or that of a job which clang's driver would run.
#pragma once

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace burin::hip {

using llvm::StringRef;

struct Command {
  std::vector<std::string> words; ///< The program comes first.

  /// The program's name, without its folder.
  StringRef tool() const;
  bool has(StringRef word) const { return llvm::is_contained(words, word); }
  /// The last word that starts so, or nothing.
  StringRef find(StringRef prefix) const;
  /// The word after each use of the flag.
  std::vector<StringRef> values(StringRef flag) const;
  /// The word after its last use, or nothing.
  StringRef value(StringRef flag) const;
  void setValue(StringRef flag, StringRef value);
  void removeAll(StringRef prefix);
  /// With one more flag ahead of the others, where it is neither the value of one nor an argument of a launcher.
  Command withFlag(StringRef flag) const;

  // The rest is for jobs of clang's front end.
  bool isFrontEnd() const { return words.size() > 1 && words[1] == "-cc1"; }
  void addToFrontEnd(StringRef flag) { words.insert(words.begin() + 2, flag.str()); }
  StringRef input() const { return words.back(); }
  StringRef output() const { return value("-o"); }
  /// The flag that says what the job makes, such as -emit-obj.
  StringRef action() const;
  /// The same job, to make something else.
  Command making(StringRef action, StringRef output) const;
};

/// The jobs in what `clang -###` prints.
std::vector<Command> parseJobs(StringRef listing);

} // namespace burin::hip
