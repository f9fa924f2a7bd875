// What the driver needs of a target besides its passes. There is one for each compile.
#pragma once

#include "passes/context.h"

#include <optional>

namespace burin {

/// What a kernel uses of a chip, and which of that limits the waves that can share a SIMD.
struct KernelReport {
  static constexpr std::string_view kFigures[] = {"vgprs",     "sgprs",         "vgpr_spills", "sgpr_spills",
                                                  "lds_bytes", "scratch_bytes", "occupancy"};
  std::string name, chip;
  std::array<uint32_t, std::size(kFigures)> figures;
  std::string limit;
};

struct Products {
  std::string output;
  std::string resources; // in the form that Settings::report names
  std::vector<KernelReport> kernels;
};

class BackEnd {
public:
  virtual ~BackEnd() = default;

  /// Before the first pass.
  virtual void start(Context& context) = 0;
  /// After the last.
  virtual Products emit(Context& context) = 0;

  // A back end that selects instructions keeps each function's machine code beside its IR.

  /// Before a run of passes on machine code, which may then work on different functions at once.
  virtual void prepareMachineCode(const Module&) {}
  /// Whether the function's instructions have been selected. The two below are only for such a function.
  virtual bool isSelected(const Function&) const { return false; }
  /// In the form that parses if `isForTests`, and otherwise in the assembler's.
  virtual std::string printMachineCode(const Function&, bool /*isForTests*/) const { return {}; }
  virtual std::optional<std::string> findMachineFault(const Function&) const { return std::nullopt; }
};

} // namespace burin
