// Linking, which only settles what each name stands for. The translator then reads just the bodies that it reaches.
#pragma once

#include "import/source/module.h"

namespace burin::source {

/// The input's definition of a name counts everywhere. Without one, a library uses its own definition, and any other
/// file uses that of the next library that has one. What libraries define becomes internal.
void link(Module& module);

} // namespace burin::source
