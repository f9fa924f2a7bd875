// Other programs and temporary files. Neither outlives this process, even when it is told to end by a signal.
#pragma once

#include "command.h"

namespace burin::hip {

/// Makes the temporary folder and starts to watch for signals. The rest needs it.
void startSession();

/// A new name in the temporary folder.
std::string temporaryFile(StringRef extension);

/// Runs a program to its end, with its temporary files among ours. Gives its exit status as a shell would.
int run(const Command& command);

struct Captured {
  int status = 0;
  std::string output, errors;

  /// Prints what the program would have.
  void replay() const;
};
Captured capture(const Command& command);

/// Lets standard input be read again after rewindInput().
void keepInput();
void rewindInput();

/// Leaves the process to another program, with the environment and the signal mask that it began with.
[[noreturn]] void become(const Command& command);
[[noreturn]] void finish(int status);

/// Prints a line that starts with this command's name.
void say(const llvm::Twine& message);
[[noreturn]] void fail(const llvm::Twine& cause, int status = 1);

} // namespace burin::hip
