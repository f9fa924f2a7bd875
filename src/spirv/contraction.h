// Finds the kernels that need ContractionOff, the one way to keep an OpenCL driver from fusing a product into a sum.
//
// The mode holds for all of a kernel, and takes every `mad` from Intel's GPUs. So it is given only where a product may
// reach a sum, and one of the two lacks the flag `contract`. A driver inlines and forwards stores before it fuses, so
// products are followed through calls and through memory.
#pragma once

#include "passes/context.h"

namespace burin::spirv {

class ContractionFinder {
public:
  explicit ContractionFinder(const Context& context) : context_(context), summaries_(context.module.functions.size()) {}

  bool isForbiddenIn(FunctionId kernel);

private:
  /// A set of the places that a value may come from: see contraction.cpp.
  using Origins = uint8_t;
  /// What a function does with products. It has the origins that reach its sums, its result and memory.
  struct Summary {
    enum State : uint8_t { kNew, kOpen, kDone } state = kNew;
    bool forbids = false;
    Origins looseAddends = 0, strictAddends = 0; // of the sums that have the flag, and of those that lack it
    Origins returned = 0, stored = 0;
  };
  class Sweep;

  const Context& context_;
  std::vector<Summary> summaries_;
};

} // namespace burin::spirv
