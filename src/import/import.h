// From LLVM IR, as text or bitcode, to burin's IR.
#pragma once

#include "ir/diagnostics.h"
#include "ir/module.h"

#include <span>
#include <string_view>

namespace burin {

struct Source {
  std::string_view name, bytes;
};

struct ImportOptions {
  std::string_view triple;           // replaces the module's own, unless empty
  std::span<const Source> libraries; // give the module what it needs of them
  bool keepAllNames = false;         // of results; otherwise only stack variables keep theirs
  bool teardown = true;              // a process that is about to exit need not free LLVM's module
  bool hasAmdChip = false;           // which settles the target of a module that names none
};

/// Reads, links, verifies and translates. `module` is usable unless an error was reported.
void importModule(Source source, const ImportOptions& options, Module& module, Diagnostics& diagnostics);

} // namespace burin
