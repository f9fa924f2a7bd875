#include "triton/loaded_files.h"

#include <burin/burin.h>

#include <dlfcn.h>
#include <link.h>

#include <span>
#include <vector>

namespace burin::hosts {
namespace {

struct LoadedFile {
  std::string_view path;
  const char* base;
  std::span<const ElfW(Phdr)> segments;
};

std::vector<LoadedFile> loadedFiles() {
  std::vector<LoadedFile> files;
  const auto add = [](dl_phdr_info* file, size_t, void* list) {
    static_cast<std::vector<LoadedFile>*>(list)->push_back(
        {file->dlpi_name, reinterpret_cast<const char*>(file->dlpi_addr), {file->dlpi_phdr, file->dlpi_phnum}});
    return 0;
  };
  dl_iterate_phdr(add, &files);
  return files;
}

/// Of the file that holds `code`. One of them is the build id: the linker's hash of the whole file.
std::string notesOf(const void* code) {
  Dl_info holder{};
  dladdr(code, &holder);
  std::string notes;
  for (const LoadedFile& file : loadedFiles()) {
    if (file.path != holder.dli_fname) continue;
    for (const ElfW(Phdr) & segment : file.segments)
      if (segment.p_type == PT_NOTE) notes.append(file.base + segment.p_vaddr, segment.p_memsz);
  }
  return notes;
}

} // namespace

std::string tritonsLlvmPath() {
  for (const LoadedFile& file : loadedFiles())
    if (const size_t at = file.path.rfind("/_C/libtriton."); at != std::string_view::npos)
      return std::string(file.path.substr(0, at)) + "/backends/amd/lib/libtriton_amd_codegen.so";
  return {};
}

std::string buildIdentity() {
  const std::string notes =
      notesOf(reinterpret_cast<const void*>(&buildIdentity)) + notesOf(reinterpret_cast<const void*>(&burin_version));
  return std::string(burin_version()) + "-" + std::to_string(std::hash<std::string>()(notes));
}

} // namespace burin::hosts
