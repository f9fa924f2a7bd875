#include "import/import.h"

#include "import/source/link.h"
#include "import/translate/translator.h"
#include "ir/triple.h"

namespace burin {
namespace {

constexpr unsigned kI128Bytes = 16;

std::string_view tripleFor(const source::File& file, const ImportOptions& options) {
  if (!options.triple.empty()) return options.triple;
  return file.triple.empty() && options.hasAmdChip ? "amdgcn-amd-amdhsa" : file.triple;
}

bool readLibrary(import::Loader& loader, Source library, const Target* target, Diagnostics& diagnostics) {
  if (!loader.readFile(library)) return false;
  const std::string triple(loader.input.files.back().triple);
  if (triple.empty() || targetOfTriple(triple) == target) return true;
  diagnostics.add({.severity = Severity::Invalid,
                   .cause = "the library is for another target, '" + triple + "'",
                   .file = std::string(library.name)});
  return false;
}

} // namespace

bool checkSize(Source source, Diagnostics& diagnostics) {
  constexpr size_t kMaxBytes = size_t{512} << 20;
  if (source.bytes.size() <= kMaxBytes) return true;
  diagnostics.add({.severity = Severity::Unsupported,
                   .cause = "the input has " + std::to_string(source.bytes.size()) + " bytes, past the limit of " +
                            std::to_string(kMaxBytes),
                   .mend = "split it into several modules",
                   .file = std::string(source.name)});
  return false;
}

void importModule(Source source, const ImportOptions& options, Module& module, Diagnostics& diagnostics) {
  import::Loader loader(options, diagnostics);
  if (!loader.readFile(source)) return;
  const source::File& file = loader.input.files[0];
  if (!setTriple(module, tripleFor(file, options), diagnostics)) return;
  // The layout of IR that was written for another target, such as a CPU, does not count.
  const Target* stated = targetOfTriple(file.triple);
  const bool layoutCounts = stated && stated->has(Target::kCodeObject);
  if (options.alignsI128 || (layoutCounts && file.layout.alignsI128)) module.types.setWideIntAlignment(kI128Bytes);
  for (const Source library : options.libraries)
    if (!readLibrary(loader, library, targetOfTriple(module.triple), diagnostics)) return;
  try {
    if (!options.libraries.empty()) link(loader.input);
    import::ModuleTranslator(loader, options, module, diagnostics).run();
  } catch (const source::Failure& failure) {
    return loader.report(failure, file, nullptr);
  }
  // The translator has read only the bodies that it reached. The others must be valid too.
  for (source::Symbol* symbol : file.symbols)
    if (symbol->hasBody && !symbol->wasRead) loader.checkBody(*symbol);
}

} // namespace burin
