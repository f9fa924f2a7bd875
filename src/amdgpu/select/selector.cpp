// Selects forwards, one instruction at a time. What a rule folds into its root has been selected already, and is
// removed at the end if nothing else reads it.
#include "amdgpu/select/selector.h"

#include "amdgpu/abi.h"
#include "amdgpu/constants.h"
#include "amdgpu/convention.h"
#include "amdgpu/features.h"
#include "amdgpu/immediates.h"
#include "amdgpu/passes.h"
#include "amdgpu/select/descriptors.h"
#include "amdgpu/select/inline_assembly.h"
#include "amdgpu/select/waterfall.h"
#include "amdgpu/select/whole_wave.h"
#include "amdgpu/spaces.h"
#include "ir/rule_log.h"
#include "passes/structurize.h"

namespace burin::amdgpu {
namespace {

struct InputRow {
  Op op;
  Input input;
  uint8_t size;
};
constexpr InputRow kInputs[] = {
    {Op::AmdDispatchPtr, Input::DispatchPtr, 2}, {Op::AmdQueuePtr, Input::QueuePtr, 2},
    {Op::AmdKernargPtr, Input::KernargPtr, 2},   {Op::AmdDispatchId, Input::DispatchId, 2},
    {Op::AmdGroupIdX, Input::GroupIdX, 1},       {Op::AmdGroupIdY, Input::GroupIdY, 1},
    {Op::AmdGroupIdZ, Input::GroupIdZ, 1},
};

/// Of each work-item id, where the three share v0.
constexpr unsigned kItemIdBits = 10;
/// How many sums `displaced` remembers.
constexpr size_t kRecentBases = 8;

unsigned axisOf(Op itemId) { return itemId == Op::AmdItemIdX ? 0 : itemId == Op::AmdItemIdY ? 1 : 2; }

/// Rewrites what depends on the plan, and then plans again.
WavePlan prepare(Context& context, Function& function, const Chip& chip) {
  WavePlan plan = planWave(function, chip);
  if (serveLanesInTurn(context.module, function, plan)) {
    structurize(context, function);
    plan = planWave(function, chip);
  }
  if (formWholeWaveRegions(context, function, plan)) plan = planWave(function, chip);
  return plan;
}

} // namespace

Selector::Selector(Context& context, Function& function, MachineFunction& machine)
    : Emitter(machine), function(function), plan(prepare(context, function, chip)), context_(context),
      known_(computeKnownBits(function)), uses_(function.countUses()), sources_(function.size()),
      isDefined_(function.size()) {}

void Selector::run() {
  if (context_.diagnostics.failed()) return;
  machine.blocks.resize(function.blocks.size());
  machine.temps.reserve(function.size());
  ControlFlow control(*this);
  for (BlockId block = 0; block < function.blocks.size(); ++block) {
    const std::vector<Value>& insts = function.blocks[block].insts;
    machine.blocks[block].insts.reserve(insts.size() + insts.size() / 2 + 4);
    startBlock(block);
    displaced_.clear();
    if (block == 0 && function.attributes.isKernel) receiveInputs();
    if (block == 0 && !function.attributes.isKernel) receiveArguments();
    control.enter(block);
    for (const Value value : std::span(insts).first(insts.size() - 1)) { // but for the terminator
      current_ = value;
      givesMask = function.type(value) == kI1;
      setLocation(function.location(value));
      ldsFills = function.location(value).ldsFills;
      if (function.op(value) != Op::Phi) selectInstruction(Inst(function[value]));
    }
    givesMask = false;
    setLocation(function.location(insts.back()));
    control.leave(block);
    countRewrite(function, Rewriter::Selector);
  }
  removeUnused();
}

/// What has no location of its own counts as part of what came before.
void Selector::setLocation(SourceLocation next) {
  if (!next.line || (next.line == location.line && next.column == location.column && next.file == location.file))
    return;
  machine.locations.push_back(location = next);
  locationRow = machine.locations.size();
}

void Selector::receiveInputs() {
  std::array<bool, kOpCount> occurs{};
  for (const Block& block : function.blocks) {
    for (const Value value : block.insts) {
      const Inst& inst = function[value];
      occurs[static_cast<unsigned>(inst.op)] = true;
      loadsWritableMemory_ |= inst.op == Op::Load && inst.access().space == space::kGlobal && isScalar(value);
    }
  }
  KernelResources& resources = machine.resources;
  for (const InputRow& row : kInputs)
    resources.inputs |= occurs[static_cast<unsigned>(row.op)] << static_cast<unsigned>(row.input);
  for (const Op op : {Op::AmdItemIdY, Op::AmdItemIdZ})
    if (occurs[static_cast<unsigned>(op)]) resources.itemIdCount = axisOf(op) + 1;

  if (chip.has(Chip::kPreloading) && resources.has(Input::KernargPtr))
    resources.preloadedDwords = preloadableDwords(chip, context_.module, function, resources);

  for (const InputRow& row : kInputs) {
    if (!resources.has(row.input)) continue;
    const Operand from = Operand::ofRegister(inputRegister(*machine.target, resources, row.input), row.size);
    const bool isTrapRegister = from.id >= reg::kTrap0; // which nothing writes, so it needs no copy
    inputs_[static_cast<unsigned>(row.input)] = isTrapRegister ? from : receive(from);
  }
  for (unsigned i = 0; i < resources.preloadedDwords; ++i)
    preloaded.push_back(receive(Operand::ofRegister(firstPreloadedRegister(chip, resources) + i)));
  for (unsigned axis = 0; axis < itemIdRegisters(chip, resources); ++axis)
    itemIds_[axis] = receive(Operand::ofRegister(reg::kVgpr0 + axis));
}

/// For y and z, which may be the halves of one trap register. Its high half is zero unless z is asked for.
Source Selector::groupId(Input input) {
  const Source whole = inputs_[static_cast<unsigned>(input)];
  if (!chip.has(Chip::kTrapGroupIds) || !machine.resources.has(Input::GroupIdZ)) return whole;
  return input == Input::GroupIdY ? emit(Opcode::s_and_b32, {whole, number(lowMask(16))})
                                  : emit(Opcode::s_lshr_b32, {whole, number(16)});
}

void Selector::barrier() {
  constexpr int kWorkGroup = -1;                                          // the number of its barrier
  if (function.attributes.maxFlatGroupSize <= machine.target->waveSize) { // one wave has none to wait for
    append({Opcode::p_barrier, {}, {}});
  } else if (chip.has(Opcode::s_barrier)) {
    append({Opcode::s_barrier, {}, {}});
  } else {
    append({Opcode::s_barrier_signal, {}, {inlineInteger(kWorkGroup)}});
    append({Opcode::s_barrier_wait, {}, {}, kWorkGroup});
  }
}

Source Selector::use(Value value) {
  const Inst& inst = function[value];
  if (inst.op == Op::Composite || (inst.op == Op::Const && inst.type.isVector())) return tupleOf({value});
  if (inst.op == Op::Const) return number(inst.type == kI1 ? -inst.imm : inst.imm); // true: all lanes
  if (!isDefined_[value] && inst.op != Op::Undef && !context_.diagnostics.failed())
    context_.diagnostics.report(Severity::Internal, context_.module, function, current_,
                                "it reads registers that nothing has written");
  return sources_[value];
}

/// Of scalars, or of the lanes of one constant vector.
Source Selector::tupleOf(Values values) {
  llvm::SmallVector<Source, 8> dwords;
  for (const Value value : values) {
    const Inst& inst = function[value];
    if (inst.op == Op::Composite)
      for (const Value lane : function.operands(inst)) dwords.push_back(use(lane));
    else if (inst.type.isVector())
      dwords.append(inst.type.lanes(), number(inst.imm));
    else
      dwords.push_back(use(value));
  }
  return tuple(dwords);
}

Source Selector::floatNumber(double number) {
  const Inst& root = function[current_];
  return Source::constant(floatBits(root.type.isFloat() ? root.type : function.type(root.in[0]), number));
}

void Selector::define(Value value, Source source) {
  if (isScalar(value)) {
    if (source.isVector()) source = inScalar(source);
    if (function.type(value) == kI1) noteScalarCondition(source);
  }
  sources_[value] = source;
  isDefined_[value] = true;
}

/// The high half is left undefined, except that a constant stays one.
Source Selector::widen(Source low) { return pair(low, low.isPlaced() ? Source() : number(0)); }

Source Selector::negate(Source source) {
  source.floatWidth = function.type(current_).width();
  if (source.isPlaced())
    source.operand.modifiers ^= Operand::kNeg;
  else
    source.bits ^= uint64_t{1} << (source.floatWidth - 1);
  return source;
}

Source Selector::absolute(Source source) {
  source.floatWidth = function.type(current_).width();
  if (source.isPlaced())
    source.operand.modifiers = (source.operand.modifiers & ~Operand::kNeg) | Operand::kAbs;
  else
    source.bits &= lowMask(source.floatWidth - 1);
  return source;
}

Source Selector::clamp(Source result) {
  // With this mode off, the clamp bit lets NaN through.
  const std::string* mode = function.attributes.find("amdgpu-dx10-clamp");
  if (mode && *mode == "false" && chip.has(Chip::kFloatModes) && function.type(current_) == kF32)
    return emit(Opcode::v_med3_f32, {result, floatNumber(0), floatNumber(1)});
  last().flags |= MachineInst::kClamp;
  return result;
}

Source Selector::inVcc(Source mask) {
  const Operand vcc = Operand::ofRegister(reg::kVcc, exec.size);
  copy(vcc, mask);
  return vcc;
}

Source Selector::condition(Source mask) {
  Source source = inScalar(mask, exec.size);
  source.state = Source::State::Condition;
  return source;
}

/// For the type of the value being selected. The mode register has a field for floats, and then one for the others.
void Selector::setDenormalMode(bool keeps) {
  const bool isFloat = function.type(current_) == kF32;
  if (denormalMode(function, isFloat) == kKeepDenormals) return;
  const auto modeOf = [&](bool ofFloats) {
    return keeps && ofFloats == isFloat ? kKeepDenormals : denormalMode(function, ofFloats);
  };
  constexpr int kModeRegister = 1, kFirstField = 4, kFieldBits = 2;
  if (chip.has(Opcode::s_denorm_mode)) {
    append({Opcode::s_denorm_mode, {}, {}, static_cast<int32_t>(modeOf(true) | modeOf(false) << kFieldBits)});
  } else {
    const int start = kFirstField + (isFloat ? 0 : kFieldBits);
    const int field = hwregField(kModeRegister, start, kFieldBits);
    append({Opcode::s_setreg_imm32_b32, {}, {{modeOf(isFloat), Operand::Kind::Literal}}, field});
  }
}

Source Selector::keepingDenormals(Source source) {
  setDenormalMode(true);
  return source;
}

Source Selector::usualDenormals(Source source) {
  setDenormalMode(false);
  return source;
}

Source Selector::displaced(Value base, int64_t distance) {
  if (!base) return number(distance);
  if (!distance) return use(base);
  for (const Displaced& recent : displaced_)
    if (recent.base == base && recent.distance == distance) return recent.sum;
  if (displaced_.size() == kRecentBases) displaced_.erase(displaced_.begin());
  return displaced_.emplace_back(Displaced{base, distance, wideSum(use(base), number(distance))}).sum;
}

Source Selector::wideSum(Source a, Source b) {
  const bool isVector = a.isVector();
  if (!isVector && chip.has(Opcode::s_add_nc_u64)) return emit(Opcode::s_add_nc_u64, {a, b});
  if (isVector && chip.has(Opcode::v_lshl_add_u64)) return emit(Opcode::v_lshl_add_u64, {a, number(0), b});
  const Source lower = emit(isVector ? Opcode::v_add_co_u32 : Opcode::s_add_u32, {low(a), low(b)}), carry = second();
  return pair(lower, emit(isVector ? Opcode::v_add_co_ci_u32 : Opcode::s_addc_u32, {high(a), high(b), carry}));
}

/// An instruction can take a half from the top of a vector register as well as from the bottom.
Source Selector::asHalf(Value bits) {
  const Inst& shift = function[function.op(bits) == Op::Trunc ? function[bits].in[0] : kNoValue];
  if (shift.op != Op::LShr || shift.type != kI32 || !function.isConst(shift.in[1], 16) || !use(shift.in[0]).isVector())
    return plain(use(bits));
  Source half = use(shift.in[0]);
  half.operand.modifiers = Operand::kHighHalf;
  half.floatWidth = 16;
  return half;
}

Source Selector::itemId(unsigned axis) {
  if (machine.resources.itemIdCount == 1 || !chip.has(Chip::kPackedItemIds)) return itemIds_[axis];
  if (axis == 0) return emit(Opcode::v_and_b32, {number(lowMask(kItemIdBits)), itemIds_[0]});
  return emit(Opcode::v_bfe_u32, {itemIds_[0], number(axis * kItemIdBits), number(kItemIdBits)});
}

Source Selector::permute(Opcode opcode, const Inst& inst) {
  const Operand result = machine.addTemp(true), first = inVector(use(inst.in[0]));
  if (opcode == Opcode::ds_swizzle_b32)
    append({opcode, {result}, {first}, static_cast<uint16_t>(function[inst.in[1]].imm)});
  else
    append({opcode, {result}, {first, inVector(use(inst.in[1]))}});
  return result;
}

/// An operand goes to the instruction's source if it has one, and otherwise to M0.
void Selector::selectControl(const Inst& inst, MachineInst made) {
  const OpcodeInfo& row = info(made.opcode);
  if (row.sourceCount && inst.count) {
    made.source(made.sourceCount++) = inScalar(use(inst.in[0]));
  } else if (row.sourceCount) { // the intrinsic's immediate is a source of the instruction
    made.source(made.sourceCount++) = inlineInteger(static_cast<int16_t>(made.imm));
    made.imm = 0;
  } else if (inst.count) {
    moveToM0(use(inst.in[0]));
  }
  if (inst.op == Op::AmdState) {
    made.flags |= MachineInst::kOrdered;
    made.operands[made.resultCount++] = machine.addTemp(!row.isScalarResult(0), dwordsOf(inst.type));
  }
  append(made);
  if (made.resultCount) define(made.operands[0]);
}

void Selector::trap() {
  constexpr int kAbort = 2;                         // for s_trap
  constexpr int kHaltForGood = 5;                   // for s_sethalt
  constexpr int kInterrupt = 1, kGetDoorbell = 128; // messages
  constexpr unsigned kDoorbellBits = 10, kAbortsQueue = 1 << kDoorbellBits;
  if (machine.target->has(Subtarget::kNoTrapHandler)) {
    append({Opcode::s_endpgm, {}, {}});
    return;
  }
  append({Opcode::s_trap, {}, {}, kAbort});
  if (chip.has(Chip::kIgnoredTrap)) { // so the wave does what the handler would have
    const Operand doorbell = machine.addTemp(false);
    append({Opcode::s_sendmsg_rtn_b32, {doorbell}, {}, kGetDoorbell}).flags = MachineInst::kOrdered;
    const Source queue = emit(Opcode::s_and_b32, {doorbell, number(lowMask(kDoorbellBits))});
    moveToM0(emit(Opcode::s_or_b32, {queue, number(kAbortsQueue)}));
    append({Opcode::s_sendmsg, {}, {}, kInterrupt});
  }
  append({Opcode::s_sethalt, {}, {}, kHaltForGood}); // with no handler, the wave must still not go on
}

/// The steps of a division, as intrinsics give them. They have two results or four operands, which rules cannot.
bool Selector::selectDivisionStep(const Inst& inst) {
  const std::span<const Value> operands = function.operands(inst);
  const Type type = function.type(operands[0]);
  if (type != kF32 && type != kF64) return false;
  const Source a = use(operands[0]), b = use(operands[1]), c = use(operands[2]);
  if (inst.op == Op::AmdDivFmas) {
    define(emit(type == kF32 ? Opcode::v_div_fmas_f32 : Opcode::v_div_fmas_f64, {a, b, c, inVcc(use(operands[3]))}));
  } else {
    const Source scaled = emit(type == kF32 ? Opcode::v_div_scale_f32 : Opcode::v_div_scale_f64, {a, b, c});
    define(inst.op == Op::AmdDivScale ? scaled : second());
  }
  return true;
}

void Selector::selectPlain(const Inst& inst) {
  const PlainInstruction plain = PlainInstruction::of(inst);
  MachineInst made(plain.opcode, {}, {}, static_cast<int32_t>(plain.field));
  made.flags = plain.flags;
  if (info(plain.opcode).format == Format::Vop3p) made.halfSources = kHighFromHighHalves;
  if (plain.opcode == Opcode::exp) return selectExport(*this, inst);
  if (info(plain.opcode).has(OpcodeInfo::Load)) return selectPlainLoad(*this, inst, made);
  if (inst.op != Op::AmdInstruction) return selectControl(inst, made);
  llvm::SmallVector<Source, 4> sources;
  for (const Value operand : function.operands(inst)) sources.push_back(use(operand));
  if (made.isDpp()) sources[0] = inVector(sources[0]);
  define(emitVector(made, sources));
  for (unsigned i = 0; i < last().sourceCount; ++i) {
    if (plain.negated >> i & 1) last().source(i).modifiers |= Operand::kNeg;
    if (plain.high >> i & 1) last().source(i).modifiers |= Operand::kHighHalf;
  }
}

void Selector::selectIndexed(const Inst& inst) {
  const Operand index = inScalar(use(inst.in[0])), result = machine.addTemp(true, dwordsOf(inst.type));
  const Operand second = inVector(use(inst.in[1]), dwordsOf(function.type(inst.in[1])));
  if (inst.op == Op::AmdReadIndexed) {
    append({Opcode::p_indexed, {result}, {index, second}});
  } else {
    const Operand updated = machine.addTemp(true, result.size);
    copy(updated, use(inst.in[2]));
    append({Opcode::p_indexed, {result}, {index, second, updated}}).flags = MachineInst::kInPlace;
  }
  define(result);
}

/// What no rule selects, but for memory accesses. False if it is not supported.
bool Selector::selectSpecial(const Inst& inst) {
  const auto operand = [&](unsigned index) { return use(inst.in[index]); };
  switch (inst.op) {
  case Op::Construct: define(tupleOf(function.operands(inst))); break;
  case Op::Extract: define(part(operand(0), inst.imm)); break;
  case Op::Bitcast: define(inst.type == kF16 ? asHalf(inst.in[0]) : plain(operand(0))); break;
  case Op::Freeze: {
    const Source source = operand(0);
    define(source.state == Source::State::Undefined ? number(0) : source);
    break;
  }
  case Op::AmdKeep: { // a copy, since a tuple's dwords may be traced back to scalar registers
    const Operand kept = machine.addTemp(true, dwordsOf(inst.type));
    copy(kept, operand(0));
    define(kept);
    break;
  }
  case Op::AmdReadIndexed:
  case Op::AmdWriteIndexed: selectIndexed(inst); break;
  case Op::AmdItemIdX:
  case Op::AmdItemIdY:
  case Op::AmdItemIdZ: define(itemId(axisOf(inst.op))); break;
  case Op::AmdSharedAperture:
  case Op::AmdPrivateAperture: { // only a 64-bit read gives the high half
    const unsigned base = inst.op == Op::AmdSharedAperture ? reg::kSharedBase : reg::kPrivateBase;
    define(high(emit(Opcode::s_mov_b64, {Operand::ofRegister(base, 2)})));
    break;
  }
  case Op::AmdSymbol:
  case Op::AmdFunction: {
    const Operand address = machine.addTemp(false, 2);
    const size_t first = inst.op == Op::AmdFunction ? context_.module.globals.size() : 0; // see p_symbol
    append({Opcode::p_symbol, {address}, {}, static_cast<int32_t>(first + inst.imm)});
    define(address);
    break;
  }
  case Op::AmdInstruction:
  case Op::AmdState:
  case Op::AmdTransposed:
  case Op::AmdControl: selectPlain(inst); break;
  case Op::AmdBufferRead:
  case Op::AmdBufferWrite: selectBuffer(*this, inst); break;
  case Op::InlineAsm: selectAssembly(*this, context_.module.assembly[inst.imm], inst); break;
  case Op::CallIndirect: selectCall(inst); break;
  case Op::AmdFrameBase: define(convention::kFrameBase); break;
  case Op::AmdGrowStack: growStack(inst.in[0]); break;
  case Op::AmdCutStack: emitTo(convention::kStackTop, Opcode::s_mov_b32, {operand(0)}); break;
  case Op::AmdBallot: {
    const Source lanes = emit(onMasks(Opcode::s_and_b32), {operand(0), exec});
    define(inst.type == kI32 ? low(lanes) : exec.size == 1 ? pair(lanes, number(0)) : lanes);
    break;
  }
  case Op::AmdQuadVote: {
    const Source lanes = emit(Opcode::s_and_b32, {operand(0), exec});
    define(emit(exec.size == 1 ? Opcode::s_wqm_b32 : Opcode::s_wqm_b64, {lanes}));
    break;
  }
  case Op::AmdReadFirstLane: define(operand(0)); break; // which moves a scalar's source out of a VGPR
  case Op::AmdReadLane: {
    const bool isInline = function.isConst(inst.in[1]) && function[inst.in[1]].imm < machine.target->waveSize;
    const Source lane = isInline ? operand(1) : Source(inScalar(operand(1)));
    define(operand(0).isVector() ? emit(Opcode::v_readlane_b32, {operand(0), lane}) : operand(0));
    break;
  }
  case Op::AmdBpermute: define(permute(Opcode::ds_bpermute_b32, inst)); break;
  case Op::AmdPermute: define(permute(Opcode::ds_permute_b32, inst)); break;
  case Op::AmdSwizzle: define(permute(Opcode::ds_swizzle_b32, inst)); break;
  case Op::AmdGroupIdY: define(groupId(Input::GroupIdY)); break;
  case Op::AmdGroupIdZ: define(groupId(Input::GroupIdZ)); break;
  case Op::AmdBarrier: barrier(); break;
  case Op::AmdWaveBarrier: append({Opcode::p_barrier, {}, {}}); break;
  case Op::AmdEnterWholeWave:
    define(emit(Opcode::s_or_saveexec_b32, {number(~uint64_t{0})}));
    forgetRegisters(); // earlier copies hold nothing in the new lanes
    machine.usesWholeWave = true;
    break;
  case Op::AmdLeaveWholeWave:
    emitTo(exec, onMasks(Opcode::s_mov_b32), {operand(0)});
    forgetRegisters();
    break;
  case Op::AmdSetInactive: define(operand(0)); break; // outside whole-wave code, no other lane is seen
  case Op::AmdDivScale:
  case Op::AmdDivScaled:
  case Op::AmdDivFmas: return selectDivisionStep(inst);
  case Op::Trap: trap(); break;
  default:
    for (const InputRow& row : kInputs) {
      if (row.op != inst.op) continue;
      define(inputs_[static_cast<unsigned>(row.input)]);
      return true;
    }
    return false;
  }
  return true;
}

void Selector::selectInstruction(const Inst& inst) {
  if (inst.count <= Inst::kInlineOperands && selectRules(*this, inst)) return;
  countRewrite(function, Rewriter::Selector);
  if ((!is(inst.op, trait::Pure) && selectMemory(*this, inst)) || selectSpecial(inst)) return;
  const OpInfo& op = info(inst.op);
  refuse(std::string(op.intrinsic.empty() ? op.text : op.intrinsic) + " is not supported for this type on " +
         std::string(machine.target->chip->name));
}

void select(Context& context, Function& function, MachineFunction& machine) {
  Selector(context, function, machine).run();
}

} // namespace burin::amdgpu
