// What a SPIR-V module needs of a device, for --resources.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace burin::spirv {

struct Needs {
  unsigned minorVersion = 0;
  std::vector<std::string> kernels;
  std::set<std::string> capabilities, extensions;
  std::set<std::string> features; // as OpenCL or Vulkan names them
};

/// Reads a module that burin wrote.
Needs findNeeds(std::span<const uint32_t> module);

std::string needsTable(const Needs& needs);
std::string needsJson(const Needs& needs);

} // namespace burin::spirv
