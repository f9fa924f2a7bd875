// Compiler caches. One that stands between this command and clang would see only the question for the jobs.
#pragma once

#include "command.h"

namespace burin::hip {

/// If the command goes through ccache, becomes that, and has it call this program on a miss. Otherwise gives the
/// command without any other launcher.
Command putCacheFirst(Command command);

} // namespace burin::hip
