// Drives the readers, and turns what they throw into messages. Private to this folder.
#pragma once

#include "import/import.h"
#include "import/source/flow.h"

#include <map>

namespace burin::import {

class Loader {
public:
  Loader(const ImportOptions& options, Diagnostics& diagnostics) : options_(options), diagnostics_(diagnostics) {}

  source::Module input;
  // Of the function that was read last
  source::Body body{input};
  source::Flow flow;

  /// Reads and checks the declarations of one more file. False if it reported an error.
  bool readFile(Source source);
  /// Reads and checks a body. False if it reported an error.
  bool readBody(source::Symbol& function);
  /// For a body that need not be compiled: it reports what is invalid, but not what is only unsupported.
  void checkBody(source::Symbol& function);

  /// The instruction as its file has it.
  std::string quote(const source::Instruction& instruction);
  /// The end of a message, which names the release that wrote the file. Empty if burin knows that release.
  static std::string blameRelease(const source::File& file);
  void report(const source::Failure& failure, const source::File& file, const source::Symbol* symbol);

private:
  struct Line {
    uint32_t number, column;
    std::string_view text;
  };

  std::optional<source::Failure> tryToRead(source::Symbol& function);
  void open(source::File& file, std::string_view bytes);
  Line lineAt(const source::File& file, uint32_t position);
  void warnOfAttributes(source::File& file);

  const ImportOptions& options_;
  Diagnostics& diagnostics_;
  std::map<const source::File*, std::vector<uint32_t>> lineStarts_; // found when a message first needs them
};

} // namespace burin::import
