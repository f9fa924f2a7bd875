// Pairs vector instructions into VOPD, which issues both at once, moving them together within a small window. Needs
// registers, and runs before waits. The first of a pair gets MachineInst::kDual.
#include "amdgpu/constants.h"
#include "amdgpu/late/passes.h"
#include "amdgpu/late/support.h"
#include "amdgpu/output/encode.h"

#include <bit>

namespace burin::amdgpu {
namespace {

/// How many instructions back a partner is sought. Four times as many saves only 0.05% on darktable and UFO.
constexpr size_t kWindow = 16;
/// The two halves read VGPRs through three ports, one for each source, and in each must use different banks. A VGPR's
/// bank is its number modulo kBanks. For the addend only its parity counts.
constexpr unsigned kPorts = 3, kAddendPort = 2, kBanks = 4;

/// Registers that are 64 apart share a bit, which at worst hides a pair.
struct RegisterSet {
  uint64_t vectors = 0, scalars = 0;

  void add(const Operand& registers) {
    const uint64_t bits = std::rotl((uint64_t{1} << registers.size) - 1, registers.id % 64);
    (registers.id >= reg::kVgpr0 ? vectors : scalars) |= bits;
  }
  void operator|=(const RegisterSet& other) {
    vectors |= other.vectors;
    scalars |= other.scalars;
  }
  bool meets(const RegisterSet& other) const { return (vectors & other.vectors) | (scalars & other.scalars); }
};

struct Effects {
  RegisterSet touched, written;

  void operator|=(const Effects& other) {
    touched |= other.touched;
    written |= other.written;
  }
  bool conflictsWith(const Effects& other) const {
    return written.meets(other.touched) || touched.meets(other.written);
  }
};

constexpr uint32_t kNoPartner = ~0U;

/// An instruction or a pair, in the new order.
struct Node {
  Effects effects;
  uint32_t first, second = kNoPartner; // their places in the block
  bool isCandidate = false;            // it has a dual form, and no partner yet
  bool isOdd = false;                  // its result; those of a pair must differ in this
  bool isLoad = false;
};

Effects effectsOf(const MachineInst& inst) {
  Effects effects;
  for (const Operand& result : inst.results())
    if (result.isRegister()) effects.written.add(result);
  if (info(inst.opcode).has(OpcodeInfo::WritesScc)) effects.written.add(Operand::ofRegister(reg::kScc));
  effects.touched = effects.written;
  for (const Operand& source : inst.sources())
    if (source.isRegister()) effects.touched.add(source);
  if (info(inst.opcode).has(OpcodeInfo::ReadsVcc)) effects.touched.add(Operand::ofRegister(reg::kVcc));
  return effects;
}

/// No vector instruction crosses a change of EXEC or of the float mode, a branch or a boundary.
bool isFence(const MachineInst& inst) {
  const Format format = info(inst.opcode).format;
  return format == Format::Sopp || inst.opcode == Opcode::p_barrier || inst.opcode == Opcode::s_setreg_b32 ||
         inst.isCallOrReturn() || writesExec(inst);
}

/// The VGPR that an instruction reads through a port, or None.
Operand portRegister(const MachineInst& inst, unsigned port) {
  const OpcodeInfo& row = info(inst.opcode);
  if (port == kAddendPort && row.has(OpcodeInfo::ReadsResult)) return inst.operands[0];
  return port < row.sourceCount && inst.source(port).isVector() ? inst.source(port) : Operand{};
}

bool banksDiffer(const MachineInst& a, const MachineInst& b, const Chip& chip) {
  for (unsigned port = 0; port < kPorts; ++port) {
    const Operand x = portRegister(a, port), y = portRegister(b, port);
    const unsigned banks = port == kAddendPort || chip.has(Chip::kDualParity) ? 2 : kBanks;
    if (!x.isNone() && !y.isNone() && (x.id ^ y.id) % banks == 0) return false;
  }
  return true;
}

/// A pair has one literal, and one constant bus.
bool scalarsFit(const MachineInst& a, const MachineInst& b, unsigned bus) {
  uint64_t seen[2 * kPorts];
  unsigned count = 0, literals = 0;
  for (const MachineInst* inst : {&a, &b}) {
    for (const Operand& source : inst->sources()) {
      const bool isLiteral = source.isLiteral();
      const uint64_t key = uint64_t{source.id} << 1 | isLiteral; // a literal may equal a register's number
      if (!(isLiteral || source.isScalar()) || std::find(seen, seen + count, key) != seen + count) continue;
      seen[count++] = key;
      literals += isLiteral;
    }
  }
  return literals <= 1 && count <= bus;
}

/// The second source of a dual form must be a VGPR.
bool commuteKeepingDual(MachineInst& inst) {
  const Opcode swapped = info(inst.opcode).swapped;
  if (info(swapped).dualCode < 0 || !inst.source(0).isVector()) return false;
  commute(inst);
  return true;
}

/// Tries the orders of both instructions' sources until their banks differ.
bool commuteApart(MachineInst& a, MachineInst& b, const Chip& chip) {
  auto eitherOrder = [&] { return banksDiffer(a, b, chip) || (commuteKeepingDual(b) && banksDiffer(a, b, chip)); };
  return eitherOrder() || (commuteKeepingDual(a) && eitherOrder());
}

/// As `0 + x`, a move reads through the other port. It can then only be the second half.
bool rerouteMove(MachineInst& move, MachineInst& other, const Chip& chip) {
  if (move.opcode != Opcode::v_mov_b32 || !move.source(0).isVector() || !canLeadDual(other.opcode)) return false;
  MachineInst sum(Opcode::v_add_nc_u32, {move.operands[0]}, {inlineInteger(0), move.source(0)});
  if (!commuteApart(sum, other, chip)) return false;
  move = sum;
  return true;
}

bool readsResultOf(const MachineInst& reader, const MachineInst& writer) {
  return std::ranges::any_of(reader.sources(),
                             [&](const Operand& source) { return overlap(source, writer.operands[0]); });
}

/// Whether two candidates, in program order, can be one instruction. May commute either. The encoder keeps their order
/// if the first can lead.
bool fitTogether(MachineInst& first, MachineInst& second, const Chip& chip) {
  const bool keepsOrder = chip.has(Chip::kDualOverwrite) && readsResultOf(first, second);
  if (!canLeadDual(first.opcode) && (keepsOrder || !canLeadDual(second.opcode))) return false;
  if (readsResultOf(second, first) || !scalarsFit(first, second, chip.constantBus)) return false;
  return commuteApart(first, second, chip) || rerouteMove(second, first, chip) ||
         (!keepsOrder && rerouteMove(first, second, chip));
}

/// Tries to join `node` to one of `order` from `floor` on. The two meet just after the last instruction that `node`
/// cannot rise above. A load counts as one: rising above it could make the load wait for an earlier one.
bool joinEarlier(std::vector<MachineInst>& insts, std::vector<Node>& order, size_t floor, const Node& node,
                 const Chip& chip) {
  size_t meeting = 0; // the place after the last that is in the way; 0 until one is found
  Effects crossed;    // of all that a partner would sink past, on its way there
  for (size_t place = order.size(); place-- > floor;) {
    Node& other = order[place];
    if (other.isCandidate && other.isOdd != node.isOdd && !other.effects.conflictsWith(crossed) &&
        fitTogether(insts[other.first], insts[node.first], chip)) {
      other.second = node.first;
      other.effects |= node.effects;
      other.isCandidate = false;
      if (meeting) std::rotate(order.begin() + place, order.begin() + place + 1, order.begin() + meeting);
      return true;
    }
    if (!meeting && (other.isLoad || other.effects.conflictsWith(node.effects))) meeting = place + 1;
    if (meeting) crossed |= other.effects;
  }
  return false;
}

} // namespace

void formDualIssue(Context&, Function&, MachineFunction& code) {
  if (code.blocks.empty() || !code.target->issuesInPairs()) return;
  std::vector<Node> order;
  std::vector<MachineInst> paired;
  for (MachineBlock& block : code.blocks) {
    std::vector<MachineInst>& insts = block.insts;
    order.clear();
    size_t floor = 0; // in `order`: the first candidate within the window, and since the last fence
    for (uint32_t index = 0; index < insts.size(); ++index) {
      MachineInst& inst = insts[index];
      Node node{{}, index};
      node.isCandidate =
          info(inst.opcode).dualCode >= 0 && !inst.isDpp() && commuteIntoShortForm(inst, *code.target->chip);
      const bool hasNoneWaiting = floor == order.size();
      if (!node.isCandidate && (hasNoneWaiting || isFence(inst))) {
        order.push_back(node);
        floor = order.size();
        continue;
      }
      node.effects = effectsOf(inst);
      node.isOdd = inst.operands[0].id % 2;
      node.isLoad = info(inst.opcode).has(OpcodeInfo::Load);
      if (!node.isCandidate || !joinEarlier(insts, order, floor, node, *code.target->chip)) order.push_back(node);
      while (floor < order.size() && (!order[floor].isCandidate || order.size() - floor > kWindow)) ++floor;
    }
    if (order.size() == insts.size()) continue;

    paired.clear();
    paired.reserve(insts.size());
    for (const Node& node : order) {
      paired.push_back(insts[node.first]);
      if (node.second == kNoPartner) continue;
      paired.back().flags |= MachineInst::kDual;
      paired.push_back(insts[node.second]);
    }
    std::ranges::copy(paired, insts.begin());
  }
}

} // namespace burin::amdgpu
