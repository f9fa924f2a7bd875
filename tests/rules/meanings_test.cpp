// The meanings of machine instructions, on which the proofs of selection rest, against the emulator. The two were
// written apart, and share no code.
#include "amdgpu/chip.h"
#include "prove/sampler.h"
#include "rule_files.h"
#include "unit/kernels.h"

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>

namespace burin::prove {
namespace {

using amdgpu::OpcodeInfo;
using amdgpu::OperandType;

constexpr unsigned kRounds = 4; // for each instruction set; a kernel each
constexpr unsigned kScalarRounds = 24;

/// One instruction, with inputs for each lane.
struct Probe {
  std::string name;
  const OpcodeInfo* info;
  bool flushes;
  const amdgpu::Chip* chip; // the first of an instruction set that has it
  unsigned lanes;
  bool showsSecond; // in v3, in place of the top of a result of 64 bits
  std::vector<Sort> sorts;
  std::vector<std::vector<APInt>> inputs; // by operand, then by lane

  Model model() const { return {.isWave64 = lanes == 64}; }
  bool isScalar(unsigned operand) const {
    return info->isScalarAlu() || projectMeanings().at(name).parameters[operand].type == "wave";
  }
};

std::string registerName(const Probe& probe, char file, unsigned first, OperandType type) {
  const std::string number = std::to_string(first);
  const bool isLongMask = type == OperandType::LaneMask && probe.lanes == 64;
  if (amdgpu::dwords(type) == 2 || isLongMask) return file + ("[" + number + ":" + std::to_string(first + 1) + "]");
  return file + number + (amdgpu::isHalf(type) && probe.chip->has(amdgpu::Chip::kHalfRegisters) ? ".l" : "");
}

/// Operand N is in v or s register 8 + 2N. The first result ends in v[2:3], and SCC, or the
/// lane's bit of a second result, in v3.
std::string kernelOf(const Probe& probe) {
  const OpcodeInfo& info = *probe.info;
  const amdgpu::Chip& chip = *probe.chip;
  std::string setUp = "v_mov_b32 v2, 0; v_mov_b32 v3, 0; s_mov_b64 s[4:5], 0; s_mov_b32 s6, 0;";
  const auto mask = [&](unsigned first) { return registerName(probe, 's', first, OperandType::LaneMask); };
  std::vector<std::string> operands;
  operands.reserve(info.resultCount + info.sourceCount);
  for (unsigned i = 0; i < info.resultCount; ++i)
    operands.push_back(info.isScalarResult(i) ? registerName(probe, 's', 4 + 2 * i, info.results[i])
                                              : registerName(probe, 'v', 2, info.results[i]));
  for (unsigned i = 0; i < probe.inputs.size(); ++i) {
    for (unsigned lane = 0; lane < (probe.isScalar(i) ? 1 : probe.lanes); ++lane)
      for (unsigned word = 0; word * 32 < probe.sorts[i].width; ++word) {
        const std::string target = std::to_string(8 + 2 * i + word);
        const std::string value = std::to_string(probe.inputs[i][lane].getZExtValue() >> 32 * word & 0xffffffff);
        if (probe.isScalar(i))
          setUp.append("s_mov_b32 s").append(target).append(", ").append(value) += ';';
        else
          setUp.append("s_mov_b32 s7, ")
              .append(value)
              .append("; v_writelane_b32 v")
              .append(target)
              .append(", s7, ")
              .append(std::to_string(lane)) += ';';
      }
    if (i < info.sourceCount)
      operands.push_back(registerName(probe, probe.isScalar(i) ? 's' : 'v', 8 + 2 * i, info.sources[i]));
    else if (info.isVectorAlu())
      setUp += (probe.lanes == 64 ? "s_mov_b64 vcc, " : "s_mov_b32 vcc_lo, ") + mask(8 + 2 * i) + ";";
    else
      setUp += "s_cmp_lg_u32 s" + std::to_string(8 + 2 * i) + ", 0;";
  }
  std::string text = setUp + std::string(chip.nameOf(static_cast<amdgpu::Opcode>(probe.info - amdgpu::kOpcodes))) +
                     " " + llvm::join(operands, ", ");
  text += probe.name.starts_with("clamp.") ? " clamp;" : ";";
  if (info.has(OpcodeInfo::WritesScc)) text += info.resultCount ? "s_cselect_b32 s6, 1, 0;" : "s_cselect_b32 s4, 1, 0;";
  if (!info.resultCount || info.isScalarResult(0)) text += "v_mov_b32 v2, s4; v_mov_b32 v3, s5;";
  if (!probe.showsSecond) return text + "s_nop 0";
  return text + (info.isScalarAlu() ? "v_mov_b32 v3, s6" : "s_nop 7; v_cndmask_b32 v3, 0, 1, " + mask(6));
}

/// RDNA 4's minimum and maximum pass over a signalling NaN, and the meanings do not: see docs/rules.md.
bool meansOtherwise(const amdgpu::Chip& chip, amdgpu::Opcode opcode) {
  return chip.nameOf(opcode).find("_num_f") != std::string_view::npos;
}

/// One of each instruction set.
std::vector<const amdgpu::Chip*> chipsWith(amdgpu::Opcode opcode) {
  std::vector<const amdgpu::Chip*> found;
  for (const amdgpu::Chip& chip : amdgpu::chips())
    if (chip.has(opcode) && !chip.isGeneric() && !meansOtherwise(chip, opcode) &&
        (found.empty() || found.back()->instructions != chip.instructions))
      found.push_back(&chip);
  return found;
}

std::vector<Probe> makeProbes() {
  std::mt19937_64 random(32); // NOLINT(bugprone-random-generator-seed)
  Terms terms;
  std::vector<Probe> probes;
  for (const auto& [name, meaning] : projectMeanings()) {
    const std::string_view opcode = std::string_view(name).substr(name.starts_with("clamp.") ? 6 : 0);
    if (!opcode.starts_with("s_") && !opcode.starts_with("v_")) continue;
    const std::span opcodes(amdgpu::kOpcodes, amdgpu::kOpcodeCount);
    const auto info = std::ranges::find(opcodes, opcode, &OpcodeInfo::name);
    if (info == opcodes.end()) {
      ADD_FAILURE() << "there is no instruction " << opcode;
      continue;
    }
    const std::vector<const amdgpu::Chip*> chips = chipsWith(static_cast<amdgpu::Opcode>(info - opcodes.begin()));
    // Half of the rounds flush denormals. Every other pair has a wave of 64, if the chip has both sizes.
    const size_t rounds = std::max<size_t>(info->isScalarAlu() ? kScalarRounds : 0, kRounds * chips.size());
    for (size_t round = 0; round < rounds; ++round) {
      const amdgpu::Chip* chip = chips.at(round / kRounds % chips.size());
      const unsigned waveSize = round / 2 % 2 || !chip->has(amdgpu::Chip::kWave32) ? 64 : 32;
      const bool showsSecond = meaning.second && (amdgpu::dwords(info->results[0]) == 1 || round / 2 % 2);
      Probe& probe = probes.emplace_back(Probe{name, &*info, round % 2 == 1, chip, waveSize, showsSecond});
      const World world(terms, projectMeanings(), probe.model());
      for (const Meaning::Parameter& parameter : meaning.parameters) {
        const unsigned operand = probe.sorts.size();
        const Sort sort = probe.sorts.emplace_back(*world.sortNamed(parameter.type));
        std::vector<APInt>& lanes = probe.inputs.emplace_back();
        for (unsigned lane = 0; lane < probe.lanes; ++lane) {
          const bool repeats = operand && sort == probe.sorts[0] && random() % 8 == 0;
          lanes.push_back(lane && probe.isScalar(operand) ? lanes[0]
                          : repeats                       ? probe.inputs[0][lane]
                                                          : sampleEdge(sort, random));
          if (opcode == "v_lshl_add_u64" && operand == 1) lanes.back() = lanes.back().urem(5); // it shifts no further
        }
      }
    }
  }
  return probes;
}

/// Whether some choice of what the meaning leaves open gives the emulator's result.
void expectAgreement(const Probe& probe, const std::vector<uint64_t>& results) {
  Terms terms;
  World world(terms, projectMeanings(), probe.model());
  world.flushes32 = world.flushes64 = terms.truth(probe.flushes);
  std::vector<Bits> args;
  args.reserve(probe.sorts.size());
  for (const Sort sort : probe.sorts) args.push_back({terms.variable("", sort), sort});
  const Term lane = world.call("lane", {}).term;
  const Bits seen{terms.variable("", kNumber), kNumber};
  const Outcome outcome = world.apply(probe.name, args);

  const auto agrees = [&](const Bits& wanted, const Bits& registers, bool isMask) {
    const Bits given = world.as(registers, wanted.sort);
    if (isMask) return terms.equal(world.test("own_bit", {wanted}), world.test("own_bit", {given}));
    const Term same = terms.equal(wanted.term, given.term);
    if (probe.name == "v_cvt_pk_rtz_f16_f32") return terms.either(same, world.test("funo", args));
    const bool givesBfloats = probe.name == "v_cvt_pk_bf16_f32";
    if (givesBfloats || probe.name == "v_cvt_pk_f16_f32" ||
        (probe.name.starts_with("v_pk_") && probe.name.ends_with("_f16"))) {
      const auto halfAgrees = [&](unsigned lowest) {
        const Sort half = world.sortOf(givesBfloats ? kBF16 : kF16);
        const Bits a{terms.extract(wanted.term, lowest, 16), half}, b{terms.extract(given.term, lowest, 16), half};
        return terms.either(terms.equal(a.term, b.term),
                            terms.both(world.test("is_nan", {a}), world.test("is_nan", {b})));
      };
      return terms.both(halfAgrees(0), halfAgrees(16));
    }
    if (!wanted.sort.isFloat()) return same;
    if (probe.info->has(OpcodeInfo::Transcendental)) {
      const Bits ulps = numberLiteral(wanted.sort.width == 64 ? 1 << 30 : 1);
      return world.test("alike", {wanted, given, ulps, numberLiteral(0)});
    }
    return terms.either(same, terms.both(world.test("is_nan", {wanted}), world.test("is_nan", {given})));
  };
  Term agreement = agrees(outcome.value, seen, probe.info->results[0] == OperandType::LaneMask);
  if (probe.showsSecond) {
    const Term second = probe.info->isVectorAlu() ? world.test("own_bit", {*outcome.second}) : outcome.second->term;
    const Term secondAgrees = terms.equal(terms.resize(second, 32), terms.extract(seen.term, 32, 32));
    agreement = outcome.value.sort.width > 32 ? secondAgrees : terms.both(agreement, secondAgrees);
  }

  const std::vector<Term> cone = terms.cone({agreement});
  Assignment values(terms.size());
  for (const Variable& variable : terms.variables()) values[variable.term] = APInt(terms.width(variable.term), 0);
  for (unsigned index = 0; index < (probe.info->isScalarAlu() ? 1 : probe.lanes); ++index) {
    std::string inputs;
    for (size_t i = 0; i < args.size(); ++i) {
      values[args[i].term] = probe.inputs[i][index];
      inputs += " " + llvm::utohexstr(probe.inputs[i][index].getZExtValue());
    }
    values[terms[lane].args[1]] = index;
    values[seen.term] = results[index];
    evaluate(terms, cone, values);
    ASSERT_TRUE(values[agreement].isOne())
        << probe.chip->name << ": " << probe.name << inputs << (probe.flushes ? ", flushing:" : ":")
        << " the emulator gives " << llvm::utohexstr(results[index]) << ", the meaning "
        << llvm::utohexstr(values[outcome.value.term].getZExtValue());
  }
}

TEST(Meanings, AgreeWithTheEmulator) {
  std::map<std::pair<const amdgpu::Chip*, unsigned>, std::vector<Probe>> byWave;
  for (Probe& probe : makeProbes()) byWave[{probe.chip, probe.lanes}].push_back(std::move(probe));
  for (const auto& [wave, probes] : byWave) {
    const auto [chip, lanes] = wave;
    const std::string size = lanes == 64 && chip->has(amdgpu::Chip::kWave32) ? emulator::kWave64 : "";
    std::vector<emulator::Source> kernels;
    kernels.reserve(probes.size());
    for (const Probe& probe : probes)
      kernels.push_back({kernelOf(probe),
                         size + (probe.flushes ? " float_denorm_mode_32 0 float_denorm_mode_16_64 0" : ""),
                         std::string(chip->name)});
    const std::vector<emulator::Outcome> outcomes = emulator::runAll(kernels, lanes);
    ASSERT_EQ(outcomes.size(), probes.size());
    for (size_t i = 0; i < probes.size(); ++i) {
      EXPECT_EQ(outcomes[i].fault, "") << chip->name << ": " << probes[i].name;
      expectAgreement(probes[i], outcomes[i].lanes);
    }
  }
}

} // namespace
} // namespace burin::prove
