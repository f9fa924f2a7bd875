// What a pass is given. A pass on the IR is a function of one of two shapes, and a row of the table in
// driver/pipeline.cpp:
//   void pass(Context&)             on the whole module
//   void pass(Context&, Function&)  on each defined function; changes nothing outside it
#pragma once

#include "ir/diagnostics.h"
#include "ir/module.h"
#include "passes/settings.h"

namespace burin {

struct Context {
  Module& module;
  const Settings& settings;
  Diagnostics& diagnostics;

  /// Reports valid input that burin cannot compile. `value` may be kNoValue.
  void refuse(const Function& function, Value value, std::string cause, std::string mend = {}) const {
    diagnostics.report(Severity::Unsupported, module, function, value, std::move(cause), std::move(mend));
  }
};

} // namespace burin
