#include "spirv/back_end.h"

#include "spirv/emit.h"

namespace burin::spirv {
namespace {

class SpirvBackEnd : public BackEnd {
public:
  void start(Context& context) override {
    if (context.settings.fileType == FileType::Loadable)
      context.diagnostics.report(Severity::Invalid,
                                 "a .hsaco code object needs an AMDGPU target, not " + context.module.triple,
                                 "use -filetype=obj for a SPIR-V binary");
  }

  Products emit(Context& context) override {
    const Report report = context.settings.report;
    Needs needs;
    Products products{spirv::emit(context, report == Report::None ? nullptr : &needs)};
    if (report == Report::Table) products.resources = needsTable(needs);
    if (report == Report::Json) products.resources = needsJson(needs);
    return products;
  }
};

} // namespace

std::unique_ptr<BackEnd> makeBackEnd() { return std::make_unique<SpirvBackEnd>(); }

} // namespace burin::spirv
