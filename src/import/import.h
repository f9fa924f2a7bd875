// From LLVM IR, as text or bitcode, to burin's IR. docs/input.md says what is read, and where each part is.
#pragma once

#include "ir/diagnostics.h"
#include "ir/module.h"

#include <memory>
#include <span>
#include <string_view>

namespace burin {

namespace source {
class Module;
class Reader;
struct File;
} // namespace source

/// One file of input.
struct Source {
  std::string_view name, bytes;
};

using OpenReader = std::unique_ptr<source::Reader> (*)(source::Module&, source::File&, std::string_view bytes);

struct ImportOptions {
  std::string_view triple;                         // replaces the module's own, unless empty
  std::span<const Source> libraries;               // are linked in, as far as the module needs them
  bool keepAllNames = false;                       // of results; otherwise only stack variables keep theirs
  bool hasAmdChip = false;                         // which settles the target of a module that names none
  bool alignsI128 = false;                         // to 16 bytes, though the module's layout may not say so
  bool hasFunctionPointers = false;                // in SPIR-V
  std::span<const std::string> importedIntrinsics; // how the names start of those that are left for a SPIR-V driver
  OpenReader open = nullptr;                       // tests put another reader in the place of burin's two
};

/// False if it reported that the file is past the limit.
bool checkSize(Source source, Diagnostics& diagnostics);

/// Reads, links, verifies and translates. `module` is usable unless an error was reported.
void importModule(Source source, const ImportOptions& options, Module& module, Diagnostics& diagnostics);

} // namespace burin
