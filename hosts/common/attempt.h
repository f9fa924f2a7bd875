// One try of burin's at a host's module.
#pragma once

#include <burin/burin.h>

#include <string>
#include <string_view>
#include <vector>

namespace burin::hosts {

using Flags = std::vector<std::string>;

struct Attempt {
  burin_status status = BURIN_OK;
  std::string output;
  std::string messages;            // in full, as the command prints them
  std::vector<std::string> causes; // of the errors; or of the warnings, if there is no error
};

/// What --print-after and --time-passes write goes to standard error.
Attempt compile(std::string_view ir, const Flags& flags);

/// For options that burin is never asked about.
Attempt refuse(burin_status status, const std::string& cause);

bool burinTakes(const std::string& flag);

/// The items between commas, less spaces and empty items. `list` may be null.
std::vector<std::string> itemsOf(const char* list);

/// A copy from malloc, followed by a zero byte; null if there is no memory.
char* copyForHost(std::string_view bytes) noexcept;

} // namespace burin::hosts
