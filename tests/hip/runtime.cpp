// The part of HIP's runtime that the tests' programs call, answered by the emulator. It takes the code for the target
// that BURIN_TEST_CHIP names out of the bundles in the program. Each call finishes before it returns.
#include <hip/hip_runtime_api.h>

#include "judges/checker.h"
#include "machine/dispatch.h"

#include <cstdio>
#include <cstdlib>
#include <map>
#include <utility>

using namespace burin::emulator;

namespace {

struct Configuration {
  dim3 groups, group;
  size_t ldsBytes = 0;
};

struct Device {
  Memory memory;
  std::vector<std::unique_ptr<Program>> programs;
  std::map<const void*, std::pair<Program*, std::string>> kernels; ///< By the host's handle.
  std::map<u64, std::shared_ptr<Buffer>> buffers;
  Configuration pushed;
};

Device& device() {
  static Device theDevice;
  return theDevice;
}

[[noreturn]] void die(const std::string& cause) {
  std::fprintf(stderr, "emulator: %s\n", cause.c_str());
  std::_Exit(1);
}

std::string chosenTarget() {
  const char* target = std::getenv("BURIN_TEST_CHIP");
  if (!target) die("BURIN_TEST_CHIP is not set");
  return target;
}

/// A bundle is a mark, a count, and for each entry an offset, a size and a counted name.
std::span<const u8> findCode(const u8* bundle) {
  const u8* next = bundle + std::string_view("__CLANG_OFFLOAD_BUNDLE__").size();
  const auto take = [&] { return readAs<u64>(std::exchange(next, next + sizeof(u64))); };
  for (u64 entries = take(); entries; --entries) {
    const u64 offset = take(), size = take(), length = take();
    const std::string name(next, next + length);
    next += length;
    if (name.ends_with("amdgcn-amd-amdhsa--" + chosenTarget())) return {bundle + offset, size};
  }
  die("a bundle has no code for " + chosenTarget());
}

u8* onDevice(const void* address, size_t size) {
  const auto start = reinterpret_cast<u64>(address);
  Buffer& buffer = *std::prev(device().buffers.upper_bound(start))->second;
  const std::span<u8> bytes = buffer.bytes(start - buffer.address(), size);
  if (bytes.size() != size) die("a copy leaves its buffer");
  return bytes.data();
}

} // namespace

// clang's host code calls these, by reserved names that no header declares.
void* registerBundle(const void* wrapper) asm("__hipRegisterFatBinary");
void registerKernel(void* program, const void* handle, const char* name) asm("__hipRegisterFunction");
void registerVariable() asm("__hipRegisterVar");
void unregisterBundle() asm("__hipUnregisterFatBinary");

void* registerBundle(const void* wrapper) try {
  struct Wrapper {
    u32 mark, version;
    const u8* bundle;
  };
  CodeObject object(findCode(static_cast<const Wrapper*>(wrapper)->bundle));
  if (const CheckReport report = check(object); !report.violations.empty()) die(report.violations.front());
  return device().programs.emplace_back(std::make_unique<Program>(std::move(object), device().memory)).get();
} catch (const Fault& error) {
  die(error.what());
}

void registerKernel(void* program, const void* handle, const char* name) {
  device().kernels[handle] = {static_cast<Program*>(program), name};
}

void registerVariable() {}
void unregisterBundle() {}

hipError_t __hipPushCallConfiguration(dim3 groups, dim3 group, size_t ldsBytes, hipStream_t) {
  device().pushed = {groups, group, ldsBytes};
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3* groups, dim3* group, size_t* ldsBytes, hipStream_t* stream) {
  const Configuration& pushed = device().pushed;
  *groups = pushed.groups, *group = pushed.group, *ldsBytes = pushed.ldsBytes, *stream = nullptr;
  return hipSuccess;
}

hipError_t hipLaunchKernel(const void* handle, dim3 groups, dim3 group, void** arguments, size_t ldsBytes,
                           hipStream_t) try {
  const auto& [program, name] = device().kernels.at(handle);
  const Kernel* kernel = program->object.findKernel(name);
  if (!kernel) die("the code object lacks the kernel " + name);
  Launch launch{.dimensions = 3,
                .grid = {groups.x * group.x, groups.y * group.y, groups.z * group.z},
                .group = {group.x, group.y, group.z},
                .dynamicLdsBytes = static_cast<u32>(ldsBytes)};
  for (size_t i = 0; i < kernel->explicitArguments; ++i) {
    const auto* bytes = static_cast<const u8*>(arguments[i]);
    launch.arguments.push_back({{bytes, bytes + kernel->arguments[i].size}});
  }
  dispatch(*program, *kernel, launch);
  return hipSuccess;
} catch (const Fault& error) {
  die(error.what());
}

hipError_t hipMalloc(void** address, size_t size) {
  const std::shared_ptr<Buffer> buffer = device().memory.allocate("hipMalloc", size);
  device().buffers[buffer->address()] = buffer;
  *address = reinterpret_cast<void*>(buffer->address());
  return hipSuccess;
}

hipError_t hipMemcpy(void* to, const void* from, size_t size, hipMemcpyKind kind) {
  if (kind == hipMemcpyDefault) return hipErrorNotSupported;
  if (kind == hipMemcpyHostToDevice || kind == hipMemcpyDeviceToDevice) to = onDevice(to, size);
  if (kind == hipMemcpyDeviceToHost || kind == hipMemcpyDeviceToDevice) from = onDevice(from, size);
  std::memmove(to, from, size);
  return hipSuccess;
}

hipError_t hipGetDevice(int* index) {
  *index = 0;
  return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int) {
  *properties = {};
  chosenTarget().copy(properties->gcnArchName, sizeof properties->gcnArchName - 1);
  properties->warpSize = chosenTarget().starts_with("gfx9") ? 64 : 32;
  return hipSuccess;
}

hipError_t hipGetLastError() { return hipSuccess; }
hipError_t hipStreamSynchronize(hipStream_t) { return hipSuccess; }
