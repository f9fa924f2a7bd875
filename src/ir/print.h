// The IR as text, which parse.h reads back. docs/command.md describes the form.
#pragma once

#include "ir/module.h"

#include <string>

namespace burin {

std::string print(const Module& module);
std::string print(const Module& module, const Function& function);
/// One instruction, or a leaf as it stands among operands. No newline.
std::string print(const Module& module, const Function& function, Value value);
std::string print(const TypeTable& types, Type type);

} // namespace burin
