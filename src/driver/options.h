// The command line, which the C API takes too.
#pragma once

#include "ir/diagnostics.h"
#include "passes/settings.h"

#include <optional>
#include <span>

namespace burin {

struct Options {
  Settings settings;
  std::string triple;
  std::string chipSettings; // those in -mcpu, as features
  struct Files {
    std::string input;
    std::optional<std::string> output; // none if nothing is to be written
  };
  std::vector<Files> files;
  std::optional<std::string> output; // as given
  std::vector<std::string> libraries;
  std::optional<FileType> fileType; // as given; settings has the one that holds

  std::vector<std::string> printAfter, disabled;
  std::vector<std::string> onlyPasses; // run in this order, in place of the pipeline
  std::string stopAfter;
  bool explain = false, countRewrites = false, timePasses = false, verifyEach = false, machineText = false;
  unsigned threads = 1;

  bool help = false, helpHidden = false, version = false;
  bool colour = false;
  bool asTranslator = false; // take llvm-spirv's defaults
  bool alignsI128 = false;   // to 16 bytes

  /// Whether the output is the IR as text, rather than code.
  bool givesIr() const { return !stopAfter.empty() || !onlyPasses.empty(); }
};

/// Also settles the file type and the outputs' names where they are not given.
Options parseOptions(std::span<const char* const> arguments, Diagnostics& diagnostics);

// What --help, the man page and the shell completions are made from.
inline constexpr std::string_view kSummary = "compiles LLVM IR to SPIR-V and to AMDGPU code objects";
inline constexpr std::string_view kSynopsis = "[flags] INPUT... [-o OUTPUT]";
inline constexpr std::string_view kDescription =
    "INPUT is LLVM IR as text or bitcode; - is standard input or output. Each input gets an output of its own.\n"
    "A flag takes one dash or two, and its value follows = or a space. @FILE stands for the arguments in that file.\n";
inline constexpr std::string_view kExitStatuses =
    "0; 1 for bad flags, bad input or a refusal; 70 for a fault of burin's own.";

struct FlagHelp {
  std::string spelling, separator, value, help;
  std::vector<std::string> choices; // where its values are few
};
std::vector<FlagHelp> describeFlags(bool withHidden);
/// The text for --help, --version or -mcpu=help; otherwise empty.
std::string answerTo(const Options& options);

} // namespace burin
