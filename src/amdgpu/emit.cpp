// Builds an Object, and hands it to the writer of the wanted form.
#include "amdgpu/emit.h"

#include "amdgpu/late/support.h"
#include "amdgpu/output/callees.h"
#include "amdgpu/output/descriptor.h"
#include "amdgpu/output/encode.h"
#include "amdgpu/output/object.h"
#include "amdgpu/output/relax.h"
#include "amdgpu/print.h"
#include "amdgpu/resources.h"

#include <llvm/Support/MathExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace burin::amdgpu {
namespace {

using namespace llvm::ELF;

constexpr unsigned kWordBytes = sizeof(uint32_t);

/// Appends functions to .text.
class CodeWriter {
public:
  CodeWriter(Context& context, Object& object) : context_(context), object_(object), text_(object.sections[kText]) {}

  /// Gives its offset in bytes.
  uint64_t add(MachineFunction& code) {
    padTo(kEntryAlignment, kNopWord);
    const size_t start = words_.size(), relocations = text_.relocations.size(), lines = object_.lines.size();
    if (!tryToAdd(code)) { // take it back, and start again with far branches
      words_.resize(start);
      text_.relocations.resize(relocations);
      object_.lines.resize(lines);
      relaxBranches(code, blockStarts_);
      if (!tryToAdd(code) || code.resources.sgprCount > object_.chip.sgprs) fault(code, "a far branch has no encoding");
    }
    return kWordBytes * start;
  }
  uint64_t size() const { return kWordBytes * words_.size(); }

  void finish() {
    const CodePadding padding = codePadding(object_.chip);
    padTo(padding.lineBytes, padding.word);
    words_.insert(words_.end(), padding.words, padding.word);
    text_.bytes.assign(reinterpret_cast<const char*>(words_.data()), size());
    text_.size = size();
  }

private:
  void padTo(unsigned bytes, uint32_t word) { words_.resize(llvm::alignTo(words_.size(), bytes / kWordBytes), word); }
  void fault(const MachineFunction& code, std::string cause) {
    context_.diagnostics.report(Severity::Internal, context_.module, *code.source, kNoValue, std::move(cause));
  }

  /// Fails if a branch is out of reach.
  bool tryToAdd(MachineFunction& code) {
    blockStarts_.clear();
    branches_.clear();
    if (!context_.module.files.empty()) object_.lines.push_back({size(), entryLocation(code)});
    LocationTracker tracker(code);
    for (MachineBlock& block : code.blocks) {
      blockStarts_.push_back(words_.size());
      for (size_t place = 0; place < block.insts.size();) {
        MachineInst& inst = block.insts[place];
        const OpcodeInfo& row = info(inst.opcode);
        if (row.has(OpcodeInfo::Branch)) branches_.emplace_back(words_.size(), inst.imm);
        if (const SourceLocation* next = tracker.moveTo(inst)) object_.lines.push_back({size(), *next});
        if (inst.opcode == Opcode::p_symbol) relocateSymbol(inst.imm);
        // A short encoding needs a VGPR as its second source.
        if (row.isVectorAlu() && row.swapped != Opcode::none && !inst.source(1).isVector())
          commuteIntoShortForm(inst, object_.chip);
        const auto group = issuedTogether(block.insts, place);
        append(code, group);
        place += group.size();
      }
    }
    blockStarts_.push_back(words_.size());
    for (const auto& [place, target] : branches_) {
      const int64_t distance = int64_t{blockStarts_[target]} - (place + 1); // in words, from the next instruction
      if (!llvm::isInt<16>(distance)) return false;
      words_[place] |= static_cast<uint16_t>(distance);
    }
    return true;
  }

  void append(const MachineFunction& code, std::span<const MachineInst> group) {
    const Encoding encoding = encode(group, *code.target->chip);
    for (unsigned i = 0; i < encoding.size; ++i) words_.push_back(encoding.words[i]);
    if (encoding.fault) reportUnencodable(code, group, encoding.fault);
  }

  [[gnu::cold]] void reportUnencodable(const MachineFunction& code, std::span<const MachineInst> group,
                                       const char* why) {
    std::string cause = "cannot encode '";
    llvm::raw_string_ostream out(cause);
    printInstruction(out, group, *code.target, "bb");
    fault(code, cause + "': " + why);
  }

  void relocateSymbol(uint32_t symbol) {
    const bool got = isReachedThroughGot(symbolAt(context_.module, symbol), context_.settings);
    // A relocation counts from its literal, and the code adds it to what s_getpc gave. The addend makes up for that.
    auto relocate = [&](unsigned place, uint32_t type) {
      text_.relocations.push_back({size() + place, type, symbol, place - kGetPcBytes});
    };
    const SymbolPlaces places = symbolPlaces(object_.chip);
    relocate(places.low, got ? R_AMDGPU_GOTPCREL32_LO : R_AMDGPU_REL32_LO);
    relocate(places.high, got ? R_AMDGPU_GOTPCREL32_HI : R_AMDGPU_REL32_HI);
    object_.symbols[symbol].isNeeded = true;
  }

  Context& context_;
  Object& object_;
  Section& text_;
  std::vector<uint32_t> words_;
  // Of the function at hand, by places in `words_`.
  std::vector<uint32_t> blockStarts_;
  std::vector<std::pair<uint32_t, BlockId>> branches_; // with their targets
};

/// `whole` is the target of the whole module.
void checkLimits(const Context& context, const Subtarget& whole, const MachineFunction& code) {
  auto check = [&](uint64_t used, uint64_t limit, const char* what) {
    const bool isCut = used >= kMostCountedBytes && limit < kMostCountedBytes; // the true size is not known
    if (used > limit)
      context.refuse(*code.source, kNoValue,
                     "the kernel needs " + (isCut ? "1 GiB or more" : std::to_string(used) + " bytes") + " of " + what +
                         ", and " + std::string(code.target->chip->name) + " has " + std::to_string(limit));
  };
  const auto contradicts = [](Setting own, Setting all) { return isOnOrOff(own) && own != all; };
  if (contradicts(code.target->xnack, whole.xnack) || contradicts(code.target->sramEcc, whole.sramEcc))
    context.refuse(*code.source, kNoValue, "its setting of xnack or sramecc is not that of an earlier function",
                   "give all one, with -mattr");
  check(code.resources.ldsBytes, code.target->chip->ldsBytes, "LDS");
  check(code.resources.scratchBytes, code.target->chip->scratchBytes, "private memory for each work-item");
  check(kernargSegment(context.module, code).size, UINT32_MAX, "arguments");
}

void addDescriptor(const Module& module, const MachineFunction& code, Object& object) {
  const uint32_t entry = functionSymbol(module, *code.source);
  Section& section = object.sections[kReadOnly];
  section.alignment = kDescriptorBytes;
  section.relocations.push_back({section.size + kEntryOffsetPlace, R_AMDGPU_REL64, entry, kEntryOffsetPlace});
  section.bytes += encodeDescriptor(describeKernel(module, code, object.symbols[entry].size));

  ObjectSymbol descriptor = object.symbols[entry];
  descriptor.name += kDescriptorSuffix;
  descriptor.type = STT_OBJECT;
  descriptor.define(kReadOnly, section.size, kDescriptorBytes);
  section.size += kDescriptorBytes;
  // The linker must be able to settle the descriptor's offset to the code.
  if (object.symbols[entry].visibility == STV_DEFAULT) object.symbols[entry].visibility = STV_PROTECTED;
  object.symbols.push_back(std::move(descriptor));
}

void checkSymbols(const Context& context, const Object& object) {
  auto refuse = [&](const ObjectSymbol& symbol, std::string cause, std::string mend) {
    context.diagnostics.report(Severity::Unsupported, "the symbol '" + symbol.name + "' " + std::move(cause),
                               std::move(mend));
  };
  const auto descriptors =
      std::span(object.symbols).subspan(context.module.globals.size() + context.module.functions.size());
  for (const ObjectSymbol& symbol : object.symbols) {
    if (symbol.isNeeded && !symbol.isDefined() && context.settings.fileType == FileType::Loadable)
      refuse(symbol, "is not defined, which a loadable code object needs",
             "define it, pass its library to --link, or use -filetype=obj and a linker");
    const bool isOfModule = &symbol < descriptors.data();
    if (isOfModule && symbol.isNeeded && symbol.name.ends_with(kDescriptorSuffix) &&
        std::ranges::find(descriptors, symbol.name, &ObjectSymbol::name) != descriptors.end())
      refuse(symbol, "has the name of a kernel's descriptor", "rename it");
  }
}

/// Loaders know nothing of ELF's long section numbers, and the short ones must serve the file's own sections too.
void checkSections(const Context& context, const Object& object) {
  constexpr size_t kMaxNamed = 65250;
  const size_t named = object.sections.size() - kStandardSections;
  if (context.settings.fileType == FileType::Loadable && named > kMaxNamed)
    context.diagnostics.report(Severity::Unsupported,
                               "the variables name " + std::to_string(named) + " sections, past the limit of " +
                                   std::to_string(kMaxNamed) + " for a loadable code object",
                               "let variables share sections");
}

} // namespace

std::string emit(Context& context, std::span<MachineFunction> functions) {
  const Module& module = context.module;
  const std::optional<Subtarget> target = findSubtarget(context, nullptr);
  if (!target) return {};
  if (module.codeObjectVersion != 5 && module.codeObjectVersion != 6) {
    context.diagnostics.report(Severity::Unsupported,
                               "code object version " + std::to_string(module.codeObjectVersion) + " is not supported",
                               "use version 5 or 6");
    return {};
  }

  CalleeCharges callees(context, functions);
  callees.chargeFrames();
  for (const MachineFunction& code : functions)
    if (!code.blocks.empty() && code.source->attributes.isKernel) checkLimits(context, *target, code);
  if (context.diagnostics.failed()) return {};

  Object object(module, *target);
  CodeWriter writer(context, object);
  for (MachineFunction& code : functions) {
    if (code.blocks.empty()) continue;
    const uint64_t start = writer.add(code);
    object.symbols[functionSymbol(module, *code.source)].define(kText, start, writer.size() - start);
    object.functions.push_back(&code);
  }
  writer.finish();
  callees.chargeRegisters();
  for (const MachineFunction* code : object.functions)
    if (code->source->attributes.isKernel) addDescriptor(module, *code, object);
  addGlobals(context, object);
  checkSymbols(context, object);
  checkSections(context, object);
  if (context.diagnostics.failed()) return {};

  addLineTable(module, object);
  object.metadata = encodeMetadata(module, object);
  switch (context.settings.fileType) {
  case FileType::Assembly: return writeAssembly(context, object);
  case FileType::Loadable: return writeLoadable(object);
  default: return writeRelocatable(object);
  }
}

} // namespace burin::amdgpu
