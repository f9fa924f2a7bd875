#include "amdgpu/output/object.h"

namespace burin::amdgpu {
namespace {

using namespace llvm::ELF;

ObjectSymbol translate(const Symbol& symbol, uint8_t type) {
  ObjectSymbol result{symbol.name, type, STB_WEAK, STV_DEFAULT};
  if (symbol.linkage == Linkage::Internal) result.binding = STB_LOCAL;
  if (symbol.linkage == Linkage::External) result.binding = STB_GLOBAL;
  if (symbol.visibility == Visibility::Hidden) result.visibility = STV_HIDDEN;
  if (symbol.visibility == Visibility::Protected) result.visibility = STV_PROTECTED;
  return result;
}

} // namespace

Object::Object(const Module& module, const Subtarget& target)
    : target(target), chip(*target.chip), version(module.codeObjectVersion),
      sections{{".text", SHF_ALLOC | SHF_EXECINSTR, false, kEntryAlignment},
               {".rodata", SHF_ALLOC},
               {".data.rel.ro", SHF_ALLOC | SHF_WRITE},
               {".data", SHF_ALLOC | SHF_WRITE},
               {".bss", SHF_ALLOC | SHF_WRITE, true}} {
  symbols.reserve(module.globals.size() + 2 * module.functions.size()); // each function may have a descriptor
  for (const Global& global : module.globals) symbols.push_back(translate(global, STT_OBJECT));
  for (const Function& function : module.functions) symbols.push_back(translate(function, STT_FUNC));
}

std::string Object::targetId() const {
  std::string id = "amdgcn-amd-amdhsa--" + std::string(chip.name);
  for (const auto& [name, setting] : {std::pair(":sramecc", target.sramEcc), std::pair(":xnack", target.xnack)})
    if (isOnOrOff(setting)) id.append(name).push_back(setting == Setting::On ? '+' : '-');
  return id;
}

uint32_t Object::elfFlags() const {
  constexpr BitField kXnack{8, 2}, kSramEcc{10, 2};
  return chip.elfFlags | kXnack.holding(static_cast<unsigned>(target.xnack)) |
         kSramEcc.holding(static_cast<unsigned>(target.sramEcc));
}

} // namespace burin::amdgpu
