// Which functions the inliner may leave as calls although it could copy them.
#pragma once

#include "passes/context.h"

namespace burin::amdgpu {

/// Sets mayStayCalled on the cold, the noinline and the huge functions, unless a call could mean anything else than a
/// copy would.
void allowColdCalls(Context& context);

} // namespace burin::amdgpu
