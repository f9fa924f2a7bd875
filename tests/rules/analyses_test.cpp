// The proofs trust what the analyses say of a value, and constants are folded without rules. So both are tried here
// against the meanings of the operations, at every type, on random values near the edges.
#include "amdgpu/own_operations.h"
#include "ir/float_classes.h"
#include "ir/fold.h"
#include "ir/known_bits.h"
#include "ir/verify.h"
#include "prove/sampler.h"
#include "rule_files.h"

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>

namespace burin::prove {
namespace {

constexpr Type kTypes[] = {kI1, Type::integer(5), kI8, kI16, kI32, kI64, kF16, kBF16, kF32, kF64};
constexpr unsigned kSamples = 120;

/// An operation at some types.
struct Form {
  Op op;
  Type result;
  std::vector<Type> operands;
};

bool isValid(const Form& form) {
  Module module;
  Function f;
  llvm::SmallVector<Value, 3> operands;
  for (const Type type : form.operands) operands.push_back(f.undef(type));
  const Value value = f.add(form.op, form.result, operands);
  if (!fitsSignature(f, f[value])) return false;
  f.blocks.emplace_back().insts = {value, f.add(Op::Ret, kVoid)};
  // The target's own operations exist only at the sizes of its registers.
  const auto isForRegisters = [](Type type) {
    return type == kI1 || (type != kBF16 && type.width() >= (type.isInt() ? 32 : 16));
  };
  const bool isOwn = info(form.op).text.starts_with("amd.");
  if (isOwn && !(isForRegisters(form.result) && std::ranges::all_of(form.operands, isForRegisters))) return false;
  if (info(form.op).signature.starts_with('*') && form.op != Op::Bitcast && form.result != kI32) return false;
  if (form.op == Op::AmdTrigPreop && form.result != kF64) return false;
  if (form.op == Op::BSwap && form.result.width() % 16) return false;
  return !findFault(module, f);
}

void addForms(Form form, size_t operandCount, std::vector<Form>& forms) {
  if (form.operands.size() == operandCount) {
    if (isValid(form)) forms.push_back(form);
    return;
  }
  form.operands.emplace_back();
  for (const Type type : kTypes) {
    form.operands.back() = type;
    // No operation has operands of three types.
    if (std::set(form.operands.begin(), form.operands.end()).size() <= 2) addForms(form, operandCount, forms);
  }
}

const std::vector<Form>& allForms() {
  static const std::vector<Form> kForms = [] {
    std::vector<Form> forms;
    for (unsigned row = 0; row < kOpCount; ++row) {
      const auto op = static_cast<Op>(row);
      const auto meaning = projectMeanings().find(std::string(info(op).text));
      if (meaning == projectMeanings().end() || !is(op, trait::Pure) ||
          llvm::StringRef(info(op).signature).contains('E'))
        continue;
      if (op == Op::Powi || op == Op::Freeze) continue; // an exponent of any type; a choice that is open by design
      for (const Type result : kTypes) addForms({op, result}, meaning->second.parameters.size(), forms);
    }
    return forms;
  }();
  return kForms;
}

/// One run of an operation that is neither poison nor undefined.
struct Sample {
  const Form& form;
  std::vector<uint64_t> operands;
  uint64_t result;
  bool flushes;
  /// Runs it again. Where the meaning leaves a choice, that may give another result.
  std::function<uint64_t()> again;

  std::string describe() const {
    std::string text(info(form.op).text);
    for (const auto& [type, bits] : llvm::zip(form.operands, operands))
      text += " " + llvm::utohexstr(bits) + "/" + std::to_string(type.width());
    return text + " gives " + llvm::utohexstr(result) + "/" + std::to_string(form.result.width()) +
           (flushes ? ", flushing" : "");
  }

  /// The operation on constants, in a function of its own.
  Value build(Function& f) const {
    f.ownOperations = &amdgpu::kOwnOperations;
    f.attributes.flushDenormals32 = f.attributes.flushDenormals64 = flushes;
    llvm::SmallVector<Value, 3> constants;
    for (const auto& [type, bits] : llvm::zip(form.operands, operands)) constants.push_back(f.constant(type, bits));
    return f.add(form.op, form.result, constants);
  }
};

void sampleForm(const Form& form, bool flushes, std::mt19937_64& random,
                llvm::function_ref<void(const Sample&)> visit) {
  Terms terms;
  World world(terms, projectMeanings());
  world.flushes32 = world.flushes64 = terms.truth(flushes);
  std::vector<Bits> args;
  args.reserve(form.operands.size());
  for (const Type type : form.operands)
    args.push_back({terms.variable("", world.sortOf(type), Variable::Role::Value), world.sortOf(type)});
  const Sort sort = world.sortOf(form.result);
  const Outcome outcome =
      world.apply(std::string(info(form.op).text), args, sort, [&](Flags) { return terms.truth(false); });
  const Term value = world.as(outcome.value, sort).term, isVoid = terms.either(outcome.poison, outcome.undefined);
  const std::vector<Term> cone = terms.cone({value, isVoid});
  Assignment values(terms.size());
  const auto choose = [&] {
    for (const Variable& variable : terms.variables())
      if (variable.role == Variable::Role::Choice)
        values[variable.term] = APInt(64, random()).zextOrTrunc(terms.width(variable.term));
    evaluate(terms, cone, values);
    return values[value].getZExtValue();
  };
  for (unsigned round = 0; round < kSamples; ++round) {
    Sample sample{form, {}, 0, flushes, choose};
    for (const Bits& arg : args) {
      const bool repeats = &arg != args.data() && arg.sort == args[0].sort && random() % 8 == 0;
      values[arg.term] = repeats ? values[args[0].term] : sampleEdge(arg.sort, random);
      sample.operands.push_back(values[arg.term].getZExtValue());
    }
    sample.result = choose();
    if (values[isVoid].isOne()) continue;
    visit(sample);
  }
}

void forEachSample(llvm::function_ref<bool(const Form&)> isWanted, llvm::function_ref<void(const Sample&)> visit) {
  std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed)
  for (const Form& form : allForms()) {
    if (!isWanted(form)) continue;
    const bool hasFloats = form.result.isFloat() || form.operands[0].isFloat();
    sampleForm(form, false, random, visit);
    if (hasFloats) sampleForm(form, true, random, visit);
  }
}

unsigned signBitsOf(uint64_t bits, unsigned width) { return APInt(width, bits).getNumSignBits(); }

/// Something true of a number: often all of it, or only its top or its bottom.
KnownBits partOf(uint64_t bits, unsigned width, std::mt19937_64& random) {
  const uint64_t half = random();
  const uint64_t masks[] = {~uint64_t{0}, half, half | random(), lowMask(random() % width), ~lowMask(random() % width)};
  const uint64_t mask = masks[random() % std::size(masks)] & lowMask(width);
  return {~bits & mask, bits & mask, static_cast<int64_t>(1 + random() % signBitsOf(bits, width))};
}

TEST(Analyses, KnownBitsHold) {
  std::mt19937_64 random(2); // NOLINT(bugprone-random-generator-seed)
  std::set<Op> informative;
  const auto isOfIntegers = [](const Form& form) { return form.result.isInt(); };
  forEachSample(isOfIntegers, [&](const Sample& sample) {
    Function f;
    const Value value = sample.build(f);
    const unsigned width = sample.form.result.width();
    for (unsigned round = 0; round < 4; ++round) {
      std::map<Value, KnownBits> given;
      for (const Value operand : f.operands(value))
        if (f.type(operand).isInt()) given[operand] = partOf(f[operand].imm, f.type(operand).width(), random);
      const KnownBits known = computeKnownBits(f, f[value], [&](Value operand) { return given[operand]; }, 0);
      ASSERT_EQ(known.zeros & sample.result, 0U) << sample.describe();
      ASSERT_EQ(known.ones & ~sample.result, 0U) << sample.describe();
      ASSERT_LE(known.signBits, signBitsOf(sample.result, width)) << sample.describe();
      if (known.zeros || known.ones || known.signBits > 1) informative.insert(sample.form.op);
    }
  });
  EXPECT_GE(informative.size(), 30U);
}

TEST(Analyses, FloatClassesHold) {
  std::set<Op> informative;
  const auto isOfFloats = [](const Form& form) { return form.result.isFloat(); };
  forEachSample(isOfFloats, [&](const Sample& sample) {
    Function f;
    const Value value = sample.build(f);
    const FloatClasses possible = possibleClasses(f, value), actual = classOf(sample.form.result, sample.result);
    ASSERT_TRUE(possible & actual) << sample.describe();
    ASSERT_FALSE(isQuiet(f, value) && actual == fcSNan) << sample.describe();
    if (possible != fcAllFlags) informative.insert(sample.form.op);
  });
  EXPECT_GE(informative.size(), 12U);
}

TEST(Analyses, ConstantsFoldToTheirMeanings) {
  std::set<Op> folded;
  forEachSample([](const Form&) { return true; },
                [&](const Sample& sample) {
                  Function f;
                  const Inst inst = f[sample.build(f)];
                  const Value constant = foldConstants(f, inst, Values(inst.in).first(inst.count));
                  if (!constant) return;
                  folded.insert(inst.op);
                  const auto isNaN = [&](uint64_t bits) {
                    return inst.type.isFloat() && classOf(inst.type, bits) & fcNan;
                  };
                  // The new bits of an anyext have too many choices to find by chance.
                  const uint64_t settled = lowMask(inst.op == Op::AnyExt ? sample.form.operands[0].width() : 64);
                  const auto agrees = [&](uint64_t bits) {
                    return !((f[constant].imm ^ bits) & settled) || (isNaN(f[constant].imm) && isNaN(bits));
                  };
                  bool isAllowed = agrees(sample.result);
                  for (unsigned tries = 0; tries < 40 && !isAllowed; ++tries) isAllowed = agrees(sample.again());
                  ASSERT_TRUE(isAllowed) << sample.describe() << ", but folds to " << llvm::utohexstr(f[constant].imm);
                });
  EXPECT_GE(folded.size(), 70U);
}

} // namespace
} // namespace burin::prove
