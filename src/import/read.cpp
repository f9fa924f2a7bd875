// Parsing, linking and verifying, all done by LLVM. Its readers abort on invalid IR while they upgrade debug
// information, so that step is left out and the verifier runs afterwards.
#include "import/translator.h"
#include "ir/triple.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/AsmParser/LLParser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/BuryPointer.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/SourceMgr.h>

namespace burin::import {
namespace {

using LlvmModule = std::unique_ptr<llvm::Module>;

/// The name after a `%`, quoted or not.
llvm::StringRef localName(llvm::StringRef text) {
  if (text.starts_with("\"")) return text.take_front(text.find('"', 1) + 1);
  return text.take_while([](char c) { return llvm::isAlnum(c) || llvm::StringRef("-$._").contains(c); });
}

/// LLVM's parser recurses into brackets, and would overflow its stack. It also walks all of each named type that
/// another mentions, which takes minutes for a long chain of them.
bool nestsTooDeep(llvm::StringRef text) {
  llvm::StringMap<unsigned> typeDepths;
  unsigned* defined = nullptr; // the depth of the named type whose body this is
  unsigned depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    switch (text[at]) {
    case ';': at = std::min(text.find_first_of("\r\n", at), text.size()); break;
    case '"': at = std::min(text.find('"', at + 1), text.size()); break;
    case '%':
      if (depth == 0) {
        const llvm::StringRef name = localName(text.substr(at + 1));
        defined = text.substr(at + 1 + name.size()).ltrim().starts_with("=") ? &typeDepths[name] : nullptr;
      } else if (defined) {
        *defined = std::max(*defined, depth + typeDepths.lookup(localName(text.substr(at + 1))));
        if (*defined > kMaxNesting) return true;
      }
      break;
    case '(':
    case '[':
    case '{':
    case '<':
      if (++depth > kMaxNesting) return true;
      break;
    case ')':
    case ']':
    case '}':
    case '>':
      depth -= depth > 0;
      if (depth == 0) defined = nullptr;
      break;
    }
  }
  return false;
}

/// One line of the input, short and printable.
std::string excerpt(llvm::StringRef line) {
  constexpr size_t kMaxLength = 200;
  line = line.trim();
  if (llvm::any_of(line, [](unsigned char c) { return c < ' ' && c != '\t'; })) return {};
  return line.size() > kMaxLength ? line.take_front(kMaxLength).str() + "..." : line.str();
}

class Reader {
public:
  Reader(const ImportOptions& options, Diagnostics& diagnostics) : options_(options), diagnostics_(diagnostics) {
    context_.setDiagnosticHandlerCallBack(forwardDiagnostic, &diagnostics);
  }

  void run(Source source, Module& module) {
    main_ = parse(source);
    if (!main_ || !materialize(source.name) || !chooseTarget(module)) return;
    for (const Source library : options_.libraries)
      if (!link(library)) return;
    bool brokenDebugInfo = false;
    if (!verify(brokenDebugInfo)) return;
    const bool hasLocations =
        !brokenDebugInfo && llvm::getDebugMetadataVersionFromModule(*main_) == llvm::DEBUG_METADATA_VERSION;
    ModuleTranslator(*main_, options_, hasLocations, module, diagnostics_).run();
  }

private:
  static void forwardDiagnostic(const llvm::DiagnosticInfo* info, void* diagnostics) {
    if (info->getSeverity() != llvm::DS_Error) return;
    std::string text;
    llvm::raw_string_ostream stream(text);
    llvm::DiagnosticPrinterRawOStream printer(stream);
    info->print(printer);
    static_cast<Diagnostics*>(diagnostics)->report(Severity::Invalid, std::move(text));
  }

  void reject(std::string_view file, std::string cause, std::string mend = {}) {
    diagnostics_.add({Severity::Invalid, std::move(cause), std::move(mend), {}, {}, std::string(file)});
  }

  void rejectBitcode(std::string_view file, llvm::Error error) {
    reject(file, "cannot read the bitcode: " + llvm::toString(std::move(error)),
           "the file may be truncated, damaged, or from an LLVM newer than 22");
  }

  std::string_view tripleFor(std::string_view own) const {
    if (!options_.triple.empty()) return options_.triple;
    return own.empty() && options_.hasAmdChip ? "amdgcn-amd-amdhsa" : own;
  }

  /// The target's data layout replaces the module's, but for a stack in space 4, which changes what the spaces mean.
  std::optional<std::string> layoutFor(llvm::StringRef ownTriple, llvm::StringRef ownLayout) const {
    const std::string triple = canonicalTriple(tripleFor(ownTriple));
    if (!archOfTriple(triple)) return std::nullopt;
    if (archOfTriple(triple) == Arch::Vulkan) return llvm::Triple("spirv-unknown-vulkan").computeDataLayout();
    const bool swapsSpaces =
        archOfTriple(triple) != Arch::Amdgpu && llvm::is_contained(llvm::split(ownLayout, '-'), "A4");
    return llvm::Triple(triple).computeDataLayout() + (swapsSpaces ? "-A4" : "");
  }

  LlvmModule parse(Source source) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(source.bytes.data());
    constexpr size_t kMagicSize = 4;
    if (source.bytes.size() < kMagicSize || !llvm::isBitcode(bytes, bytes + source.bytes.size()))
      return parseText(source);
    const llvm::ParserCallbacks callbacks(
        [this](llvm::StringRef triple, llvm::StringRef layout) { return layoutFor(triple, layout); });
    auto parsed = llvm::getLazyBitcodeModule({source.bytes, source.name}, context_, false, false, callbacks);
    if (parsed) return std::move(*parsed);
    rejectBitcode(source.name, parsed.takeError());
    return nullptr;
  }

  LlvmModule parseText(Source source) {
    llvm::StringRef text = source.bytes;
    text.consume_front("\xEF\xBB\xBF");
    if (llvm::hasUTF16ByteOrderMark({text.data(), text.size()})) {
      reject(source.name, "the text is in UTF-16", "save it as UTF-8");
      return nullptr;
    }
    if (text.contains('\0')) {
      reject(source.name, "this is neither LLVM bitcode nor LLVM IR text: it holds a zero byte");
      return nullptr;
    }
    if (nestsTooDeep(text)) {
      reject(source.name, "types or constants nest deeper than the limit of " + std::to_string(kMaxNesting));
      return nullptr;
    }
    llvm::SourceMgr sources;
    const unsigned buffer = sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(text, source.name), {});
    auto parsed = std::make_unique<llvm::Module>(source.name, context_);
    llvm::SMDiagnostic error;
    llvm::LLParser parser(sources.getMemoryBuffer(buffer)->getBuffer(), sources, error, parsed.get(), nullptr,
                          context_);
    if (!parser.Run(false,
                    [this](llvm::StringRef triple, llvm::StringRef layout) { return layoutFor(triple, layout); }))
      return parsed;
    diagnostics_.add({.severity = Severity::Invalid,
                      .cause = "not valid LLVM IR: " + error.getMessage().str(),
                      .instruction = excerpt(error.getLineContents()),
                      .file = std::string(source.name),
                      .line = static_cast<uint32_t>(std::max(error.getLineNo(), 0)),
                      .column = static_cast<uint32_t>(error.getColumnNo() + 1)});
    return nullptr;
  }

  bool materialize(std::string_view name) {
    for (llvm::Function& function : *main_) {
      if (llvm::Error error = function.materialize()) {
        rejectBitcode(name, std::move(error));
        return false;
      }
    }
    return true;
  }

  /// LLVM's module keeps its own triple: IR that names none may hold what LLVM's verifier forbids for the target.
  bool chooseTarget(Module& module) {
    return setTriple(module, tripleFor(main_->getTargetTriple().str()), diagnostics_);
  }

  bool link(Source source) {
    LlvmModule library = parse(source);
    if (!library) return false;
    const auto archOf = [](std::string_view triple) { return archOfTriple(canonicalTriple(triple)); };
    const std::string& triple = library->getTargetTriple().str();
    if (!triple.empty() && archOf(triple) != archOf(tripleFor(main_->getTargetTriple().str()))) {
      reject(source.name, "the library is for another target, '" + triple + "'");
      return false;
    }
    const auto internalize = [](llvm::Module& linked, const llvm::StringSet<>& names) {
      for (const auto& name : names)
        if (llvm::GlobalValue* symbol = linked.getNamedValue(name.getKey());
            symbol && !symbol->isDeclaration() && !symbol->hasAppendingLinkage())
          symbol->setLinkage(llvm::GlobalValue::InternalLinkage);
    };
    return !llvm::Linker::linkModules(*main_, std::move(library), llvm::Linker::LinkOnlyNeeded, internalize);
  }

  bool verify(bool& brokenDebugInfo) {
    if (!llvm::verifyModule(*main_, nullptr, &brokenDebugInfo)) return true;
    // LLVM walks the whole module for each fault that it puts into words.
    constexpr unsigned kMaxExplained = 20;
    unsigned broken = 0;
    for (const llvm::Function& function : *main_) {
      if (function.isDeclaration() || !llvm::verifyFunction(function)) continue;
      if (++broken <= kMaxExplained)
        explain(function.getName(), [&](llvm::raw_ostream* stream) { llvm::verifyFunction(function, stream); });
      else
        diagnostics_.add(
            {.severity = Severity::Invalid,
             .cause = "the IR fails LLVM's verifier",
             .mend = "mend the functions above; only the first " + std::to_string(kMaxExplained) + " are explained",
             .function = function.getName().str()});
    }
    if (!diagnostics_.failed()) explain({}, [&](llvm::raw_ostream* stream) { llvm::verifyModule(*main_, stream); });
    return false;
  }

  /// The verifier writes a line for the fault, then the values at fault.
  void explain(llvm::StringRef function, llvm::function_ref<void(llvm::raw_ostream*)> check) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    check(&stream);
    if (text.empty()) return;
    const auto [cause, rest] = llvm::StringRef(text).split('\n');
    diagnostics_.add({.severity = Severity::Invalid,
                      .cause = "the IR fails LLVM's verifier: " + cause.str(),
                      .function = function.str(),
                      .instruction = excerpt(rest.split('\n').first)});
  }

  const ImportOptions& options_;
  Diagnostics& diagnostics_;
  llvm::LLVMContext context_;
  LlvmModule main_;
};

} // namespace
} // namespace burin::import

void burin::importModule(Source source, const ImportOptions& options, Module& module, Diagnostics& diagnostics) {
  auto reader = std::make_unique<import::Reader>(options, diagnostics);
  reader->run(source, module);
  if (!options.teardown) llvm::BuryPointer(std::move(reader));
}
