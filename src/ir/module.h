// A module: functions, global variables, and the tables that they share.
#pragma once

#include "ir/function.h"
#include "ir/target.h"

#include <string>
#include <vector>

namespace burin {

struct Global : Symbol {
  Type type; // of its contents; void in an alias, whose initialiser is the address of what it stands for
  unsigned space = 0;
  uint64_t alignment = 0; // 0 if not stated
  bool isConstant = false;
  bool isFixed = false; // constant, and neither the host nor a linker may give it other contents
  /// In Module::initializers: a constant leaf, or a tree of pure operations on such. kNoValue in a declaration.
  Value initializer = kNoValue;
  std::string section;
  uint64_t address = kAnyAddress; // where an earlier compiler has fixed it, by !absolute_symbol

  static constexpr uint64_t kAnyAddress = ~uint64_t{0};
};

struct InlineAssembly {
  std::string text, constraints;
  bool hasSideEffects = false;
};

struct Module {
  Target target = kSpirv64Target; // a copy, since the data layout may change its spaces
  std::string triple;
  std::string tripleChip; // that a triple such as amdgpu9.42-amd-amdhsa names
  bool wasSpir = false;   // the triple was spelled spir or spir64
  TypeTable types;
  std::vector<Function> functions;
  std::vector<Global> globals;
  ValueGraph initializers;
  std::vector<std::string> blobs; // little-endian bytes of Op::Data constants
  std::vector<InlineAssembly> assembly;
  std::vector<std::string> files; // of source locations
  /// The parent of each type of type-based aliasing, which is an earlier row; 0 for a root. Row 0 is no type.
  std::vector<uint32_t> aliasTypes{0};

  std::array<uint32_t, 2> openclVersion{}; // major, minor; 0 if the source is not OpenCL C
  std::array<uint32_t, 2> spirvSource{};   // !spirv.Source: a language and its version
  bool hasAnyVectors = false;              // SPIR-V: vectors of any length stay whole in memory and in calls
  bool allowsContraction = false;          // !opencl.enable.FP_CONTRACT
  uint64_t sizeAsGiven = 0; // as the inliner counts it; noted by a pass that copies callees before the inliner does
  uint32_t codeObjectVersion = 6;
  std::vector<std::string> printfFormats; // llvm.printf.fmts
};

} // namespace burin
