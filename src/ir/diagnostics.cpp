#include "ir/diagnostics.h"

#include "ir/print.h"

namespace burin {

void Diagnostics::report(Severity severity, const Module& module, const Function& function, Value value,
                         std::string cause, std::string mend) {
  Diagnostic diagnostic{severity, std::move(cause), std::move(mend), function.name};
  if (value != kNoValue) diagnostic.instruction = print(module, function, value);
  if (const SourceLocation at = function.location(value); at.line && at.file < module.files.size()) {
    diagnostic.file = module.files[at.file];
    diagnostic.line = at.line;
    diagnostic.column = at.column;
  }
  add(std::move(diagnostic));
}

} // namespace burin
