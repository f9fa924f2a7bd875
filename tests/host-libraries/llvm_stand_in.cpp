// Stands for the LLVM libraries of Triton and of Julia, which no package here has. It runs LLVM's commands.
//
// What it hands out cannot be passed to free, so a result that reaches the wrong library's hands ends the process.
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

namespace {

using std::string;

constexpr size_t kPrefix = 24; // its first bytes hold the size

char* handOut(const string& bytes) {
  char* start = static_cast<char*>(std::calloc(kPrefix + bytes.size() + 1, 1));
  *reinterpret_cast<size_t*>(start) = bytes.size();
  bytes.copy(start + kPrefix, bytes.size());
  return start + kPrefix;
}
size_t sizeOf(const char* bytes) { return *reinterpret_cast<const size_t*>(bytes - kPrefix); }
void takeBack(char* bytes) { std::free(bytes - kPrefix); }

int runTool(const string& command, const char* input, size_t size, char** output, char** error) {
  string folder = std::filesystem::temp_directory_path() / "stand-in-XXXXXX";
  if (!mkdtemp(folder.data())) std::abort();
  std::ofstream(folder + "/in", std::ios::binary).write(input, static_cast<std::streamsize>(size));
  const string line = "cd '" + folder + "' && " LLVM_TOOLS "/" + command + " in -o out 2>log";
  const bool failed = std::system(line.c_str()) != 0; // NOLINT(bugprone-command-processor)
  std::ifstream result(folder + (failed ? "/log" : "/out"), std::ios::binary);
  *(failed ? error : output) = handOut({std::istreambuf_iterator<char>(result), {}});
  std::filesystem::remove_all(folder);
  return failed;
}

string amdgpuLlc(const string& chip, const char* features, bool wantsObject) {
  return "llc -mtriple=amdgcn-amd-amdhsa -relocation-model=pic -mcpu=" + chip +
         " -mattr=" + (features ? features : "") + (wantsObject ? " -filetype=obj" : "");
}

template <size_t Count>
const char** listOf(const char* (&names)[Count], size_t* count) {
  *count = Count;
  return names;
}

} // namespace

extern "C" {

struct TritonOptions {
  uint32_t version;
  const char *triple, *chip, *features;
};
int triton_amdgpu_compile(const char* ir, size_t size, const TritonOptions* options, char** text, size_t* textSize,
                          char** error) {
  if (runTool(amdgpuLlc(options->chip, options->features, false), ir, size, text, error)) return 1;
  *textSize = sizeOf(*text);
  return 0;
}
int triton_amdgpu_assemble(const char* text, size_t size, const char* triple, const char* chip, const char* features,
                           char** object, size_t* objectSize, char** error) {
  const string command = string("llvm-mc -filetype=obj -triple=") + triple + " -mcpu=" + chip + " -mattr=" + features;
  if (runTool(command, text, size, object, error)) return 1;
  *objectSize = sizeOf(*object);
  return 0;
}
void triton_amdgpu_free(char* bytes) { takeBack(bytes); }
const char* triton_amdgpu_revision() { return "stand-in"; }

struct AmdgpuOptions {
  const char *chip, *features;
  int level, wantsObject;
};
int AMDGPUCompile(const char* ir, size_t size, const AmdgpuOptions* options, void*, void*, char** output,
                  char** message) {
  return runTool(amdgpuLlc(options->chip, options->features, options->wantsObject), ir, size, output, message);
}
int AMDGPULink(const char* object, size_t size, char** output, char** message) {
  return runTool("ld.lld -shared", object, size, output, message);
}
const char** AMDGPUGetProcessors(size_t* count) {
  static const char* names[] = {"gfx908", "gfx1100"};
  return listOf(names, count);
}
const char** AMDGPUGetFeatures(size_t* count) {
  static const char* names[] = {"sramecc", "unaligned-access-mode", "wavefrontsize32", "wavefrontsize64", "xnack"};
  return listOf(names, count);
}
const char* AMDGPUGetDataLayout() { return "e-A5"; }
void AMDGPUGetLLVMVersion(unsigned* major, unsigned* minor, unsigned* patch) { *major = 22, *minor = 1, *patch = 8; }
const char* AMDGPUGetBufferStart(const char* buffer) { return buffer; }
size_t AMDGPUGetBufferSize(const char* buffer) { return sizeOf(buffer); }
void AMDGPUDisposeMemoryBuffer(char* buffer) { takeBack(buffer); }
void AMDGPUDisposeMessage(char* message) { takeBack(message); }

int SPIRVCompile(const char* ir, size_t size, const void*, void*, void*, char** output, char** message) {
  return runTool("llc -mtriple=spirv64 -filetype=obj", ir, size, output, message);
}
const char** SPIRVGetExtensions(size_t* count) {
  static const char* names[] = {"SPV_EXT_shader_atomic_float_add", "SPV_KHR_newer_than_burin"};
  return listOf(names, count);
}
const char* SPIRVGetDataLayout(int is64Bit) { return is64Bit ? "e-G1" : "e-p:32:32-G1"; }
void SPIRVGetLLVMVersion(unsigned* major, unsigned* minor, unsigned* patch) { *major = 22, *minor = 1, *patch = 8; }
const char* SPIRVGetBufferStart(const char* buffer) { return buffer; }
size_t SPIRVGetBufferSize(const char* buffer) { return sizeOf(buffer); }
void SPIRVDisposeMemoryBuffer(char* buffer) { takeBack(buffer); }
void SPIRVDisposeMessage(char* message) { takeBack(message); }
}
