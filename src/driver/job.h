// For the command, which needs the options for itself too.
#pragma once

#include "burin/burin.h"
#include "driver/options.h"

namespace burin {

/// As burin_create, from what parseOptions gave and said.
burin_job* createJob(const Options& options, const Diagnostics& aboutOptions);

} // namespace burin
