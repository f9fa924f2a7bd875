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
  std::optional<std::string> input, output;
  std::vector<std::string> libraries;
  std::optional<FileType> fileType; // as given; settings has the one that holds

  std::vector<std::string> printAfter, disabled;
  std::vector<std::string> onlyPasses; // run in this order, in place of the pipeline
  std::string stopAfter;
  bool explain = false, timePasses = false, verifyEach = false;
  unsigned threads = 1;
  enum class Report : uint8_t { None, Table, Json } resources = Report::None;

  bool help = false, helpHidden = false, version = false;
  bool teardown = true;
  bool asTranslator = false;

  /// Whether the output is the IR as text, rather than code.
  bool givesIr() const { return !stopAfter.empty() || !onlyPasses.empty(); }
};

/// Also settles the file type and the output's name where they are not given.
Options parseOptions(std::span<const char* const> arguments, Diagnostics& diagnostics);

std::string helpText(bool withHidden);

} // namespace burin
