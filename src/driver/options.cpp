// The table of flags, and the parser and the help that read it.
#include "driver/options.h"

#include "amdgpu/chip.h"
#include "burin/burin.h"
#include "driver/pipeline.h"
#include "ir/spelling.h"
#include "spirv/emit.h"
#include "spirv/grammar.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/raw_ostream.h>

namespace burin {
namespace {

using llvm::StringRef;

/// What is wrong with a flag's value; empty if nothing.
using Complaint = std::string;

struct Flag {
  enum Trait : uint8_t {
    kJoined = 1,       // the value may follow the name at once: -O2
    kHidden = 2,       // for those who work on burin
    kOfLlc = 4,        // the help writes it with one dash, as llc's users do
    kOfTranslator = 8, // llvm-spirv's callers pass it; docs/migrating.md has these, and the help does not
  };
  std::string_view name;
  std::string_view value; // its placeholder in the help; empty for a switch
  Complaint (*apply)(Options&, StringRef value);
  std::string_view help;
  uint8_t traits = 0;
};

template <typename Field>
Complaint assign(Field& field, StringRef value) {
  field = value.str();
  return {};
}

Complaint setSwitch(bool& field, StringRef value) {
  field = value.empty() || value == "true" || value == "1";
  return field || value == "false" || value == "0" ? "" : "give true, false or no value";
}

Complaint setNumber(unsigned& field, StringRef value, unsigned least, unsigned most) {
  if (!value.getAsInteger(10, field) && field >= least && field <= most) return {};
  return "give a number from " + std::to_string(least) + " to " + std::to_string(most);
}

/// Flags still take the names of passes that `schedule` has replaced.
StringRef currentPassName(StringRef name) {
  constexpr std::pair<StringRef, StringRef> kSuccessors[] = {{"sink", "schedule"}, {"interleave", "schedule"}};
  for (const auto& [former, current] : kSuccessors)
    if (name == former) return current;
  return name;
}

Complaint checkPass(StringRef name, PassUse use) {
  const std::vector<std::string_view> names = passNames(use);
  if (llvm::is_contained(names, std::string_view(name))) return {};
  if (use == PassUse::Disable && llvm::is_contained(passNames(PassUse::Print), std::string_view(name)))
    return "that pass is required; the optional ones are " + llvm::join(names, ", ");
  NearestName nearest(name);
  for (const std::string_view known : names) nearest.offer(known);
  return nearest.suggestion();
}

Complaint addPasses(std::vector<std::string>& field, StringRef value, PassUse use) {
  for (const StringRef given : llvm::split(value, ',')) {
    const StringRef name = currentPassName(given);
    if (Complaint complaint = checkPass(name, use); !complaint.empty()) return complaint;
    field.push_back(name.str());
  }
  return {};
}

struct FileTypeName {
  std::string_view name, extension;
  FileType type;
};
constexpr FileTypeName kFileTypes[] = {{"asm", ".s", FileType::Assembly},
                                       {"obj", ".o", FileType::Object},
                                       {"obj", ".spv", FileType::Object},
                                       {"hsaco", ".hsaco", FileType::Loadable},
                                       {"null", "", FileType::Null}};

Complaint setFileType(Options& options, StringRef value) {
  const auto* row = std::ranges::find(kFileTypes, std::string_view(value), &FileTypeName::name);
  if (row == std::end(kFileTypes)) return "give asm, obj, hsaco or null";
  options.fileType = row->type;
  return {};
}

Complaint addFeatures(Options& options, StringRef value) {
  std::string& features = options.settings.features;
  features += (features.empty() || value.empty() ? "" : ",") + value.str();
  return {};
}

/// Takes a target id too, such as gfx942:sramecc+:xnack-.
Complaint setChip(Options& options, StringRef value) {
  const auto [chip, settings] = value.split(':');
  options.settings.cpu = chip.str();
  options.chipSettings.clear();
  if (chip == value) return {};
  if (chip.empty()) return "name a chip before its settings";
  const auto known = std::ranges::find(amdgpu::chips(), std::string_view(chip), &amdgpu::Chip::name);
  if (known == amdgpu::chips().end()) return {}; // refused later, as any other such chip is
  for (const StringRef setting : llvm::split(settings, ':')) {
    if (!llvm::is_contained<StringRef>({"sramecc+", "sramecc-", "xnack+", "xnack-"}, setting))
      return "the settings after a chip are sramecc+, sramecc-, xnack+ and xnack-";
    const std::string name = setting.drop_back().str();
    if (!known->has(amdgpu::Chip::kTargetSettings)) return chip.str() + " has no setting " + name;
    if (StringRef(options.chipSettings).contains(name)) return name + " is given twice";
    options.chipSettings += setting.back() + name + ','; // xnack- is the feature -xnack
  }
  return {};
}

Complaint setContraction(Options& options, StringRef value) {
  if (value != "fast" && value != "on" && value != "off") return "give fast, on or off";
  options.settings.contraction = value == "fast" ? Contraction::Fast
                                 : value == "on" ? Contraction::On
                                                 : Contraction::Off;
  return {};
}

Complaint addExtensions(Options& options, StringRef value) {
  for (const StringRef item : llvm::split(value, ',')) {
    if (item.empty()) continue;
    const std::string choice = item == "all" ? "+all" : item.equals_insensitive("khr") ? "+khr" : item.str();
    if (choice[0] != '+' && choice[0] != '-') return "give 'all', 'khr', or names that each start with + or -";
    const StringRef name = StringRef(choice).drop_front();
    if (const auto known = llvm::split(spirv::kExtensionNames, ' ');
        name != "all" && name != "khr" && !llvm::is_contained(known, name)) {
      NearestName nearest(name);
      for (const StringRef each : known) nearest.offer(each);
      return "there is no extension '" + name.str() + "'; " + nearest.suggestion();
    }
    options.settings.spirvExtensions.push_back(choice);
  }
  return {};
}

Complaint setSpirvVersion(Options& options, StringRef value) {
  unsigned minor = 0;
  if (!value.consume_front("1.") || value.getAsInteger(10, minor) || minor > 6) return "give a version from 1.0 to 1.6";
  options.settings.spirvMaxVersion = spirv::versionWord(minor);
  return {};
}

Complaint setResources(Options& options, StringRef value) {
  options.settings.report = value == "json" ? Report::Json : Report::Table;
  return value.empty() || value == "json" || value == "table" ? "" : "give json, table or no value";
}

/// Takes a list of prefixes. No value stands for the empty prefix, which all intrinsics have.
Complaint addImportedIntrinsics(Options& options, StringRef value) {
  if (value.empty()) options.settings.importedIntrinsics.emplace_back();
  for (const StringRef prefix : llvm::split(value, ','))
    if (!prefix.empty()) options.settings.importedIntrinsics.push_back(prefix.str());
  return {};
}

Complaint ignoreSwitch(Options& /*options*/, StringRef value) {
  bool ignored = false;
  return setSwitch(ignored, value);
}

Complaint checkChoice(StringRef value, std::initializer_list<StringRef> choices) {
  return llvm::is_contained(choices, value) ? "" : "give one of " + llvm::join(choices, ", ");
}

Complaint chooseText(Options& options, StringRef value) {
  bool isText = false;
  Complaint complaint = setSwitch(isText, value);
  if (isText) options.fileType = FileType::Assembly;
  return complaint;
}

/// The flags of llvm-spirv that ask for what burin does not do, and what to do instead.
constexpr std::string_view kReadsSpirv = "burin does not read SPIR-V; keep llvm-spirv for that";
constexpr std::pair<std::string_view, std::string_view> kRefusedFlags[] = {
    {"r", kReadsSpirv},
    {"to-text", kReadsSpirv},
    {"to-binary", kReadsSpirv},
    {"spec-const", kReadsSpirv},
    {"spec-const-info", kReadsSpirv},
    {"spirv-print-report", "--resources reports on a module as it is compiled"},
    {"s", "burin does not write LLVM IR"},
    {"spirv-text", "that form of text is llvm-spirv's own; --spirv-tools-dis gives the one that spirv-as reads"},
    {"spirv-emit-function-ptr-addr-space", "put the functions in address space 9, which is CodeSectionINTEL"},
};

#define APPLY(expression) [](Options& options, StringRef value) -> Complaint { return expression; }
#define CHECK(...) [](Options&, StringRef value) { return checkChoice(value, {__VA_ARGS__}); }

constexpr Flag kFlags[] = {
    {"o", "FILE", APPLY(assign(options.output, value)), "the output; by default the input's name with a new extension"},
    {"mtriple", "TRIPLE", APPLY(assign(options.triple, value)), "the target; by default the module's own",
     Flag::kOfLlc},
    {"mcpu", "CHIP", setChip, "the AMD chip; by default the module's target-cpu. help lists them", Flag::kOfLlc},
    {"mattr", "+A,-B", addFeatures, "turn features of the chip on or off", Flag::kOfLlc},
    {"fp-contract", "fast|on|off", setContraction, "fuse products and sums: always, where the IR allows, or never",
     Flag::kOfLlc},
    {"O", "0..3", APPLY(setNumber(options.settings.optimization, value, 0, 3)),
     "2 by default; 0 skips the optional passes", Flag::kJoined},
    {"filetype", "asm|obj|hsaco|null", setFileType, "by default obj for *.o and *.spv, hsaco for *.hsaco, else asm",
     Flag::kOfLlc},
    {"spirv-ext", "+A,-B|all", addExtensions, "the SPIR-V extensions that may be used"},
    {"spirv-max-version", "1.N", setSpirvVersion, "the newest SPIR-V version that may be used"},
    {"spirv-allow-unknown-intrinsics", "", addImportedIntrinsics,
     "leave unknown intrinsics to the driver; =A,B only those that start so"},
    {"spirv-emit-op-names", "", APPLY(setSwitch(options.settings.spirvNames, value)), "keep the names of results"},
    {"g", "", APPLY(setSwitch(options.settings.debugLines, value)), "keep source lines, in SPIR-V"},
    {"link", "FILE", APPLY(assign(options.libraries.emplace_back(), value)),
     "take what the module needs from a library"},
    {"resources", "", setResources, "report registers and occupancy, or what SPIR-V needs of a device; =json for JSON"},
    {"explain", "", APPLY(setSwitch(options.explain, value)), "print which rules fired, and why others nearly did"},
    {"print-after", "PASS|all", APPLY(addPasses(options.printAfter, value, PassUse::Print)),
     "print the code after a pass"},
    {"time-passes", "", APPLY(setSwitch(options.timePasses, value)), "print the time that each pass takes"},
    {"verify-each", "", APPLY(setSwitch(options.verifyEach, value)), "check the IR after each pass"},
    {"disable", "PASS", APPLY(addPasses(options.disabled, value, PassUse::Disable)), "skip an optional pass"},
    {"j", "N", APPLY(setNumber(options.threads, value, 1, 1024)), "compile functions on up to N threads",
     Flag::kJoined},
    {"color", "", APPLY(setSwitch(options.colour, value)), "colour the messages, as on a terminal; =false not to"},
    {"help", "", APPLY(setSwitch(options.help, value)), "print this text"},
    {"help-hidden", "", APPLY(setSwitch(options.helpHidden, value)), "also list the flags for work on burin itself"},
    {"version", "", APPLY(setSwitch(options.version, value)), "print the version"},

    {"h", "", APPLY(setSwitch(options.help, value)), "as --help", Flag::kHidden},
    {"stop-after", "PASS", APPLY(checkPass(options.stopAfter = currentPassName(value), PassUse::Stop)),
     "write the code as it is after a pass", Flag::kHidden},
    {"passes", "PASS,...", APPLY(addPasses(options.onlyPasses, value, PassUse::Run)),
     "run only these, then write the IR", Flag::kHidden},
    {"machine-text", "", APPLY(setSwitch(options.machineText, value)), "print machine code in the form that parses",
     Flag::kHidden},
    {"count-rewrites", "", APPLY(setSwitch(options.countRewrites, value)),
     "print how many rewrites came from rules, and how many from C++", Flag::kHidden},
    {"max-vgprs", "N", APPLY(setNumber(options.settings.maxVgprs, value, 1, 512)), "spill beyond N vector registers",
     Flag::kHidden},
    {"max-sgprs", "N", APPLY(setNumber(options.settings.maxSgprs, value, 1, 128)), "spill beyond N scalar registers",
     Flag::kHidden},
    {"wait-always", "", APPLY(setSwitch(options.settings.waitAlways, value)),
     "wait for each memory instruction at once", Flag::kHidden},
    {"align-i128", "", APPLY(setSwitch(options.alignsI128, value)),
     "align integers past 64 bits to 16 bytes, as Julia's LLVM does", Flag::kHidden},
    {"as-llvm-spirv", "", APPLY(setSwitch(options.asTranslator, value)),
     "take llvm-spirv's defaults, as under that name", Flag::kHidden},

    {"spirv-fp-contract", "fast|on|off", setContraction, "", Flag::kOfTranslator},
    {"spirv-tools-dis", "", chooseText, "", Flag::kOfTranslator},
    {"preserve-ocl-kernel-arg-type-metadata-through-string", "",
     APPLY(setSwitch(options.settings.spirvArgumentTypes, value)), "", Flag::kOfTranslator},
    // These change nothing that a driver needs.
    {"spirv-debug-info-version", "FORMAT",
     CHECK("legacy", "ocl-100", "nonsemantic-shader-100", "nonsemantic-shader-200"), "", Flag::kOfTranslator},
    {"spirv-target-env", "ENVIRONMENT", CHECK("CL1.2", "CL2.0", "SPV-IR"), "", Flag::kOfTranslator},
    {"spirv-builtin-format", "FORMAT", CHECK("function", "global"), "", Flag::kOfTranslator},
    {"spirv-ext-inst", "SET", CHECK("none", "OpenCL.std"), "", Flag::kOfTranslator},
    {"avoid-spirv-capabilities", "Shader", CHECK("Shader"), "", Flag::kOfTranslator},
    {"spirv-allow-extra-diexpressions", "", ignoreSwitch, "", Flag::kOfTranslator},
    {"spirv-gen-kernel-arg-name-md", "", ignoreSwitch, "", Flag::kOfTranslator},
    {"spirv-lower-const-expr", "", ignoreSwitch, "", Flag::kOfTranslator},
    {"spirv-mem2reg", "", ignoreSwitch, "", Flag::kOfTranslator},
    {"spirv-preserve-auxdata", "", ignoreSwitch, "", Flag::kOfTranslator},
    {"spirv-replace-fmuladd-with-ocl-mad", "", ignoreSwitch, "", Flag::kOfTranslator},
    {"spirv-use-llvm-backend-target", "", ignoreSwitch, "", Flag::kOfTranslator},
    {"translator-compatibility-mode", "", ignoreSwitch, "", Flag::kOfTranslator},
};

#undef APPLY
#undef CHECK

/// As the help writes it.
std::string spell(const Flag& flag) {
  return (flag.name.size() == 1 || flag.traits & Flag::kOfLlc ? "-" : "--") + std::string(flag.name);
}

/// Takes the flag at the front of `arguments`, with its value.
void parseFlag(std::span<const char* const>& arguments, Options& options, Diagnostics& diagnostics) {
  const StringRef argument = arguments.front();
  arguments = arguments.subspan(1);
  const StringRef text = argument.drop_front(argument.starts_with("--") ? 2 : 1);
  auto [name, value] = text.split('=');
  const Flag* flag = std::ranges::find(kFlags, std::string_view(name), &Flag::name);
  // As in -O2 and -j16; also -Os, which is better refused as a bad value than as an unknown flag.
  const bool looksJoined = name == text && name.size() > 1 && (llvm::isDigit(name[1]) || name.size() == 2);
  if (flag == std::end(kFlags) && looksJoined) {
    flag = std::ranges::find_if(
        kFlags, [&](const Flag& each) { return (each.traits & Flag::kJoined) && text.starts_with(each.name); });
    if (flag != std::end(kFlags)) std::tie(name, value) = std::pair(text.take_front(), text.drop_front());
  }
  if (flag == std::end(kFlags)) {
    for (const auto& [refused, mend] : kRefusedFlags)
      if (refused == std::string_view(name))
        return diagnostics.report(Severity::Invalid, "llvm-spirv's flag '" + argument.str() + "' is not supported",
                                  std::string(mend));
    NearestName nearest(name);
    for (const Flag& each : kFlags) nearest.offer(each.name);
    const Flag& meant = *std::ranges::find(kFlags, nearest.name(), &Flag::name);
    return diagnostics.report(Severity::Invalid,
                              "unknown flag '" + argument.str() + "'; did you mean '" + spell(meant) + "'?",
                              "--help lists the flags");
  }
  if (!flag->value.empty() && name == text) { // the value is the next argument
    if (arguments.empty())
      return diagnostics.report(Severity::Invalid, spell(*flag) + " needs a value: " + std::string(flag->value));
    value = arguments.front();
    arguments = arguments.subspan(1);
  }
  if (const Complaint complaint = flag->apply(options, value); !complaint.empty())
    diagnostics.report(Severity::Invalid, "bad value '" + value.str() + "' for " + spell(*flag) + "; " + complaint);
}

std::optional<std::string> outputFor(const Options& options, StringRef input) {
  const FileType type = options.settings.fileType;
  if (type == FileType::Null) return std::nullopt;
  if (options.output) return options.output;
  if (options.givesIr() || input == "-") return "-";
  if (!input.consume_back(".ll")) input.consume_back(".bc");
  const bool isSpv = options.asTranslator && type == FileType::Object;
  return input.str().append(isSpv ? ".spv" : std::ranges::find(kFileTypes, type, &FileTypeName::type)->extension);
}

void settleOutputs(Options& options, Diagnostics& diagnostics) {
  FileType& type = options.settings.fileType;
  for (const FileTypeName& row : kFileTypes)
    if (options.output && !row.extension.empty() && options.output->ends_with(row.extension)) type = row.type;
  type = options.fileType.value_or(options.asTranslator ? FileType::Object : type);
  options.settings.debugLines |= options.asTranslator;
  options.settings.spirvLeastVersion = options.asTranslator;
  llvm::StringMap<StringRef> inputsByOutput;
  for (Options::Files& files : options.files) {
    files.output = outputFor(options, files.input);
    const bool isTextOnStdout = files.output == "-" && type == FileType::Assembly; // several may follow each other
    // After an unknown flag, its value may have been taken for an input.
    if (!files.output || diagnostics.failed() || isTextOnStdout) continue;
    if (const auto [first, isNew] = inputsByOutput.try_emplace(*files.output, files.input); !isNew)
      diagnostics.report(Severity::Invalid,
                         "'" + first->second.str() + "' and '" + files.input + "' would both be written to '" +
                             *files.output + "'",
                         "leave -o out to give each input its own output, or name libraries with --link");
  }
}

auto chipNames() {
  return llvm::to_vector(llvm::map_range(amdgpu::chips(), [](const amdgpu::Chip& chip) { return chip.name; }));
}

std::vector<std::string> choicesOf(const Flag& flag) {
  const auto strings = [](const auto& names) { return std::vector<std::string>(names.begin(), names.end()); };
  if (flag.name == "mcpu") return strings(chipNames());
  if (flag.name == "filetype" || flag.name == "fp-contract")
    return strings(llvm::to_vector(llvm::split(flag.value, '|')));
  if (flag.name == "print-after") return strings(passNames(PassUse::Print));
  if (flag.name == "disable") return strings(passNames(PassUse::Disable));
  return {};
}

std::string helpText(bool withHidden) {
  constexpr size_t kColumn = 32; // where each flag's help starts
  std::string text;
  llvm::raw_string_ostream out(text);
  out << "burin " << kSummary << ".\n\nusage: burin " << kSynopsis << "\n\n" << kDescription << '\n';
  for (const FlagHelp& flag : describeFlags(withHidden))
    out << llvm::left_justify("  " + flag.spelling + flag.separator + flag.value + ' ', kColumn) << flag.help << '\n';
  if (withHidden) out << "\nPasses: " << llvm::join(passNames(PassUse::Stop), ", ") << '\n';
  out << "\nExit status: " << kExitStatuses << '\n';
  return text;
}

} // namespace

Options parseOptions(std::span<const char* const> arguments, Diagnostics& diagnostics) {
  Options options;
  for (bool flagsEnded = false; !arguments.empty();) {
    const StringRef argument = arguments.front();
    if (!flagsEnded && argument.starts_with("-") && argument != "-" && argument != "--") {
      parseFlag(arguments, options, diagnostics);
      continue;
    }
    arguments = arguments.subspan(1);
    if (!flagsEnded && argument == "--")
      flagsEnded = true;
    else
      options.files.push_back({argument.str()});
  }
  if (options.asTranslator && options.files.empty()) options.files.push_back({"-"});
  options.settings.features.insert(0, options.chipSettings); // so -mattr overrides them
  settleOutputs(options, diagnostics);
  return options;
}

std::vector<FlagHelp> describeFlags(bool withHidden) {
  std::vector<FlagHelp> flags;
  for (const Flag& flag : kFlags) {
    if ((flag.traits & Flag::kOfTranslator) || ((flag.traits & Flag::kHidden) && !withHidden)) continue;
    const char* separator = flag.name.size() == 1 ? " " : "=";
    if (flag.value.empty() || flag.name == "O") separator = ""; // -O2, but -j N
    flags.push_back({spell(flag), separator, std::string(flag.value), std::string(flag.help), choicesOf(flag)});
  }
  return flags;
}

std::string answerTo(const Options& options) {
  if (options.help || options.helpHidden) return helpText(options.helpHidden);
  if (options.settings.cpu == "help") return llvm::join(chipNames(), "\n") + '\n';
  return options.version ? std::string("burin ") + burin_version() + '\n' : "";
}

} // namespace burin
