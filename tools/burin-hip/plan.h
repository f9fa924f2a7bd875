// Finds where the driver's jobs generate device code. For each chip they take one of these routes:
//
//   the old offload driver   cc1 -emit-obj, then lld
//   with -save-temps         cc1 -E, cc1 -emit-llvm-bc, cc1 -S, cc1as, then lld
//   with -foffload-lto       cc1 -emit-llvm-bc, then lld, which generates the code
//   the new offload driver   cc1 -emit-llvm-bc, a packager, then clang-linker-wrapper, which has lld generate it
//
// burin takes over from the last cc1. Every linker that takes bitcode also takes an object in its place.
#pragma once

#include "command.h"

#include <span>

namespace burin::hip {

/// The device code of one source for one chip.
struct Module {
  const Command* first;               ///< The job that reads the source.
  const Command* last;                ///< The last job of the front end, which may be the same.
  const Command* assembler = nullptr; ///< The job that assembles the last one's output, if any does.
  Command* bitcodeUser = nullptr;     ///< The job that takes it to a linker, if it is bitcode.
  std::vector<std::string> obstacles; ///< Why burin cannot make it, as far as the jobs show.
};

/// `given` is the user's command, with its response files expanded.
std::vector<Module> findModules(const Command& given, std::span<Command> jobs);

/// Whether a host job embeds device code that an earlier job makes.
bool embedsDeviceCode(std::span<const Command> jobs);

/// Has the job read another file in the place of one.
void redirect(Command& job, StringRef from, StringRef to);

/// Whether it is a pipe or the like, which can be read only once.
bool isStream(StringRef path);

} // namespace burin::hip
