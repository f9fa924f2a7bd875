#include "machine/dispatch.h"

#include "machine/trace.h"
#include "machine/wave.h"

#include <algorithm>

namespace burin::emulator {
namespace {

using Triple = std::array<u32, 3>;

/// What a runtime adds to the fixed scratch size when the stack's depth is unknown.
constexpr u32 kDynamicStackBytes = 16 * 1024;
/// No wave's scratch starts the backing, so a kernel that leaves out its offset goes astray.
constexpr u32 kFirstScratchOffset = 1 << 28, kScratchGranule = 1024;
/// Firmware that preloads arguments skips the code which loads them otherwise.
constexpr u64 kPreloadPrologueBytes = 256;
/// A wave runs this long before the next one gets a turn, so that waves can wait for each other.
constexpr u64 kTimeSlice = 1 << 20;

/// hsa_kernel_dispatch_packet_t.
struct Packet {
  u16 header, dimensions, group[3], reserved0;
  u32 grid[3], scratchBytes, ldsBytes;
  u64 descriptor, kernarg, reserved1, signal;
};

/// The descriptor of a swizzled buffer in which each lane has every so many words, as ROCm's runtime makes it.
std::array<u32, 4> scratchDescriptor(const Chip& chip) {
  constexpr u32 kSwizzles = 1U << 31, kAddsLane = 1 << 23, kChecksOnlyForEmpty = 2 << 28;
  u32 interleaving = std::countr_zero(chip.waveSize / 8) << 21;
  return {u32(kScratchBacking), u32(kScratchBacking >> 32) | kSwizzles, ~0U,
          kAddsLane | interleaving | (chip.isGfx9() ? 0 : kChecksOnlyForEmpty)};
}

u64 volume(Triple size) { return u64{size[0]} * size[1] * size[2]; }

Triple coordinates(u64 index, Triple size) {
  return {u32(index % size[0]), u32(index / size[0] % size[1]), u32(index / size[0] / size[1])};
}

class Dispatch {
public:
  Dispatch(Program& program, const Kernel& kernel, const Launch& launch)
      : program_(program), chip_(program.object.chip()), kernel_(kernel), descriptor_(kernel.descriptor),
        launch_(launch), garbage_{launch.garbageSeed}, ldsBytes_(u64{descriptor_.ldsBytes} + launch.dynamicLdsBytes) {}

  u64 run() {
    validate();
    if (bit(descriptor_.rsrc2, 0))
      scratchBytes_ =
          alignUp(descriptor_.scratchBytes, 4) + bit(descriptor_.properties, DynamicStack) * kDynamicStackBytes;
    writeKernarg();
    writePacketAndQueue();
    chooseUserSgprs();
    program_.memory.invalidateScalarCache();
    Triple groups;
    for (unsigned i = 0; i < 3; ++i) groups[i] = alignUp(launch_.grid[i], launch_.group[i]) / launch_.group[i];
    const std::vector<u64>& only = launch_.onlyGroups;
    for (u64 i = 0, count = only.empty() ? volume(groups) : only.size(); i < count; ++i) {
      u64 turn = launch_.backwards ? count - 1 - i : i;
      runGroup(coordinates(only.empty() ? turn : only[turn], groups));
    }
    program_.host.drainPrintfBuffer(program_.object.printfFormats());
    return executed_;
  }

private:
  static void require(bool holds, const std::string& otherwise) {
    if (!holds) fault(otherwise);
  }

  void validate() const {
    require(launch_.arguments.size() == kernel_.explicitArguments, "it takes another number of arguments");
    require(volume(launch_.group) && volume(launch_.group) <= kernel_.maxGroupSize,
            "the work-group size is not within 1 to " + std::to_string(kernel_.maxGroupSize));
    require(!kernel_.requiredGroupSize[0] || kernel_.requiredGroupSize == launch_.group,
            "the work-group size is not the required one");
    require(kernel_.entry() % 256 == 0, "the entry point is not aligned to 256 bytes");
    require(!bit(descriptor_.rsrc1, 26), "FP16_OVFL is not modelled");
    require(!bit(descriptor_.rsrc2, 6) && !field(descriptor_.rsrc2, 15, 9), "RSRC2's trap and LDS fields must be 0");
    require(!chip_.architectedScratch ||
                !(bit(descriptor_.properties, ScratchDescriptor) || bit(descriptor_.properties, FlatScratchInit)),
            "the scratch descriptor and flat scratch init must not be enabled");
    if (chip_.isGfx9()) {
      require(!field(descriptor_.rsrc1, 29, 3), "RSRC1's WGP_MODE, MEM_ORDERED and FWD_PROGRESS must be 0");
      require(field(descriptor_.rsrc3, 0, 6) / 2 <= field(descriptor_.rsrc1, 0, 6),
              "ACCUM_OFFSET lies past the vector registers");
      return;
    }
    require(bit(descriptor_.rsrc1, 30), "the descriptor lacks MEM_ORDERED, without which loads finish in any order");
    require(!field(descriptor_.rsrc1, 6, 4), "the descriptor's SGPR count must be 0");
    require(!descriptor_.kernargPreload, "this chip preloads no arguments");
    require(!chip_.isGfx10() || !descriptor_.rsrc3,
            "RSRC3 must be 0: shared VGPRs are not modelled, and the rest is reserved");
    require(!chip_.isGfx12() || !(bit(descriptor_.rsrc1, 21) || bit(descriptor_.rsrc1, 23)),
            "RSRC1's bits for DX10_CLAMP and IEEE_MODE mean other things on this chip");
  }

  /// Hidden arguments that are not listed here, such as the default queue, are null.
  u64 hiddenValue(std::string_view name) const {
    if (name == "hidden_grid_dims") return launch_.dimensions;
    if (name == "hidden_dynamic_lds_size") return ldsBytes_ - descriptor_.ldsBytes;
    if (name == "hidden_shared_base") return kSharedAperture >> 32;
    if (name == "hidden_private_base") return kPrivateAperture >> 32;
    if (name == "hidden_queue_ptr") return queue_->address();
    if (name == "hidden_hostcall_buffer") return program_.host.hostcallBuffer();
    if (name == "hidden_heap_v1") return program_.host.heap();
    if (name == "hidden_printf_buffer") return program_.host.printfBuffer();
    unsigned axis = name.back() - 'x';
    if (axis >= 3) return 0;
    if (name.starts_with("hidden_block_count_")) return launch_.grid[axis] / launch_.group[axis];
    if (name.starts_with("hidden_group_size_")) return launch_.group[axis];
    if (name.starts_with("hidden_remainder_")) return launch_.grid[axis] % launch_.group[axis];
    return name.starts_with("hidden_global_offset_") ? launch_.offset[axis] : 0;
  }

  std::shared_ptr<Buffer> constantBuffer(const char* name, size_t size) {
    auto buffer = program_.memory.allocate(name, size);
    buffer->limitStores(0, 0);
    return buffer;
  }

  void writeKernarg() {
    kernarg_ = constantBuffer("the kernel arguments", alignUp(kernel_.kernargBytes, 16));
    queue_ = constantBuffer("the queue", 256);
    for (size_t i = 0; i < kernel_.arguments.size(); ++i) {
      const Argument& argument = kernel_.arguments[i];
      std::vector<u8> bytes;
      if (argument.hidden()) {
        bytes = ArgumentValue::of(hiddenValue(argument.kind)).bytes;
        bytes.resize(argument.size);
      } else if (argument.kind == "dynamic_shared_pointer") {
        ldsBytes_ = alignUp(ldsBytes_, argument.pointeeAlignment);
        bytes = ArgumentValue::of(u32(ldsBytes_)).bytes;
        ldsBytes_ += launch_.arguments[i].ldsBytes;
      } else
        bytes = launch_.arguments[i].bytes;
      require(bytes.size() == argument.size, "argument " + std::to_string(i) + " takes " +
                                                 std::to_string(argument.size) + " bytes, not " +
                                                 std::to_string(bytes.size()));
      std::ranges::copy(bytes, kernarg_->bytes().data() + argument.offset);
    }
    require(ldsBytes_ <= chip_.ldsBytes, "it needs " + std::to_string(ldsBytes_) + " bytes of LDS, more than there is");
  }

  void writePacketAndQueue() {
    Packet packet{.dimensions = u16(launch_.dimensions),
                  .scratchBytes = scratchBytes_,
                  .ldsBytes = u32(ldsBytes_),
                  .descriptor = program_.image->address() + kernel_.descriptorAddress,
                  .kernarg = kernarg_->address()};
    std::ranges::copy(launch_.group, packet.group);
    std::ranges::copy(launch_.grid, packet.grid);
    packet_ = constantBuffer("the dispatch packet", sizeof packet);
    writeAs(packet_->bytes().data(), packet);
    writeAs(&queue_->bytes()[0x40], std::array{u32(kSharedAperture >> 32), u32(kPrivateAperture >> 32)});
  }

  unsigned userSgprCount() const { return field(descriptor_.rsrc2, 1, 5); }

  void chooseUserSgprs() {
    if (bit(descriptor_.properties, ScratchDescriptor))
      std::ranges::copy(scratchDescriptor(chip_), std::back_inserter(userSgprs_));
    for (auto [property, value] : {std::pair{DispatchPointer, packet_->address()},
                                   {QueuePointer, queue_->address()},
                                   {KernargPointer, kernarg_->address()},
                                   {DispatchId, 0},
                                   {FlatScratchInit, kScratchBacking}})
      if (bit(descriptor_.properties, property)) userSgprs_.insert(userSgprs_.end(), {u32(value), u32(value >> 32)});
    if (bit(descriptor_.properties, ScratchSize)) userSgprs_.push_back(scratchBytes_);
    size_t preloaded = field(descriptor_.kernargPreload, 0, 7), skipped = field(descriptor_.kernargPreload, 7, 9);
    require(4 * (skipped + preloaded) <= kernarg_->bytes().size(), "it preloads past the kernel arguments");
    require(userSgprs_.size() + preloaded <= userSgprCount() && userSgprCount() <= 16,
            "the descriptor's user SGPR count is below the enabled registers or above 16");
    require(chip_.waveSize == 64 ||
                userSgprCount() + std::popcount(field(descriptor_.rsrc2, 7, 4)) >= chip_.leastInitialSgprs,
            "user and system SGPRs must number at least " + std::to_string(chip_.leastInitialSgprs));
    for (size_t i = 0; launch_.preloads && i < preloaded; ++i)
      userSgprs_.push_back(readAs<u32>(&kernarg_->bytes()[4 * (skipped + i)]));
  }

  void giveSystemSgprs(Wave& wave, Triple id, unsigned index, unsigned waveCount) const {
    auto enabled = [&](unsigned axis) { return bit(descriptor_.rsrc2, 7 + axis); };
    if (chip_.isGfx12()) {
      u32* trapRegisters = &wave.scalars[kFirstTtmp];
      if (enabled(0)) trapRegisters[9] = id[0];
      if (enabled(1) || enabled(2)) trapRegisters[7] = id[1] | (enabled(2) ? id[2] << 16 : 0);
      trapRegisters[8] = (trapRegisters[8] & ~(31U << 25)) | index << 25;
      return;
    }
    unsigned next = userSgprCount();
    for (unsigned axis = 0; axis < 3; ++axis)
      if (enabled(axis)) wave.scalars[next++] = id[axis];
    if (bit(descriptor_.rsrc2, 10))
      wave.scalars[next++] = u32(index == 0) << 31 | index << (chip_.isGfx9() ? 6 : 20) | waveCount;
    if (chip_.architectedScratch) return;
    u32 offset = kFirstScratchOffset + index * alignUp(u64{scratchBytes_} * chip_.waveSize + 1, kScratchGranule);
    wave.scratchStart = kScratchBacking + offset;
    if (bit(descriptor_.rsrc2, 0)) wave.scalars[next] = offset;
  }

  void giveItemId(Wave& wave, unsigned lane, Triple id) const {
    unsigned axes = std::min<unsigned>(field(descriptor_.rsrc2, 11, 2) + 1, 3);
    if (chip_.isGfx10())
      for (unsigned axis = 0; axis < axes; ++axis) wave.vector(kFirstVgpr + axis)[lane] = id[axis];
    else
      wave.vector(kFirstVgpr)[lane] = field(id[0] | id[1] << 10 | id[2] << 20, 0, 10 * axes);
  }

  void start(Wave& wave, Triple groupId, Triple groupSize, unsigned index, unsigned waveCount) {
    wave.touches = launch_.watcher ? &touches_ : nullptr;
    wave.skipsProducts = launch_.skipsProducts;
    wave.host = &program_.host;
    wave.llcErrata = program_.llcErrata;
    wave.codeBase = program_.image->address();
    wave.pc = kernel_.entry() + (launch_.preloads && descriptor_.kernargPreload ? kPreloadPrologueBytes : 0);
    // Unless TG_SPLIT spreads them, the waves of a group share one cache, which they reach in order.
    wave.storesStayInOrder = chip_.isGfx9() && !bit(descriptor_.rsrc3, 16);
    wave.mode.bits =
        field(descriptor_.rsrc1, 12, 8) | bit(descriptor_.rsrc1, 21) << 8 | bit(descriptor_.rsrc1, 23) << 9;
    std::ranges::copy(userSgprs_, wave.scalars.begin());
    giveSystemSgprs(wave, groupId, index, waveCount);

    u64 firstItem = u64{index} * chip_.waveSize;
    writeAs(&wave.scalars[kExec], lowBits(volume(groupSize) - firstItem) & wave.allLanes());
    for (unsigned lane : wave.activeLanes()) giveItemId(wave, lane, coordinates(firstItem + lane, groupSize));
  }

  void runGroup(Triple id) {
    Triple size;
    for (unsigned i = 0; i < 3; ++i) size[i] = std::min(launch_.group[i], launch_.grid[i] - id[i] * launch_.group[i]);
    std::vector<u8> lds(ldsBytes_ + kOverhangBytes);
    garbage_.fill(std::as_writable_bytes(std::span(lds)));
    unsigned count = alignUp(volume(size), chip_.waveSize) / chip_.waveSize;
    RegisterCounts registers = kernel_.registers(chip_);
    std::vector<Wave> waves;
    waves.reserve(count);
    for (unsigned i = 0; i < count; ++i)
      start(waves.emplace_back(chip_, program_.memory, std::span(lds).first(ldsBytes_), registers, scratchBytes_,
                               garbage_),
            id, size, i, count);

    if (launch_.watcher) launch_.watcher->startGroup(count);
    UnpublishedStores unpublished;
    for (Wave& wave : waves) wave.unpublished = count > 1 ? &unpublished : nullptr;

    auto any = [&](Wave::State state) { return std::ranges::find(waves, state, &Wave::state) != waves.end(); };
    do {
      // A barrier opens once every wave has reached it or ended.
      Wave::State ready = any(Wave::State::Yielded) ? Wave::State::Yielded : Wave::State::AtBarrier;
      if (ready == Wave::State::AtBarrier) unpublished.openBarrier(waves);
      for (unsigned turn = 0; turn < count; ++turn) {
        unsigned i = launch_.backwards ? count - 1 - turn : turn;
        if (waves[i].state == ready || waves[i].state == Wave::State::Running) runSlice(waves[i], i);
      }
    } while (any(Wave::State::Yielded) || any(Wave::State::AtBarrier));
    wavesStarted_ += count;
  }

  void runSlice(Wave& wave, unsigned index) {
    u64 number = wavesStarted_ + index;
    bool tracing = isTraced(number);
    wave.state = Wave::State::Running;
    for (u64 end = executed_ + kTimeSlice; wave.state == Wave::State::Running;) {
      u64 pc = wave.pc, exec = wave.exec();
      const Instruction* instruction = nullptr;
      try {
        instruction = &program_.object.instructionAt(pc);
        if (executed_++ == launch_.instructionBudget) fault("ran out of its instruction budget");
        wave.execute(*instruction);
      } catch (const Fault& error) {
        fault("wave " + std::to_string(number) + " at " + program_.object.describe(pc) + ": " +
              (instruction ? instruction->text + ": " : "") + error.what());
      }
      if (tracing) trace(number, wave, *instruction, exec);
      if (launch_.watcher) launch_.watcher->executed(index, wave, *instruction, touches_);
      touches_.clear();
      if (executed_ == end && wave.state == Wave::State::Running) wave.state = Wave::State::Yielded;
    }
  }

  Program& program_;
  const Chip& chip_;
  const Kernel& kernel_;
  const KernelDescriptor& descriptor_;
  const Launch& launch_;
  Random garbage_;
  u64 ldsBytes_;
  u32 scratchBytes_ = 0;
  std::shared_ptr<Buffer> kernarg_, packet_, queue_;
  std::vector<u32> userSgprs_;
  std::vector<Touch> touches_;
  u64 executed_ = 0, wavesStarted_ = 0;
};

} // namespace

u64 dispatch(Program& program, const Kernel& kernel, const Launch& launch) {
  try {
    return Dispatch(program, kernel, launch).run();
  } catch (const Fault& error) {
    fault("kernel " + kernel.name + ": " + error.what());
  }
}

} // namespace burin::emulator
