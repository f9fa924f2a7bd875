// Makes a job from options that are already parsed. The command uses this, since it needs the options itself too.
#pragma once

#include "burin/burin.h"
#include "driver/options.h"

namespace burin {

/// As burin_create, from what parseOptions gave and said.
burin_job* createJob(const Options& options, const Diagnostics& aboutOptions);

} // namespace burin
