// The layouts are those that ROCm's device libraries read: ockl's hostcall_impl, services and dm, and OpenCL's printf.
#include "machine/host.h"

#include "machine/print_format.h"

#include <algorithm>
#include <sstream>
#include <utility>

namespace burin::emulator {
namespace {

/// One for each wave that can be in a call at once.
constexpr u64 kPackets = 32;
constexpr u32 kDoorbellEvent = 0x1a2b3c;
constexpr size_t kHeapBytes = 128 << 10, kPrintfBytes = 1 << 20, kLargestAllocation = 1 << 30;

enum Service : u8 { PrintService = 2, MemoryService = 3 };

/// A wave pops a packet from the free stack, fills it, pushes it on the ready one, and rings. The stacks hold a
/// packet's number below a tag; zero ends them.
struct Calls {
  u64 headersAddress, payloadsAddress, doorbellAddress, freeStack, readyStack, indexMask;
  struct Header {
    u64 next, activeLanes;
    u32 service, isWaiting;
  } headers[kPackets];
  struct alignas(64) Signal {
    u64 kind, value, mailboxAddress;
    u32 event;
  } doorbell;
  u64 mailbox;
  u64 payloads[kPackets][64][8];
};

/// The start of OpenCL's buffer. The records follow.
struct PrintfHeader {
  u32 used, size;
};

/// Takes so many bytes off the front.
std::span<const u8> take(std::span<const u8>& bytes, size_t count) {
  if (count > bytes.size()) fault("a printed message is shorter than its format asks");
  std::span<const u8> taken = bytes.first(count);
  bytes = bytes.subspan(count);
  return taken;
}

/// In a message, each argument is a word of 8 bytes, or a string padded to such words.
std::span<const u8> takeArgument(std::span<const u8>& bytes, bool isString) {
  return take(bytes, isString ? alignUp(std::ranges::find(bytes, 0) - bytes.begin() + 1, 8) : 8);
}

/// The metadata writes control characters as C does, and a colon in octal.
std::string unescaped(std::string text) {
  constexpr std::pair<std::string_view, char> kEscapes[] = {{"\\a", '\a'}, {"\\b", '\b'}, {"\\f", '\f'}, {"\\n", '\n'},
                                                            {"\\r", '\r'}, {"\\v", '\v'}, {"\\72", ':'}};
  for (auto [escape, character] : kEscapes)
    for (size_t at; (at = text.find(escape)) != text.npos;) text.replace(at, escape.size(), 1, character);
  return text;
}

/// A record is a format's id, then the arguments. The format is "id:count:size:size:...:text".
std::string printRecord(std::span<const u8>& records, const std::vector<std::string>& formats) {
  std::string id = std::to_string(readAs<u32>(take(records, 4).data())) + ":";
  auto entry = std::ranges::find_if(formats, [&](const std::string& format) { return format.starts_with(id); });
  if (entry == formats.end()) fault("the metadata has no printf format " + id);
  std::istringstream fields(entry->substr(id.size()));
  auto number = [&] {
    size_t value = 0;
    if (!(fields >> value) || fields.get() != ':') fault("a printf format in the metadata is malformed");
    return value;
  };
  std::vector<std::span<const u8>> arguments;
  for (size_t count = number(); arguments.size() < count;) arguments.push_back(take(records, number()));
  size_t next = 0;
  return printFormat(unescaped(fields.str().substr(fields.tellg())), [&](bool) {
    if (next == arguments.size()) fault("a printed message is shorter than its format asks");
    return arguments[next++];
  });
}

} // namespace

std::shared_ptr<Buffer> Host::zeroed(const char* name, size_t size) {
  auto buffer = memory_->allocate(name, size);
  buffer->repeat(std::vector<u8>(kPageBytes));
  return buffer;
}

u64 Host::hostcallBuffer() {
  if (calls_) return calls_->address();
  calls_ = zeroed("the hostcall buffer", sizeof(Calls));
  u64 address = calls_->address();
  auto calls = std::make_unique<Calls>(Calls{.headersAddress = address + offsetof(Calls, headers),
                                             .payloadsAddress = address + offsetof(Calls, payloads),
                                             .doorbellAddress = address + offsetof(Calls, doorbell),
                                             .freeStack = kPackets,
                                             .indexMask = kPackets - 1});
  calls->doorbell = {.mailboxAddress = address + offsetof(Calls, mailbox), .event = kDoorbellEvent};
  for (u64 i = 0; i + 1 < kPackets; ++i) calls->headers[i].next = kPackets + i + 1;
  std::memcpy(calls_->bytes().data(), calls.get(), sizeof(Calls));
  return address;
}

u64 Host::heap() {
  // It starts with no slabs, so the kernel asks for each.
  if (!heap_) heap_ = zeroed("the heap's records", kHeapBytes);
  return heap_->address();
}

u64 Host::printfBuffer() {
  if (!printed_) printed_ = memory_->allocate("the printf buffer", kPrintfBytes);
  writeAs(printed_->bytes(0, sizeof(PrintfHeader)).data(), PrintfHeader{0, kPrintfBytes - sizeof(PrintfHeader)});
  return printed_->address();
}

void Host::interrupt(u32 event) {
  // For gfx12, the device library in Triton 3.6 sends only the event's low byte.
  if (!calls_ || (event != kDoorbellEvent && event != u8(kDoorbellEvent))) return;
  u8* bytes = calls_->bytes().data();
  u64 ready = readAs<u64>(bytes + offsetof(Calls, readyStack));
  writeAs<u64>(bytes + offsetof(Calls, readyStack), 0);
  while (ready) {
    u8* place = bytes + offsetof(Calls, headers) + ready % kPackets * sizeof(Calls::Header);
    auto header = readAs<Calls::Header>(place);
    if (!header.isWaiting) fault("a host call's packet is not marked as ready");
    if (header.service != PrintService && header.service != MemoryService)
      fault("the host's service " + std::to_string(header.service) + " is not modelled");
    for (unsigned lane : SetBits{header.activeLanes}) {
      u8* payload = bytes + offsetof(Calls, payloads) + (ready % kPackets * 64 + lane) * sizeof(u64[8]);
      auto slots = readAs<std::array<u64, 8>>(payload);
      header.service == PrintService ? serveMessage(slots) : serveMemory(slots);
      writeAs(payload, slots);
    }
    header.isWaiting = 0;
    writeAs(place, header);
    ready = header.next;
  }
}

/// A message comes in pieces of up to seven words, after one that says which piece it is. It holds the stream, the
/// format and the arguments.
void Host::serveMessage(Slots slots) {
  bool begins = bit(slots[0], 0), ends = bit(slots[0], 1);
  u64 id = begins ? ++lastMessage_ : slots[0] >> 8;
  if (!begins && !messages_.contains(id)) fault("a piece of a printed message continues none");
  std::vector<u64>& words = messages_[id];
  std::ranges::copy(slots.subspan(1, field(slots[0], 5, 3)), std::back_inserter(words));
  slots[0] = id << 8 | (slots[0] & 0xfe);
  if (!ends) return;
  std::span bytes(reinterpret_cast<const u8*>(words.data()), 8 * words.size());
  std::string& stream = take(bytes, 8)[0] & 1 ? standardError : standardOutput;
  const auto* format = reinterpret_cast<const char*>(takeArgument(bytes, true).data());
  std::string text = printFormat(format, [&](bool isString) { return takeArgument(bytes, isString); });
  stream += text;
  slots[0] = text.size();
  messages_.erase(id);
}

/// An address to free, or else a size to allocate. A slab must be aligned to its size.
void Host::serveMemory(Slots slots) {
  u64 address = std::exchange(slots[0], 0), size = slots[1];
  if (address && !allocations_.erase(address)) fault("the kernel frees " + hex(address) + ", which is no allocation");
  if (address || size > kLargestAllocation) return;
  auto buffer = memory_->allocate("an allocation", size, 0);
  allocations_[slots[0] = buffer->address()] = buffer;
}

void Host::drainPrintfBuffer(const std::vector<std::string>& formats) {
  if (!printed_) return;
  u8* start = printed_->bytes(0, sizeof(PrintfHeader)).data();
  u32 used = readAs<PrintfHeader>(start).used;
  writeAs<u32>(start, 0);
  std::span<const u8> records = printed_->bytes(sizeof(PrintfHeader), used);
  while (!records.empty()) standardOutput += printRecord(records, formats);
}

} // namespace burin::emulator
