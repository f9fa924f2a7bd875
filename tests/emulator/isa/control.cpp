// Branches, calls, barriers, messages and hardware registers.
#include "isa/table.h"
#include "machine/host.h"

namespace burin::emulator {
namespace {

using In = const Instruction&;

/// Hints, waits (which PendingLoads applies) and the control of caches that are not modelled.
constexpr const char* kNoEffect[] = {
    "s_nop",
    "s_clause",
    "s_delay_alu",
    "s_waitcnt_depctr",
    "s_waitcnt_vscnt",
    "s_waitcnt_vmcnt",
    "s_waitcnt_expcnt",
    "s_waitcnt_lgkmcnt",
    "s_wait_idle",
    "s_set_inst_prefetch_distance",
    "s_setprio",
    "s_wakeup",
    "s_incperflevel",
    "s_decperflevel",
    "s_icache_inv",
    "s_gl1_inv",
    "s_version",
    "s_wait_loadcnt",
    "s_wait_storecnt",
    "s_wait_samplecnt",
    "s_wait_bvhcnt",
    "s_wait_expcnt",
    "s_wait_dscnt",
    "s_wait_kmcnt",
    "s_wait_loadcnt_dscnt",
    "s_wait_storecnt_dscnt",
    "s_prefetch_inst",
    "s_prefetch_inst_pc_rel",
    "s_prefetch_data",
    "s_prefetch_data_pc_rel",
    "s_buffer_prefetch_data",
    "s_dcache_wb",
};

struct Condition {
  const char* name;
  bool (*holds)(Wave&, In);
  u32 flags;
};
constexpr Condition kConditions[] = {
    {"s_cbranch_scc0", [](Wave& w, In) { return !w.scc; }, ReadsScc},
    {"s_cbranch_scc1", [](Wave& w, In) { return w.scc; }, ReadsScc},
    {"s_cbranch_vccz", [](Wave& w, In in) { return w.read(in.sources.back()) == 0; }, ReadsVcc},
    {"s_cbranch_vccnz", [](Wave& w, In in) { return w.read(in.sources.back()) != 0; }, ReadsVcc},
    {"s_cbranch_execz", [](Wave& w, In) { return w.exec() == 0; }, 0},
    {"s_cbranch_execnz", [](Wave& w, In) { return w.exec() != 0; }, 0},
};

void nothing(Wave&, In) {}
void saveNextAddress(Wave& wave, In in) { wave.write(in.destinations[0], wave.codeBase + in.next()); }

void checkIsGroupBarrier(Wave& wave, In in) {
  if (u16(wave.read(in.sources[0])) != 0xffff) fault("only the work-group's barrier, -1, is modelled");
}

void signalBarrier(Wave& wave, In in) {
  checkIsGroupBarrier(wave, in);
  if (wave.storesAtSignal) fault("signals the barrier again before it has waited for it");
  wave.storesAtSignal = wave.pendingStores;
}

void awaitBarrier(Wave& wave, In in) {
  checkIsGroupBarrier(wave, in);
  if (!wave.storesAtSignal) fault("waits for a barrier that it has not signalled");
  wave.state = Wave::State::AtBarrier;
}

void startIndexing(Wave& wave, In in) {
  wave.indexedOperands = field(in.immediate, 8, 4);
  wave.scalars[kM0] = (wave.scalars[kM0] & ~0xf0ffU) | wave.indexedOperands << 12 | u8(wave.read(in.sources[0]));
}

/// The runtime's handler returns from a debug trap. A wave in privileged mode does not even enter it on some chips.
void trap(Wave& wave, In in) {
  constexpr u16 kAbort = 2, kDebug = 3;
  if (in.immediate == kDebug || (in.immediate == kAbort && wave.chip.mayIgnoreTrap())) return;
  fault("the kernel trapped");
}

void addBranches(Table& t) {
  for (const Condition& condition : kConditions) {
    auto execute = [holds = condition.holds](Wave& w, In in) { w.pc = holds(w, in) ? in.branchTarget() : w.pc; };
    t.add(condition.name, {Unit::Control, 0, execute, condition.flags, Flow::ConditionalBranch});
  }
  auto swapPc = [](Wave& w, In in) { w.pc = w.read(in.sources[0]) - w.codeBase, saveNextAddress(w, in); };
  auto add = [&](const char* name, Flow flow, unsigned destinations, Table::Execute execute) {
    t.add(name, Unit::Control, destinations, execute, 0, flow);
  };
  add("s_branch", Flow::Branch, 0, [](Wave& w, In in) { w.pc = in.branchTarget(); });
  add("s_getpc_b64", Flow::Next, 1, saveNextAddress);
  add("s_setpc_b64", Flow::Jump, 0, [](Wave& w, In in) { w.pc = w.read(in.sources[0]) - w.codeBase; });
  add("s_swappc_b64", Flow::Call, 1, swapPc);
  add("s_call_b64", Flow::Call, 1, [](Wave& w, In in) { w.pc = in.branchTarget(), saveNextAddress(w, in); });
  add("s_endpgm", Flow::End, 0, [](Wave& w, In) { w.state = Wave::State::Ended; });
  add("s_code_end", Flow::End, 0, [](Wave&, In) { fault("ran off the end of the code"); });
  add("s_trap", Flow::Next, 0, trap);
  add("s_sethalt", Flow::Next, 0, [](Wave&, In) { fault("the wave halts, and the host waits for ever"); });
  add("s_barrier", Flow::Next, 0, [](Wave& w, In) { w.state = Wave::State::AtBarrier; });
  add("s_barrier_signal", Flow::Next, 0, signalBarrier);
  add("s_barrier_wait", Flow::Next, 0, awaitBarrier);
  for (const char* name : {"s_sleep", "s_sleep_var"})
    add(name, Flow::Next, 0, [](Wave& w, In) { w.state = Wave::State::Yielded; });
}

void setModeField(Wave& wave, unsigned first, unsigned count, u64 value) {
  u64 mask = lowBits(count) << first;
  wave.mode.bits = (wave.mode.bits & ~mask) | (value << first & mask);
}

/// The operand of s_getreg and s_setreg.
struct HardwareField {
  static constexpr unsigned kMode = 1, kShaderCycles = 29, kShaderCyclesHigh = 30;
  unsigned id, first, count;
  explicit HardwareField(u16 bits) : id(field(bits, 0, 6)), first(field(bits, 6, 5)), count(field(bits, 11, 5) + 1) {}
};

void getRegister(Wave& wave, In in) {
  HardwareField part(in.immediate);
  bool isHigh = part.id == HardwareField::kShaderCyclesHigh;
  if (part.id != HardwareField::kMode && part.id != HardwareField::kShaderCycles && !isHigh)
    fault("this register is not modelled");
  u64 whole = part.id == HardwareField::kMode ? wave.mode.bits : wave.executed >> (isHigh ? 32 : 0);
  wave.write(in.destinations[0], field(whole, part.first, part.count));
}

void setRegister(Wave& wave, In in) {
  HardwareField part(in.immediate);
  if (wave.chip.isGfx10() && part.id / 2 == kFlatScratchSetting / 2 && part.count == 32) {
    wave.flatScratchSetting[part.id % 2] = wave.read(in.sources.back());
    return;
  }
  if (part.id != HardwareField::kMode) fault("this register is not modelled");
  setModeField(wave, part.first, part.count, wave.read(in.sources.back()));
}

constexpr u16 kInterrupt = 1, kGetDoorbell = 128, kGetRealTime = 131;
/// The queue's doorbell is the low 10 bits of the answer. An interrupt with the next bit beside them aborts that queue.
constexpr u32 kDoorbellAnswer = 0x5a5a'5155, kAbortQueue = (kDoorbellAnswer & 0x3ff) | 1 << 10;

void sendMessage(Wave& wave, In in) {
  if (in.immediate == kInterrupt) {
    if (wave.scalars[kM0] == kAbortQueue) fault("the kernel trapped");
    if (wave.host) wave.host->interrupt(wave.scalars[kM0]);
    return;
  }
  if (!in.releasesVgprs() || wave.chip.isBeforeGfx11()) fault("this message is not modelled");
  wave.releaseVgprs();
}

void askMessage(Wave& wave, In in) {
  if (u8(in.immediate) == kGetDoorbell) return wave.write(in.destinations[0], kDoorbellAnswer);
  if (u8(in.immediate) != kGetRealTime) fault("this message is not modelled");
  wave.write(in.destinations[0], wave.executed);
}

} // namespace

void addControl(Table& t) {
  for (const char* name : kNoEffect) t.add(name, Unit::Control, 0, nothing, OpaqueOperands);
  for (const char* name : {"buffer_gl0_inv", "buffer_gl1_inv", "buffer_inv", "buffer_wbl2", "buffer_invl2",
                           "buffer_wbinvl1", "buffer_wbinvl1_vol", "global_inv", "global_wb", "global_wbinv"})
    t.add(name, Unit::VectorMemory, 0, nothing);
  t.add("s_waitcnt", Unit::Control, 0, nothing);
  auto exportValues = [](Wave&, In) { fault("an export needs a graphics pipeline"); };
  t.add("exp", Unit::Export, 0, exportValues, OpaqueOperands);
  t.add("v_nop", Unit::Valu, 0, nothing);
  t.add("s_dcache_inv", Unit::Control, 0, [](Wave& w, In) { w.memory.invalidateScalarCache(); });
  addBranches(t);
  t.add("s_round_mode", Unit::Control, 0, [](Wave& w, In in) { setModeField(w, 0, 4, in.immediate); });
  t.add("s_denorm_mode", Unit::Control, 0, [](Wave& w, In in) { setModeField(w, 4, 4, in.immediate); });
  t.add("s_getreg_b32", Unit::Salu, 1, getRegister, OpaqueOperands);
  for (const char* name : {"s_setreg_b32", "s_setreg_imm32_b32"})
    t.add(name, Unit::Salu, 0, setRegister, OpaqueOperands);
  t.add("s_set_gpr_idx_on", Unit::Salu, 0, startIndexing, OpaqueOperands);
  t.add("s_set_gpr_idx_off", Unit::Control, 0, [](Wave& w, In) { w.indexedOperands = 0; });
  for (const char* name : {"s_memtime", "s_memrealtime"})
    t.add(name, Unit::ScalarMemory, 1, [](Wave& w, In in) { w.write(in.destinations[0], w.executed); });
  t.add("s_sendmsg", Unit::Control, 0, sendMessage, OpaqueOperands);
  t.add("s_sendmsghalt", Unit::Control, 0, [](Wave&, In) { fault("the wave halts"); }, OpaqueOperands);
  for (const char* name : {"s_sendmsg_rtn_b32", "s_sendmsg_rtn_b64"})
    t.add(name, Unit::ScalarMemory, 1, askMessage, OpaqueOperands);
}

} // namespace burin::emulator
