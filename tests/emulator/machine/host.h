// What ROCm's runtime does for a kernel while it runs, and afterwards: host calls, the heap and OpenCL's printf.
#pragma once

#include "machine/memory.h"

#include <map>

namespace burin::emulator {

class Host {
public:
  explicit Host(Memory& memory) : memory_(&memory) {}

  // The hidden arguments. Each buffer is made when a kernel first asks for it.
  u64 hostcallBuffer();
  u64 heap();
  u64 printfBuffer();

  /// Answers the calls that are ready, if the interrupt names the doorbell's event. The host sleeps otherwise.
  void interrupt(u32 event);
  /// Prints and removes the records. Each format is an entry of the metadata's amdhsa.printf.
  void drainPrintfBuffer(const std::vector<std::string>& formats);

  std::string standardOutput, standardError;

private:
  /// One lane's arguments, which its results replace.
  using Slots = std::span<u64, 8>;
  void serveMessage(Slots slots);
  void serveMemory(Slots slots);
  std::shared_ptr<Buffer> zeroed(const char* name, size_t size);

  Memory* memory_;
  std::shared_ptr<Buffer> calls_, heap_, printed_;
  std::map<u64, std::vector<u64>> messages_; ///< Those that have begun and not ended, by id.
  u64 lastMessage_ = 0;
  std::map<u64, std::shared_ptr<Buffer>> allocations_; ///< By address.
};

} // namespace burin::emulator
