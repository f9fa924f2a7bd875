// Writing the command's output, wholly or not at all.
#pragma once

#include <string>
#include <string_view>

namespace burin {

/// These two set errno when they fail. This one may be called from a signal's handler.
bool writeAll(int file, std::string_view bytes);
/// A failure leaves a file as it was. `-` is standard output.
bool writeOutput(const std::string& path, std::string_view bytes);

/// Whether the path is `-`, or leads to that descriptor as /dev/stdout does.
bool isStandardOutput(const std::string& path);

} // namespace burin
