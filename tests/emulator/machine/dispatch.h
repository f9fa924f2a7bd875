// Runs a kernel over a grid, doing the work of the runtime and of the command processor.
#pragma once

#include "machine/code_object.h"
#include "machine/host.h"

namespace burin::emulator {

/// A code object loaded on a device.
struct Program {
  Program(CodeObject from, Memory& on) : object(std::move(from)), memory(on), image(object.load(on)), host(on) {}
  /// Gives the global variables their first values again, and starts with an empty heap.
  void reset() { object.initialise(*image), host = Host(memory); }

  CodeObject object;
  Memory& memory;
  std::shared_ptr<Buffer> image;
  Host host;
  /// For llc's code as a reference, and only for that: where llc 22 is wrong about the hardware, do as it assumes.
  bool llcErrata = false;
};

struct ArgumentValue {
  std::vector<u8> bytes;
  u32 ldsBytes = 0; ///< For a pointer to LDS: how much to set aside.

  template <class T>
  static ArgumentValue of(T value) {
    ArgumentValue argument{std::vector<u8>(sizeof value)};
    writeAs(argument.bytes.data(), value);
    return argument;
  }
};

struct Touch;

/// Is told what a dispatch does.
class Watcher {
public:
  virtual ~Watcher() = default;
  virtual void startGroup(unsigned waveCount) = 0;
  /// After each instruction of the wave with this index in the group.
  virtual void executed(unsigned index, const Wave&, const Instruction&, std::span<const Touch>) = 0;
};

struct Launch {
  std::vector<ArgumentValue> arguments;
  unsigned dimensions = 1;
  std::array<u32, 3> grid{1, 1, 1}, group{1, 1, 1}; ///< In work-items.
  std::array<u64, 3> offset{};
  u32 dynamicLdsBytes = 0;     ///< Directly after the kernel's own, where HIP and Triton expect it.
  std::vector<u64> onlyGroups; ///< If there are any, the other work-groups are left out. x varies fastest.
  u64 instructionBudget = ~u64{0};
  u64 garbageSeed = 1;
  bool backwards = false; ///< Runs groups and waves last to first, which no race-free kernel notices.
  bool preloads = true;   ///< Otherwise the firmware is one that knows nothing of preloaded arguments.
  Watcher* watcher = nullptr;
  bool skipsProducts = false; ///< Matrix products give zeros, for speed where only the path matters.
};

/// Returns how many instructions the waves executed. A fault names the kernel, the place and the instruction.
u64 dispatch(Program& program, const Kernel& kernel, const Launch& launch);

} // namespace burin::emulator
