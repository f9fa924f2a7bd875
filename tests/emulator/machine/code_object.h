// An AMDGPU ELF file: its image, kernels and metadata.
#pragma once

#include "machine/decoder.h"
#include "machine/memory.h"

namespace burin::emulator {

struct Argument {
  std::string kind; ///< The metadata's .value_kind.
  std::string typeName;
  u32 offset = 0, size = 0, pointeeAlignment = 1;
  bool hidden() const { return kind.starts_with("hidden_"); }
};

/// The bits of a descriptor's `properties`. The first seven enable user SGPRs, in the order that they are loaded.
enum Property : u8 {
  ScratchDescriptor,
  DispatchPointer,
  QueuePointer,
  KernargPointer,
  DispatchId,
  FlatScratchInit,
  ScratchSize,
  DynamicStack = 11
};

/// The 64 bytes that the hardware reads to start a kernel.
struct KernelDescriptor {
  u32 ldsBytes, scratchBytes, kernargBytes, reserved0;
  i64 entryOffset;
  u32 reserved1[5];
  u32 rsrc3, rsrc1, rsrc2;
  u16 properties, kernargPreload;
  u32 reserved2;
};
static_assert(sizeof(KernelDescriptor) == 64);

struct Kernel {
  std::string name;
  std::vector<Argument> arguments; ///< The explicit ones first.
  size_t explicitArguments = 0;
  u32 kernargBytes = 0, maxGroupSize = 0;
  u32 notedSgprs = 0;                     ///< The metadata's .sgpr_count.
  std::array<u32, 3> requiredGroupSize{}; ///< Zeros if any will do.
  KernelDescriptor descriptor{};
  u64 descriptorAddress = 0;
  RegisterCounts registers(const Chip& chip) const;
  u64 entry() const { return descriptorAddress + descriptor.entryOffset; }
};

/// gfx9's scalar file ends with FLAT_SCRATCH, XNACK_MASK and VCC. Those before the first in use take no room.
unsigned namedSgprs(const Chip& chip, bool setsFlatScratch);

struct Function {
  std::string name;
  u64 address, size;
};

class CodeObject {
public:
  /// A relocatable file can be decoded but not loaded. Faults on a malformed file.
  explicit CodeObject(std::span<const u8> file);
  static CodeObject fromFile(const std::string& path);

  const Chip& chip() const { return *chip_; }
  const std::vector<Kernel>& kernels() const { return kernels_; }
  const Kernel* findKernel(std::string_view name) const;
  /// The metadata's amdhsa.printf.
  const std::vector<std::string>& printfFormats() const { return printfFormats_; }
  const std::vector<Function>& functions() const { return functions_; }
  /// Faults unless the file bears llc's mark, so that nothing of burin's is excused for llc's errata.
  void requireLlcAsProducer() const;
  bool isMadeByLlc() const { return madeByLlc_; }

  /// Copies the image to the device and applies its dynamic relocations.
  std::shared_ptr<Buffer> load(Memory& memory) const;
  void initialise(Buffer& image) const;

  const Instruction& instructionAt(u64 address) {
    u64 index = (address - codeBegin_) / 4;
    return address % 4 == 0 && index < decoded_.size() && decoded_[index] ? *decoded_[index] : decode(address);
  }
  /// As "function+0x10 (0x1610)".
  std::string describe(u64 address) const;

private:
  friend class ElfReader;
  struct Range {
    u64 begin, end;
  };
  struct Relocation {
    u64 address, target;
    u32 type;
  };

  const Instruction& decode(u64 address);

  std::unique_ptr<Chip> chip_; ///< Its address outlives a move.
  bool loadable_ = false, madeByLlc_ = false;
  std::vector<u8> image_;
  std::vector<Range> executable_;
  Range writable_{};
  std::vector<Relocation> relocations_;
  std::vector<Kernel> kernels_;
  std::vector<Function> functions_;
  std::vector<std::string> printfFormats_;
  std::unique_ptr<Decoder> decoder_;
  u64 codeBegin_ = 0;
  std::vector<std::unique_ptr<Instruction>> decoded_; ///< By words from codeBegin_.
};

} // namespace burin::emulator
