// The back end of both SPIR-V targets, as the driver sees it.
#pragma once

#include "passes/back_end.h"

#include <memory>

namespace burin::spirv {

std::unique_ptr<BackEnd> makeBackEnd();

} // namespace burin::spirv
