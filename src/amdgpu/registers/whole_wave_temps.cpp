// The allocator lets two values share a VGPR if no lane needs both at once, and a spill saves only the active lanes.
// Code that runs with all lanes switched on would break both. So each such region (see select/whole_wave.h) works in
// VGPRs that the allocator leaves alone. What it reads is moved in before it, and what later code reads is moved out.
#include "amdgpu/late/support.h"
#include "amdgpu/passes.h"
#include "amdgpu/registers/spill.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/Sequence.h>

namespace burin::amdgpu {
namespace {

bool entersRegion(const MachineInst& inst) {
  return inst.opcode == Opcode::s_or_saveexec_b32 || inst.opcode == Opcode::s_or_saveexec_b64;
}

bool isVectorTemp(const Operand& operand) { return operand.kind == Operand::Kind::VectorTemp; }
/// A bit for each dword of its temporary that it covers.
uint32_t dwordsOf(const Operand& temp) { return lowMask(temp.size) << temp.offset; }

/// For each temporary, the dwords that are read other than by the region that wrote them.
std::vector<uint32_t> findReadElsewhere(const MachineFunction& machine) {
  std::vector<uint32_t> read(machine.temps.size());
  llvm::DenseMap<uint32_t, uint32_t> written; // by the region at hand
  bool isInside = false;
  for (const MachineBlock& block : machine.blocks) {
    for (const MachineInst& inst : block.insts) {
      if (writesExec(inst)) {
        isInside = entersRegion(inst);
        written.clear();
      }
      for (const Operand& source : inst.sources())
        if (isVectorTemp(source)) read[source.id] |= dwordsOf(source) & ~written.lookup(source.id);
      for (const Operand& result : inst.results())
        if (isInside && isVectorTemp(result)) written[result.id] |= dwordsOf(result);
    }
  }
  return read;
}

class Region {
public:
  /// `insts` lie between the two writes of exec.
  Region(MachineFunction& machine, std::span<const MachineInst> insts, std::span<const uint32_t> readElsewhere)
      : machine_(machine), insts_(insts) {
    for (size_t place = 0; place < insts.size(); ++place) {
      for (const Operand& source : insts[place].sources()) {
        if (!isVectorTemp(source)) continue;
        Home& home = homes_[source.id];
        home.movedIn |= dwordsOf(source) & ~home.written;
        home.lastPlace = place;
      }
      for (const Operand& result : insts[place].results()) {
        if (!isVectorTemp(result)) continue;
        Home& home = homes_[result.id];
        home.written |= dwordsOf(result);
        home.movedOut = home.written & readElsewhere[result.id];
        home.lastPlace = place;
      }
    }
  }

  void append(const MachineInst& enter, const MachineInst& leave, std::vector<MachineInst>& out) {
    for (auto& [id, home] : homes_) {
      if (home.movedIn) takeRegisters(id);
      forEachDword(id, home.movedIn, [&](Operand temp) { out.push_back({Opcode::v_mov_b32, {placed(temp)}, {temp}}); });
    }
    out.push_back(enter);
    for (size_t place = 0; place < insts_.size(); ++place) appendInside(place, out);
    out.push_back(leave);
    for (const auto& [id, home] : homes_)
      forEachDword(id, home.movedOut,
                   [&](Operand temp) { out.push_back({Opcode::v_mov_b32, {temp}, {placed(temp)}}); });
  }

private:
  static constexpr unsigned kNowhere = ~0U, kNobody = ~0U;

  /// Of a temporary, within the region.
  struct Home {
    uint32_t written = 0, movedIn = 0, movedOut = 0; // a bit for each dword
    size_t lastPlace = 0;                            // of an instruction that mentions it
    unsigned first = kNowhere;                       // its VGPR
  };

  void forEachDword(uint32_t id, uint32_t dwords, auto visit) const {
    for (; dwords; dwords &= dwords - 1) visit(Operand{id, Operand::Kind::VectorTemp}.part(std::countr_zero(dwords)));
  }

  Operand placed(const Operand& temp) const {
    const Home& home = homes_.find(temp.id)->second;
    return temp.inRegisters(reg::kVgpr0 + home.first + temp.offset);
  }

  void settle(uint32_t id, unsigned first) {
    const unsigned end = first + machine_.temps[id].size;
    homes_[id].first = first;
    owners_.resize(std::max<size_t>(owners_.size(), end), kNobody);
    std::fill(owners_.begin() + first, owners_.begin() + end, id);
    machine_.wholeWaveVgprs = std::max(machine_.wholeWaveVgprs, end - firstReservedVgpr(machine_));
  }

  void takeRegisters(uint32_t id) {
    const Chip& chip = *machine_.target->chip;
    const unsigned size = machine_.temps[id].size;
    const auto isFree = [&](unsigned number) {
      // It might be the amount of a 64-bit shift. A tuple as large as a block cannot keep out of such a register.
      const bool mayBeLast =
          chip.has(Chip::kShiftByLastRegister) && size < kVgprBlock && (number + 1) % kVgprBlock == 0;
      return !mayBeLast && (number >= owners_.size() || owners_[number] == kNobody);
    };
    const unsigned alignment = tupleAlignment(chip, true, size);
    unsigned first = llvm::alignTo(firstReservedVgpr(machine_), alignment);
    while (!llvm::all_of(llvm::seq(first, first + size), isFree)) first += alignment;
    settle(id, first);
  }

  /// Results get their registers before the sources give theirs up, so that the two never overlap.
  void appendInside(size_t place, std::vector<MachineInst>& out) {
    MachineInst inst = insts_[place];
    if (inst.isInPlace()) settle(inst.operands[0].id, homes_[inst.sources().back().id].first);
    for (const Operand& result : inst.results())
      if (isVectorTemp(result) && homes_[result.id].first == kNowhere) takeRegisters(result.id);
    for (Operand& operand : inst.all()) {
      if (!isVectorTemp(operand)) continue;
      if (const Home& home = homes_[operand.id]; home.lastPlace == place && !home.movedOut)
        std::ranges::replace(owners_, operand.id, kNobody);
      operand = placed(operand);
    }
    if (inst.opcode == Opcode::p_copy && inst.operands[0].isVector()) inst.opcode = Opcode::v_mov_b32;
    out.push_back(inst);
  }

  MachineFunction& machine_;
  const std::span<const MachineInst> insts_;
  llvm::MapVector<uint32_t, Home> homes_; // of each vector temporary that the region mentions
  std::vector<uint32_t> owners_;          // of each VGPR
};

} // namespace

void placeWholeWaveTemps(Context&, Function&, MachineFunction& machine) {
  if (!machine.usesWholeWave) return;
  const std::vector<uint32_t> readElsewhere = findReadElsewhere(machine);
  for (MachineBlock& block : machine.blocks) {
    std::vector<MachineInst> out;
    for (auto inst = block.insts.begin(); inst != block.insts.end(); ++inst) {
      if (!entersRegion(*inst)) {
        out.push_back(*inst);
        continue;
      }
      const auto leave = std::find_if(inst + 1, block.insts.end(), writesExec);
      Region(machine, {inst + 1, leave}, readElsewhere).append(*inst, *leave, out);
      inst = leave;
    }
    block.insts = std::move(out);
  }
}

} // namespace burin::amdgpu
