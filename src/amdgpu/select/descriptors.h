// Selects the accesses that go by no address of their own: to buffers and images, and exports. Lowering has chosen
// their instructions: see immediates.h.
#pragma once

#include "ir/function.h"

namespace burin::amdgpu {

class Selector;

void selectBuffer(Selector& selector, const Inst& inst);
void selectImage(Selector& selector, const Inst& inst);
void selectExport(Selector& selector, const Inst& inst);

} // namespace burin::amdgpu
