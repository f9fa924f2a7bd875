// Whatever burin's encoder can write, the emulator must decode and run. burin-check has the same decoder.
#include "../unit/amdgpu_sampler.h"

#include "amdgpu/memory_fields.h"
#include "machine/decoder.h"
#include "machine/image.h"
#include "machine/wave.h"

#include <set>

namespace burin::amdgpu {
namespace {

using enum Opcode;

constexpr unsigned kSamples = 24;
/// Random operands draw these from an instruction that the emulator does know. The last two are for modifiers that the
/// assembler takes on integer results, where they mean nothing.
constexpr std::string_view kFaultsOfOperands[] = {
    "stray ",          "misaligned",        "overlaps a source",     "the kernel trapped",  "the wave halts",
    "off the end",     "has not signalled", "negative offset",       "carry out of bit 1",  "at most 4",
    "the authorities", "are in one bank",   "clamp is not modelled", "needs a float result"};

struct Machine {
  const char* chip;
  unsigned waveSize;
};
void PrintTo(const Machine& machine, std::ostream* out) { *out << machine.chip << " in waves of " << machine.waveSize; }

emulator::Chip emulatedChip(const Machine& machine) {
  emulator::Chip chip = *std::ranges::find(emulator::kChips, std::string_view(machine.chip), &emulator::Chip::name);
  chip.waveSize = machine.waveSize;
  return chip;
}

class EveryOpcode : public MachineTest, public testing::WithParamInterface<Machine> {
protected:
  EveryOpcode() {
    useChip(GetParam().chip);
    target = *code.target;
    target.waveSize = GetParam().waveSize;
  }

  /// Runs it on a copy of the blank wave, whose registers are zero.
  std::string faultOf(std::span<const MachineInst> group) try {
    const Encoding encoding = encode(group, *target.chip);
    if (encoding.fault) return std::string("burin cannot encode it: ") + encoding.fault;
    const auto decoded =
        decoder.decode({reinterpret_cast<const uint8_t*>(encoding.words), 4 * size_t{encoding.size}}, 0);
    if (decoded.size != 4 * encoding.size) return decoded.text + ": it has another length";
    emulator::Wave wave = blank;
    try {
      wave.execute(decoded);
    } catch (const emulator::Fault& fault) {
      return decoded.text + ": " + fault.what();
    }
    return "";
  } catch (const emulator::Fault& fault) {
    return fault.what();
  }

  /// False if its operands kept it from running to its end.
  bool expectKnown(std::span<const MachineInst> group) {
    const std::string fault = faultOf(group);
    const auto isNamed = [&](std::string_view cause) { return fault.find(cause) != fault.npos; };
    if (!fault.empty() && std::ranges::none_of(kFaultsOfOperands, isNamed) && reported.insert(group[0].opcode).second)
      ADD_FAILURE() << info(group[0].opcode).name << ": " << fault;
    return fault.empty();
  }

  std::vector<Opcode> opcodesWhere(bool (*wanted)(const OpcodeInfo&)) const {
    std::vector<Opcode> opcodes;
    for (unsigned number = 0; number < kOpcodeCount; ++number)
      if (target.chip->has(static_cast<Opcode>(number)) && wanted(kOpcodes[number]))
        opcodes.push_back(static_cast<Opcode>(number));
    return opcodes;
  }

  emulator::Wave blankWave() {
    emulator::Random garbage{1};
    emulator::Wave wave(emulated, memory, lds, {emulator::kVcc, 256, emulated.isGfx9() ? 256U : 0}, 0, garbage);
    wave.scalars.fill(0);
    wave.scalars[emulator::kExec] = wave.scalars[emulator::kExec + 1] = ~0U;
    std::fill_n(wave.vector(emulator::kFirstVgpr), size_t{emulated.isGfx9() ? 512U : 256U} * emulated.waveSize, 0);
    return wave;
  }

  Subtarget target;
  emulator::Chip emulated = emulatedChip(GetParam());
  emulator::Decoder decoder{emulated};
  emulator::Memory memory;
  std::vector<uint8_t> lds = std::vector<uint8_t>(1 << 18);
  emulator::Wave blank = blankWave();
  std::set<Opcode> reported;
};
INSTANTIATE_TEST_SUITE_P(Emulator, EveryOpcode,
                         testing::Values(Machine{"gfx1100", 32}, Machine{"gfx1100", 64}, Machine{"gfx1201", 32},
                                         Machine{"gfx1201", 64}, Machine{"gfx942", 64}, Machine{"gfx950", 64},
                                         Machine{"gfx90a", 64}, Machine{"gfx1030", 32}, Machine{"gfx1030", 64}));

/// What the sampler leaves out, or fills with numbers that name nothing.
void complete(MachineInst& inst, Sampler& sampler, const Subtarget& target) {
  constexpr int kWholeMode = 1 | 31 << 11, kInterrupt = 1, kRealTime = 131;
  const OpcodeInfo& row = info(inst.opcode);
  if (row.name.find("etreg") != row.name.npos) inst.imm = kWholeMode;
  if (row.name.starts_with("s_sendmsg")) inst.imm = inst.resultCount ? kRealTime : kInterrupt;
  if (row.name.starts_with("v_s_") && inst.source(0).isVector()) inst.source(0) = s(1);
  if (inst.opcode == s_barrier_wait) inst.imm = 0xffff;
  for (unsigned i = 0; i < row.resultCount + row.sourceCount; ++i) {
    const OperandType type = i < row.resultCount ? row.results[i] : row.sources[i - row.resultCount];
    if (type >= OperandType::Tile64 && inst.operands[i].isVector())
      inst.operands[i].size = dwords(type, target.waveSize);
  }
  if (row.format != Format::Buffer) return;
  auto fields = BufferFields::of(inst);
  fields.isIndexed = !inst.source(1).isNone() && sampler.below(2);
  if (fields.isIndexed && sampler.below(2)) inst.source(1) = v(2, 2);
  // On each family, the formats up to 3 exist.
  if (row.name.starts_with("tbuffer")) fields.format = 1 + sampler.below(3);
  fields.givesStatus = target.chip->has(Chip::kAccessStatus) && row.name.starts_with("buffer_load") &&
                       row.resultCount && sampler.below(2);
  inst.imm = fields.imm();
}

TEST_P(EveryOpcode, InEachOfItsEncodings) {
  constexpr int kRowShift = 0x111 | 0xff << 16, kEightLanes = 0x123456;
  const auto isSampled = [](const OpcodeInfo& row) {
    return row.format != Format::Pseudo && row.format != Format::Image && row.format != Format::Export;
  };
  Sampler sampler(target);
  for (const Opcode opcode : opcodesWhere(isSampled)) {
    const OpcodeInfo& row = info(opcode);
    bool ran = false;
    for (unsigned i = 0; i < kSamples; ++i) {
      MachineInst inst = sampler.sample(opcode);
      complete(inst, sampler, target);
      ran |= expectKnown({&inst, 1});
      if (!row.isVectorAlu() || sdwa::isUsed(inst, *target.chip) || opcode == v_fmac_dx9_zero_f32) continue; // no DPP
      const bool isEight = !target.chip->has(Chip::kRowBroadcasts) && sampler.below(2);
      inst.flags |= isEight ? MachineInst::kDpp8 : MachineInst::kDpp16;
      inst.imm = isEight ? kEightLanes : kRowShift;
      if (!encode({&inst, 1}, *target.chip).fault) expectKnown({&inst, 1});
    }
    EXPECT_TRUE(ran || !(row.isVectorAlu() || row.isScalarAlu())) << row.name << " never ran to its end";
  }
}

TEST_P(EveryOpcode, InADualIssue) {
  if (!target.issuesInPairs()) return;
  Sampler sampler(target);
  for (const Opcode opcode : opcodesWhere([](const OpcodeInfo& row) { return row.dualCode >= 0; })) {
    bool ran = false;
    for (unsigned i = 0; i < 8 * kSamples; ++i) {
      MachineInst pair[] = {sampler.sample(opcode), {v_mov_b32, {v(0)}, {v(sampler.below(4))}}};
      pair[1].operands[0].id += ~pair[0].operands[0].id & 1;
      if (fitsShortForm(pair[0], *target.chip)) ran |= expectKnown(pair);
    }
    EXPECT_TRUE(ran) << info(opcode).name;
  }
}

TEST_P(EveryOpcode, OnEachShapeOfImage) {
  constexpr uint8_t kPlainShapes = 6, kShapes = 8, kMostAddresses = 12; // the last two shapes are multisampled
  const auto texels = memory.allocate("an image", 4);
  const auto* format = emulator::findTexelFormat(emulator::TexelFormat::Kind::Float, 1, 4);
  for (const Opcode opcode : opcodesWhere([](const OpcodeInfo& row) { return row.format == Format::Image; })) {
    const OpcodeInfo& row = info(opcode);
    const auto has = [&](const char* part) { return row.name.find(part) != row.name.npos; };
    const bool samples = row.has(OpcodeInfo::Load) && row.sources[1] != OperandType::None;
    const Operand data = v(0, has("gather") || has("msaa") ? 4 : has("cmpswap") ? 2 : 1);
    const Operand second = samples ? s(4, 4) : row.has(OpcodeInfo::Load) ? Operand{} : data;
    for (uint8_t shape = has("msaa") ? kPlainShapes : 0; shape < (samples || has("mip") ? kPlainShapes : kShapes);
         ++shape) {
      const int imm = ImageFields{.channels = uint8_t(has("cmpswap") ? 3 : 1), .dimension = shape}.imm();
      const emulator::Image image{texels->address(), format, static_cast<emulator::Shape>(shape), {1, 1, 1}};
      std::ranges::copy(image.encode(emulated.family), &blank.scalars[8]);
      // Only the right number of addresses is an instruction.
      std::string fault = "none";
      for (uint8_t count = 1; count <= kMostAddresses && !fault.empty(); ++count) {
        const MachineInst inst = row.resultCount ? MachineInst(opcode, {data}, {s(8, 8), second, v(16, count)}, imm)
                                                 : MachineInst(opcode, {}, {s(8, 8), second, v(16, count)}, imm);
        fault = faultOf({&inst, 1});
      }
      EXPECT_EQ(fault, "") << row.name << " of shape " << int{shape};
    }
  }
}

TEST_P(EveryOpcode, AnExportIsKnownButCannotRun) {
  for (const Opcode opcode : opcodesWhere([](const OpcodeInfo& row) { return row.format == Format::Export; })) {
    const MachineInst inst(opcode, {}, {v(1), v(2), v(3), v(4)}, ExportFields{.isLast = true, .channels = 15}.imm());
    EXPECT_TRUE(faultOf({&inst, 1}).ends_with("needs a graphics pipeline")) << faultOf({&inst, 1});
  }
}

} // namespace
} // namespace burin::amdgpu
