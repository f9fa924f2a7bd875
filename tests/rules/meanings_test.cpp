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

constexpr unsigned kLanes = 32;
constexpr unsigned kRounds = 4; // at least; a kernel each, and half of them flush denormals
constexpr unsigned kScalarRounds = 24;

/// One instruction, with inputs for each lane.
struct Probe {
  std::string name;
  const OpcodeInfo* info;
  bool flushes;
  const amdgpu::Chip* chip; // the first of an instruction set that has it
  std::vector<Sort> sorts;
  std::vector<std::vector<APInt>> inputs; // by operand, then by lane

  bool isScalar(unsigned operand) const {
    return info->isScalarAlu() || (operand < 3 && info->sources[operand] == OperandType::LaneMask);
  }
};

std::string registerName(const amdgpu::Chip& chip, char file, unsigned first, OperandType type) {
  const std::string number = std::to_string(first);
  const bool isLongMask = type == OperandType::LaneMask && !chip.has(amdgpu::Chip::kWave32);
  if (amdgpu::dwords(type) == 2 || isLongMask) return file + ("[" + number + ":" + std::to_string(first + 1) + "]");
  return file + number + (amdgpu::isHalf(type) && chip.has(amdgpu::Chip::kHalfRegisters) ? ".l" : "");
}

/// Operand N is in v or s register 8 + 2N. The first result ends in v[2:3], and a second one, or SCC, in v3.
std::string kernelOf(const Probe& probe) {
  const OpcodeInfo& info = *probe.info;
  const amdgpu::Chip& chip = *probe.chip;
  std::string setUp = "v_mov_b32 v2, 0; v_mov_b32 v3, 0; s_mov_b64 s[4:5], 0; s_mov_b32 s6, 0;";
  // In a wave of 64, the upper half of EXEC is clear, and so is that of a mask in the third operand.
  if (!chip.has(amdgpu::Chip::kWave32)) setUp += "s_mov_b32 exec_hi, 0; s_mov_b32 s13, 0;";
  std::vector<std::string> operands;
  operands.reserve(info.resultCount + info.sourceCount);
  for (unsigned i = 0; i < info.resultCount; ++i)
    operands.push_back(info.isScalarResult(i) ? registerName(chip, 's', 4 + 2 * i, info.results[i])
                                              : registerName(chip, 'v', 2, info.results[i]));
  for (unsigned i = 0; i < probe.inputs.size(); ++i) {
    for (unsigned lane = 0; lane < (probe.isScalar(i) ? 1 : kLanes); ++lane)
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
      operands.push_back(registerName(chip, probe.isScalar(i) ? 's' : 'v', 8 + 2 * i, info.sources[i]));
    else
      setUp += "s_cmp_lg_u32 s" + std::to_string(8 + 2 * i) + ", 0;";
  }
  std::string text = setUp + std::string(chip.nameOf(static_cast<amdgpu::Opcode>(probe.info - amdgpu::kOpcodes))) +
                     " " + llvm::join(operands, ", ");
  text += probe.name.starts_with("clamp.") ? " clamp;" : ";";
  if (info.has(OpcodeInfo::WritesScc)) text += info.resultCount ? "s_cselect_b32 s6, 1, 0;" : "s_cselect_b32 s4, 1, 0;";
  if (!info.resultCount || info.isScalarResult(0)) text += "v_mov_b32 v2, s4; v_mov_b32 v3, s5;";
  return text + (projectMeanings().at(probe.name).second ? "v_mov_b32 v3, s6" : "s_nop 0");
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
  std::mt19937_64 random(kLanes); // NOLINT(bugprone-random-generator-seed)
  Terms terms;
  const World world(terms, projectMeanings());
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
    const size_t rounds = std::max<size_t>(info->isScalarAlu() ? kScalarRounds : kRounds, 2 * chips.size());
    for (size_t round = 0; round < rounds; ++round) {
      Probe& probe = probes.emplace_back(Probe{name, &*info, round % 2 == 1, chips.at(round / 2 % chips.size())});
      for (const Meaning::Parameter& parameter : meaning.parameters) {
        const unsigned operand = probe.sorts.size();
        const Sort sort = probe.sorts.emplace_back(world.sortOf(*rulec::findType(parameter.type)));
        std::vector<APInt>& lanes = probe.inputs.emplace_back();
        for (unsigned lane = 0; lane < kLanes; ++lane) {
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
  World world(terms, projectMeanings());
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
  if (outcome.second)
    agreement = terms.both(
        agreement, agrees(*outcome.second, {terms.extract(seen.term, 32, 32), {32}}, probe.info->isVectorAlu()));

  const std::vector<Term> cone = terms.cone({agreement});
  Assignment values(terms.size());
  for (const Variable& variable : terms.variables()) values[variable.term] = APInt(terms.width(variable.term), 0);
  for (unsigned index = 0; index < (probe.info->isScalarAlu() ? 1 : kLanes); ++index) {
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
  std::map<const amdgpu::Chip*, std::vector<Probe>> byChip;
  for (Probe& probe : makeProbes()) byChip[probe.chip].push_back(std::move(probe));
  for (const auto& [chip, probes] : byChip) {
    std::vector<emulator::Source> kernels;
    kernels.reserve(probes.size());
    for (const Probe& probe : probes)
      kernels.push_back({kernelOf(probe), probe.flushes ? "float_denorm_mode_32 0 float_denorm_mode_16_64 0" : "",
                         std::string(chip->name)});
    const std::vector<emulator::Outcome> outcomes =
        emulator::runAll(kernels, chip->has(amdgpu::Chip::kWave32) ? kLanes : 2 * kLanes);
    ASSERT_EQ(outcomes.size(), probes.size());
    for (size_t i = 0; i < probes.size(); ++i) {
      EXPECT_EQ(outcomes[i].fault, "") << chip->name << ": " << probes[i].name;
      expectAgreement(probes[i], outcomes[i].lanes);
    }
  }
}

} // namespace
} // namespace burin::prove
